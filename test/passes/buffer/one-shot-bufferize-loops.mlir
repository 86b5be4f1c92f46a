// RUN: tensorc-opt --one-shot-bufferize --verify-diagnostics %s
// RUN: tensorc-opt --one-shot-bufferize=allow-return-allocs-from-loops %s | filecheck %s

func.func @yields_a_new_tensor(%x: tensor<4xf32>, %v: f32, %n: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%old = %x) -> tensor<4xf32> {
    %new = tensor.splat %v : tensor<4xf32>
    // expected-error @+1 {{Yield operand #0 is not equivalent to the corresponding iter bbArg}}
    scf.yield %new : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @yields_a_new_tensor(
//       CHECK:   %[[R:.+]] = scf.for {{.+}} -> (memref<4xf32>) {
//  CHECK-NEXT:     %[[NEW:.+]] = memref.alloc()
//  CHECK-NEXT:     linalg.fill ins(%{{.+}} : f32) outs(%[[NEW]] :
//  CHECK-NEXT:     scf.yield %[[NEW]]
//       CHECK:   bufferization.to_tensor %[[R]]
