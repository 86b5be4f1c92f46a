// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --match-tuning --verify-diagnostics %s \
// RUN:   --mlir-print-local-scope | filecheck %s

!tensor = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>

// An entry serves every dispatch with its digest, whatever the name.
// CHECK-LABEL: func private @first(
//  CHECK-SAME:     attributes {tensorc.tuning = [{loops = "4", op = 0 : i64, tensorc.prefetch = false}]}
func.func private @first(%x: !tensor) {
  return
}
// CHECK-LABEL: func private @equal(
//  CHECK-SAME:     attributes {tensorc.tuning = [{loops = "4", op = 0 : i64, tensorc.prefetch = false}]}
func.func private @equal(%y: !tensor) {
  return
}
// CHECK-LABEL: func private @other_type(
//  CHECK-SAME:     tensor<5xf32>>) {
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
//   CHECK-NOT: tensorc.dispatch
func.func private @other_type(%x: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<5xf32>>) {
  return
}
module attributes {
  tensorc.dispatch = "cf09938cb29e07b1",
  tensorc.target = "x86-64-v3, vectors of 32 bytes, L2 of 262144 bytes",
  tensorc.tuning = [{op = 0, loops = "4", tensorc.prefetch = false}]
} {}

// -----
// CHECK-LABEL: func private @ignored(
//  CHECK-SAME:     tensor<4xf32>>) {
func.func private @ignored(%x: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
  return
}
// CHECK-LABEL: func private @no_dispatch() {
func.func private @no_dispatch() {
  return
}
// expected-remark @+1 {{this entry is ignored: it is for 'znver4', but the target is 'x86-64-v3, vectors of 32 bytes, L2 of 262144 bytes'}}
module attributes {tensorc.dispatch = "cf09938cb29e07b1", tensorc.target = "znver4", tensorc.tuning = []} {}

// expected-remark-re @+1 {{this entry is ignored: its dispatch has changed, or is not in this program (other sizes or compile options change dispatches); the same goes for line {{[0-9]+$}}}}
module attributes {
  tensorc.dispatch = "0123456789abcdef",
  tensorc.target = "x86-64-v3, vectors of 32 bytes, L2 of 262144 bytes",
  tensorc.tuning = []
} {}

// This is the digest of @no_dispatch. It shares the remark above.
module attributes {
  tensorc.dispatch = "f3a3c178796c1e08",
  tensorc.target = "x86-64-v3, vectors of 32 bytes, L2 of 262144 bytes",
  tensorc.tuning = []
} {}

// -----
// Of two entries for one dispatch and target the later holds, whatever follows for other targets.
// CHECK-LABEL: func private @twice(
//  CHECK-SAME:     attributes {tensorc.tuning = [{loops = "4", op = 0 : i64, tensorc.packing = false}]}
func.func private @twice(%x: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
  return
}
// expected-remark @+1 {{this entry is ignored: a later one is for the same dispatch}}
module attributes {
  tensorc.dispatch = "cf09938cb29e07b1",
  tensorc.target = "x86-64-v3, vectors of 32 bytes, L2 of 262144 bytes",
  tensorc.tuning = [{op = 0, loops = "4", tensorc.prefetch = false}]
} {}
module attributes {
  tensorc.dispatch = "cf09938cb29e07b1",
  tensorc.target = "x86-64-v3, vectors of 32 bytes, L2 of 262144 bytes",
  tensorc.tuning = [{op = 0, loops = "4", tensorc.packing = false}]
} {}
// expected-remark @+1 {{this entry is ignored: it is for 'znver4'}}
module attributes {tensorc.dispatch = "cf09938cb29e07b1", tensorc.target = "znver4", tensorc.tuning = []} {}
