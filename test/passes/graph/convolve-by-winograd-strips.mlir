// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills --convolve-by-winograd=tile=2 --mlir-print-local-scope %s | filecheck %s

func.func @strips_with_an_epilogue(%x: tensor<2x8x14x2xf32>, %bias: tensor<2xf32>, %skip: tensor<2x6x12x2xf32>) -> tensor<2x6x12x2xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %empty = tensor.empty() : tensor<2x6x12x2xf32>
  %init = linalg.generic {indexing_maps = [affine_map<(n, h, w, k) -> (k)>,
      affine_map<(n, h, w, k) -> (n, h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%bias : tensor<2xf32>) outs(%empty : tensor<2x6x12x2xf32>) {
  ^bb0(%b: f32, %out: f32):
    linalg.yield %b : f32
  } -> tensor<2x6x12x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<2x8x14x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<2x6x12x2xf32>) -> tensor<2x6x12x2xf32>
  %room = tensor.empty() : tensor<2x6x12x2xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(n, h, w, k) -> (n, h, w, k)>,
      affine_map<(n, h, w, k) -> (n, h, w, k)>,
      affine_map<(n, h, w, k) -> (n, h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%skip, %sums : tensor<2x6x12x2xf32>, tensor<2x6x12x2xf32>) outs(%room : tensor<2x6x12x2xf32>) {
  ^bb0(%other: f32, %sum: f32, %out: f32):
    %less = arith.subf %sum, %other : f32
    %floor = arith.constant 0.0 : f32
    %most = arith.maximumf %less, %floor : f32
    linalg.yield %most : f32
  } -> tensor<2x6x12x2xf32>
  return %result : tensor<2x6x12x2xf32>
}
// CHECK-LABEL: func @strips_with_an_epilogue(
//  CHECK-SAME: %[[BIAS:[a-z0-9]+]]: tensor<2xf32>, %[[SKIP:.+]]: tensor
//       CHECK: %[[RESULT:.+]] = scf.forall (%[[N:.+]], %[[H:.+]], %[[W:.+]]) = (0, 0, 0) to (2, 6, 12) step (1, 2, 12)
//  CHECK-NEXT: tensor.extract_slice %{{.+}}[%[[N]], %[[H]], %[[W]], 0] [1, 4, 14, 2]
//       CHECK: tensor.extract_slice %[[SKIP]][%[[N]], %[[H]], %[[W]], 0] [1, 2, 12, 2]
//       CHECK: :16 = linalg.generic
//  CHECK-SAME: tensor<1x1x6x2xf32>
//       CHECK: :4 = linalg.generic
// CHECK-COUNT-4: arith.maximumf
//   CHECK-NOT: linalg.generic
//       CHECK: tensor.parallel_insert_slice %{{.+}} into %{{.+}}[%[[N]], %[[H]], %[[W]], 0] [1, 2, 12, 2]
//       CHECK: } {tensorc.own_dispatch
//  CHECK-NEXT: return %[[RESULT]]

// -----
// A task crops and transposes its own strip.
func.func @partial_strips_with_channels_first(%x: tensor<1x1x13x13xf32>) -> tensor<1x1x11x11xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0, 4.0], [1.0, -3.0, -1.0], [2.0, 1.0, 1.0]]]]> : tensor<1x1x3x3xf32>
  %start = arith.constant 2.0 : f32
  %empty = tensor.empty() : tensor<1x1x11x11xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x1x11x11xf32>) -> tensor<1x1x11x11xf32>
  %sums = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<1x1x13x13xf32>, tensor<1x1x3x3xf32>)
      outs(%init : tensor<1x1x11x11xf32>) -> tensor<1x1x11x11xf32>
  return %sums : tensor<1x1x11x11xf32>
}
// CHECK-LABEL: func @partial_strips_with_channels_first(
//       CHECK: scf.forall (%[[N:.+]], %[[H:.+]], %[[W:.+]]) = (0, 0, 0) to (1, 11, 11) step (1, 2, 12)
//       CHECK: %[[ROWS:.+]] = affine.min
//       CHECK: tensor.parallel_insert_slice %{{.+}} into %{{.+}}[%[[N]], 0, %[[H]], %[[W]]] [1, 1, %[[ROWS]], 

// -----
// An unknown width gets the longest strips.
func.func @dynamic_sizes(%x: tensor<?x?x?x1xf32>) -> tensor<?x?x?x1xf32> {
  %w = arith.constant dense<[[[[4.0]], [[1.0]], [[4.0]]], [[[1.0]], [[-3.0]], [[-1.0]]], [[[2.0]], [[1.0]], [[1.0]]]]> : tensor<3x3x1x1xf32>
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %batch = tensor.dim %x, %c0 : tensor<?x?x?x1xf32>
  %c1 = arith.constant 1 : index
  %height = tensor.dim %x, %c1 : tensor<?x?x?x1xf32>
  %c2 = arith.constant 2 : index
  %width = tensor.dim %x, %c2 : tensor<?x?x?x1xf32>
  %padded = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<?x?x?x1xf32> to tensor<?x?x?x1xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty(%batch, %height, %width) : tensor<?x?x?x1xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<?x?x?x1xf32>) -> tensor<?x?x?x1xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%padded, %w : tensor<?x?x?x1xf32>, tensor<3x3x1x1xf32>)
      outs(%init : tensor<?x?x?x1xf32>) -> tensor<?x?x?x1xf32>
  return %sums : tensor<?x?x?x1xf32>
}
// CHECK-LABEL: func @dynamic_sizes(
//  CHECK-SAME: %[[X:.+]]: tensor
//   CHECK-NOT: tensor.extract_slice
//       CHECK: tensor.pad %[[X]] low[0, 1, 1, 0]
//   CHECK-NOT: tensor.pad
//       CHECK: scf.forall ({{.+}}) step (1, 2, 32)

// -----
func.func @strips_would_be_short(%x: tensor<1x14x12x1xf32>) -> tensor<1x12x10x1xf32> {
  %w = arith.constant dense<[[[[4.0]], [[1.0]], [[4.0]]], [[[1.0]], [[-3.0]], [[-1.0]]], [[[2.0]], [[1.0]], [[1.0]]]]> : tensor<3x3x1x1xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x12x10x1xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x12x10x1xf32>) -> tensor<1x12x10x1xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x12x1xf32>, tensor<3x3x1x1xf32>)
      outs(%init : tensor<1x12x10x1xf32>) -> tensor<1x12x10x1xf32>
  return %sums : tensor<1x12x10x1xf32>
}
// CHECK-LABEL: func @strips_would_be_short(
//   CHECK-NOT: scf.forall
//       CHECK: return

// -----
func.func @strips_would_be_few(%x: tensor<1x12x14x1xf32>) -> tensor<1x10x12x1xf32> {
  %w = arith.constant dense<[[[[4.0]], [[1.0]], [[4.0]]], [[[1.0]], [[-3.0]], [[-1.0]]], [[[2.0]], [[1.0]], [[1.0]]]]> : tensor<3x3x1x1xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x10x12x1xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x10x12x1xf32>) -> tensor<1x10x12x1xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x12x14x1xf32>, tensor<3x3x1x1xf32>)
      outs(%init : tensor<1x10x12x1xf32>) -> tensor<1x10x12x1xf32>
  return %sums : tensor<1x10x12x1xf32>
}
// CHECK-LABEL: func @strips_would_be_few(
//   CHECK-NOT: scf.forall
//       CHECK: return

// -----
func.func @longest_strip(%x: tensor<1x14x34x1xf32>) -> tensor<1x12x32x1xf32> {
  %w = arith.constant dense<[[[[4.0]], [[1.0]], [[4.0]]], [[[1.0]], [[-3.0]], [[-1.0]]], [[[2.0]], [[1.0]], [[1.0]]]]> : tensor<3x3x1x1xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x12x32x1xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x12x32x1xf32>) -> tensor<1x12x32x1xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x34x1xf32>, tensor<3x3x1x1xf32>)
      outs(%init : tensor<1x12x32x1xf32>) -> tensor<1x12x32x1xf32>
  return %sums : tensor<1x12x32x1xf32>
}
// CHECK-LABEL: func @longest_strip(
//       CHECK: scf.forall ({{.+}}) = (0, 0, 0) to (1, 12, 32) step (1, 2, 32)

// -----
// 17 tiles make two even strips, and so enough tasks.
func.func @row_of_two_strips(%x: tensor<1x8x36x1xf32>) -> tensor<1x6x34x1xf32> {
  %w = arith.constant dense<[[[[4.0]], [[1.0]], [[4.0]]], [[[1.0]], [[-3.0]], [[-1.0]]], [[[2.0]], [[1.0]], [[1.0]]]]> : tensor<3x3x1x1xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x6x34x1xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x6x34x1xf32>) -> tensor<1x6x34x1xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x8x36x1xf32>, tensor<3x3x1x1xf32>)
      outs(%init : tensor<1x6x34x1xf32>) -> tensor<1x6x34x1xf32>
  return %sums : tensor<1x6x34x1xf32>
}
// CHECK-LABEL: func @row_of_two_strips(
//       CHECK: scf.forall ({{.+}}) = (0, 0, 0) to (1, 6, 34) step (1, 2, 18)

// -----
// A tile takes 16 points of 3 floats, so 8 fit.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "x86-64",
    l2_cache_size = 1536 : i64}>} {
func.func @strip_fills_the_cache(%x: tensor<1x8x34x1xf32>) -> tensor<1x6x32x2xf32> {
  %w = arith.constant dense<0.5> : tensor<3x3x1x2xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x6x32x2xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x6x32x2xf32>) -> tensor<1x6x32x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x8x34x1xf32>, tensor<3x3x1x2xf32>)
      outs(%init : tensor<1x6x32x2xf32>) -> tensor<1x6x32x2xf32>
  return %sums : tensor<1x6x32x2xf32>
}
}
// CHECK-LABEL: func @strip_fills_the_cache(
//       CHECK: scf.forall ({{.+}}) = (0, 0, 0) to (1, 6, 32) step (1, 2, 16)

// -----
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "x86-64",
    l2_cache_size = 1151 : i64}>} {
func.func @strip_exceeds_the_cache(%x: tensor<1x14x14x1xf32>) -> tensor<1x12x12x2xf32> {
  %w = arith.constant dense<0.5> : tensor<3x3x1x2xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x12x12x2xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x12x12x2xf32>) -> tensor<1x12x12x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x14x1xf32>, tensor<3x3x1x2xf32>)
      outs(%init : tensor<1x12x12x2xf32>) -> tensor<1x12x12x2xf32>
  return %sums : tensor<1x12x12x2xf32>
}
}
// CHECK-LABEL: func @strip_exceeds_the_cache(
//   CHECK-NOT: scf.forall
//       CHECK: return

// -----
// The weights are 16 points of 2 x 3 floats.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "x86-64",
    l3_cache_size = 768 : i64}>} {
func.func @weights_take_half_of_the_cache(%x: tensor<1x14x14x2xf32>) -> tensor<1x12x12x3xf32> {
  %w = arith.constant dense<0.5> : tensor<3x3x2x3xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x12x12x3xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x12x12x3xf32>) -> tensor<1x12x12x3xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x14x2xf32>, tensor<3x3x2x3xf32>)
      outs(%init : tensor<1x12x12x3xf32>) -> tensor<1x12x12x3xf32>
  return %sums : tensor<1x12x12x3xf32>
}
}
// CHECK-LABEL: func @weights_take_half_of_the_cache(
//       CHECK: scf.forall ({{.+}}) = (0, 0, 0) to (1, 12, 12) step (1, 2, 12)

// -----
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "x86-64",
    l3_cache_size = 767 : i64}>} {
func.func @weights_take_more(%x: tensor<1x14x14x2xf32>) -> tensor<1x12x12x3xf32> {
  %w = arith.constant dense<0.5> : tensor<3x3x2x3xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x12x12x3xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x12x12x3xf32>) -> tensor<1x12x12x3xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x14x2xf32>, tensor<3x3x2x3xf32>)
      outs(%init : tensor<1x12x12x3xf32>) -> tensor<1x12x12x3xf32>
  return %sums : tensor<1x12x12x3xf32>
}
}
// CHECK-LABEL: func @weights_take_more(
//   CHECK-NOT: scf.forall
//       CHECK: return

// -----
// The weights take 128 bytes, and six tiles of 192 take half of the rest.
func.func @strip_beside_the_weights(%x: tensor<1x14x26x1xf32>, %init: tensor<1x12x24x2xf32>) -> tensor<1x12x24x2xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", l2_cache_size = 2432}>} {
  %w = arith.constant dense<0.5> : tensor<3x3x1x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x26x1xf32>, tensor<3x3x1x2xf32>)
      outs(%init : tensor<1x12x24x2xf32>) -> tensor<1x12x24x2xf32>
  return %sums : tensor<1x12x24x2xf32>
}
// CHECK-LABEL: func @strip_beside_the_weights(
//       CHECK: scf.forall ({{.+}}) = (0, 0, 0) to (1, 12, 24) step (1, 2, 12)

// -----
// Five would be too few, so the strip takes the whole cache.
func.func @no_strip_beside_the_weights(%x: tensor<1x14x26x1xf32>, %init: tensor<1x12x24x2xf32>) -> tensor<1x12x24x2xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", l2_cache_size = 2431}>} {
  %w = arith.constant dense<0.5> : tensor<3x3x1x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x26x1xf32>, tensor<3x3x1x2xf32>)
      outs(%init : tensor<1x12x24x2xf32>) -> tensor<1x12x24x2xf32>
  return %sums : tensor<1x12x24x2xf32>
}
// CHECK-LABEL: func @no_strip_beside_the_weights(
//       CHECK: scf.forall ({{.+}}) = (0, 0, 0) to (1, 12, 24) step (1, 2, 24)

// -----
// The width is known, so the strip is no longer than it.
func.func @unknown_height(%x: tensor<1x?x14x1xf32>, %init: tensor<1x?x12x1xf32>) -> tensor<1x?x12x1xf32> {
  %w = arith.constant dense<0.5> : tensor<3x3x1x1xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x?x14x1xf32>, tensor<3x3x1x1xf32>)
      outs(%init : tensor<1x?x12x1xf32>) -> tensor<1x?x12x1xf32>
  return %sums : tensor<1x?x12x1xf32>
}
// CHECK-LABEL: func @unknown_height(
//       CHECK: scf.forall ({{.+}}) step (1, 2, 12)

// -----
// The width is planned as small, which leaves too few strips.
func.func @flat_image_of_unknown_width(%x: tensor<1x4x?x1xf32>, %init: tensor<1x2x?x1xf32>) -> tensor<1x2x?x1xf32> {
  %w = arith.constant dense<0.5> : tensor<3x3x1x1xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x?x1xf32>, tensor<3x3x1x1xf32>)
      outs(%init : tensor<1x2x?x1xf32>) -> tensor<1x2x?x1xf32>
  return %sums : tensor<1x2x?x1xf32>
}
// CHECK-LABEL: func @flat_image_of_unknown_width(
//   CHECK-NOT: scf.forall
//       CHECK: :16 = linalg.generic

// -----
// A batch of items this large is planned as four, which are too few strips.
func.func @unknown_batch_of_large_items(%x: tensor<?x26x512xf32>, %init: tensor<?x24x1xf32>) -> tensor<?x24x1xf32> {
  %w = arith.constant dense<0.5> : tensor<3x512x1xf32>
  %sums = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<?x26x512xf32>, tensor<3x512x1xf32>)
      outs(%init : tensor<?x24x1xf32>) -> tensor<?x24x1xf32>
  return %sums : tensor<?x24x1xf32>
}
// CHECK-LABEL: func @unknown_batch_of_large_items(
//   CHECK-NOT: scf.forall
//       CHECK: :4 = linalg.generic
