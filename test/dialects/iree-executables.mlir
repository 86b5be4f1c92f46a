// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

hal.executable private @dispatch {
  hal.executable.variant public @cpu target(#hal.executable.target<"llvm-cpu", "embedded-elf-x86_64">) {
    hal.executable.export public @main ordinal(0) count(%device: !hal.device, %n: index) -> (index, index, index) {
      %counts:3 = iree_tensor_ext.dispatch.workgroup_count_from_slice(%n)
      %split:3 = iree_tensor_ext.dispatch.workgroup_count_split_reduction_modifier workgroups(%counts#0, %counts#1, %counts#2) workload(%n)
      hal.return %split#0, %split#1, %split#2 : index, index, index
    }
  }
}
//       CHECK: hal.executable private @dispatch {
//  CHECK-NEXT:   hal.executable.variant public @cpu target(#hal.executable.target<"llvm-cpu", "embedded-elf-x86_64">) {
//  CHECK-NEXT:     hal.executable.export public @main ordinal(0) count(%{{.+}}: !hal.device, %[[N:.+]]: index) -> (index, index, index) {
//  CHECK-NEXT:       %[[COUNTS:.+]]:3 = iree_tensor_ext.dispatch.workgroup_count_from_slice(%[[N]])
//  CHECK-NEXT:       %[[SPLIT:.+]]:3 = iree_tensor_ext.dispatch.workgroup_count_split_reduction_modifier workgroups(%[[COUNTS]]#0, %[[COUNTS]]#1, %[[COUNTS]]#2) workload(%[[N]])
//  CHECK-NEXT:       hal.return %[[SPLIT]]#0, %[[SPLIT]]#1, %[[SPLIT]]#2 : index, index, index
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }

// -----
hal.executable.source public @source {
  "hal.executable_end"() : () -> ()
}
//       CHECK: hal.executable.source public @source {
//  CHECK-NEXT:   "hal.executable_end"() : () -> ()

// -----
flow.executable private @on_tensors {
  flow.executable.export public @main
}
//       CHECK: flow.executable private @on_tensors {
//  CHECK-NEXT:   flow.executable.export public @main

// -----
stream.executable private @on_bindings {
  stream.executable.export public @main
}
//       CHECK: stream.executable private @on_bindings {
//  CHECK-NEXT:   stream.executable.export public @main

// -----
func.func @hints(%n: index, %input: !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x8xf32>>, %binding: !stream.binding, %i: index) {
  %size = iree_tensor_ext.dispatch.workload.ordinal %n, 0 : index
  %tied = flow.dispatch.tie_shape %input : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x8xf32>>{%size}
  %span = stream.binding.subspan %binding[%i] : !stream.binding -> !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x8xf32>>{%size}
  return
}
// CHECK-LABEL: func @hints(
//  CHECK-SAME:     %[[N:.+]]: index, %[[INPUT:.+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x8xf32>>, %[[BINDING:.+]]: !stream.binding, %[[I:.+]]: index)
//  CHECK-NEXT:   %[[SIZE:.+]] = iree_tensor_ext.dispatch.workload.ordinal %[[N]], 0 : index
//  CHECK-NEXT:   %{{.+}} = flow.dispatch.tie_shape %[[INPUT]] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x8xf32>>{%[[SIZE]]}
//  CHECK-NEXT:   %{{.+}} = stream.binding.subspan %[[BINDING]][%[[I]]] : !stream.binding -> !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x8xf32>>{%[[SIZE]]}
//  CHECK-NEXT:   return

// -----
func.func @lowering_config(%x: f32, %row: tensor<4xf32>) {
  %r = linalg.fill {lowering_config = #iree_codegen.lowering_config<tile_sizes = [[4], [2]]>} ins(%x : f32) outs(%row : tensor<4xf32>) -> tensor<4xf32>
  return
}
// CHECK-LABEL: func @lowering_config(
//  CHECK-SAME:     %{{.+}}: f32, %{{.+}}: tensor<4xf32>)
//  CHECK-NEXT:   %{{.+}} = linalg.fill {lowering_config = #iree_cpu.lowering_config<distribution = [4], vector_common_parallel = [2]>}

// -----
// In the generic form, an export with no workgroup counts has an empty region.
flow.executable private @generic {
  "flow.executable.export"() <{sym_name = "main"}> ({}) : () -> ()
}
// CHECK: flow.executable.export @main{{$}}
