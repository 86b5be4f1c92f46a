// A real log of mlir-opt, from tensors down to branches on memrefs.

// REQUIRES: mlir
// RUN: mlir-opt %s -o %t.out --mlir-print-ir-before-all --mlir-print-ir-after-all --mlir-print-debuginfo \
// RUN:   --pass-pipeline='builtin.module(func.func(linalg-generalize-named-ops),inline,one-shot-bufferize{bufferize-function-boundaries},func.func(convert-linalg-to-loops,convert-scf-to-cf),canonicalize)' 2> %t.log
// RUN: tensorc-opt %t.log --verify-dumps 2>&1 | filecheck %s
// RUN: sed '/IR Dump After.*convert-linalg-to-loops/,/^}/s/arith.mulf/arith.addf/' %t.log \
// RUN:   | not tensorc-opt --verify-dumps -o %t.repro.mlir 2>&1 | filecheck %s --check-prefix=WRONG

func.func private @product(%a: tensor<4x6xf32>, %b: tensor<6x5xf32>, %c: tensor<4x5xf32>) -> tensor<4x5xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<4x6xf32>, tensor<6x5xf32>) outs(%c : tensor<4x5xf32>) -> tensor<4x5xf32>
  return %r : tensor<4x5xf32>
}

func.func @main(%a: tensor<4x6xf32>, %b: tensor<6x5xf32>, %c: tensor<4x5xf32>) -> tensor<4x5xf32> {
  %r = call @product(%a, %b, %c) : (tensor<4x6xf32>, tensor<6x5xf32>, tensor<4x5xf32>) -> tensor<4x5xf32>
  return %r : tensor<4x5xf32>
}

// CHECK: {{[1-9][0-9]}} checked, 0 skipped

// WRONG: error: the pass 'convert-linalg-to-loops' changed the meaning of @main: in result[0]
