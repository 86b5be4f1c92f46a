// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope \
// RUN:   --tile-and-fuse='from-anchors anchor-on-root-op=false tiling-level=vector_inner_parallel' \
// RUN:   --tile-and-fuse='from-anchors anchor-on-root-op=false tiling-level=vector_common_parallel' | filecheck %s

// The last op with sizes on each side of the root is tiled. At the inner level, the root stays out of their loops.

func.func @each_side_of_the_root(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [1]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %b = linalg.abs {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [2]>}
      ins(%a : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %root = linalg.ceil {lowering_config = #iree_cpu.lowering_config<distribution = [0]>}
      ins(%b : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %c = linalg.floor {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [1]>}
      ins(%root : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.round {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [2]>}
      ins(%c : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @each_side_of_the_root(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.elementwise <ceil> {{.+}} outs({{.+}} : tensor<4xf32>)
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <floor> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <round> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @outer_level_takes_the_root(%x: tensor<4xf32>) -> tensor<4xf32> {
  %b = linalg.abs {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<distribution = [0]>}
      ins(%b : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @outer_level_takes_the_root(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <ceil> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @root_is_the_last(%x: tensor<4xf32>) -> tensor<4xf32> {
  %b = linalg.abs {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [1]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<distribution = [0], vector_inner_parallel = [2]>}
      ins(%b : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @root_is_the_last(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <ceil> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// No op has sizes for tasks.
func.func @reduction_as_root(%x: tensor<4x2xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %a = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [2, 0]>}
      ins(%x : tensor<4x2xf32>) outs(%x : tensor<4x2xf32>) -> tensor<4x2xf32>
  %sums = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x2xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %b = linalg.abs ins(%sums : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.round {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [2]>}
      ins(%b : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @reduction_as_root(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2x2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <round> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @last_of_two_reductions(%x: tensor<4x2x2xf32>, %y: tensor<4x2xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %inner = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x : tensor<4x2x2xf32>) outs(%y : tensor<4x2xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [2, 0, 0]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4x2xf32>
  %outer = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%inner : tensor<4x2xf32>) outs(%z : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %r = linalg.round {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [2]>}
      ins(%outer : tensor<4xf32>) outs(%z : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @last_of_two_reductions(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<2x2xf32>)
//       CHECK:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <round> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @task_sizes_outrank_a_reduction(%x: tensor<4x2xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0]>}
      ins(%x : tensor<4x2xf32>) outs(%x : tensor<4x2xf32>) -> tensor<4x2xf32>
  %sums = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%root : tensor<4x2xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %r = linalg.round {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [2]>}
      ins(%sums : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @task_sizes_outrank_a_reduction(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<4x2xf32>)
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <round> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @scan_as_root(%x: tensor<4x2xf32>, %y: tensor<4xf32>) -> tensor<4x2xf32> {
  %sums, %last = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : tensor<4x2xf32>) outs(%x, %y : tensor<4x2xf32>, tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<4x2xf32>, tensor<4xf32>
  %r = linalg.round {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [2, 0]>}
      ins(%sums : tensor<4x2xf32>) outs(%x : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @scan_as_root(
//  CHECK-NEXT:   iree_linalg_ext.scan dimension(1) inclusive(true) {{.+}} outs({{.+}} : tensor<4x2xf32>, tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <round> {{.+}} outs({{.+}} : tensor<2x2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @no_root(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [1]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.abs {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [2]>}
      ins(%a : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @no_root(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// It is tiled once, and the root stays out.
func.func @only_an_earlier_op_has_sizes(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<distribution = [0]>}
      ins(%a : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @only_an_earlier_op_has_sizes(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.elementwise <ceil> {{.+}} outs({{.+}} : tensor<4xf32>)
//  CHECK-NEXT:   return

// -----
func.func @earlier_op_that_stays_outside(%x: tensor<4xf32>, %y: tensor<2xf32>) -> (tensor<4xf32>, tensor<2xf32>, tensor<4xf32>) {
  %a = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [1]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %b = linalg.abs {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [1]>}
      ins(%y : tensor<2xf32>) outs(%y : tensor<2xf32>) -> tensor<2xf32>
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<distribution = [0]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %a, %b, %r : tensor<4xf32>, tensor<2xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @earlier_op_that_stays_outside(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<4xf32>)
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<1xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.elementwise <ceil> {{.+}} outs({{.+}} : tensor<4xf32>)
//  CHECK-NEXT:   return
