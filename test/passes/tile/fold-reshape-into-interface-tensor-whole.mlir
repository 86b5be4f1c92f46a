// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --fold-reshape-into-interface-tensor=any-slice=false %s | filecheck %s

// Without any-slice, only whole bindings fold, and a split takes its unknown size from the binding's.

#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2x3xf32>>
func.func @collapse_of_a_whole_load() -> tensor<6xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0, 0], sizes = [2, 3], strides = [1, 1] : !whole -> tensor<2x3xf32>
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}
// CHECK-LABEL: func @collapse_of_a_whole_load(
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : {{.+}}<readwrite:tensor<6xf32>>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [0], sizes = [6], strides = [1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<6xf32>> -> tensor<6xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2x3xf32>>
func.func @expansion_into_a_whole_store(%x: tensor<6xf32>) {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %r = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  iree_tensor_ext.dispatch.tensor.store %r, %binding, offsets = [0, 0], sizes = [2, 3], strides = [1, 1] : tensor<2x3xf32> -> !whole
  return
}
// CHECK-LABEL: func @expansion_into_a_whole_store(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<6xf32>
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : {{.+}}<readwrite:tensor<6xf32>>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[X]], %[[SUBSPAN]], offsets = [0], sizes = [6], strides = [1]
//  CHECK-SAME:       : tensor<6xf32> -> {{.+}}<readwrite:tensor<6xf32>>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2x3xf32>>
// The sizes are the whole ones, but a load that may start later is partial.
func.func @load_at_an_offset(%at: index) -> tensor<6xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [%at, 0], sizes = [2, 3], strides = [1, 1] : !whole -> tensor<2x3xf32>
  // expected-decline {{takes only a part of the binding}}
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}
// CHECK-LABEL: func @load_at_an_offset(
//  CHECK-SAME:     %[[AT:[^:]+]]: index
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %{{[^ ]+}}, offsets = [%[[AT]], 0], sizes = [2, 3],
//  CHECK-SAME:       strides = [1, 1] : {{.+}}<readwrite:tensor<2x3xf32>> -> tensor<2x3xf32>
//  CHECK-NEXT:   tensor.collapse_shape %[[LOAD]] {{\[}}[0, 1]] : tensor<2x3xf32> into tensor<6xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<1x3xf32>>
func.func @load_with_a_stride() -> tensor<3xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0, 0], sizes = [1, 3], strides = [2, 1] : !whole -> tensor<1x3xf32>
  // expected-decline {{takes only a part of the binding}}
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<1x3xf32> into tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @load_with_a_stride(
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %{{[^ ]+}}, offsets = [0, 0], sizes = [1, 3], strides = [2, 1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<1x3xf32>> -> tensor<1x3xf32>
//  CHECK-NEXT:   tensor.collapse_shape %[[LOAD]] {{\[}}[0, 1]] : tensor<1x3xf32> into tensor<3xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>
// Neither follows from the binding's size.
func.func @two_unknown_sizes(%a: i2, %b: i2) -> tensor<?x?xf32> {
  %n = arith.index_castui %a : i2 to index
  %m = arith.index_castui %b : i2 to index
  %size = arith.muli %n, %m : index
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole{%size}
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [%size], strides = [1] : !whole{%size} -> tensor<?xf32>
  %r = tensor.expand_shape %x [[0, 1]] output_shape [%n, %m] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func @two_unknown_sizes(
//       CHECK:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0)
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<?x?xf32>>{%{{[^ ]+}}, %{{[^ ]+}}}
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [0, 0], sizes = [%{{[^ ]+}}, %{{[^ ]+}}],
//  CHECK-SAME:       strides = [1, 1] : {{.+}}<readwrite:tensor<?x?xf32>>{%{{[^ ]+}}, %{{[^ ]+}}} -> tensor<?x?xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>
// Nothing can be divided by 0.
func.func @unknown_size_beside_zero(%bit: i1) -> tensor<?x0xf32> {
  %n = arith.index_castui %bit : i1 to index
  %zero = arith.constant 0 : index
  %size = arith.muli %n, %zero : index
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole{%size}
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [%size], strides = [1] : !whole{%size} -> tensor<?xf32>
  %r = tensor.expand_shape %x [[0, 1]] output_shape [%n, 0] : tensor<?xf32> into tensor<?x0xf32>
  return %r : tensor<?x0xf32>
}
// CHECK-LABEL: func @unknown_size_beside_zero(
//       CHECK:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : {{.+}}<readwrite:tensor<?x0xf32>>{%{{[^ ]+}}}
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [0, 0], sizes = [%{{[^ ]+}}, 0], strides = [1, 1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<?x0xf32>>{%{{[^ ]+}}} -> tensor<?x0xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<6xf32>>
// The size comes from the expansion.
func.func @dynamic_split_of_a_static_binding() -> tensor<?x3xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %six = arith.constant 6 : index
  %two = arith.constant 2 : index
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [%six], strides = [1] : !whole -> tensor<?xf32>
  %r = tensor.expand_shape %x [[0, 1]] output_shape [%two, 3] : tensor<?xf32> into tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}
// CHECK-LABEL: func @dynamic_split_of_a_static_binding(
//       CHECK:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : {{.+}}<readwrite:tensor<?x3xf32>>{%{{[^ ]+}}}
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [0, 0], sizes = [%{{[^ ]+}}, 3], strides = [1, 1]
//  CHECK-SAME:       : {{.+}}<readwrite:tensor<?x3xf32>>{%{{[^ ]+}}} -> tensor<?x3xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2x?xf32>>
// The division is spelt as for a load.
func.func @store_that_adds_an_axis(%bit: i1, %value: f32) {
  %n = arith.index_castui %bit : i1 to index
  %size = affine.apply affine_map<(n) -> (n * 3)>(%n)
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole{%size}
  %x = tensor.splat %value[%n] : tensor<?x3xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x3xf32> into tensor<?xf32>
  iree_tensor_ext.dispatch.tensor.store %flat, %binding, offsets = [1, 0], sizes = [1, %size], strides = [1, 1] : tensor<?xf32> -> !whole{%size}
  return
}
// CHECK-LABEL: func @store_that_adds_an_axis(
//       CHECK:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 3)>()[%{{[^ ]+}}]
//       CHECK:   %[[DIVSI:.+]] = arith.divsi %[[APPLY]], %{{[^ ]+}} : index
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : {{.+}}<readwrite:tensor<2x?x3xf32>>{%[[DIVSI]]}
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %{{[^ ]+}}, %[[SUBSPAN]], offsets = [1, 0, 0], sizes = [1,
//  CHECK-SAME:       %[[DIVSI]], 3], strides = [1, 1, 1] : tensor<?x3xf32> -> {{.+}}<readwrite:tensor<2x?x3xf32>>{%[[DIVSI]]}

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x6xf32>>
func.func @one_split_of_two_has_two_unknowns(%small: i2, %other: i2, %value: f32) {
  %n = arith.index_castui %small : i2 to index
  %m = arith.index_castui %other : i2 to index
  %size = arith.muli %n, %m : index
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole{%size}
  %x = tensor.splat %value[%n, %m] : tensor<?x?x2x3xf32>
  %flat = tensor.collapse_shape %x [[0, 1], [2, 3]] : tensor<?x?x2x3xf32> into tensor<?x6xf32>
  // expected-decline {{would split into several dynamic sizes}}
  iree_tensor_ext.dispatch.tensor.store %flat, %binding, offsets = [0, 0], sizes = [%size, 6], strides = [1, 1] : tensor<?x6xf32> -> !whole{%size}
  return
}
// CHECK-LABEL: func @one_split_of_two_has_two_unknowns(
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %{{[^ ]+}} {{\[}}[0, 1], [2, 3]] : tensor<?x?x2x3xf32> into tensor<?x6xf32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[COLLAPSED]], %{{[^ ]+}}, offsets = [0, 0], sizes = [%{{[^ ]+}}, 6],
//  CHECK-SAME:       strides = [1, 1] : tensor<?x6xf32> -> {{.+}}<readwrite:tensor<?x6xf32>>{%{{[^ ]+}}}
