// RUN: tensorc-opt --split-input-file --vectorize --cse --mlir-print-local-scope %s | filecheck %s

// An index that grows evenly along the lanes stays a base and constant steps for as long as it can.

// An index that is the same along one axis is still no scalar.
func.func @along_one_axis_of_two(%init: tensor<2x2xindex>) -> tensor<2x2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%init : tensor<2x2xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %at = affine.apply affine_map<(i, j) -> (j floordiv 2 + j)>(%i, %j)
    linalg.yield %at : index
  } -> tensor<2x2xindex>
  return %r : tensor<2x2xindex>
}
// CHECK-LABEL: func @along_one_axis_of_two(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2x2xindex>
//       CHECK:   %[[CST:.+]] = arith.constant dense<{{\[}}[0, 1], [0, 1]]> : vector<2x2xindex>
//  CHECK-NEXT:   vector.transfer_write %[[CST]], %[[INIT]][%{{[^ ]+}}, %{{[^ ]+}}] {in_bounds = [true, true]}
//  CHECK-SAME:       : vector<2x2xindex>, tensor<2x2xindex>

// -----
// The steps would depend on the symbol, so the lanes are multiplied.
func.func @times_a_symbol(%init: tensor<2x2xindex>, %s: index) -> tensor<2x2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%init : tensor<2x2xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %at = affine.apply affine_map<(i, j)[s] -> (j * s)>(%i, %j)[%s]
    linalg.yield %at : index
  } -> tensor<2x2xindex>
  return %r : tensor<2x2xindex>
}
// CHECK-LABEL: func @times_a_symbol(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2x2xindex>, %[[S:[^:]+]]: index
//       CHECK:   %[[CST:.+]] = arith.constant dense<{{\[}}[0, 1], [0, 1]]> : vector<2x2xindex>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[S]] : index to vector<2x2xindex>
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[CST]], %[[BROADCAST]] : vector<2x2xindex>
//  CHECK-NEXT:   vector.transfer_write %[[MULI]], %[[INIT]][%{{[^ ]+}}, %{{[^ ]+}}] {in_bounds = [true, true]}
//  CHECK-SAME:       : vector<2x2xindex>, tensor<2x2xindex>

// -----
// A product that all lanes share is made once.
func.func @symbol_times_symbol(%init: tensor<2xindex>, %s: index, %t: index) -> tensor<2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<2xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %at = affine.apply affine_map<(i)[s, t] -> (i + s * t)>(%i)[%s, %t]
    linalg.yield %at : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @symbol_times_symbol(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2xindex>, %[[S:[^:]+]]: index, %[[T:[^:]+]]: index
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 * s1)>()[%[[S]], %[[T]]]
//       CHECK:   %[[BROADCAST:.+]] = vector.broadcast %[[APPLY]] : index to vector<2xindex>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[0, 1]> : vector<2xindex>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[CST]], %[[BROADCAST]] : vector<2xindex>
//  CHECK-NEXT:   vector.transfer_write %[[ADDI]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xindex>, tensor<2xindex>

// -----
func.func @quotient_of_one_axis(%init: tensor<2x3xindex>) -> tensor<2x3xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%init : tensor<2x3xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %at = affine.apply affine_map<(i, j) -> (j floordiv 2)>(%i, %j)
    linalg.yield %at : index
  } -> tensor<2x3xindex>
  return %r : tensor<2x3xindex>
}
// CHECK-LABEL: func @quotient_of_one_axis(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2x3xindex>
//       CHECK:   %[[CST:.+]] = arith.constant dense<{{\[}}[0, 1, 2], [0, 1, 2]]> : vector<2x3xindex>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<2> : vector<2x3xindex>
//  CHECK-NEXT:   %[[FLOORDIVSI:.+]] = arith.floordivsi %[[CST]], %[[CST_2]] : vector<2x3xindex>
//  CHECK-NEXT:   vector.transfer_write %[[FLOORDIVSI]], %[[INIT]][%{{[^ ]+}}, %{{[^ ]+}}] {in_bounds = [true, true]}
//  CHECK-SAME:       : vector<2x3xindex>, tensor<2x3xindex>

// -----
// The divisor is the same in every lane, but not known.
func.func @remainder_of_a_symbol(%init: tensor<2xindex>, %bits: i2) -> tensor<2xindex> {
  %n = arith.index_castui %bits : i2 to index
  %one = arith.constant 1 : index
  %s = arith.addi %n, %one : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<2xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %at = affine.apply affine_map<(i)[s] -> (i mod s)>(%i)[%s]
    linalg.yield %at : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @remainder_of_a_symbol(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2xindex>, %[[BITS:[^:]+]]: i2
//  CHECK-NEXT:   %[[INDEX_CASTUI:.+]] = arith.index_castui %[[BITS]] : i2 to index
//       CHECK:   %[[ADDI:.+]] = arith.addi %[[INDEX_CASTUI]], %{{[^ ]+}} : index
//       CHECK:   %[[CST:.+]] = arith.constant dense<[0, 1]> : vector<2xindex>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[ADDI]] : index to vector<2xindex>
//  CHECK-NEXT:   %[[FLOORDIVSI:.+]] = arith.floordivsi %[[CST]], %[[BROADCAST]] : vector<2xindex>
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[FLOORDIVSI]], %[[BROADCAST]] : vector<2xindex>
//  CHECK-NEXT:   %[[SUBI:.+]] = arith.subi %[[CST]], %[[MULI]] : vector<2xindex>
//  CHECK-NEXT:   vector.transfer_write %[[SUBI]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xindex>, tensor<2xindex>

// -----
func.func @shared_remainder_of_a_symbol(%init: tensor<2xindex>, %bits: i2, %t: index) -> tensor<2xindex> {
  %n = arith.index_castui %bits : i2 to index
  %one = arith.constant 1 : index
  %s = arith.addi %n, %one : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<2xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %at = affine.apply affine_map<(i)[s, t] -> (i + t mod s)>(%i)[%s, %t]
    linalg.yield %at : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @shared_remainder_of_a_symbol(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2xindex>, %[[BITS:[^:]+]]: i2, %[[T:[^:]+]]: index
//  CHECK-NEXT:   %[[INDEX_CASTUI:.+]] = arith.index_castui %[[BITS]] : i2 to index
//       CHECK:   %[[ADDI:.+]] = arith.addi %[[INDEX_CASTUI]], %{{[^ ]+}} : index
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 mod s1)>()[%[[T]], %[[ADDI]]]
//       CHECK:   %[[BROADCAST:.+]] = vector.broadcast %[[APPLY]] : index to vector<2xindex>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[0, 1]> : vector<2xindex>
//  CHECK-NEXT:   %[[ADDI_2:.+]] = arith.addi %[[CST]], %[[BROADCAST]] : vector<2xindex>
//  CHECK-NEXT:   vector.transfer_write %[[ADDI_2]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xindex>, tensor<2xindex>

// -----
func.func @shared_ceiling(%init: tensor<2xindex>, %s: index) -> tensor<2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<2xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %at = affine.apply affine_map<(i)[s] -> (i + s ceildiv 3)>(%i)[%s]
    linalg.yield %at : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @shared_ceiling(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2xindex>, %[[S:[^:]+]]: index
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 ceildiv 3)>()[%[[S]]]
//       CHECK:   %[[BROADCAST:.+]] = vector.broadcast %[[APPLY]] : index to vector<2xindex>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[0, 1]> : vector<2xindex>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[CST]], %[[BROADCAST]] : vector<2xindex>
//  CHECK-NEXT:   vector.transfer_write %[[ADDI]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xindex>, tensor<2xindex>

// -----
// The symbol is a multiple of 4, so its remainder is known, unlike its quotient.
func.func @known_remainder(%init: tensor<2xindex>, %t: index) -> tensor<2xindex> {
  %few = affine.min affine_map<(t) -> (t, 9)>(%t)
  %some = affine.max affine_map<(t) -> (t, 0)>(%few)
  %four = arith.constant 4 : index
  %s = arith.muli %some, %four : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<2xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %at = affine.apply affine_map<(i)[s] -> (i + (s + 3) mod 4 + (s + 1) floordiv 4)>(%i)[%s]
    linalg.yield %at : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @known_remainder(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2xindex>, %[[T:[^:]+]]: index
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<(d0) -> (d0, 9)>(%[[T]])
//  CHECK-NEXT:   %[[MAX:.+]] = affine.max affine_map<(d0) -> (d0, 0)>(%[[MIN]])
//       CHECK:   %[[MULI:.+]] = arith.muli %[[MAX]], %{{[^ ]+}} : index
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> ((s0 + 1) floordiv 4 + 3)>()[%[[MULI]]]
//       CHECK:   %[[BROADCAST:.+]] = vector.broadcast %[[APPLY]] : index to vector<2xindex>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[0, 1]> : vector<2xindex>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[CST]], %[[BROADCAST]] : vector<2xindex>
//  CHECK-NEXT:   vector.transfer_write %[[ADDI]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xindex>, tensor<2xindex>

// -----
func.func @two_possible_remainders(%init: tensor<2xindex>, %t: index) -> tensor<2xindex> {
  %few = affine.min affine_map<(t) -> (t, 9)>(%t)
  %some = affine.max affine_map<(t) -> (t, 0)>(%few)
  %two = arith.constant 2 : index
  %s = arith.muli %some, %two : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<2xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %at = affine.apply affine_map<(i)[s] -> (i + s mod 4)>(%i)[%s]
    linalg.yield %at : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @two_possible_remainders(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2xindex>, %[[T:[^:]+]]: index
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<(d0) -> (d0, 9)>(%[[T]])
//  CHECK-NEXT:   %[[MAX:.+]] = affine.max affine_map<(d0) -> (d0, 0)>(%[[MIN]])
//       CHECK:   %[[MULI:.+]] = arith.muli %[[MAX]], %{{[^ ]+}} : index
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 4)>()[%[[MULI]]]
//       CHECK:   %[[BROADCAST:.+]] = vector.broadcast %[[APPLY]] : index to vector<2xindex>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[0, 1]> : vector<2xindex>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[CST]], %[[BROADCAST]] : vector<2xindex>
//  CHECK-NEXT:   vector.transfer_write %[[ADDI]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xindex>, tensor<2xindex>

// -----
// All lanes are below 4, which makes their floors equal, but not their ceilings.
func.func @ceiling_below_the_divisor(%init: tensor<3xindex>) -> tensor<3xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<3xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %at = affine.apply affine_map<(i) -> (i ceildiv 4)>(%i)
    linalg.yield %at : index
  } -> tensor<3xindex>
  return %r : tensor<3xindex>
}
// CHECK-LABEL: func @ceiling_below_the_divisor(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<3xindex>
//       CHECK:   %[[CST:.+]] = arith.constant dense<[0, 1, 2]> : vector<3xindex>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<4> : vector<3xindex>
//  CHECK-NEXT:   %[[CEILDIVSI:.+]] = arith.ceildivsi %[[CST]], %[[CST_2]] : vector<3xindex>
//  CHECK-NEXT:   vector.transfer_write %[[CEILDIVSI]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<3xindex>, tensor<3xindex>

// -----
func.func @remainder_from_an_unknown_base(%init: tensor<2xindex>, %s: index) -> tensor<2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<2xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %at = affine.apply affine_map<(i)[s] -> ((i + s) mod 4)>(%i)[%s]
    linalg.yield %at : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @remainder_from_an_unknown_base(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2xindex>, %[[S:[^:]+]]: index
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[S]] : index to vector<2xindex>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[0, 1]> : vector<2xindex>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[CST]], %[[BROADCAST]] : vector<2xindex>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<4> : vector<2xindex>
//  CHECK-NEXT:   %[[FLOORDIVSI:.+]] = arith.floordivsi %[[ADDI]], %[[CST_2]] : vector<2xindex>
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[FLOORDIVSI]], %[[CST_2]] : vector<2xindex>
//  CHECK-NEXT:   %[[SUBI:.+]] = arith.subi %[[ADDI]], %[[MULI]] : vector<2xindex>
//       CHECK:   vector.transfer_write %[[SUBI]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xindex>, tensor<2xindex>

// -----
// All lanes are below 4, but the first is below 0 too.
func.func @remainder_from_a_negative_base(%init: tensor<2xindex>) -> tensor<2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<2xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %at = affine.apply affine_map<(i) -> ((i - 1) mod 4)>(%i)
    linalg.yield %at : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @remainder_from_a_negative_base(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2xindex>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<-1> : vector<2xindex>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<[0, 1]> : vector<2xindex>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[CST_2]], %[[CST]] : vector<2xindex>
//  CHECK-NEXT:   %[[CST_3:.+]] = arith.constant dense<4> : vector<2xindex>
//  CHECK-NEXT:   %[[FLOORDIVSI:.+]] = arith.floordivsi %[[ADDI]], %[[CST_3]] : vector<2xindex>
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[FLOORDIVSI]], %[[CST_3]] : vector<2xindex>
//  CHECK-NEXT:   %[[SUBI:.+]] = arith.subi %[[ADDI]], %[[MULI]] : vector<2xindex>
//       CHECK:   vector.transfer_write %[[SUBI]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xindex>, tensor<2xindex>

// -----
func.func @quotient_of_falling_lanes(%init: tensor<3xindex>) -> tensor<3xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<3xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %at = affine.apply affine_map<(i) -> ((1 - i) floordiv 4)>(%i)
    linalg.yield %at : index
  } -> tensor<3xindex>
  return %r : tensor<3xindex>
}
// CHECK-LABEL: func @quotient_of_falling_lanes(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<3xindex>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<1> : vector<3xindex>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<[0, -1, -2]> : vector<3xindex>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[CST_2]], %[[CST]] : vector<3xindex>
//  CHECK-NEXT:   %[[CST_3:.+]] = arith.constant dense<4> : vector<3xindex>
//  CHECK-NEXT:   %[[FLOORDIVSI:.+]] = arith.floordivsi %[[ADDI]], %[[CST_3]] : vector<3xindex>
//       CHECK:   vector.transfer_write %[[FLOORDIVSI]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<3xindex>, tensor<3xindex>

// -----
// The divisor grows along one axis of the two.
func.func @divisor_by_lane(%init: tensor<2x2xindex>, %s: index) -> tensor<2x2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%init : tensor<2x2xindex>) {
  ^bb0(%out: index):
    %j = linalg.index 1 : index
    %d = affine.apply affine_map<(j) -> (j + 1)>(%j)
    %at = affine.apply affine_map<(a)[d] -> (a floordiv d)>(%s)[%d]
    linalg.yield %at : index
  } -> tensor<2x2xindex>
  return %r : tensor<2x2xindex>
}
// CHECK-LABEL: func @divisor_by_lane(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2x2xindex>, %[[S:[^:]+]]: index
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[S]] : index to vector<2x2xindex>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<1> : vector<2x2xindex>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<{{\[}}[0, 1], [0, 1]]> : vector<2x2xindex>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[CST_2]], %[[CST]] : vector<2x2xindex>
//  CHECK-NEXT:   %[[FLOORDIVSI:.+]] = arith.floordivsi %[[BROADCAST]], %[[ADDI]] : vector<2x2xindex>
//       CHECK:   vector.transfer_write %[[FLOORDIVSI]], %[[INIT]][%{{[^ ]+}}, %{{[^ ]+}}] {in_bounds = [true, true]}
//  CHECK-SAME:       : vector<2x2xindex>, tensor<2x2xindex>

// -----
func.func @loaded_divisor(%x: tensor<2xi2>, %init: tensor<2xindex>) -> tensor<2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi2>) outs(%init : tensor<2xindex>) {
  ^bb0(%bits: i2, %out: index):
    %i = linalg.index 0 : index
    %n = arith.index_castui %bits : i2 to index
    %one = arith.constant 1 : index
    %s = arith.addi %n, %one : index
    %at = affine.apply affine_map<(i)[s] -> (i floordiv s)>(%i)[%s]
    linalg.yield %at : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @loaded_divisor(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xi2>, %[[INIT:[^:]+]]: tensor<2xindex>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[X]][%{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true]} : tensor<2xi2>, vector<2xi2>
//  CHECK-NEXT:   %[[INDEX_CASTUI:.+]] = arith.index_castui %[[READ]] : vector<2xi2> to vector<2xindex>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<1> : vector<2xindex>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[INDEX_CASTUI]], %[[CST]] : vector<2xindex>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<[0, 1]> : vector<2xindex>
//  CHECK-NEXT:   %[[FLOORDIVSI:.+]] = arith.floordivsi %[[CST_2]], %[[ADDI]] : vector<2xindex>
//  CHECK-NEXT:   vector.transfer_write %[[FLOORDIVSI]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xindex>, tensor<2xindex>

// -----
func.func @product_of_two_indices(%init: tensor<2x3xindex>) -> tensor<2x3xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%init : tensor<2x3xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %at = arith.muli %i, %j : index
    linalg.yield %at : index
  } -> tensor<2x3xindex>
  return %r : tensor<2x3xindex>
}
// CHECK-LABEL: func @product_of_two_indices(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2x3xindex>
//       CHECK:   %[[CST:.+]] = arith.constant dense<{{\[}}[0, 0, 0], [1, 1, 1]]> : vector<2x3xindex>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<{{\[}}[0, 1, 2], [0, 1, 2]]> : vector<2x3xindex>
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[CST]], %[[CST_2]] : vector<2x3xindex>
//  CHECK-NEXT:   vector.transfer_write %[[MULI]], %[[INIT]][%{{[^ ]+}}, %{{[^ ]+}}] {in_bounds = [true, true]}
//  CHECK-SAME:       : vector<2x3xindex>, tensor<2x3xindex>

// -----
// The constant comes first, and the steps are 0 and 3.
func.func @constant_times_one_axis(%init: tensor<2x2xindex>) -> tensor<2x2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%init : tensor<2x2xindex>) {
  ^bb0(%out: index):
    %j = linalg.index 1 : index
    %three = arith.constant 3 : index
    %at = arith.muli %three, %j : index
    linalg.yield %at : index
  } -> tensor<2x2xindex>
  return %r : tensor<2x2xindex>
}
// CHECK-LABEL: func @constant_times_one_axis(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2x2xindex>
//       CHECK:   %[[CST:.+]] = arith.constant dense<{{\[}}[0, 3], [0, 3]]> : vector<2x2xindex>
//  CHECK-NEXT:   vector.transfer_write %[[CST]], %[[INIT]][%{{[^ ]+}}, %{{[^ ]+}}] {in_bounds = [true, true]}
//  CHECK-SAME:       : vector<2x2xindex>, tensor<2x2xindex>

// -----
func.func @largest_step(%init: tensor<2xindex>) -> tensor<2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<2xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %step = arith.constant 2147483647 : index
    %at = arith.muli %i, %step : index
    linalg.yield %at : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @largest_step(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2xindex>
//       CHECK:   %[[CST:.+]] = arith.constant dense<[0, 2147483647]> : vector<2xindex>
//  CHECK-NEXT:   vector.transfer_write %[[CST]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xindex>, tensor<2xindex>

// -----
func.func @step_past_32_bits(%init: tensor<2xindex>) -> tensor<2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<2xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %step = arith.constant 2147483648 : index
    %at = arith.muli %i, %step : index
    linalg.yield %at : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @step_past_32_bits(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2xindex>
//       CHECK:   %[[CST:.+]] = arith.constant dense<[0, 1]> : vector<2xindex>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<2147483648> : vector<2xindex>
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[CST]], %[[CST_2]] : vector<2xindex>
//  CHECK-NEXT:   vector.transfer_write %[[MULI]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xindex>, tensor<2xindex>

// -----
// A loaded term has no steps.
func.func @index_plus_loaded(%x: tensor<2xindex>, %init: tensor<2xindex>) -> tensor<2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xindex>) outs(%init : tensor<2xindex>) {
  ^bb0(%offset: index, %out: index):
    %i = linalg.index 0 : index
    %at = arith.addi %i, %offset : index
    linalg.yield %at : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @index_plus_loaded(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xindex>, %[[INIT:[^:]+]]: tensor<2xindex>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[X]][%{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true]}
//  CHECK-SAME:       : tensor<2xindex>, vector<2xindex>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[0, 1]> : vector<2xindex>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[CST]], %[[READ]] : vector<2xindex>
//  CHECK-NEXT:   vector.transfer_write %[[ADDI]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xindex>, tensor<2xindex>

// -----
// Arithmetic that no lane enters stays as it is written.
func.func @sum_of_shared_indices(%init: tensor<2xindex>, %s: index) -> tensor<2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<2xindex>) {
  ^bb0(%out: index):
    %shared = affine.apply affine_map<(s) -> (s + 1)>(%s)
    %sum = arith.addi %shared, %s : index
    %twice = arith.addi %s, %s : index
    %at = arith.addi %sum, %twice : index
    linalg.yield %at : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @sum_of_shared_indices(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2xindex>, %[[S:[^:]+]]: index
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[S]]]
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[APPLY]], %[[S]] : index
//  CHECK-NEXT:   %[[ADDI_2:.+]] = arith.addi %[[S]], %[[S]] : index
//  CHECK-NEXT:   %[[ADDI_3:.+]] = arith.addi %[[ADDI]], %[[ADDI_2]] : index
//       CHECK:   %[[BROADCAST:.+]] = vector.broadcast %[[ADDI_3]] : index to vector<2xindex>
//  CHECK-NEXT:   vector.transfer_write %[[BROADCAST]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xindex>, tensor<2xindex>

// -----
// The narrow type wraps around, so what comes back from it is loaded by a gather.
func.func @index_through_8_bits(%init: tensor<3xf32>, %x: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<3xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %far = affine.apply affine_map<(i) -> (i + 255)>(%i)
    %narrow = arith.index_cast %far : index to i8
    %back = arith.index_cast %narrow : i8 to index
    %at = affine.apply affine_map<(i) -> (i + 1)>(%back)
    %v = tensor.extract %x[%at] : tensor<3xf32>
    linalg.yield %v : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @index_through_8_bits(
//  CHECK-SAME:     %{{[^:]+}}: tensor<3xf32>, %[[X:[^:]+]]: tensor<3xf32>
//       CHECK:   %[[INDEX_CAST:.+]] = arith.index_cast %{{[^ ]+}} : vector<3xindex> to vector<3xi8>
//  CHECK-NEXT:   arith.index_cast %[[INDEX_CAST]] : vector<3xi8> to vector<3xindex>
//       CHECK:   vector.gather %[[X]][%{{[^ ]+}}] [%{{[^ ]+}}], %{{[^ ]+}}, %{{[^ ]+}}
//  CHECK-SAME:       : tensor<3xf32>, vector<3xindex>, vector<3xi1>, vector<3xf32> into vector<3xf32>

// -----
// The lanes are never 64 bits wide.
func.func @index_as_32_bits(%init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<2xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %at = arith.index_cast %i : index to i32
    linalg.yield %at : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @index_as_32_bits(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2xi32>
//       CHECK:   %[[CST:.+]] = arith.constant dense<[0, 1]> : vector<2xi32>
//  CHECK-NEXT:   vector.transfer_write %[[CST]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>

// -----
// The base and the reach of two steps add up to 2^31 - 1.
func.func @last_position_within_32_bits(%init: tensor<2xf64>) -> tensor<2xf64> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<2xf64>) {
  ^bb0(%out: f64):
    %i = linalg.index 0 : index
    %at = affine.apply affine_map<(i) -> (i + 2147483645)>(%i)
    %wide = arith.index_cast %at : index to i64
    %position = arith.sitofp %wide : i64 to f64
    linalg.yield %position : f64
  } -> tensor<2xf64>
  return %r : tensor<2xf64>
}
// CHECK-LABEL: func @last_position_within_32_bits(
//       CHECK:   arith.sitofp %{{[^ ]+}} : vector<2xi32> to vector<2xf64>

// -----
func.func @reach_of_2_to_the_31(%init: tensor<2xf64>) -> tensor<2xf64> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<2xf64>) {
  ^bb0(%out: f64):
    %i = linalg.index 0 : index
    %at = affine.apply affine_map<(i) -> (i + 2147483646)>(%i)
    %wide = arith.index_cast %at : index to i64
    %position = arith.sitofp %wide : i64 to f64
    linalg.yield %position : f64
  } -> tensor<2xf64>
  return %r : tensor<2xf64>
}
// CHECK-LABEL: func @reach_of_2_to_the_31(
//       CHECK:   arith.sitofp %{{[^ ]+}} : vector<2xi64> to vector<2xf64>

// -----
// The base may be as little as 0, but also 2^32 - 1.
func.func @base_that_may_be_large(%init: tensor<2xf64>, %any: index) -> tensor<2xf64> {
  %some = affine.max affine_map<(n) -> (n, 0)>(%any)
  %s = affine.min affine_map<(n) -> (n, 4294967295)>(%some)
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<2xf64>) {
  ^bb0(%out: f64):
    %i = linalg.index 0 : index
    %at = arith.addi %i, %s : index
    %wide = arith.index_cast %at : index to i64
    %position = arith.sitofp %wide : i64 to f64
    linalg.yield %position : f64
  } -> tensor<2xf64>
  return %r : tensor<2xf64>
}
// CHECK-LABEL: func @base_that_may_be_large(
//       CHECK:   arith.sitofp %{{[^ ]+}} : vector<2xi64> to vector<2xf64>

// -----
func.func @size_of_the_axis_in_each_lane(%init: tensor<2xindex>, %x: tensor<?x3xf32>) -> tensor<2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<2xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %size = tensor.dim %x, %i : tensor<?x3xf32>
    linalg.yield %size : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @size_of_the_axis_in_each_lane(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<2xindex>, %[[X:[^:]+]]: tensor<?x3xf32>
//       CHECK:   %[[CST:.+]] = arith.constant dense<0> : vector<2xindex>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<[0, 1]> : vector<2xindex>
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi eq, %[[CST_2]], %[[CST]] : vector<2xindex>
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %{{[^ ]+}} : tensor<?x3xf32>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[DIM]] : index to vector<2xindex>
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[CMPI]], %[[BROADCAST]], %[[CST]] : vector<2xi1>, vector<2xindex>
//  CHECK-NEXT:   %[[CST_3:.+]] = arith.constant dense<1> : vector<2xindex>
//  CHECK-NEXT:   %[[CMPI_2:.+]] = arith.cmpi eq, %[[CST_2]], %[[CST_3]] : vector<2xindex>
//  CHECK-NEXT:   %[[CST_4:.+]] = arith.constant dense<3> : vector<2xindex>
//  CHECK-NEXT:   %[[SELECT_2:.+]] = arith.select %[[CMPI_2]], %[[CST_4]], %[[SELECT]] : vector<2xi1>, vector<2xindex>
//  CHECK-NEXT:   vector.transfer_write %[[SELECT_2]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xindex>, tensor<2xindex>
