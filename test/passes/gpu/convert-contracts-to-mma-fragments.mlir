// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --convert-contracts-to-mma %s | filecheck %s

// ldmatrix reads bytes along the depth, but can't turn them over. Both factors are unsigned.
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
!tile = memref<32x32xi8, #gpu.address_space<workgroup>>
func.func @bytes_in_shared_memory(%a: memref<32x32xi8>, %c: memref<16x16xi32>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i8
  %tile = memref.alloca() : !tile
  memref.copy %a, %tile : memref<32x32xi8> to !tile
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %tile[%c0, %c0], %pad {in_bounds = [true, true]} : !tile, vector<16x32xi8>
    %y = vector.transfer_read %tile[%c0, %c0], %pad {in_bounds = [true, true]} : !tile, vector<32x16xi8>
    %left = arith.extui %x : vector<16x32xi8> to vector<16x32xi32>
    %right = arith.extui %y : vector<32x16xi8> to vector<32x16xi32>
    %z = arith.constant dense<0> : vector<16x16xi32>
    %r = vector.contract #nn %left, %right, %z : vector<16x32xi32>, vector<32x16xi32> into vector<16x16xi32>
    vector.transfer_write %r, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xi32>, memref<16x16xi32>
  } {mapping = [#gpu.warp<x>]}
  return
}
// CHECK-LABEL: func @bytes_in_shared_memory(
//       CHECK:   nvgpu.ldmatrix {{.+}}transpose = false
// CHECK-COUNT-16:   memref.load
//   CHECK-NOT:   nvgpu.ldmatrix
//       CHECK:   arith.constant dense<524288> : vector<2x2xi32>

// -----
// The left factor starts 16 bytes into its rows, and the right one 8. Only the last two axes of a tile are the matrix.
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
!tiles = memref<2x20x24xf16, #gpu.address_space<workgroup>>
func.func @starts_inside_a_tile(%a: memref<2x20x24xf16>, %c: memref<16x16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %pad = arith.constant 0.0 : f16
  %tiles = memref.alloca() : !tiles
  memref.copy %a, %tiles : memref<2x20x24xf16> to !tiles
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %tiles[%c1, %c1, %c8], %pad {in_bounds = [true, true]} : !tiles, vector<16x16xf16>
    %y = vector.transfer_read %tiles[%c0, %c0, %c4], %pad {in_bounds = [true, true]} : !tiles, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    %r = vector.contract #nn %x, %y, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    vector.transfer_write %r, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xf32>, memref<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  return
}
// CHECK-LABEL: func @starts_inside_a_tile(
//       CHECK:   nvgpu.ldmatrix {{.+}}transpose = false
//   CHECK-NOT:   nvgpu.ldmatrix
// CHECK-COUNT-8:   memref.load
//   CHECK-NOT:   nvgpu.ldmatrix

// -----
// Four tiles of sums side by side are two steps of the next product.
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @wide_sums_as_a_factor(%a: memref<32x16xf16>, %sums: memref<16x32xf32>, %c: memref<16x16xf32>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f16
  %zero = arith.constant 0.0 : f32
  scf.forall (%warp) in (1) {
    %s = vector.transfer_read %sums[%c0, %c0], %zero {in_bounds = [true, true]} : memref<16x32xf32>, vector<16x32xf32>
    %x = arith.truncf %s : vector<16x32xf32> to vector<16x32xf16>
    %y = vector.transfer_read %a[%c0, %c0], %pad {in_bounds = [true, true]} : memref<32x16xf16>, vector<32x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    %r = vector.contract #nn %x, %y, %z : vector<16x32xf16>, vector<32x16xf16> into vector<16x16xf32>
    vector.transfer_write %r, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xf32>, memref<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  return
}
// CHECK-LABEL: func @wide_sums_as_a_factor(
//       CHECK:   arith.truncf {{.+}} to vector<1x4x2x2xf16>
// CHECK-COUNT-4:   nvgpu.mma.sync

// -----
// The rows are aligned, but their elements are not neighbours.
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
!tile = memref<16x32xf16, #gpu.address_space<workgroup>>
!even = memref<16x16xf16, strided<[32, 2]>, #gpu.address_space<workgroup>>
func.func @tile_with_gaps(%a: memref<16x32xf16>, %c: memref<16x16xf32>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f16
  %tile = memref.alloca() : !tile
  memref.copy %a, %tile : memref<16x32xf16> to !tile
  %even = memref.subview %tile[0, 0] [16, 16] [1, 2] : !tile to !even
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %even[%c0, %c0], %pad {in_bounds = [true, true]} : !even, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    vector.transfer_write %r, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xf32>, memref<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  return
}
// CHECK-LABEL: func @tile_with_gaps(
//   CHECK-NOT:   nvgpu.ldmatrix
// CHECK-COUNT-16:   memref.load
