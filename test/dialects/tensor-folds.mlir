// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

func.func @static_dim(%tall: tensor<?x8xf32>) -> index {
  %c1 = arith.constant 1 : index
  %r = tensor.dim %tall, %c1 : tensor<?x8xf32>
  return %r : index
}
// CHECK-LABEL: func @static_dim(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 8 : index
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @dim_of_empty(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty(%n) : tensor<?xf32>
  %r = tensor.dim %empty, %c0 : tensor<?xf32>
  return %r : index
}
// CHECK-LABEL: func @dim_of_empty(
//  CHECK-SAME:     %[[N:.+]]: index) -> index
//  CHECK-NEXT:   return %[[N]]

// -----
func.func @dim_of_update(%x: f32, %any: tensor<?xf32>, %i: index) -> index {
  %c0 = arith.constant 0 : index
  %changed = tensor.insert %x into %any[%i] : tensor<?xf32>
  %r = tensor.dim %changed, %c0 : tensor<?xf32>
  return %r : index
}
// CHECK-LABEL: func @dim_of_update(
//  CHECK-SAME:     %{{.+}}: f32, %[[ANY:.+]]: tensor<?xf32>, %{{.+}}: index) -> index
//       CHECK:   %[[R:.+]] = tensor.dim %[[ANY]],
//  CHECK-NEXT:   return %[[R]]

// -----
// The two tensors may differ in size.
func.func @keeps_dim_of_select(%n: index, %c: i1, %any: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty(%n) : tensor<?xf32>
  %either = arith.select %c, %any, %empty : tensor<?xf32>
  %r = tensor.dim %either, %c0 : tensor<?xf32>
  return %r : index
}
// CHECK-LABEL: func @keeps_dim_of_select(
//       CHECK:   %[[R:.+]] = tensor.dim
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @constant_elements() -> tensor<2xi32> {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %r = tensor.from_elements %c1, %c2 : tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @constant_elements(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant dense<[1, 2]>
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @no_padding(%row: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %r = tensor.pad %row low[0] high[0] {
  ^bb0(%k: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @no_padding(
//  CHECK-SAME:     %[[ROW:.+]]: tensor<4xf32>, %{{.+}}: f32) -> tensor<4xf32>
//  CHECK-NEXT:   return %[[ROW]]

// -----
func.func @keeps_nofold(%row: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %r = tensor.pad %row nofold low[0] high[0] {
  ^bb0(%k: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_nofold(
//  CHECK-NEXT:   tensor.pad %{{.+}} nofold

// -----
func.func @concat_of_one(%row: tensor<4xf32>) -> tensor<4xf32> {
  %r = tensor.concat dim(0) %row : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @concat_of_one(
//  CHECK-SAME:     %[[ROW:.+]]: tensor<4xf32>) -> tensor<4xf32>
//  CHECK-NEXT:   return %[[ROW]]

// -----
func.func @extract_of_constant() -> i32 {
  %cst = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %r = tensor.extract %cst[%c1, %c0] : tensor<2x2xi32>
  return %r : i32
}
// CHECK-LABEL: func @extract_of_constant(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 3 : i32
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @keeps_extract_out_of_range() -> i32 {
  %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
  %c2 = arith.constant 2 : index
  %r = tensor.extract %cst[%c2] : tensor<2xi32>
  return %r : i32
}
// CHECK-LABEL: func @keeps_extract_out_of_range(
//       CHECK:   %[[R:.+]] = tensor.extract
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @extract_of_elements(%x: f32, %y: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %listed = tensor.from_elements %x, %y : tensor<2xf32>
  %r = tensor.extract %listed[%c1] : tensor<2xf32>
  return %r : f32
}
// CHECK-LABEL: func @extract_of_elements(
//  CHECK-SAME:     %{{.+}}: f32, %[[Y:.+]]: f32) -> f32
//  CHECK-NEXT:   return %[[Y]]

// -----
func.func @cast_and_back(%row: tensor<4xf32>) -> tensor<4xf32> {
  %forgotten = tensor.cast %row : tensor<4xf32> to tensor<?xf32>
  %r = tensor.cast %forgotten : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @cast_and_back(
//  CHECK-SAME:     %[[ROW:.+]]: tensor<4xf32>) -> tensor<4xf32>
//  CHECK-NEXT:   return %[[ROW]]

// -----
func.func @keeps_asserting_cast(%any: tensor<?xf32>) -> tensor<?xf32> {
  %asserted = tensor.cast %any : tensor<?xf32> to tensor<4xf32>
  %r = tensor.cast %asserted : tensor<4xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @keeps_asserting_cast(
//       CHECK:   %[[R:.+]] = tensor.cast %{{.+}} : tensor<4xf32> to
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @collapse_of_expand(%any: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %split = tensor.expand_shape %any [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
  %r = tensor.collapse_shape %split [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @collapse_of_expand(
//  CHECK-SAME:     %[[ANY:.+]]: tensor<?xf32>, %{{.+}}: index) -> tensor<?xf32>
//  CHECK-NEXT:   return %[[ANY]]

// -----
func.func @expand_of_collapse(%grid: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %flat = tensor.collapse_shape %grid [[0, 1]] : tensor<4x8xf32> into tensor<32xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [4, 8] : tensor<32xf32> into tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}
// CHECK-LABEL: func @expand_of_collapse(
//  CHECK-SAME:     %[[GRID:.+]]: tensor<4x8xf32>) -> tensor<4x8xf32>
//  CHECK-NEXT:   return %[[GRID]]

// -----
// Equal dynamic types don't mean equal shapes.
func.func @keeps_dynamic_expand(%any2: tensor<?x?xf32>, %i: index, %j: index) -> tensor<?x?xf32> {
  %flat = tensor.collapse_shape %any2 [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [%i, %j] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func @keeps_dynamic_expand(
//       CHECK:   %[[R:.+]] = tensor.expand_shape
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @collapse_of_constant() -> tensor<2xi32> {
  %cst = arith.constant dense<[[1], [2]]> : tensor<2x1xi32>
  %r = tensor.collapse_shape %cst [[0, 1]] : tensor<2x1xi32> into tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @collapse_of_constant(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant dense<[1, 2]>
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @reshape_to_same(%grid: tensor<4x8xf32>, %shape: tensor<2xindex>) -> tensor<4x8xf32> {
  %r = tensor.reshape %grid(%shape) : (tensor<4x8xf32>, tensor<2xindex>) -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}
// CHECK-LABEL: func @reshape_to_same(
//  CHECK-SAME:     %[[GRID:.+]]: tensor<4x8xf32>, %{{.+}}: tensor<2xindex>) -> tensor<4x8xf32>
//  CHECK-NEXT:   return %[[GRID]]

// -----
func.func @whole_slice(%any: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %any, %c0 : tensor<?xf32>
  %r = tensor.extract_slice %any[0] [%size] [1] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @whole_slice(
//  CHECK-SAME:     %[[ANY:.+]]: tensor<?xf32>) -> tensor<?xf32>
//  CHECK-NEXT:   return %[[ANY]]

// -----
func.func @keeps_slice_of_same_type(%any: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %r = tensor.extract_slice %any[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @keeps_slice_of_same_type(
//       CHECK:   %[[R:.+]] = tensor.extract_slice
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @slice_of_insert(%pair: tensor<2xf32>, %row: tensor<4xf32>, %i: index) -> tensor<2xf32> {
  %changed = tensor.insert_slice %pair into %row[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %r = tensor.extract_slice %changed[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @slice_of_insert(
//  CHECK-SAME:     %[[PAIR:.+]]: tensor<2xf32>, %{{.+}}: tensor<4xf32>, %{{.+}}: index) -> tensor<2xf32>
//  CHECK-NEXT:   return %[[PAIR]]

// -----
func.func @slice_of_splat() -> tensor<2xi32> {
  %cst = arith.constant dense<7> : tensor<4xi32>
  %r = tensor.extract_slice %cst[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @slice_of_splat(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant dense<7> : tensor<2xi32>
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @whole_insert(%row: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %r = tensor.insert_slice %row into %empty[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @whole_insert(
//  CHECK-SAME:     %[[ROW:.+]]: tensor<4xf32>) -> tensor<4xf32>
//  CHECK-NEXT:   return %[[ROW]]

// -----
func.func @insert_unchanged(%row: tensor<4xf32>, %i: index) -> tensor<4xf32> {
  %part = tensor.extract_slice %row[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %r = tensor.insert_slice %part into %row[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @insert_unchanged(
//  CHECK-SAME:     %[[ROW:.+]]: tensor<4xf32>, %{{.+}}: index) -> tensor<4xf32>
//  CHECK-NEXT:   return %[[ROW]]

// -----
func.func @keeps_insert_elsewhere(%row: tensor<4xf32>, %i: index, %j: index) -> tensor<4xf32> {
  %part = tensor.extract_slice %row[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %r = tensor.insert_slice %part into %row[%j] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_insert_elsewhere(
//       CHECK:   %[[R:.+]] = tensor.insert_slice
//  CHECK-NEXT:   return %[[R]]
