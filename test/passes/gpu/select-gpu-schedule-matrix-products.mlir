// RUN: tensorc-opt --split-input-file --select-gpu-schedule --mlir-print-local-scope %s | filecheck %s

// Which factor gives the columns, and how each is read. A thin tile is twice as deep where the right factor is copied 16
// bytes at a time, which shows the choice.

// The right factor is w, whose rows are whole accesses.
func.func @columns_along_the_result(%x: tensor<12x5xf32>, %w: tensor<5x12xf32>, %y: tensor<12x12xf32>) -> tensor<12x12xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{stages = 2}>}
      ins(%x, %w : tensor<12x5xf32>, tensor<5x12xf32>) outs(%y : tensor<12x12xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<12x12xf32>
  return %r : tensor<12x12xf32>
}
// CHECK-LABEL: func @columns_along_the_result(
//       CHECK:   block_tile = [16, 64, 32], instruction = "fma"

// -----
// The result runs along m, so x is on the right, and its rows of 5 are gathered.
func.func @transposed_result(%x: tensor<12x5xf32>, %w: tensor<5x12xf32>, %y: tensor<12x12xf32>) -> tensor<12x12xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n, m)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{stages = 2}>}
      ins(%x, %w : tensor<12x5xf32>, tensor<5x12xf32>) outs(%y : tensor<12x12xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<12x12xf32>
  return %r : tensor<12x12xf32>
}
// CHECK-LABEL: func @transposed_result(
//       CHECK:   block_tile = [16, 64, 16], instruction = "fma"

// -----
// Eight go on the side of the rows, so x is on the right.
func.func @few_columns(%x: tensor<12x5xf32>, %w: tensor<5x8xf32>, %y: tensor<12x8xf32>) -> tensor<12x8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{stages = 2}>}
      ins(%x, %w : tensor<12x5xf32>, tensor<5x8xf32>) outs(%y : tensor<12x8xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<12x8xf32>
  return %r : tensor<12x8xf32>
}
// CHECK-LABEL: func @few_columns(
//       CHECK:   block_tile = [16, 64, 16], instruction = "fma"

// -----
// They stay, and w is gathered.
func.func @nine_columns(%x: tensor<12x4xf32>, %w: tensor<4x9xf32>, %y: tensor<12x9xf32>) -> tensor<12x9xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{stages = 2}>}
      ins(%x, %w : tensor<12x4xf32>, tensor<4x9xf32>) outs(%y : tensor<12x9xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<12x9xf32>
  return %r : tensor<12x9xf32>
}
// CHECK-LABEL: func @nine_columns(
//       CHECK:   block_tile = [16, 64, 16], instruction = "fma"

// -----
// Nothing is gained by a swap.
func.func @as_few_rows(%x: tensor<8x5xf32>, %w: tensor<5x8xf32>, %y: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{stages = 2}>}
      ins(%x, %w : tensor<8x5xf32>, tensor<5x8xf32>) outs(%y : tensor<8x8xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}
// CHECK-LABEL: func @as_few_rows(
//       CHECK:   block_tile = [16, 64, 32], instruction = "fma"

// -----
// They count as many.
func.func @unknown_rows(%x: tensor<?x5xf32>, %w: tensor<5x8xf32>, %y: tensor<?x8xf32>) -> tensor<?x8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{stages = 2}>}
      ins(%x, %w : tensor<?x5xf32>, tensor<5x8xf32>) outs(%y : tensor<?x8xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<?x8xf32>
  return %r : tensor<?x8xf32>
}
// CHECK-LABEL: func @unknown_rows(
//       CHECK:   block_tile = [16, 64, 16], instruction = "fma"

// -----
// So do these.
func.func @unknown_columns(%x: tensor<12x4xf32>, %w: tensor<4x?xf32>, %y: tensor<12x?xf32>) -> tensor<12x?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{stages = 2}>}
      ins(%x, %w : tensor<12x4xf32>, tensor<4x?xf32>) outs(%y : tensor<12x?xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<12x?xf32>
  return %r : tensor<12x?xf32>
}
// CHECK-LABEL: func @unknown_columns(
//       CHECK:   block_tile = [16, 64, 16], instruction = "fma"

// -----
// Only w runs along the depth, so its order of the two loops is taken.
func.func @depth_in_the_order_of_memory(%x: tensor<4x16x12xf32>, %w: tensor<12x16x4xf32>, %y: tensor<12x12xf32>) -> tensor<12x12xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k, l) -> (k, l, m)>, affine_map<(m, n, k, l) -> (n, l, k)>, affine_map<(m, n, k, l) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"], lowering_config = #iree_gpu.lowering_config<{stages = 2}>}
      ins(%x, %w : tensor<4x16x12xf32>, tensor<12x16x4xf32>) outs(%y : tensor<12x12xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<12x12xf32>
  return %r : tensor<12x12xf32>
}
// CHECK-LABEL: func @depth_in_the_order_of_memory(
//       CHECK:   block_tile = [16, 64, 32], instruction = "fma"

// -----
// The positions are longer than the window, so x does not run along the depth.
func.func @window_on_the_last_axis(%x: tensor<4x14xf32>, %w: tensor<12x3x4xf32>, %y: tensor<12x12xf32>) -> tensor<12x12xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(p, f, c, k) -> (c, p + k)>, affine_map<(p, f, c, k) -> (f, k, c)>, affine_map<(p, f, c, k) -> (p, f)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"], lowering_config = #iree_gpu.lowering_config<{stages = 2}>}
      ins(%x, %w : tensor<4x14xf32>, tensor<12x3x4xf32>) outs(%y : tensor<12x12xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<12x12xf32>
  return %r : tensor<12x12xf32>
}
// CHECK-LABEL: func @window_on_the_last_axis(
//       CHECK:   block_tile = [16, 64, 32], instruction = "fma"

// -----
// The first extension decides: this is an unsigned byte.
func.func @unsigned_then_signed(%x: tensor<2x2xi8>, %w: tensor<2x2xi8>, %y: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{stages = 2}>}
      ins(%x, %w : tensor<2x2xi8>, tensor<2x2xi8>) outs(%y : tensor<2x2xi32>) {
  ^bb0(%a: i8, %b: i8, %old: i32):
    %short = arith.extui %a : i8 to i16
    %left = arith.extsi %short : i16 to i32
    %right = arith.extsi %b : i8 to i32
    %product = arith.muli %left, %right : i32
    %sum = arith.addi %old, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func @unsigned_then_signed(
//       CHECK:   instruction = "mma"

// -----
func.func @two_narrow_types(%x: tensor<2x2xf16>, %w: tensor<2x2xbf16>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{stages = 2}>}
      ins(%x, %w : tensor<2x2xf16>, tensor<2x2xbf16>) outs(%y : tensor<2x2xf32>) {
  ^bb0(%a: f16, %b: bf16, %old: f32):
    %left = arith.extf %a : f16 to f32
    %right = arith.extf %b : bf16 to f32
    %product = arith.mulf %left, %right : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @two_narrow_types(
//       CHECK:   instruction = "fma"

// -----
func.func @unsigned_twice(%x: tensor<2x2xi8>, %w: tensor<2x2xi8>, %y: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{stages = 2}>}
      ins(%x, %w : tensor<2x2xi8>, tensor<2x2xi8>) outs(%y : tensor<2x2xi32>) {
  ^bb0(%a: i8, %b: i8, %old: i32):
    %short = arith.extui %a : i8 to i16
    %left = arith.extui %short : i16 to i32
    %right = arith.extsi %b : i8 to i32
    %product = arith.muli %left, %right : i32
    %sum = arith.addi %old, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func @unsigned_twice(
//       CHECK:   instruction = "mma"

// -----
// This is neither a signed nor an unsigned byte.
func.func @signed_then_unsigned(%x: tensor<2x2xi8>, %w: tensor<2x2xi8>, %y: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{stages = 2}>}
      ins(%x, %w : tensor<2x2xi8>, tensor<2x2xi8>) outs(%y : tensor<2x2xi32>) {
  ^bb0(%a: i8, %b: i8, %old: i32):
    %short = arith.extsi %a : i8 to i16
    %left = arith.extui %short : i16 to i32
    %right = arith.extsi %b : i8 to i32
    %product = arith.muli %left, %right : i32
    %sum = arith.addi %old, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func @signed_then_unsigned(
//       CHECK:   instruction = "fma"
