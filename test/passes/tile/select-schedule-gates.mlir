// RUN: tensorc-opt --split-input-file --select-schedule --mlir-print-local-scope %s | filecheck %s

// Products whose results one op combines, as in a step of a recurrent layer.

// They get a register tile of their own.
func.func @long_gates(%a: tensor<2x4xf32>, %c: tensor<2x32xf32>) -> tensor<2x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %w = arith.constant dense<1.0> : tensor<4x32xf32>
  %first = linalg.matmul ins(%a, %w : tensor<2x4xf32>, tensor<4x32xf32>) outs(%c : tensor<2x32xf32>) -> tensor<2x32xf32>
  %second = linalg.matmul ins(%a, %w : tensor<2x4xf32>, tensor<4x32xf32>) outs(%c : tensor<2x32xf32>) -> tensor<2x32xf32>
  %gated = linalg.map ins(%first, %second : tensor<2x32xf32>, tensor<2x32xf32>) outs(%c : tensor<2x32xf32>)
    (%x: f32, %y: f32, %unused: f32) {
      %s = math.tanh %x : f32
      %t = math.tanh %y : f32
      %u = arith.mulf %s, %t : f32
      %r = math.tanh %u : f32
      linalg.yield %r : f32
    }
  return %gated : tensor<2x32xf32>
}
// CHECK-LABEL: func @long_gates(
//       CHECK:   linalg.map {{.+}} {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 32]>

// -----
func.func @longest_shared_epilogue(%a: tensor<2x4xf32>, %c: tensor<2x32xf32>) -> tensor<2x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %w = arith.constant dense<1.0> : tensor<4x32xf32>
  %first = linalg.matmul ins(%a, %w : tensor<2x4xf32>, tensor<4x32xf32>) outs(%c : tensor<2x32xf32>) -> tensor<2x32xf32>
  %second = linalg.matmul ins(%a, %w : tensor<2x4xf32>, tensor<4x32xf32>) outs(%c : tensor<2x32xf32>) -> tensor<2x32xf32>
  %gated = linalg.map ins(%first, %second : tensor<2x32xf32>, tensor<2x32xf32>) outs(%c : tensor<2x32xf32>)
    (%x: f32, %y: f32, %unused: f32) {
      %s = math.tanh %x : f32
      %t = math.tanh %y : f32
      %u = arith.divf %s, %t : f32
      %v = arith.addf %u, %x : f32
      %r = arith.addf %v, %y : f32
      linalg.yield %r : f32
    }
  return %gated : tensor<2x32xf32>
}
// CHECK-LABEL: func @longest_shared_epilogue(
//       CHECK:   linalg.map {{.+}} {tensorc.vector_loop = 1 : i64}

// -----
func.func @long_epilogue_of_one_product(%a: tensor<2x4xf32>, %c: tensor<2x32xf32>) -> tensor<2x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %w = arith.constant dense<1.0> : tensor<4x32xf32>
  %first = linalg.matmul ins(%a, %w : tensor<2x4xf32>, tensor<4x32xf32>) outs(%c : tensor<2x32xf32>) -> tensor<2x32xf32>
  %gated = linalg.map ins(%first, %c : tensor<2x32xf32>, tensor<2x32xf32>) outs(%c : tensor<2x32xf32>)
    (%x: f32, %y: f32, %unused: f32) {
      %s = math.tanh %x : f32
      %t = math.tanh %y : f32
      %u = arith.mulf %s, %t : f32
      %r = math.tanh %u : f32
      linalg.yield %r : f32
    }
  return %gated : tensor<2x32xf32>
}
// CHECK-LABEL: func @long_epilogue_of_one_product(
//       CHECK:   linalg.map {{.+}} {tensorc.vector_loop = 1 : i64}
