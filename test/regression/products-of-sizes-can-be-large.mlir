// Every product of sizes used to count as at most 2^40, also one that no tensor has. So a comparison with it was
// folded, and an index that had wrapped went unchecked.

// RUN: tensorc-run %s --function=clamped --input=2097152xi8=0 --input=2097152xi8=0 --expected_output=index=2199023255552
// RUN: not tensorc-run %s --function=wrapped --input=2097153xi8=0 2>&1 | filecheck %s --check-prefix=WRAPPED
// RUN: not tensorc-run %s --function=collapsed --input=index=4294967296 2>&1 | filecheck %s --check-prefix=COLLAPSED
// RUN: not tensorc-run %s --function=empty --input=0x2097152x2097152xi8 2>&1 | filecheck %s --check-prefix=EMPTY

func.func @clamped(%x: tensor<?xi8>, %y: tensor<?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xi8>
  %m = tensor.dim %y, %c0 : tensor<?xi8>
  %least = affine.min affine_map<()[n, m] -> (n * m, 2199023255552)>()[%n, %m]
  return %least : index
}

// WRAPPED: error: 'tensor.extract' op
func.func @wrapped(%x: tensor<?xi8>) -> i8 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %table = util.unfoldable_constant dense<[1, 2, 3, 4]> : tensor<4xi8>
  %n = tensor.dim %x, %c0 : tensor<?xi8>
  %square = arith.muli %n, %n : index
  %cube = arith.muli %square, %n : index
  %place = arith.minsi %cube, %c3 : index
  %element = tensor.extract %table[%place] : tensor<4xi8>
  return %element : i8
}

// COLLAPSED: error: 'tensor.collapse_shape' op has impossibly large sizes
func.func @collapsed(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %square = tensor.empty(%n, %n) : tensor<?x?xi8>
  %flat = tensor.collapse_shape %square [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  %size = tensor.dim %flat, %c0 : tensor<?xi8>
  return %size : index
}

// EMPTY: error: argument 0 has impossibly large sizes
func.func @empty(%x: tensor<?x?x?xi8>) -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = tensor.dim %x, %c1 : tensor<?x?x?xi8>
  %m = tensor.dim %x, %c2 : tensor<?x?x?xi8>
  %least = affine.min affine_map<()[n, m] -> (n * m, 2199023255552)>()[%n, %m]
  return %least : index
}
