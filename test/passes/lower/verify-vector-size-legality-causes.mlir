// RUN: tensorc-opt --split-input-file --verify-diagnostics --verify-vector-size-legality=max-native-vectors=4 %s
// RUN: not tensorc-opt --split-input-file --verify-vector-size-legality=max-native-vectors=4 %s 2>&1 | filecheck %s

// The elements of a large vector are followed to the loop that reads them in tiles.

// The narrow vector is small enough, but it holds all the elements.
// expected-error @+1 {{large vector sizes}}
func.func @through_a_narrow_vector_and_a_buffer(%x: f32, %buffer: memref<8xf16>, %n: index) {
  // expected-note @+1 {{'vector.broadcast' works on vector<8xf32>}}
  %wide = vector.broadcast %x : f32 to vector<8xf32>
  // expected-note @+1 {{'arith.truncf' works on vector<8xf32>}}
  %narrow = arith.truncf %wide : vector<8xf32> to vector<8xf16>
  %negated = arith.negf %narrow : vector<8xf16>
  // expected-note @+1 {{this 'vector.transfer_write' is not fused into the loop}}
  vector.transfer_write %negated, %buffer[%n] : vector<8xf16>, memref<8xf16>
  scf.for %i = %n to %n step %n {
    %tile = memref.subview %buffer[%i] [2] [1] : memref<8xf16> to memref<2xf16, strided<[1], offset: ?>>
  }
  return
}

// -----
// The write starts from a tensor, and its result is what the loop reads.
// expected-error @+1 {{large vector sizes}}
func.func @through_a_tensor(%x: f32, %init: tensor<8xf16>, %n: index) {
  // expected-note @+1 {{'vector.broadcast' works on vector<8xf32>}}
  %wide = vector.broadcast %x : f32 to vector<8xf32>
  // expected-note @+1 {{'arith.truncf' works on vector<8xf32>}}
  %narrow = arith.truncf %wide : vector<8xf32> to vector<8xf16>
  // expected-note @+1 {{this 'vector.transfer_write' is not fused into the loop}}
  %all = vector.transfer_write %narrow, %init[%n] : vector<8xf16>, tensor<8xf16>
  scf.for %i = %n to %n step %n {
    %tile = tensor.extract_slice %all[%i] [2] [1] : tensor<8xf16> to tensor<2xf16>
  }
  return
}

// -----
// Only a part goes on, so the loop is not why the vector is large.
// expected-error @+1 {{large vector sizes}}
func.func @not_through_a_part(%x: f32, %init: tensor<4xf16>, %n: index) {
  // expected-note @+1 {{'vector.broadcast' works on vector<8xf32>}}
  %wide = vector.broadcast %x : f32 to vector<8xf32>
  // expected-note @+1 {{'arith.truncf' works on vector<8xf32>}}
  %narrow = arith.truncf %wide : vector<8xf32> to vector<8xf16>
  %half = vector.extract_strided_slice %narrow {offsets = [0], sizes = [4], strides = [1]} : vector<8xf16> to vector<4xf16>
  %all = vector.transfer_write %half, %init[%n] : vector<4xf16>, tensor<4xf16>
  scf.for %i = %n to %n step %n {
    %tile = tensor.extract_slice %all[%i] [2] [1] : tensor<4xf16> to tensor<2xf16>
  }
  return
}
// CHECK-LABEL: func.func @not_through_a_part(
//   CHECK-NOT: note: this
