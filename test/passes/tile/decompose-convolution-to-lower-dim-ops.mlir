// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --iree-codegen-decompose-convolution-to-lower-dim-ops %s | filecheck %s
// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --decompose-convolution-to-lower-dim-ops=any-rank %s | filecheck %s --check-prefix=ANY

func.func @unit_height(%image: tensor<1x1x9x2xbf16>, %filter: tensor<1x3x2x4xbf16>, %init: tensor<1x1x3x4xf32>) -> tensor<1x1x3x4xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[5, 2]> : tensor<2xi64>, dilations = dense<[7, 2]> : tensor<2xi64>} ins(%image, %filter : tensor<1x1x9x2xbf16>, tensor<1x3x2x4xbf16>) outs(%init : tensor<1x1x3x4xf32>) -> tensor<1x1x3x4xf32>
  return %r : tensor<1x1x3x4xf32>
}
// CHECK-LABEL: func @unit_height(
//  CHECK-NEXT:   %[[IMAGE:.+]] = tensor.extract_slice {{.+}} to tensor<1x9x2xbf16>
//  CHECK-NEXT:   %[[FILTER:.+]] = tensor.extract_slice {{.+}} to tensor<3x2x4xbf16>
//  CHECK-NEXT:   %[[INIT:.+]] = tensor.extract_slice {{.+}} to tensor<1x3x4xf32>
//  CHECK-NEXT:   %[[LOW:.+]] = linalg.conv_1d_nwc_wcf {dilations = dense<2> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}
//  CHECK-SAME:   ins(%[[IMAGE]], %[[FILTER]] : {{.+}}) outs(%[[INIT]] :
//  CHECK-NEXT:   tensor.insert_slice %[[LOW]]

// -----
// The image is wider than the one window that is read.
func.func @unit_width_of_pool(%image: tensor<?x5x3x2xi8>, %filter: tensor<2x1xi8>, %init: tensor<?x4x1x2xi32>) -> tensor<?x4x1x2xi32> {
  %r = linalg.pooling_nhwc_max_unsigned ins(%image, %filter : tensor<?x5x3x2xi8>, tensor<2x1xi8>) outs(%init : tensor<?x4x1x2xi32>) -> tensor<?x4x1x2xi32>
  return %r : tensor<?x4x1x2xi32>
}
// CHECK-LABEL: func @unit_width_of_pool(
//       CHECK:   tensor.extract_slice %{{.+}}[0, 0, 0, 0] [%{{.+}}, 5, 1, 2]
//       CHECK:   linalg.pooling_nwc_max_unsigned

// -----
func.func @no_named_form(%image: tensor<1x1x5x2xf32>, %filter: tensor<4x1x3x2xf32>, %init: tensor<1x1x3x4xf32>) -> tensor<1x1x3x4xf32> {
  %r = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : tensor<1x1x5x2xf32>, tensor<4x1x3x2xf32>) outs(%init : tensor<1x1x3x4xf32>) -> tensor<1x1x3x4xf32>
  return %r : tensor<1x1x3x4xf32>
}
// CHECK-LABEL: func @no_named_form(
//       CHECK:   linalg.generic {{.+}} ["parallel", "parallel", "parallel", "reduction", "reduction"]

// -----
// The casts stay, and the tile sizes follow their loops.
func.func @generic(%lhs: tensor<2x5xi8>, %rhs: tensor<1x3xi8>, %init: tensor<1x3xi32>) -> tensor<1x3xi32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(h, w, y, x) -> (h + y + 1, w + x)>, affine_map<(h, w, y, x) -> (y, x)>, affine_map<(h, w, y, x) -> (h, w)>],
    iterator_types = ["parallel", "parallel", "reduction", "reduction"]
  } ins(%lhs, %rhs : tensor<2x5xi8>, tensor<1x3xi8>) outs(%init : tensor<1x3xi32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [1, 8, 0, 0], vector_reduction = [0, 0, 1, 3]>} {
  ^bb0(%a: i8, %b: i8, %acc: i32):
    %x = arith.extui %a : i8 to i32
    %y = arith.extsi %b : i8 to i32
    %p = arith.muli %y, %x : i32
    %s = arith.addi %p, %acc : i32
    linalg.yield %s : i32
  } -> tensor<1x3xi32>
  return %r : tensor<1x3xi32>
}
// CHECK-LABEL: func @generic(
//  CHECK-NEXT:   tensor.extract_slice %{{.+}}[1, 0] [1, 5]
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 + d1)>
//  CHECK-SAME:   distribution = [8, 0], vector_reduction = [0, 3]
//       CHECK:   arith.extui
//  CHECK-NEXT:   arith.extsi

// -----
func.func @stays_generic(%lhs: tensor<1x5xf32>, %rhs: tensor<1x3xf32>, %init: tensor<1x3xf32>) -> tensor<1x3xf32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(h, w, y, x) -> (h + y, w + x)>, affine_map<(h, w, y, x) -> (y, x)>, affine_map<(h, w, y, x) -> (h, w)>],
    iterator_types = ["parallel", "parallel", "reduction", "reduction"]
  } ins(%lhs, %rhs : tensor<1x5xf32>, tensor<1x3xf32>) outs(%init : tensor<1x3xf32>) {
  ^bb0(%a: f32, %b: f32, %acc: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %acc, %p : f32
    linalg.yield %s : f32
  } -> tensor<1x3xf32>
  return %r : tensor<1x3xf32>
}
// CHECK-LABEL: func @stays_generic(
//       CHECK:   linalg.generic {{.+}} ["parallel", "reduction"]

// -----
func.func @index(%lhs: tensor<1x5xf32>, %rhs: tensor<1x3xf32>, %init: tensor<1x3xf32>) -> tensor<1x3xf32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(h, w, y, x) -> (h + y, w + x)>, affine_map<(h, w, y, x) -> (y, x)>, affine_map<(h, w, y, x) -> (h, w)>],
    iterator_types = ["parallel", "parallel", "reduction", "reduction"]
  } ins(%lhs, %rhs : tensor<1x5xf32>, tensor<1x3xf32>) outs(%init : tensor<1x3xf32>) {
  ^bb0(%a: f32, %b: f32, %acc: f32):
    %h = linalg.index 0 : index
    %w = linalg.index 1 : index
    %at = arith.subi %h, %w : index
    %i = arith.index_cast %at : index to i32
    %p = arith.sitofp %i : i32 to f32
    %s = arith.addf %acc, %p : f32
    linalg.yield %s : f32
  } -> tensor<1x3xf32>
  return %r : tensor<1x3xf32>
}
// CHECK-LABEL: func @index(
//       CHECK:   %[[ZERO:.+]] = arith.constant 0 : index
//       CHECK:   %[[W:.+]] = linalg.index 0
//  CHECK-NEXT:   arith.subi %[[ZERO]], %[[W]]

// -----
// One row of results still takes two rows of the image.
func.func @tall_filter(%image: tensor<2x5xf32>, %filter: tensor<2x3xf32>, %init: tensor<1x3xf32>) -> tensor<1x3xf32> {
  // expected-decline {{no window has both one position and a filter of size 1}}
  %r = linalg.conv_2d ins(%image, %filter : tensor<2x5xf32>, tensor<2x3xf32>) outs(%init : tensor<1x3xf32>) -> tensor<1x3xf32>
  return %r : tensor<1x3xf32>
}
// CHECK-LABEL: func @tall_filter(
//  CHECK-NEXT:   %[[R:.+]] = linalg.conv_2d
//       CHECK:   return %[[R]]

// -----
// A filter of one row still slides down two.
func.func @tall_result(%image: tensor<2x5xf32>, %filter: tensor<1x3xf32>, %init: tensor<2x3xf32>) -> tensor<2x3xf32> {
  // expected-decline {{no window has both one position and a filter of size 1}}
  %r = linalg.conv_2d ins(%image, %filter : tensor<2x5xf32>, tensor<1x3xf32>) outs(%init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @tall_result(
//  CHECK-NEXT:   %[[R:.+]] = linalg.conv_2d
//       CHECK:   return %[[R]]

// -----
// There is no lower convolution.
func.func @one_window(%image: tensor<1xf32>, %filter: tensor<1xf32>, %init: tensor<1xf32>) -> tensor<1xf32> {
  // expected-decline {{not a plain convolution or pool with two windows}}
  %r = linalg.conv_1d ins(%image, %filter : tensor<1xf32>, tensor<1xf32>) outs(%init : tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
// CHECK-LABEL: func @one_window(
//  CHECK-NEXT:   %[[R:.+]] = linalg.conv_1d
//       CHECK:   return %[[R]]
// ANY-LABEL: func @one_window(
//  ANY-NEXT:   linalg.conv_1d

// -----
// IREE lowers only from two windows.
func.func @three_windows(%image: tensor<1x1x5xf32>, %filter: tensor<1x1x3xf32>, %init: tensor<1x1x3xf32>) -> tensor<1x1x3xf32> {
  // expected-decline {{not a plain convolution or pool with two windows}} unless any-rank
  %r = linalg.conv_3d ins(%image, %filter : tensor<1x1x5xf32>, tensor<1x1x3xf32>) outs(%init : tensor<1x1x3xf32>) -> tensor<1x1x3xf32>
  return %r : tensor<1x1x3xf32>
}
// CHECK-LABEL: func @three_windows(
//  CHECK-NEXT:   %[[R:.+]] = linalg.conv_3d
//       CHECK:   return %[[R]]
// ANY-LABEL: func @three_windows(
//       ANY:   linalg.conv_1d

// -----
// IREE lowers only ops with two inputs.
func.func @quantized(%image: tensor<1x1x5x2xi8>, %filter: tensor<1x3x2xi8>, %z: i32, %init: tensor<1x1x3x2xi32>) -> tensor<1x1x3x2xi32> {
  // expected-decline {{not a plain convolution or pool with two windows}} unless any-rank
  %r = linalg.depthwise_conv_2d_nhwc_hwc_q ins(%image, %filter, %z, %z : tensor<1x1x5x2xi8>, tensor<1x3x2xi8>, i32, i32) outs(%init : tensor<1x1x3x2xi32>) -> tensor<1x1x3x2xi32>
  return %r : tensor<1x1x3x2xi32>
}
// CHECK-LABEL: func @quantized(
//  CHECK-NEXT:   %[[R:.+]] = linalg.depthwise_conv_2d_nhwc_hwc_q
//       CHECK:   return %[[R]]
// ANY-LABEL: func @quantized(
//       ANY:   linalg.generic {{.+}} tensor<1x5x2xi8>, tensor<3x2xi8>, i32, i32)

// -----
// Slices of tensors can't stand for buffers.
func.func @memrefs(%image: memref<1x5xf32>, %filter: memref<1x3xf32>, %init: memref<1x3xf32>) {
  // expected-decline {{not a plain convolution or pool with two windows}}
  linalg.conv_2d ins(%image, %filter : memref<1x5xf32>, memref<1x3xf32>) outs(%init : memref<1x3xf32>) 
  return
}
// CHECK-LABEL: func @memrefs(
//  CHECK-NEXT:   linalg.conv_2d

// -----
// A convolution has one result.
func.func @two_inits(%lhs: tensor<1x5xf32>, %rhs: tensor<1x3xf32>, %init: tensor<1x3xf32>) -> (tensor<1x3xf32>, tensor<1x3xf32>) {
  // expected-decline {{not a plain convolution or pool with two windows}}
  %r:2 = linalg.generic {
    indexing_maps = [affine_map<(h, w, y, x) -> (h + y, w + x)>, affine_map<(h, w, y, x) -> (y, x)>, affine_map<(h, w, y, x) -> (h, w)>, affine_map<(h, w, y, x) -> (h, w)>],
    iterator_types = ["parallel", "parallel", "reduction", "reduction"]
  } ins(%lhs, %rhs : tensor<1x5xf32>, tensor<1x3xf32>) outs(%init, %init : tensor<1x3xf32>, tensor<1x3xf32>) {
  ^bb0(%a: f32, %b: f32, %x: f32, %y: f32):
    linalg.yield %a, %b : f32, f32
  } -> (tensor<1x3xf32>, tensor<1x3xf32>)
  return %r#0, %r#1 : tensor<1x3xf32>, tensor<1x3xf32>
}
// CHECK-LABEL: func @two_inits(
//  CHECK-NEXT:   :2 = linalg.generic

// -----
// The init is not indexed as a convolution's is.
func.func @strided_result(%lhs: tensor<1x5xf32>, %rhs: tensor<1x3xf32>, %init: tensor<1x5x3xf32>) -> tensor<1x5x3xf32> {
  // expected-decline {{not a plain convolution or pool with two windows}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(h, w, y, x) -> (h + y, w + x)>, affine_map<(h, w, y, x) -> (y, x)>, affine_map<(h, w, y, x) -> (h, w * 2, w)>],
    iterator_types = ["parallel", "parallel", "reduction", "reduction"]
  } ins(%lhs, %rhs : tensor<1x5xf32>, tensor<1x3xf32>) outs(%init : tensor<1x5x3xf32>) {
  ^bb0(%a: f32, %b: f32, %acc: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %acc, %p : f32
    linalg.yield %s : f32
  } -> tensor<1x5x3xf32>
  return %r : tensor<1x5x3xf32>
}
// CHECK-LABEL: func @strided_result(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]
