// A product of two run-time matrices, with a bias and a ReLU. schedule.mlir schedules it.
func.func @main(%a: tensor<384x512xf32>, %b: tensor<512x512xf32>, %bias: tensor<512xf32>) -> tensor<384x512xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<384x512xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<384x512xf32>) -> tensor<384x512xf32>
  %product = linalg.matmul ins(%a, %b : tensor<384x512xf32>, tensor<512x512xf32>)
      outs(%zeros : tensor<384x512xf32>) -> tensor<384x512xf32>
  %result = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%product, %bias : tensor<384x512xf32>, tensor<512xf32>) outs(%empty : tensor<384x512xf32>) {
  ^bb0(%x: f32, %offset: f32, %out: f32):
    %sum = arith.addf %x, %offset : f32
    %relu = arith.maximumf %sum, %zero : f32
    linalg.yield %relu : f32
  } -> tensor<384x512xf32>
  return %result : tensor<384x512xf32>
}
