// RUN: tensorc-opt --split-input-file --merge-dispatches %s | filecheck %s
// Which callees may be replaced by an equal one, and which may then be erased.

func.func private @first(%binding: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>) {
  %t = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [2], strides = [1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>> -> tensor<2xf32>
  %new = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  iree_tensor_ext.dispatch.tensor.store %new, %binding, offsets = [0], sizes = [2], strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>
  return
}
func.func @exported(%binding: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>) {
  %t = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [2], strides = [1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>> -> tensor<2xf32>
  %new = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  iree_tensor_ext.dispatch.tensor.store %new, %binding, offsets = [0], sizes = [2], strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>
  return
}
func.func @keeps_public_callee(%t: tensor<2xf32>) -> tensor<2xf32> {
  %a = flow.dispatch @first(%t) : (tensor<2xf32>) -> %t
  %b = flow.dispatch @exported(%a) : (tensor<2xf32>) -> %a
  return %b : tensor<2xf32>
}
// CHECK-LABEL: func @keeps_public_callee(
//  CHECK-NEXT:   flow.dispatch @first(
//  CHECK-NEXT:   flow.dispatch @exported(

// -----
func.func private @first(!iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>)
func.func private @second(!iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>)
// Declarations look alike, whatever they do.
func.func @keeps_declarations(%t: tensor<2xf32>) -> tensor<2xf32> {
  %a = flow.dispatch @first(%t) : (tensor<2xf32>) -> %t
  %b = flow.dispatch @second(%a) : (tensor<2xf32>) -> %a
  return %b : tensor<2xf32>
}
// CHECK-LABEL: func @keeps_declarations(
//  CHECK-NEXT:   flow.dispatch @first(
//  CHECK-NEXT:   flow.dispatch @second(

// -----
func.func private @first(%binding: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>) {
  %t = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [2], strides = [1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>> -> tensor<2xf32>
  %new = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  iree_tensor_ext.dispatch.tensor.store %new, %binding, offsets = [0], sizes = [2], strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>
  return
}
func.func private @second(%binding: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>) {
  %t = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [2], strides = [1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>> -> tensor<2xf32>
  %new = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  iree_tensor_ext.dispatch.tensor.store %new, %binding, offsets = [0], sizes = [2], strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>
  return
}
// The dispatch moves on to the first, but a plain call still needs the second.
func.func @calls_it(%binding: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>) {
  func.call @second(%binding) : (!iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>) -> ()
  return
}
func.func @keeps_what_is_still_called(%t: tensor<2xf32>) -> tensor<2xf32> {
  %a = flow.dispatch @first(%t) : (tensor<2xf32>) -> %t
  %b = flow.dispatch @second(%a) : (tensor<2xf32>) -> %a
  return %b : tensor<2xf32>
}
//       CHECK: func private @second(
// CHECK-LABEL: func @keeps_what_is_still_called(
//  CHECK-NEXT:   flow.dispatch @first(
//  CHECK-NEXT:   flow.dispatch @first(
