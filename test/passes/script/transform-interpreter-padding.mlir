// RUN: tensorc-opt --split-input-file --transform-interpreter --drop-schedule --mlir-print-local-scope %s | filecheck %s

// What structured.pad pads with, how far, and where it finds no padding.

func.func @zeros_for_both_factors(%a: tensor<2x3xf32>, %b: tensor<3xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<2x3xf32>, tensor<3xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%x: f32, %y: f32, %total: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @zeros_for_both_factors(
//  CHECK-SAME:     %[[A:[^:]+]]: tensor<2x3xf32>, %[[B:[^:]+]]: tensor<3xf32>, %[[INIT:[^:]+]]: tensor<2xf32>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[A]] low[0, 0] high[0, 1]
//       CHECK:   tensor.yield %[[CST]] : f32
//       CHECK:   %[[CST_2:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[PADDED_2:.+]] = tensor.pad %[[B]] low[0] high[1]
//       CHECK:   tensor.yield %[[CST_2]] : f32
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]}
//  CHECK-SAME:       ins(%[[PADDED]], %[[PADDED_2]] : tensor<2x4xf32>, tensor<4xf32>) outs(%[[INIT]] : tensor<2xf32>)
//       CHECK:   return %[[GENERIC]]

// Zero times any integer is zero, so it is enough that one factor is padded.
func.func @one_integer_factor(%a: tensor<2x3xi32>, %b: tensor<2xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<2x3xi32>, tensor<2xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%x: i32, %y: i32, %total: i32):
    %product = arith.muli %x, %y : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @one_integer_factor(
//  CHECK-SAME:     %[[A:[^:]+]]: tensor<2x3xi32>, %[[B:[^:]+]]: tensor<2xi32>, %[[INIT:[^:]+]]: tensor<2xi32>
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[A]] low[0, 0] high[0, 1]
//       CHECK:   tensor.yield %[[C0_I32]] : i32
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]}
//  CHECK-SAME:       ins(%[[PADDED]], %[[B]] : tensor<2x4xi32>, tensor<2xi32>) outs(%[[INIT]] : tensor<2xi32>)
//       CHECK:   return %[[GENERIC]]

// The other factor may be infinite.
func.func @one_float_factor(%a: tensor<2x3xf32>, %b: tensor<2xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{no padding is known}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<2x3xf32>, tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%x: f32, %y: f32, %total: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// Neither window ends where the loop does.
func.func @integer_factors_in_windows(%a: tensor<4xi32>, %b: tensor<5xi32>, %taps: tensor<3xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  // expected-decline {{no padding is known}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b, %taps : tensor<4xi32>, tensor<5xi32>, tensor<3xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%x: i32, %y: i32, %tap: i32, %total: i32):
    %product = arith.muli %x, %y : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// A product of zeros may be the largest.
func.func @maximum_of_products(%a: tensor<2x3xi32>, %b: tensor<3xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  // expected-decline {{no padding is known}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<2x3xi32>, tensor<3xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%x: i32, %y: i32, %total: i32):
    %product = arith.muli %x, %y : i32
    %next = arith.maxsi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @difference(%x: tensor<2x3xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{no padding is known}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %total: f32):
    %next = arith.subf %v, %total : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// The padding of a maximum is the least float.
func.func @whole_input_is_reduced(%x: tensor<3xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %total: f32):
    %next = arith.maximumf %total, %v : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @whole_input_is_reduced(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<3xf32>, %[[INIT:[^:]+]]: tensor<2xf32>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[0] high[1]
//       CHECK:   tensor.yield %[[CST]] : f32
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%[[PADDED]] : tensor<4xf32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<2xf32>)
//       CHECK:   return %[[GENERIC]]

// A padded index may lie outside the table.
func.func @lookup(%at: tensor<2x3xindex>, %init: tensor<2xf32>, %table: tensor<4xf32>) -> tensor<2xf32> {
  // expected-decline {{the body could fail}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%at : tensor<2x3xindex>) outs(%init : tensor<2xf32>) {
  ^bb0(%index: index, %total: f32):
    %v = tensor.extract %table[%index] : tensor<4xf32>
    %next = arith.addf %total, %v : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [2] {padding_dimensions = [1], copy_back_op = "none"} : (!op) -> (!op, !op, !op)
      }
    }
    transform.yield
  }
}

// -----
// Only the indices of a padded loop have to grow.
func.func @other_loop_may_fall(%x: tensor<3x2xf32>, %init: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, 1 - j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3x2xf32>) outs(%init : tensor<3x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// CHECK-LABEL: func @other_loop_may_fall(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<3x2xf32>, %[[INIT:[^:]+]]: tensor<3x2xf32>
//       CHECK:   tensor.pad %[[X]] low[0, 0] high[1, 0]
//       CHECK:   tensor.pad %[[INIT]] low[0, 0] high[1, 0]
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %{{[^ ]+}}[0, 0] [3, 2] [1, 1] : tensor<4x2xf32> to tensor<3x2xf32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]]

func.func @one_term_falls(%x: tensor<4xf32>, %init: tensor<3x2xf32>) -> tensor<3x2xf32> {
  // expected-decline {{which doesn't grow at its end}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i - j + 1)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4xf32>) outs(%init : tensor<3x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

func.func @divided_index(%x: tensor<2xf32>, %init: tensor<3xf32>) -> tensor<3xf32> {
  // expected-decline {{which doesn't grow at its end}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%init : tensor<3xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// Four positions of two taps need five elements, which are rounded up as the loop is.
func.func @window(%x: tensor<4xf32>, %init: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4xf32>) outs(%init : tensor<3x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// CHECK-LABEL: func @window(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<4xf32>, %[[INIT:[^:]+]]: tensor<3x2xf32>
//       CHECK:   tensor.pad %[[X]] low[0] high[2]
//       CHECK:   tensor.pad %[[INIT]] low[0, 0] high[1, 0]
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %{{[^ ]+}}[0, 0] [3, 2] [1, 1] : tensor<4x2xf32> to tensor<3x2xf32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]]

// The axis is not cut to what the loops need.
func.func @window_that_is_long_enough(%x: tensor<7xf32>, %init: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<7xf32>) outs(%init : tensor<3x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// CHECK-LABEL: func @window_that_is_long_enough(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<7xf32>, %[[INIT:[^:]+]]: tensor<3x2xf32>
//       CHECK:   tensor.pad %[[X]] low[0] high[1]
//       CHECK:   tensor.pad %[[INIT]] low[0, 0] high[1, 0]
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %{{[^ ]+}}[0, 0] [3, 2] [1, 1] : tensor<4x2xf32> to tensor<3x2xf32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]]

// An axis that no padded loop indexes keeps its size.
func.func @constant_index(%x: tensor<3x3xf32>, %init: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j + 1)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3x3xf32>) outs(%init : tensor<3x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// CHECK-LABEL: func @constant_index(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<3x3xf32>, %[[INIT:[^:]+]]: tensor<3x2xf32>
//       CHECK:   tensor.pad %[[X]] low[0, 0] high[1, 0]
//       CHECK:   tensor.pad %[[INIT]] low[0, 0] high[1, 0]
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %{{[^ ]+}}[0, 0] [3, 2] [1, 1] : tensor<4x2xf32> to tensor<3x2xf32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]]

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [2] {padding_dimensions = [0], copy_back_op = "none"} : (!op) -> (!op, !op, !op)
      }
    }
    transform.yield
  }
}

// -----
// The reduction has its multiple already, so only rows are added.
func.func @difference_of_whole_tiles(%x: tensor<1x4xf32>, %init: tensor<1xf32>) -> tensor<1xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<1x4xf32>) outs(%init : tensor<1xf32>) {
  ^bb0(%v: f32, %total: f32):
    %next = arith.subf %v, %total : f32
    linalg.yield %next : f32
  } -> tensor<1xf32>
  return %r : tensor<1xf32>
}
// CHECK-LABEL: func @difference_of_whole_tiles(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<1x4xf32>, %[[INIT:[^:]+]]: tensor<1xf32>
//       CHECK:   tensor.pad %[[X]] low[0, 0] high[1, 0]
//       CHECK:   tensor.pad %[[INIT]] low[0] high[1]
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %{{[^ ]+}}[0] [1] [1] : tensor<2xf32> to tensor<1xf32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]]

func.func @empty_reduction(%x: tensor<1x0xf32>, %init: tensor<1xf32>) -> tensor<1xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<1x0xf32>) outs(%init : tensor<1xf32>) {
  ^bb0(%v: f32, %total: f32):
    %next = arith.subf %v, %total : f32
    linalg.yield %next : f32
  } -> tensor<1xf32>
  return %r : tensor<1xf32>
}
// CHECK-LABEL: func @empty_reduction(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<1x0xf32>, %[[INIT:[^:]+]]: tensor<1xf32>
//       CHECK:   tensor.pad %[[X]] low[0, 0] high[1, 0]
//       CHECK:   tensor.pad %[[INIT]] low[0] high[1]
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %{{[^ ]+}}[0] [1] [1] : tensor<2xf32> to tensor<1xf32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]]

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [2, 2] {padding_dimensions = [0, 1], copy_back_op = "none"} : (!op) -> (!op, !op, !op)
      }
    }
    transform.yield
  }
}

// -----
// The loop that is not padded has no say in the multiple: 9 elements are enough.
func.func @window_with_an_odd_multiple(%x: tensor<7xf32>, %init: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<7xf32>) outs(%init : tensor<4x4xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @window_with_an_odd_multiple(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<7xf32>, %[[INIT:[^:]+]]: tensor<4x4xf32>
//       CHECK:   tensor.pad %[[X]] low[0] high[2]
//       CHECK:   tensor.pad %[[INIT]] low[0, 0] high[2, 0]
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %{{[^ ]+}}[0, 0] [4, 4] [1, 1] : tensor<6x4xf32> to tensor<4x4xf32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]]

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [3] {padding_dimensions = [0], copy_back_op = "none"} : (!op) -> (!op, !op, !op)
      }
    }
    transform.yield
  }
}

// -----
func.func @least_of_the_stated_sizes(%x: tensor<8xf32>, %any: index) -> tensor<?xf32> {
  %some = affine.max affine_map<(n) -> (n, 0)>(%any)
  %n = affine.min affine_map<(n) -> (n, 6, 3)>(%some)
  %part = tensor.extract_slice %x[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%part : tensor<?xf32>) {
  ^bb0(%v: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @least_of_the_stated_sizes(
//  CHECK-SAME:     %{{[^:]+}}: tensor<8xf32>, %[[ANY:[^:]+]]: index
//  CHECK-NEXT:   %[[MAX:.+]] = affine.max affine_map<(d0) -> (d0, 0)>(%[[ANY]])
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<(d0) -> (d0, 6, 3)>(%[[MAX]])
//       CHECK:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (-s0 + 4)>()[%[[MIN]]]
//       CHECK:   tensor.pad %{{[^ ]+}} low[0] high[%[[APPLY]]]
//       CHECK:   } : tensor<?xf32> to tensor<4xf32>

// The sizes are equal when the op runs, so the lower bound holds for both.
func.func @least_bound_of_the_operands(%x: tensor<8xf32>, %bit: i1) -> tensor<?xf32> {
  %few = arith.index_castui %bit : i1 to index
  %n = affine.min affine_map<(n) -> (n, 5)>(%few)
  %m = affine.min affine_map<(n) -> (n, 3)>(%few)
  %a = tensor.extract_slice %x[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  %b = tensor.extract_slice %x[1] [%m] [1] : tensor<8xf32> to tensor<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<?xf32>) outs(%b : tensor<?xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @least_bound_of_the_operands(
//       CHECK:   tensor.pad %{{[^ ]+}} low[0] high[%{{[^ ]+}}]
//       CHECK:   } : tensor<?xf32> to tensor<4xf32>
//       CHECK:   tensor.pad %{{[^ ]+}} low[0] high[%{{[^ ]+}}]
//       CHECK:   } : tensor<?xf32> to tensor<4xf32>

// A limit of 2^31 is no tile size.
func.func @bound_too_large_to_pad_to(%x: tensor<8xf32>, %bit: i1) -> tensor<?xf32> {
  %few = arith.index_castui %bit : i1 to index
  %n = affine.min affine_map<(n) -> (n, 2147483648)>(%few)
  %part = tensor.extract_slice %x[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%part : tensor<?xf32>) {
  ^bb0(%v: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @bound_too_large_to_pad_to(
//       CHECK:   %[[MIN:.+]] = affine.min affine_map<(d0) -> (d0, 2147483648)>(%{{[^ ]+}})
//       CHECK:   affine.apply affine_map<()[s0] -> ((s0 ceildiv 2) * 2)>()[%[[MIN]]]
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (-s0 + (s0 ceildiv 2) * 2)>()[%[[MIN]]]
//       CHECK:   tensor.pad %{{[^ ]+}} low[0] high[%[[APPLY]]]
//       CHECK:   } : tensor<?xf32> to tensor<?xf32>

// The axis is padded to its bound, which is more than the window needs.
func.func @bounded_window(%x: tensor<8xf32>, %init: tensor<3xf32>, %bit: i1) -> tensor<3xf32> {
  %few = arith.index_castui %bit : i1 to index
  %n = affine.min affine_map<(n) -> (n + 5, 7)>(%few)
  %part = tensor.extract_slice %x[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%part : tensor<?xf32>) outs(%init : tensor<3xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @bounded_window(
//  CHECK-SAME:     %{{[^:]+}}: tensor<8xf32>, %[[INIT:[^:]+]]: tensor<3xf32>
//       CHECK:   tensor.pad %{{[^ ]+}} low[0] high[%{{[^ ]+}}]
//       CHECK:   } : tensor<?xf32> to tensor<8xf32>
//       CHECK:   tensor.pad %[[INIT]] low[0] high[1]
//       CHECK:   } : tensor<3xf32> to tensor<4xf32>

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [2] {padding_dimensions = [0], copy_back_op = "none"} : (!op) -> (!op, !op, !op)
      }
    }
    transform.yield
  }
}

// -----
// Each tensor with an axis gets a pad, though it adds nothing.
func.func @every_operand_is_kept_apart(%s: tensor<f32>, %x: tensor<2xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%s, %x : tensor<f32>, tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @every_operand_is_kept_apart(
//  CHECK-SAME:     %[[S:[^:]+]]: tensor<f32>, %[[X:[^:]+]]: tensor<2xf32>, %[[INIT:[^:]+]]: tensor<2xf32>
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[X]] nofold low[0] high[0]
//       CHECK:   %[[PADDED_2:.+]] = tensor.pad %[[INIT]] nofold low[0] high[0]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[S]], %[[PADDED]]
//  CHECK-SAME:       : tensor<f32>, tensor<2xf32>) outs(%[[PADDED_2]] : tensor<2xf32>)
//       CHECK:   %[[MATERIALIZE_IN_DESTINATION:.+]] = bufferization.materialize_in_destination %[[GENERIC]] in %[[INIT]]
//  CHECK-SAME:       : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
//  CHECK-NEXT:   return %[[MATERIALIZE_IN_DESTINATION]]

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        %padded, %pads, %copies = transform.structured.pad %op {padding_dimensions = [0], nofold_flags = [1, 1, 1]} : (!op) -> (!op, !op, !op)
      }
    }
    transform.yield
  }
}

// -----
func.func @multiple_of_zero(%x: tensor<3xf32>, %init: tensor<3xf32>) -> tensor<3xf32> {
  // expected-decline {{with a positive multiple}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3xf32>) outs(%init : tensor<3xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [0] {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
      }
    }
    transform.yield
  }
}

// -----
func.func @not_structured(%x: tensor<3xf32>) -> tensor<2xf32> {
  // expected-decline {{expected a structured op on tensors}}
  %r = tensor.extract_slice %x[0] [2] [1] : tensor<3xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @not_structured(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<3xf32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0] [2] [1] : tensor<3xf32> to tensor<2xf32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]]

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["tensor.extract_slice"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%each: !op):
      transform.sequence %each : !op failures(suppress) {
      ^bb0(%op: !op):
        %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [2] {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
      }
    }
    transform.yield
  }
}
