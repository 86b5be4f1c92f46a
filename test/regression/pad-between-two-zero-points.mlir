// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

#all = affine_map<(i, j) -> (i, j)>
#none = affine_map<(i, j) -> ()>

// pad(a - p - 5) + 5 has no offset but in its border, which is 5. It was padded with p, which makes that border 0.
func.func @offsets_cancel_but_in_the_border() {
  %a = util.unfoldable_constant dense<[[10, 4], [20, 3]]> : tensor<2x2xi8>
  %b = util.unfoldable_constant dense<[[1, 2], [1, 1], [100, 10]]> : tensor<3x2xi8>
  %p = util.unfoldable_constant dense<3> : tensor<i8>
  %zero = arith.constant 0 : i32
  %five = arith.constant 5 : i32
  %minus_five = arith.constant -5 : i32
  %square = tensor.empty() : tensor<2x2xi32>
  %wider = tensor.empty() : tensor<2x3xi32>
  %lowered = linalg.generic {indexing_maps = [#all, #none, #all], iterator_types = ["parallel", "parallel"]}
      ins(%a, %p : tensor<2x2xi8>, tensor<i8>) outs(%square : tensor<2x2xi32>) {
  ^bb0(%in: i8, %point: i8, %out: i32):
    %wide = arith.extsi %in : i8 to i32
    %wide_point = arith.extsi %point : i8 to i32
    %difference = arith.subi %wide, %wide_point : i32
    %less = arith.subi %difference, %five : i32
    linalg.yield %less : i32
  } -> tensor<2x2xi32>
  %padded = tensor.pad %lowered low[0, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i32
  } : tensor<2x2xi32> to tensor<2x3xi32>
  %raised = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%padded : tensor<2x3xi32>) outs(%wider : tensor<2x3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %more = arith.subi %in, %minus_five : i32
    linalg.yield %more : i32
  } -> tensor<2x3xi32>
  %zeros = linalg.fill ins(%zero : i32) outs(%square : tensor<2x2xi32>) -> tensor<2x2xi32>
  %product = linalg.matmul ins(%raised, %b : tensor<2x3xi32>, tensor<3x2xi8>) outs(%zeros : tensor<2x2xi32>) -> tensor<2x2xi32>
  check.expect_eq_const(%product, dense<[[508, 65], [517, 84]]> : tensor<2x2xi32>) : tensor<2x2xi32>
  return
}
