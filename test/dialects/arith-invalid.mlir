// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @constant_type() {
  // expected-error @+1 {{has a value of type i32, but a result of type i8}}
  %r = "arith.constant"() <{value = 1 : i32}> : () -> i8
  return
}

// -----
func.func @constant_kind() {
  // expected-error @+1 {{expected a number or dense elements, found "one"}}
  %r = arith.constant "one"
  return
}

// -----
func.func @integer_op_on_floats(%x: f32, %y: f32) {
  // expected-error @+1 {{has the type f32, but takes a signless integer or index}}
  %r = arith.addi %x, %y : f32
  return
}

// -----
func.func @mixed_types(%x: f32, %h: f16) {
  // expected-error @+1 {{needs operands and results of one type, but has f16 and f32}}
  %r = arith.addf %x, %h : f32
  return
}

// -----
func.func @unknown_flag(%a: i32, %b: i32) {
  // expected-error @+1 {{expected flags among nsw, nuw, found #arith.overflow<fast>}}
  %r = arith.addi %a, %b overflow<fast> : i32
  return
}

// -----
func.func @carry_type(%a: i32, %b: i32) {
  // expected-error @+1 {{results of types i32, i1}}
  %r:2 = arith.addui_extended %a, %b : i32, i32
  return
}

// -----
func.func @unknown_predicate(%a: i32, %b: i32) {
  // expected-error @+1 {{expected one of eq, ne, slt}}
  %r = arith.cmpi olt, %a, %b : i32
  return
}

// -----
func.func @compared_types(%a: i32, %byte: i8) {
  // expected-error @+1 {{compares i32 with i8}}
  %r = arith.cmpi eq, %a, %byte : i32
  return
}

// -----
func.func @comparison_result(%v: vector<4xf32>, %w: vector<4xf32>) {
  // expected-error @+1 {{result is i1, but comparing vector<4xf32> gives vector<4xi1>}}
  %r = "arith.cmpf"(%v, %w) <{predicate = 1}> : (vector<4xf32>, vector<4xf32>) -> i1
  return
}

// -----
func.func @selected_types(%c: i1, %x: f32, %h: f16) {
  // expected-error @+1 {{chooses between f32 and f16, but gives f32}}
  %r = "arith.select"(%c, %x, %h) : (i1, f32, f16) -> f32
  return
}

// -----
func.func @condition_shape(%mask: vector<4xi1>, %x: f32, %y: f32) {
  // expected-error @+1 {{condition is vector<4xi1>, but must be i1 or have the shape of f32}}
  %r = arith.select %mask, %x, %y : vector<4xi1>, f32
  return
}

// -----
func.func @cast_operand(%x: f32) {
  // expected-error @+1 {{operand is f32, but must be an integer}}
  %r = arith.extsi %x : f32 to i64
  return
}

// -----
func.func @cast_shape(%x: f32) {
  // expected-error @+1 {{can't change the shape, but casts f32 to vector<4xf64>}}
  %r = arith.extf %x : f32 to vector<4xf64>
  return
}

// -----
func.func @cast_width(%x: f32) {
  // expected-error @+1 {{casts f32 to f64, but the result must be narrower}}
  %r = arith.truncf %x : f32 to f64
  return
}

// -----
func.func @cast_without_index(%a: i32) {
  // expected-error @+1 {{casts i32 to i64, but exactly one must be an index}}
  %r = arith.index_cast %a : i32 to i64
  return
}
