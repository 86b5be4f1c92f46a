// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @f() {
  // expected-error @+1 {{has the step 0, but needs a positive one}}
  affine.for %i = 0 to 4 step 0 {}
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{a bound with 2 results needs 'min' before it}}
  affine.for %i = 0 to affine_map<() -> (1, 2)>() {}
  return
}

// -----
func.func @f(%x: f32) {
  // expected-error @+1 {{'affine.yield' op yields (), but must be (f32)}}
  %r = affine.for %i = 0 to 4 iter_args(%a = %x) -> (f32) {}
  return
}

// -----
func.func @f(%i: index) {
  // expected-error @+1 {{has 1 operands, but affine_map<(d0, d1) -> (d0 - d1)> takes 2}}
  affine.if affine_set<(a, b) : (a - b >= 0)>(%i) {}
  return
}

// -----
func.func @f(%i: index) {
  // expected-error @+1 {{expected '>=', '<=' or '=='}}
  affine.if affine_set<(a) : (a)>(%i) {}
  return
}

// -----
func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{has 1 indices, but memref<2x3xf32> has rank 2}}
  %r = affine.load %m[0] : memref<2x3xf32>
  return
}

// -----
func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{moves vector<2xi32>, but the elements are f32}}
  %r = affine.vector_load %m[0, 0] : memref<2x3xf32>, vector<2xi32>
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{in groups of [1], but has 2 steps}}
  affine.parallel (%i, %j) = (0) to (4, 4) {}
  return
}

// -----
func.func @f(%x: f32) {
  // expected-error @+1 {{has the kind 'addi'}}
  %r = affine.parallel (%i) = (0) to (4) reduce ("addi") -> (f32) { affine.yield %x : f32 }
  return
}
