// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

// Only a loop that its size doesn't divide gets a dynamic tile.
// CHECK-LABEL: func.func @tails(
// CHECK: scf.for {{.+}} step %c4
// CHECK: scf.for
// CHECK: scf.for
// CHECK: affine.min
// CHECK: linalg.matmul ins({{.+}} : tensor<4x2xf32>, tensor<2x?xf32>)
// CHECK: tensor.insert_slice
// CHECK: return
func.func @tails(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %loops:3 = transform.structured.tile_using_for %op tile_sizes [4, 4, 2] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

// A size that covers its loop still gives one.
// CHECK-LABEL: func.func @single_trip(
// CHECK: scf.for
// CHECK: linalg.matmul
// CHECK: return
func.func @single_trip(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [8] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @interchanged_dynamic(
// CHECK: scf.for {{.+}} step %c3
// CHECK: scf.for {{.+}} step %c2
// CHECK: linalg.matmul
// CHECK: return
func.func @interchanged_dynamic(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 0, 3] interchange = [2, 0, 1] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @size_from_a_parameter(
// CHECK: scf.for {{.+}} step %c3
// CHECK: tensor<4x3xf32>
// CHECK: return
func.func @size_from_a_parameter(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %n = transform.param.constant 3 : i64 -> !transform.param<i64>
    %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [0, %n] : (!op, !transform.param<i64>) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @size_from_an_op(
// CHECK: %[[SIZE:.+]] = arith.addi
// CHECK: scf.for {{.+}} step %[[SIZE]]
// CHECK: tensor<?x4xf32>
// CHECK: return
func.func @size_from_an_op(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %three = arith.constant 3 : index
  %size = arith.addi %three, %three : index
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %size = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [%size] : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @memrefs(
// CHECK: scf.for
// CHECK: memref.subview
// CHECK: linalg.matmul
// CHECK: return
func.func @memrefs(%a: memref<8x4xf32>, %b: memref<4x6xf32>, %c: memref<8x6xf32>) {
  linalg.matmul ins(%a, %b : memref<8x4xf32>, memref<4x6xf32>) outs(%c : memref<8x6xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [4] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// Of 5 threads with 2 rows each, the last gets none.
// CHECK-LABEL: func.func @threads_without_work(
// CHECK: scf.forall (%{{.+}}) in (5)
// CHECK: affine.min
// CHECK: tensor<?x4xf32>
// CHECK: tensor.parallel_insert_slice
// CHECK: return
func.func @threads_without_work(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %op num_threads [5] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @forall_counts_tiles(
// CHECK: scf.forall (%{{.+}}) in (3, 3)
// CHECK: tensor<4x2xf32>
// CHECK: return
func.func @forall_counts_tiles(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %op tile_sizes [3, 2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @scalarized(
// CHECK: scf.for {{.+}} step %c1
// CHECK: linalg.matmul ins({{.+}} : tensor<1x4xf32>
// CHECK: return
func.func @scalarized(%a: tensor<?x4xf32>, %b: tensor<4x6xf32>, %c: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x4xf32>, tensor<4x6xf32>) outs(%c : tensor<?x6xf32>) -> tensor<?x6xf32>
  return %r : tensor<?x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled = transform.structured.scalarize %op : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @pad(
// CHECK: scf.for
// CHECK: tensor.pad
// CHECK: tensor.insert_slice
// CHECK: return
func.func @pad(%a: tensor<5xf32>) -> tensor<8xf32> {
  %zero = arith.constant 0.0 : f32
  %r = tensor.pad %a low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<5xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [3] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @pack(
// CHECK: scf.for
// CHECK: linalg.pack
// CHECK: tensor.insert_slice
// CHECK: return
func.func @pack(%a: tensor<10xf32>, %c: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %r = linalg.pack %a padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<10xf32> -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// A tile of 3 starts anywhere in the packed tiles of 4.
// CHECK-LABEL: func.func @unpack_across_tiles(
// CHECK: scf.for
// CHECK: linalg.unpack
// CHECK: tensor.extract_slice
// CHECK: tensor.insert_slice
// CHECK: return
func.func @unpack_across_tiles(%a: tensor<3x4xf32>, %c: tensor<10xf32>) -> tensor<10xf32> {
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<3x4xf32> -> tensor<10xf32>
  return %r : tensor<10xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
    %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [3] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// The init comes in once, at the merge.
// CHECK-LABEL: func.func @partial_sums(
// CHECK: linalg.fill {{.+}} -> tensor<4x5xf32>
// CHECK: scf.for
// CHECK: iterator_types = ["parallel", "parallel"]
// CHECK: linalg.reduce {{.*}}outs(%arg1
// CHECK: return
func.func @partial_sums(%a: tensor<4x13xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x13xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.addf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %fill, %part, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 5] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @partial_maxima_by_thread(
// CHECK: arith.constant 0xFF800000
// CHECK: tensor<?x3xf32>
// CHECK: scf.forall (%{{.+}}) in (3)
// CHECK: iterator_types = ["parallel", "reduction"]
// CHECK: linalg.reduce
// CHECK: return
func.func @partial_maxima_by_thread(%a: tensor<?x?xf32>, %c: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x?xf32>) outs(%c : tensor<?xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.maximumf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %fill, %part, %merge, %loop = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 3] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @split(
// CHECK: into tensor<4x3x4xf32>
// CHECK: linalg.fill {{.+}} -> tensor<4x3xf32>
// CHECK: return
func.func @split(%a: tensor<4x12xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x12xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.addf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %empty, %fill, %part, %merge = transform.structured.split_reduction %op {split_factor = 3, insert_split_dimension = 1} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @split_interleaved(
// CHECK: into tensor<4x4x3xf32>
// CHECK: linalg.fill {{.+}} -> tensor<3x4xf32>
// CHECK: iterator_types = ["parallel", "reduction", "parallel"]
// CHECK: return
func.func @split_interleaved(%a: tensor<4x12xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x12xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.addf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %empty, %fill, %part, %merge = transform.structured.split_reduction %op {split_factor = 3, inner_parallel} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}
