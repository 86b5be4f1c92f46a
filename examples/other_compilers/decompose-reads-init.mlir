// The first op of the body is split off, and the later ones read its result in place of the init.

// REQUIRES: mlir
// RUN: not tensorc-opt %s --verify-semantics --external-pass='mlir-opt --test-linalg-decompose-ops' 2>&1 | filecheck %s
// CHECK: changed the meaning of @add_square

// RUN: %S/run-mlir < %s | filecheck %s --check-prefix=BEFORE
// RUN: mlir-opt --test-linalg-decompose-ops %s | %S/run-mlir | filecheck %s --check-prefix=AFTER
// BEFORE: 109
// AFTER: 18

#map = affine_map<(i) -> (i)>
func.func @add_square(%x: tensor<1xi32>, %init: tensor<1xi32>) -> tensor<1xi32> {
  %sums = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]}
      ins(%x : tensor<1xi32>) outs(%init : tensor<1xi32>) {
  ^bb0(%in: i32, %out: i32):
    %square = arith.muli %in, %in : i32
    %sum = arith.addi %square, %out : i32
    linalg.yield %sum : i32
  } -> tensor<1xi32>
  return %sums : tensor<1xi32>
}

func.func @main() {
  %x = arith.constant dense<3> : tensor<1xi32>
  %init = arith.constant dense<100> : tensor<1xi32>
  %sums = call @add_square(%x, %init) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %c0 = arith.constant 0 : index
  %sum = tensor.extract %sums[%c0] : tensor<1xi32>
  vector.print %sum : i32
  return
}
