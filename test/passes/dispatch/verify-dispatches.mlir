// RUN: tensorc-opt --split-input-file --verify-diagnostics --verify-dispatches %s | filecheck %s

func.func @op_reshape_op(%t: tensor<8xf32>, %out: memref<2x4xf32>) {
  // expected-note @+1 {{the producer is this 'linalg.elementwise'}}
  %a = linalg.exp ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  // expected-error @+1 {{is the reshape between two ops of a dispatch, so all of tensor<8xf32> must be kept in memory}}
  %rows = tensor.expand_shape %a [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  // expected-note @+1 {{the consumer is this 'linalg.elementwise'}}
  %b = linalg.abs ins(%rows : tensor<2x4xf32>) outs(%rows : tensor<2x4xf32>) -> tensor<2x4xf32>
  iree_codegen.store_to_buffer %b, %out : tensor<2x4xf32> into memref<2x4xf32>
  return
}

// -----
func.func @slices_between_ops(%t: tensor<4x4xf32>, %u: tensor<8xf32>, %out: memref<8xf32>) {
  // expected-note @+1 {{the producer is this 'linalg.elementwise'}}
  %a = linalg.exp ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  %top = tensor.extract_slice %a[0, 0] [2, 4] [1, 1] : tensor<4x4xf32> to tensor<2x4xf32>
  // expected-error @+1 {{is the rank-reducing slice between two ops}}
  %row = tensor.extract_slice %top[1, 0] [1, 4] [1, 1] : tensor<2x4xf32> to tensor<4xf32>
  // expected-note @+2 {{the consumer is this 'linalg.elementwise'}}
  // expected-note @+1 {{the producer is this 'linalg.elementwise'}}
  %b = linalg.abs ins(%row : tensor<4xf32>) outs(%row : tensor<4xf32>) -> tensor<4xf32>
  // expected-error @+1 {{is the insert slice between two ops}}
  %wide = tensor.insert_slice %b into %u[2] [4] [1] : tensor<4xf32> into tensor<8xf32>
  // expected-note @+1 {{the consumer is this 'linalg.elementwise'}}
  %c = linalg.sqrt ins(%wide : tensor<8xf32>) outs(%u : tensor<8xf32>) -> tensor<8xf32>
  iree_codegen.store_to_buffer %c, %out : tensor<8xf32> into memref<8xf32>
  return
}

// -----
// A reshape next to a load or a store is only a view.
func.func @reshapes_at_the_borders(%t: tensor<8xf32>, %out: memref<8xf32>) {
  %rows = tensor.expand_shape %t [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  %a = linalg.exp ins(%rows : tensor<2x4xf32>) outs(%rows : tensor<2x4xf32>) -> tensor<2x4xf32>
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  iree_codegen.store_to_buffer %flat, %out : tensor<8xf32> into memref<8xf32>
  return
}
// CHECK-LABEL: func @reshapes_at_the_borders(

// -----
// This is no dispatch yet, so the ops can still go to separate ones.
func.func @before_dispatch_formation(%t: tensor<8xf32>) -> tensor<2x4xf32> {
  %a = linalg.exp ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %rows = tensor.expand_shape %a [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  %b = linalg.abs ins(%rows : tensor<2x4xf32>) outs(%rows : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %b : tensor<2x4xf32>
}
// CHECK-LABEL: func @before_dispatch_formation(
