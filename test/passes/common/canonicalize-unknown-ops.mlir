// RUN: tensorc-opt --split-input-file --allow-unregistered-dialect --canonicalize --mlir-print-local-scope %s | filecheck %s

func.func @keeps_scope_that_may_allocate(%v: f32) {
  // expected-decline {{the scope frees a stack buffer}}
  memref.alloca_scope {
    "demo.use"(%v) : (f32) -> ()
  }
  return
}
// CHECK-LABEL: func @keeps_scope_that_may_allocate(
//  CHECK-SAME:     %[[V:[^:]+]]:
//  CHECK-NEXT:   memref.alloca_scope  {
//  CHECK-NEXT:     "demo.use"(%[[V]])
//       CHECK:   return

// -----
// Nothing says what the owner makes of a block with no terminator.
func.func @keeps_block_with_no_terminator(%v: f32, %cell: memref<f32>) {
  %false = arith.constant false
  "demo.region"() ({
    // expected-decline {{the block doesn't end its region}}
    cf.assert %false, "fails"
    memref.store %v, %cell[] : memref<f32>
    memref.store %v, %cell[] : memref<f32>
  }) : () -> ()
  return
}
// CHECK-LABEL: func @keeps_block_with_no_terminator(
//  CHECK-SAME:     %[[V:[^:]+]]: {{[^%]+}}%[[CELL:[^:]+]]:
//  CHECK-NEXT:   %[[FALSE:.+]] = arith.constant false
//  CHECK-NEXT:   "demo.region"() ({
//  CHECK-NEXT:     cf.assert %[[FALSE]], "fails"
//  CHECK-NEXT:     memref.store %[[V]], %[[CELL]][]
//  CHECK-NEXT:     memref.store %[[V]], %[[CELL]][]
//  CHECK-NEXT:   }) : () -> ()
//  CHECK-NEXT:   return

// -----
func.func @keeps_region_that_does_not_yield(%v: f32, %cell: memref<f32>) {
  // expected-decline {{the op has several blocks}}
  scf.execute_region {
    memref.store %v, %cell[] : memref<f32>
    "demo.leave"() : () -> ()
  }
  return
}
// CHECK-LABEL: func @keeps_region_that_does_not_yield(
//  CHECK-SAME:     %[[V:[^:]+]]: {{[^%]+}}%[[CELL:[^:]+]]:
//  CHECK-NEXT:   scf.execute_region {
//  CHECK-NEXT:     memref.store %[[V]], %[[CELL]][]
//  CHECK-NEXT:     "demo.leave"()
//       CHECK:   return
