// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --iree-dispatch-creation-split-reduction-ops --iree-dispatch-creation-split-matmul-reduction=2 --iree-dispatch-creation-split-argmax-threshold=8 --iree-dispatch-creation-split-argmax-tile-size=4 %s | filecheck %s

func.func @matmul(%x: tensor<2x6xi32>, %w: tensor<6x3xi32>, %init: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.matmul ins(%x, %w : tensor<2x6xi32>, tensor<6x3xi32>) outs(%init : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func.func @matmul(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x6xi32>, %[[W:[a-z0-9_]+]]: tensor<6x3xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<2x3xi32>) -> tensor<2x3xi32> {
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[\[}}0], [1, 2]] output_shape [2, 2, 3]
//  CHECK-SAME:       : tensor<2x6xi32> into tensor<2x2x3xi32>
//  CHECK-NEXT:   %[[EXPANDED_1:.+]] = tensor.expand_shape %[[W]] {{\[\[}}0, 1], [2]] output_shape [2, 3, 3]
//  CHECK-SAME:       : tensor<6x3xi32> into tensor<2x3x3xi32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x2x3xi32>
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[C0_I32]] : i32) outs(%[[EMPTY]] : tensor<2x2x3xi32>)
//  CHECK-SAME:       -> tensor<2x2x3xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d1, d0, d3)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2, d3) -> (d0, d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%[[EXPANDED]],
//  CHECK-SAME:       %[[EXPANDED_1]] : tensor<2x2x3xi32>, tensor<2x3x3xi32>) outs(%[[FILL]] : tensor<2x2x3xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i32, %[[IN_1:[a-z0-9_]+]]: i32, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[IN]], %[[IN_1]] : i32
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT]], %[[MULI]] : i32
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<2x2x3xi32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d1, d2)>], iterator_types = ["reduction", "parallel", "parallel"]}
//  CHECK-SAME:       ins(%[[GENERIC]] : tensor<2x2x3xi32>) outs(%[[INIT]] : tensor<2x3xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_2:.+]]: i32, %[[OUT_1:.+]]: i32):
//  CHECK-NEXT:     %[[ADDI_1:.+]] = arith.addi %[[OUT_1]], %[[IN_2]] : i32
//  CHECK-NEXT:     linalg.yield %[[ADDI_1]] : i32
//  CHECK-NEXT:   } -> tensor<2x3xi32>
//  CHECK-NEXT:   return %[[GENERIC_1]] : tensor<2x3xi32>
//  CHECK-NEXT: }

// -----
func.func @argmax_without_nans(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%a: f32, %most: f32, %kept: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %a, %most : f32
    %value = arith.maximumf %a, %most fastmath<nnan> : f32
    %position = arith.select %more, %here, %kept : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @argmax_without_nans(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x8xf32>, %[[BEST:[a-z0-9_]+]]: tensor<2xf32>,
//  CHECK-SAME:     %[[AT:[a-z0-9_]+]]: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[\[}}0], [1, 2]] output_shape [2, 2, 4]
//  CHECK-SAME:       : tensor<2x8xf32> into tensor<2x2x4xf32>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x2xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[CST]] : f32) outs(%[[EMPTY]] : tensor<2x2xf32>)
//  CHECK-SAME:       -> tensor<2x2xf32>
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<2x2xi32>
//  CHECK-NEXT:   %[[FILL_1:.+]] = linalg.fill ins(%[[C0_I32]] : i32) outs(%[[EMPTY_1]] : tensor<2x2xi32>)
//  CHECK-SAME:       -> tensor<2x2xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]]:2 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d0, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "reduction"]} ins(%[[EXPANDED]] : tensor<2x2x4xf32>)
//  CHECK-SAME:       outs(%[[FILL]], %[[FILL_1]] : tensor<2x2xf32>, tensor<2x2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %[[OUT:[a-z0-9_]+]]: f32, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 2 : index
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[INDEX]] : index to i32
//  CHECK-NEXT:     %[[CMPF:.+]] = arith.cmpf ogt, %[[IN]], %[[OUT]] : f32
//  CHECK-NEXT:     %[[MAXIMUMF:.+]] = arith.maximumf %[[IN]], %[[OUT]] fastmath<nnan> : f32
//  CHECK-NEXT:     %[[SELECT:.+]] = arith.select %[[CMPF]], %[[INDEX_CAST]], %[[OUT_1]] : i32
//  CHECK-NEXT:     linalg.yield %[[MAXIMUMF]], %[[SELECT]] : f32, i32
//  CHECK-NEXT:   } -> (tensor<2x2xf32>, tensor<2x2xi32>)
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[GENERIC_1:.+]]:2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel", "reduction"]} ins(%[[GENERIC]]#0, %[[GENERIC]]#1 : tensor<2x2xf32>,
//  CHECK-SAME:       tensor<2x2xi32>) outs(%[[BEST]], %[[AT]] : tensor<2xf32>, tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:[a-z0-9_]+]]: f32, %[[IN_2:[a-z0-9_]+]]: i32, %[[OUT_2:[a-z0-9_]+]]: f32,
//  CHECK-SAME:       %[[OUT_3:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[INDEX_1:.+]] = linalg.index 1 : index
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[INDEX_1]], %[[C4]] : index
//  CHECK-NEXT:     %[[INDEX_CAST_1:.+]] = arith.index_cast %[[MULI]] : index to i32
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[INDEX_CAST_1]], %[[IN_2]] : i32
//  CHECK-NEXT:     %[[CMPF_1:.+]] = arith.cmpf ogt, %[[IN_1]], %[[OUT_2]] : f32
//  CHECK-NEXT:     %[[MAXIMUMF_1:.+]] = arith.maximumf %[[IN_1]], %[[OUT_2]] fastmath<nnan> : f32
//  CHECK-NEXT:     %[[SELECT_1:.+]] = arith.select %[[CMPF_1]], %[[ADDI]], %[[OUT_3]] : i32
//  CHECK-NEXT:     linalg.yield %[[MAXIMUMF_1]], %[[SELECT_1]] : f32, i32
//  CHECK-NEXT:   } -> (tensor<2xf32>, tensor<2xi32>)
//  CHECK-NEXT:   return %[[GENERIC_1]]#0, %[[GENERIC_1]]#1 : tensor<2xf32>, tensor<2xi32>
//  CHECK-NEXT: }

// -----
func.func @argmax_of_selects(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%a: f32, %most: f32, %kept: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %a, %most : f32
    %is_nan = arith.cmpf une, %a, %a : f32
    %wins = arith.ori %is_nan, %more : i1
    %is_equal = arith.cmpf oeq, %a, %most : f32
    %is_lower = arith.cmpi slt, %here, %kept : i32
    %takes_tie = arith.andi %is_equal, %is_lower : i1
    %moves = arith.ori %wins, %takes_tie : i1
    %value = arith.select %wins, %a, %most : f32
    %position = arith.select %moves, %here, %kept : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @argmax_of_selects(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x8xf32>, %[[BEST:[a-z0-9_]+]]: tensor<2xf32>,
//  CHECK-SAME:     %[[AT:[a-z0-9_]+]]: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[\[}}0], [1, 2]] output_shape [2, 2, 4]
//  CHECK-SAME:       : tensor<2x8xf32> into tensor<2x2x4xf32>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x2xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[CST]] : f32) outs(%[[EMPTY]] : tensor<2x2xf32>)
//  CHECK-SAME:       -> tensor<2x2xf32>
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<2x2xi32>
//  CHECK-NEXT:   %[[FILL_1:.+]] = linalg.fill ins(%[[C0_I32]] : i32) outs(%[[EMPTY_1]] : tensor<2x2xi32>)
//  CHECK-SAME:       -> tensor<2x2xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]]:2 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d0, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "reduction"]} ins(%[[EXPANDED]] : tensor<2x2x4xf32>)
//  CHECK-SAME:       outs(%[[FILL]], %[[FILL_1]] : tensor<2x2xf32>, tensor<2x2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %[[OUT:[a-z0-9_]+]]: f32, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 2 : index
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[INDEX]] : index to i32
//  CHECK-NEXT:     %[[CMPF:.+]] = arith.cmpf ogt, %[[IN]], %[[OUT]] : f32
//  CHECK-NEXT:     %[[CMPF_1:.+]] = arith.cmpf une, %[[IN]], %[[IN]] : f32
//  CHECK-NEXT:     %[[ORI:.+]] = arith.ori %[[CMPF_1]], %[[CMPF]] : i1
//  CHECK-NEXT:     %[[CMPF_2:.+]] = arith.cmpf oeq, %[[IN]], %[[OUT]] : f32
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi slt, %[[INDEX_CAST]], %[[OUT_1]] : i32
//  CHECK-NEXT:     %[[ANDI:.+]] = arith.andi %[[CMPF_2]], %[[CMPI]] : i1
//  CHECK-NEXT:     %[[ORI_1:.+]] = arith.ori %[[ORI]], %[[ANDI]] : i1
//  CHECK-NEXT:     %[[SELECT:.+]] = arith.select %[[ORI]], %[[IN]], %[[OUT]] : f32
//  CHECK-NEXT:     %[[SELECT_1:.+]] = arith.select %[[ORI_1]], %[[INDEX_CAST]], %[[OUT_1]] : i32
//  CHECK-NEXT:     linalg.yield %[[SELECT]], %[[SELECT_1]] : f32, i32
//  CHECK-NEXT:   } -> (tensor<2x2xf32>, tensor<2x2xi32>)
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[GENERIC_1:.+]]:2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel", "reduction"]} ins(%[[GENERIC]]#0, %[[GENERIC]]#1 : tensor<2x2xf32>,
//  CHECK-SAME:       tensor<2x2xi32>) outs(%[[BEST]], %[[AT]] : tensor<2xf32>, tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:[a-z0-9_]+]]: f32, %[[IN_2:[a-z0-9_]+]]: i32, %[[OUT_2:[a-z0-9_]+]]: f32,
//  CHECK-SAME:       %[[OUT_3:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[INDEX_1:.+]] = linalg.index 1 : index
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[INDEX_1]], %[[C4]] : index
//  CHECK-NEXT:     %[[INDEX_CAST_1:.+]] = arith.index_cast %[[MULI]] : index to i32
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[INDEX_CAST_1]], %[[IN_2]] : i32
//  CHECK-NEXT:     %[[CMPF_3:.+]] = arith.cmpf ogt, %[[IN_1]], %[[OUT_2]] : f32
//  CHECK-NEXT:     %[[CMPF_4:.+]] = arith.cmpf une, %[[IN_1]], %[[IN_1]] : f32
//  CHECK-NEXT:     %[[ORI_2:.+]] = arith.ori %[[CMPF_4]], %[[CMPF_3]] : i1
//  CHECK-NEXT:     %[[CMPF_5:.+]] = arith.cmpf oeq, %[[IN_1]], %[[OUT_2]] : f32
//  CHECK-NEXT:     %[[CMPI_1:.+]] = arith.cmpi slt, %[[ADDI]], %[[OUT_3]] : i32
//  CHECK-NEXT:     %[[ANDI_1:.+]] = arith.andi %[[CMPF_5]], %[[CMPI_1]] : i1
//  CHECK-NEXT:     %[[ORI_3:.+]] = arith.ori %[[ORI_2]], %[[ANDI_1]] : i1
//  CHECK-NEXT:     %[[SELECT_2:.+]] = arith.select %[[ORI_2]], %[[IN_1]], %[[OUT_2]] : f32
//  CHECK-NEXT:     %[[SELECT_3:.+]] = arith.select %[[ORI_3]], %[[ADDI]], %[[OUT_3]] : i32
//  CHECK-NEXT:     linalg.yield %[[SELECT_2]], %[[SELECT_3]] : f32, i32
//  CHECK-NEXT:   } -> (tensor<2xf32>, tensor<2xi32>)
//  CHECK-NEXT:   return %[[GENERIC_1]]#0, %[[GENERIC_1]]#1 : tensor<2xf32>, tensor<2xi32>
//  CHECK-NEXT: }

// -----
// Of [0, 0, 0, 0, 9, NaN, 0, 0], the parts would lose the 9.
func.func @argmax_may_meet_nan(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis that gives the same position in parts}}
  // expected-decline {{the op is not a linalg.matmul}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%a: f32, %most: f32, %kept: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %a, %most : f32
    %value = arith.maximumf %a, %most : f32
    %position = arith.select %more, %here, %kept : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @argmax_may_meet_nan(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x8xf32>, %[[BEST:[a-z0-9_]+]]: tensor<2xf32>,
//  CHECK-SAME:     %[[AT:[a-z0-9_]+]]: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
//  CHECK-NEXT:   %[[GENERIC:.+]]:2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel",
//  CHECK-SAME:       "reduction"]} ins(%[[X]] : tensor<2x8xf32>) outs(%[[BEST]], %[[AT]] : tensor<2xf32>,
//  CHECK-SAME:       tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %[[OUT:[a-z0-9_]+]]: f32, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 1 : index
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[INDEX]] : index to i32
//  CHECK-NEXT:     %[[CMPF:.+]] = arith.cmpf ogt, %[[IN]], %[[OUT]] : f32
//  CHECK-NEXT:     %[[MAXIMUMF:.+]] = arith.maximumf %[[IN]], %[[OUT]] : f32
//  CHECK-NEXT:     %[[SELECT:.+]] = arith.select %[[CMPF]], %[[INDEX_CAST]], %[[OUT_1]] : i32
//  CHECK-NEXT:     linalg.yield %[[MAXIMUMF]], %[[SELECT]] : f32, i32
//  CHECK-NEXT:   } -> (tensor<2xf32>, tensor<2xi32>)
//  CHECK-NEXT:   return %[[GENERIC]]#0, %[[GENERIC]]#1 : tensor<2xf32>, tensor<2xi32>
//  CHECK-NEXT: }

// -----
func.func @short_argmax(%x: tensor<2x4xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{no reduction loop is known to be long enough}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%a: f32, %most: f32, %kept: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %a, %most : f32
    %value = arith.maximumf %a, %most fastmath<nnan> : f32
    %position = arith.select %more, %here, %kept : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @short_argmax(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xf32>, %[[BEST:[a-z0-9_]+]]: tensor<2xf32>,
//  CHECK-SAME:     %[[AT:[a-z0-9_]+]]: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
//  CHECK-NEXT:   %[[GENERIC:.+]]:2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel",
//  CHECK-SAME:       "reduction"]} ins(%[[X]] : tensor<2x4xf32>) outs(%[[BEST]], %[[AT]] : tensor<2xf32>,
//  CHECK-SAME:       tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %[[OUT:[a-z0-9_]+]]: f32, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 1 : index
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[INDEX]] : index to i32
//  CHECK-NEXT:     %[[CMPF:.+]] = arith.cmpf ogt, %[[IN]], %[[OUT]] : f32
//  CHECK-NEXT:     %[[MAXIMUMF:.+]] = arith.maximumf %[[IN]], %[[OUT]] fastmath<nnan> : f32
//  CHECK-NEXT:     %[[SELECT:.+]] = arith.select %[[CMPF]], %[[INDEX_CAST]], %[[OUT_1]] : i32
//  CHECK-NEXT:     linalg.yield %[[MAXIMUMF]], %[[SELECT]] : f32, i32
//  CHECK-NEXT:   } -> (tensor<2xf32>, tensor<2xi32>)
//  CHECK-NEXT:   return %[[GENERIC]]#0, %[[GENERIC]]#1 : tensor<2xf32>, tensor<2xi32>
//  CHECK-NEXT: }

// -----
func.func @uneven_argmax(%x: tensor<2x9xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{the length of a part doesn't divide that of the axis}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x9xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%a: f32, %most: f32, %kept: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %a, %most : f32
    %value = arith.maximumf %a, %most fastmath<nnan> : f32
    %position = arith.select %more, %here, %kept : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @uneven_argmax(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x9xf32>, %[[BEST:[a-z0-9_]+]]: tensor<2xf32>,
//  CHECK-SAME:     %[[AT:[a-z0-9_]+]]: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
//  CHECK-NEXT:   %[[GENERIC:.+]]:2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel",
//  CHECK-SAME:       "reduction"]} ins(%[[X]] : tensor<2x9xf32>) outs(%[[BEST]], %[[AT]] : tensor<2xf32>,
//  CHECK-SAME:       tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %[[OUT:[a-z0-9_]+]]: f32, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 1 : index
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[INDEX]] : index to i32
//  CHECK-NEXT:     %[[CMPF:.+]] = arith.cmpf ogt, %[[IN]], %[[OUT]] : f32
//  CHECK-NEXT:     %[[MAXIMUMF:.+]] = arith.maximumf %[[IN]], %[[OUT]] fastmath<nnan> : f32
//  CHECK-NEXT:     %[[SELECT:.+]] = arith.select %[[CMPF]], %[[INDEX_CAST]], %[[OUT_1]] : i32
//  CHECK-NEXT:     linalg.yield %[[MAXIMUMF]], %[[SELECT]] : f32, i32
//  CHECK-NEXT:   } -> (tensor<2xf32>, tensor<2xi32>)
//  CHECK-NEXT:   return %[[GENERIC]]#0, %[[GENERIC]]#1 : tensor<2xf32>, tensor<2xi32>
//  CHECK-NEXT: }

// -----
// Two parts don't divide five terms.
func.func @keeps_odd_matmul(%a: tensor<2x5xi32>, %b: tensor<5x2xi32>, %init: tensor<2x2xi32>) -> tensor<2x2xi32> {
  // expected-decline {{Reduction dimension not divisible by split ratio}}
  %r = linalg.matmul ins(%a, %b : tensor<2x5xi32>, tensor<5x2xi32>) outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func.func @keeps_odd_matmul(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2x5xi32>, %[[B:[a-z0-9_]+]]: tensor<5x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x2xi32>)
//       CHECK:   %[[MATMUL:.+]] = linalg.matmul ins(%[[A]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[MATMUL]]

// -----
// Nor is a dynamic length known to be even.
func.func @keeps_dynamic_matmul(%a: tensor<2x?xi32>, %b: tensor<?x2xi32>, %init: tensor<2x2xi32>) -> tensor<2x2xi32> {
  // expected-decline {{Reduction dimension not divisible by split ratio}}
  %r = linalg.matmul ins(%a, %b : tensor<2x?xi32>, tensor<?x2xi32>) outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func.func @keeps_dynamic_matmul(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2x?xi32>, %[[B:[a-z0-9_]+]]: tensor<?x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x2xi32>)
//       CHECK:   %[[MATMUL:.+]] = linalg.matmul ins(%[[A]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[MATMUL]]

// -----
// Two parts divide no terms, but each would be empty.
func.func @keeps_empty_matmul(%a: tensor<2x0xi32>, %b: tensor<0x2xi32>, %init: tensor<2x2xi32>) -> tensor<2x2xi32> {
  // expected-decline {{Reduction dimension not divisible by split ratio}}
  %r = linalg.matmul ins(%a, %b : tensor<2x0xi32>, tensor<0x2xi32>) outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func.func @keeps_empty_matmul(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2x0xi32>, %[[B:[a-z0-9_]+]]: tensor<0x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x2xi32>)
//       CHECK:   %[[MATMUL:.+]] = linalg.matmul ins(%[[A]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[MATMUL]]
