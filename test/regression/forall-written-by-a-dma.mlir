// RUN: tensorc-opt --canonicalize %s | tensorc-run - --check --interpret

// An output that no 'tensor.parallel_insert_slice' wrote was taken for one that nothing writes.
func.func @copied_by_lanes() {
  %source = util.unfoldable_constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %zeros = util.unfoldable_constant dense<0.0> : tensor<4xf32>
  %copy = scf.forall (%lane) in (4) shared_outs(%out = %zeros) -> tensor<4xf32> {
    scf.forall.in_parallel {
      iree_gpu.coalesced_gather_dma %source into %out lane(%lane) : tensor<4xf32>, tensor<4xf32>, index
    }
  } {mapping = [#iree_gpu.lane_id<0>]}
  check.expect_eq(%copy, %source) : tensor<4xf32>
  return
}
