// RUN: tensorc-opt --split-input-file --lower-complex --cse %s | filecheck %s

// Parts above half of the largest float are halved first. An infinite divisor gives zero, and a zero one infinity.
func.func @quotient(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %r = complex.div %z, %w : complex<f32>
  return %r : complex<f32>
}
// CHECK-LABEL: func.func @quotient(
//  CHECK-SAME:     %[[Z:.+]]: complex<f32>, %[[W:.+]]: complex<f32>) -> complex<f32> {
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[INF:.+]] = arith.constant 0x7F800000 : f32
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant 1.000000e+00 : f32
//  CHECK-NEXT:   %[[HALF:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 1.70141173E+38 : f32
//  CHECK-NEXT:   %[[RE:.+]] = complex.re %[[Z]] : complex<f32>
//  CHECK-NEXT:   %[[IM:.+]] = complex.im %[[Z]] : complex<f32>
//  CHECK-NEXT:   %[[RE_1:.+]] = complex.re %[[W]] : complex<f32>
//  CHECK-NEXT:   %[[IM_1:.+]] = complex.im %[[W]] : complex<f32>
//  CHECK-NEXT:   %[[ABSF:.+]] = math.absf %[[RE]] : f32
//  CHECK-NEXT:   %[[ABSF_1:.+]] = math.absf %[[IM]] : f32
//  CHECK-NEXT:   %[[CMPF:.+]] = arith.cmpf ogt, %[[ABSF]], %[[ABSF_1]] : f32
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[CMPF]], %[[ABSF]], %[[ABSF_1]] : f32
//  CHECK-NEXT:   %[[CMPF_1:.+]] = arith.cmpf ogt, %[[SELECT]], %[[CST]] : f32
//  CHECK-NEXT:   %[[ABSF_2:.+]] = math.absf %[[RE_1]] : f32
//  CHECK-NEXT:   %[[ABSF_3:.+]] = math.absf %[[IM_1]] : f32
//  CHECK-NEXT:   %[[CMPF_2:.+]] = arith.cmpf ogt, %[[ABSF_2]], %[[ABSF_3]] : f32
//  CHECK-NEXT:   %[[SELECT_1:.+]] = arith.select %[[CMPF_2]], %[[ABSF_2]], %[[ABSF_3]] : f32
//  CHECK-NEXT:   %[[CMPF_3:.+]] = arith.cmpf ogt, %[[SELECT_1]], %[[CST]] : f32
//  CHECK-NEXT:   %[[ORI:.+]] = arith.ori %[[CMPF_1]], %[[CMPF_3]] : i1
//  CHECK-NEXT:   %[[SELECT_2:.+]] = arith.select %[[ORI]], %[[HALF]], %[[ONE]] : f32
//  CHECK-NEXT:   %[[CMPF_4:.+]] = arith.cmpf oge, %[[ABSF_2]], %[[ABSF_3]] : f32
//  CHECK-NEXT:   %[[NEGF:.+]] = arith.negf %[[RE]] : f32
//  CHECK-NEXT:   %[[SELECT_3:.+]] = arith.select %[[CMPF_4]], %[[RE]], %[[IM]] : f32
//  CHECK-NEXT:   %[[SELECT_4:.+]] = arith.select %[[CMPF_4]], %[[IM]], %[[NEGF]] : f32
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[SELECT_3]], %[[SELECT_2]] : f32
//  CHECK-NEXT:   %[[MULF_1:.+]] = arith.mulf %[[SELECT_4]], %[[SELECT_2]] : f32
//  CHECK-NEXT:   %[[NEGF_1:.+]] = arith.negf %[[RE_1]] : f32
//  CHECK-NEXT:   %[[SELECT_5:.+]] = arith.select %[[CMPF_4]], %[[RE_1]], %[[IM_1]] : f32
//  CHECK-NEXT:   %[[SELECT_6:.+]] = arith.select %[[CMPF_4]], %[[IM_1]], %[[NEGF_1]] : f32
//  CHECK-NEXT:   %[[MULF_2:.+]] = arith.mulf %[[SELECT_5]], %[[SELECT_2]] : f32
//  CHECK-NEXT:   %[[MULF_3:.+]] = arith.mulf %[[SELECT_6]], %[[SELECT_2]] : f32
//  CHECK-NEXT:   %[[ABSF_4:.+]] = math.absf %[[MULF_2]] : f32
//  CHECK-NEXT:   %[[CMPF_5:.+]] = arith.cmpf oeq, %[[ABSF_4]], %[[INF]] : f32
//  CHECK-NEXT:   %[[DIVF:.+]] = arith.divf %[[MULF_3]], %[[MULF_2]] : f32
//  CHECK-NEXT:   %[[SELECT_7:.+]] = arith.select %[[CMPF_5]], %[[ZERO]], %[[DIVF]] : f32
//  CHECK-NEXT:   %[[CMPF_6:.+]] = arith.cmpf oeq, %[[SELECT_7]], %[[ZERO]] : f32
//  CHECK-NEXT:   %[[MULF_4:.+]] = arith.mulf %[[MULF_3]], %[[SELECT_7]] : f32
//  CHECK-NEXT:   %[[SELECT_8:.+]] = arith.select %[[CMPF_6]], %[[ZERO]], %[[MULF_4]] : f32
//  CHECK-NEXT:   %[[ADDF:.+]] = arith.addf %[[MULF_2]], %[[SELECT_8]] : f32
//  CHECK-NEXT:   %[[MULF_5:.+]] = arith.mulf %[[MULF_1]], %[[SELECT_7]] : f32
//  CHECK-NEXT:   %[[ADDF_1:.+]] = arith.addf %[[MULF]], %[[MULF_5]] : f32
//  CHECK-NEXT:   %[[DIVF_1:.+]] = arith.divf %[[ADDF_1]], %[[ADDF]] : f32
//  CHECK-NEXT:   %[[MULF_6:.+]] = arith.mulf %[[MULF]], %[[SELECT_7]] : f32
//  CHECK-NEXT:   %[[SUBF:.+]] = arith.subf %[[MULF_1]], %[[MULF_6]] : f32
//  CHECK-NEXT:   %[[DIVF_2:.+]] = arith.divf %[[SUBF]], %[[ADDF]] : f32
//  CHECK-NEXT:   %[[CMPF_7:.+]] = arith.cmpf oeq, %[[RE_1]], %[[ZERO]] : f32
//  CHECK-NEXT:   %[[CMPF_8:.+]] = arith.cmpf oeq, %[[IM_1]], %[[ZERO]] : f32
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[CMPF_7]], %[[CMPF_8]] : i1
//  CHECK-NEXT:   %[[COPYSIGN:.+]] = math.copysign %[[INF]], %[[RE_1]] : f32
//  CHECK-NEXT:   %[[MULF_7:.+]] = arith.mulf %[[RE]], %[[COPYSIGN]] : f32
//  CHECK-NEXT:   %[[MULF_8:.+]] = arith.mulf %[[IM]], %[[COPYSIGN]] : f32
//  CHECK-NEXT:   %[[SELECT_9:.+]] = arith.select %[[ANDI]], %[[MULF_7]], %[[DIVF_1]] : f32
//  CHECK-NEXT:   %[[SELECT_10:.+]] = arith.select %[[ANDI]], %[[MULF_8]], %[[DIVF_2]] : f32
//  CHECK-NEXT:   %[[CREATE:.+]] = complex.create %[[SELECT_9]], %[[SELECT_10]] : complex<f32>
//  CHECK-NEXT:   return %[[CREATE]] : complex<f32>
//  CHECK-NEXT: }

// -----
// Parts outside 2^-40 to 2^40 are scaled by 4^46, so that their squares neither overflow nor vanish.
func.func @magnitude(%z: complex<f32>) -> f32 {
  %r = complex.abs %z : complex<f32>
  return %r : f32
}
// CHECK-LABEL: func.func @magnitude(
//  CHECK-SAME:     %[[Z:.+]]: complex<f32>) -> f32 {
//  CHECK-NEXT:   %[[INF:.+]] = arith.constant 0x7F800000 : f32
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 2.01948392E-28 : f32
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant 1.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 4.95176016E+27 : f32
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant 9.09494702E-13 : f32
//  CHECK-NEXT:   %[[CST_3:.+]] = arith.constant 1.09951163E+12 : f32
//  CHECK-NEXT:   %[[RE:.+]] = complex.re %[[Z]] : complex<f32>
//  CHECK-NEXT:   %[[IM:.+]] = complex.im %[[Z]] : complex<f32>
//  CHECK-NEXT:   %[[ABSF:.+]] = math.absf %[[RE]] : f32
//  CHECK-NEXT:   %[[ABSF_1:.+]] = math.absf %[[IM]] : f32
//  CHECK-NEXT:   %[[CMPF:.+]] = arith.cmpf ogt, %[[ABSF]], %[[ABSF_1]] : f32
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[CMPF]], %[[ABSF]], %[[ABSF_1]] : f32
//  CHECK-NEXT:   %[[CMPF_1:.+]] = arith.cmpf ogt, %[[SELECT]], %[[CST_3]] : f32
//  CHECK-NEXT:   %[[CMPF_2:.+]] = arith.cmpf olt, %[[SELECT]], %[[CST_2]] : f32
//  CHECK-NEXT:   %[[SELECT_1:.+]] = arith.select %[[CMPF_2]], %[[CST_1]], %[[ONE]] : f32
//  CHECK-NEXT:   %[[SELECT_2:.+]] = arith.select %[[CMPF_1]], %[[CST]], %[[SELECT_1]] : f32
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[RE]], %[[SELECT_2]] : f32
//  CHECK-NEXT:   %[[MULF_1:.+]] = arith.mulf %[[IM]], %[[SELECT_2]] : f32
//  CHECK-NEXT:   %[[CMPF_3:.+]] = arith.cmpf oeq, %[[ABSF]], %[[INF]] : f32
//  CHECK-NEXT:   %[[CMPF_4:.+]] = arith.cmpf oeq, %[[ABSF_1]], %[[INF]] : f32
//  CHECK-NEXT:   %[[ORI:.+]] = arith.ori %[[CMPF_3]], %[[CMPF_4]] : i1
//  CHECK-NEXT:   %[[MULF_2:.+]] = arith.mulf %[[MULF]], %[[MULF]] : f32
//  CHECK-NEXT:   %[[MULF_3:.+]] = arith.mulf %[[MULF_1]], %[[MULF_1]] : f32
//  CHECK-NEXT:   %[[ADDF:.+]] = arith.addf %[[MULF_2]], %[[MULF_3]] : f32
//  CHECK-NEXT:   %[[SQRT:.+]] = math.sqrt %[[ADDF]] : f32
//  CHECK-NEXT:   %[[DIVF:.+]] = arith.divf %[[SQRT]], %[[SELECT_2]] : f32
//  CHECK-NEXT:   %[[SELECT_3:.+]] = arith.select %[[ORI]], %[[INF]], %[[DIVF]] : f32
//  CHECK-NEXT:   return %[[SELECT_3]] : f32
//  CHECK-NEXT: }

// -----
// Near the overflow, exp(x / 2) is applied twice. A real argument has a real result, and -inf gives 0.
func.func @exponential(%z: complex<f32>) -> complex<f32> {
  %r = complex.exp %z : complex<f32>
  return %r : complex<f32>
}
// CHECK-LABEL: func.func @exponential(
//  CHECK-SAME:     %[[Z:.+]]: complex<f32>) -> complex<f32> {
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[MINUS_INF:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant 1.000000e+00 : f32
//  CHECK-NEXT:   %[[HALF:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 87.7228394 : f32
//  CHECK-NEXT:   %[[RE:.+]] = complex.re %[[Z]] : complex<f32>
//  CHECK-NEXT:   %[[IM:.+]] = complex.im %[[Z]] : complex<f32>
//  CHECK-NEXT:   %[[CMPF:.+]] = arith.cmpf ogt, %[[RE]], %[[CST]] : f32
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[RE]], %[[HALF]] : f32
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[CMPF]], %[[MULF]], %[[RE]] : f32
//  CHECK-NEXT:   %[[EXP:.+]] = math.exp %[[SELECT]] : f32
//  CHECK-NEXT:   %[[COS:.+]] = math.cos %[[IM]] : f32
//  CHECK-NEXT:   %[[SIN:.+]] = math.sin %[[IM]] : f32
//  CHECK-NEXT:   %[[MULF_1:.+]] = arith.mulf %[[COS]], %[[EXP]] : f32
//  CHECK-NEXT:   %[[MULF_2:.+]] = arith.mulf %[[SIN]], %[[EXP]] : f32
//  CHECK-NEXT:   %[[SELECT_1:.+]] = arith.select %[[CMPF]], %[[EXP]], %[[ONE]] : f32
//  CHECK-NEXT:   %[[MULF_3:.+]] = arith.mulf %[[MULF_1]], %[[SELECT_1]] : f32
//  CHECK-NEXT:   %[[MULF_4:.+]] = arith.mulf %[[MULF_2]], %[[SELECT_1]] : f32
//  CHECK-NEXT:   %[[CMPF_1:.+]] = arith.cmpf oeq, %[[RE]], %[[MINUS_INF]] : f32
//  CHECK-NEXT:   %[[CMPF_2:.+]] = arith.cmpf uno, %[[COS]], %[[COS]] : f32
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[CMPF_1]], %[[CMPF_2]] : i1
//  CHECK-NEXT:   %[[CMPF_3:.+]] = arith.cmpf oeq, %[[IM]], %[[ZERO]] : f32
//  CHECK-NEXT:   %[[SELECT_2:.+]] = arith.select %[[CMPF_3]], %[[IM]], %[[MULF_4]] : f32
//  CHECK-NEXT:   %[[SELECT_3:.+]] = arith.select %[[ANDI]], %[[ZERO]], %[[MULF_3]] : f32
//  CHECK-NEXT:   %[[SELECT_4:.+]] = arith.select %[[ANDI]], %[[ZERO]], %[[SELECT_2]] : f32
//  CHECK-NEXT:   %[[CREATE:.+]] = complex.create %[[SELECT_3]], %[[SELECT_4]] : complex<f32>
//  CHECK-NEXT:   return %[[CREATE]] : complex<f32>
//  CHECK-NEXT: }

// -----
// For |x| < 1 the real part is expm1(x) cos(y) - 2 sin(y / 2)^2.
func.func @exponential_minus_one(%z: complex<f32>) -> f32 {
  %r = complex.expm1 %z : complex<f32>
  %real = complex.re %r : complex<f32>
  return %real : f32
}
// CHECK-LABEL: func.func @exponential_minus_one(
//  CHECK-SAME:     %[[Z:.+]]: complex<f32>) -> f32 {
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[MINUS_INF:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant 1.000000e+00 : f32
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 87.7228394 : f32
//  CHECK-NEXT:   %[[TWO:.+]] = arith.constant 2.000000e+00 : f32
//  CHECK-NEXT:   %[[HALF:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[RE:.+]] = complex.re %[[Z]] : complex<f32>
//  CHECK-NEXT:   %[[IM:.+]] = complex.im %[[Z]] : complex<f32>
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[IM]], %[[HALF]] : f32
//  CHECK-NEXT:   %[[SIN:.+]] = math.sin %[[MULF]] : f32
//  CHECK-NEXT:   %[[EXPM1:.+]] = math.expm1 %[[RE]] : f32
//  CHECK-NEXT:   %[[COS:.+]] = math.cos %[[IM]] : f32
//  CHECK-NEXT:   %[[MULF_1:.+]] = arith.mulf %[[EXPM1]], %[[COS]] : f32
//  CHECK-NEXT:   %[[MULF_2:.+]] = arith.mulf %[[SIN]], %[[SIN]] : f32
//  CHECK-NEXT:   %[[MULF_3:.+]] = arith.mulf %[[MULF_2]], %[[TWO]] : f32
//  CHECK-NEXT:   %[[SUBF:.+]] = arith.subf %[[MULF_1]], %[[MULF_3]] : f32
//  CHECK-NEXT:   %[[CMPF:.+]] = arith.cmpf ogt, %[[RE]], %[[CST]] : f32
//  CHECK-NEXT:   %[[MULF_4:.+]] = arith.mulf %[[RE]], %[[HALF]] : f32
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[CMPF]], %[[MULF_4]], %[[RE]] : f32
//  CHECK-NEXT:   %[[EXP:.+]] = math.exp %[[SELECT]] : f32
//  CHECK-NEXT:   %[[SIN_1:.+]] = math.sin %[[IM]] : f32
//  CHECK-NEXT:   %[[MULF_5:.+]] = arith.mulf %[[COS]], %[[EXP]] : f32
//  CHECK-NEXT:   %[[MULF_6:.+]] = arith.mulf %[[SIN_1]], %[[EXP]] : f32
//  CHECK-NEXT:   %[[SELECT_1:.+]] = arith.select %[[CMPF]], %[[EXP]], %[[ONE]] : f32
//  CHECK-NEXT:   %[[MULF_7:.+]] = arith.mulf %[[MULF_5]], %[[SELECT_1]] : f32
//  CHECK-NEXT:   %[[MULF_8:.+]] = arith.mulf %[[MULF_6]], %[[SELECT_1]] : f32
//  CHECK-NEXT:   %[[CMPF_1:.+]] = arith.cmpf oeq, %[[RE]], %[[MINUS_INF]] : f32
//  CHECK-NEXT:   %[[CMPF_2:.+]] = arith.cmpf uno, %[[COS]], %[[COS]] : f32
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[CMPF_1]], %[[CMPF_2]] : i1
//  CHECK-NEXT:   %[[CMPF_3:.+]] = arith.cmpf oeq, %[[IM]], %[[ZERO]] : f32
//  CHECK-NEXT:   %[[SELECT_2:.+]] = arith.select %[[CMPF_3]], %[[IM]], %[[MULF_8]] : f32
//  CHECK-NEXT:   %[[SELECT_3:.+]] = arith.select %[[ANDI]], %[[ZERO]], %[[MULF_7]] : f32
//  CHECK-NEXT:   %[[SELECT_4:.+]] = arith.select %[[ANDI]], %[[ZERO]], %[[SELECT_2]] : f32
//  CHECK-NEXT:   %[[ABSF:.+]] = math.absf %[[RE]] : f32
//  CHECK-NEXT:   %[[CMPF_4:.+]] = arith.cmpf olt, %[[ABSF]], %[[ONE]] : f32
//  CHECK-NEXT:   %[[SUBF_1:.+]] = arith.subf %[[SELECT_3]], %[[ONE]] : f32
//  CHECK-NEXT:   %[[SELECT_5:.+]] = arith.select %[[CMPF_4]], %[[SUBF]], %[[SUBF_1]] : f32
//  CHECK-NEXT:   %[[CREATE:.+]] = complex.create %[[SELECT_5]], %[[SELECT_4]] : complex<f32>
//  CHECK-NEXT:   %[[RE_1:.+]] = complex.re %[[CREATE]] : complex<f32>
//  CHECK-NEXT:   return %[[RE_1]] : f32
//  CHECK-NEXT: }

// -----
// With the larger part between 1/2 and 2, log1p avoids the cancellation.
func.func @logarithm(%z: complex<f32>) -> complex<f32> {
  %r = complex.log %z : complex<f32>
  return %r : complex<f32>
}
// CHECK-LABEL: func.func @logarithm(
//  CHECK-SAME:     %[[Z:.+]]: complex<f32>) -> complex<f32> {
//  CHECK-NEXT:   %[[INF:.+]] = arith.constant 0x7F800000 : f32
//  CHECK-NEXT:   %[[TWO:.+]] = arith.constant 2.000000e+00 : f32
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 2.01948392E-28 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 4.95176016E+27 : f32
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant 9.09494702E-13 : f32
//  CHECK-NEXT:   %[[CST_3:.+]] = arith.constant 1.09951163E+12 : f32
//  CHECK-NEXT:   %[[HALF:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant 1.000000e+00 : f32
//  CHECK-NEXT:   %[[RE:.+]] = complex.re %[[Z]] : complex<f32>
//  CHECK-NEXT:   %[[IM:.+]] = complex.im %[[Z]] : complex<f32>
//  CHECK-NEXT:   %[[ABSF:.+]] = math.absf %[[RE]] : f32
//  CHECK-NEXT:   %[[ABSF_1:.+]] = math.absf %[[IM]] : f32
//  CHECK-NEXT:   %[[CMPF:.+]] = arith.cmpf ogt, %[[ABSF]], %[[ABSF_1]] : f32
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[CMPF]], %[[ABSF]], %[[ABSF_1]] : f32
//  CHECK-NEXT:   %[[SELECT_1:.+]] = arith.select %[[CMPF]], %[[ABSF_1]], %[[ABSF]] : f32
//  CHECK-NEXT:   %[[SUBF:.+]] = arith.subf %[[SELECT]], %[[ONE]] : f32
//  CHECK-NEXT:   %[[ADDF:.+]] = arith.addf %[[SELECT]], %[[ONE]] : f32
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[SUBF]], %[[ADDF]] : f32
//  CHECK-NEXT:   %[[MULF_1:.+]] = arith.mulf %[[SELECT_1]], %[[SELECT_1]] : f32
//  CHECK-NEXT:   %[[ADDF_1:.+]] = arith.addf %[[MULF]], %[[MULF_1]] : f32
//  CHECK-NEXT:   %[[LOG1P:.+]] = math.log1p %[[ADDF_1]] : f32
//  CHECK-NEXT:   %[[MULF_2:.+]] = arith.mulf %[[LOG1P]], %[[HALF]] : f32
//  CHECK-NEXT:   %[[CMPF_1:.+]] = arith.cmpf ogt, %[[SELECT]], %[[CST_3]] : f32
//  CHECK-NEXT:   %[[CMPF_2:.+]] = arith.cmpf olt, %[[SELECT]], %[[CST_2]] : f32
//  CHECK-NEXT:   %[[SELECT_2:.+]] = arith.select %[[CMPF_2]], %[[CST_1]], %[[ONE]] : f32
//  CHECK-NEXT:   %[[SELECT_3:.+]] = arith.select %[[CMPF_1]], %[[CST]], %[[SELECT_2]] : f32
//  CHECK-NEXT:   %[[MULF_3:.+]] = arith.mulf %[[RE]], %[[SELECT_3]] : f32
//  CHECK-NEXT:   %[[MULF_4:.+]] = arith.mulf %[[IM]], %[[SELECT_3]] : f32
//  CHECK-NEXT:   %[[MULF_5:.+]] = arith.mulf %[[MULF_3]], %[[MULF_3]] : f32
//  CHECK-NEXT:   %[[MULF_6:.+]] = arith.mulf %[[MULF_4]], %[[MULF_4]] : f32
//  CHECK-NEXT:   %[[ADDF_2:.+]] = arith.addf %[[MULF_5]], %[[MULF_6]] : f32
//  CHECK-NEXT:   %[[SQRT:.+]] = math.sqrt %[[ADDF_2]] : f32
//  CHECK-NEXT:   %[[LOG:.+]] = math.log %[[SQRT]] : f32
//  CHECK-NEXT:   %[[LOG_1:.+]] = math.log %[[SELECT_3]] : f32
//  CHECK-NEXT:   %[[SUBF_1:.+]] = arith.subf %[[LOG]], %[[LOG_1]] : f32
//  CHECK-NEXT:   %[[CMPF_3:.+]] = arith.cmpf ogt, %[[SELECT]], %[[HALF]] : f32
//  CHECK-NEXT:   %[[CMPF_4:.+]] = arith.cmpf olt, %[[SELECT]], %[[TWO]] : f32
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[CMPF_3]], %[[CMPF_4]] : i1
//  CHECK-NEXT:   %[[SELECT_4:.+]] = arith.select %[[ANDI]], %[[MULF_2]], %[[SUBF_1]] : f32
//  CHECK-NEXT:   %[[CMPF_5:.+]] = arith.cmpf oeq, %[[ABSF]], %[[INF]] : f32
//  CHECK-NEXT:   %[[CMPF_6:.+]] = arith.cmpf oeq, %[[ABSF_1]], %[[INF]] : f32
//  CHECK-NEXT:   %[[ORI:.+]] = arith.ori %[[CMPF_5]], %[[CMPF_6]] : i1
//  CHECK-NEXT:   %[[SELECT_5:.+]] = arith.select %[[ORI]], %[[INF]], %[[SELECT_4]] : f32
//  CHECK-NEXT:   %[[ATAN2:.+]] = math.atan2 %[[IM]], %[[RE]] : f32
//  CHECK-NEXT:   %[[CREATE:.+]] = complex.create %[[SELECT_5]], %[[ATAN2]] : complex<f32>
//  CHECK-NEXT:   return %[[CREATE]] : complex<f32>
//  CHECK-NEXT: }

// -----
// With both parts below 1/2, the real part is log1p(x (x + 2) + y^2) / 2.
func.func @logarithm_of_one_plus(%z: complex<f32>) -> complex<f32> {
  %r = complex.log1p %z : complex<f32>
  return %r : complex<f32>
}
// CHECK-LABEL: func.func @logarithm_of_one_plus(
//  CHECK-SAME:     %[[Z:.+]]: complex<f32>) -> complex<f32> {
//       CHECK:   %[[TWO:.+]] = arith.constant 2.000000e+00 : f32
//       CHECK:   %[[CST:.+]] = arith.constant 9.09494702E-13 : f32
//       CHECK:   %[[HALF:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant 1.000000e+00 : f32
//  CHECK-NEXT:   %[[RE:.+]] = complex.re %[[Z]] : complex<f32>
//  CHECK-NEXT:   %[[IM:.+]] = complex.im %[[Z]] : complex<f32>
//  CHECK-NEXT:   %[[ADDF:.+]] = arith.addf %[[RE]], %[[ONE]] : f32
//       CHECK:   %[[ADDF_1:.+]] = arith.addf %{{.+}}, %[[ONE]] : f32
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %{{.+}}, %[[ADDF_1]] : f32
//  CHECK-NEXT:   %[[MULF_1:.+]] = arith.mulf %{{.+}}, %{{.+}} : f32
//  CHECK-NEXT:   %[[ADDF_2:.+]] = arith.addf %[[MULF]], %[[MULF_1]] : f32
//  CHECK-NEXT:   %[[LOG1P:.+]] = math.log1p %[[ADDF_2]] : f32
//  CHECK-NEXT:   = arith.mulf %[[LOG1P]], %[[HALF]] : f32
//       CHECK:   = arith.cmpf olt, %{{.+}}, %[[CST]] : f32
//       CHECK:   %[[MULF_2:.+]] = arith.mulf %[[ADDF]], %{{.+}} : f32
//  CHECK-NEXT:   %[[MULF_3:.+]] = arith.mulf %[[IM]], %{{.+}} : f32
//  CHECK-NEXT:   %[[MULF_4:.+]] = arith.mulf %[[MULF_2]], %[[MULF_2]] : f32
//  CHECK-NEXT:   %[[MULF_5:.+]] = arith.mulf %[[MULF_3]], %[[MULF_3]] : f32
//  CHECK-NEXT:   = arith.addf %[[MULF_4]], %[[MULF_5]] : f32
//       CHECK:   = arith.cmpf olt, %{{.+}}, %[[TWO]] : f32
//       CHECK:   %[[ADDF_3:.+]] = arith.addf %[[RE]], %[[TWO]] : f32
//  CHECK-NEXT:   %[[MULF_6:.+]] = arith.mulf %[[RE]], %[[ADDF_3]] : f32
//  CHECK-NEXT:   %[[MULF_7:.+]] = arith.mulf %[[IM]], %[[IM]] : f32
//  CHECK-NEXT:   %[[ADDF_4:.+]] = arith.addf %[[MULF_6]], %[[MULF_7]] : f32
//  CHECK-NEXT:   %[[LOG1P_1:.+]] = math.log1p %[[ADDF_4]] : f32
//  CHECK-NEXT:   = arith.mulf %[[LOG1P_1]], %[[HALF]] : f32
//       CHECK:   = arith.cmpf olt, %{{.+}}, %[[HALF]] : f32
//  CHECK-NEXT:   = arith.cmpf olt, %{{.+}}, %[[HALF]] : f32
//       CHECK:   = complex.create %{{.+}}, %{{.+}} : complex<f32>

// -----
// Left of the imaginary axis, the larger part of the root is the imaginary one.
func.func @square_root(%z: complex<f32>) -> complex<f32> {
  %r = complex.sqrt %z : complex<f32>
  return %r : complex<f32>
}
// CHECK-LABEL: func.func @square_root(
//  CHECK-SAME:     %[[Z:.+]]: complex<f32>) -> complex<f32> {
//  CHECK-NEXT:   %[[INF:.+]] = arith.constant 0x7F800000 : f32
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
//       CHECK:   %[[CST:.+]] = arith.constant 2.01948392E-28 : f32
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant 1.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 4.95176016E+27 : f32
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant 9.09494702E-13 : f32
//       CHECK:   %[[RE:.+]] = complex.re %[[Z]] : complex<f32>
//  CHECK-NEXT:   %[[IM:.+]] = complex.im %[[Z]] : complex<f32>
//       CHECK:   %[[SELECT:.+]] = arith.select %{{.+}}, %{{.+}}, %{{.+}} : f32
//       CHECK:   %[[CMPF:.+]] = arith.cmpf olt, %[[SELECT]], %[[CST_2]] : f32
//  CHECK-NEXT:   %[[SELECT_1:.+]] = arith.select %[[CMPF]], %[[CST_1]], %[[ONE]] : f32
//  CHECK-NEXT:   %[[SELECT_2:.+]] = arith.select %{{.+}}, %[[CST]], %[[SELECT_1]] : f32
//       CHECK:   = math.sqrt %{{.+}} : f32
//       CHECK:   %[[SQRT:.+]] = math.sqrt %{{.+}} : f32
//  CHECK-NEXT:   %[[SQRT_1:.+]] = math.sqrt %[[SELECT_2]] : f32
//  CHECK-NEXT:   %[[DIVF:.+]] = arith.divf %[[SQRT]], %[[SQRT_1]] : f32
//       CHECK:   %[[DIVF_1:.+]] = arith.divf %{{.+}}, %{{.+}} : f32
//  CHECK-NEXT:   %[[SELECT_3:.+]] = arith.select %{{.+}}, %[[ZERO]], %[[DIVF_1]] : f32
//  CHECK-NEXT:   %[[CMPF_1:.+]] = arith.cmpf olt, %[[RE]], %[[ZERO]] : f32
//  CHECK-NEXT:   %[[SELECT_4:.+]] = arith.select %[[CMPF_1]], %[[SELECT_3]], %[[DIVF]] : f32
//  CHECK-NEXT:   %[[SELECT_5:.+]] = arith.select %[[CMPF_1]], %[[DIVF]], %[[SELECT_3]] : f32
//  CHECK-NEXT:   %[[COPYSIGN:.+]] = math.copysign %[[SELECT_5]], %[[IM]] : f32
//       CHECK:   %[[SELECT_6:.+]] = arith.select %{{.+}}, %[[INF]], %[[SELECT_4]] : f32
//  CHECK-NEXT:   %[[SELECT_7:.+]] = arith.select %{{.+}}, %[[IM]], %[[COPYSIGN]] : f32
//  CHECK-NEXT:   = complex.create %[[SELECT_6]], %[[SELECT_7]] : complex<f32>

// -----
// Past a quarter of the logarithm of the largest float, the real part is 1 or -1.
func.func @hyperbolic_tangent(%z: complex<f32>) -> complex<f32> {
  %r = complex.tanh %z : complex<f32>
  return %r : complex<f32>
}
// CHECK-LABEL: func.func @hyperbolic_tangent(
//  CHECK-SAME:     %[[Z:.+]]: complex<f32>) -> complex<f32> {
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[MINUS_TWO:.+]] = arith.constant -2.000000e+00 : f32
//  CHECK-NEXT:   %[[FOUR:.+]] = arith.constant 4.000000e+00 : f32
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant 1.000000e+00 : f32
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 22.1807098 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant -22.1807098 : f32
//  CHECK-NEXT:   %[[RE:.+]] = complex.re %[[Z]] : complex<f32>
//  CHECK-NEXT:   %[[IM:.+]] = complex.im %[[Z]] : complex<f32>
//  CHECK-NEXT:   %[[TAN:.+]] = math.tan %[[IM]] : f32
//  CHECK-NEXT:   %[[CMPF:.+]] = arith.cmpf olt, %[[RE]], %[[CST_1]] : f32
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[CMPF]], %[[CST_1]], %[[RE]] : f32
//  CHECK-NEXT:   %[[CMPF_1:.+]] = arith.cmpf ogt, %[[SELECT]], %[[CST]] : f32
//  CHECK-NEXT:   %[[SELECT_1:.+]] = arith.select %[[CMPF_1]], %[[CST]], %[[SELECT]] : f32
//  CHECK-NEXT:   %[[SINH:.+]] = math.sinh %[[SELECT_1]] : f32
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[TAN]], %[[TAN]] : f32
//  CHECK-NEXT:   %[[ADDF:.+]] = arith.addf %[[MULF]], %[[ONE]] : f32
//  CHECK-NEXT:   %[[MULF_1:.+]] = arith.mulf %[[SINH]], %[[SINH]] : f32
//  CHECK-NEXT:   %[[MULF_2:.+]] = arith.mulf %[[ADDF]], %[[MULF_1]] : f32
//  CHECK-NEXT:   %[[ADDF_1:.+]] = arith.addf %[[MULF_2]], %[[ONE]] : f32
//  CHECK-NEXT:   %[[ADDF_2:.+]] = arith.addf %[[MULF_1]], %[[ONE]] : f32
//  CHECK-NEXT:   %[[SQRT:.+]] = math.sqrt %[[ADDF_2]] : f32
//  CHECK-NEXT:   %[[MULF_3:.+]] = arith.mulf %[[ADDF]], %[[SQRT]] : f32
//  CHECK-NEXT:   %[[MULF_4:.+]] = arith.mulf %[[MULF_3]], %[[SINH]] : f32
//  CHECK-NEXT:   %[[DIVF:.+]] = arith.divf %[[MULF_4]], %[[ADDF_1]] : f32
//  CHECK-NEXT:   %[[DIVF_1:.+]] = arith.divf %[[TAN]], %[[ADDF_1]] : f32
//  CHECK-NEXT:   %[[COPYSIGN:.+]] = math.copysign %[[ONE]], %[[RE]] : f32
//  CHECK-NEXT:   %[[DIVF_2:.+]] = arith.divf %[[TAN]], %[[ADDF]] : f32
//  CHECK-NEXT:   %[[MULF_5:.+]] = arith.mulf %[[DIVF_2]], %[[FOUR]] : f32
//  CHECK-NEXT:   %[[ABSF:.+]] = math.absf %[[RE]] : f32
//  CHECK-NEXT:   %[[MULF_6:.+]] = arith.mulf %[[ABSF]], %[[MINUS_TWO]] : f32
//  CHECK-NEXT:   %[[EXP:.+]] = math.exp %[[MULF_6]] : f32
//  CHECK-NEXT:   %[[MULF_7:.+]] = arith.mulf %[[MULF_5]], %[[EXP]] : f32
//  CHECK-NEXT:   %[[CMPF_2:.+]] = arith.cmpf ogt, %[[ABSF]], %[[CST]] : f32
//  CHECK-NEXT:   %[[SELECT_2:.+]] = arith.select %[[CMPF_2]], %[[COPYSIGN]], %[[DIVF]] : f32
//  CHECK-NEXT:   %[[SELECT_3:.+]] = arith.select %[[CMPF_2]], %[[MULF_7]], %[[DIVF_1]] : f32
//  CHECK-NEXT:   %[[CMPF_3:.+]] = arith.cmpf oeq, %[[IM]], %[[ZERO]] : f32
//  CHECK-NEXT:   %[[SELECT_4:.+]] = arith.select %[[CMPF_3]], %[[IM]], %[[SELECT_3]] : f32
//  CHECK-NEXT:   %[[CREATE:.+]] = complex.create %[[SELECT_2]], %[[SELECT_4]] : complex<f32>
//  CHECK-NEXT:   return %[[CREATE]] : complex<f32>
//  CHECK-NEXT: }

// -----
// Zero times a cosh that overflows is zero.
func.func @sine(%z: complex<f32>) -> complex<f32> {
  %r = complex.sin %z : complex<f32>
  return %r : complex<f32>
}
// CHECK-LABEL: func.func @sine(
//  CHECK-SAME:     %[[Z:.+]]: complex<f32>) -> complex<f32> {
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant 1.000000e+00 : f32
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[RE:.+]] = complex.re %[[Z]] : complex<f32>
//  CHECK-NEXT:   %[[IM:.+]] = complex.im %[[Z]] : complex<f32>
//  CHECK-NEXT:   %[[SIN:.+]] = math.sin %[[RE]] : f32
//  CHECK-NEXT:   %[[COS:.+]] = math.cos %[[RE]] : f32
//  CHECK-NEXT:   %[[COSH:.+]] = math.cosh %[[IM]] : f32
//  CHECK-NEXT:   %[[CMPF:.+]] = arith.cmpf oeq, %[[SIN]], %[[ZERO]] : f32
//  CHECK-NEXT:   %[[COPYSIGN:.+]] = math.copysign %[[ONE]], %[[COSH]] : f32
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[CMPF]], %[[COPYSIGN]], %[[COSH]] : f32
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[SIN]], %[[SELECT]] : f32
//  CHECK-NEXT:   %[[SINH:.+]] = math.sinh %[[IM]] : f32
//  CHECK-NEXT:   %[[MULF_1:.+]] = arith.mulf %[[COS]], %[[SINH]] : f32
//  CHECK-NEXT:   %[[CREATE:.+]] = complex.create %[[MULF]], %[[MULF_1]] : complex<f32>
//  CHECK-NEXT:   return %[[CREATE]] : complex<f32>
//  CHECK-NEXT: }

// -----
// Zero to a power with a positive real part is 0, and anything to the power 0 is 1.
func.func @powers_of_zero(%z: complex<f64>, %w: complex<f64>) -> complex<f64> {
  %r = complex.pow %z, %w : complex<f64>
  return %r : complex<f64>
}
// CHECK-LABEL: func.func @powers_of_zero(
//  CHECK-SAME:     %[[Z:.+]]: complex<f64>, %[[W:.+]]: complex<f64>) -> complex<f64> {
//       CHECK:   %[[CST:.+]] = arith.constant 708.78271289338397 : f64
//  CHECK-NEXT:   %[[INF:.+]] = arith.constant 0x7FF0000000000000 : f64
//       CHECK:   %[[CST_1:.+]] = arith.constant 1.0305838031355413E-230 : f64
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant 9.7032380768794308E+229 : f64
//       CHECK:   %[[CST_3:.+]] = arith.constant 1.4885657073574029E+138 : f64
//  CHECK-NEXT:   %[[HALF:.+]] = arith.constant 5.000000e-01 : f64
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant 1.000000e+00 : f64
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0.000000e+00 : f64
//  CHECK-NEXT:   = complex.re %[[Z]] : complex<f64>
//  CHECK-NEXT:   = complex.im %[[Z]] : complex<f64>
//  CHECK-NEXT:   %[[RE:.+]] = complex.re %[[W]] : complex<f64>
//  CHECK-NEXT:   = complex.im %[[W]] : complex<f64>
//       CHECK:   = arith.cmpf ogt, %[[RE]], %[[ZERO]] : f64
//       CHECK:   %[[CMPF:.+]] = arith.cmpf ogt, %{{.+}}, %{{.+}} : f64
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[CMPF]], %{{.+}}, %{{.+}} : f64
//  CHECK-NEXT:   = arith.select %[[CMPF]], %{{.+}}, %{{.+}} : f64
//       CHECK:   %[[CMPF_1:.+]] = arith.cmpf ogt, %[[SELECT]], %[[CST_3]] : f64
//       CHECK:   %[[SELECT_1:.+]] = arith.select %{{.+}}, %[[CST_2]], %[[ONE]] : f64
//  CHECK-NEXT:   = arith.select %[[CMPF_1]], %[[CST_1]], %[[SELECT_1]] : f64
//       CHECK:   = arith.cmpf ogt, %[[SELECT]], %[[HALF]] : f64
//       CHECK:   %[[SELECT_2:.+]] = arith.select %{{.+}}, %{{.+}}, %{{.+}} : f64
//       CHECK:   = arith.select %{{.+}}, %[[INF]], %[[SELECT_2]] : f64
//       CHECK:   %[[CMPF_2:.+]] = arith.cmpf ogt, %{{.+}}, %[[CST]] : f64
//       CHECK:   = arith.select %[[CMPF_2]], %{{.+}}, %{{.+}} : f64
//       CHECK:   = arith.select %[[CMPF_2]], %{{.+}}, %[[ONE]] : f64
//       CHECK:   %[[SELECT_3:.+]] = arith.select %{{.+}}, %{{.+}}, %{{.+}} : f64
//  CHECK-NEXT:   %[[SELECT_4:.+]] = arith.select %{{.+}}, %[[ZERO]], %{{.+}} : f64
//  CHECK-NEXT:   %[[SELECT_5:.+]] = arith.select %{{.+}}, %[[ZERO]], %[[SELECT_3]] : f64
//  CHECK-NEXT:   %[[SELECT_6:.+]] = arith.select %{{.+}}, %[[ZERO]], %[[SELECT_4]] : f64
//  CHECK-NEXT:   %[[SELECT_7:.+]] = arith.select %{{.+}}, %[[ZERO]], %[[SELECT_5]] : f64
//       CHECK:   %[[SELECT_8:.+]] = arith.select %{{.+}}, %[[ONE]], %[[SELECT_6]] : f64
//  CHECK-NEXT:   %[[SELECT_9:.+]] = arith.select %{{.+}}, %[[ZERO]], %[[SELECT_7]] : f64
//  CHECK-NEXT:   = complex.create %[[SELECT_8]], %[[SELECT_9]] : complex<f64>

// -----
// A constant exponent takes products alone, even one of two bits.
func.func @small_constant_powers(%z: complex<f64>) -> (complex<f64>, complex<f64>, complex<f64>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i2
  %two = arith.constant 2 : i32
  %unit = complex.powi %z, %zero : complex<f64>, i32
  %same = complex.powi %z, %one : complex<f64>, i2
  %square = complex.powi %z, %two : complex<f64>, i32
  return %unit, %same, %square : complex<f64>, complex<f64>, complex<f64>
}
// CHECK-LABEL: func.func @small_constant_powers(
//  CHECK-SAME:     %[[Z:.+]]: complex<f64>) -> (complex<f64>, complex<f64>, complex<f64>) {
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0.000000e+00 : f64
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant 1.000000e+00 : f64
//  CHECK-NEXT:   %[[RE:.+]] = complex.re %[[Z]] : complex<f64>
//  CHECK-NEXT:   %[[IM:.+]] = complex.im %[[Z]] : complex<f64>
//  CHECK-NEXT:   %[[CREATE:.+]] = complex.create %[[ONE]], %[[ZERO]] : complex<f64>
//  CHECK-NEXT:   %[[CREATE_1:.+]] = complex.create %[[RE]], %[[IM]] : complex<f64>
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[RE]], %[[RE]] : f64
//  CHECK-NEXT:   %[[MULF_1:.+]] = arith.mulf %[[IM]], %[[IM]] : f64
//  CHECK-NEXT:   %[[SUBF:.+]] = arith.subf %[[MULF]], %[[MULF_1]] : f64
//  CHECK-NEXT:   %[[MULF_2:.+]] = arith.mulf %[[RE]], %[[IM]] : f64
//  CHECK-NEXT:   %[[ADDF:.+]] = arith.addf %[[MULF_2]], %[[MULF_2]] : f64
//  CHECK-NEXT:   %[[CREATE_2:.+]] = complex.create %[[SUBF]], %[[ADDF]] : complex<f64>
//  CHECK-NEXT:   return %[[CREATE]], %[[CREATE_1]], %[[CREATE_2]] : complex<f64>, complex<f64>, complex<f64>
//  CHECK-NEXT: }

// -----
// As an exponent, the one bit of `true` is -1.
func.func @power_of_one_bit(%z: complex<f64>) -> complex<f64> {
  %true = arith.constant true
  %r = complex.powi %z, %true : complex<f64>, i1
  return %r : complex<f64>
}
// CHECK-LABEL: func.func @power_of_one_bit(
//       CHECK:   = math.atan2 %{{.+}}, %{{.+}} : f64
//       CHECK:   = math.exp %{{.+}} : f64
