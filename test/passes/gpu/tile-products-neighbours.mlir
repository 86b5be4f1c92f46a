// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --tile-products %s | filecheck %s

// Ops that only read a factor, or use other buffers, keep nothing out.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @other_ops_in_between(%x: memref<2x2xf32> {bufferization.writable = false},
    %b: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) -> memref<2x2xf32> {
  %one = arith.constant 1.0 : f32
  %t = memref.alloc() : memref<2x2xf32>
  linalg.abs ins(%x : memref<2x2xf32>) outs(%t : memref<2x2xf32>)
  %sums = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%one : f32) outs(%sums : memref<2x2xf32>)
  %other = memref.alloc() : memref<2x2xf32>
  linalg.abs ins(%x : memref<2x2xf32>) outs(%other : memref<2x2xf32>)
  linalg.matmul {lowering_config = #fma} ins(%t, %b : memref<2x2xf32>, memref<2x2xf32>) outs(%sums : memref<2x2xf32>)
  linalg.add ins(%other, %b : memref<2x2xf32>, memref<2x2xf32>) outs(%other : memref<2x2xf32>)
  linalg.negf ins(%sums : memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  memref.dealloc %t : memref<2x2xf32>
  memref.dealloc %sums : memref<2x2xf32>
  return %other : memref<2x2xf32>
}
// CHECK-LABEL: func @other_ops_in_between(
//       CHECK:   memref.alloc(
//       CHECK:   linalg.elementwise {{.*}}outs(
//       CHECK:   linalg.elementwise {{.*}}outs(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
// The kernel stands where the epilogue did, so the input of the producer must live until then.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @input_is_freed_early(%b: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  %old = memref.alloc() : memref<2x2xf32>
  %x = memref.alloc() : memref<2x2xf32>
  memref.copy %b, %x : memref<2x2xf32> to memref<2x2xf32>
  memref.dealloc %old : memref<2x2xf32>
  %t = memref.alloc() : memref<2x2xf32>
  linalg.abs ins(%x : memref<2x2xf32>) outs(%t : memref<2x2xf32>)
  memref.dealloc %x : memref<2x2xf32>
  linalg.matmul {lowering_config = #fma} ins(%t, %b : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  memref.dealloc %t : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @input_is_freed_early(
//       CHECK:   memref.alloc(
//       CHECK:   memref.alloc(
//       CHECK:   memref.copy
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @sums_are_read_later(%a: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>,
    %later: memref<2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %sums = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%zero : f32) outs(%sums : memref<2x2xf32>)
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%sums : memref<2x2xf32>)
  linalg.negf ins(%sums : memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  memref.copy %sums, %later : memref<2x2xf32> to memref<2x2xf32>
  memref.dealloc %sums : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @sums_are_read_later(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[OUT:[a-z0-9]+]]: {{[^%]+}}, %[[LATER:[a-z0-9]+]]:
//       CHECK:   vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %{{.+}}] {{.*}}vector<2xf32>
//       CHECK:   vector.transfer_write %{{.+}}, %[[OUT]][%{{.+}}, %{{.+}}] {{.*}}vector<2xf32>
//       CHECK:   memref.copy %{{.+}}, %[[LATER]] : memref<2x2xf32> to memref<2x2xf32>

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @sums_are_an_argument(%a: memref<2x2xf32> {bufferization.writable = false}, %sums: memref<2x2xf32>) -> memref<2x2xf32> {
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%sums : memref<2x2xf32>)
  %out = memref.alloc() : memref<2x2xf32>
  linalg.negf ins(%sums : memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  return %out : memref<2x2xf32>
}
// CHECK-LABEL: func @sums_are_an_argument(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[SUMS:[a-z0-9]+]]:
//       CHECK:   vector.transfer_read %[[SUMS]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<2xf32>
//       CHECK:   vector.transfer_write %{{.+}}, %[[SUMS]][%{{.+}}, %{{.+}}] {{.*}}vector<2xf32>
// CHECK-COUNT-2:   arith.negf %{{.+}} : f32
//       CHECK:   vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %{{.+}}] {{.*}}vector<2xf32>

// -----
// The sums are overwritten, so only the epilogue stores. Its scalar is no buffer that might overlap.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @epilogue_in_place(%a: memref<2x2xf32> {bufferization.writable = false}, %sums: memref<2x2xf32>, %scale: f32) {
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%sums : memref<2x2xf32>)
  linalg.generic {indexing_maps = [affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%scale, %sums : f32, memref<2x2xf32>) outs(%sums : memref<2x2xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    linalg.yield %0 : f32
  }
  return
}
// CHECK-LABEL: func @epilogue_in_place(
//       CHECK:   gpu.barrier scope <subgroup>
//   CHECK-NOT:   vector.transfer_write
// CHECK-COUNT-2:   arith.mulf
//       CHECK:   vector.transfer_write
//   CHECK-NOT:   {{transfer_write|linalg}}

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @fill_of_a_part(%sums: memref<2x2xf32>, %a: memref<2x2xf32> {bufferization.writable = false}) {
  %one = arith.constant 1.0 : f32
  %row = memref.subview %sums[1, 0] [1, 2] [1, 1] : memref<2x2xf32> to memref<1x2xf32, strided<[2, 1], offset: 2>>
  linalg.fill ins(%one : f32) outs(%row : memref<1x2xf32, strided<[2, 1], offset: 2>>)
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%sums : memref<2x2xf32>)
  return
}
// CHECK-LABEL: func @fill_of_a_part(
//       CHECK:   linalg.fill {{.*}}outs(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @reader_reduces(%a: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %sums = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%zero : f32) outs(%sums : memref<2x2xf32>)
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%sums : memref<2x2xf32>)
  linalg.reduce { arith.addf } ins(%sums : memref<2x2xf32>) outs(%out : memref<2xf32>) dimensions = [1]
  memref.dealloc %sums : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @reader_reduces(
//       CHECK:   memref.alloc(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   linalg.reduce {{.*}}outs(
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @reader_writes_a_row_twice(%a: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %sums = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%zero : f32) outs(%sums : memref<2x2xf32>)
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%sums : memref<2x2xf32>)
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%sums : memref<2x2xf32>) outs(%out : memref<2xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.addf %in, %old : f32
    linalg.yield %0 : f32
  }
  memref.dealloc %sums : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @reader_writes_a_row_twice(
//       CHECK:   memref.alloc(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   linalg.generic {{.*}}outs(
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @reader_broadcasts(%a: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %sums = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%zero : f32) outs(%sums : memref<2x2xf32>)
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%sums : memref<2x2xf32>)
  linalg.broadcast ins(%sums : memref<2x2xf32>) outs(%out : memref<2x2x2xf32>) dimensions = [2]
  memref.dealloc %sums : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @reader_broadcasts(
//       CHECK:   memref.alloc(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   linalg.broadcast {{.*}}outs(
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @reader_of_a_view(%a: memref<2x2xf32> {bufferization.writable = false}, %out: memref<4xf32>) {
  %zero = arith.constant 0.0 : f32
  %sums = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%zero : f32) outs(%sums : memref<2x2xf32>)
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%sums : memref<2x2xf32>)
  %flat = memref.collapse_shape %sums [[0, 1]] : memref<2x2xf32> into memref<4xf32>
  linalg.negf ins(%flat : memref<4xf32>) outs(%out : memref<4xf32>)
  memref.dealloc %sums : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @reader_of_a_view(
//       CHECK:   memref.alloc(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   linalg.elementwise {{.*}}outs(
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
// Another thread has the sum across the diagonal.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @reader_takes_two_elements(%a: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %sums = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%zero : f32) outs(%sums : memref<2x2xf32>)
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%sums : memref<2x2xf32>)
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%sums, %sums : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.addf %in0, %in1 : f32
    linalg.yield %0 : f32
  }
  memref.dealloc %sums : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @reader_takes_two_elements(
//       CHECK:   memref.alloc(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   linalg.generic {{.*}}outs(
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @reader_loads_a_sum(%a: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %sums = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%zero : f32) outs(%sums : memref<2x2xf32>)
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%sums : memref<2x2xf32>)
  %c0 = arith.constant 0 : index
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%sums : memref<2x2xf32>) outs(%out : memref<2x2xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = memref.load %sums[%c0, %c0] : memref<2x2xf32>
    %1 = arith.addf %in, %0 : f32
    linalg.yield %1 : f32
  }
  memref.dealloc %sums : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @reader_loads_a_sum(
//       CHECK:   memref.alloc(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   linalg.generic {{.*}}outs(
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @reader_stores(%a: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) -> memref<2x2xf32> {
  %zero = arith.constant 0.0 : f32
  %sums = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%zero : f32) outs(%sums : memref<2x2xf32>)
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%sums : memref<2x2xf32>)
  %log = memref.alloc() : memref<2x2xf32>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%sums : memref<2x2xf32>) outs(%out : memref<2x2xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = linalg.index 0 : index
    %1 = linalg.index 1 : index
    memref.store %in, %log[%0, %1] : memref<2x2xf32>
    linalg.yield %in : f32
  }
  memref.dealloc %sums : memref<2x2xf32>
  return %log : memref<2x2xf32>
}
// CHECK-LABEL: func @reader_stores(
//       CHECK:   memref.alloc(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   memref.alloc(
//       CHECK:   linalg.generic {{.*}}outs(
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
// Only the host can make the call.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func private @activation(f32) -> f32
func.func @reader_calls(%a: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %sums = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%zero : f32) outs(%sums : memref<2x2xf32>)
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%sums : memref<2x2xf32>)
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%sums : memref<2x2xf32>) outs(%out : memref<2x2xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = func.call @activation(%in) : (f32) -> f32
    linalg.yield %0 : f32
  }
  memref.dealloc %sums : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @reader_calls(
//       CHECK:   memref.alloc(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   linalg.generic {{.*}}outs(
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @factor_changes_before_the_reader(%a: memref<2x2xf32>) -> memref<2x2xf32> {
  %zero = arith.constant 0.0 : f32
  %sums = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%zero : f32) outs(%sums : memref<2x2xf32>)
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%sums : memref<2x2xf32>)
  linalg.fill ins(%zero : f32) outs(%a : memref<2x2xf32>)
  %out = memref.alloc() : memref<2x2xf32>
  linalg.negf ins(%sums : memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  memref.dealloc %sums : memref<2x2xf32>
  return %out : memref<2x2xf32>
}
// CHECK-LABEL: func @factor_changes_before_the_reader(
//       CHECK:   memref.alloc(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   linalg.fill {{.*}}outs(
//       CHECK:   memref.alloc(
//       CHECK:   linalg.elementwise {{.*}}outs(
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @factor_is_an_argument(%x: memref<2x2xf32> {bufferization.writable = false}, %t: memref<2x2xf32>) -> memref<2x2xf32> {
  linalg.abs ins(%x : memref<2x2xf32>) outs(%t : memref<2x2xf32>)
  %zero = arith.constant 0.0 : f32
  %out = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%zero : f32) outs(%out : memref<2x2xf32>)
  linalg.matmul {lowering_config = #fma} ins(%t, %x : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  return %out : memref<2x2xf32>
}
// CHECK-LABEL: func @factor_is_an_argument(
//       CHECK:   linalg.elementwise {{.*}}outs(
//       CHECK:   memref.alloc(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @factor_is_both_factors(%x: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  %t = memref.alloc() : memref<2x2xf32>
  linalg.abs ins(%x : memref<2x2xf32>) outs(%t : memref<2x2xf32>)
  linalg.matmul {lowering_config = #fma} ins(%t, %t : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  memref.dealloc %t : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @factor_is_both_factors(
//       CHECK:   memref.alloc(
//       CHECK:   linalg.elementwise {{.*}}outs(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
// One is read later, and the other is written by no linalg op.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @factors_have_other_uses(%x: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  %t = memref.alloc() : memref<2x2xf32>
  linalg.abs ins(%x : memref<2x2xf32>) outs(%t : memref<2x2xf32>)
  %u = memref.alloc() : memref<2x2xf32>
  memref.copy %x, %u : memref<2x2xf32> to memref<2x2xf32>
  linalg.matmul {lowering_config = #fma} ins(%t, %u : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  memref.copy %t, %out : memref<2x2xf32> to memref<2x2xf32>
  memref.dealloc %t : memref<2x2xf32>
  memref.dealloc %u : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @factors_have_other_uses(
//       CHECK:   memref.alloc(
//       CHECK:   linalg.elementwise {{.*}}outs(
//       CHECK:   memref.alloc(
//       CHECK:   memref.copy
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   memref.copy
//       CHECK:   memref.dealloc
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
// One reduces, and the other has a second result.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @producers_do_more(%x: memref<2x2x2xf32> {bufferization.writable = false},
    %b: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) -> memref<2x2xf32> {
  %t = memref.alloc() : memref<2x2xf32>
  linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x : memref<2x2x2xf32>) outs(%t : memref<2x2xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.negf %in : f32
    linalg.yield %0 : f32
  }
  %u = memref.alloc() : memref<2x2xf32>
  %other = memref.alloc() : memref<2x2xf32>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%b : memref<2x2xf32>) outs(%u, %other : memref<2x2xf32>, memref<2x2xf32>) {
  ^bb0(%in: f32, %old: f32, %old1: f32):
    %0 = arith.negf %in : f32
    linalg.yield %in, %0 : f32, f32
  }
  linalg.matmul {lowering_config = #fma} ins(%t, %u : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  memref.dealloc %t : memref<2x2xf32>
  memref.dealloc %u : memref<2x2xf32>
  return %other : memref<2x2xf32>
}
// CHECK-LABEL: func @producers_do_more(
//       CHECK:   memref.alloc(
//       CHECK:   linalg.generic {{.*}}outs(
//       CHECK:   memref.alloc(
//       CHECK:   memref.alloc(
//       CHECK:   linalg.generic {{.*}}outs(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   memref.dealloc
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
// One loads in its body, and the other keeps some of what the buffer held.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @producers_read_memory(%x: memref<2x2xf32> {bufferization.writable = false}, %keeps: i1, %out: memref<2x2xf32>) {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : memref<2x2xf32>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : memref<2x2xf32>) outs(%t : memref<2x2xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = memref.load %x[%c0, %c0] : memref<2x2xf32>
    %1 = arith.addf %in, %0 : f32
    linalg.yield %1 : f32
  }
  %u = memref.alloc() : memref<2x2xf32>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : memref<2x2xf32>) outs(%u : memref<2x2xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.select %keeps, %old, %in : f32
    linalg.yield %0 : f32
  }
  linalg.matmul {lowering_config = #fma} ins(%t, %u : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  memref.dealloc %t : memref<2x2xf32>
  memref.dealloc %u : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @producers_read_memory(
//       CHECK:   memref.alloc(
//       CHECK:   linalg.generic {{.*}}outs(
//       CHECK:   memref.alloc(
//       CHECK:   linalg.generic {{.*}}outs(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   memref.dealloc
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
// The first source is overwritten before the product, and the second by its epilogue.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @source_changes(%y: memref<2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %x = memref.alloc() : memref<2x2xf32>
  memref.copy %y, %x : memref<2x2xf32> to memref<2x2xf32>
  %t = memref.alloc() : memref<2x2xf32>
  linalg.abs ins(%x : memref<2x2xf32>) outs(%t : memref<2x2xf32>)
  %u = memref.alloc() : memref<2x2xf32>
  linalg.abs ins(%y : memref<2x2xf32>) outs(%u : memref<2x2xf32>)
  linalg.fill ins(%zero : f32) outs(%x : memref<2x2xf32>)
  %sums = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%zero : f32) outs(%sums : memref<2x2xf32>)
  linalg.matmul {lowering_config = #fma} ins(%t, %u : memref<2x2xf32>, memref<2x2xf32>) outs(%sums : memref<2x2xf32>)
  linalg.negf ins(%sums : memref<2x2xf32>) outs(%y : memref<2x2xf32>)
  memref.dealloc %x : memref<2x2xf32>
  memref.dealloc %t : memref<2x2xf32>
  memref.dealloc %u : memref<2x2xf32>
  memref.dealloc %sums : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @source_changes(
//       CHECK:   memref.alloc(
//       CHECK:   memref.copy
//       CHECK:   memref.alloc(
//       CHECK:   linalg.elementwise {{.*}}outs(
//       CHECK:   memref.alloc(
//       CHECK:   linalg.elementwise {{.*}}outs(
//       CHECK:   linalg.fill {{.*}}outs(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   memref.dealloc
//       CHECK:   memref.dealloc
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @producer_is_outside_the_loop(%x: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = memref.alloc() : memref<2x2xf32>
  linalg.abs ins(%x : memref<2x2xf32>) outs(%t : memref<2x2xf32>)
  scf.for %i = %c0 to %c1 step %c1 {
    linalg.matmul {lowering_config = #fma} ins(%t, %x : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  }
  memref.dealloc %t : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @producer_is_outside_the_loop(
//       CHECK:   <abs>
//       CHECK:   scf.for
//       CHECK:   scf.forall
//   CHECK-NOT:   math.absf

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @fill_comes_after_the_window(%x: memref<1x2xf32> {bufferization.writable = false},
    %b: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %t = memref.alloc() : memref<2x2xf32>
  %inside = memref.subview %t[1, 0] [1, 2] [1, 1] : memref<2x2xf32> to memref<1x2xf32, strided<[2, 1], offset: 2>>
  linalg.copy ins(%x : memref<1x2xf32>) outs(%inside : memref<1x2xf32, strided<[2, 1], offset: 2>>)
  linalg.fill ins(%zero : f32) outs(%t : memref<2x2xf32>)
  linalg.matmul {lowering_config = #fma} ins(%t, %b : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  memref.dealloc %t : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @fill_comes_after_the_window(
//       CHECK:   memref.alloc(
//       CHECK:   linalg.copy {{.*}}outs(
//       CHECK:   linalg.fill {{.*}}outs(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @window_has_gaps(%b: memref<2x2xf32> {bufferization.writable = false}, %out: memref<3x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %t = memref.alloc() : memref<3x2xf32>
  linalg.fill ins(%zero : f32) outs(%t : memref<3x2xf32>)
  %inside = memref.subview %t[0, 0] [2, 2] [2, 1] : memref<3x2xf32> to memref<2x2xf32, strided<[4, 1]>>
  linalg.copy ins(%b : memref<2x2xf32>) outs(%inside : memref<2x2xf32, strided<[4, 1]>>)
  linalg.matmul {lowering_config = #fma} ins(%t, %b : memref<3x2xf32>, memref<2x2xf32>) outs(%out : memref<3x2xf32>)
  memref.dealloc %t : memref<3x2xf32>
  return
}
// CHECK-LABEL: func @window_has_gaps(
//       CHECK:   memref.alloc(
//       CHECK:   linalg.fill {{.*}}outs(
//       CHECK:   linalg.copy {{.*}}outs(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @window_drops_an_axis(%x: memref<2xf32> {bufferization.writable = false},
    %b: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %t = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%zero : f32) outs(%t : memref<2x2xf32>)
  %inside = memref.subview %t[1, 0] [1, 2] [1, 1] : memref<2x2xf32> to memref<2xf32, strided<[1], offset: 2>>
  linalg.copy ins(%x : memref<2xf32>) outs(%inside : memref<2xf32, strided<[1], offset: 2>>)
  linalg.matmul {lowering_config = #fma} ins(%t, %b : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  memref.dealloc %t : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @window_drops_an_axis(
//       CHECK:   memref.alloc(
//       CHECK:   linalg.fill {{.*}}outs(
//       CHECK:   linalg.copy {{.*}}outs(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @window_is_written_twice(%x: memref<1x2xf32> {bufferization.writable = false},
    %b: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %t = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%zero : f32) outs(%t : memref<2x2xf32>)
  %inside = memref.subview %t[1, 0] [1, 2] [1, 1] : memref<2x2xf32> to memref<1x2xf32, strided<[2, 1], offset: 2>>
  linalg.copy ins(%x : memref<1x2xf32>) outs(%inside : memref<1x2xf32, strided<[2, 1], offset: 2>>)
  linalg.negf ins(%x : memref<1x2xf32>) outs(%inside : memref<1x2xf32, strided<[2, 1], offset: 2>>)
  linalg.matmul {lowering_config = #fma} ins(%t, %b : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  memref.dealloc %t : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @window_is_written_twice(
//       CHECK:   memref.alloc(
//       CHECK:   linalg.fill {{.*}}outs(
//       CHECK:   linalg.copy {{.*}}outs(
//       CHECK:   linalg.elementwise {{.*}}outs(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @window_lies_on_a_copy(%b: memref<2x2xf32> {bufferization.writable = false},
    %x: memref<1x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  %t = memref.alloc() : memref<2x2xf32>
  linalg.copy ins(%b : memref<2x2xf32>) outs(%t : memref<2x2xf32>)
  %inside = memref.subview %t[1, 0] [1, 2] [1, 1] : memref<2x2xf32> to memref<1x2xf32, strided<[2, 1], offset: 2>>
  linalg.copy ins(%x : memref<1x2xf32>) outs(%inside : memref<1x2xf32, strided<[2, 1], offset: 2>>)
  linalg.matmul {lowering_config = #fma} ins(%t, %b : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  memref.dealloc %t : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @window_lies_on_a_copy(
//       CHECK:   memref.alloc(
//       CHECK:   linalg.copy {{.*}}outs(
//       CHECK:   linalg.copy {{.*}}outs(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
// One is on tensors, one in a parallel loop, and one is empty.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @products_that_stay(%t: tensor<2x2xf32>, %a: memref<2x2xf32> {bufferization.writable = false},
    %out: memref<2x2xf32>, %none: memref<0x2xf32> {bufferization.writable = false}, %empty: memref<0x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{it is on tensors, in a parallel loop or empty}}
  %y = linalg.matmul {lowering_config = #fma}
      ins(%t, %t : tensor<2x2xf32>, tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  scf.forall (%i) in (1) {
    // expected-decline {{it is on tensors, in a parallel loop or empty}}
    linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  }
  // expected-decline {{it is on tensors, in a parallel loop or empty}}
  linalg.matmul {lowering_config = #fma} ins(%none, %a : memref<0x2xf32>, memref<2x2xf32>) outs(%empty : memref<0x2xf32>)
  return %y : tensor<2x2xf32>
}
// CHECK-LABEL: func @products_that_stay(
// CHECK-COUNT-3:   linalg.matmul

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @one_factor_is_the_result(%a: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  // expected-decline {{a factor may overlap its result}}
  linalg.matmul {lowering_config = #fma} ins(%a, %out : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  return
}
// CHECK-LABEL: func @one_factor_is_the_result(
//       CHECK:   linalg.matmul {{.*}}outs(
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
// A fill that converts its scalar is a copy, and stays out.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @fills_of_another_type(%x: memref<1x1xf32> {bufferization.writable = false}, %out: memref<2x1xf32>) {
  %one = arith.constant 1.0 : f64
  %t = memref.alloc() : memref<2x1xf32>
  linalg.fill ins(%one : f64) outs(%t : memref<2x1xf32>)
  %inside = memref.subview %t[1, 0] [1, 1] [1, 1] : memref<2x1xf32> to memref<1x1xf32, strided<[1, 1], offset: 1>>
  linalg.copy ins(%x : memref<1x1xf32>) outs(%inside : memref<1x1xf32, strided<[1, 1], offset: 1>>)
  linalg.fill ins(%one : f64) outs(%out : memref<2x1xf32>)
  linalg.matmul {lowering_config = #fma} ins(%t, %x : memref<2x1xf32>, memref<1x1xf32>) outs(%out : memref<2x1xf32>)
  memref.dealloc %t : memref<2x1xf32>
  return
}
// CHECK-LABEL: func @fills_of_another_type(
//       CHECK:   memref.alloc(
//       CHECK:   linalg.copy {{.*}}outs(
//       CHECK:   linalg.copy {{.*}}outs(
//       CHECK:   linalg.copy {{.*}}outs(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @padded_factor_is_read_later(%x: memref<1x1xf32> {bufferization.writable = false}, %out: memref<2x1xf32>) {
  %zero = arith.constant 0.0 : f32
  %t = memref.alloc() : memref<2x1xf32>
  linalg.fill ins(%zero : f32) outs(%t : memref<2x1xf32>)
  %inside = memref.subview %t[1, 0] [1, 1] [1, 1] : memref<2x1xf32> to memref<1x1xf32, strided<[1, 1], offset: 1>>
  linalg.copy ins(%x : memref<1x1xf32>) outs(%inside : memref<1x1xf32, strided<[1, 1], offset: 1>>)
  linalg.matmul {lowering_config = #fma} ins(%t, %x : memref<2x1xf32>, memref<1x1xf32>) outs(%out : memref<2x1xf32>)
  memref.copy %t, %out : memref<2x1xf32> to memref<2x1xf32>
  memref.dealloc %t : memref<2x1xf32>
  return
}
// CHECK-LABEL: func @padded_factor_is_read_later(
//       CHECK:   memref.alloc(
//       CHECK:   linalg.fill {{.*}}outs(
//       CHECK:   linalg.copy {{.*}}outs(
//   CHECK-NOT:   {{outs|memref.alloc\(}}
//       CHECK:   scf.forall
//       CHECK:   memref.copy
//       CHECK:   memref.dealloc
//   CHECK-NOT:   {{outs|memref.alloc\(}}
