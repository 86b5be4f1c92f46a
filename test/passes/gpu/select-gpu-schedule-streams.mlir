// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --select-gpu-schedule %s | filecheck %s

// A row shorter than two vectors for each lane gets vectors that divide it.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 1}>
func.func @odd_rows(%a: tensor<2x255xf32>, %s: tensor<2xf32>, %b: tensor<2x254xf32>, %c: tensor<2x257xf32>)
    -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) attributes {hal.executable.target = #gpu} {
  %short = linalg.reduce { arith.addf } ins(%a : tensor<2x255xf32>) outs(%s : tensor<2xf32>) dimensions = [1]
  %even = linalg.reduce { arith.addf } ins(%b : tensor<2x254xf32>) outs(%s : tensor<2xf32>) dimensions = [1]
  %long = linalg.reduce { arith.addf } ins(%c : tensor<2x257xf32>) outs(%s : tensor<2xf32>) dimensions = [1]
  return %short, %even, %long : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @odd_rows(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 32], serial = [0, 0], thread = [1, 1], workgroup = [2, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 64], serial = [0, 0], thread = [1, 2], workgroup = [2, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 128], serial = [0, 0], thread = [1, 4], workgroup = [2, 0]}>

// -----
// One warp keeps a row of up to eight vectors for each lane.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 2}>
func.func @longest_row_of_a_warp(%a: tensor<2x1024xf32>, %s: tensor<2xf32>, %b: tensor<2x1028xf32>)
    -> (tensor<2xf32>, tensor<2xf32>) attributes {hal.executable.target = #gpu} {
  %warp = linalg.reduce { arith.addf } ins(%a : tensor<2x1024xf32>) outs(%s : tensor<2xf32>) dimensions = [1]
  %block = linalg.reduce { arith.addf } ins(%b : tensor<2x1028xf32>) outs(%s : tensor<2xf32>) dimensions = [1]
  return %warp, %block : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @longest_row_of_a_warp(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 128], serial = [0, 0], thread = [1, 4], workgroup = [2, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 512], serial = [0, 0], thread = [1, 4], workgroup = [1, 0]}>

// -----
// With fewer rows than multiprocessors, two vectors for each lane are enough for more warps.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 3}>
func.func @few_rows(%a: tensor<2x256xf32>, %s: tensor<2xf32>, %b: tensor<2x252xf32>, %c: tensor<3x256xf32>, %t: tensor<3xf32>)
    -> (tensor<2xf32>, tensor<2xf32>, tensor<3xf32>) attributes {hal.executable.target = #gpu} {
  %two_warps = linalg.reduce { arith.addf } ins(%a : tensor<2x256xf32>) outs(%s : tensor<2xf32>) dimensions = [1]
  %one_warp = linalg.reduce { arith.addf } ins(%b : tensor<2x252xf32>) outs(%s : tensor<2xf32>) dimensions = [1]
  %enough_rows = linalg.reduce { arith.addf } ins(%c : tensor<3x256xf32>) outs(%t : tensor<3xf32>) dimensions = [1]
  return %two_warps, %one_warp, %enough_rows : tensor<2xf32>, tensor<2xf32>, tensor<3xf32>
}
// CHECK-LABEL: func @few_rows(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 256], serial = [0, 0], thread = [1, 4], workgroup = [2, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 128], serial = [0, 0], thread = [1, 4], workgroup = [2, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 128], serial = [0, 0], thread = [1, 4], workgroup = [3, 0]}>

// -----
// The threads of a row are a power of two.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 96}>
func.func @threads_of_a_row(%a: tensor<8x16xf32>, %s: tensor<8xf32>, %b: tensor<8x20xf32>, %c: tensor<2x512xf32>,
    %t: tensor<2xf32>) -> (tensor<8xf32>, tensor<8xf32>, tensor<2xf32>) attributes {hal.executable.target = #gpu} {
  %exact = linalg.reduce { arith.addf } ins(%a : tensor<8x16xf32>) outs(%s : tensor<8xf32>) dimensions = [1]
  %one_more = linalg.reduce { arith.addf } ins(%b : tensor<8x20xf32>) outs(%s : tensor<8xf32>) dimensions = [1]
  %long = linalg.reduce { arith.addf } ins(%c : tensor<2x512xf32>) outs(%t : tensor<2xf32>) dimensions = [1]
  return %exact, %one_more, %long : tensor<8xf32>, tensor<8xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @threads_of_a_row(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 16], serial = [0, 0], thread = [1, 4], workgroup = [8, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 32], serial = [0, 0], thread = [1, 4], workgroup = [8, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 256], serial = [0, 0], thread = [1, 4], workgroup = [1, 0]}>

// -----
func.func @rows_of_other_widths(%a: tensor<2x64xi8>, %s: tensor<2xi8>, %b: tensor<2x8xf64>, %t: tensor<2xf64>)
    -> (tensor<2xi8>, tensor<2xf64>) {
  %bytes = linalg.reduce { arith.addi } ins(%a : tensor<2x64xi8>) outs(%s : tensor<2xi8>) dimensions = [1]
  %doubles = linalg.reduce { arith.addf } ins(%b : tensor<2x8xf64>) outs(%t : tensor<2xf64>) dimensions = [1]
  return %bytes, %doubles : tensor<2xi8>, tensor<2xf64>
}
// CHECK-LABEL: func @rows_of_other_widths(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 64], serial = [0, 0], thread = [1, 16], workgroup = [2, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 8], serial = [0, 0], thread = [1, 2], workgroup = [2, 0]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", native_vector_size = 4}>
func.func @elements_wider_than_a_vector(%a: tensor<2x8xf64>, %s: tensor<2xf64>)
    -> tensor<2xf64> attributes {hal.executable.target = #gpu} {
  %y = linalg.reduce { arith.addf } ins(%a : tensor<2x8xf64>) outs(%s : tensor<2xf64>) dimensions = [1]
  return %y : tensor<2xf64>
}
// CHECK-LABEL: func @elements_wider_than_a_vector(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 8], serial = [0, 0], thread = [1, 1], workgroup = [2, 0]}>

// -----
// A block reads a line of each row. Where the rows are shorter, neighbouring threads take neighbouring rows.
func.func @widths_of_columns(%a: tensor<64x32xf32>, %s: tensor<32xf32>, %b: tensor<64x28xf32>, %t: tensor<28xf32>,
    %c: tensor<64x7xf32>, %u: tensor<7xf32>, %d: tensor<64x?xf32>, %v: tensor<?xf32>)
    -> (tensor<32xf32>, tensor<28xf32>, tensor<7xf32>, tensor<?xf32>) {
  %line = linalg.reduce { arith.addf } ins(%a : tensor<64x32xf32>) outs(%s : tensor<32xf32>) dimensions = [0]
  %shorter = linalg.reduce { arith.addf } ins(%b : tensor<64x28xf32>) outs(%t : tensor<28xf32>) dimensions = [0]
  %odd = linalg.reduce { arith.addf } ins(%c : tensor<64x7xf32>) outs(%u : tensor<7xf32>) dimensions = [0]
  %unknown = linalg.reduce { arith.addf } ins(%d : tensor<64x?xf32>) outs(%v : tensor<?xf32>) dimensions = [0]
  return %line, %shorter, %odd, %unknown : tensor<32xf32>, tensor<28xf32>, tensor<7xf32>, tensor<?xf32>
}
// CHECK-LABEL: func @widths_of_columns(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [64, 0], serial = [0, 0], thread = [4, 4], workgroup = [0, 32]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [16, 0], serial = [0, 0], thread = [1, 4], workgroup = [0, 28]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [16, 0], serial = [0, 0], thread = [1, 1], workgroup = [0, 7]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [64, 0], serial = [0, 0], thread = [4, 4], workgroup = [0, 32]}>

// -----
// Each thread has at least four rows.
func.func @heights_of_columns(%a: tensor<8x4xf32>, %s: tensor<4xf32>, %b: tensor<7x4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %two_threads = linalg.reduce { arith.addf } ins(%a : tensor<8x4xf32>) outs(%s : tensor<4xf32>) dimensions = [0]
  // expected-decline {{the reduction is short, or its results alone fill the GPU}}
  %one_thread = linalg.reduce { arith.addf } ins(%b : tensor<7x4xf32>) outs(%s : tensor<4xf32>) dimensions = [0]
  return %two_threads, %one_thread : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @heights_of_columns(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [2, 0], serial = [0, 0], thread = [1, 4], workgroup = [0, 4]}>
//       CHECK:   linalg.reduce {{.*}}<{serial = [4, 0], thread = [0, 1], workgroup = [0, 4]}>

// -----
// At most half of a block goes across the columns.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 8}>
func.func @columns_in_a_small_block(%a: tensor<16x32xf32>, %s: tensor<32xf32>)
    -> tensor<32xf32> attributes {hal.executable.target = #gpu} {
  %y = linalg.reduce { arith.addf } ins(%a : tensor<16x32xf32>) outs(%s : tensor<32xf32>) dimensions = [0]
  return %y : tensor<32xf32>
}
// CHECK-LABEL: func @columns_in_a_small_block(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [2, 0], serial = [0, 0], thread = [1, 4], workgroup = [0, 16]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", native_vector_size = 256}>
func.func @vector_wider_than_a_line(%a: tensor<16x64xf32>, %s: tensor<64xf32>)
    -> tensor<64xf32> attributes {hal.executable.target = #gpu} {
  %y = linalg.reduce { arith.addf } ins(%a : tensor<16x64xf32>) outs(%s : tensor<64xf32>) dimensions = [0]
  return %y : tensor<64xf32>
}
// CHECK-LABEL: func @vector_wider_than_a_line(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [16, 0], serial = [0, 0], thread = [4, 64], workgroup = [0, 64]}>

// -----
// The longest loop is shared, or the last of equal ones.
func.func @two_loops_down_columns(%a: tensor<16x8x4xf32>, %s: tensor<4xf32>, %b: tensor<8x8x4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %first = linalg.reduce { arith.addf } ins(%a : tensor<16x8x4xf32>) outs(%s : tensor<4xf32>) dimensions = [0, 1]
  %equal = linalg.reduce { arith.addf } ins(%b : tensor<8x8x4xf32>) outs(%s : tensor<4xf32>) dimensions = [0, 1]
  return %first, %equal : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @two_loops_down_columns(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [4, 0, 0], serial = [0, 0, 0], thread = [1, 0, 4], workgroup = [0, 0, 4]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 2, 0], serial = [0, 0, 0], thread = [0, 1, 4], workgroup = [0, 0, 4]}>

// -----
// Two blocks of 32 threads have 256 lanes.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 2, block_threads = 32}>
func.func @columns_fill_the_gpu(%a: tensor<8x256xf32>, %s: tensor<256xf32>, %b: tensor<8x252xf32>, %t: tensor<252xf32>)
    -> (tensor<256xf32>, tensor<252xf32>) attributes {hal.executable.target = #gpu} {
  // expected-decline {{the reduction is short, or its results alone fill the GPU}}
  %enough = linalg.reduce { arith.addf } ins(%a : tensor<8x256xf32>) outs(%s : tensor<256xf32>) dimensions = [0]
  %fewer = linalg.reduce { arith.addf } ins(%b : tensor<8x252xf32>) outs(%t : tensor<252xf32>) dimensions = [0]
  return %enough, %fewer : tensor<256xf32>, tensor<252xf32>
}
// CHECK-LABEL: func @columns_fill_the_gpu(
//       CHECK:   linalg.reduce {{.*}}<{serial = [4, 0], thread = [0, 4], workgroup = [0, 128]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [8, 0], serial = [0, 0], thread = [4, 4], workgroup = [0, 36]}>

// -----
func.func @body_stays_scalar(%x: tensor<2x16xcomplex<f32>>, %s: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{the op has no known combiner for each result, or its body stays scalar}}
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x16xcomplex<f32>>) outs(%s : tensor<2xf32>) {
  ^bb0(%in: complex<f32>, %old: f32):
    %0 = complex.re %in : complex<f32>
    %1 = arith.addf %old, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2xf32>
  return %y : tensor<2xf32>
}
// CHECK-LABEL: func @body_stays_scalar(
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 0], workgroup = [2, 0]}>

// -----
// The first is scheduled with the last, as the second is by its user. The third is too short to share.
func.func @reductions_in_one_block(%x: tensor<4x16xf32>, %s: tensor<4xf32>, %y: tensor<4x16xf32>, %z: tensor<4x4xf32>,
    %w: tensor<4x32xf32>) -> tensor<4xf32> {
  %a = linalg.reduce { arith.addf } ins(%x : tensor<4x16xf32>) outs(%s : tensor<4xf32>) dimensions = [1]
  %b = linalg.reduce { arith.addf } ins(%y : tensor<4x16xf32>) outs(%a : tensor<4xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{thread = [1, 0]}>}
  %c = linalg.reduce { arith.addf } ins(%z : tensor<4x4xf32>) outs(%b : tensor<4xf32>) dimensions = [1]
  %d = linalg.reduce { arith.addf } ins(%w : tensor<4x32xf32>) outs(%c : tensor<4xf32>) dimensions = [1]
  return %d : tensor<4xf32>
}
// CHECK-LABEL: func @reductions_in_one_block(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 16], serial = [0, 0], thread = [1, 4]}>
//       CHECK:   linalg.reduce {{.*}}<{serial = [0, 4], thread = [1, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{serial = [0, 4], thread = [1, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 32], serial = [0, 0], thread = [1, 4], workgroup = [4, 0]}>

// -----
// A block of 32 threads gets through 64 points. So the first producer joins it, and the others have blocks of their own.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32, reduction_part = 2}>
func.func @neighbours_of_one_result(%a: tensor<64xf32>, %b: tensor<68xf32>, %c: tensor<?xf32>, %init: tensor<f32>)
    -> (tensor<64xf32>, tensor<68xf32>, tensor<?xf32>, tensor<f32>, tensor<f32>, tensor<f32>) attributes {hal.executable.target = #gpu} {
  %small = linalg.abs ins(%a : tensor<64xf32>) outs(%a : tensor<64xf32>) -> tensor<64xf32>
  %large = linalg.abs ins(%b : tensor<68xf32>) outs(%b : tensor<68xf32>) -> tensor<68xf32>
  %unknown = linalg.abs ins(%c : tensor<?xf32>) outs(%c : tensor<?xf32>) -> tensor<?xf32>
  %s = linalg.reduce { arith.addf } ins(%small : tensor<64xf32>) outs(%init : tensor<f32>) dimensions = [0]
  %t = linalg.reduce { arith.addf } ins(%large : tensor<68xf32>) outs(%init : tensor<f32>) dimensions = [0]
  %u = linalg.reduce { arith.addf } ins(%unknown : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %small, %large, %unknown, %s, %t, %u : tensor<64xf32>, tensor<68xf32>, tensor<?xf32>, tensor<f32>, tensor<f32>, tensor<f32>
}
// CHECK-LABEL: func @neighbours_of_one_result(
//       CHECK:   linalg.elementwise {{.*}}<{thread = [4]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [4], workgroup = [68]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [4], workgroup = [128]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [64], serial = [0], thread = [4], workgroup = [64]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [64], serial = [0], thread = [4], workgroup = [68]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [128], serial = [0], thread = [4], workgroup = [512]}>

// -----
// The root itself may be of any size.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32, reduction_part = 2}>
func.func @one_long_row(%a: tensor<128xf32>, %init: tensor<f32>, %b: tensor<8xf32>)
    -> tensor<8xf32> attributes {hal.executable.target = #gpu} {
  %s = linalg.reduce { arith.addf } ins(%a : tensor<128xf32>) outs(%init : tensor<f32>) dimensions = [0]
  %y = linalg.broadcast ins(%s : tensor<f32>) outs(%b : tensor<8xf32>) dimensions = [0]
  return %y : tensor<8xf32>
}
// CHECK-LABEL: func @one_long_row(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [128], serial = [0], thread = [4], workgroup = [128]}>
//       CHECK:   linalg.broadcast {{.*}}<{thread = [4]}>

// -----
// The product has its schedule by then.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32, reduction_part = 64}>
func.func @one_result_of_a_product(%a: tensor<4x2xf32>, %b: tensor<2x16xf32>, %c: tensor<4x16xf32>, %init: tensor<f32>)
    -> tensor<f32> attributes {hal.executable.target = #gpu} {
  %p = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{workgroup = [2, 0, 0]}>}
      ins(%a, %b : tensor<4x2xf32>, tensor<2x16xf32>) outs(%c : tensor<4x16xf32>) -> tensor<4x16xf32>
  %s = linalg.reduce { arith.addf } ins(%p : tensor<4x16xf32>) outs(%init : tensor<f32>) dimensions = [0, 1]
  return %s : tensor<f32>
}
// CHECK-LABEL: func @one_result_of_a_product(
//       CHECK:   linalg.matmul {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0], workgroup = [2, 0, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 16], serial = [0, 0], thread = [0, 4], workgroup = [4, 0]}>

// -----
// A block has two rows of 256 bytes, and their two maxima.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32, shared_scratch_size = 520}>
func.func @rows_just_fit(%x: tensor<4x64xf32>, %s: tensor<4xf32>) -> tensor<4x64xf32> attributes {hal.executable.target = #gpu} {
  %m = linalg.reduce { arith.maximumf } ins(%x : tensor<4x64xf32>) outs(%s : tensor<4xf32>) dimensions = [1]
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %m : tensor<4x64xf32>, tensor<4xf32>) outs(%x : tensor<4x64xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<4x64xf32>
  return %y : tensor<4x64xf32>
}
// CHECK-LABEL: func @rows_just_fit(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 64], promote_operands = [0], serial = [0, 0], thread = [1, 4], workgroup = [2, 0]}>
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [0], thread = [1, 4]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32, shared_scratch_size = 519}>
func.func @rows_lack_a_byte(%x: tensor<4x64xf32>, %s: tensor<4xf32>) -> tensor<4x64xf32> attributes {hal.executable.target = #gpu} {
  %m = linalg.reduce { arith.maximumf } ins(%x : tensor<4x64xf32>) outs(%s : tensor<4xf32>) dimensions = [1]
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %m : tensor<4x64xf32>, tensor<4xf32>) outs(%x : tensor<4x64xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<4x64xf32>
  return %y : tensor<4x64xf32>
}
// CHECK-LABEL: func @rows_lack_a_byte(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 64], serial = [0, 0], thread = [1, 4], workgroup = [2, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>

// -----
// The difference is computed again by the sum, and so takes no room.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32, shared_scratch_size = 520}>
func.func @recomputed_op_takes_no_room(%x: tensor<4x64xf32>, %s: tensor<4xf32>)
    -> tensor<4xf32> attributes {hal.executable.target = #gpu} {
  %m = linalg.reduce { arith.maximumf } ins(%x : tensor<4x64xf32>) outs(%s : tensor<4xf32>) dimensions = [1]
  %d = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %m : tensor<4x64xf32>, tensor<4xf32>) outs(%x : tensor<4x64xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<4x64xf32>
  %y = linalg.reduce { arith.addf } ins(%d : tensor<4x64xf32>) outs(%s : tensor<4xf32>) dimensions = [1]
  return %y : tensor<4xf32>
}
// CHECK-LABEL: func @recomputed_op_takes_no_room(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 64], promote_operands = [0], serial = [0, 0], thread = [1, 4]}>
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [0]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 64], serial = [0, 0], thread = [1, 4], workgroup = [2, 0]}>

// -----
func.func @rows_have_no_bound(%x: tensor<4x?xf32>, %s: tensor<4xf32>) -> tensor<4x?xf32> {
  %m = linalg.reduce { arith.maximumf } ins(%x : tensor<4x?xf32>) outs(%s : tensor<4xf32>) dimensions = [1]
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %m : tensor<4x?xf32>, tensor<4xf32>) outs(%x : tensor<4x?xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<4x?xf32>
  return %y : tensor<4x?xf32>
}
// CHECK-LABEL: func @rows_have_no_bound(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 512], serial = [0, 0], thread = [1, 4], workgroup = [1, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>

// -----
// Each is an input twice. But the scale is no row, the scalar has no axis, and the shape is not read.
func.func @inputs_that_are_no_rows(%x: tensor<4x16xf32>, %scale: tensor<16xf32>, %one: tensor<f32>, %shape: tensor<4x16xf32>,
    %s: tensor<4xf32>) -> tensor<4x16xf32> {
  %m = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %scale, %one, %shape : tensor<4x16xf32>, tensor<16xf32>, tensor<f32>, tensor<4x16xf32>) outs(%s : tensor<4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %in2: f32, %in3: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    %1 = arith.mulf %0, %in2 : f32
    %2 = arith.addf %old, %1 : f32
    linalg.yield %2 : f32
  } -> tensor<4xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %scale, %one, %m, %shape : tensor<4x16xf32>, tensor<16xf32>, tensor<f32>, tensor<4xf32>, tensor<4x16xf32>) outs(%x : tensor<4x16xf32>) {
  ^bb0(%in0: f32, %in1: f32, %in2: f32, %in3: f32, %in4: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    %1 = arith.mulf %0, %in2 : f32
    %2 = arith.subf %1, %in3 : f32
    linalg.yield %2 : f32
  } -> tensor<4x16xf32>
  return %y : tensor<4x16xf32>
}
// CHECK-LABEL: func @inputs_that_are_no_rows(
//       CHECK:   linalg.generic {{.*}}<{partial_reduction = [0, 16], promote_operands = [0], serial = [0, 0], thread = [1, 4], workgroup = [4, 0]}>
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [0], thread = [1, 4]}>

// -----
// The last op also takes the kept input for its shape.
func.func @only_reads_are_promoted(%x: tensor<4x16xf32>, %s: tensor<4xf32>) -> tensor<4x16xf32> {
  %m = linalg.reduce { arith.maximumf } ins(%x : tensor<4x16xf32>) outs(%s : tensor<4xf32>) dimensions = [1]
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %x, %m : tensor<4x16xf32>, tensor<4x16xf32>, tensor<4xf32>) outs(%x : tensor<4x16xf32>) {
  ^bb0(%in0: f32, %in1: f32, %in2: f32, %old: f32):
    %0 = arith.subf %in1, %in2 : f32
    linalg.yield %0 : f32
  } -> tensor<4x16xf32>
  return %y : tensor<4x16xf32>
}
// CHECK-LABEL: func @only_reads_are_promoted(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 16], promote_operands = [0], serial = [0, 0], thread = [1, 4], workgroup = [4, 0]}>
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [1], thread = [1, 4]}>

// -----
func.func @computed_rows_are_not_copied(%x: tensor<4x16xf32>, %s: tensor<4xf32>) -> tensor<4x16xf32> {
  %e = linalg.exp ins(%x : tensor<4x16xf32>) outs(%x : tensor<4x16xf32>) -> tensor<4x16xf32>
  %m = linalg.reduce { arith.addf } ins(%e : tensor<4x16xf32>) outs(%s : tensor<4xf32>) dimensions = [1]
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%e, %m : tensor<4x16xf32>, tensor<4xf32>) outs(%x : tensor<4x16xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.divf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<4x16xf32>
  return %y : tensor<4x16xf32>
}
// CHECK-LABEL: func @computed_rows_are_not_copied(
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 4]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 16], serial = [0, 0], thread = [1, 4], workgroup = [4, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>

// -----
func.func @keeps_given_copies(%x: tensor<4x16xf32>, %s: tensor<4xf32>) -> tensor<4x16xf32> {
  %m = linalg.reduce { arith.maximumf } ins(%x : tensor<4x16xf32>) outs(%s : tensor<4xf32>) dimensions = [1]
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"], lowering_config = #iree_gpu.lowering_config<{promote_operands = [1]}>}
      ins(%x, %m : tensor<4x16xf32>, tensor<4xf32>) outs(%x : tensor<4x16xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<4x16xf32>
  return %y : tensor<4x16xf32>
}
// CHECK-LABEL: func @keeps_given_copies(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 16], promote_operands = [0], serial = [0, 0], thread = [1, 4], workgroup = [4, 0]}>
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [1], thread = [1, 4]}>

// -----
func.func @columns_of_a_batch(%a: tensor<3x8x4xf32>, %s: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %y = linalg.reduce { arith.addf } ins(%a : tensor<3x8x4xf32>) outs(%s : tensor<3x4xf32>) dimensions = [1]
  return %y : tensor<3x4xf32>
}
// CHECK-LABEL: func @columns_of_a_batch(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 2, 0], serial = [0, 0, 0], thread = [1, 1, 4], workgroup = [3, 0, 4]}>

// -----
// The small op joins the block, but the large one before it doesn't.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32, reduction_part = 2}>
func.func @large_op_behind_a_small_one(%a: tensor<8x9xf32>, %b: tensor<8xf32>, %init: tensor<f32>)
    -> tensor<f32> attributes {hal.executable.target = #gpu} {
  %large = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<8x9xf32>) outs(%b : tensor<8xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<8xf32>
  %small = linalg.abs ins(%large : tensor<8xf32>) outs(%b : tensor<8xf32>) -> tensor<8xf32>
  %y = linalg.reduce { arith.addf } ins(%small : tensor<8xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %y : tensor<f32>
}
// CHECK-LABEL: func @large_op_behind_a_small_one(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [8, 0]}>
//       CHECK:   linalg.elementwise <abs> ins(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [8], serial = [0], thread = [4], workgroup = [8]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32}>
func.func @one_row_in_a_block(%x: tensor<2x128xf32>, %s: tensor<2xf32>) -> tensor<2x128xf32> attributes {hal.executable.target = #gpu} {
  %m = linalg.reduce { arith.maximumf } ins(%x : tensor<2x128xf32>) outs(%s : tensor<2xf32>) dimensions = [1]
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %m : tensor<2x128xf32>, tensor<2xf32>) outs(%x : tensor<2x128xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<2x128xf32>
  return %y : tensor<2x128xf32>
}
// CHECK-LABEL: func @one_row_in_a_block(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 128], promote_operands = [0], serial = [0, 0], thread = [1, 4], workgroup = [1, 0]}>
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [0], thread = [1, 4]}>

// -----
// The maxima take room in the block although they are returned too.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 32, shared_scratch_size = 519}>
func.func @returned_results_take_room(%x: tensor<4x64xf32>, %s: tensor<4xf32>)
    -> (tensor<4xf32>, tensor<4x64xf32>) attributes {hal.executable.target = #gpu} {
  %m = linalg.reduce { arith.maximumf } ins(%x : tensor<4x64xf32>) outs(%s : tensor<4xf32>) dimensions = [1]
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %m : tensor<4x64xf32>, tensor<4xf32>) outs(%x : tensor<4x64xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<4x64xf32>
  return %m, %y : tensor<4xf32>, tensor<4x64xf32>
}
// CHECK-LABEL: func @returned_results_take_room(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 64], serial = [0, 0], thread = [1, 4], workgroup = [2, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>

// -----
// The vector is copied, and the scalar that two ops read is not.
func.func @vector_in_one_block(%x: tensor<16xf32>, %init: tensor<f32>, %bias: tensor<f32>) -> tensor<16xf32> {
  %m = linalg.reduce { arith.maximumf } ins(%x : tensor<16xf32>) outs(%init : tensor<f32>) dimensions = [0]
  %a = linalg.add ins(%m, %bias : tensor<f32>, tensor<f32>) outs(%init : tensor<f32>) -> tensor<f32>
  %b = linalg.mul ins(%a, %bias : tensor<f32>, tensor<f32>) outs(%init : tensor<f32>) -> tensor<f32>
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x, %b : tensor<16xf32>, tensor<f32>) outs(%x : tensor<16xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<16xf32>
  return %y : tensor<16xf32>
}
// CHECK-LABEL: func @vector_in_one_block(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [16], promote_operands = [0], serial = [0], thread = [4], workgroup = [16]}>
//       CHECK:   linalg.elementwise <add> ins(
//       CHECK:   linalg.elementwise <mul> ins(
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [0], thread = [4]}>
