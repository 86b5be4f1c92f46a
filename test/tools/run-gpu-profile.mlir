// RUN: tensorc-run %s --target=sm_80 --device=emulator --profile | filecheck %s
// RUN: tensorc-compile %s --target=sm_80 -o %t.tc
// RUN: tensorc-run %t.tc --device=emulator --profile | filecheck %s
// RUN: not tensorc-compile %s --target=sm_80 --emit=object -o %t.o 2>&1 | filecheck %s --check-prefix=LIBRARY
// RUN: not tensorc-compile %s --target=sm_80 --emit=header 2>&1 | filecheck %s --check-prefix=LIBRARY
// RUN: env CUDA_VISIBLE_DEVICES=-1 not tensorc-run %t.tc 2>&1 | filecheck %s --check-prefix=NO-GPU

func.func @main(%x: tensor<8x128xf32>) -> tensor<8x128xf32> {
  %y = arith.addf %x, %x : tensor<8x128xf32>
  return %y : tensor<8x128xf32>
}

//      CHECK: @main: median
//      CHECK: share {{.*}} dispatch
// CHECK-NEXT: % {{.*}} 1 {{.*}} @main{{.*}}run-gpu-profile.mlir:9:8
//      CHECK: sectors/request used conflicts occupancy
// CHECK-NEXT: 16.0 100% 0 100% threads
// CHECK-NEXT: note: these are the emulator's times

// LIBRARY: error: a library for C runs on a CPU only

// NO-GPU: error: {{.*}}device="emulator" runs GPU code without one
