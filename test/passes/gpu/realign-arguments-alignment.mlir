// RUN: tensorc-opt --split-input-file --realign-arguments %s | filecheck %s

// What is known of the alignment of a buffer, from where it comes. One that may have less than the callee wants is
// copied.

func.func private @takes(memref<4xf32> {bufferization.writable = false, llvm.align = 64})
// They are aligned to 64 bytes.
func.func @allocations() {
  %heap = memref.alloc() : memref<4xf32>
  %stack = memref.alloca() : memref<4xf32>
  func.call @takes(%heap) : (memref<4xf32>) -> ()  // aligned
  func.call @takes(%stack) : (memref<4xf32>) -> ()  // aligned
  return
}
// CHECK-LABEL: func @allocations(
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   memref.copy
//       CHECK:   call @

// -----
func.func private @takes(memref<4xf32> {bufferization.writable = false, llvm.align = 128})
// Nothing is taken to have more.
func.func @more_than_allocations_have(%x: memref<4xf32> {llvm.align = 128}) {
  func.call @takes(%x) : (memref<4xf32>) -> ()  // copied
  return
}
// CHECK-LABEL: func @more_than_allocations_have(
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @

// -----
func.func private @takes(memref<4xi8> {bufferization.writable = false, llvm.align = 2})
// An argument without a valid promise may be at any byte.
func.func @promises(%two: memref<4xi8> {llvm.align = 2}, %none: memref<4xi8>, %zero: memref<4xi8> {llvm.align = 0}, %word: memref<4xi8> {llvm.align = "2"}) {
  func.call @takes(%two) : (memref<4xi8>) -> ()  // aligned
  func.call @takes(%none) : (memref<4xi8>) -> ()  // copied
  func.call @takes(%zero) : (memref<4xi8>) -> ()  // copied
  func.call @takes(%word) : (memref<4xi8>) -> ()  // copied
  return
}
// CHECK-LABEL: func @promises(
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @

// -----
func.func private @takes(memref<2xf32, strided<[1], offset: ?>> {bufferization.writable = false, llvm.align = 16})
// The offset counts in elements, times the stride of its axis.
func.func @subviews(%x: memref<4x6xf32> {llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %third_row = memref.subview %x[%c2, %c4] [1, 2] [1, 1] : memref<4x6xf32> to memref<2xf32, strided<[1], offset: ?>>
  func.call @takes(%third_row) : (memref<2xf32, strided<[1], offset: ?>>) -> ()  // aligned
  %second_row = memref.subview %x[%c1, %c4] [1, 2] [1, 1] : memref<4x6xf32> to memref<2xf32, strided<[1], offset: ?>>
  func.call @takes(%second_row) : (memref<2xf32, strided<[1], offset: ?>>) -> ()  // copied
  %third_column = memref.subview %x[%c0, %c2] [1, 2] [1, 1] : memref<4x6xf32> to memref<2xf32, strided<[1], offset: ?>>
  func.call @takes(%third_column) : (memref<2xf32, strided<[1], offset: ?>>) -> ()  // copied
  return
}
// CHECK-LABEL: func @subviews(
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @

// -----
func.func private @takes(memref<2xf32, strided<[1], offset: ?>> {bufferization.writable = false, llvm.align = 16})
// Four rows are a multiple of four elements, and two may not be.
func.func @unknown_strides(%x: memref<5x?xf32> {llvm.align = 16}) {
  %fifth = memref.subview %x[4, 0] [1, 2] [1, 1] : memref<5x?xf32> to memref<2xf32, strided<[1], offset: ?>>
  func.call @takes(%fifth) : (memref<2xf32, strided<[1], offset: ?>>) -> ()  // aligned
  %third = memref.subview %x[2, 0] [1, 2] [1, 1] : memref<5x?xf32> to memref<2xf32, strided<[1], offset: ?>>
  func.call @takes(%third) : (memref<2xf32, strided<[1], offset: ?>>) -> ()  // copied
  return
}
// CHECK-LABEL: func @unknown_strides(
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @

// -----
func.func private @takes(memref<2x2xf32> {bufferization.writable = false, llvm.align = 16})
// They start where their source does.
func.func @reshapes(%good: memref<4xf32> {llvm.align = 16}, %bad: memref<4xf32> {llvm.align = 8}) {
  %a = memref.expand_shape %good [[0, 1]] output_shape [2, 2] : memref<4xf32> into memref<2x2xf32>
  func.call @takes(%a) : (memref<2x2xf32>) -> ()  // aligned
  %b = memref.expand_shape %bad [[0, 1]] output_shape [2, 2] : memref<4xf32> into memref<2x2xf32>
  func.call @takes(%b) : (memref<2x2xf32>) -> ()  // copied
  return
}
// CHECK-LABEL: func @reshapes(
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @

// -----
func.func private @takes(memref<4xi8> {bufferization.writable = false, llvm.align = 2})
func.func @unknown_source(%x: memref<4xi8> {llvm.align = 16}) {
  %any = util.optimization_barrier %x : memref<4xi8>
  func.call @takes(%any) : (memref<4xi8>) -> ()  // copied
  return
}
// CHECK-LABEL: func @unknown_source(
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @

// -----
func.func private @takes(memref<4xf32> {bufferization.writable = false, llvm.align = 16})
// A choice has the least alignment of what it chooses among.
func.func @choices(%good: memref<4xf32> {llvm.align = 16}, %bad: memref<4xf32> {llvm.align = 8}, %p: i1) {
  %heap = memref.alloc() : memref<4xf32>
  %a = arith.select %p, %good, %heap : memref<4xf32>
  func.call @takes(%a) : (memref<4xf32>) -> ()  // aligned
  %b = arith.select %p, %good, %bad : memref<4xf32>
  func.call @takes(%b) : (memref<4xf32>) -> ()  // copied
  %c, %d = scf.if %p -> (memref<4xf32>, memref<4xf32>) {
    scf.yield %good, %good : memref<4xf32>, memref<4xf32>
  } else {
    scf.yield %heap, %bad : memref<4xf32>, memref<4xf32>
  }
  func.call @takes(%c) : (memref<4xf32>) -> ()  // aligned
  func.call @takes(%d) : (memref<4xf32>) -> ()  // copied
  return
}
// CHECK-LABEL: func @choices(
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @

// -----
func.func private @takes(memref<4xf32> {bufferization.writable = false, llvm.align = 16})
// The second starts well but is replaced, and the third only starts badly.
func.func @carried_buffers(%good: memref<4xf32> {llvm.align = 16}, %bad: memref<4xf32> {llvm.align = 8}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a, %b, %c = scf.for %i = %c0 to %c2 step %c1 iter_args(%same = %good, %replaced = %good, %first = %bad) -> (memref<4xf32>, memref<4xf32>, memref<4xf32>) {
    func.call @takes(%same) : (memref<4xf32>) -> ()  // aligned
    func.call @takes(%replaced) : (memref<4xf32>) -> ()  // copied
    func.call @takes(%first) : (memref<4xf32>) -> ()  // copied
    scf.yield %same, %bad, %good : memref<4xf32>, memref<4xf32>, memref<4xf32>
  }
  func.call @takes(%a) : (memref<4xf32>) -> ()  // aligned
  func.call @takes(%b) : (memref<4xf32>) -> ()  // copied
  return
}
// CHECK-LABEL: func @carried_buffers(
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @

// -----
func.func private @takes(memref<4xf32> {bufferization.writable = false, llvm.align = 16})
// The condition passes its buffers on in the other order.
func.func @while_loops(%good: memref<4xf32> {llvm.align = 16}, %bad: memref<4xf32> {llvm.align = 8}) {
  %true = arith.constant true
  %false = arith.constant false
  %a, %b = scf.while (%one = %good, %other = %good, %again = %true) : (memref<4xf32>, memref<4xf32>, i1) -> (memref<4xf32>, memref<4xf32>) {
    func.call @takes(%one) : (memref<4xf32>) -> ()  // aligned
    func.call @takes(%other) : (memref<4xf32>) -> ()  // copied
    scf.condition(%again) %other, %one : memref<4xf32>, memref<4xf32>
  } do {
  ^bb0(%first: memref<4xf32>, %second: memref<4xf32>):
    func.call @takes(%first) : (memref<4xf32>) -> ()  // copied
    func.call @takes(%second) : (memref<4xf32>) -> ()  // aligned
    scf.yield %second, %bad, %false : memref<4xf32>, memref<4xf32>, i1
  }
  func.call @takes(%a) : (memref<4xf32>) -> ()  // copied
  func.call @takes(%b) : (memref<4xf32>) -> ()  // aligned
  return
}
// CHECK-LABEL: func @while_loops(
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
