// RUN: tensorc-opt %s --multiply-by-warps | tensorc-run - --check --interpret

// The warps' sums and the padding of their factors were 0.0, which turned a sum of -0.0 into 0.0.
func.func @negative_zeros() {
  %a = util.unfoldable_constant dense<0.0> : tensor<1x1xf16>
  %b = util.unfoldable_constant dense<-1.0> : tensor<1x1xf16>
  %c = util.unfoldable_constant dense<-0.0> : tensor<1x1xf32>
  %r = scf.forall (%block) in (1) shared_outs(%out = %c) -> tensor<1x1xf32> {
    %p = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
        ins(%a, %b : tensor<1x1xf16>, tensor<1x1xf16>) outs(%out : tensor<1x1xf32>) -> tensor<1x1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %out[0, 0] [1, 1] [1, 1] : tensor<1x1xf32> into tensor<1x1xf32>
    }
  } {mapping = [#gpu.block<x>]}
  %bits = arith.bitcast %r : tensor<1x1xf32> to tensor<1x1xi32>
  check.expect_eq_const(%bits, dense<0x80000000> : tensor<1x1xi32>) : tensor<1x1xi32>
  return
}
