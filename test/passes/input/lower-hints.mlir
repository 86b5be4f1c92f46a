// RUN: tensorc-opt --split-input-file --lower-hints %s | filecheck %s

func.func @drops_hints(%n: index, %t: !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>) -> tensor<?xf32> {
  %0 = util.assume.int %n<umin = 1, udiv = 4> : index
  %1 = iree_tensor_ext.dispatch.workload.ordinal %0, 0 : index
  %2 = flow.dispatch.tie_shape %t : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>{%1}
  %3 = iree_tensor_ext.dispatch.tensor.load %2, offsets = [0], sizes = [%1], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>{%1} -> tensor<?xf32>
  return %3 : tensor<?xf32>
}
// CHECK-LABEL: func @drops_hints(
//  CHECK-SAME:     %[[N:.+]]: index, %[[T:.+]]: !iree
//  CHECK-NEXT:   dispatch.tensor.load %[[T]], offsets = [0], sizes = [%[[N]]]

// -----
func.func @hides_constants() -> (i32, tensor<?xf32>, i32) {
  %0 = util.unfoldable_constant 3 : i32
  %1 = flow.tensor.dynamic_constant dense<1.0> : tensor<2xf32> -> tensor<?xf32>
  %2 = arith.constant 4 : i32
  return %0, %1, %2 : i32, tensor<?xf32>, i32
}
// CHECK-LABEL: func @hides_constants(
//  CHECK-NEXT:   %[[THREE:.+]] = arith.constant 3
//  CHECK-NEXT:   %[[HIDDEN:.+]] = util.optimization_barrier %[[THREE]]
//       CHECK:   %[[CAST:.+]] = tensor.cast
//  CHECK-NEXT:   %[[DYNAMIC:.+]] = util.optimization_barrier %[[CAST]] : tensor<?xf32>
//  CHECK-NEXT:   %[[PLAIN:.+]] = arith.constant 4
//  CHECK-NEXT:   return %[[HIDDEN]], %[[DYNAMIC]], %[[PLAIN]]

// -----
// Without its count hint, this function would no longer say how often it runs.
func.func @keeps_a_count_that_is_read(%out: memref<4xindex>) {
  iree_codegen.workgroup_count_hint(4)
  %id = hal.interface.workgroup.id[0] : index
  memref.store %id, %out[%id] : memref<4xindex>
  return
}
// CHECK-LABEL: func @keeps_a_count_that_is_read(
//  CHECK-NEXT:   iree_codegen.workgroup_count_hint(4)

// -----
// Each result is the operand at its own position.
func.func @several_assumptions(%a: index, %b: i32) -> (i32, index) {
  %x, %y = util.assume.int %a<umin = 0>, %b<udiv = 1> : index, i32
  return %y, %x : i32, index
}
// CHECK-LABEL: func.func @several_assumptions(
//  CHECK-SAME:     %[[A:.+]]: index, %[[B:.+]]: i32) -> (i32, index) {
//  CHECK-NEXT:   return %[[B]], %[[A]] : i32, index
//  CHECK-NEXT: }

// -----
// Nothing reads the grid, so its size goes.
func.func @unread_count(%x: i32) -> i32 {
  iree_codegen.workgroup_count_hint(1)
  return %x : i32
}
// CHECK-LABEL: func.func @unread_count(
//  CHECK-SAME:     %[[X:.+]]: i32) -> i32 {
//  CHECK-NEXT:   return %[[X]] : i32
//  CHECK-NEXT: }
