// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{has a body with 0 arguments, but passes it 1}}
  flow.dispatch.workgroups(%t) : (tensor<4xf32>) -> () = () { flow.return }
  return
}

// -----
func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{gives result #0 through !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>, which can't be written}}
  %r = flow.dispatch.workgroups(%t) : (tensor<4xf32>) -> %t =
      (%a: !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>) { flow.return }
  return
}

// -----
func.func @f(%n: index) {
  // expected-error @+1 {{has a workload of 1 indices, but its count takes ()}}
  flow.dispatch.workgroups[%n]() : () -> () = () { flow.return } count() { flow.return }
  return
}

// -----
func.func @f(%v: vector<8xf32>) {
  // expected-error @+1 {{has a layout of the shape [4], which doesn't cover vector<8xf32>}}
  %r = iree_vector_ext.to_layout %v to layout(#iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1],
      outer_tile = [1], thread_tile = [4], element_tile = [1], subgroup_strides = [0], thread_strides = [1]>)
      : vector<8xf32>
  return
}

// -----
func.func @f(%v: vector<8xf32>) {
  // expected-error @+1 {{expected a layout with subgroup_tile, batch_tile}}
  %r = iree_vector_ext.to_layout %v to layout(#iree_vector_ext.nested_layout<batch_tile = [8]>) : vector<8xf32>
  return
}

// -----
func.func @f(%t: tensor<4xf32>, %v: vector<4xf32>) {
  // expected-error @+1 {{takes only tensors or only vectors}}
  %r:2 = iree_gpu.value_barrier %t, %v : tensor<4xf32>, vector<4xf32>
  return
}

// -----
func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{has a body that yields (tensor<4xf32>), but needs (tensor<2xf32>)}}
  %r = iree_gpu.barrier_region { iree_gpu.yield %t : tensor<4xf32> } : tensor<2xf32>
  return
}

// -----
func.func @f(%x: f32) {
  // expected-error @+1 {{takes an identity if it is exclusive, and only then}}
  %r:2 = iree_gpu.subgroup_scan(%x) { ^bb0(%a: f32, %b: f32): iree_gpu.yield %a : f32 } : f32
  return
}

// -----
func.func @f(%x: f32) {
  // expected-error @+1 {{has the cluster size 3, which is not a power of two}}
  %r:2 = iree_gpu.subgroup_scan inclusive(%x) cluster(size = 3) {
  ^bb0(%a: f32, %b: f32):
    iree_gpu.yield %a : f32
  } : f32
  return
}

// -----
func.func @f(%a: memref<2xf32>, %b: memref<4xf32>, %i: index) {
  // expected-error @+1 {{reads 2 elements along axis 0, but memref<4xf32> has 4}}
  iree_gpu.coalesced_gather_dma %a into %b lane(%i) : memref<2xf32>, memref<4xf32>, index
  return
}

// -----
func.func @f(%a: memref<4x4xf32>, %b: memref<4xf32>, %i: index) {
  // expected-error @+1 {{copies vector<4xf32>, but reads 2 axes}}
  iree_gpu.async_dma %a[%i, %i] to %b[%i], vector<4xf32> : memref<4x4xf32>, memref<4xf32>
  return
}

// -----
func.func @f(%m: memref<4xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{has 0 maps, but needs 1}}
  %r = iree_vector_ext.transfer_gather %m[%i], %x <indexing_maps = []> : memref<4xf32>, vector<4xf32>
  return
}

// -----
func.func @f(%t: tensor<4xf32>, %i: index, %v: vector<4xf32>) {
  // expected-error @+1 {{writes to tensor<4xf32>, so it gives (tensor<4xf32>), not ()}}
  iree_vector_ext.transfer_scatter %v into %t[%i] <indexing_maps = [affine_map<(i) -> (i)>]>
      : vector<4xf32>, tensor<4xf32>
  return
}

// -----
func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{gives (i32), but must first give its tensor inits (tensor<4xf32>)}}
  %r = iree_codegen.ukernel.generic "f" outs(%t : tensor<4xf32>) -> i32
  return
}

// -----
func.func @f(%n: index) {
  // expected-error @+1 {{gives tensor<4xf32> through !pcf.sref<2xf32, #pcf.sequential>, which is no reference to that}}
  %r = pcf.loop scope(#pcf.sequential) count(%n) execute(%o)[%i: index]
      : (!pcf.sref<2xf32, #pcf.sequential>) -> (tensor<4xf32>) { pcf.return }
  return
}

// -----
func.func @f(%n: index) {
  // expected-error @+1 {{has 1 counts and 2 ids}}
  pcf.loop scope(#pcf.sequential) count(%n) execute[%i: index, %j: index] { pcf.return }
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{has 1 indices, but needs a count for each id}}
  pcf.generic scope(#pcf.sequential) execute[%i: index] { pcf.return }
  return
}

// -----
func.func @f(%k: !smt.int) {
  // expected-error @+1 {{needs a key of its own for each of some values, but has [1, 1]}}
  %r = iree_codegen.smt.lookup %k [1, 1] -> [2, 3] : !smt.int
  return
}

// -----
func.func @f(%k: !smt.int) {
  // expected-error @+1 {{takes !smt.bool and gives !smt.bool, but has (!smt.int)}}
  %r = smt.not %k
  return
}
