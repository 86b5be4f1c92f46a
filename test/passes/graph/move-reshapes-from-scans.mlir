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
//       CHECK:   linalg.generic
//       CHECK:   tensor.expand_shape
//       CHECK:   iree_linalg_ext.scan
//       CHECK:   tensor.collapse_shape
//       CHECK:   linalg.generic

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
//       CHECK:   linalg.generic
//       CHECK:   tensor.expand_shape
//       CHECK:   iree_linalg_ext.scan
//       CHECK:   tensor.collapse_shape
//       CHECK:   linalg.generic
