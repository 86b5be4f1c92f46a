// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

func.func @unpack_of_pack(%x: tensor<7xf32>, %v: f32, %a: tensor<2x4xf32>, %b: tensor<7xf32>) -> tensor<7xf32> {
  %packed = linalg.pack %x padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<7xf32> -> tensor<2x4xf32>
  %r = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<2x4xf32> -> tensor<7xf32>
  return %r : tensor<7xf32>
}
// CHECK-LABEL: func.func @unpack_of_pack(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<7xf32>, %[[V:[a-z0-9_]+]]: f32, %[[A:[a-z0-9_]+]]: tensor<2x4xf32>,
//  CHECK-SAME:     %[[B:[a-z0-9_]+]]: tensor<7xf32>) -> tensor<7xf32> {
//  CHECK-NEXT:   return %[[X]] : tensor<7xf32>
//  CHECK-NEXT: }

// -----
// Equal types don't make the sizes equal: %b may be shorter than %x.
func.func @unpack_of_dynamic_pack(%x: tensor<?xf32>, %v: f32, %a: tensor<?x4xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  // expected-decline {{the op has no padding value, or may need it}}
  // expected-decline {{the source is not the opposite op with the same layout}}
  %packed = linalg.pack %x padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<?xf32> -> tensor<?x4xf32>
  // expected-decline {{the op is as static as it can be}}
  // expected-decline {{the result may be larger or smaller than the first op's source}}
  %r = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<?x4xf32> -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func.func @unpack_of_dynamic_pack(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<?xf32>, %[[V:[a-z0-9_]+]]: f32, %[[A:[a-z0-9_]+]]: tensor<?x4xf32>,
//  CHECK-SAME:     %[[B:[a-z0-9_]+]]: tensor<?xf32>) -> tensor<?xf32> {
//  CHECK-NEXT:   %[[PACK:.+]] = linalg.pack %[[X]] padding_value(%[[V]]
//  CHECK-SAME:       : f32) inner_dims_pos = [0] inner_tiles = [4] into %[[A]] : tensor<?xf32> -> tensor<?x4xf32>
//  CHECK-NEXT:   %[[UNPACK:.+]] = linalg.unpack %[[PACK]] inner_dims_pos = [0] inner_tiles = [4] into %[[B]]
//  CHECK-SAME:       : tensor<?x4xf32> -> tensor<?xf32>
//  CHECK-NEXT:   return %[[UNPACK]] : tensor<?xf32>
//  CHECK-NEXT: }

// -----
func.func @pack_of_unpack(%x: tensor<2x4xf32>, %v: f32, %a: tensor<8xf32>, %b: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %plain = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<2x4xf32> -> tensor<8xf32>
  %r = linalg.pack %plain padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func.func @pack_of_unpack(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xf32>, %[[V:[a-z0-9_]+]]: f32, %[[A:[a-z0-9_]+]]: tensor<8xf32>,
//  CHECK-SAME:     %[[B:[a-z0-9_]+]]: tensor<2x4xf32>) -> tensor<2x4xf32> {
//  CHECK-NEXT:   return %[[X]] : tensor<2x4xf32>
//  CHECK-NEXT: }

// -----
// The last element becomes %v.
func.func @pack_pads_again(%x: tensor<2x4xf32>, %v: f32, %a: tensor<7xf32>, %b: tensor<2x4xf32>) -> tensor<2x4xf32> {
  // expected-decline {{the destination is not computed in place}}
  %plain = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<2x4xf32> -> tensor<7xf32>
  // expected-decline {{the elements and the padding are not all one value}}
  // expected-decline {{the pack overwrites the padding that the source had}}
  %r = linalg.pack %plain padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func.func @pack_pads_again(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xf32>, %[[V:[a-z0-9_]+]]: f32, %[[A:[a-z0-9_]+]]: tensor<7xf32>,
//  CHECK-SAME:     %[[B:[a-z0-9_]+]]: tensor<2x4xf32>) -> tensor<2x4xf32> {
//  CHECK-NEXT:   %[[UNPACK:.+]] = linalg.unpack %[[X]] inner_dims_pos = [0] inner_tiles = [4] into %[[A]]
//  CHECK-SAME:       : tensor<2x4xf32> -> tensor<7xf32>
//  CHECK-NEXT:   %[[PACK:.+]] = linalg.pack %[[UNPACK]] padding_value(%[[V]]
//  CHECK-SAME:       : f32) inner_dims_pos = [0] inner_tiles = [4] into %[[B]] : tensor<7xf32> -> tensor<2x4xf32>
//  CHECK-NEXT:   return %[[PACK]] : tensor<2x4xf32>
//  CHECK-NEXT: }

// -----
func.func @pack_of_uniform(%v: f32, %a: tensor<7xf32>, %b: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
  %fill = linalg.fill ins(%v : f32) outs(%a : tensor<7xf32>) -> tensor<7xf32>
  %ones = arith.constant dense<1.0> : tensor<8xf32>
  %r = linalg.pack %fill padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xf32> -> tensor<2x4xf32>
  %s = linalg.pack %ones inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8xf32> -> tensor<2x4xf32>
  return %r, %s : tensor<2x4xf32>, tensor<2x4xf32>
}
// CHECK-LABEL: func.func @pack_of_uniform(
//  CHECK-SAME:     %[[V:[a-z0-9_]+]]: f32, %[[A:[a-z0-9_]+]]: tensor<7xf32>, %[[B:[a-z0-9_]+]]: tensor<2x4xf32>)
//  CHECK-SAME:     -> (tensor<2x4xf32>, tensor<2x4xf32>) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<1.000000e+00> : tensor<2x4xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[B]] : tensor<2x4xf32>) -> tensor<2x4xf32>
//  CHECK-NEXT:   return %[[FILL]], %[[CST]] : tensor<2x4xf32>, tensor<2x4xf32>
//  CHECK-NEXT: }

// -----
func.func @slice_of_unpack_over_fill(%x: tensor<2x4xf32>, %v: f32, %a: tensor<8xf32>) -> tensor<5xf32> {
  %fill = linalg.fill ins(%v : f32) outs(%a : tensor<8xf32>) -> tensor<8xf32>
  %plain = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %fill : tensor<2x4xf32> -> tensor<8xf32>
  // expected-decline {{the op is not a static corner of an unpack that nothing else uses}}
  %r = tensor.extract_slice %plain[0] [5] [1] : tensor<8xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func.func @slice_of_unpack_over_fill(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xf32>, %[[V:[a-z0-9_]+]]: f32, %[[A:[a-z0-9_]+]]: tensor<8xf32>)
//  CHECK-SAME:     -> tensor<5xf32> {
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[A]][0] [5] [1] : tensor<8xf32> to tensor<5xf32>
//  CHECK-NEXT:   %[[UNPACK:.+]] = linalg.unpack %[[X]] inner_dims_pos = [0] inner_tiles = [4] into %[[EXTRACTED_SLICE]]
//  CHECK-SAME:       : tensor<2x4xf32> -> tensor<5xf32>
//  CHECK-NEXT:   return %[[UNPACK]] : tensor<5xf32>
//  CHECK-NEXT: }

// -----
func.func @slice_without_the_last_tile(%x: tensor<2x4xf32>, %a: tensor<8xf32>) -> tensor<4xf32> {
  %plain = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<2x4xf32> -> tensor<8xf32>
  // expected-decline {{the slice may leave out whole tiles}}
  %r = tensor.extract_slice %plain[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func.func @slice_without_the_last_tile(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x4xf32>, %[[A:.+]]: tensor<8xf32>) -> tensor<4xf32> {
//  CHECK-NEXT:   %[[UNPACK:.+]] = linalg.unpack %[[X]] inner_dims_pos = [0] inner_tiles = [4] into %[[A]]
//  CHECK-SAME:       : tensor<2x4xf32> -> tensor<8xf32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[UNPACK]][0] [4] [1]
//  CHECK-SAME:       : tensor<8xf32> to tensor<4xf32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]] : tensor<4xf32>
//  CHECK-NEXT: }

// -----
func.func @static_pack(%x: tensor<3x8xf32>, %a: tensor<?x2x?xf32>) -> tensor<?x2x?xf32> {
  %c4 = arith.constant 4 : index
  %any = tensor.cast %x : tensor<3x8xf32> to tensor<?x?xf32>
  %r = linalg.pack %any inner_dims_pos = [1] inner_tiles = [%c4] into %a : tensor<?x?xf32> -> tensor<?x2x?xf32>
  return %r : tensor<?x2x?xf32>
}
// CHECK-LABEL: func.func @static_pack(
//  CHECK-SAME:     %[[X:.+]]: tensor<3x8xf32>, %[[A:.+]]: tensor<?x2x?xf32>) -> tensor<?x2x?xf32> {
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[A]] : tensor<?x2x?xf32> to tensor<3x2x4xf32>
//  CHECK-NEXT:   %[[PACK:.+]] = linalg.pack %[[X]] inner_dims_pos = [1] inner_tiles = [4] into %[[CAST]]
//  CHECK-SAME:       : tensor<3x8xf32> -> tensor<3x2x4xf32>
//  CHECK-NEXT:   %[[CAST_1:.+]] = tensor.cast %[[PACK]] : tensor<3x2x4xf32> to tensor<?x2x?xf32>
//  CHECK-NEXT:   return %[[CAST_1]] : tensor<?x2x?xf32>
//  CHECK-NEXT: }

// -----
func.func @keeps_padding_that_may_be_needed(%x: tensor<4x3xf32>, %v: f32, %tile: index, %a: tensor<2x2x2x2xf32>,
    %b: tensor<?x3x?xf32>) -> (tensor<2x2x2x2xf32>, tensor<?x3x?xf32>) {
  // expected-decline {{the op has no padding value, or may need it}}
  %one_axis = linalg.pack %x padding_value(%v : f32) inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %a
      : tensor<4x3xf32> -> tensor<2x2x2x2xf32>
  // expected-decline {{the op has no padding value, or may need it}}
  %any_tile = linalg.pack %x padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [%tile] into %b
      : tensor<4x3xf32> -> tensor<?x3x?xf32>
  return %one_axis, %any_tile : tensor<2x2x2x2xf32>, tensor<?x3x?xf32>
}
// CHECK-LABEL: func @keeps_padding_that_may_be_needed(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[TILE:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]:
//  CHECK-SAME:     %[[B:[^:]+]]:
//  CHECK-NEXT:   %[[PACK:.+]] = linalg.pack %[[X]] padding_value(%[[V]] : f32) inner_dims_pos = [0, 1]
//  CHECK-SAME:       inner_tiles = [2, 2] into %[[A]]
//  CHECK-NEXT:   %[[PACK_2:.+]] = linalg.pack %[[X]] padding_value(%[[V]] : f32) inner_dims_pos = [0]
//  CHECK-SAME:       inner_tiles = [%[[TILE]]] into %[[B]]
//  CHECK-NEXT:   return %[[PACK]], %[[PACK_2]]

// -----
func.func @padding_value_goes_with_its_use(%x: tensor<4xf32>, %v: f32, %init: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %negated = arith.negf %v : f32
  %r = linalg.pack %x padding_value(%negated : f32) inner_dims_pos = [0] inner_tiles = [2] into %init
      : tensor<4xf32> -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @padding_value_goes_with_its_use(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[PACK:.+]] = linalg.pack %[[X]] inner_dims_pos = [0] inner_tiles = [2] into %[[INIT]] : tensor<4xf32>
//  CHECK-SAME:       -> tensor<2x2xf32>
//  CHECK-NEXT:   return %[[PACK]]

// -----
// With no tiles each is a transpose, and this one is not its own inverse.
func.func @keeps_pack_of_pack(%x: tensor<2x2x2xf32>, %init: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %once = linalg.pack %x outer_dims_perm = [1, 2, 0] inner_dims_pos = [] inner_tiles = [] into %init
      : tensor<2x2x2xf32> -> tensor<2x2x2xf32>
  // expected-decline {{the source is not the opposite op with the same layout}}
  %twice = linalg.pack %once outer_dims_perm = [1, 2, 0] inner_dims_pos = [] inner_tiles = [] into %init
      : tensor<2x2x2xf32> -> tensor<2x2x2xf32>
  return %twice : tensor<2x2x2xf32>
}
// CHECK-LABEL: func @keeps_pack_of_pack(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[PACK:.+]] = linalg.pack %[[X]] outer_dims_perm = [1, 2, 0] inner_dims_pos = [] inner_tiles = []
//  CHECK-SAME:       into %[[INIT]]
//  CHECK-NEXT:   %[[PACK_2:.+]] = linalg.pack %[[PACK]] outer_dims_perm = [1, 2, 0] inner_dims_pos = [] inner_tiles = []
//  CHECK-SAME:       into %[[INIT]]
//  CHECK-NEXT:   return %[[PACK_2]]

// -----
func.func @keeps_unpack_in_another_order(%x: tensor<4x4xf32>, %tiles: tensor<2x2x2x2xf32>) -> tensor<4x4xf32> {
  %packed = linalg.pack %x inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %tiles
      : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
  // expected-decline {{the source is not the opposite op with the same layout}}
  %r = linalg.unpack %packed inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %x
      : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @keeps_unpack_in_another_order(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[TILES:[^:]+]]:
//  CHECK-NEXT:   %[[PACK:.+]] = linalg.pack %[[X]] inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %[[TILES]]
//  CHECK-NEXT:   %[[UNPACK:.+]] = linalg.unpack %[[PACK]] inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %[[X]]
//  CHECK-NEXT:   return %[[UNPACK]]

// -----
func.func @keeps_pack_into_another_type(%x: tensor<2x4xf32>, %plain: tensor<?xf32>, %init: tensor<?x4xf32>)
    -> tensor<?x4xf32> {
  %unpacked = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %plain : tensor<2x4xf32> -> tensor<?xf32>
  // expected-decline {{the source is not the opposite op with the same layout}}
  %r = linalg.pack %unpacked inner_dims_pos = [0] inner_tiles = [4] into %init : tensor<?xf32> -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
// CHECK-LABEL: func @keeps_pack_into_another_type(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[PLAIN:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[UNPACK:.+]] = linalg.unpack %[[X]] inner_dims_pos = [0] inner_tiles = [4] into %[[PLAIN]]
//  CHECK-NEXT:   %[[PACK:.+]] = linalg.pack %[[UNPACK]] inner_dims_pos = [0] inner_tiles = [4] into %[[INIT]]
//  CHECK-NEXT:   return %[[PACK]]

// -----
// Equal types don't make the sizes equal: %plain may take only the first tiles of %x, and %init have just those.
func.func @keeps_dynamic_pack_of_unpack(%x: tensor<?x4xf32>, %plain: tensor<?xf32>, %init: tensor<?x4xf32>)
    -> tensor<?x4xf32> {
  %unpacked = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %plain : tensor<?x4xf32> -> tensor<?xf32>
  // expected-decline {{the result may be larger or smaller than the first op's source}}
  %r = linalg.pack %unpacked inner_dims_pos = [0] inner_tiles = [4] into %init : tensor<?xf32> -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
// CHECK-LABEL: func @keeps_dynamic_pack_of_unpack(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[PLAIN:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[UNPACK:.+]] = linalg.unpack %[[X]] inner_dims_pos = [0] inner_tiles = [4] into %[[PLAIN]]
//  CHECK-NEXT:   %[[PACK:.+]] = linalg.pack %[[UNPACK]] inner_dims_pos = [0] inner_tiles = [4] into %[[INIT]]
//  CHECK-NEXT:   return %[[PACK]]

// -----
func.func @keeps_packs_with_other_padding(%v: f32, %w: f32, %plain: tensor<3xf32>, %init: tensor<2x2xf32>)
    -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %ones = arith.constant dense<1.0> : tensor<3xf32>
  %fill = linalg.fill ins(%v : f32) outs(%plain : tensor<3xf32>) -> tensor<3xf32>
  // expected-decline {{the elements and the padding are not all one value}}
  %a = linalg.pack %fill padding_value(%w : f32) inner_dims_pos = [0] inner_tiles = [2] into %init
      : tensor<3xf32> -> tensor<2x2xf32>
  // expected-decline {{the elements and the padding are not all one value}}
  %b = linalg.pack %ones padding_value(%w : f32) inner_dims_pos = [0] inner_tiles = [2] into %init
      : tensor<3xf32> -> tensor<2x2xf32>
  return %a, %b : tensor<2x2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @keeps_packs_with_other_padding(
//  CHECK-SAME:     %[[V:[^:]+]]: {{[^%]+}}%[[W:[^:]+]]: {{[^%]+}}%[[PLAIN:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<1.000000e+00> : tensor<3xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[PLAIN]] : tensor<3xf32>) -> tensor<3xf32>
//  CHECK-NEXT:   %[[PACK:.+]] = linalg.pack %[[FILL]] padding_value(%[[W]] : f32) inner_dims_pos = [0] inner_tiles = [2]
//  CHECK-SAME:       into %[[INIT]]
//  CHECK-NEXT:   %[[PACK_2:.+]] = linalg.pack %[[CST]] padding_value(%[[W]] : f32) inner_dims_pos = [0] inner_tiles = [2]
//  CHECK-SAME:       into %[[INIT]]
//  CHECK-NEXT:   return %[[PACK]], %[[PACK_2]]

// -----
// A loop's result need not have the size of its init.
func.func @keeps_unpack_over_a_loop(%x: tensor<?x2xf32>, %a: tensor<?xf32>, %b: tensor<?xf32>, %n: index)
    -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %either = scf.for %i = %c0 to %n step %c1 iter_args(%old = %a) -> tensor<?xf32> {
    scf.yield %b : tensor<?xf32>
  }
  // expected-decline {{the destination is not computed in place}}
  %r = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %either : tensor<?x2xf32> -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @keeps_unpack_over_a_loop(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %{{[^ ,)]+}} = %[[C0]] to %[[N]] step %[[C1]] iter_args(%{{[^ ,)]+}} = %[[A]])
//  CHECK-SAME:       -> (tensor<?xf32>) {
//  CHECK-NEXT:     scf.yield %[[B]]
//       CHECK:   %[[UNPACK:.+]] = linalg.unpack %[[X]] inner_dims_pos = [0] inner_tiles = [2] into %[[FOR]]
//  CHECK-NEXT:   return %[[UNPACK]]

// -----
func.func @keeps_slices_that_are_no_corner(%x: tensor<1x8xf32>, %init: tensor<8xf32>)
    -> (tensor<3xf32>, tensor<3xf32>, tensor<f32>) {
  %first = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [8] into %init : tensor<1x8xf32> -> tensor<8xf32>
  // expected-decline {{the op is not a static corner of an unpack}}
  %shifted = tensor.extract_slice %first[1] [3] [1] : tensor<8xf32> to tensor<3xf32>
  %second = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [8] into %init : tensor<1x8xf32> -> tensor<8xf32>
  // expected-decline {{the op is not a static corner of an unpack}}
  %strided = tensor.extract_slice %second[0] [3] [2] : tensor<8xf32> to tensor<3xf32>
  %third = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [8] into %init : tensor<1x8xf32> -> tensor<8xf32>
  // expected-decline {{the op is not a static corner of an unpack}}
  %element = tensor.extract_slice %third[0] [1] [1] : tensor<8xf32> to tensor<f32>
  return %shifted, %strided, %element : tensor<3xf32>, tensor<3xf32>, tensor<f32>
}
// CHECK-LABEL: func @keeps_slices_that_are_no_corner(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[UNPACK:.+]] = linalg.unpack %[[X]] inner_dims_pos = [0] inner_tiles = [8] into %[[INIT]]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[UNPACK]][1] [3] [1]
//  CHECK-NEXT:   %[[UNPACK_2:.+]] = linalg.unpack %[[X]] inner_dims_pos = [0] inner_tiles = [8] into %[[INIT]]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[UNPACK_2]][0] [3] [2]
//  CHECK-NEXT:   %[[UNPACK_3:.+]] = linalg.unpack %[[X]] inner_dims_pos = [0] inner_tiles = [8] into %[[INIT]]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_3:.+]] = tensor.extract_slice %[[UNPACK_3]][0] [1] [1]
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_2]], %[[EXTRACTED_SLICE_3]]

// -----
func.func @keeps_shared_and_dynamic_corners(%x: tensor<1x8xf32>, %init: tensor<8xf32>, %n: index)
    -> (tensor<8xf32>, tensor<3xf32>, tensor<?xf32>) {
  %shared = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [8] into %init : tensor<1x8xf32> -> tensor<8xf32>
  // expected-decline {{an unpack that nothing else uses}}
  %corner = tensor.extract_slice %shared[0] [3] [1] : tensor<8xf32> to tensor<3xf32>
  %single = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [8] into %init : tensor<1x8xf32> -> tensor<8xf32>
  // expected-decline {{the op is not a static corner of an unpack}}
  %some = tensor.extract_slice %single[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  return %shared, %corner, %some : tensor<8xf32>, tensor<3xf32>, tensor<?xf32>
}
// CHECK-LABEL: func @keeps_shared_and_dynamic_corners(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[UNPACK:.+]] = linalg.unpack %[[X]] inner_dims_pos = [0] inner_tiles = [8] into %[[INIT]]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[UNPACK]][0] [3] [1]
//  CHECK-NEXT:   %[[UNPACK_2:.+]] = linalg.unpack %[[X]] inner_dims_pos = [0] inner_tiles = [8] into %[[INIT]]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[UNPACK_2]][0] [%[[N]]] [1]
//  CHECK-NEXT:   return %[[UNPACK]], %[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_2]]

// -----
// The rows are shared, and the tile follows from the source's type. Two tiles don't say how many columns there are.
func.func @static_unpack(%x: tensor<3x2x4xf32>, %init: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c2 = arith.constant 2 : index
  %any = tensor.cast %x : tensor<3x2x4xf32> to tensor<3x2x?xf32>
  %tile = tensor.dim %any, %c2 : tensor<3x2x?xf32>
  %r = linalg.unpack %any inner_dims_pos = [1] inner_tiles = [%tile] into %init : tensor<3x2x?xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func @static_unpack(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[INIT]] : tensor<?x?xf32> to tensor<3x?xf32>
//  CHECK-NEXT:   %[[UNPACK:.+]] = linalg.unpack %[[X]] inner_dims_pos = [1] inner_tiles = [4] into %[[CAST]]
//  CHECK-SAME:       : tensor<3x2x4xf32> -> tensor<3x?xf32>
//  CHECK-NEXT:   %[[CAST_2:.+]] = tensor.cast %[[UNPACK]] : tensor<3x?xf32> to tensor<?x?xf32>
//  CHECK-NEXT:   return %[[CAST_2]]

// -----
func.func @tile_from_the_packed_type(%x: tensor<8xf32>, %init: tensor<2x4xf32>, %tile: index) -> tensor<?x?xf32> {
  %any = tensor.cast %init : tensor<2x4xf32> to tensor<?x?xf32>
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [%tile] into %any : tensor<8xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func @tile_from_the_packed_type(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[PACK:.+]] = linalg.pack %[[X]] inner_dims_pos = [0] inner_tiles = [4] into %[[INIT]] : tensor<8xf32>
//  CHECK-SAME:       -> tensor<2x4xf32>
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[PACK]] : tensor<2x4xf32> to tensor<?x?xf32>
//  CHECK-NEXT:   return %[[CAST]]

// -----
// The init has tiles of 4, and the op asks for 2.
func.func @keeps_pack_with_the_wrong_tile(%x: tensor<8xf32>, %init: tensor<2x4xf32>) -> tensor<?x?xf32> {
  %c2 = arith.constant 2 : index
  %any = tensor.cast %init : tensor<2x4xf32> to tensor<?x?xf32>
  // expected-decline {{the static sizes disagree}}
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [%c2] into %any : tensor<8xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func @keeps_pack_with_the_wrong_tile(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[INIT]]
//  CHECK-NEXT:   %[[PACK:.+]] = linalg.pack %[[X]] inner_dims_pos = [0] inner_tiles = [%[[C2]]] into %[[CAST]]
//  CHECK-NEXT:   return %[[PACK]]

// -----
func.func @keeps_sizes_of_packed_buffers(%from: memref<3x4xf32>, %to: memref<?x2x2xf32>) {
  // expected-decline {{the op is as static as it can be}}
  linalg.pack %from inner_dims_pos = [1] inner_tiles = [2] into %to : memref<3x4xf32> -> memref<?x2x2xf32>
  return
}
// CHECK-LABEL: func @keeps_sizes_of_packed_buffers(
//  CHECK-SAME:     %[[FROM:[^:]+]]: {{[^%]+}}%[[TO:[^:]+]]:
//  CHECK-NEXT:   linalg.pack %[[FROM]] inner_dims_pos = [1] inner_tiles = [2] into %[[TO]]
//  CHECK-NEXT:   return

// -----
func.func @dynamic_pack_back_into_its_source(%x: tensor<?x4xf32>, %plain: tensor<?xf32>) -> tensor<?x4xf32> {
  %unpacked = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %plain : tensor<?x4xf32> -> tensor<?xf32>
  %r = linalg.pack %unpacked inner_dims_pos = [0] inner_tiles = [4] into %x : tensor<?xf32> -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
// CHECK-LABEL: func @dynamic_pack_back_into_its_source(
//  CHECK-SAME:     %[[X:[^:]+]]:
//  CHECK-NEXT:   return %[[X]]
