// RUN: tensorc-opt %s | tensorc-opt | filecheck %s
// RUN: tensorc-opt --mlir-print-op-generic %s | tensorc-opt | filecheck %s

#none = affine_map<() -> ()>
#mfma = #iree_gpu.mma_layout<MFMA_F32_16x16x16_F16>

func.func @mlir_22(%x: f32, %c: vector<32xf32>, %m: memref<8xf32>, %s: memref<8x8xf16, 3>, %i: i32, %n: index) {
  %0 = amdgpu.mfma 32x32x1 %x * %x + %c {blocks = 2 : i32} blgp = rotate_16_right : f32, f32, vector<32xf32>
  %1 = amdgpu.mfma %x * %x + %c {blocks = 2 : i32, k = 1 : i32, m = 32 : i32, n = 32 : i32} blgp = none : f32, f32, vector<32xf32>
  %2 = amdgpu.dpp %x %x row_mirror {bound_ctrl = true} : f32
  %3 = "amdgpu.dpp"(%x, %x) <{kind = #amdgpu<dpp_perm wave_shl>}> : (f32, f32) -> f32
  amdgpu.raw_buffer_atomic_fadd {indexOffset = 1 : i32} %x -> %m[%i] sgprOffset %i : f32 -> memref<8xf32>, i32
  amdgpu.sched_barrier allow = <non_mem_non_sideffect|valu>
  rocdl.sched.barrier 6
  %4 = nvgpu.ldmatrix %s[%n, %n] {numTiles = 1 : i32, transpose = true} : memref<8x8xf16, 3> -> vector<1x2xf16>
  %5 = nvgpu.rcp %c {rounding = approx, ftz} : vector<32xf32>
  return
}
// CHECK-LABEL: func @mlir_22(
//  CHECK-NEXT:   amdgpu.mfma blocks(2) 32x32x1 %{{[^ ]+}} * %{{[^ ]+}} + %{{[^ ]+}} blgp(rotate_16_right) :
//  CHECK-NEXT:   amdgpu.mfma blocks(2) 32x32x1 %{{[^ ]+}} * %{{[^ ]+}} + %{{[^ ]+}} :
//  CHECK-NEXT:   amdgpu.dpp %{{[^ ]+}} %{{[^ ]+}} row_mirror bound_ctrl(true) :
//  CHECK-NEXT:   amdgpu.dpp %{{[^ ]+}} %{{[^ ]+}} wave_shl :
//  CHECK-NEXT:   boundsCheck(true) %{{[^ ]+}} -> %{{[^ ]+}}[%{{[^ ]+}}] indexOffset(1) sgprOffset(%{{[^ ]+}}) :
//  CHECK-NEXT:   allow = non_mem_non_sideeffect|valu
//  CHECK-NEXT:   rocdl.sched.barrier valu|salu
//  CHECK-NEXT:   numTiles = 1 transpose = true :
//  CHECK-NEXT:   nvgpu.rcp %{{[^ ]+}} <approx = true, ftz = true> :

func.func @multi_mma(%a: tensor<16x16xf16>, %c: tensor<16x16xf32>, %v: vector<4xf16>, %sums: vector<4xf32>) {
  %0 = iree_gpu.multi_mma %a, %a, %c {indexing_maps = [#none, #none, #none], iterator_types = [], kind = #mfma, rhs_permutation = array<i64: 1, 0>} : tensor<16x16xf16>, tensor<16x16xf16> into tensor<16x16xf32>
  %1 = iree_codegen.inner_tiled ins(%v, %v) outs(%sums) {indexing_maps = [#none, #none, #none], iterator_types = [], kind = #mfma} : vector<4xf16>, vector<4xf16> into vector<4xf32>
  return
}
// CHECK-LABEL: func @multi_mma(
//  CHECK-NEXT:   <distributed = false, opaque = true>, permutations = [array<i64: 0, 1>, array<i64: 1, 0>, array<i64: 0, 1>]>
//  CHECK-NEXT:   <distributed = true, opaque = true>>
