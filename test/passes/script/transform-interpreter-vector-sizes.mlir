// RUN: tensorc-opt --split-input-file --transform-interpreter --drop-schedule --mlir-print-local-scope %s | filecheck %s

// The sizes that structured.vectorize takes, and what it masks, asserts and unrolls.

// A chain of one multiply-add.
func.func @one_step(%a: tensor<2x1xf32>, %b: tensor<1xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<2x1xf32>, tensor<1xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%x: f32, %y: f32, %total: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @one_step(
//       CHECK:   vector.fma %{{[^ ]+}}, %{{[^ ]+}}, %{{[^ ]+}} : vector<2xf32>

func.func @longest_chain(%a: tensor<2x32xf32>, %b: tensor<32xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%x: f32, %y: f32, %total: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @longest_chain(
// CHECK-COUNT-32: vector.fma
//   CHECK-NOT:   vector.multi_reduction

func.func @too_long_for_a_chain(%a: tensor<2x33xf32>, %b: tensor<33xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<2x33xf32>, tensor<33xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%x: f32, %y: f32, %total: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @too_long_for_a_chain(
//       CHECK:   %[[MULF:.+]] = arith.mulf %{{[^ ]+}}, %{{[^ ]+}} : vector<2x33xf32>
//  CHECK-NEXT:   vector.multi_reduction <add>, %[[MULF]], %{{[^ ]+}} [1] : vector<2x33xf32> to vector<2xf32>

// With no lanes of the result to chain on, the steps are the lanes.
func.func @dot_product(%a: tensor<2xf32>, %b: tensor<2xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a, %b : tensor<2xf32>, tensor<2xf32>) outs(%init : tensor<f32>) {
  ^bb0(%x: f32, %y: f32, %total: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @dot_product(
//       CHECK:   %[[MULF:.+]] = arith.mulf %{{[^ ]+}}, %{{[^ ]+}} : vector<2xf32>
//  CHECK-NEXT:   vector.multi_reduction <add>, %[[MULF]], %{{[^ ]+}} [0] : vector<2xf32> to f32

func.func @short_sum(%x: tensor<2x2xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %total: f32):
    %next = arith.addf %total, %v : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @short_sum(
//       CHECK:   vector.multi_reduction <add>, %{{[^ ]+}}, %{{[^ ]+}} [1] : vector<2x2xf32> to vector<2xf32>

// It is no axis of the vectors.
func.func @unit_reduction_loop(%x: tensor<2x1x3xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k, l) -> (i, k, l)>, affine_map<(i, k, l) -> (i)>],
      iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%x : tensor<2x1x3xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %total: f32):
    %next = arith.addf %total, %v : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @unit_reduction_loop(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x1x3xf32>, %[[INIT:[^:]+]]: tensor<2xf32>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[INIT]][%{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true]}
//  CHECK-SAME:       : tensor<2xf32>, vector<2xf32>
//       CHECK:   %[[READ_2:.+]] = vector.transfer_read
//  CHECK-SAME:       %[[X]][%{{[^ ]+}}, %{{[^ ]+}}, %{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true, true], permutation_map =
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d0, d2)>} : tensor<2x1x3xf32>, vector<2x3xf32>
//  CHECK-NEXT:   vector.multi_reduction <add>, %[[READ_2]], %[[READ]] [1] : vector<2x3xf32> to vector<2xf32>

func.func @one_point_too_many(%x: tensor<1025xf32>, %init: tensor<f32>) -> tensor<f32> {
  // expected-decline {{too long to do point by point}}
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<1025xf32>) outs(%init : tensor<f32>) {
  ^bb0(%v: f32, %total: f32):
    %next = arith.subf %v, %total : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

func.func @complex_numbers(%x: tensor<2xcomplex<f32>>, %init: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  // expected-decline {{not real numbers}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xcomplex<f32>>) outs(%init : tensor<2xcomplex<f32>>) {
  ^bb0(%v: complex<f32>, %out: complex<f32>):
    linalg.yield %v : complex<f32>
  } -> tensor<2xcomplex<f32>>
  return %r : tensor<2xcomplex<f32>>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        transform.structured.vectorize %op : !op
      }
    }
    transform.yield
  }
}

// -----
// Nothing needs a mask.
func.func @exact_sizes(%x: tensor<2x4xf32>, %init: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x4xf32>) outs(%init : tensor<2x4xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func @exact_sizes(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x4xf32>, %[[INIT:[^:]+]]: tensor<2x4xf32>
//       CHECK:   vector.transfer_read %[[X]][%{{[^ ]+}}, %{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true, true]}
//  CHECK-SAME:       : tensor<2x4xf32>, vector<2x4xf32>
//       CHECK:   vector.transfer_write %{{[^ ]+}}, %[[INIT]][%{{[^ ]+}}, %{{[^ ]+}}] {in_bounds = [true, true]}
//  CHECK-SAME:       : vector<2x4xf32>, tensor<2x4xf32>

func.func @too_few_loops(%x: tensor<2xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{each loop needs a size}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}

func.func @empty_difference(%x: tensor<2x0xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{too long to do point by point}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x0xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %total: f32):
    %next = arith.subf %v, %total : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// There are no steps to chain, so all lanes are off.
func.func @empty_product(%a: tensor<2x0xf32>, %b: tensor<0xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<2x0xf32>, tensor<0xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%x: f32, %y: f32, %total: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @empty_product(
//       CHECK:   vector.create_mask %{{[^ ]+}}, %{{[^ ]+}} : vector<2x4xi1>
//       CHECK:   vector.create_mask %{{[^ ]+}} : vector<4xi1>
//       CHECK:   vector.multi_reduction <add>, %{{[^ ]+}}, %{{[^ ]+}} [1] : vector<2x4xf32> to vector<2xf32>

// The extent is 2 or 3, but all that is known is that it is at most 5.
func.func @bound_above_the_lanes(%x: tensor<2x8xf32>, %bit: i1) -> tensor<2x?xf32> {
  %true = arith.constant true
  %other = arith.xori %bit, %true : i1
  %a = arith.index_castui %bit : i1 to index
  %b = arith.index_castui %other : i1 to index
  %n = affine.min affine_map<(a, b) -> (a * 3 + b * 2, 5)>(%a, %b)
  %part = tensor.extract_slice %x[0, 0] [2, %n] [1, 1] : tensor<2x8xf32> to tensor<2x?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%part : tensor<2x?xf32>) {
  ^bb0(%v: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}
// CHECK-LABEL: func @bound_above_the_lanes(
//       CHECK:   %[[CMPI:.+]] = arith.cmpi sle, %{{[^ ]+}}, %{{[^ ]+}} : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "an extent exceeds its vector size of 4"
//       CHECK:   vector.create_mask %{{[^ ]+}}, %{{[^ ]+}} : vector<2x4xi1>

// Both extents are positive, so a lookup needs nothing but the mask.
func.func @lookup_with_lanes_on(%at: tensor<2x3xi2>, %init: tensor<2x3xf32>, %table: tensor<4xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%at : tensor<2x3xi2>) outs(%init : tensor<2x3xf32>) {
  ^bb0(%bits: i2, %out: f32):
    %index = arith.index_castui %bits : i2 to index
    %v = tensor.extract %table[%index] : tensor<4xf32>
    linalg.yield %v : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @lookup_with_lanes_on(
//  CHECK-SAME:     %{{[^:]+}}: tensor<2x3xi2>, %{{[^:]+}}: tensor<2x3xf32>, %[[TABLE:[^:]+]]: tensor<4xf32>
//       CHECK:   %[[MASK:.+]] = vector.create_mask %{{[^ ]+}}, %{{[^ ]+}} : vector<2x4xi1>
//       CHECK:   vector.gather %[[TABLE]][%{{[^ ]+}}] [%{{[^ ]+}}], %[[MASK]], %{{[^ ]+}}
//  CHECK-SAME:       : tensor<4xf32>, vector<2x4xindex>, vector<2x4xi1>, vector<2x4xf32> into vector<2x4xf32>

// The sizes that were asked for are dropped again.
func.func @window_that_may_be_empty(%x: tensor<8xf32>, %init: tensor<2x?xf32>) -> tensor<2x?xf32> {
  // expected-decline {{an extent may be zero}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<8xf32>) outs(%init : tensor<2x?xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}
// CHECK-LABEL: func @window_that_may_be_empty(
//   CHECK-NOT:   tensor.dim
//       CHECK:   linalg.generic

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        transform.structured.vectorize %op vector_sizes [2, 4] : !op
      }
    }
    transform.yield
  }
}

// -----
// The length is allowed, so it is the next check that refuses.
func.func @most_ordered_points(%x: tensor<2048xf32>, %w: tensor<1024xf32>, %init: tensor<?xf32>) -> tensor<?xf32> {
  // expected-decline {{an extent may be zero}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %w : tensor<2048xf32>, tensor<1024xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%v: f32, %tap: f32, %total: f32):
    %next = arith.subf %v, %total : f32
    linalg.yield %next : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        transform.structured.vectorize %op vector_sizes [2, 1024] : !op
      }
    }
    transform.yield
  }
}

// -----
// The lanes are allowed, so it is the next check that refuses.
func.func @most_lanes(%x: tensor<4xf32>, %init: tensor<?xf32>) -> tensor<?xf32> {
  // expected-decline {{an extent may be zero}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        transform.structured.vectorize %op vector_sizes [16777216] : !op
      }
    }
    transform.yield
  }
}

// -----
func.func @one_lane_for_a_unit_loop(%x: tensor<1x2xf32>, %init: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<1x2xf32>) outs(%init : tensor<1x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<1x2xf32>
  return %r : tensor<1x2xf32>
}
// CHECK-LABEL: func @one_lane_for_a_unit_loop(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<1x2xf32>, %[[INIT:[^:]+]]: tensor<1x2xf32>
//       CHECK:   vector.transfer_read %[[X]][%{{[^ ]+}}, %{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true]} : tensor<1x2xf32>, vector<2xf32>
//       CHECK:   vector.transfer_write %{{[^ ]+}}, %[[INIT]][%{{[^ ]+}}, %{{[^ ]+}}] {in_bounds = [true]}
//  CHECK-SAME:       : vector<2xf32>, tensor<1x2xf32>

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        transform.structured.vectorize %op vector_sizes [1, 2] : !op
      }
    }
    transform.yield
  }
}

// -----
func.func @one_lane_too_many(%x: tensor<?xf32>, %init: tensor<?xf32>) -> tensor<?xf32> {
  // expected-decline {{more than 16777216 lanes}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        transform.structured.vectorize %op vector_sizes [16777217] : !op
      }
    }
    transform.yield
  }
}

// -----
func.func @pad_too_large(%x: tensor<4x2xf32>, %value: f32) -> tensor<5x2xf32> {
  // expected-decline {{each loop needs a size}}
  %r = tensor.pad %x low[0, 0] high[1, 0] {
  ^bb0(%p0: index, %p1: index):
    tensor.yield %value : f32
  } : tensor<4x2xf32> to tensor<5x2xf32>
  return %r : tensor<5x2xf32>
}

func.func @pad_before_one_axis(%x: tensor<2x2xf32>, %value: f32) -> tensor<3x3xf32> {
  // expected-decline {{only a pad at the high end}}
  %r = tensor.pad %x low[0, 1] high[1, 0] {
  ^bb0(%p0: index, %p1: index):
    tensor.yield %value : f32
  } : tensor<2x2xf32> to tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

func.func @pad_by_position(%x: tensor<2x2xindex>) -> tensor<3x2xindex> {
  // expected-decline {{only a pad at the high end}}
  %r = tensor.pad %x low[0, 0] high[1, 0] {
  ^bb0(%p0: index, %p1: index):
    tensor.yield %p0 : index
  } : tensor<2x2xindex> to tensor<3x2xindex>
  return %r : tensor<3x2xindex>
}

func.func @pad_of_unknown_rows(%x: tensor<3x2xf32>, %value: f32, %bit: i1) -> tensor<?x3xf32> {
  %true = arith.constant true
  %other = arith.xori %bit, %true : i1
  %a = arith.index_castui %bit : i1 to index
  %b = arith.index_castui %other : i1 to index
  %n = affine.min affine_map<(a, b) -> (a * 3 + b * 2, 5)>(%a, %b)
  %part = tensor.extract_slice %x[0, 0] [%n, 2] [1, 1] : tensor<3x2xf32> to tensor<?x2xf32>
  %r = tensor.pad %part low[0, 0] high[0, 1] {
  ^bb0(%p0: index, %p1: index):
    tensor.yield %value : f32
  } : tensor<?x2xf32> to tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}
// CHECK-LABEL: func @pad_of_unknown_rows(
//  CHECK-SAME:     %{{[^:]+}}: tensor<3x2xf32>, %[[VALUE:[^:]+]]: f32
//       CHECK:   %[[MIN:.+]] = affine.min affine_map<(d0, d1) -> (d0 * 3 + d1 * 2, 5)>(%{{[^ ]+}}, %{{[^ ]+}})
//       CHECK:   %[[CMPI:.+]] = arith.cmpi sle, %[[MIN]], %{{[^ ]+}} : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "an extent exceeds its vector size of 4"
//       CHECK:   %[[MASK:.+]] = vector.create_mask %[[MIN]], %{{[^ ]+}} : vector<4x4xi1>
//       CHECK:   %[[MASK_2:.+]] = vector.create_mask %[[MIN]], %{{[^ ]+}} : vector<4x4xi1>
//  CHECK-NEXT:   %[[READ:.+]] = vector.transfer_read %{{[^ ]+}}[%{{[^ ]+}}, %{{[^ ]+}}], %[[VALUE]],
//  CHECK-SAME:       %[[MASK]] {in_bounds = [true, true]} : tensor<?x2xf32>, vector<4x4xf32>
//       CHECK:   vector.transfer_write %[[READ]], %{{[^ ]+}}[%{{[^ ]+}}, %{{[^ ]+}}], %[[MASK_2]] {in_bounds = [true, true]}
//  CHECK-SAME:       : vector<4x4xf32>, tensor<?x3xf32>

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        transform.structured.vectorize %op vector_sizes [4, 4] : !op
      }
    }
    transform.yield
  }
}

// -----
func.func @pad_of_a_scalar(%x: tensor<f32>, %value: f32) -> tensor<f32> {
  // expected-decline {{only a pad at the high end}}
  %r = tensor.pad %x low[] high[] {
  ^bb0():
    tensor.yield %value : f32
  } : tensor<f32> to tensor<f32>
  return %r : tensor<f32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        transform.structured.vectorize %op : !op
      }
    }
    transform.yield
  }
}

// -----
func.func @pack_of_a_dynamic_source(%x: tensor<?xf32>, %init: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{of dynamic sizes must be lowered first}}
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %init : tensor<?xf32> -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

func.func @pack_into_a_dynamic_init(%x: tensor<4xf32>, %init: tensor<?x2xf32>) -> tensor<?x2xf32> {
  // expected-decline {{of dynamic sizes must be lowered first}}
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %init : tensor<4xf32> -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}

func.func @pack_of_memrefs(%x: memref<4xf32>, %init: memref<2x2xf32>) {
  // expected-decline {{Unsupported Op}}
  linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %init : memref<4xf32> -> memref<2x2xf32>
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        transform.structured.vectorize %op : !op
      }
    }
    transform.yield
  }
}
