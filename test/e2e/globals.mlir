// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

util.global private mutable @total : tensor<2xi32>
util.global private @step : tensor<2xi32>
ml_program.global private mutable @calls(40 : i32) : i32

util.initializer {
  %0 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %1 = arith.addi %0, %0 : tensor<2xi32>
  util.global.store %1, @step : tensor<2xi32>
  util.global.store %0, @total : tensor<2xi32>
  util.return
}

// Gives the total from before the step, which the store must not change.
func.func private @advance() -> (tensor<2xi32>, tensor<i32>) {
  %one = arith.constant 1 : i32
  %old = util.global.load @total : tensor<2xi32>
  %step = util.global.load @step : tensor<2xi32>
  %new = arith.addi %old, %step : tensor<2xi32>
  util.global.store %new, @total : tensor<2xi32>
  %calls = ml_program.global_load @calls : i32
  %more = arith.addi %calls, %one : i32
  ml_program.global_store @calls = %more : i32
  %count = tensor.from_elements %more : tensor<i32>
  return %old, %count : tensor<2xi32>, tensor<i32>
}

func.func @first_call() {
  %0:2 = call @advance() : () -> (tensor<2xi32>, tensor<i32>)
  %1:2 = call @advance() : () -> (tensor<2xi32>, tensor<i32>)
  check.expect_eq_const(%0#0, dense<[1, 2]> : tensor<2xi32>) : tensor<2xi32>
  check.expect_eq_const(%1#0, dense<[3, 6]> : tensor<2xi32>) : tensor<2xi32>
  return
}

// The state is kept, and the initializer doesn't run again.
func.func @second_call() {
  %0:2 = call @advance() : () -> (tensor<2xi32>, tensor<i32>)
  check.expect_eq_const(%0#0, dense<[5, 10]> : tensor<2xi32>) : tensor<2xi32>
  check.expect_eq_const(%0#1, dense<43> : tensor<i32>) : tensor<i32>
  return
}
