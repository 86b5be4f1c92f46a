// RUN: tensorc-opt --split-input-file --lower-complex %s | filecheck %s

// No complex value is made between two ops.
func.func @chain(%z: complex<f32>, %c: f32, %d: f32) -> complex<f32> {
  %w = complex.create %c, %d : complex<f32>
  %product = complex.mul %z, %w : complex<f32>
  %r = complex.conj %product : complex<f32>
  return %r : complex<f32>
}
// CHECK-LABEL: func @chain(
//  CHECK-SAME:     %[[Z:.+]]: complex<f32>, %[[C:.+]]: f32, %[[D:.+]]: f32)
//  CHECK-NEXT:   %[[A:.+]] = complex.re %[[Z]]
//  CHECK-NEXT:   %[[B:.+]] = complex.im %[[Z]]
//  CHECK-NEXT:   %[[AC:.+]] = arith.mulf %[[A]], %[[C]]
//  CHECK-NEXT:   %[[BD:.+]] = arith.mulf %[[B]], %[[D]]
//  CHECK-NEXT:   %[[REAL:.+]] = arith.subf %[[AC]], %[[BD]]
//  CHECK-NEXT:   %[[AD:.+]] = arith.mulf %[[A]], %[[D]]
//  CHECK-NEXT:   %[[BC:.+]] = arith.mulf %[[B]], %[[C]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addf %[[AD]], %[[BC]]
//  CHECK-NEXT:   %[[IMAGINARY:.+]] = arith.negf %[[SUM]]
//  CHECK-NEXT:   %[[R:.+]] = complex.create %[[REAL]], %[[IMAGINARY]]
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @constant() -> complex<f64> {
  %z = complex.constant [1.5, -2.0] : complex<f64>
  return %z : complex<f64>
}
// CHECK-LABEL: func @constant(
//  CHECK-NEXT:   %[[REAL:.+]] = arith.constant 1.500000e+00 : f64
//  CHECK-NEXT:   %[[IMAGINARY:.+]] = arith.constant -2.000000e+00 : f64
//  CHECK-NEXT:   complex.create %[[REAL]], %[[IMAGINARY]]

// -----
func.func @bitcasts(%bits: i64, %z: complex<f32>) -> (complex<f32>, f64) {
  %made = complex.bitcast %bits : i64 to complex<f32>
  %same = complex.bitcast %z : complex<f32> to complex<f32>
  %joined = complex.bitcast %same : complex<f32> to f64
  return %made, %joined : complex<f32>, f64
}
// CHECK-LABEL: func @bitcasts(
//  CHECK-SAME:     %[[BITS:.+]]: i64, %[[Z:.+]]: complex<f32>)
//       CHECK:   %[[LOW:.+]] = arith.trunci %[[BITS]]
//  CHECK-NEXT:   %[[REAL:.+]] = arith.bitcast %[[LOW]]
//       CHECK:   complex.create %[[REAL]],
//       CHECK:   complex.re %[[Z]]
//       CHECK:   %[[JOINED:.+]] = arith.ori
//  CHECK-NEXT:   arith.bitcast %[[JOINED]] : i64 to f64

// -----
func.func @every_function(%z: complex<f32>, %n: index) -> (f32, f32, i1, i1) {
  %minus_three = arith.constant -3 : i32
  %0 = complex.add %z, %z : complex<f32>
  %1 = complex.sub %0, %z : complex<f32>
  %2 = complex.div %1, %z : complex<f32>
  %3 = complex.neg %2 : complex<f32>
  %4 = complex.sign %3 : complex<f32>
  %5 = complex.expm1 %4 : complex<f32>
  %6 = complex.log1p %5 : complex<f32>
  %7 = complex.rsqrt %6 : complex<f32>
  %8 = complex.sin %7 : complex<f32>
  %9 = complex.cos %8 : complex<f32>
  %10 = complex.tan %9 : complex<f32>
  %11 = complex.atan2 %10, %z : complex<f32>
  %12 = complex.powi %11, %n : complex<f32>, index
  %13 = complex.powi %12, %minus_three : complex<f32>, i32
  %abs = complex.abs %13 : complex<f32>
  %angle = complex.angle %13 : complex<f32>
  %equal = complex.eq %13, %z : complex<f32>
  %unequal = complex.neq %13, %z : complex<f32>
  return %abs, %angle, %equal, %unequal : f32, f32, i1, i1
}
// CHECK-LABEL: func @every_function(
//   CHECK-NOT:   {{complex\.(a|c|d|e|l|m|n|p|rs|s|t)}}
//       CHECK:   return

// -----
// The exponential magnifies the error of the logarithm, so a power is computed in f64.
func.func @wide_power(%z: complex<f32>) -> complex<f32> {
  %r = complex.pow %z, %z : complex<f32>
  return %r : complex<f32>
}
// CHECK-LABEL: func @wide_power(
//       CHECK:   math.exp %{{.+}} : f64
//       CHECK:   %[[REAL:.+]] = arith.truncf %{{.+}} : f64 to f32
//  CHECK-NEXT:   %[[IMAGINARY:.+]] = arith.truncf
//  CHECK-NEXT:   complex.create %[[REAL]], %[[IMAGINARY]]

// -----
// The back end moves complex values as they are.
func.func @keeps_moves(%c: i1, %z: complex<f32>, %w: complex<f32>) -> f32 {
  %chosen = arith.select %c, %z, %w : complex<f32>
  %r = complex.re %chosen : complex<f32>
  return %r : f32
}
// CHECK-LABEL: func @keeps_moves(
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select {{.*}} : complex<f32>
//  CHECK-NEXT:   complex.re %[[CHOSEN]]

// -----
func.func @keeps_real_arithmetic(%x: f32) -> f32 {
  // expected-decline {{it is not complex arithmetic}}
  %r = arith.mulf %x, %x : f32
  return %r : f32
}
// CHECK-LABEL: func.func @keeps_real_arithmetic(
//  CHECK-SAME:     %[[X:.+]]: f32)
//       CHECK:   %[[MULF:.+]] = arith.mulf %[[X]], %[[X]]
//       CHECK:   return %[[MULF]]
