// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --parallelize-composite-ops=tiny-tiles=true %s | filecheck %s

// Each task looks at every index, and makes the updates of its own rows.
func.func @wide_rows(%whole: tensor<3x256xi32>, %updates: tensor<5x256xi32>) -> tensor<3x256xi32> {
  %at = arith.constant dense<[2, 0, 2, 3, 1]> : tensor<5xi32>
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
      ins(%updates, %at : tensor<5x256xi32>, tensor<5xi32>) outs(%whole : tensor<3x256xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<3x256xi32>
  return %r : tensor<3x256xi32>
}
// CHECK-LABEL: func @wide_rows(
//       CHECK:   scf.forall ({{.+}}) in (2)
//       CHECK:   scf.for
//       CHECK:   scf.if
//       CHECK:   linalg.generic
//       CHECK:   {tensorc.task_nanoseconds = 65 : i64}

// -----
// A second look at the indices would cost more than it saves.
func.func @narrow_rows(%whole: tensor<3x255xi32>, %updates: tensor<5x255xi32>) -> tensor<3x255xi32> {
  %at = arith.constant dense<[2, 0, 2, -1, 1]> : tensor<5xi32>
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
      ins(%updates, %at : tensor<5x255xi32>, tensor<5xi32>) outs(%whole : tensor<3x255xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<3x255xi32>
  return %r : tensor<3x255xi32>
}
// CHECK-LABEL: func @narrow_rows(
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for 

// -----
func.func @one_update(%whole: tensor<3x256xi32>, %updates: tensor<1x256xi32>) -> tensor<3x256xi32> {
  %at = arith.constant dense<[2]> : tensor<1xi32>
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
      ins(%updates, %at : tensor<1x256xi32>, tensor<1xi32>) outs(%whole : tensor<3x256xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<3x256xi32>
  return %r : tensor<3x256xi32>
}
// CHECK-LABEL: func @one_update(
//   CHECK-NOT:   scf.forall
//       CHECK:   linalg.generic

// -----
func.func @one_row(%whole: tensor<1x256xi32>, %updates: tensor<2x256xi32>) -> tensor<1x256xi32> {
  %at = arith.constant dense<[0, 0]> : tensor<2xi32>
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
      ins(%updates, %at : tensor<2x256xi32>, tensor<2xi32>) outs(%whole : tensor<1x256xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<1x256xi32>
  return %r : tensor<1x256xi32>
}
// CHECK-LABEL: func @one_row(
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for 

// -----
// A slice of two rows may lie in two bands.
func.func @windows(%whole: tensor<3x256xi32>, %updates: tensor<2x2x256xi32>) -> tensor<3x256xi32> {
  %at = arith.constant dense<[[1], [0]]> : tensor<2x1xi32>
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
      ins(%updates, %at : tensor<2x2x256xi32>, tensor<2x1xi32>) outs(%whole : tensor<3x256xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<3x256xi32>
  return %r : tensor<3x256xi32>
}
// CHECK-LABEL: func @windows(
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for 

// -----
func.func @dynamic(%whole: tensor<?x256xi32>, %updates: tensor<?x256xi32>, %at: tensor<?xi32>) -> tensor<?x256xi32> {
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
      ins(%updates, %at : tensor<?x256xi32>, tensor<?xi32>) outs(%whole : tensor<?x256xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<?x256xi32>
  return %r : tensor<?x256xi32>
}
// CHECK-LABEL: func @dynamic(
//       CHECK:   affine.apply affine_map<()[s0] -> (s0 * 26)>
//   CHECK-NOT:   s0 * 13
//       CHECK:   %[[LIMIT:.+]] = affine.min
//  CHECK-NEXT:   %[[COUNT:.+]] = affine.max affine_map<()[s0] -> (s0, 1)>()[%[[LIMIT]]]
//       CHECK:   scf.forall (%{{.+}}) in (%[[COUNT]])
//   CHECK-NOT:   affine.min
//       CHECK:   tensor.extract_slice

// -----
// The first coordinate is the position in the batch, so a task needs just its own rows of that. No tensor holds the coordinates.
func.func @along_rows(%whole: tensor<3x4xi32>, %updates: tensor<4x3xi32>, %places: tensor<4x3xi8>) -> tensor<3x4xi32> {
  %empty = tensor.empty() : tensor<4x3x2xi64>
  %at = linalg.generic {indexing_maps = [affine_map<(i, j, c) -> (i, j)>, affine_map<(i, j, c) -> (i, j, c)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%places : tensor<4x3xi8>) outs(%empty : tensor<4x3x2xi64>) {
  ^bb0(%in: i8, %out: i64):
    %one = arith.constant 1 : index
    %three = arith.constant 3 : i8
    %low = arith.andi %in, %three : i8
    %is_small = arith.cmpi ule, %low, %three : i8
    cf.assert %is_small, "too large"
    %place = arith.extui %low : i8 to i64
    %position = linalg.index 0 : index
    %own = arith.index_cast %position : index to i64
    %column = linalg.index 2 : index
    %is_second = arith.cmpi eq, %column, %one : index
    %coordinate = arith.select %is_second, %place, %own : i64
    linalg.yield %coordinate : i64
  } -> tensor<4x3x2xi64>
  %r = iree_linalg_ext.scatter dimension_map = [0, 1] unique_indices(false)
      ins(%updates, %at : tensor<4x3xi32>, tensor<4x3x2xi64>) outs(%whole : tensor<3x4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<3x4xi32>
  return %r : tensor<3x4xi32>
}
// CHECK-LABEL: func @along_rows(
//   CHECK-NOT:   linalg.generic
//       CHECK:   scf.forall ({{.+}}) in (3)
//       CHECK:   cf.assert
//   CHECK-NOT:   cf.assert
//       CHECK:   scf.if
//   CHECK-NOT:   linalg.generic

// -----
// A band is 32 columns wide at least.
func.func @along_columns(%whole: tensor<4x64xi32>, %updates: tensor<2x64xi32>, %places: tensor<2x64xi8>) -> tensor<4x64xi32> {
  %empty = tensor.empty() : tensor<2x64x2xi64>
  %at = linalg.generic {indexing_maps = [affine_map<(i, j, c) -> (i, j)>, affine_map<(i, j, c) -> (i, j, c)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%places : tensor<2x64xi8>) outs(%empty : tensor<2x64x2xi64>) {
  ^bb0(%in: i8, %out: i64):
    %one = arith.constant 1 : index
    %three = arith.constant 3 : i8
    %low = arith.andi %in, %three : i8
    %is_small = arith.cmpi ule, %low, %three : i8
    cf.assert %is_small, "too large"
    %place = arith.extui %low : i8 to i64
    %position = linalg.index 1 : index
    %own = arith.index_cast %position : index to i64
    %column = linalg.index 2 : index
    %is_second = arith.cmpi eq, %column, %one : index
    %coordinate = arith.select %is_second, %own, %place : i64
    linalg.yield %coordinate : i64
  } -> tensor<2x64x2xi64>
  %r = iree_linalg_ext.scatter dimension_map = [0, 1] unique_indices(false)
      ins(%updates, %at : tensor<2x64xi32>, tensor<2x64x2xi64>) outs(%whole : tensor<4x64xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<4x64xi32>
  return %r : tensor<4x64xi32>
}
// CHECK-LABEL: func @along_columns(
//       CHECK:   scf.forall ({{.+}}) in (2)

// -----
// The coordinates are 0 and 1, whatever the position in the batch.
func.func @no_coordinate_follows_the_batch(%whole: tensor<3x4xi32>, %updates: tensor<4xi32>) -> tensor<3x4xi32> {
  %empty = tensor.empty() : tensor<4x2xi64>
  %at = linalg.generic {indexing_maps = [affine_map<(i, c) -> (i, c)>], iterator_types = ["parallel", "parallel"]} outs(%empty : tensor<4x2xi64>) {
  ^bb0(%out: i64):
    %column = linalg.index 1 : index
    %coordinate = arith.index_cast %column : index to i64
    linalg.yield %coordinate : i64
  } -> tensor<4x2xi64>
  %r = iree_linalg_ext.scatter dimension_map = [0, 1] unique_indices(false)
      ins(%updates, %at : tensor<4xi32>, tensor<4x2xi64>) outs(%whole : tensor<3x4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<3x4xi32>
  return %r : tensor<3x4xi32>
}
// CHECK-LABEL: func @no_coordinate_follows_the_batch(
//   CHECK-NOT:   {{linalg.generic|scf.forall}}
//       CHECK:   scf.for

// -----
func.func @windows_of_one_row(%whole: tensor<3x256xi32>, %updates: tensor<2x1x256xi32>) -> tensor<3x256xi32> {
  %at = arith.constant dense<[[1], [0]]> : tensor<2x1xi32>
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
      ins(%updates, %at : tensor<2x1x256xi32>, tensor<2x1xi32>) outs(%whole : tensor<3x256xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<3x256xi32>
  return %r : tensor<3x256xi32>
}
// CHECK-LABEL: func @windows_of_one_row(
//       CHECK:   scf.forall ({{.+}}) in (2)

// -----
// They fit, as their sizes are static. The batch has two axes.
func.func @shorter_slices(%whole: tensor<3x300xi32>, %updates: tensor<2x1x256xi32>) -> tensor<3x300xi32> {
  %at = arith.constant dense<[[[1]], [[0]]]> : tensor<2x1x1xi32>
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
      ins(%updates, %at : tensor<2x1x256xi32>, tensor<2x1x1xi32>) outs(%whole : tensor<3x300xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<3x300xi32>
  return %r : tensor<3x300xi32>
}
// CHECK-LABEL: func @shorter_slices(
//       CHECK:   scf.forall ({{.+}}) in (2)

// -----
func.func @slices_of_the_same_size(%whole: tensor<3x?xi32>, %term: i32) -> tensor<3x?xi32> {
  %c1 = arith.constant 1 : index
  %at = arith.constant dense<[[[1]], [[0]]]> : tensor<2x1x1xi32>
  %width = tensor.dim %whole, %c1 : tensor<3x?xi32>
  %empty = tensor.empty(%width) : tensor<2x1x?xi32>
  %updates = linalg.fill ins(%term : i32) outs(%empty : tensor<2x1x?xi32>) -> tensor<2x1x?xi32>
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
      ins(%updates, %at : tensor<2x1x?xi32>, tensor<2x1x1xi32>) outs(%whole : tensor<3x?xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<3x?xi32>
  return %r : tensor<3x?xi32>
}
// CHECK-LABEL: func @slices_of_the_same_size(
//       CHECK:   scf.forall
