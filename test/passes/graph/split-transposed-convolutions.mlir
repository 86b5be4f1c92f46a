// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills=true --split-transposed-convolutions=most-parts=3 --evaluate-constants --canonicalize --mlir-print-local-scope %s | filecheck %s

// Even positions use the even taps, and odd ones the odd taps, one element further on.
func.func @two_phases(%x: tensor<4xf32>) -> tensor<8xf32> {
  %w = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %gap = arith.constant 0.0 : f32
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<11xf32>
  %gaps = linalg.fill ins(%gap : f32) outs(%empty : tensor<11xf32>) -> tensor<11xf32>
  %spread = tensor.insert_slice %x into %gaps[2] [4] [2] : tensor<4xf32> into tensor<11xf32>
  %out = tensor.empty() : tensor<8xf32>
  %init = linalg.fill ins(%start : f32) outs(%out : tensor<8xf32>) -> tensor<8xf32>
  %y = linalg.conv_1d ins(%spread, %w : tensor<11xf32>, tensor<4xf32>) outs(%init : tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}
// CHECK-LABEL: func @two_phases(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xf32>
//   CHECK-DAG:   %[[EVEN_TAPS:.+]] = arith.constant dense<[1.000000e+00, 3.000000e+00]>
//   CHECK-DAG:   %[[ODD_TAPS:.+]] = arith.constant dense<[2.000000e+00, 4.000000e+00]>
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[X]] low[1] high[1]
//       CHECK:   %[[LEFT:.+]] = tensor.extract_slice %[[PADDED]][0] [5] [1]
//       CHECK:   %[[EVEN:.+]] = linalg.generic {{.+}} ins(%[[LEFT]], %[[EVEN_TAPS]] :
//       CHECK:   %[[HALF:.+]] = tensor.insert_slice %[[EVEN]] into %{{.+}}[0, 0] [4, 1] [1, 1]
//       CHECK:   %[[RIGHT:.+]] = tensor.extract_slice %[[PADDED]][1] [5] [1]
//       CHECK:   %[[ODD:.+]] = linalg.generic {{.+}} ins(%[[RIGHT]], %[[ODD_TAPS]] :
//       CHECK:   %[[WHOLE:.+]] = tensor.insert_slice %[[ODD]] into %[[HALF]][0, 1] [4, 1] [1, 1]
//       CHECK:   %[[Y:.+]] = tensor.collapse_shape %[[WHOLE]]
//       CHECK:   return %[[Y]]

// -----
// All four phases read the same element, so they are a loop of one op.
func.func @one_run(%x: tensor<4xf32>) -> tensor<16xf32> {
  %w = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %gap = arith.constant 0.0 : f32
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<19xf32>
  %gaps = linalg.fill ins(%gap : f32) outs(%empty : tensor<19xf32>) -> tensor<19xf32>
  %spread = tensor.insert_slice %x into %gaps[3] [4] [4] : tensor<4xf32> into tensor<19xf32>
  %out = tensor.empty() : tensor<16xf32>
  %init = linalg.fill ins(%start : f32) outs(%out : tensor<16xf32>) -> tensor<16xf32>
  %y = linalg.conv_1d ins(%spread, %w : tensor<19xf32>, tensor<4xf32>) outs(%init : tensor<16xf32>) -> tensor<16xf32>
  return %y : tensor<16xf32>
}
// CHECK-LABEL: func @one_run(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xf32>
//       CHECK:   %[[TAPS:.+]] = arith.constant dense<[4.000000e+00, 3.000000e+00, 2.000000e+00, 1.000000e+00]>
//       CHECK:   %[[WHOLE:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[TAPS]] : {{.+}} outs(%{{.+}} : tensor<4x4xf32>)
//       CHECK:   %[[Y:.+]] = tensor.collapse_shape %[[WHOLE]]
//       CHECK:   return %[[Y]]

// -----
// Integers need no constant filter. The phases have one tap and two, and the eighth position is cropped.
func.func @integers_with_a_short_last_period(%x: tensor<4xi32>, %w: tensor<3xi32>) -> tensor<7xi32> {
  %gap = arith.constant 0 : i32
  %start = arith.constant 5 : i32
  %empty = tensor.empty() : tensor<9xi32>
  %gaps = linalg.fill ins(%gap : i32) outs(%empty : tensor<9xi32>) -> tensor<9xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [4] [2] : tensor<4xi32> into tensor<9xi32>
  %out = tensor.empty() : tensor<7xi32>
  %init = linalg.fill ins(%start : i32) outs(%out : tensor<7xi32>) -> tensor<7xi32>
  %y = linalg.conv_1d ins(%spread, %w : tensor<9xi32>, tensor<3xi32>) outs(%init : tensor<7xi32>) -> tensor<7xi32>
  return %y : tensor<7xi32>
}
// CHECK-LABEL: func @integers_with_a_short_last_period(
//       CHECK:   linalg.generic {{.+}} : tensor<4xi32>, tensor<i32>) outs(
//       CHECK:   linalg.generic {{.+}} : tensor<5xi32>, tensor<2xi32>) outs(
//       CHECK:   %[[WHOLE:.+]] = tensor.collapse_shape {{.+}} into tensor<8xi32>
//       CHECK:   %[[Y:.+]] = tensor.extract_slice %[[WHOLE]][0] [7] [1]
//       CHECK:   return %[[Y]]

// -----
// Front ends crop the spread image where the padding is wider than the filter. That moves the phases.
func.func @cropped(%x: tensor<1x5xi32>) -> tensor<6xi32> {
  %w = arith.constant dense<[1, 2]> : tensor<2xi32>
  %zero = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<1x9xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%empty : tensor<1x9xi32>) -> tensor<1x9xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 0] [1, 5] [1, 2] : tensor<1x5xi32> into tensor<1x9xi32>
  %inner = tensor.extract_slice %spread[0, 1] [1, 7] [1, 1] : tensor<1x9xi32> to tensor<7xi32>
  %out = tensor.empty() : tensor<6xi32>
  %init = linalg.fill ins(%zero : i32) outs(%out : tensor<6xi32>) -> tensor<6xi32>
  %y = linalg.conv_1d ins(%inner, %w : tensor<7xi32>, tensor<2xi32>) outs(%init : tensor<6xi32>) -> tensor<6xi32>
  return %y : tensor<6xi32>
}
// CHECK-LABEL: func @cropped(
//  CHECK-SAME:     %[[X:.+]]: tensor<1x5xi32>
//       CHECK:   %[[TAPS:.+]] = arith.constant dense<[2, 1]>
//       CHECK:   %[[ROW:.+]] = tensor.collapse_shape %[[X]]
//       CHECK:   %[[READ:.+]] = tensor.extract_slice %[[ROW]][1] [3] [1]
//       CHECK:   %[[WHOLE:.+]] = linalg.generic {{.+}} ins(%[[READ]], %[[TAPS]] :
//       CHECK:   %[[Y:.+]] = tensor.collapse_shape %[[WHOLE]]
//       CHECK:   return %[[Y]]

// -----
// A tap may be infinite, and its products by the zeros NaN.
func.func @keeps_unknown_filter(%x: tensor<4xf32>, %w: tensor<4xf32>) -> tensor<6xf32> {
  %gap = arith.constant 0.0 : f32
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<9xf32>
  %gaps = linalg.fill ins(%gap : f32) outs(%empty : tensor<9xf32>) -> tensor<9xf32>
  %spread = tensor.insert_slice %x into %gaps[2] [4] [2] : tensor<4xf32> into tensor<9xf32>
  %out = tensor.empty() : tensor<6xf32>
  %init = linalg.fill ins(%start : f32) outs(%out : tensor<6xf32>) -> tensor<6xf32>
  // expected-decline {{the filter is not a finite constant, so a product by zero may be NaN}}
  %y = linalg.conv_1d ins(%spread, %w : tensor<9xf32>, tensor<4xf32>) outs(%init : tensor<6xf32>) -> tensor<6xf32>
  return %y : tensor<6xf32>
}
// CHECK-LABEL: func @keeps_unknown_filter(
//       CHECK:   %[[SPREAD:.+]] = tensor.insert_slice
//       CHECK:   %[[Y:.+]] = linalg.generic {{.+}} ins(%[[SPREAD]],
//       CHECK:   return %[[Y]]

// -----
// One tap is infinite.
func.func @keeps_infinite_tap(%x: tensor<4xf32>) -> tensor<6xf32> {
  %w = arith.constant dense<[1.0, 0x7F800000, 3.0, 4.0]> : tensor<4xf32>
  %gap = arith.constant 0.0 : f32
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<9xf32>
  %gaps = linalg.fill ins(%gap : f32) outs(%empty : tensor<9xf32>) -> tensor<9xf32>
  %spread = tensor.insert_slice %x into %gaps[2] [4] [2] : tensor<4xf32> into tensor<9xf32>
  %out = tensor.empty() : tensor<6xf32>
  %init = linalg.fill ins(%start : f32) outs(%out : tensor<6xf32>) -> tensor<6xf32>
  // expected-decline {{the filter is not a finite constant, so a product by zero may be NaN}}
  %y = linalg.conv_1d ins(%spread, %w : tensor<9xf32>, tensor<4xf32>) outs(%init : tensor<6xf32>) -> tensor<6xf32>
  return %y : tensor<6xf32>
}
// CHECK-LABEL: func @keeps_infinite_tap(
//       CHECK:   %[[SPREAD:.+]] = tensor.insert_slice
//       CHECK:   %[[Y:.+]] = linalg.generic {{.+}} ins(%[[SPREAD]],
//       CHECK:   return %[[Y]]

// -----
// Adding a product by zero can turn -0.0 into 0.0.
func.func @keeps_negative_zero_init(%x: tensor<4xf32>) -> tensor<6xf32> {
  %w = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %gap = arith.constant 0.0 : f32
  %start = arith.constant -0.0 : f32
  %empty = tensor.empty() : tensor<9xf32>
  %gaps = linalg.fill ins(%gap : f32) outs(%empty : tensor<9xf32>) -> tensor<9xf32>
  %spread = tensor.insert_slice %x into %gaps[2] [4] [2] : tensor<4xf32> into tensor<9xf32>
  %out = tensor.empty() : tensor<6xf32>
  %init = linalg.fill ins(%start : f32) outs(%out : tensor<6xf32>) -> tensor<6xf32>
  // expected-decline {{the init is not a fill or a broadcast, or may hold a -0.0 that adding a zero would change}}
  %y = linalg.conv_1d ins(%spread, %w : tensor<9xf32>, tensor<4xf32>) outs(%init : tensor<6xf32>) -> tensor<6xf32>
  return %y : tensor<6xf32>
}
// CHECK-LABEL: func @keeps_negative_zero_init(
//       CHECK:   %[[SPREAD:.+]] = tensor.insert_slice
//       CHECK:   %[[Y:.+]] = linalg.generic {{.+}} ins(%[[SPREAD]],
//       CHECK:   return %[[Y]]

// -----
// The gaps count.
func.func @keeps_nonzero_gaps(%x: tensor<4xf32>) -> tensor<6xf32> {
  %w = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %gap = arith.constant 1.0 : f32
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<9xf32>
  %gaps = linalg.fill ins(%gap : f32) outs(%empty : tensor<9xf32>) -> tensor<9xf32>
  %spread = tensor.insert_slice %x into %gaps[2] [4] [2] : tensor<4xf32> into tensor<9xf32>
  %out = tensor.empty() : tensor<6xf32>
  %init = linalg.fill ins(%start : f32) outs(%out : tensor<6xf32>) -> tensor<6xf32>
  // expected-decline {{the value between the image's elements doesn't make the product zero}}
  %y = linalg.conv_1d ins(%spread, %w : tensor<9xf32>, tensor<4xf32>) outs(%init : tensor<6xf32>) -> tensor<6xf32>
  return %y : tensor<6xf32>
}
// CHECK-LABEL: func @keeps_nonzero_gaps(
//       CHECK:   %[[SPREAD:.+]] = tensor.insert_slice
//       CHECK:   %[[Y:.+]] = linalg.generic {{.+}} ins(%[[SPREAD]],
//       CHECK:   return %[[Y]]

// -----
// Nothing lies between the elements.
func.func @keeps_plain_padding(%x: tensor<4xf32>) -> tensor<6xf32> {
  %w = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %gap = arith.constant 0.0 : f32
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<9xf32>
  %gaps = linalg.fill ins(%gap : f32) outs(%empty : tensor<9xf32>) -> tensor<9xf32>
  %spread = tensor.insert_slice %x into %gaps[2] [4] [1] : tensor<4xf32> into tensor<9xf32>
  %out = tensor.empty() : tensor<6xf32>
  %init = linalg.fill ins(%start : f32) outs(%out : tensor<6xf32>) -> tensor<6xf32>
  // expected-decline {{the op doesn't reduce an image that a strided insert has spread out}}
  %y = linalg.conv_1d ins(%spread, %w : tensor<9xf32>, tensor<4xf32>) outs(%init : tensor<6xf32>) -> tensor<6xf32>
  return %y : tensor<6xf32>
}
// CHECK-LABEL: func @keeps_plain_padding(
//       CHECK:   %[[SPREAD:.+]] = tensor.insert_slice
//       CHECK:   %[[Y:.+]] = linalg.generic {{.+}} ins(%[[SPREAD]],
//       CHECK:   return %[[Y]]

// -----
// The dilation gives each phase elements of its own, which makes more parts than the option allows.
func.func @keeps_too_many_parts(%x: tensor<1x3x1xi32>, %w: tensor<4x1x1xi32>) -> tensor<1x8x1xi32> {
  %zero = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<1x17x1xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%empty : tensor<1x17x1xi32>) -> tensor<1x17x1xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 4, 0] [1, 3, 1] [1, 4, 1] : tensor<1x3x1xi32> into tensor<1x17x1xi32>
  %out = tensor.empty() : tensor<1x8x1xi32>
  %init = linalg.fill ins(%zero : i32) outs(%out : tensor<1x8x1xi32>) -> tensor<1x8x1xi32>
  // expected-decline {{it would take 4 convolutions, and at most 3 are worth compiling}}
  %y = linalg.conv_1d_nwc_wcf {dilations = dense<3> : tensor<1xi64>}
    ins(%spread, %w : tensor<1x17x1xi32>, tensor<4x1x1xi32>) outs(%init : tensor<1x8x1xi32>) -> tensor<1x8x1xi32>
  return %y : tensor<1x8x1xi32>
}
// CHECK-LABEL: func @keeps_too_many_parts(
//       CHECK:   %[[SPREAD:.+]] = tensor.insert_slice
//       CHECK:   %[[Y:.+]] = linalg.generic {{.+}} ins(%[[SPREAD]],
//       CHECK:   return %[[Y]]

// -----
// The zeros take part in a maximum.
func.func @keeps_pool(%x: tensor<1x3x1xi32>, %window: tensor<2xi32>) -> tensor<1x6x1xi32> {
  %zero = arith.constant 0 : i32
  %least = arith.constant -100 : i32
  %empty = tensor.empty() : tensor<1x7x1xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%empty : tensor<1x7x1xi32>) -> tensor<1x7x1xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 1, 0] [1, 3, 1] [1, 2, 1] : tensor<1x3x1xi32> into tensor<1x7x1xi32>
  %out = tensor.empty() : tensor<1x6x1xi32>
  %init = linalg.fill ins(%least : i32) outs(%out : tensor<1x6x1xi32>) -> tensor<1x6x1xi32>
  // expected-decline {{the op doesn't sum products}}
  %y = linalg.pooling_nwc_max ins(%spread, %window : tensor<1x7x1xi32>, tensor<2xi32>)
    outs(%init : tensor<1x6x1xi32>) -> tensor<1x6x1xi32>
  return %y : tensor<1x6x1xi32>
}
// CHECK-LABEL: func @keeps_pool(
//       CHECK:   %[[SPREAD:.+]] = tensor.insert_slice
//       CHECK:   %[[Y:.+]] = linalg.generic {{.+}} ins(%[[SPREAD]],
//       CHECK:   return %[[Y]]

// -----
// A part has other loops, so the body's index would count something else.
func.func @keeps_body_with_index(%x: tensor<2xi32>, %w: tensor<2xi32>) -> tensor<3xi32> {
  %zero = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<4xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%gaps_empty : tensor<4xi32>) -> tensor<4xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [2] [2] : tensor<2xi32> into tensor<4xi32>
  %init_empty = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%zero : i32) outs(%init_empty : tensor<3xi32>) -> tensor<3xi32>
  // expected-decline {{the op has indices, effects or several results}}
  %y = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<4xi32>, tensor<2xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%a: i32, %b: i32, %sum: i32):
    %k = linalg.index 1 : index
    %tap = arith.index_cast %k : index to i32
    %weight = arith.addi %b, %tap : i32
    %p = arith.muli %a, %weight : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %y : tensor<3xi32>
}
// CHECK-LABEL: func.func @keeps_body_with_index(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xi32>, %[[W:.+]]: tensor<2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{.+}}[1] [2] [2]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// The result is a diagonal, whose two axes can't both be split into phases.
func.func @keeps_diagonal_result(%x: tensor<2xi32>, %w: tensor<2xi32>) -> tensor<3x3xi32> {
  %zero = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<4xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%gaps_empty : tensor<4xi32>) -> tensor<4xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [2] [2] : tensor<2xi32> into tensor<4xi32>
  %init_empty = tensor.empty() : tensor<3x3xi32>
  %init = linalg.fill ins(%zero : i32) outs(%init_empty : tensor<3x3xi32>) -> tensor<3x3xi32>
  // expected-decline {{the op's parallel loops are not the axes of its result}}
  %y = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i, i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<4xi32>, tensor<2xi32>) outs(%init : tensor<3x3xi32>) {
  ^bb0(%a: i32, %b: i32, %sum: i32):
    %p = arith.muli %a, %b : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<3x3xi32>
  return %y : tensor<3x3xi32>
}
// CHECK-LABEL: func.func @keeps_diagonal_result(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xi32>, %[[W:.+]]: tensor<2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{.+}}[1] [2] [2]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// The image is only one row of what the convolution reads.
func.func @keeps_insert_of_a_row(%x: tensor<2xi32>, %w: tensor<2x2xi32>) -> tensor<1x3xi32> {
  %zero = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<2x4xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%gaps_empty : tensor<2x4xi32>) -> tensor<2x4xi32>
  %spread = tensor.insert_slice %x into %gaps[1, 1] [1, 2] [1, 2] : tensor<2xi32> into tensor<2x4xi32>
  %init_empty = tensor.empty() : tensor<1x3xi32>
  %init = linalg.fill ins(%zero : i32) outs(%init_empty : tensor<1x3xi32>) -> tensor<1x3xi32>
  // expected-decline {{the insert adds axes}}
  %y = linalg.conv_2d ins(%spread, %w : tensor<2x4xi32>, tensor<2x2xi32>) outs(%init : tensor<1x3xi32>) -> tensor<1x3xi32>
  return %y : tensor<1x3xi32>
}
// CHECK-LABEL: func.func @keeps_insert_of_a_row(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xi32>, %[[W:.+]]: tensor<2x2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{.+}}[1, 1] [1, 2] [1, 2]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// The filter is read through a window of its own.
func.func @keeps_window_in_filter(%x: tensor<2xi32>, %w: tensor<2x3xi32>) -> tensor<3x2xi32> {
  %zero = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<4xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%gaps_empty : tensor<4xi32>) -> tensor<4xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [2] [2] : tensor<2xi32> into tensor<4xi32>
  %init_empty = tensor.empty() : tensor<3x2xi32>
  %init = linalg.fill ins(%zero : i32) outs(%init_empty : tensor<3x2xi32>) -> tensor<3x2xi32>
  // expected-decline {{an input other than the image has a window}}
  %y = linalg.generic {indexing_maps = [affine_map<(i, f, k) -> (i + k)>, affine_map<(i, f, k) -> (k, f + 1)>, affine_map<(i, f, k) -> (i, f)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%spread, %w : tensor<4xi32>, tensor<2x3xi32>) outs(%init : tensor<3x2xi32>) {
  ^bb0(%a: i32, %b: i32, %sum: i32):
    %p = arith.muli %a, %b : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<3x2xi32>
  return %y : tensor<3x2xi32>
}
// CHECK-LABEL: func.func @keeps_window_in_filter(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xi32>, %[[W:.+]]: tensor<2x3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{.+}}[1] [2] [2]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// Which taps meet the image depends on the offset.
func.func @keeps_dynamic_offset(%x: tensor<2xi32>, %w: tensor<2xi32>, %offset: index) -> tensor<3xi32> {
  %zero = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<4xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%gaps_empty : tensor<4xi32>) -> tensor<4xi32>
  %spread = tensor.insert_slice %x into %gaps[%offset] [2] [2] : tensor<2xi32> into tensor<4xi32>
  %init_empty = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%zero : i32) outs(%init_empty : tensor<3xi32>) -> tensor<3xi32>
  // expected-decline {{an offset or stride of the insert is dynamic}}
  %y = linalg.conv_1d ins(%spread, %w : tensor<4xi32>, tensor<2xi32>) outs(%init : tensor<3xi32>) -> tensor<3xi32>
  return %y : tensor<3xi32>
}
// CHECK-LABEL: func.func @keeps_dynamic_offset(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[W:[a-z0-9_]+]]: tensor<2xi32>, %[[OFFSET:[a-z0-9_]+]]: index)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{.+}}[%[[OFFSET]]] [2] [2]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// The search for phases is bounded, and this stride is just past the bound.
func.func @keeps_wide_stride(%x: tensor<2xi32>, %w: tensor<2xi32>) -> tensor<257xi32> {
  %zero = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<258xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%gaps_empty : tensor<258xi32>) -> tensor<258xi32>
  %spread = tensor.insert_slice %x into %gaps[0] [2] [257] : tensor<2xi32> into tensor<258xi32>
  %init_empty = tensor.empty() : tensor<257xi32>
  %init = linalg.fill ins(%zero : i32) outs(%init_empty : tensor<257xi32>) -> tensor<257xi32>
  // expected-decline {{a stride is not 1 to 256}}
  %y = linalg.conv_1d ins(%spread, %w : tensor<258xi32>, tensor<2xi32>) outs(%init : tensor<257xi32>) -> tensor<257xi32>
  return %y : tensor<257xi32>
}
// CHECK-LABEL: func.func @keeps_wide_stride(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xi32>, %[[W:.+]]: tensor<2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{.+}}[0] [2] [257]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// The row that is read lies between two rows of the image.
func.func @keeps_cropped_row(%x: tensor<2x2xi32>, %w: tensor<2xi32>) -> tensor<3xi32> {
  %zero = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<3x4xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%gaps_empty : tensor<3x4xi32>) -> tensor<3x4xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 1] [2, 2] [2, 2] : tensor<2x2xi32> into tensor<3x4xi32>
  %row = tensor.extract_slice %spread[1, 0] [1, 4] [1, 1] : tensor<3x4xi32> to tensor<4xi32>
  %init_empty = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%zero : i32) outs(%init_empty : tensor<3xi32>) -> tensor<3xi32>
  // expected-decline {{a crop picks one position of a spread axis}}
  %y = linalg.conv_1d ins(%row, %w : tensor<4xi32>, tensor<2xi32>) outs(%init : tensor<3xi32>) -> tensor<3xi32>
  return %y : tensor<3xi32>
}
// CHECK-LABEL: func.func @keeps_cropped_row(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x2xi32>, %[[W:.+]]: tensor<2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{.+}}[0, 1] [2, 2] [2, 2]
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][1, 0] [1, 4] [1, 1]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE]], %[[W]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// The taps go backwards through the image.
func.func @keeps_reversed_window(%x: tensor<2xi32>, %w: tensor<2xi32>) -> tensor<3xi32> {
  %zero = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<4xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%gaps_empty : tensor<4xi32>) -> tensor<4xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [2] [2] : tensor<2xi32> into tensor<4xi32>
  %init_empty = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%zero : i32) outs(%init_empty : tensor<3xi32>) -> tensor<3xi32>
  // expected-decline {{a spread axis is not indexed by `position * stride + tap * dilation`}}
  %y = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i - k + 1)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<4xi32>, tensor<2xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%a: i32, %b: i32, %sum: i32):
    %p = arith.muli %a, %b : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %y : tensor<3xi32>
}
// CHECK-LABEL: func.func @keeps_reversed_window(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xi32>, %[[W:.+]]: tensor<2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{.+}}[1] [2] [2]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// Each position has taps of its own, so the phases share no filter.
func.func @keeps_filter_for_each_position(%x: tensor<2xi32>, %w: tensor<3x2xi32>) -> tensor<3xi32> {
  %zero = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<4xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%gaps_empty : tensor<4xi32>) -> tensor<4xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [2] [2] : tensor<2xi32> into tensor<4xi32>
  %init_empty = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%zero : i32) outs(%init_empty : tensor<3xi32>) -> tensor<3xi32>
  // expected-decline {{a window's loops index more than the image and one axis of the filter}}
  %y = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<4xi32>, tensor<3x2xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%a: i32, %b: i32, %sum: i32):
    %p = arith.muli %a, %b : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %y : tensor<3xi32>
}
// CHECK-LABEL: func.func @keeps_filter_for_each_position(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xi32>, %[[W:.+]]: tensor<3x2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{.+}}[1] [2] [2]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// The number of taps in each phase is not known.
func.func @keeps_dynamic_filter(%x: tensor<4xi32>, %w: tensor<?xi32>) -> tensor<3xi32> {
  %zero = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<16xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%gaps_empty : tensor<16xi32>) -> tensor<16xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [4] [2] : tensor<4xi32> into tensor<16xi32>
  %init_empty = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%zero : i32) outs(%init_empty : tensor<3xi32>) -> tensor<3xi32>
  // expected-decline {{the filter's size is dynamic}}
  %y = linalg.conv_1d ins(%spread, %w : tensor<16xi32>, tensor<?xi32>) outs(%init : tensor<3xi32>) -> tensor<3xi32>
  return %y : tensor<3xi32>
}
// CHECK-LABEL: func.func @keeps_dynamic_filter(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xi32>, %[[W:.+]]: tensor<?xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{.+}}[1] [4] [2]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// The border is of ones, and the gaps of zeros.
func.func @keeps_other_border(%x: tensor<2xi32>, %w: tensor<2xi32>) -> tensor<3xi32> {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %gaps_empty = tensor.empty() : tensor<3xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%gaps_empty : tensor<3xi32>) -> tensor<3xi32>
  %inner = tensor.insert_slice %x into %gaps[0] [2] [2] : tensor<2xi32> into tensor<3xi32>
  %spread = tensor.pad %inner low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %one : i32
  } : tensor<3xi32> to tensor<4xi32>
  %init_empty = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%zero : i32) outs(%init_empty : tensor<3xi32>) -> tensor<3xi32>
  // expected-decline {{the op doesn't reduce an image that a strided insert has spread out}}
  %y = linalg.conv_1d ins(%spread, %w : tensor<4xi32>, tensor<2xi32>) outs(%init : tensor<3xi32>) -> tensor<3xi32>
  return %y : tensor<3xi32>
}
// CHECK-LABEL: func.func @keeps_other_border(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xi32>, %[[W:.+]]: tensor<2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{.+}}[0] [2] [2]
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[INSERTED_SLICE]] low[1] high[0]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[W]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// The crop has a stride of its own.
func.func @keeps_strided_crop(%x: tensor<2xi32>, %w: tensor<2xi32>) -> tensor<3xi32> {
  %zero = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<8xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%gaps_empty : tensor<8xi32>) -> tensor<8xi32>
  %inner = tensor.insert_slice %x into %gaps[1] [2] [3] : tensor<2xi32> into tensor<8xi32>
  %spread = tensor.extract_slice %inner[0] [4] [2] : tensor<8xi32> to tensor<4xi32>
  %init_empty = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%zero : i32) outs(%init_empty : tensor<3xi32>) -> tensor<3xi32>
  // expected-decline {{the op doesn't reduce an image that a strided insert has spread out}}
  %y = linalg.conv_1d ins(%spread, %w : tensor<4xi32>, tensor<2xi32>) outs(%init : tensor<3xi32>) -> tensor<3xi32>
  return %y : tensor<3xi32>
}
// CHECK-LABEL: func.func @keeps_strided_crop(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xi32>, %[[W:.+]]: tensor<2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{.+}}[1] [2] [3]
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][0] [4] [2]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE]], %[[W]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// The value in the gaps is only known at run time.
func.func @keeps_unknown_gaps(%x: tensor<2xi32>, %w: tensor<2xi32>, %gap: i32) -> tensor<3xi32> {
  %zero = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<4xi32>
  %gaps = linalg.fill ins(%gap : i32) outs(%gaps_empty : tensor<4xi32>) -> tensor<4xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [2] [2] : tensor<2xi32> into tensor<4xi32>
  %init_empty = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%zero : i32) outs(%init_empty : tensor<3xi32>) -> tensor<3xi32>
  // expected-decline {{the op doesn't reduce an image that a strided insert has spread out}}
  %y = linalg.conv_1d ins(%spread, %w : tensor<4xi32>, tensor<2xi32>) outs(%init : tensor<3xi32>) -> tensor<3xi32>
  return %y : tensor<3xi32>
}
// CHECK-LABEL: func.func @keeps_unknown_gaps(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[W:[a-z0-9_]+]]: tensor<2xi32>, %[[GAP:[a-z0-9_]+]]: i32)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{.+}}[1] [2] [2]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// The init may be different at each position.
func.func @keeps_init_of_the_call(%x: tensor<2xi32>, %w: tensor<2xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  %zero = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<4xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%gaps_empty : tensor<4xi32>) -> tensor<4xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [2] [2] : tensor<2xi32> into tensor<4xi32>
  // expected-decline {{the init is not a fill or a broadcast}}
  %y = linalg.conv_1d ins(%spread, %w : tensor<4xi32>, tensor<2xi32>) outs(%init : tensor<3xi32>) -> tensor<3xi32>
  return %y : tensor<3xi32>
}
// CHECK-LABEL: func.func @keeps_init_of_the_call(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[W:[a-z0-9_]+]]: tensor<2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{.+}}[1] [2] [2]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]

// -----
// The init is computed for each position.
func.func @keeps_init_along_the_window(%x: tensor<2xi32>, %w: tensor<2xi32>, %bias: tensor<3xi32>) -> tensor<3xi32> {
  %zero = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<4xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%gaps_empty : tensor<4xi32>) -> tensor<4xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [2] [2] : tensor<2xi32> into tensor<4xi32>
  %init = linalg.mul ins(%bias, %bias : tensor<3xi32>, tensor<3xi32>) outs(%bias : tensor<3xi32>) -> tensor<3xi32>
  // expected-decline {{the init is not a fill or a broadcast}}
  %y = linalg.conv_1d ins(%spread, %w : tensor<4xi32>, tensor<2xi32>) outs(%init : tensor<3xi32>) -> tensor<3xi32>
  return %y : tensor<3xi32>
}
// CHECK-LABEL: func.func @keeps_init_along_the_window(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[W:[a-z0-9_]+]]: tensor<2xi32>, %[[BIAS:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{.+}}[1] [2] [2]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[BIAS]], %[[BIAS]] : {{.+}} outs(%[[BIAS]] :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : {{.+}} outs(%[[GENERIC]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// The init counts the positions.
func.func @keeps_init_with_index(%x: tensor<2xi32>, %w: tensor<2xi32>) -> tensor<3xi32> {
  %zero = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<4xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%gaps_empty : tensor<4xi32>) -> tensor<4xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [2] [2] : tensor<2xi32> into tensor<4xi32>
  %out = tensor.empty() : tensor<3xi32>
  %init = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%out : tensor<3xi32>) {
  ^bb0(%old: i32):
    %i = linalg.index 0 : index
    %n = arith.index_cast %i : index to i32
    linalg.yield %n : i32
  } -> tensor<3xi32>
  // expected-decline {{the init is not a fill or a broadcast}}
  %y = linalg.conv_1d ins(%spread, %w : tensor<4xi32>, tensor<2xi32>) outs(%init : tensor<3xi32>) -> tensor<3xi32>
  return %y : tensor<3xi32>
}
// CHECK-LABEL: func.func @keeps_init_with_index(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xi32>, %[[W:.+]]: tensor<2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{.+}}[1] [2] [2]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// The gaps are 0, but the zero point is 3.
func.func @keeps_gaps_beside_zero_point(%x: tensor<2xi32>, %w: tensor<2xi32>) -> tensor<3xi32> {
  %zero = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<4xi32>
  %gaps = linalg.fill ins(%zero : i32) outs(%gaps_empty : tensor<4xi32>) -> tensor<4xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [2] [2] : tensor<2xi32> into tensor<4xi32>
  %point = arith.constant 3 : i32
  %init_empty = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%zero : i32) outs(%init_empty : tensor<3xi32>) -> tensor<3xi32>
  // expected-decline {{the value between the image's elements doesn't make the product zero}}
  %y = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<4xi32>, tensor<2xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%a: i32, %b: i32, %sum: i32):
    %d = arith.subi %a, %point : i32
    %p = arith.muli %d, %b : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %y : tensor<3xi32>
}
// CHECK-LABEL: func.func @keeps_gaps_beside_zero_point(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xi32>, %[[W:.+]]: tensor<2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{.+}}[1] [2] [2]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// The gaps hold the byte -56, which is the zero point 200 once it is extended with zeros.
func.func @unsigned_zero_point(%x: tensor<2xi8>, %w: tensor<2xi32>) -> tensor<4xi32> {
  %gap = arith.constant -56 : i8
  %point = arith.constant 200 : i32
  %zero = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<5xi8>
  %gaps = linalg.fill ins(%gap : i8) outs(%gaps_empty : tensor<5xi8>) -> tensor<5xi8>
  %spread = tensor.insert_slice %x into %gaps[1] [2] [2] : tensor<2xi8> into tensor<5xi8>
  %init_empty = tensor.empty() : tensor<4xi32>
  %init = linalg.fill ins(%zero : i32) outs(%init_empty : tensor<4xi32>) -> tensor<4xi32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<5xi8>, tensor<2xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%a: i8, %b: i32, %sum: i32):
    %wide = arith.extui %a : i8 to i32
    %d = arith.subi %wide, %point : i32
    %p = arith.muli %b, %d : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  return %y : tensor<4xi32>
}
// CHECK-LABEL: func.func @unsigned_zero_point(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xi8>,
//   CHECK-NOT:   tensor<5xi8>
//       CHECK:   %[[WHOLE:.+]] = linalg.generic {{.+}} ins(%[[X]], %{{.+}} : {{.+}} outs(%{{.+}} : tensor<2x2xi32>)
//       CHECK:   %[[Y:.+]] = tensor.collapse_shape %[[WHOLE]]
//  CHECK-NEXT:   return %[[Y]]
