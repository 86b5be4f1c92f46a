// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @bound_types(%i: index, %a: i32) {
  // expected-error @+1 {{bounds are (index, i32, index), but must be (index, index, index)}}
  "scf.for"(%i, %a, %i) ({
  ^bb0(%k: index):
    scf.yield
  }) : (index, i32, index) -> ()
  return
}

// -----
func.func @for_results(%i: index) {
  // expected-error @+1 {{results are (f32), but must be ()}}
  %r = "scf.for"(%i, %i, %i) ({
  ^bb0(%k: index):
    scf.yield
  }) : (index, index, index) -> f32
  return
}

// -----
func.func @for_arguments(%i: index) {
  // expected-error @+1 {{body arguments are (), but must be (index)}}
  "scf.for"(%i, %i, %i) ({
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----
func.func @for_yield(%i: index, %x: f32, %a: i32) {
  %r = scf.for %k = %i to %i step %i iter_args(%carried = %x) -> f32 {
    // expected-error @+1 {{yields (i32), but must be (f32)}}
    scf.yield %a : i32
  }
  return
}

// -----
func.func @bound_counts() {
  // expected-error @+1 {{has 1 lower bounds, 2 upper bounds and 1 steps}}
  scf.forall (%k) = (0) to (4, 4) step (1) {
  }
  return
}

// -----
func.func @zero_step() {
  // expected-error @+1 {{needs positive steps}}
  scf.forall (%k) = (0) to (4) step (0) {
  }
  return
}

// -----
func.func @forall_arguments() {
  // expected-error @+1 {{body arguments are (index), but must be (index, index)}}
  scf.forall (%k) = (0, 0) to (4, 4) step (1, 1) {
  }
  return
}

// -----
func.func @write_to_outside(%pair: tensor<2xf32>, %row: tensor<4xf32>) {
  scf.forall (%k) in (2) {
    scf.forall.in_parallel {
      // expected-error @+1 {{must be a 'tensor.parallel_insert_slice' into one of the loop's shared_outs}}
      tensor.parallel_insert_slice %pair into %row[%k] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  }
  return
}

// -----
func.func @missing_else(%c: i1, %x: f32) {
  // expected-error @+1 {{needs an else region with one block}}
  %r = scf.if %c -> f32 {
    scf.yield %x : f32
  }
  return
}

// -----
func.func @branch_arguments(%c: i1) {
  // expected-error @+1 {{has a region whose arguments are (f32), but must be ()}}
  scf.if %c {
  ^bb0(%extra: f32):
    scf.yield
  }
  return
}

// -----
func.func @branch_yield(%c: i1, %x: f32) {
  scf.if %c {
    // expected-error @+1 {{yields (f32), but must be ()}}
    scf.yield %x : f32
  }
  return
}

// -----
func.func @repeated_case(%i: index) {
  // expected-error @+1 {{has the cases [1, 1], but needs 2 different ones}}
  scf.index_switch %i case 1 {} case 1 {} default {}
  return
}

// -----
func.func @while_terminators() {
  // expected-error @+1 {{needs a first region that ends with 'scf.condition'}}
  scf.while : () -> () {
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----
func.func @while_condition(%c: i1, %x: f32) {
  scf.while : () -> () {
    // expected-error @+1 {{passes (f32), but must be ()}}
    scf.condition(%c) %x : f32
  } do {
    scf.yield
  }
  return
}

// -----
func.func @while_arguments(%c: i1, %x: f32) {
  // expected-error @+1 {{second region's arguments are (), but must be (f32)}}
  %r = scf.while : () -> f32 {
    scf.condition(%c) %x : f32
  } do {
    scf.yield
  }
  return
}

// -----
func.func @while_yield(%c: i1, %x: f32) {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    // expected-error @+1 {{yields (f32), but must be ()}}
    scf.yield %x : f32
  }
  return
}

// -----
func.func @unsigned_bound_types(%a: i8, %b: i16) {
  // expected-error @+1 {{bounds are (i8, i16, i8), but must be (i8, i8, i8)}}
  "scf.for"(%a, %b, %a) <{unsignedCmp}> ({
  ^bb0(%i: i8):
    scf.yield
  }) : (i8, i16, i8) -> ()
  return
}

// -----
func.func @parallel_bound_counts(%n: index, %x: f32) {
  // expected-error @+1 {{has 2 lower bounds, 1 upper bounds and 1 steps}}
  scf.parallel (%i) = (%n, %n) to (%n) step (%n) {
  }
  return
}

// -----
func.func @parallel_inductions(%n: index, %x: f32) {
  // expected-error @+1 {{body arguments are (index, index), but must be (index)}}
  scf.parallel (%i, %j) = (%n) to (%n) step (%n) {
  }
  return
}

// -----
func.func @parallel_without_term(%n: index, %x: f32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    // expected-error @+1 {{reduces (), but must be (f32)}}
    scf.reduce
  }
  return
}

// -----
func.func @reduce_region_count(%n: index, %x: f32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    // expected-error @+1 {{has 1 regions for 2 values}}
    scf.reduce(%x, %x : f32, f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}

// -----
func.func @reduce_arguments(%n: index, %x: f32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    // expected-error @+1 {{has a region whose arguments are (f32), but must be (f32, f32)}}
    scf.reduce(%x : f32) {
    ^bb0(%a: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}

// -----
func.func @reduce_returns(%n: index, %x: f32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      // expected-error @+1 {{returns (index), but must be (f32)}}
      scf.reduce.return %n : index
    }
  }
  return
}
