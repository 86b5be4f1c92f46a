// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --verify-diagnostics --tile-products %s | filecheck %s

// Eight rows of tiles are one group.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @one_group_of_blocks(%a: memref<32x1xf32> {bufferization.writable = false},
    %b: memref<1x33xf32> {bufferization.writable = false}, %out: memref<32x33xf32>) {
  linalg.matmul {lowering_config = #fma} ins(%a, %b : memref<32x1xf32>, memref<1x33xf32>) outs(%out : memref<32x33xf32>)
  return
}
// CHECK-LABEL: func @one_group_of_blocks(
//       CHECK:   scf.forall (%{{.+}}) in (16) {
//       CHECK:   arith.divui %{{.+}}, %c8{{(_[0-9]+)?}}
//       CHECK:   arith.remui %{{.+}}, %c8{{(_[0-9]+)?}}
//  CHECK-NEXT:   memref.alloca() : memref<4x4xf32, #gpu.address_space<workgroup>>

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @whole_groups(%a: memref<64x1xf32> {bufferization.writable = false},
    %b: memref<1x33xf32> {bufferization.writable = false}, %out: memref<64x33xf32>) {
  linalg.matmul {lowering_config = #fma} ins(%a, %b : memref<64x1xf32>, memref<1x33xf32>) outs(%out : memref<64x33xf32>)
  return
}
// CHECK-LABEL: func @whole_groups(
//       CHECK:   scf.forall (%{{.+}}) in (32) {
//       CHECK:   arith.divui %{{.+}}, %c16{{(_[0-9]+)?}}
//       CHECK:   %[[REST:.+]] = arith.remui %{{.+}}, %c16{{(_[0-9]+)?}}
//       CHECK:   arith.divui %[[REST]], %c8{{(_[0-9]+)?}}
//       CHECK:   arith.remui %[[REST]], %c8{{(_[0-9]+)?}}

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @last_group_is_shorter(%a: memref<33x1xf32> {bufferization.writable = false},
    %b: memref<1x33xf32> {bufferization.writable = false}, %out: memref<33x33xf32>) {
  linalg.matmul {lowering_config = #fma} ins(%a, %b : memref<33x1xf32>, memref<1x33xf32>) outs(%out : memref<33x33xf32>)
  return
}
// CHECK-LABEL: func @last_group_is_shorter(
//       CHECK:   scf.forall (%{{.+}}) in (18) {
//       CHECK:   %[[QUOTIENT:.+]] = arith.divui %{{.+}}, %c16{{(_[0-9]+)?}}
//       CHECK:   %[[REST:.+]] = arith.remui %{{.+}}, %c16{{(_[0-9]+)?}}
//  CHECK-NEXT:   %[[HEIGHT:.+]] = affine.min affine_map<()[s0] -> (s0 * -8 + 9, 8)>()[%[[QUOTIENT]]]
//  CHECK-NEXT:   arith.divui %[[REST]], %[[HEIGHT]]
//  CHECK-NEXT:   arith.remui %[[REST]], %[[HEIGHT]]

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @one_column_of_blocks(%a: memref<33x1xf32> {bufferization.writable = false},
    %b: memref<1x9xf32> {bufferization.writable = false}, %out: memref<33x9xf32>) {
  linalg.matmul {lowering_config = #fma} ins(%a, %b : memref<33x1xf32>, memref<1x9xf32>) outs(%out : memref<33x9xf32>)
  return
}
// CHECK-LABEL: func @one_column_of_blocks(
//       CHECK:   scf.forall (%[[BLOCK:.+]]) in (9)
//  CHECK-NEXT:   memref.alloca

// -----
// A division by 3 is done in 32 bits. One by 2 is a shift anyway.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @depth_of_several_loops(%a: memref<4x2x3x2xf32> {bufferization.writable = false},
    %b: memref<2x3x2x4xf32> {bufferization.writable = false}, %out: memref<4x4xf32>) {
  linalg.contract indexing_maps = [affine_map<(m, n, i, j, k) -> (m, i, j, k)>, affine_map<(m, n, i, j, k) -> (i, j, k, n)>, affine_map<(m, n, i, j, k) -> (m, n)>]
      {lowering_config = #fma} ins(%a, %b : memref<4x2x3x2xf32>, memref<2x3x2x4xf32>) outs(%out : memref<4x4xf32>)
  return
}
// CHECK-LABEL: func @depth_of_several_loops(
//       CHECK:   arith.divui %{{.+}}, %c4{{(_[0-9]+)?}}
//       CHECK:   arith.remui %{{.+}}, %c4{{(_[0-9]+)?}}
//       CHECK:   %[[QUOTIENT:.+]] = arith.divui %{{.+}}, %c2{{(_[0-9]+)?}}
//       CHECK:   arith.remui %{{.+}}, %c2{{(_[0-9]+)?}}
//  CHECK-NEXT:   %[[WORD:.+]] = arith.index_cast %[[QUOTIENT]] : index to i32
//       CHECK:   %[[QUOTIENT2:.+]] = arith.divui %[[WORD]], %c3_i32{{(_[0-9]+)?}} : i32
//  CHECK-NEXT:   arith.index_castui %[[QUOTIENT2]] : i32 to index
//  CHECK-NEXT:   %[[REST:.+]] = arith.remui %[[WORD]], %c3_i32{{(_[0-9]+)?}} : i32
//  CHECK-NEXT:   arith.index_castui %[[REST]] : i32 to index

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @depth_is_partly_unknown(%a: memref<4x?x3xf32> {bufferization.writable = false},
    %b: memref<?x3x4xf32> {bufferization.writable = false}, %out: memref<4x4xf32>) {
  linalg.contract indexing_maps = [affine_map<(m, n, i, j) -> (m, i, j)>, affine_map<(m, n, i, j) -> (i, j, n)>, affine_map<(m, n, i, j) -> (m, n)>]
      {lowering_config = #fma} ins(%a, %b : memref<4x?x3xf32>, memref<?x3x4xf32>) outs(%out : memref<4x4xf32>)
  return
}
// CHECK-LABEL: func @depth_is_partly_unknown(
//   CHECK-NOT:   index_cast
//       CHECK:   arith.divui %{{.+}}, %c4{{(_[0-9]+)?}}
//       CHECK:   arith.remui %{{.+}}, %c4{{(_[0-9]+)?}}
//       CHECK:   arith.divui %{{.+}}, %c3{{(_[0-9]+)?}}
//       CHECK:   arith.remui %{{.+}}, %c3{{(_[0-9]+)?}}

// -----
// Each slab of 16 rows goes through the same shared memory, between barriers of the warp.
#tf32 = #iree_gpu.lowering_config<{instruction = "tf32", block_tile = [32, 16, 8], warp_tile = [32, 16], stages = 1}>
func.func @two_slabs_of_tf32(%a: memref<17x8xf32> {bufferization.writable = false, llvm.align = 16},
    %b: memref<8x12xf32> {bufferization.writable = false, llvm.align = 16}, %out: memref<17x12xf32>) {
  linalg.matmul {lowering_config = #tf32} ins(%a, %b : memref<17x8xf32>, memref<8x12xf32>) outs(%out : memref<17x12xf32>)
  return
}
// CHECK-LABEL: func @two_slabs_of_tf32(
//       CHECK:   %[[ALLOCA:.+]] = memref.alloca() : memref<32x12xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   memref.alloca() : memref<8x24xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   %[[ALLOCA2:.+]] = memref.alloca() : memref<16x24xf32, #gpu.address_space<workgroup>>
//       CHECK:   arith.constant dense<0.000000e+00> : vector<16x16xf32>
//       CHECK:   gpu.barrier
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[ALLOCA]][%{{.+}}, %c0{{(_[0-9]+)?}}], %{{.+}} {{.*}}vector<16x8xf32>
//  CHECK-NEXT:   vector.contract {{.*}} %[[READ]], %{{.+}}, %{{.+}} {fastmath = #arith.fastmath<afn>}
//       CHECK:   %[[READ2:.+]] = vector.transfer_read %[[ALLOCA]][%{{.+}}, %c0{{(_[0-9]+)?}}], %{{.+}} {{.*}}vector<16x8xf32>
//  CHECK-NEXT:   vector.contract {{.*}} %[[READ2]], %{{.+}}, %{{.+}} {fastmath = #arith.fastmath<afn>}
//  CHECK-NEXT:   gpu.barrier
//       CHECK:   vector.transfer_write %{{.+}}#0, %[[ALLOCA2]][%{{.+}}, %c0{{(_[0-9]+)?}}] {{.*}}vector<16x16xf32>
// CHECK-COUNT-2:   gpu.barrier scope <subgroup>
//       CHECK:   vector.transfer_write %{{.+}}#1, %[[ALLOCA2]][%{{.+}}, %c0{{(_[0-9]+)?}}] {{.*}}vector<16x16xf32>
//  CHECK-NEXT:   gpu.barrier scope <subgroup>

// -----
// ldmatrix can't turn bytes over, so a thread does, in squares of four by four.
#mma = #iree_gpu.lowering_config<{instruction = "mma", block_tile = [16, 16, 32], warp_tile = [16, 16], stages = 1}>
func.func @bytes_of_both_signs(%a: memref<2x32xi8> {bufferization.writable = false, llvm.align = 16},
    %b: memref<32x16xi8> {bufferization.writable = false, llvm.align = 16}, %out: memref<2x16xi32>) {
  linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #mma}
      ins(%a, %b : memref<2x32xi8>, memref<32x16xi8>) outs(%out : memref<2x16xi32>) {
  ^bb0(%in0: i8, %in1: i8, %old: i32):
    %0 = arith.extui %in0 : i8 to i32
    %1 = arith.extsi %in1 : i8 to i32
    %2 = arith.muli %0, %1 : i32
    %3 = arith.addi %old, %2 : i32
    linalg.yield %3 : i32
  }
  return
}
// CHECK-LABEL: func @bytes_of_both_signs(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[B:[a-z0-9]+]]:
//       CHECK:   %[[ALLOCA:.+]] = memref.alloca() : memref<16x48xi8, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   %[[ALLOCA2:.+]] = memref.alloca() : memref<16x48xi8, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   memref.alloca() : memref<16x24xi32, #gpu.address_space<workgroup>>
//       CHECK:   %[[QUOTIENT:.+]] = arith.divui %{{.+}}, %c2{{(_[0-9]+)?}}
//       CHECK:   arith.remui %{{.+}}, %c2{{(_[0-9]+)?}}
//       CHECK:   %[[QUOTIENT2:.+]] = arith.divui %[[QUOTIENT]], %c4{{(_[0-9]+)?}}
//       CHECK:   arith.remui %[[QUOTIENT]], %c4{{(_[0-9]+)?}}
//       CHECK:   arith.divui %[[QUOTIENT2]], %c2{{(_[0-9]+)?}}
//       CHECK:   arith.remui %[[QUOTIENT2]], %c2{{(_[0-9]+)?}}
//       CHECK:   vector.transfer_write %{{.+}}, %[[ALLOCA]][%{{.+}}, %{{.+}}] {{.*}}vector<16xi8>
//       CHECK:   arith.divui %{{.+}}, %c32{{(_[0-9]+)?}}
//       CHECK:   %[[REST:.+]] = arith.remui %{{.+}}, %c32{{(_[0-9]+)?}}
//       CHECK:   arith.divui %[[REST]], %c4{{(_[0-9]+)?}}
//       CHECK:   %[[REST2:.+]] = arith.remui %[[REST]], %c4{{(_[0-9]+)?}}
// CHECK-COUNT-4:   vector.transfer_read %[[B]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<4xi8>
//       CHECK:   %[[QUOTIENT3:.+]] = arith.divui %[[REST2]], %c2{{(_[0-9]+)?}}
//       CHECK:   arith.remui %[[QUOTIENT3]], %c4{{(_[0-9]+)?}}
//       CHECK:   vector.transfer_write %{{.+}}, %[[ALLOCA2]][%{{.+}}, %{{.+}}] {{.*}}vector<4xi8>
//       CHECK:   arith.divui %[[REST2]], %c2{{(_[0-9]+)?}}
//       CHECK:   arith.remui %{{.+}}, %c4{{(_[0-9]+)?}}
//       CHECK:   vector.transfer_write %{{.+}}, %[[ALLOCA2]][%{{.+}}, %{{.+}}] {{.*}}vector<4xi8>
//       CHECK:   arith.divui %[[REST2]], %c2{{(_[0-9]+)?}}
//       CHECK:   arith.remui %{{.+}}, %c4{{(_[0-9]+)?}}
//       CHECK:   vector.transfer_write %{{.+}}, %[[ALLOCA2]][%{{.+}}, %{{.+}}] {{.*}}vector<4xi8>
//       CHECK:   arith.divui %[[REST2]], %c2{{(_[0-9]+)?}}
//       CHECK:   arith.remui %{{.+}}, %c4{{(_[0-9]+)?}}
//       CHECK:   vector.transfer_write %{{.+}}, %[[ALLOCA2]][%{{.+}}, %{{.+}}] {{.*}}vector<4xi8>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[ALLOCA2]][%c0{{(_[0-9]+)?}}, %c0{{(_[0-9]+)?}}], %{{.+}} {{.*}}vector<16x32xi8>
//  CHECK-NEXT:   %[[EXTSI:.+]] = arith.extsi %[[READ]] : vector<16x32xi8> to vector<16x32xi32>
//       CHECK:   %[[READ2:.+]] = vector.transfer_read %[[ALLOCA]][%{{.+}}, %c0{{(_[0-9]+)?}}], %{{.+}} {{.*}}vector<16x32xi8>
//  CHECK-NEXT:   %[[EXTUI:.+]] = arith.extui %[[READ2]] : vector<16x32xi8> to vector<16x32xi32>
//  CHECK-NEXT:   vector.contract {{.*}} %[[EXTUI]], %[[EXTSI]], %{{.+}}

// -----
// Eight rows of 32 bytes are dealt out so that four at a time fill all banks.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [8, 32, 8], warp_tile = [8, 32], stages = 1}>
func.func @rows_are_spread_over_banks(%a: memref<8x8xf32> {bufferization.writable = false, llvm.align = 16},
    %b: memref<8x32xf32> {bufferization.writable = false, llvm.align = 16}, %out: memref<8x32xf32>) {
  linalg.matmul {lowering_config = #fma} ins(%a, %b : memref<8x8xf32>, memref<8x32xf32>) outs(%out : memref<8x32xf32>)
  return
}
// CHECK-LABEL: func @rows_are_spread_over_banks(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]:
//       CHECK:   %[[AT:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 * 32 + s1)>()[%{{.+}}, %{{.+}}]
//       CHECK:   %[[QUOTIENT:.+]] = arith.divui %[[AT]], %c2{{(_[0-9]+)?}}
//       CHECK:   %[[REST:.+]] = arith.remui %[[AT]], %c2{{(_[0-9]+)?}}
//       CHECK:   arith.cmpi ult, %[[QUOTIENT]], %c8{{(_[0-9]+)?}}
//       CHECK:   %[[QUOTIENT2:.+]] = arith.divui %[[QUOTIENT]], %c4{{(_[0-9]+)?}}
//       CHECK:   %[[REST2:.+]] = arith.remui %[[QUOTIENT]], %c4{{(_[0-9]+)?}}
//       CHECK:   %[[QUOTIENT3:.+]] = arith.divui %[[QUOTIENT2]], %c2{{(_[0-9]+)?}}
//       CHECK:   %[[REST3:.+]] = arith.remui %[[QUOTIENT2]], %c2{{(_[0-9]+)?}}
//  CHECK-NEXT:   %[[AT2:.+]] = affine.apply affine_map<()[s0, s1, s2] -> (s0 * 8 + s1 * 2 + s2)>()[%[[QUOTIENT3]], %[[REST2]], %[[REST3]]]
//  CHECK-NEXT:   %[[AT3:.+]] = affine.apply affine_map<()[s0, s1, s2, s3] -> (s0 * 8 + s1 * 8 + s2 * 2 + s3)>()[%{{.+}}, %[[QUOTIENT3]], %[[REST2]], %[[REST3]]]
//  CHECK-NEXT:   %[[AT4:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 * 8 + s1 * 4)>()[%{{.+}}, %[[REST]]]
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[A]][%[[AT3]], %[[AT4]]], %{{.+}} {{.*}}vector<4xf32>
//  CHECK-NEXT:   %[[AT5:.+]] = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%[[REST]]]
//  CHECK-NEXT:   vector.transfer_write %[[READ]], %{{.+}}[%[[AT2]], %[[AT5]]] {{.*}}vector<4xf32>
//       CHECK:   %[[QUOTIENT4:.+]] = arith.divui %[[AT]], %c8{{(_[0-9]+)?}}
//       CHECK:   %[[REST4:.+]] = arith.remui %[[AT]], %c8{{(_[0-9]+)?}}
//  CHECK-NEXT:   %[[AT6:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 * 8 + s1)>()[%{{.+}}, %[[QUOTIENT4]]]
//  CHECK-NEXT:   %[[AT7:.+]] = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%[[REST4]]]
//       CHECK:   %[[READ2:.+]] = vector.transfer_read %[[B]][%[[AT6]], %[[AT7]]], %{{.+}} {{.*}}vector<4xf32>
//  CHECK-NEXT:   %[[AT8:.+]] = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%[[REST4]]]
//  CHECK-NEXT:   vector.transfer_write %[[READ2]], %{{.+}}[%[[QUOTIENT4]], %[[AT8]]] {{.*}}vector<4xf32>
//  CHECK-NEXT:   %[[AT9:.+]] = affine.apply affine_map<()[s0] -> (s0 + 4)>()[%[[QUOTIENT4]]]
//  CHECK-NEXT:   %[[AT10:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 * 8 + s1 + 4)>()[%{{.+}}, %[[QUOTIENT4]]]
//  CHECK-NEXT:   %[[AT11:.+]] = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%[[REST4]]]
//       CHECK:   %[[READ3:.+]] = vector.transfer_read %[[B]][%[[AT10]], %[[AT11]]], %{{.+}} {{.*}}vector<4xf32>
//  CHECK-NEXT:   %[[AT12:.+]] = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%[[REST4]]]
//  CHECK-NEXT:   vector.transfer_write %[[READ3]], %{{.+}}[%[[AT9]], %[[AT12]]] {{.*}}vector<4xf32>

// -----
// The left factor lies across the depth and the right one along it, so a lane has neighbouring rows but no such columns.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [8, 32, 4], warp_tile = [8, 32], stages = 1}>
func.func @both_factors_transposed(%a: memref<4x8xf32> {bufferization.writable = false, llvm.align = 16},
    %b: memref<9x4xf32> {bufferization.writable = false, llvm.align = 16}, %out: memref<8x9xf32>) {
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      {lowering_config = #fma} ins(%a, %b : memref<4x8xf32>, memref<9x4xf32>) outs(%out : memref<8x9xf32>)
  return
}
// CHECK-LABEL: func @both_factors_transposed(
// CHECK-COUNT-4:   vector.transfer_read %{{.+}}[%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<4xf32>
// CHECK-COUNT-4:   vector.transfer_read %{{.+}}[%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<2xf32>
// CHECK-COUNT-8:   memref.store %{{.+}}, %{{.+}}[%{{.+}}, %{{.+}}]

// -----
func.func @without_an_instruction(%a: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  // expected-error @below {{has only a part of a product's schedule; 'select-gpu-schedule' fills in the rest}}
  linalg.matmul {lowering_config = #iree_gpu.lowering_config<{block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>}
      ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  return
}

// -----
func.func @without_a_warp_tile(%a: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  // expected-error @below {{has only a part of a product's schedule; 'select-gpu-schedule' fills in the rest}}
  linalg.matmul {lowering_config = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], stages = 1}>}
      ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  return
}

// -----
func.func @without_stages(%a: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  // expected-error @below {{has only a part of a product's schedule; 'select-gpu-schedule' fills in the rest}}
  linalg.matmul {lowering_config = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32]}>}
      ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  return
}

// -----
func.func @schedule_is_checked(%a: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  // expected-error @below {{gives a warp [4, 16, 4] rows, columns and depth, but needs at least [4, 32, 4]}}
  linalg.matmul {lowering_config = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 16], stages = 1}>}
      ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  return
}

// -----
func.func @no_schedule(%a: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  linalg.matmul ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  return
}
// CHECK-LABEL: func @no_schedule(
//  CHECK-NEXT:   linalg.matmul

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
// With 2^30 steps or more, the number of one might not fit in 32 bits.
// not-runnable: the sum has too many terms
func.func @depth_exceeds_a_word(%a: memref<357913942x3xf32> {bufferization.writable = false}, %out: memref<f32>) {
  linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>]
      {lowering_config = #fma} ins(%a, %a : memref<357913942x3xf32>, memref<357913942x3xf32>) outs(%out : memref<f32>)
  return
}
// CHECK-LABEL: func @depth_exceeds_a_word(
//   CHECK-NOT:   index_cast
//       CHECK:   return

// -----
// Each lane has one run of each factor, so none is left out. The lanes keep their sums from start to end in one loop.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 32], warp_tile = [4, 32], stages = 1}>
func.func @a_run_for_each_lane(%a: memref<4x32xf32> {bufferization.writable = false, llvm.align = 16},
    %b: memref<32x32xf32> {bufferization.writable = false, llvm.align = 16}, %out: memref<4x32xf32>) {
  linalg.matmul {lowering_config = #fma} ins(%a, %b : memref<4x32xf32>, memref<32x32xf32>) outs(%out : memref<4x32xf32>)
  return
}
// CHECK-LABEL: func @a_run_for_each_lane(
//       CHECK:   scf.forall (%{{.+}}) in (32)
//   CHECK-NOT:   {{scf.forall|scf.if|arith.select}}
//       CHECK:   #gpu.lane

// -----
// Two rows of 64 bytes fill all banks, and are taken four rows apart.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [8, 32, 16], warp_tile = [8, 32], stages = 1}>
func.func @pairs_of_rows_are_spread(%a: memref<8x16xf32> {bufferization.writable = false, llvm.align = 16},
    %b: memref<16x9xf32> {bufferization.writable = false, llvm.align = 16}, %out: memref<8x9xf32>) {
  linalg.matmul {lowering_config = #fma} ins(%a, %b : memref<8x16xf32>, memref<16x9xf32>) outs(%out : memref<8x9xf32>)
  return
}
// CHECK-LABEL: func @pairs_of_rows_are_spread(
//       CHECK:   %[[AT:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 * 32 + s1)>()[%{{.+}}, %{{.+}}]
//       CHECK:   %[[QUOTIENT:.+]] = arith.divui %[[AT]], %c4{{(_[0-9]+)?}}
//       CHECK:   arith.remui %[[AT]], %c4{{(_[0-9]+)?}}
//       CHECK:   %[[QUOTIENT2:.+]] = arith.divui %[[QUOTIENT]], %c2{{(_[0-9]+)?}}
//       CHECK:   %[[REST:.+]] = arith.remui %[[QUOTIENT]], %c2{{(_[0-9]+)?}}
//       CHECK:   %[[QUOTIENT3:.+]] = arith.divui %[[QUOTIENT2]], %c4{{(_[0-9]+)?}}
//       CHECK:   %[[REST2:.+]] = arith.remui %[[QUOTIENT2]], %c4{{(_[0-9]+)?}}
//  CHECK-NEXT:   affine.apply affine_map<()[s0, s1, s2] -> (s0 * 8 + s1 * 4 + s2)>()[%[[QUOTIENT3]], %[[REST]], %[[REST2]]]
