// RUN: tensorc-opt --split-input-file --split-products %s | filecheck %s

func.func @splits(%a: tensor<8x512xi8>, %b: tensor<512x8xi32>, %c: tensor<8x8xi32>) -> tensor<8x8xi32> {
  %m = linalg.matmul ins(%a, %b : tensor<8x512xi8>, tensor<512x8xi32>) outs(%c : tensor<8x8xi32>) -> tensor<8x8xi32>
  return %m : tensor<8x8xi32>
}
// CHECK-LABEL: func @splits(
//       CHECK:   %[[PARTS:.+]] = linalg.generic {{.+}} : tensor<8x2x256xi8>, tensor<2x256x8xi32>) outs({{.+}} : tensor<2x8x8xi32>)
//       CHECK:   %[[SUM:.+]] = linalg.{{.+}} ins(%[[PARTS]] : tensor<2x8x8xi32>) outs(%arg2 :
//       CHECK:   return %[[SUM]]

// -----
func.func @keeps(%a: tensor<8x521xf32>, %b: tensor<521x8xf32>, %c: tensor<8x8xf32>, %x: tensor<8x?xf32>, %y: tensor<?x8xf32>,
    %p: tensor<2x8x512xf32>, %q: tensor<2x512x8xf32>, %r: tensor<2x8x8xf32>, %u: tensor<256x16xf32>, %v: tensor<16x256xf32>, %w: tensor<256x256xf32>) {
  // expected-decline {{its depth has no equal parts}}
  %prime = linalg.matmul ins(%a, %b : tensor<8x521xf32>, tensor<521x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  // expected-decline {{it has a schedule or a dynamic size}}
  %dynamic = linalg.matmul ins(%x, %y : tensor<8x?xf32>, tensor<?x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  // expected-decline {{it is a batch}}
  %batch = linalg.batch_matmul ins(%p, %q : tensor<2x8x512xf32>, tensor<2x512x8xf32>) outs(%r : tensor<2x8x8xf32>) -> tensor<2x8x8xf32>
  // expected-decline {{it has enough blocks}}
  %wide = linalg.matmul ins(%u, %v : tensor<256x16xf32>, tensor<16x256xf32>) outs(%w : tensor<256x256xf32>) -> tensor<256x256xf32>
  // expected-decline {{it is no product that is tiled in shared memory}}
  %small = linalg.matmul ins(%c, %c : tensor<8x8xf32>, tensor<8x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  %kept:5 = util.optimization_barrier %prime, %dynamic, %batch, %wide, %small : tensor<8x8xf32>, tensor<8x8xf32>, tensor<2x8x8xf32>, tensor<256x256xf32>, tensor<8x8xf32>
  return
}
//   CHECK-LABEL: func @keeps(
// CHECK-COUNT-5:   matmul ins(%arg
