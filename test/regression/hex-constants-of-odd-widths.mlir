// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --interpret

// One byte is a splat, and any byte but 0 is true.
func.func @booleans() {
  %splat = util.unfoldable_constant dense<"0x01"> : tensor<5xi1>
  check.expect_eq_const(%splat, dense<true> : tensor<5xi1>) : tensor<5xi1>
  %bytes = util.unfoldable_constant dense<"0x0200FF"> : tensor<3xi1>
  %wide = arith.extui %bytes : tensor<3xi1> to tensor<3xi32>
  check.expect_eq_const(%wide, dense<[1, 0, 1]> : tensor<3xi32>) : tensor<3xi32>
  return
}

// Three elements of four bytes are as long as four of three, so only the type tells the layouts apart.
func.func @three_bytes() {
  %x = util.unfoldable_constant dense<"0x070000FEFFFF000100030000"> : tensor<4xi24>
  %wide = arith.extsi %x : tensor<4xi24> to tensor<4xi32>
  check.expect_eq_const(%wide, dense<[7, -2, 256, 3]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @spare_bits_are_ignored() {
  %x = util.unfoldable_constant dense<"0xFFFF0170"> : tensor<2xi12>
  %wide = arith.extui %x : tensor<2xi12> to tensor<2xi32>
  check.expect_eq_const(%wide, dense<[4095, 1]> : tensor<2xi32>) : tensor<2xi32>
  return
}
