// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

// A mask holds one op, which can't become several.
func.func @masked(%a: vector<2xi32>, %b: vector<2xi32>, %x: i32, %mask: vector<2xi1>) -> i32 {
  %product = arith.muli %a, %b : vector<2xi32>
  %sum = vector.mask %mask {
    // expected-decline {{inside a vector.mask}}
    vector.multi_reduction <add>, %product, %x [0] : vector<2xi32> to i32
  } : vector<2xi1> -> i32
  return %sum : i32
}

// The accumulator's transpose is not the contraction's to take.
func.func @transposed_accumulator(%a: vector<2x2xi32>, %c: vector<2x2xi32>) -> vector<2x2xi32> {
  %start = vector.transpose %c, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  // expected-decline {{no factor is a transpose or a broadcast}}
  %r = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]} %a, %a, %start : vector<2x2xi32>, vector<2x2xi32> into vector<2x2xi32>
  return %r : vector<2x2xi32>
}
// CHECK-LABEL: func.func @transposed_accumulator(
//  CHECK-NEXT:   vector.transpose

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.reduction_to_contract
    } : !op
    transform.yield
  }
}

// -----

func.func @from_one_lane(%v: vector<1xi32>) -> vector<1x1xi32> {
  %r = vector.shape_cast %v : vector<1xi32> to vector<1x1xi32>
  return %r : vector<1x1xi32>
}
// CHECK-LABEL: func.func @from_one_lane(
//   CHECK-NOT:   vector.shape_cast
//       CHECK:   return

func.func @from_no_axes(%v: vector<i32>) -> vector<1xi32> {
  %r = vector.shape_cast %v : vector<i32> to vector<1xi32>
  return %r : vector<1xi32>
}
// CHECK-LABEL: func.func @from_no_axes(
//       CHECK:   vector.extract %{{.+}}[] : i32

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_shape_cast
    } : !op
    transform.yield
  }
}

// -----

// The elements of a column are not a row, even where the base has one column and both strides are 1.
func.func @column_of_stride_one(%m: memref<2x1xi32>, %pad: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%c0, %c0], %pad {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>}
      : memref<2x1xi32>, vector<2xi32>
  return %v : vector<2xi32>
}
// CHECK-LABEL: func.func @column_of_stride_one(
//       CHECK:   scf.for
//       CHECK:     memref.load

func.func @tensor(%t: tensor<2x2xi32>, %pad: i32, %i: index) -> vector<2x2xi32> {
  // expected-decline {{the base is a tensor}}
  %v = vector.transfer_read %t[%i, %i], %pad : tensor<2x2xi32>, vector<2x2xi32>
  return %v : vector<2x2xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.transfer_to_scf
    } : !op
    transform.yield
  }
}
