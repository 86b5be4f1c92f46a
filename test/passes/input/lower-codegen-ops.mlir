// RUN: tensorc-opt --split-input-file --verify-diagnostics --lower-codegen-ops %s | filecheck %s

// The tile sizes for a CPU stay, since they are tensorc's own.
// CHECK: #[[CONFIG:.+]] = #iree_cpu.lowering_config<distribution = [2]>
// CHECK-LABEL: func @configurations_and_barriers(
//  CHECK-SAME:     %[[T:.+]]: tensor<4xf32>
//  CHECK-NEXT:   %[[A:.+]] = linalg.copy ins(%[[T]] :
//  CHECK-NEXT:   linalg.copy {lowering_config = #[[CONFIG]]} ins(%[[A]] :
func.func @configurations_and_barriers(%t: tensor<4xf32>) -> tensor<4xf32> {
  %a = linalg.copy {lowering_config = #iree_gpu.lowering_config<{workgroup = [2]}>}
      ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %synced = iree_gpu.value_barrier %a : tensor<4xf32>
  %b = linalg.copy {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%synced : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %b : tensor<4xf32>
}

// -----
func.func @barrier_of_threads(%t: tensor<4xf32>) {
  scf.forall (%i) in (4) {
    // expected-error @+1 {{makes the iterations of an 'scf.forall' wait, so it can be interpreted but not compiled}}
    %synced = iree_gpu.value_barrier %t : tensor<4xf32>
  }
  return
}

// -----
func.func @micro_kernel(%m: memref<4xf32>) {
  // expected-error @+1 {{can be interpreted, but not compiled for a CPU}}
  iree_codegen.ukernel.generic "iree_uk_pack" outs(%m : memref<4xf32>)
  return
}

// -----
!in = !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>
func.func @slice_that_does_not_fit(%a: !in) {
  // expected-error @+1 {{spans positions 3 to 4 of axis 0}}
  %x = iree_tensor_ext.dispatch.tensor.load %a, offsets = [3], sizes = [2], strides = [1] : !in -> tensor<2xf32>
  return
}
