// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @f(%i: i32) {
  // expected-error @+1 {{but just one of them must be index}}
  %r = index.casts %i : i32 to i64
  return
}

// -----
func.func @f(%i: i32) {
  // expected-error @+1 {{prints a string, so it takes no source and no punctuation}}
  vector.print %i : i32 str "x"
  return
}

// -----
func.func @f(%t: tensor<2xi32>) {
  // expected-error @+1 {{must be an integer, a float or a vector of those}}
  vector.print %t : tensor<2xi32>
  return
}

// -----
func.func @f(%i: i32) {
  // expected-error @+1 {{can't show i32 as 'float'}}
  runner.print "" float %i : i32
  return
}

// -----
func.func @f(%t: tensor<2xi32>) {
  // expected-error @+1 {{needs one shape and element type}}
  %m = bufferization.to_buffer %t : tensor<2xi32> to memref<3xi32>
  return
}

// -----
func.func @f(%t: tensor<2xi32>, %m: memref<2xi32>) {
  // expected-error @+1 {{so it must be 'writable' and has no result}}
  bufferization.materialize_in_destination %t in %m : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}

// -----
func.func @f(%m: memref<2xi32>, %c: i1) {
  // expected-error @+1 {{has 2 conditions for 1 buffers}}
  bufferization.dealloc (%m : memref<2xi32>) if (%c, %c)
  return
}

// -----
func.func @f(%i: i32) {
  // expected-error @+1 {{yields (i32), but must be (f32)}}
  %r = scf.execute_region -> f32 { scf.yield %i : i32 }
  return
}

// -----
func.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.fadd' op has the type i32, but takes a float}}
  %r = llvm.fadd %i, %i : i32
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{needs @missing to be an 'llvm.mlir.global' or a function}}
  %r = llvm.mlir.addressof @missing : !llvm.ptr
  return
}
