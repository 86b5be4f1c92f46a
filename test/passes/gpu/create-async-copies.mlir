// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --create-async-copies %s | filecheck %s

!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @plain(%x: memref<4x8xf32> {llvm.align = 16}, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %v = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
    %y = memref.load %tile[%c3, %t] : !tile
    memref.store %y, %out[%t] : memref<4xf32>
  } {mapping = [#gpu.thread<linear_dim_0>]}
  return
}
// CHECK-LABEL: func @plain(
//       CHECK:   %[[COPY:.+]] = nvgpu.device_async_copy %arg0[{{.+}}], %{{.+}}[{{.+}}], 4 {{.*}}bypassL1
//  CHECK-NEXT:   %[[GROUP:.+]] = nvgpu.device_async_create_group %[[COPY]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP]]
//  CHECK-NEXT:   gpu.barrier

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @zeros_past_the_end(%x: memref<4x8xf32> {llvm.align = 16}, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %row = arith.addi %t, %c1 : index
    %inside = arith.cmpi ule, %row, %c3 : index
    %v = scf.if %inside -> vector<4xf32> {
      %read = vector.transfer_read %x[%row, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
      scf.yield %read : vector<4xf32>
    } else {
      scf.yield %zeros : vector<4xf32>
    }
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
    %y = memref.load %tile[%c3, %t] : !tile
    memref.store %y, %out[%t] : memref<4xf32>
  } {mapping = [#gpu.thread<linear_dim_0>]}
  return
}
// CHECK-LABEL: func @zeros_past_the_end(
//       CHECK:   %[[COUNT:.+]] = arith.select
//  CHECK-NEXT:   nvgpu.device_async_copy {{.+}}, 4, %[[COUNT]]

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @keeps_unaligned(%x: memref<4x8xf32> {llvm.align = 16}, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %v = vector.transfer_read %x[%t, %c1], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    // expected-decline {{not known to be contiguous and aligned}}
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
    %y = memref.load %tile[%c3, %t] : !tile
    memref.store %y, %out[%t] : memref<4xf32>
  } {mapping = [#gpu.thread<linear_dim_0>]}
  return
}
// CHECK-LABEL: func @keeps_unaligned(
//       CHECK:   vector.transfer_write

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @keeps_early_read(%x: memref<4x8xf32> {llvm.align = 16}, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %v = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    // expected-decline {{no barrier follows before the memory is used again}}
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    %y = memref.load %tile[%t, %c3] : !tile
    gpu.barrier
    memref.store %y, %out[%t] : memref<4xf32>
  } {mapping = [#gpu.thread<linear_dim_0>]}
  return
}
// CHECK-LABEL: func @keeps_early_read(
//       CHECK:   vector.transfer_write

// -----
// Reading the source, or writing another buffer, doesn't disturb a copy. Only one of 16 bytes goes past the cache.
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @one_group_for_each_barrier(%x: memref<4x8xf32> {llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  %other = memref.alloc() : memref<4xf32>
  scf.forall (%t) in (4) {
    %low = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<2xf32>
    vector.transfer_write %low, %tile[%t, %c0] {in_bounds = [true]} : vector<2xf32>, !tile
    %a = memref.load %x[%t, %c0] : memref<4x8xf32>
    memref.store %a, %other[%t] : memref<4xf32>
    %one = vector.transfer_read %x[%t, %t], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<1xf32>
    vector.transfer_write %one, %tile[%t, %c3] {in_bounds = [true]} : vector<1xf32>, !tile
    gpu.barrier
    %v = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @one_group_for_each_barrier(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:     %[[COPY:.+]] = nvgpu.device_async_copy %[[X]][%{{.+}}, %c0], %{{.+}}[%{{.+}}, %c0], 2
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[X]][%{{.+}}, %c0]
//  CHECK-NEXT:     memref.store %[[LOAD]], %{{.+}}[%{{.+}}]
//  CHECK-NEXT:     %[[COPY2:.+]] = nvgpu.device_async_copy %[[X]][%{{.+}}, %{{.+}}], %{{.+}}[%{{.+}}, %c3], 1
//  CHECK-NEXT:     %[[GROUP:.+]] = nvgpu.device_async_create_group %[[COPY]], %[[COPY2]]
//  CHECK-NEXT:     nvgpu.device_async_wait %[[GROUP]]
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:     %[[COPY3:.+]] = nvgpu.device_async_copy %[[X]][%{{.+}}, %c0], %{{.+}}[%{{.+}}, %c0], 4 bypassL1
//  CHECK-NEXT:     %[[GROUP2:.+]] = nvgpu.device_async_create_group %[[COPY3]]
//  CHECK-NEXT:     nvgpu.device_async_wait %[[GROUP2]]
//  CHECK-NEXT:     gpu.barrier

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @zeros_under_a_condition(%x: memref<4x8xf32> {llvm.align = 16}, %flag: i1) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %v = scf.if %flag -> vector<4xf32> {
      %read = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
      scf.yield %read : vector<4xf32>
    } else {
      %zeros = arith.constant dense<0.0> : vector<4xf32>
      scf.yield %zeros : vector<4xf32>
    }
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @zeros_under_a_condition(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//       CHECK:     %[[SELECT:.+]] = arith.select %[[FLAG]], %c4, %c0_{{[0-9]+}}
//  CHECK-NEXT:     %[[COPY:.+]] = nvgpu.device_async_copy %[[X]][%{{.+}}, %c0], %{{.+}}[%{{.+}}, %c0], 4, %[[SELECT]] bypassL1
//  CHECK-NEXT:     %[[GROUP:.+]] = nvgpu.device_async_create_group %[[COPY]]
//  CHECK-NEXT:     nvgpu.device_async_wait %[[GROUP]]
//  CHECK-NEXT:     gpu.barrier

// -----
// The group can't name a token from inside the branch, but covers its copy.
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @copy_in_a_branch(%x: memref<4x8xf32> {llvm.align = 16}, %flag: i1) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    scf.if %flag {
      %v = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
      vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    }
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @copy_in_a_branch(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//       CHECK:     scf.if %[[FLAG]] {
//  CHECK-NEXT:       nvgpu.device_async_copy %[[X]][%{{.+}}, %c0], %{{.+}}[%{{.+}}, %c0], 4 bypassL1
//  CHECK-NEXT:     }
//  CHECK-NEXT:     %[[GROUP:.+]] = nvgpu.device_async_create_group {}
//  CHECK-NEXT:     nvgpu.device_async_wait %[[GROUP]]
//  CHECK-NEXT:     gpu.barrier

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @vector_is_also_used(%x: memref<4x8xf32> {llvm.align = 16}, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %v = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
    vector.store %v, %x[%t, %c4] : memref<4x8xf32>, vector<4xf32>
    %w = scf.if %flag -> vector<4xf32> {
      %read = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
      scf.yield %read : vector<4xf32>
    } else {
      scf.yield %zeros : vector<4xf32>
    }
    vector.transfer_write %w, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
    vector.store %w, %x[%t, %c4] : memref<4x8xf32>, vector<4xf32>
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @vector_is_also_used(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//       CHECK:     %[[READ:.+]] = vector.transfer_read %[[X]][%{{.+}}, %c0], %{{.+}}
//  CHECK-NEXT:     vector.transfer_write %[[READ]], %{{.+}}[%{{.+}}, %c0]
//  CHECK-NEXT:     gpu.barrier
//       CHECK:     %[[CHOICE:.+]] = scf.if %[[FLAG]] -> (vector<4xf32>) {
//  CHECK-NEXT:       vector.transfer_read %[[X]][%{{.+}}, %c0], %{{.+}}
//       CHECK:     vector.transfer_write %[[CHOICE]], %{{.+}}[%{{.+}}, %c0]
//  CHECK-NEXT:     gpu.barrier

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @pads_with_negative_zeros(%x: memref<4x8xf32> {llvm.align = 16}, %flag: i1) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  %negative = arith.constant dense<-0.0> : vector<4xf32>
  scf.forall (%t) in (4) {
    %v = scf.if %flag -> vector<4xf32> {
      %read = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
      scf.yield %read : vector<4xf32>
    } else {
      scf.yield %negative : vector<4xf32>
    }
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @pads_with_negative_zeros(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//       CHECK:     %[[CHOICE:.+]] = scf.if %[[FLAG]] -> (vector<4xf32>) {
//  CHECK-NEXT:       vector.transfer_read %[[X]][%{{.+}}, %c0], %{{.+}}
//       CHECK:     vector.transfer_write %[[CHOICE]], %{{.+}}[%{{.+}}, %c0]
//  CHECK-NEXT:     gpu.barrier

// -----
// The first branch also stores, and the second has another result.
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @branch_does_more(%x: memref<4x8xf32> {llvm.align = 16}, %flag: i1) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %tile = memref.alloca() : !tile
  %other = memref.alloc() : memref<4xf32>
  scf.forall (%t) in (4) {
    %v = scf.if %flag -> vector<4xf32> {
      memref.store %zero, %other[%t] : memref<4xf32>
      %read = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
      scf.yield %read : vector<4xf32>
    } else {
      scf.yield %zeros : vector<4xf32>
    }
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
    %w, %n = scf.if %flag -> (vector<4xf32>, index) {
      %read = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
      scf.yield %read, %c0 : vector<4xf32>, index
    } else {
      scf.yield %zeros, %t : vector<4xf32>, index
    }
    vector.transfer_write %w, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @branch_does_more(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//       CHECK:     %[[CHOICE:.+]] = scf.if %[[FLAG]] -> (vector<4xf32>) {
//       CHECK:       vector.transfer_read %[[X]][%{{.+}}, %c0], %{{.+}}
//       CHECK:     vector.transfer_write %[[CHOICE]], %{{.+}}[%{{.+}}, %c0]
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:     %[[CHOICE2:.+]]:2 = scf.if %[[FLAG]] -> (vector<4xf32>, index) {
//  CHECK-NEXT:       vector.transfer_read %[[X]][%{{.+}}, %c0], %{{.+}}
//       CHECK:     vector.transfer_write %[[CHOICE2]]#0, %{{.+}}[%{{.+}}, %c0]
//  CHECK-NEXT:     gpu.barrier

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @address_is_computed_in_the_branch(%x: memref<4x8xf32> {llvm.align = 16}, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %v = scf.if %flag -> vector<4xf32> {
      %row = arith.subi %c3, %t : index
      %read = vector.transfer_read %x[%row, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
      scf.yield %read : vector<4xf32>
    } else {
      scf.yield %zeros : vector<4xf32>
    }
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @address_is_computed_in_the_branch(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//       CHECK:     %[[CHOICE:.+]] = scf.if %[[FLAG]] -> (vector<4xf32>) {
//       CHECK:       vector.transfer_read %[[X]][%{{.+}}, %c0], %{{.+}}
//       CHECK:     vector.transfer_write %[[CHOICE]], %{{.+}}[%{{.+}}, %c0]
//  CHECK-NEXT:     gpu.barrier

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @branch_does_not_read(%x: memref<4x8xf32> {llvm.align = 16}, %flag: i1) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %read = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    %v = scf.if %flag -> vector<4xf32> {
      scf.yield %read : vector<4xf32>
    } else {
      scf.yield %zeros : vector<4xf32>
    }
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
    %w = scf.if %flag -> vector<4xf32> {
      scf.yield %zeros : vector<4xf32>
    } else {
      scf.yield %zeros : vector<4xf32>
    }
    vector.transfer_write %w, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @branch_does_not_read(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//       CHECK:     vector.transfer_read %[[X]][%{{.+}}, %c0], %{{.+}}
//  CHECK-NEXT:     %[[CHOICE:.+]] = scf.if %[[FLAG]] -> (vector<4xf32>) {
//       CHECK:     vector.transfer_write %[[CHOICE]], %{{.+}}[%{{.+}}, %c0]
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:     %[[CHOICE2:.+]] = scf.if %[[FLAG]] -> (vector<4xf32>) {
//       CHECK:     vector.transfer_write %[[CHOICE2]], %{{.+}}[%{{.+}}, %c0]
//  CHECK-NEXT:     gpu.barrier

// -----
func.func @destination_is_global(%x: memref<4x8xf32> {llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %y = memref.alloc() : memref<4x4xf32>
  scf.forall (%t) in (4) {
    %v = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    vector.transfer_write %v, %y[%t, %c0] {in_bounds = [true]} : vector<4xf32>, memref<4x4xf32>
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @destination_is_global(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:     %[[READ:.+]] = vector.transfer_read %[[X]][%{{.+}}, %c0], %{{.+}}
//  CHECK-NEXT:     vector.transfer_write %[[READ]], %{{.+}}[%{{.+}}, %c0]
//  CHECK-NEXT:     gpu.barrier

// -----
// A tensor, shared memory, and a temporary of the thread.
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @sources_that_are_not_global(%x: tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  %shared = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %a = vector.transfer_read %x[%c0], %zero {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
    // expected-decline {{the source is not in global memory}}
    vector.transfer_write %a, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
    %b = vector.transfer_read %shared[%t, %c0], %zero {in_bounds = [true]} : !tile, vector<4xf32>
    // expected-decline {{the source is not in global memory}}
    vector.transfer_write %b, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
    %own = memref.alloca() : memref<4xf32>
    %c = vector.transfer_read %own[%c0], %zero {in_bounds = [true]} : memref<4xf32>, vector<4xf32>
    // expected-decline {{the source is not in global memory}}
    vector.transfer_write %c, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @sources_that_are_not_global(
//       CHECK:     vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %c0]
//       CHECK:     vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %c0]
//       CHECK:     vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %c0]

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @source_is_an_allocation_of_the_host(%given: memref<4x8xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  %x = memref.alloc() : memref<4x8xf32>
  memref.copy %given, %x : memref<4x8xf32> to memref<4x8xf32>
  scf.forall (%t) in (4) {
    %v = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @source_is_an_allocation_of_the_host(
//       CHECK:     %[[COPY:.+]] = nvgpu.device_async_copy %{{.+}}[%{{.+}}, %c0], %{{.+}}[%{{.+}}, %c0], 4 bypassL1
//  CHECK-NEXT:     %[[GROUP:.+]] = nvgpu.device_async_create_group %[[COPY]]
//  CHECK-NEXT:     nvgpu.device_async_wait %[[GROUP]]
//  CHECK-NEXT:     gpu.barrier

// -----
// In turn the source changes, before and after the write, and the destination gets another value.
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @memory_is_used_before_the_barrier(%x: memref<4x8xf32> {llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %a = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    memref.store %zero, %x[%t, %c0] : memref<4x8xf32>
    // expected-decline {{no barrier follows before the memory is used again}}
    vector.transfer_write %a, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
    %b = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    // expected-decline {{no barrier follows before the memory is used again}}
    vector.transfer_write %b, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    memref.store %zero, %x[%t, %c0] : memref<4x8xf32>
    gpu.barrier
    %c = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    // expected-decline {{no barrier follows before the memory is used again}}
    vector.transfer_write %c, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    vector.transfer_write %zeros, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @memory_is_used_before_the_barrier(
//       CHECK:     vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %c0]
//       CHECK:     vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %c0]
//       CHECK:     vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %c0]
//  CHECK-NEXT:     vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %c0]

// -----
// It comes before the write, or after a loop that may repeat the write, or not at all.
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @barrier_is_out_of_reach(%x: memref<4x8xf32> {llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %a = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    gpu.barrier
    // expected-decline {{no barrier follows before the memory is used again}}
    vector.transfer_write %a, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
    scf.for %k = %c0 to %c2 step %c1 {
      %b = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
      // expected-decline {{no barrier follows before the memory is used again}}
      vector.transfer_write %b, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    }
    gpu.barrier
    %c = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    // expected-decline {{no barrier follows before the memory is used again}}
    vector.transfer_write %c, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @barrier_is_out_of_reach(
//       CHECK:     vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %c0]
//       CHECK:       vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %c0]
//       CHECK:     vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %c0]

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @other_workers_come_first(%x: memref<4x8xf32> {llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %v = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    // expected-decline {{no barrier follows before the memory is used again}}
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    scf.forall (%i) in (1) {
    } {mapping = [#gpu.lane<linear_dim_0>]}
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @other_workers_come_first(
//       CHECK:     vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %c0]

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @pair_at_an_odd_position(%x: memref<4x8xf32> {llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %v = vector.transfer_read %x[%t, %c1], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<2xf32>
    // expected-decline {{not known to be contiguous and aligned}}
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<2xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @pair_at_an_odd_position(
//       CHECK:     vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %c0]

// -----
// The first copy stands between the second read and its barrier, and does it no harm.
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @reads_before_writes(%x: memref<4x8xf32> {llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %low = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<2xf32>
    %high = vector.transfer_read %x[%t, %c2], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<2xf32>
    vector.transfer_write %low, %tile[%t, %c0] {in_bounds = [true]} : vector<2xf32>, !tile
    vector.transfer_write %high, %tile[%t, %c2] {in_bounds = [true]} : vector<2xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @reads_before_writes(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:     %[[COPY:.+]] = nvgpu.device_async_copy %[[X]][%{{.+}}, %c0], %{{.+}}[%{{.+}}, %c0], 2
//  CHECK-NEXT:     %[[COPY2:.+]] = nvgpu.device_async_copy %[[X]][%{{.+}}, %c2], %{{.+}}[%{{.+}}, %c2], 2
//  CHECK-NEXT:     %[[GROUP:.+]] = nvgpu.device_async_create_group %[[COPY]], %[[COPY2]]
//  CHECK-NEXT:     nvgpu.device_async_wait %[[GROUP]]
//  CHECK-NEXT:     gpu.barrier

// -----
// One of the two accesses of the later op is to the tile.
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @destination_is_copied_out(%x: memref<4x8xf32> {llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %v = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    // expected-decline {{no barrier follows before the memory is used again}}
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    %own = memref.alloca() : memref<4xf32>
    %row = memref.subview %tile[%t, 0] [1, 4] [1, 1] : !tile to memref<4xf32, strided<[1], offset: ?>, #gpu.address_space<workgroup>>
    memref.copy %row, %own : memref<4xf32, strided<[1], offset: ?>, #gpu.address_space<workgroup>> to memref<4xf32>
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @destination_is_copied_out(
//       CHECK:     vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %c0]
