// RUN: tensorc-opt --split-input-file --fuse-elementwise-ops=policy=cost --mlir-print-local-scope %s | filecheck %s

// What other users, assertions, schedules and loops do to a fusion by cost.

// Each read is a permutation, but together they compute every element twice.
func.func @read_in_two_orders(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %init = tensor.empty() : tensor<2x2xf32>
  %a = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2x2xf32>
  // expected-decline {{reads some elements several times}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %sum = arith.addf %p, %q : f32
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @read_in_two_orders(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x2xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[X]] : tensor<2x2xf32>)
//  CHECK-SAME:       outs(%{{[^ ]+}} : tensor<2x2xf32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel"]} ins(%[[GENERIC]], %[[GENERIC]]
//  CHECK-SAME:       : tensor<2x2xf32>, tensor<2x2xf32>) outs(%{{[^ ]+}} : tensor<2x2xf32>)
//       CHECK:   return %[[GENERIC_2]]

// -----
// The consumer gives the one result that is needed later, and keeps its attributes.
func.func @results_taken_over(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %init = tensor.empty() : tensor<2xf32>
  %a:2 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%init, %init : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%v: f32, %p: f32, %q: f32):
    %e = math.exp %v : f32
    %l = math.log %v : f32
    linalg.yield %e, %l : f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>)
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a#0 : tensor<2xf32>) outs(%init : tensor<2xf32>) attrs = {demo.note = 7 : i64} {
  ^bb0(%v: f32, %out: f32):
    %n = arith.negf %v : f32
    linalg.yield %n : f32
  } -> tensor<2xf32>
  return %r, %a#1 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @results_taken_over(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xf32>
//       CHECK:   %[[GENERIC:.+]]:2 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[X]] : tensor<2xf32>)
//  CHECK-SAME:       outs(%{{[^ ]+}}, %{{[^ ]+}} : tensor<2xf32>, tensor<2xf32>) attrs =  {demo.note = 7 : i64}
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %{{[^ ]+}}: f32, %{{[^ ]+}}: f32):
//  CHECK-NEXT:   %[[EXP:.+]] = math.exp %[[IN]] : f32
//  CHECK-NEXT:   %[[LOG:.+]] = math.log %[[IN]] : f32
//  CHECK-NEXT:   %[[NEGF:.+]] = arith.negf %[[EXP]] : f32
//  CHECK-NEXT:   linalg.yield %[[NEGF]], %[[LOG]] : f32, f32
//       CHECK:   return %[[GENERIC]]#0, %[[GENERIC]]#1

// -----
func.func @one_user_before_and_one_after(%x: tensor<2xf32>) -> (tensor<2xf32>, f32, tensor<2xf32>) {
  %init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2xf32>
  %c0 = arith.constant 0 : index
  %early = tensor.extract %a[%c0] : tensor<2xf32>
  // expected-decline {{another user that doesn't come after}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %n = arith.negf %v : f32
    linalg.yield %n : f32
  } -> tensor<2xf32>
  return %r, %early, %a : tensor<2xf32>, f32, tensor<2xf32>
}
// CHECK-LABEL: func @one_user_before_and_one_after(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[X]] : tensor<2xf32>) outs(%{{[^ ]+}} : tensor<2xf32>)
//       CHECK:   %[[EXTRACTED:.+]] = tensor.extract %[[GENERIC]][%{{[^ ]+}}] : tensor<2xf32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[GENERIC]] : tensor<2xf32>) outs(%{{[^ ]+}}
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   return %[[GENERIC_2]], %[[EXTRACTED]], %[[GENERIC]]

// -----
// The consumer needs it whole, to start a sum from.
func.func @producer_is_one_init_of_two(%x: tensor<2xf32>, %other: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2xf32>
  // expected-decline {{the producer has other users}}
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> (0)>],
      iterator_types = ["reduction"]}
      ins(%a : tensor<2xf32>) outs(%a, %other : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%v: f32, %p: f32, %q: f32):
    %s = arith.addf %p, %v : f32
    %t = arith.mulf %q, %v : f32
    linalg.yield %s, %t : f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @producer_is_one_init_of_two(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xf32>, %[[OTHER:[^:]+]]: tensor<2xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[X]] : tensor<2xf32>) outs(%{{[^ ]+}} : tensor<2xf32>)
//       CHECK:   %[[GENERIC_2:.+]]:2 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>,
//  CHECK-SAME:       affine_map<(d0) -> (0)>], iterator_types = ["reduction"]} ins(%[[GENERIC]] : tensor<2xf32>) outs(%[[GENERIC]],
//  CHECK-SAME:       %[[OTHER]] : tensor<2xf32>, tensor<2xf32>)
//       CHECK:   return %[[GENERIC_2]]#0, %[[GENERIC_2]]#1

// -----
// A load has no effect that the assertion could cut off.
func.func @assertion_past_a_read(%x: tensor<2xf32>, %m: memref<f32>) -> tensor<2xf32> {
  %init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %fine = arith.cmpf ord, %v, %v : f32
    cf.assert %fine, "a NaN"
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2xf32>
  %scale = memref.load %m[] : memref<f32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %scaled = arith.mulf %v, %scale : f32
    linalg.yield %scaled : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @assertion_past_a_read(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xf32>, %[[M:[^:]+]]: memref<f32>
//       CHECK:   memref.load %[[M]][] : memref<f32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[X]] : tensor<2xf32>) outs(%{{[^ ]+}} : tensor<2xf32>)
//       CHECK:   cf.assert %{{[^ ]+}}, "a NaN"
//       CHECK:   return %[[GENERIC]]

// -----
func.func @assertion_into_a_branch(%x: tensor<2xf32>, %c: i1) -> tensor<2xf32> {
  %init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %fine = arith.cmpf ord, %v, %v : f32
    cf.assert %fine, "a NaN"
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2xf32>
  %r = scf.if %c -> tensor<2xf32> {
    // expected-decline {{would not run for every element}}
    %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
        ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) {
    ^bb0(%v: f32, %out: f32):
      %n = arith.negf %v : f32
      linalg.yield %n : f32
    } -> tensor<2xf32>
    scf.yield %b : tensor<2xf32>
  } else {
    scf.yield %x : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @assertion_into_a_branch(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xf32>, %[[C:[^:]+]]: i1
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[X]] : tensor<2xf32>) outs(%{{[^ ]+}} : tensor<2xf32>)
//       CHECK:   cf.assert %{{[^ ]+}}, "a NaN"
//       CHECK:   scf.if %[[C]] -> (tensor<2xf32>)
//  CHECK-NEXT:   linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[GENERIC]] : tensor<2xf32>) outs(%{{[^ ]+}} : tensor<2xf32>)

// -----
func.func @schedule_of_the_consumer_wins(%x: tensor<4xf32>) -> tensor<4xf32> {
  %init = tensor.empty() : tensor<4xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%init : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [1]>} {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%init : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2]>} {
  ^bb0(%v: f32, %out: f32):
    %n = arith.negf %v : f32
    linalg.yield %n : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @schedule_of_the_consumer_wins(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<4xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[X]] : tensor<4xf32>) outs(%{{[^ ]+}} : tensor<4xf32>)
//  CHECK-SAME:       attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
//       CHECK:   return %[[GENERIC]]

// -----
// Its loops are not the consumer's, so its schedule is dropped.
func.func @schedule_of_a_broadcast_producer(%x: tensor<2xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%init : tensor<2xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [1]>} {
  ^bb0(%v: f32, %out: f32):
    %n = arith.negf %v : f32
    linalg.yield %n : f32
  } -> tensor<2xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %y : tensor<2xf32>, tensor<2x3xf32>) outs(%y : tensor<2x3xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %sum = arith.addf %p, %q : f32
    linalg.yield %sum : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @schedule_of_a_broadcast_producer(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xf32>, %[[Y:[^:]+]]: tensor<2x3xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel"]} ins(%[[X]], %[[Y]] : tensor<2xf32>, tensor<2x3xf32>) outs(%{{[^ ]+}}
//  CHECK-SAME:       : tensor<2x3xf32>)
//       CHECK:   return %[[GENERIC]]

// -----
// A reduction that never runs would leave its init, so it is no fill.
func.func @uniform_reduction(%x: tensor<?xf32>, %value: f32, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<?xf32>) outs(%init : tensor<f32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %value : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @uniform_reduction(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<?xf32>, %{{[^:]+}}: f32, %[[INIT:[^:]+]]: tensor<f32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>],
//  CHECK-SAME:       iterator_types = ["reduction"]} ins(%[[X]] : tensor<?xf32>) outs(%[[INIT]] : tensor<f32>)
//       CHECK:   return %[[GENERIC]]

// -----
func.func @two_uniform_results(%a: f32, %b: f32) -> (tensor<2xf32>, tensor<2xf32>) {
  %init = tensor.empty() : tensor<2xf32>
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init, %init : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%p: f32, %q: f32):
    linalg.yield %a, %b : f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @two_uniform_results(
//  CHECK-SAME:     %[[A:[^:]+]]: f32, %[[B:[^:]+]]: f32
//       CHECK:   %[[GENERIC:.+]]:2 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>,
//  CHECK-SAME:       affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%{{[^ ]+}}, %{{[^ ]+}}
//  CHECK-SAME:       : tensor<2xf32>, tensor<2xf32>)
//       CHECK:   linalg.yield %[[A]], %[[B]] : f32, f32
//       CHECK:   return %[[GENERIC]]#0, %[[GENERIC]]#1

// -----
func.func @uniform_with_an_assertion(%x: tensor<2xf32>, %value: f32) -> tensor<2xf32> {
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %fine = arith.cmpf ord, %v, %v : f32
    cf.assert %fine, "a NaN"
    linalg.yield %value : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @uniform_with_an_assertion(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[X]] : tensor<2xf32>) outs(%{{[^ ]+}} : tensor<2xf32>)
//       CHECK:   cf.assert %{{[^ ]+}}, "a NaN"
//       CHECK:   return %[[GENERIC]]

// -----
// The op updates the carried tensor in place, so it goes on reading its init.
func.func @init_of_a_loop(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %t = %c0 to %c2 step %c1 iter_args(%carried = %x) -> tensor<2xf32> {
    %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
        outs(%carried : tensor<2xf32>) {
    ^bb0(%v: f32):
      %e = math.exp %v : f32
      linalg.yield %e : f32
    } -> tensor<2xf32>
    %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
        outs(%a : tensor<2xf32>) {
    ^bb0(%v: f32):
      %n = arith.negf %v : f32
      linalg.yield %n : f32
    } -> tensor<2xf32>
    scf.yield %b : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @init_of_a_loop(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xf32>
//       CHECK:   scf.for %{{[^ ]+}} = %{{[^ ]+}} to %{{[^ ]+}} step %{{[^ ]+}} iter_args(%[[ARG2:.+]] = %[[X]]) -> (tensor<2xf32>)
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
//  CHECK-SAME:       outs(%[[ARG2]] : tensor<2xf32>)
//  CHECK-NEXT:   ^bb0(%[[OUT:.+]]: f32):
//  CHECK-NEXT:   math.exp %[[OUT]] : f32
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
//  CHECK-SAME:       outs(%[[GENERIC]] : tensor<2xf32>)
//  CHECK-NEXT:   ^bb0(%[[OUT_2:.+]]: f32):
//  CHECK-NEXT:   arith.negf %[[OUT_2]] : f32
//       CHECK:   scf.yield %[[GENERIC_2]] : tensor<2xf32>
