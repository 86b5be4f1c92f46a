// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --verify-diagnostics --tile-and-fuse=tiling-level=workgroup --promote-operands %s | filecheck %s

func.func @pads_rows(%x: tensor<8x8xf32>, %e: tensor<8x8xf32>) -> tensor<8x8xf32> {
  // expected-decline {{its operand 1 is no input with rows}}
  %y = linalg.exp {lowering_config = #iree_gpu.lowering_config<{workgroup = [2, 4], promote_operands = [0, 1], promoted_padding = [2]}>}
      ins(%x : tensor<8x8xf32>) outs(%e : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %y : tensor<8x8xf32>
}
// CHECK-LABEL: func @pads_rows(
//       CHECK:   %[[SHARED:.+]] = memref.alloc() : memref<2x6xf32, #gpu.address_space<workgroup>>
//       CHECK:   %[[TILE:.+]] = memref.subview %[[SHARED]][0, 0] [2, 4]
//       CHECK:   %[[COPY:.+]] = linalg.generic {{.*}}thread = [1, 2]
//       CHECK:   store_to_buffer %[[COPY]], %[[TILE]]
//       CHECK:   %[[READ:.+]] = iree_codegen.load_from_buffer %[[TILE]]
//       CHECK:   linalg.elementwise <exp> ins(%[[READ]] :

// -----
func.func @no_blocks(%x: tensor<8xf32>) -> tensor<8xf32> {
  // expected-decline {{it is in no loop over blocks}}
  %y = linalg.exp {lowering_config = #iree_gpu.lowering_config<{promote_operands = [0]}>} ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}
// CHECK-LABEL: func @no_blocks(
//  CHECK-NEXT:   linalg.elementwise <exp> ins(%arg0 :

// -----
func.func @whole_rows(%x: tensor<8x?xf32>) -> tensor<8x?xf32> {
  // expected-decline {{has no bound}}
  %y = linalg.exp {lowering_config = #iree_gpu.lowering_config<{workgroup = [2, 0], promote_operands = [0]}>}
      ins(%x : tensor<8x?xf32>) outs(%x : tensor<8x?xf32>) -> tensor<8x?xf32>
  return %y : tensor<8x?xf32>
}
// CHECK-LABEL: func @whole_rows(
//   CHECK-NOT:   memref.alloc
//       CHECK:   linalg.elementwise <exp>

// -----
func.func @bad_list(%x: tensor<8xf32>) -> tensor<8xf32> {
  // expected-error @+1 {{has promote_operands = [-1], but needs a list of integers}}
  %y = linalg.exp {lowering_config = #iree_gpu.lowering_config<{promote_operands = [-1]}>} ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}

// -----
func.func @one_copy_outside_the_loop(%x: tensor<8xf32>, %e: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.forall (%block) in (1) shared_outs(%out = %e) -> tensor<8xf32> {
    %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %out) -> tensor<8xf32> {
      %a = linalg.add {lowering_config = #iree_gpu.lowering_config<{promote_operands = [0]}>}
          ins(%x, %sum : tensor<8xf32>, tensor<8xf32>) outs(%sum : tensor<8xf32>) -> tensor<8xf32>
      %b = linalg.mul {lowering_config = #iree_gpu.lowering_config<{promote_operands = [0]}>}
          ins(%x, %a : tensor<8xf32>, tensor<8xf32>) outs(%a : tensor<8xf32>) -> tensor<8xf32>
      scf.yield %b : tensor<8xf32>
    }
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %last into %out[0] [8] [1] : tensor<8xf32> into tensor<8xf32>
    }
  } {mapping = [#gpu.block<x>]}
  return %r : tensor<8xf32>
}
//   CHECK-LABEL: func @one_copy_outside_the_loop(
//         CHECK:   store_to_buffer %{{.+}}, %[[TILE:[a-z0-9_]+]]
//     CHECK-NOT:   memref.alloc
//         CHECK:   scf.for %
//     CHECK-NOT:   memref.alloc
// CHECK-COUNT-2:   load_from_buffer %[[TILE]]

// -----
// Threads that share a reduction must be one block, though no loop is left to share out.
func.func @one_block(%x: tensor<64xf32>, %init: tensor<f32>) -> tensor<f32> {
  %y = linalg.reduce { arith.addf } ins(%x : tensor<64xf32>) outs(%init : tensor<f32>) dimensions = [0]
      {lowering_config = #iree_gpu.lowering_config<{workgroup = [64], partial_reduction = [32], thread = [4], promote_operands = [0]}>}
  return %y : tensor<f32>
}
// CHECK-LABEL: func @one_block(
//       CHECK:   scf.forall (%{{.+}}) in (1)
//       CHECK:     memref.alloc() : memref<64xf32, #gpu.address_space<workgroup>>
//       CHECK:     linalg.reduce
//       CHECK:   mapping = [#gpu.block<linear_dim_0>]

// -----
func.func @no_list(%x: tensor<8xf32>) -> tensor<8xf32> {
  // expected-error @+1 {{but needs a list of integers}}
  %y = linalg.exp {lowering_config = #iree_gpu.lowering_config<{promote_operands = 0}>} ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}

// -----
func.func @list_of_strings(%x: tensor<8xf32>) -> tensor<8xf32> {
  // expected-error @+1 {{but needs a list of integers}}
  %y = linalg.exp {lowering_config = #iree_gpu.lowering_config<{promote_operands = ["x"]}>} ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}

// -----
func.func @scalar_tensor(%x: tensor<f32>) -> tensor<f32> {
  // expected-decline {{its operand 0 is no input with rows}}
  %y = linalg.exp {lowering_config = #iree_gpu.lowering_config<{promote_operands = [0]}>} ins(%x : tensor<f32>) outs(%x : tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
// CHECK-LABEL: func @scalar_tensor(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[OP:.+]] = linalg.elementwise <exp> ins(%[[X]] : tensor<f32>) outs(%[[X]] : tensor<f32>) -> tensor<f32>
//  CHECK-NEXT:   return %[[OP]]
