// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --split-reduction %s | filecheck %s

// A block gets through 64 points, so a part has 16 to 31. Of the divisors 18, 20, 24 and 30, 24 has the most twos.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32, reduction_part = 2}>
func.func @most_aligned_divisor(%x: tensor<360xf32>, %s: tensor<f32>) -> tensor<f32> attributes {hal.executable.target = #gpu} {
  %y = linalg.reduce { arith.addf } ins(%x : tensor<360xf32>) outs(%s : tensor<f32>) dimensions = [0]
  return %y : tensor<f32>
}
// CHECK-LABEL: func @most_aligned_divisor(
//       CHECK:   tensor.expand_shape {{.*}} into tensor<15x24xf32>

// -----
// Both 21 and 27 divide the row.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32, reduction_part = 2}>
func.func @shortest_of_equal_divisors(%x: tensor<189xf32>, %s: tensor<f32>) -> tensor<f32> attributes {hal.executable.target = #gpu} {
  %y = linalg.reduce { arith.addf } ins(%x : tensor<189xf32>) outs(%s : tensor<f32>) dimensions = [0]
  return %y : tensor<f32>
}
// CHECK-LABEL: func @shortest_of_equal_divisors(
//       CHECK:   tensor.expand_shape {{.*}} into tensor<9x21xf32>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32, reduction_part = 2}>
func.func @no_divisor(%x: tensor<67xf32>, %s: tensor<f32>) -> tensor<f32> attributes {hal.executable.target = #gpu} {
  %y = linalg.reduce { arith.addf } ins(%x : tensor<67xf32>) outs(%s : tensor<f32>) dimensions = [0]
  return %y : tensor<f32>
}
// CHECK-LABEL: func @no_divisor(
//       CHECK:   tensor.expand_shape {{.*}} into tensor<4x16xf32>

// -----
// The longest loop is split, and the other counts towards a part.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32, reduction_part = 2}>
func.func @two_reduction_loops(%x: tensor<40x4xf32>, %s: tensor<f32>) -> tensor<f32> attributes {hal.executable.target = #gpu} {
  %y = linalg.reduce { arith.addf } ins(%x : tensor<40x4xf32>) outs(%s : tensor<f32>) dimensions = [0, 1]
  return %y : tensor<f32>
}
// CHECK-LABEL: func @two_reduction_loops(
//       CHECK:   tensor.expand_shape {{.*}} into tensor<10x4x4xf32>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32, reduction_part = 2}>
func.func @other_loop_exceeds_a_part(%x: tensor<21x20xf32>, %s: tensor<f32>) -> tensor<f32> attributes {hal.executable.target = #gpu} {
  %y = linalg.reduce { arith.addf } ins(%x : tensor<21x20xf32>) outs(%s : tensor<f32>) dimensions = [0, 1]
  return %y : tensor<f32>
}
// CHECK-LABEL: func @other_loop_exceeds_a_part(
//       CHECK:   tensor.expand_shape {{.*}} into tensor<21x1x20xf32>

// -----
// A block takes 32 columns, so two multiprocessors have work from 64 on.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 2, block_threads = 32, reduction_part = 8}>
func.func @columns_for_one_block_and_more(%x: tensor<12x63xf32>, %s: tensor<63xf32>)
    -> tensor<63xf32> attributes {hal.executable.target = #gpu} {
  %y = linalg.reduce { arith.addf } ins(%x : tensor<12x63xf32>) outs(%s : tensor<63xf32>) dimensions = [0]
  return %y : tensor<63xf32>
}
// CHECK-LABEL: func @columns_for_one_block_and_more(
//       CHECK:   tensor.expand_shape {{.*}} into tensor<6x2x63xf32>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 2, block_threads = 32, reduction_part = 8}>
func.func @columns_for_two_blocks(%x: tensor<12x64xf32>, %s: tensor<64xf32>)
    -> tensor<64xf32> attributes {hal.executable.target = #gpu} {
  // expected-decline {{the results may be enough for a block on each multiprocessor}}
  %y = linalg.reduce { arith.addf } ins(%x : tensor<12x64xf32>) outs(%s : tensor<64xf32>) dimensions = [0]
  return %y : tensor<64xf32>
}
// CHECK-LABEL: func @columns_for_two_blocks(
//  CHECK-NEXT:   linalg.reduce
//   CHECK-NOT:   linalg.{{reduce|generic}}

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 1024, block_threads = 32, reduction_part = 2}>
func.func @unknown_results(%x: tensor<?x128xf32>, %s: tensor<?xf32>) -> tensor<?xf32> attributes {hal.executable.target = #gpu} {
  // expected-decline {{the results may be enough for a block on each multiprocessor}}
  %y = linalg.reduce { arith.addf } ins(%x : tensor<?x128xf32>) outs(%s : tensor<?xf32>) dimensions = [1]
  return %y : tensor<?xf32>
}
// CHECK-LABEL: func @unknown_results(
//  CHECK-NEXT:   linalg.reduce
//   CHECK-NOT:   linalg.{{reduce|generic}}

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32, reduction_part = 2}>
func.func @no_results(%x: tensor<0x128xf32>, %s: tensor<0xf32>) -> tensor<0xf32> attributes {hal.executable.target = #gpu} {
  // expected-decline {{the results may be enough for a block on each multiprocessor}}
  %y = linalg.reduce { arith.addf } ins(%x : tensor<0x128xf32>) outs(%s : tensor<0xf32>) dimensions = [1]
  return %y : tensor<0xf32>
}
// CHECK-LABEL: func @no_results(
//  CHECK-NEXT:   linalg.reduce
//   CHECK-NOT:   linalg.{{reduce|generic}}

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32, reduction_part = 2}>
func.func @no_steps(%x: tensor<0x128xf32>, %s: tensor<f32>) -> tensor<f32> attributes {hal.executable.target = #gpu} {
  // expected-decline {{one block gets through the reduction in about the time of a second launch}}
  %y = linalg.reduce { arith.addf } ins(%x : tensor<0x128xf32>) outs(%s : tensor<f32>) dimensions = [0, 1]
  return %y : tensor<f32>
}
// CHECK-LABEL: func @no_steps(
//  CHECK-NEXT:   linalg.reduce
//   CHECK-NOT:   linalg.{{reduce|generic}}

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32, reduction_part = 2}>
func.func @unknown_length(%x: tensor<?xf32>, %s: tensor<f32>) -> tensor<f32> attributes {hal.executable.target = #gpu} {
  %y = linalg.reduce { arith.addf } ins(%x : tensor<?xf32>) outs(%s : tensor<f32>) dimensions = [0]
  return %y : tensor<f32>
}
// CHECK-LABEL: func @unknown_length(
//       CHECK:   tensor.expand_shape {{.*}} into tensor<?x16xf32>
