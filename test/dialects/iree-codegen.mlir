// RUN: tensorc-opt --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --mlir-print-op-generic %s | tensorc-opt --mlir-print-local-scope | diff - %t

!both = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xi32>>

// CHECK-LABEL: func @workgroups(
// CHECK-SAME: %[[T:.+]]: tensor<?xf32>, %[[N:.+]]: index)
func.func @workgroups(%t: tensor<?xf32>, %n: index) {
  // CHECK-NEXT: flow.dispatch.workgroups[%[[N]]](%[[T]]) : (tensor<?xf32>{%[[N]]}) -> (%[[T]] as tensor<?xi32>{%[[N]]}, tensor<4xi32>) attributes {note} =
  // CHECK-NEXT: (%{{.+}}: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>, %{{.+}}: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xi32>>) {
  %r:2 = flow.dispatch.workgroups[%n](%t) : (tensor<?xf32>{%n}) -> (%t as tensor<?xi32>{%n}, tensor<4xi32>)
      attributes {note} = (%a: !both, %b: !out) {
    // CHECK-NEXT: %workgroup_id_1 = flow.dispatch.workgroup.id[1] : index
    %id = flow.dispatch.workgroup.id[1] : index
    // As in IREE, a slice that doesn't fit is read.
    // CHECK-NEXT: sizes = [9], strides = [1] : {{.+}} -> tensor<2xi32>
    %x = iree_tensor_ext.dispatch.tensor.load %b, offsets = [0], sizes = [9], strides = [1] : !out -> tensor<2xi32>
    flow.return
  // CHECK: } count(%[[W:.+]]: index) -> (index, index, index) {
  } count(%w: index) -> (index, index, index) {
    // CHECK-NEXT: flow.return %[[W]], %[[W]], %[[W]]
    flow.return %w, %w, %w : index, index, index
  }
  return
}

#layout = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1], outer_tile = [1], thread_tile = [4],
                                         element_tile = [2], subgroup_strides = [1], thread_strides = [1]>
// CHECK-LABEL: func @hints(
// CHECK-SAME: %[[I:.+]]: index, %[[T:.+]]: tensor<8xf32>, %[[M:.+]]: memref<8xf32>, %[[V:.+]]: vector<8xf32>, %[[B:.+]]: !hal.buffer)
func.func @hints(%i: index, %t: tensor<8xf32>, %m: memref<8xf32>, %v: vector<8xf32>, %b: !hal.buffer) {
  // CHECK-NEXT: iree_codegen.index_hint %[[I]](#iree_gpu.lane_increment<16>) : index
  %0 = iree_codegen.index_hint %i(#iree_gpu.lane_increment<16>) : index
  // CHECK-NEXT: iree_codegen.swizzle_hint %[[M]][#iree_codegen.rotate_rows<8, 2>] : memref<8xf32>
  %1 = iree_codegen.swizzle_hint %m[#iree_codegen.rotate_rows<8, 2>] : memref<8xf32>
  // CHECK-NEXT: iree_codegen.fusion_barrier %[[T]] : tensor<8xf32>
  %2 = iree_codegen.fusion_barrier %t : tensor<8xf32>
  // CHECK-NEXT: %[[NULL:.+]] = iree_codegen.null_pointer
  %3 = iree_codegen.null_pointer
  // CHECK-NEXT: iree_codegen.query_tile_sizes tensor<?x?xf32> -> index, index
  %4:2 = iree_codegen.query_tile_sizes tensor<?x?xf32> -> index, index
  // CHECK-NEXT: iree_codegen.extract_strided_metadata %[[M]] : memref<8xf32> -> memref<f32>, index, index, index
  %5:4 = iree_codegen.extract_strided_metadata %m : memref<8xf32> -> memref<f32>, index, index, index
  // CHECK-NEXT: to_layout %[[V]] to layout({{.+}}subgroup_strides = [0], thread_strides = [1]>) <shared_memory_conversion = #iree_gpu.derived_thread_config> : vector<8xf32>
  %6 = iree_vector_ext.to_layout %v to layout(#layout) <shared_memory_conversion = #iree_gpu.derived_thread_config>
      : vector<8xf32>
  // CHECK-NEXT: %[[PART:.+]] = iree_vector_ext.to_simt %[[V]] : vector<8xf32> -> vector<1x1x2xf32>
  %7 = iree_vector_ext.to_simt %v : vector<8xf32> -> vector<1x1x2xf32>
  // CHECK-NEXT: iree_vector_ext.to_simd %[[PART]] : vector<1x1x2xf32> -> vector<8xf32>
  %8 = iree_vector_ext.to_simd %7 : vector<1x1x2xf32> -> vector<8xf32>
  // CHECK-NEXT: ukernel.generic "f" ins(%[[NULL]] : !iree_codegen.null_pointer) outs(%[[T]] : tensor<8xf32>) (%[[I]] : index) fn_def_attrs {a} strided_dims({{\[}}[0]]) -> tensor<8xf32>, i32
  %9:2 = iree_codegen.ukernel.generic "f" ins(%3 : !iree_codegen.null_pointer) outs(%t : tensor<8xf32>) (%i : index)
      fn_def_attrs {a} strided_dims([[0]]) -> tensor<8xf32>, i32
  // CHECK-NEXT: hal.tensor.transients %[[T]] : tensor<8xf32> from %[[B]] : !hal.buffer
  %10 = hal.tensor.transients %t : tensor<8xf32> from %b : !hal.buffer
  // CHECK-NEXT: util.numeric.optional_narrow %[[T]] : tensor<8xf32> as ui7 <max_value = 3 : ui7>
  %11 = util.numeric.optional_narrow %t : tensor<8xf32> as ui7 <max_value = 3 : ui7>
  // CHECK-NEXT: flow.tensor.constant #flow.parameter.named<"model"::"bias"> : tensor<4xf16>
  %12 = flow.tensor.constant #flow.parameter.named<"model"::"bias"> : tensor<4xf16>
  // CHECK-NEXT: {lowering_config = #iree_gpu.lowering_config<{promote_operands = [0], workgroup = [4]}>}
  %13 = linalg.copy {lowering_config = #iree_gpu.lowering_config<{workgroup = [4], promote_operands = [0]}>}
      ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  // A map inside an attribute that is kept as text has one spelling.
  // CHECK-NEXT: {note = #iree_encoding.testing<layouts = [affine_map<(d0, d1) -> (d1)>]>}
  return {note = #iree_encoding.testing<layouts = [affine_map<(m, n) -> (n)>]>}
}

// CHECK-LABEL: func @threads(
// CHECK-SAME: %[[X:.+]]: f32, %[[I:.+]]: index, %[[T:.+]]: tensor<8x4xf32>, %[[M:.+]]: memref<8x4xf32>, %[[ROWS:.+]]: vector<8xindex>)
func.func @threads(%x: f32, %i: index, %t: tensor<8x4xf32>, %m: memref<8x4xf32>, %rows: vector<8xindex>) {
  // CHECK-NEXT: iree_gpu.value_barrier %[[T]], %[[T]] : tensor<8x4xf32>, tensor<8x4xf32>
  %0:2 = iree_gpu.value_barrier %t, %t : tensor<8x4xf32>, tensor<8x4xf32>
  // CHECK-NEXT: iree_gpu.global_subgroup_barrier
  iree_gpu.global_subgroup_barrier
  // CHECK-NEXT: iree_gpu.barrier_region ins(%[[T]] : tensor<8x4xf32>) {
  %1 = iree_gpu.barrier_region ins(%t : tensor<8x4xf32>) {
  ^bb0(%shared: tensor<8x4xf32>):
    iree_gpu.yield %shared : tensor<8x4xf32>
  // CHECK: } : tensor<8x4xf32>
  } : tensor<8x4xf32>
  // CHECK-NEXT: iree_gpu.subgroup_scan(%[[X]], identity = %[[X]] : f32) cluster(size = 4, stride = 2) {
  %2:2 = iree_gpu.subgroup_scan(%x, identity = %x : f32) cluster(size = 4, stride = 2) {
  ^bb0(%a: f32, %b: f32):
    iree_gpu.yield %a : f32
  // CHECK: } : f32
  } : f32
  // CHECK-NEXT: coalesced_gather_dma %[[M]][%[[ROWS]]] into %[[M]] lane(%[[I]]) in_bounds [true, false] : memref<8x4xf32>, vector<8xindex>, memref<8x4xf32>, index
  iree_gpu.coalesced_gather_dma %m[%rows] into %m lane(%i) in_bounds [true, false]
      : memref<8x4xf32>, vector<8xindex>, memref<8x4xf32>, index
  // CHECK-NEXT: async_dma %[[M]][%[[ROWS]], %[[I]]] to %[[T]][%[[I]], %[[I]]], vector<8x4xf32> : memref<8x4xf32> [vector<8xindex>, index], tensor<8x4xf32> -> tensor<8x4xf32>
  %3 = iree_gpu.async_dma %m[%rows, %i] to %t[%i, %i], vector<8x4xf32>
      : memref<8x4xf32> [vector<8xindex>, index], tensor<8x4xf32> -> tensor<8x4xf32>
  // CHECK-NEXT: transfer_gather %[[M]][%[[I]], %[[I]]] [%[[I]] : index], %[[X]] <indexing_maps = [{{.+}}]> : memref<8x4xf32>, vector<4xf32>
  %4 = iree_vector_ext.transfer_gather %m[%i, %i] [%i : index], %x
      {indexing_maps = [affine_map<(j)[row] -> (row, j)>, affine_map<(j)[row] -> ()>]} : memref<8x4xf32>, vector<4xf32>
  // CHECK-NEXT: transfer_scatter %{{.+}} into %[[M]][%[[I]], %[[I]]] <indexing_maps = [{{.+}}]> : vector<4xf32>, memref<8x4xf32>
  iree_vector_ext.transfer_scatter %4 into %m[%i, %i] {indexing_maps = [affine_map<(j) -> (0, j)>]}
      : vector<4xf32>, memref<8x4xf32>
  return
}

!ref = !pcf.sref<?xf32, #pcf.sequential>
// CHECK-LABEL: func @workers(
// CHECK-SAME: %[[T:.+]]: tensor<?xf32>, %[[N:.+]]: index, %[[C:.+]]: i1)
func.func @workers(%t: tensor<?xf32>, %n: index, %c: i1) {
  // CHECK-NEXT: pcf.generic sync true scope(#pcf.sequential) initialize {
  %r:2 = pcf.generic sync true scope(#pcf.sequential) initialize {
    // CHECK-NEXT: pcf.alloc(%[[N]]) : !pcf.sref<?xf32, #pcf.sequential>
    %s = pcf.alloc(%n) : !ref
    pcf.yield %s : !ref
  // CHECK: } -> (%[[SCRATCH:.+]]: !pcf.sref<?xf32, #pcf.sequential>)
  // CHECK-NEXT: execute(%[[TIED:.+]] = %[[T]], %[[NEW:.+]])[%[[ID:.+]]: index, %{{.+}}: index]
  // CHECK: -> (tensor<?xf32>, tensor<?xf32>{%[[N]]}) {
  } -> (%scratch: !ref)
      execute(%tied = %t, %new)[%id: index, %count: index] : (!ref, !ref) -> (tensor<?xf32>, tensor<?xf32>{%n}) {
    // CHECK-NEXT: %[[V:.+]] = pcf.read_slice %[[TIED]][%[[ID]]] [2] [1] : {{.+}} to vector<2xf32>
    %v = pcf.read_slice %tied[%id] [2] [1] : !ref to vector<2xf32>
    // CHECK-NEXT: pcf.get_memref %[[SCRATCH]][0] [2] [1]
    %m = pcf.get_memref %scratch[0] [2] [1] : !ref to memref<2xf32, strided<[?], offset: ?>>
    // CHECK-NEXT: pcf.write_slice %[[V]] into %[[NEW]][%[[ID]]] [2] [1]
    pcf.write_slice %v into %new[%id] [2] [1] : vector<2xf32> into !ref
    // CHECK-NEXT: pcf.br.cond_return %[[C]] ^bb1(%[[ID]] : index)
    pcf.br.cond_return %c ^rest(%id : index)
  ^rest(%again: index):
    pcf.return
  }
  // CHECK: pcf.loop scope(#pcf.sequential) count(%[[N]])
  // CHECK: : (!pcf.sref<?xf32, sync(#pcf.sequential)>)
  %l = pcf.loop scope(#pcf.sequential) count(%n) execute(%o = %t)[%i: index]
      : (!pcf.sref<?xf32, #pcf.sequential, #pcf.sync_on_return>) -> (tensor<?xf32>) {
    pcf.return
  }
  return
}

// CHECK-LABEL: func @constraints(
func.func @constraints(%n: index) {
  // CHECK-NEXT: iree_codegen.smt.constraints target = <set = 0>, pipeline = #iree_gpu.pipeline<TileAndFuse>,
  // CHECK-NEXT: knobs = {tile = #iree_codegen.smt.int_knob<"m">}
  iree_codegen.smt.constraints target = <set = 0>, pipeline = #iree_gpu.pipeline<TileAndFuse>,
      knobs = {tile = #iree_codegen.smt.int_knob<"m">} dims(%n) {
  ^bb0(%size: !smt.int):
    // CHECK: %[[M:.+]] = iree_codegen.smt.knob "m" : !smt.int
    %m = iree_codegen.smt.knob "m" : !smt.int
    // CHECK-NEXT: %[[L:.+]] = iree_codegen.smt.lookup %[[M]] [0, 1] -> [16, 32] : !smt.int
    %l = iree_codegen.smt.lookup %m [0, 1] -> [16, 32] : !smt.int
    // CHECK-NEXT: %[[C:.+]] = smt.int.constant -4
    %c = smt.int.constant -4
    // CHECK-NEXT: %[[SUM:.+]] = smt.int.add %[[M]], %[[L]], %[[C]]
    %sum = smt.int.add %m, %l, %c
    // CHECK-NEXT: %[[LE:.+]] = smt.int.cmp le %[[SUM]], %[[M]]
    %le = smt.int.cmp le %sum, %m
    // CHECK-NEXT: smt.eq %[[M]], %[[L]] : !smt.int
    %eq = smt.eq %m, %l : !smt.int
    // CHECK-NEXT: iree_codegen.smt.assert %[[LE]], "{} fits", %[[M]] : !smt.bool, !smt.int
    iree_codegen.smt.assert %le, "{} fits", %m : !smt.bool, !smt.int
  }
  // CHECK: smt.solver() : () -> () {
  smt.solver() : () -> () {
    // CHECK-NEXT: %[[X:.+]] = smt.declare_fun "x" : !smt.bool
    %x = smt.declare_fun "x" : !smt.bool
    // CHECK-NEXT: smt.assert %[[X]]
    smt.assert %x
  }
  return
}

!rows = tensor<?x?xf32, #iree_tensor_ext.ragged_shape<0>>
// CHECK-LABEL: func @ragged(
// CHECK-SAME: %[[T:.+]]: tensor<?xf32>, %[[STARTS:.+]]: tensor<?xi32>, %[[N:.+]]: index)
func.func @ragged(%t: tensor<?xf32>, %starts: tensor<?xi32>, %n: index) {
  // CHECK-NEXT: %[[ROWS:.+]] = {{.+}} %[[T]] ragged_dim(0) column_lengths(%[[STARTS]]) num_ragged_rows(%[[N]]) : (tensor<?xf32>{%[[N]]}, tensor<?xi32>)
  %rows = iree_tensor_ext.cast_to_ragged_shape %t ragged_dim(0) column_lengths(%starts) num_ragged_rows(%n)
      : (tensor<?xf32>{%n}, tensor<?xi32>) -> !rows
  // CHECK-NEXT: linearize_ragged_dims %[[ROWS]] : {{.+}} -> tensor<?xf32>{%[[N]]}
  %flat = iree_tensor_ext.linearize_ragged_dims %rows : !rows -> tensor<?xf32>{%n}
  return
}

// CHECK-LABEL: hal.executable private @executable
hal.executable private @executable {
  // CHECK-NEXT: objects([#hal.executable.object<{path = "a.o"}>]) {
  hal.executable.variant public @v target(<"llvm-cpu", "x">) objects([#hal.executable.object<{path = "a.o"}>]) {
    // CHECK-NEXT: hal.executable.condition(%{{.+}}: !hal.device) -> i1 {
    hal.executable.condition(%device: !hal.device) -> i1 {
      %true = arith.constant true
      hal.return %true : i1
    }
    // CHECK: hal.executable.constant.block() -> (i32, i32) as ("a", "b") {
    hal.executable.constant.block() -> (i32, i32) as ("a", "b") {
      %one = arith.constant 1 : i32
      hal.return %one, %one : i32, i32
    }
    // CHECK: condition(%{{.+}}: !hal.device) -> i1 {
    hal.executable.export public @f ordinal(0) layout(<bindings = []>) condition(%device: !hal.device) -> i1 {
      %true = arith.constant true
      hal.return %true : i1
    // CHECK: } fallback(@g) <{subgroup_size = 32 : index}> attributes {note}
    } fallback(@g) <subgroup_size = 32> attributes {note}
    builtin.module {
      // CHECK: dispatch_config @f workgroup_size = [64, 1, 1] subgroup_size = 32 workgroup_local_memory = 48 {
      iree_codegen.dispatch_config @f workgroup_size = [64, 1, 1] subgroup_size = 32 workgroup_local_memory = 48 {
        %one = arith.constant 1 : index
        iree_codegen.yield %one, %one, %one : index, index, index
      }
      func.func @f() {
        // CHECK: hal.executable.constant.load "a" : i32
        %a = hal.executable.constant.load "a" : i32
        return
      }
    }
  }
}

// CHECK-LABEL: func @workgroup_queries(
func.func @workgroup_queries() {
  // CHECK-NEXT: flow.dispatch.workgroup.count[0] : index
  %0 = flow.dispatch.workgroup.count[0] : index
  // CHECK-NEXT: flow.dispatch.workgroup.size[1] : index
  %1 = flow.dispatch.workgroup.size[1] : index
  // CHECK-NEXT: stream.dispatch.workgroup.id[2] : index
  %2 = stream.dispatch.workgroup.id[2] : index
  // CHECK-NEXT: stream.dispatch.workgroup.count[0] : index
  %3 = stream.dispatch.workgroup.count[0] : index
  // CHECK-NEXT: stream.dispatch.workgroup.size[1] : index
  %4 = stream.dispatch.workgroup.size[1] : index
  return
}

// CHECK-LABEL: func @arg_compare(
func.func @arg_compare(%v: vector<2x3xi32>, %init: vector<2xi32>, %base: index) {
  // CHECK-NEXT: iree_vector_ext.arg_compare dimension(1) ins({{.+}}) inits({{.+}}) index_base(%{{.+}} : index) {
  %best, %at = iree_vector_ext.arg_compare dimension(1) ins(%v : vector<2x3xi32>)
      inits(%init, %init : vector<2xi32>, vector<2xi32>) index_base(%base : index) {
  ^bb0(%a: i32, %b: i32):
    // CHECK: %[[WINS:.+]] = arith.cmpi sgt
    %wins = arith.cmpi sgt, %a, %b : i32
    // CHECK-NEXT: iree_vector_ext.yield %[[WINS]] : i1
    iree_vector_ext.yield %wins : i1
  // CHECK-NEXT: } -> vector<2xi32>, vector<2xi32>
  } -> vector<2xi32>, vector<2xi32>
  return
}

// CHECK-LABEL: func @formulas(
func.func @formulas() {
  smt.solver() : () -> () {
    // CHECK: %[[N:.+]] = smt.declare_fun : !smt.int
    %n = smt.declare_fun : !smt.int
    // CHECK-NEXT: %[[SQUARE:.+]] = smt.int.mul %[[N]], %[[N]]
    %square = smt.int.mul %n, %n
    // CHECK-NEXT: %[[DIFFERENCE:.+]] = smt.int.sub %[[SQUARE]], %[[N]]
    %difference = smt.int.sub %square, %n
    // CHECK-NEXT: %[[QUOTIENT:.+]] = smt.int.div %[[DIFFERENCE]], %[[N]]
    %quotient = smt.int.div %difference, %n
    // CHECK-NEXT: %[[REMAINDER:.+]] = smt.int.mod %[[QUOTIENT]], %[[N]]
    %remainder = smt.int.mod %quotient, %n
    // CHECK-NEXT: %[[SIZE:.+]] = smt.int.abs %[[REMAINDER]]
    %size = smt.int.abs %remainder
    // CHECK-NEXT: %[[TRUE:.+]] = smt.constant true
    %true = smt.constant true
    // CHECK-NEXT: %[[PICKED:.+]] = smt.ite %[[TRUE]], %[[SIZE]], %[[N]] : !smt.int
    %picked = smt.ite %true, %size, %n : !smt.int
    // CHECK-NEXT: %[[APART:.+]] = smt.distinct %[[PICKED]], %[[N]] : !smt.int
    %apart = smt.distinct %picked, %n : !smt.int
    // CHECK-NEXT: %[[SAME:.+]] = smt.not %[[APART]]
    %same = smt.not %apart
    // CHECK-NEXT: %[[ALL:.+]] = smt.and %[[SAME]], %[[APART]], %[[TRUE]]
    %all = smt.and %same, %apart, %true
    // CHECK-NEXT: %[[ANY:.+]] = smt.or %[[ALL]], %[[SAME]]
    %any = smt.or %all, %same
    // CHECK-NEXT: %[[ODD:.+]] = smt.xor %[[ANY]], %[[ALL]]
    %odd = smt.xor %any, %all
    // CHECK-NEXT: smt.implies %[[ODD]], %[[ANY]]
    %follows = smt.implies %odd, %any
  }
  return
}
