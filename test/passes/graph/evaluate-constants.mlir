// RUN: tensorc-opt --split-input-file --evaluate-constants --mlir-elide-elementsattrs-if-larger=16 %s | filecheck %s

#id = affine_map<(i, j) -> (i, j)>
func.func @whole_subgraph() -> tensor<6xi32> {
  %weights = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %ten = arith.constant 10 : i32
  %empty = tensor.empty() : tensor<3x2xi32>
  %turned = linalg.transpose ins(%weights : tensor<2x3xi32>) outs(%empty : tensor<3x2xi32>) permutation = [1, 0]
  %scaled = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%turned : tensor<3x2xi32>) outs(%empty : tensor<3x2xi32>) {
  ^bb0(%x: i32, %out: i32):
    %product = arith.muli %x, %ten : i32
    linalg.yield %product : i32
  } -> tensor<3x2xi32>
  %flat = tensor.collapse_shape %scaled [[0, 1]] : tensor<3x2xi32> into tensor<6xi32>
  return %flat : tensor<6xi32>
}
// CHECK-LABEL: func @whole_subgraph(
//  CHECK-NEXT:   %[[FLAT:.+]] = arith.constant dense<[10, 40, 20, 50, 30, 60]> : tensor<6xi32>
//  CHECK-NEXT:   return %[[FLAT]]

// -----
func.func @packs_weights() -> tensor<2x2x2xi8> {
  %weights = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %zero = arith.constant 0 : i8
  %padded = tensor.pad %weights low[0, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i8
  } : tensor<2x3xi8> to tensor<2x4xi8>
  %empty = tensor.empty() : tensor<2x2x2xi8>
  %packed = linalg.generic {
      indexing_maps = [affine_map<(n, k, t) -> (k, n * 2 + t)>, affine_map<(n, k, t) -> (n, k, t)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%padded : tensor<2x4xi8>) outs(%empty : tensor<2x2x2xi8>) {
  ^bb0(%x: i8, %out: i8):
    linalg.yield %x : i8
  } -> tensor<2x2x2xi8>
  return %packed : tensor<2x2x2xi8>
}
// CHECK-LABEL: func @packs_weights(
//  CHECK-NEXT:   %[[PACKED:.+]] = arith.constant dense<{{\[\[\[}}1, 2], [4, 5]], {{\[\[}}3, 0], [6, 0]]]>
//  CHECK-NEXT:   return %[[PACKED]]

// -----
func.func @padding_may_grow() -> (tensor<512xf32>, tensor<4000000xf32>) {
  %weights = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %zero = arith.constant 0.0 : f32
  %some = tensor.pad %weights low[0] high[510] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<2xf32> to tensor<512xf32>
  %huge = tensor.pad %weights low[0] high[3999998] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<2xf32> to tensor<4000000xf32>
  return %some, %huge : tensor<512xf32>, tensor<4000000xf32>
}
// CHECK-LABEL: func @padding_may_grow(
//       CHECK:   %[[SOME:.+]] = arith.constant {{.+}} : tensor<512xf32>
//       CHECK:   %[[HUGE:.+]] = tensor.pad
//       CHECK:   return %[[SOME]], %[[HUGE]]

// -----
// A fill costs nothing once it is fused, and a broadcast would be a hundred times its source.
func.func @keeps_fill_and_broadcast() -> (tensor<4xf32>, tensor<100x2xf32>) {
  %one = arith.constant 1.0 : f32
  %row = tensor.empty() : tensor<4xf32>
  // expected-decline {{its result is cheaper to compute than to store}}
  %fill = linalg.fill ins(%one : f32) outs(%row : tensor<4xf32>) -> tensor<4xf32>
  %bias = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %negated = arith.negf %bias : tensor<2xf32>
  %empty = tensor.empty() : tensor<100x2xf32>
  // expected-decline {{its result is cheaper to compute than to store}}
  %spread = linalg.broadcast ins(%negated : tensor<2xf32>) outs(%empty : tensor<100x2xf32>) dimensions = [0]
  return %fill, %spread : tensor<4xf32>, tensor<100x2xf32>
}
// CHECK-LABEL: func @keeps_fill_and_broadcast(
//       CHECK:   %[[FILL:.+]] = linalg.fill
//  CHECK-NEXT:   %[[NEGATED:.+]] = arith.constant dense<[-1.000000e+00, -2.000000e+00]>
//       CHECK:   %[[SPREAD:.+]] = linalg.broadcast ins(%[[NEGATED]] :
//       CHECK:   return %[[FILL]], %[[SPREAD]]

// -----
func.func @reduces_through_broadcast() -> f32 {
  %bias = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %empty = tensor.empty() : tensor<100x2xf32>
  %spread = linalg.broadcast ins(%bias : tensor<2xf32>) outs(%empty : tensor<100x2xf32>) dimensions = [0]
  %zero = arith.constant dense<0.0> : tensor<f32>
  %sum = linalg.reduce { arith.addf } ins(%spread : tensor<100x2xf32>) outs(%zero : tensor<f32>) dimensions = [0, 1]
  %scalar = tensor.extract %sum[] : tensor<f32>
  return %scalar : f32
}
// CHECK-LABEL: func @reduces_through_broadcast(
//  CHECK-NEXT:   %[[SUM:.+]] = arith.constant 3.000000e+02 : f32
//  CHECK-NEXT:   return %[[SUM]]

// -----
#id = affine_map<(i) -> (i)>
// Only the small weights are stored wide.
func.func @keeps_large_weights_narrow() -> (tensor<100xf32>, tensor<100000xf32>) {
  %seed = arith.constant dense<[1, 2]> : tensor<2xi8>
  %zero = arith.constant 0 : i8
  %small = tensor.pad %seed low[0] high[98] {
  ^bb0(%i: index):
    tensor.yield %zero : i8
  } : tensor<2xi8> to tensor<100xi8>
  %large = tensor.pad %seed low[0] high[99998] {
  ^bb0(%i: index):
    tensor.yield %zero : i8
  } : tensor<2xi8> to tensor<100000xi8>
  %small_init = tensor.empty() : tensor<100xf32>
  %small_wide = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%small : tensor<100xi8>) outs(%small_init : tensor<100xf32>) {
  ^bb0(%x: i8, %out: f32):
    %wide = arith.sitofp %x : i8 to f32
    linalg.yield %wide : f32
  } -> tensor<100xf32>
  %large_init = tensor.empty() : tensor<100000xf32>
  // expected-decline {{its result is cheaper to compute than to store}}
  %large_wide = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%large : tensor<100000xi8>) outs(%large_init : tensor<100000xf32>) {
  ^bb0(%x: i8, %out: f32):
    %wide = arith.sitofp %x : i8 to f32
    linalg.yield %wide : f32
  } -> tensor<100000xf32>
  return %small_wide, %large_wide : tensor<100xf32>, tensor<100000xf32>
}
// CHECK-LABEL: func @keeps_large_weights_narrow(
//   CHECK-DAG:   %[[NARROW:.+]] = arith.constant {{.+}} : tensor<100000xi8>
//   CHECK-DAG:   %[[SMALL:.+]] = arith.constant {{.+}} : tensor<100xf32>
//       CHECK:   %[[LARGE:.+]] = linalg.generic {{.+}} ins(%[[NARROW]] :
//       CHECK:   return %[[SMALL]], %[[LARGE]]

// -----
#id = affine_map<(i) -> (i)>
// Positions are free to compute, and their sines are not.
func.func @stores_costly_table() -> (tensor<1000xf32>, tensor<1000xf32>) {
  %empty = tensor.empty() : tensor<1000xf32>
  %positions = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%empty : tensor<1000xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %integer = arith.index_cast %i : index to i32
    %position = arith.sitofp %integer : i32 to f32
    linalg.yield %position : f32
  } -> tensor<1000xf32>
  %table = math.sin %positions : tensor<1000xf32>
  return %positions, %table : tensor<1000xf32>, tensor<1000xf32>
}
// CHECK-LABEL: func @stores_costly_table(
//       CHECK:   %[[POSITIONS:.+]] = linalg.generic
//       CHECK:   %[[TABLE:.+]] = arith.constant {{.+}} : tensor<1000xf32>
//  CHECK-NEXT:   return %[[POSITIONS]], %[[TABLE]]

// -----
#id = affine_map<(i) -> (i)>
// The first assertion holds and goes; the second must still fail when the program runs.
func.func @keeps_failing_op() -> tensor<2xi32> {
  %values = arith.constant dense<[1, 2]> : tensor<2xi32>
  %one = arith.constant 1 : i32
  %lowered = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%values : tensor<2xi32>) {
  ^bb0(%x: i32):
    %ok = arith.cmpi sge, %x, %one : i32
    cf.assert %ok, "first"
    %less = arith.subi %x, %one : i32
    linalg.yield %less : i32
  } -> tensor<2xi32>
  // expected-decline {{it fails, which must happen at run time}}
  %checked = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%lowered : tensor<2xi32>) {
  ^bb0(%x: i32):
    %ok = arith.cmpi sge, %x, %one : i32
    cf.assert %ok, "second"
    linalg.yield %x : i32
  } -> tensor<2xi32>
  %sum = arith.addi %checked, %checked : tensor<2xi32>
  return %sum : tensor<2xi32>
}
// CHECK-LABEL: func @keeps_failing_op(
//   CHECK-NOT:   "first"
//       CHECK:   %[[LOWERED:.+]] = arith.constant dense<[0, 1]>
//  CHECK-NEXT:   %[[CHECKED:.+]] = linalg.generic {{.+}} outs(%[[LOWERED]] :
//       CHECK:     cf.assert %{{.+}}, "second"
//       CHECK:   arith.addi %[[CHECKED]], %[[CHECKED]]

// -----
func.func @keeps_unknown_values(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<?xf32>) {
  %known = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  // expected-decline {{'util.optimization_barrier' must wait for run time}}
  %hidden = util.optimization_barrier %known : tensor<2xf32>
  %a = arith.negf %hidden : tensor<2xf32>
  // expected-decline {{the data of its resource is missing}}
  %missing = arith.constant dense_resource<elsewhere> : tensor<2xf32>
  %b = arith.negf %missing : tensor<2xf32>
  %c = arith.addf %x, %known : tensor<2xf32>
  // expected-decline {{a result is neither a scalar nor a tensor of a static shape}}
  %d = tensor.cast %known : tensor<2xf32> to tensor<?xf32>
  return %a, %b, %c, %d : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<?xf32>
}
// CHECK-LABEL: func @keeps_unknown_values(
//       CHECK:   %[[HIDDEN:.+]] = util.optimization_barrier
//  CHECK-NEXT:   %[[A:.+]] = arith.negf %[[HIDDEN]]
//  CHECK-NEXT:   %[[MISSING:.+]] = arith.constant dense_resource<elsewhere>
//  CHECK-NEXT:   %[[B:.+]] = arith.negf %[[MISSING]]
//  CHECK-NEXT:   %[[C:.+]] = arith.addf
//  CHECK-NEXT:   %[[D:.+]] = tensor.cast
//  CHECK-NEXT:   return %[[A]], %[[B]], %[[C]], %[[D]]

// -----
// A loop may run for any time, but what is constant inside it is evaluated.
func.func @keeps_loop() -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %values = arith.constant dense<[3, 4]> : tensor<2xi32>
  // expected-decline {{it holds control flow}}
  %sum = scf.for %i = %c0 to %c1 step %c1 iter_args(%partial = %values) -> tensor<2xi32> {
    %squares = arith.muli %values, %values : tensor<2xi32>
    %next = arith.addi %partial, %squares : tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return %sum : tensor<2xi32>
}
// CHECK-LABEL: func @keeps_loop(
//       CHECK:   scf.for {{.+}} iter_args(%[[PARTIAL:.+]] = %
//  CHECK-NEXT:     %[[SQUARES:.+]] = arith.constant dense<[9, 16]>
//  CHECK-NEXT:     arith.addi %[[PARTIAL]], %[[SQUARES]]

// -----
// The result is small, but the way to it is long.
func.func @keeps_long_work() -> (tensor<f32>, tensor<4xf32>) {
  %ones = arith.constant dense<1.0> : tensor<100000000xf32>
  %zero = arith.constant dense<0.0> : tensor<f32>
  // expected-decline {{evaluating it would take too long}}
  %sum = linalg.reduce { arith.addf } ins(%ones : tensor<100000000xf32>) outs(%zero : tensor<f32>) dimensions = [0]
  %negated = arith.negf %ones : tensor<100000000xf32>
  %head = tensor.extract_slice %negated[0] [4] [1] : tensor<100000000xf32> to tensor<4xf32>
  return %sum, %head : tensor<f32>, tensor<4xf32>
}
// CHECK-LABEL: func @keeps_long_work(
//       CHECK:   %[[SUM:.+]] = linalg.reduce
//       CHECK:   %[[HEAD:.+]] = tensor.extract_slice
//  CHECK-NEXT:   return %[[SUM]], %[[HEAD]]

// -----
// Nibbles take no more room than the bytes that they come from.
func.func @unpacked_nibbles() -> tensor<2x300xi4> {
  %bytes = arith.constant dense<"0x000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F606162636465666768696A6B6C6D6E6F707172737475767778797A7B7C7D7E7F808182838485868788898A8B8C8D8E8F909192939495969798999A9B9C9D9E9FA0A1A2A3A4A5A6A7A8A9AAABACADAEAFB0B1B2B3B4B5B6B7B8B9BABBBCBDBEBFC0C1C2C3C4C5C6C7C8C9CACBCCCDCECFD0D1D2D3D4D5D6D7D8D9DADBDCDDDEDFE0E1E2E3E4E5E6E7E8E9EAEBECEDEEEFF0F1F2F3F4F5F6F7F8F9FAFBFCFDFEFF000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B"> : tensor<300xi8>
  %shifts = arith.constant dense<[0, 4]> : tensor<2xi8>
  %empty = tensor.empty() : tensor<2x300xi4>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%bytes, %shifts : tensor<300xi8>, tensor<2xi8>) outs(%empty : tensor<2x300xi4>) {
  ^bb0(%byte: i8, %shift: i8, %unused: i4):
    %low = arith.shrui %byte, %shift : i8
    %nibble = arith.trunci %low : i8 to i4
    linalg.yield %nibble : i4
  } -> tensor<2x300xi4>
  return %r : tensor<2x300xi4>
}
// CHECK-LABEL: func @unpacked_nibbles(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x300xi4>
//  CHECK-NEXT:   return
