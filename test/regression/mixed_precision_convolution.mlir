// A convolution with narrow inputs and a wider accumulator, once lowered to 1-D, was vectorized without its casts:
// narrow vectors went straight into a multiply-add with a wide result, which is ill typed. Each operand must be
// extended first. The products here don't fit the inputs' types, so extending them too late gives wrong values.

// RUN: tensorc-opt %s --tensorc-cpu-pipeline='target=x86-64-v3 compile-to=vector' | filecheck %s
// RUN: tensorc-opt %s --iree-codegen-decompose-convolution-to-lower-dim-ops | tensorc-run - --check
// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

func.func @convolution_of_bf16() {
  %image = util.unfoldable_constant dense<[
    [[12.0, -122.0], [57.0, 69.0], [-30.0, -119.0], [84.0, -63.0], [107.0, -35.0], [-29.0, 75.0]]]> : tensor<1x6x2xbf16>
  %filter = util.unfoldable_constant dense<[
    [[19.0, 115.0, -14.0, 109.0, 64.0, 90.0, -79.0, -12.0], [106.0, 64.0, -72.0, 88.0, 69.0, -90.0, -110.0, -62.0]],
    [[-7.0, -88.0, -119.0, -99.0, -47.0, -28.0, -48.0, -13.0], [56.0, -64.0, -11.0, 58.0, -113.0, 112.0, 126.0, -54.0]],
    [[99.0, -63.0, 106.0, 41.0, -65.0, -112.0, -27.0, 62.0], [-70.0, 4.0, -96.0, -19.0, -119.0, 124.0, 1.0, 87.0]]]> : tensor<3x2x8xbf16>
  %init = util.unfoldable_constant dense<0.0> : tensor<1x4x8xf32>
  %r = linalg.conv_1d_nwc_wcf ins(%image, %filter : tensor<1x6x2xbf16>, tensor<3x2x8xbf16>) outs(%init : tensor<1x4x8xf32>) -> tensor<1x4x8xf32>
  check.expect_almost_eq_const(%r, dense<[
    [[-3879.0, -14446.0, 9318.0, -10038.0, -2015.0, 6796.0, 19121.0, -9260.0], [14669.0, 15683.0, 14065.0, 12994.0, 25303.0, -30788.0, -27978.0, 1581.0], [-4257.0, -21307.0, 14387.0, -20660.0, -9750.0, -17722.0, 566.0, 13637.0], [-15912.0, 579.0, -19262.0, -11625.0, -7085.0, 18862.0, -8394.0, 8124.0]]]> : tensor<1x4x8xf32>) : tensor<1x4x8xf32>
  return
}
// A bf16 is extended by a shift into the high half of an f32.
// CHECK-LABEL: func private @convolution_of_bf16_dispatch_0(
//       CHECK:   %[[X:.+]] = vector.transfer_read {{.+}}xbf16>{{$}}
//       CHECK:   %[[X_BITS:.+]] = arith.bitcast %[[X]]
//  CHECK-NEXT:   %[[X_LOW:.+]] = arith.extui %[[X_BITS]]
//  CHECK-NEXT:   %[[X_HIGH:.+]] = arith.shli %[[X_LOW]]
//  CHECK-NEXT:   %[[WIDE_X:.+]] = arith.bitcast %[[X_HIGH]] {{.+}}xf32>
//  CHECK-NEXT:   %[[IMAGE:.+]] = vector.transfer_write %[[WIDE_X]]
//       CHECK:   %[[PIXELS:.+]] = vector.transfer_read %[[IMAGE]]
//       CHECK:   %[[W:.+]] = vector.transfer_read {{.+}}xbf16>{{$}}
//       CHECK:   %[[W_BITS:.+]] = arith.bitcast %[[W]]
//  CHECK-NEXT:   %[[W_LOW:.+]] = arith.extui %[[W_BITS]]
//  CHECK-NEXT:   %[[W_HIGH:.+]] = arith.shli %[[W_LOW]]
//  CHECK-NEXT:   %[[WIDE_W:.+]] = arith.bitcast %[[W_HIGH]] {{.+}}xf32>
//       CHECK:   vector.fma %[[PIXELS]], %[[WIDE_W]], %{{.+}} : vector<{{.+}}xf32>

func.func @convolution_of_f16() {
  %image = util.unfoldable_constant dense<[
    [[-96.0, -85.0], [-83.0, 18.0], [92.0, 27.0], [-4.0, 113.0], [-81.0, -85.0], [43.0, 90.0]]]> : tensor<1x6x2xf16>
  %filter = util.unfoldable_constant dense<[
    [[122.0, 118.0, 113.0, -65.0, -69.0, 45.0, 120.0, 83.0], [-75.0, 60.0, 2.0, -15.0, -1.0, 12.0, 106.0, 75.0]],
    [[-117.0, 67.0, -47.0, -41.0, 25.0, 123.0, -111.0, 4.0], [-67.0, 106.0, -9.0, 91.0, 97.0, -102.0, 67.0, 74.0]],
    [[84.0, 124.0, 67.0, 85.0, 53.0, -52.0, 89.0, 51.0], [46.0, 121.0, 60.0, -41.0, -51.0, -44.0, -85.0, -107.0]]]> : tensor<3x2x8xf16>
  %init = util.unfoldable_constant dense<0.0> : tensor<1x4x8xf32>
  %r = linalg.conv_1d_nwc_wcf ins(%image, %filter : tensor<1x6x2xf16>, tensor<3x2x8xf16>) outs(%init : tensor<1x4x8xf32>) -> tensor<1x4x8xf32>
  check.expect_almost_eq_const(%r, dense<[
    [[12138.0, -5406.0, 505.0, 19269.0, 9879.0, -23357.0, -4218.0, -11540.0], [-19187.0, 13489.0, -7398.0, -1163.0, 4653.0, 279.0, -26416.0, -15468.0], [-8618.0, 3857.0, -906.0, 662.0, 4528.0, 398.0, 21933.0, 22971.0], [13961.0, 8093.0, 12627.0, -5884.0, -12418.0, -6313.0, 10971.0, -5908.0]]]> : tensor<1x4x8xf32>) : tensor<1x4x8xf32>
  return
}
// CHECK-LABEL: func private @convolution_of_f16_dispatch_0(
//       CHECK:   %[[X:.+]] = vector.transfer_read {{.+}}xf16>{{$}}
//       CHECK:   %[[WIDE_X:.+]] = arith.extf %[[X]]
//  CHECK-NEXT:   %[[IMAGE:.+]] = vector.transfer_write %[[WIDE_X]]
//       CHECK:   %[[PIXELS:.+]] = vector.transfer_read %[[IMAGE]]
//       CHECK:   %[[W:.+]] = vector.transfer_read {{.+}}xf16>{{$}}
//       CHECK:   %[[WIDE_W:.+]] = arith.extf %[[W]]
//       CHECK:   vector.fma %[[PIXELS]], %[[WIDE_W]], %{{.+}} : vector<{{.+}}xf32>

func.func @convolution_of_i8() {
  %image = util.unfoldable_constant dense<[[[65, 72], [-85, -27], [107, 86], [25, 120], [-43, 88], [111, 24]]]> : tensor<1x6x2xi8>
  %filter = util.unfoldable_constant dense<[
    [[-22, -127, 49, -67, 85, 56, -42, -12], [43, -21, -74, -116, 13, 8, 69, -94]],
    [[-111, 60, 58, 76, -124, 40, 117, 67], [-8, -6, -23, -113, 56, 10, 6, 110]],
    [[59, 117, -106, 115, 16, -25, 15, -118], [110, 33, -117, 105, -12, -97, 33, -110]]]> : tensor<3x2x8xi8>
  %init = util.unfoldable_constant dense<0> : tensor<1x4x8xi32>
  %r = linalg.conv_1d_nwc_wcf ins(%image, %filter : tensor<1x6x2xi8>, tensor<3x2x8xi8>) outs(%init : tensor<1x4x8xi32>) -> tensor<1x4x8xi32>
  check.expect_eq_const(%r, dense<[
    [[27090, 652, -27856, 5219, 16169, -10471, -3426, -38299], [2819, 24151, -14629, 22716, -17068, -12101, 19077, 4037], [4752, -16742, -8169, -24510, 12089, 1419, 7344, 901], [17868, 4976, -26747, -13522, 15433, -3583, 5184, -20519]]]> : tensor<1x4x8xi32>) : tensor<1x4x8xi32>
  return
}
// CHECK-LABEL: func private @convolution_of_i8_dispatch_0(
//       CHECK:   %[[X0:.+]] = arith.extsi {{.+}}xi8> to
//  CHECK-NEXT:   %[[X1:.+]] = arith.extsi {{.+}}xi8> to
//  CHECK-NEXT:   packed.join %[[X0]], %[[X1]]
//       CHECK:   %[[W0:.+]] = arith.extsi {{.+}}xi8> to
//  CHECK-NEXT:   %[[W1:.+]] = arith.extsi {{.+}}xi8> to
//  CHECK-NEXT:   packed.join %[[W0]], %[[W1]]
//       CHECK:   packed.dot_add si16 %{{.+}}, si16 %{{.+}}, %{{.+}} : vector<{{.+}}xi32>

// This is the shape that becomes a linalg.conv_1d, whose casts are implicit.
func.func @one_row() {
  %image = util.unfoldable_constant dense<[
    [10.0, 51.0, -85.0, 57.0, 18.0, -35.0, -56.0, -97.0, -61.0, -43.0, 74.0, 2.0, -60.0, 48.0, -10.0, 66.0, 49.0, 85.0, 41.0]]> : tensor<1x19xbf16>
  %filter = util.unfoldable_constant dense<[
    [-78.0, 10.0, -15.0, 60.0, -69.0, -7.0, 64.0, 23.0, -92.0, 63.0, -27.0, 35.0, 30.0, 28.0, -17.0, -19.0, -80.0, 11.0, -42.0]]> : tensor<1x19xbf16>
  %init = util.unfoldable_constant dense<0.0> : tensor<1x1xf32>
  %r = linalg.conv_2d ins(%image, %filter : tensor<1x19xbf16>, tensor<1x19xbf16>) outs(%init : tensor<1x1xf32>) -> tensor<1x1xf32>
  check.expect_almost_eq_const(%r, dense<-7659.0> : tensor<1x1xf32>) : tensor<1x1xf32>
  return
}
