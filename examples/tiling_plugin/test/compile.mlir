// RUN: tensorc-opt %s --tensorc-cpu-pipeline='target=x86-64-v3 compile-to=tile' | FileCheck %s
// RUN: tensorc-run %s --input='20x12xf32=2' --input='12x16xf32=-3' | FileCheck %s --check-prefix=VALUE

// The plugin makes the three tasks, and the pipeline the loops for the plugin's register tile.
// CHECK-LABEL: func.func private @main_dispatch_0(
//       CHECK:   scf.forall (%{{.+}}) in (3)
//       CHECK:     linalg.fill {{.+}} -> tensor<4x8xf32>
//       VALUE: 20x16xf32=[72 72
func.func @main(%a: tensor<20x12xf32>, %b: tensor<12x16xf32>) -> tensor<20x16xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<20x16xf32>
  %plan = strips.plan 8 rows : !strips.plan
  %result = strips.scope %plan {
    %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<20x16xf32>) -> tensor<20x16xf32>
    %product = linalg.matmul ins(%a, %b : tensor<20x12xf32>, tensor<12x16xf32>)
        outs(%zeros : tensor<20x16xf32>) -> tensor<20x16xf32>
    %abs = linalg.abs ins(%product : tensor<20x16xf32>) outs(%empty : tensor<20x16xf32>) -> tensor<20x16xf32>
    strips.yield %abs : tensor<20x16xf32>
  } : !strips.plan -> tensor<20x16xf32>
  return %result : tensor<20x16xf32>
}
