// RUN: tensorc-opt --split-input-file --generalize-named-ops --pack-constants --mlir-print-local-scope %s | filecheck %s

// Products whose results one op combines share their tasks, so with a few rows their panels are narrower.

// Eight accumulators hide the latency, and leave eight tasks.
func.func @four_rows(%a: tensor<4x32xf32>, %c: tensor<4x256xf32>) -> tensor<4x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", task_nanoseconds = 800}>} {
  %w = arith.constant dense<1.0> : tensor<32x256xf32>
  %first = linalg.matmul ins(%a, %w : tensor<4x32xf32>, tensor<32x256xf32>) outs(%c : tensor<4x256xf32>) -> tensor<4x256xf32>
  %second = linalg.matmul ins(%a, %w : tensor<4x32xf32>, tensor<32x256xf32>) outs(%c : tensor<4x256xf32>) -> tensor<4x256xf32>
  %gated = linalg.map ins(%first, %second : tensor<4x256xf32>, tensor<4x256xf32>) outs(%c : tensor<4x256xf32>)
    (%x: f32, %y: f32, %unused: f32) {
      %r = arith.mulf %x, %y : f32
      linalg.yield %r : f32
    }
  return %gated : tensor<4x256xf32>
}
// CHECK-LABEL: func @four_rows(
//       CHECK:   (d1 floordiv 32, d2, d1 mod 32)

// -----
// One row waits for its loads, so four do.
func.func @one_row(%a: tensor<1x32xf32>, %c: tensor<1x256xf32>) -> tensor<1x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", task_nanoseconds = 800}>} {
  %w = arith.constant dense<1.0> : tensor<32x256xf32>
  %first = linalg.matmul ins(%a, %w : tensor<1x32xf32>, tensor<32x256xf32>) outs(%c : tensor<1x256xf32>) -> tensor<1x256xf32>
  %second = linalg.matmul ins(%a, %w : tensor<1x32xf32>, tensor<32x256xf32>) outs(%c : tensor<1x256xf32>) -> tensor<1x256xf32>
  %gated = linalg.map ins(%first, %second : tensor<1x256xf32>, tensor<1x256xf32>) outs(%c : tensor<1x256xf32>)
    (%x: f32, %y: f32, %unused: f32) {
      %r = arith.mulf %x, %y : f32
      linalg.yield %r : f32
    }
  return %gated : tensor<1x256xf32>
}
// CHECK-LABEL: func @one_row(
//       CHECK:   (d1 floordiv 64, d2, d1 mod 64)

// -----
func.func @many_columns(%a: tensor<4x32xf32>, %c: tensor<4x384xf32>) -> tensor<4x384xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", task_nanoseconds = 800}>} {
  %w = arith.constant dense<1.0> : tensor<32x384xf32>
  %first = linalg.matmul ins(%a, %w : tensor<4x32xf32>, tensor<32x384xf32>) outs(%c : tensor<4x384xf32>) -> tensor<4x384xf32>
  %second = linalg.matmul ins(%a, %w : tensor<4x32xf32>, tensor<32x384xf32>) outs(%c : tensor<4x384xf32>) -> tensor<4x384xf32>
  %gated = linalg.map ins(%first, %second : tensor<4x384xf32>, tensor<4x384xf32>) outs(%c : tensor<4x384xf32>)
    (%x: f32, %y: f32, %unused: f32) {
      %r = arith.mulf %x, %y : f32
      linalg.yield %r : f32
    }
  return %gated : tensor<4x384xf32>
}
// CHECK-LABEL: func @many_columns(
//       CHECK:   (d1 floordiv 48, d2, d1 mod 48)

// -----
func.func @five_rows(%a: tensor<5x32xf32>, %c: tensor<5x256xf32>) -> tensor<5x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", task_nanoseconds = 800}>} {
  %w = arith.constant dense<1.0> : tensor<32x256xf32>
  %first = linalg.matmul ins(%a, %w : tensor<5x32xf32>, tensor<32x256xf32>) outs(%c : tensor<5x256xf32>) -> tensor<5x256xf32>
  %second = linalg.matmul ins(%a, %w : tensor<5x32xf32>, tensor<32x256xf32>) outs(%c : tensor<5x256xf32>) -> tensor<5x256xf32>
  %gated = linalg.map ins(%first, %second : tensor<5x256xf32>, tensor<5x256xf32>) outs(%c : tensor<5x256xf32>)
    (%x: f32, %y: f32, %unused: f32) {
      %r = arith.mulf %x, %y : f32
      linalg.yield %r : f32
    }
  return %gated : tensor<5x256xf32>
}
// CHECK-LABEL: func @five_rows(
//       CHECK:   (d1 floordiv 64, d2, d1 mod 64)

// -----
// They take no longer to read than the shortest task.
func.func @small_weights(%a: tensor<4x40xf32>, %c: tensor<4x256xf32>) -> tensor<4x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", task_nanoseconds = 1024}>} {
  %w = arith.constant dense<1.0> : tensor<40x256xf32>
  %first = linalg.matmul ins(%a, %w : tensor<4x40xf32>, tensor<40x256xf32>) outs(%c : tensor<4x256xf32>) -> tensor<4x256xf32>
  %second = linalg.matmul ins(%a, %w : tensor<4x40xf32>, tensor<40x256xf32>) outs(%c : tensor<4x256xf32>) -> tensor<4x256xf32>
  %gated = linalg.map ins(%first, %second : tensor<4x256xf32>, tensor<4x256xf32>) outs(%c : tensor<4x256xf32>)
    (%x: f32, %y: f32, %unused: f32) {
      %r = arith.mulf %x, %y : f32
      linalg.yield %r : f32
    }
  return %gated : tensor<4x256xf32>
}
// CHECK-LABEL: func @small_weights(
//       CHECK:   (d1 floordiv 96, d2, d1 mod 96)

// -----
func.func @one_product(%a: tensor<4x32xf32>, %c: tensor<4x256xf32>) -> tensor<4x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", task_nanoseconds = 800}>} {
  %w = arith.constant dense<1.0> : tensor<32x256xf32>
  %first = linalg.matmul ins(%a, %w : tensor<4x32xf32>, tensor<32x256xf32>) outs(%c : tensor<4x256xf32>) -> tensor<4x256xf32>
  %gated = linalg.map ins(%first, %c : tensor<4x256xf32>, tensor<4x256xf32>) outs(%c : tensor<4x256xf32>)
    (%x: f32, %y: f32, %unused: f32) {
      %r = arith.mulf %x, %y : f32
      linalg.yield %r : f32
    }
  return %gated : tensor<4x256xf32>
}
// CHECK-LABEL: func @one_product(
//       CHECK:   (d1 floordiv 96, d2, d1 mod 96)

// -----
// Two vectors would be six accumulators, which is too few.
func.func @three_rows(%a: tensor<3x32xf32>, %c: tensor<3x256xf32>) -> tensor<3x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", task_nanoseconds = 800}>} {
  %w = arith.constant dense<1.0> : tensor<32x256xf32>
  %first = linalg.matmul ins(%a, %w : tensor<3x32xf32>, tensor<32x256xf32>) outs(%c : tensor<3x256xf32>) -> tensor<3x256xf32>
  %second = linalg.matmul ins(%a, %w : tensor<3x32xf32>, tensor<32x256xf32>) outs(%c : tensor<3x256xf32>) -> tensor<3x256xf32>
  %gated = linalg.map ins(%first, %second : tensor<3x256xf32>, tensor<3x256xf32>) outs(%c : tensor<3x256xf32>)
    (%x: f32, %y: f32, %unused: f32) {
      %r = arith.mulf %x, %y : f32
      linalg.yield %r : f32
    }
  return %gated : tensor<3x256xf32>
}
// CHECK-LABEL: func @three_rows(
//       CHECK:   (d1 floordiv 48, d2, d1 mod 48)

// -----
func.func @product_with_another_use(%a: tensor<4x32xf32>, %c: tensor<4x256xf32>) -> (tensor<4x256xf32>, tensor<4x256xf32>)
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", task_nanoseconds = 800}>} {
  %w = arith.constant dense<1.0> : tensor<32x256xf32>
  %first = linalg.matmul ins(%a, %w : tensor<4x32xf32>, tensor<32x256xf32>) outs(%c : tensor<4x256xf32>) -> tensor<4x256xf32>
  %second = linalg.matmul ins(%a, %w : tensor<4x32xf32>, tensor<32x256xf32>) outs(%c : tensor<4x256xf32>) -> tensor<4x256xf32>
  %gated = linalg.map ins(%first, %second : tensor<4x256xf32>, tensor<4x256xf32>) outs(%c : tensor<4x256xf32>)
    (%x: f32, %y: f32, %unused: f32) {
      %r = arith.mulf %x, %y : f32
      linalg.yield %r : f32
    }
  return %gated, %first : tensor<4x256xf32>, tensor<4x256xf32>
}
// CHECK-LABEL: func @product_with_another_use(
// CHECK-COUNT-2:   (d1 floordiv 32, d2, d1 mod 32)
