// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops=keep-fills --merge-sibling-products %s | filecheck %s

// Both functions get the same joined weights, whichever product comes first.
func.func @prompt(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @prompt(
//       CHECK:   arith.constant dense<{{\[}}[1.000000e+00, 2.000000e+00, 5.000000e+00, 6.000000e+00], [3.000000e+00,
//       CHECK:   iterator_types = ["parallel", "parallel", "reduction"]
//   CHECK-NOT:   linalg.generic
func.func @step(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @step(
//       CHECK:   arith.constant dense<{{\[}}[1.000000e+00, 2.000000e+00, 5.000000e+00, 6.000000e+00], [3.000000e+00,
//       CHECK:   %[[ALL:.+]] = linalg.generic
//       CHECK:   tensor.extract_slice %[[ALL]][0, 2] [2, 2]
//       CHECK:   tensor.extract_slice %[[ALL]][0, 0] [2, 2]

// -----
// The other function has a different sibling for the first weight.
func.func @pair(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @pair(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]
func.func @other_pair(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %u = arith.constant dense<[[9.0, 8.0], [7.0, 6.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %b = linalg.matmul ins(%x, %u : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @other_pair(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// The other function takes its columns from the other axis.
func.func @plain(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{its weights have another use}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @plain(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]
func.func @transposed(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{its weights have another use}}
  %b = linalg.contract indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @transposed(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// Values go to a cache at places that are known only at run time.
func.func @scattered(%x: tensor<2x2xf32>, %cache: tensor<3x2xf32>) -> (tensor<2xf32>, tensor<3x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %at = arith.constant dense<[[2], [0]]> : tensor<2x1xi32>
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false) ins(%b, %at : tensor<2x2xf32>, tensor<2x1xi32>) outs(%cache : tensor<3x2xf32>) {
  ^bb0(%new: f32, %old: f32):
    iree_linalg_ext.yield %new : f32
  } -> tensor<3x2xf32>
  return %a0, %r : tensor<2xf32>, tensor<3x2xf32>
}
// CHECK-LABEL: func @scattered(
//       CHECK:   arith.constant dense<{{.+}}> : tensor<2x4xf32>

// -----
func.func @scattered_by_heads(%x: tensor<2x2xf32>, %cache: tensor<3x1x2xf32>) -> (tensor<2xf32>, tensor<3x1x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %at = arith.constant dense<[[2], [0]]> : tensor<2x1xi32>
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %heads = tensor.expand_shape %b [[0], [1, 2]] output_shape [2, 1, 2] : tensor<2x2xf32> into tensor<2x1x2xf32>
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false) ins(%heads, %at : tensor<2x1x2xf32>, tensor<2x1xi32>) outs(%cache : tensor<3x1x2xf32>) {
  ^bb0(%new: f32, %old: f32):
    iree_linalg_ext.yield %new : f32
  } -> tensor<3x1x2xf32>
  return %a0, %r : tensor<2xf32>, tensor<3x1x2xf32>
}
// CHECK-LABEL: func @scattered_by_heads(
//       CHECK:   arith.constant dense<{{.+}}> : tensor<2x4xf32>

// -----
func.func @scattered_and_returned(%x: tensor<2x2xf32>, %cache: tensor<3x1x2xf32>) -> (tensor<2xf32>, tensor<3x1x2xf32>, tensor<2x1x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %at = arith.constant dense<[[2], [0]]> : tensor<2x1xi32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{its slice would be copied}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %heads = tensor.expand_shape %b [[0], [1, 2]] output_shape [2, 1, 2] : tensor<2x2xf32> into tensor<2x1x2xf32>
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false) ins(%heads, %at : tensor<2x1x2xf32>, tensor<2x1xi32>) outs(%cache : tensor<3x1x2xf32>) {
  ^bb0(%new: f32, %old: f32):
    iree_linalg_ext.yield %new : f32
  } -> tensor<3x1x2xf32>
  return %a0, %r, %heads : tensor<2xf32>, tensor<3x1x2xf32>, tensor<2x1x2xf32>
}
// CHECK-LABEL: func @scattered_and_returned(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// A reduction is no epilogue, so none is lost.
func.func @summed(%x: tensor<2x2xf32>, %sums: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]} ins(%b : tensor<2x2xf32>) outs(%sums : tensor<2xf32>) {
  ^bb0(%p: f32, %sum: f32):
    %t = arith.addf %sum, %p : f32
    linalg.yield %t : f32
  } -> tensor<2xf32>
  return %a0, %r : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @summed(
//       CHECK:   arith.constant dense<{{.+}}> : tensor<2x4xf32>

// -----
// A copy that is not the only reader stays a reader like any other.
func.func @transposed_and_sliced(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %moved = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]} ins(%b : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %unused: f32):
    linalg.yield %p : f32
  } -> tensor<2x2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %again = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]} ins(%b : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %unused: f32):
    linalg.yield %p : f32
  } -> tensor<2x2xf32>
  return %a0, %moved, %b0, %again : tensor<2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @transposed_and_sliced(
//       CHECK:   arith.constant dense<{{.+}}> : tensor<2x4xf32>

// -----
func.func @squares_summed_and_returned(%x: tensor<2x2xf32>, %sums: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%b : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %unused: f32):
    %t = arith.mulf %p, %p : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]} ins(%s : tensor<2x2xf32>) outs(%sums : tensor<2xf32>) {
  ^bb0(%p: f32, %sum: f32):
    %t = arith.addf %sum, %p : f32
    linalg.yield %t : f32
  } -> tensor<2xf32>
  return %a0, %r, %s : tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @squares_summed_and_returned(
//       CHECK:   arith.constant dense<{{.+}}> : tensor<2x4xf32>

// -----
func.func @two_activations(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{would lose the ops}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%b : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %unused: f32):
    %t = arith.mulf %p, %p : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%s : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %unused: f32):
    %t = arith.mulf %p, %p : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  return %a0, %r : tensor<2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @two_activations(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// A product is no statistic.
func.func @activation_for_a_product(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{would lose the ops}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%b : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %unused: f32):
    %t = arith.mulf %p, %p : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %r = linalg.matmul ins(%s, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %a0, %r : tensor<2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @activation_for_a_product(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// A merged epilogue adds first.
func.func @scale_then_bias(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %bias = arith.constant dense<[3.0, 4.0]> : tensor<2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{would lose the ops}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%b, %bias : tensor<2x2xf32>, tensor<2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %unused: f32):
    %m = arith.mulf %p, %q : f32
    %t = arith.addf %m, %q : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %b0 = tensor.extract_slice %s[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @scale_then_bias(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
func.func @bias(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %bias = arith.constant dense<[3.0, 4.0]> : tensor<2xf32>
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%b, %bias : tensor<2x2xf32>, tensor<2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %unused: f32):
    %t = arith.addf %p, %q : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %b0 = tensor.extract_slice %s[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @bias(
//       CHECK:   arith.constant dense<{{.+}}> : tensor<2x4xf32>
//       CHECK:   arith.constant dense<[-0.000000e+00, -0.000000e+00, 3.000000e+00, 4.000000e+00]>
//       CHECK:   arith.addf
//   CHECK-NOT:   linalg.generic

// -----
func.func @bias_then_scale(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %bias = arith.constant dense<[3.0, 4.0]> : tensor<2xf32>
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%b, %bias : tensor<2x2xf32>, tensor<2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %unused: f32):
    %m = arith.addf %p, %q : f32
    %t = arith.mulf %m, %q : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %b0 = tensor.extract_slice %s[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @bias_then_scale(
//       CHECK:   arith.constant dense<{{.+}}> : tensor<2x4xf32>
//       CHECK:   arith.constant dense<[1.000000e+00, 1.000000e+00, 3.000000e+00, 4.000000e+00]>
//       CHECK:   arith.addf
//  CHECK-NEXT:   arith.mulf

// -----
func.func @variable_scale(%x: tensor<2x2xf32>, %scale: f32) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{would lose the ops}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%b : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %unused: f32):
    %t = arith.mulf %p, %scale : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %b0 = tensor.extract_slice %s[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @variable_scale(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
func.func @read_twice(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %bias = arith.constant dense<[3.0, 4.0]> : tensor<2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{would lose the ops}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%b, %bias : tensor<2x2xf32>, tensor<2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %unused: f32):
    %m = arith.mulf %p, %q : f32
    %t = arith.addf %m, %p : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %b0 = tensor.extract_slice %s[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @read_twice(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
func.func @no_columns(%x: tensor<2x2xf32>) -> (tensor<1xf32>, tensor<1xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2xf32>) -> tensor<2xf32>
  %v = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %w = arith.constant dense<[3.0, 4.0]> : tensor<2xf32>
  // expected-decline {{not rows and then columns}}
  %a = linalg.matvec ins(%x, %v : tensor<2x2xf32>, tensor<2xf32>) outs(%f : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{not rows and then columns}}
  %b = linalg.matvec ins(%x, %w : tensor<2x2xf32>, tensor<2xf32>) outs(%f : tensor<2xf32>) -> tensor<2xf32>
  %a0 = tensor.extract_slice %a[0] [1] [1] : tensor<2xf32> to tensor<1xf32>
  %b0 = tensor.extract_slice %b[0] [1] [1] : tensor<2xf32> to tensor<1xf32>
  return %a0, %b0 : tensor<1xf32>, tensor<1xf32>
}
// CHECK-LABEL: func @no_columns(
// CHECK-COUNT-2:   iterator_types = ["parallel", "reduction"]
