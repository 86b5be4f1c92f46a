// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope \
// RUN:   --tile-and-fuse='from-anchors tiling-level=distribution' | filecheck %s

// The second consumer brings its other producer along.
func.func @consumers_in_order(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %first = linalg.abs ins(%root : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %other = linalg.ceil ins(%y : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  %second = linalg.add ins(%root, %other : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %first, %second : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @consumers_in_order(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]]:2 = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]], %[[ACC_2:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[ABS:.+]] = linalg.elementwise <abs> ins(%[[NEGF]] : {{.+}}) outs(%[[SLICE_3]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[SLICE_4:.+]] = tensor.extract_slice %[[Y]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_5:.+]] = tensor.extract_slice %[[Y]][%[[I]]] [2]
//  CHECK-NEXT:     %[[CEIL:.+]] = linalg.elementwise <ceil> ins(%[[SLICE_4]] : {{.+}}) outs(%[[SLICE_5]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[SLICE_6:.+]] = tensor.extract_slice %[[ACC_2]][%[[I]]] [2]
//  CHECK-NEXT:     %[[ADD:.+]] = linalg.elementwise <add> ins(%[[NEGF]], %[[CEIL]] : {{.+}}) outs(%[[SLICE_6]] : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[ABS]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[ADD]] into %[[ACC_2]][%[[I]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]#0, %[[FORALL]]#1

// -----
func.func @unused_result(%x: tensor<4xf32>) -> tensor<4xf32> {
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %x : tensor<4xf32>
}
// CHECK-LABEL: func @unused_result(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   return %[[X]]

// -----
func.func @later_user_in_a_branch(%x: tensor<4xf32>, %c: i1) -> tensor<4xf32> {
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.if %c -> tensor<4xf32> {
    %a = linalg.abs ins(%root : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %a : tensor<4xf32>
  } else {
    scf.yield %x : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @later_user_in_a_branch(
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
func.func @earlier_user_in_a_branch(%x: tensor<4xf32>, %c: i1) -> (tensor<4xf32>, tensor<4xf32>) {
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.if %c -> tensor<4xf32> {
    scf.yield %root : tensor<4xf32>
  } else {
    scf.yield %x : tensor<4xf32>
  }
  // expected-decline {{the loop can't move down to the op}}
  %a = linalg.abs ins(%root : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r, %a : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @earlier_user_in_a_branch(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   scf.if %{{.+}} -> (tensor<4xf32>) {
//  CHECK-NEXT:     scf.yield
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.elementwise <abs> {{.+}} outs({{.+}} : tensor<4xf32>)
//  CHECK-NEXT:   return

// -----
func.func @user_in_another_block(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  // expected-decline {{the loop can't move down to the op}}
  %a = linalg.abs ins(%root : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  cf.br ^next
^next:
  return %root, %a : tensor<4xf32>, tensor<4xf32>
}

// -----
func.func @consumer_asserts(%x: tensor<4xf32>) -> tensor<4xf32> {
  %ok = arith.constant true
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  // expected-decline {{the loop can't move down to the op}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%root : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    cf.assert %ok, "not ok"
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @consumer_asserts(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
func.func @loop_asserts(%x: tensor<4xf32>) -> tensor<4xf32> {
  %ok = arith.constant true
  %root = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2]>} {
  ^bb0(%in: f32, %out: f32):
    cf.assert %ok, "not ok"
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  // expected-decline {{the loop can't move down to the op}}
  %r = linalg.abs ins(%root : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @loop_asserts(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.elementwise <abs> {{.+}} outs({{.+}} : tensor<4xf32>)
//  CHECK-NEXT:   return

// -----
func.func @one_of_two_inits(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  // expected-decline {{the op needs its result whole}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%root : tensor<4xf32>) outs(%x, %root : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32, %out1: f32):
    %new = arith.addf %in, %out : f32
    %new1 = arith.addf %in, %out1 : f32
    linalg.yield %new, %new1 : f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>)
  return %a, %b : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @one_of_two_inits(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<4xf32>, tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
func.func @reshape(%x: tensor<2x2xf32>) -> tensor<4xf32> {
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [1, 0]>}
      ins(%x : tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{tensorc can't tile 'tensor.collapse_shape'}}
  %r = tensor.collapse_shape %root [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @reshape(
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<1x2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   tensor.collapse_shape %{{.+}} {{.}}[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
//  CHECK-NEXT:   return

// -----
func.func @pad(%x: tensor<4xf32>, %v: f32) -> tensor<5xf32> {
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  // expected-decline {{needs more of the loop's result than one trip makes}}
  %r = tensor.pad %root low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func @pad(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   tensor.pad %{{.+}} low[1] high[0]
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
func.func @window(%x: tensor<4xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  // expected-decline {{needs more of the loop's result than one trip makes}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%root : tensor<4xf32>) outs(%y : tensor<3xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @window(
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
func.func @reduces_one_of_two_cut_axes(%x: tensor<4x4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2, 2]>}
      ins(%x : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  // expected-decline {{needs more of the loop's result than one trip makes}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%root : tensor<4x4xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @reduces_one_of_two_cut_axes(
//  CHECK-NEXT:   scf.forall (%{{.+}}, %{{.+}}) = (0, 0) to (4, 4) step (2, 2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2x2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
// The rows' length is asked of the loop's init, since its result is not there yet.
func.func @reduces_dynamic_rows(%x: tensor<4x?xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>}
      ins(%x : tensor<4x?xf32>) outs(%x : tensor<4x?xf32>) -> tensor<4x?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%root : tensor<4x?xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @reduces_dynamic_rows(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C1]]
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [2, %[[DIM]]]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [2, %[[DIM]]]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2x?xf32>)
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[NEGF]] : {{.+}}) outs(%[[SLICE_3]] : tensor<2xf32>)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @scan_of_whole_rows(%x: tensor<4x2xf32>, %y: tensor<4xf32>) -> tensor<4x2xf32> {
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>}
      ins(%x : tensor<4x2xf32>) outs(%x : tensor<4x2xf32>) -> tensor<4x2xf32>
  %sums, %last = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%root : tensor<4x2xf32>) outs(%x, %y : tensor<4x2xf32>, tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<4x2xf32>, tensor<4xf32>
  return %sums : tensor<4x2xf32>
}
// CHECK-LABEL: func @scan_of_whole_rows(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2x2xf32>)
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[SLICE_4:.+]] = tensor.extract_slice %[[Y]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SCAN:.+]]:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%[[NEGF]] : {{.+}}) outs(%[[SLICE_3]], %[[SLICE_4]] : tensor<2x2xf32>, tensor<2xf32>)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[SCAN]]#0 into %[[ACC]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @loads_from_anywhere(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c3 = arith.constant 3 : index
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  // expected-decline {{needs more of the loop's result than one trip makes}}
  %r = iree_linalg_ext.map_load %root into %x {
  ^bb0(%i: index):
    iree_linalg_ext.yield %c3, %v : index, f32
  } : tensor<4xf32> into tensor<4xf32> -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @loads_from_anywhere(
//   CHECK-NOT:   ins(
//       CHECK:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   iree_linalg_ext.map_load %{{.+}} into %{{.+}}
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
func.func @unpack_of_whole_tiles(%x: tensor<4x2xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>}
      ins(%x : tensor<4x2xf32>) outs(%x : tensor<4x2xf32>) -> tensor<4x2xf32>
  %r = linalg.unpack %root inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<4x2xf32> -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @unpack_of_whole_tiles(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2x2xf32>)
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<4xf32>
//  CHECK-NEXT:     %[[UNPACK:.+]] = linalg.unpack %[[NEGF]] inner_dims_pos = [0] inner_tiles = [2] into %[[EMPTY]] : tensor<2x2xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[UNPACK]] into %[[ACC]][%[[APPLY]]] [4]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @unpack_with_one_left_over(%x: tensor<4x2xf32>, %y: tensor<7xf32>) -> tensor<7xf32> {
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>}
      ins(%x : tensor<4x2xf32>) outs(%x : tensor<4x2xf32>) -> tensor<4x2xf32>
  %r = linalg.unpack %root inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<4x2xf32> -> tensor<7xf32>
  return %r : tensor<7xf32>
}
// CHECK-LABEL: func @unpack_with_one_left_over(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2x2xf32>)
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> (4, s0 * -2 + 7)>()[%[[I]]]
//  CHECK-NEXT:     %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> ((s0 ceildiv 2) * 2)>()[%[[MIN]]]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty(%[[APPLY_2]]) : tensor<?xf32>
//  CHECK-NEXT:     %[[CAST:.+]] = tensor.cast %[[NEGF]] : tensor<2x2xf32> to tensor<?x2xf32>
//  CHECK-NEXT:     %[[UNPACK:.+]] = linalg.unpack %[[CAST]] inner_dims_pos = [0] inner_tiles = [2] into %[[EMPTY]] : tensor<?x2xf32>
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[UNPACK]][0] [%[[MIN]]]
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[SLICE_3]] into %[[ACC]][%[[APPLY]]] [%[[MIN]]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @unpack_of_cut_tiles(%x: tensor<2x4xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [1, 2]>}
      ins(%x : tensor<2x4xf32>) outs(%x : tensor<2x4xf32>) -> tensor<2x4xf32>
  // expected-decline {{needs more of the loop's result than one trip makes}}
  %r = linalg.unpack %root inner_dims_pos = [0] inner_tiles = [4] into %y : tensor<2x4xf32> -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @unpack_of_cut_tiles(
//  CHECK-NEXT:   scf.forall (%{{.+}}, %{{.+}}) = (0, 0) to (2, 4) step (1, 2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<1x2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.unpack %{{.+}} inner_dims_pos = [0] inner_tiles = [4] into %{{.+}} : tensor<2x4xf32>
//  CHECK-NEXT:   return

// -----
func.func @unpack_of_dynamic_tiles(%whole: tensor<4x4xf32>, %long: tensor<16xf32>, %any: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %length = tensor.dim %any, %c0 : tensor<?xf32>
  %n = affine.min affine_map<()[n] -> (n, 2)>()[%length]
  %width = affine.apply affine_map<()[n] -> (n + 1)>()[%n]
  %size = affine.apply affine_map<()[n] -> (n * 4 + 4)>()[%n]
  %x = tensor.extract_slice %whole[0, 0] [4, %width] [1, 1] : tensor<4x4xf32> to tensor<4x?xf32>
  %y = tensor.extract_slice %long[0] [%size] [1] : tensor<16xf32> to tensor<?xf32>
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>}
      ins(%x : tensor<4x?xf32>) outs(%x : tensor<4x?xf32>) -> tensor<4x?xf32>
  %r = linalg.unpack %root inner_dims_pos = [0] inner_tiles = [%width] into %y : tensor<4x?xf32> -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @unpack_of_dynamic_tiles(
//  CHECK-SAME:     %[[WHOLE:[a-z0-9_]+]]: {{[^%]+}}%[[LONG:[a-z0-9_]+]]: {{[^%]+}}%[[ANY:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[ANY]], %[[C0]]
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 2)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[MIN]]]
//  CHECK-NEXT:   %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> (s0 * 4 + 4)>()[%[[MIN]]]
//  CHECK-NEXT:   %[[SLICE:.+]] = tensor.extract_slice %[[WHOLE]][0, 0] [4, %[[APPLY]]]
//  CHECK-NEXT:   %[[SLICE_2:.+]] = tensor.extract_slice %[[LONG]][0] [%[[APPLY_2]]]
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[SLICE_2]]) -> (tensor<?xf32>) {
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[SLICE]][%[[I]], 0] [2, %[[APPLY]]]
//  CHECK-NEXT:     %[[SLICE_4:.+]] = tensor.extract_slice %[[SLICE]][%[[I]], 0] [2, %[[APPLY]]]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> {{.+}} ins(%[[SLICE_3]] : {{.+}}) outs(%[[SLICE_4]] : tensor<2x?xf32>)
//  CHECK-NEXT:     %[[APPLY_3:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 * (s1 + 1))>()[%[[I]], %[[MIN]]]
//  CHECK-NEXT:     %[[MIN_2:.+]] = affine.min affine_map<()[s0, s1] -> (s0 * 2 + 2, s0 * 4 - (s1 * (s0 + 1)) + 4)>()[%[[MIN]], %[[I]]]
//  CHECK-NEXT:     %[[APPLY_4:.+]] = affine.apply affine_map<()[s0, s1] -> ((s0 * (s1 + 1)) mod (s1 + 1))>()[%[[I]], %[[MIN]]]
//  CHECK-NEXT:     %[[APPLY_5:.+]] = affine.apply affine_map<()[s0, s1, s2] -> ((((s0 * (s1 + 1)) mod (s1 + 1) + s2) ceildiv (s1 + 1)) * (s1 + 1))>()[%[[I]], %[[MIN]], %[[MIN_2]]]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty(%[[APPLY_5]]) : tensor<?xf32>
//  CHECK-NEXT:     %[[CAST:.+]] = tensor.cast %[[NEGF]] : tensor<2x?xf32> to tensor<?x?xf32>
//  CHECK-NEXT:     %[[UNPACK:.+]] = linalg.unpack %[[CAST]] inner_dims_pos = [0] inner_tiles = [%[[APPLY]]] into %[[EMPTY]] : tensor<?x?xf32>
//  CHECK-NEXT:     %[[SLICE_5:.+]] = tensor.extract_slice %[[UNPACK]][%[[APPLY_4]]] [%[[MIN_2]]]
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[SLICE_5]] into %[[ACC]][%[[APPLY_3]]] [%[[MIN_2]]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @pack_of_dynamic_tiles(%x: tensor<4xf32>, %any: tensor<?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %length = tensor.dim %any, %c0 : tensor<?xf32>
  %n = affine.min affine_map<()[n] -> (n, 1)>()[%length]
  %width = affine.apply affine_map<()[n] -> (n + 1)>()[%n]
  %count = affine.apply affine_map<()[n] -> (4 - n * 2)>()[%n]
  %y = tensor.empty(%count, %width) : tensor<?x?xf32>
  %root = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  // expected-decline {{a trip's part doesn't start at one of the pack's tiles}}
  %r = linalg.pack %root inner_dims_pos = [0] inner_tiles = [%width] into %y : tensor<4xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
