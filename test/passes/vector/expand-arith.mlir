// RUN: tensorc-opt --split-input-file --expand-arith %s | filecheck %s

// The quotient is adjusted, never the dividend, which could overflow.
func.func @floor_division(%a: vector<4xi32>, %b: vector<4xi32>) -> vector<4xi32> {
  %r = arith.floordivsi %a, %b : vector<4xi32>
  return %r : vector<4xi32>
}
// CHECK-LABEL: func @floor_division(
//  CHECK-SAME:     %[[A:.+]]: vector<4xi32>, %[[B:.+]]: vector<4xi32>)
//       CHECK:   %[[QUOTIENT:.+]] = arith.divsi %[[A]], %[[B]]
//       CHECK:   %[[SIGNS:.+]] = arith.xori %[[A]], %[[B]]
//  CHECK-NEXT:   arith.cmpi slt, %[[SIGNS]]
//       CHECK:   %[[LOWER:.+]] = arith.subi %[[QUOTIENT]]
//  CHECK-NEXT:   %[[R:.+]] = arith.select %{{.+}}, %[[LOWER]], %[[QUOTIENT]]
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @ceiling_divisions(%a: index, %b: index) -> (index, index) {
  %signed = arith.ceildivsi %a, %b : index
  %unsigned = arith.ceildivui %a, %b : index
  return %signed, %unsigned : index, index
}
// CHECK-LABEL: func @ceiling_divisions(
//       CHECK:   %[[SIGNED:.+]] = arith.divsi
//       CHECK:   arith.cmpi sge
//       CHECK:   arith.addi %[[SIGNED]]
//       CHECK:   %[[UNSIGNED:.+]] = arith.divui
//   CHECK-NOT:   arith.cmpi sge
//       CHECK:   arith.addi %[[UNSIGNED]]

// -----
func.func @carry_and_borrow(%a: i32, %b: i32) -> (i32, i1, i32, i1) {
  %sum, %carry = arith.addui_extended %a, %b : i32, i1
  %difference, %borrow = arith.subui_extended %a, %b : i32, i1
  return %sum, %carry, %difference, %borrow : i32, i1, i32, i1
}
// CHECK-LABEL: func @carry_and_borrow(
//  CHECK-SAME:     %[[A:.+]]: i32, %[[B:.+]]: i32)
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi %[[A]], %[[B]]
//  CHECK-NEXT:   %[[CARRY:.+]] = arith.cmpi ult, %[[SUM]], %[[A]]
//  CHECK-NEXT:   %[[DIFFERENCE:.+]] = arith.subi %[[A]], %[[B]]
//  CHECK-NEXT:   %[[BORROW:.+]] = arith.cmpi ult, %[[A]], %[[B]]
//  CHECK-NEXT:   return %[[SUM]], %[[CARRY]], %[[DIFFERENCE]], %[[BORROW]]

// -----
func.func @short_product(%a: i16) -> i16 {
  %low, %high = arith.mului_extended %a, %a : i16
  return %high : i16
}
// CHECK-LABEL: func @short_product(
//       CHECK:   %[[PRODUCT:.+]] = arith.muli {{.*}} : i32
//       CHECK:   %[[SHIFTED:.+]] = arith.shrui %[[PRODUCT]]
//  CHECK-NEXT:   %[[HIGH:.+]] = arith.trunci %[[SHIFTED]] : i32 to i16
//  CHECK-NEXT:   return %[[HIGH]]

// -----
// No type wider than i64 is needed.
func.func @long_products(%a: i64, %b: i48) -> (i64, i48) {
  %0:2 = arith.mulsi_extended %a, %a : i64
  %1:2 = arith.mului_extended %b, %b : i48
  return %0#1, %1#1 : i64, i48
}
// CHECK-LABEL: func @long_products(
//   CHECK-NOT:   {{i128|i96|_extended}}
//       CHECK:   return

// -----
func.func @flush(%x: f32) -> f32 {
  %r = arith.flush_denormals %x : f32
  return %r : f32
}
// CHECK-LABEL: func @flush(
//  CHECK-SAME:     %[[X:.+]]: f32)
//       CHECK:   %[[TINY:.+]] = arith.cmpf olt
//  CHECK-NEXT:   %[[ZERO:.+]] = math.copysign %{{.+}}, %[[X]]
//  CHECK-NEXT:   arith.select %[[TINY]], %[[ZERO]], %[[X]]

// -----
// The back end has truncating division.
func.func @keeps_plain_division(%a: i32, %b: i32) -> i32 {
  // expected-decline {{it is not an op that this pass expands}}
  %r = arith.divsi %a, %b : i32
  return %r : i32
}
// CHECK-LABEL: func @keeps_plain_division(
//  CHECK-NEXT:   %[[R:.+]] = arith.divsi
//  CHECK-NEXT:   return %[[R]]
