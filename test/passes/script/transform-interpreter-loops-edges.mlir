// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

// Loops with few trips, and odd steps.

func.func @unrolled_fully(%m: memref<4xi32>, %x: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  // A loop that ends before its start has no trips, and stays.
  scf.for %i = %c3 to %c0 step %c1 {
    memref.store %x, %m[%i] : memref<4xi32>
  }
  // An empty body is not repeated.
  scf.for %i = %c0 to %c3 step %c1 {
  }
  %odd = arith.ori %n, %c1 : index
  %step = arith.andi %odd, %c3 : index
  // expected-decline {{the number of trips is not known}}
  scf.for %i = %c0 to %c3 step %step {
  }
  // expected-decline {{not an 'scf.for' over indices}}
  scf.forall (%i) in (2) {
  }
  return
}
// CHECK-LABEL: func.func @unrolled_fully(
//       CHECK:   %[[C1:.+]] = arith.constant 1 : index
//       CHECK:   scf.for {{.+}} step %[[C1]] {
//  CHECK-NEXT:     memref.store
//  CHECK-NEXT:   }
//  CHECK-NEXT:   scf.for {{.+}} step %[[C1]] {
//  CHECK-NEXT:   }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LoopLikeInterface} in %root : (!op) -> !op
    transform.sequence %ops : !op failures(suppress) {
    ^bb0(%each: !op):
      transform.loop.unroll_full %each : !op
    }
    transform.yield
  }
}

// -----

// A factor of 1 changes nothing. A loop of two ops may be repeated 2^19 times, and no more.
func.func @factors(%n: index) {
  %c1 = arith.constant 1 : index
  %end = arith.andi %n, %c1 : index
  scf.for %i = %c1 to %end step %c1 {
    vector.print %i : index
  }
  scf.for %i = %c1 to %end step %c1 {
  }
  // expected-decline {{the factor 524289 is not positive, or would give more than 1048576 ops}}
  scf.for %i = %c1 to %end step %c1 {
  }
  return
}
// CHECK-LABEL: func.func @factors(
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   arith.andi
//  CHECK-NEXT:   scf.for
//  CHECK-NEXT:     vector.print
//  CHECK-NEXT:   }
//  CHECK-NEXT:   scf.for

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %loop:3 = transform.split_handle %loops : (!op) -> (!op, !op, !op)
    transform.loop.unroll %loop#0 {factor = 1} : !op
    transform.loop.unroll %loop#1 {factor = 524288} : !op
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      transform.loop.unroll %loop#2 {factor = 524289} : !op
    }
    transform.yield
  }
}

// -----

// A step that is not constant may leave a partial trip. Only `min(step, end - i)` is resolved.
func.func @peeled_with_a_dynamic_step(%n: index) {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %bits = arith.andi %n, %c7 : index
  %step = arith.addi %bits, %c1 : index
  scf.for %i = %c1 to %c7 step %step {
    %size = affine.min affine_map<(i) -> (2, 7 - i)>(%i)
    vector.print %size : index
  }
  return
}
// CHECK-LABEL: func.func @peeled_with_a_dynamic_step(
//   CHECK-NOT:   affine.max
//       CHECK:   scf.for
//  CHECK-NEXT:     affine.min #[[OTHER:[^(]+]](
//       CHECK:   scf.for
//  CHECK-NEXT:     affine.min #[[OTHER]](

// The end is at least the start, though it may be below 0.
func.func @peeled_below_zero(%n: index) {
  %start = arith.constant -9 : index
  %c2 = arith.constant 2 : index
  %end = affine.apply affine_map<(n) -> (n mod 4 - 2)>(%n)
  scf.for %i = %start to %end step %c2 {
    vector.print %i : index
  }
  return
}
// CHECK-LABEL: func.func @peeled_below_zero(
//   CHECK-NOT:   affine.max
//       CHECK:   scf.for
//       CHECK:   scf.for

// A refusal leaves no op behind.
func.func @not_peeled(%start: index, %end: index) {
  %c1 = arith.constant 1 : index
  // expected-decline {{the step divides the range}}
  scf.for %i = %start to %end step %c1 {
  }
  return
}
// CHECK-LABEL: func.func @not_peeled(
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   scf.for

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !transform.op<"scf.for">
    transform.sequence %loops : !transform.op<"scf.for"> failures(suppress) {
    ^bb0(%each: !transform.op<"scf.for">):
      %main, %rest = transform.loop.peel %each : (!transform.op<"scf.for">) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

func.func @coalesced(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  // One trip is enough.
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c1 step %c1 {
      vector.print %i : index
    }
  } {outer}
  // No size of a basis may be 0.
  // expected-decline {{no loop holds just another whose bounds and carried values allow it}}
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c0 step %c1 {
    }
  } {outer}
  // expected-decline {{not an 'scf.for' over indices}}
  scf.forall (%i) in (2) {
  } {outer}
  return
}
// CHECK-LABEL: func.func @coalesced(
//       CHECK:   scf.for %[[TRIP:[^ ]+]] =
//  CHECK-NEXT:     affine.delinearize_index %[[TRIP]] into (2, 1)

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match attributes {outer} in %root : (!op) -> !op
    transform.sequence %ops : !op failures(suppress) {
    ^bb0(%each: !op):
      %merged = transform.loop.coalesce %each : (!op) -> !op
    }
    transform.yield
  }
}

// -----

// The function goes before the one that holds the branch. It copies the constant indices, and takes all else.
func.func @outlined(%m: memref<2xi32>, %n: index, %c: i1) {
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  %end = arith.andi %n, %c1 : index
  scf.if %c {
    scf.for %i = %end to %c1 step %c1 {
      memref.store %seven, %m[%i] : memref<2xi32>
    }
  }
  return
}
// CHECK-LABEL: func.func @body(
//  CHECK-SAME:     %[[START:[^:]+]]: index, %[[X:[^:]+]]: i32, %[[M:[^:]+]]: memref<2xi32>) {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   scf.for %{{.+}} = %[[START]] to %[[C1]] step %[[C1]]
// CHECK-LABEL: func.func @outlined(
//       CHECK:   scf.if
//  CHECK-NEXT:     call @body(

func.func @terminator() {
  scf.forall (%i) in (2) {
    // expected-decline {{the op has no body}}
    scf.forall.in_parallel {
    }
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["scf.for", "scf.forall.in_parallel"]} in %root : (!op) -> !op
    transform.sequence %ops : !op failures(suppress) {
    ^bb0(%each: !op):
      %function, %call = transform.loop.outline %each {func_name = "body"} : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

// Without a list, every operand that is a view is promoted. A list may name them all.
!view = memref<2xf32, strided<[1]>>
func.func @promoted(%m: memref<4xf32>, %other: memref<2xf32>) {
  %view = memref.subview %m[0] [2] [1] : memref<4xf32> to !view
  linalg.add ins(%view, %other : !view, memref<2xf32>) outs(%other : memref<2xf32>)
  linalg.exp ins(%view : !view) outs(%view : !view)
  linalg.log ins(%view : !view) outs(%view : !view)
  // expected-decline {{expected a structured op on memrefs}}
  return
}
// CHECK-LABEL: func.func @promoted(
//       CHECK:   memref.alloc() alignment = 1 : memref<2xf32>
//   CHECK-NOT:   memref.alloc
//       CHECK:   linalg.elementwise {{.*}}<add>
//       CHECK:   memref.alloc() alignment = 64 : memref<2xf32>
//       CHECK:   memref.alloc() alignment = 64 : memref<2xf32>
//       CHECK:   linalg.elementwise {{.*}}<exp>
//       CHECK:   memref.alloc() : memref<2xf32>
//   CHECK-NOT:   memref.alloc
//       CHECK:   linalg.elementwise {{.*}}<log>

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["linalg.elementwise", "func.return"]} in %root : (!op) -> !op
    %op:4 = transform.split_handle %ops : (!op) -> (!op, !op, !op, !op)
    %0 = transform.structured.promote %op#0 {alignment = 1} : (!op) -> !op
    %1 = transform.structured.promote %op#1 {operands_to_promote = [0, 1], alignment = 64} : (!op) -> !op
    %2 = transform.structured.promote %op#2 {operands_to_promote = [1]} : (!op) -> !op
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      %3 = transform.structured.promote %op#3 : (!op) -> !op
    }
    transform.yield
  }
}
