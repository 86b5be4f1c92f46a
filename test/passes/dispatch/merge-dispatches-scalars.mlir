// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --form-dispatches --merge-dispatches --canonicalize %s | filecheck %s
// Callees that differ in scalars share one, which gets those as arguments.

// Both agree on the bias, so it stays a constant.
func.func @scales(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a_init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%a_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %scale = arith.constant 2.0 : f32
    %bias = arith.constant 7.0 : f32
    %scaled = arith.mulf %v, %scale : f32
    %y = arith.addf %scaled, %bias : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  %b_init = tensor.empty() : tensor<2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%b_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %scale = arith.constant 3.0 : f32
    %bias = arith.constant 7.0 : f32
    %scaled = arith.mulf %v, %scale : f32
    %y = arith.addf %scaled, %bias : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func.func @scales(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 2.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 3.000000e+00 : f32
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @scales_dispatch_0(%[[X]], %[[CST]]) : (tensor<2xf32>, f32)
//  CHECK-SAME:       -> tensor<2xf32>
//  CHECK-NEXT:   %[[DISPATCH_1:.+]] = flow.dispatch @scales_dispatch_0(%[[X]], %[[CST_1]]) : (tensor<2xf32>, f32)
//  CHECK-SAME:       -> tensor<2xf32>
//  CHECK-NEXT:   return %[[DISPATCH]], %[[DISPATCH_1]] : tensor<2xf32>, tensor<2xf32>
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @scales_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>>,
//  CHECK-SAME:     %[[ARG1:[a-z0-9_]+]]: f32,
//  CHECK-SAME:     %[[ARG2:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 7.000000e+00 : f32
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>> -> tensor<2xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[LOAD]] : tensor<2xf32>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[IN]], %[[ARG1]] : f32
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[MULF]], %[[CST]] : f32
//  CHECK-NEXT:     linalg.yield %[[ADDF]] : f32
//  CHECK-NEXT:   } -> tensor<2xf32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]], %[[ARG2]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>
//  CHECK-NEXT:   return

// -----
// Integers of sums are passed too.
func.func @zero_points(%x: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %a_init = tensor.empty() : tensor<2xi32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%a_init : tensor<2xi32>) {
  ^bb0(%v: i32, %out: i32):
    %c = arith.constant 2 : i32
    %y = arith.subi %v, %c : i32
    linalg.yield %y : i32
  } -> tensor<2xi32>
  %b_init = tensor.empty() : tensor<2xi32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%b_init : tensor<2xi32>) {
  ^bb0(%v: i32, %out: i32):
    %c = arith.constant 3 : i32
    %y = arith.subi %v, %c : i32
    linalg.yield %y : i32
  } -> tensor<2xi32>
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @zero_points(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
//  CHECK-NEXT:   %[[C2_I32:.+]] = arith.constant 2 : i32
//  CHECK-NEXT:   %[[C3_I32:.+]] = arith.constant 3 : i32
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @zero_points_dispatch_0(%[[X]], %[[C2_I32]]) : (tensor<2xi32>,
//  CHECK-SAME:       i32) -> tensor<2xi32>
//  CHECK-NEXT:   %[[DISPATCH_1:.+]] = flow.dispatch @zero_points_dispatch_0(%[[X]], %[[C3_I32]]) : (tensor<2xi32>,
//  CHECK-SAME:       i32) -> tensor<2xi32>
//  CHECK-NEXT:   return %[[DISPATCH]], %[[DISPATCH_1]] : tensor<2xi32>, tensor<2xi32>
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @zero_points_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xi32>>,
//  CHECK-SAME:     %[[ARG1:[a-z0-9_]+]]: i32,
//  CHECK-SAME:     %[[ARG2:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xi32>>) {
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xi32>> -> tensor<2xi32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[LOAD]] : tensor<2xi32>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i32, %[[OUT:.+]]: i32):
//  CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[IN]], %[[ARG1]] : i32
//  CHECK-NEXT:     linalg.yield %[[SUBI]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]], %[[ARG2]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : tensor<2xi32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xi32>>
//  CHECK-NEXT:   return

// -----
// These are divided by anyway.
func.func @divisors(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a_init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%a_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 3.0 : f32
    %y = arith.divf %v, %c : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  %b_init = tensor.empty() : tensor<2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%b_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 5.0 : f32
    %y = arith.divf %v, %c : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func.func @divisors(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 3.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 5.000000e+00 : f32
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @divisors_dispatch_0(%[[X]], %[[CST]]) : (tensor<2xf32>, f32)
//  CHECK-SAME:       -> tensor<2xf32>
//  CHECK-NEXT:   %[[DISPATCH_1:.+]] = flow.dispatch @divisors_dispatch_0(%[[X]], %[[CST_1]]) : (tensor<2xf32>, f32)
//  CHECK-SAME:       -> tensor<2xf32>
//  CHECK-NEXT:   return %[[DISPATCH]], %[[DISPATCH_1]] : tensor<2xf32>, tensor<2xf32>
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @divisors_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>>,
//  CHECK-SAME:     %[[ARG1:[a-z0-9_]+]]: f32,
//  CHECK-SAME:     %[[ARG2:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>) {
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>> -> tensor<2xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[LOAD]] : tensor<2xf32>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[DIVF:.+]] = arith.divf %[[IN]], %[[ARG1]] : f32
//  CHECK-NEXT:     linalg.yield %[[DIVF]] : f32
//  CHECK-NEXT:   } -> tensor<2xf32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]], %[[ARG2]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>
//  CHECK-NEXT:   return

// -----
// A power of two gains nothing on this side.
func.func @dividends(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a_init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%a_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 2.0 : f32
    %y = arith.divf %c, %v : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  %b_init = tensor.empty() : tensor<2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%b_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 4.0 : f32
    %y = arith.divf %c, %v : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func.func @dividends(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 2.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 4.000000e+00 : f32
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @dividends_dispatch_0(%[[X]], %[[CST]]) : (tensor<2xf32>, f32)
//  CHECK-SAME:       -> tensor<2xf32>
//  CHECK-NEXT:   %[[DISPATCH_1:.+]] = flow.dispatch @dividends_dispatch_0(%[[X]], %[[CST_1]]) : (tensor<2xf32>,
//  CHECK-SAME:       f32) -> tensor<2xf32>
//  CHECK-NEXT:   return %[[DISPATCH]], %[[DISPATCH_1]] : tensor<2xf32>, tensor<2xf32>
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @dividends_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>>,
//  CHECK-SAME:     %[[ARG1:[a-z0-9_]+]]: f32,
//  CHECK-SAME:     %[[ARG2:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>) {
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>> -> tensor<2xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[LOAD]] : tensor<2xf32>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[DIVF:.+]] = arith.divf %[[ARG1]], %[[IN]] : f32
//  CHECK-NEXT:     linalg.yield %[[DIVF]] : f32
//  CHECK-NEXT:   } -> tensor<2xf32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]], %[[ARG2]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>
//  CHECK-NEXT:   return

// -----
// The bound is no NaN, so a comparison will do.
func.func @lower_bounds(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a_init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%a_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 0.0 : f32
    %y = arith.maxnumf %v, %c : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  %b_init = tensor.empty() : tensor<2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%b_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant -3.0 : f32
    %y = arith.maxnumf %v, %c : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func.func @lower_bounds(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant -3.000000e+00 : f32
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @lower_bounds_dispatch_0(%[[X]], %[[CST]]) : (tensor<2xf32>, f32)
//  CHECK-SAME:       -> tensor<2xf32>
//  CHECK-NEXT:   %[[DISPATCH_1:.+]] = flow.dispatch @lower_bounds_dispatch_0(%[[X]], %[[CST_1]]) : (tensor<2xf32>,
//  CHECK-SAME:       f32) -> tensor<2xf32>
//  CHECK-NEXT:   return %[[DISPATCH]], %[[DISPATCH_1]] : tensor<2xf32>, tensor<2xf32>
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @lower_bounds_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>>,
//  CHECK-SAME:     %[[ARG1:[a-z0-9_]+]]: f32,
//  CHECK-SAME:     %[[ARG2:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>) {
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>> -> tensor<2xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[LOAD]] : tensor<2xf32>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[CMPF:.+]] = arith.cmpf ogt, %[[IN]], %[[ARG1]] : f32
//  CHECK-NEXT:     %[[SELECT:.+]] = arith.select %[[CMPF]], %[[IN]], %[[ARG1]] : f32
//  CHECK-NEXT:     linalg.yield %[[SELECT]] : f32
//  CHECK-NEXT:   } -> tensor<2xf32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]], %[[ARG2]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>
//  CHECK-NEXT:   return

// -----
// The same from above.
func.func @upper_bounds(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a_init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%a_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 2.0 : f32
    %y = arith.minnumf %v, %c : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  %b_init = tensor.empty() : tensor<2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%b_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 3.0 : f32
    %y = arith.minnumf %v, %c : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func.func @upper_bounds(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 2.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 3.000000e+00 : f32
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @upper_bounds_dispatch_0(%[[X]], %[[CST]]) : (tensor<2xf32>, f32)
//  CHECK-SAME:       -> tensor<2xf32>
//  CHECK-NEXT:   %[[DISPATCH_1:.+]] = flow.dispatch @upper_bounds_dispatch_0(%[[X]], %[[CST_1]]) : (tensor<2xf32>,
//  CHECK-SAME:       f32) -> tensor<2xf32>
//  CHECK-NEXT:   return %[[DISPATCH]], %[[DISPATCH_1]] : tensor<2xf32>, tensor<2xf32>
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @upper_bounds_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>>,
//  CHECK-SAME:     %[[ARG1:[a-z0-9_]+]]: f32,
//  CHECK-SAME:     %[[ARG2:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>) {
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>> -> tensor<2xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[LOAD]] : tensor<2xf32>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[CMPF:.+]] = arith.cmpf olt, %[[IN]], %[[ARG1]] : f32
//  CHECK-NEXT:     %[[SELECT:.+]] = arith.select %[[CMPF]], %[[IN]], %[[ARG1]] : f32
//  CHECK-NEXT:     linalg.yield %[[SELECT]] : f32
//  CHECK-NEXT:   } -> tensor<2xf32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]], %[[ARG2]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>
//  CHECK-NEXT:   return

// -----
// A quantized image is padded with its zero point.
func.func @padding(%x: tensor<2xi8>) -> (tensor<3xi8>, tensor<3xi8>) {
  %first = arith.constant 2 : i8
  %second = arith.constant 3 : i8
  %a = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %first : i8
  } : tensor<2xi8> to tensor<3xi8>
  %b = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %second : i8
  } : tensor<2xi8> to tensor<3xi8>
  return %a, %b : tensor<3xi8>, tensor<3xi8>
}
// CHECK-LABEL: func.func @padding(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xi8>) -> (tensor<3xi8>, tensor<3xi8>) {
//  CHECK-NEXT:   %[[C2_I8:.+]] = arith.constant 2 : i8
//  CHECK-NEXT:   %[[C3_I8:.+]] = arith.constant 3 : i8
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @padding_dispatch_0(%[[X]], %[[C2_I8]]) : (tensor<2xi8>, i8)
//  CHECK-SAME:       -> tensor<3xi8>
//  CHECK-NEXT:   %[[DISPATCH_1:.+]] = flow.dispatch @padding_dispatch_0(%[[X]], %[[C3_I8]]) : (tensor<2xi8>, i8)
//  CHECK-SAME:       -> tensor<3xi8>
//  CHECK-NEXT:   return %[[DISPATCH]], %[[DISPATCH_1]] : tensor<3xi8>, tensor<3xi8>
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @padding_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xi8>>,
//  CHECK-SAME:     %[[ARG1:[a-z0-9_]+]]: i8,
//  CHECK-SAME:     %[[ARG2:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<3xi8>>) {
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xi8>> -> tensor<2xi8>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[LOAD]] low[1] high[0] {
//  CHECK-NEXT:   ^bb0(%[[ARG3:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[ARG1]] : i8
//  CHECK-NEXT:   } : tensor<2xi8> to tensor<3xi8>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[PADDED]], %[[ARG2]], offsets = [0], sizes = [3],
//  CHECK-SAME:       strides = [1] : tensor<3xi8> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<3xi8>>
//  CHECK-NEXT:   return

// -----
// That is passed even by a lone caller.
func.func @lone_padding(%x: tensor<2xi8>) -> tensor<3xi8> {
  %point = arith.constant 7 : i8
  %a = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %point : i8
  } : tensor<2xi8> to tensor<3xi8>
  return %a : tensor<3xi8>
}
// CHECK-LABEL: func.func @lone_padding(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xi8>) -> tensor<3xi8> {
//  CHECK-NEXT:   %[[C7_I8:.+]] = arith.constant 7 : i8
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @lone_padding_dispatch_0(%[[X]], %[[C7_I8]]) : (tensor<2xi8>, i8)
//  CHECK-SAME:       -> tensor<3xi8>
//  CHECK-NEXT:   return %[[DISPATCH]] : tensor<3xi8>
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @lone_padding_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xi8>>,
//  CHECK-SAME:     %[[ARG1:[a-z0-9_]+]]: i8,
//  CHECK-SAME:     %[[ARG2:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<3xi8>>) {
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xi8>> -> tensor<2xi8>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[LOAD]] low[1] high[0] {
//  CHECK-NEXT:   ^bb0(%[[ARG3:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[ARG1]] : i8
//  CHECK-NEXT:   } : tensor<2xi8> to tensor<3xi8>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[PADDED]], %[[ARG2]], offsets = [0], sizes = [3],
//  CHECK-SAME:       strides = [1] : tensor<3xi8> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<3xi8>>
//  CHECK-NEXT:   return

// -----
// The scalar goes after the sizes, which keep their attributes.
func.func @sums(%pairs: tensor<?x2xf32>, %init: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %x = tensor.collapse_shape %pairs [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%x : tensor<?xf32>) outs(%init : tensor<f32>) {
  ^bb0(%v: f32, %total: f32):
    %c = arith.constant 2.0 : f32
    %y = arith.subf %v, %c : f32
    %next = arith.addf %total, %y : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%x : tensor<?xf32>) outs(%init : tensor<f32>) {
  ^bb0(%v: f32, %total: f32):
    %c = arith.constant 3.0 : f32
    %y = arith.subf %v, %c : f32
    %next = arith.addf %total, %y : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %a, %b : tensor<f32>, tensor<f32>
}
// CHECK-LABEL: func.func @sums(
//  CHECK-SAME:     %[[PAIRS:.+]]: tensor<?x2xf32>, %[[INIT:.+]]: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 2.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 3.000000e+00 : f32
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[PAIRS]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<?x2xf32> into tensor<?xf32>
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[PAIRS]], %[[C0]] : tensor<?x2xf32>
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @sums_dispatch_0(%[[INIT]], %[[COLLAPSED]], %[[APPLY]], %[[CST]])
//  CHECK-SAME:       : (tensor<f32>, tensor<?xf32>{%[[APPLY]]}, index, f32) -> %[[INIT]]
//  CHECK-NEXT:   %[[DIM_1:.+]] = tensor.dim %[[PAIRS]], %[[C0]] : tensor<?x2xf32>
//  CHECK-NEXT:   %[[APPLY_1:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[DIM_1]]]
//  CHECK-NEXT:   %[[DISPATCH_1:.+]] = flow.dispatch @sums_dispatch_0(%[[INIT]], %[[COLLAPSED]], %[[APPLY_1]],
//  CHECK-SAME:       %[[CST_1]]) : (tensor<f32>, tensor<?xf32>{%[[APPLY_1]]}, index, f32) -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH]], %[[DISPATCH_1]] : tensor<f32>, tensor<f32>
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @sums_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<f32>>,
//  CHECK-SAME:     %[[ARG1:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>,
//  CHECK-SAME:     %[[ARG2:[a-z0-9_]+]]: index {tensorc.multiple_of = 2 : i64}, %[[ARG3:[a-z0-9_]+]]: f32) {
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [], sizes = [],
//  CHECK-SAME:       strides = [] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<f32>> -> tensor<f32>
//  CHECK-NEXT:   %[[LOAD_1:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG1]], offsets = [0],
//  CHECK-SAME:       sizes = [%[[ARG2]]], strides = [1]
//  CHECK-SAME:       : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>{%[[ARG2]]} -> tensor<?xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> ()>], iterator_types = ["reduction"]} ins(%[[LOAD_1]] : tensor<?xf32>) outs(%[[LOAD]]
//  CHECK-SAME:       : tensor<f32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[SUBF:.+]] = arith.subf %[[IN]], %[[ARG3]] : f32
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[OUT]], %[[SUBF]] : f32
//  CHECK-NEXT:     linalg.yield %[[ADDF]] : f32
//  CHECK-NEXT:   } -> tensor<f32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]], %[[ARG0]], offsets = [], sizes = [],
//  CHECK-SAME:       strides = [] : tensor<f32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<f32>>
//  CHECK-NEXT:   return

// -----
// A requantization passes its parameters though it has one caller. Ops of one kind share an argument. 0 and 1 stay,
// and so do the bounds that make the conversion safe.
func.func @calibration(%x: tensor<2xi8>) -> tensor<2xi8> {
  %a_init = tensor.empty() : tensor<2xi8>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xi8>) outs(%a_init : tensor<2xi8>) {
  ^bb0(%v: i8, %out: i8):
    %scale = arith.constant 0.25 : f32
    %one = arith.constant 1.0 : f32
    %zero = arith.constant 0.0 : f32
    %most = arith.constant 100.0 : f32
    %number = arith.uitofp %v : i8 to f32
    %scaled = arith.mulf %number, %scale : f32
    %again = arith.mulf %scaled, %scale : f32
    %moved = arith.subf %again, %scale : f32
    %plus_one = arith.addf %moved, %one : f32
    %plus_zero = arith.addf %plus_one, %zero : f32
    %rounded = math.roundeven %plus_zero : f32
    %low = arith.maxnumf %rounded, %scale : f32
    %high = arith.minnumf %low, %most : f32
    %q = arith.fptoui %high : f32 to i8
    linalg.yield %q : i8
  } -> tensor<2xi8>
  return %a : tensor<2xi8>
}
// CHECK-LABEL: func.func @calibration(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xi8>) -> tensor<2xi8> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 2.500000e-01 : f32
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @calibration_dispatch_0(%[[X]], %[[CST]], %[[CST]])
//  CHECK-SAME:       : (tensor<2xi8>, f32, f32) -> tensor<2xi8>
//  CHECK-NEXT:   return %[[DISPATCH]] : tensor<2xi8>
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @calibration_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xi8>>,
//  CHECK-SAME:     %[[ARG1:[a-z0-9_]+]]: f32, %[[ARG2:[a-z0-9_]+]]: f32,
//  CHECK-SAME:     %[[ARG3:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xi8>>) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 2.500000e-01 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 1.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_3:.+]] = arith.constant 1.000000e+02 : f32
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xi8>> -> tensor<2xi8>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[LOAD]] : tensor<2xi8>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<2xi8>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i8, %[[OUT:.+]]: i8):
//  CHECK-NEXT:     %[[UITOFP:.+]] = arith.uitofp %[[IN]] : i8 to f32
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[UITOFP]], %[[ARG1]] : f32
//  CHECK-NEXT:     %[[MULF_1:.+]] = arith.mulf %[[MULF]], %[[ARG1]] : f32
//  CHECK-NEXT:     %[[SUBF:.+]] = arith.subf %[[MULF_1]], %[[ARG2]] : f32
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[SUBF]], %[[CST_1]] : f32
//  CHECK-NEXT:     %[[ADDF_1:.+]] = arith.addf %[[ADDF]], %[[CST_2]] : f32
//  CHECK-NEXT:     %[[ROUNDEVEN:.+]] = math.roundeven %[[ADDF_1]] : f32
//  CHECK-NEXT:     %[[MAXNUMF:.+]] = arith.maxnumf %[[ROUNDEVEN]], %[[CST]] : f32
//  CHECK-NEXT:     %[[MINNUMF:.+]] = arith.minnumf %[[MAXNUMF]], %[[CST_3]] : f32
//  CHECK-NEXT:     %[[FPTOUI:.+]] = arith.fptoui %[[MINNUMF]] : f32 to i8
//  CHECK-NEXT:     linalg.yield %[[FPTOUI]] : i8
//  CHECK-NEXT:   } -> tensor<2xi8>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]], %[[ARG3]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : tensor<2xi8> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xi8>>
//  CHECK-NEXT:   return

// -----
// This is no requantization.
func.func @keeps_constants_without_rounding(%x: tensor<2xi8>) -> tensor<2xi8> {
  %a_init = tensor.empty() : tensor<2xi8>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xi8>) outs(%a_init : tensor<2xi8>) {
  ^bb0(%v: i8, %out: i8):
    %scale = arith.constant 0.25 : f32
    %one = arith.constant 1.0 : f32
    %zero = arith.constant 0.0 : f32
    %most = arith.constant 100.0 : f32
    %number = arith.uitofp %v : i8 to f32
    %scaled = arith.mulf %number, %scale : f32
    %again = arith.mulf %scaled, %scale : f32
    %moved = arith.subf %again, %scale : f32
    %plus_one = arith.addf %moved, %one : f32
    %plus_zero = arith.addf %plus_one, %zero : f32
    %rounded = math.floor %plus_zero : f32
    %low = arith.maxnumf %rounded, %scale : f32
    %high = arith.minnumf %low, %most : f32
    %q = arith.fptoui %high : f32 to i8
    linalg.yield %q : i8
  } -> tensor<2xi8>
  return %a : tensor<2xi8>
}
// CHECK-LABEL: func @keeps_constants_without_rounding(
//       CHECK:   flow.dispatch @keeps_constants_without_rounding_dispatch_0({{.+}}) : (tensor<2xi8>) ->

// -----
// Nor is this.
func.func @keeps_constants_without_bytes(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a_init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%a_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 3.0 : f32
    %y = arith.mulf %v, %c : f32
    %rounded = math.roundeven %y : f32
    linalg.yield %rounded : f32
  } -> tensor<2xf32>
  return %a : tensor<2xf32>
}
// CHECK-LABEL: func @keeps_constants_without_bytes(
//       CHECK:   flow.dispatch @keeps_constants_without_bytes_dispatch_0({{.+}}) : (tensor<2xf32>) ->

// -----
// Each becomes a product.
func.func @keeps_power_of_two_divisors(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a_init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%a_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 2.0 : f32
    %y = arith.divf %v, %c : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  %b_init = tensor.empty() : tensor<2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%b_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant -4.0 : f32
    %y = arith.divf %v, %c : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_power_of_two_divisors(
//       CHECK:   flow.dispatch @keeps_power_of_two_divisors_dispatch_0({{.+}}) : (tensor<2xf32>) ->
//       CHECK:   flow.dispatch @keeps_power_of_two_divisors_dispatch_1({{.+}}) : (tensor<2xf32>) ->

// -----
// A comparison doesn't take -0.0 to be less than 0.0.
func.func @keeps_bound_that_loses_ties(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a_init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%a_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 0.0 : f32
    %y = arith.minnumf %v, %c : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  %b_init = tensor.empty() : tensor<2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%b_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 3.0 : f32
    %y = arith.minnumf %v, %c : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_bound_that_loses_ties(
//       CHECK:   flow.dispatch @keeps_bound_that_loses_ties_dispatch_0({{.+}}) : (tensor<2xf32>) ->
//       CHECK:   flow.dispatch @keeps_bound_that_loses_ties_dispatch_1({{.+}}) : (tensor<2xf32>) ->

// -----
// A comparison would give the NaN.
func.func @keeps_nan_bound(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a_init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%a_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 0x7FC00000 : f32
    %y = arith.maxnumf %v, %c : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  %b_init = tensor.empty() : tensor<2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%b_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 3.0 : f32
    %y = arith.maxnumf %v, %c : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_nan_bound(
//       CHECK:   flow.dispatch @keeps_nan_bound_dispatch_0({{.+}}) : (tensor<2xf32>) ->
//       CHECK:   flow.dispatch @keeps_nan_bound_dispatch_1({{.+}}) : (tensor<2xf32>) ->

// -----
// Only a right operand is taken for a bound.
func.func @keeps_bound_on_the_left(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a_init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%a_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 2.0 : f32
    %d = arith.constant 9.0 : f32
    %y = arith.maxnumf %c, %d : f32
    %z = arith.addf %v, %y : f32
    linalg.yield %z : f32
  } -> tensor<2xf32>
  %b_init = tensor.empty() : tensor<2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%b_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 3.0 : f32
    %d = arith.constant 9.0 : f32
    %y = arith.maxnumf %c, %d : f32
    %z = arith.addf %v, %y : f32
    linalg.yield %z : f32
  } -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_bound_on_the_left(
//       CHECK:   flow.dispatch @keeps_bound_on_the_left_dispatch_0({{.+}}) : (tensor<2xf32>) ->
//       CHECK:   flow.dispatch @keeps_bound_on_the_left_dispatch_1({{.+}}) : (tensor<2xf32>) ->

// -----
// The conversion needs its bounds, whatever else uses the clamps.
func.func @keeps_bound_of_conversion(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a_init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%a_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 2.0 : f32
    %most = arith.constant 99.0 : f32
    %low = arith.maxnumf %v, %c : f32
    %high = arith.minnumf %low, %most : f32
    %q = arith.fptosi %high : f32 to i32
    %sum = arith.addf %low, %high : f32
    %back = arith.sitofp %q : i32 to f32
    %y = arith.addf %sum, %back : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  %b_init = tensor.empty() : tensor<2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%b_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 3.0 : f32
    %most = arith.constant 99.0 : f32
    %low = arith.maxnumf %v, %c : f32
    %high = arith.minnumf %low, %most : f32
    %q = arith.fptosi %high : f32 to i32
    %sum = arith.addf %low, %high : f32
    %back = arith.sitofp %q : i32 to f32
    %y = arith.addf %sum, %back : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_bound_of_conversion(
//       CHECK:   flow.dispatch @keeps_bound_of_conversion_dispatch_0({{.+}}) : (tensor<2xf32>) ->
//       CHECK:   flow.dispatch @keeps_bound_of_conversion_dispatch_1({{.+}}) : (tensor<2xf32>) ->

// -----
// No conversion follows. The bound that both have stays a constant.
func.func @two_sided_clamp(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a_init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%a_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 2.0 : f32
    %most = arith.constant 99.0 : f32
    %low = arith.maxnumf %v, %c : f32
    %high = arith.minnumf %low, %most : f32
    linalg.yield %high : f32
  } -> tensor<2xf32>
  %b_init = tensor.empty() : tensor<2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%b_init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %c = arith.constant 3.0 : f32
    %most = arith.constant 99.0 : f32
    %low = arith.maxnumf %v, %c : f32
    %high = arith.minnumf %low, %most : f32
    linalg.yield %high : f32
  } -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func.func @two_sided_clamp(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 2.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 3.000000e+00 : f32
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @two_sided_clamp_dispatch_0(%[[X]], %[[CST]]) : (tensor<2xf32>,
//  CHECK-SAME:       f32) -> tensor<2xf32>
//  CHECK-NEXT:   %[[DISPATCH_1:.+]] = flow.dispatch @two_sided_clamp_dispatch_0(%[[X]], %[[CST_1]])
//  CHECK-SAME:       : (tensor<2xf32>, f32) -> tensor<2xf32>
//  CHECK-NEXT:   return %[[DISPATCH]], %[[DISPATCH_1]] : tensor<2xf32>, tensor<2xf32>
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @two_sided_clamp_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>>,
//  CHECK-SAME:     %[[ARG1:[a-z0-9_]+]]: f32,
//  CHECK-SAME:     %[[ARG2:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 9.900000e+01 : f32
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>> -> tensor<2xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[LOAD]] : tensor<2xf32>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[CMPF:.+]] = arith.cmpf ogt, %[[IN]], %[[ARG1]] : f32
//  CHECK-NEXT:     %[[SELECT:.+]] = arith.select %[[CMPF]], %[[IN]], %[[ARG1]] : f32
//  CHECK-NEXT:     %[[MINNUMF:.+]] = arith.minnumf %[[SELECT]], %[[CST]] : f32
//  CHECK-NEXT:     linalg.yield %[[MINNUMF]] : f32
//  CHECK-NEXT:   } -> tensor<2xf32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]], %[[ARG2]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>
//  CHECK-NEXT:   return

// -----
// The bytes may come joined into words.
func.func @calibration_of_words(%x: tensor<2xi32>) -> tensor<2xf32> {
  %a_init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%a_init : tensor<2xf32>) {
  ^bb0(%v: i32, %out: f32):
    %scale = arith.constant 0.25 : f32
    %dot = packed.dot ui8 %v, si8 %v : i32, i32 to i32
    %number = arith.sitofp %dot : i32 to f32
    %scaled = arith.mulf %number, %scale : f32
    %rounded = math.roundeven %scaled : f32
    linalg.yield %rounded : f32
  } -> tensor<2xf32>
  return %a : tensor<2xf32>
}
// CHECK-LABEL: func.func @calibration_of_words(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xi32>) -> tensor<2xf32> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 2.500000e-01 : f32
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @calibration_of_words_dispatch_0(%[[X]], %[[CST]])
//  CHECK-SAME:       : (tensor<2xi32>, f32) -> tensor<2xf32>
//  CHECK-NEXT:   return %[[DISPATCH]] : tensor<2xf32>
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @calibration_of_words_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xi32>>,
//  CHECK-SAME:     %[[ARG1:[a-z0-9_]+]]: f32,
//  CHECK-SAME:     %[[ARG2:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>) {
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xi32>> -> tensor<2xi32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[LOAD]] : tensor<2xi32>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[DOT:.+]] = packed.dot ui8 %[[IN]], si8 %[[IN]] : i32, i32 to i32
//  CHECK-NEXT:     %[[SITOFP:.+]] = arith.sitofp %[[DOT]] : i32 to f32
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[SITOFP]], %[[ARG1]] : f32
//  CHECK-NEXT:     %[[ROUNDEVEN:.+]] = math.roundeven %[[MULF]] : f32
//  CHECK-NEXT:     linalg.yield %[[ROUNDEVEN]] : f32
//  CHECK-NEXT:   } -> tensor<2xf32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]], %[[ARG2]], offsets = [0], sizes = [2],
//  CHECK-SAME:       strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>
//  CHECK-NEXT:   return

// -----
// Their conversions fold into the constants.
func.func @keeps_narrow_floats(%x: tensor<2xbf16>) -> (tensor<2xbf16>, tensor<2xbf16>) {
  %a_init = tensor.empty() : tensor<2xbf16>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xbf16>) outs(%a_init : tensor<2xbf16>) {
  ^bb0(%v: bf16, %out: bf16):
    %c = arith.constant 2.0 : bf16
    %y = arith.mulf %v, %c : bf16
    linalg.yield %y : bf16
  } -> tensor<2xbf16>
  %b_init = tensor.empty() : tensor<2xbf16>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xbf16>) outs(%b_init : tensor<2xbf16>) {
  ^bb0(%v: bf16, %out: bf16):
    %c = arith.constant 3.0 : bf16
    %y = arith.mulf %v, %c : bf16
    linalg.yield %y : bf16
  } -> tensor<2xbf16>
  return %a, %b : tensor<2xbf16>, tensor<2xbf16>
}
// CHECK-LABEL: func @keeps_narrow_floats(
//       CHECK:   flow.dispatch @keeps_narrow_floats_dispatch_0({{.+}}) : (tensor<2xbf16>) ->
//       CHECK:   flow.dispatch @keeps_narrow_floats_dispatch_1({{.+}}) : (tensor<2xbf16>) ->

// -----
// Where an op extracts, its integers may decide how it loads.
func.func @keeps_positions(%x: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %a_init = tensor.empty() : tensor<2xi32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%a_init : tensor<2xi32>) {
  ^bb0(%v: i32, %out: i32):
    %c = arith.constant 2 : i32
    %y = arith.addi %v, %c : i32
    %c0 = arith.constant 0 : index
    %found = tensor.extract %x[%c0] : tensor<2xi32>
    %sum = arith.addi %y, %found : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  %b_init = tensor.empty() : tensor<2xi32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%b_init : tensor<2xi32>) {
  ^bb0(%v: i32, %out: i32):
    %c = arith.constant 3 : i32
    %y = arith.addi %v, %c : i32
    %c0 = arith.constant 0 : index
    %found = tensor.extract %x[%c0] : tensor<2xi32>
    %sum = arith.addi %y, %found : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func @keeps_positions(
//       CHECK:   flow.dispatch @keeps_positions_dispatch_0({{.+}}) : (tensor<2xi32>) ->
//       CHECK:   flow.dispatch @keeps_positions_dispatch_1({{.+}}) : (tensor<2xi32>) ->

// -----
// Schedules look for padding of zero or minus infinity.
func.func @keeps_float_padding(%x: tensor<2xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %first = arith.constant 2.0 : f32
  %second = arith.constant 3.0 : f32
  %a = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %first : f32
  } : tensor<2xf32> to tensor<3xf32>
  %b = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %second : f32
  } : tensor<2xf32> to tensor<3xf32>
  return %a, %b : tensor<3xf32>, tensor<3xf32>
}
// CHECK-LABEL: func @keeps_float_padding(
//       CHECK:   flow.dispatch @keeps_float_padding_dispatch_0({{.+}}) : (tensor<2xf32>) ->
//       CHECK:   flow.dispatch @keeps_float_padding_dispatch_1({{.+}}) : (tensor<2xf32>) ->

// -----
// Attention reads its masks from the constants.
func.func @keeps_scores(%pairs: tensor<?x2xf32>, %init: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %x = tensor.collapse_shape %pairs [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%x : tensor<?xf32>) outs(%init : tensor<f32>) {
  ^bb0(%v: f32, %total: f32):
    %c = arith.constant 2.0 : f32
    %y = arith.subf %v, %c : f32
    %next = arith.maximumf %total, %y : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%x : tensor<?xf32>) outs(%init : tensor<f32>) {
  ^bb0(%v: f32, %total: f32):
    %c = arith.constant 3.0 : f32
    %y = arith.subf %v, %c : f32
    %next = arith.maximumf %total, %y : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %a, %b : tensor<f32>, tensor<f32>
}
// CHECK-LABEL: func @keeps_scores(
//       CHECK:   flow.dispatch @keeps_scores_dispatch_0({{.+}}) : (tensor<f32>, tensor<?xf32>{%[[APPLY]]}, index) ->
//       CHECK:   flow.dispatch @keeps_scores_dispatch_1({{.+}}) : (tensor<f32>, tensor<?xf32>{%[[APPLY_1]]}, index) ->

// -----
// A product's factors are matched with their constants.
func.func @keeps_contraction(%pairs: tensor<?x2xf32>, %init: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %x = tensor.collapse_shape %pairs [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%x, %x : tensor<?xf32>, tensor<?xf32>) outs(%init : tensor<f32>) {
  ^bb0(%v: f32, %w: f32, %total: f32):
    %c = arith.constant 2.0 : f32
    %y = arith.subf %v, %c : f32
    %product = arith.mulf %y, %w : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%x, %x : tensor<?xf32>, tensor<?xf32>) outs(%init : tensor<f32>) {
  ^bb0(%v: f32, %w: f32, %total: f32):
    %c = arith.constant 3.0 : f32
    %y = arith.subf %v, %c : f32
    %product = arith.mulf %y, %w : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %a, %b : tensor<f32>, tensor<f32>
}
// CHECK-LABEL: func @keeps_contraction(
//       CHECK:   flow.dispatch @keeps_contraction_dispatch_0({{.+}}) : (tensor<f32>, tensor<?xf32>{%[[APPLY]]}, index) ->
//       CHECK:   flow.dispatch @keeps_contraction_dispatch_1({{.+}}) : (tensor<f32>, tensor<?xf32>{%[[APPLY_1]]}, index) ->
