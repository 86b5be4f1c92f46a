// RUN: tensorc-opt --split-input-file --fuse-elementwise-ops=policy=cost --mlir-print-local-scope %s | filecheck %s

// Both sides of the limits of the cost policy.

// They are computed again for each column.
func.func @three_cheap_instructions(%x: tensor<2xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %s0 = arith.mulf %v, %v : f32
    %s1 = arith.mulf %s0, %v : f32
    %s2 = arith.mulf %s1, %v : f32
    linalg.yield %s2 : f32
  } -> tensor<2xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %y : tensor<2xf32>, tensor<2x3xf32>) outs(%y : tensor<2x3xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %sum = arith.addf %p, %q : f32
    linalg.yield %sum : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @three_cheap_instructions(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xf32>, %[[Y:[^:]+]]: tensor<2x3xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel"]} ins(%[[X]], %[[Y]] : tensor<2xf32>, tensor<2x3xf32>) outs(%{{[^ ]+}}
//  CHECK-SAME:       : tensor<2x3xf32>)
//       CHECK:   %[[MULF:.+]] = arith.mulf %{{[^ ]+}}, %{{[^ ]+}} : f32
//  CHECK-NEXT:   %[[MULF_2:.+]] = arith.mulf %[[MULF]], %{{[^ ]+}} : f32
//  CHECK-NEXT:   %[[MULF_3:.+]] = arith.mulf %[[MULF_2]], %{{[^ ]+}} : f32
//  CHECK-NEXT:   arith.addf %[[MULF_3]], %{{[^ ]+}} : f32
//       CHECK:   return %[[GENERIC]]

// -----
func.func @one_costly_instruction_of_two(%x: tensor<2xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %n = arith.negf %v : f32
    %e = math.exp %n : f32
    linalg.yield %e : f32
  } -> tensor<2xf32>
  // expected-decline {{reads some elements several times}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %y : tensor<2xf32>, tensor<2x3xf32>) outs(%y : tensor<2x3xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %sum = arith.addf %p, %q : f32
    linalg.yield %sum : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @one_costly_instruction_of_two(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xf32>, %[[Y:[^:]+]]: tensor<2x3xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[X]] : tensor<2xf32>) outs(%{{[^ ]+}} : tensor<2xf32>)
//       CHECK:   %[[NEGF:.+]] = arith.negf %{{[^ ]+}} : f32
//  CHECK-NEXT:   math.exp %[[NEGF]] : f32
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel"]} ins(%[[GENERIC]], %[[Y]] : tensor<2xf32>, tensor<2x3xf32>)
//  CHECK-SAME:       outs(%{{[^ ]+}} : tensor<2x3xf32>)
//       CHECK:   arith.addf %{{[^ ]+}}, %{{[^ ]+}} : f32
//       CHECK:   return %[[GENERIC_2]]

// -----
// A constant index only moves data, so each user reads the matrix.
func.func @row_of_a_matrix(%x: tensor<3x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (1, i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<2xf32>
  %first = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2xf32>
  %second = linalg.generic {indexing_maps = [affine_map<(i) -> (1 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %n = arith.negf %v : f32
    linalg.yield %n : f32
  } -> tensor<2xf32>
  return %first, %second : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @row_of_a_matrix(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<3x2xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (1, d0)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[X]] : tensor<3x2xf32>) outs(%{{[^ ]+}}
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (1, -d0 + 1)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[X]] : tensor<3x2xf32>) outs(%{{[^ ]+}}
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   return %[[GENERIC]], %[[GENERIC_2]]

// -----
func.func @conversion_of_the_same_width(%x: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: i32, %out: f32):
    %f = arith.sitofp %v : i32 to f32
    linalg.yield %f : f32
  } -> tensor<2xf32>
  %first = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2xf32>
  %second = linalg.generic {indexing_maps = [affine_map<(i) -> (1 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %n = arith.negf %v : f32
    linalg.yield %n : f32
  } -> tensor<2xf32>
  return %first, %second : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @conversion_of_the_same_width(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xi32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[X]] : tensor<2xi32>) outs(%{{[^ ]+}} : tensor<2xf32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (-d0 + 1)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[X]] : tensor<2xi32>) outs(%{{[^ ]+}}
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   return %[[GENERIC]], %[[GENERIC_2]]

// -----
// The result is less to read than the source.
func.func @conversion_that_narrows(%x: tensor<2xi64>) -> (tensor<2xf32>, tensor<2xf32>) {
  %init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi64>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: i64, %out: f32):
    %f = arith.sitofp %v : i64 to f32
    linalg.yield %f : f32
  } -> tensor<2xf32>
  %first = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2xf32>
  %second = linalg.generic {indexing_maps = [affine_map<(i) -> (1 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %n = arith.negf %v : f32
    linalg.yield %n : f32
  } -> tensor<2xf32>
  return %first, %second : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @conversion_that_narrows(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xi64>
//       CHECK:   %[[GENERIC:.+]]:2 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[X]] : tensor<2xi64>)
//  CHECK-SAME:       outs(%{{[^ ]+}}, %{{[^ ]+}} : tensor<2xf32>, tensor<2xf32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (-d0 + 1)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[GENERIC]]#1 : tensor<2xf32>) outs(%{{[^ ]+}}
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   return %[[GENERIC]]#0, %[[GENERIC_2]]

// -----
// An op with two results does more than move one tensor.
func.func @copy_with_two_results(%x: tensor<2x2xi32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %init = tensor.empty() : tensor<2x2xf32>
  %a:2 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xi32>) outs(%init, %init : tensor<2x2xf32>, tensor<2x2xf32>) {
  ^bb0(%v: i32, %p: f32, %q: f32):
    %f = arith.sitofp %v : i32 to f32
    %u = arith.uitofp %v : i32 to f32
    linalg.yield %f, %u : f32, f32
  } -> (tensor<2x2xf32>, tensor<2x2xf32>)
  %first = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a#0 : tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2x2xf32>
  %second = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, 1 - j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a#1 : tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %n = arith.negf %v : f32
    linalg.yield %n : f32
  } -> tensor<2x2xf32>
  return %first, %second : tensor<2x2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @copy_with_two_results(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x2xi32>
//       CHECK:   %[[GENERIC:.+]]:2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel"]} ins(%[[X]] : tensor<2x2xi32>) outs(%{{[^ ]+}}, %{{[^ ]+}}
//  CHECK-SAME:       : tensor<2x2xf32>, tensor<2x2xf32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, -d1 + 1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[GENERIC]]#1
//  CHECK-SAME:       : tensor<2x2xf32>) outs(%{{[^ ]+}} : tensor<2x2xf32>)
//       CHECK:   return %[[GENERIC]]#0, %[[GENERIC_2]]

// -----
// Only a window that reduces has to keep its body.
func.func @cheap_work_into_a_window_without_a_sum(%x: tensor<4xf32>) -> tensor<2x3xf32> {
  %init = tensor.empty() : tensor<4xf32>
  %wide = tensor.empty() : tensor<2x3xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%v: f32, %out: f32):
    %n = arith.negf %v : f32
    linalg.yield %n : f32
  } -> tensor<4xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<4xf32>) outs(%wide : tensor<2x3xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @cheap_work_into_a_window_without_a_sum(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<4xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 + d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[X]] : tensor<4xf32>)
//  CHECK-SAME:       outs(%{{[^ ]+}} : tensor<2x3xf32>)
//       CHECK:   %[[NEGF:.+]] = arith.negf %{{[^ ]+}} : f32
//  CHECK-NEXT:   math.exp %[[NEGF]] : f32
//       CHECK:   return %[[GENERIC]]

// -----
// The consumer has 30 operands and the producer 2 inputs.
func.func @thirty_two_operands(%x: tensor<64xf32>, %y: tensor<64xf32>) -> tensor<2xf32> {
  %init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i + 2)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x, %x : tensor<64xf32>, tensor<64xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v0: f32, %v1: f32, %out: f32):
    %e = arith.subf %v0, %v1 : f32
    linalg.yield %e : f32
  } -> tensor<2xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i + 2)>, affine_map<(i) -> (i + 3)>, affine_map<(i) -> (i + 4)>, affine_map<(i) -> (i + 5)>, affine_map<(i) -> (i + 6)>, affine_map<(i) -> (i + 7)>, affine_map<(i) -> (i + 8)>, affine_map<(i) -> (i + 9)>, affine_map<(i) -> (i + 10)>, affine_map<(i) -> (i + 11)>, affine_map<(i) -> (i + 12)>, affine_map<(i) -> (i + 13)>, affine_map<(i) -> (i + 14)>, affine_map<(i) -> (i + 15)>, affine_map<(i) -> (i + 16)>, affine_map<(i) -> (i + 17)>, affine_map<(i) -> (i + 18)>, affine_map<(i) -> (i + 19)>, affine_map<(i) -> (i + 20)>, affine_map<(i) -> (i + 21)>, affine_map<(i) -> (i + 22)>, affine_map<(i) -> (i + 23)>, affine_map<(i) -> (i + 24)>, affine_map<(i) -> (i + 25)>, affine_map<(i) -> (i + 26)>, affine_map<(i) -> (i + 27)>, affine_map<(i) -> (i + 28)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y : tensor<2xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%p: f32, %q0: f32, %q1: f32, %q2: f32, %q3: f32, %q4: f32, %q5: f32, %q6: f32, %q7: f32, %q8: f32, %q9: f32, %q10: f32, %q11: f32, %q12: f32, %q13: f32, %q14: f32, %q15: f32, %q16: f32, %q17: f32, %q18: f32, %q19: f32, %q20: f32, %q21: f32, %q22: f32, %q23: f32, %q24: f32, %q25: f32, %q26: f32, %q27: f32, %out: f32):
    %s0 = arith.addf %p, %q0 : f32
    %s1 = arith.addf %s0, %q1 : f32
    %s2 = arith.addf %s1, %q2 : f32
    %s3 = arith.addf %s2, %q3 : f32
    %s4 = arith.addf %s3, %q4 : f32
    %s5 = arith.addf %s4, %q5 : f32
    %s6 = arith.addf %s5, %q6 : f32
    %s7 = arith.addf %s6, %q7 : f32
    %s8 = arith.addf %s7, %q8 : f32
    %s9 = arith.addf %s8, %q9 : f32
    %s10 = arith.addf %s9, %q10 : f32
    %s11 = arith.addf %s10, %q11 : f32
    %s12 = arith.addf %s11, %q12 : f32
    %s13 = arith.addf %s12, %q13 : f32
    %s14 = arith.addf %s13, %q14 : f32
    %s15 = arith.addf %s14, %q15 : f32
    %s16 = arith.addf %s15, %q16 : f32
    %s17 = arith.addf %s16, %q17 : f32
    %s18 = arith.addf %s17, %q18 : f32
    %s19 = arith.addf %s18, %q19 : f32
    %s20 = arith.addf %s19, %q20 : f32
    %s21 = arith.addf %s20, %q21 : f32
    %s22 = arith.addf %s21, %q22 : f32
    %s23 = arith.addf %s22, %q23 : f32
    %s24 = arith.addf %s23, %q24 : f32
    %s25 = arith.addf %s24, %q25 : f32
    %s26 = arith.addf %s25, %q26 : f32
    %s27 = arith.addf %s26, %q27 : f32
    linalg.yield %s27 : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @thirty_two_operands(
//       CHECK:   linalg.generic
//   CHECK-NOT:   linalg.generic
//       CHECK:   return

// -----
// The producer only takes the place of an operand, so there may be any number.
func.func @one_input_for_another(%x: tensor<64xf32>, %y: tensor<64xf32>) -> tensor<2xf32> {
  %init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<64xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v0: f32, %out: f32):
    %e = math.exp %v0 : f32
    linalg.yield %e : f32
  } -> tensor<2xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i + 2)>, affine_map<(i) -> (i + 3)>, affine_map<(i) -> (i + 4)>, affine_map<(i) -> (i + 5)>, affine_map<(i) -> (i + 6)>, affine_map<(i) -> (i + 7)>, affine_map<(i) -> (i + 8)>, affine_map<(i) -> (i + 9)>, affine_map<(i) -> (i + 10)>, affine_map<(i) -> (i + 11)>, affine_map<(i) -> (i + 12)>, affine_map<(i) -> (i + 13)>, affine_map<(i) -> (i + 14)>, affine_map<(i) -> (i + 15)>, affine_map<(i) -> (i + 16)>, affine_map<(i) -> (i + 17)>, affine_map<(i) -> (i + 18)>, affine_map<(i) -> (i + 19)>, affine_map<(i) -> (i + 20)>, affine_map<(i) -> (i + 21)>, affine_map<(i) -> (i + 22)>, affine_map<(i) -> (i + 23)>, affine_map<(i) -> (i + 24)>, affine_map<(i) -> (i + 25)>, affine_map<(i) -> (i + 26)>, affine_map<(i) -> (i + 27)>, affine_map<(i) -> (i + 28)>, affine_map<(i) -> (i + 29)>, affine_map<(i) -> (i + 30)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y : tensor<2xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%p: f32, %q0: f32, %q1: f32, %q2: f32, %q3: f32, %q4: f32, %q5: f32, %q6: f32, %q7: f32, %q8: f32, %q9: f32, %q10: f32, %q11: f32, %q12: f32, %q13: f32, %q14: f32, %q15: f32, %q16: f32, %q17: f32, %q18: f32, %q19: f32, %q20: f32, %q21: f32, %q22: f32, %q23: f32, %q24: f32, %q25: f32, %q26: f32, %q27: f32, %q28: f32, %q29: f32, %out: f32):
    %s0 = arith.addf %p, %q0 : f32
    %s1 = arith.addf %s0, %q1 : f32
    %s2 = arith.addf %s1, %q2 : f32
    %s3 = arith.addf %s2, %q3 : f32
    %s4 = arith.addf %s3, %q4 : f32
    %s5 = arith.addf %s4, %q5 : f32
    %s6 = arith.addf %s5, %q6 : f32
    %s7 = arith.addf %s6, %q7 : f32
    %s8 = arith.addf %s7, %q8 : f32
    %s9 = arith.addf %s8, %q9 : f32
    %s10 = arith.addf %s9, %q10 : f32
    %s11 = arith.addf %s10, %q11 : f32
    %s12 = arith.addf %s11, %q12 : f32
    %s13 = arith.addf %s12, %q13 : f32
    %s14 = arith.addf %s13, %q14 : f32
    %s15 = arith.addf %s14, %q15 : f32
    %s16 = arith.addf %s15, %q16 : f32
    %s17 = arith.addf %s16, %q17 : f32
    %s18 = arith.addf %s17, %q18 : f32
    %s19 = arith.addf %s18, %q19 : f32
    %s20 = arith.addf %s19, %q20 : f32
    %s21 = arith.addf %s20, %q21 : f32
    %s22 = arith.addf %s21, %q22 : f32
    %s23 = arith.addf %s22, %q23 : f32
    %s24 = arith.addf %s23, %q24 : f32
    %s25 = arith.addf %s24, %q25 : f32
    %s26 = arith.addf %s25, %q26 : f32
    %s27 = arith.addf %s26, %q27 : f32
    %s28 = arith.addf %s27, %q28 : f32
    %s29 = arith.addf %s28, %q29 : f32
    linalg.yield %s29 : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @one_input_for_another(
//       CHECK:   linalg.generic
//   CHECK-NOT:   linalg.generic
//       CHECK:   return

// -----
// The fused op gains no result.
func.func @eight_results_and_no_other_user(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2xf32>
  %r:8 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%init, %init, %init, %init, %init, %init, %init, %init : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%v: f32, %o0: f32, %o1: f32, %o2: f32, %o3: f32, %o4: f32, %o5: f32, %o6: f32, %o7: f32):
    %s0 = arith.mulf %v, %v : f32
    %s1 = arith.mulf %s0, %v : f32
    %s2 = arith.mulf %s1, %v : f32
    %s3 = arith.mulf %s2, %v : f32
    %s4 = arith.mulf %s3, %v : f32
    %s5 = arith.mulf %s4, %v : f32
    %s6 = arith.mulf %s5, %v : f32
    %s7 = arith.mulf %s6, %v : f32
    linalg.yield %s0, %s1, %s2, %s3, %s4, %s5, %s6, %s7 : f32, f32, f32, f32, f32, f32, f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %r#0, %r#1, %r#2, %r#3, %r#4, %r#5, %r#6, %r#7 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @eight_results_and_no_other_user(
//       CHECK:   linalg.generic
//   CHECK-NOT:   linalg.generic
//       CHECK:   return

// -----
func.func @eight_results_and_a_move(%x: tensor<2xf16>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf16>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f16, %out: f32):
    %f = arith.extf %v : f16 to f32
    linalg.yield %f : f32
  } -> tensor<2xf32>
  %r:8 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%init, %init, %init, %init, %init, %init, %init, %init : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%v: f32, %o0: f32, %o1: f32, %o2: f32, %o3: f32, %o4: f32, %o5: f32, %o6: f32, %o7: f32):
    %s0 = arith.mulf %v, %v : f32
    %s1 = arith.mulf %s0, %v : f32
    %s2 = arith.mulf %s1, %v : f32
    %s3 = arith.mulf %s2, %v : f32
    %s4 = arith.mulf %s3, %v : f32
    %s5 = arith.mulf %s4, %v : f32
    %s6 = arith.mulf %s5, %v : f32
    %s7 = arith.mulf %s6, %v : f32
    linalg.yield %s0, %s1, %s2, %s3, %s4, %s5, %s6, %s7 : f32, f32, f32, f32, f32, f32, f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %r#0, %r#1, %r#2, %r#3, %r#4, %r#5, %r#6, %r#7, %a : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @eight_results_and_a_move(
//       CHECK:   %[[EXTF:.+]] = arith.extf %{{[^ ]+}} : f16 to f32
//  CHECK-NEXT:   linalg.yield %[[EXTF]] : f32
//       CHECK:   arith.extf %{{[^ ]+}} : f16 to f32
//       CHECK:   linalg.yield %{{[^ ]+}}, %{{[^ ]+}}, %{{[^ ]+}}, %{{[^ ]+}}, %{{[^ ]+}}, %{{[^ ]+}}, %{{[^ ]+}}, %{{[^ ]+}}
//  CHECK-SAME:       : f32, f32, f32, f32, f32, f32, f32, f32
//       CHECK:   return %{{[^ ]+}}#0, %{{[^ ]+}}#1, %{{[^ ]+}}#2, %{{[^ ]+}}#3, %{{[^ ]+}}#4, %{{[^ ]+}}#5, %{{[^ ]+}}#6, %{{[^ ]+}}#7, %{{[^ ]+}}
