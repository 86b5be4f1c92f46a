// RUN: tensorc-opt --split-input-file --expand-math %s | filecheck %s

// Exponents from -2 to 4 are multiplied out in f32. The reciprocal comes first.
func.func @short_chains(%x: f32) -> (f32, f32, f32) {
  %lowest = arith.constant -2 : i2
  %one = arith.constant 1.0 : f32
  %highest = arith.constant 4.0 : f32
  %a = math.fpowi %x, %lowest : f32, i2
  %b = math.powf %x, %one : f32
  %c = math.powf %x, %highest : f32
  return %a, %b, %c : f32, f32, f32
}
// CHECK-LABEL: func @short_chains(
//  CHECK-SAME:     %[[X:.+]]: f32)
//       CHECK:   %[[INVERSE:.+]] = arith.divf %{{.+}}, %[[X]] : f32
//  CHECK-NEXT:   %[[A:.+]] = arith.mulf %[[INVERSE]], %[[INVERSE]]
//  CHECK-NEXT:   %[[SQUARE:.+]] = arith.mulf %[[X]], %[[X]]
//  CHECK-NEXT:   %[[C:.+]] = arith.mulf %[[SQUARE]], %[[SQUARE]]
//  CHECK-NEXT:   return %[[A]], %[[X]], %[[C]]

// -----
// One step further on either side, and up to 1024, the chain runs in f64.
func.func @wide_chains(%x: f32) -> (f32, f32, f32) {
  %below = arith.constant -3.0 : f32
  %above = arith.constant 5.0 : f32
  %longest = arith.constant 1024.0 : f32
  %a = math.powf %x, %below : f32
  %b = math.powf %x, %above : f32
  %c = math.powf %x, %longest : f32
  return %a, %b, %c : f32, f32, f32
}
//    CHECK-LABEL: func @wide_chains(
//          CHECK:   %[[WIDE:.+]] = arith.extf
//     CHECK-NEXT:   %[[INVERSE:.+]] = arith.divf %{{.+}}, %[[WIDE]] : f64
//     CHECK-NEXT:   %[[SQUARE:.+]] = arith.mulf %[[INVERSE]], %[[INVERSE]]
//     CHECK-NEXT:   %[[CUBE:.+]] = arith.mulf %[[SQUARE]], %[[INVERSE]]
//     CHECK-NEXT:   arith.truncf %[[CUBE]]
//     CHECK-NEXT:   %[[WIDE:.+]] = arith.extf
//     CHECK-NEXT:   %[[SQUARE:.+]] = arith.mulf %[[WIDE]], %[[WIDE]]
//     CHECK-NEXT:   %[[FOURTH:.+]] = arith.mulf %[[SQUARE]], %[[SQUARE]]
//     CHECK-NEXT:   %[[FIFTH:.+]] = arith.mulf %[[FOURTH]], %[[WIDE]]
//     CHECK-NEXT:   arith.truncf %[[FIFTH]]
//     CHECK-NEXT:   arith.extf
// CHECK-COUNT-10:   arith.mulf
//     CHECK-NEXT:   arith.truncf
//     CHECK-NEXT:   return

// -----
// These go through the logarithm: the first is too long a chain, and the second has a fraction.
func.func @too_long() -> f32 {
  %x = arith.constant 1.01 : f32
  %n = arith.constant -1025 : i32
  %r = math.fpowi %x, %n : f32, i32
  return %r : f32
}
func.func @fraction() -> f32 {
  %x = arith.constant 3.0 : f32
  %y = arith.constant 2.5 : f32
  %r = math.powf %x, %y : f32
  return %r : f32
}
// CHECK-LABEL: func @too_long(
//       CHECK:   arith.sitofp %{{.+}} : i32 to f64
// CHECK-LABEL: func @fraction(
//       CHECK:   math.trunc

// -----
func.func @zeroth_power(%x: f64) -> f64 {
  %zero = arith.constant 0.0 : f64
  %r = math.powf %x, %zero : f64
  return %r : f64
}
// CHECK-LABEL: func @zeroth_power(
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant 1.000000e+00 : f64
//   CHECK-NOT:   arith.divf
//       CHECK:   return %[[ONE]]

// -----
// Unlike the square root, the power takes -0.0 and -infinity for positive.
func.func @reciprocal_root(%x: f32) -> f32 {
  %y = arith.constant -0.5 : f32
  %r = math.powf %x, %y : f32
  return %r : f32
}
// CHECK-LABEL: func @reciprocal_root(
//  CHECK-SAME:     %[[X:.+]]: f32)
//   CHECK-DAG:   %[[ONE:.+]] = arith.constant 1.000000e+00
//   CHECK-DAG:   %[[INF:.+]] = arith.constant 0x7F800000
//   CHECK-DAG:   %[[MINUS_INF:.+]] = arith.constant 0xFF800000
//       CHECK:   %[[IS_LOWEST:.+]] = arith.cmpf oeq, %[[X]], %[[MINUS_INF]]
//  CHECK-NEXT:   %[[ROOT:.+]] = math.sqrt %[[X]]
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[ROOT]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[IS_LOWEST]], %[[INF]], %[[MAGNITUDE]]
//  CHECK-NEXT:   %[[R:.+]] = arith.divf %[[ONE]], %[[CHOSEN]]
//  CHECK-NEXT:   return %[[R]]

// -----
// As an exponent, true is -1.
func.func @exponent_of_one_bit() -> f32 {
  %x = arith.constant 4.0 : f32
  %true = arith.constant true
  %r = math.fpowi %x, %true : f32, i1
  return %r : f32
}
// CHECK-LABEL: func @exponent_of_one_bit(
//       CHECK:   arith.sitofp %{{.+}} : i1 to f64

// -----
// An exponent that an f64 may not hold is converted in two parts.
func.func @exponent_of_53_bits() -> f32 {
  %x = arith.constant -1.0 : f32
  %n = arith.constant 4503599627370495 : i53
  %r = math.fpowi %x, %n : f32, i53
  return %r : f32
}
func.func @exponent_of_54_bits() -> f32 {
  %x = arith.constant -1.0 : f32
  %n = arith.constant 9007199254740991 : i54
  %r = math.fpowi %x, %n : f32, i54
  return %r : f32
}
//   CHECK-LABEL: func @exponent_of_53_bits(
//         CHECK:   arith.sitofp %{{.+}} : i53 to f64
//     CHECK-NOT:   i53 to f64
//   CHECK-LABEL: func @exponent_of_54_bits(
// CHECK-COUNT-2:   arith.sitofp %{{.+}} : i54 to f64

// -----
// One trip for each bit of the exponent. A negative one gives 0, unless the base is 1 or -1.
func.func @integer_power(%base: i8, %exponent: i8) -> i8 {
  %r = math.ipowi %base, %exponent : i8
  return %r : i8
}
// CHECK-LABEL: func @integer_power(
//  CHECK-SAME:     %[[BASE:.+]]: i8, %[[EXPONENT:.+]]: i8)
//       CHECK:   %[[LOOP:.+]]:3 = scf.for %{{.+}} = %c0 to %c8 step %c1
//  CHECK-SAME:       iter_args(%[[RESULT:.+]] = %c1_i8, %[[SQUARE:.+]] = %[[BASE]], %[[BITS:.+]] = %[[EXPONENT]])
//  CHECK-NEXT:     %[[BIT:.+]] = arith.andi %[[BITS]], %c1_i8
//  CHECK-NEXT:     %[[IS_SET:.+]] = arith.cmpi ne, %[[BIT]], %c0_i8
//  CHECK-NEXT:     %[[PRODUCT:.+]] = arith.muli %[[RESULT]], %[[SQUARE]]
//  CHECK-NEXT:     %[[NEXT_RESULT:.+]] = arith.select %[[IS_SET]], %[[PRODUCT]], %[[RESULT]]
//  CHECK-NEXT:     %[[NEXT_SQUARE:.+]] = arith.muli %[[SQUARE]], %[[SQUARE]]
//  CHECK-NEXT:     %[[NEXT_BITS:.+]] = arith.shrui %[[BITS]], %c1_i8
//  CHECK-NEXT:     scf.yield %[[NEXT_RESULT]], %[[NEXT_SQUARE]], %[[NEXT_BITS]]
//       CHECK:   %[[IS_NEGATIVE:.+]] = arith.cmpi slt, %[[EXPONENT]], %c0_i8
//  CHECK-NEXT:   %[[NOT_ONE:.+]] = arith.cmpi ne, %[[BASE]], %c1_i8
//  CHECK-NEXT:   %[[BOTH:.+]] = arith.andi %[[IS_NEGATIVE]], %[[NOT_ONE]]
//  CHECK-NEXT:   %[[NOT_MINUS_ONE:.+]] = arith.cmpi ne, %[[BASE]], %c-1_i8
//  CHECK-NEXT:   %[[VANISHES:.+]] = arith.andi %[[BOTH]], %[[NOT_MINUS_ONE]]
//  CHECK-NEXT:   %[[R:.+]] = arith.select %[[VANISHES]], %c0_i8, %[[LOOP]]#0
//  CHECK-NEXT:   return %[[R]]

// -----
// Only the first exponent needs no loop. The others are negative, even the one that is spelt true.
func.func @constant_integer_exponents(%x: i2, %bit: i1) -> (i2, i2, i1) {
  %zero = arith.constant 0 : i2
  %negative = arith.constant -1 : i2
  %true = arith.constant true
  %a = math.ipowi %x, %zero : i2
  %b = math.ipowi %x, %negative : i2
  %c = math.ipowi %bit, %true : i1
  return %a, %b, %c : i2, i2, i1
}
// CHECK-LABEL: func @constant_integer_exponents(
//       CHECK:   scf.for {{.+}} -> (i2, i2, i2)
//       CHECK:   scf.for {{.+}} -> (i1, i1, i1)
//       CHECK:   return %c1_i2,
