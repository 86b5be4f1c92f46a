// RUN: tensorc-opt %s --tensorc-cpu-pipeline=compile-to=input | tensorc-run - --check --interpret
// RUN: tensorc-run %s --check

// Each size is a product of three sums. Multiplied out, their product had more terms than a map may have.
func.func private @size(%a: i1, %b: i1, %c: i1) -> index {
  %x = arith.index_castui %a : i1 to index
  %y = arith.index_castui %b : i1 to index
  %z = arith.index_castui %c : i1 to index
  %size = affine.apply affine_map<()[x, y, z] -> ((x + 1) * (y + 1) * (z + 1))>()[%x, %y, %z]
  return %size : index
}

func.func @collapses_computed_sizes() {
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
  %seven = arith.constant 7 : i32
  %cube = tensor.splat %seven[%a, %b, %c] : tensor<?x?x?xi32>
  %row = tensor.collapse_shape %cube [[0, 1, 2]] : tensor<?x?x?xi32> into tensor<?xi32>
  %four = tensor.cast %row : tensor<?xi32> to tensor<4xi32>
  check.expect_eq_const(%four, dense<7> : tensor<4xi32>) : tensor<4xi32>
  return
}
