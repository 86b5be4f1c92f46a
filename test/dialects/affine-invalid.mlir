// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @operand_count(%i: index) {
  // expected-error @+1 {{has 1 operands, but affine_map<(d0, d1) -> (d0 + d1)> takes 2}}
  %r = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i)
  return
}

// -----
func.func @no_result(%i: index) {
  // expected-error @+1 {{needs a map with a result}}
  %r = affine.min affine_map<(d0) -> ()>(%i)
  return
}

// -----
func.func @two_results(%i: index) {
  // expected-error @+1 {{has a map with 2 results, but takes one}}
  %r = affine.apply affine_map<(d0) -> (d0, d0)>(%i)
  return
}

// -----
func.func @f(%i: index) {
  // expected-error @+1 {{has 1 coordinates, but a basis of 2 sizes}}
  %r = affine.linearize_index [%i] by (2, 3) : index
  return
}

// -----
func.func @f(%i: index) {
  // expected-error @+1 {{has the size 0 in its basis}}
  %r = affine.delinearize_index %i into (0) : index
  return
}
