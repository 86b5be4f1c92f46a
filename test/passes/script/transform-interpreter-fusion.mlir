// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

// CHECK-LABEL: func.func @whole_chain(
// CHECK-NOT: linalg
// CHECK: scf.for
// CHECK: scf.for
// CHECK: linalg.fill
// CHECK: linalg.matmul
// CHECK: linalg.elementwise
// CHECK: return
func.func @whole_chain(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %one = arith.constant 1.0 : f32
  %filled = linalg.fill ins(%one : f32) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  %product = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%filled : tensor<8x6xf32>) -> tensor<8x6xf32>
  %r = linalg.negf ins(%product : tensor<8x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %tiled, %loops:2 = transform.structured.fuse %op tile_sizes [3, 2] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @whole_chain_in_threads(
// CHECK-NOT: linalg
// CHECK: scf.forall (%{{.+}}) = (0, 0) to (8, 6) step (3, 2)
// CHECK: linalg.fill
// CHECK: linalg.matmul
// CHECK: linalg.elementwise
// CHECK: return
func.func @whole_chain_in_threads(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %one = arith.constant 1.0 : f32
  %filled = linalg.fill ins(%one : f32) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  %product = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%filled : tensor<8x6xf32>) -> tensor<8x6xf32>
  %r = linalg.negf ins(%product : tensor<8x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.fuse %op tile_sizes [3, 2] {use_forall} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// The fill would start each tile again on every trip over k.
// CHECK-LABEL: func.func @init_outside_a_reduction(
// CHECK: linalg.fill
// CHECK: scf.for
// CHECK-NOT: linalg.fill
// CHECK: linalg.matmul
// CHECK: return
func.func @init_outside_a_reduction(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %one = arith.constant 1.0 : f32
  %filled = linalg.fill ins(%one : f32) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%filled : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %loops:2 = transform.structured.fuse %op tile_sizes [4, 0, 2] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @producers_in_any_order(
// CHECK-NOT: linalg
// CHECK: scf.forall
// CHECK: linalg.fill
// CHECK: linalg.matmul
// CHECK: linalg.elementwise
// CHECK: return
func.func @producers_in_any_order(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %one = arith.constant 1.0 : f32
  %filled = linalg.fill ins(%one : f32) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  %product = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%filled : tensor<8x6xf32>) -> tensor<8x6xf32>
  %r = linalg.negf ins(%product : tensor<8x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %both = transform.merge_handles %fill, %matmul : !op
    %tiled, %loop = transform.structured.tile_using_forall %op tile_sizes [3] : (!op) -> (!op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %both into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @init_of_the_loop(
// CHECK-NOT: linalg
// CHECK: scf.forall {{.+}} shared_outs(%{{.+}} = %arg2)
// CHECK: linalg.fill
// CHECK: linalg.matmul
// CHECK: return
func.func @init_of_the_loop(%a: tensor<?x4xf32>, %b: tensor<4x6xf32>, %c: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %one = arith.constant 1.0 : f32
  %filled = linalg.fill ins(%one : f32) outs(%c : tensor<?x6xf32>) -> tensor<?x6xf32>
  %r = linalg.matmul ins(%a, %b : tensor<?x4xf32>, tensor<4x6xf32>) outs(%filled : tensor<?x6xf32>) -> tensor<?x6xf32>
  return %r : tensor<?x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %op tile_sizes [3] : (!op) -> (!op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

// The main loop leaves the last rows to another, which still needs them filled.
// CHECK-LABEL: func.func @init_of_a_peeled_loop(
// CHECK: %[[FILL:.+]] = linalg.fill
// CHECK: scf.for {{.+}} iter_args(%{{.+}} = %[[FILL]])
// CHECK: linalg.fill
// CHECK: linalg.matmul
// CHECK: return
func.func @init_of_a_peeled_loop(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %one = arith.constant 1.0 : f32
  %filled = linalg.fill ins(%one : f32) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%filled : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %tiled, %rows = transform.structured.tile_using_for %op tile_sizes [3] : (!op) -> (!op, !transform.op<"scf.for">)
    %loop, %rest = transform.loop.peel %rows : (!transform.op<"scf.for">) -> (!op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @unsliced_use(
// CHECK: scf.forall
// CHECK: arith.constant 1.0
// CHECK: linalg.fill
// CHECK: return
func.func @unsliced_use(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %one = arith.constant 1.0 : f32
  %filled = linalg.fill ins(%one : f32) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%filled : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %one = transform.structured.match ops{["arith.constant"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %op tile_sizes [4] : (!op) -> (!op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %one into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}
