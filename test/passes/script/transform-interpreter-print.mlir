// RUN: tensorc-opt %s --transform-interpreter --drop-schedule | filecheck %s

!op = !transform.any_op
func.func @f(%i: index) -> index {
  %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
  return %next : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %apply = transform.structured.match ops{["affine.apply"]} in %root : (!op) -> !op

    // An op inside another has no place for aliases.
    transform.print %f {name = "whole"} : !op
    // CHECK{LITERAL}: [[[ IR printer: whole ]]]
    //     CHECK-NEXT: func.func @f(%[[I:.+]]: index) -> index {
    //     CHECK-NEXT:   affine.apply affine_map<(d0) -> (d0 + 1)>(%[[I]])
    //     CHECK-NEXT:   return
    //     CHECK-NEXT: }

    transform.print %f {skip_regions} : !op
    // CHECK-NEXT{LITERAL}: [[[ IR printer: ]]]
    //          CHECK-NEXT: func.func @f(%{{.+}}: index) -> index {...}

    transform.print %apply {skip_regions} : !op
    // CHECK-NEXT: IR printer
    // CHECK-NEXT: affine.apply affine_map<(d0) -> (d0 + 1)>(%{{.+}}){{$}}

    transform.print {skip_regions}
    // CHECK-NEXT{LITERAL}: [[[ IR printer: top-level ]]]
    //          CHECK-NEXT: #{{.+}} = affine_map<(d0) -> (d0 + 1)>
    //          CHECK-NEXT: module {...}

    transform.print {skip_regions, use_local_scope}
    // CHECK-NEXT: IR printer
    // CHECK-NEXT: module {...}
    transform.yield
  }
}
