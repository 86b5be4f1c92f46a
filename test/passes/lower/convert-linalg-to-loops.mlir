// RUN: tensorc-opt --split-input-file --convert-linalg-to-loops=drop-unit-loops --canonicalize=core-only %s | filecheck %s
// RUN: tensorc-opt --convert-linalg-to-loops --mlir-pass-statistics %s 2>&1 | filecheck %s --check-prefix=COUNT
// COUNT-DAG: 5 ops left to scalar loops
// COUNT-DAG: 2 ops of at most one point
// COUNT-DAG: 1 scalar loops: reduction
// COUNT-DAG: 1 scalar loops: non-linear maps
// COUNT-DAG: 1 scalar loops: control flow in the body
// COUNT-DAG: 2 scalar loops: complex elements

func.func @reduction(%in: memref<?x1x3xf32>, %out: memref<?xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i)>],
                  iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%in : memref<?x1x3xf32>) outs(%out : memref<?xf32>) {
  ^bb0(%x: f32, %sum: f32):
    %next = arith.addf %sum, %x : f32
    linalg.yield %next : f32
  }
  return
}
// CHECK-LABEL: func @reduction(
//  CHECK-SAME:     %[[IN:.+]]: memref<?x1x3xf32>, %[[OUT:.+]]: memref<?xf32>
//       CHECK:   %[[ROWS:.+]] = memref.dim %[[IN]], %[[C0:[a-z0-9_]+]]
//  CHECK-NEXT:   scf.for %[[I:.+]] = %[[C0]] to %[[ROWS]]
//  CHECK-NEXT:     scf.for %[[K:.+]] = %[[C0]]
//  CHECK-NEXT:       %[[X:.+]] = memref.load %[[IN]][%[[I]], %[[C0]], %[[K]]]
//  CHECK-NEXT:       %[[SUM:.+]] = memref.load %[[OUT]][%[[I]]]
//  CHECK-NEXT:       %[[NEXT:.+]] = arith.addf %[[SUM]], %[[X]]
//  CHECK-NEXT:       memref.store %[[NEXT]], %[[OUT]][%[[I]]]

// -----
func.func @any_map(%in: memref<4xf32>, %out: memref<8xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%in : memref<4xf32>) outs(%out : memref<8xf32>) {
  ^bb0(%x: f32, %unread: f32):
    linalg.yield %x : f32
  }
  return
}
//       CHECK: #[[HALF:.+]] = affine_map<()[s0] -> (s0 floordiv 2)>
// CHECK-LABEL: func @any_map(
//       CHECK:   scf.for %[[I:[a-z0-9]+]] =
//  CHECK-NEXT:     %[[AT:.+]] = affine.apply #[[HALF]]()[%[[I]]]
//  CHECK-NEXT:     %[[X:.+]] = memref.load %{{.+}}[%[[AT]]]
//  CHECK-NEXT:     memref.store %[[X]], %{{.+}}[%[[I]]]

// -----
func.func @index_in_a_nested_region(%c: i1, %log: memref<index>, %out: memref<8xi1>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%out : memref<8xi1>) {
  ^bb0(%unread: i1):
    scf.if %c {
      %i = linalg.index 0 : index
      memref.store %i, %log[] : memref<index>
    }
    linalg.yield %c : i1
  }
  return
}
// CHECK-LABEL: func @index_in_a_nested_region(
//       CHECK:   scf.for %[[I:[a-z0-9]+]] =
//  CHECK-NEXT:     scf.if
//  CHECK-NEXT:       memref.store %[[I]],

// -----
func.func @few_points(%x: f32, %scalar: memref<f32>, %nothing: memref<3x0xf32>) {
  linalg.fill ins(%x : f32) outs(%scalar : memref<f32>)
  linalg.fill ins(%x : f32) outs(%nothing : memref<3x0xf32>)
  return
}
// CHECK-LABEL: func @few_points(
//  CHECK-SAME:     %[[X:.+]]: f32, %[[SCALAR:.+]]: memref<f32>
//  CHECK-NEXT:   memref.store %[[X]], %[[SCALAR]][]
//  CHECK-NEXT:   return

// -----
func.func @keeps_tensors(%x: complex<f32>, %m: memref<2xcomplex<f32>>, %t: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  linalg.fill ins(%x : complex<f32>) outs(%m : memref<2xcomplex<f32>>)
  // expected-decline {{the op is on tensors}}
  %fill = linalg.fill ins(%x : complex<f32>) outs(%t : tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return %fill : tensor<2xcomplex<f32>>
}
// CHECK-LABEL: func @keeps_tensors(
//       CHECK:   scf.for
//       CHECK:   %[[FILL:.+]] = linalg.fill
//  CHECK-NEXT:   return %[[FILL]]

// -----
func.func @real_parts(%in: memref<2xcomplex<f32>>, %out: memref<2xf32>) {
  linalg.map { complex.re } ins(%in : memref<2xcomplex<f32>>) outs(%out : memref<2xf32>)
  return
}
// CHECK-LABEL: func @real_parts(
//       CHECK:   scf.for %[[I:[a-z0-9]+]] =
//  CHECK-NEXT:     %[[X:.+]] = memref.load %{{.+}}[%[[I]]]
//  CHECK-NEXT:     %[[REAL:.+]] = complex.re %[[X]]
//  CHECK-NEXT:     memref.store %[[REAL]], %{{.+}}[%[[I]]]
