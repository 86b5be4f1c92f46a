// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

func.func @pad_by_nothing(%x: tensor<?xf32>, %v: f32) -> tensor<4xf32> {
  // expected-decline {{the op doesn't sharpen a pad that has no other use}}
  %r = tensor.pad %x low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func.func @pad_by_nothing(
//  CHECK-SAME:     %[[X:.+]]: tensor<?xf32>, %[[V:.+]]: f32) -> tensor<4xf32> {
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[X]] : tensor<?xf32> to tensor<4xf32>
//  CHECK-NEXT:   return %[[CAST]] : tensor<4xf32>
//  CHECK-NEXT: }

// -----
func.func @two_pads(%x: tensor<3xf32>, %v: f32) -> tensor<9xf32> {
  %inner = tensor.pad %x low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<3xf32> to tensor<6xf32>
  %r = tensor.pad %inner low[3] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<6xf32> to tensor<9xf32>
  return %r : tensor<9xf32>
}
// CHECK-LABEL: func.func @two_pads(
//  CHECK-SAME:     %[[X:.+]]: tensor<3xf32>, %[[V:.+]]: f32) -> tensor<9xf32> {
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[4] high[2] {
//  CHECK-NEXT:   ^bb0(%[[ARG2:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[V]] : f32
//  CHECK-NEXT:   } : tensor<3xf32> to tensor<9xf32>
//  CHECK-NEXT:   return %[[PADDED]] : tensor<9xf32>
//  CHECK-NEXT: }

// -----
func.func @two_values(%x: tensor<3xf32>, %v: f32, %w: f32) -> tensor<9xf32> {
  %inner = tensor.pad %x low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<3xf32> to tensor<6xf32>
  %r = tensor.pad %inner low[3] high[0] {
  ^bb0(%i: index):
    tensor.yield %w : f32
  } : tensor<6xf32> to tensor<9xf32>
  return %r : tensor<9xf32>
}
// CHECK-LABEL: func.func @two_values(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xf32>, %[[V:[a-z0-9_]+]]: f32, %[[W:[a-z0-9_]+]]: f32)
//  CHECK-SAME:     -> tensor<9xf32> {
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[1] high[2] {
//  CHECK-NEXT:   ^bb0(%[[ARG3:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[V]] : f32
//  CHECK-NEXT:   } : tensor<3xf32> to tensor<6xf32>
//  CHECK-NEXT:   %[[PADDED_1:.+]] = tensor.pad %[[PADDED]] low[3] high[0] {
//  CHECK-NEXT:   ^bb0(%[[ARG3_1:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[W]] : f32
//  CHECK-NEXT:   } : tensor<6xf32> to tensor<9xf32>
//  CHECK-NEXT:   return %[[PADDED_1]] : tensor<9xf32>
//  CHECK-NEXT: }

// -----
// With %n = -1 the first element is lost, which the sum of the amounts would keep.
func.func @inner_pad_may_crop(%x: tensor<3xf32>, %v: f32, %n: index) -> tensor<?xf32> {
  // expected-decline {{the op may add something, or is marked nofold}}
  // expected-decline {{the source is not a pad with the same value}}
  %inner = tensor.pad %x low[%n] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<3xf32> to tensor<?xf32>
  // expected-decline {{the inner pad may crop what the outer one would bring back}}
  // expected-decline {{the source is not filled with the padding}}
  %r = tensor.pad %inner low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func.func @inner_pad_may_crop(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xf32>, %[[V:[a-z0-9_]+]]: f32, %[[N:[a-z0-9_]+]]: index)
//  CHECK-SAME:     -> tensor<?xf32> {
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[%[[N]]] high[0] {
//  CHECK-NEXT:   ^bb0(%[[ARG3:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[V]] : f32
//  CHECK-NEXT:   } : tensor<3xf32> to tensor<?xf32>
//  CHECK-NEXT:   %[[PADDED_1:.+]] = tensor.pad %[[PADDED]] low[1] high[0] {
//  CHECK-NEXT:   ^bb0(%[[ARG3_1:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[V]] : f32
//  CHECK-NEXT:   } : tensor<?xf32> to tensor<?xf32>
//  CHECK-NEXT:   return %[[PADDED_1]] : tensor<?xf32>
//  CHECK-NEXT: }

// -----
func.func @pad_of_fill(%init: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %fill = linalg.fill ins(%v : f32) outs(%init : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.pad %fill low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func.func @pad_of_fill(
//  CHECK-SAME:     %[[INIT:.+]]: tensor<?xf32>, %[[V:.+]]: f32) -> tensor<?xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[INIT]], %[[C0]] : tensor<?xf32>
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[APPLY]]) : tensor<?xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<?xf32>) -> tensor<?xf32>
//  CHECK-NEXT:   return %[[FILL]] : tensor<?xf32>
//  CHECK-NEXT: }

// -----
func.func @insert_pad_into_fill(%x: tensor<2xf32>, %init: tensor<12xf32>, %v: f32) -> tensor<12xf32> {
  %fill = linalg.fill ins(%v : f32) outs(%init : tensor<12xf32>) -> tensor<12xf32>
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<4xf32>
  // expected-decline {{the op doesn't insert a padded tensor into a fill with the same value}}
  %r = tensor.insert_slice %padded into %fill[3] [4] [2] : tensor<4xf32> into tensor<12xf32>
  return %r : tensor<12xf32>
}
// CHECK-LABEL: func.func @insert_pad_into_fill(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xf32>, %[[INIT:[a-z0-9_]+]]: tensor<12xf32>, %[[V:[a-z0-9_]+]]: f32)
//  CHECK-SAME:     -> tensor<12xf32> {
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[INIT]] : tensor<12xf32>) -> tensor<12xf32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %[[FILL]][5] [2] [2]
//  CHECK-SAME:       : tensor<2xf32> into tensor<12xf32>
//  CHECK-NEXT:   return %[[INSERTED_SLICE]] : tensor<12xf32>
//  CHECK-NEXT: }

// -----
func.func @cast_of_pad(%x: tensor<?xf32>, %v: f32) -> tensor<5xf32> {
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  %r = tensor.cast %padded : tensor<?xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func.func @cast_of_pad(
//  CHECK-SAME:     %[[X:.+]]: tensor<?xf32>, %[[V:.+]]: f32) -> tensor<5xf32> {
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[1] high[1] {
//  CHECK-NEXT:   ^bb0(%[[ARG2:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[V]] : f32
//  CHECK-NEXT:   } : tensor<?xf32> to tensor<5xf32>
//  CHECK-NEXT:   return %[[PADDED]] : tensor<5xf32>
//  CHECK-NEXT: }
