// RUN: tensorc-opt --split-input-file --record-target=cpu=znver4 --tile-and-fuse='tiling-level=vector_common_parallel peel keep-register-tiles' \
// RUN:   %s | filecheck %s

// Each number of rows passes over the other operand once.
func.func @four_rows(%x: tensor<16x16xf32>, %any: tensor<?xf32>) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %any, %c0 : tensor<?xf32>
  %m = affine.min affine_map<()[n] -> (n, 4)>()[%n]
  %a = tensor.extract_slice %x[0, 0] [%m, 2] [1, 1] : tensor<16x16xf32> to tensor<?x2xf32>
  %b = tensor.extract_slice %x[0, 0] [2, 4] [1, 1] : tensor<16x16xf32> to tensor<2x4xf32>
  %c = tensor.extract_slice %x[0, 0] [%m, 4] [1, 1] : tensor<16x16xf32> to tensor<?x4xf32>
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0, 0]>, tensorc.vector_loop = 1}
      ins(%a, %b : tensor<?x2xf32>, tensor<2x4xf32>) outs(%c : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
// CHECK-LABEL: func @four_rows(
//       CHECK:   linalg.matmul
//  CHECK-SAME:   -> tensor<4x4xf32>
//       CHECK:   linalg.matmul
//  CHECK-SAME:   -> tensor<3x4xf32>
//       CHECK:   linalg.matmul
//  CHECK-SAME:   -> tensor<2x4xf32>
//       CHECK:   linalg.matmul
//  CHECK-SAME:   -> tensor<1x4xf32>
//   CHECK-NOT:   linalg.matmul

// -----
// There may be more than one tile.
func.func @five_rows(%x: tensor<16x16xf32>, %any: tensor<?xf32>) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %any, %c0 : tensor<?xf32>
  %m = affine.min affine_map<()[n] -> (n, 5)>()[%n]
  %a = tensor.extract_slice %x[0, 0] [%m, 2] [1, 1] : tensor<16x16xf32> to tensor<?x2xf32>
  %b = tensor.extract_slice %x[0, 0] [2, 4] [1, 1] : tensor<16x16xf32> to tensor<2x4xf32>
  %c = tensor.extract_slice %x[0, 0] [%m, 4] [1, 1] : tensor<16x16xf32> to tensor<?x4xf32>
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0, 0]>, tensorc.vector_loop = 1}
      ins(%a, %b : tensor<?x2xf32>, tensor<2x4xf32>) outs(%c : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
// CHECK-LABEL: func @five_rows(
//       CHECK:   linalg.matmul
//  CHECK-SAME:   -> tensor<4x4xf32>
//       CHECK:   linalg.matmul
//  CHECK-SAME:   -> tensor<2x4xf32>
//       CHECK:   linalg.matmul
//  CHECK-SAME:   -> tensor<1x4xf32>
//   CHECK-NOT:   linalg.matmul

// -----
// A tile for each number would be too much code.
func.func @tile_of_five(%x: tensor<16x16xf32>, %any: tensor<?xf32>) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %any, %c0 : tensor<?xf32>
  %m = affine.min affine_map<()[n] -> (n, 5)>()[%n]
  %a = tensor.extract_slice %x[0, 0] [%m, 2] [1, 1] : tensor<16x16xf32> to tensor<?x2xf32>
  %b = tensor.extract_slice %x[0, 0] [2, 4] [1, 1] : tensor<16x16xf32> to tensor<2x4xf32>
  %c = tensor.extract_slice %x[0, 0] [%m, 4] [1, 1] : tensor<16x16xf32> to tensor<?x4xf32>
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [5, 0, 0]>, tensorc.vector_loop = 1}
      ins(%a, %b : tensor<?x2xf32>, tensor<2x4xf32>) outs(%c : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
// CHECK-LABEL: func @tile_of_five(
//       CHECK:   linalg.matmul
//  CHECK-SAME:   -> tensor<5x4xf32>
//       CHECK:   linalg.matmul
//  CHECK-SAME:   -> tensor<1x4xf32>
//   CHECK-NOT:   linalg.matmul

// -----
// The mask serves a whole vector too.
func.func @one_vector(%x: tensor<16x16xf32>, %any: tensor<?xf32>) -> tensor<1x?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %any, %c0 : tensor<?xf32>
  %m = affine.min affine_map<()[n] -> (n, 8)>()[%n]
  %a = tensor.extract_slice %x[0, 0] [1, 2] [1, 1] : tensor<16x16xf32> to tensor<1x2xf32>
  %b = tensor.extract_slice %x[0, 0] [2, %m] [1, 1] : tensor<16x16xf32> to tensor<2x?xf32>
  %c = tensor.extract_slice %x[0, 0] [1, %m] [1, 1] : tensor<16x16xf32> to tensor<1x?xf32>
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0, 8, 0]>, tensorc.vector_loop = 1}
      ins(%a, %b : tensor<1x2xf32>, tensor<2x?xf32>) outs(%c : tensor<1x?xf32>) -> tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}
// CHECK-LABEL: func @one_vector(
//       CHECK:   linalg.matmul
//  CHECK-SAME:   -> tensor<1x?xf32>
//   CHECK-NOT:   linalg.matmul

// -----
// There may be a whole vector and a tail.
func.func @more_than_a_vector(%x: tensor<16x16xf32>, %any: tensor<?xf32>) -> tensor<1x?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %any, %c0 : tensor<?xf32>
  %m = affine.min affine_map<()[n] -> (n, 9)>()[%n]
  %a = tensor.extract_slice %x[0, 0] [1, 2] [1, 1] : tensor<16x16xf32> to tensor<1x2xf32>
  %b = tensor.extract_slice %x[0, 0] [2, %m] [1, 1] : tensor<16x16xf32> to tensor<2x?xf32>
  %c = tensor.extract_slice %x[0, 0] [1, %m] [1, 1] : tensor<16x16xf32> to tensor<1x?xf32>
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0, 8, 0]>, tensorc.vector_loop = 1}
      ins(%a, %b : tensor<1x2xf32>, tensor<2x?xf32>) outs(%c : tensor<1x?xf32>) -> tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}
// CHECK-LABEL: func @more_than_a_vector(
//       CHECK:   linalg.matmul
//  CHECK-SAME:   -> tensor<1x8xf32>
//       CHECK:   linalg.matmul
//  CHECK-SAME:   -> tensor<1x?xf32>
//   CHECK-NOT:   linalg.matmul

// -----
// A mask would gather the rows.
func.func @short_rows(%a: tensor<?x4xf32>, %b: tensor<4x?xf32>) -> tensor<4x?xf32> {
  %r = linalg.transpose ins(%a : tensor<?x4xf32>) outs(%b : tensor<4x?xf32>) permutation = [1, 0] {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0, 16]>, tensorc.vector_loop = 1}
  return %r : tensor<4x?xf32>
}
// CHECK-LABEL: func @short_rows(
//       CHECK:   outs(%{{.+}} : tensor<4x16xf32>)
//       CHECK:   outs(%{{.+}} : tensor<4x1xf32>)

// -----
func.func @longer_rows(%a: tensor<?x5xf32>, %b: tensor<5x?xf32>) -> tensor<5x?xf32> {
  %r = linalg.transpose ins(%a : tensor<?x5xf32>) outs(%b : tensor<5x?xf32>) permutation = [1, 0] {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0, 16]>, tensorc.vector_loop = 1}
  return %r : tensor<5x?xf32>
}
// CHECK-LABEL: func @longer_rows(
//       CHECK:   outs(%{{.+}} : tensor<5x16xf32>)
//       CHECK:   outs(%{{.+}} : tensor<5x?xf32>)

// -----
// A pool takes whole vectors before its masked one.
func.func @pool(%a: tensor<1x1x?xf32>, %b: tensor<2xf32>, %c: tensor<1x1x?xf32>) -> tensor<1x1x?xf32> {
  %r = linalg.pooling_ncw_max {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0, 0, 32, 0]>, tensorc.vector_loop = 2}
      ins(%a, %b : tensor<1x1x?xf32>, tensor<2xf32>) outs(%c : tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  return %r : tensor<1x1x?xf32>
}
// CHECK-LABEL: func @pool(
//       CHECK:   -> tensor<1x1x32xf32>
//       CHECK:   -> tensor<1x1x16xf32>
//       CHECK:   linalg.pooling_ncw_max

// -----
// Each tile reads all of the one panel, and widens it in registers.
func.func @one_panel(%a: tensor<3x2xf32>, %w: tensor<1x2x4xf16>, %c: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %empty = tensor.empty() : tensor<1x2x4xf32>
  %wide = linalg.copy ins(%w : tensor<1x2x4xf16>) outs(%empty : tensor<1x2x4xf32>) -> tensor<1x2x4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j floordiv 4, k, j mod 4)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %wide : tensor<3x2xf32>, tensor<1x2x4xf32>) outs(%c : tensor<3x4xf32>)
      attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 4, 0]>, tensorc.vector_loop = 1} {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}
// CHECK-LABEL: func @one_panel(
//       CHECK:   scf.for
//       CHECK:     linalg.copy

// -----
// For any other op, a value that each tile reads whole is computed once.
func.func @no_product(%a: tensor<3x2xf32>, %w: tensor<2x4xf16>, %c: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %empty = tensor.empty() : tensor<2x4xf32>
  %wide = linalg.copy ins(%w : tensor<2x4xf16>) outs(%empty : tensor<2x4xf32>) -> tensor<2x4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %wide : tensor<3x2xf32>, tensor<2x4xf32>) outs(%c : tensor<3x4xf32>)
      attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 4, 0]>, tensorc.vector_loop = 1} {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %term = arith.subf %x, %y : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}
// CHECK-LABEL: func @no_product(
//       CHECK:   linalg.copy
//       CHECK:   scf.for

// -----
// The rows are halved twice, however many that leaves.
func.func @sixteen_rows(%a: tensor<?x2xf32>, %b: tensor<2x2xf32>) -> tensor<?x2xf32> {
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16, 0, 0]>, tensorc.vector_loop = 1}
      ins(%a, %b : tensor<?x2xf32>, tensor<2x2xf32>) outs(%a : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
// CHECK-LABEL: func @sixteen_rows(
//       CHECK:   linalg.matmul
//  CHECK-SAME:   -> tensor<16x2xf32>
//       CHECK:   linalg.matmul
//  CHECK-SAME:   -> tensor<8x2xf32>
//       CHECK:   linalg.matmul
//  CHECK-SAME:   -> tensor<4x2xf32>
//       CHECK:   linalg.matmul
//  CHECK-SAME:   -> tensor<1x2xf32>
//   CHECK-NOT:   linalg.matmul

// -----
// A single row of a transpose would be gathered, so the rows that are left share a masked tile. A copy's go one by one.
func.func @transposed_rows(%x: tensor<4x?xf32>, %y: tensor<?x4xf32>) -> (tensor<?x4xf32>, tensor<?x4xf32>) {
  %r = linalg.transpose ins(%x : tensor<4x?xf32>) outs(%y : tensor<?x4xf32>) permutation = [1, 0]
      {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0]>, tensorc.vector_loop = 1}
  %s = linalg.copy {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0]>, tensorc.vector_loop = 1}
      ins(%y : tensor<?x4xf32>) outs(%y : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %r, %s : tensor<?x4xf32>, tensor<?x4xf32>
}
// CHECK-LABEL: func @transposed_rows(
//       CHECK:   linalg.transpose ins(%{{.+}} : tensor<4x4xf32>)
//       CHECK:   linalg.transpose ins(%{{.+}} : tensor<4x?xf32>)
//       CHECK:   linalg.copy {{.+}} -> tensor<4x4xf32>
//       CHECK:   linalg.copy {{.+}} -> tensor<1x4xf32>

// -----
// Neither a value for each row nor a reduction's input is transposed in registers.
func.func @rows_that_are_scalars(%x: tensor<?xf32>, %y: tensor<?x4xf32>, %z: tensor<2x4x?xf32>) -> (tensor<?x4xf32>, tensor<?x4xf32>) {
  %r = linalg.broadcast ins(%x : tensor<?xf32>) outs(%y : tensor<?x4xf32>) dimensions = [1]
      {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0]>, tensorc.vector_loop = 1}
  %s = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (k, j, i)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%z : tensor<2x4x?xf32>) outs(%y : tensor<?x4xf32>)
      attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0, 0]>, tensorc.vector_loop = 1} {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %in, %out : f32
    linalg.yield %sum : f32
  } -> tensor<?x4xf32>
  return %r, %s : tensor<?x4xf32>, tensor<?x4xf32>
}
// CHECK-LABEL: func @rows_that_are_scalars(
//       CHECK:   linalg.broadcast ins(%{{.+}} : tensor<4xf32>)
//       CHECK:   linalg.broadcast ins(%{{.+}} : tensor<1xf32>)
//       CHECK:   ins(%{{.+}} : tensor<2x4x4xf32>)
//       CHECK:   ins(%{{.+}} : tensor<2x4x1xf32>)

// -----
// No smaller tile divides this one.
func.func @prime_number_of_rows(%a: tensor<?x2xf32>, %b: tensor<2x2xf32>) -> tensor<?x2xf32> {
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [7, 0, 0]>, tensorc.vector_loop = 1}
      ins(%a, %b : tensor<?x2xf32>, tensor<2x2xf32>) outs(%a : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
// CHECK-LABEL: func @prime_number_of_rows(
//       CHECK:   linalg.matmul
//  CHECK-SAME:   -> tensor<7x2xf32>
//       CHECK:   linalg.matmul
//  CHECK-SAME:   -> tensor<1x2xf32>
//   CHECK-NOT:   linalg.matmul

// -----
// Only an elementwise producer is computed again for each tile. The sums stay whole, ahead of the loop.
func.func @keeps_reduction_ahead(%x: tensor<4x2xf32>, %y: tensor<4xf32>, %z: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<4x2xf32>) outs(%y : tensor<4xf32>) dimensions = [1]
  %r = linalg.broadcast ins(%sums : tensor<4xf32>) outs(%z : tensor<2x4xf32>) dimensions = [0]
      {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 2]>, tensorc.vector_loop = 1}
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func @keeps_reduction_ahead(
//   CHECK-NOT:   scf.for
//       CHECK:   %[[SUMS:.+]] = linalg.reduce {{.+}} : tensor<4x2xf32>)
//       CHECK:   scf.for
//       CHECK:     tensor.extract_slice %[[SUMS]]
//   CHECK-NOT:     linalg.reduce
//       CHECK:   return
