// RUN: tensorc-opt --split-input-file --record-target=cpu=tiny --version-dispatches --verify-diagnostics %s \
// RUN:   --explain=version-dispatches

!rows = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x6xf32>>
// expected-remark @below {{given versions: for argument 1 = 1, for argument 1 <= 4, and for any other sizes}}
func.func @with_a_static_op(%io: !rows, %n: index, %w: tensor<6x6xf32>) {
  %b = linalg.abs ins(%w : tensor<6x6xf32>) outs(%w : tensor<6x6xf32>) -> tensor<6x6xf32>
  %a = iree_tensor_ext.dispatch.tensor.load %io, offsets = [0, 0], sizes = [%n, 6], strides = [1, 1] : !rows{%n} -> tensor<?x6xf32>
  %r = linalg.matmul ins(%a, %b : tensor<?x6xf32>, tensor<6x6xf32>) outs(%a : tensor<?x6xf32>) -> tensor<?x6xf32>
  iree_tensor_ext.dispatch.tensor.store %r, %io, offsets = [0, 0], sizes = [%n, 6], strides = [1, 1] : tensor<?x6xf32> -> !rows{%n}
  return
}

// There is nothing to say about a static dispatch, nor about a function that is no dispatch.
!square = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<6x6xf32>>
func.func @static(%io: !square, %b: tensor<6x6xf32>) {
  %r = linalg.matmul ins(%b, %b : tensor<6x6xf32>, tensor<6x6xf32>) outs(%b : tensor<6x6xf32>) -> tensor<6x6xf32>
  iree_tensor_ext.dispatch.tensor.store %r, %io, offsets = [0, 0], sizes = [6, 6], strides = [1, 1] : tensor<6x6xf32> -> !square
  return
}

func.func @host(%a: tensor<?x6xf32>, %b: tensor<6x6xf32>) -> tensor<?x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x6xf32>, tensor<6x6xf32>) outs(%a : tensor<?x6xf32>) -> tensor<?x6xf32>
  return %r : tensor<?x6xf32>
}

// -----
!rows = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x6xf32>>
// expected-error @below {{has tensorc.multiple_of = 0 : i64, but that must be a positive i64}}
func.func @bad_hint(%io: !rows, %n: index {tensorc.multiple_of = 0}, %b: tensor<6x6xf32>) {
  %a = iree_tensor_ext.dispatch.tensor.load %io, offsets = [0, 0], sizes = [%n, 6], strides = [1, 1] : !rows{%n} -> tensor<?x6xf32>
  %r = linalg.matmul ins(%a, %b : tensor<?x6xf32>, tensor<6x6xf32>) outs(%a : tensor<?x6xf32>) -> tensor<?x6xf32>
  iree_tensor_ext.dispatch.tensor.store %r, %io, offsets = [0, 0], sizes = [%n, 6], strides = [1, 1] : tensor<?x6xf32> -> !rows{%n}
  return
}

// -----
!rows = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x6xf32>>
// expected-error @below {{has tensorc.multiple_of = "two", but that must be a positive i64}}
func.func @bad_hint(%io: !rows, %n: index {tensorc.multiple_of = "two"}, %b: tensor<6x6xf32>) {
  %a = iree_tensor_ext.dispatch.tensor.load %io, offsets = [0, 0], sizes = [%n, 6], strides = [1, 1] : !rows{%n} -> tensor<?x6xf32>
  %r = linalg.matmul ins(%a, %b : tensor<?x6xf32>, tensor<6x6xf32>) outs(%a : tensor<?x6xf32>) -> tensor<?x6xf32>
  iree_tensor_ext.dispatch.tensor.store %r, %io, offsets = [0, 0], sizes = [%n, 6], strides = [1, 1] : tensor<?x6xf32> -> !rows{%n}
  return
}
