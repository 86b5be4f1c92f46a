// What the calling program does changes no result: its threads, forks, floating-point mode and ways to say true.

// REQUIRES: cc
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: tensorc-compile %s --emit=object --name=model -o model.o --header=model.h
// RUN: cc -Wall -Werror -I. %S/Inputs/host-process.c model.o -pthread -lm -o host
// RUN: ./host fork | filecheck %s --check-prefixes=CHECK,FORK

// RUN: %if qemu-aarch64 %{ \
// RUN:   tensorc-compile %s --target=neoverse-n1 --emit=object --name=model -o model.o --header=model.h && \
// RUN:   aarch64-linux-gnu-gcc -static -I. %S/Inputs/host-process.c model.o -pthread -lm -o host && \
// RUN:   qemu-aarch64 -cpu neoverse-n1 host | filecheck %s %}

// CHECK: modes: 0 wrong, kept
func.func @add(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %sum = arith.addf %x, %y : tensor<?xf32>
  return %sum : tensor<?xf32>
}

// CHECK-NEXT: bools: 0 1 1 1, 1
func.func @numbers(%mask: tensor<4xi1>, %flag: i1) -> (tensor<4xi32>, i32) {
  %numbers = arith.extui %mask : tensor<4xi1> to tensor<4xi32>
  %number = arith.extui %flag : i1 to i32
  return %numbers, %number : tensor<4xi32>, i32
}

//  FORK-NEXT: children: 0
// CHECK-NEXT: count: 2001
util.global private mutable @counts = dense<0> : tensor<20000xi32>
func.func @step() -> tensor<20000xi32> {
  %ones = arith.constant dense<1> : tensor<20000xi32>
  %before = util.global.load @counts : tensor<20000xi32>
  %after = arith.addi %before, %ones : tensor<20000xi32>
  util.global.store %after, @counts : tensor<20000xi32>
  return %after : tensor<20000xi32>
}
