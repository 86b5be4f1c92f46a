// RUN: tensorc-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics \
// RUN:   -canonicalize=test-convergence -cse | filecheck %s
// RUN: not tensorc-opt %s 2>&1 | filecheck %s --check-prefix=STRICT

// STRICT: error: the op 'demo.source' is unknown or not supported

// Unknown ops are neither merged nor erased, while the ops around and inside them are rewritten.
func.func @opaque(%x: i32) {
  %first = "demo.source"() {seed = 1 : i32} : () -> i32
  %second = "demo.source"() {seed = 1 : i32} : () -> i32
  "demo.scope"(%first) ({
    %zero = arith.subi %x, %x : i32
    "demo.sink"(%zero) : (i32) -> ()
  }) : (i32) -> ()
  return
}
// CHECK-LABEL: func @opaque(
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[FIRST:.+]] = "demo.source"() {seed = 1 : i32} : () -> i32
//  CHECK-NEXT:   "demo.source"()
//  CHECK-NEXT:   "demo.scope"(%[[FIRST]]) ({
//  CHECK-NEXT:     "demo.sink"(%[[ZERO]]) : (i32) -> ()

// -----
// So is an unknown op of a known dialect.
func.func @known_dialect(%x: i32) {
  %sum = "arith.adi"(%x, %x) : (i32, i32) -> i32
  return
}
// CHECK-LABEL: func @known_dialect(
//  CHECK-NEXT:   "arith.adi"(
