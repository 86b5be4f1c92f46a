// RUN: tensorc-opt --split-input-file --transform-interpreter --drop-schedule --mlir-print-local-scope %s | filecheck %s

// The edges of structured.pack, pack_transpose, lower_pack, lower_unpack and split_reduction.

// The position in the packed loop is put together again, and the other is kept.
func.func @positions(%init: tensor<4x2xindex>) -> tensor<4x2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%init : tensor<4x2xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %at = arith.subi %i, %j : index
    linalg.yield %at : index
  } -> tensor<4x2xindex>
  return %r : tensor<4x2xindex>
}
// CHECK-LABEL: func @positions(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<4x2xindex>
//       CHECK:   %[[PACK:.+]] = linalg.pack %[[INIT]] inner_dims_pos = [0] inner_tiles = [2] into %{{[^ ]+}}
//  CHECK-SAME:       : tensor<4x2xindex> -> tensor<2x2x2xindex>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "parallel"]} outs(%[[PACK]] : tensor<2x2x2xindex>)
//       CHECK:   %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:   %[[INDEX_2:.+]] = linalg.index 2 : index
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 * 2 + s1)>()[%[[INDEX]], %[[INDEX_2]]]
//  CHECK-NEXT:   %[[INDEX_3:.+]] = linalg.index 1 : index
//  CHECK-NEXT:   arith.subi %[[APPLY]], %[[INDEX_3]] : index
//       CHECK:   linalg.unpack %[[GENERIC]] inner_dims_pos = [0] inner_tiles = [2] into %[[INIT]]
//  CHECK-SAME:       : tensor<2x2x2xindex> -> tensor<4x2xindex>

// The last tile may need padding.
func.func @unknown_extent(%x: tensor<?x2xf32>, %init: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<?x2xf32>) outs(%init : tensor<?x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
// CHECK-LABEL: func @unknown_extent(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<?x2xf32>, %[[INIT:[^:]+]]: tensor<?x2xf32>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f32
//       CHECK:   linalg.pack %[[X]] padding_value(%[[CST]] : f32) inner_dims_pos = [0] inner_tiles = [2] into %{{[^ ]+}}
//  CHECK-SAME:       : tensor<?x2xf32> -> tensor<?x2x2xf32>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant 0.000000e+00 : f32
//       CHECK:   linalg.pack %[[INIT]] padding_value(%[[CST_2]] : f32) inner_dims_pos = [0] inner_tiles = [2] into %{{[^ ]+}}
//  CHECK-SAME:       : tensor<?x2xf32> -> tensor<?x2x2xf32>
//       CHECK:   linalg.unpack %{{[^ ]+}} inner_dims_pos = [0] inner_tiles = [2] into %[[INIT]] : tensor<?x2x2xf32> -> tensor<?x2xf32>

func.func @empty_extent(%x: tensor<0x2xf32>, %init: tensor<0x2xf32>) -> tensor<0x2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<0x2xf32>) outs(%init : tensor<0x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<0x2xf32>
  return %r : tensor<0x2xf32>
}
// CHECK-LABEL: func @empty_extent(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<0x2xf32>, %[[INIT:[^:]+]]: tensor<0x2xf32>
//       CHECK:   linalg.pack %[[X]] inner_dims_pos = [0] inner_tiles = [2] into %{{[^ ]+}} : tensor<0x2xf32> -> tensor<0x2x2xf32>
//       CHECK:   linalg.pack %[[INIT]] inner_dims_pos = [0] inner_tiles = [2] into %{{[^ ]+}} : tensor<0x2xf32> -> tensor<0x2x2xf32>
//       CHECK:   linalg.unpack %{{[^ ]+}} inner_dims_pos = [0] inner_tiles = [2] into %[[INIT]] : tensor<0x2x2xf32> -> tensor<0x2xf32>

// Each result is unpacked into its own init.
func.func @two_results(%x: tensor<4x2xf32>, %a: tensor<4x2xf32>, %b: tensor<2x4xf32>) -> (tensor<4x2xf32>, tensor<2x4xf32>) {
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x2xf32>) outs(%a, %b : tensor<4x2xf32>, tensor<2x4xf32>) {
  ^bb0(%v: f32, %p: f32, %q: f32):
    %negated = arith.negf %v : f32
    linalg.yield %v, %negated : f32, f32
  } -> (tensor<4x2xf32>, tensor<2x4xf32>)
  return %r#0, %r#1 : tensor<4x2xf32>, tensor<2x4xf32>
}
// CHECK-LABEL: func @two_results(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<4x2xf32>, %[[A:[^:]+]]: tensor<4x2xf32>, %[[B:[^:]+]]: tensor<2x4xf32>
//       CHECK:   linalg.pack %[[X]] inner_dims_pos = [0] inner_tiles = [2] into %{{[^ ]+}} : tensor<4x2xf32> -> tensor<2x2x2xf32>
//       CHECK:   linalg.pack %[[A]] inner_dims_pos = [0] inner_tiles = [2] into %{{[^ ]+}} : tensor<4x2xf32> -> tensor<2x2x2xf32>
//       CHECK:   linalg.pack %[[B]] inner_dims_pos = [1] inner_tiles = [2] into %{{[^ ]+}} : tensor<2x4xf32> -> tensor<2x2x2xf32>
//       CHECK:   %[[UNPACK:.+]] = linalg.unpack %{{[^ ]+}}#0 inner_dims_pos = [0] inner_tiles = [2] into %[[A]]
//  CHECK-SAME:       : tensor<2x2x2xf32> -> tensor<4x2xf32>
//  CHECK-NEXT:   %[[UNPACK_2:.+]] = linalg.unpack %{{[^ ]+}}#1 inner_dims_pos = [1] inner_tiles = [2] into %[[B]]
//  CHECK-SAME:       : tensor<2x2x2xf32> -> tensor<2x4xf32>
//  CHECK-NEXT:   return %[[UNPACK]], %[[UNPACK_2]]

func.func @assertion_on_whole_tiles(%x: tensor<4x2xf32>, %init: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x2xf32>) outs(%init : tensor<4x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %fine = arith.cmpf ord, %v, %v : f32
    cf.assert %fine, "a NaN"
    linalg.yield %v : f32
  } -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @assertion_on_whole_tiles(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<4x2xf32>, %[[INIT:[^:]+]]: tensor<4x2xf32>
//       CHECK:   linalg.pack %[[X]] inner_dims_pos = [0] inner_tiles = [2] into %{{[^ ]+}} : tensor<4x2xf32> -> tensor<2x2x2xf32>
//       CHECK:   linalg.pack %[[INIT]] inner_dims_pos = [0] inner_tiles = [2] into %{{[^ ]+}} : tensor<4x2xf32> -> tensor<2x2x2xf32>
//       CHECK:   cf.assert %{{[^ ]+}}, "a NaN"
//       CHECK:   linalg.unpack %{{[^ ]+}} inner_dims_pos = [0] inner_tiles = [2] into %[[INIT]] : tensor<2x2x2xf32> -> tensor<4x2xf32>

func.func @assertion_on_padding(%x: tensor<3x2xf32>, %init: tensor<3x2xf32>) -> tensor<3x2xf32> {
  // expected-decline {{the body could fail}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3x2xf32>) outs(%init : tensor<3x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %fine = arith.cmpf ord, %v, %v : f32
    cf.assert %fine, "a NaN"
    linalg.yield %v : f32
  } -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// A sum may be taken in any order.
func.func @outer_reduction(%x: tensor<4x2xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(k, l) -> (k, l)>, affine_map<(k, l) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<4x2xf32>) outs(%init : tensor<f32>) {
  ^bb0(%v: f32, %total: f32):
    %next = arith.addf %total, %v : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @outer_reduction(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<4x2xf32>, %[[INIT:[^:]+]]: tensor<f32>
//       CHECK:   %[[PACK:.+]] = linalg.pack %[[X]] inner_dims_pos = [0] inner_tiles = [2] into %{{[^ ]+}}
//  CHECK-SAME:       : tensor<4x2xf32> -> tensor<2x2x2xf32>
//  CHECK-NEXT:   linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> ()>], iterator_types = ["reduction", "reduction", "reduction"]} ins(%[[PACK]]
//  CHECK-SAME:       : tensor<2x2x2xf32>) outs(%[[INIT]] : tensor<f32>)

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        %packed = transform.structured.pack %op packed_sizes = [2, 0] : (!op) -> !op
      }
    }
    transform.yield
  }
}

// -----
func.func @tiles_of_one(%x: tensor<2xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @tiles_of_one(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xf32>, %[[INIT:[^:]+]]: tensor<2xf32>
//       CHECK:   linalg.pack %[[X]] inner_dims_pos = [0] inner_tiles = [1] into %{{[^ ]+}} : tensor<2xf32> -> tensor<2x1xf32>
//       CHECK:   linalg.pack %[[INIT]] inner_dims_pos = [0] inner_tiles = [1] into %{{[^ ]+}} : tensor<2xf32> -> tensor<2x1xf32>
//       CHECK:   linalg.unpack %{{[^ ]+}} inner_dims_pos = [0] inner_tiles = [1] into %[[INIT]] : tensor<2x1xf32> -> tensor<2xf32>

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        %packed = transform.structured.pack %op packed_sizes = [1] : (!op) -> !op
      }
    }
    transform.yield
  }
}

// -----
func.func @tile_of_unknown_size(%x: tensor<4xf32>, %init: tensor<4xf32>, %bit: i1) -> tensor<4xf32> {
  %few = arith.index_castui %bit : i1 to index
  %size = affine.apply affine_map<(n) -> (n + 2)>(%few)
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @tile_of_unknown_size(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<4xf32>, %[[INIT:[^:]+]]: tensor<4xf32>
//       CHECK:   %[[APPLY:.+]] = affine.apply affine_map<(d0) -> (d0 + 2)>(%{{[^ ]+}})
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> (4 ceildiv (s0 + 2))>()[%{{[^ ]+}}]
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[APPLY_2]], %[[APPLY]]) : tensor<?x?xf32>
//  CHECK-NEXT:   %[[PACK:.+]] = linalg.pack %[[X]] padding_value(%[[CST]] : f32) inner_dims_pos = [0] inner_tiles = [%[[APPLY]]]
//  CHECK-SAME:       into %[[EMPTY]] : tensor<4xf32> -> tensor<?x?xf32>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[APPLY_3:.+]] = affine.apply affine_map<()[s0] -> (4 ceildiv (s0 + 2))>()[%{{[^ ]+}}]
//  CHECK-NEXT:   %[[EMPTY_2:.+]] = tensor.empty(%[[APPLY_3]], %[[APPLY]]) : tensor<?x?xf32>
//  CHECK-NEXT:   %[[PACK_2:.+]] = linalg.pack %[[INIT]] padding_value(%[[CST_2]]
//  CHECK-SAME:       : f32) inner_dims_pos = [0] inner_tiles = [%[[APPLY]]] into %[[EMPTY_2]] : tensor<4xf32> -> tensor<?x?xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[PACK]]
//  CHECK-SAME:       : tensor<?x?xf32>) outs(%[[PACK_2]] : tensor<?x?xf32>)
//       CHECK:   linalg.unpack %[[GENERIC]] inner_dims_pos = [0] inner_tiles = [%[[APPLY]]] into %[[INIT]]
//  CHECK-SAME:       : tensor<?x?xf32> -> tensor<4xf32>

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %size = transform.structured.match ops{["affine.apply"]} in %root : (!op) -> !op
    %packed = transform.structured.pack %op packed_sizes = [%size] : (!op, !op) -> !op
    transform.yield
  }
}

// -----
func.func @pack_a_slice(%x: tensor<3xf32>) -> tensor<2xf32> {
  // expected-decline {{expected a structured op on tensors}}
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
        %packed = transform.structured.pack %op packed_sizes = [2] : (!op) -> !op
      }
    }
    transform.yield
  }
}

// -----
// The old pack and op are gone, and the attributes stay.
func.func @outer_axes_only(%init: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %room = tensor.empty() : tensor<2x2x2xf32>
  %tiles = linalg.pack %init inner_dims_pos = [0] inner_tiles = [2] into %room : tensor<4x2xf32> -> tensor<2x2x2xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      outs(%tiles : tensor<2x2x2xf32>) attrs = {demo.note = 7 : i64} {
  ^bb0(%v: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<2x2x2xf32>
  %r = linalg.unpack %y inner_dims_pos = [0] inner_tiles = [2] into %init : tensor<2x2x2xf32> -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @outer_axes_only(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<4x2xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x2x2xf32>
//  CHECK-NEXT:   %[[PACK:.+]] = linalg.pack %[[INIT]] outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [2] into
//  CHECK-SAME:       %[[EMPTY]] : tensor<4x2xf32> -> tensor<2x2x2xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d1, d0, d2)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "parallel"]} outs(%[[PACK]] : tensor<2x2x2xf32>)
//  CHECK-SAME:       attrs =  {demo.note = 7 : i64}
//       CHECK:   %[[UNPACK:.+]] = linalg.unpack %[[GENERIC]] outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [2] into
//  CHECK-SAME:       %[[INIT]] : tensor<2x2x2xf32> -> tensor<4x2xf32>
//  CHECK-NEXT:   return %[[UNPACK]]

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %layout = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %new:3 = transform.structured.pack_transpose %layout with_compute_op(%op) outer_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    }
    transform.yield
  }
}

// -----
func.func @too_few_outer_axes(%init: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %room = tensor.empty() : tensor<2x2x2xf32>
  // expected-decline {{invalid outer_perm or inner_perm}}
  %tiles = linalg.pack %init inner_dims_pos = [0] inner_tiles = [2] into %room : tensor<4x2xf32> -> tensor<2x2x2xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      outs(%tiles : tensor<2x2x2xf32>) {
  ^bb0(%v: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<2x2x2xf32>
  %r = linalg.unpack %y inner_dims_pos = [0] inner_tiles = [2] into %init : tensor<2x2x2xf32> -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %layout = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %new:3 = transform.structured.pack_transpose %layout with_compute_op(%op) outer_perm = [0] : (!op, !op) -> (!op, !op, !op)
    }
    transform.yield
  }
}

// -----
func.func @pack_with_two_users(%init: tensor<4x2xf32>) -> (tensor<4x2xf32>, tensor<2x2x2xf32>) {
  %room = tensor.empty() : tensor<2x2x2xf32>
  // expected-decline {{not a pack with a single use}}
  %tiles = linalg.pack %init inner_dims_pos = [0] inner_tiles = [2] into %room : tensor<4x2xf32> -> tensor<2x2x2xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      outs(%tiles : tensor<2x2x2xf32>) {
  ^bb0(%v: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<2x2x2xf32>
  %r = linalg.unpack %y inner_dims_pos = [0] inner_tiles = [2] into %init : tensor<2x2x2xf32> -> tensor<4x2xf32>
  return %r, %tiles : tensor<4x2xf32>, tensor<2x2x2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %layout = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %new:3 = transform.structured.pack_transpose %layout with_compute_op(%op) outer_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    }
    transform.yield
  }
}

// -----
func.func @unpack_into_another_tensor(%init: tensor<4x2xf32>, %other: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %room = tensor.empty() : tensor<2x2x2xf32>
  // expected-decline {{a user other than its unpack}}
  %tiles = linalg.pack %init inner_dims_pos = [0] inner_tiles = [2] into %room : tensor<4x2xf32> -> tensor<2x2x2xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      outs(%tiles : tensor<2x2x2xf32>) {
  ^bb0(%v: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<2x2x2xf32>
  %r = linalg.unpack %y inner_dims_pos = [0] inner_tiles = [2] into %other : tensor<2x2x2xf32> -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %layout = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %new:3 = transform.structured.pack_transpose %layout with_compute_op(%op) outer_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    }
    transform.yield
  }
}

// -----
func.func @init_that_is_not_packed(%tiles: tensor<2x2x2xf32>, %init: tensor<4x2xf32>) -> (tensor<4x2xf32>, tensor<2x2x2xf32>) {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      outs(%tiles : tensor<2x2x2xf32>) {
  ^bb0(%v: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<2x2x2xf32>
  // expected-decline {{not a pack with a single use}}
  %r = linalg.unpack %y inner_dims_pos = [0] inner_tiles = [2] into %init : tensor<2x2x2xf32> -> tensor<4x2xf32>
  return %r, %y : tensor<4x2xf32>, tensor<2x2x2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %layout = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %new:3 = transform.structured.pack_transpose %layout with_compute_op(%op) outer_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    }
    transform.yield
  }
}

// -----
func.func @unpack_of_another_value(%init: tensor<4x2xf32>, %z: tensor<2x2x2xf32>) -> (tensor<4x2xf32>, tensor<2x2x2xf32>) {
  %room = tensor.empty() : tensor<2x2x2xf32>
  %tiles = linalg.pack %init inner_dims_pos = [0] inner_tiles = [2] into %room : tensor<4x2xf32> -> tensor<2x2x2xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      outs(%tiles : tensor<2x2x2xf32>) {
  ^bb0(%v: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<2x2x2xf32>
  // expected-decline {{not a pack with a single use}}
  %r = linalg.unpack %z inner_dims_pos = [0] inner_tiles = [2] into %init : tensor<2x2x2xf32> -> tensor<4x2xf32>
  return %r, %y : tensor<4x2xf32>, tensor<2x2x2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %layout = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %new:3 = transform.structured.pack_transpose %layout with_compute_op(%op) outer_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    }
    transform.yield
  }
}

// -----
// The pad and the expansion do nothing, but the script has a handle for each.
func.func @pack_without_tiles(%x: tensor<2x3xf32>, %init: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %r = linalg.pack %x outer_dims_perm = [1, 0] inner_dims_pos = [] inner_tiles = [] into %init : tensor<2x3xf32> -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// CHECK-LABEL: func @pack_without_tiles(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x3xf32>, %[[INIT:[^:]+]]: tensor<3x2xf32>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[0, 0] high[0, 0]
//       CHECK:   tensor.yield %[[CST]] : f32
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[PADDED]] {{\[}}[0], [1]] output_shape [2, 3] : tensor<2x3xf32>
//  CHECK-SAME:       into tensor<2x3xf32>
//  CHECK-NEXT:   %[[TRANSPOSED:.+]] = linalg.transpose ins(%[[EXPANDED]] : tensor<2x3xf32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<3x2xf32>) permutation = [1, 0]
//  CHECK-NEXT:   return %[[TRANSPOSED]]

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %any = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    %op = transform.cast %any : !op to !transform.op<"linalg.pack">
    %parts:3 = transform.structured.lower_pack %op : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}

// -----
// The axis that has no tiles gets no padding, whatever its size.
func.func @pack_of_unknown_rows(%x: tensor<?x3xf32>, %value: f32) -> tensor<?x2x2xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x3xf32>
  %rows = arith.maxsi %n, %c0 : index
  %init = tensor.empty(%rows) : tensor<?x2x2xf32>
  %r = linalg.pack %x padding_value(%value : f32) inner_dims_pos = [1] inner_tiles = [2] into %init : tensor<?x3xf32> -> tensor<?x2x2xf32>
  return %r : tensor<?x2x2xf32>
}
// CHECK-LABEL: func @pack_of_unknown_rows(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<?x3xf32>
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[X]] low[0, 0] high[0, 1]
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[PADDED]] {{\[}}[0], [1, 2]] output_shape [%{{[^ ]+}}, 2, 2]
//  CHECK-SAME:       : tensor<?x4xf32> into tensor<?x2x2xf32>
//  CHECK-NEXT:   %[[TRANSPOSED:.+]] = linalg.transpose ins(%[[EXPANDED]] : tensor<?x2x2xf32>) outs(%{{[^ ]+}}
//  CHECK-SAME:       : tensor<?x2x2xf32>) permutation = [0, 1, 2]
//  CHECK-NEXT:   return %[[TRANSPOSED]]

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %any = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    %op = transform.cast %any : !op to !transform.op<"linalg.pack">
    %parts:3 = transform.structured.lower_pack %op : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}

// -----
func.func @unpack_without_tiles(%x: tensor<3x2xf32>, %init: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.unpack %x outer_dims_perm = [1, 0] inner_dims_pos = [] inner_tiles = [] into %init : tensor<3x2xf32> -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @unpack_without_tiles(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<3x2xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x3xf32>
//  CHECK-NEXT:   %[[TRANSPOSED:.+]] = linalg.transpose ins(%[[X]] : tensor<3x2xf32>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<2x3xf32>) permutation = [1, 0]
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[TRANSPOSED]] {{\[}}[0], [1]] : tensor<2x3xf32> into tensor<2x3xf32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[COLLAPSED]][0, 0] [2, 3] [1, 1] : tensor<2x3xf32> to tensor<2x3xf32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]]

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %any = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
    %op = transform.cast %any : !op to !transform.op<"linalg.unpack">
    %parts:4 = transform.structured.lower_unpack %op : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// -----
func.func @split_a_difference(%x: tensor<2x4xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{not reduced by one associative}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %total: f32):
    %next = arith.subf %v, %total : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// It is neither sliced nor reshaped.
func.func @input_without_the_loop(%a: tensor<2x4xf32>, %b: tensor<2xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<2x4xf32>, tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%x: f32, %y: f32, %total: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @input_without_the_loop(
//  CHECK-SAME:     %[[A:[^:]+]]: tensor<2x4xf32>, %[[B:[^:]+]]: tensor<2xf32>, %[[INIT:[^:]+]]: tensor<2xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[A]] {{\[}}[0], [1, 2]] output_shape [2, 2, 2] : tensor<2x4xf32>
//  CHECK-SAME:       into tensor<2x2x2xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d1, d0, d2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "reduction"]} ins(%[[EXPANDED]], %[[B]]
//  CHECK-SAME:       : tensor<2x2x2xf32>, tensor<2xf32>) outs(%{{[^ ]+}} : tensor<2x2xf32>)
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>],
//  CHECK-SAME:       iterator_types = ["reduction", "parallel"]} ins(%[[GENERIC]] : tensor<2x2xf32>) outs(%[[INIT]] : tensor<2xf32>)

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        %parts:4 = transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 0} : (!op) -> (!op, !op, !op, !op)
      }
    }
    transform.yield
  }
}
