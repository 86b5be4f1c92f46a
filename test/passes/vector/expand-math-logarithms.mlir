// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --expand-math %s | filecheck %s

// Each case gives the function the numbers at which its method changes, and the special values; the semantic check
// compares the results. The CHECK lines pin the formula. They skip the steps that it shares with an earlier case, or
// with expand-math-exponentials.mlir.

// With x = 2^k (1 + f), it is k log(2) plus a series in f / (2 + f). A subnormal is normalized first.
func.func @log() -> vector<15xf32> {
  %x = arith.constant dense<[1.0e-45, 1.1754942e-38, 1.1754944e-38, 0.99999994, 1.0, 1.0000001, 1.414, 1.415, 3.4028235e+38, -1.0, 0.0,
      -0.0, 0x7F800000, 0xFF800000, 0x7FC00000]> : vector<15xf32>
  %r = math.log %x : vector<15xf32>
  return %r : vector<15xf32>
}
// CHECK-LABEL: func @log(
//  CHECK-NEXT:   %[[INF:.+]] = arith.constant dense<0x7F800000>
//  CHECK-NEXT:   %[[NAN:.+]] = arith.constant dense<0x7FC00000>
//  CHECK-NEXT:   %[[MINUS_INF:.+]] = arith.constant dense<0xFF800000>
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant dense<0.000000e+00>
//  CHECK-NEXT:   %[[LN2:.+]] = arith.constant dense<0.693147182>
//  CHECK-NEXT:   %[[LOG_0:.+]] = arith.constant dense<0.666667759>
//  CHECK-NEXT:   %[[LOG_1:.+]] = arith.constant dense<0.399775267>
//  CHECK-NEXT:   %[[LOG_2:.+]] = arith.constant dense<0.298721522>
//  CHECK-NEXT:   %[[TWO:.+]] = arith.constant dense<2.000000e+00>
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//  CHECK-NEXT:   %[[C23:.+]] = arith.constant dense<23>
//  CHECK-NEXT:   %[[LOW_23_BITS:.+]] = arith.constant dense<8388607>
//  CHECK-NEXT:   %[[ORIGIN:.+]] = arith.constant dense<1060439283>
//  CHECK-NEXT:   %[[TWO_TO_MINUS_126:.+]] = arith.constant dense<1.17549435E-38>
//  CHECK-NEXT:   %[[BIAS:.+]] = arith.constant dense<192937984>
//  CHECK-NEXT:   %[[TWO_TO_23:.+]] = arith.constant dense<0x4B000000>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[PRODUCT:.+]] = arith.mulf %[[X]], %[[TWO_TO_23]]
//  CHECK-NEXT:   %[[CAST:.+]] = arith.bitcast %[[PRODUCT]]
//  CHECK-NEXT:   %[[NORMALIZED:.+]] = arith.subi %[[CAST]], %[[BIAS]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf olt, %[[X]], %[[TWO_TO_MINUS_126]]
//  CHECK-NEXT:   %[[CAST2:.+]] = arith.bitcast %[[X]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST]], %[[NORMALIZED]], %[[CAST2]]
//  CHECK-NEXT:   %[[TOP:.+]] = arith.subi %[[CHOSEN]], %[[ORIGIN]]
//  CHECK-NEXT:   %[[AND:.+]] = arith.andi %[[TOP]], %[[LOW_23_BITS]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi %[[AND]], %[[ORIGIN]]
//  CHECK-NEXT:   %[[MANTISSA:.+]] = arith.bitcast %[[SUM]]
//  CHECK-NEXT:   %[[SHIFTED:.+]] = arith.shrsi %[[TOP]], %[[C23]]
//  CHECK-NEXT:   %[[K:.+]] = arith.sitofp %[[SHIFTED]] : vector<15xi32> to vector<15xf32>
//  CHECK-NEXT:   %[[F:.+]] = arith.subf %[[MANTISSA]], %[[ONE]]
//  CHECK-NEXT:   %[[SUM2:.+]] = arith.addf %[[F]], %[[TWO]]
//  CHECK-NEXT:   %[[S:.+]] = arith.divf %[[F]], %[[SUM2]]
//  CHECK-NEXT:   %[[SQUARE:.+]] = arith.mulf %[[S]], %[[S]]
//  CHECK-NEXT:   %[[P:.+]] = math.fma %[[SQUARE]], %[[LOG_2]], %[[LOG_1]]
//  CHECK-NEXT:   %[[P2:.+]] = math.fma %[[SQUARE]], %[[P]], %[[LOG_0]]
//  CHECK-NEXT:   %[[NEGATED:.+]] = arith.negf %[[F]]
//  CHECK-NEXT:   %[[FMA:.+]] = math.fma %[[SQUARE]], %[[P2]], %[[NEGATED]]
//  CHECK-NEXT:   %[[FMA2:.+]] = math.fma %[[S]], %[[FMA]], %[[F]]
//  CHECK-NEXT:   %[[FMA3:.+]] = math.fma %[[K]], %[[LN2]], %[[FMA2]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpf oeq, %[[X]], %[[ZERO]]
//  CHECK-NEXT:   %[[NOT_POSITIVE:.+]] = arith.select %[[TEST2]], %[[MINUS_INF]], %[[NAN]]
//  CHECK-NEXT:   %[[TEST3:.+]] = arith.cmpf ogt, %[[X]], %[[ZERO]]
//  CHECK-NEXT:   %[[TEST4:.+]] = arith.cmpf olt, %[[X]], %[[INF]]
//  CHECK-NEXT:   %[[CHOSEN2:.+]] = arith.select %[[TEST4]], %[[FMA3]], %[[X]]
//  CHECK-NEXT:   %[[RESULT:.+]] = arith.select %[[TEST3]], %[[CHOSEN2]], %[[NOT_POSITIVE]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// Powers of two give whole numbers.
func.func @log2() -> vector<12xf32> {
  %x = arith.constant dense<[1.0e-45, 1.0, 1.414, 1.415, 1024.0, 3.4028235e+38, -1.0, 0.0, -0.0, 0x7F800000, 0xFF800000, 0x7FC00000]> :
      vector<12xf32>
  %r = math.log2 %x : vector<12xf32>
  return %r : vector<12xf32>
}
// CHECK-LABEL: func @log2(
//       CHECK:   %[[LOG2_E:.+]] = arith.constant dense<1.44269502>
//       CHECK:   %[[FMA:.+]] = math.fma %{{.+}}, %[[LOG2_E]], %{{.+}}
//       CHECK:   return %{{.+}}

// -----
// log10(2) comes in two parts.
func.func @log10() -> vector<12xf32> {
  %x = arith.constant dense<[1.0e-45, 1.0, 1.414, 1.415, 1000.0, 3.4028235e+38, -1.0, 0.0, -0.0, 0x7F800000, 0xFF800000, 0x7FC00000]> :
      vector<12xf32>
  %r = math.log10 %x : vector<12xf32>
  return %r : vector<12xf32>
}
// CHECK-LABEL: func @log10(
//       CHECK:   %[[HIGH:.+]] = arith.constant dense<0.301025391>
//  CHECK-NEXT:   %[[LOW:.+]] = arith.constant dense<4.60503907E-6>
//  CHECK-NEXT:   %[[LOG10_E:.+]] = arith.constant dense<0.434294492>
//       CHECK:   %[[PRODUCT:.+]] = arith.mulf %{{.+}}, %[[LOG10_E]]
//  CHECK-NEXT:   %[[FMA:.+]] = math.fma %[[K:[a-z0-9_]+]], %[[LOW]], %[[PRODUCT]]
//  CHECK-NEXT:   %[[FMA2:.+]] = math.fma %[[K]], %[[HIGH]], %[[FMA]]
//       CHECK:   return %{{.+}}

// -----
// What rounding 1 + x lost is added back, and a zero keeps its sign.
func.func @log1p() -> vector<13xf32> {
  %x = arith.constant dense<[1.0e-45, 1.0e-05, -0.3, 0.42, -0.99999994, -1.0, -1.0000001, 3.4028235e+38, 0.0, -0.0, 0x7F800000, 0xFF800000,
      0x7FC00000]> : vector<13xf32>
  %r = math.log1p %x : vector<13xf32>
  return %r : vector<13xf32>
}
// CHECK-LABEL: func @log1p(
//       CHECK:   %[[ZERO:.+]] = arith.constant dense<0.000000e+00>
//  CHECK-NEXT:   %[[LN2:.+]] = arith.constant dense<0.693147182>
//       CHECK:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[ROUNDED:.+]] = arith.addf %[[X]], %[[ONE]]
//  CHECK-NEXT:   %[[CAST:.+]] = arith.bitcast %[[ROUNDED]]
//       CHECK:   %[[DIFFERENCE:.+]] = arith.subf %[[ROUNDED]], %[[ONE]]
//  CHECK-NEXT:   %[[DIFFERENCE2:.+]] = arith.subf %[[X]], %[[DIFFERENCE]]
//  CHECK-NEXT:   %[[QUOTIENT:.+]] = arith.divf %[[DIFFERENCE2]], %[[ROUNDED]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addf %{{.+}}, %[[QUOTIENT]]
//  CHECK-NEXT:   %[[RESULT:.+]] = math.fma %{{.+}}, %[[LN2]], %[[SUM]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf oeq, %[[X]], %[[ZERO]]
//       CHECK:   %[[RESULT2:.+]] = arith.select %[[TEST]], %[[X]], %{{.+}}
//  CHECK-NEXT:   return %[[RESULT2]]

// -----
// log1p of a form that does not cancel, or log(2 x) where the square may overflow.
func.func @asinh() -> vector<11xf32> {
  %x = arith.constant dense<[1.0e-45, 0.001, -1.0, 1.6777216e+07, 1.6777218e+07, -3.4028235e+38, 0.0, -0.0, 0x7F800000, 0xFF800000,
      0x7FC00000]> : vector<11xf32>
  %r = math.asinh %x : vector<11xf32>
  return %r : vector<11xf32>
}
// CHECK-LABEL: func @asinh(
//       CHECK:   %[[ZERO:.+]] = arith.constant dense<0.000000e+00>
//  CHECK-NEXT:   %[[LN2:.+]] = arith.constant dense<0.693147182>
//       CHECK:   %[[TWO_TO_24:.+]] = arith.constant dense<0x4B800000>
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[X]]
//  CHECK-NEXT:   %[[SQUARE:.+]] = arith.mulf %[[X]], %[[X]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addf %[[SQUARE]], %[[ONE]]
//  CHECK-NEXT:   %[[ROOT:.+]] = math.sqrt %[[SUM]]
//  CHECK-NEXT:   %[[SUM2:.+]] = arith.addf %[[ROOT]], %[[ONE]]
//  CHECK-NEXT:   %[[QUOTIENT:.+]] = arith.divf %[[SQUARE]], %[[SUM2]]
//  CHECK-NEXT:   %[[SUM3:.+]] = arith.addf %[[MAGNITUDE]], %[[QUOTIENT]]
//  CHECK-NEXT:   %[[IS_HUGE:.+]] = arith.cmpf ogt, %[[MAGNITUDE]], %[[TWO_TO_24]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[IS_HUGE]], %[[MAGNITUDE]], %[[SUM3]]
//       CHECK:   %[[CHOSEN2:.+]] = arith.select %[[IS_HUGE]], %[[LN2]], %[[ZERO]]
//  CHECK-NEXT:   %[[SUM4:.+]] = arith.addf %{{.+}}, %[[CHOSEN2]]
//  CHECK-NEXT:   %[[RESULT:.+]] = math.copysign %[[SUM4]], %[[X]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// NaN below 1.
func.func @acosh() -> vector<13xf32> {
  %x = arith.constant dense<[0.99999994, 1.0, 1.0000001, 2.0, 1.6777216e+07, 1.6777218e+07, 3.4028235e+38, -3.4028235e+38, 0.0, -0.0,
      0x7F800000, 0xFF800000, 0x7FC00000]> : vector<13xf32>
  %r = math.acosh %x : vector<13xf32>
  return %r : vector<13xf32>
}
// CHECK-LABEL: func @acosh(
//       CHECK:   %[[NAN:.+]] = arith.constant dense<0x7FC00000>
//       CHECK:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[EXCESS:.+]] = arith.subf %[[X]], %[[ONE]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf olt, %[[X]], %[[ONE]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addf %[[EXCESS]], %[[EXCESS]]
//  CHECK-NEXT:   %[[FMA:.+]] = math.fma %[[EXCESS]], %[[EXCESS]], %[[SUM]]
//  CHECK-NEXT:   %[[ROOT:.+]] = math.sqrt %[[FMA]]
//  CHECK-NEXT:   %[[SUM2:.+]] = arith.addf %[[EXCESS]], %[[ROOT]]
//       CHECK:   %[[RESULT:.+]] = arith.select %[[TEST]], %[[NAN]], %{{.+}}
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// Infinite at 1 and -1, and NaN beyond.
func.func @atanh() -> vector<12xf32> {
  %x = arith.constant dense<[1.0e-45, 0.001, -0.5, 0.99999994, 1.0, 1.0000001, -1.0, 0.0, -0.0, 0x7F800000, 0xFF800000, 0x7FC00000]> :
      vector<12xf32>
  %r = math.atanh %x : vector<12xf32>
  return %r : vector<12xf32>
}
// CHECK-LABEL: func @atanh(
//  CHECK-NEXT:   %[[HALF:.+]] = arith.constant dense<5.000000e-01>
//       CHECK:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[X]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addf %[[MAGNITUDE]], %[[MAGNITUDE]]
//  CHECK-NEXT:   %[[DIFFERENCE:.+]] = arith.subf %[[ONE]], %[[MAGNITUDE]]
//  CHECK-NEXT:   %[[QUOTIENT:.+]] = arith.divf %[[SUM]], %[[DIFFERENCE]]
//       CHECK:   %[[PRODUCT:.+]] = arith.mulf %{{.+}}, %[[HALF]]
//  CHECK-NEXT:   %[[RESULT:.+]] = math.copysign %[[PRODUCT]], %[[X]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// exp(log |x| / 3), and one step of Newton's method.
func.func @cbrt() -> vector<10xf32> {
  %x = arith.constant dense<[1.0e-45, 0.001, -27.0, 2.0, 3.4028235e+38, 0.0, -0.0, 0x7F800000, 0xFF800000, 0x7FC00000]> : vector<10xf32>
  %r = math.cbrt %x : vector<10xf32>
  return %r : vector<10xf32>
}
// CHECK-LABEL: func @cbrt(
//  CHECK-NEXT:   %[[INF:.+]] = arith.constant dense<0x7F800000>
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant dense<0.000000e+00>
//       CHECK:   %[[THIRD:.+]] = arith.constant dense<0.333333343>
//       CHECK:   %[[C23:.+]] = arith.constant dense<23>
//       CHECK:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[X]]
//       CHECK:   %[[PRODUCT:.+]] = arith.mulf %{{.+}}, %[[THIRD]]
//       CHECK:   %[[DIFFERENCE:.+]] = arith.subi %{{.+}}, %{{.+}}
//  CHECK-NEXT:   %[[SHIFTED:.+]] = arith.shli %[[DIFFERENCE]], %[[C23]]
//  CHECK-NEXT:   %[[CAST:.+]] = arith.bitcast %[[SHIFTED]]
//  CHECK-NEXT:   %[[GUESS:.+]] = arith.mulf %{{.+}}, %[[CAST]]
//  CHECK-NEXT:   %[[PRODUCT2:.+]] = arith.mulf %[[GUESS]], %[[GUESS]]
//  CHECK-NEXT:   %[[QUOTIENT:.+]] = arith.divf %[[MAGNITUDE]], %[[PRODUCT2]]
//  CHECK-NEXT:   %[[DIFFERENCE2:.+]] = arith.subf %[[QUOTIENT]], %[[GUESS]]
//  CHECK-NEXT:   %[[ROOT:.+]] = math.fma %[[DIFFERENCE2]], %[[THIRD]], %[[GUESS]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf ogt, %[[MAGNITUDE]], %[[ZERO]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpf olt, %[[MAGNITUDE]], %[[INF]]
//  CHECK-NEXT:   %[[AND:.+]] = arith.andi %[[TEST]], %[[TEST2]]
//  CHECK-NEXT:   %[[SIGNED:.+]] = math.copysign %[[ROOT]], %[[X]]
//  CHECK-NEXT:   %[[RESULT:.+]] = arith.select %[[AND]], %[[SIGNED]], %[[X]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// Halves go away from zero, but the number just below one half does not.
func.func @round() -> vector<12xf32> {
  %x = arith.constant dense<[0.49999997, 0.5, -0.5, 2.5, -1.5, 8.388609e+06, 3.4028235e+38, 0.0, -0.0, 0x7F800000, 0xFF800000, 0x7FC00000]>
      : vector<12xf32>
  %r = math.round %x : vector<12xf32>
  return %r : vector<12xf32>
}
// CHECK-LABEL: func @round(
//  CHECK-NEXT:   %[[ALMOST_HALF:.+]] = arith.constant dense<0.49999997>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[SIGNED:.+]] = math.copysign %[[ALMOST_HALF]], %[[X]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addf %[[X]], %[[SIGNED]]
//  CHECK-NEXT:   %[[RESULT:.+]] = math.trunc %[[SUM]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// An f32 power is computed in f64. Odd exponents keep the sign, and a negative base needs a whole one.
func.func @powf() -> vector<16xf32> {
  %x = arith.constant dense<[2.0, -2.0, -2.0, -2.0, 1.5, 1.0000001, 0.5, -1.0, 1.0, 0x7FC00000, 2.0, 0.0, -0.0, 0xFF800000, 0xFF800000,
      10.0]> : vector<16xf32>
  %y = arith.constant dense<[0.3, 3.0, 4.0, 0.5, 200.0, 3.4028235e+38, 149.0, 0x7F800000, 0x7FC00000, 0.0, 0x7FC00000, -1.0, -3.0, 0.5, 3.0,
      400.0]> : vector<16xf32>
  %r = math.powf %x, %y : vector<16xf32>
  return %r : vector<16xf32>
}
// CHECK-LABEL: func @powf(
//  CHECK-NEXT:   %[[NAN:.+]] = arith.constant dense<0x7FC00000>
//  CHECK-NEXT:   %[[C_MINUS_1:.+]] = arith.constant dense<true>
//  CHECK-NEXT:   %[[MINUS_INF:.+]] = arith.constant dense<0xFF800000>
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant dense<0>
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//  CHECK-NEXT:   %[[INF:.+]] = arith.constant dense<0x7F800000>
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant dense<0.000000e+00>
//  CHECK-NEXT:   %[[C52:.+]] = arith.constant dense<52>
//       CHECK:   %[[EXP_2:.+]] = arith.constant dense<0.50000000000000122>
//  CHECK-NEXT:   %[[EXP_3:.+]] = arith.constant dense<0.16666666666666216>
//  CHECK-NEXT:   %[[EXP_4:.+]] = arith.constant dense<0.041666666666517402>
//  CHECK-NEXT:   %[[EXP_5:.+]] = arith.constant dense<0.0083333333335502742>
//  CHECK-NEXT:   %[[EXP_6:.+]] = arith.constant dense<0.0013888888946476518>
//  CHECK-NEXT:   %[[EXP_7:.+]] = arith.constant dense<1.9841269436003911E-4>
//  CHECK-NEXT:   %[[EXP_8:.+]] = arith.constant dense<2.4801490497454992E-5>
//  CHECK-NEXT:   %[[EXP_9:.+]] = arith.constant dense<2.7557627071835299E-6>
//  CHECK-NEXT:   %[[EXP_10:.+]] = arith.constant dense<2.7631087111104094E-7>
//  CHECK-NEXT:   %[[EXP_11:.+]] = arith.constant dense<2.4991409619037674E-8>
//  CHECK-NEXT:   %[[MINUS_LN2_LOW:.+]] = arith.constant dense<-2.8235290563031577E-13>
//  CHECK-NEXT:   %[[MINUS_LN2_HIGH:.+]] = arith.constant dense<-0.69314718055966296>
//  CHECK-NEXT:   %[[SHIFTER:.+]] = arith.constant dense<0x43380000000007FE>
//       CHECK:   %[[LIMIT:.+]] = arith.constant dense<1412.6339539811686>
//  CHECK-NEXT:   %[[MINUS_LIMIT:.+]] = arith.constant dense<-1412.6339539811686>
//       CHECK:   %[[LOG_0:.+]] = arith.constant dense<0.6666666666666734>
//  CHECK-NEXT:   %[[LOG_1:.+]] = arith.constant dense<0.39999999999413549>
//  CHECK-NEXT:   %[[LOG_2:.+]] = arith.constant dense<0.28571428742662902>
//  CHECK-NEXT:   %[[LOG_3:.+]] = arith.constant dense<0.22222198542627331>
//  CHECK-NEXT:   %[[LOG_4:.+]] = arith.constant dense<0.18183566027908618>
//  CHECK-NEXT:   %[[LOG_5:.+]] = arith.constant dense<0.15314004237943848>
//  CHECK-NEXT:   %[[LOG_6:.+]] = arith.constant dense<0.14796439714473891>
//       CHECK:   %[[ONE2:.+]] = arith.constant dense<1.000000e+00>
//  CHECK-NEXT:   %[[C20:.+]] = arith.constant dense<20>
//  CHECK-NEXT:   %[[C32:.+]] = arith.constant dense<32>
//  CHECK-NEXT:   %[[LOW_52_BITS:.+]] = arith.constant dense<4503599627370495>
//  CHECK-NEXT:   %[[ORIGIN:.+]] = arith.constant dense<4604544271217802189>
//  CHECK-NEXT:   %[[TWO_TO_MINUS_1022:.+]] = arith.constant dense<2.2250738585072014E-308>
//  CHECK-NEXT:   %[[BIAS:.+]] = arith.constant dense<234187180623265792>
//  CHECK-NEXT:   %[[TWO_TO_52:.+]] = arith.constant dense<0x4330000000000000>
//  CHECK-NEXT:   %[[ZERO2:.+]] = arith.constant dense<0.000000e+00>
//  CHECK-NEXT:   %[[MOST:.+]] = arith.constant dense<1.18059162E+21>
//  CHECK-NEXT:   %[[LEAST:.+]] = arith.constant dense<-1.18059162E+21>
//  CHECK-NEXT:   %[[HALF:.+]] = arith.constant dense<5.000000e-01>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[Y:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[WHOLE:.+]] = math.trunc %[[Y]]
//  CHECK-NEXT:   %[[IS_WHOLE:.+]] = arith.cmpf oeq, %[[WHOLE]], %[[Y]]
//  CHECK-NEXT:   %[[HALF2:.+]] = arith.mulf %[[Y]], %[[HALF]]
//  CHECK-NEXT:   %[[WHOLE2:.+]] = math.trunc %[[HALF2]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf une, %[[WHOLE2]], %[[HALF2]]
//  CHECK-NEXT:   %[[IS_ODD:.+]] = arith.andi %[[IS_WHOLE]], %[[TEST]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpf olt, %[[Y]], %[[LEAST]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST2]], %[[LEAST]], %[[Y]]
//  CHECK-NEXT:   %[[TEST3:.+]] = arith.cmpf ogt, %[[CHOSEN]], %[[MOST]]
//  CHECK-NEXT:   %[[CHOSEN2:.+]] = arith.select %[[TEST3]], %[[MOST]], %[[CHOSEN]]
//  CHECK-NEXT:   %[[BOUNDED:.+]] = arith.extf %[[CHOSEN2]] : vector<16xf32> to vector<16xf64>
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[X]]
//  CHECK-NEXT:   %[[WIDE:.+]] = arith.extf %[[MAGNITUDE]] : vector<16xf32> to vector<16xf64>
//       CHECK:   %[[SHIFTED:.+]] = arith.shrui %{{.+}}, %[[C32]]
//  CHECK-NEXT:   %[[TOP:.+]] = arith.trunci %[[SHIFTED]] : vector<16xi64> to vector<16xi32>
//       CHECK:   %[[PRODUCT:.+]] = arith.mulf %{{.+}}, %[[BOUNDED]]
//       CHECK:   %[[NARROW:.+]] = arith.truncf %{{.+}} : vector<16xf64> to vector<16xf32>
//  CHECK-NEXT:   %[[TEST4:.+]] = arith.cmpf ogt, %[[MAGNITUDE]], %[[ZERO]]
//  CHECK-NEXT:   %[[TEST5:.+]] = arith.cmpf olt, %[[MAGNITUDE]], %[[INF]]
//  CHECK-NEXT:   %[[IS_ORDINARY:.+]] = arith.andi %[[TEST4]], %[[TEST5]]
//  CHECK-NEXT:   %[[TEST6:.+]] = arith.cmpf olt, %[[BOUNDED]], %[[ZERO2]]
//  CHECK-NEXT:   %[[QUOTIENT:.+]] = arith.divf %[[ONE]], %[[MAGNITUDE]]
//  CHECK-NEXT:   %[[CHOSEN3:.+]] = arith.select %[[TEST6]], %[[QUOTIENT]], %[[MAGNITUDE]]
//  CHECK-NEXT:   %[[RESULT:.+]] = arith.select %[[IS_ORDINARY]], %[[NARROW]], %[[CHOSEN3]]
//  CHECK-NEXT:   %[[TEST7:.+]] = arith.cmpf oeq, %[[BOUNDED]], %[[ZERO2]]
//  CHECK-NEXT:   %[[TEST8:.+]] = arith.cmpf oeq, %[[X]], %[[ONE]]
//  CHECK-NEXT:   %[[OR:.+]] = arith.ori %[[TEST7]], %[[TEST8]]
//  CHECK-NEXT:   %[[CAST:.+]] = arith.bitcast %[[X]]
//  CHECK-NEXT:   %[[TEST9:.+]] = arith.cmpi slt, %[[CAST]], %[[C0]]
//  CHECK-NEXT:   %[[AND:.+]] = arith.andi %[[IS_ODD]], %[[TEST9]]
//  CHECK-NEXT:   %[[NEGATED:.+]] = arith.negf %[[RESULT]]
//  CHECK-NEXT:   %[[CHOSEN4:.+]] = arith.select %[[AND]], %[[NEGATED]], %[[RESULT]]
//  CHECK-NEXT:   %[[RESULT2:.+]] = arith.select %[[OR]], %[[ONE]], %[[CHOSEN4]]
//  CHECK-NEXT:   %[[TEST10:.+]] = arith.cmpf olt, %[[X]], %[[ZERO]]
//  CHECK-NEXT:   %[[TEST11:.+]] = arith.cmpf ogt, %[[X]], %[[MINUS_INF]]
//  CHECK-NEXT:   %[[AND2:.+]] = arith.andi %[[TEST10]], %[[TEST11]]
//  CHECK-NEXT:   %[[XOR:.+]] = arith.xori %[[IS_WHOLE]], %[[C_MINUS_1]]
//  CHECK-NEXT:   %[[HAS_NO_REAL_VALUE:.+]] = arith.andi %[[AND2]], %[[XOR]]
//  CHECK-NEXT:   %[[TEST12:.+]] = arith.cmpf uno, %[[Y]], %[[Y]]
//  CHECK-NEXT:   %[[TEST13:.+]] = arith.cmpf une, %[[X]], %[[ONE]]
//  CHECK-NEXT:   %[[AND3:.+]] = arith.andi %[[TEST12]], %[[TEST13]]
//  CHECK-NEXT:   %[[OR2:.+]] = arith.ori %[[HAS_NO_REAL_VALUE]], %[[AND3]]
//  CHECK-NEXT:   %[[RESULT3:.+]] = arith.select %[[OR2]], %[[NAN]], %[[RESULT2]]
//  CHECK-NEXT:   return %[[RESULT3]]

// -----
// An i64 has more digits than an f64, so it is split in two. Its lowest bit gives the sign.
func.func @fpowi() -> vector<8xf32> {
  %x = arith.constant dense<[2.0, -2.0, -1.0, -1.0, 1.0000001, -0.0, 0x7FC00000, 0x7F800000]> : vector<8xf32>
  %y = arith.constant dense<[10, -3, 9223372036854775807, -9223372036854775808, 100000001, -1, 0, -2]> : vector<8xi64>
  %r = math.fpowi %x, %y : vector<8xf32>, vector<8xi64>
  return %r : vector<8xf32>
}
// CHECK-LABEL: func @fpowi(
//       CHECK:   %[[TWO_TO_52:.+]] = arith.constant dense<0x4330000000000000>
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant dense<0>
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant dense<1>
//  CHECK-NEXT:   %[[C2047:.+]] = arith.constant dense<2047>
//  CHECK-NEXT:   %[[C_MINUS_2048:.+]] = arith.constant dense<-2048>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[Y:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[AND:.+]] = arith.andi %[[Y]], %[[C_MINUS_2048]]
//  CHECK-NEXT:   %[[FLOAT:.+]] = arith.sitofp %[[AND]] : vector<8xi64> to vector<8xf64>
//  CHECK-NEXT:   %[[AND2:.+]] = arith.andi %[[Y]], %[[C2047]]
//  CHECK-NEXT:   %[[FLOAT2:.+]] = arith.sitofp %[[AND2]] : vector<8xi64> to vector<8xf64>
//       CHECK:   %[[AND3:.+]] = arith.andi %[[Y]], %[[C1]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpi ne, %[[AND3]], %[[C0]]
//       CHECK:   return %{{.+}}
