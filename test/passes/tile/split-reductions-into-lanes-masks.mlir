// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --split-reductions-into-lanes --cse %s \
// RUN:   --mlir-print-local-scope | filecheck %s

// What doesn't fill the lanes is a last step on the first of them, so they are merged once.
func.func @last_step(%x: tensor<2x?xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.reduce { arith.addi } ins(%x : tensor<2x?xi32>) outs(%init : tensor<2xi32>) dimensions = [1]
      {lowering_config = #iree_cpu.lowering_config<vector_reduction = [0, 4]>, tensorc.vector_loop = 1}
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @last_step(
//       CHECK:   %[[WHOLE:.+]] = scf.for %{{.+}} = %c0 to %[[END:.+]] step %c4 {{.+}} -> (tensor<2x4xi32>)
//   CHECK-NOT:     tensor.insert_slice
//       CHECK:   %[[ALL:.+]] = scf.for %{{.+}} = %[[END]] to %{{.+}} step %c4 iter_args(%[[LANES:.+]] = %[[WHOLE]])
//       CHECK:     %[[USED:.+]] = affine.min
//       CHECK:     %[[FIRST:.+]] = tensor.extract_slice %[[LANES]][0, 0] [2, %[[USED]]]
//       CHECK:     %[[STEP:.+]] = linalg.generic {{.+}} outs(%[[FIRST]] :
//       CHECK:     tensor.insert_slice %[[STEP]] into %[[LANES]][0, 0] [2, %[[USED]]]
//       CHECK:   %[[MERGED:.+]] = linalg.generic {{.+}} ins(%[[ALL]] :
//       CHECK:   return %[[MERGED]]

// -----
// This target has no masks for bytes, so the rest goes into the merged value.
func.func @bytes(%x: tensor<2x?xi8>, %init: tensor<2xi8>) -> tensor<2xi8> {
  %r = linalg.reduce { arith.addi } ins(%x : tensor<2x?xi8>) outs(%init : tensor<2xi8>) dimensions = [1]
      {lowering_config = #iree_cpu.lowering_config<vector_reduction = [0, 4]>, tensorc.vector_loop = 1}
  return %r : tensor<2xi8>
}
// CHECK-LABEL: func @bytes(
//       CHECK:   %[[MERGED:.+]] = linalg.generic {{.+}} ins(%{{.+}} : tensor<2x4xi8>) outs(%{{.+}} : tensor<2xi8>)
//       CHECK:   ins(%{{.+}} : tensor<2x?xi8>) outs(%[[MERGED]] :

// -----
func.func @one_step_at_most(%x: tensor<2x9xi32>, %any: tensor<?xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %any, %c0 : tensor<?xi32>
  %m = affine.min affine_map<()[n] -> (n, 4)>()[%n]
  %rows = tensor.extract_slice %x[0, 0] [2, %m] [1, 1] : tensor<2x9xi32> to tensor<2x?xi32>
  // expected-decline {{the lanes would be merged after one step}}
  %r = linalg.reduce { arith.addi } ins(%rows : tensor<2x?xi32>) outs(%init : tensor<2xi32>) dimensions = [1]
      {lowering_config = #iree_cpu.lowering_config<vector_reduction = [0, 4]>, tensorc.vector_loop = 1}
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @one_step_at_most(
//   CHECK-NOT:   scf.for
//       CHECK:   return

// -----
func.func @two_steps(%x: tensor<2x9xi32>, %any: tensor<?xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %any, %c0 : tensor<?xi32>
  %m = affine.min affine_map<()[n] -> (n, 5)>()[%n]
  %rows = tensor.extract_slice %x[0, 0] [2, %m] [1, 1] : tensor<2x9xi32> to tensor<2x?xi32>
  %r = linalg.reduce { arith.addi } ins(%rows : tensor<2x?xi32>) outs(%init : tensor<2xi32>) dimensions = [1]
      {lowering_config = #iree_cpu.lowering_config<vector_reduction = [0, 4]>, tensorc.vector_loop = 1}
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @two_steps(
// CHECK-COUNT-2:   scf.for {{.+}} -> (tensor<2x4xi32>)

// -----
// A rest that is known needs no mask.
func.func @known_rest(%x: tensor<2x9xi32>, %any: tensor<?xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %any, %c0 : tensor<?xi32>
  %steps = affine.min affine_map<()[n] -> (n, 2)>()[%n]
  %m = affine.apply affine_map<()[s] -> (s * 4 + 1)>()[%steps]
  %rows = tensor.extract_slice %x[0, 0] [2, %m] [1, 1] : tensor<2x9xi32> to tensor<2x?xi32>
  %r = linalg.reduce { arith.addi } ins(%rows : tensor<2x?xi32>) outs(%init : tensor<2xi32>) dimensions = [1]
      {lowering_config = #iree_cpu.lowering_config<vector_reduction = [0, 4]>, tensorc.vector_loop = 1}
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @known_rest(
//       CHECK:   scf.for
//   CHECK-NOT:   scf.for
//       CHECK:   outs(%{{.+}} : tensor<2xi32>)
//       CHECK:   outs(%{{.+}} : tensor<2xi32>)

// -----
// A dynamic rest is not split again, though its two rows are two steps.
func.func @rest_of_two_rows(%x: tensor<2x?xi8>, %init: tensor<i8>) -> tensor<i8> {
  %r = linalg.reduce { arith.addi } ins(%x : tensor<2x?xi8>) outs(%init : tensor<i8>) dimensions = [0, 1]
      {lowering_config = #iree_cpu.lowering_config<vector_reduction = [1, 4]>, tensorc.vector_loop = 1}
  return %r : tensor<i8>
}
// CHECK-LABEL: func @rest_of_two_rows(
// CHECK-COUNT-2:   scf.for
//   CHECK-NOT:   scf.for
//       CHECK:   ins(%{{.+}} : tensor<2x?xi8>)
//   CHECK-NOT:   scf.for
