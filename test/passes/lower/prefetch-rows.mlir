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
