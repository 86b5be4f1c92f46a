// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --select-schedule --mlir-print-local-scope %s | filecheck %s

// The parts of a schedule that an op doesn't get, and why.

// Starting a task would take longer than either op. A sum of everything has no loop that tasks could share.
func.func @no_tasks(%x: tensor<8xf32>, %y: tensor<8xf32>, %init: tensor<f32>) -> (tensor<8xf32>, tensor<f32>) {
  // expected-decline {{one task is enough for its work}}
  %exp = linalg.exp ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  // expected-decline {{it has no parallel loop to split}}
  %sum = linalg.reduce { arith.addf } ins(%y : tensor<8xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %exp, %sum : tensor<8xf32>, tensor<f32>
}
// CHECK-LABEL: func @no_tasks(
//  CHECK-NEXT:   linalg.elementwise <exp> {{.+}}config<vector_common_parallel = [8]>
//       CHECK:   #iree_cpu.lowering_config<vector_common_parallel = [0], vector_reduction = [8]>

// -----
// A row sum reads each row once, from end to end, so blocks would gain nothing.
func.func @lone_row_sum(%x: tensor<4x64xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{no other op passes over the rows}}
  %r = linalg.reduce { arith.addf } ins(%x : tensor<4x64xf32>) outs(%init : tensor<4xf32>) dimensions = [1]
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @lone_row_sum(
//       CHECK:   #iree_cpu.lowering_config<vector_common_parallel

// -----
// Two sums pass over the squares, and find them all in the first-level cache. Only the first decides for the group.
func.func @rows_that_fit(%x: tensor<4x64xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %squares = linalg.mul ins(%x, %x : tensor<4x64xf32>, tensor<4x64xf32>) outs(%x : tensor<4x64xf32>) -> tensor<4x64xf32>
  // expected-decline {{all of the rows fit}}
  %sums = linalg.reduce { arith.addf } ins(%squares : tensor<4x64xf32>) outs(%init : tensor<4xf32>) dimensions = [1]
  // expected-decline {{the lanes are not along the results}}
  %r = linalg.reduce { arith.maximumf } ins(%squares : tensor<4x64xf32>) outs(%sums : tensor<4xf32>) dimensions = [1]
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @rows_that_fit(
//   CHECK-NOT:   cache_
//       CHECK:   return

// -----
// The same down the columns: the rows are short, and the lanes run across them.
func.func @short_columns(%x: tensor<4x8xf32>, %init: tensor<8xf32>) -> tensor<8xf32> {
  %squares = linalg.mul ins(%x, %x : tensor<4x8xf32>, tensor<4x8xf32>) outs(%x : tensor<4x8xf32>) -> tensor<4x8xf32>
  // expected-decline {{the lanes are not along the rows}}
  %sums = linalg.reduce { arith.addf } ins(%squares : tensor<4x8xf32>) outs(%init : tensor<8xf32>) dimensions = [0]
  // expected-decline {{one register tile spans the rows}}
  %r = linalg.reduce { arith.maximumf } ins(%squares : tensor<4x8xf32>) outs(%sums : tensor<8xf32>) dimensions = [0]
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @short_columns(
//   CHECK-NOT:   cache_
//       CHECK:   return

// -----
// Subtraction can't be reordered, so the lanes are results, whose elements lie a row apart.
func.func @lanes_across_rows(%x: tensor<8x4xf32>, %init: tensor<8xf32>) -> tensor<8xf32> {
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<8x4xf32>) outs(%init : tensor<8xf32>) dimensions = [1]
  // expected-decline {{the rows are not contiguous}}
  %r = linalg.reduce { arith.subf } ins(%x : tensor<8x4xf32>) outs(%sums : tensor<8xf32>) dimensions = [1]
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @lanes_across_rows(
//   CHECK-NOT:   cache_
//       CHECK:   return

// -----
// The first product is small. Blocks of the second would take in the first, and blocks of the sum both.
!t = tensor<4x8xf32>
func.func @chain_of_products(%a: !t, %b: tensor<8x8xf32>, %c: !t, %init: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{it doesn't read a large matrix in place}}
  %first = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0, 0]>} ins(%a, %b : !t, tensor<8x8xf32>) outs(%c : !t) -> !t
  // expected-decline {{an operand is reduced in the same task}}
  %second = linalg.matmul ins(%first, %b : !t, tensor<8x8xf32>) outs(%c : !t) -> !t
  // expected-decline {{the op shares its loops with a contraction}}
  %sums = linalg.reduce { arith.addf } ins(%second : !t) outs(%init : tensor<4xf32>) dimensions = [1]
  return %sums : tensor<4xf32>
}
// CHECK-LABEL: func @chain_of_products(
//   CHECK-NOT:   cache_reduction
//       CHECK:   return

// -----
// Staging takes at least 32 rows and columns.
func.func @few_rows(%x: tensor<31x32xf32>, %init: tensor<32x31xf32>) -> tensor<32x31xf32> {
  // expected-decline {{there are too few rows to collide}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<31x32xf32>) outs(%init : tensor<32x31xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<32x31xf32>
  return %r : tensor<32x31xf32>
}
// CHECK-LABEL: func @few_rows(
//  CHECK-NEXT:   linalg.generic
//   CHECK-NOT:   tensorc.staging
//       CHECK:   return

// -----
// A vector of bytes comes from so many rows that they collide in the scratch too.
func.func @bytes(%x: tensor<32x32xi8>, %init: tensor<32x32xi8>) -> tensor<32x32xi8> {
  // expected-decline {{a block of bytes has too many rows}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<32x32xi8>) outs(%init : tensor<32x32xi8>) {
  ^bb0(%in: i8, %out: i8):
    linalg.yield %in : i8
  } -> tensor<32x32xi8>
  return %r : tensor<32x32xi8>
}
// CHECK-LABEL: func @bytes(
//  CHECK-NEXT:   linalg.generic
//   CHECK-NOT:   tensorc.staging
//       CHECK:   return

// -----
// Scalar code reads one element at a time in either order.
func.func @complex_elements(%x: tensor<2x2xcomplex<f32>>, %init: tensor<2x2xcomplex<f32>>) -> tensor<2x2xcomplex<f32>> {
  // expected-decline {{the op stays scalar}}
  // expected-decline {{the body has values that are not real numbers}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xcomplex<f32>>) outs(%init : tensor<2x2xcomplex<f32>>) {
  ^bb0(%in: complex<f32>, %out: complex<f32>):
    linalg.yield %in : complex<f32>
  } -> tensor<2x2xcomplex<f32>>
  return %r : tensor<2x2xcomplex<f32>>
}
// CHECK-LABEL: func @complex_elements(
//  CHECK-NEXT:   linalg.generic
//   CHECK-NOT:   tensorc.staging
//       CHECK:   return

// -----
// The rows collide, but the lanes are given along the input's rows, where the scratch would be read across.
func.func @given_lanes(%x: tensor<32x512xf32>, %y: tensor<32x512xf32>) -> tensor<32x32xf32> {
  %source = tensor.extract_slice %x[0, 0] [32, 32] [1, 1] : tensor<32x512xf32> to tensor<32x32xf32>
  %dest = tensor.extract_slice %y[0, 0] [32, 32] [1, 1] : tensor<32x512xf32> to tensor<32x32xf32>
  // expected-decline {{the lanes would not be along the result's rows}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%source : tensor<32x32xf32>) outs(%dest : tensor<32x32xf32>) attrs = {tensorc.vector_loop = 0} {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<32x32xf32>
  return %r : tensor<32x32xf32>
}
// CHECK-LABEL: func @given_lanes(
//       CHECK:   linalg.generic {{.+}}]>, tensorc.vector_loop = 0 : i64}
