// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --select-gpu-schedule %s | filecheck %s

// A row of a tile has at least 128 bytes of words, or 64 narrower elements, and is padded by one bank.
func.func @transposes_of_each_width(%a: tensor<65x16xi8>, %b: tensor<16x65xi8>, %c: tensor<65x16xf16>, %d: tensor<16x65xf16>,
    %e: tensor<33x8xf64>, %f: tensor<8x33xf64>) -> (tensor<16x65xi8>, tensor<16x65xf16>, tensor<8x33xf64>) {
  %bytes = linalg.transpose ins(%a : tensor<65x16xi8>) outs(%b : tensor<16x65xi8>) permutation = [1, 0]
  %halves = linalg.transpose ins(%c : tensor<65x16xf16>) outs(%d : tensor<16x65xf16>) permutation = [1, 0]
  %doubles = linalg.transpose ins(%e : tensor<33x8xf64>) outs(%f : tensor<8x33xf64>) permutation = [1, 0]
  return %bytes, %halves, %doubles : tensor<16x65xi8>, tensor<16x65xf16>, tensor<8x33xf64>
}
// CHECK-LABEL: func @transposes_of_each_width(
//       CHECK:   linalg.transpose {{.*}}<{promote_operands = [0], promoted_padding = [4], thread = [1, 1], workgroup = [64, 64]}>
//       CHECK:   linalg.transpose {{.*}}<{promote_operands = [0], promoted_padding = [2], thread = [1, 1], workgroup = [64, 64]}>
//       CHECK:   linalg.transpose {{.*}}<{promote_operands = [0], promoted_padding = [1], thread = [1, 1], workgroup = [32, 32]}>

// -----
func.func @transposes_at_the_limits(%a: tensor<8x33xf32>, %b: tensor<33x8xf32>, %c: tensor<7x33xf32>, %d: tensor<33x7xf32>,
    %e: tensor<32x32xf32>) -> (tensor<33x8xf32>, tensor<33x7xf32>, tensor<32x32xf32>) {
  %least = linalg.transpose ins(%a : tensor<8x33xf32>) outs(%b : tensor<33x8xf32>) permutation = [1, 0]
  // expected-decline {{the rows on one side are short, or one tile would hold all}}
  %short = linalg.transpose ins(%c : tensor<7x33xf32>) outs(%d : tensor<33x7xf32>) permutation = [1, 0]
  // expected-decline {{the rows on one side are short, or one tile would hold all}}
  %whole = linalg.transpose ins(%e : tensor<32x32xf32>) outs(%e : tensor<32x32xf32>) permutation = [1, 0]
  return %least, %short, %whole : tensor<33x8xf32>, tensor<33x7xf32>, tensor<32x32xf32>
}
// CHECK-LABEL: func @transposes_at_the_limits(
//       CHECK:   linalg.transpose {{.*}}<{promote_operands = [0], promoted_padding = [1], thread = [1, 4], workgroup = [32, 32]}>
//       CHECK:   linalg.transpose {{.*}}<{thread = [1, 1], workgroup = [11, 7]}>
//       CHECK:   linalg.transpose {{.*}}<{thread = [1, 4], workgroup = [16, 32]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 8}>
func.func @transpose_in_a_small_block(%a: tensor<9x2xf32>, %b: tensor<2x9xf32>)
    -> tensor<2x9xf32> attributes {hal.executable.target = #gpu} {
  %y = linalg.transpose ins(%a : tensor<9x2xf32>) outs(%b : tensor<2x9xf32>) permutation = [1, 0]
  return %y : tensor<2x9xf32>
}
// CHECK-LABEL: func @transpose_in_a_small_block(
//       CHECK:   linalg.transpose {{.*}}<{promote_operands = [0], promoted_padding = [1], thread = [1, 1], workgroup = [8, 8]}>

// -----
// The first input that is read across its rows picks the tile. Only inputs that cross the same way are copied.
func.func @inputs_cross_in_two_ways(%a: tensor<2x33x8xf32>, %b: tensor<8x33x2xf32>, %c: tensor<2x33x8xf16>,
    %d: tensor<2x8x33xf32>) -> tensor<2x8x33xf32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k, j)>, affine_map<(i, j, k) -> (j, k, i)>, affine_map<(i, j, k) -> (i, k, j)>, affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a, %b, %c, %d : tensor<2x33x8xf32>, tensor<8x33x2xf32>, tensor<2x33x8xf16>, tensor<2x8x33xf32>) outs(%d : tensor<2x8x33xf32>) {
  ^bb0(%in0: f32, %in1: f32, %in2: f16, %in3: f32, %old: f32):
    %0 = arith.extf %in2 : f16 to f32
    %1 = arith.addf %in0, %in1 : f32
    %2 = arith.addf %0, %1 : f32
    %3 = arith.addf %2, %in3 : f32
    linalg.yield %3 : f32
  } -> tensor<2x8x33xf32>
  return %y : tensor<2x8x33xf32>
}
// CHECK-LABEL: func @inputs_cross_in_two_ways(
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [0, 2], promoted_padding = [1, 2], thread = [1, 1, 1], workgroup = [1, 32, 32]}>

// -----
// 32 rows of 36 elements, of 4 and of 2 bytes.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_scratch_size = 6912}>
func.func @transposed_tiles_just_fit(%a: tensor<33x8xf32>, %b: tensor<33x8xf16>, %c: tensor<8x33xf32>)
    -> tensor<8x33xf32> attributes {hal.executable.target = #gpu} {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<33x8xf32>, tensor<33x8xf16>) outs(%c : tensor<8x33xf32>) {
  ^bb0(%in0: f32, %in1: f16, %old: f32):
    %0 = arith.extf %in1 : f16 to f32
    %1 = arith.addf %in0, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<8x33xf32>
  return %y : tensor<8x33xf32>
}
// CHECK-LABEL: func @transposed_tiles_just_fit(
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [0, 1], promoted_padding = [1, 2], thread = [1, 1], workgroup = [32, 32]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_scratch_size = 6911}>
func.func @transposed_tiles_lack_a_byte(%a: tensor<33x8xf32>, %b: tensor<33x8xf16>, %c: tensor<8x33xf32>)
    -> tensor<8x33xf32> attributes {hal.executable.target = #gpu} {
  // expected-decline {{the tiles would not fit in shared memory}}
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<33x8xf32>, tensor<33x8xf16>) outs(%c : tensor<8x33xf32>) {
  ^bb0(%in0: f32, %in1: f16, %old: f32):
    %0 = arith.extf %in1 : f16 to f32
    %1 = arith.addf %in0, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<8x33xf32>
  return %y : tensor<8x33xf32>
}
// CHECK-LABEL: func @transposed_tiles_lack_a_byte(
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 1], workgroup = [2, 33]}>

// -----
// In turn the input is not read, is read with a stride, is computed, and lacks the loop of the result's rows.
func.func @no_input_crosses(%a: tensor<33x8xf32>, %c: tensor<8x33xf32>, %b: tensor<33x15xf32>, %v: tensor<8xf32>)
    -> (tensor<8x33xf32>, tensor<8x33xf32>, tensor<8x33xf32>, tensor<8x33xf32>) {
  // expected-decline {{the op reads no input across its rows}}
  %unread = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %c : tensor<33x8xf32>, tensor<8x33xf32>) outs(%c : tensor<8x33xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.negf %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<8x33xf32>
  // expected-decline {{the op reads no input across its rows}}
  %strided = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i * 2)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%b : tensor<33x15xf32>) outs(%c : tensor<8x33xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.negf %in : f32
    linalg.yield %0 : f32
  } -> tensor<8x33xf32>
  %made = linalg.abs ins(%a : tensor<33x8xf32>) outs(%a : tensor<33x8xf32>) -> tensor<33x8xf32>
  // expected-decline {{the op reads no input across its rows}}
  %computed = linalg.transpose ins(%made : tensor<33x8xf32>) outs(%c : tensor<8x33xf32>) permutation = [1, 0]
  // expected-decline {{the op reads no input across its rows}}
  %spread = linalg.broadcast ins(%v : tensor<8xf32>) outs(%c : tensor<8x33xf32>) dimensions = [1]
  return %unread, %strided, %computed, %spread : tensor<8x33xf32>, tensor<8x33xf32>, tensor<8x33xf32>, tensor<8x33xf32>
}
// CHECK-LABEL: func @no_input_crosses(
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 1], workgroup = [2, 33]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 1], workgroup = [2, 33]}>
//       CHECK:   linalg.elementwise <abs> ins(
//       CHECK:   linalg.transpose {{.*}}<{thread = [1, 1], workgroup = [2, 33]}>
//       CHECK:   linalg.broadcast {{.*}}<{thread = [1, 1], workgroup = [2, 33]}>

// -----
func.func @transpose_is_not_the_root(%a: tensor<33x8xf32>, %b: tensor<8x33xf32>) -> (tensor<8x33xf32>, tensor<8x33xf32>) {
  %turned = linalg.transpose ins(%a : tensor<33x8xf32>) outs(%b : tensor<8x33xf32>) permutation = [1, 0]
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"], lowering_config = #iree_gpu.lowering_config<{thread = [1, 1]}>}
      ins(%turned : tensor<8x33xf32>) outs(%b : tensor<8x33xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.negf %in : f32
    linalg.yield %0 : f32
  } -> tensor<8x33xf32>
  // expected-decline {{the op reduces, runs in its reader's tiles, or has a schedule}}
  %given = linalg.transpose ins(%a : tensor<33x8xf32>) outs(%b : tensor<8x33xf32>) permutation = [1, 0]
      {lowering_config = #iree_gpu.lowering_config<{thread = [1, 1]}>}
  return %y, %given : tensor<8x33xf32>, tensor<8x33xf32>
}
// CHECK-LABEL: func @transpose_is_not_the_root(
//       CHECK:   linalg.transpose {{.*}}permutation = [1, 0]{{ *$}}
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 1], workgroup = [2, 33]}>
//       CHECK:   linalg.transpose {{.*}}<{thread = [1, 1], workgroup = [2, 33]}>

// -----
func.func @transpose_after_a_reduction(%x: tensor<8x33x2xf32>, %b: tensor<8x33xf32>, %a: tensor<33x8xf32>) -> tensor<8x33xf32> {
  %s = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{thread = [1, 1, 0]}>}
      ins(%x : tensor<8x33x2xf32>) outs(%b : tensor<8x33xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<8x33xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %s : tensor<33x8xf32>, tensor<8x33xf32>) outs(%b : tensor<8x33xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.addf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<8x33xf32>
  return %y : tensor<8x33xf32>
}
// CHECK-LABEL: func @transpose_after_a_reduction(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0], workgroup = [2, 33, 0]}>
//       CHECK:   linalg.generic {{.*}}>) {

// -----
// Both ops are in one block, and the later one in the first's threads.
func.func @transpose_with_a_producer(%b: tensor<8x33xf32>, %a: tensor<33x8xf32>) -> (tensor<8x33xf32>, tensor<8x33xf32>) {
  %made = linalg.abs ins(%b : tensor<8x33xf32>) outs(%b : tensor<8x33xf32>) -> tensor<8x33xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %made : tensor<33x8xf32>, tensor<8x33xf32>) outs(%b : tensor<8x33xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.addf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<8x33xf32>
  return %made, %y : tensor<8x33xf32>, tensor<8x33xf32>
}
// CHECK-LABEL: func @transpose_with_a_producer(
//       CHECK:   linalg.elementwise <abs> ins(
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [0], promoted_padding = [1], thread = [1, 1], workgroup = [32, 32]}>

// -----
// A window of up to 32 points is unrolled.
func.func @lengths_of_windows(%a: tensor<39xf32>, %b: tensor<32xf32>, %out: tensor<8xf32>, %c: tensor<40xf32>,
    %d: tensor<33xf32>, %e: tensor<?xf32>) -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) {
  %longest = linalg.conv_1d ins(%a, %b : tensor<39xf32>, tensor<32xf32>) outs(%out : tensor<8xf32>) -> tensor<8xf32>
  %longer = linalg.conv_1d ins(%c, %d : tensor<40xf32>, tensor<33xf32>) outs(%out : tensor<8xf32>) -> tensor<8xf32>
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %size = tensor.dim %e, %c0 : tensor<?xf32>
  %length = arith.addi %size, %c7 : index
  %ones = tensor.generate %length {
  ^bb0(%i: index):
    %one = arith.constant 1.0 : f32
    tensor.yield %one : f32
  } : tensor<?xf32>
  %unknown = linalg.conv_1d ins(%ones, %e : tensor<?xf32>, tensor<?xf32>) outs(%out : tensor<8xf32>) -> tensor<8xf32>
  return %longest, %longer, %unknown : tensor<8xf32>, tensor<8xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @lengths_of_windows(
//       CHECK:   linalg.conv_1d {{.*}}<{promote_operands = [0, 1], serial = [0, 0], thread = [4, 0], workgroup = [8, 0]}>
//       CHECK:   linalg.conv_1d {{.*}}<{promote_operands = [0, 1], serial = [0, 4], thread = [4, 0], workgroup = [8, 0]}>
//       CHECK:   linalg.conv_1d {{.*}}<{serial = [0, 4], thread = [4, 0], workgroup = [8, 0]}>

// -----
// A thread has as many results as divide the row, up to 16 bytes of them.
func.func @results_of_a_thread(%a: tensor<8xf32>, %w: tensor<3xf32>, %b: tensor<6xf32>, %c: tensor<18xf16>, %h: tensor<3xf16>,
    %d: tensor<16xf16>, %e: tensor<?xf32>, %f: tensor<?xf32>) -> (tensor<6xf32>, tensor<16xf16>, tensor<?xf32>) {
  %even = linalg.conv_1d ins(%a, %w : tensor<8xf32>, tensor<3xf32>) outs(%b : tensor<6xf32>) -> tensor<6xf32>
  %halves = linalg.conv_1d ins(%c, %h : tensor<18xf16>, tensor<3xf16>) outs(%d : tensor<16xf16>) -> tensor<16xf16>
  %unknown = linalg.conv_1d ins(%e, %w : tensor<?xf32>, tensor<3xf32>) outs(%f : tensor<?xf32>) -> tensor<?xf32>
  return %even, %halves, %unknown : tensor<6xf32>, tensor<16xf16>, tensor<?xf32>
}
// CHECK-LABEL: func @results_of_a_thread(
//       CHECK:   linalg.conv_1d {{.*}}<{promote_operands = [0, 1], serial = [0, 0], thread = [2, 0], workgroup = [6, 0]}>
//       CHECK:   linalg.conv_1d {{.*}}<{promote_operands = [0, 1], serial = [0, 0], thread = [8, 0], workgroup = [16, 0]}>
//       CHECK:   linalg.conv_1d {{.*}}<{promote_operands = [0, 1], serial = [0, 0], thread = [1, 0], workgroup = [128, 0]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", native_vector_size = 4}>
func.func @windows_of_wide_elements(%a: tensor<10xf64>, %w: tensor<3xf64>, %b: tensor<8xf64>)
    -> tensor<8xf64> attributes {hal.executable.target = #gpu} {
  %y = linalg.conv_1d ins(%a, %w : tensor<10xf64>, tensor<3xf64>) outs(%b : tensor<8xf64>) -> tensor<8xf64>
  return %y : tensor<8xf64>
}
// CHECK-LABEL: func @windows_of_wide_elements(
//       CHECK:   linalg.conv_1d {{.*}}<{promote_operands = [0, 1], serial = [0, 0], thread = [1, 0], workgroup = [8, 0]}>

// -----
func.func @windows_with_a_scalar_body(%a: tensor<10xcomplex<f32>>, %w: tensor<3xf32>, %b: tensor<8xf32>) -> tensor<8xf32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %w : tensor<10xcomplex<f32>>, tensor<3xf32>) outs(%b : tensor<8xf32>) {
  ^bb0(%in0: complex<f32>, %in1: f32, %old: f32):
    %0 = complex.re %in0 : complex<f32>
    %1 = arith.addf %old, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<8xf32>
  return %y : tensor<8xf32>
}
// CHECK-LABEL: func @windows_with_a_scalar_body(
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [0], serial = [0, 0], thread = [1, 0], workgroup = [8, 0]}>

// -----
func.func @windows_with_a_schedule(%a: tensor<10xf32>, %w: tensor<3xf32>, %b: tensor<8xf32>) -> tensor<8xf32> {
  // expected-decline {{no window slides along the rows of the result, or the op has a schedule}}
  %y = linalg.conv_1d {lowering_config = #iree_gpu.lowering_config<{workgroup = [4, 0]}>}
      ins(%a, %w : tensor<10xf32>, tensor<3xf32>) outs(%b : tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}
// CHECK-LABEL: func @windows_with_a_schedule(
//       CHECK:   linalg.conv_1d {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [4, 0]}>

// -----
// The inputs take 40 and 12 bytes.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_scratch_size = 52}>
func.func @room_for_both_inputs(%a: tensor<10xf32>, %w: tensor<3xf32>, %b: tensor<8xf32>)
    -> tensor<8xf32> attributes {hal.executable.target = #gpu} {
  %y = linalg.conv_1d ins(%a, %w : tensor<10xf32>, tensor<3xf32>) outs(%b : tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}
// CHECK-LABEL: func @room_for_both_inputs(
//       CHECK:   linalg.conv_1d {{.*}}<{promote_operands = [0, 1], serial = [0, 0], thread = [4, 0], workgroup = [8, 0]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_scratch_size = 51}>
func.func @room_for_the_first_input(%a: tensor<10xf32>, %w: tensor<3xf32>, %b: tensor<8xf32>)
    -> tensor<8xf32> attributes {hal.executable.target = #gpu} {
  %y = linalg.conv_1d ins(%a, %w : tensor<10xf32>, tensor<3xf32>) outs(%b : tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}
// CHECK-LABEL: func @room_for_the_first_input(
//       CHECK:   linalg.conv_1d {{.*}}<{promote_operands = [0], serial = [0, 0], thread = [4, 0], workgroup = [8, 0]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_scratch_size = 39}>
func.func @room_for_the_second_input(%a: tensor<10xf32>, %w: tensor<3xf32>, %b: tensor<8xf32>)
    -> tensor<8xf32> attributes {hal.executable.target = #gpu} {
  %y = linalg.conv_1d ins(%a, %w : tensor<10xf32>, tensor<3xf32>) outs(%b : tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}
// CHECK-LABEL: func @room_for_the_second_input(
//       CHECK:   linalg.conv_1d {{.*}}<{promote_operands = [1], serial = [0, 0], thread = [4, 0], workgroup = [8, 0]}>

// -----
// A block has 16 of the 64 results, and so 18 elements of the input.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 4, shared_scratch_size = 72}>
func.func @room_for_the_tile_of_a_block(%a: tensor<66xf32>, %w: tensor<3xf32>, %b: tensor<64xf32>)
    -> tensor<64xf32> attributes {hal.executable.target = #gpu} {
  %y = linalg.conv_1d ins(%a, %w : tensor<66xf32>, tensor<3xf32>) outs(%b : tensor<64xf32>) -> tensor<64xf32>
  return %y : tensor<64xf32>
}
// CHECK-LABEL: func @room_for_the_tile_of_a_block(
//       CHECK:   linalg.conv_1d {{.*}}<{promote_operands = [0], serial = [0, 0], thread = [4, 0], workgroup = [16, 0]}>

// -----
// Each thread has its own elements of the second input. The third has one for all, and the index of the fourth is not linear.
func.func @inputs_that_are_not_copied(%a: tensor<10xf32>, %own: tensor<8xf32>, %one: tensor<f32>, %half: tensor<6xf32>,
    %w: tensor<3xf32>) -> tensor<8xf32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> ()>, affine_map<(i, k) -> (i floordiv 2 + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %own, %one, %half, %w : tensor<10xf32>, tensor<8xf32>, tensor<f32>, tensor<6xf32>, tensor<3xf32>) outs(%own : tensor<8xf32>) {
  ^bb0(%in0: f32, %in1: f32, %in2: f32, %in3: f32, %in4: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    %1 = arith.mulf %0, %in2 : f32
    %2 = arith.mulf %1, %in3 : f32
    %3 = arith.addf %old, %2 : f32
    linalg.yield %3 : f32
  } -> tensor<8xf32>
  return %y : tensor<8xf32>
}
// CHECK-LABEL: func @inputs_that_are_not_copied(
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [0], serial = [0, 0], thread = [4, 0], workgroup = [8, 0]}>

// -----
func.func @padded_and_computed_inputs(%x: tensor<8xf32>, %w: tensor<3xf32>) -> tensor<8xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<8xf32> to tensor<10xf32>
  %weights = linalg.abs ins(%w : tensor<3xf32>) outs(%w : tensor<3xf32>) -> tensor<3xf32>
  %y = linalg.conv_1d ins(%padded, %weights : tensor<10xf32>, tensor<3xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}
// CHECK-LABEL: func @padded_and_computed_inputs(
//       CHECK:   linalg.elementwise <abs> ins(
//       CHECK:   linalg.conv_1d {{.*}}<{serial = [0, 0], thread = [4, 0], workgroup = [8, 0]}>

// -----
// The epilogue's bias for each row is copied too.
func.func @epilogue_of_windows(%a: tensor<2x10xf32>, %w: tensor<3xf32>, %b: tensor<2x8xf32>, %bias: tensor<2xf32>) -> tensor<2x8xf32> {
  %c = linalg.generic {indexing_maps = [affine_map<(n, i, k) -> (n, i + k)>, affine_map<(n, i, k) -> (k)>, affine_map<(n, i, k) -> (n, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %w : tensor<2x10xf32>, tensor<3xf32>) outs(%b : tensor<2x8xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    %1 = arith.addf %old, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x8xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, n) -> (n, i)>, affine_map<(i, n) -> (n)>, affine_map<(i, n) -> (n, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%c, %bias : tensor<2x8xf32>, tensor<2xf32>) outs(%b : tensor<2x8xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.addf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<2x8xf32>
  return %y : tensor<2x8xf32>
}
// CHECK-LABEL: func @epilogue_of_windows(
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [0, 1], serial = [0, 0, 0], thread = [1, 4, 0], workgroup = [2, 8, 0]}>
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [1]}>

// -----
func.func @epilogue_has_its_own_copies(%a: tensor<2x10xf32>, %w: tensor<3xf32>, %b: tensor<2x8xf32>, %bias: tensor<2xf32>)
    -> tensor<2x8xf32> {
  %c = linalg.generic {indexing_maps = [affine_map<(n, i, k) -> (n, i + k)>, affine_map<(n, i, k) -> (k)>, affine_map<(n, i, k) -> (n, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %w : tensor<2x10xf32>, tensor<3xf32>) outs(%b : tensor<2x8xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    %1 = arith.addf %old, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x8xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(n, i) -> (n, i)>, affine_map<(n, i) -> (n)>, affine_map<(n, i) -> (n, i)>],
      iterator_types = ["parallel", "parallel"], lowering_config = #iree_gpu.lowering_config<{promote_operands = [0]}>}
      ins(%c, %bias : tensor<2x8xf32>, tensor<2xf32>) outs(%b : tensor<2x8xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.addf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<2x8xf32>
  return %y : tensor<2x8xf32>
}
// CHECK-LABEL: func @epilogue_has_its_own_copies(
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [0, 1], serial = [0, 0, 0], thread = [1, 4, 0], workgroup = [2, 8, 0]}>
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [0]}>

// -----
// The one thread of the reduction turns the elements over as it reads them.
func.func @transpose_runs_in_its_reader(%a: tensor<33x8xf32>, %b: tensor<8x33xf32>, %total: tensor<f32>) -> tensor<f32> {
  // expected-decline {{the op reduces, runs in its reader's tiles, or has a schedule}}
  %turned = linalg.transpose ins(%a : tensor<33x8xf32>) outs(%b : tensor<8x33xf32>) permutation = [1, 0]
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%turned : tensor<8x33xf32>) outs(%total : tensor<f32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.subf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<f32>
  return %y : tensor<f32>
}
// CHECK-LABEL: func @transpose_runs_in_its_reader(
//       CHECK:   linalg.transpose {{.*}}permutation = [1, 0]{{ *$}}
//       CHECK:   linalg.generic {{.*}}<{serial = [1, 4], thread = [0, 0]}>

// -----
func.func @one_index_is_not_linear(%a: tensor<1x6xf32>, %w: tensor<3xf32>, %b: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %y = linalg.generic {indexing_maps = [affine_map<(n, i, k) -> (n floordiv 2, i + k)>, affine_map<(n, i, k) -> (k)>, affine_map<(n, i, k) -> (n, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %w : tensor<1x6xf32>, tensor<3xf32>) outs(%b : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    %1 = arith.addf %old, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}
// CHECK-LABEL: func @one_index_is_not_linear(
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [1], serial = [0, 0, 0], thread = [1, 4, 0], workgroup = [2, 4, 0]}>
