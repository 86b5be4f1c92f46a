// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

// Only a position from 0 to the last lane becomes static.
func.func @constant_positions(%v: vector<4xf32>) -> (f32, f32, f32, f32) {
  %c-2 = arith.constant -2 : index
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %first = vector.extract %v[%c0] : f32 from vector<4xf32>
  %last = vector.extract %v[%c3] : f32 from vector<4xf32>
  // expected-decline {{no position is a constant in range}}
  %before = vector.extract %v[%c-2] : f32 from vector<4xf32>
  // expected-decline {{no position is a constant in range}}
  %after = vector.extract %v[%c4] : f32 from vector<4xf32>
  return %first, %last, %before, %after : f32, f32, f32, f32
}
// CHECK-LABEL: func @constant_positions(
//  CHECK-SAME:     %[[V:[^:]+]]:
//  CHECK-NEXT:   %[[CM2:.+]] = arith.constant -2 : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[V]][0] : f32 from vector<4xf32>
//  CHECK-NEXT:   %[[EXTRACT_2:.+]] = vector.extract %[[V]][3] : f32 from vector<4xf32>
//  CHECK-NEXT:   %[[EXTRACT_3:.+]] = vector.extract %[[V]][%[[CM2]]] : f32 from vector<4xf32>
//  CHECK-NEXT:   %[[EXTRACT_4:.+]] = vector.extract %[[V]][%[[C4]]] : f32 from vector<4xf32>
//  CHECK-NEXT:   return %[[EXTRACT]], %[[EXTRACT_2]], %[[EXTRACT_3]], %[[EXTRACT_4]]

// -----
// A position of -1 gives poison, and is no lane to follow.
func.func @keeps_extract_at_the_poison_position(%a: f32, %b: f32) -> f32 {
  %v = vector.from_elements %a, %b : vector<2xf32>
  // expected-decline {{the position is dynamic}}
  %r = vector.extract %v[-1] : f32 from vector<2xf32>
  return %r : f32
}
// CHECK-LABEL: func @keeps_extract_at_the_poison_position(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]:
//  CHECK-NEXT:   %[[FROM_ELEMENTS:.+]] = vector.from_elements %[[A]], %[[B]]
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[FROM_ELEMENTS]][-1]
//  CHECK-NEXT:   return %[[EXTRACT]]

// -----
func.func @lanes_of_a_constant(%i: index) -> (i32, vector<2xi32>) {
  %table = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %lane = vector.extract %table[1, 0] : i32 from vector<2x2xi32>
  // expected-decline {{an operand is not a small constant}}
  %row = vector.extract %table[%i] : vector<2xi32> from vector<2x2xi32>
  return %lane, %row : i32, vector<2xi32>
}
// CHECK-LABEL: func @lanes_of_a_constant(
//  CHECK-SAME:     %[[I:[^:]+]]:
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : vector<2x2xi32>
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : i32
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[CST]][%[[I]]] : vector<2xi32> from vector<2x2xi32>
//  CHECK-NEXT:   return %[[C3]], %[[EXTRACT]]

// -----
// The position is a constant too, but not in range.
func.func @keeps_constant_at_a_bad_position() -> i32 {
  %table = arith.constant dense<[1, 2]> : vector<2xi32>
  %c2 = arith.constant 2 : index
  // expected-decline {{an operand is not a small constant}}
  %r = vector.extract %table[%c2] : i32 from vector<2xi32>
  return %r : i32
}
// CHECK-LABEL: func @keeps_constant_at_a_bad_position(
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[1, 2]> : vector<2xi32>
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[CST]][%[[C2]]]
//  CHECK-NEXT:   return %[[EXTRACT]]

// -----
// A constant of up to 256 lanes is copied.
func.func @inserts_into_long_constants() -> (vector<256xi8>, vector<257xi8>) {
  %c1 = arith.constant 1 : i8
  %longest = arith.constant dense<1> : vector<256xi8>
  %too_long = arith.constant dense<1> : vector<257xi8>
  %a = vector.insert %c1, %longest[3] : i8 into vector<256xi8>
  // expected-decline {{an operand is not a small constant}}
  %b = vector.insert %c1, %too_long[3] : i8 into vector<257xi8>
  return %a, %b : vector<256xi8>, vector<257xi8>
}
// CHECK-LABEL: func @inserts_into_long_constants(
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : i8
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<1> : vector<256xi8>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<1> : vector<257xi8>
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[C1]], %[[CST_2]] [3] : i8 into vector<257xi8>
//  CHECK-NEXT:   return %[[CST]], %[[INSERT]]

// -----
func.func @lane_of_a_broadcast_of_no_axes(%v: vector<f32>) -> (f32, vector<3xf32>) {
  %from_vector = vector.broadcast %v : vector<f32> to vector<2x3xf32>
  %lane = vector.extract %from_vector[1, 2] : f32 from vector<2x3xf32>
  %row = vector.extract %from_vector[1] : vector<3xf32> from vector<2x3xf32>
  return %lane, %row : f32, vector<3xf32>
}
// CHECK-LABEL: func @lane_of_a_broadcast_of_no_axes(
//  CHECK-SAME:     %[[V:[^:]+]]:
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[V]][] : f32 from vector<f32>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[V]] : vector<f32> to vector<3xf32>
//  CHECK-NEXT:   return %[[EXTRACT]], %[[BROADCAST]]

// -----
// The two positions share their row, but not their column.
func.func @lane_beside_an_inserted_one(%v: vector<2x3xf32>, %a: f32) -> f32 {
  %inserted = vector.insert %a, %v[1, 2] : f32 into vector<2x3xf32>
  %r = vector.extract %inserted[1, 0] : f32 from vector<2x3xf32>
  return %r : f32
}
// CHECK-LABEL: func @lane_beside_an_inserted_one(
//  CHECK-SAME:     %[[V:[^:]+]]:
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[V]][1, 0] : f32 from vector<2x3xf32>
//  CHECK-NEXT:   return %[[EXTRACT]]

// -----
func.func @rows_of_transposes(%v: vector<2x3x4xf32>) -> (vector<4xf32>, vector<4x3xf32>) {
  %outer = vector.transpose %v, [1, 0, 2] : vector<2x3x4xf32> to vector<3x2x4xf32>
  %row = vector.extract %outer[2, 1] : vector<4xf32> from vector<3x2x4xf32>
  %inner = vector.transpose %v, [0, 2, 1] : vector<2x3x4xf32> to vector<2x4x3xf32>
  // expected-decline {{the source doesn't show where its lanes come from}}
  %turned = vector.extract %inner[1] : vector<4x3xf32> from vector<2x4x3xf32>
  return %row, %turned : vector<4xf32>, vector<4x3xf32>
}
// CHECK-LABEL: func @rows_of_transposes(
//  CHECK-SAME:     %[[V:[^:]+]]:
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[V]][1, 2] : vector<4xf32> from vector<2x3x4xf32>
//  CHECK-NEXT:   %[[TRANSPOSE:.+]] = vector.transpose %[[V]], [0, 2, 1] : vector<2x3x4xf32> to vector<2x4x3xf32>
//  CHECK-NEXT:   %[[EXTRACT_2:.+]] = vector.extract %[[TRANSPOSE]][1] : vector<4x3xf32> from vector<2x4x3xf32>
//  CHECK-NEXT:   return %[[EXTRACT]], %[[EXTRACT_2]]

// -----
// A part is followed only if it is a part of the source too, or all of it.
func.func @parts_of_shape_casts(%v: vector<4x2xf32>, %flat: vector<8xf32>)
    -> (vector<2xf32>, vector<2x2xf32>, vector<4x2xf32>, vector<2x2xf32>) {
  %regrouped = vector.shape_cast %v : vector<4x2xf32> to vector<2x2x2xf32>
  %row = vector.extract %regrouped[1, 1] : vector<2xf32> from vector<2x2x2xf32>
  // expected-decline {{the source doesn't show where its lanes come from}}
  %half = vector.extract %regrouped[1] : vector<2x2xf32> from vector<2x2x2xf32>
  %wrapped = vector.shape_cast %v : vector<4x2xf32> to vector<1x4x2xf32>
  %all = vector.extract %wrapped[0] : vector<4x2xf32> from vector<1x4x2xf32>
  %split = vector.shape_cast %flat : vector<8xf32> to vector<2x2x2xf32>
  // expected-decline {{the source doesn't show where its lanes come from}}
  %plane = vector.extract %split[1] : vector<2x2xf32> from vector<2x2x2xf32>
  return %row, %half, %all, %plane : vector<2xf32>, vector<2x2xf32>, vector<4x2xf32>, vector<2x2xf32>
}
// CHECK-LABEL: func @parts_of_shape_casts(
//  CHECK-SAME:     %[[V:[^:]+]]: {{[^%]+}}%[[FLAT:[^:]+]]:
//  CHECK-NEXT:   %[[SHAPE_CAST:.+]] = vector.shape_cast %[[V]] : vector<4x2xf32> to vector<2x2x2xf32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[V]][3] : vector<2xf32> from vector<4x2xf32>
//  CHECK-NEXT:   %[[EXTRACT_2:.+]] = vector.extract %[[SHAPE_CAST]][1] : vector<2x2xf32> from vector<2x2x2xf32>
//  CHECK-NEXT:   %[[SHAPE_CAST_2:.+]] = vector.shape_cast %[[FLAT]] : vector<8xf32> to vector<2x2x2xf32>
//  CHECK-NEXT:   %[[EXTRACT_3:.+]] = vector.extract %[[SHAPE_CAST_2]][1] : vector<2x2xf32> from vector<2x2x2xf32>
//  CHECK-NEXT:   return %[[EXTRACT]], %[[EXTRACT_2]], %[[V]], %[[EXTRACT_3]]

// -----
func.func @keeps_row_of_listed_elements(%a: f32, %b: f32) -> vector<2xf32> {
  %v = vector.from_elements %a, %b, %b, %a : vector<2x2xf32>
  // expected-decline {{the source doesn't show where its lanes come from}}
  %r = vector.extract %v[1] : vector<2xf32> from vector<2x2xf32>
  return %r : vector<2xf32>
}
// CHECK-LABEL: func @keeps_row_of_listed_elements(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]:
//  CHECK-NEXT:   %[[FROM_ELEMENTS:.+]] = vector.from_elements %[[A]], %[[B]], %[[B]], %[[A]]
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[FROM_ELEMENTS]][1]
//  CHECK-NEXT:   return %[[EXTRACT]]

// -----
// The insert has lanes 1 and 2 of row 1.
func.func @lanes_around_a_strided_insert(%part: vector<2xf32>, %v: vector<3x4xf32>) -> (f32, f32, f32) {
  %inserted = vector.insert_strided_slice %part, %v offsets = [1, 1], strides = [1] : vector<2xf32> into vector<3x4xf32>
  %before = vector.extract %inserted[1, 0] : f32 from vector<3x4xf32>
  %inside = vector.extract %inserted[1, 2] : f32 from vector<3x4xf32>
  %after = vector.extract %inserted[1, 3] : f32 from vector<3x4xf32>
  return %before, %inside, %after : f32, f32, f32
}
// CHECK-LABEL: func @lanes_around_a_strided_insert(
//  CHECK-SAME:     %[[PART:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]:
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[V]][1, 0] : f32 from vector<3x4xf32>
//  CHECK-NEXT:   %[[EXTRACT_2:.+]] = vector.extract %[[PART]][1] : f32 from vector<2xf32>
//  CHECK-NEXT:   %[[EXTRACT_3:.+]] = vector.extract %[[V]][1, 3] : f32 from vector<3x4xf32>
//  CHECK-NEXT:   return %[[EXTRACT]], %[[EXTRACT_2]], %[[EXTRACT_3]]

// -----
// The plane has the lanes of the inserted row, but one axis more.
func.func @keeps_plane_of_a_strided_insert(%row: vector<4xf32>, %v: vector<2x1x4xf32>) -> vector<1x4xf32> {
  %inserted = vector.insert_strided_slice %row, %v offsets = [1, 0, 0], strides = [1] : vector<4xf32> into vector<2x1x4xf32>
  // expected-decline {{the source doesn't show where its lanes come from}}
  %r = vector.extract %inserted[1] : vector<1x4xf32> from vector<2x1x4xf32>
  return %r : vector<1x4xf32>
}
// CHECK-LABEL: func @keeps_plane_of_a_strided_insert(
//  CHECK-SAME:     %[[ROW:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]:
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE:.+]] = vector.insert_strided_slice %[[ROW]], %[[V]] offsets = [1, 0, 0], strides = [1]
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[INSERT_STRIDED_SLICE]][1]
//  CHECK-NEXT:   return %[[EXTRACT]]

// -----
func.func @parts_of_strided_extracts(%v: vector<3x4xf32>) -> (f32, vector<2xf32>) {
  %rows = vector.extract_strided_slice %v offsets = [1], sizes = [2], strides = [1] : vector<3x4xf32> to vector<2x4xf32>
  %lane = vector.extract %rows[1, 2] : f32 from vector<2x4xf32>
  %corner = vector.extract_strided_slice %v offsets = [1, 1], sizes = [2, 2], strides = [1, 1] : vector<3x4xf32> to vector<2x2xf32>
  // expected-decline {{the source doesn't show where its lanes come from}}
  %short_row = vector.extract %corner[1] : vector<2xf32> from vector<2x2xf32>
  return %lane, %short_row : f32, vector<2xf32>
}
// CHECK-LABEL: func @parts_of_strided_extracts(
//  CHECK-SAME:     %[[V:[^:]+]]:
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[V]][2, 2] : f32 from vector<3x4xf32>
//  CHECK-NEXT:   %[[EXTRACT_STRIDED_SLICE:.+]] = vector.extract_strided_slice %[[V]] offsets = [1, 1], sizes = [2, 2], strides = [1, 1] : vector<3x4xf32> to vector<2x2xf32>
//  CHECK-NEXT:   %[[EXTRACT_2:.+]] = vector.extract %[[EXTRACT_STRIDED_SLICE]][1] : vector<2xf32> from vector<2x2xf32>
//  CHECK-NEXT:   return %[[EXTRACT]], %[[EXTRACT_2]]

// -----
// Rows 0 and 1 are the first operand's, and row 2 is the second's first.
func.func @lanes_of_a_shuffle(%v: vector<2x3xf32>, %w: vector<2x3xf32>) -> (f32, f32) {
  %mixed = vector.shuffle %v, %w [2, 0] : vector<2x3xf32>, vector<2x3xf32>
  %second = vector.extract %mixed[0, 1] : f32 from vector<2x3xf32>
  %first = vector.extract %mixed[1, 2] : f32 from vector<2x3xf32>
  return %second, %first : f32, f32
}
// CHECK-LABEL: func @lanes_of_a_shuffle(
//  CHECK-SAME:     %[[V:[^:]+]]: {{[^%]+}}%[[W:[^:]+]]:
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[W]][0, 1] : f32 from vector<2x3xf32>
//  CHECK-NEXT:   %[[EXTRACT_2:.+]] = vector.extract %[[V]][0, 2] : f32 from vector<2x3xf32>
//  CHECK-NEXT:   return %[[EXTRACT]], %[[EXTRACT_2]]

// -----
func.func @keeps_lane_of_shuffle_of_no_axes(%v: vector<f32>, %w: vector<f32>) -> f32 {
  %both = vector.shuffle %v, %w [1, 0] : vector<f32>, vector<f32>
  // expected-decline {{the source doesn't show where its lanes come from}}
  %r = vector.extract %both[0] : f32 from vector<2xf32>
  return %r : f32
}
// CHECK-LABEL: func @keeps_lane_of_shuffle_of_no_axes(
//  CHECK-SAME:     %[[V:[^:]+]]: {{[^%]+}}%[[W:[^:]+]]:
//  CHECK-NEXT:   %[[SHUFFLE:.+]] = vector.shuffle %[[V]], %[[W]] [1, 0]
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[SHUFFLE]][0]
//  CHECK-NEXT:   return %[[EXTRACT]]

// -----
func.func @inserts_into_a_splat_of_their_value(%a: f32) -> (vector<2x4xf32>, vector<2x4xf32>, vector<2x4xf32>) {
  %all = vector.broadcast %a : f32 to vector<2x4xf32>
  %row = vector.broadcast %a : f32 to vector<4xf32>
  %half = vector.broadcast %a : f32 to vector<2xf32>
  %x = vector.insert %a, %all[1, 2] : f32 into vector<2x4xf32>
  %y = vector.insert %row, %all[1] : vector<4xf32> into vector<2x4xf32>
  %z = vector.insert_strided_slice %half, %all offsets = [1, 1], strides = [1] : vector<2xf32> into vector<2x4xf32>
  return %x, %y, %z : vector<2x4xf32>, vector<2x4xf32>, vector<2x4xf32>
}
// CHECK-LABEL: func @inserts_into_a_splat_of_their_value(
//  CHECK-SAME:     %[[A:[^:]+]]:
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[A]] : f32 to vector<2x4xf32>
//  CHECK-NEXT:   return %[[BROADCAST]], %[[BROADCAST]], %[[BROADCAST]]

// -----
func.func @keeps_inserts_that_change_a_lane(%v: vector<4xf32>, %w: vector<4xf32>, %a: f32)
    -> (vector<4xf32>, vector<4xf32>) {
  %lane = vector.extract %v[2] : f32 from vector<4xf32>
  // expected-decline {{the op changes some lanes}}
  %other_vector = vector.insert %lane, %w[2] : f32 into vector<4xf32>
  // expected-decline {{the op changes some lanes}}
  %other_place = vector.insert %lane, %v[1] : f32 into vector<4xf32>
  // expected-decline {{the op changes some lanes}}
  %beside = vector.insert %a, %other_place[3] : f32 into vector<4xf32>
  return %other_vector, %beside : vector<4xf32>, vector<4xf32>
}
// CHECK-LABEL: func @keeps_inserts_that_change_a_lane(
//  CHECK-SAME:     %[[V:[^:]+]]: {{[^%]+}}%[[W:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]:
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[V]][2]
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[EXTRACT]], %[[W]] [2]
//  CHECK-NEXT:   %[[INSERT_2:.+]] = vector.insert %[[EXTRACT]], %[[V]] [1]
//  CHECK-NEXT:   %[[INSERT_3:.+]] = vector.insert %[[A]], %[[INSERT_2]] [3]
//  CHECK-NEXT:   return %[[INSERT]], %[[INSERT_3]]

// -----
// The position may be out of range, which gives poison.
func.func @keeps_dynamic_insert_of_the_only_lane(%v: vector<1xf32>, %a: f32, %i: index) -> vector<1xf32> {
  // expected-decline {{the op changes some lanes}}
  %r = vector.insert %a, %v[%i] : f32 into vector<1xf32>
  return %r : vector<1xf32>
}
// CHECK-LABEL: func @keeps_dynamic_insert_of_the_only_lane(
//  CHECK-SAME:     %[[V:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[I:[^:]+]]:
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[A]], %[[V]] [%[[I]]]
//  CHECK-NEXT:   return %[[INSERT]]

// -----
func.func @broadcast_of_a_stretched_axis(%v: vector<1xf32>) -> vector<2x3xf32> {
  %row = vector.broadcast %v : vector<1xf32> to vector<3xf32>
  %r = vector.broadcast %row : vector<3xf32> to vector<2x3xf32>
  return %r : vector<2x3xf32>
}
// CHECK-LABEL: func @broadcast_of_a_stretched_axis(
//  CHECK-SAME:     %[[V:[^:]+]]:
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[V]] : vector<1xf32> to vector<2x3xf32>
//  CHECK-NEXT:   return %[[BROADCAST]]

// -----
// The first has the type of its source, and the second the order of its lanes.
func.func @keeps_transposes_that_do_something(%square: vector<2x2xf32>, %row: vector<1x3xf32>)
    -> (vector<2x2xf32>, vector<3x1xf32>) {
  // expected-decline {{the op moves lanes or changes the shape}}
  %a = vector.transpose %square, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  // expected-decline {{the op moves lanes or changes the shape}}
  %b = vector.transpose %row, [1, 0] : vector<1x3xf32> to vector<3x1xf32>
  return %a, %b : vector<2x2xf32>, vector<3x1xf32>
}
// CHECK-LABEL: func @keeps_transposes_that_do_something(
//  CHECK-SAME:     %[[SQUARE:[^:]+]]: {{[^%]+}}%[[ROW:[^:]+]]:
//  CHECK-NEXT:   %[[TRANSPOSE:.+]] = vector.transpose %[[SQUARE]], [1, 0]
//  CHECK-NEXT:   %[[TRANSPOSE_2:.+]] = vector.transpose %[[ROW]], [1, 0]
//  CHECK-NEXT:   return %[[TRANSPOSE]], %[[TRANSPOSE_2]]

// -----
func.func @strided_slices_of_everything(%v: vector<4xf32>, %w: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %a = vector.extract_strided_slice %v offsets = [0], sizes = [4], strides = [1] : vector<4xf32> to vector<4xf32>
  %b = vector.insert_strided_slice %w, %v offsets = [0], strides = [1] : vector<4xf32> into vector<4xf32>
  return %a, %b : vector<4xf32>, vector<4xf32>
}
// CHECK-LABEL: func @strided_slices_of_everything(
//  CHECK-SAME:     %[[V:[^:]+]]: {{[^%]+}}%[[W:[^:]+]]:
//  CHECK-NEXT:   return %[[V]], %[[W]]

// -----
func.func @strided_slice_of_a_uniform_constant() -> vector<2xi32> {
  %sevens = arith.constant dense<7> : vector<4xi32>
  %r = vector.extract_strided_slice %sevens offsets = [1], sizes = [2], strides = [1] : vector<4xi32> to vector<2xi32>
  return %r : vector<2xi32>
}
// CHECK-LABEL: func @strided_slice_of_a_uniform_constant(
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<7> : vector<2xi32>
//  CHECK-NEXT:   return %[[CST]]

// -----
// An axis with no offset starts at 0.
func.func @strided_slice_of_whole_rows(%v: vector<4x4xf32>) -> vector<2x2xf32> {
  %rows = vector.extract_strided_slice %v offsets = [1], sizes = [3], strides = [1] : vector<4x4xf32> to vector<3x4xf32>
  %r = vector.extract_strided_slice %rows offsets = [1, 1], sizes = [2, 2], strides = [1, 1] : vector<3x4xf32> to vector<2x2xf32>
  return %r : vector<2x2xf32>
}
// CHECK-LABEL: func @strided_slice_of_whole_rows(
//  CHECK-SAME:     %[[V:[^:]+]]:
//  CHECK-NEXT:   %[[EXTRACT_STRIDED_SLICE:.+]] = vector.extract_strided_slice %[[V]] offsets = [2, 1], sizes = [2, 2], strides = [1, 1] : vector<4x4xf32> to vector<2x2xf32>
//  CHECK-NEXT:   return %[[EXTRACT_STRIDED_SLICE]]

// -----
func.func @keeps_other_slices_of_a_strided_insert(%part: vector<2xf32>, %v: vector<8xf32>)
    -> (vector<3xf32>, vector<2xf32>) {
  %inserted = vector.insert_strided_slice %part, %v offsets = [3], strides = [1] : vector<2xf32> into vector<8xf32>
  // expected-decline {{the source doesn't show where its lanes come from}}
  %longer = vector.extract_strided_slice %inserted offsets = [3], sizes = [3], strides = [1] : vector<8xf32> to vector<3xf32>
  // expected-decline {{the source doesn't show where its lanes come from}}
  %shifted = vector.extract_strided_slice %inserted offsets = [4], sizes = [2], strides = [1] : vector<8xf32> to vector<2xf32>
  return %longer, %shifted : vector<3xf32>, vector<2xf32>
}
// CHECK-LABEL: func @keeps_other_slices_of_a_strided_insert(
//  CHECK-SAME:     %[[PART:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]:
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE:.+]] = vector.insert_strided_slice %[[PART]], %[[V]] offsets = [3], strides = [1]
//  CHECK-NEXT:   %[[EXTRACT_STRIDED_SLICE:.+]] = vector.extract_strided_slice %[[INSERT_STRIDED_SLICE]] offsets = [3], sizes = [3], strides = [1]
//  CHECK-NEXT:   %[[EXTRACT_STRIDED_SLICE_2:.+]] = vector.extract_strided_slice %[[INSERT_STRIDED_SLICE]] offsets = [4], sizes = [2], strides = [1]
//  CHECK-NEXT:   return %[[EXTRACT_STRIDED_SLICE]], %[[EXTRACT_STRIDED_SLICE_2]]

// -----
func.func @keeps_strided_inserts_that_change_lanes(%v: vector<4xf32>, %w: vector<4xf32>, %a: f32)
    -> (vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %part = vector.extract_strided_slice %v offsets = [1], sizes = [2], strides = [1] : vector<4xf32> to vector<2xf32>
  // expected-decline {{the op changes some lanes}}
  %other_vector = vector.insert_strided_slice %part, %w offsets = [1], strides = [1] : vector<2xf32> into vector<4xf32>
  // expected-decline {{the op changes some lanes}}
  %other_place = vector.insert_strided_slice %part, %v offsets = [2], strides = [1] : vector<2xf32> into vector<4xf32>
  %splat = vector.broadcast %a : f32 to vector<2xf32>
  // expected-decline {{the op changes some lanes}}
  %uniform = vector.insert_strided_slice %splat, %v offsets = [2], strides = [1] : vector<2xf32> into vector<4xf32>
  return %other_vector, %other_place, %uniform : vector<4xf32>, vector<4xf32>, vector<4xf32>
}
// CHECK-LABEL: func @keeps_strided_inserts_that_change_lanes(
//  CHECK-SAME:     %[[V:[^:]+]]: {{[^%]+}}%[[W:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]:
//  CHECK-NEXT:   %[[EXTRACT_STRIDED_SLICE:.+]] = vector.extract_strided_slice %[[V]] offsets = [1], sizes = [2], strides = [1]
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE:.+]] = vector.insert_strided_slice %[[EXTRACT_STRIDED_SLICE]],
//  CHECK-SAME:       %[[W]] offsets = [1], strides = [1]
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE_2:.+]] = vector.insert_strided_slice %[[EXTRACT_STRIDED_SLICE]],
//  CHECK-SAME:       %[[V]] offsets = [2], strides = [1]
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[A]]
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE_3:.+]] = vector.insert_strided_slice %[[BROADCAST]],
//  CHECK-SAME:       %[[V]] offsets = [2], strides = [1]
//  CHECK-NEXT:   return %[[INSERT_STRIDED_SLICE]], %[[INSERT_STRIDED_SLICE_2]], %[[INSERT_STRIDED_SLICE_3]]

// -----
func.func @one_element_and_splat_elements(%a: f32) -> (vector<1xf32>, f32, f32) {
  %one = vector.from_elements %a : vector<1xf32>
  %splat = vector.broadcast %a : f32 to vector<2xf32>
  %lanes:2 = vector.to_elements %splat : vector<2xf32>
  return %one, %lanes#0, %lanes#1 : vector<1xf32>, f32, f32
}
// CHECK-LABEL: func @one_element_and_splat_elements(
//  CHECK-SAME:     %[[A:[^:]+]]:
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[A]] : f32 to vector<1xf32>
//  CHECK-NEXT:   return %[[BROADCAST]], %[[A]], %[[A]]

// -----
// Folds don't read floats that are wider than f64.
func.func @keeps_list_of_the_widest_floats() -> vector<2xf128> {
  %one = arith.constant 1.0 : f128
  %two = arith.constant 2.0 : f128
  // expected-decline {{an operand is not a small constant}}
  %r = vector.from_elements %one, %two : vector<2xf128>
  return %r : vector<2xf128>
}
// CHECK-LABEL: func @keeps_list_of_the_widest_floats(
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 1.000000e+00 : f128
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant 2.000000e+00 : f128
//  CHECK-NEXT:   %[[FROM_ELEMENTS:.+]] = vector.from_elements %[[CST]], %[[CST_2]]
//  CHECK-NEXT:   return %[[FROM_ELEMENTS]]
