// RUN: tensorc-opt --split-input-file --transform-interpreter --drop-schedule --mlir-print-local-scope %s | filecheck %s

// structured.hoist_pad makes the padded tiles of all trips ahead of the loops.

// The tile of a trip is found from the start of the loop. The slice goes with the pad.
func.func @loop_from_two(%x: tensor<8xf32>, %value: f32, %init: tensor<3xf32>) -> tensor<3xf32> {
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %r = scf.for %i = %c2 to %c6 step %c2 iter_args(%carried = %init) -> tensor<3xf32> {
    %tile = tensor.extract_slice %x[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %padded = tensor.pad %tile low[0] high[1] {
    ^bb0(%p0: index):
      tensor.yield %value : f32
    } : tensor<2xf32> to tensor<3xf32>
    %next = linalg.add ins(%padded, %carried : tensor<3xf32>, tensor<3xf32>) outs(%carried : tensor<3xf32>) -> tensor<3xf32>
    scf.yield %next : tensor<3xf32>
  }
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @loop_from_two(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<8xf32>, %{{[^:]+}}: f32, %[[INIT:[^:]+]]: tensor<3xf32>
//       CHECK:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x3xf32>
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG3:.+]] = %{{[^ ]+}} to %{{[^ ]+}} step %{{[^ ]+}} iter_args(%[[ARG4:.+]] =
//  CHECK-SAME:       %[[EMPTY]]) -> (tensor<2x3xf32>)
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][%[[ARG3]]] [2] [1] : tensor<8xf32> to tensor<2xf32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE]] low[0] high[1]
//       CHECK:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 ceildiv 2 - 1)>()[%[[ARG3]]]
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[PADDED]] into %[[ARG4]][%[[APPLY]], 0] [1, 3] [1, 1]
//  CHECK-SAME:       : tensor<3xf32> into tensor<2x3xf32>
//  CHECK-NEXT:   scf.yield %[[INSERTED_SLICE]] : tensor<2x3xf32>
//       CHECK:   scf.for %[[ARG3_2:.+]] = %{{[^ ]+}} to %{{[^ ]+}} step %{{[^ ]+}} iter_args(%[[ARG4_2:.+]] =
//  CHECK-SAME:       %[[INIT]]) -> (tensor<3xf32>)
//  CHECK-NEXT:   %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> (s0 ceildiv 2 - 1)>()[%[[ARG3_2]]]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[FOR]][%[[APPLY_2]], 0] [1, 3] [1, 1]
//  CHECK-SAME:       : tensor<2x3xf32> to tensor<3xf32>
//  CHECK-NEXT:   linalg.elementwise <add> ins(%[[EXTRACTED_SLICE_2]], %[[ARG4_2]] : tensor<3xf32>, tensor<3xf32>) outs(%[[ARG4_2]]
//  CHECK-SAME:       : tensor<3xf32>) -> tensor<3xf32>

func.func @loop_that_never_runs(%x: tensor<8xf32>, %value: f32, %init: tensor<3xf32>) -> tensor<3xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c4 to %c0 step %c2 iter_args(%carried = %init) -> tensor<3xf32> {
    %tile = tensor.extract_slice %x[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %padded = tensor.pad %tile low[0] high[1] {
    ^bb0(%p0: index):
      tensor.yield %value : f32
    } : tensor<2xf32> to tensor<3xf32>
    %next = linalg.add ins(%padded, %carried : tensor<3xf32>, tensor<3xf32>) outs(%carried : tensor<3xf32>) -> tensor<3xf32>
    scf.yield %next : tensor<3xf32>
  }
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @loop_that_never_runs(
//       CHECK:   tensor.empty() : tensor<0x3xf32>

func.func @offset_from_memory(%x: tensor<8xf32>, %value: f32, %init: tensor<3xf32>, %offsets: memref<4xindex>) -> tensor<3xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%carried = %init) -> tensor<3xf32> {
    %at = memref.load %offsets[%i] : memref<4xindex>
    %tile = tensor.extract_slice %x[%at] [2] [1] : tensor<8xf32> to tensor<2xf32>
    // expected-decline {{depends on more than the loops' positions}}
    %padded = tensor.pad %tile low[0] high[1] {
    ^bb0(%p0: index):
      tensor.yield %value : f32
    } : tensor<2xf32> to tensor<3xf32>
    %next = linalg.add ins(%padded, %carried : tensor<3xf32>, tensor<3xf32>) outs(%carried : tensor<3xf32>) -> tensor<3xf32>
    scf.yield %next : tensor<3xf32>
  }
  return %r : tensor<3xf32>
}

func.func @offset_from_a_region(%x: tensor<8xf32>, %value: f32, %init: tensor<3xf32>) -> tensor<3xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%carried = %init) -> tensor<3xf32> {
    %at = scf.execute_region -> index {
      scf.yield %i : index
    }
    %tile = tensor.extract_slice %x[%at] [2] [1] : tensor<8xf32> to tensor<2xf32>
    // expected-decline {{depends on more than the loops' positions}}
    %padded = tensor.pad %tile low[0] high[1] {
    ^bb0(%p0: index):
      tensor.yield %value : f32
    } : tensor<2xf32> to tensor<3xf32>
    %next = linalg.add ins(%padded, %carried : tensor<3xf32>, tensor<3xf32>) outs(%carried : tensor<3xf32>) -> tensor<3xf32>
    scf.yield %next : tensor<3xf32>
  }
  return %r : tensor<3xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        %hoisted = transform.structured.hoist_pad %op by 1 loops : (!op) -> !op
      }
    }
    transform.yield
  }
}

// -----
// The inner loop has its bound from outside both.
func.func @two_loops(%x: tensor<8xf32>, %value: f32, %init: tensor<3xf32>, %bits: i2) -> tensor<3xf32> {
  %n = arith.index_castui %bits : i2 to index
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %j = %c0 to %c4 step %c2 iter_args(%outer = %init) -> tensor<3xf32> {
    %inner = scf.for %i = %c0 to %n step %c2 iter_args(%carried = %outer) -> tensor<3xf32> {
      %at = affine.apply affine_map<(i, j) -> (i + j)>(%i, %j)
      %tile = tensor.extract_slice %x[%at] [2] [1] : tensor<8xf32> to tensor<2xf32>
      %padded = tensor.pad %tile low[0] high[1] {
      ^bb0(%p0: index):
        tensor.yield %value : f32
      } : tensor<2xf32> to tensor<3xf32>
      %next = linalg.add ins(%padded, %carried : tensor<3xf32>, tensor<3xf32>) outs(%carried : tensor<3xf32>) -> tensor<3xf32>
      scf.yield %next : tensor<3xf32>
    }
    scf.yield %inner : tensor<3xf32>
  }
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @two_loops(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<8xf32>, %{{[^:]+}}: f32, %[[INIT:[^:]+]]: tensor<3xf32>
//       CHECK:   affine.apply affine_map<()[s0] -> (s0 ceildiv 2)>()[%{{[^ ]+}}]
//  CHECK-NEXT:   %[[MAX:.+]] = affine.max affine_map<()[s0] -> (s0 ceildiv 2, 0)>()[%{{[^ ]+}}]
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[MAX]]) : tensor<2x?x3xf32>
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG4:.+]] = %{{[^ ]+}} to %{{[^ ]+}} step %{{[^ ]+}} iter_args(%[[ARG5:.+]] =
//  CHECK-SAME:       %[[EMPTY]]) -> (tensor<2x?x3xf32>)
//  CHECK-NEXT:   scf.for %[[ARG6:.+]] = %{{[^ ]+}} to %{{[^ ]+}} step %{{[^ ]+}} iter_args(%[[ARG7:.+]] =
//  CHECK-SAME:       %[[ARG5]]) -> (tensor<2x?x3xf32>)
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%[[ARG6]], %[[ARG4]])
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][%[[APPLY]]] [2] [1] : tensor<8xf32> to tensor<2xf32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE]] low[0] high[1]
//       CHECK:   %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> (s0 ceildiv 2)>()[%[[ARG4]]]
//  CHECK-NEXT:   %[[APPLY_3:.+]] = affine.apply affine_map<()[s0] -> (s0 ceildiv 2)>()[%[[ARG6]]]
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[PADDED]] into %[[ARG7]][%[[APPLY_2]],
//  CHECK-SAME:       %[[APPLY_3]], 0] [1, 1, 3] [1, 1, 1] : tensor<3xf32> into tensor<2x?x3xf32>
//  CHECK-NEXT:   scf.yield %[[INSERTED_SLICE]] : tensor<2x?x3xf32>
//       CHECK:   scf.for %[[ARG4_2:.+]] = %{{[^ ]+}} to %{{[^ ]+}} step %{{[^ ]+}} iter_args(%[[ARG5_2:.+]] =
//  CHECK-SAME:       %[[INIT]]) -> (tensor<3xf32>)
//  CHECK-NEXT:   scf.for %[[ARG6_2:.+]] = %{{[^ ]+}} to %{{[^ ]+}} step %{{[^ ]+}} iter_args(%[[ARG7_2:.+]] =
//  CHECK-SAME:       %[[ARG5_2]]) -> (tensor<3xf32>)
//  CHECK-NEXT:   %[[APPLY_4:.+]] = affine.apply affine_map<()[s0] -> (s0 ceildiv 2)>()[%[[ARG4_2]]]
//  CHECK-NEXT:   %[[APPLY_5:.+]] = affine.apply affine_map<()[s0] -> (s0 ceildiv 2)>()[%[[ARG6_2]]]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[FOR]][%[[APPLY_4]], %[[APPLY_5]], 0] [1, 1, 3] [1, 1, 1]
//  CHECK-SAME:       : tensor<2x?x3xf32> to tensor<3xf32>
//  CHECK-NEXT:   linalg.elementwise <add> ins(%[[EXTRACTED_SLICE_2]], %[[ARG7_2]] : tensor<3xf32>, tensor<3xf32>) outs(%[[ARG7_2]]
//  CHECK-SAME:       : tensor<3xf32>) -> tensor<3xf32>

func.func @one_loop_too_few(%x: tensor<8xf32>, %value: f32, %init: tensor<3xf32>) -> tensor<3xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%carried = %init) -> tensor<3xf32> {
    %tile = tensor.extract_slice %x[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    // expected-decline {{not directly inside 2}}
    %padded = tensor.pad %tile low[0] high[1] {
    ^bb0(%p0: index):
      tensor.yield %value : f32
    } : tensor<2xf32> to tensor<3xf32>
    %next = linalg.add ins(%padded, %carried : tensor<3xf32>, tensor<3xf32>) outs(%carried : tensor<3xf32>) -> tensor<3xf32>
    scf.yield %next : tensor<3xf32>
  }
  return %r : tensor<3xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        %hoisted = transform.structured.hoist_pad %op by 2 loops : (!op) -> !op
      }
    }
    transform.yield
  }
}

// -----
func.func @no_loops(%x: tensor<8xf32>, %value: f32, %init: tensor<3xf32>) -> tensor<3xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%carried = %init) -> tensor<3xf32> {
    %tile = tensor.extract_slice %x[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    // expected-decline {{not directly inside 0}}
    %padded = tensor.pad %tile low[0] high[1] {
    ^bb0(%p0: index):
      tensor.yield %value : f32
    } : tensor<2xf32> to tensor<3xf32>
    %next = linalg.add ins(%padded, %carried : tensor<3xf32>, tensor<3xf32>) outs(%carried : tensor<3xf32>) -> tensor<3xf32>
    scf.yield %next : tensor<3xf32>
  }
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @no_loops(
//  CHECK-SAME:     %{{[^:]+}}: tensor<8xf32>, %{{[^:]+}}: f32, %[[INIT:[^:]+]]: tensor<3xf32>
//       CHECK:   scf.for %{{[^ ]+}} = %{{[^ ]+}} to %{{[^ ]+}} step %{{[^ ]+}} iter_args(%{{[^ ]+}} = %[[INIT]]) -> (tensor<3xf32>)
//       CHECK:   tensor.pad %{{[^ ]+}} low[0] high[1]

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        %hoisted = transform.structured.hoist_pad %op by 0 loops : (!op) -> !op
      }
    }
    transform.yield
  }
}

// -----
func.func @not_a_pad(%x: tensor<3xf32>) -> tensor<2xf32> {
  // expected-decline {{expected a 'tensor.pad'}}
  %r = tensor.extract_slice %x[0] [2] [1] : tensor<3xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["tensor.extract_slice"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        %hoisted = transform.structured.hoist_pad %op by 1 loops : (!op) -> !op
      }
    }
    transform.yield
  }
}
