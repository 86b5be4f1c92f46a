// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --fold-reshape-into-interface-tensor %s | filecheck %s

// A bitcast folds into a binding or buffer only where it changes nothing but the length of whole rows.

#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2x4xi8>>
func.func @rows_of_one_element() -> tensor<2x1xi32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0, 0], sizes = [2, 4], strides = [1, 1] : !whole -> tensor<2x4xi8>
  %r = iree_tensor_ext.bitcast %x : tensor<2x4xi8> -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
// CHECK-LABEL: func @rows_of_one_element(
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : {{.+}}<readwrite:tensor<2x1xi32>>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [0, 0], sizes = [2, 1], strides = [1, 1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<2x1xi32>> -> tensor<2x1xi32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<i32>>
func.func @from_a_scalar() -> tensor<4xi8> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [], sizes = [], strides = [] : !whole -> tensor<i32>
  // expected-decline {{changes more than the length of the rows}}
  %r = iree_tensor_ext.bitcast %x : tensor<i32> -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// CHECK-LABEL: func @from_a_scalar(
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %{{[^ ]+}}, offsets = [], sizes = [], strides = []
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<i32>> -> tensor<i32>
//  CHECK-NEXT:   iree_tensor_ext.bitcast %[[LOAD]] : tensor<i32> -> tensor<4xi8>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xi8>>
func.func @to_a_scalar() -> tensor<i32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [4], strides = [1] : !whole -> tensor<4xi8>
  // expected-decline {{changes more than the length of the rows}}
  %r = iree_tensor_ext.bitcast %x : tensor<4xi8> -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func @to_a_scalar(
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %{{[^ ]+}}, offsets = [0], sizes = [4], strides = [1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<4xi8>> -> tensor<4xi8>
//  CHECK-NEXT:   iree_tensor_ext.bitcast %[[LOAD]] : tensor<4xi8> -> tensor<i32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2x0xi8>>
func.func @empty_rows() -> tensor<2x0xi32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0, 0], sizes = [2, 0], strides = [1, 1] : !whole -> tensor<2x0xi8>
  // expected-decline {{changes more than the length of the rows}}
  %r = iree_tensor_ext.bitcast %x : tensor<2x0xi8> -> tensor<2x0xi32>
  return %r : tensor<2x0xi32>
}
// CHECK-LABEL: func @empty_rows(
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %{{[^ ]+}}, offsets = [0, 0], sizes = [2, 0], strides = [1, 1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<2x0xi8>> -> tensor<2x0xi8>
//  CHECK-NEXT:   iree_tensor_ext.bitcast %[[LOAD]] : tensor<2x0xi8> -> tensor<2x0xi32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<0x0xi8>>
// With no rows, the lengths need not fit each other.
func.func @no_rows_of_no_length() -> tensor<0x1xi32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0, 0], sizes = [0, 0], strides = [1, 1] : !whole -> tensor<0x0xi8>
  // expected-decline {{changes more than the length of the rows}}
  %r = iree_tensor_ext.bitcast %x : tensor<0x0xi8> -> tensor<0x1xi32>
  return %r : tensor<0x1xi32>
}
// CHECK-LABEL: func @no_rows_of_no_length(
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %{{[^ ]+}}, offsets = [0, 0], sizes = [0, 0], strides = [1, 1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<0x0xi8>> -> tensor<0x0xi8>
//  CHECK-NEXT:   iree_tensor_ext.bitcast %[[LOAD]] : tensor<0x0xi8> -> tensor<0x1xi32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x4xi8>>
// The types have equal outer sizes, but the values differ.
func.func @other_number_of_rows(%n: index) -> tensor<?x2xi8> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole{%n}
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0, 0], sizes = [%n, 4], strides = [1, 1] : !whole{%n} -> tensor<?x4xi8>
  %twice = arith.addi %n, %n : index
  // expected-decline {{changes more than the length of the rows}}
  %r = iree_tensor_ext.bitcast %x : tensor<?x4xi8>{%n} -> tensor<?x2xi8>{%twice}
  return %r : tensor<?x2xi8>
}
// CHECK-LABEL: func @other_number_of_rows(
//  CHECK-SAME:     %[[N:[^:]+]]: index
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %{{[^ ]+}}, offsets = [0, 0], sizes = [%[[N]], 4],
//  CHECK-SAME:       strides = [1, 1] : {{.+}}<readwrite:tensor<?x4xi8>>{%[[N]]} -> tensor<?x4xi8>
//       CHECK:   iree_tensor_ext.bitcast %[[LOAD]] : tensor<?x4xi8>{%[[N]]} -> tensor<?x2xi8>{%{{[^ ]+}}}

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2x4xi8>>
func.func @load_that_drops_an_axis() -> tensor<1xi32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [1, 0], sizes = [1, 4], strides = [1, 1] : !whole -> tensor<4xi8>
  // expected-decline {{drops an axis, or doesn't take whole rows}}
  %r = iree_tensor_ext.bitcast %x : tensor<4xi8> -> tensor<1xi32>
  return %r : tensor<1xi32>
}
// CHECK-LABEL: func @load_that_drops_an_axis(
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %{{[^ ]+}}, offsets = [1, 0], sizes = [1, 4], strides = [1, 1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<2x4xi8>> -> tensor<4xi8>
//  CHECK-NEXT:   iree_tensor_ext.bitcast %[[LOAD]] : tensor<4xi8> -> tensor<1xi32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xi8>>
func.func @rows_of_a_dynamic_binding(%n: index) -> tensor<1xi32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole{%n}
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [4], strides = [1] : !whole{%n} -> tensor<4xi8>
  // expected-decline {{drops an axis, or doesn't take whole rows}}
  %r = iree_tensor_ext.bitcast %x : tensor<4xi8> -> tensor<1xi32>
  return %r : tensor<1xi32>
}
// CHECK-LABEL: func @rows_of_a_dynamic_binding(
//  CHECK-SAME:     %[[N:[^:]+]]: index
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %{{[^ ]+}}, offsets = [0], sizes = [4], strides = [1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<?xi8>>{%[[N]]} -> tensor<4xi8>
//  CHECK-NEXT:   iree_tensor_ext.bitcast %[[LOAD]] : tensor<4xi8> -> tensor<1xi32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<8xi8>>
func.func @store_of_half_a_row(%x: tensor<1xi32>) {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %r = iree_tensor_ext.bitcast %x : tensor<1xi32> -> tensor<4xi8>
  // expected-decline {{drops an axis, or doesn't take whole rows}}
  iree_tensor_ext.dispatch.tensor.store %r, %binding, offsets = [4], sizes = [4], strides = [1] : tensor<4xi8> -> !whole
  return
}
// CHECK-LABEL: func @store_of_half_a_row(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<1xi32>
//       CHECK:   %[[BITCAST:.+]] = iree_tensor_ext.bitcast %[[X]] : tensor<1xi32> -> tensor<4xi8>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[BITCAST]], %{{[^ ]+}}, offsets = [4], sizes = [4], strides = [1]
//  CHECK-SAME:       : tensor<4xi8> -> {{.+}}<readwrite:tensor<8xi8>>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @plain_buffer() -> tensor<2x1xi32> {
  %buffer = hal.interface.binding.subspan layout(#layout) binding(0) : memref<2x4xi8>
  %x = iree_codegen.load_from_buffer %buffer : memref<2x4xi8> -> tensor<2x4xi8>
  %r = iree_tensor_ext.bitcast %x : tensor<2x4xi8> -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
// CHECK-LABEL: func @plain_buffer(
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : memref<2x1xi32>
//  CHECK-NEXT:   iree_codegen.load_from_buffer %[[SUBSPAN]] : memref<2x1xi32> -> tensor<2x1xi32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
// Strides and the offset count the new elements.
func.func @buffer_at_an_offset() -> tensor<2x1xi32> {
  %start = arith.constant 12 : index
  %buffer = hal.interface.binding.subspan layout(#layout) binding(0) offset(%start) : memref<2x4xi8, strided<[8, 1], offset: 12>>
  %x = iree_codegen.load_from_buffer %buffer : memref<2x4xi8, strided<[8, 1], offset: 12>> -> tensor<2x4xi8>
  %r = iree_tensor_ext.bitcast %x : tensor<2x4xi8> -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
// CHECK-LABEL: func @buffer_at_an_offset(
//       CHECK:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) offset(%{{[^ ]+}})
//  CHECK-SAME:       : memref<2x1xi32, strided<[2, 1], offset: 3>>
//  CHECK-NEXT:   iree_codegen.load_from_buffer %[[SUBSPAN]] : memref<2x1xi32, strided<[2, 1], offset: 3>> -> tensor<2x1xi32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @buffer_at_an_unknown_offset() -> tensor<2x1xi32> {
  %start = arith.constant 8 : index
  %buffer = hal.interface.binding.subspan layout(#layout) binding(0) offset(%start) : memref<2x2xi16, strided<[2, 1], offset: ?>>
  %x = iree_codegen.load_from_buffer %buffer : memref<2x2xi16, strided<[2, 1], offset: ?>> -> tensor<2x2xi16>
  %r = iree_tensor_ext.bitcast %x : tensor<2x2xi16> -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
// CHECK-LABEL: func @buffer_at_an_unknown_offset(
//       CHECK:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) offset(%{{[^ ]+}})
//  CHECK-SAME:       : memref<2x1xi32, strided<[1, 1], offset: ?>>
//  CHECK-NEXT:   iree_codegen.load_from_buffer %[[SUBSPAN]] : memref<2x1xi32, strided<[1, 1], offset: ?>> -> tensor<2x1xi32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @buffer_within_a_word() -> tensor<2x1xi32> {
  %start = arith.constant 2 : index
  %buffer = hal.interface.binding.subspan layout(#layout) binding(0) offset(%start) : memref<2x4xi8, strided<[4, 1], offset: 2>>
  %x = iree_codegen.load_from_buffer %buffer : memref<2x4xi8, strided<[4, 1], offset: 2>> -> tensor<2x4xi8>
  // expected-decline {{the buffer's rows are not contiguous}}
  %r = iree_tensor_ext.bitcast %x : tensor<2x4xi8> -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
// CHECK-LABEL: func @buffer_within_a_word(
//       CHECK:   %[[LOAD:.+]] = iree_codegen.load_from_buffer %{{[^ ]+}} : memref<2x4xi8, strided<[4, 1], offset: 2>> -> tensor<2x4xi8>
//  CHECK-NEXT:   iree_tensor_ext.bitcast %[[LOAD]] : tensor<2x4xi8> -> tensor<2x1xi32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @buffer_with_gaps_in_its_rows() -> tensor<2x1xi32> {
  %buffer = hal.interface.binding.subspan layout(#layout) binding(0) : memref<2x4xi8, strided<[8, 2]>>
  %x = iree_codegen.load_from_buffer %buffer : memref<2x4xi8, strided<[8, 2]>> -> tensor<2x4xi8>
  // expected-decline {{the buffer's rows are not contiguous}}
  %r = iree_tensor_ext.bitcast %x : tensor<2x4xi8> -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
// CHECK-LABEL: func @buffer_with_gaps_in_its_rows(
//       CHECK:   %[[LOAD:.+]] = iree_codegen.load_from_buffer %{{[^ ]+}} : memref<2x4xi8, strided<[8, 2]>> -> tensor<2x4xi8>
//  CHECK-NEXT:   iree_tensor_ext.bitcast %[[LOAD]] : tensor<2x4xi8> -> tensor<2x1xi32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @buffer_with_an_unknown_stride() -> tensor<2x4xi8> {
  %buffer = hal.interface.binding.subspan layout(#layout) binding(0) : memref<2x1xi32, strided<[?, 1]>>
  %x = iree_codegen.load_from_buffer %buffer : memref<2x1xi32, strided<[?, 1]>> -> tensor<2x1xi32>
  // expected-decline {{the buffer's rows are not contiguous}}
  %r = iree_tensor_ext.bitcast %x : tensor<2x1xi32> -> tensor<2x4xi8>
  return %r : tensor<2x4xi8>
}
// CHECK-LABEL: func @buffer_with_an_unknown_stride(
//       CHECK:   %[[LOAD:.+]] = iree_codegen.load_from_buffer %{{[^ ]+}} : memref<2x1xi32, strided<[?, 1]>> -> tensor<2x1xi32>
//  CHECK-NEXT:   iree_tensor_ext.bitcast %[[LOAD]] : tensor<2x1xi32> -> tensor<2x4xi8>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @buffer_whose_rows_merge() -> tensor<2xi32> {
  %buffer = hal.interface.binding.subspan layout(#layout) binding(0) : memref<2x4xi8>
  %x = iree_codegen.load_from_buffer %buffer : memref<2x4xi8> -> tensor<2x4xi8>
  // expected-decline {{changes more than the length of the rows}}
  %r = iree_tensor_ext.bitcast %x : tensor<2x4xi8> -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @buffer_whose_rows_merge(
//       CHECK:   %[[LOAD:.+]] = iree_codegen.load_from_buffer %{{[^ ]+}} : memref<2x4xi8> -> tensor<2x4xi8>
//  CHECK-NEXT:   iree_tensor_ext.bitcast %[[LOAD]] : tensor<2x4xi8> -> tensor<2xi32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
// The cast is made again, for the new type.
func.func @buffer_in_another_space() -> tensor<2x1xi32> {
  %buffer = hal.interface.binding.subspan layout(#layout) binding(0) : memref<2x4xi8, 1>
  %view = memref.memory_space_cast %buffer : memref<2x4xi8, 1> to memref<2x4xi8>
  %x = iree_codegen.load_from_buffer %view : memref<2x4xi8> -> tensor<2x4xi8>
  %r = iree_tensor_ext.bitcast %x : tensor<2x4xi8> -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
// CHECK-LABEL: func @buffer_in_another_space(
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : memref<2x1xi32, 1>
//  CHECK-NEXT:   %[[MEMSPACECAST:.+]] = memref.memory_space_cast %[[SUBSPAN]] : memref<2x1xi32, 1> to memref<2x1xi32>
//  CHECK-NEXT:   iree_codegen.load_from_buffer %[[MEMSPACECAST]] : memref<2x1xi32> -> tensor<2x1xi32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @buffer_through_two_spaces() -> tensor<2x1xi32> {
  %buffer = hal.interface.binding.subspan layout(#layout) binding(0) : memref<2x4xi8, 1>
  %between = memref.memory_space_cast %buffer : memref<2x4xi8, 1> to memref<2x4xi8, 2>
  %view = memref.memory_space_cast %between : memref<2x4xi8, 2> to memref<2x4xi8>
  %x = iree_codegen.load_from_buffer %view : memref<2x4xi8> -> tensor<2x4xi8>
  %r = iree_tensor_ext.bitcast %x : tensor<2x4xi8> -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
// CHECK-LABEL: func @buffer_through_two_spaces(
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : memref<2x1xi32, 1>
//  CHECK-NEXT:   %[[MEMSPACECAST:.+]] = memref.memory_space_cast %[[SUBSPAN]] : memref<2x1xi32, 1> to memref<2x1xi32, 2>
//  CHECK-NEXT:   %[[MEMSPACECAST_2:.+]] = memref.memory_space_cast %[[MEMSPACECAST]] : memref<2x1xi32, 2> to memref<2x1xi32>
//  CHECK-NEXT:   iree_codegen.load_from_buffer %[[MEMSPACECAST_2]] : memref<2x1xi32> -> tensor<2x1xi32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @view_of_a_buffer() -> tensor<2x1xi32> {
  %buffer = hal.interface.binding.subspan layout(#layout) binding(0) : memref<4x4xi8>
  %view = memref.subview %buffer[0, 0] [2, 4] [1, 1] : memref<4x4xi8> to memref<2x4xi8, strided<[4, 1]>>
  %x = iree_codegen.load_from_buffer %view : memref<2x4xi8, strided<[4, 1]>> -> tensor<2x4xi8>
  // expected-decline {{not loaded from a subspan's buffer}}
  %r = iree_tensor_ext.bitcast %x : tensor<2x4xi8> -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
// CHECK-LABEL: func @view_of_a_buffer(
//       CHECK:   %[[LOAD:.+]] = iree_codegen.load_from_buffer %{{[^ ]+}} : memref<2x4xi8, strided<[4, 1]>> -> tensor<2x4xi8>
//  CHECK-NEXT:   iree_tensor_ext.bitcast %[[LOAD]] : tensor<2x4xi8> -> tensor<2x1xi32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @buffer_that_is_less_static() -> tensor<2x1xi32> {
  %two = arith.constant 2 : index
  %buffer = hal.interface.binding.subspan layout(#layout) binding(0) : memref<?x4xi8>{%two}
  %x = iree_codegen.load_from_buffer %buffer : memref<?x4xi8> -> tensor<2x4xi8>
  // expected-decline {{not loaded from a subspan's buffer}}
  %r = iree_tensor_ext.bitcast %x : tensor<2x4xi8> -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
// CHECK-LABEL: func @buffer_that_is_less_static(
//       CHECK:   %[[LOAD:.+]] = iree_codegen.load_from_buffer %{{[^ ]+}} : memref<?x4xi8> -> tensor<2x4xi8>
//  CHECK-NEXT:   iree_tensor_ext.bitcast %[[LOAD]] : tensor<2x4xi8> -> tensor<2x1xi32>
