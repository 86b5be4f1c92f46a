// RUN: tensorc-opt --split-input-file --iree-dispatch-creation-split-reduction-ops %s | filecheck %s

// The parts have 128 elements. The branch is never taken, which keeps the test quick.
func.func @shortest_argmax(%element: f32, %values: tensor<1xf32>, %places: tensor<1xi32>) -> tensor<1xi32> {
  %never = arith.constant 0 : i1
  %r = scf.if %never -> tensor<1xi32> {
    %x_empty = tensor.empty() : tensor<1x131072xf32>
    %x = linalg.fill ins(%element : f32) outs(%x_empty : tensor<1x131072xf32>) -> tensor<1x131072xf32>
    %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
        iterator_types = ["parallel", "reduction"]}
        ins(%x : tensor<1x131072xf32>) outs(%values, %places : tensor<1xf32>, tensor<1xi32>) {
    ^bb0(%v: f32, %best: f32, %at: i32):
      %j = linalg.index 1 : index
      %here = arith.index_cast %j : index to i32
      %better = arith.cmpf ogt, %v, %best : f32
      %m = arith.maximumf %v, %best fastmath<nnan> : f32
      %moved = arith.select %better, %here, %at : i32
      linalg.yield %m, %moved : f32, i32
    } -> (tensor<1xf32>, tensor<1xi32>)
    scf.yield %b : tensor<1xi32>
  } else {
    scf.yield %places : tensor<1xi32>
  }
  return %r : tensor<1xi32>
}
// CHECK-LABEL: func.func @shortest_argmax(
//  CHECK-SAME:     %[[ELEMENT:[a-z0-9_]+]]: f32, %[[VALUES:[a-z0-9_]+]]: tensor<1xf32>,
//  CHECK-SAME:     %[[PLACES:[a-z0-9_]+]]: tensor<1xi32>)
//       CHECK:   %[[IF:.+]] = scf.if %{{[a-z0-9_]+}} -> (tensor<1xi32>) {
//       CHECK:     %[[EXPANDED:.+]] = tensor.expand_shape %{{[a-z0-9_]+}} {{\[\[}}0], [1, 2]] output_shape [1, 1024, 128]
//  CHECK-SAME:         : tensor<1x131072xf32> into tensor<1x1024x128xf32>
//       CHECK:     %[[GENERIC:.+]]:2 = linalg.generic {{.+}} ins(%[[EXPANDED]] : tensor<1x1024x128xf32>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}}, %{{[a-z0-9_]+}} : tensor<1x1024xf32>, tensor<1x1024xi32>)
//       CHECK:     %[[GENERIC_1:.+]]:2 = linalg.generic {{.+}} ins(%[[GENERIC]]#0, %[[GENERIC]]#1
//  CHECK-SAME:         : tensor<1x1024xf32>, tensor<1x1024xi32>) outs(%[[VALUES]], %[[PLACES]] : tensor<1xf32>,
//  CHECK-SAME:         tensor<1xi32>)
//       CHECK:     scf.yield %[[GENERIC_1]]#1 : tensor<1xi32>
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[PLACES]] : tensor<1xi32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[IF]]

// -----
func.func @keeps_shorter_argmax(%x: tensor<1x131071xf32>, %values: tensor<1xf32>, %places: tensor<1xi32>)
    -> (tensor<1xf32>, tensor<1xi32>) {
  // expected-decline {{no reduction loop is known to be long enough}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<1x131071xf32>) outs(%values, %places : tensor<1xf32>, tensor<1xi32>) {
  ^bb0(%v: f32, %best: f32, %at: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %m = arith.maximumf %v, %best : f32
    %better = arith.cmpf ogt, %v, %best : f32
    %moved = arith.select %better, %here, %at : i32
    linalg.yield %m, %moved : f32, i32
  } -> (tensor<1xf32>, tensor<1xi32>)
  return %a, %b : tensor<1xf32>, tensor<1xi32>
}
// CHECK-LABEL: func.func @keeps_shorter_argmax(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x131071xf32>, %[[VALUES:[a-z0-9_]+]]: tensor<1xf32>,
//  CHECK-SAME:     %[[PLACES:[a-z0-9_]+]]: tensor<1xi32>)
//  CHECK-NEXT:   %[[A:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : tensor<1x131071xf32>) outs(%[[VALUES]],
//  CHECK-SAME:       %[[PLACES]] : tensor<1xf32>, tensor<1xi32>)
//       CHECK:   return %[[A]]#0, %[[A]]#1

// -----
// A product is split only on request.
func.func @keeps_matmul(%a: tensor<2x2xi32>, %b: tensor<2x2xi32>, %init: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<2x2xi32>, tensor<2x2xi32>) outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func.func @keeps_matmul(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2x2xi32>, %[[B:[a-z0-9_]+]]: tensor<2x2xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<2x2xi32>)
//  CHECK-NEXT:   %[[MATMUL:.+]] = linalg.matmul ins(%[[A]], %[[B]] : tensor<2x2xi32>, tensor<2x2xi32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<2x2xi32>) -> tensor<2x2xi32>
//  CHECK-NEXT:   return %[[MATMUL]]

// -----
func.func @keeps_elementwise_op(%x: tensor<2xi32>) -> tensor<2xi32> {
  // expected-decline {{no reduction loop is known to be long enough}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%v: i32, %out: i32):
    %p = arith.muli %v, %v : i32
    linalg.yield %p : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_elementwise_op(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2xi32>) outs(%[[X]] : tensor<2xi32>)
//       CHECK:   return %[[R]]
