// The code 0 of f8E8M0FNU stands for 2^-127, and the type has no zero. The expansion gives 0.0.

// REQUIRES: mlir
// RUN: not tensorc-opt %s --verify-semantics --external-pass='mlir-opt --arith-expand=include-f8e8m0' 2>&1 | filecheck %s
// CHECK: changed the meaning of @main

// RUN: %S/run-mlir --convert-arith-to-apfloat < %s | filecheck %s --check-prefix=BEFORE
// RUN: mlir-opt --arith-expand=include-f8e8m0 %s | %S/run-mlir | filecheck %s --check-prefix=AFTER
// BEFORE: 5.87747e-39
// AFTER: {{^0$}}

func.func private @scale_of(%code: i8) -> f32 {
  %scale = arith.bitcast %code : i8 to f8E8M0FNU
  %wide = arith.extf %scale : f8E8M0FNU to f32
  return %wide : f32
}

func.func @main() {
  %code = arith.constant 0 : i8
  %scale = call @scale_of(%code) : (i8) -> f32
  vector.print %scale : f32
  return
}
