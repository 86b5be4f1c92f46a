// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --fold-reshape-into-interface-tensor %s \
// RUN:   | filecheck %s

#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @collapse_into_dynamic_load(%n: index) -> tensor<?x8xf32> {
  %in = hal.interface.binding.subspan layout(#layout) binding(0)
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2x?x8xf32>>{%n}
  %x = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0, 0, 0], sizes = [2, %n, 8], strides = [1, 1, 1]
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2x?x8xf32>>{%n} -> tensor<2x?x8xf32>
  %r = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x?x8xf32> into tensor<?x8xf32>
  return %r : tensor<?x8xf32>
}
// CHECK-LABEL: func @collapse_into_dynamic_load(
//  CHECK-SAME:     %[[N:[a-z0-9]+]]: index
//       CHECK:   %[[ROWS:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[N]]]
//       CHECK:   %[[IN:.+]] = hal.interface.binding.subspan {{.*}} binding(0) {{.*}}readonly:tensor<?x8xf32>>{%[[ROWS]]}
//  CHECK-NEXT:   %[[R:.+]] = iree_tensor_ext.dispatch.tensor.load %[[IN]], offsets = [0, 0]
//  CHECK-NEXT:   return %[[R]]

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
// The store between them must not change what is loaded.
func.func @collapse_into_partial_load(%y: tensor<3x6x8xf32>) -> tensor<24xf32> {
  %in = hal.interface.binding.subspan layout(#layout) binding(0)
      : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<3x6x8xf32>>
  %x = iree_tensor_ext.dispatch.tensor.load %in, offsets = [1, 2, 0], sizes = [1, 3, 8], strides = [1, 1, 1]
      : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<3x6x8xf32>> -> tensor<1x3x8xf32>
  iree_tensor_ext.dispatch.tensor.store %y, %in, offsets = [0, 0, 0], sizes = [3, 6, 8], strides = [1, 1, 1]
      : tensor<3x6x8xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<3x6x8xf32>>
  %r = tensor.collapse_shape %x [[0, 1, 2]] : tensor<1x3x8xf32> into tensor<24xf32>
  return %r : tensor<24xf32>
}
// CHECK-LABEL: func @collapse_into_partial_load(
//       CHECK:   %[[R:.+]] = iree_tensor_ext.dispatch.tensor.load %{{.+}}, offsets = [64], sizes = [24], {{.*}}readwrite:tensor<144xf32>
//  CHECK-NEXT:   dispatch.tensor.store
//  CHECK-NEXT:   return %[[R]]

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @nofold_collapse_of_gaps() -> (tensor<24xf32>, tensor<24xf32>) {
  %in = hal.interface.binding.subspan layout(#layout) binding(0)
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<6x8xf32>>
  %columns = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0, 0], sizes = [6, 4], strides = [1, 1]
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<6x8xf32>> -> tensor<6x4xf32>
  %strided = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0, 0], sizes = [3, 8], strides = [2, 1]
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<6x8xf32>> -> tensor<3x8xf32>
  %a = tensor.collapse_shape %columns [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %b = tensor.collapse_shape %strided [[0, 1]] : tensor<3x8xf32> into tensor<24xf32>
  return %a, %b : tensor<24xf32>, tensor<24xf32>
}
// CHECK-LABEL: func @nofold_collapse_of_gaps(
//       CHECK:   %[[COLUMNS:.+]] = iree_tensor_ext.dispatch.tensor.load
//  CHECK-NEXT:   %[[STRIDED:.+]] = iree_tensor_ext.dispatch.tensor.load
//  CHECK-NEXT:   tensor.collapse_shape %[[COLUMNS]]
//  CHECK-NEXT:   tensor.collapse_shape %[[STRIDED]]

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @expand_into_partial_load() -> tensor<3x8xf32> {
  %in = hal.interface.binding.subspan layout(#layout) binding(0)
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<48xf32>>
  %x = iree_tensor_ext.dispatch.tensor.load %in, offsets = [16], sizes = [24], strides = [1]
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<48xf32>> -> tensor<24xf32>
  %r = tensor.expand_shape %x [[0, 1]] output_shape [3, 8] : tensor<24xf32> into tensor<3x8xf32>
  return %r : tensor<3x8xf32>
}
// CHECK-LABEL: func @expand_into_partial_load(
//       CHECK:   %[[R:.+]] = iree_tensor_ext.dispatch.tensor.load %{{.+}}, offsets = [2, 0], sizes = [3, 8], {{.*}}readonly:tensor<6x8xf32>
//  CHECK-NEXT:   return %[[R]]

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @nofold_expand_of_misaligned_load() -> tensor<3x8xf32> {
  %in = hal.interface.binding.subspan layout(#layout) binding(0)
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<48xf32>>
  %x = iree_tensor_ext.dispatch.tensor.load %in, offsets = [3], sizes = [24], strides = [1]
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<48xf32>> -> tensor<24xf32>
  %r = tensor.expand_shape %x [[0, 1]] output_shape [3, 8] : tensor<24xf32> into tensor<3x8xf32>
  return %r : tensor<3x8xf32>
}
// CHECK-LABEL: func @nofold_expand_of_misaligned_load(
//       CHECK:   %[[LOADED:.+]] = iree_tensor_ext.dispatch.tensor.load
//  CHECK-NEXT:   tensor.expand_shape %[[LOADED]]

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
// The sizes come too late for the loads, and memory that can be written may have changed by then.
func.func @nofold_expand_with_later_size(%size: index, %buffer: memref<?xf32>) -> (tensor<?x8xf32>, tensor<?x8xf32>) {
  %in = hal.interface.binding.subspan layout(#layout) binding(0)
      : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>{%size}
  %x = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [%size], strides = [1]
      : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>{%size} -> tensor<?xf32>
  %y = iree_codegen.load_from_buffer %buffer : memref<?xf32> -> tensor<?xf32>
  %n = affine.apply affine_map<()[size] -> (size floordiv 8)>()[%size]
  %a = tensor.expand_shape %x [[0, 1]] output_shape [%n, 8] : tensor<?xf32> into tensor<?x8xf32>
  %b = tensor.expand_shape %y [[0, 1]] output_shape [%n, 8] : tensor<?xf32> into tensor<?x8xf32>
  return %a, %b : tensor<?x8xf32>, tensor<?x8xf32>
}
// CHECK-LABEL: func @nofold_expand_with_later_size(
//       CHECK:   %[[LOADED:.+]] = iree_tensor_ext.dispatch.tensor.load
//  CHECK-NEXT:   %[[FROM_BUFFER:.+]] = iree_codegen.load_from_buffer
//       CHECK:   tensor.expand_shape %[[LOADED]]
//  CHECK-NEXT:   tensor.expand_shape %[[FROM_BUFFER]]

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @collapse_into_dynamic_store(%x: tensor<?x8xf32>, %size: index) {
  %out = hal.interface.binding.subspan layout(#layout) binding(0)
      : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>{%size}
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x8xf32> into tensor<?xf32>
  iree_tensor_ext.dispatch.tensor.store %flat, %out, offsets = [0], sizes = [%size], strides = [1]
      : tensor<?xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>{%size}
  return
}
// CHECK-LABEL: func @collapse_into_dynamic_store(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<?x8xf32>
//       CHECK:   %[[OUT:.+]] = hal.interface.binding.subspan {{.*}}writeonly:tensor<?x8xf32>
//  CHECK-NEXT:   dispatch.tensor.store %[[X]], %[[OUT]], offsets = [0, 0]

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
// The border is around the rows, while the split is of the channels.
func.func @collapse_into_pad_offset_store(%x: tensor<4x2x8xf32>) {
  %out = hal.interface.binding.subspan layout(#layout) binding(0)
      : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<6x16xf32>>
  %flat = tensor.collapse_shape %x [[0], [1, 2]] : tensor<4x2x8xf32> into tensor<4x16xf32>
  iree_tensor_ext.dispatch.tensor.store %flat, %out, offsets = [1, 0], sizes = [4, 16], strides = [1, 1]
      : tensor<4x16xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<6x16xf32>>
  return
}
// CHECK-LABEL: func @collapse_into_pad_offset_store(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4x2x8xf32>
//       CHECK:   dispatch.tensor.store %[[X]], %{{.+}}, offsets = [1, 0, 0], sizes = [4, 2, 8], {{.*}}readwrite:tensor<6x2x8xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @nofold_collapse_into_pad_offset_store(%x: tensor<2x8xf32>) {
  %out = hal.interface.binding.subspan layout(#layout) binding(0)
      : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<24xf32>>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x8xf32> into tensor<16xf32>
  iree_tensor_ext.dispatch.tensor.store %flat, %out, offsets = [1], sizes = [16], strides = [1]
      : tensor<16xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<24xf32>>
  return
}
// CHECK-LABEL: func @nofold_collapse_into_pad_offset_store(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<2x8xf32>
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape %[[X]]
//  CHECK-NEXT:   dispatch.tensor.store %[[FLAT]], %{{.+}}, offsets = [1]

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @expand_into_partial_store(%x: tensor<16xf32>) {
  %out = hal.interface.binding.subspan layout(#layout) binding(0)
      : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<6x8xf32>>
  %rows = tensor.expand_shape %x [[0, 1]] output_shape [2, 8] : tensor<16xf32> into tensor<2x8xf32>
  iree_tensor_ext.dispatch.tensor.store %rows, %out, offsets = [3, 0], sizes = [2, 8], strides = [1, 1]
      : tensor<2x8xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<6x8xf32>>
  return
}
// CHECK-LABEL: func @expand_into_partial_store(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<16xf32>
//       CHECK:   dispatch.tensor.store %[[X]], %{{.+}}, offsets = [24], sizes = [16], {{.*}}readwrite:tensor<48xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @nofold_expand_into_pad_offset_store(%x: tensor<16xf32>) {
  %out = hal.interface.binding.subspan layout(#layout) binding(0)
      : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4x10xf32>>
  %rows = tensor.expand_shape %x [[0, 1]] output_shape [2, 8] : tensor<16xf32> into tensor<2x8xf32>
  iree_tensor_ext.dispatch.tensor.store %rows, %out, offsets = [1, 1], sizes = [2, 8], strides = [1, 1]
      : tensor<2x8xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4x10xf32>>
  return
}
// CHECK-LABEL: func @nofold_expand_into_pad_offset_store(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<16xf32>
//       CHECK:   %[[ROWS:.+]] = tensor.expand_shape %[[X]]
//  CHECK-NEXT:   dispatch.tensor.store %[[ROWS]], %{{.+}}, offsets = [1, 1]

// -----
func.func @unit_axes_with_any_binding(%both: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<6x8xf32>>) {
  %x = iree_tensor_ext.dispatch.tensor.load %both, offsets = [0, 2], sizes = [6, 1], strides = [1, 1]
      : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<6x8xf32>> -> tensor<6x1xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<6x1xf32> into tensor<6xf32>
  %row = tensor.expand_shape %flat [[0, 1]] output_shape [1, 6] : tensor<6xf32> into tensor<1x6xf32>
  iree_tensor_ext.dispatch.tensor.store %row, %both, offsets = [3, 0], sizes = [1, 6], strides = [1, 1]
      : tensor<1x6xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<6x8xf32>>
  return
}
// CHECK-LABEL: func @unit_axes_with_any_binding(
//  CHECK-SAME:     %[[BOTH:[a-z0-9]+]]: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<6x8xf32>>
//       CHECK:   %[[COLUMN:.+]] = iree_tensor_ext.dispatch.tensor.load %[[BOTH]], {{.*}} -> tensor<6xf32>
//  CHECK-NEXT:   dispatch.tensor.store %[[COLUMN]], %[[BOTH]]

// -----
func.func @nofold_into_argument(%both: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<6x8xf32>>) -> (tensor<48xf32>, tensor<6x2x4xf32>) {
  %x = iree_tensor_ext.dispatch.tensor.load %both, offsets = [0, 0], sizes = [6, 8], strides = [1, 1]
      : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<6x8xf32>> -> tensor<6x8xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<6x8xf32> into tensor<48xf32>
  %cube = tensor.expand_shape %x [[0], [1, 2]] output_shape [6, 2, 4] : tensor<6x8xf32> into tensor<6x2x4xf32>
  return %flat, %cube : tensor<48xf32>, tensor<6x2x4xf32>
}
// CHECK-LABEL: func @nofold_into_argument(
//  CHECK-SAME:     %[[BOTH:[a-z0-9]+]]: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<6x8xf32>>
//       CHECK:   %[[LOADED:.+]] = iree_tensor_ext.dispatch.tensor.load %[[BOTH]]
//  CHECK-NEXT:   tensor.collapse_shape %[[LOADED]]
//  CHECK-NEXT:   tensor.expand_shape %[[LOADED]]

// -----
func.func @buffer_loads(%buffer: memref<?x8xf32>, %n: index) -> (tensor<?xf32>, tensor<?x2x4xf32>) {
  %x = iree_codegen.load_from_buffer %buffer : memref<?x8xf32> -> tensor<?x8xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x8xf32> into tensor<?xf32>
  %cube = tensor.expand_shape %x [[0], [1, 2]] output_shape [%n, 2, 4] : tensor<?x8xf32> into tensor<?x2x4xf32>
  return %flat, %cube : tensor<?xf32>, tensor<?x2x4xf32>
}
// CHECK-LABEL: func @buffer_loads(
//  CHECK-SAME:     %[[BUFFER:[a-z0-9]+]]: memref<?x8xf32>
//       CHECK:   %[[FLAT_VIEW:.+]] = memref.collapse_shape %[[BUFFER]]
//  CHECK-NEXT:   %[[FLAT:.+]] = iree_codegen.load_from_buffer %[[FLAT_VIEW]]
//       CHECK:   %[[CUBE_VIEW:.+]] = memref.expand_shape %[[BUFFER]]
//  CHECK-NEXT:   %[[CUBE:.+]] = iree_codegen.load_from_buffer %[[CUBE_VIEW]]
//  CHECK-NEXT:   return %[[FLAT]], %[[CUBE]]

// -----
func.func @buffer_stores(%x: tensor<6x2x4xf32>, %y: tensor<48xf32>, %gaps: memref<6x8xf32, strided<[10, 1]>>, %rows: memref<6x8xf32, strided<[8, 1]>>) {
  %a = tensor.collapse_shape %x [[0], [1, 2]] : tensor<6x2x4xf32> into tensor<6x8xf32>
  iree_codegen.store_to_buffer %a, %gaps : tensor<6x8xf32> into memref<6x8xf32, strided<[10, 1]>>
  %b = tensor.expand_shape %y [[0, 1]] output_shape [6, 8] : tensor<48xf32> into tensor<6x8xf32>
  iree_codegen.store_to_buffer %b, %rows : tensor<6x8xf32> into memref<6x8xf32, strided<[8, 1]>>
  return
}
// CHECK-LABEL: func @buffer_stores(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<6x2x4xf32>, %[[Y:[a-z0-9]+]]: tensor<48xf32>, %[[GAPS:[a-z0-9]+]]: memref<6x8xf32, strided<[10, 1]>>, %[[ROWS:[a-z0-9]+]]: memref<6x8xf32, strided<[8, 1]>>
//       CHECK:   %[[CUBE:.+]] = memref.expand_shape %[[GAPS]]{{.*}} strided<[10, 4, 1]>
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[X]], %[[CUBE]]
//  CHECK-NEXT:   %[[FLAT:.+]] = memref.collapse_shape %[[ROWS]]
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[Y]], %[[FLAT]]

// -----
func.func @nofold_buffer_with_gaps(%y: tensor<48xf32>, %gaps: memref<6x8xf32, strided<[10, 1]>>) -> tensor<48xf32> {
  %x = iree_codegen.load_from_buffer %gaps : memref<6x8xf32, strided<[10, 1]>> -> tensor<6x8xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<6x8xf32> into tensor<48xf32>
  %rows = tensor.expand_shape %y [[0, 1]] output_shape [6, 8] : tensor<48xf32> into tensor<6x8xf32>
  iree_codegen.store_to_buffer %rows, %gaps : tensor<6x8xf32> into memref<6x8xf32, strided<[10, 1]>>
  return %flat : tensor<48xf32>
}
// CHECK-LABEL: func @nofold_buffer_with_gaps(
//  CHECK-SAME:     %[[Y:[a-z0-9]+]]: tensor<48xf32>, %[[GAPS:[a-z0-9]+]]: memref<6x8xf32, strided<[10, 1]>>
//       CHECK:   %[[LOADED:.+]] = iree_codegen.load_from_buffer %[[GAPS]]
//  CHECK-NEXT:   tensor.collapse_shape %[[LOADED]]
//  CHECK-NEXT:   %[[ROWS:.+]] = tensor.expand_shape %[[Y]]
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[ROWS]], %[[GAPS]]

// -----
func.func @nofold_buffer_of_other_type(%x: tensor<2x4xf32>, %buffer: memref<?xf32>) {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  iree_codegen.store_to_buffer %flat, %buffer : tensor<8xf32> into memref<?xf32>
  return
}
// CHECK-LABEL: func @nofold_buffer_of_other_type(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<2x4xf32>, %[[BUFFER:[a-z0-9]+]]: memref<?xf32>
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape %[[X]]
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[FLAT]], %[[BUFFER]]
