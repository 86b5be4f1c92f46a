// RUN: tensorc-opt --split-input-file --record-target=cpu=znver4 --split-reduction --form-dot-products %s \
// RUN:   --rematerialize-parallel-ops=only-cheap | filecheck %s

// What the passes up to tile-attention make of a marked reduction.

#keys = affine_map<(k) -> (k)>
#one = affine_map<(k) -> ()>

func.func @stays_whole(%p: tensor<?xbf16>, %v: tensor<?xbf16>, %start: tensor<f32>) -> tensor<f32> {
  // expected-decline @+2 {{tile-attention splits the keys}}
  // expected-decline @+1 {{are read in place}}
  %r = linalg.generic {indexing_maps = [#keys, #keys, #one], iterator_types = ["reduction"]}
      ins(%p, %v : tensor<?xbf16>, tensor<?xbf16>) outs(%start : tensor<f32>) attrs = {tensorc.key_loop} {
  ^bb0(%x: bf16, %y: bf16, %sum: f32):
    %a = arith.extf %x : bf16 to f32
    %b = arith.extf %y : bf16 to f32
    %term = arith.mulf %a, %b : f32
    %more = arith.addf %sum, %term : f32
    linalg.yield %more : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @stays_whole(
//  CHECK-SAME:     %[[P:[a-z0-9]+]]: tensor<?xbf16>, %[[V:[a-z0-9]+]]: tensor<?xbf16>
//  CHECK-NEXT:   %[[SUM:.+]] = linalg.generic {{.+}} ins(%[[P]], %[[V]] :
//       CHECK:   return %[[SUM]]

func.func @keeps_scores(%products: tensor<8xf32>, %start: tensor<f32>) -> tensor<f32> {
  %scores = linalg.generic {indexing_maps = [#keys, #keys], iterator_types = ["parallel"]}
      ins(%products : tensor<8xf32>) outs(%products : tensor<8xf32>) {
  ^bb0(%x: f32, %unused: f32):
    %score = arith.negf %x : f32
    linalg.yield %score : f32
  } -> tensor<8xf32>
  // expected-decline {{mask is applied just once}}
  %r = linalg.generic {indexing_maps = [#keys, #one], iterator_types = ["reduction"]}
      ins(%scores : tensor<8xf32>) outs(%start : tensor<f32>) attrs = {tensorc.key_loop} {
  ^bb0(%x: f32, %most: f32):
    %more = arith.maxnumf %most, %x : f32
    linalg.yield %more : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @keeps_scores(
//       CHECK:   %[[SCORES:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[SCORES]] :
