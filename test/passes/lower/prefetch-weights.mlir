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
      // expected-decline {{the read is not marked for it}}
      %a = vector.transfer_read %small[%c0, %k, %c0], %zero {in_bounds = [true]} : memref<2x16x16xf32>, vector<16xf32>
      // expected-decline {{the loops don't reread one contiguous block of several}}
      %b = vector.transfer_read %large[%row, %k, %c0], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<128x16x16xf32>, vector<16xf32>
      // expected-decline {{the loops don't reread one contiguous block of several}}
      %c = vector.transfer_read %large[%k, %c0, %c0], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<128x16x16xf32>, vector<16xf32>
      // expected-decline {{the read is not of an argument with a static shape}}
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
      // expected-decline {{the loops don't reread one contiguous block of several}}
      %v = vector.transfer_read %table[%row, %k], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<128x256xf32>, vector<16xf32>
      vector.transfer_write %v, %out[%i, %k] {in_bounds = [true]} : vector<16xf32>, memref<4x256xf32>
    }
  }
  return
}
// CHECK-LABEL: func @keeps_lookup(
//   CHECK-NOT:   memref.prefetch
//       CHECK:   vector.transfer_write

// -----
// The loops start late and step by two, and three passes share 4 elements: each fetches 2, rounded up.
func.func @offset_loops(%weights: memref<4x8xf32>, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0.0 : f32
  scf.for %pass = %c1 to %c6 step %c2 {
    scf.for %k = %c0 to %c8 step %c4 {
      %v = vector.transfer_read %weights[%c1, %k], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<4x8xf32>, vector<4xf32>
      vector.transfer_write %v, %out[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
    }
  }
  return
}
// CHECK-LABEL: func @offset_loops(
//       CHECK:   scf.for %[[PASS:[^ ]+]] =
//       CHECK:     scf.for %[[K:[^ ]+]] =
//       CHECK:       %[[AHEAD:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 - (s0 floordiv 4) * 2 + ((s1 - 1) floordiv 2) * 4 + 8)>()[%[[K]], %[[PASS]]]
//  CHECK-NEXT:       memref.prefetch %{{.+}}[%c1, %[[AHEAD]]]

// -----
// The first read goes down a column. The second rereads all of its argument, so there is no next block.
func.func @keeps_column_and_only_block(%weights: memref<4x4xf32>, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  scf.for %pass = %c0 to %c4 step %c1 {
    scf.for %k = %c0 to %c4 step %c1 {
      // expected-decline {{the argument isn't read one row at a time}}
      %column = vector.transfer_read %weights[%c0, %k], %zero
          {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>, tensorc.prefetch = "panels"} : memref<4x4xf32>, vector<4xf32>
      // expected-decline {{the loops don't reread one contiguous block of several}}
      %row = vector.transfer_read %weights[%k, %c0], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<4x4xf32>, vector<4xf32>
      %v = arith.maximumf %column, %row : vector<4xf32>
      vector.transfer_write %v, %out[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
    }
  }
  return
}
// CHECK-LABEL: func @keeps_column_and_only_block(
//   CHECK-NOT:   prefetch
//       CHECK:   vector.transfer_write

// -----
// Two passes over rows of four lines each fetch two lines on each step.
func.func @several_lines_a_step(%weights: memref<4x2x64xf32>, %out: memref<2x64xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  scf.for %row = %c0 to %c2 step %c1 {
    scf.for %k = %c0 to %c2 step %c1 {
      %v = vector.transfer_read %weights[%c0, %k, %c0], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<4x2x64xf32>, vector<64xf32>
      vector.transfer_write %v, %out[%row, %c0] {in_bounds = [true]} : vector<64xf32>, memref<2x64xf32>
    }
  }
  return
}
// CHECK-LABEL: func @several_lines_a_step(
//       CHECK:   %[[FIRST:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 * -32 + s1 * 64 + 128)>
//  CHECK-NEXT:   memref.prefetch %{{.+}}, %[[FIRST]]], read
//  CHECK-NEXT:   %[[SECOND:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 * -32 + s1 * 64 + 144)>
//  CHECK-NEXT:   memref.prefetch %{{.+}}, %[[SECOND]]], read
//  CHECK-NEXT:   vector.transfer_read
