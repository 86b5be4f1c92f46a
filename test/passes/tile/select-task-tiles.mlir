// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --select-task-tiles %s \
// RUN:   --mlir-print-local-scope | filecheck %s

// The matmul is the root. A task's columns of B fit in half of this CPU's second-level cache.
func.func @matmul(%a: tensor<768x512xf32>, %b: tensor<512x1024xf32>, %zero: f32) -> tensor<768x1024xf32> {
  %empty = tensor.empty() : tensor<768x1024xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%empty : tensor<768x1024xf32>) -> tensor<768x1024xf32>
  %product = linalg.matmul ins(%a, %b : tensor<768x512xf32>, tensor<512x1024xf32>) outs(%fill : tensor<768x1024xf32>) -> tensor<768x1024xf32>
  %r = linalg.tanh ins(%product : tensor<768x1024xf32>) outs(%empty : tensor<768x1024xf32>) -> tensor<768x1024xf32>
  return %r : tensor<768x1024xf32>
}
// CHECK-LABEL: func @matmul(
//       CHECK:   linalg.fill ins
//  CHECK-NEXT:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [{{[1-9][0-9]*}}, 64, 0]>}
//  CHECK-NEXT:   linalg.elementwise <tanh> ins

// -----
// The sum runs along the matmul's columns, so only its rows are split.
func.func @only_shared_loops(%a: tensor<4096x64xf32>, %b: tensor<64x256xf32>, %c: tensor<4096x256xf32>, %init: tensor<4096xf32>) -> tensor<4096xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<4096x64xf32>, tensor<64x256xf32>) outs(%c : tensor<4096x256xf32>) -> tensor<4096x256xf32>
  %sums = linalg.reduce { arith.addf } ins(%product : tensor<4096x256xf32>) outs(%init : tensor<4096xf32>) dimensions = [1]
  return %sums : tensor<4096xf32>
}
// CHECK-LABEL: func @only_shared_loops(
//  CHECK-NEXT:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [{{[1-9][0-9]*}}, 0, 0]>}
//   CHECK-NOT:   lowering_config

// -----
// The conversion is recomputed for each tile of the convolution, so it is no root. Dynamic loops always get a size.
func.func @recomputed_producer(%q: tensor<?xi8>, %w: tensor<65xf32>, %wide: tensor<?xf32>, %init: tensor<?xf32>) -> tensor<?xf32> {
  %x = linalg.copy ins(%q : tensor<?xi8>) outs(%wide : tensor<?xf32>) -> tensor<?xf32>
  %r = linalg.conv_1d ins(%x, %w : tensor<?xf32>, tensor<65xf32>) outs(%init : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @recomputed_producer(
//  CHECK-NEXT:   linalg.copy ins
//  CHECK-NEXT:   linalg.conv_1d {lowering_config = #iree_cpu.lowering_config<distribution = [{{[1-9][0-9]*}}, 0]>}

// -----
// Starting a task would take longer than all of this.
func.func @keeps_small_op_whole(%x: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %r = linalg.exp ins(%x : tensor<8x8xf32>) outs(%x : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}
// CHECK-LABEL: func @keeps_small_op_whole(
//  CHECK-NEXT:   linalg.elementwise <exp> ins

// -----
func.func @keeps_given_sizes(%x: tensor<4096x4096xf32>) -> tensor<4096x4096xf32> {
  %r = linalg.exp {lowering_config = #iree_cpu.lowering_config<distribution = [7, 0]>}
      ins(%x : tensor<4096x4096xf32>) outs(%x : tensor<4096x4096xf32>) -> tensor<4096x4096xf32>
  return %r : tensor<4096x4096xf32>
}
// CHECK-LABEL: func @keeps_given_sizes(
//  CHECK-NEXT:   distribution = [7, 0]

// -----
func.func @keeps_op_in_parallel_loop(%x: tensor<2x1000000xf32>) -> tensor<2x1000000xf32> {
  %r = scf.forall (%i) in (2) shared_outs(%out = %x) -> (tensor<2x1000000xf32>) {
    %row = tensor.extract_slice %out[%i, 0] [1, 1000000] [1, 1] : tensor<2x1000000xf32> to tensor<1000000xf32>
    %exp = linalg.exp ins(%row : tensor<1000000xf32>) outs(%row : tensor<1000000xf32>) -> tensor<1000000xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %exp into %out[%i, 0] [1, 1000000] [1, 1] : tensor<1000000xf32> into tensor<2x1000000xf32>
    }
  }
  return %r : tensor<2x1000000xf32>
}
// CHECK-LABEL: func @keeps_op_in_parallel_loop(
//       CHECK:   linalg.elementwise <exp> ins

// -----
// Tasks take whole rows, since part of a row would need a padded border of its own.
func.func @convolution_keeps_rows_whole(%x: tensor<1x48x16x16xf32>, %w: tensor<3x48x3x3x16xf32>, %zero: f32) -> tensor<1x48x16x16xf32> {
  %padded = tensor.pad %x low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%n: index, %c: index, %h: index, %v: index):
    tensor.yield %zero : f32
  } : tensor<1x48x16x16xf32> to tensor<1x48x18x18xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(n, o, h, w, c, i, j) -> (n, c, h + i, w + j)>,
                       affine_map<(n, o, h, w, c, i, j) -> (o floordiv 16, c, i, j, o mod 16)>,
                       affine_map<(n, o, h, w, c, i, j) -> (n, o, h, w)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]}
      ins(%padded, %w : tensor<1x48x18x18xf32>, tensor<3x48x3x3x16xf32>) outs(%x : tensor<1x48x16x16xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %product = arith.mulf %a, %b : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<1x48x16x16xf32>
  return %r : tensor<1x48x16x16xf32>
}
// CHECK-LABEL: func @convolution_keeps_rows_whole(
//       CHECK:   distribution = [0, 16, 4, 0, 0, 0, 0]

// -----
// The rows are no batch of large items, although the reduction has two axes. So a task gets hundreds of them.
func.func @rows_of_split_product(%a: tensor<?x64x32xf32>, %b: tensor<64x32x1024xf32>, %c: tensor<?x1024xf32>) -> tensor<?x1024xf32> {
  %product = linalg.contract indexing_maps = [affine_map<(m, n, i, j) -> (m, i, j)>, affine_map<(m, n, i, j) -> (i, j, n)>, affine_map<(m, n, i, j) -> (m, n)>]
      ins(%a, %b : tensor<?x64x32xf32>, tensor<64x32x1024xf32>) outs(%c : tensor<?x1024xf32>) -> tensor<?x1024xf32>
  return %product : tensor<?x1024xf32>
}
// CHECK-LABEL: func @rows_of_split_product(
//       CHECK:   distribution = [{{[1-9][0-9][0-9]}}, {{[0-9]+}}, 0, 0]
