// A C program sizes the grid where the IR doesn't.

// REQUIRES: cc
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: tensorc-compile %s --emit=object --name=model -o model.o --header=model.h
// RUN: cc -Wall -Werror -I. %S/Inputs/workgroups.c model.o -pthread -lm -o grids
// RUN: ./grids | filecheck %s

// CHECK: open: 2 2 0 0
func.func @open(%out: memref<4xindex>) {
  %id = hal.interface.workgroup.id[1] : index
  %count = hal.interface.workgroup.count[1] : index
  memref.store %count, %out[%id] : memref<4xindex>
  return
}

// CHECK-NEXT: bounded: 3 3 3 0
// CHECK-NEXT: given: 2 2 3 0
// CHECK-NEXT: @bounded does all its work along x in one workgroup, so the count there must be 1
func.func @bounded(%out: memref<4xindex>) {
  %id = hal.interface.workgroup.id[1] upper_bound 3 : index
  %count = hal.interface.workgroup.count[1] : index
  memref.store %count, %out[%id] : memref<4xindex>
  return
}
