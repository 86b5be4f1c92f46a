// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --verify-diagnostics --pipeline-copies %s | filecheck %s

!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @asynchronous(%x: memref<4x8xf32> {llvm.align = 16}, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %trips = arith.constant 4 : index
    %total = scf.for %k = %c0 to %trips step %c1 iter_args(%sum = %zero) -> f32 {
      %copy = nvgpu.device_async_copy %x[%k, %c0], %tile[%t, %c0], 4 : memref<4x8xf32> to !tile
      %group = nvgpu.device_async_create_group %copy
      nvgpu.device_async_wait %group
      gpu.barrier
      %y = memref.load %tile[%c3, %t] : !tile
      %new = arith.subf %y, %sum : f32
      gpu.barrier
      scf.yield %new : f32
    } {tensorc.stages = 3}
    memref.store %total, %out[%t] : memref<4xf32>
  } {mapping = [#gpu.thread<linear_dim_0>]}
  return
}
// CHECK-LABEL: func @asynchronous(
//       CHECK:   memref.alloca() : memref<3x4x4xf32, #gpu.address_space<workgroup>>
//       CHECK:   scf.for %{{.+}} to %c2
//       CHECK:     nvgpu.device_async_copy
//       CHECK:   scf.for %{{.+}} to %c4
//  CHECK-NEXT:     nvgpu.device_async_wait {{.+}}numGroups = 1
//  CHECK-NEXT:     gpu.barrier
//       CHECK:     nvgpu.device_async_copy
//   CHECK-NOT:     gpu.barrier
//       CHECK:     arith.subf
//  CHECK-NEXT:     scf.yield
//       CHECK:   nvgpu.device_async_wait

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @through_registers(%x: memref<4x8xf32> {llvm.align = 16}, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %trips = arith.constant 4 : index
    %total = scf.for %k = %c0 to %trips step %c1 iter_args(%sum = %zero) -> f32 {
      %v = vector.transfer_read %x[%k, %t], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
      vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
      gpu.barrier
      %y = memref.load %tile[%c3, %t] : !tile
      %new = arith.subf %y, %sum : f32
      gpu.barrier
      scf.yield %new : f32
    } {tensorc.stages = 3}
    memref.store %total, %out[%t] : memref<4xf32>
  } {mapping = [#gpu.thread<linear_dim_0>]}
  return
}
// CHECK-LABEL: func @through_registers(
//       CHECK:   gpu.barrier
//       CHECK:   %[[NEXT:.+]] = vector.transfer_read
//       CHECK:   arith.subf
//  CHECK-NEXT:   vector.transfer_write %[[NEXT]]

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @keeps_changed_source(%x: memref<4x8xf32> {llvm.align = 16}, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %trips = arith.constant 4 : index
    // expected-decline {{the loop changes what the copies read}}
    %total = scf.for %k = %c0 to %trips step %c1 iter_args(%sum = %zero) -> f32 {
      %v = vector.transfer_read %x[%k, %t], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
      vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
      gpu.barrier
      %y = memref.load %tile[%c3, %t] : !tile
      %new = arith.subf %y, %sum : f32
      memref.store %new, %x[%c3, %t] : memref<4x8xf32>
      gpu.barrier
      scf.yield %new : f32
    } {tensorc.stages = 3}
    memref.store %total, %out[%t] : memref<4xf32>
  } {mapping = [#gpu.thread<linear_dim_0>]}
  return
}
// CHECK-LABEL: func @keeps_changed_source(
//       CHECK:   memref.alloca() : memref<4x4xf32

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @keeps_one_part(%x: memref<4x8xf32> {llvm.align = 16}, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    %trips = arith.constant 4 : index
    // expected-decline {{two parts that each end in a barrier}}
    %total = scf.for %k = %c0 to %trips step %c1 iter_args(%sum = %zero) -> f32 {
      %v = vector.transfer_read %x[%k, %t], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
      vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
      gpu.barrier
      %y = memref.load %tile[%c3, %t] : !tile
      %new = arith.subf %y, %sum : f32
      scf.yield %new : f32
    } {tensorc.stages = 3}
    memref.store %total, %out[%t] : memref<4xf32>
  } {mapping = [#gpu.thread<linear_dim_0>]}
  return
}
// CHECK-LABEL: func @keeps_one_part(
//       CHECK:   memref.alloca() : memref<4x4xf32

// -----
// Past the last trip a copy reads nothing, and with no trips none is started. The old buffer goes, with its dealloc.
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @dynamic_trips(%rows: memref<?x4xf32> {bufferization.writable = false, llvm.align = 16}, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %tile = memref.alloc() : !tile
  %n = memref.dim %rows, %c0 : memref<?x4xf32>
  scf.forall (%t) in (4) {
    scf.for %k = %c0 to %n step %c1 {
      %three = arith.constant 3 : index
      %copy = nvgpu.device_async_copy %rows[%k, %c0], %tile[%t, %c0], 4, %three : memref<?x4xf32> to !tile
      %group = nvgpu.device_async_create_group %copy
      nvgpu.device_async_wait %group
      gpu.barrier
      %one = arith.constant 1 : index
      %y = memref.load %tile[%three, %one] : !tile
      memref.store %y, %out[%t] : memref<4xf32>
      gpu.barrier
    } {tensorc.stages = 2}
  } {mapping = [#gpu.thread<x>]}
  memref.dealloc %tile : !tile
  return
}
// CHECK-LABEL: func @dynamic_trips(
//  CHECK-SAME:     %[[ROWS:[a-z0-9]+]]: {{[^%]+}}, %[[OUT:[a-z0-9]+]]:
//       CHECK:   %[[BUFFER:.+]] = memref.alloca() : memref<2x4x4xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   %[[SIZE:.+]] = memref.dim %[[ROWS]], %c0
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (4) {
//       CHECK:     %[[TEST:.+]] = arith.cmpi sgt, %[[SIZE]], %c0
//  CHECK-NEXT:     %[[AT:.+]] = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%[[SIZE]]]
//       CHECK:     %[[SELECT:.+]] = arith.select %[[TEST]], %c1_{{[0-9]+}}, %c0_{{[0-9]+}}
//  CHECK-NEXT:     %[[GROUP:.+]] = nvgpu.device_async_create_group {}
//       CHECK:     %[[LOOP:.+]] = scf.for %[[STEP:.+]] = %c0_{{[0-9]+}} to %[[SELECT]] step %c1_{{[0-9]+}} iter_args(%{{.+}} = %[[GROUP]]) -> (!nvgpu.device.async.token) {
//       CHECK:       arith.divui %[[STEP]], %c2
//       CHECK:       %[[REMAINDER:.+]] = arith.remui %[[STEP]], %c2_{{[0-9]+}}
//  CHECK-NEXT:       %[[VIEW:.+]] = memref.subview %[[BUFFER]][%[[REMAINDER]], 0, 0] [1, 4, 4] [1, 1, 1]
//  CHECK-NEXT:       %[[MIN:.+]] = arith.minsi %[[STEP]], %[[AT]]
//  CHECK-NEXT:       %[[TEST2:.+]] = arith.cmpi sle, %[[STEP]], %[[AT]]
//       CHECK:       %[[SELECT2:.+]] = arith.select %[[TEST2]], %c3, %c0_{{[0-9]+}}
//  CHECK-NEXT:       %[[COPY:.+]] = nvgpu.device_async_copy %[[ROWS]][%[[MIN]], %c0], %[[VIEW]][%[[I]], %c0], 4, %[[SELECT2]]
//  CHECK-NEXT:       %[[GROUP2:.+]] = nvgpu.device_async_create_group %[[COPY]]
//  CHECK-NEXT:       scf.yield %[[GROUP2]]
//  CHECK-NEXT:     }
//       CHECK:     %[[LOOP2:.+]] = scf.for %[[STEP2:.+]] = %c0_{{[0-9]+}} to %[[SIZE]] step %c1_{{[0-9]+}} iter_args(%[[CARRIED:.+]] = %[[LOOP]]) -> (!nvgpu.device.async.token) {
//  CHECK-NEXT:       nvgpu.device_async_wait %[[CARRIED]] numGroups = 0
//  CHECK-NEXT:       gpu.barrier
//  CHECK-NEXT:       %[[AT2:.+]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[STEP2]]]
//       CHECK:       arith.divui %[[AT2]], %c2
//       CHECK:       %[[REMAINDER2:.+]] = arith.remui %[[AT2]], %c2_{{[0-9]+}}
//  CHECK-NEXT:       %[[VIEW2:.+]] = memref.subview %[[BUFFER]][%[[REMAINDER2]], 0, 0] [1, 4, 4] [1, 1, 1]
//  CHECK-NEXT:       %[[MIN2:.+]] = arith.minsi %[[AT2]], %[[AT]]
//  CHECK-NEXT:       %[[TEST3:.+]] = arith.cmpi sle, %[[AT2]], %[[AT]]
//       CHECK:       %[[SELECT3:.+]] = arith.select %[[TEST3]], %c3, %c0_{{[0-9]+}}
//  CHECK-NEXT:       %[[COPY2:.+]] = nvgpu.device_async_copy %[[ROWS]][%[[MIN2]], %c0], %[[VIEW2]][%[[I]], %c0], 4, %[[SELECT3]]
//  CHECK-NEXT:       %[[GROUP3:.+]] = nvgpu.device_async_create_group %[[COPY2]]
//       CHECK:       arith.divui %[[STEP2]], %c2_{{[0-9]+}}
//       CHECK:       %[[REMAINDER3:.+]] = arith.remui %[[STEP2]], %c2_{{[0-9]+}}
//  CHECK-NEXT:       %[[VIEW3:.+]] = memref.subview %[[BUFFER]][%[[REMAINDER3]], 0, 0] [1, 4, 4] [1, 1, 1]
//  CHECK-NEXT:       %[[LOAD:.+]] = memref.load %[[VIEW3]][%c3, %c1_{{[0-9]+}}]
//  CHECK-NEXT:       memref.store %[[LOAD]], %[[OUT]][%[[I]]]
//  CHECK-NEXT:       scf.yield %[[GROUP3]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     nvgpu.device_async_wait %[[LOOP2]]
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:   } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:   return

// -----
// A group names only the tokens of its own block.
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @copy_in_a_branch(%x: memref<4x8xf32> {llvm.align = 16}, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    scf.for %k = %c0 to %c3 step %c1 {
      scf.if %flag {
        %copy = nvgpu.device_async_copy %x[%k, %c0], %tile[%t, %c0], 4 {bypassL1} : memref<4x8xf32> to !tile
      }
      %group = nvgpu.device_async_create_group
      nvgpu.device_async_wait %group
      gpu.barrier
      gpu.barrier
    } {tensorc.stages = 3}
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @copy_in_a_branch(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   scf.forall (%[[I:.+]]) in (4) {
//       CHECK:     %[[GROUP:.+]] = nvgpu.device_async_create_group {}
//       CHECK:     %[[LOOP:.+]] = scf.for %{{.+}} = %c0_{{[0-9]+}} to %c2 step %c1_{{[0-9]+}} iter_args(%{{.+}} = %[[GROUP]]) -> (!nvgpu.device.async.token) {
//       CHECK:         %[[SELECT:.+]] = arith.select %{{.+}}, %c4, %c0_{{[0-9]+}}
//  CHECK-NEXT:         nvgpu.device_async_copy %[[X]][%{{.+}}, %c0], %{{.+}}[%[[I]], %c0], 4, %[[SELECT]] bypassL1
//       CHECK:       %[[GROUP2:.+]] = nvgpu.device_async_create_group {}
//  CHECK-NEXT:       scf.yield %[[GROUP2]]
//       CHECK:     %[[LOOP2:.+]] = scf.for %{{.+}} = %c0_{{[0-9]+}} to %c3 step %c1_{{[0-9]+}} iter_args(%[[CARRIED:.+]] = %[[LOOP]]) -> (!nvgpu.device.async.token) {
//  CHECK-NEXT:       nvgpu.device_async_wait %[[CARRIED]] numGroups = 1
//       CHECK:         %[[SELECT2:.+]] = arith.select %{{.+}}, %c4, %c0_{{[0-9]+}}
//  CHECK-NEXT:         nvgpu.device_async_copy %[[X]][%{{.+}}, %c0], %{{.+}}[%[[I]], %c0], 4, %[[SELECT2]] bypassL1
//       CHECK:       %[[GROUP3:.+]] = nvgpu.device_async_create_group {}
//       CHECK:       scf.yield %[[GROUP3]]
//       CHECK:     nvgpu.device_async_wait %[[LOOP2]]

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @one_stage(%x: memref<4x8xf32> {llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    scf.for %k = %c0 to %c3 step %c1 {
      %v = vector.load %x[%k, %c0] : memref<4x8xf32>, vector<4xf32>
      vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
      gpu.barrier
      %y = memref.load %tile[%c3, %t] : !tile
      gpu.barrier
    } {tensorc.stages = 1}
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @one_stage(
//       CHECK:   memref.alloca() : memref<4x4xf32, #gpu.address_space<workgroup>>
//       CHECK:     scf.for %{{.+}} = %c0 to %c3 step %c1 {
//       CHECK:       gpu.barrier
//       CHECK:       gpu.barrier
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#gpu.thread<x>]}

// -----
func.func @other_counts() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  scf.forall (%t) in (4) {
    // expected-decline {{it doesn't count up from 0 by 1}}
    scf.for %k = %c1 to %c3 step %c1 {
      gpu.barrier
      gpu.barrier
    } {tensorc.stages = 2}
    // expected-decline {{it doesn't count up from 0 by 1}}
    scf.for %k = %c0 to %c3 step %c2 {
      gpu.barrier
      gpu.barrier
    } {tensorc.stages = 2}
    // expected-decline {{it doesn't count up from 0 by 1}}
    scf.for %k = %zero to %one step %one : i32 {
      gpu.barrier
      gpu.barrier
    } {tensorc.stages = 2}
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @other_counts(
//       CHECK:   scf.forall (%{{.+}}) in (4) {
//  CHECK-NEXT:     scf.for %{{.+}} = %c1 to %c3 step %c1 {
//       CHECK:     scf.for %{{.+}} = %c0 to %c3 step %c2 {
//       CHECK:     scf.for %{{.+}} = %c0_i32 to %c1_i32 step %c1_i32  : i32 {

// -----
// Work after the last barrier, a third barrier, and one that holds only a warp.
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @other_barriers() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    // expected-decline {{two parts that each end in a barrier}}
    scf.for %k = %c0 to %c3 step %c1 {
      gpu.barrier
      gpu.barrier
      %y = memref.load %tile[%c3, %t] : !tile
    } {tensorc.stages = 2}
    // expected-decline {{two parts that each end in a barrier}}
    scf.for %k = %c0 to %c3 step %c1 {
      gpu.barrier
      gpu.barrier
      gpu.barrier
    } {tensorc.stages = 2}
    // expected-decline {{two parts that each end in a barrier}}
    scf.for %k = %c0 to %c3 step %c1 {
      gpu.barrier scope <subgroup>
      gpu.barrier
    } {tensorc.stages = 2}
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @other_barriers(
//       CHECK:   memref.alloca() : memref<4x4xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (4) {
//  CHECK-NEXT:     scf.for %{{.+}} = %c0 to %c3 step %c1 {
//       CHECK:     scf.for %{{.+}} = %c0 to %c3 step %c1 {
//       CHECK:     scf.for %{{.+}} = %c0 to %c3 step %c1 {

// -----
// The copies of a later trip run before the work of this one, so no value can pass between them.
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @shared_values(%x: memref<4x8xf32> {llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    // expected-decline {{the copies and the work share values}}
    scf.for %k = %c0 to %c3 step %c1 {
      %v = vector.load %x[%k, %c0] : memref<4x8xf32>, vector<4xf32>
      vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
      gpu.barrier
      %w = arith.negf %v : vector<4xf32>
      gpu.barrier
    } {tensorc.stages = 2}
    // expected-decline {{the copies and the work share values}}
    %last = scf.for %k = %c0 to %c3 step %c1 iter_args(%row = %c0) -> index {
      %v = vector.load %x[%row, %c0] : memref<4x8xf32>, vector<4xf32>
      gpu.barrier
      gpu.barrier
      scf.yield %k : index
    } {tensorc.stages = 2}
    // expected-decline {{the copies and the work share values}}
    %sum = scf.for %k = %c0 to %c3 step %c1 iter_args(%row = %c0) -> index {
      %next = arith.addi %k, %k : index
      gpu.barrier
      gpu.barrier
      scf.yield %next : index
    } {tensorc.stages = 2}
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @shared_values(
//       CHECK:   memref.alloca() : memref<4x4xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (4) {
//  CHECK-NEXT:     scf.for %{{.+}} = %c0 to %c3 step %c1 {
//       CHECK:     scf.for %{{.+}} = %c0 to %c3 step %c1 iter_args(%{{.+}} = %c0) -> (index) {
//       CHECK:     scf.for %{{.+}} = %c0 to %c3 step %c1 iter_args(%{{.+}} = %c0) -> (index) {

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @copies_read_their_destination() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    // expected-decline {{the loop changes what the copies read}}
    scf.for %k = %c0 to %c3 step %c1 {
      %y = memref.load %tile[%t, %c3] : !tile
      memref.store %y, %tile[%t, %c0] : !tile
      gpu.barrier
      gpu.barrier
    } {tensorc.stages = 2}
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @copies_read_their_destination(
//       CHECK:   memref.alloca() : memref<4x4xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (4) {
//  CHECK-NEXT:     scf.for %{{.+}} = %c0 to %c3 step %c1 {

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @work_writes_the_destination(%x: memref<4x8xf32> {llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    // expected-decline {{a destination is no shared buffer that only the copies write}}
    scf.for %k = %c0 to %c3 step %c1 {
      %v = vector.load %x[%k, %c0] : memref<4x8xf32>, vector<4xf32>
      vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
      gpu.barrier
      %y = memref.load %tile[%c3, %t] : !tile
      memref.store %y, %tile[%c3, %t] : !tile
      gpu.barrier
    } {tensorc.stages = 2}
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @work_writes_the_destination(
//       CHECK:   memref.alloca() : memref<4x4xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (4) {
//  CHECK-NEXT:     scf.for %{{.+}} = %c0 to %c3 step %c1 {

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @destination_is_read_afterwards(%x: memref<4x8xf32> {llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    // expected-decline {{a destination is no shared buffer that only the copies write}}
    scf.for %k = %c0 to %c3 step %c1 {
      %v = vector.load %x[%k, %c0] : memref<4x8xf32>, vector<4xf32>
      vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
      gpu.barrier
      %y = memref.load %tile[%c3, %t] : !tile
      gpu.barrier
    } {tensorc.stages = 2}
    %last = memref.load %tile[%c3, %t] : !tile
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @destination_is_read_afterwards(
//       CHECK:   memref.alloca() : memref<4x4xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (4) {
//  CHECK-NEXT:     scf.for %{{.+}} = %c0 to %c3 step %c1 {

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @destination_has_a_view(%x: memref<4x8xf32> {llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (4) {
    // expected-decline {{a destination is no shared buffer that only the copies write}}
    scf.for %k = %c0 to %c3 step %c1 {
      %v = vector.load %x[%k, %c0] : memref<4x8xf32>, vector<4xf32>
      vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
      gpu.barrier
      %any = memref.cast %tile : !tile to memref<?x4xf32, #gpu.address_space<workgroup>>
      gpu.barrier
    } {tensorc.stages = 2}
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @destination_has_a_view(
//       CHECK:   memref.alloca() : memref<4x4xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (4) {
//  CHECK-NEXT:     scf.for %{{.+}} = %c0 to %c3 step %c1 {

// -----
// Global memory, a dynamic size, a layout, an argument, and a buffer of the trip itself.
func.func @other_destinations(%given: memref<4xindex, #gpu.address_space<workgroup>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %global = memref.alloc() : memref<4xindex>
  %dynamic = memref.alloca(%c4) : memref<?xindex, #gpu.address_space<workgroup>>
  %strided = memref.alloca() : memref<4xindex, strided<[2]>, #gpu.address_space<workgroup>>
  scf.forall (%t) in (4) {
    // expected-decline {{a destination is no shared buffer that only the copies write}}
    scf.for %k = %c0 to %c3 step %c1 {
      memref.store %k, %global[%t] : memref<4xindex>
      gpu.barrier
      gpu.barrier
    } {tensorc.stages = 2}
    // expected-decline {{a destination is no shared buffer that only the copies write}}
    scf.for %k = %c0 to %c3 step %c1 {
      memref.store %k, %dynamic[%t] : memref<?xindex, #gpu.address_space<workgroup>>
      gpu.barrier
      gpu.barrier
    } {tensorc.stages = 2}
    // expected-decline {{a destination is no shared buffer that only the copies write}}
    scf.for %k = %c0 to %c3 step %c1 {
      memref.store %k, %strided[%t] : memref<4xindex, strided<[2]>, #gpu.address_space<workgroup>>
      gpu.barrier
      gpu.barrier
    } {tensorc.stages = 2}
    // expected-decline {{a destination is no shared buffer that only the copies write}}
    scf.for %k = %c0 to %c3 step %c1 {
      memref.store %k, %given[%t] : memref<4xindex, #gpu.address_space<workgroup>>
      gpu.barrier
      gpu.barrier
    } {tensorc.stages = 2}
    // expected-decline {{a destination is no shared buffer that only the copies write}}
    scf.for %k = %c0 to %c3 step %c1 {
      %own = memref.alloca() : memref<4xindex, #gpu.address_space<workgroup>>
      memref.store %k, %own[%t] : memref<4xindex, #gpu.address_space<workgroup>>
      gpu.barrier
      gpu.barrier
    } {tensorc.stages = 2}
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @other_destinations(
//       CHECK:   scf.forall (%{{.+}}) in (4) {
//  CHECK-NEXT:     scf.for %{{.+}} = %c0 to %c3 step %c1 {
//       CHECK:     scf.for %{{.+}} = %c0 to %c3 step %c1 {
//       CHECK:     scf.for %{{.+}} = %c0 to %c3 step %c1 {
//       CHECK:     scf.for %{{.+}} = %c0 to %c3 step %c1 {
//       CHECK:     scf.for %{{.+}} = %c0 to %c3 step %c1 {

// -----
!tile = memref<4x4xf32, #gpu.address_space<workgroup>>
func.func @one_of_two_destinations_is_global(%x: memref<4x8xf32> {llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %tile = memref.alloca() : !tile
  %global = memref.alloc() : memref<4xindex>
  scf.forall (%t) in (4) {
    // expected-decline {{a destination is no shared buffer that only the copies write}}
    scf.for %k = %c0 to %c3 step %c1 {
      %v = vector.load %x[%k, %c0] : memref<4x8xf32>, vector<4xf32>
      vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
      memref.store %k, %global[%t] : memref<4xindex>
      gpu.barrier
      gpu.barrier
    } {tensorc.stages = 2}
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @one_of_two_destinations_is_global(
//       CHECK:   memref.alloca() : memref<4x4xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   memref.alloc() : memref<4xindex>
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (4) {
//  CHECK-NEXT:     scf.for %{{.+}} = %c0 to %c3 step %c1 {

// -----
func.func @no_stages(%n: index) {
  // expected-error @+1 {{has tensorc.stages = 0 : i64, but needs a positive integer}}
  scf.for %k = %n to %n step %n {
  } {tensorc.stages = 0}
  return
}

// -----
func.func @stages_are_no_number(%n: index) {
  // expected-error @+1 {{has tensorc.stages = "two", but needs a positive integer}}
  scf.for %k = %n to %n step %n {
  } {tensorc.stages = "two"}
  return
}

// -----
func.func @no_stages_are_asked_for() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.forall (%t) in (4) {
    scf.for %k = %c0 to %c3 step %c1 {
      gpu.barrier
      gpu.barrier
    }
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @no_stages_are_asked_for(
//       CHECK:   scf.forall (%{{.+}}) in (4) {
//  CHECK-NEXT:     scf.for %{{.+}} = %c0 to %c3 step %c1 {
//  CHECK-NEXT:       gpu.barrier
//  CHECK-NEXT:       gpu.barrier
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:   return
