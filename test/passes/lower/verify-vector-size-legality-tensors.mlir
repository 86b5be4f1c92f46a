// RUN: tensorc-opt --split-input-file --verify-vector-size-legality=max-native-vectors=2 %s | filecheck %s

// Without check-tiles, an op on tensors is no vector yet.
func.func @large_tile(%t: tensor<8xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    %tile = linalg.negf ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  }
  return
}
// CHECK-LABEL: func @large_tile(
