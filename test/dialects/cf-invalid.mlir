// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @successor_count() {
  // expected-error @+1 {{has 0 successors, but takes 1}}
  "cf.br"() : () -> ()
}

// -----
func.func @passed_types(%x: f32) {
  // expected-error @+1 {{passes (f32) to successor #0, which takes ()}}
  cf.br ^next(%x : f32)
^next:
  return
}

// -----
func.func @case_operands(%a: i32) {
  // expected-error @+1 {{needs a group of operands for each of its 0 cases}}
  "cf.switch"(%a)[^next] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----
func.func @float_cases(%a: i32) {
  // expected-error @+1 {{needs its cases as integers, but has dense<1.000000e+00>}}
  "cf.switch"(%a)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1.0> : vector<1xf32>,
      operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}
