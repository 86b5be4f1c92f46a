// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --convert-contracts-to-mma %s | filecheck %s

#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @shared(%a: memref<16x16xf16>, %c: memref<16x16xf32>) {
  %c0 = arith.constant 0 : index
  %pad_f16 = arith.constant 0.0 : f16
  %pad_f32 = arith.constant 0.0 : f32
  %tile = memref.alloca() : memref<16x16xf16, #gpu.address_space<workgroup>>
  memref.copy %a, %tile : memref<16x16xf16> to memref<16x16xf16, #gpu.address_space<workgroup>>
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %tile[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<16x16xf16, #gpu.address_space<workgroup>>, vector<16x16xf16>
    %z = vector.transfer_read %c[%c0, %c0], %pad_f32 {in_bounds = [true, true]} : memref<16x16xf32>, vector<16x16xf32>
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    vector.transfer_write %r, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xf32>, memref<16x16xf32>
  } {mapping = [#gpu.warp<linear_dim_0>]}
  return
}
// CHECK-LABEL: func @shared(
//       CHECK:   scf.forall (%{{.+}}) in (32)
//       CHECK:     %[[LHS:.+]] = nvgpu.ldmatrix {{.+}}transpose = false
//       CHECK:     nvgpu.ldmatrix {{.+}}transpose = true
// CHECK-COUNT-2:   nvgpu.mma.sync{{ ?}}(%[[LHS]],
// CHECK-COUNT-4:   vector.transfer_write {{.+}} : vector<2xf32>
//       CHECK:   #gpu.lane<linear_dim_0>

// -----
// The instruction is signed and saturates. The sum is unsigned on one side, and wraps.
#nt = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @unsigned(%a: memref<16x32xi8>, %b: memref<16x32xi8>, %c: memref<16x16xi32>) {
  %c0 = arith.constant 0 : index
  %pad_i8 = arith.constant 0 : i8
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %a[%c0, %c0], %pad_i8 {in_bounds = [true, true]} : memref<16x32xi8>, vector<16x32xi8>
    %y = vector.transfer_read %b[%c0, %c0], %pad_i8 {in_bounds = [true, true]} : memref<16x32xi8>, vector<16x32xi8>
    %u = arith.extui %x : vector<16x32xi8> to vector<16x32xi32>
    %s = arith.extsi %y : vector<16x32xi8> to vector<16x32xi32>
    %z = arith.constant dense<2147483000> : vector<16x16xi32>
    %r = vector.contract #nt %u, %s, %z : vector<16x32xi32>, vector<16x32xi32> into vector<16x16xi32>
    vector.transfer_write %r, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xi32>, memref<16x16xi32>
  } {mapping = [#gpu.warp<linear_dim_0>]}
  return
}
// CHECK-LABEL: func @unsigned(
//       CHECK:   %[[SIGNED:.+]] = arith.xori
//       CHECK:   %[[PRODUCT:.+]] = nvgpu.mma.sync{{ ?}}(%[[SIGNED]],
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi {{.*}}%[[PRODUCT]]
//       CHECK:   %[[BIAS:.+]] = nvgpu.mma.sync
//  CHECK-NEXT:   arith.subi %[[SUM]], %[[BIAS]]

// -----
// The first product goes into the second without leaving its registers.
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @chain(%a: memref<16x16xbf16>, %c: memref<16x16xf32>) {
  %c0 = arith.constant 0 : index
  %pad_bf16 = arith.constant 0.0 : bf16
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %a[%c0, %c0], %pad_bf16 {in_bounds = [true, true]} : memref<16x16xbf16>, vector<16x16xbf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    %s = vector.contract #nn %x, %x, %z : vector<16x16xbf16>, vector<16x16xbf16> into vector<16x16xf32>
    %p = arith.truncf %s : vector<16x16xf32> to vector<16x16xbf16>
    %r = vector.contract #nn %p, %x, %z : vector<16x16xbf16>, vector<16x16xbf16> into vector<16x16xf32>
    vector.transfer_write %r, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xf32>, memref<16x16xf32>
  } {mapping = [#gpu.warp<linear_dim_0>]}
  return
}
//   CHECK-LABEL: func @chain(
// CHECK-COUNT-2:   nvgpu.mma.sync
//         CHECK:   arith.truncf {{.+}} to vector<1x2x2x2xbf16>
//     CHECK-NOT:   memref.load
// CHECK-COUNT-2:   nvgpu.mma.sync

// -----
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @keeps_f32(%c: memref<16x16xf32>) {
  %c0 = arith.constant 0 : index
  %pad_f32 = arith.constant 0.0 : f32
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %c[%c0, %c0], %pad_f32 {in_bounds = [true, true]} : memref<16x16xf32>, vector<16x16xf32>
    // expected-decline {{TF32 would round its factors}}
    %r = vector.contract #nn %x, %x, %x : vector<16x16xf32>, vector<16x16xf32> into vector<16x16xf32>
    vector.transfer_write %r, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xf32>, memref<16x16xf32>
  } {mapping = [#gpu.warp<linear_dim_0>]}
  return
}
// CHECK-LABEL: func @keeps_f32(
//       CHECK:   vector.contract

// -----
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @keeps_transpose(%a: memref<16x16xf16>, %c: memref<16x16xf32>) {
  %c0 = arith.constant 0 : index
  %pad_f16 = arith.constant 0.0 : f16
  %pad_f32 = arith.constant 0.0 : f32
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %a[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<16x16xf16>, vector<16x16xf16>
    %z = vector.transfer_read %c[%c0, %c0], %pad_f32 {in_bounds = [true, true]} : memref<16x16xf32>, vector<16x16xf32>
    // expected-decline {{'vector.transpose' can't be done by each lane for itself}}
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    %t = vector.transpose %r, [1, 0] : vector<16x16xf32> to vector<16x16xf32>
    vector.transfer_write %t, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xf32>, memref<16x16xf32>
  } {mapping = [#gpu.warp<linear_dim_0>]}
  return
}
// CHECK-LABEL: func @keeps_transpose(
//       CHECK:   vector.contract
