// A part that fails doesn't stop the others, and lines are counted through the whole file.
// RUN: not tensorc-opt %s --split-input-file 2>&1 | filecheck %s

// A failed run leaves the output as it was.
// RUN: echo untouched > %t
// RUN: not tensorc-opt %s --split-input-file -o %t 2>&1 | filecheck %s --check-prefix=QUIET
// RUN: filecheck %s --input-file=%t --check-prefix=KEPT --match-full-lines
// QUIET: error:
// KEPT: untouched

// RUN: not tensorc-opt %s --split-input-file --verify-diagnostics 2>&1 | filecheck %s --check-prefix=VERIFY

func.func @wrong_type(%x: f32) -> f16 {
  %y = arith.negf %x : f32 // expected-note-re {{%y is {{d.*d}} here}}
  // expected-error @below {{is used as f16}}
  return %y : f16
  //      CHECK: opt-diagnostics.mlir:[[# @LINE - 1]]:15: error: %y has the type f32, but is used as f16
  // CHECK-NEXT: return %y : f16
  // CHECK-NEXT: ^
  // CHECK-NEXT: note: %y is defined here
  // VERIFY-NOT: f16
}

// -----
func.func @from_a_model(%x: f32) {
  //      CHECK: opt-diagnostics.mlir:[[# @LINE + 2]]:8: error: 'arith.addi' op has the type f32
  //     VERIFY: opt-diagnostics.mlir:[[# @LINE + 1]]:8: error: unexpected error: 'arith.addi' op
  %y = arith.addi %x, %x : f32 loc("model.py":7:3)
  //      CHECK: note: from loc("model.py":7:3)
  return
}

// -----
// expected-error @+1 {{imaginary}}
func.func private @valid()
// VERIFY: error: expected error "imaginary" was not produced
// CHECK: func.func private @valid()
