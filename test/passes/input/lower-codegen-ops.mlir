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

// -----
// With one thread, the region is just inlined.
func.func @barrier_region(%t: tensor<2xi32>, %x: i32) -> tensor<2xi32> {
  %r = iree_gpu.barrier_region ins(%t : tensor<2xi32>) {
  ^bb0(%shared: tensor<2xi32>):
    %zero = arith.constant 0 : index
    %changed = tensor.insert %x into %shared[%zero] : tensor<2xi32>
    iree_gpu.yield %changed : tensor<2xi32>
  } : tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @barrier_region(
//  CHECK-SAME:     %[[T:.+]]: tensor<2xi32>, %[[X:.+]]: i32) -> tensor<2xi32> {
//       CHECK:   %[[INSERTED:.+]] = tensor.insert %[[X]] into %[[T]][%c0] : tensor<2xi32>
//  CHECK-NEXT:   return %[[INSERTED]] : tensor<2xi32>
//  CHECK-NEXT: }

// -----
// Only barriers are refused inside a parallel loop.
func.func @align_in_threads(%out: memref<3xindex>) {
  %four = arith.constant 4 : index
  scf.forall (%i) in (3) {
    %aligned = util.align %i, %four : index
    memref.store %aligned, %out[%i] : memref<3xindex>
  }
  return
}
// CHECK-LABEL: func.func @align_in_threads(
//  CHECK-SAME:     %[[OUT:.+]]: memref<3xindex>) {
//       CHECK:   scf.forall (%[[I:.+]]) in (3) {
//       CHECK:     %[[ADDI:.+]] = arith.addi %[[I]], %c3 : index
//  CHECK-NEXT:     %[[ANDI:.+]] = arith.andi %[[ADDI]], %c-4 : index
//  CHECK-NEXT:     memref.store %[[ANDI]], %[[OUT]][%[[I]]] : memref<3xindex>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// The ids of workgroups are resolved later.
func.func @keeps_workgroup_id(%out: memref<4xindex>) {
  %id = gpu.block_id x
  memref.store %id, %out[%id] : memref<4xindex>
  return
}
// CHECK-LABEL: func.func @keeps_workgroup_id(
//  CHECK-SAME:     %[[OUT:.+]]: memref<4xindex>) {
//  CHECK-NEXT:   %[[BLOCK_ID_X:.+]] = gpu.block_id x
//  CHECK-NEXT:   memref.store %[[BLOCK_ID_X]], %[[OUT]][%[[BLOCK_ID_X]]] : memref<4xindex>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @op_of_a_gpu() {
  // expected-error @+1 {{can be interpreted, but not compiled for a CPU; run it with}}
  gpu.barrier
  return
}

// -----
func.func @op_of_a_vendor() {
  // expected-error @+1 {{is for a GPU, and can't be compiled for a CPU}}
  amdgpu.lds_barrier
  return
}

// -----
#none = affine_map<() -> ()>
func.func @tiles_spread_over_lanes(%a: vector<4xf16>, %c: vector<4xf32>) -> vector<4xf32> {
  // expected-error @+1 {{is for a GPU, and can't be compiled for a CPU}}
  %r = iree_codegen.inner_tiled ins(%a, %a) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [], kind = #iree_gpu.mma_layout<MFMA_F32_16x16x16_F16>,
    semantics = #iree_gpu.mma_semantics<distributed = true, opaque = false>
  > : vector<4xf16>, vector<4xf16> into vector<4xf32>
  return %r : vector<4xf32>
}

// -----
// Whole tiles are lower-inner-tiled's concern.
#none = affine_map<() -> ()>
func.func @keeps_whole_tiles(%a: tensor<16x4xf32>, %b: tensor<4x16xf32>, %c: tensor<16x16xf32>) -> tensor<16x16xf32> {
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [], kind = #iree_gpu.mma_layout<MFMA_F32_16x16x4_F32>,
    semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>
  > : tensor<16x4xf32>, tensor<4x16xf32> into tensor<16x16xf32>
  return %r : tensor<16x16xf32>
}
// CHECK-LABEL: func.func @keeps_whole_tiles(
//  CHECK-NEXT:   %[[R:.+]] = iree_codegen.inner_tiled
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @op_without_a_meaning() {
  // expected-error @+1 {{can be read, but not run}}
  %sizes:2 = iree_codegen.query_tile_sizes tensor<?x?xf32> -> index, index
  return
}

// -----
func.func @gather_without_a_mask(%x: memref<3xi32>, %padding: i32) -> vector<2xi32> {
  %zero = arith.constant 0 : index
  %picks = arith.constant dense<[2, 0]> : vector<2xindex>
  %r = iree_vector_ext.transfer_gather %x[%zero] [%picks : vector<2xindex>], %padding
      <indexing_maps = [affine_map<(i)[pick] -> (pick)>, affine_map<(i)[pick] -> (i)>]> : memref<3xi32>, vector<2xi32>
  return %r : vector<2xi32>
}
// CHECK-LABEL: func.func @gather_without_a_mask(
//  CHECK-SAME:     %[[X:.+]]: memref<3xi32>, %[[PADDING:.+]]: i32) -> vector<2xi32> {
//       CHECK:   %[[CST:.+]] = arith.constant dense<[2, 0]> : vector<2xindex>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[PADDING]] : i32 to vector<2xi32>
//       CHECK:   %[[FOR:.+]] = scf.for %[[I:[^ ]+]] = %c0{{(_[0-9]+)?}} to %c2 step %c1
//  CHECK-SAME:       iter_args(%[[CARRIED:[^ ]+]] = %[[BROADCAST]]) -> (vector<2xi32>) {
//  CHECK-NEXT:     %[[EXTRACT:.+]] = vector.extract %[[CST]][%[[I]]] : index from vector<2xindex>
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[X]][%[[EXTRACT]]] : memref<3xi32>
//  CHECK-NEXT:     %[[INSERT:.+]] = vector.insert %[[LOAD]], %[[CARRIED]] [%[[I]]] : i32 into vector<2xi32>
//  CHECK-NEXT:     scf.yield %[[INSERT]] : vector<2xi32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : vector<2xi32>
//  CHECK-NEXT: }

// -----
func.func @search_from_a_base(%v: vector<2x3xi32>, %init: vector<2xi32>, %none: vector<2xi32>, %base: index) -> (vector<2xi32>, vector<2xi32>) {
  %best, %at = iree_vector_ext.arg_compare dimension(1) ins(%v : vector<2x3xi32>)
      inits(%init, %none : vector<2xi32>, vector<2xi32>) index_base(%base : index) {
  ^bb0(%a: i32, %b: i32):
    %wins = arith.cmpi sgt, %a, %b : i32
    iree_vector_ext.yield %wins : i1
  } -> vector<2xi32>, vector<2xi32>
  return %best, %at : vector<2xi32>, vector<2xi32>
}
// CHECK-LABEL: func.func @search_from_a_base(
//  CHECK-SAME:     %[[V:[^ ]+]]: vector<2x3xi32>, %[[INIT:[^ ]+]]: vector<2xi32>, %[[NONE:[^ ]+]]: vector<2xi32>,
//  CHECK-SAME:     %[[BASE:[^ ]+]]: index) -> (vector<2xi32>, vector<2xi32>) {
//       CHECK:   %[[FOR:.+]]:2 = scf.for %[[I:[^ ]+]] = %c0 to %c2 step %c1 iter_args(%[[CARRIED:[^ ]+]] = %[[INIT]],
//  CHECK-SAME:       %[[CARRIED_1:[^ ]+]] = %[[NONE]]) -> (vector<2xi32>, vector<2xi32>) {
//       CHECK:     %[[FOR_1:.+]]:2 = scf.for %[[I_1:[^ ]+]] = %c0{{(_[0-9]+)?}} to %c3 step %c1{{(_[0-9]+)?}}
//  CHECK-SAME:         iter_args(%[[CARRIED_2:[^ ]+]] = %[[CARRIED]], %[[CARRIED_3:[^ ]+]] = %[[CARRIED_1]])
//  CHECK-SAME:         -> (vector<2xi32>, vector<2xi32>) {
//  CHECK-NEXT:       %[[EXTRACT:.+]] = vector.extract %[[V]][%[[I]], %[[I_1]]] : i32 from vector<2x3xi32>
//  CHECK-NEXT:       %[[ADDI:.+]] = arith.addi %[[I_1]], %[[BASE]] : index
//  CHECK-NEXT:       %[[INDEX_CAST:.+]] = arith.index_cast %[[ADDI]] : index to i32
//  CHECK-NEXT:       %[[EXTRACT_1:.+]] = vector.extract %[[CARRIED_2]][%[[I]]] : i32 from vector<2xi32>
//  CHECK-NEXT:       %[[EXTRACT_2:.+]] = vector.extract %[[CARRIED_3]][%[[I]]] : i32 from vector<2xi32>
//  CHECK-NEXT:       %[[CMPI:.+]] = arith.cmpi sgt, %[[EXTRACT]], %[[EXTRACT_1]] : i32
//  CHECK-NEXT:       %[[SELECT:.+]] = arith.select %[[CMPI]], %[[EXTRACT]], %[[EXTRACT_1]] : i32
//  CHECK-NEXT:       %[[SELECT_1:.+]] = arith.select %[[CMPI]], %[[INDEX_CAST]], %[[EXTRACT_2]] : i32
//  CHECK-NEXT:       %[[INSERT:.+]] = vector.insert %[[SELECT]], %[[CARRIED_2]] [%[[I]]] : i32 into vector<2xi32>
//  CHECK-NEXT:       %[[INSERT_1:.+]] = vector.insert %[[SELECT_1]], %[[CARRIED_3]] [%[[I]]] : i32 into vector<2xi32>
//  CHECK-NEXT:       scf.yield %[[INSERT]], %[[INSERT_1]] : vector<2xi32>, vector<2xi32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_1]]#0, %[[FOR_1]]#1 : vector<2xi32>, vector<2xi32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]#0, %[[FOR]]#1 : vector<2xi32>, vector<2xi32>
//  CHECK-NEXT: }

// -----
func.func @search_with_given_indices(%v: vector<3xi32>, %indices: vector<3xi32>, %init: vector<i32>) -> vector<i32> {
  %best, %at = iree_vector_ext.arg_compare dimension(0) ins(%v, %indices : vector<3xi32>, vector<3xi32>)
      inits(%init, %init : vector<i32>, vector<i32>) {
  ^bb0(%a: i32, %b: i32):
    %wins = arith.cmpi slt, %a, %b : i32
    iree_vector_ext.yield %wins : i1
  } -> vector<i32>, vector<i32>
  return %at : vector<i32>
}
// CHECK-LABEL: func.func @search_with_given_indices(
//  CHECK-SAME:     %[[V:[^ ]+]]: vector<3xi32>, %[[INDICES:[^ ]+]]: vector<3xi32>, %[[INIT:[^ ]+]]: vector<i32>)
//  CHECK-SAME:     -> vector<i32> {
//       CHECK:   %[[FOR:.+]]:2 = scf.for %[[I:[^ ]+]] = %c0 to %c3 step %c1 iter_args(%[[CARRIED:[^ ]+]] = %[[INIT]],
//  CHECK-SAME:       %[[CARRIED_1:[^ ]+]] = %[[INIT]]) -> (vector<i32>, vector<i32>) {
//  CHECK-NEXT:     %[[EXTRACT:.+]] = vector.extract %[[V]][%[[I]]] : i32 from vector<3xi32>
//  CHECK-NEXT:     %[[EXTRACT_1:.+]] = vector.extract %[[INDICES]][%[[I]]] : i32 from vector<3xi32>
//  CHECK-NEXT:     %[[EXTRACT_2:.+]] = vector.extract %[[CARRIED]][] : i32 from vector<i32>
//  CHECK-NEXT:     %[[EXTRACT_3:.+]] = vector.extract %[[CARRIED_1]][] : i32 from vector<i32>
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi slt, %[[EXTRACT]], %[[EXTRACT_2]] : i32
//  CHECK-NEXT:     %[[SELECT:.+]] = arith.select %[[CMPI]], %[[EXTRACT]], %[[EXTRACT_2]] : i32
//  CHECK-NEXT:     %[[SELECT_1:.+]] = arith.select %[[CMPI]], %[[EXTRACT_1]], %[[EXTRACT_3]] : i32
//  CHECK-NEXT:     %[[INSERT:.+]] = vector.insert %[[SELECT]], %[[CARRIED]] [] : i32 into vector<i32>
//  CHECK-NEXT:     %[[INSERT_1:.+]] = vector.insert %[[SELECT_1]], %[[CARRIED_1]] [] : i32 into vector<i32>
//  CHECK-NEXT:     scf.yield %[[INSERT]], %[[INSERT_1]] : vector<i32>, vector<i32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]#1 : vector<i32>
//  CHECK-NEXT: }

// -----
// A function loses what was chosen for a GPU too.
func.func @foreign_configuration() attributes {lowering_config = #iree_gpu.lowering_config<{workgroup = [2]}>, own} {
  return
}
// CHECK-LABEL: func.func @foreign_configuration(
//  CHECK-SAME:     ) attributes {own} {
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
