// RUN: tensorc-opt --split-input-file --decompose-composite-ops --canonicalize %s \
// RUN:   --find-attention --tile-attention --canonicalize --mlir-print-local-scope | filecheck %s

// The sizes of parts, blocks and tiles. With 8-byte vectors and six registers, a part has 16 keys, and a block 4 queries as
// lanes or else 16.

func.func @one_part_of_keys(%q: tensor<1x4xf32>, %k: tensor<16x4xf32>, %v: tensor<16x4xf32>) -> tensor<1x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", native_vector_size = 8, vector_registers = 6, parallelism = 3}>} {
  %scale = arith.constant 0.5 : f32
  // expected-decline {{the keys are few}}
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>, affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]}
      ins(%q, %k, %v, %scale : tensor<1x4xf32>, tensor<16x4xf32>, tensor<16x4xf32>, f32) outs(%q : tensor<1x4xf32>) {
  ^bb0(%x: f32):
    iree_linalg_ext.yield %x : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
// CHECK-LABEL: func @one_part_of_keys(
//   CHECK-NOT:   scf.forall
//       CHECK:   return

// -----
// A part has 1024 keys here, which is more than an unknown number is planned as.
func.func @unknown_keys(%q: tensor<1x4xf32>, %k: tensor<?x4xf32>, %v: tensor<?x4xf32>) -> tensor<1x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", native_vector_size = 512}>} {
  %scale = arith.constant 0.5 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>, affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]}
      ins(%q, %k, %v, %scale : tensor<1x4xf32>, tensor<?x4xf32>, tensor<?x4xf32>, f32) outs(%q : tensor<1x4xf32>) {
  ^bb0(%x: f32):
    iree_linalg_ext.yield %x : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
// CHECK-LABEL: func @unknown_keys(
//       CHECK:   scf.forall {{.+}} = (0) to (%{{.+}}) step (1024) shared_outs
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 8, 0], vector_reduction = [0, 0, 128]>, tensorc.packing = false, tensorc.prefetch = {runs = [1]}, tensorc.vector_loop = 2 : i64}
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0]>}
//       CHECK:   {tensorc.packing = false, tensorc.prefetch = {runs = [1]}}
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0]>, tensorc.vector_loop = 2 : i64}

// -----
// Fewer than eight queries are always few. The items are tasks enough.
func.func @seven_queries_of_many_items(%q: tensor<8x7x4xf32>, %k: tensor<8x17x4xf32>, %v: tensor<8x17x4xf32>) -> tensor<8x7x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", native_vector_size = 8, vector_registers = 6, parallelism = 3}>} {
  %scale = arith.constant 0.5 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(i, r, k, d, v) -> (i, r, d)>, affine_map<(i, r, k, d, v) -> (i, k, d)>, affine_map<(i, r, k, d, v) -> (i, k, v)>, affine_map<(i, r, k, d, v) -> ()>, affine_map<(i, r, k, d, v) -> (i, r, v)>]}
      ins(%q, %k, %v, %scale : tensor<8x7x4xf32>, tensor<8x17x4xf32>, tensor<8x17x4xf32>, f32) outs(%q : tensor<8x7x4xf32>) {
  ^bb0(%x: f32):
    iree_linalg_ext.yield %x : f32
  } -> tensor<8x7x4xf32>
  return %r : tensor<8x7x4xf32>
}
// CHECK-LABEL: func @seven_queries_of_many_items(
//       CHECK:   scf.forall {{.+}} in (8) shared_outs
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 4, 1, 0], vector_reduction = [0, 0, 0, 2]>, tensorc.packing = false, tensorc.prefetch = {runs = [1]}, tensorc.vector_loop = 3 : i64}
//       CHECK:   {tensorc.packing = false, tensorc.prefetch = {runs = [1]}}

// -----
func.func @eight_queries_of_many_items(%q: tensor<8x8x4xf32>, %k: tensor<8x17x4xf32>, %v: tensor<8x17x4xf32>) -> tensor<8x8x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", native_vector_size = 8, vector_registers = 6, parallelism = 3}>} {
  %scale = arith.constant 0.5 : f32
  // expected-decline {{no mask bounds the keys, and the queries are many}}
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(i, r, k, d, v) -> (i, r, d)>, affine_map<(i, r, k, d, v) -> (i, k, d)>, affine_map<(i, r, k, d, v) -> (i, k, v)>, affine_map<(i, r, k, d, v) -> ()>, affine_map<(i, r, k, d, v) -> (i, r, v)>]}
      ins(%q, %k, %v, %scale : tensor<8x8x4xf32>, tensor<8x17x4xf32>, tensor<8x17x4xf32>, f32) outs(%q : tensor<8x8x4xf32>) {
  ^bb0(%x: f32):
    iree_linalg_ext.yield %x : f32
  } -> tensor<8x8x4xf32>
  return %r : tensor<8x8x4xf32>
}
// CHECK-LABEL: func @eight_queries_of_many_items(
//   CHECK-NOT:   scf.forall
//       CHECK:   return

// -----
// 16 queries are one block, and seven items are too few blocks.
func.func @one_block_of_few_items(%q: tensor<7x16x4xf32>, %k: tensor<7x17x4xf32>, %v: tensor<7x17x4xf32>) -> tensor<7x16x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", native_vector_size = 8, vector_registers = 6, parallelism = 3}>} {
  %scale = arith.constant 0.5 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(i, r, k, d, v) -> (i, r, d)>, affine_map<(i, r, k, d, v) -> (i, k, d)>, affine_map<(i, r, k, d, v) -> (i, k, v)>, affine_map<(i, r, k, d, v) -> ()>, affine_map<(i, r, k, d, v) -> (i, r, v)>]}
      ins(%q, %k, %v, %scale : tensor<7x16x4xf32>, tensor<7x17x4xf32>, tensor<7x17x4xf32>, f32) outs(%q : tensor<7x16x4xf32>) {
  ^bb0(%x: f32):
    iree_linalg_ext.yield %x : f32
  } -> tensor<7x16x4xf32>
  return %r : tensor<7x16x4xf32>
}
// CHECK-LABEL: func @one_block_of_few_items(
//       CHECK:   scf.forall {{.+}} in (7) shared_outs

// -----
// They are few enough to go by parts of the keys, but enough to repay a copy.
func.func @eight_queries_are_packed(%q: tensor<8x4xf32>, %k: tensor<17x4xf32>, %v: tensor<17x4xf32>) -> tensor<8x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", native_vector_size = 8, vector_registers = 6, parallelism = 3}>} {
  %scale = arith.constant 0.5 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>, affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]}
      ins(%q, %k, %v, %scale : tensor<8x4xf32>, tensor<17x4xf32>, tensor<17x4xf32>, f32) outs(%q : tensor<8x4xf32>) {
  ^bb0(%x: f32):
    iree_linalg_ext.yield %x : f32
  } -> tensor<8x4xf32>
  return %r : tensor<8x4xf32>
}
// CHECK-LABEL: func @eight_queries_are_packed(
//       CHECK:   scf.forall {{.+}} = (0) to (17) step (16) shared_outs
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0]>}
//   CHECK-NOT:   tensorc.packing
//       CHECK:   return

// -----
func.func @as_many_queries_as_keys(%q: tensor<?x4xf32>) -> tensor<?x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", native_vector_size = 8, vector_registers = 6, parallelism = 3}>} {
  %scale = arith.constant 0.5 : f32
  // expected-decline {{no mask bounds the keys, and the queries are many}}
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>, affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]}
      ins(%q, %q, %q, %scale : tensor<?x4xf32>, tensor<?x4xf32>, tensor<?x4xf32>, f32) outs(%q : tensor<?x4xf32>) {
  ^bb0(%x: f32):
    iree_linalg_ext.yield %x : f32
  } -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
// CHECK-LABEL: func @as_many_queries_as_keys(
//   CHECK-NOT:   scf.forall
//       CHECK:   return

// -----
// A task takes the four inner heads, but not three times as many.
func.func @two_loops_of_heads(%q: tensor<3x4x4x4xf32>, %k: tensor<17x4xf32>, %v: tensor<17x4xf32>) -> tensor<3x4x4x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", native_vector_size = 8, vector_registers = 6, parallelism = 3}>} {
  %scale = arith.constant 0.5 : f32
  %inf = arith.constant 0xFF800000 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(g, h, r, k, d, v) -> (g, h, r, d)>, affine_map<(g, h, r, k, d, v) -> (k, d)>, affine_map<(g, h, r, k, d, v) -> (k, v)>, affine_map<(g, h, r, k, d, v) -> ()>, affine_map<(g, h, r, k, d, v) -> (g, h, r, v)>]}
      ins(%q, %k, %v, %scale : tensor<3x4x4x4xf32>, tensor<17x4xf32>, tensor<17x4xf32>, f32) outs(%q : tensor<3x4x4x4xf32>) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 2 : index
    %key = iree_linalg_ext.index 3 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> tensor<3x4x4x4xf32>
  return %r : tensor<3x4x4x4xf32>
}
// CHECK-LABEL: func @two_loops_of_heads(
//       CHECK:   scf.forall {{.+}} in (3) shared_outs
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<cache_parallel = [0, 1, 0, 0, 0]>, tensorc.prefetch = false}

// -----
// They take turns, however few they may be. The rows are the lanes.
func.func @unknown_heads(%q: tensor<?x20x4xf32>, %k: tensor<20x4xf32>, %v: tensor<20x4xf32>) -> tensor<?x20x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", native_vector_size = 8, vector_registers = 6, parallelism = 3}>} {
  %scale = arith.constant 0.5 : f32
  %inf = arith.constant 0xFF800000 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(h, r, k, d, v) -> (h, r, d)>, affine_map<(h, r, k, d, v) -> (k, d)>, affine_map<(h, r, k, d, v) -> (k, v)>, affine_map<(h, r, k, d, v) -> ()>, affine_map<(h, r, k, d, v) -> (h, r, v)>]}
      ins(%q, %k, %v, %scale : tensor<?x20x4xf32>, tensor<20x4xf32>, tensor<20x4xf32>, f32) outs(%q : tensor<?x20x4xf32>) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 1 : index
    %key = iree_linalg_ext.index 2 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> tensor<?x20x4xf32>
  return %r : tensor<?x20x4xf32>
}
// CHECK-LABEL: func @unknown_heads(
//       CHECK:   scf.forall {{.+}} = (0, 0) to (%{{.+}}, 20) step (1, 4) shared_outs
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<cache_parallel = [0, 0, 0, 0]>, tensorc.prefetch = false}

// -----
// Three rows are less than two vectors, so the keys stay the lanes, and the heads take no turns.
func.func @no_loop_fills_the_lanes(%q: tensor<3x3x3x4xf32>, %k: tensor<17x4xf32>, %v: tensor<17x4xf32>) -> tensor<3x3x3x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", native_vector_size = 8, vector_registers = 6, parallelism = 3}>} {
  %scale = arith.constant 0.5 : f32
  %inf = arith.constant 0xFF800000 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(g, h, r, k, d, v) -> (g, h, r, d)>, affine_map<(g, h, r, k, d, v) -> (k, d)>, affine_map<(g, h, r, k, d, v) -> (k, v)>, affine_map<(g, h, r, k, d, v) -> ()>, affine_map<(g, h, r, k, d, v) -> (g, h, r, v)>]}
      ins(%q, %k, %v, %scale : tensor<3x3x3x4xf32>, tensor<17x4xf32>, tensor<17x4xf32>, f32) outs(%q : tensor<3x3x3x4xf32>) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 2 : index
    %key = iree_linalg_ext.index 3 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> tensor<3x3x3x4xf32>
  return %r : tensor<3x3x3x4xf32>
}
// CHECK-LABEL: func @no_loop_fills_the_lanes(
//       CHECK:   scf.forall {{.+}} in (3) shared_outs
//   CHECK-NOT:   cache_parallel
//       CHECK:   return

// -----
// Lanes along the rows would transpose the mask. Two heads share a block.
func.func @stored_mask(%q: tensor<2x20x4xf32>, %k: tensor<20x4xf32>, %v: tensor<20x4xf32>, %bias: tensor<20x20xf32>) -> tensor<2x20x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", native_vector_size = 8, vector_registers = 6, parallelism = 3}>} {
  %scale = arith.constant 0.5 : f32
  %inf = arith.constant 0xFF800000 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(h, r, k, d, v) -> (h, r, d)>, affine_map<(h, r, k, d, v) -> (k, d)>, affine_map<(h, r, k, d, v) -> (k, v)>, affine_map<(h, r, k, d, v) -> ()>, affine_map<(h, r, k, d, v) -> (r, k)>, affine_map<(h, r, k, d, v) -> (h, r, v)>]}
      ins(%q, %k, %v, %scale, %bias : tensor<2x20x4xf32>, tensor<20x4xf32>, tensor<20x4xf32>, f32, tensor<20x20xf32>) outs(%q : tensor<2x20x4xf32>) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 1 : index
    %key = iree_linalg_ext.index 2 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> tensor<2x20x4xf32>
  return %r : tensor<2x20x4xf32>
}
// CHECK-LABEL: func @stored_mask(
//       CHECK:   scf.forall {{.+}} = (0) to (20) step (8) shared_outs

// -----
// A tile has at most four, so it takes three and then two.
func.func @five_queries(%q: tensor<5x8xf32>, %k: tensor<80x8xf32>, %v: tensor<80x8xf32>) -> tensor<5x8xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %scale = arith.constant 0.5 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>, affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]}
      ins(%q, %k, %v, %scale : tensor<5x8xf32>, tensor<80x8xf32>, tensor<80x8xf32>, f32) outs(%q : tensor<5x8xf32>) {
  ^bb0(%x: f32):
    iree_linalg_ext.yield %x : f32
  } -> tensor<5x8xf32>
  return %r : tensor<5x8xf32>
}
// CHECK-LABEL: func @five_queries(
//       CHECK:   scf.forall {{.+}} = (0) to (80) step (64) shared_outs
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [3, 4, 0], vector_reduction = [0, 0, 8]>, tensorc.packing = false, tensorc.prefetch = {runs = [1]}, tensorc.vector_loop = 2 : i64}
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   {tensorc.packing = false, tensorc.prefetch = {runs = [1]}}
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0]>}

// -----
// Four queries take all of the accumulators.
func.func @one_key_to_a_tile(%q: tensor<4x4xf32>, %k: tensor<17x4xf32>, %v: tensor<17x4xf32>) -> tensor<4x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", native_vector_size = 8, vector_registers = 6, parallelism = 3}>} {
  %scale = arith.constant 0.5 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>, affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]}
      ins(%q, %k, %v, %scale : tensor<4x4xf32>, tensor<17x4xf32>, tensor<17x4xf32>, f32) outs(%q : tensor<4x4xf32>) {
  ^bb0(%x: f32):
    iree_linalg_ext.yield %x : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @one_key_to_a_tile(
//       CHECK:   scf.forall {{.+}} = (0) to (17) step (16) shared_outs
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 1, 0], vector_reduction = [0, 0, 2]>, tensorc.packing = false, tensorc.prefetch = {runs = [1]}, tensorc.vector_loop = 2 : i64}
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   {tensorc.packing = false, tensorc.prefetch = {runs = [1]}}
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0]>}

// -----
// The keys are not contiguous along the sum, so the products are left to select-schedule, and nothing is prefetched.
func.func @transposed_keys(%q: tensor<2x4xf32>, %k: tensor<4x17xf32>, %v: tensor<4x17xf32>) -> tensor<2x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", native_vector_size = 8, vector_registers = 6, parallelism = 3}>} {
  %scale = arith.constant 0.5 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (d, k)>, affine_map<(r, k, d, v) -> (v, k)>, affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]}
      ins(%q, %k, %v, %scale : tensor<2x4xf32>, tensor<4x17xf32>, tensor<4x17xf32>, f32) outs(%q : tensor<2x4xf32>) {
  ^bb0(%x: f32):
    iree_linalg_ext.yield %x : f32
  } -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func @transposed_keys(
//       CHECK:   scf.forall {{.+}} = (0) to (17) step (16) shared_outs
//       CHECK:   {tensorc.packing = false, tensorc.prefetch = {}}
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0]>}

// -----
// The last loop of the merge has one trip, so its lanes are the queries.
func.func @one_element_to_a_key(%q: tensor<2x1xf32>, %k: tensor<17x1xf32>, %v: tensor<17x1xf32>) -> tensor<2x1xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", native_vector_size = 8, vector_registers = 6, parallelism = 3}>} {
  %scale = arith.constant 0.5 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>, affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]}
      ins(%q, %k, %v, %scale : tensor<2x1xf32>, tensor<17x1xf32>, tensor<17x1xf32>, f32) outs(%q : tensor<2x1xf32>) {
  ^bb0(%x: f32):
    iree_linalg_ext.yield %x : f32
  } -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}
// CHECK-LABEL: func @one_element_to_a_key(
//       CHECK:   scf.forall {{.+}} = (0) to (17) step (16) shared_outs
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 2, 0], vector_reduction = [0, 0, 2]>, tensorc.packing = false, tensorc.prefetch = {runs = [1]}, tensorc.vector_loop = 2 : i64}
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   {tensorc.packing = false, tensorc.prefetch = {runs = [1]}}
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0]>}

// -----
// A part has eight keys.
func.func @vectors_of_four_bytes(%q: tensor<1x4xf32>, %k: tensor<17x4xf32>, %v: tensor<17x4xf32>) -> tensor<1x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", native_vector_size = 4}>} {
  %scale = arith.constant 0.5 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>, affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]}
      ins(%q, %k, %v, %scale : tensor<1x4xf32>, tensor<17x4xf32>, tensor<17x4xf32>, f32) outs(%q : tensor<1x4xf32>) {
  ^bb0(%x: f32):
    iree_linalg_ext.yield %x : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
// CHECK-LABEL: func @vectors_of_four_bytes(
//       CHECK:   scf.forall {{.+}} = (0) to (17) step (8) shared_outs
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 2, 0], vector_reduction = [0, 0, 2]>, tensorc.packing = false, tensorc.prefetch = {runs = [1]}, tensorc.vector_loop = 2 : i64}
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0]>}
//       CHECK:   {tensorc.packing = false, tensorc.prefetch = {runs = [1]}}
//       CHECK:   {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0]>, tensorc.vector_loop = 2 : i64}
