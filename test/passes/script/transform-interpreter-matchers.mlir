// RUN: tensorc-opt %s --split-input-file --transform-interpreter --allow-unregistered-dialect --verify-diagnostics

// A matcher that must hold stands in the main sequence, where its failure is an error. Those that must fail stand in a
// sequence that goes on after each.

!op = !transform.any_op
func.func @names(%x: f32) -> f32 {
  %y = arith.negf %x : f32
  return %y : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %neg = transform.structured.match ops{["arith.negf"]} in %root : (!op) -> !op
    %none = transform.structured.match ops{["arith.addf"]} in %root : (!op) -> !op
    transform.match.operation_name %neg ["arith.addf", "arith.negf"] : !op
    transform.match.operation_empty %none : !op
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      // expected-decline {{wrong operation name}}
      transform.match.operation_name %neg ["arith.addf"] : !op
      // expected-decline {{operation is not empty}}
      transform.match.operation_empty %neg : !op
      // expected-decline {{expected a Linalg op}}
      transform.match.structured failures(propagate) %neg : !op {
      ^bb0(%op: !op):
      }
    }
    // expected-decline {{expected a Linalg op}}
    %nothing = transform.match.structured failures(suppress) %neg : (!op) -> !op {
    ^bb0(%op: !op):
      transform.match.structured.yield %op : !op
    }
    transform.match.operation_empty %nothing : !op
    // expected-error @+1 {{requires the operand handle to point to a single payload op, not 0}}
    transform.match.operation_name %none ["arith.addf"] : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!param = !transform.param<i64>
func.func @counts_and_extents(%a: tensor<2x4xf16>, %b: tensor<4x3xf16>, %c: tensor<2x3xf32>, %n: none) -> tensor<2x3xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<2x4xf16>, tensor<4x3xf16>) outs(%c : tensor<2x3xf32>) -> tensor<2x3xf32>
  "demo.use"(%n) : (none) -> ()
  return %r : tensor<2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %counts:3 = transform.match.structured %matmul : (!op) -> (!param, !param, !param) {
    ^bb0(%op: !op):
      %rank = transform.match.structured.rank %op : (!op) -> !param
      %inputs = transform.match.structured.num_inputs %op : (!op) -> !param
      %inits = transform.match.structured.num_inits %op : (!op) -> !param
      %kept = transform.match.structured.dim %op[except(-1)] {parallel} : (!op) -> !param
      transform.iree.match.dims_equal %kept, [2, 3] : !param
      %summed = transform.match.structured.dim %op[-1] {reduction} : (!op) -> !param
      transform.iree.match.dims_equal %summed, [4] : !param
      %all = transform.match.structured.dim %op[all] : (!op) -> !param
      transform.iree.match.dims_equal %all, [2, 3, 4] : !param
      %lhs = transform.match.structured.input %op[0] : (!op) -> !value
      %bits = transform.match.structured.elemental_bitwidth %lhs : (!value) -> !param
      transform.iree.match.dims_equal %bits, [16] : !param
      transform.match.structured.yield %rank, %inputs, %inits : !param, !param, !param
    }
    %merged = transform.merge_handles %counts#0, %counts#1, %counts#2 : !param
    transform.iree.match.dims_equal %merged, [3, 2, 1] : !param
    %use = transform.structured.match ops{["demo.use"]} in %root : (!op) -> !op
    %sizeless = transform.get_operand %use[0] : (!op) -> !value
    transform.sequence %matmul : !op failures(suppress) {
    ^bb0(%op: !op):
      // expected-decline {{expects dimension(s) to be parallel}}
      transform.match.structured.dim %op[1, 2] {parallel} : !op
      // expected-decline {{expects dimension(s) to be reduction}}
      transform.match.structured.dim %op[1, 2] {reduction} : !op
      // expected-decline {{unsupported type for bitwidth extraction}}
      %bits = transform.match.structured.elemental_bitwidth %sizeless : (!value) -> !param
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
!t = tensor<4xf32>
#each = affine_map<(i) -> (i)>
#all = affine_map<(i) -> ()>
#twice = affine_map<(i) -> (2 * i)>
func.func @bodies(%a: !t, %long: tensor<8xf32>, %s: tensor<f32>, %at: index) {
  %copy = linalg.copy ins(%a : !t) outs(%a : !t) -> !t
  %scaled = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]} ins(%a : !t) outs(%a : !t) {
  ^bb0(%x: f32, %out: f32):
    %two = arith.constant 2.0 : f32
    %y = arith.mulf %x, %two : f32
    linalg.yield %y : f32
  } -> !t
  %strided = linalg.generic {indexing_maps = [#twice, #each], iterator_types = ["parallel"]}
      ins(%long : tensor<8xf32>) outs(%a : !t) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> !t
  %gathered = linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%a : !t) {
  ^bb0(%out: f32):
    %x = tensor.extract %a[%at] : !t
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> !t
  %dot = linalg.dot ins(%a, %a : !t, !t) outs(%s : tensor<f32>) -> tensor<f32>
  %last, %sum = linalg.generic {indexing_maps = [#each, #all, #all], iterator_types = ["reduction"]}
      ins(%a : !t) outs(%s, %s : tensor<f32>, tensor<f32>) {
  ^bb0(%x: f32, %old: f32, %total: f32):
    %y = arith.addf %x, %total : f32
    linalg.yield %x, %y : f32, f32
  } -> (tensor<f32>, tensor<f32>)
  %computed = linalg.generic {indexing_maps = [#each, #each, #all], iterator_types = ["reduction"]}
      ins(%a, %a : !t, !t) outs(%s : tensor<f32>) {
  ^bb0(%x: f32, %y: f32, %total: f32):
    %difference = arith.subf %x, %y : f32
    %product = arith.mulf %x, %difference : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %copy, %scaled, %strided, %gathered, %dot, %last_and_sum, %computed = transform.split_handle %ops
        : (!op) -> (!op, !op, !op, !op, !op, !op, !op)
    transform.match.structured.body %copy {passthrough} : !op
    transform.match.structured.body %scaled {elementwise} : !op
    transform.match.structured.body %dot {reduction_position = 0} : !op
    transform.match.structured.body %last_and_sum {reduction_position = 1} : !op
    transform.match.structured.body %dot {contraction = ["arith.mulf", "arith.addf"]} : !op
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      // expected-decline {{not a passthrough}}
      transform.match.structured.body %scaled {passthrough} : !op
      // expected-decline {{not elementwise}}
      transform.match.structured.body %strided {elementwise} : !op
      // expected-decline {{not elementwise}}
      transform.match.structured.body %gathered {elementwise} : !op
      // expected-decline {{not elementwise}}
      transform.match.structured.body %dot {elementwise} : !op
      // expected-decline {{could not match reduction}}
      transform.match.structured.body %last_and_sum {reduction_position = 0} : !op
      // expected-decline {{could not match reduction}}
      transform.match.structured.body %last_and_sum {reduction_position = 2} : !op
      // expected-decline {{could not match reduction}}
      transform.match.structured.body %last_and_sum {reduction_position = -1} : !op
      // expected-decline {{not a product and a sum of these ops}}
      transform.match.structured.body %dot {contraction = ["arith.muli", "arith.addi"]} : !op
      // expected-decline {{not a product and a sum of these ops}}
      transform.match.structured.body %copy {contraction = ["arith.mulf", "arith.addf"]} : !op
      // expected-decline {{not a product and a sum of these ops}}
      transform.match.structured.body %computed {contraction = ["arith.mulf", "arith.addf"]} : !op
    }
    transform.yield
  }
}

// -----

// The type of the result says whether it gets an operand, its producer or its map.
!op = !transform.any_op
!value = !transform.any_value
#swapped = affine_map<(i, j) -> (j, i)>
#row = affine_map<(i, j) -> (j)>
#window = affine_map<(i, j) -> (i + j)>
#same = affine_map<(i, j) -> (i, j)>
func.func @operands(%a: tensor<3x2xf32>, %long: tensor<4xf32>) {
  // expected-remark @+1 {{makes an input}}
  %row = arith.constant dense<1.0> : tensor<3xf32>
  // expected-remark @+2 {{is the init}}
  // expected-note @+1 {{op result #0}}
  %init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.generic {indexing_maps = [#swapped, #row, #window, #same], iterator_types = ["parallel", "parallel"]}
      ins(%a, %row, %long : tensor<3x2xf32>, tensor<3xf32>, tensor<4xf32>) outs(%init : tensor<2x3xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<2x3xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    transform.match.structured.input %op[0] {permutation} : !op
    transform.match.structured.input %op[0, 1] {projected_permutation} : !op
    %maps = transform.match.structured.input %op[except(0)] : (!op) -> !transform.affine_map
    // expected-remark @+1 {{affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0 + d1)>}}
    transform.debug.emit_param_as_remark %maps : !transform.affine_map
    %producer = transform.match.structured.input %op[1] : (!op) -> !op
    transform.debug.emit_remark_at %producer, "makes an input" : !op
    %init = transform.match.structured.init %op[all] {permutation} : (!op) -> !value
    transform.debug.emit_remark_at %init, "is the init" : !value
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      // expected-decline {{the indexing map for input #1 is not a permutation}}
      transform.match.structured.input %op[all] {permutation} : !op
      // expected-decline {{the indexing map for input #2 is not a projected permutation}}
      transform.match.structured.input %op[all] {projected_permutation} : !op
      // expected-decline {{input #2 is not produced by an operation}}
      %argument = transform.match.structured.input %op[1, 2] : (!op) -> !op
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!t = tensor<4xf32>
#each = affine_map<(i) -> (i)>
func.func @results(%a: !t) {
  // expected-remark @+2 {{last result}}
  // expected-note @+1 {{op result #2}}
  %once, %twice, %never = linalg.generic {indexing_maps = [#each, #each, #each], iterator_types = ["parallel"]}
      outs(%a, %a, %a : !t, !t, !t) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    linalg.yield %y, %z, %x : f32, f32, f32
  } -> (!t, !t, !t)
  // expected-remark @+1 {{only user}}
  %0 = arith.negf %once : !t
  // expected-remark @+1 {{some user}}
  %1 = arith.negf %twice : !t
  %2 = math.exp %twice : !t
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %last = transform.match.structured.result %op[2] : (!op) -> !value
    transform.debug.emit_remark_at %last, "last result" : !value
    %only = transform.match.structured.result %op[-3] single : (!op) -> !op
    transform.debug.emit_remark_at %only, "only user" : !op
    %some = transform.match.structured.result %op[1] any : (!op) -> !op
    transform.debug.emit_remark_at %some, "some user" : !op
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      // expected-decline {{position 3 overflows the number of results}}
      %0 = transform.match.structured.result %op[3] : (!op) -> !value
      // expected-decline {{position -4 overflows the number of results}}
      %1 = transform.match.structured.result %op[-4] : (!op) -> !value
      // expected-decline {{no users of the result #2}}
      %2 = transform.match.structured.result %op[2] any : (!op) -> !op
      // expected-decline {{more than one result user with single user requested}}
      %3 = transform.match.structured.result %op[1] single : (!op) -> !op
    }
    transform.yield
  }
}

// -----

// Loop 4 is summed along the left input alone, and loop 5 along the right one, so neither has a role.
!op = !transform.any_op
!param = !transform.param<i64>
!a = tensor<2x2x2x2xf32>
!c = tensor<2x2x2xf32>
#lhs = affine_map<(n, k, b, m, x, y) -> (b, m, k, x)>
#rhs = affine_map<(n, k, b, m, x, y) -> (b, k, n, y)>
#out = affine_map<(n, k, b, m, x, y) -> (b, m, n)>
#each = affine_map<(i, j, k) -> (i, j, k)>
func.func @contraction_roles(%a: !a, %c: !c) {
  %r = linalg.generic {indexing_maps = [#lhs, #rhs, #out],
      iterator_types = ["parallel", "reduction", "parallel", "parallel", "reduction", "reduction"]}
      ins(%a, %a : !a, !a) outs(%c : !c) {
  ^bb0(%x: f32, %y: f32, %total: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> !c
  %copy = linalg.copy ins(%c : !c) outs(%c : !c) -> !c
  %pair:2 = linalg.generic {indexing_maps = [#each, #each, #each, #each], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%c, %c : !c, !c) outs(%c, %c : !c, !c) {
  ^bb0(%x: f32, %y: f32, %0: f32, %1: f32):
    linalg.yield %y, %x : f32, f32
  } -> (!c, !c)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %product, %one_input, %two_inits = transform.split_handle %ops : (!op) -> (!op, !op, !op)
    %batch, %m, %n, %k = transform.match.structured.classify_contraction_dims %product
        : (!op) -> (!param, !param, !param, !param)
    transform.iree.match.dims_equal %batch, [2] : !param
    transform.iree.match.dims_equal %m, [3] : !param
    transform.iree.match.dims_equal %n, [0] : !param
    transform.iree.match.dims_equal %k, [1] : !param
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      // expected-decline {{could not infer contraction dimensions}}
      %0:4 = transform.match.structured.classify_contraction_dims %one_input : (!op) -> (!param, !param, !param, !param)
      // expected-decline {{could not infer contraction dimensions}}
      %1:4 = transform.match.structured.classify_contraction_dims %two_inits : (!op) -> (!param, !param, !param, !param)
      // expected-decline {{could not infer convolution dimensions}}
      %2:8 = transform.match.structured.classify_convolution_dims %product
          : (!op) -> (!param, !param, !param, !param, !param, !param, !param, !param)
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
!param = !transform.param<i64>
#halved = affine_map<(i, k) -> ((i + k) floordiv 2)>
#filter = affine_map<(i, k) -> (k)>
#out = affine_map<(i, k) -> (i)>
func.func @convolution_roles(%in: tensor<1x12x4xf32>, %w: tensor<2x4x6xf32>, %out: tensor<1x5x6xf32>,
                             %depthwise: tensor<2x4xf32>, %same: tensor<1x11x4xf32>, %row: tensor<4xf32>) {
  %0 = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
      ins(%in, %w : tensor<1x12x4xf32>, tensor<2x4x6xf32>) outs(%out : tensor<1x5x6xf32>) -> tensor<1x5x6xf32>
  %1 = linalg.depthwise_conv_1d_nwc_wc
      ins(%in, %depthwise : tensor<1x12x4xf32>, tensor<2x4xf32>) outs(%same : tensor<1x11x4xf32>) -> tensor<1x11x4xf32>
  %2 = linalg.generic {indexing_maps = [#halved, #filter, #out], iterator_types = ["parallel", "reduction"]}
      ins(%row, %row : tensor<4xf32>, tensor<4xf32>) outs(%row : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32, %total: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<4xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %conv, %depthwise, %halved = transform.split_handle %ops : (!op) -> (!op, !op, !op)
    %batch, %image, %columns, %filter, %channels, %depth, %strides, %dilations =
        transform.match.structured.classify_convolution_dims %conv
        : (!op) -> (!param, !param, !param, !param, !param, !param, !param, !param)
    %loops = transform.merge_handles %batch, %image, %columns, %filter, %channels : !param
    transform.iree.match.dims_equal %loops, [0, 1, 2, 3, 4] : !param
    transform.iree.match.dims_equal %depth, [] : !param
    transform.iree.match.dims_equal %strides, [2] : !param
    transform.iree.match.dims_equal %dilations, [3] : !param
    %roles:8 = transform.match.structured.classify_convolution_dims %depthwise
        : (!op) -> (!param, !param, !param, !param, !param, !param, !param, !param)
    transform.iree.match.dims_equal %roles#2, [] : !param
    transform.iree.match.dims_equal %roles#5, [2] : !param
    // IREE's matcher gives the extents of the loops.
    %sizes:8 = transform.iree.match.convolution %conv, lhs_type = f32, rhs_type = f32, output_type = f32 : !op -> !param
    %extents = transform.merge_handles %sizes#0, %sizes#1, %sizes#2, %sizes#3, %sizes#4, %sizes#6, %sizes#7 : !param
    transform.iree.match.dims_equal %extents, [1, 5, 6, 2, 4, 2, 3] : !param
    %deep:8 = transform.iree.match.convolution %depthwise, lhs_type = f32, rhs_type = f32, output_type = f32 : !op -> !param
    transform.iree.match.dims_equal %deep#5, [4] : !param
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      // expected-decline {{could not infer convolution dimensions}}
      %0:8 = transform.match.structured.classify_convolution_dims %halved
          : (!op) -> (!param, !param, !param, !param, !param, !param, !param, !param)
      // expected-decline {{the op is not a contraction}}
      %1:4 = transform.iree.match.contraction %conv, lhs_type = f32, rhs_type = f32, output_type = f32 : !op -> !param
    }
    transform.yield
  }
}
