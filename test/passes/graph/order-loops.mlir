// RUN: tensorc-opt --split-input-file --generalize-named-ops --order-loops --mlir-print-local-scope %s | filecheck %s

// The result has its channels last, and so has the image: both kinds of channel loop go innermost.
func.func @follows_memory(%x: tensor<4x3xi32>, %w: tensor<5x3x2xi32>, %init: tensor<3x5xi32>) -> tensor<3x5xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(o, p, c, t) -> (p + t, c)>, affine_map<(o, p, c, t) -> (o, c, t)>, affine_map<(o, p, c, t) -> (p, o)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %w : tensor<4x3xi32>, tensor<5x3x2xi32>) outs(%init : tensor<3x5xi32>) {
  ^bb0(%a: i32, %b: i32, %sum: i32):
    %o = linalg.index 0 : index
    %shift = arith.index_cast %o : index to i32
    %shifted = arith.addi %a, %shift : i32
    %product = arith.muli %shifted, %b : i32
    %next = arith.addi %sum, %product : i32
    linalg.yield %next : i32
  } -> tensor<3x5xi32>
  return %r : tensor<3x5xi32>
}
// CHECK-LABEL: func @follows_memory(
//       CHECK:   linalg.generic {{.+}} -> (d0 + d2, d3)>, {{.+}} -> (d1, d3, d2)>, {{.+}} -> (d0, d1)>]
//       CHECK:     linalg.index 1 :

// -----
// A difference depends on the order of its terms.
func.func @keeps_order_of_unknown_reduction(%x: tensor<3x4xi32>, %init: tensor<i32>) -> tensor<i32> {
  // expected-decline {{the loops are in that order already}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<3x4xi32>) outs(%init : tensor<i32>) {
  ^bb0(%a: i32, %total: i32):
    %next = arith.subi %a, %total : i32
    linalg.yield %next : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func @keeps_order_of_unknown_reduction(
//       CHECK:   linalg.generic {{.+}} -> (d1, d0)>, {{.+}} -> ()>]

// -----
// Tile sizes follow their loops. In the second op the last of several writes to an element must stay the last.
func.func @sizes_and_overwrites(%x: tensor<3x4xf32>, %init: tensor<4x3xf32>, %short: tensor<3xf32>) -> (tensor<4x3xf32>, tensor<3xf32>) {
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3x4xf32>) outs(%init : tensor<4x3xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [1, 2]>} {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4x3xf32>
  // expected-decline {{iterations of a parallel loop write the same element}}
  %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3x4xf32>) outs(%short : tensor<3xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<3xf32>
  return %a, %b : tensor<4x3xf32>, tensor<3xf32>
}
// CHECK-LABEL: func @sizes_and_overwrites(
//       CHECK:   linalg.generic {{.+}} -> (d1, d0)>, {{.+}} -> (d0, d1)>]{{.+}}<distribution = [2, 1]>
//       CHECK:   linalg.generic {{.+}} -> (d0, d1)>, {{.+}} -> (d0)>]

// -----
// A buffer's layout may be any, so its loops stay as they were written.
func.func @keeps_buffers(%x: memref<2x3xf32>, %y: memref<3x2xf32>) {
  // expected-decline {{the op has no result, or uses memory}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : memref<2x3xf32>) outs(%y : memref<3x2xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  }
  return
}
// CHECK-LABEL: func.func @keeps_buffers(
//  CHECK-SAME:     %[[X:.+]]: memref<2x3xf32>, %[[Y:.+]]: memref<3x2xf32>)
//       CHECK:   linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%[[Y]] :
//       CHECK:   return

// -----
// The indices go with their loops. The order is a rotation, which is not its own inverse.
func.func @renumbers_indices(%init: tensor<?x3x4xindex>) -> tensor<?x3x4xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (j, k, i)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      outs(%init : tensor<?x3x4xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %d = arith.subi %i, %j : index
    linalg.yield %d : index
  } -> tensor<?x3x4xindex>
  return %r : tensor<?x3x4xindex>
}
// CHECK-LABEL: func.func @renumbers_indices(
//  CHECK-SAME:     %[[INIT:.+]]: tensor<?x3x4xindex>) -> tensor<?x3x4xindex> {
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "parallel"]} outs(%[[INIT]] : tensor<?x3x4xindex>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:.+]]: index):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 2 : index
//  CHECK-NEXT:     %[[INDEX_1:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[INDEX]], %[[INDEX_1]] : index
//  CHECK-NEXT:     linalg.yield %[[SUBI]] : index
//  CHECK-NEXT:   } -> tensor<?x3x4xindex>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<?x3x4xindex>
//  CHECK-NEXT: }

// -----
// The reduction moves inside, and of two results the first decides.
func.func @reduction_goes_inside(%x: tensor<2x3x4xi32>, %sums: tensor<4x3xi32>, %maxima: tensor<3x4xi32>) -> (tensor<4x3xi32>, tensor<3x4xi32>) {
  %sum, %max = linalg.generic {indexing_maps = [affine_map<(k, i, j) -> (k, i, j)>, affine_map<(k, i, j) -> (j, i)>, affine_map<(k, i, j) -> (i, j)>],
      iterator_types = ["reduction", "parallel", "parallel"]}
      ins(%x : tensor<2x3x4xi32>) outs(%sums, %maxima : tensor<4x3xi32>, tensor<3x4xi32>) {
  ^bb0(%a: i32, %total: i32, %most: i32):
    %s = arith.addi %a, %total : i32
    %m = arith.maxsi %a, %most : i32
    linalg.yield %s, %m : i32, i32
  } -> (tensor<4x3xi32>, tensor<3x4xi32>)
  return %sum, %max : tensor<4x3xi32>, tensor<3x4xi32>
}
// CHECK-LABEL: func.func @reduction_goes_inside(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3x4xi32>, %[[SUMS:[a-z0-9_]+]]: tensor<4x3xi32>,
//  CHECK-SAME:     %[[MAXIMA:[a-z0-9_]+]]: tensor<3x4xi32>) -> (tensor<4x3xi32>, tensor<3x4xi32>) {
//  CHECK-NEXT:   %[[GENERIC:.+]]:2 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d1, d0)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d0, d1)>, affine_map<(d0, d1, d2) -> (d1, d0)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "reduction"]} ins(%[[X]] : tensor<2x3x4xi32>)
//  CHECK-SAME:       outs(%[[SUMS]], %[[MAXIMA]] : tensor<4x3xi32>, tensor<3x4xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i32, %[[OUT:[a-z0-9_]+]]: i32, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[IN]], %[[OUT]] : i32
//  CHECK-NEXT:     %[[MAXSI:.+]] = arith.maxsi %[[IN]], %[[OUT_1]] : i32
//  CHECK-NEXT:     linalg.yield %[[ADDI]], %[[MAXSI]] : i32, i32
//  CHECK-NEXT:   } -> (tensor<4x3xi32>, tensor<3x4xi32>)
//  CHECK-NEXT:   return %[[GENERIC]]#0, %[[GENERIC]]#1 : tensor<4x3xi32>, tensor<3x4xi32>
//  CHECK-NEXT: }

// -----
// The first input only gives the loops their extents.
func.func @follows_input_that_is_read(%shape: tensor<2x3xi32>, %x: tensor<3x2xi32>, %init: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%shape, %x : tensor<2x3xi32>, tensor<3x2xi32>) outs(%init : tensor<i32>) {
  ^bb0(%unused: i32, %v: i32, %sum: i32):
    %s = arith.addi %v, %sum : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @follows_input_that_is_read(
//  CHECK-SAME:     %[[SHAPE:[a-z0-9_]+]]: tensor<2x3xi32>, %[[X:[a-z0-9_]+]]: tensor<3x2xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> ()>], iterator_types = ["reduction",
//  CHECK-SAME:       "reduction"]} ins(%[[SHAPE]], %[[X]] : tensor<2x3xi32>, tensor<3x2xi32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<i32>)
//       CHECK:   return %[[R]]

// -----
// The weights have the loops in one order and the image in the other.
func.func @follows_image_not_weights(%x: tensor<3x2xi32>, %init: tensor<i32>) -> tensor<i32> {
  %w = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %r = linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>]
      ins(%w, %x : tensor<2x3xi32>, tensor<3x2xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @follows_image_not_weights(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> ()>], iterator_types = ["reduction",
//  CHECK-SAME:       "reduction"]} ins(%[[CST]], %[[X]] : tensor<2x3xi32>, tensor<3x2xi32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<i32>)
//       CHECK:   return %[[R]]

// -----
func.func @follows_input_with_most_loops(%few: tensor<2x3xi32>, %many: tensor<4x3x2xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.contract indexing_maps = [affine_map<(n, i, j) -> (i, j)>, affine_map<(n, i, j) -> (n, j, i)>, affine_map<(n, i, j) -> (n)>]
      ins(%few, %many : tensor<2x3xi32>, tensor<4x3x2xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @follows_input_with_most_loops(
//  CHECK-SAME:     %[[FEW:[a-z0-9_]+]]: tensor<2x3xi32>, %[[MANY:[a-z0-9_]+]]: tensor<4x3x2xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<4xi32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel", "reduction", "reduction"]} ins(%[[FEW]], %[[MANY]]
//  CHECK-SAME:       : tensor<2x3xi32>, tensor<4x3x2xi32>) outs(%[[INIT]] : tensor<4xi32>)
//       CHECK:   return %[[R]]

// -----
// The leading input is the same all along the last loop, which goes outside.
func.func @unused_loop_comes_first(%x: tensor<2xi32>, %init: tensor<i32>) -> tensor<i32> {
  %w = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %r = linalg.contract indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> ()>]
      ins(%x, %w : tensor<2xi32>, tensor<3xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @unused_loop_comes_first(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1)>, affine_map<(d0,
//  CHECK-SAME:       d1) -> (d0)>, affine_map<(d0, d1) -> ()>], iterator_types = ["reduction", "reduction"]}
//  CHECK-SAME:       ins(%[[X]], %[[CST]] : tensor<2xi32>, tensor<3xi32>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_op_without_results(%x: tensor<2x3xi1>) {
  // expected-decline {{the op has no result, or uses memory}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xi1>) {
  ^bb0(%v: i1):
    cf.assert %v, "fails"
    linalg.yield
  }
  return
}
// CHECK-LABEL: func.func @keeps_op_without_results(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi1>) {
//  CHECK-NEXT:   linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xi1>)
//       CHECK:   return
