// RUN: tensorc-opt --split-input-file --split-reductions-into-lanes --cse %s | filecheck %s

#k = affine_map<(k) -> (k)>
func.func @dot(%x: tensor<27xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [#k, #k, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      ins(%x, %x : tensor<27xf32>, tensor<27xf32>) outs(%init : tensor<f32>)
      attrs = {lowering_config = #iree_cpu.lowering_config<vector_reduction = [8]>, tensorc.vector_loop = 0} {
  ^bb0(%a: f32, %b: f32, %o: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %o, %product : f32
    linalg.yield %sum : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// The lanes start from the identity, and the init counts once, in the merge.
// CHECK-LABEL: func @dot(
//  CHECK-SAME:     %[[X:.+]]: tensor<27xf32>, %[[INIT:.+]]: tensor<f32>
//       CHECK:   %[[IDENTITY:.+]] = arith.constant -0.0
//       CHECK:   %[[START:.+]] = linalg.fill ins(%[[IDENTITY]] : f32) {{.+}} -> tensor<8xf32>
//       CHECK:   %[[LANES:.+]] = scf.for {{.+}} = %[[START]])
//       CHECK:     iterator_types = ["parallel"]
//       CHECK:       arith.mulf {{.+}} fastmath<contract>
//       CHECK:   %[[MERGED:.+]] = linalg.generic {{.+}} ins(%[[LANES]] : tensor<8xf32>) outs(%[[INIT]] :
//       CHECK:   tensor.extract_slice %[[X]][24] [3]
//       CHECK:   %[[ALL:.+]] = linalg.generic {{.+}} outs(%[[MERGED]] :
//       CHECK:   return %[[ALL]]

// -----
// The last two columns are a reduction over the rows too, and get lanes of their own.
func.func @remainder_of_every_row(%x: tensor<5x10xi32>, %init: tensor<i32>) -> tensor<i32> {
  %r = linalg.reduce { arith.maxsi } ins(%x : tensor<5x10xi32>) outs(%init : tensor<i32>) dimensions = [0, 1]
      {lowering_config = #iree_cpu.lowering_config<vector_reduction = [1, 4]>, tensorc.vector_loop = 1}
  return %r : tensor<i32>
}
// CHECK-LABEL: func @remainder_of_every_row(
//       CHECK:   %[[LEAST:.+]] = arith.constant -2147483648 : i32
//       CHECK:   linalg.fill ins(%[[LEAST]] : i32) {{.+}} -> tensor<4xi32>
//       CHECK:   linalg.fill ins(%[[LEAST]] : i32) {{.+}} -> tensor<2xi32>

// -----
// Subtraction is not associative.
func.func @keeps_unknown_combiner(%x: tensor<32xf32>, %init: tensor<f32>) -> tensor<f32> {
  // expected-decline {{the reduction has no known combiner}}
  %r = linalg.reduce { arith.subf } ins(%x : tensor<32xf32>) outs(%init : tensor<f32>) dimensions = [0]
      {lowering_config = #iree_cpu.lowering_config<vector_reduction = [8]>, tensorc.vector_loop = 0}
  return %r : tensor<f32>
}
// CHECK-LABEL: func @keeps_unknown_combiner(
//  CHECK-NEXT:   %[[R:.+]] = linalg.reduce
//       CHECK:   return %[[R]]

// -----
// One step would fill the lanes, so keeping them apart saves nothing.
func.func @keeps_short_reduction(%x: tensor<12xf32>, %init: tensor<f32>) -> tensor<f32> {
  // expected-decline {{the lanes would be merged after one step}}
  %r = linalg.reduce { arith.addf } ins(%x : tensor<12xf32>) outs(%init : tensor<f32>) dimensions = [0]
      {lowering_config = #iree_cpu.lowering_config<vector_reduction = [8]>, tensorc.vector_loop = 0}
  return %r : tensor<f32>
}
// CHECK-LABEL: func @keeps_short_reduction(
//  CHECK-NEXT:   linalg.reduce

// -----
// The lanes are columns, which have an accumulator each already.
func.func @keeps_parallel_lanes(%x: tensor<32x8xf32>, %init: tensor<8xf32>) -> tensor<8xf32> {
  // expected-decline {{no reduction loop is tiled into lanes}}
  %r = linalg.reduce { arith.addf } ins(%x : tensor<32x8xf32>) outs(%init : tensor<8xf32>) dimensions = [0]
      {lowering_config = #iree_cpu.lowering_config<vector_reduction = [4, 4]>, tensorc.vector_loop = 1}
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @keeps_parallel_lanes(
//  CHECK-NEXT:   linalg.reduce

// -----
// Two steps are the fewest that repay lanes, and they leave no remainder. Each result has its own identity and type.
#k = affine_map<(k) -> (k)>
#none = affine_map<(k) -> ()>
func.func @two_results_in_two_steps(%x: tensor<4xi8>, %sum: tensor<i32>, %bits: tensor<i8>) -> (tensor<i32>, tensor<i8>) {
  %r:2 = linalg.generic {indexing_maps = [#k, #none, #none], iterator_types = ["reduction"]}
      ins(%x : tensor<4xi8>) outs(%sum, %bits : tensor<i32>, tensor<i8>)
      attrs = {lowering_config = #iree_cpu.lowering_config<vector_reduction = [2]>, tensorc.vector_loop = 0} {
  ^bb0(%a: i8, %s: i32, %b: i8):
    %wide = arith.extsi %a : i8 to i32
    %total = arith.addi %s, %wide : i32
    %common = arith.andi %b, %a : i8
    linalg.yield %total, %common : i32, i8
  } -> (tensor<i32>, tensor<i8>)
  return %r#0, %r#1 : tensor<i32>, tensor<i8>
}
// CHECK-LABEL: func @two_results_in_two_steps(
//       CHECK:   %[[ZEROS:.+]] = linalg.fill ins(%c0_i32 : i32) {{.+}} -> tensor<2xi32>
//       CHECK:   %[[ONES:.+]] = linalg.fill ins(%c-1_i8 : i8) {{.+}} -> tensor<2xi8>
//       CHECK:   %[[LANES:.+]]:2 = scf.for %{{.+}} = %c0 to %c4 step %c2 {{.+}} = %[[ZEROS]], %{{.+}} = %[[ONES]])
//       CHECK:   %[[SUM:.+]] = linalg.generic {{.+}} ins(%[[LANES]]#0 :
//       CHECK:   %[[BITS:.+]] = linalg.generic {{.+}} ins(%[[LANES]]#1 :
//       CHECK:   return %[[SUM]], %[[BITS]]

// -----
// The loop takes the whole vectors of each row, and what is left, which may be nothing, goes into the merged value.
func.func @dynamic_rows(%x: tensor<2x?xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.reduce { arith.addi } ins(%x : tensor<2x?xi32>) outs(%init : tensor<2xi32>) dimensions = [1]
      {lowering_config = #iree_cpu.lowering_config<vector_reduction = [0, 4]>, tensorc.vector_loop = 1}
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @dynamic_rows(
//       CHECK:   %[[END:.+]] = affine.apply
//       CHECK:   %[[LANES:.+]] = scf.for %{{.+}} = %c0 to %[[END]] step %c4 {{.+}} -> (tensor<2x4xi32>)
//       CHECK:   %[[MERGED:.+]] = linalg.generic {{.+}} ins(%[[LANES]] :
//       CHECK:   %[[REST:.+]] = tensor.extract_slice %{{.+}}[0, %[[END]]] [2, %{{.+}}]
//       CHECK:   ins(%[[REST]] : tensor<2x?xi32>) outs(%[[MERGED]] :

// -----
// The first has a single lane. The second's lane loop has a single trip, however many rows there are.
func.func @keeps_single_lanes(%x: tensor<4x1xi32>, %init: tensor<i32>) -> tensor<i32> {
  // expected-decline {{no reduction loop is tiled into lanes}}
  %a = linalg.reduce { arith.addi } ins(%x : tensor<4x1xi32>) outs(%init : tensor<i32>) dimensions = [0, 1]
      {lowering_config = #iree_cpu.lowering_config<vector_reduction = [1, 1]>, tensorc.vector_loop = 0}
  // expected-decline {{the lanes would be merged after one step}}
  %b = linalg.reduce { arith.addi } ins(%x : tensor<4x1xi32>) outs(%a : tensor<i32>) dimensions = [0, 1]
      {lowering_config = #iree_cpu.lowering_config<vector_reduction = [1, 4]>, tensorc.vector_loop = 1}
  return %b : tensor<i32>
}
// CHECK-LABEL: func @keeps_single_lanes(
//  CHECK-NEXT:   %[[A:.+]] = linalg.reduce
//       CHECK:   linalg.reduce {{.+}} outs(%[[A]] :

// -----
// One step fills the lanes, but two rows make it two steps. The merge keeps its lanes along the partial sums.
func.func @two_short_rows(%x: tensor<2x4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %r = linalg.reduce { arith.addi } ins(%x : tensor<2x4xi32>) outs(%init : tensor<i32>) dimensions = [0, 1]
      {lowering_config = #iree_cpu.lowering_config<vector_reduction = [1, 4]>, tensorc.vector_loop = 1}
  return %r : tensor<i32>
}
// CHECK-LABEL: func @two_short_rows(
//       CHECK:   %[[LANES:.+]] = scf.for %{{.+}} = %c0 to %c2 {{.+}} -> (tensor<4xi32>)
//       CHECK:   ins(%[[LANES]] : tensor<4xi32>) {{.+}} {tensorc.vector_loop = 0 : i64}
