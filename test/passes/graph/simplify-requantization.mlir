// RUN: tensorc-opt --split-input-file --simplify-requantization %s | filecheck %s

module attributes {tensorc.front_end = "onnx"} {
  func.func @adds_residual(%sum: i8, %other: i8) -> i8 {
    %half = arith.constant 0.5 : f32
    %two = arith.constant 2.0 : f32
    %point = arith.constant 100.0 : f32
    %wide_point = arith.constant 100 : i64
    %low = arith.constant 0.0 : f32
    %high = arith.constant 255.0 : f32
    %number = arith.sitofp %sum : i8 to f32
    %0 = math.roundeven %number : f32
    %1 = arith.addf %0, %point : f32
    %2 = arith.maximumf %1, %low : f32
    %3 = arith.minimumf %2, %high : f32
    %stored = arith.fptoui %3 : f32 to i8
    %4 = arith.extui %stored : i8 to i64
    %5 = arith.subi %4, %wide_point : i64
    %6 = arith.sitofp %5 : i64 to f32
    %lhs = arith.mulf %6, %half : f32
    %rhs = arith.uitofp %other : i8 to f32
    %7 = arith.addf %lhs, %rhs : f32
    %8 = arith.divf %7, %two : f32
    %9 = math.roundeven %8 : f32
    %10 = arith.addf %9, %low : f32
    %11 = arith.maximumf %10, %low : f32
    %12 = arith.minimumf %11, %high : f32
    %result = arith.fptoui %12 : f32 to i8
    return %result : i8
  }
// CHECK-LABEL: func @adds_residual(
//       CHECK:   %[[ROUNDED:.+]] = math.roundeven
//  CHECK-NEXT:   %[[LOW:.+]] = arith.constant -1.000000e+02
//  CHECK-NEXT:   %[[ABOVE:.+]] = arith.maxnumf %[[ROUNDED]], %[[LOW]]
//  CHECK-NEXT:   %[[HIGH:.+]] = arith.constant 1.550000e+02
//  CHECK-NEXT:   %[[CLAMPED:.+]] = arith.minnumf %[[ABOVE]], %[[HIGH]]
//       CHECK:   %[[SCALE:.+]] = arith.constant 2.500000e-01
//  CHECK-NEXT:   %[[LHS:.+]] = arith.mulf %[[CLAMPED]], %[[SCALE]] fastmath<contract>
//       CHECK:   %[[SUM:.+]] = arith.addf %[[LHS]], %{{.+}} fastmath<contract>
//  CHECK-NEXT:   %[[WHOLE:.+]] = math.roundeven %[[SUM]]
//   CHECK-NOT:   arith.addf
//       CHECK:   arith.maxnumf %[[WHOLE]]

  func.func @requantizes(%sum: i8, %x: f32) -> (f32, f32) {
    %from = arith.constant 0.75 : f32
    %to = arith.constant 4.0 : f32
    // expected-decline {{the number doesn't go from a float to an integer and back}}
    %number = arith.sitofp %sum : i8 to f32
    %scaled = arith.mulf %number, %from : f32
    %quotient = arith.divf %scaled, %to : f32
    %requantized = math.roundeven %quotient : f32
    // A float that is quantized for the first time keeps its exact division.
    // expected-decline {{the dividend is not a sum of scaled integers, so this is no requantization}}
    %first = arith.divf %x, %to : f32
    %quantized = math.roundeven %first : f32
    return %requantized, %quantized : f32, f32
  }
}
// CHECK-LABEL: func @requantizes(
//       CHECK:   %[[NUMBER:.+]] = arith.sitofp
//  CHECK-NEXT:   %[[RATIO:.+]] = arith.constant 1.875000e-01
//  CHECK-NEXT:   %[[PRODUCT:.+]] = arith.mulf %[[NUMBER]], %[[RATIO]]
//  CHECK-NEXT:   math.roundeven %[[PRODUCT]]
//  CHECK-NEXT:   arith.divf

// -----
// Other programs compute as written unless they ask.
func.func @as_written(%sum: i8) -> f32 {
  %to = arith.constant 3.0 : f32
  %number = arith.sitofp %sum : i8 to f32
  %quotient = arith.divf %number, %to : f32
  %requantized = math.roundeven %quotient : f32
  return %requantized : f32
}
// CHECK-LABEL: func @as_written(
//       CHECK:   arith.divf

// -----
// f32 holds the difference of two bytes exactly, but not that of two i32.
func.func @differences(%q: i8, %point: i8, %large: i32) -> (f32, f32) {
  %wide = arith.extui %q : i8 to i64
  %wide_point = arith.extsi %point : i8 to i64
  %wide_large = arith.extsi %large : i32 to i64
  %short = arith.subi %wide, %wide_point : i64
  %long = arith.subi %wide_large, %wide_point : i64
  %exact = arith.sitofp %short : i64 to f32
  // expected-decline {{an operand may be too large for f32 to hold exactly}}
  %rounded = arith.sitofp %long : i64 to f32
  return %exact, %rounded : f32, f32
}
// CHECK-LABEL: func @differences(
//  CHECK-SAME:     %[[Q:.+]]: i8, %[[POINT:.+]]: i8,
//       CHECK:   %[[LONG:.+]] = arith.subi
//  CHECK-NEXT:   %[[LHS:.+]] = arith.uitofp %[[Q]]
//  CHECK-NEXT:   %[[RHS:.+]] = arith.sitofp %[[POINT]]
//  CHECK-NEXT:   arith.subf %[[LHS]], %[[RHS]]
//  CHECK-NEXT:   arith.sitofp %[[LONG]]

// -----
// A subtraction in 32 bits is no slower than one of floats.
func.func @keeps_short_difference(%q: i8, %p: i32) -> f32 {
  %wide = arith.extsi %q : i8 to i32
  %difference = arith.subi %wide, %p : i32
  // expected-decline {{the op doesn't make an f32 of a difference of 64-bit integers}}
  %r = arith.sitofp %difference : i32 to f32
  return %r : f32
}
// CHECK-LABEL: func.func @keeps_short_difference(
//  CHECK-SAME:     %[[Q:.+]]: i8, %[[P:.+]]: i32)
//       CHECK:   %[[EXTSI:.+]] = arith.extsi %[[Q]]
//       CHECK:   %[[SUBI:.+]] = arith.subi %[[EXTSI]], %[[P]]
//       CHECK:   %[[SITOFP:.+]] = arith.sitofp %[[SUBI]]
//       CHECK:   return %[[SITOFP]]

// -----
// Both bounds of what f32 subtracts exactly: 16 bits, and a constant of 2^16.
func.func @widest_exact_difference(%q: i16) -> f32 {
  %point = arith.constant -65536 : i64
  %wide = arith.extui %q : i16 to i64
  %difference = arith.subi %wide, %point : i64
  %r = arith.sitofp %difference : i64 to f32
  return %r : f32
}
// CHECK-LABEL: func.func @widest_exact_difference(
//  CHECK-SAME:     %[[Q:.+]]: i16) -> f32 {
//  CHECK-NEXT:   %[[UITOFP:.+]] = arith.uitofp %[[Q]] : i16 to f32
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant -6.553600e+04 : f32
//  CHECK-NEXT:   %[[SUBF:.+]] = arith.subf %[[UITOFP]], %[[CST]] : f32
//  CHECK-NEXT:   return %[[SUBF]] : f32
//  CHECK-NEXT: }

// -----
// The constant is one past the bound.
func.func @keeps_large_zero_point(%q: i8) -> f32 {
  %point = arith.constant 65537 : i64
  %wide = arith.extsi %q : i8 to i64
  %difference = arith.subi %wide, %point : i64
  // expected-decline {{an operand may be too large for f32 to hold exactly}}
  %r = arith.sitofp %difference : i64 to f32
  return %r : f32
}
// CHECK-LABEL: func.func @keeps_large_zero_point(
//  CHECK-SAME:     %[[Q:.+]]: i8)
//       CHECK:   %[[EXTSI:.+]] = arith.extsi %[[Q]]
//       CHECK:   %[[SUBI:.+]] = arith.subi %[[EXTSI]], %{{.+}}
//       CHECK:   %[[SITOFP:.+]] = arith.sitofp %[[SUBI]]
//       CHECK:   return %[[SITOFP]]

// -----
// The clamp reaches 256, which a byte doesn't hold, so the way through the byte is no identity.
module attributes {tensorc.front_end = "onnx"} {
  func.func @keeps_clamp_past_the_byte(%q: i4) -> f32 {
    %low = arith.constant 0.0 : f32
    %high = arith.constant 256.0 : f32
    %number = arith.uitofp %q : i4 to f32
    %rounded = math.roundeven %number : f32
    %above = arith.maximumf %rounded, %low : f32
    %clamped = arith.minimumf %above, %high : f32
    %stored = arith.fptoui %clamped : f32 to i8
    // expected-decline {{the float is not requantized to the integer's range}}
    %r = arith.uitofp %stored : i8 to f32
    return %r : f32
  }
}
// CHECK-LABEL: func.func @keeps_clamp_past_the_byte(
//       CHECK:   %[[STORED:.+]] = arith.fptoui
//  CHECK-NEXT:   %[[BACK:.+]] = arith.uitofp %[[STORED]]
//  CHECK-NEXT:   return %[[BACK]]

// -----
// The clamp is just the range of a signed byte. The zero point leaves the sum and moves both bounds.
module attributes {tensorc.front_end = "onnx"} {
  func.func @signed_round_trip(%q: i16) -> f32 {
    %point = arith.constant 3.0 : f32
    %low = arith.constant -128.0 : f32
    %high = arith.constant 127.0 : f32
    %number = arith.sitofp %q : i16 to f32
    %rounded = math.roundeven %number : f32
    %shifted = arith.addf %rounded, %point : f32
    %above = arith.maximumf %shifted, %low : f32
    %clamped = arith.minimumf %above, %high : f32
    %stored = arith.fptosi %clamped : f32 to i8
    // expected-decline {{the subtraction of the zero point goes with it}}
    %back = arith.sitofp %stored : i8 to f32
    %r = arith.subf %back, %point : f32
    return %r : f32
  }
}
// CHECK-LABEL: func.func @signed_round_trip(
//  CHECK-SAME:     %[[Q:.+]]: i16) -> f32 {
//  CHECK-NEXT:   %[[SITOFP:.+]] = arith.sitofp %[[Q]] : i16 to f32
//  CHECK-NEXT:   %[[ROUNDEVEN:.+]] = math.roundeven %[[SITOFP]] : f32
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant -1.310000e+02 : f32
//  CHECK-NEXT:   %[[MAXNUMF:.+]] = arith.maxnumf %[[ROUNDEVEN]], %[[CST]] : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 1.240000e+02 : f32
//  CHECK-NEXT:   %[[MINNUMF:.+]] = arith.minnumf %[[MAXNUMF]], %[[CST_1]] : f32
//  CHECK-NEXT:   return %[[MINNUMF]] : f32
//  CHECK-NEXT: }

// -----
// There is no zero point, and the number is the function's result.
module attributes {tensorc.front_end = "onnx"} {
  func.func @round_trip_is_returned(%q: i16) -> f32 {
    %low = arith.constant 0.0 : f32
    %high = arith.constant 255.0 : f32
    %number = arith.sitofp %q : i16 to f32
    %rounded = math.roundeven %number : f32
    %above = arith.maximumf %rounded, %low : f32
    %clamped = arith.minimumf %above, %high : f32
    %stored = arith.fptoui %clamped : f32 to i8
    %r = arith.uitofp %stored : i8 to f32
    return %r : f32
  }
}
// CHECK-LABEL: func.func @round_trip_is_returned(
//  CHECK-SAME:     %[[Q:.+]]: i16) -> f32 {
//  CHECK-NEXT:   %[[SITOFP:.+]] = arith.sitofp %[[Q]] : i16 to f32
//  CHECK-NEXT:   %[[ROUNDEVEN:.+]] = math.roundeven %[[SITOFP]] : f32
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[MAXNUMF:.+]] = arith.maxnumf %[[ROUNDEVEN]], %[[CST]] : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 2.550000e+02 : f32
//  CHECK-NEXT:   %[[MINNUMF:.+]] = arith.minnumf %[[MAXNUMF]], %[[CST_1]] : f32
//  CHECK-NEXT:   return %[[MINNUMF]] : f32
//  CHECK-NEXT: }

// -----
// A float that is quantized for the first time may be NaN, and its divisor is not known.
module attributes {tensorc.front_end = "onnx"} {
  func.func @keeps_first_quantization(%x: f32, %scale: f32) -> i8 {
    %low = arith.constant 0.0 : f32
    %high = arith.constant 255.0 : f32
    // expected-decline {{the op doesn't divide by a constant scale for rounding}}
    %quotient = arith.divf %x, %scale : f32
    %rounded = math.roundeven %quotient : f32
    %above = arith.maximumf %rounded, %low : f32
    %clamped = arith.minimumf %above, %high : f32
    // expected-decline {{the op doesn't end a requantization}}
    %r = arith.fptoui %clamped : f32 to i8
    return %r : i8
  }
}
// CHECK-LABEL: func.func @keeps_first_quantization(
//       CHECK:   %[[QUOTIENT:.+]] = arith.divf
//  CHECK-NEXT:   %[[ROUNDED:.+]] = math.roundeven %[[QUOTIENT]]
//  CHECK-NEXT:   %[[ABOVE:.+]] = arith.maximumf %[[ROUNDED]]
//  CHECK-NEXT:   %[[CLAMPED:.+]] = arith.minimumf %[[ABOVE]]
//  CHECK-NEXT:   arith.fptoui %[[CLAMPED]]

// -----
// The result has 11 bits, so a subtraction in it would round twice.
func.func @keeps_difference_to_f16(%q: i16, %p: i16) -> f16 {
  %wide = arith.extsi %q : i16 to i64
  %point = arith.extsi %p : i16 to i64
  %difference = arith.subi %wide, %point : i64
  // expected-decline {{the op doesn't make an f32 of a difference of 64-bit integers}}
  %r = arith.sitofp %difference : i64 to f16
  return %r : f16
}
// CHECK-LABEL: func.func @keeps_difference_to_f16(
//  CHECK-SAME:     %[[Q:.+]]: i16, %[[P:.+]]: i16)
//       CHECK:   %[[EXTSI:.+]] = arith.extsi %[[Q]]
//       CHECK:   %[[EXTSI_1:.+]] = arith.extsi %[[P]]
//       CHECK:   %[[SUBI:.+]] = arith.subi %[[EXTSI]], %[[EXTSI_1]]
//       CHECK:   %[[SITOFP:.+]] = arith.sitofp %[[SUBI]]
//       CHECK:   return %[[SITOFP]]

// -----
// The upper bound has a fraction, which the integer loses.
module attributes {tensorc.front_end = "onnx"} {
  func.func @keeps_fractional_bound(%q: i8) -> f32 {
    %low = arith.constant 0.0 : f32
    %high = arith.constant 5.5 : f32
    %number = arith.sitofp %q : i8 to f32
    %rounded = math.roundeven %number : f32
    %above = arith.maximumf %rounded, %low : f32
    %clamped = arith.minimumf %above, %high : f32
    %stored = arith.fptosi %clamped : f32 to i8
    // expected-decline {{the float is not requantized to the integer's range}}
    %r = arith.sitofp %stored : i8 to f32
    return %r : f32
  }
}
// CHECK-LABEL: func.func @keeps_fractional_bound(
//       CHECK:   %[[STORED:.+]] = arith.fptosi
//  CHECK-NEXT:   %[[BACK:.+]] = arith.sitofp %[[STORED]]
//  CHECK-NEXT:   return %[[BACK]]

// -----
// The lower bound is one below the least signed byte.
module attributes {tensorc.front_end = "onnx"} {
  func.func @keeps_clamp_below_the_byte(%q: i8) -> f32 {
    %low = arith.constant -129.0 : f32
    %high = arith.constant 127.0 : f32
    %number = arith.sitofp %q : i8 to f32
    %rounded = math.roundeven %number : f32
    %above = arith.maximumf %rounded, %low : f32
    %clamped = arith.minimumf %above, %high : f32
    %stored = arith.fptosi %clamped : f32 to i8
    // expected-decline {{the float is not requantized to the integer's range}}
    %r = arith.sitofp %stored : i8 to f32
    return %r : f32
  }
}
// CHECK-LABEL: func.func @keeps_clamp_below_the_byte(
//       CHECK:   %[[STORED:.+]] = arith.fptosi
//  CHECK-NEXT:   %[[BACK:.+]] = arith.sitofp %[[STORED]]
//  CHECK-NEXT:   return %[[BACK]]

// -----
// Nothing bounds the number from above.
module attributes {tensorc.front_end = "onnx"} {
  func.func @keeps_half_a_clamp(%q: i8) -> f32 {
    %low = arith.constant 0.0 : f32
    %number = arith.sitofp %q : i8 to f32
    %rounded = math.roundeven %number : f32
    %clamped = arith.maximumf %rounded, %low : f32
    %stored = arith.fptosi %clamped : f32 to i8
    // expected-decline {{the float is not requantized to the integer's range}}
    %r = arith.sitofp %stored : i8 to f32
    return %r : f32
  }
}
// CHECK-LABEL: func.func @keeps_half_a_clamp(
//       CHECK:   %[[STORED:.+]] = arith.fptosi
//  CHECK-NEXT:   %[[BACK:.+]] = arith.sitofp %[[STORED]]
//  CHECK-NEXT:   return %[[BACK]]

// -----
// The quotient is used unrounded too, where the error of a reciprocal would show.
module attributes {tensorc.front_end = "onnx"} {
  func.func @keeps_quotient_with_other_user(%q: i8) -> (f32, f32) {
    %scale = arith.constant 3.0 : f32
    %number = arith.sitofp %q : i8 to f32
    // expected-decline {{the op doesn't divide by a constant scale for rounding}}
    %quotient = arith.divf %number, %scale : f32
    %r = math.roundeven %quotient : f32
    return %r, %quotient : f32, f32
  }
}
// CHECK-LABEL: func.func @keeps_quotient_with_other_user(
//       CHECK:   %[[QUOTIENT:.+]] = arith.divf
//  CHECK-NEXT:   %[[R:.+]] = math.roundeven %[[QUOTIENT]]
//  CHECK-NEXT:   return %[[R]], %[[QUOTIENT]]

// -----
// The scale is 2^-60, the first that is too small for its reciprocal to be used.
module attributes {tensorc.front_end = "onnx"} {
  func.func @keeps_tiny_scale(%q: i8) -> f32 {
    %scale = arith.constant 0x21800000 : f32
    %number = arith.sitofp %q : i8 to f32
    // expected-decline {{the op doesn't divide by a constant scale for rounding}}
    %quotient = arith.divf %number, %scale : f32
    %r = math.roundeven %quotient : f32
    return %r : f32
  }
}
// CHECK-LABEL: func.func @keeps_tiny_scale(
//       CHECK:   %[[QUOTIENT:.+]] = arith.divf
//  CHECK-NEXT:   math.roundeven %[[QUOTIENT]]

// -----
// The scale of the call and the constant bias each take the divisor.
module attributes {tensorc.front_end = "onnx"} {
  func.func @scale_and_bias(%q: i8, %scale: f32) -> f32 {
    %bias = arith.constant 3.0 : f32
    %divisor = arith.constant 4.0 : f32
    %number = arith.sitofp %q : i8 to f32
    %scaled = arith.mulf %scale, %number : f32
    %biased = arith.addf %scaled, %bias : f32
    %quotient = arith.divf %biased, %divisor : f32
    %r = math.round %quotient : f32
    return %r : f32
  }
}
// CHECK-LABEL: func.func @scale_and_bias(
//  CHECK-SAME:     %[[Q:.+]]: i8, %[[SCALE:.+]]: f32) -> f32 {
//       CHECK:   %[[SITOFP:.+]] = arith.sitofp %[[Q]] : i8 to f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 2.500000e-01 : f32
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[SCALE]], %[[CST_1]] : f32
//  CHECK-NEXT:   %[[MULF_1:.+]] = arith.mulf %[[SITOFP]], %[[MULF]] fastmath<contract> : f32
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant 7.500000e-01 : f32
//  CHECK-NEXT:   %[[ADDF:.+]] = arith.addf %[[MULF_1]], %[[CST_2]] fastmath<contract> : f32
//  CHECK-NEXT:   %[[ROUND:.+]] = math.round %[[ADDF]] : f32
//  CHECK-NEXT:   return %[[ROUND]] : f32
//  CHECK-NEXT: }
