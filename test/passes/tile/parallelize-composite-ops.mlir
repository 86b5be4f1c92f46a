// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --parallelize-composite-ops=tiny-tiles=true %s | filecheck %s

// Each task sorts a line of words, which hold a key and a position, and then fetches the elements.
func.func @whole_lines(%x: tensor<3x9xf32>, %y: tensor<3x9xi8>) -> (tensor<3x9xf32>, tensor<3x9xi8>) {
  %r:2 = iree_linalg_ext.sort dimension(1) outs(%x, %y : tensor<3x9xf32>, tensor<3x9xi8>) {
  ^bb0(%a: f32, %b: f32, %u: i8, %v: i8):
    %less = arith.cmpf olt, %a, %b : f32
    %is_nan = math.isnan %b : f32
    %c = arith.ori %less, %is_nan : i1
    iree_linalg_ext.yield %c : i1
  } -> tensor<3x9xf32>, tensor<3x9xi8>
  return %r#0, %r#1 : tensor<3x9xf32>, tensor<3x9xi8>
}
// CHECK-LABEL: func @whole_lines(
//       CHECK:   scf.forall ({{.+}}) in (3, 1)
//       CHECK:   memref.alloc() : memref<1x32xi64>
//       CHECK:   arith.minsi {{.+}} : vector<2xi64>
//       CHECK:   scf.while
//       CHECK:   memref.dealloc
//       CHECK:   {tensorc.task_nanoseconds = 45 : i64}
//   CHECK-NOT:   scf.forall (

// -----
// A short key shares 32 bits with its position. Lines across the rows are transposed first.
func.func @descending_halves(%x: tensor<5x3xf16>) -> tensor<5x3xf16> {
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<5x3xf16>) {
  ^bb0(%a: f16, %b: f16):
    %less = arith.cmpf olt, %b, %a : f16
    %is_nan = math.isnan %a : f16
    %c = arith.ori %less, %is_nan : i1
    iree_linalg_ext.yield %c : i1
  } -> tensor<5x3xf16>
  return %r : tensor<5x3xf16>
}
// CHECK-LABEL: func @descending_halves(
//       CHECK:   linalg.generic {{.+}} ins(%{{.+}} : tensor<5x3xf16>) outs(%{{.+}} : tensor<3x5xf16>)
//       CHECK:   memref.alloc() : memref<1x24xi32>

// -----
// One network sorts all of such a line.
func.func @compares_the_second(%x: tensor<3x4xf32>, %y: tensor<3x4xi16>) -> (tensor<3x4xf32>, tensor<3x4xi16>) {
  %r:2 = iree_linalg_ext.sort dimension(1) outs(%x, %y : tensor<3x4xf32>, tensor<3x4xi16>) {
  ^bb0(%u: f32, %v: f32, %a: i16, %b: i16):
    %true = arith.constant true
    %less = arith.cmpi ult, %a, %b : i16
    %c = arith.xori %less, %true : i1
    iree_linalg_ext.yield %c : i1
  } -> tensor<3x4xf32>, tensor<3x4xi16>
  return %r#0, %r#1 : tensor<3x4xf32>, tensor<3x4xi16>
}
// CHECK-LABEL: func @compares_the_second(
//       CHECK:   vector.transfer_read {{.+}} : tensor<3x4xi16>, vector<4xi16>
//   CHECK-NOT:   scf.while

// -----
// Three tasks sort a part each and share every merge. A key of 64 bits leaves the position a word of its own.
func.func @one_long_line(%x: tensor<19xi64>) -> tensor<19xi64> {
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<19xi64>) {
  ^bb0(%a: i64, %b: i64):
    %c = arith.cmpi slt, %a, %b : i64
    iree_linalg_ext.yield %c : i1
  } -> tensor<19xi64>
  return %r : tensor<19xi64>
}
// CHECK-LABEL: func @one_long_line(
//       CHECK:   memref.alloc() : memref<2x52xi64>
//       CHECK:   scf.forall ({{.+}}) in (3)
//       CHECK:   {tensorc.task_nanoseconds = 40 : i64}
//       CHECK:   scf.while
//       CHECK:   scf.forall ({{.+}}) in (3)
//       CHECK:   {tensorc.task_nanoseconds = 8 : i64}
//       CHECK:   scf.forall ({{.+}}) in (3) shared_outs
//       CHECK:   {tensorc.task_nanoseconds = 8 : i64}

// -----
func.func @two_long_lines(%x: tensor<2x13xi8>) -> tensor<2x13xi8> {
  %r = iree_linalg_ext.sort dimension(1) outs(%x : tensor<2x13xi8>) {
  ^bb0(%a: i8, %b: i8):
    %c = arith.cmpi uge, %a, %b : i8
    iree_linalg_ext.yield %c : i1
  } -> tensor<2x13xi8>
  return %r : tensor<2x13xi8>
}
// CHECK-LABEL: func @two_long_lines(
//       CHECK:   memref.alloc() : memref<1x72xi32>
//       CHECK:   scf.forall ({{.+}}) in (2, 2)

// -----
// A line whose positions outgrow their bits takes the plain loops. The sizes choose between lines and parts.
func.func @dynamic(%x: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = iree_linalg_ext.sort dimension(1) outs(%x : tensor<?x?xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.cmpi sgt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
// CHECK-LABEL: func @dynamic(
//       CHECK:   %[[MOST:.+]] = arith.constant 4294967296 : index
//       CHECK:   arith.cmpi sgt, %{{.+}}, %[[MOST]]
//       CHECK:   scf.if
//       CHECK:   tensorc.disjoint_writes
//       CHECK:   } else {
//       CHECK:   scf.if
//       CHECK:   scf.forall
//       CHECK:   {tensorc.task_nanoseconds = 5120 : i64}
//       CHECK:   } else {
//       CHECK:   scf.forall

// -----
// So short a line is never cut.
func.func @few_short_lines(%x: tensor<?x2xi8>) -> tensor<?x2xi8> {
  %r = iree_linalg_ext.sort dimension(1) outs(%x : tensor<?x2xi8>) {
  ^bb0(%a: i8, %b: i8):
    %c = arith.cmpi sle, %a, %b : i8
    iree_linalg_ext.yield %c : i1
  } -> tensor<?x2xi8>
  return %r : tensor<?x2xi8>
}
// CHECK-LABEL: func @few_short_lines(
//   CHECK-NOT:   scf.if
//       CHECK:   scf.forall
//   CHECK-NOT:   scf.forall (

// -----
// Where a NaN ties with every number, the result depends on the algorithm, so the plain loops take such data.
func.func @nan_has_no_place(%x: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %r = iree_linalg_ext.sort dimension(1) outs(%x : tensor<3x4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.cmpf olt, %a, %b : f32
    iree_linalg_ext.yield %c : i1
  } -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}
// CHECK-LABEL: func @nan_has_no_place(
//       CHECK:   arith.cmpf uno
//       CHECK:   scf.if
//       CHECK:   tensorc.disjoint_writes
//       CHECK:   } else {
//       CHECK:   scf.forall

// -----
func.func @no_order(%x: tensor<4xi32>) -> tensor<4xi32> {
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.cmpi ne, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func @no_order(
//   CHECK-NOT:   vector
//       CHECK:   tensorc.disjoint_writes

// -----
func.func @constant_from_outside(%x: tensor<4xi8>) -> tensor<4xi8> {
  %true = arith.constant true
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xi8>) {
  ^bb0(%a: i8, %b: i8):
    %less = arith.cmpi slt, %a, %b : i8
    %c = arith.xori %less, %true : i1
    iree_linalg_ext.yield %c : i1
  } -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// CHECK-LABEL: func @constant_from_outside(
//       CHECK:   vector.shuffle
