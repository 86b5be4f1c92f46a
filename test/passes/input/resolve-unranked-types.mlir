// RUN: tensorc-opt --split-input-file --resolve-unranked-types %s | filecheck %s

// CHECK-LABEL: func @resolves(
//  CHECK-SAME:     %[[T:.+]]: tensor<2x?xf32>, %[[I:.+]]: index)
//  CHECK-NEXT:   %[[BUFFER:.+]] = bufferization.to_buffer %[[T]] : tensor<2x?xf32> to memref<2x?xf32>
//  CHECK-NEXT:   %[[RANK:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[SIZE:.+]] = memref.dim %[[BUFFER]], %[[I]]
//  CHECK-NEXT:   %[[BACK:.+]] = tensor.cast %[[T]] : tensor<2x?xf32> to tensor<?x?xf32>
//  CHECK-NEXT:   return %[[RANK]], %[[SIZE]], %[[BACK]]
func.func @resolves(%t: tensor<2x?xf32>, %i: index) -> (index, index, tensor<?x?xf32>) {
  %any = tensor.cast %t : tensor<2x?xf32> to tensor<*xf32>
  %buffer = bufferization.to_buffer %any : tensor<*xf32> to memref<*xf32>
  %rank = memref.rank %buffer : memref<*xf32>
  %size = memref.dim %buffer, %i : memref<*xf32>
  %back = tensor.cast %any : tensor<*xf32> to tensor<?x?xf32>
  return %rank, %size, %back : index, index, tensor<?x?xf32>
}

// -----
// A cast to another rank fails, but only where it runs.
// CHECK-LABEL: func @other_rank(
//       CHECK:   scf.if
//       CHECK:     cf.assert %false, "'memref.cast' op gets an operand of another rank than it needs"
func.func @other_rank(%m: memref<2xf32>, %is_scalar: i1, %x: f32) {
  %any = memref.cast %m : memref<2xf32> to memref<*xf32>
  scf.if %is_scalar {
    %scalar = memref.cast %any : memref<*xf32> to memref<f32>
    memref.store %x, %scalar[] : memref<f32>
  }
  return
}

// -----
// The rank depends on the condition.
// CHECK-LABEL: func @keeps_choice(
//       CHECK:   %[[ANY:.+]] = arith.select
//  CHECK-NEXT:   memref.rank %[[ANY]] : memref<*xf32>
func.func @keeps_choice(%row: memref<2xf32>, %scalar: memref<f32>, %is_row: i1) -> index {
  %first = memref.cast %row : memref<2xf32> to memref<*xf32>
  %second = memref.cast %scalar : memref<f32> to memref<*xf32>
  %any = arith.select %is_row, %first, %second : memref<*xf32>
  %rank = memref.rank %any : memref<*xf32>
  return %rank : index
}

// -----
// The copy needs the destination's static size, so the source is cast to it.
func.func @copies(%from: memref<?xf32>, %to: memref<2xf32>) {
  %any = memref.cast %from : memref<?xf32> to memref<*xf32>
  memref.copy %any, %to : memref<*xf32> to memref<2xf32>
  return
}
// CHECK-LABEL: func.func @copies(
//  CHECK-SAME:     %[[FROM:.+]]: memref<?xf32>, %[[TO:.+]]: memref<2xf32>) {
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[FROM]] : memref<?xf32> to memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[CAST]], %[[TO]] : memref<2xf32> to memref<2xf32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @rank_zero(%t: tensor<f32>) -> index {
  %any = tensor.cast %t : tensor<f32> to tensor<*xf32>
  %rank = tensor.rank %any : tensor<*xf32>
  return %rank : index
}
// CHECK-LABEL: func.func @rank_zero(
//  CHECK-SAME:     %[[T:.+]]: tensor<f32>) -> index {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   return %[[C0]] : index
//  CHECK-NEXT: }

// -----
// Nothing can call the second function, since its argument has no rank.
func.func @ranked(%x: f32) -> f32 {
  return %x : f32
}
func.func @unranked(%t: tensor<*xf32>) {
  return
}
//      CHECK: func.func @ranked(
// CHECK-NEXT:   return
//  CHECK-NOT: @unranked
