// RUN: tensorc-compile %s --compile-from=lower --target=znver5 --emit=asm | filecheck %s

// A table of 256 bytes is four vectors, so no lane is loaded alone.
func.func private @look_up(%table: memref<256xi8>, %bytes: vector<16xi8>) -> vector<16xi8> {
  %c0 = arith.constant 0 : index
  %all = arith.constant dense<true> : vector<16xi1>
  %places = arith.index_castui %bytes : vector<16xi8> to vector<16xindex>
  %r = vector.gather %table[%c0] [%places], %all, %bytes
      : memref<256xi8>, vector<16xindex>, vector<16xi1>, vector<16xi8> into vector<16xi8>
  return %r : vector<16xi8>
}
//   CHECK-LABEL: func.look_up:
//     CHECK-NOT:   vpinsrb
// CHECK-COUNT-2:   vperm{{[it]}}2b
//     CHECK-NOT:   vpinsrb
//         CHECK:   retq
