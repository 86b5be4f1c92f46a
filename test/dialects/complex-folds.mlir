// RUN: tensorc-opt --split-input-file --canonicalize %s | filecheck %s

func.func @parts_of_create(%x: f32, %y: f32) -> (f32, f32) {
  %z = complex.create %x, %y : complex<f32>
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  return %im, %re : f32, f32
}
// CHECK-LABEL: func @parts_of_create(
//  CHECK-SAME:     %[[X:.+]]: f32, %[[Y:.+]]: f32
//  CHECK-NEXT:   return %[[Y]], %[[X]]

// -----
func.func @part_of_constant() -> f32 {
  %z = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %im = complex.im %z : complex<f32>
  return %im : f32
}
// CHECK-LABEL: func @part_of_constant(
//  CHECK-NEXT:   %[[TWO:.+]] = arith.constant 2.000000e+00 : f32
//  CHECK-NEXT:   return %[[TWO]]

// -----
// Only the parts in their own order make the number again.
func.func @create_of_parts(%z: complex<f32>) -> (complex<f32>, complex<f32>) {
  %same = complex.bitcast %z : complex<f32> to complex<f32>
  %re = complex.re %same : complex<f32>
  %im = complex.im %z : complex<f32>
  %again = complex.create %re, %im : complex<f32>
  %swapped = complex.create %im, %re : complex<f32>
  return %again, %swapped : complex<f32>, complex<f32>
}
// CHECK-LABEL: func @create_of_parts(
//  CHECK-SAME:     %[[Z:.+]]: complex<f32>)
//       CHECK:   %[[SWAPPED:.+]] = complex.create
//  CHECK-NEXT:   return %[[Z]], %[[SWAPPED]]
