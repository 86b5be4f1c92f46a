// RUN: tensorc-run %s --check

// A result with no columns reads nothing, however many rows it has. A pass down the columns alone would leave the image.
func.func @no_columns() {
  %x = flow.tensor.dynamic_constant dense<1.0> : tensor<1x1x2x2xf32> -> tensor<1x1x?x?xf32>
  %rows = util.unfoldable_constant 50000000 : index
  %columns = util.unfoldable_constant 0 : index
  %init = tensor.empty(%rows, %columns) : tensor<1x1x?x?xf32>
  %window = tensor.empty() : tensor<3x3xf32>
  %r = linalg.pooling_nchw_max ins(%x, %window : tensor<1x1x?x?xf32>, tensor<3x3xf32>)
      outs(%init : tensor<1x1x?x?xf32>) -> tensor<1x1x?x?xf32>
  check.expect_eq(%r, %init) : tensor<1x1x?x?xf32>
  return
}
