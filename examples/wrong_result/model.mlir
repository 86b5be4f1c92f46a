// A small classifier on 8-bit pixels: widen them, multiply by integer weights, scale, and take a softmax.
#id = affine_map<(i, j) -> (i, j)>
func.func @main(%pixels: tensor<4x16xi8>, %weights: tensor<16x8xi32>) -> tensor<4x8xf32> {
  %zero = arith.constant 0 : i32
  %scale = arith.constant 0.0001 : f32
  %unsigned = arith.extui %pixels : tensor<4x16xi8> to tensor<4x16xi16>
  %wide = arith.extsi %unsigned : tensor<4x16xi16> to tensor<4x16xi32>
  %no_sums = tensor.empty() : tensor<4x8xi32>
  %zeros = linalg.fill ins(%zero : i32) outs(%no_sums : tensor<4x8xi32>) -> tensor<4x8xi32>
  %sums = linalg.matmul ins(%wide, %weights : tensor<4x16xi32>, tensor<16x8xi32>)
                        outs(%zeros : tensor<4x8xi32>) -> tensor<4x8xi32>
  %empty = tensor.empty() : tensor<4x8xf32>
  %logits = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%sums : tensor<4x8xi32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%sum: i32, %out: f32):
    %real = arith.sitofp %sum : i32 to f32
    %logit = arith.mulf %real, %scale : f32
    linalg.yield %logit : f32
  } -> tensor<4x8xf32>
  %classes = linalg.softmax dimension(1) ins(%logits : tensor<4x8xf32>) outs(%empty : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %classes : tensor<4x8xf32>
}
