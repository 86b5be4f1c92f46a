// RUN: tensorc-opt --split-input-file --transform-interpreter --drop-schedule %s | filecheck %s
// Which buffers `iree.hoist_static_alloc` moves to the start of a function, and where it frees them.

func.func private @keep(memref<2xf32>)

func.func @already_in_the_entry_block(%x: f32, %out: memref<2xf32>) {
  linalg.fill ins(%x : f32) outs(%out : memref<2xf32>)
  %m = memref.alloc() : memref<2xf32>
  linalg.fill ins(%x : f32) outs(%m : memref<2xf32>)
  memref.dealloc %m : memref<2xf32>
  linalg.fill ins(%x : f32) outs(%out : memref<2xf32>)
  return
}

// Its rows keep their length, so it may be reshaped.
func.func @bounded_rows_are_merged(%n: index, %x: f32) {
  %size = affine.min affine_map<(d0) -> (4, d0)>(%n)
  %m = memref.alloc(%size) : memref<?x2xf32>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x2xf32> into memref<?xf32>
  linalg.fill ins(%x : f32) outs(%flat : memref<?xf32>)
  memref.dealloc %m : memref<?x2xf32>
  return
}

// The rows get gaps, which a collapse can't take.
func.func @bounded_columns_are_merged(%n: index, %x: f32) {
  %size = affine.min affine_map<(d0) -> (4, d0)>(%n)
  // expected-decline {{the buffer's strides can't change}}
  %m = memref.alloc(%size) : memref<2x?xf32>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<2x?xf32> into memref<?xf32>
  linalg.fill ins(%x : f32) outs(%flat : memref<?xf32>)
  memref.dealloc %m : memref<2x?xf32>
  return
}

func.func @bounded_columns_are_sliced(%n: index, %x: f32) {
  %size = affine.min affine_map<(d0) -> (4, d0)>(%n)
  %m = memref.alloc(%size) : memref<2x?xf32>
  %row = memref.subview %m[0, 0] [1, %size] [1, 1] : memref<2x?xf32> to memref<1x?xf32, strided<[?,1]>>
  linalg.fill ins(%x : f32) outs(%row : memref<1x?xf32, strided<[?,1]>>)
  memref.dealloc %m : memref<2x?xf32>
  return
}

func.func @bound_of_zero(%n: index, %x: f32) {
  %size = affine.min affine_map<(d0) -> (0, d0)>(%n)
  %m = memref.alloc(%size) : memref<?xf32>
  linalg.fill ins(%x : f32) outs(%m : memref<?xf32>)
  memref.dealloc %m : memref<?xf32>
  return
}

func.func @layouts_and_calls(%c: i1, %x: f32) {
  scf.if %c {
    // expected-decline {{the buffer's strides can't change}}
    %gappy = memref.alloc() : memref<2xf32, strided<[2]>>
    // expected-decline {{the buffer's strides can't change}}
    %tiled = memref.alloc() : memref<4xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>>
    // expected-decline {{the buffer may be passed on}}
    %passed = memref.alloc() : memref<2xf32>
    linalg.fill ins(%x : f32) outs(%passed : memref<2xf32>)
    func.call @keep(%passed) : (memref<2xf32>) -> ()
  }
  return
}

// Only the dealloc is in a later block, so the buffer is freed at the end of the first.
func.func @freed_in_a_later_block(%n: index, %x: f32) {
  %size = affine.min affine_map<(d0) -> (4, d0)>(%n)
  %m = memref.alloc(%size) : memref<?xf32>
  linalg.fill ins(%x : f32) outs(%m : memref<?xf32>)
  cf.br ^next
  ^next:
  memref.dealloc %m : memref<?xf32>
  return
}

func.func @used_in_a_later_block(%n: index, %x: f32) {
  %size = affine.min affine_map<(d0) -> (4, d0)>(%n)
  %m = memref.alloc(%size) : memref<?xf32>
  linalg.fill ins(%x : f32) outs(%m : memref<?xf32>)
  cf.br ^next
  ^next:
  linalg.fill ins(%x : f32) outs(%m : memref<?xf32>)
  memref.dealloc %m : memref<?xf32>
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.iree.hoist_static_alloc %op : (!op) -> ()
    transform.yield
  }
}
// CHECK-LABEL: func @already_in_the_entry_block(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]:
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[OUT]] :
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<2xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[OUT]] :
//  CHECK-NEXT:   return
// CHECK-LABEL: func @bounded_rows_are_merged(
//  CHECK-SAME:     %[[N:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<4x2xf32>
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min {{.+}}(%[[N]])
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][0, 0] [%[[MIN]], 2] [1, 1]
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[SUBVIEW]] : memref<?x2xf32, strided<[2, 1]>> to memref<?x2xf32>
//  CHECK-NEXT:   %[[COLLAPSE:.+]] = memref.collapse_shape %[[CAST]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[COLLAPSE]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<4x2xf32>
//  CHECK-NEXT:   return
// CHECK-LABEL: func @bounded_columns_are_merged(
//  CHECK-SAME:     %[[N:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min {{.+}}(%[[N]])
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc(%[[MIN]]) : memref<2x?xf32>
//  CHECK-NEXT:   %[[COLLAPSE:.+]] = memref.collapse_shape %[[ALLOC]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[COLLAPSE]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<2x?xf32>
//  CHECK-NEXT:   return
// CHECK-LABEL: func @bounded_columns_are_sliced(
//  CHECK-SAME:     %[[N:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2x4xf32>
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min {{.+}}(%[[N]])
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][0, 0] [2, %[[MIN]]] [1, 1]
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[SUBVIEW]] : memref<2x?xf32, strided<[4, 1]>> to memref<2x?xf32, strided<[?, 1]>>
//  CHECK-NEXT:   %[[SUBVIEW2:.+]] = memref.subview %[[CAST]][0, 0] [1, %[[MIN]]] [1, 1]
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[SUBVIEW2]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<2x4xf32>
//  CHECK-NEXT:   return
// CHECK-LABEL: func @bound_of_zero(
//  CHECK-SAME:     %[[N:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<0xf32>
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min {{.+}}(%[[N]])
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][0] [%[[MIN]]] [1]
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[SUBVIEW]] : memref<?xf32, strided<[1]>> to memref<?xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[CAST]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<0xf32>
//  CHECK-NEXT:   return
// CHECK-LABEL: func @layouts_and_calls(
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   scf.if %[[C]] {
//  CHECK-NEXT:     memref.alloc() : memref<2xf32, strided<[2]>>
//  CHECK-NEXT:     memref.alloc() : memref<4xf32, affine_map<(d0) -> (d0 floordiv 2, d0 mod 2)>>
//  CHECK-NEXT:     %[[ALLOC3:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC3]] :
//  CHECK-NEXT:     func.call @keep(%[[ALLOC3]])
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
// CHECK-LABEL: func @freed_in_a_later_block(
//  CHECK-SAME:     %[[N:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min {{.+}}(%[[N]])
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][0] [%[[MIN]]] [1]
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[SUBVIEW]] : memref<?xf32, strided<[1]>> to memref<?xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[CAST]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<4xf32>
//  CHECK-NEXT:   cf.br ^bb1
//  CHECK-NEXT: ^bb1:  // pred: ^bb0
//  CHECK-NEXT:   return
// CHECK-LABEL: func @used_in_a_later_block(
//  CHECK-SAME:     %[[N:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min {{.+}}(%[[N]])
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][0] [%[[MIN]]] [1]
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[SUBVIEW]] : memref<?xf32, strided<[1]>> to memref<?xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[CAST]] :
//  CHECK-NEXT:   cf.br ^bb1
//  CHECK-NEXT: ^bb1:  // pred: ^bb0
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[CAST]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<4xf32>
//  CHECK-NEXT:   return
