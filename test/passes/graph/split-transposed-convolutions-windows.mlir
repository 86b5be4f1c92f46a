// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops=keep-fills=true --split-transposed-convolutions %s | filecheck %s

// The border moves the image by two places. The spread tensor and the old init go.
func.func @padded_after_the_insert(%x: tensor<3xi32>, %w: tensor<3xi32>) -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<5xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<5xi32>) -> tensor<5xi32>
  %spread = tensor.insert_slice %x into %gaps[0] [3] [2] : tensor<3xi32> into tensor<5xi32>
  %padded = tensor.pad %spread low[2] high[0] {
  ^bb0(%i0: index):
    tensor.yield %c0_i32 : i32
  } : tensor<5xi32> to tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%padded, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @padded_after_the_insert(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[1] high[0]
//       CHECK:   %[[EMPTY:.+]] = tensor.empty() : tensor<3x2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[EMPTY]][0, 0] [3, 1] [1, 1]
//  CHECK-SAME:       : tensor<3x2xi32> to tensor<3xi32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[C0_I32]] : i32) outs(%[[EXTRACTED_SLICE]] : tensor<3xi32>)
//  CHECK-SAME:       -> tensor<3xi32>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<2xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<3xi32>) outs(%[[EMPTY_1]]
//  CHECK-SAME:       : tensor<2xi32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[GENERIC]] : tensor<4xi32>,
//  CHECK-SAME:       tensor<2xi32>) outs(%[[FILL]] : tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC_1]] into %[[EMPTY]][0, 0] [3, 1] [1, 1]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][0, 1] [3, 1] [1, 1]
//  CHECK-SAME:       : tensor<3x2xi32> to tensor<3xi32>
//  CHECK-NEXT:   %[[FILL_1:.+]] = linalg.fill ins(%[[C0_I32]] : i32) outs(%[[EXTRACTED_SLICE_1]] : tensor<3xi32>)
//  CHECK-SAME:       -> tensor<3xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[PADDED]][1] [3] [1]
//  CHECK-SAME:       : tensor<4xi32> to tensor<3xi32>
//  CHECK-NEXT:   %[[EMPTY_2:.+]] = tensor.empty() : tensor<i32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<3xi32>) outs(%[[EMPTY_2]]
//  CHECK-SAME:       : tensor<i32>)
//       CHECK:   %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE_2]], %[[GENERIC_2]]
//  CHECK-SAME:       : tensor<3xi32>, tensor<i32>) outs(%[[FILL_1]] : tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[GENERIC_3]] into %[[INSERTED_SLICE]][0, 1] [3,
//  CHECK-SAME:       1] [1, 1]
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[INSERTED_SLICE_1]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<3x2xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_3:.+]] = tensor.extract_slice %[[COLLAPSED]][0] [5] [1]
//  CHECK-SAME:       : tensor<6xi32> to tensor<5xi32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE_3]]

// -----
func.func @window_with_an_offset(%x: tensor<3xi32>, %w: tensor<3xi32>) -> tensor<4xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<4xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<4xi32>) -> tensor<4xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k + 1)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @window_with_an_offset(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %{{[a-z0-9_]+}}[0, 0] [2, 1] [1, 1]
//  CHECK-SAME:       : tensor<2x2xi32> to tensor<2xi32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<2xi32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[GENERIC]] : tensor<3xi32>, tensor<2xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC_1]] into %{{[a-z0-9_]+}}[0, 0] [2, 1] [1, 1]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][0, 1] [2, 1] [1, 1]
//  CHECK-SAME:       : tensor<2x2xi32> to tensor<2xi32>
//       CHECK:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[X]][1] [2] [1]
//  CHECK-SAME:       : tensor<3xi32> to tensor<2xi32>
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE_2]], %[[GENERIC_2]]
//  CHECK-SAME:       : tensor<2xi32>, tensor<i32>) outs(%{{[a-z0-9_]+}} : tensor<2xi32>)
//       CHECK:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[GENERIC_3]] into %[[INSERTED_SLICE]][0, 1] [2,
//  CHECK-SAME:       1] [1, 1]
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[INSERTED_SLICE_1]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x2xi32> into tensor<4xi32>
//  CHECK-NEXT:   return %[[COLLAPSED]]

// -----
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
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[X]] low[0, 0] high[0, 1]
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
// With one tap, every second position meets only zeros, and is just its init.
func.func @phase_without_taps(%x: tensor<3xi32>, %w: tensor<1xi32>) -> tensor<7xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<7xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<7xi32>) -> tensor<7xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<1xi32>) outs(%init : tensor<7xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<7xi32>
  return %r : tensor<7xi32>
}
// CHECK-LABEL: func.func @phase_without_taps(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<1xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[0] high[1]
//       CHECK:   %[[EMPTY:.+]] = tensor.empty() : tensor<4x2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[EMPTY]][0, 0] [4, 1] [1, 1]
//  CHECK-SAME:       : tensor<4x2xi32> to tensor<4xi32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[C0_I32]] : i32) outs(%[[EXTRACTED_SLICE]] : tensor<4xi32>)
//  CHECK-SAME:       -> tensor<4xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[FILL]] into %[[EMPTY]][0, 0] [4, 1] [1, 1]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][0, 1] [4, 1] [1, 1]
//  CHECK-SAME:       : tensor<4x2xi32> to tensor<4xi32>
//  CHECK-NEXT:   %[[FILL_1:.+]] = linalg.fill ins(%[[C0_I32]] : i32) outs(%[[EXTRACTED_SLICE_1]] : tensor<4xi32>)
//  CHECK-SAME:       -> tensor<4xi32>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<i32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<1xi32>) outs(%[[EMPTY_1]]
//  CHECK-SAME:       : tensor<i32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[GENERIC]] : tensor<4xi32>,
//  CHECK-SAME:       tensor<i32>) outs(%[[FILL_1]] : tensor<4xi32>)
//       CHECK:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[GENERIC_1]] into %[[INSERTED_SLICE]][0, 1] [4,
//  CHECK-SAME:       1] [1, 1]
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[INSERTED_SLICE_1]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<4x2xi32> into tensor<8xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[COLLAPSED]][0] [7] [1]
//  CHECK-SAME:       : tensor<8xi32> to tensor<7xi32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE_2]]

// -----
// The rows are spread, and the sum runs along the columns. The odd rows need no convolution.
func.func @spread_axis_without_taps(%x: tensor<2x3xi32>, %w: tensor<3xi32>) -> tensor<3xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<3x3xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<3x3xi32>) -> tensor<3x3xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 0] [2, 3] [2, 1] : tensor<2x3xi32> into tensor<3x3xi32>
  %init_empty = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<3xi32>) -> tensor<3xi32>
  %r = linalg.contract indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>]
      ins(%spread, %w : tensor<3x3xi32>, tensor<3xi32>) outs(%init : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// CHECK-LABEL: func.func @spread_axis_without_taps(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %{{[a-z0-9_]+}}[0, 0] [2, 1] [1, 1]
//  CHECK-SAME:       : tensor<2x2xi32> to tensor<2xi32>
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<2x3xi32>, tensor<3xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[R]] into %{{[a-z0-9_]+}}[0, 0] [2, 1] [1, 1]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][0, 1] [2, 1] [1, 1]
//  CHECK-SAME:       : tensor<2x2xi32> to tensor<2xi32>
//       CHECK:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %{{[a-z0-9_]+}} into %[[INSERTED_SLICE]][0, 1] [2, 1] [1,
//  CHECK-SAME:       1]
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[INSERTED_SLICE_1]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x2xi32> into tensor<4xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[COLLAPSED]][0] [3] [1]
//  CHECK-SAME:       : tensor<4xi32> to tensor<3xi32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE_2]]

// -----
// Of four parts, only one has taps along both axes.
func.func @two_spread_axes(%x: tensor<2x2xi32>, %w: tensor<1x1xi32>) -> tensor<3x3xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<3x3xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<3x3xi32>) -> tensor<3x3xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 0] [2, 2] [2, 2] : tensor<2x2xi32> into tensor<3x3xi32>
  %init_empty = tensor.empty() : tensor<3x3xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<3x3xi32>) -> tensor<3x3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k, l) -> (i + k, j + l)>, affine_map<(i, j, k, l) -> (k, l)>, affine_map<(i, j, k, l) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%spread, %w : tensor<3x3xi32>, tensor<1x1xi32>) outs(%init : tensor<3x3xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}
// CHECK-LABEL: func.func @two_spread_axes(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x2xi32>, %[[W:[a-z0-9_]+]]: tensor<1x1xi32>)
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %{{[a-z0-9_]+}}[0, 0, 0, 0] [2, 1, 2, 1] [1, 1, 1, 1]
//  CHECK-SAME:       : tensor<2x2x2x2xi32> to tensor<2x2xi32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<1x1xi32>) outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[GENERIC]] : tensor<2x2xi32>, tensor<i32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<2x2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC_1]] into %{{[a-z0-9_]+}}[0, 0, 0, 0] [2, 1, 2,
//  CHECK-SAME:       1] [1, 1, 1, 1]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][0, 0, 0, 1] [2, 1, 2, 1] [1,
//  CHECK-SAME:       1, 1, 1] : tensor<2x2x2x2xi32> to tensor<2x2xi32>
//       CHECK:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %{{[a-z0-9_]+}} into %[[INSERTED_SLICE]][0, 0, 0, 1] [2,
//  CHECK-SAME:       1, 2, 1] [1, 1, 1, 1]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[INSERTED_SLICE_1]][0, 1, 0, 0] [2, 1, 2,
//  CHECK-SAME:       1] [1, 1, 1, 1] : tensor<2x2x2x2xi32> to tensor<2x2xi32>
//       CHECK:   %[[INSERTED_SLICE_2:.+]] = tensor.insert_slice %{{[a-z0-9_]+}} into %[[INSERTED_SLICE_1]][0, 1, 0, 0] [2,
//  CHECK-SAME:       1, 2, 1] [1, 1, 1, 1]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_3:.+]] = tensor.extract_slice %[[INSERTED_SLICE_2]][0, 1, 0, 1] [2, 1, 2,
//  CHECK-SAME:       1] [1, 1, 1, 1] : tensor<2x2x2x2xi32> to tensor<2x2xi32>
//       CHECK:   %[[INSERTED_SLICE_3:.+]] = tensor.insert_slice %{{[a-z0-9_]+}} into %[[INSERTED_SLICE_2]][0, 1, 0, 1] [2,
//  CHECK-SAME:       1, 2, 1] [1, 1, 1, 1]
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[INSERTED_SLICE_3]] {{\[\[}}0, 1], [2, 3]]
//  CHECK-SAME:       : tensor<2x2x2x2xi32> into tensor<4x4xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_4:.+]] = tensor.extract_slice %[[COLLAPSED]][0, 0] [3, 3] [1, 1]
//  CHECK-SAME:       : tensor<4x4xi32> to tensor<3x3xi32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE_4]]

// -----
// A period takes three elements, and the taps of a phase lie five apart.
func.func @strided_and_dilated(%x: tensor<9xi32>, %w: tensor<3xi32>) -> tensor<3xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<17xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<17xi32>) -> tensor<17xi32>
  %spread = tensor.insert_slice %x into %gaps[0] [9] [2] : tensor<9xi32> into tensor<17xi32>
  %init_empty = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<3xi32>) -> tensor<3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i * 3 + k * 5)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<17xi32>, tensor<3xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// CHECK-LABEL: func.func @strided_and_dilated(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<9xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %{{[a-z0-9_]+}}[0, 0] [2, 1] [1, 1]
//  CHECK-SAME:       : tensor<2x2xi32> to tensor<2xi32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 2)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[W]] : tensor<3xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xi32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 * 3 + d1 * 5)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel",
//  CHECK-SAME:       "reduction"]} ins(%[[X]], %[[GENERIC]] : tensor<9xi32>, tensor<2xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC_1]] into %{{[a-z0-9_]+}}[0, 0] [2, 1] [1, 1]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][0, 1] [2, 1] [1, 1]
//  CHECK-SAME:       : tensor<2x2xi32> to tensor<2xi32>
//       CHECK:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[X]][4] [4] [1]
//  CHECK-SAME:       : tensor<9xi32> to tensor<4xi32>
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<() -> (1)>, affine_map<() -> ()>],
//  CHECK-SAME:       iterator_types = []} ins(%[[W]] : tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[GENERIC_3:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 3)>, affine_map<(d0)
//  CHECK-SAME:       -> ()>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[EXTRACTED_SLICE_2]],
//  CHECK-SAME:       %[[GENERIC_2]] : tensor<4xi32>, tensor<i32>) outs(%{{[a-z0-9_]+}} : tensor<2xi32>)
//       CHECK:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[GENERIC_3]] into %[[INSERTED_SLICE]][0, 1] [2,
//  CHECK-SAME:       1] [1, 1]
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[INSERTED_SLICE_1]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x2xi32> into tensor<4xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_3:.+]] = tensor.extract_slice %[[COLLAPSED]][0] [3] [1]
//  CHECK-SAME:       : tensor<4xi32> to tensor<3xi32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE_3]]

// -----
// Every position has the same taps, so the result is not split.
func.func @stride_equal_to_spacing(%x: tensor<3xi32>, %w: tensor<3xi32>) -> tensor<3xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<3xi32>) -> tensor<3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i * 2 + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// CHECK-LABEL: func.func @stride_equal_to_spacing(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[GENERIC]] : tensor<3xi32>, tensor<i32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<3xi32>)
//       CHECK:   return %[[GENERIC_1]]

// -----
// With no positions, the span of a stride of two elements would be negative.
func.func @dynamic_positions(%x: tensor<5xi32>, %w: tensor<1xi32>, %n: index) -> tensor<?xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<9xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<9xi32>) -> tensor<9xi32>
  %spread = tensor.insert_slice %x into %gaps[0] [5] [2] : tensor<5xi32> into tensor<9xi32>
  %most = arith.constant 3 : index
  %count = arith.minui %n, %most : index
  %init_empty = tensor.empty(%count) : tensor<?xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<?xi32>) -> tensor<?xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i * 4 + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<9xi32>, tensor<1xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// CHECK-LABEL: func.func @dynamic_positions(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<5xi32>, %[[W:[a-z0-9_]+]]: tensor<1xi32>, %[[N:[a-z0-9_]+]]: index)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[MINUI:.+]] = arith.minui %[[N]], %[[C3]]
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2 - 1)>()[%[[MINUI]]]
//  CHECK-NEXT:   %[[MAX:.+]] = affine.max affine_map<()[s0] -> (s0 * 2 - 1, 0)>()[%[[MINUI]]]
//  CHECK-NEXT:   %[[APPLY_1:.+]] = affine.apply affine_map<()[s0] -> (s0 - 5)>()[%[[MAX]]]
//  CHECK-NEXT:   %[[MAX_1:.+]] = affine.max affine_map<()[s0] -> (0, s0 - 5)>()[%[[MAX]]]
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[0] high[%[[MAX_1]]]
//       CHECK:   %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> (s0 + 5)>()[%[[MAX_1]]]
//  CHECK-NEXT:   %[[APPLY_3:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2 - 1)>()[%[[MINUI]]]
//  CHECK-NEXT:   %[[MAX_2:.+]] = affine.max affine_map<()[s0] -> (s0 * 2 - 1, 0)>()[%[[MINUI]]]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[PADDED]][0] [%[[MAX_2]]] [1]
//  CHECK-SAME:       : tensor<?xi32> to tensor<?xi32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<1xi32>) outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE]], %[[GENERIC]] : tensor<?xi32>,
//  CHECK-SAME:       tensor<i32>) outs(%{{[a-z0-9_]+}} : tensor<?xi32>)
//       CHECK:   return %[[GENERIC_1]]

// -----
func.func @dynamic_positions_of_one_element_each(%x: tensor<5xi32>, %w: tensor<1xi32>, %n: index) -> tensor<?xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<9xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<9xi32>) -> tensor<9xi32>
  %spread = tensor.insert_slice %x into %gaps[0] [5] [2] : tensor<5xi32> into tensor<9xi32>
  %most = arith.constant 3 : index
  %count = arith.minui %n, %most : index
  %init_empty = tensor.empty(%count) : tensor<?xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<?xi32>) -> tensor<?xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i * 2 + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<9xi32>, tensor<1xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// CHECK-LABEL: func.func @dynamic_positions_of_one_element_each(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<5xi32>, %[[W:[a-z0-9_]+]]: tensor<1xi32>, %[[N:[a-z0-9_]+]]: index)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[MINUI:.+]] = arith.minui %[[N]], %[[C3]]
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 - 5)>()[%[[MINUI]]]
//  CHECK-NEXT:   %[[MAX:.+]] = affine.max affine_map<()[s0] -> (0, s0 - 5)>()[%[[MINUI]]]
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[0] high[%[[MAX]]]
//       CHECK:   %[[APPLY_1:.+]] = affine.apply affine_map<()[s0] -> (s0 + 5)>()[%[[MAX]]]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[PADDED]][0] [%[[MINUI]]] [1]
//  CHECK-SAME:       : tensor<?xi32> to tensor<?xi32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<1xi32>) outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE]], %[[GENERIC]] : tensor<?xi32>,
//  CHECK-SAME:       tensor<i32>) outs(%{{[a-z0-9_]+}} : tensor<?xi32>)
//       CHECK:   return %[[GENERIC_1]]

// -----
// Each of the 16 phases reads other elements.
func.func @most_parts(%x: tensor<1xi32>, %w: tensor<16xi32>) -> tensor<16xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<256xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<256xi32>) -> tensor<256xi32>
  %spread = tensor.insert_slice %x into %gaps[0] [1] [16] : tensor<1xi32> into tensor<256xi32>
  %init_empty = tensor.empty() : tensor<16xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<16xi32>) -> tensor<16xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i * 15 + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<256xi32>, tensor<16xi32>) outs(%init : tensor<16xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<16xi32>
  return %r : tensor<16xi32>
}
// CHECK-LABEL: func.func @most_parts(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1xi32>, %[[W:[a-z0-9_]+]]: tensor<16xi32>)
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %{{[a-z0-9_]+}} {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<1x16xi32> into tensor<16xi32>
//  CHECK-NEXT:   return %[[COLLAPSED]]

// -----
func.func @keeps_more_parts(%x: tensor<1xi32>, %w: tensor<17xi32>) -> tensor<15xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<290xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<290xi32>) -> tensor<290xi32>
  %spread = tensor.insert_slice %x into %gaps[0] [1] [17] : tensor<1xi32> into tensor<290xi32>
  %init_empty = tensor.empty() : tensor<15xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<15xi32>) -> tensor<15xi32>
  // expected-decline {{it would take 17 convolutions, and at most 16}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i * 18 + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<290xi32>, tensor<17xi32>) outs(%init : tensor<15xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<15xi32>
  return %r : tensor<15xi32>
}
// CHECK-LABEL: func.func @keeps_more_parts(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1xi32>, %[[W:[a-z0-9_]+]]: tensor<17xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[0] [1] [17]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<290xi32>,
//  CHECK-SAME:       tensor<17xi32>) outs(%{{[a-z0-9_]+}} : tensor<15xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @widest_spacing(%x: tensor<2xi32>, %w: tensor<1xi32>) -> tensor<2xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<257xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<257xi32>) -> tensor<257xi32>
  %spread = tensor.insert_slice %x into %gaps[0] [2] [256] : tensor<2xi32> into tensor<257xi32>
  %init_empty = tensor.empty() : tensor<2xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<2xi32>) -> tensor<2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i * 256 + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<257xi32>, tensor<1xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @widest_spacing(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[W:[a-z0-9_]+]]: tensor<1xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<1xi32>) outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[GENERIC]] : tensor<2xi32>, tensor<i32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<2xi32>)
//       CHECK:   return %[[GENERIC_1]]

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
func.func @keeps_init_with_one_input_along_the_window(%x: tensor<2x3xi32>, %w: tensor<3xi32>, %bias: tensor<2xi32>, %ramp: tensor<5xi32>, %empty: tensor<2x5xi32>)
    -> tensor<2x5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<2x7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<2x7xi32>) -> tensor<2x7xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 1] [2, 3] [1, 2] : tensor<2x3xi32> into tensor<2x7xi32>
  %init = linalg.generic {indexing_maps = [affine_map<(n, i) -> (n)>, affine_map<(n, i) -> (i)>, affine_map<(n, i) -> (n, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%bias, %ramp : tensor<2xi32>, tensor<5xi32>) outs(%empty : tensor<2x5xi32>) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %s = arith.addi %a, %b : i32
    linalg.yield %s : i32
  } -> tensor<2x5xi32>
  // expected-decline {{the init is not a fill or a broadcast}}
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
// CHECK-LABEL: func.func @keeps_init_with_one_input_along_the_window(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[BIAS:[a-z0-9_]+]]: tensor<2xi32>, %[[RAMP:[a-z0-9_]+]]: tensor<5xi32>,
//  CHECK-SAME:     %[[EMPTY:[a-z0-9_]+]]: tensor<2x5xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[0, 1] [2, 3] [1, 2]
//  CHECK-NEXT:   %[[INIT:.+]] = linalg.generic {{.+}} ins(%[[BIAS]], %[[RAMP]] : tensor<2xi32>, tensor<5xi32>)
//  CHECK-SAME:       outs(%[[EMPTY]] : tensor<2x5xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<2x7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%[[INIT]] : tensor<2x5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_init_that_is_updated(%x: tensor<2x3xi32>, %w: tensor<3xi32>, %bias: tensor<2xi32>, %given: tensor<2x5xi32>)
    -> tensor<2x5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<2x7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<2x7xi32>) -> tensor<2x7xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 1] [2, 3] [1, 2] : tensor<2x3xi32> into tensor<2x7xi32>
  %init = linalg.generic {indexing_maps = [affine_map<(n, i) -> (n)>, affine_map<(n, i) -> (n, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%bias : tensor<2xi32>) outs(%given : tensor<2x5xi32>) {
  ^bb0(%a: i32, %old: i32):
    %s = arith.addi %a, %old : i32
    linalg.yield %s : i32
  } -> tensor<2x5xi32>
  // expected-decline {{the init is not a fill or a broadcast}}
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
// CHECK-LABEL: func.func @keeps_init_that_is_updated(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[BIAS:[a-z0-9_]+]]: tensor<2xi32>, %[[GIVEN:[a-z0-9_]+]]: tensor<2x5xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[0, 1] [2, 3] [1, 2]
//  CHECK-NEXT:   %[[INIT:.+]] = linalg.generic {{.+}} ins(%[[BIAS]] : tensor<2xi32>) outs(%[[GIVEN]]
//  CHECK-SAME:       : tensor<2x5xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<2x7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%[[INIT]] : tensor<2x5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_init_that_asserts(%x: tensor<2x3xi32>, %w: tensor<3xi32>, %bias: tensor<2xi32>, %given: tensor<2x5xi32>, %holds: i1)
    -> tensor<2x5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<2x7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<2x7xi32>) -> tensor<2x7xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 1] [2, 3] [1, 2] : tensor<2x3xi32> into tensor<2x7xi32>
  %init = linalg.generic {indexing_maps = [affine_map<(n, i) -> (n)>, affine_map<(n, i) -> (n, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%bias : tensor<2xi32>) outs(%given : tensor<2x5xi32>) {
  ^bb0(%a: i32, %out: i32):
    cf.assert %holds, "fails"
    linalg.yield %a : i32
  } -> tensor<2x5xi32>
  // expected-decline {{the init is not a fill or a broadcast}}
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
// CHECK-LABEL: func.func @keeps_init_that_asserts(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[BIAS:[a-z0-9_]+]]: tensor<2xi32>, %[[GIVEN:[a-z0-9_]+]]: tensor<2x5xi32>,
//  CHECK-SAME:     %[[HOLDS:[a-z0-9_]+]]: i1)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[0, 1] [2, 3] [1, 2]
//  CHECK-NEXT:   %[[INIT:.+]] = linalg.generic {{.+}} ins(%[[BIAS]] : tensor<2xi32>) outs(%[[GIVEN]]
//  CHECK-SAME:       : tensor<2x5xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<2x7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%[[INIT]] : tensor<2x5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_init_with_a_sibling(%x: tensor<2x3xi32>, %w: tensor<3xi32>, %bias: tensor<2xi32>, %given: tensor<2x5xi32>)
    -> tensor<2x5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<2x7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<2x7xi32>) -> tensor<2x7xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 1] [2, 3] [1, 2] : tensor<2x3xi32> into tensor<2x7xi32>
  %other, %init = linalg.generic {indexing_maps = [affine_map<(n, i) -> (n)>, affine_map<(n, i) -> (n, i)>, affine_map<(n, i) -> (n, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%bias : tensor<2xi32>) outs(%given, %given : tensor<2x5xi32>, tensor<2x5xi32>) {
  ^bb0(%a: i32, %out: i32, %out2: i32):
    %p = arith.muli %a, %a : i32
    linalg.yield %p, %a : i32, i32
  } -> (tensor<2x5xi32>, tensor<2x5xi32>)
  // expected-decline {{the init is not a fill or a broadcast}}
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
// CHECK-LABEL: func.func @keeps_init_with_a_sibling(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[BIAS:[a-z0-9_]+]]: tensor<2xi32>, %[[GIVEN:[a-z0-9_]+]]: tensor<2x5xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[0, 1] [2, 3] [1, 2]
//  CHECK-NEXT:   %[[OTHER:.+]]:2 = linalg.generic {{.+}} ins(%[[BIAS]] : tensor<2xi32>) outs(%[[GIVEN]],
//  CHECK-SAME:       %[[GIVEN]] : tensor<2x5xi32>, tensor<2x5xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<2x7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%[[OTHER]]#1 : tensor<2x5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_init_that_reduces(%x: tensor<2x3xi32>, %w: tensor<3xi32>, %bias: tensor<2x2xi32>, %given: tensor<2x5xi32>)
    -> tensor<2x5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<2x7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<2x7xi32>) -> tensor<2x7xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 1] [2, 3] [1, 2] : tensor<2x3xi32> into tensor<2x7xi32>
  %init = linalg.generic {indexing_maps = [affine_map<(n, i, k) -> (n, k)>, affine_map<(n, i, k) -> (n, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%bias : tensor<2x2xi32>) outs(%given : tensor<2x5xi32>) {
  ^bb0(%a: i32, %out: i32):
    linalg.yield %a : i32
  } -> tensor<2x5xi32>
  // expected-decline {{the init is not a fill or a broadcast}}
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
// CHECK-LABEL: func.func @keeps_init_that_reduces(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[BIAS:[a-z0-9_]+]]: tensor<2x2xi32>, %[[GIVEN:[a-z0-9_]+]]: tensor<2x5xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[0, 1] [2, 3] [1, 2]
//  CHECK-NEXT:   %[[INIT:.+]] = linalg.generic {{.+}} ins(%[[BIAS]] : tensor<2x2xi32>) outs(%[[GIVEN]]
//  CHECK-SAME:       : tensor<2x5xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<2x7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%[[INIT]] : tensor<2x5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_assertion(%x: tensor<3xi32>, %w: tensor<3xi32>, %holds: i1) -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{the op has indices, effects or several results}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%v: i32, %t: i32, %sum: i32):
    cf.assert %holds, "fails"
    %p = arith.muli %v, %t : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_assertion(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>, %[[HOLDS:[a-z0-9_]+]]: i1)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_two_results(%x: tensor<3xi32>, %w: tensor<3xi32>) -> (tensor<5xi32>, tensor<5xi32>) {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{the op has indices, effects or several results}}
  %r, %other = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init, %init : tensor<5xi32>, tensor<5xi32>) {
  ^bb0(%v: i32, %t: i32, %sum: i32, %plain: i32):
    %p = arith.muli %v, %t : i32
    %s = arith.addi %sum, %p : i32
    %u = arith.addi %plain, %v : i32
    linalg.yield %s, %u : i32, i32
  } -> (tensor<5xi32>, tensor<5xi32>)
  return %r, %other : tensor<5xi32>, tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_two_results(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]]:2 = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}}, %{{[a-z0-9_]+}} : tensor<5xi32>, tensor<5xi32>)
//       CHECK:   return %[[R]]#0, %[[R]]#1

// -----
func.func @keeps_result_for_each_tap(%x: tensor<3xi32>, %w: tensor<3xi32>) -> tensor<5x3xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5x3xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5x3xi32>) -> tensor<5x3xi32>
  // expected-decline {{the op's parallel loops are not the axes}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i, k)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<5x3xi32>) {
  ^bb0(%v: i32, %t: i32, %sum: i32):
    %p = arith.muli %v, %t : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<5x3xi32>
  return %r : tensor<5x3xi32>
}
// CHECK-LABEL: func.func @keeps_result_for_each_tap(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<5x3xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_elementwise_op(%x: tensor<3xi32>, %w: tensor<3xi32>) -> tensor<7xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<7xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<7xi32>) -> tensor<7xi32>
  // expected-decline {{the op doesn't reduce an image}}
  %r = linalg.copy ins(%spread : tensor<7xi32>) outs(%init : tensor<7xi32>) -> tensor<7xi32>
  return %r : tensor<7xi32>
}
// CHECK-LABEL: func.func @keeps_elementwise_op(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]] : tensor<7xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<7xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_largest_product(%x: tensor<3xi32>, %w: tensor<3xi32>) -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{the op doesn't sum products}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%v: i32, %t: i32, %most: i32):
    %p = arith.muli %v, %t : i32
    %m = arith.maxsi %most, %p : i32
    linalg.yield %m : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_largest_product(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_window_in_one_of_two_filters(%x: tensor<3xi32>, %w: tensor<3xi32>, %other: tensor<2xi32>) -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{an input other than the image has a window}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (1)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w, %other : tensor<7xi32>, tensor<3xi32>, tensor<2xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %unused: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_window_in_one_of_two_filters(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[OTHER:[a-z0-9_]+]]: tensor<2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]], %[[OTHER]]
//  CHECK-SAME:       : tensor<7xi32>, tensor<3xi32>, tensor<2xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_border_that_uses_its_indices(%x: tensor<3xi32>, %w: tensor<3xi32>) -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %padded = tensor.pad %spread low[1] high[0] {
  ^bb0(%i0: index):
    %place = arith.index_cast %i0 : index to i32
    tensor.yield %place : i32
  } : tensor<7xi32> to tensor<8xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{the op doesn't reduce an image}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%padded, %w : tensor<8xi32>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_border_that_uses_its_indices(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[INSERTED_SLICE]] low[1] high[0]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[W]] : tensor<8xi32>, tensor<3xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_dynamic_border(%x: tensor<3xi32>, %w: tensor<3xi32>, %n: index) -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %padded = tensor.pad %spread low[%n] high[0] {
  ^bb0(%i0: index):
    tensor.yield %c0_i32 : i32
  } : tensor<7xi32> to tensor<?xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{an offset or stride of the insert is dynamic}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%padded, %w : tensor<?xi32>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_dynamic_border(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>, %[[N:[a-z0-9_]+]]: index)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[INSERTED_SLICE]] low[%[[N]]] high[0]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[W]] : tensor<?xi32>, tensor<3xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_dynamic_crop(%x: tensor<3xi32>, %w: tensor<3xi32>, %n: index) -> tensor<4xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %cropped = tensor.extract_slice %spread[%n] [6] [1] : tensor<7xi32> to tensor<6xi32>
  %init_empty = tensor.empty() : tensor<4xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<4xi32>) -> tensor<4xi32>
  // expected-decline {{an offset or stride of the insert is dynamic}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%cropped, %w : tensor<6xi32>, tensor<3xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @keeps_dynamic_crop(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>, %[[N:[a-z0-9_]+]]: index)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][%[[N]]] [6] [1]
//  CHECK-SAME:       : tensor<7xi32> to tensor<6xi32>
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE]], %[[W]] : tensor<6xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<4xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_dynamic_spacing(%x: tensor<3xi32>, %w: tensor<3xi32>, %n: index) -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [%n] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{an offset or stride of the insert is dynamic}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_dynamic_spacing(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>, %[[N:[a-z0-9_]+]]: index)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [%[[N]]]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_two_positions(%x: tensor<3xi32>, %w: tensor<3xi32>) -> tensor<4x2xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<4x2xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<4x2xi32>) -> tensor<4x2xi32>
  // expected-decline {{a spread axis is not indexed by}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i + j + k)>, affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<4x2xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<4x2xi32>
  return %r : tensor<4x2xi32>
}
// CHECK-LABEL: func.func @keeps_two_positions(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<4x2xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_two_taps(%x: tensor<3xi32>, %w: tensor<2x2xi32>) -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{a spread axis is not indexed by}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k, l) -> (i + k + l)>, affine_map<(i, k, l) -> (k, l)>, affine_map<(i, k, l) -> (i)>],
      iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<2x2xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_two_taps(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<2x2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<2x2xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_divided_position(%x: tensor<3xi32>, %w: tensor<3xi32>) -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{a spread axis is not indexed by}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i floordiv 2 + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_divided_position(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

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
// No byte is 256.
func.func @keeps_zero_point_of_256(%x: tensor<3xi8>, %w: tensor<3xi32>) -> tensor<5xi32> {
  %c0_i8 = arith.constant 0 : i8
  %c0_i32 = arith.constant 0 : i32
  %c256_i32 = arith.constant 256 : i32
  %gaps_empty = tensor.empty() : tensor<7xi8>
  %gaps = linalg.fill ins(%c0_i8 : i8) outs(%gaps_empty : tensor<7xi8>) -> tensor<7xi8>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi8> into tensor<7xi8>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{the value between the image's elements doesn't make the product zero}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi8>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%v: i8, %t: i32, %sum: i32):
    %wide = arith.extui %v : i8 to i32
    %lhs = arith.subi %wide, %c256_i32 : i32
    %p = arith.muli %lhs, %t : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_zero_point_of_256(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi8>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi8>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_unknown_zero_point(%x: tensor<3xi8>, %w: tensor<3xi32>, %point: i32) -> tensor<5xi32> {
  %c0_i8 = arith.constant 0 : i8
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi8>
  %gaps = linalg.fill ins(%c0_i8 : i8) outs(%gaps_empty : tensor<7xi8>) -> tensor<7xi8>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi8> into tensor<7xi8>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{the value between the image's elements doesn't make the product zero}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi8>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%v: i8, %t: i32, %sum: i32):
    %wide = arith.extui %v : i8 to i32
    %lhs = arith.subi %wide, %point : i32
    %p = arith.muli %lhs, %t : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_unknown_zero_point(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi8>, %[[W:[a-z0-9_]+]]: tensor<3xi32>, %[[POINT:[a-z0-9_]+]]: i32)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi8>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
// The gaps equal the zero point, but that is subtracted from the other factor.
func.func @keeps_zero_point_of_the_filter(%x: tensor<3xi32>, %w: tensor<3xi32>) -> tensor<5xi32> {
  %c3_i32 = arith.constant 3 : i32
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c3_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{the value between the image's elements doesn't make the product zero}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%v: i32, %t: i32, %sum: i32):
    %rhs = arith.subi %t, %c3_i32 : i32
    %p = arith.muli %v, %rhs : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_zero_point_of_the_filter(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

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
func.func @keeps_unknown_float_bias(%x: tensor<3xf32>, %bias: tensor<f32>) -> tensor<5xf32> {
  %c0_f32 = arith.constant 0.0 : f32
  %w = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %gaps_empty = tensor.empty() : tensor<6xf32>
  %gaps = linalg.fill ins(%c0_f32 : f32) outs(%gaps_empty : tensor<6xf32>) -> tensor<6xf32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xf32> into tensor<6xf32>
  %empty = tensor.empty() : tensor<5xf32>
  %init = linalg.broadcast ins(%bias : tensor<f32>) outs(%empty : tensor<5xf32>) dimensions = [0]
  // expected-decline {{may hold a -0.0}}
  %r = linalg.conv_1d ins(%spread, %w : tensor<6xf32>, tensor<2xf32>) outs(%init : tensor<5xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func.func @keeps_unknown_float_bias(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xf32>, %[[BIAS:[a-z0-9_]+]]: tensor<f32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[INIT:.+]] = linalg.generic {{.+}} ins(%[[BIAS]] : tensor<f32>) outs(%{{[a-z0-9_]+}} : tensor<5xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[CST_1]] : tensor<6xf32>,
//  CHECK-SAME:       tensor<2xf32>) outs(%[[INIT]] : tensor<5xf32>)
//       CHECK:   return %[[R]]
