// RUN: tensorc-opt --split-input-file --convert-elementwise-to-linalg %s | filecheck %s

func.func @comparison(%a: tensor<?x4xf32>, %b: tensor<?x4xf32>) -> tensor<?x4xi1> {
  %0 = arith.cmpf olt, %a, %b : tensor<?x4xf32>
  return %0 : tensor<?x4xi1>
}
// CHECK-LABEL: func @comparison(
//  CHECK-SAME:     %[[A:.+]]: tensor<?x4xf32>, %[[B:.+]]: tensor<?x4xf32>
//       CHECK:   %[[ROWS:.+]] = tensor.dim %[[A]]
//       CHECK:   %[[INIT:.+]] = tensor.empty(%[[ROWS]]) : tensor<?x4xi1>
//       CHECK:   linalg.generic {{.*}} ins(%[[A]], %[[B]] : {{.*}} outs(%[[INIT]] :
//  CHECK-NEXT:   ^bb0(%[[X:.+]]: f32, %[[Y:.+]]: f32, %{{.+}}: i1):
//  CHECK-NEXT:     %[[LESS:.+]] = arith.cmpf olt, %[[X]], %[[Y]] : f32
//  CHECK-NEXT:     linalg.yield %[[LESS]]

// -----
func.func @two_results(%a: tensor<i8>) -> (tensor<i8>, tensor<i1>) {
  %sum, %carry = arith.addui_extended %a, %a : tensor<i8>, tensor<i1>
  return %sum, %carry : tensor<i8>, tensor<i1>
}
// CHECK-LABEL: func @two_results(
//       CHECK:   %[[BOTH:.+]]:2 = linalg.generic
//       CHECK:   return %[[BOTH]]#0, %[[BOTH]]#1

// -----
// One condition picks a whole tensor, whose sizes may differ from the other's.
func.func @keeps_scalar_select(%c: i1, %a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %0 = arith.select %c, %a, %b : tensor<?xf32>
  return %0 : tensor<?xf32>
}
// CHECK-LABEL: func @keeps_scalar_select(
//  CHECK-NEXT:   %[[PICKED:.+]] = arith.select
//  CHECK-NEXT:   return %[[PICKED]]
