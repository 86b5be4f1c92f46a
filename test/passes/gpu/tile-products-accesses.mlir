// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --tile-products %s | filecheck %s

// Rows of 16 and of 24 bytes. The left factor is a whole tile, so its load needs no condition.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @aligned_runs(%a: memref<4x4xf32> {bufferization.writable = false, llvm.align = 16},
    %b: memref<4x6xf32> {bufferization.writable = false, llvm.align = 16}, %out: memref<4x6xf32>) {
  linalg.matmul {lowering_config = #fma} ins(%a, %b : memref<4x4xf32>, memref<4x6xf32>) outs(%out : memref<4x6xf32>)
  return
}
// CHECK-LABEL: func @aligned_runs(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]: {{[^%]+}}, %[[OUT:[a-z0-9]+]]:
//       CHECK:   scf.if %{{.+}} {
//       CHECK:   vector.transfer_read %[[A]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<4xf32>
//       CHECK:   scf.if %{{.+}} -> (vector<2xf32>) {
//       CHECK:   vector.transfer_read %[[B]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<2xf32>
//       CHECK:   scf.if %{{.+}} -> (vector<2xf32>) {
//       CHECK:   vector.transfer_read %[[B]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<2xf32>
//       CHECK:   scf.if %{{.+}} {
//       CHECK:   vector.transfer_read %[[OUT]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<2xf32>
//       CHECK:   vector.transfer_write %{{.+}}, %[[OUT]][%{{.+}}, %{{.+}}] {{.*}}vector<2xf32>

// -----
// The rows of the left factor are 24 bytes apart, and the right one has no known alignment.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @rows_are_further_apart(%wide: memref<2x6xf32> {bufferization.writable = false, llvm.align = 16},
    %b: memref<4x4xf32> {bufferization.writable = false}, %out: memref<2x4xf32>) {
  %a = memref.subview %wide[0, 0] [2, 4] [1, 1] : memref<2x6xf32> to memref<2x4xf32, strided<[6, 1]>>
  linalg.matmul {lowering_config = #fma}
      ins(%a, %b : memref<2x4xf32, strided<[6, 1]>>, memref<4x4xf32>) outs(%out : memref<2x4xf32>)
  return
}
// CHECK-LABEL: func @rows_are_further_apart(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[B:[a-z0-9]+]]: {{[^%]+}}, %[[OUT:[a-z0-9]+]]:
//       CHECK:   vector.transfer_read %{{.+}}[%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<2xf32>
// CHECK-COUNT-4:   vector.transfer_read %[[B]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<1xf32>
//       CHECK:   vector.transfer_read %[[OUT]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<4xf32>
//       CHECK:   vector.transfer_write %{{.+}}, %[[OUT]][%{{.+}}, %{{.+}}] {{.*}}vector<4xf32>

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @dynamic_sizes(%a: memref<?x?xf32> {bufferization.writable = false, llvm.align = 16},
    %b: memref<?x?xf32> {bufferization.writable = false, llvm.align = 16}, %out: memref<?x?xf32>) {
  linalg.matmul {lowering_config = #fma} ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%out : memref<?x?xf32>)
  return
}
// CHECK-LABEL: func @dynamic_sizes(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]: {{[^%]+}}, %[[OUT:[a-z0-9]+]]:
//       CHECK:   vector.transfer_read %[[A]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<1xf32>
// CHECK-COUNT-4:   vector.transfer_read %[[B]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<1xf32>
//       CHECK:   memref.load %[[OUT]][%{{.+}}, %{{.+}}]
//       CHECK:   memref.store %{{.+}}, %[[OUT]][%{{.+}}, %{{.+}}]

// -----
// The left run starts two elements in, and the right one skips every second.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @offset_and_stride(%a: memref<2x8xf32> {bufferization.writable = false, llvm.align = 16},
    %b: memref<4x8xf32> {bufferization.writable = false, llvm.align = 16},
    %depth: memref<4xf32> {bufferization.writable = false}, %out: memref<2x4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k + 2)>, affine_map<(m, n, k) -> (k, n * 2)>, affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #fma}
      ins(%a, %b, %depth : memref<2x8xf32>, memref<4x8xf32>, memref<4xf32>) outs(%out : memref<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %in2: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    %1 = arith.addf %old, %0 : f32
    linalg.yield %1 : f32
  }
  return
}
// CHECK-LABEL: func @offset_and_stride(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]:
//       CHECK:   vector.transfer_read %[[A]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<2xf32>
// CHECK-COUNT-4:   vector.transfer_read %[[B]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<1xf32>

// -----
// The windows start at every fourth and at every second element.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @sliding_window(%a: memref<8xf32> {bufferization.writable = false, llvm.align = 16},
    %b: memref<8xf32> {bufferization.writable = false, llvm.align = 16},
    %depth: memref<4xf32> {bufferization.writable = false}, %out: memref<2x3xf32>) {
  linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m * 4 + k)>, affine_map<(m, n, k) -> (n * 2 + k)>, affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #fma}
      ins(%a, %b, %depth : memref<8xf32>, memref<8xf32>, memref<4xf32>) outs(%out : memref<2x3xf32>) {
  ^bb0(%in0: f32, %in1: f32, %in2: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    %1 = arith.addf %old, %0 : f32
    linalg.yield %1 : f32
  }
  return
}
// CHECK-LABEL: func @sliding_window(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]:
//       CHECK:   vector.transfer_read %[[A]][%{{.+}}], %{{.+}} {{.*}}vector<4xf32>
// CHECK-COUNT-2:   vector.transfer_read %[[B]][%{{.+}}], %{{.+}} {{.*}}vector<2xf32>

// -----
// The depth of one runs down a column, and the other has an element for two steps.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @elements_that_are_not_neighbours(%a: memref<2x4x4xf32> {bufferization.writable = false, llvm.align = 16},
    %b: memref<2x4xf32> {bufferization.writable = false, llvm.align = 16}, %out: memref<2x2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k, 0)>, affine_map<(m, n, k) -> (n, k floordiv 2)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #fma}
      ins(%a, %b : memref<2x4x4xf32>, memref<2x4xf32>) outs(%out : memref<2x2xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    %1 = arith.addf %old, %0 : f32
    linalg.yield %1 : f32
  }
  return
}
// CHECK-LABEL: func @elements_that_are_not_neighbours(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]:
//       CHECK:   vector.transfer_read %[[A]][%{{.+}}, %{{.+}}, %c0{{(_[0-9]+)?}}], %{{.+}} {{.*}}vector<1xf32>
// CHECK-COUNT-4:   vector.transfer_read %[[B]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<1xf32>

// -----
// Narrow elements are gathered four at a time, to fill words.
#mma = #iree_gpu.lowering_config<{instruction = "mma", block_tile = [16, 16, 16], warp_tile = [16, 16], stages = 1}>
func.func @gathered_halves(%a: memref<2x4x2xf16> {bufferization.writable = false, llvm.align = 16},
    %b: memref<2x2xf16> {bufferization.writable = false, llvm.align = 16}, %out: memref<2x2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k, 0)>, affine_map<(m, n, k) -> (n, k floordiv 2)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #mma}
      ins(%a, %b : memref<2x4x2xf16>, memref<2x2xf16>) outs(%out : memref<2x2xf32>) {
  ^bb0(%in0: f16, %in1: f16, %old: f32):
    %0 = arith.extf %in0 : f16 to f32
    %1 = arith.extf %in1 : f16 to f32
    %2 = arith.mulf %0, %1 : f32
    %3 = arith.addf %old, %2 : f32
    linalg.yield %3 : f32
  }
  return
}
// CHECK-LABEL: func @gathered_halves(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]:
// CHECK-COUNT-4:   memref.load %[[A]][%{{.+}}, %{{.+}}, %c0{{(_[0-9]+)?}}]
//       CHECK:   vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %{{.+}}] {{.*}}vector<4xf16>
// CHECK-COUNT-4:   memref.load %[[A]][%{{.+}}, %{{.+}}, %c0{{(_[0-9]+)?}}]
//       CHECK:   vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %{{.+}}] {{.*}}vector<4xf16>
// CHECK-COUNT-4:   memref.load %[[B]][%{{.+}}, %{{.+}}]
//       CHECK:   vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %{{.+}}] {{.*}}vector<4xf16>
// CHECK-COUNT-4:   memref.load %[[B]][%{{.+}}, %{{.+}}]
//       CHECK:   vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %{{.+}}] {{.*}}vector<4xf16>

// -----
// The scale of a row is loaded once for a run, and that of a pair of steps for each element.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @dequantized_factor(%q: memref<2x4xi8> {bufferization.writable = false, llvm.align = 16},
    %row: memref<2xf32> {bufferization.writable = false}, %pair: memref<2x2xf32> {bufferization.writable = false}, %unit: f32,
    %b: memref<4x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (m, k floordiv 2)>, affine_map<(m, n, k) -> ()>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #fma}
      ins(%q, %row, %pair, %unit, %b : memref<2x4xi8>, memref<2xf32>, memref<2x2xf32>, f32, memref<4x2xf32>) outs(%out : memref<2x2xf32>) {
  ^bb0(%in0: i8, %in1: f32, %in2: f32, %in3: f32, %in4: f32, %old: f32):
    %0 = arith.sitofp %in0 : i8 to f32
    %1 = arith.mulf %0, %in1 : f32
    %2 = arith.mulf %1, %in2 : f32
    %3 = arith.mulf %2, %in3 : f32
    %4 = arith.mulf %3, %in4 : f32
    %5 = arith.addf %old, %4 : f32
    linalg.yield %5 : f32
  }
  return
}
// CHECK-LABEL: func @dequantized_factor(
//  CHECK-SAME:     %[[Q:[a-z0-9]+]]: {{[^%]+}}, %[[ROW:[a-z0-9]+]]: {{[^%]+}}, %[[PAIR:[a-z0-9]+]]:
//       CHECK:   vector.transfer_read %[[Q]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<4xi8>
//       CHECK:   memref.load %[[ROW]][%{{.+}}]
// CHECK-COUNT-4:   memref.load %[[PAIR]][%{{.+}}, %{{.+}}]
//       CHECK:   arith.constant dense<0.000000e+00> : vector<4xf32>
//       CHECK:   %[[FILLER:.+]] = arith.constant dense<0.000000e+00> : vector<4xf32>
//  CHECK-NEXT:   arith.select %{{.+}}, %{{.+}}, %[[FILLER]] : vector<4xf32>

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @one_element_as_a_factor(%a: memref<f32> {bufferization.writable = false},
    %b: memref<4x2xf32> {bufferization.writable = false}, %c: memref<4xf32> {bufferization.writable = false},
    %out: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(n, k) -> ()>, affine_map<(n, k) -> (k, n)>, affine_map<(n, k) -> (k)>, affine_map<(n, k) -> (n)>],
      iterator_types = ["parallel", "reduction"], lowering_config = #fma}
      ins(%a, %b, %c : memref<f32>, memref<4x2xf32>, memref<4xf32>) outs(%out : memref<2xf32>) {
  ^bb0(%in0: f32, %in1: f32, %in2: f32, %old: f32):
    %0 = arith.mulf %in1, %in2 : f32
    %1 = arith.mulf %in0, %0 : f32
    %2 = arith.addf %old, %1 : f32
    linalg.yield %2 : f32
  }
  return
}
// CHECK-LABEL: func @one_element_as_a_factor(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]: {{[^%]+}}, %[[C:[a-z0-9]+]]: {{[^%]+}}, %[[OUT:[a-z0-9]+]]:
//       CHECK:   memref.load %[[A]][]
//       CHECK:   vector.transfer_read %[[B]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<2xf32>
//       CHECK:   memref.load %[[C]][%{{.+}}]
//       CHECK:   vector.transfer_read %[[B]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<2xf32>
//       CHECK:   memref.load %[[C]][%{{.+}}]
//       CHECK:   vector.transfer_read %[[OUT]][%{{.+}}], %{{.+}} {{.*}}vector<2xf32>
//       CHECK:   vector.transfer_write %{{.+}}, %[[OUT]][%{{.+}}] {{.*}}vector<2xf32>

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @dot_product(%a: memref<4xf32> {bufferization.writable = false, llvm.align = 16},
    %b: memref<4xf32> {bufferization.writable = false, llvm.align = 16}, %out: memref<f32>) {
  linalg.dot {lowering_config = #fma} ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%out : memref<f32>)
  return
}
// CHECK-LABEL: func @dot_product(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]:
//       CHECK:   %[[FILLER:.+]] = arith.constant dense<0.000000e+00> : vector<4xf32>
//       CHECK:   %[[FILLER2:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[READ:.+]] = vector.transfer_read %[[A]][%{{.+}}], %[[FILLER2]] {{.*}}vector<4xf32>
//  CHECK-NEXT:   scf.yield %[[READ]] : vector<4xf32>
//       CHECK:   scf.yield %[[FILLER]] : vector<4xf32>
//       CHECK:   %[[FILLER3:.+]] = arith.constant dense<0.000000e+00> : vector<4xf32>
//       CHECK:   %[[FILLER4:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[READ2:.+]] = vector.transfer_read %[[B]][%{{.+}}], %[[FILLER4]] {{.*}}vector<4xf32>
//  CHECK-NEXT:   scf.yield %[[READ2]] : vector<4xf32>
//       CHECK:   scf.yield %[[FILLER3]] : vector<4xf32>

// -----
// The copy is no more than a load, under the condition that the row is in the window.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @rows_padded_with_zeros(%x: memref<2x4xf32> {bufferization.writable = false, llvm.align = 16},
    %b: memref<4x4xf32> {bufferization.writable = false}, %out: memref<4x4xf32>) {
  %zero = arith.constant 0.0 : f32
  %t = memref.alloc() : memref<4x4xf32>
  linalg.fill ins(%zero : f32) outs(%t : memref<4x4xf32>)
  %inside = memref.subview %t[1, 0] [2, 4] [1, 1] : memref<4x4xf32> to memref<2x4xf32, strided<[4, 1], offset: 4>>
  linalg.copy ins(%x : memref<2x4xf32>) outs(%inside : memref<2x4xf32, strided<[4, 1], offset: 4>>)
  linalg.matmul {lowering_config = #fma} ins(%t, %b : memref<4x4xf32>, memref<4x4xf32>) outs(%out : memref<4x4xf32>)
  memref.dealloc %t : memref<4x4xf32>
  return
}
// CHECK-LABEL: func @rows_padded_with_zeros(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   %[[INSIDE:.+]] = arith.cmpi ult, %{{.+}}, %c4{{(_[0-9]+)?}}
//  CHECK-NEXT:   scf.if %[[INSIDE]] {
//       CHECK:   %[[INSIDE2:.+]] = arith.cmpi ult, %{{.+}}, %c2{{(_[0-9]+)?}}
//       CHECK:   scf.if %[[INSIDE2]] -> (vector<4xf32>) {
//       CHECK:   vector.transfer_read %[[X]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<4xf32>
//   CHECK-NOT:   arith.select

// -----
// A run could straddle the end of the window, so each element is read by itself.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @depth_padded_with_ones(%x: memref<3x2xf32> {bufferization.writable = false, llvm.align = 16},
    %b: memref<4x4xf32> {bufferization.writable = false}, %out: memref<4x4xf32>) {
  %one = arith.constant 1.0 : f32
  %t = memref.alloc() : memref<4x4xf32>
  linalg.fill ins(%one : f32) outs(%t : memref<4x4xf32>)
  %inside = memref.subview %t[0, 0] [3, 2] [1, 1] : memref<4x4xf32> to memref<3x2xf32, strided<[4, 1]>>
  linalg.copy ins(%x : memref<3x2xf32>) outs(%inside : memref<3x2xf32, strided<[4, 1]>>)
  linalg.matmul {lowering_config = #fma} ins(%t, %b : memref<4x4xf32>, memref<4x4xf32>) outs(%out : memref<4x4xf32>)
  memref.dealloc %t : memref<4x4xf32>
  return
}
// CHECK-LABEL: func @depth_padded_with_ones(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   arith.cmpi ult, %{{.+}}, %c4{{(_[0-9]+)?}}
//       CHECK:   arith.cmpi ult, %{{.+}}, %c3{{(_[0-9]+)?}}
//       CHECK:   arith.cmpi ult, %{{.+}}, %c2{{(_[0-9]+)?}}
//       CHECK:   memref.load %[[X]][%{{.+}}, %{{.+}}]
//       CHECK:   arith.select %{{.+}}, %{{.+}}, %{{.+}} : f32

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @window_is_the_whole_buffer(%x: memref<4x4xf32> {bufferization.writable = false, llvm.align = 16},
    %b: memref<4x4xf32> {bufferization.writable = false}, %out: memref<4x4xf32>) {
  %one = arith.constant 1.0 : f32
  %t = memref.alloc() : memref<4x4xf32>
  linalg.fill ins(%one : f32) outs(%t : memref<4x4xf32>)
  %inside = memref.subview %t[0, 0] [4, 4] [1, 1] : memref<4x4xf32> to memref<4x4xf32, strided<[4, 1]>>
  linalg.negf ins(%x : memref<4x4xf32>) outs(%inside : memref<4x4xf32, strided<[4, 1]>>)
  linalg.matmul {lowering_config = #fma} ins(%t, %b : memref<4x4xf32>, memref<4x4xf32>) outs(%out : memref<4x4xf32>)
  memref.dealloc %t : memref<4x4xf32>
  return
}
// CHECK-LABEL: func @window_is_the_whole_buffer(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   vector.transfer_read %[[X]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<4xf32>
// CHECK-COUNT-4:   arith.negf %{{.+}} : f32
//       CHECK:   vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %c0{{(_[0-9]+)?}}] {{.*}}vector<4xf32>

// -----
// Only a plain copy is read at the width that its source allows, here one element.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @copied_and_transposed_factors(%x: memref<4x4xf32> {bufferization.writable = false},
    %y: memref<4x4xf32> {bufferization.writable = false, llvm.align = 16}, %out: memref<4x4xf32>) {
  %a = memref.alloc() : memref<4x4xf32>
  linalg.copy ins(%x : memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  %b = memref.alloc() : memref<4x4xf32>
  linalg.transpose ins(%y : memref<4x4xf32>) outs(%b : memref<4x4xf32>) permutation = [1, 0]
  linalg.matmul {lowering_config = #fma} ins(%a, %b : memref<4x4xf32>, memref<4x4xf32>) outs(%out : memref<4x4xf32>)
  memref.dealloc %a : memref<4x4xf32>
  memref.dealloc %b : memref<4x4xf32>
  return
}
// CHECK-LABEL: func @copied_and_transposed_factors(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[Y:[a-z0-9]+]]:
//       CHECK:   vector.transfer_read %[[X]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<1xf32>
// CHECK-COUNT-4:   memref.load %[[Y]][%{{.+}}, %{{.+}}]

// -----
// The first input is not read, and the product takes each element twice.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @producer_counts(%shape: memref<2x2xf32> {bufferization.writable = false},
    %x: memref<2x2xf32> {bufferization.writable = false}, %b: memref<4x2xf32> {bufferization.writable = false},
    %out: memref<2x2xf32>) {
  %t = memref.alloc() : memref<2x2xf32>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%shape, %x : memref<2x2xf32>, memref<2x2xf32>) outs(%t : memref<2x2xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = linalg.index 1 : index
    %1 = arith.index_cast %0 : index to i32
    %2 = arith.sitofp %1 : i32 to f32
    %3 = arith.addf %in1, %2 : f32
    linalg.yield %3 : f32
  }
  linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k floordiv 2)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #fma}
      ins(%t, %b : memref<2x2xf32>, memref<4x2xf32>) outs(%out : memref<2x2xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    %1 = arith.addf %old, %0 : f32
    linalg.yield %1 : f32
  }
  memref.dealloc %t : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @producer_counts(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[X:[a-z0-9]+]]:
//       CHECK:   memref.load %[[X]][%{{.+}}, %{{.+}}]
//       CHECK:   arith.index_cast %{{.+}} : index to i32
//       CHECK:   memref.load %[[X]][%{{.+}}, %{{.+}}]
//       CHECK:   arith.index_cast %{{.+}} : index to i32
//       CHECK:   memref.load %[[X]][%{{.+}}, %{{.+}}]
//       CHECK:   arith.index_cast %{{.+}} : index to i32
//       CHECK:   memref.load %[[X]][%{{.+}}, %{{.+}}]
//       CHECK:   arith.index_cast %{{.+}} : index to i32

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @producer_picks_an_input(%x: memref<2x4xf32> {bufferization.writable = false},
    %y: memref<2x4xf32> {bufferization.writable = false}, %b: memref<4x2xf32> {bufferization.writable = false},
    %out: memref<2x2xf32>) {
  %t = memref.alloc() : memref<2x4xf32>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %y : memref<2x4xf32>, memref<2x4xf32>) outs(%t : memref<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    linalg.yield %in0 : f32
  }
  linalg.matmul {lowering_config = #fma} ins(%t, %b : memref<2x4xf32>, memref<4x2xf32>) outs(%out : memref<2x2xf32>)
  memref.dealloc %t : memref<2x4xf32>
  return
}
// CHECK-LABEL: func @producer_picks_an_input(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   vector.transfer_read %[[X]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<4xf32>

// -----
// The bias of a row is loaded once, that of the columns as a vector, and the last input not at all.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @epilogue_with_biases(%a: memref<2x2xf32> {bufferization.writable = false},
    %b: memref<2x4xf32> {bufferization.writable = false}, %row: memref<2xf32> {bufferization.writable = false},
    %column: memref<4xf32> {bufferization.writable = false}, %shape: memref<2x4xf32> {bufferization.writable = false},
    %out: memref<2x4xf32>) {
  %zero = arith.constant 0.0 : f32
  %sums = memref.alloc() : memref<2x4xf32>
  linalg.fill ins(%zero : f32) outs(%sums : memref<2x4xf32>)
  linalg.matmul {lowering_config = #fma} ins(%a, %b : memref<2x2xf32>, memref<2x4xf32>) outs(%sums : memref<2x4xf32>)
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%row, %sums, %column, %shape : memref<2xf32>, memref<2x4xf32>, memref<4xf32>, memref<2x4xf32>) outs(%out : memref<2x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %in2: f32, %in3: f32, %old: f32):
    %0 = arith.addf %in0, %in1 : f32
    %1 = arith.addf %0, %in2 : f32
    linalg.yield %1 : f32
  }
  memref.dealloc %sums : memref<2x4xf32>
  return
}
// CHECK-LABEL: func @epilogue_with_biases(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %{{[a-z0-9]+}}: {{[^%]+}}, %[[ROW:[a-z0-9]+]]: {{[^%]+}}, %[[COLUMN:[a-z0-9]+]]: {{[^%]+}}, %{{[a-z0-9]+}}: {{[^%]+}}, %[[OUT:[a-z0-9]+]]:
//       CHECK:   %[[LOAD:.+]] = memref.load %[[ROW]][%{{.+}}]
//       CHECK:   vector.transfer_read %[[COLUMN]][%{{.+}}], %{{.+}} {{.*}}vector<4xf32>
//       CHECK:   %[[ADDF:.+]] = arith.addf %[[LOAD]], %{{.+}} : f32
//  CHECK-NEXT:   arith.addf %[[ADDF]], %{{.+}} : f32
//  CHECK-NEXT:   %[[ADDF2:.+]] = arith.addf %[[LOAD]], %{{.+}} : f32
//  CHECK-NEXT:   arith.addf %[[ADDF2]], %{{.+}} : f32
//  CHECK-NEXT:   %[[ADDF3:.+]] = arith.addf %[[LOAD]], %{{.+}} : f32
//  CHECK-NEXT:   arith.addf %[[ADDF3]], %{{.+}} : f32
//  CHECK-NEXT:   %[[ADDF4:.+]] = arith.addf %[[LOAD]], %{{.+}} : f32
//  CHECK-NEXT:   arith.addf %[[ADDF4]], %{{.+}} : f32
//       CHECK:   vector.transfer_write %{{.+}}, %[[OUT]][%{{.+}}, %{{.+}}] {{.*}}vector<4xf32>

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @transposed_epilogue(%a: memref<2x2xf32> {bufferization.writable = false},
    %diagonal: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  %one = arith.constant 1.0 : f32
  %sums = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%one : f32) outs(%sums : memref<2x2xf32>)
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%sums : memref<2x2xf32>)
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%sums, %diagonal : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.addf %in0, %in1 : f32
    linalg.yield %0 : f32
  }
  memref.dealloc %sums : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @transposed_epilogue(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[DIAGONAL:[a-z0-9]+]]: {{[^%]+}}, %[[OUT:[a-z0-9]+]]:
//       CHECK:   %[[ADDF:.+]] = arith.addf %{{.+}}, %{{.+}} : f32
//  CHECK-NEXT:   %[[ADDF2:.+]] = arith.addf %{{.+}}, %{{.+}} : f32
//       CHECK:   %[[LOAD:.+]] = memref.load %[[DIAGONAL]][%{{.+}}, %{{.+}}]
//       CHECK:   %[[LOAD2:.+]] = memref.load %[[DIAGONAL]][%{{.+}}, %{{.+}}]
//  CHECK-NEXT:   %[[ADDF3:.+]] = arith.addf %[[ADDF]], %[[LOAD]] : f32
//  CHECK-NEXT:   %[[ADDF4:.+]] = arith.addf %[[ADDF2]], %[[LOAD2]] : f32
//       CHECK:   memref.store %[[ADDF3]], %[[OUT]][%{{.+}}, %{{.+}}]
//       CHECK:   memref.store %[[ADDF4]], %[[OUT]][%{{.+}}, %{{.+}}]

// -----
// A vector holds no complex number.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @complex_epilogue(%a: memref<2x2xf32> {bufferization.writable = false}, %out: memref<2x2xcomplex<f32>>) {
  %zero = arith.constant 0.0 : f32
  %sums = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%zero : f32) outs(%sums : memref<2x2xf32>)
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%sums : memref<2x2xf32>)
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%sums : memref<2x2xf32>) outs(%out : memref<2x2xcomplex<f32>>) {
  ^bb0(%in: f32, %old: complex<f32>):
    %0 = linalg.index 1 : index
    %1 = arith.index_cast %0 : index to i32
    %2 = arith.sitofp %1 : i32 to f32
    %3 = complex.create %in, %2 : complex<f32>
    linalg.yield %3 : complex<f32>
  }
  memref.dealloc %sums : memref<2x2xf32>
  return
}
// CHECK-LABEL: func @complex_epilogue(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[OUT:[a-z0-9]+]]:
// CHECK-COUNT-2:   memref.store %{{.+}}, %[[OUT]][%{{.+}}, %{{.+}}]

// -----
// The sum may start at -0.0, so its registers do too, and the left factor is padded with it.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @negative_zeros(%a: memref<2x3xf32> {bufferization.writable = false},
    %b: memref<3x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>) {
  linalg.matmul {lowering_config = #fma} ins(%a, %b : memref<2x3xf32>, memref<3x2xf32>) outs(%out : memref<2x2xf32>)
  return
}
// CHECK-LABEL: func @negative_zeros(
//       CHECK:   %[[FILLER:.+]] = arith.constant dense<-0.000000e+00> : vector<1x4xf32>
//       CHECK:   scf.for %{{.+}} = %c0{{(_[0-9]+)?}} to %c1{{(_[0-9]+)?}} step %c1{{(_[0-9]+)?}} iter_args(%{{.+}} = %[[FILLER]]) -> (vector<1x4xf32>) {
//       CHECK:   %[[FILLER2:.+]] = arith.constant dense<-0.000000e+00> : vector<1xf32>
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %{{.+}}, %{{.+}}, %[[FILLER2]] : vector<1xf32>
//  CHECK-NEXT:   vector.transfer_write %[[SELECT]], %{{.+}}[%{{.+}}, %{{.+}}] {{.*}}vector<1xf32>
//   CHECK-NOT:   arith.select

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @no_tail_to_pad(%out: memref<2x2xf32>, %a: memref<2x4xf32> {bufferization.writable = false},
    %b: memref<4x2xf32> {bufferization.writable = false}) {
  %start = arith.constant -0.0 : f32
  linalg.fill ins(%start : f32) outs(%out : memref<2x2xf32>)
  linalg.matmul {lowering_config = #fma} ins(%a, %b : memref<2x4xf32>, memref<4x2xf32>) outs(%out : memref<2x2xf32>)
  return
}
// CHECK-LABEL: func @no_tail_to_pad(
//       CHECK:   %[[START:.+]] = arith.constant dense<-0.0{{.*}} : vector<1x4xf32>
//       CHECK:   iter_args(%{{.+}} = %[[START]])
//   CHECK-NOT:   arith.select

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @sums_start_at_one(%out: memref<1x1xf32>, %a: memref<1x1xf32> {bufferization.writable = false}) {
  %one = arith.constant 1.0 : f32
  linalg.fill ins(%one : f32) outs(%out : memref<1x1xf32>)
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<1x1xf32>, memref<1x1xf32>) outs(%out : memref<1x1xf32>)
  return
}
// CHECK-LABEL: func @sums_start_at_one(
//   CHECK-NOT:   {{dense<-0|arith.select}}
//       CHECK:   return

// -----
// Sums from zero are stored as they are.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @sums_start_at_zero(%out: memref<1x1xf32>, %a: memref<1x1xf32> {bufferization.writable = false}) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%out : memref<1x1xf32>)
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<1x1xf32>, memref<1x1xf32>) outs(%out : memref<1x1xf32>)
  return
}
// CHECK-LABEL: func @sums_start_at_zero(
//   CHECK-NOT:   {{dense<-0|arith.select|arith.addf}}
//       CHECK:   return

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @integers_have_one_zero(%a: memref<1x1xi32> {bufferization.writable = false}, %out: memref<1x1xi32>) {
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<1x1xi32>, memref<1x1xi32>) outs(%out : memref<1x1xi32>)
  return
}
// CHECK-LABEL: func @integers_have_one_zero(
//   CHECK-NOT:   arith.select
//       CHECK:   return

// -----
// A run might cross the end of a row of unknown length.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @computed_factor_of_unknown_depth(%a: memref<1x?xi8> {bufferization.writable = false},
    %b: memref<?x1xf32> {bufferization.writable = false}, %out: memref<1x1xf32>) {
  linalg.matmul {lowering_config = #fma} ins(%a, %b : memref<1x?xi8>, memref<?x1xf32>) outs(%out : memref<1x1xf32>)
  return
}
// CHECK-LABEL: func @computed_factor_of_unknown_depth(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]:
//       CHECK:   memref.load %[[A]][%{{.+}}, %{{.+}}]

// -----
// Two rows share their elements, which leaves each row a run. The bias is every second element.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @other_axes_are_not_linear(%a: memref<1x4xf32> {bufferization.writable = false, llvm.align = 16},
    %b: memref<4x2xf32> {bufferization.writable = false}, %out: memref<2x2xf32>,
    %bias: memref<3xf32> {bufferization.writable = false}) {
  linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m floordiv 2, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #fma}
      ins(%a, %b : memref<1x4xf32>, memref<4x2xf32>) outs(%out : memref<2x2xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    %1 = arith.addf %old, %0 : f32
    linalg.yield %1 : f32
  }
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j * 2)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%out, %bias : memref<2x2xf32>, memref<3xf32>) outs(%out : memref<2x2xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.addf %in0, %in1 : f32
    linalg.yield %0 : f32
  }
  return
}
// CHECK-LABEL: func @other_axes_are_not_linear(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %{{[a-z0-9]+}}: {{[^%]+}}, %{{[a-z0-9]+}}: {{[^%]+}}, %[[BIAS:[a-z0-9]+]]:
//       CHECK:   vector.transfer_read %[[A]][%{{.+}}, %{{.+}}], %{{.+}} {{.*}}vector<4xf32>
// CHECK-COUNT-2:   memref.load %[[BIAS]][%{{.+}}]

// -----
// Only the last loop of the depth, and of the columns, has runs.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 4], warp_tile = [4, 32], stages = 1}>
func.func @pairs_in_several_loops(%a: memref<1x2x2xf32> {bufferization.writable = false, llvm.align = 16},
    %b: memref<2x2x2x2xf32> {bufferization.writable = false, llvm.align = 16}, %out: memref<1x2x2xf32>) {
  linalg.contract indexing_maps = [affine_map<(m, n, l, i, j) -> (m, i, j)>, affine_map<(m, n, l, i, j) -> (i, j, n, l)>, affine_map<(m, n, l, i, j) -> (m, n, l)>]
      {lowering_config = #fma} ins(%a, %b : memref<1x2x2xf32>, memref<2x2x2x2xf32>) outs(%out : memref<1x2x2xf32>)
  return
}
// CHECK-LABEL: func @pairs_in_several_loops(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: {{[^%]+}}, %[[B:[a-z0-9]+]]: {{[^%]+}}, %[[OUT:[a-z0-9]+]]:
//       CHECK:   vector.transfer_read %[[A]][%{{.+}}, %{{.+}}, %c0{{(_[0-9]+)?}}], %{{.+}} {{.*}}vector<2xf32>
// CHECK-COUNT-2:   vector.transfer_read %[[B]][%{{.+}}, %{{.+}}, %{{.+}}, %c0{{(_[0-9]+)?}}], %{{.+}} {{.*}}vector<2xf32>
//       CHECK:   vector.transfer_read %[[OUT]][%{{.+}}, %{{.+}}, %c0{{(_[0-9]+)?}}], %{{.+}} {{.*}}vector<2xf32>
//       CHECK:   vector.transfer_write %{{.+}}, %[[OUT]][%{{.+}}, %{{.+}}, %c0{{(_[0-9]+)?}}] {{.*}}vector<2xf32>
