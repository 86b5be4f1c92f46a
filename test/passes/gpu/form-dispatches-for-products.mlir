// RUN: tensorc-opt --split-input-file --form-dispatches %s | filecheck %s

// The pad goes with the product, which does it as it copies its tiles.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 4}>} {
func.func @tiled_product(%x: tensor<8x14xf32>, %b: tensor<16x8xf32>, %c: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %zero = arith.constant 0.0 : f32
  %a = linalg.abs ins(%x : tensor<8x14xf32>) outs(%x : tensor<8x14xf32>) -> tensor<8x14xf32>
  %padded = tensor.pad %a low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<8x14xf32> to tensor<8x16xf32>
  %y = linalg.matmul ins(%padded, %b : tensor<8x16xf32>, tensor<16x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %y : tensor<8x8xf32>
}
}
// CHECK-LABEL: func @tiled_product(
//       CHECK:   func private @tiled_product_dispatch_0(
//   CHECK-NOT:   tensor.pad
//       CHECK:   func private @tiled_product_dispatch_1(
//       CHECK:   tensor.pad
//       CHECK:   linalg.matmul

// -----
// The product is too narrow to be worth tiles, but is told to have them.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 4}>} {
func.func @given_schedule(%x: tensor<8x14xf32>, %b: tensor<16x2xf32>, %c: tensor<8x2xf32>) -> tensor<8x2xf32> {
  %zero = arith.constant 0.0 : f32
  %a = linalg.abs ins(%x : tensor<8x14xf32>) outs(%x : tensor<8x14xf32>) -> tensor<8x14xf32>
  %padded = tensor.pad %a low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<8x14xf32> to tensor<8x16xf32>
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{stages = 2}>}
      ins(%padded, %b : tensor<8x16xf32>, tensor<16x2xf32>) outs(%c : tensor<8x2xf32>) -> tensor<8x2xf32>
  return %y : tensor<8x2xf32>
}
}
// CHECK-LABEL: func @given_schedule(
//       CHECK:   func private @given_schedule_dispatch_0(
//   CHECK-NOT:   tensor.pad
//       CHECK:   func private @given_schedule_dispatch_1(
//       CHECK:   tensor.pad
//       CHECK:   linalg.matmul

// -----
// The pad goes with its producer, as a store at an offset.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 4}>} {
func.func @narrow_product(%x: tensor<8x14xf32>, %b: tensor<16x2xf32>, %c: tensor<8x2xf32>) -> tensor<8x2xf32> {
  %zero = arith.constant 0.0 : f32
  %a = linalg.abs ins(%x : tensor<8x14xf32>) outs(%x : tensor<8x14xf32>) -> tensor<8x14xf32>
  %padded = tensor.pad %a low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<8x14xf32> to tensor<8x16xf32>
  %y = linalg.matmul ins(%padded, %b : tensor<8x16xf32>, tensor<16x2xf32>) outs(%c : tensor<8x2xf32>) -> tensor<8x2xf32>
  return %y : tensor<8x2xf32>
}
}
// CHECK-LABEL: func @narrow_product(
//       CHECK:   func private @narrow_product_dispatch_0(
//       CHECK:   <abs>
//   CHECK-NOT:   func
//       CHECK:   tensor.pad

// -----
// Sizes for its loops keep the product out of shared memory.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 4}>} {
func.func @product_with_tile_sizes(%x: tensor<8x14xf32>, %b: tensor<16x8xf32>, %c: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %zero = arith.constant 0.0 : f32
  %a = linalg.abs ins(%x : tensor<8x14xf32>) outs(%x : tensor<8x14xf32>) -> tensor<8x14xf32>
  %padded = tensor.pad %a low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<8x14xf32> to tensor<8x16xf32>
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{workgroup = [4, 4, 0]}>}
      ins(%padded, %b : tensor<8x16xf32>, tensor<16x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %y : tensor<8x8xf32>
}
}
// CHECK-LABEL: func @product_with_tile_sizes(
//       CHECK:   func private @product_with_tile_sizes_dispatch_0(
//       CHECK:   <abs>
//   CHECK-NOT:   func
//       CHECK:   tensor.pad

// -----
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 4}>} {
func.func @reader_is_no_product(%x: tensor<8x14xf32>, %c: tensor<8xf32>) -> tensor<8xf32> {
  %zero = arith.constant 0.0 : f32
  %a = linalg.abs ins(%x : tensor<8x14xf32>) outs(%x : tensor<8x14xf32>) -> tensor<8x14xf32>
  %padded = tensor.pad %a low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<8x14xf32> to tensor<8x16xf32>
  %y = linalg.reduce { arith.addf } ins(%padded : tensor<8x16xf32>) outs(%c : tensor<8xf32>) dimensions = [1]
  return %y : tensor<8xf32>
}
}
// CHECK-LABEL: func @reader_is_no_product(
//       CHECK:   func private @reader_is_no_product_dispatch_0(
//       CHECK:   <abs>
//   CHECK-NOT:   func
//       CHECK:   tensor.pad

// -----
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 4}>} {
func.func @pad_is_returned(%x: tensor<8x14xf32>) -> tensor<8x16xf32> {
  %zero = arith.constant 0.0 : f32
  %a = linalg.abs ins(%x : tensor<8x14xf32>) outs(%x : tensor<8x14xf32>) -> tensor<8x14xf32>
  %padded = tensor.pad %a low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<8x14xf32> to tensor<8x16xf32>
  return %padded : tensor<8x16xf32>
}
}
// CHECK-LABEL: func @pad_is_returned(
//       CHECK:   func private @pad_is_returned_dispatch_0(
//       CHECK:   <abs>
//   CHECK-NOT:   func
//       CHECK:   tensor.pad
