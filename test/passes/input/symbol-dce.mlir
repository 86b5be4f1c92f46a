// RUN: tensorc-opt --split-input-file --symbol-dce %s | filecheck %s

util.global private @unread = 1 : i32
util.global private @read = 2 : i32
func.func private @declared()
func.func private @unreachable_cycle() {
  call @unreachable_cycle() : () -> ()
  return
}
func.func private @called() -> i32 {
  %0 = util.global.load @read : i32
  return %0 : i32
}
func.func @entry() -> i32 {
  %0 = call @called() : () -> i32
  return %0 : i32
}
//      CHECK: module {
// CHECK-NEXT:   util.global private @read
// CHECK-NEXT:   func.func private @called(
//      CHECK:   func.func @entry(

// -----
// An initializer has no name, and keeps what it uses.
util.global private @state : i32
util.initializer {
  %c1 = arith.constant 1 : i32
  util.global.store %c1, @state : i32
  util.return
}
//      CHECK: util.global private @state
// CHECK-NEXT: util.initializer
