// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

#row = affine_map<(i) -> (i)>

// The squares of the last divisor's parts overflow f32.
func.func @quotients_and_powers() {
  %z = util.unfoldable_constant dense<[(-5.0, 10.0), (2.0, 0.0), (3.0e30, 4.0e30)]> : tensor<3xcomplex<f32>>
  %w = util.unfoldable_constant dense<[(1.0, 2.0), (1.0, -1.0), (0.0, 1.0e30)]> : tensor<3xcomplex<f32>>
  %init = tensor.empty() : tensor<3xf32>
  %r:3 = linalg.generic {indexing_maps = [#row, #row, #row, #row, #row], iterator_types = ["parallel"]}
      ins(%z, %w : tensor<3xcomplex<f32>>, tensor<3xcomplex<f32>>)
      outs(%init, %init, %init : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  ^bb0(%a: complex<f32>, %b: complex<f32>, %o0: f32, %o1: f32, %o2: f32):
    %three = arith.constant 3 : i32
    %quotient = complex.div %a, %b : complex<f32>
    %cube = complex.powi %quotient, %three : complex<f32>, i32
    %bits = complex.bitcast %cube : complex<f32> to i64
    %same = complex.bitcast %bits : i64 to complex<f32>
    %re = complex.re %same : complex<f32>
    %im = complex.im %same : complex<f32>
    %abs = complex.abs %quotient : complex<f32>
    linalg.yield %re, %im, %abs : f32, f32, f32
  } -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
  check.expect_almost_eq_const(%r#0, dense<[-117.0, -2.0, -44.0]> : tensor<3xf32>) : tensor<3xf32>
  check.expect_almost_eq_const(%r#1, dense<[44.0, 2.0, -117.0]> : tensor<3xf32>) : tensor<3xf32>
  check.expect_almost_eq_const(%r#2, dense<[5.0, 1.4142136, 5.0]> : tensor<3xf32>) : tensor<3xf32>
  return
}
