// RUN: tensorc-opt %s | tensorc-opt | filecheck %s
// RUN: tensorc-opt --mlir-print-op-generic %s | tensorc-opt | filecheck %s

func.func @queries() {
  %0 = gpu.thread_id x upper_bound 64
  %1 = gpu.block_id y
  %2 = gpu.block_dim z {note}
  %3 = gpu.grid_dim x
  %4 = gpu.global_id y
  %5 = gpu.cluster_block_id z
  %6 = gpu.lane_id upper_bound 32
  %7 = gpu.subgroup_id upper_bound 2 : index
  %8 = gpu.num_subgroups : index
  %9 = gpu.subgroup_size : index
  return
}
// CHECK-LABEL: func @queries(
//  CHECK-NEXT:   %thread_id_x = gpu.thread_id x upper_bound 64
//  CHECK-NEXT:   %block_id_y = gpu.block_id y
//  CHECK-NEXT:   %block_dim_z = gpu.block_dim z {note}
//  CHECK-NEXT:   gpu.grid_dim x
//  CHECK-NEXT:   gpu.global_id y
//  CHECK-NEXT:   gpu.cluster_block_id z
//  CHECK-NEXT:   gpu.lane_id upper_bound 32
//  CHECK-NEXT:   gpu.subgroup_id upper_bound 2 : index
//  CHECK-NEXT:   gpu.num_subgroups : index
//  CHECK-NEXT:   gpu.subgroup_size : index

func.func @barriers(%n: i32) {
  gpu.barrier
  gpu.barrier memfence [#gpu.address_space<workgroup>, #gpu.address_space<global>]
  gpu.barrier scope <subgroup> memfence []
  %named = gpu.initialize_named_barrier %n : i32 -> !gpu.named_barrier
  gpu.barrier named(%named : !gpu.named_barrier) {note}
  return
}
// CHECK-LABEL: func @barriers(
//  CHECK-NEXT:   gpu.barrier{{$}}
//  CHECK-NEXT:   gpu.barrier memfence [#gpu.address_space<workgroup>, #gpu.address_space<global>]
//  CHECK-NEXT:   gpu.barrier memfence [] scope <subgroup>
//  CHECK-NEXT:   %[[NAMED:.+]] = gpu.initialize_named_barrier %{{.+}} : i32 -> !gpu.named_barrier
//  CHECK-NEXT:   gpu.barrier named(%[[NAMED]] : !gpu.named_barrier) {note}

func.func @collectives(%x: f32, %v: vector<2xf16>, %n: i32, %p: i1, %lane: index) {
  %0:2 = gpu.shuffle xor %v, %n, %n : vector<2xf16>
  %1:2 = gpu.rotate %x, 3, 16 : f32
  %2 = gpu.subgroup_broadcast %x, first_active_lane : f32
  %3 = gpu.subgroup_broadcast %x, specific_lane %n : f32
  %4 = gpu.ballot %p : i64
  %5 = gpu.subgroup_reduce maxnumf %x : (f32) -> f32
  %6 = gpu.subgroup_reduce add %v uniform cluster(size = 4, stride = 2) : (vector<2xf16>) -> vector<2xf16>
  %7 = gpu.all_reduce xor %n uniform {} : (i32) -> i32
  %8 = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: f32):
    gpu.yield %b : f32
  } : (f32) -> f32
  %9 = gpu.warp_execute_on_lane_0(%lane)[4] args(%v : vector<2xf16>) -> (vector<2xf16>) {
  ^bb0(%whole: vector<8xf16>):
    gpu.yield %whole : vector<8xf16>
  }
  gpu.warp_execute_on_lane_0(%lane)[4] {
    gpu.printf "%f\n", %x : f32
  }
  return
}
// CHECK-LABEL: func @collectives(
//  CHECK-SAME:     %[[X:.+]]: f32, %[[V:.+]]: vector<2xf16>, %[[N:.+]]: i32, %[[P:.+]]: i1, %[[LANE:.+]]: index
//  CHECK-NEXT:   %shuffleResult, %valid = gpu.shuffle xor %[[V]], %[[N]], %[[N]] : vector<2xf16>
//  CHECK-NEXT:   gpu.rotate %[[X]], 3, 16 : f32
//  CHECK-NEXT:   gpu.subgroup_broadcast %[[X]], first_active_lane : f32
//  CHECK-NEXT:   gpu.subgroup_broadcast %[[X]], specific_lane %[[N]] : f32
//  CHECK-NEXT:   gpu.ballot %[[P]] : i64
//  CHECK-NEXT:   gpu.subgroup_reduce maxnumf %[[X]] : (f32) -> f32
//  CHECK-NEXT:   gpu.subgroup_reduce add %[[V]] uniform cluster(size = 4, stride = 2) : (vector<2xf16>) -> vector<2xf16>
//  CHECK-NEXT:   gpu.all_reduce xor %[[N]] uniform {
//       CHECK:   gpu.all_reduce %[[X]] {
//  CHECK-NEXT:   ^bb0(%{{.+}}: f32, %[[B:.+]]: f32):
//  CHECK-NEXT:     gpu.yield %[[B]] : f32
//       CHECK:   gpu.warp_execute_on_lane_0(%[[LANE]])[4] args(%[[V]] : vector<2xf16>) -> (vector<2xf16>) {
//       CHECK:   gpu.warp_execute_on_lane_0(%[[LANE]])[4] {
//  CHECK-NEXT:     gpu.printf "%f\0A", %[[X]] : f32
//  CHECK-NEXT:   }

gpu.module @kernels [#nvvm.target<chip = "sm_80">] {
  gpu.func @copy(%a: memref<?xf32>) workgroup(%tile: memref<32xf32, 3> {llvm.align = 16}) private(%own: memref<f32, 5>)
      kernel attributes {known_block_size = array<i32: 32, 1, 1>} {
    %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    gpu.return
  }
  gpu.func @same(%x: f32) -> f32 {
    gpu.return %x : f32
  }
}
// CHECK-LABEL: gpu.module @kernels [#nvvm.target<chip = "sm_80">] {
//  CHECK-NEXT:   gpu.func @copy(%{{.+}}: memref<?xf32>) workgroup(%{{.+}} : memref<32xf32, 3> {llvm.align = 16 : i64})
//  CHECK-SAME:       private(%{{.+}} : memref<f32, 5>) kernel attributes {known_block_size = array<i32: 32, 1, 1>} {
//  CHECK-NEXT:     gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
//       CHECK:   gpu.func @same(%[[X:.+]]: f32) -> f32 {
//  CHECK-NEXT:     gpu.return %[[X]] : f32

func.func @host(%a: memref<?xf32>, %n: index, %bytes: i32, %x: f32) {
  %start = gpu.wait async
  %b, %made = gpu.alloc async [%start] (%n) : memref<?xf32>
  %c = gpu.alloc host_shared () : memref<4xf32>
  %sent = gpu.memcpy async [%made] %b, %a : memref<?xf32>, memref<?xf32>
  %done = gpu.launch_func async [%sent] @kernels::@copy blocks in (%bytes, %bytes, %bytes)
      threads in (%bytes, %bytes, %bytes) : i32 dynamic_shared_memory_size %bytes args(%b : memref<?xf32>)
  gpu.wait [%done]
  gpu.memset %c, %x : memref<4xf32>, f32
  gpu.dealloc %c : memref<4xf32>
  gpu.launch clusters(%cx, %cy, %cz) in (%dx = %n, %dy = %n, %dz = %n) blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) module(@m) workgroup(%tile: memref<8x8x8xf32, 3>) {
    memref.store %x, %tile[%cy, %gz, %tx] : memref<8x8x8xf32, 3>
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @host(
//  CHECK-SAME:     %[[A:.+]]: memref<?xf32>, %[[N:.+]]: index, %[[BYTES:.+]]: i32, %[[X:.+]]: f32
//  CHECK-NEXT:   %[[START:.+]] = gpu.wait async
//  CHECK-NEXT:   %[[B:.+]], %[[MADE:.+]] = gpu.alloc async [%[[START]]] (%[[N]]) : memref<?xf32>
//  CHECK-NEXT:   %[[C:.+]] = gpu.alloc host_shared () : memref<4xf32>
//  CHECK-NEXT:   %[[SENT:.+]] = gpu.memcpy async [%[[MADE]]] %[[B]], %[[A]] : memref<?xf32>, memref<?xf32>
//  CHECK-NEXT:   %[[DONE:.+]] = gpu.launch_func async [%[[SENT]]] @kernels::@copy blocks in (
//  CHECK-SAME:       : i32 dynamic_shared_memory_size %[[BYTES]] args(%[[B]] : memref<?xf32>)
//  CHECK-NEXT:   gpu.wait [%[[DONE]]]
//  CHECK-NEXT:   gpu.memset %[[C]], %[[X]] : memref<4xf32>, f32
//  CHECK-NEXT:   gpu.dealloc %[[C]] : memref<4xf32>
//  CHECK-NEXT:   gpu.launch clusters(%{{[a-zA-Z0-9_]+}}, %[[CY:[a-zA-Z0-9_]+]], %{{[a-zA-Z0-9_]+}}) in (
//  CHECK-SAME:       %[[GZ:[a-zA-Z0-9_]+]] = %[[N]]) threads(%[[TX:[a-zA-Z0-9_]+]],
//  CHECK-SAME:       module(@m) workgroup(%[[TILE:.+]] : memref<8x8x8xf32, 3>) {
//  CHECK-NEXT:     memref.store %[[X]], %[[TILE]][%[[CY]], %[[GZ]], %[[TX]]]

// The generic form of MLIR 22.
"gpu.module"() <{sym_name = "older"}> ({
  "gpu.func"() <{function_type = () -> ()}> ({
    %0 = "gpu.thread_id"() <{dimension = #gpu<dim y>}> : () -> index
    "gpu.return"() : () -> ()
  }) {gpu.kernel, sym_name = "k", workgroup_attributions = 0 : i64} : () -> ()
}) : () -> ()
// CHECK-LABEL: gpu.module @older {
//  CHECK-NEXT:   gpu.func @k() kernel {
//  CHECK-NEXT:     gpu.thread_id y

// CHECK-LABEL: func @clusters(
func.func @clusters() {
  // CHECK-NEXT: gpu.cluster_id x
  %0 = gpu.cluster_id x
  // CHECK-NEXT: gpu.cluster_dim y
  %1 = gpu.cluster_dim y
  // CHECK-NEXT: gpu.cluster_dim_blocks z upper_bound 8
  %2 = gpu.cluster_dim_blocks z upper_bound 8
  return
}

// CHECK-LABEL: func @devices(
// CHECK-SAME: %[[BUFFER:.+]]: memref<*xf32>, %[[DEVICE:.+]]: i32)
func.func @devices(%buffer: memref<*xf32>, %device: i32) {
  // CHECK-NEXT: gpu.set_default_device %[[DEVICE]]
  gpu.set_default_device %device
  // CHECK-NEXT: gpu.host_register %[[BUFFER]] : memref<*xf32>
  gpu.host_register %buffer : memref<*xf32>
  // CHECK-NEXT: gpu.host_unregister %[[BUFFER]] : memref<*xf32>
  gpu.host_unregister %buffer : memref<*xf32>
  return
}
