// 1.25 is halfway between 1.0 and 1.5 in f4E2M1FN. It goes up to the code 3, where `truncf` rounds to even.

// REQUIRES: mlir
// RUN: not tensorc-opt %s --verify-semantics --external-pass='mlir-opt --arith-expand=include-f4e2m1' 2>&1 | filecheck %s
// CHECK: changed the meaning of @main

// RUN: %S/run-mlir --convert-arith-to-apfloat < %s | filecheck %s --check-prefix=BEFORE
// RUN: mlir-opt --arith-expand=include-f4e2m1 %s | %S/run-mlir | filecheck %s --check-prefix=AFTER
// BEFORE: 2
// AFTER: 3

func.func private @code_of(%x: f32) -> i32 {
  %narrow = arith.truncf %x : f32 to f4E2M1FN
  %bits = arith.bitcast %narrow : f4E2M1FN to i4
  %code = arith.extui %bits : i4 to i32
  return %code : i32
}

func.func @main() {
  %x = arith.constant 1.25 : f32
  %code = call @code_of(%x) : (f32) -> i32
  vector.print %code : i32
  return
}
