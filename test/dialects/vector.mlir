// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func @transfers(%row: tensor<4xf32>, %i: index, %x: f32, %matrix: memref<4x8xf32>, %j: index, %mask: vector<4xi1>, %buffer: memref<4xf32>) {
  %plain = vector.transfer_read %row[%i], %x : tensor<4xf32>, vector<4xf32>
  %repeated = vector.transfer_read %matrix[%i, %j], %x, %mask {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (0, d0)>} : memref<4x8xf32>, vector<2x4xf32>
  %written = vector.transfer_write %plain, %row[%i], %mask {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  vector.transfer_write %plain, %buffer[%i] : vector<4xf32>, memref<4xf32>
  return
}
// CHECK-LABEL: func @transfers(
//  CHECK-SAME:     %[[ROW:.+]]: tensor<4xf32>, %[[I:.+]]: index, %[[X:.+]]: f32, %[[MATRIX:.+]]: memref<4x8xf32>, %[[J:.+]]: index, %[[MASK:.+]]: vector<4xi1>, %[[BUFFER:.+]]: memref<4xf32>)
//  CHECK-NEXT:   %[[PLAIN:.+]] = vector.transfer_read %[[ROW]][%[[I]]], %[[X]] : tensor<4xf32>, vector<4xf32>
//  CHECK-NEXT:   %{{.+}} = vector.transfer_read %[[MATRIX]][%[[I]], %[[J]]], %[[X]], %[[MASK]] {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (0, d0)>} : memref<4x8xf32>, vector<2x4xf32>
//  CHECK-NEXT:   %{{.+}} = vector.transfer_write %[[PLAIN]], %[[ROW]][%[[I]]], %[[MASK]] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
//  CHECK-NEXT:   vector.transfer_write %[[PLAIN]], %[[BUFFER]][%[[I]]] : vector<4xf32>, memref<4xf32>
//  CHECK-NEXT:   return

// -----
func.func @gather(%n: index, %row: tensor<4xf32>, %i: index, %lanes: vector<4xi32>, %v: vector<4xf32>) {
  %on = vector.create_mask %n : vector<4xi1>
  %r = vector.gather %row[%i] [%lanes], %on, %v : tensor<4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}
// CHECK-LABEL: func @gather(
//  CHECK-SAME:     %[[N:.+]]: index, %[[ROW:.+]]: tensor<4xf32>, %[[I:.+]]: index, %[[LANES:.+]]: vector<4xi32>, %[[V:.+]]: vector<4xf32>)
//  CHECK-NEXT:   %[[ON:.+]] = vector.create_mask %[[N]] : vector<4xi1>
//  CHECK-NEXT:   %{{.+}} = vector.gather %[[ROW]][%[[I]]] [%[[LANES]]], %[[ON]], %[[V]] : tensor<4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
//  CHECK-NEXT:   return

// -----
func.func @shuffles(%v: vector<4xf32>, %i: index) {
  %steps = vector.step : vector<4xindex>
  %wide = vector.broadcast %v : vector<4xf32> to vector<2x4xf32>
  %flat = vector.shape_cast %wide : vector<2x4xf32> to vector<8xf32>
  %turned = vector.transpose %wide, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %lane = vector.extract %wide[1, %i] : f32 from vector<2x4xf32>
  %changed = vector.insert %v, %wide [0] : vector<4xf32> into vector<2x4xf32>
  return
}
// CHECK-LABEL: func @shuffles(
//  CHECK-SAME:     %[[V:.+]]: vector<4xf32>, %[[I:.+]]: index)
//  CHECK-NEXT:   %{{.+}} = vector.step : vector<4xindex>
//  CHECK-NEXT:   %[[WIDE:.+]] = vector.broadcast %[[V]] : vector<4xf32> to vector<2x4xf32>
//  CHECK-NEXT:   %{{.+}} = vector.shape_cast %[[WIDE]] : vector<2x4xf32> to vector<8xf32>
//  CHECK-NEXT:   %{{.+}} = vector.transpose %[[WIDE]], [1, 0] : vector<2x4xf32> to vector<4x2xf32>
//  CHECK-NEXT:   %{{.+}} = vector.extract %[[WIDE]][1, %[[I]]] : f32 from vector<2x4xf32>
//  CHECK-NEXT:   %{{.+}} = vector.insert %[[V]], %[[WIDE]] [0] : vector<4xf32> into vector<2x4xf32>
//  CHECK-NEXT:   return

// -----
func.func @arithmetic(%v: vector<4xf32>, %w: vector<4xf32>, %tile: vector<2x4xf32>, %x: f32) {
  %fma = vector.fma %v, %w, %v : vector<4xf32>
  %rows = vector.multi_reduction <maximumf>, %tile, %v [0] : vector<2x4xf32> to vector<4xf32>
  %all = vector.multi_reduction <add>, %tile, %x [0, 1] : vector<2x4xf32> to f32
  return
}
// CHECK-LABEL: func @arithmetic(
//  CHECK-SAME:     %[[V:.+]]: vector<4xf32>, %[[W:.+]]: vector<4xf32>, %[[TILE:.+]]: vector<2x4xf32>, %[[X:.+]]: f32)
//  CHECK-NEXT:   %{{.+}} = vector.fma %[[V]], %[[W]], %[[V]] : vector<4xf32>
//  CHECK-NEXT:   %{{.+}} = vector.multi_reduction <maximumf>, %[[TILE]], %[[V]] [0] : vector<2x4xf32> to vector<4xf32>
//  CHECK-NEXT:   %{{.+}} = vector.multi_reduction <add>, %[[TILE]], %[[X]] [0, 1] : vector<2x4xf32> to f32
//  CHECK-NEXT:   return

// -----
func.func @older_spelling(%x: f32) {
  %r = vector.splat %x : vector<4xf32>
  return
}
// CHECK-LABEL: func @older_spelling(
//  CHECK-SAME:     %[[X:.+]]: f32)
//  CHECK-NEXT:   %{{.+}} = vector.broadcast %[[X]] : f32 to vector<4xf32>

// -----

// CHECK-LABEL: func @type_cast(
func.func @type_cast(%rows: memref<2xvector<3xi32>>) {
  // CHECK-NEXT: vector.type_cast %{{.+}} : memref<2xvector<3xi32>> to memref<vector<2x3xi32>>
  %whole = vector.type_cast %rows : memref<2xvector<3xi32>> to memref<vector<2x3xi32>>
  return
}
