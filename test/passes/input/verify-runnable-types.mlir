// RUN: tensorc-opt --split-input-file --verify-diagnostics --verify-runnable-types %s | filecheck %s

// expected-error @+1 {{has a value of type i128, which can't be compiled: integers may have at most 64 bits}}
func.func @wide(%x: i128) {
  return
}

// -----
// expected-error @+1 {{has a value of type memref<*xf32>, which can't be compiled: no cast in this function shows its rank}}
func.func @unranked(%m: memref<*xf32>) {
  return
}

// -----
// expected-error @+1 {{its elements are not numbers}}
func.func @nested(%m: memref<2xmemref<f32>>) {
  return
}

// -----
// expected-error @+1 {{the parts of a complex number must be f32 or f64}}
func.func @halves(%z: complex<f16>) {
  return
}

// -----
func.func @cast(%x: f32) {
  // expected-error @+1 {{casts (f32) to (i64), which has no meaning unless it is cast back}}
  %word = builtin.unrealized_conversion_cast %x : f32 to i64
  return
}

// -----
// Only values count, so a declaration may have any type.
// CHECK: func private @declared(i128)
func.func private @declared(i128)

// -----
// expected-error @+1 {{f80 is not supported}}
func.func @extended_float(%x: f80) {
  return
}

// -----
// A complex number may be wider than any integer, and a handle needs no elements.
func.func @types_that_compile(%z: complex<f64>, %w: complex<f32>, %x: i64, %view: !hal.buffer_view) {
  return
}
// CHECK: func.func @types_that_compile(
