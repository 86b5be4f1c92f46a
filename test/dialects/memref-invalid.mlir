// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @allocated_layout() {
  // expected-error @+1 {{has 0 symbols, but the layout of memref<4xf32, strided<[?]>> has 1}}
  %r = memref.alloc() : memref<4xf32, strided<[?]>>
  return
}

// -----
func.func @loaded_type(%buffer: memref<4xf32>, %i: index) {
  // expected-error @+1 {{result is i32, but the elements are f32}}
  %r = "memref.load"(%buffer, %i) : (memref<4xf32>, index) -> i32
  return
}

// -----
func.func @stored_type(%a: i32, %buffer: memref<4xf32>, %i: index) {
  // expected-error @+1 {{can't store i32 in memref<4xf32>}}
  memref.store %a, %buffer[%i] : memref<4xf32>
  return
}

// -----
func.func @copied_shape(%buffer: memref<4xf32>, %matrix: memref<4x8xf32>) {
  // expected-error @+1 {{can't copy memref<4xf32> to memref<4x8xf32>}}
  memref.copy %buffer, %matrix : memref<4xf32> to memref<4x8xf32>
  return
}

// -----
func.func @cast_stride(%buffer: memref<4xf32>) {
  // expected-error @+1 {{can't cast memref<4xf32> to memref<4xf32, strided<[2]>>}}
  %r = memref.cast %buffer : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----
func.func @view_of_floats(%buffer: memref<4xf32>, %i: index) {
  // expected-error @+1 {{needs a row of i8 and no layouts}}
  %r = memref.view %buffer[%i][] : memref<4xf32> to memref<2xf32>
  return
}

// -----
// expected-error @+1 {{has the type memref<?xf32>, but needs a memref with a static shape and no layout}}
memref.global @open : memref<?xf32>

// -----
// expected-error @+1 {{has the type memref<f32>, but an initial value of type tensor<2xf32>}}
"memref.global"() <{sym_name = "table", type = memref<f32>, initial_value = dense<1.0> : tensor<2xf32>}> : () -> ()

// -----
func.func @unknown_global() {
  // expected-error @+1 {{needs @nowhere to be a 'memref.global' of type memref<f32>}}
  %r = memref.get_global @nowhere : memref<f32>
  return
}
