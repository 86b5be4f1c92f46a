// Instances in C: their own state, resets, failures, threads and forks.

// REQUIRES: cc
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: tensorc-compile %s --emit=object --name=model -o model.o --header=model.h
// RUN: cc -Wall -Werror -I. %S/Inputs/instances.c model.o -pthread -lm -o host
// RUN: ./host | filecheck %s

util.global private mutable @totals = dense<10> : tensor<5xi32>
util.global private mutable @steps = dense<[1, 2, 3, 4, 5]> : tensor<5xi32>

//      CHECK: interleaved: 15 15 20 15 20
// CHECK-NEXT: after resets: 15 15 25
// CHECK-NEXT: error: is too early
//      CHECK: then: 20
// CHECK-NEXT: error: is too late
//      CHECK: may now be half written; call model_reset_instance_ to
// CHECK-NEXT: other: 30, reset: 15
// CHECK-NEXT: threads: 10015 10015, children: 0
func.func @step(%is_on_time: i1, %ends_well: i1) -> i32 {
  cf.assert %is_on_time, "is too early"
  %old = util.global.load @totals : tensor<5xi32>
  %steps = util.global.load @steps : tensor<5xi32>
  %new = arith.addi %old, %steps : tensor<5xi32>
  util.global.store %new, @totals : tensor<5xi32>
  util.global.store %steps, @steps : tensor<5xi32>
  cf.assert %ends_well, "is too late"
  %c4 = arith.constant 4 : index
  %last = tensor.extract %new[%c4] : tensor<5xi32>
  return %last : i32
}

// CHECK-NEXT: lengths: 3 3 6 3
util.global private mutable @past : tensor<?xi32>
func.func @extend(%new: tensor<?xi32>) -> index {
  %c0 = arith.constant 0 : index
  %past = util.global.load @past : tensor<?xi32>
  %all = tensor.concat dim(0) %past, %new : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  util.global.store %all, @past : tensor<?xi32>
  %length = tensor.dim %all, %c0 : tensor<?xi32>
  return %length : index
}

// The model's own function keeps its name.
func.func @reset_instance() {
  return
}
