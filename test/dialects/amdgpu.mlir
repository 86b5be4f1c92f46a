// RUN: tensorc-opt %s | tensorc-opt | filecheck %s
// RUN: tensorc-opt --mlir-print-op-generic %s | tensorc-opt | filecheck %s

func.func @products(
    %x: f32,
    %d: f64,
    %h4: vector<4xf16>,
    %h8: vector<8xf16>,
    %b16: vector<16xi8>,
    %b4: vector<4xi8>,
    %c4: vector<4xf32>,
    %c32: vector<32xf32>,
    %d4: vector<4xf64>,
    %i8: vector<8xi32>,
    %i: i32) {
  %0 = amdgpu.mfma 16x16x16 %h4 * %h4 + %c4 : vector<4xf16>, vector<4xf16>, vector<4xf32>
  %1 = amdgpu.mfma blocks(2) 32x32x1 %x * %x + %c32 cbsz(1) blgp(bcast_second_32) abid(1) : f32, f32, vector<32xf32>
  %2 = amdgpu.mfma 16x16x4 %d * %d + %d4 negateA negateC {note} : f64, f64, vector<4xf64>
  %3 = amdgpu.wmma 16x16x16 %b16 * %b16 + %i8 unsignedA clamp : vector<16xi8>, vector<16xi8>, vector<8xi32>
  %4 = amdgpu.sparse_mfma 16x16x32 %h4 * %h8 + %c4 sparse(%b4 : vector<4xi8>) abid(1) : vector<4xf16>, vector<8xf16>, vector<4xf32>
  %5 = amdgpu.sparse_wmma 16x16x32 %h4 * %h8 + %c4 sparse(%b4 : vector<4xi8>) wave64 : vector<4xf16>, vector<8xf16>, vector<4xf32>
  %6 = amdgpu.dot %b4 * %b4 + %i unsignedB clamp : vector<4xi8>, vector<4xi8>, i32
  return
}
// CHECK-LABEL: func @products(
//  CHECK-NEXT:   amdgpu.mfma 16x16x16 %{{[^ ]+}} * %{{[^ ]+}} + %{{[^ ]+}} : vector<4xf16>, vector<4xf16>, vector<4xf32>
//  CHECK-NEXT:   amdgpu.mfma blocks(2) 32x32x1 %{{[^ ]+}} * %{{[^ ]+}} + %{{[^ ]+}} abid(1) blgp(bcast_second_32) cbsz(1) : f32, f32, vector<32xf32>
//  CHECK-NEXT:   amdgpu.mfma 16x16x4 %{{[^ ]+}} * %{{[^ ]+}} + %{{[^ ]+}} negateA negateC {note} : f64, f64, vector<4xf64>
//  CHECK-NEXT:   amdgpu.wmma 16x16x16 %{{[^ ]+}} * %{{[^ ]+}} + %{{[^ ]+}} unsignedA clamp : vector<16xi8>, vector<16xi8>, vector<8xi32>
//  CHECK-NEXT:   amdgpu.sparse_mfma 16x16x32 %{{[^ ]+}} * %{{[^ ]+}} + %{{[^ ]+}} sparse(%{{[^ ]+}} : vector<4xi8>) abid(1) : vector<4xf16>, vector<8xf16>, vector<4xf32>
//  CHECK-NEXT:   amdgpu.sparse_wmma 16x16x32 %{{[^ ]+}} * %{{[^ ]+}} + %{{[^ ]+}} sparse(%{{[^ ]+}} : vector<4xi8>) wave64 : vector<4xf16>, vector<8xf16>, vector<4xf32>
//  CHECK-NEXT:   amdgpu.dot %{{[^ ]+}} * %{{[^ ]+}} + %{{[^ ]+}} unsignedB clamp : vector<4xi8>, vector<4xi8>, i32

func.func @scaled_products(
    %s: f8E8M0FNU,
    %s4: vector<4xf8E8M0FNU>,
    %a: vector<32xf4E2M1FN>,
    %w: vector<64xf4E2M1FN>,
    %c4: vector<4xf32>,
    %c8: vector<8xf32>) {
  %0 = amdgpu.scaled_mfma 16x16x128 (%s[0] * %a) * (%s4[1] * %a) + %c4 : f8E8M0FNU, vector<32xf4E2M1FN>, vector<4xf8E8M0FNU>, vector<32xf4E2M1FN>, vector<4xf32>
  %1 = amdgpu.scaled_wmma 16x16x128 (%s4 * %w) * (%s4 * %w) + %c8 a_first_scale_lane = 0 b_first_scale_lane = 16 : vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<8xf32>
  return
}
// CHECK-LABEL: func @scaled_products(
//  CHECK-NEXT:   amdgpu.scaled_mfma 16x16x128 (%{{[^ ]+}}[0] * %{{[^ ]+}}) * (%{{[^ ]+}}[1] * %{{[^ ]+}}) + %{{[^ ]+}} : f8E8M0FNU, vector<32xf4E2M1FN>, vector<4xf8E8M0FNU>, vector<32xf4E2M1FN>, vector<4xf32>
//  CHECK-NEXT:   amdgpu.scaled_wmma 16x16x128 (%{{[^ ]+}} * %{{[^ ]+}}) * (%{{[^ ]+}} * %{{[^ ]+}}) + %{{[^ ]+}} a_first_scale_lane = 0 b_first_scale_lane = 16 : vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<8xf32>

func.func @buffers(
    %m: memref<8xf32>,
    %view: memref<2x4xf32, strided<[4, 1], offset: ?>>,
    %words: memref<i32>,
    %ints: memref<8xi32>,
    %t: tensor<4xf32>,
    %bytes: i64,
    %stride: i14,
    %i: i32,
    %n: index,
    %x: f32) {
  %0 = amdgpu.fat_raw_buffer_cast %m validBytes(%bytes) cacheSwizzleStride(%stride) boundsCheck(false) : memref<8xf32> to memref<8xf32, #amdgpu.address_space<fat_raw_buffer>>
  %1 = amdgpu.fat_raw_buffer_cast %view resetOffset : memref<2x4xf32, strided<[4, 1], offset: ?>> to memref<2x4xf32, #amdgpu.address_space<fat_raw_buffer>>
  %2 = iree_gpu.buffer_resource_cast %t cacheSwizzleStride(%n) : tensor<4xf32>
  %3 = amdgpu.raw_buffer_load boundsCheck(false) %m[%i] indexOffset(1) sgprOffset(%i) : memref<8xf32>, i32 -> vector<2xf32>
  amdgpu.raw_buffer_store boundsCheck(true) %i -> %words[] : i32 -> memref<i32>
  %4 = amdgpu.raw_buffer_atomic_fadd boundsCheck(true) %x -> %m[%i] : f32 -> memref<8xf32>, i32
  %5 = amdgpu.raw_buffer_atomic_cmpswap boundsCheck(true) %x, %4 -> %m[%i] : f32 -> memref<8xf32>, i32
  %6 = amdgpu.raw_buffer_atomic_fmax boundsCheck(true) %x -> %m[%i] : f32 -> memref<8xf32>, i32
  %7 = amdgpu.raw_buffer_atomic_smax boundsCheck(true) %i -> %ints[%i] : i32 -> memref<8xi32>, i32
  %8 = amdgpu.raw_buffer_atomic_umin boundsCheck(true) %i -> %ints[%i] : i32 -> memref<8xi32>, i32
  return
}
// CHECK-LABEL: func @buffers(
//  CHECK-NEXT:   amdgpu.fat_raw_buffer_cast %{{[^ ]+}} validBytes(%{{[^ ]+}}) cacheSwizzleStride(%{{[^ ]+}}) boundsCheck(false) : memref<8xf32> to memref<8xf32, #amdgpu.address_space<fat_raw_buffer>>
//  CHECK-NEXT:   amdgpu.fat_raw_buffer_cast %{{[^ ]+}} resetOffset : memref<2x4xf32, strided<[4, 1], offset: ?>> to memref<2x4xf32, #amdgpu.address_space<fat_raw_buffer>>
//  CHECK-NEXT:   iree_gpu.buffer_resource_cast %{{[^ ]+}} cacheSwizzleStride(%{{[^ ]+}}) : tensor<4xf32>
//  CHECK-NEXT:   amdgpu.raw_buffer_load boundsCheck(false) %{{[^ ]+}}[%{{[^ ]+}}] indexOffset(1) sgprOffset(%{{[^ ]+}}) : memref<8xf32>, i32 -> vector<2xf32>
//  CHECK-NEXT:   amdgpu.raw_buffer_store boundsCheck(true) %{{[^ ]+}} -> %{{[^ ]+}}[] : i32 -> memref<i32>
//  CHECK-NEXT:   amdgpu.raw_buffer_atomic_fadd boundsCheck(true) %{{[^ ]+}} -> %{{[^ ]+}}[%{{[^ ]+}}] : f32 -> memref<8xf32>, i32
//  CHECK-NEXT:   amdgpu.raw_buffer_atomic_cmpswap boundsCheck(true) %{{[^ ]+}}, %{{[^ ]+}} -> %{{[^ ]+}}[%{{[^ ]+}}] : f32 -> memref<8xf32>, i32
//  CHECK-NEXT:   amdgpu.raw_buffer_atomic_fmax boundsCheck(true) %{{[^ ]+}} -> %{{[^ ]+}}[%{{[^ ]+}}] : f32 -> memref<8xf32>, i32
//  CHECK-NEXT:   amdgpu.raw_buffer_atomic_smax boundsCheck(true) %{{[^ ]+}} -> %{{[^ ]+}}[%{{[^ ]+}}] : i32 -> memref<8xi32>, i32
//  CHECK-NEXT:   amdgpu.raw_buffer_atomic_umin boundsCheck(true) %{{[^ ]+}} -> %{{[^ ]+}}[%{{[^ ]+}}] : i32 -> memref<8xi32>, i32

func.func @transfers(
    %g: memref<64xf16, #gpu.address_space<global>>,
    %s: memref<64xf16, #gpu.address_space<workgroup>>,
    %i: index,
    %on: i1) {
  amdgpu.gather_to_lds async %g[%i], %s[%i] : vector<2xf16>, memref<64xf16, #gpu.address_space<global>>, memref<64xf16, #gpu.address_space<workgroup>>
  amdgpu.global_load_async_to_lds %g[%i], %s[%i], %on : vector<2xf16>, memref<64xf16, #gpu.address_space<global>>, memref<64xf16, #gpu.address_space<workgroup>>
  %0 = amdgpu.transpose_load %s[%i] : memref<64xf16, #gpu.address_space<workgroup>> -> vector<4xf16>
  %1 = amdgpu.global_transpose_load %g[%i] : memref<64xf16, #gpu.address_space<global>> -> vector<8xf16>
  return
}
// CHECK-LABEL: func @transfers(
//  CHECK-NEXT:   amdgpu.gather_to_lds async %{{[^ ]+}}[%{{[^ ]+}}], %{{[^ ]+}}[%{{[^ ]+}}] : vector<2xf16>, memref<64xf16, #gpu.address_space<global>>, memref<64xf16, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   amdgpu.global_load_async_to_lds %{{[^ ]+}}[%{{[^ ]+}}], %{{[^ ]+}}[%{{[^ ]+}}], %{{[^ ]+}} : vector<2xf16>, memref<64xf16, #gpu.address_space<global>>, memref<64xf16, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   amdgpu.transpose_load %{{[^ ]+}}[%{{[^ ]+}}] : memref<64xf16, #gpu.address_space<workgroup>> -> vector<4xf16>
//  CHECK-NEXT:   amdgpu.global_transpose_load %{{[^ ]+}}[%{{[^ ]+}}] : memref<64xf16, #gpu.address_space<global>> -> vector<8xf16>

func.func @lanes(%x: f32, %i: i32, %on: i1) {
  %0 = amdgpu.dpp %x %x quad_perm([1 : i32, 0 : i32, 3 : i32, 2 : i32]) bound_ctrl(true) : f32
  %1 = amdgpu.dpp %x %0 row_bcast_15(unit) row_mask(10) : f32
  %2 = amdgpu.dpp %x %1 row_shl(1 : i32) bank_mask(3) : f32
  %3 = amdgpu.dpp %x %2 wave_rol : f32
  %4 = amdgpu.swizzle_bitmode %x 31 0 4 : f32
  %5 = amdgpu.permlane_swap %x 16 fetch_inactive(true) : f32
  %6 = amdgpu.permlane_var %x, %i cross(true) : f32
  %7 = rocdl.permlanex16 %x, %x, %i, %i, true, false : f32, i32
  %8 = rocdl.readlane %x, %i : (f32, i32) -> f32
  %9 = rocdl.readfirstlane %x : f32
  %10 = rocdl.ballot %on : i64
  return
}
// CHECK-LABEL: func @lanes(
//  CHECK-NEXT:   amdgpu.dpp %{{[^ ]+}} %{{[^ ]+}} quad_perm([1 : i32, 0 : i32, 3 : i32, 2 : i32]) bound_ctrl(true) : f32
//  CHECK-NEXT:   amdgpu.dpp %{{[^ ]+}} %{{[^ ]+}} row_bcast_15(unit) row_mask(10) : f32
//  CHECK-NEXT:   amdgpu.dpp %{{[^ ]+}} %{{[^ ]+}} row_shl(1 : i32) bank_mask(3) : f32
//  CHECK-NEXT:   amdgpu.dpp %{{[^ ]+}} %{{[^ ]+}} wave_rol : f32
//  CHECK-NEXT:   amdgpu.swizzle_bitmode %{{[^ ]+}} 31 0 4 : f32
//  CHECK-NEXT:   amdgpu.permlane_swap %{{[^ ]+}} 16 fetch_inactive(true) : f32
//  CHECK-NEXT:   amdgpu.permlane_var %{{[^ ]+}}, %{{[^ ]+}} cross(true) : f32
//  CHECK-NEXT:   rocdl.permlanex16 %{{[^ ]+}}, %{{[^ ]+}}, %{{[^ ]+}}, %{{[^ ]+}}, true, false : f32, i32
//  CHECK-NEXT:   rocdl.readlane %{{[^ ]+}}, %{{[^ ]+}} : (f32, i32) -> f32
//  CHECK-NEXT:   rocdl.readfirstlane %{{[^ ]+}} : f32
//  CHECK-NEXT:   rocdl.ballot %{{[^ ]+}} : i64

func.func @conversions(%x: f32, %pair: vector<2xf32>, %p: vector<4xf8E5M2>, %i: i32) {
  %0 = amdgpu.ext_packed_fp8 %p[1] : vector<4xf8E5M2> to f32
  %1 = amdgpu.scaled_ext_packed %p[1], %x : vector<4xf8E5M2> to vector<2xf32>
  %2 = amdgpu.packed_trunc_2xfp8 %x, %0 into %p[word 1] : f32 to vector<4xf8E5M2> into vector<4xf8E5M2>
  %3 = amdgpu.packed_trunc_2xfp8 %x, undef into undef[word 0] : f32 to vector<4xf8E5M2>
  %4 = amdgpu.packed_scaled_trunc %pair into undef[3], %x : vector<2xf32> to vector<8xf4E2M1FN>
  %5 = amdgpu.packed_stoch_round_fp8 %x + %i into %p[3] : f32 to vector<4xf8E5M2> into vector<4xf8E5M2>
  return
}
// CHECK-LABEL: func @conversions(
//  CHECK-NEXT:   amdgpu.ext_packed_fp8 %{{[^ ]+}}[1] : vector<4xf8E5M2> to f32
//  CHECK-NEXT:   amdgpu.scaled_ext_packed %{{[^ ]+}}[1], %{{[^ ]+}} : vector<4xf8E5M2> to vector<2xf32>
//  CHECK-NEXT:   amdgpu.packed_trunc_2xfp8 %{{[^ ]+}}, %{{[^ ]+}} into %{{[^ ]+}}[word 1] : f32 to vector<4xf8E5M2> into vector<4xf8E5M2>
//  CHECK-NEXT:   amdgpu.packed_trunc_2xfp8 %{{[^ ]+}}, undef into undef[word 0] : f32 to vector<4xf8E5M2>
//  CHECK-NEXT:   amdgpu.packed_scaled_trunc %{{[^ ]+}} into undef[3], %{{[^ ]+}} : vector<2xf32> to vector<8xf4E2M1FN>
//  CHECK-NEXT:   amdgpu.packed_stoch_round_fp8 %{{[^ ]+}} + %{{[^ ]+}} into %{{[^ ]+}}[3] : f32 to vector<4xf8E5M2> into vector<4xf8E5M2>

func.func @scheduling() {
  amdgpu.lds_barrier
  amdgpu.sched_barrier allow = none
  amdgpu.sched_barrier allow = valu|salu
  amdgpu.memory_counter_wait ds(0) load(1)
  rocdl.sched.barrier none
  rocdl.sched.group.barrier mfma_wmma, 1, 0
  rocdl.iglp.opt 1
  rocdl.s.setprio 1
  rocdl.s.waitcnt 1
  rocdl.s.wait.dscnt 1
  rocdl.s.wait.loadcnt 1
  rocdl.s.wait.storecnt 0
  rocdl.asyncmark
  rocdl.wait.asyncmark 1
  rocdl.s.barrier
  rocdl.s.barrier.signal id = -1
  rocdl.s.barrier.wait id = -1
  return
}
// CHECK-LABEL: func @scheduling(
//  CHECK-NEXT:   amdgpu.lds_barrier
//  CHECK-NEXT:   amdgpu.sched_barrier allow = none
//  CHECK-NEXT:   amdgpu.sched_barrier allow = valu|salu
//  CHECK-NEXT:   amdgpu.memory_counter_wait load(1) ds(0)
//  CHECK-NEXT:   rocdl.sched.barrier none
//  CHECK-NEXT:   rocdl.sched.group.barrier mfma_wmma, 1, 0
//  CHECK-NEXT:   rocdl.iglp.opt 1
//  CHECK-NEXT:   rocdl.s.setprio 1
//  CHECK-NEXT:   rocdl.s.waitcnt 1
//  CHECK-NEXT:   rocdl.s.wait.dscnt 1
//  CHECK-NEXT:   rocdl.s.wait.loadcnt 1
//  CHECK-NEXT:   rocdl.s.wait.storecnt 0
//  CHECK-NEXT:   rocdl.asyncmark
//  CHECK-NEXT:   rocdl.wait.asyncmark 1
//  CHECK-NEXT:   rocdl.s.barrier
//  CHECK-NEXT:   rocdl.s.barrier.signal id = -1
//  CHECK-NEXT:   rocdl.s.barrier.wait id = -1
