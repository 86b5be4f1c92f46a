// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @constant_parts() {
  // expected-error @+1 {{has parts of the types [f64, f64], but complex<f32> needs two of type f32}}
  %r = complex.constant [1.0, 2.0] : complex<f32>
  return
}

// -----
func.func @mixed_parts(%x: f32, %y: f64) {
  // expected-error @+1 {{has the parts f32 and f64, but gives complex<f32>}}
  %r = complex.create %x, %y : complex<f32>
  return
}

// -----
func.func @real_operand(%x: f32) {
  // expected-error @+1 {{has the type f32, but takes a complex of floats}}
  %r = complex.exp %x : f32
  return
}

// -----
func.func @part_type(%z: complex<f32>) {
  // expected-error @+1 {{result is f64, but must be f32}}
  %r = "complex.re"(%z) : (complex<f32>) -> f64
  return
}

// -----
func.func @power_type(%z: complex<f32>, %n: i32) {
  // expected-error @+1 {{result is complex<f64>, but must be complex<f32>}}
  %r = "complex.powi"(%z, %n) : (complex<f32>, i32) -> complex<f64>
  return
}

// -----
func.func @comparison(%z: complex<f32>, %wide: complex<f64>) {
  // expected-error @+1 {{compares complex<f32> with complex<f64>}}
  %r = complex.eq %z, %wide : complex<f32>
  return
}

// -----
func.func @bitcast_of_reals(%x: f32) {
  // expected-error @+1 {{one must be complex and the other an integer or float}}
  %r = complex.bitcast %x : f32 to i32
  return
}

// -----
func.func @bitcast_width(%z: complex<f32>) {
  // expected-error @+1 {{the result must be as wide}}
  %r = complex.bitcast %z : complex<f32> to i32
  return
}
