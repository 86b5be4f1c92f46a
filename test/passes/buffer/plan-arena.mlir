// RUN: tensorc-opt --split-input-file --plan-arena %s | filecheck %s

func.func @reuses_dead_bytes(%out: memref<25xf32>) {
  %a = memref.alloc() : memref<25xf32>
  %b = memref.alloc() : memref<25xf32>
  memref.copy %a, %b : memref<25xf32> to memref<25xf32>
  memref.dealloc %a : memref<25xf32>
  %c = memref.alloc() : memref<25xf32>
  memref.copy %b, %c : memref<25xf32> to memref<25xf32>
  memref.dealloc %b : memref<25xf32>
  memref.copy %c, %out : memref<25xf32> to memref<25xf32>
  memref.dealloc %c : memref<25xf32>
  return
}
// CHECK-LABEL: func @reuses_dead_bytes(
//  CHECK-NEXT:   %[[ARENA:.+]] = memref.alloc() : memref<256xi8>
//  CHECK-NEXT:   %[[AT_A:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[A:.+]] = memref.view %[[ARENA]][%[[AT_A]]][]
//  CHECK-NEXT:   %[[AT_B:.+]] = arith.constant 128 : index
//  CHECK-NEXT:   %[[B:.+]] = memref.view %[[ARENA]][%[[AT_B]]][]
//  CHECK-NEXT:   memref.copy %[[A]], %[[B]]
//  CHECK-NEXT:   %[[AT_C:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C:.+]] = memref.view %[[ARENA]][%[[AT_C]]][]
//  CHECK-NEXT:   memref.copy %[[B]], %[[C]]
//  CHECK-NEXT:   memref.copy %[[C]],
//  CHECK-NEXT:   memref.dealloc %[[ARENA]]

// -----
func.func @one_arena_for_each_task(%n: index, %x: f32) {
  scf.forall (%thread) in (4) {
    scf.for %i = %n to %n step %n {
      %tile = memref.alloc() : memref<64xf32>
      linalg.fill ins(%x : f32) outs(%tile : memref<64xf32>)
      memref.dealloc %tile : memref<64xf32>
    }
  }
  return
}
// CHECK-LABEL: func @one_arena_for_each_task(
//  CHECK-NEXT:   scf.forall
//  CHECK-NEXT:     %[[ARENA:.+]] = memref.alloc() : memref<256xi8>
//  CHECK-NEXT:     scf.for
//       CHECK:       memref.view %[[ARENA]]
//       CHECK:     }
//  CHECK-NEXT:     memref.dealloc %[[ARENA]]

// -----
// One is returned, one has a dynamic size, and one is too large to allocate unless its branch runs.
func.func @keeps_other_buffers(%n: index, %c: i1) -> memref<4xf32> {
  %result = memref.alloc() : memref<4xf32>
  %dynamic = memref.alloc(%n) : memref<?xf32>
  memref.dealloc %dynamic : memref<?xf32>
  scf.if %c {
    %huge = memref.alloc() : memref<1000000000000xf32>
    memref.dealloc %huge : memref<1000000000000xf32>
  }
  return %result : memref<4xf32>
}
// CHECK-LABEL: func @keeps_other_buffers(
//  CHECK-NEXT:   memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   memref.alloc(%{{.+}}) : memref<?xf32>
//       CHECK:   scf.if
//  CHECK-NEXT:     memref.alloc() : memref<1000000000000xf32>
