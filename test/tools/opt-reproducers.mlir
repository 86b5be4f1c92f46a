// REQUIRES: long
// DEFINE: %{plugin} = --load-pass-plugin=%S/Inputs/failing_passes.py
// DEFINE: %{save} = --mlir-pass-pipeline-crash-reproducer=%t.mlir

// The file holds the IR from just before the pass, with its weights, and that pass alone with its options.
// RUN: rm -f %t.mlir %t.2.mlir
// RUN: not tensorc-opt %s %{plugin} %{save} --split-input-file --mlir-elide-elementsattrs-if-larger=1 \
// RUN:   --pass-pipeline='builtin.module(func.func(cse, fail{label="a {b} c"}, canonicalize))' 2>&1 | filecheck %s
// RUN: filecheck %s --input-file=%t.mlir --check-prefix=FILE
// RUN: filecheck %s --input-file=%t.2.mlir --check-prefix=SECOND
// RUN: not tensorc-opt %t.mlir %{plugin} --run-reproducer 2>&1 | filecheck %s --check-prefix=REPLAY
// RUN: not tensorc-opt %t.mlir --run-reproducer 2>&1 | filecheck %s --check-prefix=UNLOADED

// An error and invalid IR are failures too.
// RUN: not tensorc-opt %s %{plugin} %{save} --split-input-file --fail=how=error 2>&1 | filecheck %s --check-prefix=ERROR
// RUN: not tensorc-opt %s %{plugin} %{save} --split-input-file --fail=how=invalid --mlir-print-ir-after-failure 2>&1 \
// RUN:   | filecheck %s --check-prefix=INVALID

// So are spoilt use lists. No text shows them, so with a reproducer they are checked even without --verify-each.
// RUN: not tensorc-opt %s %{plugin} --split-input-file --fail=how=leak 2>&1 | filecheck %s --check-prefix=LEAK
// RUN: not tensorc-opt %s %{plugin} --split-input-file --fail=how=edit 2>&1 | filecheck %s --check-prefix=EDIT
// RUN: not tensorc-opt %s %{plugin} %{save} --split-input-file --fail=how=leak --canonicalize --verify-each=false 2>&1 \
// RUN:   | filecheck %s --check-prefix=LEAK
// RUN: not tensorc-opt %t.mlir %{plugin} --run-reproducer 2>&1 | filecheck %s --check-prefix=LEAK

// A command without the flag says how to get the file.
// RUN: not tensorc-run %t.2.mlir %{plugin} 2>&1 | filecheck %s --check-prefix=ELSEWHERE

func.func @good(%x: i32) -> i32 {
  return %x : i32
}
func.func @bad(%x: i32) -> (i32, tensor<2xi8>) {
  %weights = arith.constant dense_resource<weights> : tensor<2xi8>
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %sum = arith.addi %a, %b : i32
  return %sum, %weights : i32, tensor<2xi8>
}
{-# dialect_resources: { builtin: { weights: "0x010000000709" } } #-}

//      CHECK: tensorc-opt: internal error in the pass 'fail': KeyError: 'a {b} c'
//      CHECK:   at {{.+}}failing_passes.py:{{[0-9]+}}, in run: raise KeyError
// CHECK-NEXT: It arose in the plugin '{{.+}}failing_passes.py'
// CHECK-NEXT: reproducer generated at `{{.+}}.mlir`
//      CHECK: reproducer generated at `{{.+}}.2.mlir`

//      FILE: tensorc-opt --run-reproducer --load-pass-plugin={{.+}}failing_passes.py
//      FILE: func @good(
//      FILE: func @bad({{.+}} -> (i32, tensor<2xi8>) {
//      FILE:   %[[SQUARE:.+]] = arith.muli
// FILE-NEXT:   arith.addi %[[SQUARE]], %[[SQUARE]]
//      FILE: weights: "0x010000000709"
//      FILE: pipeline: "builtin.module(func.func(fail{label=\22a {b} c\22}))"

// REPLAY: KeyError: 'a {b} c'
// REPLAY: To get a file that reproduces it, run:
// REPLAY: tensorc-opt {{.+}} --mlir-pass-pipeline-crash-reproducer=crash.mlir

// UNLOADED: error: there is no pass 'fail'
// UNLOADED: note: if the pass is a plugin's, add --load-pass-plugin

// ERROR: error: 'func.func' op is refused
// ERROR: note: the pass 'fail' failed; reproducer generated at

// INVALID: IR Dump After FailPass Failed: fail{how=invalid}
// INVALID: "func.func"()
// INVALID: note: the pass 'fail' of the plugin '{{.+}}failing_passes.py' made this invalid IR

// LEAK: error: 'arith.constant' op result #0 has a 'func.return' among its users, which is not in the IR
// LEAK: note: the pass 'fail' of the plugin '{{.+}}failing_passes.py' made this invalid IR

// EDIT: error: 'func.return' op is not on record as a user of operand #0

// -----
func.func @bad_too(%x: i32) -> i32 {
  return %x : i32
}
// SECOND: func @bad_too(

// ELSEWHERE: tensorc-run: internal error in the pass 'fail'
// ELSEWHERE: tensorc-opt {{.+}}.2.mlir --load-pass-plugin={{.+}}tensorc-cpu-pipeline{{.+}}crash-reproducer=crash.mlir
