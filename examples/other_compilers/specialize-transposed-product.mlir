// The left operand is transposed, and the result is a plain `linalg.matmul`. Unless it is square, that is invalid IR or
// reads out of bounds.

// REQUIRES: mlir
// RUN: not tensorc-opt %s --verify-semantics --external-pass='mlir-opt --linalg-specialize-generic-ops' 2>&1 | filecheck %s
// CHECK: changed the meaning of @product

// RUN: %S/run-mlir < %s | filecheck %s --check-prefix=BEFORE
// RUN: mlir-opt --linalg-specialize-generic-ops %s | %S/run-mlir | filecheck %s --check-prefix=AFTER
// BEFORE: 3
// AFTER: 2

func.func @product(%lhs: tensor<2x2xi32>, %rhs: tensor<2x2xi32>, %init: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %sums = linalg.generic {
      indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%lhs, %rhs : tensor<2x2xi32>, tensor<2x2xi32>) outs(%init : tensor<2x2xi32>) {
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %product = arith.muli %x, %y : i32
    %next = arith.addi %sum, %product : i32
    linalg.yield %next : i32
  } -> tensor<2x2xi32>
  return %sums : tensor<2x2xi32>
}

func.func @main() {
  %lhs = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %identity = arith.constant dense<[[1, 0], [0, 1]]> : tensor<2x2xi32>
  %zeros = arith.constant dense<0> : tensor<2x2xi32>
  %result = call @product(%lhs, %identity, %zeros)
      : (tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %corner = tensor.extract %result[%c0, %c1] : tensor<2x2xi32>
  vector.print %corner : i32
  return
}
