// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --generalize-named-ops=keep-fills=true --move-channels-last --mlir-print-local-scope %s | filecheck %s

// The first convolution reads the argument as it is, and the last writes the result as it is.
func.func @network(%x: tensor<1x3x6x6xf32>, %w0: tensor<8x3x3x3xf32>, %w1: tensor<8x3x3xf32>, %w2: tensor<2x8x2x2xf32>)
    -> tensor<1x2x3x3xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x8x4x4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<1x8x4x4xf32>) -> tensor<1x8x4x4xf32>
  %a = linalg.conv_2d_nchw_fchw ins(%x, %w0 : tensor<1x3x6x6xf32>, tensor<8x3x3x3xf32>) outs(%zeros : tensor<1x8x4x4xf32>) -> tensor<1x8x4x4xf32>
  %padded = tensor.pad %a low[0, 0, 1, 2] high[0, 0, 1, 0] {
  ^bb0(%n: index, %c: index, %h: index, %w: index):
    tensor.yield %zero : f32
  } : tensor<1x8x4x4xf32> to tensor<1x8x6x6xf32>
  %b = linalg.depthwise_conv_2d_nchw_chw ins(%padded, %w1 : tensor<1x8x6x6xf32>, tensor<8x3x3xf32>) outs(%zeros : tensor<1x8x4x4xf32>) -> tensor<1x8x4x4xf32>
  %sum = linalg.add ins(%a, %b : tensor<1x8x4x4xf32>, tensor<1x8x4x4xf32>) outs(%empty : tensor<1x8x4x4xf32>) -> tensor<1x8x4x4xf32>
  %init = arith.constant dense<1.0> : tensor<1x2x3x3xf32>
  %r = linalg.conv_2d_nchw_fchw ins(%sum, %w2 : tensor<1x8x4x4xf32>, tensor<2x8x2x2xf32>) outs(%init : tensor<1x2x3x3xf32>) -> tensor<1x2x3x3xf32>
  return %r : tensor<1x2x3x3xf32>
}
// CHECK-LABEL: func @network(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^,]+}}, %[[W0:[^:]+]]: {{[^,]+}}, %[[W1:[^:]+]]: {{[^,]+}}, %[[W2:[^:]+]]:
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} -> (d0, d2, d3, d1)>]{{.+}} ins(%[[X]], %[[W0]] : {{.+}} : tensor<1x4x4x8xf32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[A]] low[0, 1, 2, 0] high[0, 1, 0, 0]
//       CHECK:   %[[TAPS:.+]] = linalg.generic {{.+}} ins(%[[W1]] : {{.+}} : tensor<3x3x8xf32>)
//       CHECK:   %[[B:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[TAPS]] : tensor<1x6x6x8xf32>,
//       CHECK:   %[[SUM:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : {{.+}} : tensor<1x4x4x8xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[SUM]], %[[W2]] : {{.+}} : tensor<1x2x3x3xf32>)
//       CHECK:   return %[[R]]

// -----
// A product with a matrix of weights mixes channels too. Slices, sizes and reads by position follow the new order.
func.func @one_tap_and_slices(%x: tensor<?x4x5x5xf32>, %w0: tensor<8x4xf32>, %w1: tensor<2x8x2x2xf32>, %init: tensor<?x2x2x4xf32>)
    -> (tensor<?x2x2x4xf32>, f32, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1.0 : f32
  %n = tensor.dim %x, %c0 : tensor<?x4x5x5xf32>
  %empty = tensor.empty(%n) : tensor<?x8x5x5xf32>
  %ones = linalg.fill ins(%one : f32) outs(%empty : tensor<?x8x5x5xf32>) -> tensor<?x8x5x5xf32>
  %a = linalg.contract indexing_maps = [affine_map<(n, o, h, w, c) -> (n, c, h, w)>, affine_map<(n, o, h, w, c) -> (o, c)>, affine_map<(n, o, h, w, c) -> (n, o, h, w)>]
      ins(%x, %w0 : tensor<?x4x5x5xf32>, tensor<8x4xf32>) outs(%ones : tensor<?x8x5x5xf32>) -> tensor<?x8x5x5xf32>
  %rows = tensor.extract_slice %a[0, 0, 0, 0] [%n, 8, 3, 5] [1, 1, 2, 1] : tensor<?x8x5x5xf32> to tensor<?x8x3x5xf32>
  %r = linalg.conv_2d_nchw_fchw ins(%rows, %w1 : tensor<?x8x3x5xf32>, tensor<2x8x2x2xf32>) outs(%init : tensor<?x2x2x4xf32>) -> tensor<?x2x2x4xf32>
  %element = tensor.extract %a[%c0, %c1, %c2, %c2] : tensor<?x8x5x5xf32>
  %channels = tensor.dim %a, %c1 : tensor<?x8x5x5xf32>
  return %r, %element, %channels : tensor<?x2x2x4xf32>, f32, index
}
// CHECK-LABEL: func @one_tap_and_slices(
//       CHECK:   %[[C0:.+]] = arith.constant 0 : index
//       CHECK:   %[[C1:.+]] = arith.constant 1 : index
//       CHECK:   %[[C2:.+]] = arith.constant 2 : index
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} : tensor<?x5x5x8xf32>)
//       CHECK:   %[[ROWS:.+]] = tensor.extract_slice %[[A]][0, 0, 0, 0] [%{{.+}}, 3, 5, 8] [1, 2, 1, 1]
//       CHECK:   linalg.generic {{.+}} ins(%[[ROWS]],
//       CHECK:   tensor.extract %[[A]][%[[C0]], %[[C2]], %[[C2]], %[[C1]]]
//       CHECK:   %[[LAST:.+]] = arith.constant 3 : index
//       CHECK:   tensor.dim %[[A]], %[[LAST]]

// -----
// In turn: a result that is returned, one that updates an argument, one that goes straight to an op whose result is
// returned, and one with too few channels for a vector.
func.func @keeps(%x: tensor<1x3x4x4xf32>, %w: tensor<8x3x2x2xf32>, %few: tensor<3x3x2x2xf32>, %given: tensor<1x8x3x3xf32>, %narrow: tensor<1x8x2x2xf32>)
    -> (tensor<1x8x3x3xf32>, tensor<1x8x3x3xf32>, tensor<1x8x3x3xf32>, tensor<1x8x2x2xf32>) {
  %zeros = arith.constant dense<0.0> : tensor<1x8x3x3xf32>
  %few_zeros = arith.constant dense<0.0> : tensor<1x3x3x3xf32>
  // expected-decline {{the tensor shares its layout with one of a 'func.return', which needs it as it is}}
  %a = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<1x3x4x4xf32>, tensor<8x3x2x2xf32>) outs(%zeros : tensor<1x8x3x3xf32>) -> tensor<1x8x3x3xf32>
  // expected-decline {{the tensor shares its layout with an argument}}
  %b = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<1x3x4x4xf32>, tensor<8x3x2x2xf32>) outs(%given : tensor<1x8x3x3xf32>) -> tensor<1x8x3x3xf32>
  %square = linalg.square ins(%b : tensor<1x8x3x3xf32>) outs(%zeros : tensor<1x8x3x3xf32>) -> tensor<1x8x3x3xf32>
  // expected-decline {{the result goes straight to an op that keeps its own layout}}
  %c = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<1x3x4x4xf32>, tensor<8x3x2x2xf32>) outs(%zeros : tensor<1x8x3x3xf32>) -> tensor<1x8x3x3xf32>
  %abs = linalg.abs ins(%c : tensor<1x8x3x3xf32>) outs(%zeros : tensor<1x8x3x3xf32>) -> tensor<1x8x3x3xf32>
  %d = linalg.conv_2d_nchw_fchw ins(%x, %few : tensor<1x3x4x4xf32>, tensor<3x3x2x2xf32>) outs(%few_zeros : tensor<1x3x3x3xf32>) -> tensor<1x3x3x3xf32>
  %e = linalg.conv_2d_nchw_fchw ins(%d, %w : tensor<1x3x3x3xf32>, tensor<8x3x2x2xf32>) outs(%narrow : tensor<1x8x2x2xf32>) -> tensor<1x8x2x2xf32>
  return %a, %square, %abs, %e : tensor<1x8x3x3xf32>, tensor<1x8x3x3xf32>, tensor<1x8x3x3xf32>, tensor<1x8x2x2xf32>
}
//   CHECK-LABEL: func @keeps(
// CHECK-COUNT-5:   linalg.generic {{.+}} outs(%{{.+}} : tensor<1x8x3x3xf32>)
//         CHECK:   linalg.generic {{.+}} -> (d0, d1, d2, d3)>]{{.+}} outs(%{{.+}} : tensor<1x3x3x3xf32>)
//         CHECK:   linalg.generic {{.+}} outs(%{{.+}} : tensor<1x8x2x2xf32>)

// -----
// The argument has its channels last, so the transpose that a front end adds for its convolution goes away.
func.func @channels_last_already(%x: tensor<1x4x4x8xf32>, %w: tensor<8x3x3xf32>, %init: tensor<1x8x2x2xf32>) -> tensor<1x8x2x2xf32> {
  %empty = tensor.empty() : tensor<1x8x4x4xf32>
  %first = linalg.transpose ins(%x : tensor<1x4x4x8xf32>) outs(%empty : tensor<1x8x4x4xf32>) permutation = [0, 3, 1, 2]
  %r = linalg.depthwise_conv_2d_nchw_chw ins(%first, %w : tensor<1x8x4x4xf32>, tensor<8x3x3xf32>) outs(%init : tensor<1x8x2x2xf32>) -> tensor<1x8x2x2xf32>
  return %r : tensor<1x8x2x2xf32>
}
// CHECK-LABEL: func @channels_last_already(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^,]+}}, %[[W:[^:]+]]:
//       CHECK:   linalg.generic {{.+}} ins(%[[X]], %[[W]] :

// -----
// A pool between two transposes pads its image with the channels still last.
func.func @transposed_pool(%x: tensor<1x2x2x8xf32>, %value: f32, %window: tensor<3x3xf32>, %init: tensor<1x8x1x1xf32>) -> tensor<1x8x1x1xf32> {
  %empty = tensor.empty() : tensor<1x8x2x2xf32>
  %first = linalg.transpose ins(%x : tensor<1x2x2x8xf32>) outs(%empty : tensor<1x8x2x2xf32>) permutation = [0, 3, 1, 2]
  %padded = tensor.pad %first low[0, 0, 1, 1] high[0, 0, 0, 0] {
  ^bb0(%n: index, %c: index, %h: index, %w: index):
    tensor.yield %value : f32
  } : tensor<1x8x2x2xf32> to tensor<1x8x3x3xf32>
  %r = linalg.pooling_nchw_max ins(%padded, %window : tensor<1x8x3x3xf32>, tensor<3x3xf32>) outs(%init : tensor<1x8x1x1xf32>) -> tensor<1x8x1x1xf32>
  return %r : tensor<1x8x1x1xf32>
}
// CHECK-LABEL: func @transposed_pool(
//  CHECK-SAME:     %[[X:[^:]+]]:
//       CHECK:   tensor.pad %[[X]] low[0, 1, 1, 0]

// -----
// A resize extracts at the index of its channels, so its result has them last too.
func.func @resize(%x: tensor<1x3x3x3xf32>, %w: tensor<8x3x2x2xf32>, %column: index, %result: tensor<1x8x2x4xf32>) -> tensor<1x8x2x4xf32> {
  %empty = tensor.empty() : tensor<1x8x2x2xf32>
  %small = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<1x3x3x3xf32>, tensor<8x3x2x2xf32>) outs(%empty : tensor<1x8x2x2xf32>) -> tensor<1x8x2x2xf32>
  %wide = tensor.empty() : tensor<1x8x2x4xf32>
  %resized = linalg.generic {indexing_maps = [affine_map<(n, c, h, w) -> (n, c, h, w)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      outs(%wide : tensor<1x8x2x4xf32>) {
  ^bb0(%out: f32):
    %n = linalg.index 0 : index
    %c = linalg.index 1 : index
    %h = linalg.index 2 : index
    %found = tensor.extract %small[%n, %c, %h, %column] : tensor<1x8x2x2xf32>
    linalg.yield %found : f32
  } -> tensor<1x8x2x4xf32>
  %r = linalg.negf ins(%resized : tensor<1x8x2x4xf32>) outs(%result : tensor<1x8x2x4xf32>) -> tensor<1x8x2x4xf32>
  return %r : tensor<1x8x2x4xf32>
}
// CHECK-LABEL: func @resize(
//       CHECK:   linalg.generic {{.+}} outs(%{{.+}} : tensor<1x2x4x8xf32>)
//       CHECK:     tensor.extract {{.+}} : tensor<1x2x2x8xf32>
