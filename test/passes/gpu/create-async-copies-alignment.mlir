// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --create-async-copies %s | filecheck %s

// Without a layout, each stride is a multiple of the length of a row.
!tile = memref<4x8xf32, #gpu.address_space<workgroup>>
func.func @unknown_number_of_rows(%x: memref<1x?x4xf32> {bufferization.writable = false, llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (2) {
    %v = vector.transfer_read %x[%c0, %c0, %c0], %zero {in_bounds = [true]} : memref<1x?x4xf32>, vector<4xf32>
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @unknown_number_of_rows(
//       CHECK:   nvgpu.device_async_copy

// -----
!tile = memref<4x8xf32, #gpu.address_space<workgroup>>
func.func @unknown_length_of_rows(%x: memref<2x?xf32> {bufferization.writable = false, llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (2) {
    %pair = vector.transfer_read %x[%c0, %c0], %zero {in_bounds = [true]} : memref<2x?xf32>, vector<2xf32>
    // expected-decline {{the elements are not known to be contiguous and aligned}}
    vector.transfer_write %pair, %tile[%t, %c0] {in_bounds = [true]} : vector<2xf32>, !tile
    %one = vector.transfer_read %x[%c0, %c0], %zero {in_bounds = [true]} : memref<2x?xf32>, vector<1xf32>
    vector.transfer_write %one, %tile[%t, %c2] {in_bounds = [true]} : vector<1xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @unknown_length_of_rows(
//       CHECK:   vector.transfer_write
//       CHECK:   nvgpu.device_async_copy

// -----
!tile = memref<4x8xf32, #gpu.address_space<workgroup>>
func.func @unknown_stride(%x: memref<4x8xf32, strided<[?, 1]>> {bufferization.writable = false, llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (2) {
    %v = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32, strided<[?, 1]>>, vector<2xf32>
    // expected-decline {{the elements are not known to be contiguous and aligned}}
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<2xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @unknown_stride(
//       CHECK:   vector.transfer_write

// -----
!tile = memref<4x8xf32, #gpu.address_space<workgroup>>
func.func @unknown_start(%x: memref<4x8xf32> {bufferization.writable = false}) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (2) {
    %v = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<2xf32>
    // expected-decline {{the elements are not known to be contiguous and aligned}}
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<2xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @unknown_start(
//       CHECK:   vector.transfer_write

// -----
!tile = memref<4x8xf32, #gpu.address_space<workgroup>>
func.func @elements_are_apart(%x: memref<4x8xf32, strided<[16, 2]>> {bufferization.writable = false, llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (2) {
    %v = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32, strided<[16, 2]>>, vector<2xf32>
    // expected-decline {{the elements are not known to be contiguous and aligned}}
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<2xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @elements_are_apart(
//       CHECK:   vector.transfer_write

// -----
!tile = memref<4x8xf32, #gpu.address_space<workgroup>>
func.func @three_words(%x: memref<4x8xf32> {bufferization.writable = false, llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (2) {
    %v = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xf32>, vector<3xf32>
    // expected-decline {{it doesn't move 4, 8 or 16 bytes}}
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<3xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @three_words(
//       CHECK:   vector.transfer_write

// -----
!tile = memref<4x8xf32, #gpu.address_space<workgroup>>
func.func @masked_read(%x: memref<4x8xf32> {bufferization.writable = false, llvm.align = 16}, %mask: vector<2xi1>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (1) {
    %v = vector.transfer_read %x[%t, %c0], %zero, %mask {in_bounds = [true]} : memref<4x8xf32>, vector<2xf32>
    // expected-decline {{the elements are not known to be contiguous and aligned}}
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<2xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @masked_read(
//       CHECK:   vector.transfer_write

// -----
!tile = memref<4x8xf32, #gpu.address_space<workgroup>>
func.func @read_may_pass_the_end(%x: memref<?xf32> {bufferization.writable = false, llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (1) {
    %v = vector.transfer_read %x[%c0], %zero : memref<?xf32>, vector<2xf32>
    // expected-decline {{the elements are not known to be contiguous and aligned}}
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<2xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @read_may_pass_the_end(
//       CHECK:   vector.transfer_write

// -----
!tile = memref<4x8xf32, #gpu.address_space<workgroup>>
func.func @two_rows(%x: memref<4x8xf32> {bufferization.writable = false, llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (1) {
    %v = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true, true]} : memref<4x8xf32>, vector<2x2xf32>
    // expected-decline {{the elements are not known to be contiguous and aligned}}
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true, true]} : vector<2x2xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @two_rows(
//       CHECK:   vector.transfer_write

// -----
// Eight of them are four bytes only where they are packed.
!tile = memref<4x8xi4, #gpu.address_space<workgroup>>
func.func @half_bytes(%x: memref<4x8xi4> {bufferization.writable = false, llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i4
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (1) {
    %v = vector.transfer_read %x[%t, %c0], %zero {in_bounds = [true]} : memref<4x8xi4>, vector<8xi4>
    // expected-decline {{it doesn't move 4, 8 or 16 bytes}}
    vector.transfer_write %v, %tile[%t, %c0] {in_bounds = [true]} : vector<8xi4>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @half_bytes(
//       CHECK:   vector.transfer_write
