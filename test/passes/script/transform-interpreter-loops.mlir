// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

// The main loop's tiles become static.
// CHECK-LABEL: func.func @peeled_tiles(
// CHECK: scf.for
// CHECK: linalg.matmul ins({{.+}} : tensor<3x4xf32>
// CHECK: linalg.matmul ins({{.+}} : tensor<?x4xf32>
// CHECK: return
func.func @peeled_tiles(%a: tensor<?x4xf32>, %b: tensor<4x6xf32>, %c: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x4xf32>, tensor<4x6xf32>) outs(%c : tensor<?x6xf32>) -> tensor<?x6xf32>
  return %r : tensor<?x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %op2 = transform.structured.tile_using_for %op tile_sizes [3] : (!op) -> (!op, !transform.op<"scf.for">)
    %main, %peeled = transform.loop.peel %op2 : (!transform.op<"scf.for">) -> (!op, !op)
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %function {
      transform.apply_patterns.canonicalization
    } : !op
    transform.yield
  }
}

// -----

// Neither part may run where the loop has no trips.
// CHECK-LABEL: func.func @end_before_the_start(
// CHECK: affine.max
// CHECK: scf.for
// CHECK: scf.for
// CHECK: return
func.func @end_before_the_start(%a: f32, %n: index) -> f32 {
  %lower = arith.constant 2 : index
  %k = arith.constant 16 : index
  %end = arith.remsi %n, %k : index
  %step = arith.constant 4 : index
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
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !transform.op<"scf.for">
    %main, %peeled = transform.loop.peel %op : (!transform.op<"scf.for">) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @first_trip_of_maybe_none(
// CHECK: scf.if
// CHECK: scf.for
// CHECK: } else {
// CHECK: scf.for
// CHECK: return
func.func @first_trip_of_maybe_none(%a: f32, %n: index) -> f32 {
  %lower = arith.constant 2 : index
  %k = arith.constant 16 : index
  %end = arith.remsi %n, %k : index
  %step = arith.constant 4 : index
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
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !transform.op<"scf.for">
    %main, %peeled = transform.loop.peel %op {peel_front = true} : (!transform.op<"scf.for">) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @one_trip_left_over(
// CHECK: scf.for
// CHECK: arith.subf
// CHECK: arith.subf
// CHECK: scf.yield
// CHECK-NOT: scf.for
// CHECK: arith.subf
// CHECK: return
func.func @one_trip_left_over(%a: f32) -> f32 {
  %lower = arith.constant 0 : index
  %c10 = arith.constant 10 : index
  %step = arith.constant 2 : index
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
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.loop.unroll %op {factor = 2} : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @unknown_trips(
// CHECK: scf.for
// CHECK: arith.subf
// CHECK: arith.subf
// CHECK: arith.subf
// CHECK: scf.for
// CHECK: arith.subf
// CHECK: return
func.func @unknown_trips(%a: f32, %n: index) -> f32 {
  %lower = arith.constant 2 : index
  %k = arith.constant 16 : index
  %end = arith.remsi %n, %k : index
  %step = arith.constant 4 : index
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
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.loop.unroll %op {factor = 3} : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @fully_unrolled(
// CHECK-NOT: scf.for
// CHECK: arith.subf
// CHECK: arith.subf
// CHECK: arith.subf
// CHECK-NOT: scf.for
// CHECK: return
func.func @fully_unrolled(%a: f32) -> f32 {
  %lower = arith.constant 0 : index
  %c10 = arith.constant 10 : index
  %step = arith.constant 4 : index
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
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.loop.unroll_full %op : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @single_trip(
// CHECK-NOT: scf.for
// CHECK: arith.subf
// CHECK: return
func.func @single_trip(%a: f32) -> f32 {
  %lower = arith.constant 0 : index
  %c10 = arith.constant 10 : index
  %step = arith.constant 16 : index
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
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.loop.promote_if_one_iteration %op : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @sequential(
// CHECK-NOT: scf.forall
// CHECK: scf.for
// CHECK: scf.for
// CHECK: linalg.matmul
// CHECK: return
func.func @sequential(%a: memref<8x4xf32>, %b: memref<4x6xf32>, %c: memref<8x6xf32>) {
  linalg.matmul ins(%a, %b : memref<8x4xf32>, memref<4x6xf32>) outs(%c : memref<8x6xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %op tile_sizes [4, 2] : (!op) -> (!op, !op)
    %loops:2 = transform.loop.forall_to_for %loop : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// The tile of the result stays out of the tensor while k runs.
// CHECK-LABEL: func.func @invariant_slice(
// CHECK: scf.for
// CHECK: %[[TILE:.+]] = tensor.extract_slice
// CHECK: scf.for {{.+}} iter_args(%{{.+}} = %[[TILE]]) -> (tensor<4x6xf32>)
// CHECK: linalg.matmul
// CHECK-NOT: tensor.insert_slice
// CHECK: scf.yield
// CHECK: tensor.insert_slice
// CHECK: return
func.func @invariant_slice(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [4, 0, 2] : (!op) -> (!op, !op, !op)
    transform.loop.hoist_loop_invariant_subsets %loops#1 : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @moving_slice(
// CHECK-NOT: tensor.extract_slice
// CHECK: scf.for
// CHECK: tensor.insert_slice
// CHECK: scf.yield
// CHECK: return
func.func @moving_slice(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [4] : (!op) -> (!op, !op)
    transform.loop.hoist_loop_invariant_subsets %loops#0 : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @accumulator_in_memory(
// CHECK: vector.transfer_read
// CHECK: scf.for {{.+}} -> (vector<4xf32>)
// CHECK: scf.yield
// CHECK: vector.transfer_write
// CHECK: return
func.func @accumulator_in_memory(%m: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %pad = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c3 step %c1 {
    %v = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %w = arith.addf %v, %v : vector<4xf32>
    vector.transfer_write %w, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  }
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %same = transform.structured.hoist_redundant_vector_transfers %function : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @overlapping_write(
// CHECK-NOT: vector.transfer_read
// CHECK: scf.for
// CHECK: vector.transfer_read
// CHECK: return
func.func @overlapping_write(%m: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %pad = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c3 step %c1 {
    %v = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %w = arith.addf %v, %v : vector<4xf32>
    vector.transfer_write %w, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
    vector.transfer_write %v, %m[%c3] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  }
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %same = transform.structured.hoist_redundant_vector_transfers %function : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @store_through_a_view(
// CHECK-NOT: vector.transfer_read
// CHECK: scf.for
// CHECK: vector.transfer_read
// CHECK: return
func.func @store_through_a_view(%m: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %pad = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c3 step %c1 {
    %v = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %w = arith.addf %v, %v : vector<4xf32>
    vector.transfer_write %w, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
    %view = memref.subview %m[1] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: 1>>
    memref.store %pad, %view[%c0] : memref<2xf32, strided<[1], offset: 1>>
  }
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %same = transform.structured.hoist_redundant_vector_transfers %function : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @invariant_op(
// CHECK: arith.negf
// CHECK: scf.for
// CHECK: return
func.func @invariant_op(%a: f32) -> f32 {
  %lower = arith.constant 0 : index
  %c10 = arith.constant 10 : index
  %step = arith.constant 4 : index
  %r = scf.for %i = %lower to %c10 step %step iter_args(%sum = %a) -> (f32) {
    %w = arith.index_cast %i : index to i32
    %f = arith.sitofp %w : i32 to f32
    %g = arith.negf %a : f32
    %next = arith.subf %g, %sum : f32
    scf.yield %next : f32
  }
  return %r : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.apply_licm to %op : !op
    transform.yield
  }
}
