// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --fold-extracts-into-inputs %s | filecheck %s

#ij = affine_map<(i, j) -> (i, j)>
func.func @guarded_dynamic_broadcast(%x: tensor<?x1xf32>) -> tensor<4x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?x1xf32>
  %empty = tensor.empty(%n) : tensor<4x?xf32>
  %r = linalg.generic {indexing_maps = [#ij], iterator_types = ["parallel", "parallel"]}
      outs(%empty : tensor<4x?xf32>) {
  ^bb0(%out: f32):
    %j = linalg.index 1 : index
    %is_one = arith.cmpi eq, %n, %c1 : index
    %k = arith.select %is_one, %c0, %j : index
    %fits = arith.cmpi ult, %k, %n : index
    cf.assert %fits, "out of range"
    %s = tensor.extract %x[%k, %c0] : tensor<?x1xf32>
    linalg.yield %s : f32
  } -> tensor<4x?xf32>
  return %r : tensor<4x?xf32>
}
// CHECK-LABEL: func @guarded_dynamic_broadcast(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<?x1xf32>
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, 0)>, {{.*}} ins(%[[X]] :
//  CHECK-NEXT:   ^bb0(%[[A:[a-z0-9_]+]]: f32,
//  CHECK-NEXT:   linalg.yield %[[A]]

// -----
#i = affine_map<(i) -> (i)>
// The source may have one element while the result has many.
func.func @keeps_true_broadcast(%x: tensor<?xf32>, %m: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %empty = tensor.empty(%m) : tensor<?xf32>
  %r = linalg.generic {indexing_maps = [#i], iterator_types = ["parallel"]}
      outs(%empty : tensor<?xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %is_one = arith.cmpi eq, %n, %c1 : index
    // expected-decline {{the size is not provably the loop's extent, so this may be a true broadcast}}
    %k = arith.select %is_one, %c0, %i : index
    %fits = arith.cmpi ult, %i, %n : index
    cf.assert %fits, "out of range"
    %s = tensor.extract %x[%k] : tensor<?xf32>
    linalg.yield %s : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @keeps_true_broadcast(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<?xf32>
//       CHECK:   %[[K:.+]] = arith.select
//       CHECK:   cf.assert
//  CHECK-NEXT:   tensor.extract %[[X]][%[[K]]]

// -----
#i = affine_map<(i) -> (i)>
func.func @keeps_other_select(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %empty = tensor.empty(%n) : tensor<?xf32>
  %r = linalg.generic {indexing_maps = [#i], iterator_types = ["parallel"]}
      outs(%empty : tensor<?xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %is_two = arith.cmpi eq, %n, %c2 : index
    // expected-decline {{it doesn't pick 0 where a size is 1}}
    %k = arith.select %is_two, %c0, %i : index
    %s = tensor.extract %x[%k] : tensor<?xf32>
    linalg.yield %s : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @keeps_other_select(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<?xf32>
//       CHECK:   %[[K:.+]] = arith.select
//  CHECK-NEXT:   tensor.extract %[[X]][%[[K]]]

// -----
#i = affine_map<(i) -> (i)>
// An input's axis must have exactly the loop's extent, and a constant index must be in range.
func.func @keeps_unprovable_indices(%long: tensor<8xf32>, %unknown: tensor<?xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty() : tensor<4xf32>
  %r = linalg.generic {indexing_maps = [#i], iterator_types = ["parallel"]}
      outs(%empty : tensor<4xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    // expected-decline {{an index is neither a constant in range nor a loop that runs over the whole axis}}
    %a = tensor.extract %long[%i] : tensor<8xf32>
    // expected-decline {{an index is neither a constant in range nor a loop that runs over the whole axis}}
    %b = tensor.extract %unknown[%c0] : tensor<?xf32>
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_unprovable_indices(
//  CHECK-SAME:     %[[LONG:[a-z0-9]+]]: tensor<8xf32>, %[[UNKNOWN:[a-z0-9]+]]: tensor<?xf32>
//       CHECK:   tensor.extract %[[LONG]]
//  CHECK-NEXT:   tensor.extract %[[UNKNOWN]]

// -----
#i = affine_map<(i) -> (i)>
func.func @keeps_extract_in_op_on_buffers(%x: tensor<4xf32>, %buffer: memref<4xf32>) {
  linalg.generic {indexing_maps = [#i], iterator_types = ["parallel"]}
      outs(%buffer : memref<4xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    // expected-decline {{it doesn't read a tensor from outside directly in the body of a generic on tensors}}
    %s = tensor.extract %x[%i] : tensor<4xf32>
    linalg.yield %s : f32
  }
  return
}
// CHECK-LABEL: func @keeps_extract_in_op_on_buffers(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4xf32>
//       CHECK:   linalg.generic
//       CHECK:   tensor.extract %[[X]]

// -----
// The positions are 0, 0, 1, 1, 2, 2.
func.func @upsampling(%x: tensor<3xf32>, %init: tensor<6xf32>) -> tensor<6xf32> {
  %scale = arith.constant 2.0 : f32
  %last = arith.constant 2.0 : f32
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%init : tensor<6xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %integer = arith.index_cast %i : index to i64
    %float = arith.sitofp %integer : i64 to f32
    %scaled = arith.divf %float, %scale : f32
    %whole = math.floor %scaled : f32
    %clamped = arith.minimumf %whole, %last : f32
    %nearest = arith.fptosi %clamped : f32 to i64
    %position = arith.index_cast %nearest : i64 to index
    %element = tensor.extract %x[%position] : tensor<3xf32>
    linalg.yield %element : f32
  } -> tensor<6xf32>
  return %r : tensor<6xf32>
}
// CHECK-LABEL: func @upsampling(
//  CHECK-SAME:     %[[X:.+]]: tensor<3xf32>
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}}<(d0, d1) -> (d0)>{{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} : tensor<3x2xf32>)
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %{{.+}}: f32):
//  CHECK-NEXT:     linalg.yield %[[IN]]
//       CHECK:   tensor.collapse_shape %[[R]]

// -----
// The positions are 0, 0, 1, 2, 2, 2.
func.func @keeps_uneven_repeats(%x: tensor<3xf32>, %init: tensor<6xf32>) -> tensor<6xf32> {
  %scale = arith.constant 1.5 : f32
  %last = arith.constant 2.0 : f32
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%init : tensor<6xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %integer = arith.index_cast %i : index to i64
    %float = arith.sitofp %integer : i64 to f32
    %scaled = arith.divf %float, %scale : f32
    %whole = math.floor %scaled : f32
    %clamped = arith.minimumf %whole, %last : f32
    %nearest = arith.fptosi %clamped : f32 to i64
    %position = arith.index_cast %nearest : i64 to index
    // expected-decline {{no index is a loop's, divided by a constant}}
    %element = tensor.extract %x[%position] : tensor<3xf32>
    linalg.yield %element : f32
  } -> tensor<6xf32>
  return %r : tensor<6xf32>
}
// CHECK-LABEL: func @keeps_uneven_repeats(
//       CHECK:     math.floor
//       CHECK:     tensor.extract

// -----
// The comparison holds for only a part of the loop.
func.func @keeps_other_comparison(%x: tensor<4xi1>, %n: index, %init: tensor<4xi1>) -> tensor<4xi1> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<4xi1>) {
  ^bb0(%out: i1):
    %i = linalg.index 0 : index
    // expected-decline {{it doesn't compare a loop's index with its extent}}
    %is_early = arith.cmpi slt, %i, %n : index
    %at = tensor.extract %x[%n] : tensor<4xi1>
    %both = arith.andi %is_early, %at : i1
    linalg.yield %both : i1
  } -> tensor<4xi1>
  return %r : tensor<4xi1>
}
// CHECK-LABEL: func.func @keeps_other_comparison(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi1>, %[[N:[a-z0-9_]+]]: index, %[[INIT:[a-z0-9_]+]]: tensor<4xi1>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} outs(%[[INIT]] :
//       CHECK:     %[[CMPI:.+]] = arith.cmpi slt, %{{.+}}, %[[N]]
//       CHECK:   return %[[GENERIC]]

// -----
// Splitting the loop of a sum would not make the repeats a broadcast of its result.
func.func @keeps_repeats_in_reduction(%x: tensor<2xi32>, %y: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %two = arith.constant 2 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%y : tensor<4xi32>) outs(%init : tensor<i32>) {
  ^bb0(%b: i32, %sum: i32):
    %i = linalg.index 0 : index
    %half = arith.divui %i, %two : index
    // expected-decline {{it is not directly in the body of an elementwise generic with one result}}
    %a = tensor.extract %x[%half] : tensor<2xi32>
    %p = arith.muli %a, %b : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_repeats_in_reduction(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[Y:[a-z0-9_]+]]: tensor<4xi32>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[Y]] : {{.+}} outs(%[[INIT]] :
//       CHECK:     %[[EXTRACTED:.+]] = tensor.extract %[[X]][%{{.+}}]
//       CHECK:   return %[[GENERIC]]
