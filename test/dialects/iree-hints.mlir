// RUN: tensorc-opt %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --mlir-print-op-generic %s | tensorc-opt | diff - %t

#device = #hal.device.alias<"local"> : !hal.device
// CHECK: module attributes {hal.device.targets = [#hal.device.alias<"local"> : !hal.device]}
module attributes {hal.device.targets = [#device]} {
  // CHECK-NEXT: util.global private @device = #hal.device.alias<"local"> : !hal.device
  util.global private @device = #device

  // CHECK-NEXT: util.func public @hints(%[[T:.+]]: tensor<?xf32>, %[[N:.+]]: index)
  util.func @hints(%t: tensor<?xf32>, %n: index) {
    // CHECK-NEXT: %[[IN:.+]] = iree_tensor_ext.compute_barrier.start %[[T]] : tensor<?xf32>{%[[N]]} -> tensor<?xf32>
    %in = iree_tensor_ext.compute_barrier.start %t : tensor<?xf32>{%n} -> tensor<?xf32>
    // CHECK-NEXT: iree_tensor_ext.compute_barrier.end %[[IN]]
    %out = iree_tensor_ext.compute_barrier.end %in : tensor<?xf32>{%n} -> tensor<?xf32>
    // CHECK-NEXT: iree_codegen.workgroup_count_hint(%[[N]], 2)
    iree_codegen.workgroup_count_hint(%n, 2)
    // CHECK-NEXT: bufferization.alloc_tensor(%[[N]]) : tensor<?xf32>
    %scratch = bufferization.alloc_tensor(%n) : tensor<?xf32>
    util.return
  }

  //      CHECK: iree_codegen.dispatch_config @hints workgroup_size = [1, 1, 1] {
  // CHECK-NEXT: ^bb0(%[[COUNT:.+]]: index):
  // CHECK-NEXT:   iree_codegen.yield %[[COUNT]], %[[COUNT]], %[[COUNT]]
  iree_codegen.dispatch_config @hints workgroup_size = [1, 1, 1] {
  ^bb0(%count: index):
    iree_codegen.yield %count, %count, %count : index, index, index
  }
}

// -----
func.func @bitcast(%x: tensor<4xf32>) {
  %bits = iree_tensor_ext.bitcast %x : tensor<4xf32> -> tensor<4xi32>
  return
}
// CHECK-LABEL: func @bitcast(
//  CHECK-NEXT:   iree_tensor_ext.bitcast %{{.+}} : tensor<4xf32> -> tensor<4xi32>
