// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --record-target=cpu=x86-64-v3 --generalize-named-ops=keep-fills=true --move-channels-last %s | filecheck %s

// Seven channels are one short of a vector.
func.func @keeps_seven_channels(%x: tensor<1x2x3xi32>, %w: tensor<7x2x2xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %zeros_empty = tensor.empty() : tensor<1x7x2xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<1x7x2xi32>) -> tensor<1x7x2xi32>
  %a = linalg.conv_1d_ncw_fcw
      ins(%x, %w : tensor<1x2x3xi32>, tensor<7x2x2xi32>) outs(%zeros : tensor<1x7x2xi32>) -> tensor<1x7x2xi32>
  %first = tensor.extract %a[%c0, %c0, %c0] : tensor<1x7x2xi32>
  return %first : i32
}
// CHECK-LABEL: func.func @keeps_seven_channels(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x2x3xi32>, %[[W:[a-z0-9_]+]]: tensor<7x2x2xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<1x2x3xi32>, tensor<7x2x2xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<1x7x2xi32>)
//       CHECK:   %[[EXTRACTED:.+]] = tensor.extract %[[A]][%[[C0]], %[[C0]], %[[C0]]]
//  CHECK-NEXT:   return %[[EXTRACTED]]

// -----
// A depthwise filter mixes no channels, and nothing before it has them last.
func.func @keeps_lone_depthwise(%x: tensor<1x8x3xi32>, %w: tensor<8x2xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %zeros_empty = tensor.empty() : tensor<1x8x2xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<1x8x2xi32>) -> tensor<1x8x2xi32>
  %a = linalg.depthwise_conv_1d_ncw_cw
      ins(%x, %w : tensor<1x8x3xi32>, tensor<8x2xi32>) outs(%zeros : tensor<1x8x2xi32>) -> tensor<1x8x2xi32>
  %first = tensor.extract %a[%c0, %c0, %c0] : tensor<1x8x2xi32>
  return %first : i32
}
// CHECK-LABEL: func.func @keeps_lone_depthwise(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x8x3xi32>, %[[W:[a-z0-9_]+]]: tensor<8x2xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<1x8x3xi32>, tensor<8x2xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<1x8x2xi32>)
//       CHECK:   %[[EXTRACTED:.+]] = tensor.extract %[[A]][%[[C0]], %[[C0]], %[[C0]]]
//  CHECK-NEXT:   return %[[EXTRACTED]]

// -----
// Only what comes after an op that mixes channels gets the new order.
func.func @keeps_op_before_the_first_convolution(%x: tensor<1x8x3xi32>, %w: tensor<8x8x2xi32>, %bias: tensor<1x8xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %empty = tensor.empty() : tensor<1x8x3xi32>
  %biased = linalg.generic {indexing_maps = [affine_map<(n, c, w) -> (n, c, w)>, affine_map<(n, c, w) -> (n, c)>, affine_map<(n, c, w) -> (n, c, w)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x, %bias : tensor<1x8x3xi32>, tensor<1x8xi32>) outs(%empty : tensor<1x8x3xi32>) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %s = arith.addi %a, %b : i32
    linalg.yield %s : i32
  } -> tensor<1x8x3xi32>
  %zeros_empty = tensor.empty() : tensor<1x8x2xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<1x8x2xi32>) -> tensor<1x8x2xi32>
  %a = linalg.conv_1d_ncw_fcw
      ins(%biased, %w : tensor<1x8x3xi32>, tensor<8x8x2xi32>) outs(%zeros : tensor<1x8x2xi32>) -> tensor<1x8x2xi32>
  %first = tensor.extract %a[%c0, %c0, %c0] : tensor<1x8x2xi32>
  return %first : i32
}
// CHECK-LABEL: func.func @keeps_op_before_the_first_convolution(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x8x3xi32>, %[[W:[a-z0-9_]+]]: tensor<8x8x2xi32>,
//  CHECK-SAME:     %[[BIAS:[a-z0-9_]+]]: tensor<1x8xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<1x8x3xi32>
//  CHECK-NEXT:   %[[BIASED:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[BIAS]] : tensor<1x8x3xi32>, tensor<1x8xi32>)
//  CHECK-SAME:       outs(%[[EMPTY]] : tensor<1x8x3xi32>)
//       CHECK:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<1x2x8xi32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[C0_I32]] : i32) outs(%[[EMPTY_1]] : tensor<1x2x8xi32>)
//  CHECK-SAME:       -> tensor<1x2x8xi32>
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[BIASED]], %[[W]] : tensor<1x8x3xi32>,
//  CHECK-SAME:       tensor<8x8x2xi32>) outs(%[[FILL]] : tensor<1x2x8xi32>)
//       CHECK:   %[[EXTRACTED:.+]] = tensor.extract %[[A]][%[[C0]], %[[C0]], %[[C0]]]
//  CHECK-NEXT:   return %[[EXTRACTED]]

// -----
// One of the two inputs has its channels last.
func.func @sum_with_a_transposed_term(%x: tensor<8x3xi32>, %turned: tensor<3x8xi32>, %w: tensor<8x2xi32>, %init: tensor<8x2xi32>)
    -> tensor<8x2xi32> {
  %empty = tensor.empty() : tensor<8x3xi32>
  %image = linalg.generic {indexing_maps = [affine_map<(c, i) -> (c, i)>, affine_map<(c, i) -> (i, c)>, affine_map<(c, i) -> (c, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %turned : tensor<8x3xi32>, tensor<3x8xi32>) outs(%empty : tensor<8x3xi32>) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %s = arith.addi %a, %b : i32
    linalg.yield %s : i32
  } -> tensor<8x3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(c, i, k) -> (c, i + k)>, affine_map<(c, i, k) -> (c, k)>, affine_map<(c, i, k) -> (c, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%image, %w : tensor<8x3xi32>, tensor<8x2xi32>) outs(%init : tensor<8x2xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<8x2xi32>
  return %r : tensor<8x2xi32>
}
// CHECK-LABEL: func.func @sum_with_a_transposed_term(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<8x3xi32>, %[[TURNED:[a-z0-9_]+]]: tensor<3x8xi32>,
//  CHECK-SAME:     %[[W:[a-z0-9_]+]]: tensor<8x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<8x2xi32>)
//       CHECK:   %[[IMAGE:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[TURNED]] : tensor<8x3xi32>, tensor<3x8xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<3x8xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[IMAGE]], %[[W]] : tensor<3x8xi32>,
//  CHECK-SAME:       tensor<8x2xi32>) outs(%[[INIT]] : tensor<8x2xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_channels_that_are_last(%x: tensor<1x3x2xi32>, %w: tensor<2x2x8xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %zeros_empty = tensor.empty() : tensor<1x2x8xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<1x2x8xi32>) -> tensor<1x2x8xi32>
  %a = linalg.conv_1d_nwc_wcf
      ins(%x, %w : tensor<1x3x2xi32>, tensor<2x2x8xi32>) outs(%zeros : tensor<1x2x8xi32>) -> tensor<1x2x8xi32>
  %first = tensor.extract %a[%c0, %c0, %c0] : tensor<1x2x8xi32>
  return %first : i32
}
// CHECK-LABEL: func.func @keeps_channels_that_are_last(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x3x2xi32>, %[[W:[a-z0-9_]+]]: tensor<2x2x8xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//       CHECK:   %[[A:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0,
//  CHECK-SAME:       d1 + d3, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d3, d4, d2)>, affine_map<(d0, d1, d2, d3, d4)
//  CHECK-SAME:       -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction",
//  CHECK-SAME:       "reduction"]} ins(%[[X]], %[[W]] : tensor<1x3x2xi32>, tensor<2x2x8xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<1x2x8xi32>)
//       CHECK:   %[[EXTRACTED:.+]] = tensor.extract %[[A]][%[[C0]], %[[C0]], %[[C0]]]
//  CHECK-NEXT:   return %[[EXTRACTED]]

// -----
// The second convolution adds to the first, so the two results are reordered together, once.
func.func @accumulated_twice(%x: tensor<1x2x4xi32>, %w: tensor<8x2x2xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zeros_empty = tensor.empty() : tensor<1x8x3xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %a = linalg.conv_1d_ncw_fcw
      ins(%x, %w : tensor<1x2x4xi32>, tensor<8x2x2xi32>) outs(%zeros : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %b = linalg.conv_1d_ncw_fcw
      ins(%x, %w : tensor<1x2x4xi32>, tensor<8x2x2xi32>) outs(%a : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %first = tensor.extract %b[%c0, %c1, %c2] : tensor<1x8x3xi32>
  return %first : i32
}
// CHECK-LABEL: func.func @accumulated_twice(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x2x4xi32>, %[[W:[a-z0-9_]+]]: tensor<8x2x2xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<1x3x8xi32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[C0_I32]] : i32) outs(%[[EMPTY]] : tensor<1x3x8xi32>)
//  CHECK-SAME:       -> tensor<1x3x8xi32>
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<1x2x4xi32>, tensor<8x2x2xi32>)
//  CHECK-SAME:       outs(%[[FILL]] : tensor<1x3x8xi32>)
//       CHECK:   %[[B:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<1x2x4xi32>,
//  CHECK-SAME:       tensor<8x2x2xi32>) outs(%[[A]] : tensor<1x3x8xi32>)
//       CHECK:   %[[EXTRACTED:.+]] = tensor.extract %[[B]][%[[C0]], %[[C2]], %[[C1]]]
//  CHECK-NEXT:   return %[[EXTRACTED]]

// -----
// The order reaches through the slice and the pad to the op that returns it.
func.func @keeps_order_fixed_far_away(%x: tensor<1x2x4xi32>, %w: tensor<8x2x2xi32>) -> tensor<1x8x4xi32> {
  %c0_i32 = arith.constant 0 : i32
  %zeros_empty = tensor.empty() : tensor<1x8x3xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  // expected-decline {{the tensor shares its layout with one of a 'func.return'}}
  %a = linalg.conv_1d_ncw_fcw
      ins(%x, %w : tensor<1x2x4xi32>, tensor<8x2x2xi32>) outs(%zeros : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %part = tensor.extract_slice %a[0, 0, 1] [1, 8, 2] [1, 1, 1] : tensor<1x8x3xi32> to tensor<1x8x2xi32>
  %padded = tensor.pad %part low[0, 0, 1] high[0, 0, 1] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %c0_i32 : i32
  } : tensor<1x8x2xi32> to tensor<1x8x4xi32>
  return %padded : tensor<1x8x4xi32>
}
// CHECK-LABEL: func.func @keeps_order_fixed_far_away(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x2x4xi32>, %[[W:[a-z0-9_]+]]: tensor<8x2x2xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<1x2x4xi32>, tensor<8x2x2xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<1x8x3xi32>)
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[A]][0, 0, 1] [1, 8, 2] [1, 1, 1]
//  CHECK-SAME:       : tensor<1x8x3xi32> to tensor<1x8x2xi32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE]] low[0, 0, 1] high[0, 0, 1]
//       CHECK:   return %[[PADDED]]

// -----
func.func @keeps_pad_that_uses_its_indices(%x: tensor<1x2x4xi32>, %w: tensor<8x2x2xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %zeros_empty = tensor.empty() : tensor<1x8x3xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  // expected-decline {{the tensor shares its layout with one of a 'tensor.pad'}}
  %a = linalg.conv_1d_ncw_fcw
      ins(%x, %w : tensor<1x2x4xi32>, tensor<8x2x2xi32>) outs(%zeros : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %padded = tensor.pad %a low[0, 0, 1] high[0, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    %place = arith.index_cast %i2 : index to i32
    tensor.yield %place : i32
  } : tensor<1x8x3xi32> to tensor<1x8x4xi32>
  %first = tensor.extract %padded[%c0, %c0, %c0] : tensor<1x8x4xi32>
  return %first : i32
}
// CHECK-LABEL: func.func @keeps_pad_that_uses_its_indices(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x2x4xi32>, %[[W:[a-z0-9_]+]]: tensor<8x2x2xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<1x2x4xi32>, tensor<8x2x2xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<1x8x3xi32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[A]] low[0, 0, 1] high[0, 0, 0]
//       CHECK:   %[[EXTRACTED:.+]] = tensor.extract %[[PADDED]][%[[C0]], %[[C0]], %[[C0]]]
//  CHECK-NEXT:   return %[[EXTRACTED]]

// -----
// The destination of the insert is filled anew in the new order. The fill that is only read stays as it is.
func.func @inserted_into_a_fill(%x: tensor<1x2x4xi32>, %w: tensor<8x2x2xi32>, %at: index) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c2_i32 = arith.constant 2 : i32
  %c1_i32 = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zeros_empty = tensor.empty() : tensor<1x8x3xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %a = linalg.conv_1d_ncw_fcw
      ins(%x, %w : tensor<1x2x4xi32>, tensor<8x2x2xi32>) outs(%zeros : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %twos_empty = tensor.empty() : tensor<1x8x3xi32>
  %twos = linalg.fill ins(%c2_i32 : i32) outs(%twos_empty : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %empty = tensor.empty() : tensor<1x8x3xi32>
  %b = linalg.mul ins(%twos, %a : tensor<1x8x3xi32>, tensor<1x8x3xi32>) outs(%empty : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %ones_empty = tensor.empty() : tensor<1x8x4xi32>
  %ones = linalg.fill ins(%c1_i32 : i32) outs(%ones_empty : tensor<1x8x4xi32>) -> tensor<1x8x4xi32>
  %whole = tensor.insert_slice %b into %ones[0, 0, 1] [1, 8, 3] [1, 1, 1] : tensor<1x8x3xi32> into tensor<1x8x4xi32>
  %first = tensor.extract %whole[%c0, %c1, %c2] : tensor<1x8x4xi32>
  return %first : i32
}
// CHECK-LABEL: func.func @inserted_into_a_fill(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x2x4xi32>, %[[W:[a-z0-9_]+]]: tensor<8x2x2xi32>,
//  CHECK-SAME:     %[[AT:[a-z0-9_]+]]: index)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C2_I32:.+]] = arith.constant 2 : i32
//  CHECK-NEXT:   %[[C1_I32:.+]] = arith.constant 1 : i32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<1x3x8xi32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[C0_I32]] : i32) outs(%[[EMPTY]] : tensor<1x3x8xi32>)
//  CHECK-SAME:       -> tensor<1x3x8xi32>
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<1x2x4xi32>, tensor<8x2x2xi32>)
//  CHECK-SAME:       outs(%[[FILL]] : tensor<1x3x8xi32>)
//       CHECK:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<1x8x3xi32>
//  CHECK-NEXT:   %[[FILL_1:.+]] = linalg.fill ins(%[[C2_I32]] : i32) outs(%[[EMPTY_1]] : tensor<1x8x3xi32>)
//  CHECK-SAME:       -> tensor<1x8x3xi32>
//  CHECK-NEXT:   %[[EMPTY_2:.+]] = tensor.empty() : tensor<1x3x8xi32>
//  CHECK-NEXT:   %[[B:.+]] = linalg.generic {{.+}} ins(%[[FILL_1]], %[[A]] : tensor<1x8x3xi32>,
//  CHECK-SAME:       tensor<1x3x8xi32>) outs(%[[EMPTY_2]] : tensor<1x3x8xi32>)
//       CHECK:   %[[EMPTY_3:.+]] = tensor.empty() : tensor<1x4x8xi32>
//  CHECK-NEXT:   %[[FILL_2:.+]] = linalg.fill ins(%[[C1_I32]] : i32) outs(%[[EMPTY_3]] : tensor<1x4x8xi32>)
//  CHECK-SAME:       -> tensor<1x4x8xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[B]] into %[[FILL_2]][0, 1, 0] [1, 3,
//  CHECK-SAME:       8] [1, 1, 1]
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[INSERTED_SLICE]][%[[C0]], %[[C2]], %[[C1]]]
//  CHECK-NEXT:   return %[[EXTRACTED]]

// -----
// A reduction is no epilogue, so it doesn't decide the layout of what it reads.
func.func @before_a_reduction(%x: tensor<1x2x4xi32>, %w: tensor<8x2x2xi32>, %sums: tensor<1x3xi32>, %total: tensor<i32>)
    -> tensor<i32> {
  %c0_i32 = arith.constant 0 : i32
  %zeros_empty = tensor.empty() : tensor<1x8x3xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %a = linalg.conv_1d_ncw_fcw
      ins(%x, %w : tensor<1x2x4xi32>, tensor<8x2x2xi32>) outs(%zeros : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %r = linalg.reduce { arith.addi } ins(%a : tensor<1x8x3xi32>) outs(%total : tensor<i32>) dimensions = [0, 1, 2]
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @before_a_reduction(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x2x4xi32>, %[[W:[a-z0-9_]+]]: tensor<8x2x2xi32>,
//  CHECK-SAME:     %[[SUMS:[a-z0-9_]+]]: tensor<1x3xi32>, %[[TOTAL:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<1x2x4xi32>, tensor<8x2x2xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<1x3x8xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]] : tensor<1x3x8xi32>) outs(%[[TOTAL]]
//  CHECK-SAME:       : tensor<i32>)
//       CHECK:   return %[[R]]

// -----
// The constant is read once and still transposed, since that is free. The argument is not worth a copy.
func.func @operands_of_an_epilogue(%x: tensor<1x2x4xi32>, %w: tensor<8x2x2xi32>, %other: tensor<1x8x3xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zeros_empty = tensor.empty() : tensor<1x8x3xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %a = linalg.conv_1d_ncw_fcw
      ins(%x, %w : tensor<1x2x4xi32>, tensor<8x2x2xi32>) outs(%zeros : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %table = arith.constant dense<3> : tensor<1x8x3xi32>
  %empty = tensor.empty() : tensor<1x8x3xi32>
  %b = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a, %table, %other : tensor<1x8x3xi32>, tensor<1x8x3xi32>, tensor<1x8x3xi32>) outs(%empty : tensor<1x8x3xi32>) {
  ^bb0(%u: i32, %v: i32, %t: i32, %out: i32):
    %p = arith.muli %u, %v : i32
    %s = arith.addi %p, %t : i32
    linalg.yield %s : i32
  } -> tensor<1x8x3xi32>
  %first = tensor.extract %b[%c0, %c1, %c2] : tensor<1x8x3xi32>
  return %first : i32
}
// CHECK-LABEL: func.func @operands_of_an_epilogue(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x2x4xi32>, %[[W:[a-z0-9_]+]]: tensor<8x2x2xi32>,
//  CHECK-SAME:     %[[OTHER:[a-z0-9_]+]]: tensor<1x8x3xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<1x2x4xi32>, tensor<8x2x2xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<1x3x8xi32>)
//       CHECK:   %[[CST:.+]] = arith.constant dense<3> : tensor<1x8x3xi32>
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[CST]] : tensor<1x8x3xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<1x3x8xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[GENERIC_1]], %[[OTHER]]
//  CHECK-SAME:       : tensor<1x3x8xi32>, tensor<1x3x8xi32>, tensor<1x8x3xi32>) outs(%{{[a-z0-9_]+}} : tensor<1x3x8xi32>)
//       CHECK:   %[[EXTRACTED:.+]] = tensor.extract %[[GENERIC_2]][%[[C0]], %[[C2]], %[[C1]]]
//  CHECK-NEXT:   return %[[EXTRACTED]]

// -----
// In turn, constants that have the order already, that are read through a window, and that are not read.
func.func @keeps_unfit_constants(%x: tensor<1x2x4xi32>, %w: tensor<8x2x2xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zeros_empty = tensor.empty() : tensor<1x8x3xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %a = linalg.conv_1d_ncw_fcw
      ins(%x, %w : tensor<1x2x4xi32>, tensor<8x2x2xi32>) outs(%zeros : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %bias = arith.constant dense<1> : tensor<8xi32>
  %longer = arith.constant dense<2> : tensor<8x4xi32>
  %shape = arith.constant dense<3> : tensor<8x3xi32>
  %empty = tensor.empty() : tensor<1x8x3xi32>
  %b = linalg.generic {indexing_maps = [affine_map<(n, c, i) -> (n, c, i)>, affine_map<(n, c, i) -> (c)>, affine_map<(n, c, i) -> (c, i + 1)>, affine_map<(n, c, i) -> (c, i)>, affine_map<(n, c, i) -> (n, c, i)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a, %bias, %longer, %shape : tensor<1x8x3xi32>, tensor<8xi32>, tensor<8x4xi32>, tensor<8x3xi32>) outs(%empty : tensor<1x8x3xi32>) {
  ^bb0(%u: i32, %v: i32, %t: i32, %unused: i32, %out: i32):
    %p = arith.muli %u, %v : i32
    %s = arith.addi %p, %t : i32
    linalg.yield %s : i32
  } -> tensor<1x8x3xi32>
  %first = tensor.extract %b[%c0, %c1, %c2] : tensor<1x8x3xi32>
  return %first : i32
}
// CHECK-LABEL: func.func @keeps_unfit_constants(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x2x4xi32>, %[[W:[a-z0-9_]+]]: tensor<8x2x2xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<1x3x8xi32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[C0_I32]] : i32) outs(%[[EMPTY]] : tensor<1x3x8xi32>)
//  CHECK-SAME:       -> tensor<1x3x8xi32>
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<1x2x4xi32>, tensor<8x2x2xi32>)
//  CHECK-SAME:       outs(%[[FILL]] : tensor<1x3x8xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i32, %[[IN_1:[a-z0-9_]+]]: i32, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[IN]], %[[IN_1]]
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT]], %[[MULI]]
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<1x3x8xi32>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<1> : tensor<8xi32>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<2> : tensor<8x4xi32>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<3> : tensor<8x3xi32>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<1x3x8xi32>
//  CHECK-NEXT:   %[[B:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[CST]], %[[CST_1]], %[[CST_2]]
//  CHECK-SAME:       : tensor<1x3x8xi32>, tensor<8xi32>, tensor<8x4xi32>, tensor<8x3xi32>) outs(%[[EMPTY_1]]
//  CHECK-SAME:       : tensor<1x3x8xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_2:[a-z0-9_]+]]: i32, %[[IN_3:[a-z0-9_]+]]: i32, %[[IN_4:[a-z0-9_]+]]: i32,
//  CHECK-SAME:       %[[IN_5:[a-z0-9_]+]]: i32, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[MULI_1:.+]] = arith.muli %[[IN_2]], %[[IN_3]]
//  CHECK-NEXT:     %[[ADDI_1:.+]] = arith.addi %[[MULI_1]], %[[IN_4]]
//  CHECK-NEXT:     linalg.yield %[[ADDI_1]] : i32
//  CHECK-NEXT:   } -> tensor<1x3x8xi32>
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[B]][%[[C0]], %[[C2]], %[[C1]]]
//  CHECK-NEXT:   return %[[EXTRACTED]]

// -----
// The lanes follow the result, which keeps its channels outside.
func.func @keeps_filter_of_a_fixed_result(%x: tensor<1x8x3xi32>, %init: tensor<1x8x2xi32>) -> tensor<1x8x2xi32> {
  %w = arith.constant dense<2> : tensor<8x2xi32>
  %r = linalg.depthwise_conv_1d_ncw_cw
      ins(%x, %w : tensor<1x8x3xi32>, tensor<8x2xi32>) outs(%init : tensor<1x8x2xi32>) -> tensor<1x8x2xi32>
  return %r : tensor<1x8x2xi32>
}
// CHECK-LABEL: func.func @keeps_filter_of_a_fixed_result(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x8x3xi32>, %[[INIT:[a-z0-9_]+]]: tensor<1x8x2xi32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<2> : tensor<8x2xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[CST]] : tensor<1x8x3xi32>, tensor<8x2xi32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<1x8x2xi32>)
//       CHECK:   return %[[R]]

// -----
// One result has its channels last, which is enough for the lanes to follow them.
func.func @epilogue_with_two_results(%x: tensor<1x2x4xi32>, %w: tensor<8x2x2xi32>, %given: tensor<1x8x3xi32>)
    -> (tensor<1x8x3xi32>, i32) {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zeros_empty = tensor.empty() : tensor<1x8x3xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %a = linalg.conv_1d_ncw_fcw
      ins(%x, %w : tensor<1x2x4xi32>, tensor<8x2x2xi32>) outs(%zeros : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %empty = tensor.empty() : tensor<1x8x3xi32>
  %b, %c = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<1x8x3xi32>) outs(%given, %empty : tensor<1x8x3xi32>, tensor<1x8x3xi32>) {
  ^bb0(%v: i32, %out: i32, %out2: i32):
    %p = arith.muli %v, %v : i32
    linalg.yield %v, %p : i32, i32
  } -> (tensor<1x8x3xi32>, tensor<1x8x3xi32>)
  %first = tensor.extract %c[%c0, %c1, %c2] : tensor<1x8x3xi32>
  return %b, %first : tensor<1x8x3xi32>, i32
}
// CHECK-LABEL: func.func @epilogue_with_two_results(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x2x4xi32>, %[[W:[a-z0-9_]+]]: tensor<8x2x2xi32>,
//  CHECK-SAME:     %[[GIVEN:[a-z0-9_]+]]: tensor<1x8x3xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<1x2x4xi32>, tensor<8x2x2xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<1x3x8xi32>)
//       CHECK:   %[[B:.+]]:2 = linalg.generic {{.+}} ins(%[[A]] : tensor<1x3x8xi32>) outs(%[[GIVEN]],
//  CHECK-SAME:       %{{[a-z0-9_]+}} : tensor<1x8x3xi32>, tensor<1x3x8xi32>)
//       CHECK:   %[[EXTRACTED:.+]] = tensor.extract %[[B]]#1[%[[C0]], %[[C2]], %[[C1]]]
//  CHECK-NEXT:   return %[[B]]#0, %[[EXTRACTED]]

// -----
// A vector of scales has its channels last, but that says nothing about the images that it scales.
func.func @keeps_image_with_computed_scales(%x: tensor<1x8x3xi32>, %s: tensor<8xi32>, %w: tensor<8x2xi32>, %init: tensor<1x8x2xi32>)
    -> tensor<1x8x2xi32> {
  %scales = linalg.mul ins(%s, %s : tensor<8xi32>, tensor<8xi32>) outs(%s : tensor<8xi32>) -> tensor<8xi32>
  %empty = tensor.empty() : tensor<1x8x3xi32>
  %scaled = linalg.generic {indexing_maps = [affine_map<(n, c, i) -> (n, c, i)>, affine_map<(n, c, i) -> (c)>, affine_map<(n, c, i) -> (n, c, i)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x, %scales : tensor<1x8x3xi32>, tensor<8xi32>) outs(%empty : tensor<1x8x3xi32>) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %p = arith.muli %a, %b : i32
    linalg.yield %p : i32
  } -> tensor<1x8x3xi32>
  %r = linalg.depthwise_conv_1d_ncw_cw
      ins(%scaled, %w : tensor<1x8x3xi32>, tensor<8x2xi32>) outs(%init : tensor<1x8x2xi32>) -> tensor<1x8x2xi32>
  return %r : tensor<1x8x2xi32>
}
// CHECK-LABEL: func.func @keeps_image_with_computed_scales(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x8x3xi32>, %[[S:[a-z0-9_]+]]: tensor<8xi32>,
//  CHECK-SAME:     %[[W:[a-z0-9_]+]]: tensor<8x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<1x8x2xi32>)
//  CHECK-NEXT:   %[[SCALES:.+]] = linalg.generic {{.+}} ins(%[[S]], %[[S]] : tensor<8xi32>, tensor<8xi32>)
//  CHECK-SAME:       outs(%[[S]] : tensor<8xi32>)
//       CHECK:   %[[SCALED:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[SCALES]] : tensor<1x8x3xi32>,
//  CHECK-SAME:       tensor<8xi32>) outs(%{{[a-z0-9_]+}} : tensor<1x8x3xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[SCALED]], %[[W]] : tensor<1x8x3xi32>,
//  CHECK-SAME:       tensor<8x2xi32>) outs(%[[INIT]] : tensor<1x8x2xi32>)
//       CHECK:   return %[[R]]

// -----
// A constant that gives an offset is no tensor to make anew.
func.func @offset_in_a_constant(%x: tensor<1x2x4xi32>, %w: tensor<8x2x2xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %zeros_empty = tensor.empty() : tensor<1x8x3xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %a = linalg.conv_1d_ncw_fcw
      ins(%x, %w : tensor<1x2x4xi32>, tensor<8x2x2xi32>) outs(%zeros : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %start = arith.constant 1 : index
  %part = tensor.extract_slice %a[0, 0, %start] [1, 8, 2] [1, 1, 1] : tensor<1x8x3xi32> to tensor<1x8x2xi32>
  %first = tensor.extract %part[%c0, %c0, %c0] : tensor<1x8x2xi32>
  return %first : i32
}
// CHECK-LABEL: func.func @offset_in_a_constant(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x2x4xi32>, %[[W:[a-z0-9_]+]]: tensor<8x2x2xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<1x2x4xi32>, tensor<8x2x2xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<1x3x8xi32>)
//       CHECK:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[A]][0, %[[C1]], 0] [1, 2, 8] [1, 1, 1]
//  CHECK-SAME:       : tensor<1x3x8xi32> to tensor<1x2x8xi32>
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[EXTRACTED_SLICE]][%[[C0]], %[[C0]], %[[C0]]]
//  CHECK-NEXT:   return %[[EXTRACTED]]

// -----
// The total has no channels, so it doesn't pass the new order on.
func.func @order_stops_at_a_total(%x: tensor<1x2x4xi32>, %w: tensor<8x2x2xi32>, %zero: tensor<i32>, %image: tensor<1x8x3xi32>, %taps: tensor<8x2xi32>, %init: tensor<1x8x2xi32>)
    -> tensor<1x8x2xi32> {
  %c0_i32 = arith.constant 0 : i32
  %zeros_empty = tensor.empty() : tensor<1x8x3xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %a = linalg.conv_1d_ncw_fcw
      ins(%x, %w : tensor<1x2x4xi32>, tensor<8x2x2xi32>) outs(%zeros : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %total = linalg.reduce { arith.addi } ins(%a : tensor<1x8x3xi32>) outs(%zero : tensor<i32>) dimensions = [0, 1, 2]
  %empty = tensor.empty() : tensor<1x8x3xi32>
  %scaled = linalg.generic {indexing_maps = [affine_map<(n, c, i) -> (n, c, i)>, affine_map<(n, c, i) -> ()>, affine_map<(n, c, i) -> (n, c, i)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%image, %total : tensor<1x8x3xi32>, tensor<i32>) outs(%empty : tensor<1x8x3xi32>) {
  ^bb0(%u: i32, %v: i32, %out: i32):
    %p = arith.muli %u, %v : i32
    linalg.yield %p : i32
  } -> tensor<1x8x3xi32>
  %r = linalg.depthwise_conv_1d_ncw_cw
      ins(%scaled, %taps : tensor<1x8x3xi32>, tensor<8x2xi32>) outs(%init : tensor<1x8x2xi32>) -> tensor<1x8x2xi32>
  return %r : tensor<1x8x2xi32>
}
// CHECK-LABEL: func.func @order_stops_at_a_total(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x2x4xi32>, %[[W:[a-z0-9_]+]]: tensor<8x2x2xi32>,
//  CHECK-SAME:     %[[ZERO:[a-z0-9_]+]]: tensor<i32>, %[[IMAGE:[a-z0-9_]+]]: tensor<1x8x3xi32>,
//  CHECK-SAME:     %[[TAPS:[a-z0-9_]+]]: tensor<8x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<1x8x2xi32>)
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<1x2x4xi32>, tensor<8x2x2xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<1x3x8xi32>)
//       CHECK:   %[[TOTAL:.+]] = linalg.generic {{.+}} ins(%[[A]] : tensor<1x3x8xi32>) outs(%[[ZERO]]
//  CHECK-SAME:       : tensor<i32>)
//       CHECK:   %[[SCALED:.+]] = linalg.generic {{.+}} ins(%[[IMAGE]], %[[TOTAL]] : tensor<1x8x3xi32>,
//  CHECK-SAME:       tensor<i32>) outs(%{{[a-z0-9_]+}} : tensor<1x8x3xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[SCALED]], %[[TAPS]] : tensor<1x8x3xi32>,
//  CHECK-SAME:       tensor<8x2xi32>) outs(%[[INIT]] : tensor<1x8x2xi32>)
//       CHECK:   return %[[R]]
