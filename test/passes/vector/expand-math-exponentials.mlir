// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --expand-math %s | filecheck %s

// Each case gives the function the numbers at which its method changes, and the special values; the semantic check
// compares the results. The CHECK lines pin the formula. They skip the steps that it shares with an earlier case.

// With x = n log(2) + r, a polynomial in r is scaled by two powers of two, which reach both ends of the range.
func.func @exp() -> vector<13xf32> {
  %x = arith.constant dense<[1.0, -0.3465, 0.3466, 88.72283, 88.73283, -87.4, -103.9, -104.0, 0.0, -0.0, 0x7F800000, 0xFF800000,
      0x7FC00000]> : vector<13xf32>
  %r = math.exp %x : vector<13xf32>
  return %r : vector<13xf32>
}
// CHECK-LABEL: func @exp(
//  CHECK-NEXT:   %[[C23:.+]] = arith.constant dense<23>
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant dense<1>
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//  CHECK-NEXT:   %[[EXP_1:.+]] = arith.constant dense<0.999999701>
//  CHECK-NEXT:   %[[EXP_2:.+]] = arith.constant dense<0.499991477>
//  CHECK-NEXT:   %[[EXP_3:.+]] = arith.constant dense<0.166676372>
//  CHECK-NEXT:   %[[EXP_4:.+]] = arith.constant dense<0.0418980941>
//  CHECK-NEXT:   %[[EXP_5:.+]] = arith.constant dense<0.00829028618>
//  CHECK-NEXT:   %[[MINUS_LN2_LOW:.+]] = arith.constant dense<-1.42860677E-6>
//  CHECK-NEXT:   %[[MINUS_LN2_HIGH:.+]] = arith.constant dense<-0.693145751>
//  CHECK-NEXT:   %[[SHIFTER:.+]] = arith.constant dense<0x4B4000FE>
//  CHECK-NEXT:   %[[LOG2_E:.+]] = arith.constant dense<1.44269502>
//  CHECK-NEXT:   %[[LIMIT:.+]] = arith.constant dense<170.514206>
//  CHECK-NEXT:   %[[MINUS_LIMIT:.+]] = arith.constant dense<-170.514206>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf olt, %[[X]], %[[MINUS_LIMIT]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST]], %[[MINUS_LIMIT]], %[[X]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpf ogt, %[[CHOSEN]], %[[LIMIT]]
//  CHECK-NEXT:   %[[CHOSEN2:.+]] = arith.select %[[TEST2]], %[[LIMIT]], %[[CHOSEN]]
//  CHECK-NEXT:   %[[SHIFTED:.+]] = math.fma %[[CHOSEN2]], %[[LOG2_E]], %[[SHIFTER]]
//  CHECK-NEXT:   %[[N:.+]] = arith.subf %[[SHIFTED]], %[[SHIFTER]]
//  CHECK-NEXT:   %[[EXPONENT:.+]] = arith.bitcast %[[SHIFTED]]
//  CHECK-NEXT:   %[[FMA:.+]] = math.fma %[[N]], %[[MINUS_LN2_HIGH]], %[[CHOSEN2]]
//  CHECK-NEXT:   %[[R:.+]] = math.fma %[[N]], %[[MINUS_LN2_LOW]], %[[FMA]]
//  CHECK-NEXT:   %[[P:.+]] = math.fma %[[R]], %[[EXP_5]], %[[EXP_4]]
//  CHECK-NEXT:   %[[P2:.+]] = math.fma %[[R]], %[[P]], %[[EXP_3]]
//  CHECK-NEXT:   %[[P3:.+]] = math.fma %[[R]], %[[P2]], %[[EXP_2]]
//  CHECK-NEXT:   %[[P4:.+]] = math.fma %[[R]], %[[P3]], %[[EXP_1]]
//  CHECK-NEXT:   %[[P5:.+]] = math.fma %[[R]], %[[P4]], %[[ONE]]
//  CHECK-NEXT:   %[[HALF:.+]] = arith.shrsi %[[EXPONENT]], %[[C1]]
//  CHECK-NEXT:   %[[SHIFTED2:.+]] = arith.shli %[[HALF]], %[[C23]]
//  CHECK-NEXT:   %[[CAST:.+]] = arith.bitcast %[[SHIFTED2]]
//  CHECK-NEXT:   %[[PRODUCT:.+]] = arith.mulf %[[P5]], %[[CAST]]
//  CHECK-NEXT:   %[[DIFFERENCE:.+]] = arith.subi %[[EXPONENT]], %[[HALF]]
//  CHECK-NEXT:   %[[SHIFTED3:.+]] = arith.shli %[[DIFFERENCE]], %[[C23]]
//  CHECK-NEXT:   %[[CAST2:.+]] = arith.bitcast %[[SHIFTED3]]
//  CHECK-NEXT:   %[[RESULT:.+]] = arith.mulf %[[PRODUCT]], %[[CAST2]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// One power of two still reaches the subnormals, since the polynomial is scaled down.
func.func @exp_of_nonpositive() -> vector<9xf32> {
  %x = arith.constant dense<[-1.0, -87.4, -103.9, -104.0, -10000.0, 0.0, -0.0, 0xFF800000, 0x7FC00000]> : vector<9xf32>
  %r = math.exp %x {tensorc.not_positive} : vector<9xf32>
  return %r : vector<9xf32>
}
// CHECK-LABEL: func @exp_of_nonpositive(
//       CHECK:   %[[EXP_0:.+]] = arith.constant dense<1.08420217E-19>
//  CHECK-NEXT:   %[[EXP_1:.+]] = arith.constant dense<1.08420185E-19>
//  CHECK-NEXT:   %[[EXP_2:.+]] = arith.constant dense<5.42091845E-20>
//  CHECK-NEXT:   %[[EXP_3:.+]] = arith.constant dense<1.80710885E-20>
//  CHECK-NEXT:   %[[EXP_4:.+]] = arith.constant dense<4.54260047E-21>
//  CHECK-NEXT:   %[[EXP_5:.+]] = arith.constant dense<8.98834628E-22>
//       CHECK:   %[[SHIFTER:.+]] = arith.constant dense<0x4B4000BE>
//       CHECK:   %[[LEAST:.+]] = arith.constant dense<-131.697968>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf olt, %[[X]], %[[LEAST]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST]], %[[LEAST]], %[[X]]
//       CHECK:   %[[RESULT:.+]] = arith.mulf %{{.+}}, %{{.+}}
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// The sum hides underflow, so one power of two is enough. It is half of 2^n, which may overflow.
func.func @exp_before_a_sum() -> vector<9xf32> {
  %x = arith.constant dense<[1.0, -15.0, 88.72283, 88.73283, -87.4, 0.0, 0x7F800000, 0xFF800000, 0x7FC00000]> : vector<9xf32>
  %one = arith.constant dense<1.0> : vector<9xf32>
  %power = math.exp %x : vector<9xf32>
  %r = arith.addf %power, %one : vector<9xf32>
  return %r : vector<9xf32>
}
// CHECK-LABEL: func @exp_before_a_sum(
//       CHECK:   %[[TWO:.+]] = arith.constant dense<2.000000e+00>
//  CHECK-NEXT:   %[[EXP_1:.+]] = arith.constant dense<1.9999994>
//  CHECK-NEXT:   %[[EXP_2:.+]] = arith.constant dense<0.999982953>
//  CHECK-NEXT:   %[[EXP_3:.+]] = arith.constant dense<0.333352745>
//  CHECK-NEXT:   %[[EXP_4:.+]] = arith.constant dense<0.0837961882>
//  CHECK-NEXT:   %[[EXP_5:.+]] = arith.constant dense<0.0165805724>
//       CHECK:   %[[SHIFTER:.+]] = arith.constant dense<0x4B40007E>
//       CHECK:   %[[MOST:.+]] = arith.constant dense<88.8961258>
//  CHECK-NEXT:   %[[LEAST:.+]] = arith.constant dense<-8.525710e+01>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf olt, %[[X]], %[[LEAST]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST]], %[[LEAST]], %[[X]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpf ogt, %[[CHOSEN]], %[[MOST]]
//  CHECK-NEXT:   %[[CHOSEN2:.+]] = arith.select %[[TEST2]], %[[MOST]], %[[CHOSEN]]
//       CHECK:   %[[RESULT:.+]] = arith.mulf %{{.+}}, %{{.+}}
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addf %[[RESULT]], %[[ONE]]
//  CHECK-NEXT:   return %[[SUM]]

// -----
// The whole part is split off exactly.
func.func @exp2() -> vector<11xf32> {
  %x = arith.constant dense<[0.5, -10.25, 127.99, 128.0, -149.0, -151.0, 0.0, -0.0, 0x7F800000, 0xFF800000, 0x7FC00000]> : vector<11xf32>
  %r = math.exp2 %x : vector<11xf32>
  return %r : vector<11xf32>
}
// CHECK-LABEL: func @exp2(
//       CHECK:   %[[LN2:.+]] = arith.constant dense<0.693147182>
//  CHECK-NEXT:   %[[SHIFTER:.+]] = arith.constant dense<0x4B4000FE>
//  CHECK-NEXT:   %[[MOST:.+]] = arith.constant dense<2.460000e+02>
//  CHECK-NEXT:   %[[LEAST:.+]] = arith.constant dense<-2.460000e+02>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf olt, %[[X]], %[[LEAST]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST]], %[[LEAST]], %[[X]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpf ogt, %[[CHOSEN]], %[[MOST]]
//  CHECK-NEXT:   %[[CHOSEN2:.+]] = arith.select %[[TEST2]], %[[MOST]], %[[CHOSEN]]
//  CHECK-NEXT:   %[[SHIFTED:.+]] = arith.addf %[[CHOSEN2]], %[[SHIFTER]]
//  CHECK-NEXT:   %[[N:.+]] = arith.subf %[[SHIFTED]], %[[SHIFTER]]
//  CHECK-NEXT:   %[[EXPONENT:.+]] = arith.bitcast %[[SHIFTED]]
//  CHECK-NEXT:   %[[DIFFERENCE:.+]] = arith.subf %[[CHOSEN2]], %[[N]]
//  CHECK-NEXT:   %[[PRODUCT:.+]] = arith.mulf %[[DIFFERENCE]], %[[LN2]]
//       CHECK:   return %{{.+}}

// -----
// Half of the result is computed and doubled. A tiny number is its own result.
func.func @expm1() -> vector<14xf32> {
  %x = arith.constant dense<[1.0e-45, 1.4901161e-08, 9.536743e-07, 0.34, -0.35, -16.0, -40.0, 88.72283, 88.73283, 0.0, -0.0, 0x7F800000,
      0xFF800000, 0x7FC00000]> : vector<14xf32>
  %r = math.expm1 %x : vector<14xf32>
  return %r : vector<14xf32>
}
// CHECK-LABEL: func @expm1(
//  CHECK-NEXT:   %[[TWO_TO_MINUS_25:.+]] = arith.constant dense<2.98023224E-8>
//  CHECK-NEXT:   %[[TWO:.+]] = arith.constant dense<2.000000e+00>
//  CHECK-NEXT:   %[[HALF:.+]] = arith.constant dense<5.000000e-01>
//  CHECK-NEXT:   %[[EXPM1_0:.+]] = arith.constant dense<0.49999997>
//  CHECK-NEXT:   %[[EXPM1_1:.+]] = arith.constant dense<0.166665435>
//  CHECK-NEXT:   %[[EXPM1_2:.+]] = arith.constant dense<4.166720e-02>
//  CHECK-NEXT:   %[[EXPM1_3:.+]] = arith.constant dense<0.00836653821>
//  CHECK-NEXT:   %[[EXPM1_4:.+]] = arith.constant dense<0.00138825143>
//       CHECK:   %[[MOST:.+]] = arith.constant dense<88.8961258>
//  CHECK-NEXT:   %[[LEAST:.+]] = arith.constant dense<-18.7149734>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf olt, %[[X]], %[[LEAST]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST]], %[[LEAST]], %[[X]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpf ogt, %[[CHOSEN]], %[[MOST]]
//  CHECK-NEXT:   %[[BOUNDED:.+]] = arith.select %[[TEST2]], %[[MOST]], %[[CHOSEN]]
//       CHECK:   %[[PRODUCT:.+]] = arith.mulf %[[R:[a-z0-9_]+]], %{{.+}}
//  CHECK-NEXT:   %[[P:.+]] = math.fma %[[R]], %[[EXPM1_4]], %[[EXPM1_3]]
//  CHECK-NEXT:   %[[P2:.+]] = math.fma %[[R]], %[[P]], %[[EXPM1_2]]
//  CHECK-NEXT:   %[[P3:.+]] = math.fma %[[R]], %[[P2]], %[[EXPM1_1]]
//  CHECK-NEXT:   %[[P4:.+]] = math.fma %[[R]], %[[P3]], %[[EXPM1_0]]
//  CHECK-NEXT:   %[[FMA:.+]] = math.fma %[[PRODUCT]], %[[P4]], %[[R]]
//  CHECK-NEXT:   %[[DIFFERENCE:.+]] = arith.subf %[[HALF_POWER:[a-z0-9_]+]], %[[HALF]]
//  CHECK-NEXT:   %[[FMA2:.+]] = math.fma %[[HALF_POWER]], %[[FMA]], %[[DIFFERENCE]]
//  CHECK-NEXT:   %[[RESULT:.+]] = arith.mulf %[[FMA2]], %[[TWO]]
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[X]]
//  CHECK-NEXT:   %[[TEST3:.+]] = arith.cmpf olt, %[[MAGNITUDE]], %[[TWO_TO_MINUS_25]]
//  CHECK-NEXT:   %[[RESULT2:.+]] = arith.select %[[TEST3]], %[[X]], %[[RESULT]]
//  CHECK-NEXT:   return %[[RESULT2]]

// -----
// q / (q + 2), where q = expm1(2 |x|).
func.func @tanh() -> vector<13xf32> {
  %x = arith.constant dense<[1.0e-45, 0.001, -0.17, 0.18, 1.0, 8.0, -18.0, 3.4028235e+38, 0.0, -0.0, 0x7F800000, 0xFF800000, 0x7FC00000]> :
      vector<13xf32>
  %r = math.tanh %x : vector<13xf32>
  return %r : vector<13xf32>
}
// CHECK-LABEL: func @tanh(
//  CHECK-NEXT:   %[[TWO:.+]] = arith.constant dense<2.000000e+00>
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//       CHECK:   %[[MINUS_LN2:.+]] = arith.constant dense<-0.693147182>
//       CHECK:   %[[SHIFTER:.+]] = arith.constant dense<0x4B40007F>
//       CHECK:   %[[MOST:.+]] = arith.constant dense<9.70406055>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[X]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf ogt, %[[MAGNITUDE]], %[[MOST]]
//  CHECK-NEXT:   %[[MAGNITUDE2:.+]] = arith.select %[[TEST]], %[[MOST]], %[[MAGNITUDE]]
//  CHECK-NEXT:   %[[DOUBLED:.+]] = arith.addf %[[MAGNITUDE2]], %[[MAGNITUDE2]]
//       CHECK:   %[[FMA:.+]] = math.fma %{{.+}}, %[[MINUS_LN2]], %[[DOUBLED]]
//       CHECK:   %[[DIFFERENCE:.+]] = arith.subf %[[POWER:[a-z0-9_]+]], %[[ONE]]
//  CHECK-NEXT:   %[[Q:.+]] = math.fma %[[POWER]], %{{.+}}, %[[DIFFERENCE]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addf %[[Q]], %[[TWO]]
//  CHECK-NEXT:   %[[QUOTIENT:.+]] = arith.divf %[[Q]], %[[SUM]]
//  CHECK-NEXT:   %[[RESULT:.+]] = math.copysign %[[QUOTIENT]], %[[X]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// A series below 1, where the difference of exponentials would cancel.
func.func @sinh() -> vector<12xf32> {
  %x = arith.constant dense<[1.0e-45, 0.99999994, 1.0, 1.0000001, -3.0, 89.41283, 89.42283, 0.0, -0.0, 0x7F800000, 0xFF800000, 0x7FC00000]>
      : vector<12xf32>
  %r = math.sinh %x : vector<12xf32>
  return %r : vector<12xf32>
}
// CHECK-LABEL: func @sinh(
//  CHECK-NEXT:   %[[QUARTER:.+]] = arith.constant dense<2.500000e-01>
//  CHECK-NEXT:   %[[SINH_0:.+]] = arith.constant dense<0.166667163>
//  CHECK-NEXT:   %[[SINH_1:.+]] = arith.constant dense<0.00833028368>
//  CHECK-NEXT:   %[[SINH_2:.+]] = arith.constant dense<2.03721938E-4>
//       CHECK:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//       CHECK:   %[[SHIFTER:.+]] = arith.constant dense<0x4B4000FD>
//       CHECK:   %[[MOST:.+]] = arith.constant dense<170.514206>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[X]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf ogt, %[[MAGNITUDE]], %[[MOST]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST]], %[[MOST]], %[[MAGNITUDE]]
//       CHECK:   %[[SUM:.+]] = arith.addf %{{.+}}, %[[ONE]]
//       CHECK:   %[[PRODUCT:.+]] = arith.mulf %[[X]], %[[X]]
//  CHECK-NEXT:   %[[PRODUCT2:.+]] = arith.mulf %[[MAGNITUDE]], %[[PRODUCT]]
//  CHECK-NEXT:   %[[P:.+]] = math.fma %[[PRODUCT]], %[[SINH_2]], %[[SINH_1]]
//  CHECK-NEXT:   %[[P2:.+]] = math.fma %[[PRODUCT]], %[[P]], %[[SINH_0]]
//  CHECK-NEXT:   %[[NEAR_ZERO:.+]] = math.fma %[[PRODUCT2]], %[[P2]], %[[MAGNITUDE]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpf olt, %[[MAGNITUDE]], %[[ONE]]
//  CHECK-NEXT:   %[[QUOTIENT:.+]] = arith.divf %[[QUARTER]], %[[HALF:[a-z0-9_]+]]
//  CHECK-NEXT:   %[[DIFFERENCE:.+]] = arith.subf %[[HALF]], %[[QUOTIENT]]
//  CHECK-NEXT:   %[[CHOSEN2:.+]] = arith.select %[[TEST2]], %[[NEAR_ZERO]], %[[DIFFERENCE]]
//  CHECK-NEXT:   %[[RESULT:.+]] = math.copysign %[[CHOSEN2]], %[[X]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// It is finite a little longer than exp.
func.func @cosh() -> vector<10xf32> {
  %x = arith.constant dense<[1.0e-45, 0.35, -3.0, 89.41283, 89.42283, 0.0, -0.0, 0x7F800000, 0xFF800000, 0x7FC00000]> : vector<10xf32>
  %r = math.cosh %x : vector<10xf32>
  return %r : vector<10xf32>
}
// CHECK-LABEL: func @cosh(
//  CHECK-NEXT:   %[[QUARTER:.+]] = arith.constant dense<2.500000e-01>
//       CHECK:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[X]]
//       CHECK:   %[[QUOTIENT:.+]] = arith.divf %[[QUARTER]], %[[HALF:[a-z0-9_]+]]
//  CHECK-NEXT:   %[[RESULT:.+]] = arith.addf %[[HALF]], %[[QUOTIENT]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// y / sqrt(1 + y^2) for a polynomial y, clamped where the result is 1.
func.func @erf() -> vector<14xf32> {
  %x = arith.constant dense<[1.0e-45, 0.49999997, 0.5, 0.50000006, -1.5, 3.5, 5.0, 6.0, -3.4028235e+38, 0.0, -0.0, 0x7F800000, 0xFF800000,
      0x7FC00000]> : vector<14xf32>
  %r = math.erf %x : vector<14xf32>
  return %r : vector<14xf32>
}
// CHECK-LABEL: func @erf(
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//  CHECK-NEXT:   %[[ERF_SLOPE_0:.+]] = arith.constant dense<0.128379151>
//  CHECK-NEXT:   %[[ERF_SLOPE_1:.+]] = arith.constant dense<0.342222601>
//  CHECK-NEXT:   %[[ERF_SLOPE_2:.+]] = arith.constant dense<0.0804573372>
//  CHECK-NEXT:   %[[ERF_SLOPE_3:.+]] = arith.constant dense<0.0126533601>
//  CHECK-NEXT:   %[[ERF_SLOPE_4:.+]] = arith.constant dense<0.00137961644>
//  CHECK-NEXT:   %[[ERF_SLOPE_5:.+]] = arith.constant dense<1.46164544E-4>
//  CHECK-NEXT:   %[[ERF_SLOPE_6:.+]] = arith.constant dense<6.2817503E-6>
//  CHECK-NEXT:   %[[ERF_SLOPE_7:.+]] = arith.constant dense<2.05410424E-6>
//  CHECK-NEXT:   %[[ERF_SLOPE_8:.+]] = arith.constant dense<-1.37199123E-7>
//  CHECK-NEXT:   %[[ERF_SLOPE_9:.+]] = arith.constant dense<1.35941312E-8>
//  CHECK-NEXT:   %[[MOST:.+]] = arith.constant dense<5.000000e+00>
//  CHECK-NEXT:   %[[LEAST:.+]] = arith.constant dense<-5.000000e+00>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf olt, %[[X]], %[[LEAST]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST]], %[[LEAST]], %[[X]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpf ogt, %[[CHOSEN]], %[[MOST]]
//  CHECK-NEXT:   %[[CHOSEN2:.+]] = arith.select %[[TEST2]], %[[MOST]], %[[CHOSEN]]
//  CHECK-NEXT:   %[[PRODUCT:.+]] = arith.mulf %[[CHOSEN2]], %[[CHOSEN2]]
//  CHECK-NEXT:   %[[P:.+]] = math.fma %[[PRODUCT]], %[[ERF_SLOPE_9]], %[[ERF_SLOPE_8]]
//  CHECK-NEXT:   %[[P2:.+]] = math.fma %[[PRODUCT]], %[[P]], %[[ERF_SLOPE_7]]
//  CHECK-NEXT:   %[[P3:.+]] = math.fma %[[PRODUCT]], %[[P2]], %[[ERF_SLOPE_6]]
//  CHECK-NEXT:   %[[P4:.+]] = math.fma %[[PRODUCT]], %[[P3]], %[[ERF_SLOPE_5]]
//  CHECK-NEXT:   %[[P5:.+]] = math.fma %[[PRODUCT]], %[[P4]], %[[ERF_SLOPE_4]]
//  CHECK-NEXT:   %[[P6:.+]] = math.fma %[[PRODUCT]], %[[P5]], %[[ERF_SLOPE_3]]
//  CHECK-NEXT:   %[[P7:.+]] = math.fma %[[PRODUCT]], %[[P6]], %[[ERF_SLOPE_2]]
//  CHECK-NEXT:   %[[P8:.+]] = math.fma %[[PRODUCT]], %[[P7]], %[[ERF_SLOPE_1]]
//  CHECK-NEXT:   %[[P9:.+]] = math.fma %[[PRODUCT]], %[[P8]], %[[ERF_SLOPE_0]]
//  CHECK-NEXT:   %[[Y:.+]] = math.fma %[[CHOSEN2]], %[[P9]], %[[CHOSEN2]]
//  CHECK-NEXT:   %[[FMA:.+]] = math.fma %[[Y]], %[[Y]], %[[ONE]]
//  CHECK-NEXT:   %[[ROOT:.+]] = math.sqrt %[[FMA]]
//  CHECK-NEXT:   %[[RESULT:.+]] = arith.divf %[[Y]], %[[ROOT]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// 1 - erf below 1/2, and from there exp(-x^2) times a rational function. The square is exact.
func.func @erfc() -> vector<15xf32> {
  %x = arith.constant dense<[1.0e-45, 0.49999997, 0.5, 0.50000006, -0.6, 3.0, 9.0, 10.0, 10.3, -3.4028235e+38, 0.0, -0.0, 0x7F800000,
      0xFF800000, 0x7FC00000]> : vector<15xf32>
  %r = math.erfc %x : vector<15xf32>
  return %r : vector<15xf32>
}
// CHECK-LABEL: func @erfc(
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant dense<0.000000e+00>
//  CHECK-NEXT:   %[[ERF_0:.+]] = arith.constant dense<0.128379166>
//  CHECK-NEXT:   %[[ERF_1:.+]] = arith.constant dense<-0.376126081>
//  CHECK-NEXT:   %[[ERF_2:.+]] = arith.constant dense<0.112828225>
//  CHECK-NEXT:   %[[ERF_3:.+]] = arith.constant dense<-0.0267571844>
//  CHECK-NEXT:   %[[ERF_4:.+]] = arith.constant dense<0.00471799029>
//  CHECK-NEXT:   %[[HALF:.+]] = arith.constant dense<5.000000e-01>
//       CHECK:   %[[TWO:.+]] = arith.constant dense<2.000000e+00>
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//  CHECK-NEXT:   %[[ERFC_0:.+]] = arith.constant dense<0.253008038>
//  CHECK-NEXT:   %[[ERFC_1:.+]] = arith.constant dense<-0.135621071>
//  CHECK-NEXT:   %[[ERFC_2:.+]] = arith.constant dense<-4.756150e-02>
//  CHECK-NEXT:   %[[ERFC_3:.+]] = arith.constant dense<0.129643872>
//  CHECK-NEXT:   %[[ERFC_4:.+]] = arith.constant dense<-0.119285569>
//  CHECK-NEXT:   %[[ERFC_5:.+]] = arith.constant dense<0.0683221892>
//  CHECK-NEXT:   %[[ERFC_6:.+]] = arith.constant dense<-0.0237080473>
//  CHECK-NEXT:   %[[ERFC_7:.+]] = arith.constant dense<0.00246231304>
//  CHECK-NEXT:   %[[ERFC_8:.+]] = arith.constant dense<0.00175371091>
//  CHECK-NEXT:   %[[ERFC_9:.+]] = arith.constant dense<-6.34685333E-4>
//  CHECK-NEXT:   %[[THREE:.+]] = arith.constant dense<3.000000e+00>
//  CHECK-NEXT:   %[[EXPM1_0:.+]] = arith.constant dense<0.49999997>
//  CHECK-NEXT:   %[[EXPM1_1:.+]] = arith.constant dense<0.166665435>
//  CHECK-NEXT:   %[[EXPM1_2:.+]] = arith.constant dense<4.166720e-02>
//  CHECK-NEXT:   %[[EXPM1_3:.+]] = arith.constant dense<0.00836653821>
//  CHECK-NEXT:   %[[EXPM1_4:.+]] = arith.constant dense<0.00138825143>
//  CHECK-NEXT:   %[[MINUS_LN2_LOW:.+]] = arith.constant dense<-1.42860677E-6>
//  CHECK-NEXT:   %[[MINUS_LN2_HIGH:.+]] = arith.constant dense<-0.693145751>
//       CHECK:   %[[MOST:.+]] = arith.constant dense<10.2644224>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[X]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf ogt, %[[MAGNITUDE]], %[[MOST]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST]], %[[MOST]], %[[MAGNITUDE]]
//  CHECK-NEXT:   %[[NEGATED:.+]] = arith.negf %[[CHOSEN]]
//  CHECK-NEXT:   %[[PRODUCT:.+]] = arith.mulf %[[CHOSEN]], %[[NEGATED]]
//  CHECK-NEXT:   %[[NEGATED2:.+]] = arith.negf %[[PRODUCT]]
//  CHECK-NEXT:   %[[FMA:.+]] = math.fma %[[CHOSEN]], %[[NEGATED]], %[[NEGATED2]]
//       CHECK:   %[[FMA2:.+]] = math.fma %[[N:[a-z0-9_]+]], %[[MINUS_LN2_HIGH]], %[[PRODUCT]]
//  CHECK-NEXT:   %[[FMA3:.+]] = math.fma %[[N]], %[[MINUS_LN2_LOW]], %[[FMA]]
//  CHECK-NEXT:   %[[R:.+]] = arith.addf %[[FMA2]], %[[FMA3]]
//  CHECK-NEXT:   %[[B_PART:.+]] = arith.subf %[[R]], %[[FMA2]]
//  CHECK-NEXT:   %[[DIFFERENCE:.+]] = arith.subf %[[R]], %[[B_PART]]
//  CHECK-NEXT:   %[[DIFFERENCE2:.+]] = arith.subf %[[FMA2]], %[[DIFFERENCE]]
//  CHECK-NEXT:   %[[DIFFERENCE3:.+]] = arith.subf %[[FMA3]], %[[B_PART]]
//  CHECK-NEXT:   %[[R_LOW:.+]] = arith.addf %[[DIFFERENCE2]], %[[DIFFERENCE3]]
//  CHECK-NEXT:   %[[PRODUCT2:.+]] = arith.mulf %[[R]], %[[R]]
//  CHECK-NEXT:   %[[P:.+]] = math.fma %[[R]], %[[EXPM1_4]], %[[EXPM1_3]]
//  CHECK-NEXT:   %[[P2:.+]] = math.fma %[[R]], %[[P]], %[[EXPM1_2]]
//  CHECK-NEXT:   %[[P3:.+]] = math.fma %[[R]], %[[P2]], %[[EXPM1_1]]
//  CHECK-NEXT:   %[[P4:.+]] = math.fma %[[R]], %[[P3]], %[[EXPM1_0]]
//  CHECK-NEXT:   %[[FMA4:.+]] = math.fma %[[R_LOW]], %[[R]], %[[R_LOW]]
//  CHECK-NEXT:   %[[FMA5:.+]] = math.fma %[[PRODUCT2]], %[[P4]], %[[FMA4]]
//  CHECK-NEXT:   %[[Q:.+]] = arith.addf %[[R]], %[[FMA5]]
//  CHECK-NEXT:   %[[DIFFERENCE4:.+]] = arith.subf %[[CHOSEN]], %[[THREE]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addf %[[CHOSEN]], %[[THREE]]
//  CHECK-NEXT:   %[[QUOTIENT:.+]] = arith.divf %[[DIFFERENCE4]], %[[SUM]]
//  CHECK-NEXT:   %[[P5:.+]] = math.fma %[[QUOTIENT]], %[[ERFC_9]], %[[ERFC_8]]
//  CHECK-NEXT:   %[[P6:.+]] = math.fma %[[QUOTIENT]], %[[P5]], %[[ERFC_7]]
//  CHECK-NEXT:   %[[P7:.+]] = math.fma %[[QUOTIENT]], %[[P6]], %[[ERFC_6]]
//  CHECK-NEXT:   %[[P8:.+]] = math.fma %[[QUOTIENT]], %[[P7]], %[[ERFC_5]]
//  CHECK-NEXT:   %[[P9:.+]] = math.fma %[[QUOTIENT]], %[[P8]], %[[ERFC_4]]
//  CHECK-NEXT:   %[[P10:.+]] = math.fma %[[QUOTIENT]], %[[P9]], %[[ERFC_3]]
//  CHECK-NEXT:   %[[P11:.+]] = math.fma %[[QUOTIENT]], %[[P10]], %[[ERFC_2]]
//  CHECK-NEXT:   %[[P12:.+]] = math.fma %[[QUOTIENT]], %[[P11]], %[[ERFC_1]]
//  CHECK-NEXT:   %[[P13:.+]] = math.fma %[[QUOTIENT]], %[[P12]], %[[ERFC_0]]
//  CHECK-NEXT:   %[[SUM2:.+]] = arith.addf %[[P13]], %[[Q]]
//  CHECK-NEXT:   %[[FMA6:.+]] = math.fma %[[P13]], %[[Q]], %[[SUM2]]
//  CHECK-NEXT:   %[[SUM3:.+]] = arith.addf %[[FMA6]], %[[ONE]]
//  CHECK-NEXT:   %[[FMA7:.+]] = math.fma %[[CHOSEN]], %[[TWO]], %[[ONE]]
//  CHECK-NEXT:   %[[QUOTIENT2:.+]] = arith.divf %[[SUM3]], %[[FMA7]]
//       CHECK:   %[[TEST2:.+]] = arith.cmpf olt, %[[MAGNITUDE]], %[[HALF]]
//  CHECK-NEXT:   %[[PRODUCT3:.+]] = arith.mulf %[[X]], %[[X]]
//  CHECK-NEXT:   %[[P14:.+]] = math.fma %[[PRODUCT3]], %[[ERF_4]], %[[ERF_3]]
//  CHECK-NEXT:   %[[P15:.+]] = math.fma %[[PRODUCT3]], %[[P14]], %[[ERF_2]]
//  CHECK-NEXT:   %[[P16:.+]] = math.fma %[[PRODUCT3]], %[[P15]], %[[ERF_1]]
//  CHECK-NEXT:   %[[P17:.+]] = math.fma %[[PRODUCT3]], %[[P16]], %[[ERF_0]]
//  CHECK-NEXT:   %[[FMA8:.+]] = math.fma %[[X]], %[[P17]], %[[X]]
//  CHECK-NEXT:   %[[DIFFERENCE5:.+]] = arith.subf %[[ONE]], %[[FMA8]]
//  CHECK-NEXT:   %[[TEST3:.+]] = arith.cmpf olt, %[[X]], %[[ZERO]]
//  CHECK-NEXT:   %[[DIFFERENCE6:.+]] = arith.subf %[[TWO]], %[[TAIL:[a-z0-9_]+]]
//  CHECK-NEXT:   %[[CHOSEN2:.+]] = arith.select %[[TEST3]], %[[DIFFERENCE6]], %[[TAIL]]
//  CHECK-NEXT:   %[[RESULT:.+]] = arith.select %[[TEST2]], %[[DIFFERENCE5]], %[[CHOSEN2]]
//  CHECK-NEXT:   return %[[RESULT]]
