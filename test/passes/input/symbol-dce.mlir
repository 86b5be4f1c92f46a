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

// -----
// A public global stays although nothing reads it, and so does a global that only a store names.
util.global public @exported = 1 : i32
util.global private mutable @written = 2 : i32
util.global private mutable @written_by_dead_code = 3 : i32
func.func private @dead(%x: i32) {
  util.global.store %x, @written_by_dead_code : i32
  return
}
func.func @writes(%x: i32) {
  util.global.store %x, @written : i32
  return
}
// CHECK-LABEL: util.global {{.*}}@exported
//  CHECK-NEXT: util.global private mutable @written =
//  CHECK-NEXT: func.func @writes(

// -----
// A module inside has its own symbols, which ops outside it may name.
module @used {
  func.func private @dead()
  func.func nested @named_outside()
}
module @unused attributes {sym_visibility = "private"} {
}
func.func @user() attributes {callback = @used::@named_outside} {
  return
}
// CHECK-LABEL: module @used {
//  CHECK-NEXT:   func.func nested @named_outside()
//  CHECK-NEXT: }
//  CHECK-NEXT: func.func @user(

// -----
// A declaration goes even if it is public. An op without a name stays, whatever it says of its visibility.
util.func public @declared()
module attributes {sym_visibility = "private", unnamed} {
}
func.func @names_a_missing_symbol() attributes {callback = @missing} {
  return
}
//   CHECK-NOT: @declared
//       CHECK: module attributes {{.*}}unnamed
//       CHECK: func.func @names_a_missing_symbol(
