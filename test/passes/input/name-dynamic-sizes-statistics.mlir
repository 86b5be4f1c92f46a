// RUN: tensorc-opt --name-dynamic-sizes --mlir-pass-statistics %s -o /dev/null 2>&1 | filecheck %s

// The second cast needs no assertion of its own.
// CHECK: {{[^0-9]}}1 agreements asserted
func.func @same_cast_twice(%t: tensor<?xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %first = tensor.cast %t : tensor<?xf32> to tensor<4xf32>
  %second = tensor.cast %t : tensor<?xf32> to tensor<4xf32>
  return %first, %second : tensor<4xf32>, tensor<4xf32>
}
