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
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C0_1:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x2x2x2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[EMPTY]][0, 0, 0, 0] [2, 1, 2, 1] [1, 1, 1, 1]
//  CHECK-SAME:       : tensor<2x2x2x2xi32> to tensor<2x2xi32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[C0_I32]] : i32) outs(%[[EXTRACTED_SLICE]] : tensor<2x2xi32>)
//  CHECK-SAME:       -> tensor<2x2xi32>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<i32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<1x1xi32>) outs(%[[EMPTY_1]]
//  CHECK-SAME:       : tensor<i32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[GENERIC]] : tensor<2x2xi32>, tensor<i32>)
//  CHECK-SAME:       outs(%[[FILL]] : tensor<2x2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC_1]] into %[[EMPTY]][0, 0, 0, 0] [2, 1, 2,
//  CHECK-SAME:       1] [1, 1, 1, 1]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][0, 0, 0, 1] [2, 1, 2, 1] [1,
//  CHECK-SAME:       1, 1, 1] : tensor<2x2x2x2xi32> to tensor<2x2xi32>
//  CHECK-NEXT:   %[[FILL_1:.+]] = linalg.fill ins(%[[C0_I32]] : i32) outs(%[[EXTRACTED_SLICE_1]] : tensor<2x2xi32>)
//  CHECK-SAME:       -> tensor<2x2xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[FILL_1]] into %[[INSERTED_SLICE]][0, 0, 0,
//  CHECK-SAME:       1] [2, 1, 2, 1] [1, 1, 1, 1]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[INSERTED_SLICE_1]][0, 1, 0, 0] [2, 1, 2,
//  CHECK-SAME:       1] [1, 1, 1, 1] : tensor<2x2x2x2xi32> to tensor<2x2xi32>
//  CHECK-NEXT:   %[[FILL_2:.+]] = linalg.fill ins(%[[C0_I32]] : i32) outs(%[[EXTRACTED_SLICE_2]] : tensor<2x2xi32>)
//  CHECK-SAME:       -> tensor<2x2xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE_2:.+]] = tensor.insert_slice %[[FILL_2]] into %[[INSERTED_SLICE_1]][0, 1, 0,
//  CHECK-SAME:       0] [2, 1, 2, 1] [1, 1, 1, 1]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_3:.+]] = tensor.extract_slice %[[INSERTED_SLICE_2]][0, 1, 0, 1] [2, 1, 2,
//  CHECK-SAME:       1] [1, 1, 1, 1] : tensor<2x2x2x2xi32> to tensor<2x2xi32>
//  CHECK-NEXT:   %[[FILL_3:.+]] = linalg.fill ins(%[[C0_I32]] : i32) outs(%[[EXTRACTED_SLICE_3]] : tensor<2x2xi32>)
//  CHECK-SAME:       -> tensor<2x2xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE_3:.+]] = tensor.insert_slice %[[FILL_3]] into %[[INSERTED_SLICE_2]][0, 1, 0,
//  CHECK-SAME:       1] [2, 1, 2, 1] [1, 1, 1, 1]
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
// The phase without taps reads nothing, so it asks for no elements of the image.
func.func @border_only_for_phases_with_taps(%x: tensor<3xi32>, %w: tensor<1xi32>) -> tensor<4xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<12xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<12xi32>) -> tensor<12xi32>
  %spread = tensor.insert_slice %x into %gaps[7] [3] [2] : tensor<3xi32> into tensor<12xi32>
  %init_empty = tensor.empty() : tensor<4xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<4xi32>) -> tensor<4xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<12xi32>, tensor<1xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @border_only_for_phases_with_taps(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<1xi32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[X]] low[3] high[0]
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %{{[a-z0-9_]+}}[0, 0] [2, 1] [1, 1]
//  CHECK-SAME:       : tensor<2x2xi32> to tensor<2xi32>
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %{{[a-z0-9_]+}} into %{{[a-z0-9_]+}}[0, 0] [2, 1] [1, 1]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][0, 1] [2, 1] [1, 1]
//  CHECK-SAME:       : tensor<2x2xi32> to tensor<2xi32>
//       CHECK:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[PADDED]][0] [2] [1]
//  CHECK-SAME:       : tensor<6xi32> to tensor<2xi32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<1xi32>) outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE_2]], %[[GENERIC]] : tensor<2xi32>,
//  CHECK-SAME:       tensor<i32>) outs(%{{[a-z0-9_]+}} : tensor<2xi32>)
//       CHECK:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[GENERIC_1]] into %[[INSERTED_SLICE]][0, 1] [2,
//  CHECK-SAME:       1] [1, 1]
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[INSERTED_SLICE_1]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x2xi32> into tensor<4xi32>
//  CHECK-NEXT:   return %[[COLLAPSED]]
