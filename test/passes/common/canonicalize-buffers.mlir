// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

func.func @static_buffers(%bytes: memref<64xi8>, %n: index) -> (memref<?x?xf32>, memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{no size is a valid constant, or the buffer has a layout}}
  %buffer = memref.alloc(%c4, %n) : memref<?x?xf32>
  %view = memref.view %bytes[%c0][%c4] : memref<64xi8> to memref<?xf32>
  return %buffer, %view : memref<?x?xf32>, memref<?xf32>
}
// CHECK-LABEL: func.func @static_buffers(
//  CHECK-SAME:     %[[BYTES:.+]]: memref<64xi8>, %[[N:.+]]: index) -> (memref<?x?xf32>, memref<?xf32>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc(%[[N]]) : memref<4x?xf32>
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[ALLOC]] : memref<4x?xf32> to memref<?x?xf32>
//  CHECK-NEXT:   %[[VIEW:.+]] = memref.view %[[BYTES]][%[[C0]]][] : memref<64xi8> to memref<4xf32>
//  CHECK-NEXT:   %[[CAST_1:.+]] = memref.cast %[[VIEW]] : memref<4xf32> to memref<?xf32>
//  CHECK-NEXT:   return %[[CAST]], %[[CAST_1]] : memref<?x?xf32>, memref<?xf32>
//  CHECK-NEXT: }

// -----
func.func @unread_buffer(%v: f32, %i: index) {
  %buffer = memref.alloc() : memref<4xf32>
  memref.store %v, %buffer[%i] : memref<4xf32>
  memref.dealloc %buffer : memref<4xf32>
  return
}
// CHECK-LABEL: func.func @unread_buffer(
//  CHECK-SAME:     %[[V:.+]]: f32, %[[I:.+]]: index) {
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @copies(%a: memref<4xf32>, %b: memref<4xf32>, %none: memref<0xf32>, %nothing: memref<0xf32>) {
  %any = memref.cast %a : memref<4xf32> to memref<?xf32>
  // expected-decline {{the buffers may have elements}}
  memref.copy %any, %b : memref<?xf32> to memref<4xf32>
  memref.copy %none, %nothing : memref<0xf32> to memref<0xf32>
  return
}
// CHECK-LABEL: func.func @copies(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: memref<4xf32>, %[[B:[a-z0-9_]+]]: memref<4xf32>,
//  CHECK-SAME:     %[[NONE:[a-z0-9_]+]]: memref<0xf32>, %[[NOTHING:[a-z0-9_]+]]: memref<0xf32>) {
//  CHECK-NEXT:   memref.copy %[[A]], %[[B]] : memref<4xf32> to memref<4xf32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// The second chain asserts a size, which must still be checked.
func.func @casts(%a: memref<4xf32>, %b: memref<?xf32>) -> (memref<4xf32>, memref<?xf32>) {
  // expected-decline {{the source is not a cast that forgets sizes}}
  %any = memref.cast %a : memref<4xf32> to memref<?xf32>
  %back = memref.cast %any : memref<?xf32> to memref<4xf32>
  %four = memref.cast %b : memref<?xf32> to memref<4xf32>
  %forgotten = memref.cast %four : memref<4xf32> to memref<?xf32>
  return %back, %forgotten : memref<4xf32>, memref<?xf32>
}
// CHECK-LABEL: func.func @casts(
//  CHECK-SAME:     %[[A:.+]]: memref<4xf32>, %[[B:.+]]: memref<?xf32>) -> (memref<4xf32>, memref<?xf32>) {
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[B]] : memref<?xf32> to memref<4xf32>
//  CHECK-NEXT:   %[[CAST_1:.+]] = memref.cast %[[CAST]] : memref<4xf32> to memref<?xf32>
//  CHECK-NEXT:   return %[[A]], %[[CAST_1]] : memref<4xf32>, memref<?xf32>
//  CHECK-NEXT: }

// -----
func.func @spaces(%a: memref<4xf32>) -> memref<4xf32, 2> {
  // expected-decline {{the source is not a cast between spaces}}
  %one = memref.memory_space_cast %a : memref<4xf32> to memref<4xf32, 1>
  %two = memref.memory_space_cast %one : memref<4xf32, 1> to memref<4xf32, 2>
  return %two : memref<4xf32, 2>
}
// CHECK-LABEL: func.func @spaces(
//  CHECK-SAME:     %[[A:.+]]: memref<4xf32>) -> memref<4xf32, 2> {
//  CHECK-NEXT:   %[[MEMSPACECAST:.+]] = memref.memory_space_cast %[[A]] : memref<4xf32> to memref<4xf32, 2>
//  CHECK-NEXT:   return %[[MEMSPACECAST]] : memref<4xf32, 2>
//  CHECK-NEXT: }

// -----
func.func @subviews(%a: memref<4xf32>) -> (memref<4xf32, strided<[1]>>, memref<3xf32, strided<[1]>>) {
  %all = memref.subview %a[0] [4] [1] : memref<4xf32> to memref<4xf32, strided<[1]>>
  // expected-decline {{the view may leave something out, or drops an axis}}
  %part = memref.subview %a[0] [3] [1] : memref<4xf32> to memref<3xf32, strided<[1]>>
  return %all, %part : memref<4xf32, strided<[1]>>, memref<3xf32, strided<[1]>>
}
// CHECK-LABEL: func.func @subviews(
//  CHECK-SAME:     %[[A:.+]]: memref<4xf32>) -> (memref<4xf32, strided<[1]>>, memref<3xf32, strided<[1]>>) {
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[A]] : memref<4xf32> to memref<4xf32, strided<[1]>>
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[A]][0] [3] [1] : memref<4xf32> to memref<3xf32, strided<[1]>>
//  CHECK-NEXT:   return %[[CAST]], %[[SUBVIEW]] : memref<4xf32, strided<[1]>>, memref<3xf32, strided<[1]>>
//  CHECK-NEXT: }

// -----
func.func @reshapes(%a: memref<2x3x4xf32>) -> (memref<24xf32>, memref<2x3x4xf32>, memref<3x2x4xf32>) {
  // expected-decline {{the source is not a cast of a buffer whose axes surely merge}}
  %rows = memref.collapse_shape %a [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  // expected-decline {{the source is not a reshape that always holds}}
  %flat = memref.collapse_shape %rows [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  %back = memref.expand_shape %rows [[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xf32> into memref<2x3x4xf32>
  // expected-decline {{the two reshapes may not undo each other}}
  %other = memref.expand_shape %rows [[0, 1], [2]] output_shape [3, 2, 4] : memref<6x4xf32> into memref<3x2x4xf32>
  return %flat, %back, %other : memref<24xf32>, memref<2x3x4xf32>, memref<3x2x4xf32>
}
// CHECK-LABEL: func.func @reshapes(
//  CHECK-SAME:     %[[A:.+]]: memref<2x3x4xf32>) -> (memref<24xf32>, memref<2x3x4xf32>, memref<3x2x4xf32>) {
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE:.+]] = memref.collapse_shape %[[A]] {{\[\[}}0, 1], [2]]
//  CHECK-SAME:       : memref<2x3x4xf32> into memref<6x4xf32>
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE_1:.+]] = memref.collapse_shape %[[A]] {{\[\[}}0, 1, 2]]
//  CHECK-SAME:       : memref<2x3x4xf32> into memref<24xf32>
//  CHECK-NEXT:   %[[EXPAND_SHAPE:.+]] = memref.expand_shape %[[COLLAPSE_SHAPE]] {{\[\[}}0, 1],
//  CHECK-SAME:       [2]] output_shape [3, 2, 4] : memref<6x4xf32> into memref<3x2x4xf32>
//  CHECK-NEXT:   return %[[COLLAPSE_SHAPE_1]], %[[A]], %[[EXPAND_SHAPE]] : memref<24xf32>, memref<2x3x4xf32>,
//  CHECK-SAME:       memref<3x2x4xf32>
//  CHECK-NEXT: }

// -----
func.func @two_expansions(%a: memref<24xf32>) -> memref<2x3x4xf32> {
  %rows = memref.expand_shape %a [[0, 1]] output_shape [6, 4] : memref<24xf32> into memref<6x4xf32>
  %r = memref.expand_shape %rows [[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xf32> into memref<2x3x4xf32>
  return %r : memref<2x3x4xf32>
}
// CHECK-LABEL: func.func @two_expansions(
//  CHECK-SAME:     %[[A:.+]]: memref<24xf32>) -> memref<2x3x4xf32> {
//  CHECK-NEXT:   %[[EXPAND_SHAPE:.+]] = memref.expand_shape %[[A]] {{\[\[}}0, 1, 2]] output_shape [2, 3, 4]
//  CHECK-SAME:       : memref<24xf32> into memref<2x3x4xf32>
//  CHECK-NEXT:   return %[[EXPAND_SHAPE]] : memref<2x3x4xf32>
//  CHECK-NEXT: }

// -----
func.func @collapse_of_cast(%a: memref<2x3xf32>) -> memref<?xf32> {
  %any = memref.cast %a : memref<2x3xf32> to memref<?x3xf32>
  %r = memref.collapse_shape %any [[0, 1]] : memref<?x3xf32> into memref<?xf32>
  return %r : memref<?xf32>
}
// CHECK-LABEL: func.func @collapse_of_cast(
//  CHECK-SAME:     %[[A:.+]]: memref<2x3xf32>) -> memref<?xf32> {
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE:.+]] = memref.collapse_shape %[[A]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : memref<2x3xf32> into memref<6xf32>
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[COLLAPSE_SHAPE]] : memref<6xf32> to memref<?xf32>
//  CHECK-NEXT:   return %[[CAST]] : memref<?xf32>
//  CHECK-NEXT: }

// -----
func.func @transpose_and_back(%a: memref<2x3xf32>) -> memref<2x3xf32, strided<[3, 1]>> {
  // expected-decline {{the op permutes a buffer that is not a transpose}}
  %turned = memref.transpose %a (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %r = memref.transpose %turned (i, j) -> (j, i) : memref<3x2xf32, strided<[1, 3]>> to memref<2x3xf32, strided<[3, 1]>>
  return %r : memref<2x3xf32, strided<[3, 1]>>
}
// CHECK-LABEL: func.func @transpose_and_back(
//  CHECK-SAME:     %[[A:.+]]: memref<2x3xf32>) -> memref<2x3xf32, strided<[3, 1]>> {
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[A]] : memref<2x3xf32> to memref<2x3xf32, strided<[3, 1]>>
//  CHECK-NEXT:   return %[[CAST]] : memref<2x3xf32, strided<[3, 1]>>
//  CHECK-NEXT: }

// -----
func.func @reinterpret_twice(%a: memref<8xf32>) -> f32 {
  %c1 = arith.constant 1 : index
  // expected-decline {{the source is not a view with its source's start}}
  %first = memref.reinterpret_cast %a to offset: [2], sizes: [4], strides: [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 2>>
  %second = memref.reinterpret_cast %first to offset: [3], sizes: [2], strides: [2] : memref<4xf32, strided<[1], offset: 2>> to memref<2xf32, strided<[2], offset: 3>>
  %r = memref.load %second[%c1] : memref<2xf32, strided<[2], offset: 3>>
  return %r : f32
}
// CHECK-LABEL: func.func @reinterpret_twice(
//  CHECK-SAME:     %[[A:.+]]: memref<8xf32>) -> f32 {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[A]] to offset: [3], sizes: [2], strides: [2]
//  CHECK-SAME:       : memref<8xf32> to memref<2xf32, strided<[2], offset: 3>>
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[REINTERPRET_CAST]][%[[C1]]] : memref<2xf32, strided<[2], offset: 3>>
//  CHECK-NEXT:   return %[[LOAD]] : f32
//  CHECK-NEXT: }

// -----
func.func @metadata(%a: memref<?x3xf32>) -> (index, index, index) {
  // expected-decline {{no size or stride that is used is static}}
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %a : memref<?x3xf32> -> memref<f32>, index, index, index, index, index
  return %sizes#0, %sizes#1, %strides#0 : index, index, index
}
// CHECK-LABEL: func.func @metadata(
//  CHECK-SAME:     %[[A:.+]]: memref<?x3xf32>) -> (index, index, index) {
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[BASE_BUFFER:.+]], %[[OFFSET:.+]], %[[SIZES:.+]]:2,
//  CHECK-SAME:       %[[STRIDES:.+]]:2 = memref.extract_strided_metadata %[[A]] : memref<?x3xf32> -> memref<f32>,
//  CHECK-SAME:       index, index, index, index, index
//  CHECK-NEXT:   return %[[SIZES]]#0, %[[C3]], %[[C3]] : index, index, index
//  CHECK-NEXT: }

// -----
func.func @scopes(%v: f32) -> f32 {
  %plain = memref.alloca_scope -> f32 {
    %twice = arith.addf %v, %v : f32
    memref.alloca_scope.return %twice : f32
  }
  // expected-decline {{the scope frees a stack buffer}}
  %r = memref.alloca_scope -> f32 {
    // expected-decline {{the buffer may be read}}
    %cell = memref.alloca() : memref<f32>
    memref.store %plain, %cell[] : memref<f32>
    %read = memref.load %cell[] : memref<f32>
    memref.alloca_scope.return %read : f32
  }
  return %r : f32
}
// CHECK-LABEL: func.func @scopes(
//  CHECK-SAME:     %[[V:.+]]: f32) -> f32 {
//  CHECK-NEXT:   %[[ADDF:.+]] = arith.addf %[[V]], %[[V]] : f32
//  CHECK-NEXT:   %[[ALLOCA_SCOPE:.+]] = memref.alloca_scope  -> (f32) {
//  CHECK-NEXT:     %[[ALLOCA:.+]] = memref.alloca() : memref<f32>
//  CHECK-NEXT:     memref.store %[[ADDF]], %[[ALLOCA]][] : memref<f32>
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[ALLOCA]][] : memref<f32>
//  CHECK-NEXT:     memref.alloca_scope.return %[[LOAD]] : f32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[ALLOCA_SCOPE]] : f32
//  CHECK-NEXT: }

// -----
func.func @keeps_buffers_with_a_layout_or_a_bad_size()
    -> (memref<?xf32, strided<[2]>>, memref<?xf32, affine_map<(d0) -> (d0 floordiv 2, d0 mod 2)>>, memref<2x?xf32>) {
  %c4 = arith.constant 4 : index
  %c-1 = arith.constant -1 : index
  // expected-decline {{the buffer has a layout}}
  %strided = memref.alloc(%c4) : memref<?xf32, strided<[2]>>
  // expected-decline {{the buffer has a layout}}
  %tiled = memref.alloc(%c4) : memref<?xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>>
  // expected-decline {{no size is a valid constant}}
  %negative = memref.alloc(%c-1) : memref<2x?xf32>
  return %strided, %tiled, %negative
      : memref<?xf32, strided<[2]>>, memref<?xf32, affine_map<(d0) -> (d0 floordiv 2, d0 mod 2)>>, memref<2x?xf32>
}
// CHECK-LABEL: func @keeps_buffers_with_a_layout_or_a_bad_size(
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[CM1:.+]] = arith.constant -1 : index
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc(%[[C4]])
//  CHECK-NEXT:   %[[ALLOC_2:.+]] = memref.alloc(%[[C4]])
//  CHECK-NEXT:   %[[ALLOC_3:.+]] = memref.alloc(%[[CM1]])
//  CHECK-NEXT:   return %[[ALLOC]], %[[ALLOC_2]], %[[ALLOC_3]]

// -----
func.func @buffer_of_no_elements() -> memref<?xf32> {
  %c0 = arith.constant 0 : index
  %r = memref.alloc(%c0) : memref<?xf32>
  return %r : memref<?xf32>
}
// CHECK-LABEL: func @buffer_of_no_elements(
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<0xf32>
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[ALLOC]] : memref<0xf32> to memref<?xf32>
//  CHECK-NEXT:   return %[[CAST]]

// -----
func.func @copy_from_an_empty_buffer(%none: memref<0xf32>, %to: memref<?xf32>) {
  memref.copy %none, %to : memref<0xf32> to memref<?xf32>
  return
}
// CHECK-LABEL: func @copy_from_an_empty_buffer(
//  CHECK-NEXT:   return

// -----
func.func @keeps_casts_that_hide_a_misfit(%three: memref<3xf32>, %four: memref<4xf32>) -> memref<4xf32> {
  %any = memref.cast %three : memref<3xf32> to memref<?xf32>
  // expected-decline {{the static sizes disagree}}
  memref.copy %any, %four : memref<?xf32> to memref<4xf32>
  // expected-decline {{the static sizes disagree}}
  %r = memref.cast %any : memref<?xf32> to memref<4xf32>
  return %r : memref<4xf32>
}
// CHECK-LABEL: func @keeps_casts_that_hide_a_misfit(
//  CHECK-SAME:     %[[THREE:[^:]+]]: {{[^%]+}}%[[FOUR:[^:]+]]:
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[THREE]]
//  CHECK-NEXT:   memref.copy %[[CAST]], %[[FOUR]]
//  CHECK-NEXT:   %[[CAST_2:.+]] = memref.cast %[[CAST]]
//  CHECK-NEXT:   return %[[CAST_2]]

// -----
// A write to a tensor has the type of its base, so that cast can't just be dropped.
func.func @keeps_tensor_cast_under_a_write(%x: tensor<4xf32>, %v: vector<2xf32>, %i: index) -> tensor<?xf32> {
  %any = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  // expected-decline {{no buffer is a cast that forgets sizes}}
  %r = vector.transfer_write %v, %any[%i] : vector<2xf32>, tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @keeps_tensor_cast_under_a_write(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[I:[^:]+]]:
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[X]]
//  CHECK-NEXT:   %[[TRANSFER_WRITE:.+]] = vector.transfer_write %[[V]], %[[CAST]][%[[I]]]
//  CHECK-NEXT:   return %[[TRANSFER_WRITE]]

// -----
func.func @subview_of_a_cast(%a: memref<8xf32>, %i: index) -> memref<2xf32, strided<[1], offset: ?>> {
  %any = memref.cast %a : memref<8xf32> to memref<?xf32>
  %r = memref.subview %any[%i] [2] [1] : memref<?xf32> to memref<2xf32, strided<[1], offset: ?>>
  return %r : memref<2xf32, strided<[1], offset: ?>>
}
// CHECK-LABEL: func @subview_of_a_cast(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^%]+}}%[[I:[^:]+]]:
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[A]][%[[I]]] [2] [1]
//  CHECK-SAME:       : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
//  CHECK-NEXT:   return %[[SUBVIEW]]

// -----
// Each has the sizes of its source. The last two are in range only for some %n.
func.func @keeps_subviews_of_full_size(%row: memref<1x4xf32>, %a: memref<4xf32>, %n: index)
    -> (memref<4xf32, strided<[1]>>, memref<4xf32, strided<[1], offset: ?>>, memref<4xf32, strided<[?]>>) {
  // expected-decline {{the view may leave something out, or drops an axis}}
  %flat = memref.subview %row[0, 0] [1, 4] [1, 1] : memref<1x4xf32> to memref<4xf32, strided<[1]>>
  // expected-decline {{the view may leave something out, or drops an axis}}
  %shifted = memref.subview %a[%n] [4] [1] : memref<4xf32> to memref<4xf32, strided<[1], offset: ?>>
  // expected-decline {{the view may leave something out, or drops an axis}}
  %strided = memref.subview %a[0] [4] [%n] : memref<4xf32> to memref<4xf32, strided<[?]>>
  return %flat, %shifted, %strided
      : memref<4xf32, strided<[1]>>, memref<4xf32, strided<[1], offset: ?>>, memref<4xf32, strided<[?]>>
}
// CHECK-LABEL: func @keeps_subviews_of_full_size(
//  CHECK-SAME:     %[[ROW:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ROW]][0, 0] [1, 4] [1, 1]
//  CHECK-NEXT:   %[[SUBVIEW_2:.+]] = memref.subview %[[A]][%[[N]]] [4] [1]
//  CHECK-NEXT:   %[[SUBVIEW_3:.+]] = memref.subview %[[A]][0] [4] [%[[N]]]
//  CHECK-NEXT:   return %[[SUBVIEW]], %[[SUBVIEW_2]], %[[SUBVIEW_3]]

// -----
func.func @collapse_of_nothing(%a: memref<2x3xf32>) -> memref<2x3xf32> {
  %r = memref.collapse_shape %a [[0], [1]] : memref<2x3xf32> into memref<2x3xf32>
  return %r : memref<2x3xf32>
}
// CHECK-LABEL: func @collapse_of_nothing(
//  CHECK-SAME:     %[[A:[^:]+]]:
//  CHECK-NEXT:   return %[[A]]

// -----
func.func @keeps_expansion_into_other_groups(%a: memref<2x1x3xf32>) -> memref<2x1x3xf32> {
  %flat = memref.collapse_shape %a [[0, 1], [2]] : memref<2x1x3xf32> into memref<2x3xf32>
  // expected-decline {{the two reshapes may not undo each other}}
  %r = memref.expand_shape %flat [[0], [1, 2]] output_shape [2, 1, 3] : memref<2x3xf32> into memref<2x1x3xf32>
  return %r : memref<2x1x3xf32>
}
// CHECK-LABEL: func @keeps_expansion_into_other_groups(
//  CHECK-SAME:     %[[A:[^:]+]]:
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE:.+]] = memref.collapse_shape %[[A]] {{\[\[}}0, 1], [2]]
//  CHECK-NEXT:   %[[EXPAND_SHAPE:.+]] = memref.expand_shape %[[COLLAPSE_SHAPE]] {{\[\[}}0], [1, 2]] output_shape [2, 1, 3]
//  CHECK-NEXT:   return %[[EXPAND_SHAPE]]

// -----
func.func @expansion_with_one_dynamic_size(%a: memref<?x2xf32>, %n: index) -> memref<?x2xf32> {
  %flat = memref.collapse_shape %a [[0, 1]] : memref<?x2xf32> into memref<?xf32>
  %r = memref.expand_shape %flat [[0, 1]] output_shape [%n, 2] : memref<?xf32> into memref<?x2xf32>
  return %r : memref<?x2xf32>
}
// CHECK-LABEL: func @expansion_with_one_dynamic_size(
//  CHECK-SAME:     %[[A:[^:]+]]:
//  CHECK-NEXT:   return %[[A]]

// -----
// Two dynamic sizes can trade factors, and beside a 0 any size fits.
func.func @keeps_expansions_with_free_sizes(%a: memref<?x?x2xf32>, %none: memref<?x0xf32>, %m: index, %n: index)
    -> (memref<?x?x2xf32>, memref<?x0xf32>) {
  %flat = memref.collapse_shape %a [[0, 1], [2]] : memref<?x?x2xf32> into memref<?x2xf32>
  // expected-decline {{the two reshapes may not undo each other}}
  %traded = memref.expand_shape %flat [[0, 1], [2]] output_shape [%m, %n, 2] : memref<?x2xf32> into memref<?x?x2xf32>
  %nothing = memref.collapse_shape %none [[0, 1]] : memref<?x0xf32> into memref<?xf32>
  // expected-decline {{the two reshapes may not undo each other}}
  %longer = memref.expand_shape %nothing [[0, 1]] output_shape [%n, 0] : memref<?xf32> into memref<?x0xf32>
  return %traded, %longer : memref<?x?x2xf32>, memref<?x0xf32>
}
// CHECK-LABEL: func @keeps_expansions_with_free_sizes(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^%]+}}%[[NONE:[^:]+]]: {{[^%]+}}%[[M:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE:.+]] = memref.collapse_shape %[[A]] {{\[\[}}0, 1], [2]]
//  CHECK-NEXT:   %[[EXPAND_SHAPE:.+]] = memref.expand_shape %[[COLLAPSE_SHAPE]] {{\[\[}}0, 1], [2]] output_shape [%[[M]],
//  CHECK-SAME:       %[[N]], 2]
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE_2:.+]] = memref.collapse_shape %[[NONE]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   %[[EXPAND_SHAPE_2:.+]] = memref.expand_shape %[[COLLAPSE_SHAPE_2]] {{\[\[}}0, 1]] output_shape [%[[N]], 0]
//  CHECK-NEXT:   return %[[EXPAND_SHAPE]], %[[EXPAND_SHAPE_2]]

// -----
func.func @collapse_undoes_any_expansion(%a: memref<?x0xf32>) -> memref<?x0xf32> {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?x0xf32>
  %wide = memref.expand_shape %a [[0, 1], [2]] output_shape [%n, 1, 0] : memref<?x0xf32> into memref<?x1x0xf32>
  %r = memref.collapse_shape %wide [[0, 1], [2]] : memref<?x1x0xf32> into memref<?x0xf32>
  return %r : memref<?x0xf32>
}
// CHECK-LABEL: func @collapse_undoes_any_expansion(
//  CHECK-SAME:     %[[A:[^:]+]]:
//  CHECK-NEXT:   return %[[A]]

// -----
// The rows may have gaps, which the collapse checks.
func.func @keeps_collapse_that_may_fail(%a: memref<2x3x4xf32, strided<[?, ?, 1]>>) -> memref<24xf32, strided<[1]>> {
  %rows = memref.collapse_shape %a [[0, 1], [2]]
      : memref<2x3x4xf32, strided<[?, ?, 1]>> into memref<6x4xf32, strided<[?, 1]>>
  // expected-decline {{the source is not a reshape that always holds}}
  %r = memref.collapse_shape %rows [[0, 1]] : memref<6x4xf32, strided<[?, 1]>> into memref<24xf32, strided<[1]>>
  return %r : memref<24xf32, strided<[1]>>
}
// CHECK-LABEL: func @keeps_collapse_that_may_fail(
//  CHECK-SAME:     %[[A:[^:]+]]:
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE:.+]] = memref.collapse_shape %[[A]] {{\[\[}}0, 1], [2]]
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE_2:.+]] = memref.collapse_shape %[[COLLAPSE_SHAPE]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   return %[[COLLAPSE_SHAPE_2]]

// -----
// The rows have gaps, so a collapse of %a itself would not verify.
func.func @keeps_collapse_of_cast_with_gaps(%a: memref<2x3xf32, strided<[4, 1]>>) -> memref<6xf32, strided<[1]>> {
  %any = memref.cast %a : memref<2x3xf32, strided<[4, 1]>> to memref<2x3xf32, strided<[?, 1]>>
  // expected-decline {{the source is not a cast of a buffer whose axes surely merge}}
  %r = memref.collapse_shape %any [[0, 1]] : memref<2x3xf32, strided<[?, 1]>> into memref<6xf32, strided<[1]>>
  return %r : memref<6xf32, strided<[1]>>
}
// CHECK-LABEL: func @keeps_collapse_of_cast_with_gaps(
//  CHECK-SAME:     %[[A:[^:]+]]:
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[A]]
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE:.+]] = memref.collapse_shape %[[CAST]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   return %[[COLLAPSE_SHAPE]]

// -----
// The stride of a unit axis says nothing, so the two collapses have different ones.
func.func @keeps_collapse_of_cast_with_a_unit_axis(%a: memref<3x1xf32, strided<[2, 1]>>)
    -> memref<?xf32, strided<[1]>> {
  %any = memref.cast %a : memref<3x1xf32, strided<[2, 1]>> to memref<3x?xf32, strided<[?, 1]>>
  // expected-decline {{the static sizes disagree}}
  %r = memref.collapse_shape %any [[0, 1]] : memref<3x?xf32, strided<[?, 1]>> into memref<?xf32, strided<[1]>>
  return %r : memref<?xf32, strided<[1]>>
}
// CHECK-LABEL: func @keeps_collapse_of_cast_with_a_unit_axis(
//  CHECK-SAME:     %[[A:[^:]+]]:
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[A]]
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE:.+]] = memref.collapse_shape %[[CAST]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   return %[[COLLAPSE_SHAPE]]

// -----
func.func @reinterpret_past_views(%a: memref<8xf32>)
    -> (memref<2xf32, strided<[2]>>, memref<2xf32, strided<[2], offset: 4>>) {
  %head = memref.subview %a[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
  %x = memref.reinterpret_cast %head to offset: [0], sizes: [2], strides: [2]
      : memref<4xf32, strided<[1]>> to memref<2xf32, strided<[2]>>
  %tail = memref.subview %a[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
  // expected-decline {{the source is not a view with its source's start}}
  %y = memref.reinterpret_cast %tail to offset: [4], sizes: [2], strides: [2]
      : memref<4xf32, strided<[1], offset: 4>> to memref<2xf32, strided<[2], offset: 4>>
  return %x, %y : memref<2xf32, strided<[2]>>, memref<2xf32, strided<[2], offset: 4>>
}
// CHECK-LABEL: func @reinterpret_past_views(
//  CHECK-SAME:     %[[A:[^:]+]]:
//  CHECK-NEXT:   %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[A]] to offset: [0], sizes: [2], strides: [2]
//  CHECK-SAME:       : memref<8xf32> to memref<2xf32, strided<[2]>>
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[A]][4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
//  CHECK-NEXT:   %[[REINTERPRET_CAST_2:.+]] = memref.reinterpret_cast %[[SUBVIEW]] to offset: [4], sizes: [2], strides: [2]
//  CHECK-SAME:       : memref<4xf32, strided<[1], offset: 4>> to memref<2xf32, strided<[2], offset: 4>>
//  CHECK-NEXT:   return %[[REINTERPRET_CAST]], %[[REINTERPRET_CAST_2]]

// -----
func.func @keeps_reinterpret_of_a_choice(%c: i1, %a: memref<4xf32>, %b: memref<4xf32>)
    -> memref<2xf32, strided<[2]>> {
  %either = arith.select %c, %a, %b : memref<4xf32>
  // expected-decline {{the source is not a view with its source's start}}
  %r = memref.reinterpret_cast %either to offset: [0], sizes: [2], strides: [2]
      : memref<4xf32> to memref<2xf32, strided<[2]>>
  return %r : memref<2xf32, strided<[2]>>
}
// CHECK-LABEL: func @keeps_reinterpret_of_a_choice(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]:
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[C]], %[[A]], %[[B]]
//  CHECK-NEXT:   %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[SELECT]] to offset: [0], sizes: [2], strides: [2]
//  CHECK-NEXT:   return %[[REINTERPRET_CAST]]
