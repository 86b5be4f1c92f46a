// RUN: tensorc-opt --verify-diagnostics %s -o /dev/null

func.func @barrier_changes_type(%t: tensor<2xf32>) {
  // expected-error @+1 {{gives tensor<4xf32>, but its operand is tensor<2xf32>}}
  %in = iree_tensor_ext.compute_barrier.start %t : tensor<2xf32> -> tensor<4xf32>
  return
}
