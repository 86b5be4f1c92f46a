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
  // expected-decline {{its size is dynamic, and may not be a multiple of 64 bytes}}
  %dynamic = memref.alloc(%n) : memref<?xf32>
  memref.dealloc %dynamic : memref<?xf32>
  scf.if %c {
    // expected-decline {{the buffer is too large to allocate where it may not be needed}}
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

// -----
// Buffers with the same dynamic sizes, in any order, are planned in units of their product.
func.func @scales_with_dynamic_sizes(%m: index, %n: index, %x: f32) {
  %a = memref.alloc(%m, %n) : memref<?x?x32xf32>
  %b = memref.alloc(%n, %m) : memref<?x16x?xf32>
  linalg.fill ins(%x : f32) outs(%a : memref<?x?x32xf32>)
  linalg.fill ins(%x : f32) outs(%b : memref<?x16x?xf32>)
  memref.dealloc %a : memref<?x?x32xf32>
  %c = memref.alloc(%m, %n) : memref<?x?x16xf32>
  linalg.fill ins(%x : f32) outs(%c : memref<?x?x16xf32>)
  memref.dealloc %b : memref<?x16x?xf32>
  memref.dealloc %c : memref<?x?x16xf32>
  return
}
// CHECK-LABEL: func @scales_with_dynamic_sizes(
//  CHECK-SAME:     %[[M:.+]]: index, %[[N:.+]]: index, %{{.+}}: f32
//  CHECK-NEXT:   %[[ARENA:.+]] = memref.alloc(%[[M]], %[[N]]) : memref<?x?x192xi8>
//  CHECK-NEXT:   %[[ROW:.+]] = memref.collapse_shape %[[ARENA]]
//  CHECK-NEXT:   %[[AT_A:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   memref.view %[[ROW]][%[[AT_A]]][%[[M]], %[[N]]]
//  CHECK-NEXT:   %[[UNITS:.+]] = arith.constant 128 : index
//  CHECK-NEXT:   %[[PART:.+]] = arith.muli %[[UNITS]], %[[M]]
//  CHECK-NEXT:   %[[AT_B:.+]] = arith.muli %[[PART]], %[[N]]
//  CHECK-NEXT:   memref.view %[[ROW]][%[[AT_B]]][%[[N]], %[[M]]]
//       CHECK:   %[[AT_C:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C:.+]] = memref.view %[[ROW]][%[[AT_C]]][%[[M]], %[[N]]]
//  CHECK-NEXT:   linalg.fill {{.*}} outs(%[[C]] :
//  CHECK-NEXT:   memref.dealloc %[[ARENA]]

// -----
// The first three grow in different ways, and the last two would not be aligned.
func.func @keeps_unrelated_dynamic_buffers(%m: index, %n: index) {
  %a = memref.alloc(%m) : memref<?x16xf32>
  %b = memref.alloc(%n) : memref<?x16xf32>
  %c = memref.alloc(%n, %n) : memref<?x?x16xf32>
  // expected-decline {{its size is dynamic, and may not be a multiple of 64 bytes}}
  %d = memref.alloc(%m) : memref<?x3xf32>
  // expected-decline {{its size is dynamic, and may not be a multiple of 64 bytes}}
  %e = memref.alloc(%m) : memref<?x3xf32>
  memref.dealloc %a : memref<?x16xf32>
  memref.dealloc %b : memref<?x16xf32>
  memref.dealloc %c : memref<?x?x16xf32>
  memref.dealloc %d : memref<?x3xf32>
  memref.dealloc %e : memref<?x3xf32>
  return
}
// CHECK-LABEL: func @keeps_unrelated_dynamic_buffers(
// CHECK-COUNT-5:   memref.alloc({{.+}}) : memref<{{.+}}xf32>

// -----
// The largest goes first. Once it is freed, two buffers of other types fit in its bytes, each on a line of its own.
func.func @mixed_types_share_a_gap(%x: i8) {
  %lasting = memref.alloc() : memref<1xi8>
  %large = memref.alloc() : memref<24xf64>
  memref.dealloc %large : memref<24xf64>
  %halves = memref.alloc() : memref<32xf16>
  %words = memref.alloc() : memref<17xi32>
  memref.dealloc %halves : memref<32xf16>
  memref.dealloc %words : memref<17xi32>
  linalg.fill ins(%x : i8) outs(%lasting : memref<1xi8>)
  memref.dealloc %lasting : memref<1xi8>
  return
}
// CHECK-LABEL: func @mixed_types_share_a_gap(
//  CHECK-NEXT:   memref.alloc() : memref<256xi8>
//  CHECK-NEXT:   arith.constant 192 :
//  CHECK-NEXT:   memref.view {{.+}} to memref<1xi8>
//  CHECK-NEXT:   arith.constant 0 :
//  CHECK-NEXT:   memref.view {{.+}} to memref<24xf64>
//  CHECK-NEXT:   arith.constant 128 :
//  CHECK-NEXT:   memref.view {{.+}} to memref<32xf16>
//  CHECK-NEXT:   arith.constant 0 :
//  CHECK-NEXT:   memref.view {{.+}} to memref<17xi32>

// -----
// An arena for one buffer, in the same block, would save nothing.
func.func @keeps_lone_buffer() {
  %a = memref.alloc() : memref<3xf32>
  memref.dealloc %a : memref<3xf32>
  return
}
// CHECK-LABEL: func @keeps_lone_buffer(
//  CHECK-NEXT:   %[[A:.+]] = memref.alloc() : memref<3xf32>
//  CHECK-NEXT:   memref.dealloc %[[A]]
