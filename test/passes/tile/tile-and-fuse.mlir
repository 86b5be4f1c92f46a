// RUN: tensorc-opt --split-input-file --verify-diagnostics --mlir-print-local-scope %s \
// RUN:   --pass-pipeline='builtin.module(func.func(tile-and-fuse{tiling-level=distribution}, \
// RUN:     tile-and-fuse{tiling-level=vector_common_parallel peel=true keep-register-tiles=true}, \
// RUN:     tile-and-fuse{tiling-level=vector_reduction only-fuse-producer-input-operands=true}, \
// RUN:     tile-and-fuse{tiling-level=vector_inner_parallel only-fuse-producer-input-operands=true}, cse))' | filecheck %s

#id = affine_map<(i, j) -> (i, j)>
func.func @fill_and_consumer_join_the_tasks(%a: tensor<8x5xf32>, %b: tensor<5x6xf32>, %zero: f32) -> tensor<8x6xf32> {
  %empty = tensor.empty() : tensor<8x6xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%empty : tensor<8x6xf32>) -> tensor<8x6xf32>
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [4, 3, 0]>}
      ins(%a, %b : tensor<8x5xf32>, tensor<5x6xf32>) outs(%fill : tensor<8x6xf32>) -> tensor<8x6xf32>
  %exp = linalg.exp ins(%product : tensor<8x6xf32>) outs(%empty : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %exp : tensor<8x6xf32>
}
// CHECK-LABEL: func @fill_and_consumer_join_the_tasks(
//       CHECK:   %[[LOOP:.+]] = scf.forall (%[[I:.+]], %[[J:.+]]) = (0, 0) to (8, 6) step (4, 3) shared_outs(%[[OUT:.+]] = %{{.+}})
//       CHECK:     %[[FILL:.+]] = linalg.fill {{.+}} -> tensor<4x3xf32>
//       CHECK:     %[[PRODUCT:.+]] = linalg.matmul ins({{.+}}) outs(%[[FILL]] :
//       CHECK:     %[[PLACE:.+]] = tensor.extract_slice %[[OUT]][%[[I]], %[[J]]] [4, 3]
//       CHECK:     %[[EXP:.+]] = linalg.elementwise <exp> ins(%[[PRODUCT]] : {{.+}}) outs(%[[PLACE]] :
//       CHECK:       tensor.parallel_insert_slice %[[EXP]] into %[[OUT]][%[[I]], %[[J]]] [4, 3]
//       CHECK:   tensorc.task_nanoseconds
//       CHECK:   return %[[LOOP]]

// -----
// The conversion is done a window at a time inside the reduction loops. The fill stays outside, or it would clear the sum.
func.func @dequantization_in_reduction_loops(%q: tensor<1x4x6x6xi8>, %zero: f32) -> tensor<1x4x1x1xf32> {
  %wide = tensor.empty() : tensor<1x4x6x6xf32>
  %x = linalg.copy ins(%q : tensor<1x4x6x6xi8>) outs(%wide : tensor<1x4x6x6xf32>) -> tensor<1x4x6x6xf32>
  %window = tensor.empty() : tensor<6x6xf32>
  %empty = tensor.empty() : tensor<1x4x1x1xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%empty : tensor<1x4x1x1xf32>) -> tensor<1x4x1x1xf32>
  %sum = linalg.pooling_nchw_sum {lowering_config = #iree_cpu.lowering_config<vector_reduction = [0, 0, 0, 0, 1, 3]>}
      ins(%x, %window : tensor<1x4x6x6xf32>, tensor<6x6xf32>) outs(%fill : tensor<1x4x1x1xf32>) -> tensor<1x4x1x1xf32>
  return %sum : tensor<1x4x1x1xf32>
}
// CHECK-LABEL: func @dequantization_in_reduction_loops(
//   CHECK-NOT:   linalg.copy
//       CHECK:   %[[FILL:.+]] = linalg.fill
//       CHECK:   scf.for {{.+}} iter_args(%[[OUTER:.+]] = %[[FILL]])
//       CHECK:     scf.for {{.+}} iter_args(%[[TOTAL:.+]] = %[[OUTER]])
//   CHECK-NOT:       linalg.fill
//       CHECK:       %[[X:.+]] = linalg.copy {{.+}} -> tensor<1x4x1x3xf32>
//   CHECK-NOT:       linalg.fill
//       CHECK:       linalg.pooling_nchw_sum {{.*}}ins(%[[X]], {{.+}}) outs(%[[TOTAL]] :

// -----
// The producer is stored before the reduction runs. Both share one loop, and the stores follow it in their own order.
#id = affine_map<(i, j) -> (i, j)>
func.func @stored_producer_shares_the_loop(%x: tensor<8x5xf32>, %init: tensor<8xf32>, %all: memref<8x5xf32>, %other: memref<8x5xf32>) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<8x5xf32>
  %exp = linalg.exp ins(%x : tensor<8x5xf32>) outs(%empty : tensor<8x5xf32>) -> tensor<8x5xf32>
  iree_codegen.store_to_buffer %exp, %all : tensor<8x5xf32> into memref<8x5xf32>
  iree_codegen.store_to_buffer %x, %other : tensor<8x5xf32> into memref<8x5xf32>
  %sum = linalg.reduce { arith.addf } ins(%exp : tensor<8x5xf32>) outs(%init : tensor<8xf32>) dimensions = [1]
      {lowering_config = #iree_cpu.lowering_config<distribution = [3, 0]>}
  return %sum : tensor<8xf32>
}
// CHECK-LABEL: func @stored_producer_shares_the_loop(
//  CHECK-SAME:     %[[X:.+]]: tensor<8x5xf32>, %{{.+}}: tensor<8xf32>
//       CHECK:   %[[LOOP:.+]]:2 = scf.forall
//       CHECK:     affine.min affine_map<()[s0] -> (-s0 + 8, 3)>
//       CHECK:     %[[EXP:.+]] = linalg.elementwise <exp>
//       CHECK:     linalg.reduce {{.*}}ins(%[[EXP]] :
//       CHECK:   store_to_buffer %[[LOOP]]#0
//  CHECK-NEXT:   store_to_buffer %[[X]]
//  CHECK-NEXT:   return %[[LOOP]]#1

// -----
// With no parallel loop to share, the stored producer is still computed and written in the reduction's one pass.
func.func @stored_producer_in_reduction_loop(%x: tensor<32xf32>, %init: tensor<f32>, %all: memref<32xf32>) -> tensor<f32> {
  %empty = tensor.empty() : tensor<32xf32>
  %exp = linalg.exp ins(%x : tensor<32xf32>) outs(%empty : tensor<32xf32>) -> tensor<32xf32>
  iree_codegen.store_to_buffer %exp, %all : tensor<32xf32> into memref<32xf32>
  %sum = linalg.reduce { arith.addf } ins(%exp : tensor<32xf32>) outs(%init : tensor<f32>) dimensions = [0]
      {lowering_config = #iree_cpu.lowering_config<vector_reduction = [8]>}
  return %sum : tensor<f32>
}
// CHECK-LABEL: func @stored_producer_in_reduction_loop(
//   CHECK-NOT:   linalg.elementwise <exp>
//       CHECK:   %[[LOOP:.+]]:2 = scf.for
//       CHECK:     %[[EXP:.+]] = linalg.elementwise <exp> {{.+}} -> tensor<8xf32>
//       CHECK:     linalg.reduce {{.*}}ins(%[[EXP]] :
//       CHECK:     tensor.insert_slice %[[EXP]]
//       CHECK:   store_to_buffer %[[LOOP]]#1
//  CHECK-NEXT:   return %[[LOOP]]#0

// -----
// The consumer reads another tile's elements, once by its map and once by position.
#id = affine_map<(i) -> (i)>
func.func @consumers_that_need_the_whole(%x: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty() : tensor<8xf32>
  %exp = linalg.exp {lowering_config = #iree_cpu.lowering_config<distribution = [4]>}
      ins(%x : tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %less_first = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%exp : tensor<8xf32>) outs(%empty : tensor<8xf32>) {
  ^bb0(%a: f32, %o: f32):
    %first = tensor.extract %exp[%c0] : tensor<8xf32>
    %r = arith.subf %a, %first : f32
    linalg.yield %r : f32
  } -> tensor<8xf32>
  %reversed = linalg.generic {indexing_maps = [affine_map<(i) -> (7 - i)>, #id], iterator_types = ["parallel"]} ins(%exp : tensor<8xf32>) outs(%empty : tensor<8xf32>) {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %a : f32
  } -> tensor<8xf32>
  return %less_first, %reversed : tensor<8xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @consumers_that_need_the_whole(
//       CHECK:   %[[EXP:.+]] = scf.forall
//       CHECK:     scf.forall.in_parallel
//       CHECK:   linalg.generic {{.+}} ins(%[[EXP]] : tensor<8xf32>)
//       CHECK:   linalg.generic {{.+}} ins(%[[EXP]] : tensor<8xf32>)

// -----
func.func @peels_a_static_tail(%x: tensor<11xf32>) -> tensor<11xf32> {
  %empty = tensor.empty() : tensor<11xf32>
  %exp = linalg.exp {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4]>}
      ins(%x : tensor<11xf32>) outs(%empty : tensor<11xf32>) -> tensor<11xf32>
  return %exp : tensor<11xf32>
}
// CHECK-LABEL: func @peels_a_static_tail(
//       CHECK:   %[[MAIN:.+]] = scf.for
//       CHECK:     linalg.elementwise <exp> {{.+}} -> tensor<4xf32>
//       CHECK:   %[[TAIL:.+]] = linalg.elementwise <exp> {{.+}} -> tensor<3xf32>
//       CHECK:   tensor.insert_slice %[[TAIL]] into %[[MAIN]][8] [3]

// -----
// A dynamic tail is one masked tile where the CPU masks such elements, and goes by ones where it doesn't.
#config = #iree_cpu.lowering_config<vector_common_parallel = [8]>
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "x86", {cpu = "x86-64-v3"}>} {
  func.func @dynamic_tails(%x: tensor<?xf32>, %y: tensor<?xi8>) -> (tensor<?xf32>, tensor<?xi8>) {
    %floats = linalg.add {lowering_config = #config} ins(%x, %x : tensor<?xf32>, tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
    %bytes = linalg.add {lowering_config = #config} ins(%y, %y : tensor<?xi8>, tensor<?xi8>) outs(%y : tensor<?xi8>) -> tensor<?xi8>
    return %floats, %bytes : tensor<?xf32>, tensor<?xi8>
  }
}
// CHECK-LABEL: func @dynamic_tails(
//       CHECK:   linalg.elementwise <add> {{.+}} -> tensor<8xf32>
//       CHECK:   affine.min
//       CHECK:   linalg.elementwise <add> {{.+}} -> tensor<?xf32>
//       CHECK:   linalg.elementwise <add> {{.+}} -> tensor<8xi8>
//       CHECK:   linalg.elementwise <add> {{.+}} -> tensor<1xi8>

// -----
// A tile of `i floordiv 3` that starts at 4 is no slice, so the body reads the operand. The index stays global.
func.func @irregular_map_and_index(%scales: tensor<4xindex>) -> tensor<12xindex> {
  %empty = tensor.empty() : tensor<12xindex>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 3)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%scales : tensor<4xindex>) outs(%empty : tensor<12xindex>)
      attrs = {lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>} {
  ^bb0(%scale: index, %o: index):
    %i = linalg.index 0 : index
    %scaled = arith.muli %i, %scale : index
    linalg.yield %scaled : index
  } -> tensor<12xindex>
  return %r : tensor<12xindex>
}
// CHECK-LABEL: func @irregular_map_and_index(
//  CHECK-SAME:     %[[SCALES:.+]]: tensor<4xindex>
//       CHECK:   scf.forall (%[[START:.+]]) =
//       CHECK:     %[[LOCAL:.+]] = linalg.index 0
//       CHECK:     %[[I:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%[[LOCAL]], %[[START]]]
//       CHECK:     %[[GROUP:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 3)>()[%[[I]]]
//       CHECK:     %[[SCALE:.+]] = tensor.extract %[[SCALES]][%[[GROUP]]]
//       CHECK:     arith.muli %[[I]], %[[SCALE]]

// -----
// A task takes whole panels of a packed operand, and a register tile takes part of one.
#packed = affine_map<(n) -> (n floordiv 4, n mod 4)>
func.func @packed_operand(%panels: tensor<4x4xf32>) -> tensor<16xf32> {
  %empty = tensor.empty() : tensor<16xf32>
  %r = linalg.generic {indexing_maps = [#packed, affine_map<(n) -> (n)>], iterator_types = ["parallel"]}
      ins(%panels : tensor<4x4xf32>) outs(%empty : tensor<16xf32>)
      attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [8], vector_common_parallel = [2]>} {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %a : f32
  } -> tensor<16xf32>
  return %r : tensor<16xf32>
}
// CHECK-LABEL: func @packed_operand(
//       CHECK:   scf.forall
//       CHECK:     %[[TWO:.+]] = tensor.extract_slice %{{.+}}[%{{.+}}, 0] [2, 4]
//       CHECK:     scf.for
//       CHECK:       %[[HALF:.+]] = tensor.extract_slice %[[TWO]][%{{.+}}, %{{.+}}] [1, 2]
//       CHECK:       linalg.generic {indexing_maps = [affine_map<(d0) -> (0, d0)>, {{.+}} ins(%[[HALF]] :

// -----
// The producer has a register tile of its own, so it is tiled apart; without one it would be fused.
func.func @keeps_register_tiles(%x: tensor<8xf32>) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %exp = linalg.exp {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2]>}
      ins(%x : tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %log = linalg.log {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4]>}
      ins(%exp : tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  return %log : tensor<8xf32>
}
// CHECK-LABEL: func @keeps_register_tiles(
//       CHECK:   scf.for
//       CHECK:     linalg.elementwise <exp> {{.+}} -> tensor<2xf32>
//       CHECK:   scf.for
//       CHECK:     linalg.elementwise <log> {{.+}} -> tensor<4xf32>

// -----
// With only the producers of inputs fused, the fill and the consumer stay outside.
func.func @only_input_producers(%x: tensor<8x3xf32>, %zero: f32) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %exp = linalg.exp ins(%x : tensor<8x3xf32>) outs(%x : tensor<8x3xf32>) -> tensor<8x3xf32>
  %sum = linalg.reduce { arith.addf } ins(%exp : tensor<8x3xf32>) outs(%fill : tensor<8xf32>) dimensions = [1]
      {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [4, 0]>}
  %log = linalg.log ins(%sum : tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  return %log : tensor<8xf32>
}
// CHECK-LABEL: func @only_input_producers(
//       CHECK:   %[[FILL:.+]] = linalg.fill {{.+}} -> tensor<8xf32>
//       CHECK:   %[[SUM:.+]] = scf.for {{.+}} = %[[FILL]])
//       CHECK:     linalg.elementwise <exp> {{.+}} -> tensor<4x3xf32>
//       CHECK:   linalg.elementwise <log> ins(%[[SUM]] :

// -----
// Tiles of both loops would visit the points in another order, and this body's order matters.
func.func @keeps_order_of_unknown_reduction(%x: tensor<4x4xi32>, %init: tensor<i32>) -> tensor<i32> {
  // expected-decline {{the tiles would reorder a reduction with no known combiner}}
  %hash = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<4x4xi32>) outs(%init : tensor<i32>)
      attrs = {lowering_config = #iree_cpu.lowering_config<vector_reduction = [2, 2]>} {
  ^bb0(%a: i32, %o: i32):
    %square = arith.muli %o, %o : i32
    %r = arith.addi %square, %a : i32
    linalg.yield %r : i32
  } -> tensor<i32>
  return %hash : tensor<i32>
}
// CHECK-LABEL: func @keeps_order_of_unknown_reduction(
//  CHECK-NEXT:   linalg.generic {{.+}} : tensor<4x4xi32>)

// -----
// Every iteration writes the same element, so they can't be split among threads.
func.func @keeps_loop_with_overlapping_writes(%x: tensor<8xf32>, %init: tensor<f32>) -> tensor<f32> {
  %last = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%init : tensor<f32>)
      attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2]>} {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %a : f32
  } -> tensor<f32>
  return %last : tensor<f32>
}
// CHECK-LABEL: func @keeps_loop_with_overlapping_writes(
//  CHECK-NEXT:   linalg.generic {{.+}} : tensor<8xf32>)

// -----
// The reduction loop picks the element that it updates, so the init is not one accumulator.
func.func @keeps_reduction_that_indexes_its_init(%x: tensor<8xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{an init is indexed by a reduction loop}}
  %pairs = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 2)>], iterator_types = ["reduction"]}
      ins(%x : tensor<8xf32>) outs(%init : tensor<4xf32>)
      attrs = {lowering_config = #iree_cpu.lowering_config<vector_reduction = [1]>} {
  ^bb0(%a: f32, %o: f32):
    %r = arith.addf %o, %a : f32
    linalg.yield %r : f32
  } -> tensor<4xf32>
  return %pairs : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_reduction_that_indexes_its_init(
//  CHECK-NEXT:   linalg.generic {{.+}} : tensor<8xf32>)

// -----
func.func @too_many_sizes(%x: tensor<8xf32>) -> tensor<8xf32> {
  // expected-error @+1 {{has 2 tile sizes for distribution, but 1 loops}}
  %exp = linalg.exp {lowering_config = #iree_cpu.lowering_config<distribution = [4, 4]>} ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %exp : tensor<8xf32>
}

// -----
// expected-error @+1 {{expected a tiling level among distribution}}
#config = #iree_cpu.lowering_config<threads = [4]>

// -----
// expected-error @+1 {{expected a list of tile sizes, none of them negative}}
#config = #iree_cpu.lowering_config<distribution = [-4]>

// -----
// Memrefs have no slices to yield, and a loop that never runs has no tiles.
#config = #iree_cpu.lowering_config<distribution = [2, 2]>
// expected-decline {{no op in it has a lowering_config with sizes for vector_reduction}}
func.func @keeps_memrefs_and_empty_loops(%m: memref<8x8xf32>, %none: tensor<8x0xf32>) -> tensor<8x0xf32> {
  // expected-decline {{the op uses memory}}
  linalg.exp {lowering_config = #config} ins(%m : memref<8x8xf32>) outs(%m : memref<8x8xf32>)
  // expected-decline {{has a loop that never runs}}
  %r = linalg.exp {lowering_config = #config} ins(%none : tensor<8x0xf32>) outs(%none : tensor<8x0xf32>) -> tensor<8x0xf32>
  return %r : tensor<8x0xf32>
}
// CHECK-LABEL: func @keeps_memrefs_and_empty_loops(
//  CHECK-NEXT:   linalg.elementwise <exp>
//  CHECK-NEXT:   linalg.elementwise <exp>

// -----
// A register tile takes in elementwise ops only: a reduction needs accumulators of its own.
func.func @keeps_reduction_out_of_register_tile(%x: tensor<8x40xf32>, %init: tensor<8xf32>) -> tensor<8xf32> {
  %exp = linalg.exp {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 0]>}
      ins(%x : tensor<8x40xf32>) outs(%x : tensor<8x40xf32>) -> tensor<8x40xf32>
  %sums = linalg.reduce { arith.addf } ins(%exp : tensor<8x40xf32>) outs(%init : tensor<8xf32>) dimensions = [1]
  return %sums : tensor<8xf32>
}
// CHECK-LABEL: func @keeps_reduction_out_of_register_tile(
//       CHECK:   %[[EXP:.+]] = scf.for
//       CHECK:   linalg.reduce {{.*}}ins(%[[EXP]] :

// -----
// Tasks have 8 elements or 3, so what is left after register tiles of 4 is nothing or 3: it needs no mask.
func.func @tail_of_a_clamped_task(%x: tensor<19xf32>) -> tensor<19xf32> {
  %r = linalg.abs {lowering_config = #iree_cpu.lowering_config<distribution = [8], vector_common_parallel = [4]>}
      ins(%x : tensor<19xf32>) outs(%x : tensor<19xf32>) -> tensor<19xf32>
  return %r : tensor<19xf32>
}
// CHECK-LABEL: func @tail_of_a_clamped_task(
//       CHECK:   scf.forall
//       CHECK:     scf.for
//       CHECK:       linalg.{{.+}} : tensor<4xf32>)
//       CHECK:     scf.for
//       CHECK:       linalg.{{.+}} : tensor<3xf32>)
//   CHECK-NOT:     scf.for{{ }}
//       CHECK:   return

// -----
func.func @rows_left_over(%a: tensor<?x3xf32>, %b: tensor<3x4xf32>, %c: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [6, 0, 0]>}
      ins(%a, %b : tensor<?x3xf32>, tensor<3x4xf32>) outs(%c : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
// CHECK-LABEL: func @rows_left_over(
//       CHECK:   linalg.matmul {{.+}} : tensor<6x4xf32>)
//       CHECK:   linalg.matmul {{.+}} : tensor<3x4xf32>)
//       CHECK:   linalg.matmul {{.+}} : tensor<1x4xf32>)

// -----
// The sum computes and stores the exponentials. The product comes later, but must not compute them again.
func.func @shared_producer(%x: tensor<4x8xf32>, %v: tensor<8x2xf32>, %sums: tensor<4xf32>, %c: tensor<4x2xf32>) -> (tensor<4xf32>, tensor<4x2xf32>) {
  %empty = tensor.empty() : tensor<4x8xf32>
  %weights = linalg.map { math.exp } ins(%x : tensor<4x8xf32>) outs(%empty : tensor<4x8xf32>)
  %total = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%weights : tensor<4x8xf32>) outs(%sums : tensor<4xf32>)
      attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 0], vector_reduction = [0, 4]>, tensorc.vector_loop = 1} {
  ^bb0(%weight: f32, %sum: f32):
    %new = arith.addf %sum, %weight : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 2, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1}
      ins(%weights, %v : tensor<4x8xf32>, tensor<8x2xf32>) outs(%c : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %total, %product : tensor<4xf32>, tensor<4x2xf32>
}
// CHECK-LABEL: func @shared_producer(
//       CHECK:   math.exp{{.*}} tensor<1x4xf32>
//   CHECK-NOT:   math.exp
//       CHECK:   return
