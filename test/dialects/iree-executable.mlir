// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

hal.executable public @outer {
  hal.executable.variant public @cpu target(#hal.executable.target<"llvm-cpu", "embedded-elf-x86_64">) {
    hal.executable.export public @main ordinal(0) layout(#hal.pipeline.layout<bindings = []>) count(%device: !hal.device, %n: index) -> (index, index, index) {
      %0:3 = iree_tensor_ext.dispatch.workgroup_count_from_slice(%n)
      %1:3 = iree_tensor_ext.dispatch.workgroup_count_split_reduction_modifier workgroups(%0#0, %0#1, %0#2) workload(%n)
      hal.return %1#0, %1#1, %1#2 : index, index, index
    } attributes {note = 1 : i32}
    builtin.module {
    }
  }
  hal.executable_end
}
//       CHECK: hal.executable public @outer {
//       CHECK: hal.executable.variant public @cpu target(<"llvm-cpu", "embedded-elf-x86_64">) {
//       CHECK: hal.executable.export public @main ordinal(0) layout(#hal.pipeline.layout<bindings = []>) count(%{{.+}}: !hal.device, %{{.+}}: index) -> (index, index, index) {
//       CHECK: iree_tensor_ext.dispatch.workgroup_count_from_slice(%{{.+}})
//       CHECK: iree_tensor_ext.dispatch.workgroup_count_split_reduction_modifier workgroups(%{{.+}}, %{{.+}}, %{{.+}}) workload(%{{.+}})
//       CHECK: hal.return %{{.+}}, %{{.+}}, %{{.+}} : index, index, index
//       CHECK: } attributes {note = 1 : i32}
//       CHECK: module {
//   CHECK-NOT: hal.executable_end

// -----
hal.executable.source private @any {
  hal.executable.export public @main ordinal(2)
}
flow.executable private @flow {
  flow.executable.export public @main
}
stream.executable private @stream {
  stream.executable.export public @main workgroups(%n: index) -> (index) {
    stream.return %n : index
  }
}
//       CHECK: hal.executable.source private @any {
//       CHECK: hal.executable.export public @main ordinal(2)
//       CHECK: flow.executable private @flow {
//       CHECK: flow.executable.export public @main
//       CHECK: stream.executable private @stream {
//       CHECK: stream.executable.export public @main workgroups(%{{.+}}: index) -> (index) {
//       CHECK: stream.return %{{.+}} : index

// -----
func.func @hints(%binding: !stream.binding, %n: index) {
  %0 = iree_tensor_ext.dispatch.workload.ordinal %n, 2 : index
  %1 = stream.binding.subspan %binding[%n] : !stream.binding -> !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>{%0}
  %2 = flow.dispatch.tie_shape %1 : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>{%0}
  return
}
// CHECK-LABEL: func @hints(
//       CHECK: iree_tensor_ext.dispatch.workload.ordinal %{{.+}}, 2 : index
//       CHECK: stream.binding.subspan %{{.+}}[%{{.+}}] : !stream.binding -> !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>{{[{]%.+[}]}}
//       CHECK: flow.dispatch.tie_shape %{{.+}} : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>{{[{]%.+[}]}}
