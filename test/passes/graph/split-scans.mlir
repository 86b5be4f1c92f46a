// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --split-scans=tiny-tiles=true %s | filecheck %s

func.func @divides(%x: tensor<1x20xi32>, %start: tensor<1xi32>) -> tensor<1x20xi32> {
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : tensor<1x20xi32>) outs(%x, %start : tensor<1x20xi32>, tensor<1xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<1x20xi32>, tensor<1xi32>
  return %r#0 : tensor<1x20xi32>
}
// CHECK-LABEL: func @divides(
//   CHECK-NOT:   tensor.pad
//       CHECK:   %[[PARTS:.+]] = tensor.expand_shape {{.+}} into tensor<1x4x5xi32>
//       CHECK:   %[[WITHIN:.+]]:2 = iree_linalg_ext.scan dimension(2) inclusive(true) ins(%[[PARTS]] :
//       CHECK:   %[[TOTALS:.+]] = tensor.extract_slice %[[WITHIN]]#0[0, 0, 4] [1, 4, 1]
//       CHECK:   %[[BEFORE:.+]]:2 = iree_linalg_ext.scan dimension(1) inclusive(false) ins(%[[TOTALS]] :
//       CHECK:   linalg.generic {{.+}} ins(%[[BEFORE]]#0, %[[WITHIN]]#0 :

// -----
// No count of parts divides a prime.
func.func @pads(%x: tensor<53x1xf32>, %start: tensor<1xf32>) -> tensor<53x1xf32> {
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<53x1xf32>) outs(%x, %start : tensor<53x1xf32>, tensor<1xf32>) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.addf %a, %b fastmath<reassoc> : f32
    iree_linalg_ext.yield %c : f32
  } -> tensor<53x1xf32>, tensor<1xf32>
  return %r#0 : tensor<53x1xf32>
}
// CHECK-LABEL: func @pads(
//       CHECK:   tensor.pad {{.+}} high[1, 0]
//       CHECK:   into tensor<6x9x1xf32>

// -----
// A maximum needs no flag, since it never rounds.
func.func @maximum(%x: tensor<8xf32>, %start: tensor<f32>) -> tensor<8xf32> {
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<8xf32>) outs(%x, %start : tensor<8xf32>, tensor<f32>) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.maximumf %a, %b : f32
    iree_linalg_ext.yield %c : f32
  } -> tensor<8xf32>, tensor<f32>
  return %r#0 : tensor<8xf32>
}
// CHECK-LABEL: func @maximum(
//       CHECK:   into tensor<2x4xf32>
//       CHECK:   %[[WHOLE:.+]] = tensor.collapse_shape
//  CHECK-NEXT:   return %[[WHOLE]]

// -----
func.func @keeps_order(%x: tensor<8xf32>, %start: tensor<f32>) -> tensor<8xf32> {
  // expected-decline {{may not be reordered}}
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<8xf32>) outs(%x, %start : tensor<8xf32>, tensor<f32>) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.addf %a, %b : f32
    iree_linalg_ext.yield %c : f32
  } -> tensor<8xf32>, tensor<f32>
  return %r#0 : tensor<8xf32>
}
// CHECK-LABEL: func @keeps_order(
//  CHECK-NEXT:   iree_linalg_ext.scan

// -----
// The results of the parts would be rounded.
func.func @keeps_narrow_sum(%x: tensor<8xf16>, %start: tensor<f16>) -> tensor<8xf16> {
  // expected-decline {{may not be reordered}}
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<8xf16>) outs(%x, %start : tensor<8xf16>, tensor<f16>) {
  ^bb0(%a: f16, %b: f16):
    %c = arith.addf %a, %b fastmath<reassoc> : f16
    iree_linalg_ext.yield %c : f16
  } -> tensor<8xf16>, tensor<f16>
  return %r#0 : tensor<8xf16>
}
// CHECK-LABEL: func @keeps_narrow_sum(
//  CHECK-NEXT:   iree_linalg_ext.scan

// -----
func.func @keeps_difference(%x: tensor<8xi32>, %start: tensor<i32>) -> tensor<8xi32> {
  // expected-decline {{may not be reordered}}
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<8xi32>) outs(%x, %start : tensor<8xi32>, tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<8xi32>, tensor<i32>
  return %r#0 : tensor<8xi32>
}
// CHECK-LABEL: func @keeps_difference(
//  CHECK-NEXT:   iree_linalg_ext.scan

// -----
func.func @keeps_doubling(%x: tensor<8xi32>, %start: tensor<i32>) -> tensor<8xi32> {
  // expected-decline {{may not be reordered}}
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<8xi32>) outs(%x, %start : tensor<8xi32>, tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %a : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<8xi32>, tensor<i32>
  return %r#0 : tensor<8xi32>
}
// CHECK-LABEL: func @keeps_doubling(
//  CHECK-NEXT:   iree_linalg_ext.scan

// -----
func.func @keeps_wide_integers(%x: tensor<8xi64>, %start: tensor<i64>) -> tensor<8xi64> {
  // expected-decline {{as fast as memory}}
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<8xi64>) outs(%x, %start : tensor<8xi64>, tensor<i64>) {
  ^bb0(%a: i64, %b: i64):
    %c = arith.addi %a, %b : i64
    iree_linalg_ext.yield %c : i64
  } -> tensor<8xi64>, tensor<i64>
  return %r#0 : tensor<8xi64>
}
// CHECK-LABEL: func @keeps_wide_integers(
//  CHECK-NEXT:   iree_linalg_ext.scan

// -----
func.func @keeps_exclusive(%x: tensor<8xi32>, %start: tensor<i32>) -> tensor<8xi32> {
  // expected-decline {{its accumulator}}
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(false) ins(%x : tensor<8xi32>) outs(%x, %start : tensor<8xi32>, tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<8xi32>, tensor<i32>
  return %r#0 : tensor<8xi32>
}
// CHECK-LABEL: func @keeps_exclusive(
//  CHECK-NEXT:   iree_linalg_ext.scan

// -----
func.func @keeps_total(%x: tensor<8xi32>, %start: tensor<i32>) -> (tensor<8xi32>, tensor<i32>) {
  // expected-decline {{its accumulator}}
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<8xi32>) outs(%x, %start : tensor<8xi32>, tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<8xi32>, tensor<i32>
  return %r#0, %r#1 : tensor<8xi32>, tensor<i32>
}
// CHECK-LABEL: func @keeps_total(
//  CHECK-NEXT:   iree_linalg_ext.scan

// -----
func.func @keeps_short(%x: tensor<7xi32>, %start: tensor<i32>) -> tensor<7xi32> {
  // expected-decline {{just a few long lines}}
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<7xi32>) outs(%x, %start : tensor<7xi32>, tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<7xi32>, tensor<i32>
  return %r#0 : tensor<7xi32>
}
// CHECK-LABEL: func @keeps_short(
//  CHECK-NEXT:   iree_linalg_ext.scan

// -----
func.func @keeps_many(%x: tensor<2x8xi32>, %start: tensor<2xi32>) -> tensor<2x8xi32> {
  // expected-decline {{just a few long lines}}
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : tensor<2x8xi32>) outs(%x, %start : tensor<2x8xi32>, tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<2x8xi32>, tensor<2xi32>
  return %r#0 : tensor<2x8xi32>
}
// CHECK-LABEL: func @keeps_many(
//  CHECK-NEXT:   iree_linalg_ext.scan

// -----
func.func @keeps_dynamic(%x: tensor<?x8xi32>, %start: tensor<?xi32>) -> tensor<?x8xi32> {
  // expected-decline {{just a few long lines}}
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : tensor<?x8xi32>) outs(%x, %start : tensor<?x8xi32>, tensor<?xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<?x8xi32>, tensor<?xi32>
  return %r#0 : tensor<?x8xi32>
}
// CHECK-LABEL: func @keeps_dynamic(
//  CHECK-NEXT:   iree_linalg_ext.scan

// -----
// Six would need a copy.
func.func @fewer_parts_divide(%x: tensor<46xi32>, %start: tensor<i32>) -> tensor<46xi32> {
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<46xi32>) outs(%x, %start : tensor<46xi32>, tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<46xi32>, tensor<i32>
  return %r#0 : tensor<46xi32>
}
// CHECK-LABEL: func @fewer_parts_divide(
//   CHECK-NOT:   tensor.pad
//       CHECK:   into tensor<2x23xi32>

// -----
func.func @fast_product(%x: tensor<16xf32>, %start: tensor<f32>) -> tensor<16xf32> {
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<16xf32>) outs(%x, %start : tensor<16xf32>, tensor<f32>) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.mulf %a, %b fastmath<fast> : f32
    iree_linalg_ext.yield %c : f32
  } -> tensor<16xf32>, tensor<f32>
  return %r#0 : tensor<16xf32>
}
// CHECK-LABEL: func @fast_product(
//       CHECK:   into tensor<4x4xf32>

// -----
func.func @keeps_float_difference(%x: tensor<8xf32>, %start: tensor<f32>) -> tensor<8xf32> {
  // expected-decline {{may not be reordered}}
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<8xf32>) outs(%x, %start : tensor<8xf32>, tensor<f32>) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.subf %a, %b : f32
    iree_linalg_ext.yield %c : f32
  } -> tensor<8xf32>, tensor<f32>
  return %r#0 : tensor<8xf32>
}
// CHECK-LABEL: func @keeps_float_difference(
//  CHECK-NEXT:   iree_linalg_ext.scan

// -----
func.func @keeps_copy(%x: tensor<8xi32>, %start: tensor<i32>) -> tensor<8xi32> {
  // expected-decline {{may not be reordered}}
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<8xi32>) outs(%x, %start : tensor<8xi32>, tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    iree_linalg_ext.yield %b : i32
  } -> tensor<8xi32>, tensor<i32>
  return %r#0 : tensor<8xi32>
}
// CHECK-LABEL: func @keeps_copy(
//  CHECK-NEXT:   iree_linalg_ext.scan

// -----
func.func @keeps_no_lines(%x: tensor<0x8xi32>, %start: tensor<0xi32>) -> tensor<0x8xi32> {
  // expected-decline {{just a few long lines}}
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : tensor<0x8xi32>) outs(%x, %start : tensor<0x8xi32>, tensor<0xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<0x8xi32>, tensor<0xi32>
  return %r#0 : tensor<0x8xi32>
}
// CHECK-LABEL: func @keeps_no_lines(
//  CHECK-NEXT:   iree_linalg_ext.scan

// -----
func.func @keeps_two_dynamic_sizes(%x: tensor<?x?x8xi32>, %start: tensor<?x?xi32>) -> tensor<?x?x8xi32> {
  // expected-decline {{just a few long lines}}
  %r:2 = iree_linalg_ext.scan dimension(2) inclusive(true) ins(%x : tensor<?x?x8xi32>) outs(%x, %start : tensor<?x?x8xi32>, tensor<?x?xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<?x?x8xi32>, tensor<?x?xi32>
  return %r#0 : tensor<?x?x8xi32>
}
// CHECK-LABEL: func @keeps_two_dynamic_sizes(
//  CHECK-NEXT:   iree_linalg_ext.scan

// -----
func.func @keeps_memory(%x: memref<8xi32>, %sums: memref<8xi32>, %start: memref<i32>) {
  // expected-decline {{its accumulator}}
  iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : memref<8xi32>) outs(%sums, %start : memref<8xi32>, memref<i32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  }
  return
}
// CHECK-LABEL: func @keeps_memory(
//  CHECK-NEXT:   iree_linalg_ext.scan
