// RUN: tensorc-run %s --input=3x8xf32=1 --profile | filecheck %s

// CHECK:      @main: median {{.+}} ms, fastest {{.+}} ms, {{[0-9]+}} calls
// CHECK-NEXT:   spread {{.+}} to {{.+}} ms (10th to 90th percentile), {{.+}} GFLOP/s, {{.+}} GB/s
// CHECK:      share ms calls GFLOP/s GB/s dispatch source loops buffers
// CHECK-NEXT: {{.+}}% {{[0-9.]+}} 3 {{.+}} @main_dispatch_0 {{.*}}run-profile.mlir:[[# @LINE + 12]]:13 ?x8 over 8 {{.*}}?x8xf32
// CHECK-NEXT: {{.+}}% {{[0-9.]+}} (outside dispatches)

// RUN: not tensorc-run %s --profile --interpret 2>&1 | filecheck %s --check-prefix=INTERPRETED
// INTERPRETED: error: --profile times compiled code

func.func @main(%x: tensor<?x8xf32>) -> tensor<?x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %weights = arith.constant dense<0.5> : tensor<8x8xf32>
  %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%y = %x) -> tensor<?x8xf32> {
    %next = linalg.matmul ins(%y, %weights : tensor<?x8xf32>, tensor<8x8xf32>)
        outs(%x : tensor<?x8xf32>) -> tensor<?x8xf32>
    scf.yield %next : tensor<?x8xf32>
  }
  return %last : tensor<?x8xf32>
}
