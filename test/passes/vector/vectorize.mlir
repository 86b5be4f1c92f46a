// RUN: tensorc-opt --split-input-file --vectorize --cse --mlir-print-local-scope %s | filecheck %s

// Each operand is widened with its own signedness before the product, and the two steps of K are unrolled.
func.func @contraction(%a: tensor<3x2xbf16>, %b: tensor<2x4xbf16>, %c: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<3x2xbf16>, tensor<2x4xbf16>) outs(%c : tensor<3x4xf32>) -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}
// CHECK-LABEL: func @contraction(
//  CHECK-SAME:     %[[A:.+]]: tensor<3x2xbf16>, %[[B:.+]]: tensor<2x4xbf16>, %[[C:.+]]: tensor<3x4xf32>
//       CHECK:   %[[START:.+]] = vector.transfer_read %[[C]]
//       CHECK:   %[[COLUMN:.+]] = vector.transfer_read %[[A]]{{.+}} -> (d0, 0)>} : tensor<3x2xbf16>, vector<3x4xbf16>
//       CHECK:   %[[ROW:.+]] = vector.transfer_read %[[B]]{{.+}} -> (0, d1)>} : tensor<2x4xbf16>, vector<3x4xbf16>
//       CHECK:   %[[LHS:.+]] = arith.extf %[[COLUMN]]
//       CHECK:   %[[RHS:.+]] = arith.extf %[[ROW]]
//       CHECK:   %[[FIRST:.+]] = vector.fma %[[LHS]], %[[RHS]], %[[START]] : vector<3x4xf32>
//       CHECK:   %[[SECOND:.+]] = vector.fma %{{.+}}, %{{.+}}, %[[FIRST]]
//       CHECK:   vector.transfer_write %[[SECOND]], %[[C]]

// -----
// An elementwise body rounds after the product, so it must not become an FMA.
#id = affine_map<(i) -> (i)>
func.func @no_fma_in_elementwise_body(%x: tensor<4xf32>, %scale: f32) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, #id], iterator_types = ["parallel"]} ins(%scale : f32) outs(%x : tensor<4xf32>) {
  ^bb0(%s: f32, %o: f32):
    %square = arith.mulf %s, %s : f32
    %product = arith.mulf %o, %square : f32
    %sum = arith.addf %product, %s : f32
    linalg.yield %sum : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @no_fma_in_elementwise_body(
//       CHECK:   arith.mulf {{.+}} : f32
//       CHECK:   %[[PRODUCT:.+]] = arith.mulf {{.+}} : vector<4xf32>
//       CHECK:   arith.addf %[[PRODUCT]], {{.+}} : vector<4xf32>

// -----
#k = affine_map<(k) -> (k)>
func.func @masked_lanes_stay_out(%x: tensor<?xi32>, %n: index, %start: tensor<i32>) -> tensor<i32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0 : i32
  %all = scf.for %at = %c0 to %n step %c8 iter_args(%init = %start) -> (tensor<i32>) {
    %size = affine.min affine_map<(at, n) -> (n - at, 8)>(%at, %n)
    %tile = tensor.extract_slice %x[%at] [%size] [1] : tensor<?xi32> to tensor<?xi32>
    %r = linalg.generic {indexing_maps = [#k, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
        ins(%tile : tensor<?xi32>) outs(%init : tensor<i32>) attrs = {tensorc.vector_loop = 0} {
    ^bb0(%a: i32, %o: i32):
      %nonzero = arith.cmpi ne, %a, %zero : i32
      cf.assert %nonzero, "a factor is zero"
      %product = arith.muli %o, %a : i32
      linalg.yield %product : i32
    } -> tensor<i32>
    scf.yield %r : tensor<i32>
  }
  return %all : tensor<i32>
}
// Lanes that are off neither fail the assertion nor reach the product.
// CHECK-LABEL: func @masked_lanes_stay_out(
//       CHECK:   %[[MASK:.+]] = vector.create_mask %{{.+}} : vector<8xi1>
//       CHECK:   %[[X:.+]] = vector.transfer_read {{.+}}, %[[MASK]]
//       CHECK:   %[[NONZERO:.+]] = arith.cmpi ne, %[[X]]
//       CHECK:   %[[TRUE:.+]] = arith.constant dense<true>
//       CHECK:   %[[HOLDS:.+]] = arith.select %[[MASK]], %[[NONZERO]], %[[TRUE]]
//       CHECK:   %[[ALL:.+]] = vector.multi_reduction <and>, %[[HOLDS]]
//       CHECK:   cf.assert %[[ALL]], "a factor is zero"
//       CHECK:   %[[ONES:.+]] = arith.constant dense<1> : vector<8xi32>
//       CHECK:   %[[FACTORS:.+]] = arith.select %[[MASK]], %[[X]], %[[ONES]]
//       CHECK:   vector.multi_reduction <mul>, %[[FACTORS]]

// -----
// The column is linear in the lane, though it passes through i64, so the row is read in one piece.
func.func @contiguous_extract(%table: tensor<9x20xf32>, %row: index, %shift: i64, %init: tensor<4xf32>) -> tensor<4xf32> {
  %two = arith.constant 2 : i64
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%init : tensor<4xf32>) {
  ^bb0(%o: f32):
    %i = linalg.index 0 : index
    %wide = arith.index_cast %i : index to i64
    %twice = arith.muli %wide, %two : i64
    %once = arith.subi %twice, %wide : i64
    %moved = arith.addi %once, %shift : i64
    %column = arith.index_cast %moved : i64 to index
    %element = tensor.extract %table[%row, %column] : tensor<9x20xf32>
    linalg.yield %element : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @contiguous_extract(
//  CHECK-SAME:     %[[TABLE:.+]]: tensor<9x20xf32>, %[[ROW:.+]]: index, %[[SHIFT:.+]]: i64
//       CHECK:   %[[COLUMN:.+]] = arith.index_cast %[[SHIFT]]
//       CHECK:   vector.transfer_read %[[TABLE]][%[[ROW]], %[[COLUMN]]]

// -----
// A clamped index only looks contiguous, and a divided one doesn't even that. A reversed row is read from its other end.
func.func @gathers(%x: tensor<6xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (5 - i)>, affine_map<(i) -> (i floordiv 2 + i mod 3)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x, %x : tensor<6xf32>, tensor<6xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%reversed: f32, %divided: f32, %o: f32):
    %i = linalg.index 0 : index
    %clamped = affine.min affine_map<(i) -> (i + 3, 5)>(%i)
    %element = tensor.extract %x[%clamped] : tensor<6xf32>
    %sum = math.fma %reversed, %divided, %element : f32
    linalg.yield %sum : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @gathers(
//       CHECK:   %[[ROW:.+]] = vector.transfer_read %{{.+}}[%c2]
//  CHECK-NEXT:   %[[REVERSED:.+]] = vector.shuffle %[[ROW]], %[[ROW]] [3, 2, 1, 0]
//       CHECK:   %[[DIVIDED:.+]] = vector.gather
//       CHECK:   arith.minsi
//       CHECK:   %[[CLAMPED:.+]] = vector.gather
//       CHECK:   math.fma %[[REVERSED]], %[[DIVIDED]], %[[CLAMPED]]

// -----
func.func @strided_window(%x: tensor<9xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %window = tensor.empty() : tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (2 * i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x, %window : tensor<9xf32>, tensor<2xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %unused: f32, %o: f32):
    %larger = arith.maximumf %o, %a : f32
    linalg.yield %larger : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @strided_window(
//       CHECK:   %[[EVEN:.+]] = tensor.extract_slice %{{.+}}[0] [4] [2]
//       CHECK:   vector.transfer_read %[[EVEN]]
//       CHECK:   %[[ODD:.+]] = tensor.extract_slice %{{.+}}[1] [4] [2]
//       CHECK:   vector.transfer_read %[[ODD]]

// -----
func.func @size_of_each_axis(%x: tensor<?x3xf32>, %init: tensor<2xindex>) -> tensor<2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%init : tensor<2xindex>) {
  ^bb0(%o: index):
    %axis = linalg.index 0 : index
    %size = tensor.dim %x, %axis : tensor<?x3xf32>
    linalg.yield %size : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @size_of_each_axis(
//       CHECK:   %[[ROWS:.+]] = tensor.dim
//       CHECK:   vector.broadcast %[[ROWS]] : index to vector<2xindex>

// -----
// No vector grows with a tensor: these stay for tiling, or for the scalar loops.
func.func @keeps_what_is_not_register_sized(%large: tensor<4096xf32>, %unbounded: tensor<?xf32>, %long: tensor<100xf32>, %init: tensor<f32>)
    -> (tensor<4096xf32>, tensor<?xf32>, tensor<f32>) {
  // expected-decline {{vectors of the shape [4096] would not fit in registers}}
  %a = linalg.exp ins(%large : tensor<4096xf32>) outs(%large : tensor<4096xf32>) -> tensor<4096xf32>
  // expected-decline {{a dynamic extent may be zero, or has no bound}}
  %b = linalg.exp ins(%unbounded : tensor<?xf32>) outs(%unbounded : tensor<?xf32>) -> tensor<?xf32>
  // expected-decline {{the reduction is too long to unroll}}
  %c = linalg.reduce { arith.subf } ins(%long : tensor<100xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %a, %b, %c : tensor<4096xf32>, tensor<?xf32>, tensor<f32>
}
// CHECK-LABEL: func @keeps_what_is_not_register_sized(
//  CHECK-NEXT:   linalg.elementwise <exp>
//  CHECK-NEXT:   linalg.elementwise <exp>
//  CHECK-NEXT:   linalg.reduce

// -----
// In turn: complex elements, a memref, lanes that write one element, and a reduction that picks its element.
#i = affine_map<(i) -> (i)>
func.func @keeps_what_lanes_cannot_do(%z: tensor<4xcomplex<f32>>, %m: memref<4xf32>, %x: tensor<4xf32>, %one: tensor<f32>)
    -> (tensor<4xcomplex<f32>>, tensor<f32>, tensor<4xf32>) {
  // expected-decline {{the body has values that are not real numbers}}
  %a = linalg.add ins(%z, %z : tensor<4xcomplex<f32>>, tensor<4xcomplex<f32>>) outs(%z : tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>>
  // expected-decline {{the op is on memrefs}}
  linalg.exp ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  // expected-decline {{iterations of a parallel loop write the same element}}
  %last = linalg.generic {indexing_maps = [#i, affine_map<(i) -> ()>], iterator_types = ["parallel"]} ins(%x : tensor<4xf32>) outs(%one : tensor<f32>) {
  ^bb0(%e: f32, %o: f32):
    linalg.yield %e : f32
  } -> tensor<f32>
  // expected-decline {{an init is indexed by a reduction loop}}
  %halves = linalg.generic {indexing_maps = [#i, affine_map<(i) -> (i floordiv 2)>], iterator_types = ["reduction"]} ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%e: f32, %o: f32):
    %sum = arith.addf %o, %e : f32
    linalg.yield %sum : f32
  } -> tensor<4xf32>
  return %a, %last, %halves : tensor<4xcomplex<f32>>, tensor<f32>, tensor<4xf32>
}
// CHECK-LABEL: func @keeps_what_lanes_cannot_do(
//  CHECK-NEXT:   linalg.elementwise <add>
//  CHECK-NEXT:   linalg.elementwise <exp>
//  CHECK-NEXT:   linalg.generic
//       CHECK:   linalg.generic

// -----
// The first size is bounded but may be zero, when not even a scalar may be read. The second op writes two panels.
func.func @keeps_maybe_empty_and_several_panels(%x: tensor<8xf32>, %n: index, %panels: tensor<2x4xf32>) -> (tensor<?xf32>, tensor<2x4xf32>) {
  %c8 = arith.constant 8 : index
  %size = arith.minsi %n, %c8 : index
  %part = tensor.extract_slice %x[0] [%size] [1] : tensor<8xf32> to tensor<?xf32>
  // expected-decline {{a dynamic extent may be zero}}
  %a = linalg.exp ins(%part : tensor<?xf32>) outs(%part : tensor<?xf32>) -> tensor<?xf32>
  // expected-decline {{the tile spans several panels of an init}}
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 4, i mod 4)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%panels : tensor<2x4xf32>) {
  ^bb0(%e: f32, %o: f32):
    linalg.yield %e : f32
  } -> tensor<2x4xf32>
  return %a, %b : tensor<?xf32>, tensor<2x4xf32>
}
// CHECK-LABEL: func @keeps_maybe_empty_and_several_panels(
//       CHECK:   linalg.elementwise <exp>
//  CHECK-NEXT:   linalg.generic

// -----
// Rows that follow each other along one index are one read. With a gap between them, they are gathered.
func.func @adjoining_rows(%x: tensor<9xf32>, %init: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i * 4 + j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<9xf32>) outs(%init : tensor<2x4xf32>) {
  ^bb0(%element: f32, %unused: f32):
    linalg.yield %element : f32
  } -> tensor<2x4xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i * 5 + j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<9xf32>) outs(%init : tensor<2x4xf32>) {
  ^bb0(%element: f32, %unused: f32):
    linalg.yield %element : f32
  } -> tensor<2x4xf32>
  return %a, %b : tensor<2x4xf32>, tensor<2x4xf32>
}
// CHECK-LABEL: func @adjoining_rows(
//       CHECK:   %[[ROW:.+]] = vector.transfer_read {{.+}} vector<8xf32>
//  CHECK-NEXT:   vector.shape_cast %[[ROW]] : vector<8xf32> to vector<2x4xf32>
//       CHECK:   vector.gather

// -----
// The tile starts at a multiple of 8, so one remainder is known and the other is not.
func.func @known_remainder(%tile: index, %init: tensor<4xindex>) -> tensor<4xindex> {
  %start = affine.apply affine_map<(t) -> (t * 8 + 3)>(%tile)
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%init : tensor<4xindex>) {
  ^bb0(%unused: index):
    %known = affine.apply affine_map<(k) -> (k mod 8)>(%start)
    %unknown = affine.apply affine_map<(k) -> (k mod 16)>(%start)
    %sum = arith.divui %unknown, %known : index
    linalg.yield %sum : index
  } -> tensor<4xindex>
  return %r : tensor<4xindex>
}
// CHECK-LABEL: func @known_remainder(
//   CHECK-DAG:   %[[KNOWN:.+]] = arith.constant 3 : index
//   CHECK-DAG:   %[[UNKNOWN:.+]] = affine.apply {{.+}}mod 16
//       CHECK:   arith.divui %[[UNKNOWN]], %[[KNOWN]]

// -----
// A pad that is not marked as masked is read like any tensor.
func.func @unmarked_pad(%x: tensor<3xf32>, %value: f32, %init: tensor<4xf32>) -> tensor<4xf32> {
  %padded = tensor.pad %x low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<3xf32> to tensor<4xf32>
  %r = linalg.negf ins(%padded : tensor<4xf32>) outs(%init : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @unmarked_pad(
//       CHECK:   %[[PADDED:.+]] = tensor.pad
//       CHECK:   vector.transfer_read %[[PADDED]]
