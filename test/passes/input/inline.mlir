// RUN: tensorc-opt --split-input-file --verify-diagnostics --inline=for-compile %s | filecheck %s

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
func.func @keeps_recursive_and_branching_callees(%c: i1) {
  // expected-decline {{the callee is recursive}}
  call @ping() : () -> ()
  scf.if %c {
    // expected-decline {{the callee has several blocks, and the call is in a region that takes one}}
    func.call @branches() : () -> ()
  }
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
//  CHECK-NEXT:   scf.if
//  CHECK-NEXT:     call @branches()

// -----
// expected-note @+1 {{declared here}}
func.func private @elsewhere()
func.func @external_call() {
  // expected-error @+1 {{calls @elsewhere, which has no body}}
  call @elsewhere() : () -> ()
  return
}

// -----
// The arguments and results keep their order, and a result may be an argument.
func.func @several_results(%a: i32, %b: i32) -> (i32, i32) {
  %first, %second = call @difference_and_subtrahend(%b, %a) : (i32, i32) -> (i32, i32)
  return %second, %first : i32, i32
}
// CHECK-LABEL: func.func @several_results(
//  CHECK-SAME:     %[[A:.+]]: i32, %[[B:.+]]: i32) -> (i32, i32) {
//  CHECK-NEXT:   %[[SUBI:.+]] = arith.subi %[[B]], %[[A]] : i32
//  CHECK-NEXT:   return %[[A]], %[[SUBI]] : i32, i32
//  CHECK-NEXT: }
func.func private @difference_and_subtrahend(%x: i32, %y: i32) -> (i32, i32) {
  %d = arith.subi %x, %y : i32
  return %d, %y : i32, i32
}
// CHECK-LABEL: func.func private @difference_and_subtrahend(
//  CHECK-SAME:     %[[X:.+]]: i32, %[[Y:.+]]: i32) -> (i32, i32) {
//  CHECK-NEXT:   %[[SUBI:.+]] = arith.subi %[[X]], %[[Y]] : i32
//  CHECK-NEXT:   return %[[SUBI]], %[[Y]] : i32, i32
//  CHECK-NEXT: }

// -----
// The callee's own call is inside a region, and so is the call of it.
func.func @calls_in_regions(%c: i1, %m: memref<i32>) {
  scf.if %c {
    func.call @clear_if(%c, %m) : (i1, memref<i32>) -> ()
  }
  return
}
// CHECK-LABEL: func.func @calls_in_regions(
//  CHECK-SAME:     %[[C:.+]]: i1, %[[M:.+]]: memref<i32>) {
//  CHECK-NEXT:   scf.if %[[C]] {
//  CHECK-NEXT:     scf.if %[[C]] {
//  CHECK-NEXT:       %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:       memref.store %[[C0_I32]], %[[M]][] : memref<i32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
func.func private @clear_if(%c: i1, %m: memref<i32>) {
  scf.if %c {
    func.call @clear(%m) : (memref<i32>) -> ()
  }
  return
}
// CHECK-LABEL: func.func private @clear_if(
//  CHECK-SAME:     %[[C:.+]]: i1, %[[M:.+]]: memref<i32>) {
//  CHECK-NEXT:   scf.if %[[C]] {
//  CHECK-NEXT:     func.call @clear(%[[M]]) : (memref<i32>) -> ()
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
func.func private @clear(%m: memref<i32>) {
  %zero = arith.constant 0 : i32
  memref.store %zero, %m[] : memref<i32>
  return
}
// CHECK-LABEL: func.func private @clear(
//  CHECK-SAME:     %[[M:.+]]: memref<i32>) {
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   memref.store %[[C0_I32]], %[[M]][] : memref<i32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// A print of the runner libraries has no body, and is lowered later.
func.func private @printNewline()
// CHECK-LABEL: func.func private @printNewline()
func.func @keeps_library_call() {
  // expected-decline {{the callee has no body}}
  call @printNewline() : () -> ()
  return
}
// CHECK-LABEL: func.func @keeps_library_call() {
//       CHECK:   call @printNewline()
//       CHECK:   return

// -----
// A public callee is an entry point too, and a private function that is never called or calls itself stays.
func.func private @leaf() {
  return
}
func.func @called_and_public() {
  call @leaf() : () -> ()
  return
}
func.func private @never_called() {
  call @called_and_public() : () -> ()
  return
}
func.func private @calls_only_itself(%again: i1) {
  call @leaf() : () -> ()
  scf.if %again {
    %false = arith.constant false
    func.call @calls_only_itself(%false) : (i1) -> ()
  }
  return
}
// CHECK-LABEL: func.func private @leaf(
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
// CHECK-LABEL: func.func @called_and_public(
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @never_called(
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @calls_only_itself(
//  CHECK-SAME:     %[[AGAIN:.+]]: i1) {
//  CHECK-NEXT:   scf.if %[[AGAIN]] {
//       CHECK:     func.call @calls_only_itself(%false) : (i1) -> ()
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// A callee that stays has its own calls inlined once, however often it is called.
func.func @keeps_a_callee_twice(%c: i1) {
  scf.if %c {
    func.call @two_blocks() : () -> ()
    func.call @two_blocks() : () -> ()
  }
  return
}
func.func private @two_blocks() {
  call @nothing() : () -> ()
  cf.br ^end
^end:
  return
}
func.func private @nothing() {
  return
}
// CHECK-LABEL: func.func @keeps_a_callee_twice(
//  CHECK-SAME:     %[[C:.+]]: i1) {
//  CHECK-NEXT:   scf.if %[[C]] {
//  CHECK-NEXT:     func.call @two_blocks() : () -> ()
//  CHECK-NEXT:     func.call @two_blocks() : () -> ()
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @two_blocks(
//  CHECK-NEXT:   cf.br ^bb1
//  CHECK-NEXT: ^bb1:  // pred: ^bb0
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @nothing(
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
