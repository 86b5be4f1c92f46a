// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

func.func @rows(%a: tensor<5x3xi32>, %b: tensor<3x2xi32>, %c: tensor<5x2xi32>) -> tensor<5x2xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x3xi32>, tensor<3x2xi32>) outs(%c : tensor<5x2xi32>) -> tensor<5x2xi32>
  return %r : tensor<5x2xi32>
}
// CHECK-LABEL: func.func @rows(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<5x3xi32>, %[[B:[a-z0-9_]+]]: tensor<3x2xi32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: tensor<5x2xi32>) -> tensor<5x2xi32> {
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[A]][0, 0] [2, 3] [1, 1]
//  CHECK-SAME:       : tensor<5x3xi32> to tensor<2x3xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[B]][0, 0] [3, 2] [1, 1]
//  CHECK-SAME:       : tensor<3x2xi32> to tensor<3x2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[C]][0, 0] [2, 2] [1, 1]
//  CHECK-SAME:       : tensor<5x2xi32> to tensor<2x2xi32>
//  CHECK-NEXT:   %[[MATMUL:.+]] = linalg.matmul ins(%[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_1]] : tensor<2x3xi32>,
//  CHECK-SAME:       tensor<3x2xi32>) outs(%[[EXTRACTED_SLICE_2]] : tensor<2x2xi32>) -> tensor<2x2xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[MATMUL]] into %[[C]][0, 0] [2, 2] [1, 1]
//  CHECK-SAME:       : tensor<2x2xi32> into tensor<5x2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_3:.+]] = tensor.extract_slice %[[A]][2, 0] [3, 3] [1, 1]
//  CHECK-SAME:       : tensor<5x3xi32> to tensor<3x3xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_4:.+]] = tensor.extract_slice %[[B]][0, 0] [3, 2] [1, 1]
//  CHECK-SAME:       : tensor<3x2xi32> to tensor<3x2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_5:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][2, 0] [3, 2] [1, 1]
//  CHECK-SAME:       : tensor<5x2xi32> to tensor<3x2xi32>
//  CHECK-NEXT:   %[[MATMUL_1:.+]] = linalg.matmul {second} ins(%[[EXTRACTED_SLICE_3]], %[[EXTRACTED_SLICE_4]]
//  CHECK-SAME:       : tensor<3x3xi32>, tensor<3x2xi32>) outs(%[[EXTRACTED_SLICE_5]] : tensor<3x2xi32>)
//  CHECK-SAME:       -> tensor<3x2xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[MATMUL_1]] into %[[INSERTED_SLICE]][2, 0] [3,
//  CHECK-SAME:       2] [1, 1] : tensor<3x2xi32> into tensor<5x2xi32>
//  CHECK-NEXT:   return %[[INSERTED_SLICE_1]] : tensor<5x2xi32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %parts = transform.structured.split %op after 2 {dimension = 0} : !op
    %first, %second = transform.split_handle %parts : (!op) -> (!op, !op)
    transform.annotate %second "second" : !op
    transform.yield
  }
}

// -----

func.func @dynamic(%a: tensor<?x3xi32>, %b: tensor<3x2xi32>, %c: tensor<?x2xi32>) -> tensor<?x2xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x3xi32>, tensor<3x2xi32>) outs(%c : tensor<?x2xi32>) -> tensor<?x2xi32>
  return %r : tensor<?x2xi32>
}
//       CHECK: #[[$MAP:.+]] = affine_map<()[s0] -> (2, s0)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<()[s0, s1] -> (s0 - s1)>
// CHECK-LABEL: func.func @dynamic(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<?x3xi32>, %[[B:[a-z0-9_]+]]: tensor<3x2xi32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: tensor<?x2xi32>) -> tensor<?x2xi32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[C]], %[[C0]] : tensor<?x2xi32>
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min #[[$MAP]]()[%[[DIM]]]
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply #[[$MAP1]]()[%[[DIM]], %[[MIN]]]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[A]][0, 0] [%[[MIN]], 3] [1, 1]
//  CHECK-SAME:       : tensor<?x3xi32> to tensor<?x3xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[B]][0, 0] [3, 2] [1, 1]
//  CHECK-SAME:       : tensor<3x2xi32> to tensor<3x2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[C]][0, 0] [%[[MIN]], 2] [1, 1]
//  CHECK-SAME:       : tensor<?x2xi32> to tensor<?x2xi32>
//  CHECK-NEXT:   %[[MATMUL:.+]] = linalg.matmul ins(%[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_1]] : tensor<?x3xi32>,
//  CHECK-SAME:       tensor<3x2xi32>) outs(%[[EXTRACTED_SLICE_2]] : tensor<?x2xi32>) -> tensor<?x2xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[MATMUL]] into %[[C]][0, 0] [%[[MIN]], 2] [1, 1]
//  CHECK-SAME:       : tensor<?x2xi32> into tensor<?x2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_3:.+]] = tensor.extract_slice %[[A]][%[[MIN]], 0] [%[[APPLY]], 3] [1, 1]
//  CHECK-SAME:       : tensor<?x3xi32> to tensor<?x3xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_4:.+]] = tensor.extract_slice %[[B]][0, 0] [3, 2] [1, 1]
//  CHECK-SAME:       : tensor<3x2xi32> to tensor<3x2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_5:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][%[[MIN]], 0] [%[[APPLY]],
//  CHECK-SAME:       2] [1, 1] : tensor<?x2xi32> to tensor<?x2xi32>
//  CHECK-NEXT:   %[[MATMUL_1:.+]] = linalg.matmul ins(%[[EXTRACTED_SLICE_3]], %[[EXTRACTED_SLICE_4]]
//  CHECK-SAME:       : tensor<?x3xi32>, tensor<3x2xi32>) outs(%[[EXTRACTED_SLICE_5]] : tensor<?x2xi32>)
//  CHECK-SAME:       -> tensor<?x2xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[MATMUL_1]] into %[[INSERTED_SLICE]][%[[MIN]],
//  CHECK-SAME:       0] [%[[APPLY]], 2] [1, 1] : tensor<?x2xi32> into tensor<?x2xi32>
//  CHECK-NEXT:   return %[[INSERTED_SLICE_1]] : tensor<?x2xi32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %parts = transform.structured.split %op after 2 {dimension = 0} : !op
    transform.yield
  }
}

// -----

func.func @sum(%a: tensor<5x3xi32>, %b: tensor<3x2xi32>, %c: tensor<5x2xi32>) -> tensor<5x2xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x3xi32>, tensor<3x2xi32>) outs(%c : tensor<5x2xi32>) -> tensor<5x2xi32>
  return %r : tensor<5x2xi32>
}
// CHECK-LABEL: func.func @sum(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<5x3xi32>, %[[B:[a-z0-9_]+]]: tensor<3x2xi32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: tensor<5x2xi32>) -> tensor<5x2xi32> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[A]][0, 0] [5, 1] [1, 1]
//  CHECK-SAME:       : tensor<5x3xi32> to tensor<5x1xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[B]][0, 0] [1, 2] [1, 1]
//  CHECK-SAME:       : tensor<3x2xi32> to tensor<1x2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[C]][0, 0] [5, 2] [1, 1]
//  CHECK-SAME:       : tensor<5x2xi32> to tensor<5x2xi32>
//  CHECK-NEXT:   %[[MATMUL:.+]] = linalg.matmul ins(%[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_1]] : tensor<5x1xi32>,
//  CHECK-SAME:       tensor<1x2xi32>) outs(%[[EXTRACTED_SLICE_2]] : tensor<5x2xi32>) -> tensor<5x2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_3:.+]] = tensor.extract_slice %[[A]][0, 1] [5, 2] [1, 1]
//  CHECK-SAME:       : tensor<5x3xi32> to tensor<5x2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_4:.+]] = tensor.extract_slice %[[B]][1, 0] [2, 2] [1, 1]
//  CHECK-SAME:       : tensor<3x2xi32> to tensor<2x2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_5:.+]] = tensor.extract_slice %[[MATMUL]][0, 0] [5, 2] [1, 1]
//  CHECK-SAME:       : tensor<5x2xi32> to tensor<5x2xi32>
//  CHECK-NEXT:   %[[MATMUL_1:.+]] = linalg.matmul ins(%[[EXTRACTED_SLICE_3]], %[[EXTRACTED_SLICE_4]]
//  CHECK-SAME:       : tensor<5x2xi32>, tensor<2x2xi32>) outs(%[[EXTRACTED_SLICE_5]] : tensor<5x2xi32>)
//  CHECK-SAME:       -> tensor<5x2xi32>
//  CHECK-NEXT:   return %[[MATMUL_1]] : tensor<5x2xi32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %one = transform.param.constant 1 : i64 -> !transform.param<i64>
    %parts = transform.structured.split %op after %one {dimension = 2} : !op, !transform.param<i64>
    transform.yield
  }
}

// -----

func.func @nothing_left(%a: tensor<5x3xi32>, %b: tensor<3x2xi32>, %c: tensor<5x2xi32>) -> tensor<5x2xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x3xi32>, tensor<3x2xi32>) outs(%c : tensor<5x2xi32>) -> tensor<5x2xi32>
  return %r : tensor<5x2xi32>
}
// CHECK-LABEL: func.func @nothing_left(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<5x3xi32>, %[[B:[a-z0-9_]+]]: tensor<3x2xi32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: tensor<5x2xi32>) -> tensor<5x2xi32> {
//  CHECK-NEXT:   %[[MATMUL:.+]] = linalg.matmul ins(%[[A]], %[[B]] : tensor<5x3xi32>, tensor<3x2xi32>) outs(%[[C]]
//  CHECK-SAME:       : tensor<5x2xi32>) -> tensor<5x2xi32>
//  CHECK-NEXT:   return %[[MATMUL]] : tensor<5x2xi32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %parts = transform.structured.split %op after 5 {dimension = 0} : !op
    transform.yield
  }
}

// -----

func.func @ordered(%a: tensor<2x3xi32>, %c: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<2x3xi32>) outs(%c : tensor<i32>) {
  ^bb0(%x: i32, %out: i32):
    %y = arith.subi %x, %out : i32
    linalg.yield %y : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d0, d1)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1) -> ()>
// CHECK-LABEL: func.func @ordered(
//  CHECK-SAME:     %[[A:.+]]: tensor<2x3xi32>, %[[C:.+]]: tensor<i32>) -> tensor<i32> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[A]][0, 0] [1, 3] [1, 1]
//  CHECK-SAME:       : tensor<2x3xi32> to tensor<1x3xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP1]]],
//  CHECK-SAME:       iterator_types = ["reduction", "reduction"]} ins(%[[EXTRACTED_SLICE]] : tensor<1x3xi32>)
//  CHECK-SAME:       outs(%[[C]] : tensor<i32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i32, %[[OUT:.+]]: i32):
//  CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[IN]], %[[OUT]] : i32
//  CHECK-NEXT:     linalg.yield %[[SUBI]] : i32
//  CHECK-NEXT:   } -> tensor<i32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[A]][1, 0] [1, 3] [1, 1]
//  CHECK-SAME:       : tensor<2x3xi32> to tensor<1x3xi32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP1]]],
//  CHECK-SAME:       iterator_types = ["reduction", "reduction"]} ins(%[[EXTRACTED_SLICE_1]] : tensor<1x3xi32>)
//  CHECK-SAME:       outs(%[[GENERIC]] : tensor<i32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:.+]]: i32, %[[OUT_1:.+]]: i32):
//  CHECK-NEXT:     %[[SUBI_1:.+]] = arith.subi %[[IN_1]], %[[OUT_1]] : i32
//  CHECK-NEXT:     linalg.yield %[[SUBI_1]] : i32
//  CHECK-NEXT:   } -> tensor<i32>
//  CHECK-NEXT:   return %[[GENERIC_1]] : tensor<i32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %parts = transform.structured.split %op after 1 {dimension = 0} : !op
    transform.yield
  }
}

// -----

func.func @static(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %r = scf.for %i = %c1 to %c7 step %c2 iter_args(%x = %a) -> index {
    %two = arith.constant 2 : index
    %s = scf.for %j = %c0 to %two step %c1 iter_args(%y = %x) -> index {
      %z = affine.apply affine_map<(y, i, j) -> (y * 3 + i * 5 + j)>(%y, %i, %j)
      scf.yield %z : index
    }
    scf.yield %s : index
  }
  return %r : index
}
//       CHECK: #[[$MAP:.+]] = affine_map<()[s0] -> (s0 * 2 + 1)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1, d2) -> (d0 * 3 + d1 * 5 + d2)>
//  CHECK-NEXT: #[[$MAP2:.+]] = affine_map<()[s0] -> (s0 - 2)>
//  CHECK-NEXT: #[[$MAP3:.+]] = affine_map<()[s0] -> (s0 - 2, 0)>
//  CHECK-NEXT: #[[$MAP4:.+]] = affine_map<()[s0] -> ((s0 - 7) ceildiv 2)>
//  CHECK-NEXT: #[[$MAP5:.+]] = affine_map<()[s0] -> ((s0 - 7) ceildiv 2, 0)>
//  CHECK-NEXT: #[[$MAP6:.+]] = affine_map<()[s0, s1] -> (s0 * s1)>
//  CHECK-NEXT: #[[$MAP7:.+]] = affine_map<()[s0] -> (s0 + 2)>
//  CHECK-NEXT: #[[$MAP8:.+]] = affine_map<()[s0] -> (s0 * 2 + 7)>
// CHECK-LABEL: func.func @static(
//  CHECK-SAME:     %[[A:.+]]: index) -> index {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C7:.+]] = arith.constant 7 : index
//  CHECK-NEXT:   %[[C2_1:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[C2_2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C0_1:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C6:.+]] = arith.constant 6 : index
//  CHECK-NEXT:   %[[C1_1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG1:[a-z0-9_]+]] = %[[C0_1]] to %[[C6]] step %[[C1_1]]
//  CHECK-SAME:       iter_args(%[[ARG2:[a-z0-9_]+]] = %[[A]]) -> (index) {
//  CHECK-NEXT:     %[[DELINEARIZE_INDEX:.+]]:2 = affine.delinearize_index %[[ARG1]] into (3, 2) : index, index
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply #[[$MAP]]()[%[[DELINEARIZE_INDEX]]#0]
//  CHECK-NEXT:     %[[APPLY_1:.+]] = affine.apply #[[$MAP1]](%[[ARG2]], %[[APPLY]], %[[DELINEARIZE_INDEX]]#1)
//  CHECK-NEXT:     scf.yield %[[APPLY_1]] : index
//  CHECK-NEXT:   } {merged}
//  CHECK-NEXT:   return %[[FOR]] : index
//  CHECK-NEXT: }

func.func @dynamic(%a: index, %m: index, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %r = scf.for %i = %c2 to %m step %c1 iter_args(%x = %a) -> index {
    %s = scf.for %j = %c7 to %n step %c2 iter_args(%y = %x) -> index {
      %z = affine.apply affine_map<(y, i, j) -> (y * 3 + i * 5 + j)>(%y, %i, %j)
      scf.yield %z : index
    }
    scf.yield %s : index
  }
  return %r : index
}
// CHECK-LABEL: func.func @dynamic(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: index, %[[M:[a-z0-9_]+]]: index, %[[N:[a-z0-9_]+]]: index) -> index {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C7:.+]] = arith.constant 7 : index
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply #[[$MAP2]]()[%[[M]]]
//  CHECK-NEXT:   %[[MAX:.+]] = affine.max #[[$MAP3]]()[%[[M]]]
//  CHECK-NEXT:   %[[APPLY_1:.+]] = affine.apply #[[$MAP4]]()[%[[N]]]
//  CHECK-NEXT:   %[[MAX_1:.+]] = affine.max #[[$MAP5]]()[%[[N]]]
//  CHECK-NEXT:   %[[APPLY_2:.+]] = affine.apply #[[$MAP6]]()[%[[MAX]], %[[MAX_1]]]
//  CHECK-NEXT:   %[[C0_1:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1_1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG3:[a-z0-9_]+]] = %[[C0_1]] to %[[APPLY_2]] step %[[C1_1]]
//  CHECK-SAME:       iter_args(%[[ARG4:[a-z0-9_]+]] = %[[A]]) -> (index) {
//  CHECK-NEXT:     %[[DELINEARIZE_INDEX:.+]]:2 = affine.delinearize_index %[[ARG3]] into (%[[MAX]], %[[MAX_1]])
//  CHECK-SAME:         : index, index
//  CHECK-NEXT:     %[[APPLY_3:.+]] = affine.apply #[[$MAP7]]()[%[[DELINEARIZE_INDEX]]#0]
//  CHECK-NEXT:     %[[APPLY_4:.+]] = affine.apply #[[$MAP8]]()[%[[DELINEARIZE_INDEX]]#1]
//  CHECK-NEXT:     %[[APPLY_5:.+]] = affine.apply #[[$MAP1]](%[[ARG4]], %[[APPLY_3]], %[[APPLY_4]])
//  CHECK-NEXT:     scf.yield %[[APPLY_5]] : index
//  CHECK-NEXT:   } {merged}
//  CHECK-NEXT:   return %[[FOR]] : index
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["affine.apply"]} in %root : (!op) -> !op
    %loop = transform.get_parent_op %op {op_name = "scf.for", nth_parent = 2} : (!op) -> !op
    %one = transform.loop.coalesce %loop : (!op) -> !op
    transform.annotate %one "merged" : !op
    transform.yield
  }
}

// -----

// Only the inner two have bounds that are known before them.
func.func @triangle(%a: memref<2x2x2xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %i to %c2 step %c1 {
      scf.for %k = %c0 to %c2 step %c1 {
        memref.store %j, %a[%i, %j, %k] : memref<2x2x2xindex>
      }
    }
  }
  return
}
//       CHECK: #[[$MAP:.+]] = affine_map<()[s0] -> (-s0 + 2)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<()[s0] -> (-s0 + 2, 0)>
//  CHECK-NEXT: #[[$MAP2:.+]] = affine_map<()[s0] -> (s0 * 2)>
//  CHECK-NEXT: #[[$MAP3:.+]] = affine_map<()[s0, s1] -> (s0 + s1)>
// CHECK-LABEL: func.func @triangle(
//  CHECK-SAME:     %[[A:.+]]: memref<2x2x2xindex>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   scf.for %[[ARG1:.+]] = %[[C0]] to %[[C2]] step %[[C1]] {
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply #[[$MAP]]()[%[[ARG1]]]
//  CHECK-NEXT:     %[[MAX:.+]] = affine.max #[[$MAP1]]()[%[[ARG1]]]
//  CHECK-NEXT:     %[[C2_1:.+]] = arith.constant 2 : index
//  CHECK-NEXT:     %[[APPLY_1:.+]] = affine.apply #[[$MAP2]]()[%[[MAX]]]
//  CHECK-NEXT:     %[[C0_1:.+]] = arith.constant 0 : index
//  CHECK-NEXT:     %[[C1_1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:     scf.for %[[ARG2:.+]] = %[[C0_1]] to %[[APPLY_1]] step %[[C1_1]] {
//  CHECK-NEXT:       %[[DELINEARIZE_INDEX:.+]]:2 = affine.delinearize_index %[[ARG2]] into (%[[MAX]], 2) : index,
//  CHECK-SAME:           index
//  CHECK-NEXT:       %[[APPLY_2:.+]] = affine.apply #[[$MAP3]]()[%[[ARG1]], %[[DELINEARIZE_INDEX]]#0]
//  CHECK-NEXT:       memref.store %[[APPLY_2]], %[[A]][%[[ARG1]], %[[APPLY_2]], %[[DELINEARIZE_INDEX]]#1]
//  CHECK-SAME:           : memref<2x2x2xindex>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["memref.store"]} in %root : (!op) -> !op
    %loop = transform.get_parent_op %op {nth_parent = 3} : (!op) -> !op
    %one = transform.loop.coalesce %loop : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @taken(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %r = scf.for %i = %c1 to %c7 step %c2 iter_args(%x = %a) -> index {
    %s = scf.for %j = %c0 to %c2 step %c1 iter_args(%y = %x) -> index {
      %z = affine.apply affine_map<(y, i, j) -> (y * 3 + i * 5 + j)>(%y, %i, %j)
      scf.yield %z : index
    }
    scf.yield %s : index
  }
  return %r : index
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0, d1, d2) -> (d0 * 3 + d1 * 5 + d2)>
// CHECK-LABEL: func.func @taken_0(
//  CHECK-SAME:     %[[ARG0:.+]]: index) -> index {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C7:.+]] = arith.constant 7 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG1:[a-z0-9_]+]] = %[[C1]] to %[[C7]] step %[[C2]]
//  CHECK-SAME:       iter_args(%[[ARG2:[a-z0-9_]+]] = %[[ARG0]]) -> (index) {
//  CHECK-NEXT:     %[[FOR_1:.+]] = scf.for %[[ARG3:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]]
//  CHECK-SAME:         iter_args(%[[ARG4:[a-z0-9_]+]] = %[[ARG2]]) -> (index) {
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply #[[$MAP]](%[[ARG4]], %[[ARG1]], %[[ARG3]])
//  CHECK-NEXT:       scf.yield %[[APPLY]] : index
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_1]] : index
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : index
//  CHECK-NEXT: }
// CHECK-LABEL: func.func @taken(
//  CHECK-SAME:     %[[A:.+]]: index) -> index {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C7:.+]] = arith.constant 7 : index
//  CHECK-NEXT:   %[[CALL:.+]] = call @taken_0(%[[A]]) {call} : (index) -> index
//  CHECK-NEXT:   return %[[CALL]] : index
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["affine.apply"]} in %root : (!op) -> !op
    %loop = transform.get_parent_op %op {op_name = "scf.for", nth_parent = 2} : (!op) -> !op
    %function, %call = transform.loop.outline %loop {func_name = "taken"} : (!op) -> (!op, !op)
    transform.annotate %call "call" : !op
    transform.yield
  }
}

// -----

func.func @beside_an_ordered_loop(%a: tensor<2x2xi32>, %c: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]}
      ins(%a : tensor<2x2xi32>) outs(%c : tensor<2xi32>) {
  ^bb0(%x: i32, %out: i32):
    %y = arith.subi %x, %out : i32
    linalg.yield %y : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d0, d1)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1) -> (d1)>
// CHECK-LABEL: func.func @beside_an_ordered_loop(
//  CHECK-SAME:     %[[A:.+]]: tensor<2x2xi32>, %[[C:.+]]: tensor<2xi32>) -> tensor<2xi32> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[A]][0, 0] [2, 1] [1, 1]
//  CHECK-SAME:       : tensor<2x2xi32> to tensor<2x1xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[C]][0] [1] [1]
//  CHECK-SAME:       : tensor<2xi32> to tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP1]]],
//  CHECK-SAME:       iterator_types = ["reduction", "parallel"]} ins(%[[EXTRACTED_SLICE]] : tensor<2x1xi32>)
//  CHECK-SAME:       outs(%[[EXTRACTED_SLICE_1]] : tensor<1xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i32, %[[OUT:.+]]: i32):
//  CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[IN]], %[[OUT]] : i32
//  CHECK-NEXT:     linalg.yield %[[SUBI]] : i32
//  CHECK-NEXT:   } -> tensor<1xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC]] into %[[C]][0] [1] [1]
//  CHECK-SAME:       : tensor<1xi32> into tensor<2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[A]][0, 1] [2, 1] [1, 1]
//  CHECK-SAME:       : tensor<2x2xi32> to tensor<2x1xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_3:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][1] [1] [1]
//  CHECK-SAME:       : tensor<2xi32> to tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP1]]],
//  CHECK-SAME:       iterator_types = ["reduction", "parallel"]} ins(%[[EXTRACTED_SLICE_2]] : tensor<2x1xi32>)
//  CHECK-SAME:       outs(%[[EXTRACTED_SLICE_3]] : tensor<1xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:.+]]: i32, %[[OUT_1:.+]]: i32):
//  CHECK-NEXT:     %[[SUBI_1:.+]] = arith.subi %[[IN_1]], %[[OUT_1]] : i32
//  CHECK-NEXT:     linalg.yield %[[SUBI_1]] : i32
//  CHECK-NEXT:   } -> tensor<1xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[GENERIC_1]] into %[[INSERTED_SLICE]][1] [1] [1]
//  CHECK-SAME:       : tensor<1xi32> into tensor<2xi32>
//  CHECK-NEXT:   return %[[INSERTED_SLICE_1]] : tensor<2xi32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %parts = transform.structured.split %op after 1 {dimension = 1} : !op
    transform.yield
  }
}
