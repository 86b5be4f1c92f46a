// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @too_few_elements(%a: vector<4xf16>, %b: vector<4xf16>, %c: vector<4xf32>) {
  // expected-error @+1 {{lhs is vector<4xf16>, but 64 lanes must share 512 elements}}
  %r = amdgpu.mfma 16x16x32 %a * %b + %c : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return
}

// -----
func.func @mixed_factors(%a: vector<4xf16>, %b: vector<4xbf16>, %c: vector<4xf32>) {
  // expected-error @+1 {{multiplies f16 by bf16, but only floats of at most 8 bits may differ}}
  %r = amdgpu.mfma 16x16x16 %a * %b + %c : vector<4xf16>, vector<4xbf16>, vector<4xf32>
  return
}

// -----
func.func @integers_into_floats(%a: vector<4xi8>, %b: vector<4xi8>, %c: vector<4xf32>) {
  // expected-error @+1 {{needs only floats or only integers}}
  %r = amdgpu.mfma 16x16x16 %a * %b + %c : vector<4xi8>, vector<4xi8>, vector<4xf32>
  return
}

// -----
func.func @not_square(%a: vector<4xf16>, %b: vector<4xf16>, %c: vector<4xf32>) {
  // expected-error @+1 {{is 16x32x16, but must be 4x4 or 16x16 or 32x32}}
  %r = amdgpu.mfma 16x32x16 %a * %b + %c : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return
}

// -----
func.func @blocks(%a: vector<2xf16>, %b: vector<2xf16>, %c: vector<8xf32>) {
  // expected-error @+1 {{has 2 blocks of 16x16, but needs 1 or 4}}
  %r = amdgpu.mfma blocks(2) 16x16x4 %a * %b + %c : vector<2xf16>, vector<2xf16>, vector<8xf32>
  return
}

// -----
func.func @block_outside_its_group(%a: f32, %b: f32, %c: vector<32xf32>) {
  // expected-error @+1 {{has abid 2, but needs one from 0 to 1}}
  %r = amdgpu.mfma blocks(2) 32x32x1 %a * %b + %c abid(2) cbsz(1) : f32, f32, vector<32xf32>
  return
}

// -----
func.func @negated_f32(%a: f32, %b: f32, %c: vector<4xf32>) {
  // expected-error @+1 {{can negate only f64 operands}}
  %r = amdgpu.mfma 16x16x4 %a * %b + %c negateA : f32, f32, vector<4xf32>
  return
}

// -----
func.func @clause_twice(%a: f64, %b: f64, %c: vector<4xf64>) {
  // expected-error @+1 {{expected ':', found 'negateA'}}
  %r = amdgpu.mfma 16x16x4 %a * %b + %c negateA negateA : f64, f64, vector<4xf64>
  return
}

// -----
func.func @wmma_sums(%a: vector<8xf16>, %b: vector<8xf16>, %c: vector<16xf32>) {
  // expected-error @+1 {{32 or 64 lanes must share 256 sums}}
  %r = amdgpu.wmma 16x16x16 %a * %b + %c : vector<8xf16>, vector<8xf16>, vector<16xf32>
  return
}

// -----
func.func @wmma_factors(%a: vector<8xf16>, %b: vector<8xf16>, %c: vector<8xf32>) {
  // expected-error @+1 {{32 lanes must share 16x32 of each}}
  %r = amdgpu.wmma 16x16x32 %a * %b + %c : vector<8xf16>, vector<8xf16>, vector<8xf32>
  return
}

// -----
func.func @short_dot(%a: vector<2xi8>, %b: vector<2xi8>, %c: i32) {
  // expected-error @+1 {{needs equal rows of 32 bits}}
  %r = amdgpu.dot  %a * %b + %c : vector<2xi8>, vector<2xi8>, i32
  return
}

// -----
func.func @kept_offset(%m: memref<4xf32, strided<[1], offset: 2>>) {
  // expected-error @+1 {{but its source makes that memref<4xf32, strided<[1], offset: 2>}}
  %r = amdgpu.fat_raw_buffer_cast %m : memref<4xf32, strided<[1], offset: 2>> to memref<4xf32, #amdgpu.address_space<fat_raw_buffer>>
  return
}

// -----
func.func @other_element(%m: memref<4xf32>, %i: i32) {
  // expected-error @+1 {{moves i32, but its buffer is memref<4xf32>}}
  %r = amdgpu.raw_buffer_load %m[%i] : memref<4xf32>, i32 -> i32
  return
}

// -----
func.func @adds_integers(%m: memref<4xi32>, %i: i32) {
  // expected-error @+1 {{takes floats, but has i32}}
  amdgpu.raw_buffer_atomic_fadd %i -> %m[%i] : i32 -> memref<4xi32>, i32
  return
}

// -----
func.func @gather_to_global(%m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{the destination is memref<4xf32>, but must be in #gpu.address_space<workgroup>}}
  amdgpu.gather_to_lds %m[%i], %m[%i] : f32, memref<4xf32>, memref<4xf32>
  return
}

// -----
func.func @gather_of_8_bytes(%m: memref<4xf32>, %s: memref<4xf32, 3>, %i: index) {
  // expected-error @+1 {{a bit count among [8, 16, 32, 96, 128]}}
  amdgpu.gather_to_lds %m[%i], %s[%i] : vector<2xf32>, memref<4xf32>, memref<4xf32, 3>
  return
}

// -----
func.func @transposed_words(%s: memref<4xf32, 3>, %i: index) {
  // expected-error @+1 {{gives vector<2xf32>, but has only these counts}}
  %r = amdgpu.transpose_load %s[%i] : memref<4xf32, 3> -> vector<2xf32>
  return
}

// -----
func.func @shift_by_a_row(%x: f32) {
  // expected-error @+1 {{has the argument 16 : i32, but row_shl takes 1 from 1 to 15}}
  %r = amdgpu.dpp %x %x row_shl(16 : i32) : f32
  return
}

// -----
func.func @short_quad(%x: f32) {
  // expected-error @+1 {{quad_perm takes 4 from 0 to 3}}
  %r = amdgpu.dpp %x %x quad_perm([0, 1]) : f32
  return
}

// -----
func.func @swap_of_8(%x: f32) {
  // expected-error @+1 {{has the row length 8, but needs 16 or 32}}
  %r = amdgpu.permlane_swap %x 8 : f32
  return
}

// -----
func.func @third_pair(%p: vector<4xf8E5M2>) {
  // expected-error @+1 {{has the index 2, but needs one from 0 to 1}}
  %r = amdgpu.ext_packed_fp8 %p[2] : vector<4xf8E5M2> to vector<2xf32>
  return
}

// -----
func.func @unknown_group() {
  // expected-error @+1 {{expected flags among}}
  amdgpu.sched_barrier allow = valu|loads
  return
}
