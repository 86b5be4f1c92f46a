// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

// A size is clamped to the lanes, and a mask of no axes has one.
func.func @masks_of_no_axes_and_no_lanes() -> (vector<i1>, vector<3x3xi1>) {
  %c-2 = arith.constant -2 : index
  %c2 = arith.constant 2 : index
  %on = vector.create_mask %c2 : vector<i1>
  %off = vector.create_mask %c-2, %c2 : vector<3x3xi1>
  return %on, %off : vector<i1>, vector<3x3xi1>
}
// CHECK-LABEL: func @masks_of_no_axes_and_no_lanes(
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<true> : vector<i1>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<false> : vector<3x3xi1>
//  CHECK-NEXT:   return %[[CST]], %[[CST_2]]

// -----
// There is no gather or scatter without a mask.
func.func @indexed_accesses(%a: memref<8xf32>, %v: vector<2xf32>) -> (vector<2xf32>, vector<2xf32>) {
  %c0 = arith.constant 0 : index
  %places = arith.constant dense<[5, 2]> : vector<2xindex>
  %all = arith.constant dense<true> : vector<2xi1>
  %none = arith.constant dense<false> : vector<2xi1>
  // expected-decline {{the mask is needed}}
  %read = vector.gather %a[%c0] [%places], %all, %v
      : memref<8xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  %unread = vector.gather %a[%c0] [%places], %none, %v
      : memref<8xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  vector.scatter %a[%c0] [%places], %none, %v : memref<8xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32>
  return %read, %unread : vector<2xf32>, vector<2xf32>
}
// CHECK-LABEL: func @indexed_accesses(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[5, 2]> : vector<2xindex>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<true> : vector<2xi1>
//  CHECK-NEXT:   %[[GATHER:.+]] = vector.gather %[[A]][%[[C0]]] [%[[CST]]], %[[CST_2]], %[[V]]
//  CHECK-SAME:       : memref<8xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
//  CHECK-NEXT:   return %[[GATHER]], %[[V]]

// -----
func.func @mask_regions_with_no_op(%mask: vector<2xi1>, %v: vector<2xf32>, %w: vector<2xf32>)
    -> (vector<2xf32>, vector<2xf32>) {
  %plain = vector.mask %mask { vector.yield %v : vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  %chosen = vector.mask %mask, %w { vector.yield %v : vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  return %plain, %chosen : vector<2xf32>, vector<2xf32>
}
// CHECK-LABEL: func @mask_regions_with_no_op(
//  CHECK-SAME:     %[[MASK:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[W:[^:]+]]:
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[MASK]], %[[V]], %[[W]] : vector<2xi1>, vector<2xf32>
//  CHECK-NEXT:   return %[[V]], %[[SELECT]]

// -----
// Only the first read is known to be in bounds.
func.func @bounds_from_constants(%x: tensor<4xf32>, %any: tensor<?xf32>, %pad: f32, %i: index)
    -> (vector<2xf32>, vector<2xf32>, vector<2xf32>) {
  %c0 = arith.constant 0 : index
  %start = vector.transfer_read %x[%c0], %pad : tensor<4xf32>, vector<2xf32>
  // expected-decline {{nothing more is known about the lanes}}
  %anywhere = vector.transfer_read %x[%i], %pad : tensor<4xf32>, vector<2xf32>
  // expected-decline {{nothing more is known about the lanes}}
  %any_size = vector.transfer_read %any[%c0], %pad : tensor<?xf32>, vector<2xf32>
  return %start, %anywhere, %any_size : vector<2xf32>, vector<2xf32>, vector<2xf32>
}
// CHECK-LABEL: func @bounds_from_constants(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[ANY:[^:]+]]: {{[^%]+}}%[[PAD:[^:]+]]: {{[^%]+}}%[[I:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[X]][%[[C0]]], %[[PAD]] {in_bounds = [true]}
//  CHECK-SAME:       : tensor<4xf32>, vector<2xf32>
//  CHECK-NEXT:   %[[TRANSFER_READ_2:.+]] = vector.transfer_read %[[X]][%[[I]]], %[[PAD]] : tensor<4xf32>, vector<2xf32>
//  CHECK-NEXT:   %[[TRANSFER_READ_3:.+]] = vector.transfer_read %[[ANY]][%[[C0]]], %[[PAD]] : tensor<?xf32>, vector<2xf32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]], %[[TRANSFER_READ_2]], %[[TRANSFER_READ_3]]

// -----
func.func @keeps_bounds_check_before_the_start(%x: tensor<4xf32>, %pad: f32) -> vector<2xf32> {
  %c-1 = arith.constant -1 : index
  // expected-decline {{nothing more is known about the lanes}}
  %r = vector.transfer_read %x[%c-1], %pad : tensor<4xf32>, vector<2xf32>
  return %r : vector<2xf32>
}
// CHECK-LABEL: func @keeps_bounds_check_before_the_start(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[PAD:[^:]+]]:
//  CHECK-NEXT:   %[[CM1:.+]] = arith.constant -1 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[X]][%[[CM1]]], %[[PAD]]
//  CHECK-NEXT:   return %[[TRANSFER_READ]]

// -----
// The first read loses its mask, and the second its bounds check.
func.func @masks_of_transfers(%x: tensor<4xf32>, %pad: f32, %i: index, %mask: vector<2xi1>)
    -> (vector<2xf32>, vector<2xf32>) {
  %c1 = arith.constant 1 : index
  %all = arith.constant dense<true> : vector<2xi1>
  %a = vector.transfer_read %x[%i], %pad, %all : tensor<4xf32>, vector<2xf32>
  %b = vector.transfer_read %x[%c1], %pad, %mask : tensor<4xf32>, vector<2xf32>
  return %a, %b : vector<2xf32>, vector<2xf32>
}
// CHECK-LABEL: func @masks_of_transfers(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[PAD:[^:]+]]: {{[^%]+}}%[[I:[^:]+]]: {{[^%]+}}%[[MASK:[^:]+]]:
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[X]][%[[I]]], %[[PAD]] : tensor<4xf32>, vector<2xf32>
//  CHECK-NEXT:   %[[TRANSFER_READ_2:.+]] = vector.transfer_read %[[X]][%[[C1]]], %[[PAD]], %[[MASK]] {in_bounds = [true]}
//  CHECK-SAME:       : tensor<4xf32>, vector<2xf32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]], %[[TRANSFER_READ_2]]

// -----
func.func @keeps_reads_of_other_lanes(%x: tensor<8xf32>, %v: vector<2xf32>, %pad: f32, %i: index, %j: index, %mask: vector<2xi1>)
    -> (vector<2xf32>, vector<2xf32>, vector<2xf32>) {
  %written = vector.transfer_write %v, %x[%i] {in_bounds = [true]} : vector<2xf32>, tensor<8xf32>
  // expected-decline {{the tensor was not just written there}}
  %elsewhere = vector.transfer_read %written[%j], %pad {in_bounds = [true]} : tensor<8xf32>, vector<2xf32>
  // expected-decline {{the tensor was not just written there}}
  %masked = vector.transfer_read %written[%i], %pad, %mask {in_bounds = [true]} : tensor<8xf32>, vector<2xf32>
  // expected-decline {{the tensor was not just written there}}
  %checked = vector.transfer_read %written[%i], %pad : tensor<8xf32>, vector<2xf32>
  return %elsewhere, %masked, %checked : vector<2xf32>, vector<2xf32>, vector<2xf32>
}
// CHECK-LABEL: func @keeps_reads_of_other_lanes(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[PAD:[^:]+]]: {{[^%]+}}%[[I:[^:]+]]:
//  CHECK-SAME:     %[[J:[^:]+]]: {{[^%]+}}%[[MASK:[^:]+]]:
//  CHECK-NEXT:   %[[TRANSFER_WRITE:.+]] = vector.transfer_write %[[V]], %[[X]][%[[I]]] {in_bounds = [true]}
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[TRANSFER_WRITE]][%[[J]]], %[[PAD]] {in_bounds = [true]}
//  CHECK-NEXT:   %[[TRANSFER_READ_2:.+]] = vector.transfer_read %[[TRANSFER_WRITE]][%[[I]]], %[[PAD]],
//  CHECK-SAME:       %[[MASK]] {in_bounds = [true]}
//  CHECK-NEXT:   %[[TRANSFER_READ_3:.+]] = vector.transfer_read %[[TRANSFER_WRITE]][%[[I]]], %[[PAD]]
//  CHECK-NEXT:   return %[[TRANSFER_READ]], %[[TRANSFER_READ_2]], %[[TRANSFER_READ_3]]

// -----
func.func @keeps_reads_of_partial_writes(%x: tensor<8xf32>, %v: vector<2xf32>, %pad: f32, %i: index, %mask: vector<2xi1>)
    -> (vector<2xf32>, vector<2xf32>) {
  %masked = vector.transfer_write %v, %x[%i], %mask {in_bounds = [true]} : vector<2xf32>, tensor<8xf32>
  // expected-decline {{the tensor was not just written there}}
  %a = vector.transfer_read %masked[%i], %pad {in_bounds = [true]} : tensor<8xf32>, vector<2xf32>
  %checked = vector.transfer_write %v, %x[%i] : vector<2xf32>, tensor<8xf32>
  // expected-decline {{the tensor was not just written there}}
  %b = vector.transfer_read %checked[%i], %pad {in_bounds = [true]} : tensor<8xf32>, vector<2xf32>
  return %a, %b : vector<2xf32>, vector<2xf32>
}
// CHECK-LABEL: func @keeps_reads_of_partial_writes(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[PAD:[^:]+]]: {{[^%]+}}%[[I:[^:]+]]:
//  CHECK-SAME:     %[[MASK:[^:]+]]:
//  CHECK-NEXT:   %[[TRANSFER_WRITE:.+]] = vector.transfer_write %[[V]], %[[X]][%[[I]]], %[[MASK]] {in_bounds = [true]}
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[TRANSFER_WRITE]][%[[I]]], %[[PAD]] {in_bounds = [true]}
//  CHECK-NEXT:   %[[TRANSFER_WRITE_2:.+]] = vector.transfer_write %[[V]], %[[X]][%[[I]]]
//  CHECK-NEXT:   %[[TRANSFER_READ_2:.+]] = vector.transfer_read %[[TRANSFER_WRITE_2]][%[[I]]], %[[PAD]] {in_bounds = [true]}
//  CHECK-NEXT:   return %[[TRANSFER_READ]], %[[TRANSFER_READ_2]]

// -----
// The write brings back what the fill has overwritten.
func.func @keeps_write_that_restores_a_buffer(%a: memref<4xf32>, %v: f32, %i: index) {
  %saved = vector.transfer_read %a[%i], %v {in_bounds = [true]} : memref<4xf32>, vector<2xf32>
  linalg.fill ins(%v : f32) outs(%a : memref<4xf32>)
  // expected-decline {{the write changes the tensor, and hides no other}}
  vector.transfer_write %saved, %a[%i] {in_bounds = [true]} : vector<2xf32>, memref<4xf32>
  return
}
// CHECK-LABEL: func @keeps_write_that_restores_a_buffer(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[I:[^:]+]]:
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[I]]], %[[V]] {in_bounds = [true]}
//  CHECK-NEXT:   linalg.fill ins(%[[V]] : f32) outs(%[[A]] : memref<4xf32>)
//  CHECK-NEXT:   vector.transfer_write %[[TRANSFER_READ]], %[[A]][%[[I]]] {in_bounds = [true]}
//  CHECK-NEXT:   return

// -----
func.func @copy_of_a_whole_tensor(%x: tensor<4xf32>, %y: tensor<4xf32>, %pad: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %x[%c0], %pad {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  %r = vector.transfer_write %v, %y[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @copy_of_a_whole_tensor(
//  CHECK-SAME:     %[[X:[^:]+]]:
//  CHECK-NEXT:   return %[[X]]

// -----
func.func @keeps_writes_that_move_lanes(%x: tensor<4xf32>, %y: tensor<4xf32>, %short: tensor<2xf32>, %pad: f32)
    -> (tensor<4xf32>, tensor<2xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = vector.transfer_read %x[%c0], %pad {in_bounds = [true]} : tensor<4xf32>, vector<2xf32>
  // expected-decline {{the write changes the tensor, and hides no other}}
  %shifted = vector.transfer_write %v, %x[%c1] {in_bounds = [true]} : vector<2xf32>, tensor<4xf32>
  // expected-decline {{the write changes the tensor, and hides no other}}
  %half = vector.transfer_write %v, %y[%c0] {in_bounds = [true]} : vector<2xf32>, tensor<4xf32>
  // expected-decline {{the write changes the tensor, and hides no other}}
  %shorter = vector.transfer_write %v, %short[%c0] {in_bounds = [true]} : vector<2xf32>, tensor<2xf32>
  // expected-decline {{the write changes the tensor, and hides no other}}
  %overlapping = vector.transfer_write %v, %half[%c1] {in_bounds = [true]} : vector<2xf32>, tensor<4xf32>
  return %shifted, %shorter, %overlapping : tensor<4xf32>, tensor<2xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @keeps_writes_that_move_lanes(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[SHORT:[^:]+]]: {{[^%]+}}%[[PAD:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[X]][%[[C0]]], %[[PAD]] {in_bounds = [true]}
//  CHECK-NEXT:   %[[TRANSFER_WRITE:.+]] = vector.transfer_write %[[TRANSFER_READ]], %[[X]][%[[C1]]] {in_bounds = [true]}
//  CHECK-NEXT:   %[[TRANSFER_WRITE_2:.+]] = vector.transfer_write %[[TRANSFER_READ]], %[[Y]][%[[C0]]] {in_bounds = [true]}
//  CHECK-NEXT:   %[[TRANSFER_WRITE_3:.+]] = vector.transfer_write %[[TRANSFER_READ]], %[[SHORT]][%[[C0]]] {in_bounds = [true]}
//  CHECK-NEXT:   %[[TRANSFER_WRITE_4:.+]] = vector.transfer_write %[[TRANSFER_READ]],
//  CHECK-SAME:       %[[TRANSFER_WRITE_2]][%[[C1]]] {in_bounds = [true]}
//  CHECK-NEXT:   return %[[TRANSFER_WRITE]], %[[TRANSFER_WRITE_3]], %[[TRANSFER_WRITE_4]]

// -----
// The first index is an argument's one lane. The second op's mask has a unit axis that the read has too.
func.func @gather_of_one_row(%a: tensor<8x8xi32>, %row: vector<1xindex>, %p: i32, %mask: vector<1x4xi1>)
    -> (vector<1x4xi32>, vector<1x4xi32>) {
  %c1 = arith.constant 1 : index
  %r = iree_vector_ext.transfer_gather %a[%c1, %c1] [%row : vector<1xindex>], %p
      <{indexing_maps = [affine_map<(i, j)[r] -> (r, j)>, affine_map<(i, j)[r] -> (i)>]}>
      : tensor<8x8xi32>, vector<1x4xi32>
  %s = iree_vector_ext.transfer_gather %a[%c1, %c1], %p, %mask
      <{indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>]}>
      : tensor<8x8xi32>, vector<1x4xi32>, vector<1x4xi1>
  return %r, %s : vector<1x4xi32>, vector<1x4xi32>
}
// CHECK-LABEL: func @gather_of_one_row(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^%]+}}%[[ROW:[^:]+]]: {{[^%]+}}%[[P:[^:]+]]: {{[^%]+}}%[[MASK:[^:]+]]:
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[ROW]][0] : index from vector<1xindex>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[EXTRACT]], %[[C1]] : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[ADDI]], %[[C1]]],
//  CHECK-SAME:       %[[P]] {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (0, d1)>}
//  CHECK-SAME:       : tensor<8x8xi32>, vector<1x4xi32>
//  CHECK-NEXT:   %[[TRANSFER_READ_2:.+]] = vector.transfer_read %[[A]][%[[C1]], %[[C1]]], %[[P]],
//  CHECK-SAME:       %[[MASK]] {in_bounds = [true, true]} : tensor<8x8xi32>, vector<1x4xi32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]], %[[TRANSFER_READ_2]]
