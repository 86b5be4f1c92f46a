// RUN: tensorc-opt --insert-runtime-checks --mlir-pass-statistics %s -o /dev/null 2>&1 | filecheck %s
// RUN: tensorc-opt --insert-runtime-checks --mlir-print-debuginfo --mlir-print-local-scope %s | filecheck %s --check-prefix=PLACE

// One check of each kind.
// CHECK: {{[^0-9]}}7 run-time checks
func.func @each_kind(%m: memref<9xf32>, %t: tensor<?xf32>, %i: index, %j: index, %k: index, %l: index,
                     %mask: vector<2xi1>, %init: tensor<2xf32>) -> (tensor<2xf32>, vector<2xf32>, tensor<?xf32>) {
  %shifted = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%t : tensor<?xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%x: f32, %out: f32):
    // The check moves ahead of the loop, and still names the access.
    // PLACE: cf.assert {{.+}} has an index outside {{.+}} loc("access")
    %y = memref.load %m[%i] : memref<9xf32> loc("access")
    linalg.yield %y : f32
  } -> tensor<2xf32>
  %empty = tensor.empty(%j) : tensor<?xf32>
  %slice = memref.subview %m[%k] [3] [1] : memref<9xf32> to memref<3xf32, strided<[1], offset: ?>>
  %view = memref.reinterpret_cast %m to offset: [%l], sizes: [], strides: [] : memref<9xf32> to memref<f32, strided<[], offset: ?>>
  %zero = arith.constant 0.0 : f32
  %pair = vector.transfer_read %m[%l], %zero {in_bounds = [true]} : memref<9xf32>, vector<2xf32>
  %offsets = arith.constant dense<[1, 0]> : vector<2xi32>
  %picked = vector.gather %m[%i] [%offsets], %mask, %pair : memref<9xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return %shifted, %picked, %empty : tensor<2xf32>, vector<2xf32>, tensor<?xf32>
}
