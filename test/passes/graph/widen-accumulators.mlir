// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills --widen-accumulators %s | filecheck %s

func.func @halves(%a: tensor<3x2xf16>, %b: tensor<2x5xf16>, %init: tensor<3x5xf16>) -> tensor<3x5xf16> {
  %r = linalg.matmul ins(%a, %b : tensor<3x2xf16>, tensor<2x5xf16>) outs(%init : tensor<3x5xf16>) -> tensor<3x5xf16>
  return %r : tensor<3x5xf16>
}
// CHECK-LABEL: func @halves(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<3x5xf16>) ->
//       CHECK:   %[[START:.+]] = linalg.generic {{.+}} ins(%[[INIT]] :
//       CHECK:     arith.extf
//       CHECK:   %[[SUMS:.+]] = linalg.generic {{.+}} outs(%[[START]] : tensor<3x5xf32>)
//       CHECK:     arith.mulf {{.+}} : f32
//       CHECK:   %[[RESULT:.+]] = linalg.generic {{.+}} ins(%[[SUMS]] : {{.+}}) outs(%[[INIT]] :
//       CHECK:     arith.truncf %{{.+}} : f32 to f16
//       CHECK:   return %[[RESULT]]

// -----
// Sums in f32 are wide enough.
func.func @singles(%a: tensor<3x2xf16>, %b: tensor<2x5xf16>, %init: tensor<3x5xf32>) -> tensor<3x5xf32> {
  // expected-decline {{no init is a sum or a product of narrow floats}}
  %r = linalg.matmul ins(%a, %b : tensor<3x2xf16>, tensor<2x5xf16>) outs(%init : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}
// CHECK-LABEL: func @singles(
//  CHECK-NEXT:   %[[RESULT:.+]] = linalg.generic
//   CHECK-NOT:   linalg.generic
//       CHECK:   return %[[RESULT]]

// -----
// The term still rounds to its own type, and the maximum beside the sum stays narrow.
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @beside_maximum(%x: tensor<?x?xbf16>, %init: tensor<?xbf16>) -> (tensor<?xbf16>, tensor<?xbf16>) {
  %zero = arith.constant 0.0 : bf16
  %zeros = linalg.fill ins(%zero : bf16) outs(%init : tensor<?xbf16>) -> tensor<?xbf16>
  %r:2 = linalg.generic {indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x?xbf16>) outs(%init, %zeros : tensor<?xbf16>, tensor<?xbf16>) {
  ^bb0(%element: bf16, %largest: bf16, %total: bf16):
    %larger = arith.maximumf %largest, %element : bf16
    %term = math.exp %element : bf16
    %sum = arith.addf %term, %total : bf16
    linalg.yield %larger, %sum : bf16, bf16
  } -> (tensor<?xbf16>, tensor<?xbf16>)
  return %r#0, %r#1 : tensor<?xbf16>, tensor<?xbf16>
}
// CHECK-LABEL: func @beside_maximum(
//       CHECK:   %[[ZEROS:.+]] = linalg.fill {{.+}} -> tensor<?xf32>
//       CHECK:   %[[BOTH:.+]]:2 = linalg.generic {{.+}} outs(%{{.+}}, %[[ZEROS]] : tensor<?xbf16>, tensor<?xf32>)
//       CHECK:     %[[TERM:.+]] = math.exp %{{.+}} : bf16
//  CHECK-NEXT:     %[[WIDE:.+]] = arith.extf %[[TERM]]
//  CHECK-NEXT:     arith.addf %[[WIDE]], %{{.+}} : f32
//       CHECK:   %[[SUMS:.+]] = linalg.generic {{.+}} ins(%[[BOTH]]#1 :
//       CHECK:   return %[[BOTH]]#0, %[[SUMS]]

// -----
// Each iteration may write only its own element of the buffer.
func.func @part_of_a_buffer(%x: memref<2x5xf16>, %sums: memref<2x1xf16>) {
  scf.forall (%row) in (2) {
    %part = memref.subview %x[%row, 0] [1, 5] [1, 1] : memref<2x5xf16> to memref<5xf16, strided<[1], offset: ?>>
    %rest = affine.apply affine_map<(i) -> (2 - i)>(%row)
    %from = memref.subview %sums[%row, 0] [%rest, 1] [1, 1] : memref<2x1xf16> to memref<?xf16, strided<[1], offset: ?>>
    linalg.generic {indexing_maps = [affine_map<(j) -> (j)>, affine_map<(j) -> (0)>], iterator_types = ["reduction"]}
        ins(%part : memref<5xf16, strided<[1], offset: ?>>) outs(%from : memref<?xf16, strided<[1], offset: ?>>) {
    ^bb0(%element: f16, %total: f16):
      %next = arith.addf %total, %element : f16
      linalg.yield %next : f16
    }
  }
  return
}
// CHECK-LABEL: func @part_of_a_buffer(
//       CHECK:   %[[WIDE:.+]] = memref.alloc(%{{.+}}) : memref<?xf32>
//       CHECK:     arith.addf {{.+}} : f32
//       CHECK:   linalg.generic {{.+}} iterator_types = ["reduction"]} ins(%{{.+}}, %[[WIDE]] :
//       CHECK:     arith.truncf
//       CHECK:   memref.dealloc %[[WIDE]]

// -----
#rows = {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
// A step that both multiplies and adds is neither a sum nor a product.
func.func @keeps_recurrence(%x: tensor<2x5xf16>, %init: tensor<2xf16>) -> tensor<2xf16> {
  // expected-decline {{no init is a sum or a product of narrow floats}}
  %r = linalg.generic #rows ins(%x : tensor<2x5xf16>) outs(%init : tensor<2xf16>) {
  ^bb0(%element: f16, %total: f16):
    %decayed = arith.mulf %total, %element : f16
    %next = arith.addf %decayed, %element : f16
    linalg.yield %next : f16
  } -> tensor<2xf16>
  return %r : tensor<2xf16>
}
// CHECK-LABEL: func @keeps_recurrence(
//  CHECK-NEXT:   %[[RESULT:.+]] = linalg.generic
//   CHECK-NOT:   f32
//       CHECK:   return %[[RESULT]]

// -----
#rows = {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
// The body looks at the running total, so it must see it rounded.
func.func @keeps_observed_total(%x: tensor<2x5xf16>, %init: tensor<2xf16>) -> tensor<2xf16> {
  // expected-decline {{no init is a sum or a product of narrow floats}}
  %r = linalg.generic #rows ins(%x : tensor<2x5xf16>) outs(%init : tensor<2xf16>) {
  ^bb0(%element: f16, %total: f16):
    %is_small = arith.cmpf olt, %total, %element : f16
    %sum = arith.addf %total, %element : f16
    %next = arith.select %is_small, %sum, %total : f16
    linalg.yield %next : f16
  } -> tensor<2xf16>
  return %r : tensor<2xf16>
}
// CHECK-LABEL: func @keeps_observed_total(
//  CHECK-NEXT:   %[[RESULT:.+]] = linalg.generic
//   CHECK-NOT:   f32
//       CHECK:   return %[[RESULT]]

// -----
#rows = {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
// The total changes its sign at each step.
func.func @keeps_alternation(%x: tensor<2x5xf16>, %init: tensor<2xf16>) -> tensor<2xf16> {
  // expected-decline {{no init is a sum or a product of narrow floats}}
  %r = linalg.generic #rows ins(%x : tensor<2x5xf16>) outs(%init : tensor<2xf16>) {
  ^bb0(%element: f16, %total: f16):
    %next = arith.subf %element, %total : f16
    linalg.yield %next : f16
  } -> tensor<2xf16>
  return %r : tensor<2xf16>
}
// CHECK-LABEL: func @keeps_alternation(
//  CHECK-NEXT:   %[[RESULT:.+]] = linalg.generic
//   CHECK-NOT:   f32
//       CHECK:   return %[[RESULT]]

// -----
#rows = {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
func.func @sum_in_a_branch(%x: tensor<2x5xf16>, %init: tensor<2xf16>, %goes_on: i1) -> tensor<2xf16> {
  %r = linalg.generic #rows ins(%x : tensor<2x5xf16>) outs(%init : tensor<2xf16>) {
  ^bb0(%element: f16, %total: f16):
    %next = scf.if %goes_on -> f16 {
      %sum = arith.addf %total, %element : f16
      scf.yield %sum : f16
    } else { scf.yield %element : f16 }
    linalg.yield %next : f16
  } -> tensor<2xf16>
  return %r : tensor<2xf16>
}
// CHECK-LABEL: func @sum_in_a_branch(
//       CHECK:   ^bb0(%[[ELEMENT:[^:]+]]: f16, %[[TOTAL:[^:]+]]: f32):
//       CHECK:     %[[NEXT:.+]] = scf.if
//  CHECK-NEXT:       %[[TERM:.+]] = arith.extf %[[ELEMENT]]
//  CHECK-NEXT:       %[[SUM:.+]] = arith.addf %[[TOTAL]], %[[TERM]] : f32
//  CHECK-NEXT:       scf.yield %[[SUM]]
//       CHECK:       %[[FIRST:.+]] = arith.extf %[[ELEMENT]]
//  CHECK-NEXT:       scf.yield %[[FIRST]]
//       CHECK:     linalg.yield %[[NEXT]] : f32
