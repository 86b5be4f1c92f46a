// RUN: tensorc-opt --split-input-file --insert-runtime-checks %s | filecheck %s

// Selects that the prover sees through, where no pass has folded them.

// The operand that is never picked may be anything.
func.func @decided_selects(%t: tensor<4xi8>, %any: index) {
  %c3 = arith.constant 3 : index
  %low = arith.andi %any, %c3 : index
  %always = arith.cmpi sle, %low, %c3 : index
  %never = arith.cmpi sgt, %low, %c3 : index
  %first = arith.select %always, %low, %any : index
  %at_first = tensor.extract %t[%first] : tensor<4xi8>
  %second = arith.select %never, %any, %low : index
  %at_second = tensor.extract %t[%second] : tensor<4xi8>
  %third = arith.select %always, %any, %low : index
  %at_third = tensor.extract %t[%third] : tensor<4xi8>
  return
}
// CHECK-LABEL: func @decided_selects(
//   CHECK-NOT:   cf.assert
//       CHECK:   = tensor.extract
//   CHECK-NOT:   cf.assert
//       CHECK:   = tensor.extract
//       CHECK:   cf.assert
//  CHECK-NEXT:   = tensor.extract

// -----
func.func @constant_condition(%t: tensor<4xi8>, %any: index) {
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %first = arith.select %true, %c3, %any : index
  %at_first = tensor.extract %t[%first] : tensor<4xi8>
  %second = arith.select %true, %any, %c3 : index
  %at_second = tensor.extract %t[%second] : tensor<4xi8>
  return
}
// CHECK-LABEL: func @constant_condition(
//   CHECK-NOT:   cf.assert
//       CHECK:   = tensor.extract
//       CHECK:   cf.assert
//  CHECK-NEXT:   = tensor.extract

// -----
// It is always 3, though the other operand is not bounded.
func.func @select_between_equals(%t: tensor<4xi8>, %any: index) {
  %c3 = arith.constant 3 : index
  %is_three = arith.cmpi eq, %any, %c3 : index
  %three = arith.select %is_three, %any, %c3 : index
  %at_three = tensor.extract %t[%three] : tensor<4xi8>
  return
}
// CHECK-LABEL: func @select_between_equals(
//   CHECK-NOT:   cf.assert
//       CHECK:   = tensor.extract
