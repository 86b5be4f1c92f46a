// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --select-gpu-schedule %s | filecheck %s

func.func @rows_stay_in_shared_memory(%x: tensor<120x256xf32>, %init: tensor<120xf32>) -> tensor<120x256xf32> {
  %max = linalg.reduce { arith.maximumf } ins(%x : tensor<120x256xf32>) outs(%init : tensor<120xf32>) dimensions = [1]
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%x, %max : tensor<120x256xf32>, tensor<120xf32>) outs(%x : tensor<120x256xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<120x256xf32>
  return %y : tensor<120x256xf32>
}
// CHECK-LABEL: func @rows_stay_in_shared_memory(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 128], promote_operands = [0], serial = [0, 0], thread = [1, 4], workgroup = [4, 0]}>
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [0], thread = [1, 4]}>

// -----
func.func @short_rows(%x: tensor<200x12xf32>, %init: tensor<200xf32>) -> tensor<200xf32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<200x12xf32>) outs(%init : tensor<200xf32>) {
  ^bb0(%a: f32, %sum: f32):
    %0 = arith.addf %sum, %a : f32
    linalg.yield %0 : f32
  } -> tensor<200xf32>
  return %y : tensor<200xf32>
}
// CHECK-LABEL: func @short_rows(
//       CHECK:   linalg.generic {{.*}}<{partial_reduction = [0, 16], serial = [0, 0], thread = [1, 4], workgroup = [25, 0]}>

// -----
func.func @long_rows(%x: tensor<4x2048xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x2048xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %sum: f32):
    %0 = arith.addf %sum, %a : f32
    linalg.yield %0 : f32
  } -> tensor<4xf32>
  return %y : tensor<4xf32>
}
// CHECK-LABEL: func @long_rows(
//       CHECK:   linalg.generic {{.*}}<{partial_reduction = [0, 512], serial = [0, 0], thread = [1, 4], workgroup = [1, 0]}>

// -----
func.func @dynamic_rows(%x: tensor<?x?xf32>, %init: tensor<?xf32>) -> tensor<?xf32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x?xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%a: f32, %sum: f32):
    %0 = arith.addf %sum, %a : f32
    linalg.yield %0 : f32
  } -> tensor<?xf32>
  return %y : tensor<?xf32>
}
// CHECK-LABEL: func @dynamic_rows(
//       CHECK:   linalg.generic {{.*}}<{partial_reduction = [0, 128], serial = [0, 0], thread = [1, 4], workgroup = [4, 0]}>

// -----
func.func @columns(%x: tensor<256x64xf32>, %init: tensor<64xf32>) -> tensor<64xf32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<256x64xf32>) outs(%init : tensor<64xf32>) {
  ^bb0(%a: f32, %sum: f32):
    %0 = arith.addf %sum, %a : f32
    linalg.yield %0 : f32
  } -> tensor<64xf32>
  return %y : tensor<64xf32>
}
// CHECK-LABEL: func @columns(
//       CHECK:   linalg.generic {{.*}}<{partial_reduction = [0, 64], serial = [0, 0], thread = [4, 4], workgroup = [32, 0]}>

// -----
func.func @one_result(%x: tensor<512xf32>, %init: tensor<f32>) -> tensor<f32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<512xf32>) outs(%init : tensor<f32>) {
  ^bb0(%a: f32, %sum: f32):
    %0 = arith.addf %sum, %a : f32
    linalg.yield %0 : f32
  } -> tensor<f32>
  return %y : tensor<f32>
}
// CHECK-LABEL: func @one_result(
//       CHECK:   linalg.generic {{.*}}<{partial_reduction = [512], serial = [0], thread = [4], workgroup = [512]}>

// -----
func.func @one_vector(%x: tensor<200x4xf32>, %init: tensor<200xf32>) -> tensor<200xf32> {
  // expected-decline {{the reduction is short, or its results alone fill the GPU}}
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<200x4xf32>) outs(%init : tensor<200xf32>) {
  ^bb0(%a: f32, %sum: f32):
    %0 = arith.addf %sum, %a : f32
    linalg.yield %0 : f32
  } -> tensor<200xf32>
  return %y : tensor<200xf32>
}
// CHECK-LABEL: func @one_vector(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [100, 0]}>

// -----
func.func @ordered(%x: tensor<8x64xf32>, %init: tensor<8xf32>) -> tensor<8xf32> {
  // expected-decline {{the op has no known combiner for each result, or its body stays scalar}}
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<8x64xf32>) outs(%init : tensor<8xf32>) {
  ^bb0(%a: f32, %sum: f32):
    %0 = arith.subf %a, %sum : f32
    linalg.yield %0 : f32
  } -> tensor<8xf32>
  return %y : tensor<8xf32>
}
// CHECK-LABEL: func @ordered(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [8, 0]}>

// -----
func.func @given(%x: tensor<8x64xf32>, %init: tensor<8xf32>) -> tensor<8xf32> {
  // expected-decline {{the op doesn't reduce, or has a schedule}}
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<8x64xf32>) outs(%init : tensor<8xf32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{thread = [2, 0]}>} {
  ^bb0(%a: f32, %sum: f32):
    %0 = arith.addf %sum, %a : f32
    linalg.yield %0 : f32
  } -> tensor<8xf32>
  return %y : tensor<8xf32>
}
// CHECK-LABEL: func @given(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [2, 0], workgroup = [8, 0]}>

// -----
func.func @windows_along_rows(%x: tensor<1x2x18x34xf32>, %w: tensor<3x3xf32>, %init: tensor<1x2x16x32xf32>) -> tensor<1x2x16x32xf32> {
  // expected-decline {{the op uses each element of its inputs several times}}
  %y = linalg.pooling_nchw_max {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>}
      ins(%x, %w : tensor<1x2x18x34xf32>, tensor<3x3xf32>) outs(%init : tensor<1x2x16x32xf32>) -> tensor<1x2x16x32xf32>
  return %y : tensor<1x2x16x32xf32>
}
// CHECK-LABEL: func @windows_along_rows(
//       CHECK:   linalg.pooling_nchw_max {{.*}}<{promote_operands = [0], serial = [0, 0, 0, 0, 0, 0], thread = [0, 1, 1, 4, 0, 0], workgroup = [0, 1, 16, 32, 0, 0]}>

// -----
func.func @windows_across_channels(%x: tensor<1x6x6x8xf32>, %w: tensor<3x3xf32>, %init: tensor<1x4x4x8xf32>) -> tensor<1x4x4x8xf32> {
  // expected-decline {{no window slides along the rows of the result}}
  %y = linalg.pooling_nhwc_max {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>}
      ins(%x, %w : tensor<1x6x6x8xf32>, tensor<3x3xf32>) outs(%init : tensor<1x4x4x8xf32>) -> tensor<1x4x4x8xf32>
  return %y : tensor<1x4x4x8xf32>
}
// CHECK-LABEL: func @windows_across_channels(
//       CHECK:   linalg.pooling_nhwc_max {{.*}}<{serial = [0, 0, 0, 0, 1, 4], thread = [0, 1, 1, 1, 0, 0], workgroup = [0, 4, 4, 8, 0, 0]}>

// -----
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @attention(%q: tensor<96x16xf32>, %k: tensor<80x16xf32>, %v: tensor<80x16xf32>, %bias: tensor<96x80xf32>, %out: tensor<96x16xf32>, %row: tensor<96xf32>) -> tensor<96x16xf32> {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<96x16xf32>) -> tensor<96x16xf32>
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<96xf32>) -> tensor<96xf32>
  %least = linalg.fill ins(%lowest : f32) outs(%row : tensor<96xf32>) -> tensor<96xf32>
  %s = linalg.contract
      indexing_maps = [affine_map<(i, j, d) -> (i, d)>, affine_map<(i, j, d) -> (j, d)>, affine_map<(i, j, d) -> (i, j)>]
      ins(%q, %k : tensor<96x16xf32>, tensor<80x16xf32>) outs(%bias : tensor<96x80xf32>) -> tensor<96x80xf32>
  %max = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%s : tensor<96x80xf32>) outs(%least : tensor<96xf32>) {
  ^bb0(%a: f32, %b: f32):
    %0 = arith.maximumf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<96xf32>
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<96x80xf32>, tensor<96xf32>) outs(%bias : tensor<96x80xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<96x80xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<96x80xf32>) outs(%none : tensor<96xf32>) dimensions = [1]
  %mixed = linalg.matmul ins(%w, %v : tensor<96x80xf32>, tensor<80x16xf32>) outs(%zeros : tensor<96x16xf32>) -> tensor<96x16xf32>
  %o = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%mixed, %sum : tensor<96x16xf32>, tensor<96xf32>) outs(%out : tensor<96x16xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.divf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<96x16xf32>
  return %o : tensor<96x16xf32>
}
// CHECK-LABEL: func @attention(
//       CHECK:   linalg.contract {{.*}}<{promote_operands = [0, 1], promoted_padding = [4, 1], serial = [0, 0, 4], thread = [4, 4, 0]}>
//       CHECK:   linalg.generic {{.*}}<{key_tile = 64 : i64, partial_reduction = [0, 32], serial = [0, 0], thread = [1, 4], workgroup = [64, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 32], serial = [0, 0], thread = [1, 4]}>
//       CHECK:   linalg.matmul {{.*}}<{promote_operands = [1], promoted_padding = [4], serial = [0, 0, 4], thread = [2, 4, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>

// -----
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @narrow_attention(%q: tensor<96x16xf16>, %k: tensor<80x16xf16>, %v: tensor<80x16xf16>, %bias: tensor<96x80xf32>, %out: tensor<96x16xf32>, %row: tensor<96xf32>) -> tensor<96x16xf32> {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<96x16xf32>) -> tensor<96x16xf32>
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<96xf32>) -> tensor<96xf32>
  %least = linalg.fill ins(%lowest : f32) outs(%row : tensor<96xf32>) -> tensor<96xf32>
  %s = linalg.contract
      indexing_maps = [affine_map<(i, j, d) -> (i, d)>, affine_map<(i, j, d) -> (j, d)>, affine_map<(i, j, d) -> (i, j)>]
      ins(%q, %k : tensor<96x16xf16>, tensor<80x16xf16>) outs(%bias : tensor<96x80xf32>) -> tensor<96x80xf32>
  %max = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%s : tensor<96x80xf32>) outs(%least : tensor<96xf32>) {
  ^bb0(%a: f32, %b: f32):
    %0 = arith.maximumf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<96xf32>
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<96x80xf32>, tensor<96xf32>) outs(%bias : tensor<96x80xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<96x80xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<96x80xf32>) outs(%none : tensor<96xf32>) dimensions = [1]
  %p = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%w, %sum : tensor<96x80xf32>, tensor<96xf32>) outs(%bias : tensor<96x80xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.divf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<96x80xf32>
  %o = linalg.matmul ins(%p, %v : tensor<96x80xf32>, tensor<80x16xf16>) outs(%zeros : tensor<96x16xf32>) -> tensor<96x16xf32>
  return %o : tensor<96x16xf32>
}
// CHECK-LABEL: func @narrow_attention(
//       CHECK:   linalg.contract {{.*}}<{by_warps = true, promote_operands = [0, 1], promoted_padding = [4, 2], serial = [0, 0, 4], thread = [2, 4, 0]}>
//       CHECK:   linalg.generic {{.*}}<{key_tile = 32 : i64, partial_reduction = [0, 16], serial = [0, 0], thread = [1, 4], workgroup = [32, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 16], serial = [0, 0], thread = [1, 4]}>
//       CHECK:   linalg.matmul {{.*}}<{promote_operands = [0, 1], promoted_padding = [4, 4], serial = [0, 0, 4], thread = [1, 4, 0]}>

// -----
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @unknown_features(%q: tensor<3x?xf32>, %k: tensor<10x?xf32>, %v: tensor<10x?xf32>, %bias: tensor<3x10xf32>, %out: tensor<3x?xf32>, %row: tensor<3xf32>) -> tensor<3x?xf32> {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<3x?xf32>) -> tensor<3x?xf32>
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %least = linalg.fill ins(%lowest : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %s = linalg.contract
      indexing_maps = [affine_map<(i, j, d) -> (i, d)>, affine_map<(i, j, d) -> (j, d)>, affine_map<(i, j, d) -> (i, j)>]
      ins(%q, %k : tensor<3x?xf32>, tensor<10x?xf32>) outs(%bias : tensor<3x10xf32>) -> tensor<3x10xf32>
  // expected-decline {{the features have no bound, or their tiles would not fit in shared memory}}
  %max = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%s : tensor<3x10xf32>) outs(%least : tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %0 = arith.maximumf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3xf32>
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<3x10xf32>, tensor<3xf32>) outs(%bias : tensor<3x10xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<3x10xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<3x10xf32>) outs(%none : tensor<3xf32>) dimensions = [1]
  %mixed = linalg.matmul ins(%w, %v : tensor<3x10xf32>, tensor<10x?xf32>) outs(%zeros : tensor<3x?xf32>) -> tensor<3x?xf32>
  %o = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%mixed, %sum : tensor<3x?xf32>, tensor<3xf32>) outs(%out : tensor<3x?xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.divf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3x?xf32>
  return %o : tensor<3x?xf32>
}
// CHECK-LABEL: func @unknown_features(
//       CHECK:   linalg.contract {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0]}>
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [1, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 2]}>
//       CHECK:   linalg.reduce {{.*}}<{serial = [0, 4], thread = [1, 0]}>
//       CHECK:   linalg.matmul {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0], workgroup = [3, 0, 0]}>

// -----
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @scheduled_attention(%q: tensor<3x4xf32>, %k: tensor<10x4xf32>, %v: tensor<10x4xf32>, %bias: tensor<3x10xf32>, %out: tensor<3x4xf32>, %row: tensor<3xf32>) -> tensor<3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %least = linalg.fill ins(%lowest : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %s = linalg.contract
      indexing_maps = [affine_map<(i, j, d) -> (i, d)>, affine_map<(i, j, d) -> (j, d)>, affine_map<(i, j, d) -> (i, j)>] {lowering_config = #iree_gpu.lowering_config<{thread = [1, 1, 0]}>}
      ins(%q, %k : tensor<3x4xf32>, tensor<10x4xf32>) outs(%bias : tensor<3x10xf32>) -> tensor<3x10xf32>
  // expected-decline {{its ops don't share the loops over rows, or one has a schedule}}
  %max = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%s : tensor<3x10xf32>) outs(%least : tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %0 = arith.maximumf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3xf32>
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<3x10xf32>, tensor<3xf32>) outs(%bias : tensor<3x10xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<3x10xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<3x10xf32>) outs(%none : tensor<3xf32>) dimensions = [1]
  %mixed = linalg.matmul ins(%w, %v : tensor<3x10xf32>, tensor<10x4xf32>) outs(%zeros : tensor<3x4xf32>) -> tensor<3x4xf32>
  %o = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%mixed, %sum : tensor<3x4xf32>, tensor<3xf32>) outs(%out : tensor<3x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.divf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3x4xf32>
  return %o : tensor<3x4xf32>
}
// CHECK-LABEL: func @scheduled_attention(
//       CHECK:   linalg.contract {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0]}>
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [1, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 2]}>
//       CHECK:   linalg.reduce {{.*}}<{serial = [0, 4], thread = [1, 0]}>
//       CHECK:   linalg.matmul {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0], workgroup = [3, 0, 0]}>

// -----
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @another_reduction(%q: tensor<3x5xf32>, %k: tensor<10x5xf32>, %v: tensor<10x5xf32>, %bias: tensor<3x10xf32>, %out: tensor<3x5xf32>, %row: tensor<3xf32>) -> tensor<3x5xf32> {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<3x5xf32>) -> tensor<3x5xf32>
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %least = linalg.fill ins(%lowest : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %s = linalg.contract
      indexing_maps = [affine_map<(i, j, d) -> (i, d)>, affine_map<(i, j, d) -> (j, d)>, affine_map<(i, j, d) -> (i, j)>]
      ins(%q, %k : tensor<3x5xf32>, tensor<10x5xf32>) outs(%bias : tensor<3x10xf32>) -> tensor<3x10xf32>
  // expected-decline {{it shares its blocks with another reduction}}
  %max = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%s : tensor<3x10xf32>) outs(%least : tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %0 = arith.maximumf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3xf32>
  %norm = linalg.reduce { arith.addf } ins(%q : tensor<3x5xf32>) outs(%max : tensor<3xf32>) dimensions = [1]
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<3x10xf32>, tensor<3xf32>) outs(%bias : tensor<3x10xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<3x10xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<3x10xf32>) outs(%none : tensor<3xf32>) dimensions = [1]
  %mixed = linalg.matmul ins(%w, %v : tensor<3x10xf32>, tensor<10x5xf32>) outs(%zeros : tensor<3x5xf32>) -> tensor<3x5xf32>
  %o = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%mixed, %sum : tensor<3x5xf32>, tensor<3xf32>) outs(%out : tensor<3x5xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.divf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3x5xf32>
  return %o : tensor<3x5xf32>
}
// CHECK-LABEL: func @another_reduction(
//       CHECK:   linalg.contract {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0]}>
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 4], thread = [1, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{serial = [0, 4], thread = [1, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 2]}>
//       CHECK:   linalg.reduce {{.*}}<{serial = [0, 4], thread = [1, 0]}>
//       CHECK:   linalg.matmul {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0], workgroup = [3, 0, 0]}>

// -----
func.func @after_a_product(%a: tensor<4x4xf32>, %b: tensor<4x64xf32>, %c: tensor<4x64xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{the op is no maximum}}
  %p = linalg.matmul ins(%a, %b : tensor<4x4xf32>, tensor<4x64xf32>) outs(%c : tensor<4x64xf32>) -> tensor<4x64xf32>
  // expected-decline {{the op shares its blocks with a product or a window}}
  %y = linalg.reduce { arith.addf } ins(%p : tensor<4x64xf32>) outs(%init : tensor<4xf32>) dimensions = [1]
  return %y : tensor<4xf32>
}
// CHECK-LABEL: func @after_a_product(
//       CHECK:   linalg.matmul {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [4, 0]}>
