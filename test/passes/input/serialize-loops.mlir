// RUN: tensorc-opt --split-input-file --serialize-loops %s | filecheck %s

// CHECK-LABEL: func @prints(
//  CHECK-SAME:     %[[T:.+]]: tensor<?xi32>, %[[INIT:.+]]: tensor<?xi32>)
//       CHECK:   cf.assert %{{.+}}, "'linalg.map' op operands disagree about d0"
//       CHECK:   scf.for %[[I:.+]] = {{.*}} iter_args(%[[OUT:.+]] = %[[INIT]])
//       CHECK:     %[[X:.+]] = tensor.extract %[[T]][%[[I]]]
//       CHECK:     vector.print %[[X]]
//       CHECK:     tensor.insert %[[X]] into %[[OUT]][%[[I]]]
func.func @prints(%t: tensor<?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %copy = linalg.map ins(%t : tensor<?xi32>) outs(%init : tensor<?xi32>) (%x: i32, %old: i32) {
    vector.print %x : i32
    linalg.yield %x : i32
  }
  return %copy : tensor<?xi32>
}

// -----
// CHECK-LABEL: func @calls(
//       CHECK:   scf.for
//  CHECK-NEXT:     func.call @count(
func.func private @count(%m: memref<i32>) {
  %one = arith.constant 1 : i32
  %old = memref.atomic_rmw addi %one, %m[] : (i32, memref<i32>) -> i32
  return
}
func.func @calls(%m: memref<i32>) {
  scf.forall (%i) in (4) {
    func.call @count(%m) : (memref<i32>) -> ()
  }
  return
}

// -----
// The print is outside the loop.
// CHECK-LABEL: func @keeps_quiet_loop(
//       CHECK:   scf.forall
func.func @keeps_quiet_loop(%m: memref<4xi32>, %x: i32) {
  scf.forall (%i) in (4) {
    memref.store %x, %m[%i] : memref<4xi32>
  }
  vector.print %x : i32
  return
}
