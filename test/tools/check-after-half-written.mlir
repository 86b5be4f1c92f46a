// A test that leaves the state half written doesn't fail the next one, which starts from the initial state.
// RUN: not tensorc-run %s --check --interpret 2>&1 | filecheck %s

util.global private mutable @count = 1 : i32

// CHECK: note: @fails failed
func.func @fails() {
  %two = arith.constant 2 : i32
  util.global.store %two, @count : i32
  check.expect_false(%two) : i32
  return
}

// CHECK-NOT: @passes
func.func @passes() {
  %one = arith.constant 1 : i32
  %count = util.global.load @count : i32
  %differs = arith.subi %count, %one : i32
  check.expect_false(%differs) : i32
  return
}
