// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --verify-diagnostics --tile-products %s | filecheck %s

#mma = #iree_gpu.lowering_config<{instruction = "mma", block_tile = [16, 32, 32], warp_tile = [16, 16], stages = 2}>
func.func @warps(%a: memref<20x40xbf16> {bufferization.writable = false, llvm.align = 16},
    %b: memref<40x32xbf16> {bufferization.writable = false, llvm.align = 16}, %out: memref<20x32xf32>) {
  %zero = arith.constant 0.0 : f32
  %sums = memref.alloc() : memref<20x32xf32>
  linalg.fill ins(%zero : f32) outs(%sums : memref<20x32xf32>)
  linalg.matmul {lowering_config = #mma} ins(%a, %b : memref<20x40xbf16>, memref<40x32xbf16>) outs(%sums : memref<20x32xf32>)
  linalg.negf ins(%sums : memref<20x32xf32>) outs(%out : memref<20x32xf32>)
  memref.dealloc %sums : memref<20x32xf32>
  return
}
// CHECK-LABEL: func @warps(
//   CHECK-NOT:   {{memref.alloc|linalg}}
//       CHECK:   scf.forall (%{{.+}}) in (2)
//       CHECK:     %[[A:.+]] = memref.alloca() : memref<16x40xbf16, #gpu.address_space<workgroup>>
//       CHECK:     %[[B:.+]] = memref.alloca() : memref<32x40xbf16, #gpu.address_space<workgroup>>
//       CHECK:     %[[SUMS:.+]] = scf.for {{.+}} -> (vector<16x16xf32>)
//       CHECK:       vector.transfer_read %arg0{{.+}}, vector<8xbf16>
//       CHECK:       vector.transfer_write %{{.+}}, %[[A]]
//       CHECK:       vector.transfer_write %{{.+}}, %[[B]]
//       CHECK:       gpu.barrier
//       CHECK:       %[[RHS:.+]] = arith.extf {{.+}} to vector<16x16xf32>
//       CHECK:       %[[LHS:.+]] = arith.extf
//  CHECK-NEXT:       vector.contract {{.+}} %[[LHS]], %[[RHS]],
//       CHECK:       gpu.barrier
//       CHECK:     tensorc.stages = 2
//       CHECK:     vector.transfer_write %[[SUMS]]
//       CHECK:       arith.negf
//       CHECK:       vector.transfer_write %{{.+}}, %arg2
//   CHECK-NOT:   linalg

// -----
// The image is cast and padded as its tiles are copied.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [16, 32, 8], warp_tile = [16, 32], stages = 1}>
func.func @window(%x: memref<9x4xi8> {bufferization.writable = false}, %w: memref<3x4x5xi32> {bufferization.writable = false}, %out: memref<9x5xi32>) {
  %one = arith.constant 1 : i32
  %padded = memref.alloc() : memref<11x4xi32>
  linalg.fill ins(%one : i32) outs(%padded : memref<11x4xi32>)
  %inside = memref.subview %padded[1, 0] [9, 4] [1, 1] : memref<11x4xi32> to memref<9x4xi32, strided<[4, 1], offset: 4>>
  linalg.copy ins(%x : memref<9x4xi8>) outs(%inside : memref<9x4xi32, strided<[4, 1], offset: 4>>)
  linalg.generic {indexing_maps = [affine_map<(p, f, k, c) -> (p + k, c)>, affine_map<(p, f, k, c) -> (k, c, f)>, affine_map<(p, f, k, c) -> (p, f)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"], lowering_config = #fma}
      ins(%padded, %w : memref<11x4xi32>, memref<3x4x5xi32>) outs(%out : memref<9x5xi32>) {
  ^bb0(%a: i32, %b: i32, %sum: i32):
    %product = arith.muli %a, %b : i32
    %new = arith.addi %sum, %product : i32
    linalg.yield %new : i32
  }
  memref.dealloc %padded : memref<11x4xi32>
  return
}
// CHECK-LABEL: func @window(
//   CHECK-NOT:   {{memref.alloc|linalg}}
//       CHECK:   scf.forall
//       CHECK:     vector.transfer_read %arg0{{.+}}, vector<4xi8>
//       CHECK:     arith.extsi
//       CHECK:     gpu.barrier
//       CHECK:     arith.muli {{.+}} : vector<4xi32>

// -----
// The last op overwrites a factor, which other blocks may still need.
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 8], warp_tile = [4, 32], stages = 1}>
func.func @keeps_writer_of_factor(%a: memref<8x8xf32>) {
  %one = arith.constant 1.0 : f32
  %sums = memref.alloc() : memref<8x8xf32>
  linalg.fill ins(%one : f32) outs(%sums : memref<8x8xf32>)
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<8x8xf32>, memref<8x8xf32>) outs(%sums : memref<8x8xf32>)
  linalg.negf ins(%sums : memref<8x8xf32>) outs(%a : memref<8x8xf32>)
  memref.dealloc %sums : memref<8x8xf32>
  return
}
// CHECK-LABEL: func @keeps_writer_of_factor(
//       CHECK:   %[[SUMS:.+]] = memref.alloc()
//       CHECK:     vector.fma
//       CHECK:     vector.transfer_write %{{.+}}, %[[SUMS]]
//       CHECK:   <negf> ins(%[[SUMS]]

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma", block_tile = [4, 32, 8], warp_tile = [4, 32], stages = 1}>
func.func @keeps(%a: memref<8x8xf32>, %c: memref<8x8xf32>, %d: memref<8x8xf64>) {
  // expected-decline {{a factor may overlap its result}}
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<8x8xf32>, memref<8x8xf32>) outs(%c : memref<8x8xf32>)
  // expected-decline {{it sums in neither f32 nor i32}}
  linalg.matmul {lowering_config = #fma} ins(%a, %a : memref<8x8xf32>, memref<8x8xf32>) outs(%d : memref<8x8xf64>)
  return
}
//   CHECK-LABEL: func @keeps(
// CHECK-COUNT-2:   linalg.matmul
