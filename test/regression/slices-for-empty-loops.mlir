// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret
// RUN: tensorc-opt %s --tensorc-cpu-pipeline='tiny-tiles=true compile-to=tile' -o %t.mlir
// RUN: tensorc-run %t.mlir --check --interpret
// Tiling took slices with a negative size, or past an operand's end, where a loop ran fewer times than it assumed.

// The padded tile for a dilated window of no taps had a negative size, so it couldn't be allocated.
func.func @window_is_empty() {
  %x = flow.tensor.dynamic_constant dense<[1, 2]> : tensor<2xi32> -> tensor<?xi32>
  %none = util.unfoldable_constant 0 : index
  %taps = tensor.empty(%none) : tensor<?xi32>
  %start = flow.tensor.dynamic_constant dense<5> : tensor<33xi32> -> tensor<?xi32>
  %c0 = arith.constant 0 : i32
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %c0 : i32
  } : tensor<?xi32> to tensor<?xi32>
  %sums = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k * 3)>, affine_map<(i, k) -> (k)>,
                                           affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%padded, %taps : tensor<?xi32>, tensor<?xi32>) outs(%start : tensor<?xi32>) {
  ^bb0(%in: i32, %tap: i32, %out: i32):
    %product = arith.muli %in, %tap : i32
    %sum = arith.addi %out, %product : i32
    linalg.yield %sum : i32
  } -> tensor<?xi32>
  %static = tensor.cast %sums : tensor<?xi32> to tensor<33xi32>
  check.expect_eq_const(%static, dense<5> : tensor<33xi32>) : tensor<33xi32>
  return
}

// The lanes take every iteration, so the remainder of the strided operand is empty.
func.func @remainder_is_empty() {
  %x = flow.tensor.dynamic_constant dense<3> : tensor<127xi32> -> tensor<?xi32>
  %y = flow.tensor.dynamic_constant dense<2> : tensor<64xi32> -> tensor<?xi32>
  %start = arith.constant dense<1> : tensor<i32>
  %dot = linalg.generic {indexing_maps = [affine_map<(k) -> (k * 2)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
                         iterator_types = ["reduction"]}
      ins(%x, %y : tensor<?xi32>, tensor<?xi32>) outs(%start : tensor<i32>) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %product = arith.muli %a, %b : i32
    %sum = arith.addi %out, %product : i32
    linalg.yield %sum : i32
  } -> tensor<i32>
  check.expect_eq_const(%dot, dense<385> : tensor<i32>) : tensor<i32>
  return
}

// The loop ends before it has gone round the period once.
func.func @operand_is_shorter_than_its_period() {
  %x = flow.tensor.dynamic_constant dense<[1, 2, 3]> : tensor<3xi32> -> tensor<?xi32>
  %start = flow.tensor.dynamic_constant dense<10> : tensor<3xi32> -> tensor<?xi32>
  %sums = linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 4)>, affine_map<(i) -> (i)>],
                          iterator_types = ["parallel"]} ins(%x : tensor<?xi32>) outs(%start : tensor<?xi32>) {
  ^bb0(%in: i32, %out: i32):
    %sum = arith.addi %in, %out : i32
    linalg.yield %sum : i32
  } -> tensor<?xi32>
  %static = tensor.cast %sums : tensor<?xi32> to tensor<3xi32>
  check.expect_eq_const(%static, dense<[11, 12, 13]> : tensor<3xi32>) : tensor<3xi32>
  return
}
