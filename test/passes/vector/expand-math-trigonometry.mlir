// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --expand-math %s | filecheck %s

// Each case gives the function the numbers at which its method changes, and the special values; the semantic check
// compares the results. The CHECK lines pin the formula. They skip the steps that it shares with an earlier case, or
// with expand-math-exponentials.mlir.

// Quarter turns are subtracted in f64. An angle above 2^20 is multiplied by the bits of 2 / pi instead.
func.func @sin() -> vector<16xf32> {
  %x = arith.constant dense<[1.0e-45, 0.785, 0.786, -2.0, 3.1415927, 5.0, 1.048576e+06, 1.0485761e+06, -1.0e+15, 1.0e+30, 3.4028235e+38,
      0.0, -0.0, 0x7F800000, 0xFF800000, 0x7FC00000]> : vector<16xf32>
  %r = math.sin %x : vector<16xf32>
  return %r : vector<16xf32>
}
// CHECK-LABEL: func @sin(
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant dense<0>
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant dense<1>
//  CHECK-NEXT:   %[[C30:.+]] = arith.constant dense<30>
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant dense<2>
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//  CHECK-NEXT:   %[[MINUS_HALF:.+]] = arith.constant dense<-5.000000e-01>
//  CHECK-NEXT:   %[[COS_2:.+]] = arith.constant dense<0.0416666195>
//  CHECK-NEXT:   %[[COS_3:.+]] = arith.constant dense<-0.00138866808>
//  CHECK-NEXT:   %[[COS_4:.+]] = arith.constant dense<2.43834584E-5>
//  CHECK-NEXT:   %[[SIN_0:.+]] = arith.constant dense<-0.166666552>
//  CHECK-NEXT:   %[[SIN_1:.+]] = arith.constant dense<8.332160e-03>
//  CHECK-NEXT:   %[[SIN_2:.+]] = arith.constant dense<-1.951520e-04>
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant dense<0.000000e+00>
//  CHECK-NEXT:   %[[ZERO2:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[TWO_TO_MINUS_126:.+]] = arith.constant 1.1754943508222875E-38 : f64
//  CHECK-NEXT:   %[[LOW_41_BITS:.+]] = arith.constant 2199023255551 : i64
//  CHECK-NEXT:   %[[TWO_TO_MINUS_85:.+]] = arith.constant 2.5849394142282115E-26 : f64
//  CHECK-NEXT:   %[[C41:.+]] = arith.constant 41 : i64
//  CHECK-NEXT:   %[[C23:.+]] = arith.constant 23 : i64
//  CHECK-NEXT:   %[[LOW_20_BITS:.+]] = arith.constant 1048575 : i64
//  CHECK-NEXT:   %[[TWO_TO_MINUS_42:.+]] = arith.constant 2.2737367544323206E-13 : f64
//  CHECK-NEXT:   %[[C20:.+]] = arith.constant 20 : i64
//  CHECK-NEXT:   %[[PART:.+]] = arith.constant 6.123233995736766E-17 : f64
//  CHECK-NEXT:   %[[PART2:.+]] = arith.constant 1.5707963267948966 : f64
//  CHECK-NEXT:   %[[TWO_TO_61:.+]] = arith.constant 2305843009213693952 : i64
//  CHECK-NEXT:   %[[LOW_32_BITS:.+]] = arith.constant 4294967295 : i64
//  CHECK-NEXT:   %[[C32:.+]] = arith.constant 32 : i64
//  CHECK-NEXT:   %[[C63:.+]] = arith.constant 63 : i64
//  CHECK-NEXT:   %[[C64:.+]] = arith.constant 64 : i64
//  CHECK-NEXT:   %[[C128:.+]] = arith.constant 128 : i64
//  CHECK-NEXT:   %[[WORD:.+]] = arith.constant -5249950069107600672 : i64
//  CHECK-NEXT:   %[[WORD2:.+]] = arith.constant -121206125134887583 : i64
//  CHECK-NEXT:   %[[WORD3:.+]] = arith.constant -2638381946312093631 : i64
//  CHECK-NEXT:   %[[WORD4:.+]] = arith.constant -277156292786332224 : i64
//  CHECK-NEXT:   %[[WORD5:.+]] = arith.constant -6703182060581546711 : i64
//  CHECK-NEXT:   %[[C0_2:.+]] = arith.constant 0 : i64
//  CHECK-NEXT:   %[[C62:.+]] = arith.constant 62 : i64
//  CHECK-NEXT:   %[[C1075:.+]] = arith.constant 1075 : i64
//  CHECK-NEXT:   %[[C52:.+]] = arith.constant 52 : i64
//  CHECK-NEXT:   %[[TWO_TO_52:.+]] = arith.constant 4503599627370496 : i64
//  CHECK-NEXT:   %[[LOW_52_BITS:.+]] = arith.constant 4503599627370495 : i64
//  CHECK-NEXT:   %[[C1_2:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C16:.+]] = arith.constant 16 : index
//  CHECK-NEXT:   %[[C0_3:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C0_4:.+]] = arith.constant false
//  CHECK-NEXT:   %[[MINUS_LAST:.+]] = arith.constant dense<-6.0771005065061922E-11>
//  CHECK-NEXT:   %[[MINUS_FIRST:.+]] = arith.constant dense<-1.5707963267341256>
//  CHECK-NEXT:   %[[SHIFTER:.+]] = arith.constant dense<0x4338000000000000>
//  CHECK-NEXT:   %[[TWO_OVER_PI:.+]] = arith.constant dense<0.63661977236758138>
//  CHECK-NEXT:   %[[INF:.+]] = arith.constant dense<0x7F800000>
//  CHECK-NEXT:   %[[TWO_TO_20:.+]] = arith.constant dense<0x49800000>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[X]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf ogt, %[[MAGNITUDE]], %[[TWO_TO_20]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpf olt, %[[MAGNITUDE]], %[[INF]]
//  CHECK-NEXT:   %[[IS_HUGE:.+]] = arith.andi %[[TEST]], %[[TEST2]]
//  CHECK-NEXT:   %[[WIDE:.+]] = arith.extf %[[X]] : vector<16xf32> to vector<16xf64>
//       CHECK:   %[[REMAINDER:.+]] = math.fma %[[N:[a-z0-9_]+]], %[[MINUS_FIRST]], %[[WIDE]]
//  CHECK-NEXT:   %[[FMA:.+]] = math.fma %[[N]], %[[MINUS_LAST]], %[[REMAINDER]]
//  CHECK-NEXT:   %[[NARROW:.+]] = arith.truncf %[[FMA]] : vector<16xf64> to vector<16xf32>
//  CHECK-NEXT:   %[[NARROW2:.+]] = arith.trunci %{{.+}} : vector<16xi64> to vector<16xi32>
//  CHECK-NEXT:   %[[MULTI_REDUCTION:.+]] = vector.multi_reduction <or>, %[[IS_HUGE]], %[[C0_4]] [0]
//  CHECK-NEXT:   %[[R:.+]]:2 = scf.if %[[MULTI_REDUCTION]]
//  CHECK-NEXT:   %[[FOR:.+]]:2 = scf.for %[[ARG:[a-z0-9_]+]] = %[[C0_3]] to %[[C16]] step %[[C1_2]] iter_args(%[[ARG2:[a-z0-9_]+]] = %[[NARROW]], %[[ARG3:[a-z0-9_]+]] = %[[NARROW2]])
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[X]][%[[ARG]]]
//  CHECK-NEXT:   %[[MAGNITUDE2:.+]] = math.absf %[[EXTRACT]]
//  CHECK-NEXT:   %[[WIDE2:.+]] = arith.extf %[[MAGNITUDE2]] : f32 to f64
//  CHECK-NEXT:   %[[BITS:.+]] = arith.bitcast %[[WIDE2]]
//  CHECK-NEXT:   %[[AND:.+]] = arith.andi %[[BITS]], %[[LOW_52_BITS]]
//  CHECK-NEXT:   %[[MANTISSA:.+]] = arith.ori %[[AND]], %[[TWO_TO_52]]
//  CHECK-NEXT:   %[[SHIFTED:.+]] = arith.shrsi %[[BITS]], %[[C52]]
//  CHECK-NEXT:   %[[EXPONENT:.+]] = arith.subi %[[SHIFTED]], %[[C1075]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi %[[EXPONENT]], %[[C62]]
//  CHECK-NEXT:   %[[AND2:.+]] = arith.andi %[[SUM]], %[[C128]]
//  CHECK-NEXT:   %[[TEST3:.+]] = arith.cmpi ne, %[[AND2]], %[[C0_2]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST3]], %[[WORD4]], %[[C0_2]]
//  CHECK-NEXT:   %[[CHOSEN2:.+]] = arith.select %[[TEST3]], %[[WORD3]], %[[WORD5]]
//  CHECK-NEXT:   %[[CHOSEN3:.+]] = arith.select %[[TEST3]], %[[WORD2]], %[[WORD4]]
//  CHECK-NEXT:   %[[CHOSEN4:.+]] = arith.select %[[TEST3]], %[[WORD]], %[[WORD3]]
//  CHECK-NEXT:   %[[AND3:.+]] = arith.andi %[[SUM]], %[[C64]]
//  CHECK-NEXT:   %[[SKIPS:.+]] = arith.cmpi ne, %[[AND3]], %[[C0_2]]
//  CHECK-NEXT:   %[[CHOSEN5:.+]] = arith.select %[[SKIPS]], %[[CHOSEN2]], %[[CHOSEN]]
//  CHECK-NEXT:   %[[CHOSEN6:.+]] = arith.select %[[SKIPS]], %[[CHOSEN3]], %[[CHOSEN2]]
//  CHECK-NEXT:   %[[CHOSEN7:.+]] = arith.select %[[SKIPS]], %[[CHOSEN4]], %[[CHOSEN3]]
//  CHECK-NEXT:   %[[CHOSEN8:.+]] = arith.select %[[SKIPS]], %[[WORD2]], %[[CHOSEN4]]
//  CHECK-NEXT:   %[[SHIFT:.+]] = arith.andi %[[SUM]], %[[C63]]
//  CHECK-NEXT:   %[[REST:.+]] = arith.subi %[[C64]], %[[SHIFT]]
//  CHECK-NEXT:   %[[SHIFTED2:.+]] = arith.shli %[[CHOSEN5]], %[[SHIFT]]
//  CHECK-NEXT:   %[[SHIFTED3:.+]] = arith.shrui %[[CHOSEN6]], %[[REST]]
//  CHECK-NEXT:   %[[FIRST:.+]] = arith.ori %[[SHIFTED2]], %[[SHIFTED3]]
//  CHECK-NEXT:   %[[SHIFTED4:.+]] = arith.shli %[[CHOSEN6]], %[[SHIFT]]
//  CHECK-NEXT:   %[[SHIFTED5:.+]] = arith.shrui %[[CHOSEN7]], %[[REST]]
//  CHECK-NEXT:   %[[SECOND:.+]] = arith.ori %[[SHIFTED4]], %[[SHIFTED5]]
//  CHECK-NEXT:   %[[SHIFTED6:.+]] = arith.shli %[[CHOSEN7]], %[[SHIFT]]
//  CHECK-NEXT:   %[[SHIFTED7:.+]] = arith.shrui %[[CHOSEN8]], %[[REST]]
//  CHECK-NEXT:   %[[THIRD:.+]] = arith.ori %[[SHIFTED6]], %[[SHIFTED7]]
//  CHECK-NEXT:   %[[SECOND_LOW:.+]] = arith.muli %[[MANTISSA]], %[[SECOND]]
//  CHECK-NEXT:   %[[A_HIGH:.+]] = arith.shrui %[[MANTISSA]], %[[C32]]
//  CHECK-NEXT:   %[[A_LOW:.+]] = arith.andi %[[MANTISSA]], %[[LOW_32_BITS]]
//  CHECK-NEXT:   %[[B_HIGH:.+]] = arith.shrui %[[SECOND]], %[[C32]]
//  CHECK-NEXT:   %[[B_LOW:.+]] = arith.andi %[[SECOND]], %[[LOW_32_BITS]]
//  CHECK-NEXT:   %[[PRODUCT:.+]] = arith.muli %[[A_HIGH]], %[[B_LOW]]
//  CHECK-NEXT:   %[[PRODUCT2:.+]] = arith.muli %[[A_LOW]], %[[B_LOW]]
//  CHECK-NEXT:   %[[SHIFTED8:.+]] = arith.shrui %[[PRODUCT2]], %[[C32]]
//  CHECK-NEXT:   %[[SUM2:.+]] = arith.addi %[[PRODUCT]], %[[SHIFTED8]]
//  CHECK-NEXT:   %[[CARRY:.+]] = arith.shrui %[[SUM2]], %[[C32]]
//  CHECK-NEXT:   %[[MIDDLE:.+]] = arith.andi %[[SUM2]], %[[LOW_32_BITS]]
//  CHECK-NEXT:   %[[PRODUCT3:.+]] = arith.muli %[[A_HIGH]], %[[B_HIGH]]
//  CHECK-NEXT:   %[[SUM3:.+]] = arith.addi %[[PRODUCT3]], %[[CARRY]]
//  CHECK-NEXT:   %[[PRODUCT4:.+]] = arith.muli %[[A_LOW]], %[[B_HIGH]]
//  CHECK-NEXT:   %[[SUM4:.+]] = arith.addi %[[PRODUCT4]], %[[MIDDLE]]
//  CHECK-NEXT:   %[[SHIFTED9:.+]] = arith.shrui %[[SUM4]], %[[C32]]
//  CHECK-NEXT:   %[[SECOND_HIGH:.+]] = arith.addi %[[SUM3]], %[[SHIFTED9]]
//  CHECK-NEXT:   %[[PRODUCT5:.+]] = arith.muli %[[MANTISSA]], %[[THIRD]]
//  CHECK-NEXT:   %[[A_HIGH2:.+]] = arith.shrui %[[MANTISSA]], %[[C32]]
//  CHECK-NEXT:   %[[A_LOW2:.+]] = arith.andi %[[MANTISSA]], %[[LOW_32_BITS]]
//  CHECK-NEXT:   %[[B_HIGH2:.+]] = arith.shrui %[[THIRD]], %[[C32]]
//  CHECK-NEXT:   %[[B_LOW2:.+]] = arith.andi %[[THIRD]], %[[LOW_32_BITS]]
//  CHECK-NEXT:   %[[PRODUCT6:.+]] = arith.muli %[[A_HIGH2]], %[[B_LOW2]]
//  CHECK-NEXT:   %[[PRODUCT7:.+]] = arith.muli %[[A_LOW2]], %[[B_LOW2]]
//  CHECK-NEXT:   %[[SHIFTED10:.+]] = arith.shrui %[[PRODUCT7]], %[[C32]]
//  CHECK-NEXT:   %[[SUM5:.+]] = arith.addi %[[PRODUCT6]], %[[SHIFTED10]]
//  CHECK-NEXT:   %[[CARRY2:.+]] = arith.shrui %[[SUM5]], %[[C32]]
//  CHECK-NEXT:   %[[MIDDLE2:.+]] = arith.andi %[[SUM5]], %[[LOW_32_BITS]]
//  CHECK-NEXT:   %[[PRODUCT8:.+]] = arith.muli %[[A_HIGH2]], %[[B_HIGH2]]
//  CHECK-NEXT:   %[[SUM6:.+]] = arith.addi %[[PRODUCT8]], %[[CARRY2]]
//  CHECK-NEXT:   %[[PRODUCT9:.+]] = arith.muli %[[A_LOW2]], %[[B_HIGH2]]
//  CHECK-NEXT:   %[[SUM7:.+]] = arith.addi %[[PRODUCT9]], %[[MIDDLE2]]
//  CHECK-NEXT:   %[[SHIFTED11:.+]] = arith.shrui %[[SUM7]], %[[C32]]
//  CHECK-NEXT:   %[[SUM8:.+]] = arith.addi %[[SUM6]], %[[SHIFTED11]]
//  CHECK-NEXT:   %[[LOW:.+]] = arith.addi %[[SECOND_LOW]], %[[SUM8]]
//  CHECK-NEXT:   %[[CARRY3:.+]] = arith.cmpi ult, %[[LOW]], %[[SECOND_LOW]]
//  CHECK-NEXT:   %[[PRODUCT10:.+]] = arith.muli %[[MANTISSA]], %[[FIRST]]
//  CHECK-NEXT:   %[[SUM9:.+]] = arith.addi %[[PRODUCT10]], %[[SECOND_HIGH]]
//  CHECK-NEXT:   %[[WIDE3:.+]] = arith.extui %[[CARRY3]] : i1 to i64
//  CHECK-NEXT:   %[[HIGH:.+]] = arith.addi %[[SUM9]], %[[WIDE3]]
//  CHECK-NEXT:   %[[SUM10:.+]] = arith.addi %[[HIGH]], %[[TWO_TO_61]]
//  CHECK-NEXT:   %[[TURNS:.+]] = arith.shrsi %[[SUM10]], %[[C62]]
//  CHECK-NEXT:   %[[SHIFTED12:.+]] = arith.shli %[[TURNS]], %[[C62]]
//  CHECK-NEXT:   %[[DIFFERENCE:.+]] = arith.subi %[[HIGH]], %[[SHIFTED12]]
//  CHECK-NEXT:   %[[SHIFTED13:.+]] = arith.shrsi %[[DIFFERENCE]], %[[C20]]
//  CHECK-NEXT:   %[[FLOAT:.+]] = arith.sitofp %[[SHIFTED13]] : i64 to f64
//  CHECK-NEXT:   %[[TOP:.+]] = arith.mulf %[[FLOAT]], %[[TWO_TO_MINUS_42]]
//  CHECK-NEXT:   %[[AND4:.+]] = arith.andi %[[DIFFERENCE]], %[[LOW_20_BITS]]
//  CHECK-NEXT:   %[[SHIFTED14:.+]] = arith.shli %[[AND4]], %[[C23]]
//  CHECK-NEXT:   %[[SHIFTED15:.+]] = arith.shrui %[[LOW]], %[[C41]]
//  CHECK-NEXT:   %[[OR:.+]] = arith.ori %[[SHIFTED14]], %[[SHIFTED15]]
//  CHECK-NEXT:   %[[FLOAT2:.+]] = arith.sitofp %[[OR]] : i64 to f64
//  CHECK-NEXT:   %[[MIDDLE3:.+]] = arith.mulf %[[FLOAT2]], %[[TWO_TO_MINUS_85]]
//       CHECK:   %[[AND5:.+]] = arith.andi %[[LOW]], %[[LOW_41_BITS]]
//  CHECK-NEXT:   %[[FLOAT3:.+]] = arith.sitofp %[[AND5]] : i64 to f64
//  CHECK-NEXT:   %[[FMA2:.+]] = math.fma %[[FLOAT3]], %[[TWO_TO_MINUS_126]], %{{.+}}
//       CHECK:   %[[FMA3:.+]] = math.fma %[[FMA2]], %[[PART2]], %{{.+}}
//  CHECK-NEXT:   %[[PRODUCT_LOW:.+]] = math.fma %{{.+}}, %[[PART]], %[[FMA3]]
//  CHECK-NEXT:   %[[REMAINDER2:.+]] = arith.addf %{{.+}}, %[[PRODUCT_LOW]]
//  CHECK-NEXT:   %[[IS_NEGATIVE:.+]] = arith.cmpf olt, %[[EXTRACT]], %[[ZERO2]]
//  CHECK-NEXT:   %[[NEGATED:.+]] = arith.negf %[[REMAINDER2]]
//  CHECK-NEXT:   %[[CHOSEN9:.+]] = arith.select %[[IS_NEGATIVE]], %[[NEGATED]], %[[REMAINDER2]]
//  CHECK-NEXT:   %[[DIFFERENCE2:.+]] = arith.subi %[[C0_2]], %[[TURNS]]
//  CHECK-NEXT:   %[[CHOSEN10:.+]] = arith.select %[[IS_NEGATIVE]], %[[DIFFERENCE2]], %[[TURNS]]
//  CHECK-NEXT:   %[[NARROW3:.+]] = arith.truncf %[[CHOSEN9]] : f64 to f32
//  CHECK-NEXT:   %[[NARROW4:.+]] = arith.trunci %[[CHOSEN10]] : i64 to i32
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[NARROW3]], %[[ARG2]] [%[[ARG]]]
//  CHECK-NEXT:   %[[INSERT2:.+]] = vector.insert %[[NARROW4]], %[[ARG3]] [%[[ARG]]]
//  CHECK-NEXT:   scf.yield %[[INSERT]], %[[INSERT2]]
//       CHECK:   %[[CHOSEN11:.+]] = arith.select %[[IS_HUGE]], %[[FOR]]#0, %[[NARROW]]
//  CHECK-NEXT:   %[[CHOSEN12:.+]] = arith.select %[[IS_HUGE]], %[[FOR]]#1, %[[NARROW2]]
//  CHECK-NEXT:   scf.yield %[[CHOSEN11]], %[[CHOSEN12]]
//       CHECK:   scf.yield %[[NARROW]], %[[NARROW2]]
//       CHECK:   %[[TEST4:.+]] = arith.cmpf oeq, %[[X]], %[[ZERO]]
//  CHECK-NEXT:   %[[SQUARE:.+]] = arith.mulf %[[R]]#0, %[[R]]#0
//  CHECK-NEXT:   %[[PRODUCT11:.+]] = arith.mulf %[[R]]#0, %[[SQUARE]]
//  CHECK-NEXT:   %[[P:.+]] = math.fma %[[SQUARE]], %[[SIN_2]], %[[SIN_1]]
//  CHECK-NEXT:   %[[P2:.+]] = math.fma %[[SQUARE]], %[[P]], %[[SIN_0]]
//  CHECK-NEXT:   %[[SINE:.+]] = math.fma %[[PRODUCT11]], %[[P2]], %[[R]]#0
//  CHECK-NEXT:   %[[P3:.+]] = math.fma %[[SQUARE]], %[[COS_4]], %[[COS_3]]
//  CHECK-NEXT:   %[[P4:.+]] = math.fma %[[SQUARE]], %[[P3]], %[[COS_2]]
//  CHECK-NEXT:   %[[P5:.+]] = math.fma %[[SQUARE]], %[[P4]], %[[MINUS_HALF]]
//  CHECK-NEXT:   %[[COSINE:.+]] = math.fma %[[SQUARE]], %[[P5]], %[[ONE]]
//  CHECK-NEXT:   %[[AND6:.+]] = arith.andi %[[R]]#1, %[[C2]]
//  CHECK-NEXT:   %[[SIGN:.+]] = arith.shli %[[AND6]], %[[C30]]
//  CHECK-NEXT:   %[[AND7:.+]] = arith.andi %[[R]]#1, %[[C1]]
//  CHECK-NEXT:   %[[TEST5:.+]] = arith.cmpi eq, %[[AND7]], %[[C0]]
//  CHECK-NEXT:   %[[CHOSEN13:.+]] = arith.select %[[TEST5]], %[[SINE]], %[[COSINE]]
//  CHECK-NEXT:   %[[CAST:.+]] = arith.bitcast %[[CHOSEN13]]
//  CHECK-NEXT:   %[[XOR:.+]] = arith.xori %[[CAST]], %[[SIGN]]
//  CHECK-NEXT:   %[[CAST2:.+]] = arith.bitcast %[[XOR]]
//  CHECK-NEXT:   %[[RESULT:.+]] = arith.select %[[TEST4]], %[[X]], %[[CAST2]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// The sine, a quarter turn later.
func.func @cos() -> vector<11xf32> {
  %x = arith.constant dense<[1.0e-45, 0.786, 1.5707964, -3.1415927, 5.0, 1.0e+22, 0.0, -0.0, 0x7F800000, 0xFF800000, 0x7FC00000]> :
      vector<11xf32>
  %r = math.cos %x : vector<11xf32>
  return %r : vector<11xf32>
}
// CHECK-LABEL: func @cos(
//       CHECK:   %[[C1:.+]] = arith.constant dense<1>
//       CHECK:   %[[C11:.+]] = arith.constant 11 : index
//       CHECK:   %[[SUM:.+]] = arith.addi %{{.+}}#1, %[[C1]]
//       CHECK:   return %{{.+}}

// -----
// One reduction serves both.
func.func @sincos() -> (vector<9xf32>, vector<9xf32>) {
  %x = arith.constant dense<[0.786, -3.1415927, 5.0, -1.0e+22, 0.0, -0.0, 0x7F800000, 0xFF800000, 0x7FC00000]> : vector<9xf32>
  %sine, %cosine = math.sincos %x : vector<9xf32>
  return %sine, %cosine : vector<9xf32>, vector<9xf32>
}
// CHECK-LABEL: func @sincos(
//       CHECK:   %[[C1:.+]] = arith.constant dense<1>
//       CHECK:   %[[ZERO:.+]] = arith.constant dense<0.000000e+00>
//       CHECK:   %[[C9:.+]] = arith.constant 9 : index
//       CHECK:   %[[X:.+]] = arith.constant dense<[
//       CHECK:   %[[TEST:.+]] = arith.cmpf oeq, %[[X]], %[[ZERO]]
//       CHECK:   %[[CHOSEN:.+]] = arith.select %[[TEST]], %[[X]], %{{.+}}
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi %{{.+}}#1, %[[C1]]
//       CHECK:   return %[[CHOSEN]], %{{.+}}

// -----
// After an odd number of quarter turns, it is -1 / tan(r).
func.func @tan() -> vector<11xf32> {
  %x = arith.constant dense<[1.0e-45, 0.785, 0.786, 1.5707964, -3.1415927, 1.0e+22, 0.0, -0.0, 0x7F800000, 0xFF800000, 0x7FC00000]> :
      vector<11xf32>
  %r = math.tan %x : vector<11xf32>
  return %r : vector<11xf32>
}
// CHECK-LABEL: func @tan(
//  CHECK-NEXT:   %[[MINUS_ONE:.+]] = arith.constant dense<-1.000000e+00>
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant dense<0>
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant dense<1>
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant dense<0.000000e+00>
//  CHECK-NEXT:   %[[TAN_0:.+]] = arith.constant dense<0.333331555>
//  CHECK-NEXT:   %[[TAN_1:.+]] = arith.constant dense<0.133388087>
//  CHECK-NEXT:   %[[TAN_2:.+]] = arith.constant dense<0.0534104928>
//  CHECK-NEXT:   %[[TAN_3:.+]] = arith.constant dense<0.0244329963>
//  CHECK-NEXT:   %[[TAN_4:.+]] = arith.constant dense<0.00311525306>
//  CHECK-NEXT:   %[[TAN_5:.+]] = arith.constant dense<0.00938820932>
//       CHECK:   %[[X:.+]] = arith.constant dense<[
//       CHECK:   %[[PRODUCT:.+]] = arith.mulf %[[R:[a-z0-9_]+]]#0, %{{.+}}#0
//  CHECK-NEXT:   %[[PRODUCT2:.+]] = arith.mulf %[[R]]#0, %[[PRODUCT]]
//  CHECK-NEXT:   %[[P:.+]] = math.fma %[[PRODUCT]], %[[TAN_5]], %[[TAN_4]]
//  CHECK-NEXT:   %[[P2:.+]] = math.fma %[[PRODUCT]], %[[P]], %[[TAN_3]]
//  CHECK-NEXT:   %[[P3:.+]] = math.fma %[[PRODUCT]], %[[P2]], %[[TAN_2]]
//  CHECK-NEXT:   %[[P4:.+]] = math.fma %[[PRODUCT]], %[[P3]], %[[TAN_1]]
//  CHECK-NEXT:   %[[P5:.+]] = math.fma %[[PRODUCT]], %[[P4]], %[[TAN_0]]
//  CHECK-NEXT:   %[[TANGENT:.+]] = math.fma %[[PRODUCT2]], %[[P5]], %[[R]]#0
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf oeq, %[[X]], %[[ZERO]]
//  CHECK-NEXT:   %[[AND:.+]] = arith.andi %[[R]]#1, %[[C1]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpi eq, %[[AND]], %[[C0]]
//  CHECK-NEXT:   %[[QUOTIENT:.+]] = arith.divf %[[MINUS_ONE]], %[[TANGENT]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST2]], %[[TANGENT]], %[[QUOTIENT]]
//  CHECK-NEXT:   %[[RESULT:.+]] = arith.select %[[TEST]], %[[X]], %[[CHOSEN]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// From 1/2 on, it is pi / 2 - 2 asin(sqrt((1 - |x|) / 2)).
func.func @asin() -> vector<13xf32> {
  %x = arith.constant dense<[1.0e-45, 0.49999997, 0.5, -0.9, 0.99999994, 1.0, 1.0000001, -1.0, 0.0, -0.0, 0x7F800000, 0xFF800000,
      0x7FC00000]> : vector<13xf32>
  %r = math.asin %x : vector<13xf32>
  return %r : vector<13xf32>
}
// CHECK-LABEL: func @asin(
//  CHECK-NEXT:   %[[HIGH:.+]] = arith.constant dense<1.57079625>
//  CHECK-NEXT:   %[[LOW:.+]] = arith.constant dense<7.549790e-08>
//  CHECK-NEXT:   %[[ASIN_0:.+]] = arith.constant dense<0.166667521>
//  CHECK-NEXT:   %[[ASIN_1:.+]] = arith.constant dense<0.0749529749>
//  CHECK-NEXT:   %[[ASIN_2:.+]] = arith.constant dense<0.0454703793>
//  CHECK-NEXT:   %[[ASIN_3:.+]] = arith.constant dense<0.0241795126>
//  CHECK-NEXT:   %[[ASIN_4:.+]] = arith.constant dense<0.0421663038>
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//  CHECK-NEXT:   %[[HALF:.+]] = arith.constant dense<5.000000e-01>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[X]]
//  CHECK-NEXT:   %[[IS_SMALL:.+]] = arith.cmpf olt, %[[MAGNITUDE]], %[[HALF]]
//  CHECK-NEXT:   %[[PRODUCT:.+]] = arith.mulf %[[X]], %[[X]]
//  CHECK-NEXT:   %[[DIFFERENCE:.+]] = arith.subf %[[ONE]], %[[MAGNITUDE]]
//  CHECK-NEXT:   %[[PRODUCT2:.+]] = arith.mulf %[[DIFFERENCE]], %[[HALF]]
//  CHECK-NEXT:   %[[SQUARE:.+]] = arith.select %[[IS_SMALL]], %[[PRODUCT]], %[[PRODUCT2]]
//  CHECK-NEXT:   %[[ROOT:.+]] = math.sqrt %[[SQUARE]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[IS_SMALL]], %[[MAGNITUDE]], %[[ROOT]]
//  CHECK-NEXT:   %[[PRODUCT3:.+]] = arith.mulf %[[CHOSEN]], %[[SQUARE]]
//  CHECK-NEXT:   %[[P:.+]] = math.fma %[[SQUARE]], %[[ASIN_4]], %[[ASIN_3]]
//  CHECK-NEXT:   %[[P2:.+]] = math.fma %[[SQUARE]], %[[P]], %[[ASIN_2]]
//  CHECK-NEXT:   %[[P3:.+]] = math.fma %[[SQUARE]], %[[P2]], %[[ASIN_1]]
//  CHECK-NEXT:   %[[P4:.+]] = math.fma %[[SQUARE]], %[[P3]], %[[ASIN_0]]
//  CHECK-NEXT:   %[[ANGLE:.+]] = math.fma %[[PRODUCT3]], %[[P4]], %[[CHOSEN]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addf %[[ANGLE]], %[[ANGLE]]
//  CHECK-NEXT:   %[[DIFFERENCE2:.+]] = arith.subf %[[SUM]], %[[LOW]]
//  CHECK-NEXT:   %[[DIFFERENCE3:.+]] = arith.subf %[[HIGH]], %[[DIFFERENCE2]]
//  CHECK-NEXT:   %[[CHOSEN2:.+]] = arith.select %[[IS_SMALL]], %[[ANGLE]], %[[DIFFERENCE3]]
//  CHECK-NEXT:   %[[RESULT:.+]] = math.copysign %[[CHOSEN2]], %[[X]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// Measured from 0, pi / 2 or pi, whichever is nearest.
func.func @acos() -> vector<14xf32> {
  %x = arith.constant dense<[1.0e-45, 0.49999997, 0.5, -0.4, -0.9, 0.99999994, 1.0, 1.0000001, -1.0, 0.0, -0.0, 0x7F800000, 0xFF800000,
      0x7FC00000]> : vector<14xf32>
  %r = math.acos %x : vector<14xf32>
  return %r : vector<14xf32>
}
// CHECK-LABEL: func @acos(
//  CHECK-NEXT:   %[[HIGH:.+]] = arith.constant dense<1.57079625>
//  CHECK-NEXT:   %[[LOW:.+]] = arith.constant dense<7.549790e-08>
//  CHECK-NEXT:   %[[TURN_PART:.+]] = arith.constant dense<3.1415925>
//  CHECK-NEXT:   %[[TURN_PART2:.+]] = arith.constant dense<1.50995803E-7>
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant dense<0.000000e+00>
//       CHECK:   %[[X:.+]] = arith.constant dense<[
//       CHECK:   %[[DOUBLED:.+]] = arith.addf %[[ANGLE:[a-z0-9_]+]], %{{.+}}
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf olt, %[[X]], %[[ZERO]]
//  CHECK-NEXT:   %[[DIFFERENCE:.+]] = arith.subf %[[DOUBLED]], %[[TURN_PART2]]
//  CHECK-NEXT:   %[[DIFFERENCE2:.+]] = arith.subf %[[TURN_PART]], %[[DIFFERENCE]]
//  CHECK-NEXT:   %[[NEAR_ENDS:.+]] = arith.select %[[TEST]], %[[DIFFERENCE2]], %[[DOUBLED]]
//  CHECK-NEXT:   %[[SIGNED:.+]] = math.copysign %[[ANGLE]], %[[X]]
//  CHECK-NEXT:   %[[DIFFERENCE3:.+]] = arith.subf %[[SIGNED]], %[[LOW]]
//  CHECK-NEXT:   %[[DIFFERENCE4:.+]] = arith.subf %[[HIGH]], %[[DIFFERENCE3]]
//  CHECK-NEXT:   %[[RESULT:.+]] = arith.select %{{.+}}, %[[DIFFERENCE4]], %[[NEAR_ENDS]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// Above 1, it is pi / 2 - atan(1 / x).
func.func @atan() -> vector<12xf32> {
  %x = arith.constant dense<[1.0e-45, -0.5, 0.99999994, 1.0, 1.0000001, -30.0, 3.4028235e+38, 0.0, -0.0, 0x7F800000, 0xFF800000,
      0x7FC00000]> : vector<12xf32>
  %r = math.atan %x : vector<12xf32>
  return %r : vector<12xf32>
}
// CHECK-LABEL: func @atan(
//  CHECK-NEXT:   %[[HIGH:.+]] = arith.constant dense<1.57079625>
//  CHECK-NEXT:   %[[LOW:.+]] = arith.constant dense<7.549790e-08>
//  CHECK-NEXT:   %[[ATAN_0:.+]] = arith.constant dense<-0.333331525>
//  CHECK-NEXT:   %[[ATAN_1:.+]] = arith.constant dense<0.199937731>
//  CHECK-NEXT:   %[[ATAN_2:.+]] = arith.constant dense<-0.142110571>
//  CHECK-NEXT:   %[[ATAN_3:.+]] = arith.constant dense<0.106660135>
//  CHECK-NEXT:   %[[ATAN_4:.+]] = arith.constant dense<-0.0755223408>
//  CHECK-NEXT:   %[[ATAN_5:.+]] = arith.constant dense<0.0432120897>
//  CHECK-NEXT:   %[[ATAN_6:.+]] = arith.constant dense<-0.0163680706>
//  CHECK-NEXT:   %[[ATAN_7:.+]] = arith.constant dense<0.00292072771>
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[X]]
//  CHECK-NEXT:   %[[IS_STEEP:.+]] = arith.cmpf ogt, %[[MAGNITUDE]], %[[ONE]]
//  CHECK-NEXT:   %[[QUOTIENT:.+]] = arith.divf %[[ONE]], %[[MAGNITUDE]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[IS_STEEP]], %[[QUOTIENT]], %[[MAGNITUDE]]
//  CHECK-NEXT:   %[[PRODUCT:.+]] = arith.mulf %[[CHOSEN]], %[[CHOSEN]]
//  CHECK-NEXT:   %[[PRODUCT2:.+]] = arith.mulf %[[CHOSEN]], %[[PRODUCT]]
//  CHECK-NEXT:   %[[P:.+]] = math.fma %[[PRODUCT]], %[[ATAN_7]], %[[ATAN_6]]
//  CHECK-NEXT:   %[[P2:.+]] = math.fma %[[PRODUCT]], %[[P]], %[[ATAN_5]]
//  CHECK-NEXT:   %[[P3:.+]] = math.fma %[[PRODUCT]], %[[P2]], %[[ATAN_4]]
//  CHECK-NEXT:   %[[P4:.+]] = math.fma %[[PRODUCT]], %[[P3]], %[[ATAN_3]]
//  CHECK-NEXT:   %[[P5:.+]] = math.fma %[[PRODUCT]], %[[P4]], %[[ATAN_2]]
//  CHECK-NEXT:   %[[P6:.+]] = math.fma %[[PRODUCT]], %[[P5]], %[[ATAN_1]]
//  CHECK-NEXT:   %[[P7:.+]] = math.fma %[[PRODUCT]], %[[P6]], %[[ATAN_0]]
//  CHECK-NEXT:   %[[ANGLE:.+]] = math.fma %[[PRODUCT2]], %[[P7]], %[[CHOSEN]]
//  CHECK-NEXT:   %[[DIFFERENCE:.+]] = arith.subf %[[ANGLE]], %[[LOW]]
//  CHECK-NEXT:   %[[DIFFERENCE2:.+]] = arith.subf %[[HIGH]], %[[DIFFERENCE]]
//  CHECK-NEXT:   %[[CHOSEN2:.+]] = arith.select %[[IS_STEEP]], %[[DIFFERENCE2]], %[[ANGLE]]
//  CHECK-NEXT:   %[[RESULT:.+]] = math.copysign %[[CHOSEN2]], %[[X]]
//  CHECK-NEXT:   return %[[RESULT]]

// -----
// Each octant, the axes with both zeros, the diagonals at infinity, and NaN.
func.func @atan2() -> vector<16xf32> {
  %y = arith.constant dense<[1.0, 2.0, 2.0, 1.0, -1.0, -2.0, 0.0, -0.0, 0.0, -0.0, 1.0, 0x7F800000, 0xFF800000, 1.0, 0x7FC00000, 1.0]> :
      vector<16xf32>
  %x = arith.constant dense<[2.0, 1.0, -1.0, -2.0, -2.0, 1.0, 0.0, 0.0, -0.0, -1.0, 0.0, 0x7F800000, 0xFF800000, 0xFF800000, 1.0,
      0x7FC00000]> : vector<16xf32>
  %r = math.atan2 %y, %x : vector<16xf32>
  return %r : vector<16xf32>
}
// CHECK-LABEL: func @atan2(
//  CHECK-NEXT:   %[[HIGH:.+]] = arith.constant dense<1.57079625>
//  CHECK-NEXT:   %[[LOW:.+]] = arith.constant dense<7.549790e-08>
//  CHECK-NEXT:   %[[TURN_PART:.+]] = arith.constant dense<3.1415925>
//  CHECK-NEXT:   %[[TURN_PART2:.+]] = arith.constant dense<1.50995803E-7>
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant dense<0>
//       CHECK:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant dense<0.000000e+00>
//  CHECK-NEXT:   %[[Y:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[RISE:.+]] = math.absf %[[Y]]
//  CHECK-NEXT:   %[[ACROSS:.+]] = math.absf %[[X]]
//  CHECK-NEXT:   %[[IS_STEEP:.+]] = arith.cmpf ogt, %[[RISE]], %[[ACROSS]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[IS_STEEP]], %[[ACROSS]], %[[RISE]]
//  CHECK-NEXT:   %[[CHOSEN2:.+]] = arith.select %[[IS_STEEP]], %[[RISE]], %[[ACROSS]]
//  CHECK-NEXT:   %[[QUOTIENT:.+]] = arith.divf %[[CHOSEN]], %[[CHOSEN2]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf oeq, %[[RISE]], %[[ACROSS]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpf ogt, %[[ACROSS]], %[[ZERO]]
//  CHECK-NEXT:   %[[CHOSEN3:.+]] = arith.select %[[TEST2]], %[[ONE]], %[[ZERO]]
//  CHECK-NEXT:   %[[RATIO:.+]] = arith.select %[[TEST]], %[[CHOSEN3]], %[[QUOTIENT]]
//       CHECK:   %[[CAST:.+]] = arith.bitcast %[[X]]
//  CHECK-NEXT:   %[[TEST3:.+]] = arith.cmpi slt, %[[CAST]], %[[C0]]
//  CHECK-NEXT:   %[[DIFFERENCE:.+]] = arith.subf %[[ANGLE:[a-z0-9_]+]], %[[TURN_PART2]]
//  CHECK-NEXT:   %[[DIFFERENCE2:.+]] = arith.subf %[[TURN_PART]], %[[DIFFERENCE]]
//  CHECK-NEXT:   %[[SHALLOW:.+]] = arith.select %[[TEST3]], %[[DIFFERENCE2]], %[[ANGLE]]
//  CHECK-NEXT:   %[[SIGNED:.+]] = math.copysign %[[ANGLE]], %[[X]]
//  CHECK-NEXT:   %[[DIFFERENCE3:.+]] = arith.subf %[[SIGNED]], %[[LOW]]
//  CHECK-NEXT:   %[[DIFFERENCE4:.+]] = arith.subf %[[HIGH]], %[[DIFFERENCE3]]
//  CHECK-NEXT:   %[[CHOSEN4:.+]] = arith.select %[[IS_STEEP]], %[[DIFFERENCE4]], %[[SHALLOW]]
//  CHECK-NEXT:   %[[RESULT:.+]] = math.copysign %[[CHOSEN4]], %[[Y]]
//  CHECK-NEXT:   return %[[RESULT]]
