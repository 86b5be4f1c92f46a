// RUN: tensorc-opt --split-input-file --verify-diagnostics --verify-dispatches %s

// A fill is made again for each tile, so a reshape after it keeps nothing in memory.
func.func @reshape_after_a_fill(%value: f32, %t: tensor<8xf32>, %out: memref<2x4xf32>) {
  %filled = linalg.fill ins(%value : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %rows = tensor.expand_shape %filled [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  %b = linalg.abs ins(%rows : tensor<2x4xf32>) outs(%rows : tensor<2x4xf32>) -> tensor<2x4xf32>
  iree_codegen.store_to_buffer %b, %out : tensor<2x4xf32> into memref<2x4xf32>
  return
}

// -----
// Only the first of two barriers in a row is reported.
func.func @reshape_after_a_row(%t: tensor<2x4xf32>, %out: memref<2x2xf32>) {
  // expected-note @+1 {{the producer is this 'linalg.elementwise'}}
  %a = linalg.exp ins(%t : tensor<2x4xf32>) outs(%t : tensor<2x4xf32>) -> tensor<2x4xf32>
  // expected-error @+1 {{is the rank-reducing slice between two ops}}
  %row = tensor.extract_slice %a[1, 0] [1, 4] [1, 1] : tensor<2x4xf32> to tensor<4xf32>
  %square = tensor.expand_shape %row [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  // expected-note @+1 {{the consumer is this 'linalg.elementwise'}}
  %b = linalg.abs ins(%square : tensor<2x2xf32>) outs(%square : tensor<2x2xf32>) -> tensor<2x2xf32>
  iree_codegen.store_to_buffer %b, %out : tensor<2x2xf32> into memref<2x2xf32>
  return
}
