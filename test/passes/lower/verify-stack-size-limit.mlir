// RUN: tensorc-opt --split-input-file --verify-diagnostics --verify-stack-size=limit=6 %s | filecheck %s

func.func @at_the_given_limit() {
  %a = memref.alloca() : memref<3xi8>
  %b = memref.alloca() : memref<3xi8>
  return
}
// CHECK-LABEL: func @at_the_given_limit(

// -----
// expected-error @+1 {{needs 7 bytes of stack, against a stack allocation limit of 6}}
func.func @one_byte_over() {
  // expected-note @+1 {{takes 7 of those bytes}}
  %a = memref.alloca() : memref<7xi8>
  return
}
