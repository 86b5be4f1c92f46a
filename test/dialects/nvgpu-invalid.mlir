// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @registers(%a: vector<2x4xf16>, %b: vector<2x2xf16>, %c: vector<2x2xf32>) {
  // expected-error @+1 {{lhs is vector<2x4xf16>, but the shape [16, 8, 16] takes vector<4x2xf16>}}
  %r = nvgpu.mma.sync(%a, %b, %c) mmaShape = [16, 8, 16] : (vector<2x4xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}

// -----
func.func @depth(%a: vector<4x4xi8>, %b: vector<2x4xi8>, %c: vector<2x2xi32>) {
  // expected-error @+1 {{needs 8 or 16 rows, 8 columns and a multiple of 16}}
  %r = nvgpu.mma.sync(%a, %b, %c) mmaShape = [16, 8, 8] : (vector<4x4xi8>, vector<2x4xi8>, vector<2x2xi32>) -> vector<2x2xi32>
  return
}

// -----
func.func @tf32_of_halves(%a: vector<4x2xf16>, %b: vector<2x2xf16>, %c: vector<2x2xf32>) {
  // expected-error @+1 {{has tf32Enabled, but multiplies f16}}
  %r = nvgpu.mma.sync(%a, %b, %c) mmaShape = [16, 8, 16] tf32Enabled : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}

// -----
func.func @no_shape(%a: vector<4x2xf16>, %b: vector<2x2xf16>, %c: vector<2x2xf32>) {
  // expected-error @+1 {{mmaShape}}
  %r = nvgpu.mma.sync(%a, %b, %c)  : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}

// -----
func.func @from_global(%m: memref<8x8xf16>, %i: index) {
  // expected-error @+1 {{must be in #gpu.address_space<workgroup>}}
  %r = nvgpu.ldmatrix %m[%i, %i] numTiles = 1 transpose = false : memref<8x8xf16> -> vector<1x2xf16>
  return
}

// -----
func.func @transposed_bytes(%m: memref<8x16xi8, 3>, %i: index) {
  // expected-error @+1 {{and just 16 to transpose}}
  %r = nvgpu.ldmatrix %m[%i, %i] numTiles = 1 transpose = true : memref<8x16xi8, 3> -> vector<1x4xi8>
  return
}

// -----
func.func @tile_count(%m: memref<8x8xf16, 3>, %i: index) {
  // expected-error @+1 {{make vector<2x2xf16>}}
  %r = nvgpu.ldmatrix %m[%i, %i] numTiles = 2 transpose = false : memref<8x8xf16, 3> -> vector<1x2xf16>
  return
}

// -----
func.func @small_copy_past_the_cache(%g: memref<8xf32>, %s: memref<8xf32, 3>, %i: index) {
  // expected-error @+1 {{copies 2 of f32, but needs 4, 8 or 16 bytes, and 16 for bypassL1}}
  %r = nvgpu.device_async_copy %g[%i], %s[%i], 2 bypassL1 : memref<8xf32> to memref<8xf32, 3>
  return
}

// -----
func.func @strided_copy(%g: memref<8xf32, strided<[2]>>, %s: memref<8xf32, 3>, %i: index) {
  // expected-error @+1 {{the last axis must have stride 1}}
  %r = nvgpu.device_async_copy %g[%i], %s[%i], 2 : memref<8xf32, strided<[2]>> to memref<8xf32, 3>
  return
}

// -----
func.func @exact_reciprocal(%x: vector<4xf32>) {
  // expected-error @+1 {{only with both approx and ftz}}
  %r = nvgpu.rcp %x : vector<4xf32>
  return
}

// -----
func.func @not_a_barrier(%i: index) {
  // expected-error @+1 {{must be a !nvgpu.mbarrier.group}}
  nvgpu.mbarrier.init %i[%i], %i : index
  return
}
