// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --form-dispatches %s | filecheck %s

func.func @sort(%x: tensor<4xi32>) -> tensor<4xi32> {
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.cmpi slt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func @sort(
//  CHECK-NEXT:   flow.dispatch @sort_dispatch_0({{.+}} -> tensor<4xi32>
//       CHECK:   func private @sort_dispatch_0
//       CHECK:   iree_linalg_ext.sort

// -----
func.func @updates_in_place(%whole: tensor<4x3xi32>, %updates: tensor<2x3xi32>, %at: tensor<2xi32>) -> tensor<4x3xi32> {
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
      ins(%updates, %at : tensor<2x3xi32>, tensor<2xi32>) outs(%whole : tensor<4x3xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<4x3xi32>
  return %r : tensor<4x3xi32>
}
// CHECK-LABEL: func @updates_in_place(
//  CHECK-SAME:   %[[WHOLE:[a-z0-9]+]]: tensor<4x3xi32>
//  CHECK-NEXT:   flow.dispatch {{.+}} -> %[[WHOLE]]

// -----
func.func @keeps_update_of_slice(%all: tensor<8x3xi32>, %updates: tensor<2x3xi32>, %at: tensor<2xi32>) -> tensor<4x3xi32> {
  %part = tensor.extract_slice %all[4, 0] [4, 3] [1, 1] : tensor<8x3xi32> to tensor<4x3xi32>
  // expected-decline {{it would copy the slice}}
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
      ins(%updates, %at : tensor<2x3xi32>, tensor<2xi32>) outs(%part : tensor<4x3xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<4x3xi32>
  return %r : tensor<4x3xi32>
}
// CHECK-LABEL: func @keeps_update_of_slice(
//   CHECK-NOT:   flow.dispatch
//       CHECK:   iree_linalg_ext.scatter

// -----
func.func @takes_coordinates(%whole: tensor<3x4xi32>, %updates: tensor<4x3xi32>, %places: tensor<4x3xi8>) -> tensor<3x4xi32> {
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
// CHECK-LABEL: func @takes_coordinates(
//  CHECK-NEXT:   flow.dispatch
//  CHECK-NEXT:   return
//       CHECK:   linalg.generic
//       CHECK:   iree_linalg_ext.scatter

// -----
func.func @takes_conversions(%x: tensor<3x5xi8>, %start: tensor<3xi32>) -> tensor<3x5xi16> {
  %wide_init = tensor.empty() : tensor<3x5xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3x5xi8>) outs(%wide_init : tensor<3x5xi32>) {
  ^bb0(%in: i8, %out: i32):
    %cast = arith.extsi %in : i8 to i32
    linalg.yield %cast : i32
  } -> tensor<3x5xi32>
  %empty = tensor.empty() : tensor<3x5xi32>
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%wide : tensor<3x5xi32>) outs(%empty, %start : tensor<3x5xi32>, tensor<3xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<3x5xi32>, tensor<3xi32>
  %short_init = tensor.empty() : tensor<3x5xi16>
  %short = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%r#0 : tensor<3x5xi32>) outs(%short_init : tensor<3x5xi16>) {
  ^bb0(%in: i32, %out: i16):
    %cast = arith.trunci %in : i32 to i16
    linalg.yield %cast : i16
  } -> tensor<3x5xi16>
  return %short : tensor<3x5xi16>
}
// CHECK-LABEL: func @takes_conversions(
//  CHECK-NEXT:   flow.dispatch
//  CHECK-NEXT:   return
//       CHECK:   arith.extsi
//       CHECK:   iree_linalg_ext.scan
//       CHECK:   arith.trunci

// -----
func.func @keeps_shared_conversions(%x: tensor<3x5xi8>, %start: tensor<3xi32>) -> (tensor<3x5xi16>, tensor<3x5xi32>, tensor<3x5xi32>) {
  %wide_init = tensor.empty() : tensor<3x5xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3x5xi8>) outs(%wide_init : tensor<3x5xi32>) {
  ^bb0(%in: i8, %out: i32):
    %cast = arith.extsi %in : i8 to i32
    linalg.yield %cast : i32
  } -> tensor<3x5xi32>
  %empty = tensor.empty() : tensor<3x5xi32>
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%wide : tensor<3x5xi32>) outs(%empty, %start : tensor<3x5xi32>, tensor<3xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<3x5xi32>, tensor<3xi32>
  %short_init = tensor.empty() : tensor<3x5xi16>
  %short = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%r#0 : tensor<3x5xi32>) outs(%short_init : tensor<3x5xi16>) {
  ^bb0(%in: i32, %out: i16):
    %cast = arith.trunci %in : i32 to i16
    linalg.yield %cast : i16
  } -> tensor<3x5xi16>
  return %short, %wide, %r#0 : tensor<3x5xi16>, tensor<3x5xi32>, tensor<3x5xi32>
}
// CHECK-LABEL: func @keeps_shared_conversions(
// CHECK-COUNT-3:   flow.dispatch @
