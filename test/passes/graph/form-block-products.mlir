// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops --record-target=cpu=znver4 --shrink-target %s \
// RUN:   --form-block-products --canonicalize --cse | filecheck %s --check-prefixes=CHECK,VNNI
// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops --record-target=cpu=x86-64-v3 --shrink-target %s \
// RUN:   --form-block-products --canonicalize --cse | filecheck %s --check-prefixes=CHECK,PAIRS
// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops --record-target=cpu=neoverse-n1 --shrink-target %s \
// RUN:   --form-block-products --canonicalize --cse | filecheck %s --check-prefixes=CHECK,SDOT

// Panels are 4 wide here. Spare columns and the rest of the short block hold the code 0.
func.func @nibbles(%x: tensor<33xf32>, %init: tensor<2xf32>) -> (tensor<2xf32>) {
  %codes = arith.constant dense<[[-8, -7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, -8, -7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, -8, -7, -6], [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]]> : tensor<2x33xi4>
  %scales = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xbf16>
  %empty = tensor.empty() : tensor<2x33xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 32)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%codes, %scales : tensor<2x33xi4>, tensor<2x2xbf16>) outs(%empty : tensor<2x33xf32>) {
  ^bb0(%code: i4, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i4 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x33xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x33xf32>, tensor<33xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @nibbles(
//   VNNI-NEXT:   %[[WORDS:.+]] = arith.constant dense<{{\[\[}}[1935823168, -1717986919, 0, 0], [199940552, -1717986919, 0, 0], [-2072812975, -1717986919, 0, 0], [470543065, -1717986919, 0, 0], [-2004318078, -2004318071, 0, 0], [-2004318072, -2004318072, -2004318072, -2004318072], [-2004318072, -2004318072, -2004318072, -2004318072], [-2004318072, -2004318072, -2004318072, -2004318072]]]> : tensor<1x8x4xi32>
//  PAIRS-NEXT:   %[[WORDS:.+]] = arith.constant dense<{{\[\[}}[1966171168, -1717986919, 0, 0], [230288552, -1717986919, 0, 0], [-2042464975, -1717986919, 0, 0], [516558265, -1717986919, 0, 0], [-2004318078, -2004318071, 0, 0], [-2004318072, -2004318072, -2004318072, -2004318072], [-2004318072, -2004318072, -2004318072, -2004318072], [-2004318072, -2004318072, -2004318072, -2004318072]]]> : tensor<1x8x4xi32>
//   SDOT-NEXT:   %[[WORDS:.+]] = arith.constant dense<{{\[\[}}[1935823168, -1717986919, 0, 0], [199940552, -1717986919, 0, 0], [-2072812975, -1717986919, 0, 0], [470543065, -1717986919, 0, 0], [-2004318078, -2004318071, 0, 0], [-2004318072, -2004318072, -2004318072, -2004318072], [-2004318072, -2004318072, -2004318072, -2004318072], [-2004318072, -2004318072, -2004318072, -2004318072]]]> : tensor<1x8x4xi32>
//  CHECK-NEXT:   %[[SCALES:.+]] = arith.constant dense<{{\[\[}}[1.000000e+00, 3.000000e+00, 0.000000e+00, 0.000000e+00], [2.000000e+00, 4.000000e+00, 0.000000e+00, 0.000000e+00]]]> : tensor<1x2x4xbf16>
//   CHECK-DAG:   %[[LEAST:.+]] = arith.constant 226492416 : i32
//   CHECK-DAG:   %[[STEP:.+]] = arith.constant 0.00787401571 : f32
//   CHECK-DAG:   %[[MAGNITUDE:.+]] = arith.constant 2147483647 : i32
//   CHECK-DAG:   %[[ONE:.+]] = arith.constant 1.000000e+00 : f32
//   CHECK-DAG:   %[[ROUNDER:.+]] = arith.constant 0x4B400000 : f32
//   CHECK-DAG:   %[[LESS_ZERO:.+]] = arith.constant -8 : i32
//   CHECK-DAG:   %[[FOUR:.+]] = arith.constant 4 : i32
//    VNNI-DAG:   %[[MASK:.+]] = arith.constant 252645135 : i32
//   PAIRS-DAG:   %[[MASK:.+]] = arith.constant 983055 : i32
//    SDOT-DAG:   %[[MASK:.+]] = arith.constant 252645135 : i32
//       CHECK:   tensor.pad %{{.+}} low[0] high[31]
//       CHECK:   linalg.generic {{.+}} -> (d0 * 32 + d1)>{{.+}} outs(%{{.+}} : tensor<2x32xf32>)
//       CHECK:   linalg.fill ins(%[[LEAST]] :
//       CHECK:     arith.mulf %{{.+}}, %[[STEP]]
//       CHECK:     arith.andi %{{.+}}, %[[MAGNITUDE]]
//       CHECK:     arith.divf %[[ONE]],
//       CHECK:     arith.addf %{{.+}}, %[[ROUNDER]]
//       CHECK:   linalg.fill ins(%c0_i32 :
//       CHECK:     arith.muli %{{.+}}, %[[LESS_ZERO]]
//       CHECK:   packed.join
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 floordiv 4, d1 * 4, d0 mod 4)>, affine_map<(d0, d1) -> (d0 floordiv 4, d1 * 4 + 1, d0 mod 4)>,
//  CHECK-SAME:       ins(%[[WORDS]], %[[WORDS]], %[[WORDS]], %[[WORDS]], {{.+}}, %[[SCALES]],
//  CHECK-NEXT:   ^bb0(%[[FIRST:[a-z0-9_]+]]: i32, %[[SECOND:[a-z0-9_]+]]: i32, {{.+}}: bf16, %{{.+}}: i32, %[[START:.+]]: i32, %[[TOTAL:.+]]: f32):
//  CHECK-NEXT:     %[[LOW:.+]] = arith.andi %[[FIRST]], %[[MASK]]
//   VNNI-NEXT:     %[[SUM:.+]] = packed.dot_add ui8 %[[LOW]], si8 %{{.+}}, %[[START]]
//  PAIRS-NEXT:     %[[SUM:.+]] = packed.dot_add si16 %[[LOW]], si16 %{{.+}}, %[[START]]
//   SDOT-NEXT:     %[[SUM:.+]] = packed.dot_add si8 %[[LOW]], si8 %{{.+}}, %[[START]]
//  CHECK-NEXT:     %[[HIGH:.+]] = arith.shrui %[[FIRST]], %[[FOUR]]
//  CHECK-NEXT:     arith.andi %[[HIGH]], %[[MASK]]
//  CHECK-NEXT:     packed.dot_add {{.+}}, %[[SUM]] :
//   VNNI-NEXT:     arith.andi %[[SECOND]], %[[MASK]]
//  VNNI-COUNT-6:   packed.dot_add
//   VNNI-NEXT:     arith.extf
//       CHECK:     %[[SCALE:.+]] = arith.mulf
//  CHECK-NEXT:     %[[BLOCK:.+]] = arith.sitofp
//  CHECK-NEXT:     %[[TERM:.+]] = arith.mulf %[[BLOCK]], %[[SCALE]]
//  CHECK-NEXT:     arith.addf %[[TOTAL]], %[[TERM]]

// -----
// A lookup reads the same words and scales as the product.
func.func @bytes(%x: tensor<32xf32>, %init: tensor<2xf32>, %i: index) -> (tensor<2xf32>, i8, bf16) {
  %codes = arith.constant dense<[[-32, -31, -30, -29, -28, -27, -26, -25, -24, -23, -22, -21, -20, -19, -18, -17, -16, -15, -14, -13, -12, -11, -10, -9, -8, -7, -6, -5, -4, -3, -2, -1], [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31]]> : tensor<2x32xi8>
  %scales = arith.constant dense<[[1.0], [2.0]]> : tensor<2x1xbf16>
  %empty = tensor.empty() : tensor<2x32xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 32)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%codes, %scales : tensor<2x32xi8>, tensor<2x1xbf16>) outs(%empty : tensor<2x32xf32>) {
  ^bb0(%code: i8, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i8 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %bit = arith.andi %i, %c1 : index
  %code = tensor.extract %codes[%bit, %c7] : tensor<2x32xi8>
  %scale = tensor.extract %scales[%bit, %c0] : tensor<2x1xbf16>
  return %r, %code, %scale : tensor<2xf32>, i8, bf16
}
// CHECK-LABEL: func @bytes(
//   VNNI-NEXT:   %[[WORDS:.+]] = arith.constant dense<{{\[\[}}[1667391840, -2088599168, 0, 0], [1734763876, -2021227132, 0, 0], [1802135912, -1953855096, 0, 0], [1869507948, -1886483060, 0, 0], [1936879984, -1819111024, 0, 0], [2004252020, -1751738988, 0, 0], [2071624056, -1684366952, 0, 0], [2138996092, -1616994916, 0, 0]]]> : tensor<1x8x4xi32>
//  PAIRS-NEXT:   %[[WORDS:.+]] = arith.constant dense<{{\[\[}}[1667326560, -2088664448, 0, 0], [1734698596, -2021292412, 0, 0], [1802070632, -1953920376, 0, 0], [1869442668, -1886548340, 0, 0], [1936814704, -1819176304, 0, 0], [2004186740, -1751804268, 0, 0], [2071558776, -1684432232, 0, 0], [2138930812, -1617060196, 0, 0]]]> : tensor<1x8x4xi32>
//   SDOT-NEXT:   %[[WORDS:.+]] = arith.constant dense<{{\[\[}}[-471670304, 50462976, 0, 0], [-404298268, 117835012, 0, 0], [-336926232, 185207048, 0, 0], [-269554196, 252579084, 0, 0], [-202182160, 319951120, 0, 0], [-134810124, 387323156, 0, 0], [-67438088, 454695192, 0, 0], [-66052, 522067228, 0, 0]]]> : tensor<1x8x4xi32>
//  CHECK-NEXT:   %[[SCALES:.+]] = arith.constant {{.+}} : tensor<1x1x4xbf16>
//   CHECK-NOT:   arith.constant dense
//    SDOT-NOT:   arith.muli
//        VNNI:     packed.dot_add ui8 %in, si8
//        SDOT:     packed.dot_add si8 %in, si8 %{{.+}}, %c0_i32
//       CHECK:   %[[WORD:.+]] = tensor.extract %[[WORDS]][%[[PANEL:.+]], %c1, %[[LANE:.+]]] :
//   VNNI-NEXT:   arith.xori %[[WORD]], %c-2147483648_i32
//  PAIRS-NEXT:   arith.xori %[[WORD]], %c-2147483648_i32
//  CHECK-NEXT:   arith.shrsi %{{.+}}, %c24_i32
//       CHECK:   tensor.extract %[[SCALES]][%[[PANEL]], %c0, %[[LANE]]]

// -----
func.func @crumbs(%x: tensor<32xf32>, %init: tensor<2xf32>) -> (tensor<2xf32>) {
  %codes = arith.constant dense<1> : tensor<2x32xi2>
  %scales = arith.constant dense<1.0> : tensor<2x1xbf16>
  %empty = tensor.empty() : tensor<2x32xf32>
  // expected-decline {{no dot product for codes of i2}}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 32)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%codes, %scales : tensor<2x32xi2>, tensor<2x1xbf16>) outs(%empty : tensor<2x32xf32>) {
  ^bb0(%code: i2, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i2 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @crumbs(
//   CHECK-NOT:   packed.dot
//       CHECK:   arith.sitofp
//   CHECK-NOT:   packed.dot

// -----
// The blocks lie along the columns.
func.func @across(%x: tensor<2xf32>, %init: tensor<32xf32>) -> (tensor<32xf32>) {
  %codes = arith.constant dense<1> : tensor<32x2xi8>
  %scales = arith.constant dense<2.0> : tensor<1x2xbf16>
  %empty = tensor.empty() : tensor<32x2xf32>
  // expected-decline {{not every use of the codes}}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i floordiv 32, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%codes, %scales : tensor<32x2xi8>, tensor<1x2xbf16>) outs(%empty : tensor<32x2xf32>) {
  ^bb0(%code: i8, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i8 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<32x2xf32>
  %r = linalg.matvec ins(%w, %x : tensor<32x2xf32>, tensor<2xf32>) outs(%init : tensor<32xf32>) -> tensor<32xf32>
  return %r : tensor<32xf32>
}
// CHECK-LABEL: func @across(
//   CHECK-NOT:   packed.dot
//       CHECK:   arith.sitofp
//   CHECK-NOT:   packed.dot

// -----
func.func @returned_weights(%x: tensor<32xf32>, %init: tensor<2xf32>) -> (tensor<2xf32>, tensor<2x32xf32>) {
  %codes = arith.constant dense<1> : tensor<2x32xi8>
  %scales = arith.constant dense<2.0> : tensor<2x1xbf16>
  %empty = tensor.empty() : tensor<2x32xf32>
  // expected-decline {{not every use of the codes}}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 32)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%codes, %scales : tensor<2x32xi8>, tensor<2x1xbf16>) outs(%empty : tensor<2x32xf32>) {
  ^bb0(%code: i8, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i8 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r, %w : tensor<2xf32>, tensor<2x32xf32>
}
// CHECK-LABEL: func @returned_weights(
//   CHECK-NOT:   packed.dot
//       CHECK:   arith.sitofp
//   CHECK-NOT:   packed.dot

// -----
func.func @returned_codes(%x: tensor<32xf32>, %init: tensor<2xf32>) -> (tensor<2xf32>, tensor<2x32xi8>) {
  %codes = arith.constant dense<1> : tensor<2x32xi8>
  %scales = arith.constant dense<2.0> : tensor<2x1xbf16>
  %empty = tensor.empty() : tensor<2x32xf32>
  // expected-decline {{not every use of the codes}}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 32)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%codes, %scales : tensor<2x32xi8>, tensor<2x1xbf16>) outs(%empty : tensor<2x32xf32>) {
  ^bb0(%code: i8, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i8 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r, %codes : tensor<2xf32>, tensor<2x32xi8>
}
// CHECK-LABEL: func @returned_codes(
//   CHECK-NOT:   packed.dot
//       CHECK:   arith.sitofp
//   CHECK-NOT:   packed.dot

// -----
// It is no dequantization.
func.func @sum(%x: tensor<32xf32>, %init: tensor<2xf32>) -> (tensor<2xf32>) {
  %codes = arith.constant dense<1> : tensor<2x32xi8>
  %scales = arith.constant dense<2.0> : tensor<2x1xbf16>
  %empty = tensor.empty() : tensor<2x32xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 32)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%codes, %scales : tensor<2x32xi8>, tensor<2x1xbf16>) outs(%empty : tensor<2x32xf32>) {
  ^bb0(%code: i8, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i8 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.addf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @sum(
//   CHECK-NOT:   packed.dot
//       CHECK:   arith.sitofp
//   CHECK-NOT:   packed.dot

// -----
// The codes are unsigned.
func.func @unsigned(%x: tensor<32xf32>, %init: tensor<2xf32>) -> (tensor<2xf32>) {
  %codes = arith.constant dense<1> : tensor<2x32xi8>
  %scales = arith.constant dense<2.0> : tensor<2x1xbf16>
  %empty = tensor.empty() : tensor<2x32xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 32)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%codes, %scales : tensor<2x32xi8>, tensor<2x1xbf16>) outs(%empty : tensor<2x32xf32>) {
  ^bb0(%code: i8, %scale: bf16, %unused: f32):
    %number = arith.uitofp %code : i8 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @unsigned(
//   CHECK-NOT:   packed.dot
//       CHECK:   arith.uitofp
//   CHECK-NOT:   packed.dot

// -----
// The blocks are longer.
func.func @long_blocks(%x: tensor<32xf32>, %init: tensor<2xf32>) -> (tensor<2xf32>) {
  %codes = arith.constant dense<1> : tensor<2x32xi8>
  %scales = arith.constant dense<2.0> : tensor<2x1xbf16>
  %empty = tensor.empty() : tensor<2x32xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 64)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%codes, %scales : tensor<2x32xi8>, tensor<2x1xbf16>) outs(%empty : tensor<2x32xf32>) {
  ^bb0(%code: i8, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i8 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @long_blocks(
//   CHECK-NOT:   packed.dot
//       CHECK:   arith.sitofp
//   CHECK-NOT:   packed.dot
