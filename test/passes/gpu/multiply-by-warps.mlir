// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --multiply-by-warps %s | filecheck %s

func.func @whole_matrices(%a: tensor<16x32xf16>, %b: tensor<32x32xf16>, %c: tensor<16x32xf32>) -> tensor<16x32xf32> {
  %r = scf.forall (%block) in (1) shared_outs(%out = %c) -> tensor<16x32xf32> {
    %p = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
        ins(%a, %b : tensor<16x32xf16>, tensor<32x32xf16>) outs(%out : tensor<16x32xf32>) -> tensor<16x32xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %out[0, 0] [16, 32] [1, 1] : tensor<16x32xf32> into tensor<16x32xf32>
    }
  } {mapping = [#gpu.block<x>]}
  return %r : tensor<16x32xf32>
}
// CHECK-LABEL: func @whole_matrices(
//       CHECK:   %[[A:.+]] = memref.alloc() : memref<16x40xf16, #gpu.address_space<workgroup>>
//   CHECK-NOT:   linalg.fill
//       CHECK:   %[[B:.+]] = memref.alloc() : memref<32x40xf16, #gpu.address_space<workgroup>>
//       CHECK:   %[[SUMS:.+]] = memref.alloc() : memref<16x40xf32, #gpu.address_space<workgroup>>
//       CHECK:   scf.forall (%{{.+}}, %{{.+}}) = (0, 0) to (16, 32) step (16, 16)
//       CHECK:   vector.transfer_read %[[A]]
//       CHECK:   vector.transfer_read %[[B]]
// CHECK-COUNT-2:   vector.contract
//       CHECK:   vector.transfer_write %{{.+}}, %[[SUMS]]
//       CHECK:   mapping = [#gpu.warp<linear_dim_1>, #gpu.warp<linear_dim_0>]
//       CHECK:   arith.addf

// -----
func.func @padded_with_zeros(%a: tensor<5x7xbf16>, %b: tensor<7x9xbf16>, %c: tensor<5x9xf32>) -> tensor<5x9xf32> {
  %r = scf.forall (%block) in (1) shared_outs(%out = %c) -> tensor<5x9xf32> {
    %p = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
        ins(%a, %b : tensor<5x7xbf16>, tensor<7x9xbf16>) outs(%out : tensor<5x9xf32>) -> tensor<5x9xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %out[0, 0] [5, 9] [1, 1] : tensor<5x9xf32> into tensor<5x9xf32>
    }
  } {mapping = [#gpu.block<x>]}
  return %r : tensor<5x9xf32>
}
// CHECK-LABEL: func @padded_with_zeros(
//       CHECK:   %[[A:.+]] = memref.alloc() : memref<16x24xbf16,
//       CHECK:   linalg.fill ins(%{{.+}} : bf16) outs(%[[A]] :
//       CHECK:   %[[B:.+]] = memref.alloc() : memref<16x24xbf16,
//       CHECK:   linalg.fill ins(%{{.+}} : bf16) outs(%[[B]] :
//       CHECK:   vector.contract
//       CHECK:   memref.subview %{{.+}}[0, 0] [5, 9]

// -----
func.func @wide_factor(%a: tensor<16x16xf32>, %b: tensor<16x32xf16>, %c: tensor<16x32xf32>) -> tensor<16x32xf32> {
  %r = scf.forall (%block) in (1) shared_outs(%out = %c) -> tensor<16x32xf32> {
    // expected-decline {{it doesn't sum products of two f16 or two bf16 inputs in f32}}
    %p = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
        ins(%a, %b : tensor<16x16xf32>, tensor<16x32xf16>) outs(%out : tensor<16x32xf32>) -> tensor<16x32xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %out[0, 0] [16, 32] [1, 1] : tensor<16x32xf32> into tensor<16x32xf32>
    }
  } {mapping = [#gpu.block<x>]}
  return %r : tensor<16x32xf32>
}
// CHECK-LABEL: func @wide_factor(
//   CHECK-NOT:   memref.alloc
//       CHECK:   matmul ins(

// -----
func.func @no_block(%a: tensor<16x16xf16>, %b: tensor<16x32xf16>, %out: tensor<16x32xf32>) -> tensor<16x32xf32> {
  // expected-decline {{it is not directly in a loop over blocks}}
  %p = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
      ins(%a, %b : tensor<16x16xf16>, tensor<16x32xf16>) outs(%out : tensor<16x32xf32>) -> tensor<16x32xf32>
  return %p : tensor<16x32xf32>
}
// CHECK-LABEL: func @no_block(
//   CHECK-NOT:   memref.alloc
//       CHECK:   matmul ins(

// -----
func.func @batch(%a: tensor<2x16x16xf16>, %b: tensor<2x16x32xf16>, %c: tensor<2x16x32xf32>) -> tensor<2x16x32xf32> {
  %r = scf.forall (%block) in (1) shared_outs(%out = %c) -> tensor<2x16x32xf32> {
    // expected-decline {{it is not one product of matrices whose sizes have bounds}}
    %p = linalg.batch_matmul {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
        ins(%a, %b : tensor<2x16x16xf16>, tensor<2x16x32xf16>) outs(%out : tensor<2x16x32xf32>) -> tensor<2x16x32xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %out[0, 0, 0] [2, 16, 32] [1, 1, 1] : tensor<2x16x32xf32> into tensor<2x16x32xf32>
    }
  } {mapping = [#gpu.block<x>]}
  return %r : tensor<2x16x32xf32>
}
// CHECK-LABEL: func @batch(
//   CHECK-NOT:   memref.alloc
//       CHECK:   matmul ins(
