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

// -----
// Each kind of loop merges with its own kind, and the result gets its dynamic sizes back.
func.func @two_chains(%x: tensor<?x2x3x?xi32>, %init: tensor<?x2xi32>) -> tensor<?x2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(a, b, c, d) -> (a, b, c, d)>, affine_map<(a, b, c, d) -> (a, b)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%x : tensor<?x2x3x?xi32>) outs(%init : tensor<?x2xi32>) {
  ^bb0(%v: i32, %sum: i32):
    %s = arith.addi %v, %sum : i32
    linalg.yield %s : i32
  } -> tensor<?x2xi32>
  return %r : tensor<?x2xi32>
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d0, d1)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1) -> (d0)>
// CHECK-LABEL: func.func @two_chains(
//  CHECK-SAME:     %[[X:.+]]: tensor<?x2x3x?xi32>, %[[INIT:.+]]: tensor<?x2xi32>) -> tensor<?x2xi32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1], [2, 3]]
//  CHECK-SAME:       : tensor<?x2x3x?xi32> into tensor<?x?xi32>
//  CHECK-NEXT:   %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[INIT]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<?x2xi32> into tensor<?xi32>
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[INIT]], %[[C0]] : tensor<?x2xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP1]]],
//  CHECK-SAME:       iterator_types = ["parallel", "reduction"]} ins(%[[COLLAPSED]] : tensor<?x?xi32>)
//  CHECK-SAME:       outs(%[[COLLAPSED_1]] : tensor<?xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i32, %[[OUT:.+]]: i32):
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[IN]], %[[OUT]] : i32
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<?xi32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[GENERIC]] {{\[\[}}0, 1]] output_shape [%[[DIM]], 2]
//  CHECK-SAME:       : tensor<?xi32> into tensor<?x2xi32>
//  CHECK-NEXT:   return %[[EXPANDED]] : tensor<?x2xi32>
//  CHECK-NEXT: }

// -----
// The second result is transposed in its first two axes, so only the last two merge.
func.func @two_results(%x: tensor<2x3x4x5xi8>, %plain: tensor<2x3x4x5xi8>, %turned: tensor<3x2x4x5xi1>) -> (tensor<2x3x4x5xi8>, tensor<3x2x4x5xi1>) {
  %same, %low = linalg.generic {indexing_maps = [affine_map<(a, b, c, d) -> (a, b, c, d)>, affine_map<(a, b, c, d) -> (a, b, c, d)>, affine_map<(a, b, c, d) -> (b, a, c, d)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%x : tensor<2x3x4x5xi8>) outs(%plain, %turned : tensor<2x3x4x5xi8>, tensor<3x2x4x5xi1>) {
  ^bb0(%v: i8, %first: i8, %second: i1):
    %bit = arith.trunci %v : i8 to i1
    linalg.yield %v, %bit : i8, i1
  } -> (tensor<2x3x4x5xi8>, tensor<3x2x4x5xi1>)
  return %same, %low : tensor<2x3x4x5xi8>, tensor<3x2x4x5xi1>
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1, d2) -> (d1, d0, d2)>
// CHECK-LABEL: func.func @two_results(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3x4x5xi8>, %[[PLAIN:[a-z0-9_]+]]: tensor<2x3x4x5xi8>,
//  CHECK-SAME:     %[[TURNED:[a-z0-9_]+]]: tensor<3x2x4x5xi1>) -> (tensor<2x3x4x5xi8>, tensor<3x2x4x5xi1>) {
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0], [1], [2, 3]]
//  CHECK-SAME:       : tensor<2x3x4x5xi8> into tensor<2x3x20xi8>
//  CHECK-NEXT:   %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[PLAIN]] {{\[\[}}0], [1], [2, 3]]
//  CHECK-SAME:       : tensor<2x3x4x5xi8> into tensor<2x3x20xi8>
//  CHECK-NEXT:   %[[COLLAPSED_2:.+]] = tensor.collapse_shape %[[TURNED]] {{\[\[}}0], [1], [2, 3]]
//  CHECK-SAME:       : tensor<3x2x4x5xi1> into tensor<3x2x20xi1>
//  CHECK-NEXT:   %[[GENERIC:.+]]:2 = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP]], #[[$MAP1]]],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "parallel"]} ins(%[[COLLAPSED]] : tensor<2x3x20xi8>)
//  CHECK-SAME:       outs(%[[COLLAPSED_1]], %[[COLLAPSED_2]] : tensor<2x3x20xi8>, tensor<3x2x20xi1>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[OUT:[a-z0-9_]+]]: i8, %[[OUT_1:[a-z0-9_]+]]: i1):
//  CHECK-NEXT:     %[[NARROWI:.+]] = arith.trunci %[[IN]] : i8 to i1
//  CHECK-NEXT:     linalg.yield %[[IN]], %[[NARROWI]] : i8, i1
//  CHECK-NEXT:   } -> (tensor<2x3x20xi8>, tensor<3x2x20xi1>)
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[GENERIC]]#0 {{\[\[}}0], [1], [2, 3]] output_shape [2, 3,
//  CHECK-SAME:       4, 5] : tensor<2x3x20xi8> into tensor<2x3x4x5xi8>
//  CHECK-NEXT:   %[[EXPANDED_1:.+]] = tensor.expand_shape %[[GENERIC]]#1 {{\[\[}}0], [1], [2, 3]] output_shape [3,
//  CHECK-SAME:       2, 4, 5] : tensor<3x2x20xi1> into tensor<3x2x4x5xi1>
//  CHECK-NEXT:   return %[[EXPANDED]], %[[EXPANDED_1]] : tensor<2x3x4x5xi8>, tensor<3x2x4x5xi1>
//  CHECK-NEXT: }

// -----
// Merging would walk the input in the order of its axes, and this body depends on the order of the loops.
func.func @keeps_order_of_unknown_reduction(%x: tensor<3x2xi32>, %init: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(a, b) -> (b, a)>, affine_map<(a, b) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<3x2xi32>) outs(%init : tensor<i32>) {
  ^bb0(%v: i32, %last: i32):
    %d = arith.subi %v, %last : i32
    linalg.yield %d : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_order_of_unknown_reduction(
//  CHECK-SAME:     %[[X:.+]]: tensor<3x2xi32>, %[[INIT:.+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]

// -----
// The loops and the axes have one order, so any body will do.
func.func @unknown_reduction_in_order(%x: tensor<2x3xi32>, %init: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(a, b) -> (a, b)>, affine_map<(a, b) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<2x3xi32>) outs(%init : tensor<i32>) {
  ^bb0(%v: i32, %last: i32):
    %d = arith.subi %v, %last : i32
    linalg.yield %d : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0) -> (d0)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0) -> ()>
// CHECK-LABEL: func.func @unknown_reduction_in_order(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x3xi32>, %[[INIT:.+]]: tensor<i32>) -> tensor<i32> {
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP1]]],
//  CHECK-SAME:       iterator_types = ["reduction"]} ins(%[[COLLAPSED]] : tensor<6xi32>) outs(%[[INIT]] : tensor<i32>)
//  CHECK-SAME:       {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i32, %[[OUT:.+]]: i32):
//  CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[IN]], %[[OUT]] : i32
//  CHECK-NEXT:     linalg.yield %[[SUBI]] : i32
//  CHECK-NEXT:   } -> tensor<i32>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<i32>
//  CHECK-NEXT: }

// -----
// Every second row is taken, so the rows of the slice are not adjacent.
func.func @keeps_strided_rows(%x: tensor<4x3xf32>, %init: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %rows = tensor.extract_slice %x[0, 0] [2, 3] [2, 1] : tensor<4x3xf32> to tensor<2x3xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(a, b) -> (a, b)>, affine_map<(a, b) -> (a, b)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%rows : tensor<2x3xf32>) outs(%init : tensor<2x3xf32>) {
  ^bb0(%v: f32, %out: f32):
    %n = arith.negf %v : f32
    linalg.yield %n : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func.func @keeps_strided_rows(
//  CHECK-SAME:     %[[X:.+]]: tensor<4x3xf32>, %[[INIT:.+]]: tensor<2x3xf32>)
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0, 0] [2, 3] [2, 1]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]

// -----
// The window keeps the two axes apart, and its producer follows, to stay in the same dispatch.
func.func @keeps_producer_of_a_window(%x: tensor<3x4xi32>, %w: tensor<2x2xi32>, %init: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %squares = linalg.mul ins(%x, %x : tensor<3x4xi32>, tensor<3x4xi32>) outs(%x : tensor<3x4xi32>) -> tensor<3x4xi32>
  %r = linalg.conv_2d ins(%squares, %w : tensor<3x4xi32>, tensor<2x2xi32>) outs(%init : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func.func @keeps_producer_of_a_window(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x4xi32>, %[[W:[a-z0-9_]+]]: tensor<2x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x3xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : {{.+}} outs(%[[X]] :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[W]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// A sum is not recomputed by the layer that reads it. It lies in memory, so its loops merge although the layer's don't.
func.func @sum_before_a_layer(%x: tensor<2x3x2xi32>, %sums: tensor<2x3xi32>, %init: tensor<2x1xi32>) -> tensor<2x1xi32> {
  %w = arith.constant dense<[[1], [2], [3]]> : tensor<3x1xi32>
  %rows = linalg.generic {indexing_maps = [affine_map<(a, b, k) -> (a, b, k)>, affine_map<(a, b, k) -> (a, b)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x : tensor<2x3x2xi32>) outs(%sums : tensor<2x3xi32>) {
  ^bb0(%v: i32, %sum: i32):
    %s = arith.addi %v, %sum : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  %r = linalg.matmul ins(%rows, %w : tensor<2x3xi32>, tensor<3x1xi32>) outs(%init : tensor<2x1xi32>) -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
// CHECK-LABEL: func.func @sum_before_a_layer(
//       CHECK:   %[[FLAT:.+]] = linalg.generic {{.+}} : tensor<6x2xi32>) outs(%{{.+}} : tensor<6xi32>)
//       CHECK:   %[[ROWS:.+]] = tensor.expand_shape %[[FLAT]]
//       CHECK:   linalg.generic {{.+}} ins(%[[ROWS]],

// -----
// A lone elementwise op can go into the layer's dispatch, so it keeps the layer's axes.
func.func @keeps_lone_op_before_a_layer(%x: tensor<2x3xi32>, %init: tensor<2x1xi32>) -> tensor<2x1xi32> {
  %w = arith.constant dense<[[1], [2], [3]]> : tensor<3x1xi32>
  %squares = linalg.mul ins(%x, %x : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) -> tensor<2x3xi32>
  %r = linalg.matmul ins(%squares, %w : tensor<2x3xi32>, tensor<3x1xi32>) outs(%init : tensor<2x1xi32>) -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
// CHECK-LABEL: func.func @keeps_lone_op_before_a_layer(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x3xi32>, %[[INIT:.+]]: tensor<2x1xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : {{.+}} outs(%[[X]] :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %{{.+}} : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// The pad becomes a store of its producer, which needs the axes to store at an offset.
func.func @keeps_producer_of_a_pad(%x: tensor<2x3xi32>, %value: i32) -> tensor<2x5xi32> {
  %squares = linalg.mul ins(%x, %x : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) -> tensor<2x3xi32>
  %r = tensor.pad %squares low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : i32
  } : tensor<2x3xi32> to tensor<2x5xi32>
  return %r : tensor<2x5xi32>
}
// CHECK-LABEL: func.func @keeps_producer_of_a_pad(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x3xi32>, %[[VALUE:.+]]: i32)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : {{.+}} outs(%[[X]] :
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[GENERIC]] low[0, 1] high[0, 1]
//       CHECK:   return %[[PADDED]]

// -----
// The input has a compound index between the two axes.
func.func @keeps_axes_around_a_window(%x: tensor<2x5x3xi32>, %init: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(a, b) -> (a, a + b, b)>, affine_map<(a, b) -> (a, b)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x5x3xi32>) outs(%init : tensor<2x3xi32>) {
  ^bb0(%v: i32, %out: i32):
    linalg.yield %v : i32
  } -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func.func @keeps_axes_around_a_window(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x5x3xi32>, %[[INIT:.+]]: tensor<2x3xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]
