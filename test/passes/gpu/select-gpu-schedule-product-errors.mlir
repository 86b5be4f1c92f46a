// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --verify-diagnostics --select-gpu-schedule %s | filecheck %s

func.func @unknown_instruction(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-error @below {{has instruction = "wmma", but needs one of fma, mma, tf32}}
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{instruction = "wmma"}>}
      ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// -----
func.func @tf32_of_integers(%a: tensor<4x4xi32>) -> tensor<4x4xi32> {
  // expected-error @below {{has instruction = "tf32", which does not multiply the types of its factors}}
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{instruction = "tf32"}>}
      ins(%a, %a : tensor<4x4xi32>, tensor<4x4xi32>) outs(%a : tensor<4x4xi32>) -> tensor<4x4xi32>
  return %y : tensor<4x4xi32>
}

// -----
func.func @sums_in_f64(%a: tensor<4x4xf64>) -> tensor<4x4xf64> {
  // expected-error @below {{has the schedule of a matrix product, but it sums in neither f32 nor i32}}
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{stages = 2}>}
      ins(%a, %a : tensor<4x4xf64>, tensor<4x4xf64>) outs(%a : tensor<4x4xf64>) -> tensor<4x4xf64>
  return %y : tensor<4x4xf64>
}

// -----
func.func @both_kinds_of_schedule(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-error @below {{has the schedule of a matrix product, but it has tile sizes for its loops}}
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{stages = 2, workgroup = [4, 4, 0]}>}
      ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// -----
func.func @warp_with_a_depth(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-error @below {{has warp_tile = [16, 32, 4], but needs 2 powers of two up to 256}}
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{warp_tile = [16, 32, 4]}>}
      ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// -----
func.func @tile_is_a_number(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-error @below {{but needs 3 powers of two up to 256}}
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{block_tile = 16}>}
      ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// -----
func.func @side_is_a_string(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-error @below {{but needs 2 powers of two up to 256}}
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{warp_tile = ["16", 32]}>}
      ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// -----
func.func @side_is_too_long(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-error @below {{has block_tile = [512, 32, 4], but needs 3 powers of two up to 256}}
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{block_tile = [512, 32, 4]}>}
      ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// -----
func.func @side_is_negative(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-error @below {{has warp_tile = [-16, 32], but needs 2 powers of two up to 256}}
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{warp_tile = [-16, 32]}>}
      ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// -----
func.func @no_stages(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-error @below {{but needs an integer from 1 to 8}}
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{stages = 0}>}
      ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// -----
func.func @too_many_stages(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-error @below {{but needs an integer from 1 to 8}}
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{stages = 9}>}
      ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// -----
func.func @stages_are_a_list(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-error @below {{has stages = [2], but needs an integer from 1 to 8}}
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{stages = [2]}>}
      ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// -----
func.func @too_few_rows_for_lanes(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-error @below {{gives a warp [1, 32, 4] rows, columns and depth, but needs at least [4, 32, 4]}}
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{block_tile = [4, 32, 4], warp_tile = [1, 32]}>}
      ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// -----
func.func @too_shallow_for_halves(%a: tensor<4x4xf16>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-error @below {{gives a warp [16, 16, 8] rows, columns and depth, but needs at least [16, 16, 16]}}
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 16, 8]}>}
      ins(%a, %a : tensor<4x4xf16>, tensor<4x4xf16>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// -----
func.func @too_shallow_for_tf32(%a: tensor<4x4xf16>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-error @below {{gives a warp [16, 16, 4] rows, columns and depth, but needs at least [16, 16, 8]}}
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{instruction = "tf32", block_tile = [16, 16, 4]}>}
      ins(%a, %a : tensor<4x4xf16>, tensor<4x4xf16>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// -----
func.func @warp_exceeds_its_block(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-error @below {{has 0 warps in a block, but needs 1 to 32}}
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{block_tile = [4, 32, 4], warp_tile = [8, 32]}>}
      ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// -----
func.func @too_many_warps(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-error @below {{has 64 warps in a block, but needs 1 to 32}}
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{block_tile = [256, 32, 4], warp_tile = [4, 32]}>}
      ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// -----
func.func @most_warps(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{block_tile = [128, 32, 4], warp_tile = [4, 32]}>}
      ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}
// CHECK-LABEL: func @most_warps(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [128, 32, 4], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>

// -----
// The tiles are 16 by 8 + 4 and 8 by 32 + 8, and the sums 16 by 32 + 8.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_memory_size = 4607}>
func.func @tiles_lack_a_byte(%a: tensor<4x4xf32>) -> tensor<4x4xf32> attributes {hal.executable.target = #gpu} {
  // expected-error @below {{needs 4608 bytes of shared memory for its tiles, but a block has 4607}}
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{instruction = "tf32", block_tile = [16, 32, 8], warp_tile = [16, 32]}>}
      ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}
