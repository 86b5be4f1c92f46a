// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops=keep-fills --fuse-dequantization=quantized-math=integer --canonicalize %s | filecheck %s

// A pad is a step too.
func.func @longest_trace_through_a_pad(%x: tensor<3xi8>, %wide: tensor<3xi32>, %init: tensor<i32>) -> tensor<i32> {
  %c1_i32 = arith.constant 1 : i32
  %c0_i32 = arith.constant 0 : i32
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3xi8>) outs(%wide : tensor<3xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v0 = arith.extsi %q : i8 to i32
    %v1 = arith.subi %v0, %c1_i32 : i32
    %v2 = arith.subi %v1, %c1_i32 : i32
    %v3 = arith.subi %v2, %c1_i32 : i32
    %v4 = arith.subi %v3, %c1_i32 : i32
    %v5 = arith.subi %v4, %c1_i32 : i32
    %v6 = arith.subi %v5, %c1_i32 : i32
    %v7 = arith.subi %v6, %c1_i32 : i32
    %v8 = arith.subi %v7, %c1_i32 : i32
    %v9 = arith.subi %v8, %c1_i32 : i32
    %v10 = arith.subi %v9, %c1_i32 : i32
    %v11 = arith.subi %v10, %c1_i32 : i32
    %v12 = arith.subi %v11, %c1_i32 : i32
    %v13 = arith.subi %v12, %c1_i32 : i32
    linalg.yield %v13 : i32
  } -> tensor<3xi32>
  %padded = tensor.pad %a low[1] high[0] {
  ^bb0(%i0: index):
    tensor.yield %c0_i32 : i32
  } : tensor<3xi32> to tensor<4xi32>
  %r = linalg.dot ins(%padded, %padded : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @longest_trace_through_a_pad(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[X]] low[1] high[0]
//       CHECK:   %[[PADDED_1:.+]] = tensor.pad %[[X]] low[1] high[0]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[PADDED_1]] : tensor<4xi8>,
//  CHECK-SAME:       tensor<4xi8>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[GENERIC]]

// -----
func.func @keeps_longer_trace_through_a_pad(%x: tensor<3xi8>, %wide: tensor<3xi32>, %init: tensor<i32>) -> tensor<i32> {
  %c1_i32 = arith.constant 1 : i32
  %c0_i32 = arith.constant 0 : i32
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3xi8>) outs(%wide : tensor<3xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v0 = arith.extsi %q : i8 to i32
    %v1 = arith.subi %v0, %c1_i32 : i32
    %v2 = arith.subi %v1, %c1_i32 : i32
    %v3 = arith.subi %v2, %c1_i32 : i32
    %v4 = arith.subi %v3, %c1_i32 : i32
    %v5 = arith.subi %v4, %c1_i32 : i32
    %v6 = arith.subi %v5, %c1_i32 : i32
    %v7 = arith.subi %v6, %c1_i32 : i32
    %v8 = arith.subi %v7, %c1_i32 : i32
    %v9 = arith.subi %v8, %c1_i32 : i32
    %v10 = arith.subi %v9, %c1_i32 : i32
    %v11 = arith.subi %v10, %c1_i32 : i32
    %v12 = arith.subi %v11, %c1_i32 : i32
    %v13 = arith.subi %v12, %c1_i32 : i32
    %v14 = arith.subi %v13, %c1_i32 : i32
    linalg.yield %v14 : i32
  } -> tensor<3xi32>
  %padded = tensor.pad %a low[1] high[0] {
  ^bb0(%i0: index):
    tensor.yield %c0_i32 : i32
  } : tensor<3xi32> to tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%padded, %padded : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_longer_trace_through_a_pad(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<3xi8>) outs(%[[WIDE]] : tensor<3xi32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[A]] low[1] high[0]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[PADDED]] : tensor<4xi32>,
//  CHECK-SAME:       tensor<4xi32>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_pad_at_the_end_of_the_trace(%x: tensor<3xi8>, %short: tensor<3xi32>, %wide: tensor<4xi32>, %init: tensor<i32>)
    -> tensor<i32> {
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %extended = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3xi8>) outs(%short : tensor<3xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    linalg.yield %v : i32
  } -> tensor<3xi32>
  %padded = tensor.pad %extended low[1] high[0] {
  ^bb0(%i0: index):
    tensor.yield %c0_i32 : i32
  } : tensor<3xi32> to tensor<4xi32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%padded : tensor<4xi32>) outs(%wide : tensor<4xi32>) {
  ^bb0(%v0: i32, %out: i32):
    %v1 = arith.subi %v0, %c1_i32 : i32
    %v2 = arith.subi %v1, %c1_i32 : i32
    %v3 = arith.subi %v2, %c1_i32 : i32
    %v4 = arith.subi %v3, %c1_i32 : i32
    %v5 = arith.subi %v4, %c1_i32 : i32
    %v6 = arith.subi %v5, %c1_i32 : i32
    %v7 = arith.subi %v6, %c1_i32 : i32
    %v8 = arith.subi %v7, %c1_i32 : i32
    %v9 = arith.subi %v8, %c1_i32 : i32
    %v10 = arith.subi %v9, %c1_i32 : i32
    %v11 = arith.subi %v10, %c1_i32 : i32
    %v12 = arith.subi %v11, %c1_i32 : i32
    %v13 = arith.subi %v12, %c1_i32 : i32
    %v14 = arith.subi %v13, %c1_i32 : i32
    linalg.yield %v14 : i32
  } -> tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_pad_at_the_end_of_the_trace(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi8>, %[[SHORT:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[WIDE:[a-z0-9_]+]]: tensor<4xi32>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[EXTENDED:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<3xi8>) outs(%[[SHORT]] : tensor<3xi32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[EXTENDED]] low[1] high[0]
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[PADDED]] : tensor<4xi32>) outs(%[[WIDE]]
//  CHECK-SAME:       : tensor<4xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]] : tensor<4xi32>,
//  CHECK-SAME:       tensor<4xi32>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[R]]

// -----
// Flipping the top bit makes signed elements unsigned.
func.func @flipped_to_unsigned(%x: tensor<4xi8>, %wide: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %minus_128_i8 = arith.constant -128 : i8
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%wide : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %flipped = arith.xori %q, %minus_128_i8 : i8
    %v = arith.extui %flipped : i8 to i32
    linalg.yield %v : i32
  } -> tensor<4xi32>
  %r = linalg.dot ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @flipped_to_unsigned(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<4xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[C_128_I32:.+]] = arith.constant -128 : i32
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<i32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[EXTSI:.+]] = arith.extsi %[[IN]] : i8 to i32
//  CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[EXTSI]], %[[C_128_I32]]
//  CHECK-NEXT:     %[[EXTSI_1:.+]] = arith.extsi %[[IN_1]] : i8 to i32
//  CHECK-NEXT:     %[[SUBI_1:.+]] = arith.subi %[[EXTSI_1]], %[[C_128_I32]]
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[SUBI]], %[[SUBI_1]]
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT]], %[[MULI]]
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<i32>
//  CHECK-NEXT:   return %[[GENERIC]]

// -----
func.func @keeps_pad_of_an_argument(%x: tensor<3xi32>, %init: tensor<i32>) -> tensor<i32> {
  %c0_i32 = arith.constant 0 : i32
  %padded = tensor.pad %x low[1] high[0] {
  ^bb0(%i0: index):
    tensor.yield %c0_i32 : i32
  } : tensor<3xi32> to tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%padded, %padded : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_pad_of_an_argument(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[1] high[0]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[PADDED]] : tensor<4xi32>,
//  CHECK-SAME:       tensor<4xi32>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[R]]

// -----
// In turn: a padding that differs by place, one that is not known, and a pad of a pad.
func.func @keeps_unfit_pads(%x: tensor<3xi8>, %wide: tensor<3xi32>, %value: i32, %init: tensor<i32>) -> tensor<i32> {
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3xi8>) outs(%wide : tensor<3xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    linalg.yield %v : i32
  } -> tensor<3xi32>
  %by_place = tensor.pad %a low[1] high[0] {
  ^bb0(%i0: index):
    %place = arith.index_cast %i0 : index to i32
    tensor.yield %place : i32
  } : tensor<3xi32> to tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %first = linalg.dot ins(%by_place, %by_place : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  %unknown = tensor.pad %a low[1] high[0] {
  ^bb0(%i0: index):
    tensor.yield %value : i32
  } : tensor<3xi32> to tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %second = linalg.dot ins(%unknown, %unknown : tensor<4xi32>, tensor<4xi32>) outs(%first : tensor<i32>) -> tensor<i32>
  %once = tensor.pad %a low[1] high[0] {
  ^bb0(%i0: index):
    tensor.yield %c0_i32 : i32
  } : tensor<3xi32> to tensor<4xi32>
  %twice = tensor.pad %once low[0] high[1] {
  ^bb0(%i0: index):
    tensor.yield %c1_i32 : i32
  } : tensor<4xi32> to tensor<5xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%twice, %twice : tensor<5xi32>, tensor<5xi32>) outs(%second : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_unfit_pads(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[VALUE:[a-z0-9_]+]]: i32, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C1_I32:.+]] = arith.constant 1 : i32
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<3xi8>) outs(%[[WIDE]] : tensor<3xi32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[A]] low[1] high[0]
//       CHECK:   %[[FIRST:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[PADDED]] : tensor<4xi32>,
//  CHECK-SAME:       tensor<4xi32>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:   %[[PADDED_1:.+]] = tensor.pad %[[A]] low[1] high[0]
//       CHECK:   %[[SECOND:.+]] = linalg.generic {{.+}} ins(%[[PADDED_1]], %[[PADDED_1]] : tensor<4xi32>,
//  CHECK-SAME:       tensor<4xi32>) outs(%[[FIRST]] : tensor<i32>)
//       CHECK:   %[[PADDED_2:.+]] = tensor.pad %[[A]] low[1] high[0]
//       CHECK:   %[[PADDED_3:.+]] = tensor.pad %[[PADDED_2]] low[0] high[1]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED_3]], %[[PADDED_3]] : tensor<5xi32>,
//  CHECK-SAME:       tensor<5xi32>) outs(%[[SECOND]] : tensor<i32>)
//       CHECK:   return %[[R]]

// -----
// The pad's axes are not those of the narrow tensor.
func.func @keeps_pad_of_a_transpose(%x: tensor<2x2xi8>, %wide: tensor<2x2xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  %c0_i32 = arith.constant 0 : i32
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xi8>) outs(%wide : tensor<2x2xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    linalg.yield %v : i32
  } -> tensor<2x2xi32>
  %padded = tensor.pad %a low[1, 0] high[0, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %c0_i32 : i32
  } : tensor<2x2xi32> to tensor<3x2xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.contract indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>]
      ins(%padded, %padded : tensor<3x2xi32>, tensor<3x2xi32>) outs(%init : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// CHECK-LABEL: func.func @keeps_pad_of_a_transpose(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x2xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<2x2xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<3xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x2xi8>) outs(%[[WIDE]]
//  CHECK-SAME:       : tensor<2x2xi32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[A]] low[1, 0] high[0, 0]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[PADDED]] : tensor<3x2xi32>,
//  CHECK-SAME:       tensor<3x2xi32>) outs(%[[INIT]] : tensor<3xi32>)
//       CHECK:   return %[[R]]

// -----
// The added row would have no scale.
func.func @keeps_pad_with_a_scale_for_each_row(%x: tensor<2x2xi8>, %scales: tensor<2xf32>, %wide: tensor<2x2xf32>, %init: tensor<3xf32>)
    -> tensor<3xf32> {
  %c0_f32 = arith.constant 0.0 : f32
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %scales : tensor<2x2xi8>, tensor<2xf32>) outs(%wide : tensor<2x2xf32>) {
  ^bb0(%q: i8, %s: f32, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    %p = arith.mulf %v, %s : f32
    linalg.yield %p : f32
  } -> tensor<2x2xf32>
  %padded = tensor.pad %a low[1, 0] high[0, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %c0_f32 : f32
  } : tensor<2x2xf32> to tensor<3x2xf32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.contract indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>]
      ins(%padded, %padded : tensor<3x2xf32>, tensor<3x2xf32>) outs(%init : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func.func @keeps_pad_with_a_scale_for_each_row(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x2xi8>, %[[SCALES:[a-z0-9_]+]]: tensor<2xf32>,
//  CHECK-SAME:     %[[WIDE:[a-z0-9_]+]]: tensor<2x2xf32>, %[[INIT:[a-z0-9_]+]]: tensor<3xf32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[SCALES]] : tensor<2x2xi8>, tensor<2xf32>)
//  CHECK-SAME:       outs(%[[WIDE]] : tensor<2x2xf32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[A]] low[1, 0] high[0, 0]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[PADDED]] : tensor<3x2xf32>,
//  CHECK-SAME:       tensor<3x2xf32>) outs(%[[INIT]] : tensor<3xf32>)
//       CHECK:   return %[[R]]

// -----
// The zero point is one element of a longer tensor, which the pad could not take as it is.
func.func @keeps_pad_with_a_picked_zero_point(%x: tensor<3xi8>, %points: tensor<2xi8>, %wide: tensor<3xi32>, %init: tensor<i32>)
    -> tensor<i32> {
  %c0_i32 = arith.constant 0 : i32
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (1)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x, %points : tensor<3xi8>, tensor<2xi8>) outs(%wide : tensor<3xi32>) {
  ^bb0(%q: i8, %p: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    %point = arith.extsi %p : i8 to i32
    %d = arith.subi %v, %point : i32
    linalg.yield %d : i32
  } -> tensor<3xi32>
  %padded = tensor.pad %a low[1] high[0] {
  ^bb0(%i0: index):
    tensor.yield %c0_i32 : i32
  } : tensor<3xi32> to tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%padded, %padded : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_pad_with_a_picked_zero_point(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi8>, %[[POINTS:[a-z0-9_]+]]: tensor<2xi8>,
//  CHECK-SAME:     %[[WIDE:[a-z0-9_]+]]: tensor<3xi32>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[POINTS]] : tensor<3xi8>, tensor<2xi8>)
//  CHECK-SAME:       outs(%[[WIDE]] : tensor<3xi32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[A]] low[1] high[0]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[PADDED]] : tensor<4xi32>,
//  CHECK-SAME:       tensor<4xi32>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[R]]

// -----
func.func @padded_with_a_negative_number(%x: tensor<3xi8>, %wide: tensor<3xi32>, %init: tensor<i32>) -> tensor<i32> {
  %minus_3_i32 = arith.constant -3 : i32
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3xi8>) outs(%wide : tensor<3xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    linalg.yield %v : i32
  } -> tensor<3xi32>
  %padded = tensor.pad %a low[1] high[0] {
  ^bb0(%i0: index):
    tensor.yield %minus_3_i32 : i32
  } : tensor<3xi32> to tensor<4xi32>
  %r = linalg.dot ins(%padded, %padded : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @padded_with_a_negative_number(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[C_3_I8:.+]] = arith.constant -3 : i8
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[1] high[0]
//       CHECK:   %[[PADDED_1:.+]] = tensor.pad %[[X]] low[1] high[0]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[PADDED_1]] : tensor<4xi8>,
//  CHECK-SAME:       tensor<4xi8>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[GENERIC]]

// -----
func.func @zero_point_in_a_wide_constant(%x: tensor<4xi8>, %wide: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %points = arith.constant dense<[7]> : tensor<1xi32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (0)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x, %points : tensor<4xi8>, tensor<1xi32>) outs(%wide : tensor<4xi32>) {
  ^bb0(%q: i8, %p: i32, %out: i32):
    %v = arith.extsi %q : i8 to i32
    %d = arith.subi %v, %p : i32
    linalg.yield %d : i32
  } -> tensor<4xi32>
  %r = linalg.dot ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @zero_point_in_a_wide_constant(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<4xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[C7_I32:.+]] = arith.constant 7 : i32
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<i32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[EXTSI:.+]] = arith.extsi %[[IN]] : i8 to i32
//  CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[EXTSI]], %[[C7_I32]]
//  CHECK-NEXT:     %[[EXTSI_1:.+]] = arith.extsi %[[IN_1]] : i8 to i32
//  CHECK-NEXT:     %[[SUBI_1:.+]] = arith.subi %[[EXTSI_1]], %[[C7_I32]]
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[SUBI]], %[[SUBI_1]]
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT]], %[[MULI]]
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<i32>
//  CHECK-NEXT:   return %[[GENERIC]]

// -----
func.func @keeps_padded_zero_points(%x: tensor<2x2xi8>, %points: tensor<1xi8>, %short: tensor<1xi32>, %wide: tensor<2x2xi32>, %init: tensor<2xi32>)
    -> tensor<2xi32> {
  %c0_i32 = arith.constant 0 : i32
  %extended = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%points : tensor<1xi8>) outs(%short : tensor<1xi32>) {
  ^bb0(%p: i8, %out: i32):
    %v = arith.extsi %p : i8 to i32
    linalg.yield %v : i32
  } -> tensor<1xi32>
  %padded = tensor.pad %extended low[1] high[0] {
  ^bb0(%i0: index):
    tensor.yield %c0_i32 : i32
  } : tensor<1xi32> to tensor<2xi32>
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %padded : tensor<2x2xi8>, tensor<2xi32>) outs(%wide : tensor<2x2xi32>) {
  ^bb0(%q: i8, %p: i32, %out: i32):
    %v = arith.extsi %q : i8 to i32
    %d = arith.subi %v, %p : i32
    linalg.yield %d : i32
  } -> tensor<2x2xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.contract indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>]
      ins(%a, %a : tensor<2x2xi32>, tensor<2x2xi32>) outs(%init : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_padded_zero_points(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x2xi8>, %[[POINTS:[a-z0-9_]+]]: tensor<1xi8>,
//  CHECK-SAME:     %[[SHORT:[a-z0-9_]+]]: tensor<1xi32>, %[[WIDE:[a-z0-9_]+]]: tensor<2x2xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<2xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[EXTENDED:.+]] = linalg.generic {{.+}} ins(%[[POINTS]] : tensor<1xi8>) outs(%[[SHORT]]
//  CHECK-SAME:       : tensor<1xi32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[EXTENDED]] low[1] high[0]
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[PADDED]] : tensor<2x2xi8>, tensor<2xi32>)
//  CHECK-SAME:       outs(%[[WIDE]] : tensor<2x2xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]] : tensor<2x2xi32>,
//  CHECK-SAME:       tensor<2x2xi32>) outs(%[[INIT]] : tensor<2xi32>)
//       CHECK:   return %[[R]]

// -----
// The stored -3 is 253, which the flip makes 125.
func.func @flipped_constant_zero_point(%x: tensor<4xi8>, %wide: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %minus_128_i8 = arith.constant -128 : i8
  %points = arith.constant dense<[-3]> : tensor<1xi8>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (0)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x, %points : tensor<4xi8>, tensor<1xi8>) outs(%wide : tensor<4xi32>) {
  ^bb0(%q: i8, %p: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    %flipped = arith.xori %p, %minus_128_i8 : i8
    %point = arith.extsi %flipped : i8 to i32
    %d = arith.subi %v, %point : i32
    linalg.yield %d : i32
  } -> tensor<4xi32>
  %r = linalg.dot ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @flipped_constant_zero_point(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<4xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[C125_I32:.+]] = arith.constant 125 : i32
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<i32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[EXTSI:.+]] = arith.extsi %[[IN]] : i8 to i32
//  CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[EXTSI]], %[[C125_I32]]
//  CHECK-NEXT:     %[[EXTSI_1:.+]] = arith.extsi %[[IN_1]] : i8 to i32
//  CHECK-NEXT:     %[[SUBI_1:.+]] = arith.subi %[[EXTSI_1]], %[[C125_I32]]
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[SUBI]], %[[SUBI_1]]
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT]], %[[MULI]]
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<i32>
//  CHECK-NEXT:   return %[[GENERIC]]

// -----
func.func @signed_constant_zero_point(%x: tensor<4xi8>, %wide: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %points = arith.constant dense<[-3]> : tensor<1xi8>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (0)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x, %points : tensor<4xi8>, tensor<1xi8>) outs(%wide : tensor<4xi32>) {
  ^bb0(%q: i8, %p: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    %point = arith.extsi %p : i8 to i32
    %d = arith.subi %v, %point : i32
    linalg.yield %d : i32
  } -> tensor<4xi32>
  %r = linalg.dot ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @signed_constant_zero_point(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<4xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[C_3_I32:.+]] = arith.constant -3 : i32
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<i32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[EXTSI:.+]] = arith.extsi %[[IN]] : i8 to i32
//  CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[EXTSI]], %[[C_3_I32]]
//  CHECK-NEXT:     %[[EXTSI_1:.+]] = arith.extsi %[[IN_1]] : i8 to i32
//  CHECK-NEXT:     %[[SUBI_1:.+]] = arith.subi %[[EXTSI_1]], %[[C_3_I32]]
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[SUBI]], %[[SUBI_1]]
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT]], %[[MULI]]
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<i32>
//  CHECK-NEXT:   return %[[GENERIC]]

// -----
// The flips of the elements and of their zero point cancel.
func.func @both_flipped(%x: tensor<4xi8>, %p: i8, %wide: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %minus_128_i8 = arith.constant -128 : i8
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x, %p : tensor<4xi8>, i8) outs(%wide : tensor<4xi32>) {
  ^bb0(%q: i8, %z: i8, %out: i32):
    %lhs = arith.xori %q, %minus_128_i8 : i8
    %v = arith.extsi %lhs : i8 to i32
    %rhs = arith.xori %z, %minus_128_i8 : i8
    %point = arith.extsi %rhs : i8 to i32
    %d = arith.subi %v, %point : i32
    linalg.yield %d : i32
  } -> tensor<4xi32>
  %r = linalg.dot ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @both_flipped(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi8>, %[[P:[a-z0-9_]+]]: i8, %[[WIDE:[a-z0-9_]+]]: tensor<4xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]], %[[P]] : tensor<4xi8>, tensor<4xi8>,
//  CHECK-SAME:       i8) outs(%[[INIT]] : tensor<i32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[IN_2:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[EXTUI:.+]] = arith.extui %[[IN_2]] : i8 to i32
//  CHECK-NEXT:     %[[EXTUI_1:.+]] = arith.extui %[[IN]] : i8 to i32
//  CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[EXTUI_1]], %[[EXTUI]]
//  CHECK-NEXT:     %[[EXTUI_2:.+]] = arith.extui %[[IN_2]] : i8 to i32
//  CHECK-NEXT:     %[[EXTUI_3:.+]] = arith.extui %[[IN_1]] : i8 to i32
//  CHECK-NEXT:     %[[SUBI_1:.+]] = arith.subi %[[EXTUI_3]], %[[EXTUI_2]]
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[SUBI]], %[[SUBI_1]]
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT]], %[[MULI]]
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<i32>
//  CHECK-NEXT:   return %[[GENERIC]]

// -----
func.func @most_distant_zero_point(%x: tensor<4xi8>, %wide: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %c512_i32 = arith.constant 512 : i32
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%wide : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    %d = arith.subi %v, %c512_i32 : i32
    linalg.yield %d : i32
  } -> tensor<4xi32>
  %r = linalg.dot ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @most_distant_zero_point(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<4xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[C512_I32:.+]] = arith.constant 512 : i32
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[GENERIC]]
