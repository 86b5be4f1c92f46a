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

// -----
// The sums are the result. Only the factor that is short of a whole matrix is filled first.
func.func @sums_from_zero(%a: tensor<1x16xf16>, %b: tensor<16x16xf16>, %c: tensor<1x16xf32>) -> tensor<1x16xf32> {
  %r = scf.forall (%block) in (1) shared_outs(%out = %c) -> tensor<1x16xf32> {
    %zero = arith.constant 0.0 : f32
    %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<1x16xf32>) -> tensor<1x16xf32>
    %p = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
        ins(%a, %b : tensor<1x16xf16>, tensor<16x16xf16>) outs(%zeros : tensor<1x16xf32>) -> tensor<1x16xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %out[0, 0] [1, 16] [1, 1] : tensor<1x16xf32> into tensor<1x16xf32>
    }
  } {mapping = [#gpu.block<x>]}
  return %r : tensor<1x16xf32>
}
// CHECK-LABEL: func @sums_from_zero(
//       CHECK:     %[[BUFFER:.+]] = memref.alloc() : memref<16x24xf16, #gpu.address_space<workgroup>>
//       CHECK:     linalg.fill ins(%{{.+}} : f16) outs(%[[BUFFER]] : memref<16x24xf16, #gpu.address_space<workgroup>>)
//       CHECK:     memref.alloc() : memref<16x24xf16, #gpu.address_space<workgroup>>
//       CHECK:     memref.alloc() : memref<16x24xf32, #gpu.address_space<workgroup>>
//       CHECK:     %[[LOADED:.+]] = iree_codegen.load_from_buffer %{{.+}}
//       CHECK:       tensor.parallel_insert_slice %[[LOADED]] into %{{.+}}[0, 0] [1, 16] [1, 1]

// -----
// The batch comes first in the buffer, so these sums are turned over even though they start from zero.
func.func @transposed_result(%a: tensor<2x3x1xf16>, %b: tensor<1x3x4xf16>, %c: tensor<2x1x4xf32>) -> tensor<2x1x4xf32> {
  %r = scf.forall (%block) in (1) shared_outs(%out = %c) -> tensor<2x1x4xf32> {
    %zero = arith.constant 0.0 : f32
    %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<2x1x4xf32>) -> tensor<2x1x4xf32>
    %p = linalg.contract
        indexing_maps = [affine_map<(h, m, n, k) -> (m, k, h)>, affine_map<(h, m, n, k) -> (h, k, n)>, affine_map<(h, m, n, k) -> (m, h, n)>]
        {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
        ins(%a, %b : tensor<2x3x1xf16>, tensor<1x3x4xf16>) outs(%zeros : tensor<2x1x4xf32>) -> tensor<2x1x4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %out[0, 0, 0] [2, 1, 4] [1, 1, 1] : tensor<2x1x4xf32> into tensor<2x1x4xf32>
    }
  } {mapping = [#gpu.block<x>]}
  return %r : tensor<2x1x4xf32>
}
// CHECK-LABEL: func @transposed_result(
//       CHECK:     %[[BUFFER:.+]] = memref.alloc() : memref<1x16x24xf16, #gpu.address_space<workgroup>>
//       CHECK:     %[[BUFFER2:.+]] = memref.alloc() : memref<1x16x24xf16, #gpu.address_space<workgroup>>
//       CHECK:     %[[BUFFER3:.+]] = memref.alloc() : memref<1x16x24xf32, #gpu.address_space<workgroup>>
//       CHECK:       vector.transfer_read %[[BUFFER]][%c0, %{{.+}}, %c0_{{[0-9]+}}], %{{.+}}
//       CHECK:       vector.transfer_read %[[BUFFER2]][%c0_{{[0-9]+}}, %c0_{{[0-9]+}}, %{{.+}}], %{{.+}}
//       CHECK:       vector.transfer_write %{{.+}}, %[[BUFFER3]][%c0_{{[0-9]+}}, %{{.+}}, %{{.+}}]
//       CHECK:     linalg.generic {{.*}} ins(%{{.+}} : tensor<1x2x4xf32>) outs(%{{.+}} : tensor<2x1x4xf32>) {{.*}}<{thread = [1, 1, 4]}>} {
//       CHECK:       arith.addf %{{.+}}, %{{.+}}

// -----
// Of two loops of rows, the longer is that of the matrix.
func.func @several_loops_of_rows(%a: tensor<1x2x3xf16>, %b: tensor<3x4xf16>, %c: tensor<1x2x4xf32>) -> tensor<1x2x4xf32> {
  %r = scf.forall (%block) in (1) shared_outs(%out = %c) -> tensor<1x2x4xf32> {
    %p = linalg.contract
        indexing_maps = [affine_map<(i, m, n, k) -> (i, m, k)>, affine_map<(i, m, n, k) -> (k, n)>, affine_map<(i, m, n, k) -> (i, m, n)>]
        {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
        ins(%a, %b : tensor<1x2x3xf16>, tensor<3x4xf16>) outs(%out : tensor<1x2x4xf32>) -> tensor<1x2x4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %out[0, 0, 0] [1, 2, 4] [1, 1, 1] : tensor<1x2x4xf32> into tensor<1x2x4xf32>
    }
  } {mapping = [#gpu.block<x>]}
  return %r : tensor<1x2x4xf32>
}
// CHECK-LABEL: func @several_loops_of_rows(
//       CHECK:     memref.alloc() : memref<1x16x24xf16, #gpu.address_space<workgroup>>
//       CHECK:     memref.alloc() : memref<16x24xf16, #gpu.address_space<workgroup>>
//       CHECK:     memref.alloc() : memref<1x16x24xf32, #gpu.address_space<workgroup>>

// -----
// One warp would take all 128 columns, but has registers for 64.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 4}>} {
  func.func @widest_tile(%a: tensor<1x1xf16>, %b: tensor<1x128xf16>, %c: tensor<1x128xf32>) -> tensor<1x128xf32> {
    %r = scf.forall (%block) in (1) shared_outs(%out = %c) -> tensor<1x128xf32> {
      %p = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
          ins(%a, %b : tensor<1x1xf16>, tensor<1x128xf16>) outs(%out : tensor<1x128xf32>) -> tensor<1x128xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %p into %out[0, 0] [1, 128] [1, 1] : tensor<1x128xf32> into tensor<1x128xf32>
      }
    } {mapping = [#gpu.block<x>]}
    return %r : tensor<1x128xf32>
  }
}
// CHECK-LABEL: func @widest_tile(
//       CHECK:     scf.forall (%{{.+}}, %{{.+}}) = (0, 0) to (16, 128) step (16, 64) {

// -----
// 48 columns for each of two warps.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 64}>} {
  func.func @tile_divides_the_columns(%a: tensor<1x1xf16>, %b: tensor<1x96xf16>, %c: tensor<1x96xf32>) -> tensor<1x96xf32> {
    %r = scf.forall (%block) in (1) shared_outs(%out = %c) -> tensor<1x96xf32> {
      %p = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
          ins(%a, %b : tensor<1x1xf16>, tensor<1x96xf16>) outs(%out : tensor<1x96xf32>) -> tensor<1x96xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %p into %out[0, 0] [1, 96] [1, 1] : tensor<1x96xf32> into tensor<1x96xf32>
      }
    } {mapping = [#gpu.block<x>]}
    return %r : tensor<1x96xf32>
  }
}
// CHECK-LABEL: func @tile_divides_the_columns(
//       CHECK:     scf.forall (%{{.+}}, %{{.+}}) = (0, 0) to (16, 96) step (16, 48) {

// -----
// A tile of 32 columns would leave 16 of the 80.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 64}>} {
  func.func @no_tile_has_a_tail(%a: tensor<1x1xf16>, %b: tensor<1x80xf16>, %c: tensor<1x80xf32>) -> tensor<1x80xf32> {
    %r = scf.forall (%block) in (1) shared_outs(%out = %c) -> tensor<1x80xf32> {
      %p = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
          ins(%a, %b : tensor<1x1xf16>, tensor<1x80xf16>) outs(%out : tensor<1x80xf32>) -> tensor<1x80xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %p into %out[0, 0] [1, 80] [1, 1] : tensor<1x80xf32> into tensor<1x80xf32>
      }
    } {mapping = [#gpu.block<x>]}
    return %r : tensor<1x80xf32>
  }
}
// CHECK-LABEL: func @no_tile_has_a_tail(
//       CHECK:     scf.forall (%{{.+}}, %{{.+}}) = (0, 0) to (16, 80) step (16, 16) {

// -----
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32}>} {
  func.func @one_warp(%a: tensor<1x1xf16>, %b: tensor<1x32xf16>, %c: tensor<1x32xf32>) -> tensor<1x32xf32> {
    %r = scf.forall (%block) in (1) shared_outs(%out = %c) -> tensor<1x32xf32> {
      %p = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
          ins(%a, %b : tensor<1x1xf16>, tensor<1x32xf16>) outs(%out : tensor<1x32xf32>) -> tensor<1x32xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %p into %out[0, 0] [1, 32] [1, 1] : tensor<1x32xf32> into tensor<1x32xf32>
      }
    } {mapping = [#gpu.block<x>]}
    return %r : tensor<1x32xf32>
  }
}
// CHECK-LABEL: func @one_warp(
//       CHECK:     scf.forall (%{{.+}}, %{{.+}}) = (0, 0) to (16, 32) step (16, 32) {

// -----
// Three warps for two tiles of rows: the columns are halved, so that none is idle.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 96}>} {
  func.func @warps_that_rows_do_not_divide(%a: tensor<17x1xf16>, %b: tensor<1x32xf16>, %c: tensor<17x32xf32>) -> tensor<17x32xf32> {
    %r = scf.forall (%block) in (1) shared_outs(%out = %c) -> tensor<17x32xf32> {
      %p = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
          ins(%a, %b : tensor<17x1xf16>, tensor<1x32xf16>) outs(%out : tensor<17x32xf32>) -> tensor<17x32xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %p into %out[0, 0] [17, 32] [1, 1] : tensor<17x32xf32> into tensor<17x32xf32>
      }
    } {mapping = [#gpu.block<x>]}
    return %r : tensor<17x32xf32>
  }
}
// CHECK-LABEL: func @warps_that_rows_do_not_divide(
//       CHECK:     scf.forall (%{{.+}}, %{{.+}}) = (0, 0) to (32, 32) step (16, 16) {

// -----
func.func @in_a_thread(%a: tensor<2x2xf16>, %b: tensor<2x2xf16>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = scf.forall (%block) in (1) shared_outs(%out = %c) -> tensor<2x2xf32> {
    // expected-decline {{it is not directly in a loop over blocks}}
    %p = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
        ins(%a, %b : tensor<2x2xf16>, tensor<2x2xf16>) outs(%out : tensor<2x2xf32>) -> tensor<2x2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %out[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x2xf32>
    }
  } {mapping = [#gpu.thread<x>]}
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @in_a_thread(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]:
//       CHECK:     linalg.matmul ins(%[[A]], %[[B]] : tensor<2x2xf16>, tensor<2x2xf16>) outs(%{{.+}} : tensor<2x2xf32>) -> tensor<2x2xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {

// -----
func.func @dynamic_depth(%a: tensor<2x?xf16>, %b: tensor<?x2xf16>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = scf.forall (%block) in (1) shared_outs(%out = %c) -> tensor<2x2xf32> {
    // expected-decline {{it is not one product of matrices whose sizes have bounds}}
    %p = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
        ins(%a, %b : tensor<2x?xf16>, tensor<?x2xf16>) outs(%out : tensor<2x2xf32>) -> tensor<2x2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %out[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x2xf32>
    }
  } {mapping = [#gpu.block<x>]}
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @dynamic_depth(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]:
//       CHECK:     linalg.matmul ins(%[[A]], %[[B]] : tensor<2x?xf16>, tensor<?x2xf16>) outs(%{{.+}} : tensor<2x2xf32>) -> tensor<2x2xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {

// -----
func.func @no_columns(%a: tensor<2x2xf16>, %b: tensor<2xf16>, %c: tensor<2xf32>) -> tensor<2xf32> {
  %r = scf.forall (%block) in (1) shared_outs(%out = %c) -> tensor<2xf32> {
    // expected-decline {{it is not one product of matrices whose sizes have bounds}}
    %p = linalg.contract
        indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>]
        {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
        ins(%a, %b : tensor<2x2xf16>, tensor<2xf16>) outs(%out : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %out[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
    }
  } {mapping = [#gpu.block<x>]}
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @no_columns(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]:
//       CHECK:     linalg.contract indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>] ins(%[[A]], %[[B]] : tensor<2x2xf16>, tensor<2xf16>) outs(%{{.+}} : tensor<2xf32>) -> tensor<2xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {

// -----
// Every product is -0.0, as the init is. The padding of the depth, and the start of the warp's sums, must be too.
func.func @negative_zeros() -> tensor<1x1xf32> {
  %a = arith.constant dense<0.0> : tensor<1x1xf16>
  %b = arith.constant dense<-1.0> : tensor<1x1xf16>
  %c = arith.constant dense<-0.0> : tensor<1x1xf32>
  %r = scf.forall (%block) in (1) shared_outs(%out = %c) -> tensor<1x1xf32> {
    %p = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
        ins(%a, %b : tensor<1x1xf16>, tensor<1x1xf16>) outs(%out : tensor<1x1xf32>) -> tensor<1x1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %out[0, 0] [1, 1] [1, 1] : tensor<1x1xf32> into tensor<1x1xf32>
    }
  } {mapping = [#gpu.block<x>]}
  return %r : tensor<1x1xf32>
}
// CHECK-LABEL: func @negative_zeros(
//       CHECK:     %[[CONSTANT:.+]] = arith.constant -0.000000e+00 : f16
//  CHECK-NEXT:     linalg.fill ins(%[[CONSTANT]] : f16) outs(%{{.+}} : memref<16x24xf16, #gpu.address_space<workgroup>>)
//       CHECK:     linalg.fill ins(%{{.+}} : f16) outs(%{{.+}} : memref<16x24xf16, #gpu.address_space<workgroup>>)
//       CHECK:       arith.constant dense<-0.000000e+00> : vector<16x16xf32>
