// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule

func.func @loop_of_i32(%a: f32) -> f32 {
  %lower = arith.constant 0 : i32
  %c10 = arith.constant 10 : i32
  %step = arith.constant 4 : i32
  // expected-decline {{not an 'scf.for' over indices}}
  %r = scf.for %i = %lower to %c10 step %step iter_args(%sum = %a) -> (f32) : i32 {
    %f = arith.sitofp %i : i32 to f32
    %next = arith.subf %f, %sum : f32
    scf.yield %next : f32
  }
  return %r : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !transform.op<"scf.for">
      %main, %peeled = transform.loop.peel %op : (!transform.op<"scf.for">) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

func.func @divided_range(%a: f32) -> f32 {
  %lower = arith.constant 0 : index
  %c10 = arith.constant 10 : index
  %step = arith.constant 5 : index
  // expected-decline {{failed to peel the last iteration: the step divides the range}}
  %r = scf.for %i = %lower to %c10 step %step iter_args(%sum = %a) -> (f32) {
    %w = arith.index_cast %i : index to i32
    %f = arith.sitofp %w : i32 to f32
    %next = arith.subf %f, %sum : f32
    scf.yield %next : f32
  }
  return %r : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !transform.op<"scf.for">
      %main, %peeled = transform.loop.peel %op : (!transform.op<"scf.for">) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

func.func @only_trip(%a: f32) -> f32 {
  %lower = arith.constant 0 : index
  %c10 = arith.constant 10 : index
  %step = arith.constant 16 : index
  // expected-decline {{the loop has at most one trip}}
  %r = scf.for %i = %lower to %c10 step %step iter_args(%sum = %a) -> (f32) {
    %w = arith.index_cast %i : index to i32
    %f = arith.sitofp %w : i32 to f32
    %next = arith.subf %f, %sum : f32
    scf.yield %next : f32
  }
  return %r : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !transform.op<"scf.for">
      %main, %peeled = transform.loop.peel %op {peel_front = true} : (!transform.op<"scf.for">) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

func.func @unknown_trips(%a: f32, %n: index) -> f32 {
  %lower = arith.constant 2 : index
  %k = arith.constant 16 : index
  %end = arith.remsi %n, %k : index
  %step = arith.constant 4 : index
  // expected-decline {{the number of trips is not known}}
  %r = scf.for %i = %lower to %end step %step iter_args(%sum = %a) -> (f32) {
    %w = arith.index_cast %i : index to i32
    %f = arith.sitofp %w : i32 to f32
    %next = arith.subf %f, %sum : f32
    scf.yield %next : f32
  }
  return %r : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      transform.loop.unroll_full %op : !op
    }
    transform.yield
  }
}

// -----

func.func @huge_factor(%a: f32) -> f32 {
  %lower = arith.constant 0 : index
  %c10 = arith.constant 10 : index
  %step = arith.constant 4 : index
  // expected-decline {{or would give more than}}
  %r = scf.for %i = %lower to %c10 step %step iter_args(%sum = %a) -> (f32) {
    %w = arith.index_cast %i : index to i32
    %f = arith.sitofp %w : i32 to f32
    %next = arith.subf %f, %sum : f32
    scf.yield %next : f32
  }
  return %r : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      transform.loop.unroll %op {factor = 1000000} : !op
    }
    transform.yield
  }
}

// -----

func.func @for_to_for(%a: f32) -> f32 {
  %lower = arith.constant 0 : index
  %c10 = arith.constant 10 : index
  %step = arith.constant 4 : index
  // expected-decline {{expected the payload to be scf.forall}}
  %r = scf.for %i = %lower to %c10 step %step iter_args(%sum = %a) -> (f32) {
    %w = arith.index_cast %i : index to i32
    %f = arith.sitofp %w : i32 to f32
    %next = arith.subf %f, %sum : f32
    scf.yield %next : f32
  }
  return %r : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %loop = transform.loop.forall_to_for %op : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @forall_on_tensors(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  // expected-decline {{unsupported shared outputs}}
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_forall %op tile_sizes [4] : (!op) -> (!op, !op)
      %for = transform.loop.forall_to_for %loop : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @too_few_results(%a: memref<8x4xf32>, %b: memref<4x6xf32>, %c: memref<8x6xf32>) {
  // expected-decline {{op expects as many results (1)}}
  linalg.matmul ins(%a, %b : memref<8x4xf32>, memref<4x6xf32>) outs(%c : memref<8x6xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_forall %op tile_sizes [4, 2] : (!op) -> (!op, !op)
      %for = transform.loop.forall_to_for %loop : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @hoist_from_no_loop(%a: f32) -> f32 {
  // expected-decline {{wrong op kind, which must be a loop}}
  %r = arith.negf %a : f32
  return %r : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["arith.negf"]} in %root : (!op) -> !op
      transform.apply_licm to %op : !op
    }
    transform.yield
  }
}
