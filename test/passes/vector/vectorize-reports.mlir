// RUN: tensorc-opt --vectorize --explain --verify-diagnostics=only-expected --mlir-pass-statistics %s -o /dev/null 2>&1 | filecheck %s

func.func @tiles(%x: tensor<2x4xf32>, %one: tensor<1xf32>, %row: tensor<4xf32>, %n: index) -> (tensor<2x4xf32>, tensor<1xf32>, tensor<?xf32>) {
  // expected-remark @+1 {{vectorized: 2x4 lanes [vectorize]}}
  %a = linalg.negf ins(%x : tensor<2x4xf32>) outs(%x : tensor<2x4xf32>) -> tensor<2x4xf32>
  // expected-remark @+1 {{vectorized: one element at a time}}
  %b = linalg.negf ins(%one : tensor<1xf32>) outs(%one : tensor<1xf32>) -> tensor<1xf32>
  %size = affine.apply affine_map<(n) -> (n mod 4 + 1)>(%n)
  %tail = tensor.extract_slice %row[0] [%size] [1] : tensor<4xf32> to tensor<?xf32>
  // expected-remark @+1 {{vectorized: 4 lanes, with a mask}}
  %c = linalg.negf ins(%tail : tensor<?xf32>) outs(%tail : tensor<?xf32>) -> tensor<?xf32>
  return %a, %b, %c : tensor<2x4xf32>, tensor<1xf32>, tensor<?xf32>
}
// CHECK-DAG: 2 tiles vectorized
// CHECK-DAG: 1 tiles of one element
