// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills --convolve-by-winograd --mlir-print-local-scope %s | filecheck %s

// A patch of 6 points for 4 pixels costs 6 x (C x K + 24 x (C + K)) / 2, and their windows 12 x C x K / 2.
func.func @enough_channels(%x: tensor<1x6x66xf32>, %init: tensor<1x4x66xf32>) -> tensor<1x4x66xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", native_vector_size = 8, bytes_per_nanosecond = 1000}>} {
  %w = arith.constant dense<0.5> : tensor<3x66x66xf32>
  %sums = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x6x66xf32>, tensor<3x66x66xf32>)
      outs(%init : tensor<1x4x66xf32>) -> tensor<1x4x66xf32>
  return %sums : tensor<1x4x66xf32>
}
// CHECK-LABEL: func @enough_channels(
//       CHECK: arith.constant dense<{{.+}}> : tensor<6x66x66xf32>

// -----
func.func @too_few_channels(%x: tensor<1x6x64xf32>, %init: tensor<1x4x64xf32>) -> tensor<1x4x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", native_vector_size = 8, bytes_per_nanosecond = 1000}>} {
  %w = arith.constant dense<0.5> : tensor<3x64x64xf32>
  // expected-decline {{would take most of what fewer products save}}
  %sums = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x6x64xf32>, tensor<3x64x64xf32>)
      outs(%init : tensor<1x4x64xf32>) -> tensor<1x4x64xf32>
  return %sums : tensor<1x4x64xf32>
}
// CHECK-LABEL: func @too_few_channels(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
// The last vector of the filters would be half empty.
func.func @odd_filters(%x: tensor<1x6x66xf32>, %init: tensor<1x4x65xf32>) -> tensor<1x4x65xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", native_vector_size = 8, bytes_per_nanosecond = 1000}>} {
  %w = arith.constant dense<0.5> : tensor<3x66x65xf32>
  // expected-decline {{would take most of what fewer products save}}
  %sums = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x6x66xf32>, tensor<3x66x65xf32>)
      outs(%init : tensor<1x4x65xf32>) -> tensor<1x4x65xf32>
  return %sums : tensor<1x4x65xf32>
}
// CHECK-LABEL: func @odd_filters(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @patches_take_half_of_the_cache(%x: tensor<1x6x66xf32>, %init: tensor<1x4x66xf32>) -> tensor<1x4x66xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", native_vector_size = 8, bytes_per_nanosecond = 1000, l3_cache_size = 6336}>} {
  %w = arith.constant dense<0.5> : tensor<3x66x66xf32>
  %sums = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x6x66xf32>, tensor<3x66x66xf32>)
      outs(%init : tensor<1x4x66xf32>) -> tensor<1x4x66xf32>
  return %sums : tensor<1x4x66xf32>
}
// CHECK-LABEL: func @patches_take_half_of_the_cache(
//       CHECK: arith.constant dense<{{.+}}> : tensor<6x66x66xf32>

// -----
// Through memory, transforms cost 50 in place of 24.
func.func @patches_take_more(%x: tensor<1x6x66xf32>, %init: tensor<1x4x66xf32>) -> tensor<1x4x66xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", native_vector_size = 8, bytes_per_nanosecond = 1000, l3_cache_size = 6335}>} {
  %w = arith.constant dense<0.5> : tensor<3x66x66xf32>
  // expected-decline {{would take most of what fewer products save}}
  %sums = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x6x66xf32>, tensor<3x66x66xf32>)
      outs(%init : tensor<1x4x66xf32>) -> tensor<1x4x66xf32>
  return %sums : tensor<1x4x66xf32>
}
// CHECK-LABEL: func @patches_take_more(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @enough_channels_for_memory(%x: tensor<1x6x136xf32>, %init: tensor<1x4x136xf32>) -> tensor<1x4x136xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", native_vector_size = 8, bytes_per_nanosecond = 1000, l3_cache_size = 6335}>} {
  %w = arith.constant dense<0.5> : tensor<3x136x136xf32>
  %sums = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x6x136xf32>, tensor<3x136x136xf32>)
      outs(%init : tensor<1x4x136xf32>) -> tensor<1x4x136xf32>
  return %sums : tensor<1x4x136xf32>
}
// CHECK-LABEL: func @enough_channels_for_memory(
//       CHECK: arith.constant dense<{{.+}}> : tensor<6x136x136xf32>

// -----
func.func @too_few_channels_for_memory(%x: tensor<1x6x134xf32>, %init: tensor<1x4x134xf32>) -> tensor<1x4x134xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", native_vector_size = 8, bytes_per_nanosecond = 1000, l3_cache_size = 6335}>} {
  %w = arith.constant dense<0.5> : tensor<3x134x134xf32>
  // expected-decline {{would take most of what fewer products save}}
  %sums = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x6x134xf32>, tensor<3x134x134xf32>)
      outs(%init : tensor<1x4x134xf32>) -> tensor<1x4x134xf32>
  return %sums : tensor<1x4x134xf32>
}
// CHECK-LABEL: func @too_few_channels_for_memory(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
// Transforms that stay in a task cost 12.
func.func @strips_need_fewer_channels(%x: tensor<6x26x34xf32>, %init: tensor<6x24x34xf32>) -> tensor<6x24x34xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", native_vector_size = 8, bytes_per_nanosecond = 1000}>} {
  %w = arith.constant dense<0.5> : tensor<3x34x34xf32>
  %sums = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<6x26x34xf32>, tensor<3x34x34xf32>)
      outs(%init : tensor<6x24x34xf32>) -> tensor<6x24x34xf32>
  return %sums : tensor<6x24x34xf32>
}
// CHECK-LABEL: func @strips_need_fewer_channels(
//       CHECK: arith.constant dense<{{.+}}> : tensor<6x34x34xf32>
//       CHECK: scf.forall

// -----
func.func @too_few_channels_for_strips(%x: tensor<6x26x32xf32>, %init: tensor<6x24x32xf32>) -> tensor<6x24x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", native_vector_size = 8, bytes_per_nanosecond = 1000}>} {
  %w = arith.constant dense<0.5> : tensor<3x32x32xf32>
  // expected-decline {{would take most of what fewer products save}}
  %sums = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<6x26x32xf32>, tensor<3x32x32xf32>)
      outs(%init : tensor<6x24x32xf32>) -> tensor<6x24x32xf32>
  return %sums : tensor<6x24x32xf32>
}
// CHECK-LABEL: func @too_few_channels_for_strips(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
// A dispatch of products fetches them while it computes.
func.func @strips_would_wait_for_weights(%x: tensor<6x26x78xf32>, %init: tensor<6x24x78xf32>) -> tensor<6x24x78xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", native_vector_size = 8, bytes_per_nanosecond = 1, instructions_per_nanosecond = 5}>} {
  %w = arith.constant dense<0.5> : tensor<3x78x78xf32>
  %sums = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<6x26x78xf32>, tensor<3x78x78xf32>)
      outs(%init : tensor<6x24x78xf32>) -> tensor<6x24x78xf32>
  return %sums : tensor<6x24x78xf32>
}
// CHECK-LABEL: func @strips_would_wait_for_weights(
//       CHECK: arith.constant dense<{{.+}}> : tensor<6x78x78xf32>
//   CHECK-NOT: scf.forall
//       CHECK: return

// -----
// Most of a larger tile would be cropped.
func.func @tiles_fit_the_image(%x: tensor<1x4x5x40xf32>, %init: tensor<1x2x3x40xf32>) -> tensor<1x2x3x40xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", native_vector_size = 8, bytes_per_nanosecond = 1000}>} {
  %w = arith.constant dense<0.5> : tensor<3x3x40x40xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x5x40xf32>, tensor<3x3x40x40xf32>)
      outs(%init : tensor<1x2x3x40xf32>) -> tensor<1x2x3x40xf32>
  return %sums : tensor<1x2x3x40xf32>
}
// CHECK-LABEL: func @tiles_fit_the_image(
//       CHECK: arith.constant dense<{{.+}}> : tensor<20x40x40xf32>
//       CHECK: :6 = linalg.generic

// -----
// Memory takes as long for a weight as 4 products do.
func.func @small_tiles_for_slow_memory(%x: tensor<1x6x10x64xf32>, %init: tensor<1x4x8x64xf32>) -> tensor<1x4x8x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", native_vector_size = 8, bytes_per_nanosecond = 1, instructions_per_nanosecond = 1}>} {
  %w = arith.constant dense<0.5> : tensor<3x3x64x64xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x6x10x64xf32>, tensor<3x3x64x64xf32>)
      outs(%init : tensor<1x4x8x64xf32>) -> tensor<1x4x8x64xf32>
  return %sums : tensor<1x4x8x64xf32>
}
// CHECK-LABEL: func @small_tiles_for_slow_memory(
//       CHECK: arith.constant dense<{{.+}}> : tensor<16x64x64xf32>

// -----
func.func @direct_for_slower_memory(%x: tensor<1x6x10x64xf32>, %init: tensor<1x4x8x64xf32>) -> tensor<1x4x8x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", native_vector_size = 8, bytes_per_nanosecond = 1, instructions_per_nanosecond = 2}>} {
  %w = arith.constant dense<0.5> : tensor<3x3x64x64xf32>
  // expected-decline {{would take most of what fewer products save}}
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x6x10x64xf32>, tensor<3x3x64x64xf32>)
      outs(%init : tensor<1x4x8x64xf32>) -> tensor<1x4x8x64xf32>
  return %sums : tensor<1x4x8x64xf32>
}
// CHECK-LABEL: func @direct_for_slower_memory(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
// One tile of five would take fewer products than two of three, but no tile is so long.
func.func @longest_tile(%x: tensor<1x7x256xf32>, %init: tensor<1x5x256xf32>) -> tensor<1x5x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", native_vector_size = 8, bytes_per_nanosecond = 1000}>} {
  %w = arith.constant dense<0.5> : tensor<3x256x256xf32>
  %sums = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x7x256xf32>, tensor<3x256x256xf32>)
      outs(%init : tensor<1x5x256xf32>) -> tensor<1x5x256xf32>
  return %sums : tensor<1x5x256xf32>
}
// CHECK-LABEL: func @longest_tile(
//       CHECK: arith.constant dense<{{.+}}> : tensor<5x256x256xf32>
