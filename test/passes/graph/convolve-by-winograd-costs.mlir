// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills --convolve-by-winograd --mlir-print-local-scope %s | filecheck %s

// A patch of 36 points for 16 pixels costs 36 x (C x K + 50 x (C + K)) / 2, and their windows 144 x C x K / 2.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "x86-64",
    native_vector_size = 8 : i64, bytes_per_nanosecond = 1000 : i64}>} {
func.func @enough_channels(%x: tensor<1x6x6x46xf32>) -> tensor<1x4x4x46xf32> {
  %w = arith.constant dense<0.5> : tensor<3x3x46x46xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x4x4x46xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x4x4x46xf32>) -> tensor<1x4x4x46xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x6x6x46xf32>, tensor<3x3x46x46xf32>)
      outs(%init : tensor<1x4x4x46xf32>) -> tensor<1x4x4x46xf32>
  return %sums : tensor<1x4x4x46xf32>
}
}
// CHECK-LABEL: func @enough_channels(
//       CHECK: arith.constant dense<{{.+}}> : tensor<36x46x46xf32>

// -----
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "x86-64",
    native_vector_size = 8 : i64, bytes_per_nanosecond = 1000 : i64}>} {
func.func @too_few_channels(%x: tensor<1x6x6x44xf32>) -> tensor<1x4x4x44xf32> {
  %w = arith.constant dense<0.5> : tensor<3x3x44x44xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x4x4x44xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x4x4x44xf32>) -> tensor<1x4x4x44xf32>
  // expected-decline {{would take most of what fewer products save}}
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x6x6x44xf32>, tensor<3x3x44x44xf32>)
      outs(%init : tensor<1x4x4x44xf32>) -> tensor<1x4x4x44xf32>
  return %sums : tensor<1x4x4x44xf32>
}
}
// CHECK-LABEL: func @too_few_channels(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
// The last vector of the filters would be half empty.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "x86-64",
    native_vector_size = 8 : i64, bytes_per_nanosecond = 1000 : i64}>} {
func.func @odd_filters(%x: tensor<1x6x6x46xf32>) -> tensor<1x4x4x45xf32> {
  %w = arith.constant dense<0.5> : tensor<3x3x46x45xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x4x4x45xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x4x4x45xf32>) -> tensor<1x4x4x45xf32>
  // expected-decline {{would take most of what fewer products save}}
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x6x6x46xf32>, tensor<3x3x46x45xf32>)
      outs(%init : tensor<1x4x4x45xf32>) -> tensor<1x4x4x45xf32>
  return %sums : tensor<1x4x4x45xf32>
}
}
// CHECK-LABEL: func @odd_filters(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
// Transforms that stay in the cache cost 12 in place of 50.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "x86-64",
    native_vector_size = 8 : i64, bytes_per_nanosecond = 1000 : i64}>} {
func.func @strips_need_fewer_channels(%x: tensor<6x6x26x12xf32>) -> tensor<6x4x24x12xf32> {
  %w = arith.constant dense<0.5> : tensor<3x3x12x12xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<6x4x24x12xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<6x4x24x12xf32>) -> tensor<6x4x24x12xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<6x6x26x12xf32>, tensor<3x3x12x12xf32>)
      outs(%init : tensor<6x4x24x12xf32>) -> tensor<6x4x24x12xf32>
  return %sums : tensor<6x4x24x12xf32>
}
}
// CHECK-LABEL: func @strips_need_fewer_channels(
//       CHECK: arith.constant dense<{{.+}}> : tensor<36x12x12xf32>

// -----
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "x86-64",
    native_vector_size = 8 : i64, bytes_per_nanosecond = 1000 : i64}>} {
func.func @too_few_channels_for_strips(%x: tensor<6x6x26x10xf32>) -> tensor<6x4x24x10xf32> {
  %w = arith.constant dense<0.5> : tensor<3x3x10x10xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<6x4x24x10xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<6x4x24x10xf32>) -> tensor<6x4x24x10xf32>
  // expected-decline {{would take most of what fewer products save}}
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<6x6x26x10xf32>, tensor<3x3x10x10xf32>)
      outs(%init : tensor<6x4x24x10xf32>) -> tensor<6x4x24x10xf32>
  return %sums : tensor<6x4x24x10xf32>
}
}
// CHECK-LABEL: func @too_few_channels_for_strips(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
// Most of a large tile would be cropped.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "x86-64",
    native_vector_size = 8 : i64, bytes_per_nanosecond = 1000 : i64}>} {
func.func @small_tiles_fit_the_image(%x: tensor<6x4x14x32xf32>) -> tensor<6x2x12x32xf32> {
  %w = arith.constant dense<0.5> : tensor<3x3x32x32xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<6x2x12x32xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<6x2x12x32xf32>) -> tensor<6x2x12x32xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<6x4x14x32xf32>, tensor<3x3x32x32xf32>)
      outs(%init : tensor<6x2x12x32xf32>) -> tensor<6x2x12x32xf32>
  return %sums : tensor<6x2x12x32xf32>
}
}
// CHECK-LABEL: func @small_tiles_fit_the_image(
//       CHECK: arith.constant dense<{{.+}}> : tensor<16x32x32xf32>

// -----
// Memory takes as long for a weight as 48 products do, and 36 of them are too many.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "x86-64",
    native_vector_size = 8 : i64, bytes_per_nanosecond = 1 : i64, instructions_per_nanosecond = 12 : i64}>} {
func.func @small_tiles_for_slow_memory(%x: tensor<1x26x26x32xf32>) -> tensor<1x24x24x32xf32> {
  %w = arith.constant dense<0.5> : tensor<3x3x32x32xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x24x24x32xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x24x24x32xf32>) -> tensor<1x24x24x32xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x26x26x32xf32>, tensor<3x3x32x32xf32>)
      outs(%init : tensor<1x24x24x32xf32>) -> tensor<1x24x24x32xf32>
  return %sums : tensor<1x24x24x32xf32>
}
}
// CHECK-LABEL: func @small_tiles_for_slow_memory(
//       CHECK: arith.constant dense<{{.+}}> : tensor<16x32x32xf32>

// -----
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "x86-64",
    native_vector_size = 8 : i64, bytes_per_nanosecond = 1 : i64, instructions_per_nanosecond = 20 : i64}>} {
func.func @direct_for_slower_memory(%x: tensor<1x26x26x32xf32>) -> tensor<1x24x24x32xf32> {
  %w = arith.constant dense<0.5> : tensor<3x3x32x32xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x24x24x32xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x24x24x32xf32>) -> tensor<1x24x24x32xf32>
  // expected-decline {{would take most of what fewer products save}}
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x26x26x32xf32>, tensor<3x3x32x32xf32>)
      outs(%init : tensor<1x24x24x32xf32>) -> tensor<1x24x24x32xf32>
  return %sums : tensor<1x24x24x32xf32>
}
}
// CHECK-LABEL: func @direct_for_slower_memory(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return
