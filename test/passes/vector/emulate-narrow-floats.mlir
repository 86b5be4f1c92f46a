// RUN: tensorc-opt --split-input-file --emulate-narrow-floats %s | filecheck %s

// Each op rounds to f16, and an operand is widened once however often it is used.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "x86-64-v3"}>} {
  func.func @rounds_each_op(%x: f16) -> (f16, f32) {
    %two = arith.constant 2.0 : f16
    %product = arith.mulf %x, %two : f16
    %sum = arith.addf %product, %x : f16
    // expected-decline {{the target has an instruction for it}}
    %wide = arith.extf %sum : f16 to f32
    return %sum, %wide : f16, f32
  }
}
// CHECK-LABEL: func @rounds_each_op(
//       CHECK:   %[[TWO:.+]] = arith.constant 2.000000e+00 : f32
//       CHECK:   %[[X:.+]] = arith.extf
//  CHECK-NEXT:   %[[PRODUCT:.+]] = arith.mulf %[[X]], %[[TWO]] : f32
//  CHECK-NEXT:   %[[ROUNDED:.+]] = arith.truncf %[[PRODUCT]] : f32 to f16
//  CHECK-NEXT:   %[[WIDE:.+]] = arith.extf %[[ROUNDED]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addf %[[WIDE]], %[[X]] : f32
//  CHECK-NEXT:   %[[R:.+]] = arith.truncf %[[SUM]] : f32 to f16
//  CHECK-NEXT:   arith.extf %[[R]] : f16 to f32

// -----
// The baseline CPU has no conversion for f16, and none has one for the other types.
func.func @integer_conversions(%x: f32, %half: f16) -> (f32, f8E4M3FN, f8E5M2FNUZ, f4E2M1FN, f8E8M0FNU, bf16) {
  %wide = arith.extf %half : f16 to f32
  %0 = arith.truncf %x : f32 to f8E4M3FN
  %1 = arith.truncf %x : f32 to f8E5M2FNUZ
  %2 = arith.truncf %x : f32 to f4E2M1FN
  %3 = arith.truncf %x : f32 to f8E8M0FNU
  %4 = arith.convertf %half : f16 to bf16
  %5 = arith.extf %0 : f8E4M3FN to f32
  %6 = arith.extf %1 : f8E5M2FNUZ to f32
  return %wide, %0, %1, %2, %3, %4 : f32, f8E4M3FN, f8E5M2FNUZ, f4E2M1FN, f8E8M0FNU, bf16
}
// CHECK-LABEL: func @integer_conversions(
//   CHECK-NOT:   {{extf|truncf|convertf}}
//       CHECK:   arith.bitcast %{{.+}} : i4 to f4E2M1FN
//   CHECK-NOT:   {{extf|truncf|convertf}}
//       CHECK:   return

// -----
// The scalar is widened, not each of its copies.
func.func @vector_ops(%x: bf16, %row: vector<8xbf16>) -> bf16 {
  %copies = vector.broadcast %x : bf16 to vector<8xbf16>
  %fma = vector.fma %copies, %row, %row : vector<8xbf16>
  %sum = vector.multi_reduction <add>, %fma, %x [0] : vector<8xbf16> to bf16
  return %sum : bf16
}
// CHECK-LABEL: func @vector_ops(
//       CHECK:   %[[BITS:.+]] = arith.shli %{{.+}} : i32
//  CHECK-NEXT:   %[[X:.+]] = arith.bitcast %[[BITS]] : i32 to f32
//  CHECK-NEXT:   %[[COPIES:.+]] = vector.broadcast %[[X]]
//       CHECK:   vector.fma %[[COPIES]], {{.*}} : vector<8xf32>
//       CHECK:   vector.multi_reduction <add>, {{.*}} : vector<8xf32> to f32

// -----
// The step to f32 sets the last bit where it is inexact, so that the second rounding is right.
func.func @from_f64(%x: f64) -> bf16 {
  %r = arith.truncf %x : f64 to bf16
  return %r : bf16
}
// CHECK-LABEL: func @from_f64(
//  CHECK-SAME:     %[[X:.+]]: f64)
//       CHECK:   %[[NEAREST:.+]] = arith.truncf %[[X]] : f64 to f32
//  CHECK-NEXT:   %[[BACK:.+]] = arith.extf %[[NEAREST]]
//       CHECK:   %[[INEXACT:.+]] = arith.cmpf one, %[[BACK]], %[[X]]
//  CHECK-NEXT:   %[[ODD:.+]] = arith.ori
//  CHECK-NEXT:   arith.select %[[INEXACT]], %[[ODD]]

// -----
func.func @from_integers(%short: i16, %long: i64) -> (bf16, bf16) {
  %a = arith.sitofp %short : i16 to bf16
  %b = arith.uitofp %long : i64 to bf16
  return %a, %b : bf16, bf16
}
// CHECK-LABEL: func @from_integers(
//  CHECK-SAME:     %[[SHORT:.+]]: i16, %[[LONG:.+]]: i64)
//       CHECK:   arith.sitofp %[[SHORT]] : i16 to f32
//       CHECK:   %[[STICKY:.+]] = arith.select %{{.+}}, %[[LONG]], %{{.+}} : i64
//  CHECK-NEXT:   arith.uitofp %[[STICKY]] : i64 to f64

// -----
func.func @signs(%x: bf16, %y: bf16) -> bf16 {
  %negated = arith.negf %x : bf16
  %magnitude = math.absf %negated : bf16
  %r = math.copysign %magnitude, %y : bf16
  return %r : bf16
}
// CHECK-LABEL: func @signs(
//   CHECK-NOT:   f32
//       CHECK:   arith.xori {{.*}} : i16
//       CHECK:   arith.andi {{.*}} : i16
//   CHECK-NOT:   f32
//       CHECK:   arith.ori {{.*}} : i16

// -----
// Flipping the top bit of this type's zero would give NaN.
func.func @no_negative_zero(%x: f8E4M3FNUZ) -> f8E4M3FNUZ {
  %r = arith.negf %x : f8E4M3FNUZ
  return %r : f8E4M3FNUZ
}
// CHECK-LABEL: func @no_negative_zero(
//       CHECK:   arith.negf %{{.+}} : f32

// -----
// A subnormal f16 is a normal f32, so these compare with the limit of f16.
func.func @subnormals(%x: f16) -> (i1, f16) {
  %normal = math.isnormal %x : f16
  %flushed = arith.flush_denormals %x : f16
  return %normal, %flushed : i1, f16
}
// CHECK-LABEL: func @subnormals(
//       CHECK:   %[[LEAST:.+]] = arith.constant 6.10351563E-5 : f32
//       CHECK:   arith.cmpf oge, %{{.+}}, %[[LEAST]]
//       CHECK:   arith.cmpf olt, %{{.+}}, %[[LEAST]]

// -----
func.func @fma_in_f64(%x: bf16) -> bf16 {
  %r = math.fma %x, %x, %x : bf16
  return %r : bf16
}
// CHECK-LABEL: func @fma_in_f64(
//       CHECK:   %[[PRODUCT:.+]] = arith.mulf {{.*}} : f64
//  CHECK-NEXT:   arith.addf %[[PRODUCT]]

// -----
func.func @scales(%code: f4E2M1FN, %power: f8E8M0FNU, %x: f32) -> (f32, f4E2M1FN) {
  %wide = arith.scaling_extf %code, %power : f4E2M1FN, f8E8M0FNU to f32
  %narrow = arith.scaling_truncf %x, %x : f32, f32 to f4E2M1FN
  return %wide, %narrow : f32, f4E2M1FN
}
// CHECK-LABEL: func @scales(
//   CHECK-NOT:   scaling
//       CHECK:   arith.bitcast %{{.+}} : i8 to f8E8M0FNU
//       CHECK:   arith.divf {{.*}} : f64
//   CHECK-NOT:   scaling
//       CHECK:   return

// -----
// Moving bits needs no arithmetic, f32 needs no emulation, and tensors must become linalg ops first.
func.func @keeps_others(%c: i1, %x: bf16, %wide: f32, %tensor: tensor<4xbf16>) -> (i16, f32, tensor<4xbf16>) {
  // expected-decline {{it only moves bits}}
  %chosen = arith.select %c, %x, %x : bf16
  // expected-decline {{it only moves bits}}
  %bits = arith.bitcast %chosen : bf16 to i16
  // expected-decline {{it has no narrow floats}}
  %sum = arith.addf %wide, %wide : f32
  // expected-decline {{it acts on tensors}}
  %sums = arith.addf %tensor, %tensor : tensor<4xbf16>
  return %bits, %sum, %sums : i16, f32, tensor<4xbf16>
}
// CHECK-LABEL: func @keeps_others(
//  CHECK-NEXT:   arith.select {{.*}} : bf16
//  CHECK-NEXT:   arith.bitcast
//  CHECK-NEXT:   arith.addf {{.*}} : f32
//  CHECK-NEXT:   arith.addf {{.*}} : tensor<4xbf16>

// -----
// AArch64 converts f16 with no feature, but only to and from f32, and not bf16.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-arm_64", {target_triple = "aarch64-unknown-unknown-eabi-elf"}>} {
  func.func @native_conversions(%half: f16, %brain: bf16, %double: f64) -> (f32, f32, f16) {
    // expected-decline {{the target has an instruction for it}}
    %a = arith.extf %half : f16 to f32
    %b = arith.extf %brain : bf16 to f32
    %c = arith.truncf %double : f64 to f16
    return %a, %b, %c : f32, f32, f16
  }
}
// CHECK-LABEL: func @native_conversions(
//  CHECK-SAME:     %[[HALF:.+]]: f16, %[[BRAIN:.+]]: bf16, %[[DOUBLE:.+]]: f64)
//       CHECK:   arith.extf %[[HALF]] : f16 to f32
//  CHECK-NEXT:   arith.bitcast %[[BRAIN]] : bf16 to i16
//       CHECK:   arith.truncf %[[DOUBLE]] : f64 to f32
//       CHECK:   arith.truncf %{{.+}} : f32 to f16

// -----
// A scaling op is expanded even where no type of it is narrow. Only a product of two f32 may round to an f32 result.
func.func @scaling_types(%half: f16, %double: f64, %scale: f32) -> (f32, f32) {
  %up = arith.scaling_extf %half, %scale : f16, f32 to f32
  %down = arith.scaling_truncf %double, %scale : f64, f32 to f32
  return %up, %down : f32, f32
}
// CHECK-LABEL: func @scaling_types(
//  CHECK-SAME:     %[[DOUBLE:[a-z0-9]+]]: f64
//   CHECK-NOT:   f64
//       CHECK:   %[[UP:.+]] = arith.mulf %{{[0-9]+}}, %{{[0-9]+}} : f32
//       CHECK:   %[[SCALE:.+]] = arith.extf %{{.+}} : f32 to f64
//  CHECK-NEXT:   %[[QUOTIENT:.+]] = arith.divf %[[DOUBLE]], %[[SCALE]] : f64
//  CHECK-NEXT:   %[[DOWN:.+]] = arith.truncf %[[QUOTIENT]] : f64 to f32
//  CHECK-NEXT:   return %[[UP]], %[[DOWN]]

// -----
func.func @keeps_parts_of_complex_numbers(%x: f16) -> f16 {
  // expected-decline {{it only moves bits}}
  %z = complex.create %x, %x : complex<f16>
  %re = complex.re %z : complex<f16>
  return %re : f16
}
// CHECK-LABEL: func @keeps_parts_of_complex_numbers(
//  CHECK-NEXT:   complex.create
//  CHECK-NEXT:   complex.re
