// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

util.global private mutable @count = 1 : i32
util.global private @weights : tensor<4xf32>
util.initializer {
  %ones = util.unfoldable_constant dense<1.000000e+00> : tensor<4xf32>
  util.global.store %ones, @weights : tensor<4xf32>
  util.return
}
util.func public @main(%n: index) -> tensor<4xf32> {
  %none = util.null : !hal.fence
  %even = util.assume.int %n<umin = 2, udiv = 2> : index
  %hidden = util.optimization_barrier %even : index
  %again = util.call @main(%hidden) : (index) -> tensor<4xf32>
  %loaded = util.global.load immutable @weights : tensor<4xf32>
  util.return %loaded : tensor<4xf32>
}
//       CHECK: util.global private mutable @count = 1 : i32
//  CHECK-NEXT: util.global private @weights : tensor<4xf32>
//  CHECK-NEXT: util.initializer {
//  CHECK-NEXT:   %[[ONES:.+]] = util.unfoldable_constant dense<1.000000e+00> : tensor<4xf32>
//  CHECK-NEXT:   util.global.store %[[ONES]], @weights : tensor<4xf32>
//  CHECK-NEXT:   util.return
//       CHECK: util.func public @main(%[[N:.+]]: index) -> tensor<4xf32> {
//  CHECK-NEXT:   %{{.+}} = util.null : !hal.fence
//  CHECK-NEXT:   %[[EVEN:.+]] = util.assume.int %[[N]]<umin = 2, udiv = 2> : index
//  CHECK-NEXT:   %[[HIDDEN:.+]] = util.optimization_barrier %[[EVEN]] : index
//  CHECK-NEXT:   %{{.+}} = util.call @main(%[[HIDDEN]]) : (index) -> tensor<4xf32>
//  CHECK-NEXT:   %[[LOADED:.+]] = util.global.load immutable @weights : tensor<4xf32>
//  CHECK-NEXT:   util.return %[[LOADED]] : tensor<4xf32>

// -----

// CHECK-LABEL: func @align(
// CHECK-SAME: %[[SIZE:.+]]: index, %[[ALIGNMENT:.+]]: index)
func.func @align(%size: index, %alignment: index) {
  // CHECK-NEXT: util.align %[[SIZE]], %[[ALIGNMENT]] : index
  %aligned = util.align %size, %alignment : index
  return
}
