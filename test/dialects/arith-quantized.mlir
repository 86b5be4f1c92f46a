// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func @narrow_floats(%x: f32, %h: f16, %q: f4E2M1FN, %scale: f8E8M0FNU) {
  %converted = arith.convertf %h : f16 to bf16
  %flushed = arith.flush_denormals %x : f32
  %wide = arith.scaling_extf %q, %scale : f4E2M1FN, f8E8M0FNU to f32
  %narrow = arith.scaling_truncf %x, %scale : f32, f8E8M0FNU to f4E2M1FN
  %sum = arith.addf %x, %x to_nearest_even : f32
  return
}
// CHECK-LABEL: func @narrow_floats(
//  CHECK-NEXT:   arith.convertf %{{.+}} : f16 to bf16
//  CHECK-NEXT:   arith.flush_denormals %{{.+}} : f32
//  CHECK-NEXT:   arith.scaling_extf %{{.+}}, %{{.+}} : f4E2M1FN, f8E8M0FNU to f32
//  CHECK-NEXT:   arith.scaling_truncf %{{.+}}, %{{.+}} : f32, f8E8M0FNU to f4E2M1FN
//  CHECK-NEXT:   arith.addf %{{.+}}, %{{.+}} to_nearest_even : f32

// -----
func.func @two_results(%x: f32, %n: i32) {
  %difference, %borrow = arith.subui_extended %n, %n : i32, i1
  %sine, %cosine = math.sincos %x : f32
  return
}
// CHECK-LABEL: func @two_results(
//  CHECK-NEXT:   arith.subui_extended %{{.+}}, %{{.+}} : i32, i1
//  CHECK-NEXT:   math.sincos %{{.+}} : f32
