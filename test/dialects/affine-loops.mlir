// RUN: tensorc-opt %s | tensorc-opt --mlir-print-op-generic | tensorc-opt | filecheck %s

#map = affine_map<(d0)[s0] -> (d0, s0 - 1)>
#set = affine_set<(d0)[s0] : (d0 * 2 - s0 == 0, d0 >= 0)>
// CHECK: func.func @all(%{{[^ ]+}}: memref<8x8xf32>, %{{[^ ]+}}: index, %{{[^ ]+}}: f32) {
func.func @all(%m: memref<8x8xf32>, %n: index, %x: f32) {
  // CHECK: affine.for %{{[^ ]+}} = -2 to %{{[^ ]+}} step 3 {
  affine.for %i = -2 to %n step 3 {
    // CHECK: affine.load %{{[^ ]+}}[%{{[^ ]+}} + 1, symbol(%{{[^ ]+}}) floordiv 2] : memref<8x8xf32>
    %y = affine.load %m[%i + 1, symbol(%n) floordiv 2] : memref<8x8xf32>
    // CHECK: affine.store %{{[^ ]+}}, %{{[^ ]+}}[0, %{{[^ ]+}}] : memref<8x8xf32>
    affine.store %y, %m[0, %i] : memref<8x8xf32>
    // CHECK: affine.vector_load %{{[^ ]+}}[%{{[^ ]+}}, 0] : memref<8x8xf32>, vector<4xf32>
    %v = affine.vector_load %m[%i, 0] : memref<8x8xf32>, vector<4xf32>
    // CHECK: affine.vector_store %{{[^ ]+}}, %{{[^ ]+}}[%{{[^ ]+}}, 4] : memref<8x8xf32>, vector<4xf32>
    affine.vector_store %v, %m[%i, 4] : memref<8x8xf32>, vector<4xf32>
    // CHECK: affine.prefetch %{{[^ ]+}}[%{{[^ ]+}}, 0], write, locality<1>, data : memref<8x8xf32>
    affine.prefetch %m[%i, 0], write, locality<1>, data : memref<8x8xf32>
  }
  // CHECK: affine.for %{{[^ ]+}} = max #map{{[0-9]*}}(%{{[^ ]+}})[%{{[^ ]+}}] to min #map{{[0-9]*}}(%{{[^ ]+}})[%{{[^ ]+}}] iter_args(%{{[^ ]+}} = %{{[^ ]+}}) -> (f32) {
  %last = affine.for %i = max #map(%n)[%n] to min #map(%n)[%n] iter_args(%carried = %x) -> (f32) {
    // CHECK: affine.if #set{{[0-9]*}}(%{{[^ ]+}})[%{{[^ ]+}}] -> f32 {
    %chosen = affine.if #set(%i)[%n] -> f32 {
      // CHECK: affine.yield %{{[^ ]+}} : f32
      affine.yield %x : f32
    // CHECK: } else {
    } else {
      // CHECK: affine.yield %{{[^ ]+}} : f32
      affine.yield %carried : f32
    }
    // CHECK: affine.yield %{{[^ ]+}} : f32
    affine.yield %chosen : f32
  }
  // CHECK: affine.parallel (%{{[^ ]+}}, %{{[^ ]+}}) = (0, max(%{{[^ ]+}}, 1)) to (min(symbol(%{{[^ ]+}}), 4), 8) step (1, 2) reduce ("addf") -> (f32) {
  %sum = affine.parallel (%i, %j) = (0, max(%n, 1)) to (min(symbol(%n), 4), 8) step (1, 2) reduce ("addf") -> (f32) {
    // CHECK: affine.yield %{{[^ ]+}} : f32
    affine.yield %x : f32
  }
  // CHECK: return
  return
}
