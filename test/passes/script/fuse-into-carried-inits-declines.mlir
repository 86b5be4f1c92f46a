// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --transform-interpreter --drop-schedule

// A trip that reads what another wrote would get the fill's value in its place.

func.func @overlapping_tiles(%x: tensor<5xf32>, %v: f32) -> tensor<5xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{the loops come back to a tile of that init}}
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<5xf32>) -> tensor<5xf32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<5xf32>) {
    %old = tensor.extract_slice %acc[%i] [3] [1] : tensor<5xf32> to tensor<3xf32>
    %new = linalg.negf ins(%old : tensor<3xf32>) outs(%old : tensor<3xf32>) -> tensor<3xf32>
    %next = tensor.insert_slice %new into %acc[%i] [3] [1] : tensor<3xf32> into tensor<5xf32>
    scf.yield %next : tensor<5xf32>
  }
  return %r : tensor<5xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @each_tile_twice(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{the loops come back to a tile of that init}}
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %half = affine.apply affine_map<()[i] -> (i floordiv 2)>()[%i]
    %old = tensor.extract_slice %acc[%half] [1] [1] : tensor<4xf32> to tensor<1xf32>
    %new = linalg.negf ins(%old : tensor<1xf32>) outs(%old : tensor<1xf32>) -> tensor<1xf32>
    %next = tensor.insert_slice %new into %acc[%half] [1] [1] : tensor<1xf32> into tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @dynamic_step_may_be_short(%x: tensor<6xf32>, %v: f32, %any: tensor<?xf32>) -> tensor<6xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %length = tensor.dim %any, %c0 : tensor<?xf32>
  %n = affine.min affine_map<()[n] -> (n, 2)>()[%length]
  %step = affine.apply affine_map<()[n] -> (n + 1)>()[%n]
  // expected-decline {{the loops come back to a tile of that init}}
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<6xf32>) -> tensor<6xf32>
  %r = scf.for %i = %c0 to %c4 step %step iter_args(%acc = %filled) -> (tensor<6xf32>) {
    %old = tensor.extract_slice %acc[%i] [2] [1] : tensor<6xf32> to tensor<2xf32>
    %new = linalg.negf ins(%old : tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %new into %acc[%i] [2] [1] : tensor<2xf32> into tensor<6xf32>
    scf.yield %next : tensor<6xf32>
  }
  return %r : tensor<6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @unbounded_tiles(%x: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  // expected-decline {{the loops come back to a tile of that init}}
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c2 iter_args(%acc = %filled) -> (tensor<?xf32>) {
    %size = affine.apply affine_map<()[n, i] -> (n - i)>()[%n, %i]
    %old = tensor.extract_slice %acc[%i] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    %new = linalg.negf ins(%old : tensor<?xf32>) outs(%old : tensor<?xf32>) -> tensor<?xf32>
    %next = tensor.insert_slice %new into %acc[%i] [%size] [1] : tensor<?xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @start_varies(%x: tensor<6xf32>, %v: f32) -> tensor<6xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{the loops come back to a tile of that init}}
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<6xf32>) -> tensor<6xf32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<6xf32>) {
    %back = arith.subi %c0, %i : index
    %start = affine.apply affine_map<()[i, back] -> (i + back)>()[%i, %back]
    %old = tensor.extract_slice %acc[%start] [2] [1] : tensor<6xf32> to tensor<2xf32>
    %new = linalg.negf ins(%old : tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %new into %acc[%start] [2] [1] : tensor<2xf32> into tensor<6xf32>
    scf.yield %next : tensor<6xf32>
  }
  return %r : tensor<6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @writes_the_next_tile(%x: tensor<6xf32>, %v: f32) -> tensor<6xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{the loops come back to a tile of that init}}
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<6xf32>) -> tensor<6xf32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<6xf32>) {
    %ahead = affine.apply affine_map<()[i] -> (i + 2)>()[%i]
    %old = tensor.extract_slice %acc[%i] [2] [1] : tensor<6xf32> to tensor<2xf32>
    %new = linalg.negf ins(%old : tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %new into %acc[%ahead] [2] [1] : tensor<2xf32> into tensor<6xf32>
    scf.yield %next : tensor<6xf32>
  }
  return %r : tensor<6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @changes_all_of_it(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{the loops come back to a tile of that init}}
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %old = tensor.extract_slice %acc[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %new = linalg.negf ins(%old : tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %new into %acc[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    %all = linalg.negf ins(%next : tensor<4xf32>) outs(%next : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %all : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @carries_another_tensor(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{the loops come back to a tile of that init}}
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %old = tensor.extract_slice %acc[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %new = linalg.negf ins(%old : tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %new into %acc[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    scf.yield %x : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @reads_all_of_it(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{the loops come back to a tile of that init}}
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %old = tensor.extract_slice %acc[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %last = tensor.extract %acc[%c3] : tensor<4xf32>
    %new = linalg.fill ins(%last : f32) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %new into %acc[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @never_writes(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{the loops come back to a tile of that init}}
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %old = tensor.extract_slice %acc[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    scf.yield %acc : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @inserts_it_elsewhere(%x: tensor<4xf32>, %y: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{the loops come back to a tile of that init}}
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c4 step %c4 iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %old = tensor.extract_slice %acc[%i] [4] [1] : tensor<4xf32> to tensor<4xf32>
    %next = tensor.insert_slice %acc into %y[%i] [4] [1] : tensor<4xf32> into tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @outer_loop_changes_all_of_it(%x: tensor<2x2xf32>, %v: f32) -> tensor<2x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  // expected-decline {{the loops come back to a tile of that init}}
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%rows = %filled) -> (tensor<2x2xf32>) {
    %all = linalg.negf ins(%rows : tensor<2x2xf32>) outs(%rows : tensor<2x2xf32>) -> tensor<2x2xf32>
    %row = scf.for %j = %c0 to %c2 step %c1 iter_args(%acc = %rows) -> (tensor<2x2xf32>) {
      %old = tensor.extract_slice %acc[%i, %j] [1, 1] [1, 1] : tensor<2x2xf32> to tensor<1x1xf32>
      %new = linalg.negf ins(%old : tensor<1x1xf32>) outs(%old : tensor<1x1xf32>) -> tensor<1x1xf32>
      %next = tensor.insert_slice %new into %acc[%i, %j] [1, 1] [1, 1] : tensor<1x1xf32> into tensor<2x2xf32>
      scf.yield %next : tensor<2x2xf32>
    }
    scf.yield %all : tensor<2x2xf32>
  } {outer}
  return %r : tensor<2x2xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %outer = transform.structured.match attributes {outer} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %fill into %outer : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @two_loops_along_an_axis(%x: tensor<3xf32>, %v: f32) -> tensor<3xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  // expected-decline {{the loops come back to a tile of that init}}
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%rows = %filled) -> (tensor<3xf32>) {
    %row = scf.for %j = %c0 to %c2 step %c1 iter_args(%acc = %rows) -> (tensor<3xf32>) {
      %start = affine.apply affine_map<()[i, j] -> (i + j)>()[%i, %j]
      %old = tensor.extract_slice %acc[%start] [1] [1] : tensor<3xf32> to tensor<1xf32>
      %new = linalg.negf ins(%old : tensor<1xf32>) outs(%old : tensor<1xf32>) -> tensor<1xf32>
      %next = tensor.insert_slice %new into %acc[%start] [1] [1] : tensor<1xf32> into tensor<3xf32>
      scf.yield %next : tensor<3xf32>
    }
    scf.yield %row : tensor<3xf32>
  } {outer}
  return %r : tensor<3xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %outer = transform.structured.match attributes {outer} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %fill into %outer : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @threads_never_write(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  // expected-decline {{the loops come back to a tile of that init}}
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.forall (%i) in (4) shared_outs(%acc = %filled) -> (tensor<4xf32>) {
    %old = tensor.extract_slice %acc[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
    %next = tensor.insert_slice %old into %acc[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %forall = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %fill into %forall : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @outer_loop_reads_it_too(%x: tensor<2x2xf32>, %v: f32) -> tensor<2x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  // expected-decline {{the loops come back to a tile of that init}}
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%rows = %filled) -> (tensor<2x2xf32>) {
    %corner = tensor.extract %rows[%c1, %c1] : tensor<2x2xf32>
    %row = scf.for %j = %c0 to %c2 step %c1 iter_args(%acc = %rows) -> (tensor<2x2xf32>) {
      %old = tensor.extract_slice %acc[%i, %j] [1, 1] [1, 1] : tensor<2x2xf32> to tensor<1x1xf32>
      %new = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
          ins(%old, %corner : tensor<1x1xf32>, f32) outs(%old : tensor<1x1xf32>) {
      ^bb0(%in: f32, %in1: f32, %out: f32):
        %term = arith.subf %in, %in1 : f32
        linalg.yield %term : f32
      } -> tensor<1x1xf32>
      %next = tensor.insert_slice %new into %acc[%i, %j] [1, 1] [1, 1] : tensor<1x1xf32> into tensor<2x2xf32>
      scf.yield %next : tensor<2x2xf32>
    }
    scf.yield %row : tensor<2x2xf32>
  } {outer}
  return %r : tensor<2x2xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %outer = transform.structured.match attributes {outer} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %fill into %outer : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @goes_round_twice(%x: tensor<2xf32>, %v: f32) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{the loops come back to a tile of that init}}
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%acc = %filled) -> (tensor<2xf32>) {
    %start = affine.apply affine_map<()[i] -> (i - (i floordiv 2) * 2)>()[%i]
    %old = tensor.extract_slice %acc[%start] [1] [1] : tensor<2xf32> to tensor<1xf32>
    %new = linalg.negf ins(%old : tensor<1xf32>) outs(%old : tensor<1xf32>) -> tensor<1xf32>
    %next = tensor.insert_slice %new into %acc[%start] [1] [1] : tensor<1xf32> into tensor<2xf32>
    scf.yield %next : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}
