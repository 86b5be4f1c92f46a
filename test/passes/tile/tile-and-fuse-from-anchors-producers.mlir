// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope \
// RUN:   --tile-and-fuse='from-anchors tiling-level=distribution' | filecheck %s

// A producer that is needed after the loop is one of its results, if the trips make each element just once.

func.func @read_twice(%x: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %a = linalg.abs ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.add {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%n, %a : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @read_twice(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[ABS:.+]] = linalg.elementwise <abs> ins(%[[NEGF]] : {{.+}}) outs(%[[SLICE_3]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[SLICE_4:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[ADD:.+]] = linalg.elementwise <add> {{.+}} ins(%[[NEGF]], %[[ABS]] : {{.+}}) outs(%[[SLICE_4]] : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[ADD]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
// The first tile of the negation stands after the op that needs the second.
func.func @read_by_the_root_and_by_its_producer(%x: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %a = linalg.abs ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.add {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%a, %n : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @read_by_the_root_and_by_its_producer(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[ABS:.+]] = linalg.elementwise <abs> ins(%[[NEGF]] : {{.+}}) outs(%[[SLICE_3]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[SLICE_4:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_5:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[NEGF_2:.+]] = linalg.elementwise <negf> ins(%[[SLICE_4]] : {{.+}}) outs(%[[SLICE_5]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[SLICE_6:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[ADD:.+]] = linalg.elementwise <add> {{.+}} ins(%[[ABS]], %[[NEGF_2]] : {{.+}}) outs(%[[SLICE_6]] : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[ADD]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @input_and_init(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%filled : tensor<4xf32>) outs(%filled : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @input_and_init(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[FILL_2:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[FILL]] : {{.+}}) outs(%[[FILL_2]] : tensor<2xf32>)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @needed_before_the_loop(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %before = linalg.abs ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r, %before : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @needed_before_the_loop(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<4xf32>)
//  CHECK-NEXT:   linalg.elementwise <abs> {{.+}} outs({{.+}} : tensor<4xf32>)
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <ceil> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @needed_before_and_after(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %before = linalg.abs ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r, %before, %n : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @needed_before_and_after(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[X]] : {{.+}}) outs(%[[X]] : tensor<4xf32>)
//  CHECK-NEXT:   %[[ABS:.+]] = linalg.elementwise <abs> ins(%[[NEGF]] : {{.+}}) outs(%[[X]] : tensor<4xf32>)
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<4xf32>
//  CHECK-NEXT:   %[[FORALL:.+]]:2 = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]], %[[ACC_2:[a-z0-9_]+]] = %[[EMPTY]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[NEGF_2:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[CEIL:.+]] = linalg.elementwise <ceil> {{.+}} ins(%[[NEGF_2]] : {{.+}}) outs(%[[SLICE_3]] : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[CEIL]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF_2]] into %[[ACC_2]][%[[I]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]#0, %[[ABS]], %[[FORALL]]#1

// -----
func.func @needed_in_another_block(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  cf.br ^next
^next:
  return %r, %n : tensor<4xf32>, tensor<4xf32>
}

// -----
func.func @made_again_for_each_column(%x: tensor<4xf32>, %y: tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4xf32>) {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%n : tensor<4xf32>) outs(%y : tensor<4x4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2, 2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4x4xf32>
  return %r, %n : tensor<4x4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @made_again_for_each_column(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<4xf32>)
//  CHECK-NEXT:   scf.forall (%{{.+}}, %{{.+}}) = (0, 0) to (4, 4) step (2, 2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<2x2xf32>)
//       CHECK:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @overlapping_windows(%x: tensor<5xf32>, %w: tensor<2xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<5xf32>) {
  %n = linalg.negf ins(%x : tensor<5xf32>) outs(%x : tensor<5xf32>) -> tensor<5xf32>
  %r = linalg.conv_1d {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>}
      ins(%n, %w : tensor<5xf32>, tensor<2xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r, %n : tensor<4xf32>, tensor<5xf32>
}
// CHECK-LABEL: func @overlapping_windows(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<5xf32>)
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<3xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       conv_1d {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @first_columns_only(%x: tensor<4x3xf32>, %y: tensor<4x2xf32>) -> (tensor<4x2xf32>, tensor<4x3xf32>) {
  %n = linalg.negf ins(%x : tensor<4x3xf32>) outs(%x : tensor<4x3xf32>) -> tensor<4x3xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j + 1)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%n : tensor<4x3xf32>) outs(%y : tensor<4x2xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2, 1]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4x2xf32>
  return %r, %n : tensor<4x2xf32>, tensor<4x3xf32>
}
// CHECK-LABEL: func @first_columns_only(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<4x3xf32>)
//  CHECK-NEXT:   scf.forall (%{{.+}}, %{{.+}}) = (0, 0) to (4, 2) step (2, 1)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2x1xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<2x1xf32>)
//       CHECK:     scf.forall.in_parallel {
//       CHECK:     }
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
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @producer_loads(
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <ceil> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// The loads take no slice of their source.
func.func @slice_from_outside(%x: tensor<4xf32>, %y: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c1 = arith.constant 1 : index
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %part = tensor.extract_slice %n[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %r = iree_linalg_ext.map_load {lowering_config = #iree_cpu.lowering_config<distribution = [2]>} %part into %y {
  ^bb0(%i: index):
    iree_linalg_ext.yield %c1, %v : index, f32
  } : tensor<2xf32> into tensor<4xf32> -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @slice_from_outside(
//       CHECK:   = linalg.
//  CHECK-SAME:     elementwise <negf> {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     iree_linalg_ext.map_load {lowering_config = #iree_cpu.lowering_config<distribution = [2]>} %{{.+}} into %{{.+}}
//       CHECK:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// Its consumer reads a slice of an op that is in the loop already.
func.func @unpack_as_root(%x: tensor<2x2xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %root = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %y {lowering_config = #iree_cpu.lowering_config<distribution = [3]>} : tensor<2x2xf32> -> tensor<4xf32>
  %r = linalg.abs ins(%root : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @unpack_as_root(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (3) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> (-s0 + 4, 3)>()[%[[I]]]
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[APPLY_3:.+]] = affine.apply affine_map<()[s0, s1] -> ((s0 mod 2 + s1) ceildiv 2)>()[%[[I]], %[[MIN]]]
//  CHECK-NEXT:     %[[APPLY_4:.+]] = affine.apply affine_map<()[s0, s1] -> (((s0 mod 2 + s1) ceildiv 2) * 2)>()[%[[I]], %[[MIN]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[APPLY]], 0] [%[[APPLY_3]], 2]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty(%[[APPLY_4]]) : tensor<?xf32>
//  CHECK-NEXT:     %[[UNPACK:.+]] = linalg.unpack %[[SLICE]] inner_dims_pos = [0] inner_tiles = [2] into %[[EMPTY]] {lowering_config = #iree_cpu.lowering_config<distribution = [3]>} : tensor<?x2xf32>
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[UNPACK]][%[[APPLY_2]]] [%[[MIN]]]
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [%[[MIN]]]
//  CHECK-NEXT:     %[[ABS:.+]] = linalg.elementwise <abs> ins(%[[SLICE_2]] : {{.+}}) outs(%[[SLICE_3]] : tensor<?xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[ABS]] into %[[ACC]][%[[I]]] [%[[MIN]]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @needed_after_the_loop(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r, %n : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @needed_after_the_loop(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<4xf32>
//  CHECK-NEXT:   %[[FORALL:.+]]:2 = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]], %[[ACC_2:[a-z0-9_]+]] = %[[EMPTY]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[CEIL:.+]] = linalg.elementwise <ceil> {{.+}} ins(%[[NEGF]] : {{.+}}) outs(%[[SLICE_3]] : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[CEIL]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF]] into %[[ACC_2]][%[[I]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]#0, %[[FORALL]]#1
