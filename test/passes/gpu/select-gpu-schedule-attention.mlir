// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --select-gpu-schedule %s | filecheck %s

// The scores and the weights take 64 rows of 32 + 8 elements, and the maxima and the sums 64 + 8 each.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_scratch_size = 21056}>
func.func @fewer_keys(%q: tensor<?x4xf32>, %k: tensor<4x?xf32>, %bias: tensor<?x?xf32>, %row: tensor<?xf32>)
    -> tensor<?xf32> attributes {hal.executable.target = #gpu} {
  %s = linalg.matmul ins(%q, %k : tensor<?x4xf32>, tensor<4x?xf32>) outs(%bias : tensor<?x?xf32>) -> tensor<?x?xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<?x?xf32>) outs(%row : tensor<?xf32>) dimensions = [1]
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<?x?xf32>, tensor<?xf32>) outs(%bias : tensor<?x?xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<?x?xf32>
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<?xf32>) -> tensor<?xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<?x?xf32>) outs(%none : tensor<?xf32>) dimensions = [1]
  return %sum : tensor<?xf32>
}
// CHECK-LABEL: func @fewer_keys(
//       CHECK:   linalg.matmul {{.*}}<{promote_operands = [0, 1], promoted_padding = [4, 4], serial = [0, 0, 4], thread = [4, 4, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{key_tile = 32 : i64, partial_reduction = [0, 16], serial = [0, 0], thread = [1, 4], workgroup = [64, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>
//       CHECK:   linalg.fill ins(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 16], serial = [0, 0], thread = [1, 4]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_scratch_size = 10560}>
func.func @fewer_queries(%q: tensor<?x4xf32>, %k: tensor<4x?xf32>, %bias: tensor<?x?xf32>, %row: tensor<?xf32>)
    -> tensor<?xf32> attributes {hal.executable.target = #gpu} {
  %s = linalg.matmul ins(%q, %k : tensor<?x4xf32>, tensor<4x?xf32>) outs(%bias : tensor<?x?xf32>) -> tensor<?x?xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<?x?xf32>) outs(%row : tensor<?xf32>) dimensions = [1]
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<?x?xf32>, tensor<?xf32>) outs(%bias : tensor<?x?xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<?x?xf32>
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<?xf32>) -> tensor<?xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<?x?xf32>) outs(%none : tensor<?xf32>) dimensions = [1]
  return %sum : tensor<?xf32>
}
// CHECK-LABEL: func @fewer_queries(
//       CHECK:   linalg.matmul {{.*}}<{promote_operands = [0, 1], promoted_padding = [4, 4], serial = [0, 0, 4], thread = [2, 4, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{key_tile = 32 : i64, partial_reduction = [0, 16], serial = [0, 0], thread = [1, 4], workgroup = [32, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>
//       CHECK:   linalg.fill ins(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 16], serial = [0, 0], thread = [1, 4]}>

// -----
// A row has at least two threads.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_scratch_size = 6464, block_threads = 32}>
func.func @fewest_keys(%q: tensor<?x4xf32>, %k: tensor<4x?xf32>, %bias: tensor<?x?xf32>, %row: tensor<?xf32>)
    -> tensor<?xf32> attributes {hal.executable.target = #gpu} {
  %s = linalg.matmul ins(%q, %k : tensor<?x4xf32>, tensor<4x?xf32>) outs(%bias : tensor<?x?xf32>) -> tensor<?x?xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<?x?xf32>) outs(%row : tensor<?xf32>) dimensions = [1]
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<?x?xf32>, tensor<?xf32>) outs(%bias : tensor<?x?xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<?x?xf32>
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<?xf32>) -> tensor<?xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<?x?xf32>) outs(%none : tensor<?xf32>) dimensions = [1]
  return %sum : tensor<?xf32>
}
// CHECK-LABEL: func @fewest_keys(
//       CHECK:   linalg.matmul {{.*}}<{promote_operands = [0, 1], promoted_padding = [4, 4], serial = [0, 0, 4], thread = [4, 4, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{key_tile = 16 : i64, partial_reduction = [0, 8], serial = [0, 0], thread = [1, 4], workgroup = [32, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>
//       CHECK:   linalg.fill ins(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 8], serial = [0, 0], thread = [1, 4]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_scratch_size = 3264}>
func.func @smallest_tile(%q: tensor<?x4xf32>, %k: tensor<4x?xf32>, %bias: tensor<?x?xf32>, %row: tensor<?xf32>)
    -> tensor<?xf32> attributes {hal.executable.target = #gpu} {
  %s = linalg.matmul ins(%q, %k : tensor<?x4xf32>, tensor<4x?xf32>) outs(%bias : tensor<?x?xf32>) -> tensor<?x?xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<?x?xf32>) outs(%row : tensor<?xf32>) dimensions = [1]
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<?x?xf32>, tensor<?xf32>) outs(%bias : tensor<?x?xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<?x?xf32>
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<?xf32>) -> tensor<?xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<?x?xf32>) outs(%none : tensor<?xf32>) dimensions = [1]
  return %sum : tensor<?xf32>
}
// CHECK-LABEL: func @smallest_tile(
//       CHECK:   linalg.matmul {{.*}}<{promote_operands = [0, 1], promoted_padding = [4, 4], serial = [0, 0, 4], thread = [1, 4, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{key_tile = 16 : i64, partial_reduction = [0, 16], serial = [0, 0], thread = [1, 2], workgroup = [16, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>
//       CHECK:   linalg.fill ins(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 16], serial = [0, 0], thread = [1, 2]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_scratch_size = 3263}>
func.func @smallest_tile_lacks_a_byte(%q: tensor<?x4xf32>, %k: tensor<4x?xf32>, %bias: tensor<?x?xf32>, %row: tensor<?xf32>)
    -> tensor<?xf32> attributes {hal.executable.target = #gpu} {
  %s = linalg.matmul ins(%q, %k : tensor<?x4xf32>, tensor<4x?xf32>) outs(%bias : tensor<?x?xf32>) -> tensor<?x?xf32>
  // expected-decline {{the features have no bound, or their tiles would not fit in shared memory}}
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<?x?xf32>) outs(%row : tensor<?xf32>) dimensions = [1]
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<?x?xf32>, tensor<?xf32>) outs(%bias : tensor<?x?xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<?x?xf32>
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<?xf32>) -> tensor<?xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<?x?xf32>) outs(%none : tensor<?xf32>) dimensions = [1]
  return %sum : tensor<?xf32>
}
// CHECK-LABEL: func @smallest_tile_lacks_a_byte(
//       CHECK:   linalg.matmul {{.*}}<{serial = [0, 0, 4], thread = [1, 4, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{serial = [0, 4], thread = [1, 0]}>
//       CHECK:   linalg.generic {{.*}}>) {
//       CHECK:   linalg.fill ins(
//       CHECK:   linalg.reduce {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [1, 0]}>

// -----
// A shrunk machine has one tile, whatever its room for temporaries.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 4, shared_scratch_size = 0}>
func.func @tiny_tile(%q: tensor<?x4xf32>, %k: tensor<4x?xf32>, %bias: tensor<?x?xf32>, %row: tensor<?xf32>)
    -> tensor<?xf32> attributes {hal.executable.target = #gpu} {
  %s = linalg.matmul ins(%q, %k : tensor<?x4xf32>, tensor<4x?xf32>) outs(%bias : tensor<?x?xf32>) -> tensor<?x?xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<?x?xf32>) outs(%row : tensor<?xf32>) dimensions = [1]
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<?x?xf32>, tensor<?xf32>) outs(%bias : tensor<?x?xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<?x?xf32>
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<?xf32>) -> tensor<?xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<?x?xf32>) outs(%none : tensor<?xf32>) dimensions = [1]
  return %sum : tensor<?xf32>
}
// CHECK-LABEL: func @tiny_tile(
//       CHECK:   linalg.matmul {{.*}}<{promote_operands = [0, 1], promoted_padding = [4, 4], serial = [0, 0, 4], thread = [1, 4, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{key_tile = 4 : i64, partial_reduction = [0, 4], serial = [0, 0], thread = [1, 2], workgroup = [2, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>
//       CHECK:   linalg.fill ins(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 4], serial = [0, 0], thread = [1, 2]}>

// -----
// The scores and the weights count once for each sweep. The keys are turned over on their way, and so count twice.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_memory_size = 11492}>
func.func @two_sweeps_just_fit(%q: tensor<?x4xf32>, %scale: tensor<f32>, %k: tensor<24x4xf32>, %kt: tensor<4x24xf32>,
    %bias: tensor<?x24xf32>, %row: tensor<?xf32>, %v: tensor<24x2xf32>, %out: tensor<?x2xf32>)
    -> tensor<?x2xf32> attributes {hal.executable.target = #gpu} {
  %scaled = linalg.generic {indexing_maps = [affine_map<(i, d) -> (i, d)>, affine_map<(i, d) -> ()>, affine_map<(i, d) -> (i, d)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%q, %scale : tensor<?x4xf32>, tensor<f32>) outs(%q : tensor<?x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<?x4xf32>
  %turned = linalg.generic {indexing_maps = [affine_map<(d, j) -> (j, d)>, affine_map<(d, j) -> (d, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%k : tensor<24x4xf32>) outs(%kt : tensor<4x24xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.negf %in : f32
    linalg.yield %0 : f32
  } -> tensor<4x24xf32>
  %s = linalg.generic {indexing_maps = [affine_map<(i, j, d) -> (i, d)>, affine_map<(i, j, d) -> (d, j)>, affine_map<(i, j, d) -> ()>, affine_map<(i, j, d) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%scaled, %turned, %scale : tensor<?x4xf32>, tensor<4x24xf32>, tensor<f32>) outs(%bias : tensor<?x24xf32>) {
  ^bb0(%in0: f32, %in1: f32, %in2: f32, %old: f32):
    %0 = arith.mulf %in0, %in2 : f32
    %1 = arith.mulf %0, %in1 : f32
    %2 = arith.addf %old, %1 : f32
    linalg.yield %2 : f32
  } -> tensor<?x24xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<?x24xf32>) outs(%row : tensor<?xf32>) dimensions = [1]
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<?x24xf32>, tensor<?xf32>) outs(%bias : tensor<?x24xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<?x24xf32>
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<?xf32>) -> tensor<?xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<?x24xf32>) outs(%none : tensor<?xf32>) dimensions = [1]
  %one = arith.constant 1.0 : f32
  %inverse = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%sum : tensor<?xf32>) outs(%row : tensor<?xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.divf %one, %in : f32
    linalg.yield %0 : f32
  } -> tensor<?xf32>
  %shares = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%w, %inverse : tensor<?x24xf32>, tensor<?xf32>) outs(%bias : tensor<?x24xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<?x24xf32>
  %y = linalg.matmul ins(%shares, %v : tensor<?x24xf32>, tensor<24x2xf32>) outs(%out : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}
// CHECK-LABEL: func @two_sweeps_just_fit(
//       CHECK:   linalg.generic {{.*}}>) {
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [0], promoted_padding = [1]}>
//       CHECK:   linalg.generic {{.*}}<{promote_operands = [0, 1], promoted_padding = [4, 4], serial = [0, 0, 4], thread = [1, 4, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{key_tile = 16 : i64, partial_reduction = [0, 16], serial = [0, 0], thread = [1, 2], workgroup = [16, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>
//       CHECK:   linalg.fill ins(
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 16], serial = [0, 0], thread = [1, 2]}>
//       CHECK:   linalg.generic {{.*}}>) {
//       CHECK:   linalg.generic {{.*}}>) {
//       CHECK:   linalg.matmul {{.*}}<{promote_operands = [0, 1], promoted_padding = [4, 4], serial = [0, 0, 4], thread = [1, 2, 0]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_memory_size = 11491}>
func.func @two_sweeps_lack_a_byte(%q: tensor<?x4xf32>, %scale: tensor<f32>, %k: tensor<24x4xf32>, %kt: tensor<4x24xf32>,
    %bias: tensor<?x24xf32>, %row: tensor<?xf32>, %v: tensor<24x2xf32>, %out: tensor<?x2xf32>)
    -> tensor<?x2xf32> attributes {hal.executable.target = #gpu} {
  %scaled = linalg.generic {indexing_maps = [affine_map<(i, d) -> (i, d)>, affine_map<(i, d) -> ()>, affine_map<(i, d) -> (i, d)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%q, %scale : tensor<?x4xf32>, tensor<f32>) outs(%q : tensor<?x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<?x4xf32>
  %turned = linalg.generic {indexing_maps = [affine_map<(d, j) -> (j, d)>, affine_map<(d, j) -> (d, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%k : tensor<24x4xf32>) outs(%kt : tensor<4x24xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.negf %in : f32
    linalg.yield %0 : f32
  } -> tensor<4x24xf32>
  %s = linalg.generic {indexing_maps = [affine_map<(i, j, d) -> (i, d)>, affine_map<(i, j, d) -> (d, j)>, affine_map<(i, j, d) -> ()>, affine_map<(i, j, d) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%scaled, %turned, %scale : tensor<?x4xf32>, tensor<4x24xf32>, tensor<f32>) outs(%bias : tensor<?x24xf32>) {
  ^bb0(%in0: f32, %in1: f32, %in2: f32, %old: f32):
    %0 = arith.mulf %in0, %in2 : f32
    %1 = arith.mulf %0, %in1 : f32
    %2 = arith.addf %old, %1 : f32
    linalg.yield %2 : f32
  } -> tensor<?x24xf32>
  // expected-decline {{the features have no bound, or their tiles would not fit in shared memory}}
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<?x24xf32>) outs(%row : tensor<?xf32>) dimensions = [1]
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<?x24xf32>, tensor<?xf32>) outs(%bias : tensor<?x24xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<?x24xf32>
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<?xf32>) -> tensor<?xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<?x24xf32>) outs(%none : tensor<?xf32>) dimensions = [1]
  %one = arith.constant 1.0 : f32
  %inverse = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%sum : tensor<?xf32>) outs(%row : tensor<?xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.divf %one, %in : f32
    linalg.yield %0 : f32
  } -> tensor<?xf32>
  %shares = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%w, %inverse : tensor<?x24xf32>, tensor<?xf32>) outs(%bias : tensor<?x24xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<?x24xf32>
  %y = linalg.matmul ins(%shares, %v : tensor<?x24xf32>, tensor<24x2xf32>) outs(%out : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}
// CHECK-LABEL: func @two_sweeps_lack_a_byte(
//       CHECK:   linalg.generic {{.*}}>) {
//       CHECK:   linalg.generic {{.*}}>) {
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{serial = [0, 4], thread = [1, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>
//       CHECK:   linalg.fill ins(
//       CHECK:   linalg.reduce {{.*}}<{serial = [0, 4], thread = [1, 0]}>
//       CHECK:   linalg.generic {{.*}}>) {
//       CHECK:   linalg.generic {{.*}}>) {
//       CHECK:   linalg.matmul {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0], workgroup = [32, 0, 0]}>

// -----
// The matrices of a warp are whole ones of 16 by 16, and its sums have a copy. A sum from any start takes a second sweep.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_memory_size = 9112}>
func.func @warps_just_fit(%q: tensor<2x3x5xf16>, %k: tensor<2x?x5xf16>, %bias: tensor<2x3x?xf32>, %row: tensor<2x3xf32>)
    -> tensor<2x3xf32> attributes {hal.executable.target = #gpu} {
  %s = linalg.contract indexing_maps = [affine_map<(b, i, j, d) -> (b, i, d)>, affine_map<(b, i, j, d) -> (b, j, d)>, affine_map<(b, i, j, d) -> (b, i, j)>]
      ins(%q, %k : tensor<2x3x5xf16>, tensor<2x?x5xf16>) outs(%bias : tensor<2x3x?xf32>) -> tensor<2x3x?xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x3x?xf32>) outs(%row : tensor<2x3xf32>) dimensions = [2]
  %w = linalg.generic {indexing_maps = [affine_map<(b, i, j) -> (b, i, j)>, affine_map<(b, i, j) -> (b, i)>, affine_map<(b, i, j) -> (b, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%s, %max : tensor<2x3x?xf32>, tensor<2x3xf32>) outs(%bias : tensor<2x3x?xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x3x?xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<2x3x?xf32>) outs(%row : tensor<2x3xf32>) dimensions = [2]
  return %sum : tensor<2x3xf32>
}
// CHECK-LABEL: func @warps_just_fit(
//       CHECK:   linalg.contract {{.*}}<{by_warps = true, promote_operands = [0, 1], promoted_padding = [4, 2], serial = [0, 0, 0, 4], thread = [1, 1, 4, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{key_tile = 16 : i64, partial_reduction = [0, 0, 16], serial = [0, 0, 0], thread = [1, 1, 4], workgroup = [1, 32, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 1, 4]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 0, 16], serial = [0, 0, 0], thread = [1, 1, 4]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_memory_size = 9111}>
func.func @warps_lack_a_byte(%q: tensor<2x3x5xf16>, %k: tensor<2x?x5xf16>, %bias: tensor<2x3x?xf32>, %row: tensor<2x3xf32>)
    -> tensor<2x3xf32> attributes {hal.executable.target = #gpu} {
  %s = linalg.contract indexing_maps = [affine_map<(b, i, j, d) -> (b, i, d)>, affine_map<(b, i, j, d) -> (b, j, d)>, affine_map<(b, i, j, d) -> (b, i, j)>]
      ins(%q, %k : tensor<2x3x5xf16>, tensor<2x?x5xf16>) outs(%bias : tensor<2x3x?xf32>) -> tensor<2x3x?xf32>
  // expected-decline {{the features have no bound, or their tiles would not fit in shared memory}}
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x3x?xf32>) outs(%row : tensor<2x3xf32>) dimensions = [2]
  %w = linalg.generic {indexing_maps = [affine_map<(b, i, j) -> (b, i, j)>, affine_map<(b, i, j) -> (b, i)>, affine_map<(b, i, j) -> (b, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%s, %max : tensor<2x3x?xf32>, tensor<2x3xf32>) outs(%bias : tensor<2x3x?xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x3x?xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<2x3x?xf32>) outs(%row : tensor<2x3xf32>) dimensions = [2]
  return %sum : tensor<2x3xf32>
}
// CHECK-LABEL: func @warps_lack_a_byte(
//       CHECK:   linalg.contract {{.*}}<{serial = [0, 0, 0, 4], thread = [1, 1, 1, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0]}>
//       CHECK:   linalg.generic {{.*}}>) {
//       CHECK:   linalg.reduce {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0], workgroup = [2, 3, 0]}>

// -----
// The keys change with the batch. Of the other two loops of rows, the longer has the queries.
func.func @grouped_queries(%q: tensor<4x3x2x2xf32>, %k: tensor<4x6x2xf32>, %bias: tensor<4x3x2x6xf32>, %row: tensor<4x3x2xf32>)
    -> tensor<4x3x2xf32> {
  %s = linalg.contract indexing_maps = [affine_map<(b, g, i, j, d) -> (b, g, i, d)>, affine_map<(b, g, i, j, d) -> (b, j, d)>, affine_map<(b, g, i, j, d) -> (b, g, i, j)>]
      ins(%q, %k : tensor<4x3x2x2xf32>, tensor<4x6x2xf32>) outs(%bias : tensor<4x3x2x6xf32>) -> tensor<4x3x2x6xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<4x3x2x6xf32>) outs(%row : tensor<4x3x2xf32>) dimensions = [3]
  %w = linalg.generic {indexing_maps = [affine_map<(b, g, i, j) -> (b, g, i, j)>, affine_map<(b, g, i, j) -> (b, g, i)>, affine_map<(b, g, i, j) -> (b, g, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%s, %max : tensor<4x3x2x6xf32>, tensor<4x3x2xf32>) outs(%bias : tensor<4x3x2x6xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<4x3x2x6xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<4x3x2x6xf32>) outs(%row : tensor<4x3x2xf32>) dimensions = [3]
  return %sum : tensor<4x3x2xf32>
}
// CHECK-LABEL: func @grouped_queries(
//       CHECK:   linalg.contract {{.*}}<{promote_operands = [0, 1], promoted_padding = [4, 1], serial = [0, 0, 0, 0, 4], thread = [1, 1, 1, 4, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{key_tile = 64 : i64, partial_reduction = [0, 0, 0, 32], serial = [0, 0, 0, 0], thread = [1, 1, 1, 4], workgroup = [1, 64, 1, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 1, 1, 4]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 0, 0, 32], serial = [0, 0, 0, 0], thread = [1, 1, 1, 4]}>

// -----
func.func @unknown_loop_is_the_longest(%q: tensor<?x3x2xf32>, %k: tensor<6x2xf32>, %bias: tensor<?x3x6xf32>,
    %row: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %s = linalg.contract indexing_maps = [affine_map<(g, i, j, d) -> (g, i, d)>, affine_map<(g, i, j, d) -> (j, d)>, affine_map<(g, i, j, d) -> (g, i, j)>]
      ins(%q, %k : tensor<?x3x2xf32>, tensor<6x2xf32>) outs(%bias : tensor<?x3x6xf32>) -> tensor<?x3x6xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<?x3x6xf32>) outs(%row : tensor<?x3xf32>) dimensions = [2]
  %w = linalg.generic {indexing_maps = [affine_map<(g, i, j) -> (g, i, j)>, affine_map<(g, i, j) -> (g, i)>, affine_map<(g, i, j) -> (g, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%s, %max : tensor<?x3x6xf32>, tensor<?x3xf32>) outs(%bias : tensor<?x3x6xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<?x3x6xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<?x3x6xf32>) outs(%row : tensor<?x3xf32>) dimensions = [2]
  return %sum : tensor<?x3xf32>
}
// CHECK-LABEL: func @unknown_loop_is_the_longest(
//       CHECK:   linalg.contract {{.*}}<{promote_operands = [0, 1], promoted_padding = [4, 1], serial = [0, 0, 0, 4], thread = [1, 1, 4, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{key_tile = 64 : i64, partial_reduction = [0, 0, 32], serial = [0, 0, 0], thread = [1, 1, 4], workgroup = [64, 1, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 1, 4]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 0, 32], serial = [0, 0, 0], thread = [1, 1, 4]}>

// -----
// No two rows share keys, so the tensor cores would be nearly idle. A thread has at least two keys.
func.func @one_query_for_each_head(%q: tensor<2x4xf16>, %k: tensor<2x6x4xf16>, %bias: tensor<2x6xf32>, %row: tensor<2xf32>)
    -> tensor<2xf32> {
  %s = linalg.contract indexing_maps = [affine_map<(h, j, d) -> (h, d)>, affine_map<(h, j, d) -> (h, j, d)>, affine_map<(h, j, d) -> (h, j)>]
      ins(%q, %k : tensor<2x4xf16>, tensor<2x6x4xf16>) outs(%bias : tensor<2x6xf32>) -> tensor<2x6xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x6xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
  %w = linalg.generic {indexing_maps = [affine_map<(h, j) -> (h, j)>, affine_map<(h, j) -> (h)>, affine_map<(h, j) -> (h, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x6xf32>, tensor<2xf32>) outs(%bias : tensor<2x6xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x6xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<2x6xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
  return %sum : tensor<2xf32>
}
// CHECK-LABEL: func @one_query_for_each_head(
//       CHECK:   linalg.contract {{.*}}<{promote_operands = [0, 1], promoted_padding = [4, 2], serial = [0, 0, 4], thread = [1, 4, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{key_tile = 64 : i64, partial_reduction = [0, 64], serial = [0, 0], thread = [1, 2], workgroup = [1, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 64], serial = [0, 0], thread = [1, 2]}>

// -----
// With no loop over rows there is nothing to share, and the ops are ordinary reductions.
func.func @one_row(%q: tensor<4xf32>, %k: tensor<6x4xf32>, %bias: tensor<6xf32>, %row: tensor<f32>, %v: tensor<6xf32>) -> tensor<f32> {
  %s = linalg.contract indexing_maps = [affine_map<(j, d) -> (d)>, affine_map<(j, d) -> (j, d)>, affine_map<(j, d) -> (j)>]
      ins(%q, %k : tensor<4xf32>, tensor<6x4xf32>) outs(%bias : tensor<6xf32>) -> tensor<6xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<6xf32>) outs(%row : tensor<f32>) dimensions = [0]
  %w = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>, affine_map<(j) -> ()>, affine_map<(j) -> (j)>],
      iterator_types = ["parallel"]}
      ins(%s, %max : tensor<6xf32>, tensor<f32>) outs(%bias : tensor<6xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<6xf32>
  %y = linalg.dot ins(%w, %v : tensor<6xf32>, tensor<6xf32>) outs(%row : tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
// CHECK-LABEL: func @one_row(
//       CHECK:   linalg.contract {{.*}}<{serial = [0, 4], thread = [1, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [8], serial = [0], thread = [2]}>
//       CHECK:   linalg.generic {{.*}}>) {
//       CHECK:   linalg.dot {{.*}}<{partial_reduction = [8], serial = [0], thread = [2], workgroup = [6]}>

// -----
// A row of six keys is two runs, so 64 queries give two rows to each of 64 threads. Their producer is not turned over.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 64}>
func.func @tail_of_a_run_counts(%q: tensor<?x2xf32>, %k: tensor<2x6xf32>, %bias: tensor<?x6xf32>, %row: tensor<?xf32>,
    %v: tensor<6x2xf32>) -> tensor<?x2xf32> attributes {hal.executable.target = #gpu} {
  %scaled = linalg.negf ins(%q : tensor<?x2xf32>) outs(%q : tensor<?x2xf32>) -> tensor<?x2xf32>
  %s = linalg.matmul ins(%scaled, %k : tensor<?x2xf32>, tensor<2x6xf32>) outs(%bias : tensor<?x6xf32>) -> tensor<?x6xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<?x6xf32>) outs(%row : tensor<?xf32>) dimensions = [1]
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<?x6xf32>, tensor<?xf32>) outs(%bias : tensor<?x6xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<?x6xf32>
  %y = linalg.matmul ins(%w, %v : tensor<?x6xf32>, tensor<6x2xf32>) outs(%q : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}
// CHECK-LABEL: func @tail_of_a_run_counts(
//       CHECK:   linalg.elementwise <negf> ins(
//       CHECK:   linalg.matmul {{.*}}<{promote_operands = [0, 1], promoted_padding = [4, 4], serial = [0, 0, 4], thread = [2, 4, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{key_tile = 64 : i64, partial_reduction = [0, 32], serial = [0, 0], thread = [1, 4], workgroup = [64, 0]}>
//       CHECK:   linalg.generic {{.*}}>) {
//       CHECK:   linalg.matmul {{.*}}<{promote_operands = [0, 1], promoted_padding = [4, 4], serial = [0, 0, 4], thread = [1, 2, 0]}>

// -----
// The mask and the ops on the result have threads. The weights are computed as the product copies them.
func.func @ops_beside_the_products(%q: tensor<3x2xf32>, %k: tensor<2x8xf32>, %bias: tensor<3x8xf32>, %mask: tensor<3x8xf32>,
    %row: tensor<3xf32>, %v: tensor<8x2xf32>) -> tensor<3x2xf32> {
  %s = linalg.matmul ins(%q, %k : tensor<3x2xf32>, tensor<2x8xf32>) outs(%bias : tensor<3x8xf32>) -> tensor<3x8xf32>
  %masked = linalg.add ins(%s, %mask : tensor<3x8xf32>, tensor<3x8xf32>) outs(%bias : tensor<3x8xf32>) -> tensor<3x8xf32>
  %max = linalg.reduce { arith.maximumf } ins(%masked : tensor<3x8xf32>) outs(%row : tensor<3xf32>) dimensions = [1]
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%masked, %max : tensor<3x8xf32>, tensor<3xf32>) outs(%bias : tensor<3x8xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<3x8xf32>
  %y = linalg.matmul ins(%w, %v : tensor<3x8xf32>, tensor<8x2xf32>) outs(%q : tensor<3x2xf32>) -> tensor<3x2xf32>
  %scaled = linalg.negf ins(%y : tensor<3x2xf32>) outs(%q : tensor<3x2xf32>) -> tensor<3x2xf32>
  %out = linalg.abs ins(%scaled : tensor<3x2xf32>) outs(%q : tensor<3x2xf32>) -> tensor<3x2xf32>
  return %out : tensor<3x2xf32>
}
// CHECK-LABEL: func @ops_beside_the_products(
//       CHECK:   linalg.matmul {{.*}}<{promote_operands = [0, 1], promoted_padding = [4, 4], serial = [0, 0, 4], thread = [1, 4, 0]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 4]}>
//       CHECK:   linalg.reduce {{.*}}<{key_tile = 64 : i64, partial_reduction = [0, 32], serial = [0, 0], thread = [1, 4], workgroup = [64, 0]}>
//       CHECK:   linalg.generic {{.*}}>) {
//       CHECK:   linalg.matmul {{.*}}<{promote_operands = [0, 1], promoted_padding = [4, 4], serial = [0, 0, 4], thread = [1, 2, 0]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 2]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 2]}>

// -----
func.func @sum_of_all_rows(%q: tensor<3x2xf32>, %k: tensor<2x8xf32>, %bias: tensor<3x8xf32>, %row: tensor<3xf32>,
    %total: tensor<f32>) -> tensor<f32> {
  %s = linalg.matmul ins(%q, %k : tensor<3x2xf32>, tensor<2x8xf32>) outs(%bias : tensor<3x8xf32>) -> tensor<3x8xf32>
  // expected-decline {{its ops don't share the loops over rows, or one has a schedule}}
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<3x8xf32>) outs(%row : tensor<3xf32>) dimensions = [1]
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<3x8xf32>, tensor<3xf32>) outs(%bias : tensor<3x8xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<3x8xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<3x8xf32>) outs(%total : tensor<f32>) dimensions = [0, 1]
  return %sum : tensor<f32>
}
// CHECK-LABEL: func @sum_of_all_rows(
//       CHECK:   linalg.matmul {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [3, 0]}>
//       CHECK:   linalg.generic {{.*}}>) {
//       CHECK:   linalg.reduce {{.*}}<{serial = [1, 4], thread = [0, 0]}>

// -----
// The scale of a query is not copied. Only the last loop of the features is unrolled.
func.func @features_in_two_loops(%q: tensor<3x2x2xf32>, %scale: tensor<3xf32>, %k: tensor<4x2x2xf32>, %bias: tensor<3x4xf32>)
    -> tensor<3xf32> {
  %scaled = linalg.generic {indexing_maps = [affine_map<(i, d, e) -> (i, d, e)>, affine_map<(i, d, e) -> (i)>, affine_map<(i, d, e) -> (i, d, e)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%q, %scale : tensor<3x2x2xf32>, tensor<3xf32>) outs(%q : tensor<3x2x2xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<3x2x2xf32>
  %s = linalg.contract indexing_maps = [affine_map<(i, j, d, e) -> (i, d, e)>, affine_map<(i, j, d, e) -> (j, d, e)>, affine_map<(i, j, d, e) -> (i, j)>]
      ins(%scaled, %k : tensor<3x2x2xf32>, tensor<4x2x2xf32>) outs(%bias : tensor<3x4xf32>) -> tensor<3x4xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<3x4xf32>) outs(%scale : tensor<3xf32>) dimensions = [1]
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<3x4xf32>, tensor<3xf32>) outs(%bias : tensor<3x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<3x4xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<3x4xf32>) outs(%scale : tensor<3xf32>) dimensions = [1]
  return %sum : tensor<3xf32>
}
// CHECK-LABEL: func @features_in_two_loops(
//       CHECK:   linalg.generic {{.*}}>) {
//       CHECK:   linalg.contract {{.*}}<{promote_operands = [0, 1], promoted_padding = [4, 1], serial = [0, 0, 1, 4], thread = [1, 4, 0, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{key_tile = 64 : i64, partial_reduction = [0, 32], serial = [0, 0], thread = [1, 4], workgroup = [64, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 32], serial = [0, 0], thread = [1, 4]}>

// -----
// The turned keys have another user, so they are not made on the way to shared memory.
func.func @turned_keys_are_returned(%k: tensor<4x2xf32>, %kt: tensor<2x4xf32>, %q: tensor<3x2xf32>, %bias: tensor<3x4xf32>,
    %row: tensor<3xf32>) -> (tensor<2x4xf32>, tensor<3xf32>) {
  %turned = linalg.transpose ins(%k : tensor<4x2xf32>) outs(%kt : tensor<2x4xf32>) permutation = [1, 0]
  %s = linalg.matmul ins(%q, %turned : tensor<3x2xf32>, tensor<2x4xf32>) outs(%bias : tensor<3x4xf32>) -> tensor<3x4xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<3x4xf32>) outs(%row : tensor<3xf32>) dimensions = [1]
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<3x4xf32>, tensor<3xf32>) outs(%bias : tensor<3x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<3x4xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<3x4xf32>) outs(%row : tensor<3xf32>) dimensions = [1]
  return %turned, %sum : tensor<2x4xf32>, tensor<3xf32>
}
// CHECK-LABEL: func @turned_keys_are_returned(
//       CHECK:   linalg.transpose {{.*}}<{thread = [1, 4], workgroup = [2, 4]}>
//       CHECK:   linalg.matmul {{.*}}<{promote_operands = [0, 1], promoted_padding = [4, 4], serial = [0, 0, 4], thread = [1, 4, 0]}>
//       CHECK:   linalg.reduce {{.*}}<{key_tile = 64 : i64, partial_reduction = [0, 32], serial = [0, 0], thread = [1, 4], workgroup = [64, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4]}>
//       CHECK:   linalg.reduce {{.*}}<{partial_reduction = [0, 32], serial = [0, 0], thread = [1, 4]}>
