// RUN: tensorc-opt --split-input-file --eliminate-empty-tensors %s | filecheck %s
// What may move up to reach a destination, and what keeps a computation in its empty tensor.

func.func @nothing_is_computed(%dest: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  // expected-decline {{the tensor is not computed in an empty one of its own}}
  %r = tensor.insert_slice %empty into %dest[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @nothing_is_computed(
//  CHECK-SAME:     %[[DEST:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[EMPTY]] into %[[DEST]][0] [2] [1]
//  CHECK-NEXT:   return %[[INSERT_SLICE]] :

// -----
func.func @size_of_the_empty_is_used(%dest: tensor<4xf32>, %x: f32, %n: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty(%n) : tensor<?xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  %size = tensor.dim %empty, %c0 : tensor<?xf32>
  %r = tensor.insert_slice %fill into %dest[0] [%size] [1] : tensor<?xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @size_of_the_empty_is_used(
//  CHECK-SAME:     %[[DEST:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]: {{[^%]+}}%[[N:[a-z0-9_]+]]:
//       CHECK:   %[[EMPTY:.+]] = tensor.empty(%[[N]]) : tensor<?xf32>
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[EMPTY]], %c0 :
//  CHECK-NEXT:   %[[SLICE:.+]] = tensor.extract_slice %[[DEST]][0] [%[[DIM]]] [1]
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[X]] : {{.+}} outs(%[[SLICE]] :
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[FILL]] into %[[DEST]][0] [%[[DIM]]] [1]
//  CHECK-NEXT:   return %[[INSERT_SLICE]] :

// -----
func.func @destination_is_computed_later(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %dest = linalg.negf ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  // expected-decline {{the destination is not known until the computation has started}}
  %r = tensor.insert_slice %fill into %dest[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @destination_is_computed_later(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[X]] : {{.+}} outs(%[[EMPTY]] :
//  CHECK-NEXT:   %[[ELEMENTWISE:.+]] = linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[T]] :
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[FILL]] into %[[ELEMENTWISE]][0] [2] [1]
//  CHECK-NEXT:   return %[[INSERT_SLICE]] :

// -----
func.func @offset_is_loaded_later(%dest: tensor<4xf32>, %m: memref<1xindex>, %x: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty() : tensor<2xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %offset = memref.load %m[%c0] : memref<1xindex>
  // expected-decline {{the destination is not known until the computation has started}}
  %r = tensor.insert_slice %fill into %dest[%offset] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @offset_is_loaded_later(
//  CHECK-SAME:     %[[DEST:[a-z0-9_]+]]: {{[^%]+}}%[[M:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[X]] : {{.+}} outs(%[[EMPTY]] :
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[M]][%c0]
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[FILL]] into %[[DEST]][%[[LOAD]]] [2] [1]
//  CHECK-NEXT:   return %[[INSERT_SLICE]] :

// -----
// An op that can't fail moves above an assertion.
func.func @constant_moves_above_an_assertion(%x: f32, %c: i1) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  cf.assert %c, "false"
  %dest = arith.constant dense<1.0> : tensor<4xf32>
  %r = tensor.insert_slice %fill into %dest[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @constant_moves_above_an_assertion(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]:
//       CHECK:   %[[SLICE:.+]] = tensor.extract_slice %{{[a-z0-9_]+}}[0] [2] [1]
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[X]] : {{.+}} outs(%[[SLICE]] :
//  CHECK-NEXT:   cf.assert %[[C]], "false"
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[FILL]] into %{{[a-z0-9_]+}}[0] [2] [1]
//  CHECK-NEXT:   return %[[INSERT_SLICE]] :

// -----
// The size that undoes the last collapse moves up too.
func.func @late_size_of_a_reshape(%out: memref<?xf32>, %x: f32, %n: index) {
  %c1 = arith.constant 1 : index
  %empty = tensor.empty(%n) : tensor<?x2xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<?x2xf32>) -> tensor<?x2xf32>
  %flat = tensor.collapse_shape %fill [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  %late = arith.muli %n, %c1 : index
  %split = tensor.expand_shape %flat [[0, 1]] output_shape [%late, 2] : tensor<?xf32> into tensor<?x2xf32>
  %again = tensor.collapse_shape %split [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  iree_codegen.store_to_buffer %again, %out : tensor<?xf32> into memref<?xf32>
  return
}
// CHECK-LABEL: func @late_size_of_a_reshape(
//  CHECK-SAME:     %[[OUT:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]: {{[^%]+}}%[[N:[a-z0-9_]+]]:
//       CHECK:   %[[MULI:.+]] = arith.muli %[[N]], %c1 :
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_codegen.load_from_buffer %[[OUT]] :
//  CHECK-NEXT:   %[[EXPAND:.+]] = tensor.expand_shape %[[LOAD]] {{\[\[}}0, 1]] output_shape [%[[MULI]], 2]
//  CHECK-NEXT:   %[[COLLAPSE:.+]] = tensor.collapse_shape %[[EXPAND]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   %[[EXPAND2:.+]] = tensor.expand_shape %[[COLLAPSE]] {{\[\[}}0, 1]] output_shape [%[[N]], 2]
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[X]] : {{.+}} outs(%[[EXPAND2]] :
//  CHECK-NEXT:   %[[COLLAPSE2:.+]] = tensor.collapse_shape %[[FILL]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   %[[EXPAND3:.+]] = tensor.expand_shape %[[COLLAPSE2]] {{\[\[}}0, 1]] output_shape [%[[MULI]], 2]
//  CHECK-NEXT:   %[[COLLAPSE3:.+]] = tensor.collapse_shape %[[EXPAND3]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[COLLAPSE3]], %[[OUT]] :
//  CHECK-NEXT:   return

// -----
// The offset is 65 ops away, and at most 64 move.
func.func @long_way_to_the_offset(%dest: tensor<4xf32>, %x: f32, %i0: index) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %i1 = arith.andi %i0, %i0 : index
  %i2 = arith.andi %i1, %i1 : index
  %i3 = arith.andi %i2, %i2 : index
  %i4 = arith.andi %i3, %i3 : index
  %i5 = arith.andi %i4, %i4 : index
  %i6 = arith.andi %i5, %i5 : index
  %i7 = arith.andi %i6, %i6 : index
  %i8 = arith.andi %i7, %i7 : index
  %i9 = arith.andi %i8, %i8 : index
  %i10 = arith.andi %i9, %i9 : index
  %i11 = arith.andi %i10, %i10 : index
  %i12 = arith.andi %i11, %i11 : index
  %i13 = arith.andi %i12, %i12 : index
  %i14 = arith.andi %i13, %i13 : index
  %i15 = arith.andi %i14, %i14 : index
  %i16 = arith.andi %i15, %i15 : index
  %i17 = arith.andi %i16, %i16 : index
  %i18 = arith.andi %i17, %i17 : index
  %i19 = arith.andi %i18, %i18 : index
  %i20 = arith.andi %i19, %i19 : index
  %i21 = arith.andi %i20, %i20 : index
  %i22 = arith.andi %i21, %i21 : index
  %i23 = arith.andi %i22, %i22 : index
  %i24 = arith.andi %i23, %i23 : index
  %i25 = arith.andi %i24, %i24 : index
  %i26 = arith.andi %i25, %i25 : index
  %i27 = arith.andi %i26, %i26 : index
  %i28 = arith.andi %i27, %i27 : index
  %i29 = arith.andi %i28, %i28 : index
  %i30 = arith.andi %i29, %i29 : index
  %i31 = arith.andi %i30, %i30 : index
  %i32 = arith.andi %i31, %i31 : index
  %i33 = arith.andi %i32, %i32 : index
  %i34 = arith.andi %i33, %i33 : index
  %i35 = arith.andi %i34, %i34 : index
  %i36 = arith.andi %i35, %i35 : index
  %i37 = arith.andi %i36, %i36 : index
  %i38 = arith.andi %i37, %i37 : index
  %i39 = arith.andi %i38, %i38 : index
  %i40 = arith.andi %i39, %i39 : index
  %i41 = arith.andi %i40, %i40 : index
  %i42 = arith.andi %i41, %i41 : index
  %i43 = arith.andi %i42, %i42 : index
  %i44 = arith.andi %i43, %i43 : index
  %i45 = arith.andi %i44, %i44 : index
  %i46 = arith.andi %i45, %i45 : index
  %i47 = arith.andi %i46, %i46 : index
  %i48 = arith.andi %i47, %i47 : index
  %i49 = arith.andi %i48, %i48 : index
  %i50 = arith.andi %i49, %i49 : index
  %i51 = arith.andi %i50, %i50 : index
  %i52 = arith.andi %i51, %i51 : index
  %i53 = arith.andi %i52, %i52 : index
  %i54 = arith.andi %i53, %i53 : index
  %i55 = arith.andi %i54, %i54 : index
  %i56 = arith.andi %i55, %i55 : index
  %i57 = arith.andi %i56, %i56 : index
  %i58 = arith.andi %i57, %i57 : index
  %i59 = arith.andi %i58, %i58 : index
  %i60 = arith.andi %i59, %i59 : index
  %i61 = arith.andi %i60, %i60 : index
  %i62 = arith.andi %i61, %i61 : index
  %i63 = arith.andi %i62, %i62 : index
  %i64 = arith.andi %i63, %i63 : index
  %i65 = arith.andi %i64, %i64 : index
  // expected-decline {{the destination is not known until the computation has started}}
  %r = tensor.insert_slice %fill into %dest[%i65] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @long_way_to_the_offset(
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty()
//  CHECK-NEXT:   linalg.fill {{.+}} outs(%[[EMPTY]] :

// -----
func.func @guarded_slice_stays_below_an_assertion(%u: tensor<8xf32>, %x: f32, %c: i1, %i: index) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  cf.assert %c, "false"
  %dest = tensor.extract_slice %u[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
  // expected-decline {{the destination is not known until the computation has started}}
  %r = tensor.insert_slice %fill into %dest[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @guarded_slice_stays_below_an_assertion(
//  CHECK-SAME:     %[[U:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]: {{[^%]+}}%[[I:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[X]] : {{.+}} outs(%[[EMPTY]] :
//  CHECK-NEXT:   cf.assert %[[C]], "false"
//  CHECK-NEXT:   %[[SLICE:.+]] = tensor.extract_slice %[[U]][%[[I]]] [4] [1]
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[FILL]] into %[[SLICE]][0] [2] [1]
//  CHECK-NEXT:   return %[[INSERT_SLICE]] :

// -----
func.func @slice_moves_where_the_assertion_is_later(%u: tensor<8xf32>, %x: f32, %c: i1, %i: index) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %dest = tensor.extract_slice %u[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
  cf.assert %c, "false"
  %r = tensor.insert_slice %fill into %dest[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @slice_moves_where_the_assertion_is_later(
//  CHECK-SAME:     %[[U:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]: {{[^%]+}}%[[I:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[SLICE:.+]] = tensor.extract_slice %[[U]][%[[I]]] [4] [1]
//  CHECK-NEXT:   %[[SLICE2:.+]] = tensor.extract_slice %[[SLICE]][0] [2] [1]
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[X]] : {{.+}} outs(%[[SLICE2]] :
//  CHECK-NEXT:   cf.assert %[[C]], "false"
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[FILL]] into %[[SLICE]][0] [2] [1]
//  CHECK-NEXT:   return %[[INSERT_SLICE]] :

// -----
func.func @dynamic_destination_before_an_assertion(%dest: tensor<?xf32>, %x: f32, %c: i1) -> tensor<?xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  cf.assert %c, "false"
  // expected-decline {{an assertion that may guard the destination comes after the computation starts}}
  %r = tensor.insert_slice %fill into %dest[0] [2] [1] : tensor<2xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @dynamic_destination_before_an_assertion(
//  CHECK-SAME:     %[[DEST:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[X]] : {{.+}} outs(%[[EMPTY]] :
//  CHECK-NEXT:   cf.assert %[[C]], "false"
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[FILL]] into %[[DEST]][0] [2] [1]
//  CHECK-NEXT:   return %[[INSERT_SLICE]] :

// -----
// The load that stands for the outer empty tensor moves up, past an assertion too, for the inner one.
func.func @stand_in_moves_again(%out: memref<4xf32>, %x: f32, %c: i1) {
  %small = tensor.empty() : tensor<2xf32>
  %part = linalg.fill ins(%x : f32) outs(%small : tensor<2xf32>) -> tensor<2xf32>
  cf.assert %c, "false"
  %large = tensor.empty() : tensor<4xf32>
  %all = tensor.insert_slice %part into %large[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  iree_codegen.store_to_buffer %all, %out : tensor<4xf32> into memref<4xf32>
  return
}
// CHECK-LABEL: func @stand_in_moves_again(
//  CHECK-SAME:     %[[OUT:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_codegen.load_from_buffer %[[OUT]] :
//  CHECK-NEXT:   %[[SLICE:.+]] = tensor.extract_slice %[[LOAD]][0] [2] [1]
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[X]] : {{.+}} outs(%[[SLICE]] :
//  CHECK-NEXT:   cf.assert %[[C]], "false"
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[FILL]] into %[[LOAD]][0] [2] [1]
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[INSERT_SLICE]], %[[OUT]] :
//  CHECK-NEXT:   return

// -----
// This load was there before, and the store between would change what it gives.
func.func @given_load_is_no_stand_in(%m: memref<4xf32>, %out: memref<2xf32>, %x: f32) -> tensor<4xf32> {
  %c3 = arith.constant 3 : index
  %small = tensor.empty() : tensor<2xf32>
  %part = linalg.fill ins(%x : f32) outs(%small : tensor<2xf32>) -> tensor<2xf32>
  memref.store %x, %m[%c3] : memref<4xf32>
  %dest = iree_codegen.load_from_buffer %m : memref<4xf32> -> tensor<4xf32>
  %other = tensor.empty() : tensor<2xf32>
  %second = linalg.fill ins(%x : f32) outs(%other : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{the destination is not known until the computation has started}}
  %r = tensor.insert_slice %part into %dest[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  iree_codegen.store_to_buffer %second, %out : tensor<2xf32> into memref<2xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @given_load_is_no_stand_in(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[X]] : {{.+}} outs(%[[EMPTY]] :
//  CHECK-NEXT:   memref.store %[[X]], %[[M]][%c3]
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_codegen.load_from_buffer %[[M]] :
//  CHECK-NEXT:   %[[LOAD2:.+]] = iree_codegen.load_from_buffer %[[OUT]] :
//  CHECK-NEXT:   %[[FILL2:.+]] = linalg.fill ins(%[[X]] : {{.+}} outs(%[[LOAD2]] :
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[FILL]] into %[[LOAD]][0] [2] [1]
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[FILL2]], %[[OUT]] :
//  CHECK-NEXT:   return %[[INSERT_SLICE]] :

// -----
func.func @constant_size_behind_a_cast(%out: memref<?xf32>, %x: f32, %n: index) {
  %empty = tensor.empty(%n) : tensor<?x2xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<?x2xf32>) -> tensor<?x2xf32>
  %any = tensor.cast %fill : tensor<?x2xf32> to tensor<?x?xf32>
  %flat = tensor.collapse_shape %any [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  iree_codegen.store_to_buffer %flat, %out : tensor<?xf32> into memref<?xf32>
  return
}
// CHECK-LABEL: func @constant_size_behind_a_cast(
//  CHECK-SAME:     %[[OUT:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]: {{[^%]+}}%[[N:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_codegen.load_from_buffer %[[OUT]] :
//  CHECK-NEXT:   %[[EXPAND:.+]] = tensor.expand_shape %[[LOAD]] {{\[\[}}0, 1]] output_shape [%[[N]], 2]
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[EXPAND]] : tensor<?x?xf32> to tensor<?x2xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[X]] : {{.+}} outs(%[[CAST]] :
//  CHECK-NEXT:   %[[CAST2:.+]] = tensor.cast %[[FILL]] : tensor<?x2xf32> to tensor<?x?xf32>
//  CHECK-NEXT:   %[[COLLAPSE:.+]] = tensor.collapse_shape %[[CAST2]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[COLLAPSE]], %[[OUT]] :
//  CHECK-NEXT:   return

// -----
func.func @split_axes_in_an_insert(%dest: tensor<2x4xf32>, %x: f32) -> tensor<2x4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %square = tensor.expand_shape %fill [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  // expected-decline {{the destination's axes may not be contiguous}}
  %r = tensor.insert_slice %square into %dest[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func @split_axes_in_an_insert(
//  CHECK-SAME:     %[[DEST:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<4xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[X]] : {{.+}} outs(%[[EMPTY]] :
//  CHECK-NEXT:   %[[EXPAND:.+]] = tensor.expand_shape %[[FILL]] {{\[\[}}0, 1]] output_shape [2, 2]
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[EXPAND]] into %[[DEST]][0, 0] [2, 2] [1, 1]
//  CHECK-NEXT:   return %[[INSERT_SLICE]] :

// -----
func.func @loop_without_dispatches(%dest: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %empty = tensor.empty() : tensor<2xf32>
  %all = scf.for %i = %c0 to %c2 step %c1 iter_args(%old = %empty) -> (tensor<2xf32>) {
    %new = tensor.insert %x into %old[%i] : tensor<2xf32>
    scf.yield %new : tensor<2xf32>
  }
  %r = tensor.insert_slice %all into %dest[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @loop_without_dispatches(
//  CHECK-SAME:     %[[DEST:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[SLICE:.+]] = tensor.extract_slice %[[DEST]][1] [2] [1]
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1 iter_args(%[[ARG:[a-z0-9_]+]] = %[[SLICE]])
//  CHECK-NEXT:     %[[INSERT:.+]] = tensor.insert %[[X]] into %[[ARG]][%[[I]]]
//  CHECK-NEXT:     scf.yield %[[INSERT]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[FOR]] into %[[DEST]][1] [2] [1]
//  CHECK-NEXT:   return %[[INSERT_SLICE]] :

// -----
func.func private @negate(%binding: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>) {
  %t = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [2], strides = [1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>> -> tensor<2xf32>
  %new = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  iree_tensor_ext.dispatch.tensor.store %new, %binding, offsets = [0], sizes = [2], strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>
  return
}
// A stored tensor may start in its memory whatever its loop does, and an inserted one if it has a single dispatch.
func.func @dispatches(%dest: tensor<4xf32>, %out: memref<2xf32>, %x: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %empty = tensor.empty() : tensor<2xf32>
  %a = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %stored = scf.for %i = %c0 to %c2 step %c1 iter_args(%old = %a) -> (tensor<2xf32>) {
    %new = flow.dispatch @negate(%old) : (tensor<2xf32>) -> %old
    scf.yield %new : tensor<2xf32>
  }
  iree_codegen.store_to_buffer %stored, %out : tensor<2xf32> into memref<2xf32>
  %b = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %once = flow.dispatch @negate(%b) : (tensor<2xf32>) -> %b
  %r = tensor.insert_slice %once into %dest[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %c = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %inserted = scf.for %i = %c0 to %c2 step %c1 iter_args(%old = %c) -> (tensor<2xf32>) {
    %new = flow.dispatch @negate(%old) : (tensor<2xf32>) -> %old
    scf.yield %new : tensor<2xf32>
  }
  // expected-decline {{a dispatch needs contiguous memory}}
  %s = tensor.insert_slice %inserted into %r[2] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %s : tensor<4xf32>
}
// CHECK-LABEL: func @dispatches(
//  CHECK-SAME:     %[[DEST:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[LOAD:.+]] = iree_codegen.load_from_buffer %[[OUT]] :
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[X]] : {{.+}} outs(%[[LOAD]] :
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1 iter_args(%[[ARG:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[DISPATCH:.+]] = flow.dispatch @negate(%[[ARG]]) {{.+}} -> %[[ARG]]
//  CHECK-NEXT:     scf.yield %[[DISPATCH]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[FOR]], %[[OUT]] :
//  CHECK-NEXT:   %[[SLICE:.+]] = tensor.extract_slice %[[DEST]][0] [2] [1]
//  CHECK-NEXT:   %[[FILL2:.+]] = linalg.fill ins(%[[X]] : {{.+}} outs(%[[SLICE]] :
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @negate(%[[FILL2]]) {{.+}} -> %[[FILL2]]
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[DISPATCH2]] into %[[DEST]][0] [2] [1]
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[FILL3:.+]] = linalg.fill ins(%[[X]] : {{.+}} outs(%[[EMPTY]] :
//  CHECK-NEXT:   %[[FOR2:.+]] = scf.for %[[I2:[a-z0-9_]+]] = %c0 to %c2 step %c1 iter_args(%[[ARG2:[a-z0-9_]+]] = %[[FILL3]])
//  CHECK-NEXT:     %[[DISPATCH3:.+]] = flow.dispatch @negate(%[[ARG2]]) {{.+}} -> %[[ARG2]]
//  CHECK-NEXT:     scf.yield %[[DISPATCH3]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[INSERT_SLICE2:.+]] = tensor.insert_slice %[[FOR2]] into %[[INSERT_SLICE]][2] [2] [1]
//  CHECK-NEXT:   return %[[INSERT_SLICE2]] :

// -----
// The rows of the first collapse are a product that no value holds.
func.func @size_of_a_collapse_is_no_value(%out: memref<?xf32>, %x: f32, %n: index) {
  %empty = tensor.empty(%n) : tensor<?x2x3xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
  %rows = tensor.collapse_shape %fill [[0, 1], [2]] : tensor<?x2x3xf32> into tensor<?x3xf32>
  %flat = tensor.collapse_shape %rows [[0, 1]] : tensor<?x3xf32> into tensor<?xf32>
  // expected-decline {{the destination is not known until the computation has started}}
  iree_codegen.store_to_buffer %flat, %out : tensor<?xf32> into memref<?xf32>
  return
}
// CHECK-LABEL: func @size_of_a_collapse_is_no_value(
//  CHECK-SAME:     %[[OUT:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]: {{[^%]+}}%[[N:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[N]]) : tensor<?x2x3xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[X]] : {{.+}} outs(%[[EMPTY]] :
//  CHECK-NEXT:   %[[COLLAPSE:.+]] = tensor.collapse_shape %[[FILL]] {{\[\[}}0, 1], [2]]
//  CHECK-NEXT:   %[[COLLAPSE2:.+]] = tensor.collapse_shape %[[COLLAPSE]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[COLLAPSE2]], %[[OUT]] :
//  CHECK-NEXT:   return

// -----
func.func @earlier_destination_stays_where_it_is(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %dest = linalg.negf ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %empty = tensor.empty() : tensor<2xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %r = tensor.insert_slice %fill into %dest[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @earlier_destination_stays_where_it_is(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ELEMENTWISE:.+]] = linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[T]] :
//  CHECK-NEXT:   %[[SLICE:.+]] = tensor.extract_slice %[[ELEMENTWISE]][0] [2] [1]
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[X]] : {{.+}} outs(%[[SLICE]] :
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[FILL]] into %[[ELEMENTWISE]][0] [2] [1]
//  CHECK-NEXT:   return %[[INSERT_SLICE]] :
