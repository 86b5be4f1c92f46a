// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --make-softmax-online %s | filecheck %s

#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @one_sweep(%q: tensor<3x4xf32>, %k: tensor<8x4xf32>, %v: tensor<8x4xf32>, %bias: tensor<3x8xf32>, %out: tensor<3x4xf32>, %row: tensor<3xf32>) -> tensor<3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %least = linalg.fill ins(%lowest : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %s = linalg.contract
      indexing_maps = [affine_map<(i, j, d) -> (i, d)>, affine_map<(i, j, d) -> (j, d)>, affine_map<(i, j, d) -> (i, j)>]
      ins(%q, %k : tensor<3x4xf32>, tensor<8x4xf32>) outs(%bias : tensor<3x8xf32>) -> tensor<3x8xf32>
  %max = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%s : tensor<3x8xf32>) outs(%least : tensor<3xf32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{key_tile = 4}>} {
  ^bb0(%a: f32, %b: f32):
    %0 = arith.maximumf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3xf32>
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<3x8xf32>, tensor<3xf32>) outs(%bias : tensor<3x8xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<3x8xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<3x8xf32>) outs(%none : tensor<3xf32>) dimensions = [1]
  %mixed = linalg.matmul ins(%w, %v : tensor<3x8xf32>, tensor<8x4xf32>) outs(%zeros : tensor<3x4xf32>) -> tensor<3x4xf32>
  %o = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%mixed, %sum : tensor<3x4xf32>, tensor<3xf32>) outs(%out : tensor<3x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.divf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3x4xf32>
  return %o : tensor<3x4xf32>
}
// CHECK-LABEL: func @one_sweep(
//       CHECK:   %[[R:.+]]:4 = scf.for %{{.+}} to %c2 step %c1 iter_args(%[[WANTED:.+]] = %true{{.*}}, %[[FINAL:.+]] = %{{.+}}, %[[OLD_SUM:.+]] = %{{.+}}, %[[OLD_MIXED:.+]] = %{{.+}}) ->
//  CHECK-NEXT:   scf.if %[[WANTED]]
//  CHECK-NEXT:   linalg.fill {{.*}} outs(%[[OLD_SUM]] :
//  CHECK-NEXT:   linalg.fill {{.*}} outs(%[[OLD_MIXED]] :
//       CHECK:   %[[SWEPT:.+]]:3 = scf.for %{{.+}} to %c8 step %c4 iter_args(%[[MAX:.+]] = %[[FINAL]], %[[SUM:.+]] = %{{.+}}, %[[MIXED:.+]] = %{{.+}}) ->
//       CHECK:   linalg.contract {{.*}} -> tensor<3x4xf32>
//       CHECK:   %[[ROW:.+]]:3 = linalg.generic {{.*}} outs(%[[MAX]],
//       CHECK:   math.exp
//       CHECK:   ins(%{{.+}}, %[[ROW]]#1 : tensor<3x4xf32>, tensor<3xf32>)
//       CHECK:   ins(%[[ROW]]#2 : tensor<3xf32>) outs(%[[SUM]] :
//       CHECK:   ins(%[[ROW]]#2 : tensor<3xf32>) outs(%[[MIXED]] :
//       CHECK:   scf.yield %[[ROW]]#0
//       CHECK:   ins(%[[SWEPT]]#2 : tensor<3x4xf32>)
//       CHECK:   %[[AGAIN:.+]] = arith.cmpf uno
//  CHECK-NEXT:   scf.yield %[[AGAIN]], %[[SWEPT]]#0, %[[SWEPT]]#1, %[[SWEPT]]#2
//   CHECK-NOT:   scf.for
//       CHECK:   ins(%[[R]]#3, %[[R]]#2 :

// -----
// The product takes probabilities, which are rounded as they were written.
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @two_sweeps(%q: tensor<3x4xf32>, %k: tensor<10x4xf32>, %v: tensor<10x4xf32>, %bias: tensor<3x10xf32>, %out: tensor<3x4xf32>, %row: tensor<3xf32>) -> tensor<3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %least = linalg.fill ins(%lowest : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %s = linalg.contract
      indexing_maps = [affine_map<(i, j, d) -> (i, d)>, affine_map<(i, j, d) -> (j, d)>, affine_map<(i, j, d) -> (i, j)>]
      ins(%q, %k : tensor<3x4xf32>, tensor<10x4xf32>) outs(%bias : tensor<3x10xf32>) -> tensor<3x10xf32>
  %max = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%s : tensor<3x10xf32>) outs(%least : tensor<3xf32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{key_tile = 4}>} {
  ^bb0(%a: f32, %b: f32):
    %0 = arith.maximumf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3xf32>
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<3x10xf32>, tensor<3xf32>) outs(%bias : tensor<3x10xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp2 %0 : f32
    linalg.yield %1 : f32
  } -> tensor<3x10xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<3x10xf32>) outs(%none : tensor<3xf32>) dimensions = [1]
  %p = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%w, %sum : tensor<3x10xf32>, tensor<3xf32>) outs(%bias : tensor<3x10xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.divf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3x10xf32>
  %o = linalg.matmul ins(%p, %v : tensor<3x10xf32>, tensor<10x4xf32>) outs(%zeros : tensor<3x4xf32>) -> tensor<3x4xf32>
  return %o : tensor<3x4xf32>
}
// CHECK-LABEL: func @two_sweeps(
//       CHECK:   %[[R:.+]]:2 = scf.for
//       CHECK:   linalg.contract
// CHECK-COUNT-2:   math.exp2
//       CHECK:   scf.yield
//       CHECK:   scf.for
//       CHECK:   linalg.contract
//       CHECK:   ins(%{{.+}}, %[[R]]#0 : tensor<3x?xf32>, tensor<3xf32>)
//       CHECK:   ins(%{{.+}}, %[[R]]#1 : tensor<3x?xf32>, tensor<3xf32>)
//       CHECK:   linalg.matmul

// -----
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @dynamic(%q: tensor<?x4xf32>, %k: tensor<?x4xf32>, %v: tensor<?x4xf32>, %bias: tensor<?x?xf32>, %out: tensor<?x4xf32>, %row: tensor<?xf32>) -> tensor<?x4xf32> {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<?x4xf32>) -> tensor<?x4xf32>
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<?xf32>) -> tensor<?xf32>
  %least = linalg.fill ins(%lowest : f32) outs(%row : tensor<?xf32>) -> tensor<?xf32>
  %s = linalg.contract
      indexing_maps = [affine_map<(i, j, d) -> (i, d)>, affine_map<(i, j, d) -> (j, d)>, affine_map<(i, j, d) -> (i, j)>]
      ins(%q, %k : tensor<?x4xf32>, tensor<?x4xf32>) outs(%bias : tensor<?x?xf32>) -> tensor<?x?xf32>
  %max = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%s : tensor<?x?xf32>) outs(%least : tensor<?xf32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{key_tile = 4}>} {
  ^bb0(%a: f32, %b: f32):
    %0 = arith.maxnumf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<?xf32>
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<?x?xf32>, tensor<?xf32>) outs(%bias : tensor<?x?xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<?x?xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<?x?xf32>) outs(%none : tensor<?xf32>) dimensions = [1]
  %mixed = linalg.matmul ins(%w, %v : tensor<?x?xf32>, tensor<?x4xf32>) outs(%zeros : tensor<?x4xf32>) -> tensor<?x4xf32>
  %o = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%mixed, %sum : tensor<?x4xf32>, tensor<?xf32>) outs(%out : tensor<?x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.divf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<?x4xf32>
  return %o : tensor<?x4xf32>
}
// CHECK-LABEL: func @dynamic(
//       CHECK:   %{{.+}}:3 = scf.for {{.*}} step %c4
//       CHECK:   affine.min
//       CHECK:   linalg.matmul
//       CHECK:   scf.yield

// -----
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @minimum(%q: tensor<3x4xf32>, %k: tensor<10x4xf32>, %v: tensor<10x4xf32>, %bias: tensor<3x10xf32>, %out: tensor<3x4xf32>, %row: tensor<3xf32>) -> tensor<3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %least = linalg.fill ins(%lowest : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %s = linalg.contract
      indexing_maps = [affine_map<(i, j, d) -> (i, d)>, affine_map<(i, j, d) -> (j, d)>, affine_map<(i, j, d) -> (i, j)>]
      ins(%q, %k : tensor<3x4xf32>, tensor<10x4xf32>) outs(%bias : tensor<3x10xf32>) -> tensor<3x10xf32>
  // expected-decline {{the op is no maximum of f32 or f64 over one loop}}
  %max = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%s : tensor<3x10xf32>) outs(%least : tensor<3xf32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{key_tile = 4}>} {
  ^bb0(%a: f32, %b: f32):
    %0 = arith.minimumf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3xf32>
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<3x10xf32>, tensor<3xf32>) outs(%bias : tensor<3x10xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<3x10xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<3x10xf32>) outs(%none : tensor<3xf32>) dimensions = [1]
  %mixed = linalg.matmul ins(%w, %v : tensor<3x10xf32>, tensor<10x4xf32>) outs(%zeros : tensor<3x4xf32>) -> tensor<3x4xf32>
  %o = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%mixed, %sum : tensor<3x4xf32>, tensor<3xf32>) outs(%out : tensor<3x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.divf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3x4xf32>
  return %o : tensor<3x4xf32>
}
// CHECK-LABEL: func @minimum(
//   CHECK-NOT:   scf.for
//       CHECK:   arith.divf

// -----
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @given_scores(%q: tensor<3x4xf32>, %k: tensor<10x4xf32>, %v: tensor<10x4xf32>, %bias: tensor<3x10xf32>, %out: tensor<3x4xf32>, %row: tensor<3xf32>) -> tensor<3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %least = linalg.fill ins(%lowest : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  // expected-decline {{the maximum is not over the results of a product}}
  %max = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%bias : tensor<3x10xf32>) outs(%least : tensor<3xf32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{key_tile = 4}>} {
  ^bb0(%a: f32, %b: f32):
    %0 = arith.maximumf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3xf32>
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%bias, %max : tensor<3x10xf32>, tensor<3xf32>) outs(%bias : tensor<3x10xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<3x10xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<3x10xf32>) outs(%none : tensor<3xf32>) dimensions = [1]
  %mixed = linalg.matmul ins(%w, %v : tensor<3x10xf32>, tensor<10x4xf32>) outs(%zeros : tensor<3x4xf32>) -> tensor<3x4xf32>
  %o = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%mixed, %sum : tensor<3x4xf32>, tensor<3xf32>) outs(%out : tensor<3x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.divf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3x4xf32>
  return %o : tensor<3x4xf32>
}
// CHECK-LABEL: func @given_scores(
//   CHECK-NOT:   scf.for
//       CHECK:   arith.divf

// -----
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @returns_weights(%q: tensor<3x4xf32>, %k: tensor<10x4xf32>, %v: tensor<10x4xf32>, %bias: tensor<3x10xf32>, %out: tensor<3x4xf32>, %row: tensor<3xf32>) -> (tensor<3x4xf32>, tensor<3x10xf32>) {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %least = linalg.fill ins(%lowest : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %s = linalg.contract
      indexing_maps = [affine_map<(i, j, d) -> (i, d)>, affine_map<(i, j, d) -> (j, d)>, affine_map<(i, j, d) -> (i, j)>]
      ins(%q, %k : tensor<3x4xf32>, tensor<10x4xf32>) outs(%bias : tensor<3x10xf32>) -> tensor<3x10xf32>
  // expected-decline {{the scores, or something as large, are needed whole}}
  %max = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%s : tensor<3x10xf32>) outs(%least : tensor<3xf32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{key_tile = 4}>} {
  ^bb0(%a: f32, %b: f32):
    %0 = arith.maximumf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3xf32>
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<3x10xf32>, tensor<3xf32>) outs(%bias : tensor<3x10xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<3x10xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<3x10xf32>) outs(%none : tensor<3xf32>) dimensions = [1]
  %mixed = linalg.matmul ins(%w, %v : tensor<3x10xf32>, tensor<10x4xf32>) outs(%zeros : tensor<3x4xf32>) -> tensor<3x4xf32>
  %o = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%mixed, %sum : tensor<3x4xf32>, tensor<3xf32>) outs(%out : tensor<3x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.divf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3x4xf32>
  return %o, %w : tensor<3x4xf32>, tensor<3x10xf32>
}
// CHECK-LABEL: func @returns_weights(
//   CHECK-NOT:   scf.for
//       CHECK:   arith.divf

// -----
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @other_weights(%q: tensor<3x4xf32>, %k: tensor<10x4xf32>, %v: tensor<10x4xf32>, %bias: tensor<3x10xf32>, %out: tensor<3x4xf32>, %row: tensor<3xf32>) -> tensor<3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %least = linalg.fill ins(%lowest : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %s = linalg.contract
      indexing_maps = [affine_map<(i, j, d) -> (i, d)>, affine_map<(i, j, d) -> (j, d)>, affine_map<(i, j, d) -> (i, j)>]
      ins(%q, %k : tensor<3x4xf32>, tensor<10x4xf32>) outs(%bias : tensor<3x10xf32>) -> tensor<3x10xf32>
  // expected-decline {{no op takes just the exponential of each score less the maximum}}
  %max = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%s : tensor<3x10xf32>) outs(%least : tensor<3xf32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{key_tile = 4}>} {
  ^bb0(%a: f32, %b: f32):
    %0 = arith.maximumf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3xf32>
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<3x10xf32>, tensor<3xf32>) outs(%bias : tensor<3x10xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.tanh %0 : f32
    linalg.yield %1 : f32
  } -> tensor<3x10xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<3x10xf32>) outs(%none : tensor<3xf32>) dimensions = [1]
  %mixed = linalg.matmul ins(%w, %v : tensor<3x10xf32>, tensor<10x4xf32>) outs(%zeros : tensor<3x4xf32>) -> tensor<3x4xf32>
  %o = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%mixed, %sum : tensor<3x4xf32>, tensor<3xf32>) outs(%out : tensor<3x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.divf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3x4xf32>
  return %o : tensor<3x4xf32>
}
// CHECK-LABEL: func @other_weights(
//   CHECK-NOT:   scf.for
//       CHECK:   arith.divf

// -----
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @stores_maximum(%q: tensor<3x4xf32>, %k: tensor<10x4xf32>, %v: tensor<10x4xf32>, %bias: tensor<3x10xf32>, %out: tensor<3x4xf32>, %row: tensor<3xf32>) -> tensor<3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  %none = linalg.fill ins(%zero : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %least = linalg.fill ins(%lowest : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %s = linalg.contract
      indexing_maps = [affine_map<(i, j, d) -> (i, d)>, affine_map<(i, j, d) -> (j, d)>, affine_map<(i, j, d) -> (i, j)>]
      ins(%q, %k : tensor<3x4xf32>, tensor<10x4xf32>) outs(%bias : tensor<3x10xf32>) -> tensor<3x10xf32>
  // expected-decline {{an op with effects needs a result before the last reduction}}
  %max = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%s : tensor<3x10xf32>) outs(%least : tensor<3xf32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{key_tile = 4}>} {
  ^bb0(%a: f32, %b: f32):
    %0 = arith.maximumf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3xf32>
  %buffer = memref.alloc() : memref<3xf32>
  iree_codegen.store_to_buffer %max, %buffer : tensor<3xf32> into memref<3xf32>
  memref.dealloc %buffer : memref<3xf32>
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<3x10xf32>, tensor<3xf32>) outs(%bias : tensor<3x10xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<3x10xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<3x10xf32>) outs(%none : tensor<3xf32>) dimensions = [1]
  %mixed = linalg.matmul ins(%w, %v : tensor<3x10xf32>, tensor<10x4xf32>) outs(%zeros : tensor<3x4xf32>) -> tensor<3x4xf32>
  %o = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%mixed, %sum : tensor<3x4xf32>, tensor<3xf32>) outs(%out : tensor<3x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.divf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<3x4xf32>
  return %o : tensor<3x4xf32>
}
// CHECK-LABEL: func @stores_maximum(
//   CHECK-NOT:   scf.for
//       CHECK:   arith.divf
