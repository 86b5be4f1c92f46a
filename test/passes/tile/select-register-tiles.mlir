// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --select-register-tiles %s \
// RUN:   --mlir-print-local-scope | filecheck %s

// Twelve of the sixteen registers accumulate. The fill and the epilogue get no tile, so that they join the matmul's.
func.func @matmul(%a: tensor<48x96xf32>, %b: tensor<96x64xf32>, %zero: f32) -> tensor<48x64xf32> {
  %empty = tensor.empty() : tensor<48x64xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%empty : tensor<48x64xf32>) -> tensor<48x64xf32>
  %product = linalg.matmul ins(%a, %b : tensor<48x96xf32>, tensor<96x64xf32>) outs(%fill : tensor<48x64xf32>) -> tensor<48x64xf32>
  %r = linalg.tanh ins(%product : tensor<48x64xf32>) outs(%empty : tensor<48x64xf32>) -> tensor<48x64xf32>
  return %r : tensor<48x64xf32>
}
// CHECK-LABEL: func @matmul(
//       CHECK:   linalg.fill ins
//  CHECK-NEXT:   linalg.matmul {{.+}}<vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1
//  CHECK-NEXT:   linalg.elementwise <tanh> {tensorc.vector_loop = 1 : i64} ins

// -----
// The lanes follow the memory: along the reduction for rows, across it for columns. Both get eight
// accumulators, and four rows share the shuffles that merge their lanes.
func.func @reductions(%x: tensor<256x256xf32>, %init: tensor<256xf32>) -> (tensor<256xf32>, tensor<256xf32>) {
  %rows = linalg.reduce { arith.addf } ins(%x : tensor<256x256xf32>) outs(%init : tensor<256xf32>) dimensions = [1]
  %columns = linalg.reduce { arith.addf } ins(%x : tensor<256x256xf32>) outs(%init : tensor<256xf32>) dimensions = [0]
  return %rows, %columns : tensor<256xf32>, tensor<256xf32>
}
// CHECK-LABEL: func @reductions(
//  CHECK-NEXT:   vector_common_parallel = [4, 0], vector_reduction = [0, 16]>, tensorc.vector_loop = 1
//  CHECK-NEXT:   vector_common_parallel = [0, 64], vector_reduction = [1, 0]>, tensorc.vector_loop = 1

// -----
// Subtraction can't be reordered, so the lanes are rows, though those lie far apart.
func.func @unknown_combiner(%x: tensor<256x256xf32>, %init: tensor<256xf32>) -> tensor<256xf32> {
  %r = linalg.reduce { arith.subf } ins(%x : tensor<256x256xf32>) outs(%init : tensor<256xf32>) dimensions = [1]
  return %r : tensor<256xf32>
}
// CHECK-LABEL: func @unknown_combiner(
//  CHECK-NEXT:   tensorc.vector_loop = 0

// -----
func.func @transpose(%x: tensor<64x64xf32>, %init: tensor<64x64xf32>) -> tensor<64x64xf32> {
  %r = linalg.transpose ins(%x : tensor<64x64xf32>) outs(%init : tensor<64x64xf32>) permutation = [1, 0]
  return %r : tensor<64x64xf32>
}
// CHECK-LABEL: func @transpose(
//  CHECK-NEXT:   vector_common_parallel = [8, 8]

// -----
// The pool reads each converted element once, so the conversion is left to it. The convolution would read each
// exponential three times, so that has a tile of its own.
func.func @producers(%q: tensor<1x4x40xi8>, %x: tensor<66xf32>, %w: tensor<3xf32>, %sums: tensor<1x4x1xf32>, %init: tensor<64xf32>)
    -> (tensor<1x4x1xf32>, tensor<64xf32>) {
  %empty = tensor.empty() : tensor<1x4x40xf32>
  %window = tensor.empty() : tensor<40xf32>
  %wide = linalg.copy ins(%q : tensor<1x4x40xi8>) outs(%empty : tensor<1x4x40xf32>) -> tensor<1x4x40xf32>
  %pool = linalg.pooling_ncw_sum ins(%wide, %window : tensor<1x4x40xf32>, tensor<40xf32>) outs(%sums : tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  %exp = linalg.exp ins(%x : tensor<66xf32>) outs(%x : tensor<66xf32>) -> tensor<66xf32>
  %conv = linalg.conv_1d ins(%exp, %w : tensor<66xf32>, tensor<3xf32>) outs(%init : tensor<64xf32>) -> tensor<64xf32>
  return %pool, %conv : tensor<1x4x1xf32>, tensor<64xf32>
}
// CHECK-LABEL: func @producers(
//       CHECK:   linalg.copy ins
//  CHECK-NEXT:   linalg.pooling_ncw_sum {{.*}}lowering_config
//  CHECK-NEXT:   linalg.elementwise <exp> {lowering_config
//  CHECK-NEXT:   linalg.conv_1d {{.+}} vector_reduction = [0, 3]

// -----
// The first op's own sizes fit in registers. The second's would make a vector of 4096 lanes.
func.func @given_sizes(%x: tensor<8192xf32>) -> (tensor<8192xf32>, tensor<8192xf32>) {
  %a = linalg.exp {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4]>} ins(%x : tensor<8192xf32>) outs(%x : tensor<8192xf32>) -> tensor<8192xf32>
  %b = linalg.exp {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4096]>} ins(%x : tensor<8192xf32>) outs(%x : tensor<8192xf32>) -> tensor<8192xf32>
  return %a, %b : tensor<8192xf32>, tensor<8192xf32>
}
// CHECK-LABEL: func @given_sizes(
//  CHECK-NEXT:   vector_common_parallel = [4]>
//  CHECK-NEXT:   vector_common_parallel = [32]>

// -----
// Complex numbers don't go in vectors, and one element needs no tile.
func.func @keeps_whole(%z: tensor<64xcomplex<f32>>, %one: tensor<1xf32>) -> (tensor<64xcomplex<f32>>, tensor<1xf32>) {
  %a = linalg.add ins(%z, %z : tensor<64xcomplex<f32>>, tensor<64xcomplex<f32>>) outs(%z : tensor<64xcomplex<f32>>) -> tensor<64xcomplex<f32>>
  %b = linalg.exp ins(%one : tensor<1xf32>) outs(%one : tensor<1xf32>) -> tensor<1xf32>
  return %a, %b : tensor<64xcomplex<f32>>, tensor<1xf32>
}
// CHECK-LABEL: func @keeps_whole(
//  CHECK-NEXT:   vector_common_parallel = [0]>
//  CHECK-NEXT:   vector_common_parallel = [0]>

// -----
// Seven positions along the width share their overlapping vectors of channels, over three unrolled taps.
func.func @depthwise(%x: tensor<1x3x16x16xf32>, %w: tensor<3x3x16xf32>, %init: tensor<1x1x14x16xf32>) -> tensor<1x1x14x16xf32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwc ins(%x, %w : tensor<1x3x16x16xf32>, tensor<3x3x16xf32>) outs(%init : tensor<1x1x14x16xf32>) -> tensor<1x1x14x16xf32>
  return %r : tensor<1x1x14x16xf32>
}
// CHECK-LABEL: func @depthwise(
//       CHECK:   vector_common_parallel = [1, 1, 7, 8, 0, 0], vector_reduction = [0, 0, 0, 0, 1, 3]

// -----
// Seven rows would leave a tail of one after six. Four rows of three vectors leave a tail that is nearly as fast.
func.func @tile_follows_the_tail(%a: tensor<7x64xf32>, %b: tensor<64x48xf32>, %c: tensor<7x48xf32>) -> tensor<7x48xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<7x64xf32>, tensor<64x48xf32>) outs(%c : tensor<7x48xf32>) -> tensor<7x48xf32>
  return %r : tensor<7x48xf32>
}
// CHECK-LABEL: func @tile_follows_the_tail(
//       CHECK:   vector_common_parallel = [4, 24, 0]

// -----
// Both operands lie along the reduction, so the lanes do. Each vector that is loaded serves three or four products.
func.func @dot_products(%a: tensor<4x256xf32>, %b: tensor<12x256xf32>, %init: tensor<4x12xf32>) -> tensor<4x12xf32> {
  %r = linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%a, %b : tensor<4x256xf32>, tensor<12x256xf32>) outs(%init : tensor<4x12xf32>) -> tensor<4x12xf32>
  return %r : tensor<4x12xf32>
}
// CHECK-LABEL: func @dot_products(
//  CHECK-NEXT:   vector_common_parallel = [4, 3, 0], vector_reduction = [0, 0, 8]>, tensorc.vector_loop = 2

// -----
// Rows of one vector leave a long body only one chain, so it takes several rows.
func.func @short_rows(%x: tensor<64x8xf32>) -> tensor<64x8xf32> {
  %r = linalg.elementwise <exp> ins(%x : tensor<64x8xf32>) outs(%x : tensor<64x8xf32>) -> tensor<64x8xf32>
  return %r : tensor<64x8xf32>
}
// CHECK-LABEL: func @short_rows(
//  CHECK-NEXT:   vector_common_parallel = [4, 8]>

// -----
// A lookup copies whole rows, though its index is 64 bits wide. An index for each element is a gather of one vector.
func.func @lookups(%table: tensor<4x64xf32>, %rows: tensor<2xi64>, %each: tensor<2x64xi64>, %init: tensor<2x64xf32>) -> (tensor<2x64xf32>, tensor<2x64xf32>) {
  %copied = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%rows : tensor<2xi64>) outs(%init : tensor<2x64xf32>) {
  ^bb0(%row: i64, %out: f32):
    %i = arith.index_cast %row : i64 to index
    %j = linalg.index 1 : index
    %element = tensor.extract %table[%i, %j] : tensor<4x64xf32>
    linalg.yield %element : f32
  } -> tensor<2x64xf32>
  %gathered = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%each : tensor<2x64xi64>) outs(%init : tensor<2x64xf32>) {
  ^bb0(%row: i64, %out: f32):
    %i = arith.index_cast %row : i64 to index
    %j = linalg.index 1 : index
    %element = tensor.extract %table[%i, %j] : tensor<4x64xf32>
    linalg.yield %element : f32
  } -> tensor<2x64xf32>
  return %copied, %gathered : tensor<2x64xf32>, tensor<2x64xf32>
}
// CHECK-LABEL: func @lookups(
//       CHECK:   vector_common_parallel = [1, 32]>
//       CHECK:   vector_common_parallel = [1, 4]>

// -----
// A large product over panels that were packed just now takes four steps at once. Over given panels it takes one.
#packed = affine_map<(m, n, k) -> (n floordiv 16, k, n mod 16)>
#product = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, #packed, affine_map<(m, n, k) -> (m, n)>],
            iterator_types = ["parallel", "parallel", "reduction"]}
func.func @unrolls_steps(%a: tensor<?x128xf32>, %b: tensor<2x128x16xf32>, %c: tensor<?x32xf32>) -> (tensor<?x32xf32>, tensor<?x32xf32>) {
  %panels = linalg.copy ins(%b : tensor<2x128x16xf32>) outs(%b : tensor<2x128x16xf32>) -> tensor<2x128x16xf32>
  %0 = linalg.generic #product ins(%a, %panels : tensor<?x128xf32>, tensor<2x128x16xf32>) outs(%c : tensor<?x32xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<?x32xf32>
  %1 = linalg.generic #product ins(%a, %b : tensor<?x128xf32>, tensor<2x128x16xf32>) outs(%c : tensor<?x32xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<?x32xf32>
  return %0, %1 : tensor<?x32xf32>, tensor<?x32xf32>
}
// CHECK-LABEL: func @unrolls_steps(
//       CHECK:   vector_reduction = [0, 0, 4]
//       CHECK:   vector_reduction = [0, 0, 1]
