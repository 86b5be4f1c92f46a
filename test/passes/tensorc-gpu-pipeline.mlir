// RUN: tensorc-opt --split-input-file --tensorc-gpu-pipeline %s | filecheck %s
// RUN: tensorc-opt --split-input-file --tensorc-gpu-pipeline='target=sm_90 tiny-tiles' %s | filecheck %s --check-prefix=TINY
// RUN: not tensorc-opt --tensorc-gpu-pipeline=target=host %s 2>&1 | filecheck %s --check-prefix=CPU

// CPU: 'tensorc-gpu-pipeline' compiles for a GPU, but its target is 'host'

// One kernel, whose rows stay in shared memory between its loops.
func.func @softmax(%x: tensor<6x24xf32>) -> tensor<6x24xf32> {
  %e = tensor.empty() : tensor<6x24xf32>
  %y = linalg.softmax dimension(1) ins(%x : tensor<6x24xf32>) outs(%e : tensor<6x24xf32>) -> tensor<6x24xf32>
  return %y : tensor<6x24xf32>
}
// CHECK-LABEL: func @softmax(
//       CHECK:   gpu.launch
//   CHECK-NOT:   {{linalg|scf.forall}}
//       CHECK: return
//  TINY-LABEL: func @softmax(
//        TINY:   gpu.launch {{.*}} workgroup(
//        TINY:     gpu.barrier

// -----
func.func @transpose(%x: tensor<36x40xf32>) -> tensor<40x36xf32> {
  %e = tensor.empty() : tensor<40x36xf32>
  %y = linalg.transpose ins(%x : tensor<36x40xf32>) outs(%e : tensor<40x36xf32>) permutation = [1, 0]
  return %y : tensor<40x36xf32>
}
// CHECK-LABEL: func @transpose(
//       CHECK:   gpu.launch {{.*}} workgroup(%{{.+}} : memref<32x33xf32, #gpu.address_space<workgroup>>)
//       CHECK:     memref.store
//       CHECK:     gpu.barrier
//       CHECK:     vector.transfer_write {{.*}} vector<4xf32>
