// REQUIRES: mlir
// MLIR spreads a contraction over the lanes of a warp. With the right layouts that has the same results.
// RUN: tensorc-opt %s --external-pass='mlir-opt --convert-vector-to-gpu=use-nvgpu' --verify-semantics 2>&1 \
// RUN:   | filecheck %s --check-prefixes=CHECK,NVGPU
// RUN: tensorc-opt %s --external-pass='mlir-opt --convert-vector-to-gpu' --verify-semantics 2>&1 \
// RUN:   | filecheck %s --check-prefixes=CHECK,GPU

#product = {
  indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
  iterator_types = ["parallel", "parallel", "reduction"]
}
#transposed = affine_map<(k, n) -> (n, k)>
!lhs = memref<16x16xf16, #gpu.address_space<workgroup>>
!rhs = memref<16x8xf16, #gpu.address_space<workgroup>>

func.func @product(%a: !lhs, %b: !rhs, %c: memref<16x8xf16>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f16
  %lhs = vector.transfer_read %a[%c0, %c0], %zero {in_bounds = [true, true]} : !lhs, vector<16x16xf16>
  %rhs = vector.transfer_read %b[%c0, %c0], %zero {in_bounds = [true, true], permutation_map = #transposed}
    : !rhs, vector<8x16xf16>
  %start = vector.transfer_read %c[%c0, %c0], %zero {in_bounds = [true, true]} : memref<16x8xf16>, vector<16x8xf16>
  %sum = vector.contract #product %lhs, %rhs, %start : vector<16x16xf16>, vector<8x16xf16> into vector<16x8xf16>
  vector.transfer_write %sum, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x8xf16>, memref<16x8xf16>
  return
}
//   CHECK-NOT: warning
// CHECK-LABEL: func @product(
//       NVGPU:   nvgpu.ldmatrix {{.+}} numTiles = 4 transpose = false
//       NVGPU:   nvgpu.ldmatrix {{.+}} numTiles = 2 transpose = true
//       NVGPU:   nvgpu.mma.sync
//         GPU:   gpu.subgroup_mma_compute
//         GPU:   gpu.subgroup_mma_store_matrix
