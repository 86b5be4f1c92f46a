// RUN: tensorc-opt %s | tensorc-opt | filecheck %s
// RUN: tensorc-opt --mlir-print-op-generic %s | tensorc-opt | filecheck %s

!barriers = !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>
!map = !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none>
!factor = !nvgpu.warpgroup.descriptor<tensor = memref<64x64xf16, 3>>
!sums = !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf32>>

func.func @warp(
    %s: memref<16x16xf16, 3>,
    %i: index,
    %b: vector<2x2xf16>,
    %c: vector<2x2xf32>,
    %t4: vector<4x1xf32>,
    %t2: vector<2x1xf32>,
    %meta: vector<2xi16>) {
  %a = nvgpu.ldmatrix %s[%i, %i] numTiles = 4 transpose = false : memref<16x16xf16, 3> -> vector<4x2xf16>
  %0 = nvgpu.mma.sync(%a, %b, %c) mmaShape = [16, 8, 16] : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  %1 = nvgpu.mma.sync(%t4, %t2, %c) mmaShape = [16, 8, 8] tf32Enabled : (vector<4x1xf32>, vector<2x1xf32>, vector<2x2xf32>) -> vector<2x2xf32>
  %2 = nvgpu.mma.sp.sync(%b, %b, %c) metadata(%meta) mmaShape = [16, 8, 16] sparsitySelector = 1 : (vector<2x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  %3 = nvgpu.rcp %c <approx = true, ftz = true> : vector<2x2xf32>
  return
}
// CHECK-LABEL: func @warp(
//  CHECK-NEXT:   nvgpu.ldmatrix %{{[^ ]+}}[%{{[^ ]+}}, %{{[^ ]+}}] numTiles = 4 transpose = false : memref<16x16xf16, 3> -> vector<4x2xf16>
//  CHECK-NEXT:   nvgpu.mma.sync(%{{[^ ]+}}, %{{[^ ]+}}, %{{[^ ]+}}) mmaShape = [16, 8, 16] : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
//  CHECK-NEXT:   nvgpu.mma.sync(%{{[^ ]+}}, %{{[^ ]+}}, %{{[^ ]+}}) mmaShape = [16, 8, 8] tf32Enabled : (vector<4x1xf32>, vector<2x1xf32>, vector<2x2xf32>) -> vector<2x2xf32>
//  CHECK-NEXT:   nvgpu.mma.sp.sync(%{{[^ ]+}}, %{{[^ ]+}}, %{{[^ ]+}}) metadata(%{{[^ ]+}}) mmaShape = [16, 8, 16] sparsitySelector = 1 : (vector<2x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
//  CHECK-NEXT:   nvgpu.rcp %{{[^ ]+}} <approx = true, ftz = true> : vector<2x2xf32>

func.func @copies(%g: memref<8xf32>, %s: memref<8xf32, 3>, %i: index) {
  %0 = nvgpu.device_async_copy %g[%i], %s[%i], 4, %i bypassL1 : memref<8xf32> to memref<8xf32, 3>
  %1 = nvgpu.device_async_copy %g[%i], %s[%i], 1 : memref<8xf32> to memref<8xf32, 3>
  %2 = nvgpu.device_async_create_group %0, %1
  %3 = nvgpu.device_async_create_group {}
  %4 = nvgpu.device_async_create_group
  nvgpu.device_async_wait %2 numGroups = 1
  nvgpu.device_async_wait %3
  nvvm.barrier
  return
}
// CHECK-LABEL: func @copies(
//  CHECK-NEXT:   nvgpu.device_async_copy %{{[^ ]+}}[%{{[^ ]+}}], %{{[^ ]+}}[%{{[^ ]+}}], 4, %{{[^ ]+}} bypassL1 : memref<8xf32> to memref<8xf32, 3>
//  CHECK-NEXT:   nvgpu.device_async_copy %{{[^ ]+}}[%{{[^ ]+}}], %{{[^ ]+}}[%{{[^ ]+}}], 1 : memref<8xf32> to memref<8xf32, 3>
//  CHECK-NEXT:   nvgpu.device_async_create_group %{{[^ ]+}}, %{{[^ ]+}}
//  CHECK-NEXT:   nvgpu.device_async_create_group {}
//  CHECK-NEXT:   nvgpu.device_async_create_group {}
//  CHECK-NEXT:   nvgpu.device_async_wait %{{[^ ]+}} numGroups = 1
//  CHECK-NEXT:   nvgpu.device_async_wait %{{[^ ]+}}
//  CHECK-NEXT:   nvvm.barrier

func.func @barriers_in_memory(%i: index, %on: i1) {
  %b = nvgpu.mbarrier.create -> <memorySpace = #gpu.address_space<workgroup>>
  %0 = nvgpu.mbarrier.get %b[%i] : !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>> -> i32
  nvgpu.mbarrier.init %b[%i], %i, predicate = %on : !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>
  nvgpu.mbarrier.arrive.expect_tx %b[%i], %i : !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>
  %1 = nvgpu.mbarrier.arrive %b[%i] : !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>> -> !nvgpu.mbarrier.token
  %2 = nvgpu.mbarrier.arrive.nocomplete %b[%i], %i : !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>> -> !nvgpu.mbarrier.token
  %3 = nvgpu.mbarrier.test.wait %b[%i], %1 : !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>, !nvgpu.mbarrier.token
  nvgpu.mbarrier.try_wait.parity %b[%i], %on, %i : !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>
  return
}
// CHECK-LABEL: func @barriers_in_memory(
//  CHECK-NEXT:   nvgpu.mbarrier.create -> !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>
//  CHECK-NEXT:   nvgpu.mbarrier.get %{{[^ ]+}}[%{{[^ ]+}}] : !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>> -> i32
//  CHECK-NEXT:   nvgpu.mbarrier.init %{{[^ ]+}}[%{{[^ ]+}}], %{{[^ ]+}}, predicate = %{{[^ ]+}} : !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>
//  CHECK-NEXT:   nvgpu.mbarrier.arrive.expect_tx %{{[^ ]+}}[%{{[^ ]+}}], %{{[^ ]+}} : !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>
//  CHECK-NEXT:   nvgpu.mbarrier.arrive %{{[^ ]+}}[%{{[^ ]+}}] : !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>> -> !nvgpu.mbarrier.token
//  CHECK-NEXT:   nvgpu.mbarrier.arrive.nocomplete %{{[^ ]+}}[%{{[^ ]+}}], %{{[^ ]+}} : !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>> -> !nvgpu.mbarrier.token
//  CHECK-NEXT:   nvgpu.mbarrier.test.wait %{{[^ ]+}}[%{{[^ ]+}}], %{{[^ ]+}} : !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>, !nvgpu.mbarrier.token
//  CHECK-NEXT:   nvgpu.mbarrier.try_wait.parity %{{[^ ]+}}[%{{[^ ]+}}], %{{[^ ]+}}, %{{[^ ]+}} : !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>

func.func @tiles(
    %g: memref<*xf16>,
    %s: memref<64x64xf16, 3>,
    %out: memref<64x64xf32, 3>,
    %b: !barriers,
    %i: index,
    %mask: i16) {
  %map = nvgpu.tma.create.descriptor %g box[%i, %i] : memref<*xf16> -> !map
  nvgpu.tma.fence.descriptor %map : !map
  nvgpu.tma.prefetch.descriptor %map : !map
  nvgpu.tma.async.load %map[%i, %i], %b[%i] to %s multicast_mask = %mask : !map, !barriers -> memref<64x64xf16, 3>
  nvgpu.tma.async.store %s to %map[%i, %i] : memref<64x64xf16, 3> -> !map
  %f = nvgpu.warpgroup.generate.descriptor %s, %map : memref<64x64xf16, 3>, !map -> !factor
  %0 = nvgpu.warpgroup.mma.init.accumulator -> !sums
  %1 = nvgpu.warpgroup.mma %f, %f, %0 waitGroup = 2 transposeB : !factor, !factor, !sums -> !sums
  nvgpu.warpgroup.mma.store %1, %out : !sums to memref<64x64xf32, 3>
  return
}
// CHECK-LABEL: func @tiles(
//  CHECK-NEXT:   nvgpu.tma.create.descriptor %{{[^ ]+}} box[%{{[^ ]+}}, %{{[^ ]+}}] : memref<*xf16> -> !nvgpu.{{.+}}
//  CHECK-NEXT:   nvgpu.tma.fence.descriptor %{{[^ ]+}} : !nvgpu.{{.+}}
//  CHECK-NEXT:   nvgpu.tma.prefetch.descriptor %{{[^ ]+}} : !nvgpu.{{.+}}
//  CHECK-NEXT:   nvgpu.tma.async.load %{{[^ ]+}}[%{{[^ ]+}}, %{{[^ ]+}}], %{{[^ ]+}}[%{{[^ ]+}}] to %{{[^ ]+}} multicast_mask = %{{[^ ]+}} : !nvgpu.{{.+}}, !nvgpu.{{.+}} -> memref<64x64xf16, 3>
//  CHECK-NEXT:   nvgpu.tma.async.store %{{[^ ]+}} to %{{[^ ]+}}[%{{[^ ]+}}, %{{[^ ]+}}] : memref<64x64xf16, 3> -> !nvgpu.{{.+}}
//  CHECK-NEXT:   nvgpu.warpgroup.generate.descriptor %{{[^ ]+}}, %{{[^ ]+}} : memref<64x64xf16, 3>, !nvgpu.{{.+}} -> !nvgpu.{{.+}}
//  CHECK-NEXT:   nvgpu.warpgroup.mma.init.accumulator -> !nvgpu.{{.+}}
//  CHECK-NEXT:   nvgpu.warpgroup.mma %{{[^ ]+}}, %{{[^ ]+}}, %{{[^ ]+}} waitGroup = 2 transposeB : !nvgpu.{{.+}}, !nvgpu.{{.+}}, !nvgpu.{{.+}} -> !nvgpu.{{.+}}
//  CHECK-NEXT:   nvgpu.warpgroup.mma.store %{{[^ ]+}}, %{{[^ ]+}} : !nvgpu.{{.+}} to memref<64x64xf32, 3>
