// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --fold-reshape-into-interface-tensor %s | filecheck %s

// The slices that a load or store keeps when its binding changes shape.

#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2x3xf32>>
func.func @attributes_of_the_subspan() -> tensor<6xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) {demo.note = 7 : i64} : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0, 0], sizes = [2, 3], strides = [1, 1] : !whole -> tensor<2x3xf32>
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}
// CHECK-LABEL: func @attributes_of_the_subspan(
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) {demo.note = 7 : i64}
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<6xf32>>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [0], sizes = [6], strides = [1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<6xf32>> -> tensor<6xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4x2x3xf32>>
func.func @stride_of_an_axis_that_stays() -> tensor<2x6xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [1, 0, 0], sizes = [2, 2, 3], strides = [2, 1, 1] : !whole -> tensor<2x2x3xf32>
  %r = tensor.collapse_shape %x [[0], [1, 2]] : tensor<2x2x3xf32> into tensor<2x6xf32>
  return %r : tensor<2x6xf32>
}
// CHECK-LABEL: func @stride_of_an_axis_that_stays(
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : {{.+}}<readwrite:tensor<4x6xf32>>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [1, 0], sizes = [2, 6], strides = [2, 1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<4x6xf32>> -> tensor<2x6xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4x3xf32>>
// The stride between rows means nothing where one row is taken.
func.func @stride_of_one_row() -> tensor<3xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [1, 0], sizes = [1, 3], strides = [2, 1] : !whole -> tensor<1x3xf32>
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<1x3xf32> into tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @stride_of_one_row(
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : {{.+}}<readwrite:tensor<12xf32>>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [3], sizes = [3], strides = [1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<12xf32>> -> tensor<3xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4x3xf32>>
func.func @one_element() -> tensor<1xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [1, 2], sizes = [1, 1], strides = [1, 1] : !whole -> tensor<1x1xf32>
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<1x1xf32> into tensor<1xf32>
  return %r : tensor<1xf32>
}
// CHECK-LABEL: func @one_element(
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : {{.+}}<readwrite:tensor<12xf32>>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [5], sizes = [1], strides = [1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<12xf32>> -> tensor<1xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2x2x3xf32>>
func.func @one_inner_axis_is_cut() -> tensor<8xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0, 0, 0], sizes = [2, 2, 2], strides = [1, 1, 1] : !whole -> tensor<2x2x2xf32>
  // expected-decline {{is not contiguous}}
  %r = tensor.collapse_shape %x [[0, 1, 2]] : tensor<2x2x2xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @one_inner_axis_is_cut(
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %{{[^ ]+}}, offsets = [0, 0, 0], sizes = [2, 2, 2],
//  CHECK-SAME:       strides = [1, 1, 1] : {{.+}}<readwrite:tensor<2x2x3xf32>> -> tensor<2x2x2xf32>
//  CHECK-NEXT:   tensor.collapse_shape %[[LOAD]] {{\[}}[0, 1, 2]] : tensor<2x2x2xf32> into tensor<8xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x3xf32>>
// The slice has its own size, not the binding's.
func.func @some_rows_of_a_dynamic_binding(%n: index) -> tensor<?xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole{%n}
  %c1 = arith.constant 1 : index
  %m = arith.minui %n, %c1 : index
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0, 0], sizes = [%m, 3], strides = [1, 1] : !whole{%n} -> tensor<?x3xf32>
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<?x3xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @some_rows_of_a_dynamic_binding(
//  CHECK-SAME:     %[[N:[^:]+]]: index
//       CHECK:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 3)>()[%[[N]]]
//  CHECK-NEXT:   %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> (s0 * 3)>()[%{{[^ ]+}}]
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : {{.+}}<readwrite:tensor<?xf32>>{%[[APPLY]]}
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [0], sizes = [%[[APPLY_2]]], strides = [1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<?xf32>>{%[[APPLY]]} -> tensor<?xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2x3xf32>>
// A size that is a value keeps the merged axis dynamic.
func.func @constant_size_of_a_dynamic_slice() -> tensor<?xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %two = arith.constant 2 : index
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0, 0], sizes = [%two, 3], strides = [1, 1] : !whole -> tensor<?x3xf32>
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<?x3xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @constant_size_of_a_dynamic_slice(
//  CHECK-NEXT:   %[[C6:.+]] = arith.constant 6 : index
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : {{.+}}<readwrite:tensor<6xf32>>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [0], sizes = [%[[C6]]], strides = [1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<6xf32>> -> tensor<?xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x3xf32>>
func.func @static_slice_of_a_dynamic_binding() -> tensor<6xf32> {
  %two = arith.constant 2 : index
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole{%two}
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0, 0], sizes = [2, 3], strides = [1, 1] : !whole{%two} -> tensor<2x3xf32>
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}
// CHECK-LABEL: func @static_slice_of_a_dynamic_binding(
//       CHECK:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : {{.+}}<readwrite:tensor<?xf32>>{%{{[^ ]+}}}
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [0], sizes = [6], strides = [1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<?xf32>>{%{{[^ ]+}}} -> tensor<6xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<f32>>
func.func @scalar_to_unit_axes() -> tensor<1x1xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [], sizes = [], strides = [] : !whole -> tensor<f32>
  // expected-decline {{with an axis to split}}
  %r = tensor.expand_shape %x [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}
// CHECK-LABEL: func @scalar_to_unit_axes(
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %{{[^ ]+}}, offsets = [], sizes = [], strides = []
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<f32>> -> tensor<f32>
//  CHECK-NEXT:   tensor.expand_shape %[[LOAD]] [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<f32>>
func.func @unit_axes_to_scalar(%x: tensor<1x1xf32>) {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %r = tensor.collapse_shape %x [] : tensor<1x1xf32> into tensor<f32>
  // expected-decline {{not a collapse with an axis to split}}
  iree_tensor_ext.dispatch.tensor.store %r, %binding, offsets = [], sizes = [], strides = [] : tensor<f32> -> !whole
  return
}
// CHECK-LABEL: func @unit_axes_to_scalar(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<1x1xf32>
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] [] : tensor<1x1xf32> into tensor<f32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[COLLAPSED]], %{{[^ ]+}}, offsets = [], sizes = [], strides = []
//  CHECK-SAME:       : tensor<f32> -> {{.+}}<readwrite:tensor<f32>>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<6xf32>>
func.func @load_stays_before_a_store(%y: tensor<6xf32>) -> tensor<2x3xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [6], strides = [1] : !whole -> tensor<6xf32>
  iree_tensor_ext.dispatch.tensor.store %y, %binding, offsets = [0], sizes = [6], strides = [1] : tensor<6xf32> -> !whole
  %r = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @load_stays_before_a_store(
//  CHECK-SAME:     %[[Y:[^:]+]]: tensor<6xf32>
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %{{[^ ]+}}, offsets = [0, 0], sizes = [2, 3], strides = [1, 1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<2x3xf32>> -> tensor<2x3xf32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[Y]], %{{[^ ]+}}, offsets = [0], sizes = [6], strides = [1]
//  CHECK-SAME:       : tensor<6xf32> -> {{.+}}<readwrite:tensor<6xf32>>
//  CHECK-NEXT:   return %[[LOAD]]

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<12xf32>>
// The outer axis is a unit one, so the slice is of the next.
func.func @rows_of_a_middle_axis() -> tensor<1x2x3xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [3], sizes = [6], strides = [1] : !whole -> tensor<6xf32>
  %r = tensor.expand_shape %x [[0, 1, 2]] output_shape [1, 2, 3] : tensor<6xf32> into tensor<1x2x3xf32>
  return %r : tensor<1x2x3xf32>
}
// CHECK-LABEL: func @rows_of_a_middle_axis(
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : {{.+}}<readwrite:tensor<1x4x3xf32>>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [0, 1, 0], sizes = [1, 2, 3], strides = [1, 1, 1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<1x4x3xf32>> -> tensor<1x2x3xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<9xf32>>
// The offset is no multiple of 4 or 2, so only the last axis can be sliced.
func.func @rows_of_an_inner_axis() -> tensor<1x1x4xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [3], sizes = [4], strides = [1] : !whole -> tensor<4xf32>
  %r = tensor.expand_shape %x [[0, 1, 2]] output_shape [1, 1, 4] : tensor<4xf32> into tensor<1x1x4xf32>
  return %r : tensor<1x1x4xf32>
}
// CHECK-LABEL: func @rows_of_an_inner_axis(
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : {{.+}}<readwrite:tensor<1x1x9xf32>>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [0, 0, 3], sizes = [1, 1, 4], strides = [1, 1, 1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<1x1x9xf32>> -> tensor<1x1x4xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<10xf32>>
// The offset is a multiple of 2, but not of 4.
func.func @rows_of_the_second_axis() -> tensor<1x2x2xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [2], sizes = [4], strides = [1] : !whole -> tensor<4xf32>
  %r = tensor.expand_shape %x [[0, 1, 2]] output_shape [1, 2, 2] : tensor<4xf32> into tensor<1x2x2xf32>
  return %r : tensor<1x2x2xf32>
}
// CHECK-LABEL: func @rows_of_the_second_axis(
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : {{.+}}<readwrite:tensor<1x5x2xf32>>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [0, 1, 0], sizes = [1, 2, 2], strides = [1, 1, 1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<1x5x2xf32>> -> tensor<1x2x2xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>
// Any size is a whole number of rows of one element.
func.func @unit_rows_of_a_dynamic_binding(%n: index) -> tensor<2x1xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole{%n}
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [1], sizes = [2], strides = [1] : !whole{%n} -> tensor<2xf32>
  %r = tensor.expand_shape %x [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}
// CHECK-LABEL: func @unit_rows_of_a_dynamic_binding(
//  CHECK-SAME:     %[[N:[^:]+]]: index
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : {{.+}}<readwrite:tensor<?x1xf32>>{%[[N]]}
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [1, 0], sizes = [2, 1], strides = [1, 1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<?x1xf32>>{%[[N]]} -> tensor<2x1xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>
// The size of the binding may be odd.
func.func @longer_rows_of_a_dynamic_binding(%n: index) -> tensor<2x2xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole{%n}
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [4], strides = [1] : !whole{%n} -> tensor<4xf32>
  // expected-decline {{not provably a whole number of the rows}}
  %r = tensor.expand_shape %x [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @longer_rows_of_a_dynamic_binding(
//  CHECK-SAME:     %[[N:[^:]+]]: index
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %{{[^ ]+}}, offsets = [0], sizes = [4], strides = [1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<?xf32>>{%[[N]]} -> tensor<4xf32>
//  CHECK-NEXT:   tensor.expand_shape %[[LOAD]] {{\[}}[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<8xf32>>
func.func @rows_of_unknown_length(%bit: i1) -> tensor<2x?xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %n = arith.index_castui %bit : i1 to index
  %size = affine.apply affine_map<(n) -> (n * 2)>(%n)
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [2], sizes = [%size], strides = [1] : !whole -> tensor<?xf32>
  // expected-decline {{not provably a whole number of the rows}}
  %r = tensor.expand_shape %x [[0, 1]] output_shape [2, %n] : tensor<?xf32> into tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}
// CHECK-LABEL: func @rows_of_unknown_length(
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %{{[^ ]+}}, offsets = [2], sizes = [%{{[^ ]+}}], strides = [1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<8xf32>> -> tensor<?xf32>
//  CHECK-NEXT:   tensor.expand_shape %[[LOAD]] {{\[}}[0, 1]] output_shape [2, %{{[^ ]+}}] : tensor<?xf32> into tensor<2x?xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>
func.func @empty_rows() -> tensor<2x0xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [2], sizes = [0], strides = [1] : !whole -> tensor<0xf32>
  // expected-decline {{not provably a whole number of the rows}}
  %r = tensor.expand_shape %x [[0, 1]] output_shape [2, 0] : tensor<0xf32> into tensor<2x0xf32>
  return %r : tensor<2x0xf32>
}
// CHECK-LABEL: func @empty_rows(
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %{{[^ ]+}}, offsets = [2], sizes = [0], strides = [1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<4xf32>> -> tensor<0xf32>
//  CHECK-NEXT:   tensor.expand_shape %[[LOAD]] {{\[}}[0, 1]] output_shape [2, 0] : tensor<0xf32> into tensor<2x0xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>
func.func @store_of_two_dynamic_axes(%small: i2, %other: i2, %value: f32) {
  %n = arith.index_castui %small : i2 to index
  %m = arith.index_castui %other : i2 to index
  %size = arith.muli %n, %m : index
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole{%size}
  %x = tensor.splat %value[%n, %m] : tensor<?x?xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  iree_tensor_ext.dispatch.tensor.store %flat, %binding, offsets = [0], sizes = [%size], strides = [1] : tensor<?xf32> -> !whole{%size}
  return
}
// CHECK-LABEL: func @store_of_two_dynamic_axes(
//       CHECK:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0)
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<?x?xf32>>{%{{[^ ]+}}, %{{[^ ]+}}}
//       CHECK:   iree_tensor_ext.dispatch.tensor.store %{{[^ ]+}},
//  CHECK-SAME:       %[[SUBSPAN]], offsets = [0, 0], sizes = [%{{[^ ]+}}, %{{[^ ]+}}], strides = [1, 1]
//  CHECK-SAME:       : tensor<?x?xf32> -> {{.+}}<readwrite:tensor<?x?xf32>>{%{{[^ ]+}}, %{{[^ ]+}}}

// -----
// The stride of a unit axis is never used.
func.func @unit_axis_with_any_stride(%b: memref<2x1x3xf32, strided<[3, 7, 1]>>) -> tensor<6xf32> {
  %x = iree_codegen.load_from_buffer %b : memref<2x1x3xf32, strided<[3, 7, 1]>> -> tensor<2x1x3xf32>
  %r = tensor.collapse_shape %x [[0, 1, 2]] : tensor<2x1x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}
// CHECK-LABEL: func @unit_axis_with_any_stride(
//  CHECK-SAME:     %[[B:[^:]+]]: memref<2x1x3xf32, strided<[3, 7, 1]>>
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE:.+]] = memref.collapse_shape %[[B]] {{\[}}[0, 1, 2]] : memref<2x1x3xf32, strided<[3, 7, 1]>>
//  CHECK-SAME:       into memref<6xf32, strided<[1]>>
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_codegen.load_from_buffer %[[COLLAPSE_SHAPE]] : memref<6xf32, strided<[1]>> -> tensor<6xf32>
//  CHECK-NEXT:   return %[[LOAD]]

// -----
// The rows may lie further apart than they are long.
func.func @unknown_strides(%b: memref<2x?xf32, strided<[?, 1]>>) -> tensor<?xf32> {
  %x = iree_codegen.load_from_buffer %b : memref<2x?xf32, strided<[?, 1]>> -> tensor<2x?xf32>
  // expected-decline {{are not provably contiguous}}
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<2x?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @unknown_strides(
//  CHECK-SAME:     %[[B:[^:]+]]: memref<2x?xf32, strided<[?, 1]>>
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_codegen.load_from_buffer %[[B]] : memref<2x?xf32, strided<[?, 1]>> -> tensor<2x?xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[LOAD]] {{\[}}[0, 1]] : tensor<2x?xf32> into tensor<?xf32>
//  CHECK-NEXT:   return %[[COLLAPSED]]
