// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --iree-llvmcpu-tile-and-fuse-producer-consumer=tiling-level=vector_common_parallel --cse %s | filecheck %s

// The product is needed after the loop too, which gives it as a second result.
func.func @reduction_producer(%x: tensor<6x3xf32>, %w: tensor<3x4xf32>, %init: tensor<6x4xf32>) -> (tensor<6x4xf32>, tensor<6x4xf32>) {
  %product = linalg.matmul ins(%x, %w : tensor<6x3xf32>, tensor<3x4xf32>) outs(%init : tensor<6x4xf32>) -> tensor<6x4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%product : tensor<6x4xf32>) outs(%init : tensor<6x4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0], vector_common_parallel = [4, 0]>} {
  ^bb0(%a: f32, %out: f32):
    %negated = arith.negf %a : f32
    linalg.yield %negated : f32
  } -> tensor<6x4xf32>
  return %r, %product : tensor<6x4xf32>, tensor<6x4xf32>
}
// CHECK-LABEL: func.func @reduction_producer(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<6x3xf32>, %[[W:[a-z0-9_]+]]: tensor<3x4xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<6x4xf32>) -> (tensor<6x4xf32>, tensor<6x4xf32>) {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<6x4xf32>
//  CHECK-NEXT:   %[[FORALL:.+]]:2 = scf.forall (%[[ARG3:[a-z0-9_]+]]) = (0) to (6) step (4) shared_outs(%[[ARG4:[a-z0-9_]+]] = %[[INIT]],
//  CHECK-SAME:       %[[ARG5:[a-z0-9_]+]] = %[[EMPTY]]) -> (tensor<6x4xf32>, tensor<6x4xf32>) {
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> (-s0 + 6, 4)>()[%[[ARG3]]]
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][%[[ARG3]], 0] [%[[MIN]], 3] [1, 1]
//  CHECK-SAME:         : tensor<6x3xf32> to tensor<?x3xf32>
//  CHECK-NEXT:     %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[INIT]][%[[ARG3]], 0] [%[[MIN]], 4] [1, 1]
//  CHECK-SAME:         : tensor<6x4xf32> to tensor<?x4xf32>
//  CHECK-NEXT:     %[[MATMUL:.+]] = linalg.matmul ins(%[[EXTRACTED_SLICE]], %[[W]] : tensor<?x3xf32>,
//  CHECK-SAME:         tensor<3x4xf32>) outs(%[[EXTRACTED_SLICE_1]] : tensor<?x4xf32>) -> tensor<?x4xf32>
//  CHECK-NEXT:     %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[ARG4]][%[[ARG3]], 0] [%[[MIN]], 4] [1, 1]
//  CHECK-SAME:         : tensor<6x4xf32> to tensor<?x4xf32>
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:         affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[MATMUL]]
//  CHECK-SAME:         : tensor<?x4xf32>) outs(%[[EXTRACTED_SLICE_2]]
//  CHECK-SAME:         : tensor<?x4xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0],
//  CHECK-SAME:         vector_common_parallel = [4, 0]>} {
//  CHECK-NEXT:     ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:       %[[NEGF:.+]] = arith.negf %[[IN]] : f32
//  CHECK-NEXT:       linalg.yield %[[NEGF]] : f32
//  CHECK-NEXT:     } -> tensor<?x4xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ARG4]][%[[ARG3]], 0] [%[[MIN]], 4] [1, 1]
//  CHECK-SAME:           : tensor<?x4xf32> into tensor<6x4xf32>
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[MATMUL]] into %[[ARG5]][%[[ARG3]], 0] [%[[MIN]], 4] [1, 1]
//  CHECK-SAME:           : tensor<?x4xf32> into tensor<6x4xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]#0, %[[FORALL]]#1 : tensor<6x4xf32>, tensor<6x4xf32>
//  CHECK-NEXT: }

// -----
func.func @pack_consumer(%x: tensor<7x4xf32>, %v: f32, %dest: tensor<2x4x2x2xf32>) -> tensor<2x4x2x2xf32> {
  %empty = tensor.empty() : tensor<7x4xf32>
  %plain = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<7x4xf32>) outs(%empty : tensor<7x4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0], vector_common_parallel = [4, 0]>} {
  ^bb0(%a: f32, %out: f32):
    %negated = arith.negf %a : f32
    linalg.yield %negated : f32
  } -> tensor<7x4xf32>
  %r = linalg.pack %plain padding_value(%v : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %dest : tensor<7x4xf32> -> tensor<2x4x2x2xf32>
  return %r : tensor<2x4x2x2xf32>
}
// CHECK-LABEL: func.func @pack_consumer(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<7x4xf32>, %[[V:[a-z0-9_]+]]: f32,
//  CHECK-SAME:     %[[DEST:[a-z0-9_]+]]: tensor<2x4x2x2xf32>) -> tensor<2x4x2x2xf32> {
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG3:[a-z0-9_]+]]) = (0) to (7) step (4) shared_outs(%[[ARG4:[a-z0-9_]+]] = %[[DEST]])
//  CHECK-SAME:       -> (tensor<2x4x2x2xf32>) {
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> (-s0 + 7, 4)>()[%[[ARG3]]]
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][%[[ARG3]], 0] [%[[MIN]], 4] [1, 1]
//  CHECK-SAME:         : tensor<7x4xf32> to tensor<?x4xf32>
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty(%[[MIN]]) : tensor<?x4xf32>
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:         affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]}
//  CHECK-SAME:         ins(%[[EXTRACTED_SLICE]] : tensor<?x4xf32>) outs(%[[EMPTY]]
//  CHECK-SAME:         : tensor<?x4xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0],
//  CHECK-SAME:         vector_common_parallel = [4, 0]>} {
//  CHECK-NEXT:     ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:       %[[NEGF:.+]] = arith.negf %[[IN]] : f32
//  CHECK-NEXT:       linalg.yield %[[NEGF]] : f32
//  CHECK-NEXT:     } -> tensor<?x4xf32>
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%[[ARG3]]]
//  CHECK-NEXT:     %[[APPLY_1:.+]] = affine.apply affine_map<()[s0] -> (s0 ceildiv 2)>()[%[[MIN]]]
//  CHECK-NEXT:     %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[ARG4]][0, %[[APPLY]], 0, 0] [2,
//  CHECK-SAME:         %[[APPLY_1]], 2, 2] [1, 1, 1, 1] : tensor<2x4x2x2xf32> to tensor<2x?x2x2xf32>
//  CHECK-NEXT:     %[[PACK:.+]] = linalg.pack %[[GENERIC]] padding_value(%[[V]] : f32) outer_dims_perm = [1,
//  CHECK-SAME:         0] inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %[[EXTRACTED_SLICE_1]] : tensor<?x4xf32>
//  CHECK-SAME:         -> tensor<2x?x2x2xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[PACK]] into %[[ARG4]][0, %[[APPLY]], 0, 0] [2, %[[APPLY_1]],
//  CHECK-SAME:           2, 2] [1, 1, 1, 1] : tensor<2x?x2x2xf32> into tensor<2x4x2x2xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]] : tensor<2x4x2x2xf32>
//  CHECK-NEXT: }

// -----
func.func @pack_across_trips(%x: tensor<6x4xf32>, %dest: tensor<3x4x2xf32>) -> tensor<3x4x2xf32> {
  %plain = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<6x4xf32>) outs(%x : tensor<6x4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0], vector_common_parallel = [3, 0]>} {
  ^bb0(%a: f32, %out: f32):
    %negated = arith.negf %a : f32
    linalg.yield %negated : f32
  } -> tensor<6x4xf32>
  // expected-decline {{a trip's part doesn't start at one of the pack's tiles}}
  %r = linalg.pack %plain inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<6x4xf32> -> tensor<3x4x2xf32>
  return %r : tensor<3x4x2xf32>
}
// CHECK-LABEL: func.func @pack_across_trips(
//  CHECK-SAME:     %[[X:.+]]: tensor<6x4xf32>, %[[DEST:.+]]: tensor<3x4x2xf32>) -> tensor<3x4x2xf32> {
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG2:[a-z0-9_]+]]) = (0) to (6) step (3) shared_outs(%[[ARG3:[a-z0-9_]+]] = %[[X]])
//  CHECK-SAME:       -> (tensor<6x4xf32>) {
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][%[[ARG2]], 0] [3, 4] [1, 1]
//  CHECK-SAME:         : tensor<6x4xf32> to tensor<3x4xf32>
//  CHECK-NEXT:     %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[ARG3]][%[[ARG2]], 0] [3, 4] [1, 1]
//  CHECK-SAME:         : tensor<6x4xf32> to tensor<3x4xf32>
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:         affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]}
//  CHECK-SAME:         ins(%[[EXTRACTED_SLICE]] : tensor<3x4xf32>) outs(%[[EXTRACTED_SLICE_1]]
//  CHECK-SAME:         : tensor<3x4xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0],
//  CHECK-SAME:         vector_common_parallel = [3, 0]>} {
//  CHECK-NEXT:     ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:       %[[NEGF:.+]] = arith.negf %[[IN]] : f32
//  CHECK-NEXT:       linalg.yield %[[NEGF]] : f32
//  CHECK-NEXT:     } -> tensor<3x4xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ARG3]][%[[ARG2]], 0] [3, 4] [1, 1]
//  CHECK-SAME:           : tensor<3x4xf32> into tensor<6x4xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[PACK:.+]] = linalg.pack %[[FORALL]] inner_dims_pos = [0] inner_tiles = [2] into %[[DEST]]
//  CHECK-SAME:       : tensor<6x4xf32> -> tensor<3x4x2xf32>
//  CHECK-NEXT:   return %[[PACK]] : tensor<3x4x2xf32>
//  CHECK-NEXT: }

// -----
func.func @unpack_consumer(%x: tensor<3x4xf32>, %dest: tensor<11xf32>) -> tensor<11xf32> {
  %packed = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3x4xf32>) outs(%x : tensor<3x4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0], vector_common_parallel = [2, 0]>} {
  ^bb0(%a: f32, %out: f32):
    %negated = arith.negf %a : f32
    linalg.yield %negated : f32
  } -> tensor<3x4xf32>
  %r = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %dest : tensor<3x4xf32> -> tensor<11xf32>
  return %r : tensor<11xf32>
}
// CHECK-LABEL: func.func @unpack_consumer(
//  CHECK-SAME:     %[[X:.+]]: tensor<3x4xf32>, %[[DEST:.+]]: tensor<11xf32>) -> tensor<11xf32> {
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG2:[a-z0-9_]+]]) = (0) to (3) step (2) shared_outs(%[[ARG3:[a-z0-9_]+]] = %[[DEST]])
//  CHECK-SAME:       -> (tensor<11xf32>) {
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> (-s0 + 3, 2)>()[%[[ARG2]]]
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][%[[ARG2]], 0] [%[[MIN]], 4] [1, 1]
//  CHECK-SAME:         : tensor<3x4xf32> to tensor<?x4xf32>
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:         affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]}
//  CHECK-SAME:         ins(%[[EXTRACTED_SLICE]] : tensor<?x4xf32>) outs(%[[EXTRACTED_SLICE]]
//  CHECK-SAME:         : tensor<?x4xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0],
//  CHECK-SAME:         vector_common_parallel = [2, 0]>} {
//  CHECK-NEXT:     ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:       %[[NEGF:.+]] = arith.negf %[[IN]] : f32
//  CHECK-NEXT:       linalg.yield %[[NEGF]] : f32
//  CHECK-NEXT:     } -> tensor<?x4xf32>
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%[[ARG2]]]
//  CHECK-NEXT:     %[[MIN_1:.+]] = affine.min affine_map<()[s0, s1] -> (s0 * 4, s1 * -4 + 11)>()[%[[MIN]],
//  CHECK-SAME:         %[[ARG2]]]
//  CHECK-NEXT:     %[[APPLY_1:.+]] = affine.apply affine_map<()[s0] -> ((s0 ceildiv 4) * 4)>()[%[[MIN_1]]]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty(%[[APPLY_1]]) : tensor<?xf32>
//  CHECK-NEXT:     %[[UNPACK:.+]] = linalg.unpack %[[GENERIC]] inner_dims_pos = [0] inner_tiles = [4] into %[[EMPTY]]
//  CHECK-SAME:         : tensor<?x4xf32> -> tensor<?xf32>
//  CHECK-NEXT:     %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[UNPACK]][0] [%[[MIN_1]]] [1]
//  CHECK-SAME:         : tensor<?xf32> to tensor<?xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[EXTRACTED_SLICE_1]] into %[[ARG3]][%[[APPLY]]] [%[[MIN_1]]] [1]
//  CHECK-SAME:           : tensor<?xf32> into tensor<11xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]] : tensor<11xf32>
//  CHECK-NEXT: }

// -----
func.func @consumer_needs_whole_rows(%x: tensor<2x6xf32>) -> tensor<2x6xf32> {
  %scores = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x6xf32>) outs(%x : tensor<2x6xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0], vector_common_parallel = [0, 3]>} {
  ^bb0(%a: f32, %out: f32):
    %negated = arith.negf %a : f32
    linalg.yield %negated : f32
  } -> tensor<2x6xf32>
  // expected-decline {{the op needs more of the loop's result than one trip makes}}
  %r = linalg.softmax dimension(1) ins(%scores : tensor<2x6xf32>) outs(%x : tensor<2x6xf32>) -> tensor<2x6xf32>
  return %r : tensor<2x6xf32>
}
// CHECK-LABEL: func.func @consumer_needs_whole_rows(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x6xf32>) -> tensor<2x6xf32> {
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG1:[a-z0-9_]+]]) = (0) to (6) step (3) shared_outs(%[[ARG2:[a-z0-9_]+]] = %[[X]])
//  CHECK-SAME:       -> (tensor<2x6xf32>) {
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0, %[[ARG1]]] [2, 3] [1, 1]
//  CHECK-SAME:         : tensor<2x6xf32> to tensor<2x3xf32>
//  CHECK-NEXT:     %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[ARG2]][0, %[[ARG1]]] [2, 3] [1, 1]
//  CHECK-SAME:         : tensor<2x6xf32> to tensor<2x3xf32>
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:         affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]}
//  CHECK-SAME:         ins(%[[EXTRACTED_SLICE]] : tensor<2x3xf32>) outs(%[[EXTRACTED_SLICE_1]]
//  CHECK-SAME:         : tensor<2x3xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0],
//  CHECK-SAME:         vector_common_parallel = [0, 3]>} {
//  CHECK-NEXT:     ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:       %[[NEGF:.+]] = arith.negf %[[IN]] : f32
//  CHECK-NEXT:       linalg.yield %[[NEGF]] : f32
//  CHECK-NEXT:     } -> tensor<2x3xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ARG2]][0, %[[ARG1]]] [2, 3] [1, 1]
//  CHECK-SAME:           : tensor<2x3xf32> into tensor<2x6xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[SOFTMAX:.+]] = linalg.softmax dimension(1) ins(%[[FORALL]] : tensor<2x6xf32>) outs(%[[X]]
//  CHECK-SAME:       : tensor<2x6xf32>) -> tensor<2x6xf32>
//  CHECK-NEXT:   return %[[SOFTMAX]] : tensor<2x6xf32>
//  CHECK-NEXT: }

// -----
func.func @consumer_updates_the_result(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %first = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0], vector_common_parallel = [2, 0]>} {
  ^bb0(%a: f32, %out: f32):
    %negated = arith.negf %a : f32
    linalg.yield %negated : f32
  } -> tensor<4x4xf32>
  // expected-decline {{the op needs its result whole}}
  %r = linalg.matmul ins(%x, %x : tensor<4x4xf32>, tensor<4x4xf32>) outs(%first : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func.func @consumer_updates_the_result(
//  CHECK-SAME:     %[[X:.+]]: tensor<4x4xf32>) -> tensor<4x4xf32> {
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG1:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ARG2:[a-z0-9_]+]] = %[[X]])
//  CHECK-SAME:       -> (tensor<4x4xf32>) {
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][%[[ARG1]], 0] [2, 4] [1, 1]
//  CHECK-SAME:         : tensor<4x4xf32> to tensor<2x4xf32>
//  CHECK-NEXT:     %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[ARG2]][%[[ARG1]], 0] [2, 4] [1, 1]
//  CHECK-SAME:         : tensor<4x4xf32> to tensor<2x4xf32>
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:         affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]}
//  CHECK-SAME:         ins(%[[EXTRACTED_SLICE]] : tensor<2x4xf32>) outs(%[[EXTRACTED_SLICE_1]]
//  CHECK-SAME:         : tensor<2x4xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0],
//  CHECK-SAME:         vector_common_parallel = [2, 0]>} {
//  CHECK-NEXT:     ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:       %[[NEGF:.+]] = arith.negf %[[IN]] : f32
//  CHECK-NEXT:       linalg.yield %[[NEGF]] : f32
//  CHECK-NEXT:     } -> tensor<2x4xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ARG2]][%[[ARG1]], 0] [2, 4] [1, 1]
//  CHECK-SAME:           : tensor<2x4xf32> into tensor<4x4xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[MATMUL:.+]] = linalg.matmul ins(%[[X]], %[[X]] : tensor<4x4xf32>, tensor<4x4xf32>)
//  CHECK-SAME:       outs(%[[FORALL]] : tensor<4x4xf32>) -> tensor<4x4xf32>
//  CHECK-NEXT:   return %[[MATMUL]] : tensor<4x4xf32>
//  CHECK-NEXT: }

// -----
func.func @consumer_reads_a_transpose(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %first = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0], vector_common_parallel = [2, 0]>} {
  ^bb0(%a: f32, %out: f32):
    %negated = arith.negf %a : f32
    linalg.yield %negated : f32
  } -> tensor<4x4xf32>
  // expected-decline {{the loop's results are not cut alike}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%first, %first : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func.func @consumer_reads_a_transpose(
//  CHECK-SAME:     %[[X:.+]]: tensor<4x4xf32>) -> tensor<4x4xf32> {
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG1:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ARG2:[a-z0-9_]+]] = %[[X]])
//  CHECK-SAME:       -> (tensor<4x4xf32>) {
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][%[[ARG1]], 0] [2, 4] [1, 1]
//  CHECK-SAME:         : tensor<4x4xf32> to tensor<2x4xf32>
//  CHECK-NEXT:     %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[ARG2]][%[[ARG1]], 0] [2, 4] [1, 1]
//  CHECK-SAME:         : tensor<4x4xf32> to tensor<2x4xf32>
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:         affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]}
//  CHECK-SAME:         ins(%[[EXTRACTED_SLICE]] : tensor<2x4xf32>) outs(%[[EXTRACTED_SLICE_1]]
//  CHECK-SAME:         : tensor<2x4xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0],
//  CHECK-SAME:         vector_common_parallel = [2, 0]>} {
//  CHECK-NEXT:     ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:       %[[NEGF:.+]] = arith.negf %[[IN]] : f32
//  CHECK-NEXT:       linalg.yield %[[NEGF]] : f32
//  CHECK-NEXT:     } -> tensor<2x4xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ARG2]][%[[ARG1]], 0] [2, 4] [1, 1]
//  CHECK-SAME:           : tensor<2x4xf32> into tensor<4x4xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel",
//  CHECK-SAME:       "parallel"]} ins(%[[FORALL]], %[[FORALL]] : tensor<4x4xf32>, tensor<4x4xf32>) outs(%[[X]]
//  CHECK-SAME:       : tensor<4x4xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:[a-z0-9_]+]]: f32, %[[IN_2:[a-z0-9_]+]]: f32, %[[OUT_1:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[IN_1]], %[[IN_2]] : f32
//  CHECK-NEXT:     linalg.yield %[[ADDF]] : f32
//  CHECK-NEXT:   } -> tensor<4x4xf32>
//  CHECK-NEXT:   return %[[GENERIC_1]] : tensor<4x4xf32>
//  CHECK-NEXT: }

// -----
func.func @scalable_step(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %first = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<?x?xf32>) outs(%x : tensor<?x?xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0], vector_common_parallel = [1, [2]]>} {
  ^bb0(%a: f32, %out: f32):
    %negated = arith.negf %a : f32
    linalg.yield %negated : f32
  } -> tensor<?x?xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %first, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %first, %c1 : tensor<?x?xf32>
  %empty = tensor.empty(%rows, %columns) : tensor<?x?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%first : tensor<?x?xf32>) outs(%empty : tensor<?x?xf32>) {
  ^bb0(%a: f32, %out: f32):
    %negated = arith.negf %a : f32
    linalg.yield %negated : f32
  } -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func.func @scalable_step(
//  CHECK-SAME:     %[[X:.+]]: tensor<?x?xf32>) -> tensor<?x?xf32> {
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[VSCALE:.+]] = vector.vscale
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[VSCALE]], %[[C2]] : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C0]] : tensor<?x?xf32>
//  CHECK-NEXT:   %[[DIM_1:.+]] = tensor.dim %[[X]], %[[C1]] : tensor<?x?xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[DIM]], %[[DIM_1]]) : tensor<?x?xf32>
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG1:[a-z0-9_]+]], %[[ARG2:[a-z0-9_]+]]) = (0, 0) to (%[[DIM]],
//  CHECK-SAME:       %[[DIM_1]]) step (1, %[[MULI]]) shared_outs(%[[ARG3:[a-z0-9_]+]] = %[[EMPTY]])
//  CHECK-SAME:       -> (tensor<?x?xf32>) {
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0, s1, s2] -> (s0 - s1, s2)>()[%[[DIM_1]], %[[ARG2]],
//  CHECK-SAME:         %[[MULI]]]
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][%[[ARG1]], %[[ARG2]]] [1, %[[MIN]]] [1, 1]
//  CHECK-SAME:         : tensor<?x?xf32> to tensor<1x?xf32>
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:         affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]}
//  CHECK-SAME:         ins(%[[EXTRACTED_SLICE]] : tensor<1x?xf32>) outs(%[[EXTRACTED_SLICE]]
//  CHECK-SAME:         : tensor<1x?xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0],
//  CHECK-SAME:         vector_common_parallel = [1, [2]]>} {
//  CHECK-NEXT:     ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:       %[[NEGF:.+]] = arith.negf %[[IN]] : f32
//  CHECK-NEXT:       linalg.yield %[[NEGF]] : f32
//  CHECK-NEXT:     } -> tensor<1x?xf32>
//  CHECK-NEXT:     %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[ARG3]][%[[ARG1]], %[[ARG2]]] [1,
//  CHECK-SAME:         %[[MIN]]] [1, 1] : tensor<?x?xf32> to tensor<1x?xf32>
//  CHECK-NEXT:     %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:         affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[GENERIC]]
//  CHECK-SAME:         : tensor<1x?xf32>) outs(%[[EXTRACTED_SLICE_1]] : tensor<1x?xf32>) {
//  CHECK-NEXT:     ^bb0(%[[IN_1:.+]]: f32, %[[OUT_1:.+]]: f32):
//  CHECK-NEXT:       %[[NEGF_1:.+]] = arith.negf %[[IN_1]] : f32
//  CHECK-NEXT:       linalg.yield %[[NEGF_1]] : f32
//  CHECK-NEXT:     } -> tensor<1x?xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC_1]] into %[[ARG3]][%[[ARG1]], %[[ARG2]]] [1,
//  CHECK-SAME:           %[[MIN]]] [1, 1] : tensor<1x?xf32> into tensor<?x?xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]] : tensor<?x?xf32>
//  CHECK-NEXT: }

// -----
// The softmax can't be cut along its axis, so it stays before the loop.
func.func @producer_makes_whole_rows(%x: tensor<2x6xf32>) -> tensor<2x6xf32> {
  %weights = linalg.softmax dimension(1) ins(%x : tensor<2x6xf32>) outs(%x : tensor<2x6xf32>) -> tensor<2x6xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2x6xf32>) outs(%x : tensor<2x6xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0], vector_common_parallel = [0, 3]>} {
  ^bb0(%a: f32, %out: f32):
    %negated = arith.negf %a : f32
    linalg.yield %negated : f32
  } -> tensor<2x6xf32>
  return %r : tensor<2x6xf32>
}
// CHECK-LABEL: func.func @producer_makes_whole_rows(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x6xf32>) -> tensor<2x6xf32> {
//  CHECK-NEXT:   %[[SOFTMAX:.+]] = linalg.softmax dimension(1) ins(%[[X]] : tensor<2x6xf32>) outs(%[[X]]
//  CHECK-SAME:       : tensor<2x6xf32>) -> tensor<2x6xf32>
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG1:[a-z0-9_]+]]) = (0) to (6) step (3) shared_outs(%[[ARG2:[a-z0-9_]+]] = %[[X]])
//  CHECK-SAME:       -> (tensor<2x6xf32>) {
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[SOFTMAX]][0, %[[ARG1]]] [2, 3] [1, 1]
//  CHECK-SAME:         : tensor<2x6xf32> to tensor<2x3xf32>
//  CHECK-NEXT:     %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[ARG2]][0, %[[ARG1]]] [2, 3] [1, 1]
//  CHECK-SAME:         : tensor<2x6xf32> to tensor<2x3xf32>
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:         affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]}
//  CHECK-SAME:         ins(%[[EXTRACTED_SLICE]] : tensor<2x3xf32>) outs(%[[EXTRACTED_SLICE_1]]
//  CHECK-SAME:         : tensor<2x3xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0],
//  CHECK-SAME:         vector_common_parallel = [0, 3]>} {
//  CHECK-NEXT:     ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:       %[[NEGF:.+]] = arith.negf %[[IN]] : f32
//  CHECK-NEXT:       linalg.yield %[[NEGF]] : f32
//  CHECK-NEXT:     } -> tensor<2x3xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ARG2]][0, %[[ARG1]]] [2, 3] [1, 1]
//  CHECK-SAME:           : tensor<2x3xf32> into tensor<2x6xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]] : tensor<2x6xf32>
//  CHECK-NEXT: }

// -----
// expected-decline {{there is not exactly one op to start from with sizes for vector_common_parallel}}
func.func @two_roots(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %first = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0], vector_common_parallel = [2, 0]>} {
  ^bb0(%a: f32, %out: f32):
    %negated = arith.negf %a : f32
    linalg.yield %negated : f32
  } -> tensor<4x4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%first : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0], vector_common_parallel = [0, 2]>} {
  ^bb0(%a: f32, %out: f32):
    %negated = arith.negf %a : f32
    linalg.yield %negated : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func.func @two_roots(
//  CHECK-SAME:     %[[X:.+]]: tensor<4x4xf32>) -> tensor<4x4xf32> {
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[X]]
//  CHECK-SAME:       : tensor<4x4xf32>) outs(%[[X]]
//  CHECK-SAME:       : tensor<4x4xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0],
//  CHECK-SAME:       vector_common_parallel = [2, 0]>} {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[NEGF:.+]] = arith.negf %[[IN]] : f32
//  CHECK-NEXT:     linalg.yield %[[NEGF]] : f32
//  CHECK-NEXT:   } -> tensor<4x4xf32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[GENERIC]]
//  CHECK-SAME:       : tensor<4x4xf32>) outs(%[[X]]
//  CHECK-SAME:       : tensor<4x4xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0],
//  CHECK-SAME:       vector_common_parallel = [0, 2]>} {
//  CHECK-NEXT:   ^bb0(%[[IN_1:.+]]: f32, %[[OUT_1:.+]]: f32):
//  CHECK-NEXT:     %[[NEGF_1:.+]] = arith.negf %[[IN_1]] : f32
//  CHECK-NEXT:     linalg.yield %[[NEGF_1]] : f32
//  CHECK-NEXT:   } -> tensor<4x4xf32>
//  CHECK-NEXT:   return %[[GENERIC_1]] : tensor<4x4xf32>
//  CHECK-NEXT: }

// -----
func.func @anchor_needs_its_axis(%x: tensor<2x6xf32>) -> tensor<2x6xf32> {
  // expected-decline {{'linalg.softmax' needs all of d1 at once}}
  %r = linalg.softmax {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0], vector_common_parallel = [0, 3]>} dimension(1) ins(%x : tensor<2x6xf32>) outs(%x : tensor<2x6xf32>) -> tensor<2x6xf32>
  return %r : tensor<2x6xf32>
}
// CHECK-LABEL: func.func @anchor_needs_its_axis(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x6xf32>) -> tensor<2x6xf32> {
//  CHECK-NEXT:   %[[SOFTMAX:.+]] = linalg.softmax {lowering_config = #iree_cpu.lowering_config<distribution = [0,
//  CHECK-SAME:       0], vector_common_parallel = [0, 3]>} dimension(1) ins(%[[X]] : tensor<2x6xf32>) outs(%[[X]]
//  CHECK-SAME:       : tensor<2x6xf32>) -> tensor<2x6xf32>
//  CHECK-NEXT:   return %[[SOFTMAX]] : tensor<2x6xf32>
//  CHECK-NEXT: }

// -----
func.func @anchor_has_no_loops(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{only ops implementing TilingInterface are supported, and tensorc can't tile 'arith.negf'}}
  %r = arith.negf %x {lowering_config = #iree_cpu.lowering_config<distribution = [0], vector_common_parallel = [2]>} : tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func.func @anchor_has_no_loops(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xf32>) -> tensor<4xf32> {
//  CHECK-NEXT:   %[[NEGF:.+]] = arith.negf %[[X]] {lowering_config = #iree_cpu.lowering_config<distribution = [0],
//  CHECK-SAME:       vector_common_parallel = [2]>} : tensor<4xf32>
//  CHECK-NEXT:   return %[[NEGF]] : tensor<4xf32>
//  CHECK-NEXT: }
