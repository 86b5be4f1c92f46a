// RUN: tensorc-opt --split-input-file --insert-runtime-checks --cse --mlir-print-local-scope %s | filecheck %s

func.func @padding_is_checked(%t: tensor<2xf32>, %i: index, %x: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = arith.maxsi %i, %c0 : index
  %r = tensor.pad %t low[1] high[%n] {
  ^bb0(%j: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func.func @padding_is_checked(
//  CHECK-SAME:     %[[T:[^ ]+]]: tensor<2xf32>, %{{.+}}: index, %{{.+}}: f32) -> tensor<?xf32> {
//       CHECK:   %[[CMPI:.+]] = arith.cmpi ule, %{{.+}}, %c1099511627776 : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'tensor.pad' op has a negative or impossibly large padding"
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[T]] low[1] high[%{{.+}}] {
//       CHECK:   return %[[PADDED]] : tensor<?xf32>

// -----
// The size is not negative, but nothing bounds it.
func.func @size_without_upper_bound(%n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %size = arith.maxsi %n, %c0 : index
  %r = tensor.empty(%size) : tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func.func @size_without_upper_bound(
//  CHECK-SAME:     %[[N:.+]]: index) -> tensor<?xf32> {
//       CHECK:   %[[MAXSI:.+]] = arith.maxsi %[[N]], %c0 : index
//       CHECK:   %[[CMPI:.+]] = arith.cmpi ule, %[[MAXSI]], %c1099511627776 : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'tensor.empty' op has a negative or impossibly large size"
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[MAXSI]]) : tensor<?xf32>
//  CHECK-NEXT:   return %[[EMPTY]] : tensor<?xf32>
//  CHECK-NEXT: }

// -----
// Each factor is checked, and then that the product doesn't wrap, unless a factor is 0.
func.func @expansion_to_unknown_sizes(%t: tensor<?xf32>, %rows: index) -> tensor<?x2xf32> {
  %r = tensor.expand_shape %t [[0, 1]] output_shape [%rows, 2] : tensor<?xf32> into tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
// CHECK-LABEL: func.func @expansion_to_unknown_sizes(
//  CHECK-SAME:     %[[T:.+]]: tensor<?xf32>, %[[ROWS:.+]]: index) -> tensor<?x2xf32> {
//       CHECK:   %[[CMPI:.+]] = arith.cmpi ule, %[[ROWS]], %c1099511627776 : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'tensor.expand_shape' op has a negative or impossibly large size"
//       CHECK:   %[[DIVUI:.+]] = arith.divui %c1152921504606846976, %[[ROWS]] : index
//       CHECK:   %[[DIVUI_1:.+]] = arith.divui %[[DIVUI]], %c2 : index
//       CHECK:   %[[CMPI_1:.+]] = arith.cmpi eq, %[[ROWS]], %c0 : index
//  CHECK-NEXT:   %[[CMPI_2:.+]] = arith.cmpi ne, %[[DIVUI_1]], %c0 : index
//  CHECK-NEXT:   %[[ORI:.+]] = arith.ori %[[CMPI_2]], %[[CMPI_1]] : i1
//  CHECK-NEXT:   cf.assert %[[ORI]], "'tensor.expand_shape' op has impossibly large sizes"
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[T]] {{\[\[}}0, 1]] output_shape [%[[ROWS]], 2] :
//  CHECK-NEXT:   return %[[EXPANDED]] : tensor<?x2xf32>
//  CHECK-NEXT: }

// -----
// The sizes of tensors are possible, but the product of two may not be. That of one and a small number is.
func.func @expansions_to_sizes_of_tensors(%t: tensor<?xf32>, %a: tensor<?xf32>, %b: tensor<?xf32>) -> (tensor<?x1xf32>, tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %m = tensor.dim %a, %c0 : tensor<?xf32>
  %n = tensor.dim %b, %c0 : tensor<?xf32>
  %column = tensor.expand_shape %t [[0, 1]] output_shape [%m, 1] : tensor<?xf32> into tensor<?x1xf32>
  %matrix = tensor.expand_shape %t [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %column, %matrix : tensor<?x1xf32>, tensor<?x?xf32>
}
// CHECK-LABEL: func.func @expansions_to_sizes_of_tensors(
//  CHECK-SAME:     %[[T:[^ ]+]]: tensor<?xf32>, %[[A:[^ ]+]]: tensor<?xf32>, %[[B:[^ ]+]]: tensor<?xf32>)
//  CHECK-SAME:     -> (tensor<?x1xf32>, tensor<?x?xf32>) {
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[A]], %c0 : tensor<?xf32>
//  CHECK-NEXT:   %[[DIM_1:.+]] = tensor.dim %[[B]], %c0 : tensor<?xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[T]] {{\[\[}}0, 1]] output_shape [%[[DIM]], 1] :
//       CHECK:   %[[DIVUI:.+]] = arith.divui %c1152921504606846976, %[[DIM]] : index
//  CHECK-NEXT:   %[[DIVUI_1:.+]] = arith.divui %[[DIVUI]], %[[DIM_1]] : index
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi eq, %[[DIM]], %c0 : index
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi eq, %[[DIM_1]], %c0 : index
//  CHECK-NEXT:   %[[CMPI_2:.+]] = arith.cmpi ne, %[[DIVUI_1]], %c0 : index
//  CHECK-NEXT:   %[[ORI:.+]] = arith.ori %[[CMPI_2]], %[[CMPI]] : i1
//  CHECK-NEXT:   %[[ORI_1:.+]] = arith.ori %[[ORI]], %[[CMPI_1]] : i1
//  CHECK-NEXT:   cf.assert %[[ORI_1]], "'tensor.expand_shape' op has impossibly large sizes"
//  CHECK-NEXT:   %[[EXPANDED_1:.+]] = tensor.expand_shape %[[T]] {{\[\[}}0, 1]] output_shape [%[[DIM]], %[[DIM_1]]] :
//  CHECK-NEXT:   return %[[EXPANDED]], %[[EXPANDED_1]] : tensor<?x1xf32>, tensor<?x?xf32>
//  CHECK-NEXT: }

// -----
// The first axis is empty, so the tensor's existence says nothing about the product of the others.
func.func @collapse_of_sizes_that_may_wrap(%m: index, %n: index) -> tensor<0x?xf32> {
  %t = tensor.empty(%m, %n) : tensor<0x?x?xf32>
  %r = tensor.collapse_shape %t [[0], [1, 2]] : tensor<0x?x?xf32> into tensor<0x?xf32>
  return %r : tensor<0x?xf32>
}
// CHECK-LABEL: func.func @collapse_of_sizes_that_may_wrap(
//  CHECK-SAME:     %[[M:.+]]: index, %[[N:.+]]: index) -> tensor<0x?xf32> {
//       CHECK:   %[[CMPI:.+]] = arith.cmpi ule, %[[M]], %c1099511627776 : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'tensor.empty' op has a negative or impossibly large size"
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi ule, %[[N]], %c1099511627776 : index
//  CHECK-NEXT:   cf.assert %[[CMPI_1]], "'tensor.empty' op has a negative or impossibly large size"
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[M]], %[[N]]) : tensor<0x?x?xf32>
//  CHECK-NEXT:   %[[DIVUI:.+]] = arith.divui %c1099511627776, %[[M]] : index
//  CHECK-NEXT:   %[[DIVUI_1:.+]] = arith.divui %[[DIVUI]], %[[N]] : index
//       CHECK:   %[[CMPI_2:.+]] = arith.cmpi eq, %[[M]], %c0 : index
//  CHECK-NEXT:   %[[CMPI_3:.+]] = arith.cmpi eq, %[[N]], %c0 : index
//  CHECK-NEXT:   %[[CMPI_4:.+]] = arith.cmpi ne, %[[DIVUI_1]], %c0 : index
//  CHECK-NEXT:   %[[ORI:.+]] = arith.ori %[[CMPI_4]], %[[CMPI_2]] : i1
//  CHECK-NEXT:   %[[ORI_1:.+]] = arith.ori %[[ORI]], %[[CMPI_3]] : i1
//  CHECK-NEXT:   cf.assert %[[ORI_1]], "'tensor.collapse_shape' op has impossibly large sizes"
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[EMPTY]] {{\[\[}}0], [1, 2]] :
//  CHECK-NEXT:   return %[[COLLAPSED]] : tensor<0x?xf32>
//  CHECK-NEXT: }

// -----
// At most 2^40 times 2^20, which is just small enough.
func.func @collapse_that_cannot_wrap(%n: index) -> tensor<0x?xf32> {
  %t = tensor.empty(%n) : tensor<0x?x1048576xf32>
  %r = tensor.collapse_shape %t [[0], [1, 2]] : tensor<0x?x1048576xf32> into tensor<0x?xf32>
  return %r : tensor<0x?xf32>
}
// CHECK-LABEL: func.func @collapse_that_cannot_wrap(
//  CHECK-SAME:     %[[N:.+]]: index) -> tensor<0x?xf32> {
//       CHECK:   %[[CMPI:.+]] = arith.cmpi ule, %[[N]], %c1099511627776 : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'tensor.empty' op has a negative or impossibly large size"
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[N]]) : tensor<0x?x1048576xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[EMPTY]] {{\[\[}}0], [1, 2]] :
//  CHECK-NEXT:   return %[[COLLAPSED]] : tensor<0x?xf32>
//  CHECK-NEXT: }

// -----
// The caller has an array of this size.
func.func @collapse_of_an_argument(%t: tensor<?x?xf32>) -> tensor<?xf32> {
  %r = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func.func @collapse_of_an_argument(
//  CHECK-SAME:     %[[T:.+]]: tensor<?x?xf32>) -> tensor<?xf32> {
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[T]] {{\[\[}}0, 1]] : tensor<?x?xf32> into tensor<?xf32>
//  CHECK-NEXT:   return %[[COLLAPSED]] : tensor<?xf32>
//  CHECK-NEXT: }

// -----
// Eight bytes from at most 4 fit in twelve, but not in eleven.
func.func @views_of_bytes(%twelve: memref<12xi8>, %eleven: memref<11xi8>, %i: index, %x: f32) {
  %start = affine.apply affine_map<()[i] -> ((i mod 2) * 4)>()[%i]
  %fits = memref.view %twelve[%start][] : memref<12xi8> to memref<2xf32>
  linalg.fill ins(%x : f32) outs(%fits : memref<2xf32>)
  %overlong = memref.view %eleven[%start][] : memref<11xi8> to memref<2xf32>
  linalg.fill ins(%x : f32) outs(%overlong : memref<2xf32>)
  return
}
// CHECK-LABEL: func.func @views_of_bytes(
//  CHECK-SAME:     %[[TWELVE:[^ ]+]]: memref<12xi8>, %[[ELEVEN:[^ ]+]]: memref<11xi8>, %[[I:[^ ]+]]: index,
//  CHECK-SAME:     %[[X:[^ ]+]]: f32) {
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> ((s0 mod 2) * 4)>()[%[[I]]]
//  CHECK-NEXT:   %[[VIEW:.+]] = memref.view %[[TWELVE]][%[[APPLY]]][] : memref<12xi8> to memref<2xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : f32) outs(%[[VIEW]] : memref<2xf32>)
//  CHECK-NEXT:   %[[APPLY_1:.+]] = affine.apply affine_map<()[s0] -> ((s0 mod 2) * 4 + 8)>()[%[[I]]]
//       CHECK:   %[[CMPI:.+]] = arith.cmpi sle, %[[APPLY_1]], %c11 : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'memref.view' op reaches outside its memref<11xi8>"
//  CHECK-NEXT:   %[[VIEW_1:.+]] = memref.view %[[ELEVEN]][%[[APPLY]]][] : memref<11xi8> to memref<2xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : f32) outs(%[[VIEW_1]] : memref<2xf32>)
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @view_of_unknown_size(%bytes: memref<64xi8>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %view = memref.view %bytes[%c0][%n] : memref<64xi8> to memref<?xf32>
  linalg.fill ins(%x : f32) outs(%view : memref<?xf32>)
  return
}
// CHECK-LABEL: func.func @view_of_unknown_size(
//  CHECK-SAME:     %[[BYTES:[^ ]+]]: memref<64xi8>, %[[N:[^ ]+]]: index, %[[X:[^ ]+]]: f32) {
//       CHECK:   %[[CMPI:.+]] = arith.cmpi ule, %[[N]], %c1099511627776 : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'memref.view' op has a negative or impossibly large size"
//       CHECK:   %[[DIVUI:.+]] = arith.divui %c1152921504606846976, %[[N]] : index
//       CHECK:   %[[DIVUI_1:.+]] = arith.divui %[[DIVUI]], %c4 : index
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi eq, %[[N]], %c0 : index
//  CHECK-NEXT:   %[[CMPI_2:.+]] = arith.cmpi ne, %[[DIVUI_1]], %c0 : index
//  CHECK-NEXT:   %[[ORI:.+]] = arith.ori %[[CMPI_2]], %[[CMPI_1]] : i1
//  CHECK-NEXT:   cf.assert %[[ORI]], "'memref.view' op has impossibly large sizes"
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%[[N]]]
//       CHECK:   %[[CMPI_3:.+]] = arith.cmpi sle, %[[APPLY]], %c64 : index
//  CHECK-NEXT:   %[[CMPI_4:.+]] = arith.cmpi eq, %[[APPLY]], %c0 : index
//  CHECK-NEXT:   %[[ORI_1:.+]] = arith.ori %[[CMPI_3]], %[[CMPI_4]] : i1
//  CHECK-NEXT:   cf.assert %[[ORI_1]], "'memref.view' op reaches outside its memref<64xi8>"
//  CHECK-NEXT:   %[[VIEW:.+]] = memref.view %[[BYTES]][%c0][%[[N]]] : memref<64xi8> to memref<?xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : f32) outs(%[[VIEW]] : memref<?xf32>)
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// The first step is at least 1, and the second may be 0.
func.func @steps(%m: memref<4xindex>, %i: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %positive = affine.apply affine_map<()[i] -> (i mod 2 + 1)>()[%i]
  scf.for %j = %c0 to %c4 step %positive {
    memref.store %i, %m[%c0] : memref<4xindex>
  }
  %maybe_zero = affine.apply affine_map<()[i] -> (i mod 2)>()[%i]
  scf.forall (%j, %k) = (0, 0) to (1, 1) step (1, %maybe_zero) {
    memref.store %j, %m[%c0] : memref<4xindex>
  }
  return
}
// CHECK-LABEL: func.func @steps(
//  CHECK-SAME:     %[[M:.+]]: memref<4xindex>, %[[I:.+]]: index) {
//       CHECK:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 2 + 1)>()[%[[I]]]
//  CHECK-NEXT:   scf.for %{{.+}} = %c0 to %c4 step %[[APPLY]] {
//  CHECK-NEXT:     memref.store %[[I]], %[[M]][%c0] : memref<4xindex>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[APPLY_1:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 2)>()[%[[I]]]
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi sgt, %[[APPLY_1]], %c0 : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'scf.forall' op has a step that is not positive"
//  CHECK-NEXT:   scf.forall (%[[I_1:.+]], %{{.+}}) = (0, 0) to (1, 1) step (1, %[[APPLY_1]]) {
//  CHECK-NEXT:     memref.store %[[I_1]], %[[M]][%c0] : memref<4xindex>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// With a stride of unknown sign, the room is measured in the direction of the run, and divided so that nothing wraps.
func.func @slice_of_unknown_run(%t: tensor<9xf32>, %offset: index, %size: index, %stride: index) -> tensor<?xf32> {
  %r = tensor.extract_slice %t[%offset] [%size] [%stride] : tensor<9xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func.func @slice_of_unknown_run(
//  CHECK-SAME:     %[[T:[^ ]+]]: tensor<9xf32>, %[[OFFSET:[^ ]+]]: index, %[[SIZE:[^ ]+]]: index,
//  CHECK-SAME:     %[[STRIDE:[^ ]+]]: index) -> tensor<?xf32> {
//       CHECK:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (-s0 + 8)>()[%[[OFFSET]]]
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi slt, %[[STRIDE]], %c0 : index
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[CMPI]], %[[OFFSET]], %[[APPLY]] : index
//  CHECK-NEXT:   %[[SUBI:.+]] = arith.subi %c0, %[[STRIDE]] : index
//  CHECK-NEXT:   %[[SELECT_1:.+]] = arith.select %[[CMPI]], %[[SUBI]], %[[STRIDE]] : index
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi eq, %[[STRIDE]], %c0 : index
//       CHECK:   %[[DIVUI:.+]] = arith.divui %[[SELECT]], %[[SELECT_1]] : index
//  CHECK-NEXT:   %[[SELECT_2:.+]] = arith.select %[[CMPI_1]], %c1099511627776, %[[DIVUI]] : index
//  CHECK-NEXT:   %[[SUBI_1:.+]] = arith.subi %[[SIZE]], %c1 : index
//  CHECK-NEXT:   %[[CMPI_2:.+]] = arith.cmpi ule, %[[SUBI_1]], %[[SELECT_2]] : index
//       CHECK:   %[[CMPI_3:.+]] = arith.cmpi ult, %[[OFFSET]], %c9 : index
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[CMPI_3]], %[[CMPI_2]] : i1
//  CHECK-NEXT:   %[[CMPI_4:.+]] = arith.cmpi eq, %[[SIZE]], %c0 : index
//  CHECK-NEXT:   %[[ORI:.+]] = arith.ori %[[ANDI]], %[[CMPI_4]] : i1
//  CHECK-NEXT:   cf.assert %[[ORI]],
//  CHECK-SAME:       "'tensor.extract_slice' op has a slice that reaches outside axis 0 of its tensor<9xf32>"
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][%[[OFFSET]]] [%[[SIZE]]] [%[[STRIDE]]] :
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]] : tensor<?xf32>
//  CHECK-NEXT: }

// -----
// The sum of two small numbers can't wrap, so one comparison does.
func.func @slice_of_small_numbers(%t: tensor<4xf32>, %i: index, %j: index) -> tensor<?xf32> {
  %offset = affine.apply affine_map<()[i] -> (i mod 4)>()[%i]
  %size = affine.apply affine_map<()[j] -> (j mod 3)>()[%j]
  %r = tensor.extract_slice %t[%offset] [%size] [1] : tensor<4xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func.func @slice_of_small_numbers(
//  CHECK-SAME:     %[[T:[^ ]+]]: tensor<4xf32>, %[[I:[^ ]+]]: index, %[[J:[^ ]+]]: index) -> tensor<?xf32> {
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 4)>()[%[[I]]]
//  CHECK-NEXT:   %[[APPLY_1:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 3)>()[%[[J]]]
//  CHECK-NEXT:   %[[APPLY_2:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 mod 4 + s1 mod 3)>()[%[[I]], %[[J]]]
//       CHECK:   %[[CMPI:.+]] = arith.cmpi sle, %[[APPLY_2]], %c4 : index
//       CHECK:   %[[CMPI_1:.+]] = arith.cmpi eq, %[[APPLY_1]], %c0 : index
//  CHECK-NEXT:   %[[ORI:.+]] = arith.ori %[[CMPI]], %[[CMPI_1]] : i1
//  CHECK-NEXT:   cf.assert %[[ORI]],
//  CHECK-SAME:       "'tensor.extract_slice' op has a slice that reaches outside axis 0 of its tensor<4xf32>"
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][%[[APPLY]]] [%[[APPLY_1]]] [1] :
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]] : tensor<?xf32>
//  CHECK-NEXT: }

// -----
// The offset is not negative, but its sum with the size may wrap.
func.func @slice_at_a_huge_offset(%t: tensor<4xf32>, %i: index) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %offset = arith.maxsi %i, %c0 : index
  %r = tensor.extract_slice %t[%offset] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func.func @slice_at_a_huge_offset(
//  CHECK-SAME:     %[[T:.+]]: tensor<4xf32>, %[[I:.+]]: index) -> tensor<2xf32> {
//       CHECK:   %[[MAXSI:.+]] = arith.maxsi %[[I]], %c0 : index
//       CHECK:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (-s0 + 3)>()[%[[MAXSI]]]
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi ule, %c1, %[[APPLY]] : index
//       CHECK:   %[[CMPI_1:.+]] = arith.cmpi ult, %[[MAXSI]], %c4 : index
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[CMPI_1]], %[[CMPI]] : i1
//  CHECK-NEXT:   cf.assert %[[ANDI]],
//  CHECK-SAME:       "'tensor.extract_slice' op has a slice that reaches outside axis 0 of its tensor<4xf32>"
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][%[[MAXSI]]] [2] [1] :
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]] : tensor<2xf32>
//  CHECK-NEXT: }

// -----
// The end is inside, but the size may be negative.
func.func @slice_of_maybe_negative_size(%t: tensor<4xf32>, %i: index) -> tensor<?xf32> {
  %size = affine.apply affine_map<()[i] -> (i mod 4 - 1)>()[%i]
  %r = tensor.extract_slice %t[0] [%size] [1] : tensor<4xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func.func @slice_of_maybe_negative_size(
//  CHECK-SAME:     %[[T:.+]]: tensor<4xf32>, %{{.+}}: index) -> tensor<?xf32> {
//       CHECK:   cf.assert %{{[^ ]+}},
//  CHECK-SAME:       "'tensor.extract_slice' op has a slice that reaches outside axis 0 of its tensor<4xf32>"
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][0] [%{{.+}}] [1] :
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]] : tensor<?xf32>

// -----
// The run starts at -1 only where it is empty. The second starts there when it has one element.
func.func @reversed_slices(%t: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %last = affine.apply affine_map<()[n] -> (n - 1)>()[%n]
  %all = tensor.extract_slice %t[%last] [%n] [-1] : tensor<?xf32> to tensor<?xf32>
  %before = affine.apply affine_map<()[n] -> (n - 2)>()[%n]
  %repeated = tensor.extract_slice %t[%before] [%n] [0] : tensor<?xf32> to tensor<?xf32>
  return %all, %repeated : tensor<?xf32>, tensor<?xf32>
}
// CHECK-LABEL: func.func @reversed_slices(
//  CHECK-SAME:     %[[T:.+]]: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
//       CHECK:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%{{.+}}]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][%[[APPLY]]] [%{{.+}}] [-1] :
//  CHECK-NEXT:   %[[APPLY_1:.+]] = affine.apply affine_map<()[s0] -> (s0 - 2)>()[%{{.+}}]
//       CHECK:   cf.assert %{{[^ ]+}},
//  CHECK-SAME:       "'tensor.extract_slice' op has a slice that reaches outside axis 0 of its tensor<?xf32>"
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[T]][%[[APPLY_1]]] [%{{.+}}] [0] :
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_1]] : tensor<?xf32>, tensor<?xf32>

// -----
// The stride is -1, 0 or 1, so from 1 the run ends at 0, 1 or 2.
func.func @slices_in_either_direction(%three: tensor<3xf32>, %two: tensor<2xf32>, %i: index) -> (tensor<2xf32>, tensor<2xf32>) {
  %stride = affine.apply affine_map<()[i] -> (i mod 3 - 1)>()[%i]
  %fits = tensor.extract_slice %three[1] [2] [%stride] : tensor<3xf32> to tensor<2xf32>
  %overlong = tensor.extract_slice %two[1] [2] [%stride] : tensor<2xf32> to tensor<2xf32>
  return %fits, %overlong : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func.func @slices_in_either_direction(
//  CHECK-SAME:     %[[THREE:[^ ]+]]: tensor<3xf32>, %[[TWO:[^ ]+]]: tensor<2xf32>, %[[I:[^ ]+]]: index)
//  CHECK-SAME:     -> (tensor<2xf32>, tensor<2xf32>) {
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 3 - 1)>()[%[[I]]]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[THREE]][1] [2] [%[[APPLY]]] :
//       CHECK:   cf.assert %{{[^ ]+}},
//  CHECK-SAME:       "'tensor.extract_slice' op has a slice that reaches outside axis 0 of its tensor<2xf32>"
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[TWO]][1] [2] [%[[APPLY]]] :
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_1]] : tensor<2xf32>, tensor<2xf32>

// -----
func.func @slices_of_nothing_and_of_one(%t: tensor<4xf32>, %i: index) -> (tensor<0xf32>, tensor<1xf32>, tensor<1xf32>) {
  %none = tensor.extract_slice %t[%i] [0] [1] : tensor<4xf32> to tensor<0xf32>
  %first = tensor.extract_slice %t[0] [1] [1] : tensor<4xf32> to tensor<1xf32>
  %any = tensor.extract_slice %t[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
  return %none, %first, %any : tensor<0xf32>, tensor<1xf32>, tensor<1xf32>
}
// CHECK-LABEL: func.func @slices_of_nothing_and_of_one(
//  CHECK-SAME:     %[[T:.+]]: tensor<4xf32>, %[[I:.+]]: index) -> (tensor<0xf32>, tensor<1xf32>, tensor<1xf32>) {
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][%[[I]]] [0] [1]
//  CHECK-SAME:       : tensor<4xf32> to tensor<0xf32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[T]][0] [1] [1] : tensor<4xf32> to tensor<1xf32>
//       CHECK:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (-s0 + 3)>()[%[[I]]]
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi ule, %c0, %[[APPLY]] : index
//       CHECK:   %[[CMPI_1:.+]] = arith.cmpi ult, %[[I]], %c4 : index
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[CMPI_1]], %[[CMPI]] : i1
//  CHECK-NEXT:   cf.assert %[[ANDI]],
//  CHECK-SAME:       "'tensor.extract_slice' op has a slice that reaches outside axis 0 of its tensor<4xf32>"
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[T]][%[[I]]] [1] [1] :
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_1]], %[[EXTRACTED_SLICE_2]] :
//  CHECK-NEXT: }

// -----
// Both ends must lie in a buffer that isn't empty, and the stride times the size must not wrap.
func.func @cast_to_unknown_layout(%m: memref<?xf32>, %size: index, %stride: index, %x: f32) {
  %view = memref.reinterpret_cast %m to offset: [0], sizes: [%size], strides: [%stride] : memref<?xf32> to memref<?xf32, strided<[?]>>
  linalg.fill ins(%x : f32) outs(%view : memref<?xf32, strided<[?]>>)
  return
}
// CHECK-LABEL: func.func @cast_to_unknown_layout(
//  CHECK-SAME:     %[[M:[^ ]+]]: memref<?xf32>, %[[SIZE:[^ ]+]]: index, %[[STRIDE:[^ ]+]]: index, %[[X:[^ ]+]]: f32) {
//       CHECK:   %[[CMPI:.+]] = arith.cmpi ule, %[[SIZE]], %c1099511627776 : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'memref.reinterpret_cast' op has a negative or impossibly large size"
//       CHECK:   %[[DIM:.+]] = memref.dim %[[M]], %c0 : memref<?xf32>
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0 - 1, 0)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[MAX:.+]] = affine.max affine_map<()[s0] -> (s0 - 1, 0)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[MIN_1:.+]] = affine.min affine_map<()[s0, s1] -> ((s0 - 1) * s1, 0)>()[%[[SIZE]], %[[STRIDE]]]
//  CHECK-NEXT:   %[[MAX_1:.+]] = affine.max affine_map<()[s0, s1] -> ((s0 - 1) * s1, 0)>()[%[[SIZE]], %[[STRIDE]]]
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi sle, %[[MIN]], %[[MIN_1]] : index
//  CHECK-NEXT:   %[[CMPI_2:.+]] = arith.cmpi sle, %[[MAX_1]], %[[MAX]] : index
//  CHECK-NEXT:   %[[CMPI_3:.+]] = arith.cmpi sle, %[[MIN]], %c0 : index
//  CHECK-NEXT:   %[[CMPI_4:.+]] = arith.cmpi sle, %c0, %[[MAX]] : index
//  CHECK-NEXT:   %[[CMPI_5:.+]] = arith.cmpi ne, %[[DIM]], %c0 : index
//  CHECK-NEXT:   %[[MAX_2:.+]] = affine.max affine_map<()[s0] -> (s0 - 1, 1)>()[%[[SIZE]]]
//       CHECK:   %[[DIVUI:.+]] = arith.divui %c1152921504606846976, %[[MAX_2]] : index
//  CHECK-NEXT:   %[[CMPI_6:.+]] = arith.cmpi sle, %[[STRIDE]], %[[DIVUI]] : index
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (-s0)>()[%[[DIVUI]]]
//  CHECK-NEXT:   %[[CMPI_7:.+]] = arith.cmpi sge, %[[STRIDE]], %[[APPLY]] : index
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[CMPI_6]], %[[CMPI_7]] : i1
//       CHECK:   %[[CMPI_8:.+]] = arith.cmpi eq, %[[SIZE]], %c1 : index
//  CHECK-NEXT:   %[[ORI:.+]] = arith.ori %[[ANDI]], %[[CMPI_8]] : i1
//  CHECK-NEXT:   %[[ANDI_1:.+]] = arith.andi %[[CMPI_1]], %[[CMPI_2]] : i1
//  CHECK-NEXT:   %[[ANDI_2:.+]] = arith.andi %[[ANDI_1]], %[[CMPI_3]] : i1
//  CHECK-NEXT:   %[[ANDI_3:.+]] = arith.andi %[[ANDI_2]], %[[CMPI_4]] : i1
//  CHECK-NEXT:   %[[ANDI_4:.+]] = arith.andi %[[ANDI_3]], %[[CMPI_5]] : i1
//  CHECK-NEXT:   %[[ANDI_5:.+]] = arith.andi %[[ANDI_4]], %[[ORI]] : i1
//  CHECK-NEXT:   %[[CMPI_9:.+]] = arith.cmpi eq, %[[SIZE]], %c0 : index
//  CHECK-NEXT:   %[[ORI_1:.+]] = arith.ori %[[ANDI_5]], %[[CMPI_9]] : i1
//  CHECK-NEXT:   cf.assert %[[ORI_1]],
//  CHECK-SAME:       "'memref.reinterpret_cast' op reaches outside the memref<?xf32> that it is a view of"
//  CHECK-NEXT:   %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[M]] to offset: [0], sizes: [%[[SIZE]]], strides: [%[[STRIDE]]]
//  CHECK-SAME:       : memref<?xf32> to memref<?xf32, strided<[?]>>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : f32) outs(%[[REINTERPRET_CAST]] : memref<?xf32, strided<[?]>>)
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// A subview leads back to its source, all of which may be reached. A view of bytes starts a buffer of its own.
func.func @casts_of_views(%m: memref<6xf32>, %bytes: memref<32xi8>, %i: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %part = memref.subview %m[0] [2] [1] : memref<6xf32> to memref<2xf32, strided<[1]>>
  %all = memref.reinterpret_cast %part to offset: [0], sizes: [6], strides: [1] : memref<2xf32, strided<[1]>> to memref<6xf32>
  linalg.fill ins(%x : f32) outs(%all : memref<6xf32>)
  %floats = memref.view %bytes[%c0][] : memref<32xi8> to memref<8xf32>
  %one = memref.reinterpret_cast %floats to offset: [%i], sizes: [], strides: [] : memref<8xf32> to memref<f32, strided<[], offset: ?>>
  memref.store %x, %one[] : memref<f32, strided<[], offset: ?>>
  return
}
// CHECK-LABEL: func.func @casts_of_views(
//  CHECK-SAME:     %[[M:[^ ]+]]: memref<6xf32>, %[[BYTES:[^ ]+]]: memref<32xi8>, %[[I:[^ ]+]]: index,
//  CHECK-SAME:     %[[X:[^ ]+]]: f32) {
//       CHECK:   %[[SUBVIEW:.+]] = memref.subview %[[M]][0] [2] [1] : memref<6xf32> to memref<2xf32, strided<[1]>>
//  CHECK-NEXT:   %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[SUBVIEW]] to offset: [0], sizes: [6], strides: [1]
//  CHECK-SAME:       : memref<2xf32, strided<[1]>> to memref<6xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : f32) outs(%[[REINTERPRET_CAST]] : memref<6xf32>)
//  CHECK-NEXT:   %[[VIEW:.+]] = memref.view %[[BYTES]][%c0][] : memref<32xi8> to memref<8xf32>
//       CHECK:   %[[CMPI:.+]] = arith.cmpi sle, %c0, %[[I]] : index
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi sle, %[[I]], %c7 : index
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[CMPI]], %[[CMPI_1]] : i1
//  CHECK-NEXT:   %[[ANDI_1:.+]] = arith.andi %[[ANDI]], %[[CMPI]] : i1
//  CHECK-NEXT:   %[[ANDI_2:.+]] = arith.andi %[[ANDI_1]], %[[CMPI_1]] : i1
//  CHECK-NEXT:   cf.assert %[[ANDI_2]],
//  CHECK-SAME:       "'memref.reinterpret_cast' op reaches outside the memref<8xf32> that it is a view of"
//  CHECK-NEXT:   %[[REINTERPRET_CAST_1:.+]] = memref.reinterpret_cast %[[VIEW]] to offset: [%[[I]]], sizes: [], strides: []
//  CHECK-SAME:       : memref<8xf32> to memref<f32, strided<[], offset: ?>>
//  CHECK-NEXT:   memref.store %[[X]], %[[REINTERPRET_CAST_1]][] : memref<f32, strided<[], offset: ?>>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// The base of an empty buffer has no element. Reading just the size is always safe.
func.func @base_buffers(%m: memref<?xf32>, %other: memref<?xi8>) -> (f32, index) {
  %unread:4 = memref.extract_strided_metadata %other : memref<?xi8> -> memref<i8>, index, index, index
  %parts:4 = memref.extract_strided_metadata %m : memref<?xf32> -> memref<f32>, index, index, index
  %first = memref.load %parts#0[] : memref<f32>
  return %first, %unread#2 : f32, index
}
// CHECK-LABEL: func.func @base_buffers(
//  CHECK-SAME:     %[[M:.+]]: memref<?xf32>, %[[OTHER:.+]]: memref<?xi8>) -> (f32, index) {
//  CHECK-NEXT:   %{{.+}}, %{{.+}}, %[[SIZES:.+]], %{{.+}} = memref.extract_strided_metadata %[[OTHER]] :
//       CHECK:   %[[DIM:.+]] = memref.dim %[[M]], %c0 : memref<?xf32>
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0 - 1, 0)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[MAX:.+]] = affine.max affine_map<()[s0] -> (s0 - 1, 0)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi sle, %[[MIN]], %c0 : index
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi sle, %c0, %[[MAX]] : index
//  CHECK-NEXT:   %[[CMPI_2:.+]] = arith.cmpi ne, %[[DIM]], %c0 : index
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[CMPI]], %[[CMPI_1]] : i1
//  CHECK-NEXT:   %[[ANDI_1:.+]] = arith.andi %[[ANDI]], %[[CMPI]] : i1
//  CHECK-NEXT:   %[[ANDI_2:.+]] = arith.andi %[[ANDI_1]], %[[CMPI_1]] : i1
//  CHECK-NEXT:   %[[ANDI_3:.+]] = arith.andi %[[ANDI_2]], %[[CMPI_2]] : i1
//  CHECK-NEXT:   cf.assert %[[ANDI_3]],
//  CHECK-SAME:       "'memref.extract_strided_metadata' op reaches outside the memref<?xf32> that it is a view of"
//  CHECK-NEXT:   %[[BASE_BUFFER:.+]], %{{.+}}, %{{.+}}, %{{.+}} = memref.extract_strided_metadata %[[M]] :
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[BASE_BUFFER]][] : memref<f32>
//  CHECK-NEXT:   return %[[LOAD]], %[[SIZES]] : f32, index
//  CHECK-NEXT: }
