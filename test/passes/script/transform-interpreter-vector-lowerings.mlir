// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

func.func @matmul(%a: vector<3x2xf32>, %b: vector<2x4xf32>, %c: vector<3x4xf32>) -> vector<3x4xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %a, %b, %c : vector<3x2xf32>, vector<2x4xf32> into vector<3x4xf32>
  return %r : vector<3x4xf32>
}
// CHECK-LABEL: func.func @matmul(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<3x2xf32>, %[[B:[a-z0-9_]+]]: vector<2x4xf32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: vector<3x4xf32>) -> vector<3x4xf32> {
//  CHECK-NEXT:   %[[TRANSPOSE:.+]] = vector.transpose %[[A]], [1, 0] : vector<3x2xf32> to vector<2x3xf32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[TRANSPOSE]][0] : vector<3xf32> from vector<2x3xf32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[B]][0] : vector<4xf32> from vector<2x4xf32>
//  CHECK-NEXT:   %[[OUTERPRODUCT:.+]] = vector.outerproduct %[[EXTRACT]], %[[EXTRACT_1]], %[[C]] : vector<3xf32>,
//  CHECK-SAME:       vector<4xf32>
//  CHECK-NEXT:   %[[EXTRACT_2:.+]] = vector.extract %[[TRANSPOSE]][1] : vector<3xf32> from vector<2x3xf32>
//  CHECK-NEXT:   %[[EXTRACT_3:.+]] = vector.extract %[[B]][1] : vector<4xf32> from vector<2x4xf32>
//  CHECK-NEXT:   %[[OUTERPRODUCT_1:.+]] = vector.outerproduct %[[EXTRACT_2]], %[[EXTRACT_3]], %[[OUTERPRODUCT]]
//  CHECK-SAME:       : vector<3xf32>, vector<4xf32>
//  CHECK-NEXT:   return %[[OUTERPRODUCT_1]] : vector<3x4xf32>
//  CHECK-NEXT: }

func.func @transposed_result(%a: vector<1x3xi32>, %b: vector<4x1xi32>, %c: vector<4x3xi32>) -> vector<4x3xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (j, i)>],
      iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maxsi>} %a, %b, %c : vector<1x3xi32>, vector<4x1xi32> into vector<4x3xi32>
  return %r : vector<4x3xi32>
}
// CHECK-LABEL: func.func @transposed_result(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<1x3xi32>, %[[B:[a-z0-9_]+]]: vector<4x1xi32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: vector<4x3xi32>) -> vector<4x3xi32> {
//  CHECK-NEXT:   %[[TRANSPOSE:.+]] = vector.transpose %[[B]], [1, 0] : vector<4x1xi32> to vector<1x4xi32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[TRANSPOSE]][0] : vector<4xi32> from vector<1x4xi32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[A]][0] : vector<3xi32> from vector<1x3xi32>
//  CHECK-NEXT:   %[[OUTERPRODUCT:.+]] = vector.outerproduct %[[EXTRACT]], %[[EXTRACT_1]], %[[C]]
//  CHECK-SAME:       {kind = #vector.kind<maxsi>} : vector<4xi32>, vector<3xi32>
//  CHECK-NEXT:   return %[[OUTERPRODUCT]] : vector<4x3xi32>
//  CHECK-NEXT: }

// The sum is held in f32.
func.func @row_by_matrix(%a: vector<1xf16>, %b: vector<1x3xf16>, %c: vector<3xf16>) -> vector<3xf16> {
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %a, %b, %c : vector<1xf16>, vector<1x3xf16> into vector<3xf16>
  return %r : vector<3xf16>
}
// CHECK-LABEL: func.func @row_by_matrix(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<1xf16>, %[[B:[a-z0-9_]+]]: vector<1x3xf16>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: vector<3xf16>) -> vector<3xf16> {
//  CHECK-NEXT:   %[[EXTF:.+]] = arith.extf %[[A]] : vector<1xf16> to vector<1xf32>
//  CHECK-NEXT:   %[[EXTF_1:.+]] = arith.extf %[[B]] : vector<1x3xf16> to vector<1x3xf32>
//  CHECK-NEXT:   %[[EXTF_2:.+]] = arith.extf %[[C]] : vector<3xf16> to vector<3xf32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[EXTF_1]][0] : vector<3xf32> from vector<1x3xf32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[EXTF]][0] : f32 from vector<1xf32>
//  CHECK-NEXT:   %[[OUTERPRODUCT:.+]] = vector.outerproduct %[[EXTRACT]], %[[EXTRACT_1]], %[[EXTF_2]]
//  CHECK-SAME:       : vector<3xf32>, f32
//  CHECK-NEXT:   %[[NARROWF:.+]] = arith.truncf %[[OUTERPRODUCT]] : vector<3xf32> to vector<3xf16>
//  CHECK-NEXT:   return %[[NARROWF]] : vector<3xf16>
//  CHECK-NEXT: }

func.func @batched(%a: vector<1x2xi32>, %b: vector<1x2xi32>, %c: vector<2xi32>) -> vector<2xi32> {
  // expected-decline {{not a product of a matrix}}
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %a, %b, %c : vector<1x2xi32>, vector<1x2xi32> into vector<2xi32>
  return %r : vector<2xi32>
}
// CHECK-LABEL: func.func @batched(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<1x2xi32>, %[[B:[a-z0-9_]+]]: vector<1x2xi32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: vector<2xi32>) -> vector<2xi32> {
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[A]][0] : vector<2xi32> from vector<1x2xi32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[B]][0] : vector<2xi32> from vector<1x2xi32>
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[EXTRACT]], %[[EXTRACT_1]] : vector<2xi32>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[C]], %[[MULI]] : vector<2xi32>
//  CHECK-NEXT:   return %[[ADDI]] : vector<2xi32>
//  CHECK-NEXT: }

func.func @dot(%a: vector<2xi32>, %b: vector<2xi32>, %c: i32) -> i32 {
  // expected-decline {{not a product of a matrix}}
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"], kind = #vector.kind<add>} %a, %b, %c : vector<2xi32>, vector<2xi32> into i32
  return %r : i32
}
// CHECK-LABEL: func.func @dot(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<2xi32>, %[[B:[a-z0-9_]+]]: vector<2xi32>, %[[C:[a-z0-9_]+]]: i32)
//  CHECK-SAME:     -> i32 {
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[A]], %[[B]] : vector<2xi32>
//  CHECK-NEXT:   %[[MULTI_REDUCTION:.+]] = vector.multi_reduction <add>, %[[MULI]], %[[C]] [0]
//  CHECK-SAME:       : vector<2xi32> to i32
//  CHECK-NEXT:   return %[[MULTI_REDUCTION]] : i32
//  CHECK-NEXT: }

func.func @two_sums(%a: vector<1x1x2xi32>, %b: vector<1x1xi32>, %c: vector<2xi32>) -> vector<2xi32> {
  // expected-decline {{not a product of a matrix}}
  %r = vector.contract {indexing_maps = [affine_map<(i, k, l) -> (k, l, i)>, affine_map<(i, k, l) -> (k, l)>, affine_map<(i, k, l) -> (i)>],
      iterator_types = ["parallel", "reduction", "reduction"], kind = #vector.kind<add>} %a, %b, %c : vector<1x1x2xi32>, vector<1x1xi32> into vector<2xi32>
  return %r : vector<2xi32>
}
// CHECK-LABEL: func.func @two_sums(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<1x1x2xi32>, %[[B:[a-z0-9_]+]]: vector<1x1xi32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: vector<2xi32>) -> vector<2xi32> {
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[A]][0, 0] : vector<2xi32> from vector<1x1x2xi32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[B]][0, 0] : i32 from vector<1x1xi32>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[EXTRACT_1]] : i32 to vector<2xi32>
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[EXTRACT]], %[[BROADCAST]] : vector<2xi32>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[C]], %[[MULI]] : vector<2xi32>
//  CHECK-NEXT:   return %[[ADDI]] : vector<2xi32>
//  CHECK-NEXT: }

func.func @masked(%a: vector<2xi32>, %c: i32, %m: vector<2xi1>) -> i32 {
  %r = vector.mask %m { vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"], kind = #vector.kind<add>} %a, %a, %c : vector<2xi32>, vector<2xi32> into i32 } : vector<2xi1> -> i32
  return %r : i32
}
// CHECK-LABEL: func.func @masked(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<2xi32>, %[[C:[a-z0-9_]+]]: i32, %[[M:[a-z0-9_]+]]: vector<2xi1>)
//  CHECK-SAME:     -> i32 {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0> : vector<2xi32>
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[A]], %[[A]] : vector<2xi32>
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[M]], %[[MULI]], %[[CST]] : vector<2xi1>, vector<2xi32>
//  CHECK-NEXT:   %[[MULTI_REDUCTION:.+]] = vector.multi_reduction <add>, %[[SELECT]], %[[C]] [0]
//  CHECK-SAME:       : vector<2xi32> to i32
//  CHECK-NEXT:   return %[[MULTI_REDUCTION]] : i32
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.lower_contraction
    } : !op
    transform.yield
  }
}

// -----

func.func @dots(%a: vector<2x3xi32>, %b: vector<2xi32>, %c: vector<3xi32>) -> vector<3xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %a, %b, %c : vector<2x3xi32>, vector<2xi32> into vector<3xi32>
  return %r : vector<3xi32>
}
// CHECK-LABEL: func.func @dots(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<2x3xi32>, %[[B:[a-z0-9_]+]]: vector<2xi32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: vector<3xi32>) -> vector<3xi32> {
//  CHECK-NEXT:   %[[TRANSPOSE:.+]] = vector.transpose %[[A]], [1, 0] : vector<2x3xi32> to vector<3x2xi32>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[B]] : vector<2xi32> to vector<3x2xi32>
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[TRANSPOSE]], %[[BROADCAST]] : vector<3x2xi32>
//  CHECK-NEXT:   %[[MULTI_REDUCTION:.+]] = vector.multi_reduction <add>, %[[MULI]], %[[C]] [1]
//  CHECK-SAME:       : vector<3x2xi32> to vector<3xi32>
//  CHECK-NEXT:   return %[[MULTI_REDUCTION]] : vector<3xi32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = dot
    } : !op
    transform.yield
  }
}

// -----

func.func @arithmetic(%a: vector<1x3xf32>, %b: vector<1xf32>, %c: vector<3xf32>) -> vector<3xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %a, %b, %c : vector<1x3xf32>, vector<1xf32> into vector<3xf32>
  return %r : vector<3xf32>
}
// CHECK-LABEL: func.func @arithmetic(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<1x3xf32>, %[[B:[a-z0-9_]+]]: vector<1xf32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: vector<3xf32>) -> vector<3xf32> {
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[A]][0] : vector<3xf32> from vector<1x3xf32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[B]][0] : f32 from vector<1xf32>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[EXTRACT_1]] : f32 to vector<3xf32>
//  CHECK-NEXT:   %[[FMA:.+]] = vector.fma %[[EXTRACT]], %[[BROADCAST]], %[[C]] : vector<3xf32>
//  CHECK-NEXT:   return %[[FMA]] : vector<3xf32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = parallelarith
    } : !op
    transform.yield
  }
}

// -----

func.func @outer(%a: vector<2xf32>, %b: f32, %m: vector<2xi1>) -> vector<2xf32> {
  %o = vector.outerproduct %a, %b : vector<2xf32>, f32
  %r = vector.mask %m { vector.outerproduct %a, %b, %o : vector<2xf32>, f32 } : vector<2xi1> -> vector<2xf32>
  return %r : vector<2xf32>
}
// CHECK-LABEL: func.func @outer(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<2xf32>, %[[B:[a-z0-9_]+]]: f32, %[[M:[a-z0-9_]+]]: vector<2xi1>)
//  CHECK-SAME:     -> vector<2xf32> {
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[B]] : f32 to vector<2xf32>
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[A]], %[[BROADCAST]] : vector<2xf32>
//  CHECK-NEXT:   %[[BROADCAST_1:.+]] = vector.broadcast %[[B]] : f32 to vector<2xf32>
//  CHECK-NEXT:   %[[FMA:.+]] = vector.fma %[[A]], %[[BROADCAST_1]], %[[MULF]] : vector<2xf32>
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[M]], %[[FMA]], %[[MULF]] : vector<2xi1>, vector<2xf32>
//  CHECK-NEXT:   return %[[SELECT]] : vector<2xf32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.lower_outerproduct
    } : !op
    transform.yield
  }
}

// -----

func.func @across_rows(%a: vector<3x2x2xf16>, %c: vector<3x2xf16>) -> vector<3x2xf16> {
  %r = vector.multi_reduction <add>, %a, %c [1] : vector<3x2x2xf16> to vector<3x2xf16>
  return %r : vector<3x2xf16>
}
// CHECK-LABEL: func.func @across_rows(
//  CHECK-SAME:     %[[A:.+]]: vector<3x2x2xf16>, %[[C:.+]]: vector<3x2xf16>) -> vector<3x2xf16> {
//  CHECK-NEXT:   %[[TRANSPOSE:.+]] = vector.transpose %[[A]], [1, 0, 2] : vector<3x2x2xf16> to vector<2x3x2xf16>
//  CHECK-NEXT:   %[[SHAPE_CAST:.+]] = vector.shape_cast %[[TRANSPOSE]] : vector<2x3x2xf16> to vector<2x6xf16>
//  CHECK-NEXT:   %[[EXTF:.+]] = arith.extf %[[SHAPE_CAST]] : vector<2x6xf16> to vector<2x6xf32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[EXTF]][0] : vector<6xf32> from vector<2x6xf32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[EXTF]][1] : vector<6xf32> from vector<2x6xf32>
//  CHECK-NEXT:   %[[SHAPE_CAST_1:.+]] = vector.shape_cast %[[C]] : vector<3x2xf16> to vector<6xf16>
//  CHECK-NEXT:   %[[EXTF_1:.+]] = arith.extf %[[SHAPE_CAST_1]] : vector<6xf16> to vector<6xf32>
//  CHECK-NEXT:   %[[ADDF:.+]] = arith.addf %[[EXTRACT]], %[[EXTF_1]] : vector<6xf32>
//  CHECK-NEXT:   %[[ADDF_1:.+]] = arith.addf %[[EXTRACT_1]], %[[ADDF]] : vector<6xf32>
//  CHECK-NEXT:   %[[NARROWF:.+]] = arith.truncf %[[ADDF_1]] : vector<6xf32> to vector<6xf16>
//  CHECK-NEXT:   %[[SHAPE_CAST_2:.+]] = vector.shape_cast %[[NARROWF]] : vector<6xf16> to vector<3x2xf16>
//  CHECK-NEXT:   return %[[SHAPE_CAST_2]] : vector<3x2xf16>
//  CHECK-NEXT: }

func.func @to_scalar(%a: vector<2x3xi32>, %c: i32) -> i32 {
  %r = vector.multi_reduction <maxsi>, %a, %c [1, 0] : vector<2x3xi32> to i32
  return %r : i32
}
// CHECK-LABEL: func.func @to_scalar(
//  CHECK-SAME:     %[[A:.+]]: vector<2x3xi32>, %[[C:.+]]: i32) -> i32 {
//  CHECK-NEXT:   %[[SHAPE_CAST:.+]] = vector.shape_cast %[[A]] : vector<2x3xi32> to vector<1x6xi32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[SHAPE_CAST]][0] : vector<6xi32> from vector<1x6xi32>
//  CHECK-NEXT:   %[[REDUCTION:.+]] = vector.reduction <maxsi>, %[[EXTRACT]], %[[C]] : vector<6xi32> into i32
//  CHECK-NEXT:   return %[[REDUCTION]] : i32
//  CHECK-NEXT: }

func.func @masked_sum(%a: vector<2xi32>, %c: i32, %m: vector<2xi1>) -> i32 {
  %r = vector.mask %m { vector.multi_reduction <add>, %a, %c [0] : vector<2xi32> to i32 } : vector<2xi1> -> i32
  return %r : i32
}
// CHECK-LABEL: func.func @masked_sum(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<2xi32>, %[[C:[a-z0-9_]+]]: i32, %[[M:[a-z0-9_]+]]: vector<2xi1>)
//  CHECK-SAME:     -> i32 {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0> : vector<2xi32>
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[M]], %[[A]], %[[CST]] : vector<2xi1>, vector<2xi32>
//  CHECK-NEXT:   %[[SHAPE_CAST:.+]] = vector.shape_cast %[[SELECT]] : vector<2xi32> to vector<1x2xi32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[SHAPE_CAST]][0] : vector<2xi32> from vector<1x2xi32>
//  CHECK-NEXT:   %[[REDUCTION:.+]] = vector.reduction <add>, %[[EXTRACT]], %[[C]] : vector<2xi32> into i32
//  CHECK-NEXT:   return %[[REDUCTION]] : i32
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.lower_multi_reduction
    } : !op
    transform.yield
  }
}

// -----

func.func @within_rows(%a: vector<3x2xi32>, %c: vector<2xi32>) -> vector<2xi32> {
  %r = vector.multi_reduction <mul>, %a, %c [0] : vector<3x2xi32> to vector<2xi32>
  return %r : vector<2xi32>
}
// CHECK-LABEL: func.func @within_rows(
//  CHECK-SAME:     %[[A:.+]]: vector<3x2xi32>, %[[C:.+]]: vector<2xi32>) -> vector<2xi32> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0> : vector<2xi32>
//  CHECK-NEXT:   %[[TRANSPOSE:.+]] = vector.transpose %[[A]], [1, 0] : vector<3x2xi32> to vector<2x3xi32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[TRANSPOSE]][0] : vector<3xi32> from vector<2x3xi32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[TRANSPOSE]][1] : vector<3xi32> from vector<2x3xi32>
//  CHECK-NEXT:   %[[EXTRACT_2:.+]] = vector.extract %[[C]][0] : i32 from vector<2xi32>
//  CHECK-NEXT:   %[[EXTRACT_3:.+]] = vector.extract %[[C]][1] : i32 from vector<2xi32>
//  CHECK-NEXT:   %[[REDUCTION:.+]] = vector.reduction <mul>, %[[EXTRACT]], %[[EXTRACT_2]] : vector<3xi32> into i32
//  CHECK-NEXT:   %[[REDUCTION_1:.+]] = vector.reduction <mul>, %[[EXTRACT_1]], %[[EXTRACT_3]]
//  CHECK-SAME:       : vector<3xi32> into i32
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[REDUCTION]], %[[CST]] [0] : i32 into vector<2xi32>
//  CHECK-NEXT:   %[[INSERT_1:.+]] = vector.insert %[[REDUCTION_1]], %[[INSERT]] [1] : i32 into vector<2xi32>
//  CHECK-NEXT:   return %[[INSERT_1]] : vector<2xi32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = innerreduction
    } : !op
    transform.yield
  }
}

// -----

func.func @rows(%a: vector<2x1x2x4xf32>) -> vector<1x2x2x4xf32> {
  %r = vector.transpose %a, [1, 2, 0, 3] : vector<2x1x2x4xf32> to vector<1x2x2x4xf32>
  return %r : vector<1x2x2x4xf32>
}
// CHECK-LABEL: func.func @rows(
//  CHECK-SAME:     %[[A:.+]]: vector<2x1x2x4xf32>) -> vector<1x2x2x4xf32> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0.000000e+00> : vector<2x4xf32>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<0.000000e+00> : vector<2x2x4xf32>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<0.000000e+00> : vector<1x2x2x4xf32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[A]][0, 0, 0] : vector<4xf32> from vector<2x1x2x4xf32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[A]][1, 0, 0] : vector<4xf32> from vector<2x1x2x4xf32>
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[EXTRACT]], %[[CST]] [0] : vector<4xf32> into vector<2x4xf32>
//  CHECK-NEXT:   %[[INSERT_1:.+]] = vector.insert %[[EXTRACT_1]], %[[INSERT]] [1]
//  CHECK-SAME:       : vector<4xf32> into vector<2x4xf32>
//  CHECK-NEXT:   %[[EXTRACT_2:.+]] = vector.extract %[[A]][0, 0, 1] : vector<4xf32> from vector<2x1x2x4xf32>
//  CHECK-NEXT:   %[[EXTRACT_3:.+]] = vector.extract %[[A]][1, 0, 1] : vector<4xf32> from vector<2x1x2x4xf32>
//  CHECK-NEXT:   %[[INSERT_2:.+]] = vector.insert %[[EXTRACT_2]], %[[CST]] [0] : vector<4xf32> into vector<2x4xf32>
//  CHECK-NEXT:   %[[INSERT_3:.+]] = vector.insert %[[EXTRACT_3]], %[[INSERT_2]] [1]
//  CHECK-SAME:       : vector<4xf32> into vector<2x4xf32>
//  CHECK-NEXT:   %[[INSERT_4:.+]] = vector.insert %[[INSERT_1]], %[[CST_1]] [0]
//  CHECK-SAME:       : vector<2x4xf32> into vector<2x2x4xf32>
//  CHECK-NEXT:   %[[INSERT_5:.+]] = vector.insert %[[INSERT_3]], %[[INSERT_4]] [1]
//  CHECK-SAME:       : vector<2x4xf32> into vector<2x2x4xf32>
//  CHECK-NEXT:   %[[INSERT_6:.+]] = vector.insert %[[INSERT_5]], %[[CST_2]] [0]
//  CHECK-SAME:       : vector<2x2x4xf32> into vector<1x2x2x4xf32>
//  CHECK-NEXT:   return %[[INSERT_6]] : vector<1x2x2x4xf32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.lower_transpose
    } : !op
    transform.yield
  }
}

// -----

func.func @shuffled(%a: vector<2x3x2xf32>) -> vector<3x2x2xf32> {
  %r = vector.transpose %a, [1, 2, 0] : vector<2x3x2xf32> to vector<3x2x2xf32>
  return %r : vector<3x2x2xf32>
}
// CHECK-LABEL: func.func @shuffled(
//  CHECK-SAME:     %[[A:.+]]: vector<2x3x2xf32>) -> vector<3x2x2xf32> {
//  CHECK-NEXT:   %[[SHAPE_CAST:.+]] = vector.shape_cast %[[A]] : vector<2x3x2xf32> to vector<12xf32>
//  CHECK-NEXT:   %[[SHUFFLE:.+]] = vector.shuffle %[[SHAPE_CAST]], %[[SHAPE_CAST]] [0, 6, 1, 7, 2, 8, 3, 9, 4, 10,
//  CHECK-SAME:       5, 11] : vector<12xf32>, vector<12xf32>
//  CHECK-NEXT:   %[[SHAPE_CAST_1:.+]] = vector.shape_cast %[[SHUFFLE]] : vector<12xf32> to vector<3x2x2xf32>
//  CHECK-NEXT:   return %[[SHAPE_CAST_1]] : vector<3x2x2xf32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.lower_transpose lowering_strategy = shuffle_1d
    } : !op
    transform.yield
  }
}

// -----

func.func @same_rows_regrouped(%a: vector<2x2x2xf32>) -> vector<4x2xf32> {
  %r = vector.shape_cast %a : vector<2x2x2xf32> to vector<4x2xf32>
  return %r : vector<4x2xf32>
}
// CHECK-LABEL: func.func @same_rows_regrouped(
//  CHECK-SAME:     %[[A:.+]]: vector<2x2x2xf32>) -> vector<4x2xf32> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0.000000e+00> : vector<4x2xf32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[A]][0, 0] : vector<2xf32> from vector<2x2x2xf32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[A]][0, 1] : vector<2xf32> from vector<2x2x2xf32>
//  CHECK-NEXT:   %[[EXTRACT_2:.+]] = vector.extract %[[A]][1, 0] : vector<2xf32> from vector<2x2x2xf32>
//  CHECK-NEXT:   %[[EXTRACT_3:.+]] = vector.extract %[[A]][1, 1] : vector<2xf32> from vector<2x2x2xf32>
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[EXTRACT]], %[[CST]] [0] : vector<2xf32> into vector<4x2xf32>
//  CHECK-NEXT:   %[[INSERT_1:.+]] = vector.insert %[[EXTRACT_1]], %[[INSERT]] [1]
//  CHECK-SAME:       : vector<2xf32> into vector<4x2xf32>
//  CHECK-NEXT:   %[[INSERT_2:.+]] = vector.insert %[[EXTRACT_2]], %[[INSERT_1]] [2]
//  CHECK-SAME:       : vector<2xf32> into vector<4x2xf32>
//  CHECK-NEXT:   %[[INSERT_3:.+]] = vector.insert %[[EXTRACT_3]], %[[INSERT_2]] [3]
//  CHECK-SAME:       : vector<2xf32> into vector<4x2xf32>
//  CHECK-NEXT:   return %[[INSERT_3]] : vector<4x2xf32>
//  CHECK-NEXT: }

func.func @flatten(%a: vector<2x2xf32>) -> vector<4xf32> {
  %r = vector.shape_cast %a : vector<2x2xf32> to vector<4xf32>
  return %r : vector<4xf32>
}
// CHECK-LABEL: func.func @flatten(
//  CHECK-SAME:     %[[A:.+]]: vector<2x2xf32>) -> vector<4xf32> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0.000000e+00> : vector<4xf32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[A]][0] : vector<2xf32> from vector<2x2xf32>
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE:.+]] = vector.insert_strided_slice %[[EXTRACT]], %[[CST]] offsets = [0],
//  CHECK-SAME:       strides = [1] : vector<2xf32> into vector<4xf32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[A]][1] : vector<2xf32> from vector<2x2xf32>
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE_1:.+]] = vector.insert_strided_slice %[[EXTRACT_1]],
//  CHECK-SAME:       %[[INSERT_STRIDED_SLICE]] offsets = [2], strides = [1] : vector<2xf32> into vector<4xf32>
//  CHECK-NEXT:   return %[[INSERT_STRIDED_SLICE_1]] : vector<4xf32>
//  CHECK-NEXT: }

func.func @fold(%a: vector<4xf32>) -> vector<2x2xf32> {
  %r = vector.shape_cast %a : vector<4xf32> to vector<2x2xf32>
  return %r : vector<2x2xf32>
}
// CHECK-LABEL: func.func @fold(
//  CHECK-SAME:     %[[A:.+]]: vector<4xf32>) -> vector<2x2xf32> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0.000000e+00> : vector<2x2xf32>
//  CHECK-NEXT:   %[[EXTRACT_STRIDED_SLICE:.+]] = vector.extract_strided_slice %[[A]] offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : vector<4xf32> to vector<2xf32>
//  CHECK-NEXT:   %[[EXTRACT_STRIDED_SLICE_1:.+]] = vector.extract_strided_slice %[[A]] offsets = [2], sizes = [2],
//  CHECK-SAME:       strides = [1] : vector<4xf32> to vector<2xf32>
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[EXTRACT_STRIDED_SLICE]], %[[CST]] [0]
//  CHECK-SAME:       : vector<2xf32> into vector<2x2xf32>
//  CHECK-NEXT:   %[[INSERT_1:.+]] = vector.insert %[[EXTRACT_STRIDED_SLICE_1]], %[[INSERT]] [1]
//  CHECK-SAME:       : vector<2xf32> into vector<2x2xf32>
//  CHECK-NEXT:   return %[[INSERT_1]] : vector<2x2xf32>
//  CHECK-NEXT: }

func.func @runs(%a: vector<2x6xf32>) -> vector<3x4xf32> {
  %r = vector.shape_cast %a : vector<2x6xf32> to vector<3x4xf32>
  return %r : vector<3x4xf32>
}
// CHECK-LABEL: func.func @runs(
//  CHECK-SAME:     %[[A:.+]]: vector<2x6xf32>) -> vector<3x4xf32> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0.000000e+00> : vector<4xf32>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<0.000000e+00> : vector<3x4xf32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[A]][0] : vector<6xf32> from vector<2x6xf32>
//  CHECK-NEXT:   %[[EXTRACT_STRIDED_SLICE:.+]] = vector.extract_strided_slice %[[EXTRACT]] offsets = [0],
//  CHECK-SAME:       sizes = [2], strides = [1] : vector<6xf32> to vector<2xf32>
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE:.+]] = vector.insert_strided_slice %[[EXTRACT_STRIDED_SLICE]],
//  CHECK-SAME:       %[[CST]] offsets = [0], strides = [1] : vector<2xf32> into vector<4xf32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[A]][0] : vector<6xf32> from vector<2x6xf32>
//  CHECK-NEXT:   %[[EXTRACT_STRIDED_SLICE_1:.+]] = vector.extract_strided_slice %[[EXTRACT_1]] offsets = [2],
//  CHECK-SAME:       sizes = [2], strides = [1] : vector<6xf32> to vector<2xf32>
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE_1:.+]] = vector.insert_strided_slice %[[EXTRACT_STRIDED_SLICE_1]],
//  CHECK-SAME:       %[[INSERT_STRIDED_SLICE]] offsets = [2], strides = [1] : vector<2xf32> into vector<4xf32>
//  CHECK-NEXT:   %[[EXTRACT_2:.+]] = vector.extract %[[A]][0] : vector<6xf32> from vector<2x6xf32>
//  CHECK-NEXT:   %[[EXTRACT_STRIDED_SLICE_2:.+]] = vector.extract_strided_slice %[[EXTRACT_2]] offsets = [4],
//  CHECK-SAME:       sizes = [2], strides = [1] : vector<6xf32> to vector<2xf32>
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE_2:.+]] = vector.insert_strided_slice %[[EXTRACT_STRIDED_SLICE_2]],
//  CHECK-SAME:       %[[CST]] offsets = [0], strides = [1] : vector<2xf32> into vector<4xf32>
//  CHECK-NEXT:   %[[EXTRACT_3:.+]] = vector.extract %[[A]][1] : vector<6xf32> from vector<2x6xf32>
//  CHECK-NEXT:   %[[EXTRACT_STRIDED_SLICE_3:.+]] = vector.extract_strided_slice %[[EXTRACT_3]] offsets = [0],
//  CHECK-SAME:       sizes = [2], strides = [1] : vector<6xf32> to vector<2xf32>
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE_3:.+]] = vector.insert_strided_slice %[[EXTRACT_STRIDED_SLICE_3]],
//  CHECK-SAME:       %[[INSERT_STRIDED_SLICE_2]] offsets = [2], strides = [1] : vector<2xf32> into vector<4xf32>
//  CHECK-NEXT:   %[[EXTRACT_4:.+]] = vector.extract %[[A]][1] : vector<6xf32> from vector<2x6xf32>
//  CHECK-NEXT:   %[[EXTRACT_STRIDED_SLICE_4:.+]] = vector.extract_strided_slice %[[EXTRACT_4]] offsets = [2],
//  CHECK-SAME:       sizes = [2], strides = [1] : vector<6xf32> to vector<2xf32>
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE_4:.+]] = vector.insert_strided_slice %[[EXTRACT_STRIDED_SLICE_4]],
//  CHECK-SAME:       %[[CST]] offsets = [0], strides = [1] : vector<2xf32> into vector<4xf32>
//  CHECK-NEXT:   %[[EXTRACT_5:.+]] = vector.extract %[[A]][1] : vector<6xf32> from vector<2x6xf32>
//  CHECK-NEXT:   %[[EXTRACT_STRIDED_SLICE_5:.+]] = vector.extract_strided_slice %[[EXTRACT_5]] offsets = [4],
//  CHECK-SAME:       sizes = [2], strides = [1] : vector<6xf32> to vector<2xf32>
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE_5:.+]] = vector.insert_strided_slice %[[EXTRACT_STRIDED_SLICE_5]],
//  CHECK-SAME:       %[[INSERT_STRIDED_SLICE_4]] offsets = [2], strides = [1] : vector<2xf32> into vector<4xf32>
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[INSERT_STRIDED_SLICE_1]], %[[CST_1]] [0]
//  CHECK-SAME:       : vector<4xf32> into vector<3x4xf32>
//  CHECK-NEXT:   %[[INSERT_1:.+]] = vector.insert %[[INSERT_STRIDED_SLICE_3]], %[[INSERT]] [1]
//  CHECK-SAME:       : vector<4xf32> into vector<3x4xf32>
//  CHECK-NEXT:   %[[INSERT_2:.+]] = vector.insert %[[INSERT_STRIDED_SLICE_5]], %[[INSERT_1]] [2]
//  CHECK-SAME:       : vector<4xf32> into vector<3x4xf32>
//  CHECK-NEXT:   return %[[INSERT_2]] : vector<3x4xf32>
//  CHECK-NEXT: }

func.func @lanes(%a: vector<2xf32>) -> vector<2x1xf32> {
  %r = vector.shape_cast %a : vector<2xf32> to vector<2x1xf32>
  return %r : vector<2x1xf32>
}
// CHECK-LABEL: func.func @lanes(
//  CHECK-SAME:     %[[A:.+]]: vector<2xf32>) -> vector<2x1xf32> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0.000000e+00> : vector<1xf32>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<0.000000e+00> : vector<2x1xf32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[A]][0] : f32 from vector<2xf32>
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[EXTRACT]], %[[CST]] [0] : f32 into vector<1xf32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[A]][1] : f32 from vector<2xf32>
//  CHECK-NEXT:   %[[INSERT_1:.+]] = vector.insert %[[EXTRACT_1]], %[[CST]] [0] : f32 into vector<1xf32>
//  CHECK-NEXT:   %[[INSERT_2:.+]] = vector.insert %[[INSERT]], %[[CST_1]] [0] : vector<1xf32> into vector<2x1xf32>
//  CHECK-NEXT:   %[[INSERT_3:.+]] = vector.insert %[[INSERT_1]], %[[INSERT_2]] [1]
//  CHECK-SAME:       : vector<1xf32> into vector<2x1xf32>
//  CHECK-NEXT:   return %[[INSERT_3]] : vector<2x1xf32>
//  CHECK-NEXT: }

func.func @no_axes(%a: vector<1xf32>) -> vector<f32> {
  %r = vector.shape_cast %a : vector<1xf32> to vector<f32>
  return %r : vector<f32>
}
// CHECK-LABEL: func.func @no_axes(
//  CHECK-SAME:     %[[A:.+]]: vector<1xf32>) -> vector<f32> {
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[A]][0] : f32 from vector<1xf32>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[EXTRACT]] : f32 to vector<f32>
//  CHECK-NEXT:   return %[[BROADCAST]] : vector<f32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.lower_shape_cast
    } : !op
    transform.yield
  }
}

// -----

func.func @leading(%a: vector<3xf32>) -> vector<2x3xf32> {
  %r = vector.broadcast %a : vector<3xf32> to vector<2x3xf32>
  return %r : vector<2x3xf32>
}
// CHECK-LABEL: func.func @leading(
//  CHECK-SAME:     %[[A:.+]]: vector<3xf32>) -> vector<2x3xf32> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0.000000e+00> : vector<2x3xf32>
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[A]], %[[CST]] [0] : vector<3xf32> into vector<2x3xf32>
//  CHECK-NEXT:   %[[INSERT_1:.+]] = vector.insert %[[A]], %[[INSERT]] [1] : vector<3xf32> into vector<2x3xf32>
//  CHECK-NEXT:   return %[[INSERT_1]] : vector<2x3xf32>
//  CHECK-NEXT: }

func.func @stretched(%a: vector<2x1xf32>) -> vector<2x3xf32> {
  %r = vector.broadcast %a : vector<2x1xf32> to vector<2x3xf32>
  return %r : vector<2x3xf32>
}
// CHECK-LABEL: func.func @stretched(
//  CHECK-SAME:     %[[A:.+]]: vector<2x1xf32>) -> vector<2x3xf32> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0.000000e+00> : vector<2x3xf32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[A]][0] : vector<1xf32> from vector<2x1xf32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[A]][1] : vector<1xf32> from vector<2x1xf32>
//  CHECK-NEXT:   %[[EXTRACT_2:.+]] = vector.extract %[[EXTRACT]][0] : f32 from vector<1xf32>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[EXTRACT_2]] : f32 to vector<3xf32>
//  CHECK-NEXT:   %[[EXTRACT_3:.+]] = vector.extract %[[EXTRACT_1]][0] : f32 from vector<1xf32>
//  CHECK-NEXT:   %[[BROADCAST_1:.+]] = vector.broadcast %[[EXTRACT_3]] : f32 to vector<3xf32>
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[BROADCAST]], %[[CST]] [0] : vector<3xf32> into vector<2x3xf32>
//  CHECK-NEXT:   %[[INSERT_1:.+]] = vector.insert %[[BROADCAST_1]], %[[INSERT]] [1]
//  CHECK-SAME:       : vector<3xf32> into vector<2x3xf32>
//  CHECK-NEXT:   return %[[INSERT_1]] : vector<2x3xf32>
//  CHECK-NEXT: }

func.func @stretched_rows(%a: vector<1x3xf32>) -> vector<2x3xf32> {
  %r = vector.broadcast %a : vector<1x3xf32> to vector<2x3xf32>
  return %r : vector<2x3xf32>
}
// CHECK-LABEL: func.func @stretched_rows(
//  CHECK-SAME:     %[[A:.+]]: vector<1x3xf32>) -> vector<2x3xf32> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0.000000e+00> : vector<2x3xf32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[A]][0] : vector<3xf32> from vector<1x3xf32>
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[EXTRACT]], %[[CST]] [0] : vector<3xf32> into vector<2x3xf32>
//  CHECK-NEXT:   %[[INSERT_1:.+]] = vector.insert %[[EXTRACT]], %[[INSERT]] [1]
//  CHECK-SAME:       : vector<3xf32> into vector<2x3xf32>
//  CHECK-NEXT:   return %[[INSERT_1]] : vector<2x3xf32>
//  CHECK-NEXT: }

func.func @scalar(%a: f32) -> vector<2xf32> {
  // expected-decline {{is a scalar}}
  %r = vector.broadcast %a : f32 to vector<2xf32>
  return %r : vector<2xf32>
}
// CHECK-LABEL: func.func @scalar(
//  CHECK-SAME:     %[[A:.+]]: f32) -> vector<2xf32> {
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[A]] : f32 to vector<2xf32>
//  CHECK-NEXT:   return %[[BROADCAST]] : vector<2xf32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.lower_broadcast
    } : !op
    transform.yield
  }
}

// -----

// One set undoes the other, and the step still ends.
func.func @undone(%a: vector<3xf32>) -> vector<1x3xf32> {
  %r = vector.broadcast %a : vector<3xf32> to vector<1x3xf32>
  return %r : vector<1x3xf32>
}
// CHECK-LABEL: func.func @undone(
//  CHECK-SAME:     %[[A:.+]]: vector<3xf32>) -> vector<1x3xf32> {
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[A]] : vector<3xf32> to vector<1x3xf32>
//  CHECK-NEXT:   return %[[BROADCAST]] : vector<1x3xf32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.lower_broadcast
      transform.apply_patterns.canonicalization
    } : !op
    transform.yield
  }
}

// -----

func.func @rows(%m: index, %n: index) -> vector<2x3xi1> {
  %r = vector.create_mask %m, %n : vector<2x3xi1>
  return %r : vector<2x3xi1>
}
// CHECK-LABEL: func.func @rows(
//  CHECK-SAME:     %[[M:.+]]: index, %[[N:.+]]: index) -> vector<2x3xi1> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<false> : vector<3xi1>
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<false> : vector<2x3xi1>
//  CHECK-NEXT:   %[[CREATE_MASK:.+]] = vector.create_mask %[[N]] : vector<3xi1>
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi slt, %[[C0]], %[[M]] : index
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi slt, %[[C1]], %[[M]] : index
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[CMPI]], %[[CREATE_MASK]], %[[CST]] : vector<3xi1>
//  CHECK-NEXT:   %[[SELECT_1:.+]] = arith.select %[[CMPI_1]], %[[CREATE_MASK]], %[[CST]] : vector<3xi1>
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[SELECT]], %[[CST_1]] [0] : vector<3xi1> into vector<2x3xi1>
//  CHECK-NEXT:   %[[INSERT_1:.+]] = vector.insert %[[SELECT_1]], %[[INSERT]] [1] : vector<3xi1> into vector<2x3xi1>
//  CHECK-NEXT:   return %[[INSERT_1]] : vector<2x3xi1>
//  CHECK-NEXT: }

func.func @row(%n: index) -> vector<3xi1> {
  // expected-decline {{is one row}}
  %r = vector.create_mask %n : vector<3xi1>
  return %r : vector<3xi1>
}
// CHECK-LABEL: func.func @row(
//  CHECK-SAME:     %[[N:.+]]: index) -> vector<3xi1> {
//  CHECK-NEXT:   %[[CREATE_MASK:.+]] = vector.create_mask %[[N]] : vector<3xi1>
//  CHECK-NEXT:   return %[[CREATE_MASK]] : vector<3xi1>
//  CHECK-NEXT: }

func.func @constant() -> vector<2x3xi1> {
  %r = vector.constant_mask [1, 2] : vector<2x3xi1>
  return %r : vector<2x3xi1>
}
// CHECK-LABEL: func.func @constant() -> vector<2x3xi1> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}true, true, false], [false, false, false]]>
//  CHECK-SAME:       : vector<2x3xi1>
//  CHECK-NEXT:   return %[[CST]] : vector<2x3xi1>
//  CHECK-NEXT: }

func.func @no_axes() -> vector<i1> {
  %r = vector.constant_mask [1] : vector<i1>
  return %r : vector<i1>
}
// CHECK-LABEL: func.func @no_axes() -> vector<i1> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<true> : vector<i1>
//  CHECK-NEXT:   return %[[CST]] : vector<i1>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.lower_masks
    } : !op
    transform.yield
  }
}

// -----

func.func @masked_read(%a: memref<2xf32>, %p: f32, %m: vector<2xi1>) -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  %r = vector.mask %m { vector.transfer_read %a[%c0], %p {in_bounds = [true]} : memref<2xf32>, vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  return %r : vector<2xf32>
}
// CHECK-LABEL: func.func @masked_read(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: memref<2xf32>, %[[P:[a-z0-9_]+]]: f32, %[[M:[a-z0-9_]+]]: vector<2xi1>)
//  CHECK-SAME:     -> vector<2xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C0]]], %[[P]], %[[M]] {in_bounds = [true]}
//  CHECK-SAME:       : memref<2xf32>, vector<2xf32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<2xf32>
//  CHECK-NEXT: }

func.func @masked_sum(%a: vector<2xi32>, %c: i32, %m: vector<2xi1>) -> i32 {
  // expected-decline {{of another kind}}
  %r = vector.mask %m { vector.multi_reduction <add>, %a, %c [0] : vector<2xi32> to i32 } : vector<2xi1> -> i32
  return %r : i32
}
// CHECK-LABEL: func.func @masked_sum(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<2xi32>, %[[C:[a-z0-9_]+]]: i32, %[[M:[a-z0-9_]+]]: vector<2xi1>)
//  CHECK-SAME:     -> i32 {
//  CHECK-NEXT:   %[[MASK:.+]] = vector.mask %[[M]] { vector.multi_reduction <add>, %[[A]], %[[C]] [0]
//  CHECK-SAME:       : vector<2xi32> to i32 } : vector<2xi1> -> i32
//  CHECK-NEXT:   return %[[MASK]] : i32
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.lower_masked_transfers
    } : !op
    transform.yield
  }
}

// -----

func.func @load(%a: memref<2x4xf32>, %p: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %a[%c0, %c0], %p {in_bounds = [true]} : memref<2x4xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0) -> (0)>
// CHECK-LABEL: func.func @load(
//  CHECK-SAME:     %[[A:.+]]: memref<2x4xf32>, %[[P:.+]]: f32) -> vector<4xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[LOAD:.+]] = vector.load %[[A]][%[[C0]], %[[C0]]] : memref<2x4xf32>, vector<4xf32>
//  CHECK-NEXT:   return %[[LOAD]] : vector<4xf32>
//  CHECK-NEXT: }

func.func @store(%a: memref<2x4xf32>, %v: vector<2x4xf32>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %a[%c0, %c0] {in_bounds = [true, true]} : vector<2x4xf32>, memref<2x4xf32>
  return
}
// CHECK-LABEL: func.func @store(
//  CHECK-SAME:     %[[A:.+]]: memref<2x4xf32>, %[[V:.+]]: vector<2x4xf32>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   vector.store %[[V]], %[[A]][%[[C0]], %[[C0]]] : memref<2x4xf32>, vector<2x4xf32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

func.func @masked_read(%a: memref<2xf32>, %p: f32, %m: vector<2xi1>) -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  %r = vector.mask %m { vector.transfer_read %a[%c0], %p {in_bounds = [true]} : memref<2xf32>, vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  return %r : vector<2xf32>
}
// CHECK-LABEL: func.func @masked_read(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: memref<2xf32>, %[[P:[a-z0-9_]+]]: f32, %[[M:[a-z0-9_]+]]: vector<2xi1>)
//  CHECK-SAME:     -> vector<2xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[P]] : f32 to vector<2xf32>
//  CHECK-NEXT:   %[[MASKEDLOAD:.+]] = vector.maskedload %[[A]][%[[C0]]], %[[M]], %[[BROADCAST]] : memref<2xf32>,
//  CHECK-SAME:       vector<2xi1>, vector<2xf32> into vector<2xf32>
//  CHECK-NEXT:   return %[[MASKEDLOAD]] : vector<2xf32>
//  CHECK-NEXT: }

func.func @masked_store(%a: memref<4xf32>, %v: vector<4xf32>, %m: vector<4xi1>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %a[%c0], %m {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
  return
}
// CHECK-LABEL: func.func @masked_store(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: memref<4xf32>, %[[V:[a-z0-9_]+]]: vector<4xf32>,
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: vector<4xi1>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   vector.maskedstore %[[A]][%[[C0]]], %[[M]], %[[V]] : memref<4xf32>, vector<4xi1>, vector<4xf32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

func.func @tensor(%a: tensor<4xf32>, %p: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  // expected-decline {{is a tensor}}
  %r = vector.transfer_read %a[%c0], %p {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// CHECK-LABEL: func.func @tensor(
//  CHECK-SAME:     %[[A:.+]]: tensor<4xf32>, %[[P:.+]]: f32) -> vector<4xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C0]]], %[[P]] {in_bounds = [true]}
//  CHECK-SAME:       : tensor<4xf32>, vector<4xf32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<4xf32>
//  CHECK-NEXT: }

func.func @of_vectors(%a: memref<2xvector<2xf32>>, %p: vector<2xf32>) -> vector<2x2xf32> {
  %c0 = arith.constant 0 : index
  // expected-decline {{vectors as elements}}
  %r = vector.transfer_read %a[%c0], %p {in_bounds = [true]} : memref<2xvector<2xf32>>, vector<2x2xf32>
  return %r : vector<2x2xf32>
}
// CHECK-LABEL: func.func @of_vectors(
//  CHECK-SAME:     %[[A:.+]]: memref<2xvector<2xf32>>, %[[P:.+]]: vector<2xf32>) -> vector<2x2xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C0]]], %[[P]] {in_bounds = [true]}
//  CHECK-SAME:       : memref<2xvector<2xf32>>, vector<2x2xf32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<2x2xf32>
//  CHECK-NEXT: }

func.func @three_axes(%a: memref<2x2x2xf32>, %p: f32) -> vector<2x2x2xf32> {
  %c0 = arith.constant 0 : index
  // expected-decline {{too many axes}}
  %r = vector.transfer_read %a[%c0, %c0, %c0], %p {in_bounds = [true, true, true]} : memref<2x2x2xf32>, vector<2x2x2xf32>
  return %r : vector<2x2x2xf32>
}
// CHECK-LABEL: func.func @three_axes(
//  CHECK-SAME:     %[[A:.+]]: memref<2x2x2xf32>, %[[P:.+]]: f32) -> vector<2x2x2xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C0]], %[[C0]], %[[C0]]], %[[P]]
//  CHECK-SAME:       {in_bounds = [true, true, true]} : memref<2x2x2xf32>, vector<2x2x2xf32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<2x2x2xf32>
//  CHECK-NEXT: }

func.func @masked_matrix(%a: memref<2x2xf32>, %p: f32, %m: vector<2x2xi1>) -> vector<2x2xf32> {
  %c0 = arith.constant 0 : index
  // expected-decline {{not a row}}
  %r = vector.transfer_read %a[%c0, %c0], %p, %m {in_bounds = [true, true]} : memref<2x2xf32>, vector<2x2xf32>
  return %r : vector<2x2xf32>
}
// CHECK-LABEL: func.func @masked_matrix(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: memref<2x2xf32>, %[[P:[a-z0-9_]+]]: f32, %[[M:[a-z0-9_]+]]: vector<2x2xi1>)
//  CHECK-SAME:     -> vector<2x2xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C0]], %[[C0]]], %[[P]], %[[M]]
//  CHECK-SAME:       {in_bounds = [true, true]} : memref<2x2xf32>, vector<2x2xf32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<2x2xf32>
//  CHECK-NEXT: }

func.func @past_the_end(%a: memref<3xf32>, %p: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  // expected-decline {{out of bounds}}
  %r = vector.transfer_read %a[%c0], %p : memref<3xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// CHECK-LABEL: func.func @past_the_end(
//  CHECK-SAME:     %[[A:.+]]: memref<3xf32>, %[[P:.+]]: f32) -> vector<4xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C0]]], %[[P]] : memref<3xf32>,
//  CHECK-SAME:       vector<4xf32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<4xf32>
//  CHECK-NEXT: }

func.func @strided(%a: memref<2xf32, strided<[2]>>, %p: f32) -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  // expected-decline {{contiguous rows}}
  %r = vector.transfer_read %a[%c0], %p {in_bounds = [true]} : memref<2xf32, strided<[2]>>, vector<2xf32>
  return %r : vector<2xf32>
}
// CHECK-LABEL: func.func @strided(
//  CHECK-SAME:     %[[A:.+]]: memref<2xf32, strided<[2]>>, %[[P:.+]]: f32) -> vector<2xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C0]]], %[[P]] {in_bounds = [true]}
//  CHECK-SAME:       : memref<2xf32, strided<[2]>>, vector<2xf32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<2xf32>
//  CHECK-NEXT: }

func.func @repeated(%a: memref<2xf32>, %p: f32) -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  // expected-decline {{contiguous rows}}
  %r = vector.transfer_read %a[%c0], %p {in_bounds = [true], permutation_map = affine_map<(i) -> (0)>} : memref<2xf32>, vector<2xf32>
  return %r : vector<2xf32>
}
// CHECK-LABEL: func.func @repeated(
//  CHECK-SAME:     %[[A:.+]]: memref<2xf32>, %[[P:.+]]: f32) -> vector<2xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C0]]], %[[P]] {in_bounds = [true],
//  CHECK-SAME:       permutation_map = #[[$MAP]]} : memref<2xf32>, vector<2xf32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<2xf32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.lower_transfer max_transfer_rank = 2
    } : !op
    transform.yield
  }
}

// -----

func.func @read(%a: memref<3x4xf32>, %p: f32, %m: vector<3x4xi1>) -> vector<3x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = vector.transfer_read %a[%c1, %c1], %p, %m {in_bounds = [false, false]} : memref<3x4xf32>, vector<3x4xf32>
  return %r : vector<3x4xf32>
}
//       CHECK: #[[$MAP:.+]] = affine_map<()[s0] -> (s0 + 1)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0) -> (0)>
// CHECK-LABEL: func.func @read(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: memref<3x4xf32>, %[[P:[a-z0-9_]+]]: f32, %[[M:[a-z0-9_]+]]: vector<3x4xi1>)
//  CHECK-SAME:     -> vector<3x4xf32> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[P]] : f32 to vector<3x4xf32>
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG3:[a-z0-9_]+]] = %[[C0]] to %[[C3]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG4:[a-z0-9_]+]] = %[[BROADCAST]]) -> (vector<3x4xf32>) {
//  CHECK-NEXT:     %[[EXTRACT:.+]] = vector.extract %[[M]][%[[ARG3]]] : vector<4xi1> from vector<3x4xi1>
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply #[[$MAP]]()[%[[ARG3]]]
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi slt, %[[APPLY]], %[[C3]] : index
//  CHECK-NEXT:     %[[IF:.+]] = scf.if %[[CMPI]] -> (vector<3x4xf32>) {
//  CHECK-NEXT:       %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[APPLY]], %[[C1]]], %[[P]], %[[EXTRACT]]
//  CHECK-SAME:           : memref<3x4xf32>, vector<4xf32>
//  CHECK-NEXT:       %[[INSERT:.+]] = vector.insert %[[TRANSFER_READ]], %[[ARG4]] [%[[ARG3]]]
//  CHECK-SAME:           : vector<4xf32> into vector<3x4xf32>
//  CHECK-NEXT:       scf.yield %[[INSERT]] : vector<3x4xf32>
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       scf.yield %[[ARG4]] : vector<3x4xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[IF]] : vector<3x4xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : vector<3x4xf32>
//  CHECK-NEXT: }

func.func @write_column(%a: memref<3x2xf32>, %v: vector<3xf32>, %m: vector<3xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  vector.transfer_write %v, %a[%c1, %c0], %m {in_bounds = [false], permutation_map = affine_map<(i, j) -> (i)>} : vector<3xf32>, memref<3x2xf32>
  return
}
// CHECK-LABEL: func.func @write_column(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: memref<3x2xf32>, %[[V:[a-z0-9_]+]]: vector<3xf32>,
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: vector<3xi1>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   scf.for %[[ARG3:.+]] = %[[C0]] to %[[C3]] step %[[C1]] {
//  CHECK-NEXT:     %[[EXTRACT:.+]] = vector.extract %[[M]][%[[ARG3]]] : i1 from vector<3xi1>
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply #[[$MAP]]()[%[[ARG3]]]
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi slt, %[[APPLY]], %[[C3]] : index
//  CHECK-NEXT:     %[[ANDI:.+]] = arith.andi %[[CMPI]], %[[EXTRACT]] : i1
//  CHECK-NEXT:     scf.if %[[ANDI]] {
//  CHECK-NEXT:       %[[EXTRACT_1:.+]] = vector.extract %[[V]][%[[ARG3]]] : f32 from vector<3xf32>
//  CHECK-NEXT:       memref.store %[[EXTRACT_1]], %[[A]][%[[APPLY]], %[[C0]]] : memref<3x2xf32>
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

func.func @read_column(%a: memref<3x2xf32>, %p: f32) -> vector<3xf32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %a[%c0, %c0], %p {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : memref<3x2xf32>, vector<3xf32>
  return %r : vector<3xf32>
}
// CHECK-LABEL: func.func @read_column(
//  CHECK-SAME:     %[[A:.+]]: memref<3x2xf32>, %[[P:.+]]: f32) -> vector<3xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[P]] : f32 to vector<3xf32>
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG2:[a-z0-9_]+]] = %[[C0]] to %[[C3]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG3:[a-z0-9_]+]] = %[[BROADCAST]]) -> (vector<3xf32>) {
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[A]][%[[ARG2]], %[[C0]]] : memref<3x2xf32>
//  CHECK-NEXT:     %[[INSERT:.+]] = vector.insert %[[LOAD]], %[[ARG3]] [%[[ARG2]]] : f32 into vector<3xf32>
//  CHECK-NEXT:     scf.yield %[[INSERT]] : vector<3xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : vector<3xf32>
//  CHECK-NEXT: }

func.func @permuted(%a: memref<2x3x4xf32>, %p: f32, %m: vector<2x3x4xi1>) -> vector<3x2x2x4xf32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %a[%c0, %c0, %c0], %p, %m {in_bounds = [true, true, true, true], permutation_map = affine_map<(i, j, k) -> (j, 0, i, k)>} : memref<2x3x4xf32>, vector<3x2x2x4xf32>
  return %r : vector<3x2x2x4xf32>
}
// CHECK-LABEL: func.func @permuted(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: memref<2x3x4xf32>, %[[P:[a-z0-9_]+]]: f32,
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: vector<2x3x4xi1>) -> vector<3x2x2x4xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[TRANSPOSE:.+]] = vector.transpose %[[M]], [1, 0, 2] : vector<2x3x4xi1> to vector<3x2x4xi1>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[P]] : f32 to vector<3x2x2x4xf32>
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG3:[a-z0-9_]+]] = %[[C0]] to %[[C3]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG4:[a-z0-9_]+]] = %[[BROADCAST]]) -> (vector<3x2x2x4xf32>) {
//  CHECK-NEXT:     %[[FOR_1:.+]] = scf.for %[[ARG5:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]]
//  CHECK-SAME:         iter_args(%[[ARG6:[a-z0-9_]+]] = %[[ARG4]]) -> (vector<3x2x2x4xf32>) {
//  CHECK-NEXT:       %[[FOR_2:.+]] = scf.for %[[ARG7:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]]
//  CHECK-SAME:           iter_args(%[[ARG8:[a-z0-9_]+]] = %[[ARG6]]) -> (vector<3x2x2x4xf32>) {
//  CHECK-NEXT:         %[[EXTRACT:.+]] = vector.extract %[[TRANSPOSE]][%[[ARG3]], %[[ARG7]]]
//  CHECK-SAME:             : vector<4xi1> from vector<3x2x4xi1>
//  CHECK-NEXT:         %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[ARG7]], %[[ARG3]], %[[C0]]], %[[P]],
//  CHECK-SAME:             %[[EXTRACT]] {in_bounds = [true]} : memref<2x3x4xf32>, vector<4xf32>
//  CHECK-NEXT:         %[[INSERT:.+]] = vector.insert %[[TRANSFER_READ]], %[[ARG8]] [%[[ARG3]], %[[ARG5]],
//  CHECK-SAME:             %[[ARG7]]] : vector<4xf32> into vector<3x2x2x4xf32>
//  CHECK-NEXT:         scf.yield %[[INSERT]] : vector<3x2x2x4xf32>
//  CHECK-NEXT:       }
//  CHECK-NEXT:       scf.yield %[[FOR_2]] : vector<3x2x2x4xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_1]] : vector<3x2x2x4xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : vector<3x2x2x4xf32>
//  CHECK-NEXT: }

func.func @repeated(%a: memref<2xf32>, %p: f32, %m: vector<1xi1>) -> vector<2x3xf32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %a[%c0], %p, %m {in_bounds = [true, true], permutation_map = affine_map<(i) -> (0, 0)>} : memref<2xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}
// CHECK-LABEL: func.func @repeated(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: memref<2xf32>, %[[P:[a-z0-9_]+]]: f32, %[[M:[a-z0-9_]+]]: vector<1xi1>)
//  CHECK-SAME:     -> vector<2x3xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[P]] : f32 to vector<2x3xf32>
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG3:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG4:[a-z0-9_]+]] = %[[BROADCAST]]) -> (vector<2x3xf32>) {
//  CHECK-NEXT:     %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C0]]], %[[P]], %[[M]]
//  CHECK-SAME:         {in_bounds = [true], permutation_map = #[[$MAP1]]} : memref<2xf32>, vector<3xf32>
//  CHECK-NEXT:     %[[INSERT:.+]] = vector.insert %[[TRANSFER_READ]], %[[ARG4]] [%[[ARG3]]]
//  CHECK-SAME:         : vector<3xf32> into vector<2x3xf32>
//  CHECK-NEXT:     scf.yield %[[INSERT]] : vector<2x3xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : vector<2x3xf32>
//  CHECK-NEXT: }

func.func @repeated_rows(%a: memref<2xf32>, %p: f32, %m: vector<2xi1>) -> vector<2x3xf32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %a[%c0], %p, %m {in_bounds = [true, true], permutation_map = affine_map<(i) -> (i, 0)>} : memref<2xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}
// CHECK-LABEL: func.func @repeated_rows(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: memref<2xf32>, %[[P:[a-z0-9_]+]]: f32, %[[M:[a-z0-9_]+]]: vector<2xi1>)
//  CHECK-SAME:     -> vector<2x3xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[P]] : f32 to vector<2x3xf32>
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG3:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG4:[a-z0-9_]+]] = %[[BROADCAST]]) -> (vector<2x3xf32>) {
//  CHECK-NEXT:     %[[EXTRACT:.+]] = vector.extract %[[M]][%[[ARG3]]] : i1 from vector<2xi1>
//  CHECK-NEXT:     %[[IF:.+]] = scf.if %[[EXTRACT]] -> (vector<2x3xf32>) {
//  CHECK-NEXT:       %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[ARG3]]], %[[P]] {in_bounds = [true],
//  CHECK-SAME:           permutation_map = #[[$MAP1]]} : memref<2xf32>, vector<3xf32>
//  CHECK-NEXT:       %[[INSERT:.+]] = vector.insert %[[TRANSFER_READ]], %[[ARG4]] [%[[ARG3]]]
//  CHECK-SAME:           : vector<3xf32> into vector<2x3xf32>
//  CHECK-NEXT:       scf.yield %[[INSERT]] : vector<2x3xf32>
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       scf.yield %[[ARG4]] : vector<2x3xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[IF]] : vector<2x3xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : vector<2x3xf32>
//  CHECK-NEXT: }

func.func @row(%a: memref<4xf32>, %p: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  // expected-decline {{few enough axes}}
  %r = vector.transfer_read %a[%c0], %p : memref<4xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// CHECK-LABEL: func.func @row(
//  CHECK-SAME:     %[[A:.+]]: memref<4xf32>, %[[P:.+]]: f32) -> vector<4xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C0]]], %[[P]] : memref<4xf32>,
//  CHECK-SAME:       vector<4xf32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<4xf32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.transfer_to_scf
    } : !op
    transform.yield
  }
}

// -----

// Two axes are left, contiguous or not.
func.func @unrolled(%a: memref<3x2x4xf32>, %v: vector<2x3x2xf32>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %a[%c0, %c0, %c0] {in_bounds = [true, true, true], permutation_map = affine_map<(i, j, k) -> (k, i, j)>} : vector<2x3x2xf32>, memref<3x2x4xf32>
  return
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0, d1, d2) -> (d0, d1)>
// CHECK-LABEL: func.func @unrolled(
//  CHECK-SAME:     %[[A:.+]]: memref<3x2x4xf32>, %[[V:.+]]: vector<2x3x2xf32>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[V]][0] : vector<3x2xf32> from vector<2x3x2xf32>
//  CHECK-NEXT:   vector.transfer_write %[[EXTRACT]], %[[A]][%[[C0]], %[[C0]], %[[C0]]] {in_bounds = [true, true],
//  CHECK-SAME:       permutation_map = #[[$MAP]]} : vector<3x2xf32>, memref<3x2x4xf32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[V]][1] : vector<3x2xf32> from vector<2x3x2xf32>
//  CHECK-NEXT:   vector.transfer_write %[[EXTRACT_1]], %[[A]][%[[C0]], %[[C0]], %[[C1]]] {in_bounds = [true, true],
//  CHECK-SAME:       permutation_map = #[[$MAP]]} : vector<3x2xf32>, memref<3x2x4xf32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.transfer_to_scf max_transfer_rank = 2 full_unroll = true
    } : !op
    transform.yield
  }
}
