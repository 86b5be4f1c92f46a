// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func @creation(%n: index, %x: f32, %y: f32, %row: tensor<4xf32>, %pair: tensor<2xf32>) {
  %empty = tensor.empty(%n) : tensor<?x4xf32>
  %splat = tensor.splat %x[%n] : tensor<?xf32>
  %listed = tensor.from_elements %x, %y : tensor<2x1xf32>
  %joined = tensor.concat dim(0) %row, %pair : (tensor<4xf32>, tensor<2xf32>) -> tensor<6xf32>
  %generated = tensor.generate %n {
  ^bb0(%k: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  %padded = tensor.pad %row nofold low[1] high[%n] {
  ^bb0(%k: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  return
}
// CHECK-LABEL: func @creation(
//  CHECK-SAME:     %[[N:.+]]: index, %[[X:.+]]: f32, %[[Y:.+]]: f32, %[[ROW:.+]]: tensor<4xf32>, %[[PAIR:.+]]: tensor<2xf32>)
//  CHECK-NEXT:   %{{.+}} = tensor.empty(%[[N]]) : tensor<?x4xf32>
//  CHECK-NEXT:   %{{.+}} = tensor.splat %[[X]][%[[N]]] : tensor<?xf32>
//  CHECK-NEXT:   %{{.+}} = tensor.from_elements %[[X]], %[[Y]] : tensor<2x1xf32>
//  CHECK-NEXT:   %{{.+}} = tensor.concat dim(0) %[[ROW]], %[[PAIR]] : (tensor<4xf32>, tensor<2xf32>) -> tensor<6xf32>
//  CHECK-NEXT:   %{{.+}} = tensor.generate %[[N]] {
//  CHECK-NEXT:   ^bb0(%[[K:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[X]] : f32
//  CHECK-NEXT:   } : tensor<?xf32>
//  CHECK-NEXT:   %{{.+}} = tensor.pad %[[ROW]] nofold low[1] high[%[[N]]] {
//  CHECK-NEXT:   ^bb0(%[[K:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[X]] : f32
//  CHECK-NEXT:   } : tensor<4xf32> to tensor<?xf32>
//  CHECK-NEXT:   return

// -----
func.func @elements(%any: tensor<?xf32>, %i: index, %grid: tensor<4x8xf32>, %j: index, %row: tensor<4xf32>) {
  %size = tensor.dim %any, %i : tensor<?xf32>
  %element = tensor.extract %grid[%i, %j] : tensor<4x8xf32>
  %changed = tensor.insert %element into %row[%i] : tensor<4xf32>
  return
}
// CHECK-LABEL: func @elements(
//  CHECK-SAME:     %[[ANY:.+]]: tensor<?xf32>, %[[I:.+]]: index, %[[GRID:.+]]: tensor<4x8xf32>, %[[J:.+]]: index, %[[ROW:.+]]: tensor<4xf32>)
//  CHECK-NEXT:   %{{.+}} = tensor.dim %[[ANY]], %[[I]] : tensor<?xf32>
//  CHECK-NEXT:   %[[ELEMENT:.+]] = tensor.extract %[[GRID]][%[[I]], %[[J]]] : tensor<4x8xf32>
//  CHECK-NEXT:   %{{.+}} = tensor.insert %[[ELEMENT]] into %[[ROW]][%[[I]]] : tensor<4xf32>
//  CHECK-NEXT:   return

// -----
func.func @reshapes(%row: tensor<4xf32>, %tall: tensor<?x8xf32>, %one: tensor<1xf32>, %n: index, %shape: tensor<2xindex>) {
  %cast = tensor.cast %row : tensor<4xf32> to tensor<?xf32>
  %flat = tensor.collapse_shape %tall [[0, 1]] : tensor<?x8xf32> into tensor<?xf32>
  %scalar = tensor.collapse_shape %one [] : tensor<1xf32> into tensor<f32>
  %split = tensor.expand_shape %flat [[0, 1]] output_shape [2, %n] : tensor<?xf32> into tensor<2x?xf32>
  %reshaped = tensor.reshape %row(%shape) : (tensor<4xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return
}
// CHECK-LABEL: func @reshapes(
//  CHECK-SAME:     %[[ROW:.+]]: tensor<4xf32>, %[[TALL:.+]]: tensor<?x8xf32>, %[[ONE:.+]]: tensor<1xf32>, %[[N:.+]]: index, %[[SHAPE:.+]]: tensor<2xindex>)
//  CHECK-NEXT:   %{{.+}} = tensor.cast %[[ROW]] : tensor<4xf32> to tensor<?xf32>
//  CHECK-NEXT:   %[[FLAT:.+]] = tensor.collapse_shape %[[TALL]] {{\[}}[0, 1]] : tensor<?x8xf32> into tensor<?xf32>
//  CHECK-NEXT:   %{{.+}} = tensor.collapse_shape %[[ONE]] [] : tensor<1xf32> into tensor<f32>
//  CHECK-NEXT:   %{{.+}} = tensor.expand_shape %[[FLAT]] {{\[}}[0, 1]] output_shape [2, %[[N]]] : tensor<?xf32> into tensor<2x?xf32>
//  CHECK-NEXT:   %{{.+}} = tensor.reshape %[[ROW]](%[[SHAPE]]) : (tensor<4xf32>, tensor<2xindex>) -> tensor<?x?xf32>
//  CHECK-NEXT:   return

// -----
func.func @slices(%grid: tensor<4x8xf32>, %i: index, %n: index, %j: index) {
  %part = tensor.extract_slice %grid[%i, 0] [1, %n] [1, 2] : tensor<4x8xf32> to tensor<?xf32>
  %whole = tensor.insert_slice %part into %grid[0, 7] [%n, 1] [%j, 1] : tensor<?xf32> into tensor<4x8xf32>
  return
}
// CHECK-LABEL: func @slices(
//  CHECK-SAME:     %[[GRID:.+]]: tensor<4x8xf32>, %[[I:.+]]: index, %[[N:.+]]: index, %[[J:.+]]: index)
//  CHECK-NEXT:   %[[PART:.+]] = tensor.extract_slice %[[GRID]][%[[I]], 0] [1, %[[N]]] [1, 2] : tensor<4x8xf32> to tensor<?xf32>
//  CHECK-NEXT:   %{{.+}} = tensor.insert_slice %[[PART]] into %[[GRID]][0, 7] [%[[N]], 1] [%[[J]], 1] : tensor<?xf32> into tensor<4x8xf32>
//  CHECK-NEXT:   return

// -----
func.func @older_spellings(%n: index, %row: tensor<4xf32>) {
  %empty = linalg.init_tensor [%n, 4] : tensor<?x4xf32>
  %split = tensor.expand_shape %row [[0, 1]] : tensor<4xf32> into tensor<2x2xf32>
  return
}
// CHECK-LABEL: func @older_spellings(
//  CHECK-SAME:     %[[N:.+]]: index, %[[ROW:.+]]: tensor<4xf32>)
//  CHECK-NEXT:   %{{.+}} = tensor.empty(%[[N]]) : tensor<?x4xf32>
//  CHECK-NEXT:   %{{.+}} = tensor.expand_shape %[[ROW]] {{\[}}[0, 1]] output_shape [2, 2]

// -----
func.func @listed_slices(%x: tensor<4x?xf32>, %at: tensor<3x1xindex>) -> (tensor<4x?xf32>, index) {
  %rows = tensor.gather %x[%at] gather_dims([0]) : (tensor<4x?xf32>, tensor<3x1xindex>) -> tensor<3x?xf32>
  %back = tensor.scatter %rows into %x[%at] scatter_dims([0]) unique
      : (tensor<3x?xf32>, tensor<4x?xf32>, tensor<3x1xindex>) -> tensor<4x?xf32>
  %rank = tensor.rank %x : tensor<4x?xf32>
  return %back, %rank : tensor<4x?xf32>, index
}
// CHECK-LABEL: func @listed_slices(
//  CHECK-SAME:     %[[X:.+]]: tensor<4x?xf32>, %[[AT:.+]]: tensor<3x1xindex>
//       CHECK:   %[[ROWS:.+]] = tensor.gather %[[X]][%[[AT]]] gather_dims([0]) : ({{.+}}) -> tensor<3x?xf32>
//       CHECK:   tensor.scatter %[[ROWS]] into %[[X]][%[[AT]]] scatter_dims([0]) unique : ({{.+}}) -> tensor<4x?xf32>
//       CHECK:   tensor.rank %[[X]] : tensor<4x?xf32>
