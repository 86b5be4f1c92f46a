// RUN: tensorc-opt --tile-products --explain --mlir-pass-statistics %s 2>&1 | filecheck %s
// RUN: tensorc-opt --tile-products --mlir-print-debuginfo --mlir-print-local-scope %s | filecheck %s --check-prefix=PLACE

// The kernel stands where the epilogue did, but has the location of the product.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @with_an_epilogue(%a: memref<1x1xf32> {bufferization.writable = false}, %out: memref<1x1xf32>) {
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<1x1xf32>, memref<1x1xf32>) outs(%out : memref<1x1xf32>) loc("model.py":3:1)
  linalg.negf ins(%out : memref<1x1xf32>) outs(%out : memref<1x1xf32>) loc("model.py":4:1)
  return
}
// CHECK: 'linalg.matmul' tiled in shared memory [tile-products]
// CHECK: 'linalg.elementwise' tiled in shared memory: with the op at line 7
// CHECK: 1 products

// PLACE: gpu.barrier loc("model.py":3:1)
