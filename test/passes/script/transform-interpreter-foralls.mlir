// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

!all = tensor<8xi32>
!tile = tensor<2xi32>

// The ops that give the tile's place go before the new inner loop, and the others into it.
func.func @computed_place(%x: !all, %n: index) -> !all {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%all = %x) -> !all {
    %trip = arith.index_cast %i : index to i32
    %next = scf.forall (%t) in (2) shared_outs(%out = %all) -> !all {
      %scaled = arith.muli %t, %c3 : index
      %at = arith.addi %scaled, %scaled : index
      %old = tensor.extract_slice %out[%at] [2] [1] : !all to !tile
      %new = tensor.insert %trip into %old[%c1] : !tile
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %new into %out[%at] [2] [1] : !tile into !all
      }
    } {kept, mapping = [#gpu.thread<x>]}
    scf.yield %next : !all
  }
  return %r : !all
}
// CHECK-LABEL: func.func @computed_place(
//  CHECK-SAME:     %[[X:.+]]: tensor<8xi32>,
//       CHECK:   scf.forall (%[[T:.+]]) in (2) shared_outs(%[[OUT:.+]] = %[[X]])
//  CHECK-NEXT:     %[[SCALED:.+]] = arith.muli %[[T]],
//  CHECK-NEXT:     %[[AT:.+]] = arith.addi %[[SCALED]], %[[SCALED]]
//  CHECK-NEXT:     %[[FIRST:.+]] = tensor.extract_slice %[[OUT]][%[[AT]]] [2] [1]
//  CHECK-NEXT:     %[[LAST:.+]] = scf.for %[[I:[^ ]+]] = {{.+}} iter_args(%[[OLD:.+]] = %[[FIRST]])
//  CHECK-NEXT:       %[[TRIP:.+]] = arith.index_cast %[[I]]
//  CHECK-NEXT:       %[[NEW:.+]] = tensor.insert %[[TRIP]] into %[[OLD]]
//  CHECK-NEXT:       scf.yield %[[NEW]]
//       CHECK:       tensor.parallel_insert_slice %[[LAST]] into %[[OUT]][%[[AT]]] [2] [1]
//       CHECK:   } {kept, mapping = [#gpu.thread<x>]}

func.func @reads_the_whole_init(%x: !all, %tile: !tile, %n: index, %c: i1) -> !all {
  %c1 = arith.constant 1 : index
  // expected-decline {{just pass one tensor}}
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%all = %x) -> !all {
    %next = scf.forall (%t) in (1) shared_outs(%out = %all) -> !all {
      %old = tensor.extract_slice %all[6] [2] [1] : !all to !tile
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %old into %out[%t] [2] [1] : !tile into !all
      }
    }
    scf.yield %next : !all
  }
  return %r : !all
}

func.func @uses_the_result(%x: !all, %tile: !tile, %n: index, %c: i1) -> !all {
  %c1 = arith.constant 1 : index
  // expected-decline {{just pass one tensor}}
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%all = %x) -> !all {
    %next = scf.forall (%t) in (1) shared_outs(%out = %all) -> !all {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile into %out[%t] [2] [1] : !tile into !all
      }
    }
    %first = tensor.extract %next[%c1] : !all
    vector.print %first : i32
    scf.yield %next : !all
  }
  return %r : !all
}

func.func @two_writes(%x: !all, %tile: !tile, %n: index, %c: i1) -> !all {
  %c1 = arith.constant 1 : index
  // expected-decline {{has effects}}
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%all = %x) -> !all {
    %next = scf.forall (%t) in (1) shared_outs(%out = %all) -> !all {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile into %out[%t] [2] [1] : !tile into !all
        tensor.parallel_insert_slice %tile into %out[6] [2] [1] : !tile into !all
      }
    }
    scf.yield %next : !all
  }
  return %r : !all
}

func.func @reads_another_tile(%x: !all, %tile: !tile, %n: index, %c: i1) -> !all {
  %c1 = arith.constant 1 : index
  // expected-decline {{doesn't keep to one tile}}
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%all = %x) -> !all {
    %next = scf.forall (%t) in (1) shared_outs(%out = %all) -> !all {
      %own = tensor.extract_slice %out[%t] [2] [1] : !all to !tile
      %other = tensor.extract_slice %out[6] [2] [1] : !all to !tile
      %sum = arith.addi %own, %other : !tile
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %sum into %out[%t] [2] [1] : !tile into !all
      }
    }
    scf.yield %next : !all
  }
  return %r : !all
}

// The read is of the same element, but drops the axis.
func.func @reads_another_type(%x: !all, %tile: !tile, %n: index, %c: i1) -> !all {
  %c1 = arith.constant 1 : index
  // expected-decline {{doesn't keep to one tile}}
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%all = %x) -> !all {
    %next = scf.forall (%t) in (1) shared_outs(%out = %all) -> !all {
      %old = tensor.extract_slice %out[%t] [1] [1] : !all to tensor<i32>
      %value = tensor.extract %old[] : tensor<i32>
      %twice = arith.addi %value, %value : i32
      %new = tensor.from_elements %twice : tensor<1xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %new into %out[%t] [1] [1] : tensor<1xi32> into !all
      }
    }
    scf.yield %next : !all
  }
  return %r : !all
}

func.func @reads_an_element(%x: !all, %tile: !tile, %n: index, %c: i1) -> !all {
  %c1 = arith.constant 1 : index
  // expected-decline {{doesn't keep to one tile}}
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%all = %x) -> !all {
    %next = scf.forall (%t) in (1) shared_outs(%out = %all) -> !all {
      %value = tensor.extract %out[%c1] : !all
      %new = tensor.splat %value : !tile
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %new into %out[%t] [2] [1] : !tile into !all
      }
    }
    scf.yield %next : !all
  }
  return %r : !all
}

func.func @writes_itself(%x: !all, %tile: !tile, %n: index, %c: i1) -> !all {
  %c1 = arith.constant 1 : index
  // expected-decline {{doesn't keep to one tile}}
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%all = %x) -> !all {
    %next = scf.forall (%t) in (1) shared_outs(%out = %all) -> !all {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %out into %out[0] [8] [1] : !all into !all
      }
    }
    scf.yield %next : !all
  }
  return %r : !all
}

// A branch may use the trip's number without having it as an operand.
func.func @place_from_a_branch(%x: !all, %tile: !tile, %n: index, %c: i1) -> !all {
  %c1 = arith.constant 1 : index
  // expected-decline {{doesn't keep to one tile}}
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%all = %x) -> !all {
    %next = scf.forall (%t) in (1) shared_outs(%out = %all) -> !all {
      %at = scf.if %c -> index {
        %odd = arith.andi %i, %c1 : index
        scf.yield %odd : index
      } else {
        scf.yield %t : index
      }
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile into %out[%at] [2] [1] : !tile into !all
      }
    }
    scf.yield %next : !all
  }
  return %r : !all
}

func.func @more_threads_each_trip(%x: !all, %tile: !tile, %n: index, %c: i1) -> !all {
  %c1 = arith.constant 1 : index
  // expected-decline {{doesn't keep to one tile}}
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%all = %x) -> !all {
    %next = scf.forall (%t) in (%i) shared_outs(%out = %all) -> !all {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile into %out[%t] [2] [4] : !tile into !all
      }
    }
    scf.yield %next : !all
  }
  return %r : !all
}

func.func @other_init(%x: !all, %tile: !tile, %n: index) -> !all {
  %c1 = arith.constant 1 : index
  %fresh = arith.addi %x, %x : !all
  // expected-decline {{just pass one tensor}}
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%all = %x) -> !all {
    %next = scf.forall (%t) in (1) shared_outs(%out = %fresh) -> !all {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile into %out[%t] [2] [1] : !tile into !all
      }
    }
    scf.yield %next : !all
  }
  return %r : !all
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.iree.hoist_forall_from_for
    } : !op
    transform.yield
  }
}

// -----

// Whole rows lie together. A group of one axis keeps its offset.
func.func @rows_of_a_batch(%x: tensor<1x4xi32>, %all: tensor<1x4x2xi32>) -> tensor<1x4x2xi32> {
  %r = scf.forall (%t) = (0) to (4) step (2) shared_outs(%out = %all) -> tensor<1x4x2xi32> {
    %new = tensor.expand_shape %x [[0], [1, 2]] output_shape [1, 2, 2] : tensor<1x4xi32> into tensor<1x2x2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[0, %t, 0] [1, 2, 2] [1, 1, 1] : tensor<1x2x2xi32> into tensor<1x4x2xi32>
    }
  } {kept}
  return %r : tensor<1x4x2xi32>
}
// CHECK-LABEL: func.func @rows_of_a_batch(
//  CHECK-SAME:     %[[X:.+]]: tensor<1x4xi32>,
//       CHECK:   scf.forall (%[[T:.+]]) = (0) to (4) step (2)
//  CHECK-NEXT:     %[[AT:.+]] = affine.linearize_index disjoint [%[[T]], %{{.+}}] by (4, 2)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[X]] into %{{.+}}[0, %[[AT]]] [1, 4] [1, 1]
//       CHECK:   } {kept}

// What a tile leaves out of a later group doesn't matter to an earlier one.
func.func @part_of_the_last_axis(%x: tensor<4x1xi32>, %all: tensor<2x2x3xi32>) -> tensor<2x2x3xi32> {
  %r = scf.forall (%t) in (3) shared_outs(%out = %all) -> tensor<2x2x3xi32> {
    %new = tensor.expand_shape %x [[0, 1], [2]] output_shape [2, 2, 1] : tensor<4x1xi32> into tensor<2x2x1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[0, 0, %t] [2, 2, 1] [1, 1, 1] : tensor<2x2x1xi32> into tensor<2x2x3xi32>
    }
  }
  return %r : tensor<2x2x3xi32>
}
// CHECK-LABEL: func.func @part_of_the_last_axis(
//       CHECK:   tensor.parallel_insert_slice {{.+}} [4, 1] [1, 1] : tensor<4x1xi32> into tensor<4x3xi32>

// A part of one row lies together too.
func.func @part_of_a_row(%x: tensor<2xi32>, %all: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = scf.forall (%t) in (2) shared_outs(%out = %all) -> tensor<2x3xi32> {
    %new = tensor.expand_shape %x [[0, 1]] output_shape [1, 2] : tensor<2xi32> into tensor<1x2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%t, 1] [1, 2] [1, 1] : tensor<1x2xi32> into tensor<2x3xi32>
    }
  }
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func.func @part_of_a_row(
//       CHECK:   tensor.parallel_insert_slice {{.+}} [2] [1] : tensor<2xi32> into tensor<6xi32>

func.func @two_tiles(%x: tensor<2xi32>, %all: tensor<2x2xi32>) -> tensor<2x2xi32> {
  // expected-decline {{lie together once it is collapsed}}
  %r = scf.forall (%t) in (1) shared_outs(%out = %all) -> tensor<2x2xi32> {
    %new = tensor.expand_shape %x [[0, 1]] output_shape [1, 2] : tensor<2xi32> into tensor<1x2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%t, 0] [1, 2] [1, 1] : tensor<1x2xi32> into tensor<2x2xi32>
      tensor.parallel_insert_slice %new into %out[1, 0] [1, 2] [1, 1] : tensor<1x2xi32> into tensor<2x2xi32>
    }
  }
  return %r : tensor<2x2xi32>
}

func.func @one_group_apart(%x: tensor<1x4xi32>, %all: tensor<1x2x3xi32>, %n: index) -> tensor<1x2x3xi32> {
  // expected-decline {{lie together once it is collapsed}}
  %r = scf.forall (%t) in (1) shared_outs(%out = %all) -> tensor<1x2x3xi32> {
    %new = tensor.expand_shape %x [[0], [1, 2]] output_shape [1, 2, 2] : tensor<1x4xi32> into tensor<1x2x2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%t, 0, 0] [1, 2, 2] [1, 1, 1] : tensor<1x2x2xi32> into tensor<1x2x3xi32>
    }
  }
  return %r : tensor<1x2x3xi32>
}

func.func @strided_row(%x: tensor<2xi32>, %all: tensor<2x4xi32>, %n: index) -> tensor<2x4xi32> {
  // expected-decline {{lie together once it is collapsed}}
  %r = scf.forall (%t) in (1) shared_outs(%out = %all) -> tensor<2x4xi32> {
    %new = tensor.expand_shape %x [[0, 1]] output_shape [1, 2] : tensor<2xi32> into tensor<1x2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%t, 0] [1, 2] [1, 2] : tensor<1x2xi32> into tensor<2x4xi32>
    }
  }
  return %r : tensor<2x4xi32>
}

func.func @dropped_axis(%x: tensor<4xi32>, %all: tensor<2x2x1xi32>, %n: index) -> tensor<2x2x1xi32> {
  // expected-decline {{lie together once it is collapsed}}
  %r = scf.forall (%t) in (1) shared_outs(%out = %all) -> tensor<2x2x1xi32> {
    %new = tensor.expand_shape %x [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%t, 0, 0] [2, 2, 1] [1, 1, 1] : tensor<2x2xi32> into tensor<2x2x1xi32>
    }
  }
  return %r : tensor<2x2x1xi32>
}

func.func @dynamic_tile(%x: tensor<?xi32>, %all: tensor<4x2xi32>, %n: index) -> tensor<4x2xi32> {
  // expected-decline {{lie together once it is collapsed}}
  %r = scf.forall (%t) in (1) shared_outs(%out = %all) -> tensor<4x2xi32> {
    %new = tensor.expand_shape %x [[0, 1]] output_shape [%n, 2] : tensor<?xi32> into tensor<?x2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%t, 0] [%n, 2] [1, 1] : tensor<?x2xi32> into tensor<4x2xi32>
    }
  }
  return %r : tensor<4x2xi32>
}

func.func @dynamic_whole(%x: tensor<2xi32>, %all: tensor<?x2xi32>, %n: index) -> tensor<?x2xi32> {
  // expected-decline {{lie together once it is collapsed}}
  %r = scf.forall (%t) in (1) shared_outs(%out = %all) -> tensor<?x2xi32> {
    %new = tensor.expand_shape %x [[0, 1]] output_shape [1, 2] : tensor<2xi32> into tensor<1x2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%t, 0] [1, 2] [1, 1] : tensor<1x2xi32> into tensor<?x2xi32>
    }
  }
  return %r : tensor<?x2xi32>
}

func.func @empty_whole(%x: tensor<0xi32>, %all: tensor<0x2xi32>, %n: index) -> tensor<0x2xi32> {
  // expected-decline {{lie together once it is collapsed}}
  %r = scf.forall (%t) in (1) shared_outs(%out = %all) -> tensor<0x2xi32> {
    %new = tensor.expand_shape %x [[0, 1]] output_shape [0, 2] : tensor<0xi32> into tensor<0x2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%t, 0] [0, 2] [1, 1] : tensor<0x2xi32> into tensor<0x2xi32>
    }
  }
  return %r : tensor<0x2xi32>
}

func.func @from_no_axes(%x: tensor<i32>, %all: tensor<2xi32>, %n: index) -> tensor<2xi32> {
  // expected-decline {{lie together once it is collapsed}}
  %r = scf.forall (%t) in (1) shared_outs(%out = %all) -> tensor<2xi32> {
    %new = tensor.expand_shape %x [] output_shape [1] : tensor<i32> into tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%t] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %r : tensor<2xi32>
}

func.func @element_read(%x: tensor<2xi32>, %all: tensor<2x2xi32>, %n: index) -> tensor<2x2xi32> {
  // expected-decline {{lie together once it is collapsed}}
  %r = scf.forall (%t) in (1) shared_outs(%out = %all) -> tensor<2x2xi32> {
    %new = tensor.expand_shape %x [[0, 1]] output_shape [1, 2] : tensor<2xi32> into tensor<1x2xi32>
    %old = tensor.extract %out[%t, %t] : tensor<2x2xi32>
    vector.print %old : i32
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%t, 0] [1, 2] [1, 1] : tensor<1x2xi32> into tensor<2x2xi32>
    }
  }
  return %r : tensor<2x2xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.iree.collapse_forall_dest
    } : !op
    transform.yield
  }
}

// -----

// A size below 0 counts as 0, and no size of the basis may be 0.
func.func @flattened_sizes(%m: memref<4x1xi32>, %x: i32, %n: index) {
  %c3 = arith.constant 3 : index
  %rows = arith.remsi %n, %c3 : index
  scf.forall (%i, %j) in (%rows, 1) {
    memref.store %x, %m[%i, %j] : memref<4x1xi32>
  } {mapping = [#gpu.warp<y>, #gpu.warp<x>]}
  scf.forall (%i, %j) in (4, 0) {
    memref.store %x, %m[%i, %j] : memref<4x1xi32>
  } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  return
}
//       CHECK: #[[$AT_LEAST_0:.+]] = affine_map<()[s0] -> (s0, 0)>
// CHECK-LABEL: func.func @flattened_sizes(
//       CHECK:   %[[ROWS:.+]] = affine.max #[[$AT_LEAST_0]]
//       CHECK:   scf.forall (%[[ID:.+]]) in (%[[ROWS]])
//  CHECK-NEXT:     affine.delinearize_index %[[ID]] into (%[[ROWS]], 1)
//       CHECK:   } {mapping = [#gpu.warp<linear_dim_0>]}
//       CHECK:   scf.forall (%[[NONE:.+]]) in (0)
//  CHECK-NEXT:     affine.delinearize_index %[[NONE]] into (4, 1)
//       CHECK:   } {mapping = [#gpu.thread<linear_dim_0>]}

func.func @not_flattened() {
  // expected-decline {{not mapped to threads or warps}}
  scf.forall (%i, %j) in (2, 2) {
  } {mapping = [#gpu.block<y>, #gpu.block<x>]}
  // expected-decline {{doesn't count from 0 in steps of 1}}
  scf.forall (%i, %j) = (0, 1) to (2, 2) step (1, 1) {
  } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  // expected-decline {{doesn't count from 0 in steps of 1}}
  scf.forall (%i, %j) = (0, 0) to (2, 2) step (1, 2) {
  } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loops = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    transform.sequence %loops : !op failures(suppress) {
    ^bb0(%each: !op):
      %flat = transform.iree.flatten_forall_mapping %each : (!op) -> !op
    }
    transform.yield
  }
}
