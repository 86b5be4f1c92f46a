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
