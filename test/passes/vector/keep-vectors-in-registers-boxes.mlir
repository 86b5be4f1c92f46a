// RUN: tensorc-opt --split-input-file --keep-vectors-in-registers --mlir-print-local-scope %s | filecheck %s

// Which elements a transfer touches, and when a loop's tensor is no more than those.

// A vector spans one element of an axis that it doesn't run along. No lane is off, so the padding doesn't matter.
func.func @unit_axis(%v: vector<4xf32>, %tile: tensor<1x4xf32>, %out: tensor<3x4xf32>, %padding: f32) -> (tensor<3x4xf32>, vector<1x4xf32>) {
  %c0 = arith.constant 0 : index
  %written = vector.transfer_write %v, %tile[%c0, %c0] {in_bounds = [true]} : vector<4xf32>, tensor<1x4xf32>
  %row = vector.transfer_read %written[%c0, %c0], %padding {in_bounds = [true, true]} : tensor<1x4xf32>, vector<1x4xf32>
  %r = tensor.insert_slice %written into %out[2, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<3x4xf32>
  return %r, %row : tensor<3x4xf32>, vector<1x4xf32>
}
// CHECK-LABEL: func @unit_axis(
//  CHECK-SAME:     %[[V:.+]]: vector<4xf32>, %{{.+}}: tensor<1x4xf32>, %[[OUT:.+]]: tensor<3x4xf32>,
//       CHECK:   %[[ROW:.+]] = vector.shape_cast %[[V]] : vector<4xf32> to vector<1x4xf32>
//       CHECK:   %[[R:.+]] = vector.transfer_write %[[V]], %[[OUT]][%c2, %c0]
//  CHECK-NEXT:   return %[[R]], %[[ROW]]

// -----
// The last lane is past the end, so it is not written, and reads as the padding.
func.func @keeps_read_past_the_end(%v: vector<4xf32>, %t: tensor<3xf32>, %padding: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %written = vector.transfer_write %v, %t[%c0] : vector<4xf32>, tensor<3xf32>
  // expected-decline {{the read is not of just what was written}}
  %r = vector.transfer_read %written[%c0], %padding : tensor<3xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// CHECK-LABEL: func @keeps_read_past_the_end(
//       CHECK:   %[[R:.+]] = vector.transfer_read
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @keeps_read_of_lanes_that_may_be_off(%v: vector<2xf32>, %t: tensor<2xf32>, %mask: vector<2xi1>, %padding: f32) -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  %written = vector.transfer_write %v, %t[%c0], %mask {in_bounds = [true]} : vector<2xf32>, tensor<2xf32>
  // expected-decline {{the read is not of just what was written}}
  %r = vector.transfer_read %written[%c0], %padding {in_bounds = [true]} : tensor<2xf32>, vector<2xf32>
  return %r : vector<2xf32>
}
// CHECK-LABEL: func @keeps_read_of_lanes_that_may_be_off(
//       CHECK:   %[[R:.+]] = vector.transfer_read
//  CHECK-NEXT:   return %[[R]]

// -----
// The write has the tile's shape, but is not known to start at its first column.
func.func @keeps_write_at_unknown_place(%v: vector<2x2xf32>, %tile: tensor<2x2xf32>, %out: tensor<3x3xf32>, %j: index) -> tensor<3x3xf32> {
  %c0 = arith.constant 0 : index
  %written = vector.transfer_write %v, %tile[%c0, %j] {in_bounds = [true, true]} : vector<2x2xf32>, tensor<2x2xf32>
  // expected-decline {{is not given whole by one write}}
  %r = tensor.insert_slice %written into %out[1, 1] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}
// CHECK-LABEL: func @keeps_write_at_unknown_place(
//       CHECK:   %[[WRITTEN:.+]] = vector.transfer_write
//  CHECK-NEXT:   tensor.insert_slice %[[WRITTEN]]

// -----
func.func @keeps_slice_with_one_stride(%t: tensor<4x2xf32>, %padding: f32) -> vector<2x2xf32> {
  %c0 = arith.constant 0 : index
  %rows = tensor.extract_slice %t[0, 0] [2, 2] [2, 1] : tensor<4x2xf32> to tensor<2x2xf32>
  // expected-decline {{the slice has a stride along the vector}}
  %r = vector.transfer_read %rows[%c0, %c0], %padding {in_bounds = [true, true]} : tensor<2x2xf32>, vector<2x2xf32>
  return %r : vector<2x2xf32>
}
// CHECK-LABEL: func @keeps_slice_with_one_stride(
//       CHECK:   %[[ROWS:.+]] = tensor.extract_slice
//  CHECK-NEXT:   vector.transfer_read %[[ROWS]]

// -----
func.func @read_keeps_its_attributes(%t: tensor<4xf32>, %padding: f32) -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  %half = tensor.extract_slice %t[2] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %r = vector.transfer_read %half[%c0], %padding {in_bounds = [true], test.mark} : tensor<2xf32>, vector<2xf32>
  return %r : vector<2xf32>
}
// CHECK-LABEL: func @read_keeps_its_attributes(
//       CHECK:   vector.transfer_read {{.+}}[%c2], {{.+}}test.mark} : tensor<4xf32>

// -----
func.func @keeps_transpose_of_padded_read(%t: tensor<2x1xf32>, %padding: f32) -> vector<2x2xf32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %t[%c0, %c0], %padding {in_bounds = [true, false]} : tensor<2x1xf32>, vector<2x2xf32>
  // expected-decline {{the vector is not read from a tensor just for this}}
  %r = vector.transpose %v, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  return %r : vector<2x2xf32>
}
// CHECK-LABEL: func @keeps_transpose_of_padded_read(
//       CHECK:   %[[V:.+]] = vector.transfer_read
//  CHECK-NEXT:   vector.transpose %[[V]]

// -----
func.func @keeps_inserts_at_two_places(%x: f32, %t: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = tensor.insert %x into %t[%c0] : tensor<2xf32>
  // expected-decline {{no earlier insert is overwritten}}
  %second = tensor.insert %x into %first[%c1] : tensor<2xf32>
  return %second : tensor<2xf32>
}
// CHECK-LABEL: func @keeps_inserts_at_two_places(
//       CHECK:   %[[FIRST:.+]] = tensor.insert
//  CHECK-NEXT:   tensor.insert %{{.+}} into %[[FIRST]][%c1]

// -----
// The inner loop is an accumulator once its first write is dropped, and then the outer one is too.
func.func @accumulator_through_two_loops(%init: tensor<2xi32>, %step: vector<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %any = ub.poison : i32
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%outer = %init) -> tensor<2xi32> {
    %row = scf.for %j = %c0 to %c2 step %c1 iter_args(%inner = %outer) -> tensor<2xi32> {
      %old = vector.transfer_read %inner[%c0], %any {in_bounds = [true]} : tensor<2xi32>, vector<2xi32>
      %new = arith.addi %old, %step : vector<2xi32>
      %first = vector.transfer_write %step, %inner[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
      %second = vector.transfer_write %new, %first[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
      scf.yield %second : tensor<2xi32>
    }
    scf.yield %row : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @accumulator_through_two_loops(
//       CHECK:   %[[FIRST:.+]] = vector.transfer_read
//  CHECK-NEXT:   %[[R:.+]] = scf.for {{.+}} iter_args(%[[OUTER:.+]] = %[[FIRST]]) -> (vector<2xi32>)
//  CHECK-NEXT:     %[[ROW:.+]] = scf.for {{.+}} iter_args(%[[INNER:.+]] = %[[OUTER]]) -> (vector<2xi32>)
//  CHECK-NEXT:       %[[NEW:.+]] = arith.addi %[[INNER]],
//  CHECK-NEXT:       scf.yield %[[NEW]]
//       CHECK:     scf.yield %[[ROW]]
//       CHECK:   vector.transfer_write %[[R]],

// -----
// In turn: half is written, the written tensor has another user, one of two reads is of a half, and a wider vector
// has an unknown mask.
func.func @keeps_near_accumulators(%t: tensor<2xi32>, %v: vector<2xi32>, %half: vector<1xi32>, %wide: vector<4xi32>, %mask: vector<4xi1>)
    -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %any = ub.poison : i32
  // expected-decline {{no tensor is just an accumulator}}
  %r:5 = scf.for %i = %c0 to %c2 step %c1 iter_args(%a = %t, %b = %t, %copy = %t, %c = %t, %d = %t)
      -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
    %next_a = vector.transfer_write %half, %a[%c0] {in_bounds = [true]} : vector<1xi32>, tensor<2xi32>
    %next_b = vector.transfer_write %v, %b[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
    %whole = vector.transfer_read %c[%c0], %any {in_bounds = [true]} : tensor<2xi32>, vector<2xi32>
    %last = vector.transfer_read %c[%c1], %any {in_bounds = [true]} : tensor<2xi32>, vector<1xi32>
    %copies = vector.broadcast %last : vector<1xi32> to vector<2xi32>
    %sum = arith.addi %whole, %copies : vector<2xi32>
    %next_c = vector.transfer_write %sum, %c[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
    %next_d = vector.transfer_write %wide, %d[%c0], %mask : vector<4xi32>, tensor<2xi32>
    scf.yield %next_a, %next_b, %next_b, %next_c, %next_d : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
  }
  return %r#0, %r#1, %r#2, %r#3, %r#4 : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func @keeps_near_accumulators(
//       CHECK:   scf.for {{.+}} -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>)

// -----
// Only the last is carried as an element. The first is inserted into another tensor, and the second has another user.
func.func @one_lone_element_of_several(%t: tensor<1xindex>) -> (tensor<1xindex>, tensor<1xindex>, tensor<1xindex>, tensor<1xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r:4 = scf.for %i = %c0 to %c2 step %c1 iter_args(%a = %t, %b = %t, %copy = %t, %c = %t)
      -> (tensor<1xindex>, tensor<1xindex>, tensor<1xindex>, tensor<1xindex>) {
    %next_a = tensor.insert %i into %t[%c0] : tensor<1xindex>
    %next_b = tensor.insert %i into %b[%c0] : tensor<1xindex>
    %old = tensor.extract %c[%c0] : tensor<1xindex>
    %new = arith.addi %old, %i : index
    %next_c = tensor.insert %new into %c[%c0] : tensor<1xindex>
    scf.yield %next_a, %next_b, %next_b, %next_c : tensor<1xindex>, tensor<1xindex>, tensor<1xindex>, tensor<1xindex>
  }
  return %r#0, %r#1, %r#2, %r#3 : tensor<1xindex>, tensor<1xindex>, tensor<1xindex>, tensor<1xindex>
}
// CHECK-LABEL: func @one_lone_element_of_several(
//       CHECK:   %[[R:.+]]:4 = scf.for {{.+}} -> (tensor<1xindex>, tensor<1xindex>, tensor<1xindex>, index)
//       CHECK:   tensor.insert %[[R]]#3 into
