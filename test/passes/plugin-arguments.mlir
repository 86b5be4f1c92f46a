// RUN: tensorc-opt %s --load-pass-plugin=%S/Inputs/calling_plugin.py --make-calls --allow-unregistered-dialect \
// RUN:   --split-input-file --verify-diagnostics | filecheck %s

// A transform checks its arguments before it looks at the op, so most calls here are on one that it then declines.

// Integers have 64 bits, and may be NumPy's.
// expected-remark @+1 {{gives Declined(}}
"demo.op"() {call = "unroll(op, np.int64(2**63 - 1))"} : () -> ()
// expected-remark @+1 {{'factor' of unroll is 9223372036854775808, but must be a 64-bit integer or None.}}
"demo.op"() {call = "unroll(op, 2**63)"} : () -> ()
// expected-remark @+1 {{'factor' of unroll is True, but must be}}
"demo.op"() {call = "unroll(op, True)"} : () -> ()
// expected-remark @+1 {{'factor' of unroll is 2.0, but must be}}
"demo.op"() {call = "unroll(op, 2.0)"} : () -> ()
// expected-remark @+1 {{'front' of peel is 1, but must be a bool.}}
"demo.op"() {call = "peel(op, front=1)"} : () -> ()

// A list may be any collection with an order. A set does only where no order is needed.
// expected-remark @+1 {{gives Declined(}}
"demo.op"() {call = "promote(op, {0, 1})"} : () -> ()
// expected-remark @+1 {{'order' of interchange is {0, 1}, but must be a list whose items are each a 64-bit integer.}}
"demo.op"() {call = "interchange(op, {0, 1})"} : () -> ()
// expected-remark @+1 {{'operands' of promote is 0, but must be a list}}
"demo.op"() {call = "promote(op, 0)"} : () -> ()
// expected-remark @+1 {{'operands' of promote is {0: 1}, but must be a list}}
"demo.op"() {call = "promote(op, {0: 1})"} : () -> ()
// expected-remark @+1 {{'operands' of promote is array(0), but must be a list}}
"demo.op"() {call = "promote(op, np.array(0))"} : () -> ()
// expected-remark @+1 {{'operands' of promote is [0, '1'], but must be a list}}
"demo.op"() {call = "promote(op, [0, '1'])"} : () -> ()

// Dictionaries, numbers and classes.
// expected-remark @+1 {{gives Declined(}}
"demo.op"() {call = "pad(op, {0: 4}, values=[0, np.float32(0.5)])"} : () -> ()
// expected-remark @+1 {{is [4], but must be a dict whose keys are each a 64-bit integer, and whose values are each a 64-bit}}
"demo.op"() {call = "pad(op, [4])"} : () -> ()
// expected-remark @+1 {{'multiples' of pad is {'m': 4}, but must be a dict}}
"demo.op"() {call = "pad(op, {'m': 4})"} : () -> ()
// expected-remark @+1 {{'multiples' of pad is {0: 0.5}, but must be a dict}}
"demo.op"() {call = "pad(op, {0: 0.5})"} : () -> ()
// expected-remark @+1 {{is ['0'], but must be a list whose items are each a number or None.}}
"demo.op"() {call = "pad(op, {}, values=['0'])"} : () -> ()
// expected-remark @+1 {{gives 1.}}
"demo.op"() {tag = "x", call = "len(match(module, kind=Op, attributes={'tag': 'x'}))"} : () -> ()
// expected-remark @+1 {{is 1, but must be a dict whose keys are each a str, and whose values are each anything or None.}}
"demo.op"() {call = "match(op, attributes=1)"} : () -> ()
// expected-remark @+1 {{'kind' of match is <class 'int'>, but must be a class of ops or a list}}
"demo.op"() {call = "match(op, kind=int)"} : () -> ()
// expected-remark @+1 {{'kind' of match is 'func.func', but must be a class of ops}}
"demo.op"() {call = "match(op, kind='func.func')"} : () -> ()
// expected-remark @+1 {{'schedule' of set_schedule is None, but must be a Schedule.}}
"demo.op"() {call = "set_schedule(op, None)"} : () -> ()

// A size may be a value, but only an index.
// expected-remark @+1 {{gives Declined(}}
%index = "demo.op"() {call = "tile(op, op.results)"} : () -> index
// expected-remark @+1 {{but must be a list whose items are each a 64-bit integer or an index value.}}
%i32 = "demo.op"() {call = "tile(op, op.results)"} : () -> i32

// Only what rewrites an op needs it in a block. A module is in none.
// expected-remark @+1 {{but it was erased, or never inserted.}}
"demo.op"() {call = "unroll(op.clone())"} : () -> ()
// expected-remark @+1 {{gives 1.}}
"demo.op"() {call = "len(match(op.clone()))"} : () -> ()
// expected-remark @+1 {{gives Declined(}}
"demo.op"() {call = "unroll(module)"} : () -> ()

// -----

func.func @sizes_from_numpy(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  // expected-remark @+1 {{gives 1.}}
  %0 = linalg.fill {call = "len(tile(op, np.array([2])).loops)"} ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
// CHECK-LABEL: func.func @sizes_from_numpy(
//       CHECK:   scf.for
//       CHECK:     linalg.fill {{.+}} -> tensor<2xf32>

// -----

// `unroll` gives the loops that are left. The one trip left over is no loop.
func.func @unrolled() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  // expected-remark @+1 {{gives 1.}}
  scf.for %i = %c0 to %c5 step %c1 {
    vector.print %i : index
  } {call = "len(unroll(op, 2))"}
  // expected-remark @+1 {{the factor 0 is not positive}}
  scf.for %i = %c0 to %c5 step %c1 {
  } {call = "unroll(op, 0).reason"}
  return
}
