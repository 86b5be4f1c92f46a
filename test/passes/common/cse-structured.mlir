// RUN: tensorc-opt --split-input-file --cse %s | filecheck %s

// A structured op with effects is merged only if they are assertions.

// The second op can fail only where the first has.
func.func @assertion_in_a_branch(%x: tensor<2xi8>, %p: i1) -> (tensor<2xi8>, tensor<2xi8>) {
  %first = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xi8>) outs(%x : tensor<2xi8>) {
  ^bb0(%a: i8, %old: i8):
    %sum = arith.addi %a, %old : i8
    %is_ordered = arith.cmpi sle, %a, %old : i8
    scf.if %p {
      cf.assert %is_ordered, "out of order"
    }
    linalg.yield %sum : i8
  } -> tensor<2xi8>
  %second = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xi8>) outs(%x : tensor<2xi8>) {
  ^bb0(%a: i8, %old: i8):
    %sum = arith.addi %a, %old : i8
    %is_ordered = arith.cmpi sle, %a, %old : i8
    scf.if %p {
      cf.assert %is_ordered, "out of order"
    }
    linalg.yield %sum : i8
  } -> tensor<2xi8>
  return %first, %second : tensor<2xi8>, tensor<2xi8>
}
// CHECK-LABEL: func @assertion_in_a_branch(
//       CHECK:   %[[FIRST:.+]] = linalg.generic
//       CHECK:   return %[[FIRST]], %[[FIRST]]

// -----
func.func @assertion_and_store(%x: tensor<2xi8>, %p: i1, %last: memref<i8>) -> (tensor<2xi8>, tensor<2xi8>) {
  %first = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xi8>) outs(%x : tensor<2xi8>) {
  ^bb0(%a: i8, %old: i8):
    %is_ordered = arith.cmpi sle, %a, %old : i8
    cf.assert %is_ordered, "out of order"
    scf.if %p {
      memref.store %a, %last[] : memref<i8>
    }
    linalg.yield %a : i8
  } -> tensor<2xi8>
  %second = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xi8>) outs(%x : tensor<2xi8>) {
  ^bb0(%a: i8, %old: i8):
    %is_ordered = arith.cmpi sle, %a, %old : i8
    cf.assert %is_ordered, "out of order"
    scf.if %p {
      memref.store %a, %last[] : memref<i8>
    }
    linalg.yield %a : i8
  } -> tensor<2xi8>
  return %first, %second : tensor<2xi8>, tensor<2xi8>
}
// CHECK-LABEL: func @assertion_and_store(
//       CHECK:   %[[FIRST:.+]] = linalg.generic
//       CHECK:   %[[SECOND:.+]] = linalg.generic
//       CHECK:   return %[[FIRST]], %[[SECOND]]
