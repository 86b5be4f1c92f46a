// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @float_op_on_integers(%a: i32) {
  // expected-error @+1 {{has the type i32, but takes a float}}
  %r = math.exp %a : i32
  return
}

// -----
func.func @power_shape(%v: vector<4xf32>, %a: i32) {
  // expected-error @+1 {{needs a power and a result shaped as vector<4xf32>, but has i32}}
  %r = math.fpowi %v, %a : vector<4xf32>, i32
  return
}

// -----
func.func @classification_result(%v: vector<4xf32>) {
  // expected-error @+1 {{result is i1, but must be vector<4xi1>}}
  %r = "math.isnan"(%v) : (vector<4xf32>) -> i1
  return
}
