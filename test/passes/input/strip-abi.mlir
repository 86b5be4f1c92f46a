// RUN: tensorc-opt --split-input-file --verify-diagnostics --strip-abi %s | filecheck %s

util.func public @double$async(%view: !hal.buffer_view, %wait: !hal.fence, %signal: !hal.fence) -> !hal.buffer_view attributes {iree.abi.stub} {
  %n = hal.buffer_view.dim<%view : !hal.buffer_view>[0] : index
  %x = hal.tensor.import wait(%wait) => %view : !hal.buffer_view -> tensor<?xf32>{%n}
  %sum = arith.addf %x, %x : tensor<?xf32>
  %ready = hal.tensor.barrier join(%sum : tensor<?xf32>) => %signal : !hal.fence
  %out = hal.tensor.export %ready : tensor<?xf32>{%n} -> !hal.buffer_view
  util.return %out : !hal.buffer_view
}
util.func public @double(%view: !hal.buffer_view) -> (!hal.buffer_view, i32) {
  %c0 = arith.constant 0 : index
  %forever = arith.constant -1 : i32
  %none = util.null : !hal.fence
  %device = hal.devices.get %c0 : !hal.device
  %fence = hal.fence.create device(%device : !hal.device) flags("None") : !hal.fence
  %out = util.call @double$async(%view, %none, %fence) : (!hal.buffer_view, !hal.fence, !hal.fence) -> !hal.buffer_view
  %status = hal.fence.await until([%fence]) timeout_millis(%forever) flags("None") : i32
  util.return %out, %status : !hal.buffer_view, i32
}
// CHECK-LABEL: func.func private @double$async(
//  CHECK-SAME:     %[[X:.+]]: tensor<?xf32>) -> tensor<?xf32> {
//       CHECK:   %[[N:.+]] = tensor.dim %[[X]]
//  CHECK-NEXT:   %[[TIED:.+]] = flow.tensor.tie_shape %[[X]] : tensor<?xf32>{%[[N]]}
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addf %[[TIED]], %[[TIED]]
//  CHECK-NEXT:   return %[[SUM]]
// CHECK-LABEL: func.func @double(
//  CHECK-SAME:     %[[X:.+]]: tensor<?xf32>)
//   CHECK-NOT:   hal.
//       CHECK:   %[[OUT:.+]] = call @double$async(%[[X]])
//  CHECK-NEXT:   %[[OK:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   return %[[OUT]], %[[OK]]

// -----
// Nothing calls it, so it stays public. The caller sees the encoding's type, and may pass anything for %unread.
util.func public @alone$async(%view: !hal.buffer_view, %unread: !hal.buffer_view, %signal: !hal.fence) -> tensor<4xi8> {
  %x = hal.tensor.import %view "x" : !hal.buffer_view -> tensor<4xui8> as tensor<4xi8>
  hal.fence.signal<%signal : !hal.fence>
  util.return %x : tensor<4xi8>
}
// CHECK-LABEL: func.func @alone$async(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xui8>, %{{.+}}: !hal.buffer_view)
//  CHECK-NEXT:   %[[BITS:.+]] = tensor.bitcast %[[X]]
//  CHECK-NEXT:   return %[[BITS]]

// -----
util.func @two_types(%view: !hal.buffer_view) {
  %0 = hal.tensor.import %view : !hal.buffer_view -> tensor<4xf32>
  // expected-error @+1 {{takes a buffer view to hold tensor<4xi32>, but elsewhere it holds tensor<4xf32>}}
  %1 = hal.tensor.import %view : !hal.buffer_view -> tensor<4xi32>
  util.return
}

// -----
util.func @missing_axis(%view: !hal.buffer_view) {
  %0 = hal.tensor.import %view : !hal.buffer_view -> tensor<4xf32>
  // expected-error @+1 {{reads axis 1 of a buffer view, but it is imported as no tensor with that axis}}
  %1 = hal.buffer_view.dim<%view : !hal.buffer_view>[1] : index
  util.return
}

// -----
util.func @chosen_fence(%c: i1, %a: !hal.fence, %b: !hal.fence) {
  // expected-error @+1 {{has a value of type !hal.fence, which only calls, returns and hal ops may have}}
  %0 = arith.select %c, %a, %b : !hal.fence
  util.return
}

// -----
// A view that an alias writes to is a memref. One that is only read stays a tensor.
util.func @in_place(%state: !hal.buffer_view, %step: !hal.buffer_view) {
  %old = hal.tensor.import %state : !hal.buffer_view -> tensor<4xf32>
  %added = hal.tensor.import %step : !hal.buffer_view -> tensor<4xf32>
  %new = arith.addf %old, %added : tensor<4xf32>
  %kept = hal.tensor.alias %new : tensor<4xf32> to %state : !hal.buffer_view
  util.return
}
// CHECK-LABEL: func.func @in_place(
//  CHECK-SAME:     %[[STATE:.+]]: memref<4xf32>, %[[STEP:.+]]: tensor<4xf32>)
//  CHECK-NEXT:   %[[OLD:.+]] = iree_codegen.load_from_buffer %[[STATE]]
//  CHECK-NEXT:   %[[NEW:.+]] = arith.addf %[[OLD]], %[[STEP]]
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[NEW]], %[[STATE]]

// -----
util.func @other_width(%view: !hal.buffer_view, %halves: tensor<4xf16>) {
  %0 = hal.tensor.import %view : !hal.buffer_view -> tensor<4xf32>
  // expected-error @+1 {{writes tensor<4xf16> to a buffer that holds elements of f32}}
  %1 = hal.tensor.alias %halves : tensor<4xf16> to %view : !hal.buffer_view
  util.return
}

// -----
// A call from outside stores the result. The module's own call doesn't, so it gets a copy of the function.
func.func @stores(%x: tensor<4xf32> {iree.abi.output = 0 : index}) -> tensor<4xf32> {
  %negated = arith.negf %x : tensor<4xf32>
  return %negated : tensor<4xf32>
}
func.func @calls_it(%x: tensor<4xf32>) -> tensor<4xf32> {
  %negated = call @stores(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %negated : tensor<4xf32>
}
// CHECK-LABEL: func.func @stores(
//  CHECK-SAME:     %[[STORAGE:.+]]: memref<4xf32>)
//  CHECK-NEXT:   %[[OLD:.+]] = iree_codegen.load_from_buffer %[[STORAGE]]
//  CHECK-NEXT:   %[[NEW:.+]] = arith.negf %[[OLD]]
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[NEW]], %[[STORAGE]]
//  CHECK-NEXT:   return %[[NEW]]
//       CHECK: func.func private @[[COPY:.+]](%{{.+}}: tensor<4xf32>)
//       CHECK: func.func @calls_it(
//  CHECK-NEXT:   call @[[COPY]](

// -----
// A stub is IREE's wrapper, which already has whatever the attribute asks for.
func.func @stub(%x: tensor<4xf32> {iree.abi.output = 0 : index}) -> tensor<4xf32> attributes {iree.abi.stub} {
  return %x : tensor<4xf32>
}
// CHECK-LABEL: func.func @stub(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xf32>
//  CHECK-NEXT:   return %[[X]]

// -----
// expected-error @+1 {{has iree.abi.output = 1 : index on argument 0, but there is no such result}}
func.func @no_such_result(%x: tensor<4xf32> {iree.abi.output = 1 : index}) -> tensor<4xf32> {
  return %x : tensor<4xf32>
}

// -----
// expected-error @+1 {{but that is f32, and not a tensor, a buffer or a buffer view}}
func.func @no_storage(%x: tensor<4xf32>, %y: f32 {iree.abi.output = 0 : index}) -> tensor<4xf32> {
  return %x : tensor<4xf32>
}
