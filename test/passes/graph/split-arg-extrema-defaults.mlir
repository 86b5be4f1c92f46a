// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --split-arg-extrema %s | filecheck %s

// The target's long rows start at 64 elements.
func.func @long_row(%x: tensor<2x64xi32>, %values: tensor<2xi32>, %places: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x64xi32>) outs(%values, %places : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%v: i32, %best: i32, %at: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %m = arith.maxsi %v, %best : i32
    %better = arith.cmpi sgt, %v, %best : i32
    %moved = arith.select %better, %here, %at : i32
    linalg.yield %m, %moved : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @long_row(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x64xi32>, %[[VALUES:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[PLACES:[a-z0-9_]+]]: tensor<2xi32>)
//  CHECK-NEXT:   %[[C2147483647_I32:.+]] = arith.constant 2147483647 : i32
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x64xi32>) outs(%[[VALUES]]
//  CHECK-SAME:       : tensor<2xi32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[GENERIC]] : tensor<2x64xi32>,
//  CHECK-SAME:       tensor<2xi32>) outs(%{{[a-z0-9_]+}} : tensor<2xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[VALUES]], %[[GENERIC_1]]
//  CHECK-SAME:       : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) outs(%[[PLACES]] : tensor<2xi32>)
//       CHECK:   return %[[GENERIC]], %[[GENERIC_2]]

// -----
func.func @keeps_shorter_row(%x: tensor<2x63xi32>, %values: tensor<2xi32>, %places: tensor<2xi32>)
    -> (tensor<2xi32>, tensor<2xi32>) {
  // expected-decline {{the rows are short}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x63xi32>) outs(%values, %places : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%v: i32, %best: i32, %at: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %m = arith.maxsi %v, %best : i32
    %better = arith.cmpi sgt, %v, %best : i32
    %moved = arith.select %better, %here, %at : i32
    linalg.yield %m, %moved : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_shorter_row(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x63xi32>, %[[VALUES:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[PLACES:[a-z0-9_]+]]: tensor<2xi32>)
//  CHECK-NEXT:   %[[A:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : tensor<2x63xi32>) outs(%[[VALUES]],
//  CHECK-SAME:       %[[PLACES]] : tensor<2xi32>, tensor<2xi32>)
//       CHECK:   return %[[A]]#0, %[[A]]#1
