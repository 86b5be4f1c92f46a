// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills=true --collapse-dimensions %s | filecheck %s

// Both ops walk the last two axes together, so no reshape is left between them.
func.func @whole_group(%x: tensor<20x3x?xf32>, %init: tensor<20xf32>) -> (tensor<20x3x?xf32>, tensor<20xf32>) {
  %exp = linalg.exp ins(%x : tensor<20x3x?xf32>) outs(%x : tensor<20x3x?xf32>) -> tensor<20x3x?xf32>
  %sums = linalg.reduce { arith.addf } ins(%exp : tensor<20x3x?xf32>) outs(%init : tensor<20xf32>) dimensions = [1, 2]
  return %exp, %sums : tensor<20x3x?xf32>, tensor<20xf32>
}
// CHECK-LABEL: func @whole_group(
//       CHECK:   tensor.collapse_shape %{{.+}} {{\[}}[0], [1, 2]]
//       CHECK:   %[[EXP:.+]] = linalg.generic {{.+}} iterator_types = ["parallel", "parallel"]
//       CHECK:   linalg.generic {{.+}} iterator_types = ["parallel", "reduction"]} ins(%[[EXP]] :

// -----
// Alone, the first op could merge its loops. Its consumer broadcasts along one, so neither does.
func.func @no_reshape_between_ops(%x: tensor<20x6xf32>, %bias: tensor<6xf32>) -> tensor<20x6xf32> {
  %exp = linalg.exp ins(%x : tensor<20x6xf32>) outs(%x : tensor<20x6xf32>) -> tensor<20x6xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%exp, %bias : tensor<20x6xf32>, tensor<6xf32>) outs(%x : tensor<20x6xf32>) {
  ^bb0(%a: f32, %b: f32, %o: f32):
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  } -> tensor<20x6xf32>
  return %r : tensor<20x6xf32>
}
// CHECK-LABEL: func @no_reshape_between_ops(
//  CHECK-NEXT:   %[[EXP:.+]] = linalg.generic
//   CHECK-NOT:   _shape
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[EXP]],
//       CHECK:   return %[[R]]

// -----
// The indexed loop keeps its meaning, under its new number.
func.func @renumbers_index(%init: tensor<2x3x4xindex>) -> tensor<2x3x4xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]} outs(%init : tensor<2x3x4xindex>) {
  ^bb0(%o: index):
    %k = linalg.index 2 : index
    linalg.yield %k : index
  } -> tensor<2x3x4xindex>
  return %r : tensor<2x3x4xindex>
}
// CHECK-LABEL: func @renumbers_index(
//       CHECK:   outs(%{{.+}} : tensor<6x4xindex>)
//       CHECK:     linalg.index 1

// -----
// A slice's rows aren't adjacent in memory, and a pad needs its axes to store at an offset.
func.func @keeps_slices_and_pads(%x: tensor<4x8xf32>, %y: tensor<4x6xf32>, %zero: f32) -> (tensor<4x6xf32>, tensor<4x8xf32>) {
  %slice = tensor.extract_slice %x[0, 1] [4, 6] [1, 1] : tensor<4x8xf32> to tensor<4x6xf32>
  %a = linalg.exp ins(%slice : tensor<4x6xf32>) outs(%y : tensor<4x6xf32>) -> tensor<4x6xf32>
  %b = linalg.exp ins(%y : tensor<4x6xf32>) outs(%y : tensor<4x6xf32>) -> tensor<4x6xf32>
  %padded = tensor.pad %b low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<4x6xf32> to tensor<4x8xf32>
  return %a, %padded : tensor<4x6xf32>, tensor<4x8xf32>
}
// CHECK-LABEL: func @keeps_slices_and_pads(
//   CHECK-NOT:   _shape
//       CHECK:   linalg.generic {{.+}} ["parallel", "parallel"]
//       CHECK:   linalg.generic {{.+}} ["parallel", "parallel"]
//       CHECK:   tensor.pad

// -----
// A slice of whole rows is taken from the collapsed tensor instead, so nothing is copied.
func.func @slice_of_whole_rows(%x: tensor<8x5xf32>, %init: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %rows = tensor.extract_slice %x[2, 0] [3, 5] [1, 1] : tensor<8x5xf32> to tensor<3x5xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%rows : tensor<3x5xf32>) outs(%init : tensor<3x5xf32>) {
  ^bb0(%in: f32, %out: f32):
    %negated = arith.negf %in : f32
    linalg.yield %negated : f32
  } -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}
// CHECK-LABEL: func @slice_of_whole_rows(
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape {{.+}} into tensor<40xf32>
//  CHECK-NEXT:   %[[ROWS:.+]] = tensor.extract_slice %[[FLAT]][10] [15] [1]
//       CHECK:   linalg.generic {{.+}} ins(%[[ROWS]] : tensor<15xf32>)

// -----
// The merged tile has as many points, and an attribute that tensorc doesn't know is no obstacle.
func.func @merges_sizes(%x: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.exp {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>, tag = 1}
      ins(%x : tensor<8x6xf32>) outs(%x : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
//       CHECK: #[[CONFIG:.+]] = #iree_cpu.lowering_config<distribution = [12]>
// CHECK-LABEL: func @merges_sizes(
//       CHECK:   linalg.generic {{.+}} : tensor<48xf32>) attrs = {lowering_config = #[[CONFIG]], tag = 1 : i64}

// -----
// A layer's result lies in memory anyway, so its rows merge although the sum after it keeps them apart.
func.func @edge_of_a_layer(%x: tensor<4x6x8xf32>, %init: tensor<4x6x16xf32>, %sums: tensor<4x16xf32>) -> tensor<4x16xf32> {
  %w = arith.constant dense<2.0> : tensor<8x16xf32>
  %product = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%x, %w : tensor<4x6x8xf32>, tensor<8x16xf32>) outs(%init : tensor<4x6x16xf32>) -> tensor<4x6x16xf32>
  %r = linalg.reduce { arith.addf } ins(%product : tensor<4x6x16xf32>) outs(%sums : tensor<4x16xf32>) dimensions = [1]
  return %r : tensor<4x16xf32>
}
// CHECK-LABEL: func @edge_of_a_layer(
//       CHECK:   %[[PRODUCT:.+]] = linalg.generic {{.+}} : tensor<24x16xf32>)
//       CHECK:   %[[ROWS:.+]] = tensor.expand_shape %[[PRODUCT]]
//       CHECK:   linalg.generic {{.+}} ins(%[[ROWS]] : tensor<4x6x16xf32>)
