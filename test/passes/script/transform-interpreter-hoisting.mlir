// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

// Transfers on memrefs. A loop that is left alone still has its read and its write.

!m = memref<4x4xi32>
!v = vector<2xi32>

// The rows are apart, though the columns are the same. One test of the trip count serves both pairs.
func.func @neighbouring_rows(%m: !m, %pad: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %bit = affine.apply affine_map<(n) -> (n mod 2)>(%n)
  scf.for %i = %c0 to %bit step %c1 {
    %a = vector.transfer_read %m[%c1, %c0], %pad {in_bounds = [true]} : !m, !v
    %b = vector.transfer_read %m[%c0, %c0], %pad {in_bounds = [true]} : !m, !v
    vector.transfer_write %a, %m[%c0, %c0] {in_bounds = [true]} : !v, !m
    vector.transfer_write %b, %m[%c1, %c0] {in_bounds = [true]} : !v, !m
  }
  return
}
// CHECK-LABEL: func.func @neighbouring_rows(
//       CHECK:   scf.if
//  CHECK-NEXT:     %[[A:.+]] = vector.transfer_read %{{.+}}[%{{.+}}, %[[C0:.+]]],
//  CHECK-NEXT:     %[[B:.+]] = vector.transfer_read %{{.+}}[%[[C0]], %[[C0]]],
//  CHECK-NEXT:     scf.for {{.+}} iter_args(%[[OLD_A:.+]] = %[[A]], %[[OLD_B:.+]] = %[[B]])
//  CHECK-NEXT:       scf.yield %[[OLD_B]], %[[OLD_A]]

// The index leaves the loop first.
func.func @invariant_index(%m: !m, %pad: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %row = arith.andi %n, %c1 : index
    %old = vector.transfer_read %m[%row, %c0], %pad {in_bounds = [true]} : !m, !v
    %new = arith.addi %old, %old : !v
    vector.transfer_write %new, %m[%row, %c0] {in_bounds = [true]} : !v, !m
  }
  return
}
// CHECK-LABEL: func.func @invariant_index(
//   CHECK-NOT:   scf.if
//       CHECK:   %[[FIRST:.+]] = vector.transfer_read
//  CHECK-NEXT:   %[[LAST:.+]] = scf.for {{.+}} iter_args(%{{.+}} = %[[FIRST]])
//       CHECK:   vector.transfer_write %[[LAST]],

// Rows %bit and 1 may be the same.
func.func @unknown_distance(%m: !m, %pad: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %bit = affine.apply affine_map<(n) -> (n mod 2)>(%n)
  scf.for %i = %c0 to %c2 step %c1 {
    %other = vector.transfer_read %m[%c1, %c0], %pad {in_bounds = [true]} : !m, !v
    %old = vector.transfer_read %m[%bit, %c0], %pad {in_bounds = [true]} : !m, !v
    %new = arith.addi %old, %other : !v
    vector.transfer_write %new, %m[%bit, %c0] {in_bounds = [true]} : !v, !m
  }
  return
}
// CHECK-LABEL: func.func @unknown_distance(
//       CHECK:   scf.for
//       CHECK:     vector.transfer_read
//       CHECK:     vector.transfer_write

func.func @shifted_write(%m: !m, %pad: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %old = vector.transfer_read %m[%c0, %c0], %pad {in_bounds = [true]} : !m, !v
    vector.transfer_write %old, %m[%c0, %c1] {in_bounds = [true]} : !v, !m
  }
  return
}
// CHECK-LABEL: func.func @shifted_write(
//       CHECK:   scf.for
//       CHECK:     vector.transfer_read
//       CHECK:     vector.transfer_write

func.func @write_comes_first(%m: !m, %pad: i32, %n: index, %v: !v) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    vector.transfer_write %v, %m[%c0, %c0] {in_bounds = [true]} : !v, !m
    %old = vector.transfer_read %m[%c0, %c0], %pad {in_bounds = [true]} : !m, !v
    vector.print %old : !v
  }
  return
}
// CHECK-LABEL: func.func @write_comes_first(
//       CHECK:   scf.for
//  CHECK-NEXT:     vector.transfer_write
//  CHECK-NEXT:     vector.transfer_read

func.func @two_writes(%m: !m, %pad: i32, %n: index, %v: !v) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    vector.transfer_write %v, %m[%c0, %c0] {in_bounds = [true]} : !v, !m
    vector.transfer_write %v, %m[%c0, %c0] {in_bounds = [true]} : !v, !m
  }
  return
}
// CHECK-LABEL: func.func @two_writes(
//       CHECK:   scf.for
//  CHECK-NEXT:     vector.transfer_write
//  CHECK-NEXT:     vector.transfer_write

func.func @write_on_some_trips(%m: !m, %pad: i32, %n: index, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %old = vector.transfer_read %m[%c0, %c0], %pad {in_bounds = [true]} : !m, !v
    %new = arith.addi %old, %old : !v
    scf.if %c {
      vector.transfer_write %new, %m[%c0, %c0] {in_bounds = [true]} : !v, !m
    }
  }
  return
}
// CHECK-LABEL: func.func @write_on_some_trips(
//       CHECK:   scf.for
//       CHECK:     vector.transfer_read
//       CHECK:     vector.transfer_write

// A lane that is off is the padding on each trip.
func.func @masked_lanes(%m: !m, %pad: i32, %n: index, %mask: vector<2xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %old = vector.transfer_read %m[%c0, %c0], %pad, %mask {in_bounds = [true]} : !m, !v
    %new = arith.addi %old, %old : !v
    vector.transfer_write %new, %m[%c0, %c0], %mask {in_bounds = [true]} : !v, !m
  }
  return
}
// CHECK-LABEL: func.func @masked_lanes(
//       CHECK:   scf.for
//       CHECK:     vector.transfer_read
//       CHECK:     vector.transfer_write

// Poison may as well be what the last trip left.
func.func @masked_lanes_of_poison(%m: !m, %pad: i32, %n: index, %mask: vector<2xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %poison = ub.poison : i32
  scf.for %i = %c0 to %c2 step %c1 {
    %old = vector.transfer_read %m[%c0, %c0], %poison, %mask {in_bounds = [true]} : !m, !v
    %new = arith.addi %old, %old : !v
    vector.transfer_write %new, %m[%c0, %c0], %mask {in_bounds = [true]} : !v, !m
  }
  return
}
// CHECK-LABEL: func.func @masked_lanes_of_poison(
//   CHECK-NOT:   scf.if
//       CHECK:   %[[FIRST:.+]] = vector.transfer_read
//  CHECK-NEXT:   %[[LAST:.+]] = scf.for {{.+}} iter_args(%{{.+}} = %[[FIRST]])
//       CHECK:   vector.transfer_write %[[LAST]],

func.func @other_store(%m: !m, %pad: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %old = vector.transfer_read %m[%c0, %c0], %pad {in_bounds = [true]} : !m, !v
    %new = arith.addi %old, %old : !v
    vector.transfer_write %new, %m[%c0, %c0] {in_bounds = [true]} : !v, !m
    memref.store %pad, %m[%c0, %c1] : !m
  }
  return
}
// CHECK-LABEL: func.func @other_store(
//       CHECK:   scf.for
//       CHECK:     vector.transfer_read
//       CHECK:     vector.transfer_write

func.func @write_through_a_view(%m: !m, %pad: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %view = memref.subview %m[1, 0] [2, 4] [1, 1] : !m to memref<2x4xi32, strided<[4, 1], offset: 4>>
  scf.for %i = %c0 to %c2 step %c1 {
    %old = vector.transfer_read %m[%c0, %c0], %pad {in_bounds = [true]} : !m, !v
    vector.transfer_write %old, %view[%c0, %c0] {in_bounds = [true]} : !v, memref<2x4xi32, strided<[4, 1], offset: 4>>
  }
  return
}
// CHECK-LABEL: func.func @write_through_a_view(
//       CHECK:   scf.for
//       CHECK:     vector.transfer_read
//       CHECK:     vector.transfer_write

func.func @view_of_each_trip(%m: !m, %pad: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %view = memref.subview %m[%i, 0] [1, 4] [1, 1] : !m to memref<4xi32, strided<[1], offset: ?>>
    %old = vector.transfer_read %view[%c0], %pad {in_bounds = [true]} : memref<4xi32, strided<[1], offset: ?>>, !v
    %new = arith.addi %old, %old : !v
    vector.transfer_write %new, %view[%c0] {in_bounds = [true]} : !v, memref<4xi32, strided<[1], offset: ?>>
  }
  return
}
// CHECK-LABEL: func.func @view_of_each_trip(
//       CHECK:   scf.for
//       CHECK:     vector.transfer_read
//       CHECK:     vector.transfer_write

// A global is a buffer of its own.
func.func @global(%m: !m, %pad: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %table = memref.get_global @table : !m
  scf.for %i = %c0 to %c2 step %c1 {
    %old = vector.transfer_read %table[%c0, %c0], %pad {in_bounds = [true]} : !m, !v
    %new = arith.addi %old, %old : !v
    vector.transfer_write %new, %table[%c0, %c0] {in_bounds = [true]} : !v, !m
  }
  return
}
// CHECK-LABEL: func.func @global(
//   CHECK-NOT:   scf.if
//       CHECK:   %[[FIRST:.+]] = vector.transfer_read
//  CHECK-NEXT:   %[[LAST:.+]] = scf.for {{.+}} iter_args(%{{.+}} = %[[FIRST]])
//       CHECK:   vector.transfer_write %[[LAST]],
memref.global "private" @table : !m = dense<1>

func.func @chosen_buffer(%m: !m, %pad: i32, %n: index, %other: !m, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %either = arith.select %c, %m, %other : !m
  scf.for %i = %c0 to %c2 step %c1 {
    %old = vector.transfer_read %either[%c0, %c0], %pad {in_bounds = [true]} : !m, !v
    %new = arith.addi %old, %old : !v
    vector.transfer_write %new, %either[%c0, %c0] {in_bounds = [true]} : !v, !m
  }
  return
}
// CHECK-LABEL: func.func @chosen_buffer(
//   CHECK-NOT:   scf.if
//       CHECK:   %[[FIRST:.+]] = vector.transfer_read
//  CHECK-NEXT:   %[[LAST:.+]] = scf.for {{.+}} iter_args(%{{.+}} = %[[FIRST]])
//       CHECK:   vector.transfer_write %[[LAST]],

// Rows 0 to 1 and columns 2 to 3 exist, whatever the assertion says.
func.func @asserted_in_range(%m: !m, %pad: i32, %n: index, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %bit = affine.apply affine_map<(n) -> (n mod 2)>(%n)
  scf.for %i = %c0 to %c2 step %c1 {
    cf.assert %c, "checked"
    %old = vector.transfer_read %m[%bit, %c2], %pad {in_bounds = [true]} : !m, !v
    %new = arith.addi %old, %old : !v
    vector.transfer_write %new, %m[%bit, %c2] {in_bounds = [true]} : !v, !m
  }
  return
}
// CHECK-LABEL: func.func @asserted_in_range(
//   CHECK-NOT:   scf.if
//       CHECK:   %[[FIRST:.+]] = vector.transfer_read
//  CHECK-NEXT:   %[[LAST:.+]] = scf.for {{.+}} iter_args(%{{.+}} = %[[FIRST]])
//       CHECK:   vector.transfer_write %[[LAST]],

// The last column may be 4, which the assertion may be there to rule out.
func.func @asserted_below_the_end(%m: !m, %pad: i32, %n: index, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %bit = affine.apply affine_map<(n) -> (n mod 2)>(%n)
  %column = arith.addi %bit, %c2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    cf.assert %c, "checked"
    %old = vector.transfer_read %m[%c0, %column], %pad {in_bounds = [true]} : !m, !v
    %new = arith.addi %old, %old : !v
    vector.transfer_write %new, %m[%c0, %column] {in_bounds = [true]} : !v, !m
  }
  return
}
// CHECK-LABEL: func.func @asserted_below_the_end(
//       CHECK:   scf.for
//       CHECK:     vector.transfer_read
//       CHECK:     vector.transfer_write

func.func @asserted_above_the_start(%m: !m, %pad: i32, %n: index, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %bit = affine.apply affine_map<(n) -> (n mod 2)>(%n)
  %row = arith.subi %bit, %c1 : index
  scf.for %i = %c0 to %c2 step %c1 {
    cf.assert %c, "checked"
    %old = vector.transfer_read %m[%row, %c0], %pad {in_bounds = [true]} : !m, !v
    %new = arith.addi %old, %old : !v
    vector.transfer_write %new, %m[%row, %c0] {in_bounds = [true]} : !v, !m
  }
  return
}
// CHECK-LABEL: func.func @asserted_above_the_start(
//       CHECK:   scf.for
//       CHECK:     vector.transfer_read
//       CHECK:     vector.transfer_write

func.func @asserted_with_a_dynamic_size(%m: !m, %pad: i32, %n: index, %c: i1, %open: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    cf.assert %c, "checked"
    %old = vector.transfer_read %open[%c0], %pad {in_bounds = [true]} : memref<?xi32>, !v
    %new = arith.addi %old, %old : !v
    vector.transfer_write %new, %open[%c0] {in_bounds = [true]} : !v, memref<?xi32>
  }
  return
}
// CHECK-LABEL: func.func @asserted_with_a_dynamic_size(
//       CHECK:   scf.for
//       CHECK:     vector.transfer_read
//       CHECK:     vector.transfer_write

func.func @asserted_afterwards(%m: !m, %pad: i32, %n: index, %c: i1, %open: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %old = vector.transfer_read %open[%c0], %pad {in_bounds = [true]} : memref<?xi32>, !v
    %new = arith.addi %old, %old : !v
    vector.transfer_write %new, %open[%c0] {in_bounds = [true]} : !v, memref<?xi32>
    cf.assert %c, "checked"
  }
  return
}
// CHECK-LABEL: func.func @asserted_afterwards(
//   CHECK-NOT:   scf.if
//       CHECK:   %[[FIRST:.+]] = vector.transfer_read
//  CHECK-NEXT:   %[[LAST:.+]] = scf.for {{.+}} iter_args(%{{.+}} = %[[FIRST]])
//       CHECK:   vector.transfer_write %[[LAST]],

// Of reads alone, those leave that every trip makes at the same place.
func.func @only_reads(%m: !m, %pad: i32, %n: index, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %same = vector.transfer_read %m[%c0, %c0], %pad {in_bounds = [true]} : !m, !v
    %moving = vector.transfer_read %m[%i, %c0], %pad {in_bounds = [true]} : !m, !v
    vector.print %same : !v
    vector.print %moving : !v
    scf.if %c {
      %sometimes = vector.transfer_read %m[%c1, %c0], %pad {in_bounds = [true]} : !m, !v
      vector.print %sometimes : !v
    }
  }
  return
}
// CHECK-LABEL: func.func @only_reads(
//       CHECK:   vector.transfer_read
//  CHECK-NEXT:   scf.for %[[I:[^ ]+]] =
//  CHECK-NEXT:     vector.transfer_read %{{.+}}[%[[I]],
//       CHECK:     scf.if
//  CHECK-NEXT:       vector.transfer_read

func.func @read_of_maybe_no_trips(%m: !m, %pad: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %bit = affine.apply affine_map<(n) -> (n mod 2)>(%n)
  scf.for %i = %c0 to %bit step %c1 {
    %same = vector.transfer_read %m[%c0, %c0], %pad {in_bounds = [true]} : !m, !v
    vector.print %same : !v
  }
  return
}
// CHECK-LABEL: func.func @read_of_maybe_no_trips(
//       CHECK:   scf.for
//  CHECK-NEXT:     vector.transfer_read

func.func @read_beside_a_pair(%m: !m, %pad: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %old = vector.transfer_read %m[%c0, %c0], %pad {in_bounds = [true]} : !m, !v
    %step = vector.transfer_read %m[%c0, %c2], %pad {in_bounds = [true]} : !m, !v
    %new = arith.addi %old, %step : !v
    vector.transfer_write %new, %m[%c0, %c0] {in_bounds = [true]} : !v, !m
  }
  return
}
// CHECK-LABEL: func.func @read_beside_a_pair(
//       CHECK:   vector.transfer_read
//  CHECK-NEXT:   vector.transfer_read
//  CHECK-NEXT:   scf.for
//  CHECK-NEXT:     arith.addi

// A read alone also stays behind an assertion that may guard it.
func.func @read_after_an_assertion(%m: !m, %pad: i32, %n: index, %c: i1, %open: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    cf.assert %c, "checked"
    %guarded = vector.transfer_read %open[%c0], %pad {in_bounds = [true]} : memref<?xi32>, !v
    %safe = vector.transfer_read %m[%c0, %c0], %pad {in_bounds = [true]} : !m, !v
    vector.print %guarded : !v
    vector.print %safe : !v
  }
  return
}
// CHECK-LABEL: func.func @read_after_an_assertion(
//       CHECK:   vector.transfer_read {{.+}} : memref<4x4xi32>
//  CHECK-NEXT:   scf.for
//  CHECK-NEXT:     cf.assert
//  CHECK-NEXT:     vector.transfer_read {{.+}} : memref<?xi32>

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %g = transform.structured.hoist_redundant_vector_transfers %f : (!op) -> !op
    transform.yield
  }
}

// -----

!m = memref<4x4xi32>
!v = vector<2xi32>

// With `verify_non_zero_trip`, only a loop that is known to run is changed.
func.func @known_trips(%m: !m, %pad: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %old = vector.transfer_read %m[%c0, %c0], %pad {in_bounds = [true]} : !m, !v
    %new = arith.addi %old, %old : !v
    vector.transfer_write %new, %m[%c0, %c0] {in_bounds = [true]} : !v, !m
  }
  return
}
// CHECK-LABEL: func.func @known_trips(
//   CHECK-NOT:   scf.if
//       CHECK:   %[[FIRST:.+]] = vector.transfer_read
//  CHECK-NEXT:   %[[LAST:.+]] = scf.for {{.+}} iter_args(%{{.+}} = %[[FIRST]])
//       CHECK:   vector.transfer_write %[[LAST]],

func.func @unknown_trips(%m: !m, %pad: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %bit = affine.apply affine_map<(n) -> (n mod 2)>(%n)
  scf.for %i = %c0 to %bit step %c1 {
    %old = vector.transfer_read %m[%c0, %c0], %pad {in_bounds = [true]} : !m, !v
    %new = arith.addi %old, %old : !v
    vector.transfer_write %new, %m[%c0, %c0] {in_bounds = [true]} : !v, !m
  }
  return
}
// CHECK-LABEL: func.func @unknown_trips(
//   CHECK-NOT:   scf.if
//       CHECK:   scf.for
//       CHECK:     vector.transfer_read
//       CHECK:     vector.transfer_write

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %g = transform.structured.hoist_redundant_vector_transfers %f {verify_non_zero_trip} : (!op) -> !op
    transform.yield
  }
}

// -----

// Slices of tensors.

!all = tensor<4xi32>
!part = tensor<2xi32>

// Asking for the size is no use of the elements, but it keeps the tensor carried.
func.func @size_of_the_tensor(%t: tensor<?xi32>) -> (index, tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %c1 step %c1 iter_args(%count = %c0, %all = %t) -> (index, tensor<?xi32>) {
    %size = tensor.dim %all, %c0 : tensor<?xi32>
    %old = tensor.extract_slice %all[0] [1] [1] : tensor<?xi32> to tensor<1xi32>
    %new = arith.addi %old, %old : tensor<1xi32>
    %next = tensor.insert_slice %new into %all[0] [1] [1] : tensor<1xi32> into tensor<?xi32>
    scf.yield %size, %next : index, tensor<?xi32>
  }
  return %r#0, %r#1 : index, tensor<?xi32>
}
// CHECK-LABEL: func.func @size_of_the_tensor(
//   CHECK-NOT:   scf.if
//       CHECK:   tensor.extract_slice
//  CHECK-NEXT:   scf.for {{.+}} -> (index, tensor<?xi32>, tensor<1xi32>)

// The extent of a strided slice is not worked out, so it is read only if there is a trip.
func.func @strided(%t: !all, %n: index) -> !all {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %bit = affine.apply affine_map<(n) -> (n mod 2)>(%n)
  %r = scf.for %i = %c0 to %bit step %c1 iter_args(%all = %t) -> !all {
    %old = tensor.extract_slice %all[0] [2] [2] : !all to !part
    %new = arith.addi %old, %old : !part
    %next = tensor.insert_slice %new into %all[0] [2] [2] : !part into !all
    scf.yield %next : !all
  }
  return %r : !all
}
// CHECK-LABEL: func.func @strided(
//       CHECK:   scf.if
//  CHECK-NEXT:     tensor.extract_slice
//  CHECK-NEXT:     scf.for {{.+}} -> (tensor<2xi32>)

// Bounds of another type than index are not compared. A size that may be negative is out of range.
func.func @loop_of_i32(%t: !all, %n: index) -> !all {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %size = affine.apply affine_map<(n) -> (n mod 2 - 1)>(%n)
  %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%all = %t) -> !all : i32 {
    %old = tensor.extract_slice %all[0] [%size] [1] : !all to tensor<?xi32>
    %new = arith.addi %old, %old : tensor<?xi32>
    %next = tensor.insert_slice %new into %all[0] [%size] [1] : tensor<?xi32> into !all
    scf.yield %next : !all
  }
  return %r : !all
}
// CHECK-LABEL: func.func @loop_of_i32(
//       CHECK:   scf.if
//  CHECK-NEXT:     tensor.extract_slice

// Each tensor stops being carried in turn.
func.func @two_tensors(%s: !all, %t: !all) -> (!all, !all) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %c1 step %c1 iter_args(%a = %s, %b = %t) -> (!all, !all) {
    %of_a = tensor.extract_slice %a[0] [2] [1] : !all to !part
    %of_b = tensor.extract_slice %b[2] [2] [1] : !all to !part
    %next_a = tensor.insert_slice %of_b into %a[0] [2] [1] : !part into !all
    %next_b = tensor.insert_slice %of_a into %b[2] [2] [1] : !part into !all
    scf.yield %next_a, %next_b : !all, !all
  }
  return %r#0, %r#1 : !all, !all
}
// CHECK-LABEL: func.func @two_tensors(
//       CHECK:   scf.for {{.+}} -> (tensor<2xi32>, tensor<2xi32>)

// The tensor is what is written here, and not where.
func.func @tensor_as_a_source(%t: !all, %other: !all) -> !all {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%all = %t) -> !all {
    %old = tensor.extract_slice %all[0] [4] [1] : !all to !all
    %next = tensor.insert_slice %all into %other[0] [4] [1] : !all into !all
    scf.yield %next : !all
  }
  return %r : !all
}
// CHECK-LABEL: func.func @tensor_as_a_source(
//       CHECK:   scf.for
//  CHECK-NEXT:     tensor.extract_slice

// Something after the write still needs all of the tensor. A value that is only handed on stays, too.
func.func @whole_tensor_used(%t: !all, %x: i32) -> (!all, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %c1 step %c1 iter_args(%all = %t, %same = %x) -> (!all, i32) {
    %old = tensor.extract_slice %all[0] [2] [1] : !all to !part
    %new = arith.addi %old, %old : !part
    %next = tensor.insert_slice %new into %all[0] [2] [1] : !part into !all
    %first = tensor.extract %all[%c0] : !all
    scf.yield %next, %same : !all, i32
  }
  return %r#0, %r#1 : !all, i32
}
// CHECK-LABEL: func.func @whole_tensor_used(
//       CHECK:   scf.for {{.+}} -> (tensor<4xi32>, i32)
//  CHECK-NEXT:     tensor.extract_slice

// The first tensor's pair leaves. The second value is only handed on, and so it is no longer carried either.
func.func @handed_on(%t: !all, %x: i32) -> (!all, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %c1 step %c1 iter_args(%all = %t, %same = %x) -> (!all, i32) {
    %old = tensor.extract_slice %all[0] [2] [1] : !all to !part
    %new = arith.addi %old, %old : !part
    %updated = tensor.insert_slice %new into %all[0] [2] [1] : !part into !all
    %next = tensor.insert_slice %new into %updated[2] [2] [1] : !part into !all
    scf.yield %next, %same : !all, i32
  }
  return %r#0, %r#1 : !all, i32
}
// CHECK-LABEL: func.func @handed_on(
//  CHECK-SAME:     %[[X:[^ ]+]]: i32)
//       CHECK:   scf.for {{.+}} -> (tensor<4xi32>, tensor<2xi32>)
//       CHECK:   return %{{.+}}, %[[X]] :

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.loop.hoist_loop_invariant_subsets %loops : !op
    transform.yield
  }
}
