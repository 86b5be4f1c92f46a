// RUN: tensorc-opt --split-input-file --split-reduction=part-size=256 %s | filecheck %s

// Which reductions are split, and how long their parts are, on both sides of each limit.

// Tall and narrow: at most half a part of columns, and at least eight parts of elements. A part has 64 rows.
func.func @widest_tall_matrix(%x: tensor<128x128xf32>, %init: tensor<128xf32>) -> tensor<128xf32> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<128x128xf32>) outs(%init : tensor<128xf32>) dimensions = [0]
  return %r : tensor<128xf32>
}
// CHECK-LABEL: func @widest_tall_matrix(
//       CHECK:   tensor.expand_shape {{.+}} into tensor<2x64x128xf32>

// -----
func.func @one_column_too_many(%x: tensor<128x129xf32>, %init: tensor<129xf32>) -> tensor<129xf32> {
  // expected-decline {{the parallel loops may be work enough}}
  %r = linalg.reduce { arith.addf } ins(%x : tensor<128x129xf32>) outs(%init : tensor<129xf32>) dimensions = [0]
  return %r : tensor<129xf32>
}
// CHECK-LABEL: func @one_column_too_many(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
func.func @just_eight_parts(%x: tensor<128x16xf32>, %init: tensor<16xf32>) -> tensor<16xf32> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<128x16xf32>) outs(%init : tensor<16xf32>) dimensions = [0]
  return %r : tensor<16xf32>
}
// CHECK-LABEL: func @just_eight_parts(
//       CHECK:   tensor.expand_shape {{.+}} into tensor<2x64x16xf32>

// -----
func.func @under_eight_parts(%x: tensor<63x32xf32>, %init: tensor<32xf32>) -> tensor<32xf32> {
  // expected-decline {{the parallel loops may be work enough}}
  %r = linalg.reduce { arith.addf } ins(%x : tensor<63x32xf32>) outs(%init : tensor<32xf32>) dimensions = [0]
  return %r : tensor<32xf32>
}
// CHECK-LABEL: func @under_eight_parts(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
// With so few columns, a part has the rows that make up its 256 elements.
func.func @two_columns(%x: tensor<1024x2xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<1024x2xf32>) outs(%init : tensor<2xf32>) dimensions = [0]
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @two_columns(
//       CHECK:   tensor.expand_shape {{.+}} into tensor<8x128x2xf32>

// -----
// An axis of one is no second parallel loop.
func.func @unit_axis(%x: tensor<256x1x32xf32>, %init: tensor<1x32xf32>) -> tensor<1x32xf32> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<256x1x32xf32>) outs(%init : tensor<1x32xf32>) dimensions = [0]
  return %r : tensor<1x32xf32>
}
// CHECK-LABEL: func @unit_axis(
//       CHECK:   tensor.expand_shape {{.+}} into tensor<4x64x1x32xf32>

// -----
// Tasks can share out the middle axis, and still read whole rows.
func.func @two_parallel_loops(%x: tensor<256x4x8xf32>, %init: tensor<4x8xf32>) -> tensor<4x8xf32> {
  // expected-decline {{the parallel loops may be work enough}}
  %r = linalg.reduce { arith.addf } ins(%x : tensor<256x4x8xf32>) outs(%init : tensor<4x8xf32>) dimensions = [0]
  return %r : tensor<4x8xf32>
}
// CHECK-LABEL: func @two_parallel_loops(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
// Only the matrix need be contiguous along the columns.
func.func @offset_for_each_row(%a: tensor<256x32xf32>, %b: tensor<256xf32>, %init: tensor<32xf32>) -> tensor<32xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]}
      ins(%a, %b : tensor<256x32xf32>, tensor<256xf32>) outs(%init : tensor<32xf32>) {
  ^bb0(%u: f32, %v: f32, %top: f32):
    %sum = arith.addf %u, %v : f32
    %next = arith.maximumf %top, %sum : f32
    linalg.yield %next : f32
  } -> tensor<32xf32>
  return %r : tensor<32xf32>
}
// CHECK-LABEL: func @offset_for_each_row(
//       CHECK:   tensor.expand_shape {{.+}} into tensor<4x64x32xf32>

// -----
// Both inputs are vectors, so no task would read a strip.
func.func @no_matrix(%a: tensor<32xf32>, %b: tensor<256xf32>, %init: tensor<32xf32>) -> tensor<32xf32> {
  // expected-decline {{the parallel loops may be work enough}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]}
      ins(%a, %b : tensor<32xf32>, tensor<256xf32>) outs(%init : tensor<32xf32>) {
  ^bb0(%u: f32, %v: f32, %top: f32):
    %sum = arith.addf %u, %v : f32
    %next = arith.maximumf %top, %sum : f32
    linalg.yield %next : f32
  } -> tensor<32xf32>
  return %r : tensor<32xf32>
}
// CHECK-LABEL: func @no_matrix(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
// Bands of the first matrix would be strips of the second.
func.func @one_matrix_transposed(%a: tensor<256x32xf32>, %b: tensor<32x256xf32>, %init: tensor<32xf32>) -> tensor<32xf32> {
  // expected-decline {{the parallel loops may be work enough}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]}
      ins(%a, %b : tensor<256x32xf32>, tensor<32x256xf32>) outs(%init : tensor<32xf32>) {
  ^bb0(%u: f32, %v: f32, %top: f32):
    %sum = arith.addf %u, %v : f32
    %next = arith.maximumf %top, %sum : f32
    linalg.yield %next : f32
  } -> tensor<32xf32>
  return %r : tensor<32xf32>
}
// CHECK-LABEL: func @one_matrix_transposed(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
// A strip that stays in the cache serves the other reader too.
func.func @one_matrix_read_again(%a: tensor<256x32xf32>, %b: tensor<256x32xf32>, %init: tensor<32xf32>) -> (tensor<32xf32>, tensor<256x32xf32>) {
  %empty = tensor.empty() : tensor<256x32xf32>
  %negated = linalg.negf ins(%b : tensor<256x32xf32>) outs(%empty : tensor<256x32xf32>) -> tensor<256x32xf32>
  // expected-decline {{the parallel loops may be work enough}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]}
      ins(%a, %b : tensor<256x32xf32>, tensor<256x32xf32>) outs(%init : tensor<32xf32>) {
  ^bb0(%u: f32, %v: f32, %top: f32):
    %sum = arith.addf %u, %v : f32
    %next = arith.maximumf %top, %sum : f32
    linalg.yield %next : f32
  } -> tensor<32xf32>
  return %r, %negated : tensor<32xf32>, tensor<256x32xf32>
}
// CHECK-LABEL: func @one_matrix_read_again(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
// A strip of 1024 rows is still in the cache when its producer is done.
func.func @computed_strip(%x: tensor<1024x32xf32>, %init: tensor<32xf32>) -> tensor<32xf32> {
  %negated = linalg.negf ins(%x : tensor<1024x32xf32>) outs(%x : tensor<1024x32xf32>) -> tensor<1024x32xf32>
  // expected-decline {{the parallel loops may be work enough}}
  %r = linalg.reduce { arith.addf } ins(%negated : tensor<1024x32xf32>) outs(%init : tensor<32xf32>) dimensions = [0]
  return %r : tensor<32xf32>
}
// CHECK-LABEL: func @computed_strip(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
// One of 1025 is not.
func.func @computed_strip_too_long(%x: tensor<1025x32xf32>, %init: tensor<32xf32>) -> tensor<32xf32> {
  %negated = linalg.negf ins(%x : tensor<1025x32xf32>) outs(%x : tensor<1025x32xf32>) -> tensor<1025x32xf32>
  %r = linalg.reduce { arith.addf } ins(%negated : tensor<1025x32xf32>) outs(%init : tensor<32xf32>) dimensions = [0]
  return %r : tensor<32xf32>
}
// CHECK-LABEL: func @computed_strip_too_long(
//       CHECK:   tensor.expand_shape {{.+}} into tensor<16x64x32xf32>

// -----
// A product is no plain reduction, however tall its matrix.
func.func @tall_product(%a: tensor<256xf32>, %b: tensor<256x32xf32>, %c: tensor<32xf32>) -> tensor<32xf32> {
  // expected-decline {{the parallel loops may be work enough}}
  %r = linalg.vecmat ins(%a, %b : tensor<256xf32>, tensor<256x32xf32>) outs(%c : tensor<32xf32>) -> tensor<32xf32>
  return %r : tensor<32xf32>
}
// CHECK-LABEL: func @tall_product(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
// Deep products: at most 16 results, and at least 128 steps. A part has 16 steps.
func.func @deep_product(%a: tensor<4x240xf32>, %b: tensor<240x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<4x240xf32>, tensor<240x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @deep_product(
//       CHECK:   tensor.expand_shape {{.+}} into tensor<4x15x16xf32>
// The parts are the outermost loop, as a batch of products.
//       CHECK:   tensor.empty() : tensor<15x4x4xf32>

// -----
func.func @shallowest_deep_product(%a: tensor<128xf32>, %b: tensor<128xf32>, %c: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%a, %b : tensor<128xf32>, tensor<128xf32>) outs(%c : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @shallowest_deep_product(
//       CHECK:   tensor.expand_shape {{.+}} into tensor<8x16xf32>

// -----
func.func @too_shallow(%a: tensor<4x127xf32>, %b: tensor<127x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-decline {{the reduction is too short for two parts}}
  %r = linalg.matmul ins(%a, %b : tensor<4x127xf32>, tensor<127x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @too_shallow(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
func.func @too_many_results(%a: tensor<1x128xf32>, %b: tensor<128x17xf32>, %c: tensor<1x17xf32>) -> tensor<1x17xf32> {
  // expected-decline {{the parallel loops may be work enough}}
  %r = linalg.matmul ins(%a, %b : tensor<1x128xf32>, tensor<128x17xf32>) outs(%c : tensor<1x17xf32>) -> tensor<1x17xf32>
  return %r : tensor<1x17xf32>
}
// CHECK-LABEL: func @too_many_results(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
// It gets the parts of any other reduction.
func.func @unknown_depth(%a: tensor<4x?xf32>, %b: tensor<?x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<4x?xf32>, tensor<?x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @unknown_depth(
//       CHECK:   tensor.expand_shape {{.+}} into tensor<4x?x256xf32>

// -----
// Weights are read from panels instead.
func.func @deep_with_weights(%a: tensor<4x128xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %b = arith.constant dense<2.0> : tensor<128x4xf32>
  // expected-decline {{the reduction is too short for two parts}}
  %r = linalg.matmul ins(%a, %b : tensor<4x128xf32>, tensor<128x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @deep_with_weights(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
// These may become dot products of words.
func.func @deep_with_narrow_elements(%a: tensor<4x128xbf16>, %b: tensor<128x4xbf16>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-decline {{the reduction is too short for two parts}}
  %r = linalg.matmul ins(%a, %b : tensor<4x128xbf16>, tensor<128x4xbf16>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @deep_with_narrow_elements(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
// A window is no matrix.
func.func @deep_convolution(%a: tensor<131xf32>, %b: tensor<128xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{the reduction is too short for two parts}}
  %r = linalg.conv_1d ins(%a, %b : tensor<131xf32>, tensor<128xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @deep_convolution(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
// Nor is a sum a product.
func.func @short_sum(%x: tensor<128xf32>, %init: tensor<f32>) -> tensor<f32> {
  // expected-decline {{the reduction is too short for two parts}}
  %r = linalg.reduce { arith.addf } ins(%x : tensor<128xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
// CHECK-LABEL: func @short_sum(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
// Bands: the matrix is over half of the L3 cache, and has rows of 2 KiB. A band has 256 steps for each row of results.
func.func @bands(%a: tensor<1x512xf32>, %b: tensor<512x512xf32>, %c: tensor<1x512xf32>) -> tensor<1x512xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l3_cache_size = 1048576}>} {
  %r = linalg.matmul ins(%a, %b : tensor<1x512xf32>, tensor<512x512xf32>) outs(%c : tensor<1x512xf32>) -> tensor<1x512xf32>
  return %r : tensor<1x512xf32>
}
// CHECK-LABEL: func @bands(
//       CHECK:   tensor.expand_shape {{.+}} into tensor<1x2x256xf32>

// -----
func.func @bands_for_two_rows(%a: tensor<2x1024xf32>, %b: tensor<1024x512xf32>, %c: tensor<2x512xf32>) -> tensor<2x512xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l3_cache_size = 1048576}>} {
  %r = linalg.matmul ins(%a, %b : tensor<2x1024xf32>, tensor<1024x512xf32>) outs(%c : tensor<2x512xf32>) -> tensor<2x512xf32>
  return %r : tensor<2x512xf32>
}
// CHECK-LABEL: func @bands_for_two_rows(
//       CHECK:   tensor.expand_shape {{.+}} into tensor<2x2x512xf32>

// -----
func.func @matrix_in_the_cache(%a: tensor<512xf32>, %b: tensor<512x512xf32>, %c: tensor<512xf32>) -> tensor<512xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l3_cache_size = 2097152}>} {
  // expected-decline {{the parallel loops may be work enough}}
  %r = linalg.vecmat ins(%a, %b : tensor<512xf32>, tensor<512x512xf32>) outs(%c : tensor<512xf32>) -> tensor<512xf32>
  return %r : tensor<512xf32>
}
// CHECK-LABEL: func @matrix_in_the_cache(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
func.func @rows_too_short_to_stream(%a: tensor<512xf32>, %b: tensor<512x511xf32>, %c: tensor<511xf32>) -> tensor<511xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l3_cache_size = 1048576}>} {
  // expected-decline {{the parallel loops may be work enough}}
  %r = linalg.vecmat ins(%a, %b : tensor<512xf32>, tensor<512x511xf32>) outs(%c : tensor<511xf32>) -> tensor<511xf32>
  return %r : tensor<511xf32>
}
// CHECK-LABEL: func @rows_too_short_to_stream(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
func.func @strips_are_tasks_enough(%a: tensor<512xf32>, %b: tensor<512x512xf32>, %c: tensor<512xf32>) -> tensor<512xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l3_cache_size = 1048576, parallelism = 1}>} {
  // expected-decline {{the parallel loops may be work enough}}
  %r = linalg.vecmat ins(%a, %b : tensor<512xf32>, tensor<512x512xf32>) outs(%c : tensor<512xf32>) -> tensor<512xf32>
  return %r : tensor<512xf32>
}
// CHECK-LABEL: func @strips_are_tasks_enough(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
// Two strips of two bands each are the fewest that give three tasks.
func.func @bands_make_up_the_tasks(%a: tensor<520xf32>, %b: tensor<520x1024xf32>, %c: tensor<1024xf32>) -> tensor<1024xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l3_cache_size = 1048576, parallelism = 3}>} {
  %r = linalg.vecmat ins(%a, %b : tensor<520xf32>, tensor<520x1024xf32>) outs(%c : tensor<1024xf32>) -> tensor<1024xf32>
  return %r : tensor<1024xf32>
}
// CHECK-LABEL: func @bands_make_up_the_tasks(
//       CHECK:   tensor.expand_shape {{.+}} into tensor<2x260xf32>

// -----
// It is never stored.
func.func @decoded_matrix(%a: tensor<512xf32>, %c: tensor<512xf32>) -> tensor<512xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l3_cache_size = 1048576}>} {
  %codes = arith.constant dense<3> : tensor<512x512xi8>
  %empty = tensor.empty() : tensor<512x512xf32>
  %b = linalg.copy ins(%codes : tensor<512x512xi8>) outs(%empty : tensor<512x512xf32>) -> tensor<512x512xf32>
  // expected-decline {{the parallel loops may be work enough}}
  %r = linalg.vecmat ins(%a, %b : tensor<512xf32>, tensor<512x512xf32>) outs(%c : tensor<512xf32>) -> tensor<512xf32>
  return %r : tensor<512xf32>
}
// CHECK-LABEL: func @decoded_matrix(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
func.func @weights_have_no_bands(%a: tensor<512xf32>, %c: tensor<512xf32>) -> tensor<512xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l3_cache_size = 1048576}>} {
  %b = arith.constant dense<2.0> : tensor<512x512xf32>
  // expected-decline {{the parallel loops may be work enough}}
  %r = linalg.vecmat ins(%a, %b : tensor<512xf32>, tensor<512x512xf32>) outs(%c : tensor<512xf32>) -> tensor<512xf32>
  return %r : tensor<512xf32>
}
// CHECK-LABEL: func @weights_have_no_bands(
//   CHECK-NOT:   tensor.expand_shape
//       CHECK:   return

// -----
// The longer loop is split. One trip of it has a whole part of elements.
func.func @longest_loop(%x: tensor<256x300xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<256x300xf32>) outs(%init : tensor<f32>) dimensions = [0, 1]
  return %r : tensor<f32>
}
// CHECK-LABEL: func @longest_loop(
//       CHECK:   tensor.expand_shape {{.+}} into tensor<256x300x1xf32>

// -----
func.func @dynamic_loop_is_longest(%x: tensor<300x?xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<300x?xf32>) outs(%init : tensor<f32>) dimensions = [0, 1]
  return %r : tensor<f32>
}
// CHECK-LABEL: func @dynamic_loop_is_longest(
//       CHECK:   tensor.expand_shape {{.+}} into tensor<300x?x1xf32>

// -----
// A part may have up to 511 elements.
func.func @longer_parts_leave_no_rest(%x: tensor<1018xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<1018xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
// CHECK-LABEL: func @longer_parts_leave_no_rest(
//       CHECK:   tensor.expand_shape {{.+}} into tensor<2x509xf32>

// -----
// Two parts of 521 would be too long, so 18 elements are left over.
func.func @rest(%x: tensor<1042xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<1042xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
// CHECK-LABEL: func @rest(
//       CHECK:   tensor.expand_shape {{.+}} into tensor<4x256xf32>
