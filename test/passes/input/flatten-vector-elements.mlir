// RUN: tensorc-opt --split-input-file --verify-diagnostics --flatten-vector-elements %s | filecheck %s

func.func @views(%rows: memref<6xvector<4xf32>>, %i: index) -> vector<4xf32> {
  %some = memref.subview %rows[1] [2] [2] : memref<6xvector<4xf32>> to memref<2xvector<4xf32>, strided<[2], offset: 1>>
  %r = memref.load %some[%i] : memref<2xvector<4xf32>, strided<[2], offset: 1>>
  return %r : vector<4xf32>
}
// CHECK-LABEL: func @views(
//  CHECK-SAME:     %[[ROWS:.+]]: memref<6x4xf32>, %[[I:.+]]: index
//       CHECK:   %[[SOME:.+]] = memref.subview %[[ROWS]][1, 0] [2, 4] [2, 1] {{.+}} to memref<2x4xf32, strided<[8, 1], offset: 4>>
//       CHECK:   vector.transfer_read %[[SOME]][%[[I]], %c0]

// -----
// The elements are numbers already.
func.func @numbers(%rows: memref<6xf32>, %i: index) -> f32 {
  %r = memref.load %rows[%i] : memref<6xf32>
  return %r : f32
}
// CHECK-LABEL: func @numbers(
//  CHECK-NEXT:   memref.load %{{.+}} : memref<6xf32>

// -----
// The rank doesn't count the new axes.
func.func @rank(%rows: memref<6xvector<4xf32>>) -> index {
  %r = memref.rank %rows : memref<6xvector<4xf32>>
  return %r : index
}
// CHECK-LABEL: func @rank(
//  CHECK-NEXT:   %[[RANK:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   return %[[RANK]]

// -----
// The map lacks the new axes.
func.func @transposed(%rows: memref<6xvector<4xf32>>) {
  // expected-error @+1 {{can't run on a tensor or memref of vectors}}
  %r = memref.transpose %rows (i) -> (i) : memref<6xvector<4xf32>> to memref<6xvector<4xf32>, strided<[1]>>
  return
}

// -----
// In MLIR the second vector starts at byte 16, and not at byte 12.
func.func @padded_vectors(%bytes: memref<32xi8>, %start: index) {
  // expected-error @+1 {{can't view bytes as vectors of 3 lanes}}
  %rows = memref.view %bytes[%start][] : memref<32xi8> to memref<2xvector<3xi32>>
  return
}
