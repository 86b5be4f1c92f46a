// RUN: tensorc-opt --split-input-file --vectorize --mlir-print-local-scope %s | filecheck %s

// Which remainders are known, from the values that the dividend may have.

// Both results leave 1, so that is a constant.
func.func @one_remainder(%init: tensor<2xindex>, %any: index) -> tensor<2xindex> {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c14 = arith.constant 14 : index
  %r = scf.for %i = %c1 to %c14 step %c4 iter_args(%old = %init) -> tensor<2xindex> {
    %start = affine.min affine_map<(i, any) -> (i, 9)>(%i, %any)
    %new = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>], iterator_types = ["parallel"]} outs(%old : tensor<2xindex>) {
    ^bb0(%unused: index):
      %j = linalg.index 0 : index
      %at = affine.apply affine_map<(j, start) -> (j + start mod 4)>(%j, %start)
      linalg.yield %at : index
    } -> tensor<2xindex>
    scf.yield %new : tensor<2xindex>
  }
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @one_remainder(
//       CHECK:   affine.min
//   CHECK-NOT:   mod 4
//       CHECK:   vector.transfer_write

// -----
func.func @two_remainders(%init: tensor<2xindex>, %any: index) -> tensor<2xindex> {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c14 = arith.constant 14 : index
  %r = scf.for %i = %c1 to %c14 step %c4 iter_args(%old = %init) -> tensor<2xindex> {
    %start = affine.min affine_map<(i, any) -> (i, 10)>(%i, %any)
    %new = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>], iterator_types = ["parallel"]} outs(%old : tensor<2xindex>) {
    ^bb0(%unused: index):
      %j = linalg.index 0 : index
      %at = affine.apply affine_map<(j, start) -> (j + start mod 4)>(%j, %start)
      linalg.yield %at : index
    } -> tensor<2xindex>
    scf.yield %new : tensor<2xindex>
  }
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @two_remainders(
//       CHECK:   affine.min
//       CHECK:   affine.apply {{.+}} mod 4)>

// -----
func.func @one_result_is_unknown(%init: tensor<2xindex>, %any: index) -> tensor<2xindex> {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c14 = arith.constant 14 : index
  %r = scf.for %i = %c1 to %c14 step %c4 iter_args(%old = %init) -> tensor<2xindex> {
    %start = affine.min affine_map<(i, any) -> (i, any)>(%i, %any)
    %new = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>], iterator_types = ["parallel"]} outs(%old : tensor<2xindex>) {
    ^bb0(%unused: index):
      %j = linalg.index 0 : index
      %at = affine.apply affine_map<(j, start) -> (j + start mod 4)>(%j, %start)
      linalg.yield %at : index
    } -> tensor<2xindex>
    scf.yield %new : tensor<2xindex>
  }
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @one_result_is_unknown(
//       CHECK:   affine.min
//       CHECK:   affine.apply {{.+}} mod 4)>

// -----
func.func @unknown_number(%init: tensor<2xindex>, %any: index) -> tensor<2xindex> {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c14 = arith.constant 14 : index
  %r = scf.for %i = %c1 to %c14 step %c4 iter_args(%old = %init) -> tensor<2xindex> {
    %start = affine.min affine_map<(i, any) -> (any)>(%i, %any)
    %new = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>], iterator_types = ["parallel"]} outs(%old : tensor<2xindex>) {
    ^bb0(%unused: index):
      %j = linalg.index 0 : index
      %at = affine.apply affine_map<(j, start) -> (j + start mod 4)>(%j, %start)
      linalg.yield %at : index
    } -> tensor<2xindex>
    scf.yield %new : tensor<2xindex>
  }
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @unknown_number(
//       CHECK:   affine.min
//       CHECK:   affine.apply {{.+}} mod 4)>
