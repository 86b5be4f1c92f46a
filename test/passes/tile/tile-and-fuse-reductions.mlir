// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --tile-and-fuse=tiling-level=cache_reduction \
// RUN:   --tile-and-fuse='tiling-level=vector_reduction keep-register-tiles' | filecheck %s

func.func @ordered_last_loop(%x: tensor<4xf32>, %y: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<4xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_reduction = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.subf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @ordered_last_loop(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[ACC]] : tensor<f32>)
//       CHECK:     scf.yield %[[GENERIC]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
func.func @ordered_rows_one_by_one(%x: tensor<2x4xf32>, %y: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<2x4xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_reduction = [1, 2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.subf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @ordered_rows_one_by_one(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//   CHECK-NOT:     ins(
//       CHECK:     scf.for %{{.+}}
//       CHECK:       = linalg.
//  CHECK-SAME:         generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:       ins(
//       CHECK:       scf.yield
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @ordered_single_row(%x: tensor<1x4xf32>, %y: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<1x4xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.subf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @ordered_single_row(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @ordered_rows_in_pairs(%x: tensor<4x4xf32>, %y: tensor<f32>) -> tensor<f32> {
  // expected-decline {{the tiles would reorder a reduction}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<4x4xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_reduction = [2, 2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.subf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @ordered_rows_in_pairs(
//   CHECK-NOT:   scf.for

// -----
func.func @sum_in_any_order(%x: tensor<2x4xf32>, %y: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<2x4xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @sum_in_any_order(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @one_tile(%x: tensor<2xf32>, %y: tensor<f32>) -> tensor<f32> {
  %n = linalg.negf ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%n : tensor<2xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_reduction = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.subf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @one_tile(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
func.func @one_init_follows_the_reduction(%x: tensor<4xf32>, %y: tensor<f32>) -> (tensor<f32>, tensor<4xf32>) {
  // expected-decline {{an init is indexed by a reduction loop}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["reduction"]}
      ins(%x : tensor<4xf32>) outs(%y, %x : tensor<f32>, tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_reduction = [2]>} {
  ^bb0(%in: f32, %out: f32, %out1: f32):
    %new = arith.addf %in, %out : f32
    %new1 = arith.addf %in, %out1 : f32
    linalg.yield %new, %new1 : f32, f32
  } -> (tensor<f32>, tensor<4xf32>)
  return %a, %b : tensor<f32>, tensor<4xf32>
}
// CHECK-LABEL: func @one_init_follows_the_reduction(
//   CHECK-NOT:   scf.for

// -----
func.func @stores_second_input(%x: tensor<4xf32>, %w: tensor<4xf32>, %y: tensor<f32>) -> (tensor<f32>, tensor<4xf32>) {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%w, %n : tensor<4xf32>, tensor<4xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_reduction = [2]>} {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %term = arith.subf %in, %in1 : f32
    %new = arith.addf %term, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r, %n : tensor<f32>, tensor<4xf32>
}
// CHECK-LABEL: func @stores_second_input(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[W:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]]:2 = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]], %[[ACC_2:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[W]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC_2]][%[[I]]] [2]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE_2]] : {{.+}}) outs(%[[SLICE_3]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE]], %[[NEGF]] : {{.+}}) outs(%[[ACC]] : tensor<f32>)
//       CHECK:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC_2]][%[[I]]] [2]
//  CHECK-NEXT:     scf.yield %[[GENERIC]], %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]#0, %[[FOR]]#1

// -----
func.func @private_producer(%x: tensor<4xf32>, %y: tensor<f32>) -> tensor<f32> {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%n : tensor<4xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_reduction = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @private_producer(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[EMPTY]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[NEGF]] : {{.+}}) outs(%[[ACC]] : tensor<f32>)
//       CHECK:     scf.yield %[[GENERIC]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
func.func @shared_fill(%x: tensor<4xf32>, %y: tensor<f32>, %v: f32) -> (tensor<f32>, tensor<4xf32>) {
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%filled : tensor<4xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_reduction = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r, %filled : tensor<f32>, tensor<4xf32>
}
// CHECK-LABEL: func @shared_fill(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[X]] : tensor<4xf32>)
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %{{.+}} = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     %[[FILL_2:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[EMPTY]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[FILL_2]] : {{.+}}) outs(%[[ACC]] : tensor<f32>)
//       CHECK:     scf.yield %[[GENERIC]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]], %[[FILL]]

// -----
func.func @read_twice(%x: tensor<4xf32>, %y: tensor<f32>) -> (tensor<f32>, tensor<4xf32>) {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%n, %n : tensor<4xf32>, tensor<4xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_reduction = [2]>} {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %term = arith.subf %in, %in1 : f32
    %new = arith.addf %term, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r, %n : tensor<f32>, tensor<4xf32>
}
// CHECK-LABEL: func @read_twice(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @producer_loads(%x: tensor<4xf32>, %y: tensor<f32>, %buffer: memref<f32>) -> (tensor<f32>, tensor<4xf32>) {
  %n = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %loaded = memref.load %buffer[] : memref<f32>
    %scaled = arith.mulf %in, %loaded : f32
    linalg.yield %scaled : f32
  } -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%n : tensor<4xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_reduction = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r, %n : tensor<f32>, tensor<4xf32>
}
// CHECK-LABEL: func @producer_loads(
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @producer_reduces(%x: tensor<4x2xf32>, %z: tensor<4xf32>, %y: tensor<f32>) -> (tensor<f32>, tensor<4xf32>) {
  %sums = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x2xf32>) outs(%z : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%sums : tensor<4xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_reduction = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r, %sums : tensor<f32>, tensor<4xf32>
}
// CHECK-LABEL: func @producer_reduces(
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @producer_of_two_results(%x: tensor<4xf32>, %y: tensor<f32>) -> (tensor<f32>, tensor<4xf32>, tensor<4xf32>) {
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%x, %x : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32, %out1: f32):
    %new = arith.mulf %in, %in : f32
    %new1 = arith.addf %in, %in : f32
    linalg.yield %new, %new1 : f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>)
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<4xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_reduction = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r, %a, %b : tensor<f32>, tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @producer_of_two_results(
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<4xf32>, tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @init_needs_the_producer(%x: tensor<4xf32>) -> tensor<f32> {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %y = tensor.extract_slice %n[0] [1] [1] : tensor<4xf32> to tensor<f32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%n : tensor<4xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_reduction = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @init_needs_the_producer(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @producer_outside_the_branch(%x: tensor<4xf32>, %y: tensor<f32>, %c: i1) -> (tensor<f32>, tensor<4xf32>) {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.if %c -> tensor<f32> {
    %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
        ins(%n : tensor<4xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_reduction = [2]>} {
    ^bb0(%in: f32, %out: f32):
      %new = arith.addf %in, %out : f32
      linalg.yield %new : f32
    } -> tensor<f32>
    scf.yield %sum : tensor<f32>
  } else {
    scf.yield %y : tensor<f32>
  }
  return %r, %n : tensor<f32>, tensor<4xf32>
}
// CHECK-LABEL: func @producer_outside_the_branch(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<4xf32>)
//  CHECK-NEXT:   scf.if %{{.+}} -> (tensor<f32>) {
//   CHECK-NOT:     ins(
//       CHECK:     scf.for %{{.+}}
//       CHECK:       = linalg.
//  CHECK-SAME:         generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:       ins(
//       CHECK:       scf.yield
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @producer_has_a_register_tile(%x: tensor<4xf32>, %y: tensor<f32>) -> (tensor<f32>, tensor<4xf32>) {
  %n = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%n : tensor<4xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_reduction = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r, %n : tensor<f32>, tensor<4xf32>
}
// CHECK-LABEL: func @producer_has_a_register_tile(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @producer_is_an_epilogue(%x: tensor<4xf32>, %y: tensor<f32>) -> tensor<f32> {
  %n = linalg.negf {tensorc.vector_loop = 0}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%n : tensor<4xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_reduction = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @producer_is_an_epilogue(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
