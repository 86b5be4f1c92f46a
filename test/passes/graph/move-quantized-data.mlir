// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops --move-quantized-data %s | filecheck %s
// Any op from floats to bytes counts as a quantization. These keep the low bits, which is defined for every number.

func.func @slice_and_reshapes(%x: tensor<6xi8>, %scale: f32) -> tensor<4xf32> {
  %floats_init = tensor.empty() : tensor<6xf32>
  %floats = linalg.map ins(%x : tensor<6xi8>) outs(%floats_init : tensor<6xf32>) (%q: i8, %out: f32) {
    %number = arith.uitofp %q : i8 to f32
    %scaled = arith.mulf %number, %scale : f32
    linalg.yield %scaled : f32
  }
  %rows = tensor.expand_shape %floats [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %part = tensor.extract_slice %rows[0, 1] [2, 2] [1, 1] : tensor<2x3xf32> to tensor<2x2xf32>
  %flat = tensor.collapse_shape %part [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %r_init = tensor.empty() : tensor<4xf32>
  // expected-decline {{the op doesn't quantize with one scale and zero point}}
  %r = linalg.map ins(%flat : tensor<4xf32>) outs(%r_init : tensor<4xf32>) (%v: f32, %out: f32) {
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func.func @slice_and_reshapes(
//  CHECK-SAME:     %[[X:.+]]: tensor<6xi8>, %[[SCALE:.+]]: f32) -> tensor<4xf32> {
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[\[}}0, 1]] output_shape [2, 3]
//  CHECK-SAME:       : tensor<6xi8> into tensor<2x3xi8>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[EXPANDED]][0, 1] [2, 2] [1, 1]
//  CHECK-SAME:       : tensor<2x3xi8> to tensor<2x2xi8>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[EXTRACTED_SLICE]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x2xi8> into tensor<4xi8>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<4xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[COLLAPSED]] : tensor<4xi8>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<4xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i8, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[UITOFP:.+]] = arith.uitofp %[[IN]] : i8 to f32
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[UITOFP]], %[[SCALE]] : f32
//  CHECK-NEXT:     linalg.yield %[[MULF]] : f32
//  CHECK-NEXT:   } -> tensor<4xf32>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<4xf32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[GENERIC]] : tensor<4xf32>) outs(%[[EMPTY_1]]
//  CHECK-SAME:       : tensor<4xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:.+]]: f32, %[[OUT_1:.+]]: f32):
//  CHECK-NEXT:     %[[NEGF:.+]] = arith.negf %[[IN_1]] : f32
//  CHECK-NEXT:     linalg.yield %[[NEGF]] : f32
//  CHECK-NEXT:   } -> tensor<4xf32>
//  CHECK-NEXT:   return %[[GENERIC_1]] : tensor<4xf32>

// -----
// The dequantization may be an epilogue, which the slice would part from its producer.
func.func @keeps_returned_slice(%x: tensor<4xi8>, %scale: f32) -> tensor<2xf32> {
  %floats_init = tensor.empty() : tensor<4xf32>
  %floats = linalg.map ins(%x : tensor<4xi8>) outs(%floats_init : tensor<4xf32>) (%q: i8, %out: f32) {
    %number = arith.uitofp %q : i8 to f32
    %scaled = arith.mulf %number, %scale : f32
    linalg.yield %scaled : f32
  }
  // expected-decline {{the floats are a result}}
  %part = tensor.extract_slice %floats[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %part : tensor<2xf32>
}
// CHECK-LABEL: func @keeps_returned_slice(
//       CHECK:   tensor.extract_slice {{.+}} : tensor<4xf32> to tensor<2xf32>

// -----
func.func @keeps_slice_in_branch(%x: tensor<4xi8>, %scale: f32, %taken: i1, %other: tensor<2xf32>) -> tensor<2xf32> {
  %floats_init = tensor.empty() : tensor<4xf32>
  %floats = linalg.map ins(%x : tensor<4xi8>) outs(%floats_init : tensor<4xf32>) (%q: i8, %out: f32) {
    %number = arith.uitofp %q : i8 to f32
    %scaled = arith.mulf %number, %scale : f32
    linalg.yield %scaled : f32
  }
  %r = scf.if %taken -> tensor<2xf32> {
    // expected-decline {{the op is in another block than the dequantization}}
    %part = tensor.extract_slice %floats[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
    scf.yield %part : tensor<2xf32>
  } else {
    scf.yield %other : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @keeps_slice_in_branch(
//       CHECK:   tensor.extract_slice {{.+}} : tensor<4xf32> to tensor<2xf32>

// -----
func.func @keeps_slice_of_other_floats(%x: tensor<4xf32>) -> tensor<2xi8> {
  %floats_init = tensor.empty() : tensor<4xf32>
  %floats = linalg.map ins(%x : tensor<4xf32>) outs(%floats_init : tensor<4xf32>) (%v: f32, %out: f32) {
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  }
  // expected-decline {{the source is not dequantized with one scale and zero point}}
  %part = tensor.extract_slice %floats[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %r_init = tensor.empty() : tensor<2xi8>
  // expected-decline {{its input is no reshape, pad or insert}}
  %r = linalg.map ins(%part : tensor<2xf32>) outs(%r_init : tensor<2xi8>) (%v: f32, %out: i8) {
    %bits = arith.bitcast %v : f32 to i32
    %q = arith.trunci %bits : i32 to i8
    linalg.yield %q : i8
  }
  return %r : tensor<2xi8>
}
// CHECK-LABEL: func @keeps_slice_of_other_floats(
//       CHECK:   tensor.extract_slice {{.+}} : tensor<4xf32> to tensor<2xf32>

// -----
func.func @concatenation(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<5xi8> {
  %empty = tensor.empty() : tensor<5xf32>
  %first = tensor.insert_slice %a into %empty[0] [2] [1] : tensor<2xf32> into tensor<5xf32>
  %joined = tensor.insert_slice %b into %first[2] [3] [1] : tensor<3xf32> into tensor<5xf32>
  %r_init = tensor.empty() : tensor<5xi8>
  %r = linalg.map ins(%joined : tensor<5xf32>) outs(%r_init : tensor<5xi8>) (%v: f32, %out: i8) {
    %bits = arith.bitcast %v : f32 to i32
    %q = arith.trunci %bits : i32 to i8
    linalg.yield %q : i8
  }
  return %r : tensor<5xi8>
}
// CHECK-LABEL: func.func @concatenation(
//  CHECK-SAME:     %[[A:.+]]: tensor<2xf32>, %[[B:.+]]: tensor<3xf32>) -> tensor<5xi8> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<5xi8>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<2xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[A]] : tensor<2xf32>) outs(%[[EMPTY_1]]
//  CHECK-SAME:       : tensor<2xi8>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: i8):
//  CHECK-NEXT:     %[[BITCAST:.+]] = arith.bitcast %[[IN]] : f32 to i32
//  CHECK-NEXT:     %[[NARROWI:.+]] = arith.trunci %[[BITCAST]] : i32 to i8
//  CHECK-NEXT:     linalg.yield %[[NARROWI]] : i8
//  CHECK-NEXT:   } -> tensor<2xi8>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[GENERIC]] into %[[EMPTY]][0] [2] [1]
//  CHECK-SAME:       : tensor<2xi8> into tensor<5xi8>
//  CHECK-NEXT:   %[[EMPTY_2:.+]] = tensor.empty() : tensor<3xi8>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[B]] : tensor<3xf32>) outs(%[[EMPTY_2]]
//  CHECK-SAME:       : tensor<3xi8>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:.+]]: f32, %[[OUT_1:.+]]: i8):
//  CHECK-NEXT:     %[[BITCAST_1:.+]] = arith.bitcast %[[IN_1]] : f32 to i32
//  CHECK-NEXT:     %[[NARROWI_1:.+]] = arith.trunci %[[BITCAST_1]] : i32 to i8
//  CHECK-NEXT:     linalg.yield %[[NARROWI_1]] : i8
//  CHECK-NEXT:   } -> tensor<3xi8>
//  CHECK-NEXT:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[GENERIC_1]] into %[[INSERTED_SLICE]][2] [3] [1]
//  CHECK-SAME:       : tensor<3xi8> into tensor<5xi8>
//  CHECK-NEXT:   return %[[INSERTED_SLICE_1]] : tensor<5xi8>

// -----
// The padding is quantized too.
func.func @pad_and_reshape(%x: tensor<2x2xf32>, %value: f32) -> tensor<7xi8> {
  %y_init = tensor.empty() : tensor<2x2xf32>
  %y = linalg.map ins(%x : tensor<2x2xf32>) outs(%y_init : tensor<2x2xf32>) (%v: f32, %out: f32) {
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  }
  %flat = tensor.collapse_shape %y [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %padded = tensor.pad %flat low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<4xf32> to tensor<7xf32>
  %r_init = tensor.empty() : tensor<7xi8>
  %r = linalg.map ins(%padded : tensor<7xf32>) outs(%r_init : tensor<7xi8>) (%v: f32, %out: i8) {
    %bits = arith.bitcast %v : f32 to i32
    %q = arith.trunci %bits : i32 to i8
    linalg.yield %q : i8
  }
  return %r : tensor<7xi8>
}
// CHECK-LABEL: func.func @pad_and_reshape(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x2xf32>, %[[VALUE:.+]]: f32) -> tensor<7xi8> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x2xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[X]]
//  CHECK-SAME:       : tensor<2x2xf32>) outs(%[[EMPTY]] : tensor<2x2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[NEGF:.+]] = arith.negf %[[IN]] : f32
//  CHECK-NEXT:     linalg.yield %[[NEGF]] : f32
//  CHECK-NEXT:   } -> tensor<2x2xf32>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<2x2xi8>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[GENERIC]]
//  CHECK-SAME:       : tensor<2x2xf32>) outs(%[[EMPTY_1]] : tensor<2x2xi8>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:.+]]: f32, %[[OUT_1:.+]]: i8):
//  CHECK-NEXT:     %[[BITCAST:.+]] = arith.bitcast %[[IN_1]] : f32 to i32
//  CHECK-NEXT:     %[[NARROWI:.+]] = arith.trunci %[[BITCAST]] : i32 to i8
//  CHECK-NEXT:     linalg.yield %[[NARROWI]] : i8
//  CHECK-NEXT:   } -> tensor<2x2xi8>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[GENERIC_1]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x2xi8> into tensor<4xi8>
//  CHECK-NEXT:   %[[BITCAST_1:.+]] = arith.bitcast %[[VALUE]] : f32 to i32
//  CHECK-NEXT:   %[[NARROWI_1:.+]] = arith.trunci %[[BITCAST_1]] : i32 to i8
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[COLLAPSED]] low[1] high[2] {
//  CHECK-NEXT:   ^bb0(%[[ARG2:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[NARROWI_1]] : i8
//  CHECK-NEXT:   } : tensor<4xi8> to tensor<7xi8>
//  CHECK-NEXT:   return %[[PADDED]] : tensor<7xi8>

// -----
func.func @parameters_as_inputs(%x: tensor<2xf32>, %step: tensor<f32>, %point: f32, %value: f32, %init: tensor<3xi8>)
    -> tensor<3xi8> {
  %padded = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<2xf32> to tensor<3xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%padded, %step, %point : tensor<3xf32>, tensor<f32>, f32) outs(%init : tensor<3xi8>) {
  ^bb0(%v: f32, %s: f32, %p: f32, %out: i8):
    %steps = arith.divf %v, %s : f32
    %above = arith.cmpf ogt, %steps, %p : f32
    %q = arith.extui %above : i1 to i8
    linalg.yield %q : i8
  } -> tensor<3xi8>
  return %r : tensor<3xi8>
}
// CHECK-LABEL: func.func @parameters_as_inputs(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xf32>, %[[STEP:[a-z0-9_]+]]: tensor<f32>, %[[POINT:[a-z0-9_]+]]: f32,
//  CHECK-SAME:     %[[VALUE:[a-z0-9_]+]]: f32, %[[INIT:[a-z0-9_]+]]: tensor<3xi8>) -> tensor<3xi8> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> ()>, affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
//  CHECK-SAME:       ins(%[[X]], %[[STEP]], %[[POINT]] : tensor<2xf32>, tensor<f32>, f32) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<2xi8>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %[[IN_1:[a-z0-9_]+]]: f32, %[[IN_2:[a-z0-9_]+]]: f32,
//  CHECK-SAME:       %[[OUT:[a-z0-9_]+]]: i8):
//  CHECK-NEXT:     %[[DIVF:.+]] = arith.divf %[[IN]], %[[IN_1]] : f32
//  CHECK-NEXT:     %[[CMPF:.+]] = arith.cmpf ogt, %[[DIVF]], %[[IN_2]] : f32
//  CHECK-NEXT:     %[[EXTUI:.+]] = arith.extui %[[CMPF]] : i1 to i8
//  CHECK-NEXT:     linalg.yield %[[EXTUI]] : i8
//  CHECK-NEXT:   } -> tensor<2xi8>
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[STEP]][] : tensor<f32>
//  CHECK-NEXT:   %[[DIVF_1:.+]] = arith.divf %[[VALUE]], %[[EXTRACTED]] : f32
//  CHECK-NEXT:   %[[CMPF_1:.+]] = arith.cmpf ogt, %[[DIVF_1]], %[[POINT]] : f32
//  CHECK-NEXT:   %[[EXTUI_1:.+]] = arith.extui %[[CMPF_1]] : i1 to i8
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[GENERIC]] low[1] high[0] {
//  CHECK-NEXT:   ^bb0(%[[ARG5:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[EXTUI_1]] : i8
//  CHECK-NEXT:   } : tensor<2xi8> to tensor<3xi8>
//  CHECK-NEXT:   return %[[PADDED]] : tensor<3xi8>

// -----
func.func @keeps_shared_concatenation(%a: tensor<2xf32>, %b: tensor<3xf32>) -> (tensor<5xi8>, tensor<2xf32>) {
  %empty = tensor.empty() : tensor<5xf32>
  %first = tensor.insert_slice %a into %empty[0] [2] [1] : tensor<2xf32> into tensor<5xf32>
  %joined = tensor.insert_slice %b into %first[2] [3] [1] : tensor<3xf32> into tensor<5xf32>
  %part = tensor.extract_slice %joined[1] [2] [1] : tensor<5xf32> to tensor<2xf32>
  %r_init = tensor.empty() : tensor<5xi8>
  // expected-decline {{the floats are needed elsewhere}}
  %r = linalg.map ins(%joined : tensor<5xf32>) outs(%r_init : tensor<5xi8>) (%v: f32, %out: i8) {
    %bits = arith.bitcast %v : f32 to i32
    %q = arith.trunci %bits : i32 to i8
    linalg.yield %q : i8
  }
  return %r, %part : tensor<5xi8>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_shared_concatenation(
//       CHECK:   tensor.insert_slice {{.+}} : tensor<2xf32> into tensor<5xf32>
//       CHECK:   tensor.insert_slice {{.+}} : tensor<3xf32> into tensor<5xf32>
//       CHECK:   tensor.extract_slice {{.+}} : tensor<5xf32> to tensor<2xf32>

// -----
func.func @keeps_concatenation_outside_branch(%a: tensor<2xf32>, %b: tensor<3xf32>, %taken: i1, %other: tensor<5xi8>)
    -> tensor<5xi8> {
  %empty = tensor.empty() : tensor<5xf32>
  %first = tensor.insert_slice %a into %empty[0] [2] [1] : tensor<2xf32> into tensor<5xf32>
  %joined = tensor.insert_slice %b into %first[2] [3] [1] : tensor<3xf32> into tensor<5xf32>
  %r = scf.if %taken -> tensor<5xi8> {
    %bytes_init = tensor.empty() : tensor<5xi8>
    // expected-decline {{or are moved in another block}}
    %bytes = linalg.map ins(%joined : tensor<5xf32>) outs(%bytes_init : tensor<5xi8>) (%v: f32, %out: i8) {
      %bits = arith.bitcast %v : f32 to i32
      %q = arith.trunci %bits : i32 to i8
      linalg.yield %q : i8
    }
    scf.yield %bytes : tensor<5xi8>
  } else {
    scf.yield %other : tensor<5xi8>
  }
  return %r : tensor<5xi8>
}
// CHECK-LABEL: func @keeps_concatenation_outside_branch(
//       CHECK:   tensor.insert_slice {{.+}} : tensor<2xf32> into tensor<5xf32>
//       CHECK:   tensor.insert_slice {{.+}} : tensor<3xf32> into tensor<5xf32>

// -----
func.func @keeps_update(%a: tensor<2xf32>, %b: tensor<3xf32>, %whole: tensor<5xf32>) -> tensor<5xi8> {
  %first = tensor.insert_slice %a into %whole[0] [2] [1] : tensor<2xf32> into tensor<5xf32>
  %joined = tensor.insert_slice %b into %first[2] [3] [1] : tensor<3xf32> into tensor<5xf32>
  %r_init = tensor.empty() : tensor<5xi8>
  // expected-decline {{or an update of a tensor}}
  %r = linalg.map ins(%joined : tensor<5xf32>) outs(%r_init : tensor<5xi8>) (%v: f32, %out: i8) {
    %bits = arith.bitcast %v : f32 to i32
    %q = arith.trunci %bits : i32 to i8
    linalg.yield %q : i8
  }
  return %r : tensor<5xi8>
}
// CHECK-LABEL: func @keeps_update(
//       CHECK:   tensor.insert_slice {{.+}} : tensor<2xf32> into tensor<5xf32>
//       CHECK:   tensor.insert_slice {{.+}} : tensor<3xf32> into tensor<5xf32>

// -----
// The quantization stays next to its users, whose pads it may then write.
func.func @keeps_view_of_argument(%x: tensor<2x2xf32>) -> tensor<4xi8> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %r_init = tensor.empty() : tensor<4xi8>
  // expected-decline {{it reads a view of an argument}}
  %r = linalg.map ins(%flat : tensor<4xf32>) outs(%r_init : tensor<4xi8>) (%v: f32, %out: i8) {
    %bits = arith.bitcast %v : f32 to i32
    %q = arith.trunci %bits : i32 to i8
    linalg.yield %q : i8
  }
  return %r : tensor<4xi8>
}
// CHECK-LABEL: func @keeps_view_of_argument(
//       CHECK:   tensor.collapse_shape {{.+}} : tensor<2x2xf32> into tensor<4xf32>

// -----
func.func @keeps_varying_padding(%x: tensor<2xf32>) -> tensor<4xi8> {
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    %whole = arith.index_cast %i : index to i32
    %value = arith.sitofp %whole : i32 to f32
    tensor.yield %value : f32
  } : tensor<2xf32> to tensor<4xf32>
  %r_init = tensor.empty() : tensor<4xi8>
  // expected-decline {{padding that varies}}
  %r = linalg.map ins(%padded : tensor<4xf32>) outs(%r_init : tensor<4xi8>) (%v: f32, %out: i8) {
    %bits = arith.bitcast %v : f32 to i32
    %q = arith.trunci %bits : i32 to i8
    linalg.yield %q : i8
  }
  return %r : tensor<4xi8>
}
// CHECK-LABEL: func @keeps_varying_padding(
//       CHECK:   tensor.pad

// -----
// Its input can't be told from a parameter.
func.func @keeps_tensors_of_rank_zero(%x: tensor<4xi8>, %scale: f32, %y: tensor<1xf32>) -> (tensor<i8>, tensor<4xf32>) {
  %floats_init = tensor.empty() : tensor<4xf32>
  %floats = linalg.map ins(%x : tensor<4xi8>) outs(%floats_init : tensor<4xf32>) (%q: i8, %out: f32) {
    %number = arith.uitofp %q : i8 to f32
    %scaled = arith.mulf %number, %scale : f32
    linalg.yield %scaled : f32
  }
  %z_init = tensor.empty() : tensor<1xf32>
  %z = linalg.map ins(%y : tensor<1xf32>) outs(%z_init : tensor<1xf32>) (%v: f32, %out: f32) {
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  }
  %one = tensor.collapse_shape %z [] : tensor<1xf32> into tensor<f32>
  %r_init = tensor.empty() : tensor<i8>
  // expected-decline {{the op doesn't quantize with one scale and zero point}}
  %r = linalg.map ins(%one : tensor<f32>) outs(%r_init : tensor<i8>) (%v: f32, %out: i8) {
    %bits = arith.bitcast %v : f32 to i32
    %q = arith.trunci %bits : i32 to i8
    linalg.yield %q : i8
  }
  return %r, %floats : tensor<i8>, tensor<4xf32>
}
// CHECK-LABEL: func @keeps_tensors_of_rank_zero(
//       CHECK:   tensor.collapse_shape {{.+}} : tensor<1xf32> into tensor<f32>

// -----
// In turn: to wider integers, to narrow floats, and with a body that may fail.
func.func @keeps_other_conversions(%a: tensor<2xf32>, %b: tensor<3xf32>, %place: index, %x: tensor<4xi8>, %scale: f32)
    -> (tensor<5xi32>, tensor<5xf8E5M2>, tensor<5xi8>, tensor<4xf32>) {
  %floats_init = tensor.empty() : tensor<4xf32>
  %floats = linalg.map ins(%x : tensor<4xi8>) outs(%floats_init : tensor<4xf32>) (%q: i8, %out: f32) {
    %number = arith.uitofp %q : i8 to f32
    %scaled = arith.mulf %number, %scale : f32
    linalg.yield %scaled : f32
  }
  %empty = tensor.empty() : tensor<5xf32>
  %first = tensor.insert_slice %a into %empty[0] [2] [1] : tensor<2xf32> into tensor<5xf32>
  %joined = tensor.insert_slice %b into %first[2] [3] [1] : tensor<3xf32> into tensor<5xf32>
  %wide_init = tensor.empty() : tensor<5xi32>
  // expected-decline {{the op doesn't quantize with one scale and zero point}}
  %wide = linalg.map ins(%joined : tensor<5xf32>) outs(%wide_init : tensor<5xi32>) (%v: f32, %out: i32) {
    %bits = arith.bitcast %v : f32 to i32
    linalg.yield %bits : i32
  }
  %small_init = tensor.empty() : tensor<5xf8E5M2>
  // expected-decline {{the op doesn't quantize with one scale and zero point}}
  %small = linalg.map ins(%joined : tensor<5xf32>) outs(%small_init : tensor<5xf8E5M2>) (%v: f32, %out: f8E5M2) {
    %short = arith.truncf %v : f32 to f8E5M2
    linalg.yield %short : f8E5M2
  }
  %found_init = tensor.empty() : tensor<5xi8>
  // expected-decline {{the op doesn't quantize with one scale and zero point}}
  %found = linalg.map ins(%joined : tensor<5xf32>) outs(%found_init : tensor<5xi8>) (%v: f32, %out: i8) {
    %q = tensor.extract %x[%place] : tensor<4xi8>
    linalg.yield %q : i8
  }
  return %wide, %small, %found, %floats : tensor<5xi32>, tensor<5xf8E5M2>, tensor<5xi8>, tensor<4xf32>
}
// CHECK-LABEL: func @keeps_other_conversions(
//       CHECK:   tensor.insert_slice {{.+}} : tensor<2xf32> into tensor<5xf32>
//       CHECK:   tensor.insert_slice {{.+}} : tensor<3xf32> into tensor<5xf32>
//       CHECK:   tensor.extract {{.+}} : tensor<4xi8>

// -----
func.func @lookup(%x: tensor<4xi8>, %scale: f32) -> tensor<2xf32> {
  %floats_init = tensor.empty() : tensor<4xf32>
  %floats = linalg.map ins(%x : tensor<4xi8>) outs(%floats_init : tensor<4xf32>) (%q: i8, %out: f32) {
    %number = arith.uitofp %q : i8 to f32
    %scaled = arith.mulf %number, %scale : f32
    linalg.yield %scaled : f32
  }
  %r_init = tensor.empty() : tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%r_init : tensor<2xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %found = tensor.extract %floats[%i] : tensor<4xf32>
    linalg.yield %found : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func.func @lookup(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xi8>, %[[SCALE:.+]]: f32) -> tensor<2xf32> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} outs(%[[EMPTY]] : tensor<2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[X]][%[[INDEX]]] : tensor<4xi8>
//  CHECK-NEXT:     %[[UITOFP:.+]] = arith.uitofp %[[EXTRACTED]] : i8 to f32
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[UITOFP]], %[[SCALE]] : f32
//  CHECK-NEXT:     linalg.yield %[[MULF]] : f32
//  CHECK-NEXT:   } -> tensor<2xf32>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<2xf32>

// -----
// In turn: a scale for each row, a transpose, and scales in the init.
func.func @keeps_lookups_in_other_tensors(%x: tensor<2x2xi8>, %scales: tensor<2xf32>, %init: tensor<2x2xf32>, %bytes: tensor<4xi8>, %scale: f32)
    -> (tensor<4xf32>, f32, f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %floats_init = tensor.empty() : tensor<4xf32>
  %floats = linalg.map ins(%bytes : tensor<4xi8>) outs(%floats_init : tensor<4xf32>) (%q: i8, %out: f32) {
    %number = arith.uitofp %q : i8 to f32
    %scaled = arith.mulf %number, %scale : f32
    linalg.yield %scaled : f32
  }
  %by_row = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %scales : tensor<2x2xi8>, tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%q: i8, %s: f32, %out: f32):
    %number = arith.uitofp %q : i8 to f32
    %scaled = arith.mulf %number, %s : f32
    linalg.yield %scaled : f32
  } -> tensor<2x2xf32>
  // expected-decline {{the source is not dequantized with one scale and zero point}}
  %e0 = tensor.extract %by_row[%c0, %c1] : tensor<2x2xf32>
  %turned = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xi8>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%q: i8, %out: f32):
    %number = arith.uitofp %q : i8 to f32
    linalg.yield %number : f32
  } -> tensor<2x2xf32>
  // expected-decline {{the source is not dequantized with one scale and zero point}}
  %e1 = tensor.extract %turned[%c0, %c1] : tensor<2x2xf32>
  %updated = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xi8>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%q: i8, %out: f32):
    %number = arith.uitofp %q : i8 to f32
    %scaled = arith.mulf %out, %number : f32
    linalg.yield %scaled : f32
  } -> tensor<2x2xf32>
  // expected-decline {{the source is not dequantized with one scale and zero point}}
  %e2 = tensor.extract %updated[%c0, %c1] : tensor<2x2xf32>
  return %floats, %e0, %e1, %e2 : tensor<4xf32>, f32, f32, f32
}
// CHECK-LABEL: func @keeps_lookups_in_other_tensors(
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xf32>
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xf32>
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xf32>

// -----
// In turn: two results, an assertion, and an input whose type isn't the result's shape.
func.func @keeps_lookups_in_odd_ops(%x: tensor<2x2xi8>, %init: tensor<2x2xf32>, %open: tensor<?x2xi8>, %holds: i1, %bytes: tensor<4xi8>, %scale: f32)
    -> (tensor<4xf32>, f32, f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %floats_init = tensor.empty() : tensor<4xf32>
  %floats = linalg.map ins(%bytes : tensor<4xi8>) outs(%floats_init : tensor<4xf32>) (%q: i8, %out: f32) {
    %number = arith.uitofp %q : i8 to f32
    %scaled = arith.mulf %number, %scale : f32
    linalg.yield %scaled : f32
  }
  %both:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xi8>) outs(%init, %init : tensor<2x2xf32>, tensor<2x2xf32>) {
  ^bb0(%q: i8, %out: f32, %other: f32):
    %number = arith.uitofp %q : i8 to f32
    linalg.yield %number, %number : f32, f32
  } -> (tensor<2x2xf32>, tensor<2x2xf32>)
  // expected-decline {{the source is not dequantized with one scale and zero point}}
  %e0 = tensor.extract %both#1[%c0, %c1] : tensor<2x2xf32>
  %checked = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xi8>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%q: i8, %out: f32):
    %number = arith.uitofp %q : i8 to f32
    cf.assert %holds, "false"
    linalg.yield %number : f32
  } -> tensor<2x2xf32>
  // expected-decline {{the source is not dequantized with one scale and zero point}}
  %e1 = tensor.extract %checked[%c0, %c1] : tensor<2x2xf32>
  %sized = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%open : tensor<?x2xi8>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%q: i8, %out: f32):
    %number = arith.uitofp %q : i8 to f32
    linalg.yield %number : f32
  } -> tensor<2x2xf32>
  // expected-decline {{the source is not dequantized with one scale and zero point}}
  %e2 = tensor.extract %sized[%c0, %c1] : tensor<2x2xf32>
  return %floats, %e0, %e1, %e2 : tensor<4xf32>, f32, f32, f32
}
// CHECK-LABEL: func @keeps_lookups_in_odd_ops(
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xf32>
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xf32>
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xf32>

// -----
// One reads its index, and the other its init.
func.func @keeps_ops_that_are_not_alike(%a: tensor<2xf32>, %b: tensor<3xf32>, %init: tensor<5xi8>, %x: tensor<4xi8>, %scale: f32)
    -> (tensor<5xi8>, tensor<5xi8>, tensor<4xf32>) {
  %floats_init = tensor.empty() : tensor<4xf32>
  %floats = linalg.map ins(%x : tensor<4xi8>) outs(%floats_init : tensor<4xf32>) (%q: i8, %out: f32) {
    %number = arith.uitofp %q : i8 to f32
    %scaled = arith.mulf %number, %scale : f32
    linalg.yield %scaled : f32
  }
  %empty = tensor.empty() : tensor<5xf32>
  %first = tensor.insert_slice %a into %empty[0] [2] [1] : tensor<2xf32> into tensor<5xf32>
  %joined = tensor.insert_slice %b into %first[2] [3] [1] : tensor<3xf32> into tensor<5xf32>
  // expected-decline {{the op doesn't quantize with one scale and zero point}}
  %counted = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%joined : tensor<5xf32>) outs(%init : tensor<5xi8>) {
  ^bb0(%v: f32, %out: i8):
    %i = linalg.index 0 : index
    %q = arith.index_cast %i : index to i8
    linalg.yield %q : i8
  } -> tensor<5xi8>
  // expected-decline {{the op doesn't quantize with one scale and zero point}}
  %kept = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%joined : tensor<5xf32>) outs(%init : tensor<5xi8>) {
  ^bb0(%v: f32, %out: i8):
    linalg.yield %out : i8
  } -> tensor<5xi8>
  return %counted, %kept, %floats : tensor<5xi8>, tensor<5xi8>, tensor<4xf32>
}
// CHECK-LABEL: func @keeps_ops_that_are_not_alike(
//       CHECK:   tensor.insert_slice {{.+}} : tensor<2xf32> into tensor<5xf32>
//       CHECK:   tensor.insert_slice {{.+}} : tensor<3xf32> into tensor<5xf32>

// -----
// A change of signedness is neither conversion.
func.func @keeps_ops_on_bytes(%a: tensor<2xi8>, %b: tensor<3xi8>, %x: tensor<4xi8>, %scale: f32)
    -> (i8, tensor<4xf32>) {
  %c1 = arith.constant 1 : index
  %top = arith.constant -128 : i8
  %floats_init = tensor.empty() : tensor<4xf32>
  %floats = linalg.map ins(%x : tensor<4xi8>) outs(%floats_init : tensor<4xf32>) (%q: i8, %out: f32) {
    %number = arith.uitofp %q : i8 to f32
    %scaled = arith.mulf %number, %scale : f32
    linalg.yield %scaled : f32
  }
  %empty = tensor.empty() : tensor<5xi8>
  %first = tensor.insert_slice %a into %empty[0] [2] [1] : tensor<2xi8> into tensor<5xi8>
  %joined = tensor.insert_slice %b into %first[2] [3] [1] : tensor<3xi8> into tensor<5xi8>
  %flipped_init = tensor.empty() : tensor<5xi8>
  // expected-decline {{the op doesn't quantize with one scale and zero point}}
  %flipped = linalg.map ins(%joined : tensor<5xi8>) outs(%flipped_init : tensor<5xi8>) (%q: i8, %out: i8) {
    %other = arith.xori %q, %top : i8
    linalg.yield %other : i8
  }
  // expected-decline {{the source is not dequantized with one scale and zero point}}
  %e = tensor.extract %flipped[%c1] : tensor<5xi8>
  return %e, %floats : i8, tensor<4xf32>
}
// CHECK-LABEL: func @keeps_ops_on_bytes(
//       CHECK:   tensor.insert_slice {{.+}} : tensor<2xi8> into tensor<5xi8>
//       CHECK:   tensor.insert_slice {{.+}} : tensor<3xi8> into tensor<5xi8>
//       CHECK:   tensor.extract {{.+}} : tensor<5xi8>

// -----
func.func @slice_that_is_returned_and_read(%x: tensor<4xi8>, %scale: f32) -> (tensor<2xf32>, tensor<2xf32>) {
  %floats_init = tensor.empty() : tensor<4xf32>
  %floats = linalg.map ins(%x : tensor<4xi8>) outs(%floats_init : tensor<4xf32>) (%q: i8, %out: f32) {
    %number = arith.uitofp %q : i8 to f32
    %scaled = arith.mulf %number, %scale : f32
    linalg.yield %scaled : f32
  }
  %part = tensor.extract_slice %floats[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %r_init = tensor.empty() : tensor<2xf32>
  %r = linalg.map ins(%part : tensor<2xf32>) outs(%r_init : tensor<2xf32>) (%v: f32, %out: f32) {
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  }
  return %part, %r : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func.func @slice_that_is_returned_and_read(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xi8>, %[[SCALE:.+]]: f32) -> (tensor<2xf32>, tensor<2xf32>) {
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][1] [2] [1] : tensor<4xi8> to tensor<2xi8>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[EXTRACTED_SLICE]] : tensor<2xi8>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i8, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[UITOFP:.+]] = arith.uitofp %[[IN]] : i8 to f32
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[UITOFP]], %[[SCALE]] : f32
//  CHECK-NEXT:     linalg.yield %[[MULF]] : f32
//  CHECK-NEXT:   } -> tensor<2xf32>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[GENERIC]] : tensor<2xf32>) outs(%[[EMPTY_1]]
//  CHECK-SAME:       : tensor<2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:.+]]: f32, %[[OUT_1:.+]]: f32):
//  CHECK-NEXT:     %[[NEGF:.+]] = arith.negf %[[IN_1]] : f32
//  CHECK-NEXT:     linalg.yield %[[NEGF]] : f32
//  CHECK-NEXT:   } -> tensor<2xf32>
//  CHECK-NEXT:   return %[[GENERIC]], %[[GENERIC_1]] : tensor<2xf32>, tensor<2xf32>

// -----
func.func @keeps_first_pass_without_taps(%x: tensor<2x2xi8>, %weights: tensor<2xf32>, %init: tensor<2x2xf32>)
    -> tensor<2x2xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %columns = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%weight: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    linalg.yield %weight : f32
  } -> tensor<2x2xf32>
  %rows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%weight: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %tap0 = tensor.extract %columns[%c0, %j] : tensor<2x2xf32>
    %sum0 = arith.addf %weight, %tap0 : f32
    linalg.yield %sum0 : f32
  } -> tensor<2x2xf32>
  %r_init = tensor.empty() : tensor<2x2xi8>
  // expected-decline {{it doesn't quantize the second of two passes}}
  %r = linalg.map ins(%rows : tensor<2x2xf32>) outs(%r_init : tensor<2x2xi8>) (%v: f32, %out: i8) {
    %bits = arith.bitcast %v : f32 to i32
    %q = arith.trunci %bits : i32 to i8
    linalg.yield %q : i8
  }
  return %r : tensor<2x2xi8>
}
// CHECK-LABEL: func @keeps_first_pass_without_taps(
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xf32>

// -----
func.func @keeps_first_pass_with_a_float_tap(%x: tensor<2x2xi8>, %weights: tensor<2xf32>, %init: tensor<2x2xf32>)
    -> tensor<2x2xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %columns = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%weight: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %other = tensor.extract %weights[%i] : tensor<2xf32>
    %tap0 = tensor.extract %x[%i, %c0] : tensor<2x2xi8>
    %number0 = arith.uitofp %tap0 : i8 to f32
    %sum0 = arith.addf %other, %number0 : f32
    linalg.yield %sum0 : f32
  } -> tensor<2x2xf32>
  %rows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%weight: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %tap0 = tensor.extract %columns[%c0, %j] : tensor<2x2xf32>
    %sum0 = arith.addf %weight, %tap0 : f32
    linalg.yield %sum0 : f32
  } -> tensor<2x2xf32>
  %r_init = tensor.empty() : tensor<2x2xi8>
  // expected-decline {{it doesn't quantize the second of two passes}}
  %r = linalg.map ins(%rows : tensor<2x2xf32>) outs(%r_init : tensor<2x2xi8>) (%v: f32, %out: i8) {
    %bits = arith.bitcast %v : f32 to i32
    %q = arith.trunci %bits : i32 to i8
    linalg.yield %q : i8
  }
  return %r : tensor<2x2xi8>
}
// CHECK-LABEL: func @keeps_first_pass_with_a_float_tap(
//       CHECK:   tensor.extract {{.+}} : tensor<2xf32>
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xi8>
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xf32>

// -----
func.func @keeps_first_pass_with_a_branch(%x: tensor<2x2xi8>, %weights: tensor<2xf32>, %init: tensor<2x2xf32>, %holds: i1)
    -> tensor<2x2xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %columns = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%weight: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %other = scf.if %holds -> f32 {
      %k = linalg.index 0 : index
      %whole = arith.index_cast %k : index to i32
      %place = arith.sitofp %whole : i32 to f32
      scf.yield %place : f32
    } else {
      scf.yield %weight : f32
    }
    %tap0 = tensor.extract %x[%i, %c0] : tensor<2x2xi8>
    %number0 = arith.uitofp %tap0 : i8 to f32
    %sum0 = arith.addf %other, %number0 : f32
    linalg.yield %sum0 : f32
  } -> tensor<2x2xf32>
  %rows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%weight: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %tap0 = tensor.extract %columns[%c0, %j] : tensor<2x2xf32>
    %sum0 = arith.addf %weight, %tap0 : f32
    linalg.yield %sum0 : f32
  } -> tensor<2x2xf32>
  %r_init = tensor.empty() : tensor<2x2xi8>
  // expected-decline {{the first pass does more}}
  %r = linalg.map ins(%rows : tensor<2x2xf32>) outs(%r_init : tensor<2x2xi8>) (%v: f32, %out: i8) {
    %bits = arith.bitcast %v : f32 to i32
    %q = arith.trunci %bits : i32 to i8
    linalg.yield %q : i8
  }
  return %r : tensor<2x2xi8>
}
// CHECK-LABEL: func @keeps_first_pass_with_a_branch(
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xi8>
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xf32>

// -----
// The first pass is transposed, and reads its weights at the place that the second asks for.
func.func @bilinear(%x: tensor<2x2xi8>, %weights: tensor<2xf32>, %init: tensor<2x2xf32>) -> tensor<2x2xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %columns = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%weight: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %tap0 = tensor.extract %x[%i, %c0] : tensor<2x2xi8>
    %number0 = arith.uitofp %tap0 : i8 to f32
    %sum0 = arith.addf %weight, %number0 : f32
    %tap1 = tensor.extract %x[%i, %c1] : tensor<2x2xi8>
    %number1 = arith.uitofp %tap1 : i8 to f32
    %sum1 = arith.addf %sum0, %number1 : f32
    linalg.yield %sum1 : f32
  } -> tensor<2x2xf32>
  %rows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%weight: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %tap0 = tensor.extract %columns[%c0, %j] : tensor<2x2xf32>
    %sum0 = arith.addf %weight, %tap0 : f32
    %tap1 = tensor.extract %columns[%c1, %j] : tensor<2x2xf32>
    %sum1 = arith.addf %sum0, %tap1 : f32
    linalg.yield %sum1 : f32
  } -> tensor<2x2xf32>
  %r_init = tensor.empty() : tensor<2x2xi8>
  %r = linalg.map ins(%rows : tensor<2x2xf32>) outs(%r_init : tensor<2x2xi8>) (%v: f32, %out: i8) {
    %bits = arith.bitcast %v : f32 to i32
    %q = arith.trunci %bits : i32 to i8
    linalg.yield %q : i8
  }
  return %r : tensor<2x2xi8>
}
// CHECK-LABEL: func.func @bilinear(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x2xi8>, %[[WEIGHTS:[a-z0-9_]+]]: tensor<2xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<2x2xf32>) -> tensor<2x2xi8> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>, affine_map<(d0,
//  CHECK-SAME:       d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[WEIGHTS]] : tensor<2xf32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<2x2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 1 : index
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[WEIGHTS]][%[[C0]]] : tensor<2xf32>
//  CHECK-NEXT:     %[[EXTRACTED_1:.+]] = tensor.extract %[[X]][%[[INDEX]], %[[C0]]] : tensor<2x2xi8>
//  CHECK-NEXT:     %[[UITOFP:.+]] = arith.uitofp %[[EXTRACTED_1]] : i8 to f32
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[EXTRACTED]], %[[UITOFP]] : f32
//  CHECK-NEXT:     %[[EXTRACTED_2:.+]] = tensor.extract %[[X]][%[[INDEX]], %[[C1]]] : tensor<2x2xi8>
//  CHECK-NEXT:     %[[UITOFP_1:.+]] = arith.uitofp %[[EXTRACTED_2]] : i8 to f32
//  CHECK-NEXT:     %[[ADDF_1:.+]] = arith.addf %[[ADDF]], %[[UITOFP_1]] : f32
//  CHECK-NEXT:     %[[ADDF_2:.+]] = arith.addf %[[IN]], %[[ADDF_1]] : f32
//  CHECK-NEXT:     %[[EXTRACTED_3:.+]] = tensor.extract %[[WEIGHTS]][%[[C1]]] : tensor<2xf32>
//  CHECK-NEXT:     %[[EXTRACTED_4:.+]] = tensor.extract %[[X]][%[[INDEX]], %[[C0]]] : tensor<2x2xi8>
//  CHECK-NEXT:     %[[UITOFP_2:.+]] = arith.uitofp %[[EXTRACTED_4]] : i8 to f32
//  CHECK-NEXT:     %[[ADDF_3:.+]] = arith.addf %[[EXTRACTED_3]], %[[UITOFP_2]] : f32
//  CHECK-NEXT:     %[[EXTRACTED_5:.+]] = tensor.extract %[[X]][%[[INDEX]], %[[C1]]] : tensor<2x2xi8>
//  CHECK-NEXT:     %[[UITOFP_3:.+]] = arith.uitofp %[[EXTRACTED_5]] : i8 to f32
//  CHECK-NEXT:     %[[ADDF_4:.+]] = arith.addf %[[ADDF_3]], %[[UITOFP_3]] : f32
//  CHECK-NEXT:     %[[ADDF_5:.+]] = arith.addf %[[ADDF_2]], %[[ADDF_4]] : f32
//  CHECK-NEXT:     linalg.yield %[[ADDF_5]] : f32
//  CHECK-NEXT:   } -> tensor<2x2xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x2xi8>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[GENERIC]]
//  CHECK-SAME:       : tensor<2x2xf32>) outs(%[[EMPTY]] : tensor<2x2xi8>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:.+]]: f32, %[[OUT_1:.+]]: i8):
//  CHECK-NEXT:     %[[BITCAST:.+]] = arith.bitcast %[[IN_1]] : f32 to i32
//  CHECK-NEXT:     %[[NARROWI:.+]] = arith.trunci %[[BITCAST]] : i32 to i8
//  CHECK-NEXT:     linalg.yield %[[NARROWI]] : i8
//  CHECK-NEXT:   } -> tensor<2x2xi8>
//  CHECK-NEXT:   return %[[GENERIC_1]] : tensor<2x2xi8>

// -----
func.func @keeps_five_taps(%x: tensor<2x2xi8>, %weights: tensor<2xf32>, %init: tensor<2x2xf32>) -> tensor<2x2xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %columns = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%weight: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %tap0 = tensor.extract %x[%i, %c0] : tensor<2x2xi8>
    %number0 = arith.uitofp %tap0 : i8 to f32
    %sum0 = arith.addf %weight, %number0 : f32
    %tap1 = tensor.extract %x[%i, %c1] : tensor<2x2xi8>
    %number1 = arith.uitofp %tap1 : i8 to f32
    %sum1 = arith.addf %sum0, %number1 : f32
    %tap2 = tensor.extract %x[%i, %c0] : tensor<2x2xi8>
    %number2 = arith.uitofp %tap2 : i8 to f32
    %sum2 = arith.addf %sum1, %number2 : f32
    %tap3 = tensor.extract %x[%i, %c1] : tensor<2x2xi8>
    %number3 = arith.uitofp %tap3 : i8 to f32
    %sum3 = arith.addf %sum2, %number3 : f32
    %tap4 = tensor.extract %x[%i, %c0] : tensor<2x2xi8>
    %number4 = arith.uitofp %tap4 : i8 to f32
    %sum4 = arith.addf %sum3, %number4 : f32
    linalg.yield %sum4 : f32
  } -> tensor<2x2xf32>
  %rows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%weight: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %tap0 = tensor.extract %columns[%c0, %j] : tensor<2x2xf32>
    %sum0 = arith.addf %weight, %tap0 : f32
    linalg.yield %sum0 : f32
  } -> tensor<2x2xf32>
  %r_init = tensor.empty() : tensor<2x2xi8>
  // expected-decline {{one pass would read more than 4 elements}}
  %r = linalg.map ins(%rows : tensor<2x2xf32>) outs(%r_init : tensor<2x2xi8>) (%v: f32, %out: i8) {
    %bits = arith.bitcast %v : f32 to i32
    %q = arith.trunci %bits : i32 to i8
    linalg.yield %q : i8
  }
  return %r : tensor<2x2xi8>
}
// CHECK-LABEL: func @keeps_five_taps(
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xi8>
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xi8>
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xi8>
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xi8>
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xi8>
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xf32>

// -----
func.func @keeps_returned_first_pass(%x: tensor<2x2xi8>, %weights: tensor<2xf32>, %init: tensor<2x2xf32>)
    -> (tensor<2x2xi8>, tensor<2x2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %columns = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%weight: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %tap0 = tensor.extract %x[%i, %c0] : tensor<2x2xi8>
    %number0 = arith.uitofp %tap0 : i8 to f32
    %sum0 = arith.addf %weight, %number0 : f32
    linalg.yield %sum0 : f32
  } -> tensor<2x2xf32>
  %rows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%weight: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %tap0 = tensor.extract %columns[%c0, %j] : tensor<2x2xf32>
    %sum0 = arith.addf %weight, %tap0 : f32
    linalg.yield %sum0 : f32
  } -> tensor<2x2xf32>
  %r_init = tensor.empty() : tensor<2x2xi8>
  // expected-decline {{have other users}}
  %r = linalg.map ins(%rows : tensor<2x2xf32>) outs(%r_init : tensor<2x2xi8>) (%v: f32, %out: i8) {
    %bits = arith.bitcast %v : f32 to i32
    %q = arith.trunci %bits : i32 to i8
    linalg.yield %q : i8
  }
  return %r, %columns : tensor<2x2xi8>, tensor<2x2xf32>
}
// CHECK-LABEL: func @keeps_returned_first_pass(
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xi8>
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xf32>

// -----
func.func @keeps_passes_over_wide_elements(%x: tensor<2x2xi16>, %weights: tensor<2xf32>, %init: tensor<2x2xf32>)
    -> tensor<2x2xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %columns = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%weight: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %tap0 = tensor.extract %x[%i, %c0] : tensor<2x2xi16>
    %number0 = arith.uitofp %tap0 : i16 to f32
    %sum0 = arith.addf %weight, %number0 : f32
    linalg.yield %sum0 : f32
  } -> tensor<2x2xf32>
  %rows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%weight: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %tap0 = tensor.extract %columns[%c0, %j] : tensor<2x2xf32>
    %sum0 = arith.addf %weight, %tap0 : f32
    linalg.yield %sum0 : f32
  } -> tensor<2x2xf32>
  %r_init = tensor.empty() : tensor<2x2xi8>
  // expected-decline {{it doesn't quantize the second of two passes}}
  %r = linalg.map ins(%rows : tensor<2x2xf32>) outs(%r_init : tensor<2x2xi8>) (%v: f32, %out: i8) {
    %bits = arith.bitcast %v : f32 to i32
    %q = arith.trunci %bits : i32 to i8
    linalg.yield %q : i8
  }
  return %r : tensor<2x2xi8>
}
// CHECK-LABEL: func @keeps_passes_over_wide_elements(
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xi16>
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xf32>

// -----
func.func @keeps_first_pass_that_asserts(%x: tensor<2x2xi8>, %weights: tensor<2xf32>, %init: tensor<2x2xf32>, %holds: i1)
    -> tensor<2x2xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %columns = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%weight: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    cf.assert %holds, "false"
    %tap0 = tensor.extract %x[%i, %c0] : tensor<2x2xi8>
    %number0 = arith.uitofp %tap0 : i8 to f32
    %sum0 = arith.addf %weight, %number0 : f32
    linalg.yield %sum0 : f32
  } -> tensor<2x2xf32>
  %rows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%weight: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %tap0 = tensor.extract %columns[%c0, %j] : tensor<2x2xf32>
    %sum0 = arith.addf %weight, %tap0 : f32
    linalg.yield %sum0 : f32
  } -> tensor<2x2xf32>
  %r_init = tensor.empty() : tensor<2x2xi8>
  // expected-decline {{the first pass does more}}
  %r = linalg.map ins(%rows : tensor<2x2xf32>) outs(%r_init : tensor<2x2xi8>) (%v: f32, %out: i8) {
    %bits = arith.bitcast %v : f32 to i32
    %q = arith.trunci %bits : i32 to i8
    linalg.yield %q : i8
  }
  return %r : tensor<2x2xi8>
}
// CHECK-LABEL: func @keeps_first_pass_that_asserts(
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xi8>
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xf32>

// -----
func.func @keeps_first_pass_that_accumulates(%x: tensor<2x2xi8>, %weights: tensor<2xf32>, %init: tensor<2x2xf32>)
    -> tensor<2x2xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %columns = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%weight: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %tap0 = tensor.extract %x[%i, %c0] : tensor<2x2xi8>
    %number0 = arith.uitofp %tap0 : i8 to f32
    %sum0 = arith.addf %out, %number0 : f32
    linalg.yield %sum0 : f32
  } -> tensor<2x2xf32>
  %rows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%weights : tensor<2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%weight: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %tap0 = tensor.extract %columns[%c0, %j] : tensor<2x2xf32>
    %sum0 = arith.addf %weight, %tap0 : f32
    linalg.yield %sum0 : f32
  } -> tensor<2x2xf32>
  %r_init = tensor.empty() : tensor<2x2xi8>
  // expected-decline {{the first pass does more}}
  %r = linalg.map ins(%rows : tensor<2x2xf32>) outs(%r_init : tensor<2x2xi8>) (%v: f32, %out: i8) {
    %bits = arith.bitcast %v : f32 to i32
    %q = arith.trunci %bits : i32 to i8
    linalg.yield %q : i8
  }
  return %r : tensor<2x2xi8>
}
// CHECK-LABEL: func @keeps_first_pass_that_accumulates(
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xi8>
//       CHECK:   tensor.extract {{.+}} : tensor<2x2xf32>
