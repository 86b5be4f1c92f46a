// RUN: tensorc-opt --split-input-file --verify-diagnostics --inline %s | filecheck %s

func.func @outer(%x: f32) -> f32 {
  %0 = call @middle(%x) : (f32) -> f32
  return %0 : f32
}
func.func private @middle(%x: f32) -> f32 {
  %0 = util.call @square(%x) : (f32) -> f32
  %1 = util.call @square(%0) : (f32) -> f32
  return %1 : f32
}
util.func private @square(%x: f32) -> f32 {
  %0 = arith.mulf %x, %x : f32
  util.return %0 : f32
}
// CHECK-LABEL: func @outer(
//  CHECK-SAME:     %[[X:.+]]: f32
//  CHECK-NEXT:   %[[SQUARE:.+]] = arith.mulf %[[X]], %[[X]]
//  CHECK-NEXT:   %[[FOURTH:.+]] = arith.mulf %[[SQUARE]], %[[SQUARE]]
//  CHECK-NEXT:   return %[[FOURTH]]

// -----
func.func @keeps_recursive_and_branching_callees() {
  call @ping() : () -> ()
  call @branches() : () -> ()
  return
}
func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}
func.func private @branches() {
  cf.br ^end
^end:
  return
}
// CHECK-LABEL: func @keeps_recursive_and_branching_callees(
//  CHECK-NEXT:   call @ping()
//  CHECK-NEXT:   call @branches()

// -----
// expected-note @+1 {{declared here}}
func.func private @elsewhere()
func.func @external_call() {
  // expected-error @+1 {{calls @elsewhere, which has no body}}
  call @elsewhere() : () -> ()
  return
}
