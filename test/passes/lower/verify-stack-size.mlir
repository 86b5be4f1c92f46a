// RUN: tensorc-opt --split-input-file --verify-diagnostics --verify-stack-size=check-tiles=true %s | filecheck %s
// RUN: tensorc-opt --split-input-file --iree-llvmcpu-check-ir-before-llvm-conversion=fail-on-out-of-bounds=false %s \
// RUN:   | filecheck %s

func.func @at_the_limit(%n: index) {
  %size = affine.min affine_map<(d0) -> (d0, 4096)>(%n)
  %a = memref.alloca(%size) : memref<?xf32>
  %b = memref.alloca() : memref<4096xf32>
  %heap = memref.alloc() : memref<100000xf32>
  %outside_any_loop = tensor.empty() : tensor<100000xf32>
  return
}
// CHECK-LABEL: func @at_the_limit(

// -----
// expected-error @+1 {{needs 68 bytes of stack, against a stack allocation limit of 64}}
func.func @sum_against_the_targets_limit() attributes {
    hal.executable.target = #hal.executable.target<"llvm-cpu", "elf", {max_stack_allocation_size = 64 : i64}>} {
  %a = memref.alloca() : memref<f32>
  // expected-note @+1 {{'memref.alloca' of memref<3xi8> takes 64 of those bytes}}
  %b = memref.alloca() {alignment = 64} : memref<3xi8>
  return
}

// -----
func.func @unbounded(%n: index) {
  // expected-error @+1 {{is on the stack, but the sizes of memref<?xf32> have no bound}}
  %a = memref.alloca(%n) : memref<?xf32>
  return
}

// -----
// expected-error @+1 {{needs 40000 bytes of stack}}
func.func @unfused_producer_on_memrefs(%in: memref<100x100xf32>, %out: memref<1x4xf32>, %n: index) {
  // expected-note @+1 {{takes 40000 of those bytes}}
  %all = memref.alloca() : memref<100x100xf32>
  // expected-note @+1 {{this 'linalg.elementwise' is not fused into the loop on line}}
  linalg.exp ins(%in : memref<100x100xf32>) outs(%all : memref<100x100xf32>)
  scf.for %i = %n to %n step %n {
    %tile = memref.subview %all[%i, 0] [1, 4] [1, 1] : memref<100x100xf32> to memref<1x4xf32, strided<[100, 1], offset: ?>>
    linalg.abs ins(%tile : memref<1x4xf32, strided<[100, 1], offset: ?>>) outs(%out : memref<1x4xf32>)
  }
  return
}

// -----
// expected-error @+1 {{needs 80000 bytes of stack}}
func.func @rank_reducing_slice_on_tensors(%in: tensor<2x10000xf32>, %out: tensor<10000xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    // expected-note @+1 {{'tensor.empty' of tensor<2x10000xf32> takes 80000 of those bytes}}
    %empty = tensor.empty() : tensor<2x10000xf32>
    %all = linalg.exp ins(%in : tensor<2x10000xf32>) outs(%empty : tensor<2x10000xf32>) -> tensor<2x10000xf32>
    %cast = tensor.cast %all : tensor<2x10000xf32> to tensor<?x10000xf32>
    // expected-note @+1 {{this rank-reducing slice keeps 'linalg.elementwise' from being tiled with 'linalg.elementwise'}}
    %row = tensor.extract_slice %cast[%i, 0] [1, 10000] [1, 1] : tensor<?x10000xf32> to tensor<10000xf32>
    %b = linalg.abs ins(%row : tensor<10000xf32>) outs(%out : tensor<10000xf32>) -> tensor<10000xf32>
  }
  return
}

// -----
// expected-error @+1 {{needs 32769 bytes of stack, against a stack allocation limit of 32768}}
func.func @one_byte_over_the_default() {
  // expected-note @+1 {{takes 32769 of those bytes}}
  %a = memref.alloca() : memref<32769xi8>
  return
}
