// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --tile-and-fuse \
// RUN:   --tile-and-fuse='tiling-level=cache_parallel sequential anchor-on-root-op=false' | filecheck %s

// Which neighbours share the loops, and what must move below them.

// Though the other op comes later, and has sizes too.
func.func @reduction_goes_first(%x: tensor<4x2xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %sums = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x2xf32>) outs(%y : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %r = linalg.abs {lowering_config = #iree_cpu.lowering_config<distribution = [1]>}
      ins(%sums : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @reduction_goes_first(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @last_op_goes_first(%x: tensor<4x2xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %sums = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x2xf32>) outs(%y : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2, 0]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %r = linalg.abs {lowering_config = #iree_cpu.lowering_config<cache_parallel = [1]>}
      ins(%sums : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @last_op_goes_first(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<1xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<1xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @member_keeps_its_other_sizes(%x: tensor<4x4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf {lowering_config = #iree_cpu.lowering_config<cache_parallel = [1, 2]>}
      ins(%x : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%n : tensor<4x4xf32>) outs(%y : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2, 0]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @member_keeps_its_other_sizes(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [2, 4]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<2x4xf32>
//  CHECK-NEXT:     %[[C0_2:.+]] = arith.constant 0
//  CHECK-NEXT:     %[[C4_2:.+]] = arith.constant 4
//  CHECK-NEXT:     %[[C2_2:.+]] = arith.constant 2
//  CHECK-NEXT:     %[[FOR_2:.+]] = scf.for %[[I_2:[a-z0-9_]+]] = %[[C0_2]] to %[[C4_2]] step %[[C2_2]] iter_args(%[[ACC_2:[a-z0-9_]+]] = %[[EMPTY]])
//  CHECK-NEXT:       %[[SLICE_2:.+]] = tensor.extract_slice %[[SLICE]][0, %[[I_2]]] [2, 2]
//  CHECK-NEXT:       %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC_2]][0, %[[I_2]]] [2, 2]
//  CHECK-NEXT:       %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE_2]] : {{.+}}) outs(%[[SLICE_3]] : tensor<2x2xf32>)
//  CHECK-NEXT:       %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC_2]][0, %[[I_2]]] [2, 2]
//  CHECK-NEXT:       scf.yield %[[INSERTED]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     %[[SLICE_4:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[FOR_2]] : {{.+}}) outs(%[[SLICE_4]] : tensor<2xf32>)
//       CHECK:     %[[INSERTED_2:.+]] = tensor.insert_slice %[[GENERIC]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     scf.yield %[[INSERTED_2]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
func.func @consumer_reads_the_diagonal(%x: tensor<4x4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>}
      ins(%x : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%n : tensor<4x4xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @consumer_reads_the_diagonal(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2x4xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
func.func @consumer_reads_a_shift(%x: tensor<4xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %n = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%n : tensor<4xf32>) outs(%y : tensor<3xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @consumer_reads_a_shift(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<3xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
func.func @consumer_in_a_branch(%x: tensor<4xf32>, %c: i1) -> tensor<4xf32> {
  %n = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.if %c -> tensor<4xf32> {
    %a = linalg.abs ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %a : tensor<4xf32>
  } else {
    scf.yield %x : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @consumer_in_a_branch(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   scf.if %{{.+}} -> (tensor<4xf32>) {
//  CHECK-NEXT:     linalg.elementwise <abs> {{.+}} outs({{.+}} : tensor<4xf32>)
//  CHECK-NEXT:     scf.yield
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @producer_outside_the_branch(%x: tensor<4xf32>, %c: i1) -> tensor<4xf32> {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.if %c -> tensor<4xf32> {
    %a = linalg.abs {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
        ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %a : tensor<4xf32>
  } else {
    scf.yield %x : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @producer_outside_the_branch(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<4xf32>)
//  CHECK-NEXT:   scf.if %{{.+}} -> (tensor<4xf32>) {
//  CHECK-NEXT:     scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:       = linalg.
//  CHECK-SAME:         elementwise <abs> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:       scf.forall.in_parallel {
//       CHECK:       }
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @producer_loads(%x: tensor<4xf32>, %buffer: memref<f32>) -> tensor<4xf32> {
  %n = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %loaded = memref.load %buffer[] : memref<f32>
    %scaled = arith.mulf %in, %loaded : f32
    linalg.yield %scaled : f32
  } -> tensor<4xf32>
  %r = linalg.abs {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @producer_loads(
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// The last op would need rows of one producer and columns of the other.
func.func @edges_disagree(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %a = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>}
      ins(%x : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %b = linalg.abs ins(%a : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %term = arith.subf %in, %in1 : f32
    linalg.yield %term : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @edges_disagree(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2x4xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<2x4xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<4x4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
// The reads of the first result move below the loop. The store has nothing to do with it.
func.func @users_between_members(%x: tensor<4xf32>, %v: f32, %buffer: memref<f32>) -> (tensor<4xf32>, f32) {
  %c0 = arith.constant 0 : index
  %n = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %first = tensor.extract %n[%c0] : tensor<4xf32>
  %twice = arith.addf %first, %first : f32
  memref.store %v, %buffer[] : memref<f32>
  %r = linalg.abs ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r, %twice : tensor<4xf32>, f32
}
// CHECK-LABEL: func @users_between_members(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]: {{[^%]+}}%[[BUFFER:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   memref.store %[[V]], %[[BUFFER]][] : memref<f32>
//  CHECK-NEXT:   %[[FORALL:.+]]:2 = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]], %[[ACC_2:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC_2]][%[[I]]] [2]
//  CHECK-NEXT:     %[[ABS:.+]] = linalg.elementwise <abs> ins(%[[NEGF]] : {{.+}}) outs(%[[SLICE_3]] : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[ABS]] into %[[ACC_2]][%[[I]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[EXTRACT:.+]] = tensor.extract %[[FORALL]]#0[%[[C0]]]
//  CHECK-NEXT:   %[[ADDF:.+]] = arith.addf %[[EXTRACT]], %[[EXTRACT]] : f32
//  CHECK-NEXT:   return %[[FORALL]]#1, %[[ADDF]]

// -----
// The second op may rely on it.
func.func @assertion_between_members(%x: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %n = linalg.mul {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%x, %x : tensor<4xi32>, tensor<4xi32>) outs(%x : tensor<4xi32>) -> tensor<4xi32>
  %first = tensor.extract %n[%c0] : tensor<4xi32>
  %same = arith.cmpi eq, %first, %first : i32
  cf.assert %same, "differs"
  %r = linalg.add ins(%n, %x : tensor<4xi32>, tensor<4xi32>) outs(%x : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func @assertion_between_members(
//   CHECK-NOT:   ins(
//       CHECK:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <mul> {{.+}} outs({{.+}} : tensor<2xi32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   tensor.extract %{{.+}}[%{{.+}}]
//  CHECK-NEXT:   arith.cmpi eq, %{{.+}}, %{{.+}} : i32
//  CHECK-NEXT:   cf.assert %{{.+}}, "differs"
//  CHECK-NEXT:   linalg.elementwise <add> {{.+}} outs({{.+}} : tensor<4xi32>)
//  CHECK-NEXT:   return

// -----
// Each tile fills its own part, and the other user keeps the whole.
func.func @shared_fill(%x: tensor<4xf32>, %y: tensor<4xf32>, %v: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %filled = linalg.fill ins(%v : f32) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%filled : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r, %filled : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @shared_fill(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[Y]] : tensor<4xf32>)
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[FILL_2:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[FILL_2]] : tensor<2xf32>)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]], %[[FILL]]

// -----
func.func @fill_that_each_tile_reads_whole(%x: tensor<4x2xf32>, %w: tensor<2xf32>, %v: f32) -> tensor<4x2xf32> {
  %filled = linalg.fill ins(%v : f32) outs(%w : tensor<2xf32>) -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %filled : tensor<4x2xf32>, tensor<2xf32>) outs(%x : tensor<4x2xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>} {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %term = arith.subf %in, %in1 : f32
    linalg.yield %term : f32
  } -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @fill_that_each_tile_reads_whole(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%{{[^:]+}}: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[EMPTY]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE]], %[[FILL]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2x2xf32>)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ACC]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @overwritten_fill(%x: tensor<4xf32>, %y: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %filled = linalg.fill ins(%v : f32) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%x : tensor<4xf32>) outs(%filled : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @overwritten_fill(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @empty_input(%x: tensor<4xf32>) -> tensor<4xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %n = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%e : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x, %n : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2]>} {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @empty_input(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[EMPTY]] : tensor<2xf32>)
//       CHECK:     %[[SLICE_2:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[SLICE_2]], %[[GENERIC]] : {{.+}}) outs(%[[SLICE_3]] : tensor<2xf32>)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC_2]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @member_accumulates(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %r = linalg.abs {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @member_accumulates(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[Y]][%[[I]]] [2]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//       CHECK:     %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[ABS:.+]] = linalg.elementwise <abs> ins(%[[GENERIC]] : {{.+}}) outs(%[[SLICE_3]] : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[ABS]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]
