// RUN: not tensorc-opt --split-input-file --explain --select-gpu-schedule %s 2>&1 | filecheck %s

// Each model gives its reason, up to the one that takes the op.
func.func @last_model(%x: tensor<8xf32>) -> tensor<8xf32> {
  %y = linalg.exp ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}
//      CHECK: not scheduled as attention:
//      CHECK: not tiled in shared memory:
// CHECK-NEXT: not turned over in shared memory:
// CHECK-NEXT: not reduced by threads together:
// CHECK-NEXT: not given its windows in shared memory:
// CHECK-NEXT: 'linalg.elementwise' scheduled thread by thread

// -----
func.func @too_many_sizes(%x: tensor<8xf32>) -> tensor<8xf32> {
  %y = linalg.exp {lowering_config = #iree_gpu.lowering_config<{serial = [1, 2]}>} ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}
// CHECK: error: 'linalg.elementwise' op has 2 tile sizes for serial, but 1 loops
