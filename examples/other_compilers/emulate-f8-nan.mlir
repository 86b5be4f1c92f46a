// The codes 0x7F and 0xFF of f8E4M3FN are NaN. The emulation of `extf` knows only the first.

// REQUIRES: iree, mlir
// DEFINE: %{pass} = iree-opt -p 'builtin.module(func.func(iree-convert-unsupported-float-arith))'
// RUN: not tensorc-opt %s --verify-semantics --external-pass="%{pass}" 2>&1 | filecheck %s
// CHECK: changed the meaning of @main

// RUN: %S/run-mlir --convert-arith-to-apfloat < %s | filecheck %s --check-prefix=BEFORE
// RUN: %{pass} %s | %S/run-mlir | filecheck %s --check-prefix=AFTER
// BEFORE: nan
// AFTER: -480

func.func private @value_of(%code: i8) -> f32 {
  %narrow = arith.bitcast %code : i8 to f8E4M3FN
  %wide = arith.extf %narrow : f8E4M3FN to f32
  return %wide : f32
}

func.func @main() {
  %code = arith.constant 0xFF : i8
  %value = call @value_of(%code) : (i8) -> f32
  vector.print %value : f32
  return
}
