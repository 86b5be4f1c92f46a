// RUN: tensorc-opt %s --split-input-file --transform-interpreter --verify-diagnostics | filecheck %s

// Each condition of `structured.match` narrows what it finds. Ops come after those that they hold.
!op = !transform.any_op
func.func @conditions(%t: tensor<4xf32>, %x: f32, %i: index) {
  // expected-remark @+2 {{structured}}
  // expected-remark @+1 {{tileable}}
  %fill = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  // expected-remark @+1 {{tileable}}
  %softmax = linalg.softmax dimension(0) ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  // expected-remark @+1 {{loop}}
  scf.for %j = %i to %i step %i {
    // expected-remark @+1 {{loop}}
    affine.for %k = 0 to 4 {
    }
  }
  // expected-remark @+2 {{only floats}}
  // expected-remark @+1 {{less}}
  %less = arith.cmpf olt, %x, %x : f32
  // expected-remark @+2 {{only floats}}
  // expected-remark @+1 {{tagged}}
  %more = arith.cmpf ogt, %x, %x {tag = 1} : f32
  // expected-remark @+1 {{a tensor and an index}}
  %element = tensor.extract %t[%i] {tag = 2} : tensor<4xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %structured = transform.structured.match interface{LinalgOp} in %f : (!op) -> !op
    transform.debug.emit_remark_at %structured, "structured" : !op
    %tileable = transform.structured.match interface{TilingInterface} in %f : (!op) -> !op
    transform.debug.emit_remark_at %tileable, "tileable" : !op
    %loops = transform.structured.match interface{LoopLikeInterface} in %f : (!op) -> !op
    transform.debug.emit_remark_at %loops, "loop" : !op
    %inner, %outer = transform.split_handle %loops : (!op) -> (!op, !op)
    transform.match.operation_name %outer ["scf.for"] : !op
    %less = transform.structured.match attributes {predicate = 4} in %f : (!op) -> !op
    transform.debug.emit_remark_at %less, "less" : !op
    %tagged = transform.structured.match attributes {tag = 1} in %f : (!op) -> !op
    transform.debug.emit_remark_at %tagged, "tagged" : !op
    %floats = transform.structured.match filter_result_type = i1 filter_operand_types = [f32] in %f : (!op) -> !op
    transform.debug.emit_remark_at %floats, "only floats" : !op
    %mixed = transform.structured.match filter_operand_types = [tensor<4xf32>, index] in %f : (!op) -> !op
    transform.debug.emit_remark_at %mixed, "a tensor and an index" : !op
    transform.yield
  }
}

// -----

// An op answers to its older name, and to the one that it was written with.
!op = !transform.any_op
func.func @other_names(%t: tensor<4xi32>, %tiles: tensor<2x2xi32>) {
  // expected-remark @+1 {{found}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<4xi32> -> tensor<2x2xi32>
  // expected-remark @+1 {{found}}
  %1 = linalg.max ins(%t, %t : tensor<4xi32>, tensor<4xi32>) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  %2 = linalg.min ins(%t, %t : tensor<4xi32>, tensor<4xi32>) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["no.such_op", "tensor.pack", "linalg.max"]} in %root : (!op) -> !op
    transform.debug.emit_remark_at %ops, "found" : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-remark @+1 {{isolated}}
func.func @parents(%x: f32, %c: i1, %i: index) {
  // expected-remark @+2 {{the loop}}
  // expected-remark @+1 {{second}}
  scf.for %j = %i to %i step %i {
    // expected-remark @+1 {{nearest}}
    scf.if %c {
      %0 = arith.negf %x : f32
      // expected-note @+1 {{payload operation}}
      %1 = math.exp %x : f32
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match filter_result_type = f32 in %root : (!op) -> !op
    %nearest = transform.get_parent_op %ops {deduplicate} : (!op) -> !op
    transform.debug.emit_remark_at %nearest, "nearest" : !op
    %second = transform.get_parent_op %ops {deduplicate, nth_parent = 2} : (!op) -> !op
    transform.debug.emit_remark_at %second, "second" : !op
    %loop = transform.get_parent_op %ops {deduplicate, op_name = "scf.for"} : (!op) -> !op
    %typed = transform.cast %loop : !op to !transform.op<"scf.for">
    %untyped = transform.cast %typed : !transform.op<"scf.for"> to !op
    transform.debug.emit_remark_at %untyped, "the loop" : !op
    %isolated = transform.get_parent_op %ops {deduplicate, isolated_from_above} : (!op) -> !op
    transform.debug.emit_remark_at %isolated, "isolated" : !op
    %repeated = transform.get_parent_op %ops : (!op) -> !op
    %count = transform.num_associations %repeated : (!op) -> !transform.param<i64>
    transform.iree.match.dims_equal %count, [2] : !transform.param<i64>
    %none = transform.get_parent_op %ops {allow_empty_results, nth_parent = 5} : (!op) -> !op
    transform.match.operation_empty %none : !op
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      // expected-decline {{could not find a parent op that matches all requirements}}
      %0 = transform.get_parent_op %ops {op_name = "scf.while"} : (!op) -> !op
    }
    // expected-error @+1 {{incompatible payload operation name expected arith.negf vs math.exp}}
    %wrong = transform.cast %ops : !op to !transform.op<"arith.negf">
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
func.func @producers_and_consumers(%x: f32) -> f32 {
  %neg = arith.negf %x : f32
  %product = arith.mulf %x, %neg : f32
  return %product : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %product = transform.structured.match ops{["arith.mulf"]} in %root : (!op) -> !op
    %none = transform.select "arith.addf" in %product : (!op) -> !op
    %no_users = transform.get_consumers_of_result %none[3] : (!op) -> !op
    transform.match.operation_empty %no_users : !op
    %neg = transform.get_producer_of_operand %product[1] : (!op) -> !op
    transform.match.operation_name %neg ["arith.negf"] : !op
    %result = transform.get_result %product[0] : (!op) -> !value
    %itself = transform.get_defining_op %result : (!value) -> !op
    transform.match.operation_name %itself ["arith.mulf"] : !op
    %operands = transform.get_operand %product[all] : (!op) -> !value
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      // expected-decline {{could not find a producer for operand number: 0}}
      %0 = transform.get_producer_of_operand %product[0] : (!op) -> !op
      // expected-decline {{could not find a producer for operand number: 2}}
      %1 = transform.get_producer_of_operand %product[2] : (!op) -> !op
      // expected-decline {{could not find a producer for operand number: -1}}
      %2 = transform.get_producer_of_operand %product[-1] : (!op) -> !op
      // expected-decline {{cannot get defining op of block argument}}
      %3 = transform.get_defining_op %operands : (!value) -> !op
      // expected-decline {{position overflow 2 (updated from 2) for maximum 2}}
      %4 = transform.get_operand %product[2] : (!op) -> !value
      // expected-decline {{position underflow -1 (updated from -3) for maximum 2}}
      %5 = transform.get_operand %product[-3] : (!op) -> !value
      // expected-decline {{repeated position}}
      %6 = transform.get_operand %product[1, -1] : (!op) -> !value
      %return = transform.get_consumers_of_result %product[0] : (!op) -> !op
      // expected-decline {{position overflow 0 (updated from 0) for maximum 0}}
      %7 = transform.get_result %return[0] : (!op) -> !value
    }
    // expected-error @+1 {{result number overflow}}
    %users = transform.get_consumers_of_result %product[1] : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @negative_result_number() {
  %zero = arith.constant 0 : i32
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %zero = transform.structured.match ops{["arith.constant"]} in %root : (!op) -> !op
    // expected-error @+1 {{result number overflow}}
    %users = transform.get_consumers_of_result %zero[-1] : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
// expected-remark @+2 {{operand}}
// expected-note @+1 {{value handle points to a block argument #1 in block #0 in region #0}}
func.func @types_and_values(%unused: i1, %v: vector<2xf16>) {
  %0 = arith.negf %v : vector<2xf16>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %neg = transform.structured.match ops{["arith.negf"]} in %root : (!op) -> !op
    %operand = transform.get_operand %neg[0] : (!op) -> !value
    transform.debug.emit_remark_at %operand, "operand" : !value
    %whole = transform.get_type %operand : (!value) -> !transform.type
    %element = transform.get_type elemental %operand : (!value) -> !transform.type
    %both = transform.merge_handles %element, %whole : !transform.type
    // expected-remark @+1 {{are f16, vector<2xf16>}}
    transform.debug.emit_param_as_remark %both, "are" : !transform.type
    // expected-remark @+1 {{a parameter has no place of its own}}
    transform.debug.emit_remark_at %whole, "a parameter has no place of its own" : !transform.type
    transform.yield
  }
}

// -----

// Merging, splitting and repeating.
!op = !transform.any_op
!param = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %one = transform.param.constant 1 : i64 -> !param
    %two = transform.param.constant 2 : i64 -> !param
    %three = transform.tune.knob<"size"> = 3 from options = [3, 4] -> !param
    %list = transform.merge_handles %one, %two, %three, %one : !param
    %set = transform.merge_handles deduplicate %list : !param
    transform.iree.match.dims_equal %set, [1, 2, 3] : !param
    %first, %second = transform.split_handle %list {overflow_result = 0} : (!param) -> (!param, !param)
    transform.iree.match.dims_equal %first, [1, 3, 1] : !param
    transform.iree.match.dims_equal %second, [2] : !param
    %only, %empty = transform.split_handle %two {fail_on_payload_too_small = false} : (!param) -> (!param, !param)
    transform.iree.match.dims_equal %only, [2] : !param
    transform.iree.match.dims_equal %empty, [] : !param
    %still_empty:2 = transform.split_handle %empty : (!param) -> (!param, !param)
    %roots = transform.merge_handles %root, %root : !op
    %twice = transform.replicate num(%roots) %set : !op, !param
    transform.iree.match.dims_equal %twice, [1, 2, 3, 1, 2, 3] : !param
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      // expected-decline {{expected to contain 2 payloads but it contains 3 payloads}}
      %0:2 = transform.split_handle %set : (!param) -> (!param, !param)
      // expected-decline {{expected to contain 2 payloads but it contains 0 payloads}}
      %1:2 = transform.split_handle %empty {pass_through_empty_handle = false} : (!param) -> (!param, !param)
    }
    // expected-error @+1 {{non-deterministic choice size is only resolved through providing a `selected`}}
    %open = transform.tune.knob<"size"> options = [3, 4] -> !param
    transform.yield
  }
}

// -----

// Parameters are compared in pairs.
!op = !transform.any_op
!param = !transform.param<i32>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %one = transform.param.constant 1 : i32 -> !param
    %two = transform.param.constant 2 : i32 -> !param
    %ones = transform.merge_handles %one, %one : !param
    %rising = transform.merge_handles %one, %two : !param
    transform.match.param.cmpi le %ones, %rising : !param
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      // expected-decline {{expected parameter to be equal to 2, got 1}}
      transform.match.param.cmpi eq %ones, %rising : !param
      // expected-decline {{parameters have different payload lengths (1 vs 2)}}
      transform.match.param.cmpi eq %one, %ones : !param
    }
    %word = transform.param.constant "one" -> !transform.any_param
    // expected-error @+1 {{expected an integer parameter, got "one"}}
    transform.match.param.cmpi eq %word, %word : !transform.any_param
    transform.yield
  }
}

// -----

!op = !transform.any_op
!param = !transform.param<i64>
func.func @annotated(%x: i32) -> i1 {
  %double = arith.addi %x, %x : i32
  %less = arith.cmpi slt, %x, %double : i32
  return %less : i1
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["arith.addi", "arith.cmpi"]} in %root : (!op) -> !op
    %seven = transform.param.constant 7 : i64 -> !param
    transform.annotate %ops "shared" = %seven : !op, !param
    %too_many = transform.merge_handles %seven, %seven, %seven : !param
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      // expected-decline {{parameter and target have different payload lengths (3 vs 2)}}
      transform.annotate %ops "own" = %too_many : !op, !param
      %compare = transform.select "arith.cmpi" in %ops : (!op) -> !op
      // expected-decline {{'predicate' is a part of the op, and no annotation}}
      transform.annotate %compare "predicate" = %seven : !op, !param
    }
    transform.yield
  }
}
// CHECK-LABEL: func.func @annotated(
//  CHECK-NEXT:   arith.addi %{{.+}} {shared = 7 : i64} : i32
//  CHECK-NEXT:   arith.cmpi slt, %{{.+}} {shared = 7 : i64} : i32
