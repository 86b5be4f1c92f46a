// RUN: tensorc-opt --split-input-file --verify-diagnostics --verify-vector-size-legality="check-tiles max-native-vectors=2" %s | filecheck %s
// The limit is 16 bytes.

// Only ops on tensors in a loop count as tiles, and a dynamic size as 1.
func.func @no_large_tiles(%t: tensor<4xf32>, %m: memref<4xf32>, %rows: tensor<?x3xf32>, %n: index) {
  %outside = linalg.negf ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  scf.for %i = %n to %n step %n {
    linalg.negf ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
    %tile = linalg.negf ins(%rows : tensor<?x3xf32>) outs(%rows : tensor<?x3xf32>) -> tensor<?x3xf32>
  }
  return
}
// CHECK-LABEL: func @no_large_tiles(

// -----
// expected-error @+1 {{'math.absf' needs 32 bytes}}
func.func @names_the_largest(%small: vector<4xf32>, %large: vector<8xf32>) {
  // expected-note @+1 {{works on vector<4xf32>}}
  %a = arith.negf %small : vector<4xf32>
  // expected-note @+1 {{works on vector<8xf32>}}
  %b = math.absf %large : vector<8xf32>
  return
}

// -----
// A write to a memref has no result, so the cause is looked for from its vector.
// expected-error @+1 {{'vector.transfer_write' needs 16 bytes}}
func.func @write_to_a_buffer(%v: vector<4xf32>, %m: memref<4xf32>, %out: memref<1xf32>, %n: index) {
  %zero = arith.constant 0.0 : f32
  // expected-note @+1 {{works on vector<4xf32>}}
  vector.transfer_write %v, %m[%n] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
  scf.for %i = %n to %n step %n {
    %part = vector.transfer_read %m[%i], %zero {in_bounds = [true]} : memref<4xf32>, vector<1xf32>
    vector.transfer_write %part, %out[%i] {in_bounds = [true]} : vector<1xf32>, memref<1xf32>
  }
  return
}
