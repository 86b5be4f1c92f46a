// RUN: not tensorc-run %s --check --interpret 2>%t.err | filecheck %s --check-prefix=SUMMARY
// RUN: filecheck %s --input-file=%t.err
// RUN: not tensorc-run %s --check | filecheck %s --check-prefix=SUMMARY
// SUMMARY: 2 passed, 1 failed

// RUN: not tensorc-run %s --check --function=checks_nothing 2>&1 | filecheck %s --check-prefix=EMPTY
// EMPTY: error: no check ran

// A failure doesn't stop the functions after it.
func.func @fails() {
  %x = util.unfoldable_constant dense<[1.0, 2.0]> : tensor<2xf32>
  check.expect_almost_eq_const(%x, dense<[1.0, 2.5]> : tensor<2xf32>) : tensor<2xf32>
  return
}
// CHECK: run-check.mlir:12:3: error: {{.+}} failed: 1 of 2 elements differ; element [1] is 2.0, but 2.5 is expected
// CHECK: run-check.mlir:10:1: note: @fails failed

func.func @passes() {
  %x = util.unfoldable_constant dense<[1, 2]> : tensor<2xi8>
  check.expect_eq_const(%x, dense<[1, 2]> : tensor<2xi8>) : tensor<2xi8>
  return
}

func.func @checks_nothing() {
  return
}

func.func @is_no_test(%condition: i1) {
  cf.assert %condition, "never called"
  return
}
