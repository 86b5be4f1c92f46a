// RUN: tensorc-opt --split-input-file --reuse-row-maxima %s | filecheck %s

#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#rows = {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
func.func @masked_rows(%x: tensor<4x2xf32>) -> (tensor<4xf32>, tensor<4xi1>, tensor<4xi1>) {
  %lowest = arith.constant 0xFF800000 : f32
  %wide_lowest = arith.constant 0xFFF0000000000000 : f64
  %true = arith.constant true
  %false = arith.constant false
  %floats = tensor.empty() : tensor<4xf32>
  %flags = tensor.empty() : tensor<4xi1>
  %start = linalg.fill ins(%lowest : f32) outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  %max = linalg.generic #rows ins(%x : tensor<4x2xf32>) outs(%start : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %next = arith.maximumf %in, %out : f32
    linalg.yield %next : f32
  } -> tensor<4xf32>
  %ones = linalg.fill ins(%true : i1) outs(%flags : tensor<4xi1>) -> tensor<4xi1>
  %masked = linalg.generic #rows ins(%x : tensor<4x2xf32>) outs(%ones : tensor<4xi1>) {
  ^bb0(%in: f32, %out: i1):
    %wide = arith.extf %in : f32 to f64
    %is = arith.cmpf oeq, %wide, %wide_lowest : f64
    %next = arith.andi %is, %out : i1
    linalg.yield %next : i1
  } -> tensor<4xi1>
  %zeros = linalg.fill ins(%false : i1) outs(%flags : tensor<4xi1>) -> tensor<4xi1>
  %open = linalg.generic #rows ins(%x : tensor<4x2xf32>) outs(%zeros : tensor<4xi1>) {
  ^bb0(%in: f32, %out: i1):
    %is = arith.cmpf une, %in, %lowest : f32
    %next = arith.ori %is, %out : i1
    linalg.yield %next : i1
  } -> tensor<4xi1>
  return %max, %masked, %open : tensor<4xf32>, tensor<4xi1>, tensor<4xi1>
}
// CHECK-LABEL: func @masked_rows(
//       CHECK:   %[[MAX:.+]] = linalg.generic
//       CHECK:   %[[MASKED:.+]] = linalg.generic {{.+}} ins(%[[MAX]] :
//       CHECK:     arith.cmpf oeq
//       CHECK:   %[[OPEN:.+]] = linalg.generic {{.+}} ins(%[[MAX]] :
//       CHECK:     arith.cmpf une
//       CHECK:   return %[[MAX]], %[[MASKED]], %[[OPEN]]

// -----
// The maximum skips NaNs, so a row of -inf and NaN would pass for masked. Whether any element is -inf is another question.
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#rows = {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
func.func @keeps(%x: tensor<4x2xf32>) -> (tensor<4xf32>, tensor<4xi1>, tensor<4xi1>) {
  %lowest = arith.constant 0xFF800000 : f32
  %true = arith.constant true
  %floats = tensor.empty() : tensor<4xf32>
  %flags = tensor.empty() : tensor<4xi1>
  %start = linalg.fill ins(%lowest : f32) outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  %max = linalg.generic #rows ins(%x : tensor<4x2xf32>) outs(%start : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %next = arith.maxnumf %in, %out : f32
    linalg.yield %next : f32
  } -> tensor<4xf32>
  %ones = linalg.fill ins(%true : i1) outs(%flags : tensor<4xi1>) -> tensor<4xi1>
  %masked = linalg.generic #rows ins(%x : tensor<4x2xf32>) outs(%ones : tensor<4xi1>) {
  ^bb0(%in: f32, %out: i1):
    %is = arith.cmpf oeq, %in, %lowest : f32
    %next = arith.andi %is, %out : i1
    linalg.yield %next : i1
  } -> tensor<4xi1>
  %some = linalg.generic #rows ins(%x : tensor<4x2xf32>) outs(%ones : tensor<4xi1>) {
  ^bb0(%in: f32, %out: i1):
    %is = arith.cmpf oeq, %in, %lowest : f32
    %next = arith.ori %is, %out : i1
    linalg.yield %next : i1
  } -> tensor<4xi1>
  return %max, %masked, %some : tensor<4xf32>, tensor<4xi1>, tensor<4xi1>
}
//   CHECK-LABEL: func @keeps(
//    CHECK-SAME:     %[[X:.+]]: tensor<4x2xf32>)
// CHECK-COUNT-3:   linalg.generic {{.+}} ins(%[[X]] :
