// RUN: tensorc-opt --make-softmax-online --multiply-by-warps --promote-operands --share-reductions \
// RUN:   --explain --mlir-pass-statistics %s 2>&1 | filecheck %s

// What the passes on tensors explain and count.

// CHECK: 'linalg.reduce' made online: 2 keys at a time, in 2 sweep(s)
// CHECK: 'linalg.matmul' multiplied by warps
// CHECK: 'linalg.reduce' shared among threads: 2 of them, 2 by shuffles
// CHECK: (S) 1 operands promoted

#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @softmax(%q: tensor<2x1xf32>, %k: tensor<1x2xf32>, %bias: tensor<2x2xf32>, %row: tensor<2xf32>) -> tensor<2xf32> {
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x2xf32>) outs(%bias : tensor<2x2xf32>) -> tensor<2x2xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x2xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x2xf32>, tensor<2xf32>) outs(%bias : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x2xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<2x2xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
  return %sum : tensor<2xf32>
}

func.func @block(%a: tensor<2x2xf16>, %x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = scf.forall (%block) in (1) shared_outs(%out = %x) -> tensor<2x2xf32> {
    %n = linalg.abs {lowering_config = #iree_gpu.lowering_config<{promote_operands = [0]}>}
        ins(%x : tensor<2x2xf32>) outs(%out : tensor<2x2xf32>) -> tensor<2x2xf32>
    %p = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
        ins(%a, %a : tensor<2x2xf16>, tensor<2x2xf16>) outs(%n : tensor<2x2xf32>) -> tensor<2x2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %out[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x2xf32>
    }
  } {mapping = [#gpu.block<x>]}
  return %r : tensor<2x2xf32>
}

func.func @rows(%x: tensor<2x2xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %y = linalg.reduce { arith.addi } ins(%x : tensor<2x2xi32>) outs(%init : tensor<2xi32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 2], thread = [1, 1]}>}
  return %y : tensor<2xi32>
}
