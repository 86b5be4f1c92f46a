// RUN: tensorc-opt %s --split-input-file --verify-diagnostics -o /dev/null

// expected-error @+1 {{--allow-unregistered-dialect carries an unknown op in the generic form}}
"mine.marker"() : () -> ()

// -----
// expected-error @+1 {{tensorc reads a model up to `--compile-to=flow`}}
vm.module public @module {}
