// RUN: tensorc-opt --bufferize=function-boundary-type-conversion=fully-dynamic-layout-map %s | filecheck %s

// The callee's buffer goes on to the caller's caller, with no copy and no free.
func.func @hands_on(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = call @same(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
func.func private @same(%x: tensor<4xf32>) -> tensor<4xf32> {
  return %x : tensor<4xf32>
}
// CHECK-LABEL: func @hands_on(
//  CHECK-SAME:     %[[X:.+]]: memref<4xf32, strided<[?], offset: ?>>
//  CHECK-NEXT:   %[[R:.+]] = call @same(%[[X]]) : {{.+}} -> memref<4xf32, strided<[?], offset: ?>>
//  CHECK-NEXT:   %[[PLAIN:.+]] = memref.cast %[[R]]
//  CHECK-NEXT:   %[[STRIDED:.+]] = memref.cast %[[PLAIN]]
//  CHECK-NEXT:   return %[[STRIDED]]
