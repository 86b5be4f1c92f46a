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
