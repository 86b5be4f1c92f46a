// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --select-gpu-schedule %s | filecheck %s

// A thread moves 16 bytes, and a block takes whole rows.
func.func @streams(%x: tensor<16x128xf32>, %e: tensor<16x128xf32>) -> tensor<16x128xf32> {
  // expected-decline {{the op reads no input across its rows}}
  %y = linalg.exp ins(%x : tensor<16x128xf32>) outs(%e : tensor<16x128xf32>) -> tensor<16x128xf32>
  return %y : tensor<16x128xf32>
}
// CHECK-LABEL: func @streams(
//       CHECK:   linalg.elementwise <exp> {{.*}}thread = [1, 4], workgroup = [4, 128]}>

// -----
// Rows of six are aligned to 8 bytes only.
func.func @short_rows(%x: tensor<200x6xf32>, %e: tensor<200x6xf32>) -> tensor<200x6xf32> {
  %y = linalg.exp ins(%x : tensor<200x6xf32>) outs(%e : tensor<200x6xf32>) -> tensor<200x6xf32>
  return %y : tensor<200x6xf32>
}
// CHECK-LABEL: func @short_rows(
//       CHECK:   linalg.elementwise <exp> {{.*}}thread = [1, 2], workgroup = [40, 6]}>

// -----
// The fill and the epilogue run in the product's threads.
func.func @product(%a: tensor<8x16xf32>, %b: tensor<16x64xf32>) -> tensor<8x64xf32> {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<8x64xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<8x64xf32>) -> tensor<8x64xf32>
  // expected-decline {{the op reduces}}
  %c = linalg.matmul ins(%a, %b : tensor<8x16xf32>, tensor<16x64xf32>) outs(%f : tensor<8x64xf32>) -> tensor<8x64xf32>
  %y = linalg.abs ins(%c : tensor<8x64xf32>) outs(%e : tensor<8x64xf32>) -> tensor<8x64xf32>
  return %y : tensor<8x64xf32>
}
// CHECK-LABEL: func @product(
//       CHECK:   linalg.fill ins
//       CHECK:   linalg.matmul {{.*}}serial = [0, 0, 4], thread = [1, 1, 0], workgroup = [4, 32, 0]}>
//       CHECK:   linalg.elementwise <abs> ins

// -----
func.func @keeps_given_sizes(%x: tensor<16x128xf32>, %e: tensor<16x128xf32>) -> tensor<16x128xf32> {
  %y = linalg.exp {lowering_config = #iree_gpu.lowering_config<{workgroup = [2, 64]}>}
      ins(%x : tensor<16x128xf32>) outs(%e : tensor<16x128xf32>) -> tensor<16x128xf32>
  return %y : tensor<16x128xf32>
}
// CHECK-LABEL: func @keeps_given_sizes(
//       CHECK:   linalg.elementwise <exp> {{.*}}thread = [1, 4], workgroup = [2, 64]}>

// -----
func.func @transposes(%x: tensor<64x40xf32>, %e: tensor<40x64xf32>) -> tensor<40x64xf32> {
  %y = linalg.transpose ins(%x : tensor<64x40xf32>) outs(%e : tensor<40x64xf32>) permutation = [1, 0]
  return %y : tensor<40x64xf32>
}
// CHECK-LABEL: func @transposes(
//       CHECK:   linalg.transpose {{.*}}promote_operands = [0], promoted_padding = [1], thread = [1, 4], workgroup = [32, 32]}>

// -----
func.func @thin_transpose(%x: tensor<64x3xf32>, %e: tensor<3x64xf32>) -> tensor<3x64xf32> {
  // expected-decline {{the rows on one side are short}}
  %y = linalg.transpose ins(%x : tensor<64x3xf32>) outs(%e : tensor<3x64xf32>) permutation = [1, 0]
  return %y : tensor<3x64xf32>
}
// CHECK-LABEL: func @thin_transpose(
//       CHECK:   linalg.transpose {{.*}}<{thread = [1, 4], workgroup = [3, 64]}>

// -----
func.func @shares_rows(%x: tensor<64x40xf32>, %e: tensor<40x64xf32>, %s: tensor<40xf32>) -> (tensor<40x64xf32>, tensor<40x64xf32>) {
  %sum = linalg.exp ins(%s : tensor<40xf32>) outs(%s : tensor<40xf32>) -> tensor<40xf32>
  %wide = linalg.broadcast ins(%sum : tensor<40xf32>) outs(%e : tensor<40x64xf32>) dimensions = [1]
  // expected-decline {{with an op that lacks one of its loops}}
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%x, %sum : tensor<64x40xf32>, tensor<40xf32>) outs(%e : tensor<40x64xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %c = arith.addf %a, %b : f32
    linalg.yield %c : f32
  } -> tensor<40x64xf32>
  return %y, %wide : tensor<40x64xf32>, tensor<40x64xf32>
}
// CHECK-LABEL: func @shares_rows(
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4], workgroup = [{{[0-9]+}}, 0]}>

// -----
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_scratch_size = 64}>} {
  func.func @no_room(%x: tensor<64x40xf32>, %e: tensor<40x64xf32>) -> tensor<40x64xf32> {
    // expected-decline {{would not fit in shared memory}}
    %y = linalg.transpose ins(%x : tensor<64x40xf32>) outs(%e : tensor<40x64xf32>) permutation = [1, 0]
    return %y : tensor<40x64xf32>
  }
}
// CHECK-LABEL: func @no_room(
//       CHECK:   linalg.transpose {{.*}}<{thread = [1, 4], workgroup = [8, 64]}>
