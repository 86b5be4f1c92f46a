// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func @on_tensors(%grid: tensor<4x8xf32>, %ints: tensor<4xi32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%grid : tensor<4x8xf32>) outs(%ints : tensor<4xi32>) attrs = {note} {
  ^bb0(%in: f32, %out: i32):
    %k = linalg.index 1 : index
    linalg.yield %out : i32
  } -> tensor<4xi32>
  return
}
// CHECK-LABEL: func @on_tensors(
//  CHECK-SAME:     %[[GRID:.+]]: tensor<4x8xf32>, %[[INTS:.+]]: tensor<4xi32>)
//  CHECK-NEXT:   %{{.+}} = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%[[GRID]] : tensor<4x8xf32>) outs(%[[INTS]] : tensor<4xi32>) attrs = {note} {
//  CHECK-NEXT:   ^bb0(%{{.+}}: f32, %[[OUT:.+]]: i32):
//  CHECK-NEXT:     %{{.+}} = linalg.index 1 : index
//  CHECK-NEXT:     linalg.yield %[[OUT]] : i32
//  CHECK-NEXT:   } -> tensor<4xi32>
//  CHECK-NEXT:   return

// -----
func.func @on_memrefs(%x: f32, %buffer: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%x : f32) outs(%buffer : memref<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}
// CHECK-LABEL: func @on_memrefs(
//  CHECK-SAME:     %[[X:.+]]: f32, %[[BUFFER:.+]]: memref<4xf32>)
//  CHECK-NEXT:   linalg.generic {indexing_maps = [affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[X]] : f32) outs(%[[BUFFER]] : memref<4xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %{{.+}}: f32):
//  CHECK-NEXT:     linalg.yield %[[IN]] : f32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @fill(%x: f32, %any: tensor<?xf32>, %buffer: memref<4xf32>) {
  %r = linalg.fill ins(%x : f32) outs(%any : tensor<?xf32>) -> tensor<?xf32>
  linalg.fill {note} ins(%x : f32) outs(%buffer : memref<4xf32>)
  return
}
// CHECK-LABEL: func @fill(
//  CHECK-SAME:     %[[X:.+]]: f32, %[[ANY:.+]]: tensor<?xf32>, %[[BUFFER:.+]]: memref<4xf32>)
//  CHECK-NEXT:   %{{.+}} = linalg.fill ins(%[[X]] : f32) outs(%[[ANY]] : tensor<?xf32>) -> tensor<?xf32>
//  CHECK-NEXT:   linalg.fill {note} ins(%[[X]] : f32) outs(%[[BUFFER]] : memref<4xf32>)
//  CHECK-NEXT:   return
