// RUN: tensorc-opt %s --eliminate-empty-tensors --bufferize --hoist-allocations=stack-bytes=64 --plan-arena \
// RUN:   --explain --mlir-pass-statistics 2>&1 | filecheck %s
// RUN: tensorc-opt %s --bufferize --mlir-print-debuginfo --mlir-print-local-scope | filecheck %s --check-prefix=PLACES
// RUN: tensorc-opt %s --one-shot-bufferize --mlir-print-debuginfo --mlir-print-local-scope | filecheck %s --check-prefix=CASTS
// What the passes of the buffer stage tell of their work, and the locations of the ops that they add.

func.func @temporaries(%small: tensor<2xf32>, %large: tensor<32xf32>, %i: index) -> (f32, f32, f32) {
  %a = linalg.negf ins(%small : tensor<2xf32>) outs(%small : tensor<2xf32>) -> tensor<2xf32>
  %b = linalg.negf ins(%large : tensor<32xf32>) outs(%large : tensor<32xf32>) -> tensor<32xf32>
  %c = linalg.abs ins(%large : tensor<32xf32>) outs(%large : tensor<32xf32>) -> tensor<32xf32>
  %x = tensor.extract %a[%i] : tensor<2xf32>
  %y = tensor.extract %b[%i] : tensor<32xf32>
  %z = tensor.extract %c[%i] : tensor<32xf32>
  return %x, %y, %z : f32, f32, f32
} loc("function")

func.func @stores(%t: tensor<2xf32>, %out: memref<2xf32>) -> tensor<2xf32> {
  %weights = arith.constant dense<[1.0, 2.0]> : tensor<2xf32> loc("weights")
  %empty = tensor.empty() : tensor<2xf32>
  %sum = linalg.add ins(%t, %weights : tensor<2xf32>, tensor<2xf32>) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  iree_codegen.store_to_buffer %sum, %out : tensor<2xf32> into memref<2xf32>
  return %t : tensor<2xf32>
}
// CHECK-DAG: 'tensor.empty' replaced by its destination: the result is computed where 'iree_codegen.store_to_buffer' puts it
// CHECK-DAG: 'memref.copy' added: it copies a tensor<2xf32>
// CHECK-DAG: 'memref.alloc' moved to the stack: 64 bytes
// CHECK-DAG: 'memref.alloc' placed in the arena: at byte 128 of 256
// CHECK-DAG: (S) 1 empty tensors eliminated
// CHECK-DAG: (S) 1 copies
// CHECK-DAG: (S) 1 buffers on the stack
// CHECK-DAG: (S) 256 arena bytes

// PLACES: memref.global {{.+}} loc("weights")
// CASTS: bufferization.to_buffer {{.+}} loc("function")
