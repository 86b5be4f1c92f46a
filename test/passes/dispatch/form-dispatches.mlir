// RUN: tensorc-opt --split-input-file --form-dispatches %s | filecheck %s

// The weights stay outside and the fill goes inside. The one dynamic size is passed once.
func.func @layer(%x: tensor<?x3xf32>) -> tensor<?x2xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %w = arith.constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32>
  %rows = tensor.dim %x, %c0 : tensor<?x3xf32>
  %empty = tensor.empty(%rows) : tensor<?x2xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x2xf32>) -> tensor<?x2xf32>
  %product = linalg.matmul ins(%x, %w : tensor<?x3xf32>, tensor<3x2xf32>) outs(%fill : tensor<?x2xf32>) -> tensor<?x2xf32>
  %r = linalg.tanh ins(%product : tensor<?x2xf32>) outs(%empty : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
// CHECK-LABEL: func @layer(
//  CHECK-SAME:     %[[X:.+]]: tensor<?x3xf32>
//       CHECK:   %[[W:.+]] = arith.constant dense
//       CHECK:   %[[ROWS:.+]] = tensor.dim %[[X]]
//       CHECK:   %[[R:.+]] = flow.dispatch @layer_dispatch_0(%[[X]], %[[W]], %[[ROWS]]) : (tensor<?x3xf32>{%[[ROWS]]}, tensor<3x2xf32>, index) -> tensor<?x2xf32>{%[[ROWS]]}
//  CHECK-NEXT:   return %[[R]]
// CHECK-LABEL: func private @layer_dispatch_0(
//  CHECK-SAME:     %[[OUT:[a-z0-9]+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?x2xf32>>
//       CHECK:   linalg.fill
//       CHECK:   linalg.matmul
//       CHECK:   %[[TANH:.+]] = linalg.elementwise <tanh>
//       CHECK:   store %[[TANH]], %[[OUT]]

// -----
// Two contractions and the reduction between them share the loop over rows.
func.func @attention(%q: tensor<64x8xf32>, %k: tensor<8x32xf32>, %v: tensor<32x8xf32>, %zero: f32) -> tensor<64x8xf32> {
  %e0 = tensor.empty() : tensor<64x32xf32>
  %e1 = tensor.empty() : tensor<64xf32>
  %e2 = tensor.empty() : tensor<64x8xf32>
  %f0 = linalg.fill ins(%zero : f32) outs(%e0 : tensor<64x32xf32>) -> tensor<64x32xf32>
  %f1 = linalg.fill ins(%zero : f32) outs(%e1 : tensor<64xf32>) -> tensor<64xf32>
  %f2 = linalg.fill ins(%zero : f32) outs(%e2 : tensor<64x8xf32>) -> tensor<64x8xf32>
  %scores = linalg.matmul ins(%q, %k : tensor<64x8xf32>, tensor<8x32xf32>) outs(%f0 : tensor<64x32xf32>) -> tensor<64x32xf32>
  %sums = linalg.reduce { arith.addf } ins(%scores : tensor<64x32xf32>) outs(%f1 : tensor<64xf32>) dimensions = [1]
  %spread = linalg.broadcast ins(%sums : tensor<64xf32>) outs(%e0 : tensor<64x32xf32>) dimensions = [1]
  %weights = linalg.div ins(%scores, %spread : tensor<64x32xf32>, tensor<64x32xf32>) outs(%e0 : tensor<64x32xf32>) -> tensor<64x32xf32>
  %r = linalg.matmul ins(%weights, %v : tensor<64x32xf32>, tensor<32x8xf32>) outs(%f2 : tensor<64x8xf32>) -> tensor<64x8xf32>
  return %r : tensor<64x8xf32>
}
// CHECK-LABEL: func @attention(
//  CHECK-NEXT:   %[[R:.+]] = flow.dispatch
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @pad_goes_with_its_producer(%x: tensor<1x9x2xf32>, %w: tensor<3x2x2xf32>, %init: tensor<1x7x2xf32>, %zero: f32) -> tensor<1x9x2xf32> {
  %conv = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x9x2xf32>, tensor<3x2x2xf32>) outs(%init : tensor<1x7x2xf32>) -> tensor<1x7x2xf32>
  %padded = tensor.pad %conv low[0, 1, 0] high[0, 1, 0] {
  ^bb0(%n: index, %i: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x7x2xf32> to tensor<1x9x2xf32>
  %empty = tensor.empty() : tensor<1x9x2xf32>
  // expected-decline {{its operand is padded or inserted}}
  %r = linalg.exp ins(%padded : tensor<1x9x2xf32>) outs(%empty : tensor<1x9x2xf32>) -> tensor<1x9x2xf32>
  return %r : tensor<1x9x2xf32>
}
// CHECK-LABEL: func private @pad_goes_with_its_producer_dispatch_0(
//       CHECK:   %[[CONV:.+]] = linalg.conv_1d_nwc_wcf
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[CONV]]
//       CHECK:   store %[[PADDED]]
// CHECK-LABEL: func private @pad_goes_with_its_producer_dispatch_1(
//       CHECK:   linalg.elementwise <exp>

// -----
// With no producer, the pad goes with the convolution; so does a cheap conversion. The init is updated in place.
func.func @recomputed_by_the_consumer(%x: tensor<7xf32>, %q: tensor<3xi8>, %init: tensor<7xf32>, %zero: f32) -> tensor<7xf32> {
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<7xf32> to tensor<9xf32>
  %empty = tensor.empty() : tensor<3xf32>
  %w = linalg.copy ins(%q : tensor<3xi8>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %r = linalg.conv_1d ins(%padded, %w : tensor<9xf32>, tensor<3xf32>) outs(%init : tensor<7xf32>) -> tensor<7xf32>
  return %r : tensor<7xf32>
}
// CHECK-LABEL: func @recomputed_by_the_consumer(
//  CHECK-SAME:     %{{.+}}: tensor<3xi8>, %[[INIT:.+]]: tensor<7xf32>
//  CHECK-NEXT:   %[[R:.+]] = flow.dispatch {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[R]]

// -----
// The conversion is cheap, but it is returned too, so the convolution can't keep it to its own tiles.
func.func @shared_producer_is_not_recomputed(%q: tensor<3xi8>, %x: tensor<9xf32>, %init: tensor<7xf32>) -> (tensor<7xf32>, tensor<3xf32>) {
  %empty = tensor.empty() : tensor<3xf32>
  %w = linalg.copy ins(%q : tensor<3xi8>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  // expected-decline {{a contraction would give up a loop for an elementwise producer}}
  %r = linalg.conv_1d ins(%x, %w : tensor<9xf32>, tensor<3xf32>) outs(%init : tensor<7xf32>) -> tensor<7xf32>
  return %r, %w : tensor<7xf32>, tensor<3xf32>
}
// CHECK-LABEL: func @shared_producer_is_not_recomputed(
//  CHECK-NEXT:   %[[W:.+]] = flow.dispatch
//  CHECK-NEXT:   %[[R:.+]] = flow.dispatch @{{.+}}%[[W]]
//  CHECK-NEXT:   return %[[R]], %[[W]]

// -----
// The slice is read from the tensor that the result is stored to, so the loop's state is never copied.
func.func @insert_becomes_a_store(%start: tensor<5x4xf32>, %n: index) -> tensor<5x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%state = %start) -> (tensor<5x4xf32>) {
    %first = tensor.extract_slice %state[0, 0] [1, 4] [1, 1] : tensor<5x4xf32> to tensor<4xf32>
    %empty = tensor.empty() : tensor<4xf32>
    %exp = linalg.exp ins(%first : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
    %next = tensor.insert_slice %exp into %state[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<5x4xf32>
    scf.yield %next : tensor<5x4xf32>
  }
  return %r : tensor<5x4xf32>
}
// CHECK-LABEL: func @insert_becomes_a_store(
//       CHECK:   scf.for %[[I:[a-z0-9]+]] = {{.+}} iter_args(%[[STATE:.+]] = %{{.+}})
//  CHECK-NEXT:     flow.dispatch @{{.+}}(%[[STATE]], %[[I]]) : (tensor<5x4xf32>, index) -> %[[STATE]]
// CHECK-LABEL: func private @insert_becomes_a_store_dispatch_0(
//  CHECK-SAME:     %[[BINDING:.+]]: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<5x4xf32>>, %[[ROW:.+]]: index
//       CHECK:   store %{{.+}}, %[[BINDING]], offsets = [%[[ROW]], 0], sizes = [1, 4]

// -----
// The matmul reads each exponential 64 times, and each of its tasks would compute them anew.
func.func @costly_producer_stays_apart(%x: tensor<64x64xf32>, %y: tensor<64x64xf32>, %init: tensor<64x64xf32>) -> tensor<64x64xf32> {
  %empty = tensor.empty() : tensor<64x64xf32>
  %exp = linalg.exp ins(%x : tensor<64x64xf32>) outs(%empty : tensor<64x64xf32>) -> tensor<64x64xf32>
  // expected-decline {{a contraction would give up a loop for an elementwise producer}}
  %r = linalg.matmul ins(%exp, %y : tensor<64x64xf32>, tensor<64x64xf32>) outs(%init : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %r : tensor<64x64xf32>
}
// CHECK-LABEL: func @costly_producer_stays_apart(
//  CHECK-NEXT:   %[[EXP:.+]] = flow.dispatch
//  CHECK-NEXT:   flow.dispatch @{{.+}}%[[EXP]]

// -----
// To share the rows, each tile would read all of the weights; or, second, all of an operand too large for the cache.
func.func @contractions_keep_their_loops(%x: tensor<64x2xf32>, %c: tensor<64x2xf32>, %y: tensor<64x512xf32>, %large: tensor<512x512xf32>, %init: tensor<64xf32>)
    -> (tensor<64xf32>, tensor<64xf32>) {
  %w = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %a = linalg.matmul ins(%x, %w : tensor<64x2xf32>, tensor<2x2xf32>) outs(%c : tensor<64x2xf32>) -> tensor<64x2xf32>
  // expected-decline {{a contraction would read all of its weights for each tile}}
  %a_sums = linalg.reduce { arith.addf } ins(%a : tensor<64x2xf32>) outs(%init : tensor<64xf32>) dimensions = [1]
  %b = linalg.matmul ins(%y, %large : tensor<64x512xf32>, tensor<512x512xf32>) outs(%y : tensor<64x512xf32>) -> tensor<64x512xf32>
  // expected-decline {{even one iteration of the shared loops would not fit in the cache}}
  %b_sums = linalg.reduce { arith.addf } ins(%b : tensor<64x512xf32>) outs(%init : tensor<64xf32>) dimensions = [1]
  return %a_sums, %b_sums : tensor<64xf32>, tensor<64xf32>
}
// CHECK-LABEL: func @contractions_keep_their_loops(
// CHECK-COUNT-4: flow.dispatch
//  CHECK-NEXT:   return

// -----
// Quantized weights are weights too: the product decodes them tile by tile, and keeps its loops.
func.func @decodes_weights(%x: tensor<64x2xf32>, %c: tensor<64x2xf32>, %init: tensor<64xf32>) -> tensor<64xf32> {
  %codes = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi4>
  %empty = tensor.empty() : tensor<2x2xf32>
  %w = linalg.map { arith.sitofp } ins(%codes : tensor<2x2xi4>) outs(%empty : tensor<2x2xf32>)
  %product = linalg.matmul ins(%x, %w : tensor<64x2xf32>, tensor<2x2xf32>) outs(%c : tensor<64x2xf32>) -> tensor<64x2xf32>
  // expected-decline {{a contraction would read all of its weights for each tile}}
  %sums = linalg.reduce { arith.addf } ins(%product : tensor<64x2xf32>) outs(%init : tensor<64xf32>) dimensions = [1]
  return %sums : tensor<64xf32>
}
// CHECK-LABEL: func @decodes_weights(
//       CHECK:   %[[PRODUCT:.+]] = flow.dispatch {{.*}}tensor<2x2xi4>, tensor<64x2xf32>)
//  CHECK-NEXT:   flow.dispatch @{{.+}}(%{{.+}}, %[[PRODUCT]])

// -----
// No task can take all of the right operand, yet weights on the left are still never stored as floats.
func.func @decodes_for_each_task(%x: tensor<64x2048xf32>, %c: tensor<2x2048xf32>) -> tensor<2x2048xf32> {
  %codes = arith.constant dense<3> : tensor<2x64xi4>
  %empty = tensor.empty() : tensor<2x64xf32>
  %w = linalg.map { arith.sitofp } ins(%codes : tensor<2x64xi4>) outs(%empty : tensor<2x64xf32>)
  %product = linalg.matmul ins(%w, %x : tensor<2x64xf32>, tensor<64x2048xf32>) outs(%c : tensor<2x2048xf32>) -> tensor<2x2048xf32>
  return %product : tensor<2x2048xf32>
}
// CHECK-LABEL: func @decodes_for_each_task(
//       CHECK:   flow.dispatch
//  CHECK-NEXT:   return

// -----
// Two rows are too few to keep threads busy, while the division alone has plenty of iterations.
func.func @keeps_parallelism(%x: tensor<2x20000xf32>, %init: tensor<2xf32>) -> tensor<2x20000xf32> {
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<2x20000xf32>) outs(%init : tensor<2xf32>) dimensions = [1]
  %empty = tensor.empty() : tensor<2x20000xf32>
  // expected-decline {{too little would be left to do in parallel}}
  %r = linalg.broadcast ins(%sums : tensor<2xf32>) outs(%empty : tensor<2x20000xf32>) dimensions = [1]
  return %r : tensor<2x20000xf32>
}
// CHECK-LABEL: func @keeps_parallelism(
//  CHECK-NEXT:   flow.dispatch
//  CHECK-NEXT:   flow.dispatch

// -----
// The second op needs an element of the first's result, which is read between them.
func.func @no_cycle_through_a_scalar(%x: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty() : tensor<8xf32>
  %exp = linalg.exp ins(%x : tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %first = tensor.extract %exp[%c0] : tensor<8xf32>
  %spread = linalg.fill ins(%first : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %r = linalg.div ins(%exp, %spread : tensor<8xf32>, tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @no_cycle_through_a_scalar(
//       CHECK:   %[[EXP:.+]] = flow.dispatch
//  CHECK-NEXT:   %[[FIRST:.+]] = tensor.extract %[[EXP]]
//  CHECK-NEXT:   flow.dispatch @{{.+}}(%[[EXP]], %[[FIRST]])

// -----
// A function with bindings is a dispatch already.
!in = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>
func.func @keeps_dispatch_function(%binding: !in) {
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [4], strides = [1] : !in -> tensor<4xf32>
  %r = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  iree_tensor_ext.dispatch.tensor.store %r, %binding, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !in
  return
}
// CHECK-LABEL: func @keeps_dispatch_function(
//  CHECK-NEXT:   load
//  CHECK-NEXT:   linalg.elementwise <exp>

// -----
// The sum could share the loop over rows with the first op, but the pad that it reads too exists only once stored.
func.func @consumer_of_a_pad_stays_apart(%x: tensor<32x6xf32>, %zero: f32, %init: tensor<32xf32>) -> tensor<32xf32> {
  %exp = linalg.exp ins(%x : tensor<32x6xf32>) outs(%x : tensor<32x6xf32>) -> tensor<32x6xf32>
  %padded = tensor.pad %exp low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<32x6xf32> to tensor<32x8xf32>
  // expected-decline {{its operand is padded or inserted}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j + 2)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%exp, %padded : tensor<32x6xf32>, tensor<32x8xf32>) outs(%init : tensor<32xf32>) {
  ^bb0(%a: f32, %next: f32, %o: f32):
    %step = arith.subf %next, %a : f32
    %sum = arith.addf %o, %step : f32
    linalg.yield %sum : f32
  } -> tensor<32xf32>
  return %r : tensor<32xf32>
}
// CHECK-LABEL: func @consumer_of_a_pad_stays_apart(
//  CHECK-NEXT:   flow.dispatch
//  CHECK-NEXT:   flow.dispatch

// -----
// The keys exceed the cache, but the scores are far larger still, so they are never held whole.
func.func @long_attention(%q: tensor<?x64xf32>, %k: tensor<64x640xf32>, %v: tensor<640x16xf32>, %s: tensor<?x640xf32>, %o: tensor<?x16xf32>) -> tensor<?x16xf32> {
  %scores = linalg.matmul ins(%q, %k : tensor<?x64xf32>, tensor<64x640xf32>) outs(%s : tensor<?x640xf32>) -> tensor<?x640xf32>
  %r = linalg.matmul ins(%scores, %v : tensor<?x640xf32>, tensor<640x16xf32>) outs(%o : tensor<?x16xf32>) -> tensor<?x16xf32>
  return %r : tensor<?x16xf32>
}
// CHECK-LABEL: func @long_attention(
//       CHECK:   %[[R:.+]] = flow.dispatch
//  CHECK-NEXT:   return %[[R]]
//       CHECK:   linalg.matmul
//   CHECK-NOT:   func.func
//       CHECK:   linalg.matmul

// -----
// No task can take all of these filters, so each would pad the same image again.
func.func @pads_once_for_many_filters(%x: tensor<1x3x3x64xf32>, %w: tensor<3x3x64x128xf32>, %init: tensor<1x3x3x128xf32>, %zero: f32) -> tensor<1x3x3x128xf32> {
  %padded = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %h: index, %v: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x3x3x64xf32> to tensor<1x5x5x64xf32>
  // expected-decline {{its operand is padded or inserted}}
  %r = linalg.conv_2d_nhwc_hwcf ins(%padded, %w : tensor<1x5x5x64xf32>, tensor<3x3x64x128xf32>) outs(%init : tensor<1x3x3x128xf32>) -> tensor<1x3x3x128xf32>
  return %r : tensor<1x3x3x128xf32>
}
// CHECK-LABEL: func @pads_once_for_many_filters(
//       CHECK:   %[[PADDED:.+]] = flow.dispatch
//       CHECK:   flow.dispatch @{{.+}}(%{{.+}}, %[[PADDED]],

// -----
// The rows of the input and of the result are one product, spelt twice. The callee gets it once.
func.func @passes_equal_products_once(%x: tensor<?x?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = tensor.dim %x, %c0 : tensor<?x?xf32>
  %b = tensor.dim %x, %c1 : tensor<?x?xf32>
  %rows = arith.muli %b, %a : index
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %empty = tensor.empty(%rows) : tensor<?xf32>
  %r = linalg.abs ins(%flat : tensor<?xf32>) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @passes_equal_products_once(
//       CHECK:   %[[ROWS:.+]] = arith.muli
//       CHECK:   flow.dispatch {{.+}} : (tensor<?xf32>{%[[ROWS]]}, index) -> tensor<?xf32>{%[[ROWS]]}

// -----
// Sharing the columns with the table of positions would leave each task a thin strip of every row.
func.func @table_of_positions_stays_apart(%x: tensor<512x64xf32>) -> tensor<512x128xf32> {
  %columns = tensor.empty() : tensor<128xi32>
  %table:2 = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>, affine_map<(j) -> (j)>], iterator_types = ["parallel"]}
      outs(%columns, %columns : tensor<128xi32>, tensor<128xi32>) {
  ^bb0(%a: i32, %b: i32):
    %j = linalg.index 0 : index
    %c1 = arith.constant 1 : i32
    %wide = arith.index_cast %j : index to i32
    %half = arith.shrui %wide, %c1 : i32
    linalg.yield %half, %wide : i32, i32
  } -> (tensor<128xi32>, tensor<128xi32>)
  %empty = tensor.empty() : tensor<512x128xf32>
  // expected-decline {{it would work on thin strips, for a table that an outer loop reads over and over}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%table#0 : tensor<128xi32>) outs(%empty : tensor<512x128xf32>) {
  ^bb0(%position: i32, %out: f32):
    %i = linalg.index 0 : index
    %j = arith.index_cast %position : i32 to index
    %element = tensor.extract %x[%i, %j] : tensor<512x64xf32>
    linalg.yield %element : f32
  } -> tensor<512x128xf32>
  return %r : tensor<512x128xf32>
}
// CHECK-LABEL: func @table_of_positions_stays_apart(
//       CHECK:   %[[TABLE:.+]] = flow.dispatch
//  CHECK-NEXT:   %[[R:.+]] = flow.dispatch {{.+}}%[[TABLE]]
//  CHECK-NEXT:   return %[[R]]

// -----
// The consumer copies both the slice and the fill, which leaves the fill with nothing to dispatch.
func.func @slice_of_a_fill(%value: f32, %rows: index, %init: tensor<?xf32>) -> tensor<?xf32> {
  %empty = tensor.empty(%rows) : tensor<2x?xf32>
  %filled = linalg.fill ins(%value : f32) outs(%empty : tensor<2x?xf32>) -> tensor<2x?xf32>
  %row = tensor.extract_slice %filled[1, 0] [1, %rows] [1, 1] : tensor<2x?xf32> to tensor<?xf32>
  %r = linalg.exp ins(%row : tensor<?xf32>) outs(%init : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @slice_of_a_fill(
//   CHECK-NOT:   linalg.fill
//       CHECK:   %[[R:.+]] = flow.dispatch
//  CHECK-NEXT:   return %[[R]]
//       CHECK:   linalg.fill
//   CHECK-NOT: func

// -----
// A dispatch ties a destination to one result, so it can't take both inserts.
func.func @keeps_two_inserts_apart(%x: tensor<2xf32>, %y: tensor<2xf32>, %dest: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<2xf32>) {
  %a = linalg.abs ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  %low = tensor.insert_slice %a into %dest[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %b = linalg.negf ins(%y : tensor<2xf32>) outs(%y : tensor<2xf32>) -> tensor<2xf32>
  %high = tensor.insert_slice %b into %dest[2] [2] [1] : tensor<2xf32> into tensor<4xf32>
  // expected-decline {{two inserts would update one tensor in place}}
  %r = linalg.add ins(%a, %b : tensor<2xf32>, tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  return %low, %high, %r : tensor<4xf32>, tensor<4xf32>, tensor<2xf32>
}
// CHECK-LABEL: func.func @keeps_two_inserts_apart(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xf32>, %[[Y:[a-z0-9_]+]]: tensor<2xf32>, %[[DEST:[a-z0-9_]+]]: tensor<4xf32>)
//       CHECK:   %[[DISPATCH:.+]]:2 = flow.dispatch @keeps_two_inserts_apart_dispatch_0(%[[DEST]], %[[Y]])
//       CHECK:   %[[DISPATCH_1:.+]]:2 = flow.dispatch @keeps_two_inserts_apart_dispatch_1(%[[DEST]], %[[X]], %[[DISPATCH]]#0)
//       CHECK:   return %[[DISPATCH_1]]#0, %[[DISPATCH]]#1, %[[DISPATCH_1]]#1
// CHECK-LABEL: func.func private @keeps_two_inserts_apart_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>, %[[ARG1:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>>, %[[ARG2:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>)
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG1]], offsets = [0], sizes = [2], strides = [1]
//       CHECK:   %[[ELEMENTWISE:.+]] = linalg.elementwise {{.+}} ins(%[[LOAD]] : {{.+}} outs(%[[LOAD]] :
//       CHECK:   iree_tensor_ext.dispatch.tensor.store %[[ELEMENTWISE]], %[[ARG2]], offsets = [0], sizes = [2], strides = [1]
//       CHECK:   iree_tensor_ext.dispatch.tensor.store %[[ELEMENTWISE]], %[[ARG0]], offsets = [2], sizes = [2], strides = [1]
//       CHECK:   return
// CHECK-LABEL: func.func private @keeps_two_inserts_apart_dispatch_1(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>, %[[ARG1:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>>, %[[ARG2:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>>, %[[ARG3:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>)
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG1]], offsets = [0], sizes = [2], strides = [1]
//       CHECK:   %[[LOAD_1:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG2]], offsets = [0], sizes = [2], strides = [1]
//       CHECK:   %[[ELEMENTWISE:.+]] = linalg.elementwise {{.+}} ins(%[[LOAD]] : {{.+}} outs(%[[LOAD]] :
//       CHECK:   %[[ELEMENTWISE_1:.+]] = linalg.elementwise {{.+}} ins(%[[ELEMENTWISE]], %[[LOAD_1]] : {{.+}} outs(%[[LOAD]] :
//       CHECK:   iree_tensor_ext.dispatch.tensor.store %[[ELEMENTWISE]], %[[ARG0]], offsets = [0], sizes = [2], strides = [1]
//       CHECK:   iree_tensor_ext.dispatch.tensor.store %[[ELEMENTWISE_1]], %[[ARG3]], offsets = [0], sizes = [2], strides = [1]
//       CHECK:   return

// -----
// Small ops of one task share their rows, however few those are.
func.func @small_ops_share_two_rows(%x: tensor<2x8xf32>, %sums: tensor<2xf32>) -> tensor<2x8xf32> {
  %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%sums : tensor<2xf32>) {
  ^bb0(%a: f32, %sum: f32):
    %next = arith.addf %a, %sum : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %s : tensor<2x8xf32>, tensor<2xf32>) outs(%x : tensor<2x8xf32>) {
  ^bb0(%a: f32, %sum: f32, %out: f32):
    %q = arith.divf %a, %sum : f32
    linalg.yield %q : f32
  } -> tensor<2x8xf32>
  return %r : tensor<2x8xf32>
}
// CHECK-LABEL: func.func @small_ops_share_two_rows(
//  CHECK-NEXT:   %[[R:.+]] = flow.dispatch @small_ops_share_two_rows_dispatch_0(
//  CHECK-NEXT:   return %[[R]]

// -----
// The sum of all elements leaves no loop to share, even between small ops.
func.func @keeps_total_apart(%x: tensor<2x8xf32>, %total: tensor<f32>) -> tensor<2x8xf32> {
  %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%total : tensor<f32>) {
  ^bb0(%a: f32, %sum: f32):
    %next = arith.addf %a, %sum : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  // expected-decline {{too little would be left to do in parallel}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %s : tensor<2x8xf32>, tensor<f32>) outs(%x : tensor<2x8xf32>) {
  ^bb0(%a: f32, %sum: f32, %out: f32):
    %q = arith.divf %a, %sum : f32
    linalg.yield %q : f32
  } -> tensor<2x8xf32>
  return %r : tensor<2x8xf32>
}
// CHECK-LABEL: func.func @keeps_total_apart(
//  CHECK-NEXT:   %[[SUM:.+]] = flow.dispatch @keeps_total_apart_dispatch_0(
//  CHECK-NEXT:   %[[R:.+]] = flow.dispatch @keeps_total_apart_dispatch_1({{.*}}%[[SUM]]
//  CHECK-NEXT:   return %[[R]]

// -----
// The products of the batch would run one after the other, inside the tasks of their sum.
func.func @keeps_batch_of_products_apart(%a: tensor<2x?x3xf32>, %b: tensor<2x3x?xf32>, %parts: tensor<2x?x?xf32>, %init: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %products = linalg.batch_matmul ins(%a, %b : tensor<2x?x3xf32>, tensor<2x3x?xf32>) outs(%parts : tensor<2x?x?xf32>) -> tensor<2x?x?xf32>
  // expected-decline {{a batch of products would no longer run in parallel}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, p) -> (p, i, j)>, affine_map<(i, j, p) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%products : tensor<2x?x?xf32>) outs(%init : tensor<?x?xf32>) {
  ^bb0(%x: f32, %sum: f32):
    %next = arith.addf %x, %sum : f32
    linalg.yield %next : f32
  } -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func.func @keeps_batch_of_products_apart(
//       CHECK:   %[[PRODUCTS:.+]] = flow.dispatch @keeps_batch_of_products_apart_dispatch_0(
//       CHECK:   flow.dispatch @keeps_batch_of_products_apart_dispatch_1({{.*}}%[[PRODUCTS]]

// -----
// The sums of the rows are broadcast over the product's columns, which its tasks share out too.
func.func @keeps_side_input_apart(%a: tensor<4x3xf32>, %b: tensor<3x4xf32>, %init: tensor<4x4xf32>, %sums: tensor<4xf32>) -> tensor<4x4xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<4x3xf32>, tensor<3x4xf32>) outs(%init : tensor<4x4xf32>) -> tensor<4x4xf32>
  %s = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x3xf32>) outs(%sums : tensor<4xf32>) {
  ^bb0(%x: f32, %sum: f32):
    %next = arith.addf %x, %sum : f32
    linalg.yield %next : f32
  } -> tensor<4xf32>
  // expected-decline {{a contraction would give up a loop for what its epilogue broadcasts}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%product, %s : tensor<4x4xf32>, tensor<4xf32>) outs(%init : tensor<4x4xf32>) {
  ^bb0(%x: f32, %sum: f32, %out: f32):
    %d = arith.subf %x, %sum : f32
    linalg.yield %d : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func.func @keeps_side_input_apart(
//  CHECK-NEXT:   %[[SUMS:.+]] = flow.dispatch @keeps_side_input_apart_dispatch_0(
//  CHECK-NEXT:   %[[R:.+]] = flow.dispatch @keeps_side_input_apart_dispatch_1({{.*}}%[[SUMS]]
//  CHECK-NEXT:   return %[[R]]

// -----
// A reshaped slice has gaps, so the dispatch gets the whole tensor.
func.func @reshaped_slices(%x: tensor<2x3x8xf32>, %init: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %left = tensor.extract_slice %x[0, 0, 0] [2, 3, 4] [1, 1, 1] : tensor<2x3x8xf32> to tensor<2x3x4xf32>
  %merged = tensor.collapse_shape %left [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %cast = tensor.cast %merged : tensor<6x4xf32> to tensor<6x4xf32>
  %r = linalg.exp ins(%cast : tensor<6x4xf32>) outs(%init : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %r : tensor<6x4xf32>
}
// CHECK-LABEL: func @reshaped_slices(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x3x8xf32>
//  CHECK-NEXT:   flow.dispatch @{{.+}}(%[[X]],

func.func @split_slice(%x: tensor<2x8xf32>, %init: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %left = tensor.extract_slice %x[0, 0] [2, 4] [1, 1] : tensor<2x8xf32> to tensor<2x4xf32>
  %split = tensor.expand_shape %left [[0], [1, 2]] output_shape [2, 2, 2] : tensor<2x4xf32> into tensor<2x2x2xf32>
  %r = linalg.exp ins(%split : tensor<2x2x2xf32>) outs(%init : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return %r : tensor<2x2x2xf32>
}
// CHECK-LABEL: func @split_slice(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x8xf32>
//  CHECK-NEXT:   flow.dispatch @{{.+}}(%[[X]],

// Merging across the gaps needs a copy, which the host makes once.
func.func @merged_gaps(%x: tensor<2x8xf32>, %init: tensor<8xf32>) -> tensor<8xf32> {
  %left = tensor.extract_slice %x[0, 0] [2, 4] [1, 1] : tensor<2x8xf32> to tensor<2x4xf32>
  %merged = tensor.collapse_shape %left [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  %r = linalg.exp ins(%merged : tensor<8xf32>) outs(%init : tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @merged_gaps(
//       CHECK:   %[[MERGED:.+]] = tensor.collapse_shape
//  CHECK-NEXT:   flow.dispatch @{{.+}}(%[[MERGED]],

// -----
// The results of one op may go into one tensor in turn. The third insert repeats a result, and stays outside.
#id = affine_map<(i) -> (i)>
func.func @inserts_in_turn(%x: tensor<2xf32>, %whole: tensor<6xf32>) -> tensor<6xf32> {
  %e = tensor.empty() : tensor<2xf32>
  %parts:2 = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%e, %e : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%a: f32, %first: f32, %second: f32):
    %b = arith.negf %a : f32
    linalg.yield %a, %b : f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>)
  %one = tensor.insert_slice %parts#0 into %whole[0] [2] [1] : tensor<2xf32> into tensor<6xf32>
  %two = tensor.insert_slice %parts#1 into %one[2] [2] [1] : tensor<2xf32> into tensor<6xf32>
  %three = tensor.insert_slice %parts#1 into %two[4] [2] [1] : tensor<2xf32> into tensor<6xf32>
  return %three : tensor<6xf32>
}
// CHECK-LABEL: func @inserts_in_turn(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xf32>, %[[WHOLE:.+]]: tensor<6xf32>
//       CHECK:   %[[R:.+]]:2 = flow.dispatch @{{.+}}(%[[WHOLE]], %[[X]]) : {{.+}} -> (tensor<2xf32>, %[[WHOLE]])
//  CHECK-NEXT:   tensor.insert_slice %[[R]]#0 into %[[R]]#1[4]
//       CHECK: func private @{{.+}}(%[[TIED:[a-z0-9]+]]:
//       CHECK:   %[[PARTS:.+]]:2 = linalg.generic
//       CHECK:   store %[[PARTS]]#0, %[[TIED]], offsets = [0]
//  CHECK-NEXT:   store %[[PARTS]]#1, %[[TIED]], offsets = [2]
