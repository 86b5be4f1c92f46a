// RUN: tensorc-opt %s --split-input-file --transform-interpreter --verify-diagnostics

// A matcher that must hold stands in the main sequence, where its failure is an error. Those that must fail stand in a
// sequence that goes on after each.

!op = !transform.any_op
!param = !transform.param<i64>
#mk = affine_map<(m, n, k) -> (m, k)>
#kn = affine_map<(m, n, k) -> (k, n)>
#nk = affine_map<(m, n, k) -> (n, k)>
#mn = affine_map<(m, n, k) -> (m, n)>
func.func @products(%a: tensor<2x4xf16>, %b: tensor<4x3xf16>, %c: tensor<2x3xf32>) {
  %0 = linalg.matmul ins(%a, %b : tensor<2x4xf16>, tensor<4x3xf16>) outs(%c : tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = linalg.add {lowering_config = #iree_codegen.lowering_config<tile_sizes = [[1, 1]]>}
      ins(%c, %c : tensor<2x3xf32>, tensor<2x3xf32>) outs(%c : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %matmul, %add = transform.split_handle %ops : (!op) -> (!op, !op)
    %batch, %m, %n, %k = transform.iree.match.contraction %matmul, lhs_type = f16, rhs_type = f16, output_type = f32,
        indexing_maps = [#mk, #kn, #mn] : !op -> !param
    %sizes = transform.merge_handles %batch, %m, %n, %k : !param
    transform.iree.match.dims_equal %sizes, [2, 3, 4] : !param
    transform.iree.match.dims_equal %sizes, [2, -1, 4] : !param
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      // expected-decline {{the op is not a contraction}}
      %0:4 = transform.iree.match.contraction %add, lhs_type = f32, rhs_type = f32, output_type = f32 : !op -> !param
      // expected-decline {{the op is not a convolution}}
      %1:8 = transform.iree.match.convolution %matmul, lhs_type = f16, rhs_type = f16, output_type = f32 : !op -> !param
      // expected-decline {{the element types don't match}}
      %2:4 = transform.iree.match.contraction %matmul, lhs_type = f16, rhs_type = f16, output_type = f16 : !op -> !param
      // expected-decline {{indexing maps don't match}}
      %3:4 = transform.iree.match.contraction %matmul, lhs_type = f16, rhs_type = f16, output_type = f32,
          indexing_maps = [#mk, #nk, #mn] : !op -> !param
      // expected-decline {{the sizes [2, 3, 4] are not [2, 3]}}
      transform.iree.match.dims_equal %sizes, [2, 3] : !param
      // expected-decline {{the sizes [2, 3, 4] are not [2, 3, 5]}}
      transform.iree.match.dims_equal %sizes, [2, 3, 5] : !param
      // expected-decline {{payload has a lowering config}}
      transform.iree.match.has_no_lowering_config %add : !op
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
func.func @types_and_sizes(%free: tensor<?x6xf32>, %x: f32, %n: index) -> (tensor<?x6xf32>, tensor<?xf32>, f32) {
  %size = affine.apply affine_map<(n) -> (n mod 8 * 8 + 8)>(%n)
  %bounded = tensor.empty(%size) : tensor<?xf32>
  return %free, %bounded, %x : tensor<?x6xf32>, tensor<?xf32>, f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %return = transform.structured.match ops{["func.return"]} in %root : (!op) -> !op
    %values = transform.get_operand %return[all] : (!op) -> !value
    %free, %bounded, %scalar = transform.split_handle %values : (!value) -> (!value, !value, !value)
    transform.iree.match.cast_compatible_type %free = tensor<?x?xf32> : !value
    transform.iree.match.cast_compatible_type %scalar = f32 : !value
    transform.iree.match.dim_is_multiple_of %free[0], 1 : !value
    transform.iree.match.dim_is_multiple_of %free[1], 3 : !value
    transform.iree.match.dim_is_multiple_of %bounded[0], 8 : !value
    transform.iree.match.dim_bounds %free[0], umin = 0, none : !value
    transform.iree.match.dim_bounds %bounded[0], umin = 8, umax = 64 : !value
    transform.iree.match.dim_bounds %bounded[0], none, umax = 64 : !value
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      // expected-decline {{is not cast compatible with tensor<4x6xf32>}}
      transform.iree.match.cast_compatible_type %free = tensor<4x6xf32> : !value
      // expected-decline {{is not cast compatible with tensor<?xf32>}}
      transform.iree.match.cast_compatible_type %free = tensor<?xf32> : !value
      // expected-decline {{is not cast compatible with tensor<?x6xf16>}}
      transform.iree.match.cast_compatible_type %free = tensor<?x6xf16> : !value
      // expected-decline {{is not cast compatible with memref<?x6xf32>}}
      transform.iree.match.cast_compatible_type %free = memref<?x6xf32> : !value
      // expected-decline {{type f32 is not cast compatible with tensor<f32>}}
      transform.iree.match.cast_compatible_type %scalar = tensor<f32> : !value
      // expected-decline {{not known to be a multiple of 2}}
      transform.iree.match.dim_is_multiple_of %free[0], 2 : !value
      // expected-decline {{not known to be a multiple of 16}}
      transform.iree.match.dim_is_multiple_of %bounded[0], 16 : !value
      // expected-decline {{not known to be a multiple of 0}}
      transform.iree.match.dim_is_multiple_of %bounded[0], 0 : !value
      // expected-decline {{dim is out of range}}
      transform.iree.match.dim_is_multiple_of %free[2], 1 : !value
      // expected-decline {{dim is out of range}}
      transform.iree.match.dim_is_multiple_of %free[-1], 1 : !value
      // expected-decline {{dim is out of range}}
      transform.iree.match.dim_is_multiple_of %scalar[0], 1 : !value
      // expected-decline {{the size may be out of bounds}}
      transform.iree.match.dim_bounds %free[0], umin = 1, none : !value
      // expected-decline {{the size may be out of bounds}}
      transform.iree.match.dim_bounds %bounded[0], umin = 9, umax = 64 : !value
      // expected-decline {{the size may be out of bounds}}
      transform.iree.match.dim_bounds %bounded[0], umin = 8, umax = 63 : !value
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!t = tensor<4xf32>
func.func @bodies(%a: !t) {
  %0 = linalg.map { math.exp } ins(%a : !t) outs(%a : !t)
  %1 = linalg.map { math.log } ins(%a : !t) outs(%a : !t)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_exp(%op: !op {transform.readonly}) {
    transform.iree.match.regions %op : !op {
    ^bb0(%a: tensor<9xf32>):
      %0 = linalg.map { math.exp } ins(%a : tensor<9xf32>) outs(%a : tensor<9xf32>)
    }
    transform.yield
  }
  transform.named_sequence @is_exp_in_place(%op: !op {transform.readonly}) {
    %in, %out = transform.iree.match.cast_compatible_dag_from_root %op {
    ^bb0(%a: tensor<?xf32>):
      %0 = linalg.map { math.exp } ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>)
    } : (!op) -> (!value, !value)
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %ops = transform.structured.match interface{LinalgOp} in %function : (!op) -> !op
    %exp, %log = transform.split_handle %ops : (!op) -> (!op, !op)
    transform.include @is_exp failures(propagate) (%exp) : (!op) -> ()
    transform.include @is_exp_in_place failures(propagate) (%exp) : (!op) -> ()
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      // expected-decline {{op does not have the same regions}}
      transform.include @is_exp failures(propagate) (%log) : (!op) -> ()
      // expected-decline {{failed to match the dag}}
      transform.include @is_exp_in_place failures(propagate) (%log) : (!op) -> ()
      // expected-decline {{op does not have the same regions}}
      transform.iree.match.regions %exp : !op {
      ^bb0:
      }
    }
    transform.yield
  }
}

// -----

// Only the first product is -a * -a + b, as the model has it. The note of a former name is no attribute to match.
!op = !transform.any_op
!value = !transform.any_value
func.func @graphs(%a: f32, %b: f32, %half: f16) {
  %neg = arith.negf %a {tensorc.written_as = ["demo.negate"]} : f32
  %other = arith.negf %a : f32
  %abs = math.absf %a : f32
  %fast = arith.negf %a fastmath<fast> : f32
  %tagged = arith.negf %a {tag} : f32
  %wide = arith.extf %half : f16 to f32
  %narrow = arith.negf %half : f16
  // expected-remark @+2 {{output}}
  // expected-note @+1 {{op result #0}}
  %0 = math.fma %neg, %neg, %b : f32
  %1 = math.fma %neg, %other, %b : f32
  %2 = math.fma %a, %a, %b : f32
  %3 = math.fma %abs, %abs, %b : f32
  %4 = math.fma %fast, %fast, %b : f32
  %5 = math.fma %tagged, %tagged, %b : f32
  %6 = math.fma %narrow, %narrow, %half : f16
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @square_plus(%op: !op {transform.readonly}) -> (!value, !value) {
    %in, %out = transform.iree.match.cast_compatible_dag_from_root %op {
    ^bb0(%a: f32, %b: f32):
      %neg = arith.negf %a : f32
      %r = math.fma %neg, %neg, %b : f32
    } : (!op) -> (!value, !value)
    transform.yield %in, %out : !value, !value
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %in, %out = transform.collect_matching @square_plus in %function : (!op) -> (!value, !value)
    transform.debug.emit_remark_at %out, "output" : !value
    %count = transform.num_associations %in : (!value) -> !transform.param<i64>
    transform.iree.match.dims_equal %count, [2] : !transform.param<i64>
    %widen = transform.structured.match ops{["arith.extf"]} in %function : (!op) -> !op
    %abs = transform.structured.match ops{["math.absf"]} in %function : (!op) -> !op
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      // expected-decline {{the dag to match is empty}}
      %0:2 = transform.iree.match.cast_compatible_dag_from_root %abs {
      ^bb0(%a: f32):
      } : (!op) -> (!value, !value)
      // expected-decline {{failed to match the dag}}
      %2:2 = transform.iree.match.cast_compatible_dag_from_root %widen {
      ^bb0(%a: f16):
        %r = arith.extf %a : f16 to f64
      } : (!op) -> (!value, !value)
      // expected-decline {{the dag doesn't use all of its inputs}}
      %1:2 = transform.iree.match.cast_compatible_dag_from_root %abs {
      ^bb0(%a: f32, %unused: f32):
        %r = math.absf %a : f32
      } : (!op) -> (!value, !value)
    }
    transform.yield
  }
}
