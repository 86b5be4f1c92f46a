// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --parallelize-composite-ops=tiny-tiles=true %s | filecheck %s

#all = affine_map<(i, c) -> (i, c)>
!at = tensor<4x2xi64>
!whole = tensor<4x4xi32>
// Both coordinates follow the batch, and the bands lie along the first.
func.func @diagonal(%whole: !whole, %updates: tensor<4xi32>) -> !whole {
  %empty = tensor.empty() : !at
  %at = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]}
      outs(%empty : !at) {
  ^bb0(%out: i64):
    %position = linalg.index 0 : index
    %own = arith.index_cast %position : index to i64
    linalg.yield %own : i64
  } -> !at
  %r = iree_linalg_ext.scatter dimension_map = [0, 1] unique_indices(false)
      ins(%updates, %at : tensor<4xi32>, !at) outs(%whole : !whole) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !whole
  return %r : !whole
}
// CHECK-LABEL: func @diagonal(
//   CHECK-NOT:   linalg.generic
//       CHECK:   scf.forall (%{{.+}}) in (3)
//       CHECK:   tensor.extract_slice {{.+}} to tensor<?x4xi32>

// -----
#all = affine_map<(i, c) -> (i, c)>
!at = tensor<4x2xi32>
!whole = tensor<4x4xi32>
// It may wrap in this type.
func.func @narrow_position(%whole: !whole, %updates: tensor<4xi32>) -> !whole {
  %empty = tensor.empty() : !at
  %at = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]}
      outs(%empty : !at) {
  ^bb0(%out: i32):
    %position = linalg.index 0 : index
    %own = arith.index_cast %position : index to i32
    linalg.yield %own : i32
  } -> !at
  %r = iree_linalg_ext.scatter dimension_map = [0, 1] unique_indices(false)
      ins(%updates, %at : tensor<4xi32>, !at) outs(%whole : !whole) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !whole
  return %r : !whole
}
// CHECK-LABEL: func @narrow_position(
//   CHECK-NOT:   {{linalg.generic|scf.forall}}
//       CHECK:   scf.for %

// -----
#all = affine_map<(i, c) -> (i, c)>
!at = tensor<4x2xi64>
!whole = tensor<4x4xi32>
// Only a test for one column is followed.
func.func @chosen_otherwise(%whole: !whole, %updates: tensor<4xi32>) -> !whole {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty() : !at
  %at = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]}
      outs(%empty : !at) {
  ^bb0(%out: i64):
    %position = linalg.index 0 : index
    %own = arith.index_cast %position : index to i64
    %column = linalg.index 1 : index
    %other = arith.constant 2 : i64
    %picks = arith.cmpi ne, %column, %c0 : index
    %coordinate = arith.select %picks, %own, %other : i64
    linalg.yield %coordinate : i64
  } -> !at
  %r = iree_linalg_ext.scatter dimension_map = [0, 1] unique_indices(false)
      ins(%updates, %at : tensor<4xi32>, !at) outs(%whole : !whole) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !whole
  return %r : !whole
}
// CHECK-LABEL: func @chosen_otherwise(
//   CHECK-NOT:   {{linalg.generic|scf.forall}}
//       CHECK:   scf.for %

// -----
#all = affine_map<(i, c) -> (i, c)>
!at = tensor<4x2xi64>
!whole = tensor<4x4xi32>
func.func @chosen_by_the_batch(%whole: !whole, %updates: tensor<4xi32>) -> !whole {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty() : !at
  %at = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]}
      outs(%empty : !at) {
  ^bb0(%out: i64):
    %position = linalg.index 0 : index
    %own = arith.index_cast %position : index to i64
    %column = linalg.index 0 : index
    %other = arith.constant 2 : i64
    %picks = arith.cmpi eq, %column, %c0 : index
    %coordinate = arith.select %picks, %own, %other : i64
    linalg.yield %coordinate : i64
  } -> !at
  %r = iree_linalg_ext.scatter dimension_map = [0, 1] unique_indices(false)
      ins(%updates, %at : tensor<4xi32>, !at) outs(%whole : !whole) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !whole
  return %r : !whole
}
// CHECK-LABEL: func @chosen_by_the_batch(
//   CHECK-NOT:   {{linalg.generic|scf.forall}}
//       CHECK:   scf.for %

// -----
#all = affine_map<(i, c) -> (i, c)>
!at = tensor<4x2xi64>
!whole = tensor<4x4xi32>
func.func @stored_for_others(%whole: !whole, %updates: tensor<4xi32>) -> (!whole, !at) {
  %empty = tensor.empty() : !at
  %at = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]}
      outs(%empty : !at) {
  ^bb0(%out: i64):
    %position = linalg.index 0 : index
    %own = arith.index_cast %position : index to i64
    linalg.yield %own : i64
  } -> !at
  %r = iree_linalg_ext.scatter dimension_map = [0, 1] unique_indices(false)
      ins(%updates, %at : tensor<4xi32>, !at) outs(%whole : !whole) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !whole
  return %r, %at : !whole, !at
}
// CHECK-LABEL: func @stored_for_others(
//       CHECK:   linalg.generic
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for %

// -----
#all = affine_map<(i, c) -> (i, c)>
!at = tensor<4x2xi64>
!whole = tensor<4x4xi32>
func.func @stored_outside_a_branch(%whole: !whole, %updates: tensor<4xi32>, %flag: i1) -> !whole {
  %empty = tensor.empty() : !at
  %at = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]}
      outs(%empty : !at) {
  ^bb0(%out: i64):
    %position = linalg.index 0 : index
    %own = arith.index_cast %position : index to i64
    linalg.yield %own : i64
  } -> !at
  %chosen = scf.if %flag -> !whole {
    %r = iree_linalg_ext.scatter dimension_map = [0, 1] unique_indices(false)
        ins(%updates, %at : tensor<4xi32>, !at) outs(%whole : !whole) {
    ^bb0(%a: i32, %b: i32):
      %c = arith.subi %a, %b : i32
      iree_linalg_ext.yield %c : i32
    } -> !whole
    scf.yield %r : !whole
  } else {
    scf.yield %whole : !whole
  }
  return %chosen : !whole
}
// CHECK-LABEL: func @stored_outside_a_branch(
//       CHECK:   linalg.generic
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for %

// -----
#all = affine_map<(i, c) -> (i, c)>
!at = tensor<4x2xi64>
!whole = tensor<4x4xi32>
func.func @stored_with_another_result(%whole: !whole, %updates: tensor<4xi32>) -> (!whole, !at) {
  %empty = tensor.empty() : !at
  %at, %copy = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      outs(%empty, %empty : !at, !at) {
  ^bb0(%out: i64, %other: i64):
    %position = linalg.index 0 : index
    %own = arith.index_cast %position : index to i64
    linalg.yield %own, %own : i64, i64
  } -> (!at, !at)
  %r = iree_linalg_ext.scatter dimension_map = [0, 1] unique_indices(false)
      ins(%updates, %at : tensor<4xi32>, !at) outs(%whole : !whole) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !whole
  return %r, %copy : !whole, !at
}
// CHECK-LABEL: func @stored_with_another_result(
//       CHECK:   linalg.generic
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for %

// -----
#all = affine_map<(i, c) -> (i, c)>
!at = tensor<4x2xi64>
!whole = tensor<4x4xi32>
func.func @stored_for_slices(%whole: !whole, %updates: tensor<4x1x1xi32>) -> !whole {
  %empty = tensor.empty() : !at
  %at = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]}
      outs(%empty : !at) {
  ^bb0(%out: i64):
    %position = linalg.index 0 : index
    %own = arith.index_cast %position : index to i64
    linalg.yield %own : i64
  } -> !at
  %r = iree_linalg_ext.scatter dimension_map = [0, 1] unique_indices(false)
      ins(%updates, %at : tensor<4x1x1xi32>, !at) outs(%whole : !whole) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !whole
  return %r : !whole
}
// CHECK-LABEL: func @stored_for_slices(
//       CHECK:   linalg.generic
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for %

// -----
#all = affine_map<(i, c) -> (i, c)>
!at = tensor<4x1xi64>
!whole = tensor<4xi32>
// It is no larger than the updates.
func.func @one_coordinate(%whole: !whole, %updates: tensor<4xi32>) -> !whole {
  %empty = tensor.empty() : !at
  %at = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]}
      outs(%empty : !at) {
  ^bb0(%out: i64):
    %position = linalg.index 0 : index
    %own = arith.index_cast %position : index to i64
    linalg.yield %own : i64
  } -> !at
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
      ins(%updates, %at : tensor<4xi32>, !at) outs(%whole : !whole) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !whole
  return %r : !whole
}
// CHECK-LABEL: func @one_coordinate(
//       CHECK:   linalg.generic
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for %

// -----
!at = tensor<4x2xi64>
!whole = tensor<4x4xi32>
func.func @written_transposed(%whole: !whole, %updates: tensor<4xi32>) -> !whole {
  %empty = tensor.empty() : !at
  %at = linalg.generic {indexing_maps = [affine_map<(c, i) -> (i, c)>], iterator_types = ["parallel", "parallel"]}
      outs(%empty : !at) {
  ^bb0(%out: i64):
    %position = linalg.index 0 : index
    %own = arith.index_cast %position : index to i64
    linalg.yield %own : i64
  } -> !at
  %r = iree_linalg_ext.scatter dimension_map = [0, 1] unique_indices(false)
      ins(%updates, %at : tensor<4xi32>, !at) outs(%whole : !whole) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !whole
  return %r : !whole
}
// CHECK-LABEL: func @written_transposed(
//       CHECK:   linalg.generic
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for %

// -----
#all = affine_map<(i, c) -> (i, c)>
!at = tensor<4x2xi64>
!whole = tensor<4x4xi32>
func.func @reads_a_window(%whole: !whole, %updates: tensor<4xi32>, %places: tensor<5xi64>) -> !whole {
  %empty = tensor.empty() : !at
  %at = linalg.generic {indexing_maps = [affine_map<(i, c) -> (i + c)>, #all], iterator_types = ["parallel", "parallel"]}
      ins(%places : tensor<5xi64>) outs(%empty : !at) {
  ^bb0(%in: i64, %out: i64):
    %three = arith.constant 3 : i64
    %own = arith.andi %in, %three : i64
    linalg.yield %own : i64
  } -> !at
  %r = iree_linalg_ext.scatter dimension_map = [0, 1] unique_indices(false)
      ins(%updates, %at : tensor<4xi32>, !at) outs(%whole : !whole) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !whole
  return %r : !whole
}
// CHECK-LABEL: func @reads_a_window(
//       CHECK:   linalg.generic
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for %

// -----
#all = affine_map<(i, c) -> (i, c)>
!at = tensor<4x2xi64>
!whole = tensor<4x4xi32>
func.func @reads_a_scalar(%whole: !whole, %updates: tensor<4xi32>, %place: i64) -> !whole {
  %empty = tensor.empty() : !at
  %at = linalg.generic {indexing_maps = [affine_map<(i, c) -> ()>, #all], iterator_types = ["parallel", "parallel"]}
      ins(%place : i64) outs(%empty : !at) {
  ^bb0(%in: i64, %out: i64):
    %three = arith.constant 3 : i64
    %own = arith.andi %in, %three : i64
    linalg.yield %own : i64
  } -> !at
  %r = iree_linalg_ext.scatter dimension_map = [0, 1] unique_indices(false)
      ins(%updates, %at : tensor<4xi32>, !at) outs(%whole : !whole) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !whole
  return %r : !whole
}
// CHECK-LABEL: func @reads_a_scalar(
//       CHECK:   linalg.generic
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for %

// -----
#all = affine_map<(i, c) -> (i, c)>
!at = tensor<4x2xi64>
!whole = tensor<4x4xi32>
func.func @reads_its_init(%whole: !whole, %updates: tensor<4xi32>, %places: !at) -> !whole {
  %at = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]}
      outs(%places : !at) {
  ^bb0(%in: i64):
    %three = arith.constant 3 : i64
    %own = arith.andi %in, %three : i64
    linalg.yield %own : i64
  } -> !at
  %r = iree_linalg_ext.scatter dimension_map = [0, 1] unique_indices(false)
      ins(%updates, %at : tensor<4xi32>, !at) outs(%whole : !whole) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !whole
  return %r : !whole
}
// CHECK-LABEL: func @reads_its_init(
//       CHECK:   linalg.generic
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for %

// -----
#all = affine_map<(i, c) -> (i, c)>
!at = tensor<4x2xi64>
!whole = tensor<4x4xi32>
func.func @looks_up(%whole: !whole, %updates: tensor<4xi32>, %places: tensor<4xi64>) -> !whole {
  %empty = tensor.empty() : !at
  %at = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]}
      outs(%empty : !at) {
  ^bb0(%out: i64):
    %position = linalg.index 0 : index
    %in = tensor.extract %places[%position] : tensor<4xi64>
    %three = arith.constant 3 : i64
    %own = arith.andi %in, %three : i64
    linalg.yield %own : i64
  } -> !at
  %r = iree_linalg_ext.scatter dimension_map = [0, 1] unique_indices(false)
      ins(%updates, %at : tensor<4xi32>, !at) outs(%whole : !whole) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !whole
  return %r : !whole
}
// CHECK-LABEL: func @looks_up(
//       CHECK:   linalg.generic
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for %
