// RUN: tensorc-opt --record-target=cpu=znver3 --shrink-target %s --mlir-print-local-scope | filecheck %s
// The option of a single pass is short for this one.
// RUN: tensorc-opt --record-target=cpu=znver3 --cse=tiny-tiles %s --mlir-print-local-scope | filecheck %s
// The pipeline's option shrinks the target that IR from a later stage comes with.
// RUN: tensorc-opt --tensorc-cpu-pipeline='target=znver3 compile-to=graph' %s \
// RUN:   | tensorc-opt --tensorc-cpu-pipeline='compile-from=graph compile-to=dispatch tiny-tiles' --mlir-print-local-scope | filecheck %s

func.func @keeps_the_instructions() {
  return
}
// CHECK-LABEL: module attributes
//  CHECK-SAME:     cpu = "znver3", cpu_features = "+avx,+avx2,
//  CHECK-SAME:     l2_cache_size = 4096 : i64
//  CHECK-SAME:     native_vector_size = 8 : i64, parallelism = 3 : i64
//  CHECK-NEXT:   func @keeps_the_instructions()
