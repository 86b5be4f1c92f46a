// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --decompose-composite-ops %s | filecheck %s

func.func @softmax(%x: tensor<2x3xf16>) -> tensor<2x3xf16> {
  %r = linalg.softmax dimension(1) ins(%x : tensor<2x3xf16>) outs(%x : tensor<2x3xf16>) -> tensor<2x3xf16>
  return %r : tensor<2x3xf16>
}
// CHECK-LABEL: func @softmax(
//       CHECK:   %[[MAX:.+]] = linalg.generic
//       CHECK:   arith.extf
//  CHECK-NEXT:   arith.maxnumf
//       CHECK:   %[[EXP:.+]] = linalg.generic {{.+}} ins(%{{.+}}, %[[MAX]] :
//       CHECK:   math.exp %{{.+}} : f32
//       CHECK:   %[[SUM:.+]] = linalg.generic {{.+}} ins(%[[EXP]] :
//       CHECK:   linalg.generic {{.+}} ins(%[[EXP]], %[[SUM]] :
//       CHECK:   arith.divf
//  CHECK-NEXT:   arith.truncf

// -----
func.func @dynamic_sizes(%x: tensor<?x3xf32>, %o: tensor<4x3xf32>, %acc: tensor<3xf32>) -> (tensor<4x3xf32>, tensor<3xf32>) {
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<?x3xf32>) outs(%o, %acc : tensor<4x3xf32>, tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<4x3xf32>, tensor<3xf32>
  return %r#0, %r#1 : tensor<4x3xf32>, tensor<3xf32>
}
// CHECK-LABEL: func @dynamic_sizes(
//       CHECK:   %[[SAME:.+]] = arith.cmpi eq
//  CHECK-NEXT:   cf.assert %[[SAME]], "'iree_linalg_ext.scan' op has different sizes on axis 0 of operand #1 and axis 0 of operand #0"

// -----
// Static sizes need no check.
func.func @scan_of_rows(%x: tensor<4x3xf32>, %o: tensor<4x3xf32>, %acc: tensor<3xf32>) -> (tensor<4x3xf32>, tensor<3xf32>) {
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<4x3xf32>) outs(%o, %acc : tensor<4x3xf32>, tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<4x3xf32>, tensor<3xf32>
  return %r#0, %r#1 : tensor<4x3xf32>, tensor<3xf32>
}
// CHECK-LABEL: func @scan_of_rows(
//   CHECK-NOT:   cf.assert
//       CHECK:   scf.for
//  CHECK-NEXT:   %[[ROW:.+]] = tensor.extract_slice
//  CHECK-NEXT:   %[[SUMS:.+]] = linalg.generic {{.+}} ins(%[[ROW]] :
//       CHECK:   tensor.insert_slice %[[SUMS]]

// -----
func.func @scan_of_last_axis(%x: tensor<4x3xf32>, %o: tensor<4x3xf32>, %acc: tensor<4xf32>) -> (tensor<4x3xf32>, tensor<4xf32>) {
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : tensor<4x3xf32>) outs(%o, %acc : tensor<4x3xf32>, tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<4x3xf32>, tensor<4xf32>
  return %r#0, %r#1 : tensor<4x3xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @scan_of_last_axis(
//       CHECK:   scf.for
//       CHECK:   scf.for
//   CHECK-NOT:   linalg.generic
//       CHECK:   tensor.insert

// -----
func.func @attention(%q: tensor<2x4xf32>, %k: tensor<3x4xf32>, %v: tensor<3x5xf32>, %s: f32, %o: tensor<2x5xf32>) -> tensor<2x5xf32> {
  %r = iree_linalg_ext.attention <indexing_maps = [affine_map<(m, k, j, n) -> (m, k)>, affine_map<(m, k, j, n) -> (j, k)>, affine_map<(m, k, j, n) -> (j, n)>, affine_map<(m, k, j, n) -> ()>, affine_map<(m, k, j, n) -> (m, n)>]> ins(%q, %k, %v, %s : tensor<2x4xf32>, tensor<3x4xf32>, tensor<3x5xf32>, f32) outs(%o : tensor<2x5xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  } -> tensor<2x5xf32>
  return %r : tensor<2x5xf32>
}
// CHECK-LABEL: func @attention(
//       CHECK:   %[[QK:.+]] = linalg.generic {{.+}} ins(%{{.+}} : tensor<2x4xf32>, tensor<3x4xf32>)
//       CHECK:   linalg.generic {{.+}} ins(%[[QK]] :
//       CHECK:   math.exp %
//       CHECK:   linalg.generic {{.+}} ins(%{{.+}} : tensor<2x3xf32>, tensor<3x5xf32>)
//       CHECK:   arith.divf

// -----
// The body can tell the base of the scores, and sees the loop over the keys under its new number.
func.func @attention_with_index(%q: tensor<2x4xf32>, %k: tensor<3x4xf32>, %v: tensor<3x5xf32>, %s: f32, %o: tensor<2x5xf32>) -> tensor<2x5xf32> {
  %r = iree_linalg_ext.attention <indexing_maps = [affine_map<(m, k, j, n) -> (m, k)>, affine_map<(m, k, j, n) -> (j, k)>, affine_map<(m, k, j, n) -> (j, n)>, affine_map<(m, k, j, n) -> ()>, affine_map<(m, k, j, n) -> (m, n)>]> ins(%q, %k, %v, %s : tensor<2x4xf32>, tensor<3x4xf32>, tensor<3x5xf32>, f32) outs(%o : tensor<2x5xf32>) {
  ^bb0(%score: f32):
    %i = iree_linalg_ext.index 2 : index
    iree_linalg_ext.yield %score : f32
  } -> tensor<2x5xf32>
  return %r : tensor<2x5xf32>
}
// CHECK-LABEL: func @attention_with_index(
//       CHECK:   linalg.index 1
//       CHECK:   math.exp2

// -----
func.func @online_attention(%q: tensor<2x4xf32>, %k: tensor<3x4xf32>, %v: tensor<3x5xf32>, %s: f32, %o: tensor<2x5xf32>, %m: tensor<2xf32>) -> (tensor<2x5xf32>, tensor<2xf32>, tensor<2xf32>) {
  %r:3 = iree_linalg_ext.online_attention {indexing_maps = [affine_map<(m, k, j, n) -> (m, k)>, affine_map<(m, k, j, n) -> (j, k)>, affine_map<(m, k, j, n) -> (j, n)>, affine_map<(m, k, j, n) -> ()>, affine_map<(m, k, j, n) -> (m, n)>, affine_map<(m, k, j, n) -> (m)>, affine_map<(m, k, j, n) -> (m)>]} ins(%q, %k, %v, %s : tensor<2x4xf32>, tensor<3x4xf32>, tensor<3x5xf32>, f32) outs(%o, %m, %m : tensor<2x5xf32>, tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  } -> tensor<2x5xf32>, tensor<2xf32>, tensor<2xf32>
  return %r#0, %r#1, %r#2 : tensor<2x5xf32>, tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @online_attention(
//       CHECK:   arith.maximumf
//       CHECK:   math.exp2
//   CHECK-NOT:   arith.divf
//       CHECK:   return

// -----
// Four elements take two rounds of merges.
func.func @sort(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @sort(
//       CHECK:   %[[TWO:.+]] = arith.constant 2 : index
//       CHECK:   scf.for %{{.+}} to %[[TWO]]
//       CHECK:   arith.cmpf ogt, %[[RIGHT:.+]], %[[LEFT:.+]] : f32
//  CHECK-NEXT:   arith.cmpf ogt, %[[LEFT]], %[[RIGHT]]
//       CHECK:   tensor.insert

// -----
func.func @top_k(%x: tensor<4xf32>, %v: tensor<2xf32>) -> tensor<2xf32> {
  %r = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<4xf32>) outs(%v : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @top_k(
//       CHECK:   scf.for
//       CHECK:   scf.if
//       CHECK:   scf.for
//       CHECK:   tensor.insert

// -----
func.func @arg_compare(%x: tensor<4xf32>, %v: tensor<f32>, %i: tensor<i32>, %base: index) -> (tensor<f32>, tensor<i32>) {
  %r:2 = iree_linalg_ext.arg_compare dimension(0) ins(%x : tensor<4xf32>) outs(%v, %i : tensor<f32>, tensor<i32>) index_base(%base : index) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<f32>, tensor<i32>
  return %r#0, %r#1 : tensor<f32>, tensor<i32>
}
// CHECK-LABEL: func @arg_compare(
//  CHECK-NEXT:   linalg.generic {{.+}} ["reduction"]
//       CHECK:   %[[AT:.+]] = linalg.index 0
//  CHECK-NEXT:   arith.addi %[[AT]]

// -----
func.func @scatter_of_slices(%u: tensor<2x3xf32>, %i: tensor<2x1xi32>, %o: tensor<5x3xf32>) -> tensor<5x3xf32> {
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false) ins(%u, %i : tensor<2x3xf32>, tensor<2x1xi32>) outs(%o : tensor<5x3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<5x3xf32>
  return %r : tensor<5x3xf32>
}
// CHECK-LABEL: func @scatter_of_slices(
//       CHECK:   scf.for
//       CHECK:   %[[ROW:.+]] = arith.index_cast
//       CHECK:   arith.cmpi sge, %[[ROW]]
//       CHECK:   arith.cmpi sle, %[[ROW]]
//       CHECK:   scf.if
//       CHECK:   tensor.extract_slice %{{.+}}[%[[ROW]], 0] [1, 3]
//  CHECK-NEXT:   %[[SUMS:.+]] = linalg.generic
//       CHECK:   tensor.insert_slice %[[SUMS]] into %{{.+}}[%[[ROW]], 0] [1, 3]

// -----
func.func @scatter_of_elements(%u: tensor<2xf32>, %i: tensor<2x1xi32>, %o: tensor<5xf32>) -> tensor<5xf32> {
  %r = tm_tensor.scatter dimension_map = [0] unique_indices(false) ins(%u, %i : tensor<2xf32>, tensor<2x1xi32>) outs(%o : tensor<5xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func @scatter_of_elements(
//       CHECK:   scf.for
//   CHECK-NOT:   {{linalg.generic|scf.if}}
//       CHECK:   %[[SUM:.+]] = arith.addf
//  CHECK-NEXT:   tensor.insert %[[SUM]]

// -----
func.func @fft(%stage: index, %w: tensor<1xf32>, %re: tensor<4xf32>, %im: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %r:2 = iree_linalg_ext.fft ins(%stage, %w, %w : index, tensor<1xf32>, tensor<1xf32>) outs(%re, %im : tensor<4xf32>, tensor<4xf32>) : tensor<4xf32>, tensor<4xf32>
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @fft(
//       CHECK:   cf.assert
//       CHECK:   %[[R:.+]]:2 = linalg.generic
//   CHECK-NOT:   math.cos
//       CHECK:   return %[[R]]#0, %[[R]]#1

// -----
func.func @quantize(%x: tensor<4xf32>, %s: f32, %z: i32, %o: tensor<4xi8>) -> tensor<4xi8> {
  %r = iree_linalg_ext.quantize_affine <indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], quant_min = 0, quant_max = 255, storage_unsigned> ins(%x, %s, %z : tensor<4xf32>, f32, i32) outs(%o : tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// CHECK-LABEL: func @quantize(
//       CHECK:   arith.divf
//  CHECK-NEXT:   math.roundeven
//       CHECK:   arith.maxnumf
//       CHECK:   arith.minnumf
//  CHECK-NEXT:   arith.fptoui

// -----
func.func @map_store(%x: tensor<4xf32>, %o: tensor<8xf32>) -> tensor<8xf32> {
  %r = iree_linalg_ext.map_store %x into %o {
  ^bb0(%i: index):
    %on = arith.constant true
    iree_linalg_ext.yield %i, %on : index, i1
  } : tensor<4xf32> into tensor<8xf32> -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @map_store(
//       CHECK:   scf.for
//       CHECK:   scf.if
//  CHECK-NEXT:   tensor.insert

// -----
func.func @on_memrefs(%x: memref<4xf32>, %o: memref<4xf32>) {
  linalg.softmax dimension(0) ins(%x : memref<4xf32>) outs(%o : memref<4xf32>)
  return
}
// CHECK-LABEL: func @on_memrefs(
//  CHECK-SAME:   %[[X:.+]]: memref<4xf32>, %[[OUT:.+]]: memref<4xf32>
//  CHECK-NEXT:   iree_codegen.load_from_buffer %[[X]]
//       CHECK:   iree_codegen.store_to_buffer %{{.+}}, %[[OUT]]

// -----
// A structured op is not composite.
func.func @structured_op(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %c: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func @structured_op(
//  CHECK-NEXT:   linalg.matmul

// -----
func.func @winograd(%image: tensor<1x2x7x7xf16>, %tiles: tensor<8x8x1x1x1x2xf16>, %out: tensor<1x6x6x2xf16>,
                    %filter: tensor<3x3x2x4xf32>, %init: tensor<8x8x2x4xf32>)
    -> (tensor<1x6x6x2xf16>, tensor<8x8x2x4xf32>) {
  %in = iree_linalg_ext.winograd.input_transform output_tile_size(6) kernel_size(3) image_dimensions([2, 3])
      ins(%image : tensor<1x2x7x7xf16>) outs(%tiles : tensor<8x8x1x1x1x2xf16>) -> tensor<8x8x1x1x1x2xf16>
  %back = iree_linalg_ext.winograd.output_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2])
      ins(%in : tensor<8x8x1x1x1x2xf16>) outs(%out : tensor<1x6x6x2xf16>) -> tensor<1x6x6x2xf16>
  %taps = iree_linalg_ext.winograd.filter_transform output_tile_size(6) kernel_size(3) kernel_dimensions([0, 1])
      ins(%filter : tensor<3x3x2x4xf32>) outs(%init : tensor<8x8x2x4xf32>) -> tensor<8x8x2x4xf32>
  return %back, %taps : tensor<1x6x6x2xf16>, tensor<8x8x2x4xf32>
}
// CHECK-LABEL: func @winograd(
//       CHECK:   %[[PADDED:.+]] = tensor.pad %{{.+}} low[0, 0, 0, 0] high[0, 0, 1, 1]
//       CHECK:   %[[WINDOWS:.+]] = linalg.generic {{.+}} ins(%[[PADDED]] :
//       CHECK:   %[[B:.+]] = arith.constant {{.+}} : tensor<8x8xf32>
//       CHECK:   %[[HALF:.+]] = linalg.generic {{.+}} ins(%[[B]], %[[WINDOWS]] :
//       CHECK:   linalg.generic {{.+}} ins(%[[B]], %[[HALF]] :
//       CHECK:   arith.truncf
//       CHECK:   arith.constant {{.+}} : tensor<6x8xf32>
//       CHECK:   %[[BACK:.+]] = tensor.reshape {{.+}} -> tensor<1x6x6x2xf16>
//       CHECK:   arith.constant {{.+}} : tensor<8x3xf32>
//       CHECK:   return %[[BACK]],

// -----
// The first candidates are read, so undefined ones become zeros.
func.func @top_k_into_empty(%x: tensor<9xf32>) -> tensor<2xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %best = iree_linalg_ext.topk_v2 dimension(0) ins(%x : tensor<9xf32>) outs(%empty : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    %greater = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %greater : i1
  } -> tensor<2xf32>
  return %best : tensor<2xf32>
}
// CHECK-LABEL: func @top_k_into_empty(
//       CHECK:   %[[ZEROS:.+]] = linalg.fill
//       CHECK:   scf.for {{.+}} iter_args(%{{.+}} = %[[ZEROS]])

// -----
// The values alone are sorted, and each column for itself.
func.func @sorted_top_values(%x: tensor<3x2xi32>, %init: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<3x2xi32>) outs(%init : tensor<2x2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %wins = arith.cmpi sgt, %a, %b : i32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func.func @sorted_top_values(
//   CHECK-NOT:   iree_linalg_ext
//       CHECK:   scf.for
//       CHECK:   arith.cmpi sgt, %{{.+}}, %{{.+}} : i32
//   CHECK-NOT:   iree_linalg_ext
//       CHECK:   return
