// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 %s \
// RUN:   --mlir-print-local-scope | filecheck %s
// RUN: not tensorc-opt --split-input-file --record-target=cpu=zenver4 %s 2>&1 | filecheck %s --check-prefix=UNKNOWN

// UNKNOWN: error: there is no target 'zenver4' (did you mean 'znver4'?); the targets are host, x86-64,

func.func @records() {
  return
}
// CHECK-LABEL: module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64",
//  CHECK-SAME:     cpu = "x86-64-v3", cpu_features = "+avx,+avx2,
//  CHECK-SAME:     l1_cache_size = 32768 : i64, l1_way_size = 4096 : i64, l2_cache_size = 262144 : i64, l3_cache_size = 8388608 : i64
//  CHECK-SAME:     native_vector_size = 32 : i64, parallelism = 32 : i64, products_per_cycle = 2 : i64
//  CHECK-SAME:     target_triple = "x86_64-unknown-linux-gnu", task_nanoseconds = 3000 : i64, vector_registers = 16 : i64
//  CHECK-NEXT:   func @records()

// -----
// A dispatch from another machine is compiled for the CPU that is asked for, and its other attributes stay.
#other = #hal.executable.target<"llvm-cpu", "embedded-elf-arm_64", {cpu = "generic", cpu_features = "+dotprod"}>
func.func @replaces_nested_target() attributes {hal.executable.target = #other, kept} {
  return
}
// CHECK-LABEL: module attributes
//  CHECK-SAME:     cpu = "x86-64-v3"
//  CHECK-NEXT:   func @replaces_nested_target() attributes {kept} {
