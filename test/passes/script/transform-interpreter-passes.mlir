// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

// Canonicalizing replaces the product by one of static sizes, and the handle follows.
// CHECK-LABEL: func.func @handle_follows_a_rewrite(
// CHECK: linalg.matmul {followed} ins(%arg0
// CHECK: return
func.func @handle_follows_a_rewrite(%s: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %a = tensor.cast %s : tensor<8x4xf32> to tensor<?x4xf32>
  %r = linalg.matmul ins(%a, %b : tensor<?x4xf32>, tensor<4x6xf32>) outs(%c : tensor<?x6xf32>) -> tensor<?x6xf32>
  return %r : tensor<?x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %function {
      transform.apply_patterns.canonicalization
    } {apply_cse} : !op
    transform.annotate %op "followed" : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @registered_pass(
// CHECK: linalg.fill
// CHECK: linalg.generic
// CHECK: return
func.func @registered_pass(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %one = arith.constant 1.0 : f32
  %filled = linalg.fill ins(%one : f32) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  %product = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%filled : tensor<8x6xf32>) -> tensor<8x6xf32>
  %r = linalg.negf ins(%product : tensor<8x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %same = transform.apply_registered_pass "generalize-named-ops" with options = {"keep-fills" = true} to %function : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @cse_and_dce(
// CHECK: arith.negf
// CHECK-NOT: arith.negf
// CHECK: return
func.func @cse_and_dce(%a: f32) -> f32 {
  %x = arith.negf %a : f32
  %y = arith.negf %a : f32
  %r = arith.addf %x, %y : f32
  return %r : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_cse to %function : !op
    transform.apply_dce to %function : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @bufferized(
// CHECK-NOT: tensor
// CHECK: scf.for
// CHECK: memref.subview
// CHECK-NOT: tensor
// CHECK: return
func.func @bufferized(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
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
    %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [4] : (!op) -> (!op, !op)
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.bufferization.eliminate_empty_tensors %function : !op
    %same = transform.bufferization.one_shot_bufferize %function {bufferize_function_boundaries = true} : (!op) -> !op
    transform.yield
  }
}

// -----

// The first way tiles, then fails, and leaves no trace.
// CHECK-LABEL: func.func @second_alternative(
// CHECK-NOT: scf.for
// CHECK: linalg.generic
// CHECK: return
func.func @second_alternative(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.alternatives %function : !op {
    ^bb0(%scope: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %scope : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [4] : (!op) -> (!op, !op)
      transform.match.operation_empty %loop : !op
    }, {
    ^bb0(%scope: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %scope : (!op) -> !op
      %generic = transform.structured.generalize %op : (!op) -> !op
    }
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @each_match(
// CHECK: linalg.fill
// CHECK: scf.for
// CHECK: linalg.matmul
// CHECK: scf.yield
// CHECK: linalg.elementwise
// CHECK: return
func.func @each_match(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %one = arith.constant 1.0 : f32
  %filled = linalg.fill ins(%one : f32) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  %product = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%filled : tensor<8x6xf32>) -> tensor<8x6xf32>
  %r = linalg.negf ins(%product : tensor<8x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_product(%op: !op {transform.readonly}) -> (!op, !transform.param<i64>) {
    %rank = transform.match.structured %op : (!op) -> !transform.param<i64> {
    ^bb0(%s: !op):
      transform.match.structured.dim %s[-1] {reduction} : !op
      transform.match.structured.input %s[all] {projected_permutation} : !op
      transform.match.structured.body %s {contraction = ["arith.mulf", "arith.addf"]} : !op
      %rank = transform.match.structured.rank %s : (!op) -> !transform.param<i64>
      transform.match.structured.yield %rank : !transform.param<i64>
    }
    transform.yield %op, %rank : !op, !transform.param<i64>
  }
  transform.named_sequence @tile(%op: !op {transform.consumed}, %size: !transform.param<i64> {transform.readonly}) {
    %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [%size] : (!op, !transform.param<i64>) -> (!op, !op)
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %same = transform.foreach_match in %root @is_product -> @tile : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @each_of_a_handle(
// CHECK: scf.for
// CHECK: linalg.fill
// CHECK: scf.for
// CHECK: linalg.matmul
// CHECK: scf.for
// CHECK: linalg.elementwise
// CHECK: return
func.func @each_of_a_handle(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %one = arith.constant 1.0 : f32
  %filled = linalg.fill ins(%one : f32) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  %product = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%filled : tensor<8x6xf32>) -> tensor<8x6xf32>
  %r = linalg.negf ins(%product : tensor<8x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    transform.foreach %ops : !op {
    ^bb0(%op: !op):
      %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [4] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}
