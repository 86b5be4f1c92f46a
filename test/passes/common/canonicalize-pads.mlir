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

// -----
func.func @keeps_pads_marked_nofold(%x: tensor<3xf32>, %v: f32) -> tensor<5xf32> {
  // expected-decline {{is marked nofold}}
  %nothing = tensor.pad %x nofold low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<3xf32> to tensor<3xf32>
  // expected-decline {{the source is not a pad with the same value}}
  %middle = tensor.pad %nothing low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<3xf32> to tensor<4xf32>
  // expected-decline {{the source is not a pad with the same value}}
  %outer = tensor.pad %middle nofold low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<5xf32>
  return %outer : tensor<5xf32>
}
// CHECK-LABEL: func @keeps_pads_marked_nofold(
//  CHECK-SAME:     %[[X:[^:]+]]:
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] nofold low[0] high[0] {
//       CHECK:   %[[PADDED_2:.+]] = tensor.pad %[[PADDED]] low[1] high[0] {
//       CHECK:   %[[PADDED_3:.+]] = tensor.pad %[[PADDED_2]] nofold low[0] high[1] {
//       CHECK:   return %[[PADDED_3]]

// -----
// Neither pad has one value.
func.func @keeps_pads_by_position(%x: tensor<3xindex>) -> tensor<5xindex> {
  %inner = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<3xindex> to tensor<4xindex>
  // expected-decline {{the source is not a pad with the same value}}
  %r = tensor.pad %inner low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<4xindex> to tensor<5xindex>
  return %r : tensor<5xindex>
}
// CHECK-LABEL: func @keeps_pads_by_position(
//  CHECK-SAME:     %[[X:[^:]+]]:
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[1] high[0] {
//       CHECK:   %[[PADDED_2:.+]] = tensor.pad %[[PADDED]] low[1] high[0] {
//       CHECK:   return %[[PADDED_2]]

// -----
func.func @keeps_pad_of_another_fill(%init: tensor<3xf32>, %v: f32, %w: f32) -> tensor<4xf32> {
  %fill = linalg.fill ins(%w : f32) outs(%init : tensor<3xf32>) -> tensor<3xf32>
  // expected-decline {{the source is not filled with the padding}}
  %r = tensor.pad %fill low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<3xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_pad_of_another_fill(
//  CHECK-SAME:     %[[INIT:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[W:[^:]+]]:
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[W]] : f32) outs(%[[INIT]] : tensor<3xf32>) -> tensor<3xf32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[FILL]] low[1] high[0] {
//       CHECK:   return %[[PADDED]]

// -----
func.func @keeps_inserts_whose_padding_shows(%x: tensor<2xf32>, %init: tensor<8xf32>, %v: f32, %w: f32)
    -> (tensor<8xf32>, tensor<8xf32>) {
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<4xf32>
  %fill = linalg.fill ins(%w : f32) outs(%init : tensor<8xf32>) -> tensor<8xf32>
  // expected-decline {{the op doesn't insert a padded tensor into a fill with the same value}}
  %other_value = tensor.insert_slice %padded into %fill[3] [4] [1] : tensor<4xf32> into tensor<8xf32>
  // expected-decline {{the op doesn't insert a padded tensor into a fill with the same value}}
  %no_fill = tensor.insert_slice %padded into %init[3] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %other_value, %no_fill : tensor<8xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @keeps_inserts_whose_padding_shows(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[W:[^:]+]]:
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[1] high[1] {
//       CHECK:   %[[FILL:.+]] = linalg.fill ins(%[[W]] : f32) outs(%[[INIT]] : tensor<8xf32>) -> tensor<8xf32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[PADDED]] into %[[FILL]][3] [4] [1]
//  CHECK-NEXT:   %[[INSERTED_SLICE_2:.+]] = tensor.insert_slice %[[PADDED]] into %[[INIT]][3] [4] [1]
//  CHECK-NEXT:   return %[[INSERTED_SLICE]], %[[INSERTED_SLICE_2]]

// -----
// The first insert adds an axis, and the second's pad may crop.
func.func @keeps_inserts_of_awkward_pads(%x: tensor<2xf32>, %init: tensor<2x8xf32>, %y: tensor<1x2xf32>, %v: f32, %n: index)
    -> (tensor<2x8xf32>, tensor<2x8xf32>) {
  %fill = linalg.fill ins(%v : f32) outs(%init : tensor<2x8xf32>) -> tensor<2x8xf32>
  %row = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<4xf32>
  // expected-decline {{the op doesn't insert a padded tensor into a fill with the same value}}
  %a = tensor.insert_slice %row into %fill[1, 3] [1, 4] [1, 1] : tensor<4xf32> into tensor<2x8xf32>
  %cropped = tensor.pad %y low[0, %n] high[0, 3] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<1x2xf32> to tensor<1x4xf32>
  // expected-decline {{the op doesn't insert a padded tensor into a fill with the same value}}
  %b = tensor.insert_slice %cropped into %fill[1, 3] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<2x8xf32>
  return %a, %b : tensor<2x8xf32>, tensor<2x8xf32>
}
// CHECK-LABEL: func @keeps_inserts_of_awkward_pads(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]:
//  CHECK-SAME:     %[[N:[^:]+]]:
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[INIT]] : tensor<2x8xf32>) -> tensor<2x8xf32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[1] high[1] {
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[PADDED]] into %[[FILL]][1, 3] [1, 4] [1, 1]
//  CHECK-NEXT:   %[[PADDED_2:.+]] = tensor.pad %[[Y]] low[0, %[[N]]] high[0, 3] {
//       CHECK:   %[[INSERTED_SLICE_2:.+]] = tensor.insert_slice %[[PADDED_2]] into %[[FILL]][1, 3] [1, 4] [1, 1]
//  CHECK-NEXT:   return %[[INSERTED_SLICE]], %[[INSERTED_SLICE_2]]

// -----
// The slice is out of range whatever %n is. With a static offset, the new one would not verify.
func.func @insert_of_pad_out_of_range(%x: tensor<2xf32>, %init: tensor<4xf32>, %v: f32, %n: index, %c: i1)
    -> tensor<4xf32> {
  %fill = linalg.fill ins(%v : f32) outs(%init : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.if %c -> tensor<4xf32> {
    %high = affine.apply affine_map<()[n] -> (n mod 2)>()[%n]
    %size = affine.apply affine_map<()[n] -> (n mod 2 + 4)>()[%n]
    %padded = tensor.pad %x low[2] high[%high] {
    ^bb0(%i: index):
      tensor.yield %v : f32
    } : tensor<2xf32> to tensor<?xf32>
    %inserted = tensor.insert_slice %padded into %fill[1] [%size] [1] : tensor<?xf32> into tensor<4xf32>
    scf.yield %inserted : tensor<4xf32>
  } else {
    scf.yield %init : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @insert_of_pad_out_of_range(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-SAME:     %[[C:[^:]+]]:
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[INIT]] : tensor<4xf32>) -> tensor<4xf32>
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[C]] -> (tensor<4xf32>) {
//  CHECK-NEXT:     %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %[[FILL]][%[[C3]]] [2] [1] : tensor<2xf32>
//  CHECK-SAME:       into tensor<4xf32>
//  CHECK-NEXT:     scf.yield %[[INSERTED_SLICE]]
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[INIT]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[IF]]

// -----
func.func @keeps_cast_of_shared_pad(%x: tensor<?xf32>, %v: f32) -> (tensor<?xf32>, tensor<5xf32>) {
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  // expected-decline {{the op doesn't sharpen a pad that has no other use}}
  %r = tensor.cast %padded : tensor<?xf32> to tensor<5xf32>
  return %padded, %r : tensor<?xf32>, tensor<5xf32>
}
// CHECK-LABEL: func @keeps_cast_of_shared_pad(
//  CHECK-SAME:     %[[X:[^:]+]]:
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[1] high[1] {
//       CHECK:   %[[CAST:.+]] = tensor.cast %[[PADDED]]
//  CHECK-NEXT:   return %[[PADDED]], %[[CAST]]

// -----
// The pad asserts a size that the cast forgets.
func.func @keeps_forgetful_cast_of_pad(%x: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<5xf32>
  // expected-decline {{the op doesn't sharpen a pad that has no other use}}
  %r = tensor.cast %padded : tensor<5xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @keeps_forgetful_cast_of_pad(
//  CHECK-SAME:     %[[X:[^:]+]]:
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[1] high[1] {
//       CHECK:   %[[CAST:.+]] = tensor.cast %[[PADDED]]
//  CHECK-NEXT:   return %[[CAST]]

// -----
// The load would move past the store.
func.func @keeps_cast_of_pad_that_loads(%x: tensor<?xf32>, %cell: memref<f32>, %v: f32) -> tensor<5xf32> {
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    %read = memref.load %cell[] : memref<f32>
    tensor.yield %read : f32
  } : tensor<?xf32> to tensor<?xf32>
  memref.store %v, %cell[] : memref<f32>
  // expected-decline {{the op doesn't sharpen a pad that has no other use}}
  %r = tensor.cast %padded : tensor<?xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func @keeps_cast_of_pad_that_loads(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[CELL:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]:
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[1] high[1] {
//  CHECK-NEXT:   ^bb0(%{{[^ ,)]+}}: index):
//  CHECK-NEXT:     memref.load %[[CELL]][]
//       CHECK:   memref.store %[[V]], %[[CELL]][]
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[PADDED]]
//  CHECK-NEXT:   return %[[CAST]]

// -----
// The first pad gives 4 elements and not 5. The second crops more rows than there are.
func.func @keeps_impossible_pads(%x: tensor<3xf32>, %y: tensor<3x2xf32>, %v: f32)
    -> (tensor<5xf32>, tensor<?x2xf32>) {
  %c1 = arith.constant 1 : index
  %c-4 = arith.constant -4 : index
  // expected-decline {{the sizes are impossible}}
  %short = tensor.pad %x low[%c1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<3xf32> to tensor<5xf32>
  // expected-decline {{the sizes are impossible}}
  %negative = tensor.pad %y low[%c-4, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<3x2xf32> to tensor<?x2xf32>
  return %short, %negative : tensor<5xf32>, tensor<?x2xf32>
}
// CHECK-LABEL: func @keeps_impossible_pads(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[CM4:.+]] = arith.constant -4 : index
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[%[[C1]]] high[0] {
//       CHECK:   %[[PADDED_2:.+]] = tensor.pad %[[Y]] low[%[[CM4]], 0] high[0, 0] {
//       CHECK:   return %[[PADDED]], %[[PADDED_2]]

// -----
func.func @pad_that_crops_everything(%x: tensor<3xf32>, %v: f32) -> tensor<?xf32> {
  %c-3 = arith.constant -3 : index
  %r = tensor.pad %x low[%c-3] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<3xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @pad_that_crops_everything(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]:
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[-3] high[0] {
//  CHECK-NEXT:   ^bb0(%{{[^ ,)]+}}: index):
//  CHECK-NEXT:     tensor.yield %[[V]]
//  CHECK-NEXT:   } : tensor<3xf32> to tensor<0xf32>
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[PADDED]] : tensor<0xf32> to tensor<?xf32>
//  CHECK-NEXT:   return %[[CAST]]

// -----
// The pad crops more than there is, so it fails whatever type it has.
func.func @keeps_cast_of_an_impossible_pad(%x: tensor<3xf32>, %v: f32) -> tensor<2xf32> {
  %padded = tensor.pad %x low[-4] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<3xf32> to tensor<?xf32>
  // expected-decline {{the static sizes disagree}}
  %r = tensor.cast %padded : tensor<?xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @keeps_cast_of_an_impossible_pad(
//  CHECK-SAME:     %[[X:[^:]+]]:
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[-4] high[0] {
//       CHECK:   %[[CAST:.+]] = tensor.cast %[[PADDED]]
//  CHECK-NEXT:   return %[[CAST]]
