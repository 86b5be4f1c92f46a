// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --pipeline-copies %s | filecheck %s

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
