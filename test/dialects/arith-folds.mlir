// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

func.func @addi_wraps() -> i8 {
  %c100 = arith.constant 100 : i8
  %r = arith.addi %c100, %c100 : i8
  return %r : i8
}
// CHECK-LABEL: func @addi_wraps(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant -56 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @addi_zero(%a: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %r = arith.addi %c0, %a : i32
  return %r : i32
}
// CHECK-LABEL: func @addi_zero(
//  CHECK-SAME:     %[[A:.+]]: i32) -> i32
//  CHECK-NEXT:   return %[[A]]

// -----
func.func @subi_wraps() -> i8 {
  %cm128 = arith.constant -128 : i8
  %c1 = arith.constant 1 : i8
  %r = arith.subi %cm128, %c1 : i8
  return %r : i8
}
// CHECK-LABEL: func @subi_wraps(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 127 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @subi_zero(%a: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %r = arith.subi %a, %c0 : i32
  return %r : i32
}
// CHECK-LABEL: func @subi_zero(
//  CHECK-SAME:     %[[A:.+]]: i32) -> i32
//  CHECK-NEXT:   return %[[A]]

// -----
func.func @keeps_negation(%a: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %r = arith.subi %c0, %a : i32
  return %r : i32
}
// CHECK-LABEL: func @keeps_negation(
//       CHECK:   %[[R:.+]] = arith.subi
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @muli_wraps() -> i8 {
  %c16 = arith.constant 16 : i8
  %c17 = arith.constant 17 : i8
  %r = arith.muli %c16, %c17 : i8
  return %r : i8
}
// CHECK-LABEL: func @muli_wraps(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 16 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @muli_one(%a: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %r = arith.muli %a, %c1 : i32
  return %r : i32
}
// CHECK-LABEL: func @muli_one(
//  CHECK-SAME:     %[[A:.+]]: i32) -> i32
//  CHECK-NEXT:   return %[[A]]

// -----
func.func @muli_zero(%a: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %r = arith.muli %a, %c0 : i32
  return %r : i32
}
// CHECK-LABEL: func @muli_zero(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @divsi_toward_zero() -> i8 {
  %cm7 = arith.constant -7 : i8
  %c2 = arith.constant 2 : i8
  %r = arith.divsi %cm7, %c2 : i8
  return %r : i8
}
// CHECK-LABEL: func @divsi_toward_zero(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant -3 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @divsi_by_zero() -> i8 {
  %c7 = arith.constant 7 : i8
  %c0 = arith.constant 0 : i8
  %r = arith.divsi %c7, %c0 : i8
  return %r : i8
}
// CHECK-LABEL: func @divsi_by_zero(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @divsi_overflow() -> i8 {
  %cm128 = arith.constant -128 : i8
  %cm1 = arith.constant -1 : i8
  %r = arith.divsi %cm128, %cm1 : i8
  return %r : i8
}
// CHECK-LABEL: func @divsi_overflow(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant -128 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @divsi_one(%a: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %r = arith.divsi %a, %c1 : i32
  return %r : i32
}
// CHECK-LABEL: func @divsi_one(
//  CHECK-SAME:     %[[A:.+]]: i32) -> i32
//  CHECK-NEXT:   return %[[A]]

// -----
func.func @divui() -> i8 {
  %cm2 = arith.constant -2 : i8
  %c2 = arith.constant 2 : i8
  %r = arith.divui %cm2, %c2 : i8
  return %r : i8
}
// CHECK-LABEL: func @divui(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 127 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @ceildivsi() -> i8 {
  %cm7 = arith.constant -7 : i8
  %cm2 = arith.constant -2 : i8
  %r = arith.ceildivsi %cm7, %cm2 : i8
  return %r : i8
}
// CHECK-LABEL: func @ceildivsi(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 4 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @ceildivui() -> i8 {
  %cm1 = arith.constant -1 : i8
  %c2 = arith.constant 2 : i8
  %r = arith.ceildivui %cm1, %c2 : i8
  return %r : i8
}
// CHECK-LABEL: func @ceildivui(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant -128 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @floordivsi() -> i8 {
  %cm7 = arith.constant -7 : i8
  %c2 = arith.constant 2 : i8
  %r = arith.floordivsi %cm7, %c2 : i8
  return %r : i8
}
// CHECK-LABEL: func @floordivsi(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant -4 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @remsi() -> i8 {
  %cm7 = arith.constant -7 : i8
  %c2 = arith.constant 2 : i8
  %r = arith.remsi %cm7, %c2 : i8
  return %r : i8
}
// CHECK-LABEL: func @remsi(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant -1 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @remsi_by_zero() -> i8 {
  %cm7 = arith.constant -7 : i8
  %c0 = arith.constant 0 : i8
  %r = arith.remsi %cm7, %c0 : i8
  return %r : i8
}
// CHECK-LABEL: func @remsi_by_zero(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant -7 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @remui() -> i8 {
  %cm1 = arith.constant -1 : i8
  %c10 = arith.constant 10 : i8
  %r = arith.remui %cm1, %c10 : i8
  return %r : i8
}
// CHECK-LABEL: func @remui(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 5 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @andi() -> i8 {
  %c12 = arith.constant 12 : i8
  %c10 = arith.constant 10 : i8
  %r = arith.andi %c12, %c10 : i8
  return %r : i8
}
// CHECK-LABEL: func @andi(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 8 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @andi_ones(%a: i32) -> i32 {
  %cm1 = arith.constant -1 : i32
  %r = arith.andi %a, %cm1 : i32
  return %r : i32
}
// CHECK-LABEL: func @andi_ones(
//  CHECK-SAME:     %[[A:.+]]: i32) -> i32
//  CHECK-NEXT:   return %[[A]]

// -----
func.func @andi_self(%a: i32) -> i32 {
  %r = arith.andi %a, %a : i32
  return %r : i32
}
// CHECK-LABEL: func @andi_self(
//  CHECK-SAME:     %[[A:.+]]: i32) -> i32
//  CHECK-NEXT:   return %[[A]]

// -----
func.func @ori() -> i8 {
  %c12 = arith.constant 12 : i8
  %c10 = arith.constant 10 : i8
  %r = arith.ori %c12, %c10 : i8
  return %r : i8
}
// CHECK-LABEL: func @ori(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 14 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @ori_ones(%a: i32) -> i32 {
  %cm1 = arith.constant -1 : i32
  %r = arith.ori %a, %cm1 : i32
  return %r : i32
}
// CHECK-LABEL: func @ori_ones(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant -1 : i32
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @xori() -> i8 {
  %c12 = arith.constant 12 : i8
  %c10 = arith.constant 10 : i8
  %r = arith.xori %c12, %c10 : i8
  return %r : i8
}
// CHECK-LABEL: func @xori(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 6 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @shli() -> i8 {
  %c3 = arith.constant 3 : i8
  %c6 = arith.constant 6 : i8
  %r = arith.shli %c3, %c6 : i8
  return %r : i8
}
// CHECK-LABEL: func @shli(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant -64 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @shli_too_far() -> i8 {
  %c1 = arith.constant 1 : i8
  %c8 = arith.constant 8 : i8
  %r = arith.shli %c1, %c8 : i8
  return %r : i8
}
// CHECK-LABEL: func @shli_too_far(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @shrui() -> i8 {
  %cm128 = arith.constant -128 : i8
  %c1 = arith.constant 1 : i8
  %r = arith.shrui %cm128, %c1 : i8
  return %r : i8
}
// CHECK-LABEL: func @shrui(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 64 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @shrsi() -> i8 {
  %cm128 = arith.constant -128 : i8
  %c1 = arith.constant 1 : i8
  %r = arith.shrsi %cm128, %c1 : i8
  return %r : i8
}
// CHECK-LABEL: func @shrsi(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant -64 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @shrsi_too_far() -> i8 {
  %cm128 = arith.constant -128 : i8
  %cm1 = arith.constant -1 : i8
  %r = arith.shrsi %cm128, %cm1 : i8
  return %r : i8
}
// CHECK-LABEL: func @shrsi_too_far(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant -1 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @maxsi() -> i8 {
  %cm1 = arith.constant -1 : i8
  %c1 = arith.constant 1 : i8
  %r = arith.maxsi %cm1, %c1 : i8
  return %r : i8
}
// CHECK-LABEL: func @maxsi(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 1 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @minsi() -> i8 {
  %cm1 = arith.constant -1 : i8
  %c1 = arith.constant 1 : i8
  %r = arith.minsi %cm1, %c1 : i8
  return %r : i8
}
// CHECK-LABEL: func @minsi(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant -1 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @maxui() -> i8 {
  %cm1 = arith.constant -1 : i8
  %c1 = arith.constant 1 : i8
  %r = arith.maxui %cm1, %c1 : i8
  return %r : i8
}
// CHECK-LABEL: func @maxui(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant -1 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @minui() -> i8 {
  %cm1 = arith.constant -1 : i8
  %c1 = arith.constant 1 : i8
  %r = arith.minui %cm1, %c1 : i8
  return %r : i8
}
// CHECK-LABEL: func @minui(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 1 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @minui_zero(%a: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %r = arith.minui %a, %c0 : i32
  return %r : i32
}
// CHECK-LABEL: func @minui_zero(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @addf_rounds() -> f16 {
  %c2048 = arith.constant 2048.0 : f16
  %c1 = arith.constant 1.0 : f16
  %r = arith.addf %c2048, %c1 : f16
  return %r : f16
}
// CHECK-LABEL: func @addf_rounds(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 2.048000e+03 : f16
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @addf_negative_zero(%x: f32) -> f32 {
  %cm0 = arith.constant -0.0 : f32
  %r = arith.addf %cm0, %x : f32
  return %r : f32
}
// CHECK-LABEL: func @addf_negative_zero(
//  CHECK-SAME:     %[[X:.+]]: f32) -> f32
//  CHECK-NEXT:   return %[[X]]

// -----
func.func @keeps_addf_zero(%x: f32) -> f32 {
  %c0 = arith.constant 0.0 : f32
  %r = arith.addf %x, %c0 : f32
  return %r : f32
}
// CHECK-LABEL: func @keeps_addf_zero(
//       CHECK:   %[[R:.+]] = arith.addf
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @subf() -> f32 {
  %c1 = arith.constant 1.0 : f32
  %c3 = arith.constant 3.0 : f32
  %r = arith.subf %c1, %c3 : f32
  return %r : f32
}
// CHECK-LABEL: func @subf(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant -2.000000e+00 : f32
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @subf_zero(%x: f32) -> f32 {
  %c0 = arith.constant 0.0 : f32
  %r = arith.subf %x, %c0 : f32
  return %r : f32
}
// CHECK-LABEL: func @subf_zero(
//  CHECK-SAME:     %[[X:.+]]: f32) -> f32
//  CHECK-NEXT:   return %[[X]]

// -----
func.func @keeps_subf_negative_zero(%x: f32) -> f32 {
  %cm0 = arith.constant -0.0 : f32
  %r = arith.subf %x, %cm0 : f32
  return %r : f32
}
// CHECK-LABEL: func @keeps_subf_negative_zero(
//       CHECK:   %[[R:.+]] = arith.subf
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @mulf_overflows() -> f16 {
  %c300 = arith.constant 300.0 : f16
  %c400 = arith.constant 400.0 : f16
  %r = arith.mulf %c300, %c400 : f16
  return %r : f16
}
// CHECK-LABEL: func @mulf_overflows(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 0x7C00 : f16
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @mulf_one(%x: f32) -> f32 {
  %c1 = arith.constant 1.0 : f32
  %r = arith.mulf %x, %c1 : f32
  return %r : f32
}
// CHECK-LABEL: func @mulf_one(
//  CHECK-SAME:     %[[X:.+]]: f32) -> f32
//  CHECK-NEXT:   return %[[X]]

// -----
func.func @keeps_mulf_zero(%x: f32) -> f32 {
  %c0 = arith.constant 0.0 : f32
  %r = arith.mulf %x, %c0 : f32
  return %r : f32
}
// CHECK-LABEL: func @keeps_mulf_zero(
//       CHECK:   %[[R:.+]] = arith.mulf
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @divf() -> f32 {
  %c1 = arith.constant 1.0 : f32
  %c4 = arith.constant 4.0 : f32
  %r = arith.divf %c1, %c4 : f32
  return %r : f32
}
// CHECK-LABEL: func @divf(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 2.500000e-01 : f32
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @divf_one(%x: f32) -> f32 {
  %c1 = arith.constant 1.0 : f32
  %r = arith.divf %x, %c1 : f32
  return %r : f32
}
// CHECK-LABEL: func @divf_one(
//  CHECK-SAME:     %[[X:.+]]: f32) -> f32
//  CHECK-NEXT:   return %[[X]]

// -----
func.func @keeps_divf_by_zero() -> f32 {
  %c1 = arith.constant 1.0 : f32
  %c0 = arith.constant 0.0 : f32
  %r = arith.divf %c1, %c0 : f32
  return %r : f32
}
// CHECK-LABEL: func @keeps_divf_by_zero(
//       CHECK:   %[[R:.+]] = arith.divf
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @maximumf_of_least(%x: f32) -> f32 {
  %cst = arith.constant 0xFF800000 : f32
  %r = arith.maximumf %x, %cst : f32
  return %r : f32
}
// CHECK-LABEL: func @maximumf_of_least(
//  CHECK-SAME:     %[[X:.+]]: f32) -> f32
//  CHECK-NEXT:   return %[[X]]

// -----
func.func @minimumf_of_greatest(%x: f32) -> f32 {
  %cst = arith.constant 0x7F800000 : f32
  %r = arith.minimumf %x, %cst : f32
  return %r : f32
}
// CHECK-LABEL: func @minimumf_of_greatest(
//  CHECK-SAME:     %[[X:.+]]: f32) -> f32
//  CHECK-NEXT:   return %[[X]]

// -----
func.func @keeps_maxnumf_of_least(%x: f32) -> f32 {
  %cst = arith.constant 0xFF800000 : f32
  %r = arith.maxnumf %x, %cst : f32
  return %r : f32
}
// CHECK-LABEL: func @keeps_maxnumf_of_least(
//       CHECK:   %[[R:.+]] = arith.maxnumf
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @splats() -> vector<4xi8> {
  %cst = arith.constant dense<1> : vector<4xi8>
  %cst_ = arith.constant dense<2> : vector<4xi8>
  %r = arith.addi %cst, %cst_ : vector<4xi8>
  return %r : vector<4xi8>
}
// CHECK-LABEL: func @splats(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant dense<3>
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @negf_zero() -> f32 {
  %c0 = arith.constant 0.0 : f32
  %r = arith.negf %c0 : f32
  return %r : f32
}
// CHECK-LABEL: func @negf_zero(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant -0.000000e+00
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @negf_twice(%x: f32) -> f32 {
  %once = arith.negf %x : f32
  %r = arith.negf %once : f32
  return %r : f32
}
// CHECK-LABEL: func @negf_twice(
//  CHECK-SAME:     %[[X:.+]]: f32) -> f32
//  CHECK-NEXT:   return %[[X]]

// -----
func.func @cmpi_unsigned() -> i1 {
  %cm1 = arith.constant -1 : i8
  %c1 = arith.constant 1 : i8
  %r = arith.cmpi ugt, %cm1, %c1 : i8
  return %r : i1
}
// CHECK-LABEL: func @cmpi_unsigned(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant true
//  CHECK-NEXT:   return %[[R]]

// -----
// As a signed number, true is -1.
func.func @cmpi_signed_bit() -> i1 {
  %true = arith.constant true
  %false = arith.constant false
  %r = arith.cmpi slt, %true, %false : i1
  return %r : i1
}
// CHECK-LABEL: func @cmpi_signed_bit(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant true
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @cmpi_self(%a: i32) -> i1 {
  %r = arith.cmpi slt, %a, %a : i32
  return %r : i1
}
// CHECK-LABEL: func @cmpi_self(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant false
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @cmpf_zeros() -> i1 {
  %c0 = arith.constant 0.0 : f32
  %cm0 = arith.constant -0.0 : f32
  %r = arith.cmpf oeq, %c0, %cm0 : f32
  return %r : i1
}
// CHECK-LABEL: func @cmpf_zeros(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant true
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @cmpf_nan() -> i1 {
  %cst = arith.constant 0x7FC00000 : f32
  %c1 = arith.constant 1.0 : f32
  %r = arith.cmpf ult, %cst, %c1 : f32
  return %r : i1
}
// CHECK-LABEL: func @cmpf_nan(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant true
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @cmpf_ordered() -> i1 {
  %c2 = arith.constant 2.0 : f32
  %c1 = arith.constant 1.0 : f32
  %r = arith.cmpf uno, %c2, %c1 : f32
  return %r : i1
}
// CHECK-LABEL: func @cmpf_ordered(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant false
//  CHECK-NEXT:   return %[[R]]

// -----
// The operand may be NaN.
func.func @keeps_cmpf_self(%x: f32) -> i1 {
  %r = arith.cmpf oeq, %x, %x : f32
  return %r : i1
}
// CHECK-LABEL: func @keeps_cmpf_self(
//       CHECK:   %[[R:.+]] = arith.cmpf
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @select_constant(%x: f32, %y: f32) -> f32 {
  %false = arith.constant false
  %r = arith.select %false, %x, %y : f32
  return %r : f32
}
// CHECK-LABEL: func @select_constant(
//  CHECK-SAME:     %{{.+}}: f32, %[[Y:.+]]: f32) -> f32
//  CHECK-NEXT:   return %[[Y]]

// -----
func.func @select_same(%c: i1, %x: f32) -> f32 {
  %r = arith.select %c, %x, %x : f32
  return %r : f32
}
// CHECK-LABEL: func @select_same(
//  CHECK-SAME:     %{{.+}}: i1, %[[X:.+]]: f32) -> f32
//  CHECK-NEXT:   return %[[X]]

// -----
func.func @extsi_bit() -> i8 {
  %true = arith.constant true
  %r = arith.extsi %true : i1 to i8
  return %r : i8
}
// CHECK-LABEL: func @extsi_bit(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant -1 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @extui() -> i32 {
  %cm1 = arith.constant -1 : i8
  %r = arith.extui %cm1 : i8 to i32
  return %r : i32
}
// CHECK-LABEL: func @extui(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 255 : i32
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @extsi_of_extui(%byte: i8) -> i64 {
  %wide = arith.extui %byte : i8 to i32
  %r = arith.extsi %wide : i32 to i64
  return %r : i64
}
// CHECK-LABEL: func @extsi_of_extui(
//  CHECK-SAME:     %[[BYTE:.+]]: i8) -> i64
//       CHECK:   %[[R:.+]] = arith.extui %[[BYTE]] : i8 to i64
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @extui_twice(%byte: i8) -> i64 {
  %wide = arith.extui %byte : i8 to i32
  %r = arith.extui %wide : i32 to i64
  return %r : i64
}
// CHECK-LABEL: func @extui_twice(
//  CHECK-SAME:     %[[BYTE:.+]]: i8) -> i64
//       CHECK:   %[[R:.+]] = arith.extui %[[BYTE]] : i8 to i64
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @keeps_extui_of_extsi(%byte: i8) -> i64 {
  %wide = arith.extsi %byte : i8 to i32
  %r = arith.extui %wide : i32 to i64
  return %r : i64
}
// CHECK-LABEL: func @keeps_extui_of_extsi(
//       CHECK:   %[[R:.+]] = arith.extui %{{.+}} : i32 to i64
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @trunci() -> i8 {
  %c384 = arith.constant 384 : i32
  %r = arith.trunci %c384 : i32 to i8
  return %r : i8
}
// CHECK-LABEL: func @trunci(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant -128 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @trunci_of_extension(%byte: i8) -> i8 {
  %wide = arith.extsi %byte : i8 to i32
  %r = arith.trunci %wide : i32 to i8
  return %r : i8
}
// CHECK-LABEL: func @trunci_of_extension(
//  CHECK-SAME:     %[[BYTE:.+]]: i8) -> i8
//  CHECK-NEXT:   return %[[BYTE]]

// -----
func.func @truncf_tie() -> bf16 {
  %c257 = arith.constant 257.0 : f32
  %r = arith.truncf %c257 : f32 to bf16
  return %r : bf16
}
// CHECK-LABEL: func @truncf_tie(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 2.560000e+02 : bf16
//  CHECK-NEXT:   return %[[R]]

// -----
// The first cast rounds.
func.func @keeps_extf_of_truncf(%x: f32) -> f32 {
  %narrow = arith.truncf %x : f32 to f16
  %r = arith.extf %narrow : f16 to f32
  return %r : f32
}
// CHECK-LABEL: func @keeps_extf_of_truncf(
//       CHECK:   %[[R:.+]] = arith.extf
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @uitofp() -> f32 {
  %cm1 = arith.constant -1 : i8
  %r = arith.uitofp %cm1 : i8 to f32
  return %r : f32
}
// CHECK-LABEL: func @uitofp(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 2.550000e+02
//  CHECK-NEXT:   return %[[R]]

// -----
// Through f64 this would round twice.
func.func @keeps_wide_sitofp() -> f32 {
  %cst = arith.constant 9007199791611905 : i64
  %r = arith.sitofp %cst : i64 to f32
  return %r : f32
}
// CHECK-LABEL: func @keeps_wide_sitofp(
//       CHECK:   %[[R:.+]] = arith.sitofp
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @fptosi_wraps() -> i8 {
  %c200_5 = arith.constant 200.5 : f32
  %r = arith.fptosi %c200_5 : f32 to i8
  return %r : i8
}
// CHECK-LABEL: func @fptosi_wraps(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant -56 : i8
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @fptosi_saturates() -> i32 {
  %c1e20 = arith.constant 1.0e20 : f32
  %r = arith.fptosi %c1e20 : f32 to i32
  return %r : i32
}
// CHECK-LABEL: func @fptosi_saturates(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 2147483647 : i32
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @fptoui_negative() -> i32 {
  %cm5 = arith.constant -5.0 : f32
  %r = arith.fptoui %cm5 : f32 to i32
  return %r : i32
}
// CHECK-LABEL: func @fptoui_negative(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @fptosi_nan() -> i32 {
  %cst = arith.constant 0x7FC00000 : f32
  %r = arith.fptosi %cst : f32 to i32
  return %r : i32
}
// CHECK-LABEL: func @fptosi_nan(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @index_castui() -> index {
  %cm1 = arith.constant -1 : i8
  %r = arith.index_castui %cm1 : i8 to index
  return %r : index
}
// CHECK-LABEL: func @index_castui(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 255 : index
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @index_cast_and_back(%i: index) -> index {
  %wide = arith.index_cast %i : index to i64
  %r = arith.index_cast %wide : i64 to index
  return %r : index
}
// CHECK-LABEL: func @index_cast_and_back(
//  CHECK-SAME:     %[[I:.+]]: index) -> index
//  CHECK-NEXT:   return %[[I]]

// -----
func.func @keeps_narrow_index_cast(%i: index) -> index {
  %narrow = arith.index_cast %i : index to i32
  %r = arith.index_cast %narrow : i32 to index
  return %r : index
}
// CHECK-LABEL: func @keeps_narrow_index_cast(
//       CHECK:   %[[R:.+]] = arith.index_cast %{{.+}} : i32 to index
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @bitcast() -> i32 {
  %c1 = arith.constant 1.0 : f32
  %r = arith.bitcast %c1 : f32 to i32
  return %r : i32
}
// CHECK-LABEL: func @bitcast(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 1065353216 : i32
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @bitcast_and_back(%x: f32) -> f32 {
  %bits = arith.bitcast %x : f32 to i32
  %r = arith.bitcast %bits : i32 to f32
  return %r : f32
}
// CHECK-LABEL: func @bitcast_and_back(
//  CHECK-SAME:     %[[X:.+]]: f32) -> f32
//  CHECK-NEXT:   return %[[X]]
