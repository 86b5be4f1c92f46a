// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

func.func @bitcasts() {
  %bytes = util.unfoldable_constant dense<[0x21, 0x43, 0x80, 0x3F]> : tensor<4xi8>
  %nibbles = flow.tensor.bitcast %bytes : tensor<4xi8> -> tensor<2x4xi4>
  check.expect_eq_const(%nibbles, dense<[[1, 2, 3, 4], [0, 8, 15, 3]]> : tensor<2x4xi4>) : tensor<2x4xi4>
  %word = flow.tensor.bitcast %nibbles : tensor<2x4xi4> -> tensor<i32>
  check.expect_eq_const(%word, dense<0x3F804321> : tensor<i32>) : tensor<i32>
  %parts = util.unfoldable_constant dense<[1.0, -2.0]> : tensor<2xf32>
  %number = flow.tensor.bitcast %parts : tensor<2xf32> -> tensor<1xcomplex<f32>>
  check.expect_eq_const(%number, dense<(1.0, -2.0)> : tensor<1xcomplex<f32>>) : tensor<1xcomplex<f32>>
  %halves = flow.tensor.bitcast %number : tensor<1xcomplex<f32>> -> tensor<4xbf16>
  check.expect_eq_const(%halves, dense<[0.0, 1.0, 0.0, -2.0]> : tensor<4xbf16>) : tensor<4xbf16>
  return
}

func.func @flow_accesses() {
  %c1 = util.unfoldable_constant 1 : index
  %c2 = util.unfoldable_constant 2 : index
  %t = util.unfoldable_constant dense<[10, 11, 12, 13]> : tensor<4xi32>
  %part = flow.tensor.slice %t[%c2 for %c2] : tensor<4xi32> -> tensor<?xi32>{%c2}
  %moved = flow.tensor.update %part, %t[%c1] : tensor<?xi32>{%c2} -> %t as tensor<4xi32>
  %x = flow.tensor.load %t[%c1] : tensor<4xi32>
  %stored = flow.tensor.store %x, %moved[%c2] : tensor<4xi32>
  %square = flow.tensor.reshape %stored : tensor<4xi32> -> tensor<2x2xi32>
  check.expect_eq_const(%square, dense<[[10, 12], [11, 13]]> : tensor<2x2xi32>) : tensor<2x2xi32>
  return
}

func.func @padding_that_crops_and_computes() {
  %low = util.unfoldable_constant -2 : index
  %far = util.unfoldable_constant -5 : index
  %t = util.unfoldable_constant dense<[70, 80, 90]> : tensor<3xi32>
  %0 = tensor.pad %t low[%low] high[2] {
  ^bb0(%i: index):
    %x = arith.index_cast %i : index to i32
    tensor.yield %x : i32
  } : tensor<3xi32> to tensor<3xi32>
  check.expect_eq_const(%0, dense<[90, 1, 2]> : tensor<3xi32>) : tensor<3xi32>
  %seven = arith.constant 7 : i32
  %1 = tensor.pad %t low[%far] high[4] {
  ^bb0(%i: index):
    tensor.yield %seven : i32
  } : tensor<3xi32> to tensor<2xi32>
  check.expect_eq_const(%1, dense<7> : tensor<2xi32>) : tensor<2xi32>
  return
}

func.func @reshape_to_run_time_sizes() {
  %t = flow.tensor.dynamic_constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32> -> tensor<?x?xi32>
  %shape = util.unfoldable_constant dense<[3, 2]> : tensor<2xi32>
  %0 = tensor.reshape %t(%shape) : (tensor<?x?xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  %expected = flow.tensor.dynamic_constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32> -> tensor<?x?xi32>
  check.expect_eq(%0, %expected) : tensor<?x?xi32>
  return
}

// No point of the loops runs, so the window that would reach outside is never read.
func.func @empty_loops_raise_no_alarm() {
  %short = flow.tensor.dynamic_constant dense<1> : tensor<1xi32> -> tensor<?xi32>
  %none = flow.tensor.dynamic_constant dense<> : tensor<0xi32> -> tensor<?xi32>
  %init = util.unfoldable_constant dense<4> : tensor<3xi32>
  %0 = linalg.conv_1d ins(%short, %none : tensor<?xi32>, tensor<?xi32>) outs(%init : tensor<3xi32>) -> tensor<3xi32>
  check.expect_eq_const(%0, dense<4> : tensor<3xi32>) : tensor<3xi32>
  return
}

func.func @special_values_are_close_to_themselves() {
  %t = util.unfoldable_constant dense<[0x7FC00000, 0x7F800000, 100.0]> : tensor<3xf32>
  check.expect_almost_eq_const(%t, dense<[0x7FC00000, 0x7F800000, 101.0]> : tensor<3xf32>, atol 0.0, rtol 0.01) : tensor<3xf32>
  return
}
