// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --record-target=cpu=znver4 --widen-operands --select-schedule %s | filecheck %s
// RUN: tensorc-opt --split-input-file --record-target=cpu=znver4 --tensorc-cpu-pipeline='target=znver4 compile-from=dispatch compile-to=vector' %s \
// RUN:   | filecheck %s --check-prefix=VECTORS
// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --record-target=cpu=x86-64-v3 --select-schedule %s | filecheck %s --check-prefix=AVX2

// Seven rows by two vectors, twice over, fill the registers. The scales stay narrow, and are read after the dots.
func.func @many_rows(%w: tensor<2x3x32xi32>, %x: tensor<14x3xi32>, %scales: tensor<14x3xbf16>, %init: tensor<14x64xf32>) -> tensor<14x64xf32> {
  %c0 = arith.constant 0 : i32
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, b) -> (n floordiv 32, b, n mod 32)>, affine_map<(m, n, b) -> (m, b)>, affine_map<(m, n, b) -> (m, b)>, affine_map<(m, n, b) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%w, %x, %scales : tensor<2x3x32xi32>, tensor<14x3xi32>, tensor<14x3xbf16>) outs(%init : tensor<14x64xf32>) {
  ^bb0(%a: i32, %b: i32, %scale: bf16, %total: f32):
    %block = packed.dot_add ui8 %a, si8 %b, %c0 : i32, i32, i32
    %number = arith.sitofp %block : i32 to f32
    %factor = arith.extf %scale : bf16 to f32
    %term = arith.mulf %number, %factor : f32
    %next = arith.addf %total, %term : f32
    linalg.yield %next : f32
  } -> tensor<14x64xf32>
  return %r : tensor<14x64xf32>
}
// CHECK-LABEL: func @many_rows(
//       CHECK:   linalg.generic {{.+}}, tensor<14x3xbf16>) {{.+}}vector_common_parallel = [7, 32, 0], vector_reduction = [0, 0, 1]
// VECTORS-LABEL: func @many_rows(
//       VECTORS:   packed.dot_add
//       VECTORS:   vector.transfer_read {{.+}}xbf16>

// -----
func.func @even_rows(%w: tensor<2x3x32xi32>, %x: tensor<8x3xi32>, %scales: tensor<8x3xbf16>, %init: tensor<8x64xf32>) -> tensor<8x64xf32> {
  %c0 = arith.constant 0 : i32
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, b) -> (n floordiv 32, b, n mod 32)>, affine_map<(m, n, b) -> (m, b)>, affine_map<(m, n, b) -> (m, b)>, affine_map<(m, n, b) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%w, %x, %scales : tensor<2x3x32xi32>, tensor<8x3xi32>, tensor<8x3xbf16>) outs(%init : tensor<8x64xf32>) {
  ^bb0(%a: i32, %b: i32, %scale: bf16, %total: f32):
    %block = packed.dot_add ui8 %a, si8 %b, %c0 : i32, i32, i32
    %number = arith.sitofp %block : i32 to f32
    %factor = arith.extf %scale : bf16 to f32
    %term = arith.mulf %number, %factor : f32
    %next = arith.addf %total, %term : f32
    linalg.yield %next : f32
  } -> tensor<8x64xf32>
  return %r : tensor<8x64xf32>
}
// CHECK-LABEL: func @even_rows(
//       CHECK:   vector_common_parallel = [4, 32, 0]
//  AVX2-LABEL: func @even_rows(
//        AVX2:   vector_common_parallel = [1, 32, 0]
