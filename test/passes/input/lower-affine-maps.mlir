// RUN: tensorc-opt --lower-affine %s | filecheck %s
// RUN: tensorc-opt --lower-affine %s | tensorc-run - --check --interpret

// CHECK-LABEL: @sum(
//  CHECK-SAME:     %[[D:.+]]: index, %[[S:.+]]: index)
//  CHECK-NEXT:   %[[FACTOR:.+]] = arith.constant 3
//  CHECK-NEXT:   %[[TERM:.+]] = arith.muli %[[S]], %[[FACTOR]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi %[[D]], %[[TERM]]
//  CHECK-NEXT:   %[[SHIFT:.+]] = arith.constant -2
//  CHECK-NEXT:   %[[ALL:.+]] = arith.addi %[[SUM]], %[[SHIFT]]
//  CHECK-NEXT:   return %[[ALL]]
func.func private @sum(%d: index, %s: index) -> index {
  %r = affine.apply affine_map<(d)[s] -> (d + s * 3 - 2)>(%d)[%s]
  return %r : index
}

// CHECK-LABEL: @extremes(
//  CHECK-SAME:     %[[D:.+]]: index, %[[S:.+]]: index)
//  CHECK-NEXT:   %[[FOUR:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[LEAST:.+]] = arith.minsi %[[D]], %[[FOUR]]
//  CHECK-NEXT:   %[[PRODUCT:.+]] = arith.muli %[[D]], %[[S]]
//  CHECK-NEXT:   arith.maxsi %[[PRODUCT]], %[[LEAST]]
func.func private @extremes(%d: index, %s: index) -> index {
  %least = affine.min affine_map<(d) -> (d, 4)>(%d)
  %r = affine.max affine_map<(d, l)[s] -> (d * s, l)>(%d, %least)[%s]
  return %r : index
}

// CHECK-LABEL: @digits(
//   CHECK-NOT:   affine.
//       CHECK:   return
func.func private @digits(%position: index) -> index {
  %row, %column = affine.delinearize_index %position into (8) : index, index
  %r = affine.linearize_index [%column, %row] by (100) : index
  return %r : index
}

// Of -5 to 5 and 4.
// CHECK-LABEL: @divisions(
//   CHECK-NOT:   affine.
//       CHECK:   return
func.func @divisions() {
  %empty = tensor.empty() : tensor<3x11xi32>
  %found = affine.for %i = -5 to 6 iter_args(%table = %empty) -> tensor<3x11xi32> {
    %floor = affine.apply affine_map<(i) -> (i floordiv 4)>(%i)
    %ceiling = affine.apply affine_map<(i) -> (i ceildiv 4)>(%i)
    %rest = affine.apply affine_map<(i) -> (i mod 4)>(%i)
    %at = affine.apply affine_map<(i) -> (i + 5)>(%i)
    %indices = tensor.from_elements %floor, %ceiling, %rest : tensor<3xindex>
    %column = arith.index_cast %indices : tensor<3xindex> to tensor<3xi32>
    %next = tensor.insert_slice %column into %table[0, %at] [3, 1] [1, 1] : tensor<3xi32> into tensor<3x11xi32>
    affine.yield %next : tensor<3x11xi32>
  }
  check.expect_eq_const(%found, dense<[
    [-2, -1, -1, -1, -1, 0, 0, 0, 0, 1, 1], [-1, -1, 0, 0, 0, 0, 1, 1, 1, 1, 2], [3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1]
  ]> : tensor<3x11xi32>) : tensor<3x11xi32>
  return
}
