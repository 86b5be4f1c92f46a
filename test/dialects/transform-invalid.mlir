// RUN: tensorc-opt %s --split-input-file --verify-diagnostics

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%op: !op) {
    // expected-error @+1 {{expected number of loops to tile (2) to match number of `loops` results (0)}}
    %a = transform.structured.tile_using_for %op tile_sizes [2, 0, 4] : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%op: !op) {
    // expected-error @+1 {{has a negative tile size}}
    %a:2 = transform.structured.tile_using_for %op tile_sizes [-2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%op: !op) {
    // expected-error @+1 {{must be specified, and not both}}
    %a:2 = transform.structured.tile_using_forall %op : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%op: !op) {
    // expected-error @+1 {{has a negative size}}
    %a:2 = transform.structured.tile_using_forall %op num_threads [-1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%op: !op) {
    // expected-error @+1 {{to be a permutation, found [1, 1]}}
    %a = transform.structured.interchange %op iterator_interchange = [1, 1] : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%op: !op) {
    // expected-error @+1 {{but must be !transform.op<"scf.for">}}
    %a:2 = transform.loop.peel %op : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%op: !op) {
    // expected-error @+1 {{result #0 is !transform.any_op, but must be a parameter}}
    %a = transform.num_associations %op : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%op: !op) {
    // expected-error @+1 {{has 2 results, but takes 1}}
    %a:2 = transform.structured.generalize %op : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%op: !op) {
    // expected-error @+1 {{has factor = 0, but that must be positive}}
    transform.loop.unroll %op {factor = 0} : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%op: !op) {
    // expected-error @+1 {{needs the attribute 'factor'}}
    transform.loop.unroll %op : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%op: !op) {
    // expected-error @+1 {{to contain booleans}}
    %a:3 = transform.structured.pad %op {nofold_flags = [2]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%op: !op) {
    // expected-error @+1 {{as many multiples as padding_dimensions}}
    %a:3 = transform.structured.pad %op pad_to_multiple_of [2] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%op: !op) {
    // expected-error @+1 {{expected the listed values to be unique}}
    %a = transform.get_operand %op[0, 0] : (!op) -> !transform.any_value
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%op: !op) {
    // expected-error @+1 {{overflow_result is not a valid result index}}
    %a = transform.split_handle %op {overflow_result = 1} : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%op: !op) {
    // expected-error @+1 {{does not reference a named transform sequence}}
    transform.include @missing failures(propagate) (%op) : (!op) -> ()
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{argument #0 is consumed in the body but is not marked as such}}
  transform.named_sequence @s(%op: !op {transform.readonly}) {
    transform.loop.unroll %op {factor = 2} : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{block argument #0 has more than one potential consumer}}
  transform.named_sequence @s(%op: !op) {
    // expected-note @+1 {{used here as operand #0}}
    transform.loop.unroll %op {factor = 2} : !op
    // expected-note @+1 {{used here as operand #0}}
    transform.loop.unroll %op {factor = 2} : !op
    transform.yield
  }
}

// -----

// expected-note @+1 {{symbol table operation}}
module {
  // expected-error @+1 {{expects the parent symbol table to have the 'transform.with_named_sequence' attribute}}
  transform.named_sequence @s() {
    transform.yield
  }
}
