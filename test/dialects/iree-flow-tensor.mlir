// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func @creation(%n: index, %x: f32) {
  %known = flow.tensor.constant dense<[1, 2]> : tensor<2xi32>
  %hidden = flow.tensor.dynamic_constant dense<[1, 2]> : tensor<2xi32> -> tensor<?xi32>
  %empty = flow.tensor.empty : tensor<?xf32>{%n}
  %splat = flow.tensor.splat %x : tensor<4xf32>
  return
}
// CHECK-LABEL: func @creation(
//  CHECK-SAME:     %[[N:.+]]: index, %[[X:.+]]: f32)
//  CHECK-NEXT:   %{{.+}} = flow.tensor.constant dense<[1, 2]> : tensor<2xi32>
//  CHECK-NEXT:   %{{.+}} = flow.tensor.dynamic_constant dense<[1, 2]> : tensor<2xi32> -> tensor<?xi32>
//  CHECK-NEXT:   %{{.+}} = flow.tensor.empty : tensor<?xf32>{%[[N]]}
//  CHECK-NEXT:   %{{.+}} = flow.tensor.splat %[[X]] : tensor<4xf32>
//  CHECK-NEXT:   return

// -----
func.func @reinterpretation(%any: tensor<?xf32>, %n: index, %row: tensor<4xf32>, %i: index) {
  %tied = flow.tensor.tie_shape %any : tensor<?xf32>{%n}
  %copy = flow.tensor.clone %row : tensor<4xf32>
  %square = flow.tensor.reshape %any : tensor<?xf32>{%n} -> tensor<2x?xf32>{%i}
  %octets = flow.tensor.bitcast %row : tensor<4xf32> -> tensor<16xi8>
  %bits = tensor.bitcast %row : tensor<4xf32> to tensor<4xi32>
  return
}
// CHECK-LABEL: func @reinterpretation(
//  CHECK-SAME:     %[[ANY:.+]]: tensor<?xf32>, %[[N:.+]]: index, %[[ROW:.+]]: tensor<4xf32>, %[[I:.+]]: index)
//  CHECK-NEXT:   %{{.+}} = flow.tensor.tie_shape %[[ANY]] : tensor<?xf32>{%[[N]]}
//  CHECK-NEXT:   %{{.+}} = flow.tensor.clone %[[ROW]] : tensor<4xf32>
//  CHECK-NEXT:   %{{.+}} = flow.tensor.reshape %[[ANY]] : tensor<?xf32>{%[[N]]} -> tensor<2x?xf32>{%[[I]]}
//  CHECK-NEXT:   %{{.+}} = flow.tensor.bitcast %[[ROW]] : tensor<4xf32> -> tensor<16xi8>
//  CHECK-NEXT:   %{{.+}} = tensor.bitcast %[[ROW]] : tensor<4xf32> to tensor<4xi32>
//  CHECK-NEXT:   return

// -----
func.func @parts(%row: tensor<4xf32>, %i: index, %n: index, %j: index, %any: tensor<?xf32>) {
  %part = flow.tensor.slice %row[%i for %n] : tensor<4xf32> -> tensor<?xf32>{%n}
  %whole = flow.tensor.update %part, %row[%j] : tensor<?xf32>{%n} -> %row as tensor<4xf32>
  %element = flow.tensor.load %row[%i] : tensor<4xf32>
  %changed = flow.tensor.store %element, %any[%j] : tensor<?xf32>{%n}
  return
}
// CHECK-LABEL: func @parts(
//  CHECK-SAME:     %[[ROW:.+]]: tensor<4xf32>, %[[I:.+]]: index, %[[N:.+]]: index, %[[J:.+]]: index, %[[ANY:.+]]: tensor<?xf32>)
//  CHECK-NEXT:   %[[PART:.+]] = flow.tensor.slice %[[ROW]][%[[I]] for %[[N]]] : tensor<4xf32> -> tensor<?xf32>{%[[N]]}
//  CHECK-NEXT:   %{{.+}} = flow.tensor.update %[[PART]], %[[ROW]][%[[J]]] : tensor<?xf32>{%[[N]]} -> %[[ROW]] as tensor<4xf32>
//  CHECK-NEXT:   %[[ELEMENT:.+]] = flow.tensor.load %[[ROW]][%[[I]]] : tensor<4xf32>
//  CHECK-NEXT:   %{{.+}} = flow.tensor.store %[[ELEMENT]], %[[ANY]][%[[J]]] : tensor<?xf32>{%[[N]]}
//  CHECK-NEXT:   return

// -----
#packed = #iree_encoding.packed_storage
func.func @encodings(%x: tensor<?xi1>, %n: index) -> tensor<?xi1> {
  %set = iree_encoding.set_encoding %x : tensor<?xi1> -> tensor<?xi1, #packed>
  %unset = iree_encoding.unset_encoding %set encoding_dims{%n} : tensor<?xi1, #packed> -> tensor<?xi1>{%n}
  %encoded = flow.tensor.encode %x : tensor<?xi1>{%n} -> tensor<?xi1, #packed>{%n}
  return %unset : tensor<?xi1>
}
// CHECK-LABEL: func @encodings(
//  CHECK-SAME:     %[[X:.+]]: tensor<?xi1>, %[[N:.+]]: index
//       CHECK:   %[[SET:.+]] = iree_encoding.set_encoding %[[X]] : tensor<?xi1> -> tensor<?xi1, #iree_encoding.packed_storage>
//       CHECK:   iree_encoding.unset_encoding %[[SET]] encoding_dims{%[[N]]} : tensor<?xi1, #iree_encoding.packed_storage> -> tensor<?xi1>{%[[N]]}
//       CHECK:   flow.tensor.encode %[[X]] : tensor<?xi1>{%[[N]]} -> tensor<?xi1, #iree_encoding.packed_storage>{%[[N]]}

// -----
func.func @placement(%x: tensor<?xf32>, %y: tensor<2xi8>, %n: index) -> tensor<?xf32> {
  %moved = flow.tensor.transfer %x : tensor<?xf32>{%n} to #hal.device.affinity<@cpu>
  %held = flow.tensor.barrier %moved : tensor<?xf32>{%n} on #hal.device.affinity<@cpu>
  flow.tensor.trace "both" = [%y : tensor<2xi8>, %held : tensor<?xf32>{%n}]
  return %held : tensor<?xf32>
}
// CHECK-LABEL: func @placement(
//  CHECK-SAME:     %[[X:.+]]: tensor<?xf32>, %[[Y:.+]]: tensor<2xi8>, %[[N:.+]]: index
//       CHECK:   %[[MOVED:.+]] = flow.tensor.transfer %[[X]] : tensor<?xf32>{%[[N]]} to #hal.device.affinity<@cpu>
//       CHECK:   %[[HELD:.+]] = flow.tensor.barrier %[[MOVED]] : tensor<?xf32>{%[[N]]} on #hal.device.affinity<@cpu>
//       CHECK:   flow.tensor.trace "both" = [%[[Y]] : tensor<2xi8>, %[[HELD]] : tensor<?xf32>{%[[N]]}]
