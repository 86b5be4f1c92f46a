// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

ml_program.global mutable @steps : i32
func.func @constant_load() {
  // expected-error @+1 {{needs an immutable global, but @steps is mutable}}
  %r = ml_program.global_load_const @steps : i32
  return
}

// -----
ml_program.global @limit : i32
func.func @store(%a: i32) {
  // expected-error @+1 {{needs a mutable global, but @limit is immutable}}
  ml_program.global_store @limit = %a : i32
  return
}
