// RUN: tensorc-opt --split-input-file --realign-arguments %s | filecheck %s

// What an offset is known to be a multiple of. A view that may not start at a multiple of 16 bytes is copied.

func.func private @takes(memref<4xi8> {bufferization.writable = false, llvm.align = 16})
// Both the start and the step count.
func.func @loop_variables() {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %c32 = arith.constant 32 : index
  %bytes = memref.alloca() : memref<256xi8>
  scf.for %i = %c0 to %c32 step %c16 {
    %at_i = memref.view %bytes[%i][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_i) : (memref<4xi8>) -> ()  // aligned
  }
  scf.for %j = %c8 to %c32 step %c16 {
    %at_j = memref.view %bytes[%j][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_j) : (memref<4xi8>) -> ()  // copied
  }
  scf.forall (%k, %l) = (0, 0) to (16, 32) step (8, 16) {
    %at_k = memref.view %bytes[%k][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_k) : (memref<4xi8>) -> ()  // copied
    %at_l = memref.view %bytes[%l][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_l) : (memref<4xi8>) -> ()  // aligned
  }
  return
}
// CHECK-LABEL: func @loop_variables(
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

// -----
func.func private @takes(memref<4xi8> {bufferization.writable = false, llvm.align = 16})
// Only the first argument of the body is the variable.
func.func @carried_index() {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %c32 = arith.constant 32 : index
  %bytes = memref.alloca() : memref<256xi8>
  %r = scf.for %i = %c0 to %c32 step %c16 iter_args(%carried = %c8) -> index {
    %at_carried = memref.view %bytes[%carried][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_carried) : (memref<4xi8>) -> ()  // copied
    scf.yield %carried : index
  }
  return
}
// CHECK-LABEL: func @carried_index(
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @

// -----
func.func private @takes(memref<4xi8> {bufferization.writable = false, llvm.align = 16})
func.func @arithmetic() {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %bytes = memref.alloca() : memref<256xi8>
  scf.for %i = %c0 to %c8 step %c4 {
    %square = arith.muli %i, %i : index
    %at_square = memref.view %bytes[%square][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_square) : (memref<4xi8>) -> ()  // aligned
    %sum = arith.addi %square, %i : index
    %at_sum = memref.view %bytes[%sum][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_sum) : (memref<4xi8>) -> ()  // copied
    %difference = arith.subi %sum, %i : index
    %at_difference = memref.view %bytes[%difference][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_difference) : (memref<4xi8>) -> ()  // aligned
  }
  return
}
// CHECK-LABEL: func @arithmetic(
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   memref.copy
//       CHECK:   call @

// -----
func.func private @takes(memref<4xi8> {bufferization.writable = false, llvm.align = 16})
// Either result may be the answer.
func.func @extrema() {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %c64 = arith.constant 64 : index
  %bytes = memref.alloca() : memref<256xi8>
  scf.for %i = %c0 to %c64 step %c16 {
    %least = affine.min affine_map<(i) -> (i, 32)>(%i)
    %at_least = memref.view %bytes[%least][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_least) : (memref<4xi8>) -> ()  // aligned
    %most = affine.max affine_map<(i) -> (i, 24)>(%i)
    %at_most = memref.view %bytes[%most][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_most) : (memref<4xi8>) -> ()  // copied
  }
  return
}
// CHECK-LABEL: func @extrema(
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @

// -----
func.func private @takes(memref<4xi8> {bufferization.writable = false, llvm.align = 16})
// x mod 32 is a multiple of what both are multiples of.
func.func @remainders() {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %c64 = arith.constant 64 : index
  %bytes = memref.alloca() : memref<256xi8>
  scf.for %i = %c0 to %c64 step %c16 {
    %rest = affine.apply affine_map<(i) -> (i mod 32)>(%i)
    %at_rest = memref.view %bytes[%rest][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_rest) : (memref<4xi8>) -> ()  // aligned
    %odd = affine.apply affine_map<(i) -> (i mod 24)>(%i)
    %at_odd = memref.view %bytes[%odd][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_odd) : (memref<4xi8>) -> ()  // copied
  }
  return
}
// CHECK-LABEL: func @remainders(
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @

// -----
func.func private @takes(memref<4xi8> {bufferization.writable = false, llvm.align = 16})
// The size of a tensor is the value that made it.
func.func @sizes() {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %c32 = arith.constant 32 : index
  %bytes = memref.alloca() : memref<256xi8>
  scf.for %i = %c0 to %c32 step %c16 {
    %t = tensor.empty(%i) : tensor<?xi8>
    %size = tensor.dim %t, %c0 : tensor<?xi8>
    %at_size = memref.view %bytes[%size][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_size) : (memref<4xi8>) -> ()  // aligned
  }
  return
}
// CHECK-LABEL: func @sizes(
//   CHECK-NOT:   memref.copy
//       CHECK:   call @

// -----
func.func private @takes(memref<4xi8> {bufferization.writable = false, llvm.align = 16})
// A trace goes eight values deep.
func.func @long_chain() {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %c32 = arith.constant 32 : index
  %bytes = memref.alloca() : memref<256xi8>
  scf.for %i = %c0 to %c32 step %c16 {
    %sum1 = arith.addi %i, %c16 : index
    %sum2 = arith.addi %sum1, %c16 : index
    %sum3 = arith.addi %sum2, %c16 : index
    %sum4 = arith.addi %sum3, %c16 : index
    %sum5 = arith.addi %sum4, %c16 : index
    %sum6 = arith.addi %sum5, %c16 : index
    %sum7 = arith.addi %sum6, %c16 : index
    %sum8 = arith.addi %sum7, %c16 : index
    %at_sum7 = memref.view %bytes[%sum7][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_sum7) : (memref<4xi8>) -> ()  // aligned
    %at_sum8 = memref.view %bytes[%sum8][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_sum8) : (memref<4xi8>) -> ()  // copied
  }
  return
}
// CHECK-LABEL: func @long_chain(
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @

// -----
func.func private @takes(memref<4xi8> {bufferization.writable = false, llvm.align = 16})
// Looking through a size is one of the eight.
func.func @long_chain_to_a_size() {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %c32 = arith.constant 32 : index
  %bytes = memref.alloca() : memref<256xi8>
  scf.for %i = %c0 to %c32 step %c16 {
    %t = tensor.empty(%i) : tensor<?xi8>
    %size = tensor.dim %t, %c0 : tensor<?xi8>
    %sum1 = arith.addi %size, %c16 : index
    %sum2 = arith.addi %sum1, %c16 : index
    %sum3 = arith.addi %sum2, %c16 : index
    %sum4 = arith.addi %sum3, %c16 : index
    %sum5 = arith.addi %sum4, %c16 : index
    %sum6 = arith.addi %sum5, %c16 : index
    %sum7 = arith.addi %sum6, %c16 : index
    %at_sum6 = memref.view %bytes[%sum6][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_sum6) : (memref<4xi8>) -> ()  // aligned
    %at_sum7 = memref.view %bytes[%sum7][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_sum7) : (memref<4xi8>) -> ()  // copied
  }
  return
}
// CHECK-LABEL: func @long_chain_to_a_size(
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @

// -----
func.func private @takes(memref<4xi8> {bufferization.writable = false, llvm.align = 16})
// Each minimum has two cases, which doubles the work. One question looks into sixteen.
func.func @many_cases() {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %c64 = arith.constant 64 : index
  %bytes = memref.alloca() : memref<256xi8>
  scf.for %i = %c0 to %c64 step %c16 {
    %m1 = affine.min affine_map<(i) -> (i, 32)>(%i)
    %m2 = affine.min affine_map<(m) -> (m * 2, m + 16)>(%m1)
    %m3 = affine.min affine_map<(m) -> (m * 2, m + 16)>(%m2)
    %m4 = affine.min affine_map<(m) -> (m * 2, m + 16)>(%m3)
    %m5 = affine.min affine_map<(m) -> (m, 64)>(%m4)
    %at_m5 = memref.view %bytes[%m5][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_m5) : (memref<4xi8>) -> ()  // aligned
    %m6 = affine.min affine_map<(m) -> (m, 48)>(%m5)
    %at_m6 = memref.view %bytes[%m6][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_m6) : (memref<4xi8>) -> ()  // copied
  }
  return
}
// CHECK-LABEL: func @many_cases(
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @

// -----
func.func private @takes(memref<4xi8> {bufferization.writable = false, llvm.align = 16})
// A map of more than six is not looked into.
func.func @many_operands() {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %c32 = arith.constant 32 : index
  %bytes = memref.alloca() : memref<256xi8>
  scf.for %i = %c0 to %c32 step %c16 {
    %six = affine.apply affine_map<(a, b, c, d, e, f) -> (a + b + c + d + e + f)>(%i, %i, %i, %i, %i, %i)
    %at_six = memref.view %bytes[%six][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_six) : (memref<4xi8>) -> ()  // aligned
    %seven = affine.apply affine_map<(a, b, c, d, e, f, g) -> (a + b + c + d + e + f + g)>(%i, %i, %i, %i, %i, %i, %i)
    %at_seven = memref.view %bytes[%seven][] : memref<256xi8> to memref<4xi8>
    func.call @takes(%at_seven) : (memref<4xi8>) -> ()  // copied
  }
  return
}
// CHECK-LABEL: func @many_operands(
//   CHECK-NOT:   memref.copy
//       CHECK:   call @
//   CHECK-NOT:   call @
//       CHECK:   memref.copy
//       CHECK:   call @
