// RUN: tensorc-opt --split-input-file --run-reproducer %s | filecheck %s

// The first release wrote these, when its passes had other options and anchors. Never rewrite them.
#executable_target_embedded_elf_x86_64 = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "x86-64-v3", cpu_features = "+avx,+avx2,+bmi,+bmi2,+f16c,+fma,+lzcnt,+movbe,+popcnt,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3", l1_cache_size = 32768 : i64, l2_cache_size = 262144 : i64, native_vector_size = 32 : i64, target_triple = "x86_64-unknown-linux-gnu"}>
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module attributes {hal.executable.target = #executable_target_embedded_elf_x86_64} {
  func.func @product(%arg0: tensor<16x8xf32>, %arg1: tensor<16x32xf32>) -> tensor<16x32xf32> {
    %cst = arith.constant dense<1.500000e+00> : tensor<8x32xf32>
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %cst : tensor<16x8xf32>, tensor<8x32xf32>) outs(%arg1 : tensor<16x32xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %1 = arith.mulf %in, %in_0 : f32
      %2 = arith.addf %out, %1 : f32
      linalg.yield %2 : f32
    } -> tensor<16x32xf32>
    return %0 : tensor<16x32xf32>
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(pack-constants))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
// CHECK: -> tensor<2x8x16xf32>

// -----
#executable_target_embedded_elf_x86_64 = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "x86-64-v3", cpu_features = "+avx,+avx2,+bmi,+bmi2,+f16c,+fma,+lzcnt,+movbe,+popcnt,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3", l1_cache_size = 32768 : i64, l2_cache_size = 262144 : i64, native_vector_size = 32 : i64, target_triple = "x86_64-unknown-linux-gnu"}>
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module attributes {hal.executable.target = #executable_target_embedded_elf_x86_64} {
  func.func @product(%arg0: tensor<16x8xf32>, %arg1: tensor<16x32xf32>) -> tensor<16x32xf32> {
    %cst = arith.constant dense<1.500000e+00> : tensor<8x32xf32>
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %cst : tensor<16x8xf32>, tensor<8x32xf32>) outs(%arg1 : tensor<16x32xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %1 = arith.mulf %in, %in_0 : f32
      %2 = arith.addf %out, %1 : f32
      linalg.yield %2 : f32
    } -> tensor<16x32xf32>
    return %0 : tensor<16x32xf32>
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(select-task-tiles{tiny-tiles=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
// CHECK: distribution = [8, 16, 0]
