// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func @interface(%i: index) {
  %size = hal.interface.constant.load layout(#hal.pipeline.layout<constants = 1, bindings = [#hal.pipeline.binding<storage_buffer>]>) ordinal(0) : index
  %binding = hal.interface.binding.subspan layout(<constants = 1, bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0) alignment(64) offset(%i) flags(ReadOnly) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x8xf32>>{%size}
  %memory = hal.interface.binding.subspan layout(<constants = 1, bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0) flags("ReadOnly|Indirect") : memref<4xf32>
  %id = hal.interface.workgroup.id[0] upper_bound 8 : index
  %count = hal.interface.workgroup.count[1] : index
  %width = hal.interface.workgroup.size[2] : index
  return
}
// CHECK-LABEL: func @interface(
//  CHECK-SAME:     %[[I:.+]]: index)
//  CHECK-NEXT:   %[[SIZE:.+]] = hal.interface.constant.load layout(<constants = 1, bindings = [#hal.pipeline.binding<storage_buffer>]>) ordinal(0) : index
//  CHECK-NEXT:   %{{.+}} = hal.interface.binding.subspan layout(<constants = 1, bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0) alignment(64) offset(%[[I]]) flags(ReadOnly) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x8xf32>>{%[[SIZE]]}
//  CHECK-NEXT:   %{{.+}} = hal.interface.binding.subspan layout(<constants = 1, bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0) flags("ReadOnly|Indirect") : memref<4xf32>
//  CHECK-NEXT:   %{{.+}} = hal.interface.workgroup.id[0] upper_bound 8 : index
//  CHECK-NEXT:   %{{.+}} = hal.interface.workgroup.count[1] : index
//  CHECK-NEXT:   %{{.+}} = hal.interface.workgroup.size[2] : index
//  CHECK-NEXT:   return

// -----
func.func @loads_and_stores(%input: !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x8xf32>>, %i: index, %n: index, %output: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>, %buffer: memref<4xf32>) {
  %part = iree_tensor_ext.dispatch.tensor.load %input, offsets = [%i, 0], sizes = [1, 4], strides = [1, 2] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x8xf32>>{%n} -> tensor<4xf32>
  iree_tensor_ext.dispatch.tensor.store %part, %output, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
  %whole = iree_codegen.load_from_buffer %buffer : memref<4xf32> -> tensor<4xf32>
  iree_codegen.store_to_buffer %whole, %buffer : tensor<4xf32> into memref<4xf32>
  return
}
// CHECK-LABEL: func @loads_and_stores(
//  CHECK-SAME:     %[[INPUT:.+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x8xf32>>, %[[I:.+]]: index, %[[N:.+]]: index, %[[OUTPUT:.+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>, %[[BUFFER:.+]]: memref<4xf32>)
//  CHECK-NEXT:   %[[PART:.+]] = iree_tensor_ext.dispatch.tensor.load %[[INPUT]], offsets = [%[[I]], 0], sizes = [1, 4], strides = [1, 2] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x8xf32>>{%[[N]]} -> tensor<4xf32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[PART]], %[[OUTPUT]], offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
//  CHECK-NEXT:   %[[WHOLE:.+]] = iree_codegen.load_from_buffer %[[BUFFER]] : memref<4xf32> -> tensor<4xf32>
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[WHOLE]], %[[BUFFER]] : tensor<4xf32> into memref<4xf32>
//  CHECK-NEXT:   return

// -----
func.func private @kernel(!iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>, index, !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>)
func.func @dispatch(%any: tensor<?xf32>, %n: index) {
  %r:2 = flow.dispatch @kernel(%any, %n) : (tensor<?xf32>{%n}, index) -> (%any{%n}, tensor<4xf32>)
  return
}
// CHECK-LABEL: func private @kernel(
//  CHECK-SAME:     !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>, index, !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>)
// CHECK-LABEL: func @dispatch(
//  CHECK-SAME:     %[[ANY:.+]]: tensor<?xf32>, %[[N:.+]]: index)
//  CHECK-NEXT:   %{{.+}}:2 = flow.dispatch @kernel(%[[ANY]], %[[N]]) : (tensor<?xf32>{%[[N]]}, index) -> (%[[ANY]]{%[[N]]}, tensor<4xf32>)
//  CHECK-NEXT:   return

// -----
func.func @older_spellings() {
  %binding = hal.interface.binding.subspan set(1) binding(2) type(storage_buffer) : !flow.dispatch.tensor<readwrite:4xf32>
  %whole = flow.dispatch.tensor.load %binding, offsets = [0], sizes = [4], strides = [1] : !flow.dispatch.tensor<readwrite:4xf32> -> tensor<4xf32>
  return
}
// CHECK-LABEL: func @older_spellings(
//  CHECK-NEXT:   %[[BINDING:.+]] = hal.interface.binding.subspan layout({{.+}}) binding(2) : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>
//  CHECK-NEXT:   %{{.+}} = iree_tensor_ext.dispatch.tensor.load %[[BINDING]],

// -----
func.func @region(%t: tensor<?xf32>, %n: index, %work: index) {
  %result:2 = flow.dispatch.region[%work] -> (tensor<?xf32>{%n}, index) attributes {tag} {
    flow.return %t, %n : tensor<?xf32>, index
  } count(%x: index) -> (index, index, index) {
    flow.return %x, %x, %x : index, index, index
  }
  flow.dispatch.region {
  }
  return
}
// CHECK-LABEL: func @region(
//  CHECK-SAME:     %[[T:.+]]: tensor<?xf32>, %[[N:.+]]: index, %[[WORK:.+]]: index
//  CHECK-NEXT:   flow.dispatch.region[%[[WORK]]] -> (tensor<?xf32>{%[[N]]}, index) attributes {tag} {
//  CHECK-NEXT:     flow.return %[[T]], %[[N]]
//  CHECK-NEXT:   } count(%[[X:.+]]: index) -> (index, index, index) {
//  CHECK-NEXT:     flow.return %[[X]], %[[X]], %[[X]]
//       CHECK:   flow.dispatch.region -> () {
//  CHECK-NEXT:     flow.return

// -----

// As in IREE, the exports needn't be at hand.
// CHECK-LABEL: func @exports(
// CHECK-SAME: %[[X:.+]]: tensor<4xf32>, %[[N:.+]]: index)
func.func @exports(%x: tensor<4xf32>, %n: index) {
  // CHECK-NEXT: %[[Y:.+]] = flow.dispatch @executable::@export[%[[N]]](%[[X]]) {tag} : (tensor<4xf32>) -> tensor<?xf32>{%[[N]]}
  %y = flow.dispatch @executable::@export[%n](%x) {tag} : (tensor<4xf32>) -> tensor<?xf32>{%n}
  // CHECK-NEXT: flow.dispatch {@a::@cpu::@f, @a::@gpu::@f}(%[[Y]]) : (tensor<?xf32>{%[[N]]}) -> %[[Y]]{%[[N]]}
  %z = flow.dispatch {@a::@cpu::@f, @a::@gpu::@f}(%y) : (tensor<?xf32>{%n}) -> %y{%n}
  return
}
