// RUN: tensorc-opt %s --load-pass-plugin=%S/Inputs/stamping_plugin.py --dump-pass-pipeline \
// RUN:   --tensorc-cpu-pipeline='target=x86-64-v3 compile-to=input' 2>&1 | filecheck %s

//      CHECK: builtin.module(
// CHECK-NEXT:   stamp{label=earlier},
// CHECK-NEXT:   record-target{cpu=x86-64-v3},
// CHECK-NEXT:   stamp{label=later},
// CHECK-NEXT:   stamp{label=instead},
// CHECK-NEXT:   fix-vscale,
//  CHECK-NOT:   stamp
