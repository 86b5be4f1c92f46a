// RUN: tensorc-opt --split-input-file --bufferize %s | filecheck %s
// What is passed to a call without a copy, and how constants become globals.

func.func private @use(tensor<2x4xf32>)
func.func @static_rows(%t: tensor<4x4xf32>) {
  %first = tensor.extract_slice %t[0, 0] [2, 4] [1, 1] : tensor<4x4xf32> to tensor<2x4xf32>
  func.call @use(%first) : (tensor<2x4xf32>) -> ()
  %later = tensor.extract_slice %t[1, 0] [2, 4] [1, 1] : tensor<4x4xf32> to tensor<2x4xf32>
  func.call @use(%later) : (tensor<2x4xf32>) -> ()
  return
}
// CHECK-LABEL: func @static_rows(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[T]][0, 0] [2, 4] [1, 1]
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[SUBVIEW]] : memref<2x4xf32, strided<[4, 1]>> to memref<2x4xf32>
//  CHECK-NEXT:   call @use(%[[CAST]])
//  CHECK-NEXT:   %[[SUBVIEW2:.+]] = memref.subview %[[T]][1, 0] [2, 4] [1, 1]
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2x4xf32>
//  CHECK-NEXT:   memref.copy %[[SUBVIEW2]], %[[ALLOC]] :
//  CHECK-NEXT:   call @use(%[[ALLOC]])
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<2x4xf32>
//  CHECK-NEXT:   return

// -----
func.func private @use(tensor<?x?xf32>)
// The strides are dynamic, so only the slices can show that there are no gaps.
func.func @dynamic_rows(%t: tensor<?x?xf32>, %n: index, %j: index) {
  %c1 = arith.constant 1 : index
  %width = tensor.dim %t, %c1 : tensor<?x?xf32>
  %first = tensor.extract_slice %t[0, 0] [%n, %width] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  func.call @use(%first) : (tensor<?x?xf32>) -> ()
  %narrow = tensor.extract_slice %t[0, 0] [%n, %j] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  func.call @use(%narrow) : (tensor<?x?xf32>) -> ()
  %later = tensor.extract_slice %t[1, 0] [%n, %width] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  func.call @use(%later) : (tensor<?x?xf32>) -> ()
  return
}
// CHECK-LABEL: func @dynamic_rows(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[N:[a-z0-9_]+]]: {{[^%]+}}%[[J:[a-z0-9_]+]]:
//       CHECK:   %[[DIM:.+]] = memref.dim %[[T]], %c1 :
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[T]][0, 0] [%[[N]], %[[DIM]]] [1, 1]
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[SUBVIEW]] : memref<?x?xf32, strided<[?, 1]>> to memref<?x?xf32>
//  CHECK-NEXT:   call @use(%[[CAST]])
//  CHECK-NEXT:   %[[SUBVIEW2:.+]] = memref.subview %[[T]][0, 0] [%[[N]], %[[J]]] [1, 1]
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc(%[[N]], %[[J]]) : memref<?x?xf32>
//  CHECK-NEXT:   memref.copy %[[SUBVIEW2]], %[[ALLOC]] :
//  CHECK-NEXT:   call @use(%[[ALLOC]])
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<?x?xf32>
//  CHECK-NEXT:   %[[SUBVIEW3:.+]] = memref.subview %[[T]][1, 0] [%[[N]], %[[DIM]]] [1, 1]
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc(%[[N]], %[[DIM]]) : memref<?x?xf32>
//  CHECK-NEXT:   memref.copy %[[SUBVIEW3]], %[[ALLOC2]] :
//  CHECK-NEXT:   call @use(%[[ALLOC2]])
//  CHECK-NEXT:   memref.dealloc %[[ALLOC2]] : memref<?x?xf32>
//  CHECK-NEXT:   return

// -----
func.func private @use(tensor<1x?x?xf32>)
func.func @expansion_of_first_rows(%t: tensor<?x?xf32>, %n: index) {
  %c1 = arith.constant 1 : index
  %width = tensor.dim %t, %c1 : tensor<?x?xf32>
  %first = tensor.extract_slice %t[0, 0] [%n, %width] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %batch = tensor.expand_shape %first [[0, 1], [2]] output_shape [1, %n, %width] : tensor<?x?xf32> into tensor<1x?x?xf32>
  func.call @use(%batch) : (tensor<1x?x?xf32>) -> ()
  return
}
// CHECK-LABEL: func @expansion_of_first_rows(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[N:[a-z0-9_]+]]:
//       CHECK:   %[[DIM:.+]] = memref.dim %[[T]], %c1 :
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[T]][0, 0] [%[[N]], %[[DIM]]] [1, 1]
//  CHECK-NEXT:   %[[EXPAND:.+]] = memref.expand_shape %[[SUBVIEW]] {{\[\[}}0, 1], [2]] output_shape [1, %[[N]], %[[DIM]]]
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[EXPAND]] : memref<1x?x?xf32, strided<[?, ?, 1]>> to memref<1x?x?xf32>
//  CHECK-NEXT:   call @use(%[[CAST]])
//  CHECK-NEXT:   return

// -----
func.func private @use(tensor<2xf32>)
func.func @gaps_or_another_memory_space(%gappy: memref<2xf32, strided<[2]>>, %far: memref<2xf32, 1>) {
  %t = iree_codegen.load_from_buffer %gappy : memref<2xf32, strided<[2]>> -> tensor<2xf32>
  func.call @use(%t) : (tensor<2xf32>) -> ()
  %u = iree_codegen.load_from_buffer %far : memref<2xf32, 1> -> tensor<2xf32>
  func.call @use(%u) : (tensor<2xf32>) -> ()
  return
}
// CHECK-LABEL: func @gaps_or_another_memory_space(
//  CHECK-SAME:     %[[GAPPY:[a-z0-9_]+]]: {{[^%]+}}%[[FAR:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[GAPPY]], %[[ALLOC]] :
//  CHECK-NEXT:   call @use(%[[ALLOC]])
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<2xf32>
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[FAR]], %[[ALLOC2]] :
//  CHECK-NEXT:   call @use(%[[ALLOC2]])
//  CHECK-NEXT:   memref.dealloc %[[ALLOC2]] : memref<2xf32>
//  CHECK-NEXT:   return

// -----
func.func private @negate(%binding: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>) {
  %t = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [2], strides = [1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>> -> tensor<2xf32>
  %new = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  iree_tensor_ext.dispatch.tensor.store %new, %binding, offsets = [0], sizes = [2], strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>
  return
}
// A slice at the origin is updated where it lies. The workload is no argument.
func.func @dispatch_updates_slices(%t: tensor<4xf32>) -> (f32, tensor<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = linalg.abs ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %low = tensor.extract_slice %a[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %high = tensor.extract_slice %a[2] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %p = flow.dispatch @negate[%c1](%low) : (tensor<2xf32>) -> %low
  // expected-decline {{a dispatch needs a contiguous buffer}}
  %q = flow.dispatch @negate(%high) : (tensor<2xf32>) -> %high
  %first = tensor.extract %p[%c0] : tensor<2xf32>
  return %first, %q : f32, tensor<2xf32>
}
// CHECK-LABEL: func @dispatch_updates_slices(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   linalg.elementwise <abs> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][0] [2] [1]
//  CHECK-NEXT:   %[[SUBVIEW2:.+]] = memref.subview %[[ALLOC]][2] [2] [1]
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[SUBVIEW]] : memref<2xf32, strided<[1]>> to memref<2xf32>
//  CHECK-NEXT:   call @negate(%[[CAST]])
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[SUBVIEW2]], %[[ALLOC2]] :
//  CHECK-NEXT:   call @negate(%[[ALLOC2]])
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[SUBVIEW]][%c0]
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<4xf32>
//  CHECK-NEXT:   return %[[LOAD]], %[[ALLOC2]] :

// -----
func.func private @check(%c: i1) {
  cf.assert %c, "false"
  return
}
func.func @dispatch_without_tensors(%c: i1) {
  flow.dispatch @check(%c) : (i1) -> ()
  return
}
// CHECK-LABEL: func @dispatch_without_tensors(
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]:
//  CHECK-NEXT:   call @check(%[[C]])
//  CHECK-NEXT:   return

// -----
func.func private @ones(%n: index, %out: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?x2xf32>>) {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty(%n) : tensor<?x2xf32>
  %all = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x2xf32>) -> tensor<?x2xf32>
  iree_tensor_ext.dispatch.tensor.store %all, %out, offsets = [0, 0], sizes = [%n, 2], strides = [1, 1] : tensor<?x2xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?x2xf32>>{%n}
  return
}
func.func @result_with_one_dynamic_size(%n: index) -> tensor<?x2xf32> {
  %r = flow.dispatch @ones(%n) : (index) -> tensor<?x2xf32>{%n}
  return %r : tensor<?x2xf32>
}
// CHECK-LABEL: func @result_with_one_dynamic_size(
//  CHECK-SAME:     %[[N:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc(%[[N]]) : memref<?x2xf32>
//  CHECK-NEXT:   call @ones(%[[N]], %[[ALLOC]])
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
// The caller owns a result, so it can't be the argument itself.
func.func @returned_argument_is_copied(%t: tensor<2xf32>, %x: f32, %m: memref<2xf32>) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  memref.store %x, %m[%c0] : memref<2xf32>
  return %t : tensor<2xf32>
}
// CHECK-LABEL: func @returned_argument_is_copied(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]: {{[^%]+}}%[[M:[a-z0-9_]+]]:
//       CHECK:   memref.store %[[X]], %[[M]][%c0]
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[T]], %[[ALLOC]] :
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
func.func @attributes_are_kept(%t: tensor<2xf32>, %x: f32) -> tensor<2xf32> {
  %r = linalg.fill {note = "kept"} ins(%x : f32) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @attributes_are_kept(
//  CHECK-SAME:     %{{[a-z0-9_]+}}: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.fill {note = "kept"} ins(%[[X]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
// A fill takes no complex constant, so this splat is copied.
func.func @complex_splat() -> tensor<2xcomplex<f32>> {
  %splat = arith.constant dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>
  return %splat : tensor<2xcomplex<f32>>
}
// CHECK-LABEL: func @complex_splat(
//  CHECK-NEXT:   %[[GET_GLOBAL:.+]] = memref.get_global @constant0 :
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xcomplex<f32>>
//  CHECK-NEXT:   memref.copy %[[GET_GLOBAL]], %[[ALLOC]] :
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
// The elements are stored once, under the first shape.
func.func @one_weight_in_three_shapes(%i: index) -> (i32, i32, i32) {
  %wide = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %flat = arith.constant dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>
  %tall = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %a = tensor.extract %wide[%i, %i] : tensor<2x3xi32>
  %b = tensor.extract %flat[%i] : tensor<6xi32>
  %c = tensor.extract %tall[%i, %i] : tensor<3x2xi32>
  return %a, %b, %c : i32, i32, i32
}
// CHECK-LABEL: func @one_weight_in_three_shapes(
//  CHECK-SAME:     %[[I:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[GET_GLOBAL:.+]] = memref.get_global @constant0 :
//  CHECK-NEXT:   %[[GET_GLOBAL2:.+]] = memref.get_global @constant0 :
//  CHECK-NEXT:   %[[COLLAPSE:.+]] = memref.collapse_shape %[[GET_GLOBAL2]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   %[[GET_GLOBAL3:.+]] = memref.get_global @constant0 :
//  CHECK-NEXT:   %[[COLLAPSE2:.+]] = memref.collapse_shape %[[GET_GLOBAL3]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   %[[EXPAND:.+]] = memref.expand_shape %[[COLLAPSE2]] {{\[\[}}0, 1]] output_shape [3, 2]
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[GET_GLOBAL]][%[[I]], %[[I]]]
//  CHECK-NEXT:   %[[LOAD2:.+]] = memref.load %[[COLLAPSE]][%[[I]]]
//  CHECK-NEXT:   %[[LOAD3:.+]] = memref.load %[[EXPAND]][%[[I]], %[[I]]]
//  CHECK-NEXT:   return %[[LOAD]], %[[LOAD2]], %[[LOAD3]] :

// -----
func.func @flat_weight_comes_first(%i: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %flat = arith.constant dense<[1, 2]> : tensor<2xi32>
  %column = arith.constant dense<[[1], [2]]> : tensor<2x1xi32>
  %a = tensor.extract %flat[%i] : tensor<2xi32>
  %b = tensor.extract %column[%i, %c0] : tensor<2x1xi32>
  return %a, %b : i32, i32
}
// CHECK-LABEL: func @flat_weight_comes_first(
//  CHECK-SAME:     %[[I:[a-z0-9_]+]]:
//       CHECK:   %[[GET_GLOBAL:.+]] = memref.get_global @constant0 :
//  CHECK-NEXT:   %[[GET_GLOBAL2:.+]] = memref.get_global @constant0 :
//  CHECK-NEXT:   %[[EXPAND:.+]] = memref.expand_shape %[[GET_GLOBAL2]] {{\[\[}}0, 1]] output_shape [2, 1]
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[GET_GLOBAL]][%[[I]]]
//  CHECK-NEXT:   %[[LOAD2:.+]] = memref.load %[[EXPAND]][%[[I]], %c0]
//  CHECK-NEXT:   return %[[LOAD]], %[[LOAD2]] :

// -----
func.func @constants_without_elements() -> (tensor<0x2xi32>, tensor<2x0xi32>) {
  %wide = arith.constant dense<> : tensor<0x2xi32>
  %tall = arith.constant dense<> : tensor<2x0xi32>
  return %wide, %tall : tensor<0x2xi32>, tensor<2x0xi32>
}
//       CHECK: memref.global {{.+}} : memref<0x2xi32>
//       CHECK: memref.global {{.+}} : memref<2x0xi32>
// CHECK-LABEL: func @constants_without_elements(
//   CHECK-NOT:   memref.collapse_shape
//       CHECK:   return

// -----
func.func @splats_keep_their_shapes(%i: index) -> (i32, i32) {
  %flat = arith.constant dense<7> : tensor<4xi32>
  %square = arith.constant dense<7> : tensor<2x2xi32>
  %a = tensor.extract %flat[%i] : tensor<4xi32>
  %b = tensor.extract %square[%i, %i] : tensor<2x2xi32>
  return %a, %b : i32, i32
}
// CHECK-LABEL: func @splats_keep_their_shapes(
//  CHECK-SAME:     %[[I:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[GET_GLOBAL:.+]] = memref.get_global @constant0 :
//  CHECK-NEXT:   %[[GET_GLOBAL2:.+]] = memref.get_global @constant1 :
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[GET_GLOBAL]][%[[I]]]
//  CHECK-NEXT:   %[[LOAD2:.+]] = memref.load %[[GET_GLOBAL2]][%[[I]], %[[I]]]
//  CHECK-NEXT:   return %[[LOAD]], %[[LOAD2]] :

// -----
func.func private @accumulate(%in: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>>, %binding: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>) {
  %t = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [2], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>> -> tensor<2xf32>
  %old = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [2], strides = [1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>> -> tensor<2xf32>
  %new = linalg.add ins(%t, %old : tensor<2xf32>, tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
  iree_tensor_ext.dispatch.tensor.store %new, %binding, offsets = [0], sizes = [2], strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>
  return
}
// What a dispatch updates may overlap none of its other arguments.
func.func @dispatch_reads_what_it_updates(%t: tensor<2xf32>) -> tensor<2xf32> {
  %c1 = arith.constant 1 : index
  %a = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  %row = tensor.expand_shape %a [[0, 1]] output_shape [1, 2] : tensor<2xf32> into tensor<1x2xf32>
  %same = tensor.extract_slice %row[0, 0] [1, 2] [1, 1] : tensor<1x2xf32> to tensor<2xf32>
  // expected-decline {{the old elements are read later}}
  %r = flow.dispatch @accumulate[%c1](%same, %a) : (tensor<2xf32>, tensor<2xf32>) -> %a
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @dispatch_reads_what_it_updates(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[EXPAND:.+]] = memref.expand_shape %[[ALLOC]] {{\[\[}}0, 1]] output_shape [1, 2]
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[EXPAND]][0, 0] [1, 2] [1, 1]
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[ALLOC2]] :
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[SUBVIEW]] : memref<2xf32, strided<[1]>> to memref<2xf32>
//  CHECK-NEXT:   call @accumulate(%[[CAST]], %[[ALLOC2]])
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<2xf32>
//  CHECK-NEXT:   return %[[ALLOC2]] :

// -----
// Weights without data can't be told to be equal.
// not-runnable: the weights were elided.
func.func @elided_weights(%i: index) -> (f32, f32) {
  %wide = arith.constant dense_resource<__elided__> : tensor<2x3xf32>
  %flat = arith.constant dense_resource<__elided__> : tensor<6xf32>
  %a = tensor.extract %wide[%i, %i] : tensor<2x3xf32>
  %b = tensor.extract %flat[%i] : tensor<6xf32>
  return %a, %b : f32, f32
}
// CHECK-LABEL: func @elided_weights(
//  CHECK-SAME:     %[[I:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[GET_GLOBAL:.+]] = memref.get_global @constant0 :
//  CHECK-NEXT:   %[[GET_GLOBAL2:.+]] = memref.get_global @constant1 :
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[GET_GLOBAL]][%[[I]], %[[I]]]
//  CHECK-NEXT:   %[[LOAD2:.+]] = memref.load %[[GET_GLOBAL2]][%[[I]]]
//  CHECK-NEXT:   return %[[LOAD]], %[[LOAD2]] :
