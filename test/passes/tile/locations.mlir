// RUN: tensorc-opt %s --split-input-file --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   --estimate-work --tile-and-fuse | filecheck %s

// Remarks and profiles point at an op's line, so each tile keeps that of its own op.
func.func @neighbours(%x: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32> loc("model":2:1)
  %r = linalg.abs {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32> loc("model":3:1)
  return %r : tensor<4xf32>
} loc("model":1:1)
// CHECK-LABEL: func @neighbours(
//       CHECK:     <negf> {{.+}} loc("model":2:1)
//       CHECK:     <abs> {{.+}} loc("model":3:1)
//       CHECK:   return
//  CHECK-NEXT: } loc("model":1:1)

// -----
// A private function is a dispatch, and takes the line of its heaviest op.
func.func private @dispatch(%few: memref<2xf32>, %many: memref<3xf32>) {
  linalg.negf ins(%few : memref<2xf32>) outs(%few : memref<2xf32>) loc("model":2:1)
  linalg.negf ins(%many : memref<3xf32>) outs(%many : memref<3xf32>) loc("model":3:1)
  return
} loc("model":1:1)
// CHECK-LABEL: func private @dispatch(
//       CHECK:   return
//  CHECK-NEXT: } loc("model":3:1)
