// RUN: tensorc-opt --split-input-file --parallelize-buffer-ops %s | filecheck %s

func.func @copies_vectors(%x: memref<10xf32>, %y: memref<10xf32>) {
  memref.copy %x, %y : memref<10xf32> to memref<10xf32>
  return
}
// CHECK-LABEL: func @copies_vectors(
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) = (0) to (10) step (4)
//       CHECK:     %[[MASK:.+]] = vector.create_mask
//       CHECK:     %[[V:.+]] = vector.transfer_read %arg0[%[[I]]], %{{.+}}, %[[MASK]]
//  CHECK-NEXT:     vector.transfer_write %[[V]], %arg1[%[[I]]], %[[MASK]]

// -----
func.func @odd_rows(%x: memref<2x3xf32>, %y: memref<2x3xf32>) {
  memref.copy %x, %y : memref<2x3xf32> to memref<2x3xf32>
  return
}
// CHECK-LABEL: func @odd_rows(
//  CHECK-NEXT:   scf.forall ({{.+}}) in (2, 3)
//  CHECK-NEXT:     memref.load

// -----
func.func @reduces_in_a_thread(%a: memref<3x5xf32>, %x: memref<5xf32>, %y: memref<3xf32>) {
  linalg.matvec ins(%a, %x : memref<3x5xf32>, memref<5xf32>) outs(%y : memref<3xf32>)
  return
}
// CHECK-LABEL: func @reduces_in_a_thread(
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (3)
//       CHECK:     scf.for
//       CHECK:       memref.store %{{.+}}, %arg2[%[[I]]]

// -----
func.func @reads_what_it_writes(%x: memref<8xf32>) {
  %low = memref.subview %x[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
  %next = memref.subview %x[1] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 1>>
  // expected-decline {{it reads other elements of a buffer that it writes}}
  linalg.copy ins(%next : memref<4xf32, strided<[1], offset: 1>>) outs(%low : memref<4xf32, strided<[1]>>)
  return
}
// CHECK-LABEL: func @reads_what_it_writes(
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for %

// -----
func.func @stores_in_its_body(%x: memref<4xf32>, %last: memref<f32>) {
  // expected-decline {{its body writes to memory}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%x : memref<4xf32>) {
  ^bb0(%old: f32):
    memref.store %old, %last[] : memref<f32>
    linalg.yield %old : f32
  }
  return
}
// CHECK-LABEL: func @stores_in_its_body(
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for %

// -----
func.func @on_tensors(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{the op is on tensors}}
  %y = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}
// CHECK-LABEL: func @on_tensors(
//  CHECK-NEXT:   linalg.elementwise <exp>
