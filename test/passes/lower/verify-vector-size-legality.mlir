// RUN: tensorc-opt --split-input-file --verify-diagnostics \
// RUN:   --pass-pipeline='builtin.module(func.func(iree-llvmcpu-verify-vector-size-legality{check-tiles=true}))' %s | filecheck %s

// With no target, vectors count as 8 bytes, so the limit is 4096.
func.func @just_below_the_limit(%v: vector<1023xf32>, %mask: vector<8192xi1>) -> (vector<1023xf32>, vector<8192xi1>) {
  return %v, %mask : vector<1023xf32>, vector<8192xi1>
}
// CHECK-LABEL: func @just_below_the_limit(

// -----
// expected-error @+1 {{'arith.negf' needs 4096 bytes, against a limit of 4096}}
func.func @at_the_limit(%v: vector<1024xf32>) {
  // expected-note @+1 {{'arith.negf' works on vector<1024xf32>, which is 4096 bytes against a limit of 4096}}
  %negated = arith.negf %v : vector<1024xf32>
  return
}

// -----
func.func @limit_follows_the_target(%v: vector<4095xf32>) -> vector<4095xf32> attributes {
    hal.executable.target = #hal.executable.target<"llvm-cpu", "elf", {native_vector_size = 32 : i64}>} {
  return %v : vector<4095xf32>
}
// CHECK-LABEL: func @limit_follows_the_target(

// -----
// expected-error @+1 {{'arith.sitofp' needs 16384 bytes}}
func.func @dequantization_outside_the_reduction(%q: vector<64x64xi4>, %pad: f32, %n: index, %zero: vector<8xf32>) -> vector<8xf32> {
  %c0 = arith.constant 0 : index
  // expected-note @+1 {{'arith.sitofp' works on vector<64x64xf32>}}
  %real = arith.sitofp %q : vector<64x64xi4> to vector<64x64xf32>
  %empty = tensor.empty() : tensor<64x64xf32>
  // expected-note @+2 {{'vector.transfer_write' works on vector<64x64xf32>}}
  // expected-note @+1 {{this 'vector.transfer_write' is not fused into the loop on line}}
  %all = vector.transfer_write %real, %empty[%c0, %c0] : vector<64x64xf32>, tensor<64x64xf32>
  %sum = scf.for %i = %c0 to %n step %n iter_args(%sofar = %zero) -> (vector<8xf32>) {
    %part = vector.transfer_read %all[%i, %c0], %pad : tensor<64x64xf32>, vector<8xf32>
    %next = arith.addf %sofar, %part : vector<8xf32>
    scf.yield %next : vector<8xf32>
  }
  return %sum : vector<8xf32>
}

// -----
// expected-error @+1 {{'linalg.elementwise' needs 8192 bytes}}
func.func @reshape_in_a_tile_loop(%t: tensor<2048xf32>, %init: tensor<32x64xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    // expected-note @+1 {{'linalg.elementwise' works on vector<2048xf32>}}
    %a = linalg.exp ins(%t : tensor<2048xf32>) outs(%t : tensor<2048xf32>) -> tensor<2048xf32>
    // expected-note @+1 {{this reshape keeps 'linalg.elementwise' from being tiled with 'linalg.elementwise'}}
    %rows = tensor.expand_shape %a [[0, 1]] output_shape [32, 64] : tensor<2048xf32> into tensor<32x64xf32>
    %part = tensor.extract_slice %rows[%i, 0] [1, 8] [1, 1] : tensor<32x64xf32> to tensor<1x8xf32>
    %b = linalg.abs ins(%part : tensor<1x8xf32>) outs(%part : tensor<1x8xf32>) -> tensor<1x8xf32>
  }
  return
}

// -----
// Each operand is below the limit, but not all the products.
// expected-error @+1 {{'vector.contract' needs 16384 bytes}}
func.func @products_of_a_contraction(%v: vector<16x16xf32>) {
  // expected-note @+1 {{'vector.contract' works on vector<16x16x16xf32>}}
  %product = vector.contract {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %v, %v, %v : vector<16x16xf32>, vector<16x16xf32> into vector<16x16xf32>
  return
}
