// RUN: tensorc-opt %s --split-input-file --tile-strips | FileCheck %s

// With no target recorded, a vector has four floats.
//       CHECK: #[[CONFIG:.+]] = #iree_cpu.lowering_config<vector_common_parallel = [4, 4, 0]>
// CHECK-LABEL: func @fuses_a_chain(
//   CHECK-NOT:   linalg.
//       CHECK:   scf.forall (%{{.+}}) in (3)
//       CHECK:     %[[ZEROS:.+]] = linalg.fill {{.+}} -> tensor<?x16xf32>
//       CHECK:     %[[PRODUCT:.+]] = linalg.matmul {lowering_config = #[[CONFIG]]} {{.+}} outs(%[[ZEROS]] :
//       CHECK:     %[[ABS:.+]] = linalg.elementwise <abs> ins(%[[PRODUCT]] :
//       CHECK:     tensor.parallel_insert_slice %[[ABS]]
func.func @fuses_a_chain(%a: tensor<20x12xf32>, %b: tensor<12x16xf32>) -> tensor<20x16xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<20x16xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<20x16xf32>) -> tensor<20x16xf32>
  %product = linalg.matmul ins(%a, %b : tensor<20x12xf32>, tensor<12x16xf32>)
      outs(%zeros : tensor<20x16xf32>) -> tensor<20x16xf32>
  %abs = linalg.abs {strips.rows = 8} ins(%product : tensor<20x16xf32>)
      outs(%empty : tensor<20x16xf32>) -> tensor<20x16xf32>
  return %abs : tensor<20x16xf32>
}

// -----

// CHECK-LABEL: func @leaves_a_shared_producer(
//       CHECK:   %[[NEGATED:.+]] = linalg.elementwise <negf>
//       CHECK:   scf.forall
//   CHECK-NOT:     <negf>
//       CHECK:     %[[STRIP:.+]] = tensor.extract_slice %[[NEGATED]]
//   CHECK-NOT:     <negf>
//       CHECK:     linalg.elementwise <abs> ins(%[[STRIP]] :
func.func @leaves_a_shared_producer(%a: tensor<?x4xf32>) -> (tensor<?x4xf32>, tensor<?x4xf32>) {
  // expected-decline {{others need its result too}}
  %negated = linalg.negf ins(%a : tensor<?x4xf32>) outs(%a : tensor<?x4xf32>) -> tensor<?x4xf32>
  %abs = linalg.abs {strips.rows = 2} ins(%negated : tensor<?x4xf32>) outs(%a : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %negated, %abs : tensor<?x4xf32>, tensor<?x4xf32>
}

// -----

// CHECK-LABEL: func @leaves_a_sum_and_an_op_without_a_plan(
//  CHECK-NEXT:   %[[ABS:.+]] = linalg.elementwise <abs>
//  CHECK-NEXT:   %[[SUM:.+]] = linalg.dot {{.+}} ins(%[[ABS]],
//  CHECK-NEXT:   return %[[SUM]]
func.func @leaves_a_sum_and_an_op_without_a_plan(%a: tensor<8xf32>, %start: tensor<f32>) -> tensor<f32> {
  // expected-decline {{it has no plan}}
  %abs = linalg.abs ins(%a : tensor<8xf32>) outs(%a : tensor<8xf32>) -> tensor<8xf32>
  // expected-decline {{its first loop is not parallel}}
  %sum = linalg.dot {strips.rows = 2} ins(%abs, %a : tensor<8xf32>, tensor<8xf32>)
      outs(%start : tensor<f32>) -> tensor<f32>
  return %sum : tensor<f32>
}
