// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

func.func @broadcast_to_same(%v: vector<4xf32>) -> vector<4xf32> {
  %r = vector.broadcast %v : vector<4xf32> to vector<4xf32>
  return %r : vector<4xf32>
}
// CHECK-LABEL: func @broadcast_to_same(
//  CHECK-SAME:     %[[V:.+]]: vector<4xf32>) -> vector<4xf32>
//  CHECK-NEXT:   return %[[V]]

// -----
func.func @broadcast_of_constant() -> vector<4xf32> {
  %cm0 = arith.constant -0.0 : f32
  %r = vector.broadcast %cm0 : f32 to vector<4xf32>
  return %r : vector<4xf32>
}
// CHECK-LABEL: func @broadcast_of_constant(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant dense<-0.000000e+00>
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @broadcast_twice(%x: f32) -> vector<2x4xf32> {
  %splat = vector.broadcast %x : f32 to vector<4xf32>
  %r = vector.broadcast %splat : vector<4xf32> to vector<2x4xf32>
  return %r : vector<2x4xf32>
}
// CHECK-LABEL: func @broadcast_twice(
//  CHECK-SAME:     %[[X:.+]]: f32) -> vector<2x4xf32>
//       CHECK:   %[[R:.+]] = vector.broadcast %[[X]] : f32 to vector<2x4xf32>
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @shape_cast_and_back(%tile: vector<2x4xf32>) -> vector<2x4xf32> {
  %flat = vector.shape_cast %tile : vector<2x4xf32> to vector<8xf32>
  %r = vector.shape_cast %flat : vector<8xf32> to vector<2x4xf32>
  return %r : vector<2x4xf32>
}
// CHECK-LABEL: func @shape_cast_and_back(
//  CHECK-SAME:     %[[TILE:.+]]: vector<2x4xf32>) -> vector<2x4xf32>
//  CHECK-NEXT:   return %[[TILE]]

// -----
func.func @shape_cast_of_splat() -> vector<2x2xi8> {
  %cst = arith.constant dense<3> : vector<4xi8>
  %r = vector.shape_cast %cst : vector<4xi8> to vector<2x2xi8>
  return %r : vector<2x2xi8>
}
// CHECK-LABEL: func @shape_cast_of_splat(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant dense<3> : vector<2x2xi8>
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @transpose_and_back(%tile: vector<2x4xf32>) -> vector<2x4xf32> {
  %turned = vector.transpose %tile, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %r = vector.transpose %turned, [1, 0] : vector<4x2xf32> to vector<2x4xf32>
  return %r : vector<2x4xf32>
}
// CHECK-LABEL: func @transpose_and_back(
//  CHECK-SAME:     %[[TILE:.+]]: vector<2x4xf32>) -> vector<2x4xf32>
//  CHECK-NEXT:   return %[[TILE]]

// -----
func.func @keeps_transpose_of_table() -> vector<2x2xi8> {
  %cst = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %r = vector.transpose %cst, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  return %r : vector<2x2xi8>
}
// CHECK-LABEL: func @keeps_transpose_of_table(
//       CHECK:   %[[R:.+]] = vector.transpose
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @extract_whole(%v: vector<4xf32>) -> vector<4xf32> {
  %r = vector.extract %v[] : vector<4xf32> from vector<4xf32>
  return %r : vector<4xf32>
}
// CHECK-LABEL: func @extract_whole(
//  CHECK-SAME:     %[[V:.+]]: vector<4xf32>) -> vector<4xf32>
//  CHECK-NEXT:   return %[[V]]

// -----
func.func @extract_of_broadcast(%x: f32, %i: index) -> f32 {
  %splat = vector.broadcast %x : f32 to vector<4xf32>
  %r = vector.extract %splat[%i] : f32 from vector<4xf32>
  return %r : f32
}
// CHECK-LABEL: func @extract_of_broadcast(
//  CHECK-SAME:     %[[X:.+]]: f32, %{{.+}}: index) -> f32
//  CHECK-NEXT:   return %[[X]]
