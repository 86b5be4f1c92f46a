// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func @buffer_views(%view: !hal.buffer_view, %fence: !hal.fence) {
  %size = hal.buffer_view.dim<%view : !hal.buffer_view>[0] : index
  %in = hal.tensor.import wait(%fence) => %view "input" : !hal.buffer_view -> tensor<?xui8> as tensor<?xi8>{%size}
  %placed = hal.tensor.alias %in : tensor<?xi8>{%size} to %view : !hal.buffer_view
  %ready = hal.tensor.barrier join(%placed : tensor<?xi8>) => %fence : !hal.fence
  %out = hal.tensor.export %ready : tensor<?xi8>{%size} -> !hal.buffer_view
  return
}
// CHECK-LABEL: func @buffer_views(
//  CHECK-SAME:     %[[VIEW:.+]]: !hal.buffer_view, %[[FENCE:.+]]: !hal.fence)
//  CHECK-NEXT:   %[[SIZE:.+]] = hal.buffer_view.dim<%[[VIEW]] : !hal.buffer_view>[0] : index
//  CHECK-NEXT:   %[[IN:.+]] = hal.tensor.import wait(%[[FENCE]]) => %[[VIEW]] "input" : !hal.buffer_view -> tensor<?xui8> as tensor<?xi8>{%[[SIZE]]}
//  CHECK-NEXT:   %[[PLACED:.+]] = hal.tensor.alias %[[IN]] : tensor<?xi8>{%[[SIZE]]} to %[[VIEW]] : !hal.buffer_view
//  CHECK-NEXT:   %[[READY:.+]] = hal.tensor.barrier join(%[[PLACED]] : tensor<?xi8>) => %[[FENCE]] : !hal.fence
//  CHECK-NEXT:   %{{.+}} = hal.tensor.export %[[READY]] : tensor<?xi8>{%[[SIZE]]} -> !hal.buffer_view
//  CHECK-NEXT:   return

// -----
func.func @fences(%i: index, %fence: !hal.fence, %a: i32) {
  %device = hal.devices.get %i : !hal.device
  %new = hal.fence.create device(%device : !hal.device) flags("None") : !hal.fence
  %both = hal.fence.join at([%new, %fence]) flags("None") -> !hal.fence
  hal.fence.signal<%new : !hal.fence>
  %reached = hal.fence.query<%both : !hal.fence> : i32
  %status = hal.fence.await until([%both]) timeout_millis(%a) flags("None") : i32
  return
}
// CHECK-LABEL: func @fences(
//  CHECK-SAME:     %[[I:.+]]: index, %[[FENCE:.+]]: !hal.fence, %[[A:.+]]: i32)
//  CHECK-NEXT:   %[[DEVICE:.+]] = hal.devices.get %[[I]] : !hal.device
//  CHECK-NEXT:   %[[NEW:.+]] = hal.fence.create device(%[[DEVICE]] : !hal.device) flags("None") : !hal.fence
//  CHECK-NEXT:   %[[BOTH:.+]] = hal.fence.join at([%[[NEW]], %[[FENCE]]]) flags("None") -> !hal.fence
//  CHECK-NEXT:   hal.fence.signal<%[[NEW]] : !hal.fence>
//  CHECK-NEXT:   %{{.+}} = hal.fence.query<%[[BOTH]] : !hal.fence> : i32
//  CHECK-NEXT:   %{{.+}} = hal.fence.await until([%[[BOTH]]]) timeout_millis(%[[A]]) flags("None") : i32
//  CHECK-NEXT:   return
