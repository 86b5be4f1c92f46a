// RUN: tensorc-opt %s --split-input-file --verify-diagnostics --mlir-print-op-generic \
// RUN:   | tensorc-opt --split-input-file | filecheck %s

// CHECK-LABEL: func @copies(
// CHECK-SAME: %[[A:.+]]: memref<4x8xf32>, %[[B:.+]]: memref<16xf32, 1>, %[[TAG:.+]]: memref<1xi32>, %[[I:.+]]: index, %[[N:.+]]: index)
func.func @copies(%a: memref<4x8xf32>, %b: memref<16xf32, 1>, %tag: memref<1xi32>, %i: index, %n: index) {
  // CHECK-NEXT: memref.dma_start %[[A]][%[[I]], %[[I]]], %[[B]][%[[I]]], %[[N]], %[[TAG]][%[[I]]], %[[N]], %[[I]] : memref<4x8xf32>, memref<16xf32, 1>, memref<1xi32>
  memref.dma_start %a[%i, %i], %b[%i], %n, %tag[%i], %n, %i : memref<4x8xf32>, memref<16xf32, 1>, memref<1xi32>
  // CHECK-NEXT: memref.dma_wait %[[TAG]][%[[I]]], %[[N]] : memref<1xi32>
  memref.dma_wait %tag[%i], %n : memref<1xi32>
  // CHECK-NEXT: affine.dma_start %[[A]][%[[I]] + 1, symbol(%[[N]])], %[[B]][2], %[[TAG]][%[[I]]], %[[N]] : memref<4x8xf32>,
  affine.dma_start %a[%i + 1, symbol(%n)], %b[2], %tag[%i], %n : memref<4x8xf32>, memref<16xf32, 1>, memref<1xi32>
  // CHECK-NEXT: affine.dma_wait %[[TAG]][0], %[[N]] : memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}

// -----
func.func @stride_alone(%a: memref<4xf32>, %tag: memref<1xi32>, %i: index) {
  // expected-error @+1 {{both a stride and a run length or neither}}
  memref.dma_start %a[%i], %a[%i], %i, %tag[%i], %i : memref<4xf32>, memref<4xf32>, memref<1xi32>
  return
}

// -----
func.func @other_elements(%a: memref<4xf32>, %tag: memref<1xi32>, %i: index) {
  // expected-error @+1 {{can't copy from memref<4xf32> to memref<1xi32>}}
  affine.dma_start %a[0], %tag[0], %tag[0], %i : memref<4xf32>, memref<1xi32>, memref<1xi32>
  return
}

// -----
func.func @too_many_indices(%tag: memref<1xi32>, %i: index) {
  // expected-error @+1 {{needs 1 indices for its tag}}
  affine.dma_wait %tag[0, 0], %i : memref<1xi32>
  return
}
