// REQUIRES: long
// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret
// RUN: tensorc-opt %s --tensorc-cpu-pipeline --verify-semantics -o /dev/null

util.global private mutable @past : tensor<?x?xi32>
ml_program.global private mutable @row(dense<[1, 2]> : tensor<2xi32>) : tensor<?xi32>

// The global starts with no rows, and grows along both axes.
func.func @grows() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %number = arith.index_cast %i : index to i32
    %column = tensor.splat %number : tensor<2x1xi32>
    %past = util.global.load @past : tensor<?x?xi32>
    %all = tensor.concat dim(1) %past, %column : (tensor<?x?xi32>, tensor<2x1xi32>) -> tensor<2x?xi32>
    util.global.store %all, @past : tensor<2x?xi32>
  }
  %last = arith.constant dense<7> : tensor<1x3xi32>
  %past = util.global.load @past : tensor<?x?xi32>
  %all = tensor.concat dim(0) %past, %last : (tensor<?x?xi32>, tensor<1x3xi32>) -> tensor<?x?xi32>
  util.global.store %all, @past : tensor<?x?xi32>
  %none = tensor.empty() : tensor<0x0xi32>
  util.global.store %none, @past : tensor<0x0xi32>
  %seen = tensor.cast %all : tensor<?x?xi32> to tensor<3x3xi32>
  check.expect_eq_const(%seen, dense<[[0, 1, 2], [0, 1, 2], [7, 7, 7]]> : tensor<3x3xi32>) : tensor<3x3xi32>
  return
}

// The old value is needed after the update, and after its buffer is replaced.
func.func @starts_with_a_value() {
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i32
  %old = ml_program.global_load @row : tensor<?xi32>
  %new = tensor.insert %nine into %old[%c1] : tensor<?xi32>
  ml_program.global_store @row = %new : tensor<?xi32>
  %again = ml_program.global_load @row : tensor<?xi32>
  %both = tensor.concat dim(0) %old, %again : (tensor<?xi32>, tensor<?xi32>) -> tensor<4xi32>
  ml_program.global_store @row = %both : tensor<4xi32>
  ml_program.global_store @row = %old : tensor<?xi32>
  %seen = tensor.cast %again : tensor<?xi32> to tensor<2xi32>
  check.expect_eq_const(%both, dense<[1, 2, 1, 9]> : tensor<4xi32>) : tensor<4xi32>
  check.expect_eq_const(%seen, dense<[1, 9]> : tensor<2xi32>) : tensor<2xi32>
  return
}
