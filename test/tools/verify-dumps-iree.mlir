// Real logs of IREE pass with nothing skipped but first dumps, and a fault that is put into one is named.

// REQUIRES: iree
// RUN: iree-compile %s -o %t.vmfb --mlir-print-ir-after-all --mlir-disable-threading --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic 2> %t.log
// RUN: tensorc-opt %t.log --verify-dumps 2>&1 | filecheck %s
// RUN: sed '/IR Dump After.*generic-vectorization/,/^}/s/arith.addf/arith.subf/' %t.log > %t.wrong.log
// RUN: not tensorc-opt %t.wrong.log --verify-dumps -o %t.repro.mlir 2>&1 | filecheck %s --check-prefix=WRONG
// RUN: iree-opt %t.repro.mlir | filecheck %s --check-prefix=REPRO

func.func @main(%x: tensor<?x8xf32>, %y: tensor<?x8xf32>) -> tensor<?x8xf32> {
  %sum = arith.addf %x, %y : tensor<?x8xf32>
  return %sum : tensor<?x8xf32>
}

// CHECK: skipped 2 dumps of @main and @main_dispatch_0, the first after {{.*}}: it is the first dump of the function
// CHECK: {{[1-9][0-9][0-9]}} checked, 2 skipped

// WRONG: error: the pass 'iree-codegen-generic-vectorization' changed the meaning of @main_dispatch_0

// REPRO: hal.executable.variant
// REPRO:   scf.forall
// REPRO:     arith.addf
