// RUN: tensorc-opt --split-input-file --canonicalize=core-only --mlir-print-local-scope %s | filecheck %s

func.func @static_slices(%x: tensor<8x8xf32>, %y: tensor<16xf32>) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %any_x = tensor.cast %x : tensor<8x8xf32> to tensor<?x?xf32>
  %any_y = tensor.cast %y : tensor<16xf32> to tensor<?xf32>
  %row = tensor.extract_slice %any_x[%c1, 0] [1, %c4] [1, %c1] : tensor<?x?xf32> to tensor<?xf32>
  %r = tensor.insert_slice %row into %any_y[%c4] [%c4] [%c1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @static_slices(
//  CHECK-SAME:     %[[X:.+]]: tensor<8x8xf32>, %[[Y:.+]]: tensor<16xf32>)
//  CHECK-NEXT:   %[[ROW:.+]] = tensor.extract_slice %[[X]][1, 0] [1, 4] [1, 1] : tensor<8x8xf32> to tensor<4xf32>
//  CHECK-NEXT:   %[[R:.+]] = tensor.insert_slice %[[ROW]] into %[[Y]][4] [4] [1]
//  CHECK-NEXT:   tensor.cast %[[R]]

// -----
!in = !iree_tensor_ext.dispatch.tensor<readonly:tensor<8xf32>>
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<8xf32>>
func.func @static_accesses(%in: !in, %out: !out, %n: index) {
  %c4 = arith.constant 4 : index
  %x = iree_tensor_ext.dispatch.tensor.load %in, offsets = [%c4], sizes = [%c4], strides = [1] : !in -> tensor<?xf32>
  iree_tensor_ext.dispatch.tensor.store %x, %out, offsets = [0], sizes = [%n], strides = [1] : tensor<?xf32> -> !out
  return
}
// CHECK-LABEL: func @static_accesses(
//  CHECK-NEXT:   %[[X:.+]] = iree_tensor_ext.dispatch.tensor.load %{{.+}}, offsets = [4], sizes = [4]
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[X]], %{{.+}}, offsets = [0], sizes = [4]

// -----
// Each of these fails when it runs. With static operands they would not verify.
!in = !iree_tensor_ext.dispatch.tensor<readonly:tensor<8xf32>>
func.func @keeps_out_of_range(%x: tensor<8xf32>, %in: !in, %n: index) -> (tensor<8xf32>, tensor<2xf32>, tensor<9xf32>, tensor<1xf32>) {
  %c7 = arith.constant 7 : index
  // expected-decline {{the slice is out of range}}
  // expected-decline {{the source is not a slice}}
  %part = tensor.extract_slice %x[%c7] [2] [1] : tensor<8xf32> to tensor<2xf32>
  // expected-decline {{the slice is out of range}}
  %whole = tensor.insert_slice %part into %x[%c7] [2] [2] : tensor<2xf32> into tensor<8xf32>
  // expected-decline {{the slice is out of range}}
  %loaded = iree_tensor_ext.dispatch.tensor.load %in, offsets = [%c7], sizes = [2], strides = [1] : !in -> tensor<2xf32>
  // expected-decline {{the op is as static as it can be}}
  %some = tensor.extract_slice %x[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  // expected-decline {{the slice is out of range}}
  %nine = tensor.cast %some : tensor<?xf32> to tensor<9xf32>
  // expected-decline {{the slice is out of range}}
  %past = tensor.extract_slice %part[%c7] [1] [1] : tensor<2xf32> to tensor<1xf32>
  return %whole, %loaded, %nine, %past : tensor<8xf32>, tensor<2xf32>, tensor<9xf32>, tensor<1xf32>
}
// CHECK-LABEL: func @keeps_out_of_range(
//       CHECK:   %[[PART:.+]] = tensor.extract_slice %{{.+}}[%c7]
//       CHECK:   tensor.insert_slice %[[PART]] into %{{.+}}[%c7]
//       CHECK:   offsets = [%c7]
//       CHECK:   tensor.cast
//       CHECK:   tensor.extract_slice %[[PART]][%c7]

// -----
func.func @cast_of_slice(%x: tensor<?xf32>, %n: index) -> (tensor<4xf32>, tensor<?xf32>, tensor<4xf32>) {
  %alone = tensor.extract_slice %x[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %a = tensor.cast %alone : tensor<?xf32> to tensor<4xf32>
  %shared = tensor.extract_slice %x[1] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  // expected-decline {{the slice has other users}}
  %b = tensor.cast %shared : tensor<?xf32> to tensor<4xf32>
  return %a, %shared, %b : tensor<4xf32>, tensor<?xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @cast_of_slice(
//  CHECK-NEXT:   %[[A:.+]] = tensor.extract_slice %{{.+}}[0] [4] [1]
//  CHECK-NEXT:   %[[SHARED:.+]] = tensor.extract_slice
//  CHECK-NEXT:   %[[B:.+]] = tensor.cast %[[SHARED]]
//  CHECK-NEXT:   return %[[A]], %[[SHARED]], %[[B]]

// -----
func.func @slice_of_slice(%x: tensor<9x20x30xf32>, %i: index) -> tensor<3xf32> {
  %plane = tensor.extract_slice %x[5, 2, 1] [1, 8, 10] [1, 2, 3] : tensor<9x20x30xf32> to tensor<8x10xf32>
  %row = tensor.extract_slice %plane[%i, 4] [1, 3] [1, 2] : tensor<8x10xf32> to tensor<3xf32>
  return %row : tensor<3xf32>
}
// CHECK-LABEL: func @slice_of_slice(
//  CHECK-SAME:     %[[X:.+]]: tensor<9x20x30xf32>, %[[I:.+]]: index)
//  CHECK-NEXT:   %[[ROW:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2 + 2)>()[%[[I]]]
//  CHECK-NEXT:   %[[R:.+]] = tensor.extract_slice %[[X]][5, %[[ROW]], 13] [1, 1, 3] [1, 2, 6]
//  CHECK-NEXT:   return %[[R]]

// -----
// not-runnable: its slice is always out of range.
func.func @composed_out_of_range(%x: tensor<8xf32>, %n: index) -> tensor<2xf32> {
  %tail = tensor.extract_slice %x[4] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  %past = tensor.extract_slice %tail[5] [2] [1] : tensor<?xf32> to tensor<2xf32>
  return %past : tensor<2xf32>
}
// CHECK-LABEL: func @composed_out_of_range(
//       CHECK:   tensor.extract_slice %{{.+}}[%c9] [2] [1]

// -----
// Each slice is updated and put back, which needs no copy as long as the two ops name the same slice.
func.func @keeps_in_place_pairs(%x: tensor<16xf32>, %v: f32) -> (tensor<8xf32>, tensor<8xf32>) {
  %half = tensor.extract_slice %x[8] [8] [1] : tensor<16xf32> to tensor<8xf32>
  // expected-decline {{the slice is updated in place}}
  %a = tensor.extract_slice %half[2] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %new_a = linalg.fill ins(%v : f32) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  %r = tensor.insert_slice %new_a into %half[2] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %empty = tensor.empty() : tensor<8xf32>
  // expected-decline {{the slice is updated in place}}
  %b = tensor.extract_slice %empty[2] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %new_b = linalg.fill ins(%v : f32) outs(%b : tensor<2xf32>) -> tensor<2xf32>
  %s = tensor.insert_slice %new_b into %empty[2] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %r, %s : tensor<8xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @keeps_in_place_pairs(
//  CHECK-NEXT:   %[[HALF:.+]] = tensor.extract_slice
//  CHECK-NEXT:   tensor.extract_slice %[[HALF]][2]
//       CHECK:   %[[EMPTY:.+]] = tensor.empty() : tensor<8xf32>
//  CHECK-NEXT:   tensor.extract_slice %[[EMPTY]][2]

// -----
// The second binding may be written between its load and the slice.
!in = !iree_tensor_ext.dispatch.tensor<readonly:tensor<8xf32>>
!both = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<8xf32>>
func.func @slice_of_load(%in: !in, %both: !both) -> (tensor<2xf32>, tensor<2xf32>) {
  %x = iree_tensor_ext.dispatch.tensor.load %in, offsets = [1], sizes = [6], strides = [1] : !in -> tensor<6xf32>
  %y = iree_tensor_ext.dispatch.tensor.load %both, offsets = [1], sizes = [6], strides = [1] : !both -> tensor<6xf32>
  %a = tensor.extract_slice %x[3] [2] [1] : tensor<6xf32> to tensor<2xf32>
  // expected-decline {{the binding may have changed since the load}}
  %b = tensor.extract_slice %y[3] [2] [1] : tensor<6xf32> to tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @slice_of_load(
//  CHECK-NEXT:   %[[Y:.+]] = iree_tensor_ext.dispatch.tensor.load %{{.+}}, offsets = [1], sizes = [6]
//  CHECK-NEXT:   %[[A:.+]] = iree_tensor_ext.dispatch.tensor.load %{{.+}}, offsets = [4], sizes = [2]
//  CHECK-NEXT:   %[[B:.+]] = tensor.extract_slice %[[Y]][3]
//  CHECK-NEXT:   return %[[A]], %[[B]]

// -----
func.func @slice_of_fill_of_empty(%v: f32, %n: index) -> tensor<?xf32> {
  %empty = tensor.empty() : tensor<8x8xf32>
  %fill = linalg.fill ins(%v : f32) outs(%empty : tensor<8x8xf32>) -> tensor<8x8xf32>
  %row = tensor.extract_slice %fill[3, 0] [1, %n] [1, 1] : tensor<8x8xf32> to tensor<?xf32>
  return %row : tensor<?xf32>
}
// CHECK-LABEL: func @slice_of_fill_of_empty(
//  CHECK-SAME:     %[[V:.+]]: f32, %[[N:.+]]: index)
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[N]])
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] :
//  CHECK-NEXT:   return %[[FILL]]

// -----
// The whole fill is needed anyway.
func.func @keeps_slice_of_shared_fill(%v: f32, %init: tensor<8xf32>) -> (tensor<8xf32>, tensor<2xf32>) {
  %fill = linalg.fill ins(%v : f32) outs(%init : tensor<8xf32>) -> tensor<8xf32>
  // expected-decline {{the source is not a fill with one use}}
  // expected-decline {{the source is not a tensor.empty}}
  %part = tensor.extract_slice %fill[3] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %fill, %part : tensor<8xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_slice_of_shared_fill(
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill
//  CHECK-NEXT:   tensor.extract_slice %[[FILL]]

// -----
// Only an empty source can go: an empty destination still gets its slice.
func.func @insert_of_empty(%x: tensor<8xf32>) -> tensor<9xf32> {
  %small = tensor.empty() : tensor<2xf32>
  %large = tensor.empty() : tensor<9xf32>
  %same = tensor.insert_slice %small into %x[3] [2] [1] : tensor<2xf32> into tensor<8xf32>
  // expected-decline {{the source is not a tensor.empty}}
  %r = tensor.insert_slice %same into %large[0] [8] [1] : tensor<8xf32> into tensor<9xf32>
  return %r : tensor<9xf32>
}
// CHECK-LABEL: func @insert_of_empty(
//  CHECK-SAME:     %[[X:.+]]: tensor<8xf32>
//  CHECK-NEXT:   %[[LARGE:.+]] = tensor.empty() : tensor<9xf32>
//  CHECK-NEXT:   tensor.insert_slice %[[X]] into %[[LARGE]]
