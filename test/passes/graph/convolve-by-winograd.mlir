// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills --convolve-by-winograd=tile=2 --mlir-print-local-scope %s | filecheck %s

func.func @steps(%x: tensor<1x4x4x1xf32>) -> tensor<1x2x2x1xf32> {
  %w = arith.constant dense<[[[[4.0]], [[0.0]], [[0.0]]], [[[0.0]], [[0.0]], [[0.0]]], [[[0.0]], [[0.0]], [[8.0]]]]> : tensor<3x3x1x1xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x2x2x1xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x1xf32>, tensor<3x3x1x1xf32>)
      outs(%init : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  return %sums : tensor<1x2x2x1xf32>
}
// CHECK-LABEL: func @steps(
//  CHECK-SAME: %[[X:.+]]: tensor
//       CHECK: %[[WEIGHTS:.+]] = arith.constant dense<{{\[\[\[}}4.000000e+00]], {{\[\[}}-2.000000e+00]],
//  CHECK-SAME: 4.000000e+00]], {{\[\[}}4.000000e+00]], {{\[\[}}8.000000e+00]]]> : tensor<16x1x1xf32>
//   CHECK-NOT: linalg.fill
//       CHECK: %[[PATCH:.+]]:16 = linalg.generic
//  CHECK-SAME: (d0, d1, d2, d3) -> (d0, d1 * 2, d2 * 2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2, d2 * 2 + 1, d3)>
//  CHECK-SAME: (d0, d1, d2, d3) -> (d0, d1 * 2 + 3, d2 * 2 + 3, d3)>
//   CHECK-NOT: arith.mulf
//       CHECK: tensor.insert_slice %[[PATCH]]#0 into %{{.+}}[0, 0, 0, 0, 0] [1, 1, 1, 1, 1]
//       CHECK: %[[PATCHES:.+]] = tensor.insert_slice %[[PATCH]]#15 into %{{.+}}[0, 0, 0, 15, 0]
//  CHECK-NEXT: %[[ROWS:.+]] = tensor.collapse_shape %[[PATCHES]] {{\[}}[0, 1, 2], [3], [4]]
//       CHECK: linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d2, d0, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d3, d1)>
//  CHECK-SAME: ins(%[[ROWS]], %[[WEIGHTS]] :
//       CHECK: %[[TILE:.+]]:4 = linalg.generic
//   CHECK-NOT: arith.mulf
//       CHECK: tensor.insert_slice %[[TILE]]#1 into %{{.+}}[0, 0, 1, 0] [1, 1, 1, 1] [1, 2, 2, 1]
//       CHECK: %[[RESULT:.+]] = tensor.insert_slice %[[TILE]]#3 into %{{.+}}[0, 1, 1, 0] [1, 1, 1, 1] [1, 2, 2, 1]
//  CHECK-NEXT: return %[[RESULT]]

// -----
// The bias is read once for a tile, and the residual for each of its pixels.
func.func @epilogue_in_the_output_transform(%x: tensor<2x2x4x2xf32>, %bias: tensor<2xf32>, %skip: tensor<2x2x4x2xf32>) -> tensor<2x2x4x2xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<2x2x4x2xf32> to tensor<2x4x6x2xf32>
  %empty = tensor.empty() : tensor<2x2x4x2xf32>
  %init = linalg.generic {indexing_maps = [affine_map<(n, h, w, k) -> (k)>,
      affine_map<(n, h, w, k) -> (n, h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%bias : tensor<2xf32>) outs(%empty : tensor<2x2x4x2xf32>) {
  ^bb0(%b: f32, %out: f32):
    linalg.yield %b : f32
  } -> tensor<2x2x4x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%padded, %w : tensor<2x4x6x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<2x2x4x2xf32>) -> tensor<2x2x4x2xf32>
  %room = tensor.empty() : tensor<2x2x4x2xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(n, h, w, k) -> (n, h, w, k)>,
      affine_map<(n, h, w, k) -> (n, h, w, k)>,
      affine_map<(n, h, w, k) -> (n, h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%skip, %sums : tensor<2x2x4x2xf32>, tensor<2x2x4x2xf32>) outs(%room : tensor<2x2x4x2xf32>) {
  ^bb0(%other: f32, %sum: f32, %out: f32):
    %less = arith.subf %sum, %other : f32
    %floor = arith.constant 0.0 : f32
    %most = arith.maximumf %less, %floor : f32
    linalg.yield %most : f32
  } -> tensor<2x2x4x2xf32>
  return %result : tensor<2x2x4x2xf32>
}
// CHECK-LABEL: func @epilogue_in_the_output_transform(
//  CHECK-SAME: %[[X:.+]]: tensor<2x2x4x2xf32>, %[[BIAS:.+]]: tensor<2xf32>, %[[SKIP:.+]]: tensor
//   CHECK-NOT: linalg.generic
//       CHECK: tensor.pad %[[X]] low[0, 1, 1, 0] high[0, 1, 1, 0]
//   CHECK-NOT: tensor.pad
//       CHECK: :16 = linalg.generic
//       CHECK: :4 = linalg.generic
//  CHECK-SAME: (d0, d1, d2, d3) -> (d0, d1, d2, 15, d3)>, affine_map<(d0, d1, d2, d3) -> (d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2, d2 * 2, d3)>
//  CHECK-SAME: %[[BIAS]], %[[SKIP]], %[[SKIP]], %[[SKIP]], %[[SKIP]] :
// CHECK-COUNT-4: arith.maximumf
//   CHECK-NOT: linalg.generic
//       CHECK: return

// -----
// The pad grows to whole tiles, and the epilogue is the copy that crops them.
func.func @partial_tiles(%x: tensor<1x3x2x2xf32>, %skip: tensor<1x3x2x2xf32>) -> tensor<1x3x2x2xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 2, 1, 0] high[0, 0, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x3x2x2xf32> to tensor<1x5x4x2xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x3x2x2xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x3x2x2xf32>) -> tensor<1x3x2x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%padded, %w : tensor<1x5x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x3x2x2xf32>) -> tensor<1x3x2x2xf32>
  %room = tensor.empty() : tensor<1x3x2x2xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(n, h, w, k) -> (n, h, w, k)>,
      affine_map<(n, h, w, k) -> (n, h, w, k)>,
      affine_map<(n, h, w, k) -> (n, h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%skip, %sums : tensor<1x3x2x2xf32>, tensor<1x3x2x2xf32>) outs(%room : tensor<1x3x2x2xf32>) {
  ^bb0(%other: f32, %sum: f32, %out: f32):
    %less = arith.subf %sum, %other : f32
    %floor = arith.constant 0.0 : f32
    %most = arith.maximumf %less, %floor : f32
    linalg.yield %most : f32
  } -> tensor<1x3x2x2xf32>
  return %result : tensor<1x3x2x2xf32>
}
// CHECK-LABEL: func @partial_tiles(
//  CHECK-SAME: %[[X:.+]]: tensor<1x3x2x2xf32>, %[[SKIP:.+]]: tensor
//       CHECK: tensor.pad %[[X]] low[0, 2, 1, 0] high[0, 1, 1, 0]
//   CHECK-NOT: arith.maximumf
//       CHECK: %[[CROPPED:.+]] = tensor.extract_slice %{{.+}}[0, 0, 0, 0] [1, 3, 2, 2] [1, 1, 1, 1] : tensor<1x4x2x2xf32>
//       CHECK: ins(%[[CROPPED]], %[[SKIP]] :
//  CHECK-NEXT: ^bb0
//  CHECK-NEXT: arith.subf

// -----
// One copy puts the channels last, and another puts them back.
func.func @channels_first(%x: tensor<1x2x2x4xf32>) -> tensor<1x3x2x4xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0, 4.0], [1.0, -3.0, -1.0], [2.0, 1.0, 1.0]], [[4.0, 4.0, -1.0], [1.0, -1.0, 2.0], [-2.0, 2.0, -2.0]]],
      [[[-1.0, -2.0, 4.0], [-3.0, 2.0, 4.0], [-1.0, 2.0, 3.0]], [[4.0, 2.0, -2.0], [-1.0, -3.0, 3.0], [-3.0, 4.0, 3.0]]],
      [[[-1.0, 1.0, 2.0], [-3.0, -1.0, 1.0], [-1.0, 2.0, 3.0]], [[-2.0, 2.0, 1.0], [1.0, 4.0, 2.0], [-1.0, -3.0, 4.0]]]]> : tensor<3x2x3x3xf32>
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 0, 1, 2] high[0, 0, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x2x2x4xf32> to tensor<1x2x4x6xf32>
  %start = arith.constant 1.5 : f32
  %empty = tensor.empty() : tensor<1x3x2x4xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x3x2x4xf32>) -> tensor<1x3x2x4xf32>
  %sums = linalg.conv_2d_nchw_fchw ins(%padded, %w : tensor<1x2x4x6xf32>, tensor<3x2x3x3xf32>)
      outs(%init : tensor<1x3x2x4xf32>) -> tensor<1x3x2x4xf32>
  return %sums : tensor<1x3x2x4xf32>
}
// CHECK-LABEL: func @channels_first(
//       CHECK: arith.constant dense<{{.+}}> : tensor<16x2x3xf32>
//       CHECK: %[[MOVED:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d3, d1, d2)>
//       CHECK: tensor.pad %[[MOVED]] low[0, 1, 2, 0] high[0, 1, 0, 0]
//       CHECK: :4 = linalg.generic
//       CHECK: linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d2, d3, d1)>, affine_map<(d0, d1, d2, d3) -> ()>
//  CHECK-SAME: outs(%{{.+}} : tensor<1x3x2x4xf32>)

// -----
func.func @epilogue_that_transposes(%x: tensor<2x4x6x2xf32>, %skip: tensor<4xf32>) -> tensor<2x2x2x4xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<2x2x4x2xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<2x2x4x2xf32>) -> tensor<2x2x4x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<2x4x6x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<2x2x4x2xf32>) -> tensor<2x2x4x2xf32>
  %room = tensor.empty() : tensor<2x2x2x4xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(n, h, w, k) -> (k)>,
      affine_map<(n, h, w, k) -> (h, w, k, n)>,
      affine_map<(n, h, w, k) -> (h, n, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%skip, %sums : tensor<4xf32>, tensor<2x2x4x2xf32>) outs(%room : tensor<2x2x2x4xf32>) {
  ^bb0(%other: f32, %sum: f32, %out: f32):
    %less = arith.subf %sum, %other : f32
    %floor = arith.constant 0.0 : f32
    %most = arith.maximumf %less, %floor : f32
    linalg.yield %most : f32
  } -> tensor<2x2x2x4xf32>
  return %result : tensor<2x2x2x4xf32>
}
// CHECK-LABEL: func @epilogue_that_transposes(
//       CHECK: :4 = linalg.generic
//       CHECK: linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d2, d3, d1)>, affine_map<(d0, d1, d2, d3) -> (d3)>
//       CHECK: arith.maximumf
//   CHECK-NOT: linalg.generic
//       CHECK: return

// -----
func.func @epilogue_that_narrows(%x: tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf16> {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x2x2x2xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %room = tensor.empty() : tensor<1x2x2x2xf16>
  %result = linalg.generic {indexing_maps = [affine_map<(n, h, w, k) -> (n, h, w, k)>,
      affine_map<(n, h, w, k) -> (n, h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%sums : tensor<1x2x2x2xf32>) outs(%room : tensor<1x2x2x2xf16>) {
  ^bb0(%sum: f32, %out: f16):
    %half = arith.truncf %sum : f32 to f16
    linalg.yield %half : f16
  } -> tensor<1x2x2x2xf16>
  return %result : tensor<1x2x2x2xf16>
}
// CHECK-LABEL: func @epilogue_that_narrows(
//       CHECK: :4 = linalg.generic
// CHECK-COUNT-4: arith.truncf
//   CHECK-NOT: linalg.generic
//       CHECK: return

// -----
// An init of the full size is read, and not computed again.
func.func @whole_init(%x: tensor<1x4x4x2xf32>, %y: tensor<1x2x2x2xf32>, %bias: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %init = linalg.generic {indexing_maps = [affine_map<(n, h, w, k) -> (n, h, w, k)>,
      affine_map<(n, h, w, k) -> (k)>,
      affine_map<(n, h, w, k) -> (n, h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%y, %bias : tensor<1x2x2x2xf32>, tensor<2xf32>) outs(%y : tensor<1x2x2x2xf32>) {
  ^bb0(%a: f32, %c: f32, %out: f32):
    %sum = arith.addf %a, %c : f32
    %b = arith.negf %sum : f32
    linalg.yield %b : f32
  } -> tensor<1x2x2x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %sums : tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @whole_init(
//       CHECK: %[[INIT:.+]] = linalg.generic
//       CHECK: arith.negf
//       CHECK: :4 = linalg.generic
//  CHECK-SAME: %[[INIT]], %[[INIT]], %[[INIT]], %[[INIT]] :
//   CHECK-NOT: arith.negf
//       CHECK: return

// -----
func.func @init_from_positions(%x: tensor<1x4x4x2xf32>, %y: tensor<1x2x2x2xf32>, %bias: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %init = linalg.generic {indexing_maps = [affine_map<(n, h, w, k) -> (k)>,
      affine_map<(n, h, w, k) -> (n, h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%bias : tensor<2xf32>) outs(%y : tensor<1x2x2x2xf32>) {
  ^bb0(%b: f32, %out: f32):
    %row = linalg.index 1 : index
    %int = arith.index_cast %row : index to i32
    %float = arith.sitofp %int : i32 to f32
    linalg.yield %float : f32
  } -> tensor<1x2x2x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %sums : tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @init_from_positions(
//       CHECK: %[[INIT:.+]] = linalg.generic
//       CHECK: :4 = linalg.generic
//  CHECK-SAME: %[[INIT]], %[[INIT]], %[[INIT]], %[[INIT]] :

// -----
func.func @init_without_inputs(%x: tensor<1x4x4x2xf32>, %y: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %init = linalg.generic {indexing_maps = [affine_map<(n, h, w, k) -> (n, h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      outs(%y : tensor<1x2x2x2xf32>) {
  ^bb0(%out: f32):
    %one = arith.constant 1.0 : f32
    linalg.yield %one : f32
  } -> tensor<1x2x2x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %sums : tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @init_without_inputs(
//       CHECK: %[[INIT:.+]] = linalg.generic
//       CHECK: :4 = linalg.generic
//  CHECK-SAME: %[[INIT]], %[[INIT]], %[[INIT]], %[[INIT]] :

// -----
// These users stay ops of their own.
func.func @sums_have_another_use(%x: tensor<1x4x4x2xf32>, %y: tensor<1x2x2x2xf32>) -> (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x2x2x2xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(n, h, w, k) -> (n, h, w, k)>,
      affine_map<(n, h, w, k) -> (n, h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%sums : tensor<1x2x2x2xf32>) outs(%y : tensor<1x2x2x2xf32>) {
  ^bb0(%sum: f32, %out: f32):
    %r = arith.negf %sum : f32
    linalg.yield %r : f32
  } -> tensor<1x2x2x2xf32>
  return %result, %sums : tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @sums_have_another_use(
//       CHECK: %[[SUMS:.+]] = tensor.insert_slice %{{.+}}#3 into %{{.+}}[0, 1, 1, 0]
//       CHECK: linalg.generic
//  CHECK-SAME: %[[SUMS]]

// -----
func.func @user_reads_its_init(%x: tensor<1x4x4x2xf32>, %y: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x2x2x2xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(n, h, w, k) -> (n, h, w, k)>,
      affine_map<(n, h, w, k) -> (n, h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%sums : tensor<1x2x2x2xf32>) outs(%y : tensor<1x2x2x2xf32>) {
  ^bb0(%sum: f32, %out: f32):
    %r = arith.addf %sum, %out : f32
    linalg.yield %r : f32
  } -> tensor<1x2x2x2xf32>
  return %result : tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @user_reads_its_init(
//       CHECK: %[[SUMS:.+]] = tensor.insert_slice %{{.+}}#3 into %{{.+}}[0, 1, 1, 0]
//       CHECK: linalg.generic
//  CHECK-SAME: %[[SUMS]]

// -----
func.func @sums_are_the_users_init(%x: tensor<1x4x4x2xf32>, %y: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x2x2x2xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(n, h, w, k) -> (n, h, w, k)>,
      affine_map<(n, h, w, k) -> (n, h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%y : tensor<1x2x2x2xf32>) outs(%sums : tensor<1x2x2x2xf32>) {
  ^bb0(%sum: f32, %out: f32):
    %r = arith.negf %sum : f32
    linalg.yield %r : f32
  } -> tensor<1x2x2x2xf32>
  return %result : tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @sums_are_the_users_init(
//       CHECK: %[[SUMS:.+]] = tensor.insert_slice %{{.+}}#3 into %{{.+}}[0, 1, 1, 0]
//       CHECK: linalg.generic
//  CHECK-SAME: %[[SUMS]]

// -----
func.func @user_has_two_results(%x: tensor<1x4x4x2xf32>, %y: tensor<1x2x2x2xf32>) -> (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x2x2x2xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %result:2 = linalg.generic {indexing_maps = [affine_map<(n, h, w, k) -> (n, h, w, k)>,
      affine_map<(n, h, w, k) -> (n, h, w, k)>,
      affine_map<(n, h, w, k) -> (n, h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%sums : tensor<1x2x2x2xf32>) outs(%y, %y : tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) {
  ^bb0(%sum: f32, %out: f32, %second: f32):
    %r = arith.negf %sum : f32
    linalg.yield %r, %sum : f32, f32
  } -> (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>)
  return %result#0, %result#1 : tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @user_has_two_results(
//       CHECK: %[[SUMS:.+]] = tensor.insert_slice %{{.+}}#3 into %{{.+}}[0, 1, 1, 0]
//       CHECK: linalg.generic
//  CHECK-SAME: %[[SUMS]]

// -----
func.func @user_broadcasts(%x: tensor<1x4x4x2xf32>, %y: tensor<1x2x2x2x3xf32>) -> tensor<1x2x2x2x3xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x2x2x2xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(n, h, w, k, b) -> (n, h, w, k)>,
      affine_map<(n, h, w, k, b) -> (n, h, w, k, b)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]}
      ins(%sums : tensor<1x2x2x2xf32>) outs(%y : tensor<1x2x2x2x3xf32>) {
  ^bb0(%sum: f32, %out: f32):
    %r = arith.negf %sum : f32
    linalg.yield %r : f32
  } -> tensor<1x2x2x2x3xf32>
  return %result : tensor<1x2x2x2x3xf32>
}
// CHECK-LABEL: func @user_broadcasts(
//       CHECK: %[[SUMS:.+]] = tensor.insert_slice %{{.+}}#3 into %{{.+}}[0, 1, 1, 0]
//       CHECK: linalg.generic
//  CHECK-SAME: %[[SUMS]]

// -----
func.func @user_reads_with_a_stride(%x: tensor<1x4x4x2xf32>, %y: tensor<1x2x2x2xf32>, %wide: tensor<4xf32>) -> tensor<1x2x2x2xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x2x2x2xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(n, h, w, k) -> (n, h, w, k)>,
      affine_map<(n, h, w, k) -> (k * 2)>,
      affine_map<(n, h, w, k) -> (n, h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%sums, %wide : tensor<1x2x2x2xf32>, tensor<4xf32>) outs(%y : tensor<1x2x2x2xf32>) {
  ^bb0(%sum: f32, %other: f32, %out: f32):
    %r = arith.subf %sum, %other : f32
    linalg.yield %r : f32
  } -> tensor<1x2x2x2xf32>
  return %result : tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @user_reads_with_a_stride(
//       CHECK: %[[SUMS:.+]] = tensor.insert_slice %{{.+}}#3 into %{{.+}}[0, 1, 1, 0]
//       CHECK: linalg.generic
//  CHECK-SAME: %[[SUMS]]

// -----
func.func @user_sums(%x: tensor<1x4x4x2xf32>, %y: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x2x2x2xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(n, h, w, k) -> (n, h, w, k)>,
      affine_map<(n, h, w, k) -> (n, h, w)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%sums : tensor<1x2x2x2xf32>) outs(%y : tensor<1x2x2xf32>) {
  ^bb0(%sum: f32, %out: f32):
    %r = arith.negf %sum : f32
    linalg.yield %r : f32
  } -> tensor<1x2x2xf32>
  return %result : tensor<1x2x2xf32>
}
// CHECK-LABEL: func @user_sums(
//       CHECK: %[[SUMS:.+]] = tensor.insert_slice %{{.+}}#3 into %{{.+}}[0, 1, 1, 0]
//       CHECK: linalg.generic
//  CHECK-SAME: %[[SUMS]]

// -----
func.func @user_asserts(%x: tensor<1x4x4x2xf32>, %y: tensor<1x2x2x2xf32>, %holds: i1) -> tensor<1x2x2x2xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x2x2x2xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(n, h, w, k) -> (n, h, w, k)>,
      affine_map<(n, h, w, k) -> (n, h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%sums : tensor<1x2x2x2xf32>) outs(%y : tensor<1x2x2x2xf32>) {
  ^bb0(%sum: f32, %out: f32):
    cf.assert %holds, "no"
    linalg.yield %sum : f32
  } -> tensor<1x2x2x2xf32>
  return %result : tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @user_asserts(
//       CHECK: %[[SUMS:.+]] = tensor.insert_slice %{{.+}}#3 into %{{.+}}[0, 1, 1, 0]
//       CHECK: linalg.generic
//  CHECK-SAME: %[[SUMS]]

// -----
func.func @user_in_a_branch(%x: tensor<1x4x4x2xf32>, %y: tensor<1x2x2x2xf32>, %wanted: i1) -> tensor<1x2x2x2xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x2x2x2xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %either = scf.if %wanted -> tensor<1x2x2x2xf32> {
    %result = linalg.generic {indexing_maps = [affine_map<(n, h, w, k) -> (n, h, w, k)>,
        affine_map<(n, h, w, k) -> (n, h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
        ins(%sums : tensor<1x2x2x2xf32>) outs(%y : tensor<1x2x2x2xf32>) {
    ^bb0(%sum: f32, %out: f32):
      %r = arith.negf %sum : f32
      linalg.yield %r : f32
    } -> tensor<1x2x2x2xf32>
    scf.yield %result : tensor<1x2x2x2xf32>
  } else {
    scf.yield %y : tensor<1x2x2x2xf32>
  }
  return %either : tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @user_in_a_branch(
//       CHECK: %[[SUMS:.+]] = tensor.insert_slice %{{.+}}#3 into %{{.+}}[0, 1, 1, 0]
//       CHECK: linalg.generic
//  CHECK-SAME: %[[SUMS]]

// -----
// Only zeros may complete a patch: another border might not be finite.
func.func @border_is_not_zero(%x: tensor<1x2x3x2xf32>, %border: f32) -> tensor<1x1x1x2xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %padded = tensor.pad %x low[0, 1, 0, 0] high[0, 0, 0, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %border : f32
  } : tensor<1x2x3x2xf32> to tensor<1x3x3x2xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x1x1x2xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x1x1x2xf32>) -> tensor<1x1x1x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%padded, %w : tensor<1x3x3x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x1x1x2xf32>) -> tensor<1x1x1x2xf32>
  return %sums : tensor<1x1x1x2xf32>
}
// CHECK-LABEL: func @border_is_not_zero(
//       CHECK: %[[PADDED:.+]] = tensor.pad
//       CHECK: %[[ZERO:.+]] = arith.constant 0.0
//       CHECK: tensor.pad %[[PADDED]] low[0, 0, 0, 0] high[0, 1, 1, 0]
//       CHECK: tensor.yield %[[ZERO]]

// -----
// The last row and columns of the image are in no window, so they must not reach a patch.
func.func @image_is_larger(%x: tensor<1x4x6x2xf32>) -> tensor<1x1x2x2xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x1x2x2xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x6x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32>
  return %sums : tensor<1x1x2x2xf32>
}
// CHECK-LABEL: func @image_is_larger(
//       CHECK: %[[READ:.+]] = tensor.extract_slice %{{.+}}[0, 0, 0, 0] [1, 3, 4, 2]
//       CHECK: tensor.pad %[[READ]] low[0, 0, 0, 0] high[0, 1, 0, 0]

// -----
// No batch, the weights first, and the width ahead of the height.
func.func @other_operand_order(%x: tensor<6x2x4xf32>, %init: tensor<2x4x2xf32>) -> tensor<2x4x2xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0, 4.0], [1.0, -3.0, -1.0]], [[2.0, 1.0, 1.0], [4.0, 4.0, -1.0]], [[1.0, -1.0, 2.0], [-2.0, 2.0, -2.0]]],
      [[[-1.0, -2.0, 4.0], [-3.0, 2.0, 4.0]], [[-1.0, 2.0, 3.0], [4.0, 2.0, -2.0]], [[-1.0, -3.0, 3.0], [-3.0, 4.0, 3.0]]]]> : tensor<2x3x2x3xf32>
  %sums = linalg.generic {indexing_maps = [affine_map<(h, w, k, i, j, c) -> (k, i, c, j)>,
      affine_map<(h, w, k, i, j, c) -> (j + w, c, h + i)>,
      affine_map<(h, w, k, i, j, c) -> (h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]}
      ins(%w, %x : tensor<2x3x2x3xf32>, tensor<6x2x4xf32>) outs(%init : tensor<2x4x2xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x4x2xf32>
  return %sums : tensor<2x4x2xf32>
}
// CHECK-LABEL: func @other_operand_order(
//       CHECK: :16 = linalg.generic
//  CHECK-SAME: tensor<2x1x2xf32>
