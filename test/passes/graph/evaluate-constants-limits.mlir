// RUN: tensorc-opt --split-input-file --evaluate-constants --mlir-elide-elementsattrs-if-larger=4 %s | filecheck %s

// Up to 256 bytes are stored whatever they are made from.
func.func @small_results() -> (tensor<256xi8>, tensor<257xi8>) {
  %short = tensor.empty() : tensor<256xi8>
  %long = tensor.empty() : tensor<257xi8>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%short : tensor<256xi8>) {
  ^bb0(%out: i8):
    %i = linalg.index 0 : index
    %v = arith.index_cast %i : index to i8
    linalg.yield %v : i8
  } -> tensor<256xi8>
  // expected-decline {{its result is cheaper to compute than to store}}
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%long : tensor<257xi8>) {
  ^bb0(%out: i8):
    %i = linalg.index 0 : index
    %v = arith.index_cast %i : index to i8
    linalg.yield %v : i8
  } -> tensor<257xi8>
  return %a, %b : tensor<256xi8>, tensor<257xi8>
}
// CHECK-LABEL: func.func @small_results()
//       CHECK:   %[[CST:.+]] = arith.constant dense_resource<__elided__> : tensor<256xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} outs(%{{[a-z0-9_]+}} : tensor<257xi8>)
//       CHECK:   return %[[CST]], %[[GENERIC]]

// -----
// Widened weights are stored up to 64 KiB.
func.func @widened_weights() -> (tensor<16384xi32>, tensor<16385xi32>) {
  %c0_i8 = arith.constant 0 : i8
  %seed = arith.constant dense<[1, 2]> : tensor<2xi8>
  %short = tensor.pad %seed low[0] high[16382] {
  ^bb0(%i0: index):
    tensor.yield %c0_i8 : i8
  } : tensor<2xi8> to tensor<16384xi8>
  %long = tensor.pad %seed low[0] high[16383] {
  ^bb0(%i0: index):
    tensor.yield %c0_i8 : i8
  } : tensor<2xi8> to tensor<16385xi8>
  %short_init = tensor.empty() : tensor<16384xi32>
  %long_init = tensor.empty() : tensor<16385xi32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%short : tensor<16384xi8>) outs(%short_init : tensor<16384xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    linalg.yield %v : i32
  } -> tensor<16384xi32>
  // expected-decline {{its result is cheaper to compute than to store}}
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%long : tensor<16385xi8>) outs(%long_init : tensor<16385xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    linalg.yield %v : i32
  } -> tensor<16385xi32>
  return %a, %b : tensor<16384xi32>, tensor<16385xi32>
}
// CHECK-LABEL: func.func @widened_weights()
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense_resource<__elided__> : tensor<16385xi8>
//       CHECK:   %[[CST_1:.+]] = arith.constant dense_resource<__elided__> : tensor<16384xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[CST]] : tensor<16385xi8>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<16385xi32>)
//       CHECK:   return %[[CST_1]], %[[GENERIC]]

// -----
// A pad may make 1 MiB of anything.
func.func @padded_to_a_table() -> (tensor<131072xi64>, tensor<131073xi64>) {
  %c0_i64 = arith.constant 0 : i64
  %seed = arith.constant dense<[1, 2]> : tensor<2xi64>
  %a = tensor.pad %seed low[0] high[131070] {
  ^bb0(%i0: index):
    tensor.yield %c0_i64 : i64
  } : tensor<2xi64> to tensor<131072xi64>
  // expected-decline {{its result is cheaper to compute than to store}}
  %b = tensor.pad %seed low[0] high[131071] {
  ^bb0(%i0: index):
    tensor.yield %c0_i64 : i64
  } : tensor<2xi64> to tensor<131073xi64>
  return %a, %b : tensor<131072xi64>, tensor<131073xi64>
}
// CHECK-LABEL: func.func @padded_to_a_table()
//  CHECK-NEXT:   %[[C0_I64:.+]] = arith.constant 0 : i64
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[1, 2]> : tensor<2xi64>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense_resource<__elided__> : tensor<131072xi64>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[CST]] low[0] high[131071]
//       CHECK:   return %[[CST_1]], %[[PADDED]]

// -----
// Beyond that, it may make 64 times its operands.
func.func @padded_to_a_multiple() -> (tensor<131200xi64>, tensor<131201xi64>) {
  %c0_i64 = arith.constant 0 : i64
  %seed = arith.constant dense<[1, 2]> : tensor<2xi64>
  %source = tensor.pad %seed low[0] high[2047] {
  ^bb0(%i0: index):
    tensor.yield %c0_i64 : i64
  } : tensor<2xi64> to tensor<2049xi64>
  %a = tensor.pad %source low[0] high[129151] {
  ^bb0(%i0: index):
    tensor.yield %c0_i64 : i64
  } : tensor<2049xi64> to tensor<131200xi64>
  // expected-decline {{its result is cheaper to compute than to store}}
  %b = tensor.pad %source low[0] high[129152] {
  ^bb0(%i0: index):
    tensor.yield %c0_i64 : i64
  } : tensor<2049xi64> to tensor<131201xi64>
  return %a, %b : tensor<131200xi64>, tensor<131201xi64>
}
// CHECK-LABEL: func.func @padded_to_a_multiple()
//  CHECK-NEXT:   %[[C0_I64:.+]] = arith.constant 0 : i64
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense_resource<__elided__> : tensor<2049xi64>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense_resource<__elided__> : tensor<131200xi64>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[CST]] low[0] high[129152]
//       CHECK:   return %[[CST_1]], %[[PADDED]]

// -----
// An op of 2^24 points could be evaluated for a user, and a larger one could not. A fill has no such limit.
func.func @most_points() -> (tensor<16777216xi8>, tensor<16777217xi8>, tensor<2xi8>, tensor<16777217xi8>) {
  %c3_i8 = arith.constant 3 : i8
  %fits = arith.constant dense<1> : tensor<16777216xi8>
  %larger = arith.constant dense<1> : tensor<16777217xi8>
  // expected-decline {{its result is cheaper to compute than to store}}
  %a = arith.addi %fits, %fits : tensor<16777216xi8>
  // expected-decline {{evaluating it would take too long}}
  %b = arith.addi %larger, %larger : tensor<16777217xi8>
  // expected-decline {{evaluating it would take too long}}
  %head = tensor.extract_slice %larger[0] [2] [1] : tensor<16777217xi8> to tensor<2xi8>
  // expected-decline {{its result is cheaper to compute than to store}}
  %c = linalg.fill ins(%c3_i8 : i8) outs(%larger : tensor<16777217xi8>) -> tensor<16777217xi8>
  return %a, %b, %head, %c : tensor<16777216xi8>, tensor<16777217xi8>, tensor<2xi8>, tensor<16777217xi8>
}
// CHECK-LABEL: func.func @most_points()
//  CHECK-NEXT:   %[[C3_I8:.+]] = arith.constant 3 : i8
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<1> : tensor<16777216xi8>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<1> : tensor<16777217xi8>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[CST]], %[[CST]]
//  CHECK-NEXT:   %[[ADDI_1:.+]] = arith.addi %[[CST_1]], %[[CST_1]]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[CST_1]][0] [2] [1]
//  CHECK-SAME:       : tensor<16777217xi8> to tensor<2xi8>
//       CHECK:   return %[[ADDI]], %[[ADDI_1]], %[[EXTRACTED_SLICE]], %{{[a-z0-9_]+}}

// -----
// With 512 KiB of data, the limit is 64 points a byte. The branch is never taken, which keeps the test quick.
func.func @points_for_each_byte() {
  %c0_i64 = arith.constant 0 : i64
  %seed = arith.constant dense<[1, 2]> : tensor<2xi64>
  %data = tensor.pad %seed low[0] high[65534] {
  ^bb0(%i0: index):
    tensor.yield %c0_i64 : i64
  } : tensor<2xi64> to tensor<65536xi64>
  %never = arith.constant 0 : i1
  scf.if %never {
    %fits = tensor.empty() : tensor<512x65536xi64>
    %larger = tensor.empty() : tensor<513x65536xi64>
    // expected-decline {{its result is cheaper to compute than to store}}
    %a = linalg.broadcast ins(%data : tensor<65536xi64>) outs(%fits : tensor<512x65536xi64>) dimensions = [0]
    // expected-decline {{evaluating it would take too long}}
    %b = linalg.broadcast ins(%data : tensor<65536xi64>) outs(%larger : tensor<513x65536xi64>) dimensions = [0]
    %kept:2 = util.optimization_barrier %a, %b : tensor<512x65536xi64>, tensor<513x65536xi64>
  }
  return
}
// CHECK-LABEL: func.func @points_for_each_byte() {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense_resource<__elided__> : tensor<65536xi64>
//  CHECK-NEXT:   %[[FALSE:.+]] = arith.constant false
//  CHECK-NEXT:   scf.if %[[FALSE]] {
//       CHECK:     %[[BROADCASTED:.+]] = linalg.broadcast ins(%[[CST]] : tensor<65536xi64>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:         : tensor<512x65536xi64>) dimensions = [0]
//  CHECK-NEXT:     %[[BROADCASTED_1:.+]] = linalg.broadcast ins(%[[CST]] : tensor<65536xi64>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:         : tensor<513x65536xi64>) dimensions = [0]
//  CHECK-NEXT:     %[[OPTIMIZATION_BARRIER:.+]]:2 = util.optimization_barrier %[[BROADCASTED]], %[[BROADCASTED_1]]
//  CHECK-SAME:         : tensor<512x65536xi64>, tensor<513x65536xi64>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// The operands are small, but the loops have 2^27 points.
func.func @keeps_long_product() -> tensor<512x512xi8> {
  %ones = arith.constant dense<1> : tensor<512x512xi8>
  // expected-decline {{evaluating it would take too long}}
  %r = linalg.matmul
      ins(%ones, %ones : tensor<512x512xi8>, tensor<512x512xi8>) outs(%ones : tensor<512x512xi8>) -> tensor<512x512xi8>
  return %r : tensor<512x512xi8>
}
// CHECK-LABEL: func.func @keeps_long_product()
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<1> : tensor<512x512xi8>
//  CHECK-NEXT:   %[[MATMUL:.+]] = linalg.matmul ins(%[[CST]], %[[CST]] : tensor<512x512xi8>, tensor<512x512xi8>)
//  CHECK-SAME:       outs(%[[CST]] : tensor<512x512xi8>) -> tensor<512x512xi8>
//  CHECK-NEXT:   return %[[MATMUL]]

// -----
func.func @most_reduction_steps() -> (tensor<i32>, tensor<i32>) {
  %fits = arith.constant dense<1> : tensor<65536xi32>
  %longer = arith.constant dense<1> : tensor<65537xi32>
  %zero = arith.constant dense<0> : tensor<i32>
  %a = linalg.reduce { arith.addi } ins(%fits : tensor<65536xi32>) outs(%zero : tensor<i32>) dimensions = [0]
  // expected-decline {{evaluating it would take too long}}
  %b = linalg.reduce { arith.addi } ins(%longer : tensor<65537xi32>) outs(%zero : tensor<i32>) dimensions = [0]
  return %a, %b : tensor<i32>, tensor<i32>
}
// CHECK-LABEL: func.func @most_reduction_steps()
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<1> : tensor<65537xi32>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<0> : tensor<i32>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<65536> : tensor<i32>
//  CHECK-NEXT:   %[[REDUCED:.+]] = linalg.reduce { arith.addi {overflowFlags = #arith.overflow<none>} }
//  CHECK-SAME:       ins(%[[CST]] : tensor<65537xi32>) outs(%[[CST_1]] : tensor<i32>) dimensions = [0]
//  CHECK-NEXT:   return %[[CST_2]], %[[REDUCED]]

// -----
// The result is as large as the stored pad that it is made from, though much larger than that one's source.
func.func @grows_from_a_stored_result() -> tensor<100xi32> {
  %c0_i32 = arith.constant 0 : i32
  %seed = arith.constant dense<[1, 2]> : tensor<2xi32>
  %padded = tensor.pad %seed low[0] high[98] {
  ^bb0(%i0: index):
    tensor.yield %c0_i32 : i32
  } : tensor<2xi32> to tensor<100xi32>
  %r = arith.muli %padded, %padded : tensor<100xi32>
  return %r : tensor<100xi32>
}
// CHECK-LABEL: func.func @grows_from_a_stored_result()
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense_resource<__elided__> : tensor<100xi32>
//  CHECK-NEXT:   return %[[CST]]

// -----
// The init's elements are not read, so they are no data that the result replaces.
func.func @keeps_positions_over_an_unread_init() -> tensor<100xi32> {
  %c0_i32 = arith.constant 0 : i32
  %seed = arith.constant dense<[1, 2]> : tensor<2xi32>
  %init = tensor.pad %seed low[0] high[98] {
  ^bb0(%i0: index):
    tensor.yield %c0_i32 : i32
  } : tensor<2xi32> to tensor<100xi32>
  // expected-decline {{its result is cheaper to compute than to store}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<100xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %v = arith.index_cast %i : index to i32
    linalg.yield %v : i32
  } -> tensor<100xi32>
  return %r : tensor<100xi32>
}
// CHECK-LABEL: func.func @keeps_positions_over_an_unread_init()
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense_resource<__elided__> : tensor<100xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} outs(%[[CST]] : tensor<100xi32>)
//       CHECK:   return %[[R]]

// -----
// In turn: a broadcast of one number, a broadcast of data, and a transpose of one number.
func.func @small_copies() -> (tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32>) {
  %uniform = arith.constant dense<5> : tensor<2xi32>
  %data = arith.constant dense<[1, 2]> : tensor<2xi32>
  %square = arith.constant dense<5> : tensor<2x2xi32>
  %empty = tensor.empty() : tensor<2x2xi32>
  // expected-decline {{its result is cheaper to compute than to store}}
  %a = linalg.broadcast ins(%uniform : tensor<2xi32>) outs(%empty : tensor<2x2xi32>) dimensions = [0]
  %b = linalg.broadcast ins(%data : tensor<2xi32>) outs(%empty : tensor<2x2xi32>) dimensions = [0]
  %c = linalg.transpose ins(%square : tensor<2x2xi32>) outs(%empty : tensor<2x2xi32>) permutation = [1, 0]
  return %a, %b, %c : tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32>
}
// CHECK-LABEL: func.func @small_copies()
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<5> : tensor<2xi32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x2xi32>
//  CHECK-NEXT:   %[[BROADCASTED:.+]] = linalg.broadcast ins(%[[CST]] : tensor<2xi32>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<2x2xi32>) dimensions = [0]
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<{{\[\[}}1, 2], [1, 2]]> : tensor<2x2xi32>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<5> : tensor<2x2xi32>
//  CHECK-NEXT:   return %[[BROADCASTED]], %[[CST_1]], %[[CST_2]]

// -----
// An absolute value is one instruction, and a pad of what isn't stored isn't either.
func.func @keeps_cheap_uses_of_positions() -> (tensor<100xf32>, tensor<101xf32>) {
  %c0_f32 = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<100xf32>
  %positions = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%empty : tensor<100xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %n = arith.index_cast %i : index to i32
    %v = arith.sitofp %n : i32 to f32
    linalg.yield %v : f32
  } -> tensor<100xf32>
  // expected-decline {{its result is cheaper to compute than to store}}
  %a = math.absf %positions : tensor<100xf32>
  // expected-decline {{its result is cheaper to compute than to store}}
  %b = tensor.pad %positions low[1] high[0] {
  ^bb0(%i0: index):
    tensor.yield %c0_f32 : f32
  } : tensor<100xf32> to tensor<101xf32>
  return %a, %b : tensor<100xf32>, tensor<101xf32>
}
// CHECK-LABEL: func.func @keeps_cheap_uses_of_positions()
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f32
//       CHECK:   %[[POSITIONS:.+]] = linalg.generic {{.+}} outs(%{{[a-z0-9_]+}} : tensor<100xf32>)
//       CHECK:   %[[ABSF:.+]] = math.absf %[[POSITIONS]]
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[POSITIONS]] low[1] high[0]
//       CHECK:   return %[[ABSF]], %[[PADDED]]

// -----
func.func @generated_tensor() -> tensor<3xindex> {
  %r = tensor.generate {
    ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<3xindex>
  return %r : tensor<3xindex>
}
// CHECK-LABEL: func.func @generated_tensor()
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[0, 1, 2]> : tensor<3xindex>
//  CHECK-NEXT:   return %[[CST]]

// -----
// A copy that repeats elements may be larger than a widening.
func.func @repeating_copy() -> tensor<8200xi64> {
  %seed = arith.constant dense<[1, 2]> : tensor<2xi64>
  %empty = tensor.empty() : tensor<8200xi64>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 4100)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%seed : tensor<2xi64>) outs(%empty : tensor<8200xi64>) {
  ^bb0(%v: i64, %out: i64):
    linalg.yield %v : i64
  } -> tensor<8200xi64>
  return %r : tensor<8200xi64>
}
// CHECK-LABEL: func.func @repeating_copy()
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense_resource<__elided__> : tensor<8200xi64>
//  CHECK-NEXT:   return %[[CST]]

// -----
// Only a structured op may widen, and only real data.
func.func @keeps_other_widenings() -> (tensor<100xi32>, tensor<100xi32>) {
  %c0_i8 = arith.constant 0 : i8
  %seed = arith.constant dense<[1, 2]> : tensor<2xi8>
  %data = tensor.pad %seed low[0] high[98] {
  ^bb0(%i0: index):
    tensor.yield %c0_i8 : i8
  } : tensor<2xi8> to tensor<100xi8>
  %uniform = arith.constant dense<3> : tensor<100xi8>
  %empty = tensor.empty() : tensor<100xi32>
  // expected-decline {{its result is cheaper to compute than to store}}
  %a = arith.extsi %data : tensor<100xi8> to tensor<100xi32>
  // expected-decline {{its result is cheaper to compute than to store}}
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%uniform : tensor<100xi8>) outs(%empty : tensor<100xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    linalg.yield %v : i32
  } -> tensor<100xi32>
  return %a, %b : tensor<100xi32>, tensor<100xi32>
}
// CHECK-LABEL: func.func @keeps_other_widenings()
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense_resource<__elided__> : tensor<100xi8>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<3> : tensor<100xi8>
//       CHECK:   %[[EXTSI:.+]] = arith.extsi %[[CST]] : tensor<100xi8> to tensor<100xi32>
//  CHECK-NEXT:   %[[B:.+]] = linalg.generic {{.+}} ins(%[[CST_1]] : tensor<100xi8>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<100xi32>)
//       CHECK:   return %[[EXTSI]], %[[B]]

// -----
// A unit axis and a scalar operand make no broadcast of a widening. A second row does.
func.func @widenings_with_more_loops() -> (tensor<1x100xi32>, tensor<2x100xi32>) {
  %c0_i8 = arith.constant 0 : i8
  %seed = arith.constant dense<[1, 2]> : tensor<2xi8>
  %data = tensor.pad %seed low[0] high[98] {
  ^bb0(%i0: index):
    tensor.yield %c0_i8 : i8
  } : tensor<2xi8> to tensor<100xi8>
  %scale = arith.constant 3 : i32
  %one_row = tensor.empty() : tensor<1x100xi32>
  %two_rows = tensor.empty() : tensor<2x100xi32>
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%data, %scale : tensor<100xi8>, i32) outs(%one_row : tensor<1x100xi32>) {
  ^bb0(%q: i8, %s: i32, %out: i32):
    %v = arith.extsi %q : i8 to i32
    %p = arith.muli %v, %s : i32
    linalg.yield %p : i32
  } -> tensor<1x100xi32>
  // expected-decline {{its result is cheaper to compute than to store}}
  %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%data : tensor<100xi8>) outs(%two_rows : tensor<2x100xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    linalg.yield %v : i32
  } -> tensor<2x100xi32>
  return %a, %b : tensor<1x100xi32>, tensor<2x100xi32>
}
// CHECK-LABEL: func.func @widenings_with_more_loops()
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense_resource<__elided__> : tensor<100xi8>
//       CHECK:   %[[CST_1:.+]] = arith.constant dense_resource<__elided__> : tensor<1x100xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[CST]] : tensor<100xi8>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2x100xi32>)
//       CHECK:   return %[[CST_1]], %[[GENERIC]]

// -----
// The squares are needed at run time and by another constant. The unused op is none of the pass's business.
func.func @result_with_both_kinds_of_users(%x: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %data = arith.constant dense<[2, 3]> : tensor<2xi32>
  %unused = arith.subi %data, %data : tensor<2xi32>
  %squares = arith.muli %data, %data : tensor<2xi32>
  %twice = arith.addi %squares, %squares : tensor<2xi32>
  %r = arith.addi %x, %squares : tensor<2xi32>
  return %r, %twice : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @result_with_both_kinds_of_users(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[2, 3]> : tensor<2xi32>
//  CHECK-NEXT:   %[[SUBI:.+]] = arith.subi %[[CST]], %[[CST]]
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<[4, 9]> : tensor<2xi32>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<[8, 18]> : tensor<2xi32>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[X]], %[[CST_1]]
//  CHECK-NEXT:   return %[[ADDI]], %[[CST_2]]

// -----
// A complex scalar has no constant.
func.func @keeps_complex_scalar() -> complex<f32> {
  %part = arith.constant 2.0 : f32
  // expected-decline {{its result is cheaper to compute than to store}}
  %z = complex.create %part, %part : complex<f32>
  return %z : complex<f32>
}
// CHECK-LABEL: func.func @keeps_complex_scalar()
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 2.000000e+00 : f32
//  CHECK-NEXT:   %[[CREATE:.+]] = complex.create %[[CST]], %[[CST]] : complex<f32>
//  CHECK-NEXT:   return %[[CREATE]]

// -----
func.func @keeps_results_of_other_kinds() -> (vector<2xi32>, tensor<2xi32>, vector<2xi32>) {
  %lanes = arith.constant dense<[1, 2]> : vector<2xi32>
  %data = arith.constant dense<[1, 2]> : tensor<2xi32>
  // expected-decline {{a result is neither a scalar nor a tensor of a static shape}}
  %a = arith.addi %lanes, %lanes : vector<2xi32>
  %yes = arith.constant 1 : i1
  // expected-decline {{a result is neither a scalar nor a tensor of a static shape}}
  %b, %c = scf.if %yes -> (tensor<2xi32>, vector<2xi32>) {
    scf.yield %data, %lanes : tensor<2xi32>, vector<2xi32>
  } else {
    scf.yield %data, %lanes : tensor<2xi32>, vector<2xi32>
  }
  return %a, %b, %c : vector<2xi32>, tensor<2xi32>, vector<2xi32>
}
// CHECK-LABEL: func.func @keeps_results_of_other_kinds()
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[1, 2]> : vector<2xi32>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<[1, 2]> : tensor<2xi32>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[CST]], %[[CST]]
//  CHECK-NEXT:   %[[TRUE:.+]] = arith.constant true
//  CHECK-NEXT:   %[[IF:.+]]:2 = scf.if %[[TRUE]] -> (tensor<2xi32>, vector<2xi32>) {
//  CHECK-NEXT:     scf.yield %[[CST_1]], %[[CST]] : tensor<2xi32>, vector<2xi32>
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[CST_1]], %[[CST]] : tensor<2xi32>, vector<2xi32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[ADDI]], %[[IF]]#0, %[[IF]]#1

// -----
func.func @keeps_branch_and_composite_op() -> (tensor<2xf32>, tensor<2xf32>) {
  %data = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %yes = arith.constant 1 : i1
  // expected-decline {{it holds control flow}}
  %a = scf.if %yes -> tensor<2xf32> {
    scf.yield %data : tensor<2xf32>
  } else {
    scf.yield %data : tensor<2xf32>
  }
  // expected-decline {{it holds control flow}}
  %b = linalg.softmax dimension(0) ins(%data : tensor<2xf32>) outs(%data : tensor<2xf32>) -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func.func @keeps_branch_and_composite_op()
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
//  CHECK-NEXT:   %[[TRUE:.+]] = arith.constant true
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[TRUE]] -> (tensor<2xf32>) {
//  CHECK-NEXT:     scf.yield %[[CST]] : tensor<2xf32>
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[CST]] : tensor<2xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[SOFTMAX:.+]] = linalg.softmax dimension(0) ins(%[[CST]] : tensor<2xf32>) outs(%[[CST]]
//  CHECK-SAME:       : tensor<2xf32>) -> tensor<2xf32>
//  CHECK-NEXT:   return %[[IF]], %[[SOFTMAX]]

// -----
func.func @keeps_workgroup_id() -> index {
  // expected-decline {{'hal.interface.workgroup.id' must wait for run time}}
  %id = hal.interface.workgroup.id[0] : index
  return %id : index
}
// CHECK-LABEL: func.func @keeps_workgroup_id()
//  CHECK-NEXT:   %[[WORKGROUP_ID_X:.+]] = hal.interface.workgroup.id[0] : index
//  CHECK-NEXT:   return %[[WORKGROUP_ID_X]]
