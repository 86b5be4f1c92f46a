// RUN: tensorc-opt --split-input-file --simplify-clamps %s | filecheck %s

// What clamps and roundings tell of a float. A trip through an integer becomes a sum with zero where the float is whole,
// fits and is never NaN.

// An i8 holds -128, and an i7 does not. Nor does an i8 hold -129.
func.func @signed_range(%x: f32) -> (f32, f32, f32) {
  %c63 = arith.constant 63.0 : f32
  %minus_128 = arith.constant -128.0 : f32
  %minus_129 = arith.constant -129.0 : f32
  %whole = math.floor %x : f32
  %capped = arith.minnumf %whole, %c63 : f32
  %fits = arith.maxnumf %capped, %minus_128 : f32
  %below = arith.maxnumf %capped, %minus_129 : f32
  %fits_i8 = arith.fptosi %fits : f32 to i8
  %fits_i8_back = arith.sitofp %fits_i8 : i8 to f32
  %fits_i7 = arith.fptosi %fits : f32 to i7
  // expected-decline {{the conversion to an integer may change the number}}
  %fits_i7_back = arith.sitofp %fits_i7 : i7 to f32
  %below_i8 = arith.fptosi %below : f32 to i8
  // expected-decline {{the conversion to an integer may change the number}}
  %below_i8_back = arith.sitofp %below_i8 : i8 to f32
  return %fits_i8_back, %fits_i7_back, %below_i8_back : f32, f32, f32
}
// CHECK-LABEL: func @signed_range(
//   CHECK-NOT:   arith.fpto
//       CHECK:   %[[FITS_I8:.+]] = arith.addf
//       CHECK:   %[[FITS_I7:.+]] = arith.sitofp
//       CHECK:   %[[BELOW_I8:.+]] = arith.sitofp
//  CHECK-NEXT:   return %[[FITS_I8]], %[[FITS_I7]], %[[BELOW_I8]]

// -----
func.func @unsigned_range(%x: f32) -> (f32, f32, f32) {
  %c0 = arith.constant 0.0 : f32
  %c255 = arith.constant 255.0 : f32
  %c256 = arith.constant 256.0 : f32
  %minus_1 = arith.constant -1.0 : f32
  %c9 = arith.constant 9.0 : f32
  %whole = math.ceil %x : f32
  %floored = arith.maxnumf %whole, %c0 : f32
  %fits = arith.minnumf %floored, %c255 : f32
  %above = arith.minnumf %floored, %c256 : f32
  %low = arith.maxnumf %whole, %minus_1 : f32
  %below = arith.minnumf %low, %c9 : f32
  %fits_u8 = arith.fptoui %fits : f32 to i8
  %fits_u8_back = arith.uitofp %fits_u8 : i8 to f32
  %above_u8 = arith.fptoui %above : f32 to i8
  // expected-decline {{the conversion to an integer may change the number}}
  %above_u8_back = arith.uitofp %above_u8 : i8 to f32
  %below_u8 = arith.fptoui %below : f32 to i8
  // expected-decline {{the conversion to an integer may change the number}}
  %below_u8_back = arith.uitofp %below_u8 : i8 to f32
  return %fits_u8_back, %above_u8_back, %below_u8_back : f32, f32, f32
}
// CHECK-LABEL: func @unsigned_range(
//   CHECK-NOT:   arith.fpto
//       CHECK:   %[[FITS_U8:.+]] = arith.addf
//       CHECK:   %[[ABOVE_U8:.+]] = arith.uitofp
//       CHECK:   %[[BELOW_U8:.+]] = arith.uitofp
//  CHECK-NEXT:   return %[[FITS_U8]], %[[ABOVE_U8]], %[[BELOW_U8]]

// -----
// Rounding after the clamp may move each end outward, to the next whole number.
func.func @rounding_widens_the_range(%x: f32) -> (f32, f32, f32) {
  %minus_127_5 = arith.constant -127.5 : f32
  %c126_5 = arith.constant 126.5 : f32
  %c127_5 = arith.constant 127.5 : f32
  %minus_128_5 = arith.constant -128.5 : f32
  %c0 = arith.constant 0.0 : f32
  %floored = arith.maxnumf %x, %minus_127_5 : f32
  %inside = arith.minnumf %floored, %c126_5 : f32
  %fits = math.round %inside : f32
  %high = arith.minnumf %floored, %c127_5 : f32
  %above = math.round %high : f32
  %lower = arith.maxnumf %x, %minus_128_5 : f32
  %low = arith.minnumf %lower, %c0 : f32
  %below = math.round %low : f32
  %fits_i8 = arith.fptosi %fits : f32 to i8
  %fits_i8_back = arith.sitofp %fits_i8 : i8 to f32
  %above_i8 = arith.fptosi %above : f32 to i8
  // expected-decline {{the conversion to an integer may change the number}}
  %above_i8_back = arith.sitofp %above_i8 : i8 to f32
  %below_i8 = arith.fptosi %below : f32 to i8
  // expected-decline {{the conversion to an integer may change the number}}
  %below_i8_back = arith.sitofp %below_i8 : i8 to f32
  return %fits_i8_back, %above_i8_back, %below_i8_back : f32, f32, f32
}
// CHECK-LABEL: func @rounding_widens_the_range(
//   CHECK-NOT:   arith.fpto
//       CHECK:   %[[FITS_I8:.+]] = arith.addf
//       CHECK:   %[[ABOVE_I8:.+]] = arith.sitofp
//       CHECK:   %[[BELOW_I8:.+]] = arith.sitofp
//  CHECK-NEXT:   return %[[FITS_I8]], %[[ABOVE_I8]], %[[BELOW_I8]]

// -----
func.func @bound_with_a_fraction(%x: f32) -> f32 {
  %c0 = arith.constant 0.0 : f32
  %c6_5 = arith.constant 6.5 : f32
  %whole = math.trunc %x : f32
  %floored = arith.maxnumf %whole, %c0 : f32
  %capped = arith.minnumf %floored, %c6_5 : f32
  %capped_i8 = arith.fptosi %capped : f32 to i8
  // expected-decline {{the conversion to an integer may change the number}}
  %capped_i8_back = arith.sitofp %capped_i8 : i8 to f32
  return %capped_i8_back : f32
}
// CHECK-LABEL: func @bound_with_a_fraction(
//       CHECK:   %[[CAPPED_I8:.+]] = arith.sitofp
//  CHECK-NEXT:   return %[[CAPPED_I8]]

// -----
func.func @one_open_end(%x: f32) -> (f32, f32) {
  %c0 = arith.constant 0.0 : f32
  %floored = arith.maxnumf %x, %c0 : f32
  %up = math.floor %floored : f32
  %capped = arith.minnumf %x, %c0 : f32
  %down = math.floor %capped : f32
  %up_i64 = arith.fptosi %up : f32 to i64
  // expected-decline {{the conversion to an integer may change the number}}
  %up_i64_back = arith.sitofp %up_i64 : i64 to f32
  %down_i64 = arith.fptosi %down : f32 to i64
  // expected-decline {{the conversion to an integer may change the number}}
  %down_i64_back = arith.sitofp %down_i64 : i64 to f32
  return %up_i64_back, %down_i64_back : f32, f32
}
// CHECK-LABEL: func @one_open_end(
//       CHECK:   %[[UP_I64:.+]] = arith.sitofp
//       CHECK:   %[[DOWN_I64:.+]] = arith.sitofp
//  CHECK-NEXT:   return %[[UP_I64]], %[[DOWN_I64]]

// -----
// A maxnumf leaves no NaN for the minimumf to keep.
func.func @nan_is_dropped_once(%x: f32) -> f32 {
  %c0 = arith.constant 0.0 : f32
  %c9 = arith.constant 9.0 : f32
  %whole = math.roundeven %x : f32
  %floored = arith.maxnumf %c0, %whole : f32
  %capped = arith.minimumf %floored, %c9 : f32
  %capped_i8 = arith.fptosi %capped : f32 to i8
  %capped_i8_back = arith.sitofp %capped_i8 : i8 to f32
  return %capped_i8_back : f32
}
// CHECK-LABEL: func @nan_is_dropped_once(
//   CHECK-NOT:   arith.fpto
//       CHECK:   %[[CAPPED_I8:.+]] = arith.addf
//  CHECK-NEXT:   return %[[CAPPED_I8]]

// -----
// Where x is NaN, the last minimum is its bound, however small the numbers are.
func.func @nan_gives_the_other_operand(%x: f32) -> (f32, f32) {
  %c0 = arith.constant 0.0 : f32
  %c9 = arith.constant 9.0 : f32
  %c127 = arith.constant 127.0 : f32
  %c300 = arith.constant 300.0 : f32
  %whole = math.floor %x : f32
  %floored = arith.maximumf %whole, %c0 : f32
  %small = arith.minimumf %floored, %c9 : f32
  %near = arith.minnumf %small, %c127 : f32
  %far = arith.minnumf %c300, %small : f32
  %near_i8 = arith.fptosi %near : f32 to i8
  %near_i8_back = arith.sitofp %near_i8 : i8 to f32
  %far_i8 = arith.fptosi %far : f32 to i8
  // expected-decline {{the conversion to an integer may change the number}}
  %far_i8_back = arith.sitofp %far_i8 : i8 to f32
  return %near_i8_back, %far_i8_back : f32, f32
}
// CHECK-LABEL: func @nan_gives_the_other_operand(
//   CHECK-NOT:   arith.fpto
//       CHECK:   %[[NEAR_I8:.+]] = arith.addf
//       CHECK:   %[[FAR_I8:.+]] = arith.sitofp
//  CHECK-NEXT:   return %[[NEAR_I8]], %[[FAR_I8]]

// -----
func.func @nan_as_a_bound(%x: f32) -> f32 {
  %c0 = arith.constant 0.0 : f32
  %c9 = arith.constant 9.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %whole = math.floor %x : f32
  %floored = arith.maxnumf %whole, %c0 : f32
  %capped = arith.minnumf %floored, %c9 : f32
  %lost = arith.minimumf %capped, %nan : f32
  %rounded = math.floor %lost : f32
  %rounded_i8 = arith.fptosi %rounded : f32 to i8
  // expected-decline {{the conversion to an integer may change the number}}
  %rounded_i8_back = arith.sitofp %rounded_i8 : i8 to f32
  return %rounded_i8_back : f32
}
// CHECK-LABEL: func @nan_as_a_bound(
//       CHECK:   %[[ROUNDED_I8:.+]] = arith.sitofp
//  CHECK-NEXT:   return %[[ROUNDED_I8]]

// -----
// The maximum is at least the larger of the lower bounds, and the minimum at most the smaller of the upper ones.
func.func @two_ranges(%x: f32, %y: f32) -> (f32, f32, f32, f32) {
  %minus_300 = arith.constant -300.0 : f32
  %c100 = arith.constant 100.0 : f32
  %minus_100 = arith.constant -100.0 : f32
  %c300 = arith.constant 300.0 : f32
  %c9 = arith.constant 9.0 : f32
  %c0 = arith.constant 0.0 : f32
  %a = math.floor %x : f32
  %b = math.floor %y : f32
  %a_floored = arith.maxnumf %a, %minus_300 : f32
  %low = arith.minnumf %a_floored, %c100 : f32
  %b_floored = arith.maxnumf %b, %minus_100 : f32
  %high = arith.minnumf %b_floored, %c300 : f32
  %least = arith.minimumf %low, %high : f32
  %most = arith.maximumf %low, %high : f32
  %narrow = arith.minimumf %most, %c9 : f32
  %also = arith.maximumf %least, %c0 : f32
  %narrow_i8 = arith.fptosi %narrow : f32 to i8
  %narrow_i8_back = arith.sitofp %narrow_i8 : i8 to f32
  %also_i8 = arith.fptosi %also : f32 to i8
  %also_i8_back = arith.sitofp %also_i8 : i8 to f32
  %least_i8 = arith.fptosi %least : f32 to i8
  // expected-decline {{the conversion to an integer may change the number}}
  %least_i8_back = arith.sitofp %least_i8 : i8 to f32
  %most_i8 = arith.fptosi %most : f32 to i8
  // expected-decline {{the conversion to an integer may change the number}}
  %most_i8_back = arith.sitofp %most_i8 : i8 to f32
  return %narrow_i8_back, %also_i8_back, %least_i8_back, %most_i8_back : f32, f32, f32, f32
}
// CHECK-LABEL: func @two_ranges(
//   CHECK-NOT:   arith.fpto
//       CHECK:   %[[NARROW_I8:.+]] = arith.addf
//       CHECK:   %[[ALSO_I8:.+]] = arith.addf
//       CHECK:   %[[LEAST_I8:.+]] = arith.sitofp
//       CHECK:   %[[MOST_I8:.+]] = arith.sitofp
//  CHECK-NEXT:   return %[[NARROW_I8]], %[[ALSO_I8]], %[[LEAST_I8]], %[[MOST_I8]]

// -----
// These keep -0.0, and so stay selects. The first is a clamp that drops NaN, and the second is no clamp.
func.func @selects_that_stay(%x: f32) -> (f32, f32) {
  %c9 = arith.constant 9.0 : f32
  %c0 = arith.constant 0.0 : f32
  %c1 = arith.constant 1.0 : f32
  %whole = math.floor %x : f32
  %capped = arith.minnumf %whole, %c9 : f32
  %is_negative = arith.cmpf ult, %capped, %c0 : f32
  %floored = arith.select %is_negative, %c0, %capped : f32
  %other = arith.select %is_negative, %c1, %capped : f32
  %floored_u8 = arith.fptoui %floored : f32 to i8
  %floored_u8_back = arith.uitofp %floored_u8 : i8 to f32
  %other_u8 = arith.fptoui %other : f32 to i8
  // expected-decline {{the conversion to an integer may change the number}}
  %other_u8_back = arith.uitofp %other_u8 : i8 to f32
  return %floored_u8_back, %other_u8_back : f32, f32
}
// CHECK-LABEL: func @selects_that_stay(
//   CHECK-NOT:   arith.fpto
//       CHECK:   %[[FLOORED_U8:.+]] = arith.addf
//       CHECK:   %[[OTHER_U8:.+]] = arith.uitofp
//  CHECK-NEXT:   return %[[FLOORED_U8]], %[[OTHER_U8]]

// -----
// The lower bound is six ops away from the first, and one too many from the second.
func.func @long_chains(%x: f32) -> (f32, f32) {
  %minus_9 = arith.constant -9.0 : f32
  %c9 = arith.constant 9.0 : f32
  %c0 = arith.constant 0.0 : f32
  %minus_1 = arith.constant -1.0 : f32
  %minus_2 = arith.constant -2.0 : f32
  %minus_3 = arith.constant -3.0 : f32
  %first = arith.maxnumf %x, %minus_9 : f32
  %second = math.floor %first : f32
  %third = arith.minnumf %second, %c9 : f32
  %is_high = arith.cmpf oge, %third, %c0 : f32
  %fourth = arith.select %is_high, %c0, %third : f32
  %fifth = arith.minimumf %fourth, %minus_1 : f32
  %sixth = arith.minimumf %fifth, %minus_2 : f32
  %seventh = arith.minimumf %sixth, %minus_3 : f32
  %sixth_i8 = arith.fptosi %sixth : f32 to i8
  %sixth_i8_back = arith.sitofp %sixth_i8 : i8 to f32
  %seventh_i8 = arith.fptosi %seventh : f32 to i8
  // expected-decline {{the conversion to an integer may change the number}}
  %seventh_i8_back = arith.sitofp %seventh_i8 : i8 to f32
  return %sixth_i8_back, %seventh_i8_back : f32, f32
}
// CHECK-LABEL: func @long_chains(
//   CHECK-NOT:   arith.fpto
//       CHECK:   %[[SIXTH_I8:.+]] = arith.addf
//       CHECK:   %[[SEVENTH_I8:.+]] = arith.sitofp
//  CHECK-NEXT:   return %[[SIXTH_I8]], %[[SEVENTH_I8]]

// -----
// A bound may be a broadcast scalar.
func.func @broadcast_bound(%x: vector<2xf32>) -> vector<2xf32> {
  %six = arith.constant 6.0 : f32
  %bound = vector.broadcast %six : f32 to vector<2xf32>
  %is_above = arith.cmpf ule, %bound, %x : vector<2xf32>
  %r = arith.select %is_above, %x, %bound : vector<2xi1>, vector<2xf32>
  return %r : vector<2xf32>
}
// CHECK-LABEL: func @broadcast_bound(
//       CHECK:   %[[BOUND:.+]] = vector.broadcast
//  CHECK-NEXT:   %[[R:.+]] = arith.maximumf %{{.+}}, %[[BOUND]]
//  CHECK-NEXT:   return %[[R]]

// -----
// In turn: no comparison, no order, no constant, a NaN, another value, and the other zero.
func.func @selects_that_are_no_clamps(%x: f32, %y: f32, %p: i1) -> (f32, f32, f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %minus_zero = arith.constant -0.0 : f32
  %one = arith.constant 1.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  // expected-decline {{a constant that it compares it with}}
  %a = arith.select %p, %x, %one : f32
  %is_one = arith.cmpf oeq, %x, %one : f32
  // expected-decline {{a constant that it compares it with}}
  %b = arith.select %is_one, %x, %one : f32
  %is_larger = arith.cmpf ogt, %x, %y : f32
  // expected-decline {{a constant that it compares it with}}
  %c = arith.select %is_larger, %x, %y : f32
  %never = arith.cmpf ogt, %x, %nan : f32
  // expected-decline {{a constant that it compares it with}}
  %d = arith.select %never, %x, %nan : f32
  %is_above_one = arith.cmpf ogt, %x, %one : f32
  // expected-decline {{a constant that it compares it with}}
  %e = arith.select %is_above_one, %one, %y : f32
  %is_positive = arith.cmpf ogt, %x, %zero : f32
  // expected-decline {{a constant that it compares it with}}
  %f = arith.select %is_positive, %x, %minus_zero : f32
  return %a, %b, %c, %d, %e, %f : f32, f32, f32, f32, f32, f32
}
//   CHECK-LABEL: func @selects_that_are_no_clamps(
// CHECK-COUNT-6:   arith.select

// -----
func.func @other_conversions(%n: i8, %t: tensor<2xf32>) -> (f32, tensor<2xf32>) {
  // expected-decline {{the integer doesn't come from a float}}
  %a = arith.sitofp %n : i8 to f32
  %bytes = arith.fptosi %t : tensor<2xf32> to tensor<2xi8>
  // expected-decline {{the float is not a scalar or vector}}
  %b = arith.sitofp %bytes : tensor<2xi8> to tensor<2xf32>
  return %a, %b : f32, tensor<2xf32>
}
//   CHECK-LABEL: func @other_conversions(
// CHECK-COUNT-2:   arith.sitofp
