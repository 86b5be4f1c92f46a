// RUN: tensorc-opt --split-input-file --bufferize %s | filecheck %s
// Which uses of a tensor keep a write out of its buffer, and which views stand for the same buffer.

// An empty tensor has no elements to keep or to copy.
func.func @two_inserts_into_one_empty(%x: f32, %y: f32) -> (tensor<2xf32>, tensor<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %empty = tensor.empty() : tensor<2xf32>
  %a = tensor.insert %x into %empty[%c0] : tensor<2xf32>
  // expected-decline {{the old elements are read later}}
  %b = tensor.insert %y into %empty[%c1] : tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @two_inserts_into_one_empty(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.store %[[X]], %[[ALLOC]][%c0]
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.store %[[Y]], %[[ALLOC2]][%c1]
//  CHECK-NEXT:   return %[[ALLOC]], %[[ALLOC2]] :

// -----
func.func @size_is_asked_later(%t: tensor<?xf32>, %x: f32) -> (tensor<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %a = linalg.negf ins(%t : tensor<?xf32>) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  %new = linalg.fill ins(%x : f32) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %size = tensor.dim %a, %c0 : tensor<?xf32>
  return %new, %size : tensor<?xf32>, index
}
// CHECK-LABEL: func @size_is_asked_later(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[DIM:.+]] = memref.dim %[[T]], %c0{{_[0-9]+}} :
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc(%[[DIM]]) : memref<?xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   return %[[ALLOC]], %[[DIM]] :

// -----
func.func @later_op_reads_in_step(%t: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %a = linalg.negf ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  // expected-decline {{the old elements are read later}}
  %b = linalg.abs ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %c = linalg.exp ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %b, %c : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @later_op_reads_in_step(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   linalg.elementwise <abs> ins(%[[ALLOC]] : {{.+}} outs(%[[ALLOC2]] :
//  CHECK-NEXT:   linalg.elementwise <exp> ins(%[[ALLOC]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   return %[[ALLOC2]], %[[ALLOC]] :

// -----
func.func @input_is_the_init_shifted(%t: tensor<5xf32>) -> tensor<4xf32> {
  %a = linalg.negf ins(%t : tensor<5xf32>) outs(%t : tensor<5xf32>) -> tensor<5xf32>
  %low = tensor.extract_slice %a[0] [4] [1] : tensor<5xf32> to tensor<4xf32>
  %high = tensor.extract_slice %a[1] [4] [1] : tensor<5xf32> to tensor<4xf32>
  // expected-decline {{the old elements are read later}}
  %r = linalg.abs ins(%low : tensor<4xf32>) outs(%high : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @input_is_the_init_shifted(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<5xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][0] [4] [1]
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   linalg.elementwise <abs> ins(%[[SUBVIEW]] : {{.+}} outs(%[[ALLOC2]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<5xf32>
//  CHECK-NEXT:   return %[[ALLOC2]] :

// -----
// Each element is written on the first trip of the reduction, and read again on the second.
func.func @input_is_the_init_of_a_reduction(%t: tensor<2xf32>, %u: tensor<2x2xf32>) -> tensor<2xf32> {
  %a = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{the old elements are read later}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]} ins(%a, %u : tensor<2xf32>, tensor<2x2xf32>) outs(%a : tensor<2xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %product = arith.mulf %lhs, %rhs : f32
    %next = arith.addf %out, %product : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @input_is_the_init_of_a_reduction(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[ALLOC2]] :
//  CHECK-NEXT:   linalg.generic {{.+}} ins(%[[ALLOC]], %[[U]] : {{.+}} outs(%[[ALLOC2]] :
//       CHECK:   memref.dealloc %[[ALLOC]] : memref<2xf32>
//  CHECK-NEXT:   return %[[ALLOC2]] :

// -----
func.func @two_inits_are_read(%t: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{the old elements are read later}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]} outs(%a, %a : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%out: f32, %out2: f32):
    %sum = arith.addf %out, %out2 : f32
    linalg.yield %sum, %out2 : f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @two_inits_are_read(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[ALLOC2]] :
//  CHECK-NEXT:   linalg.generic {{.+}} outs(%[[ALLOC2]], %[[ALLOC]] :
//       CHECK:   return %[[ALLOC2]], %[[ALLOC]] :

// -----
func.func @old_tensor_is_inserted_later(%t: tensor<4xf32>, %u: tensor<8xf32>, %x: f32) -> (tensor<4xf32>, tensor<8xf32>) {
  %a = linalg.negf ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  // expected-decline {{the old elements are read later}}
  %new = linalg.fill ins(%x : f32) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %all = tensor.insert_slice %a into %u[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %new, %all : tensor<4xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @old_tensor_is_inserted_later(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC2]] :
//  CHECK-NEXT:   %[[ALLOC3:.+]] = memref.alloc() : memref<8xf32>
//  CHECK-NEXT:   memref.copy %[[U]], %[[ALLOC3]] :
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC3]][0] [4] [1]
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[SUBVIEW]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<4xf32>
//  CHECK-NEXT:   return %[[ALLOC2]], %[[ALLOC3]] :

// -----
func.func @overwritten_whole_on_each_trip(%t: tensor<4xf32>, %v: vector<4xf32>, %out: memref<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = linalg.negf ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  scf.for %i = %c0 to %c2 step %c1 {
    %new = vector.transfer_write %v, %a[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    %element = tensor.extract %new[%i] : tensor<4xf32>
    memref.store %element, %out[%i] : memref<2xf32>
  }
  return
}
// CHECK-LABEL: func @overwritten_whole_on_each_trip(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1
//  CHECK-NEXT:     vector.transfer_write %[[V]], %[[ALLOC]][%c0] {in_bounds = [true]}
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[ALLOC]][%[[I]]]
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[OUT]][%[[I]]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<4xf32>
//  CHECK-NEXT:   return

// -----
func.func @read_earlier_in_the_loop(%t: tensor<2xf32>, %x: f32, %out: memref<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  scf.for %i = %c0 to %c2 step %c1 {
    %old = tensor.extract %a[%i] : tensor<2xf32>
    memref.store %old, %out[%i] : memref<2xf32>
    // expected-decline {{the old elements are read later}}
    %new = linalg.fill ins(%x : f32) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  }
  return
}
// CHECK-LABEL: func @read_earlier_in_the_loop(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[ALLOC]][%[[I]]]
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[OUT]][%[[I]]]
//  CHECK-NEXT:     %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC2]] :
//  CHECK-NEXT:     memref.dealloc %[[ALLOC2]] : memref<2xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<2xf32>
//  CHECK-NEXT:   return

// -----
func.func @view_inside_a_body(%t: tensor<4xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]} outs(%init : tensor<2xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %high = tensor.extract_slice %t[2] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %element = tensor.extract %high[%i] : tensor<2xf32>
    linalg.yield %element : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @view_inside_a_body(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.generic {{.+}} outs(%[[ALLOC]] :
//       CHECK:     %[[SUBVIEW:.+]] = memref.subview %[[T]][2] [2] [1]
//  CHECK-NEXT:     memref.load %[[SUBVIEW]][%{{[a-z0-9_]+}}]
//       CHECK:   return %[[ALLOC]] :

// -----
func.func @reshape_of_a_slice_is_returned(%t: tensor<8xf32>) -> tensor<2x2xf32> {
  %a = linalg.negf ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %low = tensor.extract_slice %a[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %square = tensor.expand_shape %low [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  return %square : tensor<2x2xf32>
}
// CHECK-LABEL: func @reshape_of_a_slice_is_returned(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<8xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][0] [4] [1]
//  CHECK-NEXT:   %[[EXPAND:.+]] = memref.expand_shape %[[SUBVIEW]] {{\[\[}}0, 1]] output_shape [2, 2]
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2x2xf32>
//  CHECK-NEXT:   memref.copy %[[EXPAND]], %[[ALLOC2]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<8xf32>
//  CHECK-NEXT:   return %[[ALLOC2]] :

// -----
// The collapse had to copy, so the expansion views that copy and not the slice.
func.func @expands_a_copied_collapse(%t: tensor<2x4xf32>, %i: index) -> f32 {
  %left = tensor.extract_slice %t[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  // expected-decline {{the axes to merge are not contiguous}}
  %flat = tensor.collapse_shape %left [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %back = tensor.expand_shape %flat [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  %element = tensor.extract %back[%i, %i] : tensor<2x2xf32>
  return %element : f32
}
// CHECK-LABEL: func @expands_a_copied_collapse(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[I:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[T]][0, 0] [2, 2] [1, 1]
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2x2xf32>
//  CHECK-NEXT:   memref.copy %[[SUBVIEW]], %[[ALLOC]] :
//  CHECK-NEXT:   %[[COLLAPSE:.+]] = memref.collapse_shape %[[ALLOC]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   %[[EXPAND:.+]] = memref.expand_shape %[[COLLAPSE]] {{\[\[}}0, 1]] output_shape [2, 2]
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[EXPAND]][%[[I]], %[[I]]]
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<2x2xf32>
//  CHECK-NEXT:   return %[[LOAD]] :

// -----
func.func @collapse_keeps_the_offset(%t: tensor<3x2xf32>, %i: index) -> f32 {
  %rows = tensor.extract_slice %t[1, 0] [2, 2] [1, 1] : tensor<3x2xf32> to tensor<2x2xf32>
  %flat = tensor.collapse_shape %rows [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %any = tensor.cast %flat : tensor<4xf32> to tensor<?xf32>
  %element = tensor.extract %any[%i] : tensor<?xf32>
  return %element : f32
}
// CHECK-LABEL: func @collapse_keeps_the_offset(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[I:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[T]][1, 0] [2, 2] [1, 1]
//  CHECK-NEXT:   %[[COLLAPSE:.+]] = memref.collapse_shape %[[SUBVIEW]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[COLLAPSE]] : memref<4xf32, strided<[1], offset: 2>> to memref<?xf32, strided<[1], offset: 2>>
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[CAST]][%[[I]]]
//  CHECK-NEXT:   return %[[LOAD]] :

// -----
func.func @collapse_undoes_an_expansion(%t: tensor<?xf32>, %n: index, %k: index) -> f32 {
  %c0 = arith.constant 0 : index
  %split = tensor.expand_shape %t [[0, 1]] output_shape [%n, %k] : tensor<?xf32> into tensor<?x?xf32>
  %back = tensor.collapse_shape %split [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %element = tensor.extract %back[%c0] : tensor<?xf32>
  return %element : f32
}
// CHECK-LABEL: func @collapse_undoes_an_expansion(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//       CHECK:   %[[LOAD:.+]] = memref.load %[[T]][%c0]
//  CHECK-NEXT:   return %[[LOAD]] :

// -----
func.func @collapse_merges_other_axes(%t: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = tensor.dim %t, %c0 : tensor<?x?xf32>
  %k = tensor.dim %t, %c1 : tensor<?x?xf32>
  %half = arith.divui %n, %c2 : index
  %split = tensor.expand_shape %t [[0, 1], [2]] output_shape [%half, 2, %k] : tensor<?x?xf32> into tensor<?x2x?xf32>
  %other = tensor.collapse_shape %split [[0], [1, 2]] : tensor<?x2x?xf32> into tensor<?x?xf32>
  return %other : tensor<?x?xf32>
}
// CHECK-LABEL: func @collapse_merges_other_axes(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//       CHECK:   %[[DIM:.+]] = memref.dim %[[T]], %c0 :
//  CHECK-NEXT:   %[[DIM2:.+]] = memref.dim %[[T]], %c1 :
//  CHECK-NEXT:   %[[DIVUI:.+]] = arith.divui %[[DIM]], %c2 :
//  CHECK-NEXT:   %[[EXPAND:.+]] = memref.expand_shape %[[T]] {{\[\[}}0, 1], [2]] output_shape [%[[DIVUI]], 2, %[[DIM2]]]
//  CHECK-NEXT:   %[[COLLAPSE:.+]] = memref.collapse_shape %[[EXPAND]] {{\[\[}}0], [1, 2]]
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply {{.+}}()[%[[DIM2]]]
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc(%[[DIVUI]], %[[APPLY]]) : memref<?x?xf32>
//  CHECK-NEXT:   memref.copy %[[COLLAPSE]], %[[ALLOC]] :
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
func.func @expansion_swaps_the_sizes(%t: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?x?xf32>
  %k = tensor.dim %t, %c1 : tensor<?x?xf32>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %swapped = tensor.expand_shape %flat [[0, 1]] output_shape [%k, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %swapped : tensor<?x?xf32>
}
// CHECK-LABEL: func @expansion_swaps_the_sizes(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//       CHECK:   %[[DIM:.+]] = memref.dim %[[T]], %c0 :
//  CHECK-NEXT:   %[[DIM2:.+]] = memref.dim %[[T]], %c1 :
//  CHECK-NEXT:   %[[COLLAPSE:.+]] = memref.collapse_shape %[[T]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   %[[EXPAND:.+]] = memref.expand_shape %[[COLLAPSE]] {{\[\[}}0, 1]] output_shape [%[[DIM2]], %[[DIM]]]
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc(%[[DIM2]], %[[DIM]]) : memref<?x?xf32>
//  CHECK-NEXT:   memref.copy %[[EXPAND]], %[[ALLOC]] :
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
// The sizes are those from before the collapse, but the type knows more.
func.func @expansion_to_another_type(%t: tensor<2x3xf32>) -> tensor<?x3xf32> {
  %c2 = arith.constant 2 : index
  %any = tensor.cast %t : tensor<2x3xf32> to tensor<?x?xf32>
  %flat = tensor.collapse_shape %any [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %back = tensor.expand_shape %flat [[0, 1]] output_shape [%c2, 3] : tensor<?xf32> into tensor<?x3xf32>
  return %back : tensor<?x3xf32>
}
// CHECK-LABEL: func @expansion_to_another_type(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//       CHECK:   %[[CAST:.+]] = memref.cast %[[T]] : memref<2x3xf32> to memref<?x?xf32>
//  CHECK-NEXT:   %[[COLLAPSE:.+]] = memref.collapse_shape %[[CAST]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   %[[EXPAND:.+]] = memref.expand_shape %[[COLLAPSE]] {{\[\[}}0, 1]] output_shape [%c2, 3]
//       CHECK:   %[[ALLOC:.+]] = memref.alloc(%c2{{_[0-9]+}}) : memref<?x3xf32>
//  CHECK-NEXT:   memref.copy %[[EXPAND]], %[[ALLOC]] :
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
// The slice has the type from before the expansion, but another order.
func.func @slice_does_not_undo_an_expansion(%t: tensor<4xf32>) -> tensor<4xf32> {
  %row = tensor.expand_shape %t [[0, 1]] output_shape [1, 4] : tensor<4xf32> into tensor<1x4xf32>
  %reversed = tensor.extract_slice %row[0, 3] [1, 4] [1, -1] : tensor<1x4xf32> to tensor<4xf32>
  return %reversed : tensor<4xf32>
}
// CHECK-LABEL: func @slice_does_not_undo_an_expansion(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EXPAND:.+]] = memref.expand_shape %[[T]] {{\[\[}}0, 1]] output_shape [1, 4]
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[EXPAND]][0, 3] [1, 4] [1, -1]
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   memref.copy %[[SUBVIEW]], %[[ALLOC]] :
//  CHECK-NEXT:   return %[[ALLOC]] :
