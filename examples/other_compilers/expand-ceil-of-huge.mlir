// The expansion goes through an i64, which doesn't hold every float, so the result is poison. With SSE4.1,
// LLVM happens to turn that back into a rounding. Once the call is inlined, it sees the poison.

// REQUIRES: mlir
// RUN: not tensorc-opt %s --verify-semantics --external-pass='mlir-opt --math-expand-ops' 2>&1 | filecheck %s
// CHECK: changed the meaning of @main

// RUN: %S/run-mlir < %s | filecheck %s --check-prefix=BEFORE
// RUN: mlir-opt --math-expand-ops %s | %S/run-mlir --inline | filecheck %s --check-prefix=AFTER
// BEFORE: 1e+30
// AFTER-NOT: 1e+30

func.func private @ceil(%x: f32) -> f32 {
  %ceiling = math.ceil %x : f32
  return %ceiling : f32
}

func.func @main() {
  %x = arith.constant 1.0e30 : f32
  %ceiling = call @ceil(%x) : (f32) -> f32
  vector.print %ceiling : f32
  return
}
