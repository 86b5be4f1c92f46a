// RUN: tensorc-opt %s | tensorc-opt --mlir-print-op-generic | tensorc-opt | filecheck %s

// A script keeps its text, less the comments and with the aliases written out.
//      CHECK: transform.named_sequence @main(%root: !transform.any_op {transform.readonly}) -> !transform.any_op attributes {tag} {
// CHECK-NEXT:   transform.structured.match attributes {map = affine_map<(d0) -> (d0)>, note = "// }"} in %root : (!transform.any_op) -> !transform.any_op
// CHECK-NEXT:   transform.yield %root : !transform.any_op
// CHECK-NEXT: }
// CHECK-NEXT: transform.named_sequence private @elsewhere(!transform.any_op)
// CHECK-NEXT: transform.sequence failures(propagate) {
#identity = affine_map<(i) -> (i)>
!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%root: !any {transform.readonly}) -> !any attributes {tag} {
    // An unmatched } in a comment.
    transform.structured.match attributes {map = #identity, note = "// }"} in %root : (!any) -> !any
    transform.yield %root : !any
  }
  transform.named_sequence private @elsewhere(!any)
  transform.sequence failures(propagate) {
  ^bb0(%root: !any):
  }
}
