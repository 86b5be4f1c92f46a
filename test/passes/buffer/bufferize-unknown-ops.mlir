// RUN: tensorc-opt --split-input-file --bufferize=allow-unknown-ops --allow-unregistered-dialect --verify-diagnostics %s | filecheck %s
// Ops that have no form on buffers stay on tensors.

func.func @argument_goes_to_an_unknown_op(%t: tensor<2xf32>) -> tensor<2xf32> {
  %r = arith.negf %t : tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @argument_goes_to_an_unknown_op(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[TO_TENSOR:.+]] = bufferization.to_tensor %[[T]] :
//  CHECK-NEXT:   %[[NEGF:.+]] = arith.negf %[[TO_TENSOR]] :
//  CHECK-NEXT:   %[[TO_BUFFER:.+]] = bufferization.to_buffer %[[NEGF]] :
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[TO_BUFFER]], %[[ALLOC]] :
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
func.func @unknown_op_gives_a_scalar_too(%t: tensor<2xf32>) -> (tensor<2xf32>, f32) {
  %r:2 = "demo.split"(%t) : (tensor<2xf32>) -> (tensor<2xf32>, f32)
  return %r#0, %r#1 : tensor<2xf32>, f32
}
// CHECK-LABEL: func @unknown_op_gives_a_scalar_too(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[TO_TENSOR:.+]] = bufferization.to_tensor %[[T]] :
//  CHECK-NEXT:   %[[SPLIT:.+]]:2 = "demo.split"(%[[TO_TENSOR]])
//  CHECK-NEXT:   %[[TO_BUFFER:.+]] = bufferization.to_buffer %[[SPLIT]]#0 :
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[TO_BUFFER]], %[[ALLOC]] :
//  CHECK-NEXT:   return %[[ALLOC]], %[[SPLIT]]#1 :

// -----
func.func @tensor_is_used_in_a_region(%t: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{has no form on buffers}}
  %r = tensor.generate {
  ^bb0(%i: index):
    %element = tensor.extract %t[%i] : tensor<2xf32>
    tensor.yield %element : f32
  } : tensor<2xf32>
  return %r : tensor<2xf32>
}
