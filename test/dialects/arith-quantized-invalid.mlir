// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @convert_width(%h: f16) {
  // expected-error @+1 {{the result must be as wide}}
  %r = arith.convertf %h : f16 to f32
  return
}

// -----
func.func @scale_shape(%scale: f8E8M0FNU, %row: vector<4xf32>) {
  // expected-error @+1 {{needs a scale and a result shaped as vector<4xf32>, but has f8E8M0FNU}}
  %r = arith.scaling_truncf %row, %scale : vector<4xf32>, f8E8M0FNU to vector<4xf16>
  return
}

// -----
func.func @scaling_direction(%x: f32, %scale: f8E8M0FNU) {
  // expected-error @+1 {{casts f32 to f16, but the result must be wider}}
  %r = arith.scaling_extf %x, %scale : f32, f8E8M0FNU to f16
  return
}

// -----
func.func @directed_cast(%x: f32) {
  // expected-error @+1 {{must be narrower}}
  %r = arith.truncf %x toward_zero : f32 to f64
  return
}
