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
  %r = linalg.reduce { arith.addf } ins(%x : tensor<12xf32>) outs(%init : tensor<f32>) dimensions = [0]
      {lowering_config = #iree_cpu.lowering_config<vector_reduction = [8]>, tensorc.vector_loop = 0}
  return %r : tensor<f32>
}
// CHECK-LABEL: func @keeps_short_reduction(
//  CHECK-NEXT:   linalg.reduce

// -----
// The lanes are columns, which have an accumulator each already.
func.func @keeps_parallel_lanes(%x: tensor<32x8xf32>, %init: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<32x8xf32>) outs(%init : tensor<8xf32>) dimensions = [0]
      {lowering_config = #iree_cpu.lowering_config<vector_reduction = [4, 4]>, tensorc.vector_loop = 1}
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @keeps_parallel_lanes(
//  CHECK-NEXT:   linalg.reduce
