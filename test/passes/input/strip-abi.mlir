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

// -----
// Attributes of the calling convention go with the fence. The others stay with their arguments.
func.func private @declared()
util.global private @unrelated = 1 : i32
util.func public @attributes(%wait: !hal.fence {dropped}, %x: f32 {kept}) -> f32
    attributes {iree.abi.model = "coarse-fences", iree.reflection = {}, own} {
  %unused = util.null : !util.buffer
  util.return %x : f32
}
util.func public @calls_a_public_function(%x: f32) -> f32 {
  %none = util.null : !hal.fence
  %r = util.call @attributes(%none, %x) : (!hal.fence, f32) -> f32
  util.return %r : f32
}
// CHECK-LABEL: func.func private @declared()
//  CHECK-NEXT: util.global private @unrelated
//  CHECK-NEXT: func.func @attributes(%[[X:[^ ]+]]: f32 {kept}) -> f32 attributes {own} {
//  CHECK-NEXT:   {{ }}return %[[X]]
// CHECK-LABEL: func.func @calls_a_public_function(
//  CHECK-SAME:     %[[X:.+]]: f32)
//  CHECK-NEXT:   call @attributes(%[[X]])

// -----
util.func private @elsewhere(!hal.buffer_view)
util.func @passes_a_view_outside(%view: !hal.buffer_view) {
  // expected-error @+1 {{calls @elsewhere, which has no body; external functions are not supported}}
  util.call @elsewhere(%view) : (!hal.buffer_view) -> ()
  util.return
}

// -----
util.func @two_ranks(%view: !hal.buffer_view) {
  %0 = hal.tensor.import %view : !hal.buffer_view -> tensor<4xf32>
  // expected-error @+1 {{takes a buffer view to hold tensor<2x2xf32>, but elsewhere it holds tensor<4xf32>}}
  %1 = hal.tensor.import %view : !hal.buffer_view -> tensor<2x2xf32>
  util.return
}

// -----
// The storage is only written, so its type comes from the alias.
util.func @storage_that_is_never_read(%x: tensor<4xf32>, %storage: !hal.buffer_view) {
  %kept = hal.tensor.alias %x : tensor<4xf32> to %storage : !hal.buffer_view
  util.return
}
// CHECK-LABEL: func.func @storage_that_is_never_read(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xf32>, %[[STORAGE:.+]]: memref<4xf32>) {
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[X]], %[[STORAGE]] : tensor<4xf32> into memref<4xf32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// Other shapes go to the start of the storage in row-major order.
util.func @storage_of_another_shape(%scalar: tensor<f32>, %row: tensor<3xf32>, %storage: !hal.buffer_view) {
  %old = hal.tensor.import %storage : !hal.buffer_view -> tensor<2x2xf32>
  %0 = hal.tensor.alias %row : tensor<3xf32> to %storage : !hal.buffer_view
  %1 = hal.tensor.alias %scalar : tensor<f32> to %storage : !hal.buffer_view
  util.return
}
// CHECK-LABEL: func.func @storage_of_another_shape(
//  CHECK-SAME:     %[[SCALAR:[^ ]+]]: tensor<f32>, %[[ROW:[^ ]+]]: tensor<3xf32>,
//  CHECK-SAME:     %[[STORAGE:[^ ]+]]: memref<2x2xf32>) {
//  CHECK-NEXT:   = iree_codegen.load_from_buffer %[[STORAGE]] : memref<2x2xf32> -> tensor<2x2xf32>
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE:.+]] = memref.collapse_shape %[[STORAGE]] {{\[\[}}0, 1]] :
//       CHECK:   %[[SUBVIEW:.+]] = memref.subview %[[COLLAPSE_SHAPE]][0] [3] [1] :
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[ROW]], %[[SUBVIEW]] : tensor<3xf32> into memref<3xf32, strided<[1]>>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[SCALAR]] [] output_shape [1] :
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE_1:.+]] = memref.collapse_shape %[[STORAGE]] {{\[\[}}0, 1]] :
//       CHECK:   %[[SUBVIEW_1:.+]] = memref.subview %[[COLLAPSE_SHAPE_1]][0] [1] [1] :
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[EXPANDED]], %[[SUBVIEW_1]] :
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// Equal dynamic types may still differ in size.
util.func @dynamic_storage(%x: tensor<?xf32>, %storage: !hal.buffer_view) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %kept = hal.tensor.alias %x : tensor<?xf32>{%n} to %storage : !hal.buffer_view
  util.return
}
// CHECK-LABEL: func.func @dynamic_storage(
//  CHECK-SAME:     %[[X:.+]]: tensor<?xf32>, %[[STORAGE:.+]]: memref<?xf32>) {
//       CHECK:   = tensor.dim %[[X]], %c0 : tensor<?xf32>
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[X]], %c0{{(_[0-9]+)?}} : tensor<?xf32>
//       CHECK:   %[[DIM_1:.+]] = memref.dim %[[STORAGE]], %c0{{(_[0-9]+)?}} : memref<?xf32>
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi sle, %[[DIM]], %[[DIM_1]] : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'hal.tensor.alias' op writes more elements than its storage holds"
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[STORAGE]][0] [%[[DIM]]] [1] :
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[X]], %[[SUBVIEW]] : tensor<?xf32> into memref<?xf32, strided<[1]>>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// The callee writes to the view, so the caller exports a copy in a buffer.
util.func private @overwrite(%view: !hal.buffer_view, %x: tensor<2xf32>) {
  %kept = hal.tensor.alias %x : tensor<2xf32> to %view : !hal.buffer_view
  util.return
}
util.func @exports_for_a_write(%x: tensor<2xf32>, %y: tensor<2xf32>) {
  %view = hal.tensor.export %x : tensor<2xf32> -> !hal.buffer_view
  util.call @overwrite(%view, %y) : (!hal.buffer_view, tensor<2xf32>) -> ()
  util.return
}
// CHECK-LABEL: func.func private @overwrite(
//  CHECK-SAME:     %[[VIEW:.+]]: memref<2xf32>, %[[X:.+]]: tensor<2xf32>) {
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[X]], %[[VIEW]] : tensor<2xf32> into memref<2xf32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
// CHECK-LABEL: func.func @exports_for_a_write(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xf32>, %[[Y:.+]]: tensor<2xf32>) {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[X]], %[[ALLOC]] : tensor<2xf32> into memref<2xf32>
//  CHECK-NEXT:   call @overwrite(%[[ALLOC]], %[[Y]]) : (memref<2xf32>, tensor<2xf32>) -> ()
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// A declaration has no body to store its result.
func.func private @declared_with_storage(tensor<4xf32> {iree.abi.output = 0 : index}) -> tensor<4xf32>
// CHECK: func.func private @declared_with_storage(tensor<4xf32> {iree.abi.output = 0 : index})
