// RUN: tensorc-opt %s --allow-unregistered-dialect | filecheck %s

// An element takes as few bytes as hold it.
"demo.use"() {
  a = dense<"0x050000FFFFFF"> : tensor<2xi24>,
  b = dense<"0x0600000001"> : tensor<3xi33>,
  c = dense<"0x0300"> : tensor<2xui1>
} : () -> ()
// CHECK: a = dense<[5, -1]> : tensor<2xi24>, b = dense<-4294967290> : tensor<3xi33>, c = dense<[true, false]>

// The first release padded elements to a power of two, and older MLIR packed booleans.
"demo.use"() {
  a = dense<"0x05000000FFFFFF00"> : tensor<2xi24>,
  b = dense<"0x06000000000000000700000000000000"> : tensor<2xi40>,
  c = dense<"0x0501"> : tensor<9xi1>
} : () -> ()
//      CHECK: a = dense<[5, -1]> : tensor<2xi24>, b = dense<[6, 7]> : tensor<2xi40>,
// CHECK-SAME: c = dense<[true, false, true, false, false, false, false, false, true]>

"demo.use"() {long = dense<[
  1, -2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
  0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
  0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3]> : tensor<101xi24>
} : () -> ()
// CHECK: long = dense<"0x010000FEFFFF{{(000000){98}[0]}}30000">

// One resource can be two constants, whose bytes then differ in text.
"demo.use"() {a = dense_resource<padded> : tensor<2xi24>, b = dense_resource<padded> : tensor<2xi32>} : () -> ()
//      CHECK: a = dense_resource<padded> : tensor<2xi24>, b = dense_resource<[[OTHER:.+]]> : tensor<2xi32>
//      CHECK: padded: "0x04000000080000090000"
// CHECK-NEXT: [[OTHER]]: "0x040000000800000009000000"
{-# dialect_resources: { builtin: { padded: "0x040000000800000009000000" } } #-}
