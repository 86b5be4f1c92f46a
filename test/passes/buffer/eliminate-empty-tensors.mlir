// RUN: tensorc-opt --split-input-file --eliminate-empty-tensors %s | filecheck %s
// RUN: tensorc-opt --split-input-file --eliminate-empty-tensors --bufferize %s | filecheck %s --check-prefix=BUFFERS

!out = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<6x10xf32>>
func.func @collapse_reaches_pad_offset_store(%x: f32) {
  %empty = tensor.empty() : tensor<4x2x4xf32>
  %all = scf.forall (%i) in (4) shared_outs(%shared = %empty) -> (tensor<4x2x4xf32>) {
    %scratch = tensor.empty() : tensor<2x4xf32>
    %tile = linalg.fill ins(%x : f32) outs(%scratch : tensor<2x4xf32>) -> tensor<2x4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %shared[%i, 0, 0] [1, 2, 4] [1, 1, 1] : tensor<2x4xf32> into tensor<4x2x4xf32>
    }
  }
  %rows = tensor.collapse_shape %all [[0], [1, 2]] : tensor<4x2x4xf32> into tensor<4x8xf32>
  %out = hal.interface.binding.subspan set(0) binding(0) : !out
  iree_tensor_ext.dispatch.tensor.store %rows, %out, offsets = [1, 1], sizes = [4, 8], strides = [1, 1] : tensor<4x8xf32> -> !out
  return
}
// CHECK-LABEL: func @collapse_reaches_pad_offset_store(
//  CHECK-NEXT:   %[[OUT:.+]] = hal.interface.binding.subspan
//  CHECK-NEXT:   %[[INSIDE:.+]] = iree_tensor_ext.dispatch.tensor.load %[[OUT]], offsets = [1, 1], sizes = [4, 8]
//  CHECK-NEXT:   %[[INIT:.+]] = tensor.expand_shape %[[INSIDE]]
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (4) shared_outs(%[[SHARED:.+]] = %[[INIT]])
//  CHECK-NEXT:     %[[TILE:.+]] = tensor.extract_slice %[[SHARED]][%[[I]], 0, 0]
//  CHECK-NEXT:     linalg.fill {{.*}} outs(%[[TILE]] :
// BUFFERS-LABEL: func @collapse_reaches_pad_offset_store(
//  BUFFERS-NEXT:   %[[OUT:.+]] = hal.interface.binding.subspan
//  BUFFERS-NEXT:   %[[INSIDE:.+]] = memref.subview %[[OUT]][1, 1] [4, 8]
//  BUFFERS-NEXT:   %[[SPLIT:.+]] = memref.expand_shape %[[INSIDE]]
//  BUFFERS-NEXT:   scf.forall
//  BUFFERS-NEXT:     %[[TILE:.+]] = memref.subview %[[SPLIT]]
//  BUFFERS-NEXT:     linalg.fill {{.*}} outs(%[[TILE]] :
//  BUFFERS-NEXT:   }
//  BUFFERS-NEXT:   return

// -----
func.func @dynamic_collapse(%m: memref<?xf32, strided<[2]>>, %x: f32, %n: index) {
  %empty = tensor.empty(%n) : tensor<?x4xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<?x4xf32>) -> tensor<?x4xf32>
  %flat = tensor.collapse_shape %fill [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  iree_codegen.store_to_buffer %flat, %m : tensor<?xf32> into memref<?xf32, strided<[2]>>
  return
}
// CHECK-LABEL: func @dynamic_collapse(
//  CHECK-NEXT:   %[[OLD:.+]] = iree_codegen.load_from_buffer
//  CHECK-NEXT:   %[[INIT:.+]] = tensor.expand_shape %[[OLD]]
//  CHECK-NEXT:   linalg.fill {{.*}} outs(%[[INIT]] :
// BUFFERS-LABEL: func @dynamic_collapse(
//  BUFFERS-NEXT:   %[[SPLIT:.+]] = memref.expand_shape
//  BUFFERS-NEXT:   linalg.fill {{.*}} outs(%[[SPLIT]] :
//  BUFFERS-NEXT:   return

// -----
// The rows of the second buffer have gaps between them, so it can't be seen as one axis.
func.func @expands(%dense: memref<2x4xf32>, %gappy: memref<2x4xf32, strided<[8, 1]>>, %x: f32) {
  %empty = tensor.empty() : tensor<8xf32>
  %a = linalg.fill ins(%x : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %a_rows = tensor.expand_shape %a [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  %a_cast = tensor.cast %a_rows : tensor<2x4xf32> to tensor<?x4xf32>
  iree_codegen.store_to_buffer %a_cast, %dense : tensor<?x4xf32> into memref<2x4xf32>
  %b = linalg.fill ins(%x : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %b_rows = tensor.expand_shape %b [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  // expected-decline {{the destination's axes may not be contiguous}}
  iree_codegen.store_to_buffer %b_rows, %gappy : tensor<2x4xf32> into memref<2x4xf32, strided<[8, 1]>>
  return
}
// CHECK-LABEL: func @expands(
//  CHECK-NEXT:   iree_codegen.load_from_buffer
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape
//  CHECK-NEXT:   linalg.fill {{.*}} outs(%[[FLAT]] :
//       CHECK:   %[[EMPTY:.+]] = tensor.empty()
//  CHECK-NEXT:   linalg.fill {{.*}} outs(%[[EMPTY]] :
// BUFFERS-LABEL: func @expands(
//   BUFFERS-NOT:   memref.copy
//       BUFFERS:   memref.alloc
//       BUFFERS:   memref.copy

// -----
func.func @concatenation(%x: f32, %y: f32) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %half = tensor.extract_slice %empty[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %a = linalg.fill ins(%x : f32) outs(%half : tensor<4xf32>) -> tensor<4xf32>
  %b = linalg.fill ins(%y : f32) outs(%half : tensor<4xf32>) -> tensor<4xf32>
  %one = tensor.insert_slice %a into %empty[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %two = tensor.insert_slice %b into %one[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %two : tensor<8xf32>
}
// CHECK-LABEL: func @concatenation(
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<8xf32>
//  CHECK-NEXT:   %[[LOW:.+]] = tensor.extract_slice %[[EMPTY]][0] [4] [1]
//  CHECK-NEXT:   linalg.fill {{.*}} outs(%[[LOW]] :
//  CHECK-NEXT:   %[[HIGH:.+]] = tensor.extract_slice %[[EMPTY]][4] [4] [1]
//  CHECK-NEXT:   linalg.fill {{.*}} outs(%[[HIGH]] :
// BUFFERS-LABEL: func @concatenation(
//   BUFFERS-NOT:   memref.copy
//       BUFFERS:   return

// -----
// Filling the slice at once would write outside the tensor before the assertion fails.
func.func @keeps_empty_before_a_guard(%t: tensor<8xf32>, %x: f32, %i: index, %in_range: i1) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  cf.assert %in_range, "out of range"
  // expected-decline {{an assertion that may guard the destination}}
  %all = tensor.insert_slice %fill into %t[%i] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %all : tensor<8xf32>
}
// CHECK-LABEL: func @keeps_empty_before_a_guard(
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty()
//  CHECK-NEXT:   linalg.fill {{.*}} outs(%[[EMPTY]] :

// -----
func.func @keeps_empty_when_offset_is_computed_from_it(%t: tensor<8xindex>, %x: index) -> tensor<8xindex> {
  %empty = tensor.empty() : tensor<4xindex>
  %fill = linalg.fill ins(%x : index) outs(%empty : tensor<4xindex>) -> tensor<4xindex>
  %i = tensor.extract %fill[%x] : tensor<4xindex>
  // expected-decline {{the destination is not known until the computation has started}}
  %all = tensor.insert_slice %fill into %t[%i] [4] [1] : tensor<4xindex> into tensor<8xindex>
  return %all : tensor<8xindex>
}
// CHECK-LABEL: func @keeps_empty_when_offset_is_computed_from_it(
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty()
//  CHECK-NEXT:   linalg.fill {{.*}} outs(%[[EMPTY]] :

// -----
func.func @keeps_empty_of_a_conditional_store(%m: memref<4xf32>, %x: f32, %c: i1) {
  %empty = tensor.empty() : tensor<4xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  scf.if %c {
    // expected-decline {{the empty tensor is made in another block}}
    iree_codegen.store_to_buffer %fill, %m : tensor<4xf32> into memref<4xf32>
  }
  return
}
// CHECK-LABEL: func @keeps_empty_of_a_conditional_store(
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty()
//  CHECK-NEXT:   linalg.fill {{.*}} outs(%[[EMPTY]] :

// -----
// In the strided half, each trip would copy all rows out for the dispatch, and back.
func.func private @set_row(%rows: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<8x4xf32>>, %i: index) {
  %ones = arith.constant dense<1.0> : tensor<4xf32>
  iree_tensor_ext.dispatch.tensor.store %ones, %rows, offsets = [%i, 0], sizes = [1, 4], strides = [1, 1]
      : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<8x4xf32>>
  return
}
func.func @keeps_empty_of_a_loop_that_dispatches(%t: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %empty = tensor.empty() : tensor<8x4xf32>
  %half = scf.for %i = %c0 to %c8 step %c1 iter_args(%rows = %empty) -> tensor<8x4xf32> {
    %next = flow.dispatch @set_row(%rows, %i) : (tensor<8x4xf32>, index) -> %rows
    scf.yield %next : tensor<8x4xf32>
  }
  // expected-decline {{a dispatch needs contiguous memory}}
  %all = tensor.insert_slice %half into %t[0, 4] [8, 4] [1, 1] : tensor<8x4xf32> into tensor<8x8xf32>
  return %all : tensor<8x8xf32>
}
// CHECK-LABEL: func @keeps_empty_of_a_loop_that_dispatches(
//       CHECK:   %[[EMPTY:.+]] = tensor.empty()
//  CHECK-NEXT:   scf.for {{.+}} iter_args(%{{.+}} = %[[EMPTY]])

// -----
// The sum starts from the caller's values, which the destination doesn't hold.
func.func @keeps_init_with_contents(%x: tensor<2x3xf32>, %init: tensor<2xf32>, %t: tensor<4xf32>) -> tensor<4xf32> {
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<2x3xf32>) outs(%init : tensor<2xf32>) dimensions = [1]
  // expected-decline {{the tensor is not computed in an empty one of its own}}
  %all = tensor.insert_slice %sum into %t[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %all : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_init_with_contents(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2xf32>
//  CHECK-NEXT:   linalg.reduce {{.+}} outs(%[[INIT]] :

// -----
// The verifier has shown that a static slice fits, so no assertion guards it. A new unit axis needs no contiguous memory.
func.func @static_column_before_an_assertion(%t: tensor<5x3xf32>, %x: f32, %ok: i1) -> tensor<5x3xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  cf.assert %ok, "about something else"
  %column = tensor.expand_shape %fill [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  %all = tensor.insert_slice %column into %t[1, 2] [2, 1] [3, 1] : tensor<2x1xf32> into tensor<5x3xf32>
  return %all : tensor<5x3xf32>
}
// CHECK-LABEL: func @static_column_before_an_assertion(
//  CHECK-SAME:     %[[T:.+]]: tensor<5x3xf32>,
//  CHECK-NEXT:   %[[PLACE:.+]] = tensor.extract_slice %[[T]][1, 2] [2, 1] [3, 1]
//  CHECK-NEXT:   %[[INIT:.+]] = tensor.collapse_shape %[[PLACE]]
//  CHECK-NEXT:   linalg.fill {{.*}} outs(%[[INIT]] :

// -----
// The offset comes after the fill but doesn't need it, so its two ops move up in their order.
func.func @hoists_offset(%t: tensor<8xf32>, %x: f32, %n: index) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %tile = affine.apply affine_map<(n) -> (n mod 4)>(%n)
  %at = arith.addi %tile, %tile : index
  %all = tensor.insert_slice %fill into %t[%at] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %all : tensor<8xf32>
}
// CHECK-LABEL: func @hoists_offset(
//  CHECK-NEXT:   affine.apply
//  CHECK-NEXT:   %[[AT:.+]] = arith.addi
//  CHECK-NEXT:   %[[PLACE:.+]] = tensor.extract_slice %{{.+}}[%[[AT]]] [2] [1]
//  CHECK-NEXT:   linalg.fill {{.*}} outs(%[[PLACE]] :

// -----
// All of a binding can be seen as one axis, but not some of its columns.
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2x3xf32>>
func.func @expands_into_bindings(%whole: !out, %part: !out, %x: f32) {
  %six = tensor.empty() : tensor<6xf32>
  %a = linalg.fill ins(%x : f32) outs(%six : tensor<6xf32>) -> tensor<6xf32>
  %a_rows = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  iree_tensor_ext.dispatch.tensor.store %a_rows, %whole, offsets = [0, 0], sizes = [2, 3], strides = [1, 1] : tensor<2x3xf32> -> !out
  %four = tensor.empty() : tensor<4xf32>
  %b = linalg.fill ins(%x : f32) outs(%four : tensor<4xf32>) -> tensor<4xf32>
  %b_rows = tensor.expand_shape %b [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  // expected-decline {{the destination's axes may not be contiguous}}
  iree_tensor_ext.dispatch.tensor.store %b_rows, %part, offsets = [0, 1], sizes = [2, 2], strides = [1, 1] : tensor<2x2xf32> -> !out
  return
}
// CHECK-LABEL: func @expands_into_bindings(
//  CHECK-NEXT:   %[[OLD:.+]] = iree_tensor_ext.dispatch.tensor.load
//  CHECK-NEXT:   tensor.collapse_shape %[[OLD]]
//       CHECK:   tensor.empty() : tensor<4xf32>

// -----
// The destination is filled after its part is computed. A fill is cheap, so it moves up.
func.func @hoists_fill_of_destination(%t: tensor<4xf32>, %x: tensor<2xf32>, %border: f32) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %part = linalg.exp ins(%x : tensor<2xf32>) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %filled = linalg.fill ins(%border : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %all = tensor.insert_slice %part into %filled[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %all : tensor<4xf32>
}
// CHECK-LABEL: func @hoists_fill_of_destination(
//  CHECK-NEXT:   %[[FILLED:.+]] = linalg.fill
//  CHECK-NEXT:   %[[PLACE:.+]] = tensor.extract_slice %[[FILLED]][1] [2]
//  CHECK-NEXT:   linalg.elementwise {{.*}} outs(%[[PLACE]] :

// -----
// The rows of an explicit allocation may be padded on purpose, so its part stays a part.
func.func @keeps_part_of_allocation(%x: f32) -> tensor<2x2xf32> {
  %padded = bufferization.alloc_tensor() : tensor<2x3xf32>
  %part = tensor.extract_slice %padded[0, 0] [2, 2] [1, 1] : tensor<2x3xf32> to tensor<2x2xf32>
  %fill = linalg.fill ins(%x : f32) outs(%part : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %fill : tensor<2x2xf32>
}
// CHECK-LABEL: func @keeps_part_of_allocation(
//  CHECK-NEXT:   %[[PADDED:.+]] = bufferization.alloc_tensor() : tensor<2x3xf32>
//  CHECK-NEXT:   tensor.extract_slice %[[PADDED]]
