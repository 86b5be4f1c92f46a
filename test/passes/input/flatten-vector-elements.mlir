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
// More axes would change the answer.
func.func @rank(%rows: memref<6xvector<4xf32>>) -> index {
  // expected-error @+1 {{can't run on a tensor or memref of vectors}}
  %r = memref.rank %rows : memref<6xvector<4xf32>>
  return %r : index
}
