// RUN: tensorc-opt --split-input-file --multiply-by-reciprocals %s | filecheck %s

func.func @by_a_constant(%x: vector<4xf32>) -> vector<4xf32> {
  %three = arith.constant dense<3.0> : vector<4xf32>
  %r = arith.divf %x, %three : vector<4xf32>
  return %r : vector<4xf32>
}
// CHECK-LABEL: func @by_a_constant(
//  CHECK-SAME:     %[[X:.+]]: vector
//       CHECK:   %[[THIRD:.+]] = arith.constant dense<0.333333343>
//       CHECK:   %[[R:.+]] = arith.mulf %[[X]], %[[THIRD]]
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @same_for_all_lanes(%x: vector<4xf64>, %y: f64) -> vector<4xf64> {
  %lanes = vector.broadcast %y : f64 to vector<4xf64>
  %r = arith.divf %x, %lanes : vector<4xf64>
  return %r : vector<4xf64>
}
// CHECK-LABEL: func @same_for_all_lanes(
//  CHECK-SAME:     %[[X:.+]]: vector<4xf64>, %[[Y:.+]]: f64
//       CHECK:   %[[ONE:.+]] = arith.constant 1.0
//  CHECK-NEXT:   %[[RECIPROCAL:.+]] = arith.divf %[[ONE]], %[[Y]] : f64
//  CHECK-NEXT:   %[[LANES:.+]] = vector.broadcast %[[RECIPROCAL]]
//       CHECK:   arith.mulf %[[X]], %[[LANES]]

// -----
func.func @same_for_all_trips(%x: vector<4xf32>, %y: vector<4xf32>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%last = %x) -> vector<4xf32> {
    %first = arith.divf %last, %y : vector<4xf32>
    // expected-decline {{each quotient has a divisor of its own}}
    %second = arith.divf %first, %last : vector<4xf32>
    scf.yield %second : vector<4xf32>
  }
  return %r : vector<4xf32>
}
// CHECK-LABEL: func @same_for_all_trips(
//  CHECK-SAME:     %{{.+}}: vector<4xf32>, %[[Y:.+]]: vector
//       CHECK:   %[[RECIPROCAL:.+]] = arith.divf %{{.+}}, %[[Y]]
//       CHECK:   scf.for {{.+}} iter_args(%[[LAST:.+]] =
//  CHECK-NEXT:     %[[FIRST:.+]] = arith.mulf %[[LAST]], %[[RECIPROCAL]]
//  CHECK-NEXT:     arith.divf %[[FIRST]], %[[LAST]]

// -----
func.func @keeps_quotients(%x: f32, %y: f32, %half: f16) -> (f32, f16) {
  // expected-decline {{each quotient has a divisor of its own}}
  %once = arith.divf %x, %y : f32
  %three = arith.constant 3.0 : f16
  // expected-decline {{the reciprocal of a narrow float is too coarse}}
  %narrow = arith.divf %half, %three : f16
  return %once, %narrow : f32, f16
}
// CHECK-LABEL: func @keeps_quotients(
//       CHECK:   %[[ONCE:.+]] = arith.divf
//       CHECK:   %[[NARROW:.+]] = arith.divf
//  CHECK-NEXT:   return %[[ONCE]], %[[NARROW]]

// -----
// 41 * (1 / 41) is just below 1. Rounding to the nearest mends that, also ahead of a cast.
func.func @whole_quotients(%x: f32) -> (f32, i32, i32) {
  %divisor = arith.constant 41.0 : f32
  // expected-decline {{the quotient's fraction is cut off}}
  %shifted = arith.divf %x, %divisor : f32
  %sum = arith.addf %shifted, %x : f32
  %floor = math.floor %sum : f32
  %cast = arith.divf %floor, %divisor : f32
  %position = arith.fptosi %cast : f32 to i32
  %rounded = arith.divf %x, %divisor : f32
  %nearest = math.roundeven %rounded : f32
  %level = arith.fptosi %nearest : f32 to i32
  return %floor, %position, %level : f32, i32, i32
}
// CHECK-LABEL: func @whole_quotients(
//       CHECK:   %[[SHIFTED:.+]] = arith.divf
//  CHECK-NEXT:   arith.addf %[[SHIFTED]]
//       CHECK:   %[[CAST:.+]] = arith.divf
//  CHECK-NEXT:   arith.fptosi %[[CAST]]
//       CHECK:   %[[ROUNDED:.+]] = arith.mulf
//  CHECK-NEXT:   math.roundeven %[[ROUNDED]]
