// RUN: tensorc-opt %s --split-input-file --verify-diagnostics --select-schedule

func.func @negative_size(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-error @below {{none may be negative}}
  %r = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{workgroup = [2, -1]}>}
      ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
func.func @vector_loop_is_a_bool(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-error @below {{must be one of its 3 loops}}
  %r = linalg.matmul {tensorc.vector_loop = true}
      ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
func.func @order_is_a_number(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-error @below {{must list each of its 3 loops once}}
  %r = linalg.matmul {tensorc.loop_order = 1}
      ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
func.func @negative_copy_tile(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-error @below {{must be 3 tile sizes}}
  %r = linalg.matmul {tensorc.packing = {input = 1, copy_tile = [1, -1, 1]}}
      ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
func.func @copy_tile_of_floats(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-error @below {{must be 3 tile sizes}}
  %r = linalg.matmul {tensorc.packing = {input = 1, copy_tile = [1, 2.0, 1]}}
      ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
func.func @no_width(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-error @below {{must be a positive i64}}
  %r = linalg.matmul {tensorc.packing = {input = 1, width = 0}}
      ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
func.func @width_is_a_float(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-error @below {{must be a positive i64}}
  %r = linalg.matmul {tensorc.packing = {input = 1, width = 2.0}}
      ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
func.func @prefetch_of_the_init(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-error @below {{must be a list of its 2 inputs}}
  %r = linalg.matmul {tensorc.prefetch = {panels = [0, 2]}}
      ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
func.func @extra_size_among_zeros(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-error @below {{has 4 tile sizes for distribution}}
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0, 1]>}
      ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
