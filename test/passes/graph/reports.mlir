// RUN: tensorc-opt --record-target=cpu=x86-64-v3 --generalize-named-ops=keep-fills --share-weights --move-channels-last \
// RUN:   --lay-out-rows --collapse-dimensions --pack-constants --evaluate-constants --mlir-pass-statistics \
// RUN:   --explain=share-weights,move-channels-last,lay-out-rows,pack-constants,evaluate-constants %s 2>&1 \
// RUN:   | grep -e remark -e '(S)' | filecheck %s

// What the passes that choose layouts tell of their decisions.
func.func @tied_weights(%x: tensor<2x2xi32>, %i: index) -> (tensor<2x2xi32>, i32) {
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %empty = tensor.empty() : tensor<2x2xi32>
  %turned = linalg.transpose ins(%w : tensor<2x2xi32>) outs(%empty : tensor<2x2xi32>) permutation = [1, 0]
  %r = linalg.matmul ins(%x, %turned : tensor<2x2xi32>, tensor<2x2xi32>) outs(%x : tensor<2x2xi32>) -> tensor<2x2xi32>
  %element = tensor.extract %w[%i, %i] : tensor<2x2xi32>
  return %r, %element : tensor<2x2xi32>, i32
}

func.func @convolution(%x: tensor<1x2x3xi32>, %w: tensor<8x2x2xi32>, %i: index) -> i32 {
  %zero = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<1x8x2xi32>
  %zeros = linalg.fill ins(%zero : i32) outs(%empty : tensor<1x8x2xi32>) -> tensor<1x8x2xi32>
  %r = linalg.conv_1d_ncw_fcw ins(%x, %w : tensor<1x2x3xi32>, tensor<8x2x2xi32>) outs(%zeros : tensor<1x8x2xi32>) -> tensor<1x8x2xi32>
  %element = tensor.extract %r[%i, %i, %i] : tensor<1x8x2xi32>
  return %element : i32
}

func.func @heads(%x: tensor<2x3x2xi32>, %init: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %w = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>
  %empty = tensor.empty() : tensor<2x3x2xi32>
  %squares = linalg.mul ins(%x, %x : tensor<2x3x2xi32>, tensor<2x3x2xi32>) outs(%empty : tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
  %r = linalg.contract indexing_maps = [affine_map<(s, n, h, d) -> (h, s, d)>, affine_map<(s, n, h, d) -> (h, d, n)>, affine_map<(s, n, h, d) -> (s, n)>]
      ins(%squares, %w : tensor<2x3x2xi32>, tensor<2x2x2xi32>) outs(%init : tensor<3x2xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

func.func @wide_product(%x: tensor<16x2xf32>, %init: tensor<16x32xf32>) -> tensor<16x32xf32> {
  %w = arith.constant dense<2.0> : tensor<2x32xf32>
  %r = linalg.matmul ins(%x, %w : tensor<16x2xf32>, tensor<2x32xf32>) outs(%init : tensor<16x32xf32>) -> tensor<16x32xf32>
  return %r : tensor<16x32xf32>
}

func.func @elementwise(%x: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %r = linalg.mul ins(%x, %x : tensor<2x3x4xi32>, tensor<2x3x4xi32>) outs(%x : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %r : tensor<2x3x4xi32>
}

// Nothing is told of an input and an epilogue that are in order, though neither could be reordered.
func.func @in_order(%x: tensor<2x2xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %w = arith.constant dense<[[5, 6], [7, 8]]> : tensor<2x2xi32>
  %r = linalg.matmul ins(%x, %w : tensor<2x2xi32>, tensor<2x2xi32>) outs(%x : tensor<2x2xi32>) -> tensor<2x2xi32>
  %squares = linalg.square ins(%r : tensor<2x2xi32>) outs(%x : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %squares, %x : tensor<2x2xi32>, tensor<2x2xi32>
}

// Nor of channels that are last already.
func.func @channels_last(%x: tensor<1x3x2xi32>, %w: tensor<2x2x8xi32>, %init: tensor<1x2x8xi32>) -> tensor<1x2x8xi32> {
  %r = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x3x2xi32>, tensor<2x2x8xi32>) outs(%init : tensor<1x2x8xi32>) -> tensor<1x2x8xi32>
  return %r : tensor<1x2x8xi32>
}

// Nor of a shared constant that no product reads, and whose copy keeps only the last element of each row.
func.func @no_product(%x: tensor<3xi32>) -> (tensor<3xi32>, tensor<3x2xi32>) {
  %table = arith.constant dense<[[9, 8], [7, 6], [5, 4]]> : tensor<3x2xi32>
  %last = linalg.reduce ins(%table : tensor<3x2xi32>) outs(%x : tensor<3xi32>) dimensions = [1] (%element: i32, %old: i32) {
    linalg.yield %element : i32
  }
  return %last, %table : tensor<3xi32>, tensor<3x2xi32>
}

//      CHECK: :10:13: remark: 'linalg.generic' left to its users' maps: the op at line 11 reads the weight itself
// CHECK-NEXT: :20:8: remark: 'linalg.generic' laid out with its channels last: its axes are now in the order [0, 2, 1]
// CHECK-NEXT: :28:14: remark: 'linalg.generic' laid out as rows: its axes are now in the order [1, 0, 2]
// CHECK-NEXT: :11:8: remark: 'linalg.generic' given packed weights: they are now a tensor<1x2x8xi32>
// CHECK-NEXT: :29:8: remark: 'linalg.generic' not given packed weights
// CHECK-NEXT: :36:8: remark: 'linalg.generic' given packed weights: they are now a tensor<2x2x16xf32>
// CHECK-NEXT: :48:8: remark: 'linalg.generic' not given packed weights
// CHECK-NEXT: :11:8: remark: 'linalg.generic' evaluated at compile time: it gives a constant tensor<1x2x8xi32>
// CHECK-NEXT: :20:8: remark: 'linalg.fill' not evaluated at compile time: its result is cheaper to compute than to store
// CHECK-NEXT: :20:8: remark: 'tensor.empty' not evaluated at compile time
// CHECK-NEXT: :28:14: remark: 'tensor.empty' not evaluated at compile time
// CHECK-NEXT: :36:8: remark: 'linalg.generic' evaluated at compile time: it gives a constant tensor<2x2x16xf32>
// CHECK-NEXT: (S) 1 tensors reordered
// CHECK-NEXT: (S) 1 tensors reordered
// CHECK-NEXT: (S) 2 loops merged
// CHECK-NEXT: (S) 2 constants stored
