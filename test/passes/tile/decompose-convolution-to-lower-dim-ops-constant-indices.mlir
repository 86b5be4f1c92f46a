// RUN: tensorc-opt --split-input-file --decompose-convolution-to-lower-dim-ops --mlir-print-local-scope %s | filecheck %s

// An axis that no loop indexes is not one of the window.

func.func @one_channel_of_the_image(%x: tensor<1x3x2xf32>, %w: tensor<1x2xf32>, %init: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(h, w, u, v) -> (h + u, w + v, 1)>, affine_map<(h, w, u, v) -> (u, v)>, affine_map<(h, w, u, v) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %w : tensor<1x3x2xf32>, tensor<1x2xf32>) outs(%init : tensor<1x2xf32>) {
  ^bb0(%p: f32, %q: f32, %total: f32):
    %product = arith.mulf %p, %q : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<1x2xf32>
  return %r : tensor<1x2xf32>
}
// CHECK-LABEL: func @one_channel_of_the_image(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<1x3x2xf32>, %[[W:[^:]+]]: tensor<1x2xf32>, %[[INIT:[^:]+]]: tensor<1x2xf32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0, 0, 0] [1, 3, 2] [1, 1, 1]
//  CHECK-SAME:       : tensor<1x3x2xf32> to tensor<3x2xf32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[W]][0, 0] [1, 2] [1, 1] : tensor<1x2xf32> to tensor<2xf32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_3:.+]] = tensor.extract_slice %[[INIT]][0, 0] [1, 2] [1, 1] : tensor<1x2xf32> to tensor<2xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 + d1, 1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]}
//  CHECK-SAME:       ins(%[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_2]] : tensor<3x2xf32>, tensor<2xf32>) outs(%[[EXTRACTED_SLICE_3]]
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC]] into %[[INIT]][0, 0] [1, 2] [1, 1] : tensor<2xf32>
//  CHECK-SAME:       into tensor<1x2xf32>
//  CHECK-NEXT:   return %[[INSERTED_SLICE]]
