// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --expand-math %s | filecheck %s

// The same edges for f64. Most formulas are those of f32, so the CHECK lines pin the constants, and the steps that only
// f64 takes.

func.func @exp() -> vector<13xf64> {
  %x = arith.constant dense<[1.0, -0.3465, 0.3466, 709.782712893384, 709.792712893384, -708.5, -745.1, -745.2, 0.0, -0.0,
      0x7FF0000000000000, 0xFFF0000000000000, 0x7FF8000000000000]> : vector<13xf64>
  %r = math.exp %x : vector<13xf64>
  return %r : vector<13xf64>
}
// CHECK-LABEL: func @exp(
//       CHECK:   return %{{.+}}

// -----
// One power of two still reaches the subnormals, since the polynomial is scaled down.
func.func @exp_of_nonpositive() -> vector<9xf64> {
  %x = arith.constant dense<[-1.0, -708.5, -745.1, -745.2, -10000.0, 0.0, -0.0, 0xFFF0000000000000, 0x7FF8000000000000]> : vector<9xf64>
  %r = math.exp %x {tensorc.not_positive} : vector<9xf64>
  return %r : vector<9xf64>
}
// CHECK-LABEL: func @exp_of_nonpositive(
//       CHECK:   %[[EXP_0:.+]] = arith.constant dense<1.4916681462400413E-154>
//  CHECK-NEXT:   %[[EXP_2:.+]] = arith.constant dense<7.458340731200225E-155>
//  CHECK-NEXT:   %[[EXP_3:.+]] = arith.constant dense<2.4861135770666684E-155>
//  CHECK-NEXT:   %[[EXP_4:.+]] = arith.constant dense<6.2152839426445736E-156>
//  CHECK-NEXT:   %[[EXP_5:.+]] = arith.constant dense<1.2430567885657282E-156>
//  CHECK-NEXT:   %[[EXP_6:.+]] = arith.constant dense<2.0717613228124428E-157>
//  CHECK-NEXT:   %[[EXP_7:.+]] = arith.constant dense<2.9596589598653144E-158>
//  CHECK-NEXT:   %[[EXP_8:.+]] = arith.constant dense<3.6995593354328688E-159>
//  CHECK-NEXT:   %[[EXP_9:.+]] = arith.constant dense<4.1106834489018939E-160>
//  CHECK-NEXT:   %[[EXP_10:.+]] = arith.constant dense<4.1216412489617743E-161>
//  CHECK-NEXT:   %[[EXP_11:.+]] = arith.constant dense<3.7278889658355466E-162>
//       CHECK:   %[[SHIFTER:.+]] = arith.constant dense<0x43380000000005FE>
//       CHECK:   %[[LEAST:.+]] = arith.constant dense<-1063.2877749789561>
//       CHECK:   return %{{.+}}

// -----
// The sum hides underflow, so one power of two is enough. It is half of 2^n, which may overflow.
func.func @exp_before_a_sum() -> vector<9xf64> {
  %x = arith.constant dense<[1.0, -15.0, 709.782712893384, 709.792712893384, -708.5, 0.0, 0x7FF0000000000000, 0xFFF0000000000000,
      0x7FF8000000000000]> : vector<9xf64>
  %one = arith.constant dense<1.0> : vector<9xf64>
  %power = math.exp %x : vector<9xf64>
  %r = arith.addf %power, %one : vector<9xf64>
  return %r : vector<9xf64>
}
// CHECK-LABEL: func @exp_before_a_sum(
//       CHECK:   %[[TWO:.+]] = arith.constant dense<2.000000e+00>
//  CHECK-NEXT:   %[[EXP_2:.+]] = arith.constant dense<1.0000000000000024>
//  CHECK-NEXT:   %[[EXP_3:.+]] = arith.constant dense<0.33333333333332432>
//  CHECK-NEXT:   %[[EXP_4:.+]] = arith.constant dense<0.083333333333034803>
//  CHECK-NEXT:   %[[EXP_5:.+]] = arith.constant dense<0.016666666667100549>
//  CHECK-NEXT:   %[[EXP_6:.+]] = arith.constant dense<0.0027777777892953035>
//  CHECK-NEXT:   %[[EXP_7:.+]] = arith.constant dense<3.9682538872007822E-4>
//  CHECK-NEXT:   %[[EXP_8:.+]] = arith.constant dense<4.9602980994909983E-5>
//  CHECK-NEXT:   %[[EXP_9:.+]] = arith.constant dense<5.5115254143670598E-6>
//  CHECK-NEXT:   %[[EXP_10:.+]] = arith.constant dense<5.5262174222208188E-7>
//  CHECK-NEXT:   %[[EXP_11:.+]] = arith.constant dense<4.9982819238075349E-8>
//       CHECK:   %[[SHIFTER:.+]] = arith.constant dense<0x43380000000003FE>
//       CHECK:   %[[MOST:.+]] = arith.constant dense<709.955999688524>
//  CHECK-NEXT:   %[[LEAST:.+]] = arith.constant dense<-706.31697699058429>
//       CHECK:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//       CHECK:   %[[SUM:.+]] = arith.addf %{{.+}}, %[[ONE]]
//  CHECK-NEXT:   return %[[SUM]]

// -----
func.func @exp2() -> vector<11xf64> {
  %x = arith.constant dense<[0.5, -10.25, 1023.99, 1024.0, -1074.0, -1076.0, 0.0, -0.0, 0x7FF0000000000000, 0xFFF0000000000000,
      0x7FF8000000000000]> : vector<11xf64>
  %r = math.exp2 %x : vector<11xf64>
  return %r : vector<11xf64>
}
// CHECK-LABEL: func @exp2(
//       CHECK:   %[[SHIFTER:.+]] = arith.constant dense<0x43380000000007FE>
//  CHECK-NEXT:   %[[MOST:.+]] = arith.constant dense<2.038000e+03>
//  CHECK-NEXT:   %[[LEAST:.+]] = arith.constant dense<-2.038000e+03>
//       CHECK:   return %{{.+}}

// -----
func.func @expm1() -> vector<14xf64> {
  %x = arith.constant dense<[5.0e-324, 2.7755575615628914e-17, 1.7763568394002505e-15, 0.34, -0.35, -16.0, -40.0, 709.782712893384,
      709.792712893384, 0.0, -0.0, 0x7FF0000000000000, 0xFFF0000000000000, 0x7FF8000000000000]> : vector<14xf64>
  %r = math.expm1 %x : vector<14xf64>
  return %r : vector<14xf64>
}
// CHECK-LABEL: func @expm1(
//  CHECK-NEXT:   %[[TWO_TO_MINUS_54:.+]] = arith.constant dense<5.5511151231257827E-17>
//       CHECK:   %[[HALF:.+]] = arith.constant dense<5.000000e-01>
//  CHECK-NEXT:   %[[EXPM1_1:.+]] = arith.constant dense<0.16666666666666677>
//  CHECK-NEXT:   %[[EXPM1_2:.+]] = arith.constant dense<0.041666666666666512>
//  CHECK-NEXT:   %[[EXPM1_3:.+]] = arith.constant dense<0.0083333333333216672>
//  CHECK-NEXT:   %[[EXPM1_4:.+]] = arith.constant dense<0.0013888888888962515>
//  CHECK-NEXT:   %[[EXPM1_5:.+]] = arith.constant dense<1.9841269886036272E-4>
//  CHECK-NEXT:   %[[EXPM1_6:.+]] = arith.constant dense<2.4801587172359527E-5>
//  CHECK-NEXT:   %[[EXPM1_7:.+]] = arith.constant dense<2.7557244295552874E-6>
//  CHECK-NEXT:   %[[EXPM1_8:.+]] = arith.constant dense<2.755740271034012E-7>
//  CHECK-NEXT:   %[[EXPM1_9:.+]] = arith.constant dense<2.5109008777338143E-8>
//  CHECK-NEXT:   %[[EXPM1_10:.+]] = arith.constant dense<2.0875334785943731E-9>
//       CHECK:   %[[MOST:.+]] = arith.constant dense<709.955999688524>
//  CHECK-NEXT:   %[[LEAST:.+]] = arith.constant dense<-38.816242111356935>
//       CHECK:   return %{{.+}}

// -----
func.func @tanh() -> vector<13xf64> {
  %x = arith.constant dense<[5.0e-324, 0.001, -0.17, 0.18, 1.0, 8.0, -18.0, 1.7976931348623157e+308, 0.0, -0.0, 0x7FF0000000000000,
      0xFFF0000000000000, 0x7FF8000000000000]> : vector<13xf64>
  %r = math.tanh %x : vector<13xf64>
  return %r : vector<13xf64>
}
// CHECK-LABEL: func @tanh(
//       CHECK:   %[[SHIFTER:.+]] = arith.constant dense<0x43380000000003FF>
//       CHECK:   %[[MOST:.+]] = arith.constant dense<19.754694645958441>
//       CHECK:   return %{{.+}}

// -----
func.func @sinh() -> vector<12xf64> {
  %x = arith.constant dense<[5.0e-324, 0.9999999999999999, 1.0, 1.0000000000000002, -3.0, 710.472712893384, 710.482712893384, 0.0, -0.0,
      0x7FF0000000000000, 0xFFF0000000000000, 0x7FF8000000000000]> : vector<12xf64>
  %r = math.sinh %x : vector<12xf64>
  return %r : vector<12xf64>
}
// CHECK-LABEL: func @sinh(
//       CHECK:   %[[SINH_0:.+]] = arith.constant dense<0.16666666666666669>
//  CHECK-NEXT:   %[[SINH_1:.+]] = arith.constant dense<0.0083333333333331476>
//  CHECK-NEXT:   %[[SINH_2:.+]] = arith.constant dense<1.9841269841431867E-4>
//  CHECK-NEXT:   %[[SINH_3:.+]] = arith.constant dense<2.7557319157073576E-6>
//  CHECK-NEXT:   %[[SINH_4:.+]] = arith.constant dense<2.5052123136460718E-8>
//  CHECK-NEXT:   %[[SINH_5:.+]] = arith.constant dense<1.6057259788487929E-10>
//  CHECK-NEXT:   %[[SINH_6:.+]] = arith.constant dense<7.7587482217035211E-13>
//       CHECK:   %[[SHIFTER:.+]] = arith.constant dense<0x43380000000007FD>
//       CHECK:   %[[MOST:.+]] = arith.constant dense<1412.6339539811686>
//       CHECK:   return %{{.+}}

// -----
func.func @cosh() -> vector<10xf64> {
  %x = arith.constant dense<[5.0e-324, 0.35, -3.0, 710.472712893384, 710.482712893384, 0.0, -0.0, 0x7FF0000000000000, 0xFFF0000000000000,
      0x7FF8000000000000]> : vector<10xf64>
  %r = math.cosh %x : vector<10xf64>
  return %r : vector<10xf64>
}
// CHECK-LABEL: func @cosh(
//       CHECK:   return %{{.+}}

// -----
func.func @erf() -> vector<14xf64> {
  %x = arith.constant dense<[5.0e-324, 0.49999999999999994, 0.5, 0.5000000000000001, -1.5, 3.5, 5.0, 6.0, -1.7976931348623157e+308, 0.0,
      -0.0, 0x7FF0000000000000, 0xFFF0000000000000, 0x7FF8000000000000]> : vector<14xf64>
  %r = math.erf %x : vector<14xf64>
  return %r : vector<14xf64>
}
// CHECK-LABEL: func @erf(
//       CHECK:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//  CHECK-NEXT:   %[[ERFC_0:.+]] = arith.constant dense<0.25300805826972966>
//  CHECK-NEXT:   %[[ERFC_1:.+]] = arith.constant dense<-0.13562110612458134>
//  CHECK-NEXT:   %[[ERFC_2:.+]] = arith.constant dense<-0.047562294353450038>
//  CHECK-NEXT:   %[[ERFC_3:.+]] = arith.constant dense<0.12964515870278101>
//  CHECK-NEXT:   %[[ERFC_4:.+]] = arith.constant dense<-0.11927366341535856>
//  CHECK-NEXT:   %[[ERFC_5:.+]] = arith.constant dense<0.068308027343163311>
//  CHECK-NEXT:   %[[ERFC_6:.+]] = arith.constant dense<-0.023770514917198338>
//  CHECK-NEXT:   %[[ERFC_7:.+]] = arith.constant dense<0.0025293918310521188>
//  CHECK-NEXT:   %[[ERFC_8:.+]] = arith.constant dense<0.0018886903362232811>
//  CHECK-NEXT:   %[[ERFC_9:.+]] = arith.constant dense<-7.7983242378399016E-4>
//  CHECK-NEXT:   %[[ERFC_10:.+]] = arith.constant dense<-1.051595785319683E-4>
//  CHECK-NEXT:   %[[ERFC_11:.+]] = arith.constant dense<1.2510027476524233E-4>
//  CHECK-NEXT:   %[[ERFC_12:.+]] = arith.constant dense<4.9481351550331459E-6>
//  CHECK-NEXT:   %[[ERFC_13:.+]] = arith.constant dense<-2.0104070111012362E-5>
//  CHECK-NEXT:   %[[ERFC_14:.+]] = arith.constant dense<-7.2620924902676033E-7>
//  CHECK-NEXT:   %[[ERFC_15:.+]] = arith.constant dense<3.4807213644933226E-6>
//  CHECK-NEXT:   %[[ERFC_16:.+]] = arith.constant dense<3.4344974336740821E-7>
//  CHECK-NEXT:   %[[ERFC_17:.+]] = arith.constant dense<-6.2840921928162975E-7>
//  CHECK-NEXT:   %[[ERFC_18:.+]] = arith.constant dense<-1.2046010194177057E-7>
//  CHECK-NEXT:   %[[ERFC_19:.+]] = arith.constant dense<1.1045380034818758E-7>
//  CHECK-NEXT:   %[[ERFC_20:.+]] = arith.constant dense<2.2454139645419636E-8>
//  CHECK-NEXT:   %[[ERFC_21:.+]] = arith.constant dense<-1.491009401796442E-8>
//       CHECK:   %[[EXPM1_1:.+]] = arith.constant dense<0.16666666666666677>
//  CHECK-NEXT:   %[[EXPM1_2:.+]] = arith.constant dense<0.041666666666666512>
//  CHECK-NEXT:   %[[EXPM1_3:.+]] = arith.constant dense<0.0083333333333216672>
//  CHECK-NEXT:   %[[EXPM1_4:.+]] = arith.constant dense<0.0013888888888962515>
//  CHECK-NEXT:   %[[EXPM1_5:.+]] = arith.constant dense<1.9841269886036272E-4>
//  CHECK-NEXT:   %[[EXPM1_6:.+]] = arith.constant dense<2.4801587172359527E-5>
//  CHECK-NEXT:   %[[EXPM1_7:.+]] = arith.constant dense<2.7557244295552874E-6>
//  CHECK-NEXT:   %[[EXPM1_8:.+]] = arith.constant dense<2.755740271034012E-7>
//  CHECK-NEXT:   %[[EXPM1_9:.+]] = arith.constant dense<2.5109008777338143E-8>
//  CHECK-NEXT:   %[[EXPM1_10:.+]] = arith.constant dense<2.0875334785943731E-9>
//  CHECK-NEXT:   %[[MINUS_LN2_LOW:.+]] = arith.constant dense<-2.8235290563031577E-13>
//  CHECK-NEXT:   %[[MINUS_LN2_HIGH:.+]] = arith.constant dense<-0.69314718055966296>
//       CHECK:   %[[MOST:.+]] = arith.constant dense<27.322509281964955>
//  CHECK-NEXT:   %[[ERF_0:.+]] = arith.constant dense<0.12837916709551256>
//  CHECK-NEXT:   %[[ERF_1:.+]] = arith.constant dense<-0.37612638903183465>
//  CHECK-NEXT:   %[[ERF_2:.+]] = arith.constant dense<0.11283791670924812>
//  CHECK-NEXT:   %[[ERF_3:.+]] = arith.constant dense<-0.026866170632715587>
//  CHECK-NEXT:   %[[ERF_4:.+]] = arith.constant dense<0.0052239773703243496>
//  CHECK-NEXT:   %[[ERF_5:.+]] = arith.constant dense<-8.5482975242887244E-4>
//  CHECK-NEXT:   %[[ERF_6:.+]] = arith.constant dense<1.2053324310766919E-4>
//  CHECK-NEXT:   %[[ERF_7:.+]] = arith.constant dense<-1.4845583705844201E-5>
//  CHECK-NEXT:   %[[ERF_8:.+]] = arith.constant dense<1.4723215317507695E-6>
//  CHECK-NEXT:   %[[HALF:.+]] = arith.constant dense<5.000000e-01>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[X]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf olt, %[[MAGNITUDE]], %[[HALF]]
//       CHECK:   %[[DIFFERENCE:.+]] = arith.subf %[[ONE]], %{{.+}}
//  CHECK-NEXT:   %[[SIGNED:.+]] = math.copysign %[[DIFFERENCE]], %[[X]]
//  CHECK-NEXT:   %[[RESULT:.+]] = arith.select %[[TEST]], %{{.+}}, %[[SIGNED]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
func.func @erfc() -> vector<15xf64> {
  %x = arith.constant dense<[5.0e-324, 0.49999999999999994, 0.5, 0.5000000000000001, -0.6, 3.0, 26.0, 27.2, 27.4, -1.7976931348623157e+308,
      0.0, -0.0, 0x7FF0000000000000, 0xFFF0000000000000, 0x7FF8000000000000]> : vector<15xf64>
  %r = math.erfc %x : vector<15xf64>
  return %r : vector<15xf64>
}
// CHECK-LABEL: func @erfc(
//       CHECK:   return %{{.+}}

// -----
func.func @log() -> vector<15xf64> {
  %x = arith.constant dense<[5.0e-324, 2.225073858507201e-308, 2.2250738585072014e-308, 0.9999999999999999, 1.0, 1.0000000000000002, 1.414,
      1.415, 1.7976931348623157e+308, -1.0, 0.0, -0.0, 0x7FF0000000000000, 0xFFF0000000000000, 0x7FF8000000000000]> : vector<15xf64>
  %r = math.log %x : vector<15xf64>
  return %r : vector<15xf64>
}
// CHECK-LABEL: func @log(
//       CHECK:   return %{{.+}}

// -----
func.func @log2() -> vector<12xf64> {
  %x = arith.constant dense<[5.0e-324, 1.0, 1.414, 1.415, 1024.0, 1.7976931348623157e+308, -1.0, 0.0, -0.0, 0x7FF0000000000000,
      0xFFF0000000000000, 0x7FF8000000000000]> : vector<12xf64>
  %r = math.log2 %x : vector<12xf64>
  return %r : vector<12xf64>
}
// CHECK-LABEL: func @log2(
//       CHECK:   return %{{.+}}

// -----
func.func @log10() -> vector<12xf64> {
  %x = arith.constant dense<[5.0e-324, 1.0, 1.414, 1.415, 1000.0, 1.7976931348623157e+308, -1.0, 0.0, -0.0, 0x7FF0000000000000,
      0xFFF0000000000000, 0x7FF8000000000000]> : vector<12xf64>
  %r = math.log10 %x : vector<12xf64>
  return %r : vector<12xf64>
}
// CHECK-LABEL: func @log10(
//       CHECK:   %[[HIGH:.+]] = arith.constant dense<0.30102999566383914>
//  CHECK-NEXT:   %[[LOW:.+]] = arith.constant dense<1.4205023227266099E-13>
//       CHECK:   return %{{.+}}

// -----
func.func @log1p() -> vector<13xf64> {
  %x = arith.constant dense<[5.0e-324, 1.0e-05, -0.3, 0.42, -0.9999999999999999, -1.0, -1.0000000000000002, 1.7976931348623157e+308, 0.0,
      -0.0, 0x7FF0000000000000, 0xFFF0000000000000, 0x7FF8000000000000]> : vector<13xf64>
  %r = math.log1p %x : vector<13xf64>
  return %r : vector<13xf64>
}
// CHECK-LABEL: func @log1p(
//       CHECK:   return %{{.+}}

// -----
func.func @asinh() -> vector<11xf64> {
  %x = arith.constant dense<[5.0e-324, 0.001, -1.0, 9007199254740992.0, 9007199254740994.0, -1.7976931348623157e+308, 0.0, -0.0,
      0x7FF0000000000000, 0xFFF0000000000000, 0x7FF8000000000000]> : vector<11xf64>
  %r = math.asinh %x : vector<11xf64>
  return %r : vector<11xf64>
}
// CHECK-LABEL: func @asinh(
//       CHECK:   %[[TWO_TO_53:.+]] = arith.constant dense<0x4340000000000000>
//       CHECK:   return %{{.+}}

// -----
func.func @acosh() -> vector<13xf64> {
  %x = arith.constant dense<[0.9999999999999999, 1.0, 1.0000000000000002, 2.0, 9007199254740992.0, 9007199254740994.0,
      1.7976931348623157e+308, -1.7976931348623157e+308, 0.0, -0.0, 0x7FF0000000000000, 0xFFF0000000000000, 0x7FF8000000000000]> :
      vector<13xf64>
  %r = math.acosh %x : vector<13xf64>
  return %r : vector<13xf64>
}
// CHECK-LABEL: func @acosh(
//       CHECK:   return %{{.+}}

// -----
func.func @atanh() -> vector<12xf64> {
  %x = arith.constant dense<[5.0e-324, 0.001, -0.5, 0.9999999999999999, 1.0, 1.0000000000000002, -1.0, 0.0, -0.0, 0x7FF0000000000000,
      0xFFF0000000000000, 0x7FF8000000000000]> : vector<12xf64>
  %r = math.atanh %x : vector<12xf64>
  return %r : vector<12xf64>
}
// CHECK-LABEL: func @atanh(
//       CHECK:   return %{{.+}}

// -----
func.func @cbrt() -> vector<10xf64> {
  %x = arith.constant dense<[5.0e-324, 0.001, -27.0, 2.0, 1.7976931348623157e+308, 0.0, -0.0, 0x7FF0000000000000, 0xFFF0000000000000,
      0x7FF8000000000000]> : vector<10xf64>
  %r = math.cbrt %x : vector<10xf64>
  return %r : vector<10xf64>
}
// CHECK-LABEL: func @cbrt(
//       CHECK:   return %{{.+}}

// -----
func.func @round() -> vector<12xf64> {
  %x = arith.constant dense<[0.49999999999999994, 0.5, -0.5, 2.5, -1.5, 4503599627370497.0, 1.7976931348623157e+308, 0.0, -0.0,
      0x7FF0000000000000, 0xFFF0000000000000, 0x7FF8000000000000]> : vector<12xf64>
  %r = math.round %x : vector<12xf64>
  return %r : vector<12xf64>
}
// CHECK-LABEL: func @round(
//  CHECK-NEXT:   %[[ALMOST_HALF:.+]] = arith.constant dense<0.49999999999999994>
//       CHECK:   return %{{.+}}

// -----
func.func @powf() -> vector<16xf64> {
  %x = arith.constant dense<[2.0, -2.0, -2.0, -2.0, 1.5, 1.0000000000000002, 0.5, -1.0, 1.0, 0x7FF8000000000000, 2.0, 0.0, -0.0,
      0xFFF0000000000000, 0xFFF0000000000000, 10.0]> : vector<16xf64>
  %y = arith.constant dense<[0.3, 3.0, 4.0, 0.5, 1700.0, 1.7976931348623157e+308, 1074.0, 0x7FF0000000000000, 0x7FF8000000000000, 0.0,
      0x7FF8000000000000, -1.0, -3.0, 0.5, 3.0, 400.0]> : vector<16xf64>
  %r = math.powf %x, %y : vector<16xf64>
  return %r : vector<16xf64>
}
// CHECK-LABEL: func @powf(
//       CHECK:   %[[EXPM1_1:.+]] = arith.constant dense<0.16666666666666677>
//  CHECK-NEXT:   %[[EXPM1_2:.+]] = arith.constant dense<0.041666666666666512>
//  CHECK-NEXT:   %[[EXPM1_3:.+]] = arith.constant dense<0.0083333333333216672>
//  CHECK-NEXT:   %[[EXPM1_4:.+]] = arith.constant dense<0.0013888888888962515>
//  CHECK-NEXT:   %[[EXPM1_5:.+]] = arith.constant dense<1.9841269886036272E-4>
//  CHECK-NEXT:   %[[EXPM1_6:.+]] = arith.constant dense<2.4801587172359527E-5>
//  CHECK-NEXT:   %[[EXPM1_7:.+]] = arith.constant dense<2.7557244295552874E-6>
//  CHECK-NEXT:   %[[EXPM1_8:.+]] = arith.constant dense<2.755740271034012E-7>
//  CHECK-NEXT:   %[[EXPM1_9:.+]] = arith.constant dense<2.5109008777338143E-8>
//  CHECK-NEXT:   %[[EXPM1_10:.+]] = arith.constant dense<2.0875334785943731E-9>
//       CHECK:   %[[LIMIT:.+]] = arith.constant dense<1412.6339539811686>
//  CHECK-NEXT:   %[[MINUS_LIMIT:.+]] = arith.constant dense<-1412.6339539811686>
//  CHECK-NEXT:   %[[LN2_LOW:.+]] = arith.constant dense<2.8235290563031577E-13>
//  CHECK-NEXT:   %[[LN2_HIGH:.+]] = arith.constant dense<0.69314718055966296>
//  CHECK-NEXT:   %[[TWO_THIRDS_LOW:.+]] = arith.constant dense<3.7007434154171883E-17>
//  CHECK-NEXT:   %[[TWO_THIRDS:.+]] = arith.constant dense<0.66666666666666663>
//  CHECK-NEXT:   %[[LONG_LOG_0:.+]] = arith.constant dense<0.3999999999999998>
//  CHECK-NEXT:   %[[LONG_LOG_1:.+]] = arith.constant dense<0.28571428571445134>
//  CHECK-NEXT:   %[[LONG_LOG_2:.+]] = arith.constant dense<0.22222222217530441>
//  CHECK-NEXT:   %[[LONG_LOG_3:.+]] = arith.constant dense<0.18181818871055824>
//  CHECK-NEXT:   %[[LONG_LOG_4:.+]] = arith.constant dense<0.15384556820312559>
//  CHECK-NEXT:   %[[LONG_LOG_5:.+]] = arith.constant dense<0.13336319373739852>
//  CHECK-NEXT:   %[[LONG_LOG_6:.+]] = arith.constant dense<0.11674778729472446>
//  CHECK-NEXT:   %[[LONG_LOG_7:.+]] = arith.constant dense<0.11989345283066087>
//  CHECK-NEXT:   %[[TWO:.+]] = arith.constant dense<2.000000e+00>
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//       CHECK:   %[[ZERO:.+]] = arith.constant dense<0.000000e+00>
//       CHECK:   %[[HALF:.+]] = arith.constant dense<5.000000e-01>
//       CHECK:   %[[DENOMINATOR_HIGH:.+]] = arith.addf %[[TWO]], %[[F:[a-z0-9_]+]]
//  CHECK-NEXT:   %[[DIFFERENCE:.+]] = arith.subf %[[DENOMINATOR_HIGH]], %[[TWO]]
//  CHECK-NEXT:   %[[DENOMINATOR_LOW:.+]] = arith.subf %[[F]], %[[DIFFERENCE]]
//  CHECK-NEXT:   %[[S_HIGH:.+]] = arith.divf %[[F]], %[[DENOMINATOR_HIGH]]
//       CHECK:   %[[DIFFERENCE2:.+]] = arith.subf %[[F]], %{{.+}}
//  CHECK-NEXT:   %[[DIFFERENCE3:.+]] = arith.subf %[[DIFFERENCE2]], %{{.+}}
//  CHECK-NEXT:   %[[PRODUCT:.+]] = arith.mulf %[[S_HIGH]], %[[DENOMINATOR_LOW]]
//  CHECK-NEXT:   %[[DIFFERENCE4:.+]] = arith.subf %[[DIFFERENCE3]], %[[PRODUCT]]
//  CHECK-NEXT:   %[[S_LOW:.+]] = arith.divf %[[DIFFERENCE4]], %[[DENOMINATOR_HIGH]]
//       CHECK:   %[[P:.+]] = math.fma %[[SQUARE_HIGH:[a-z0-9_]+]], %[[LONG_LOG_7]], %[[LONG_LOG_6]]
//  CHECK-NEXT:   %[[P2:.+]] = math.fma %[[SQUARE_HIGH]], %[[P]], %[[LONG_LOG_5]]
//  CHECK-NEXT:   %[[P3:.+]] = math.fma %[[SQUARE_HIGH]], %[[P2]], %[[LONG_LOG_4]]
//  CHECK-NEXT:   %[[P4:.+]] = math.fma %[[SQUARE_HIGH]], %[[P3]], %[[LONG_LOG_3]]
//  CHECK-NEXT:   %[[P5:.+]] = math.fma %[[SQUARE_HIGH]], %[[P4]], %[[LONG_LOG_2]]
//  CHECK-NEXT:   %[[P6:.+]] = math.fma %[[SQUARE_HIGH]], %[[P5]], %[[LONG_LOG_1]]
//  CHECK-NEXT:   %[[P7:.+]] = math.fma %[[SQUARE_HIGH]], %[[P6]], %[[LONG_LOG_0]]
//  CHECK-NEXT:   %[[HIGHER_TERMS:.+]] = arith.mulf %[[SQUARE_HIGH]], %[[P7]]
//  CHECK-NEXT:   %[[FACTOR_HIGH:.+]] = arith.addf %[[TWO_THIRDS]], %[[HIGHER_TERMS]]
//  CHECK-NEXT:   %[[DIFFERENCE5:.+]] = arith.subf %[[FACTOR_HIGH]], %[[TWO_THIRDS]]
//  CHECK-NEXT:   %[[FACTOR_LOW:.+]] = arith.subf %[[HIGHER_TERMS]], %[[DIFFERENCE5]]
//       CHECK:   %[[SUM:.+]] = arith.addf %[[FACTOR_LOW]], %[[TWO_THIRDS_LOW]]
//       CHECK:   %[[PRODUCT2:.+]] = arith.mulf %[[K:[a-z0-9_]+]], %[[LN2_HIGH]]
//  CHECK-NEXT:   %[[SUM2:.+]] = arith.addf %[[S_HIGH]], %[[S_HIGH]]
//       CHECK:   %[[DIFFERENCE6:.+]] = arith.subf %[[SUM2]], %{{.+}}
//  CHECK-NEXT:   %[[LINEAR_LOW:.+]] = arith.addf %{{.+}}, %[[DIFFERENCE6]]
//  CHECK-NEXT:   %[[TOTAL_HIGH:.+]] = arith.addf %[[LINEAR_HIGH:[a-z0-9_]+]], %[[CUBIC_HIGH:[a-z0-9_]+]]
//  CHECK-NEXT:   %[[DIFFERENCE7:.+]] = arith.subf %[[TOTAL_HIGH]], %[[LINEAR_HIGH]]
//  CHECK-NEXT:   %[[TOTAL_LOW:.+]] = arith.subf %[[CUBIC_HIGH]], %[[DIFFERENCE7]]
//  CHECK-NEXT:   %[[FMA:.+]] = math.fma %[[S_LOW]], %[[TWO]], %{{.+}}
//  CHECK-NEXT:   %[[SUM3:.+]] = arith.addf %[[FMA]], %[[LINEAR_LOW]]
//  CHECK-NEXT:   %[[SUM4:.+]] = arith.addf %[[SUM3]], %[[TOTAL_LOW]]
//  CHECK-NEXT:   %[[FMA2:.+]] = math.fma %[[K]], %[[LN2_LOW]], %[[SUM4]]
//  CHECK-NEXT:   %[[TOTAL:.+]] = arith.addf %[[TOTAL_HIGH]], %[[FMA2]]
//  CHECK-NEXT:   %[[DIFFERENCE8:.+]] = arith.subf %[[TOTAL]], %[[TOTAL_HIGH]]
//  CHECK-NEXT:   %[[DIFFERENCE9:.+]] = arith.subf %[[FMA2]], %[[DIFFERENCE8]]
//       CHECK:   %[[TEST:.+]] = arith.cmpf olt, %[[HIGH:[a-z0-9_]+]], %[[MINUS_LIMIT]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST]], %[[MINUS_LIMIT]], %[[HIGH]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpf ogt, %[[CHOSEN]], %[[LIMIT]]
//  CHECK-NEXT:   %[[BOUNDED_HIGH:.+]] = arith.select %[[TEST2]], %[[LIMIT]], %[[CHOSEN]]
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[HIGH]]
//  CHECK-NEXT:   %[[TEST3:.+]] = arith.cmpf olt, %[[MAGNITUDE]], %[[LIMIT]]
//  CHECK-NEXT:   %[[BOUNDED_LOW:.+]] = arith.select %[[TEST3]], %{{.+}}, %[[ZERO]]
//       CHECK:   %[[HEAD:.+]] = arith.addf %[[ONE]], %[[R:[a-z0-9_]+]]
//  CHECK-NEXT:   %[[DIFFERENCE10:.+]] = arith.subf %[[HEAD]], %[[ONE]]
//  CHECK-NEXT:   %[[LOST:.+]] = arith.subf %[[R]], %[[DIFFERENCE10]]
//  CHECK-NEXT:   %[[PRODUCT3:.+]] = arith.mulf %[[R]], %[[R]]
//  CHECK-NEXT:   %[[P8:.+]] = math.fma %[[R]], %[[EXPM1_10]], %[[EXPM1_9]]
//  CHECK-NEXT:   %[[P9:.+]] = math.fma %[[R]], %[[P8]], %[[EXPM1_8]]
//  CHECK-NEXT:   %[[P10:.+]] = math.fma %[[R]], %[[P9]], %[[EXPM1_7]]
//  CHECK-NEXT:   %[[P11:.+]] = math.fma %[[R]], %[[P10]], %[[EXPM1_6]]
//  CHECK-NEXT:   %[[P12:.+]] = math.fma %[[R]], %[[P11]], %[[EXPM1_5]]
//  CHECK-NEXT:   %[[P13:.+]] = math.fma %[[R]], %[[P12]], %[[EXPM1_4]]
//  CHECK-NEXT:   %[[P14:.+]] = math.fma %[[R]], %[[P13]], %[[EXPM1_3]]
//  CHECK-NEXT:   %[[P15:.+]] = math.fma %[[R]], %[[P14]], %[[EXPM1_2]]
//  CHECK-NEXT:   %[[P16:.+]] = math.fma %[[R]], %[[P15]], %[[EXPM1_1]]
//  CHECK-NEXT:   %[[P17:.+]] = math.fma %[[R]], %[[P16]], %[[HALF]]
//  CHECK-NEXT:   %[[FMA3:.+]] = math.fma %{{.+}}, %[[HEAD]], %[[LOST]]
//  CHECK-NEXT:   %[[TAIL:.+]] = math.fma %[[PRODUCT3]], %[[P17]], %[[FMA3]]
//  CHECK-NEXT:   %[[SUM5:.+]] = arith.addf %[[HEAD]], %[[TAIL]]
//       CHECK:   return %{{.+}}

// -----
func.func @fpowi() -> vector<8xf64> {
  %x = arith.constant dense<[2.0, -2.0, -1.0, -1.0, 1.0000000000000002, -0.0, 0x7FF8000000000000, 0x7FF0000000000000]> : vector<8xf64>
  %y = arith.constant dense<[10, -3, 9223372036854775807, -9223372036854775808, 288230376151712769, -1, 0, -2]> : vector<8xi64>
  %r = math.fpowi %x, %y : vector<8xf64>, vector<8xi64>
  return %r : vector<8xf64>
}
// CHECK-LABEL: func @fpowi(
//       CHECK:   return %{{.+}}

// -----
func.func @sin() -> vector<18xf64> {
  %x = arith.constant dense<[5.0e-324, 0.785, 0.786, -2.0, 3.141592653589793, 5.0, 1048576.0, 1048576.0000000002, -1000000000000000.0,
      1.0e+30, 1.7976931348623157e+308, 1.0e+150, 5.319372648326541e+255, 0.0, -0.0, 0x7FF0000000000000, 0xFFF0000000000000,
      0x7FF8000000000000]> : vector<18xf64>
  %r = math.sin %x : vector<18xf64>
  return %r : vector<18xf64>
}
// CHECK-LABEL: func @sin(
//       CHECK:   %[[C62:.+]] = arith.constant dense<62>
//       CHECK:   %[[COS_2:.+]] = arith.constant dense<0.04166666666666647>
//  CHECK-NEXT:   %[[COS_3:.+]] = arith.constant dense<-0.0013888888888861964>
//  CHECK-NEXT:   %[[COS_4:.+]] = arith.constant dense<2.4801587284076346E-5>
//  CHECK-NEXT:   %[[COS_5:.+]] = arith.constant dense<-2.7557313112507675E-7>
//  CHECK-NEXT:   %[[COS_6:.+]] = arith.constant dense<2.0875581514226162E-9>
//  CHECK-NEXT:   %[[COS_7:.+]] = arith.constant dense<-1.1353250682992943E-11>
//  CHECK-NEXT:   %[[SIN_0:.+]] = arith.constant dense<-0.1666666666666663>
//  CHECK-NEXT:   %[[SIN_1:.+]] = arith.constant dense<0.0083333333333221043>
//  CHECK-NEXT:   %[[SIN_2:.+]] = arith.constant dense<-1.9841269829577304E-4>
//  CHECK-NEXT:   %[[SIN_3:.+]] = arith.constant dense<2.755731361700029E-6>
//  CHECK-NEXT:   %[[SIN_4:.+]] = arith.constant dense<-2.5050747055012863E-8>
//  CHECK-NEXT:   %[[SIN_5:.+]] = arith.constant dense<1.5896187946115398E-10>
//       CHECK:   %[[C256:.+]] = arith.constant 256 : i64
//  CHECK-NEXT:   %[[C512:.+]] = arith.constant 512 : i64
//  CHECK-NEXT:   %[[C1024:.+]] = arith.constant 1024 : i64
//  CHECK-NEXT:   %[[WORD:.+]] = arith.constant 6197850593633725355 : i64
//  CHECK-NEXT:   %[[WORD2:.+]] = arith.constant 7780917995555872008 : i64
//  CHECK-NEXT:   %[[WORD3:.+]] = arith.constant 4397547296490951402 : i64
//  CHECK-NEXT:   %[[WORD4:.+]] = arith.constant 8441921394348257659 : i64
//  CHECK-NEXT:   %[[WORD5:.+]] = arith.constant 5712322887342352941 : i64
//  CHECK-NEXT:   %[[WORD6:.+]] = arith.constant 7869616827067468215 : i64
//  CHECK-NEXT:   %[[WORD7:.+]] = arith.constant -1211730484530615009 : i64
//  CHECK-NEXT:   %[[WORD8:.+]] = arith.constant 2303758334597371919 : i64
//  CHECK-NEXT:   %[[WORD9:.+]] = arith.constant -7168499653074671557 : i64
//  CHECK-NEXT:   %[[WORD10:.+]] = arith.constant 4148332274289687028 : i64
//  CHECK-NEXT:   %[[WORD11:.+]] = arith.constant -1613291254968254911 : i64
//  CHECK-NEXT:   %[[WORD12:.+]] = arith.constant -1692731182770600828 : i64
//  CHECK-NEXT:   %[[WORD13:.+]] = arith.constant -135693905287338178 : i64
//  CHECK-NEXT:   %[[WORD14:.+]] = arith.constant 452944820249399836 : i64
//       CHECK:   %[[C18:.+]] = arith.constant 18 : index
//       CHECK:   %[[MINUS_PART:.+]] = arith.constant dense<-2.0222662487111665E-21>
//  CHECK-NEXT:   %[[MINUS_PART2:.+]] = arith.constant dense<-6.077100506303966E-11>
//  CHECK-NEXT:   %[[MINUS_LAST:.+]] = arith.constant dense<-8.4784276603688995E-32>
//       CHECK:   %[[PRODUCT:.+]] = arith.mulf %[[N:[a-z0-9_]+]], %[[MINUS_LAST]]
//  CHECK-NEXT:   %[[PRODUCT2:.+]] = arith.mulf %[[N]], %[[MINUS_PART2]]
//       CHECK:   %[[SUM:.+]] = arith.addf %[[PRODUCT]], %{{.+}}
//  CHECK-NEXT:   %[[PRODUCT3:.+]] = arith.mulf %[[N]], %[[MINUS_PART]]
//       CHECK:   %[[LOST:.+]] = arith.addf %[[SUM]], %{{.+}}
//  CHECK-NEXT:   %[[SUM2:.+]] = arith.addf %{{.+}}, %[[LOST]]
//       CHECK:   return %{{.+}}

// -----
func.func @cos() -> vector<11xf64> {
  %x = arith.constant dense<[5.0e-324, 0.786, 1.5707963267948966, -3.141592653589793, 5.0, 1.0e+22, 0.0, -0.0, 0x7FF0000000000000,
      0xFFF0000000000000, 0x7FF8000000000000]> : vector<11xf64>
  %r = math.cos %x : vector<11xf64>
  return %r : vector<11xf64>
}
// CHECK-LABEL: func @cos(
//       CHECK:   return %{{.+}}

// -----
func.func @tan() -> vector<11xf64> {
  %x = arith.constant dense<[5.0e-324, 0.785, 0.786, 1.5707963267948966, -3.141592653589793, 1.0e+22, 0.0, -0.0, 0x7FF0000000000000,
      0xFFF0000000000000, 0x7FF8000000000000]> : vector<11xf64>
  %r = math.tan %x : vector<11xf64>
  return %r : vector<11xf64>
}
// CHECK-LABEL: func @tan(
//       CHECK:   %[[TAN_0:.+]] = arith.constant dense<0.33333333333332776>
//  CHECK-NEXT:   %[[TAN_1:.+]] = arith.constant dense<0.13333333333414579>
//  CHECK-NEXT:   %[[TAN_2:.+]] = arith.constant dense<0.053968253926687228>
//  CHECK-NEXT:   %[[TAN_3:.+]] = arith.constant dense<0.021869489608580973>
//  CHECK-NEXT:   %[[TAN_4:.+]] = arith.constant dense<0.0088632191695352074>
//  CHECK-NEXT:   %[[TAN_5:.+]] = arith.constant dense<0.0035922890372174512>
//  CHECK-NEXT:   %[[TAN_6:.+]] = arith.constant dense<0.0014547581809789159>
//  CHECK-NEXT:   %[[TAN_7:.+]] = arith.constant dense<5.9506400286406485E-4>
//  CHECK-NEXT:   %[[TAN_8:.+]] = arith.constant dense<2.2238159886066785E-4>
//  CHECK-NEXT:   %[[TAN_9:.+]] = arith.constant dense<1.3652245983915661E-4>
//  CHECK-NEXT:   %[[TAN_10:.+]] = arith.constant dense<-2.6382448797966719E-5>
//  CHECK-NEXT:   %[[TAN_11:.+]] = arith.constant dense<8.9449367471193005E-5>
//  CHECK-NEXT:   %[[TAN_12:.+]] = arith.constant dense<-4.4875154530546216E-5>
//  CHECK-NEXT:   %[[TAN_13:.+]] = arith.constant dense<2.0862962060478463E-5>
//       CHECK:   return %{{.+}}

// -----
func.func @asin() -> vector<13xf64> {
  %x = arith.constant dense<[5.0e-324, 0.49999999999999994, 0.5, -0.9, 0.9999999999999999, 1.0, 1.0000000000000002, -1.0, 0.0, -0.0,
      0x7FF0000000000000, 0xFFF0000000000000, 0x7FF8000000000000]> : vector<13xf64>
  %r = math.asin %x : vector<13xf64>
  return %r : vector<13xf64>
}
// CHECK-LABEL: func @asin(
//  CHECK-NEXT:   %[[HIGH:.+]] = arith.constant dense<1.5707963267948966>
//  CHECK-NEXT:   %[[LOW:.+]] = arith.constant dense<6.123233995736766E-17>
//  CHECK-NEXT:   %[[ASIN_0:.+]] = arith.constant dense<0.16666666666665408>
//  CHECK-NEXT:   %[[ASIN_1:.+]] = arith.constant dense<0.075000000003369954>
//  CHECK-NEXT:   %[[ASIN_2:.+]] = arith.constant dense<0.044642856828342625>
//  CHECK-NEXT:   %[[ASIN_3:.+]] = arith.constant dense<0.030381959136387759>
//  CHECK-NEXT:   %[[ASIN_4:.+]] = arith.constant dense<0.022371758064253823>
//  CHECK-NEXT:   %[[ASIN_5:.+]] = arith.constant dense<0.017359704555766946>
//  CHECK-NEXT:   %[[ASIN_6:.+]] = arith.constant dense<0.013885237510344936>
//  CHECK-NEXT:   %[[ASIN_7:.+]] = arith.constant dense<0.012169198248833994>
//  CHECK-NEXT:   %[[ASIN_8:.+]] = arith.constant dense<0.0065280329627915318>
//  CHECK-NEXT:   %[[ASIN_9:.+]] = arith.constant dense<0.019528108314112849>
//  CHECK-NEXT:   %[[ASIN_10:.+]] = arith.constant dense<-0.016224008575020626>
//  CHECK-NEXT:   %[[ASIN_11:.+]] = arith.constant dense<0.031912103868408641>
//       CHECK:   return %{{.+}}

// -----
func.func @acos() -> vector<14xf64> {
  %x = arith.constant dense<[5.0e-324, 0.49999999999999994, 0.5, -0.4, -0.9, 0.9999999999999999, 1.0, 1.0000000000000002, -1.0, 0.0, -0.0,
      0x7FF0000000000000, 0xFFF0000000000000, 0x7FF8000000000000]> : vector<14xf64>
  %r = math.acos %x : vector<14xf64>
  return %r : vector<14xf64>
}
// CHECK-LABEL: func @acos(
//       CHECK:   %[[TURN_PART:.+]] = arith.constant dense<3.1415926535897931>
//  CHECK-NEXT:   %[[TURN_PART2:.+]] = arith.constant dense<1.2246467991473532E-16>
//       CHECK:   return %{{.+}}

// -----
func.func @atan() -> vector<12xf64> {
  %x = arith.constant dense<[5.0e-324, -0.5, 0.9999999999999999, 1.0, 1.0000000000000002, -30.0, 1.7976931348623157e+308, 0.0, -0.0,
      0x7FF0000000000000, 0xFFF0000000000000, 0x7FF8000000000000]> : vector<12xf64>
  %r = math.atan %x : vector<12xf64>
  return %r : vector<12xf64>
}
// CHECK-LABEL: func @atan(
//       CHECK:   %[[ATAN_0:.+]] = arith.constant dense<-0.33333333333333071>
//  CHECK-NEXT:   %[[ATAN_1:.+]] = arith.constant dense<0.1999999999995147>
//  CHECK-NEXT:   %[[ATAN_2:.+]] = arith.constant dense<-0.14285714282575665>
//  CHECK-NEXT:   %[[ATAN_3:.+]] = arith.constant dense<0.11111111007041134>
//  CHECK-NEXT:   %[[ATAN_4:.+]] = arith.constant dense<-0.090909070032366007>
//  CHECK-NEXT:   %[[ATAN_5:.+]] = arith.constant dense<0.076922798419674309>
//  CHECK-NEXT:   %[[ATAN_6:.+]] = arith.constant dense<-0.066664040781814315>
//  CHECK-NEXT:   %[[ATAN_7:.+]] = arith.constant dense<0.058805279311847224>
//  CHECK-NEXT:   %[[ATAN_8:.+]] = arith.constant dense<-0.052535190501491268>
//  CHECK-NEXT:   %[[ATAN_9:.+]] = arith.constant dense<0.047223238446193951>
//  CHECK-NEXT:   %[[ATAN_10:.+]] = arith.constant dense<-0.042191830901683547>
//  CHECK-NEXT:   %[[ATAN_11:.+]] = arith.constant dense<0.036641992861788798>
//  CHECK-NEXT:   %[[ATAN_12:.+]] = arith.constant dense<-0.029903985338659917>
//  CHECK-NEXT:   %[[ATAN_13:.+]] = arith.constant dense<0.021985006006903968>
//  CHECK-NEXT:   %[[ATAN_14:.+]] = arith.constant dense<-0.013900701369245269>
//  CHECK-NEXT:   %[[ATAN_15:.+]] = arith.constant dense<0.0071966017409227827>
//  CHECK-NEXT:   %[[ATAN_16:.+]] = arith.constant dense<-0.0028849685544594457>
//  CHECK-NEXT:   %[[ATAN_17:.+]] = arith.constant dense<8.313393527883665E-4>
//  CHECK-NEXT:   %[[ATAN_18:.+]] = arith.constant dense<-1.5216462270524906E-4>
//  CHECK-NEXT:   %[[ATAN_19:.+]] = arith.constant dense<1.3225448915220177E-5>
//       CHECK:   return %{{.+}}

// -----
func.func @atan2() -> vector<16xf64> {
  %y = arith.constant dense<[1.0, 2.0, 2.0, 1.0, -1.0, -2.0, 0.0, -0.0, 0.0, -0.0, 1.0, 0x7FF0000000000000, 0xFFF0000000000000, 1.0,
      0x7FF8000000000000, 1.0]> : vector<16xf64>
  %x = arith.constant dense<[2.0, 1.0, -1.0, -2.0, -2.0, 1.0, 0.0, 0.0, -0.0, -1.0, 0.0, 0x7FF0000000000000, 0xFFF0000000000000,
      0xFFF0000000000000, 1.0, 0x7FF8000000000000]> : vector<16xf64>
  %r = math.atan2 %y, %x : vector<16xf64>
  return %r : vector<16xf64>
}
// CHECK-LABEL: func @atan2(
//       CHECK:   return %{{.+}}
