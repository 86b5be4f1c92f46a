// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --verify-diagnostics --make-softmax-online %s | filecheck %s

// A sum of just the weights needs no repeat. Until the last tile, a row of masked scores subtracts 0, not -inf.
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @one_key_at_a_time(%q: tensor<2x1xf32>, %k: tensor<1x2xf32>, %bias: tensor<2x2xf32>, %row: tensor<2xf32>) -> (tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %lowest = arith.constant 0xFF800000 : f32
  %least = linalg.fill ins(%lowest : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x2xf32>) outs(%bias : tensor<2x2xf32>) -> tensor<2x2xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x2xf32>) outs(%least : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 1}>}
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x2xf32>, tensor<2xf32>) outs(%bias : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x2xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<2x2xf32>) outs(%none : tensor<2xf32>) dimensions = [1]
  return %sum : tensor<2xf32>
}
// CHECK-LABEL: func @one_key_at_a_time(
//  CHECK-SAME:     %[[Q:[a-z0-9]+]]: {{[^%]+}}, %[[K:[a-z0-9]+]]: {{[^%]+}}, %[[BIAS:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[CONSTANT:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[CONSTANT2:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[CONSTANT2]] : f32) outs(%[[EMPTY]] : tensor<2xf32>) -> tensor<2xf32>
//  CHECK-NEXT:   %[[EMPTY2:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[FILL2:.+]] = linalg.fill ins(%[[CONSTANT]] : f32) outs(%[[EMPTY2]] : tensor<2xf32>) -> tensor<2xf32>
//       CHECK:   %[[LOOP:.+]]:2 = scf.for %[[STEP:.+]] = %c0 to %c2 step %c1 iter_args(%[[CARRIED:.+]] = %[[FILL]], %[[CARRIED2:.+]] = %[[FILL2]]) -> (tensor<2xf32>, tensor<2xf32>) {
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[K]][0, %[[STEP]]] [1, 1] [1, 1]
//  CHECK-NEXT:     %[[SLICE2:.+]] = tensor.extract_slice %[[BIAS]][0, %[[STEP]]] [2, 1] [1, 1]
//  CHECK-NEXT:     %[[MATMUL:.+]] = linalg.matmul ins(%[[Q]], %[[SLICE]] : tensor<2x1xf32>, tensor<1x1xf32>) outs(%[[SLICE2]] : tensor<2x1xf32>) -> tensor<2x1xf32>
//  CHECK-NEXT:     %[[EMPTY3:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     %[[CONSTANT3:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:     %[[FILL3:.+]] = linalg.fill ins(%[[CONSTANT3]] : f32) outs(%[[EMPTY3]] : tensor<2xf32>) -> tensor<2xf32>
//  CHECK-NEXT:     %[[REDUCE:.+]] = linalg.reduce { arith.maximumf } ins(%[[MATMUL]] : tensor<2x1xf32>) outs(%[[FILL3]] : tensor<2xf32>) dimensions = [1]{{ *$}}
//  CHECK-NEXT:     %[[AT:.+]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[STEP]]]
//       CHECK:     %[[TEST:.+]] = arith.cmpi slt, %[[AT]], %c2_{{[0-9]+}}
//  CHECK-NEXT:     %[[EMPTY4:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     %[[EMPTY5:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     %[[OP:.+]]:3 = linalg.generic {{.*}} ins(%[[REDUCE]] : tensor<2xf32>) outs(%[[CARRIED]], %[[EMPTY4]], %[[EMPTY5]] : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
//  CHECK-NEXT:     ^bb0(%[[ARG:.+]]: f32, %[[ARG2:.+]]: f32, %{{.+}}: f32, %{{.+}}: f32):
//  CHECK-NEXT:       %[[MAX:.+]] = arith.maximumf %[[ARG2]], %[[ARG]]
//  CHECK-NEXT:       %[[CONSTANT4:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:       %[[TEST2:.+]] = arith.cmpf oeq, %[[MAX]], %[[CONSTANT4]]
//  CHECK-NEXT:       %[[BOTH:.+]] = arith.andi %[[TEST2]], %[[TEST]]
//  CHECK-NEXT:       %[[CONSTANT5:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:       %[[SELECT:.+]] = arith.select %[[BOTH]], %[[CONSTANT5]], %[[MAX]]
//  CHECK-NEXT:       %[[TEST3:.+]] = arith.cmpf oeq, %[[ARG2]], %[[MAX]]
//  CHECK-NEXT:       %[[CONSTANT6:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:       %[[GAP:.+]] = arith.subf %[[ARG2]], %[[MAX]]
//  CHECK-NEXT:       %[[SELECT2:.+]] = arith.select %[[TEST3]], %[[CONSTANT6]], %[[GAP]]
//  CHECK-NEXT:       %[[EXP:.+]] = math.exp %[[SELECT2]]
//  CHECK-NEXT:       linalg.yield %[[MAX]], %[[SELECT]], %[[EXP]]
//       CHECK:     %[[EMPTY6:.+]] = tensor.empty() : tensor<2x1xf32>
//  CHECK-NEXT:     %[[OP2:.+]] = linalg.generic {{.*}} ins(%[[MATMUL]], %[[OP]]#1 : tensor<2x1xf32>, tensor<2xf32>) outs(%[[EMPTY6]] : tensor<2x1xf32>) {
//  CHECK-NEXT:     ^bb0(%[[ARG3:.+]]: f32, %[[ARG4:.+]]: f32, %{{.+}}: f32):
//  CHECK-NEXT:       %[[GAP2:.+]] = arith.subf %[[ARG3]], %[[ARG4]]
//  CHECK-NEXT:       %[[EXP2:.+]] = math.exp %[[GAP2]]
//  CHECK-NEXT:       linalg.yield %[[EXP2]]
//       CHECK:     %[[OP3:.+]] = linalg.generic {{.*}} ins(%[[OP]]#2 : tensor<2xf32>) outs(%[[CARRIED2]] : tensor<2xf32>) {
//  CHECK-NEXT:     ^bb0(%[[ARG5:.+]]: f32, %[[ARG6:.+]]: f32):
//  CHECK-NEXT:       %[[PRODUCT:.+]] = arith.mulf %[[ARG6]], %[[ARG5]]
//  CHECK-NEXT:       %[[CONSTANT7:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:       %[[SUM:.+]] = arith.addf %[[PRODUCT]], %[[CONSTANT7]]
//  CHECK-NEXT:       linalg.yield %[[SUM]]
//       CHECK:     %[[REDUCE2:.+]] = linalg.reduce { arith.addf } ins(%[[OP2]] : tensor<2x1xf32>) outs(%[[OP3]] : tensor<2xf32>) dimensions = [1]{{ *$}}
//  CHECK-NEXT:     scf.yield %[[OP]]#0, %[[REDUCE2]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[EMPTY7:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[OP4:.+]] = linalg.generic {{.*}} ins(%[[LOOP]]#1 : tensor<2xf32>) outs(%[[EMPTY7]] : tensor<2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[ARG7:.+]]: f32, %{{.+}}: f32):
//  CHECK-NEXT:     linalg.yield %[[ARG7]]
//       CHECK:   return %[[OP4]]

// -----
// The first maximum is the final one, so the product needs no repeat.
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @one_tile_has_all_keys(%q: tensor<2x1xf32>, %k: tensor<1x2xf32>, %bias: tensor<2x2xf32>, %row: tensor<2xf32>, %v: tensor<2x1xf32>) -> (tensor<2xf32>, tensor<2x1xf32>) {
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %lowest = arith.constant 0xFF800000 : f32
  %least = linalg.fill ins(%lowest : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x2xf32>) outs(%bias : tensor<2x2xf32>) -> tensor<2x2xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x2xf32>) outs(%least : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x2xf32>, tensor<2xf32>) outs(%bias : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x2xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<2x2xf32>) outs(%none : tensor<2xf32>) dimensions = [1]
  %zeros = linalg.fill ins(%zero : f32) outs(%q : tensor<2x1xf32>) -> tensor<2x1xf32>
  %mixed = linalg.matmul ins(%w, %v : tensor<2x2xf32>, tensor<2x1xf32>) outs(%zeros : tensor<2x1xf32>) -> tensor<2x1xf32>
  return %sum, %mixed : tensor<2xf32>, tensor<2x1xf32>
}
// CHECK-LABEL: func @one_tile_has_all_keys(
//  CHECK-SAME:     %[[Q:[a-z0-9]+]]: {{[^%]+}}, %[[K:[a-z0-9]+]]: {{[^%]+}}, %[[BIAS:[a-z0-9]+]]: {{[^%]+}}, %{{[a-z0-9]+}}: {{[^%]+}}, %[[V:[a-z0-9]+]]:
//   CHECK-NOT:     scf.
//       CHECK:   %[[MATMUL:.+]] = linalg.matmul ins(%[[Q]], %[[K]] : tensor<2x1xf32>, tensor<1x2xf32>) outs(%[[BIAS]] : tensor<2x2xf32>) -> tensor<2x2xf32>
//       CHECK:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x2xf32>
//  CHECK-NEXT:   %[[OP:.+]] = linalg.generic {{.*}} ins(%[[MATMUL]], %{{.+}}#1 : tensor<2x2xf32>, tensor<2xf32>) outs(%[[EMPTY]] : tensor<2x2xf32>) {
//       CHECK:   linalg.matmul ins(%[[OP]], %[[V]] : tensor<2x2xf32>, tensor<2x1xf32>) outs(%{{.+}} : tensor<2x1xf32>) -> tensor<2x1xf32>

// -----
// The logarithm needs the first sweep, and the second needs it.
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @op_between_sweeps(%q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>, %row: tensor<2xf32>) -> (tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %lowest = arith.constant 0xFF800000 : f32
  %least = linalg.fill ins(%lowest : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%least : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<2x4xf32>) outs(%none : tensor<2xf32>) dimensions = [1]
  %log = linalg.log ins(%sum : tensor<2xf32>) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %low = linalg.generic {indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%s, %log : tensor<2x4xf32>, tensor<2xf32>) outs(%row : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = arith.minimumf %c, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2xf32>
  return %low : tensor<2xf32>
}
// CHECK-LABEL: func @op_between_sweeps(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %{{[a-z0-9]+}}: {{[^%]+}}, %{{[a-z0-9]+}}: {{[^%]+}}, %[[ROW:[a-z0-9]+]]:
//       CHECK:   %[[LOOP:.+]]:2 = scf.for %{{.+}} = %c0 to %c4 step %c2 iter_args(%{{.+}} = %{{.+}}, %{{.+}} = %{{.+}}) -> (tensor<2xf32>, tensor<2xf32>) {
//       CHECK:   linalg.elementwise <log> ins(%[[LOOP]]#1 : tensor<2xf32>) outs(%[[ROW]] : tensor<2xf32>) -> tensor<2xf32>
//       CHECK:   scf.for %{{.+}} = %c0_{{[0-9]+}} to %c4_{{[0-9]+}} step %c2_{{[0-9]+}} iter_args(%{{.+}} = %[[ROW]]) -> (tensor<2xf32>) {
//       CHECK:       arith.minimumf %{{.+}}, %{{.+}}
//       CHECK:   return %{{.+}}

// -----
// A result that leaves the block is copied out after the loop, by the threads that computed it.
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @stored_result(%q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>, %row: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %lowest = arith.constant 0xFF800000 : f32
  %least = linalg.fill ins(%lowest : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%least : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<2x4xf32>) outs(%none : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{thread = [1, 0]}>}
  %size = linalg.abs ins(%sum : tensor<2xf32>) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  return %sum, %size : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @stored_result(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %{{[a-z0-9]+}}: {{[^%]+}}, %{{[a-z0-9]+}}: {{[^%]+}}, %[[ROW:[a-z0-9]+]]:
//       CHECK:   %[[LOOP:.+]]:2 = scf.for %{{.+}} = %c0 to %c4 step %c2 iter_args(%{{.+}} = %{{.+}}, %{{.+}} = %{{.+}}) -> (tensor<2xf32>, tensor<2xf32>) {
//       CHECK:     linalg.reduce { arith.addf } ins(%{{.+}} : tensor<2x2xf32>) outs(%{{.+}} : tensor<2xf32>) dimensions = [1] {{.*}}<{thread = [1, 0]}>}
//       CHECK:   }
//       CHECK:   %[[OP:.+]] = linalg.generic {{.*}} ins(%[[LOOP]]#1 : tensor<2xf32>) outs(%{{.+}} : tensor<2xf32>) {{.*}}<{thread = [1]}>} {
//       CHECK:   %[[OP2:.+]] = linalg.elementwise <abs> ins(%[[OP]] : tensor<2xf32>) outs(%[[ROW]] : tensor<2xf32>) -> tensor<2xf32>
//  CHECK-NEXT:   return %[[OP]], %[[OP2]]

// -----
// Only a fill is made again for the loop: not an argument, nor an op with a tensor input, two inputs or an init that it reads.
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#same = affine_map<(i) -> (i)>
#none = affine_map<(i) -> ()>
func.func @starts_that_are_no_fills(%q: tensor<2x1xf32>, %k: tensor<1x4xf32>, %bias: tensor<2x4xf32>, %row: tensor<2xf32>, %x: f32) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %first = linalg.abs ins(%row : tensor<2xf32>) outs(%row : tensor<2xf32>) -> tensor<2xf32>
  %second = linalg.generic {indexing_maps = [#none, #none, #same], iterator_types = ["parallel"]} ins(%x, %x : f32, f32) outs(%row : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.negf %a : f32
    linalg.yield %0 : f32
  } -> tensor<2xf32>
  %third = linalg.generic {indexing_maps = [#none, #same], iterator_types = ["parallel"]} ins(%x : f32) outs(%row : tensor<2xf32>) {
  ^bb0(%a: f32, %c: f32):
    %0 = arith.addf %a, %c : f32
    linalg.yield %0 : f32
  } -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x1xf32>, tensor<1x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
  %first_low = linalg.reduce { arith.minimumf } ins(%s : tensor<2x4xf32>) outs(%first : tensor<2xf32>) dimensions = [1]
  %second_low = linalg.reduce { arith.minimumf } ins(%s : tensor<2x4xf32>) outs(%second : tensor<2xf32>) dimensions = [1]
  %third_low = linalg.reduce { arith.minimumf } ins(%s : tensor<2x4xf32>) outs(%third : tensor<2xf32>) dimensions = [1]
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x4xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2}>}
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x4xf32>, tensor<2xf32>) outs(%bias : tensor<2x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<2x4xf32>) outs(%none : tensor<2xf32>) dimensions = [1]
  return %sum, %first_low, %second_low, %third_low : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @starts_that_are_no_fills(
//  CHECK-SAME:     %[[ROW:[a-z0-9]+]]: tensor<2xf32>, %[[X:.+]]: f32)
//       CHECK:   %[[FIRST:.+]] = linalg.elementwise <abs> ins(%[[ROW]] : tensor<2xf32>) outs(%[[ROW]] :
//       CHECK:   %[[SECOND:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : f32, f32) outs(%[[ROW]] :
//       CHECK:   %[[THIRD:.+]] = linalg.generic {{.+}} ins(%[[X]] : f32) outs(%[[ROW]] :
//       CHECK:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[ZEROS:.+]] = linalg.fill {{.+}} outs(%[[EMPTY]] :
//       CHECK:   scf.for {{.+}} = %[[FIRST]], %{{.+}} = %[[SECOND]], %{{.+}} = %[[THIRD]], %{{.+}} = %[[ROW]], %{{.+}} = %[[ZEROS]])

// -----
// The test for infinities shares its longest loop as the maximum shares the keys. A dynamic loop counts as the longest.
#all = affine_map<(h, i, j) -> (h, i, j)>
#row = affine_map<(h, i, j) -> (h, i)>
func.func @threads_test_the_sums(%q: tensor<?x2x1xf32>, %k: tensor<?x1x4xf32>, %v: tensor<4x3x2xf32>, %bias: tensor<?x2x4xf32>, %row: tensor<?x2xf32>, %out: tensor<?x2x3x2xf32>) -> tensor<?x2x3x2xf32> {
  %zero = arith.constant 0.0 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<?x2x3x2xf32>) -> tensor<?x2x3x2xf32>
  %s = linalg.batch_matmul ins(%q, %k : tensor<?x2x1xf32>, tensor<?x1x4xf32>) outs(%bias : tensor<?x2x4xf32>) -> tensor<?x2x4xf32>
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<?x2x4xf32>) outs(%row : tensor<?x2xf32>) dimensions = [2]
      {lowering_config = #iree_gpu.lowering_config<{key_tile = 2, partial_reduction = [0, 0, 8], thread = [1, 1, 2], serial = [0, 0, 3]}>}
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%s, %max : tensor<?x2x4xf32>, tensor<?x2xf32>) outs(%bias : tensor<?x2x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<?x2x4xf32>
  %mixed = linalg.contract
      indexing_maps = [affine_map<(h, i, m, n, j) -> (h, i, j)>, affine_map<(h, i, m, n, j) -> (j, m, n)>, affine_map<(h, i, m, n, j) -> (h, i, m, n)>]
      ins(%w, %v : tensor<?x2x4xf32>, tensor<4x3x2xf32>) outs(%zeros : tensor<?x2x3x2xf32>) -> tensor<?x2x3x2xf32>
  return %mixed : tensor<?x2x3x2xf32>
}
// CHECK-LABEL: func @threads_test_the_sums(
//       CHECK:   %[[SWEPT:.+]]:2 = scf.for {{.+}} to %c4
//       CHECK:   scf.yield
//       CHECK:   %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
//       CHECK:   %[[NONE:.+]] = linalg.fill ins(%[[ZERO]] : f32)
//       CHECK:   %[[ROWS:.+]] = linalg.generic {{.+}} ins(%[[SWEPT]]#1 : tensor<?x2x3x2xf32>) outs(%[[NONE]] : tensor<?x2xf32>)
//  CHECK-SAME:     partial_reduction = [0, 0, 8, 0], serial = [0, 0, 3, 0], thread = [1, 1, 2, 0]
//       CHECK:   linalg.generic {{.+}} ins(%[[ROWS]] : tensor<?x2xf32>) outs(%{{.+}} : tensor<f32>)
//  CHECK-SAME:     partial_reduction = [8, 0], serial = [3, 0], thread = [2, 0]
//       CHECK:   arith.cmpf uno

// -----
func.func @empty_tile(%x: tensor<4xf32>, %init: tensor<f32>) -> tensor<f32> {
  // expected-error @+1 {{has key_tile = 0 : i64, but needs a positive integer}}
  %max = linalg.reduce { arith.maximumf } ins(%x : tensor<4xf32>) outs(%init : tensor<f32>) dimensions = [0] {lowering_config = #iree_gpu.lowering_config<{key_tile = 0}>}
  return %max : tensor<f32>
}

// -----
func.func @tile_is_a_list(%x: tensor<4xf32>, %init: tensor<f32>) -> tensor<f32> {
  // expected-error @+1 {{has key_tile = [2], but needs a positive integer}}
  %max = linalg.reduce { arith.maximumf } ins(%x : tensor<4xf32>) outs(%init : tensor<f32>) dimensions = [0] {lowering_config = #iree_gpu.lowering_config<{key_tile = [2]}>}
  return %max : tensor<f32>
}
