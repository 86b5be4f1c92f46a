// The expansion adds 0.0 to a zero of the right sign. MLIR's folder and its lowering to LLVM both keep that sign.

// REQUIRES: mlir
// RUN: not tensorc-opt %s --verify-semantics --external-pass='mlir-opt --math-expand-ops' 2>&1 | filecheck %s
// CHECK: changed the meaning of @main

// RUN: %S/run-mlir < %s | filecheck %s --check-prefix=BEFORE
// RUN: mlir-opt --math-expand-ops %s | %S/run-mlir | filecheck %s --check-prefix=AFTER
// BEFORE: -inf
// AFTER: {{^}}inf

func.func private @ceil(%x: f32) -> f32 {
  %ceiling = math.ceil %x : f32
  return %ceiling : f32
}

func.func @main() {
  %x = arith.constant -0.0 : f32
  %one = arith.constant 1.0 : f32
  %ceiling = call @ceil(%x) : (f32) -> f32
  %reciprocal = arith.divf %one, %ceiling : f32
  vector.print %reciprocal : f32
  return
}
