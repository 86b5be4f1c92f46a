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
