// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops=keep-fills=true --split-transposed-convolutions %s | filecheck %s

func.func @batch_is_kept_whole(%x: tensor<2x3xi32>, %w: tensor<3xi32>) -> tensor<2x5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<2x5xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<2x5xi32>) -> tensor<2x5xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 0] [2, 3] [1, 2] : tensor<2x3xi32> into tensor<2x5xi32>
  %padded = tensor.pad %spread low[0, 1] high[0, 1] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %c0_i32 : i32
  } : tensor<2x5xi32> to tensor<2x7xi32>
  %init_empty = tensor.empty() : tensor<2x5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<2x5xi32>) -> tensor<2x5xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(n, i, k) -> (n, i + k)>, affine_map<(n, i, k) -> (k)>, affine_map<(n, i, k) -> (n, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%padded, %w : tensor<2x7xi32>, tensor<3xi32>) outs(%init : tensor<2x5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<2x5xi32>
  return %r : tensor<2x5xi32>
}
// CHECK-LABEL: func.func @batch_is_kept_whole(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[0, 0] high[0, 1]
//       CHECK:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x3x2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[EMPTY]][0, 0, 0] [2, 3, 1] [1, 1, 1]
//  CHECK-SAME:       : tensor<2x3x2xi32> to tensor<2x3xi32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[C0_I32]] : i32) outs(%[[EXTRACTED_SLICE]] : tensor<2x3xi32>)
//  CHECK-SAME:       -> tensor<2x3xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[PADDED]][0, 0] [2, 3] [1, 1]
//  CHECK-SAME:       : tensor<2x4xi32> to tensor<2x3xi32>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<i32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<3xi32>) outs(%[[EMPTY_1]]
//  CHECK-SAME:       : tensor<i32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE_1]], %[[GENERIC]]
//  CHECK-SAME:       : tensor<2x3xi32>, tensor<i32>) outs(%[[FILL]] : tensor<2x3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC_1]] into %[[EMPTY]][0, 0, 0] [2, 3, 1] [1,
//  CHECK-SAME:       1, 1]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][0, 0, 1] [2, 3, 1] [1, 1, 1]
//  CHECK-SAME:       : tensor<2x3x2xi32> to tensor<2x3xi32>
//  CHECK-NEXT:   %[[FILL_1:.+]] = linalg.fill ins(%[[C0_I32]] : i32) outs(%[[EXTRACTED_SLICE_2]] : tensor<2x3xi32>)
//  CHECK-SAME:       -> tensor<2x3xi32>
//  CHECK-NEXT:   %[[EMPTY_2:.+]] = tensor.empty() : tensor<2xi32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<3xi32>) outs(%[[EMPTY_2]]
//  CHECK-SAME:       : tensor<2xi32>)
//       CHECK:   %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[GENERIC_2]] : tensor<2x4xi32>,
//  CHECK-SAME:       tensor<2xi32>) outs(%[[FILL_1]] : tensor<2x3xi32>)
//       CHECK:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[GENERIC_3]] into %[[INSERTED_SLICE]][0, 0,
//  CHECK-SAME:       1] [2, 3, 1] [1, 1, 1]
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[INSERTED_SLICE_1]] {{\[\[}}0], [1, 2]]
//  CHECK-SAME:       : tensor<2x3x2xi32> into tensor<2x6xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_3:.+]] = tensor.extract_slice %[[COLLAPSED]][0, 0] [2, 5] [1, 1]
//  CHECK-SAME:       : tensor<2x6xi32> to tensor<2x5xi32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE_3]]

// -----
// An axis with a border on one side is a window too, of one tap and one phase.
func.func @batch_with_a_border(%x: tensor<1x3xi32>, %w: tensor<3xi32>) -> tensor<2x5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<1x7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<1x7xi32>) -> tensor<1x7xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 1] [1, 3] [1, 2] : tensor<1x3xi32> into tensor<1x7xi32>
  %padded = tensor.pad %spread low[0, 0] high[1, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %c0_i32 : i32
  } : tensor<1x7xi32> to tensor<2x7xi32>
  %init_empty = tensor.empty() : tensor<2x5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<2x5xi32>) -> tensor<2x5xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(n, i, k) -> (n, i + k)>, affine_map<(n, i, k) -> (k)>, affine_map<(n, i, k) -> (n, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%padded, %w : tensor<2x7xi32>, tensor<3xi32>) outs(%init : tensor<2x5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<2x5xi32>
  return %r : tensor<2x5xi32>
}
// CHECK-LABEL: func.func @batch_with_a_border(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[X]] low[0, 0] high[1, 1]
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %{{[a-z0-9_]+}}[0, 0, 0] [2, 3, 1] [1, 1, 1]
//  CHECK-SAME:       : tensor<2x3x2xi32> to tensor<2x3xi32>
//       CHECK:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[PADDED]][0, 0] [2, 3] [1, 1]
//  CHECK-SAME:       : tensor<2x4xi32> to tensor<2x3xi32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE_1]], %[[GENERIC]]
//  CHECK-SAME:       : tensor<2x3xi32>, tensor<i32>) outs(%{{[a-z0-9_]+}} : tensor<2x3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC_1]] into %{{[a-z0-9_]+}}[0, 0, 0] [2, 3, 1] [1,
//  CHECK-SAME:       1, 1]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][0, 0, 1] [2, 3, 1] [1, 1, 1]
//  CHECK-SAME:       : tensor<2x3x2xi32> to tensor<2x3xi32>
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<3xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xi32>)
//       CHECK:   %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[GENERIC_2]] : tensor<2x4xi32>,
//  CHECK-SAME:       tensor<2xi32>) outs(%{{[a-z0-9_]+}} : tensor<2x3xi32>)
//       CHECK:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[GENERIC_3]] into %[[INSERTED_SLICE]][0, 0,
//  CHECK-SAME:       1] [2, 3, 1] [1, 1, 1]
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[INSERTED_SLICE_1]] {{\[\[}}0], [1, 2]]
//  CHECK-SAME:       : tensor<2x3x2xi32> into tensor<2x6xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_3:.+]] = tensor.extract_slice %[[COLLAPSED]][0, 0] [2, 5] [1, 1]
//  CHECK-SAME:       : tensor<2x6xi32> to tensor<2x5xi32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE_3]]

// -----
// So is one that the insert fills only in part.
func.func @batch_with_a_spare_row(%x: tensor<1x3xi32>, %w: tensor<3xi32>) -> tensor<2x5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<2x7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<2x7xi32>) -> tensor<2x7xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 1] [1, 3] [1, 2] : tensor<1x3xi32> into tensor<2x7xi32>
  %init_empty = tensor.empty() : tensor<2x5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<2x5xi32>) -> tensor<2x5xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(n, i, k) -> (n, i + k)>, affine_map<(n, i, k) -> (k)>, affine_map<(n, i, k) -> (n, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%spread, %w : tensor<2x7xi32>, tensor<3xi32>) outs(%init : tensor<2x5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<2x5xi32>
  return %r : tensor<2x5xi32>
}
// CHECK-LABEL: func.func @batch_with_a_spare_row(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[X]] low[0, 0] high[1, 1]
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %{{[a-z0-9_]+}}[0, 0, 0] [2, 3, 1] [1, 1, 1]
//  CHECK-SAME:       : tensor<2x3x2xi32> to tensor<2x3xi32>
//       CHECK:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[PADDED]][0, 0] [2, 3] [1, 1]
//  CHECK-SAME:       : tensor<2x4xi32> to tensor<2x3xi32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE_1]], %[[GENERIC]]
//  CHECK-SAME:       : tensor<2x3xi32>, tensor<i32>) outs(%{{[a-z0-9_]+}} : tensor<2x3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC_1]] into %{{[a-z0-9_]+}}[0, 0, 0] [2, 3, 1] [1,
//  CHECK-SAME:       1, 1]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][0, 0, 1] [2, 3, 1] [1, 1, 1]
//  CHECK-SAME:       : tensor<2x3x2xi32> to tensor<2x3xi32>
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<3xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xi32>)
//       CHECK:   %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[GENERIC_2]] : tensor<2x4xi32>,
//  CHECK-SAME:       tensor<2xi32>) outs(%{{[a-z0-9_]+}} : tensor<2x3xi32>)
//       CHECK:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[GENERIC_3]] into %[[INSERTED_SLICE]][0, 0,
//  CHECK-SAME:       1] [2, 3, 1] [1, 1, 1]
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[INSERTED_SLICE_1]] {{\[\[}}0], [1, 2]]
//  CHECK-SAME:       : tensor<2x3x2xi32> into tensor<2x6xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_3:.+]] = tensor.extract_slice %[[COLLAPSED]][0, 0] [2, 5] [1, 1]
//  CHECK-SAME:       : tensor<2x6xi32> to tensor<2x5xi32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE_3]]

// -----
// So is one that a crop shortens.
func.func @cropped_batch(%x: tensor<3x3xi32>, %w: tensor<3xi32>) -> tensor<2x5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<3x7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<3x7xi32>) -> tensor<3x7xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 1] [3, 3] [1, 2] : tensor<3x3xi32> into tensor<3x7xi32>
  %cropped = tensor.extract_slice %spread[1, 0] [2, 7] [1, 1] : tensor<3x7xi32> to tensor<2x7xi32>
  %init_empty = tensor.empty() : tensor<2x5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<2x5xi32>) -> tensor<2x5xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(n, i, k) -> (n, i + k)>, affine_map<(n, i, k) -> (k)>, affine_map<(n, i, k) -> (n, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%cropped, %w : tensor<2x7xi32>, tensor<3xi32>) outs(%init : tensor<2x5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<2x5xi32>
  return %r : tensor<2x5xi32>
}
// CHECK-LABEL: func.func @cropped_batch(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[X]] low[0, 0] high[0, 1]
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %{{[a-z0-9_]+}}[0, 0, 0] [2, 3, 1] [1, 1, 1]
//  CHECK-SAME:       : tensor<2x3x2xi32> to tensor<2x3xi32>
//       CHECK:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[PADDED]][1, 0] [2, 3] [1, 1]
//  CHECK-SAME:       : tensor<3x4xi32> to tensor<2x3xi32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE_1]], %[[GENERIC]]
//  CHECK-SAME:       : tensor<2x3xi32>, tensor<i32>) outs(%{{[a-z0-9_]+}} : tensor<2x3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC_1]] into %{{[a-z0-9_]+}}[0, 0, 0] [2, 3, 1] [1,
//  CHECK-SAME:       1, 1]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][0, 0, 1] [2, 3, 1] [1, 1, 1]
//  CHECK-SAME:       : tensor<2x3x2xi32> to tensor<2x3xi32>
//       CHECK:   %[[EXTRACTED_SLICE_3:.+]] = tensor.extract_slice %[[PADDED]][1, 0] [2, 4] [1, 1]
//  CHECK-SAME:       : tensor<3x4xi32> to tensor<2x4xi32>
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<3xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xi32>)
//       CHECK:   %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE_3]], %[[GENERIC_2]]
//  CHECK-SAME:       : tensor<2x4xi32>, tensor<2xi32>) outs(%{{[a-z0-9_]+}} : tensor<2x3xi32>)
//       CHECK:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[GENERIC_3]] into %[[INSERTED_SLICE]][0, 0,
//  CHECK-SAME:       1] [2, 3, 1] [1, 1, 1]
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[INSERTED_SLICE_1]] {{\[\[}}0], [1, 2]]
//  CHECK-SAME:       : tensor<2x3x2xi32> into tensor<2x6xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_4:.+]] = tensor.extract_slice %[[COLLAPSED]][0, 0] [2, 5] [1, 1]
//  CHECK-SAME:       : tensor<2x6xi32> to tensor<2x5xi32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE_4]]

// -----
// Each part starts from its own broadcast of the bias.
func.func @bias_for_each_row(%x: tensor<2x3xi32>, %w: tensor<3xi32>, %bias: tensor<2xi32>) -> tensor<2x5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<2x7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<2x7xi32>) -> tensor<2x7xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 1] [2, 3] [1, 2] : tensor<2x3xi32> into tensor<2x7xi32>
  %empty = tensor.empty() : tensor<2x5xi32>
  %init = linalg.broadcast ins(%bias : tensor<2xi32>) outs(%empty : tensor<2x5xi32>) dimensions = [1]
  %r = linalg.generic {indexing_maps = [affine_map<(n, i, k) -> (n, i + k)>, affine_map<(n, i, k) -> (k)>, affine_map<(n, i, k) -> (n, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%spread, %w : tensor<2x7xi32>, tensor<3xi32>) outs(%init : tensor<2x5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<2x5xi32>
  return %r : tensor<2x5xi32>
}
// CHECK-LABEL: func.func @bias_for_each_row(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[BIAS:[a-z0-9_]+]]: tensor<2xi32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[X]] low[0, 0] high[0, 1]
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %{{[a-z0-9_]+}}[0, 0, 0] [2, 3, 1] [1, 1, 1]
//  CHECK-SAME:       : tensor<2x3x2xi32> to tensor<2x3xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>, affine_map<(d0,
//  CHECK-SAME:       d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[BIAS]] : tensor<2xi32>)
//  CHECK-SAME:       outs(%[[EXTRACTED_SLICE]] : tensor<2x3xi32>)
//       CHECK:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[PADDED]][0, 0] [2, 3] [1, 1]
//  CHECK-SAME:       : tensor<2x4xi32> to tensor<2x3xi32>
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<() -> (1)>, affine_map<() -> ()>],
//  CHECK-SAME:       iterator_types = []} ins(%[[W]] : tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> ()>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel",
//  CHECK-SAME:       "parallel"]} ins(%[[EXTRACTED_SLICE_1]], %[[GENERIC_1]] : tensor<2x3xi32>, tensor<i32>)
//  CHECK-SAME:       outs(%[[GENERIC]] : tensor<2x3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC_2]] into %{{[a-z0-9_]+}}[0, 0, 0] [2, 3, 1] [1,
//  CHECK-SAME:       1, 1]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][0, 0, 1] [2, 3, 1] [1, 1, 1]
//  CHECK-SAME:       : tensor<2x3x2xi32> to tensor<2x3xi32>
//  CHECK-NEXT:   %[[GENERIC_3:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>, affine_map<(d0,
//  CHECK-SAME:       d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[BIAS]] : tensor<2xi32>)
//  CHECK-SAME:       outs(%[[EXTRACTED_SLICE_2]] : tensor<2x3xi32>)
//       CHECK:   %[[GENERIC_4:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 2)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[W]] : tensor<3xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xi32>)
//       CHECK:   %[[GENERIC_5:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1 + d2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "reduction"]} ins(%[[PADDED]], %[[GENERIC_4]]
//  CHECK-SAME:       : tensor<2x4xi32>, tensor<2xi32>) outs(%[[GENERIC_3]] : tensor<2x3xi32>)
//       CHECK:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[GENERIC_5]] into %[[INSERTED_SLICE]][0, 0,
//  CHECK-SAME:       1] [2, 3, 1] [1, 1, 1]
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[INSERTED_SLICE_1]] {{\[\[}}0], [1, 2]]
//  CHECK-SAME:       : tensor<2x3x2xi32> into tensor<2x6xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_3:.+]] = tensor.extract_slice %[[COLLAPSED]][0, 0] [2, 5] [1, 1]
//  CHECK-SAME:       : tensor<2x6xi32> to tensor<2x5xi32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE_3]]

// -----
func.func @unsigned_zero_point_of_zero(%x: tensor<3xi8>, %w: tensor<3xi32>) -> tensor<5xi32> {
  %c0_i8 = arith.constant 0 : i8
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi8>
  %gaps = linalg.fill ins(%c0_i8 : i8) outs(%gaps_empty : tensor<7xi8>) -> tensor<7xi8>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi8> into tensor<7xi8>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi8>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%v: i8, %t: i32, %sum: i32):
    %wide = arith.extui %v : i8 to i32
    %lhs = arith.subi %wide, %c0_i32 : i32
    %p = arith.muli %lhs, %t : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @unsigned_zero_point_of_zero(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi8>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %{{[a-z0-9_]+}} {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<3x2xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[COLLAPSED]][0] [5] [1]
//  CHECK-SAME:       : tensor<6xi32> to tensor<5xi32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]]

// -----
// The gaps hold 128, which a constant spells as -128.
func.func @unsigned_zero_point_of_128(%x: tensor<3xi8>, %w: tensor<3xi32>) -> tensor<5xi32> {
  %minus_128_i8 = arith.constant -128 : i8
  %c0_i32 = arith.constant 0 : i32
  %c128_i32 = arith.constant 128 : i32
  %gaps_empty = tensor.empty() : tensor<7xi8>
  %gaps = linalg.fill ins(%minus_128_i8 : i8) outs(%gaps_empty : tensor<7xi8>) -> tensor<7xi8>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi8> into tensor<7xi8>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi8>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%v: i8, %t: i32, %sum: i32):
    %wide = arith.extui %v : i8 to i32
    %lhs = arith.subi %wide, %c128_i32 : i32
    %p = arith.muli %lhs, %t : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @unsigned_zero_point_of_128(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi8>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %{{[a-z0-9_]+}} {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<3x2xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[COLLAPSED]][0] [5] [1]
//  CHECK-SAME:       : tensor<6xi32> to tensor<5xi32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]]

// -----
func.func @unsigned_zero_point_of_127(%x: tensor<3xi8>, %w: tensor<3xi32>) -> tensor<5xi32> {
  %c127_i8 = arith.constant 127 : i8
  %c0_i32 = arith.constant 0 : i32
  %c127_i32 = arith.constant 127 : i32
  %gaps_empty = tensor.empty() : tensor<7xi8>
  %gaps = linalg.fill ins(%c127_i8 : i8) outs(%gaps_empty : tensor<7xi8>) -> tensor<7xi8>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi8> into tensor<7xi8>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi8>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%v: i8, %t: i32, %sum: i32):
    %wide = arith.extui %v : i8 to i32
    %lhs = arith.subi %wide, %c127_i32 : i32
    %p = arith.muli %lhs, %t : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @unsigned_zero_point_of_127(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi8>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %{{[a-z0-9_]+}} {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<3x2xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[COLLAPSED]][0] [5] [1]
//  CHECK-SAME:       : tensor<6xi32> to tensor<5xi32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]]

// -----
// The filter is constant before it is widened.
func.func @narrow_filter(%x: tensor<3xf32>) -> tensor<5xf32> {
  %c0_f32 = arith.constant 0.0 : f32
  %w = arith.constant dense<[1.0, 2.0]> : tensor<2xf16>
  %gaps_empty = tensor.empty() : tensor<6xf32>
  %gaps = linalg.fill ins(%c0_f32 : f32) outs(%gaps_empty : tensor<6xf32>) -> tensor<6xf32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xf32> into tensor<6xf32>
  %init_empty = tensor.empty() : tensor<5xf32>
  %init = linalg.fill ins(%c0_f32 : f32) outs(%init_empty : tensor<5xf32>) -> tensor<5xf32>
  %r = linalg.conv_1d ins(%spread, %w : tensor<6xf32>, tensor<2xf16>) outs(%init : tensor<5xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func.func @narrow_filter(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%{{[a-z0-9_]+}} : tensor<2xf16>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xf16>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[GENERIC]] : tensor<3xf32>, tensor<2xf16>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<3x2xf32>)
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[GENERIC_1]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<3x2xf32> into tensor<6xf32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[COLLAPSED]][0] [5] [1]
//  CHECK-SAME:       : tensor<6xf32> to tensor<5xf32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]]

// -----
// The bias is a constant without a -0.0 before it is widened.
func.func @narrow_bias(%x: tensor<3xf32>) -> tensor<5xf32> {
  %c0_f32 = arith.constant 0.0 : f32
  %w = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %bias = arith.constant dense<0.5> : tensor<f16>
  %gaps_empty = tensor.empty() : tensor<6xf32>
  %gaps = linalg.fill ins(%c0_f32 : f32) outs(%gaps_empty : tensor<6xf32>) -> tensor<6xf32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xf32> into tensor<6xf32>
  %empty = tensor.empty() : tensor<5xf32>
  %init = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%bias : tensor<f16>) outs(%empty : tensor<5xf32>) {
  ^bb0(%b: f16, %out: f32):
    %wide = arith.extf %b : f16 to f32
    linalg.yield %wide : f32
  } -> tensor<5xf32>
  %r = linalg.conv_1d ins(%spread, %w : tensor<6xf32>, tensor<2xf32>) outs(%init : tensor<5xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func.func @narrow_bias(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%{{[a-z0-9_]+}} : tensor<f16>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<3x2xf32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%{{[a-z0-9_]+}} : tensor<2xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[GENERIC_1]] : tensor<3xf32>,
//  CHECK-SAME:       tensor<2xf32>) outs(%[[GENERIC]] : tensor<3x2xf32>)
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[GENERIC_2]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<3x2xf32> into tensor<6xf32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[COLLAPSED]][0] [5] [1]
//  CHECK-SAME:       : tensor<6xf32> to tensor<5xf32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]]
