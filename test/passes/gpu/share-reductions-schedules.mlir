// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --share-reductions %s | filecheck %s

// Aligned rows have one loop of vectors, which keeps no schedule but the loop to vectorize.
func.func @two_lanes(%x: tensor<2x8xi32>, %init: tensor<2xi32>) -> (tensor<2xi32>) {
  %y = linalg.reduce { arith.addi } ins(%x : tensor<2x8xi32>) outs(%init : tensor<2xi32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 4], thread = [1, 2]}>}
  return %y : tensor<2xi32>
}
// CHECK-LABEL: func @two_lanes(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[INIT:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[LOOP:.+]] = scf.forall (%[[I:.+]]) in (2) shared_outs(%[[OUT:.+]] = %[[INIT]]) -> (tensor<2xi32>) {
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [1, 8] [1, 1]
//  CHECK-NEXT:     %[[SLICE2:.+]] = tensor.extract_slice %[[OUT]][%[[I]]] [1] [1]
//       CHECK:     %[[LOOP2:.+]] = scf.for %[[STEP:.+]] = %c0_{{[0-9]+}} to %c2 step %c1 iter_args(%[[CARRIED:.+]] = %c0_i32) -> (i32) {
//  CHECK-NEXT:       %[[EMPTY:.+]] = tensor.empty() : tensor<1xi32>
//       CHECK:       %[[FILL:.+]] = linalg.fill ins(%c0_i32_{{[0-9]+}} : i32) outs(%[[EMPTY]] : tensor<1xi32>) -> tensor<1xi32>
//       CHECK:       affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[STEP]]]
//       CHECK:       %[[LOOP3:.+]] = scf.for %[[STEP2:.+]] = %{{.+}} to %c8 step %c4 iter_args(%[[CARRIED2:.+]] = %[[FILL]]) -> (tensor<1xi32>) {
//  CHECK-NEXT:         %[[SLICE3:.+]] = tensor.extract_slice %[[SLICE]][0, %[[STEP2]]] [1, 2] [1, 1]
//  CHECK-NEXT:         linalg.reduce { arith.addi{{.*}} } ins(%[[SLICE3]] : tensor<1x2xi32>) outs(%[[CARRIED2]] : tensor<1xi32>) dimensions = [1] {tensorc.vector_loop = 1 : i64}
//       CHECK:       %[[EXTRACT:.+]] = tensor.extract %[[LOOP3]][%c0]
//  CHECK-NEXT:       arith.addi %[[CARRIED]], %[[EXTRACT]]
//       CHECK:     } {tensorc.across_lanes}
//  CHECK-NEXT:     %[[EXTRACT2:.+]] = tensor.extract %[[SLICE2]][%c0]
//  CHECK-NEXT:     %[[SUM:.+]] = arith.addi %[[EXTRACT2]], %[[LOOP2]]
//  CHECK-NEXT:     %[[INSERT:.+]] = tensor.insert %[[SUM]] into %[[SLICE2]][%c0]
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[INSERT]] into %[[OUT]][%[[I]]] [1] [1]
//       CHECK:   } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   return %[[LOOP]]

// -----
// Each thread leaves a partial result, and those are merged eight at a time.
func.func @two_threads_of_a_column(%x: tensor<5x2xi32>, %init: tensor<2xi32>) -> (tensor<2xi32>) {
  %y = linalg.reduce { arith.addi } ins(%x : tensor<5x2xi32>) outs(%init : tensor<2xi32>) dimensions = [0]
      {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [4, 0], thread = [2, 1]}>}
  return %y : tensor<2xi32>
}
// CHECK-LABEL: func @two_threads_of_a_column(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[INIT:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x2xi32>
//  CHECK-NEXT:   %[[LOOP:.+]] = scf.forall (%[[I:.+]], %[[J:.+]]) in (2, 2) shared_outs(%[[OUT:.+]] = %[[EMPTY]]) -> (tensor<2x2xi32>) {
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][0, %[[J]]] [5, 1] [1, 1]
//  CHECK-NEXT:     tensor.empty() : tensor<1xi32>
//  CHECK-NEXT:     %[[EMPTY2:.+]] = tensor.empty() : tensor<1xi32>
//       CHECK:     %[[FILL:.+]] = linalg.fill ins(%c0_i32 : i32) outs(%[[EMPTY2]] : tensor<1xi32>) -> tensor<1xi32>
//       CHECK:     affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[I]]]
//       CHECK:     %[[LOOP2:.+]] = scf.for %[[STEP:.+]] = %{{.+}} to %c4 step %c4_{{[0-9]+}} iter_args(%[[CARRIED:.+]] = %[[FILL]]) -> (tensor<1xi32>) {
//  CHECK-NEXT:       %[[SLICE2:.+]] = tensor.extract_slice %[[SLICE]][%[[STEP]], 0] [2, 1] [1, 1]
//  CHECK-NEXT:       linalg.reduce { arith.addi{{.*}} } ins(%[[SLICE2]] : tensor<2x1xi32>) outs(%[[CARRIED]] : tensor<1xi32>) dimensions = [0]{{ *$}}
//       CHECK:     %[[AT:.+]] = affine.apply affine_map<()[s0] -> (s0 + 4)>()[%[[I]]]
//       CHECK:     %[[LOOP3:.+]] = scf.for %[[STEP2:.+]] = %[[AT]] to %c5 step %c2 iter_args(%[[CARRIED2:.+]] = %[[LOOP2]]) -> (tensor<1xi32>) {
//  CHECK-NEXT:       %[[SLICE3:.+]] = tensor.extract_slice %[[SLICE]][%[[STEP2]], 0] [1, 1] [1, 1]
//  CHECK-NEXT:       linalg.reduce { arith.addi{{.*}} } ins(%[[SLICE3]] : tensor<1x1xi32>) outs(%[[CARRIED2]] : tensor<1xi32>) dimensions = [0]{{ *$}}
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[LOOP3]] into %[[OUT]][%[[I]], %[[J]]] [1, 1] [1, 1]
//       CHECK:   } {mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   %[[OP:.+]] = linalg.generic {{.*}} ins(%[[LOOP]] : tensor<2x2xi32>) outs(%[[INIT]] : tensor<2xi32>) {{.*}}<{serial = [8, 0], thread = [0, 1]}>} {
//  CHECK-NEXT:   ^bb0(%[[ARG:.+]]: i32, %[[ARG2:.+]]: i32):
//  CHECK-NEXT:     arith.addi %[[ARG2]], %[[ARG]]
//       CHECK:   } -> tensor<2xi32>
//  CHECK-NEXT:   return %[[OP]]

// -----
// With no parallel loop, even a single cluster goes through memory.
func.func @whole_tensor(%x: tensor<4xi32>, %init: tensor<i32>) -> (tensor<i32>) {
  %y = linalg.reduce { arith.addi } ins(%x : tensor<4xi32>) outs(%init : tensor<i32>) dimensions = [0]
      {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [2], thread = [1]}>}
  return %y : tensor<i32>
}
// CHECK-LABEL: func @whole_tensor(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[INIT:[a-z0-9]+]]:
//       CHECK:   %[[LOOP:.+]] = scf.forall (%{{.+}}) in (1) shared_outs(%{{.+}} = %{{.+}}) -> (tensor<1xi32>) {
//       CHECK:     scf.for %{{.+}} = %c0 to %c2 step %c1 iter_args(%{{.+}} = %c0_i32) -> (i32) {
//       CHECK:       scf.for %{{.+}} = %{{.+}} to %c4 step %c2_{{[0-9]+}} iter_args(%[[CARRIED:.+]] = %{{.+}}) -> (tensor<i32>) {
//       CHECK:         linalg.reduce { arith.addi{{.*}} } ins(%{{.+}} : tensor<1xi32>) outs(%[[CARRIED]] : tensor<i32>) dimensions = [0] {tensorc.vector_loop = 0 : i64}
//       CHECK:     } {tensorc.across_lanes}
//       CHECK:     scf.forall.in_parallel {
//       CHECK:   } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   %[[OP:.+]] = linalg.generic {{.*}} ins(%[[LOOP]] : tensor<1xi32>) outs(%[[INIT]] : tensor<i32>) {{.*}}<{serial = [8], thread = [0]}>} {
//       CHECK:   return %[[OP]]

// -----
// A thread that takes one element at a time needs no alignment.
func.func @single_elements(%x: tensor<2x3xi32>, %init: tensor<2xi32>) -> (tensor<2xi32>) {
  %y = linalg.reduce { arith.addi } ins(%x : tensor<2x3xi32>) outs(%init : tensor<2xi32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 2], thread = [1, 1]}>}
  return %y : tensor<2xi32>
}
// CHECK-LABEL: func @single_elements(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[INIT:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[LOOP:.+]] = scf.forall (%{{.+}}) in (2) shared_outs(%{{.+}} = %[[INIT]]) -> (tensor<2xi32>) {
//       CHECK:     scf.for %[[STEP:.+]] = %c0_{{[0-9]+}} to %c2 step %c1 iter_args(%{{.+}} = %c0_i32) -> (i32) {
//   CHECK-NOT:     affine.
//       CHECK:       scf.for %{{.+}} = %[[STEP]] to %c3 step %c2_{{[0-9]+}} iter_args(%[[CARRIED:.+]] = %{{.+}}) -> (tensor<1xi32>) {
//       CHECK:         linalg.reduce { arith.addi{{.*}} } ins(%{{.+}} : tensor<1x1xi32>) outs(%[[CARRIED]] : tensor<1xi32>) dimensions = [1] {tensorc.vector_loop = 1 : i64}
//       CHECK:     } {tensorc.across_lanes}
//       CHECK:     scf.forall.in_parallel {
//       CHECK:   } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   return %[[LOOP]]

// -----
// A sector has eight of these elements.
func.func @pairs_in_odd_rows(%x: tensor<2x11xi32>, %init: tensor<2xi32>) -> (tensor<2xi32>) {
  %y = linalg.reduce { arith.addi } ins(%x : tensor<2x11xi32>) outs(%init : tensor<2xi32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 4], thread = [1, 2]}>}
  return %y : tensor<2xi32>
}
// CHECK-LABEL: func @pairs_in_odd_rows(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[INIT:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[LOOP:.+]] = scf.forall (%[[I:.+]]) in (2) shared_outs(%{{.+}} = %[[INIT]]) -> (tensor<2xi32>) {
//       CHECK:     scf.for %[[STEP:.+]] = %c0_{{[0-9]+}} to %c2 step %c1 iter_args(%{{.+}} = %c0_i32) -> (i32) {
//       CHECK:       %[[MIN:.+]] = affine.min affine_map<()[s0] -> ((s0 * -11) mod 8, 11)>()[%[[I]]]
//  CHECK-NEXT:       %[[AT:.+]] = affine.apply affine_map<()[s0] -> (s0 + ((-s0 + 11) floordiv 2) * 2)>()[%[[MIN]]]
//       CHECK:       %[[LOOP2:.+]] = scf.for %{{.+}} = %[[STEP]] to %[[MIN]] step %c2_{{[0-9]+}} iter_args(%[[CARRIED:.+]] = %{{.+}}) -> (tensor<1xi32>) {
//       CHECK:         linalg.reduce { arith.addi{{.*}} } ins(%{{.+}} : tensor<1x1xi32>) outs(%[[CARRIED]] : tensor<1xi32>) dimensions = [1] {tensorc.vector_loop = 1 : i64}
//       CHECK:       %[[AT2:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1 * 2)>()[%[[MIN]], %[[STEP]]]
//       CHECK:       %[[LOOP3:.+]] = scf.for %{{.+}} = %[[AT2]] to %[[AT]] step %c4 iter_args(%[[CARRIED2:.+]] = %[[LOOP2]]) -> (tensor<1xi32>) {
//       CHECK:         linalg.reduce { arith.addi{{.*}} } ins(%{{.+}} : tensor<1x2xi32>) outs(%[[CARRIED2]] : tensor<1xi32>) dimensions = [1] {tensorc.vector_loop = 1 : i64}
//       CHECK:       %[[AT3:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + ((-s0 + 11) floordiv 2) * 2 + s1)>()[%[[MIN]], %[[STEP]]]
//       CHECK:       scf.for %{{.+}} = %[[AT3]] to %c11 step %c2_{{[0-9]+}} iter_args(%[[CARRIED3:.+]] = %[[LOOP3]]) -> (tensor<1xi32>) {
//       CHECK:         linalg.reduce { arith.addi{{.*}} } ins(%{{.+}} : tensor<1x1xi32>) outs(%[[CARRIED3]] : tensor<1xi32>) dimensions = [1] {tensorc.vector_loop = 1 : i64}
//       CHECK:     } {tensorc.across_lanes}
//       CHECK:     scf.forall.in_parallel {
//       CHECK:   } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   return %[[LOOP]]

// -----
// What is aligned follows from the position in the whole tensor.
func.func @rows_of_a_slice(%x: tensor<3x2x9xi32>, %init: tensor<2xi32>) -> (tensor<2xi32>) {
  %rows = tensor.extract_slice %x[1, 0, 1] [1, 2, 8] [1, 1, 1] : tensor<3x2x9xi32> to tensor<2x8xi32>
  %y = linalg.reduce { arith.addi } ins(%rows : tensor<2x8xi32>) outs(%init : tensor<2xi32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 4], thread = [1, 2]}>}
  return %y : tensor<2xi32>
}
// CHECK-LABEL: func @rows_of_a_slice(
//       CHECK:       affine.min affine_map<()[s0] -> ((s0 * -9 - 19) mod 8, 8)>()[%{{.+}}]

// -----
// Of a strided slice, only its own shape counts.
func.func @rows_of_a_strided_slice(%x: tensor<2x9xi32>, %init: tensor<2xi32>) -> (tensor<2xi32>) {
  %rows = tensor.extract_slice %x[0, 1] [2, 4] [1, 2] : tensor<2x9xi32> to tensor<2x4xi32>
  %y = linalg.reduce { arith.addi } ins(%rows : tensor<2x4xi32>) outs(%init : tensor<2xi32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 4], thread = [1, 2]}>}
  return %y : tensor<2xi32>
}
// CHECK-LABEL: func @rows_of_a_strided_slice(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[INIT:[a-z0-9]+]]:
//       CHECK:   %[[LOOP:.+]] = scf.forall (%{{.+}}) in (2) shared_outs(%{{.+}} = %[[INIT]]) -> (tensor<2xi32>) {
//       CHECK:     scf.for %{{.+}} = %c0_{{[0-9]+}} to %c2 step %c1 iter_args(%{{.+}} = %c0_i32) -> (i32) {
//       CHECK:       scf.for %{{.+}} = %{{.+}} to %c4 step %c4_{{[0-9]+}} iter_args(%[[CARRIED:.+]] = %{{.+}}) -> (tensor<1xi32>) {
//       CHECK:         linalg.reduce { arith.addi{{.*}} } ins(%{{.+}} : tensor<1x2xi32>) outs(%[[CARRIED]] : tensor<1xi32>) dimensions = [1] {tensorc.vector_loop = 1 : i64}
//       CHECK:     } {tensorc.across_lanes}
//       CHECK:     scf.forall.in_parallel {
//       CHECK:   } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   return %[[LOOP]]

// -----
// The loop of two trips goes around the shared one, whose rows then start anywhere. One of one trip needs no loop.
func.func @other_reduction_loops(%x: tensor<2x2x1x5xi32>, %init: tensor<2xi32>) -> (tensor<2xi32>) {
  %y = linalg.reduce { arith.addi } ins(%x : tensor<2x2x1x5xi32>) outs(%init : tensor<2xi32>) dimensions = [1, 2, 3]
      {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 0, 0, 4], thread = [1, 0, 0, 2]}>}
  return %y : tensor<2xi32>
}
// CHECK-LABEL: func @other_reduction_loops(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[INIT:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[LOOP:.+]] = scf.forall (%{{.+}}) in (2) shared_outs(%{{.+}} = %[[INIT]]) -> (tensor<2xi32>) {
//       CHECK:     scf.for %{{.+}} = %c0_{{[0-9]+}} to %c2 step %c1 iter_args(%{{.+}} = %c0_i32) -> (i32) {
//   CHECK-NOT:     affine.min
//       CHECK:       scf.for %{{.+}} = %c0_{{[0-9]+}} to %c2_{{[0-9]+}} step %c1_{{[0-9]+}} iter_args(%[[CARRIED:.+]] = %{{.+}}) -> (tensor<1xi32>) {
//       CHECK:         %[[LOOP2:.+]] = scf.for %{{.+}} = %{{.+}} to %c4 step %c4_{{[0-9]+}} iter_args(%[[CARRIED2:.+]] = %[[CARRIED]]) -> (tensor<1xi32>) {
//       CHECK:           linalg.reduce { arith.addi{{.*}} } ins(%{{.+}} : tensor<1x1x1x2xi32>) outs(%[[CARRIED2]] : tensor<1xi32>) dimensions = [1, 2, 3] {tensorc.vector_loop = 3 : i64}
//       CHECK:         scf.for %{{.+}} = %{{.+}} to %c5 step %c2_{{[0-9]+}} iter_args(%[[CARRIED3:.+]] = %[[LOOP2]]) -> (tensor<1xi32>) {
//       CHECK:           linalg.reduce { arith.addi{{.*}} } ins(%{{.+}} : tensor<1x1x1x1xi32>) outs(%[[CARRIED3]] : tensor<1xi32>) dimensions = [1, 2, 3] {tensorc.vector_loop = 3 : i64}
//       CHECK:     } {tensorc.across_lanes}
//       CHECK:     scf.forall.in_parallel {
//       CHECK:   } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   return %[[LOOP]]

// -----
// Lanes share only the contiguous loop. A parallel loop without a size stays whole.
func.func @outer_loop_is_shared(%x: tensor<2x4x3xi32>, %init: tensor<2xi32>) -> (tensor<2xi32>) {
  %y = linalg.reduce { arith.addi } ins(%x : tensor<2x4x3xi32>) outs(%init : tensor<2xi32>) dimensions = [1, 2]
      {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 2, 0], thread = [0, 1, 0]}>}
  return %y : tensor<2xi32>
}
// CHECK-LABEL: func @outer_loop_is_shared(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[INIT:[a-z0-9]+]]:
//       CHECK:   %[[LOOP:.+]] = scf.forall (%[[I:.+]]) in (2) shared_outs(%{{.+}} = %{{.+}}) -> (tensor<2x2xi32>) {
//       CHECK:     scf.for %{{.+}} = %c0 to %c3 step %c1 iter_args(%[[CARRIED:.+]] = %{{.+}}) -> (tensor<2xi32>) {
//       CHECK:       scf.for %{{.+}} = %[[I]] to %c4 step %c2 iter_args(%[[CARRIED2:.+]] = %[[CARRIED]]) -> (tensor<2xi32>) {
//       CHECK:         linalg.reduce { arith.addi{{.*}} } ins(%{{.+}} : tensor<2x1x1xi32>) outs(%[[CARRIED2]] : tensor<2xi32>) dimensions = [1, 2]{{ *$}}
//       CHECK:     scf.forall.in_parallel {
//       CHECK:   } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   %[[OP:.+]] = linalg.generic {{.*}} ins(%[[LOOP]] : tensor<2x2xi32>) outs(%[[INIT]] : tensor<2xi32>) {{.*}}<{serial = [8, 0], thread = [0, 0]}>} {
//       CHECK:   return %[[OP]]

// -----
// The partial results change slowest along the threads, and the contiguous loop fastest.
func.func @order_of_the_threads(%x: tensor<4x3x2xi32>, %init: tensor<3x2xi32>) -> (tensor<3x2xi32>) {
  %y = linalg.reduce { arith.addi } ins(%x : tensor<4x3x2xi32>) outs(%init : tensor<3x2xi32>) dimensions = [0]
      {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [2, 0, 0], thread = [1, 1, 1]}>}
  return %y : tensor<3x2xi32>
}
// CHECK-LABEL: func @order_of_the_threads(
//       CHECK:   scf.forall (%{{.+}}, {{.+}}) in (2, 3, 2) shared_outs(%{{.+}} = %{{.+}}) -> (tensor<2x3x2xi32>) {
//       CHECK:   } {mapping = [#gpu.thread<linear_dim_2>, #gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]}

// -----
// Clusters of one row are neighbours. A cluster has one row, whatever the tile of a thread is.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 4}>} {
  func.func @two_clusters_of_a_row(%x: tensor<3x4xi32>, %init: tensor<3xi32>) -> (tensor<3xi32>) {
    %y = linalg.reduce { arith.addi } ins(%x : tensor<3x4xi32>) outs(%init : tensor<3xi32>) dimensions = [1]
        {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 4], thread = [2, 1]}>}
    return %y : tensor<3xi32>
  }
}
// CHECK-LABEL: func @two_clusters_of_a_row(
//       CHECK:   scf.forall (%{{.+}}, %[[I:.+]]) in (3, 2) shared_outs(%{{.+}} = %{{.+}}) -> (tensor<2x3xi32>) {
//       CHECK:     scf.for %[[STEP:.+]] = %c0_{{[0-9]+}} to %c2 step %c1 iter_args(%{{.+}} = %c0_i32) -> (i32) {
//       CHECK:       affine.apply affine_map<()[s0, s1] -> (s0 * 2 + s1)>()[%[[I]], %[[STEP]]]
//       CHECK:       scf.for %{{.+}} = %{{.+}} to %c4 step %c4_{{[0-9]+}} iter_args(%[[CARRIED:.+]] = %{{.+}}) -> (tensor<1xi32>) {
//       CHECK:         linalg.reduce { arith.addi{{.*}} } ins(%{{.+}} : tensor<1x1xi32>) outs(%[[CARRIED]] : tensor<1xi32>) dimensions = [1] {tensorc.vector_loop = 1 : i64}
//       CHECK:     } {tensorc.across_lanes}
//       CHECK:     scf.forall.in_parallel {
//       CHECK:   } {mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]}
//       CHECK:   return %{{.+}}

// -----
// The first loop has nothing to share, so the second is the only one.
func.func @step_of_a_thread_is_the_whole_step(%x: tensor<2x2x4xi32>, %init: tensor<2xi32>) -> (tensor<2xi32>) {
  %y = linalg.reduce { arith.addi } ins(%x : tensor<2x2x4xi32>) outs(%init : tensor<2xi32>) dimensions = [1, 2]
      {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 2, 4], thread = [1, 2, 2]}>}
  return %y : tensor<2xi32>
}
// CHECK-LABEL: func @step_of_a_thread_is_the_whole_step(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[INIT:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[LOOP:.+]] = scf.forall (%{{.+}}) in (2) shared_outs(%{{.+}} = %[[INIT]]) -> (tensor<2xi32>) {
//       CHECK:     scf.for %{{.+}} = %c0_{{[0-9]+}} to %c2 step %c1 iter_args(%{{.+}} = %c0_i32) -> (i32) {
//       CHECK:       scf.for %{{.+}} = %c0_{{[0-9]+}} to %c2_{{[0-9]+}} step %c1_{{[0-9]+}} iter_args(%[[CARRIED:.+]] = %{{.+}}) -> (tensor<1xi32>) {
//       CHECK:         scf.for %{{.+}} = %{{.+}} to %c4 step %c4_{{[0-9]+}} iter_args(%[[CARRIED2:.+]] = %[[CARRIED]]) -> (tensor<1xi32>) {
//       CHECK:           linalg.reduce { arith.addi{{.*}} } ins(%{{.+}} : tensor<1x1x2xi32>) outs(%[[CARRIED2]] : tensor<1xi32>) dimensions = [1, 2] {tensorc.vector_loop = 2 : i64}
//       CHECK:     } {tensorc.across_lanes}
//       CHECK:     scf.forall.in_parallel {
//       CHECK:   } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   return %[[LOOP]]

// -----
func.func @no_thread_sizes(%x: tensor<2x8xi32>, %init: tensor<2xi32>) -> (tensor<2xi32>) {
  // expected-decline {{not just one reduction loop has a step that is a multiple of a thread's}}
  %y = linalg.reduce { arith.addi } ins(%x : tensor<2x8xi32>) outs(%init : tensor<2xi32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 4]}>}
  return %y : tensor<2xi32>
}
// CHECK-LABEL: func @no_thread_sizes(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[INIT:[a-z0-9]+]]:
//  CHECK-NEXT:   linalg.reduce { arith.addi{{.*}} } ins(%[[X]] : tensor<2x8xi32>) outs(%[[INIT]] : tensor<2xi32>) dimensions = [1] {{.*}}<{partial_reduction = [0, 4]}>}

// -----
func.func @two_shared_loops(%x: tensor<4x4xi32>, %init: tensor<i32>) -> (tensor<i32>) {
  // expected-decline {{not just one reduction loop has a step that is a multiple of a thread's}}
  %y = linalg.reduce { arith.addi } ins(%x : tensor<4x4xi32>) outs(%init : tensor<i32>) dimensions = [0, 1]
      {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [2, 2], thread = [1, 1]}>}
  return %y : tensor<i32>
}
// CHECK-LABEL: func @two_shared_loops(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[INIT:[a-z0-9]+]]:
//  CHECK-NEXT:   linalg.reduce { arith.addi{{.*}} } ins(%[[X]] : tensor<4x4xi32>) outs(%[[INIT]] : tensor<i32>) dimensions = [0, 1] {{.*}}<{partial_reduction = [2, 2], thread = [1, 1]}>}

// -----
// One has threads of its own, one has more loops, and one reduces. The last consumer joins the cluster.
func.func @consumers_that_stay(%x: tensor<2x2xi32>, %init: tensor<2xi32>, %scalar: tensor<i32>) -> (tensor<2xi32>, tensor<2x2xi32>, tensor<i32>, tensor<2xi32>) {
  %y = linalg.reduce { arith.addi } ins(%x : tensor<2x2xi32>) outs(%init : tensor<2xi32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 2], thread = [1, 1]}>}
  %own = linalg.mul {lowering_config = #iree_gpu.lowering_config<{thread = [2]}>} ins(%y, %y : tensor<2xi32>, tensor<2xi32>) outs(%init : tensor<2xi32>) -> tensor<2xi32>
  %wide = linalg.broadcast ins(%y : tensor<2xi32>) outs(%x : tensor<2x2xi32>) dimensions = [1]
  %total = linalg.reduce { arith.addi } ins(%y : tensor<2xi32>) outs(%scalar : tensor<i32>) dimensions = [0]
  %twice = linalg.add ins(%y, %y : tensor<2xi32>, tensor<2xi32>) outs(%init : tensor<2xi32>) -> tensor<2xi32>
  return %own, %wide, %total, %twice : tensor<2xi32>, tensor<2x2xi32>, tensor<i32>, tensor<2xi32>
}
// CHECK-LABEL: func @consumers_that_stay(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[INIT:[a-z0-9]+]]: {{[^%]+}}, %[[SCALAR:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[LOOP:.+]]:2 = scf.forall (%{{.+}}) in (2) shared_outs(%{{.+}} = %[[INIT]], %{{.+}} = %[[INIT]]) -> (tensor<2xi32>, tensor<2xi32>) {
//       CHECK:     linalg.elementwise <add> ins(%{{.+}}, %{{.+}} : tensor<1xi32>, tensor<1xi32>) outs(%{{.+}} : tensor<1xi32>) -> tensor<1xi32>
//       CHECK:   } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   %[[OP:.+]] = linalg.elementwise <mul> {{.*}}<{thread = [2]}>} ins(%[[LOOP]]#0, %[[LOOP]]#0 : tensor<2xi32>, tensor<2xi32>) outs(%[[INIT]] : tensor<2xi32>) -> tensor<2xi32>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = linalg.broadcast ins(%[[LOOP]]#0 : tensor<2xi32>) outs(%[[X]] : tensor<2x2xi32>) dimensions = [1] 
//  CHECK-NEXT:   %[[REDUCE:.+]] = linalg.reduce { arith.addi{{.*}} } ins(%[[LOOP]]#0 : tensor<2xi32>) outs(%[[SCALAR]] : tensor<i32>) dimensions = [0]{{ *$}}
//  CHECK-NEXT:   return %[[OP]], %[[BROADCAST]], %[[REDUCE]], %[[LOOP]]#1

// -----
// The op that makes the init has another user, and keeps its place.
func.func @earlier_op_is_no_epilogue(%x: tensor<2x2xi32>, %init: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %start = linalg.add ins(%init, %init : tensor<2xi32>, tensor<2xi32>) outs(%init : tensor<2xi32>) -> tensor<2xi32>
  %y = linalg.reduce { arith.addi } ins(%x : tensor<2x2xi32>) outs(%start : tensor<2xi32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 2], thread = [1, 1]}>}
  return %y, %start : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func @earlier_op_is_no_epilogue(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[INIT:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[OP:.+]] = linalg.elementwise <add> ins(%[[INIT]], %[[INIT]] : tensor<2xi32>, tensor<2xi32>) outs(%[[INIT]] : tensor<2xi32>) -> tensor<2xi32>
//  CHECK-NEXT:   %[[LOOP:.+]] = scf.forall (%{{.+}}) in (2) shared_outs(%{{.+}} = %[[OP]]) -> (tensor<2xi32>) {
//       CHECK:   } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   return %[[LOOP]], %[[OP]]

// -----
// The bytes are contiguous along the sum, but the wider input is contiguous across it.
func.func @widest_input_decides(%a: tensor<2x4xi8>, %b: tensor<4x2xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<2x4xi8>, tensor<4x2xi32>) outs(%init : tensor<2xi32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 2], thread = [1, 1]}>} {
  ^bb0(%x: i8, %z: i32, %sum: i32):
    %wide = arith.extsi %x : i8 to i32
    %term = arith.muli %wide, %z : i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %y : tensor<2xi32>
}
// CHECK-LABEL: func @widest_input_decides(
//       CHECK:   scf.forall (%[[I:.+]], %{{.+}}) in (2, 2) shared_outs(%{{.+}} = %{{.+}}) -> (tensor<2x2xi32>) {
//       CHECK:     scf.for %{{.+}} = %[[I]] to %c4 step %c2 iter_args(%{{.+}} = %{{.+}}) -> (tensor<1xi32>) {
//       CHECK:     scf.forall.in_parallel {
//       CHECK:   } {mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]}
//       CHECK:   return %{{.+}}

// -----
// Only the bytes are read, along the sum.
func.func @unread_input_does_not_decide(%a: tensor<2x4xi8>, %b: tensor<4x2xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<2x4xi8>, tensor<4x2xi32>) outs(%init : tensor<2xi32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 2], thread = [1, 1]}>} {
  ^bb0(%x: i8, %z: i32, %sum: i32):
    %wide = arith.extsi %x : i8 to i32
    %next = arith.addi %sum, %wide : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %y : tensor<2xi32>
}
// CHECK-LABEL: func @unread_input_does_not_decide(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %{{[a-z0-9]+}}: {{[^%]+}}, %[[INIT:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[LOOP:.+]] = scf.forall (%{{.+}}) in (2) shared_outs(%{{.+}} = %[[INIT]]) -> (tensor<2xi32>) {
//       CHECK:     scf.for %[[STEP:.+]] = %c0_{{[0-9]+}} to %c2 step %c1 iter_args(%{{.+}} = %c0_i32) -> (i32) {
//       CHECK:       scf.for %{{.+}} = %[[STEP]] to %c4 step %c2_{{[0-9]+}} iter_args(%{{.+}} = %{{.+}}) -> (tensor<1xi32>) {
//       CHECK:     } {tensorc.across_lanes}
//       CHECK:     scf.forall.in_parallel {
//       CHECK:   } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   return %[[LOOP]]

// -----
// Neither input has an element for each point.
func.func @no_stream(%a: tensor<2xi32>, %b: tensor<4xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<2xi32>, tensor<4xi32>) outs(%init : tensor<2xi32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 2], thread = [1, 1]}>} {
  ^bb0(%x: i32, %z: i32, %sum: i32):
    %term = arith.muli %x, %z : i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %y : tensor<2xi32>
}
// CHECK-LABEL: func @no_stream(
//       CHECK:   scf.forall (%[[I:.+]], %{{.+}}) in (2, 2) shared_outs(%{{.+}} = %{{.+}}) -> (tensor<2x2xi32>) {
//       CHECK:     scf.for %{{.+}} = %[[I]] to %c4 step %c2 iter_args(%{{.+}} = %{{.+}}) -> (tensor<1xi32>) {
//       CHECK:     scf.forall.in_parallel {
//       CHECK:   } {mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]}
//       CHECK:   return %{{.+}}

// -----
// The vector has an element for each point, since there is one row.
func.func @unit_loop_is_no_loop(%a: tensor<4xi32>, %b: tensor<1xi32>, %init: tensor<1xi32>) -> tensor<1xi32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<4xi32>, tensor<1xi32>) outs(%init : tensor<1xi32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 2], thread = [1, 1]}>} {
  ^bb0(%x: i32, %z: i32, %sum: i32):
    %term = arith.muli %x, %z : i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<1xi32>
  return %y : tensor<1xi32>
}
// CHECK-LABEL: func @unit_loop_is_no_loop(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %{{[a-z0-9]+}}: {{[^%]+}}, %[[INIT:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[LOOP:.+]] = scf.forall (%{{.+}}) in (1) shared_outs(%{{.+}} = %[[INIT]]) -> (tensor<1xi32>) {
//       CHECK:     scf.for %[[STEP:.+]] = %c0_{{[0-9]+}} to %c2 step %c1 iter_args(%{{.+}} = %c0_i32) -> (i32) {
//       CHECK:       scf.for %{{.+}} = %[[STEP]] to %c4 step %c2_{{[0-9]+}} iter_args(%{{.+}} = %{{.+}}) -> (tensor<1xi32>) {
//       CHECK:     } {tensorc.across_lanes}
//       CHECK:     scf.forall.in_parallel {
//       CHECK:   } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   return %[[LOOP]]

// -----
func.func @no_rows(%x: tensor<0x8xi32>, %init: tensor<0xi32>) -> tensor<0xi32> {
  // expected-decline {{or can't be tiled}}
  %y = linalg.reduce { arith.addi } ins(%x : tensor<0x8xi32>) outs(%init : tensor<0xi32>) dimensions = [1]
      {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 4], thread = [1, 2]}>}
  return %y : tensor<0xi32>
}
// CHECK-LABEL: func @no_rows(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[INIT:[a-z0-9]+]]:
//  CHECK-NEXT:   linalg.reduce { arith.addi{{.*}} } ins(%[[X]] : tensor<0x8xi32>) outs(%[[INIT]] : tensor<0xi32>) dimensions = [1] {{.*}}<{partial_reduction = [0, 4], thread = [1, 2]}>}
