// RUN: tensorc-opt --split-input-file --pack-operands --mlir-print-local-scope %s | filecheck %s

// Which products can read panels, and which producers can write them.

func.func @producer_with_another_user(%a: tensor<2x2xf32>, %x: tensor<2x2xf32>, %c: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %init = tensor.empty() : tensor<2x2xf32>
  %b = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2x2xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x2xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) attrs = {tensorc.packing = {input = 1, width = 2, copy_tile = [0, 2, 1]}, tensorc.vector_loop = 1} {
  ^bb0(%p: f32, %q: f32, %total: f32):
    %product = arith.mulf %p, %q : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x2xf32>
  return %r, %b : tensor<2x2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @producer_with_another_user(
//  CHECK-SAME:     %{{[^:]+}}: tensor<2x2xf32>, %[[X:[^:]+]]: tensor<2x2xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[X]] : tensor<2x2xf32>)
//  CHECK-SAME:       outs(%{{[^ ]+}} : tensor<2x2xf32>)
//       CHECK:   math.exp %{{[^ ]+}} : f32
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1 floordiv 2, d0, d1 mod 2)>], iterator_types = ["parallel", "parallel"]}
//  CHECK-SAME:       ins(%[[GENERIC]] : tensor<2x2xf32>) outs(%{{[^ ]+}} : tensor<1x2x2xf32>)
//  CHECK-SAME:       attrs =  {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 2]>, tensorc.vector_loop = 1
//  CHECK-SAME:       : i64}

// -----
func.func @producer_with_two_results(%a: tensor<2x2xf32>, %x: tensor<2x2xf32>, %c: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %init = tensor.empty() : tensor<2x2xf32>
  %b:2 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xf32>) outs(%init, %init : tensor<2x2xf32>, tensor<2x2xf32>) {
  ^bb0(%v: f32, %p: f32, %q: f32):
    %e = math.exp %v : f32
    linalg.yield %e, %v : f32, f32
  } -> (tensor<2x2xf32>, tensor<2x2xf32>)
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b#0 : tensor<2x2xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) attrs = {tensorc.packing = {input = 1, width = 2, copy_tile = [0, 2, 1]}, tensorc.vector_loop = 1} {
  ^bb0(%p: f32, %q: f32, %total: f32):
    %product = arith.mulf %p, %q : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x2xf32>
  return %r, %b#1 : tensor<2x2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @producer_with_two_results(
//  CHECK-SAME:     %{{[^:]+}}: tensor<2x2xf32>, %[[X:[^:]+]]: tensor<2x2xf32>
//       CHECK:   %[[GENERIC:.+]]:2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel"]} ins(%[[X]] : tensor<2x2xf32>) outs(%{{[^ ]+}}, %{{[^ ]+}}
//  CHECK-SAME:       : tensor<2x2xf32>, tensor<2x2xf32>)
//       CHECK:   math.exp %{{[^ ]+}} : f32
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1 floordiv 2, d0, d1 mod 2)>], iterator_types = ["parallel", "parallel"]}
//  CHECK-SAME:       ins(%[[GENERIC]]#0 : tensor<2x2xf32>) outs(%{{[^ ]+}} : tensor<1x2x2xf32>)
//  CHECK-SAME:       attrs =  {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 2]>, tensorc.vector_loop = 1
//  CHECK-SAME:       : i64}

// -----
func.func @producer_that_asserts(%a: tensor<2x2xf32>, %x: tensor<2x2xf32>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %init = tensor.empty() : tensor<2x2xf32>
  %b = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %fine = arith.cmpf ord, %v, %v : f32
    cf.assert %fine, "a NaN"
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2x2xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x2xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) attrs = {tensorc.packing = {input = 1, width = 2, copy_tile = [0, 2, 1]}, tensorc.vector_loop = 1} {
  ^bb0(%p: f32, %q: f32, %total: f32):
    %product = arith.mulf %p, %q : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @producer_that_asserts(
//  CHECK-SAME:     %{{[^:]+}}: tensor<2x2xf32>, %[[X:[^:]+]]: tensor<2x2xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[X]] : tensor<2x2xf32>)
//  CHECK-SAME:       outs(%{{[^ ]+}} : tensor<2x2xf32>)
//       CHECK:   math.exp %{{[^ ]+}} : f32
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1 floordiv 2, d0, d1 mod 2)>], iterator_types = ["parallel", "parallel"]}
//  CHECK-SAME:       ins(%[[GENERIC]] : tensor<2x2xf32>) outs(%{{[^ ]+}} : tensor<1x2x2xf32>)
//  CHECK-SAME:       attrs =  {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 2]>, tensorc.vector_loop = 1
//  CHECK-SAME:       : i64}

// -----
// It keeps only the last element of each row.
func.func @producer_with_a_reduction_loop(%a: tensor<2x2xf32>, %c: tensor<2x2xf32>, %y: tensor<2x2x2xf32>) -> tensor<2x2xf32> {
  %init = tensor.empty() : tensor<2x2xf32>
  %b = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%y : tensor<2x2x2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2x2xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x2xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) attrs = {tensorc.packing = {input = 1, width = 2, copy_tile = [0, 2, 1]}, tensorc.vector_loop = 1} {
  ^bb0(%p: f32, %q: f32, %total: f32):
    %product = arith.mulf %p, %q : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @producer_with_a_reduction_loop(
//  CHECK-SAME:     %{{[^:]+}}: tensor<2x2xf32>, %{{[^:]+}}: tensor<2x2xf32>, %[[Y:[^:]+]]: tensor<2x2x2xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%[[Y]]
//  CHECK-SAME:       : tensor<2x2x2xf32>) outs(%{{[^ ]+}} : tensor<2x2xf32>)
//       CHECK:   math.exp %{{[^ ]+}} : f32
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1 floordiv 2, d0, d1 mod 2)>], iterator_types = ["parallel", "parallel"]}
//  CHECK-SAME:       ins(%[[GENERIC]] : tensor<2x2xf32>) outs(%{{[^ ]+}} : tensor<1x2x2xf32>)
//  CHECK-SAME:       attrs =  {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 2]>, tensorc.vector_loop = 1
//  CHECK-SAME:       : i64}

// -----
// Each point has an element of its own, but the loops may not be reordered.
func.func @producer_marked_as_a_reduction(%a: tensor<2x2xf32>, %x: tensor<2x2xf32>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %init = tensor.empty() : tensor<2x2xf32>
  %b = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2x2xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x2xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) attrs = {tensorc.packing = {input = 1, width = 2, copy_tile = [0, 2, 1]}, tensorc.vector_loop = 1} {
  ^bb0(%p: f32, %q: f32, %total: f32):
    %product = arith.mulf %p, %q : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @producer_marked_as_a_reduction(
//  CHECK-SAME:     %{{[^:]+}}: tensor<2x2xf32>, %[[X:[^:]+]]: tensor<2x2xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "reduction"]} ins(%[[X]] : tensor<2x2xf32>)
//  CHECK-SAME:       outs(%{{[^ ]+}} : tensor<2x2xf32>)
//       CHECK:   math.exp %{{[^ ]+}} : f32
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1 floordiv 2, d0, d1 mod 2)>], iterator_types = ["parallel", "parallel"]}
//  CHECK-SAME:       ins(%[[GENERIC]] : tensor<2x2xf32>) outs(%{{[^ ]+}} : tensor<1x2x2xf32>)
//  CHECK-SAME:       attrs =  {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 2]>, tensorc.vector_loop = 1
//  CHECK-SAME:       : i64}

// -----
func.func @producer_outside_a_branch(%a: tensor<2x2xf32>, %x: tensor<2x2xf32>, %c: tensor<2x2xf32>, %wanted: i1) -> tensor<2x2xf32> {
  %init = tensor.empty() : tensor<2x2xf32>
  %b = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2x2xf32>
  %r = scf.if %wanted -> tensor<2x2xf32> {
    %y = linalg.generic {
        indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
        iterator_types = ["parallel", "parallel", "reduction"]}
        ins(%a, %b : tensor<2x2xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) attrs = {tensorc.packing = {input = 1, width = 2, copy_tile = [0, 2, 1]}, tensorc.vector_loop = 1} {
    ^bb0(%p: f32, %q: f32, %total: f32):
      %product = arith.mulf %p, %q : f32
      %next = arith.addf %total, %product : f32
      linalg.yield %next : f32
    } -> tensor<2x2xf32>
    scf.yield %y : tensor<2x2xf32>
  } else {
    scf.yield %c : tensor<2x2xf32>
  }
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @producer_outside_a_branch(
//  CHECK-SAME:     %{{[^:]+}}: tensor<2x2xf32>, %[[X:[^:]+]]: tensor<2x2xf32>, %{{[^:]+}}: tensor<2x2xf32>, %[[WANTED:[^:]+]]: i1
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[X]] : tensor<2x2xf32>)
//  CHECK-SAME:       outs(%{{[^ ]+}} : tensor<2x2xf32>)
//       CHECK:   math.exp %{{[^ ]+}} : f32
//       CHECK:   scf.if %[[WANTED]] -> (tensor<2x2xf32>)
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1 floordiv 2, d0, d1 mod 2)>], iterator_types = ["parallel", "parallel"]}
//  CHECK-SAME:       ins(%[[GENERIC]] : tensor<2x2xf32>) outs(%{{[^ ]+}} : tensor<1x2x2xf32>)
//  CHECK-SAME:       attrs =  {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 2]>, tensorc.vector_loop = 1
//  CHECK-SAME:       : i64}

// -----
// The scales have no axis along the panels, but the other input has.
func.func @one_input_gives_the_extent(%a: tensor<2x2xf32>, %x: tensor<2x2xf32>, %c: tensor<2x2xf32>, %scales: tensor<2xf32>) -> tensor<2x2xf32> {
  %init = tensor.empty() : tensor<2x2xf32>
  %b = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %scales : tensor<2x2xf32>, tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %sum = arith.addf %p, %q : f32
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x2xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) attrs = {tensorc.packing = {input = 1, width = 2, copy_tile = [0, 2, 1]}, tensorc.vector_loop = 1} {
  ^bb0(%p: f32, %q: f32, %total: f32):
    %product = arith.mulf %p, %q : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @one_input_gives_the_extent(
//  CHECK-SAME:     %[[A:[^:]+]]: tensor<2x2xf32>, %[[X:[^:]+]]: tensor<2x2xf32>, %[[C:[^:]+]]: tensor<2x2xf32>,
//  CHECK-SAME:       %[[SCALES:[^:]+]]: tensor<2xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d1 floordiv 2, d0, d1 mod 2)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel"]} ins(%[[X]], %[[SCALES]] : tensor<2x2xf32>, tensor<2xf32>)
//  CHECK-SAME:       outs(%{{[^ ]+}} : tensor<1x2x2xf32>)
//  CHECK-SAME:       attrs =  {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 2]>, tensorc.vector_loop = 1
//  CHECK-SAME:       : i64}
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d1 floordiv 2, d2, d1 mod 2)>, affine_map<(d0, d1, d2) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "reduction"]} ins(%[[A]], %[[GENERIC]]
//  CHECK-SAME:       : tensor<2x2xf32>, tensor<1x2x2xf32>) outs(%[[C]] : tensor<2x2xf32>) attrs =  {tensorc.vector_loop = 1 : i64}
//       CHECK:   return %[[GENERIC_2]]

// -----
func.func @panels_of_one_column(%a: tensor<2x2xf32>, %b: tensor<2x3xf32>, %c: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x2xf32>, tensor<2x3xf32>) outs(%c : tensor<2x3xf32>) attrs = {tensorc.packing = {input = 1, width = 1, copy_tile = [0, 1, 1]}, tensorc.vector_loop = 1} {
  ^bb0(%p: f32, %q: f32, %total: f32):
    %product = arith.mulf %p, %q : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @panels_of_one_column(
//  CHECK-SAME:     %[[A:[^:]+]]: tensor<2x2xf32>, %[[B:[^:]+]]: tensor<2x3xf32>, %[[C:[^:]+]]: tensor<2x3xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<3x2x1xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1, d0, 0)>], iterator_types = ["parallel", "parallel"]} ins(%[[B]]
//  CHECK-SAME:       : tensor<2x3xf32>) outs(%[[EMPTY]] : tensor<3x2x1xf32>)
//  CHECK-SAME:       attrs =  {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1]>, tensorc.vector_loop = 1
//  CHECK-SAME:       : i64}
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d1, d2, 0)>, affine_map<(d0, d1, d2) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "reduction"]} ins(%[[A]], %[[GENERIC]]
//  CHECK-SAME:       : tensor<2x2xf32>, tensor<3x2x1xf32>) outs(%[[C]] : tensor<2x3xf32>) attrs =  {tensorc.vector_loop = 1 : i64}

// -----
func.func @step_that_the_input_lacks(%a: tensor<2x2x2xf32>, %b: tensor<2x2xf32>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, k, l)>, affine_map<(i, j, k, l) -> (k, j)>, affine_map<(i, j, k, l) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%a, %b : tensor<2x2x2xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) attrs = {tensorc.packing = {input = 1, width = 2, copy_tile = [0, 2, 1, 1]}, tensorc.vector_loop = 1} {
  ^bb0(%p: f32, %q: f32, %total: f32):
    %product = arith.mulf %p, %q : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @step_that_the_input_lacks(
//  CHECK-SAME:     %[[A:[^:]+]]: tensor<2x2x2xf32>, %[[B:[^:]+]]: tensor<2x2xf32>, %[[C:[^:]+]]: tensor<2x2xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<1x2x2xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1 floordiv 2, d0, d1 mod 2)>], iterator_types = ["parallel", "parallel"]} ins(%[[B]]
//  CHECK-SAME:       : tensor<2x2xf32>) outs(%[[EMPTY]] : tensor<1x2x2xf32>)
//  CHECK-SAME:       attrs =  {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 2]>, tensorc.vector_loop = 1
//  CHECK-SAME:       : i64}
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2, d3) -> (d1 floordiv 2, d2, d1 mod 2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2, d3) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%[[A]], %[[GENERIC]]
//  CHECK-SAME:       : tensor<2x2x2xf32>, tensor<1x2x2xf32>) outs(%[[C]] : tensor<2x2xf32>) attrs =  {tensorc.vector_loop = 1 : i64}

// -----
func.func @other_input_in_panels(%a: tensor<1x2x2xf32>, %b: tensor<2x2xf32>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{reads panels already}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i floordiv 2, k, i mod 2)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<1x2x2xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) attrs = {tensorc.packing = {input = 1, width = 2, copy_tile = [0, 2, 1]}, tensorc.vector_loop = 1} {
  ^bb0(%p: f32, %q: f32, %total: f32):
    %product = arith.mulf %p, %q : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
func.func @input_with_a_constant_index(%a: tensor<2x2xf32>, %b: tensor<3x2xf32>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{not along one axis of the input}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k + 1, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x2xf32>, tensor<3x2xf32>) outs(%c : tensor<2x2xf32>) attrs = {tensorc.packing = {input = 1, width = 2, copy_tile = [0, 2, 1]}, tensorc.vector_loop = 1} {
  ^bb0(%p: f32, %q: f32, %total: f32):
    %product = arith.mulf %p, %q : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
func.func @lanes_along_the_steps(%a: tensor<2x2xf32>, %b: tensor<2x2xf32>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{not along one axis of the input}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x2xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) attrs = {tensorc.packing = {input = 1, width = 2, copy_tile = [0, 2, 1]}, tensorc.vector_loop = 2} {
  ^bb0(%p: f32, %q: f32, %total: f32):
    %product = arith.mulf %p, %q : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
!t = tensor<2x2xcomplex<f32>>
func.func @complex_product(%a: !t, %b: !t, %c: !t) -> !t {
  // expected-decline {{not a contraction that will be vectorized}}
  %r = linalg.matmul {tensorc.packing = {input = 1, width = 2, copy_tile = [0, 2, 1]}, tensorc.vector_loop = 1}
      ins(%a, %b : !t, !t) outs(%c : !t) -> !t
  return %r : !t
}
