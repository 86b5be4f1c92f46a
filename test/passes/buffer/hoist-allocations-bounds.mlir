// RUN: tensorc-opt --split-input-file --hoist-allocations=largest-bound=16 %s | filecheck %s

// The buffer is above the given bound, but has no size from outside the loop that its storage could grow with.
func.func @only_bounded_sizes(%x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c1 {
    // expected-decline {{the size is not provably at most 16 bytes}}
    %row = memref.alloc(%i) : memref<?xf32>
    linalg.fill ins(%x : f32) outs(%row : memref<?xf32>)
    memref.dealloc %row : memref<?xf32>
  }
  return
}
// CHECK-LABEL: func @only_bounded_sizes(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//       CHECK:   scf.for %[[I:[a-z0-9_]+]] = %c0 to %c8 step %c1
//  CHECK-NEXT:     %[[ALLOC:.+]] = memref.alloc(%[[I]]) : memref<?xf32>
//  CHECK-NEXT:     linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:     memref.dealloc %[[ALLOC]] : memref<?xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// The rows of a strip that lie in an image: the strip's offset cancels, which no interval shows.
func.func @offset_that_cancels(%x: f32) {
  scf.forall (%row) = (0) to (63) step (3) {
    %first = affine.max affine_map<(d0) -> (d0 - 1, 0)>(%row)
    %count = affine.apply affine_map<(d0, d1) -> (d0 + 3 - d1)>(%row, %first)
    %strip = memref.alloc(%count) : memref<?xf32>
    linalg.fill ins(%x : f32) outs(%strip : memref<?xf32>)
  }
  return
}
// CHECK-LABEL: func @offset_that_cancels(
//       CHECK:   memref.alloca() : memref<16xi8>
