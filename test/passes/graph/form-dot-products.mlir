// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops=keep-fills --record-target=cpu=znver5 --form-dot-products --canonicalize %s | filecheck %s --check-prefixes=CHECK,VNNI
// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops=keep-fills --record-target=cpu=x86-64-v3 --form-dot-products --canonicalize %s | filecheck %s --check-prefixes=CHECK,PAIRS

// vpdpbusd takes one unsigned factor, so 128 is added to the run-time one and the sums of the weights correct for that.
// Without it, the run-time factor is extended to pairs of i16, and the weights stay 8 bits wide.
func.func @signed(%a: tensor<3x4xi8>, %init: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %w = arith.constant dense<[[1, -2], [3, 127], [-128, 6], [7, 8]]> : tensor<4x2xi8>
  %r = linalg.matmul ins(%a, %w : tensor<3x4xi8>, tensor<4x2xi8>) outs(%init : tensor<3x2xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
// CHECK-LABEL: func @signed(
//  CHECK-SAME:     %[[A:.+]]: tensor<3x4xi8>, %[[INIT:.+]]: tensor<3x2xi32>
//   CHECK-DAG:   %[[W:.+]] = arith.constant dense<{{.+}}> : tensor<4x2xi8>
//    VNNI-DAG:   %[[FLIPS:.+]] = arith.constant -2139062144 : i32
//        VNNI:   %[[SUMS:.+]] = linalg.generic {{.+}} ins(%[[W]] : tensor<4x2xi8>) outs(%{{.+}} : tensor<2xi32>)
//        VNNI:   %[[A_WORDS:.+]] = linalg.generic {{.+}} (d0, d1 * 4 + 3)>{{.+}} ins(%[[A]], %[[A]], %[[A]], %[[A]] :
//        VNNI:     %[[WORD:.+]] = packed.join {{.+}} : i8, i8, i8, i8 to i32
//   VNNI-NEXT:     arith.xori %[[WORD]], %[[FLIPS]]
//        VNNI:   %[[W_WORDS:.+]] = linalg.generic {{.+}} (d0 * 4 + 3, d1)>{{.+}} ins(%[[W]], %[[W]], %[[W]], %[[W]] :
//        VNNI:   %[[DOT:.+]] = linalg.generic {{.+}} ins(%[[A_WORDS]], %[[W_WORDS]] : tensor<3x1xi32>, tensor<1x2xi32>) outs(%[[INIT]] :
//        VNNI:     packed.dot ui8 %{{.+}}, si8 %{{.+}} : i32, i32 to i32
//        VNNI:   %[[RESULT:.+]] = linalg.generic {{.+}} ins(%[[DOT]], %[[SUMS]] :
//       PAIRS:   packed.join {{.+}} : i16, i16 to i32
//       PAIRS:   packed.join {{.+}} : i8, i8 to i16
//       PAIRS:   %[[RESULT:.+]] = linalg.generic {{.+}} : tensor<3x2xi32>, tensor<2x2xi16>) outs(%[[INIT]] :
//       PAIRS:     packed.dot si16 %{{.+}}, si8 %{{.+}} : i32, i16 to i32
//       CHECK:   return %[[RESULT]]

// -----
// A zero point of -128 makes the signed input an unsigned one with none, so vpdpbusd needs no sums.
func.func @zero_point_cancels_shift(%a: tensor<3x?xi8>, %b: tensor<?x2xi8>, %init: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %low = arith.constant -128 : i32
  %none = arith.constant 0 : i32
  %r = linalg.quantized_matmul ins(%a, %b, %low, %none : tensor<3x?xi8>, tensor<?x2xi8>, i32, i32)
      outs(%init : tensor<3x2xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
// CHECK-LABEL: func @zero_point_cancels_shift(
//    VNNI-NOT:   "reduction"
//       PAIRS:   linalg.generic {{.+}} ins(%{{.+}} : tensor<?x2xi8>) outs(%{{.+}} : tensor<2xi32>)
//       CHECK:   tensor.pad
//       CHECK:   tensor.pad
//       CHECK:   %[[DOT:.+]] = linalg.generic {{.+}} "reduction"]} ins({{.+}} : tensor<3x?xi32>, tensor<?x2xi32>)
//       CHECK:     packed.dot
//        VNNI:   return %[[DOT]]
//       PAIRS:   linalg.generic {{.+}} ins(%[[DOT]], %

// -----
func.func @brain_floats(%a: tensor<3x4xbf16>, %b: tensor<4x2xbf16>, %init: tensor<3x2xf32>) -> tensor<3x2xf32> {
  // expected-decline {{the CPU has no dot product for bf16 and bf16}} if cpu=x86-64-v3
  %r = linalg.matmul ins(%a, %b : tensor<3x4xbf16>, tensor<4x2xbf16>) outs(%init : tensor<3x2xf32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// CHECK-LABEL: func @brain_floats(
//        VNNI:   packed.dot bf16 %{{.+}}, bf16 %{{.+}} : i32, i32 to f32
//       PAIRS:   arith.mulf

// -----
// Four products of bytes fit in 32 bits, but two of i16 may not.
func.func @wide_sums(%a: tensor<4xi8>, %b: tensor<4xi16>, %init: tensor<i64>) -> (tensor<i64>, tensor<i64>) {
  %fits = linalg.dot ins(%a, %a : tensor<4xi8>, tensor<4xi8>) outs(%init : tensor<i64>) -> tensor<i64>
  // expected-decline {{the sums need more than 32 bits}}
  %overflows = linalg.dot ins(%b, %b : tensor<4xi16>, tensor<4xi16>) outs(%init : tensor<i64>) -> tensor<i64>
  return %fits, %overflows : tensor<i64>, tensor<i64>
}
// CHECK-LABEL: func @wide_sums(
//       CHECK:   packed.dot
//       CHECK:   arith.extsi %{{.+}} : i32 to i64
//       CHECK:   linalg.generic {{.+}} : tensor<4xi16>, tensor<4xi16>)
//       CHECK:     arith.muli {{.+}} : i64

// -----
// A subtrahend that changes along the reduction is no zero point.
func.func @moving_offset(%a: tensor<8xi8>, %p: tensor<8xi32>, %init: tensor<i32>) -> tensor<i32> {
  // expected-decline {{a factor is more than an extended input less a zero point}}
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]} ins(%a, %p : tensor<8xi8>, tensor<8xi32>) outs(%init : tensor<i32>) {
  ^bb0(%x: i8, %offset: i32, %total: i32):
    %wide = arith.extsi %x : i8 to i32
    %moved = arith.subi %wide, %offset : i32
    %product = arith.muli %moved, %wide : i32
    %sum = arith.addi %total, %product : i32
    linalg.yield %sum : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func @moving_offset(
//   CHECK-NOT:   packed.
//       CHECK:   arith.muli

// -----
// The products go to a diagonal, so the words' sums would have no place of their own.
func.func @keeps_diagonal_result(%a: tensor<2x4xi8>, %b: tensor<4xi8>, %init: tensor<2x2xi32>) -> tensor<2x2xi32> {
  // expected-decline {{the result's axes are not just the parallel loops}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i, i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<2x4xi8>, tensor<4xi8>) outs(%init : tensor<2x2xi32>) {
  ^bb0(%x: i8, %y: i8, %sum: i32):
    %lhs = arith.extsi %x : i8 to i32
    %rhs = arith.extsi %y : i8 to i32
    %p = arith.muli %lhs, %rhs : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func.func @keeps_diagonal_result(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2x4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[INIT:[a-z0-9_]+]]: tensor<2x2xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]

// -----
// A plain sum has no second factor.
func.func @keeps_sum(%a: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  // expected-decline {{the op doesn't sum products}}
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<4xi8>) outs(%init : tensor<i32>) {
  ^bb0(%x: i8, %sum: i32):
    %wide = arith.extsi %x : i8 to i32
    %s = arith.addi %sum, %wide : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_sum(
//  CHECK-SAME:     %[[A:.+]]: tensor<4xi8>, %[[INIT:.+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]

// -----
// An index has no width of its own.
func.func @keeps_indices(%a: tensor<4xindex>, %init: tensor<index>) -> tensor<index> {
  // expected-decline {{the op multiplies indices}}
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a, %a : tensor<4xindex>, tensor<4xindex>) outs(%init : tensor<index>) {
  ^bb0(%x: index, %y: index, %sum: index):
    %p = arith.muli %x, %y : index
    %s = arith.addi %sum, %p : index
    linalg.yield %s : index
  } -> tensor<index>
  return %r : tensor<index>
}
// CHECK-LABEL: func.func @keeps_indices(
//  CHECK-SAME:     %[[A:.+]]: tensor<4xindex>, %[[INIT:.+]]: tensor<index>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]

// -----
// Each factor fills a lane already.
func.func @keeps_words(%a: tensor<4xi32>, %b: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  // expected-decline {{the CPU has no dot product for si32 and si32}}
  %r = linalg.dot ins(%a, %b : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_words(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi32>, %[[B:[a-z0-9_]+]]: tensor<4xi32>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]

// -----
// One product makes no word.
func.func @keeps_one_term(%a: tensor<2x1xi8>, %b: tensor<1xi8>, %init: tensor<2xi32>) -> tensor<2xi32> {
  // expected-decline {{no reduction loop of some length is an axis of both inputs}}
  %r = linalg.matvec ins(%a, %b : tensor<2x1xi8>, tensor<1xi8>) outs(%init : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_one_term(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2x1xi8>, %[[B:[a-z0-9_]+]]: tensor<1xi8>, %[[INIT:[a-z0-9_]+]]: tensor<2xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]

// -----
// With a zero point of 64 bits, four products may be any number.
func.func @keeps_wide_sums_with_zero_point(%a: tensor<4xi8>, %b: tensor<4xi8>, %point: i64, %init: tensor<i64>) -> tensor<i64> {
  // expected-decline {{the sums need more than 32 bits}}
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a, %b : tensor<4xi8>, tensor<4xi8>) outs(%init : tensor<i64>) {
  ^bb0(%x: i8, %y: i8, %sum: i64):
    %wide = arith.extsi %x : i8 to i64
    %lhs = arith.subi %wide, %point : i64
    %rhs = arith.extsi %y : i8 to i64
    %p = arith.muli %lhs, %rhs : i64
    %s = arith.addi %sum, %p : i64
    linalg.yield %s : i64
  } -> tensor<i64>
  return %r : tensor<i64>
}
// CHECK-LABEL: func.func @keeps_wide_sums_with_zero_point(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[POINT:[a-z0-9_]+]]: i64, %[[INIT:[a-z0-9_]+]]: tensor<i64>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]

// -----
// There may be any number of products.
func.func @keeps_wide_sums_of_dynamic_length(%a: tensor<?xi8>, %b: tensor<?xi8>, %init: tensor<i64>) -> tensor<i64> {
  // expected-decline {{the sums need more than 32 bits}}
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a, %b : tensor<?xi8>, tensor<?xi8>) outs(%init : tensor<i64>) {
  ^bb0(%x: i8, %y: i8, %sum: i64):
    %lhs = arith.extsi %x : i8 to i64
    %rhs = arith.extsi %y : i8 to i64
    %p = arith.muli %lhs, %rhs : i64
    %s = arith.addi %sum, %p : i64
    linalg.yield %s : i64
  } -> tensor<i64>
  return %r : tensor<i64>
}
// CHECK-LABEL: func.func @keeps_wide_sums_of_dynamic_length(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<?xi8>, %[[B:[a-z0-9_]+]]: tensor<?xi8>, %[[INIT:[a-z0-9_]+]]: tensor<i64>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]

// -----
// The first extension gives the sign, and the second reads the result as unsigned.
func.func @keeps_two_extensions(%a: tensor<4xi8>, %b: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  // expected-decline {{a factor is more than an extended input less a zero point}}
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a, %b : tensor<4xi8>, tensor<4xi8>) outs(%init : tensor<i32>) {
  ^bb0(%x: i8, %y: i8, %sum: i32):
    %short = arith.extsi %x : i8 to i16
    %lhs = arith.extui %short : i16 to i32
    %rhs = arith.extsi %y : i8 to i32
    %p = arith.muli %lhs, %rhs : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_two_extensions(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]

// -----
// A step of words would assert once for several products.
func.func @keeps_assertion(%a: tensor<4xi8>, %b: tensor<4xi8>, %holds: i1, %init: tensor<i32>) -> tensor<i32> {
  // expected-decline {{the op is not a reduction of tensors with one result and no effects}}
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a, %b : tensor<4xi8>, tensor<4xi8>) outs(%init : tensor<i32>) {
  ^bb0(%x: i8, %y: i8, %sum: i32):
    cf.assert %holds, "false"
    %lhs = arith.extsi %x : i8 to i32
    %rhs = arith.extsi %y : i8 to i32
    %p = arith.muli %lhs, %rhs : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_assertion(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[HOLDS:[a-z0-9_]+]]: i1, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]

// -----
// The user truncates what it reads, but with no trips its init shows through with all 64 bits.
func.func @keeps_wide_sums_that_are_updated(%a: tensor<?xi8>, %b: tensor<?xi8>, %init: tensor<i64>) -> tensor<i64> {
  // expected-decline {{the sums need more than 32 bits}}
  %sums = linalg.dot ins(%a, %b : tensor<?xi8>, tensor<?xi8>) outs(%init : tensor<i64>) -> tensor<i64>
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<?xi8>) outs(%sums : tensor<i64>) {
  ^bb0(%x: i8, %old: i64):
    %low = arith.trunci %old : i64 to i8
    %mixed = arith.xori %low, %x : i8
    %n = arith.extsi %mixed : i8 to i64
    linalg.yield %n : i64
  } -> tensor<i64>
  return %r : tensor<i64>
}
// CHECK-LABEL: func.func @keeps_wide_sums_that_are_updated(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<?xi8>, %[[B:[a-z0-9_]+]]: tensor<?xi8>, %[[INIT:[a-z0-9_]+]]: tensor<i64>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%[[GENERIC]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// The words would need buffers of their own.
func.func @keeps_buffers(%a: memref<4xi8>, %b: memref<4xi8>, %sum: memref<i32>) {
  // expected-decline {{the op is not a reduction of tensors with one result and no effects}}
  linalg.dot ins(%a, %b : memref<4xi8>, memref<4xi8>) outs(%sum : memref<i32>)
  return
}
// CHECK-LABEL: func.func @keeps_buffers(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: memref<4xi8>, %[[B:[a-z0-9_]+]]: memref<4xi8>, %[[SUM:[a-z0-9_]+]]: memref<i32>)
//       CHECK:   linalg.generic {{.+}} ins(%[[A]], %[[B]] : {{.+}} outs(%[[SUM]] :
//       CHECK:   return

// -----
// The rows of these weights are words already. The lookup reads those too, so that no second copy is stored.
func.func @tied(%a: tensor<3x4xbf16>, %init: tensor<3x2xf32>, %i: index, %j: index) -> (tensor<3x2xf32>, bf16, bf16) {
  %w = arith.constant dense<[[1.0, 2.0, 0.0, 0.0], [0.0, 1.0, 1.0, 0.0]]> : tensor<2x4xbf16>
  %other = arith.constant dense<[[3.0, 2.0]]> : tensor<1x2xbf16>
  %x = tensor.extract %w[%i, %j] : tensor<2x4xbf16>
  %y = tensor.extract %other[%i, %j] : tensor<1x2xbf16>
  %r = linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%a, %w : tensor<3x4xbf16>, tensor<2x4xbf16>) outs(%init : tensor<3x2xf32>) -> tensor<3x2xf32>
  return %r, %x, %y : tensor<3x2xf32>, bf16, bf16
}
// CHECK-LABEL: func @tied(
//  CHECK-SAME:     %[[I:[a-z0-9]+]]: index, %[[J:[a-z0-9]+]]: index
//    VNNI-NOT:   tensor<2x4xbf16>
//        VNNI:   %[[WORDS:.+]] = arith.constant dense<{{\[}}[1073758080, 0], [1065353216, 16256]]> : tensor<2x2xi32>
//        VNNI:   %[[PLACE:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%[[J]]]
//   VNNI-NEXT:   %[[SHIFT:.+]] = affine.apply affine_map<()[s0] -> ((s0 mod 2) * 16)>()[%[[J]]]
//   VNNI-NEXT:   %[[WORD:.+]] = tensor.extract %[[WORDS]][%[[I]], %[[PLACE]]]
//   VNNI-NEXT:   %[[BY:.+]] = arith.index_cast %[[SHIFT]]
//   VNNI-NEXT:   %[[LOW:.+]] = arith.shrui %[[WORD]], %[[BY]]
//   VNNI-NEXT:   %[[BITS:.+]] = arith.trunci %[[LOW]] : i32 to i16
//   VNNI-NEXT:   arith.bitcast %[[BITS]] : i16 to bf16
//   VNNI-NEXT:   tensor.extract {{.+}} : tensor<1x2xbf16>
//        VNNI:   linalg.generic {{.+}} ins(%{{.+}}, %[[WORDS]] : tensor<3x2xi32>, tensor<2x2xi32>)
