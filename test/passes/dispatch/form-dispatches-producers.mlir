// RUN: tensorc-opt --split-input-file --form-dispatches %s | filecheck %s
// Which producers a consumer computes again, which pads and inserts become stores, and what closes a group.

func.func @eight_instructions_are_recomputed(%t: tensor<2x2xf32>, %u: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %scaled = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %s0 = arith.addf %in, %in : f32
    %s1 = arith.addf %s0, %in : f32
    %s2 = arith.addf %s1, %in : f32
    %s3 = arith.addf %s2, %in : f32
    %s4 = arith.addf %s3, %in : f32
    %s5 = arith.addf %s4, %in : f32
    %s6 = arith.addf %s5, %in : f32
    %s7 = arith.addf %s6, %in : f32
    linalg.yield %s7 : f32
  } -> tensor<2x2xf32>
  %r = linalg.matmul ins(%scaled, %u : tensor<2x2xf32>, tensor<2x2xf32>) outs(%u : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @eight_instructions_are_recomputed(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[U]], %[[T]]) {{.+}} -> %[[U]]
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
// The product reads each element twice.
func.func @nine_instructions_are_stored(%t: tensor<2x2xf32>, %u: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %scaled = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %s0 = arith.addf %in, %in : f32
    %s1 = arith.addf %s0, %in : f32
    %s2 = arith.addf %s1, %in : f32
    %s3 = arith.addf %s2, %in : f32
    %s4 = arith.addf %s3, %in : f32
    %s5 = arith.addf %s4, %in : f32
    %s6 = arith.addf %s5, %in : f32
    %s7 = arith.addf %s6, %in : f32
    %s8 = arith.addf %s7, %in : f32
    linalg.yield %s8 : f32
  } -> tensor<2x2xf32>
  // expected-decline {{a contraction would give up a loop for an elementwise producer}}
  %r = linalg.matmul ins(%scaled, %u : tensor<2x2xf32>, tensor<2x2xf32>) outs(%u : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @nine_instructions_are_stored(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]]) :
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[U]], %[[DISPATCH]]) {{.+}} -> %[[U]]
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
// Two rows are too few to share, but the sum reads each exponential just once.
func.func @costly_op_is_read_once(%t: tensor<2x?xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %exp = linalg.exp ins(%t : tensor<2x?xf32>) outs(%t : tensor<2x?xf32>) -> tensor<2x?xf32>
  %r = linalg.reduce { arith.addf } ins(%exp : tensor<2x?xf32>) outs(%init : tensor<2xf32>) dimensions = [1]
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @costly_op_is_read_once(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]], %{{[a-z0-9_]+}}) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
func.func @broadcast_does_not_recompute(%t: tensor<2xf32>, %wide: tensor<2x?xf32>) -> tensor<2x?xf32> {
  %negated = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{too little would be left to do in parallel}}
  %r = linalg.broadcast ins(%negated : tensor<2xf32>) outs(%wide : tensor<2x?xf32>) dimensions = [1]
  return %r : tensor<2x?xf32>
}
// CHECK-LABEL: func @broadcast_does_not_recompute(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[WIDE:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]]) :
//       CHECK:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[DISPATCH]], %[[WIDE]], %{{[a-z0-9_]+}}) :
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
// Only a product decodes weights at any cost.
func.func @costly_weights_of_a_plain_reduction(%t: tensor<2x2x?xf32>, %init: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %codes = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %empty = tensor.empty() : tensor<2xf32>
  %weights = linalg.exp ins(%codes : tensor<2xf32>) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{too little would be left to do in parallel}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i)>, affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]} ins(%weights, %t : tensor<2xf32>, tensor<2x2x?xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %sum = arith.addf %lhs, %rhs : f32
    %next = arith.maximumf %out, %sum : f32
    linalg.yield %next : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @costly_weights_of_a_plain_reduction(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%{{[a-z0-9_]+}}) :
//       CHECK:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[INIT]], %[[DISPATCH]], %[[T]], %{{[a-z0-9_]+}}) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
// An assertion must run for each element, even if the product has no columns.
func.func @assertion_is_not_recomputed(%t: tensor<2x2xf32>, %u: tensor<2x2xf32>, %c: i1) -> tensor<2x2xf32> {
  %checked = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    cf.assert %c, "false"
    linalg.yield %in : f32
  } -> tensor<2x2xf32>
  // expected-decline {{a contraction would give up a loop for an elementwise producer}}
  %r = linalg.matmul ins(%checked, %u : tensor<2x2xf32>, tensor<2x2xf32>) outs(%u : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @assertion_is_not_recomputed(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]], %[[C]]) :
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[U]], %[[DISPATCH]]) {{.+}} -> %[[U]]
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
func.func @padded_init_is_stored(%t: tensor<1xf32>, %u: tensor<2x2xf32>) -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %t low[1] high[0] {
  ^bb0(%p0: index):
    tensor.yield %zero : f32
  } : tensor<1xf32> to tensor<2xf32>
  // expected-decline {{its operand is padded or inserted}}
  %r = linalg.reduce { arith.addf } ins(%u : tensor<2x2xf32>) outs(%padded : tensor<2xf32>) dimensions = [1]
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @padded_init_is_stored(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]]) :
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[DISPATCH]], %[[U]]) {{.+}} -> %[[DISPATCH]]
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
// The body may read any element, so all must be there first.
func.func @gather_from_its_own_operand(%t: tensor<2xf32>) -> tensor<2xf32> {
  %data = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]} ins(%data : tensor<2xf32>) outs(%t : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %element = tensor.extract %data[%i] : tensor<2xf32>
    %sum = arith.addf %in, %element : f32
    linalg.yield %sum : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @gather_from_its_own_operand(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]]) :
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[DISPATCH]], %[[T]]) :
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
func.func @returned_fill_is_dispatched(%t: tensor<2xf32>, %x: f32) -> (tensor<2xf32>, tensor<2xf32>) {
  %fill = linalg.fill ins(%x : f32) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  %r = linalg.add ins(%fill, %t : tensor<2xf32>, tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  return %r, %fill : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @returned_fill_is_dispatched(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]]:2 = flow.dispatch @{{.+}}_dispatch_0(%[[X]], %[[T]]) :
//  CHECK-NEXT:   return %[[DISPATCH]]#1, %[[DISPATCH]]#0 :

// -----
func.func @group_goes_on_after_a_pad(%t: tensor<2xf32>) -> (tensor<4xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %negated = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  %padded = tensor.pad %negated low[1] high[1] {
  ^bb0(%p0: index):
    tensor.yield %zero : f32
  } : tensor<2xf32> to tensor<4xf32>
  %r = linalg.abs ins(%negated : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  return %padded, %r : tensor<4xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @group_goes_on_after_a_pad(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]]:2 = flow.dispatch @{{.+}}_dispatch_0(%[[T]]) :
//  CHECK-NEXT:   return %[[DISPATCH]]#0, %[[DISPATCH]]#1 :

// -----
func.func @pad_of_a_pad(%t: tensor<2xf32>) -> tensor<4xf32> {
  %zero = arith.constant 0.0 : f32
  %negated = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  %once = tensor.pad %negated low[1] high[0] {
  ^bb0(%p0: index):
    tensor.yield %zero : f32
  } : tensor<2xf32> to tensor<3xf32>
  %twice = tensor.pad %once low[0] high[1] {
  ^bb0(%p0: index):
    tensor.yield %zero : f32
  } : tensor<3xf32> to tensor<4xf32>
  return %twice : tensor<4xf32>
}
// CHECK-LABEL: func @pad_of_a_pad(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]]) :
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[DISPATCH]]) :
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
func.func @pad_after_a_read_by_the_host(%t: tensor<2xf32>) -> (tensor<3xf32>, f32) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %negated = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  %first = tensor.extract %negated[%c0] : tensor<2xf32>
  %padded = tensor.pad %negated low[1] high[0] {
  ^bb0(%p0: index):
    tensor.yield %zero : f32
  } : tensor<2xf32> to tensor<3xf32>
  return %padded, %first : tensor<3xf32>, f32
}
// CHECK-LABEL: func @pad_after_a_read_by_the_host(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]]) :
//  CHECK-NEXT:   %[[EXTRACT:.+]] = tensor.extract %[[DISPATCH]][%c0]
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[DISPATCH]]) :
//  CHECK-NEXT:   return %[[DISPATCH2]], %[[EXTRACT]] :

// -----
// Only one result can update the destination in place.
func.func @two_inserts_into_one_tensor(%t: tensor<2xf32>, %dest: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %negated = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  %low = tensor.insert_slice %negated into %dest[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %high = tensor.insert_slice %negated into %dest[2] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %low, %high : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @two_inserts_into_one_tensor(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[DEST:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]]:2 = flow.dispatch @{{.+}}_dispatch_0(%[[DEST]], %[[T]]) {{.+}} -> (tensor<2xf32>, %[[DEST]])
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[DISPATCH]]#0 into %[[DEST]][2] [2] [1]
//  CHECK-NEXT:   return %[[DISPATCH]]#1, %[[INSERT_SLICE]] :

// -----
func.func @tensor_between_two_inserts_is_needed(%t: tensor<2xf32>, %dest: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %empty = tensor.empty() : tensor<2xf32>
  %parts:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]} ins(%t : tensor<2xf32>) outs(%empty, %empty : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32, %out2: f32):
    %negated = arith.negf %in : f32
    linalg.yield %in, %negated : f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>)
  %half = tensor.insert_slice %parts#0 into %dest[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %all = tensor.insert_slice %parts#1 into %half[2] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %half, %all : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @tensor_between_two_inserts_is_needed(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[DEST:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]]:2 = flow.dispatch @{{.+}}_dispatch_0(%[[DEST]], %[[T]]) {{.+}} -> (tensor<2xf32>, %[[DEST]])
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[DISPATCH]]#0 into %[[DISPATCH]]#1[2] [2] [1]
//  CHECK-NEXT:   return %[[DISPATCH]]#1, %[[INSERT_SLICE]] :

// -----
func.func @insert_after_a_read_by_the_host(%t: tensor<2xf32>, %dest: tensor<4xf32>) -> (tensor<4xf32>, f32) {
  %c0 = arith.constant 0 : index
  %negated = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  %first = tensor.extract %negated[%c0] : tensor<2xf32>
  %r = tensor.insert_slice %negated into %dest[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %r, %first : tensor<4xf32>, f32
}
// CHECK-LABEL: func @insert_after_a_read_by_the_host(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[DEST:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]]) :
//  CHECK-NEXT:   %[[EXTRACT:.+]] = tensor.extract %[[DISPATCH]][%c0]
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[DISPATCH]] into %[[DEST]][0] [2] [1]
//  CHECK-NEXT:   return %[[INSERT_SLICE]], %[[EXTRACT]] :

// -----
func.func @inserts_of_arguments_stay(%t: tensor<2xf32>, %dest: tensor<4xf32>) -> tensor<4xf32> {
  %half = tensor.insert_slice %t into %dest[2] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %r = tensor.insert_slice %t into %half[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @inserts_of_arguments_stay(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[DEST:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[T]] into %[[DEST]][2] [2] [1]
//  CHECK-NEXT:   %[[INSERT_SLICE2:.+]] = tensor.insert_slice %[[T]] into %[[INSERT_SLICE]][0] [2] [1]
//  CHECK-NEXT:   return %[[INSERT_SLICE2]] :

// -----
func.func @ops_in_a_parallel_loop_stay(%t: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = scf.forall (%i) in (2) shared_outs(%shared = %t) -> (tensor<2x2xf32>) {
    %row = tensor.extract_slice %shared[%i, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<1x2xf32>
    %negated = linalg.negf ins(%row : tensor<1x2xf32>) outs(%row : tensor<1x2xf32>) -> tensor<1x2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %negated into %shared[%i, 0] [1, 2] [1, 1] : tensor<1x2xf32> into tensor<2x2xf32>
    }
  }
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @ops_in_a_parallel_loop_stay(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) in (2) shared_outs(%[[ARG:[a-z0-9_]+]] = %[[T]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ARG]][%[[I]], 0] [1, 2] [1, 1]
//  CHECK-NEXT:     linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}} outs(%[[SLICE]] :
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:   return %[[FORALL]] :

// -----
memref.global @unrelated : memref<2xf32>
func.func @function_with_subspans_is_a_dispatch() {
  %binding = hal.interface.binding.subspan set(0) binding(0) : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>
  %t = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [2], strides = [1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>> -> tensor<2xf32>
  %negated = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  iree_tensor_ext.dispatch.tensor.store %negated, %binding, offsets = [0], sizes = [2], strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>
  return
}
// CHECK-LABEL: func @function_with_subspans_is_a_dispatch(
//   CHECK-NOT:   flow.dispatch
//       CHECK:   linalg.elementwise <negf> ins(%{{[a-z0-9_]+}} : {{.+}} outs(%{{[a-z0-9_]+}} :
//       CHECK:   return

// -----
func.func @one_binding_makes_a_dispatch(%binding: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>, %x: f32) {
  %t = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [2], strides = [1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>> -> tensor<2xf32>
  %negated = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  iree_tensor_ext.dispatch.tensor.store %negated, %binding, offsets = [0], sizes = [2], strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>
  return
}
// CHECK-LABEL: func @one_binding_makes_a_dispatch(
//   CHECK-NOT:   flow.dispatch
//       CHECK:   linalg.elementwise <negf> ins(%{{[a-z0-9_]+}} : {{.+}} outs(%{{[a-z0-9_]+}} :
//       CHECK:   return

// -----
func.func @scan_of_memrefs_stays(%m: memref<4xf32>, %out: memref<4xf32>, %total: memref<f32>) {
  iree_linalg_ext.scan dimension(0) inclusive(true) ins(%m : memref<4xf32>) outs(%out, %total : memref<4xf32>, memref<f32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  }
  return
}
// CHECK-LABEL: func @scan_of_memrefs_stays(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]:
//  CHECK-NEXT:   iree_linalg_ext.scan dimension(0) inclusive(true) ins(%[[M]] :
//       CHECK:   return

// -----
// The conversion is in a group with its producer already, and stays there.
func.func @scan_leaves_a_grouped_conversion(%t: tensor<4xf16>, %init: tensor<4xf32>, %total: tensor<f32>) -> tensor<4xf32> {
  %negated = linalg.negf ins(%t : tensor<4xf16>) outs(%t : tensor<4xf16>) -> tensor<4xf16>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]} ins(%negated : tensor<4xf16>) outs(%init : tensor<4xf32>) {
  ^bb0(%in: f16, %out: f32):
    %e = arith.extf %in : f16 to f32
    linalg.yield %e : f32
  } -> tensor<4xf32>
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%wide : tensor<4xf32>) outs(%init, %total : tensor<4xf32>, tensor<f32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<4xf32>, tensor<f32>
  return %r#0 : tensor<4xf32>
}
// CHECK-LABEL: func @scan_leaves_a_grouped_conversion(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]: {{[^%]+}}%[[TOTAL:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]], %[[INIT]]) :
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[DISPATCH]], %[[INIT]], %[[TOTAL]]) :
//  CHECK-NEXT:   return %[[DISPATCH2]] :
