// RUN: tensorc-opt %s --verify-diagnostics --transform-interpreter=library-file-name=%S/Inputs/library.mlir
// RUN: tensorc-opt %s --verify-diagnostics --transform-preload-library=transform-library-paths=%S/Inputs/library.mlir, \
// RUN:   --transform-interpreter
// RUN: not tensorc-opt %s --transform-interpreter='debug-bind-trailing-args=#1;x' 2>&1 | filecheck %s
// RUN: not tensorc-opt %s --transform-interpreter='library-file-name="module {}" entry-point=absent' 2>&1 \
// RUN:   | filecheck %s --check-prefix=TEXT

// What has a brace is a script's text, and no file's name.
// TEXT: could not find a nested named sequence with name: absent

// CHECK: debug-bind-trailing-args has '#1;x', but integers are written as #1;2
module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{is declared as () -> (), but defined as (!transform.any_op) -> ()}}
  transform.named_sequence private @mark()
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.include @mark failures(propagate) () : () -> ()
    transform.yield
  }
}
