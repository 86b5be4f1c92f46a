// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// The expected values come from NumPy.

// No init here is the identity, so each must count exactly once.
func.func @along_each_axis() {
  %x = util.unfoldable_constant dense<[[33, 25, 43, 20, -40, 5, -8, 30, -35, -4, 32, 12, -47, 31, -14, 17, 15, 14, -9, -10, -40, 5, -21, -11, -34, 24, 42, -12, -8, -4, -43, 25, 38, 0, -44, -17, -35],
      [32, 30, -12, -13, 34, -42, 28, 46, -6, 25, 21, 39, -47, 20, -12, 35, 36, -22, 7, -1, 5, 33, 16, 25, 17, -25, 8, -13, -8, -39, -32, -16, -21, 13, -21, -26, -7],
      [6, 49, 1, -15, -18, -6, 42, -13, -26, 8, 27, 44, -22, 38, 35, -13, -17, -24, -19, 38, -19, -1, 43, 18, -37, -43, -28, 36, -28, -19, 4, -1, -43, -31, 49, -8, -23],
      [32, -4, 32, -35, -3, 31, 26, 17, -5, 32, -13, 15, 4, -20, -30, 3, -19, 1, 20, 30, 27, 1, -45, -32, 23, 9, 31, -1, -6, -26, -44, -36, 18, 7, -26, -14, 14],
      [-12, -13, -23, 13, 39, -25, -21, -3, -31, 2, 38, 13, -34, -30, -43, 46, -16, -22, 35, -20, -27, -25, -11, -44, 14, -8, 47, 27, -12, 20, 30, -31, -35, -37, -46, -18, 29]]> : tensor<5x37xi32>
  %low_value = arith.constant -40 : i32
  %low_empty = tensor.empty() : tensor<5xi32>
  %low = linalg.fill ins(%low_value : i32) outs(%low_empty : tensor<5xi32>) -> tensor<5xi32>
  %rows = linalg.reduce { arith.maxsi } ins(%x : tensor<5x37xi32>) outs(%low : tensor<5xi32>) dimensions = [1]
  check.expect_eq_const(%rows, dense<[43, 46, 49, 32, 47]> : tensor<5xi32>) : tensor<5xi32>
  %twos_value = arith.constant 2 : i32
  %twos_empty = tensor.empty() : tensor<37xi32>
  %twos = linalg.fill ins(%twos_value : i32) outs(%twos_empty : tensor<37xi32>) -> tensor<37xi32>
  %columns = linalg.reduce { arith.addi } ins(%x : tensor<5x37xi32>) outs(%twos : tensor<37xi32>) dimensions = [0]
  check.expect_eq_const(%columns, dense<[93, 89, 43, -28, 14, -35, 69, 79, -101, 65, 107, 125, -144, 41, -62, 90, 1, -51, 36, 39, -52, 15, -16, -42, -15, -41, 102, 39, -60, -66, -83, -57, -41, -46, -86, -81, -20]> : tensor<37xi32>) : tensor<37xi32>
  %five_value = arith.constant 5 : i32
  %five_empty = tensor.empty() : tensor<i32>
  %five = linalg.fill ins(%five_value : i32) outs(%five_empty : tensor<i32>) -> tensor<i32>
  %all = linalg.reduce { arith.xori } ins(%x : tensor<5x37xi32>) outs(%five : tensor<i32>) dimensions = [0, 1]
  check.expect_eq_const(%all, dense<57> : tensor<i32>) : tensor<i32>
  return
}

// The body is no known combiner, so each row is reduced in order.
func.func @order_matters() {
  %x = util.unfoldable_constant dense<[[6, 3, 4, 6, 8, 2, 5], [5, 5, 7, 6, 3, 6, 0], [3, 1, 2, 8, 3, 0, 4], [0, 1, 3, 3, 2, 5, 4],
      [1, 7, 1, 3, 1, 8, 2], [7, 8, 1, 0, 0, 1, 3]]> : tensor<6x7xi32>
  %ones_value = arith.constant 1 : i32
  %ones_empty = tensor.empty() : tensor<6xi32>
  %ones = linalg.fill ins(%ones_value : i32) outs(%ones_empty : tensor<6xi32>) -> tensor<6xi32>
  %three = arith.constant 3 : i32
  %r = linalg.reduce ins(%x : tensor<6x7xi32>) outs(%ones : tensor<6xi32>) dimensions = [1] (%digit: i32, %total: i32) {
    %shifted = arith.muli %total, %three : i32
    %next = arith.addi %shifted, %digit : i32
    linalg.yield %next : i32
  }
  check.expect_eq_const(%r, dense<[7859, 7821, 5026, 2791, 4814, 9321]> : tensor<6xi32>) : tensor<6xi32>
  return
}

// Lanes past the end of a row reach neither the maximum nor the sum.
func.func @dynamic_softmax() {
  %x = flow.tensor.dynamic_constant dense<[[-11.0, -6.0, -9.0, -7.0, -12.0, -12.0, -9.0, -11.0, -11.0, -12.0, -11.0, -7.0, -7.0],
      [-9.0, -11.0, -9.0, -8.0, -11.0, -10.0, -7.0, -10.0, -9.0, -7.0, -8.0, -11.0, -8.0],
      [-6.0, -11.0, -6.0, -8.0, -8.0, -10.0, -12.0, -12.0, -8.0, -6.0, -8.0, -10.0, -7.0],
      [-6.0, -11.0, -12.0, -6.0, -12.0, -6.0, -11.0, -12.0, -11.0, -10.0, -10.0, -12.0, -7.0]]> : tensor<4x13xf32> -> tensor<?x?xf32>
  %softmax = linalg.softmax dimension(1) ins(%x : tensor<?x?xf32>) outs(%x : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = tensor.cast %softmax : tensor<?x?xf32> to tensor<4x13xf32>
  check.expect_almost_eq_const(%r, dense<[[0.003011238, 0.4469073, 0.02225021, 0.164408, 0.001107772, 0.001107772, 0.02225021, 0.003011238, 0.003011238, 0.001107772, 0.003011238, 0.164408, 0.164408],
      [0.03693482, 0.004998584, 0.03693482, 0.1003992, 0.004998584, 0.01358756, 0.2729135, 0.01358756, 0.03693482, 0.2729135, 0.1003992, 0.004998584, 0.1003992],
      [0.2526818, 0.001702556, 0.2526818, 0.03419676, 0.03419676, 0.004628028, 0.0006263355, 0.0006263355, 0.03419676, 0.2526818, 0.03419676, 0.004628028, 0.09295642],
      [0.2911514, 0.001961762, 0.000721692, 0.2911514, 0.000721692, 0.2911514, 0.001961762, 0.000721692, 0.001961762, 0.005332624, 0.005332624, 0.000721692, 0.1071086]]> : tensor<4x13xf32>) : tensor<4x13xf32>
  return
}

// Whole blocks are shuffled, and so are the partial ones at both edges.
func.func @transpose() {
  %x = util.unfoldable_constant dense<[[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10], [11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21],
      [22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32], [33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43],
      [44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54], [55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65],
      [66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76], [77, 78, 79, 80, 81, 82, 83, 84, 85, 86, 87],
      [88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98]]> : tensor<9x11xi32>
  %empty = tensor.empty() : tensor<11x9xi32>
  %r = linalg.transpose ins(%x : tensor<9x11xi32>) outs(%empty : tensor<11x9xi32>) permutation = [1, 0]
  check.expect_eq_const(%r, dense<[[0, 11, 22, 33, 44, 55, 66, 77, 88], [1, 12, 23, 34, 45, 56, 67, 78, 89], [2, 13, 24, 35, 46, 57, 68, 79, 90],
      [3, 14, 25, 36, 47, 58, 69, 80, 91], [4, 15, 26, 37, 48, 59, 70, 81, 92], [5, 16, 27, 38, 49, 60, 71, 82, 93],
      [6, 17, 28, 39, 50, 61, 72, 83, 94], [7, 18, 29, 40, 51, 62, 73, 84, 95], [8, 19, 30, 41, 52, 63, 74, 85, 96],
      [9, 20, 31, 42, 53, 64, 75, 86, 97], [10, 21, 32, 43, 54, 65, 76, 87, 98]]> : tensor<11x9xi32>) : tensor<11x9xi32>
  return
}
