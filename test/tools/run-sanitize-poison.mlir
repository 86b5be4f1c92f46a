// RUN: not tensorc-run %s --function=wraps --sanitize 2>&1 | filecheck %s --check-prefix=WRAPS
// RUN: tensorc-run %s --function=wraps --interpret | filecheck %s --check-prefix=PLAIN
// RUN: tensorc-run %s --function=guarded --sanitize | filecheck %s --check-prefix=GUARDED

func.func @wraps() -> tensor<3xi8> {
  %x = arith.constant dense<[1, 100, 2]> : tensor<3xi8>
  %sum = arith.addi %x, %x overflow<nsw> : tensor<3xi8>
  return %sum : tensor<3xi8>
}
// WRAPS: error: element [1] of result[0] of @wraps depends on poison
// WRAPS: note: the poison comes from this 'arith.addi', which overflows, but has the flag nsw
// WRAPS: note: tensorc gives the result that docs/numbers.md lists, but another compiler may give any
// PLAIN: 2 -56 4

// The wide shift is poison, but is never selected.
func.func @guarded() -> tensor<3xi8> {
  %x = arith.constant dense<[1, 100, 2]> : tensor<3xi8>
  %width = arith.constant dense<8> : tensor<3xi8>
  %shifted = arith.shli %x, %x : tensor<3xi8>
  %fits = arith.cmpi ult, %x, %width : tensor<3xi8>
  %result = arith.select %fits, %shifted, %x : tensor<3xi1>, tensor<3xi8>
  return %result : tensor<3xi8>
}
// GUARDED: 2 100 8
