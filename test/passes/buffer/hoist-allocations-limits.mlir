// RUN: tensorc-opt --split-input-file --hoist-allocations --mlir-print-local-scope %s | filecheck %s
// The limits on buffers that leave a loop or get a static size.

memref.global @unrelated : memref<2xf32>
// 4096 bytes for each element of the unbounded size may leave the loop, but not 4097.
func.func @bytes_for_each_element(%n: index, %byte: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %hoisted = memref.alloc(%n) : memref<?x4096xi8>
    linalg.fill ins(%byte : i8) outs(%hoisted : memref<?x4096xi8>)
    memref.dealloc %hoisted : memref<?x4096xi8>
    // expected-decline {{the size is not provably at most}}
    %kept = memref.alloc(%n) : memref<?x4097xi8>
    linalg.fill ins(%byte : i8) outs(%kept : memref<?x4097xi8>)
    memref.dealloc %kept : memref<?x4097xi8>
  }
  return
}
// CHECK-LABEL: func @bytes_for_each_element(
//  CHECK-SAME:     %[[N:[a-z0-9_]+]]: {{[^%]+}}%[[BYTE:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc(%[[N]]) : memref<?x4096xi8>
//  CHECK-NEXT:   %[[COLLAPSE:.+]] = memref.collapse_shape %[[ALLOC]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1
//       CHECK:     %[[VIEW:.+]] = memref.view %[[COLLAPSE]][%c0{{_[0-9]+}}][%[[N]]]
//  CHECK-NEXT:     linalg.fill ins(%[[BYTE]] : {{.+}} outs(%[[VIEW]] :
//  CHECK-NEXT:     %[[ALLOC2:.+]] = memref.alloc(%[[N]]) : memref<?x4097xi8>
//  CHECK-NEXT:     linalg.fill ins(%[[BYTE]] : {{.+}} outs(%[[ALLOC2]] :
//  CHECK-NEXT:     memref.dealloc %[[ALLOC2]] : memref<?x4097xi8>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<?x4096xi8>
//  CHECK-NEXT:   return

// -----
func.func @loop_may_not_run(%n: index, %k: index, %x: f32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %k to %c2 step %c1 {
    // expected-decline {{the size is not provably at most}}
    %row = memref.alloc(%n) : memref<?xf32>
    linalg.fill ins(%x : f32) outs(%row : memref<?xf32>)
    memref.dealloc %row : memref<?xf32>
  }
  return
}
// CHECK-LABEL: func @loop_may_not_run(
//  CHECK-SAME:     %[[N:[a-z0-9_]+]]: {{[^%]+}}%[[K:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   scf.for %[[I:[a-z0-9_]+]] = %[[K]] to %c2 step %c1
//  CHECK-NEXT:     %[[ALLOC:.+]] = memref.alloc(%[[N]]) : memref<?xf32>
//  CHECK-NEXT:     linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:     memref.dealloc %[[ALLOC]] : memref<?xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func private @keep(memref<?xf32>)
func.func @callee_may_free_it(%n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    // expected-decline {{the buffer may outlive its block}}
    %row = memref.alloc(%n) : memref<?xf32>
    linalg.fill ins(%x : f32) outs(%row : memref<?xf32>)
    func.call @keep(%row) : (memref<?xf32>) -> ()
  }
  return
}
// CHECK-LABEL: func @callee_may_free_it(
//  CHECK-SAME:     %[[N:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1
//  CHECK-NEXT:     %[[ALLOC:.+]] = memref.alloc(%[[N]]) : memref<?xf32>
//  CHECK-NEXT:     linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:     func.call @keep(%[[ALLOC]])
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @freed_in_a_branch(%c: i1, %x: f32) {
  %row = memref.alloc() : memref<2xf32>
  linalg.fill ins(%x : f32) outs(%row : memref<2xf32>)
  scf.if %c {
    memref.dealloc %row : memref<2xf32>
  }
  return
}
// CHECK-LABEL: func @freed_in_a_branch(
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   scf.if %[[C]] {
//  CHECK-NEXT:     memref.dealloc %[[ALLOC]] : memref<2xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// The buffer is too large for the stack, so its storage is freed.
func.func @bounded_buffer_on_the_heap(%n: index, %x: f32) {
  %size = affine.min affine_map<(d0) -> (8192, d0)>(%n)
  %row = memref.alloc(%size) : memref<?xf32>
  linalg.fill ins(%x : f32) outs(%row : memref<?xf32>)
  memref.dealloc %row : memref<?xf32>
  return
}
// CHECK-LABEL: func @bounded_buffer_on_the_heap(
//  CHECK-SAME:     %[[N:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<(d0) -> (8192, d0)>(%[[N]])
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<32768xi8>
//       CHECK:   %[[VIEW:.+]] = memref.view %[[ALLOC]][%c0][%[[MIN]]]
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[VIEW]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<32768xi8>
//  CHECK-NEXT:   return

// -----
func.func @bound_of_zero(%n: index, %x: f32) {
  %size = affine.min affine_map<(d0) -> (0, d0)>(%n)
  %row = memref.alloc(%size) : memref<?xf32>
  linalg.fill ins(%x : f32) outs(%row : memref<?xf32>)
  memref.dealloc %row : memref<?xf32>
  return
}
// CHECK-LABEL: func @bound_of_zero(
//  CHECK-SAME:     %[[N:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOCA:.+]] = memref.alloca() : memref<0xi8>
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<(d0) -> (0, d0)>(%[[N]])
//       CHECK:   %[[VIEW:.+]] = memref.view %[[ALLOCA]][%c0][%[[MIN]]]
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[VIEW]] :
//  CHECK-NEXT:   return
