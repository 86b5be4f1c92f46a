// RUN: tensorc-opt %s --tensorc-cpu-pipeline | tensorc-run - --check --interpret
// RUN: tensorc-run %s --check

// Each size is a product of three sums. Multiplied out, their product had more terms than a map may have.
func.func private @size(%a: i1, %b: i1, %c: i1) -> index {
  %x = arith.index_castui %a : i1 to index
  %y = arith.index_castui %b : i1 to index
  %z = arith.index_castui %c : i1 to index
  %size = affine.apply affine_map<()[x, y, z] -> ((x + 1) * (y + 1) * (z + 1))>()[%x, %y, %z]
  return %size : index
}

func.func @reshapes_by_computed_sizes() {
  %f0 = util.unfoldable_constant true
  %f1 = util.unfoldable_constant false
  %f2 = util.unfoldable_constant false
  %f3 = util.unfoldable_constant false
  %f4 = util.unfoldable_constant false
  %f5 = util.unfoldable_constant true
  %f6 = util.unfoldable_constant false
  %f7 = util.unfoldable_constant false
  %f8 = util.unfoldable_constant false
  %a = call @size(%f0, %f1, %f2) : (i1, i1, i1) -> index
  %b = call @size(%f3, %f4, %f5) : (i1, i1, i1) -> index
  %c = call @size(%f6, %f7, %f8) : (i1, i1, i1) -> index
  %shape = tensor.from_elements %a, %b, %c : tensor<3xindex>
  %flat = util.unfoldable_constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %cube = tensor.reshape %flat(%shape) : (tensor<4xi32>, tensor<3xindex>) -> tensor<?x?x?xi32>
  %row = tensor.collapse_shape %cube [[0, 1, 2]] : tensor<?x?x?xi32> into tensor<?xi32>
  %four = tensor.cast %row : tensor<?xi32> to tensor<4xi32>
  check.expect_eq_const(%four, dense<[1, 2, 3, 4]> : tensor<4xi32>) : tensor<4xi32>
  %known = tensor.cast %cube : tensor<?x?x?xi32> to tensor<2x2x1xi32>
  check.expect_eq_const(%known, dense<[[[1], [2]], [[3], [4]]]> : tensor<2x2x1xi32>) : tensor<2x2x1xi32>
  return
}
