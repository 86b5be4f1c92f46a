// RUN: tensorc-opt %s --split-input-file --verify-diagnostics --open-strips | FileCheck %s
// RUN: tensorc-opt %s --split-input-file --verify-diagnostics --canonicalize | FileCheck %s --check-prefix=FOLD

// CHECK-LABEL: func @plans(
//  CHECK-NEXT:   %[[ABS:.+]] = linalg.elementwise <abs> {strips.rows = 2 : i64}
//  CHECK-NEXT:   return %[[ABS]]
//  FOLD-LABEL: func @plans(
//   FOLD-NEXT:   %[[PLAN:.+]] = strips.plan 2 rows : !strips.plan
//   FOLD-NEXT:   strips.scope %[[PLAN]] {
func.func @plans(%a: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %plan = strips.plan 2 rows : !strips.plan
  %result = strips.scope %plan {
    %abs = linalg.abs ins(%a : tensor<6x4xf32>) outs(%a : tensor<6x4xf32>) -> tensor<6x4xf32>
    strips.yield %abs : tensor<6x4xf32>
  } : !strips.plan -> tensor<6x4xf32>
  return %result : tensor<6x4xf32>
}

// -----

// CHECK-LABEL: func @picks_a_plan(
//  CHECK-NEXT:   %[[ABS:.+]] = linalg.elementwise <abs> ins(
//  CHECK-NEXT:   return %[[ABS]]
func.func @picks_a_plan(%a: tensor<6x4xf32>, %is_small: i1) -> tensor<6x4xf32> {
  %plan = scf.if %is_small -> !strips.plan {
    %small = strips.plan 2 rows : !strips.plan
    scf.yield %small : !strips.plan
  } else {
    %large = strips.plan 4 rows : !strips.plan
    scf.yield %large : !strips.plan
  }
  // expected-decline {{its plan is known only at run time}} if --open-strips
  %result = strips.scope %plan {
    %abs = linalg.abs ins(%a : tensor<6x4xf32>) outs(%a : tensor<6x4xf32>) -> tensor<6x4xf32>
    strips.yield %abs : tensor<6x4xf32>
  } : !strips.plan -> tensor<6x4xf32>
  return %result : tensor<6x4xf32>
}

// -----

// FOLD-LABEL: func @only_yields(
//  FOLD-SAME:     %[[A:.+]]: tensor<4xf32>)
//  FOLD-NEXT:   return %[[A]]
func.func @only_yields(%a: tensor<4xf32>) -> tensor<4xf32> {
  %plan = strips.plan 2 rows : !strips.plan
  // expected-decline {{it yields no linalg op's result}} if --open-strips
  %result = strips.scope %plan {
    strips.yield %a : tensor<4xf32>
  } : !strips.plan -> tensor<4xf32>
  return %result : tensor<4xf32>
}

// -----

func.func @no_rows() {
  // expected-error @below {{needs at least 1 row, but has 0}}
  %plan = strips.plan 0 rows : !strips.plan
  return
}

// -----

func.func @yields_another_type(%a: tensor<4xf32>, %plan: !strips.plan) {
  // expected-error @below {{gives tensor<2xf32>, but yields tensor<4xf32>}}
  %result = strips.scope %plan {
    strips.yield %a : tensor<4xf32>
  } : !strips.plan -> tensor<2xf32>
  return
}
