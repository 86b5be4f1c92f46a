// RUN: tensorc-opt --split-input-file --prefetch-tiles %s --mlir-print-local-scope | filecheck %s

// Each of two chunks fetches a line of each of the next two rows, and both lines of one row of the result.
func.func @rows_and_results(%a: memref<8x32xf32>, %y: memref<8x32xf32>) {
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<2x32xf32>
  %row = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c1 = arith.constant 1 : index
  %sums = scf.for %k = %c0 to %c32 step %c1 iter_args(%sum = %zeros) -> vector<2x32xf32> {
    %x = vector.transfer_read %a[%row, %k], %zero {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d0, 0)>, tensorc.prefetch = "tiles"} : memref<8x32xf32>, vector<2x32xf32>
    %next = arith.addf %sum, %x : vector<2x32xf32>
    scf.yield %next : vector<2x32xf32>
  }
  vector.transfer_write %sums, %y[%row, %c0] {in_bounds = [true, true]} : vector<2x32xf32>, memref<8x32xf32>
  return
}
// CHECK-LABEL: func @rows_and_results(
//  CHECK-SAME:     %[[A:[^:]+]]: memref<8x32xf32>, %[[Y:[^:]+]]: memref<8x32xf32>
//       CHECK:   %[[SUMS:.+]] = scf.for %[[CHUNK:.+]] = %c0 to %c32 step %c16 iter_args(%[[SO_FAR:.+]] =
//  CHECK-NEXT:     %[[END:.+]] = affine.apply affine_map<()[s0] -> (s0 + 16)>()[%[[CHUNK]]]
//       CHECK:     memref.prefetch %[[A]][%c4, %[[CHUNK]]], read, locality<3>
//       CHECK:     memref.prefetch %[[A]][%c5, %[[CHUNK]]], read, locality<3>
//   CHECK-NOT:     memref.prefetch
//       CHECK:     %[[DOWN:.+]] = affine.min affine_map<()[s0] -> (s0 floordiv 16, 1)>()[%[[CHUNK]]]
//  CHECK-NEXT:     %[[ROW:.+]] = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%[[DOWN]]]
//       CHECK:     memref.prefetch %[[Y]][%[[ROW]], %c0
//       CHECK:     memref.prefetch %[[Y]][%{{.+}}, %c16
//  CHECK-NEXT:     %[[PART:.+]] = scf.for %{{.+}} = %[[CHUNK]] to %[[END]] step %c1 iter_args(%{{.+}} = %[[SO_FAR]])
//   CHECK-NOT:       prefetch
//       CHECK:     scf.yield %[[PART]]
//       CHECK:   vector.transfer_write %[[SUMS]]

// -----
// The last chunk ends with the loop. With only one, it fetches all the rows of the result.
func.func @one_short_chunk(%a: memref<8x32xf32>, %y: memref<8x32xf32>) {
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<2x16xf32>
  %row = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c12 = arith.constant 12 : index
  %c4 = arith.constant 4 : index
  %sums = scf.for %k = %c0 to %c12 step %c4 iter_args(%sum = %zeros) -> vector<2x16xf32> {
    %x = vector.transfer_read %a[%row, %k], %zero {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d0, 0)>, tensorc.prefetch = "tiles"} : memref<8x32xf32>, vector<2x16xf32>
    %next = arith.addf %sum, %x : vector<2x16xf32>
    scf.yield %next : vector<2x16xf32>
  }
  vector.transfer_write %sums, %y[%row, %c0] {in_bounds = [true, true]} : vector<2x16xf32>, memref<8x32xf32>
  return
}
// CHECK-LABEL: func @one_short_chunk(
//       CHECK:   %[[END:.+]] = affine.min affine_map<()[s0] -> (s0 + 16, 12)>
//       CHECK:   affine.min affine_map<()[s0] -> ((s0 floordiv 16) * 2, 1)>
//       CHECK:   memref.prefetch
//       CHECK:   affine.min affine_map<()[s0] -> ((s0 floordiv 16) * 2 + 1, 1)>
//       CHECK:   memref.prefetch
//  CHECK-NEXT:   scf.for {{.+}} to %[[END]] step %c4

// -----
// A chunk fetches one row of the result.
func.func @unknown_length(%a: memref<8x32xf32>, %y: memref<8x32xf32>, %n: index) {
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<2x16xf32>
  %row = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = affine.min affine_map<(d0) -> (d0, 32)>(%n)
  %sums = scf.for %k = %c0 to %end step %c1 iter_args(%sum = %zeros) -> vector<2x16xf32> {
    %x = vector.transfer_read %a[%row, %k], %zero {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d0, 0)>, tensorc.prefetch = "tiles"} : memref<8x32xf32>, vector<2x16xf32>
    %next = arith.addf %sum, %x : vector<2x16xf32>
    scf.yield %next : vector<2x16xf32>
  }
  vector.transfer_write %sums, %y[%row, %c0] {in_bounds = [true, true]} : vector<2x16xf32>, memref<8x32xf32>
  return
}
// CHECK-LABEL: func @unknown_length(
//       CHECK:   %[[END:.+]] = affine.min affine_map<()[s0, s1] -> (s0 + 16, s1)>
//       CHECK:   affine.min affine_map<()[s0] -> (s0 floordiv 16, 1)>
//       CHECK:   memref.prefetch
//  CHECK-NEXT:   scf.for {{.+}} to %[[END]] step %c1

// -----
// Of these, only the view of an argument is fetched, and its place is worked out early. Scratch is in the cache, a bias
// has no rows, a transposed tile has no lines, a loaded index comes too late, and another loop takes its own time.
func.func @only_rows_of_arguments(%a: memref<8x32xf32>, %y: memref<8x32xf32>, %z: memref<8x32xf32>, %columns: memref<16x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<2x16xf32>
  %row = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c1 = arith.constant 1 : index
  %scratch = memref.alloca() : memref<2x16xf32>
  %cell = memref.alloca() : memref<index>
  memref.store %c0, %cell[] : memref<index>
  %sums = scf.for %k = %c0 to %c32 step %c1 iter_args(%sum = %zeros) -> vector<2x16xf32> {
    %x = vector.transfer_read %a[%row, %k], %zero {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d0, 0)>, tensorc.prefetch = "tiles"} : memref<8x32xf32>, vector<2x16xf32>
    %next = arith.addf %sum, %x : vector<2x16xf32>
    scf.yield %next : vector<2x16xf32>
  }
  %below = affine.apply affine_map<(d0) -> (d0 + 1)>(%row)
  %view = memref.subview %z[%below, 0] [2, 16] [1, 1] : memref<8x32xf32> to memref<2x16xf32, strided<[32, 1], offset: ?>>
  vector.transfer_write %sums, %view[%c0, %c0] {in_bounds = [true, true]} : vector<2x16xf32>, memref<2x16xf32, strided<[32, 1], offset: ?>>
  vector.transfer_write %sums, %scratch[%c0, %c0] {in_bounds = [true, true]} : vector<2x16xf32>, memref<2x16xf32>
  %bias = vector.transfer_read %z[%c0, %c0], %zero {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (0, d1)>} : memref<8x32xf32>, vector<2x16xf32>
  %line = vector.transfer_read %z[%c0, %c0], %zero {in_bounds = [true]} : memref<8x32xf32>, vector<16xf32>
  vector.transfer_write %line, %y[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<8x32xf32>
  vector.transfer_write %bias, %columns[%c0, %c0] {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : vector<2x16xf32>, memref<16x2xf32>
  %loaded = memref.load %cell[] : memref<index>
  %late = affine.apply affine_map<(d0) -> (d0 + 6)>(%loaded)
  vector.transfer_write %sums, %z[%late, %c0] {in_bounds = [true, true]} : vector<2x16xf32>, memref<8x32xf32>
  scf.for %i = %c0 to %row step %c1 {
    memref.store %zero, %z[%i, %i] : memref<8x32xf32>
  }
  vector.transfer_write %sums, %y[%row, %c0] {in_bounds = [true, true]} : vector<2x16xf32>, memref<8x32xf32>
  return
}
// CHECK-LABEL: func @only_rows_of_arguments(
//       CHECK:   %[[VIEW:.+]] = memref.subview
//       CHECK:   scf.for
//       CHECK:     memref.prefetch %{{.+}}[%c4,
//       CHECK:     memref.prefetch %{{.+}}[%c5,
//  CHECK-NEXT:     affine.apply
//  CHECK-NEXT:     affine.min
//  CHECK-NEXT:     arith.constant 0
//  CHECK-NEXT:     memref.prefetch %[[VIEW]]
//  CHECK-NEXT:     scf.for

// -----
// The schedule decides.
func.func @unmarked(%a: memref<8x32xf32>, %y: memref<8x32xf32>) {
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<2x16xf32>
  %row = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c1 = arith.constant 1 : index
  %sums = scf.for %k = %c0 to %c32 step %c1 iter_args(%sum = %zeros) -> vector<2x16xf32> {
    // expected-decline {{the read is not marked for it}}
    %x = vector.transfer_read %a[%row, %k], %zero {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d0, 0)>} : memref<8x32xf32>, vector<2x16xf32>
    %next = arith.addf %sum, %x : vector<2x16xf32>
    scf.yield %next : vector<2x16xf32>
  }
  vector.transfer_write %sums, %y[%row, %c0] {in_bounds = [true, true]} : vector<2x16xf32>, memref<8x32xf32>
  return
}
// CHECK-LABEL: func @unmarked(
//   CHECK-NOT:   prefetch
//       CHECK:   return

// -----
// The loop moves from row to row.
func.func @steps_down_columns(%a: memref<8x32xf32>, %y: memref<8x32xf32>) {
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<2x16xf32>
  %row = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %sums = scf.for %k = %c0 to %c4 step %c1 iter_args(%sum = %zeros) -> vector<2x16xf32> {
    // expected-decline {{no loop steps along the rows that it reads}}
    %x = vector.transfer_read %a[%k, %c0], %zero {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d0, 0)>, tensorc.prefetch = "tiles"} : memref<8x32xf32>, vector<2x16xf32>
    %next = arith.addf %sum, %x : vector<2x16xf32>
    scf.yield %next : vector<2x16xf32>
  }
  vector.transfer_write %sums, %y[%row, %c0] {in_bounds = [true, true]} : vector<2x16xf32>, memref<8x32xf32>
  return
}
// CHECK-LABEL: func @steps_down_columns(
//   CHECK-NOT:   prefetch
//       CHECK:   return

// -----
// The tile has no rows of its own.
func.func @one_element_for_all_rows(%a: memref<8x32xf32>, %y: memref<8x32xf32>) {
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<2x16xf32>
  %row = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c1 = arith.constant 1 : index
  %sums = scf.for %k = %c0 to %c32 step %c1 iter_args(%sum = %zeros) -> vector<2x16xf32> {
    // expected-decline {{no loop steps along the rows that it reads}}
    %x = vector.transfer_read %a[%row, %k], %zero {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (0, 0)>, tensorc.prefetch = "tiles"} : memref<8x32xf32>, vector<2x16xf32>
    %next = arith.addf %sum, %x : vector<2x16xf32>
    scf.yield %next : vector<2x16xf32>
  }
  vector.transfer_write %sums, %y[%row, %c0] {in_bounds = [true, true]} : vector<2x16xf32>, memref<8x32xf32>
  return
}
// CHECK-LABEL: func @one_element_for_all_rows(
//   CHECK-NOT:   prefetch
//       CHECK:   return

// -----
// Chunks are counted from 0.
func.func @starts_within_a_line(%a: memref<8x32xf32>, %y: memref<8x32xf32>) {
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<2x16xf32>
  %row = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %c0 = arith.constant 0 : index
  %sums = scf.for %k = %c1 to %c32 step %c1 iter_args(%sum = %zeros) -> vector<2x16xf32> {
    // expected-decline {{its loop doesn't step through whole lines}}
    %x = vector.transfer_read %a[%row, %k], %zero {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d0, 0)>, tensorc.prefetch = "tiles"} : memref<8x32xf32>, vector<2x16xf32>
    %next = arith.addf %sum, %x : vector<2x16xf32>
    scf.yield %next : vector<2x16xf32>
  }
  vector.transfer_write %sums, %y[%row, %c0] {in_bounds = [true, true]} : vector<2x16xf32>, memref<8x32xf32>
  return
}
// CHECK-LABEL: func @starts_within_a_line(
//   CHECK-NOT:   prefetch
//       CHECK:   return

// -----
// A chunk would restart the steps of 3 at 16.
func.func @steps_across_lines(%a: memref<8x32xf32>, %y: memref<8x32xf32>) {
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<2x16xf32>
  %row = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c3 = arith.constant 3 : index
  %sums = scf.for %k = %c0 to %c32 step %c3 iter_args(%sum = %zeros) -> vector<2x16xf32> {
    // expected-decline {{its loop doesn't step through whole lines}}
    %x = vector.transfer_read %a[%row, %k], %zero {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d0, 0)>, tensorc.prefetch = "tiles"} : memref<8x32xf32>, vector<2x16xf32>
    %next = arith.addf %sum, %x : vector<2x16xf32>
    scf.yield %next : vector<2x16xf32>
  }
  vector.transfer_write %sums, %y[%row, %c0] {in_bounds = [true, true]} : vector<2x16xf32>, memref<8x32xf32>
  return
}
// CHECK-LABEL: func @steps_across_lines(
//   CHECK-NOT:   prefetch
//       CHECK:   return

// -----
// Nor is this step known to divide a line.
func.func @unknown_step(%a: memref<8x32xf32>, %y: memref<8x32xf32>, %n: index) {
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<2x16xf32>
  %row = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %step = affine.max affine_map<(d0) -> (d0, 1)>(%n)
  %sums = scf.for %k = %c0 to %c32 step %step iter_args(%sum = %zeros) -> vector<2x16xf32> {
    // expected-decline {{its loop doesn't step through whole lines}}
    %x = vector.transfer_read %a[%row, %k], %zero {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d0, 0)>, tensorc.prefetch = "tiles"} : memref<8x32xf32>, vector<2x16xf32>
    %next = arith.addf %sum, %x : vector<2x16xf32>
    scf.yield %next : vector<2x16xf32>
  }
  vector.transfer_write %sums, %y[%row, %c0] {in_bounds = [true, true]} : vector<2x16xf32>, memref<8x32xf32>
  return
}
// CHECK-LABEL: func @unknown_step(
//   CHECK-NOT:   prefetch
//       CHECK:   return

// -----
// There is no one next tile.
func.func @rows_move(%a: memref<8x32xf32>, %y: memref<8x32xf32>) {
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<2x16xf32>
  %row = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c1 = arith.constant 1 : index
  %sums = scf.for %k = %c0 to %c32 step %c1 iter_args(%sum = %zeros) -> vector<2x16xf32> {
    %moved = affine.apply affine_map<(d0) -> (d0 mod 4)>(%k)
    // expected-decline {{its rows change within the loop}}
    %x = vector.transfer_read %a[%moved, %k], %zero {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d0, 0)>, tensorc.prefetch = "tiles"} : memref<8x32xf32>, vector<2x16xf32>
    %next = arith.addf %sum, %x : vector<2x16xf32>
    scf.yield %next : vector<2x16xf32>
  }
  vector.transfer_write %sums, %y[%row, %c0] {in_bounds = [true, true]} : vector<2x16xf32>, memref<8x32xf32>
  return
}
// CHECK-LABEL: func @rows_move(
//   CHECK-NOT:   prefetch
//       CHECK:   return

// -----
// Each chunk takes two rows of the result, so that none is left out.
func.func @three_rows_in_two_chunks(%a: memref<8x32xf32>, %y: memref<8x32xf32>) {
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<3x16xf32>
  %row = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c1 = arith.constant 1 : index
  %sums = scf.for %k = %c0 to %c32 step %c1 iter_args(%sum = %zeros) -> vector<3x16xf32> {
    %x = vector.transfer_read %a[%row, %k], %zero {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d0, 0)>, tensorc.prefetch = "tiles"} : memref<8x32xf32>, vector<3x16xf32>
    %next = arith.addf %sum, %x : vector<3x16xf32>
    scf.yield %next : vector<3x16xf32>
  }
  vector.transfer_write %sums, %y[%row, %c0] {in_bounds = [true, true]} : vector<3x16xf32>, memref<8x32xf32>
  return
}
// CHECK-LABEL: func @three_rows_in_two_chunks(
//       CHECK:   affine.min affine_map<()[s0] -> ((s0 floordiv 16) * 2, 2)>
//       CHECK:   memref.prefetch
//       CHECK:   affine.min affine_map<()[s0] -> ((s0 floordiv 16) * 2 + 1, 2)>
//       CHECK:   memref.prefetch
//  CHECK-NEXT:   scf.for

// -----
// A vector of one axis is no tile of rows.
func.func @vector_down_a_column(%a: memref<8x32xf32>, %y: memref<8x32xf32>) {
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<2xf32>
  %row = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c1 = arith.constant 1 : index
  %sums = scf.for %k = %c0 to %c32 step %c1 iter_args(%sum = %zeros) -> vector<2xf32> {
    // expected-decline {{no loop steps along the rows that it reads}}
    %x = vector.transfer_read %a[%row, %k], %zero {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>, tensorc.prefetch = "tiles"} : memref<8x32xf32>, vector<2xf32>
    %next = arith.addf %sum, %x : vector<2xf32>
    scf.yield %next : vector<2xf32>
  }
  vector.transfer_write %sums, %y[%row, %c0] {in_bounds = [true]} : vector<2xf32>, memref<8x32xf32>
  return
}
// CHECK-LABEL: func @vector_down_a_column(
//   CHECK-NOT:   prefetch
//       CHECK:   return

// -----
// A tensor has no address.
func.func @rows_of_a_tensor(%a: tensor<8x32xf32>, %y: memref<8x32xf32>) {
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<2x32xf32>
  %row = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c1 = arith.constant 1 : index
  %sums = scf.for %k = %c0 to %c32 step %c1 iter_args(%sum = %zeros) -> vector<2x32xf32> {
    // expected-decline {{no loop steps along the rows that it reads}}
    %x = vector.transfer_read %a[%row, %k], %zero {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d0, 0)>, tensorc.prefetch = "tiles"} : tensor<8x32xf32>, vector<2x32xf32>
    %next = arith.addf %sum, %x : vector<2x32xf32>
    scf.yield %next : vector<2x32xf32>
  }
  vector.transfer_write %sums, %y[%row, %c0] {in_bounds = [true, true]} : vector<2x32xf32>, memref<8x32xf32>
  return
}
// CHECK-LABEL: func @rows_of_a_tensor(
//   CHECK-NOT:   prefetch
//       CHECK:   return

// -----
func.func @read_outside_a_loop(%a: memref<8x32xf32>) -> vector<2x16xf32> {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  // expected-decline {{no loop steps along the rows that it reads}}
  %x = vector.transfer_read %a[%c0, %c0], %zero {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d0, 0)>, tensorc.prefetch = "tiles"} : memref<8x32xf32>, vector<2x16xf32>
  return %x : vector<2x16xf32>
}
// CHECK-LABEL: func @read_outside_a_loop(
//   CHECK-NOT:   prefetch
//       CHECK:   return
