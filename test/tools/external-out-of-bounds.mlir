// REQUIRES: mlir
// mlir-opt 22 drops the transpose, so the sizes no longer agree. No value need be wrong, but MLIR's own checks fail.

// RUN: tensorc-reduce %s -q --external-pass='mlir-opt --linalg-specialize-generic-ops' -o %t.mlir
// RUN: not %python %S/Inputs/run_finding.py %t.mlir | filecheck %s
// CHECK:      fails: tensorc-opt
// CHECK-NEXT: passes: cat {{.*}} --generate-runtime-verification
// CHECK-NEXT: fails: mlir-opt

func.func @product(%lhs: tensor<?x?xi32>, %rhs: tensor<?x?xi32>, %init: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %sums = linalg.generic {
      indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%lhs, %rhs : tensor<?x?xi32>, tensor<?x?xi32>) outs(%init : tensor<?x?xi32>) {
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %product = arith.muli %x, %y : i32
    %next = arith.addi %sum, %product : i32
    linalg.yield %next : i32
  } -> tensor<?x?xi32>
  return %sums : tensor<?x?xi32>
}
