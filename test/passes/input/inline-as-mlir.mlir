// RUN: tensorc-opt --split-input-file --inline --verify-semantics %s | filecheck %s
// RUN: tensorc-opt --split-input-file --inline=default-pipeline= %s | filecheck %s --check-prefix=UNTIDY
// RUN: not tensorc-opt --split-input-file --inline='default-pipeline=external{command=true}' %s 2>&1 | filecheck %s --check-prefix=COMMAND
// COMMAND: the option 'default-pipeline' of 'inline' may not run a command

// Unused functions go, but not declarations or globals.
func.func private @increment(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %r = arith.addi %x, %one : i32
  return %r : i32
}
func.func private @declared()
memref.global "private" @unread : memref<i32>
func.func @two() -> i32 {
  %one = arith.constant 1 : i32
  %r = call @increment(%one) : (i32) -> i32
  return %r : i32
}
//      CHECK: module {
// CHECK-NEXT:   func.func private @declared()
// CHECK-NEXT:   memref.global "private" @unread
// CHECK-NEXT:   func.func @two(
// CHECK-NEXT:     %[[TWO:.+]] = arith.constant 2
// CHECK-NEXT:     return %[[TWO]]
// UNTIDY-LABEL: func.func @two(
//       UNTIDY:   arith.addi

// -----
func.func private @elsewhere()
func.func private @empty() {
  return
}
// CHECK-LABEL: func.func private @marked()
//  CHECK-NEXT:   call @elsewhere
//  CHECK-NEXT:   return
func.func private @marked() attributes {no_inline} {
  // expected-decline {{the callee has no body}}
  call @elsewhere() : () -> ()
  call @empty() : () -> ()
  return
}
// CHECK-LABEL: func.func @keeps_marked_calls()
//  CHECK-NEXT:   call @marked
//  CHECK-NEXT:   call @empty() {no_inline}
//  CHECK-NEXT:   return
func.func @keeps_marked_calls() {
  // expected-decline {{the call or its callee is marked no_inline}}
  call @marked() : () -> ()
  // expected-decline {{the call or its callee is marked no_inline}}
  call @empty() {no_inline} : () -> ()
  return
}

// -----
func.func private @square(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32
  return %r : i32
}
func.func private @square_unless(%c: i1, %x: i32) -> i32 {
  %r = call @square(%x) : (i32) -> i32
  cf.cond_br %c, ^early, ^late
^early:
  return %x : i32
^late:
  %s = call @square(%r) : (i32) -> i32
  return %s : i32
}
func.func @splits_its_block(%c: i1, %d: i1, %x: i32) -> i32 {
  %y = call @square_unless(%c, %x) : (i1, i32) -> i32
  %z = call @square_unless(%d, %y) : (i1, i32) -> i32
  cf.br ^end
^end:
  %r = arith.subi %z, %y : i32
  return %r : i32
}
// UNTIDY-LABEL: func.func @splits_its_block(
//  UNTIDY-SAME:     %[[C:.+]]: i1, %[[D:.+]]: i1, %[[X:.+]]: i32)
//  UNTIDY-NEXT:   %[[SQUARE:.+]] = arith.muli %[[X]], %[[X]]
//  UNTIDY-NEXT:   cf.cond_br %[[C]], ^bb1, ^bb2
//       UNTIDY:   cf.br ^bb3(%[[X]] : i32)
//       UNTIDY:   %[[FOURTH:.+]] = arith.muli %[[SQUARE]], %[[SQUARE]]
//  UNTIDY-NEXT:   cf.br ^bb3(%[[FOURTH]] : i32)
//  UNTIDY-NEXT: ^bb3(%[[Y:.+]]: i32):
//  UNTIDY-NEXT:   arith.muli %[[Y]], %[[Y]]
//  UNTIDY-NEXT:   cf.cond_br %[[D]], ^bb4, ^bb5
//       UNTIDY: ^bb6(%[[Z:.+]]: i32):
//  UNTIDY-NEXT:   cf.br ^bb7
//  UNTIDY-NEXT: ^bb7:
//  UNTIDY-NEXT:   arith.subi %[[Z]], %[[Y]]

// -----
// CHECK-LABEL: module @inner {
//  CHECK-NEXT:   func.func @caller() {
//  CHECK-NEXT:     return
module @inner {
  func.func private @callee() {
    return
  }
  func.func @caller() {
    call @callee() : () -> ()
    return
  }
}
module @beside {
}
