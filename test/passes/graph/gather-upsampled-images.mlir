// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --record-target=cpu=x86-64-v3 --gather-upsampled-images %s | filecheck %s
// A vector of this CPU has 8 lanes.

func.func @repeats_pixels(%x: tensor<8x2x3xf32>, %filter: tensor<2xf32>, %sums: tensor<8x2x2xf32>,
    %init: tensor<8x2x2x2x3xf32>, %start: tensor<f32>)
    -> tensor<f32> {
  %image = linalg.generic {indexing_maps = [affine_map<(c, h, w, t) -> (c, h, w + t)>, affine_map<(c, h, w, t) -> (t)>, affine_map<(c, h, w, t) -> (c, h, w)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%x, %filter : tensor<8x2x3xf32>, tensor<2xf32>) outs(%sums : tensor<8x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %total: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %total, %product : f32
    linalg.yield %sum : f32
  } -> tensor<8x2x2xf32>
  %spread = linalg.generic {indexing_maps = [affine_map<(c, h, i, w, j) -> (c, h, w)>, affine_map<(c, h, i, w, j) -> (c, h, i, w, j)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]}
      ins(%image : tensor<8x2x2xf32>) outs(%init : tensor<8x2x2x2x3xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<8x2x2x2x3xf32>
  %flat = tensor.collapse_shape %spread [[0], [1, 2], [3, 4]] : tensor<8x2x2x2x3xf32> into tensor<8x4x6xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(c, h, w) -> (c, h, w)>, affine_map<(c, h, w) -> (c, h, w)>, affine_map<(c, h, w) -> ()>],
      iterator_types = ["reduction", "reduction", "reduction"]}
      ins(%flat, %flat : tensor<8x4x6xf32>, tensor<8x4x6xf32>) outs(%start : tensor<f32>) {
  ^bb0(%a: f32, %b: f32, %total: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %total, %product : f32
    linalg.yield %sum : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func.func @repeats_pixels(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<8x2x3xf32>, %[[FILTER:[a-z0-9_]+]]: tensor<2xf32>,
//  CHECK-SAME:     %[[SUMS:[a-z0-9_]+]]: tensor<8x2x2xf32>, %[[INIT:[a-z0-9_]+]]: tensor<8x2x2x2x3xf32>,
//  CHECK-SAME:     %[[START:[a-z0-9_]+]]: tensor<f32>) -> tensor<f32> {
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1,
//  CHECK-SAME:       d2 + d3)>, affine_map<(d0, d1, d2, d3) -> (d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%[[X]], %[[FILTER]]
//  CHECK-SAME:       : tensor<8x2x3xf32>, tensor<2xf32>) outs(%[[SUMS]] : tensor<8x2x2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %[[IN_1:[a-z0-9_]+]]: f32, %[[OUT:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[IN]], %[[IN_1]] : f32
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[OUT]], %[[MULF]] : f32
//  CHECK-NEXT:     linalg.yield %[[ADDF]] : f32
//  CHECK-NEXT:   } -> tensor<8x2x2xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<8x4x6xf32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "parallel"]} outs(%[[EMPTY]] : tensor<8x4x6xf32>) {
//  CHECK-NEXT:   ^bb0(%[[OUT_1:.+]]: f32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[INDEX_1:.+]] = linalg.index 1 : index
//  CHECK-NEXT:     %[[INDEX_2:.+]] = linalg.index 2 : index
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%[[INDEX_1]]]
//  CHECK-NEXT:     %[[APPLY_1:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 3)>()[%[[INDEX_2]]]
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[GENERIC]][%[[INDEX]], %[[APPLY]], %[[APPLY_1]]]
//  CHECK-SAME:         : tensor<8x2x2xf32>
//  CHECK-NEXT:     linalg.yield %[[EXTRACTED]] : f32
//  CHECK-NEXT:   } -> tensor<8x4x6xf32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> ()>],
//  CHECK-SAME:       iterator_types = ["reduction", "reduction", "reduction"]} ins(%[[GENERIC_1]], %[[GENERIC_1]]
//  CHECK-SAME:       : tensor<8x4x6xf32>, tensor<8x4x6xf32>) outs(%[[START]] : tensor<f32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_2:[a-z0-9_]+]]: f32, %[[IN_3:[a-z0-9_]+]]: f32, %[[OUT_2:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     %[[MULF_1:.+]] = arith.mulf %[[IN_2]], %[[IN_3]] : f32
//  CHECK-NEXT:     %[[ADDF_1:.+]] = arith.addf %[[OUT_2]], %[[MULF_1]] : f32
//  CHECK-NEXT:     linalg.yield %[[ADDF_1]] : f32
//  CHECK-NEXT:   } -> tensor<f32>
//  CHECK-NEXT:   return %[[GENERIC_2]] : tensor<f32>

// -----
func.func @keeps_few_channels(%x: tensor<7x2x3xf32>, %filter: tensor<2xf32>, %sums: tensor<7x2x2xf32>,
    %init: tensor<7x2x2x2x3xf32>, %start: tensor<f32>)
    -> tensor<f32> {
  %image = linalg.generic {indexing_maps = [affine_map<(c, h, w, t) -> (c, h, w + t)>, affine_map<(c, h, w, t) -> (t)>, affine_map<(c, h, w, t) -> (c, h, w)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%x, %filter : tensor<7x2x3xf32>, tensor<2xf32>) outs(%sums : tensor<7x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %total: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %total, %product : f32
    linalg.yield %sum : f32
  } -> tensor<7x2x2xf32>
  %spread = linalg.generic {indexing_maps = [affine_map<(c, h, i, w, j) -> (c, h, w)>, affine_map<(c, h, i, w, j) -> (c, h, i, w, j)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]}
      ins(%image : tensor<7x2x2xf32>) outs(%init : tensor<7x2x2x2x3xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<7x2x2x2x3xf32>
  // expected-decline {{the channels don't fill a vector}}
  %flat = tensor.collapse_shape %spread [[0], [1, 2], [3, 4]] : tensor<7x2x2x2x3xf32> into tensor<7x4x6xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(c, h, w) -> (c, h, w)>, affine_map<(c, h, w) -> (c, h, w)>, affine_map<(c, h, w) -> ()>],
      iterator_types = ["reduction", "reduction", "reduction"]}
      ins(%flat, %flat : tensor<7x4x6xf32>, tensor<7x4x6xf32>) outs(%start : tensor<f32>) {
  ^bb0(%a: f32, %b: f32, %total: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %total, %product : f32
    linalg.yield %sum : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @keeps_few_channels(
//       CHECK:   tensor.collapse_shape {{.+}} : tensor<7x2x2x2x3xf32> into tensor<7x4x6xf32>

// -----
// An argument keeps its layout, and so does a result.
func.func @keeps_argument(%x: tensor<8x2x3xf32>, %filter: tensor<2xf32>, %sums: tensor<8x2x2xf32>,
    %init: tensor<8x2x2x2x3xf32>, %start: tensor<f32>)
    -> (tensor<f32>, tensor<8x2x2xf32>) {
  %image = linalg.generic {indexing_maps = [affine_map<(c, h, w, t) -> (c, h, w + t)>, affine_map<(c, h, w, t) -> (t)>, affine_map<(c, h, w, t) -> (c, h, w)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%x, %filter : tensor<8x2x3xf32>, tensor<2xf32>) outs(%sums : tensor<8x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %total: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %total, %product : f32
    linalg.yield %sum : f32
  } -> tensor<8x2x2xf32>
  %spread = linalg.generic {indexing_maps = [affine_map<(c, h, i, w, j) -> (c, h, w)>, affine_map<(c, h, i, w, j) -> (c, h, i, w, j)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]}
      ins(%sums : tensor<8x2x2xf32>) outs(%init : tensor<8x2x2x2x3xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<8x2x2x2x3xf32>
  // expected-decline {{it is not between a convolution and a product}}
  %flat = tensor.collapse_shape %spread [[0], [1, 2], [3, 4]] : tensor<8x2x2x2x3xf32> into tensor<8x4x6xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(c, h, w) -> (c, h, w)>, affine_map<(c, h, w) -> (c, h, w)>, affine_map<(c, h, w) -> ()>],
      iterator_types = ["reduction", "reduction", "reduction"]}
      ins(%flat, %flat : tensor<8x4x6xf32>, tensor<8x4x6xf32>) outs(%start : tensor<f32>) {
  ^bb0(%a: f32, %b: f32, %total: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %total, %product : f32
    linalg.yield %sum : f32
  } -> tensor<f32>
  return %r, %image : tensor<f32>, tensor<8x2x2xf32>
}
// CHECK-LABEL: func @keeps_argument(
//       CHECK:   tensor.collapse_shape {{.+}} : tensor<8x2x2x2x3xf32> into tensor<8x4x6xf32>

// -----
func.func @keeps_result(%x: tensor<8x2x3xf32>, %filter: tensor<2xf32>, %sums: tensor<8x2x2xf32>,
    %init: tensor<8x2x2x2x3xf32>, %start: tensor<f32>)
    -> tensor<8x4x6xf32> {
  %image = linalg.generic {indexing_maps = [affine_map<(c, h, w, t) -> (c, h, w + t)>, affine_map<(c, h, w, t) -> (t)>, affine_map<(c, h, w, t) -> (c, h, w)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%x, %filter : tensor<8x2x3xf32>, tensor<2xf32>) outs(%sums : tensor<8x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %total: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %total, %product : f32
    linalg.yield %sum : f32
  } -> tensor<8x2x2xf32>
  %spread = linalg.generic {indexing_maps = [affine_map<(c, h, i, w, j) -> (c, h, w)>, affine_map<(c, h, i, w, j) -> (c, h, i, w, j)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]}
      ins(%image : tensor<8x2x2xf32>) outs(%init : tensor<8x2x2x2x3xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<8x2x2x2x3xf32>
  // expected-decline {{it is not between a convolution and a product}}
  %flat = tensor.collapse_shape %spread [[0], [1, 2], [3, 4]] : tensor<8x2x2x2x3xf32> into tensor<8x4x6xf32>
  return %flat : tensor<8x4x6xf32>
}
// CHECK-LABEL: func @keeps_result(
//       CHECK:   tensor.collapse_shape {{.+}} : tensor<8x2x2x2x3xf32> into tensor<8x4x6xf32>

// -----
func.func @keeps_dynamic_factor(%x: tensor<8x2x3xf32>, %filter: tensor<2xf32>, %sums: tensor<8x2x2xf32>,
    %init: tensor<8x2x2x2x?xf32>, %start: tensor<f32>)
    -> tensor<f32> {
  %image = linalg.generic {indexing_maps = [affine_map<(c, h, w, t) -> (c, h, w + t)>, affine_map<(c, h, w, t) -> (t)>, affine_map<(c, h, w, t) -> (c, h, w)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%x, %filter : tensor<8x2x3xf32>, tensor<2xf32>) outs(%sums : tensor<8x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %total: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %total, %product : f32
    linalg.yield %sum : f32
  } -> tensor<8x2x2xf32>
  %spread = linalg.generic {indexing_maps = [affine_map<(c, h, i, w, j) -> (c, h, w)>, affine_map<(c, h, i, w, j) -> (c, h, i, w, j)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]}
      ins(%image : tensor<8x2x2xf32>) outs(%init : tensor<8x2x2x2x?xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<8x2x2x2x?xf32>
  // expected-decline {{a factor is dynamic or zero}}
  %flat = tensor.collapse_shape %spread [[0], [1, 2], [3, 4]] : tensor<8x2x2x2x?xf32> into tensor<8x4x?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(c, h, w) -> (c, h, w)>, affine_map<(c, h, w) -> (c, h, w)>, affine_map<(c, h, w) -> ()>],
      iterator_types = ["reduction", "reduction", "reduction"]}
      ins(%flat, %flat : tensor<8x4x?xf32>, tensor<8x4x?xf32>) outs(%start : tensor<f32>) {
  ^bb0(%a: f32, %b: f32, %total: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %total, %product : f32
    linalg.yield %sum : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @keeps_dynamic_factor(
//       CHECK:   tensor.collapse_shape {{.+}} : tensor<8x2x2x2x?xf32> into tensor<8x4x?xf32>

// -----
func.func @keeps_arithmetic(%x: tensor<8x2x3xf32>, %filter: tensor<2xf32>, %sums: tensor<8x2x2xf32>,
    %init: tensor<8x2x2x2x3xf32>, %start: tensor<f32>)
    -> tensor<f32> {
  %image = linalg.generic {indexing_maps = [affine_map<(c, h, w, t) -> (c, h, w + t)>, affine_map<(c, h, w, t) -> (t)>, affine_map<(c, h, w, t) -> (c, h, w)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%x, %filter : tensor<8x2x3xf32>, tensor<2xf32>) outs(%sums : tensor<8x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %total: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %total, %product : f32
    linalg.yield %sum : f32
  } -> tensor<8x2x2xf32>
  %spread = linalg.generic {indexing_maps = [affine_map<(c, h, i, w, j) -> (c, h, w)>, affine_map<(c, h, i, w, j) -> (c, h, i, w, j)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]}
      ins(%image : tensor<8x2x2xf32>) outs(%init : tensor<8x2x2x2x3xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<8x2x2x2x3xf32>
  // expected-decline {{the source is not a broadcast}}
  %flat = tensor.collapse_shape %spread [[0], [1, 2], [3, 4]] : tensor<8x2x2x2x3xf32> into tensor<8x4x6xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(c, h, w) -> (c, h, w)>, affine_map<(c, h, w) -> (c, h, w)>, affine_map<(c, h, w) -> ()>],
      iterator_types = ["reduction", "reduction", "reduction"]}
      ins(%flat, %flat : tensor<8x4x6xf32>, tensor<8x4x6xf32>) outs(%start : tensor<f32>) {
  ^bb0(%a: f32, %b: f32, %total: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %total, %product : f32
    linalg.yield %sum : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @keeps_arithmetic(
//       CHECK:   tensor.collapse_shape {{.+}} : tensor<8x2x2x2x3xf32> into tensor<8x4x6xf32>

// -----
// This repeats the whole image.
func.func @keeps_tiling(%x: tensor<8x2x3xf32>, %filter: tensor<2xf32>, %sums: tensor<8x2x2xf32>,
    %init: tensor<8x2x2x2x2xf32>, %start: tensor<f32>)
    -> tensor<f32> {
  %image = linalg.generic {indexing_maps = [affine_map<(c, h, w, t) -> (c, h, w + t)>, affine_map<(c, h, w, t) -> (t)>, affine_map<(c, h, w, t) -> (c, h, w)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%x, %filter : tensor<8x2x3xf32>, tensor<2xf32>) outs(%sums : tensor<8x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %total: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %total, %product : f32
    linalg.yield %sum : f32
  } -> tensor<8x2x2xf32>
  %spread = linalg.generic {indexing_maps = [affine_map<(c, h, i, w, j) -> (c, i, j)>, affine_map<(c, h, i, w, j) -> (c, h, i, w, j)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]}
      ins(%image : tensor<8x2x2xf32>) outs(%init : tensor<8x2x2x2x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<8x2x2x2x2xf32>
  // expected-decline {{it doesn't repeat the elements of two axes}}
  %flat = tensor.collapse_shape %spread [[0], [1, 2], [3, 4]] : tensor<8x2x2x2x2xf32> into tensor<8x4x4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(c, h, w) -> (c, h, w)>, affine_map<(c, h, w) -> (c, h, w)>, affine_map<(c, h, w) -> ()>],
      iterator_types = ["reduction", "reduction", "reduction"]}
      ins(%flat, %flat : tensor<8x4x4xf32>, tensor<8x4x4xf32>) outs(%start : tensor<f32>) {
  ^bb0(%a: f32, %b: f32, %total: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %total, %product : f32
    linalg.yield %sum : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @keeps_tiling(
//       CHECK:   tensor.collapse_shape {{.+}} : tensor<8x2x2x2x2xf32> into tensor<8x4x4xf32>

// -----
// Attention repeats its heads in this way.
func.func @keeps_repeated_rows(%x: tensor<8x2xf32>, %init: tensor<8x2x2xf32>) -> tensor<8x4xf32> {
  %spread = linalg.generic {indexing_maps = [affine_map<(c, w, j) -> (c, w)>, affine_map<(c, w, j) -> (c, w, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<8x2xf32>) outs(%init : tensor<8x2x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<8x2x2xf32>
  // expected-decline {{it doesn't repeat the elements of two axes}}
  %flat = tensor.collapse_shape %spread [[0], [1, 2]] : tensor<8x2x2xf32> into tensor<8x4xf32>
  return %flat : tensor<8x4xf32>
}
// CHECK-LABEL: func @keeps_repeated_rows(
//       CHECK:   tensor.collapse_shape {{.+}} : tensor<8x2x2xf32> into tensor<8x4xf32>

// -----
func.func @keeps_reshaped_argument(%x: tensor<2x2xf32>) -> tensor<4xf32> {
  // expected-decline {{the source is not a broadcast}}
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  return %flat : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_reshaped_argument(
//       CHECK:   tensor.collapse_shape {{.+}} : tensor<2x2xf32> into tensor<4xf32>

// -----
func.func @keeps_empty_result(%x: tensor<8x2x3xf32>, %filter: tensor<2xf32>, %sums: tensor<8x2x2xf32>,
    %init: tensor<8x2x0x2x2xf32>, %start: tensor<f32>)
    -> tensor<8x0x4xf32> {
  %image = linalg.generic {indexing_maps = [affine_map<(c, h, w, t) -> (c, h, w + t)>, affine_map<(c, h, w, t) -> (t)>, affine_map<(c, h, w, t) -> (c, h, w)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%x, %filter : tensor<8x2x3xf32>, tensor<2xf32>) outs(%sums : tensor<8x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %total: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %total, %product : f32
    linalg.yield %sum : f32
  } -> tensor<8x2x2xf32>
  %spread = linalg.generic {indexing_maps = [affine_map<(c, h, i, w, j) -> (c, h, w)>, affine_map<(c, h, i, w, j) -> (c, h, i, w, j)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]}
      ins(%image : tensor<8x2x2xf32>) outs(%init : tensor<8x2x0x2x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<8x2x0x2x2xf32>
  // expected-decline {{a factor is dynamic or zero}}
  %flat = tensor.collapse_shape %spread [[0], [1, 2], [3, 4]] : tensor<8x2x0x2x2xf32> into tensor<8x0x4xf32>
  return %flat : tensor<8x0x4xf32>
}
// CHECK-LABEL: func @keeps_empty_result(
//       CHECK:   tensor.collapse_shape {{.+}} : tensor<8x2x0x2x2xf32> into tensor<8x0x4xf32>

// -----
func.func @keeps_transposed_result(%x: tensor<8x2x3xf32>, %filter: tensor<2xf32>, %sums: tensor<8x2x2xf32>,
    %init: tensor<8x2x2x2x2xf32>, %start: tensor<f32>)
    -> tensor<f32> {
  %image = linalg.generic {indexing_maps = [affine_map<(c, h, w, t) -> (c, h, w + t)>, affine_map<(c, h, w, t) -> (t)>, affine_map<(c, h, w, t) -> (c, h, w)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%x, %filter : tensor<8x2x3xf32>, tensor<2xf32>) outs(%sums : tensor<8x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %total: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %total, %product : f32
    linalg.yield %sum : f32
  } -> tensor<8x2x2xf32>
  %spread = linalg.generic {indexing_maps = [affine_map<(c, h, i, w, j) -> (c, h, w)>, affine_map<(c, h, i, w, j) -> (c, i, h, j, w)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]}
      ins(%image : tensor<8x2x2xf32>) outs(%init : tensor<8x2x2x2x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<8x2x2x2x2xf32>
  // expected-decline {{the source is not a broadcast}}
  %flat = tensor.collapse_shape %spread [[0], [1, 2], [3, 4]] : tensor<8x2x2x2x2xf32> into tensor<8x4x4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(c, h, w) -> (c, h, w)>, affine_map<(c, h, w) -> (c, h, w)>, affine_map<(c, h, w) -> ()>],
      iterator_types = ["reduction", "reduction", "reduction"]}
      ins(%flat, %flat : tensor<8x4x4xf32>, tensor<8x4x4xf32>) outs(%start : tensor<f32>) {
  ^bb0(%a: f32, %b: f32, %total: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %total, %product : f32
    linalg.yield %sum : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @keeps_transposed_result(
//       CHECK:   tensor.collapse_shape {{.+}} : tensor<8x2x2x2x2xf32> into tensor<8x4x4xf32>
