// RUN: tensorc-opt --split-input-file --emulate-narrow-floats %s | filecheck %s

// Each case converts the numbers at which rounding is hardest; the semantic check compares the bits. The CHECK lines pin
// the integer code. They skip the steps that it shares with an earlier case.

// Ties go to the even side, a carry may reach infinity, and a NaN whose payload is cut off stays one.
func.func @to_bf16() -> vector<8xbf16> {
  %x = arith.constant dense<[0x3F808000, 0x3F808001, 0x3F818000, 0x3F817FFF, 0x7F7FFFFF, 0x7F800001, -0.0, 0xFF800000]> :
      vector<8xf32>
  %r = arith.truncf %x : vector<8xf32> to vector<8xbf16>
  return %r : vector<8xbf16>
}
// CHECK-LABEL: func @to_bf16(
//  CHECK-NEXT:   %[[LOW_15_BITS:.+]] = arith.constant dense<32767>
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant dense<1>
//  CHECK-NEXT:   %[[BOUND:.+]] = arith.constant dense<32704>
//  CHECK-NEXT:   %[[C16:.+]] = arith.constant dense<16>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[BITS:.+]] = arith.bitcast %[[X]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf uno, %[[X]], %[[X]]
//  CHECK-NEXT:   %[[SHIFTED:.+]] = arith.shrui %[[BITS]], %[[C16]]
//  CHECK-NEXT:   %[[OR:.+]] = arith.ori %[[SHIFTED]], %[[BOUND]]
//  CHECK-NEXT:   %[[SHIFTED2:.+]] = arith.shrui %[[BITS]], %[[C16]]
//  CHECK-NEXT:   %[[KEPT_PARITY:.+]] = arith.andi %[[SHIFTED2]], %[[C1]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi %[[BITS]], %[[LOW_15_BITS]]
//  CHECK-NEXT:   %[[SUM2:.+]] = arith.addi %[[SUM]], %[[KEPT_PARITY]]
//  CHECK-NEXT:   %[[SHIFTED3:.+]] = arith.shrui %[[SUM2]], %[[C16]]
//  CHECK-NEXT:   %[[ENCODED:.+]] = arith.select %[[TEST]], %[[OR]], %[[SHIFTED3]]
//  CHECK-NEXT:   %[[NARROW:.+]] = arith.trunci %[[ENCODED]] : vector<8xi32> to vector<8xi16>
//  CHECK-NEXT:   %[[CAST:.+]] = arith.bitcast %[[NARROW]]
//  CHECK-NEXT:   return %[[CAST]]

// -----
// Subnormals are rounded by a float addition. Halfway past the largest number is infinity.
func.func @to_f16() -> vector<11xf16> {
  %x = arith.constant dense<[1.0004883, 1.0014648, 6.1035156e-05, 6.1005354e-05, 2.9802322e-08, 8.940697e-08, 65519.0, 65520.0,
      -0.0, 0xFF800000, 0x7FC00000]> : vector<11xf32>
  %r = arith.truncf %x : vector<11xf32> to vector<11xf16>
  return %r : vector<11xf16>
}
// CHECK-LABEL: func @to_f16(
//  CHECK-NEXT:   %[[BOUND:.+]] = arith.constant dense<32256>
//  CHECK-NEXT:   %[[TWO_TO_15:.+]] = arith.constant dense<32768>
//  CHECK-NEXT:   %[[C16:.+]] = arith.constant dense<16>
//  CHECK-NEXT:   %[[BOUND2:.+]] = arith.constant dense<31744>
//  CHECK-NEXT:   %[[BOUND3:.+]] = arith.constant dense<31743>
//  CHECK-NEXT:   %[[TWO_TO_MINUS_14:.+]] = arith.constant dense<6.10351563E-5>
//  CHECK-NEXT:   %[[BOUND4:.+]] = arith.constant dense<1056964608>
//  CHECK-NEXT:   %[[HALF:.+]] = arith.constant dense<5.000000e-01>
//  CHECK-NEXT:   %[[C4095:.+]] = arith.constant dense<4095>
//       CHECK:   %[[C13:.+]] = arith.constant dense<13>
//  CHECK-NEXT:   %[[BOUND5:.+]] = arith.constant dense<939524096>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[X]]
//  CHECK-NEXT:   %[[CAST:.+]] = arith.bitcast %[[MAGNITUDE]]
//  CHECK-NEXT:   %[[DIFFERENCE:.+]] = arith.subi %[[CAST]], %[[BOUND5]]
//       CHECK:   %[[SUM:.+]] = arith.addf %[[MAGNITUDE]], %[[HALF]]
//  CHECK-NEXT:   %[[CAST2:.+]] = arith.bitcast %[[SUM]]
//  CHECK-NEXT:   %[[SUBNORMAL:.+]] = arith.subi %[[CAST2]], %[[BOUND4]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf olt, %[[MAGNITUDE]], %[[TWO_TO_MINUS_14]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST]], %[[SUBNORMAL]], %{{.+}}
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpi sgt, %[[CHOSEN]], %[[BOUND3]]
//  CHECK-NEXT:   %[[BITS:.+]] = arith.select %[[TEST2]], %[[BOUND2]], %[[CHOSEN]]
//  CHECK-NEXT:   %[[CAST3:.+]] = arith.bitcast %[[X]]
//  CHECK-NEXT:   %[[SHIFTED:.+]] = arith.shrui %[[CAST3]], %[[C16]]
//  CHECK-NEXT:   %[[SIGN:.+]] = arith.andi %[[SHIFTED]], %[[TWO_TO_15]]
//  CHECK-NEXT:   %[[TEST3:.+]] = arith.cmpf uno, %[[X]], %[[X]]
//  CHECK-NEXT:   %[[CHOSEN2:.+]] = arith.select %[[TEST3]], %[[BOUND]], %[[BITS]]
//  CHECK-NEXT:   %[[ENCODED:.+]] = arith.ori %[[CHOSEN2]], %[[SIGN]]
//  CHECK-NEXT:   %[[NARROW:.+]] = arith.trunci %[[ENCODED]] : vector<11xi32> to vector<11xi16>
//  CHECK-NEXT:   %[[CAST4:.+]] = arith.bitcast %[[NARROW]]
//  CHECK-NEXT:   return %[[CAST4]]

// -----
// Zero, the ends of the subnormals and of the normal numbers, infinity and NaN.
func.func @from_f16() -> vector<7xf32> {
  %bits = arith.constant dense<[0x0000, 0x8001, 0x03FF, 0x0400, 0x7BFF, 0xFC00, 0x7C01]> : vector<7xi16>
  %x = arith.bitcast %bits : vector<7xi16> to vector<7xf16>
  %r = arith.extf %x : vector<7xf16> to vector<7xf32>
  return %r : vector<7xf32>
}
// CHECK-LABEL: func @from_f16(
//  CHECK-NEXT:   %[[C16:.+]] = arith.constant dense<16>
//  CHECK-NEXT:   %[[TWO_TO_15:.+]] = arith.constant dense<32768>
//  CHECK-NEXT:   %[[BOUND:.+]] = arith.constant dense<2139095040>
//  CHECK-NEXT:   %[[BOUND2:.+]] = arith.constant dense<31743>
//  CHECK-NEXT:   %[[BOUND3:.+]] = arith.constant dense<939524096>
//  CHECK-NEXT:   %[[C1024:.+]] = arith.constant dense<1024>
//  CHECK-NEXT:   %[[TWO_TO_MINUS_24:.+]] = arith.constant dense<5.96046448E-8>
//  CHECK-NEXT:   %[[C13:.+]] = arith.constant dense<13>
//  CHECK-NEXT:   %[[LOW_15_BITS:.+]] = arith.constant dense<32767>
//  CHECK-NEXT:   %[[BITS:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[X:.+]] = arith.bitcast %[[BITS]]
//  CHECK-NEXT:   %[[CAST:.+]] = arith.bitcast %[[X]]
//  CHECK-NEXT:   %[[BITS2:.+]] = arith.extui %[[CAST]] : vector<7xi16> to vector<7xi32>
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = arith.andi %[[BITS2]], %[[LOW_15_BITS]]
//  CHECK-NEXT:   %[[ALIGNED:.+]] = arith.shli %[[MAGNITUDE]], %[[C13]]
//  CHECK-NEXT:   %[[FLOAT:.+]] = arith.sitofp %[[MAGNITUDE]] : vector<7xi32> to vector<7xf32>
//  CHECK-NEXT:   %[[PRODUCT:.+]] = arith.mulf %[[FLOAT]], %[[TWO_TO_MINUS_24]]
//  CHECK-NEXT:   %[[SUBNORMAL:.+]] = arith.bitcast %[[PRODUCT]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpi slt, %[[MAGNITUDE]], %[[C1024]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi %[[ALIGNED]], %[[BOUND3]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST]], %[[SUBNORMAL]], %[[SUM]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpi sgt, %[[MAGNITUDE]], %[[BOUND2]]
//  CHECK-NEXT:   %[[OR:.+]] = arith.ori %[[ALIGNED]], %[[BOUND]]
//  CHECK-NEXT:   %[[WIDE:.+]] = arith.select %[[TEST2]], %[[OR]], %[[CHOSEN]]
//  CHECK-NEXT:   %[[AND:.+]] = arith.andi %[[BITS2]], %[[TWO_TO_15]]
//  CHECK-NEXT:   %[[SHIFTED:.+]] = arith.shli %[[AND]], %[[C16]]
//  CHECK-NEXT:   %[[OR2:.+]] = arith.ori %[[WIDE]], %[[SHIFTED]]
//  CHECK-NEXT:   %[[CAST2:.+]] = arith.bitcast %[[OR2]]
//  CHECK-NEXT:   return %[[CAST2]]

// -----
// With no infinity and no NaN, both become a number. NaN loses its sign.
func.func @to_finite_type() -> vector<9xf4E2M1FN> {
  %x = arith.constant dense<[0.25, 0.26, -0.75, 2.5, 5.0, 7.0, 0xFF800000, 0x7FC00000, 0xFFC00000]> : vector<9xf32>
  %r = arith.truncf %x : vector<9xf32> to vector<9xf4E2M1FN>
  return %r : vector<9xf4E2M1FN>
}
// CHECK-LABEL: func @to_finite_type(
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant dense<0>
//  CHECK-NEXT:   %[[C8:.+]] = arith.constant dense<8>
//  CHECK-NEXT:   %[[C28:.+]] = arith.constant dense<28>
//  CHECK-NEXT:   %[[C7:.+]] = arith.constant dense<7>
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant dense<1.000000e+00>
//  CHECK-NEXT:   %[[BOUND:.+]] = arith.constant dense<1249902592>
//  CHECK-NEXT:   %[[SHIFTER:.+]] = arith.constant dense<0x4A800000>
//  CHECK-NEXT:   %[[LOW_21_BITS:.+]] = arith.constant dense<2097151>
//       CHECK:   %[[C22:.+]] = arith.constant dense<22>
//  CHECK-NEXT:   %[[BOUND2:.+]] = arith.constant dense<1056964608>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//       CHECK:   %[[TEST:.+]] = arith.cmpf uno, %[[X]], %[[X]]
//  CHECK-NEXT:   %[[OR:.+]] = arith.ori %{{.+}}, %{{.+}}
//  CHECK-NEXT:   %[[ENCODED:.+]] = arith.select %[[TEST]], %[[C0]], %[[OR]]
//  CHECK-NEXT:   %[[NARROW:.+]] = arith.trunci %[[ENCODED]] : vector<9xi32> to vector<9xi4>
//  CHECK-NEXT:   %[[CAST:.+]] = arith.bitcast %[[NARROW]]
//  CHECK-NEXT:   return %[[CAST]]

// -----
// That pattern is its NaN, so what rounds to zero loses its sign.
func.func @to_type_without_negative_zero() -> vector<7xf8E4M3FNUZ> {
  %x = arith.constant dense<[-0.0, -1.0e-04, -0.001, 240.0, 250.0, 0xFF800000, 0x7FC00000]> : vector<7xf32>
  %r = arith.truncf %x : vector<7xf32> to vector<7xf8E4M3FNUZ>
  return %r : vector<7xf8E4M3FNUZ>
}
// CHECK-LABEL: func @to_type_without_negative_zero(
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant dense<0>
//  CHECK-NEXT:   %[[C24:.+]] = arith.constant dense<24>
//  CHECK-NEXT:   %[[C128:.+]] = arith.constant dense<128>
//  CHECK-NEXT:   %[[C127:.+]] = arith.constant dense<127>
//  CHECK-NEXT:   %[[TWO_TO_MINUS_7:.+]] = arith.constant dense<7.812500e-03>
//  CHECK-NEXT:   %[[BOUND:.+]] = arith.constant dense<1174405120>
//  CHECK-NEXT:   %[[SHIFTER:.+]] = arith.constant dense<8.192000e+03>
//  CHECK-NEXT:   %[[LOW_19_BITS:.+]] = arith.constant dense<524287>
//       CHECK:   %[[C20:.+]] = arith.constant dense<20>
//  CHECK-NEXT:   %[[BOUND2:.+]] = arith.constant dense<998244352>
//       CHECK:   %[[TEST:.+]] = arith.cmpi eq, %[[BITS:[a-z0-9_]+]], %[[C0]]
//  CHECK-NEXT:   %[[OR:.+]] = arith.ori %[[BITS]], %{{.+}}
//  CHECK-NEXT:   %[[ENCODED:.+]] = arith.select %[[TEST]], %[[C0]], %[[OR]]
//  CHECK-NEXT:   %[[NARROW:.+]] = arith.trunci %[[ENCODED]] : vector<7xi32> to vector<7xi8>
//  CHECK-NEXT:   %[[CAST:.+]] = arith.bitcast %[[NARROW]]
//  CHECK-NEXT:   return %[[CAST]]

// -----
// Only the sign bit alone is NaN.
func.func @from_type_without_negative_zero() -> vector<5xf32> {
  %bits = arith.constant dense<[0x00, 0x80, 0x81, 0x7F, 0xFF]> : vector<5xi8>
  %x = arith.bitcast %bits : vector<5xi8> to vector<5xf8E4M3FNUZ>
  %r = arith.extf %x : vector<5xf8E4M3FNUZ> to vector<5xf32>
  return %r : vector<5xf32>
}
// CHECK-LABEL: func @from_type_without_negative_zero(
//  CHECK-NEXT:   %[[C24:.+]] = arith.constant dense<24>
//  CHECK-NEXT:   %[[BOUND:.+]] = arith.constant dense<2143289344>
//  CHECK-NEXT:   %[[C128:.+]] = arith.constant dense<128>
//  CHECK-NEXT:   %[[BOUND2:.+]] = arith.constant dense<998244352>
//  CHECK-NEXT:   %[[C8:.+]] = arith.constant dense<8>
//  CHECK-NEXT:   %[[TWO_TO_MINUS_10:.+]] = arith.constant dense<9.765625E-4>
//  CHECK-NEXT:   %[[C20:.+]] = arith.constant dense<20>
//  CHECK-NEXT:   %[[C127:.+]] = arith.constant dense<127>
//  CHECK-NEXT:   %[[BITS:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[X:.+]] = arith.bitcast %[[BITS]]
//       CHECK:   %[[TEST:.+]] = arith.cmpi eq, %{{.+}}, %[[C128]]
//  CHECK-NEXT:   %[[WIDE:.+]] = arith.select %[[TEST]], %[[BOUND]], %{{.+}}
//       CHECK:   return %{{.+}}

// -----
// Only all ones is NaN.
func.func @from_type_without_infinity() -> vector<5xf32> {
  %bits = arith.constant dense<[0x80, 0x78, 0x7E, 0x7F, 0xFF]> : vector<5xi8>
  %x = arith.bitcast %bits : vector<5xi8> to vector<5xf8E4M3FN>
  %r = arith.extf %x : vector<5xf8E4M3FN> to vector<5xf32>
  return %r : vector<5xf32>
}
// CHECK-LABEL: func @from_type_without_infinity(
//       CHECK:   %[[BOUND:.+]] = arith.constant dense<2143289344>
//  CHECK-NEXT:   %[[BOUND2:.+]] = arith.constant dense<1006632960>
//       CHECK:   %[[TWO_TO_MINUS_9:.+]] = arith.constant dense<0.001953125>
//       CHECK:   %[[C127:.+]] = arith.constant dense<127>
//  CHECK-NEXT:   %[[BITS:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[X:.+]] = arith.bitcast %[[BITS]]
//       CHECK:   %[[TEST:.+]] = arith.cmpi eq, %{{.+}}, %[[C127]]
//  CHECK-NEXT:   %[[WIDE:.+]] = arith.select %[[TEST]], %[[BOUND]], %{{.+}}
//       CHECK:   return %{{.+}}

// -----
// The nearest power of two, with ties going up. What is not positive is NaN.
func.func @to_scale() -> vector<9xf8E8M0FNU> {
  %x = arith.constant dense<[1.49, 1.5, 5.877472e-39, 8.757433e-39, 8.816208e-39, 3.0e+38, 0.0, -1.0, 0x7FC00000]> : vector<9xf32>
  %r = arith.truncf %x : vector<9xf32> to vector<9xf8E8M0FNU>
  return %r : vector<9xf8E8M0FNU>
}
// CHECK-LABEL: func @to_scale(
//  CHECK-NEXT:   %[[C255:.+]] = arith.constant dense<255>
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant dense<0>
//  CHECK-NEXT:   %[[BOUND:.+]] = arith.constant dense<8.81620763E-39>
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant dense<0.000000e+00>
//  CHECK-NEXT:   %[[C23:.+]] = arith.constant dense<23>
//  CHECK-NEXT:   %[[TWO_TO_22:.+]] = arith.constant dense<4194304>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[CAST:.+]] = arith.bitcast %[[X]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi %[[CAST]], %[[TWO_TO_22]]
//  CHECK-NEXT:   %[[ROUNDED:.+]] = arith.shrui %[[SUM]], %[[C23]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf ogt, %[[X]], %[[ZERO]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpf olt, %[[X]], %[[BOUND]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST2]], %[[C0]], %[[ROUNDED]]
//  CHECK-NEXT:   %[[ENCODED:.+]] = arith.select %[[TEST]], %[[CHOSEN]], %[[C255]]
//  CHECK-NEXT:   %[[NARROW:.+]] = arith.trunci %[[ENCODED]] : vector<9xi32> to vector<9xi8>
//  CHECK-NEXT:   %[[CAST2:.+]] = arith.bitcast %[[NARROW]]
//  CHECK-NEXT:   return %[[CAST2]]

// -----
// All zeros is 2^-127, not zero.
func.func @from_scale() -> vector<5xf32> {
  %bits = arith.constant dense<[0x00, 0x01, 0x7F, 0xFE, 0xFF]> : vector<5xi8>
  %x = arith.bitcast %bits : vector<5xi8> to vector<5xf8E8M0FNU>
  %r = arith.extf %x : vector<5xf8E8M0FNU> to vector<5xf32>
  return %r : vector<5xf32>
}
// CHECK-LABEL: func @from_scale(
//  CHECK-NEXT:   %[[NAN:.+]] = arith.constant dense<0x7FC00000>
//  CHECK-NEXT:   %[[TWO_TO_MINUS_127:.+]] = arith.constant dense<5.87747175E-39>
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant dense<0>
//  CHECK-NEXT:   %[[C255:.+]] = arith.constant dense<255>
//  CHECK-NEXT:   %[[C23:.+]] = arith.constant dense<23>
//  CHECK-NEXT:   %[[BITS:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[X:.+]] = arith.bitcast %[[BITS]]
//  CHECK-NEXT:   %[[CAST:.+]] = arith.bitcast %[[X]]
//  CHECK-NEXT:   %[[BITS2:.+]] = arith.extui %[[CAST]] : vector<5xi8> to vector<5xi32>
//  CHECK-NEXT:   %[[SHIFTED:.+]] = arith.shli %[[BITS2]], %[[C23]]
//  CHECK-NEXT:   %[[POWER:.+]] = arith.bitcast %[[SHIFTED]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpi eq, %[[BITS2]], %[[C255]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpi eq, %[[BITS2]], %[[C0]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST2]], %[[TWO_TO_MINUS_127]], %[[POWER]]
//  CHECK-NEXT:   %[[CHOSEN2:.+]] = arith.select %[[TEST]], %[[NAN]], %[[CHOSEN]]
//  CHECK-NEXT:   return %[[CHOSEN2]]

// -----
// The first three are a tie in f32. Setting the last bit where that is inexact keeps them apart.
func.func @from_f64() -> vector<6xbf16> {
  %x = arith.constant dense<[1.00390625, 1.0039062500009095, 1.0039062499990905, -1.0e+300, 1.0e-300, 0x7FF8000000000000]> :
      vector<6xf64>
  %r = arith.truncf %x : vector<6xf64> to vector<6xbf16>
  return %r : vector<6xbf16>
}
// CHECK-LABEL: func @from_f64(
//       CHECK:   %[[C1:.+]] = arith.constant dense<1>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[NEAREST:.+]] = arith.truncf %[[X]] : vector<6xf64> to vector<6xf32>
//  CHECK-NEXT:   %[[BACK:.+]] = arith.extf %[[NEAREST]] : vector<6xf32> to vector<6xf64>
//  CHECK-NEXT:   %[[BITS:.+]] = arith.bitcast %[[NEAREST]]
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[BACK]]
//  CHECK-NEXT:   %[[MAGNITUDE2:.+]] = math.absf %[[X]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf ogt, %[[MAGNITUDE]], %[[MAGNITUDE2]]
//  CHECK-NEXT:   %[[DIFFERENCE:.+]] = arith.subi %[[BITS]], %[[C1]]
//  CHECK-NEXT:   %[[TOWARD_ZERO:.+]] = arith.select %[[TEST]], %[[DIFFERENCE]], %[[BITS]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpf one, %[[BACK]], %[[X]]
//  CHECK-NEXT:   %[[OR:.+]] = arith.ori %[[TOWARD_ZERO]], %[[C1]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[TEST2]], %[[OR]], %[[BITS]]
//  CHECK-NEXT:   %[[CAST:.+]] = arith.bitcast %[[CHOSEN]]
//       CHECK:   return %{{.+}}

// -----
// An f32 holds them all.
func.func @from_24_bits() -> vector<5xbf16> {
  %x = arith.constant dense<[0, 8421376, 8421377, 8421375, 16777215]> : vector<5xi24>
  %r = arith.uitofp %x : vector<5xi24> to vector<5xbf16>
  return %r : vector<5xbf16>
}
// CHECK-LABEL: func @from_24_bits(
//       CHECK:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[UITOFP:.+]] = arith.uitofp %[[X]] : vector<5xi24> to vector<5xf32>
//       CHECK:   return %{{.+}}

// -----
// An f32 would round the third to a tie.
func.func @from_25_bits() -> vector<5xbf16> {
  %x = arith.constant dense<[0, 16842752, 16842753, 16842751, 33554431]> : vector<5xi25>
  %r = arith.uitofp %x : vector<5xi25> to vector<5xbf16>
  return %r : vector<5xbf16>
}
// CHECK-LABEL: func @from_25_bits(
//       CHECK:   return %{{.+}}

// -----
// An f64 holds them all.
func.func @from_53_bits() -> vector<5xbf16> {
  %x = arith.constant dense<[0, 4521191813414912, 4521191813414913, 4521191813414911, 9007199254740991]> : vector<5xi53>
  %r = arith.uitofp %x : vector<5xi53> to vector<5xbf16>
  return %r : vector<5xbf16>
}
// CHECK-LABEL: func @from_53_bits(
//       CHECK:   return %{{.+}}

// -----
// The bit that an f64 would drop is merged into the next one.
func.func @from_54_bits() -> vector<5xbf16> {
  %x = arith.constant dense<[0, 9042383626829824, 9042383626829825, 9042383626829823, 18014398509481983]> : vector<5xi54>
  %r = arith.uitofp %x : vector<5xi54> to vector<5xbf16>
  return %r : vector<5xbf16>
}
// CHECK-LABEL: func @from_54_bits(
//       CHECK:   %[[C_MINUS_2:.+]] = arith.constant dense<-2>
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant dense<1>
//  CHECK-NEXT:   %[[TWO_TO_53:.+]] = arith.constant dense<-9007199254740992>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[IS_EXACT:.+]] = arith.cmpi ult, %[[X]], %[[TWO_TO_53]]
//  CHECK-NEXT:   %[[AND:.+]] = arith.andi %[[X]], %[[C1]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi %[[AND]], %[[C1]]
//  CHECK-NEXT:   %[[OR:.+]] = arith.ori %[[X]], %[[SUM]]
//  CHECK-NEXT:   %[[AND2:.+]] = arith.andi %[[OR]], %[[C_MINUS_2]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[IS_EXACT]], %[[X]], %[[AND2]]
//       CHECK:   return %{{.+}}

// -----
// The sign takes no digit.
func.func @from_54_signed_bits() -> vector<7xbf16> {
  %x = arith.constant dense<[0, 4521191813414912, 4521191813414913, 4521191813414911, 9007199254740991, -4521191813414913,
      -9007199254740992]> : vector<7xi54>
  %r = arith.sitofp %x : vector<7xi54> to vector<7xbf16>
  return %r : vector<7xbf16>
}
// CHECK-LABEL: func @from_54_signed_bits(
//       CHECK:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[FLOAT:.+]] = arith.sitofp %[[X]] : vector<7xi54> to vector<7xf64>
//       CHECK:   return %{{.+}}

// -----
// Numbers from -2^53 up to 2^53 are exact, and are left as they are.
func.func @from_55_signed_bits() -> vector<9xbf16> {
  %x = arith.constant dense<[0, 9042383626829824, 9042383626829825, 9042383626829823, 18014398509481983, -9042383626829825,
      -18014398509481984, 1, -1]> : vector<9xi55>
  %r = arith.sitofp %x : vector<9xi55> to vector<9xbf16>
  return %r : vector<9xbf16>
}
// CHECK-LABEL: func @from_55_signed_bits(
//       CHECK:   %[[C_MINUS_4:.+]] = arith.constant dense<-4>
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant dense<3>
//  CHECK-NEXT:   %[[TWO_TO_54:.+]] = arith.constant dense<-18014398509481984>
//  CHECK-NEXT:   %[[TWO_TO_53:.+]] = arith.constant dense<9007199254740992>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi %[[X]], %[[TWO_TO_53]]
//       CHECK:   return %{{.+}}

// -----
// The product is a tie of bf16, which the tiny addend decides though an f64 sum loses it.
func.func @fma() -> vector<5xbf16> {
  %x = arith.constant dense<[1.0625, 1.0625, 1.0625, -1.0625, 0x7F80]> : vector<5xbf16>
  %y = arith.constant dense<[1.0625, 1.0625, 1.0625, 1.0625, 1.0]> : vector<5xbf16>
  %z = arith.constant dense<[0.0, 1.0e-30, -1.0e-30, -1.0e-30, 1.0]> : vector<5xbf16>
  %r = math.fma %x, %y, %z : vector<5xbf16>
  return %r : vector<5xbf16>
}
// CHECK-LABEL: func @fma(
//       CHECK:   %[[C1:.+]] = arith.constant dense<1>
//  CHECK-NEXT:   %[[C1_2:.+]] = arith.constant dense<1>
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant dense<0>
//  CHECK-NEXT:   %[[INF:.+]] = arith.constant dense<0x7FF0000000000000>
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant dense<0.000000e+00>
//  CHECK-NEXT:   %[[C16:.+]] = arith.constant dense<16>
//  CHECK-NEXT:   %[[X:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[Y:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[Z:.+]] = arith.constant dense<[
//  CHECK-NEXT:   %[[CAST:.+]] = arith.bitcast %[[X]]
//  CHECK-NEXT:   %[[BITS:.+]] = arith.extui %[[CAST]] : vector<5xi16> to vector<5xi32>
//  CHECK-NEXT:   %[[SHIFTED:.+]] = arith.shli %[[BITS]], %[[C16]]
//  CHECK-NEXT:   %[[CAST2:.+]] = arith.bitcast %[[SHIFTED]]
//  CHECK-NEXT:   %[[CAST3:.+]] = arith.bitcast %[[Y]]
//  CHECK-NEXT:   %[[BITS2:.+]] = arith.extui %[[CAST3]] : vector<5xi16> to vector<5xi32>
//  CHECK-NEXT:   %[[SHIFTED2:.+]] = arith.shli %[[BITS2]], %[[C16]]
//  CHECK-NEXT:   %[[CAST4:.+]] = arith.bitcast %[[SHIFTED2]]
//  CHECK-NEXT:   %[[CAST5:.+]] = arith.bitcast %[[Z]]
//  CHECK-NEXT:   %[[BITS3:.+]] = arith.extui %[[CAST5]] : vector<5xi16> to vector<5xi32>
//  CHECK-NEXT:   %[[SHIFTED3:.+]] = arith.shli %[[BITS3]], %[[C16]]
//  CHECK-NEXT:   %[[CAST6:.+]] = arith.bitcast %[[SHIFTED3]]
//  CHECK-NEXT:   %[[LHS:.+]] = arith.extf %[[CAST2]] : vector<5xf32> to vector<5xf64>
//  CHECK-NEXT:   %[[RHS:.+]] = arith.extf %[[CAST4]] : vector<5xf32> to vector<5xf64>
//  CHECK-NEXT:   %[[ADDEND:.+]] = arith.extf %[[CAST6]] : vector<5xf32> to vector<5xf64>
//  CHECK-NEXT:   %[[PRODUCT:.+]] = arith.mulf %[[LHS]], %[[RHS]]
//  CHECK-NEXT:   %[[TOTAL:.+]] = arith.addf %[[PRODUCT]], %[[ADDEND]]
//  CHECK-NEXT:   %[[B_PART:.+]] = arith.subf %[[TOTAL]], %[[PRODUCT]]
//  CHECK-NEXT:   %[[DIFFERENCE:.+]] = arith.subf %[[TOTAL]], %[[B_PART]]
//  CHECK-NEXT:   %[[DIFFERENCE2:.+]] = arith.subf %[[PRODUCT]], %[[DIFFERENCE]]
//  CHECK-NEXT:   %[[DIFFERENCE3:.+]] = arith.subf %[[ADDEND]], %[[B_PART]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addf %[[DIFFERENCE2]], %[[DIFFERENCE3]]
//  CHECK-NEXT:   %[[BITS4:.+]] = arith.bitcast %[[TOTAL]]
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpf one, %[[SUM]], %[[ZERO]]
//  CHECK-NEXT:   %[[MAGNITUDE:.+]] = math.absf %[[TOTAL]]
//  CHECK-NEXT:   %[[TEST2:.+]] = arith.cmpf olt, %[[MAGNITUDE]], %[[INF]]
//  CHECK-NEXT:   %[[IS_INEXACT:.+]] = arith.andi %[[TEST]], %[[TEST2]]
//  CHECK-NEXT:   %[[CAST7:.+]] = arith.bitcast %[[SUM]]
//  CHECK-NEXT:   %[[XOR:.+]] = arith.xori %[[BITS4]], %[[CAST7]]
//  CHECK-NEXT:   %[[TEST3:.+]] = arith.cmpi slt, %[[XOR]], %[[C0]]
//  CHECK-NEXT:   %[[DIFFERENCE4:.+]] = arith.subi %[[BITS4]], %[[C1_2]]
//  CHECK-NEXT:   %[[TOWARD_ZERO:.+]] = arith.select %[[TEST3]], %[[DIFFERENCE4]], %[[BITS4]]
//  CHECK-NEXT:   %[[OR:.+]] = arith.ori %[[TOWARD_ZERO]], %[[C1_2]]
//  CHECK-NEXT:   %[[CHOSEN:.+]] = arith.select %[[IS_INEXACT]], %[[OR]], %[[BITS4]]
//  CHECK-NEXT:   %[[CAST8:.+]] = arith.bitcast %[[CHOSEN]]
//       CHECK:   return %{{.+}}
