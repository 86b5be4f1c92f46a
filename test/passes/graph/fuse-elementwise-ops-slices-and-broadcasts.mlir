// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --fuse-elementwise-ops=policy=cost %s | filecheck %s

func.func @keeps_slice_of_one_of_two_results(%x: tensor<4xi32>) -> (tensor<2xi32>, tensor<4xi32>) {
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%x, %x : tensor<4xi32>, tensor<4xi32>) {
  ^bb0(%v: i32, %out: i32, %out2: i32):
    %p = arith.muli %v, %v : i32
    %s = arith.addi %v, %v : i32
    linalg.yield %p, %s : i32, i32
  } -> (tensor<4xi32>, tensor<4xi32>)
  // expected-decline {{the source is not an elementwise generic with one result}}
  %r = tensor.extract_slice %a[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
  return %r, %b : tensor<2xi32>, tensor<4xi32>
}
// CHECK-LABEL: func.func @keeps_slice_of_one_of_two_results(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi32>)
//       CHECK:   %[[A:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : tensor<4xi32>) outs(%{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<4xi32>, tensor<4xi32>)
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[A]]#0[1] [2] [1]
//  CHECK-SAME:       : tensor<4xi32> to tensor<2xi32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]], %[[A]]#1

// -----
func.func @keeps_slice_in_a_branch(%x: tensor<4xi32>, %other: tensor<2xi32>, %taken: i1) -> tensor<2xi32> {
  %squares = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%x : tensor<4xi32>) {
  ^bb0(%v: i32, %out: i32):
    %p = arith.muli %v, %v : i32
    linalg.yield %p : i32
  } -> tensor<4xi32>
  %r = scf.if %taken -> tensor<2xi32> {
    // expected-decline {{the producer has other users or is in another block}}
    %part = tensor.extract_slice %squares[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
    scf.yield %part : tensor<2xi32>
  } else {
    scf.yield %other : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_slice_in_a_branch(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi32>, %[[OTHER:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[TAKEN:[a-z0-9_]+]]: i1)
//       CHECK:   %[[SQUARES:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xi32>) outs(%{{[a-z0-9_]+}} : tensor<4xi32>)
//       CHECK:   %[[IF:.+]] = scf.if %[[TAKEN]] -> (tensor<2xi32>) {
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[SQUARES]][1] [2] [1]
//  CHECK-SAME:         : tensor<4xi32> to tensor<2xi32>
//  CHECK-NEXT:     scf.yield %[[EXTRACTED_SLICE]] : tensor<2xi32>
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[OTHER]] : tensor<2xi32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[IF]]

// -----
// The row is picked by the slice's offset alone. The scalar needs no slice, and the tile sizes follow their loops.
func.func @slice_of_one_row(%x: tensor<3x4xi32>, %step: tensor<i32>) -> tensor<4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %step : tensor<3x4xi32>, tensor<i32>) outs(%x : tensor<3x4xi32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [1, 2]>} {
  ^bb0(%v: i32, %by: i32, %out: i32):
    %i = linalg.index 0 : index
    %row = arith.index_cast %i : index to i32
    %p = arith.muli %row, %by : i32
    %s = arith.addi %v, %p : i32
    linalg.yield %s : i32
  } -> tensor<3x4xi32>
  %part = tensor.extract_slice %r[2, 0] [1, 4] [1, 1] : tensor<3x4xi32> to tensor<4xi32>
  return %part : tensor<4xi32>
}
// CHECK-LABEL: func.func @slice_of_one_row(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x4xi32>, %[[STEP:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[C2_I32:.+]] = arith.constant 2 : i32
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][2, 0] [1, 4] [1, 1]
//  CHECK-SAME:       : tensor<3x4xi32> to tensor<4xi32>
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE]], %[[STEP]] : tensor<4xi32>,
//  CHECK-SAME:       tensor<i32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<4xi32>) attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [2]>} {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i32, %[[IN_1:[a-z0-9_]+]]: i32, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[IN_1]], %[[C2_I32]]
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[IN]], %[[MULI]]
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<4xi32>
//  CHECK-NEXT:   return %[[R]]

// -----
// The producer's input is a sum, which will never fuse with it.
func.func @slice_passes_op_after_a_sum(%x: tensor<4x2xi32>, %init: tensor<4xi32>) -> tensor<2xi32> {
  %sums = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x2xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%v: i32, %sum: i32):
    %s = arith.addi %v, %sum : i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  %squares = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%sums : tensor<4xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%v: i32, %out: i32):
    %p = arith.muli %v, %v : i32
    linalg.yield %p : i32
  } -> tensor<4xi32>
  %r = tensor.extract_slice %squares[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @slice_passes_op_after_a_sum(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<4xi32>)
//  CHECK-NEXT:   %[[SUMS:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4x2xi32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<4xi32>)
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[SUMS]][1] [2] [1]
//  CHECK-SAME:       : tensor<4xi32> to tensor<2xi32>
//       CHECK:   %[[SQUARES:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE]] : tensor<2xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xi32>)
//       CHECK:   return %[[SQUARES]]

// -----
// The exponentials are needed before the op that scales them, so the two can't fuse.
func.func @slice_passes_op_after_a_shared_one(%x: tensor<4xf32>, %total: tensor<f32>) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %exps = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<4xf32>
  %first = tensor.extract %exps[%c0] : tensor<4xf32>
  %scaled = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%exps : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%v: f32, %out: f32):
    %p = arith.mulf %v, %first : f32
    linalg.yield %p : f32
  } -> tensor<4xf32>
  %r = tensor.extract_slice %scaled[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func.func @slice_passes_op_after_a_shared_one(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xf32>, %[[TOTAL:[a-z0-9_]+]]: tensor<f32>)
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//       CHECK:   %[[EXPS:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xf32>) outs(%{{[a-z0-9_]+}} : tensor<4xf32>)
//       CHECK:   %[[EXTRACTED:.+]] = tensor.extract %[[EXPS]][%[[C0]]]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[EXPS]][1] [2] [1]
//  CHECK-SAME:       : tensor<4xf32> to tensor<2xf32>
//       CHECK:   %[[SCALED:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE]] : tensor<2xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   return %[[SCALED]]

// -----
// Fusing would compute each exponential for every row.
func.func @slice_passes_op_after_a_broadcast_one(%x: tensor<4xf32>, %y: tensor<3x4xf32>) -> tensor<3x2xf32> {
  %exps = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<4xf32>
  %scaled = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%exps, %y : tensor<4xf32>, tensor<3x4xf32>) outs(%y : tensor<3x4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    linalg.yield %p : f32
  } -> tensor<3x4xf32>
  %r = tensor.extract_slice %scaled[0, 1] [3, 2] [1, 1] : tensor<3x4xf32> to tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// CHECK-LABEL: func.func @slice_passes_op_after_a_broadcast_one(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xf32>, %[[Y:[a-z0-9_]+]]: tensor<3x4xf32>)
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][1] [2] [1] : tensor<4xf32> to tensor<2xf32>
//       CHECK:   %[[EXPS:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE]] : tensor<2xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[Y]][0, 1] [3, 2] [1, 1]
//  CHECK-SAME:       : tensor<3x4xf32> to tensor<3x2xf32>
//       CHECK:   %[[SCALED:.+]] = linalg.generic {{.+}} ins(%[[EXPS]], %[[EXTRACTED_SLICE_1]] : tensor<2xf32>,
//  CHECK-SAME:       tensor<3x2xf32>) outs(%{{[a-z0-9_]+}} : tensor<3x2xf32>)
//       CHECK:   return %[[SCALED]]

// -----
// The small op keeps the tile size of the loop that it keeps.
func.func @broadcast_with_tile_sizes(%x: tensor<4xf32>, %y: tensor<3x4xf32>, %sums: tensor<3xf32>)
    -> (tensor<3xf32>, tensor<3xf32>) {
  %spread = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4xf32>) outs(%y : tensor<3x4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [1, 2]>} {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<3x4xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %y : tensor<3x4xf32>, tensor<3x4xf32>) outs(%sums : tensor<3xf32>) {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %p = arith.mulf %u, %v : f32
    %s = arith.addf %sum, %p : f32
    linalg.yield %s : f32
  } -> tensor<3xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread : tensor<3x4xf32>) outs(%sums : tensor<3xf32>) {
  ^bb0(%u: f32, %most: f32):
    %m = arith.maximumf %most, %u : f32
    linalg.yield %m : f32
  } -> tensor<3xf32>
  return %a, %b : tensor<3xf32>, tensor<3xf32>
}
// CHECK-LABEL: func.func @broadcast_with_tile_sizes(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xf32>, %[[Y:[a-z0-9_]+]]: tensor<3x4xf32>,
//  CHECK-SAME:     %[[SUMS:[a-z0-9_]+]]: tensor<3xf32>)
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<4xf32>
//  CHECK-NEXT:   %[[SPREAD:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xf32>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<4xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [2]>} {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %[[OUT:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     %[[EXP:.+]] = math.exp %[[IN]]
//  CHECK-NEXT:     linalg.yield %[[EXP]] : f32
//  CHECK-NEXT:   } -> tensor<4xf32>
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[SPREAD]], %[[Y]] : tensor<4xf32>,
//  CHECK-SAME:       tensor<3x4xf32>) outs(%[[SUMS]] : tensor<3xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:[a-z0-9_]+]]: f32, %[[IN_2:[a-z0-9_]+]]: f32, %[[OUT_1:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[IN_1]], %[[IN_2]]
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[OUT_1]], %[[MULF]]
//  CHECK-NEXT:     linalg.yield %[[ADDF]] : f32
//  CHECK-NEXT:   } -> tensor<3xf32>
//  CHECK-NEXT:   %[[B:.+]] = linalg.generic {{.+}} ins(%[[SPREAD]] : tensor<4xf32>) outs(%[[SUMS]]
//  CHECK-SAME:       : tensor<3xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_3:[a-z0-9_]+]]: f32, %[[OUT_2:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     %[[MAXIMUMF:.+]] = arith.maximumf %[[OUT_2]], %[[IN_3]]
//  CHECK-NEXT:     linalg.yield %[[MAXIMUMF]] : f32
//  CHECK-NEXT:   } -> tensor<3xf32>
//  CHECK-NEXT:   return %[[A]], %[[B]]

// -----
func.func @keeps_broadcast_with_two_results(%x: tensor<4xf32>, %y: tensor<3x4xf32>) -> (tensor<3x4xf32>, tensor<3x4xf32>) {
  // expected-decline {{the op is not elementwise with one new result}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4xf32>) outs(%y, %y : tensor<3x4xf32>, tensor<3x4xf32>) {
  ^bb0(%v: f32, %out: f32, %out2: f32):
    %e = math.exp %v : f32
    %t = math.tanh %v : f32
    linalg.yield %e, %t : f32, f32
  } -> (tensor<3x4xf32>, tensor<3x4xf32>)
  return %a, %b : tensor<3x4xf32>, tensor<3x4xf32>
}
// CHECK-LABEL: func.func @keeps_broadcast_with_two_results(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xf32>, %[[Y:[a-z0-9_]+]]: tensor<3x4xf32>)
//       CHECK:   %[[A:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : tensor<4xf32>) outs(%{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<3x4xf32>, tensor<3x4xf32>)
//       CHECK:   return %[[A]]#0, %[[A]]#1

// -----
func.func @keeps_plain_broadcast(%x: tensor<4xf32>, %y: tensor<3x4xf32>) -> tensor<3x4xf32> {
  // expected-decline {{no work is repeated along a loop}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4xf32>) outs(%y : tensor<3x4xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}
// CHECK-LABEL: func.func @keeps_plain_broadcast(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xf32>, %[[Y:[a-z0-9_]+]]: tensor<3x4xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<3x4xf32>)
//       CHECK:   return %[[R]]

// -----
// The cast is safe, but the lookup is not.
func.func @keeps_broadcast_that_may_fail(%x: tensor<4xi32>, %y: tensor<?x4xi32>, %sums: tensor<?xi32>, %table: tensor<4xi32>)
    -> (tensor<?xi32>, tensor<?xi32>) {
  // expected-decline {{the body may fail, and would now run even where a dropped loop is empty}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4xi32>) outs(%y : tensor<?x4xi32>) {
  ^bb0(%v: i32, %out: i32):
    %at = arith.index_cast %v : i32 to index
    %q = tensor.extract %table[%at] : tensor<4xi32>
    linalg.yield %q : i32
  } -> tensor<?x4xi32>
  %total = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%r : tensor<?x4xi32>) outs(%sums : tensor<?xi32>) {
  ^bb0(%u: i32, %sum: i32):
    %s = arith.addi %sum, %u : i32
    linalg.yield %s : i32
  } -> tensor<?xi32>
  %most = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%r : tensor<?x4xi32>) outs(%sums : tensor<?xi32>) {
  ^bb0(%u: i32, %best: i32):
    %m = arith.maxsi %best, %u : i32
    linalg.yield %m : i32
  } -> tensor<?xi32>
  return %total, %most : tensor<?xi32>, tensor<?xi32>
}
// CHECK-LABEL: func.func @keeps_broadcast_that_may_fail(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi32>, %[[Y:[a-z0-9_]+]]: tensor<?x4xi32>,
//  CHECK-SAME:     %[[SUMS:[a-z0-9_]+]]: tensor<?xi32>, %[[TABLE:[a-z0-9_]+]]: tensor<4xi32>)
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[Y]], %[[C0]]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<?x4xi32>)
//       CHECK:   %[[TOTAL:.+]] = linalg.generic {{.+}} ins(%[[R]] : tensor<?x4xi32>) outs(%[[SUMS]]
//  CHECK-SAME:       : tensor<?xi32>)
//       CHECK:   %[[MOST:.+]] = linalg.generic {{.+}} ins(%[[R]] : tensor<?x4xi32>) outs(%[[SUMS]]
//  CHECK-SAME:       : tensor<?xi32>)
//       CHECK:   return %[[TOTAL]], %[[MOST]]

// -----
func.func @keeps_broadcast_that_is_also_returned(%x: tensor<4xf32>, %y: tensor<3x4xf32>, %sums: tensor<3xf32>)
    -> (tensor<3xf32>, tensor<3x4xf32>) {
  // expected-decline {{a user needs the whole tensor anyway}}
  %spread = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4xf32>) outs(%y : tensor<3x4xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<3x4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread : tensor<3x4xf32>) outs(%sums : tensor<3xf32>) {
  ^bb0(%u: f32, %most: f32):
    %m = arith.maximumf %most, %u : f32
    linalg.yield %m : f32
  } -> tensor<3xf32>
  return %r, %spread : tensor<3xf32>, tensor<3x4xf32>
}
// CHECK-LABEL: func.func @keeps_broadcast_that_is_also_returned(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xf32>, %[[Y:[a-z0-9_]+]]: tensor<3x4xf32>,
//  CHECK-SAME:     %[[SUMS:[a-z0-9_]+]]: tensor<3xf32>)
//       CHECK:   %[[SPREAD:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<3x4xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[SPREAD]] : tensor<3x4xf32>) outs(%[[SUMS]]
//  CHECK-SAME:       : tensor<3xf32>)
//       CHECK:   return %[[R]], %[[SPREAD]]

// -----
func.func @keeps_broadcast_that_is_an_init(%x: tensor<4xf32>, %y: tensor<3x4xf32>, %terms: tensor<3x4x2xf32>) -> tensor<3x4xf32> {
  // expected-decline {{a user needs the whole tensor anyway}}
  %spread = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4xf32>) outs(%y : tensor<3x4xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<3x4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%terms : tensor<3x4x2xf32>) outs(%spread : tensor<3x4xf32>) {
  ^bb0(%u: f32, %most: f32):
    %m = arith.maximumf %most, %u : f32
    linalg.yield %m : f32
  } -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}
// CHECK-LABEL: func.func @keeps_broadcast_that_is_an_init(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xf32>, %[[Y:[a-z0-9_]+]]: tensor<3x4xf32>,
//  CHECK-SAME:     %[[TERMS:[a-z0-9_]+]]: tensor<3x4x2xf32>)
//       CHECK:   %[[SPREAD:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<3x4xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[TERMS]] : tensor<3x4x2xf32>) outs(%[[SPREAD]]
//  CHECK-SAME:       : tensor<3x4xf32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_broadcast_read_in_a_branch(%x: tensor<4xf32>, %y: tensor<3x4xf32>, %sums: tensor<3xf32>, %taken: i1)
    -> tensor<3xf32> {
  // expected-decline {{a user needs the whole tensor anyway}}
  %spread = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4xf32>) outs(%y : tensor<3x4xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<3x4xf32>
  %r = scf.if %taken -> tensor<3xf32> {
    %maxima = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
        iterator_types = ["parallel", "reduction"]}
        ins(%spread : tensor<3x4xf32>) outs(%sums : tensor<3xf32>) {
    ^bb0(%u: f32, %most: f32):
      %m = arith.maximumf %most, %u : f32
      linalg.yield %m : f32
    } -> tensor<3xf32>
    scf.yield %maxima : tensor<3xf32>
  } else {
    scf.yield %sums : tensor<3xf32>
  }
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func.func @keeps_broadcast_read_in_a_branch(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xf32>, %[[Y:[a-z0-9_]+]]: tensor<3x4xf32>,
//  CHECK-SAME:     %[[SUMS:[a-z0-9_]+]]: tensor<3xf32>, %[[TAKEN:[a-z0-9_]+]]: i1)
//       CHECK:   %[[SPREAD:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<3x4xf32>)
//       CHECK:   %[[IF:.+]] = scf.if %[[TAKEN]] -> (tensor<3xf32>) {
//  CHECK-NEXT:     %[[MAXIMA:.+]] = linalg.generic {{.+}} ins(%[[SPREAD]] : tensor<3x4xf32>) outs(%[[SUMS]]
//  CHECK-SAME:         : tensor<3xf32>)
//       CHECK:     scf.yield %[[MAXIMA]] : tensor<3xf32>
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[SUMS]] : tensor<3xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[IF]]

// -----
// The result has every loop, but one is marked as a reduction.
func.func @keeps_broadcast_along_a_reduction(%x: tensor<4xf32>, %y: tensor<3x4xf32>) -> tensor<3x4xf32> {
  // expected-decline {{the op is not elementwise with one new result}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["reduction", "parallel"]}
      ins(%x : tensor<4xf32>) outs(%y : tensor<3x4xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}
// CHECK-LABEL: func.func @keeps_broadcast_along_a_reduction(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xf32>, %[[Y:[a-z0-9_]+]]: tensor<3x4xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<3x4xf32>)
//       CHECK:   return %[[R]]

// -----
// A number is no tensor to slice.
func.func @slice_with_a_scalar_operand(%x: tensor<4xi32>, %scale: i32) -> tensor<2xi32> {
  %scaled = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x, %scale : tensor<4xi32>, i32) outs(%x : tensor<4xi32>) {
  ^bb0(%v: i32, %by: i32, %out: i32):
    %p = arith.muli %v, %by : i32
    linalg.yield %p : i32
  } -> tensor<4xi32>
  %r = tensor.extract_slice %scaled[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @slice_with_a_scalar_operand(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi32>, %[[SCALE:[a-z0-9_]+]]: i32)
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][1] [2] [1] : tensor<4xi32> to tensor<2xi32>
//       CHECK:   %[[SCALED:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE]], %[[SCALE]] : tensor<2xi32>, i32)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<2xi32>)
//       CHECK:   return %[[SCALED]]
