// RUN: tensorc-opt --mlir-print-op-generic %s | tensorc-opt - | tensorc-opt --mlir-print-local-scope - | filecheck %s

func.func @dot(%arg0: tensor<2xi8>, %arg1: tensor<2xi8>, %arg2: tensor<i32>) -> tensor<i32> {
  %0 = linalg.dot ins(%arg0, %arg1 : tensor<2xi8>, tensor<2xi8>) outs(%arg2 : tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}
// CHECK-LABEL: func @dot(
//  CHECK-NEXT:   linalg.dot ins(

func.func @matvec(%arg0: tensor<2x3xi8>, %arg1: tensor<3xi8>, %arg2: tensor<2xi32>) -> tensor<2xi32> {
  %0 = linalg.matvec ins(%arg0, %arg1 : tensor<2x3xi8>, tensor<3xi8>) outs(%arg2 : tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
// CHECK-LABEL: func @matvec(
//  CHECK-NEXT:   linalg.matvec ins(

func.func @vecmat(%arg0: tensor<3xi8>, %arg1: tensor<3x2xi8>, %arg2: tensor<2xi32>) -> tensor<2xi32> {
  %0 = linalg.vecmat ins(%arg0, %arg1 : tensor<3xi8>, tensor<3x2xi8>) outs(%arg2 : tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
// CHECK-LABEL: func @vecmat(
//  CHECK-NEXT:   linalg.vecmat ins(

func.func @matmul(%arg0: tensor<2x4xi8>, %arg1: tensor<4x3xi8>, %arg2: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %0 = linalg.matmul ins(%arg0, %arg1 : tensor<2x4xi8>, tensor<4x3xi8>) outs(%arg2 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}
// CHECK-LABEL: func @matmul(
//  CHECK-NEXT:   linalg.matmul ins(

func.func @mmt4d(%arg0: tensor<2x4x2x4xi8>, %arg1: tensor<3x4x3x4xi8>, %arg2: tensor<2x3x2x3xi32>) -> tensor<2x3x2x3xi32> {
  %0 = linalg.mmt4d ins(%arg0, %arg1 : tensor<2x4x2x4xi8>, tensor<3x4x3x4xi8>) outs(%arg2 : tensor<2x3x2x3xi32>) -> tensor<2x3x2x3xi32>
  return %0 : tensor<2x3x2x3xi32>
}
// CHECK-LABEL: func @mmt4d(
//  CHECK-NEXT:   linalg.mmt4d ins(

func.func @batch_matvec(%arg0: tensor<2x3x4xi8>, %arg1: tensor<2x4xi8>, %arg2: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %0 = linalg.batch_matvec ins(%arg0, %arg1 : tensor<2x3x4xi8>, tensor<2x4xi8>) outs(%arg2 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}
// CHECK-LABEL: func @batch_matvec(
//  CHECK-NEXT:   linalg.batch_matvec ins(

func.func @batch_vecmat(%arg0: tensor<2x4xi8>, %arg1: tensor<2x4x3xi8>, %arg2: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %0 = linalg.batch_vecmat ins(%arg0, %arg1 : tensor<2x4xi8>, tensor<2x4x3xi8>) outs(%arg2 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}
// CHECK-LABEL: func @batch_vecmat(
//  CHECK-NEXT:   linalg.batch_vecmat ins(

func.func @batch_matmul(%arg0: tensor<2x3x2xi8>, %arg1: tensor<2x2x4xi8>, %arg2: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.batch_matmul ins(%arg0, %arg1 : tensor<2x3x2xi8>, tensor<2x2x4xi8>) outs(%arg2 : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}
// CHECK-LABEL: func @batch_matmul(
//  CHECK-NEXT:   linalg.batch_matmul ins(

func.func @batch_reduce_matmul(%arg0: tensor<2x3x2xi8>, %arg1: tensor<2x2x4xi8>, %arg2: tensor<3x4xi32>) -> tensor<3x4xi32> {
  %0 = linalg.batch_reduce_matmul ins(%arg0, %arg1 : tensor<2x3x2xi8>, tensor<2x2x4xi8>) outs(%arg2 : tensor<3x4xi32>) -> tensor<3x4xi32>
  return %0 : tensor<3x4xi32>
}
// CHECK-LABEL: func @batch_reduce_matmul(
//  CHECK-NEXT:   linalg.batch_reduce_matmul ins(

func.func @batch_mmt4d(%arg0: tensor<2x3x2x3x2xi8>, %arg1: tensor<2x4x2x4x2xi8>, %arg2: tensor<2x3x4x3x4xi32>) -> tensor<2x3x4x3x4xi32> {
  %0 = linalg.batch_mmt4d ins(%arg0, %arg1 : tensor<2x3x2x3x2xi8>, tensor<2x4x2x4x2xi8>) outs(%arg2 : tensor<2x3x4x3x4xi32>) -> tensor<2x3x4x3x4xi32>
  return %0 : tensor<2x3x4x3x4xi32>
}
// CHECK-LABEL: func @batch_mmt4d(
//  CHECK-NEXT:   linalg.batch_mmt4d ins(

func.func @conv_1d(%arg0: tensor<4xi8>, %arg1: tensor<3xi8>, %arg2: tensor<2xi32>) -> tensor<2xi32> {
  %0 = linalg.conv_1d ins(%arg0, %arg1 : tensor<4xi8>, tensor<3xi8>) outs(%arg2 : tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
// CHECK-LABEL: func @conv_1d(
//  CHECK-NEXT:   linalg.conv_1d ins(

func.func @conv_2d(%arg0: tensor<5x4xi8>, %arg1: tensor<4x2xi8>, %arg2: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %0 = linalg.conv_2d ins(%arg0, %arg1 : tensor<5x4xi8>, tensor<4x2xi8>) outs(%arg2 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}
// CHECK-LABEL: func @conv_2d(
//  CHECK-NEXT:   linalg.conv_2d ins(

func.func @conv_3d(%arg0: tensor<3x5x7xi8>, %arg1: tensor<2x3x4xi8>, %arg2: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.conv_3d ins(%arg0, %arg1 : tensor<3x5x7xi8>, tensor<2x3x4xi8>) outs(%arg2 : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}
// CHECK-LABEL: func @conv_3d(
//  CHECK-NEXT:   linalg.conv_3d ins(

func.func @conv_1d_nwc_wcf(%arg0: tensor<2x8x3xi8>, %arg1: tensor<2x3x4xi8>, %arg2: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.conv_1d_nwc_wcf {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x8x3xi8>, tensor<2x3x4xi8>) outs(%arg2 : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}
// CHECK-LABEL: func @conv_1d_nwc_wcf(
//  CHECK-NEXT:   linalg.conv_1d_nwc_wcf {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(

func.func @conv_1d_ncw_fcw(%arg0: tensor<2x2x13xi8>, %arg1: tensor<3x2x3xi8>, %arg2: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.conv_1d_ncw_fcw {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x2x13xi8>, tensor<3x2x3xi8>) outs(%arg2 : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}
// CHECK-LABEL: func @conv_1d_ncw_fcw(
//  CHECK-NEXT:   linalg.conv_1d_ncw_fcw {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(

func.func @conv_2d_nhwc_hwcf(%arg0: tensor<2x9x19x2xi8>, %arg1: tensor<3x4x2x2xi8>, %arg2: tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32> {
  %0 = linalg.conv_2d_nhwc_hwcf {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x9x19x2xi8>, tensor<3x4x2x2xi8>) outs(%arg2 : tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32>
  return %0 : tensor<2x3x4x2xi32>
}
// CHECK-LABEL: func @conv_2d_nhwc_hwcf(
//  CHECK-NEXT:   linalg.conv_2d_nhwc_hwcf {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @conv_2d_nhwc_fhwc(%arg0: tensor<2x9x19x2xi8>, %arg1: tensor<2x3x4x2xi8>, %arg2: tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32> {
  %0 = linalg.conv_2d_nhwc_fhwc {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x9x19x2xi8>, tensor<2x3x4x2xi8>) outs(%arg2 : tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32>
  return %0 : tensor<2x3x4x2xi32>
}
// CHECK-LABEL: func @conv_2d_nhwc_fhwc(
//  CHECK-NEXT:   linalg.conv_2d_nhwc_fhwc {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @conv_2d_nchw_fchw(%arg0: tensor<2x3x13x7xi8>, %arg1: tensor<3x3x4x2xi8>, %arg2: tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32> {
  %0 = linalg.conv_2d_nchw_fchw {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x3x13x7xi8>, tensor<3x3x4x2xi8>) outs(%arg2 : tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32>
  return %0 : tensor<2x3x4x2xi32>
}
// CHECK-LABEL: func @conv_2d_nchw_fchw(
//  CHECK-NEXT:   linalg.conv_2d_nchw_fchw {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @conv_2d_ngchw_fgchw(%arg0: tensor<2x3x4x5x13xi8>, %arg1: tensor<4x3x4x2x3xi8>, %arg2: tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32> {
  %0 = linalg.conv_2d_ngchw_fgchw {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x3x4x5x13xi8>, tensor<4x3x4x2x3xi8>) outs(%arg2 : tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32>
  return %0 : tensor<2x3x4x2x3xi32>
}
// CHECK-LABEL: func @conv_2d_ngchw_fgchw(
//  CHECK-NEXT:   linalg.conv_2d_ngchw_fgchw {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @conv_2d_ngchw_gfchw(%arg0: tensor<2x3x4x5x13xi8>, %arg1: tensor<3x4x4x2x3xi8>, %arg2: tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32> {
  %0 = linalg.conv_2d_ngchw_gfchw {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x3x4x5x13xi8>, tensor<3x4x4x2x3xi8>) outs(%arg2 : tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32>
  return %0 : tensor<2x3x4x2x3xi32>
}
// CHECK-LABEL: func @conv_2d_ngchw_gfchw(
//  CHECK-NEXT:   linalg.conv_2d_ngchw_gfchw {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @conv_2d_nhwgc_gfhwc(%arg0: tensor<2x11x13x2x3xi8>, %arg1: tensor<2x3x4x2x3xi8>, %arg2: tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32> {
  %0 = linalg.conv_2d_nhwgc_gfhwc {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x11x13x2x3xi8>, tensor<2x3x4x2x3xi8>) outs(%arg2 : tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32>
  return %0 : tensor<2x3x4x2x3xi32>
}
// CHECK-LABEL: func @conv_2d_nhwgc_gfhwc(
//  CHECK-NEXT:   linalg.conv_2d_nhwgc_gfhwc {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @conv_3d_ndhwc_dhwcf(%arg0: tensor<2x8x12x8x4xi8>, %arg1: tensor<4x2x3x4x3xi8>, %arg2: tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32> {
  %0 = linalg.conv_3d_ndhwc_dhwcf {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : tensor<2x8x12x8x4xi8>, tensor<4x2x3x4x3xi8>) outs(%arg2 : tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32>
  return %0 : tensor<2x3x4x2x3xi32>
}
// CHECK-LABEL: func @conv_3d_ndhwc_dhwcf(
//  CHECK-NEXT:   linalg.conv_3d_ndhwc_dhwcf {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(

func.func @conv_3d_ncdhw_fcdhw(%arg0: tensor<2x4x8x8x12xi8>, %arg1: tensor<3x4x2x3x4xi8>, %arg2: tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32> {
  %0 = linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : tensor<2x4x8x8x12xi8>, tensor<3x4x2x3x4xi8>) outs(%arg2 : tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32>
  return %0 : tensor<2x3x4x2x3xi32>
}
// CHECK-LABEL: func @conv_3d_ncdhw_fcdhw(
//  CHECK-NEXT:   linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(

func.func @depthwise_conv_1d_nwc_wc(%arg0: tensor<2x8x4xi8>, %arg1: tensor<2x4xi8>, %arg2: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.depthwise_conv_1d_nwc_wc {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x8x4xi8>, tensor<2x4xi8>) outs(%arg2 : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}
// CHECK-LABEL: func @depthwise_conv_1d_nwc_wc(
//  CHECK-NEXT:   linalg.depthwise_conv_1d_nwc_wc {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(

func.func @depthwise_conv_1d_ncw_cw(%arg0: tensor<2x4x8xi8>, %arg1: tensor<4x2xi8>, %arg2: tensor<2x4x3xi32>) -> tensor<2x4x3xi32> {
  %0 = linalg.depthwise_conv_1d_ncw_cw {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x4x8xi8>, tensor<4x2xi8>) outs(%arg2 : tensor<2x4x3xi32>) -> tensor<2x4x3xi32>
  return %0 : tensor<2x4x3xi32>
}
// CHECK-LABEL: func @depthwise_conv_1d_ncw_cw(
//  CHECK-NEXT:   linalg.depthwise_conv_1d_ncw_cw {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(

func.func @depthwise_conv_1d_nwc_wcm(%arg0: tensor<2x11x4xi8>, %arg1: tensor<3x4x2xi8>, %arg2: tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32> {
  %0 = linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x11x4xi8>, tensor<3x4x2xi8>) outs(%arg2 : tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32>
  return %0 : tensor<2x3x4x2xi32>
}
// CHECK-LABEL: func @depthwise_conv_1d_nwc_wcm(
//  CHECK-NEXT:   linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(

func.func @depthwise_conv_2d_nhwc_hwc(%arg0: tensor<2x9x19x2xi8>, %arg1: tensor<3x4x2xi8>, %arg2: tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x9x19x2xi8>, tensor<3x4x2xi8>) outs(%arg2 : tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32>
  return %0 : tensor<2x3x4x2xi32>
}
// CHECK-LABEL: func @depthwise_conv_2d_nhwc_hwc(
//  CHECK-NEXT:   linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @depthwise_conv_2d_nchw_chw(%arg0: tensor<2x2x9x19xi8>, %arg1: tensor<2x3x4xi8>, %arg2: tensor<2x2x3x4xi32>) -> tensor<2x2x3x4xi32> {
  %0 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x2x9x19xi8>, tensor<2x3x4xi8>) outs(%arg2 : tensor<2x2x3x4xi32>) -> tensor<2x2x3x4xi32>
  return %0 : tensor<2x2x3x4xi32>
}
// CHECK-LABEL: func @depthwise_conv_2d_nchw_chw(
//  CHECK-NEXT:   linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @depthwise_conv_2d_nhwc_hwcm(%arg0: tensor<2x11x13x2xi8>, %arg1: tensor<4x2x2x3xi8>, %arg2: tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x11x13x2xi8>, tensor<4x2x2x3xi8>) outs(%arg2 : tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32>
  return %0 : tensor<2x3x4x2x3xi32>
}
// CHECK-LABEL: func @depthwise_conv_2d_nhwc_hwcm(
//  CHECK-NEXT:   linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @depthwise_conv_3d_ndhwc_dhwc(%arg0: tensor<2x7x16x5x3xi8>, %arg1: tensor<3x4x2x3xi8>, %arg2: tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32> {
  %0 = linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : tensor<2x7x16x5x3xi8>, tensor<3x4x2x3xi8>) outs(%arg2 : tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32>
  return %0 : tensor<2x3x4x2x3xi32>
}
// CHECK-LABEL: func @depthwise_conv_3d_ndhwc_dhwc(
//  CHECK-NEXT:   linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(

func.func @depthwise_conv_3d_ncdhw_cdhw(%arg0: tensor<2x3x7x16x5xi8>, %arg1: tensor<3x3x4x2xi8>, %arg2: tensor<2x3x3x4x2xi32>) -> tensor<2x3x3x4x2xi32> {
  %0 = linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : tensor<2x3x7x16x5xi8>, tensor<3x3x4x2xi8>) outs(%arg2 : tensor<2x3x3x4x2xi32>) -> tensor<2x3x3x4x2xi32>
  return %0 : tensor<2x3x3x4x2xi32>
}
// CHECK-LABEL: func @depthwise_conv_3d_ncdhw_cdhw(
//  CHECK-NEXT:   linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(

func.func @depthwise_conv_3d_ndhwc_dhwcm(%arg0: tensor<2x8x12x8x4xi8>, %arg1: tensor<4x2x3x4x3xi8>, %arg2: tensor<2x3x4x2x4x3xi32>) -> tensor<2x3x4x2x4x3xi32> {
  %0 = linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : tensor<2x8x12x8x4xi8>, tensor<4x2x3x4x3xi8>) outs(%arg2 : tensor<2x3x4x2x4x3xi32>) -> tensor<2x3x4x2x4x3xi32>
  return %0 : tensor<2x3x4x2x4x3xi32>
}
// CHECK-LABEL: func @depthwise_conv_3d_ndhwc_dhwcm(
//  CHECK-NEXT:   linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(

func.func @pooling_nwc_sum(%arg0: tensor<2x8x4xi8>, %arg1: tensor<2xi8>, %arg2: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.pooling_nwc_sum {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x8x4xi8>, tensor<2xi8>) outs(%arg2 : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}
// CHECK-LABEL: func @pooling_nwc_sum(
//  CHECK-NEXT:   linalg.pooling_nwc_sum {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(

func.func @pooling_nwc_max(%arg0: tensor<2x8x4xi8>, %arg1: tensor<2xi8>, %arg2: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.pooling_nwc_max {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x8x4xi8>, tensor<2xi8>) outs(%arg2 : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}
// CHECK-LABEL: func @pooling_nwc_max(
//  CHECK-NEXT:   linalg.pooling_nwc_max {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(

func.func @pooling_nwc_min(%arg0: tensor<2x8x4xi8>, %arg1: tensor<2xi8>, %arg2: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.pooling_nwc_min {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x8x4xi8>, tensor<2xi8>) outs(%arg2 : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}
// CHECK-LABEL: func @pooling_nwc_min(
//  CHECK-NEXT:   linalg.pooling_nwc_min {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(

func.func @pooling_nwc_max_unsigned(%arg0: tensor<2x8x4xi8>, %arg1: tensor<2xi8>, %arg2: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.pooling_nwc_max_unsigned {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x8x4xi8>, tensor<2xi8>) outs(%arg2 : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}
// CHECK-LABEL: func @pooling_nwc_max_unsigned(
//  CHECK-NEXT:   linalg.pooling_nwc_max_unsigned {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(

func.func @pooling_nwc_min_unsigned(%arg0: tensor<2x8x4xi8>, %arg1: tensor<2xi8>, %arg2: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.pooling_nwc_min_unsigned {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x8x4xi8>, tensor<2xi8>) outs(%arg2 : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}
// CHECK-LABEL: func @pooling_nwc_min_unsigned(
//  CHECK-NEXT:   linalg.pooling_nwc_min_unsigned {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(

func.func @pooling_ncw_sum(%arg0: tensor<2x3x10xi8>, %arg1: tensor<2xi8>, %arg2: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.pooling_ncw_sum {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x3x10xi8>, tensor<2xi8>) outs(%arg2 : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}
// CHECK-LABEL: func @pooling_ncw_sum(
//  CHECK-NEXT:   linalg.pooling_ncw_sum {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(

func.func @pooling_ncw_max(%arg0: tensor<2x3x10xi8>, %arg1: tensor<2xi8>, %arg2: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.pooling_ncw_max {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x3x10xi8>, tensor<2xi8>) outs(%arg2 : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}
// CHECK-LABEL: func @pooling_ncw_max(
//  CHECK-NEXT:   linalg.pooling_ncw_max {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(

func.func @pooling_nhwc_sum(%arg0: tensor<2x9x19x2xi8>, %arg1: tensor<3x4xi8>, %arg2: tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32> {
  %0 = linalg.pooling_nhwc_sum {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x9x19x2xi8>, tensor<3x4xi8>) outs(%arg2 : tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32>
  return %0 : tensor<2x3x4x2xi32>
}
// CHECK-LABEL: func @pooling_nhwc_sum(
//  CHECK-NEXT:   linalg.pooling_nhwc_sum {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @pooling_nhwc_max(%arg0: tensor<2x9x19x2xi8>, %arg1: tensor<3x4xi8>, %arg2: tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32> {
  %0 = linalg.pooling_nhwc_max {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x9x19x2xi8>, tensor<3x4xi8>) outs(%arg2 : tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32>
  return %0 : tensor<2x3x4x2xi32>
}
// CHECK-LABEL: func @pooling_nhwc_max(
//  CHECK-NEXT:   linalg.pooling_nhwc_max {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @pooling_nhwc_min(%arg0: tensor<2x9x19x2xi8>, %arg1: tensor<3x4xi8>, %arg2: tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32> {
  %0 = linalg.pooling_nhwc_min {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x9x19x2xi8>, tensor<3x4xi8>) outs(%arg2 : tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32>
  return %0 : tensor<2x3x4x2xi32>
}
// CHECK-LABEL: func @pooling_nhwc_min(
//  CHECK-NEXT:   linalg.pooling_nhwc_min {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @pooling_nhwc_max_unsigned(%arg0: tensor<2x9x19x2xi8>, %arg1: tensor<3x4xi8>, %arg2: tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32> {
  %0 = linalg.pooling_nhwc_max_unsigned {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x9x19x2xi8>, tensor<3x4xi8>) outs(%arg2 : tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32>
  return %0 : tensor<2x3x4x2xi32>
}
// CHECK-LABEL: func @pooling_nhwc_max_unsigned(
//  CHECK-NEXT:   linalg.pooling_nhwc_max_unsigned {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @pooling_nhwc_min_unsigned(%arg0: tensor<2x9x19x2xi8>, %arg1: tensor<3x4xi8>, %arg2: tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32> {
  %0 = linalg.pooling_nhwc_min_unsigned {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x9x19x2xi8>, tensor<3x4xi8>) outs(%arg2 : tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32>
  return %0 : tensor<2x3x4x2xi32>
}
// CHECK-LABEL: func @pooling_nhwc_min_unsigned(
//  CHECK-NEXT:   linalg.pooling_nhwc_min_unsigned {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @pooling_nchw_sum(%arg0: tensor<2x3x11x13xi8>, %arg1: tensor<3x4xi8>, %arg2: tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32> {
  %0 = linalg.pooling_nchw_sum {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x3x11x13xi8>, tensor<3x4xi8>) outs(%arg2 : tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32>
  return %0 : tensor<2x3x4x2xi32>
}
// CHECK-LABEL: func @pooling_nchw_sum(
//  CHECK-NEXT:   linalg.pooling_nchw_sum {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @pooling_nchw_max(%arg0: tensor<2x3x11x13xi8>, %arg1: tensor<3x4xi8>, %arg2: tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32> {
  %0 = linalg.pooling_nchw_max {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x3x11x13xi8>, tensor<3x4xi8>) outs(%arg2 : tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32>
  return %0 : tensor<2x3x4x2xi32>
}
// CHECK-LABEL: func @pooling_nchw_max(
//  CHECK-NEXT:   linalg.pooling_nchw_max {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @pooling_ndhwc_sum(%arg0: tensor<2x8x12x8x3xi8>, %arg1: tensor<4x2x3xi8>, %arg2: tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32> {
  %0 = linalg.pooling_ndhwc_sum {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : tensor<2x8x12x8x3xi8>, tensor<4x2x3xi8>) outs(%arg2 : tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32>
  return %0 : tensor<2x3x4x2x3xi32>
}
// CHECK-LABEL: func @pooling_ndhwc_sum(
//  CHECK-NEXT:   linalg.pooling_ndhwc_sum {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(

func.func @pooling_ndhwc_max(%arg0: tensor<2x8x12x8x3xi8>, %arg1: tensor<4x2x3xi8>, %arg2: tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32> {
  %0 = linalg.pooling_ndhwc_max {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : tensor<2x8x12x8x3xi8>, tensor<4x2x3xi8>) outs(%arg2 : tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32>
  return %0 : tensor<2x3x4x2x3xi32>
}
// CHECK-LABEL: func @pooling_ndhwc_max(
//  CHECK-NEXT:   linalg.pooling_ndhwc_max {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(

func.func @pooling_ndhwc_min(%arg0: tensor<2x8x12x8x3xi8>, %arg1: tensor<4x2x3xi8>, %arg2: tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32> {
  %0 = linalg.pooling_ndhwc_min {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : tensor<2x8x12x8x3xi8>, tensor<4x2x3xi8>) outs(%arg2 : tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32>
  return %0 : tensor<2x3x4x2x3xi32>
}
// CHECK-LABEL: func @pooling_ndhwc_min(
//  CHECK-NEXT:   linalg.pooling_ndhwc_min {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(

func.func @quantized_matmul(%arg0: tensor<2x4xi8>, %arg1: tensor<4x3xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %0 = linalg.quantized_matmul ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x4xi8>, tensor<4x3xi8>, i32, i32) outs(%arg4 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}
// CHECK-LABEL: func @quantized_matmul(
//  CHECK-NEXT:   linalg.quantized_matmul ins(

func.func @quantized_batch_matmul(%arg0: tensor<2x3x2xi8>, %arg1: tensor<2x2x4xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.quantized_batch_matmul ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x3x2xi8>, tensor<2x2x4xi8>, i32, i32) outs(%arg4 : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}
// CHECK-LABEL: func @quantized_batch_matmul(
//  CHECK-NEXT:   linalg.quantized_batch_matmul ins(

func.func @conv_2d_nhwc_hwcf_q(%arg0: tensor<2x9x19x2xi8>, %arg1: tensor<3x4x2x2xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32> {
  %0 = linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x9x19x2xi8>, tensor<3x4x2x2xi8>, i32, i32) outs(%arg4 : tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32>
  return %0 : tensor<2x3x4x2xi32>
}
// CHECK-LABEL: func @conv_2d_nhwc_hwcf_q(
//  CHECK-NEXT:   linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @conv_2d_nhwc_fhwc_q(%arg0: tensor<2x9x19x2xi8>, %arg1: tensor<2x3x4x2xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32> {
  %0 = linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x9x19x2xi8>, tensor<2x3x4x2xi8>, i32, i32) outs(%arg4 : tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32>
  return %0 : tensor<2x3x4x2xi32>
}
// CHECK-LABEL: func @conv_2d_nhwc_fhwc_q(
//  CHECK-NEXT:   linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @conv_2d_nchw_fchw_q(%arg0: tensor<2x3x13x7xi8>, %arg1: tensor<3x3x4x2xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32> {
  %0 = linalg.conv_2d_nchw_fchw_q {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x3x13x7xi8>, tensor<3x3x4x2xi8>, i32, i32) outs(%arg4 : tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32>
  return %0 : tensor<2x3x4x2xi32>
}
// CHECK-LABEL: func @conv_2d_nchw_fchw_q(
//  CHECK-NEXT:   linalg.conv_2d_nchw_fchw_q {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @conv_2d_ngchw_gfchw_q(%arg0: tensor<2x3x4x5x13xi8>, %arg1: tensor<3x4x4x2x3xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32> {
  %0 = linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x3x4x5x13xi8>, tensor<3x4x4x2x3xi8>, i32, i32) outs(%arg4 : tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32>
  return %0 : tensor<2x3x4x2x3xi32>
}
// CHECK-LABEL: func @conv_2d_ngchw_gfchw_q(
//  CHECK-NEXT:   linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @conv_2d_nhwgc_gfhwc_q(%arg0: tensor<2x11x13x2x3xi8>, %arg1: tensor<2x3x4x2x3xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32> {
  %0 = linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x11x13x2x3xi8>, tensor<2x3x4x2x3xi8>, i32, i32) outs(%arg4 : tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32>
  return %0 : tensor<2x3x4x2x3xi32>
}
// CHECK-LABEL: func @conv_2d_nhwgc_gfhwc_q(
//  CHECK-NEXT:   linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @conv_3d_ndhwc_dhwcf_q(%arg0: tensor<2x8x12x8x4xi8>, %arg1: tensor<4x2x3x4x3xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32> {
  %0 = linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x8x12x8x4xi8>, tensor<4x2x3x4x3xi8>, i32, i32) outs(%arg4 : tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32>
  return %0 : tensor<2x3x4x2x3xi32>
}
// CHECK-LABEL: func @conv_3d_ndhwc_dhwcf_q(
//  CHECK-NEXT:   linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(

func.func @depthwise_conv_2d_nhwc_hwc_q(%arg0: tensor<2x9x19x2xi8>, %arg1: tensor<3x4x2xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x9x19x2xi8>, tensor<3x4x2xi8>, i32, i32) outs(%arg4 : tensor<2x3x4x2xi32>) -> tensor<2x3x4x2xi32>
  return %0 : tensor<2x3x4x2xi32>
}
// CHECK-LABEL: func @depthwise_conv_2d_nhwc_hwc_q(
//  CHECK-NEXT:   linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @depthwise_conv_2d_nhwc_hwcm_q(%arg0: tensor<2x11x13x2xi8>, %arg1: tensor<4x2x2x3xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x11x13x2xi8>, tensor<4x2x2x3xi8>, i32, i32) outs(%arg4 : tensor<2x3x4x2x3xi32>) -> tensor<2x3x4x2x3xi32>
  return %0 : tensor<2x3x4x2x3xi32>
}
// CHECK-LABEL: func @depthwise_conv_2d_nhwc_hwcm_q(
//  CHECK-NEXT:   linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(

func.func @matmul_transpose_a(%arg0: tensor<4x2xi8>, %arg1: tensor<4x3xi8>, %arg2: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %0 = linalg.matmul_transpose_a ins(%arg0, %arg1 : tensor<4x2xi8>, tensor<4x3xi8>) outs(%arg2 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}
// CHECK-LABEL: func @matmul_transpose_a(
//  CHECK-NEXT:   linalg.matmul indexing_maps = [

func.func @matmul_transpose_b(%arg0: tensor<2x4xi8>, %arg1: tensor<3x4xi8>, %arg2: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %0 = linalg.matmul_transpose_b ins(%arg0, %arg1 : tensor<2x4xi8>, tensor<3x4xi8>) outs(%arg2 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}
// CHECK-LABEL: func @matmul_transpose_b(
//  CHECK-NEXT:   linalg.matmul indexing_maps = [

func.func @batch_matmul_transpose_a(%arg0: tensor<2x2x3xi8>, %arg1: tensor<2x2x4xi8>, %arg2: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.batch_matmul_transpose_a ins(%arg0, %arg1 : tensor<2x2x3xi8>, tensor<2x2x4xi8>) outs(%arg2 : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}
// CHECK-LABEL: func @batch_matmul_transpose_a(
//  CHECK-NEXT:   linalg.batch_matmul indexing_maps = [

func.func @batch_matmul_transpose_b(%arg0: tensor<2x3x2xi8>, %arg1: tensor<2x4x2xi8>, %arg2: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.batch_matmul_transpose_b ins(%arg0, %arg1 : tensor<2x3x2xi8>, tensor<2x4x2xi8>) outs(%arg2 : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}
// CHECK-LABEL: func @batch_matmul_transpose_b(
//  CHECK-NEXT:   linalg.batch_matmul indexing_maps = [

func.func @matmul_unsigned(%arg0: tensor<2x4xi8>, %arg1: tensor<4x3xi8>, %arg2: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %0 = linalg.matmul_unsigned ins(%arg0, %arg1 : tensor<2x4xi8>, tensor<4x3xi8>) outs(%arg2 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}
// CHECK-LABEL: func @matmul_unsigned(
//  CHECK-NEXT:   linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(

func.func @exp(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @exp(
//  CHECK-NEXT:   linalg.elementwise <exp> ins(

func.func @log(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.log ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @log(
//  CHECK-NEXT:   linalg.elementwise <log> ins(

func.func @abs(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.abs ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @abs(
//  CHECK-NEXT:   linalg.elementwise <abs> ins(

func.func @ceil(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.ceil ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @ceil(
//  CHECK-NEXT:   linalg.elementwise <ceil> ins(

func.func @floor(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.floor ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @floor(
//  CHECK-NEXT:   linalg.elementwise <floor> ins(

func.func @negf(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @negf(
//  CHECK-NEXT:   linalg.elementwise <negf> ins(

func.func @round(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.round ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @round(
//  CHECK-NEXT:   linalg.elementwise <round> ins(

func.func @sqrt(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.sqrt ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @sqrt(
//  CHECK-NEXT:   linalg.elementwise <sqrt> ins(

func.func @rsqrt(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.rsqrt ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @rsqrt(
//  CHECK-NEXT:   linalg.elementwise <rsqrt> ins(

func.func @tanh(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.tanh ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @tanh(
//  CHECK-NEXT:   linalg.elementwise <tanh> ins(

func.func @erf(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.erf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @erf(
//  CHECK-NEXT:   linalg.elementwise <erf> ins(

func.func @sin(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.sin ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @sin(
//  CHECK-NEXT:   linalg.elementwise <sin> ins(

func.func @cos(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.cos ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @cos(
//  CHECK-NEXT:   linalg.elementwise <cos> ins(

func.func @tan(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.tan ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @tan(
//  CHECK-NEXT:   linalg.elementwise <tan> ins(

func.func @acos(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.acos ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @acos(
//  CHECK-NEXT:   linalg.elementwise <acos> ins(

func.func @acosh(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.acosh ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @acosh(
//  CHECK-NEXT:   linalg.elementwise <acosh> ins(

func.func @asin(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.asin ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @asin(
//  CHECK-NEXT:   linalg.elementwise <asin> ins(

func.func @asinh(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.asinh ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @asinh(
//  CHECK-NEXT:   linalg.elementwise <asinh> ins(

func.func @atan(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.atan ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @atan(
//  CHECK-NEXT:   linalg.elementwise <atan> ins(

func.func @atanh(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.atanh ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @atanh(
//  CHECK-NEXT:   linalg.elementwise <atanh> ins(

func.func @log10(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.log10 ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @log10(
//  CHECK-NEXT:   linalg.elementwise <log10> ins(

func.func @log1p(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.log1p ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @log1p(
//  CHECK-NEXT:   linalg.elementwise <log1p> ins(

func.func @log2(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.log2 ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @log2(
//  CHECK-NEXT:   linalg.elementwise <log2> ins(

func.func @reciprocal(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.reciprocal ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @reciprocal(
//  CHECK-NEXT:   linalg.elementwise <reciprocal> ins(

func.func @square(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.square ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @square(
//  CHECK-NEXT:   linalg.elementwise <square> ins(

func.func @add(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.add ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @add(
//  CHECK-NEXT:   linalg.elementwise <add> ins(

func.func @sub(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.sub ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @sub(
//  CHECK-NEXT:   linalg.elementwise <sub> ins(

func.func @mul(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.mul ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @mul(
//  CHECK-NEXT:   linalg.elementwise <mul> ins(

func.func @div(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.div ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @div(
//  CHECK-NEXT:   linalg.elementwise <div> ins(

func.func @div_unsigned(%x: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.div_unsigned ins(%x, %x : tensor<4xi32>, tensor<4xi32>) outs(%x : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func @div_unsigned(
//  CHECK-NEXT:   linalg.elementwise <div_unsigned> ins(

func.func @max(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.max ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @max(
//  CHECK-NEXT:   linalg.elementwise <max_signed> ins(

func.func @min(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.min ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @min(
//  CHECK-NEXT:   linalg.elementwise <min_signed> ins(

func.func @powf(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.powf ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @powf(
//  CHECK-NEXT:   linalg.elementwise <powf> ins(

func.func @select(%c: tensor<4xi1>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.select ins(%c, %x, %x : tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @select(
//  CHECK-NEXT:   linalg.elementwise <select> ins(

func.func @fill_rng_2d(%low: f64, %high: f64, %seed: i32, %o: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%o : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @fill_rng_2d(
//  CHECK-NEXT:   linalg.fill_rng_2d ins(

func.func @inline_maps(%a: tensor<3x2xi8>, %b: tensor<3x4xi8>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %r = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<3x2xi8>, tensor<3x4xi8>) outs(%c : tensor<2x4xi32>) -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @inline_maps(
//  CHECK-NEXT:   linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>,
//  CHECK-SAME:   {cast = #linalg.type_fn<cast_unsigned>} ins(

func.func @maps_in_braces(%a: tensor<3x2xi8>, %b: tensor<3x4xi8>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %r = linalg.matmul {indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<3x2xi8>, tensor<3x4xi8>) outs(%c : tensor<2x4xi32>) -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @maps_in_braces(
//  CHECK-NEXT:   linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>,
//  CHECK-SAME:   {cast = #linalg.type_fn<cast_unsigned>} ins(

func.func @maps_in_angle_brackets(%a: tensor<3x2xi8>, %b: tensor<3x4xi8>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %r = linalg.matmul <indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], cast = #linalg.type_fn<cast_unsigned>> ins(%a, %b : tensor<3x2xi8>, tensor<3x4xi8>) outs(%c : tensor<2x4xi32>) -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @maps_in_angle_brackets(
//  CHECK-NEXT:   linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>,
//  CHECK-SAME:   {cast = #linalg.type_fn<cast_unsigned>} ins(

func.func @on_memrefs(%a: memref<2x3xf32>, %b: memref<3xf32>, %c: memref<2xf32>) {
  linalg.matvec ins(%a, %b : memref<2x3xf32>, memref<3xf32>) outs(%c : memref<2xf32>)
  return
}
// CHECK-LABEL: func @on_memrefs(
//  CHECK-NEXT:   linalg.matvec ins(
//  CHECK-NEXT:   return

func.func @contract(%a: tensor<3x2xi8>, %b: tensor<3x4xi8>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %r = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : tensor<3x2xi8>, tensor<3x4xi8>) outs(%c : tensor<2x4xi32>) -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @contract(
//  CHECK-NEXT:   linalg.contract indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>,

func.func @copy(%a: tensor<4xi8>, %o: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : tensor<4xi8>) outs(%o : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @copy(
//  CHECK-NEXT:   linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(

func.func @oldest_fill(%a: f32, %o: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.fill(%a, %o) : f32, tensor<4xf32> -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @oldest_fill(
//  CHECK-NEXT:   linalg.fill ins(%{{.+}} : f32) outs(

func.func @casting_fill(%a: f64, %o: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.fill ins(%a : f64) outs(%o : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @casting_fill(
//  CHECK-NEXT:   linalg.copy ins(%{{.+}} : f64)

func.func @elementwise(%a: tensor<4xf32>, %o: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %r = linalg.elementwise <exp> indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>] ins(%a : tensor<4xf32>) outs(%o : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func @elementwise(
//  CHECK-NEXT:   linalg.elementwise <exp> indexing_maps = [affine_map<(d0, d1) -> (d1)>,

func.func @older_elementwise(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @older_elementwise(
//  CHECK-NEXT:   linalg.elementwise <add> ins(

func.func @elemwise_unary(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.elemwise_unary {fun = #linalg.unary_fn<log>} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @elemwise_unary(
//  CHECK-NEXT:   linalg.elementwise <log>

func.func @elemwise_binary(%a: tensor<4xf32>, %s: f32) -> tensor<4xf32> {
  %r = linalg.elemwise_binary {fun = #linalg.binary_fn<mul>} ins(%a, %s : tensor<4xf32>, f32) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @elemwise_binary(
//  CHECK-NEXT:   linalg.generic

func.func @transpose(%a: tensor<2x3x4xf32>, %o: tensor<4x2x3xf32>) -> tensor<4x2x3xf32> {
  %r = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%o : tensor<4x2x3xf32>) permutation = [2, 0, 1]
  return %r : tensor<4x2x3xf32>
}
// CHECK-LABEL: func @transpose(
//  CHECK-NEXT:   linalg.transpose ins({{.+}}) permutation = [2, 0, 1]

func.func @broadcast(%a: tensor<3xf32>, %o: tensor<2x3x?xf32>) -> tensor<2x3x?xf32> {
  %r = linalg.broadcast ins(%a : tensor<3xf32>) outs(%o : tensor<2x3x?xf32>) dimensions = [0, 2]
  return %r : tensor<2x3x?xf32>
}
// CHECK-LABEL: func @broadcast(
//  CHECK-NEXT:   linalg.broadcast ins({{.+}}) dimensions = [0, 2]

func.func @short_map(%a: tensor<4xf32>, %o: tensor<4xi1>) -> tensor<4xi1> {
  %r = linalg.map { arith.cmpf {predicate = 2 : i64} } ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%o : tensor<4xi1>)
  return %r : tensor<4xi1>
}
// CHECK-LABEL: func @short_map(
//  CHECK-NEXT:   linalg.map { arith.cmpf {predicate = 2 : i64} } ins(

func.func @map_without_init_argument(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.map ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) (%x: f32) {
    %y = arith.mulf %x, %x : f32
    linalg.yield %y : f32
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @map_without_init_argument(
//  CHECK-NEXT:   linalg.map ins({{.+}})
//  CHECK-NEXT:   (%[[X:.+]]: f32, %{{.+}}: f32) {
//  CHECK-NEXT:   arith.mulf %[[X]], %[[X]]

func.func @short_reduce(%a: tensor<2x3xf32>, %o: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<2x3xf32>) outs(%o : tensor<2xf32>) dimensions = [1]
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @short_reduce(
//  CHECK-NEXT:   linalg.reduce { arith.addf } ins({{.+}}) dimensions = [1]

func.func @reduce(%a: tensor<2x3xf32>, %o: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.reduce ins(%a : tensor<2x3xf32>) outs(%o : tensor<2xf32>) dimensions = [1] (%x: f32, %acc: f32) {
    %y = arith.subf %x, %acc : f32
    linalg.yield %y : f32
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @reduce(
//  CHECK-NEXT:   dimensions = [1]
//  CHECK-NEXT:   (%[[X:.+]]: f32, %[[ACC:.+]]: f32) {
//  CHECK-NEXT:   arith.subf %[[X]], %[[ACC]]

func.func @softmax(%a: tensor<2x?xf32>, %o: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.softmax dimension(1) ins(%a : tensor<2x?xf32>) outs(%o : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @softmax(
//  CHECK-NEXT:   linalg.softmax dimension(1) ins(

func.func @pack(%p: f32, %a: tensor<5x?xf32>, %n: index, %o: tensor<?x3x2x?xf32>) -> tensor<?x3x2x?xf32> {
  %r = linalg.pack %a padding_value(%p : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, %n] into %o : tensor<5x?xf32> -> tensor<?x3x2x?xf32>
  return %r : tensor<?x3x2x?xf32>
}
// CHECK-LABEL: func @pack(
//  CHECK-NEXT:   linalg.pack %{{.+}} padding_value(%{{.+}} : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, %{{.+}}] into

func.func @older_unpack(%a: tensor<3x2xf32>, %o: tensor<5xf32>) -> tensor<5xf32> {
  %r = tensor.unpack %a inner_dims_pos = [0] inner_tiles = [2] into %o : tensor<3x2xf32> -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func @older_unpack(
//  CHECK-NEXT:   linalg.unpack %{{.+}} inner_dims_pos = [0] inner_tiles = [2] into

// CHECK-LABEL: func @winograd_transforms(
func.func @winograd_transforms(%filter: tensor<1x1x3x1xf32>, %weights: tensor<1x4x1x1xf32>, %image: tensor<1x1x6x1xf32>,
                               %tiles: tensor<1x4x1x2x1x1xf32>, %output: tensor<1x1x4x1xf32>) {
  // CHECK-NEXT: linalg.winograd_filter_transform fmr(F_2_3) ins({{.+}}) outs({{.+}}) -> tensor<1x4x1x1xf32>
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<1x1x3x1xf32>) outs(%weights : tensor<1x4x1x1xf32>) -> tensor<1x4x1x1xf32>
  // CHECK-NEXT: %[[TILES:.+]] = linalg.winograd_input_transform fmr(F_2_3) ins({{.+}}) outs({{.+}}) -> tensor<1x4x1x2x1x1xf32>
  %1 = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x1x6x1xf32>) outs(%tiles : tensor<1x4x1x2x1x1xf32>) -> tensor<1x4x1x2x1x1xf32>
  // CHECK-NEXT: linalg.winograd_output_transform fmr(F_2_3) ins(%[[TILES]] : {{.+}}) outs({{.+}}) -> tensor<1x1x4x1xf32>
  %2 = linalg.winograd_output_transform fmr(F_2_3) ins(%1 : tensor<1x4x1x2x1x1xf32>) outs(%output : tensor<1x1x4x1xf32>) -> tensor<1x1x4x1xf32>
  return
}

// CHECK-LABEL: func @scaled_contract(
func.func @scaled_contract(%a: tensor<4xf16>, %scales: tensor<2xf8E8M0FNU>, %b: tensor<4xi8>, %scale: tensor<f32>, %init: tensor<f32>) {
  // CHECK-NEXT: linalg.scaled_contract indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0 floordiv 2)>,
  // CHECK-SAME: : tensor<4xf16>, tensor<2xf8E8M0FNU>, tensor<4xi8>, tensor<f32>) outs({{.+}}) -> tensor<f32>
  %r = linalg.scaled_contract indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k floordiv 2)>,
                                               affine_map<(k) -> (k)>, affine_map<(k) -> ()>, affine_map<(k) -> ()>]
      ins(%a, %scales, %b, %scale : tensor<4xf16>, tensor<2xf8E8M0FNU>, tensor<4xi8>, tensor<f32>) outs(%init : tensor<f32>) -> tensor<f32>
  return
}
