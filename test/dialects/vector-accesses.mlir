// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func @accesses(%row: vector<4xf32>, %mask: vector<4xi1>, %buffer: memref<8x8xf32>, %i: index) {
  %loaded = vector.load %buffer[%i, %i] alignment = 4 : memref<8x8xf32>, vector<4xf32>
  vector.store %row, %buffer[%i, %i] nontemporal = true : memref<8x8xf32>, vector<4xf32>
  %some = vector.maskedload %buffer[%i, %i], %mask, %row : memref<8x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %buffer[%i, %i], %mask, %row : memref<8x8xf32>, vector<4xi1>, vector<4xf32>
  return
}
// CHECK-LABEL: func @accesses(
//  CHECK-NEXT:   vector.load %{{.+}}[%{{.+}}, %{{.+}}] alignment = 4 : memref<8x8xf32>, vector<4xf32>
//  CHECK-NEXT:   vector.store %{{.+}}, %{{.+}}[%{{.+}}, %{{.+}}] nontemporal = true : memref<8x8xf32>, vector<4xf32>
//  CHECK-NEXT:   vector.maskedload %{{.+}}[%{{.+}}, %{{.+}}], %{{.+}}, %{{.+}} : memref<8x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
//  CHECK-NEXT:   vector.maskedstore %{{.+}}[%{{.+}}, %{{.+}}], %{{.+}}, %{{.+}} : memref<8x8xf32>, vector<4xi1>, vector<4xf32>

// -----
func.func @masks(%row: vector<4xf32>, %mask: vector<4xi1>) {
  %first = vector.constant_mask [3] : vector<4xi1>
  %sum = vector.mask %mask { vector.reduction <add>, %row : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %chosen = vector.mask %mask, %row { vector.yield %row : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}
// CHECK-LABEL: func @masks(
//  CHECK-NEXT:   vector.constant_mask [3] : vector<4xi1>
//  CHECK-NEXT:   vector.mask %{{.+}} { vector.reduction <add>, {{.+}} } : vector<4xi1> -> f32
//  CHECK-NEXT:   vector.mask %{{.+}}, %{{.+}} { vector.yield %{{.+}} : vector<4xf32> } : vector<4xi1> -> vector<4xf32>

// -----
func.func @scatters(%row: vector<4xf32>, %mask: vector<4xi1>, %at: vector<4xi32>, %buffer: memref<8xf32>,
                    %tensor: tensor<8xf32>, %i: index) {
  vector.scatter %buffer[%i] [%at], %mask, %row {alignment = 4} : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %r = vector.scatter %tensor[%i] [%at], %mask, %row : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<8xf32>
  vector.compressstore %buffer[%i], %mask, %row : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %some = vector.expandload %buffer[%i], %mask, %row : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}
// CHECK-LABEL: func @scatters(
//  CHECK-NEXT:   vector.scatter %{{.+}}[%{{.+}}] [%{{.+}}], %{{.+}}, %{{.+}} alignment = 4 : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
//  CHECK-NEXT:   = vector.scatter {{.+}} : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<8xf32>
//  CHECK-NEXT:   vector.compressstore %{{.+}}[%{{.+}}], %{{.+}}, %{{.+}} : memref<8xf32>, vector<4xi1>, vector<4xf32>
//  CHECK-NEXT:   vector.expandload %{{.+}}[%{{.+}}], %{{.+}}, %{{.+}} : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
