// A linear classifier: for each point of the plane, the probabilities of three classes that lie around the origin.
func.func @predict(%points: tensor<?x2xf32>) -> tensor<?x3xf32> {
  %weights = arith.constant dense<[[2.0, -1.0, -1.0], [0.0, 1.75, -1.75]]> : tensor<2x3xf32>
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %count = tensor.dim %points, %c0 : tensor<?x2xf32>
  %empty = tensor.empty(%count) : tensor<?x3xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x3xf32>) -> tensor<?x3xf32>
  %scores = linalg.matmul ins(%points, %weights : tensor<?x2xf32>, tensor<2x3xf32>)
      outs(%zeros : tensor<?x3xf32>) -> tensor<?x3xf32>
  %probabilities = linalg.softmax dimension(1) ins(%scores : tensor<?x3xf32>)
      outs(%empty : tensor<?x3xf32>) -> tensor<?x3xf32>
  return %probabilities : tensor<?x3xf32>
}
