// RUN: tensorc-opt --split-input-file %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file %t | diff - %t

// With no layout at hand, one is made from the uses. Sets follow one another.
func @sets() attributes {translation.info = #iree_codegen.translation.info<"CPUDefault", workload_per_wg = []>} {
  %count = hal.interface.constant.load[1] : i32
  %in = hal.interface.binding.subspan set(0) binding(1) type(storage_buffer) : !flow.dispatch.tensor<readonly:4xf32>
  %out = hal.interface.binding.subspan set(1) binding(0) type(storage_buffer) : !flow.dispatch.tensor<writeonly:4xf32>
  %x = flow.dispatch.tensor.load %in, offsets = [], sizes = [], strides = []
      : !flow.dispatch.tensor<readonly:4xf32> -> tensor<4xf32>
  flow.dispatch.tensor.store %x, %out, offsets = [], sizes = [], strides = []
      : tensor<4xf32> -> !flow.dispatch.tensor<writeonly:4xf32>
  return
}
//      CHECK: #pipeline_layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>,
// CHECK-SAME:     #hal.pipeline.binding<storage_buffer, ReadOnly>, #hal.pipeline.binding<storage_buffer>]>
// CHECK-NEXT: #translation = #iree_codegen.translation_info<pipeline = #iree_cpu.pipeline<Default>>
//      CHECK: func.func @sets() attributes {translation_info = #translation}
// CHECK-NEXT:   hal.interface.constant.load layout(#pipeline_layout) ordinal(1) : i32
// CHECK-NEXT:   %[[IN:.+]] = hal.interface.binding.subspan layout(#pipeline_layout) binding(1) :
// CHECK-NEXT:   %[[OUT:.+]] = hal.interface.binding.subspan layout(#pipeline_layout) binding(2) :
// CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.load %[[IN]], offsets = [0], sizes = [4], strides = [1]
// CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %{{.+}}, %[[OUT]], offsets = [0], sizes = [4], strides = [1]

// -----
// The export's layout goes to the function's ops.
#layout = #hal.executable.layout<push_constants = 3, sets = [
  #hal.descriptor_set.layout<0, bindings = [
    #hal.descriptor_set.binding<0, storage_buffer, ReadOnly>, #hal.descriptor_set.binding<1, storage_buffer>
  ]>
]>
hal.executable private @wrapped {
  hal.executable.variant public @cpu, target = <"llvm", "embedded-elf-x86_64"> {
    hal.executable.entry_point public @main ordinal(0) layout(#layout)
        {translation_info = #iree_codegen.translation_info<CPUDoubleTilingPadExpert, workload_per_wg = [8]>} {
    ^bb0(%work: index):
      hal.return %work, %work, %work : index, index, index
    }
    builtin.module {
      func @main() {
        %out = hal.interface.binding.subspan set(0) binding(1) type(storage_buffer) : memref<4xf32, offset: ?, strides: [1]>
        return
      }
    }
  }
}
//      CHECK: #pipeline_layout = #hal.pipeline.layout<constants = 3, bindings =
// CHECK-SAME:     [#hal.pipeline.binding<storage_buffer, ReadOnly>, #hal.pipeline.binding<storage_buffer>]>
// CHECK-NEXT: #translation = #iree_codegen.translation_info<pipeline = #iree_cpu.pipeline<DoubleTilingExpert>, {workload_per_wg = [8]}>
//      CHECK: hal.executable.variant public @cpu target(#executable_target_embedded_elf_x86_64) {
// CHECK-NEXT:   hal.executable.export public @main ordinal(0) layout(#pipeline_layout) count(%{{.+}}: !hal.device, %{{.+}}: index)
//      CHECK:   subspan layout(#pipeline_layout) binding(1) : memref<4xf32, strided<[1], offset: ?>>

// -----
func.func private @attributes() attributes {
  layout = #hal.pipeline.layout<push_constants = 0, sets = [<0, bindings = [<1, storage_buffer, "ReadOnly|Indirect">], flags = Indirect>]>,
  tuned = #iree_codegen.compilation_info<
      lowering_config = <tile_sizes = [[64, 0], [8, 0], [0, 4]]>,
      translation_info = <pipeline = LLVMGPUTileAndFuse workgroup_size = [64, 1, 1] subgroup_size = 32>,
      workgroup_size = []>
}
//      CHECK: #config = #iree_cpu.lowering_config<distribution = [64, 0], vector_common_parallel = [8, 0], vector_reduction = [0, 4]>
// CHECK-NEXT: #pipeline_layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>,
// CHECK-SAME:     #hal.pipeline.binding<storage_buffer, "ReadOnly|Indirect">], flags = Indirect>
// CHECK-NEXT: #translation = #iree_codegen.translation_info<pipeline = #iree_gpu.pipeline<TileAndFuse> workgroup_size = [64, 1, 1] subgroup_size = 32>
// CHECK-NEXT: #compilation = #iree_codegen.compilation_info<lowering_config = #config, translation_info = #translation>
