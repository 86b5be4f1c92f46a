// RUN: tensorc-opt --split-input-file --transform-interpreter --drop-schedule %s | filecheck %s
// Which vectors pass from a write to a read, and which writes and buffers are then erased.

func.func @overwritten_unread(%m: memref<2xf32>, %a: vector<2xf32>, %b: vector<2xf32>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %a, %m[%c0] {in_bounds = [true]} : vector<2xf32>, memref<2xf32>
  %sum = arith.addf %a, %b : vector<2xf32>
  vector.transfer_write %sum, %m[%c0] {in_bounds = [true]} : vector<2xf32>, memref<2xf32>
  return
}

func.func @read_by_a_load_between(%m: memref<2xf32>, %a: vector<2xf32>, %b: vector<2xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  vector.transfer_write %a, %m[%c0] {in_bounds = [true]} : vector<2xf32>, memref<2xf32>
  %first = memref.load %m[%c0] : memref<2xf32>
  vector.transfer_write %b, %m[%c0] {in_bounds = [true]} : vector<2xf32>, memref<2xf32>
  return %first : f32
}

func.func @read_in_part_between(%m: memref<2xf32>, %a: vector<2xf32>, %b: vector<2xf32>) -> vector<1xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  vector.transfer_write %a, %m[%c0] {in_bounds = [true]} : vector<2xf32>, memref<2xf32>
  %last = vector.transfer_read %m[%c1], %zero {in_bounds = [true]} : memref<2xf32>, vector<1xf32>
  vector.transfer_write %b, %m[%c0] {in_bounds = [true]} : vector<2xf32>, memref<2xf32>
  return %last : vector<1xf32>
}

// The arguments may be the same memory.
func.func @other_argument_is_written(%m: memref<2xf32>, %other: memref<2xf32>, %a: vector<2xf32>, %b: vector<2xf32>)
    -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  vector.transfer_write %a, %m[%c0] {in_bounds = [true]} : vector<2xf32>, memref<2xf32>
  vector.transfer_write %b, %other[%c0] {in_bounds = [true]} : vector<2xf32>, memref<2xf32>
  %r = vector.transfer_read %m[%c0], %zero {in_bounds = [true]} : memref<2xf32>, vector<2xf32>
  return %r : vector<2xf32>
}

func.func @masked_write(%m: memref<2xf32>, %a: vector<2xf32>, %mask: vector<2xi1>) -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  vector.transfer_write %a, %m[%c0], %mask {in_bounds = [true]} : vector<2xf32>, memref<2xf32>
  %r = vector.transfer_read %m[%c0], %zero {in_bounds = [true]} : memref<2xf32>, vector<2xf32>
  return %r : vector<2xf32>
}

func.func @write_past_the_end(%m: memref<2xf32>, %a: vector<2xf32>) -> vector<2xf32> {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  vector.transfer_write %a, %m[%c1] : vector<2xf32>, memref<2xf32>
  %r = vector.transfer_read %m[%c1], %zero : memref<2xf32>, vector<2xf32>
  return %r : vector<2xf32>
}

// A write to a tensor gives another one.
func.func @tensor_keeps_its_elements(%t: tensor<2xf32>, %a: vector<2xf32>) -> (vector<2xf32>, tensor<2xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %new = vector.transfer_write %a, %t[%c0] {in_bounds = [true]} : vector<2xf32>, tensor<2xf32>
  %r = vector.transfer_read %t[%c0], %zero {in_bounds = [true]} : tensor<2xf32>, vector<2xf32>
  return %r, %new : vector<2xf32>, tensor<2xf32>
}

func.func @only_written_through_a_view(%x: f32) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xf32>
  %low = memref.subview %m[0] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1]>>
  memref.store %x, %low[%c0] : memref<2xf32, strided<[1]>>
  memref.dealloc %m : memref<4xf32>
  return
}

func.func @read_through_a_view(%x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xf32>
  memref.store %x, %m[%c0] : memref<4xf32>
  %low = memref.subview %m[0] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1]>>
  %first = memref.load %low[%c0] : memref<2xf32, strided<[1]>>
  return %first : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.memref.erase_dead_alloc_and_stores %op : (!op) -> ()
    transform.yield
  }
}
// CHECK-LABEL: func @overwritten_unread(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: {{[^%]+}}%[[A:[a-z0-9_]+]]: {{[^%]+}}%[[B:[a-z0-9_]+]]:
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   %[[ADDF:.+]] = arith.addf %[[A]], %[[B]] :
//  CHECK-NEXT:   vector.transfer_write %[[ADDF]], %[[M]][%c0] {in_bounds = [true]}
//  CHECK-NEXT:   return
// CHECK-LABEL: func @read_by_a_load_between(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: {{[^%]+}}%[[A:[a-z0-9_]+]]: {{[^%]+}}%[[B:[a-z0-9_]+]]:
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   vector.transfer_write %[[A]], %[[M]][%c0] {in_bounds = [true]}
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[M]][%c0]
//  CHECK-NEXT:   vector.transfer_write %[[B]], %[[M]][%c0] {in_bounds = [true]}
//  CHECK-NEXT:   return %[[LOAD]] :
// CHECK-LABEL: func @read_in_part_between(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: {{[^%]+}}%[[A:[a-z0-9_]+]]: {{[^%]+}}%[[B:[a-z0-9_]+]]:
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   vector.transfer_write %[[A]], %[[M]][%c0] {in_bounds = [true]}
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[M]][%c1], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:   vector.transfer_write %[[B]], %[[M]][%c0] {in_bounds = [true]}
//  CHECK-NEXT:   return %[[TRANSFER_READ]] :
// CHECK-LABEL: func @other_argument_is_written(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: {{[^%]+}}%[[OTHER:[a-z0-9_]+]]: {{[^%]+}}%[[A:[a-z0-9_]+]]: {{[^%]+}}%[[B:[a-z0-9_]+]]:
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   vector.transfer_write %[[A]], %[[M]][%c0] {in_bounds = [true]}
//  CHECK-NEXT:   vector.transfer_write %[[B]], %[[OTHER]][%c0] {in_bounds = [true]}
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[M]][%c0], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:   return %[[TRANSFER_READ]] :
// CHECK-LABEL: func @masked_write(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: {{[^%]+}}%[[A:[a-z0-9_]+]]: {{[^%]+}}%[[MASK:[a-z0-9_]+]]:
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   vector.transfer_write %[[A]], %[[M]][%c0], %[[MASK]] {in_bounds = [true]}
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[M]][%c0], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:   return %[[TRANSFER_READ]] :
// CHECK-LABEL: func @write_past_the_end(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: {{[^%]+}}%[[A:[a-z0-9_]+]]:
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   vector.transfer_write %[[A]], %[[M]][%c1]
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[M]][%c1], %{{[a-z0-9_]+}} :
//  CHECK-NEXT:   return %[[TRANSFER_READ]] :
// CHECK-LABEL: func @tensor_keeps_its_elements(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[A:[a-z0-9_]+]]:
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   %[[TRANSFER_WRITE:.+]] = vector.transfer_write %[[A]], %[[T]][%c0] {in_bounds = [true]}
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[T]][%c0], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:   return %[[TRANSFER_READ]], %[[TRANSFER_WRITE]] :
// CHECK-LABEL: func @only_written_through_a_view(
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   return
// CHECK-LABEL: func @read_through_a_view(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   memref.store %[[X]], %[[ALLOC]][%c0]
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][0] [2] [1]
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[SUBVIEW]][%c0]
//  CHECK-NEXT:   return %[[LOAD]] :
