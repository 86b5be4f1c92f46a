// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// In the shape 2x2x2, each position is spelt in binary. It is then read as a decimal number.
func.func @digits() {
  %two = util.unfoldable_constant 2 : index
  %table = tensor.generate {
  ^bb0(%position: index):
    %bits:3 = affine.delinearize_index %position into (2, %two, 2) : index, index, index
    %decimal = affine.linearize_index [%bits#0, %bits#1, %bits#2] by (10, 10) : index
    %element = arith.index_cast %decimal : index to i32
    tensor.yield %element : i32
  } : tensor<9xi32>
  check.expect_eq_const(%table, dense<[0, 1, 10, 11, 100, 101, 110, 111, 200]> : tensor<9xi32>) : tensor<9xi32>
  return
}

func.func @hints_change_nothing() {
  iree_codegen.workgroup_count_hint(4)
  %x = util.unfoldable_constant dense<[1, 2]> : tensor<2xi32>
  %in = iree_tensor_ext.compute_barrier.start %x : tensor<2xi32> -> tensor<2xi32>
  %sum = arith.addi %in, %in : tensor<2xi32>
  %out = iree_tensor_ext.compute_barrier.end %sum : tensor<2xi32> -> tensor<2xi32>
  check.expect_eq_const(%out, dense<[2, 4]> : tensor<2xi32>) : tensor<2xi32>
  return
}

iree_codegen.dispatch_config @hints_change_nothing {
  %x, %y, %z = iree_tensor_ext.dispatch.workgroup_count_from_slice()
  iree_codegen.yield %x, %y, %z : index, index, index
}
