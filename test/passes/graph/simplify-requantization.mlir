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
    %number = arith.sitofp %sum : i8 to f32
    %scaled = arith.mulf %number, %from : f32
    %quotient = arith.divf %scaled, %to : f32
    %requantized = math.roundeven %quotient : f32
    // A float that is quantized for the first time keeps its exact division.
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
