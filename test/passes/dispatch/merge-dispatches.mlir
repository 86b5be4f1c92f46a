// RUN: tensorc-opt --split-input-file --form-dispatches --merge-dispatches %s | filecheck %s

// The first two layers differ only in their operands. The third has another body.
func.func @equal_layers(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %empty = tensor.empty() : tensor<4xf32>
  %a = linalg.exp ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %b = linalg.exp ins(%y : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %c = linalg.log ins(%y : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  return %a, %b, %c : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @equal_layers(
//  CHECK-NEXT:   flow.dispatch @equal_layers_dispatch_0(
//  CHECK-NEXT:   flow.dispatch @equal_layers_dispatch_0(
//  CHECK-NEXT:   flow.dispatch @equal_layers_dispatch_2(
//       CHECK: func private @equal_layers_dispatch_0(
//   CHECK-NOT: equal_layers_dispatch_1
//       CHECK: func private @equal_layers_dispatch_2(

// -----
// Each assertion must report its own line.
#id = affine_map<(i) -> (i)>
func.func @keeps_assertions_apart(%x: tensor<4xi1>, %y: tensor<4xi1>) -> (tensor<4xi1>, tensor<4xi1>) {
  %a = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%x : tensor<4xi1>) {
  ^bb0(%holds: i1):
    cf.assert %holds, "false"
    linalg.yield %holds : i1
  } -> tensor<4xi1>
  %b = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%y : tensor<4xi1>) {
  ^bb0(%holds: i1):
    cf.assert %holds, "false"
    linalg.yield %holds : i1
  } -> tensor<4xi1>
  return %a, %b : tensor<4xi1>, tensor<4xi1>
}
// CHECK-LABEL: func @keeps_assertions_apart(
//  CHECK-NEXT:   flow.dispatch @keeps_assertions_apart_dispatch_0(
//  CHECK-NEXT:   flow.dispatch @keeps_assertions_apart_dispatch_1(
