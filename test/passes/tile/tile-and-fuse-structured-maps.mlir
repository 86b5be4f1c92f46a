// RUN: tensorc-opt --split-input-file --tile-and-fuse=tiling-level=distribution --mlir-print-local-scope %s | filecheck %s

// Which maps count as blocks, as interleaved, and as writing distinct elements.

func.func @blocks_of_the_second_loop(%x: tensor<4xf32>, %y: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j floordiv 2)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[0, 4]]>}
      ins(%x : tensor<4xf32>) outs(%y : tensor<2x8xf32>) {
  ^bb0(%a: f32, %old: f32):
    linalg.yield %a : f32
  } -> tensor<2x8xf32>
  return %r : tensor<2x8xf32>
}
// CHECK-LABEL: func @blocks_of_the_second_loop(
//       CHECK:   tensor.extract_slice %arg0[%{{.+}}] [2] [1]
//   CHECK-NOT:   tensor.extract %

// -----
// Only a bare quotient or remainder of one loop gets a slice. Otherwise the body reads the element.
func.func @shifted_blocks(%x: tensor<5xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2 + 1)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x : tensor<5xf32>) outs(%y : tensor<8xf32>) {
  ^bb0(%a: f32, %old: f32):
    linalg.yield %a : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @shifted_blocks(
//       CHECK:   linalg.generic
//       CHECK:   tensor.extract %arg0[

// -----
func.func @blocks_and_more(%x: tensor<5xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2 + i floordiv 4)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x : tensor<5xf32>) outs(%y : tensor<8xf32>) {
  ^bb0(%a: f32, %old: f32):
    linalg.yield %a : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @blocks_and_more(
//       CHECK:   linalg.generic
//       CHECK:   tensor.extract %arg0[

// -----
func.func @scaled_blocks(%x: tensor<7xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> ((i floordiv 2) * 2)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x : tensor<7xf32>) outs(%y : tensor<8xf32>) {
  ^bb0(%a: f32, %old: f32):
    linalg.yield %a : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @scaled_blocks(
//       CHECK:   linalg.generic
//       CHECK:   tensor.extract %arg0[

// -----
func.func @blocks_rounded_up(%x: tensor<5xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i ceildiv 2)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x : tensor<5xf32>) outs(%y : tensor<8xf32>) {
  ^bb0(%a: f32, %old: f32):
    linalg.yield %a : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @blocks_rounded_up(
//       CHECK:   linalg.generic
//       CHECK:   tensor.extract %arg0[

// -----
func.func @blocks_of_a_sum(%x: tensor<5xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> ((i + 1) floordiv 2)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x : tensor<5xf32>) outs(%y : tensor<8xf32>) {
  ^bb0(%a: f32, %old: f32):
    linalg.yield %a : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @blocks_of_a_sum(
//       CHECK:   linalg.generic
//       CHECK:   tensor.extract %arg0[

// -----
func.func @blocks_of_varying_size(%x: tensor<8xf32>, %y: tensor<8x2xf32>) -> tensor<8x2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i floordiv (j + 1))>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4, 0]]>}
      ins(%x : tensor<8xf32>) outs(%y : tensor<8x2xf32>) {
  ^bb0(%a: f32, %old: f32):
    linalg.yield %a : f32
  } -> tensor<8x2xf32>
  return %r : tensor<8x2xf32>
}
// CHECK-LABEL: func @blocks_of_varying_size(
//       CHECK:   linalg.generic
//       CHECK:   tensor.extract %arg0[

// -----
// The even and the odd elements share one slice.
func.func @interleaved_inputs(%x: tensor<16xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i * 2 + 1)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x, %x : tensor<16xf32>, tensor<16xf32>) outs(%y : tensor<8xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @interleaved_inputs(
//       CHECK:   %[[BOTH:.+]] = tensor.extract_slice %arg0[%{{.+}}] [8] [1]
//       CHECK:   ins(%[[BOTH]], %[[BOTH]] :

// -----
func.func @other_strides(%x: tensor<22xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i * 3)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x, %x : tensor<22xf32>, tensor<22xf32>) outs(%y : tensor<8xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @other_strides(
//       CHECK:   %[[FIRST:.+]] = tensor.extract_slice %arg0[{{.+}}] [7]
//       CHECK:   %[[SECOND:.+]] = tensor.extract_slice %arg0[{{.+}}] [10]
//       CHECK:   ins(%[[FIRST]], %[[SECOND]]

// -----
func.func @other_tensors(%x: tensor<16xf32>, %z: tensor<16xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i * 2 + 1)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x, %z : tensor<16xf32>, tensor<16xf32>) outs(%y : tensor<8xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @other_tensors(
//       CHECK:   %[[FIRST:.+]] = tensor.extract_slice %arg0[{{.+}}] [7]
//       CHECK:   %[[SECOND:.+]] = tensor.extract_slice %arg1[{{.+}}] [7]
//       CHECK:   ins(%[[FIRST]], %[[SECOND]]

// -----
// Without a stride, nothing is interleaved.
func.func @neighbours(%x: tensor<10xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i + 2)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x, %x : tensor<10xf32>, tensor<10xf32>) outs(%y : tensor<8xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @neighbours(
//       CHECK:   %[[FIRST:.+]] = tensor.extract_slice %arg0[{{.+}}] [4]
//       CHECK:   %[[SECOND:.+]] = tensor.extract_slice %arg0[{{.+}}] [4]
//       CHECK:   ins(%[[FIRST]], %[[SECOND]]

// -----
func.func @other_columns(%x: tensor<16x2xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2, 0)>, affine_map<(i) -> (i * 2 + 1, 1)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x, %x : tensor<16x2xf32>, tensor<16x2xf32>) outs(%y : tensor<8xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @other_columns(
//       CHECK:   %[[FIRST:.+]] = tensor.extract_slice %arg0[{{.+}}] [7, 2]
//       CHECK:   %[[SECOND:.+]] = tensor.extract_slice %arg0[{{.+}}] [7, 2]
//       CHECK:   ins(%[[FIRST]], %[[SECOND]]

// -----
// It widens no slice, and gets its own.
func.func @unread_input(%x: tensor<17xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2 + 1)>, affine_map<(i) -> (i * 2 + 2)>, affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x, %x, %x : tensor<17xf32>, tensor<17xf32>, tensor<17xf32>) outs(%y : tensor<8xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32, %old: f32):
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @unread_input(
//       CHECK:   %[[READ:.+]] = tensor.extract_slice %arg0[%{{.+}}] [8] [1]
//       CHECK:   ins(%[[READ]], %[[READ]]

// -----
func.func @unread_first_input(%x: tensor<16xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i * 2 + 1)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x, %x : tensor<16xf32>, tensor<16xf32>) outs(%y : tensor<8xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    linalg.yield %b : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @unread_first_input(
//       CHECK:   %[[READ:.+]] = tensor.extract_slice %arg0[%{{.+}}] [7] [1]
//   CHECK-NOT:   [8] [1]
//       CHECK:   linalg.generic

// -----
// Only linear maps are interleaved.
func.func @shifted_quotients(%x: tensor<5xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i floordiv 2 + 1)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x, %x : tensor<5xf32>, tensor<5xf32>) outs(%y : tensor<8xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @shifted_quotients(
//       CHECK:   tensor.extract_slice %arg0[%{{.+}}] [2] [1]
//       CHECK:   tensor.extract %arg0[

// -----
// Each iteration has an element of its own.
func.func @writes_panels(%x: tensor<8xf32>, %y: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 2, i mod 2)>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x : tensor<8xf32>) outs(%y : tensor<4x2xf32>) {
  ^bb0(%a: f32, %old: f32):
    linalg.yield %a : f32
  } -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @writes_panels(
//       CHECK:   scf.forall
//       CHECK:   outs(%{{.+}} : tensor<2x2xf32>)

// -----
// Two iterations write each element, so the loop is not shared out.
func.func @writes_a_diagonal_twice(%x: tensor<8xf32>, %y: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 2, i floordiv 2)>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x : tensor<8xf32>) outs(%y : tensor<4x4xf32>) {
  ^bb0(%a: f32, %old: f32):
    %sum = arith.addf %old, %a : f32
    linalg.yield %sum : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @writes_a_diagonal_twice(
//   CHECK-NOT:   scf.forall
//       CHECK:   linalg.generic

// -----
func.func @writes_remainders_of_other_blocks(%x: tensor<8xf32>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 4, i mod 2)>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x : tensor<8xf32>) outs(%y : tensor<2x2xf32>) {
  ^bb0(%a: f32, %old: f32):
    %sum = arith.addf %old, %a : f32
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @writes_remainders_of_other_blocks(
//   CHECK-NOT:   scf.forall
//       CHECK:   linalg.generic

// -----
// A loop that indexes another axis too is not taken to be independent.
func.func @writes_panels_along_a_third_axis(%x: tensor<8xf32>, %y: tensor<4x9x2xf32>) -> tensor<4x9x2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 2, i + 1, i mod 2)>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x : tensor<8xf32>) outs(%y : tensor<4x9x2xf32>) {
  ^bb0(%a: f32, %old: f32):
    linalg.yield %a : f32
  } -> tensor<4x9x2xf32>
  return %r : tensor<4x9x2xf32>
}
// CHECK-LABEL: func @writes_panels_along_a_third_axis(
//   CHECK-NOT:   scf.forall
//       CHECK:   linalg.generic

// -----
func.func @writes_a_diagonal(%x: tensor<8xf32>, %y: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x : tensor<8xf32>) outs(%y : tensor<8x8xf32>) {
  ^bb0(%a: f32, %old: f32):
    linalg.yield %a : f32
  } -> tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}
// CHECK-LABEL: func @writes_a_diagonal(
//   CHECK-NOT:   scf.forall
//       CHECK:   linalg.generic

// -----
// The second init has one element for all iterations.
func.func @one_init_is_shared(%x: tensor<8xf32>, %y: tensor<8xf32>, %z: tensor<f32>) -> (tensor<8xf32>, tensor<f32>) {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["parallel"], lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4]]>}
      ins(%x : tensor<8xf32>) outs(%y, %z : tensor<8xf32>, tensor<f32>) {
  ^bb0(%a: f32, %old: f32, %other: f32):
    %sum = arith.addf %other, %a : f32
    linalg.yield %a, %sum : f32, f32
  } -> (tensor<8xf32>, tensor<f32>)
  return %r#0, %r#1 : tensor<8xf32>, tensor<f32>
}
// CHECK-LABEL: func @one_init_is_shared(
//   CHECK-NOT:   scf.forall
//       CHECK:   linalg.generic
