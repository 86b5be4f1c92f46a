// RUN: tensorc-opt --split-input-file --simplify-clamps %s | filecheck %s

// An unordered compare that picks the value keeps NaN, and one that picks the bound drops it.
func.func @clamps(%x: f32) -> (f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %six = arith.constant 6.0 : f32
  %positive = arith.cmpf ugt, %x, %zero : f32
  %relu = arith.select %positive, %x, %zero : f32
  %large = arith.cmpf ugt, %x, %six : f32
  %capped = arith.select %large, %six, %x : f32
  %small = arith.cmpf olt, %six, %x : f32
  %mirrored = arith.select %small, %six, %x : f32
  return %relu, %capped, %mirrored : f32, f32, f32
}
// CHECK-LABEL: func @clamps(
//  CHECK-SAME:     %[[X:.+]]: f32
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0.0
//  CHECK-NEXT:   %[[SIX:.+]] = arith.constant 6.0
//  CHECK-NEXT:   %[[RELU:.+]] = arith.maximumf %[[X]], %[[ZERO]]
//  CHECK-NEXT:   %[[CAPPED:.+]] = arith.minnumf %[[X]], %[[SIX]]
//  CHECK-NEXT:   %[[MIRRORED:.+]] = arith.minimumf %[[X]], %[[SIX]]
//  CHECK-NEXT:   return %[[RELU]], %[[CAPPED]], %[[MIRRORED]]

// -----
// The first keeps -0.0, where a maximum gives 0.0. The second picks another number than it compares with.
func.func @keeps_other_selects(%x: f32) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %negative = arith.cmpf olt, %x, %zero : f32
  // expected-decline {{it doesn't take -0.0 to be less than 0.0}}
  %floored = arith.select %negative, %zero, %x : f32
  // expected-decline {{a constant that it compares it with}}
  %replaced = arith.select %negative, %one, %x : f32
  return %floored, %replaced : f32, f32
}
// CHECK-LABEL: func @keeps_other_selects(
//       CHECK:   %[[FLOORED:.+]] = arith.select
//  CHECK-NEXT:   %[[REPLACED:.+]] = arith.select
//  CHECK-NEXT:   return %[[FLOORED]], %[[REPLACED]]

// -----
// Only the first is whole, in range and never NaN. The second wraps, and the third has a fraction.
func.func @round_trips(%x: f32) -> (f32, f32, f32) {
  %low = arith.constant -128.0 : f32
  %high = arith.constant 127.0 : f32
  %rounded = math.roundeven %x : f32
  %floored = arith.maxnumf %rounded, %low : f32
  %clamped = arith.minnumf %floored, %high : f32
  %byte = arith.fptosi %clamped : f32 to i8
  %same = arith.sitofp %byte : i8 to f32
  // expected-decline {{the conversion to an integer may change the number}}
  %unsigned = arith.uitofp %byte : i8 to f32
  %above = arith.maxnumf %x, %low : f32
  %between = arith.minnumf %above, %high : f32
  %cut = arith.fptosi %between : f32 to i8
  // expected-decline {{the conversion to an integer may change the number}}
  %truncated = arith.sitofp %cut : i8 to f32
  return %same, %unsigned, %truncated : f32, f32, f32
}
// CHECK-LABEL: func @round_trips(
//       CHECK:   %[[CLAMPED:.+]] = arith.minnumf
//       CHECK:   %[[SAME:.+]] = arith.addf %[[CLAMPED]]
//       CHECK:   %[[UNSIGNED:.+]] = arith.uitofp
//       CHECK:   %[[TRUNCATED:.+]] = arith.sitofp
//  CHECK-NEXT:   return %[[SAME]], %[[UNSIGNED]], %[[TRUNCATED]]

// -----
// With a bound of -0.0, a maximum must let the value win a tie, and a minimum the bound.
func.func @negative_zero_bounds(%x: vector<2xf64>) -> (vector<2xf64>, vector<2xf64>, vector<2xf64>) {
  %zero = arith.constant dense<-0.0> : vector<2xf64>
  %at_least = arith.cmpf oge, %x, %zero : vector<2xf64>
  %floored = arith.select %at_least, %x, %zero : vector<2xi1>, vector<2xf64>
  %below = arith.cmpf olt, %x, %zero : vector<2xf64>
  %capped = arith.select %below, %x, %zero : vector<2xi1>, vector<2xf64>
  %above = arith.cmpf ogt, %x, %zero : vector<2xf64>
  // expected-decline {{it doesn't take -0.0 to be less than 0.0}}
  %loses_zero = arith.select %above, %x, %zero : vector<2xi1>, vector<2xf64>
  return %floored, %capped, %loses_zero : vector<2xf64>, vector<2xf64>, vector<2xf64>
}
// CHECK-LABEL: func @negative_zero_bounds(
//  CHECK-SAME:     %[[X:.+]]: vector<2xf64>)
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant
//  CHECK-NEXT:   %[[FLOORED:.+]] = arith.maxnumf %[[X]], %[[ZERO]]
//  CHECK-NEXT:   %[[CAPPED:.+]] = arith.minnumf %[[X]], %[[ZERO]]
//  CHECK-NEXT:   arith.cmpf ogt
//  CHECK-NEXT:   %[[KEPT:.+]] = arith.select
//  CHECK-NEXT:   return %[[FLOORED]], %[[CAPPED]], %[[KEPT]]

// -----
// The compare and the integer have other users, so both stay beside the shorter code.
func.func @shared_compare_and_integer(%x: f32) -> (i1, i8, f32) {
  %zero = arith.constant 0.0 : f32
  %most = arith.constant 255.0 : f32
  %rounded = math.floor %x : f32
  %floored = arith.maxnumf %rounded, %zero : f32
  %fits = arith.cmpf olt, %floored, %most : f32
  %clamped = arith.select %fits, %floored, %most : f32
  %byte = arith.fptoui %clamped : f32 to i8
  %same = arith.uitofp %byte : i8 to f32
  return %fits, %byte, %same : i1, i8, f32
}
// CHECK-LABEL: func @shared_compare_and_integer(
//       CHECK:   %[[FITS:.+]] = arith.cmpf olt
//  CHECK-NEXT:   %[[CLAMPED:.+]] = arith.minnumf
//  CHECK-NEXT:   %[[BYTE:.+]] = arith.fptoui %[[CLAMPED]]
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0.0
//  CHECK-NEXT:   %[[SAME:.+]] = arith.addf %[[CLAMPED]], %[[ZERO]]
//  CHECK-NEXT:   return %[[FITS]], %[[BYTE]], %[[SAME]]

// -----
// In turn: 128 is one too many for an i8, these clamps keep NaN, and the result is wider than the source.
func.func @keeps_inexact_round_trips(%x: f32) -> (f32, f32, f64) {
  %low = arith.constant -128.0 : f32
  %high = arith.constant 127.0 : f32
  %past = arith.constant 128.0 : f32
  %rounded = math.roundeven %x : f32
  %floored = arith.maxnumf %rounded, %low : f32
  %too_large = arith.minnumf %floored, %past : f32
  %a = arith.fptosi %too_large : f32 to i8
  // expected-decline {{the conversion to an integer may change the number}}
  %first = arith.sitofp %a : i8 to f32
  %floored_or_nan = arith.maximumf %rounded, %low : f32
  %clamped_or_nan = arith.minimumf %floored_or_nan, %high : f32
  %b = arith.fptosi %clamped_or_nan : f32 to i8
  // expected-decline {{the conversion to an integer may change the number}}
  %second = arith.sitofp %b : i8 to f32
  %c = arith.fptosi %too_large : f32 to i16
  // expected-decline {{the integer doesn't come from a float of the result's type}}
  %third = arith.sitofp %c : i16 to f64
  return %first, %second, %third : f32, f32, f64
}
// CHECK-LABEL: func @keeps_inexact_round_trips(
//       CHECK:   %[[FIRST:.+]] = arith.sitofp
//       CHECK:   %[[SECOND:.+]] = arith.sitofp
//       CHECK:   %[[THIRD:.+]] = arith.sitofp
//  CHECK-NEXT:   return %[[FIRST]], %[[SECOND]], %[[THIRD]]

// -----
// A sum of halves would have to be emulated, and so would their minimum.
func.func @keeps_narrow_floats(%x: f16) -> f16 {
  %six = arith.constant 6.0 : f16
  %small = arith.cmpf olt, %x, %six : f16
  // expected-decline {{it doesn't choose between an f32 or f64 and a constant}}
  %capped = arith.select %small, %x, %six : f16
  %whole = arith.fptosi %capped : f16 to i32
  // expected-decline {{the float is not a scalar or vector of f32 or f64}}
  %back = arith.sitofp %whole : i32 to f16
  return %back : f16
}
// CHECK-LABEL: func @keeps_narrow_floats(
//       CHECK:   %[[CAPPED:.+]] = arith.select
//  CHECK-NEXT:   %[[WHOLE:.+]] = arith.fptosi %[[CAPPED]]
//  CHECK-NEXT:   arith.sitofp %[[WHOLE]]
