// RUN: tensorc-opt --split-input-file --lower-flow-tensor-ops --mlir-print-local-scope %s | filecheck %s

func.func @creation(%x: f32, %n: index) -> (tensor<?xf32>, tensor<2xi32>, tensor<?xi32>) {
  %0 = flow.tensor.splat %x : tensor<?xf32>{%n}
  %1 = flow.tensor.constant dense<[1, 2]> : tensor<2xi32>
  // expected-decline {{it is a hint, which lower-hints lowers}}
  %2 = flow.tensor.dynamic_constant dense<[1, 2]> : tensor<2xi32> -> tensor<?xi32>
  return %0, %1, %2 : tensor<?xf32>, tensor<2xi32>, tensor<?xi32>
}
// CHECK-LABEL: func @creation(
//  CHECK-SAME:     %[[X:.+]]: f32, %[[N:.+]]: index
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[N]])
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : f32) outs(%[[EMPTY]] :
//  CHECK-NEXT:   arith.constant dense<[1, 2]>
//  CHECK-NEXT:   flow.tensor.dynamic_constant

// -----
func.func @named_sizes_are_checked(%t: tensor<?xf32>, %n: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %0 = flow.tensor.tie_shape %t : tensor<?xf32>{%n}
  %empty = flow.tensor.empty : tensor<?xf32>{%n}
  %1 = flow.tensor.clone %empty : tensor<?xf32>{%n}
  return %0, %1 : tensor<?xf32>, tensor<?xf32>
}
// CHECK-LABEL: func @named_sizes_are_checked(
//  CHECK-SAME:     %[[T:.+]]: tensor<?xf32>, %[[N:.+]]: index
//       CHECK:   %[[SIZE:.+]] = tensor.dim %[[T]]
//  CHECK-NEXT:   %[[SAME:.+]] = arith.cmpi eq, %[[SIZE]], %[[N]]
//  CHECK-NEXT:   cf.assert %[[SAME]]
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[N]])
//  CHECK-NEXT:   return %[[T]], %[[EMPTY]]

// -----
func.func @accesses(%t: tensor<8xf32>, %i: index, %n: index) -> tensor<8xf32> {
  %0 = flow.tensor.slice %t[%i for %n] : tensor<8xf32> -> tensor<?xf32>{%n}
  %1 = flow.tensor.update %0, %t[%n] : tensor<?xf32>{%n} -> %t as tensor<8xf32>
  %2 = flow.tensor.load %1[%i] : tensor<8xf32>
  %3 = flow.tensor.store %2, %1[%n] : tensor<8xf32>
  return %3 : tensor<8xf32>
}
// CHECK-LABEL: func @accesses(
//  CHECK-SAME:     %[[T:.+]]: tensor<8xf32>, %[[I:.+]]: index, %[[N:.+]]: index
//  CHECK-NEXT:   %[[PART:.+]] = tensor.extract_slice %[[T]][%[[I]]] [%[[N]]] [1]
//  CHECK-NEXT:   %[[NEW:.+]] = tensor.insert_slice %[[PART]] into %[[T]][%[[N]]] [%[[N]]] [1]
//  CHECK-NEXT:   %[[X:.+]] = tensor.extract %[[NEW]][%[[I]]]
//  CHECK-NEXT:   tensor.insert %[[X]] into %[[NEW]][%[[N]]]

// -----
func.func @reshape_moves_no_bits(%t: tensor<6xf32>) -> tensor<2x3xf32> {
  %0 = flow.tensor.reshape %t : tensor<6xf32> -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
// CHECK-LABEL: func @reshape_moves_no_bits(
//       CHECK:   %[[RESHAPED:.+]] = tensor.reshape
//  CHECK-NEXT:   return %[[RESHAPED]]

// -----
func.func @bitcasts(%bytes: tensor<4xi8>, %numbers: tensor<2xcomplex<f32>>) -> (tensor<8xi4>, tensor<2xf16>, tensor<2xf64>, tensor<2xindex>, tensor<1xcomplex<f64>>) {
  %0 = flow.tensor.bitcast %bytes : tensor<4xi8> -> tensor<8xi4>
  %1 = iree_tensor_ext.bitcast %bytes : tensor<4xi8> -> tensor<2xf16>
  %2 = flow.tensor.bitcast %numbers : tensor<2xcomplex<f32>> -> tensor<2xf64>
  %3 = tensor.bitcast %2 : tensor<2xf64> to tensor<2xindex>
  %4 = flow.tensor.bitcast %2 : tensor<2xf64> -> tensor<1xcomplex<f64>>
  return %0, %1, %2, %3, %4 : tensor<8xi4>, tensor<2xf16>, tensor<2xf64>, tensor<2xindex>, tensor<1xcomplex<f64>>
}
// CHECK-LABEL: func @bitcasts(
//       CHECK:   linalg.generic {{.*}} outs(%{{.+}} : tensor<4x2xi4>)
//       CHECK:     %[[SHIFTED:.+]] = arith.shrui
//  CHECK-NEXT:     arith.trunci %[[SHIFTED]] : i8 to i4
//       CHECK:   linalg.generic {{.*}}(d0) -> (d0, 0){{.*}}(d0) -> (d0, 1){{.*}} outs(%{{.+}} : tensor<2xf16>)
//       CHECK:     %[[JOINED:.+]] = arith.ori
//  CHECK-NEXT:     arith.bitcast %[[JOINED]] : i16 to f16
//       CHECK:     complex.re
//       CHECK:     arith.bitcast %{{.+}} : i64 to f64
//       CHECK:     arith.index_cast %{{.+}} : i64 to index
//       CHECK:     complex.create

// -----
func.func @dispatch_region(%t: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %result = flow.dispatch.region -> (tensor<?xf32>{%n}) {
    %negated = arith.negf %t : tensor<?xf32>
    flow.return %negated : tensor<?xf32>
  }
  return %result : tensor<?xf32>
}
// CHECK-LABEL: func @dispatch_region(
//  CHECK-NEXT:   %[[NEGATED:.+]] = arith.negf
//  CHECK-NEXT:   return %[[NEGATED]]

// -----
func.func @unpacks_constant() -> (tensor<2x2xi4>, tensor<8xi2>) {
  %nibbles = arith.constant dense<[33, -121]> : tensor<2xi8>
  %pairs = arith.constant dense<[27, 1]> : tensor<2xi8>
  %0 = flow.tensor.bitcast %nibbles : tensor<2xi8> -> tensor<2x2xi4>
  %1 = flow.tensor.bitcast %pairs : tensor<2xi8> -> tensor<8xi2>
  return %0, %1 : tensor<2x2xi4>, tensor<8xi2>
}
// CHECK-LABEL: func @unpacks_constant(
//  CHECK-NEXT:   %[[NIBBLES:.+]] = arith.constant dense<{{\[}}[1, 2], [7, -8]]> : tensor<2x2xi4>
//  CHECK-NEXT:   %[[PAIRS:.+]] = arith.constant dense<[-1, -2, 1, 0, 1, 0, 0, 0]> : tensor<8xi2>
//  CHECK-NEXT:   return %[[NIBBLES]], %[[PAIRS]]

// -----
// The bytes are needed too, so the program would hold the weight twice.
func.func @keeps_shared_constant() -> (tensor<2xi8>, tensor<4xi4>) {
  %bytes = arith.constant dense<[33, -121]> : tensor<2xi8>
  %0 = flow.tensor.bitcast %bytes : tensor<2xi8> -> tensor<4xi4>
  return %bytes, %0 : tensor<2xi8>, tensor<4xi4>
}
// CHECK-LABEL: func @keeps_shared_constant(
//       CHECK:   %[[BYTES:.+]] = arith.constant dense<[33, -121]>
//       CHECK:   linalg.generic {{.*}} ins(%[[BYTES]] :

// -----
// One byte stands for all, which no unpacked constant could be smaller than.
func.func @keeps_splat_constant() -> tensor<4xi4> {
  %bytes = arith.constant dense<33> : tensor<2xi8>
  %r = flow.tensor.bitcast %bytes : tensor<2xi8> -> tensor<4xi4>
  return %r : tensor<4xi4>
}
// CHECK-LABEL: func.func @keeps_splat_constant(
//       CHECK:   %[[BYTES:.+]] = arith.constant dense<33> : tensor<2xi8>
//       CHECK:   linalg.generic {{.+}} ins(%[[BYTES]] :

// -----
func.func @lengths_are_checked(%t: tensor<8xf32>, %length: index) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %r = flow.tensor.slice %t[%c0 for %length] : tensor<8xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func.func @lengths_are_checked(
//  CHECK-SAME:     %[[T:.+]]: tensor<8xf32>, %[[LENGTH:.+]]: index) -> tensor<2xf32> {
//       CHECK:   %[[CMPI:.+]] = arith.cmpi eq, %[[LENGTH]], %c2 : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'flow.tensor.slice' has lengths that differ from its result's sizes"
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][%c0] [2] [1] : tensor<8xf32> to tensor<2xf32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]] : tensor<2xf32>
//  CHECK-NEXT: }

// -----
// Only bytes that become a known number of elements of 2 or 4 bits are unpacked at once.
func.func @other_casts_of_constants() -> (tensor<8xi4>, tensor<16xi1>, tensor<?xi4>) {
  %four = arith.constant 4 : index
  %words = arith.constant dense<[4660, 1]> : tensor<2xi16>
  %flags = arith.constant dense<[33, 2]> : tensor<2xi8>
  %bytes = arith.constant dense<[33, 3]> : tensor<2xi8>
  %0 = flow.tensor.bitcast %words : tensor<2xi16> -> tensor<8xi4>
  %1 = flow.tensor.bitcast %flags : tensor<2xi8> -> tensor<16xi1>
  %2 = flow.tensor.bitcast %bytes : tensor<2xi8> -> tensor<?xi4>{%four}
  return %0, %1, %2 : tensor<8xi4>, tensor<16xi1>, tensor<?xi4>
}
// CHECK-LABEL: func.func @other_casts_of_constants(
//       CHECK:   %[[CST:.+]] = arith.constant dense<[4660, 1]> : tensor<2xi16>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<[33, 2]> : tensor<2xi8>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<[33, 3]> : tensor<2xi8>
//       CHECK:   = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>]{{.+}} ins(%[[CST]] : {{[^)]+}}) outs(%{{[^ ]+}} :
//       CHECK:   = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>]{{.+}} ins(%[[CST_1]] : {{[^)]+}}) outs(%{{[^ ]+}} :
//       CHECK:   = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>]{{.+}} ins(%[[CST_2]] : {{[^)]+}}) outs(%{{[^ ]+}} :

// -----
func.func @bytes_of_an_argument(%bytes: tensor<1xi8>) -> tensor<2xi4> {
  %r = flow.tensor.bitcast %bytes : tensor<1xi8> -> tensor<2xi4>
  return %r : tensor<2xi4>
}
// CHECK-LABEL: func.func @bytes_of_an_argument(
//  CHECK-SAME:     %[[BYTES:.+]]: tensor<1xi8>) -> tensor<2xi4> {
//       CHECK:   = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>]{{.+}} ins(%[[BYTES]] : {{[^)]+}}) outs(%{{[^ ]+}} :

// -----
// A resource gives a resource, with one element in the low bits of each byte.
func.func @unpacks_resource() -> tensor<4xi4> {
  %bytes = arith.constant dense_resource<weight> : tensor<2xi8>
  %r = flow.tensor.bitcast %bytes : tensor<2xi8> -> tensor<4xi4>
  return %r : tensor<4xi4>
}
{-# dialect_resources: { builtin: { weight: "0x0100000031F7" } } #-}
// CHECK-LABEL: func.func @unpacks_resource(
//  CHECK-NEXT:   arith.constant dense_resource<weight_unpacked> : tensor<4xi4>
//       CHECK:   weight_unpacked: "0x{{[0-9A-F]+}}0103070F"

// -----
// not-runnable: the weight was left out of the text.
func.func @keeps_elided_weight() -> tensor<4xi4> {
  %bytes = arith.constant dense_resource<__elided__> : tensor<2xi8>
  %r = flow.tensor.bitcast %bytes : tensor<2xi8> -> tensor<4xi4>
  return %r : tensor<4xi4>
}
// CHECK-LABEL: func.func @keeps_elided_weight(
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense_resource<__elided__> : tensor<2xi8>
//       CHECK:   = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>]{{.+}} ins(%[[CST]] : {{[^)]+}}) outs(%{{[^ ]+}} :
