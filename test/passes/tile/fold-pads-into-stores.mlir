// RUN: tensorc-opt --split-input-file --fold-pads-into-stores %s | filecheck %s

!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<9x9xf32>>
func.func @pad_offset_store(%x: tensor<4x6xf32>, %value: f32, %out: !out) {
  %padded = tensor.pad %x low[1, 2] high[3, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } : tensor<4x6xf32> to tensor<8x8xf32>
  iree_tensor_ext.dispatch.tensor.store %padded, %out, offsets = [1, 0], sizes = [8, 8], strides = [1, 1] : tensor<8x8xf32> -> !out
  return
}
// CHECK-LABEL: func @pad_offset_store(
//  CHECK-SAME:     %[[X:.+]]: tensor<4x6xf32>
//  CHECK-NEXT:   store %[[X]], %{{.+}}, offsets = [2, 2], sizes = [4, 6]
//       CHECK:   %[[TOP:.+]] = linalg.fill
//  CHECK-NEXT:   store %[[TOP]], %{{.+}}, offsets = [1, 0], sizes = [1, 8]
//       CHECK:   %[[BOTTOM:.+]] = linalg.fill
//  CHECK-NEXT:   store %[[BOTTOM]], %{{.+}}, offsets = [6, 0], sizes = [3, 8]
//       CHECK:   %[[LEFT:.+]] = linalg.fill
//  CHECK-NEXT:   store %[[LEFT]], %{{.+}}, offsets = [2, 0], sizes = [4, 2]
//  CHECK-NEXT:   return

// -----
func.func @store_to_buffer(%x: tensor<4xf32>, %value: f32, %out: memref<6xf32>) {
  %padded = tensor.pad %x low[0] high[2] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<4xf32> to tensor<6xf32>
  iree_codegen.store_to_buffer %padded, %out : tensor<6xf32> into memref<6xf32>
  return
}
// CHECK-LABEL: func @store_to_buffer(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xf32>, %{{.+}}: f32, %[[OUT:.+]]: memref<6xf32>
//       CHECK:   %[[INTERIOR:.+]] = memref.subview %[[OUT]][0] [4]
//       CHECK:   store_to_buffer %[[X]], %[[INTERIOR]]
//       CHECK:   %[[END:.+]] = memref.subview %[[OUT]][4] [2]
//       CHECK:   %[[PLACE:.+]] = iree_codegen.load_from_buffer %[[END]]
//       CHECK:   %[[FILL:.+]] = linalg.fill {{.+}} outs(%[[PLACE]] :
//       CHECK:   store_to_buffer %[[FILL]], %[[END]]

// -----
// The padded tensor has another user, so it is built whole in any case.
func.func @keeps_shared_pad(%x: tensor<4xf32>, %value: f32, %out: memref<6xf32>) -> tensor<6xf32> {
  %padded = tensor.pad %x low[0] high[2] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<4xf32> to tensor<6xf32>
  // expected-decline {{the padded tensor is needed whole anyway}}
  iree_codegen.store_to_buffer %padded, %out : tensor<6xf32> into memref<6xf32>
  return %padded : tensor<6xf32>
}
// CHECK-LABEL: func @keeps_shared_pad(
//       CHECK:   %[[PADDED:.+]] = tensor.pad
//       CHECK:   store_to_buffer %[[PADDED]]

// -----
// The parts' offsets would have to be scaled by the stride.
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<12xf32>>
func.func @keeps_strided_store(%x: tensor<4xf32>, %value: f32, %out: !out) {
  %padded = tensor.pad %x low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<4xf32> to tensor<6xf32>
  // expected-decline {{the store has strides or drops axes}}
  iree_tensor_ext.dispatch.tensor.store %padded, %out, offsets = [0], sizes = [6], strides = [2] : tensor<6xf32> -> !out
  return
}
// CHECK-LABEL: func @keeps_strided_store(
//       CHECK:   %[[PADDED:.+]] = tensor.pad
//       CHECK:   store %[[PADDED]]

// -----
func.func @keeps_store_of_no_pad(%x: tensor<6xf32>, %out: memref<6xf32>) {
  // expected-decline {{the stored value is not a pad}}
  iree_codegen.store_to_buffer %x, %out : tensor<6xf32> into memref<6xf32>
  return
}
// CHECK-LABEL: func @keeps_store_of_no_pad(
//  CHECK-NEXT:   store_to_buffer
//  CHECK-NEXT:   return

// -----
// The pad is one row of the binding, so its axes are not the store's.
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2x3xf32>>
func.func @keeps_store_of_a_row(%x: tensor<2xf32>, %value: f32, %out: !out) {
  %padded = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<2xf32> to tensor<3xf32>
  // expected-decline {{the store has strides or drops axes}}
  iree_tensor_ext.dispatch.tensor.store %padded, %out, offsets = [1, 0], sizes = [1, 3], strides = [1, 1] : tensor<3xf32> -> !out
  return
}
// CHECK-LABEL: func @keeps_store_of_a_row(
//       CHECK:   %[[PADDED:.+]] = tensor.pad
//       CHECK:   store %[[PADDED]]

// -----
// The end of the border starts where the source ends, wherever that is.
func.func @dynamic_source(%all: tensor<4xf32>, %n: index, %value: f32, %out: memref<7xf32>) {
  %size = affine.apply affine_map<(n) -> (n mod 5)>(%n)
  %rest = affine.apply affine_map<(size) -> (6 - size)>(%size)
  %x = tensor.extract_slice %all[0] [%size] [1] : tensor<4xf32> to tensor<?xf32>
  %padded = tensor.pad %x low[1] high[%rest] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<?xf32> to tensor<7xf32>
  iree_codegen.store_to_buffer %padded, %out : tensor<7xf32> into memref<7xf32>
  return
}
// CHECK-LABEL: func @dynamic_source(
//       CHECK:   %[[SIZE:.+]] = affine.apply
//       CHECK:   %[[REST:.+]] = affine.apply
//       CHECK:   memref.subview %[[OUT:.+]][1] [%[[SIZE]]]
//       CHECK:   %[[END:.+]] = affine.apply
//       CHECK:   memref.subview %[[OUT]][0] [1]
//       CHECK:   memref.subview %[[OUT]][%[[END]]] [%[[REST]]]

// -----
// Each insert becomes a store.
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<8xf32>>
func.func @pad_of_inserts(%x: tensor<2xf32>, %y: tensor<2xf32>, %value: f32, %out: !out) {
  %empty = tensor.empty() : tensor<4xf32>
  %even = tensor.insert_slice %x into %empty[0] [2] [2] : tensor<2xf32> into tensor<4xf32>
  %both = tensor.insert_slice %y into %even[1] [2] [2] : tensor<2xf32> into tensor<4xf32>
  %padded = tensor.pad %both low[3] high[0] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<4xf32> to tensor<7xf32>
  iree_tensor_ext.dispatch.tensor.store %padded, %out, offsets = [1], sizes = [7], strides = [1] : tensor<7xf32> -> !out
  return
}
// CHECK-LABEL: func @pad_of_inserts(
//  CHECK-SAME:   %[[X:[^:]+]]: tensor<2xf32>, %[[Y:[^:]+]]:
//  CHECK-NEXT:   store %[[X]], %{{.+}}, offsets = [4], sizes = [2], strides = [2]
//  CHECK-NEXT:   store %[[Y]], %{{.+}}, offsets = [5], sizes = [2], strides = [2]
//       CHECK:   %[[BORDER:.+]] = linalg.fill
//  CHECK-NEXT:   store %[[BORDER]], %{{.+}}, offsets = [1], sizes = [3]

// -----
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<8xf32>>
func.func @pad_of_an_update(%x: tensor<2xf32>, %y: tensor<2xf32>, %value: f32, %out: !out, %given: tensor<4xf32>) {
  %even = tensor.insert_slice %x into %given[0] [2] [2] : tensor<2xf32> into tensor<4xf32>
  %both = tensor.insert_slice %y into %even[1] [2] [2] : tensor<2xf32> into tensor<4xf32>
  %padded = tensor.pad %both low[3] high[0] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<4xf32> to tensor<7xf32>
  iree_tensor_ext.dispatch.tensor.store %padded, %out, offsets = [1], sizes = [7], strides = [1] : tensor<7xf32> -> !out
  return
}
// CHECK-LABEL: func @pad_of_an_update(
// CHECK-COUNT-2:   tensor.insert_slice
//  CHECK-NEXT:   offsets = [4], sizes = [4], strides = [1]

// -----
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<8xf32>>
func.func @inserts_with_another_use(%x: tensor<2xf32>, %y: tensor<2xf32>, %value: f32, %out: !out) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %even = tensor.insert_slice %x into %empty[0] [2] [2] : tensor<2xf32> into tensor<4xf32>
  %both = tensor.insert_slice %y into %even[1] [2] [2] : tensor<2xf32> into tensor<4xf32>
  %padded = tensor.pad %both low[3] high[0] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<4xf32> to tensor<7xf32>
  iree_tensor_ext.dispatch.tensor.store %padded, %out, offsets = [1], sizes = [7], strides = [1] : tensor<7xf32> -> !out
  return %both : tensor<4xf32>
}
// CHECK-LABEL: func @inserts_with_another_use(
// CHECK-COUNT-2:   tensor.insert_slice
//  CHECK-NEXT:   offsets = [4], sizes = [4], strides = [1]

// -----
// A buffer takes the inserts as one tensor.
func.func @pad_of_inserts_in_a_buffer(%x: tensor<2xf32>, %y: tensor<2xf32>, %value: f32, %out: memref<7xf32>) {
  %empty = tensor.empty() : tensor<4xf32>
  %even = tensor.insert_slice %x into %empty[0] [2] [2] : tensor<2xf32> into tensor<4xf32>
  %both = tensor.insert_slice %y into %even[1] [2] [2] : tensor<2xf32> into tensor<4xf32>
  %padded = tensor.pad %both low[3] high[0] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<4xf32> to tensor<7xf32>
  iree_codegen.store_to_buffer %padded, %out : tensor<7xf32> into memref<7xf32>
  return
}
// CHECK-LABEL: func @pad_of_inserts_in_a_buffer(
// CHECK-COUNT-2:   tensor.insert_slice
//  CHECK-NEXT:   memref.subview %{{.+}}[3] [4] [1]
//   CHECK-NOT:   tensor.pad
//       CHECK:   return
