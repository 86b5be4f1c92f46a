// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @operand_count(%a: i32) {
  // expected-error @+1 {{has 1 operands, but takes 2}}
  %r = "arith.addi"(%a) : (i32) -> i32
  return
}

// -----
func.func @result_count(%a: i32, %b: i32) {
  // expected-error @+1 {{has 0 results, but takes 1}}
  "arith.addi"(%a, %b) : (i32, i32) -> ()
  return
}

// -----
func.func @region_count(%c: i1) {
  // expected-error @+1 {{has 0 regions, but takes 2}}
  "scf.if"(%c) : (i1) -> ()
  return
}

// -----
func.func @segment_size(%i: index) {
  // expected-error @+1 {{has 0 values for 'lower', but takes one}}
  "scf.for"(%i, %i, %i) <{operandSegmentSizes = array<i32: 0, 1, 1, 1>}> ({
  }) : (index, index, index) -> ()
  return
}

// -----
func.func @dynamic_count(%v: vector<4xf32>, %i: index) {
  // expected-error @+1 {{has 1 operands for 'position', but 0 are dynamic}}
  %r = "vector.extract"(%v, %i) <{static_position = array<i64: 0>}> : (vector<4xf32>, index) -> f32
  return
}

// -----
func.func @operand_type(%a: i32) {
  // expected-error @+1 {{operand 'condition' is i32, but must be i1}}
  cf.assert %a, "holds"
  return
}

// -----
func.func @missing_attribute(%c: i1) {
  // expected-error @+1 {{needs the attribute 'msg', a string}}
  "cf.assert"(%c) : (i1) -> ()
  return
}

// -----
// expected-error @+1 {{region 'body' has 0 blocks, but takes one}}
"builtin.module"() ({}) : () -> ()

// -----
func.func @use_before_definition(%x: f32) {
  // expected-error @+1 {{operand #0 is not defined before this use}}
  %early = arith.negf %late : f32
  %late = arith.negf %x : f32
  return
}

// -----
func.func @early_terminator() {
  // expected-error @+1 {{must be the last op in its block}}
  return
  return
}

// -----
// expected-error @+1 {{has a block that is empty, but must end with a terminator}}
func.func @f(%x: f32) {
}

// -----
func.func @wrong_terminator(%c: i1) {
  // expected-error @+1 {{has a block that ends with 'func.return', but must end with 'scf.yield'}}
  scf.if %c {
    func.return
  }
  return
}

// -----
// expected-error @+1 {{can't be used in 'builtin.module'}}
scf.yield

// -----
func.func @f() {
^entry:
  // expected-error @+1 {{branches to the entry block}}
  cf.br ^entry
}

// -----
func.func private @f()
// expected-error @+1 {{redefines the symbol @f}}
func.func private @f()
