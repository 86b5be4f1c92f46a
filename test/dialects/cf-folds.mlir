// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

func.func @assertion_that_holds() {
  %true = arith.constant true
  cf.assert %true, "never shown"
  return
}
// CHECK-LABEL: func @assertion_that_holds(
//  CHECK-NEXT:   return

// -----
func.func @keeps_assertion_that_fails() {
  %false = arith.constant false
  cf.assert %false, "always shown"
  return
}
// CHECK-LABEL: func @keeps_assertion_that_fails(
//       CHECK:   cf.assert
