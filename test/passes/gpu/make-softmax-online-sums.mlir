// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --make-softmax-online %s | filecheck %s
// Only a sum of multiples of the weights can start under a running maximum. Each of the others takes a second sweep.

func.func @sum_of_squares(%row: tensor<2xf32>, %q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>) -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%w : tensor<2x4xf32>) outs(%none : tensor<2xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.mulf %in, %in : f32
    %1 = arith.addf %old, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2xf32>
  return %y : tensor<2xf32>
}
// CHECK-LABEL: func @sum_of_squares(
//   CHECK-NOT:   scf.{{if|while}}
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}
//       CHECK:   scf.yield
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}

// -----
func.func @sum_of_shifted_weights(%row: tensor<2xf32>, %q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>,
    %v: tensor<4xf32>) -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%w, %v : tensor<2x4xf32>, tensor<4xf32>) outs(%none : tensor<2xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.addf %in0, %in1 : f32
    %1 = arith.addf %old, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2xf32>
  return %y : tensor<2xf32>
}
// CHECK-LABEL: func @sum_of_shifted_weights(
//   CHECK-NOT:   scf.{{if|while}}
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}
//       CHECK:   scf.yield
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}

// -----
func.func @product_of_shifted_weights(%row: tensor<2xf32>, %q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>,
    %v: tensor<4xf32>) -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%w, %v : tensor<2x4xf32>, tensor<4xf32>) outs(%none : tensor<2xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.addf %in0, %in1 : f32
    %1 = arith.mulf %0, %in1 : f32
    %2 = arith.addf %old, %1 : f32
    linalg.yield %2 : f32
  } -> tensor<2xf32>
  return %y : tensor<2xf32>
}
// CHECK-LABEL: func @product_of_shifted_weights(
//   CHECK-NOT:   scf.{{if|while}}
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}
//       CHECK:   scf.yield
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}

// -----
// The check must see the final weight.
func.func @weight_is_also_checked(%row: tensor<2xf32>, %q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>)
    -> tensor<2xf32> {
  %one = arith.constant 1.0 : f32
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%w : tensor<2x4xf32>) outs(%none : tensor<2xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.cmpf ule, %in, %one : f32
    cf.assert %0, "a weight is too large"
    %1 = arith.addf %old, %in : f32
    linalg.yield %1 : f32
  } -> tensor<2xf32>
  return %y : tensor<2xf32>
}
// CHECK-LABEL: func @weight_is_also_checked(
//   CHECK-NOT:   scf.{{if|while}}
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}
//       CHECK:   scf.yield
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}

// -----
func.func @product_is_also_checked(%row: tensor<2xf32>, %q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>,
    %v: tensor<4xf32>) -> tensor<2xf32> {
  %bound = arith.constant 1.0e30 : f32
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%w, %v : tensor<2x4xf32>, tensor<4xf32>) outs(%none : tensor<2xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    %1 = arith.cmpf ule, %0, %bound : f32
    cf.assert %1, "a term is too large"
    %2 = arith.addf %old, %0 : f32
    linalg.yield %2 : f32
  } -> tensor<2xf32>
  return %y : tensor<2xf32>
}
// CHECK-LABEL: func @product_is_also_checked(
//   CHECK-NOT:   scf.{{if|while}}
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}
//       CHECK:   scf.yield
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}

// -----
func.func @largest_weight(%row: tensor<2xf32>, %q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>) -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %y = linalg.reduce { arith.maximumf } ins(%w : tensor<2x4xf32>) outs(%none : tensor<2xf32>) dimensions = [1]
  return %y : tensor<2xf32>
}
// CHECK-LABEL: func @largest_weight(
//   CHECK-NOT:   scf.{{if|while}}
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}
//       CHECK:   scf.yield
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}

// -----
func.func @two_sums_in_one_op(%row: tensor<2xf32>, %q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>,
    %v: tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %y, %z = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%w, %v : tensor<2x4xf32>, tensor<4xf32>) outs(%none, %none : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32, %old1: f32):
    %0 = arith.addf %old, %in0 : f32
    %1 = arith.addf %old1, %in1 : f32
    linalg.yield %0, %1 : f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>)
  return %y, %z : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @two_sums_in_one_op(
//   CHECK-NOT:   scf.{{if|while}}
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}
//       CHECK:   scf.yield
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}

// -----
func.func @factor_needs_the_maximum(%row: tensor<2xf32>, %q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>)
    -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%w, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%none : tensor<2xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    %1 = arith.addf %old, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2xf32>
  return %y : tensor<2xf32>
}
// CHECK-LABEL: func @factor_needs_the_maximum(
//   CHECK-NOT:   scf.{{if|while}}
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}
//       CHECK:   scf.yield
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}

// -----
// Each row has a maximum of its own.
func.func @sum_over_the_rows_too(%row: tensor<2xf32>, %q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>,
    %one: tensor<f32>) -> (tensor<2xf32>, tensor<f32>) {
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %total = linalg.fill ins(%zero : f32) outs(%one : tensor<f32>) -> tensor<f32>
  %y = linalg.reduce { arith.addf } ins(%w : tensor<2x4xf32>) outs(%total : tensor<f32>) dimensions = [0, 1]
  return %none, %y : tensor<2xf32>, tensor<f32>
}
// CHECK-LABEL: func @sum_over_the_rows_too(
//   CHECK-NOT:   scf.{{if|while}}
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}
//       CHECK:   scf.yield
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}

// -----
func.func @rows_are_read_backwards(%row: tensor<2xf32>, %q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>)
    -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (1 - i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%w : tensor<2x4xf32>) outs(%none : tensor<2xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.addf %old, %in : f32
    linalg.yield %0 : f32
  } -> tensor<2xf32>
  return %y : tensor<2xf32>
}
// CHECK-LABEL: func @rows_are_read_backwards(
//   CHECK-NOT:   scf.{{if|while}}
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}
//       CHECK:   scf.yield
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}

// -----
func.func @addition_keeps_the_keys(%row: tensor<2xf32>, %q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>)
    -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %same = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%w : tensor<2x4xf32>) outs(%zeros : tensor<2x4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.addf %old, %in : f32
    linalg.yield %0 : f32
  } -> tensor<2x4xf32>
  %y = linalg.reduce { arith.addf } ins(%same : tensor<2x4xf32>) outs(%none : tensor<2xf32>) dimensions = [1]
  return %y : tensor<2xf32>
}
// CHECK-LABEL: func @addition_keeps_the_keys(
//   CHECK-NOT:   scf.{{if|while}}
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}
//       CHECK:   scf.yield
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}

// -----
// An input that is not read is no use of the maximum.
func.func @maximum_is_given_twice(%row: tensor<2xf32>, %q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>,
    %unused: tensor<4xf32>) -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max, %max, %unused : tensor<2x4xf32>, tensor<2xf32>, tensor<2xf32>, tensor<4xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %in2: f32, %in3: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %y = linalg.reduce { arith.addf } ins(%w : tensor<2x4xf32>) outs(%none : tensor<2xf32>) dimensions = [1]
  return %y : tensor<2xf32>
}
// CHECK-LABEL: func @maximum_is_given_twice(
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}

// -----
func.func @weights_have_a_second_result(%q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>, %row: tensor<2xf32>)
    -> (tensor<2xf32>, tensor<2xf32>) {
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  // expected-decline {{no op takes just the exponential of each score less the maximum}}
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w, %d = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias, %bias : tensor<2x4xf32>, tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32, %old1: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1, %0 : f32, f32
  } -> (tensor<2x4xf32>, tensor<2x4xf32>)
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
  %total = linalg.reduce { arith.addf } ins(%d : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
  return %sum, %total : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @weights_have_a_second_result(
//   CHECK-NOT:   scf.for
//       CHECK:   return

// -----
func.func @weights_check_the_maximum(%q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>, %row: tensor<2xf32>)
    -> tensor<2xf32> {
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  // expected-decline {{no op takes just the exponential of each score less the maximum}}
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.cmpf ule, %in0, %in1 : f32
    cf.assert %0, "a score is too large"
    %1 = arith.subf %in0, %in1 : f32
    %2 = math.exp %1 : f32
    linalg.yield %2 : f32
  } -> tensor<2x4xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
  return %sum : tensor<2xf32>
}
// CHECK-LABEL: func @weights_check_the_maximum(
//   CHECK-NOT:   scf.for
//       CHECK:   return

// -----
func.func @maximum_less_the_score(%q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>, %row: tensor<2xf32>)
    -> tensor<2xf32> {
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  // expected-decline {{no op takes just the exponential of each score less the maximum}}
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in1, %in0 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
  return %sum : tensor<2xf32>
}
// CHECK-LABEL: func @maximum_less_the_score(
//   CHECK-NOT:   scf.for
//       CHECK:   return

// -----
func.func @exponential_from_outside(%q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>, %row: tensor<2xf32>,
    %x: f32) -> tensor<2xf32> {
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  // expected-decline {{no op takes just the exponential of each score less the maximum}}
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %power = math.exp %x : f32
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    linalg.yield %power : f32
  } -> tensor<2x4xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
  return %sum : tensor<2xf32>
}
// CHECK-LABEL: func @exponential_from_outside(
//   CHECK-NOT:   scf.for
//       CHECK:   return

// -----
func.func @maximum_starts_from_a_sum(%q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>, %row: tensor<2xf32>)
    -> tensor<2xf32> {
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %total = linalg.reduce { arith.addf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
  // expected-decline {{no op takes just the exponential of each score less the maximum}}
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%total : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
  return %sum : tensor<2xf32>
}
// CHECK-LABEL: func @maximum_starts_from_a_sum(
//   CHECK-NOT:   scf.for
//       CHECK:   return

// -----
// Even an input that is not read must be there when a tile of the weights is computed.
func.func @weights_need_a_sum(%row: tensor<2xf32>, %q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>) -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %total = linalg.reduce { arith.addf } ins(%s : tensor<2x4xf32>) outs(%none : tensor<2xf32>) dimensions = [1]
  // expected-decline {{no op takes just the exponential of each score less the maximum}}
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max, %total : tensor<2x4xf32>, tensor<2xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %in2: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<2x4xf32>) outs(%none : tensor<2xf32>) dimensions = [1]
  return %sum : tensor<2xf32>
}
// CHECK-LABEL: func @weights_need_a_sum(
//   CHECK-NOT:   scf.for
//       CHECK:   return

// -----
func.func @weights_need_what_follows_a_sum(%row: tensor<2xf32>, %q: tensor<2x1xf32>, %k: tensor<1x4xf32>,
    %bias: tensor<2x4xf32>) -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %total = linalg.reduce { arith.addf } ins(%s : tensor<2x4xf32>) outs(%none : tensor<2xf32>) dimensions = [1]
  %size = linalg.abs ins(%total : tensor<2xf32>) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{no op takes just the exponential of each score less the maximum}}
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max, %size : tensor<2x4xf32>, tensor<2xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %in2: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<2x4xf32>) outs(%none : tensor<2xf32>) dimensions = [1]
  return %sum : tensor<2xf32>
}
// CHECK-LABEL: func @weights_need_what_follows_a_sum(
//   CHECK-NOT:   scf.for
//       CHECK:   return

// -----
// The sum of the scores is known only after the first sweep.
func.func @factor_is_a_sum_over_the_keys(%row: tensor<2xf32>, %q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>)
    -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %total = linalg.reduce { arith.addf } ins(%s : tensor<2x4xf32>) outs(%none : tensor<2xf32>) dimensions = [1]
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.subf %in0, %in1 : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%w, %total : tensor<2x4xf32>, tensor<2xf32>) outs(%none : tensor<2xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    %1 = arith.addf %old, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2xf32>
  return %y : tensor<2xf32>
}
// CHECK-LABEL: func @factor_is_a_sum_over_the_keys(
//   CHECK-NOT:   scf.{{if|while}}
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}
//       CHECK:   scf.yield
//       CHECK:   scf.for
//   CHECK-NOT:   scf.{{for|if|while}}
