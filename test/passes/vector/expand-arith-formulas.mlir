// RUN: tensorc-opt --split-input-file --expand-arith %s | filecheck %s

// The CHECK lines pin each formula. They skip the steps that it shares with an earlier case.

// One less, where the division leaves something and the signs differ.
func.func @floor(%a: i8, %b: i8) -> i8 {
  %r = arith.floordivsi %a, %b : i8
  return %r : i8
}
// CHECK-LABEL: func @floor(
//  CHECK-SAME:   %[[A:[a-z0-9]+]]: i8, %[[B:[a-z0-9]+]]: i8
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : i8
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   %[[QUOTIENT:.+]] = arith.divsi %[[A]], %[[B]]
//  CHECK-NEXT:   %[[PRODUCT:.+]] = arith.muli %[[QUOTIENT]], %[[B]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpi ne, %[[PRODUCT]], %[[A]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpi ne, %[[B]], %[[C0]]
//  CHECK-NEXT:   %[[IS_INEXACT:.+]] = arith.andi %[[TEST]], %[[TEST2]]
//  CHECK-NEXT:   %[[XOR:.+]] = arith.xori %[[A]], %[[B]]
//  CHECK-NEXT:   %[[TEST3:.+]] = arith.cmpi slt, %[[XOR]], %[[C0]]
//  CHECK-NEXT:   %[[AND:.+]] = arith.andi %[[IS_INEXACT]], %[[TEST3]]
//  CHECK-NEXT:   %[[DIFFERENCE:.+]] = arith.subi %[[QUOTIENT]], %[[C1]]
//  CHECK-NEXT:   %[[RESULT:.+]] = arith.select %[[AND]], %[[DIFFERENCE]], %[[QUOTIENT]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// One more, where it leaves something and the signs agree.
func.func @ceiling(%a: i8, %b: i8) -> i8 {
  %r = arith.ceildivsi %a, %b : i8
  return %r : i8
}
// CHECK-LABEL: func @ceiling(
//  CHECK-SAME:   %[[A:[a-z0-9]+]]: i8, %[[B:[a-z0-9]+]]: i8
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : i8
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : i8
//       CHECK:   %[[XOR:.+]] = arith.xori %[[A]], %[[B]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpi sge, %[[XOR]], %[[C0]]
//  CHECK-NEXT:   %[[AND:.+]] = arith.andi %{{.+}}, %[[TEST]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi %[[QUOTIENT:[a-z0-9_]+]], %[[C1]]
//  CHECK-NEXT:   %[[RESULT:.+]] = arith.select %[[AND]], %[[SUM]], %[[QUOTIENT]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// One more, wherever it leaves something.
func.func @unsigned_ceiling(%a: i8, %b: i8) -> i8 {
  %r = arith.ceildivui %a, %b : i8
  return %r : i8
}
// CHECK-LABEL: func @unsigned_ceiling(
//  CHECK-SAME:   %[[A:[a-z0-9]+]]: i8, %[[B:[a-z0-9]+]]: i8
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : i8
//       CHECK:   %[[QUOTIENT:.+]] = arith.divui %[[A]], %[[B]]
//       CHECK:   %[[SUM:.+]] = arith.addi %[[QUOTIENT]], %[[C1]]
//  CHECK-NEXT:   %[[RESULT:.+]] = arith.select %{{.+}}, %[[SUM]], %[[QUOTIENT]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// The widest type whose product fits in an i64.
func.func @product_of_32_bits(%a: i32, %b: i32) -> (i32, i32) {
  %low, %high = arith.mului_extended %a, %b : i32
  return %low, %high : i32, i32
}
// CHECK-LABEL: func @product_of_32_bits(
//  CHECK-SAME:   %[[A:[a-z0-9]+]]: i32, %[[B:[a-z0-9]+]]: i32
//  CHECK-NEXT:   %[[C32:.+]] = arith.constant 32 : i64
//  CHECK-NEXT:   %[[WIDE:.+]] = arith.extui %[[A]] : i32 to i64
//  CHECK-NEXT:   %[[WIDE2:.+]] = arith.extui %[[B]] : i32 to i64
//  CHECK-NEXT:   %[[PRODUCT:.+]] = arith.muli %[[WIDE]], %[[WIDE2]]
//  CHECK-NEXT:   %[[NARROW:.+]] = arith.trunci %[[PRODUCT]] : i64 to i32
//  CHECK-NEXT:   %[[SHIFTED:.+]] = arith.shrui %[[PRODUCT]], %[[C32]]
//  CHECK-NEXT:   %[[NARROW2:.+]] = arith.trunci %[[SHIFTED]] : i64 to i32
//  CHECK-NEXT:   return %[[NARROW]], %[[NARROW2]]

// -----
// Each negative factor takes the other off the high half.
func.func @signed_product(%a: i8, %b: i8) -> (i8, i8) {
  %low, %high = arith.mulsi_extended %a, %b : i8
  return %low, %high : i8, i8
}
// CHECK-LABEL: func @signed_product(
//  CHECK-SAME:   %[[A:[a-z0-9]+]]: i8, %[[B:[a-z0-9]+]]: i8
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   %[[C8:.+]] = arith.constant 8 : i16
//       CHECK:   %[[TEST:.+]] = arith.cmpi slt, %[[A]], %[[C0]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST]], %[[B]], %[[C0]]
//  CHECK-NEXT:   %[[DIFFERENCE:.+]] = arith.subi %{{.+}}, %[[CHOSEN]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpi slt, %[[B]], %[[C0]]
//  CHECK-NEXT:   %[[CHOSEN2:.+]] = arith.select %[[TEST2]], %[[A]], %[[C0]]
//  CHECK-NEXT:   %[[DIFFERENCE2:.+]] = arith.subi %[[DIFFERENCE]], %[[CHOSEN2]]
//  CHECK-NEXT:   return %{{.+}}, %[[DIFFERENCE2]]

// -----
// Long multiplication, with two digits of 32 bits.
func.func @product_of_64_bits(%a: i64, %b: i64) -> (i64, i64) {
  %low, %high = arith.mului_extended %a, %b : i64
  return %low, %high : i64, i64
}
// CHECK-LABEL: func @product_of_64_bits(
//  CHECK-SAME:   %[[A:[a-z0-9]+]]: i64, %[[B:[a-z0-9]+]]: i64
//  CHECK-NEXT:   %[[LOW_32_BITS:.+]] = arith.constant 4294967295 : i64
//  CHECK-NEXT:   %[[C32:.+]] = arith.constant 32 : i64
//  CHECK-NEXT:   %[[PRODUCT:.+]] = arith.muli %[[A]], %[[B]]
//  CHECK-NEXT:   %[[A_HIGH:.+]] = arith.shrui %[[A]], %[[C32]]
//  CHECK-NEXT:   %[[A_LOW:.+]] = arith.andi %[[A]], %[[LOW_32_BITS]]
//  CHECK-NEXT:   %[[B_HIGH:.+]] = arith.shrui %[[B]], %[[C32]]
//  CHECK-NEXT:   %[[B_LOW:.+]] = arith.andi %[[B]], %[[LOW_32_BITS]]
//  CHECK-NEXT:   %[[PRODUCT2:.+]] = arith.muli %[[A_HIGH]], %[[B_LOW]]
//  CHECK-NEXT:   %[[PRODUCT3:.+]] = arith.muli %[[A_LOW]], %[[B_LOW]]
//  CHECK-NEXT:   %[[SHIFTED:.+]] = arith.shrui %[[PRODUCT3]], %[[C32]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi %[[PRODUCT2]], %[[SHIFTED]]
//  CHECK-NEXT:   %[[CARRY:.+]] = arith.shrui %[[SUM]], %[[C32]]
//  CHECK-NEXT:   %[[MIDDLE:.+]] = arith.andi %[[SUM]], %[[LOW_32_BITS]]
//  CHECK-NEXT:   %[[PRODUCT4:.+]] = arith.muli %[[A_HIGH]], %[[B_HIGH]]
//  CHECK-NEXT:   %[[SUM2:.+]] = arith.addi %[[PRODUCT4]], %[[CARRY]]
//  CHECK-NEXT:   %[[PRODUCT5:.+]] = arith.muli %[[A_LOW]], %[[B_HIGH]]
//  CHECK-NEXT:   %[[SUM3:.+]] = arith.addi %[[PRODUCT5]], %[[MIDDLE]]
//  CHECK-NEXT:   %[[SHIFTED2:.+]] = arith.shrui %[[SUM3]], %[[C32]]
//  CHECK-NEXT:   %[[SUM4:.+]] = arith.addi %[[SUM2]], %[[SHIFTED2]]
//  CHECK-NEXT:   return %[[PRODUCT]], %[[SUM4]]

// -----
// The high half straddles the two words of a 128-bit product.
func.func @product_of_33_bits(%a: i33, %b: i33) -> (i33, i33) {
  %low, %high = arith.mului_extended %a, %b : i33
  return %low, %high : i33, i33
}
// CHECK-LABEL: func @product_of_33_bits(
//  CHECK-SAME:   %[[A:[a-z0-9]+]]: i33, %[[B:[a-z0-9]+]]: i33
//  CHECK-NEXT:   %[[C33:.+]] = arith.constant 33 : i64
//  CHECK-NEXT:   %[[C31:.+]] = arith.constant 31 : i64
//       CHECK:   %[[PRODUCT:.+]] = arith.muli %[[A]], %[[B]]
//  CHECK-NEXT:   %[[WIDE:.+]] = arith.extui %[[A]] : i33 to i64
//  CHECK-NEXT:   %[[WIDE2:.+]] = arith.extui %[[B]] : i33 to i64
//       CHECK:   %[[SHIFTED:.+]] = arith.shli %{{.+}}, %[[C31]]
//  CHECK-NEXT:   %[[SHIFTED2:.+]] = arith.shrui %{{.+}}, %[[C33]]
//  CHECK-NEXT:   %[[OR:.+]] = arith.ori %[[SHIFTED]], %[[SHIFTED2]]
//  CHECK-NEXT:   %[[NARROW:.+]] = arith.trunci %[[OR]] : i64 to i33
//  CHECK-NEXT:   return %[[PRODUCT]], %[[NARROW]]

// -----
// Just one of its bits is in the low word.
func.func @product_of_63_bits(%a: i63, %b: i63) -> (i63, i63) {
  %low, %high = arith.mului_extended %a, %b : i63
  return %low, %high : i63, i63
}
// CHECK-LABEL: func @product_of_63_bits(
//  CHECK-SAME:   %[[A:[a-z0-9]+]]: i63, %[[B:[a-z0-9]+]]: i63
//  CHECK-NEXT:   %[[C63:.+]] = arith.constant 63 : i64
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : i64
//       CHECK:   return %{{.+}}, %{{.+}}

// -----
// The smallest normal number stays.
func.func @flush(%x: f32) -> f32 {
  %r = arith.flush_denormals %x : f32
  return %r : f32
}
// CHECK-LABEL: func @flush(
//  CHECK-SAME:   %[[X:[a-z0-9]+]]: f32
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[TWO_TO_MINUS_126:.+]] = arith.constant 1.17549435E-38 : f32
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[X]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf olt, %[[MAGNITUDE]], %[[TWO_TO_MINUS_126]]
//  CHECK-NEXT:   %[[SIGNED:.+]] = math.copysign %[[ZERO]], %[[X]]
//  CHECK-NEXT:   %[[RESULT:.+]] = arith.select %[[TEST]], %[[SIGNED]], %[[X]]
//  CHECK-NEXT:   return %[[RESULT]]
