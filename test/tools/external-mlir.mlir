// REQUIRES: mlir

// mlir-opt 22 spells these two ops in other ways, and gives tensor arguments memory that it may overwrite.
// RUN: tensorc-opt %s --verify-semantics=strict \
// RUN:   --external-pass='mlir-opt --one-shot-bufferize=bufferize-function-boundaries' | filecheck %s
// CHECK: linalg.elementwise <exp> ins(%{{.+}} : memref<4xf32
// CHECK: vector.extract_strided_slice

// RUN: not tensorc-opt %s --external-pass='mlir-opt --cse --test-pass-crash' 2>&1 | filecheck %s --check-prefix=CRASH
// CRASH: error: `mlir-opt --test-pass-crash` crashes: SIGABRT

// RUN: not tensorc-opt %s --external-pass='mlir-opt -p "builtin.module(func.func(cse,test-pass-create-invalid-ir))"' 2>&1 \
// RUN:   | filecheck %s --check-prefix=INVALID
// INVALID: error: `mlir-opt --pass-pipeline='builtin.module(func.func(test-pass-create-invalid-ir{{.*}}` makes invalid IR

// A script that spoils mlir-opt's output is a miscompile that mlir-runner can show.
// RUN: tensorc-reduce %s -q --external-pass='%S/Inputs/spoiling-opt --cse' -o %t.mlir
// RUN: not %python %S/Inputs/run_finding.py %t.mlir | filecheck %s --check-prefix=LINES
// LINES:      fails: tensorc-opt
// LINES-NEXT: passes: cat
// LINES-NEXT: fails: {{.*}}spoiling-opt

// RUN: tensorc-fuzz --count=20 --external-pass='mlir-opt --cse' --external-pass='mlir-opt --symbol-dce' -o %t.d \
// RUN:   | filecheck %s --check-prefix=FUZZ
// FUZZ: 0 skipped, 0 findings

func.func @exp(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = linalg.elementwise <exp> ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

func.func @halves(%v: vector<4xi32>, %w: vector<2xi32>) -> vector<2xi32> {
  %half = vector.extract_strided_slice %v offsets = [2], sizes = [2], strides = [1] : vector<4xi32> to vector<2xi32>
  %less = arith.subi %half, %w : vector<2xi32>
  return %less : vector<2xi32>
}
