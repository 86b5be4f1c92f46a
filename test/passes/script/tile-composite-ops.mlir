// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --transform-interpreter --canonicalize --cse %s \
// RUN:   | filecheck %s

func.func @scan(%x: tensor<3x5xi32>, %init: tensor<3x5xi32>, %start: tensor<5xi32>) -> (tensor<3x5xi32>, tensor<5xi32>) {
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(false) ins(%x : tensor<3x5xi32>) outs(%init, %start : tensor<3x5xi32>, tensor<5xi32>) {
  ^bb0(%a: i32, %b: i32):
    %sum = arith.addi %a, %b : i32
    iree_linalg_ext.yield %sum : i32
  } -> tensor<3x5xi32>, tensor<5xi32>
  return %r#0, %r#1 : tensor<3x5xi32>, tensor<5xi32>
}
// CHECK-LABEL: func.func @scan(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x5xi32>, %[[INIT:[a-z0-9_]+]]: tensor<3x5xi32>,
//  CHECK-SAME:     %[[START:[a-z0-9_]+]]: tensor<5xi32>) -> (tensor<3x5xi32>, tensor<5xi32>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C5:.+]] = arith.constant 5 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[FOR:.+]]:2 = scf.for %[[ARG3:[a-z0-9_]+]] = %[[C0]] to %[[C5]] step %[[C2]]
//  CHECK-SAME:       iter_args(%[[ARG4:[a-z0-9_]+]] = %[[INIT]], %[[ARG5:[a-z0-9_]+]] = %[[START]])
//  CHECK-SAME:       -> (tensor<3x5xi32>, tensor<5xi32>) {
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<(d0) -> (-d0 + 5, 2)>(%[[ARG3]])
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0, %[[ARG3]]] [3, %[[MIN]]] [1, 1]
//  CHECK-SAME:         : tensor<3x5xi32> to tensor<3x?xi32>
//  CHECK-NEXT:     %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[ARG4]][0, %[[ARG3]]] [3, %[[MIN]]] [1, 1]
//  CHECK-SAME:         : tensor<3x5xi32> to tensor<3x?xi32>
//  CHECK-NEXT:     %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[ARG5]][%[[ARG3]]] [%[[MIN]]] [1]
//  CHECK-SAME:         : tensor<5xi32> to tensor<?xi32>
//  CHECK-NEXT:     %[[SCAN:.+]]:2 = iree_linalg_ext.scan dimension(0) inclusive(false) ins(%[[EXTRACTED_SLICE]]
//  CHECK-SAME:         : tensor<3x?xi32>) outs(%[[EXTRACTED_SLICE_1]], %[[EXTRACTED_SLICE_2]] : tensor<3x?xi32>,
//  CHECK-SAME:         tensor<?xi32>) {
//  CHECK-NEXT:     ^bb0(%[[ARG6:.+]]: i32, %[[ARG7:.+]]: i32):
//  CHECK-NEXT:       %[[ADDI:.+]] = arith.addi %[[ARG6]], %[[ARG7]] : i32
//  CHECK-NEXT:       iree_linalg_ext.yield %[[ADDI]] : i32
//  CHECK-NEXT:     } -> tensor<3x?xi32>, tensor<?xi32>
//  CHECK-NEXT:     %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[SCAN]]#0 into %[[ARG4]][0, %[[ARG3]]] [3,
//  CHECK-SAME:         %[[MIN]]] [1, 1] : tensor<3x?xi32> into tensor<3x5xi32>
//  CHECK-NEXT:     %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[SCAN]]#1 into %[[ARG5]][%[[ARG3]]] [%[[MIN]]] [1]
//  CHECK-SAME:         : tensor<?xi32> into tensor<5xi32>
//  CHECK-NEXT:     scf.yield %[[INSERTED_SLICE]], %[[INSERTED_SLICE_1]] : tensor<3x5xi32>, tensor<5xi32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]#0, %[[FOR]]#1 : tensor<3x5xi32>, tensor<5xi32>
//  CHECK-NEXT: }
//  CHECK-NEXT: module attributes {transform.with_named_sequence} {
//  CHECK-NEXT:   transform.named_sequence @__transform_main(%[[ARG0:.+]]: !transform.any_op) {
//  CHECK-NEXT:     %[[MATCH:.+]] = transform.structured.match ops{["iree_linalg_ext.scan"]} in %[[ARG0]]
//  CHECK-SAME:         : (!transform.any_op) -> !transform.any_op
//  CHECK-NEXT:     %[[TILE_USING_FOR:.+]]:2 = transform.structured.tile_using_for %[[MATCH]] tile_sizes [0, 2]
//  CHECK-SAME:         : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
//  CHECK-NEXT:     transform.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT: }
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["iree_linalg_ext.scan"]} in %root : (!transform.any_op) -> !transform.any_op
    %part, %loops:1 = transform.structured.tile_using_for %op tile_sizes [0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----
func.func @scatter(%updates: tensor<3x5xi32>, %init: tensor<4x5xi32>) -> tensor<4x5xi32> {
  %at = arith.constant dense<[3, 0, 3]> : tensor<3xi32>
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false) ins(%updates, %at : tensor<3x5xi32>, tensor<3xi32>) outs(%init : tensor<4x5xi32>) {
  ^bb0(%new: i32, %old: i32):
    %difference = arith.subi %new, %old : i32
    iree_linalg_ext.yield %difference : i32
  } -> tensor<4x5xi32>
  return %r : tensor<4x5xi32>
}
// CHECK-LABEL: func.func @scatter(
//  CHECK-SAME:     %[[UPDATES:.+]]: tensor<3x5xi32>, %[[INIT:.+]]: tensor<4x5xi32>) -> tensor<4x5xi32> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[3, 0, 3]> : tensor<3xi32>
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C5:.+]] = arith.constant 5 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG2:[a-z0-9_]+]] = %[[C0]] to %[[C3]] step %[[C2]]
//  CHECK-SAME:       iter_args(%[[ARG3:[a-z0-9_]+]] = %[[INIT]]) -> (tensor<4x5xi32>) {
//  CHECK-NEXT:     %[[FOR_1:.+]] = scf.for %[[ARG4:[a-z0-9_]+]] = %[[C0]] to %[[C5]] step %[[C3]]
//  CHECK-SAME:         iter_args(%[[ARG5:[a-z0-9_]+]] = %[[ARG3]]) -> (tensor<4x5xi32>) {
//  CHECK-NEXT:       %[[MIN:.+]] = affine.min affine_map<(d0) -> (-d0 + 3, 2)>(%[[ARG2]])
//  CHECK-NEXT:       %[[MIN_1:.+]] = affine.min affine_map<(d0) -> (-d0 + 5, 3)>(%[[ARG4]])
//  CHECK-NEXT:       %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[UPDATES]][%[[ARG2]], %[[ARG4]]] [%[[MIN]],
//  CHECK-SAME:           %[[MIN_1]]] [1, 1] : tensor<3x5xi32> to tensor<?x?xi32>
//  CHECK-NEXT:       %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[CST]][%[[ARG2]]] [%[[MIN]]] [1]
//  CHECK-SAME:           : tensor<3xi32> to tensor<?xi32>
//  CHECK-NEXT:       %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[ARG5]][0, %[[ARG4]]] [4, %[[MIN_1]]] [1,
//  CHECK-SAME:           1] : tensor<4x5xi32> to tensor<4x?xi32>
//  CHECK-NEXT:       %[[SCATTER:.+]] = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
//  CHECK-SAME:           ins(%[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_1]] : tensor<?x?xi32>, tensor<?xi32>)
//  CHECK-SAME:           outs(%[[EXTRACTED_SLICE_2]] : tensor<4x?xi32>) {
//  CHECK-NEXT:       ^bb0(%[[ARG6:.+]]: i32, %[[ARG7:.+]]: i32):
//  CHECK-NEXT:         %[[SUBI:.+]] = arith.subi %[[ARG6]], %[[ARG7]] : i32
//  CHECK-NEXT:         iree_linalg_ext.yield %[[SUBI]] : i32
//  CHECK-NEXT:       } -> tensor<4x?xi32>
//  CHECK-NEXT:       %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[SCATTER]] into %[[ARG5]][0, %[[ARG4]]] [4,
//  CHECK-SAME:           %[[MIN_1]]] [1, 1] : tensor<4x?xi32> into tensor<4x5xi32>
//  CHECK-NEXT:       scf.yield %[[INSERTED_SLICE]] : tensor<4x5xi32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_1]] : tensor<4x5xi32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : tensor<4x5xi32>
//  CHECK-NEXT: }
//  CHECK-NEXT: module attributes {transform.with_named_sequence} {
//  CHECK-NEXT:   transform.named_sequence @__transform_main(%[[ARG0:.+]]: !transform.any_op) {
//  CHECK-NEXT:     %[[MATCH:.+]] = transform.structured.match ops{["iree_linalg_ext.scatter"]} in %[[ARG0]]
//  CHECK-SAME:         : (!transform.any_op) -> !transform.any_op
//  CHECK-NEXT:     %[[TILE_USING_FOR:.+]]:3 = transform.structured.tile_using_for %[[MATCH]] tile_sizes [2, 3]
//  CHECK-SAME:         : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
//  CHECK-NEXT:     transform.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT: }
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["iree_linalg_ext.scatter"]} in %root : (!transform.any_op) -> !transform.any_op
    %part, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----
func.func @gather(%x: tensor<4x5xf32>, %init: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %at = arith.constant dense<[[3], [0], [2]]> : tensor<3x1xi32>
  %r = iree_linalg_ext.gather dimension_map = [0] ins(%x, %at : tensor<4x5xf32>, tensor<3x1xi32>) outs(%init : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}
// CHECK-LABEL: func.func @gather(
//  CHECK-SAME:     %[[X:.+]]: tensor<4x5xf32>, %[[INIT:.+]]: tensor<3x5xf32>) -> tensor<3x5xf32> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}3], [0], [2]]> : tensor<3x1xi32>
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C5:.+]] = arith.constant 5 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG2:[a-z0-9_]+]] = %[[C0]] to %[[C3]] step %[[C2]]
//  CHECK-SAME:       iter_args(%[[ARG3:[a-z0-9_]+]] = %[[INIT]]) -> (tensor<3x5xf32>) {
//  CHECK-NEXT:     %[[FOR_1:.+]] = scf.for %[[ARG4:[a-z0-9_]+]] = %[[C0]] to %[[C5]] step %[[C3]]
//  CHECK-SAME:         iter_args(%[[ARG5:[a-z0-9_]+]] = %[[ARG3]]) -> (tensor<3x5xf32>) {
//  CHECK-NEXT:       %[[MIN:.+]] = affine.min affine_map<(d0) -> (-d0 + 3, 2)>(%[[ARG2]])
//  CHECK-NEXT:       %[[MIN_1:.+]] = affine.min affine_map<(d0) -> (-d0 + 5, 3)>(%[[ARG4]])
//  CHECK-NEXT:       %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0, %[[ARG4]]] [4, %[[MIN_1]]] [1, 1]
//  CHECK-SAME:           : tensor<4x5xf32> to tensor<4x?xf32>
//  CHECK-NEXT:       %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[CST]][%[[ARG2]], 0] [%[[MIN]], 1] [1, 1]
//  CHECK-SAME:           : tensor<3x1xi32> to tensor<?x1xi32>
//  CHECK-NEXT:       %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[ARG5]][%[[ARG2]], %[[ARG4]]] [%[[MIN]],
//  CHECK-SAME:           %[[MIN_1]]] [1, 1] : tensor<3x5xf32> to tensor<?x?xf32>
//  CHECK-NEXT:       %[[GATHER:.+]] = iree_linalg_ext.gather dimension_map = [0] ins(%[[EXTRACTED_SLICE]],
//  CHECK-SAME:           %[[EXTRACTED_SLICE_1]] : tensor<4x?xf32>, tensor<?x1xi32>) outs(%[[EXTRACTED_SLICE_2]]
//  CHECK-SAME:           : tensor<?x?xf32>) -> tensor<?x?xf32>
//  CHECK-NEXT:       %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GATHER]] into %[[ARG5]][%[[ARG2]],
//  CHECK-SAME:           %[[ARG4]]] [%[[MIN]], %[[MIN_1]]] [1, 1] : tensor<?x?xf32> into tensor<3x5xf32>
//  CHECK-NEXT:       scf.yield %[[INSERTED_SLICE]] : tensor<3x5xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_1]] : tensor<3x5xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : tensor<3x5xf32>
//  CHECK-NEXT: }
//  CHECK-NEXT: module attributes {transform.with_named_sequence} {
//  CHECK-NEXT:   transform.named_sequence @__transform_main(%[[ARG0:.+]]: !transform.any_op) {
//  CHECK-NEXT:     %[[MATCH:.+]] = transform.structured.match ops{["iree_linalg_ext.gather"]} in %[[ARG0]]
//  CHECK-SAME:         : (!transform.any_op) -> !transform.any_op
//  CHECK-NEXT:     %[[TILE_USING_FOR:.+]]:3 = transform.structured.tile_using_for %[[MATCH]] tile_sizes [2, 3]
//  CHECK-SAME:         : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
//  CHECK-NEXT:     transform.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT: }
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["iree_linalg_ext.gather"]} in %root : (!transform.any_op) -> !transform.any_op
    %part, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----
func.func @fft(%real: tensor<8xf32>, %imaginary: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %c2 = arith.constant 2 : index
  %r:2 = iree_linalg_ext.fft ins(%c2 : index) outs(%real, %imaginary : tensor<8xf32>, tensor<8xf32>) : tensor<8xf32>, tensor<8xf32>
  return %r#0, %r#1 : tensor<8xf32>, tensor<8xf32>
}
// CHECK-LABEL: func.func @fft(
//  CHECK-SAME:     %[[REAL:[a-z0-9_]+]]: tensor<8xf32>, %[[IMAGINARY:[a-z0-9_]+]]: tensor<8xf32>)
//  CHECK-SAME:     -> (tensor<8xf32>, tensor<8xf32>) {
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C8:.+]] = arith.constant 8 : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[FOR:.+]]:2 = scf.for %[[ARG2:[a-z0-9_]+]] = %[[C0]] to %[[C8]] step %[[C4]]
//  CHECK-SAME:       iter_args(%[[ARG3:[a-z0-9_]+]] = %[[REAL]], %[[ARG4:[a-z0-9_]+]] = %[[IMAGINARY]])
//  CHECK-SAME:       -> (tensor<8xf32>, tensor<8xf32>) {
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG3]][%[[ARG2]]] [4] [1]
//  CHECK-SAME:         : tensor<8xf32> to tensor<4xf32>
//  CHECK-NEXT:     %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[ARG4]][%[[ARG2]]] [4] [1]
//  CHECK-SAME:         : tensor<8xf32> to tensor<4xf32>
//  CHECK-NEXT:     %[[FFT:.+]]:2 = iree_linalg_ext.fft ins(%[[C2]] : index) outs(%[[EXTRACTED_SLICE]],
//  CHECK-SAME:         %[[EXTRACTED_SLICE_1]] : tensor<4xf32>, tensor<4xf32>) : tensor<4xf32>, tensor<4xf32>
//  CHECK-NEXT:     %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[FFT]]#0 into %[[ARG3]][%[[ARG2]]] [4] [1]
//  CHECK-SAME:         : tensor<4xf32> into tensor<8xf32>
//  CHECK-NEXT:     %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[FFT]]#1 into %[[ARG4]][%[[ARG2]]] [4] [1]
//  CHECK-SAME:         : tensor<4xf32> into tensor<8xf32>
//  CHECK-NEXT:     scf.yield %[[INSERTED_SLICE]], %[[INSERTED_SLICE_1]] : tensor<8xf32>, tensor<8xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]#0, %[[FOR]]#1 : tensor<8xf32>, tensor<8xf32>
//  CHECK-NEXT: }
//  CHECK-NEXT: module attributes {transform.with_named_sequence} {
//  CHECK-NEXT:   transform.named_sequence @__transform_main(%[[ARG0:.+]]: !transform.any_op) {
//  CHECK-NEXT:     %[[MATCH:.+]] = transform.structured.match ops{["iree_linalg_ext.fft"]} in %[[ARG0]]
//  CHECK-SAME:         : (!transform.any_op) -> !transform.any_op
//  CHECK-NEXT:     %[[TILE_USING_FOR:.+]]:2 = transform.structured.tile_using_for %[[MATCH]] tile_sizes [4]
//  CHECK-SAME:         : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
//  CHECK-NEXT:     transform.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT: }
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["iree_linalg_ext.fft"]} in %root : (!transform.any_op) -> !transform.any_op
    %part, %loops:1 = transform.structured.tile_using_for %op tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----
// The body must see each row's position in the whole.
func.func @attention(%q: tensor<3x2xf32>, %k: tensor<4x2xf32>, %v: tensor<4x3xf32>, %init: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %scale = arith.constant 0.125 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(m, k, p, n) -> (m, k)>, affine_map<(m, k, p, n) -> (p, k)>, affine_map<(m, k, p, n) -> (p, n)>, affine_map<(m, k, p, n) -> ()>, affine_map<(m, k, p, n) -> (m, n)>]}
      ins(%q, %k, %v, %scale : tensor<3x2xf32>, tensor<4x2xf32>, tensor<4x3xf32>, f32) outs(%init : tensor<3x3xf32>) {
  ^bb0(%score: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 2 : index
    %is_seen = arith.cmpi ule, %key, %row : index
    %hidden = arith.constant -1.0e9 : f32
    %masked = arith.select %is_seen, %score, %hidden : f32
    iree_linalg_ext.yield %masked : f32
  } -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}
// CHECK-LABEL: func.func @attention(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: tensor<3x2xf32>, %[[K:[a-z0-9_]+]]: tensor<4x2xf32>,
//  CHECK-SAME:     %[[V:[a-z0-9_]+]]: tensor<4x3xf32>, %[[INIT:[a-z0-9_]+]]: tensor<3x3xf32>) -> tensor<3x3xf32> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 1.250000e-01 : f32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant -1.000000e+09 : f32
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG4:[a-z0-9_]+]] = %[[C0]] to %[[C3]] step %[[C2]]
//  CHECK-SAME:       iter_args(%[[ARG5:[a-z0-9_]+]] = %[[INIT]]) -> (tensor<3x3xf32>) {
//  CHECK-NEXT:     %[[FOR_1:.+]] = scf.for %[[ARG6:[a-z0-9_]+]] = %[[C0]] to %[[C3]] step %[[C2]]
//  CHECK-SAME:         iter_args(%[[ARG7:[a-z0-9_]+]] = %[[ARG5]]) -> (tensor<3x3xf32>) {
//  CHECK-NEXT:       %[[MIN:.+]] = affine.min affine_map<(d0) -> (-d0 + 3, 2)>(%[[ARG4]])
//  CHECK-NEXT:       %[[MIN_1:.+]] = affine.min affine_map<(d0) -> (-d0 + 3, 2)>(%[[ARG6]])
//  CHECK-NEXT:       %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[Q]][%[[ARG4]], 0] [%[[MIN]], 2] [1, 1]
//  CHECK-SAME:           : tensor<3x2xf32> to tensor<?x2xf32>
//  CHECK-NEXT:       %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[V]][0, %[[ARG6]]] [4, %[[MIN_1]]] [1, 1]
//  CHECK-SAME:           : tensor<4x3xf32> to tensor<4x?xf32>
//  CHECK-NEXT:       %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[ARG7]][%[[ARG4]], %[[ARG6]]] [%[[MIN]],
//  CHECK-SAME:           %[[MIN_1]]] [1, 1] : tensor<3x3xf32> to tensor<?x?xf32>
//  CHECK-NEXT:       %[[ATTENTION:.+]] = iree_linalg_ext.attention <indexing_maps = [affine_map<(d0, d1, d2, d3)
//  CHECK-SAME:           -> (d0, d1)>, affine_map<(d0, d1, d2, d3) -> (d2, d1)>, affine_map<(d0, d1, d2, d3) -> (d2,
//  CHECK-SAME:           d3)>, affine_map<(d0, d1, d2, d3) -> ()>, affine_map<(d0, d1, d2, d3) -> (d0, d3)>]>
//  CHECK-SAME:           ins(%[[EXTRACTED_SLICE]], %[[K]], %[[EXTRACTED_SLICE_1]], %[[CST]] : tensor<?x2xf32>,
//  CHECK-SAME:           tensor<4x2xf32>, tensor<4x?xf32>, f32) outs(%[[EXTRACTED_SLICE_2]] : tensor<?x?xf32>) {
//  CHECK-NEXT:       ^bb0(%[[ARG8:.+]]: f32):
//  CHECK-NEXT:         %[[INDEX:.+]] = iree_linalg_ext.index 0 : index
//  CHECK-NEXT:         %[[APPLY:.+]] = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%[[INDEX]], %[[ARG4]])
//  CHECK-NEXT:         %[[INDEX_1:.+]] = iree_linalg_ext.index 2 : index
//  CHECK-NEXT:         %[[CMPI:.+]] = arith.cmpi ule, %[[INDEX_1]], %[[APPLY]] : index
//  CHECK-NEXT:         %[[SELECT:.+]] = arith.select %[[CMPI]], %[[ARG8]], %[[CST_1]] : f32
//  CHECK-NEXT:         iree_linalg_ext.yield %[[SELECT]] : f32
//  CHECK-NEXT:       } -> tensor<?x?xf32>
//  CHECK-NEXT:       %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[ATTENTION]] into %[[ARG7]][%[[ARG4]],
//  CHECK-SAME:           %[[ARG6]]] [%[[MIN]], %[[MIN_1]]] [1, 1] : tensor<?x?xf32> into tensor<3x3xf32>
//  CHECK-NEXT:       scf.yield %[[INSERTED_SLICE]] : tensor<3x3xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_1]] : tensor<3x3xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : tensor<3x3xf32>
//  CHECK-NEXT: }
//  CHECK-NEXT: module attributes {transform.with_named_sequence} {
//  CHECK-NEXT:   transform.named_sequence @__transform_main(%[[ARG0:.+]]: !transform.any_op) {
//  CHECK-NEXT:     %[[MATCH:.+]] = transform.structured.match ops{["iree_linalg_ext.attention"]} in %[[ARG0]]
//  CHECK-SAME:         : (!transform.any_op) -> !transform.any_op
//  CHECK-NEXT:     %[[TILE_USING_FOR:.+]]:3 = transform.structured.tile_using_for %[[MATCH]] tile_sizes [2, 0, 0,
//  CHECK-SAME:         2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
//  CHECK-NEXT:     transform.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT: }
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["iree_linalg_ext.attention"]} in %root : (!transform.any_op) -> !transform.any_op
    %part, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 0, 0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----
func.func @im2col(%x: tensor<4x2xf32>, %v: f32, %init: tensor<6x6xf32>) -> tensor<6x6xf32> {
  %r = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [3] offsets = [0, 0] output_sizes = [[4], [3, 2]]
      batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [1, 0]
      input_pad_low = [1, 0] input_pad_high = [1, 0] output_pad_low = [1, 0] output_pad_high = [0, 3] pad_value(%v : f32)
      ins(%x : tensor<4x2xf32>) outs(%init : tensor<6x6xf32>) -> tensor<6x6xf32>
  return %r : tensor<6x6xf32>
}
// CHECK-LABEL: func.func @im2col(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4x2xf32>, %[[V:[a-z0-9_]+]]: f32,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<6x6xf32>) -> tensor<6x6xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C6:.+]] = arith.constant 6 : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG3:[a-z0-9_]+]] = %[[C0]] to %[[C6]] step %[[C4]]
//  CHECK-SAME:       iter_args(%[[ARG4:[a-z0-9_]+]] = %[[INIT]]) -> (tensor<6x6xf32>) {
//  CHECK-NEXT:     %[[FOR_1:.+]] = scf.for %[[ARG5:[a-z0-9_]+]] = %[[C0]] to %[[C6]] step %[[C2]]
//  CHECK-SAME:         iter_args(%[[ARG6:[a-z0-9_]+]] = %[[ARG4]]) -> (tensor<6x6xf32>) {
//  CHECK-NEXT:       %[[MIN:.+]] = affine.min affine_map<(d0) -> (-d0 + 6, 4)>(%[[ARG3]])
//  CHECK-NEXT:       %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG6]][%[[ARG3]], %[[ARG5]]] [%[[MIN]],
//  CHECK-SAME:           2] [1, 1] : tensor<6x6xf32> to tensor<?x2xf32>
//  CHECK-NEXT:       %[[MAX:.+]] = affine.max affine_map<(d0) -> (0, -d0 + 1)>(%[[ARG3]])
//  CHECK-NEXT:       %[[MAX_1:.+]] = affine.max affine_map<(d0) -> (0, d0 - 1)>(%[[ARG5]])
//  CHECK-NEXT:       %[[IM2COL:.+]] = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [3] offsets = [%[[ARG5]],
//  CHECK-SAME:           %[[ARG3]]] output_sizes = {{\[\[}}4], [3,
//  CHECK-SAME:           2]] batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [1,
//  CHECK-SAME:           0] input_pad_low = [1, 0] input_pad_high = [1, 0] output_pad_low = [%[[MAX]],
//  CHECK-SAME:           0] output_pad_high = [0, %[[MAX_1]]] pad_value(%[[V]] : f32) ins(%[[X]] : tensor<4x2xf32>)
//  CHECK-SAME:           outs(%[[EXTRACTED_SLICE]] : tensor<?x2xf32>) -> tensor<?x2xf32>
//  CHECK-NEXT:       %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[IM2COL]] into %[[ARG6]][%[[ARG3]],
//  CHECK-SAME:           %[[ARG5]]] [%[[MIN]], 2] [1, 1] : tensor<?x2xf32> into tensor<6x6xf32>
//  CHECK-NEXT:       scf.yield %[[INSERTED_SLICE]] : tensor<6x6xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_1]] : tensor<6x6xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : tensor<6x6xf32>
//  CHECK-NEXT: }
//  CHECK-NEXT: module attributes {transform.with_named_sequence} {
//  CHECK-NEXT:   transform.named_sequence @__transform_main(%[[ARG0:.+]]: !transform.any_op) {
//  CHECK-NEXT:     %[[MATCH:.+]] = transform.structured.match ops{["iree_linalg_ext.im2col"]} in %[[ARG0]]
//  CHECK-SAME:         : (!transform.any_op) -> !transform.any_op
//  CHECK-NEXT:     %[[TILE_USING_FOR:.+]]:3 = transform.structured.tile_using_for %[[MATCH]] tile_sizes [4, 2]
//  CHECK-SAME:         : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
//  CHECK-NEXT:     transform.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT: }
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["iree_linalg_ext.im2col"]} in %root : (!transform.any_op) -> !transform.any_op
    %part, %loops:2 = transform.structured.tile_using_for %op tile_sizes [4, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----
func.func @winograd_input(%x: tensor<1x10x9x1xf32>, %init: tensor<8x8x1x2x2x1xf32>) -> tensor<8x8x1x2x2x1xf32> {
  %r = iree_linalg_ext.winograd.input_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2])
      ins(%x : tensor<1x10x9x1xf32>) outs(%init : tensor<8x8x1x2x2x1xf32>) -> tensor<8x8x1x2x2x1xf32>
  return %r : tensor<8x8x1x2x2x1xf32>
}
// CHECK-LABEL: func.func @winograd_input(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x10x9x1xf32>, %[[INIT:[a-z0-9_]+]]: tensor<8x8x1x2x2x1xf32>)
//  CHECK-SAME:     -> tensor<8x8x1x2x2x1xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG2:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG3:[a-z0-9_]+]] = %[[INIT]]) -> (tensor<8x8x1x2x2x1xf32>) {
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<(d0) -> (d0 * 6)>(%[[ARG2]])
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<(d0) -> (d0 * -6 + 10, 8)>(%[[ARG2]])
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0, %[[APPLY]], 0, 0] [1, %[[MIN]], 9,
//  CHECK-SAME:         1] [1, 1, 1, 1] : tensor<1x10x9x1xf32> to tensor<1x?x9x1xf32>
//  CHECK-NEXT:     %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[ARG3]][0, 0, 0, %[[ARG2]], 0, 0] [8, 8, 1,
//  CHECK-SAME:         1, 2, 1] [1, 1, 1, 1, 1, 1] : tensor<8x8x1x2x2x1xf32> to tensor<8x8x1x1x2x1xf32>
//  CHECK-NEXT:     %[[INPUT_TRANSFORM:.+]] = iree_linalg_ext.winograd.input_transform output_tile_size(6) kernel_size(3) image_dimensions([1,
//  CHECK-SAME:         2]) ins(%[[EXTRACTED_SLICE]] : tensor<1x?x9x1xf32>) outs(%[[EXTRACTED_SLICE_1]]
//  CHECK-SAME:         : tensor<8x8x1x1x2x1xf32>) -> tensor<8x8x1x1x2x1xf32>
//  CHECK-NEXT:     %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[INPUT_TRANSFORM]] into %[[ARG3]][0, 0, 0,
//  CHECK-SAME:         %[[ARG2]], 0, 0] [8, 8, 1, 1, 2, 1] [1, 1, 1, 1, 1, 1]
//  CHECK-SAME:         : tensor<8x8x1x1x2x1xf32> into tensor<8x8x1x2x2x1xf32>
//  CHECK-NEXT:     scf.yield %[[INSERTED_SLICE]] : tensor<8x8x1x2x2x1xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : tensor<8x8x1x2x2x1xf32>
//  CHECK-NEXT: }
//  CHECK-NEXT: module attributes {transform.with_named_sequence} {
//  CHECK-NEXT:   transform.named_sequence @__transform_main(%[[ARG0:.+]]: !transform.any_op) {
//  CHECK-NEXT:     %[[MATCH:.+]] = transform.structured.match ops{["iree_linalg_ext.winograd.input_transform"]} in %[[ARG0]]
//  CHECK-SAME:         : (!transform.any_op) -> !transform.any_op
//  CHECK-NEXT:     %[[TILE_USING_FOR:.+]]:2 = transform.structured.tile_using_for %[[MATCH]] tile_sizes [0, 1]
//  CHECK-SAME:         : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
//  CHECK-NEXT:     transform.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT: }
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["iree_linalg_ext.winograd.input_transform"]} in %root : (!transform.any_op) -> !transform.any_op
    %part, %loops:1 = transform.structured.tile_using_for %op tile_sizes [0, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----
func.func @winograd_output(%x: tensor<8x8x1x2x2x2xf32>, %init: tensor<1x2x12x12xf32>) -> tensor<1x2x12x12xf32> {
  %r = iree_linalg_ext.winograd.output_transform output_tile_size(6) kernel_size(3) image_dimensions([2, 3])
      ins(%x : tensor<8x8x1x2x2x2xf32>) outs(%init : tensor<1x2x12x12xf32>) -> tensor<1x2x12x12xf32>
  return %r : tensor<1x2x12x12xf32>
}
// CHECK-LABEL: func.func @winograd_output(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<8x8x1x2x2x2xf32>, %[[INIT:[a-z0-9_]+]]: tensor<1x2x12x12xf32>)
//  CHECK-SAME:     -> tensor<1x2x12x12xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG2:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG3:[a-z0-9_]+]] = %[[INIT]]) -> (tensor<1x2x12x12xf32>) {
//  CHECK-NEXT:     %[[FOR_1:.+]] = scf.for %[[ARG4:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]]
//  CHECK-SAME:         iter_args(%[[ARG5:[a-z0-9_]+]] = %[[ARG3]]) -> (tensor<1x2x12x12xf32>) {
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply affine_map<(d0) -> (d0 * 6)>(%[[ARG2]])
//  CHECK-NEXT:       %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG5]][0, %[[ARG4]], 0, %[[APPLY]]] [1, 1,
//  CHECK-SAME:           12, 6] [1, 1, 1, 1] : tensor<1x2x12x12xf32> to tensor<1x1x12x6xf32>
//  CHECK-NEXT:       %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[X]][0, 0, 0, 0, %[[ARG2]], %[[ARG4]]] [8,
//  CHECK-SAME:           8, 1, 2, 1, 1] [1, 1, 1, 1, 1, 1] : tensor<8x8x1x2x2x2xf32> to tensor<8x8x1x2x1x1xf32>
//  CHECK-NEXT:       %[[OUTPUT_TRANSFORM:.+]] = iree_linalg_ext.winograd.output_transform output_tile_size(6) kernel_size(3) image_dimensions([2,
//  CHECK-SAME:           3]) ins(%[[EXTRACTED_SLICE_1]] : tensor<8x8x1x2x1x1xf32>) outs(%[[EXTRACTED_SLICE]]
//  CHECK-SAME:           : tensor<1x1x12x6xf32>) -> tensor<1x1x12x6xf32>
//  CHECK-NEXT:       %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[OUTPUT_TRANSFORM]] into %[[ARG5]][0,
//  CHECK-SAME:           %[[ARG4]], 0, %[[APPLY]]] [1, 1, 12, 6] [1, 1, 1, 1]
//  CHECK-SAME:           : tensor<1x1x12x6xf32> into tensor<1x2x12x12xf32>
//  CHECK-NEXT:       scf.yield %[[INSERTED_SLICE]] : tensor<1x2x12x12xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_1]] : tensor<1x2x12x12xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : tensor<1x2x12x12xf32>
//  CHECK-NEXT: }
//  CHECK-NEXT: module attributes {transform.with_named_sequence} {
//  CHECK-NEXT:   transform.named_sequence @__transform_main(%[[ARG0:.+]]: !transform.any_op) {
//  CHECK-NEXT:     %[[MATCH:.+]] = transform.structured.match ops{["iree_linalg_ext.winograd.output_transform"]} in %[[ARG0]]
//  CHECK-SAME:         : (!transform.any_op) -> !transform.any_op
//  CHECK-NEXT:     %[[TILE_USING_FOR:.+]]:3 = transform.structured.tile_using_for %[[MATCH]] tile_sizes [0, 0, 1,
//  CHECK-SAME:         1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
//  CHECK-NEXT:     transform.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT: }
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["iree_linalg_ext.winograd.output_transform"]} in %root : (!transform.any_op) -> !transform.any_op
    %part, %loops:2 = transform.structured.tile_using_for %op tile_sizes [0, 0, 1, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----
func.func @map_store(%x: tensor<5xf32>, %init: tensor<5xf32>) -> tensor<5xf32> {
  %c4 = arith.constant 4 : index
  %true = arith.constant true
  %r = iree_linalg_ext.map_store %x into %init {
  ^bb0(%i: index):
    %mirrored = arith.subi %c4, %i : index
    iree_linalg_ext.yield %mirrored, %true : index, i1
  } : tensor<5xf32> into tensor<5xf32> -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func.func @map_store(
//  CHECK-SAME:     %[[X:.+]]: tensor<5xf32>, %[[INIT:.+]]: tensor<5xf32>) -> tensor<5xf32> {
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[TRUE:.+]] = arith.constant true
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C5:.+]] = arith.constant 5 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG2:[a-z0-9_]+]] = %[[C0]] to %[[C5]] step %[[C2]]
//  CHECK-SAME:       iter_args(%[[ARG3:[a-z0-9_]+]] = %[[INIT]]) -> (tensor<5xf32>) {
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<(d0) -> (-d0 + 5, 2)>(%[[ARG2]])
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][%[[ARG2]]] [%[[MIN]]] [1]
//  CHECK-SAME:         : tensor<5xf32> to tensor<?xf32>
//  CHECK-NEXT:     %[[MAP_STORE:.+]] = iree_linalg_ext.map_store %[[EXTRACTED_SLICE]] into %[[ARG3]] {
//  CHECK-NEXT:     ^bb0(%[[ARG4:.+]]: index):
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%[[ARG4]], %[[ARG2]])
//  CHECK-NEXT:       %[[SUBI:.+]] = arith.subi %[[C4]], %[[APPLY]] : index
//  CHECK-NEXT:       iree_linalg_ext.yield %[[SUBI]], %[[TRUE]] : index, i1
//  CHECK-NEXT:     } : tensor<?xf32> into tensor<5xf32> -> tensor<5xf32>
//  CHECK-NEXT:     scf.yield %[[MAP_STORE]] : tensor<5xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : tensor<5xf32>
//  CHECK-NEXT: }
//  CHECK-NEXT: module attributes {transform.with_named_sequence} {
//  CHECK-NEXT:   transform.named_sequence @__transform_main(%[[ARG0:.+]]: !transform.any_op) {
//  CHECK-NEXT:     %[[MATCH:.+]] = transform.structured.match ops{["iree_linalg_ext.map_store"]} in %[[ARG0]]
//  CHECK-SAME:         : (!transform.any_op) -> !transform.any_op
//  CHECK-NEXT:     %[[TILE_USING_FOR:.+]]:2 = transform.structured.tile_using_for %[[MATCH]] tile_sizes [2]
//  CHECK-SAME:         : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
//  CHECK-NEXT:     transform.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT: }
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["iree_linalg_ext.map_store"]} in %root : (!transform.any_op) -> !transform.any_op
    %part, %loops:1 = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----
func.func @arg_compare_in_parts(%x: tensor<2x7xi8>, %base: index, %best: tensor<2xi8>, %at: tensor<2xi64>) -> (tensor<2xi8>, tensor<2xi64>) {
  %r:2 = iree_linalg_ext.arg_compare dimension(1) ins(%x : tensor<2x7xi8>) outs(%best, %at : tensor<2xi8>, tensor<2xi64>) index_base(%base : index) {
  ^bb0(%a: i8, %b: i8):
    %wins = arith.cmpi sgt, %a, %b : i8
    iree_linalg_ext.yield %wins : i1
  } -> tensor<2xi8>, tensor<2xi64>
  return %r#0, %r#1 : tensor<2xi8>, tensor<2xi64>
}
// CHECK-LABEL: func.func @arg_compare_in_parts(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x7xi8>, %[[BASE:[a-z0-9_]+]]: index,
//  CHECK-SAME:     %[[BEST:[a-z0-9_]+]]: tensor<2xi8>, %[[AT:[a-z0-9_]+]]: tensor<2xi64>) -> (tensor<2xi8>,
//  CHECK-SAME:     tensor<2xi64>) {
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x3xi8>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<2x3xi64>
//  CHECK-NEXT:   %[[BROADCASTED:.+]] = linalg.broadcast ins(%[[BEST]] : tensor<2xi8>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<2x3xi8>) dimensions = [1]
//  CHECK-NEXT:   %[[BROADCASTED_1:.+]] = linalg.broadcast ins(%[[AT]] : tensor<2xi64>) outs(%[[EMPTY_1]]
//  CHECK-SAME:       : tensor<2x3xi64>) dimensions = [1]
//  CHECK-NEXT:   %[[FORALL:.+]]:2 = scf.forall (%[[ARG4:[a-z0-9_]+]]) = (0) to (7) step (3) shared_outs(%[[ARG5:[a-z0-9_]+]] = %[[BROADCASTED]],
//  CHECK-SAME:       %[[ARG6:[a-z0-9_]+]] = %[[BROADCASTED_1]]) -> (tensor<2x3xi8>, tensor<2x3xi64>) {
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<(d0) -> (d0 floordiv 3)>(%[[ARG4]])
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<(d0) -> (-d0 + 7, 3)>(%[[ARG4]])
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0, %[[ARG4]]] [2, %[[MIN]]] [1, 1]
//  CHECK-SAME:         : tensor<2x7xi8> to tensor<2x?xi8>
//  CHECK-NEXT:     %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[ARG5]][0, %[[APPLY]]] [2, 1] [1, 1]
//  CHECK-SAME:         : tensor<2x3xi8> to tensor<2xi8>
//  CHECK-NEXT:     %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[ARG6]][0, %[[APPLY]]] [2, 1] [1, 1]
//  CHECK-SAME:         : tensor<2x3xi64> to tensor<2xi64>
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[APPLY]], %[[C3]] : index
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[BASE]], %[[MULI]] : index
//  CHECK-NEXT:     %[[ARG_ComPARE:.+]]:2 = iree_linalg_ext.arg_compare dimension(1) ins(%[[EXTRACTED_SLICE]]
//  CHECK-SAME:         : tensor<2x?xi8>) outs(%[[EXTRACTED_SLICE_1]], %[[EXTRACTED_SLICE_2]] : tensor<2xi8>,
//  CHECK-SAME:         tensor<2xi64>) index_base(%[[ADDI]] : index) {
//  CHECK-NEXT:     ^bb0(%[[ARG7:.+]]: i8, %[[ARG8:.+]]: i8):
//  CHECK-NEXT:       %[[CMPI:.+]] = arith.cmpi sgt, %[[ARG7]], %[[ARG8]] : i8
//  CHECK-NEXT:       iree_linalg_ext.yield %[[CMPI]] : i1
//  CHECK-NEXT:     } -> tensor<2xi8>, tensor<2xi64>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[ARG_ComPARE]]#0 into %[[ARG5]][0, %[[APPLY]]] [2, 1] [1, 1]
//  CHECK-SAME:           : tensor<2xi8> into tensor<2x3xi8>
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[ARG_ComPARE]]#1 into %[[ARG6]][0, %[[APPLY]]] [2, 1] [1, 1]
//  CHECK-SAME:           : tensor<2xi64> into tensor<2x3xi64>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[ARG_ComPARE_1:.+]]:2 = iree_linalg_ext.arg_compare dimension(1) ins(%[[FORALL]]#0,
//  CHECK-SAME:       %[[FORALL]]#1 : tensor<2x3xi8>, tensor<2x3xi64>) outs(%[[BEST]], %[[AT]] : tensor<2xi8>,
//  CHECK-SAME:       tensor<2xi64>) {
//  CHECK-NEXT:   ^bb0(%[[ARG4_1:.+]]: i8, %[[ARG5_1:.+]]: i8):
//  CHECK-NEXT:     %[[CMPI_1:.+]] = arith.cmpi sgt, %[[ARG4_1]], %[[ARG5_1]] : i8
//  CHECK-NEXT:     iree_linalg_ext.yield %[[CMPI_1]] : i1
//  CHECK-NEXT:   } -> tensor<2xi8>, tensor<2xi64>
//  CHECK-NEXT:   return %[[ARG_ComPARE_1]]#0, %[[ARG_ComPARE_1]]#1 : tensor<2xi8>, tensor<2xi64>
//  CHECK-NEXT: }
//  CHECK-NEXT: module attributes {transform.with_named_sequence} {
//  CHECK-NEXT:   transform.named_sequence @__transform_main(%[[ARG0:.+]]: !transform.any_op) {
//  CHECK-NEXT:     %[[MATCH:.+]] = transform.structured.match ops{["iree_linalg_ext.arg_compare"]} in %[[ARG0]]
//  CHECK-SAME:         : (!transform.any_op) -> !transform.any_op
//  CHECK-NEXT:     %[[TILE_REDUCTION_USING_FORALL:.+]]:5 = transform.structured.tile_reduction_using_forall %[[MATCH]] by tile_sizes = [0,
//  CHECK-SAME:         3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op,
//  CHECK-SAME:         !transform.any_op, !transform.any_op)
//  CHECK-NEXT:     transform.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT: }
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["iree_linalg_ext.arg_compare"]} in %root : (!transform.any_op) -> !transform.any_op
    %starts:2, %part, %merge, %loop = transform.structured.tile_reduction_using_forall %op by tile_sizes = [0, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
