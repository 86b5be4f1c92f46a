// RUN: tensorc-opt --split-input-file --transform-interpreter %s | filecheck %s

// An op with many inputs and results holds as few vectors at a time as it can.

#id = affine_map<(i) -> (i)>
!t = tensor<4xf32>
func.func @reads_late_and_writes_early(%x: !t, %y0: !t, %y1: !t, %y2: !t, %y3: !t) -> (!t, !t, !t, !t) {
  %r:4 = linalg.generic {indexing_maps = [#id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id],
      iterator_types = ["parallel"]}
      ins(%x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x
        : !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t)
      outs(%y0, %y1, %y2, %y3 : !t, !t, !t, !t) {
  ^bb0(%a0: f32, %a1: f32, %a2: f32, %a3: f32, %a4: f32, %a5: f32, %a6: f32, %a7: f32,
      %a8: f32, %a9: f32, %a10: f32, %a11: f32, %a12: f32, %a13: f32, %a14: f32, %a15: f32,
      %o0: f32, %o1: f32, %o2: f32, %o3: f32):
    %sum = arith.addf %a0, %a1 : f32
    %product = arith.mulf %sum, %a2 : f32
    linalg.yield %product, %sum, %a3, %sum : f32, f32, f32, f32
  } -> (!t, !t, !t, !t)
  return %r#0, %r#1, %r#2, %r#3 : !t, !t, !t, !t
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.structured.vectorize %op : !op
    transform.yield
  }
}
// CHECK-LABEL: func @reads_late_and_writes_early(
//  CHECK-SAME:   %[[X:[^:]+]]: {{[^%]+}}%[[Y0:[^:]+]]: {{[^%]+}}%[[Y1:[^:]+]]: {{[^%]+}}%[[Y2:[^:]+]]: {{[^%]+}}%[[Y3:[^:]+]]:
//       CHECK:   %[[SUM:.+]] = arith.addf
//       CHECK:   %[[R1:.+]] = vector.transfer_write %[[SUM]], %[[Y1]]
//       CHECK:   %[[R3:.+]] = vector.transfer_write %[[SUM]], %[[Y3]]
//       CHECK:   vector.transfer_read %[[X]]
//       CHECK:   %[[PRODUCT:.+]] = arith.mulf
//       CHECK:   %[[R0:.+]] = vector.transfer_write %[[PRODUCT]], %[[Y0]]
//       CHECK:   %[[PASSED:.+]] = vector.transfer_read %[[X]]
//       CHECK:   %[[R2:.+]] = vector.transfer_write %[[PASSED]], %[[Y2]]
//  CHECK-NEXT:   return %[[R0]], %[[R1]], %[[R2]], %[[R3]]

// -----
// A result may go where an input is.
#id = affine_map<(i) -> (i)>
!t = memref<4xf32>
func.func @buffers_are_read_first(%x: !t, %y0: !t, %y1: !t, %y2: !t, %y3: !t) {
  linalg.generic {indexing_maps = [#id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id],
      iterator_types = ["parallel"]}
      ins(%x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x
        : !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t)
      outs(%y0, %y1, %y2, %y3 : !t, !t, !t, !t) {
  ^bb0(%a0: f32, %a1: f32, %a2: f32, %a3: f32, %a4: f32, %a5: f32, %a6: f32, %a7: f32,
      %a8: f32, %a9: f32, %a10: f32, %a11: f32, %a12: f32, %a13: f32, %a14: f32, %a15: f32,
      %o0: f32, %o1: f32, %o2: f32, %o3: f32):
    %sum = arith.addf %a0, %a1 : f32
    %product = arith.mulf %sum, %a2 : f32
    linalg.yield %product, %sum, %a3, %sum : f32, f32, f32, f32
  }
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.structured.vectorize %op : !op
    transform.yield
  }
}
// CHECK-LABEL: func @buffers_are_read_first(
// CHECK-COUNT-4:   vector.transfer_read
//       CHECK:   arith.addf
//  CHECK-NEXT:   arith.mulf
// CHECK-COUNT-4:   vector.transfer_write
