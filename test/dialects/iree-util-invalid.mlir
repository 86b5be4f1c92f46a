// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

// expected-error @+1 {{has the type i8, but an initial value of type i32}}
util.global @count : i8 = 1 : i32

// -----
// expected-error @+1 {{expected ':' and a type, or '=' and a constant}}
util.global @count

// -----
func.func @unknown_global() {
  // expected-error @+1 {{names @nowhere, which is not a global of this module}}
  %r = util.global.load @nowhere : i32
  return
}

// -----
util.global @count : i32
func.func @loaded_type() {
  // expected-error @+1 {{has the type f32, but @count has the type i32}}
  %r = util.global.load @count : f32
  return
}

// -----
util.global @count : i32
func.func @immutable(%a: i32) {
  // expected-error @+1 {{sets the immutable global @count outside an initializer}}
  util.global.store %a, @count : i32
  return
}

// -----
// expected-error @+1 {{needs a body with no arguments}}
util.initializer {
^bb0(%a: i32):
  util.return
}

// -----
util.initializer {
  // expected-error @+1 {{can't end an initializer's block; expected 'util.return' or a branch}}
  scf.yield
}

// -----
util.initializer {
  // expected-error @+1 {{must be directly inside a function}}
  func.return
}

// -----
util.initializer {
  %c = arith.constant true
  // expected-error @+1 {{returns 1 values, but an initializer returns none}}
  util.return %c : i1
}

// -----
func.func @constant_type() {
  // expected-error @+1 {{has a value of type i32, but a result of type i8}}
  %r = "util.unfoldable_constant"() <{value = 1 : i32}> : () -> i8
  return
}

// -----
func.func @barrier_results(%a: i32) {
  // expected-error @+1 {{has the results (f32), but the operands (i32)}}
  %r = "util.optimization_barrier"(%a) : (i32) -> f32
  return
}

// -----
func.func @assumption_count(%a: i32) {
  // expected-error @+1 {{has 0 lists of assumptions for 1 values}}
  %r = "util.assume.int"(%a) <{assumptions = []}> : (i32) -> i32
  return
}

// -----
// expected-error @+1 {{holds a buffer, so it needs a memref type with a dynamic size and no layout, and no value}}
util.global private mutable @held {tensorc.holds_buffer} : tensor<?xf32>
