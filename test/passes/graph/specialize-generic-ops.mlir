// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --linalg-specialize-generic-ops %s | filecheck %s
// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --specialize-generic-ops=every-product %s | filecheck %s --check-prefix=EVERY

// Neither the order of the loops nor that of commutative operands matters.
func.func @matmul(%lhs: tensor<4x4xi8>, %rhs: tensor<4x4xi8>, %init: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(k, n, m) -> (m, k)>, affine_map<(k, n, m) -> (k, n)>, affine_map<(k, n, m) -> (m, n)>],
    iterator_types = ["reduction", "parallel", "parallel"]
  } ins(%lhs, %rhs : tensor<4x4xi8>, tensor<4x4xi8>) outs(%init : tensor<4x4xi32>) {
  ^bb0(%a: i8, %b: i8, %acc: i32):
    %x = arith.extsi %a : i8 to i32
    %y = arith.extsi %b : i8 to i32
    %p = arith.muli %y, %x : i32
    %s = arith.addi %p, %acc : i32
    linalg.yield %s : i32
  } -> tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}
// CHECK-LABEL: func @matmul(
//  CHECK-NEXT:   linalg.matmul ins(

// -----
func.func @unsigned(%lhs: tensor<4x4xi8>, %rhs: tensor<4x4xi8>, %init: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } ins(%lhs, %rhs : tensor<4x4xi8>, tensor<4x4xi8>) outs(%init : tensor<4x4xi32>) {
  ^bb0(%a: i8, %b: i8, %acc: i32):
    %x = arith.extui %a : i8 to i32
    %y = arith.extui %b : i8 to i32
    %p = arith.muli %y, %x : i32
    %s = arith.addi %p, %acc : i32
    linalg.yield %s : i32
  } -> tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}
// CHECK-LABEL: func @unsigned(
//  CHECK-NEXT:   linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>,
//  CHECK-SAME:   {cast = #linalg.type_fn<cast_unsigned>} ins(

// -----
// No cast attribute extends one input with zeros and the other with its sign.
func.func @mixed_signedness(%lhs: tensor<4x4xi8>, %rhs: tensor<4x4xi8>, %init: tensor<4x4xi32>) -> tensor<4x4xi32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } ins(%lhs, %rhs : tensor<4x4xi8>, tensor<4x4xi8>) outs(%init : tensor<4x4xi32>) {
  ^bb0(%a: i8, %b: i8, %acc: i32):
    %x = arith.extui %a : i8 to i32
    %y = arith.extsi %b : i8 to i32
    %p = arith.muli %y, %x : i32
    %s = arith.addi %p, %acc : i32
    linalg.yield %s : i32
  } -> tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}
// CHECK-LABEL: func @mixed_signedness(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
// This product wraps at 8 bits, and a named op's would not.
func.func @late_cast(%lhs: tensor<4x4xi8>, %rhs: tensor<4x4xi8>, %init: tensor<4x4xi32>) -> tensor<4x4xi32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } ins(%lhs, %rhs : tensor<4x4xi8>, tensor<4x4xi8>) outs(%init : tensor<4x4xi32>) {
  ^bb0(%a: i8, %b: i8, %acc: i32):
    %p = arith.muli %a, %b : i8
    %x = arith.extsi %p : i8 to i32
    %s = arith.addi %acc, %x : i32
    linalg.yield %s : i32
  } -> tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}
// CHECK-LABEL: func @late_cast(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
// A named op would lose the assertion.
func.func @assertion(%lhs: tensor<4x4xf32>, %rhs: tensor<4x4xf32>, %init: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } ins(%lhs, %rhs : tensor<4x4xf32>, tensor<4x4xf32>) outs(%init : tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: f32, %acc: f32):
    %ok = arith.cmpf ord, %a, %b : f32
    cf.assert %ok, "NaN"
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %acc, %p : f32
    linalg.yield %s : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @assertion(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
// The iterators are not those of a product.
func.func @parallel_sum(%lhs: tensor<4x4xf32>, %rhs: tensor<4x4xf32>, %init: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "parallel"]
  } ins(%lhs, %rhs : tensor<4x4xf32>, tensor<4x4xf32>) outs(%init : tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: f32, %acc: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %acc, %p : f32
    linalg.yield %s : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @parallel_sum(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
// A named product's maps may not repeat a loop.
func.func @diagonal(%lhs: tensor<4x4xf32>, %rhs: tensor<4x4xf32>, %init: tensor<4x4x4xf32>) -> tensor<4x4x4xf32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } ins(%lhs, %rhs : tensor<4x4xf32>, tensor<4x4xf32>) outs(%init : tensor<4x4x4xf32>) {
  ^bb0(%a: f32, %b: f32, %acc: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %acc, %p : f32
    linalg.yield %s : f32
  } -> tensor<4x4x4xf32>
  return %r : tensor<4x4x4xf32>
}
// CHECK-LABEL: func @diagonal(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
func.func @matvec(%lhs: tensor<4x4xf32>, %rhs: tensor<4xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%lhs, %rhs : tensor<4x4xf32>, tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %acc: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %acc, %p : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @matvec(
//  CHECK-NEXT:   linalg.contract
// EVERY-LABEL: func @matvec(
//  EVERY-NEXT:   linalg.matvec

// -----
func.func @convolution(%lhs: tensor<1x9x2xi8>, %rhs: tensor<2x2xi8>, %init: tensor<1x3x2xi32>) -> tensor<1x3x2xi32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(n, w, c, x) -> (n, w * 2 + x * 3, c)>, affine_map<(n, w, c, x) -> (x, c)>, affine_map<(n, w, c, x) -> (n, w, c)>],
    iterator_types = ["parallel", "parallel", "parallel", "reduction"]
  } ins(%lhs, %rhs : tensor<1x9x2xi8>, tensor<2x2xi8>) outs(%init : tensor<1x3x2xi32>) {
  ^bb0(%a: i8, %b: i8, %acc: i32):
    %x = arith.extsi %a : i8 to i32
    %y = arith.extsi %b : i8 to i32
    %p = arith.muli %y, %x : i32
    %s = arith.addi %p, %acc : i32
    linalg.yield %s : i32
  } -> tensor<1x3x2xi32>
  return %r : tensor<1x3x2xi32>
}
// CHECK-LABEL: func @convolution(
//  CHECK-NEXT:   linalg.depthwise_conv_1d_nwc_wc {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}

// -----
// The named convolutions extend with the sign.
func.func @unsigned_convolution(%lhs: tensor<9xi8>, %rhs: tensor<3xi8>, %init: tensor<3xi32>) -> tensor<3xi32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(w, x) -> (w + x)>, affine_map<(w, x) -> (x)>, affine_map<(w, x) -> (w)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%lhs, %rhs : tensor<9xi8>, tensor<3xi8>) outs(%init : tensor<3xi32>) {
  ^bb0(%a: i8, %b: i8, %acc: i32):
    %x = arith.extui %a : i8 to i32
    %y = arith.extui %b : i8 to i32
    %p = arith.muli %y, %x : i32
    %s = arith.addi %p, %acc : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// CHECK-LABEL: func @unsigned_convolution(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
// No attribute shifts a window.
func.func @shifted_window(%lhs: tensor<9xi8>, %rhs: tensor<3xi8>, %init: tensor<3xi32>) -> tensor<3xi32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(w, x) -> (w + x + 1)>, affine_map<(w, x) -> (x)>, affine_map<(w, x) -> (w)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%lhs, %rhs : tensor<9xi8>, tensor<3xi8>) outs(%init : tensor<3xi32>) {
  ^bb0(%a: i8, %b: i8, %acc: i32):
    %x = arith.extsi %a : i8 to i32
    %y = arith.extsi %b : i8 to i32
    %p = arith.muli %y, %x : i32
    %s = arith.addi %p, %acc : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// CHECK-LABEL: func @shifted_window(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
// A dilation must be positive.
func.func @no_dilation(%lhs: tensor<1x9x2xi8>, %rhs: tensor<2x2xi8>, %init: tensor<1x3x2xi32>) -> tensor<1x3x2xi32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(n, w, c, x) -> (n, w * 2, c)>, affine_map<(n, w, c, x) -> (x, c)>, affine_map<(n, w, c, x) -> (n, w, c)>],
    iterator_types = ["parallel", "parallel", "parallel", "reduction"]
  } ins(%lhs, %rhs : tensor<1x9x2xi8>, tensor<2x2xi8>) outs(%init : tensor<1x3x2xi32>) {
  ^bb0(%a: i8, %b: i8, %acc: i32):
    %x = arith.extsi %a : i8 to i32
    %y = arith.extsi %b : i8 to i32
    %p = arith.muli %y, %x : i32
    %s = arith.addi %p, %acc : i32
    linalg.yield %s : i32
  } -> tensor<1x3x2xi32>
  return %r : tensor<1x3x2xi32>
}
// CHECK-LABEL: func @no_dilation(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
func.func @pool(%lhs: tensor<1x4x2xi8>, %rhs: tensor<2xf32>, %init: tensor<1x3x2xi32>) -> tensor<1x3x2xi32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(n, w, c, x) -> (n, w + x, c)>, affine_map<(n, w, c, x) -> (x)>, affine_map<(n, w, c, x) -> (n, w, c)>],
    iterator_types = ["parallel", "parallel", "parallel", "reduction"]
  } ins(%lhs, %rhs : tensor<1x4x2xi8>, tensor<2xf32>) outs(%init : tensor<1x3x2xi32>) {
  ^bb0(%a: i8, %w: f32, %acc: i32):
    %x = arith.extui %a : i8 to i32
    %m = arith.maxui %x, %acc : i32
    linalg.yield %m : i32
  } -> tensor<1x3x2xi32>
  return %r : tensor<1x3x2xi32>
}
// CHECK-LABEL: func @pool(
//  CHECK-NEXT:   linalg.pooling_nwc_max_unsigned

// -----
func.func @fill(%source: f32, %init: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } ins(%source : f32) outs(%init : tensor<4xf32>) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @fill(
//  CHECK-NEXT:   linalg.fill

// -----
func.func @copy(%source: tensor<2x3xf32>, %init: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j, i)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%source : tensor<2x3xf32>) outs(%init : tensor<2x3xf32>) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @copy(
//  CHECK-NEXT:   linalg.copy ins(

// -----
func.func @casting_copy(%source: tensor<4xi8>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } ins(%source : tensor<4xi8>) outs(%init : tensor<4xf32>) {
  ^bb0(%x: i8, %o: f32):
    %y = arith.uitofp %x : i8 to f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @casting_copy(
//  CHECK-NEXT:   linalg.copy {cast = #linalg.type_fn<cast_unsigned>}

// -----
func.func @transpose(%source: tensor<2x3x4xf32>, %init: tensor<4x2x3xf32>) -> tensor<4x2x3xf32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (k, i, j)>],
    iterator_types = ["parallel", "parallel", "parallel"]
  } ins(%source : tensor<2x3x4xf32>) outs(%init : tensor<4x2x3xf32>) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> tensor<4x2x3xf32>
  return %r : tensor<4x2x3xf32>
}
// CHECK-LABEL: func @transpose(
//  CHECK-NEXT:   linalg.transpose {{.+}} permutation = [2, 0, 1]

// -----
func.func @broadcast(%source: tensor<3xf32>, %init: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%source : tensor<3xf32>) outs(%init : tensor<2x3xf32>) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @broadcast(
//  CHECK-NEXT:   linalg.broadcast {{.+}} dimensions = [0]

// -----
// That is two named ops.
func.func @transposing_broadcast(%source: tensor<4x3xf32>, %init: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j, k)>],
    iterator_types = ["parallel", "parallel", "parallel"]
  } ins(%source : tensor<4x3xf32>) outs(%init : tensor<2x3x4xf32>) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}
// CHECK-LABEL: func @transposing_broadcast(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
// A copy takes every element.
func.func @strided_copy(%source: tensor<8xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } ins(%source : tensor<8xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @strided_copy(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
func.func @elementwise(%lhs: tensor<2x3xf32>, %rhs: tensor<3xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%lhs, %rhs : tensor<2x3xf32>, tensor<3xf32>) outs(%lhs : tensor<2x3xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %z = arith.subf %y, %x : f32
    linalg.yield %z : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @elementwise(
//  CHECK-SAME:   %[[A:.+]]: tensor<2x3xf32>, %[[B:.+]]: tensor<3xf32>
//  CHECK-NEXT:   linalg.elementwise <sub> indexing_maps = [affine_map<(d0, d1) -> (d1)>
//  CHECK-SAME:   ins(%[[B]], %[[A]] :

// -----
func.func @integer_elementwise(%lhs: tensor<4xi32>, %rhs: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } ins(%lhs, %rhs : tensor<4xi32>, tensor<4xi32>) outs(%lhs : tensor<4xi32>) {
  ^bb0(%x: i32, %y: i32, %o: i32):
    %z = arith.minui %x, %y : i32
    linalg.yield %z : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func @integer_elementwise(
//  CHECK-NEXT:   linalg.elementwise <min_unsigned> ins(

// -----
// An elementwise op ignores its init.
func.func @reads_init(%source: tensor<4xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } ins(%source : tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%x: f32, %o: f32):
    %z = arith.addf %x, %o : f32
    linalg.yield %z : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @reads_init(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
// A named op has one result.
func.func @two_results(%source: tensor<4xf32>, %init: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  // expected-decline {{no named op has these maps and this body}}
  %r:2 = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } ins(%source : tensor<4xf32>) outs(%init, %init : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%x: f32, %o: f32, %p: f32):
    linalg.yield %x, %x : f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>)
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @two_results(
//  CHECK-NEXT:   :2 = linalg.generic

// -----
// The functions of floats are tried and don't build. They must not stay behind as users, which --verify-each checks.
#id = affine_map<(d0) -> (d0)>
func.func @leaves_no_users(%x: tensor<4xi16>, %init: tensor<4xi16>) -> tensor<4xi16> {
  %same = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi16>) outs(%init : tensor<4xi16>) {
  ^bb0(%in: i16, %out: i16):
    %ones = math.ctpop %in : i16
    linalg.yield %ones : i16
  } -> tensor<4xi16>
  return %same : tensor<4xi16>
}
// CHECK-LABEL: func @leaves_no_users(
//  CHECK-NEXT:   linalg.generic
//       CHECK:     math.ctpop
