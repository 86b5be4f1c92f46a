// RUN: tensorc-opt %s | tensorc-opt | filecheck %s
// RUN: tensorc-opt %s --canonicalize | filecheck %s --check-prefix=FOLDED

func.func @resources() -> (i16, i16) {
  %c1 = arith.constant 1 : index
  %held = arith.constant dense_resource<weights> : tensor<2xi16>
  %elided = arith.constant dense_resource<__elided__> : tensor<2xi16>
  %a = tensor.extract %held[%c1] : tensor<2xi16>
  %b = tensor.extract %elided[%c1] : tensor<2xi16>
  return %a, %b : i16, i16
}

{-#
  dialect_resources: {
    builtin: {
      unused: "0x0100000000",
      weights: "0x020000000100FEFF"
    }
  },
  external_resources: {
    mlir_reproducer: { pipeline: "builtin.module(cse)", verify_each: true }
  }
#-}

//      CHECK: arith.constant dense_resource<weights> : tensor<2xi16>
// CHECK-NEXT: arith.constant dense_resource<__elided__> : tensor<2xi16>
//      CHECK: builtin: {
// CHECK-NEXT:   weights: "0x020000000100FEFF"
// CHECK-NEXT: }

// The first four bytes are the alignment. Data that the file doesn't hold is never guessed.
// FOLDED: %[[A:.+]] = arith.constant -2 : i16
// FOLDED: %[[B:.+]] = tensor.extract
// FOLDED: return %[[A]], %[[B]]
