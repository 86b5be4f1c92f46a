// The first half of a transformer's feed-forward block, at MiniLM's sizes: gelu(x @ weights + bias) for 128 tokens.
#rows = affine_map<(token, unit) -> (token, unit)>
#unit = affine_map<(token, unit) -> (unit)>

func.func @feed_forward(%x: tensor<128x384xf32>, %weights: tensor<384x1536xf32>, %bias: tensor<1536xf32>) -> tensor<128x1536xf32> {
  %zero = arith.constant 0.0 : f32
  %half = arith.constant 0.5 : f32
  %one = arith.constant 1.0 : f32
  %inverse_sqrt2 = arith.constant 0.707106769 : f32

  %empty = tensor.empty() : tensor<128x1536xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<128x1536xf32>) -> tensor<128x1536xf32>
  %product = linalg.matmul ins(%x, %weights : tensor<128x384xf32>, tensor<384x1536xf32>)
      outs(%zeros : tensor<128x1536xf32>) -> tensor<128x1536xf32>

  %result = linalg.generic {indexing_maps = [#rows, #unit, #rows], iterator_types = ["parallel", "parallel"]}
      ins(%product, %bias : tensor<128x1536xf32>, tensor<1536xf32>) outs(%empty : tensor<128x1536xf32>) {
  ^bb0(%p: f32, %b: f32, %unused: f32):
    %y = arith.addf %p, %b : f32
    %scaled = arith.mulf %y, %inverse_sqrt2 : f32
    %erf = math.erf %scaled : f32
    %twice_cdf = arith.addf %erf, %one : f32
    %half_y = arith.mulf %y, %half : f32
    %gelu = arith.mulf %half_y, %twice_cdf : f32
    linalg.yield %gelu : f32
  } -> tensor<128x1536xf32>
  return %result : tensor<128x1536xf32>
}
