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

// -----
// The source is cast to the destination's size, and keeps its own layout.
func.func @copy_keeps_the_layout(%m: memref<4xf32>, %to: memref<2xf32>) {
  %from = memref.subview %m[0] [2] [2] : memref<4xf32> to memref<2xf32, strided<[2]>>
  %any = memref.cast %from : memref<2xf32, strided<[2]>> to memref<*xf32>
  memref.copy %any, %to : memref<*xf32> to memref<2xf32>
  return
}
// CHECK-LABEL: func.func @copy_keeps_the_layout(
//  CHECK-SAME:     %[[M:.+]]: memref<4xf32>, %[[TO:.+]]: memref<2xf32>) {
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[M]][0] [2] [2] : memref<4xf32> to memref<2xf32, strided<[2]>>
//  CHECK-NEXT:   memref.copy %[[SUBVIEW]], %[[TO]] : memref<2xf32, strided<[2]>> to memref<2xf32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @materializes(%t: tensor<2xf32>, %m: memref<2xf32>) {
  %source = tensor.cast %t : tensor<2xf32> to tensor<*xf32>
  %dest = memref.cast %m : memref<2xf32> to memref<*xf32>
  bufferization.materialize_in_destination %source in writable %dest : (tensor<*xf32>, memref<*xf32>) -> ()
  return
}
// CHECK-LABEL: func.func @materializes(
//  CHECK-SAME:     %[[T:.+]]: tensor<2xf32>, %[[M:.+]]: memref<2xf32>) {
//  CHECK-NEXT:   bufferization.materialize_in_destination %[[T]] in writable %[[M]] :
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// The rank is known through the change of memory space, and a cast of a view takes any rank.
func.func @other_memory_space(%m: memref<2xf32>) -> f32 {
  %any = memref.cast %m : memref<2xf32> to memref<*xf32>
  %moved = memref.memory_space_cast %any : memref<*xf32> to memref<*xf32, 1>
  %first = memref.reinterpret_cast %moved to offset: [0], sizes: [], strides: [] : memref<*xf32, 1> to memref<f32, 1>
  %x = memref.load %first[] : memref<f32, 1>
  return %x : f32
}
// CHECK-LABEL: func.func @other_memory_space(
//  CHECK-SAME:     %[[M:.+]]: memref<2xf32>) -> f32 {
//  CHECK-NEXT:   %[[MEMSPACECAST:.+]] = memref.memory_space_cast %[[M]] : memref<2xf32> to memref<2xf32, 1>
//  CHECK-NEXT:   %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[MEMSPACECAST]] to offset: [0], sizes: [], strides: []
//  CHECK-SAME:       : memref<2xf32, 1> to memref<f32, 1>
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[REINTERPRET_CAST]][] : memref<f32, 1>
//  CHECK-NEXT:   return %[[LOAD]] : f32
//  CHECK-NEXT: }

// -----
// The length of the shape is the rank. A result that a choice still needs is cast back.
func.func @reshapes(%t: tensor<6xf32>, %c: i1) -> (tensor<2x?xf32>, index) {
  %shape = arith.constant dense<[2, 3]> : tensor<2xindex>
  %any = tensor.cast %t : tensor<6xf32> to tensor<*xf32>
  %ranked = tensor.reshape %any(%shape) : (tensor<*xf32>, tensor<2xindex>) -> tensor<2x?xf32>
  %unranked = tensor.reshape %any(%shape) : (tensor<*xf32>, tensor<2xindex>) -> tensor<*xf32>
  %chosen = arith.select %c, %any, %unranked : tensor<*xf32>
  %rank = tensor.rank %chosen : tensor<*xf32>
  return %ranked, %rank : tensor<2x?xf32>, index
}
// CHECK-LABEL: func.func @reshapes(
//  CHECK-SAME:     %[[T:.+]]: tensor<6xf32>, %[[C:.+]]: i1) -> (tensor<2x?xf32>, index) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[2, 3]> : tensor<2xindex>
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[T]] : tensor<6xf32> to tensor<*xf32>
//  CHECK-NEXT:   %[[RESHAPE:.+]] = tensor.reshape %[[T]](%[[CST]]) :
//  CHECK-NEXT:   %[[CAST_1:.+]] = tensor.cast %[[RESHAPE]] : tensor<?x?xf32> to tensor<2x?xf32>
//  CHECK-NEXT:   %[[RESHAPE_1:.+]] = tensor.reshape %[[T]](%[[CST]]) :
//  CHECK-NEXT:   %[[CAST_2:.+]] = tensor.cast %[[RESHAPE_1]] : tensor<?x?xf32> to tensor<*xf32>
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[C]], %[[CAST]], %[[CAST_2]] : tensor<*xf32>
//  CHECK-NEXT:   %[[RANK:.+]] = tensor.rank %[[SELECT]] : tensor<*xf32>
//  CHECK-NEXT:   return %[[CAST_1]], %[[RANK]] : tensor<2x?xf32>, index
//  CHECK-NEXT: }

// -----
// A reshape needs a source without a layout.
func.func @reshape_of_a_buffer(%m: memref<6xf32>, %c: i1) -> index {
  %sizes = arith.constant dense<[2, 3]> : tensor<2xindex>
  %shape = bufferization.to_buffer %sizes : tensor<2xindex> to memref<2xindex>
  %strided = memref.cast %m : memref<6xf32> to memref<6xf32, strided<[?]>>
  %any = memref.cast %strided : memref<6xf32, strided<[?]>> to memref<*xf32>
  %reshaped = memref.reshape %any(%shape) : (memref<*xf32>, memref<2xindex>) -> memref<*xf32>
  %chosen = arith.select %c, %any, %reshaped : memref<*xf32>
  %rank = memref.rank %chosen : memref<*xf32>
  return %rank : index
}
// CHECK-LABEL: func.func @reshape_of_a_buffer(
//  CHECK-SAME:     %[[M:.+]]: memref<6xf32>, %[[C:.+]]: i1) -> index {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[2, 3]> : tensor<2xindex>
//  CHECK-NEXT:   %[[TO_BUFFER:.+]] = bufferization.to_buffer %[[CST]] : tensor<2xindex> to memref<2xindex>
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[M]] : memref<6xf32> to memref<6xf32, strided<[?]>>
//  CHECK-NEXT:   %[[CAST_1:.+]] = memref.cast %[[CAST]] : memref<6xf32, strided<[?]>> to memref<*xf32>
//  CHECK-NEXT:   %[[CAST_2:.+]] = memref.cast %[[CAST]] : memref<6xf32, strided<[?]>> to memref<6xf32>
//  CHECK-NEXT:   %[[RESHAPE:.+]] = memref.reshape %[[CAST_2]](%[[TO_BUFFER]]) :
//  CHECK-NEXT:   %[[CAST_3:.+]] = memref.cast %[[RESHAPE]] : memref<?x?xf32> to memref<*xf32>
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[C]], %[[CAST_1]], %[[CAST_3]] : memref<*xf32>
//  CHECK-NEXT:   %[[RANK:.+]] = memref.rank %[[SELECT]] : memref<*xf32>
//  CHECK-NEXT:   return %[[RANK]] : index
//  CHECK-NEXT: }

// -----
// None of these can succeed, so each becomes valid IR that fails where it runs.
func.func @casts_that_always_fail(%c: i1, %t: tensor<2xf32>, %m: memref<2xf32>, %matrix: memref<1x2xf32>, %x: f32) {
  %any = tensor.cast %t : tensor<2xf32> to tensor<*xf32>
  %buffer = memref.cast %m : memref<2xf32> to memref<*xf32>
  scf.if %c {
    %other_size = tensor.cast %any : tensor<*xf32> to tensor<3xf32>
    %longer = memref.cast %buffer : memref<*xf32> to memref<3xf32>
    %other_rank = tensor.cast %any : tensor<*xf32> to tensor<?x2xf32>
    memref.copy %buffer, %matrix : memref<*xf32> to memref<1x2xf32>
  }
  return
}
// CHECK-LABEL: func.func @casts_that_always_fail(
//  CHECK-SAME:     %[[C:[^ ]+]]: i1, %[[T:[^ ]+]]: tensor<2xf32>, %[[M:[^ ]+]]: memref<2xf32>,
//  CHECK-SAME:     %[[MATRIX:[^ ]+]]: memref<1x2xf32>, %{{[^ ]+}}: f32) {
//  CHECK-NEXT:   scf.if %[[C]] {
//  CHECK-NEXT:     %[[CAST:.+]] = tensor.cast %[[T]] : tensor<2xf32> to tensor<?xf32>
//  CHECK-NEXT:     = tensor.cast %[[CAST]] : tensor<?xf32> to tensor<3xf32>
//  CHECK-NEXT:     %[[CAST_1:.+]] = memref.cast %[[M]] : memref<2xf32> to memref<?xf32, strided<[?], offset: ?>>
//  CHECK-NEXT:     = memref.cast %[[CAST_1]] : memref<?xf32, strided<[?], offset: ?>> to memref<3xf32>
//       CHECK:     cf.assert %false, "'tensor.cast' op gets an operand of another rank than it needs"
//       CHECK:     = tensor.empty(%c0) : tensor<?x2xf32>
//       CHECK:     cf.assert %false{{(_[0-9]+)?}}, "'memref.copy' op gets an operand of another rank than it needs"
//  CHECK-NEXT:     %[[POISON:.+]] = ub.poison : memref<1x2xf32>
//  CHECK-NEXT:     memref.copy %[[POISON]], %[[MATRIX]] : memref<1x2xf32> to memref<1x2xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// Without unranked values the module is left alone, unused symbols and all.
func.func private @unused() {
  return
}
// CHECK-LABEL: func.func private @unused(
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// A layout of one axis can't serve for two.
func.func @strided_source_of_another_rank(%c: i1, %m: memref<4xf32>, %matrix: memref<1x2xf32>) {
  %from = memref.subview %m[0] [2] [2] : memref<4xf32> to memref<2xf32, strided<[2]>>
  %any = memref.cast %from : memref<2xf32, strided<[2]>> to memref<*xf32>
  scf.if %c {
    memref.copy %any, %matrix : memref<*xf32> to memref<1x2xf32>
  }
  return
}
// CHECK-LABEL: func.func @strided_source_of_another_rank(
//  CHECK-SAME:     %[[C:[^ ]+]]: i1, %[[M:[^ ]+]]: memref<4xf32>, %[[MATRIX:[^ ]+]]: memref<1x2xf32>) {
//  CHECK-NEXT:   = memref.subview %[[M]][0] [2] [2] : memref<4xf32> to memref<2xf32, strided<[2]>>
//  CHECK-NEXT:   scf.if %[[C]] {
//       CHECK:     cf.assert %false, "'memref.copy' op gets an operand of another rank than it needs"
//  CHECK-NEXT:     %[[POISON:.+]] = ub.poison : memref<1x2xf32>
//  CHECK-NEXT:     memref.copy %[[POISON]], %[[MATRIX]] : memref<1x2xf32> to memref<1x2xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
