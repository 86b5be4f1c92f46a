// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --iree-dispatch-creation-split-reduction-ops \
// RUN:   --iree-dispatch-creation-split-argmax-threshold=4 --iree-dispatch-creation-split-argmax-tile-size=4 \
// RUN:   | filecheck %s

func.func @one_part(%x: tensor<2x4xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %value = arith.maximumf %in, %out fastmath<nnan> : f32
    %position = arith.select %more, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}
// CHECK-LABEL: func @one_part(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[BEST:[a-z0-9_]+]]: {{[^%]+}}%[[AT:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EXPAND_SHAPE:.+]] = tensor.expand_shape %[[X]] {{.}}[0], [1, 2]] output_shape [2, 1, 4] : tensor<2x4xf32> into tensor<2x1x4xf32>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x1xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[CST]] : {{.+}}) outs(%[[EMPTY]] : tensor<2x1xf32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[EMPTY_2:.+]] = tensor.empty() : tensor<2x1xi32>
//  CHECK-NEXT:   %[[FILL_2:.+]] = linalg.fill ins(%[[C0_I32]] : {{.+}}) outs(%[[EMPTY_2]] : tensor<2x1xi32>)
//  CHECK-NEXT:   %[[GENERIC:.+]]:2 = linalg.generic {{.+}} ins(%[[EXPAND_SHAPE]] : {{.+}}) outs(%[[FILL]], %[[FILL_2]] : tensor<2x1xf32>, tensor<2x1xi32>)
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %[[OUT:[a-z0-9_]+]]: f32, %[[OUT_2:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 2 : index
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[INDEX]] : index to i32
//  CHECK-NEXT:     %[[CMPF:.+]] = arith.cmpf ogt, %[[IN]], %[[OUT]] : f32
//  CHECK-NEXT:     %[[MAXIMUMF:.+]] = arith.maximumf %[[IN]], %[[OUT]] fastmath<nnan> : f32
//  CHECK-NEXT:     %[[SELECT:.+]] = arith.select %[[CMPF]], %[[INDEX_CAST]], %[[OUT_2]] : i32
//  CHECK-NEXT:     linalg.yield %[[MAXIMUMF]], %[[SELECT]] : f32, i32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[GENERIC_2:.+]]:2 = linalg.generic {{.+}} ins(%[[GENERIC]]#0, %[[GENERIC]]#1 : {{.+}}) outs(%[[BEST]], %[[AT]] : tensor<2xf32>, tensor<2xi32>)
//  CHECK-NEXT:   ^bb0(%[[IN_2:[a-z0-9_]+]]: f32, %[[IN_3:[a-z0-9_]+]]: i32, %[[OUT_3:[a-z0-9_]+]]: f32, %[[OUT_4:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[INDEX_2:.+]] = linalg.index 1 : index
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[INDEX_2]], %[[C4]] : index
//  CHECK-NEXT:     %[[INDEX_CAST_2:.+]] = arith.index_cast %[[MULI]] : index to i32
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[INDEX_CAST_2]], %[[IN_3]] : i32
//  CHECK-NEXT:     %[[CMPF_2:.+]] = arith.cmpf ogt, %[[IN_2]], %[[OUT_3]] : f32
//  CHECK-NEXT:     %[[MAXIMUMF_2:.+]] = arith.maximumf %[[IN_2]], %[[OUT_3]] fastmath<nnan> : f32
//  CHECK-NEXT:     %[[SELECT_2:.+]] = arith.select %[[CMPF_2]], %[[ADDI]], %[[OUT_4]] : i32
//  CHECK-NEXT:     linalg.yield %[[MAXIMUMF_2]], %[[SELECT_2]] : f32, i32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[GENERIC_2]]#0, %[[GENERIC_2]]#1

// -----
func.func @widens_first(%x: tensor<2x8xf16>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf16>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f16, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %wide = arith.extf %in : f16 to f32
    %more = arith.cmpf ogt, %wide, %out : f32
    %value = arith.maximumf %wide, %out fastmath<nnan> : f32
    %position = arith.select %more, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}
// CHECK-LABEL: func @widens_first(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[BEST:[a-z0-9_]+]]: {{[^%]+}}%[[AT:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EXPAND_SHAPE:.+]] = tensor.expand_shape %[[X]] {{.}}[0], [1, 2]] output_shape [2, 2, 4] : tensor<2x8xf16> into tensor<2x2x4xf16>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x2xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[CST]] : {{.+}}) outs(%[[EMPTY]] : tensor<2x2xf32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[EMPTY_2:.+]] = tensor.empty() : tensor<2x2xi32>
//  CHECK-NEXT:   %[[FILL_2:.+]] = linalg.fill ins(%[[C0_I32]] : {{.+}}) outs(%[[EMPTY_2]] : tensor<2x2xi32>)
//  CHECK-NEXT:   %[[GENERIC:.+]]:2 = linalg.generic {{.+}} ins(%[[EXPAND_SHAPE]] : {{.+}}) outs(%[[FILL]], %[[FILL_2]] : tensor<2x2xf32>, tensor<2x2xi32>)
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f16, %[[OUT:[a-z0-9_]+]]: f32, %[[OUT_2:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 2 : index
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[INDEX]] : index to i32
//  CHECK-NEXT:     %[[EXTF:.+]] = arith.extf %[[IN]] : f16 to f32
//  CHECK-NEXT:     %[[CMPF:.+]] = arith.cmpf ogt, %[[EXTF]], %[[OUT]] : f32
//  CHECK-NEXT:     %[[MAXIMUMF:.+]] = arith.maximumf %[[EXTF]], %[[OUT]] fastmath<nnan> : f32
//  CHECK-NEXT:     %[[SELECT:.+]] = arith.select %[[CMPF]], %[[INDEX_CAST]], %[[OUT_2]] : i32
//  CHECK-NEXT:     linalg.yield %[[MAXIMUMF]], %[[SELECT]] : f32, i32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[GENERIC_2:.+]]:2 = linalg.generic {{.+}} ins(%[[GENERIC]]#0, %[[GENERIC]]#1 : {{.+}}) outs(%[[BEST]], %[[AT]] : tensor<2xf32>, tensor<2xi32>)
//  CHECK-NEXT:   ^bb0(%[[IN_2:[a-z0-9_]+]]: f32, %[[IN_3:[a-z0-9_]+]]: i32, %[[OUT_3:[a-z0-9_]+]]: f32, %[[OUT_4:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[INDEX_2:.+]] = linalg.index 1 : index
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[INDEX_2]], %[[C4]] : index
//  CHECK-NEXT:     %[[INDEX_CAST_2:.+]] = arith.index_cast %[[MULI]] : index to i32
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[INDEX_CAST_2]], %[[IN_3]] : i32
//  CHECK-NEXT:     %[[CMPF_2:.+]] = arith.cmpf ogt, %[[IN_2]], %[[OUT_3]] : f32
//  CHECK-NEXT:     %[[MAXIMUMF_2:.+]] = arith.maximumf %[[IN_2]], %[[OUT_3]] fastmath<nnan> : f32
//  CHECK-NEXT:     %[[SELECT_2:.+]] = arith.select %[[CMPF_2]], %[[ADDI]], %[[OUT_4]] : i32
//  CHECK-NEXT:     linalg.yield %[[MAXIMUMF_2]], %[[SELECT_2]] : f32, i32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[GENERIC_2]]#0, %[[GENERIC_2]]#1

// -----
func.func @last_of_equals(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf oge, %in, %out : f32
    %value = arith.maximumf %in, %out fastmath<nnan> : f32
    %position = arith.select %more, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @minimum(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %value = arith.minimumf %in, %out fastmath<nnan> : f32
    %position = arith.select %more, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @maximum_of_another_value(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>, %floor: f32) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %value = arith.maximumf %floor, %out fastmath<nnan> : f32
    %position = arith.select %more, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @always_moves(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %value = arith.maximumf %in, %out fastmath<nnan> : f32
    %position = arith.select %more, %here, %out1 : i32
    linalg.yield %value, %here : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @forgets_the_position(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>, %other: i32) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %value = arith.maximumf %in, %out fastmath<nnan> : f32
    %position = arith.select %more, %here, %other : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @gives_the_row(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 0 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %value = arith.maximumf %in, %out fastmath<nnan> : f32
    %position = arith.select %more, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @gives_no_position(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>, %j: index) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %value = arith.maximumf %in, %out fastmath<nnan> : f32
    %position = arith.select %more, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @reads_the_position_twice(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %again = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %value = arith.maximumf %in, %out fastmath<nnan> : f32
    %position = arith.select %more, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @two_inputs(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x, %x : tensor<2x8xf32>, tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %in1: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %value = arith.maximumf %in, %out fastmath<nnan> : f32
    %position = arith.select %more, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @transposed_input(%x: tensor<8x2xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<8x2xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %value = arith.maximumf %in, %out fastmath<nnan> : f32
    %position = arith.select %more, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @first_loop_is_reduced(%x: tensor<8x4xf32>, %best: tensor<8xf32>, %at: tensor<8xi32>) -> (tensor<8xf32>, tensor<8xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["reduction", "parallel"]}
      ins(%x : tensor<8x4xf32>) outs(%best, %at : tensor<8xf32>, tensor<8xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 0 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %value = arith.maximumf %in, %out fastmath<nnan> : f32
    %position = arith.select %more, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<8xf32>, tensor<8xi32>)
  return %r, %where : tensor<8xf32>, tensor<8xi32>
}

// -----
func.func @asserts(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %ok = arith.constant true
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    cf.assert %ok, "not ok"
    %more = arith.cmpf ogt, %in, %out : f32
    %value = arith.maximumf %in, %out fastmath<nnan> : f32
    %position = arith.select %more, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @selects_the_loser(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %is_nan = arith.cmpf une, %in, %in : f32
    %wins = arith.ori %is_nan, %more : i1
    %is_equal = arith.cmpf oeq, %in, %out : f32
    %is_lower = arith.cmpi slt, %here, %out1 : i32
    %tie = arith.andi %is_equal, %is_lower : i1
    %moves = arith.ori %wins, %tie : i1
    %value = arith.select %wins, %out, %in : f32
    %position = arith.select %moves, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @blends_the_values(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>, %scale: f32) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %is_nan = arith.cmpf une, %in, %in : f32
    %wins = arith.ori %is_nan, %more : i1
    %is_equal = arith.cmpf oeq, %in, %out : f32
    %is_lower = arith.cmpi slt, %here, %out1 : i32
    %tie = arith.andi %is_equal, %is_lower : i1
    %moves = arith.ori %wins, %tie : i1
    %value = math.fma %scale, %in, %out : f32
    %position = arith.select %moves, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @ignores_nans(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %is_nan = arith.cmpf une, %in, %in : f32
    %is_equal = arith.cmpf oeq, %in, %out : f32
    %is_lower = arith.cmpi slt, %here, %out1 : i32
    %tie = arith.andi %is_equal, %is_lower : i1
    %moves = arith.ori %more, %tie : i1
    %value = arith.select %more, %in, %out : f32
    %position = arith.select %moves, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @other_test_for_nans(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %is_nan = arith.cmpf oeq, %in, %in : f32
    %wins = arith.ori %is_nan, %more : i1
    %is_equal = arith.cmpf oeq, %in, %out : f32
    %is_lower = arith.cmpi slt, %here, %out1 : i32
    %tie = arith.andi %is_equal, %is_lower : i1
    %moves = arith.ori %wins, %tie : i1
    %value = arith.select %wins, %in, %out : f32
    %position = arith.select %moves, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @higher_tie(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %is_nan = arith.cmpf une, %in, %in : f32
    %wins = arith.ori %is_nan, %more : i1
    %is_equal = arith.cmpf oeq, %in, %out : f32
    %is_lower = arith.cmpi sgt, %here, %out1 : i32
    %tie = arith.andi %is_equal, %is_lower : i1
    %moves = arith.ori %wins, %tie : i1
    %value = arith.select %wins, %in, %out : f32
    %position = arith.select %moves, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @ignores_ties(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %is_nan = arith.cmpf une, %in, %in : f32
    %wins = arith.ori %is_nan, %more : i1
    %is_equal = arith.cmpf oeq, %in, %out : f32
    %is_lower = arith.cmpi slt, %here, %out1 : i32
    %tie = arith.andi %is_equal, %is_lower : i1
    %value = arith.select %wins, %in, %out : f32
    %position = arith.select %wins, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @any_tie(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %is_nan = arith.cmpf une, %in, %in : f32
    %wins = arith.ori %is_nan, %more : i1
    %is_equal = arith.cmpf oeq, %in, %out : f32
    %is_lower = arith.cmpi slt, %here, %out1 : i32
    %tie = arith.andi %is_equal, %is_lower : i1
    %moves = arith.ori %wins, %is_equal : i1
    %value = arith.select %wins, %in, %out : f32
    %position = arith.select %moves, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @nan_keeps_the_position(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %in, %out : f32
    %is_nan = arith.cmpf une, %in, %in : f32
    %wins = arith.ori %is_nan, %more : i1
    %is_equal = arith.cmpf oeq, %in, %out : f32
    %is_lower = arith.cmpi slt, %here, %out1 : i32
    %tie = arith.andi %is_equal, %is_lower : i1
    %moves = arith.ori %tie, %more : i1
    %value = arith.select %wins, %in, %out : f32
    %position = arith.select %moves, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}

// -----
func.func @plain_sum(%x: tensor<2x8xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{not an argmax along the last axis}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----
func.func @condition_is_a_parameter(%x: tensor<2x8xf32>, %best: tensor<2xf32>, %at: tensor<2xi32>, %moves: i1) -> (tensor<2xf32>, tensor<2xi32>) {
  // expected-decline {{not an argmax along the last axis}}
  %r, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%best, %at : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%in: f32, %out: f32, %out1: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %wins = arith.cmpf ogt, %in, %out : f32
    %value = arith.select %wins, %in, %out : f32
    %position = arith.select %moves, %here, %out1 : i32
    linalg.yield %value, %position : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r, %where : tensor<2xf32>, tensor<2xi32>
}
