// RUN: tensorc-opt --split-input-file --prefetch-weights --mlir-print-local-scope %s | filecheck %s

// Four passes over a block of 16 x 16 elements each fetch a quarter of the next block: 4 elements for each step.
func.func @reread_block(%weights: memref<128x16x16xf32>, %out: memref<4x16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %zero = arith.constant 0.0 : f32
  %block = memref.subview %weights[127, 0, 0] [1, 16, 16] [1, 1, 1] : memref<128x16x16xf32> to memref<1x16x16xf32, strided<[256, 16, 1], offset: 32512>>
  scf.for %row = %c0 to %c4 step %c1 {
    scf.for %k = %c0 to %c16 step %c1 {
      %v = vector.transfer_read %block[%c0, %k, %c0], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<1x16x16xf32, strided<[256, 16, 1], offset: 32512>>, vector<16xf32>
      vector.transfer_write %v, %out[%row, %c0] {in_bounds = [true]} : vector<16xf32>, memref<4x16xf32>
    }
  }
  return
}
// CHECK-LABEL: func @reread_block(
//       CHECK:   %[[BLOCK:.+]] = memref.subview
//       CHECK:   scf.for %[[ROW:[^ ]+]] =
//       CHECK:     scf.for %[[K:[^ ]+]] =
//       CHECK:       %[[AHEAD:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 * -12 + s1 * 64 + 256)>()[%[[K]], %[[ROW]]]
//  CHECK-NEXT:       memref.prefetch %[[BLOCK]][%{{.+}}, %[[K]], %[[AHEAD]]], read, locality<2>, data

// -----
// In turn: a read that isn't marked, blocks that are read once, rows with gaps between them, and scratch memory.
func.func @keeps(%small: memref<2x16x16xf32>, %large: memref<128x16x16xf32>, %out: memref<4x16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %zero = arith.constant 0.0 : f32
  %scratch = memref.alloc() : memref<128x16x16xf32>
  memref.copy %large, %scratch : memref<128x16x16xf32> to memref<128x16x16xf32>
  scf.for %row = %c0 to %c4 step %c1 {
    scf.for %k = %c0 to %c16 step %c1 {
      %a = vector.transfer_read %small[%c0, %k, %c0], %zero {in_bounds = [true]} : memref<2x16x16xf32>, vector<16xf32>
      %b = vector.transfer_read %large[%row, %k, %c0], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<128x16x16xf32>, vector<16xf32>
      %c = vector.transfer_read %large[%k, %c0, %c0], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<128x16x16xf32>, vector<16xf32>
      %d = vector.transfer_read %scratch[%c0, %k, %c0], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<128x16x16xf32>, vector<16xf32>
      %ab = arith.maximumf %a, %b : vector<16xf32>
      %cd = arith.maximumf %c, %d : vector<16xf32>
      %v = arith.maximumf %ab, %cd : vector<16xf32>
      vector.transfer_write %v, %out[%row, %c0] {in_bounds = [true]} : vector<16xf32>, memref<4x16xf32>
    }
  }
  memref.dealloc %scratch : memref<128x16x16xf32>
  return
}
//   CHECK-LABEL: func @keeps(
//     CHECK-NOT:   memref.prefetch
//         CHECK:   vector.transfer_write

// -----
// Each trip looks up another row, so nothing is read again.
func.func @keeps_lookup(%table: memref<128x256xf32>, %out: memref<4x256xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %c256 = arith.constant 256 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c4 step %c1 {
    %row = arith.muli %i, %i : index
    scf.for %k = %c0 to %c256 step %c16 {
      %v = vector.transfer_read %table[%row, %k], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<128x256xf32>, vector<16xf32>
      vector.transfer_write %v, %out[%i, %k] {in_bounds = [true]} : vector<16xf32>, memref<4x256xf32>
    }
  }
  return
}
// CHECK-LABEL: func @keeps_lookup(
//   CHECK-NOT:   memref.prefetch
//       CHECK:   vector.transfer_write
