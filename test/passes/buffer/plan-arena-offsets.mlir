// RUN: tensorc-opt --split-input-file --plan-arena %s | filecheck %s
// Where buffers go in an arena, and the largest ones that move into it.

// The last buffer fits exactly between two that are alive, in the place of one that is not.
func.func @exact_gap(%x: f32) {
  %a = memref.alloc() : memref<16xf32>
  %b = memref.alloc() : memref<16xf32>
  %c = memref.alloc() : memref<16xf32>
  memref.dealloc %b : memref<16xf32>
  %d = memref.alloc() : memref<16xf32>
  linalg.fill ins(%x : f32) outs(%d : memref<16xf32>)
  memref.dealloc %d : memref<16xf32>
  memref.dealloc %a : memref<16xf32>
  memref.dealloc %c : memref<16xf32>
  return
}
// CHECK-LABEL: func @exact_gap(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<192xi8>
//       CHECK:   memref.view %[[ALLOC]][%c0][]
//       CHECK:   memref.view %[[ALLOC]][%c64][]
//       CHECK:   memref.view %[[ALLOC]][%c128][]
//       CHECK:   %[[VIEW4:.+]] = memref.view %[[ALLOC]][%c64{{_[0-9]+}}][]
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[VIEW4]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<192xi8>
//  CHECK-NEXT:   return

// -----
// Between %medium and %pinned, 64 bytes are free. That is too little for %late, but enough for %small.
func.func @gap_is_too_narrow(%x: f32) {
  %large = memref.alloc() : memref<48xf32>
  %pinned = memref.alloc() : memref<32xf32>
  memref.dealloc %large : memref<48xf32>
  %medium = memref.alloc() : memref<32xf32>
  %late = memref.alloc() : memref<32xf32>
  %small = memref.alloc() : memref<16xf32>
  linalg.fill ins(%x : f32) outs(%small : memref<16xf32>)
  memref.dealloc %small : memref<16xf32>
  memref.dealloc %late : memref<32xf32>
  memref.dealloc %medium : memref<32xf32>
  memref.dealloc %pinned : memref<32xf32>
  return
}
// CHECK-LABEL: func @gap_is_too_narrow(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<448xi8>
//       CHECK:   memref.view %[[ALLOC]][%c0][]
//       CHECK:   memref.view %[[ALLOC]][%c192][]
//       CHECK:   memref.view %[[ALLOC]][%c0{{_[0-9]+}}][]
//       CHECK:   memref.view %[[ALLOC]][%c320][]
//       CHECK:   %[[VIEW5:.+]] = memref.view %[[ALLOC]][%c128][]
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[VIEW5]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<448xi8>
//  CHECK-NEXT:   return

// -----
// Buffers that adjoin leave no gap, and the holes between them are filled from the lowest on.
func.func @every_other_buffer_dies(%x: f32) {
  %a = memref.alloc() : memref<16xf32>
  %b = memref.alloc() : memref<16xf32>
  %c = memref.alloc() : memref<16xf32>
  %d = memref.alloc() : memref<16xf32>
  %e = memref.alloc() : memref<16xf32>
  memref.dealloc %b : memref<16xf32>
  memref.dealloc %d : memref<16xf32>
  %f = memref.alloc() : memref<16xf32>
  %g = memref.alloc() : memref<16xf32>
  %h = memref.alloc() : memref<16xf32>
  linalg.fill ins(%x : f32) outs(%h : memref<16xf32>)
  memref.dealloc %a : memref<16xf32>
  memref.dealloc %c : memref<16xf32>
  memref.dealloc %e : memref<16xf32>
  memref.dealloc %f : memref<16xf32>
  memref.dealloc %g : memref<16xf32>
  memref.dealloc %h : memref<16xf32>
  return
}
// CHECK-LABEL: func @every_other_buffer_dies(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<384xi8>
//       CHECK:   memref.view %[[ALLOC]][%c0][]
//       CHECK:   memref.view %[[ALLOC]][%c64][]
//       CHECK:   memref.view %[[ALLOC]][%c128][]
//       CHECK:   memref.view %[[ALLOC]][%c192][]
//       CHECK:   memref.view %[[ALLOC]][%c256][]
//       CHECK:   memref.view %[[ALLOC]][%c64{{_[0-9]+}}][]
//       CHECK:   memref.view %[[ALLOC]][%c192{{_[0-9]+}}][]
//       CHECK:   %[[VIEW8:.+]] = memref.view %[[ALLOC]][%c320][]
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[VIEW8]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<384xi8>
//  CHECK-NEXT:   return

// -----
func.func @empty_buffer_takes_no_room(%x: f32) {
  %a = memref.alloc() : memref<16xf32>
  %b = memref.alloc() : memref<16xf32>
  %none = memref.alloc() : memref<0xf32>
  linalg.fill ins(%x : f32) outs(%none : memref<0xf32>)
  memref.dealloc %none : memref<0xf32>
  memref.dealloc %b : memref<16xf32>
  memref.dealloc %a : memref<16xf32>
  return
}
// CHECK-LABEL: func @empty_buffer_takes_no_room(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<128xi8>
//       CHECK:   memref.view %[[ALLOC]][%c0][]
//       CHECK:   memref.view %[[ALLOC]][%c64][]
//       CHECK:   %[[VIEW3:.+]] = memref.view %[[ALLOC]][%c0{{_[0-9]+}}][]
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[VIEW3]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<128xi8>
//  CHECK-NEXT:   return

// -----
func.func @two_buffers_are_enough(%x: f32) {
  %a = memref.alloc() : memref<16xf32>
  memref.dealloc %a : memref<16xf32>
  %b = memref.alloc() : memref<32xf32>
  linalg.fill ins(%x : f32) outs(%b : memref<32xf32>)
  memref.dealloc %b : memref<32xf32>
  return
}
// CHECK-LABEL: func @two_buffers_are_enough(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<128xi8>
//       CHECK:   memref.view %[[ALLOC]][%c0][]
//       CHECK:   %[[VIEW2:.+]] = memref.view %[[ALLOC]][%c0{{_[0-9]+}}][]
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[VIEW2]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<128xi8>
//  CHECK-NEXT:   return

// -----
// A buffer of 1 GiB still moves out of a branch, but not one of a byte more.
// not-runnable: the buffers are too large.
func.func @largest_hoisted_buffer(%c: i1) {
  scf.if %c {
    %largest = memref.alloc() : memref<1073741824xi8>
    memref.dealloc %largest : memref<1073741824xi8>
    // expected-decline {{the buffer is too large to allocate where it may not be needed}}
    %larger = memref.alloc() : memref<1073741825xi8>
    memref.dealloc %larger : memref<1073741825xi8>
  }
  return
}
// CHECK-LABEL: func @largest_hoisted_buffer(
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<1073741824xi8>
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<1073741824xi8>
//  CHECK-NEXT:   scf.if %[[C]] {
//       CHECK:     memref.view %[[ALLOC]][%c0][]
//  CHECK-NEXT:     %[[ALLOC2:.+]] = memref.alloc() : memref<1073741825xi8>
//  CHECK-NEXT:     memref.dealloc %[[ALLOC2]] : memref<1073741825xi8>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// A static buffer of the function's own block is sure to be needed, however large. A dynamic one may be empty.
// not-runnable: the buffers are too large.
func.func @large_buffers_of_the_frame() {
  %c0 = arith.constant 0 : index
  // expected-decline {{the buffer is too large to allocate where it may not be needed}}
  %dynamic = memref.alloc(%c0) : memref<?x1073741888xi8>
  memref.dealloc %dynamic : memref<?x1073741888xi8>
  %a = memref.alloc() : memref<1073741888xi8>
  memref.dealloc %a : memref<1073741888xi8>
  %b = memref.alloc() : memref<16xf32>
  memref.dealloc %b : memref<16xf32>
  return
}
// CHECK-LABEL: func @large_buffers_of_the_frame(
//       CHECK:   %[[ALLOC:.+]] = memref.alloc(%c0) : memref<?x1073741888xi8>
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<?x1073741888xi8>
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<1073741888xi8>
//  CHECK-NEXT:   memref.dealloc %[[ALLOC2]] : memref<1073741888xi8>
//       CHECK:   memref.view %[[ALLOC2]][%c0{{_[0-9]+}}][]
//       CHECK:   memref.view %[[ALLOC2]][%c0{{_[0-9]+}}][]
//  CHECK-NEXT:   return
