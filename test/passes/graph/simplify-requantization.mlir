// RUN: tensorc-opt --split-input-file --simplify-requantization %s | filecheck %s

module attributes {tensorc.front_end = "onnx"} {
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
