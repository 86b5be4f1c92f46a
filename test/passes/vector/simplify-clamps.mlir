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
  %floored = arith.select %negative, %zero, %x : f32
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
  %unsigned = arith.uitofp %byte : i8 to f32
  %above = arith.maxnumf %x, %low : f32
  %between = arith.minnumf %above, %high : f32
  %cut = arith.fptosi %between : f32 to i8
  %truncated = arith.sitofp %cut : i8 to f32
  return %same, %unsigned, %truncated : f32, f32, f32
}
// CHECK-LABEL: func @round_trips(
//       CHECK:   %[[CLAMPED:.+]] = arith.minnumf
//       CHECK:   %[[SAME:.+]] = arith.addf %[[CLAMPED]]
//       CHECK:   %[[UNSIGNED:.+]] = arith.uitofp
//       CHECK:   %[[TRUNCATED:.+]] = arith.sitofp
//  CHECK-NEXT:   return %[[SAME]], %[[UNSIGNED]], %[[TRUNCATED]]
