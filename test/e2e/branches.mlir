// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// Appends 1.0 to a tensor until it has three elements, so its size changes from block to block.
func.func @loop_grows_a_tensor() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %one = arith.constant dense<1.0> : tensor<1xf32>
  %start = flow.tensor.dynamic_constant dense<[5.0]> : tensor<1xf32> -> tensor<?xf32>
  cf.br ^head(%start : tensor<?xf32>)
^head(%t: tensor<?xf32>):
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %is_short = arith.cmpi slt, %n, %c3 : index
  cf.cond_br %is_short, ^body, ^exit
^body:
  %doubled = arith.addf %t, %t : tensor<?xf32>
  %longer = tensor.concat dim(0) %doubled, %one : (tensor<?xf32>, tensor<1xf32>) -> tensor<?xf32>
  cf.br ^head(%longer : tensor<?xf32>)
^exit:
  %result = tensor.cast %t : tensor<?xf32> to tensor<3xf32>
  check.expect_eq_const(%result, dense<[20.0, 2.0, 1.0]> : tensor<3xf32>) : tensor<3xf32>
  return
}

// A cycle with two entries: it adds 1 and doubles in turn, until a doubling passes 20.
func.func private @alternate(%adds_first: i1, %x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %limit = arith.constant 20 : i32
  cf.cond_br %adds_first, ^add(%x : i32), ^double(%x : i32)
^add(%a: i32):
  %sum = arith.addi %a, %one : i32
  cf.br ^double(%sum : i32)
^double(%b: i32):
  %twice = arith.addi %b, %b : i32
  %is_done = arith.cmpi sgt, %twice, %limit : i32
  cf.cond_br %is_done, ^exit, ^add(%twice : i32)
^exit:
  return %twice : i32
}

func.func private @pick(%flag: i8) -> i32 {
  %ten = arith.constant 10 : i32
  %twenty = arith.constant 20 : i32
  cf.switch %flag : i8, [default: ^square(%ten : i32), -1: ^early, 2: ^square(%twenty : i32)]
^early:
  return %ten : i32
^square(%x: i32):
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}

func.func private @factorial(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  %is_base = arith.cmpi sle, %n, %one : i32
  cf.cond_br %is_base, ^done(%one : i32), ^recur
^recur:
  %less = arith.subi %n, %one : i32
  %below = call @factorial(%less) : (i32) -> i32
  %product = arith.muli %n, %below : i32
  cf.br ^done(%product : i32)
^done(%result: i32):
  return %result : i32
}

func.func @branches_and_calls() {
  %true = util.unfoldable_constant true
  %false = util.unfoldable_constant false
  %three = util.unfoldable_constant 3 : i32
  %five = util.unfoldable_constant 5 : i32
  %minus_one = util.unfoldable_constant -1 : i8
  %two = util.unfoldable_constant 2 : i8
  %other = util.unfoldable_constant 3 : i8
  %0 = call @alternate(%true, %three) : (i1, i32) -> i32
  %1 = call @alternate(%false, %three) : (i1, i32) -> i32
  %2 = call @pick(%minus_one) : (i8) -> i32
  %3 = call @pick(%two) : (i8) -> i32
  %4 = call @pick(%other) : (i8) -> i32
  %5 = call @factorial(%five) : (i32) -> i32
  %all = tensor.from_elements %0, %1, %2, %3, %4, %5 : tensor<6xi32>
  check.expect_eq_const(%all, dense<[38, 30, 10, 400, 100, 120]> : tensor<6xi32>) : tensor<6xi32>
  return
}
