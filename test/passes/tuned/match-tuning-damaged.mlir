// RUN: tensorc-opt --split-input-file --match-tuning --verify-diagnostics %s

module {
  // expected-error @+1 {{expected an entry of a tuning file: an empty module with the attributes tensorc.dispatch, tensorc.target and tensorc.tuning}}
  module attributes {tensorc.dispatch = "a", tensorc.tuning = []} {}
}

// -----
module {
  // expected-error @+1 {{expected an entry of a tuning file}}
  module attributes {tensorc.dispatch = "a", tensorc.target = "b", tensorc.tuning = []} {
    func.func private @held()
  }
}

// -----
module {
  // expected-error @+1 {{has tensorc.dispatch = 7 : i64, but that must be a string}}
  module attributes {tensorc.dispatch = 7, tensorc.target = "b", tensorc.tuning = []} {}
}

// -----
module {
  // expected-error @+1 {{has tensorc.target = true, but that must be a string}}
  module attributes {tensorc.dispatch = "a", tensorc.target = true, tensorc.tuning = []} {}
}

// -----
module {
  // expected-error @+1 {{has tensorc.tuning = "", but that must be a list of dictionaries}}
  module attributes {tensorc.dispatch = "a", tensorc.target = "b", tensorc.tuning = ""} {}
}

// -----
module {
  // expected-error @+1 {{but that must be a list of dictionaries}}
  module attributes {tensorc.dispatch = "a", tensorc.target = "b", tensorc.tuning = [{op = 0, loops = "4"}, 3]} {}
}

// -----
module {
  // expected-error @+1 {{in tensorc.tuning, but each needs an integer op and a string loops}}
  module attributes {tensorc.dispatch = "a", tensorc.target = "b", tensorc.tuning = [{loops = "4"}]} {}
}

// -----
module {
  // expected-error @+1 {{in tensorc.tuning, but each needs an integer op and a string loops}}
  module attributes {tensorc.dispatch = "a", tensorc.target = "b", tensorc.tuning = [{op = 0, loops = 4}]} {}
}

// -----
module {
  // expected-error @+1 {{has the unknown key tiles in tensorc.tuning; the keys are op, loops, lowering_config, tensorc.vector_loop, tensorc.loop_order, tensorc.packing, tensorc.staging, tensorc.prefetch}}
  module attributes {tensorc.dispatch = "a", tensorc.target = "b", tensorc.tuning = [{op = 0, loops = "4", tiles = [2]}]} {}
}

// -----
module {
  // expected-error @+1 {{has lowering_config = [2], but needs an #iree_cpu.lowering_config}}
  module attributes {tensorc.dispatch = "a", tensorc.target = "b", tensorc.tuning = [{op = 0, loops = "4", lowering_config = [2]}]} {}
}
