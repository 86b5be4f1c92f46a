// RUN: tensorc-opt --mlir-print-op-generic %s | tensorc-opt - | tensorc-opt --mlir-print-local-scope - | filecheck %s

func.func @scan(%x: tensor<4x3xf32>, %o: tensor<4x3xf32>, %acc: tensor<3xf32>) -> (tensor<4x3xf32>, tensor<3xf32>) {
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<4x3xf32>) outs(%o, %acc : tensor<4x3xf32>, tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<4x3xf32>, tensor<3xf32>
  return %r#0, %r#1 : tensor<4x3xf32>, tensor<3xf32>
}
// CHECK-LABEL: func @scan(
//  CHECK-NEXT:   iree_linalg_ext.scan dimension(0) inclusive(true) ins(
//       CHECK:   iree_linalg_ext.yield
//  CHECK-NEXT:   } -> tensor<4x3xf32>, tensor<3xf32>

func.func @torch_scan(%x: tensor<4x3xf32>, %o: tensor<4x3xf32>, %acc: tensor<3xf32>) -> (tensor<4x3xf32>, tensor<3xf32>) {
  %r:2 = tm_tensor.scan dimension(0) inclusive(true) ins(%x : tensor<4x3xf32>) outs(%o, %acc : tensor<4x3xf32>, tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    tm_tensor.yield %sum : f32
  } -> tensor<4x3xf32>, tensor<3xf32>
  return %r#0, %r#1 : tensor<4x3xf32>, tensor<3xf32>
}
// CHECK-LABEL: func @torch_scan(
//  CHECK-NEXT:   tm_tensor.scan dimension(0) inclusive(true) ins(

func.func @torch_sort(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = tm_tensor.sort dimension(0) outs(%x : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    tm_tensor.yield %wins : i1
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @torch_sort(
//  CHECK-NEXT:   tm_tensor.sort dimension(0) outs(

func.func @stable_sort(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = iree_linalg_ext.sort dimension(0) is_stable(true) ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @stable_sort(
//  CHECK-NEXT:   iree_linalg_ext.sort dimension(0) is_stable(true) ins(

func.func @scatter(%u: tensor<2x3xf32>, %i: tensor<2x1xi32>, %o: tensor<5x3xf32>) -> tensor<5x3xf32> {
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false) ins(%u, %i : tensor<2x3xf32>, tensor<2x1xi32>) outs(%o : tensor<5x3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<5x3xf32>
  return %r : tensor<5x3xf32>
}
// CHECK-LABEL: func @scatter(
//  CHECK-NEXT:   iree_linalg_ext.scatter dimension_map = [0] unique_indices(false) ins(

func.func @torch_scatter(%u: tensor<2x3xf32>, %i: tensor<2x1xi32>, %o: tensor<5x3xf32>) -> tensor<5x3xf32> {
  %r = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false) ins(%u, %i : tensor<2x3xf32>, tensor<2x1xi32>) outs(%o : tensor<5x3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    tm_tensor.yield %sum : f32
  } -> tensor<5x3xf32>
  return %r : tensor<5x3xf32>
}
// CHECK-LABEL: func @torch_scatter(
//  CHECK-NEXT:   tm_tensor.scatter <dimension_map = [0]> unique_indices(false) ins(

func.func @scatter_without_map(%u: tensor<2x3xf32>, %i: tensor<2x1xi32>, %o: tensor<5x3xf32>) -> tensor<5x3xf32> {
  %r = iree_linalg_ext.scatter unique_indices(false) ins(%u, %i : tensor<2x3xf32>, tensor<2x1xi32>) outs(%o : tensor<5x3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<5x3xf32>
  return %r : tensor<5x3xf32>
}
// CHECK-LABEL: func @scatter_without_map(
//  CHECK-NEXT:   iree_linalg_ext.scatter dimension_map = [0] unique_indices(false) ins(

func.func @gather(%x: tensor<5x3xf32>, %i: tensor<2xi64>, %o: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = iree_linalg_ext.gather dimension_map = [0] ins(%x, %i : tensor<5x3xf32>, tensor<2xi64>) outs(%o : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @gather(
//  CHECK-NEXT:   iree_linalg_ext.gather dimension_map = [0] ins(

func.func @attention(%q: tensor<2x4xf32>, %k: tensor<3x4xf32>, %v: tensor<3x5xf32>, %s: f32, %o: tensor<2x5xf32>) -> tensor<2x5xf32> {
  %r = iree_linalg_ext.attention <indexing_maps = [affine_map<(m, k, j, n) -> (m, k)>, affine_map<(m, k, j, n) -> (j, k)>, affine_map<(m, k, j, n) -> (j, n)>, affine_map<(m, k, j, n) -> ()>, affine_map<(m, k, j, n) -> (m, n)>]> ins(%q, %k, %v, %s : tensor<2x4xf32>, tensor<3x4xf32>, tensor<3x5xf32>, f32) outs(%o : tensor<2x5xf32>) {
  ^bb0(%score: f32):
    %i = iree_linalg_ext.index 2 : index
    iree_linalg_ext.yield %score : f32
  } -> tensor<2x5xf32>
  return %r : tensor<2x5xf32>
}
// CHECK-LABEL: func @attention(
//  CHECK-NEXT:   iree_linalg_ext.attention <indexing_maps = [
//       CHECK:   iree_linalg_ext.index 2 : index

func.func @attention_without_maps(%x: tensor<1x2x4xf32>, %s: f32) -> tensor<1x2x4xf32> {
  %r = iree_linalg_ext.attention ins(%x, %x, %x, %s : tensor<1x2x4xf32>, tensor<1x2x4xf32>, tensor<1x2x4xf32>, f32) outs(%x : tensor<1x2x4xf32>) -> tensor<1x2x4xf32>
  return %r : tensor<1x2x4xf32>
}
// CHECK-LABEL: func @attention_without_maps(
//  CHECK-NEXT:   iree_linalg_ext.attention <indexing_maps = [

func.func @online_attention(%q: tensor<2x4xf32>, %k: tensor<3x4xf32>, %v: tensor<3x5xf32>, %s: f32, %o: tensor<2x5xf32>, %m: tensor<2xf32>) -> (tensor<2x5xf32>, tensor<2xf32>, tensor<2xf32>) {
  %r:3 = iree_linalg_ext.online_attention {indexing_maps = [affine_map<(m, k, j, n) -> (m, k)>, affine_map<(m, k, j, n) -> (j, k)>, affine_map<(m, k, j, n) -> (j, n)>, affine_map<(m, k, j, n) -> ()>, affine_map<(m, k, j, n) -> (m, n)>, affine_map<(m, k, j, n) -> (m)>, affine_map<(m, k, j, n) -> (m)>]} ins(%q, %k, %v, %s : tensor<2x4xf32>, tensor<3x4xf32>, tensor<3x5xf32>, f32) outs(%o, %m, %m : tensor<2x5xf32>, tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  } -> tensor<2x5xf32>, tensor<2xf32>, tensor<2xf32>
  return %r#0, %r#1, %r#2 : tensor<2x5xf32>, tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @online_attention(
//  CHECK-NEXT:   iree_linalg_ext.online_attention <indexing_maps = [

func.func @torch_attention(%x: tensor<1x2x4xf32>, %m: tensor<1x2x2xi1>) -> tensor<1x2x4xf32> {
  %r = tm_tensor.attention ins(%x, %x, %x, %m : tensor<1x2x4xf32>, tensor<1x2x4xf32>, tensor<1x2x4xf32>, tensor<1x2x2xi1>) outs(%x : tensor<1x2x4xf32>) -> tensor<1x2x4xf32>
  return %r : tensor<1x2x4xf32>
}
// CHECK-LABEL: func @torch_attention(
//  CHECK-NEXT:   tm_tensor.attention ins(

func.func @arg_compare(%x: tensor<4xf32>, %v: tensor<f32>, %i: tensor<i32>, %base: index) -> (tensor<f32>, tensor<i32>) {
  %r:2 = iree_linalg_ext.arg_compare dimension(0) ins(%x : tensor<4xf32>) outs(%v, %i : tensor<f32>, tensor<i32>) index_base(%base : index) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<f32>, tensor<i32>
  return %r#0, %r#1 : tensor<f32>, tensor<i32>
}
// CHECK-LABEL: func @arg_compare(
//  CHECK-NEXT:   iree_linalg_ext.arg_compare dimension(0) ins(
//  CHECK-SAME:   index_base(%{{.+}} : index) {

func.func @top_k(%x: tensor<4xf32>, %v: tensor<2xf32>) -> tensor<2xf32> {
  %r = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<4xf32>) outs(%v : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @top_k(
//  CHECK-NEXT:   iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(

func.func @older_top_k(%x: tensor<4xf32>, %v: tensor<2xf32>, %i: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %r:2 = iree_linalg_ext.topk dimension(0) ins(%x : tensor<4xf32>) outs(%v, %i : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<2xf32>, tensor<2xi32>
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi32>
}
// CHECK-LABEL: func @older_top_k(
//  CHECK-NEXT:   iree_linalg_ext.topk_v2 dimension(0) ins(

func.func @fft(%stage: index, %w: tensor<1xf32>, %re: tensor<4xf32>, %im: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %r:2 = iree_linalg_ext.fft ins(%stage, %w, %w : index, tensor<1xf32>, tensor<1xf32>) outs(%re, %im : tensor<4xf32>, tensor<4xf32>) : tensor<4xf32>, tensor<4xf32>
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @fft(
//  CHECK-NEXT:   iree_linalg_ext.fft ins(
//  CHECK-SAME:   ) : tensor<4xf32>, tensor<4xf32>

func.func @quantize(%x: tensor<4xf32>, %s: f32, %z: i32, %o: tensor<4xi8>) -> tensor<4xi8> {
  %r = iree_linalg_ext.quantize_affine <indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], quant_min = 0, quant_max = 255, storage_unsigned> ins(%x, %s, %z : tensor<4xf32>, f32, i32) outs(%o : tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// CHECK-LABEL: func @quantize(
//  CHECK-NEXT:   iree_linalg_ext.quantize_affine <indexing_maps =
//  CHECK-SAME:   quant_min = 0, quant_max = 255, storage_unsigned> ins(

func.func @dequantize(%x: tensor<4xi8>, %s: tensor<4xf32>) -> tensor<4xf32> {
  %r = iree_linalg_ext.dequantize_affine <indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], input_unsigned> ins(%x, %s : tensor<4xi8>, tensor<4xf32>) outs(%s : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @dequantize(
//  CHECK-NEXT:   iree_linalg_ext.dequantize_affine <indexing_maps =
//  CHECK-SAME:   input_unsigned> ins(

func.func @map_store(%x: tensor<4xf32>, %o: tensor<8xf32>) -> tensor<8xf32> {
  %r = iree_linalg_ext.map_store %x into %o {
  ^bb0(%i: index):
    %on = arith.constant true
    iree_linalg_ext.yield %i, %on : index, i1
  } : tensor<4xf32> into tensor<8xf32> -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @map_store(
//  CHECK-NEXT:   iree_linalg_ext.map_store %{{.+}} into
//       CHECK:   } : tensor<4xf32> into tensor<8xf32> -> tensor<8xf32>

func.func @map_load(%x: tensor<4xf32>, %o: tensor<8xf32>) -> tensor<8xf32> {
  %r = iree_linalg_ext.map_load %x into %o {
  ^bb0(%i: index):
    %zero = arith.constant 0.0 : f32
    iree_linalg_ext.yield %i, %zero : index, f32
  } : tensor<4xf32> into tensor<8xf32> -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @map_load(
//  CHECK-NEXT:   iree_linalg_ext.map_load %{{.+}} into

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
//       CHECK:   iree_linalg_ext.winograd.input_transform output_tile_size(6) kernel_size(3) image_dimensions([2, 3]) ins(
//       CHECK:   iree_linalg_ext.winograd.output_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2]) ins(
//       CHECK:   iree_linalg_ext.winograd.filter_transform output_tile_size(6) kernel_size(3) kernel_dimensions([0, 1]) ins(
