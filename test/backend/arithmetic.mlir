// RUN: tensorc-compile %s --compile-from=lower --target=x86-64-v3 --emit=llvm | filecheck %s
// RUN: tensorc-compile %s --compile-from=lower --target=x86-64-v3 --emit=asm | filecheck %s --check-prefix=ASM

func.func private @guarded_division(%x: i32, %y: i32) -> i32 {
  %quotient = arith.divui %x, %y : i32
  return %quotient : i32
}
// CHECK-LABEL: @"func.guarded_division"(
//  CHECK-SAME:     i32 %[[X:[a-z0-9]+]], i32 %[[Y:[a-z0-9]+]])
//       CHECK:   %[[IS_ZERO:.+]] = icmp eq i32 %[[Y]], 0
//       CHECK:   %[[SAFE:.+]] = select i1 %[[IS_ZERO]], i32 1, i32 %[[Y]]
//       CHECK:   %[[QUOTIENT:.+]] = udiv i32 %[[X]], %[[SAFE]]
//       CHECK:   select i1 %[[IS_ZERO]], i32 0, i32 %[[QUOTIENT]]

func.func private @constants_need_no_guard(%x: vector<8xi32>) -> vector<8xi32> {
  %three = arith.constant dense<3> : vector<8xi32>
  %quotient = arith.divsi %x, %three : vector<8xi32>
  %shifted = arith.shli %quotient, %three : vector<8xi32>
  return %shifted : vector<8xi32>
}
// CHECK-LABEL: @"func.constants_need_no_guard"(
//  CHECK-NEXT: entry:
//  CHECK-NEXT:   %[[QUOTIENT:.+]] = sdiv <8 x i32> %{{.+}}, splat (i32 3)
//  CHECK-NEXT:   shl <8 x i32> %[[QUOTIENT]], splat (i32 3)
//  CHECK-NEXT:   insertvalue

func.func private @sum_is_a_tree(%x: vector<32xf32>, %start: f32) -> f32 {
  %sum = vector.multi_reduction <add>, %x, %start [0] : vector<32xf32> to f32
  return %sum : f32
}
// CHECK-LABEL: @"func.sum_is_a_tree"(
//       CHECK:   fadd <16 x float>
//       CHECK:   fadd <8 x float>
//       CHECK:   fadd <4 x float>
//       CHECK:   fadd <2 x float>
//       CHECK:   fadd <1 x float>
//       CHECK:   fadd float

func.func private @narrow_floats_are_bits(%c: i1, %x: bf16, %y: bf16, %h: f16) -> (bf16, f32) {
  %chosen = arith.select %c, %x, %y : bf16
  %wide = arith.extf %h : f16 to f32
  return %chosen, %wide : bf16, f32
}
// CHECK-LABEL: @"func.narrow_floats_are_bits"(
//       CHECK:   select i1 %{{.+}}, i16
//       CHECK:   %[[HALF:.+]] = bitcast i16 %{{.+}} to half
//       CHECK:   fpext half %[[HALF]] to float

// A bound is one instruction, and updating in place doesn't make it a masked store.
func.func @bound_in_place(%buffer: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %pad = ub.poison : f32
  %six = arith.constant dense<6.0> : vector<8xf32>
  %x = vector.transfer_read %buffer[%c0], %pad {in_bounds = [true]} : memref<8xf32>, vector<8xf32>
  %bounded = arith.minimumf %x, %six : vector<8xf32>
  vector.transfer_write %bounded, %buffer[%c0] {in_bounds = [true]} : vector<8xf32>, memref<8xf32>
  return
}
// ASM-LABEL: func.bound_in_place:
//       ASM:   vminps
//  ASM-NEXT:   vmovups
