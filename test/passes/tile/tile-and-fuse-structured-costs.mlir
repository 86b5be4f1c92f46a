// RUN: tensorc-opt --split-input-file --tile-and-fuse=tiling-level=distribution %s | filecheck %s

// The time that a task is marked with. With these figures it is 1.5 * points * max(instructions - 1, 1) / 4 lanes + 4 *
// elements.

// Planned as 512x4 points of 1 instruction, on 4096 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @unknown_extent(%x: tensor<?x8xf32>, %y: tensor<?x8xf32>) -> tensor<?x8xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
        iterator_types = ["parallel", "parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[0, 4]]>}
        ins(%x : tensor<?x8xf32>) outs(%y : tensor<?x8xf32>) {
    ^bb0(%a: f32, %old: f32):
      linalg.yield %a : f32
    } -> tensor<?x8xf32>
    return %r : tensor<?x8xf32>
  }
}
// CHECK-LABEL: func @unknown_extent(
//       CHECK:   tensorc.task_nanoseconds = 17152 : i64

// -----
// A tile is taken to be whole. Planned as 8x2x2 points of 1 instruction, on 64 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @bounded_extent(%x: tensor<?x2x2xf32>, %y: tensor<?x2x2xf32>) -> tensor<?x2x2xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(b, i, j) -> (b, i, j)>, affine_map<(b, i, j) -> (b, i, j)>],
        iterator_types = ["parallel", "parallel", "parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[8, 0, 0]]>}
        ins(%x : tensor<?x2x2xf32>) outs(%y : tensor<?x2x2xf32>) {
    ^bb0(%a: f32, %old: f32):
      linalg.yield %a : f32
    } -> tensor<?x2x2xf32>
    return %r : tensor<?x2x2xf32>
  }
}
// CHECK-LABEL: func @bounded_extent(
//       CHECK:   tensorc.task_nanoseconds = 268 : i64

// -----
// Planned as 1x4 points of 1 instruction, on 8 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @at_most_one_row(%x: tensor<2x8xf32>, %n: index) -> tensor<?x8xf32> {
    %size = affine.min affine_map<(n) -> (n, 1)>(%n)
    %rows = tensor.extract_slice %x[0, 0] [%size, 8] [1, 1] : tensor<2x8xf32> to tensor<?x8xf32>
    %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
        iterator_types = ["parallel", "parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[0, 4]]>}
        ins(%rows : tensor<?x8xf32>) outs(%rows : tensor<?x8xf32>) {
    ^bb0(%a: f32, %old: f32):
      linalg.yield %a : f32
    } -> tensor<?x8xf32>
    return %r : tensor<?x8xf32>
  }
}
// CHECK-LABEL: func @at_most_one_row(
//       CHECK:   tensorc.task_nanoseconds = 34 : i64

// -----
// A bound of 2^32 is no guide. Planned as 512x4 points of 1 instruction, on 4096 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @bound_that_says_little(%x: tensor<2x8xf32>, %n: index) -> tensor<?x8xf32> {
    %size = affine.min affine_map<(n) -> (n, 4294967296)>(%n)
    %rows = tensor.extract_slice %x[0, 0] [%size, 8] [1, 1] : tensor<2x8xf32> to tensor<?x8xf32>
    %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
        iterator_types = ["parallel", "parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[0, 4]]>}
        ins(%rows : tensor<?x8xf32>) outs(%rows : tensor<?x8xf32>) {
    ^bb0(%a: f32, %old: f32):
      linalg.yield %a : f32
    } -> tensor<?x8xf32>
    return %r : tensor<?x8xf32>
  }
}
// CHECK-LABEL: func @bound_that_says_little(
//       CHECK:   tensorc.task_nanoseconds = 17152 : i64

// -----
// Planned as 4294967295x4 points of 1 instruction, on 34359738360 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @largest_useful_bound(%x: tensor<2x8xf32>, %n: index) -> tensor<?x8xf32> {
    %size = affine.min affine_map<(n) -> (n, 4294967295)>(%n)
    %rows = tensor.extract_slice %x[0, 0] [%size, 8] [1, 1] : tensor<2x8xf32> to tensor<?x8xf32>
    %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
        iterator_types = ["parallel", "parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[0, 4]]>}
        ins(%rows : tensor<?x8xf32>) outs(%rows : tensor<?x8xf32>) {
    ^bb0(%a: f32, %old: f32):
      linalg.yield %a : f32
    } -> tensor<?x8xf32>
    return %r : tensor<?x8xf32>
  }
}
// CHECK-LABEL: func @largest_useful_bound(
//       CHECK:   tensorc.task_nanoseconds = 143881404382 : i64

// -----
// It has as many items as hold 65536 elements. Planned as 256x8x32 points of 1 instruction, on 131072 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @batch(%x: tensor<?x8x64xf32>, %y: tensor<?x8x64xf32>) -> tensor<?x8x64xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(b, i, j) -> (b, i, j)>, affine_map<(b, i, j) -> (b, i, j)>],
        iterator_types = ["parallel", "parallel", "parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[0, 0, 32]]>}
        ins(%x : tensor<?x8x64xf32>) outs(%y : tensor<?x8x64xf32>) {
    ^bb0(%a: f32, %old: f32):
      linalg.yield %a : f32
    } -> tensor<?x8x64xf32>
    return %r : tensor<?x8x64xf32>
  }
}
// CHECK-LABEL: func @batch(
//       CHECK:   tensorc.task_nanoseconds = 548864 : i64

// -----
// It has no more than any unknown extent. Planned as 512x2x2 points of 1 instruction, on 4096 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @batch_of_small_items(%x: tensor<?x2x4xf32>, %y: tensor<?x2x4xf32>) -> tensor<?x2x4xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(b, i, j) -> (b, i, j)>, affine_map<(b, i, j) -> (b, i, j)>],
        iterator_types = ["parallel", "parallel", "parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[0, 0, 2]]>}
        ins(%x : tensor<?x2x4xf32>) outs(%y : tensor<?x2x4xf32>) {
    ^bb0(%a: f32, %old: f32):
      linalg.yield %a : f32
    } -> tensor<?x2x4xf32>
    return %r : tensor<?x2x4xf32>
  }
}
// CHECK-LABEL: func @batch_of_small_items(
//       CHECK:   tensorc.task_nanoseconds = 17152 : i64

// -----
// It has at least one. Planned as 1x512x256 points of 1 instruction, on 262144 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @batch_of_large_items(%x: tensor<?x?x?xf32>, %y: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(b, i, j) -> (b, i, j)>, affine_map<(b, i, j) -> (b, i, j)>],
        iterator_types = ["parallel", "parallel", "parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[0, 0, 256]]>}
        ins(%x : tensor<?x?x?xf32>) outs(%y : tensor<?x?x?xf32>) {
    ^bb0(%a: f32, %old: f32):
      linalg.yield %a : f32
    } -> tensor<?x?x?xf32>
    return %r : tensor<?x?x?xf32>
  }
}
// CHECK-LABEL: func @batch_of_large_items(
//       CHECK:   tensorc.task_nanoseconds = 1097728 : i64

// -----
// The inner one grows first. Planned as 1x256x8x32 points of 1 instruction, on 131072 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @two_batches(%x: tensor<?x?x8x64xf32>, %y: tensor<?x?x8x64xf32>) -> tensor<?x?x8x64xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(a, b, i, j) -> (a, b, i, j)>, affine_map<(a, b, i, j) -> (a, b, i, j)>],
        iterator_types = ["parallel", "parallel", "parallel", "parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[0, 0, 0, 32]]>}
        ins(%x : tensor<?x?x8x64xf32>) outs(%y : tensor<?x?x8x64xf32>) {
    ^bb0(%a: f32, %old: f32):
      linalg.yield %a : f32
    } -> tensor<?x?x8x64xf32>
    return %r : tensor<?x?x8x64xf32>
  }
}
// CHECK-LABEL: func @two_batches(
//       CHECK:   tensorc.task_nanoseconds = 548864 : i64

// -----
// Planned as 256x8x32 points of 1 instruction, on 65792 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @item_of_the_largest_operand(%x: tensor<?xf32>, %y: tensor<?x8x64xf32>) -> tensor<?x8x64xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(b, i, j) -> (b)>, affine_map<(b, i, j) -> (b, i, j)>],
        iterator_types = ["parallel", "parallel", "parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[0, 0, 32]]>}
        ins(%x : tensor<?xf32>) outs(%y : tensor<?x8x64xf32>) {
    ^bb0(%a: f32, %old: f32):
      linalg.yield %a : f32
    } -> tensor<?x8x64xf32>
    return %r : tensor<?x8x64xf32>
  }
}
// CHECK-LABEL: func @item_of_the_largest_operand(
//       CHECK:   tensorc.task_nanoseconds = 287744 : i64

// -----
// The last two axes are rows and columns. Planned as 8x512x32 points of 1 instruction, on 262144 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @rows_are_no_batch(%x: tensor<8x?x64xf32>, %y: tensor<8x?x64xf32>) -> tensor<8x?x64xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(b, i, j) -> (b, i, j)>, affine_map<(b, i, j) -> (b, i, j)>],
        iterator_types = ["parallel", "parallel", "parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[0, 0, 32]]>}
        ins(%x : tensor<8x?x64xf32>) outs(%y : tensor<8x?x64xf32>) {
    ^bb0(%a: f32, %old: f32):
      linalg.yield %a : f32
    } -> tensor<8x?x64xf32>
    return %r : tensor<8x?x64xf32>
  }
}
// CHECK-LABEL: func @rows_are_no_batch(
//       CHECK:   tensorc.task_nanoseconds = 1097728 : i64

// -----
// Planned as 512x8x32 points of 1 instruction, on 131328 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @reduction_is_no_batch(%x: tensor<?x8x64xf32>, %y: tensor<8x64xf32>) -> tensor<8x64xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(b, i, j) -> (b, i, j)>, affine_map<(b, i, j) -> (i, j)>],
        iterator_types = ["reduction", "parallel", "parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[0, 0, 32]]>}
        ins(%x : tensor<?x8x64xf32>) outs(%y : tensor<8x64xf32>) {
    ^bb0(%a: f32, %old: f32):
      %sum = arith.addf %old, %a : f32
      linalg.yield %sum : f32
    } -> tensor<8x64xf32>
    return %r : tensor<8x64xf32>
  }
}
// CHECK-LABEL: func @reduction_is_no_batch(
//       CHECK:   tensorc.task_nanoseconds = 574464 : i64

// -----
// Planned as 512x2x4x32 points of 1 instruction, on 262144 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @two_axes_are_no_batch(%x: tensor<2x?x4x64xf32>, %y: tensor<?x2x4x64xf32>) -> tensor<?x2x4x64xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(b, i, j, k) -> (i, b, j, k)>, affine_map<(b, i, j, k) -> (b, i, j, k)>],
        iterator_types = ["parallel", "parallel", "parallel", "parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[0, 0, 0, 32]]>}
        ins(%x : tensor<2x?x4x64xf32>) outs(%y : tensor<?x2x4x64xf32>) {
    ^bb0(%a: f32, %old: f32):
      linalg.yield %a : f32
    } -> tensor<?x2x4x64xf32>
    return %r : tensor<?x2x4x64xf32>
  }
}
// CHECK-LABEL: func @two_axes_are_no_batch(
//       CHECK:   tensorc.task_nanoseconds = 1097728 : i64

// -----
// Planned as 512x8x32 points of 1 instruction, on 262144 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @shifted_loop_is_no_batch(%x: tensor<?x8x64xf32>, %y: tensor<?x8x64xf32>) -> tensor<?x8x64xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(b, i, j) -> (b + 1, i, j)>, affine_map<(b, i, j) -> (b, i, j)>],
        iterator_types = ["parallel", "parallel", "parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[0, 0, 32]]>}
        ins(%x : tensor<?x8x64xf32>) outs(%y : tensor<?x8x64xf32>) {
    ^bb0(%a: f32, %old: f32):
      linalg.yield %a : f32
    } -> tensor<?x8x64xf32>
    return %r : tensor<?x8x64xf32>
  }
}
// CHECK-LABEL: func @shifted_loop_is_no_batch(
//       CHECK:   tensorc.task_nanoseconds = 1097728 : i64

// -----
// They are no batch, though the depth has two axes. Planned as 512x2x8x32 points of 2 instructions, on 132608 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @rows_of_a_product(%x: tensor<?x8x32xf32>, %w: tensor<8x32x4xf32>, %y: tensor<?x4xf32>) -> tensor<?x4xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(m, n, k, l) -> (m, k, l)>, affine_map<(m, n, k, l) -> (k, l, n)>, affine_map<(m, n, k, l) -> (m, n)>],
        iterator_types = ["parallel", "parallel", "reduction", "reduction"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[0, 2, 0, 0]]>}
        ins(%x, %w : tensor<?x8x32xf32>, tensor<8x32x4xf32>) outs(%y : tensor<?x4xf32>) {
    ^bb0(%a: f32, %b: f32, %old: f32):
      %product = arith.mulf %a, %b : f32
      %sum = arith.addf %old, %product : f32
      linalg.yield %sum : f32
    } -> tensor<?x4xf32>
    return %r : tensor<?x4xf32>
  }
}
// CHECK-LABEL: func @rows_of_a_product(
//       CHECK:   tensorc.task_nanoseconds = 628736 : i64

// -----
// Planned as 128x2x8x32 points of 2 instructions, on 98560 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @batch_of_matrices_times_vectors(%x: tensor<?x8x32xf32>, %w: tensor<?x8x32x4xf32>, %y: tensor<?x4xf32>) -> tensor<?x4xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(b, n, k, l) -> (b, k, l)>, affine_map<(b, n, k, l) -> (b, k, l, n)>, affine_map<(b, n, k, l) -> (b, n)>],
        iterator_types = ["parallel", "parallel", "reduction", "reduction"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[0, 2, 0, 0]]>}
        ins(%x, %w : tensor<?x8x32xf32>, tensor<?x8x32x4xf32>) outs(%y : tensor<?x4xf32>) {
    ^bb0(%a: f32, %b: f32, %old: f32):
      %product = arith.mulf %a, %b : f32
      %sum = arith.addf %old, %product : f32
      linalg.yield %sum : f32
    } -> tensor<?x4xf32>
    return %r : tensor<?x4xf32>
  }
}
// CHECK-LABEL: func @batch_of_matrices_times_vectors(
//       CHECK:   tensorc.task_nanoseconds = 418816 : i64

// -----
// The weights are no part of an item. Planned as 256x4x8x64 points of 2 instructions, on 74240 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @batch_with_shared_weights(%x: tensor<?x4x64xf32>, %w: tensor<64x16xf32>, %y: tensor<?x4x16xf32>) -> tensor<?x4x16xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>],
        iterator_types = ["parallel", "parallel", "parallel", "reduction"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[0, 0, 8, 0]]>}
        ins(%x, %w : tensor<?x4x64xf32>, tensor<64x16xf32>) outs(%y : tensor<?x4x16xf32>) {
    ^bb0(%a: f32, %b: f32, %old: f32):
      %product = arith.mulf %a, %b : f32
      %sum = arith.addf %old, %product : f32
      linalg.yield %sum : f32
    } -> tensor<?x4x16xf32>
    return %r : tensor<?x4x16xf32>
  }
}
// CHECK-LABEL: func @batch_with_shared_weights(
//       CHECK:   tensorc.task_nanoseconds = 493568 : i64

// -----
// Without a product, they are a batch. Planned as 256x2x8x32 points of 2 instructions, on 66560 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @rows_of_another_reduction(%x: tensor<?x8x32xf32>, %w: tensor<8x32x4xf32>, %y: tensor<?x4xf32>) -> tensor<?x4xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(m, n, k, l) -> (m, k, l)>, affine_map<(m, n, k, l) -> (k, l, n)>, affine_map<(m, n, k, l) -> (m, n)>],
        iterator_types = ["parallel", "parallel", "reduction", "reduction"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[0, 2, 0, 0]]>}
        ins(%x, %w : tensor<?x8x32xf32>, tensor<8x32x4xf32>) outs(%y : tensor<?x4xf32>) {
    ^bb0(%a: f32, %b: f32, %old: f32):
      %gap = arith.subf %a, %b : f32
      %sum = arith.addf %old, %gap : f32
      linalg.yield %sum : f32
    } -> tensor<?x4xf32>
    return %r : tensor<?x4xf32>
  }
}
// CHECK-LABEL: func @rows_of_another_reduction(
//       CHECK:   tensorc.task_nanoseconds = 315392 : i64

// -----
// Four windows of three read six elements. Planned as 4x3 points of 2 instructions, on 13 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @overlapping_windows(%x: tensor<10xf32>, %w: tensor<3xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
        iterator_types = ["parallel", "reduction"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4, 0]]>}
        ins(%x, %w : tensor<10xf32>, tensor<3xf32>) outs(%y : tensor<8xf32>) {
    ^bb0(%a: f32, %b: f32, %old: f32):
      %product = arith.mulf %a, %b : f32
      %sum = arith.addf %old, %product : f32
      linalg.yield %sum : f32
    } -> tensor<8xf32>
    return %r : tensor<8xf32>
  }
}
// CHECK-LABEL: func @overlapping_windows(
//       CHECK:   tensorc.task_nanoseconds = 56 : i64

// -----
// Each input spans nine elements, wherever it starts. Planned as 4x3 points of 3 instructions, on 25 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @interleaved_windows(%x: tensor<18xf32>, %w: tensor<3xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i * 2 + k)>, affine_map<(i, k) -> (i * 2 + k + 1)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
        iterator_types = ["parallel", "reduction"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4, 0]]>}
        ins(%x, %x, %w : tensor<18xf32>, tensor<18xf32>, tensor<3xf32>) outs(%y : tensor<8xf32>) {
    ^bb0(%a: f32, %b: f32, %c: f32, %old: f32):
      %pair = arith.addf %a, %b : f32
      %product = arith.mulf %pair, %c : f32
      %sum = arith.addf %old, %product : f32
      linalg.yield %sum : f32
    } -> tensor<8xf32>
    return %r : tensor<8xf32>
  }
}
// CHECK-LABEL: func @interleaved_windows(
//       CHECK:   tensorc.task_nanoseconds = 109 : i64

// -----
// Planned as 1x3 points of 2 instructions, on 7 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @windows_of_one_position(%x: tensor<4xf32>, %w: tensor<3xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
        iterator_types = ["parallel", "reduction"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[1, 0]]>}
        ins(%x, %w : tensor<4xf32>, tensor<3xf32>) outs(%y : tensor<2xf32>) {
    ^bb0(%a: f32, %b: f32, %old: f32):
      %product = arith.mulf %a, %b : f32
      %sum = arith.addf %old, %product : f32
      linalg.yield %sum : f32
    } -> tensor<2xf32>
    return %r : tensor<2xf32>
  }
}
// CHECK-LABEL: func @windows_of_one_position(
//       CHECK:   tensorc.task_nanoseconds = 29 : i64

// -----
// The elements between them do not count. Planned as 1x4 points of 1 instruction, on 8 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @strides(%x: tensor<2x10xf32>, %y: tensor<2x4xf32>) -> tensor<2x4xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j * 3)>, affine_map<(i, j) -> (i, j)>],
        iterator_types = ["parallel", "parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[1, 0]]>}
        ins(%x : tensor<2x10xf32>) outs(%y : tensor<2x4xf32>) {
    ^bb0(%a: f32, %old: f32):
      linalg.yield %a : f32
    } -> tensor<2x4xf32>
    return %r : tensor<2x4xf32>
  }
}
// CHECK-LABEL: func @strides(
//       CHECK:   tensorc.task_nanoseconds = 34 : i64

// -----
// A division counts as 6, and an op of one instruction as 1. Planned as 8 points of 7 instructions, on 16 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @slow_op(%x: tensor<16xf32>, %y: tensor<16xf32>) -> tensor<16xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
        iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[8]]>}
        ins(%x : tensor<16xf32>) outs(%y : tensor<16xf32>) {
    ^bb0(%a: f32, %old: f32):
      %q = arith.divf %a, %old : f32
      %size = math.absf %q : f32
      linalg.yield %size : f32
    } -> tensor<16xf32>
    return %r : tensor<16xf32>
  }
}
// CHECK-LABEL: func @slow_op(
//       CHECK:   tensorc.task_nanoseconds = 82 : i64

// -----
// A math function counts as 16. Planned as 8 points of 16 instructions, on 16 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @expanded_op(%x: tensor<16xf32>, %y: tensor<16xf32>) -> tensor<16xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
        iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[8]]>}
        ins(%x : tensor<16xf32>) outs(%y : tensor<16xf32>) {
    ^bb0(%a: f32, %old: f32):
      %power = math.exp %a : f32
      linalg.yield %power : f32
    } -> tensor<16xf32>
    return %r : tensor<16xf32>
  }
}
// CHECK-LABEL: func @expanded_op(
//       CHECK:   tensorc.task_nanoseconds = 109 : i64

// -----
// The branch counts, with all that is in it. A constant does not. Planned as 8 points of 5 instructions, on 16 elements.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
    {instructions_per_nanosecond = 1, bytes_per_nanosecond = 1}>} {
  func.func @nested_ops(%x: tensor<16xf32>, %y: tensor<16xf32>) -> tensor<16xf32> {
    %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
        iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[8]]>}
        ins(%x : tensor<16xf32>) outs(%y : tensor<16xf32>) {
    ^bb0(%a: f32, %old: f32):
      %one = arith.constant 1.0 : f32
      %is_large = arith.cmpf ogt, %a, %one : f32
      %chosen = scf.if %is_large -> f32 {
        %negated = arith.negf %a : f32
        scf.yield %negated : f32
      } else {
        scf.yield %old : f32
      }
      linalg.yield %chosen : f32
    } -> tensor<16xf32>
    return %r : tensor<16xf32>
  }
}
// CHECK-LABEL: func @nested_ops(
//       CHECK:   tensorc.task_nanoseconds = 76 : i64
