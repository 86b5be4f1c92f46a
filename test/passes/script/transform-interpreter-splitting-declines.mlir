// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule --verify-diagnostics

func.func @scalar(%a: f32) -> f32 {
  // expected-decline {{only applies to structured ops}}
  %r = arith.negf %a : f32
  return %r : f32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["arith.negf"]} in %root : (!op) -> !op
    transform.sequence %op : !op failures(suppress) {
    ^bb0(%target: !op):
      %parts = transform.structured.split %target after 1 {dimension = 0} : !op
    }
    transform.yield
  }
}

// -----

func.func @no_such_loop(%a: tensor<5x3xi32>, %b: tensor<3x2xi32>, %c: tensor<5x2xi32>) -> tensor<5x2xi32> {
  // expected-decline {{dimension 3 does not exist}}
  %r = linalg.matmul ins(%a, %b : tensor<5x3xi32>, tensor<3x2xi32>) outs(%c : tensor<5x2xi32>) -> tensor<5x2xi32>
  return %r : tensor<5x2xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.sequence %op : !op failures(suppress) {
    ^bb0(%target: !op):
      %parts = transform.structured.split %target after 1 {dimension = 3} : !op
    }
    transform.yield
  }
}

// -----

func.func @at_the_start(%a: tensor<5x3xi32>, %b: tensor<3x2xi32>, %c: tensor<5x2xi32>) -> tensor<5x2xi32> {
  // expected-decline {{is not positive}}
  %r = linalg.matmul ins(%a, %b : tensor<5x3xi32>, tensor<3x2xi32>) outs(%c : tensor<5x2xi32>) -> tensor<5x2xi32>
  return %r : tensor<5x2xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.sequence %op : !op failures(suppress) {
    ^bb0(%target: !op):
      %parts = transform.structured.split %target after 0 {dimension = 0} : !op
    }
    transform.yield
  }
}

// -----

func.func @ordered(%a: tensor<2x3xi32>, %c: tensor<i32>) -> tensor<i32> {
  // expected-decline {{would reorder a reduction}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<2x3xi32>) outs(%c : tensor<i32>) {
  ^bb0(%x: i32, %out: i32):
    %y = arith.subi %x, %out : i32
    linalg.yield %y : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.sequence %op : !op failures(suppress) {
    ^bb0(%target: !op):
      %parts = transform.structured.split %target after 1 {dimension = 1} : !op
    }
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<5x3xi32>, %b: tensor<3x2xi32>, %c: tensor<5x2xi32>) -> tensor<5x2xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x3xi32>, tensor<3x2xi32>) outs(%c : tensor<5x2xi32>) -> tensor<5x2xi32>
  return %r : tensor<5x2xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @+1 {{has multiway}}
    %parts = transform.structured.split %op after 1 {dimension = 0, multiway} : !op
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<5x3xi32>, %b: tensor<3x2xi32>, %c: tensor<5x2xi32>) -> tensor<5x2xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x3xi32>, tensor<3x2xi32>) outs(%c : tensor<5x2xi32>) -> tensor<5x2xi32>
  return %r : tensor<5x2xi32>
}

func.func @g(%a: tensor<2x3xi32>, %b: tensor<3x2xi32>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<2x3xi32>, tensor<3x2xi32>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @+1 {{does not produce the second part for a subset}}
    %parts = transform.structured.split %op after 2 {dimension = 0} : !op
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<5x3xi32>, %b: tensor<3x2xi32>, %c: tensor<5x2xi32>) -> tensor<5x2xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x3xi32>, tensor<3x2xi32>) outs(%c : tensor<5x2xi32>) -> tensor<5x2xi32>
  return %r : tensor<5x2xi32>
}

func.func @g(%a: tensor<5x3xi32>, %b: tensor<3x2xi32>, %c: tensor<5x2xi32>) -> tensor<5x2xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x3xi32>, tensor<3x2xi32>) outs(%c : tensor<5x2xi32>) -> tensor<5x2xi32>
  return %r : tensor<5x2xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %one = transform.param.constant 1 : i64 -> !transform.param<i64>
    // expected-error @+1 {{as many operations (1) as the target handle (2)}}
    %parts = transform.structured.split %op after %one {dimension = 2} : !op, !transform.param<i64>
    transform.yield
  }
}

// -----

func.func @restarts(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  // expected-decline {{no loop holds just another}}
  %r = scf.for %i = %c1 to %c7 step %c2 iter_args(%x = %a) -> index {
    %s = scf.for %j = %c0 to %c2 step %c1 iter_args(%y = %a) -> index {
      %z = affine.apply affine_map<(y, i, j) -> (y * 3 + i * 5 + j)>(%x, %i, %j)
      scf.yield %z : index
    }
    scf.yield %s : index
  }
  return %r : index
}

func.func @drops_the_result(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  // expected-decline {{no loop holds just another}}
  %r = scf.for %i = %c1 to %c7 step %c2 iter_args(%x = %a) -> index {
    %s = scf.for %j = %c0 to %c2 step %c1 iter_args(%y = %x) -> index {
      %z = affine.apply affine_map<(y, i, j) -> (y * 3 + i * 5 + j)>(%y, %i, %j)
      scf.yield %z : index
    }
    scf.yield %i : index
  }
  return %r : index
}

func.func @reads_the_outer_value(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  // expected-decline {{no loop holds just another}}
  %r = scf.for %i = %c1 to %c7 step %c2 iter_args(%x = %a) -> index {
    %s = scf.for %j = %c0 to %c2 step %c1 iter_args(%y = %x) -> index {
      %z = affine.apply affine_map<(y, i, j) -> (y * 3 + i * 5 + j)>(%x, %i, %j)
      scf.yield %z : index
    }
    scf.yield %s : index
  }
  return %r : index
}

func.func @triangle(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  // expected-decline {{no loop holds just another}}
  %r = scf.for %i = %c1 to %c7 step %c2 iter_args(%x = %a) -> index {
    %s = scf.for %j = %c0 to %i step %c1 iter_args(%y = %x) -> index {
      %z = affine.apply affine_map<(y, i, j) -> (y * 3 + i * 5 + j)>(%y, %i, %j)
      scf.yield %z : index
    }
    scf.yield %s : index
  }
  return %r : index
}

func.func @more_in_the_body(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  // expected-decline {{no loop holds just another}}
  %r = scf.for %i = %c1 to %c7 step %c2 iter_args(%x = %a) -> index {
    %t = arith.addi %i, %i : index
    %s = scf.for %j = %c0 to %c2 step %c1 iter_args(%y = %x) -> index {
      %z = affine.apply affine_map<(y, i, j) -> (y * 3 + i * 5 + j)>(%t, %i, %j)
      scf.yield %z : index
    }
    scf.yield %s : index
  }
  return %r : index
}

func.func @no_inner_trips(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  // expected-decline {{no loop holds just another}}
  %r = scf.for %i = %c1 to %c7 step %c2 iter_args(%x = %a) -> index {
    %s = scf.for %j = %c0 to %c0 step %c1 iter_args(%y = %x) -> index {
      %z = affine.apply affine_map<(y, i, j) -> (y * 3 + i * 5 + j)>(%y, %i, %j)
      scf.yield %z : index
    }
    scf.yield %s : index
  }
  return %r : index
}

func.func @no_outer_trips(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  // expected-decline {{no loop holds just another}}
  %r = scf.for %i = %c0 to %c0 step %c1 iter_args(%x = %a) -> index {
    %s = scf.for %j = %c0 to %c2 step %c1 iter_args(%y = %x) -> index {
      %z = affine.apply affine_map<(y, i, j) -> (y * 3 + i * 5 + j)>(%y, %i, %j)
      scf.yield %z : index
    }
    scf.yield %s : index
  }
  return %r : index
}

func.func @integers(%a: index, %n: i32) -> index {
  %k = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  // expected-decline {{no loop holds just another}}
  %r = scf.for %i = %c1 to %c7 step %c2 iter_args(%x = %a) -> index {
    %s = scf.for %j = %k to %n step %k iter_args(%y = %x) -> index : i32 {
      %z = affine.apply affine_map<(y, i, j) -> (y * 3 + i * 5 + j)>(%y, %i, %c1)
      scf.yield %z : index
    }
    scf.yield %s : index
  }
  return %r : index
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["affine.apply"]} in %root : (!op) -> !op
    %loop = transform.get_parent_op %op {op_name = "scf.for", nth_parent = 2} : (!op) -> !op
    transform.foreach %loop : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%target: !op):
        transform.loop.coalesce %target : (!op) -> !op
      }
    }
    transform.yield
  }
}

// -----

func.func @scalar(%a: f32) -> f32 {
  // expected-decline {{has no body}}
  %r = arith.negf %a : f32
  return %r : f32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["arith.negf"]} in %root : (!op) -> !op
    transform.sequence %op : !op failures(suppress) {
    ^bb0(%target: !op):
      transform.loop.outline %target {func_name = "f"} : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

util.func @in_util(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  // expected-decline {{not in a 'func.func'}}
  %r = scf.for %i = %c1 to %c7 step %c2 iter_args(%x = %a) -> index {
    %s = scf.for %j = %c0 to %c2 step %c1 iter_args(%y = %x) -> index {
      %z = affine.apply affine_map<(y, i, j) -> (y * 3 + i * 5 + j)>(%y, %i, %j)
      scf.yield %z : index
    }
    scf.yield %s : index
  }
  util.return %r : index
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["affine.apply"]} in %root : (!op) -> !op
    %loop = transform.get_parent_op %op {op_name = "scf.for", nth_parent = 2} : (!op) -> !op
    transform.foreach %loop : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%target: !op):
        transform.loop.outline %target {func_name = "f"} : (!op) -> (!op, !op)
      }
    }
    transform.yield
  }
}

// -----

func.func @reversed(%a: memref<4xi32>, %b: memref<4xi32>) {
  // expected-decline {{is not a slice}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xi32>) outs(%b : memref<4xi32>) {
  ^bb0(%x: i32, %out: i32):
    linalg.yield %x : i32
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.sequence %op : !op failures(suppress) {
    ^bb0(%target: !op):
      %parts = transform.structured.split %target after 1 {dimension = 0} : !op
    }
    transform.yield
  }
}
