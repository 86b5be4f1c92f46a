// RUN: tensorc-opt --split-input-file --form-dispatches %s | filecheck %s
// Parallel loops that a pass has marked as a dispatch, and pads of what several tasks or results put together.

func.func @marked_loop(%x: tensor<4xf32>) -> tensor<4xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4xf32>
  %r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%out = %empty) -> tensor<4xf32> {
    %part = tensor.extract_slice %x[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %less = linalg.negf ins(%part : tensor<2xf32>) outs(%part : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %less into %out[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  } {tensorc.own_dispatch}
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @marked_loop(
//   CHECK-NOT:   scf.forall
//       CHECK:   %[[R:.+]] = flow.dispatch @marked_loop_dispatch_0(
//  CHECK-NEXT:   return %[[R]]
//       CHECK:   func private @marked_loop_dispatch_0(
//       CHECK:   %[[TASKS:.+]] = scf.forall
//       CHECK:   iree_tensor_ext.dispatch.tensor.store %[[TASKS]]

// -----
// It is tiled where it stands.
func.func @plain_loop(%x: tensor<4xf32>) -> tensor<4xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4xf32>
  %r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%out = %empty) -> tensor<4xf32> {
    %part = tensor.extract_slice %x[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %less = linalg.negf ins(%part : tensor<2xf32>) outs(%part : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %less into %out[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @plain_loop(
//   CHECK-NOT:   flow.dispatch
//       CHECK:   scf.forall
//   CHECK-NOT:   flow.dispatch
//       CHECK:   return

// -----
// It would compute the whole loop again for each of its tiles.
func.func @user_of_a_marked_loop(%x: tensor<4xf32>) -> tensor<4xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4xf32>
  %r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%out = %empty) -> tensor<4xf32> {
    %part = tensor.extract_slice %x[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %less = linalg.negf ins(%part : tensor<2xf32>) outs(%part : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %less into %out[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  } {tensorc.own_dispatch}
  %again = linalg.negf ins(%r : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  return %again : tensor<4xf32>
}
// CHECK-LABEL: func @user_of_a_marked_loop(
//       CHECK:   %[[R:.+]] = flow.dispatch
//  CHECK-NEXT:   flow.dispatch @user_of_a_marked_loop_dispatch_1(%[[R]])

// -----
func.func @pad_of_a_marked_loop(%x: tensor<4xf32>) -> tensor<6xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4xf32>
  %r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%out = %empty) -> tensor<4xf32> {
    %part = tensor.extract_slice %x[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %less = linalg.negf ins(%part : tensor<2xf32>) outs(%part : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %less into %out[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  } {tensorc.own_dispatch}
  %padded = tensor.pad %r low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<6xf32>
  return %padded : tensor<6xf32>
}
// CHECK-LABEL: func @pad_of_a_marked_loop(
//       CHECK:   %[[R:.+]] = flow.dispatch
//  CHECK-NEXT:   return %[[R]]
//       CHECK:   %[[TASKS:.+]] = scf.forall
//       CHECK:   tensor.pad %[[TASKS]]

// -----
func.func @marked_loop_with_another_use(%x: tensor<4xf32>) -> (tensor<6xf32>, tensor<4xf32>) {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4xf32>
  %r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%out = %empty) -> tensor<4xf32> {
    %part = tensor.extract_slice %x[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %less = linalg.negf ins(%part : tensor<2xf32>) outs(%part : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %less into %out[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  } {tensorc.own_dispatch}
  %padded = tensor.pad %r low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<6xf32>
  return %padded, %r : tensor<6xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @marked_loop_with_another_use(
//       CHECK:   %[[R:.+]] = flow.dispatch
//  CHECK-NEXT:   flow.dispatch @marked_loop_with_another_use_dispatch_1(%[[R]])

// -----
// The inserts can store inside the border.
#id = affine_map<(i) -> (i)>
func.func @pad_of_inserts(%x: tensor<2xf32>, %given: tensor<4xf32>) -> tensor<6xf32> {
  %zero = arith.constant 0.0 : f32
  %half = tensor.empty() : tensor<2xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %parts:2 = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%half, %half : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%a: f32, %first: f32, %second: f32):
    %less = arith.negf %a : f32
    linalg.yield %a, %less : f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>)
  %even = tensor.insert_slice %parts#0 into %empty[0] [2] [2] : tensor<2xf32> into tensor<4xf32>
  %r = tensor.insert_slice %parts#1 into %even[1] [2] [2] : tensor<2xf32> into tensor<4xf32>
  %padded = tensor.pad %r low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<6xf32>
  return %padded : tensor<6xf32>
}
// CHECK-LABEL: func @pad_of_inserts(
//       CHECK:   %[[R:.+]] = flow.dispatch
//  CHECK-NEXT:   return %[[R]]
// CHECK-COUNT-2:   tensor.insert_slice
//       CHECK:   tensor.pad

// -----
// What the inserts leave of their destination has to be copied.
#id = affine_map<(i) -> (i)>
func.func @pad_of_an_update(%x: tensor<2xf32>, %given: tensor<4xf32>) -> tensor<6xf32> {
  %zero = arith.constant 0.0 : f32
  %half = tensor.empty() : tensor<2xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %parts:2 = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%half, %half : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%a: f32, %first: f32, %second: f32):
    %less = arith.negf %a : f32
    linalg.yield %a, %less : f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>)
  %even = tensor.insert_slice %parts#0 into %given[0] [2] [2] : tensor<2xf32> into tensor<4xf32>
  %r = tensor.insert_slice %parts#1 into %even[1] [2] [2] : tensor<2xf32> into tensor<4xf32>
  %padded = tensor.pad %r low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<6xf32>
  return %padded : tensor<6xf32>
}
// CHECK-LABEL: func @pad_of_an_update(
//       CHECK:   %[[R:.+]] = flow.dispatch
//  CHECK-NEXT:   flow.dispatch @pad_of_an_update_dispatch_1(%[[R]])

// -----
// Only a pad joins it.
func.func @insert_of_a_marked_loop(%x: tensor<4xf32>, %whole: tensor<6xf32>) -> tensor<6xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%out = %empty) -> tensor<4xf32> {
    %part = tensor.extract_slice %x[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %less = linalg.negf ins(%part : tensor<2xf32>) outs(%part : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %less into %out[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  } {tensorc.own_dispatch}
  %placed = tensor.insert_slice %r into %whole[1] [4] [1] : tensor<4xf32> into tensor<6xf32>
  return %placed : tensor<6xf32>
}
// CHECK-LABEL: func @insert_of_a_marked_loop(
//       CHECK:   %[[R:.+]] = flow.dispatch
//  CHECK-NEXT:   tensor.insert_slice %[[R]] into

// -----
// The padding comes from the dispatch, which so can't store it.
#id = affine_map<(i) -> (i)>
func.func @pad_of_inserts_after_a_use(%x: tensor<2xf32>) -> tensor<6xf32> {
  %c0 = arith.constant 0 : index
  %half = tensor.empty() : tensor<2xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %parts:2 = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%half, %half : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%a: f32, %first: f32, %second: f32):
    %less = arith.negf %a : f32
    linalg.yield %a, %less : f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>)
  %even = tensor.insert_slice %parts#0 into %empty[0] [2] [2] : tensor<2xf32> into tensor<4xf32>
  %r = tensor.insert_slice %parts#1 into %even[1] [2] [2] : tensor<2xf32> into tensor<4xf32>
  %first = tensor.extract %parts#0[%c0] : tensor<2xf32>
  %padded = tensor.pad %r low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %first : f32
  } : tensor<4xf32> to tensor<6xf32>
  return %padded : tensor<6xf32>
}
// CHECK-LABEL: func @pad_of_inserts_after_a_use(
//       CHECK:   flow.dispatch @pad_of_inserts_after_a_use_dispatch_0(
//       CHECK:   %[[FIRST:.+]] = tensor.extract
//  CHECK-NEXT:   flow.dispatch @pad_of_inserts_after_a_use_dispatch_1(%{{.+}}, %[[FIRST]])

// -----
// The first dispatch has stored its half already, with no room for a border.
func.func @pad_of_inserts_of_two_dispatches(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<6xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4xf32>
  %left = linalg.negf ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  %half = tensor.insert_slice %left into %empty[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %right = linalg.abs ins(%y : tensor<2xf32>) outs(%y : tensor<2xf32>) -> tensor<2xf32>
  %r = tensor.insert_slice %right into %half[2] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %padded = tensor.pad %r low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<6xf32>
  return %padded : tensor<6xf32>
}
// CHECK-LABEL: func @pad_of_inserts_of_two_dispatches(
//       CHECK:   %[[R:.+]] = flow.dispatch @pad_of_inserts_of_two_dispatches_dispatch_1(
//  CHECK-NEXT:   flow.dispatch @pad_of_inserts_of_two_dispatches_dispatch_2(%[[R]])
