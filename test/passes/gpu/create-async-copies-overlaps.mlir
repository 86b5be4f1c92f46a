// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --create-async-copies %s | filecheck %s

// Two copies that are under way may land in either order, so only the last write is one.
!tile = memref<4x8xf32, #gpu.address_space<workgroup>>
func.func @later_copy_overwrites(%x: memref<4x8xf32> {bufferization.writable = false, llvm.align = 16}, %out: memref<2xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (2) {
    %first = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    // expected-decline {{no barrier follows before the memory is used again}}
    vector.transfer_write %first, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    %second = vector.transfer_read %x[%t, %c4], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<2xf32>
    vector.transfer_write %second, %tile[%t, %c2] {in_bounds = [true]} : vector<2xf32>, !tile
    gpu.barrier
    %kept = memref.load %tile[%t, %c2] : !tile
    memref.store %kept, %out[%t] : memref<2xf32>
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @later_copy_overwrites(
//       CHECK:   vector.transfer_write
//       CHECK:   nvgpu.device_async_copy

// -----
// The second is not aligned, so it would be done before the first had landed.
!tile = memref<4x8xf32, #gpu.address_space<workgroup>>
func.func @later_write_stays_a_write(%x: memref<4x8xf32> {bufferization.writable = false, llvm.align = 16},
    %out: memref<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (2) {
    %first = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<2xf32>
    // expected-decline {{no barrier follows before the memory is used again}}
    vector.transfer_write %first, %tile[%t, %c2] {in_bounds = [true]} : vector<2xf32>, !tile
    %second = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<2xf32>
    // expected-decline {{the elements are not known to be contiguous and aligned}}
    vector.transfer_write %second, %tile[%t, %c1] {in_bounds = [true]} : vector<2xf32>, !tile
    gpu.barrier
    %kept = memref.load %tile[%t, %c2] : !tile
    memref.store %kept, %out[%t] : memref<2xf32>
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @later_write_stays_a_write(
//       CHECK:   vector.transfer_write
//       CHECK:   vector.transfer_write

// -----
// The second ends where the first starts, the third starts where it ends, and the last is in another row.
!tile = memref<4x8xf32, #gpu.address_space<workgroup>>
func.func @runs_that_only_touch(%x: memref<4x8xf32> {bufferization.writable = false, llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (2) {
    %first = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<2xf32>
    vector.transfer_write %first, %tile[%t, %c2] {in_bounds = [true]} : vector<2xf32>, !tile
    %before = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<2xf32>
    vector.transfer_write %before, %tile[%t, %c0] {in_bounds = [true]} : vector<2xf32>, !tile
    %after = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    vector.transfer_write %after, %tile[%t, %c4] {in_bounds = [true]} : vector<4xf32>, !tile
    %below = affine.apply affine_map<()[t] -> (t + 2)>()[%t]
    %last = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<2xf32>
    vector.transfer_write %last, %tile[%below, %c2] {in_bounds = [true]} : vector<2xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @runs_that_only_touch(
//       CHECK:   nvgpu.device_async_copy
//       CHECK:   nvgpu.device_async_copy
//       CHECK:   nvgpu.device_async_copy
//       CHECK:   nvgpu.device_async_copy

// -----
!tile = memref<4x8xf32, #gpu.address_space<workgroup>>
func.func @unknown_distance(%x: memref<4x8xf32> {bufferization.writable = false, llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (2) {
    %first = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<1xf32>
    // expected-decline {{no barrier follows before the memory is used again}}
    vector.transfer_write %first, %tile[%t, %c2] {in_bounds = [true]} : vector<1xf32>, !tile
    %second = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<1xf32>
    vector.transfer_write %second, %tile[%t, %t] {in_bounds = [true]} : vector<1xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @unknown_distance(
//       CHECK:   vector.transfer_write
//       CHECK:   nvgpu.device_async_copy

// -----
!tile = memref<4x8xf32, #gpu.address_space<workgroup>>
func.func @later_write_goes_down_a_column(%x: memref<4x8xf32> {bufferization.writable = false, llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (2) {
    %first = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<1xf32>
    // expected-decline {{no barrier follows before the memory is used again}}
    vector.transfer_write %first, %tile[%c1, %t] {in_bounds = [true]} : vector<1xf32>, !tile
    %column = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<2xf32>
    // expected-decline {{the elements are not known to be contiguous and aligned}}
    vector.transfer_write %column, %tile[%c0, %t] {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : vector<2xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @later_write_goes_down_a_column(
//       CHECK:   vector.transfer_write
//       CHECK:   vector.transfer_write

// -----
!tile = memref<4x8xf32, #gpu.address_space<workgroup>>
func.func @later_write_is_through_a_view(%x: memref<4x8xf32> {bufferization.writable = false, llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (2) {
    %first = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<1xf32>
    // expected-decline {{no barrier follows before the memory is used again}}
    vector.transfer_write %first, %tile[%t, %c0] {in_bounds = [true]} : vector<1xf32>, !tile
    %flat = memref.collapse_shape %tile [[0, 1]] : !tile into memref<32xf32, #gpu.address_space<workgroup>>
    %start = affine.apply affine_map<()[t] -> (t * 8)>()[%t]
    %second = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<1xf32>
    vector.transfer_write %second, %flat[%start] {in_bounds = [true]} : vector<1xf32>, memref<32xf32, #gpu.address_space<workgroup>>
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @later_write_is_through_a_view(
//       CHECK:   vector.transfer_write
//       CHECK:   nvgpu.device_async_copy

// -----
!tile = memref<4x8xf32, #gpu.address_space<workgroup>>
func.func @later_copy_was_asynchronous_already(%x: memref<4x8xf32> {bufferization.writable = false, llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (2) {
    %first = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    // expected-decline {{no barrier follows before the memory is used again}}
    vector.transfer_write %first, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    %beside = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<4xf32>
    vector.transfer_write %beside, %tile[%t, %c4] {in_bounds = [true]} : vector<4xf32>, !tile
    %token = nvgpu.device_async_copy %x[%t, %c4], %tile[%t, %c2], 2 : memref<4x8xf32> to !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @later_copy_was_asynchronous_already(
//       CHECK:   vector.transfer_write
//       CHECK:   nvgpu.device_async_copy
//       CHECK:   nvgpu.device_async_copy
