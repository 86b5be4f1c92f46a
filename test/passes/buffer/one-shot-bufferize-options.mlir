// RUN: tensorc-opt %s --one-shot-bufferize='allow-unknown-ops bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' \
// RUN:   | filecheck %s --check-prefix=IDENTITY
// RUN: tensorc-opt %s --one-shot-bufferize='allow-unknown-ops bufferize-function-boundaries function-boundary-type-conversion=fully-dynamic-layout-map copy-before-write buffer-alignment=16' \
// RUN:   | filecheck %s --check-prefix=COPIES
// RUN: tensorc-opt %s --one-shot-bufferize='allow-unknown-ops bufferize-function-boundaries test-analysis-only' \
// RUN:   | filecheck %s --check-prefix=MARKS
// RUN: not tensorc-opt %s --one-shot-bufferize 2>&1 | filecheck %s --check-prefix=UNKNOWN
// RUN: not tensorc-opt %s --one-shot-bufferize=buffer-alignment=3 2>&1 | filecheck %s --check-prefix=ALIGNMENT
// RUN: not tensorc-opt %s --one-shot-bufferize=buffer-alignment=-4 2>&1 | filecheck %s --check-prefix=ALIGNMENT

func.func @options(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c1 = arith.constant 1 : index
  // expected-decline {{copy-before-write is on}} if copy-before-write
  %first = tensor.insert %v into %x[%c1] : tensor<4xf32>
  %negated = arith.negf %first : tensor<4xf32>
  %r = tensor.insert %v into %negated[%c1] : tensor<4xf32>
  return %r : tensor<4xf32>
}
// IDENTITY-LABEL: func @options(
//  IDENTITY-SAME:     %[[X:.+]]: memref<4xf32> {bufferization.writable = true}, %[[V:.+]]: f32) -> memref<4xf32> {
//       IDENTITY:   memref.store %[[V]], %[[X]]
//  IDENTITY-NEXT:   %[[FIRST:.+]] = bufferization.to_tensor %[[X]]
//  IDENTITY-NEXT:   %[[NEGATED:.+]] = arith.negf %[[FIRST]]
//  IDENTITY-NEXT:   %[[BUFFER:.+]] = bufferization.to_buffer %[[NEGATED]]
//  IDENTITY-NEXT:   %[[R:.+]] = memref.alloc() alignment = 64
//  IDENTITY-NEXT:   memref.copy %[[BUFFER]], %[[R]]
//  IDENTITY-NEXT:   memref.store %[[V]], %[[R]]
//  IDENTITY-NEXT:   return %[[R]]

// COPIES-LABEL: func @options(
//  COPIES-SAME:     %[[X:.+]]: memref<4xf32, strided<[?], offset: ?>> {{.+}} -> memref<4xf32, strided<[?], offset: ?>> {
//       COPIES:   %[[COPY:.+]] = memref.alloc() alignment = 16
//  COPIES-NEXT:   memref.copy %[[X]], %[[COPY]]
//  COPIES-NEXT:   memref.store %{{.+}}, %[[COPY]]

//      MARKS: tensor.insert {{.+}} {__inplace_operands_attr__ = ["none", "true", "none"]}
// MARKS-NEXT: arith.negf
// MARKS-NEXT: tensor.insert {{.+}} {__inplace_operands_attr__ = ["none", "false", "none"]}

// UNKNOWN: error: 'arith.negf' op has no form on buffers; {{.+}} allow-unknown-ops must be on
// ALIGNMENT: the option 'buffer-alignment' of 'bufferize' must be 0 or a power of 2

// RUN: echo 'func.func @f(%%x: !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>, %%n: index) { return }' \
// RUN:   | not tensorc-opt --one-shot-bufferize 2>&1 | filecheck %s --check-prefix=DISPATCH
// DISPATCH: takes a dispatch tensor, so it needs bufferize-function-boundaries
