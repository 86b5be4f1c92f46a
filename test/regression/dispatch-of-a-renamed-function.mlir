// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// Flattening renamed the inner @fill but not the dispatch of it, which then ran the outer one.
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<i32>>

func.func private @fill(%out: !out) {
  %one = arith.constant dense<1> : tensor<i32>
  iree_tensor_ext.dispatch.tensor.store %one, %out, offsets = [], sizes = [], strides = [] : tensor<i32> -> !out
  return
}

module @inner {
  func.func private @fill(%out: !out) {
    %two = arith.constant dense<2> : tensor<i32>
    iree_tensor_ext.dispatch.tensor.store %two, %out, offsets = [], sizes = [], strides = [] : tensor<i32> -> !out
    return
  }
  func.func @own_callee() {
    %r = flow.dispatch @fill() : () -> tensor<i32>
    check.expect_eq_const(%r, dense<2> : tensor<i32>) : tensor<i32>
    return
  }
}
