// RUN: tensorc-opt --split-input-file --expand-math %s | filecheck %s

// The constants come first, outside the loop, and the two ops share them.
func.func @shares_constants(%x: vector<2x8xf32>, %n: index) -> vector<2x8xf32> {
  %r = scf.for %i = %n to %n step %n iter_args(%v = %x) -> vector<2x8xf32> {
    %a = math.rsqrt %v : vector<2x8xf32>
    %b = math.rsqrt %a : vector<2x8xf32>
    scf.yield %b : vector<2x8xf32>
  }
  return %r : vector<2x8xf32>
}
// CHECK-LABEL: func @shares_constants(
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant dense<1.000000e+00> : vector<2x8xf32>
//  CHECK-NEXT:   scf.for {{.*}} iter_args(%[[V:.+]] = %
//  CHECK-NEXT:     %[[ROOT:.+]] = math.sqrt %[[V]]
//  CHECK-NEXT:     %[[A:.+]] = arith.divf %[[ONE]], %[[ROOT]]
//  CHECK-NEXT:     %[[SECOND:.+]] = math.sqrt %[[A]]
//  CHECK-NEXT:     %[[B:.+]] = arith.divf %[[ONE]], %[[SECOND]]
//  CHECK-NEXT:     scf.yield %[[B]]

// -----
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "x86-64-v3"}>} {
  func.func @erf_with_fma(%x: f32) -> f32 {
    %r = math.erf %x : f32
    return %r : f32
  }
  func.func @pow_with_fma(%x: f64, %y: f64) -> f64 {
    %r = math.powf %x, %y : f64
    return %r : f64
  }
}
//    CHECK-LABEL: func @erf_with_fma(
//          CHECK:   arith.mulf %[[CLAMPED:.+]], %{{.+}} : f32
//  CHECK-COUNT-9:   math.fma
//     CHECK-NEXT:   %[[Y:.+]] = math.fma %[[CLAMPED]], %{{.+}}, %[[CLAMPED]]
//     CHECK-NEXT:   %[[SQUARE:.+]] = math.fma %[[Y]], %[[Y]],
//     CHECK-NEXT:   %[[ROOT:.+]] = math.sqrt %[[SQUARE]]
//     CHECK-NEXT:   %[[R:.+]] = arith.divf %[[Y]], %[[ROOT]]
//     CHECK-NEXT:   return %[[R]]
//    CHECK-LABEL: func @pow_with_fma(
//      CHECK-NOT:   math.powf
//          CHECK:   math.fma
//      CHECK-NOT:   math.powf
//          CHECK:   return

// -----
// Only what the back end translates is left, and no FMA, since the baseline CPU has none.
func.func @every_function(%x: f64, %narrow: f32) -> (f64, f32) {
  %0 = math.exp %x : f64
  %1 = math.exp2 %0 : f64
  %2 = math.expm1 %1 : f64
  %3 = math.sinh %2 : f64
  %4 = math.cosh %3 : f64
  %5 = math.tanh %4 : f64
  %6 = math.log %5 : f64
  %7 = math.log2 %6 : f64
  %8 = math.log10 %7 : f64
  %9 = math.log1p %8 : f64
  %10 = math.asinh %9 : f64
  %11 = math.acosh %10 : f64
  %12 = math.atanh %11 : f64
  %13 = math.erf %12 : f64
  %14 = math.erfc %13 : f64
  %15 = math.asin %14 : f64
  %16 = math.acos %15 : f64
  %17 = math.atan %16 : f64
  %18 = math.cbrt %17 : f64
  %19 = math.round %18 : f64
  %20 = math.tan %19 : f64
  %21 = math.atan2 %20, %x : f64
  %22 = math.powf %21, %x : f64
  %23 = math.clampf %22 to [%x, %0] : f64
  %sine, %cosine = math.sincos %narrow : f32
  %24 = math.cos %sine : f32
  %25 = math.powf %24, %cosine : f32
  return %23, %25 : f64, f32
}
// CHECK-LABEL: func @every_function(
//   CHECK-NOT:   {{math\.(exp|log|a?sin|a?cos|a?tan|erf|cbrt|round|pow|clamp|fma)}}
//       CHECK:   return

// -----
// Huge angles are reduced one lane at a time, and only if there is one.
func.func @huge_angles(%x: vector<2x4xf32>) -> vector<2x4xf32> {
  %r = math.sin %x : vector<2x4xf32>
  return %r : vector<2x4xf32>
}
// CHECK-LABEL: func @huge_angles(
//       CHECK:   %[[ANY:.+]] = vector.multi_reduction <or>, {{.*}} : vector<8xi1> to i1
//  CHECK-NEXT:   scf.if %[[ANY]] -> (vector<2x4xf32>, vector<2x4xi32>)
//       CHECK:     scf.for %[[LANE:[a-z0-9_]+]] =
//  CHECK-NEXT:       vector.extract %{{.+}}[%[[LANE]]] : f32 from vector<8xf32>
//       CHECK:       vector.insert %{{.+}} [%[[LANE]]] : f32 into vector<8xf32>
//       CHECK:   } else {
//  CHECK-NEXT:     scf.yield

// -----
func.func @constant_powers(%x: f32, %n: i32) -> (f32, f32, f32, f32, f32, i32) {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %half = arith.constant 0.5 : f32
  %minus_one = arith.constant -1 : i64
  %eight = arith.constant 8 : i64
  %three = arith.constant 3 : i32
  %one = math.powf %x, %zero : f32
  %square = math.powf %x, %two : f32
  %reciprocal = math.fpowi %x, %minus_one : f32, i64
  %eighth = math.fpowi %x, %eight : f32, i64
  %cube = math.ipowi %n, %three : i32
  %root = math.powf %x, %half : f32
  return %one, %square, %reciprocal, %eighth, %root, %cube : f32, f32, f32, f32, f32, i32
}
//   CHECK-LABEL: func @constant_powers(
//    CHECK-SAME:     %[[X:.+]]: f32, %[[N:.+]]: i32
//         CHECK:   %[[ONE:.+]] = arith.constant 1.000000e+00 : f32
//         CHECK:   %[[SQUARE:.+]] = arith.mulf %[[X]], %[[X]]
//    CHECK-NEXT:   %[[INVERSE:.+]] = arith.divf %[[ONE]], %[[X]]
//    CHECK-NEXT:   arith.extf %[[X]] : f32 to f64
// CHECK-COUNT-3:   arith.mulf {{.*}} : f64
//    CHECK-NEXT:   %[[EIGHTH:.+]] = arith.truncf
//    CHECK-NEXT:   %[[N2:.+]] = arith.muli %[[N]], %[[N]]
//    CHECK-NEXT:   %[[CUBE:.+]] = arith.muli %[[N2]], %[[N]]
//         CHECK:   math.sqrt %[[X]]
//         CHECK:   return %[[ONE]], %[[SQUARE]], %[[INVERSE]], %[[EIGHTH]], %{{.+}}, %[[CUBE]]

// -----
// Multiplying out an eighth power in f64 would cost more than 4 ulp, so it goes through the logarithm.
func.func @long_f64_power(%x: f64) -> f64 {
  %eight = arith.constant 8 : i32
  %r = math.fpowi %x, %eight : f64, i32
  return %r : f64
}
// CHECK-LABEL: func @long_f64_power(
//  CHECK-SAME:     %[[X:.+]]: f64)
//   CHECK-NOT:   arith.mulf %[[X]], %[[X]]
//       CHECK:   math.absf %[[X]]

// -----
func.func @powers_by_unknown_integers(%x: f64, %i: index, %n: i16) -> (f64, i16) {
  %a = math.fpowi %x, %i : f64, index
  %b = math.ipowi %n, %n : i16
  return %a, %b : f64, i16
}
// CHECK-LABEL: func @powers_by_unknown_integers(
//       CHECK:   %[[WIDTH:.+]] = arith.constant 16 : index
//       CHECK:   arith.index_cast %{{.+}} : index to i64
//       CHECK:   scf.for %{{.+}} to %[[WIDTH]] {{.*}} -> (i16, i16, i16)

// -----
func.func @classes(%x: f32) -> (i1, i1, i1, i1) {
  %nan = math.isnan %x : f32
  %infinite = math.isinf %x : f32
  %finite = math.isfinite %x : f32
  %normal = math.isnormal %x : f32
  return %nan, %infinite, %finite, %normal : i1, i1, i1, i1
}
// CHECK-LABEL: func @classes(
//  CHECK-SAME:     %[[X:.+]]: f32)
//   CHECK-DAG:   %[[INF:.+]] = arith.constant 0x7F800000
//   CHECK-DAG:   %[[LEAST:.+]] = arith.constant 1.17549435E-38
//       CHECK:   arith.cmpf uno, %[[X]], %[[X]]
//       CHECK:   arith.cmpf oeq, %{{.+}}, %[[INF]]
//       CHECK:   arith.cmpf olt, %{{.+}}, %[[INF]]
//       CHECK:   arith.cmpf oge, %{{.+}}, %[[LEAST]]

// -----
// The back end has the square root, and earlier passes take narrow floats and tensors.
func.func @keeps_others(%x: f32, %half: f16, %tensor: tensor<?xf32>) -> (f32, f16, tensor<?xf32>) {
  // expected-decline {{it is not an op that this pass expands}}
  %a = math.sqrt %x : f32
  // expected-decline {{its floats are narrow}}
  %b = math.exp %half : f16
  // expected-decline {{it acts on tensors}}
  %c = math.exp %tensor : tensor<?xf32>
  return %a, %b, %c : f32, f16, tensor<?xf32>
}
// CHECK-LABEL: func @keeps_others(
//  CHECK-NEXT:   math.sqrt
//  CHECK-NEXT:   math.exp %{{.+}} : f16
//  CHECK-NEXT:   math.exp %{{.+}} : tensor<?xf32>

// -----
// Two powers of two reach past both ends of the range. One is enough where an end is ruled out, or hidden by a sum.
func.func @whole_range(%x: f32) -> f32 {
  %power = math.exp %x : f32
  return %power : f32
}
func.func @no_overflow(%x: f32) -> f32 {
  %magnitude = math.absf %x : f32
  %negative = arith.negf %magnitude : f32
  %power = math.exp %negative {tensorc.not_positive} : f32
  return %power : f32
}
func.func @hidden_underflow(%x: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %power = math.exp %x : f32
  %sum = arith.addf %power, %one : f32
  return %sum : f32
}
//    CHECK-LABEL: func @whole_range(
//  CHECK-COUNT-2:   arith.shli
//    CHECK-LABEL: func @no_overflow(
//          CHECK:   arith.select
//      CHECK-NOT:   arith.select
//          CHECK:   arith.shli
//      CHECK-NOT:   arith.shli
//    CHECK-LABEL: func @hidden_underflow(
//          CHECK:   arith.shli
//      CHECK-NOT:   arith.shli

// -----
// An addend of 2^-64 hides underflow, whatever its sign. Half of that doesn't, and nor does a sum beside another user.
func.func @least_hiding_addend(%x: f32) -> f32 {
  %addend = arith.constant -5.42101086E-20 : f32
  %power = math.exp %x : f32
  %sum = arith.addf %addend, %power : f32
  return %sum : f32
}
func.func @smaller_addend(%x: f32) -> f32 {
  %addend = arith.constant 2.71050543E-20 : f32
  %power = math.exp %x : f32
  %sum = arith.addf %power, %addend : f32
  return %sum : f32
}
func.func @sum_and_other_user(%x: f32) -> (f32, f32) {
  %one = arith.constant 1.0 : f32
  %power = math.exp %x : f32
  %sum = arith.addf %power, %one : f32
  return %sum, %power : f32, f32
}
//   CHECK-LABEL: func @least_hiding_addend(
//         CHECK:   arith.shli
//     CHECK-NOT:   arith.shli
//   CHECK-LABEL: func @smaller_addend(
// CHECK-COUNT-2:   arith.shli
//   CHECK-LABEL: func @sum_and_other_user(
// CHECK-COUNT-2:   arith.shli
