// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret
// An op whose body loads from a memref joined its consumer's dispatch, which moved the load below a store.

#map = affine_map<(i) -> (i)>

func.func @load_stays_above_the_store() {
  %x = util.unfoldable_constant dense<[10, 20, 30]> : tensor<3xi32>
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %cell = memref.alloc() : memref<i32>
  memref.store %c1, %cell[] : memref<i32>
  %empty = tensor.empty() : tensor<3xi32>
  %shifted = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]}
      ins(%x : tensor<3xi32>) outs(%empty : tensor<3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %shift = memref.load %cell[] : memref<i32>
    %sum = arith.addi %in, %shift : i32
    linalg.yield %sum : i32
  } -> tensor<3xi32>
  memref.store %c2, %cell[] : memref<i32>
  %total = arith.addi %shifted, %x : tensor<3xi32>
  check.expect_eq_const(%total, dense<[21, 41, 61]> : tensor<3xi32>) : tensor<3xi32>
  return
}
