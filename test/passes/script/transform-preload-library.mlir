// RUN: tensorc-opt %s --transform-preload-library=transform-library-paths=%S/Inputs/library.mlir \
// RUN:   --transform-interpreter | filecheck %s --check-prefix=BOTH
// RUN: tensorc-opt %s --iree-transform-dialect-interpreter='library-file-name=%S/Inputs entry-point=mark \
// RUN:   debug-payload-root-tag=here' | filecheck %s --check-prefix=TAGGED
// RUN: tensorc-opt %s --transform-interpreter='library-file-name=%S/Inputs entry-point=number \
// RUN:   debug-bind-trailing-args=arith.negf,#7;8' | filecheck %s --check-prefix=BOUND
// RUN: not tensorc-opt %s --transform-interpreter 2>&1 | filecheck %s --check-prefix=UNLINKED
// RUN: not tensorc-opt %s --transform-interpreter=library-file-name=%t.none 2>&1 | filecheck %s --check-prefix=MISSING

// BOTH-COUNT-2: arith.negf %arg0 {marked}
// TAGGED: arith.negf %arg0 : f32
// TAGGED: arith.negf %arg0 {marked}
// BOUND: IR printer: numbered
// BOUND-NEXT: {number = 7 : i64}
// BOUND-NEXT: {number = 8 : i64}
// UNLINKED: error: unresolved external named sequence @mark
// MISSING: error: can't read the transform script
module attributes {transform.with_named_sequence} {
  func.func @first(%a: f32) -> f32 {
    %x = arith.negf %a : f32
    return %x : f32
  }
  func.func @second(%a: f32) -> f32 attributes {transform.target_tag = "here"} {
    %x = arith.negf %a : f32
    return %x : f32
  }
  transform.named_sequence private @mark(!transform.any_op {transform.readonly})
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.include @mark failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}
