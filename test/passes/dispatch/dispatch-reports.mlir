// RUN: tensorc-opt %s --form-dispatches --merge-dispatches --explain --mlir-pass-statistics 2>&1 | filecheck %s
// RUN: tensorc-opt %s --form-dispatches --mlir-print-debuginfo --mlir-print-local-scope | filecheck %s --check-prefix=PLACES
// What the passes of the dispatch stage tell of their work. A callee has the location of its last op.

func.func @two_layers(%x: tensor<2xf32>, %y: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a = linalg.negf ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32> loc("first")
  %b = linalg.negf ins(%y : tensor<2xf32>) outs(%y : tensor<2xf32>) -> tensor<2xf32> loc("second")
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
// CHECK-DAG: 'linalg.elementwise' put in the dispatch @two_layers_dispatch_0
// CHECK-DAG: 'linalg.elementwise' put in the dispatch @two_layers_dispatch_1
// CHECK-DAG: merged: the dispatch @two_layers_dispatch_1 equals @two_layers_dispatch_0
// CHECK-DAG: (S) 2 dispatches{{$}}
// CHECK-DAG: (S) 1 dispatches merged

// PLACES-LABEL: func private @two_layers_dispatch_0(
//       PLACES:   return
//  PLACES-NEXT: } loc("first")
