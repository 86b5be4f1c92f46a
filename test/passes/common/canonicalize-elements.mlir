// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

// not-runnable: it has an unranked argument
func.func @ranks(%x: tensor<?x2xf32>, %y: tensor<*xf32>) -> (index, index) {
  %known = tensor.rank %x : tensor<?x2xf32>
  // expected-decline {{the rank is known only at run time}}
  %unknown = tensor.rank %y : tensor<*xf32>
  return %known, %unknown : index, index
}
// CHECK-LABEL: func.func @ranks(
//  CHECK-SAME:     %[[X:.+]]: tensor<?x2xf32>, %[[Y:.+]]: tensor<*xf32>) -> (index, index) {
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[RANK:.+]] = tensor.rank %[[Y]] : tensor<*xf32>
//  CHECK-NEXT:   return %[[C2]], %[[RANK]] : index, index
//  CHECK-NEXT: }

// -----
func.func @splats(%v: f32, %n: index) -> (tensor<2xf32>, tensor<?x?xf32>) {
  %half = arith.constant 0.5 : f32
  %c3 = arith.constant 3 : index
  %constant = tensor.splat %half : tensor<2xf32>
  // expected-decline {{the elements are not one constant, or the sizes are dynamic}}
  %sized = tensor.splat %v[%c3, %n] : tensor<?x?xf32>
  return %constant, %sized : tensor<2xf32>, tensor<?x?xf32>
}
// CHECK-LABEL: func.func @splats(
//  CHECK-SAME:     %[[V:.+]]: f32, %[[N:.+]]: index) -> (tensor<2xf32>, tensor<?x?xf32>) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<5.000000e-01> : tensor<2xf32>
//  CHECK-NEXT:   %[[SPLAT:.+]] = tensor.splat %[[V]][%[[N]]] : tensor<3x?xf32>
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[SPLAT]] : tensor<3x?xf32> to tensor<?x?xf32>
//  CHECK-NEXT:   return %[[CST]], %[[CAST]] : tensor<2xf32>, tensor<?x?xf32>
//  CHECK-NEXT: }

// -----
func.func @generate_with_constant_size() -> tensor<?xindex> {
  %c3 = arith.constant 3 : index
  %r = tensor.generate %c3 {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  return %r : tensor<?xindex>
}
// CHECK-LABEL: func.func @generate_with_constant_size() -> tensor<?xindex> {
//  CHECK-NEXT:   %[[GENERATED:.+]] = tensor.generate  {
//  CHECK-NEXT:   ^bb0(%[[ARG0:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[ARG0]] : index
//  CHECK-NEXT:   } : tensor<3xindex>
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[GENERATED]] : tensor<3xindex> to tensor<?xindex>
//  CHECK-NEXT:   return %[[CAST]] : tensor<?xindex>
//  CHECK-NEXT: }

// -----
// The last read is of another place than the insert.
func.func @known_elements(%x: tensor<4xindex>, %v: index, %i: index, %j: index) -> (index, index, index, index) {
  %inserted = tensor.insert %v into %x[%i] : tensor<4xindex>
  // expected-decline {{no size is a valid constant}}
  %squares = tensor.generate {
  ^bb0(%k: index):
    %square = arith.muli %k, %k : index
    tensor.yield %square : index
  } : tensor<4xindex>
  %sevens = arith.constant dense<7> : tensor<4xindex>
  %a = tensor.extract %inserted[%i] : tensor<4xindex>
  %b = tensor.extract %squares[%i] : tensor<4xindex>
  %c = tensor.extract %sevens[%i] : tensor<4xindex>
  // expected-decline {{the source doesn't show the element}}
  // expected-decline {{the source is not an index_cast}}
  %d = tensor.extract %inserted[%j] : tensor<4xindex>
  return %a, %b, %c, %d : index, index, index, index
}
// CHECK-LABEL: func.func @known_elements(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xindex>, %[[V:[a-z0-9_]+]]: index, %[[I:[a-z0-9_]+]]: index,
//  CHECK-SAME:     %[[J:[a-z0-9_]+]]: index) -> (index, index, index, index) {
//  CHECK-NEXT:   %[[C7:.+]] = arith.constant 7 : index
//  CHECK-NEXT:   %[[INSERTED:.+]] = tensor.insert %[[V]] into %[[X]][%[[I]]] : tensor<4xindex>
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[I]], %[[I]] : index
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[INSERTED]][%[[J]]] : tensor<4xindex>
//  CHECK-NEXT:   return %[[V]], %[[MULI]], %[[C7]], %[[EXTRACTED]] : index, index, index, index
//  CHECK-NEXT: }

// -----
func.func @extract_of_index_cast(%x: tensor<4xi32>, %i: index) -> index {
  %cast = arith.index_cast %x : tensor<4xi32> to tensor<4xindex>
  %r = tensor.extract %cast[%i] : tensor<4xindex>
  return %r : index
}
// CHECK-LABEL: func.func @extract_of_index_cast(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xi32>, %[[I:.+]]: index) -> index {
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[X]][%[[I]]] : tensor<4xi32>
//  CHECK-NEXT:   %[[INDEX_CAST:.+]] = arith.index_cast %[[EXTRACTED]] : i32 to index
//  CHECK-NEXT:   return %[[INDEX_CAST]] : index
//  CHECK-NEXT: }

// -----
func.func @reshape_of_creation(%a: f32, %b: f32) -> (tensor<2x2xf32>, tensor<2xf32>) {
  %splat = tensor.splat %a : tensor<4xf32>
  %square = tensor.expand_shape %splat [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  %listed = tensor.from_elements %a, %b : tensor<2x1xf32>
  %flat = tensor.collapse_shape %listed [[0, 1]] : tensor<2x1xf32> into tensor<2xf32>
  return %square, %flat : tensor<2x2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func.func @reshape_of_creation(
//  CHECK-SAME:     %[[A:.+]]: f32, %[[B:.+]]: f32) -> (tensor<2x2xf32>, tensor<2xf32>) {
//  CHECK-NEXT:   %[[SPLAT:.+]] = tensor.splat %[[A]] : tensor<2x2xf32>
//  CHECK-NEXT:   %[[FROM_ELEMENTS:.+]] = tensor.from_elements %[[A]], %[[B]] : tensor<2xf32>
//  CHECK-NEXT:   return %[[SPLAT]], %[[FROM_ELEMENTS]] : tensor<2x2xf32>, tensor<2xf32>
//  CHECK-NEXT: }

// -----
// Only the first keeps the sizes in their order.
func.func @reshape_to_own_sizes(%x: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %x, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %x, %c1 : tensor<?x?xf32>
  %own = tensor.from_elements %rows, %columns : tensor<2xindex>
  %swapped = tensor.from_elements %columns, %rows : tensor<2xindex>
  // expected-decline {{the source is not a reshape, and may have other sizes}}
  %other = tensor.reshape %x(%swapped) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %same = tensor.reshape %other(%own) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %same, %other : tensor<?x?xf32>, tensor<?x?xf32>
}
// CHECK-LABEL: func.func @reshape_to_own_sizes(
//  CHECK-SAME:     %[[X:.+]]: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C0]] : tensor<?x?xf32>
//  CHECK-NEXT:   %[[DIM_1:.+]] = tensor.dim %[[X]], %[[C1]] : tensor<?x?xf32>
//  CHECK-NEXT:   %[[FROM_ELEMENTS:.+]] = tensor.from_elements %[[DIM_1]], %[[DIM]] : tensor<2xindex>
//  CHECK-NEXT:   %[[RESHAPE:.+]] = tensor.reshape %[[X]](%[[FROM_ELEMENTS]]) : (tensor<?x?xf32>, tensor<2xindex>)
//  CHECK-SAME:       -> tensor<?x?xf32>
//  CHECK-NEXT:   return %[[X]], %[[RESHAPE]] : tensor<?x?xf32>, tensor<?x?xf32>
//  CHECK-NEXT: }

// -----
func.func @bitcast_and_back(%x: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xf32>) {
  // expected-decline {{the op changes the type, and its source is not a bitcast}}
  %floats = tensor.bitcast %x : tensor<4xi32> to tensor<4xf32>
  %back = tensor.bitcast %floats : tensor<4xf32> to tensor<4xi32>
  return %back, %floats : tensor<4xi32>, tensor<4xf32>
}
// CHECK-LABEL: func.func @bitcast_and_back(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xf32>) {
//  CHECK-NEXT:   %[[BITCAST:.+]] = tensor.bitcast %[[X]] : tensor<4xi32> to tensor<4xf32>
//  CHECK-NEXT:   return %[[X]], %[[BITCAST]] : tensor<4xi32>, tensor<4xf32>
//  CHECK-NEXT: }

// -----
func.func @concat_sizes(%x: tensor<2x?xf32>, %y: tensor<3x4xf32>) -> (tensor<?x?xf32>, tensor<?x4xf32>) {
  // expected-decline {{the op is as static as it can be}}
  %both = tensor.concat dim(0) %x, %y : (tensor<2x?xf32>, tensor<3x4xf32>) -> tensor<?x?xf32>
  %one = tensor.concat dim(0) %y : (tensor<3x4xf32>) -> tensor<?x4xf32>
  return %both, %one : tensor<?x?xf32>, tensor<?x4xf32>
}
// CHECK-LABEL: func.func @concat_sizes(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x?xf32>, %[[Y:.+]]: tensor<3x4xf32>) -> (tensor<?x?xf32>, tensor<?x4xf32>) {
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[X]] : tensor<2x?xf32> to tensor<2x4xf32>
//  CHECK-NEXT:   %[[CONCAT:.+]] = tensor.concat dim(0) %[[CAST]], %[[Y]] : (tensor<2x4xf32>, tensor<3x4xf32>)
//  CHECK-SAME:       -> tensor<5x4xf32>
//  CHECK-NEXT:   %[[CAST_1:.+]] = tensor.cast %[[CONCAT]] : tensor<5x4xf32> to tensor<?x?xf32>
//  CHECK-NEXT:   %[[CAST_2:.+]] = tensor.cast %[[Y]] : tensor<3x4xf32> to tensor<?x4xf32>
//  CHECK-NEXT:   return %[[CAST_1]], %[[CAST_2]] : tensor<?x?xf32>, tensor<?x4xf32>
//  CHECK-NEXT: }

// -----
func.func @overwritten_insert(%x: tensor<8xf32>, %a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<8xf32> {
  // expected-decline {{the destination is not an insert of the same slice}}
  %first = tensor.insert_slice %a into %x[1] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %second = tensor.insert_slice %b into %first[1] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %overlapping = tensor.insert_slice %a into %second[2] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %overlapping : tensor<8xf32>
}
// CHECK-LABEL: func.func @overwritten_insert(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<8xf32>, %[[A:[a-z0-9_]+]]: tensor<2xf32>,
//  CHECK-SAME:     %[[B:[a-z0-9_]+]]: tensor<2xf32>) -> tensor<8xf32> {
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[B]] into %[[X]][1] [2] [1]
//  CHECK-SAME:       : tensor<2xf32> into tensor<8xf32>
//  CHECK-NEXT:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[A]] into %[[INSERTED_SLICE]][2] [2] [1]
//  CHECK-SAME:       : tensor<2xf32> into tensor<8xf32>
//  CHECK-NEXT:   return %[[INSERTED_SLICE_1]] : tensor<8xf32>
//  CHECK-NEXT: }

// -----
func.func @keeps_dynamic_splat_of_a_constant(%n: index) -> tensor<?xf32> {
  %half = arith.constant 0.5 : f32
  // expected-decline {{the sizes are dynamic}}
  %r = tensor.splat %half[%n] : tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @keeps_dynamic_splat_of_a_constant(
//  CHECK-SAME:     %[[N:[^:]+]]:
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[SPLAT:.+]] = tensor.splat %[[CST]][%[[N]]]
//  CHECK-NEXT:   return %[[SPLAT]]

// -----
func.func @keeps_reads_of_constants_that_are_not_uniform(%i: index) -> (i32, i32) {
  %table = arith.constant dense<[1, 2]> : tensor<2xi32>
  %none = arith.constant dense<7> : tensor<0xi32>
  // expected-decline {{the source doesn't show the element}}
  %a = tensor.extract %table[%i] : tensor<2xi32>
  // expected-decline {{the source doesn't show the element}}
  %b = tensor.extract %none[%i] : tensor<0xi32>
  return %a, %b : i32, i32
}
// CHECK-LABEL: func @keeps_reads_of_constants_that_are_not_uniform(
//  CHECK-SAME:     %[[I:[^:]+]]:
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[1, 2]> : tensor<2xi32>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<7> : tensor<0xi32>
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[CST]][%[[I]]]
//  CHECK-NEXT:   %[[EXTRACTED_2:.+]] = tensor.extract %[[CST_2]][%[[I]]]
//  CHECK-NEXT:   return %[[EXTRACTED]], %[[EXTRACTED_2]]

// -----
func.func @keeps_negative_sizes(%v: f32, %x: tensor<?xf32>, %n: index)
    -> (tensor<2x?xf32>, tensor<2x?xf32>, tensor<?x?xf32>) {
  %c-1 = arith.constant -1 : index
  // expected-decline {{no size is a valid constant}}
  %splat = tensor.splat %v[%c-1] : tensor<2x?xf32>
  // expected-decline {{no size is a valid constant}}
  %empty = tensor.empty(%c-1) : tensor<2x?xf32>
  // expected-decline {{the sizes are impossible}}
  %expanded = tensor.expand_shape %x [[0, 1]] output_shape [%c-1, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %splat, %empty, %expanded : tensor<2x?xf32>, tensor<2x?xf32>, tensor<?x?xf32>
}
// CHECK-LABEL: func @keeps_negative_sizes(
//  CHECK-SAME:     %[[V:[^:]+]]: {{[^%]+}}%[[X:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[CM1:.+]] = arith.constant -1 : index
//  CHECK-NEXT:   %[[SPLAT:.+]] = tensor.splat %[[V]][%[[CM1]]]
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[CM1]])
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[\[}}0, 1]] output_shape [%[[CM1]], %[[N]]]
//  CHECK-NEXT:   return %[[SPLAT]], %[[EMPTY]], %[[EXPANDED]]

// -----
func.func @sizes_of_zero(%v: f32) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %splat = tensor.splat %v[%c0] : tensor<?xf32>
  %empty = tensor.empty(%c0) : tensor<?xf32>
  return %splat, %empty : tensor<?xf32>, tensor<?xf32>
}
// CHECK-LABEL: func @sizes_of_zero(
//  CHECK-SAME:     %[[V:[^:]+]]:
//  CHECK-NEXT:   %[[SPLAT:.+]] = tensor.splat %[[V]] : tensor<0xf32>
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[SPLAT]] : tensor<0xf32> to tensor<?xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<0xf32>
//  CHECK-NEXT:   %[[CAST_2:.+]] = tensor.cast %[[EMPTY]] : tensor<0xf32> to tensor<?xf32>
//  CHECK-NEXT:   return %[[CAST]], %[[CAST_2]]

// -----
// The first expansion's type says less than its sizes, and the second's more.
func.func @expansions_agree_with_their_sizes(%x: tensor<?xf32>, %y: tensor<6xf32>, %n: index)
    -> (tensor<?x?xf32>, tensor<3x2xf32>) {
  %a = tensor.expand_shape %x [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x?xf32>
  %b = tensor.expand_shape %y [[0, 1]] output_shape [%n, 2] : tensor<6xf32> into tensor<3x2xf32>
  return %a, %b : tensor<?x?xf32>, tensor<3x2xf32>
}
// CHECK-LABEL: func @expansions_agree_with_their_sizes(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[\[}}0, 1]] output_shape [%[[N]], 2] : tensor<?xf32>
//  CHECK-SAME:       into tensor<?x2xf32>
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[EXPANDED]] : tensor<?x2xf32> to tensor<?x?xf32>
//  CHECK-NEXT:   %[[EXPANDED_2:.+]] = tensor.expand_shape %[[Y]] {{\[\[}}0, 1]] output_shape [3, 2] : tensor<6xf32>
//  CHECK-SAME:       into tensor<3x2xf32>
//  CHECK-NEXT:   return %[[CAST]], %[[EXPANDED_2]]

// -----
// The load would move past the store.
func.func @keeps_read_of_generate_that_loads(%a: memref<4xf32>, %v: f32, %i: index) -> f32 {
  %copy = tensor.generate {
  ^bb0(%j: index):
    %read = memref.load %a[%j] : memref<4xf32>
    tensor.yield %read : f32
  } : tensor<4xf32>
  memref.store %v, %a[%i] : memref<4xf32>
  // expected-decline {{the source doesn't show the element}}
  %r = tensor.extract %copy[%i] : tensor<4xf32>
  return %r : f32
}
// CHECK-LABEL: func @keeps_read_of_generate_that_loads(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[I:[^:]+]]:
//  CHECK-NEXT:   %[[GENERATED:.+]] = tensor.generate  {
//  CHECK-NEXT:   ^bb0(%[[ARG:[a-z0-9_]+]]: index):
//  CHECK-NEXT:     memref.load %[[A]][%[[ARG]]]
//       CHECK:   memref.store %[[V]], %[[A]][%[[I]]]
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[GENERATED]][%[[I]]]
//  CHECK-NEXT:   return %[[EXTRACTED]]

// -----
func.func @keeps_reshape_of_a_dynamic_splat(%v: f32, %n: index) -> tensor<?xf32> {
  %any = tensor.splat %v[%n] : tensor<?x2xf32>
  // expected-decline {{with static sizes}}
  %r = tensor.collapse_shape %any [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @keeps_reshape_of_a_dynamic_splat(
//  CHECK-SAME:     %[[V:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[SPLAT:.+]] = tensor.splat %[[V]][%[[N]]]
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[SPLAT]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   return %[[COLLAPSED]]

// -----
// One axis has only one shape. Two may have any, and nothing shows what %two holds.
func.func @reshapes_to_unknown_shapes(%row: tensor<?xf32>, %one: tensor<1xindex>, %x: tensor<?x?xf32>, %two: tensor<2xindex>)
    -> (tensor<?xf32>, tensor<?x?xf32>) {
  %same = tensor.reshape %row(%one) : (tensor<?xf32>, tensor<1xindex>) -> tensor<?xf32>
  // expected-decline {{may have other sizes}}
  %other = tensor.reshape %x(%two) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %same, %other : tensor<?xf32>, tensor<?x?xf32>
}
// CHECK-LABEL: func @reshapes_to_unknown_shapes(
//  CHECK-SAME:     %[[ROW:[^:]+]]: {{[^%]+}}%[[ONE:[^:]+]]: {{[^%]+}}%[[X:[^:]+]]: {{[^%]+}}%[[TWO:[^:]+]]:
//  CHECK-NEXT:   %[[RESHAPE:.+]] = tensor.reshape %[[X]](%[[TWO]]) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
//  CHECK-NEXT:   return %[[ROW]], %[[RESHAPE]]

// -----
func.func @keeps_bitcast_that_asserts_a_size(%x: tensor<?xi32>) -> tensor<?xi32> {
  %four = tensor.bitcast %x : tensor<?xi32> to tensor<4xf32>
  // expected-decline {{its source is not a bitcast}}
  %r = tensor.bitcast %four : tensor<4xf32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
// CHECK-LABEL: func @keeps_bitcast_that_asserts_a_size(
//  CHECK-SAME:     %[[X:[^:]+]]:
//  CHECK-NEXT:   %[[BITCAST:.+]] = tensor.bitcast %[[X]]
//  CHECK-NEXT:   %[[BITCAST_2:.+]] = tensor.bitcast %[[BITCAST]]
//  CHECK-NEXT:   return %[[BITCAST_2]]

// -----
func.func @concat_of_one_input(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = tensor.concat dim(0) %x : (tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @concat_of_one_input(
//  CHECK-SAME:     %[[X:[^:]+]]:
//  CHECK-NEXT:   return %[[X]]

// -----
// The length stays as it is stated, whichever input is dynamic.
func.func @concats_of_unknown_length(%two: tensor<2xf32>, %any: tensor<?xf32>) -> (tensor<5xf32>, tensor<?xf32>) {
  // expected-decline {{the op is as static as it can be}}
  %a = tensor.concat dim(0) %two, %any : (tensor<2xf32>, tensor<?xf32>) -> tensor<5xf32>
  // expected-decline {{the op is as static as it can be}}
  %b = tensor.concat dim(0) %any, %two : (tensor<?xf32>, tensor<2xf32>) -> tensor<?xf32>
  return %a, %b : tensor<5xf32>, tensor<?xf32>
}
// CHECK-LABEL: func @concats_of_unknown_length(
//  CHECK-SAME:     %[[TWO:[^:]+]]: {{[^%]+}}%[[ANY:[^:]+]]:
//  CHECK-NEXT:   %[[CONCAT:.+]] = tensor.concat dim(0) %[[TWO]], %[[ANY]]
//  CHECK-NEXT:   %[[CONCAT_2:.+]] = tensor.concat dim(0) %[[ANY]], %[[TWO]]
//  CHECK-NEXT:   return %[[CONCAT]], %[[CONCAT_2]]
