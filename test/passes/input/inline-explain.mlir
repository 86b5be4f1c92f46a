// RUN: tensorc-opt --inline=for-compile --explain --verify-diagnostics %s -o /dev/null
// RUN: tensorc-opt --inline --mlir-pass-statistics %s -o /dev/null 2>&1 | filecheck %s
// RUN: tensorc-opt --inline=inlining-threshold=100 %s | filecheck %s --check-prefix=EQUAL
// RUN: tensorc-opt --inline=inlining-threshold=0 %s | filecheck %s --check-prefix=NONE

// CHECK: {{[^0-9]}}2 calls inlined

func.func private @one_block() {
  return
}
// This has as many ops as its caller.
func.func private @three_blocks() {
  cf.br ^middle
^middle:
  cf.br ^end
^end:
  return
}
func.func @caller() {
  // expected-remark @+1 {{inlined}}
  call @one_block() : () -> ()
  // expected-remark @+1 {{inlined}}
  call @three_blocks() : () -> ()
  return
}
// EQUAL-LABEL: func.func @caller(
//   EQUAL-NOT:   call @
//  NONE-LABEL: func.func @caller(
//   NONE-NEXT:   call @one_block()
//   NONE-NEXT:   call @three_blocks()
