// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --select-gpu-schedule %s | filecheck %s

// The widest element that changes along the row decides. A scale for each row doesn't.
func.func @lanes_of_mixed_types(%b: tensor<2x64xf16>, %f: tensor<2x64xf64>, %s: tensor<2xf64>)
    -> (tensor<2x64xf16>, tensor<2x64xf64>, tensor<2x64xf16>) {
  %bytes = linalg.abs ins(%b : tensor<2x64xf16>) outs(%b : tensor<2x64xf16>) -> tensor<2x64xf16>
  %wide = linalg.copy ins(%b : tensor<2x64xf16>) outs(%f : tensor<2x64xf64>) -> tensor<2x64xf64>
  %scaled = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%b, %s : tensor<2x64xf16>, tensor<2xf64>) outs(%b : tensor<2x64xf16>) {
  ^bb0(%in0: f16, %in1: f64, %old: f16):
    %0 = arith.truncf %in1 : f64 to f16
    %1 = arith.mulf %in0, %0 : f16
    linalg.yield %1 : f16
  } -> tensor<2x64xf16>
  return %bytes, %wide, %scaled : tensor<2x64xf16>, tensor<2x64xf64>, tensor<2x64xf16>
}
// CHECK-LABEL: func @lanes_of_mixed_types(
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 8], workgroup = [2, 64]}>
//       CHECK:   linalg.copy {{.*}}<{thread = [1, 2], workgroup = [2, 64]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 8], workgroup = [2, 64]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", native_vector_size = 4}>
func.func @element_wider_than_a_vector(%x: tensor<8xf64>) -> tensor<8xf64> attributes {hal.executable.target = #gpu} {
  %y = linalg.abs ins(%x : tensor<8xf64>) outs(%x : tensor<8xf64>) -> tensor<8xf64>
  return %y : tensor<8xf64>
}
// CHECK-LABEL: func @element_wider_than_a_vector(
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1], workgroup = [8]}>

// -----
// Only the starts of further rows need alignment, and nothing is known of dynamic ones.
func.func @rows_that_lanes_do_not_divide(%a: tensor<7xf32>, %b: tensor<2x7xf32>, %c: tensor<2x?xf32>, %d: tensor<1x7x1xf32>)
    -> (tensor<7xf32>, tensor<2x7xf32>, tensor<2x?xf32>, tensor<1x7x1xf32>) {
  %one = linalg.abs ins(%a : tensor<7xf32>) outs(%a : tensor<7xf32>) -> tensor<7xf32>
  %odd = linalg.abs ins(%b : tensor<2x7xf32>) outs(%b : tensor<2x7xf32>) -> tensor<2x7xf32>
  %unknown = linalg.abs ins(%c : tensor<2x?xf32>) outs(%c : tensor<2x?xf32>) -> tensor<2x?xf32>
  %unit = linalg.abs ins(%d : tensor<1x7x1xf32>) outs(%d : tensor<1x7x1xf32>) -> tensor<1x7x1xf32>
  return %one, %odd, %unknown, %unit : tensor<7xf32>, tensor<2x7xf32>, tensor<2x?xf32>, tensor<1x7x1xf32>
}
// CHECK-LABEL: func @rows_that_lanes_do_not_divide(
//       CHECK:   linalg.elementwise {{.*}}<{thread = [4], workgroup = [8]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 1], workgroup = [2, 7]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 4], workgroup = [2, 128]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [0, 4, 0], workgroup = [0, 8, 0]}>

// -----
// Neither has a loop to share out, and only the second has a loop at all.
func.func @single_elements(%a: tensor<f32>, %b: tensor<1x1xf32>) -> (tensor<f32>, tensor<1x1xf32>) {
  %none = linalg.abs ins(%a : tensor<f32>) outs(%a : tensor<f32>) -> tensor<f32>
  %unit = linalg.abs ins(%b : tensor<1x1xf32>) outs(%b : tensor<1x1xf32>) -> tensor<1x1xf32>
  return %none, %unit : tensor<f32>, tensor<1x1xf32>
}
// CHECK-LABEL: func @single_elements(
//       CHECK:   linalg.elementwise <abs> ins(
//       CHECK:   linalg.elementwise {{.*}}<{thread = [0, 0]}>

// -----
func.func @scalar_bodies(%x: tensor<8xcomplex<f32>>, %f: tensor<8xf32>, %m: tensor<8x4xcomplex<f32>>) -> (tensor<8xf32>, tensor<8xf32>) {
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xcomplex<f32>>) outs(%f : tensor<8xf32>) {
  ^bb0(%in: complex<f32>, %old: f32):
    %0 = complex.re %in : complex<f32>
    linalg.yield %0 : f32
  } -> tensor<8xf32>
  %sum = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%m : tensor<8x4xcomplex<f32>>) outs(%f : tensor<8xf32>) {
  ^bb0(%in: complex<f32>, %old: f32):
    %0 = complex.re %in : complex<f32>
    %1 = arith.addf %old, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<8xf32>
  return %y, %sum : tensor<8xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @scalar_bodies(
//       CHECK:   linalg.generic {{.*}}<{thread = [1], workgroup = [8]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 0], workgroup = [8, 0]}>

// -----
// Only the last loop of a reduction is unrolled.
func.func @two_reduction_loops(%x: tensor<4x3x5xf32>, %s: tensor<4xf32>) -> tensor<4xf32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i)>],
      iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%x : tensor<4x3x5xf32>) outs(%s : tensor<4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<4xf32>
  return %y : tensor<4xf32>
}
// CHECK-LABEL: func @two_reduction_loops(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 1, 4], thread = [1, 0, 0], workgroup = [4, 0, 0]}>

// -----
// Two blocks of 32 threads take 256 results, four to a thread.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 2, block_threads = 32}>
func.func @reduction_with_threads_to_spare(%a: tensor<2x256xf32>, %s: tensor<256xf32>, %b: tensor<2x252xf32>,
    %t: tensor<252xf32>) -> (tensor<256xf32>, tensor<252xf32>) attributes {hal.executable.target = #gpu} {
  %enough = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x256xf32>) outs(%s : tensor<256xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<256xf32>
  %few = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%b : tensor<2x252xf32>) outs(%t : tensor<252xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<252xf32>
  return %enough, %few : tensor<256xf32>, tensor<252xf32>
}
// CHECK-LABEL: func @reduction_with_threads_to_spare(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [4, 0], workgroup = [128, 0]}>
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [28, 0]}>

// -----
// With 16 results for each thread of the GPU, a thread takes up to four rows.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 1, block_threads = 32}>
func.func @product_with_threads_to_spare(%a: tensor<16x2xf32>, %b: tensor<2x32xf32>, %c: tensor<16x32xf32>,
    %d: tensor<12x2xf32>, %e: tensor<12x32xf32>, %f: tensor<18x2xf32>, %g: tensor<18x32xf32>, %h: tensor<?x2xf32>,
    %i: tensor<?x32xf32>)
    -> (tensor<16x32xf32>, tensor<12x32xf32>, tensor<18x32xf32>, tensor<?x32xf32>) attributes {hal.executable.target = #gpu} {
  %enough = linalg.matmul ins(%a, %b : tensor<16x2xf32>, tensor<2x32xf32>) outs(%c : tensor<16x32xf32>) -> tensor<16x32xf32>
  %few = linalg.matmul ins(%d, %b : tensor<12x2xf32>, tensor<2x32xf32>) outs(%e : tensor<12x32xf32>) -> tensor<12x32xf32>
  %even = linalg.matmul ins(%f, %b : tensor<18x2xf32>, tensor<2x32xf32>) outs(%g : tensor<18x32xf32>) -> tensor<18x32xf32>
  %unknown = linalg.matmul ins(%h, %b : tensor<?x2xf32>, tensor<2x32xf32>) outs(%i : tensor<?x32xf32>) -> tensor<?x32xf32>
  return %enough, %few, %even, %unknown : tensor<16x32xf32>, tensor<12x32xf32>, tensor<18x32xf32>, tensor<?x32xf32>
}
// CHECK-LABEL: func @product_with_threads_to_spare(
//       CHECK:   linalg.matmul {{.*}}<{serial = [0, 0, 4], thread = [4, 4, 0], workgroup = [16, 32, 0]}>
//       CHECK:   linalg.matmul {{.*}}<{serial = [0, 0, 4], thread = [1, 4, 0], workgroup = [4, 32, 0]}>
//       CHECK:   linalg.matmul {{.*}}<{serial = [0, 0, 4], thread = [2, 4, 0], workgroup = [6, 32, 0]}>
//       CHECK:   linalg.matmul {{.*}}<{serial = [0, 0, 4], thread = [1, 4, 0], workgroup = [4, 32, 0]}>

// -----
// The rows are the last loop of the other factor than the one along which the result is contiguous, if there is one.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 1, block_threads = 32}>
func.func @rows_of_other_layouts(%a: tensor<32x2xf32>, %b: tensor<2x16xf32>, %c: tensor<16x32xf32>, %d: tensor<8x2x8xf32>,
    %e: tensor<2x8x8xf32>, %f: tensor<8x8x8xf32>, %g: tensor<4x8x2xf32>, %h: tensor<4x8x16xf32>, %i: tensor<32x1x2xf32>,
    %j: tensor<32x1x16xf32>)
    -> (tensor<16x32xf32>, tensor<8x8x8xf32>, tensor<4x8x16xf32>, tensor<32x1x16xf32>) attributes {hal.executable.target = #gpu} {
  %turned = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n, m)>]
      ins(%a, %b : tensor<32x2xf32>, tensor<2x16xf32>) outs(%c : tensor<16x32xf32>) -> tensor<16x32xf32>
  %batch_last = linalg.contract indexing_maps = [affine_map<(m, n, b, k) -> (m, k, b)>, affine_map<(m, n, b, k) -> (k, n, b)>, affine_map<(m, n, b, k) -> (m, n, b)>]
      ins(%d, %e : tensor<8x2x8xf32>, tensor<2x8x8xf32>) outs(%f : tensor<8x8x8xf32>) -> tensor<8x8x8xf32>
  %two_loops = linalg.contract indexing_maps = [affine_map<(l, m, n, k) -> (l, m, k)>, affine_map<(l, m, n, k) -> (k, n)>, affine_map<(l, m, n, k) -> (l, m, n)>]
      ins(%g, %b : tensor<4x8x2xf32>, tensor<2x16xf32>) outs(%h : tensor<4x8x16xf32>) -> tensor<4x8x16xf32>
  %unit_loop = linalg.contract indexing_maps = [affine_map<(l, m, n, k) -> (l, m, k)>, affine_map<(l, m, n, k) -> (k, n)>, affine_map<(l, m, n, k) -> (l, m, n)>]
      ins(%i, %b : tensor<32x1x2xf32>, tensor<2x16xf32>) outs(%j : tensor<32x1x16xf32>) -> tensor<32x1x16xf32>
  return %turned, %batch_last, %two_loops, %unit_loop : tensor<16x32xf32>, tensor<8x8x8xf32>, tensor<4x8x16xf32>, tensor<32x1x16xf32>
}
// CHECK-LABEL: func @rows_of_other_layouts(
//       CHECK:   linalg.contract {{.*}}<{serial = [0, 0, 4], thread = [4, 4, 0], workgroup = [32, 16, 0]}>
//       CHECK:   linalg.contract {{.*}}<{serial = [0, 0, 0, 4], thread = [1, 1, 4, 0], workgroup = [2, 8, 8, 0]}>
//       CHECK:   linalg.contract {{.*}}<{serial = [0, 0, 0, 4], thread = [1, 4, 4, 0], workgroup = [4, 8, 16, 0]}>
//       CHECK:   linalg.contract {{.*}}<{serial = [0, 0, 0, 4], thread = [4, 0, 4, 0], workgroup = [32, 0, 16, 0]}>

// -----
// The outer loops of a product, and those of unknown size, take no more than 32 threads.
func.func @outer_loops_leave_threads(%a: tensor<64x2xf32>, %b: tensor<2x2xf32>, %c: tensor<64x2xf32>, %x: tensor<128x4xf32>,
    %y: tensor<?x4xf32>, %z: tensor<4x?xf32>) -> (tensor<64x2xf32>, tensor<128x4xf32>, tensor<?x4xf32>, tensor<4x?xf32>) {
  %product = linalg.matmul ins(%a, %b : tensor<64x2xf32>, tensor<2x2xf32>) outs(%c : tensor<64x2xf32>) -> tensor<64x2xf32>
  %static = linalg.abs ins(%x : tensor<128x4xf32>) outs(%x : tensor<128x4xf32>) -> tensor<128x4xf32>
  %unknown = linalg.abs ins(%y : tensor<?x4xf32>) outs(%y : tensor<?x4xf32>) -> tensor<?x4xf32>
  %unknown_rows = linalg.abs ins(%z : tensor<4x?xf32>) outs(%z : tensor<4x?xf32>) -> tensor<4x?xf32>
  return %product, %static, %unknown, %unknown_rows : tensor<64x2xf32>, tensor<128x4xf32>, tensor<?x4xf32>, tensor<4x?xf32>
}
// CHECK-LABEL: func @outer_loops_leave_threads(
//       CHECK:   linalg.matmul {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0], workgroup = [64, 2, 0]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 4], workgroup = [128, 4]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 4], workgroup = [128, 4]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 4], workgroup = [4, 128]}>

// -----
// Of 32 threads, 17 that divide the loop are worth the idle ones. 16 are not.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32}>
func.func @divisors_of_a_loop(%a: tensor<136xf32>, %b: tensor<2368xf32>, %c: tensor<148xf32>)
    -> (tensor<136xf32>, tensor<2368xf32>, tensor<148xf32>) attributes {hal.executable.target = #gpu} {
  %half_and_one = linalg.abs ins(%a : tensor<136xf32>) outs(%a : tensor<136xf32>) -> tensor<136xf32>
  %half = linalg.abs ins(%b : tensor<2368xf32>) outs(%b : tensor<2368xf32>) -> tensor<2368xf32>
  %prime = linalg.abs ins(%c : tensor<148xf32>) outs(%c : tensor<148xf32>) -> tensor<148xf32>
  return %half_and_one, %half, %prime : tensor<136xf32>, tensor<2368xf32>, tensor<148xf32>
}
// CHECK-LABEL: func @divisors_of_a_loop(
//       CHECK:   linalg.elementwise {{.*}}<{thread = [4], workgroup = [68]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [4], workgroup = [128]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [4], workgroup = [128]}>

// -----
// The threads go first to the loop along which the result is contiguous.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32}>
func.func @result_is_transposed(%x: tensor<16x64xf32>) -> tensor<16x64xf32> attributes {hal.executable.target = #gpu} {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<16x64xf32>) outs(%x : tensor<16x64xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.negf %in : f32
    linalg.yield %0 : f32
  } -> tensor<16x64xf32>
  return %y : tensor<16x64xf32>
}
// CHECK-LABEL: func @result_is_transposed(
//       CHECK:   linalg.generic {{.*}}<{thread = [4, 1], workgroup = [64, 2]}>

// -----
// A division counts as six instructions, so the first has eight, and each thread computes it again.
func.func @cheap_producer(%x: tensor<4xf32>, %e: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.divf %in, %in : f32
    %1 = arith.addf %0, %in : f32
    %2 = arith.addf %1, %in : f32
    linalg.yield %2 : f32
  } -> tensor<4xf32>
  %y = linalg.broadcast ins(%a : tensor<4xf32>) outs(%e : tensor<4x8xf32>) dimensions = [1]
  return %y : tensor<4x8xf32>
}
// CHECK-LABEL: func @cheap_producer(
//       CHECK:   linalg.generic {{.*}}>) {
//       CHECK:   linalg.broadcast {{.*}}<{thread = [1, 4], workgroup = [4, 8]}>

// -----
func.func @costly_producer(%x: tensor<4xf32>, %e: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.divf %in, %in : f32
    %1 = arith.addf %0, %in : f32
    %2 = arith.addf %1, %in : f32
    %3 = arith.addf %2, %in : f32
    linalg.yield %3 : f32
  } -> tensor<4xf32>
  %y = linalg.broadcast ins(%a : tensor<4xf32>) outs(%e : tensor<4x2xf32>) dimensions = [1]
  return %y : tensor<4x2xf32>
}
// CHECK-LABEL: func @costly_producer(
//       CHECK:   linalg.generic {{.*}}<{thread = [4], workgroup = [4]}>
//       CHECK:   linalg.broadcast {{.*}}<{thread = [1, 2], workgroup = [4, 2]}>

// -----
func.func @costly_producer_is_read_once(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %a = linalg.exp ins(%x : tensor<4x8xf32>) outs(%x : tensor<4x8xf32>) -> tensor<4x8xf32>
  %y = linalg.add ins(%x, %a : tensor<4x8xf32>, tensor<4x8xf32>) outs(%x : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}
// CHECK-LABEL: func @costly_producer_is_read_once(
//       CHECK:   linalg.elementwise <exp> ins(
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 4], workgroup = [4, 8]}>

// -----
func.func @producer_has_sizes(%x: tensor<4x8xf32>) -> (tensor<4x8xf32>, tensor<4x8xf32>) {
  %a = linalg.abs {lowering_config = #iree_gpu.lowering_config<{thread = [2, 2]}>}
      ins(%x : tensor<4x8xf32>) outs(%x : tensor<4x8xf32>) -> tensor<4x8xf32>
  %y = linalg.negf ins(%a : tensor<4x8xf32>) outs(%x : tensor<4x8xf32>) -> tensor<4x8xf32>
  %b = linalg.abs {lowering_config = #iree_gpu.lowering_config<{workgroup = [2, 8]}>}
      ins(%x : tensor<4x8xf32>) outs(%x : tensor<4x8xf32>) -> tensor<4x8xf32>
  %z = linalg.negf ins(%b : tensor<4x8xf32>) outs(%x : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y, %z : tensor<4x8xf32>, tensor<4x8xf32>
}
// CHECK-LABEL: func @producer_has_sizes(
//       CHECK:   linalg.elementwise {{.*}}<{thread = [2, 2]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 4], workgroup = [4, 8]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 4], workgroup = [2, 8]}>
//       CHECK:   linalg.elementwise <negf> ins(

// -----
// A block's step along a loop suits the threads of all its ops.
func.func @sizes_for_lanes_and_threads(%x: tensor<40xf32>) -> tensor<40xf32> {
  %a = linalg.abs {lowering_config = #iree_gpu.lowering_config<{lane = [3]}>}
      ins(%x : tensor<40xf32>) outs(%x : tensor<40xf32>) -> tensor<40xf32>
  %y = linalg.negf {lowering_config = #iree_gpu.lowering_config<{thread = [2]}>}
      ins(%a : tensor<40xf32>) outs(%x : tensor<40xf32>) -> tensor<40xf32>
  return %y : tensor<40xf32>
}
// CHECK-LABEL: func @sizes_for_lanes_and_threads(
//       CHECK:   linalg.elementwise {{.*}}<{lane = [3]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [2], workgroup = [42]}>

// -----
// The op with the sizes for blocks is the root, although it is the producer.
func.func @given_blocks_come_first(%x: tensor<4x8xf32>) -> (tensor<4x8xf32>, tensor<4x8xf32>) {
  %a = linalg.abs {lowering_config = #iree_gpu.lowering_config<{workgroup = [2, 8]}>}
      ins(%x : tensor<4x8xf32>) outs(%x : tensor<4x8xf32>) -> tensor<4x8xf32>
  %y = linalg.negf ins(%a : tensor<4x8xf32>) outs(%x : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %a, %y : tensor<4x8xf32>, tensor<4x8xf32>
}
// CHECK-LABEL: func @given_blocks_come_first(
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 4], workgroup = [2, 8]}>
//       CHECK:   linalg.elementwise <negf> ins(

// -----
// None of these has one reader that takes it as an input, and so each is computed with its own threads.
func.func @producers_that_are_not_computed_again(%x: tensor<4xf32>, %e: tensor<4x8xf32>)
    -> (tensor<4x8xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4x8xf32>) {
  %twice = linalg.abs ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%twice, %twice : tensor<4xf32>, tensor<4xf32>) outs(%e : tensor<4x8xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.addf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<4x8xf32>
  %start = linalg.abs ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%e : tensor<4x8xf32>) outs(%start : tensor<4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<4xf32>
  %first, %second = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%x, %x : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%in: f32, %old: f32, %old1: f32):
    %0 = arith.negf %in : f32
    linalg.yield %in, %0 : f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>)
  %c = linalg.broadcast ins(%first : tensor<4xf32>) outs(%e : tensor<4x8xf32>) dimensions = [1]
  return %a, %b, %second, %c : tensor<4x8xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4x8xf32>
}
// CHECK-LABEL: func @producers_that_are_not_computed_again(
//       CHECK:   linalg.elementwise {{.*}}<{thread = [4]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4], workgroup = [4, 0]}>
//       CHECK:   linalg.elementwise <abs> ins(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [4, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [4]}>
//       CHECK:   linalg.broadcast {{.*}}<{thread = [1, 4], workgroup = [4, 0]}>

// -----
func.func @reader_in_a_branch(%flag: i1, %x: tensor<4xf32>) -> tensor<4xf32> {
  %a = linalg.abs ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %y = scf.if %flag -> tensor<4xf32> {
    %b = linalg.negf ins(%a : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %b : tensor<4xf32>
  } else {
    scf.yield %x : tensor<4xf32>
  }
  return %y : tensor<4xf32>
}
// CHECK-LABEL: func @reader_in_a_branch(
//       CHECK:   linalg.elementwise {{.*}}<{thread = [4], workgroup = [4]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [4], workgroup = [4]}>

// -----
// An empty op is not tiled, so its producer and its fill are left to themselves.
func.func @reader_is_empty(%x: tensor<4xf32>, %e: tensor<4x0xf32>) -> tensor<4xf32> {
  %zero = arith.constant 0.0 : f32
  %a = linalg.abs ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %f = linalg.fill ins(%zero : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %e : tensor<4xf32>, tensor<4x0xf32>) outs(%f : tensor<4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.addf %old, %in0 : f32
    linalg.yield %0 : f32
  } -> tensor<4xf32>
  return %y : tensor<4xf32>
}
// CHECK-LABEL: func @reader_is_empty(
//       CHECK:   linalg.elementwise {{.*}}<{thread = [4], workgroup = [4]}>
//       CHECK:   linalg.fill {{.*}}<{thread = [4], workgroup = [4]}>
//       CHECK:   linalg.generic {{.*}}>) {

// -----
func.func @fill_is_also_returned(%x: tensor<8xf32>, %m: tensor<8x2xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %zero = arith.constant 0.0 : f32
  %f = linalg.fill ins(%zero : f32) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%m : tensor<8x2xf32>) outs(%f : tensor<8xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<8xf32>
  return %f, %y : tensor<8xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @fill_is_also_returned(
//       CHECK:   linalg.fill {{.*}}<{thread = [4], workgroup = [8]}>
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [8, 0]}>

// -----
// The op in the body runs within one thread.
func.func @nested_op(%t: tensor<4xf32>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %inner = linalg.abs ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
    %0 = tensor.extract %inner[%c0] : tensor<4xf32>
    linalg.yield %0 : f32
  } -> tensor<4xf32>
  return %y : tensor<4xf32>
}
// CHECK-LABEL: func @nested_op(
//       CHECK:   linalg.generic {{.*}}<{thread = [1], workgroup = [4]}>
//       CHECK:   linalg.elementwise <abs> ins(

// -----
// 16 threads fill a row of the wide op. The narrow one takes 32 rows, and its results and the other's fit exactly.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_scratch_size = 8320}>
func.func @narrow_op_widens_the_block(%x: tensor<64x64xf32>, %r: tensor<64xf32>)
    -> tensor<64x64xf32> attributes {hal.executable.target = #gpu} {
  %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<64x64xf32>) outs(%r : tensor<64xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<64xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %s : tensor<64x64xf32>, tensor<64xf32>) outs(%x : tensor<64x64xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<64x64xf32>
  return %y : tensor<64x64xf32>
}
// CHECK-LABEL: func @narrow_op_widens_the_block(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [32, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_scratch_size = 8319}>
func.func @temporaries_limit_the_block(%x: tensor<64x64xf32>, %r: tensor<64xf32>)
    -> tensor<64x64xf32> attributes {hal.executable.target = #gpu} {
  %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<64x64xf32>) outs(%r : tensor<64xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<64xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %s : tensor<64x64xf32>, tensor<64xf32>) outs(%x : tensor<64x64xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<64x64xf32>
  return %y : tensor<64x64xf32>
}
// CHECK-LABEL: func @temporaries_limit_the_block(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [16, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_scratch_size = 0, block_threads = 32}>
func.func @wide_op_alone_fills_the_block(%x: tensor<4x256xf32>, %r: tensor<4xf32>)
    -> tensor<4x256xf32> attributes {hal.executable.target = #gpu} {
  %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x256xf32>) outs(%r : tensor<4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<4xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %s : tensor<4x256xf32>, tensor<4xf32>) outs(%x : tensor<4x256xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<4x256xf32>
  return %y : tensor<4x256xf32>
}
// CHECK-LABEL: func @wide_op_alone_fills_the_block(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [1, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_scratch_size = 0, block_threads = 32}>
func.func @wide_op_has_a_tail(%x: tensor<16x10xf32>, %r: tensor<16xf32>) -> tensor<16x10xf32> attributes {hal.executable.target = #gpu} {
  %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<16x10xf32>) outs(%r : tensor<16xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<16xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"], lowering_config = #iree_gpu.lowering_config<{thread = [1, 4]}>}
      ins(%x, %s : tensor<16x10xf32>, tensor<16xf32>) outs(%x : tensor<16x10xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<16x10xf32>
  return %y : tensor<16x10xf32>
}
// CHECK-LABEL: func @wide_op_has_a_tail(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [8, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>

// -----
// Neither op is narrow: each has eight threads to a row.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32}>
func.func @narrowest_op_fills_the_block(%x: tensor<16x2x8xf32>, %r: tensor<16x8xf32>)
    -> tensor<16x8xf32> attributes {hal.executable.target = #gpu} {
  %s = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x : tensor<16x2x8xf32>) outs(%r : tensor<16x8xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<16x8xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%s : tensor<16x8xf32>) outs(%r : tensor<16x8xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<16x8xf32>
  return %y : tensor<16x8xf32>
}
// CHECK-LABEL: func @narrowest_op_fills_the_block(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0]}>
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0], workgroup = [4, 0, 0]}>

// -----
// Nothing is shared by ops with no parallel loop in common.
func.func @no_loop_to_share(%x: tensor<4xf32>, %r: tensor<f32>) -> tensor<f32> {
  %s = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<4xf32>) outs(%r : tensor<f32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<f32>
  %y = linalg.abs ins(%s : tensor<f32>) outs(%r : tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
// CHECK-LABEL: func @no_loop_to_share(
//       CHECK:   linalg.generic {{.*}}<{serial = [4], thread = [0]}>
//       CHECK:   linalg.elementwise <abs> ins(

// -----
// A reduction of the results has threads of its own. An elementwise op of the same loops runs in those of its producer.
func.func @ops_in_one_tile(%x: tensor<4x4x2xf32>, %m: tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %a = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x : tensor<4x4x2xf32>) outs(%m : tensor<4x4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<4x4xf32>
  %b = linalg.abs ins(%a : tensor<4x4xf32>) outs(%m : tensor<4x4xf32>) -> tensor<4x4xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%b, %x : tensor<4x4xf32>, tensor<4x4x2xf32>) outs(%m : tensor<4x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    %1 = arith.subf %0, %old : f32
    linalg.yield %1 : f32
  } -> tensor<4x4xf32>
  return %b, %c : tensor<4x4xf32>, tensor<4x4xf32>
}
// CHECK-LABEL: func @ops_in_one_tile(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0]}>
//       CHECK:   linalg.elementwise <abs> ins(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0], workgroup = [4, 4, 0]}>

// -----
// The cheap broadcast runs in the root's tiles whichever loops it shares, so both are shared.
func.func @cheap_producer_takes_no_loop(%v: tensor<16xf32>, %x: tensor<16x64xf32>) -> tensor<16x64xf32> {
  %a = linalg.abs ins(%v : tensor<16xf32>) outs(%v : tensor<16xf32>) -> tensor<16xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %a : tensor<16x64xf32>, tensor<16xf32>) outs(%x : tensor<16x64xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.addf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<16x64xf32>
  return %y : tensor<16x64xf32>
}
// CHECK-LABEL: func @cheap_producer_takes_no_loop(
//       CHECK:   linalg.elementwise <abs> ins(
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4], workgroup = [8, 64]}>

// -----
// The cheap op follows a reduction, which is worth sharing blocks with.
func.func @cheap_op_after_a_reduction(%x: tensor<16x64xf32>, %v: tensor<16xf32>) -> tensor<16x64xf32> {
  %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<16x64xf32>) outs(%v : tensor<16xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<16xf32>
  %a = linalg.abs ins(%s : tensor<16xf32>) outs(%v : tensor<16xf32>) -> tensor<16xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"], lowering_config = #iree_gpu.lowering_config<{workgroup = [2, 0]}>}
      ins(%x, %a : tensor<16x64xf32>, tensor<16xf32>) outs(%x : tensor<16x64xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.addf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<16x64xf32>
  return %y : tensor<16x64xf32>
}
// CHECK-LABEL: func @cheap_op_after_a_reduction(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [1, 0]}>
//       CHECK:   linalg.elementwise <abs> ins(
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4], workgroup = [2, 0]}>

// -----
// Given sizes leave the rows whole in a thread, which asks nothing of a block's step.
func.func @thread_takes_all_rows(%x: tensor<3x8xf32>) -> tensor<3x8xf32> {
  %y = linalg.abs {lowering_config = #iree_gpu.lowering_config<{thread = [0, 4]}>}
      ins(%x : tensor<3x8xf32>) outs(%x : tensor<3x8xf32>) -> tensor<3x8xf32>
  return %y : tensor<3x8xf32>
}
// CHECK-LABEL: func @thread_takes_all_rows(
//       CHECK:   linalg.elementwise {{.*}}<{thread = [0, 4], workgroup = [3, 8]}>

// -----
// The producer goes with the columns. The rows then have all the threads of a block to themselves.
func.func @producer_is_taken(%x: tensor<128x8xf32>, %r: tensor<128xf32>, %c: tensor<8xf32>) -> (tensor<128xf32>, tensor<8xf32>) {
  %a = linalg.abs ins(%x : tensor<128x8xf32>) outs(%x : tensor<128x8xf32>) -> tensor<128x8xf32>
  %rows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<128x8xf32>) outs(%r : tensor<128xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<128xf32>
  %columns = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<128x8xf32>) outs(%c : tensor<8xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<8xf32>
  return %rows, %columns : tensor<128xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @producer_is_taken(
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 4]}>
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [128, 0]}>
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [8, 0]}>

// -----
func.func @consumer_is_taken(%x: tensor<128x2xf32>, %r: tensor<128xf32>, %z: tensor<8x2xf32>, %c: tensor<8xf32>,
    %e: tensor<128x8xf32>) -> tensor<128x8xf32> {
  %rows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<128x2xf32>) outs(%r : tensor<128xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<128xf32>
  %columns = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%z : tensor<8x2xf32>) outs(%c : tensor<8xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<8xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%rows, %columns : tensor<128xf32>, tensor<8xf32>) outs(%e : tensor<128x8xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.addf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<128x8xf32>
  return %y : tensor<128x8xf32>
}
// CHECK-LABEL: func @consumer_is_taken(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [128, 0]}>
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [8, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>
