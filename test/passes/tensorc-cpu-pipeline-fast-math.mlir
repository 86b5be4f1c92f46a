// Nothing gives up accuracy unless it is asked to.
// RUN: tensorc-opt --tensorc-cpu-pipeline='target=x86-64-v3 compile-to=vector' %s | filecheck %s --check-prefix=EXACT
// RUN: tensorc-opt --tensorc-cpu-pipeline='target=x86-64-v3 compile-to=vector fast-math' %s | filecheck %s --check-prefix=FAST

func.func @divides(%x: tensor<8xf32>) -> tensor<8xf32> {
  %three = arith.constant dense<3.0> : tensor<8xf32>
  %thirds = arith.divf %x, %three : tensor<8xf32>
  return %thirds : tensor<8xf32>
}
// EXACT: arith.divf
//  FAST: arith.mulf
