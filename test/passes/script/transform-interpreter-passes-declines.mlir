// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule

func.func @bufferize_a_product(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  // expected-decline {{expected module or function target}}
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %function = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %same = transform.bufferization.one_shot_bufferize %function {bufferize_function_boundaries = true} : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func private @g(%a: f32) -> f32 {
  return %a : f32
}
// expected-decline {{the function calls or is called}}
func.func @bufferize_a_caller(%a: f32) -> f32 {
  %r = call @g(%a) : (f32) -> f32
  return %r : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %call = transform.structured.match ops{["func.call"]} in %root : (!op) -> !op
      %function = transform.get_parent_op %call : (!op) -> !op
      %same = transform.bufferization.one_shot_bufferize %function {bufferize_function_boundaries = true} : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @not_matched(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  // expected-decline {{wrong operation name}}
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_fill(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["linalg.fill"] : !op
    transform.yield %op : !op
  }
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %found = transform.collect_matching @is_fill in %root : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @silenced(%a: f32) -> f32 {
    %r = arith.negf %a : f32
  return %r : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      // expected-decline {{operation is not empty}}
      transform.match.operation_empty %root : !op
    }
    transform.yield
  }
}
