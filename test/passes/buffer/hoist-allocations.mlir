// RUN: tensorc-opt --split-input-file --hoist-allocations %s | filecheck %s

func.func @small_and_bounded(%n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  scf.forall (%thread) in (4) {
    scf.for %i = %c0 to %n step %c8 {
      %size = affine.min affine_map<(d0)[s0] -> (8, s0 - d0)>(%i)[%n]
      %tile = memref.alloc(%size) : memref<?x4xf32>
      linalg.fill ins(%x : f32) outs(%tile : memref<?x4xf32>)
      memref.dealloc %tile : memref<?x4xf32>
    }
  }
  return
}
// CHECK-LABEL: func @small_and_bounded(
//       CHECK:   scf.forall
//  CHECK-NEXT:     %[[BYTES:.+]] = memref.alloca() : memref<128xi8>
//  CHECK-NEXT:     scf.for
//  CHECK-NEXT:       %[[SIZE:.+]] = affine.min
//       CHECK:       %[[TILE:.+]] = memref.view %[[BYTES]][%{{.+}}][%[[SIZE]]]
//  CHECK-NEXT:       linalg.fill {{.*}} outs(%[[TILE]] :
//  CHECK-NEXT:     }

// -----
func.func @stack_has_a_budget(%x: f32, %n: index) {
  %large = memref.alloca() : memref<4000xf32>
  %small = memref.alloc() : memref<1000xf32>
  // expected-decline {{the size is not provably at most 4194304 bytes}}
  %unbounded = memref.alloca(%n) : memref<?xf32>
  linalg.fill ins(%x : f32) outs(%large : memref<4000xf32>)
  linalg.fill ins(%x : f32) outs(%small : memref<1000xf32>)
  linalg.fill ins(%x : f32) outs(%unbounded : memref<?xf32>)
  return
}
// CHECK-LABEL: func @stack_has_a_budget(
//  CHECK-NEXT:   memref.alloca() : memref<1000xf32>
//  CHECK-NEXT:   %[[LARGE:.+]] = memref.alloc() : memref<4000xf32>
//  CHECK-NEXT:   %[[UNBOUNDED:.+]] = memref.alloc(%{{.+}}) : memref<?xf32>
//       CHECK:   memref.dealloc %[[LARGE]]
//       CHECK:   memref.dealloc %[[UNBOUNDED]]

// -----
func.func @returned_buffers_stay(%n: index) -> (memref<4xf32>, memref<?xf32>) {
  %size = affine.min affine_map<(d0) -> (8, d0)>(%n)
  %a = memref.alloc() : memref<4xf32>
  // expected-decline {{the buffer may outlive its block}}
  %b = memref.alloc(%size) : memref<?xf32>
  return %a, %b : memref<4xf32>, memref<?xf32>
}
// CHECK-LABEL: func @returned_buffers_stay(
//       CHECK:   %[[A:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   %[[B:.+]] = memref.alloc(%{{.+}}) : memref<?xf32>
//  CHECK-NEXT:   return %[[A]], %[[B]]

// -----
// The depth of the recursion has no bound, so neither would the stack.
func.func @recursive(%m: memref<4xf32>) {
  %a = memref.alloc() : memref<4xf32>
  call @recursive(%a) : (memref<4xf32>) -> ()
  memref.dealloc %a : memref<4xf32>
  return
}
// CHECK-LABEL: func @recursive(
//  CHECK-NEXT:   %[[A:.+]] = memref.alloc()
//       CHECK:   memref.dealloc %[[A]]

// -----
// At most 4 rows of a length that the loop doesn't change. The second buffer's loop may never run.
func.func @rows_of_any_length(%n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c10 = arith.constant 10 : index
  scf.for %i = %c0 to %c10 step %c4 {
    %rows = affine.min affine_map<(i) -> (10 - i, 4)>(%i)
    %block = memref.alloc(%rows, %n) : memref<?x?xf32>
    linalg.fill ins(%x : f32) outs(%block : memref<?x?xf32>)
  }
  scf.for %i = %c0 to %n step %c4 {
    // expected-decline {{the size is not provably at most 4194304 bytes}}
    %row = memref.alloc(%n) : memref<?xf32>
    linalg.fill ins(%x : f32) outs(%row : memref<?xf32>)
  }
  return
}
// CHECK-LABEL: func @rows_of_any_length(
//  CHECK-SAME:     %[[N:.+]]: index
//       CHECK:   %[[STORAGE:.+]] = memref.alloc(%[[N]]) : memref<?x16xi8>
//       CHECK:   scf.for
//       CHECK:     memref.view {{.+}} to memref<?x?xf32>
//       CHECK:   }
//  CHECK-NEXT:   memref.dealloc %[[STORAGE]]
//  CHECK-NEXT:   scf.for
//  CHECK-NEXT:     memref.alloc(%[[N]]) : memref<?xf32>

// -----
// Sizes count in whole lines of 64 bytes. The first function takes all 16 KiB; the second is one line over.
func.func @fills_the_stack() {
  %large = memref.alloc() : memref<16320xi8>
  %small = memref.alloc() : memref<1xi8>
  return
}
func.func @one_line_over() {
  %large = memref.alloc() : memref<16321xi8>
  %small = memref.alloc() : memref<1xi8>
  return
}
// CHECK-LABEL: func @fills_the_stack(
//  CHECK-NEXT:   memref.alloca() : memref<16320xi8>
//  CHECK-NEXT:   memref.alloca() : memref<1xi8>
// CHECK-LABEL: func @one_line_over(
//  CHECK-NEXT:   memref.alloca() : memref<1xi8>
//  CHECK-NEXT:   memref.alloc() : memref<16321xi8>

// -----
// The first bound is just the largest that is allowed.
func.func @largest_bound(%n: index) {
  %at = affine.min affine_map<(n) -> (n, 1048576)>(%n)
  %over = affine.min affine_map<(n) -> (n, 1048577)>(%n)
  %a = memref.alloc(%at) : memref<?xf32>
  // expected-decline {{the size is not provably at most 4194304 bytes}}
  %b = memref.alloc(%over) : memref<?xf32>
  return
}
// CHECK-LABEL: func @largest_bound(
//       CHECK:   %[[BYTES:.+]] = memref.alloc() : memref<4194304xi8>
//       CHECK:   memref.view %[[BYTES]]
//       CHECK:   memref.alloc(%{{.+}}) : memref<?xf32>

// -----
// The first buffer leaves both loops. The second may be too large to allocate unless the assertion holds.
func.func @two_loops_and_a_guard(%n: index, %x: f32, %ok: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c2 step %c1 {
      %row = memref.alloc(%n) : memref<?xf32>
      linalg.fill ins(%x : f32) outs(%row : memref<?xf32>)
    }
    cf.assert %ok, "the size is sound"
    // expected-decline {{the size is not provably at most}}
    %guarded = memref.alloc(%n) : memref<?x2xf32>
    linalg.fill ins(%x : f32) outs(%guarded : memref<?x2xf32>)
  }
  return
}
// CHECK-LABEL: func @two_loops_and_a_guard(
//       CHECK:   %[[STORAGE:.+]] = memref.alloc(%{{.+}}) : memref<?x4xi8>
//       CHECK:   scf.for
//       CHECK:     scf.for
//       CHECK:     cf.assert
//  CHECK-NEXT:     memref.alloc(%{{.+}}) : memref<?x2xf32>
//       CHECK:   }
//  CHECK-NEXT:   memref.dealloc %[[STORAGE]]

// -----
// A function that only calls, or is only called, can't recurse.
func.func private @leaf() {
  %a = memref.alloc() : memref<2xf32>
  return
}
func.func @root() {
  %a = memref.alloc() : memref<3xf32>
  call @leaf() : () -> ()
  return
}
// CHECK-LABEL: func private @leaf(
//  CHECK-NEXT:   memref.alloca() : memref<2xf32>
// CHECK-LABEL: func @root(
//  CHECK-NEXT:   memref.alloca() : memref<3xf32>

// -----
// The buffer is freed in its block, but gets a second name through which it could be freed too.
func.func @keeps_buffer_with_another_name(%c: i1, %other: memref<2xf32>, %x: f32) {
  %a = memref.alloc() : memref<2xf32>
  %either = arith.select %c, %a, %other : memref<2xf32>
  linalg.fill ins(%x : f32) outs(%either : memref<2xf32>)
  memref.dealloc %a : memref<2xf32>
  return
}
// CHECK-LABEL: func @keeps_buffer_with_another_name(
//  CHECK-NEXT:   %[[A:.+]] = memref.alloc()
//       CHECK:   memref.dealloc %[[A]]

// -----
// One size is from outside, but the other changes on each trip and has no bound.
func.func @keeps_growing_buffer(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %rows = arith.addi %n, %i : index
    // expected-decline {{the size is not provably at most}}
    %block = memref.alloc(%rows, %n) : memref<?x?xf32>
  }
  return
}
// CHECK-LABEL: func @keeps_growing_buffer(
//       CHECK:   scf.for
//       CHECK:     memref.alloc({{.+}}) : memref<?x?xf32>

// -----
// The global takes the buffer over.
util.global private mutable @held {tensorc.holds_buffer} : memref<?xf32>
func.func @kept_by_a_global(%n: index) {
  // expected-decline {{the buffer may outlive its block}}
  %buffer = memref.alloc(%n) : memref<?xf32>
  util.global.store %buffer, @held : memref<?xf32>
  return
}
// CHECK-LABEL: func @kept_by_a_global(
//  CHECK-NEXT:   memref.alloc(
//  CHECK-NEXT:   util.global.store
//  CHECK-NEXT:   return
