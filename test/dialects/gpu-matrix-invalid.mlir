// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @exchanged_factors(%a: !gpu.mma_matrix<16x16xf16, "AOp">, %b: !gpu.mma_matrix<16x16xf16, "BOp">, %c: !gpu.mma_matrix<16x16xf16, "COp">) {
  // expected-error @+1 {{has operands for BOp, AOp, COp, but needs AOp, BOp, COp}}
  %r = gpu.subgroup_mma_compute %b, %a, %c : !gpu.mma_matrix<16x16xf16, "BOp">, !gpu.mma_matrix<16x16xf16, "AOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
  return
}

// -----
func.func @depths(%a: !gpu.mma_matrix<16x16xf16, "AOp">, %b: !gpu.mma_matrix<8x16xf16, "BOp">, %c: !gpu.mma_matrix<16x16xf16, "COp">) {
  // expected-error @+1 {{can't add}}
  %r = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<16x16xf16, "AOp">, !gpu.mma_matrix<8x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
  return
}

// -----
func.func @stored_factor(%a: !gpu.mma_matrix<16x16xf16, "AOp">, %m: memref<256xf16>, %i: index) {
  // expected-error @+1 {{but takes only a "COp"}}
  gpu.subgroup_mma_store_matrix %a, %m[%i] leadDimension 16 : !gpu.mma_matrix<16x16xf16, "AOp">, memref<256xf16>
  return
}

// -----
func.func @other_element(%x: f32) {
  // expected-error @+1 {{has f32, whose elements are not those of}}
  %r = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<16x16xf16, "COp">
  return
}

// -----
func.func @integer_function(%c: !gpu.mma_matrix<16x16xf16, "COp">) {
  // expected-error @+1 {{by addi of}}
  %r = gpu.subgroup_mma_elementwise addi %c, %c : (!gpu.mma_matrix<16x16xf16, "COp">, !gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf16, "COp">
  return
}

// -----
func.func @unknown_role(%x: f16) {
  // expected-error @+1 {{one of AOp, BOp, COp}}
  %r = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<16x16xf16, "DOp">
  return
}
