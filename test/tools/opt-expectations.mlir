// RUN: tensorc-opt %s --load-pass-plugin=%S/Inputs/failing_passes.py --chatter --split-input-file --verify-diagnostics

// expected-warning @unknown {{from nowhere}}
// expected-warning @below {{has 12 [odd] things}}
// expected-remark @+2 {{returns}}
func.func @forms() {
  return
}

// -----
func.func @upward() {
  // expected-warning-re @above {{has {{[[:digit:]]{2}}} [{{odd|even}}] things}}
  return
  // expected-remark@-1{{returns}}
  // expected-warning-re @unknown {{{{^from}}}}
}

// -----
func.func @same_line(%x: f32) -> f16 {
  %y = arith.negf %x : f32 // expected-note {{defined here}}
  return %y : f16 // expected-error {{is used as f16}}
}
