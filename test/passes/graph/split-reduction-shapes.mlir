// RUN: tensorc-opt --split-input-file --split-reduction=part-size=256 %s | filecheck %s

// Tasks that shared out 32 columns would each read a thin strip, so they share out bands of rows.
func.func @tall(%x: tensor<256x32xf32>, %init: tensor<32xf32>) -> tensor<32xf32> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<256x32xf32>) outs(%init : tensor<32xf32>) dimensions = [0]
  return %r : tensor<32xf32>
}
// CHECK-LABEL: func @tall(
//  CHECK-NEXT:   tensor.expand_shape {{.+}} into tensor<4x64x32xf32>

// -----
// The first has columns enough for long runs, and the second's tasks take whole rows.
func.func @keeps(%x: tensor<256x256xf32>, %y: tensor<32x256xf32>, %wide: tensor<256xf32>, %init: tensor<32xf32>) -> (tensor<256xf32>, tensor<32xf32>) {
  // expected-decline {{the parallel loops may be work enough}}
  %columns = linalg.reduce { arith.addf } ins(%x : tensor<256x256xf32>) outs(%wide : tensor<256xf32>) dimensions = [0]
  // expected-decline {{the parallel loops may be work enough}}
  %rows = linalg.reduce { arith.addf } ins(%y : tensor<32x256xf32>) outs(%init : tensor<32xf32>) dimensions = [1]
  return %columns, %rows : tensor<256xf32>, tensor<32xf32>
}
// CHECK-LABEL: func @keeps(
//  CHECK-NEXT:   linalg.reduce
//  CHECK-NEXT:   linalg.reduce
//  CHECK-NEXT:   return
