// RUN: tensorc-opt --split-input-file --fuse-dequantization %s | filecheck %s

func.func @pads_each_part(%a: tensor<2x2xi8>, %b: tensor<3x2xi8>, %value: i8) -> tensor<5x5xi8> {
  %empty = tensor.empty() : tensor<5x2xi8>
  %first = tensor.insert_slice %a into %empty[0, 0] [2, 2] [1, 1] : tensor<2x2xi8> into tensor<5x2xi8>
  %joined = tensor.insert_slice %b into %first[2, 0] [3, 2] [1, 1] : tensor<3x2xi8> into tensor<5x2xi8>
  %padded = tensor.pad %joined low[0, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : i8
  } : tensor<5x2xi8> to tensor<5x5xi8>
  return %padded : tensor<5x5xi8>
}
// CHECK-LABEL: func.func @pads_each_part(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2x2xi8>, %[[B:[a-z0-9_]+]]: tensor<3x2xi8>, %[[VALUE:[a-z0-9_]+]]: i8)
//  CHECK-SAME:     -> tensor<5x5xi8> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<5x5xi8>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[A]] low[0, 1] high[0, 2] {
//  CHECK-NEXT:   ^bb0(%[[ARG3:.+]]: index, %[[ARG4:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[VALUE]] : i8
//  CHECK-NEXT:   } : tensor<2x2xi8> to tensor<2x5xi8>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[PADDED]] into %[[EMPTY]][0, 0] [2, 5] [1, 1]
//  CHECK-SAME:       : tensor<2x5xi8> into tensor<5x5xi8>
//  CHECK-NEXT:   %[[PADDED_1:.+]] = tensor.pad %[[B]] low[0, 1] high[0, 2] {
//  CHECK-NEXT:   ^bb0(%[[ARG3_1:.+]]: index, %[[ARG4_1:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[VALUE]] : i8
//  CHECK-NEXT:   } : tensor<3x2xi8> to tensor<3x5xi8>
//  CHECK-NEXT:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[PADDED_1]] into %[[INSERTED_SLICE]][2, 0] [3,
//  CHECK-SAME:       5] [1, 1] : tensor<3x5xi8> into tensor<5x5xi8>
//  CHECK-NEXT:   return %[[INSERTED_SLICE_1]] : tensor<5x5xi8>

// -----
func.func @keeps_floats(%a: tensor<2x2xf32>, %b: tensor<3x2xf32>, %value: f32) -> tensor<5x5xf32> {
  %empty = tensor.empty() : tensor<5x2xf32>
  %first = tensor.insert_slice %a into %empty[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<5x2xf32>
  %joined = tensor.insert_slice %b into %first[2, 0] [3, 2] [1, 1] : tensor<3x2xf32> into tensor<5x2xf32>
  // expected-decline {{it doesn't pad a concatenation of 8-bit elements}}
  %padded = tensor.pad %joined low[0, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } : tensor<5x2xf32> to tensor<5x5xf32>
  return %padded : tensor<5x5xf32>
}
// CHECK-LABEL: func @keeps_floats(
//       CHECK:   tensor.insert_slice {{.+}} : tensor<2x2xf32> into tensor<5x2xf32>
//       CHECK:   tensor.insert_slice {{.+}} : tensor<3x2xf32> into tensor<5x2xf32>
//       CHECK:   tensor.pad

// -----
func.func @keeps_other_pads(%a: tensor<2x2xi8>, %b: tensor<3x2xi8>, %value: i8) -> (tensor<2x3xi8>, tensor<5x3xi8>) {
  %empty = tensor.empty() : tensor<5x2xi8>
  %first = tensor.insert_slice %a into %empty[0, 0] [2, 2] [1, 1] : tensor<2x2xi8> into tensor<5x2xi8>
  %joined = tensor.insert_slice %b into %first[2, 0] [3, 2] [1, 1] : tensor<3x2xi8> into tensor<5x2xi8>
  // expected-decline {{it doesn't pad a concatenation}}
  %plain = tensor.pad %a low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : i8
  } : tensor<2x2xi8> to tensor<2x3xi8>
  // expected-decline {{it doesn't pad a concatenation}}
  %varied = tensor.pad %joined low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    %row = arith.index_cast %i : index to i8
    tensor.yield %row : i8
  } : tensor<5x2xi8> to tensor<5x3xi8>
  return %plain, %varied : tensor<2x3xi8>, tensor<5x3xi8>
}
// CHECK-LABEL: func @keeps_other_pads(
//       CHECK:   tensor.insert_slice {{.+}} : tensor<2x2xi8> into tensor<5x2xi8>
//       CHECK:   tensor.insert_slice {{.+}} : tensor<3x2xi8> into tensor<5x2xi8>
//       CHECK:   tensor.pad
//       CHECK:   tensor.pad

// -----
func.func @keeps_shared_concatenation(%a: tensor<2x2xi8>, %b: tensor<3x2xi8>, %value: i8)
    -> (tensor<5x5xi8>, tensor<5x2xi8>) {
  %empty = tensor.empty() : tensor<5x2xi8>
  %first = tensor.insert_slice %a into %empty[0, 0] [2, 2] [1, 1] : tensor<2x2xi8> into tensor<5x2xi8>
  %joined = tensor.insert_slice %b into %first[2, 0] [3, 2] [1, 1] : tensor<3x2xi8> into tensor<5x2xi8>
  // expected-decline {{the concatenation is needed without padding too}}
  %padded = tensor.pad %joined low[0, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : i8
  } : tensor<5x2xi8> to tensor<5x5xi8>
  return %padded, %joined : tensor<5x5xi8>, tensor<5x2xi8>
}
// CHECK-LABEL: func @keeps_shared_concatenation(
//       CHECK:   tensor.insert_slice {{.+}} : tensor<2x2xi8> into tensor<5x2xi8>
//       CHECK:   tensor.insert_slice {{.+}} : tensor<3x2xi8> into tensor<5x2xi8>
//       CHECK:   tensor.pad

// -----
func.func @keeps_padding_before_joined_axis(%a: tensor<2x2xi8>, %b: tensor<3x2xi8>, %value: i8) -> tensor<6x5xi8> {
  %empty = tensor.empty() : tensor<5x2xi8>
  %first = tensor.insert_slice %a into %empty[0, 0] [2, 2] [1, 1] : tensor<2x2xi8> into tensor<5x2xi8>
  %joined = tensor.insert_slice %b into %first[2, 0] [3, 2] [1, 1] : tensor<3x2xi8> into tensor<5x2xi8>
  // expected-decline {{the parts don't fill the tensor along one axis}}
  %padded = tensor.pad %joined low[1, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : i8
  } : tensor<5x2xi8> to tensor<6x5xi8>
  return %padded : tensor<6x5xi8>
}
// CHECK-LABEL: func @keeps_padding_before_joined_axis(
//       CHECK:   tensor.insert_slice {{.+}} : tensor<2x2xi8> into tensor<5x2xi8>
//       CHECK:   tensor.insert_slice {{.+}} : tensor<3x2xi8> into tensor<5x2xi8>
//       CHECK:   tensor.pad

// -----
func.func @keeps_padding_after_joined_axis(%a: tensor<2x2xi8>, %b: tensor<3x2xi8>, %value: i8) -> tensor<6x5xi8> {
  %empty = tensor.empty() : tensor<5x2xi8>
  %first = tensor.insert_slice %a into %empty[0, 0] [2, 2] [1, 1] : tensor<2x2xi8> into tensor<5x2xi8>
  %joined = tensor.insert_slice %b into %first[2, 0] [3, 2] [1, 1] : tensor<3x2xi8> into tensor<5x2xi8>
  // expected-decline {{the parts don't fill the tensor along one axis}}
  %padded = tensor.pad %joined low[0, 1] high[1, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : i8
  } : tensor<5x2xi8> to tensor<6x5xi8>
  return %padded : tensor<6x5xi8>
}
// CHECK-LABEL: func @keeps_padding_after_joined_axis(
//       CHECK:   tensor.insert_slice {{.+}} : tensor<2x2xi8> into tensor<5x2xi8>
//       CHECK:   tensor.insert_slice {{.+}} : tensor<3x2xi8> into tensor<5x2xi8>
//       CHECK:   tensor.pad

// -----
// No part would pad the last row.
func.func @keeps_gap_at_the_end(%a: tensor<2x2xi8>, %b: tensor<3x2xi8>, %value: i8) -> tensor<2x2xi8> {
  %empty = tensor.empty() : tensor<6x2xi8>
  %first = tensor.insert_slice %a into %empty[0, 0] [2, 2] [1, 1] : tensor<2x2xi8> into tensor<6x2xi8>
  %joined = tensor.insert_slice %b into %first[2, 0] [3, 2] [1, 1] : tensor<3x2xi8> into tensor<6x2xi8>
  // expected-decline {{the parts don't fill the tensor along one axis}}
  %padded = tensor.pad %joined low[0, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : i8
  } : tensor<6x2xi8> to tensor<6x5xi8>
  %r = tensor.extract_slice %padded[0, 0] [2, 2] [1, 1] : tensor<6x5xi8> to tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}
// CHECK-LABEL: func @keeps_gap_at_the_end(
//       CHECK:   tensor.insert_slice {{.+}} : tensor<2x2xi8> into tensor<6x2xi8>
//       CHECK:   tensor.insert_slice {{.+}} : tensor<3x2xi8> into tensor<6x2xi8>
//       CHECK:   tensor.pad

// -----
func.func @keeps_overlapping_parts(%a: tensor<2x2xi8>, %b: tensor<3x2xi8>, %value: i8) -> tensor<2x2xi8> {
  %empty = tensor.empty() : tensor<5x2xi8>
  %first = tensor.insert_slice %a into %empty[0, 0] [2, 2] [1, 1] : tensor<2x2xi8> into tensor<5x2xi8>
  %joined = tensor.insert_slice %b into %first[1, 0] [3, 2] [1, 1] : tensor<3x2xi8> into tensor<5x2xi8>
  // expected-decline {{the parts don't fill the tensor along one axis}}
  %padded = tensor.pad %joined low[0, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : i8
  } : tensor<5x2xi8> to tensor<5x5xi8>
  %r = tensor.extract_slice %padded[0, 0] [2, 2] [1, 1] : tensor<5x5xi8> to tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}
// CHECK-LABEL: func @keeps_overlapping_parts(
//       CHECK:   tensor.insert_slice {{.+}} : tensor<2x2xi8> into tensor<5x2xi8>
//       CHECK:   tensor.insert_slice {{.+}} : tensor<3x2xi8> into tensor<5x2xi8>
//       CHECK:   tensor.pad

// -----
func.func @keeps_parts_cut_along_two_axes(%a: tensor<2x2xi8>, %b: tensor<3x1xi8>, %value: i8) -> tensor<2x2xi8> {
  %empty = tensor.empty() : tensor<5x2xi8>
  %first = tensor.insert_slice %a into %empty[0, 0] [2, 2] [1, 1] : tensor<2x2xi8> into tensor<5x2xi8>
  %joined = tensor.insert_slice %b into %first[2, 0] [3, 1] [1, 1] : tensor<3x1xi8> into tensor<5x2xi8>
  // expected-decline {{the parts don't fill the tensor along one axis}}
  %padded = tensor.pad %joined low[0, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : i8
  } : tensor<5x2xi8> to tensor<5x5xi8>
  %r = tensor.extract_slice %padded[0, 0] [2, 2] [1, 1] : tensor<5x5xi8> to tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}
// CHECK-LABEL: func @keeps_parts_cut_along_two_axes(
//       CHECK:   tensor.insert_slice {{.+}} : tensor<2x2xi8> into tensor<5x2xi8>
//       CHECK:   tensor.insert_slice {{.+}} : tensor<3x1xi8> into tensor<5x2xi8>
//       CHECK:   tensor.pad

// -----
func.func @keeps_part_of_lower_rank(%a: tensor<2x2xi8>, %b: tensor<2xi8>, %value: i8) -> tensor<3x5xi8> {
  %empty = tensor.empty() : tensor<3x2xi8>
  %first = tensor.insert_slice %a into %empty[0, 0] [2, 2] [1, 1] : tensor<2x2xi8> into tensor<3x2xi8>
  %joined = tensor.insert_slice %b into %first[2, 0] [1, 2] [1, 1] : tensor<2xi8> into tensor<3x2xi8>
  // expected-decline {{the parts don't fill the tensor along one axis}}
  %padded = tensor.pad %joined low[0, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : i8
  } : tensor<3x2xi8> to tensor<3x5xi8>
  return %padded : tensor<3x5xi8>
}
// CHECK-LABEL: func @keeps_part_of_lower_rank(
//       CHECK:   tensor.insert_slice {{.+}} : tensor<2x2xi8> into tensor<3x2xi8>
//       CHECK:   tensor.insert_slice {{.+}} : tensor<2xi8> into tensor<3x2xi8>
//       CHECK:   tensor.pad
