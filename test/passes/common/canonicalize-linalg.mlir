// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

func.func @identities(%x: tensor<2x3xf32>, %init: tensor<?x3xf32>) -> (tensor<?x3xf32>, tensor<2x3xf32>) {
  %passed = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xf32>) outs(%init : tensor<?x3xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<?x3xf32>
  %empty = tensor.empty() : tensor<2x3xf32>
  %same = linalg.transpose ins(%x : tensor<2x3xf32>) outs(%empty : tensor<2x3xf32>) permutation = [0, 1]
  return %passed, %same : tensor<?x3xf32>, tensor<2x3xf32>
}
// CHECK-LABEL: func.func @identities(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xf32>, %[[INIT:[a-z0-9_]+]]: tensor<?x3xf32>) -> (tensor<?x3xf32>,
//  CHECK-SAME:     tensor<2x3xf32>) {
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[X]] : tensor<2x3xf32> to tensor<?x3xf32>
//  CHECK-NEXT:   return %[[CAST]], %[[X]] : tensor<?x3xf32>, tensor<2x3xf32>
//  CHECK-NEXT: }

// -----
func.func @copies_of_buffers(%a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.copy ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.copy ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}
// CHECK-LABEL: func.func @copies_of_buffers(
//  CHECK-SAME:     %[[A:.+]]: memref<4xf32>, %[[B:.+]]: memref<4xf32>) {
//  CHECK-NEXT:   linalg.copy ins(%[[A]] : memref<4xf32>) outs(%[[B]] : memref<4xf32>)
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @shared_sizes(%x: tensor<2x?xf32>, %w: tensor<3x?xf32>, %init: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%x, %w : tensor<2x?xf32>, tensor<3x?xf32>) outs(%init : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func.func @shared_sizes(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x?xf32>, %[[W:[a-z0-9_]+]]: tensor<3x?xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<?x?xf32>) -> tensor<?x?xf32> {
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[X]] : tensor<2x?xf32> to tensor<2x3xf32>
//  CHECK-NEXT:   %[[CAST_1:.+]] = tensor.cast %[[INIT]] : tensor<?x?xf32> to tensor<2x?xf32>
//  CHECK-NEXT:   %[[MATMUL:.+]] = linalg.matmul ins(%[[CAST]], %[[W]] : tensor<2x3xf32>, tensor<3x?xf32>)
//  CHECK-SAME:       outs(%[[CAST_1]] : tensor<2x?xf32>) -> tensor<2x?xf32>
//  CHECK-NEXT:   %[[CAST_2:.+]] = tensor.cast %[[MATMUL]] : tensor<2x?xf32> to tensor<?x?xf32>
//  CHECK-NEXT:   return %[[CAST_2]] : tensor<?x?xf32>
//  CHECK-NEXT: }

// -----
func.func @index_of_unit_loop(%init: tensor<1x3xindex>) -> tensor<1x3xindex> {
  // expected-decline {{the op computes or moves something}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%init : tensor<1x3xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    // expected-decline {{the loop may have other than one trip}}
    %j = linalg.index 1 : index
    %sum = arith.addi %i, %j : index
    linalg.yield %sum : index
  } -> tensor<1x3xindex>
  return %r : tensor<1x3xindex>
}
// CHECK-LABEL: func.func @index_of_unit_loop(
//  CHECK-SAME:     %[[INIT:.+]]: tensor<1x3xindex>) -> tensor<1x3xindex> {
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel"]} outs(%[[INIT]] : tensor<1x3xindex>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:.+]]: index):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 1 : index
//  CHECK-NEXT:     linalg.yield %[[INDEX]] : index
//  CHECK-NEXT:   } -> tensor<1x3xindex>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<1x3xindex>
//  CHECK-NEXT: }

// -----
func.func @two_transposes(%x: tensor<2x3x4xf32>, %a: tensor<3x4x2xf32>, %b: tensor<4x3x2xf32>) -> tensor<4x3x2xf32> {
  // expected-decline {{the source is not a transpose, nor a broadcast with one use}}
  %first = linalg.transpose ins(%x : tensor<2x3x4xf32>) outs(%a : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %r = linalg.transpose ins(%first : tensor<3x4x2xf32>) outs(%b : tensor<4x3x2xf32>) permutation = [1, 0, 2]
  return %r : tensor<4x3x2xf32>
}
// CHECK-LABEL: func.func @two_transposes(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3x4xf32>, %[[A:[a-z0-9_]+]]: tensor<3x4x2xf32>,
//  CHECK-SAME:     %[[B:[a-z0-9_]+]]: tensor<4x3x2xf32>) -> tensor<4x3x2xf32> {
//  CHECK-NEXT:   %[[TRANSPOSED:.+]] = linalg.transpose ins(%[[X]] : tensor<2x3x4xf32>) outs(%[[B]]
//  CHECK-SAME:       : tensor<4x3x2xf32>) permutation = [2, 1, 0]
//  CHECK-NEXT:   return %[[TRANSPOSED]] : tensor<4x3x2xf32>
//  CHECK-NEXT: }

// -----
func.func @transpose_of_broadcast(%x: tensor<2x4xf32>, %a: tensor<2x3x4xf32>, %b: tensor<3x4x2xf32>) -> tensor<3x4x2xf32> {
  // expected-decline {{the source is not a broadcast}}
  %wide = linalg.broadcast ins(%x : tensor<2x4xf32>) outs(%a : tensor<2x3x4xf32>) dimensions = [1]
  %r = linalg.transpose ins(%wide : tensor<2x3x4xf32>) outs(%b : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  return %r : tensor<3x4x2xf32>
}
// CHECK-LABEL: func.func @transpose_of_broadcast(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xf32>, %[[A:[a-z0-9_]+]]: tensor<2x3x4xf32>,
//  CHECK-SAME:     %[[B:[a-z0-9_]+]]: tensor<3x4x2xf32>) -> tensor<3x4x2xf32> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<4x2xf32>
//  CHECK-NEXT:   %[[TRANSPOSED:.+]] = linalg.transpose ins(%[[X]] : tensor<2x4xf32>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<4x2xf32>) permutation = [1, 0]
//  CHECK-NEXT:   %[[BROADCASTED:.+]] = linalg.broadcast ins(%[[TRANSPOSED]] : tensor<4x2xf32>) outs(%[[B]]
//  CHECK-SAME:       : tensor<3x4x2xf32>) dimensions = [0]
//  CHECK-NEXT:   return %[[BROADCASTED]] : tensor<3x4x2xf32>
//  CHECK-NEXT: }

// -----
func.func @two_broadcasts(%x: tensor<3xf32>, %a: tensor<3x4xf32>, %b: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %first = linalg.broadcast ins(%x : tensor<3xf32>) outs(%a : tensor<3x4xf32>) dimensions = [1]
  %r = linalg.broadcast ins(%first : tensor<3x4xf32>) outs(%b : tensor<2x3x4xf32>) dimensions = [0]
  return %r : tensor<2x3x4xf32>
}
// CHECK-LABEL: func.func @two_broadcasts(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xf32>, %[[A:[a-z0-9_]+]]: tensor<3x4xf32>,
//  CHECK-SAME:     %[[B:[a-z0-9_]+]]: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
//  CHECK-NEXT:   %[[BROADCASTED:.+]] = linalg.broadcast ins(%[[X]] : tensor<3xf32>) outs(%[[B]]
//  CHECK-SAME:       : tensor<2x3x4xf32>) dimensions = [0, 2]
//  CHECK-NEXT:   return %[[BROADCASTED]] : tensor<2x3x4xf32>
//  CHECK-NEXT: }

// -----
func.func @moves_of_fills(%v: f32, %x: tensor<2x3xf32>, %a: tensor<2x3xf32>, %b: tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<2x3xf32>) {
  %fill = linalg.fill ins(%v : f32) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  %turned = linalg.transpose ins(%fill : tensor<2x3xf32>) outs(%b : tensor<3x2xf32>) permutation = [1, 0]
  %over = linalg.copy ins(%x : tensor<2x3xf32>) outs(%fill : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %turned, %over : tensor<3x2xf32>, tensor<2x3xf32>
}
// CHECK-LABEL: func.func @moves_of_fills(
//  CHECK-SAME:     %[[V:[a-z0-9_]+]]: f32, %[[X:[a-z0-9_]+]]: tensor<2x3xf32>, %[[A:[a-z0-9_]+]]: tensor<2x3xf32>,
//  CHECK-SAME:     %[[B:[a-z0-9_]+]]: tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<2x3xf32>) {
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[B]] : tensor<3x2xf32>) -> tensor<3x2xf32>
//  CHECK-NEXT:   %[[COPY:.+]] = linalg.copy ins(%[[X]] : tensor<2x3xf32>) outs(%[[A]] : tensor<2x3xf32>)
//  CHECK-SAME:       -> tensor<2x3xf32>
//  CHECK-NEXT:   return %[[FILL]], %[[COPY]] : tensor<3x2xf32>, tensor<2x3xf32>
//  CHECK-NEXT: }

// -----
func.func @concat_of_fills(%v: f32, %a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<5xf32> {
  %left = linalg.fill ins(%v : f32) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  %right = linalg.fill ins(%v : f32) outs(%b : tensor<3xf32>) -> tensor<3xf32>
  // expected-decline {{the inputs are not fills with one value}}
  %r = tensor.concat dim(0) %left, %right : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func.func @concat_of_fills(
//  CHECK-SAME:     %[[V:[a-z0-9_]+]]: f32, %[[A:[a-z0-9_]+]]: tensor<2xf32>, %[[B:[a-z0-9_]+]]: tensor<3xf32>)
//  CHECK-SAME:     -> tensor<5xf32> {
//  CHECK-NEXT:   %[[CONCAT:.+]] = tensor.concat dim(0) %[[A]], %[[B]] : (tensor<2xf32>, tensor<3xf32>)
//  CHECK-SAME:       -> tensor<5xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[CONCAT]] : tensor<5xf32>) -> tensor<5xf32>
//  CHECK-NEXT:   return %[[FILL]] : tensor<5xf32>
//  CHECK-NEXT: }
