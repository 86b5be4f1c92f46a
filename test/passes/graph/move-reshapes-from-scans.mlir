// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --move-reshapes-from-scans %s | filecheck %s

func.func @both_sides(%x: tensor<6xi8>, %start: tensor<2xi32>) -> tensor<6xi16> {
  %wide_init = tensor.empty() : tensor<6xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<6xi8>) outs(%wide_init : tensor<6xi32>) {
  ^bb0(%in: i8, %out: i32):
    %cast = arith.extsi %in : i8 to i32
    linalg.yield %cast : i32
  } -> tensor<6xi32>
  %rows = tensor.expand_shape %wide [[0, 1]] output_shape [2, 3] : tensor<6xi32> into tensor<2x3xi32>
  %empty = tensor.empty() : tensor<2x3xi32>
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%rows : tensor<2x3xi32>) outs(%empty, %start : tensor<2x3xi32>, tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<2x3xi32>, tensor<2xi32>
  %flat = tensor.collapse_shape %r#0 [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %short_init = tensor.empty() : tensor<6xi16>
  %short = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%flat : tensor<6xi32>) outs(%short_init : tensor<6xi16>) {
  ^bb0(%in: i32, %out: i16):
    %cast = arith.trunci %in : i32 to i16
    linalg.yield %cast : i16
  } -> tensor<6xi16>
  return %short : tensor<6xi16>
}
// CHECK-LABEL: func @both_sides(
//   CHECK-NOT:   linalg.generic
//       CHECK:   %[[ROWS:.+]] = tensor.expand_shape {{.+}} into tensor<2x3xi8>
//       CHECK:   %[[WIDE:.+]] = linalg.generic {{.+}} ins(%[[ROWS]] :
//       CHECK:   %[[SUMS:.+]]:2 = iree_linalg_ext.scan {{.+}} ins(%[[WIDE]] :
//   CHECK-NOT:   tensor.collapse_shape
//       CHECK:   %[[SHORT:.+]] = linalg.generic {{.+}} ins(%[[SUMS]]#0 :
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape %[[SHORT]]
//  CHECK-NEXT:   return %[[FLAT]]

// -----
// The scan could take in neither conversion, since others need these tensors.
func.func @keeps_shared_flat_tensors(%x: tensor<6xi8>, %start: tensor<2xi32>) -> (tensor<6xi16>, tensor<6xi32>, tensor<6xi32>) {
  %wide_init = tensor.empty() : tensor<6xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<6xi8>) outs(%wide_init : tensor<6xi32>) {
  ^bb0(%in: i8, %out: i32):
    %cast = arith.extsi %in : i8 to i32
    linalg.yield %cast : i32
  } -> tensor<6xi32>
  %rows = tensor.expand_shape %wide [[0, 1]] output_shape [2, 3] : tensor<6xi32> into tensor<2x3xi32>
  %empty = tensor.empty() : tensor<2x3xi32>
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%rows : tensor<2x3xi32>) outs(%empty, %start : tensor<2x3xi32>, tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<2x3xi32>, tensor<2xi32>
  %flat = tensor.collapse_shape %r#0 [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %short_init = tensor.empty() : tensor<6xi16>
  %short = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%flat : tensor<6xi32>) outs(%short_init : tensor<6xi16>) {
  ^bb0(%in: i32, %out: i16):
    %cast = arith.trunci %in : i32 to i16
    linalg.yield %cast : i16
  } -> tensor<6xi16>
  return %short, %wide, %flat : tensor<6xi16>, tensor<6xi32>, tensor<6xi32>
}
// CHECK-LABEL: func @keeps_shared_flat_tensors(
//       CHECK:   %[[WIDE:.+]] = linalg.generic
//       CHECK:   %[[ROWS:.+]] = tensor.expand_shape %[[WIDE]]
//       CHECK:   %[[SUMS:.+]]:2 = iree_linalg_ext.scan {{.+}} ins(%[[ROWS]] :
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape %[[SUMS]]#0
//       CHECK:   %[[SHORT:.+]] = linalg.generic {{.+}} ins(%[[FLAT]] :
//       CHECK:   return %[[SHORT]],

// -----
func.func @keeps_shared_rows(%x: tensor<6xi8>, %start: tensor<2xi32>) -> (tensor<6xi16>, tensor<2x3xi32>, tensor<2x3xi32>) {
  %wide_init = tensor.empty() : tensor<6xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<6xi8>) outs(%wide_init : tensor<6xi32>) {
  ^bb0(%in: i8, %out: i32):
    %cast = arith.extsi %in : i8 to i32
    linalg.yield %cast : i32
  } -> tensor<6xi32>
  %rows = tensor.expand_shape %wide [[0, 1]] output_shape [2, 3] : tensor<6xi32> into tensor<2x3xi32>
  %empty = tensor.empty() : tensor<2x3xi32>
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%rows : tensor<2x3xi32>) outs(%empty, %start : tensor<2x3xi32>, tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<2x3xi32>, tensor<2xi32>
  %flat = tensor.collapse_shape %r#0 [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %short_init = tensor.empty() : tensor<6xi16>
  %short = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%flat : tensor<6xi32>) outs(%short_init : tensor<6xi16>) {
  ^bb0(%in: i32, %out: i16):
    %cast = arith.trunci %in : i32 to i16
    linalg.yield %cast : i16
  } -> tensor<6xi16>
  return %short, %rows, %r#0 : tensor<6xi16>, tensor<2x3xi32>, tensor<2x3xi32>
}
// CHECK-LABEL: func @keeps_shared_rows(
//       CHECK:   %[[WIDE:.+]] = linalg.generic
//       CHECK:   %[[ROWS:.+]] = tensor.expand_shape %[[WIDE]]
//       CHECK:   %[[SUMS:.+]]:2 = iree_linalg_ext.scan {{.+}} ins(%[[ROWS]] :
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape %[[SUMS]]#0
//       CHECK:   %[[SHORT:.+]] = linalg.generic {{.+}} ins(%[[FLAT]] :
//       CHECK:   return %[[SHORT]],

// -----
#all = affine_map<(i, j) -> (i, j)>
!t = tensor<2x2xi32>
func.func @no_reshapes(%x: !t, %start: tensor<2xi32>) -> !t {
  %before = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x : !t) outs(%x : !t) {
  ^bb0(%in: i32, %out: i32):
    %y = arith.muli %in, %in : i32
    linalg.yield %y : i32
  } -> !t
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%before : !t) outs(%x, %start : !t, tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !t, tensor<2xi32>
  %after = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%r#0 : !t) outs(%x : !t) {
  ^bb0(%in: i32, %out: i32):
    %y = arith.muli %in, %in : i32
    linalg.yield %y : i32
  } -> !t
  return %after : !t
}
// CHECK-LABEL: func @no_reshapes(
//   CHECK-NOT:   tensor.empty
//       CHECK:   return

// -----
#one = affine_map<(i) -> (i)>
!t = tensor<2x2xi32>
!flat = tensor<4xi32>
// The scan only gives it its init.
func.func @keeps_overwriter(%x: !t, %start: tensor<2xi32>, %other: !flat) -> !flat {
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : !t) outs(%x, %start : !t, tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !t, tensor<2xi32>
  %flat = tensor.collapse_shape %r#0 [[0, 1]] : !t into !flat
  %after = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]}
      ins(%other : !flat) outs(%flat : !flat) {
  ^bb0(%in: i32, %out: i32):
    %y = arith.muli %in, %in : i32
    linalg.yield %y : i32
  } -> !flat
  return %after : !flat
}
// CHECK-LABEL: func @keeps_overwriter(
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape
//  CHECK-NEXT:   linalg.generic {{.+}} outs(%[[FLAT]] :

// -----
#one = affine_map<(i) -> (i)>
!t = tensor<2x2xi32>
!flat = tensor<4xi32>
func.func @keeps_consumer_in_a_branch(%x: !t, %start: tensor<2xi32>, %other: !flat, %flag: i1) -> !flat {
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : !t) outs(%x, %start : !t, tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !t, tensor<2xi32>
  %flat = tensor.collapse_shape %r#0 [[0, 1]] : !t into !flat
  %chosen = scf.if %flag -> !flat {
    %after = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]}
        ins(%flat : !flat) outs(%other : !flat) {
    ^bb0(%in: i32, %out: i32):
      %y = arith.muli %in, %in : i32
      linalg.yield %y : i32
    } -> !flat
    scf.yield %after : !flat
  } else {
    scf.yield %other : !flat
  }
  return %chosen : !flat
}
// CHECK-LABEL: func @keeps_consumer_in_a_branch(
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape
//  CHECK-NEXT:   scf.if
//  CHECK-NEXT:   linalg.generic {{.+}} ins(%[[FLAT]] :
