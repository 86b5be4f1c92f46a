// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --iree-codegen-fold-reshape-into-interface-tensor %s | filecheck %s

#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>
func.func @sizes_come_from_the_binding(%x: tensor<2x?xf32>) -> tensor<?x3xf32> {
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %n = util.optimization_barrier %c6 : index
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole{%n}
  %old = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [%n], strides = [1] : !whole{%n} -> tensor<?xf32>
  %r = tensor.expand_shape %old [[0, 1]] output_shape [%c2, 3] : tensor<?xf32> into tensor<?x3xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x?xf32> into tensor<?xf32>
  iree_tensor_ext.dispatch.tensor.store %flat, %binding, offsets = [0], sizes = [%n], strides = [1] : tensor<?xf32> -> !whole{%n}
  return %r : tensor<?x3xf32>
}
// CHECK-LABEL: func.func @sizes_come_from_the_binding(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x?xf32>) -> tensor<?x3xf32> {
//  CHECK-NEXT:   %[[C6:.+]] = arith.constant 6 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[OPTIMIZATION_BARRIER:.+]] = util.optimization_barrier %[[C6]] : index
//  CHECK-NEXT:   %[[DIVSI:.+]] = arith.divsi %[[OPTIMIZATION_BARRIER]], %[[C3]] : index
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0)
//  CHECK-SAME:       : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x3xf32>>{%[[DIVSI]]}
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [0, 0],
//  CHECK-SAME:       sizes = [%[[DIVSI]], 3], strides = [1, 1]
//  CHECK-SAME:       : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x3xf32>>{%[[DIVSI]]} -> tensor<?x3xf32>
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 ceildiv 2)>()[%[[OPTIMIZATION_BARRIER]]]
//  CHECK-NEXT:   %[[SUBSPAN_1:.+]] = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0)
//  CHECK-SAME:       : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2x?xf32>>{%[[APPLY]]}
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[X]], %[[SUBSPAN_1]], offsets = [0, 0], sizes = [2,
//  CHECK-SAME:       %[[APPLY]]], strides = [1, 1] : tensor<2x?xf32>
//  CHECK-SAME:       -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2x?xf32>>{%[[APPLY]]}
//  CHECK-NEXT:   return %[[LOAD]] : tensor<?x3xf32>
//  CHECK-NEXT: }

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>
func.func @two_dynamic_sizes(%x: tensor<?x?xf32>, %n: index) {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole{%n}
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  // expected-decline {{an axis of the binding would split into several dynamic sizes, and any-slice is off}}
  iree_tensor_ext.dispatch.tensor.store %flat, %binding, offsets = [0], sizes = [%n], strides = [1] : tensor<?xf32> -> !whole{%n}
  return
}
// CHECK-LABEL: func.func @two_dynamic_sizes(
//  CHECK-SAME:     %[[X:.+]]: tensor<?x?xf32>, %[[N:.+]]: index) {
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0)
//  CHECK-SAME:       : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>{%[[N]]}
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<?x?xf32> into tensor<?xf32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[COLLAPSED]], %[[SUBSPAN]], offsets = [0],
//  CHECK-SAME:       sizes = [%[[N]]], strides = [1] : tensor<?xf32>
//  CHECK-SAME:       -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>{%[[N]]}
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4x6xf32>>
func.func @partial_accesses(%x: tensor<12xf32>) -> (tensor<12xf32>, tensor<2x2x3xf32>) {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %part = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [2, 0], sizes = [2, 6], strides = [1, 1] : !whole -> tensor<2x6xf32>
  // expected-decline {{the access takes only a part of the binding, and any-slice is off}}
  %flat = tensor.collapse_shape %part [[0, 1]] : tensor<2x6xf32> into tensor<12xf32>
  %wide = tensor.expand_shape %part [[0], [1, 2]] output_shape [2, 2, 3] : tensor<2x6xf32> into tensor<2x2x3xf32>
  %rows = tensor.expand_shape %x [[0, 1]] output_shape [2, 6] : tensor<12xf32> into tensor<2x6xf32>
  iree_tensor_ext.dispatch.tensor.store %rows, %binding, offsets = [0, 0], sizes = [2, 6], strides = [1, 1] : tensor<2x6xf32> -> !whole
  return %flat, %wide : tensor<12xf32>, tensor<2x2x3xf32>
}
// CHECK-LABEL: func.func @partial_accesses(
//  CHECK-SAME:     %[[X:.+]]: tensor<12xf32>) -> (tensor<12xf32>, tensor<2x2x3xf32>) {
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0)
//  CHECK-SAME:       : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4x6xf32>>
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [2, 0], sizes = [2,
//  CHECK-SAME:       6], strides = [1, 1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4x6xf32>>
//  CHECK-SAME:       -> tensor<2x6xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[LOAD]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x6xf32> into tensor<12xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[LOAD]] {{\[\[}}0], [1, 2]] output_shape [2, 2, 3]
//  CHECK-SAME:       : tensor<2x6xf32> into tensor<2x2x3xf32>
//  CHECK-NEXT:   %[[EXPANDED_1:.+]] = tensor.expand_shape %[[X]] {{\[\[}}0, 1]] output_shape [2, 6]
//  CHECK-SAME:       : tensor<12xf32> into tensor<2x6xf32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[EXPANDED_1]], %[[SUBSPAN]], offsets = [0, 0], sizes = [2,
//  CHECK-SAME:       6], strides = [1, 1] : tensor<2x6xf32>
//  CHECK-SAME:       -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4x6xf32>>
//  CHECK-NEXT:   return %[[COLLAPSED]], %[[EXPANDED]] : tensor<12xf32>, tensor<2x2x3xf32>
//  CHECK-NEXT: }

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4x8xi8>>
func.func @bitcasts_of_rows(%x: tensor<1x4xi16>) -> tensor<2x2xi32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %bytes = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [1, 0], sizes = [2, 8], strides = [1, 1] : !whole -> tensor<2x8xi8>
  %r = iree_tensor_ext.bitcast %bytes : tensor<2x8xi8> -> tensor<2x2xi32>
  // expected-decline {{the source is not loaded from a subspan's buffer}}
  %row = iree_tensor_ext.bitcast %x : tensor<1x4xi16> -> tensor<1x8xi8>
  iree_tensor_ext.dispatch.tensor.store %row, %binding, offsets = [3, 0], sizes = [1, 8], strides = [1, 1] : tensor<1x8xi8> -> !whole
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func.func @bitcasts_of_rows(
//  CHECK-SAME:     %[[X:.+]]: tensor<1x4xi16>) -> tensor<2x2xi32> {
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0)
//  CHECK-SAME:       : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4x2xi32>>
//  CHECK-NEXT:   %[[SUBSPAN_1:.+]] = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0)
//  CHECK-SAME:       : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4x4xi16>>
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [1, 0], sizes = [2,
//  CHECK-SAME:       2], strides = [1, 1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4x2xi32>>
//  CHECK-SAME:       -> tensor<2x2xi32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[X]], %[[SUBSPAN_1]], offsets = [3, 0], sizes = [1, 4],
//  CHECK-SAME:       strides = [1, 1] : tensor<1x4xi16> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4x4xi16>>
//  CHECK-NEXT:   return %[[LOAD]] : tensor<2x2xi32>
//  CHECK-NEXT: }

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
// The first load takes half of each row, and the second bitcast merges rows.
!whole = !iree_tensor_ext.dispatch.tensor<readonly:tensor<4x8xi8>>
func.func @bitcasts_that_stay() -> (tensor<4x1xi32>, tensor<4xi32>) {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %halves = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0, 4], sizes = [4, 4], strides = [1, 1] : !whole -> tensor<4x4xi8>
  // expected-decline {{the slice drops an axis, or doesn't take whole rows}}
  %r = iree_tensor_ext.bitcast %halves : tensor<4x4xi8> -> tensor<4x1xi32>
  %rows = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0, 0], sizes = [2, 8], strides = [1, 1] : !whole -> tensor<2x8xi8>
  // expected-decline {{the bitcast changes more than the length of the rows, or that is not known}}
  %s = iree_tensor_ext.bitcast %rows : tensor<2x8xi8> -> tensor<4xi32>
  return %r, %s : tensor<4x1xi32>, tensor<4xi32>
}
// CHECK-LABEL: func.func @bitcasts_that_stay() -> (tensor<4x1xi32>, tensor<4xi32>) {
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0)
//  CHECK-SAME:       : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4x8xi8>>
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [0, 4], sizes = [4,
//  CHECK-SAME:       4], strides = [1, 1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4x8xi8>> -> tensor<4x4xi8>
//  CHECK-NEXT:   %[[BITCAST:.+]] = iree_tensor_ext.bitcast %[[LOAD]] : tensor<4x4xi8> -> tensor<4x1xi32>
//  CHECK-NEXT:   %[[LOAD_1:.+]] = iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [0, 0], sizes = [2,
//  CHECK-SAME:       8], strides = [1, 1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4x8xi8>> -> tensor<2x8xi8>
//  CHECK-NEXT:   %[[BITCAST_1:.+]] = iree_tensor_ext.bitcast %[[LOAD_1]] : tensor<2x8xi8> -> tensor<4xi32>
//  CHECK-NEXT:   return %[[BITCAST]], %[[BITCAST_1]] : tensor<4x1xi32>, tensor<4xi32>
//  CHECK-NEXT: }

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readonly:tensor<8xi8>>
func.func @bitcast_of_argument(%binding: !whole) -> tensor<2xi32> {
  %bytes = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [8], strides = [1] : !whole -> tensor<8xi8>
  // expected-decline {{the binding is not a subspan, so its element type is fixed by the function's signature}}
  %r = iree_tensor_ext.bitcast %bytes : tensor<8xi8> -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @bitcast_of_argument(
//  CHECK-SAME:     %[[BINDING:.+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<8xi8>>) -> tensor<2xi32> {
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[BINDING]], offsets = [0], sizes = [8],
//  CHECK-SAME:       strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<8xi8>> -> tensor<8xi8>
//  CHECK-NEXT:   %[[BITCAST:.+]] = iree_tensor_ext.bitcast %[[LOAD]] : tensor<8xi8> -> tensor<2xi32>
//  CHECK-NEXT:   return %[[BITCAST]] : tensor<2xi32>
//  CHECK-NEXT: }

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
// Rows that are 10 bytes apart start at whole i16s, but not at whole i32s.
func.func @bitcasts_of_buffer() -> (tensor<2x4xi16>, tensor<2x2xi32>) {
  %buffer = hal.interface.binding.subspan layout(#layout) binding(0) : memref<2x8xi8, strided<[10, 1]>>
  %bytes = iree_codegen.load_from_buffer %buffer : memref<2x8xi8, strided<[10, 1]>> -> tensor<2x8xi8>
  // expected-decline {{the source is not a dispatch tensor load}}
  %r = iree_tensor_ext.bitcast %bytes : tensor<2x8xi8> -> tensor<2x4xi16>
  // expected-decline {{the buffer's rows are not contiguous, or don't start at whole elements of the new type}}
  %s = iree_tensor_ext.bitcast %bytes : tensor<2x8xi8> -> tensor<2x2xi32>
  return %r, %s : tensor<2x4xi16>, tensor<2x2xi32>
}
// CHECK-LABEL: func.func @bitcasts_of_buffer() -> (tensor<2x4xi16>, tensor<2x2xi32>) {
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0)
//  CHECK-SAME:       : memref<2x4xi16, strided<[5, 1]>>
//  CHECK-NEXT:   %[[SUBSPAN_1:.+]] = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0)
//  CHECK-SAME:       : memref<2x8xi8, strided<[10, 1]>>
//  CHECK-NEXT:   %[[LOAD_FROM_BUFFER:.+]] = iree_codegen.load_from_buffer %[[SUBSPAN]] : memref<2x4xi16,
//  CHECK-SAME:       strided<[5, 1]>> -> tensor<2x4xi16>
//  CHECK-NEXT:   %[[LOAD_FROM_BUFFER_1:.+]] = iree_codegen.load_from_buffer %[[SUBSPAN_1]] : memref<2x8xi8,
//  CHECK-SAME:       strided<[10, 1]>> -> tensor<2x8xi8>
//  CHECK-NEXT:   %[[BITCAST:.+]] = iree_tensor_ext.bitcast %[[LOAD_FROM_BUFFER_1]] : tensor<2x8xi8>
//  CHECK-SAME:       -> tensor<2x2xi32>
//  CHECK-NEXT:   return %[[LOAD_FROM_BUFFER]], %[[BITCAST]] : tensor<2x4xi16>, tensor<2x2xi32>
//  CHECK-NEXT: }
