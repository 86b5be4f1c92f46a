// RUN: tensorc-opt %s | tensorc-opt | filecheck %s
// RUN: tensorc-opt --mlir-print-op-generic %s | tensorc-opt | filecheck %s

func.func @matrices(%m: memref<32x32xf16>, %i: index, %x: f16) {
  %a = gpu.subgroup_mma_load_matrix %m[%i, %i] leadDimension 32 : memref<32x32xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
  %b = gpu.subgroup_mma_load_matrix %m[%i, %i] leadDimension 32 transpose : memref<32x32xf16> -> !gpu.mma_matrix<16x16xf16, "BOp">
  %c = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<16x16xf16, "COp">
  %0 = gpu.subgroup_mma_compute %a, %b, %c b_transpose : !gpu.mma_matrix<16x16xf16, "AOp">, !gpu.mma_matrix<16x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
  %1 = gpu.subgroup_mma_elementwise addf %0, %c : (!gpu.mma_matrix<16x16xf16, "COp">, !gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf16, "COp">
  %2 = gpu.subgroup_mma_extract_thread_local %1[%i] : !gpu.mma_matrix<16x16xf16, "COp"> -> f16
  %3 = gpu.subgroup_mma_insert_thread_local %2, %1[%i] : f16, !gpu.mma_matrix<16x16xf16, "COp"> -> !gpu.mma_matrix<16x16xf16, "COp">
  gpu.subgroup_mma_store_matrix %3, %m[%i, %i] leadDimension 32 : !gpu.mma_matrix<16x16xf16, "COp">, memref<32x32xf16>
  return
}
// CHECK-LABEL: func @matrices(
//  CHECK-NEXT:   gpu.subgroup_mma_load_matrix %{{[^ ]+}}[%{{[^ ]+}}, %{{[^ ]+}}] leadDimension 32 : memref<32x32xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
//  CHECK-NEXT:   gpu.subgroup_mma_load_matrix %{{[^ ]+}}[%{{[^ ]+}}, %{{[^ ]+}}] leadDimension 32 transpose : memref<32x32xf16> -> !gpu.mma_matrix<16x16xf16, "BOp">
//  CHECK-NEXT:   gpu.subgroup_mma_constant_matrix %{{[^ ]+}} : !gpu.mma_matrix<16x16xf16, "COp">
//  CHECK-NEXT:   gpu.subgroup_mma_compute %{{[^ ]+}}, %{{[^ ]+}}, %{{[^ ]+}} b_transpose : !gpu.mma_matrix<16x16xf16, "AOp">, !gpu.mma_matrix<16x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
//  CHECK-NEXT:   gpu.subgroup_mma_elementwise addf %{{[^ ]+}}, %{{[^ ]+}} : (!gpu.mma_matrix<16x16xf16, "COp">, !gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf16, "COp">
//  CHECK-NEXT:   gpu.subgroup_mma_extract_thread_local %{{[^ ]+}}[%{{[^ ]+}}] : !gpu.mma_matrix<16x16xf16, "COp"> -> f16
//  CHECK-NEXT:   gpu.subgroup_mma_insert_thread_local %{{[^ ]+}}, %{{[^ ]+}}[%{{[^ ]+}}] : f16, !gpu.mma_matrix<16x16xf16, "COp"> -> !gpu.mma_matrix<16x16xf16, "COp">
//  CHECK-NEXT:   gpu.subgroup_mma_store_matrix %{{[^ ]+}}, %{{[^ ]+}}[%{{[^ ]+}}, %{{[^ ]+}}] leadDimension 32 : !gpu.mma_matrix<16x16xf16, "COp">, memref<32x32xf16>
