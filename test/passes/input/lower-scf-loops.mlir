// RUN: tensorc-opt --split-input-file --lower-scf-loops %s | filecheck %s --check-prefixes=CHECK,SMALL
// RUN: tensorc-opt --split-input-file --record-target=cpu=sapphirerapids --lower-scf-loops %s \
// RUN:   | filecheck %s --check-prefixes=CHECK,SERVER

func.func @unsigned(%lower: i8, %upper: i8, %step: i8) -> i8 {
  %r = scf.for unsigned %i = %lower to %upper step %step iter_args(%total = %step) -> i8 : i8 {
    %mixed = arith.muli %total, %step : i8
    %next = arith.addi %mixed, %i : i8
    scf.yield %next : i8
  }
  return %r : i8
}
// CHECK-LABEL: func @unsigned(
//  CHECK-SAME:     %[[LOWER:[^:]+]]: i8, %[[UPPER:[^:]+]]: i8, %[[STEP:[^:]+]]: i8
//       CHECK:   cf.assert
//       CHECK:   arith.cmpi ult, %[[LOWER]], %[[UPPER]]
//       CHECK:   scf.for %[[TRIP:[^ ]+]] =
//  CHECK-NEXT:     %[[NUMBER:.+]] = arith.index_cast %[[TRIP]]
//  CHECK-NEXT:     %[[OFFSET:.+]] = arith.muli %[[NUMBER]], %[[STEP]]
//  CHECK-NEXT:     arith.addi %[[LOWER]], %[[OFFSET]]

// -----
// The first dimension is too short to share out.
func.func @shares_out(%out: memref<2x9xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  scf.parallel (%i, %j) = (%c0, %c1) to (%c2, %c9) step (%c1, %c2) {
    memref.store %j, %out[%i, %j] : memref<2x9xindex>
  }
  return
}
// CHECK-LABEL: func @shares_out(
//       CHECK:   scf.forall (%[[J:.+]]) = (1) to (9) step (2) {
//       CHECK:     scf.for %[[I:[^ ]+]] =
//  CHECK-NEXT:       memref.store %[[J]], %{{.+}}[%[[I]], %[[J]]]
//       CHECK:   } {tensorc.task_nanoseconds = 1 : i64}

// -----
func.func @reduces_in_parts(%x: tensor<?xf32>, %h: f16, %init: f32, %step: index) -> (f32, f16) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r:2 = scf.parallel (%i, %j) = (%c0, %c0) to (%n, %n) step (%step, %c1) init (%init, %h) -> (f32, f16) {
    %element = tensor.extract %x[%i] : tensor<?xf32>
    scf.reduce(%element, %h : f32, f16) {
    ^bb0(%a: f32, %b: f32):
      %sum = arith.addf %a, %b : f32
      scf.reduce.return %sum : f32
    }, {
    ^bb0(%a: f16, %b: f16):
      %sum = arith.addf %b, %a : f16
      scf.reduce.return %sum : f16
    }
  }
  return %r#0, %r#1 : f32, f16
}
// CHECK-LABEL: func @reduces_in_parts(
//       SMALL:   %[[PARTS:.+]]:2 = scf.forall (%{{.+}}) in (32) {{.+}} -> (tensor<32xf32>, tensor<32xf32>)
//      SERVER:   %[[PARTS:.+]]:2 = scf.forall (%{{.+}}) in (64) {{.+}} -> (tensor<64xf32>, tensor<64xf32>)
//       CHECK:   tensorc.task_nanoseconds
//       CHECK:   %[[TOTALS:.+]]:2 = scf.for
//  CHECK-NEXT:     tensor.extract %[[PARTS]]#0
//       CHECK:   %[[ROUNDED:.+]] = arith.truncf %[[TOTALS]]#1
//  CHECK-NEXT:   return %[[TOTALS]]#0, %[[ROUNDED]]

// -----
// The order of the terms matters to this region, and a vector has no tensor of parts.
func.func @keeps_order(%n: index, %init: index, %v: vector<2xbf16>) -> (index, vector<2xbf16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  // expected-decline {{a result is not a scalar that one associative and commutative op reduces}}
  %r:2 = scf.parallel (%i, %j) = (%c0, %c0) to (%c3, %c3) step (%c1, %c1) init (%init, %v) -> (index, vector<2xbf16>) {
    %term = arith.subi %i, %j : index
    scf.reduce(%term, %v : index, vector<2xbf16>) {
    ^bb0(%a: index, %b: index):
      %shifted = arith.muli %a, %c3 : index
      %next = arith.addi %shifted, %b : index
      scf.reduce.return %next : index
    }, {
    ^bb0(%a: vector<2xbf16>, %b: vector<2xbf16>):
      %sum = arith.addf %a, %b : vector<2xbf16>
      scf.reduce.return %sum : vector<2xbf16>
    }
  }
  return %r#0, %r#1 : index, vector<2xbf16>
}
// CHECK-LABEL: func @keeps_order(
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for
//       CHECK:     scf.for
//       CHECK:       arith.addf {{.+}} : vector<2xf32>

// -----
// The threads are busy with the outer loop.
func.func @keeps_inner_loop(%out: memref<3x3xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    // expected-decline {{the op is inside a parallel loop already}}
    scf.parallel (%j) = (%c0) to (%c3) step (%c1) {
      memref.store %j, %out[%i, %j] : memref<3x3xindex>
    }
  }
  return
}
// CHECK-LABEL: func @keeps_inner_loop(
//       CHECK:   scf.forall
//   CHECK-NOT:   scf.forall
//       CHECK:     scf.for {{.+}} step

// -----
// Threads would print in any order.
func.func @keeps_printing_loop() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  // expected-decline {{the body prints or updates memory atomically}}
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    vector.print %i : index
  }
  return
}
// CHECK-LABEL: func.func @keeps_printing_loop() {
//       CHECK:   scf.for %[[ARG0:.+]] = %{{.+}} to %{{.+}} step %{{.+}}
//       CHECK:   return

// -----
// The loop would never end, or have a negative number of tasks.
func.func @step_is_checked(%out: memref<4xindex>, %step: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%c4) step (%step) {
    memref.store %i, %out[%i] : memref<4xindex>
  }
  return
}
// CHECK-LABEL: func.func @step_is_checked(
//       CHECK:   %[[IS_POSITIVE:.+]] = arith.cmpi sgt, %{{.+}}, %c0
//  CHECK-NEXT:   cf.assert %[[IS_POSITIVE]], "'scf.parallel' op has a step that is not positive"
//       CHECK:   scf.forall
