// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @kind(%x: f32) {
  // expected-error @+1 {{can't reduce f32 with 'xor'}}
  %r = gpu.subgroup_reduce xor %x : (f32) -> f32
  return
}

// -----
func.func @cluster_size(%x: f32) {
  // expected-error @+1 {{has the cluster size 3, which is not a power of two}}
  %r = gpu.subgroup_reduce add %x cluster(size = 3) : (f32) -> f32
  return
}

// -----
func.func @lone_stride(%x: f32) {
  // expected-error @+1 {{has a cluster stride, but no cluster size}}
  %r = gpu.subgroup_reduce add %x {cluster_stride = 2 : i32} : (f32) -> f32
  return
}

// -----
func.func @result_type(%x: f32) {
  // expected-error @+1 {{gives f16 for a value of f32, but needs one type for both}}
  %r = gpu.subgroup_reduce add %x : (f32) -> f16
  return
}

// -----
func.func @shuffled_matrix(%x: vector<2x2xf32>, %n: i32) {
  // expected-error @+1 {{must be an integer, a float, or a vector of those with one axis}}
  %r:2 = gpu.shuffle up %x, %n, %n : vector<2x2xf32>
  return
}

// -----
func.func @rotation(%x: f32) {
  // expected-error @+1 {{has the offset 4 and the width 4}}
  %r:2 = gpu.rotate %x, 4, 4 : f32
  return
}

// -----
func.func @missing_lane(%x: f32) {
  // expected-error @+1 {{needs a lane for specific_lane}}
  %r = gpu.subgroup_broadcast %x, specific_lane : f32
  return
}

// -----
func.func @no_combiner(%x: f32) {
  // expected-error @+1 {{needs either a kind of reduction or a region with one block}}
  %r = gpu.all_reduce %x {} : (f32) -> f32
  return
}

// -----
func.func @combiner_arguments(%x: f32) {
  // expected-error @+1 {{needs a region that takes two values of f32 and yields one}}
  %r = gpu.all_reduce %x {
  ^bb0(%a: f32):
    gpu.yield %a : f32
  } : (f32) -> f32
  return
}

// -----
func.func @spread(%lane: index, %v: vector<8xf32>) {
  // expected-error @+1 {{can't spread vector<8xf32> over 4 lanes as vector<4xf32>}}
  %r = gpu.warp_execute_on_lane_0(%lane)[4] -> (vector<4xf32>) {
    gpu.yield %v : vector<8xf32>
  }
  return
}

// -----
func.func @named_scope(%named: !gpu.named_barrier) {
  // expected-error @+1 {{has the scope subgroup, but a named barrier is for a workgroup}}
  gpu.barrier named(%named : !gpu.named_barrier) scope <subgroup>
  return
}

// -----
func.func @axis() {
  // expected-error @+1 {{one of x, y, z}}
  %r = gpu.thread_id w
  return
}

// -----
func.func @dynamic_memory() {
  // expected-error @+1 {{gives memref<4xi8>, but must give memref<?xi8, #gpu.address_space<workgroup>>}}
  %r = gpu.dynamic_shared_memory : memref<4xi8>
  return
}

// -----
func.func @copy(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error @+1 {{copies memref<5xf32> to memref<4xf32>, but needs one shape and element type}}
  gpu.memcpy %a, %b : memref<4xf32>, memref<5xf32>
  return
}

// -----
func.func @fill(%a: memref<4xf32>, %x: f16) {
  // expected-error @+1 {{fills memref<4xf32> with a value of f16}}
  gpu.memset %a, %x : memref<4xf32>, f16
  return
}

// -----
func.func @two_sizes(%n: index) {
  // expected-error @+1 {{expected three values, for x, y and z, but found 2}}
  gpu.launch_func @m::@k blocks in (%n, %n) threads in (%n, %n, %n)
  return
}

// -----
func.func @no_kernel(%n: index) {
  // expected-error @+1 {{launches @m::@k, which is not a function}}
  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}

// -----
gpu.module @m {
  gpu.func @k() {
    gpu.return
  }
}
func.func @not_a_kernel(%n: index) {
  // expected-error @+1 {{which is not marked as a kernel}}
  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}

// -----
gpu.module @m {
  gpu.func @k(%x: f32) kernel {
    gpu.return
  }
}
func.func @arguments(%n: index) {
  // expected-error @+1 {{passes (index), but @m::@k takes (f32)}}
  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
  return
}

// -----
gpu.module @m {
  // expected-error @+1 {{is a kernel, so it can't have results}}
  gpu.func @k(%x: f32) -> f32 kernel {
    gpu.return %x : f32
  }
}

// -----
gpu.module @m {
  // expected-error @+1 {{has a workgroup attribution of memref<f32, 5>, but needs a memref in that space}}
  gpu.func @k() workgroup(%a: memref<f32, 5>) {
    gpu.return
  }
}
