// RUN: tensorc-opt --split-input-file --verify-diagnostics --verify-stack-size='limit=16 check-tiles=true' %s
// RUN: not tensorc-opt --split-input-file --verify-stack-size='limit=16 check-tiles=true' %s 2>&1 | filecheck %s

// Which op the last note blames for a buffer that exists whole. In some cases none is to blame.

// With no op that computes it, the buffer itself is named.
// expected-error @+1 {{needs 32 bytes of stack}}
func.func @no_writer(%x: memref<8xf32>, %n: index) {
  // expected-note @+2 {{this 'memref.alloca' is not fused into the loop}}
  // expected-note @+1 {{takes 32 of those bytes}}
  %all = memref.alloca() : memref<8xf32>
  scf.for %i = %n to %n step %n {
    %tile = memref.subview %all[%i] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
  }
  return
}
// CHECK-LABEL: func.func @no_writer(
//       CHECK: note: this 'memref.alloca' is not fused into the loop

// -----
// expected-error @+1 {{needs 32 bytes of stack}}
func.func @reader_is_no_writer(%x: memref<8xf32>, %n: index) {
  // expected-note @+2 {{this 'memref.alloca' is not fused into the loop}}
  // expected-note @+1 {{takes 32 of those bytes}}
  %all = memref.alloca() : memref<8xf32>
  linalg.exp ins(%all : memref<8xf32>) outs(%x : memref<8xf32>)
  scf.for %i = %n to %n step %n {
    %tile = memref.subview %all[%i] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
  }
  return
}
// CHECK-LABEL: func.func @reader_is_no_writer(
//       CHECK: note: this 'memref.alloca' is not fused into the loop

// -----
// expected-error @+1 {{needs 32 bytes of stack}}
func.func @fill_is_no_producer(%x: memref<8xf32>, %n: index, %value: f32) {
  // expected-note @+2 {{this 'memref.alloca' is not fused into the loop}}
  // expected-note @+1 {{takes 32 of those bytes}}
  %all = memref.alloca() : memref<8xf32>
  linalg.fill ins(%value : f32) outs(%all : memref<8xf32>)
  scf.for %i = %n to %n step %n {
    %tile = memref.subview %all[%i] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
  }
  return
}
// CHECK-LABEL: func.func @fill_is_no_producer(
//       CHECK: note: this 'memref.alloca' is not fused into the loop

// -----
// expected-error @+1 {{needs 32 bytes of stack}}
func.func @written_as_a_vector(%v: vector<8xf32>, %n: index) {
  // expected-note @+1 {{takes 32 of those bytes}}
  %all = memref.alloca() : memref<8xf32>
  // expected-note @+1 {{this 'vector.transfer_write' is not fused into the loop}}
  vector.transfer_write %v, %all[%n] : vector<8xf32>, memref<8xf32>
  scf.for %i = %n to %n step %n {
    %tile = memref.subview %all[%i] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
  }
  return
}
// CHECK-LABEL: func.func @written_as_a_vector(
//       CHECK: note: this 'vector.transfer_write' is not fused into the loop

// -----
// No note blames the producer.
// expected-error @+1 {{needs 32 bytes of stack}}
func.func @sliced_outside_any_loop(%x: memref<8xf32>, %n: index) {
  // expected-note @+1 {{takes 32 of those bytes}}
  %all = memref.alloca() : memref<8xf32>
  linalg.exp ins(%x : memref<8xf32>) outs(%all : memref<8xf32>)
  %tile = memref.subview %all[%n] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
  return
}
// CHECK-LABEL: func.func @sliced_outside_any_loop(
//   CHECK-NOT: note: this

// -----
// expected-error @+1 {{needs 32 bytes of stack}}
func.func @used_whole_in_a_loop(%x: memref<8xf32>, %n: index) {
  // expected-note @+1 {{takes 32 of those bytes}}
  %all = memref.alloca() : memref<8xf32>
  linalg.exp ins(%x : memref<8xf32>) outs(%all : memref<8xf32>)
  scf.for %i = %n to %n step %n {
    %view = memref.cast %all : memref<8xf32> to memref<?xf32>
  }
  return
}
// CHECK-LABEL: func.func @used_whole_in_a_loop(
//   CHECK-NOT: note: this

// -----
// A branch is no loop.
// expected-error @+1 {{needs 32 bytes of stack}}
func.func @sliced_in_a_branch(%x: memref<8xf32>, %n: index, %c: i1) {
  // expected-note @+1 {{takes 32 of those bytes}}
  %all = memref.alloca() : memref<8xf32>
  linalg.exp ins(%x : memref<8xf32>) outs(%all : memref<8xf32>)
  scf.if %c {
    %tile = memref.subview %all[%n] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
  }
  return
}
// CHECK-LABEL: func.func @sliced_in_a_branch(
//   CHECK-NOT: note: this

// -----
// expected-error @+1 {{needs 32 bytes of stack}}
func.func @sliced_in_the_same_loop(%x: tensor<8xf32>, %n: index) {
  scf.for %t = %n to %n step %n {
    // expected-note @+1 {{takes 32 of those bytes}}
    %empty = tensor.empty() : tensor<8xf32>
    %all = linalg.exp ins(%x : tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
    %tile = tensor.extract_slice %all[%t] [2] [1] : tensor<8xf32> to tensor<2xf32>
  }
  return
}
// CHECK-LABEL: func.func @sliced_in_the_same_loop(
//   CHECK-NOT: note: this

// -----
// Only the inserted part is kept from being tiled.
// expected-error @+1 {{needs 32 bytes of stack}}
func.func @destination_of_an_insert(%x: tensor<8xf32>, %n: index, %part: tensor<2xf32>) {
  scf.for %t = %n to %n step %n {
    // expected-note @+1 {{takes 32 of those bytes}}
    %empty = tensor.empty() : tensor<8xf32>
    %all = linalg.exp ins(%x : tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
    %whole = tensor.insert_slice %part into %all[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
    %next = linalg.abs ins(%whole : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  }
  return
}
// CHECK-LABEL: func.func @destination_of_an_insert(
//   CHECK-NOT: note: this

// -----
// The elements go on only in a result that starts from them.
// expected-error @+1 {{needs 32 bytes of stack}}
func.func @only_an_input(%x: tensor<8xf32>, %n: index) {
  scf.for %t = %n to %n step %n {
    // expected-note @+1 {{takes 32 of those bytes}}
    %empty = tensor.empty() : tensor<8xf32>
    %all = linalg.exp ins(%x : tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
    %other = linalg.abs ins(%all : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
    scf.for %i = %n to %n step %n {
      %tile = tensor.extract_slice %other[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    }
  }
  return
}
// CHECK-LABEL: func.func @only_an_input(
//   CHECK-NOT: note: this

// -----
// expected-error @+1 {{needs 32 bytes of stack}}
func.func @reshape_before_a_vector_read(%x: tensor<8xf32>, %n: index, %pad: f32) {
  scf.for %t = %n to %n step %n {
    // expected-note @+1 {{takes 32 of those bytes}}
    %empty = tensor.empty() : tensor<8xf32>
    %all = linalg.exp ins(%x : tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
    // expected-note @+1 {{this reshape keeps 'linalg.elementwise' from being tiled with 'vector.transfer_read'}}
    %rows = tensor.expand_shape %all [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
    %row = vector.transfer_read %rows[%n, %n], %pad : tensor<2x4xf32>, vector<4xf32>
  }
  return
}
// CHECK-LABEL: func.func @reshape_before_a_vector_read(
//       CHECK: note: this reshape keeps 'linalg.elementwise' from being tiled with 'vector.transfer_read'
