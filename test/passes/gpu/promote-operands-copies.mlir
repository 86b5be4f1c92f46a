// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --promote-operands %s | filecheck %s

// Each trip has a row of its own, so the copy stays in the loop. A thread moves one element, which is wider than a vector.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", native_vector_size = 4}>
func.func @source_changes_in_the_loop(%x: tensor<2x2xf64>, %row: tensor<1x2xf64>)
    -> tensor<1x2xf64> attributes {hal.executable.target = #gpu} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %y = scf.forall (%block) in (1) shared_outs(%out = %row) -> tensor<1x2xf64> {
    %total = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %out) -> tensor<1x2xf64> {
      %own = tensor.extract_slice %x[%i, 0] [1, 2] [1, 1] : tensor<2x2xf64> to tensor<1x2xf64>
      %new = linalg.add {lowering_config = #iree_gpu.lowering_config<{promote_operands = [0]}>}
          ins(%own, %sum : tensor<1x2xf64>, tensor<1x2xf64>) outs(%sum : tensor<1x2xf64>) -> tensor<1x2xf64>
      scf.yield %new : tensor<1x2xf64>
    }
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %total into %out[0, 0] [1, 2] [1, 1] : tensor<1x2xf64> into tensor<1x2xf64>
    }
  } {mapping = [#gpu.block<x>]}
  return %y : tensor<1x2xf64>
}
// CHECK-LABEL: func @source_changes_in_the_loop(
//       CHECK:   scf.for %
//       CHECK:   tensor.extract_slice
//       CHECK:   memref.alloc() : memref<1x2xf64, #gpu.address_space<workgroup>>
//       CHECK:   linalg.generic {{.*}}thread = [1, 1]
//       CHECK:   linalg.elementwise <add>
