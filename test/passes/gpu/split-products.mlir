// RUN: tensorc-opt --split-input-file --split-products %s | filecheck %s

func.func @splits(%a: tensor<8x512xi8>, %b: tensor<512x8xi32>, %c: tensor<8x8xi32>) -> tensor<8x8xi32> {
  %m = linalg.matmul ins(%a, %b : tensor<8x512xi8>, tensor<512x8xi32>) outs(%c : tensor<8x8xi32>) -> tensor<8x8xi32>
  return %m : tensor<8x8xi32>
}
// CHECK-LABEL: func @splits(
//       CHECK:   %[[PARTS:.+]] = linalg.generic {{.+}} : tensor<8x2x256xi8>, tensor<2x256x8xi32>) outs({{.+}} : tensor<2x8x8xi32>)
//       CHECK:   %[[SUM:.+]] = linalg.{{.+}} ins(%[[PARTS]] : tensor<2x8x8xi32>) outs(%arg2 :
//       CHECK:   return %[[SUM]]

// -----
// The pad stays next to the product, unless the axis that is split has some of it.
func.func @pads(%a: tensor<7x512xf32>, %b: tensor<500x8xf32>, %c: tensor<8x8xf32>, %edge: f32) -> tensor<8x8xf32> {
  %rows = tensor.pad %a low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %edge : f32
  } : tensor<7x512xf32> to tensor<8x512xf32>
  %depth = tensor.pad %b low[0, 0] high[12, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %edge : f32
  } : tensor<500x8xf32> to tensor<512x8xf32>
  %m = linalg.matmul ins(%rows, %depth : tensor<8x512xf32>, tensor<512x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %m : tensor<8x8xf32>
}
// CHECK-LABEL: func @pads(
//       CHECK:   %[[DEPTH:.+]] = tensor.pad %arg1
//       CHECK:   %[[PARTS:.+]] = tensor.expand_shape %arg0 {{.+}} into tensor<7x2x256xf32>
//       CHECK:   %[[LEFT:.+]] = tensor.pad %[[PARTS]] low[1, 0, 0] high[0, 0, 0]
//       CHECK:   %[[RIGHT:.+]] = tensor.expand_shape %[[DEPTH]]
//       CHECK:   linalg.generic {{.+}} ins(%[[LEFT]], %[[RIGHT]] :

// -----
func.func @keeps(%a: tensor<8x521xf32>, %b: tensor<521x8xf32>, %c: tensor<8x8xf32>, %x: tensor<8x?xf32>, %y: tensor<?x8xf32>,
    %p: tensor<2x8x512xf32>, %q: tensor<2x512x8xf32>, %r: tensor<2x8x8xf32>, %u: tensor<256x16xf32>, %v: tensor<16x256xf32>, %w: tensor<256x256xf32>) {
  // expected-decline {{its depth has no equal parts}}
  %prime = linalg.matmul ins(%a, %b : tensor<8x521xf32>, tensor<521x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  // expected-decline {{it has a schedule or a dynamic size}}
  %dynamic = linalg.matmul ins(%x, %y : tensor<8x?xf32>, tensor<?x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  // expected-decline {{it is a batch}}
  %batch = linalg.batch_matmul ins(%p, %q : tensor<2x8x512xf32>, tensor<2x512x8xf32>) outs(%r : tensor<2x8x8xf32>) -> tensor<2x8x8xf32>
  // expected-decline {{it has enough blocks}}
  %wide = linalg.matmul ins(%u, %v : tensor<256x16xf32>, tensor<16x256xf32>) outs(%w : tensor<256x256xf32>) -> tensor<256x256xf32>
  // expected-decline {{it is no product that is tiled in shared memory}}
  %small = linalg.matmul ins(%c, %c : tensor<8x8xf32>, tensor<8x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  %kept:5 = util.optimization_barrier %prime, %dynamic, %batch, %wide, %small : tensor<8x8xf32>, tensor<8x8xf32>, tensor<2x8x8xf32>, tensor<256x256xf32>, tensor<8x8xf32>
  return
}
//   CHECK-LABEL: func @keeps(
// CHECK-COUNT-5:   matmul ins(%arg

// -----
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @attention(%q: tensor<16x16xf32>, %k: tensor<512x16xf32>, %v: tensor<512x16xf32>, %bias: tensor<16x512xf32>, %out: tensor<16x16xf32>, %row: tensor<16xf32>) -> tensor<16x16xf32> {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<16x16xf32>) -> tensor<16x16xf32>
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<16xf32>) -> tensor<16xf32>
  %least = linalg.fill ins(%lowest : f32) outs(%row : tensor<16xf32>) -> tensor<16xf32>
  %s = linalg.contract
      indexing_maps = [affine_map<(i, j, d) -> (i, d)>, affine_map<(i, j, d) -> (j, d)>, affine_map<(i, j, d) -> (i, j)>]
      ins(%q, %k : tensor<16x16xf32>, tensor<512x16xf32>) outs(%bias : tensor<16x512xf32>) -> tensor<16x512xf32>
  %max = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%s : tensor<16x512xf32>) outs(%least : tensor<16xf32>) {
  ^bb0(%a: f32, %b: f32):
    %0 = arith.maximumf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<16xf32>
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<16x512xf32>, tensor<16xf32>) outs(%bias : tensor<16x512xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<16x512xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<16x512xf32>) outs(%none : tensor<16xf32>) dimensions = [1]
  // expected-decline {{it is a part of attention, which is one kernel}}
  %mixed = linalg.matmul ins(%w, %v : tensor<16x512xf32>, tensor<512x16xf32>) outs(%zeros : tensor<16x16xf32>) -> tensor<16x16xf32>
  %o = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%mixed, %sum : tensor<16x16xf32>, tensor<16xf32>) outs(%out : tensor<16x16xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.divf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<16x16xf32>
  return %o : tensor<16x16xf32>
}
// CHECK-LABEL: func @attention(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   linalg.matmul

// -----
// One block leaves half of this GPU idle. The depth would allow ten parts.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 2}>} {
  func.func @four_blocks_for_each_multiprocessor(%a: tensor<8x2560xi32>, %b: tensor<2560x8xi32>, %c: tensor<8x8xi32>) -> tensor<8x8xi32> {
    %m = linalg.matmul ins(%a, %b : tensor<8x2560xi32>, tensor<2560x8xi32>) outs(%c : tensor<8x8xi32>) -> tensor<8x8xi32>
    return %m : tensor<8x8xi32>
  }
}
// CHECK-LABEL: func @four_blocks_for_each_multiprocessor(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]:
//  CHECK-NEXT:   tensor.expand_shape %[[A]] {{\[}}[0], [1, 2]] output_shape [8, 8, 320] : tensor<8x2560xi32> into tensor<8x8x320xi32>
//  CHECK-NEXT:   tensor.expand_shape %[[B]] {{\[}}[0, 1], [2]] output_shape [8, 320, 8] : tensor<2560x8xi32> into tensor<8x320x8xi32>

// -----
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 1}>} {
  func.func @one_multiprocessor(%a: tensor<8x512xi32>, %b: tensor<512x8xi32>, %c: tensor<8x8xi32>) -> tensor<8x8xi32> {
    // expected-decline {{it has enough blocks}}
    %m = linalg.matmul ins(%a, %b : tensor<8x512xi32>, tensor<512x8xi32>) outs(%c : tensor<8x8xi32>) -> tensor<8x8xi32>
    return %m : tensor<8x8xi32>
  }
}
// CHECK-LABEL: func @one_multiprocessor(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]: {{[^%]+}}, %[[C:[a-z0-9]+]]:
//  CHECK-NEXT:   linalg.matmul ins(%[[A]], %[[B]] : tensor<8x512xi32>, tensor<512x8xi32>) outs(%[[C]] : tensor<8x8xi32>) -> tensor<8x8xi32>

// -----
// Two parts of 264 would each end in a part of a tile.
func.func @parts_of_partial_tiles(%a: tensor<8x528xi32>, %b: tensor<528x8xi32>, %c: tensor<8x8xi32>) -> tensor<8x8xi32> {
  // expected-decline {{its depth has no equal parts}}
  %m = linalg.matmul ins(%a, %b : tensor<8x528xi32>, tensor<528x8xi32>) outs(%c : tensor<8x8xi32>) -> tensor<8x8xi32>
  return %m : tensor<8x8xi32>
}
// CHECK-LABEL: func @parts_of_partial_tiles(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]: {{[^%]+}}, %[[C:[a-z0-9]+]]:
//  CHECK-NEXT:   linalg.matmul ins(%[[A]], %[[B]] : tensor<8x528xi32>, tensor<528x8xi32>) outs(%[[C]] : tensor<8x8xi32>) -> tensor<8x8xi32>

// -----
func.func @unequal_parts(%a: tensor<8x513xi32>, %b: tensor<513x8xi32>, %c: tensor<8x8xi32>) -> tensor<8x8xi32> {
  // expected-decline {{its depth has no equal parts}}
  %m = linalg.matmul ins(%a, %b : tensor<8x513xi32>, tensor<513x8xi32>) outs(%c : tensor<8x8xi32>) -> tensor<8x8xi32>
  return %m : tensor<8x8xi32>
}
// CHECK-LABEL: func @unequal_parts(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]: {{[^%]+}}, %[[C:[a-z0-9]+]]:
//  CHECK-NEXT:   linalg.matmul ins(%[[A]], %[[B]] : tensor<8x513xi32>, tensor<513x8xi32>) outs(%[[C]] : tensor<8x8xi32>) -> tensor<8x8xi32>

// -----
func.func @has_a_schedule(%a: tensor<8x512xi32>, %b: tensor<512x8xi32>, %c: tensor<8x8xi32>) -> tensor<8x8xi32> {
  // expected-decline {{it has a schedule}}
  %m = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{workgroup = [8, 8, 0]}>} ins(%a, %b : tensor<8x512xi32>, tensor<512x8xi32>) outs(%c : tensor<8x8xi32>) -> tensor<8x8xi32>
  return %m : tensor<8x8xi32>
}
// CHECK-LABEL: func @has_a_schedule(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]: {{[^%]+}}, %[[C:[a-z0-9]+]]:
//  CHECK-NEXT:   linalg.matmul {{.*}}<{workgroup = [8, 8, 0]}>} ins(%[[A]], %[[B]] : tensor<8x512xi32>, tensor<512x8xi32>) outs(%[[C]] : tensor<8x8xi32>) -> tensor<8x8xi32>

// -----
func.func @in_a_parallel_loop(%a: tensor<8x512xi32>, %b: tensor<512x8xi32>, %c: tensor<8x8xi32>) -> tensor<8x8xi32> {
  %r = scf.forall (%i) in (1) shared_outs(%out = %c) -> tensor<8x8xi32> {
    // expected-decline {{is in a parallel loop}}
    %m = linalg.matmul ins(%a, %b : tensor<8x512xi32>, tensor<512x8xi32>) outs(%out : tensor<8x8xi32>) -> tensor<8x8xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %m into %out[0, 0] [8, 8] [1, 1] : tensor<8x8xi32> into tensor<8x8xi32>
    }
  }
  return %r : tensor<8x8xi32>
}
// CHECK-LABEL: func @in_a_parallel_loop(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]: {{[^%]+}}, %[[C:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) shared_outs(%[[OUT:.+]] = %[[C]]) -> (tensor<8x8xi32>) {
//  CHECK-NEXT:     linalg.matmul ins(%[[A]], %[[B]] : tensor<8x512xi32>, tensor<512x8xi32>) outs(%[[OUT]] : tensor<8x8xi32>) -> tensor<8x8xi32>

// -----
func.func @decoded_weights(%a: tensor<8x512xi32>, %b: tensor<512x8xi32>, %c: tensor<8x8xi32>) -> tensor<8x8xi32> {
  %bytes = arith.constant dense<3> : tensor<512x8xi8>
  %weights = linalg.copy ins(%bytes : tensor<512x8xi8>) outs(%b : tensor<512x8xi32>) -> tensor<512x8xi32>
  // expected-decline {{decodes its weights}}
  %m = linalg.matmul ins(%a, %weights : tensor<8x512xi32>, tensor<512x8xi32>) outs(%c : tensor<8x8xi32>) -> tensor<8x8xi32>
  return %m : tensor<8x8xi32>
}
// CHECK-LABEL: func @decoded_weights(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %{{[a-z0-9]+}}: {{[^%]+}}, %[[C:[a-z0-9]+]]:
//       CHECK:   linalg.matmul ins(%[[A]], %{{.+}} : tensor<8x512xi32>, tensor<512x8xi32>) outs(%[[C]] : tensor<8x8xi32>) -> tensor<8x8xi32>

// -----
// The longer of two loops of depth is split.
func.func @two_loops_of_depth(%a: tensor<8x3x256xi32>, %b: tensor<3x256x8xi32>, %c: tensor<8x8xi32>) -> tensor<8x8xi32> {
  %m = linalg.contract
      indexing_maps = [affine_map<(m, n, j, k) -> (m, j, k)>, affine_map<(m, n, j, k) -> (j, k, n)>, affine_map<(m, n, j, k) -> (m, n)>]
      ins(%a, %b : tensor<8x3x256xi32>, tensor<3x256x8xi32>) outs(%c : tensor<8x8xi32>) -> tensor<8x8xi32>
  return %m : tensor<8x8xi32>
}
// CHECK-LABEL: func @two_loops_of_depth(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]:
//  CHECK-NEXT:   tensor.expand_shape %[[A]] {{\[}}[0], [1], [2, 3]] output_shape [8, 3, 2, 128] : tensor<8x3x256xi32> into tensor<8x3x2x128xi32>
//  CHECK-NEXT:   tensor.expand_shape %[[B]] {{\[}}[0], [1, 2], [3]] output_shape [3, 2, 128, 8] : tensor<3x256x8xi32> into tensor<3x2x128x8xi32>

// -----
func.func @old_pad_is_erased(%a: tensor<7x512xi32>, %b: tensor<512x8xi32>, %c: tensor<8x8xi32>, %edge: i32) -> tensor<8x8xi32> {
  %rows = tensor.pad %a low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %edge : i32
  } : tensor<7x512xi32> to tensor<8x512xi32>
  %m = linalg.matmul ins(%rows, %b : tensor<8x512xi32>, tensor<512x8xi32>) outs(%c : tensor<8x8xi32>) -> tensor<8x8xi32>
  return %m : tensor<8x8xi32>
}
// CHECK-LABEL: func @old_pad_is_erased(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[PARTS:.+]] = tensor.expand_shape %[[A]] {{\[}}[0], [1, 2]] output_shape [7, 2, 256] : tensor<7x512xi32> into tensor<7x2x256xi32>
//  CHECK-NEXT:   tensor.pad %[[PARTS]] low[1, 0, 0] high[0, 0, 0] {
//       CHECK:   tensor.expand_shape %[[B]] {{\[}}[0, 1], [2]] output_shape [2, 256, 8] : tensor<512x8xi32> into tensor<2x256x8xi32>

// -----
// A value that depends on the position would change with the shape.
func.func @pad_with_positions(%a: tensor<7x512xi32>, %b: tensor<512x8xi32>, %c: tensor<8x8xi32>) -> tensor<8x8xi32> {
  %rows = tensor.pad %a low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    %value = arith.index_cast %j : index to i32
    tensor.yield %value : i32
  } : tensor<7x512xi32> to tensor<8x512xi32>
  %m = linalg.matmul ins(%rows, %b : tensor<8x512xi32>, tensor<512x8xi32>) outs(%c : tensor<8x8xi32>) -> tensor<8x8xi32>
  return %m : tensor<8x8xi32>
}
// CHECK-LABEL: func @pad_with_positions(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[PAD:.+]] = tensor.pad %[[A]] low[1, 0] high[0, 0] {
//       CHECK:   tensor.expand_shape %[[PAD]] {{\[}}[0], [1, 2]] output_shape [8, 2, 256] : tensor<8x512xi32> into tensor<8x2x256xi32>
//  CHECK-NEXT:   tensor.expand_shape %[[B]] {{\[}}[0, 1], [2]] output_shape [2, 256, 8] : tensor<512x8xi32> into tensor<2x256x8xi32>

// -----
func.func @pad_of_a_dynamic_size(%a: tensor<7x512xi32>, %b: tensor<512x8xi32>, %c: tensor<8x8xi32>, %edge: i32) -> tensor<8x8xi32> {
  %any = tensor.cast %a : tensor<7x512xi32> to tensor<?x512xi32>
  %rows = tensor.pad %any low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %edge : i32
  } : tensor<?x512xi32> to tensor<8x512xi32>
  %m = linalg.matmul ins(%rows, %b : tensor<8x512xi32>, tensor<512x8xi32>) outs(%c : tensor<8x8xi32>) -> tensor<8x8xi32>
  return %m : tensor<8x8xi32>
}
// CHECK-LABEL: func @pad_of_a_dynamic_size(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[B:[a-z0-9]+]]:
//       CHECK:   %[[PAD:.+]] = tensor.pad %{{.+}} low[1, 0] high[0, 0] {
//       CHECK:   tensor.expand_shape %[[PAD]] {{\[}}[0], [1, 2]] output_shape [8, 2, 256] : tensor<8x512xi32> into tensor<8x2x256xi32>
//  CHECK-NEXT:   tensor.expand_shape %[[B]] {{\[}}[0, 1], [2]] output_shape [2, 256, 8] : tensor<512x8xi32> into tensor<2x256x8xi32>
