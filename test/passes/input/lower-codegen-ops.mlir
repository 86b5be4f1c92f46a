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

// -----
// Rows are picked by a vector of indices, and the mask leaves lanes out in both directions.
#rows = affine_map<(i, j)[pick] -> (pick, j)>
#along_rows = affine_map<(i, j)[pick] -> (i)>
#everywhere = affine_map<(i, j)[pick] -> (i, j)>
func.func @masked_gather_and_scatter(%x: tensor<3x3xi32>, %mask: vector<2x2xi1>, %padding: i32) -> (vector<2x2xi32>, tensor<3x3xi32>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %picks = arith.constant dense<[2, 0]> : vector<2xindex>
  %v = iree_vector_ext.transfer_gather %x[%zero, %one] [%picks : vector<2xindex>], %padding, %mask
      <indexing_maps = [#rows, #along_rows, #everywhere]> : tensor<3x3xi32>, vector<2x2xi32>, vector<2x2xi1>
  %r = iree_vector_ext.transfer_scatter %v into %x[%zero, %zero] [%picks : vector<2xindex>], %mask
      <indexing_maps = [#rows, #along_rows, #everywhere]> : vector<2x2xi32>, tensor<3x3xi32>, vector<2x2xi1> -> tensor<3x3xi32>
  return %v, %r : vector<2x2xi32>, tensor<3x3xi32>
}
// CHECK-LABEL: func.func @masked_gather_and_scatter(
//   CHECK-NOT:   iree_vector_ext
//       CHECK:   scf.if
//       CHECK:   tensor.extract
//       CHECK:   scf.if
//       CHECK:   tensor.insert
//   CHECK-NOT:   iree_vector_ext
//       CHECK:   return
