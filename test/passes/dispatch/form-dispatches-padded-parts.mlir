// RUN: tensorc-opt --split-input-file --form-dispatches %s | filecheck %s
// A pad that is only inserted is stored straight into its slice.

func.func @with_producer(%x: tensor<2xf32>, %value: f32, %whole: tensor<9xf32>) -> tensor<9xf32> {
  %y = linalg.negf ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  %padded = tensor.pad %y low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<2xf32> to tensor<4xf32>
  %r = tensor.insert_slice %padded into %whole[2] [4] [1] : tensor<4xf32> into tensor<9xf32>
  return %r : tensor<9xf32>
}
// CHECK-LABEL: func.func @with_producer(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xf32>, %[[VALUE:[a-z0-9_]+]]: f32,
//  CHECK-SAME:     %[[WHOLE:[a-z0-9_]+]]: tensor<9xf32>) -> tensor<9xf32> {
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @with_producer_dispatch_0(%[[WHOLE]], %[[X]], %[[VALUE]])
//  CHECK-SAME:       : (tensor<9xf32>, tensor<2xf32>, f32) -> %[[WHOLE]]
//  CHECK-NEXT:   return %[[DISPATCH]] : tensor<9xf32>
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @with_producer_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<9xf32>>,
//  CHECK-SAME:     %[[ARG1:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>>,
//  CHECK-SAME:     %[[ARG2:[a-z0-9_]+]]: f32) {
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG1]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>> -> tensor<2xf32>
//  CHECK-NEXT:   %[[ELEMENTWISE:.+]] = linalg.elementwise <negf> ins(%[[LOAD]] : tensor<2xf32>) outs(%[[LOAD]]
//  CHECK-SAME:       : tensor<2xf32>) -> tensor<2xf32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[ELEMENTWISE]] low[1] high[1] {
//  CHECK-NEXT:   ^bb0(%[[ARG3:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[ARG2]] : f32
//  CHECK-NEXT:   } : tensor<2xf32> to tensor<4xf32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[PADDED]], %[[ARG0]], offsets = [2], sizes = [4],
//  CHECK-SAME:       strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<9xf32>>
//  CHECK-NEXT:   return

// -----
func.func @without_producer(%x: tensor<2xf32>, %value: f32, %whole: tensor<9xf32>) -> tensor<9xf32> {
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<2xf32> to tensor<4xf32>
  %r = tensor.insert_slice %padded into %whole[2] [4] [1] : tensor<4xf32> into tensor<9xf32>
  return %r : tensor<9xf32>
}
// CHECK-LABEL: func.func @without_producer(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xf32>, %[[VALUE:[a-z0-9_]+]]: f32,
//  CHECK-SAME:     %[[WHOLE:[a-z0-9_]+]]: tensor<9xf32>) -> tensor<9xf32> {
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @without_producer_dispatch_0(%[[WHOLE]], %[[X]], %[[VALUE]])
//  CHECK-SAME:       : (tensor<9xf32>, tensor<2xf32>, f32) -> %[[WHOLE]]
//  CHECK-NEXT:   return %[[DISPATCH]] : tensor<9xf32>
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @without_producer_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<9xf32>>,
//  CHECK-SAME:     %[[ARG1:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>>,
//  CHECK-SAME:     %[[ARG2:[a-z0-9_]+]]: f32) {
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG1]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>> -> tensor<2xf32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[LOAD]] low[1] high[1] {
//  CHECK-NEXT:   ^bb0(%[[ARG3:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[ARG2]] : f32
//  CHECK-NEXT:   } : tensor<2xf32> to tensor<4xf32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[PADDED]], %[[ARG0]], offsets = [2], sizes = [4],
//  CHECK-SAME:       strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<9xf32>>
//  CHECK-NEXT:   return

// -----
func.func @keeps_strided_insert(%x: tensor<2xf32>, %value: f32, %whole: tensor<9xf32>) -> tensor<9xf32> {
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<2xf32> to tensor<4xf32>
  %r = tensor.insert_slice %padded into %whole[2] [4] [2] : tensor<4xf32> into tensor<9xf32>
  return %r : tensor<9xf32>
}
// CHECK-LABEL: func @keeps_strided_insert(
//       CHECK:   flow.dispatch @keeps_strided_insert_dispatch_0({{.+}}) : (tensor<2xf32>, f32) ->
//       CHECK:   tensor.insert_slice {{.+}} : tensor<4xf32> into tensor<9xf32>

// -----
func.func @keeps_returned_pad(%x: tensor<2xf32>, %value: f32, %whole: tensor<9xf32>) -> (tensor<9xf32>, tensor<4xf32>) {
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<2xf32> to tensor<4xf32>
  %r = tensor.insert_slice %padded into %whole[2] [4] [1] : tensor<4xf32> into tensor<9xf32>
  return %r, %padded : tensor<9xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @keeps_returned_pad(
//       CHECK:   flow.dispatch @keeps_returned_pad_dispatch_0({{.+}}) : (tensor<2xf32>, f32) ->
//       CHECK:   tensor.insert_slice {{.+}} : tensor<4xf32> into tensor<9xf32>

// -----
func.func @keeps_insert_that_drops_axes(%x: tensor<2xf32>, %value: f32, %whole: tensor<2x9xf32>) -> tensor<2x9xf32> {
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<2xf32> to tensor<4xf32>
  %r = tensor.insert_slice %padded into %whole[1, 2] [1, 4] [1, 1] : tensor<4xf32> into tensor<2x9xf32>
  return %r : tensor<2x9xf32>
}
// CHECK-LABEL: func @keeps_insert_that_drops_axes(
//       CHECK:   flow.dispatch @keeps_insert_that_drops_axes_dispatch_0({{.+}}) : (tensor<2xf32>, f32) ->
//       CHECK:   tensor.insert_slice {{.+}} : tensor<4xf32> into tensor<2x9xf32>

// -----
// The dispatch must run before the extract, which the destination depends on.
func.func @keeps_insert_after_a_use(%x: tensor<2xf32>, %value: f32, %whole: tensor<9xf32>) -> tensor<9xf32> {
  %y = linalg.negf ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  %padded = tensor.pad %y low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<2xf32> to tensor<4xf32>
  %c0 = arith.constant 0 : index
  %first = tensor.extract %y[%c0] : tensor<2xf32>
  %later = tensor.insert %first into %whole[%c0] : tensor<9xf32>
  %r = tensor.insert_slice %padded into %later[2] [4] [1] : tensor<4xf32> into tensor<9xf32>
  return %r : tensor<9xf32>
}
// CHECK-LABEL: func @keeps_insert_after_a_use(
//       CHECK:   flow.dispatch @keeps_insert_after_a_use_dispatch_0({{.+}}) : (tensor<2xf32>, f32) ->
//       CHECK:   tensor.extract
//       CHECK:   tensor.insert_slice {{.+}} : tensor<4xf32> into tensor<9xf32>

// -----
// Only the inner insert becomes a store.
func.func @keeps_insert_of_an_insert(%x: tensor<2xf32>, %part: tensor<4xf32>, %whole: tensor<9xf32>) -> tensor<9xf32> {
  %y = linalg.negf ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  %inner = tensor.insert_slice %y into %part[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %r = tensor.insert_slice %inner into %whole[2] [4] [1] : tensor<4xf32> into tensor<9xf32>
  return %r : tensor<9xf32>
}
// CHECK-LABEL: func @keeps_insert_of_an_insert(
//       CHECK:   %[[INNER:.+]] = flow.dispatch @keeps_insert_of_an_insert_dispatch_0(
//       CHECK:   tensor.insert_slice %[[INNER]] {{.+}} : tensor<4xf32> into tensor<9xf32>
