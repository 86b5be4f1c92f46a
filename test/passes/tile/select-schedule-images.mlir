// RUN: tensorc-opt --split-input-file --record-target=cpu=znver4 --select-schedule %s --mlir-print-local-scope | filecheck %s --check-prefixes=CHECK,AVX512
// RUN: tensorc-opt --split-input-file --record-target=cpu=neoverse-n1 --select-schedule %s --mlir-print-local-scope | filecheck %s --check-prefixes=CHECK,NEON

// The two passes of a pool take a few rows at a time, and go along them. Where there are masks, the pad is never built.
func.func @separated(%x: tensor<99x100xf32>, %value: f32, %window: tensor<3xf32>, %a: tensor<50x102xf32>, %b: tensor<50x50xf32>) -> tensor<50x50xf32> {
  %padded = tensor.pad %x low[1, 1] high[1, 1] {
  ^bb0(%h: index, %w: index):
    tensor.yield %value : f32
  } : tensor<99x100xf32> to tensor<101x102xf32>
  %rows = linalg.generic {indexing_maps = [affine_map<(h, w, i) -> (h * 2 + i, w)>, affine_map<(h, w, i) -> (i)>, affine_map<(h, w, i) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction"]} ins(%padded, %window : tensor<101x102xf32>, tensor<3xf32>) outs(%a : tensor<50x102xf32>) {
  ^bb0(%pixel: f32, %unused: f32, %total: f32):
    %sum = arith.addf %total, %pixel : f32
    linalg.yield %sum : f32
  } -> tensor<50x102xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(h, w, i) -> (h, w * 2 + i)>, affine_map<(h, w, i) -> (i)>, affine_map<(h, w, i) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction"]} ins(%rows, %window : tensor<50x102xf32>, tensor<3xf32>) outs(%b : tensor<50x50xf32>) {
  ^bb0(%pixel: f32, %unused: f32, %total: f32):
    %sum = arith.addf %total, %pixel : f32
    linalg.yield %sum : f32
  } -> tensor<50x50xf32>
  return %r : tensor<50x50xf32>
}
// CHECK-LABEL: func @separated(
//      AVX512:   {tensorc.masked = true}
//      AVX512:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 128, 0], vector_reduction = [0, 0, 3]>, tensorc.vector_loop = 1 : i64}
//      AVX512:   {lowering_config = #iree_cpu.lowering_config<cache_parallel = [14, 0, 0], vector_common_parallel = [2, 64, 0], vector_reduction = [0, 0, 3]>, tensorc.vector_loop = 1 : i64}
//        NEON:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 16]>, tensorc.vector_loop = 1 : i64}

// -----
// Rows of unknown length get no blocks.
func.func @dynamic(%x: tensor<99x?xf32>, %value: f32, %window: tensor<3xf32>, %a: tensor<50x?xf32>, %b: tensor<50x?xf32>) -> tensor<50x?xf32> {
  %padded = tensor.pad %x low[1, 1] high[1, 1] {
  ^bb0(%h: index, %w: index):
    tensor.yield %value : f32
  } : tensor<99x?xf32> to tensor<101x?xf32>
  %rows = linalg.generic {indexing_maps = [affine_map<(h, w, i) -> (h * 2 + i, w)>, affine_map<(h, w, i) -> (i)>, affine_map<(h, w, i) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction"]} ins(%padded, %window : tensor<101x?xf32>, tensor<3xf32>) outs(%a : tensor<50x?xf32>) {
  ^bb0(%pixel: f32, %unused: f32, %total: f32):
    %sum = arith.addf %total, %pixel : f32
    linalg.yield %sum : f32
  } -> tensor<50x?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(h, w, i) -> (h, w * 2 + i)>, affine_map<(h, w, i) -> (i)>, affine_map<(h, w, i) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction"]} ins(%rows, %window : tensor<50x?xf32>, tensor<3xf32>) outs(%b : tensor<50x?xf32>) {
  ^bb0(%pixel: f32, %unused: f32, %total: f32):
    %sum = arith.addf %total, %pixel : f32
    linalg.yield %sum : f32
  } -> tensor<50x?xf32>
  return %r : tensor<50x?xf32>
}
// CHECK-LABEL: func @dynamic(
//      AVX512:   {tensorc.masked = true}
//      AVX512:   {lowering_config = #iree_cpu.lowering_config<distribution = [16, 0, 0], vector_common_parallel = [4, 32, 0], vector_reduction = [0, 0, 3]>, tensorc.vector_loop = 1 : i64}
//      AVX512:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 32, 0], vector_reduction = [0, 0, 3]>, tensorc.vector_loop = 1 : i64}

// -----
// Lanes up to four apart are still read under masks.
func.func @near(%x: tensor<1x62xf32>, %value: f32, %window: tensor<3xf32>, %b: tensor<1x16xf32>) -> (tensor<1x16xf32>) {
  %padded = tensor.pad %x low[0, 1] high[0, 0] {
  ^bb0(%h: index, %w: index):
    tensor.yield %value : f32
  } : tensor<1x62xf32> to tensor<1x63xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(h, w, i) -> (h, w * 4 + i)>, affine_map<(h, w, i) -> (i)>, affine_map<(h, w, i) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction"]} ins(%padded, %window : tensor<1x63xf32>, tensor<3xf32>) outs(%b : tensor<1x16xf32>) attrs = {tensorc.vector_loop = 1} {
  ^bb0(%pixel: f32, %unused: f32, %total: f32):
    %sum = arith.addf %total, %pixel : f32
    linalg.yield %sum : f32
  } -> tensor<1x16xf32>
  return %r : tensor<1x16xf32>
}
// CHECK-LABEL: func @near(
//      AVX512:   {tensorc.masked = true}
//      AVX512:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 16, 0], vector_reduction = [0, 0, 3]>, tensorc.vector_loop = 1 : i64}

// -----
// Lanes farther apart would be gathered.
func.func @far(%x: tensor<1x77xf32>, %value: f32, %window: tensor<3xf32>, %b: tensor<1x16xf32>) -> (tensor<1x16xf32>) {
  %padded = tensor.pad %x low[0, 1] high[0, 0] {
  ^bb0(%h: index, %w: index):
    tensor.yield %value : f32
  } : tensor<1x77xf32> to tensor<1x78xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(h, w, i) -> (h, w * 5 + i)>, affine_map<(h, w, i) -> (i)>, affine_map<(h, w, i) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction"]} ins(%padded, %window : tensor<1x78xf32>, tensor<3xf32>) outs(%b : tensor<1x16xf32>) attrs = {tensorc.vector_loop = 1} {
  ^bb0(%pixel: f32, %unused: f32, %total: f32):
    %sum = arith.addf %total, %pixel : f32
    linalg.yield %sum : f32
  } -> tensor<1x16xf32>
  return %r : tensor<1x16xf32>
}
// CHECK-LABEL: func @far(
//      AVX512:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 64]>, tensorc.vector_loop = 1 : i64}
//      AVX512:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 16, 0], vector_reduction = [0, 0, 3]>, tensorc.vector_loop = 1 : i64}

// -----
// The copy is asked for.
func.func @nofold(%x: tensor<1x17xf32>, %value: f32, %window: tensor<3xf32>, %b: tensor<1x16xf32>) -> (tensor<1x16xf32>) {
  %padded = tensor.pad %x nofold low[0, 1] high[0, 0] {
  ^bb0(%h: index, %w: index):
    tensor.yield %value : f32
  } : tensor<1x17xf32> to tensor<1x18xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(h, w, i) -> (h, w * 1 + i)>, affine_map<(h, w, i) -> (i)>, affine_map<(h, w, i) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction"]} ins(%padded, %window : tensor<1x18xf32>, tensor<3xf32>) outs(%b : tensor<1x16xf32>) attrs = {tensorc.vector_loop = 1} {
  ^bb0(%pixel: f32, %unused: f32, %total: f32):
    %sum = arith.addf %total, %pixel : f32
    linalg.yield %sum : f32
  } -> tensor<1x16xf32>
  return %r : tensor<1x16xf32>
}
// CHECK-LABEL: func @nofold(
//      AVX512:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}
//      AVX512:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 16, 0], vector_reduction = [0, 0, 3]>, tensorc.vector_loop = 1 : i64}

// -----
// The copy is needed anyway.
func.func @shared(%x: tensor<1x17xf32>, %value: f32, %window: tensor<3xf32>, %b: tensor<1x16xf32>) -> (tensor<1x16xf32>, tensor<1x18xf32>) {
  %padded = tensor.pad %x low[0, 1] high[0, 0] {
  ^bb0(%h: index, %w: index):
    tensor.yield %value : f32
  } : tensor<1x17xf32> to tensor<1x18xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(h, w, i) -> (h, w * 1 + i)>, affine_map<(h, w, i) -> (i)>, affine_map<(h, w, i) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction"]} ins(%padded, %window : tensor<1x18xf32>, tensor<3xf32>) outs(%b : tensor<1x16xf32>) attrs = {tensorc.vector_loop = 1} {
  ^bb0(%pixel: f32, %unused: f32, %total: f32):
    %sum = arith.addf %total, %pixel : f32
    linalg.yield %sum : f32
  } -> tensor<1x16xf32>
  return %r, %padded : tensor<1x16xf32>, tensor<1x18xf32>
}
// CHECK-LABEL: func @shared(
//      AVX512:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}
//      AVX512:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 16, 0], vector_reduction = [0, 0, 3]>, tensorc.vector_loop = 1 : i64}

// -----
// A whole vector of columns goes down the rows of a block, although its indices are twice as wide.
func.func @columns(%x: tensor<3x20x32xf32>, %table: tensor<64xi64>, %init: tensor<3x20x64xf32>) -> tensor<3x20x64xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(c, h, w) -> (w)>, affine_map<(c, h, w) -> (c, h, w)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%table : tensor<64xi64>) outs(%init : tensor<3x20x64xf32>) {
  ^bb0(%entry: i64, %out: f32):
    %c = linalg.index 0 : index
    %h = linalg.index 1 : index
    %at = arith.index_cast %entry : i64 to index
    %found = tensor.extract %x[%c, %h, %at] : tensor<3x20x32xf32>
    linalg.yield %found : f32
  } -> tensor<3x20x64xf32>
  return %r : tensor<3x20x64xf32>
}
// CHECK-LABEL: func @columns(
//      AVX512:   {lowering_config = #iree_cpu.lowering_config<cache_parallel = [1, 7, 0], vector_common_parallel = [1, 1, 16]>, tensorc.loop_order = [0, 2, 1], tensorc.vector_loop = 2 : i64}

// -----
// Each row has columns of its own.
func.func @columns_by_row(%x: tensor<3x20x32xf32>, %table: tensor<20x64xi64>, %init: tensor<3x20x64xf32>) -> tensor<3x20x64xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(c, h, w) -> (h, w)>, affine_map<(c, h, w) -> (c, h, w)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%table : tensor<20x64xi64>) outs(%init : tensor<3x20x64xf32>) {
  ^bb0(%entry: i64, %out: f32):
    %c = linalg.index 0 : index
    %h = linalg.index 1 : index
    %at = arith.index_cast %entry : i64 to index
    %found = tensor.extract %x[%c, %h, %at] : tensor<3x20x32xf32>
    linalg.yield %found : f32
  } -> tensor<3x20x64xf32>
  return %r : tensor<3x20x64xf32>
}
// CHECK-LABEL: func @columns_by_row(
//      AVX512:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 8]>, tensorc.vector_loop = 2 : i64}

// -----
// The lanes lie in different rows.
func.func @scattered(%x: tensor<3x20x32xf32>, %table: tensor<64xi64>, %init: tensor<3x20x64xf32>) -> tensor<3x20x64xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(c, h, w) -> (w)>, affine_map<(c, h, w) -> (c, h, w)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%table : tensor<64xi64>) outs(%init : tensor<3x20x64xf32>) {
  ^bb0(%entry: i64, %out: f32):
    %c = linalg.index 0 : index
    %h = linalg.index 1 : index
    %at = arith.index_cast %entry : i64 to index
    %found = tensor.extract %x[%c, %at, %at] : tensor<3x20x32xf32>
    linalg.yield %found : f32
  } -> tensor<3x20x64xf32>
  return %r : tensor<3x20x64xf32>
}
// CHECK-LABEL: func @scattered(
//      AVX512:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 8]>, tensorc.vector_loop = 2 : i64}

// -----
// The given order stays.
func.func @ordered(%x: tensor<3x20x32xf32>, %table: tensor<64xi64>, %init: tensor<3x20x64xf32>) -> tensor<3x20x64xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(c, h, w) -> (w)>, affine_map<(c, h, w) -> (c, h, w)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%table : tensor<64xi64>) outs(%init : tensor<3x20x64xf32>) attrs = {tensorc.loop_order = [0, 1, 2]} {
  ^bb0(%entry: i64, %out: f32):
    %c = linalg.index 0 : index
    %h = linalg.index 1 : index
    %at = arith.index_cast %entry : i64 to index
    %found = tensor.extract %x[%c, %h, %at] : tensor<3x20x32xf32>
    linalg.yield %found : f32
  } -> tensor<3x20x64xf32>
  return %r : tensor<3x20x64xf32>
}
// CHECK-LABEL: func @ordered(
//      AVX512:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 16]>, tensorc.loop_order = [0, 1, 2], tensorc.vector_loop = 2 : i64}

// -----
// The table doesn't make tasks split the rows before the channels.
func.func @rows(%x: tensor<64x20x256xf32>, %table: tensor<20xi64>, %init: tensor<64x20x256xf32>) -> tensor<64x20x256xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(c, h, w) -> (h)>, affine_map<(c, h, w) -> (c, h, w)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%table : tensor<20xi64>) outs(%init : tensor<64x20x256xf32>) {
  ^bb0(%entry: i64, %out: f32):
    %c = linalg.index 0 : index
    %w = linalg.index 2 : index
    %at = arith.index_cast %entry : i64 to index
    %found = tensor.extract %x[%c, %at, %w] : tensor<64x20x256xf32>
    linalg.yield %found : f32
  } -> tensor<64x20x256xf32>
  return %r : tensor<64x20x256xf32>
}
// CHECK-LABEL: func @rows(
//      AVX512:   {lowering_config = #iree_cpu.lowering_config<distribution = [4, 0, 0], vector_common_parallel = [1, 1, 64]>, tensorc.vector_loop = 2 : i64}

// -----
// Six transposed rows would be stored under masks, so with AVX-512 the tile has eight.
func.func @first_convolution(%x: tensor<1x3x7x229xf32>, %init: tensor<1x64x1x112xf32>) -> tensor<1x64x1x112xf32> {
  %filters = arith.constant dense<1.0> : tensor<64x3x7x7xf32>
  %r = linalg.conv_2d_nchw_fchw {strides = dense<2> : vector<2xi64>, tensorc.vector_loop = 1} ins(%x, %filters : tensor<1x3x7x229xf32>, tensor<64x3x7x7xf32>)
      outs(%init : tensor<1x64x1x112xf32>) -> tensor<1x64x1x112xf32>
  return %r : tensor<1x64x1x112xf32>
}
// CHECK-LABEL: func @first_convolution(
//      AVX512:   vector_common_parallel = [1, 32, 1, 8, 0, 0, 0]
//        NEON:   vector_common_parallel = [1, 8, 1, 12, 0, 0, 0]

// -----
// A depthwise convolution along rows reads under masks too.
func.func @depthwise(%x: tensor<1x2x17xf32>, %value: f32, %w: tensor<2x3xf32>, %init: tensor<1x2x16xf32>) -> tensor<1x2x16xf32> {
  %padded = tensor.pad %x low[0, 0, 1] high[0, 0, 0] {
  ^bb0(%a: index, %b: index, %c: index):
    tensor.yield %value : f32
  } : tensor<1x2x17xf32> to tensor<1x2x18xf32>
  %r = linalg.depthwise_conv_1d_ncw_cw {tensorc.vector_loop = 1} ins(%padded, %w : tensor<1x2x18xf32>, tensor<2x3xf32>) outs(%init : tensor<1x2x16xf32>) -> tensor<1x2x16xf32>
  return %r : tensor<1x2x16xf32>
}
// CHECK-LABEL: func @depthwise(
//      AVX512:   {tensorc.masked = true}

// -----
// Each of its taps would be a shuffle.
func.func @depthwise_strided(%x: tensor<1x2x32xf32>, %value: f32, %w: tensor<2x3xf32>, %init: tensor<1x2x16xf32>) -> tensor<1x2x16xf32> {
  %padded = tensor.pad %x low[0, 0, 1] high[0, 0, 0] {
  ^bb0(%a: index, %b: index, %c: index):
    tensor.yield %value : f32
  } : tensor<1x2x32xf32> to tensor<1x2x33xf32>
  %r = linalg.depthwise_conv_1d_ncw_cw {strides = dense<2> : vector<1xi64>, tensorc.vector_loop = 1} ins(%padded, %w : tensor<1x2x33xf32>, tensor<2x3xf32>) outs(%init : tensor<1x2x16xf32>) -> tensor<1x2x16xf32>
  return %r : tensor<1x2x16xf32>
}
// CHECK-LABEL: func @depthwise_strided(
//      AVX512:   } {lowering_config

// -----
// Its positions share their loads, and would each need a mask.
func.func @depthwise_channels_last(%x: tensor<1x4x16xf32>, %value: f32, %w: tensor<3x16xf32>, %init: tensor<1x3x16xf32>) -> tensor<1x3x16xf32> {
  %padded = tensor.pad %x low[0, 1, 0] high[0, 0, 0] {
  ^bb0(%a: index, %b: index, %c: index):
    tensor.yield %value : f32
  } : tensor<1x4x16xf32> to tensor<1x5x16xf32>
  %r = linalg.depthwise_conv_1d_nwc_wc {tensorc.vector_loop = 2} ins(%padded, %w : tensor<1x5x16xf32>, tensor<3x16xf32>) outs(%init : tensor<1x3x16xf32>) -> tensor<1x3x16xf32>
  return %r : tensor<1x3x16xf32>
}
// CHECK-LABEL: func @depthwise_channels_last(
//      AVX512:   } {lowering_config

// -----
// Several filters read each element, which repays a copy.
func.func @dense(%x: tensor<1x2x17xf32>, %value: f32, %w: tensor<4x2x3xf32>, %init: tensor<1x4x16xf32>) -> tensor<1x4x16xf32> {
  %padded = tensor.pad %x low[0, 0, 1] high[0, 0, 0] {
  ^bb0(%a: index, %b: index, %c: index):
    tensor.yield %value : f32
  } : tensor<1x2x17xf32> to tensor<1x2x18xf32>
  %r = linalg.conv_1d_ncw_fcw {tensorc.vector_loop = 2} ins(%padded, %w : tensor<1x2x18xf32>, tensor<4x2x3xf32>) outs(%init : tensor<1x4x16xf32>) -> tensor<1x4x16xf32>
  return %r : tensor<1x4x16xf32>
}
// CHECK-LABEL: func @dense(
//      AVX512:   } {lowering_config

// -----
// The lanes cross the pad's rows, or there are none.
func.func @no_lanes_along_rows(%x: tensor<1x2x16xf32>, %y: tensor<0xf32>, %value: f32, %window: tensor<3xf32>, %init: tensor<1x3x14xf32>, %one: tensor<1xf32>)
    -> (tensor<1x3x14xf32>, tensor<1xf32>) {
  %padded = tensor.pad %x low[0, 1, 0] high[0, 0, 0] {
  ^bb0(%a: index, %b: index, %c: index):
    tensor.yield %value : f32
  } : tensor<1x2x16xf32> to tensor<1x3x16xf32>
  %r = linalg.pooling_ncw_max {tensorc.vector_loop = 1} ins(%padded, %window : tensor<1x3x16xf32>, tensor<3xf32>) outs(%init : tensor<1x3x14xf32>) -> tensor<1x3x14xf32>
  %lone = tensor.pad %y low[1] high[0] {
  ^bb0(%a: index):
    tensor.yield %value : f32
  } : tensor<0xf32> to tensor<1xf32>
  %s = linalg.negf ins(%lone : tensor<1xf32>) outs(%one : tensor<1xf32>) -> tensor<1xf32>
  return %r, %s : tensor<1x3x14xf32>, tensor<1xf32>
}
// CHECK-LABEL: func @no_lanes_along_rows(
//   CHECK-NOT:   tensorc.masked
//       CHECK:   return

// -----
// One row has no others to share its columns with.
func.func @one_row(%x: tensor<32xf32>, %table: tensor<64xi64>, %init: tensor<64xf32>) -> tensor<64xf32> {
  %r = linalg.map ins(%table : tensor<64xi64>) outs(%init : tensor<64xf32>) (%entry: i64, %out: f32) {
    %at = arith.index_cast %entry : i64 to index
    %found = tensor.extract %x[%at] : tensor<32xf32>
    linalg.yield %found : f32
  }
  return %r : tensor<64xf32>
}
// CHECK-LABEL: func @one_row(
//      AVX512:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16]>, tensorc.vector_loop = 0 : i64}

// -----
// With the lanes along an image's rows, a dynamic height takes a quarter of the registers. Otherwise it takes half.
func.func @depthwise(%x: tensor<1x1x?x18xf32>, %w: tensor<1x3x3xf32>, %a: tensor<1x1x?x16xf32>,
    %y: tensor<1x1x18x18xf32>, %b: tensor<1x1x16x16xf32>, %z: tensor<1x?x16xf32>, %v: tensor<3x16xf32>, %c: tensor<1x?x16xf32>)
    -> (tensor<1x1x?x16xf32>, tensor<1x1x16x16xf32>, tensor<1x?x16xf32>) {
  %open = linalg.depthwise_conv_2d_nchw_chw {tensorc.vector_loop = 2}
      ins(%x, %w : tensor<1x1x?x18xf32>, tensor<1x3x3xf32>) outs(%a : tensor<1x1x?x16xf32>) -> tensor<1x1x?x16xf32>
  %fixed = linalg.depthwise_conv_2d_nchw_chw {tensorc.vector_loop = 2}
      ins(%y, %w : tensor<1x1x18x18xf32>, tensor<1x3x3xf32>) outs(%b : tensor<1x1x16x16xf32>) -> tensor<1x1x16x16xf32>
  %last = linalg.depthwise_conv_1d_nwc_wc ins(%z, %v : tensor<1x?x16xf32>, tensor<3x16xf32>) outs(%c : tensor<1x?x16xf32>) -> tensor<1x?x16xf32>
  return %open, %fixed, %last : tensor<1x1x?x16xf32>, tensor<1x1x16x16xf32>, tensor<1x?x16xf32>
}
// CHECK-LABEL: func @depthwise(
//      AVX512:   vector_common_parallel = [1, 8, 16, 1, 0, 0]
//      AVX512:   vector_common_parallel = [1, 16, 16, 1, 0, 0]
//      AVX512:   vector_common_parallel = [1, 16, 16, 0]

// -----
// A row that is known to be long is a task, and has all of the accumulators. One that may be shorter shares them.
func.func @long_rows(%x: tensor<8x?xf32>, %zero: f32, %init: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c1 : tensor<8x?xf32>
  %long = affine.max affine_map<()[n] -> (n, 4096)>()[%n]
  %shorter = affine.max affine_map<()[n] -> (n, 4095)>()[%n]
  %a = tensor.splat %zero[%long] : tensor<8x?xf32>
  %b = tensor.splat %zero[%shorter] : tensor<8x?xf32>
  %r = linalg.reduce { arith.addf } ins(%a : tensor<8x?xf32>) outs(%init : tensor<8xf32>) dimensions = [1]
  %s = linalg.reduce { arith.addf } ins(%b : tensor<8x?xf32>) outs(%init : tensor<8xf32>) dimensions = [1]
  return %r, %s : tensor<8xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @long_rows(
//      AVX512:   <distribution = [1, 0], vector_common_parallel = [1, 0], vector_reduction = [0, 128]>
//      AVX512:   <vector_common_parallel = [4, 0], vector_reduction = [0, 32]>
