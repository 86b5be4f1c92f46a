// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @misspelt_op(%x: f32) {
  // expected-error @+1 {{the op 'arith.adf' is unknown or not supported; did you mean 'arith.addf'?}}
  %r = arith.adf %x, %x : f32
  return
}

// -----
func.func @higher_dialect(%row: tensor<4xf32>) {
  // expected-error @+1 {{not stablehlo. Lower it first with `iree-compile --compile-to=input}}
  %r = "stablehlo.negate"(%row) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----
func.func @missing_comma(%x: f32, %y: f32) {
  // expected-error @+1 {{expected ',', found '%y'}}
  %r = arith.addf %x %y : f32
  return
}

// -----
func.func @missing_operand(%x: f32) {
  // expected-error @+1 {{expected a value such as %x, found '1.0'}}
  %r = arith.addf %x, 1.0 : f32
  return
}

// -----
func.func @undefined() -> f32 {
  // expected-error @+1 {{%nothing is not defined}}
  return %nothing : f32
}

// -----
func.func @out_of_scope(%c: i1) -> f32 {
  scf.if %c {
    %inner = arith.constant 1.0 : f32
  }
  // expected-error @+1 {{%inner is not defined}}
  return %inner : f32
}

// -----
func.func @redefined(%x: f32) {
  %r = arith.negf %x : f32
  // expected-error @+1 {{%r is defined twice}}
  %r = arith.negf %x : f32
  return
}

// -----
func.func @wrong_type(%x: f32) -> f16 {
  // expected-error @+1 {{%x has the type f32, but is used as f16}}
  return %x : f16
}

// -----
func.func @wrong_type_before_definition(%x: f32) -> f16 {
  // expected-error @+1 {{%late has the type f32, but is used as f16}}
  %r = "arith.negf"(%late) : (f16) -> f16
  %late = arith.negf %x : f32
  return
}

// -----
func.func @defined_inside() {
  // expected-error @+1 {{an operand is defined inside the op that uses it}}
  "scf.if"(%inner) ({
    %inner = arith.constant true
    scf.yield
  }, {}) : (i1) -> ()
  return
}

// -----
func.func @type_count(%x: f32) -> f32 {
  // expected-error @+1 {{2 types are given for 1 values}}
  return %x : f32, f32
}

// -----
func.func @result_names(%x: f32) {
  // expected-error @+1 {{has 1 results, but 2 are named}}
  %r:2 = arith.negf %x : f32
  return
}

// -----
func.func @result_number(%x: f32) -> f32 {
  // expected-error @+1 {{%x has 1 results, so there is no %x#1}}
  return %x#1 : f32
}

// -----
func.func @segments(%n: index) {
  // expected-error @+1 {{needs operandSegmentSizes that split its 1 operands into dynamic_sizes, symbols}}
  %r = "memref.alloc"(%n) : (index) -> memref<?xf32>
  return
}

// -----
func.func @undefined_block() {
  // expected-error @+1 {{the block ^missing is not defined}}
  cf.br ^missing
}

// -----
func.func @redefined_block() {
  cf.br ^next
^next:
  return
// expected-error @+1 {{the block ^next is defined twice}}
^next:
  return
}

// -----
#one = 1
// expected-error @+1 {{the alias #one is defined twice}}
#one = 1

// -----
// expected-error @+1 {{this '<' is never closed}}
#open = #vendor.thing<

// -----
// expected-error @+1 {{expected an op, found the end of the input}}
func.func @unfinished() {

// -----
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{or `mlir-opt --pass-pipeline='builtin.module(func.func(tosa-to-scf,}}
  %r = tosa.floor %x : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
