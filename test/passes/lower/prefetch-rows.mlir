// RUN: tensorc-opt --split-input-file --prefetch-rows %s --mlir-print-local-scope | filecheck %s

// The second pass over two rows fetches a line of each of the next two.
func.func @second_pass(%x: memref<128x256xf32>, %y: memref<2x16xf32>) {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %c256 = arith.constant 256 : index
  scf.for %i = %c0 to %c4 step %c2 {
    scf.for %j = %c0 to %c256 step %c16 {
      // expected-decline {{the read is not marked for it}}
      %v = vector.transfer_read %x[%i, %j], %zero {in_bounds = [true, true]} : memref<128x256xf32>, vector<2x16xf32>
      vector.transfer_write %v, %y[%c0, %c0] {in_bounds = [true, true]} : vector<2x16xf32>, memref<2x16xf32>
    }
    scf.for %j = %c0 to %c256 step %c16 {
      %v0 = vector.transfer_read %x[%i, %j], %zero {in_bounds = [true, true], tensorc.prefetch = "rows"} : memref<128x256xf32>, vector<2x16xf32>
      %v1 = arith.mulf %v0, %v0 : vector<2x16xf32>
      vector.transfer_write %v1, %y[%c0, %c0] {in_bounds = [true, true]} : vector<2x16xf32>, memref<2x16xf32>
    }
  }
  return
}
// CHECK-LABEL: func @second_pass(
//   CHECK-NOT:   memref.prefetch
//       CHECK:   vector.transfer_write
//       CHECK:   %[[THIRD:.+]] = affine.apply {{.+}} + 2)>
//  CHECK-NEXT:   memref.prefetch %{{.+}}[%[[THIRD]], %[[COLUMN:.+]]], read
//  CHECK-NEXT:   %[[FOURTH:.+]] = affine.apply {{.+}} + 3)>
//  CHECK-NEXT:   memref.prefetch %{{.+}}[%[[FOURTH]], %[[COLUMN]]], read

// -----
// A single pass is one stream, which the CPU follows by itself.
func.func @only_pass(%x: memref<128x256xf32>, %y: memref<2x16xf32>) {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %c256 = arith.constant 256 : index
  scf.for %i = %c0 to %c4 step %c2 {
    scf.for %j = %c0 to %c256 step %c16 {
      // expected-decline {{no earlier pass has read the same block}}
      %v0 = vector.transfer_read %x[%i, %j], %zero {in_bounds = [true, true], tensorc.prefetch = "rows"} : memref<128x256xf32>, vector<2x16xf32>
      %v1 = arith.mulf %v0, %v0 : vector<2x16xf32>
      vector.transfer_write %v1, %y[%c0, %c0] {in_bounds = [true, true]} : vector<2x16xf32>, memref<2x16xf32>
    }
  }
  return
}
// CHECK-LABEL: func @only_pass(
//   CHECK-NOT:   memref.prefetch
//       CHECK:   return

// -----
// One row of 12 doubles spans two lines. The outer axis stays as it is.
func.func @row_of_two_lines(%x: memref<2x3x12xf64>, %y: memref<12xf64>) {
  %zero = arith.constant 0.0 : f64
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    scf.for %j = %c0 to %c3 step %c1 {
      %v = vector.transfer_read %x[%c1, %i, %c0], %zero {in_bounds = [true]} : memref<2x3x12xf64>, vector<12xf64>
      vector.transfer_write %v, %y[%c0] {in_bounds = [true]} : vector<12xf64>, memref<12xf64>
    }
    %again = vector.transfer_read %x[%c1, %i, %c0], %zero {in_bounds = [true], tensorc.prefetch = "rows"} : memref<2x3x12xf64>, vector<12xf64>
    vector.transfer_write %again, %y[%c0] {in_bounds = [true]} : vector<12xf64>, memref<12xf64>
  }
  return
}
// CHECK-LABEL: func @row_of_two_lines(
//       CHECK:   %[[NEXT:.+]] = affine.apply {{.+}} (s0 + 1)>
//       CHECK:   memref.prefetch %{{.+}}[%c1, %[[NEXT]], %c0
//       CHECK:   memref.prefetch %{{.+}}[%c1, %{{.+}}, %c8]
//   CHECK-NOT:   prefetch
//       CHECK:   return

// -----
// In turn: rows of unknown length, no rows at all, a tail, and a column. The marks go all the same.
func.func @keeps_other_reads(%any: memref<2x?xf32>, %flat: memref<4xf32>, %x: memref<4x4xf32>, %mask: vector<4xi1>)
    -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  // expected-decline {{the read is not of the rows of an argument with a static shape}}
  %a = vector.transfer_read %any[%c0, %c0], %zero {tensorc.prefetch = "rows"} : memref<2x?xf32>, vector<4xf32>
  // expected-decline {{the read is not of the rows of an argument with a static shape}}
  %b = vector.transfer_read %flat[%c0], %zero {tensorc.prefetch = "rows"} : memref<4xf32>, vector<4xf32>
  // expected-decline {{the read is masked, or is not along rows}}
  %c = vector.transfer_read %x[%c0, %c0], %zero, %mask {tensorc.prefetch = "rows"} : memref<4x4xf32>, vector<4xf32>
  // expected-decline {{the read is masked, or is not along rows}}
  %d = vector.transfer_read %x[%c0, %c0], %zero {permutation_map = affine_map<(i, j) -> (i)>, tensorc.prefetch = "rows"} : memref<4x4xf32>, vector<4xf32>
  return %a, %b, %c, %d : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>
}
// CHECK-LABEL: func @keeps_other_reads(
//   CHECK-NOT:   prefetch
//       CHECK:   return

// -----
// A read of a band fetches the same two lines, eight rows further on.
func.func @band(%x: memref<?x32xf32>, %line: memref<32xf32>, %t: tensor<2x2xf32>) -> (vector<32xf32>, vector<2xf32>, vector<1xf32>, vector<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %row = vector.transfer_read %x[%c0, %c0], %zero {tensorc.prefetch = "bands"} : memref<?x32xf32>, vector<32xf32>
  // expected-decline {{the read is not along a row of a buffer}}
  %only = vector.transfer_read %line[%c0], %zero {tensorc.prefetch = "bands"} : memref<32xf32>, vector<2xf32>
  // expected-decline {{the read is not along a row of a buffer}}
  %column = vector.transfer_read %x[%c0, %c0], %zero {permutation_map = affine_map<(i, j) -> (i)>, tensorc.prefetch = "bands"} : memref<?x32xf32>, vector<1xf32>
  // expected-decline {{the read is not along a row of a buffer}}
  %value = vector.transfer_read %t[%c0, %c0], %zero {tensorc.prefetch = "bands"} : tensor<2x2xf32>, vector<2xf32>
  // expected-decline {{the read is not marked as one of a band}}
  %plain = vector.transfer_read %x[%c0, %c0], %zero : memref<?x32xf32>, vector<2xf32>
  return %row, %only, %column, %value : vector<32xf32>, vector<2xf32>, vector<1xf32>, vector<2xf32>
}
// CHECK-LABEL: func @band(
//       CHECK:   %[[BELOW:.+]] = arith.constant 8 : index
//       CHECK:   memref.prefetch %{{.+}}[%[[BELOW]], %{{.+}}], read
//       CHECK:   %[[SECOND:.+]] = arith.constant 16 : index
//       CHECK:   memref.prefetch %{{.+}}[%{{.+}}, %[[SECOND]]], read
//   CHECK-NOT:   prefetch
//       CHECK:   return

// -----
// A page holds 21 of these rows and a bit. Each line of the two rows that are read is fetched 22 rows further on.
func.func @run(%x: memref<4x48xf32>, %open: memref<4x?xf32>, %line: memref<2xf32>) -> (vector<2x32xf32>, vector<2xf32>, vector<2xf32>, vector<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %rows = vector.transfer_read %x[%c0, %c0], %zero {tensorc.prefetch = "runs"} : memref<4x48xf32>, vector<2x32xf32>
  // expected-decline {{the read is not along rows of a known length}}
  %unknown = vector.transfer_read %open[%c0, %c0], %zero {tensorc.prefetch = "runs"} : memref<4x?xf32>, vector<2xf32>
  // expected-decline {{the read is not along rows of a known length}}
  %only = vector.transfer_read %line[%c0], %zero {tensorc.prefetch = "runs"} : memref<2xf32>, vector<2xf32>
  // expected-decline {{the read is not along rows of a known length}}
  %column = vector.transfer_read %x[%c0, %c0], %zero {permutation_map = affine_map<(i, j) -> (i)>, tensorc.prefetch = "runs"} : memref<4x48xf32>, vector<2xf32>
  // expected-decline {{the read is not marked as one of a run}}
  %plain = vector.transfer_read %x[%c0, %c0], %zero : memref<4x48xf32>, vector<2xf32>
  return %rows, %unknown, %only, %column : vector<2x32xf32>, vector<2xf32>, vector<2xf32>, vector<2xf32>
}
// CHECK-LABEL: func @run(
//       CHECK:   arith.constant 22 : index
// CHECK-COUNT-2: memref.prefetch
//       CHECK:   arith.constant 23 : index
// CHECK-COUNT-2: memref.prefetch
//   CHECK-NOT:   prefetch
//       CHECK:   return
