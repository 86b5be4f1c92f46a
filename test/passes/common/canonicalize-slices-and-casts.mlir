// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

func.func @insert_into_a_cast(%part: tensor<2xf32>, %x: tensor<8xf32>) -> tensor<?xf32> {
  %any = tensor.cast %x : tensor<8xf32> to tensor<?xf32>
  %r = tensor.insert_slice %part into %any[1] [2] [1] : tensor<2xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @insert_into_a_cast(
//  CHECK-SAME:     %[[PART:[^:]+]]: {{[^%]+}}%[[X:[^:]+]]:
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[PART]] into %[[X]][1] [2] [1] : tensor<2xf32>
//  CHECK-SAME:       into tensor<8xf32>
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[INSERTED_SLICE]] : tensor<8xf32> to tensor<?xf32>
//  CHECK-NEXT:   return %[[CAST]]

// -----
// The source gives the rows, and the columns stay an operand.
func.func @insert_of_a_partly_static_source(%part: tensor<2x?xf32>, %x: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %part, %c0 : tensor<2x?xf32>
  %columns = tensor.dim %part, %c1 : tensor<2x?xf32>
  %any = tensor.cast %part : tensor<2x?xf32> to tensor<?x?xf32>
  %r = tensor.insert_slice %any into %x[0, 0] [%rows, %columns] [1, 1] : tensor<?x?xf32> into tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}
// CHECK-LABEL: func @insert_of_a_partly_static_source(
//  CHECK-SAME:     %[[PART:[^:]+]]: {{[^%]+}}%[[X:[^:]+]]:
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[PART]], %[[C1]] : tensor<2x?xf32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[PART]] into %[[X]][0, 0] [2, %[[DIM]]] [1, 1]
//  CHECK-SAME:       : tensor<2x?xf32> into tensor<8x8xf32>
//  CHECK-NEXT:   return %[[INSERTED_SLICE]]

// -----
// The source has 2 elements, and the slice 3.
func.func @keeps_insert_of_the_wrong_size(%part: tensor<2xf32>, %x: tensor<8xf32>) -> tensor<8xf32> {
  %c3 = arith.constant 3 : index
  %any = tensor.cast %part : tensor<2xf32> to tensor<?xf32>
  // expected-decline {{must stay a run-time error}}
  %r = tensor.insert_slice %any into %x[0] [%c3] [1] : tensor<?xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @keeps_insert_of_the_wrong_size(
//  CHECK-SAME:     %[[PART:[^:]+]]: {{[^%]+}}%[[X:[^:]+]]:
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[PART]]
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[CAST]] into %[[X]][0] [%[[C3]]] [1]
//  CHECK-NEXT:   return %[[INSERTED_SLICE]]

// -----
// The cast of a parallel insert's source goes ahead of the terminator, and that of a plain one just ahead of it.
func.func @constant_sizes_cast_the_source(%part: tensor<?xf32>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %c2 = arith.constant 2 : index
  %first = tensor.insert_slice %part into %x[1] [%c2] [1] : tensor<?xf32> into tensor<4xf32>
  %r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%out = %first) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [%c2] [1] : tensor<?xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @constant_sizes_cast_the_source(
//  CHECK-SAME:     %[[PART:[^:]+]]: {{[^%]+}}%[[X:[^:]+]]:
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[PART]] : tensor<?xf32> to tensor<2xf32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[CAST]] into %[[X]][1] [2] [1] : tensor<2xf32>
//  CHECK-SAME:       into tensor<4xf32>
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG:[a-z0-9_]+]]) = (0) to (4) step (2)
//  CHECK-SAME:       shared_outs(%[[ARG_2:[a-z0-9_]+]] = %[[INSERTED_SLICE]]) -> (tensor<4xf32>) {
//  CHECK-NEXT:     %[[CAST_2:.+]] = tensor.cast %[[PART]] : tensor<?xf32> to tensor<2xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[CAST_2]] into %[[ARG_2]][%[[ARG]]] [2] [1] : tensor<2xf32>
//  CHECK-SAME:       into tensor<4xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
// The cast trades one static size for another.
func.func @keeps_cast_that_also_forgets(%x: tensor<8x8xf32>, %n: index) -> tensor<?x3xf32> {
  %part = tensor.extract_slice %x[0, 0] [2, %n] [1, 1] : tensor<8x8xf32> to tensor<2x?xf32>
  // expected-decline {{the op doesn't sharpen a slice}}
  %r = tensor.cast %part : tensor<2x?xf32> to tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}
// CHECK-LABEL: func @keeps_cast_that_also_forgets(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0, 0] [2, %[[N]]] [1, 1]
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[EXTRACTED_SLICE]]
//  CHECK-NEXT:   return %[[CAST]]

// -----
// The slice is out of range, and the cast wrong too. Taking the size from the cast would hide both.
func.func @keeps_cast_to_another_size(%x: tensor<4xf32>) -> tensor<2xf32> {
  %c9 = arith.constant 9 : index
  %part = tensor.extract_slice %x[0] [%c9] [1] : tensor<4xf32> to tensor<?xf32>
  // expected-decline {{must stay a run-time error}}
  %r = tensor.cast %part : tensor<?xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @keeps_cast_to_another_size(
//  CHECK-SAME:     %[[X:[^:]+]]:
//  CHECK-NEXT:   %[[C9:.+]] = arith.constant 9 : index
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0] [%[[C9]]] [1]
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[EXTRACTED_SLICE]]
//  CHECK-NEXT:   return %[[CAST]]

// -----
!both = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<8xf32>>
func.func @keeps_cast_of_load_before_a_store(%binding: !both, %x: tensor<8xf32>, %n: index) -> tensor<2xf32> {
  %part = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [%n], strides = [1]
      : !both -> tensor<?xf32>
  iree_tensor_ext.dispatch.tensor.store %x, %binding, offsets = [0], sizes = [8], strides = [1] : tensor<8xf32> -> !both
  // expected-decline {{reads memory that may change}}
  %r = tensor.cast %part : tensor<?xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @keeps_cast_of_load_before_a_store(
//  CHECK-SAME:     %[[BINDING:[^:]+]]: {{[^%]+}}%[[X:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[BINDING]], offsets = [0], sizes = [%[[N]]], strides = [1]
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[X]], %[[BINDING]], offsets = [0], sizes = [8], strides = [1]
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[LOAD]]
//  CHECK-NEXT:   return %[[CAST]]

// -----
// The insert has another place, so it does not write the slice back.
func.func @slice_of_empty_that_is_not_updated(%part: tensor<2xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %head = tensor.extract_slice %empty[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %copy = linalg.copy ins(%part : tensor<2xf32>) outs(%head : tensor<2xf32>) -> tensor<2xf32>
  %r = tensor.insert_slice %copy into %empty[2] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @slice_of_empty_that_is_not_updated(
//  CHECK-SAME:     %[[PART:[^:]+]]:
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<4xf32>
//  CHECK-NEXT:   %[[EMPTY_2:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[COPY:.+]] = linalg.copy ins(%[[PART]] : tensor<2xf32>) outs(%[[EMPTY_2]] : tensor<2xf32>) -> tensor<2xf32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[COPY]] into %[[EMPTY]][2] [2] [1] : tensor<2xf32>
//  CHECK-SAME:       into tensor<4xf32>
//  CHECK-NEXT:   return %[[INSERTED_SLICE]]

// -----
// The insert has the same slice, but %loaded is its source.
!in = !iree_tensor_ext.dispatch.tensor<readonly:tensor<8xf32>>
func.func @slice_of_load_that_is_inserted_elsewhere(%binding: !in, %x: tensor<8xf32>, %i: index)
    -> (tensor<4xf32>, tensor<8xf32>) {
  %loaded = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [1], sizes = [4], strides = [1]
      : !in -> tensor<4xf32>
  %part = tensor.extract_slice %loaded[%i] [4] [1] : tensor<4xf32> to tensor<4xf32>
  %r = tensor.insert_slice %loaded into %x[%i] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %part, %r : tensor<4xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @slice_of_load_that_is_inserted_elsewhere(
//  CHECK-SAME:     %[[BINDING:[^:]+]]: {{[^%]+}}%[[X:[^:]+]]: {{[^%]+}}%[[I:[^:]+]]:
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[BINDING]], offsets = [1], sizes = [4], strides = [1]
//  CHECK-SAME:       : !iree_tensor_ext.dispatch.tensor<readonly:tensor<8xf32>> -> tensor<4xf32>
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[I]]]
//  CHECK-NEXT:   %[[LOAD_2:.+]] = iree_tensor_ext.dispatch.tensor.load %[[BINDING]], offsets = [%[[APPLY]]], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<8xf32>> -> tensor<4xf32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[LOAD]] into %[[X]][%[[I]]] [4] [1] : tensor<4xf32>
//  CHECK-SAME:       into tensor<8xf32>
//  CHECK-NEXT:   return %[[LOAD_2]], %[[INSERTED_SLICE]]

// -----
// As in MLIR. Only `core-only` merges the two.
func.func @keeps_slice_of_slice(%x: tensor<8xf32>) -> tensor<2xf32> {
  %outer = tensor.extract_slice %x[1] [6] [1] : tensor<8xf32> to tensor<6xf32>
  // expected-decline {{the source is not a slice}}
  %inner = tensor.extract_slice %outer[3] [2] [1] : tensor<6xf32> to tensor<2xf32>
  return %inner : tensor<2xf32>
}
// CHECK-LABEL: func @keeps_slice_of_slice(
//  CHECK-SAME:     %[[X:[^:]+]]:
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][1] [6] [1]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[EXTRACTED_SLICE]][3] [2] [1]
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE_2]]

// -----
func.func @static_slice_keeps_attributes(%x: tensor<8xf32>) -> tensor<2xf32> {
  %c1 = arith.constant 1 : index
  %r = tensor.extract_slice %x[%c1] [2] [1] {tag} : tensor<8xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @static_slice_keeps_attributes(
//  CHECK-SAME:     %[[X:[^:]+]]:
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][1] [2] [1] {tag} : tensor<8xf32> to tensor<2xf32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]]
