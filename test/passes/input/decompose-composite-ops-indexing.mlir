// RUN: tensorc-opt --split-input-file --verify-diagnostics --mlir-print-local-scope --decompose-composite-ops --cse %s | filecheck %s

// The coordinate is added to the position in the slice, on the same axis.
func.func @gather_of_windows(%x: tensor<9x3xi32>, %init: tensor<2x2x3xi32>) -> tensor<2x2x3xi32> {
  %at = arith.constant dense<[[4], [1]]> : tensor<2x1xi32>
  %r = iree_linalg_ext.gather dimension_map = [0] ins(%x, %at : tensor<9x3xi32>, tensor<2x1xi32>)
      outs(%init : tensor<2x2x3xi32>) -> tensor<2x2x3xi32>
  return %r : tensor<2x2x3xi32>
}
// CHECK-LABEL: func.func @gather_of_windows(
//  CHECK-SAME:     %[[X:.+]]: tensor<9x3xi32>, %[[INIT:.+]]: tensor<2x2x3xi32>) -> tensor<2x2x3xi32> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}4], [1]]> : tensor<2x1xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} outs(%[[INIT]] :
//  CHECK-NEXT:   ^bb0(%{{.+}}: i32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[INDEX_1:.+]] = linalg.index 1 : index
//  CHECK-NEXT:     %[[INDEX_2:.+]] = linalg.index 2 : index
//       CHECK:     %[[EXTRACTED:.+]] = tensor.extract %[[CST]][%[[INDEX]], %c0] : tensor<2x1xi32>
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[EXTRACTED]] : i32 to index
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%[[INDEX_CAST]], %[[INDEX_1]]]
//  CHECK-NEXT:     %[[EXTRACTED_1:.+]] = tensor.extract %[[X]][%[[APPLY]], %[[INDEX_2]]] : tensor<9x3xi32>
//  CHECK-NEXT:     linalg.yield %[[EXTRACTED_1]] : i32
//  CHECK-NEXT:   } -> tensor<2x2x3xi32>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<2x2x3xi32>
//  CHECK-NEXT: }

// -----
// Where the mask is off, nothing is read and the init stays. The number of coordinates is known only at run time.
func.func @masked_gather(%x: tensor<4x3xi32>, %mask: tensor<2xi1>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %pairs = arith.constant dense<[[2, 3], [0, 1]]> : tensor<2x2xi32>
  %cast = tensor.cast %pairs : tensor<2x2xi32> to tensor<2x?xi32>
  %at = util.optimization_barrier %cast : tensor<2x?xi32>
  %r = iree_linalg_ext.gather dimension_map = [1, 0] ins(%x, %at, %mask : tensor<4x3xi32>, tensor<2x?xi32>, tensor<2xi1>)
      outs(%init : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @masked_gather(
//  CHECK-SAME:     %[[X:[^ ]+]]: tensor<4x3xi32>, %[[MASK:[^ ]+]]: tensor<2xi1>, %[[INIT:[^ ]+]]: tensor<2xi32>)
//  CHECK-SAME:     -> tensor<2xi32> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}2, 3], [0, 1]]> : tensor<2x2xi32>
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[CST]] : tensor<2x2xi32> to tensor<2x?xi32>
//  CHECK-NEXT:   %[[OPTIMIZATION_BARRIER:.+]] = util.optimization_barrier %[[CAST]] : tensor<2x?xi32>
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[OPTIMIZATION_BARRIER]], %c1 : tensor<2x?xi32>
//       CHECK:   %[[CMPI:.+]] = arith.cmpi eq, %[[DIM]], %c2 : index
//  CHECK-NEXT:   cf.assert %[[CMPI]],
//  CHECK-SAME:       "'iree_linalg_ext.gather' op needs 2 coordinates on the last axis of its indices"
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} outs(%[[INIT]] :
//  CHECK-NEXT:   ^bb0(%[[OUT:.+]]: i32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//       CHECK:     %[[EXTRACTED:.+]] = tensor.extract %[[OPTIMIZATION_BARRIER]][%[[INDEX]], %c0] : tensor<2x?xi32>
//  CHECK-NEXT:     %[[EXTRACTED_1:.+]] = tensor.extract %[[OPTIMIZATION_BARRIER]][%[[INDEX]], %c1] : tensor<2x?xi32>
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[EXTRACTED]] : i32 to index
//  CHECK-NEXT:     %[[INDEX_CAST_1:.+]] = arith.index_cast %[[EXTRACTED_1]] : i32 to index
//  CHECK-NEXT:     %[[EXTRACTED_2:.+]] = tensor.extract %[[MASK]][%[[INDEX]]] : tensor<2xi1>
//  CHECK-NEXT:     %[[IF:.+]] = scf.if %[[EXTRACTED_2]] -> (i32) {
//  CHECK-NEXT:       %[[EXTRACTED_3:.+]] = tensor.extract %[[X]][%[[INDEX_CAST_1]], %[[INDEX_CAST]]] : tensor<4x3xi32>
//  CHECK-NEXT:       scf.yield %[[EXTRACTED_3]] : i32
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       scf.yield %[[OUT]] : i32
//  CHECK-NEXT:     }
//  CHECK-NEXT:     linalg.yield %[[IF]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<2xi32>
//  CHECK-NEXT: }

// -----
// Slices of one element need no generic.
func.func @scatter_of_unit_slices(%u: tensor<2x1xi32>, %at: tensor<2x?xi32>, %init: tensor<5x1xi32>) -> tensor<5x1xi32> {
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false) ins(%u, %at : tensor<2x1xi32>, tensor<2x?xi32>)
      outs(%init : tensor<5x1xi32>) {
  ^bb0(%new: i32, %old: i32):
    iree_linalg_ext.yield %new : i32
  } -> tensor<5x1xi32>
  return %r : tensor<5x1xi32>
}
// CHECK-LABEL: func.func @scatter_of_unit_slices(
//  CHECK-SAME:     %[[U:[^ ]+]]: tensor<2x1xi32>, %[[AT:[^ ]+]]: tensor<2x?xi32>, %[[INIT:[^ ]+]]: tensor<5x1xi32>)
//  CHECK-SAME:     -> tensor<5x1xi32> {
//       CHECK:   cf.assert %{{[^ ]+}},
//  CHECK-SAME:       "'iree_linalg_ext.scatter' op needs 1 coordinates on the last axis of its indices"
//       CHECK:   = scf.for %[[I:[^ ]+]] = %c0 to %c2 step %c1 iter_args(%[[CARRIED:[^ ]+]] = %[[INIT]])
//  CHECK-SAME:       -> (tensor<5x1xi32>) {
//  CHECK-NEXT:     = tensor.extract %[[AT]][%[[I]], %c0] : tensor<2x?xi32>
//       CHECK:       %[[EXTRACTED:.+]] = tensor.extract %[[U]][%[[I]], %c0] : tensor<2x1xi32>
//  CHECK-NEXT:       = tensor.insert %[[EXTRACTED]] into %[[CARRIED]][%{{.+}}, %c0] : tensor<5x1xi32>

// -----
func.func @windows_without_padding(%image: tensor<5x1xi32>, %init: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = iree_linalg_ext.im2col strides = [2] dilations = [1] kernel_size = [2] offsets = [0, 0] output_sizes = [[2], [2, 1]]
      batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1]
      ins(%image : tensor<5x1xi32>) outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func.func @windows_without_padding(
//  CHECK-SAME:     %[[IMAGE:.+]]: tensor<5x1xi32>, %[[INIT:.+]]: tensor<2x2xi32>) -> tensor<2x2xi32> {
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} outs(%[[INIT]] :
//  CHECK-NEXT:   ^bb0(%{{.+}}: i32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[INDEX_1:.+]] = linalg.index 1 : index
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 * 2 + s1)>()[%[[INDEX]], %[[INDEX_1]]]
//       CHECK:     %[[EXTRACTED:.+]] = tensor.extract %[[IMAGE]][%[[APPLY]], %c0] : tensor<5x1xi32>
//  CHECK-NEXT:     linalg.yield %[[EXTRACTED]] : i32
//  CHECK-NEXT:   } -> tensor<2x2xi32>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<2x2xi32>
//  CHECK-NEXT: }

// -----
// An element is padding if it lies outside the image, or in the last row of the result.
func.func @padded_windows(%image: tensor<4x1xi32>, %pad: i32, %init: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %r = iree_linalg_ext.im2col strides = [1] dilations = [3] kernel_size = [2] offsets = [0, 0] output_sizes = [[3], [2, 1]]
      batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1]
      input_pad_low = [1, 0] input_pad_high = [1, 0] output_pad_low = [0, 0] output_pad_high = [1, 0] pad_value(%pad : i32)
      ins(%image : tensor<4x1xi32>) outs(%init : tensor<3x2xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
// CHECK-LABEL: func.func @padded_windows(
//  CHECK-SAME:     %[[IMAGE:[^ ]+]]: tensor<4x1xi32>, %[[PAD:[^ ]+]]: i32, %[[INIT:[^ ]+]]: tensor<3x2xi32>)
//  CHECK-SAME:     -> tensor<3x2xi32> {
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} outs(%[[INIT]] :
//  CHECK-NEXT:   ^bb0(%{{.+}}: i32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[INDEX_1:.+]] = linalg.index 1 : index
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1 * 3 - 1)>()[%[[INDEX]],
//  CHECK-SAME:         %[[INDEX_1]]]
//       CHECK:     %[[CMPI:.+]] = arith.cmpi ult, %[[APPLY]], %c4 : index
//  CHECK-NEXT:     %[[CMPI_1:.+]] = arith.cmpi sge, %[[INDEX]], %c0 : index
//       CHECK:     %[[CMPI_2:.+]] = arith.cmpi slt, %[[INDEX]], %c2 : index
//  CHECK-NEXT:     %[[CMPI_3:.+]] = arith.cmpi sge, %[[INDEX_1]], %c0 : index
//  CHECK-NEXT:     %[[CMPI_4:.+]] = arith.cmpi slt, %[[INDEX_1]], %c2 : index
//  CHECK-NEXT:     %[[ANDI:.+]] = arith.andi %[[CMPI]], %[[CMPI_1]] : i1
//  CHECK-NEXT:     %[[ANDI_1:.+]] = arith.andi %[[ANDI]], %[[CMPI_2]] : i1
//  CHECK-NEXT:     %[[ANDI_2:.+]] = arith.andi %[[ANDI_1]], %[[CMPI_3]] : i1
//  CHECK-NEXT:     %[[ANDI_3:.+]] = arith.andi %[[ANDI_2]], %[[CMPI_4]] : i1
//  CHECK-NEXT:     %[[IF:.+]] = scf.if %[[ANDI_3]] -> (i32) {
//  CHECK-NEXT:       %[[EXTRACTED:.+]] = tensor.extract %[[IMAGE]][%[[APPLY]], %c0] : tensor<4x1xi32>
//  CHECK-NEXT:       scf.yield %[[EXTRACTED]] : i32
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       scf.yield %[[PAD]] : i32
//  CHECK-NEXT:     }
//  CHECK-NEXT:     linalg.yield %[[IF]] : i32
//  CHECK-NEXT:   } -> tensor<3x2xi32>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<3x2xi32>
//  CHECK-NEXT: }

// -----
func.func @map_load_pads_past_the_end(%x: tensor<4xi32>, %pad: i32, %init: tensor<5xi32>) -> tensor<5xi32> {
  %r = iree_linalg_ext.map_load %x into %init {
  ^bb0(%i: index):
    iree_linalg_ext.yield %i, %pad : index, i32
  } : tensor<4xi32> into tensor<5xi32> -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @map_load_pads_past_the_end(
//  CHECK-SAME:     %[[X:[^ ]+]]: tensor<4xi32>, %[[PAD:[^ ]+]]: i32, %[[INIT:[^ ]+]]: tensor<5xi32>)
//  CHECK-SAME:     -> tensor<5xi32> {
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} outs(%[[INIT]] :
//  CHECK-NEXT:   ^bb0(%{{.+}}: i32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi ult, %[[INDEX]], %c4 : index
//  CHECK-NEXT:     %[[IF:.+]] = scf.if %[[CMPI]] -> (i32) {
//  CHECK-NEXT:       %[[EXTRACTED:.+]] = tensor.extract %[[X]][%[[INDEX]]] : tensor<4xi32>
//  CHECK-NEXT:       scf.yield %[[EXTRACTED]] : i32
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       scf.yield %[[PAD]] : i32
//  CHECK-NEXT:     }
//  CHECK-NEXT:     linalg.yield %[[IF]] : i32
//  CHECK-NEXT:   } -> tensor<5xi32>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<5xi32>
//  CHECK-NEXT: }

// -----
// The buffer is neither loaded nor stored whole, since other threads may own the rest of it.
func.func @map_store_of_a_vector_in_place(%lanes: vector<3xi32>, %on: i1, %buffer: memref<4xi32>) {
  iree_linalg_ext.map_store %lanes into %buffer {
  ^bb0(%i: index):
    iree_linalg_ext.yield %i, %on : index, i1
  } : vector<3xi32> into memref<4xi32>
  return
}
// CHECK-LABEL: func.func @map_store_of_a_vector_in_place(
//  CHECK-SAME:     %[[LANES:[^ ]+]]: vector<3xi32>, %[[ON:[^ ]+]]: i1, %[[BUFFER:[^ ]+]]: memref<4xi32>) {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<3xi32>
//       CHECK:   %[[TRANSFER_WRITE:.+]] = vector.transfer_write %[[LANES]], %[[EMPTY]][%c0] {in_bounds = [true]} :
//       CHECK:   scf.for %[[I:.+]] = %c0 to %c3 step %c1 {
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[TRANSFER_WRITE]][%[[I]]] : tensor<3xi32>
//  CHECK-NEXT:     scf.if %[[ON]] {
//  CHECK-NEXT:       memref.store %[[EXTRACTED]], %[[BUFFER]][%[[I]]] : memref<4xi32>
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// The body runs as one tile that starts at 0, and must give a tensor of the init's size.
func.func @custom_op(%x: i32, %other: tensor<?xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  %r = iree_linalg_ext.custom_op {
      indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = [#iree_linalg_ext.iterator_type<parallel>]}
      ins(%x, %other : i32, tensor<?xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%first: i32, %source: tensor<?xi32>, %tile: tensor<?xi32>):
    %start = iree_linalg_ext.index 0 : index
    %changed = tensor.insert %first into %source[%start] : tensor<?xi32>
    iree_linalg_ext.yield %changed : tensor<?xi32>
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// CHECK-LABEL: func.func @custom_op(
//  CHECK-SAME:     %[[X:[^ ]+]]: i32, %[[OTHER:[^ ]+]]: tensor<?xi32>, %{{.+}}: tensor<3xi32>) -> tensor<3xi32> {
//       CHECK:   %[[INSERTED:.+]] = tensor.insert %[[X]] into %[[OTHER]][%c0] : tensor<?xi32>
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[OTHER]], %c0 : tensor<?xi32>
//       CHECK:   %[[CMPI:.+]] = arith.cmpi eq, %[[DIM]], %c3 : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'iree_linalg_ext.custom_op' op yields other sizes than its init has"
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[INSERTED]] : tensor<?xi32> to tensor<3xi32>
//  CHECK-NEXT:   return %[[CAST]] : tensor<3xi32>
//  CHECK-NEXT: }

// -----
// Each group multiplies just the rows from the last group's end to its own.
func.func @groups_of_rows(%rows: tensor<4x1xf32>, %weights: tensor<2x1x2xf32>, %init: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %ends = arith.constant dense<[2, 4]> : tensor<2xi64>
  %first = arith.constant 1 : index
  %r = iree_linalg_ext.group_matmul ins(%rows, %weights, %ends, %first : tensor<4x1xf32>, tensor<2x1x2xf32>, tensor<2xi64>, index)
      outs(%init : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func.func @groups_of_rows(
//  CHECK-SAME:     %[[ROWS:[^ ]+]]: tensor<4x1xf32>, %[[WEIGHTS:[^ ]+]]: tensor<2x1x2xf32>,
//  CHECK-SAME:     %[[INIT:[^ ]+]]: tensor<4x2xf32>) -> tensor<4x2xf32> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[2, 4]> : tensor<2xi64>
//       CHECK:   %[[FOR:.+]]:2 = scf.for %[[I:[^ ]+]] = %c0 to %c2 step %c1 iter_args(%[[CARRIED:[^ ]+]] = %c0,
//  CHECK-SAME:       %[[CARRIED_1:[^ ]+]] = %[[INIT]]) -> (index, tensor<4x2xf32>) {
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[CST]][%[[I]]] : tensor<2xi64>
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[EXTRACTED]] : i64 to index
//  CHECK-NEXT:     %[[MAX:.+]] = affine.max affine_map<()[s0] -> (s0 - 1, 0)>()[%[[CARRIED]]]
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 4)>()[%[[MAX]]]
//  CHECK-NEXT:     %[[MAX_1:.+]] = affine.max affine_map<()[s0] -> (s0 - 1, 0)>()[%[[INDEX_CAST]]]
//  CHECK-NEXT:     %[[MIN_1:.+]] = affine.min affine_map<()[s0] -> (s0, 4)>()[%[[MAX_1]]]
//  CHECK-NEXT:     %[[MAX_2:.+]] = affine.max affine_map<()[s0, s1] -> (s0 - s1, 0)>()[%[[MIN_1]], %[[MIN]]]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty(%[[MAX_2]]) : tensor<?x2xf32>
//  CHECK-NEXT:     %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:     %[[FILL:.+]] = linalg.fill ins(%[[ZERO]] : f32) outs(%[[EMPTY]] :
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ROWS]][%[[MIN]], 0] [%[[MAX_2]], 1] [1, 1] :
//  CHECK-NEXT:     %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[WEIGHTS]][%[[I]], 0, 0] [1, 1, 2] [1, 1, 1] :
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>,
//  CHECK-SAME:         affine_map<(d0, d1, d2) -> (d2, d1)>,
//  CHECK-SAME:         affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]}
//  CHECK-SAME:         ins(%[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_1]] : {{[^)]+}}) outs(%[[FILL]] :
//       CHECK:     %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[CARRIED_1]][%[[MIN]], 0] [%[[MAX_2]], 2] [1, 1] :
//  CHECK-NEXT:     %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]] : {{[^)]+}})
//  CHECK-SAME:         outs(%[[EXTRACTED_SLICE_2]] :
//       CHECK:     %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC_1]] into %[[CARRIED_1]][%[[MIN]], 0] [%[[MAX_2]], 2] [1, 1] :
//  CHECK-NEXT:     scf.yield %[[INDEX_CAST]], %[[INSERTED_SLICE]] : index, tensor<4x2xf32>
//       CHECK:   return %[[FOR]]#1 : tensor<4x2xf32>

// -----
// A tile may hold rows of two groups, so each row is tested.
func.func @groups_across_tiles(%rows: tensor<2x1x2x1xf32>, %weights: tensor<2x1x1x1x1xf32>, %first: index, %stride: index,
                               %init: tensor<2x1x2x1xf32>) -> tensor<2x1x2x1xf32> {
  %ends = arith.constant dense<[1, 4]> : tensor<2xi32>
  %r = iree_linalg_ext.group_mmt4d
      ins(%rows, %weights, %ends, %first, %stride : tensor<2x1x2x1xf32>, tensor<2x1x1x1x1xf32>, tensor<2xi32>, index, index)
      outs(%init : tensor<2x1x2x1xf32>) -> tensor<2x1x2x1xf32>
  return %r : tensor<2x1x2x1xf32>
}
// CHECK-LABEL: func.func @groups_across_tiles(
//  CHECK-SAME:     %{{[^ ]+}}: tensor<2x1x2x1xf32>, %{{[^ ]+}}: tensor<2x1x1x1x1xf32>, %[[FIRST:[^ ]+]]: index,
//  CHECK-SAME:     %[[STRIDE:[^ ]+]]: index, %[[INIT:[^ ]+]]: tensor<2x1x2x1xf32>) -> tensor<2x1x2x1xf32> {
//       CHECK:   %[[CMPI:.+]] = arith.cmpi sgt, %[[STRIDE]], %c0 : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'iree_linalg_ext.group_mmt4d' op needs a positive row stride"
//       CHECK:   %{{[^ ]+}}:2 = scf.for %{{[^ ]+}} = %c0 to %c2 step %c1 iter_args(%[[CARRIED:[^ ]+]] = %c0,
//  CHECK-SAME:       %{{[^ ]+}} = %[[INIT]]) -> (index, tensor<2x1x2x1xf32>) {
//       CHECK:     %[[INDEX_CAST:.+]] = arith.index_cast %{{.+}} : i32 to index
//  CHECK-NEXT:     %[[MAX:.+]] = affine.max affine_map<()[s0, s1, s2] -> ((s0 - s1 - 1) ceildiv s2, 0)>()[%[[CARRIED]],
//  CHECK-SAME:         %[[FIRST]], %[[STRIDE]]]
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 2)>()[%[[MAX]]]
//  CHECK-NEXT:     %[[MAX_1:.+]] = affine.max affine_map<()[s0, s1, s2] -> ((s0 - s1) ceildiv s2, 0)>()[%[[INDEX_CAST]],
//  CHECK-SAME:         %[[FIRST]], %[[STRIDE]]]
//  CHECK-NEXT:     %[[MIN_1:.+]] = affine.min affine_map<()[s0] -> (s0, 2)>()[%[[MAX_1]]]
//  CHECK-NEXT:     = affine.max affine_map<()[s0, s1] -> (s0 - s1, 0)>()[%[[MIN_1]], %[[MIN]]]
//       CHECK:       %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:       %[[INDEX_1:.+]] = linalg.index 2 : index
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply affine_map<()[s0, s1, s2, s3, s4] -> (s0 + (s1 + s2) * s3 + s4)>()[%[[FIRST]],
//  CHECK-SAME:           %[[MIN]], %[[INDEX]], %[[STRIDE]], %[[INDEX_1]]]
//  CHECK-NEXT:       %[[CMPI_1:.+]] = arith.cmpi sge, %[[APPLY]], %[[CARRIED]] : index
//  CHECK-NEXT:       %[[CMPI_2:.+]] = arith.cmpi slt, %[[APPLY]], %[[INDEX_CAST]] : index
//  CHECK-NEXT:       %[[ANDI:.+]] = arith.andi %[[CMPI_1]], %[[CMPI_2]] : i1
//  CHECK-NEXT:       = arith.select %[[ANDI]], %{{.+}}, %{{.+}} : f32
