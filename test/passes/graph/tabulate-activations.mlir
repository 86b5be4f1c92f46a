// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --record-target=cpu=znver5 --tabulate-activations %s | filecheck %s

func.func @root(%x: tensor<4xi8>, %init: tensor<4xi8>) -> tensor<4xi8> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%init : tensor<4xi8>) {
  ^bb0(%q: i8, %out: i8):
    %number = arith.uitofp %q : i8 to f32
    %root = math.sqrt %number : f32
    %end = arith.fptoui %root : f32 to i8
    linalg.yield %end : i8
  } -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// CHECK-LABEL: func.func @root(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xi8>, %[[INIT:.+]]: tensor<4xi8>) -> tensor<4xi8> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<256xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} outs(%[[EMPTY]] : tensor<256xi8>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:.+]]: i8):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[INDEX]] : index to i8
//  CHECK-NEXT:     %[[UITOFP:.+]] = arith.uitofp %[[INDEX_CAST]] : i8 to f32
//  CHECK-NEXT:     %[[SQRT:.+]] = math.sqrt %[[UITOFP]] : f32
//  CHECK-NEXT:     %[[FPTOUI:.+]] = arith.fptoui %[[SQRT]] : f32 to i8
//  CHECK-NEXT:     linalg.yield %[[FPTOUI]] : i8
//  CHECK-NEXT:   } -> tensor<256xi8>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[X]] : tensor<4xi8>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<4xi8>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i8, %[[OUT_1:.+]]: i8):
//  CHECK-NEXT:     %[[INDEX_CASTUI:.+]] = arith.index_castui %[[IN]] : i8 to index
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[GENERIC]][%[[INDEX_CASTUI]]] : tensor<256xi8>
//  CHECK-NEXT:     linalg.yield %[[EXTRACTED]] : i8
//  CHECK-NEXT:   } -> tensor<4xi8>
//  CHECK-NEXT:   return %[[GENERIC_1]] : tensor<4xi8>

// -----
// One table covers both roundings, as it does those of a quantized SiLU.
func.func @gate(%x: tensor<4xi8>, %init: tensor<4xi8>) -> tensor<4xi8> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%init : tensor<4xi8>) {
  ^bb0(%q: i8, %out: i8):
    %number = arith.uitofp %q : i8 to f32
    %root = math.sqrt %number : f32
    %gate = arith.fptoui %root : f32 to i8
    %open = arith.uitofp %gate : i8 to f32
    %sum = arith.addf %open, %root : f32
    %end = arith.fptoui %sum : f32 to i8
    linalg.yield %end : i8
  } -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// CHECK-LABEL: func.func @gate(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xi8>, %[[INIT:.+]]: tensor<4xi8>) -> tensor<4xi8> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<256xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} outs(%[[EMPTY]] : tensor<256xi8>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:.+]]: i8):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[INDEX]] : index to i8
//  CHECK-NEXT:     %[[UITOFP:.+]] = arith.uitofp %[[INDEX_CAST]] : i8 to f32
//  CHECK-NEXT:     %[[SQRT:.+]] = math.sqrt %[[UITOFP]] : f32
//  CHECK-NEXT:     %[[FPTOUI:.+]] = arith.fptoui %[[SQRT]] : f32 to i8
//  CHECK-NEXT:     %[[UITOFP_1:.+]] = arith.uitofp %[[FPTOUI]] : i8 to f32
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[UITOFP_1]], %[[SQRT]] : f32
//  CHECK-NEXT:     %[[FPTOUI_1:.+]] = arith.fptoui %[[ADDF]] : f32 to i8
//  CHECK-NEXT:     linalg.yield %[[FPTOUI_1]] : i8
//  CHECK-NEXT:   } -> tensor<256xi8>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[X]] : tensor<4xi8>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<4xi8>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i8, %[[OUT_1:.+]]: i8):
//  CHECK-NEXT:     %[[INDEX_CASTUI:.+]] = arith.index_castui %[[IN]] : i8 to index
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[GENERIC]][%[[INDEX_CASTUI]]] : tensor<256xi8>
//  CHECK-NEXT:     linalg.yield %[[EXTRACTED]] : i8
//  CHECK-NEXT:   } -> tensor<4xi8>
//  CHECK-NEXT:   return %[[GENERIC_1]] : tensor<4xi8>

// -----
func.func @square(%x: tensor<4xi8>, %init: tensor<4xi8>) -> tensor<4xi8> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%init : tensor<4xi8>) {
  ^bb0(%q: i8, %out: i8):
    %number = arith.sitofp %q : i8 to f32
    %step = arith.constant 0.0625 : f32
    %part = arith.mulf %number, %step : f32
    %square = arith.mulf %part, %part : f32
    %end = arith.fptosi %square : f32 to i8
    linalg.yield %end : i8
  } -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// CHECK-LABEL: func.func @square(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xi8>, %[[INIT:.+]]: tensor<4xi8>) -> tensor<4xi8> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<256xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} outs(%[[EMPTY]] : tensor<256xi8>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:.+]]: i8):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[INDEX]] : index to i8
//  CHECK-NEXT:     %[[SITOFP:.+]] = arith.sitofp %[[INDEX_CAST]] : i8 to f32
//  CHECK-NEXT:     %[[CST:.+]] = arith.constant 6.250000e-02 : f32
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[SITOFP]], %[[CST]] : f32
//  CHECK-NEXT:     %[[MULF_1:.+]] = arith.mulf %[[MULF]], %[[MULF]] : f32
//  CHECK-NEXT:     %[[FPTOSI:.+]] = arith.fptosi %[[MULF_1]] : f32 to i8
//  CHECK-NEXT:     linalg.yield %[[FPTOSI]] : i8
//  CHECK-NEXT:   } -> tensor<256xi8>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[X]] : tensor<4xi8>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<4xi8>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i8, %[[OUT_1:.+]]: i8):
//  CHECK-NEXT:     %[[INDEX_CASTUI:.+]] = arith.index_castui %[[IN]] : i8 to index
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[GENERIC]][%[[INDEX_CASTUI]]] : tensor<256xi8>
//  CHECK-NEXT:     linalg.yield %[[EXTRACTED]] : i8
//  CHECK-NEXT:   } -> tensor<4xi8>
//  CHECK-NEXT:   return %[[GENERIC_1]] : tensor<4xi8>

// -----
func.func @choice(%x: tensor<4xi8>, %init: tensor<4xi8>) -> tensor<4xi8> {
  %half = arith.constant 0.5 : f32
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%init : tensor<4xi8>) {
  ^bb0(%q: i8, %out: i8):
    %number = arith.uitofp %q : i8 to f32
    %is_large = arith.cmpf ogt, %number, %half : f32
    %chosen = arith.select %is_large, %number, %half : f32
    %end = arith.fptoui %chosen : f32 to i8
    linalg.yield %end : i8
  } -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// CHECK-LABEL: func.func @choice(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xi8>, %[[INIT:.+]]: tensor<4xi8>) -> tensor<4xi8> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 5.000000e-01 : f32
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<256xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} outs(%[[EMPTY]] : tensor<256xi8>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:.+]]: i8):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[INDEX]] : index to i8
//  CHECK-NEXT:     %[[UITOFP:.+]] = arith.uitofp %[[INDEX_CAST]] : i8 to f32
//  CHECK-NEXT:     %[[CMPF:.+]] = arith.cmpf ogt, %[[UITOFP]], %[[CST]] : f32
//  CHECK-NEXT:     %[[SELECT:.+]] = arith.select %[[CMPF]], %[[UITOFP]], %[[CST]] : f32
//  CHECK-NEXT:     %[[FPTOUI:.+]] = arith.fptoui %[[SELECT]] : f32 to i8
//  CHECK-NEXT:     linalg.yield %[[FPTOUI]] : i8
//  CHECK-NEXT:   } -> tensor<256xi8>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[X]] : tensor<4xi8>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<4xi8>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i8, %[[OUT_1:.+]]: i8):
//  CHECK-NEXT:     %[[INDEX_CASTUI:.+]] = arith.index_castui %[[IN]] : i8 to index
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[GENERIC]][%[[INDEX_CASTUI]]] : tensor<256xi8>
//  CHECK-NEXT:     linalg.yield %[[EXTRACTED]] : i8
//  CHECK-NEXT:   } -> tensor<4xi8>
//  CHECK-NEXT:   return %[[GENERIC_1]] : tensor<4xi8>

// -----
// The table starts at the first byte that is all that it needs.
func.func @byte_of_two_inputs(%x: tensor<4xi8>, %z: tensor<4xi8>, %init: tensor<4xi8>) -> tensor<4xi8> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x, %z : tensor<4xi8>, tensor<4xi8>) outs(%init : tensor<4xi8>) {
  ^bb0(%q: i8, %y: i8, %out: i8):
    %mixed = arith.addi %q, %y : i8
    %number = arith.uitofp %mixed : i8 to f32
    %root = math.sqrt %number : f32
    %end = arith.fptoui %root : f32 to i8
    linalg.yield %end : i8
  } -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// CHECK-LABEL: func.func @byte_of_two_inputs(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi8>, %[[Z:[a-z0-9_]+]]: tensor<4xi8>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<4xi8>) -> tensor<4xi8> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<256xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} outs(%[[EMPTY]] : tensor<256xi8>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:.+]]: i8):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[INDEX]] : index to i8
//  CHECK-NEXT:     %[[UITOFP:.+]] = arith.uitofp %[[INDEX_CAST]] : i8 to f32
//  CHECK-NEXT:     %[[SQRT:.+]] = math.sqrt %[[UITOFP]] : f32
//  CHECK-NEXT:     %[[FPTOUI:.+]] = arith.fptoui %[[SQRT]] : f32 to i8
//  CHECK-NEXT:     linalg.yield %[[FPTOUI]] : i8
//  CHECK-NEXT:   } -> tensor<256xi8>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[X]], %[[Z]]
//  CHECK-SAME:       : tensor<4xi8>, tensor<4xi8>) outs(%[[INIT]] : tensor<4xi8>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[OUT_1:[a-z0-9_]+]]: i8):
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[IN]], %[[IN_1]] : i8
//  CHECK-NEXT:     %[[INDEX_CASTUI:.+]] = arith.index_castui %[[ADDI]] : i8 to index
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[GENERIC]][%[[INDEX_CASTUI]]] : tensor<256xi8>
//  CHECK-NEXT:     linalg.yield %[[EXTRACTED]] : i8
//  CHECK-NEXT:   } -> tensor<4xi8>
//  CHECK-NEXT:   return %[[GENERIC_1]] : tensor<4xi8>

// -----
func.func @keeps_requantization(%x: tensor<4xi8>, %init: tensor<4xi8>) -> tensor<4xi8> {
  %half = arith.constant 0.5 : f32
  // expected-decline {{it quantizes nothing that follows from one byte}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%init : tensor<4xi8>) {
  ^bb0(%q: i8, %out: i8):
    %number = arith.uitofp %q : i8 to f32
    %scaled = arith.mulf %number, %half : f32
    %rounded = math.roundeven %scaled : f32
    %end = arith.fptoui %rounded : f32 to i8
    linalg.yield %end : i8
  } -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// CHECK-LABEL: func @keeps_requantization(
//       CHECK:   arith.uitofp {{.+}} : i8 to f32
//       CHECK:   arith.fptoui {{.+}} : f32 to i8

// -----
func.func @keeps_run_time_scale(%x: tensor<4xi8>, %init: tensor<4xi8>, %scale: f32) -> tensor<4xi8> {
  // expected-decline {{it quantizes nothing that follows from one byte}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%init : tensor<4xi8>) {
  ^bb0(%q: i8, %out: i8):
    %number = arith.uitofp %q : i8 to f32
    %scaled = arith.mulf %number, %scale : f32
    %root = math.sqrt %scaled : f32
    %end = arith.fptoui %root : f32 to i8
    linalg.yield %end : i8
  } -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// CHECK-LABEL: func @keeps_run_time_scale(
//       CHECK:   arith.uitofp {{.+}} : i8 to f32
//       CHECK:   arith.fptoui {{.+}} : f32 to i8

// -----
func.func @keeps_wide_result(%x: tensor<4xi8>, %init: tensor<4xi16>) -> tensor<4xi16> {
  // expected-decline {{it quantizes nothing that follows from one byte}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%init : tensor<4xi16>) {
  ^bb0(%q: i8, %out: i16):
    %number = arith.uitofp %q : i8 to f32
    %root = math.sqrt %number : f32
    %end = arith.fptoui %root : f32 to i16
    linalg.yield %end : i16
  } -> tensor<4xi16>
  return %r : tensor<4xi16>
}
// CHECK-LABEL: func @keeps_wide_result(
//       CHECK:   arith.uitofp {{.+}} : i8 to f32
//       CHECK:   arith.fptoui {{.+}} : f32 to i16

// -----
func.func @keeps_wide_input(%x: tensor<4xi16>, %init: tensor<4xi8>) -> tensor<4xi8> {
  // expected-decline {{it quantizes nothing that follows from one byte}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi16>) outs(%init : tensor<4xi8>) {
  ^bb0(%q: i16, %out: i8):
    %number = arith.uitofp %q : i16 to f32
    %root = math.sqrt %number : f32
    %end = arith.fptoui %root : f32 to i8
    linalg.yield %end : i8
  } -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// CHECK-LABEL: func @keeps_wide_input(
//       CHECK:   arith.uitofp {{.+}} : i16 to f32
//       CHECK:   arith.fptoui {{.+}} : f32 to i8

// -----
// A barrier must run where it is, so the table starts after it.
func.func @after_barrier(%x: tensor<4xi8>, %init: tensor<4xi8>) -> tensor<4xi8> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%init : tensor<4xi8>) {
  ^bb0(%q: i8, %out: i8):
    %hidden = util.optimization_barrier %q : i8
    %number = arith.uitofp %hidden : i8 to f32
    %root = math.sqrt %number : f32
    %end = arith.fptoui %root : f32 to i8
    linalg.yield %end : i8
  } -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// CHECK-LABEL: func.func @after_barrier(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xi8>, %[[INIT:.+]]: tensor<4xi8>) -> tensor<4xi8> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<256xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} outs(%[[EMPTY]] : tensor<256xi8>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:.+]]: i8):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[INDEX]] : index to i8
//  CHECK-NEXT:     %[[UITOFP:.+]] = arith.uitofp %[[INDEX_CAST]] : i8 to f32
//  CHECK-NEXT:     %[[SQRT:.+]] = math.sqrt %[[UITOFP]] : f32
//  CHECK-NEXT:     %[[FPTOUI:.+]] = arith.fptoui %[[SQRT]] : f32 to i8
//  CHECK-NEXT:     linalg.yield %[[FPTOUI]] : i8
//  CHECK-NEXT:   } -> tensor<256xi8>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[X]] : tensor<4xi8>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<4xi8>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i8, %[[OUT_1:.+]]: i8):
//  CHECK-NEXT:     %[[OPTIMIZATION_BARRIER:.+]] = util.optimization_barrier %[[IN]] : i8
//  CHECK-NEXT:     %[[INDEX_CASTUI:.+]] = arith.index_castui %[[OPTIMIZATION_BARRIER]] : i8 to index
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[GENERIC]][%[[INDEX_CASTUI]]] : tensor<256xi8>
//  CHECK-NEXT:     linalg.yield %[[EXTRACTED]] : i8
//  CHECK-NEXT:   } -> tensor<4xi8>
//  CHECK-NEXT:   return %[[GENERIC_1]] : tensor<4xi8>
