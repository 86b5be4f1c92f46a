// RUN: tensorc-opt --iree-dispatch-creation-split-reduction-ops --iree-dispatch-creation-split-argmax-threshold=4 \
// RUN:   --iree-dispatch-creation-split-argmax-tile-size=2 %s | filecheck %s --check-prefix=PAIRS
// RUN: tensorc-opt --iree-dispatch-creation-split-reduction-ops --iree-dispatch-creation-split-argmax-threshold=4 \
// RUN:   --iree-dispatch-creation-split-argmax-tile-size=1 %s | filecheck %s --check-prefix=WHOLE

// Parts of one element would gain nothing.
func.func @argmax(%x: tensor<1x4xf32>, %best: tensor<1xf32>, %at: tensor<1xi32>) -> tensor<1xi32> {
  // expected-decline {{no reduction loop is known to be long enough}} if tile-size=1
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<1x4xf32>) outs(%best, %at : tensor<1xf32>, tensor<1xi32>) {
  ^bb0(%element: f32, %most: f32, %kept: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %is_more = arith.cmpf ogt, %element, %most : f32
    %value = arith.maximumf %element, %most fastmath<nnan> : f32
    %position = arith.select %is_more, %here, %kept : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<1xf32>, tensor<1xi32>)
  return %r#1 : tensor<1xi32>
}
// PAIRS-LABEL: func.func @argmax(
//       PAIRS:   %[[PARTS:.+]]:2 = linalg.generic {{.+}} : tensor<1x2x2xf32>)
//       PAIRS:   %[[R:.+]]:2 = linalg.generic {{.+}} ins(%[[PARTS]]#0, %[[PARTS]]#1 :
//       PAIRS:   return %[[R]]#1
// WHOLE-LABEL: func.func @argmax(
//  WHOLE-NEXT:   %[[R:.+]]:2 = linalg.generic {{.+}} : tensor<1x4xf32>)
//       WHOLE:   return %[[R]]#1
