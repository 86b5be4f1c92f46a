// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func @parts(%z: complex<f32>, %x: f32, %y: f64) {
  %c = complex.constant [1.000000e+00 : f32, -2.000000e+00 : f32] : complex<f32>
  %made = complex.create %x, %x : complex<f32>
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %abs = complex.abs %z : complex<f32>
  %angle = complex.angle %z : complex<f32>
  %bits = complex.bitcast %z : complex<f32> to i64
  %back = complex.bitcast %y : f64 to complex<f32>
  return
}
// CHECK-LABEL: func @parts(
//  CHECK-NEXT:   complex.constant [1.000000e+00 : f32, -2.000000e+00 : f32] : complex<f32>
//  CHECK-NEXT:   complex.create %{{.+}}, %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.re %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.im %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.abs %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.angle %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.bitcast %{{.+}} : complex<f32> to i64
//  CHECK-NEXT:   complex.bitcast %{{.+}} : f64 to complex<f32>

// -----
func.func @unary(%z: complex<f32>) {
  %neg = complex.neg %z : complex<f32>
  %conj = complex.conj %z : complex<f32>
  %sign = complex.sign %z : complex<f32>
  %exp = complex.exp %z : complex<f32>
  %expm1 = complex.expm1 %z : complex<f32>
  %log = complex.log %z : complex<f32>
  %log1p = complex.log1p %z : complex<f32>
  %sqrt = complex.sqrt %z : complex<f32>
  %rsqrt = complex.rsqrt %z : complex<f32>
  %sin = complex.sin %z : complex<f32>
  %cos = complex.cos %z : complex<f32>
  %tan = complex.tan %z : complex<f32>
  %tanh = complex.tanh %z : complex<f32>
  return
}
// CHECK-LABEL: func @unary(
//  CHECK-NEXT:   complex.neg %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.conj %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.sign %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.exp %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.expm1 %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.log %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.log1p %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.sqrt %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.rsqrt %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.sin %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.cos %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.tan %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.tanh %{{.+}} : complex<f32>

// -----
func.func @binary(%z: complex<f32>, %w: complex<f32>, %n: i32) {
  %add = complex.add %z, %w : complex<f32>
  %sub = complex.sub %z, %w : complex<f32>
  %mul = complex.mul %z, %w : complex<f32>
  %div = complex.div %z, %w : complex<f32>
  %pow = complex.pow %z, %w : complex<f32>
  %atan2 = complex.atan2 %z, %w : complex<f32>
  %eq = complex.eq %z, %w : complex<f32>
  %neq = complex.neq %z, %w : complex<f32>
  %powi = complex.powi %z, %n : complex<f32>, i32
  %fast = complex.mul %z, %w fastmath<contract> : complex<f32>
  return
}
// CHECK-LABEL: func @binary(
//  CHECK-NEXT:   complex.add %{{.+}}, %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.sub %{{.+}}, %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.mul %{{.+}}, %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.div %{{.+}}, %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.pow %{{.+}}, %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.atan2 %{{.+}}, %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.eq %{{.+}}, %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.neq %{{.+}}, %{{.+}} : complex<f32>
//  CHECK-NEXT:   complex.powi %{{.+}}, %{{.+}} : complex<f32>, i32
//  CHECK-NEXT:   complex.mul %{{.+}}, %{{.+}} fastmath<contract> : complex<f32>
