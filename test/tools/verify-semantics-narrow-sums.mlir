// RUN: tensorc-opt %s --tensorc-cpu-pipeline='target=znver5 tiny-tiles' --verify-semantics=strict -o /dev/null

// Two products of bf16 can overflow f32 as a word's dot product, and not once they are added on one by one.
func.func @overflowing_words(%a: tensor<1x4xbf16>, %init: tensor<1x2xbf16>) -> tensor<1x2xbf16> {
  %b = arith.constant dense<[[0x7F80, 1.0], [1.0, 1.0], [-3.0e38, 3.0e38], [-3.0e38, 3.0e38]]> : tensor<4x2xbf16>
  %r = linalg.matmul ins(%a, %b : tensor<1x4xbf16>, tensor<4x2xbf16>) outs(%init : tensor<1x2xbf16>) -> tensor<1x2xbf16>
  return %r : tensor<1x2xbf16>
}

func.func @split_sum(%x: tensor<19xf16>, %init: tensor<f16>) -> tensor<f16> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<19xf16>) outs(%init : tensor<f16>) dimensions = [0]
  return %r : tensor<f16>
}
