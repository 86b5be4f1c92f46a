// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --record-target=cpu=znver5 --form-dot-products --canonicalize %s | filecheck %s
// A convolution with no channels to join has the taps of a window joined.

// The spare parts of each word are zero.
func.func @two_taps(%x: tensor<3xi8>, %filter: tensor<2xi8>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(w, t) -> (w + t)>, affine_map<(w, t) -> (t)>, affine_map<(w, t) -> (w)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %filter : tensor<3xi8>, tensor<2xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%a: i8, %b: i8, %total: i32):
    %wide_a = arith.extui %a : i8 to i32
    %wide_b = arith.extsi %b : i8 to i32
    %product = arith.muli %wide_a, %wide_b : i32
    %sum = arith.addi %total, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @two_taps(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi8>, %[[FILTER:[a-z0-9_]+]]: tensor<2xi8>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<2xi32>) -> tensor<2xi32> {
//  CHECK-NEXT:   %[[C0_I8:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0] [2] [1] : tensor<3xi8> to tensor<2xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 + 1)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[EXTRACTED_SLICE]],
//  CHECK-SAME:       %[[X]] : tensor<2xi8>, tensor<3xi8>) outs(%[[EMPTY]] : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN:.+]] = packed.join %[[IN]], %[[IN_1]], %[[C0_I8]], %[[C0_I8]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[FILTER]] low[0] high[2] {
//  CHECK-NEXT:   ^bb0(%[[ARG3:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[C0_I8]] : i8
//  CHECK-NEXT:   } : tensor<2xi8> to tensor<4xi8>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 4)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 * 4 + 1)>, affine_map<(d0) -> (d0 * 4 + 2)>, affine_map<(d0) -> (d0 * 4 + 3)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[PADDED]], %[[PADDED]],
//  CHECK-SAME:       %[[PADDED]], %[[PADDED]] : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[EMPTY_1]] : tensor<1xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_2:[a-z0-9_]+]]: i8, %[[IN_3:[a-z0-9_]+]]: i8, %[[IN_4:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[IN_5:[a-z0-9_]+]]: i8, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN_1:.+]] = packed.join %[[IN_2]], %[[IN_3]], %[[IN_4]], %[[IN_5]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN_1]] : i32
//  CHECK-NEXT:   } -> tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>, affine_map<(d0,
//  CHECK-SAME:       d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]}
//  CHECK-SAME:       ins(%[[GENERIC]], %[[GENERIC_1]] : tensor<2xi32>, tensor<1xi32>) outs(%[[INIT]] : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_6:[a-z0-9_]+]]: i32, %[[IN_7:[a-z0-9_]+]]: i32, %[[OUT_2:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[DOT:.+]] = packed.dot ui8 %[[IN_6]], si8 %[[IN_7]] : i32, i32 to i32
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT_2]], %[[DOT]] : i32
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   return %[[GENERIC_2]] : tensor<2xi32>

// -----
func.func @four_strided_taps(%x: tensor<10xi8>, %filter: tensor<4xi8>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(w, t) -> (w * 3 + t * 2)>, affine_map<(w, t) -> (t)>, affine_map<(w, t) -> (w)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %filter : tensor<10xi8>, tensor<4xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%a: i8, %b: i8, %total: i32):
    %wide_a = arith.extui %a : i8 to i32
    %wide_b = arith.extsi %b : i8 to i32
    %product = arith.muli %wide_a, %wide_b : i32
    %sum = arith.addi %total, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @four_strided_taps(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<10xi8>, %[[FILTER:[a-z0-9_]+]]: tensor<4xi8>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<2xi32>) -> tensor<2xi32> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 3)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 * 3 + 2)>, affine_map<(d0) -> (d0 * 3 + 4)>, affine_map<(d0) -> (d0 * 3 + 6)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[X]], %[[X]], %[[X]], %[[X]]
//  CHECK-SAME:       : tensor<10xi8>, tensor<10xi8>, tensor<10xi8>, tensor<10xi8>) outs(%[[EMPTY]] : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[IN_2:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[IN_3:[a-z0-9_]+]]: i8, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN:.+]] = packed.join %[[IN]], %[[IN_1]], %[[IN_2]], %[[IN_3]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 4)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 * 4 + 1)>, affine_map<(d0) -> (d0 * 4 + 2)>, affine_map<(d0) -> (d0 * 4 + 3)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[FILTER]], %[[FILTER]],
//  CHECK-SAME:       %[[FILTER]], %[[FILTER]] : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[EMPTY_1]] : tensor<1xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_4:[a-z0-9_]+]]: i8, %[[IN_5:[a-z0-9_]+]]: i8, %[[IN_6:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[IN_7:[a-z0-9_]+]]: i8, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN_1:.+]] = packed.join %[[IN_4]], %[[IN_5]], %[[IN_6]], %[[IN_7]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN_1]] : i32
//  CHECK-NEXT:   } -> tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>, affine_map<(d0,
//  CHECK-SAME:       d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]}
//  CHECK-SAME:       ins(%[[GENERIC]], %[[GENERIC_1]] : tensor<2xi32>, tensor<1xi32>) outs(%[[INIT]] : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_8:[a-z0-9_]+]]: i32, %[[IN_9:[a-z0-9_]+]]: i32, %[[OUT_2:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[DOT:.+]] = packed.dot ui8 %[[IN_8]], si8 %[[IN_9]] : i32, i32 to i32
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT_2]], %[[DOT]] : i32
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   return %[[GENERIC_2]] : tensor<2xi32>

// -----
// Two runs of three share the middle tap. With this stride, a run starts only at even positions.
func.func @five_taps(%x: tensor<7xi8>, %filter: tensor<5xi8>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(w, t) -> (w * 2 + t)>, affine_map<(w, t) -> (t)>, affine_map<(w, t) -> (w)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %filter : tensor<7xi8>, tensor<5xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%a: i8, %b: i8, %total: i32):
    %wide_a = arith.extui %a : i8 to i32
    %wide_b = arith.extsi %b : i8 to i32
    %product = arith.muli %wide_a, %wide_b : i32
    %sum = arith.addi %total, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @five_taps(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<7xi8>, %[[FILTER:[a-z0-9_]+]]: tensor<5xi8>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<2xi32>) -> tensor<2xi32> {
//  CHECK-NEXT:   %[[C0_I8:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<3xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 2)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 * 2 + 1)>, affine_map<(d0) -> (d0 * 2 + 2)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[X]], %[[X]], %[[X]] : tensor<7xi8>, tensor<7xi8>,
//  CHECK-SAME:       tensor<7xi8>) outs(%[[EMPTY]] : tensor<3xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[IN_2:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN:.+]] = packed.join %[[IN]], %[[IN_1]], %[[IN_2]], %[[C0_I8]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN]] : i32
//  CHECK-NEXT:   } -> tensor<3xi32>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[FILTER]][0] [2] [1]
//  CHECK-SAME:       : tensor<5xi8> to tensor<2xi8>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE]] low[0] high[2] {
//  CHECK-NEXT:   ^bb0(%[[ARG3:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[C0_I8]] : i8
//  CHECK-NEXT:   } : tensor<2xi8> to tensor<4xi8>
//  CHECK-NEXT:   %[[EMPTY_2:.+]] = tensor.empty() : tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 4)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 * 4 + 1)>, affine_map<(d0) -> (d0 * 4 + 2)>, affine_map<(d0) -> (d0 * 4 + 3)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[PADDED]], %[[PADDED]],
//  CHECK-SAME:       %[[PADDED]], %[[PADDED]] : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[EMPTY_2]] : tensor<1xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_3:[a-z0-9_]+]]: i8, %[[IN_4:[a-z0-9_]+]]: i8, %[[IN_5:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[IN_6:[a-z0-9_]+]]: i8, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN_1:.+]] = packed.join %[[IN_3]], %[[IN_4]], %[[IN_5]], %[[IN_6]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN_1]] : i32
//  CHECK-NEXT:   } -> tensor<1xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC_1]] into %[[EMPTY_1]][0] [1] [1]
//  CHECK-SAME:       : tensor<1xi32> into tensor<2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[FILTER]][2] [3] [1]
//  CHECK-SAME:       : tensor<5xi8> to tensor<3xi8>
//  CHECK-NEXT:   %[[PADDED_1:.+]] = tensor.pad %[[EXTRACTED_SLICE_1]] low[0] high[1] {
//  CHECK-NEXT:   ^bb0(%[[ARG3_1:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[C0_I8]] : i8
//  CHECK-NEXT:   } : tensor<3xi8> to tensor<4xi8>
//  CHECK-NEXT:   %[[EMPTY_3:.+]] = tensor.empty() : tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 4)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 * 4 + 1)>, affine_map<(d0) -> (d0 * 4 + 2)>, affine_map<(d0) -> (d0 * 4 + 3)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[PADDED_1]], %[[PADDED_1]],
//  CHECK-SAME:       %[[PADDED_1]], %[[PADDED_1]] : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[EMPTY_3]] : tensor<1xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_7:[a-z0-9_]+]]: i8, %[[IN_8:[a-z0-9_]+]]: i8, %[[IN_9:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[IN_10:[a-z0-9_]+]]: i8, %[[OUT_2:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN_2:.+]] = packed.join %[[IN_7]], %[[IN_8]], %[[IN_9]], %[[IN_10]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN_2]] : i32
//  CHECK-NEXT:   } -> tensor<1xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[GENERIC_2]] into %[[INSERTED_SLICE]][1] [1] [1]
//  CHECK-SAME:       : tensor<1xi32> into tensor<2xi32>
//  CHECK-NEXT:   %[[GENERIC_3:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 + d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel",
//  CHECK-SAME:       "reduction"]} ins(%[[GENERIC]], %[[INSERTED_SLICE_1]] : tensor<3xi32>, tensor<2xi32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_11:[a-z0-9_]+]]: i32, %[[IN_12:[a-z0-9_]+]]: i32, %[[OUT_3:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[DOT:.+]] = packed.dot ui8 %[[IN_11]], si8 %[[IN_12]] : i32, i32 to i32
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT_3]], %[[DOT]] : i32
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   return %[[GENERIC_3]] : tensor<2xi32>

// -----
func.func @seven_taps(%x: tensor<?xi8>, %filter: tensor<7xi8>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(w, t) -> (w + t)>, affine_map<(w, t) -> (t)>, affine_map<(w, t) -> (w)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %filter : tensor<?xi8>, tensor<7xi8>) outs(%init : tensor<?xi32>) {
  ^bb0(%a: i8, %b: i8, %total: i32):
    %wide_a = arith.extui %a : i8 to i32
    %wide_b = arith.extsi %b : i8 to i32
    %product = arith.muli %wide_a, %wide_b : i32
    %sum = arith.addi %total, %product : i32
    linalg.yield %sum : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// CHECK-LABEL: func.func @seven_taps(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<?xi8>, %[[FILTER:[a-z0-9_]+]]: tensor<7xi8>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<?xi32>) -> tensor<?xi32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C0_I8:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C0]] : tensor<?xi8>
//  CHECK-NEXT:   %[[MAX:.+]] = affine.max affine_map<()[s0] -> (s0 - 3, 0)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[MAX]]) : tensor<?xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0] [%[[MAX]]] [1]
//  CHECK-SAME:       : tensor<?xi8> to tensor<?xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 + 1)>, affine_map<(d0) -> (d0 + 2)>, affine_map<(d0) -> (d0 + 3)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[EXTRACTED_SLICE]], %[[X]], %[[X]], %[[X]]
//  CHECK-SAME:       : tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>) outs(%[[EMPTY]] : tensor<?xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[IN_2:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[IN_3:[a-z0-9_]+]]: i8, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN:.+]] = packed.join %[[IN]], %[[IN_1]], %[[IN_2]], %[[IN_3]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN]] : i32
//  CHECK-NEXT:   } -> tensor<?xi32>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[FILTER]][0] [3] [1]
//  CHECK-SAME:       : tensor<7xi8> to tensor<3xi8>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE_1]] low[0] high[1] {
//  CHECK-NEXT:   ^bb0(%[[ARG3:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[C0_I8]] : i8
//  CHECK-NEXT:   } : tensor<3xi8> to tensor<4xi8>
//  CHECK-NEXT:   %[[EMPTY_2:.+]] = tensor.empty() : tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 4)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 * 4 + 1)>, affine_map<(d0) -> (d0 * 4 + 2)>, affine_map<(d0) -> (d0 * 4 + 3)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[PADDED]], %[[PADDED]],
//  CHECK-SAME:       %[[PADDED]], %[[PADDED]] : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[EMPTY_2]] : tensor<1xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_4:[a-z0-9_]+]]: i8, %[[IN_5:[a-z0-9_]+]]: i8, %[[IN_6:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[IN_7:[a-z0-9_]+]]: i8, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN_1:.+]] = packed.join %[[IN_4]], %[[IN_5]], %[[IN_6]], %[[IN_7]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN_1]] : i32
//  CHECK-NEXT:   } -> tensor<1xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC_1]] into %[[EMPTY_1]][0] [1] [1]
//  CHECK-SAME:       : tensor<1xi32> into tensor<2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[FILTER]][3] [4] [1]
//  CHECK-SAME:       : tensor<7xi8> to tensor<4xi8>
//  CHECK-NEXT:   %[[EMPTY_3:.+]] = tensor.empty() : tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 4)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 * 4 + 1)>, affine_map<(d0) -> (d0 * 4 + 2)>, affine_map<(d0) -> (d0 * 4 + 3)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[EXTRACTED_SLICE_2]],
//  CHECK-SAME:       %[[EXTRACTED_SLICE_2]], %[[EXTRACTED_SLICE_2]], %[[EXTRACTED_SLICE_2]] : tensor<4xi8>,
//  CHECK-SAME:       tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) outs(%[[EMPTY_3]] : tensor<1xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_8:[a-z0-9_]+]]: i8, %[[IN_9:[a-z0-9_]+]]: i8, %[[IN_10:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[IN_11:[a-z0-9_]+]]: i8, %[[OUT_2:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN_2:.+]] = packed.join %[[IN_8]], %[[IN_9]], %[[IN_10]], %[[IN_11]] : i8, i8, i8,
//  CHECK-SAME:         i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN_2]] : i32
//  CHECK-NEXT:   } -> tensor<1xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[GENERIC_2]] into %[[INSERTED_SLICE]][1] [1] [1]
//  CHECK-SAME:       : tensor<1xi32> into tensor<2xi32>
//  CHECK-NEXT:   %[[GENERIC_3:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 + d1 * 3)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel",
//  CHECK-SAME:       "reduction"]} ins(%[[GENERIC]], %[[INSERTED_SLICE_1]] : tensor<?xi32>, tensor<2xi32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<?xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_12:[a-z0-9_]+]]: i32, %[[IN_13:[a-z0-9_]+]]: i32, %[[OUT_3:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[DOT:.+]] = packed.dot ui8 %[[IN_12]], si8 %[[IN_13]] : i32, i32 to i32
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT_3]], %[[DOT]] : i32
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<?xi32>
//  CHECK-NEXT:   return %[[GENERIC_3]] : tensor<?xi32>

// -----
// Two runs of three that don't overlap.
func.func @six_dilated_taps(%x: tensor<12xi8>, %filter: tensor<6xi8>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(w, t) -> (w + t * 2)>, affine_map<(w, t) -> (t)>, affine_map<(w, t) -> (w)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %filter : tensor<12xi8>, tensor<6xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%a: i8, %b: i8, %total: i32):
    %wide_a = arith.extui %a : i8 to i32
    %wide_b = arith.extsi %b : i8 to i32
    %product = arith.muli %wide_a, %wide_b : i32
    %sum = arith.addi %total, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @six_dilated_taps(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<12xi8>, %[[FILTER:[a-z0-9_]+]]: tensor<6xi8>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<2xi32>) -> tensor<2xi32> {
//  CHECK-NEXT:   %[[C0_I8:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<8xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0] [8] [1] : tensor<12xi8> to tensor<8xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 + 2)>, affine_map<(d0) -> (d0 + 4)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[EXTRACTED_SLICE]], %[[X]], %[[X]] : tensor<8xi8>,
//  CHECK-SAME:       tensor<12xi8>, tensor<12xi8>) outs(%[[EMPTY]] : tensor<8xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[IN_2:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN:.+]] = packed.join %[[IN]], %[[IN_1]], %[[IN_2]], %[[C0_I8]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN]] : i32
//  CHECK-NEXT:   } -> tensor<8xi32>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[FILTER]][0] [3] [1]
//  CHECK-SAME:       : tensor<6xi8> to tensor<3xi8>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE_1]] low[0] high[1] {
//  CHECK-NEXT:   ^bb0(%[[ARG3:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[C0_I8]] : i8
//  CHECK-NEXT:   } : tensor<3xi8> to tensor<4xi8>
//  CHECK-NEXT:   %[[EMPTY_2:.+]] = tensor.empty() : tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 4)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 * 4 + 1)>, affine_map<(d0) -> (d0 * 4 + 2)>, affine_map<(d0) -> (d0 * 4 + 3)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[PADDED]], %[[PADDED]],
//  CHECK-SAME:       %[[PADDED]], %[[PADDED]] : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[EMPTY_2]] : tensor<1xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_3:[a-z0-9_]+]]: i8, %[[IN_4:[a-z0-9_]+]]: i8, %[[IN_5:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[IN_6:[a-z0-9_]+]]: i8, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN_1:.+]] = packed.join %[[IN_3]], %[[IN_4]], %[[IN_5]], %[[IN_6]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN_1]] : i32
//  CHECK-NEXT:   } -> tensor<1xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC_1]] into %[[EMPTY_1]][0] [1] [1]
//  CHECK-SAME:       : tensor<1xi32> into tensor<2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[FILTER]][3] [3] [1]
//  CHECK-SAME:       : tensor<6xi8> to tensor<3xi8>
//  CHECK-NEXT:   %[[PADDED_1:.+]] = tensor.pad %[[EXTRACTED_SLICE_2]] low[0] high[1] {
//  CHECK-NEXT:   ^bb0(%[[ARG3_1:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[C0_I8]] : i8
//  CHECK-NEXT:   } : tensor<3xi8> to tensor<4xi8>
//  CHECK-NEXT:   %[[EMPTY_3:.+]] = tensor.empty() : tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 4)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 * 4 + 1)>, affine_map<(d0) -> (d0 * 4 + 2)>, affine_map<(d0) -> (d0 * 4 + 3)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[PADDED_1]], %[[PADDED_1]],
//  CHECK-SAME:       %[[PADDED_1]], %[[PADDED_1]] : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[EMPTY_3]] : tensor<1xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_7:[a-z0-9_]+]]: i8, %[[IN_8:[a-z0-9_]+]]: i8, %[[IN_9:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[IN_10:[a-z0-9_]+]]: i8, %[[OUT_2:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN_2:.+]] = packed.join %[[IN_7]], %[[IN_8]], %[[IN_9]], %[[IN_10]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN_2]] : i32
//  CHECK-NEXT:   } -> tensor<1xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[GENERIC_2]] into %[[INSERTED_SLICE]][1] [1] [1]
//  CHECK-SAME:       : tensor<1xi32> into tensor<2xi32>
//  CHECK-NEXT:   %[[GENERIC_3:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 + d1 * 6)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel",
//  CHECK-SAME:       "reduction"]} ins(%[[GENERIC]], %[[INSERTED_SLICE_1]] : tensor<8xi32>, tensor<2xi32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_11:[a-z0-9_]+]]: i32, %[[IN_12:[a-z0-9_]+]]: i32, %[[OUT_3:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[DOT:.+]] = packed.dot ui8 %[[IN_11]], si8 %[[IN_12]] : i32, i32 to i32
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT_3]], %[[DOT]] : i32
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   return %[[GENERIC_3]] : tensor<2xi32>

// -----
func.func @pairs(%x: tensor<4xi16>, %filter: tensor<3xi16>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(w, t) -> (w + t)>, affine_map<(w, t) -> (t)>, affine_map<(w, t) -> (w)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %filter : tensor<4xi16>, tensor<3xi16>) outs(%init : tensor<2xi32>) {
  ^bb0(%a: i16, %b: i16, %total: i32):
    %wide_a = arith.extsi %a : i16 to i32
    %wide_b = arith.extsi %b : i16 to i32
    %product = arith.muli %wide_a, %wide_b : i32
    %sum = arith.addi %total, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @pairs(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi16>, %[[FILTER:[a-z0-9_]+]]: tensor<3xi16>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<2xi32>) -> tensor<2xi32> {
//  CHECK-NEXT:   %[[C0_I16:.+]] = arith.constant 0 : i16
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<3xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0] [3] [1] : tensor<4xi16> to tensor<3xi16>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 + 1)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[EXTRACTED_SLICE]],
//  CHECK-SAME:       %[[X]] : tensor<3xi16>, tensor<4xi16>) outs(%[[EMPTY]] : tensor<3xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i16, %[[IN_1:[a-z0-9_]+]]: i16, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN:.+]] = packed.join %[[IN]], %[[IN_1]] : i16, i16 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN]] : i32
//  CHECK-NEXT:   } -> tensor<3xi32>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[FILTER]][0] [1] [1]
//  CHECK-SAME:       : tensor<3xi16> to tensor<1xi16>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE_1]] low[0] high[1] {
//  CHECK-NEXT:   ^bb0(%[[ARG3:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[C0_I16]] : i16
//  CHECK-NEXT:   } : tensor<1xi16> to tensor<2xi16>
//  CHECK-NEXT:   %[[EMPTY_2:.+]] = tensor.empty() : tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 2)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 * 2 + 1)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[PADDED]],
//  CHECK-SAME:       %[[PADDED]] : tensor<2xi16>, tensor<2xi16>) outs(%[[EMPTY_2]] : tensor<1xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_2:[a-z0-9_]+]]: i16, %[[IN_3:[a-z0-9_]+]]: i16, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN_1:.+]] = packed.join %[[IN_2]], %[[IN_3]] : i16, i16 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN_1]] : i32
//  CHECK-NEXT:   } -> tensor<1xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC_1]] into %[[EMPTY_1]][0] [1] [1]
//  CHECK-SAME:       : tensor<1xi32> into tensor<2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[FILTER]][1] [2] [1]
//  CHECK-SAME:       : tensor<3xi16> to tensor<2xi16>
//  CHECK-NEXT:   %[[EMPTY_3:.+]] = tensor.empty() : tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 2)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 * 2 + 1)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
//  CHECK-SAME:       ins(%[[EXTRACTED_SLICE_2]], %[[EXTRACTED_SLICE_2]] : tensor<2xi16>, tensor<2xi16>)
//  CHECK-SAME:       outs(%[[EMPTY_3]] : tensor<1xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_4:[a-z0-9_]+]]: i16, %[[IN_5:[a-z0-9_]+]]: i16, %[[OUT_2:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN_2:.+]] = packed.join %[[IN_4]], %[[IN_5]] : i16, i16 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN_2]] : i32
//  CHECK-NEXT:   } -> tensor<1xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[GENERIC_2]] into %[[INSERTED_SLICE]][1] [1] [1]
//  CHECK-SAME:       : tensor<1xi32> into tensor<2xi32>
//  CHECK-NEXT:   %[[GENERIC_3:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 + d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel",
//  CHECK-SAME:       "reduction"]} ins(%[[GENERIC]], %[[INSERTED_SLICE_1]] : tensor<3xi32>, tensor<2xi32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_6:[a-z0-9_]+]]: i32, %[[IN_7:[a-z0-9_]+]]: i32, %[[OUT_3:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[DOT:.+]] = packed.dot si16 %[[IN_6]], si16 %[[IN_7]] : i32, i32 to i32
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT_3]], %[[DOT]] : i32
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   return %[[GENERIC_3]] : tensor<2xi32>

// -----
// The window of four saves more than that of two.
func.func @better_window(%x: tensor<3x5xi8>, %filter: tensor<2x4xi8>, %init: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(h, w, i, j) -> (h + i, w + j)>, affine_map<(h, w, i, j) -> (i, j)>, affine_map<(h, w, i, j) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %filter : tensor<3x5xi8>, tensor<2x4xi8>) outs(%init : tensor<2x2xi32>) {
  ^bb0(%a: i8, %b: i8, %total: i32):
    %wide_a = arith.extui %a : i8 to i32
    %wide_b = arith.extsi %b : i8 to i32
    %product = arith.muli %wide_a, %wide_b : i32
    %sum = arith.addi %total, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func.func @better_window(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x5xi8>, %[[FILTER:[a-z0-9_]+]]: tensor<2x4xi8>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<2x2xi32>) -> tensor<2x2xi32> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<3x2xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0, 0] [3, 2] [1, 1]
//  CHECK-SAME:       : tensor<3x5xi8> to tensor<3x2xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1 + 1)>, affine_map<(d0, d1) -> (d0, d1 + 2)>, affine_map<(d0, d1)
//  CHECK-SAME:       -> (d0, d1 + 3)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]}
//  CHECK-SAME:       ins(%[[EXTRACTED_SLICE]], %[[X]], %[[X]], %[[X]] : tensor<3x2xi8>, tensor<3x5xi8>, tensor<3x5xi8>,
//  CHECK-SAME:       tensor<3x5xi8>) outs(%[[EMPTY]] : tensor<3x2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[IN_2:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[IN_3:[a-z0-9_]+]]: i8, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN:.+]] = packed.join %[[IN]], %[[IN_1]], %[[IN_2]], %[[IN_3]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN]] : i32
//  CHECK-NEXT:   } -> tensor<3x2xi32>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<2x1xi32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1 * 4)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1 * 4 + 1)>, affine_map<(d0, d1) -> (d0, d1 * 4 + 2)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1 * 4 + 3)>, affine_map<(d0, d1) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel"]} ins(%[[FILTER]], %[[FILTER]], %[[FILTER]], %[[FILTER]]
//  CHECK-SAME:       : tensor<2x4xi8>, tensor<2x4xi8>, tensor<2x4xi8>, tensor<2x4xi8>) outs(%[[EMPTY_1]]
//  CHECK-SAME:       : tensor<2x1xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_4:[a-z0-9_]+]]: i8, %[[IN_5:[a-z0-9_]+]]: i8, %[[IN_6:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[IN_7:[a-z0-9_]+]]: i8, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN_1:.+]] = packed.join %[[IN_4]], %[[IN_5]], %[[IN_6]], %[[IN_7]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN_1]] : i32
//  CHECK-NEXT:   } -> tensor<2x1xi32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0 + d2,
//  CHECK-SAME:       d1)>, affine_map<(d0, d1, d2, d3) -> (d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%[[GENERIC]],
//  CHECK-SAME:       %[[GENERIC_1]] : tensor<3x2xi32>, tensor<2x1xi32>) outs(%[[INIT]] : tensor<2x2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_8:[a-z0-9_]+]]: i32, %[[IN_9:[a-z0-9_]+]]: i32, %[[OUT_2:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[DOT:.+]] = packed.dot ui8 %[[IN_8]], si8 %[[IN_9]] : i32, i32 to i32
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT_2]], %[[DOT]] : i32
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<2x2xi32>
//  CHECK-NEXT:   return %[[GENERIC_2]] : tensor<2x2xi32>

// -----
// Of equal windows the outer one is joined, in whole rows.
func.func @outer_window(%x: tensor<3x3xi8>, %filter: tensor<2x2xi8>, %init: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(h, w, i, j) -> (h + i, w + j)>, affine_map<(h, w, i, j) -> (i, j)>, affine_map<(h, w, i, j) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %filter : tensor<3x3xi8>, tensor<2x2xi8>) outs(%init : tensor<2x2xi32>) {
  ^bb0(%a: i8, %b: i8, %total: i32):
    %wide_a = arith.extui %a : i8 to i32
    %wide_b = arith.extsi %b : i8 to i32
    %product = arith.muli %wide_a, %wide_b : i32
    %sum = arith.addi %total, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func.func @outer_window(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x3xi8>, %[[FILTER:[a-z0-9_]+]]: tensor<2x2xi8>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<2x2xi32>) -> tensor<2x2xi32> {
//  CHECK-NEXT:   %[[C0_I8:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x3xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0, 0] [2, 3] [1, 1]
//  CHECK-SAME:       : tensor<3x3xi8> to tensor<2x3xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0 + 1, d1)>, affine_map<(d0, d1) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel"]} ins(%[[EXTRACTED_SLICE]], %[[X]] : tensor<2x3xi8>,
//  CHECK-SAME:       tensor<3x3xi8>) outs(%[[EMPTY]] : tensor<2x3xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN:.+]] = packed.join %[[IN]], %[[IN_1]], %[[C0_I8]], %[[C0_I8]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN]] : i32
//  CHECK-NEXT:   } -> tensor<2x3xi32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[FILTER]] low[0, 0] high[2, 0] {
//  CHECK-NEXT:   ^bb0(%[[ARG3:.+]]: index, %[[ARG4:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[C0_I8]] : i8
//  CHECK-NEXT:   } : tensor<2x2xi8> to tensor<4x2xi8>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<1x2xi32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 * 4, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0 * 4 + 1, d1)>, affine_map<(d0, d1) -> (d0 * 4 + 2, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0 * 4 + 3, d1)>, affine_map<(d0, d1) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel"]} ins(%[[PADDED]], %[[PADDED]], %[[PADDED]], %[[PADDED]]
//  CHECK-SAME:       : tensor<4x2xi8>, tensor<4x2xi8>, tensor<4x2xi8>, tensor<4x2xi8>) outs(%[[EMPTY_1]]
//  CHECK-SAME:       : tensor<1x2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_2:[a-z0-9_]+]]: i8, %[[IN_3:[a-z0-9_]+]]: i8, %[[IN_4:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[IN_5:[a-z0-9_]+]]: i8, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN_1:.+]] = packed.join %[[IN_2]], %[[IN_3]], %[[IN_4]], %[[IN_5]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN_1]] : i32
//  CHECK-NEXT:   } -> tensor<1x2xi32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0,
//  CHECK-SAME:       d1 + d3)>, affine_map<(d0, d1, d2, d3) -> (d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%[[GENERIC]],
//  CHECK-SAME:       %[[GENERIC_1]] : tensor<2x3xi32>, tensor<1x2xi32>) outs(%[[INIT]] : tensor<2x2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_6:[a-z0-9_]+]]: i32, %[[IN_7:[a-z0-9_]+]]: i32, %[[OUT_2:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[DOT:.+]] = packed.dot ui8 %[[IN_6]], si8 %[[IN_7]] : i32, i32 to i32
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT_2]], %[[DOT]] : i32
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<2x2xi32>
//  CHECK-NEXT:   return %[[GENERIC_2]] : tensor<2x2xi32>

// -----
// The window moves along two axes.
func.func @keeps_diagonal(%x: tensor<3x3xi8>, %filter: tensor<2xi8>, %init: tensor<2xi32>) -> tensor<2xi32> {
  // expected-decline {{no reduction loop of some length is an axis of both inputs}}
  %r = linalg.generic {indexing_maps = [affine_map<(w, t) -> (w + t, w + t)>, affine_map<(w, t) -> (t)>, affine_map<(w, t) -> (w)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %filter : tensor<3x3xi8>, tensor<2xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%a: i8, %b: i8, %total: i32):
    %wide_a = arith.extui %a : i8 to i32
    %wide_b = arith.extsi %b : i8 to i32
    %product = arith.muli %wide_a, %wide_b : i32
    %sum = arith.addi %total, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @keeps_diagonal(
//       CHECK:   arith.muli {{.+}} : i32

// -----
// Three channels are joined without a second pad.
func.func @few_padded_channels(%x: tensor<3x1xi8>, %filter: tensor<3xi8>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %zero = arith.constant 0 : i8
  %padded = tensor.pad %x low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i8
  } : tensor<3x1xi8> to tensor<3x2xi8>
  %r = linalg.generic {indexing_maps = [affine_map<(w, c) -> (c, w)>, affine_map<(w, c) -> (c)>, affine_map<(w, c) -> (w)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%padded, %filter : tensor<3x2xi8>, tensor<3xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%a: i8, %b: i8, %total: i32):
    %wide_a = arith.extui %a : i8 to i32
    %wide_b = arith.extsi %b : i8 to i32
    %product = arith.muli %wide_a, %wide_b : i32
    %sum = arith.addi %total, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @few_padded_channels(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x1xi8>, %[[FILTER:[a-z0-9_]+]]: tensor<3xi8>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<2xi32>) -> tensor<2xi32> {
//  CHECK-NEXT:   %[[C0_I8:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[0, 1] high[0, 0] {
//  CHECK-NEXT:   ^bb0(%[[ARG3:.+]]: index, %[[ARG4:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[C0_I8]] : i8
//  CHECK-NEXT:   } : tensor<3x1xi8> to tensor<3x2xi8>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<1x2xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 * 4, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0 * 4 + 1, d1)>, affine_map<(d0, d1) -> (d0 * 4 + 2, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[PADDED]],
//  CHECK-SAME:       %[[PADDED]], %[[PADDED]] : tensor<3x2xi8>, tensor<3x2xi8>, tensor<3x2xi8>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<1x2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[IN_2:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN:.+]] = packed.join %[[IN]], %[[IN_1]], %[[IN_2]], %[[C0_I8]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN]] : i32
//  CHECK-NEXT:   } -> tensor<1x2xi32>
//  CHECK-NEXT:   %[[PADDED_1:.+]] = tensor.pad %[[FILTER]] low[0] high[1] {
//  CHECK-NEXT:   ^bb0(%[[ARG3_1:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[C0_I8]] : i8
//  CHECK-NEXT:   } : tensor<3xi8> to tensor<4xi8>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 4)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 * 4 + 1)>, affine_map<(d0) -> (d0 * 4 + 2)>, affine_map<(d0) -> (d0 * 4 + 3)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[PADDED_1]], %[[PADDED_1]],
//  CHECK-SAME:       %[[PADDED_1]], %[[PADDED_1]] : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[EMPTY_1]] : tensor<1xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_3:[a-z0-9_]+]]: i8, %[[IN_4:[a-z0-9_]+]]: i8, %[[IN_5:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[IN_6:[a-z0-9_]+]]: i8, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN_1:.+]] = packed.join %[[IN_3]], %[[IN_4]], %[[IN_5]], %[[IN_6]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN_1]] : i32
//  CHECK-NEXT:   } -> tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel",
//  CHECK-SAME:       "reduction"]} ins(%[[GENERIC]], %[[GENERIC_1]] : tensor<1x2xi32>, tensor<1xi32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_7:[a-z0-9_]+]]: i32, %[[IN_8:[a-z0-9_]+]]: i32, %[[OUT_2:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[DOT:.+]] = packed.dot ui8 %[[IN_7]], si8 %[[IN_8]] : i32, i32 to i32
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT_2]], %[[DOT]] : i32
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   return %[[GENERIC_2]] : tensor<2xi32>

// -----
// Two runs of four leave a tap out, so there are three runs of three.
func.func @nine_taps(%x: tensor<10xi8>, %filter: tensor<9xi8>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(w, t) -> (w + t)>, affine_map<(w, t) -> (t)>, affine_map<(w, t) -> (w)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %filter : tensor<10xi8>, tensor<9xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%a: i8, %b: i8, %total: i32):
    %wide_a = arith.extui %a : i8 to i32
    %wide_b = arith.extsi %b : i8 to i32
    %product = arith.muli %wide_a, %wide_b : i32
    %sum = arith.addi %total, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @nine_taps(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<10xi8>, %[[FILTER:[a-z0-9_]+]]: tensor<9xi8>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<2xi32>) -> tensor<2xi32> {
//  CHECK-NEXT:   %[[C0_I8:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<8xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0] [8] [1] : tensor<10xi8> to tensor<8xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 + 1)>, affine_map<(d0) -> (d0 + 2)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[EXTRACTED_SLICE]], %[[X]], %[[X]] : tensor<8xi8>,
//  CHECK-SAME:       tensor<10xi8>, tensor<10xi8>) outs(%[[EMPTY]] : tensor<8xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[IN_2:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN:.+]] = packed.join %[[IN]], %[[IN_1]], %[[IN_2]], %[[C0_I8]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN]] : i32
//  CHECK-NEXT:   } -> tensor<8xi32>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<3xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[FILTER]][0] [3] [1]
//  CHECK-SAME:       : tensor<9xi8> to tensor<3xi8>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE_1]] low[0] high[1] {
//  CHECK-NEXT:   ^bb0(%[[ARG3:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[C0_I8]] : i8
//  CHECK-NEXT:   } : tensor<3xi8> to tensor<4xi8>
//  CHECK-NEXT:   %[[EMPTY_2:.+]] = tensor.empty() : tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 4)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 * 4 + 1)>, affine_map<(d0) -> (d0 * 4 + 2)>, affine_map<(d0) -> (d0 * 4 + 3)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[PADDED]], %[[PADDED]],
//  CHECK-SAME:       %[[PADDED]], %[[PADDED]] : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[EMPTY_2]] : tensor<1xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_3:[a-z0-9_]+]]: i8, %[[IN_4:[a-z0-9_]+]]: i8, %[[IN_5:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[IN_6:[a-z0-9_]+]]: i8, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN_1:.+]] = packed.join %[[IN_3]], %[[IN_4]], %[[IN_5]], %[[IN_6]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN_1]] : i32
//  CHECK-NEXT:   } -> tensor<1xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC_1]] into %[[EMPTY_1]][0] [1] [1]
//  CHECK-SAME:       : tensor<1xi32> into tensor<3xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[FILTER]][3] [3] [1]
//  CHECK-SAME:       : tensor<9xi8> to tensor<3xi8>
//  CHECK-NEXT:   %[[PADDED_1:.+]] = tensor.pad %[[EXTRACTED_SLICE_2]] low[0] high[1] {
//  CHECK-NEXT:   ^bb0(%[[ARG3_1:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[C0_I8]] : i8
//  CHECK-NEXT:   } : tensor<3xi8> to tensor<4xi8>
//  CHECK-NEXT:   %[[EMPTY_3:.+]] = tensor.empty() : tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 4)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 * 4 + 1)>, affine_map<(d0) -> (d0 * 4 + 2)>, affine_map<(d0) -> (d0 * 4 + 3)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[PADDED_1]], %[[PADDED_1]],
//  CHECK-SAME:       %[[PADDED_1]], %[[PADDED_1]] : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[EMPTY_3]] : tensor<1xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_7:[a-z0-9_]+]]: i8, %[[IN_8:[a-z0-9_]+]]: i8, %[[IN_9:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[IN_10:[a-z0-9_]+]]: i8, %[[OUT_2:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN_2:.+]] = packed.join %[[IN_7]], %[[IN_8]], %[[IN_9]], %[[IN_10]] : i8, i8, i8, i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN_2]] : i32
//  CHECK-NEXT:   } -> tensor<1xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[GENERIC_2]] into %[[INSERTED_SLICE]][1] [1] [1]
//  CHECK-SAME:       : tensor<1xi32> into tensor<3xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_3:.+]] = tensor.extract_slice %[[FILTER]][6] [3] [1]
//  CHECK-SAME:       : tensor<9xi8> to tensor<3xi8>
//  CHECK-NEXT:   %[[PADDED_2:.+]] = tensor.pad %[[EXTRACTED_SLICE_3]] low[0] high[1] {
//  CHECK-NEXT:   ^bb0(%[[ARG3_2:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[C0_I8]] : i8
//  CHECK-NEXT:   } : tensor<3xi8> to tensor<4xi8>
//  CHECK-NEXT:   %[[EMPTY_4:.+]] = tensor.empty() : tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_3:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 4)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0 * 4 + 1)>, affine_map<(d0) -> (d0 * 4 + 2)>, affine_map<(d0) -> (d0 * 4 + 3)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[PADDED_2]], %[[PADDED_2]],
//  CHECK-SAME:       %[[PADDED_2]], %[[PADDED_2]] : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[EMPTY_4]] : tensor<1xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_11:[a-z0-9_]+]]: i8, %[[IN_12:[a-z0-9_]+]]: i8, %[[IN_13:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[IN_14:[a-z0-9_]+]]: i8, %[[OUT_3:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN_3:.+]] = packed.join %[[IN_11]], %[[IN_12]], %[[IN_13]], %[[IN_14]] : i8, i8, i8,
//  CHECK-SAME:         i8 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN_3]] : i32
//  CHECK-NEXT:   } -> tensor<1xi32>
//  CHECK-NEXT:   %[[INSERTED_SLICE_2:.+]] = tensor.insert_slice %[[GENERIC_3]] into %[[INSERTED_SLICE_1]][2] [1] [1]
//  CHECK-SAME:       : tensor<1xi32> into tensor<3xi32>
//  CHECK-NEXT:   %[[GENERIC_4:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 + d1 * 3)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel",
//  CHECK-SAME:       "reduction"]} ins(%[[GENERIC]], %[[INSERTED_SLICE_2]] : tensor<8xi32>, tensor<3xi32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_15:[a-z0-9_]+]]: i32, %[[IN_16:[a-z0-9_]+]]: i32, %[[OUT_4:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[DOT:.+]] = packed.dot ui8 %[[IN_15]], si8 %[[IN_16]] : i32, i32 to i32
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT_4]], %[[DOT]] : i32
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   return %[[GENERIC_4]] : tensor<2xi32>

// -----
func.func @keeps_backward_window(%x: tensor<3xi8>, %filter: tensor<2xi8>, %init: tensor<2xi32>) -> tensor<2xi32> {
  // expected-decline {{no reduction loop of some length is an axis of both inputs}}
  %r = linalg.generic {indexing_maps = [affine_map<(w, t) -> (w - t + 1)>, affine_map<(w, t) -> (t)>, affine_map<(w, t) -> (w)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %filter : tensor<3xi8>, tensor<2xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%a: i8, %b: i8, %total: i32):
    %wide_a = arith.extui %a : i8 to i32
    %wide_b = arith.extsi %b : i8 to i32
    %product = arith.muli %wide_a, %wide_b : i32
    %sum = arith.addi %total, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @keeps_backward_window(
//       CHECK:   arith.muli {{.+}} : i32

// -----
func.func @keeps_one_tap(%x: tensor<2xi8>, %filter: tensor<1xi8>, %init: tensor<2xi32>) -> tensor<2xi32> {
  // expected-decline {{no reduction loop of some length is an axis of both inputs}}
  %r = linalg.generic {indexing_maps = [affine_map<(w, t) -> (w + t)>, affine_map<(w, t) -> (t)>, affine_map<(w, t) -> (w)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %filter : tensor<2xi8>, tensor<1xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%a: i8, %b: i8, %total: i32):
    %wide_a = arith.extui %a : i8 to i32
    %wide_b = arith.extsi %b : i8 to i32
    %product = arith.muli %wide_a, %wide_b : i32
    %sum = arith.addi %total, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @keeps_one_tap(
//       CHECK:   arith.muli {{.+}} : i32

// -----
// A weight of zero wouldn't hide an infinity.
func.func @keeps_floats(%x: tensor<3xbf16>, %filter: tensor<2xbf16>, %init: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{no reduction loop of some length is an axis of both inputs}}
  %r = linalg.generic {indexing_maps = [affine_map<(w, t) -> (w + t)>, affine_map<(w, t) -> (t)>, affine_map<(w, t) -> (w)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %filter : tensor<3xbf16>, tensor<2xbf16>) outs(%init : tensor<2xf32>) {
  ^bb0(%a: bf16, %b: bf16, %total: f32):
    %wide_a = arith.extf %a : bf16 to f32
    %wide_b = arith.extf %b : bf16 to f32
    %product = arith.mulf %wide_a, %wide_b : f32
    %sum = arith.addf %total, %product : f32
    linalg.yield %sum : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @keeps_floats(
//       CHECK:   arith.mulf {{.+}} : f32

// -----
func.func @keeps_offset(%x: tensor<4xi8>, %filter: tensor<2xi8>, %init: tensor<2xi32>) -> tensor<2xi32> {
  // expected-decline {{no reduction loop of some length is an axis of both inputs}}
  %r = linalg.generic {indexing_maps = [affine_map<(w, t) -> (w + t + 1)>, affine_map<(w, t) -> (t)>, affine_map<(w, t) -> (w)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %filter : tensor<4xi8>, tensor<2xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%a: i8, %b: i8, %total: i32):
    %wide_a = arith.extui %a : i8 to i32
    %wide_b = arith.extsi %b : i8 to i32
    %product = arith.muli %wide_a, %wide_b : i32
    %sum = arith.addi %total, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @keeps_offset(
//       CHECK:   arith.muli {{.+}} : i32

// -----
// A result with no columns may have more rows than its image, so the words are counted from the image.
func.func @result_may_be_empty(%x: tensor<3x?xi8>, %filter: tensor<2x1xi8>, %init: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(h, w, s, t) -> (h + s, w + t)>, affine_map<(h, w, s, t) -> (s, t)>,
      affine_map<(h, w, s, t) -> (h, w)>], iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %filter : tensor<3x?xi8>, tensor<2x1xi8>) outs(%init : tensor<?x?xi32>) {
  ^bb0(%a: i8, %b: i8, %total: i32):
    %wide_a = arith.extui %a : i8 to i32
    %wide_b = arith.extsi %b : i8 to i32
    %product = arith.muli %wide_a, %wide_b : i32
    %sum = arith.addi %total, %product : i32
    linalg.yield %sum : i32
  } -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
// CHECK-LABEL: func @result_may_be_empty(
//       CHECK:   packed.join
//       CHECK:   } -> tensor<2x?xi32>
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0 + d2, d1 + d3)>
//       CHECK:   packed.dot
