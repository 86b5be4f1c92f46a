// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

// expected-error @+1 {{has the visibility 'secret', but takes one of public, private, nested}}
func.func @f() attributes {sym_visibility = "secret"}

// -----
// expected-error @+1 {{needs one attribute dictionary for each argument or result, or none}}
func.func private @f(f32) attributes {arg_attrs = [{}, {}]}

// -----
// expected-error @+1 {{has a body that takes (), but a signature that takes (f32)}}
func.func @f(f32) {
  return
}

// -----
// expected-error @+1 {{%y is not an argument}}
func.func private @f(%x: f32) -> %y

// -----
func.func @f() {
  // expected-error @+1 {{can't end a function's block; expected a return or a branch}}
  scf.yield
}

// -----
func.func @returned_types(%x: f32) -> i32 {
  // expected-error @+1 {{returns (f32), but @returned_types returns (i32)}}
  return %x : f32
}

// -----
func.func @unknown_callee() {
  // expected-error @+1 {{calls @nowhere, which is not a function of this module}}
  call @nowhere() : () -> ()
  return
}

// -----
func.func @call_type(%a: i32, %x: f32) {
  // expected-error @+1 {{has the type (i32) -> (), but @call_type has the type (i32, f32) -> ()}}
  call @call_type(%a) : (i32) -> ()
  %r = arith.negf %x : f32
  return
}
