// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

// The view keeps the strides of the larger buffer.
// CHECK-LABEL: func.func @bounded_scratch(
// CHECK-NEXT: %[[ALL:.+]] = memref.alloc() : memref<3x3xi32>
// CHECK: memref.cast {{.+}} to memref<?x?xi32, strided<[?, 1]>>
// CHECK: memref.dealloc %[[ALL]]
// CHECK-NEXT: return
func.func @bounded_scratch(%x: i32, %out: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c1 to %c4 step %c1 {
    %m = memref.alloc(%i, %i) : memref<?x?xi32>
    %last = arith.subi %i, %c1 : index
    memref.store %x, %m[%last, %c0] : memref<?x?xi32>
    %y = memref.load %m[%last, %c0] : memref<?x?xi32>
    memref.store %y, %out[%i] : memref<4xi32>
    memref.dealloc %m : memref<?x?xi32>
  }
  return
}

// CHECK-LABEL: func.func @used_in_a_later_block(
// CHECK-NEXT: memref.alloc
// CHECK: memref.load
// CHECK-NEXT: memref.dealloc
func.func @used_in_a_later_block(%x: i32) -> i32 {
  cf.br ^later
^later:
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %y = memref.load %m[] : memref<i32>
  memref.dealloc %m : memref<i32>
  return %y : i32
}

func.func @not_hoisted(%n: index, %c: i1, %other: memref<i32>) {
  // expected-decline {{a size has no bound}}
  %unbounded = memref.alloc(%n) : memref<?xi32>
  scf.forall (%t) in (2) {
    // expected-decline {{a buffer of their own}}
    %own = memref.alloc() : memref<i32>
  }
  %either = scf.if %c -> memref<i32> {
    // expected-decline {{may be passed on}}
    %m = memref.alloc() : memref<i32>
    scf.yield %m : memref<i32>
  } else {
    scf.yield %other : memref<i32>
  }
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.iree.hoist_static_alloc %op : (!op) -> ()
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @through_a_buffer(
// CHECK-NOT: memref
// CHECK: return %arg1
func.func @through_a_buffer(%a: vector<2xi32>, %b: vector<2xi32>, %pad: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<2xi32>
  vector.transfer_write %a, %m[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
  vector.transfer_write %b, %m[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
  %r = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<2xi32>, vector<2xi32>
  return %r : vector<2xi32>
}

// CHECK-LABEL: func.func @overwritten_in_part(
// CHECK: vector.transfer_read
func.func @overwritten_in_part(%a: vector<2xi32>, %pad: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<2xi32>
  vector.transfer_write %a, %m[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
  memref.store %pad, %m[%c0] : memref<2xi32>
  %r = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<2xi32>, vector<2xi32>
  return %r : vector<2xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.memref.erase_dead_alloc_and_stores %op : (!op) -> ()
    transform.yield
  }
}

// -----

!shared = memref<16xf32, #gpu.address_space<workgroup>>
// CHECK-LABEL: func.func @copies(
// CHECK: %[[A:.+]] = nvgpu.device_async_copy {{.+}}, 4 : memref<16xf32> to
// CHECK-NEXT: %[[B:.+]] = nvgpu.device_async_copy
// CHECK-NEXT: nvgpu.device_async_create_group %[[A]], %[[B]]
// CHECK-NEXT: nvgpu.device_async_wait
// CHECK-NOT: nvgpu
func.func @copies(%in: memref<16xf32>, %v: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %tile = memref.alloc() : !shared
  %a = vector.load %in[%c0] : memref<16xf32>, vector<4xf32>
  vector.store %a, %tile[%c4] : !shared, vector<4xf32>
  vector.store %a, %tile[%c0] : !shared, vector<4xf32>
  // expected-decline {{contiguous and aligned}}
  vector.store %a, %tile[%c1] : !shared, vector<4xf32>
  %b = vector.load %in[%c0] : memref<16xf32>, vector<3xf32>
  // expected-decline {{4, 8 or 16 bytes}}
  vector.store %b, %tile[%c0] : !shared, vector<3xf32>
  vector.store %v, %in[%c0] : memref<16xf32>, vector<4xf32>
  // expected-decline {{since that may last have changed}}
  vector.store %a, %tile[%c0] : !shared, vector<4xf32>
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.iree.create_async_groups %op : (!op) -> ()
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @barriers(
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: memref.load
// CHECK-NEXT: memref.load
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: memref.store
func.func @barriers(%m: memref<i32>) {
  // expected-decline {{one side of it is not known}}
  gpu.barrier
  %a = memref.load %m[] : memref<i32>
  %b = memref.load %m[] : memref<i32>
  gpu.barrier
  // expected-decline {{may conflict}}
  gpu.barrier
  memref.store %a, %m[] : memref<i32>
  gpu.barrier
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %same = transform.iree.eliminate_gpu_barriers %op : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @flattened(
// CHECK: scf.forall (%[[ID:.+]]) in (6)
// CHECK-NEXT: affine.delinearize_index %[[ID]] into (2, 3)
// CHECK: mapping = [#gpu.thread<linear_dim_0>]
func.func @flattened(%m: memref<2x3xindex>) {
  scf.forall (%i, %j) in (2, 3) {
    memref.store %j, %m[%i, %j] : memref<2x3xindex>
  } {mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]}
  return
}

func.func @not_flattened() {
  // expected-decline {{not mapped to threads or warps}}
  scf.forall (%i) in (2) {
  }
  // expected-decline {{from 0 in steps of 1}}
  scf.forall (%i) = (0) to (4) step (2) {
  } {mapping = [#gpu.thread<linear_dim_0>]}
  // expected-decline {{not an 'scf.forall'}}
  %other = arith.constant 0 : index
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["scf.forall", "arith.constant"]} in %root : (!op) -> !op
      %flat = transform.iree.flatten_forall_mapping %op : (!op) -> !op
    }
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @copied(
// CHECK: %[[COPY:.+]] = linalg.copy ins(%arg0
// CHECK: return %[[COPY]]
func.func @copied(%t: tensor<?xf32>) -> tensor<?xf32> {
  return %t : tensor<?xf32>
}

func.func @scalar(%x: f32) -> f32 {
  // expected-decline {{no tensor as operand 0}}
  return %x : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["func.return"]} in %root : (!op) -> !op
      %copy = transform.iree.copy_tensor_operand %op [0] : (!op) -> !op
    }
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @interchanged(
// CHECK-NOT: scf.if
// CHECK: scf.forall
// CHECK-NEXT: tensor.extract_slice
// CHECK-NEXT: scf.for {{.+}} -> (tensor<2xi32>)
func.func @interchanged(%x: tensor<4x2xi32>, %n: index) -> tensor<4x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %trips = arith.andi %n, %c3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%all = %x) -> tensor<4x2xi32> {
    %next = scf.forall (%t) in (4) shared_outs(%out = %all) -> tensor<4x2xi32> {
      %row = tensor.extract_slice %out[%t, 0] [1, 2] [1, 1] : tensor<4x2xi32> to tensor<2xi32>
      %twice = arith.addi %row, %row : tensor<2xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %twice into %out[%t, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<4x2xi32>
      }
    }
    scf.yield %next : tensor<4x2xi32>
  }
  return %r : tensor<4x2xi32>
}

// CHECK-LABEL: func.func @maybe_no_trips(
// CHECK: scf.if
// CHECK-NEXT: scf.forall
func.func @maybe_no_trips(%x: tensor<4x2xi32>, %n: index) -> tensor<4x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %trips = arith.andi %n, %c3 : index
  %r = scf.for %i = %c0 to %trips step %c1 iter_args(%all = %x) -> tensor<4x2xi32> {
    %next = scf.forall (%t) in (4) shared_outs(%out = %all) -> tensor<4x2xi32> {
      %row = tensor.extract_slice %out[%t, 0] [1, 2] [1, 1] : tensor<4x2xi32> to tensor<2xi32>
      %twice = arith.addi %row, %row : tensor<2xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %twice into %out[%t, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<4x2xi32>
      }
    }
    scf.yield %next : tensor<4x2xi32>
  }
  return %r : tensor<4x2xi32>
}

func.func @other_init(%x: tensor<4x2xi32>, %n: index) -> tensor<4x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %trips = arith.andi %n, %c3 : index
  // expected-decline {{just pass one tensor}}
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%all = %x) -> tensor<4x2xi32> {
    %next = scf.forall (%t) in (4) shared_outs(%out = %x) -> tensor<4x2xi32> {
      %row = tensor.extract_slice %out[%t, 0] [1, 2] [1, 1] : tensor<4x2xi32> to tensor<2xi32>
      %twice = arith.addi %row, %row : tensor<2xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %twice into %out[%t, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<4x2xi32>
      }
    }
    scf.yield %next : tensor<4x2xi32>
  }
  return %r : tensor<4x2xi32>
}

func.func @printing(%x: tensor<4x2xi32>, %n: index) -> tensor<4x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %trips = arith.andi %n, %c3 : index
  // expected-decline {{has effects}}
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%all = %x) -> tensor<4x2xi32> {
    vector.print %i : index
    %next = scf.forall (%t) in (4) shared_outs(%out = %all) -> tensor<4x2xi32> {
      %row = tensor.extract_slice %out[%t, 0] [1, 2] [1, 1] : tensor<4x2xi32> to tensor<2xi32>
      %twice = arith.addi %row, %row : tensor<2xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %twice into %out[%t, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<4x2xi32>
      }
    }
    scf.yield %next : tensor<4x2xi32>
  }
  return %r : tensor<4x2xi32>
}

func.func @moving_tile(%x: tensor<4x2xi32>, %n: index) -> tensor<4x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %trips = arith.andi %n, %c3 : index
  // expected-decline {{the same on each trip}}
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%all = %x) -> tensor<4x2xi32> {
    %next = scf.forall (%t) in (4) shared_outs(%out = %all) -> tensor<4x2xi32> {
      %at = arith.xori %t, %i : index
      %row = tensor.extract_slice %out[%at, 0] [1, 2] [1, 1] : tensor<4x2xi32> to tensor<2xi32>
      %twice = arith.addi %row, %row : tensor<2xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %twice into %out[%at, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<4x2xi32>
      }
    }
    scf.yield %next : tensor<4x2xi32>
  }
  return %r : tensor<4x2xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.iree.hoist_forall_from_for
    } : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @rows(
// CHECK: scf.forall {{.+}} -> (tensor<8xi32>)
// CHECK-NOT: _shape
// CHECK: tensor.parallel_insert_slice {{.+}} : tensor<2xi32> into tensor<8xi32>
// CHECK: tensor.expand_shape
func.func @rows(%x: tensor<2xi32>, %all: tensor<4x2xi32>) -> tensor<4x2xi32> {
  %r = scf.forall (%t) in (4) shared_outs(%out = %all) -> tensor<4x2xi32> {
    %old = tensor.extract_slice %out[%t, 0] [1, 2] [1, 1] : tensor<4x2xi32> to tensor<1x2xi32>
    %flat = tensor.collapse_shape %old [[0, 1]] : tensor<1x2xi32> into tensor<2xi32>
    %sum = arith.addi %flat, %x : tensor<2xi32>
    %new = tensor.expand_shape %sum [[0, 1]] output_shape [1, 2] : tensor<2xi32> into tensor<1x2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%t, 0] [1, 2] [1, 1] : tensor<1x2xi32> into tensor<4x2xi32>
    }
  }
  return %r : tensor<4x2xi32>
}

func.func @columns(%x: tensor<4xi32>, %all: tensor<4x2xi32>) -> tensor<4x2xi32> {
  // expected-decline {{lie together once it is collapsed}}
  %r = scf.forall (%t) in (2) shared_outs(%out = %all) -> tensor<4x2xi32> {
    %old = tensor.extract_slice %out[0, %t] [4, 1] [1, 1] : tensor<4x2xi32> to tensor<4x1xi32>
    %flat = tensor.collapse_shape %old [[0, 1]] : tensor<4x1xi32> into tensor<4xi32>
    %sum = arith.addi %flat, %x : tensor<4xi32>
    %new = tensor.expand_shape %sum [[0, 1]] output_shape [4, 1] : tensor<4xi32> into tensor<4x1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[0, %t] [4, 1] [1, 1] : tensor<4x1xi32> into tensor<4x2xi32>
    }
  }
  return %r : tensor<4x2xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.iree.collapse_forall_dest
    } : !op
    transform.yield
  }
}
