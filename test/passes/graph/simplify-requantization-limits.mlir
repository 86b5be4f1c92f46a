// RUN: tensorc-opt --split-input-file --simplify-requantization=quantized-math=integer %s | filecheck %s

// The integer lies six sums below the division.
func.func @deepest_integer(%q: i8, %x: f32) -> f32 {
  %c2_f32 = arith.constant 2.0 : f32
  %v0 = arith.sitofp %q : i8 to f32
  %v1 = arith.addf %v0, %x : f32
  %v2 = arith.addf %v1, %x : f32
  %v3 = arith.addf %v2, %x : f32
  %v4 = arith.addf %v3, %x : f32
  %v5 = arith.addf %v4, %x : f32
  %v6 = arith.addf %v5, %x : f32
  %quotient = arith.divf %v6, %c2_f32 : f32
  %r = math.roundeven %quotient : f32
  return %r : f32
}
// CHECK-LABEL: func.func @deepest_integer(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: i8, %[[X:[a-z0-9_]+]]: f32)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 2.000000e+00 : f32
//  CHECK-NEXT:   %[[SITOFP:.+]] = arith.sitofp %[[Q]] : i8 to f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[SITOFP]], %[[CST_1]]
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[MULF_1:.+]] = arith.mulf %[[X]], %[[CST_2]]
//  CHECK-NEXT:   %[[ADDF:.+]] = arith.addf %[[MULF]], %[[MULF_1]] fastmath<contract>
//  CHECK-NEXT:   %[[CST_3:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[MULF_2:.+]] = arith.mulf %[[X]], %[[CST_3]]
//  CHECK-NEXT:   %[[ADDF_1:.+]] = arith.addf %[[ADDF]], %[[MULF_2]] fastmath<contract>
//  CHECK-NEXT:   %[[CST_4:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[MULF_3:.+]] = arith.mulf %[[X]], %[[CST_4]]
//  CHECK-NEXT:   %[[ADDF_2:.+]] = arith.addf %[[ADDF_1]], %[[MULF_3]] fastmath<contract>
//  CHECK-NEXT:   %[[CST_5:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[MULF_4:.+]] = arith.mulf %[[X]], %[[CST_5]]
//  CHECK-NEXT:   %[[ADDF_3:.+]] = arith.addf %[[ADDF_2]], %[[MULF_4]] fastmath<contract>
//  CHECK-NEXT:   %[[CST_6:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[MULF_5:.+]] = arith.mulf %[[X]], %[[CST_6]]
//  CHECK-NEXT:   %[[ADDF_4:.+]] = arith.addf %[[ADDF_3]], %[[MULF_5]] fastmath<contract>
//  CHECK-NEXT:   %[[CST_7:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[MULF_6:.+]] = arith.mulf %[[X]], %[[CST_7]]
//  CHECK-NEXT:   %[[ADDF_5:.+]] = arith.addf %[[ADDF_4]], %[[MULF_6]] fastmath<contract>
//  CHECK-NEXT:   %[[ROUNDEVEN:.+]] = math.roundeven %[[ADDF_5]]
//  CHECK-NEXT:   return %[[ROUNDEVEN]]

// -----
func.func @keeps_deeper_integer(%q: i8, %x: f32) -> f32 {
  %c2_f32 = arith.constant 2.0 : f32
  %v0 = arith.sitofp %q : i8 to f32
  %v1 = arith.addf %v0, %x : f32
  %v2 = arith.addf %v1, %x : f32
  %v3 = arith.addf %v2, %x : f32
  %v4 = arith.addf %v3, %x : f32
  %v5 = arith.addf %v4, %x : f32
  %v6 = arith.addf %v5, %x : f32
  %v7 = arith.addf %v6, %x : f32
  // expected-decline {{the dividend is not a sum of scaled integers}}
  %quotient = arith.divf %v7, %c2_f32 : f32
  %r = math.roundeven %quotient : f32
  return %r : f32
}
// CHECK-LABEL: func.func @keeps_deeper_integer(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: i8, %[[X:[a-z0-9_]+]]: f32)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 2.000000e+00 : f32
//  CHECK-NEXT:   %[[SITOFP:.+]] = arith.sitofp %[[Q]] : i8 to f32
//  CHECK-NEXT:   %[[ADDF:.+]] = arith.addf %[[SITOFP]], %[[X]]
//  CHECK-NEXT:   %[[ADDF_1:.+]] = arith.addf %[[ADDF]], %[[X]]
//  CHECK-NEXT:   %[[ADDF_2:.+]] = arith.addf %[[ADDF_1]], %[[X]]
//  CHECK-NEXT:   %[[ADDF_3:.+]] = arith.addf %[[ADDF_2]], %[[X]]
//  CHECK-NEXT:   %[[ADDF_4:.+]] = arith.addf %[[ADDF_3]], %[[X]]
//  CHECK-NEXT:   %[[ADDF_5:.+]] = arith.addf %[[ADDF_4]], %[[X]]
//  CHECK-NEXT:   %[[ADDF_6:.+]] = arith.addf %[[ADDF_5]], %[[X]]
//  CHECK-NEXT:   %[[DIVF:.+]] = arith.divf %[[ADDF_6]], %[[CST]]
//  CHECK-NEXT:   %[[ROUNDEVEN:.+]] = math.roundeven %[[DIVF]]
//  CHECK-NEXT:   return %[[ROUNDEVEN]]

// -----
// The divisor goes six levels into the bias, and no further.
func.func @deep_bias(%q: i8, %x: f32, %y: f32) -> f32 {
  %c8_f32 = arith.constant 8.0 : f32
  %c2_f32 = arith.constant 2.0 : f32
  %v0 = arith.addf %y, %c8_f32 : f32
  %v1 = arith.addf %v0, %x : f32
  %v2 = arith.addf %v1, %x : f32
  %v3 = arith.addf %v2, %x : f32
  %v4 = arith.addf %v3, %x : f32
  %v5 = arith.addf %v4, %x : f32
  %number = arith.sitofp %q : i8 to f32
  %sum = arith.addf %number, %v5 : f32
  %quotient = arith.divf %sum, %c2_f32 : f32
  %r = math.roundeven %quotient : f32
  return %r : f32
}
// CHECK-LABEL: func.func @deep_bias(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: i8, %[[X:[a-z0-9_]+]]: f32, %[[Y:[a-z0-9_]+]]: f32)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 8.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 2.000000e+00 : f32
//  CHECK-NEXT:   %[[ADDF:.+]] = arith.addf %[[Y]], %[[CST]]
//  CHECK-NEXT:   %[[SITOFP:.+]] = arith.sitofp %[[Q]] : i8 to f32
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[SITOFP]], %[[CST_2]]
//  CHECK-NEXT:   %[[CST_3:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[MULF_1:.+]] = arith.mulf %[[ADDF]], %[[CST_3]]
//  CHECK-NEXT:   %[[CST_4:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[MULF_2:.+]] = arith.mulf %[[X]], %[[CST_4]]
//  CHECK-NEXT:   %[[ADDF_1:.+]] = arith.addf %[[MULF_1]], %[[MULF_2]] fastmath<contract>
//  CHECK-NEXT:   %[[CST_5:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[MULF_3:.+]] = arith.mulf %[[X]], %[[CST_5]]
//  CHECK-NEXT:   %[[ADDF_2:.+]] = arith.addf %[[ADDF_1]], %[[MULF_3]] fastmath<contract>
//  CHECK-NEXT:   %[[CST_6:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[MULF_4:.+]] = arith.mulf %[[X]], %[[CST_6]]
//  CHECK-NEXT:   %[[ADDF_3:.+]] = arith.addf %[[ADDF_2]], %[[MULF_4]] fastmath<contract>
//  CHECK-NEXT:   %[[CST_7:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[MULF_5:.+]] = arith.mulf %[[X]], %[[CST_7]]
//  CHECK-NEXT:   %[[ADDF_4:.+]] = arith.addf %[[ADDF_3]], %[[MULF_5]] fastmath<contract>
//  CHECK-NEXT:   %[[CST_8:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[MULF_6:.+]] = arith.mulf %[[X]], %[[CST_8]]
//  CHECK-NEXT:   %[[ADDF_5:.+]] = arith.addf %[[ADDF_4]], %[[MULF_6]] fastmath<contract>
//  CHECK-NEXT:   %[[ADDF_6:.+]] = arith.addf %[[MULF]], %[[ADDF_5]] fastmath<contract>
//  CHECK-NEXT:   %[[ROUNDEVEN:.+]] = math.roundeven %[[ADDF_6]]
//  CHECK-NEXT:   return %[[ROUNDEVEN]]

// -----
// The same holds for a product of scales.
func.func @deep_scale(%q: i8, %x: f32, %y: f32) -> f32 {
  %c8_f32 = arith.constant 8.0 : f32
  %c2_f32 = arith.constant 2.0 : f32
  %v0 = arith.mulf %y, %c8_f32 : f32
  %v1 = arith.mulf %v0, %x : f32
  %v2 = arith.mulf %v1, %x : f32
  %v3 = arith.mulf %v2, %x : f32
  %v4 = arith.mulf %v3, %x : f32
  %v5 = arith.mulf %v4, %x : f32
  %number = arith.sitofp %q : i8 to f32
  %scaled = arith.mulf %number, %v5 : f32
  %quotient = arith.divf %scaled, %c2_f32 : f32
  %r = math.roundeven %quotient : f32
  return %r : f32
}
// CHECK-LABEL: func.func @deep_scale(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: i8, %[[X:[a-z0-9_]+]]: f32, %[[Y:[a-z0-9_]+]]: f32)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 8.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 2.000000e+00 : f32
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[Y]], %[[CST]]
//  CHECK-NEXT:   %[[SITOFP:.+]] = arith.sitofp %[[Q]] : i8 to f32
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[MULF_1:.+]] = arith.mulf %[[MULF]], %[[CST_2]]
//  CHECK-NEXT:   %[[MULF_2:.+]] = arith.mulf %[[X]], %[[MULF_1]] fastmath<contract>
//  CHECK-NEXT:   %[[MULF_3:.+]] = arith.mulf %[[X]], %[[MULF_2]] fastmath<contract>
//  CHECK-NEXT:   %[[MULF_4:.+]] = arith.mulf %[[X]], %[[MULF_3]] fastmath<contract>
//  CHECK-NEXT:   %[[MULF_5:.+]] = arith.mulf %[[X]], %[[MULF_4]] fastmath<contract>
//  CHECK-NEXT:   %[[MULF_6:.+]] = arith.mulf %[[X]], %[[MULF_5]] fastmath<contract>
//  CHECK-NEXT:   %[[MULF_7:.+]] = arith.mulf %[[SITOFP]], %[[MULF_6]] fastmath<contract>
//  CHECK-NEXT:   %[[ROUNDEVEN:.+]] = math.roundeven %[[MULF_7]]
//  CHECK-NEXT:   return %[[ROUNDEVEN]]

// -----
// 33 bits are wider than a lane too.
func.func @difference_in_33_bits(%q: i8) -> f32 {
  %c3_i33 = arith.constant 3 : i33
  %wide = arith.extsi %q : i8 to i33
  %d = arith.subi %wide, %c3_i33 : i33
  %r = arith.sitofp %d : i33 to f32
  return %r : f32
}
// CHECK-LABEL: func.func @difference_in_33_bits(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: i8)
//  CHECK-NEXT:   %[[SITOFP:.+]] = arith.sitofp %[[Q]] : i8 to f32
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 3.000000e+00 : f32
//  CHECK-NEXT:   %[[SUBF:.+]] = arith.subf %[[SITOFP]], %[[CST]]
//  CHECK-NEXT:   return %[[SUBF]]

// -----
func.func @negated_elements(%q: i8) -> f32 {
  %c0_i64 = arith.constant 0 : i64
  %wide = arith.extsi %q : i8 to i64
  %d = arith.subi %c0_i64, %wide : i64
  %r = arith.sitofp %d : i64 to f32
  return %r : f32
}
// CHECK-LABEL: func.func @negated_elements(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: i8)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[SITOFP:.+]] = arith.sitofp %[[Q]] : i8 to f32
//  CHECK-NEXT:   %[[SUBF:.+]] = arith.subf %[[CST]], %[[SITOFP]]
//  CHECK-NEXT:   return %[[SUBF]]

// -----
func.func @keeps_unknown_zero_point(%q: i8, %point: i64) -> f32 {
  %wide = arith.extsi %q : i8 to i64
  %d = arith.subi %wide, %point : i64
  // expected-decline {{an operand may be too large for f32 to hold exactly}}
  %r = arith.sitofp %d : i64 to f32
  return %r : f32
}
// CHECK-LABEL: func.func @keeps_unknown_zero_point(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: i8, %[[POINT:[a-z0-9_]+]]: i64)
//  CHECK-NEXT:   %[[EXTSI:.+]] = arith.extsi %[[Q]] : i8 to i64
//  CHECK-NEXT:   %[[SUBI:.+]] = arith.subi %[[EXTSI]], %[[POINT]]
//  CHECK-NEXT:   %[[SITOFP:.+]] = arith.sitofp %[[SUBI]] : i64 to f32
//  CHECK-NEXT:   return %[[SITOFP]]

// -----
// Bounds up to 2^16 are exact whatever is subtracted from them.
func.func @widest_clamp(%q: i8) -> (i32, i32) {
  %c0_f32 = arith.constant 0.0 : f32
  %c65536_f32 = arith.constant 65536.0 : f32
  %c65537_f32 = arith.constant 65537.0 : f32
  %number = arith.sitofp %q : i8 to f32
  %rounded = math.roundeven %number : f32
  %above = arith.maximumf %rounded, %c0_f32 : f32
  %fits = arith.minimumf %above, %c65536_f32 : f32
  %a = arith.fptosi %fits : f32 to i32
  %larger = arith.minimumf %above, %c65537_f32 : f32
  // expected-decline {{the op doesn't end a requantization}}
  %b = arith.fptosi %larger : f32 to i32
  return %a, %b : i32, i32
}
// CHECK-LABEL: func.func @widest_clamp(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: i8)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 6.553700e+04 : f32
//  CHECK-NEXT:   %[[SITOFP:.+]] = arith.sitofp %[[Q]] : i8 to f32
//  CHECK-NEXT:   %[[ROUNDEVEN:.+]] = math.roundeven %[[SITOFP]]
//  CHECK-NEXT:   %[[MAXIMUMF:.+]] = arith.maximumf %[[ROUNDEVEN]], %[[CST]]
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[MAXNUMF:.+]] = arith.maxnumf %[[ROUNDEVEN]], %[[CST_2]]
//  CHECK-NEXT:   %[[CST_3:.+]] = arith.constant 6.553600e+04 : f32
//  CHECK-NEXT:   %[[MINNUMF:.+]] = arith.minnumf %[[MAXNUMF]], %[[CST_3]]
//  CHECK-NEXT:   %[[FPTOSI:.+]] = arith.fptosi %[[MINNUMF]] : f32 to i32
//  CHECK-NEXT:   %[[MINIMUMF:.+]] = arith.minimumf %[[MAXIMUMF]], %[[CST_1]]
//  CHECK-NEXT:   %[[FPTOSI_1:.+]] = arith.fptosi %[[MINIMUMF]] : f32 to i32
//  CHECK-NEXT:   return %[[FPTOSI]], %[[FPTOSI_1]]

// -----
// In turn: no lower bound, and no rounding.
func.func @keeps_other_clamps(%q: i8) -> (i8, i8) {
  %c127_f32 = arith.constant 127.0 : f32
  %minus_128_f32 = arith.constant -128.0 : f32
  %number = arith.sitofp %q : i8 to f32
  %rounded = math.roundeven %number : f32
  %below = arith.minimumf %rounded, %c127_f32 : f32
  // expected-decline {{the op doesn't end a requantization}}
  %a = arith.fptosi %below : f32 to i8
  %negated = arith.negf %number : f32
  %above = arith.maximumf %negated, %minus_128_f32 : f32
  %clamped = arith.minimumf %above, %c127_f32 : f32
  // expected-decline {{the op doesn't end a requantization}}
  %b = arith.fptosi %clamped : f32 to i8
  return %a, %b : i8, i8
}
// CHECK-LABEL: func.func @keeps_other_clamps(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: i8)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 1.270000e+02 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant -1.280000e+02 : f32
//  CHECK-NEXT:   %[[SITOFP:.+]] = arith.sitofp %[[Q]] : i8 to f32
//  CHECK-NEXT:   %[[ROUNDEVEN:.+]] = math.roundeven %[[SITOFP]]
//  CHECK-NEXT:   %[[MINIMUMF:.+]] = arith.minimumf %[[ROUNDEVEN]], %[[CST]]
//  CHECK-NEXT:   %[[FPTOSI:.+]] = arith.fptosi %[[MINIMUMF]] : f32 to i8
//  CHECK-NEXT:   %[[NEGF:.+]] = arith.negf %[[SITOFP]]
//  CHECK-NEXT:   %[[MAXIMUMF:.+]] = arith.maximumf %[[NEGF]], %[[CST_1]]
//  CHECK-NEXT:   %[[MINIMUMF_1:.+]] = arith.minimumf %[[MAXIMUMF]], %[[CST]]
//  CHECK-NEXT:   %[[FPTOSI_1:.+]] = arith.fptosi %[[MINIMUMF_1]] : f32 to i8
//  CHECK-NEXT:   return %[[FPTOSI]], %[[FPTOSI_1]]

// -----
// The bounds may be equal.
func.func @stored_form_of_one_value(%q: i8) -> f32 {
  %c5_f32 = arith.constant 5.0 : f32
  %number = arith.sitofp %q : i8 to f32
  %rounded = math.roundeven %number : f32
  %above = arith.maximumf %rounded, %c5_f32 : f32
  %clamped = arith.minimumf %above, %c5_f32 : f32
  %stored = arith.fptosi %clamped : f32 to i8
  %r = arith.sitofp %stored : i8 to f32
  return %r : f32
}
// CHECK-LABEL: func.func @stored_form_of_one_value(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: i8)
//  CHECK-NEXT:   %[[SITOFP:.+]] = arith.sitofp %[[Q]] : i8 to f32
//  CHECK-NEXT:   %[[ROUNDEVEN:.+]] = math.roundeven %[[SITOFP]]
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 5.000000e+00 : f32
//  CHECK-NEXT:   %[[MAXNUMF:.+]] = arith.maxnumf %[[ROUNDEVEN]], %[[CST]]
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 5.000000e+00 : f32
//  CHECK-NEXT:   %[[MINNUMF:.+]] = arith.minnumf %[[MAXNUMF]], %[[CST_1]]
//  CHECK-NEXT:   return %[[MINNUMF]]

// -----
// The stored number is read by a product, and by a subtraction of its zero point.
func.func @stored_form_with_two_users(%q: i16) -> (f32, f32) {
  %minus_128_f32 = arith.constant -128.0 : f32
  %c127_f32 = arith.constant 127.0 : f32
  %c3_f32 = arith.constant 3.0 : f32
  %c0_5_f32 = arith.constant 0.5 : f32
  %number = arith.sitofp %q : i16 to f32
  %rounded = math.roundeven %number : f32
  %above = arith.maximumf %rounded, %minus_128_f32 : f32
  %clamped = arith.minimumf %above, %c127_f32 : f32
  %stored = arith.fptosi %clamped : f32 to i8
  %loaded = arith.sitofp %stored : i8 to f32
  %centred = arith.subf %loaded, %c3_f32 : f32
  %scaled = arith.mulf %loaded, %c0_5_f32 : f32
  return %centred, %scaled : f32, f32
}
// CHECK-LABEL: func.func @stored_form_with_two_users(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: i16)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 3.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[SITOFP:.+]] = arith.sitofp %[[Q]] : i16 to f32
//  CHECK-NEXT:   %[[ROUNDEVEN:.+]] = math.roundeven %[[SITOFP]]
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant -1.280000e+02 : f32
//  CHECK-NEXT:   %[[MAXNUMF:.+]] = arith.maxnumf %[[ROUNDEVEN]], %[[CST_2]]
//  CHECK-NEXT:   %[[CST_3:.+]] = arith.constant 1.270000e+02 : f32
//  CHECK-NEXT:   %[[MINNUMF:.+]] = arith.minnumf %[[MAXNUMF]], %[[CST_3]]
//  CHECK-NEXT:   %[[SUBF:.+]] = arith.subf %[[MINNUMF]], %[[CST]]
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[MINNUMF]], %[[CST_1]]
//  CHECK-NEXT:   return %[[SUBF]], %[[MULF]]

// -----
func.func @stored_form_read_as_f64(%q: i16) -> f64 {
  %minus_128_f32 = arith.constant -128.0 : f32
  %c127_f32 = arith.constant 127.0 : f32
  %number = arith.sitofp %q : i16 to f32
  %rounded = math.roundeven %number : f32
  %above = arith.maximumf %rounded, %minus_128_f32 : f32
  %clamped = arith.minimumf %above, %c127_f32 : f32
  %stored = arith.fptosi %clamped : f32 to i8
  // expected-decline {{the number doesn't go from a float to an integer and back}}
  %r = arith.sitofp %stored : i8 to f64
  return %r : f64
}
// CHECK-LABEL: func.func @stored_form_read_as_f64(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: i16)
//  CHECK-NEXT:   %[[SITOFP:.+]] = arith.sitofp %[[Q]] : i16 to f32
//  CHECK-NEXT:   %[[ROUNDEVEN:.+]] = math.roundeven %[[SITOFP]]
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant -1.280000e+02 : f32
//  CHECK-NEXT:   %[[MAXNUMF:.+]] = arith.maxnumf %[[ROUNDEVEN]], %[[CST]]
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 1.270000e+02 : f32
//  CHECK-NEXT:   %[[MINNUMF:.+]] = arith.minnumf %[[MAXNUMF]], %[[CST_1]]
//  CHECK-NEXT:   %[[FPTOSI:.+]] = arith.fptosi %[[MINNUMF]] : f32 to i8
//  CHECK-NEXT:   %[[SITOFP_1:.+]] = arith.sitofp %[[FPTOSI]] : i8 to f64
//  CHECK-NEXT:   return %[[SITOFP_1]]

// -----
func.func @keeps_division_in_f64(%q: i8) -> f64 {
  %c3_f64 = arith.constant 3.0 : f64
  %number = arith.sitofp %q : i8 to f64
  // expected-decline {{the op doesn't divide by a constant scale for rounding}}
  %quotient = arith.divf %number, %c3_f64 : f64
  %r = math.roundeven %quotient : f64
  return %r : f64
}
// CHECK-LABEL: func.func @keeps_division_in_f64(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: i8)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 3.000000e+00 : f64
//  CHECK-NEXT:   %[[SITOFP:.+]] = arith.sitofp %[[Q]] : i8 to f64
//  CHECK-NEXT:   %[[DIVF:.+]] = arith.divf %[[SITOFP]], %[[CST]]
//  CHECK-NEXT:   %[[ROUNDEVEN:.+]] = math.roundeven %[[DIVF]]
//  CHECK-NEXT:   return %[[ROUNDEVEN]]

// -----
// A scale lies strictly between 2^-60 and 2^60.
func.func @extreme_divisors(%q: i8) -> (f32, f32) {
  %large = arith.constant 0x5D800000 : f32
  %small = arith.constant 0x21C00000 : f32
  %number = arith.sitofp %q : i8 to f32
  // expected-decline {{the op doesn't divide by a constant scale for rounding}}
  %first = arith.divf %number, %large : f32
  %a = math.roundeven %first : f32
  %second = arith.divf %number, %small : f32
  %b = math.roundeven %second : f32
  return %a, %b : f32, f32
}
// CHECK-LABEL: func.func @extreme_divisors(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: i8)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 1.1529215E+18 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 1.30104261E-18 : f32
//  CHECK-NEXT:   %[[SITOFP:.+]] = arith.sitofp %[[Q]] : i8 to f32
//  CHECK-NEXT:   %[[DIVF:.+]] = arith.divf %[[SITOFP]], %[[CST]]
//  CHECK-NEXT:   %[[ROUNDEVEN:.+]] = math.roundeven %[[DIVF]]
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant 7.68614359E+17 : f32
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[SITOFP]], %[[CST_2]]
//  CHECK-NEXT:   %[[ROUNDEVEN_1:.+]] = math.roundeven %[[MULF]]
//  CHECK-NEXT:   return %[[ROUNDEVEN]], %[[ROUNDEVEN_1]]

// -----
// The product is returned too, so it keeps its scale.
func.func @shared_dividend(%q: i8) -> (f32, f32) {
  %c3_f32 = arith.constant 3.0 : f32
  %c0_5_f32 = arith.constant 0.5 : f32
  %number = arith.sitofp %q : i8 to f32
  %scaled = arith.mulf %number, %c3_f32 : f32
  %quotient = arith.divf %scaled, %c0_5_f32 : f32
  %r = math.roundeven %quotient : f32
  return %r, %scaled : f32, f32
}
// CHECK-LABEL: func.func @shared_dividend(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: i8)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 3.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[SITOFP:.+]] = arith.sitofp %[[Q]] : i8 to f32
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[SITOFP]], %[[CST]]
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant 2.000000e+00 : f32
//  CHECK-NEXT:   %[[MULF_1:.+]] = arith.mulf %[[MULF]], %[[CST_2]]
//  CHECK-NEXT:   %[[ROUNDEVEN:.+]] = math.roundeven %[[MULF_1]]
//  CHECK-NEXT:   return %[[ROUNDEVEN]], %[[MULF]]

// -----
func.func @divisor_of_one(%q: i8, %x: f32) -> f32 {
  %c1_f32 = arith.constant 1.0 : f32
  %number = arith.sitofp %q : i8 to f32
  %sum = arith.addf %number, %x : f32
  %quotient = arith.divf %sum, %c1_f32 : f32
  %r = math.roundeven %quotient : f32
  return %r : f32
}
// CHECK-LABEL: func.func @divisor_of_one(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: i8, %[[X:[a-z0-9_]+]]: f32)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 1.000000e+00 : f32
//  CHECK-NEXT:   %[[SITOFP:.+]] = arith.sitofp %[[Q]] : i8 to f32
//  CHECK-NEXT:   %[[ADDF:.+]] = arith.addf %[[SITOFP]], %[[X]] fastmath<contract>
//  CHECK-NEXT:   %[[ROUNDEVEN:.+]] = math.roundeven %[[ADDF]]
//  CHECK-NEXT:   return %[[ROUNDEVEN]]

// -----
// A resize hides a tap whose weight is zero. Any other choice may be of a float that is no requantization.
func.func @hidden_tap(%q: i8, %weight: f32, %is_hidden: i1) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %four = arith.constant 4.0 : f32
  %number = arith.sitofp %q : i8 to f32
  %weighted = arith.mulf %weight, %number : f32
  %tap = arith.select %is_hidden, %zero, %weighted : f32
  %steps = arith.divf %tap, %four : f32
  %rounded = math.roundeven %steps : f32
  %other = arith.select %is_hidden, %weight, %weighted : f32
  %other_steps = arith.divf %other, %four : f32
  %other_rounded = math.roundeven %other_steps : f32
  return %rounded, %other_rounded : f32, f32
}
// CHECK-LABEL: func @hidden_tap(
//       CHECK:   %[[TAP:.+]] = arith.select
//       CHECK:   arith.mulf %[[TAP]],
//       CHECK:   %[[OTHER:.+]] = arith.select
//  CHECK-NEXT:   arith.divf %[[OTHER]],
