// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --record-target=cpu=x86-64-v3 \
// RUN:   --tile-and-fuse='tiling-level=vector_common_parallel peel' | filecheck %s

// A vector has 32 bytes, and only elements of 4 or 8 can be masked.

func.func @whole_vectors_first(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16]>, tensorc.vector_loop = 0}
      ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @whole_vectors_first(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<16xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<8xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<?xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @one_vector(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [8]>, tensorc.vector_loop = 0}
      ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @one_vector(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<8xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<?xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @no_multiple_of_a_vector(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [12]>, tensorc.vector_loop = 0}
      ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @no_multiple_of_a_vector(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<12xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<?xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @not_the_vector_loop(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %r = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16, 0]>, tensorc.vector_loop = 1}
      ins(%x : tensor<?x2xf32>) outs(%x : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
// CHECK-LABEL: func @not_the_vector_loop(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<16x2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<1x2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @short_but_more_than_a_vector(%whole: tensor<16xf32>, %any: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %length = tensor.dim %any, %c0 : tensor<?xf32>
  %n = affine.min affine_map<()[n] -> (n, 16)>()[%length]
  %x = tensor.extract_slice %whole[0] [%n] [1] : tensor<16xf32> to tensor<?xf32>
  %r = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16]>, tensorc.vector_loop = 0}
      ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @short_but_more_than_a_vector(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<16xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<8xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<?xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @few_rows_of_no_product(%whole: tensor<4x2xf32>, %any: tensor<?xf32>) -> tensor<?x2xf32> {
  %c0 = arith.constant 0 : index
  %length = tensor.dim %any, %c0 : tensor<?xf32>
  %n = affine.min affine_map<()[n] -> (n, 4)>()[%length]
  %x = tensor.extract_slice %whole[0, 0] [%n, 2] [1, 1] : tensor<4x2xf32> to tensor<?x2xf32>
  %r = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0]>, tensorc.vector_loop = 1}
      ins(%x : tensor<?x2xf32>) outs(%x : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
// CHECK-LABEL: func @few_rows_of_no_product(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<4x2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<1x2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @product_masks_all_its_tail(%a: tensor<1x2xf32>, %whole: tensor<2x40xf32>, %any: tensor<?xf32>) -> tensor<1x?xf32> {
  %c0 = arith.constant 0 : index
  %length = tensor.dim %any, %c0 : tensor<?xf32>
  %n = affine.min affine_map<()[n] -> (n, 40)>()[%length]
  %b = tensor.extract_slice %whole[0, 0] [2, %n] [1, 1] : tensor<2x40xf32> to tensor<2x?xf32>
  %c = tensor.extract_slice %whole[0, 0] [1, %n] [1, 1] : tensor<2x40xf32> to tensor<1x?xf32>
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0, 16, 0]>, tensorc.vector_loop = 1}
      ins(%a, %b : tensor<1x2xf32>, tensor<2x?xf32>) outs(%c : tensor<1x?xf32>) -> tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}
// CHECK-LABEL: func @product_masks_all_its_tail(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       matmul {{.+}} outs({{.+}} : tensor<1x16xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       matmul {{.+}} outs({{.+}} : tensor<1x?xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @half_a_tile_is_one_row(%a: tensor<?x2xf32>, %b: tensor<2x2xf32>) -> tensor<?x2xf32> {
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 0, 0]>, tensorc.vector_loop = 1}
      ins(%a, %b : tensor<?x2xf32>, tensor<2x2xf32>) outs(%a : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
// CHECK-LABEL: func @half_a_tile_is_one_row(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       matmul {{.+}} outs({{.+}} : tensor<2x2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       matmul {{.+}} outs({{.+}} : tensor<1x2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// The floats set the lanes, and the bytes can't be masked.
func.func @bytes_to_floats(%x: tensor<?xi8>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xi8>
  %y = tensor.empty(%n) : tensor<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xi8>) outs(%y : tensor<?xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [64]>, tensorc.vector_loop = 0} {
  ^bb0(%in: i8, %out: f32):
    %wide = arith.sitofp %in : i8 to f32
    linalg.yield %wide : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @bytes_to_floats(
//       CHECK:   tensor.empty(%{{.+}}) : tensor<?xf32>
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<64xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<8xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<1xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @narrow_scalar(%x: tensor<?xi32>, %v: i8) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x, %v : tensor<?xi32>, i8) outs(%x : tensor<?xi32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [8]>, tensorc.vector_loop = 0} {
  ^bb0(%in: i32, %in1: i8, %out: i32):
    %wide = arith.extsi %in1 : i8 to i32
    %sum = arith.addi %in, %wide : i32
    linalg.yield %sum : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// CHECK-LABEL: func @narrow_scalar(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<8xi32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<?xi32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @words_in_the_body(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xi8>) outs(%x : tensor<?xi8>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [64]>, tensorc.vector_loop = 0} {
  ^bb0(%in: i8, %out: i8):
    %word = arith.extsi %in : i8 to i32
    %long = arith.extsi %word : i32 to i64
    %byte = arith.trunci %long : i64 to i8
    linalg.yield %byte : i8
  } -> tensor<?xi8>
  return %r : tensor<?xi8>
}
// CHECK-LABEL: func @words_in_the_body(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<64xi8>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<8xi8>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<1xi8>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @ignored_input(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %wide = tensor.empty(%n) : tensor<?xf64>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x, %wide : tensor<?xf32>, tensor<?xf64>) outs(%x : tensor<?xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16]>, tensorc.vector_loop = 0} {
  ^bb0(%in: f32, %in1: f64, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @ignored_input(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     tensor.empty() : tensor<16xf64>
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<16xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     tensor.empty() : tensor<8xf64>
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<8xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     tensor.empty(%{{.+}}) : tensor<?xf64>
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<?xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @wide_result(%x: tensor<?xf32>) -> tensor<?xf64> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %y = tensor.empty(%n) : tensor<?xf64>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%y : tensor<?xf64>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16]>, tensorc.vector_loop = 0} {
  ^bb0(%in: f32, %out: f64):
    %wide = arith.extf %in : f32 to f64
    linalg.yield %wide : f64
  } -> tensor<?xf64>
  return %r : tensor<?xf64>
}
// CHECK-LABEL: func @wide_result(
//       CHECK:   tensor.empty(%{{.+}}) : tensor<?xf64>
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<16xf64>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<4xf64>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<?xf64>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @indices(%x: tensor<?xindex>) -> tensor<?xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xindex>) outs(%x : tensor<?xindex>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [8]>, tensorc.vector_loop = 0} {
  ^bb0(%in: index, %out: index):
    %new = arith.muli %in, %in : index
    linalg.yield %new : index
  } -> tensor<?xindex>
  return %r : tensor<?xindex>
}
// CHECK-LABEL: func @indices(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<8xindex>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<4xindex>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<?xindex>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @indices_to_words(%x: tensor<?xindex>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xindex>
  %y = tensor.empty(%n) : tensor<?xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xindex>) outs(%y : tensor<?xi32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16]>, tensorc.vector_loop = 0} {
  ^bb0(%in: index, %out: i32):
    %word = arith.index_cast %in : index to i32
    linalg.yield %word : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// CHECK-LABEL: func @indices_to_words(
//       CHECK:   tensor.empty(%{{.+}}) : tensor<?xi32>
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<16xi32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<4xi32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<?xi32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// A tile has 6 or 5 elements.
func.func @two_known_remainders(%x: tensor<11xf32>) -> tensor<11xf32> {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %c11 = arith.constant 11 : index
  %r = scf.for %i = %c0 to %c11 step %c6 iter_args(%acc = %x) -> (tensor<11xf32>) {
    %size = affine.min affine_map<()[i] -> (11 - i, 6)>()[%i]
    %old = tensor.extract_slice %acc[%i] [%size] [1] : tensor<11xf32> to tensor<?xf32>
    %new = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4]>, tensorc.vector_loop = 0}
        ins(%old : tensor<?xf32>) outs(%old : tensor<?xf32>) -> tensor<?xf32>
    %next = tensor.insert_slice %new into %acc[%i] [%size] [1] : tensor<?xf32> into tensor<11xf32>
    scf.yield %next : tensor<11xf32>
  }
  return %r : tensor<11xf32>
}
// CHECK-LABEL: func @two_known_remainders(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//   CHECK-NOT:     ins(
//       CHECK:     scf.for %{{.+}}
//       CHECK:       = linalg.
//  CHECK-SAME:         elementwise <negf> {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:       ins(
//       CHECK:       scf.yield
//  CHECK-NEXT:     }
//   CHECK-NOT:     ins(
//       CHECK:     scf.for %{{.+}}
//       CHECK:       = linalg.
//  CHECK-SAME:         elementwise <negf> {{.+}} outs({{.+}} : tensor<?xf32>)
//   CHECK-NOT:       ins(
//       CHECK:       scf.yield
//  CHECK-NEXT:     }
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// It takes no lanes.
func.func @index_operand(%x: tensor<?xi32>, %at: index) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x, %at : tensor<?xi32>, index) outs(%x : tensor<?xi32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16]>, tensorc.vector_loop = 0} {
  ^bb0(%in: i32, %in1: index, %out: i32):
    %word = arith.index_cast %in1 : index to i32
    %sum = arith.addi %in, %word : i32
    linalg.yield %sum : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// CHECK-LABEL: func @index_operand(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<16xi32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<8xi32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<?xi32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// A task of one tile whose last is known to have 8 columns gets both widths, so neither needs a mask.
func.func @whole_tile_or_known_rest(%a: tensor<2x4xf32>, %b: tensor<4x40xf32>, %c: tensor<2x40xf32>) -> tensor<2x40xf32> {
  %r = scf.forall (%n) = (0) to (40) step (16) shared_outs(%out = %c) -> tensor<2x40xf32> {
    %width = affine.min affine_map<(d0) -> (40 - d0, 16)>(%n)
    %panel = tensor.extract_slice %b[0, %n] [4, %width] [1, 1] : tensor<4x40xf32> to tensor<4x?xf32>
    %init = tensor.extract_slice %out[0, %n] [2, %width] [1, 1] : tensor<2x40xf32> to tensor<2x?xf32>
    %tile = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 16, 0]>, tensorc.vector_loop = 1}
        ins(%a, %panel : tensor<2x4xf32>, tensor<4x?xf32>) outs(%init : tensor<2x?xf32>) -> tensor<2x?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %out[0, %n] [2, %width] [1, 1] : tensor<2x?xf32> into tensor<2x40xf32>
    }
  }
  return %r : tensor<2x40xf32>
}
// CHECK-LABEL: func @whole_tile_or_known_rest(
//       CHECK:   linalg.matmul {{.+}} -> tensor<2x16xf32>
//       CHECK:   linalg.matmul {{.+}} -> tensor<2x8xf32>
//   CHECK-NOT:   linalg.matmul

// -----
// AVX2 has no masked access to bytes, so the rows that a transpose has left go one by one.
func.func @transposed_rows_of_bytes(%x: tensor<4x?xi8>, %y: tensor<?x4xi8>) -> tensor<?x4xi8> {
  %r = linalg.transpose ins(%x : tensor<4x?xi8>) outs(%y : tensor<?x4xi8>) permutation = [1, 0]
      {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0]>, tensorc.vector_loop = 1}
  return %r : tensor<?x4xi8>
}
// CHECK-LABEL: func @transposed_rows_of_bytes(
//       CHECK:   linalg.transpose ins(%{{.+}} : tensor<4x4xi8>)
//       CHECK:   linalg.transpose ins(%{{.+}} : tensor<4x1xi8>)
