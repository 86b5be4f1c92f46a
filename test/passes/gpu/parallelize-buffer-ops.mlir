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

// -----
// Rows of six are aligned to two elements, and leave no tail.
func.func @fills_vectors(%x: memref<3x6xf32>, %value: f32) {
  linalg.fill ins(%value : f32) outs(%x : memref<3x6xf32>)
  return
}
// CHECK-LABEL: func @fills_vectors(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[VALUE:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%[[I:.+]], %[[J:.+]]) = (0, 0) to (3, 6) step (1, 2) {
//  CHECK-NEXT:     %[[BROADCAST:.+]] = vector.broadcast %[[VALUE]] : f32 to vector<2xf32>
//  CHECK-NEXT:     vector.transfer_write %[[BROADCAST]], %[[X]][%[[I]], %[[J]]] {in_bounds = [true]} : vector<2xf32>, memref<3x6xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @dynamic_rows(%x: memref<2x?xf16>, %value: f16) {
  linalg.fill ins(%value : f16) outs(%x : memref<2x?xf16>)
  return
}
// CHECK-LABEL: func @dynamic_rows(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[VALUE:[a-z0-9]+]]:
//       CHECK:   %[[SIZE:.+]] = memref.dim %[[X]], %c1 : memref<2x?xf16>
//  CHECK-NEXT:   scf.forall (%[[I:.+]], %[[J:.+]]) = (0, 0) to (2, %[[SIZE]]) step (1, 8) {
//  CHECK-NEXT:     %[[AT:.+]] = affine.apply #map()[%[[SIZE]], %[[J]]]
//  CHECK-NEXT:     %[[MASK:.+]] = vector.create_mask %[[AT]] : vector<8xi1>
//  CHECK-NEXT:     %[[BROADCAST:.+]] = vector.broadcast %[[VALUE]] : f16 to vector<8xf16>
//  CHECK-NEXT:     vector.transfer_write %[[BROADCAST]], %[[X]][%[[I]], %[[J]]], %[[MASK]] {in_bounds = [true]} : vector<8xf16>, memref<2x?xf16>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// A single row has a masked tail only if it is longer than a vector.
func.func @short_rows(%x: memref<2xf32>, %y: memref<3xf32>, %z: memref<5xf32>, %value: f32) {
  linalg.fill ins(%value : f32) outs(%x : memref<2xf32>)
  linalg.fill ins(%value : f32) outs(%y : memref<3xf32>)
  linalg.fill ins(%value : f32) outs(%z : memref<5xf32>)
  return
}
// CHECK-LABEL: func @short_rows(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[Y:[a-z0-9]+]]: {{[^%]+}}, %[[Z:[a-z0-9]+]]: {{[^%]+}}, %[[VALUE:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) = (0) to (2) step (2) {
//       CHECK:     vector.transfer_write %{{.+}}, %[[X]][%[[I]]]
//       CHECK:   scf.forall (%[[J:.+]]) in (3) {
//  CHECK-NEXT:     memref.store %[[VALUE]], %[[Y]][%[[J]]]
//       CHECK:   scf.forall (%[[K:.+]]) = (0) to (5) step (4) {
//       CHECK:     %[[MASK:.+]] = vector.create_mask %{{.+}} : vector<4xi1>
//       CHECK:     vector.transfer_write %{{.+}}, %[[Z]][%[[K]]], %[[MASK]]

// -----
func.func @one_side_is_strided(%x: memref<4xf32, strided<[2]>>, %y: memref<4xf32>) {
  memref.copy %x, %y : memref<4xf32, strided<[2]>> to memref<4xf32>
  memref.copy %y, %x : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}
// CHECK-LABEL: func @one_side_is_strided(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[Y:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (4) {
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[X]][%[[I]]]
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[Y]][%[[I]]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   scf.forall (%[[J:.+]]) in (4) {
//  CHECK-NEXT:     %[[LOAD2:.+]] = memref.load %[[Y]][%[[J]]]
//  CHECK-NEXT:     memref.store %[[LOAD2]], %[[X]][%[[J]]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// The two sides of a copy never overlap, even as views of one buffer.
func.func @copy_within_a_buffer(%x: memref<6xf32>) {
  %low = memref.subview %x[0] [3] [1] : memref<6xf32> to memref<3xf32, strided<[1]>>
  %high = memref.subview %x[3] [3] [1] : memref<6xf32> to memref<3xf32, strided<[1], offset: 3>>
  memref.copy %high, %low : memref<3xf32, strided<[1], offset: 3>> to memref<3xf32, strided<[1]>>
  return
}
// CHECK-LABEL: func @copy_within_a_buffer(
//       CHECK:   scf.forall (%[[I:.+]]) in (3) {
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %{{.+}}[%[[I]]]
//  CHECK-NEXT:     memref.store %[[LOAD]], %{{.+}}[%[[I]]]

// -----
func.func @fills_without_vectors(%scalar: memref<f32>, %empty: memref<0x4xf32>, %narrow: memref<4xf16>, %value: f32) {
  linalg.fill ins(%value : f32) outs(%scalar : memref<f32>)
  linalg.fill ins(%value : f32) outs(%empty : memref<0x4xf32>)
  linalg.fill ins(%value : f32) outs(%narrow : memref<4xf16>)
  return
}
// CHECK-LABEL: func @fills_without_vectors(
//  CHECK-SAME:     %[[SCALAR:[a-z0-9]+]]: {{[^%]+}}, %{{[a-z0-9]+}}: {{[^%]+}}, %[[NARROW:[a-z0-9]+]]: {{[^%]+}}, %[[VALUE:[a-z0-9]+]]:
//  CHECK-NEXT:   memref.store %[[VALUE]], %[[SCALAR]][]
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (4) {
//  CHECK-NEXT:     %[[NARROW2:.+]] = arith.truncf %[[VALUE]] : f32 to f16
//  CHECK-NEXT:     memref.store %[[NARROW2]], %[[NARROW]][%[[I]]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @complex_numbers(%x: memref<2xcomplex<f32>>, %y: memref<2xcomplex<f32>>) {
  memref.copy %x, %y : memref<2xcomplex<f32>> to memref<2xcomplex<f32>>
  return
}
// CHECK-LABEL: func @complex_numbers(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[Y:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (2) {
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[X]][%[[I]]]
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[Y]][%[[I]]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @elements_are_vectors(%x: memref<4xvector<2xi8>>, %y: memref<4xvector<2xi8>>) {
  memref.copy %x, %y : memref<4xvector<2xi8>> to memref<4xvector<2xi8>>
  return
}
// CHECK-LABEL: func @elements_are_vectors(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[Y:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (4) {
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[X]][%[[I]]]
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[Y]][%[[I]]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// Each iteration reads just the element that it writes. The loop of one trip gets no threads.
func.func @in_place(%x: memref<1x2xf32>) {
  linalg.abs ins(%x : memref<1x2xf32>) outs(%x : memref<1x2xf32>)
  return
}
// CHECK-LABEL: func @in_place(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (2) {
//       CHECK:     %[[LOAD:.+]] = memref.load %[[X]][%c0, %[[I]]]
//  CHECK-NEXT:     %[[ABSF:.+]] = math.absf %[[LOAD]]
//  CHECK-NEXT:     memref.store %[[ABSF]], %[[X]][%c0, %[[I]]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
#same = affine_map<(i) -> (i)>
#back = affine_map<(i) -> (3 - i)>
func.func @input_that_is_never_read(%x: memref<4xf32>, %value: f32) {
  linalg.generic {indexing_maps = [#back, #same], iterator_types = ["parallel"]} ins(%x : memref<4xf32>) outs(%x : memref<4xf32>) {
  ^bb0(%unused: f32, %old: f32):
    linalg.yield %value : f32
  }
  return
}
// CHECK-LABEL: func @input_that_is_never_read(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[VALUE:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (4) {
//  CHECK-NEXT:     memref.store %[[VALUE]], %[[X]][%[[I]]]

// -----
#same = affine_map<(i) -> (i)>
func.func @loads_in_its_body(%x: memref<4xf32>, %y: memref<4xf32>) {
  %c1 = arith.constant 1 : index
  linalg.generic {indexing_maps = [#same], iterator_types = ["parallel"]} outs(%x : memref<4xf32>) {
  ^bb0(%old: f32):
    %a = memref.load %y[%c1] : memref<4xf32>
    linalg.yield %a : f32
  }
  // expected-decline {{it reads other elements of a buffer that it writes}}
  linalg.generic {indexing_maps = [#same], iterator_types = ["parallel"]} outs(%x : memref<4xf32>) {
  ^bb0(%old: f32):
    %a = memref.load %x[%c1] : memref<4xf32>
    %sum = arith.addf %a, %old : f32
    linalg.yield %sum : f32
  }
  // expected-decline {{its body writes to memory}}
  linalg.generic {indexing_maps = [#same], iterator_types = ["parallel"]} outs(%x : memref<4xf32>) {
  ^bb0(%old: f32):
    %a = memref.load %y[%c1] : memref<4xf32>
    memref.store %old, %y[%c1] : memref<4xf32>
    linalg.yield %a : f32
  }
  return
}
// CHECK-LABEL: func @loads_in_its_body(
//       CHECK:   scf.forall (%{{.+}}) in (4) {
//       CHECK:   scf.for %{{.+}} = %c0 to %c4 step %c1_{{[0-9]+}} {
//       CHECK:   scf.for %{{.+}} = %c0_{{[0-9]+}} to %c4_{{[0-9]+}} step %c1_{{[0-9]+}} {

// -----
func.func @fill_of_a_tensor(%x: tensor<4xf32>, %value: f32) -> tensor<4xf32> {
  // expected-decline {{the op is on tensors}}
  %y = linalg.fill ins(%value : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}
// CHECK-LABEL: func @fill_of_a_tensor(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[VALUE:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[VALUE]] : f32) outs(%[[X]] : tensor<4xf32>) -> tensor<4xf32>
//  CHECK-NEXT:   return %[[FILL]]

// -----
func.func @copies_rows(%x: memref<1x2x4xf32>, %y: memref<1x2x4xf32>) {
  memref.copy %x, %y : memref<1x2x4xf32> to memref<1x2x4xf32>
  return
}
// CHECK-LABEL: func @copies_rows(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[Y:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%[[I:.+]], %[[J:.+]], %[[K:.+]]) = (0, 0, 0) to (1, 2, 4) step (1, 1, 4) {
//  CHECK-NEXT:     %[[POISON:.+]] = ub.poison : f32
//  CHECK-NEXT:     %[[READ:.+]] = vector.transfer_read %[[X]][%[[I]], %[[J]], %[[K]]], %[[POISON]] {in_bounds = [true]} : memref<1x2x4xf32>, vector<4xf32>
//  CHECK-NEXT:     vector.transfer_write %[[READ]], %[[Y]][%[[I]], %[[J]], %[[K]]] {in_bounds = [true]} : vector<4xf32>, memref<1x2x4xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
