// RUN: tensorc-opt %s --canonicalize | filecheck %s
// RUN: tensorc-opt %s --canonicalize | tensorc-run - --check --interpret

// The constants of the count region once moved to the body, from where the count can't use them.
func.func @one_workgroup() {
  %result = flow.dispatch.workgroups() : () -> tensor<i32> = (%out: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<i32>>) {
    %seven = arith.constant dense<7> : tensor<i32>
    iree_tensor_ext.dispatch.tensor.store %seven, %out, offsets = [], sizes = [], strides = []
        : tensor<i32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<i32>>
    flow.return
  } count() -> (index, index, index) {
    %one = arith.constant 1 : index
    flow.return %one, %one, %one : index, index, index
  }
  check.expect_eq_const(%result, dense<7> : tensor<i32>) : tensor<i32>
  return
}
//      CHECK: count()
// CHECK-NEXT:   %[[ONE:.+]] = arith.constant 1 : index
// CHECK-NEXT:   flow.return %[[ONE]], %[[ONE]], %[[ONE]]
