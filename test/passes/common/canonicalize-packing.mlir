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
  // expected-decline {{the unpack may take more or less than was packed}}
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
