// A C program passes one array as an input and as the storage of the result.

// REQUIRES: cc
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: tensorc-compile %s --emit=object --name=model -o model.o --header=model.h
// RUN: cc -Wall -Werror -I. %S/Inputs/overlaps.c model.o -pthread -lm -o overlaps
// RUN: ./overlaps | filecheck %s
// RUN: filecheck %s --check-prefix=HEADER < model.h

// HEADER: An input that is only read may overlap one that is written in place
// CHECK: given: 1 2 3 4
// CHECK-NEXT: stored: 1 3 2 4
func.func @transpose(%x: tensor<2x2xi32>, %out: !hal.buffer {iree.abi.output = 1 : index})
    -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %empty = tensor.empty() : tensor<2x2xi32>
  %new = linalg.transpose ins(%x : tensor<2x2xi32>) outs(%empty : tensor<2x2xi32>) permutation = [1, 0]
  return %x, %new : tensor<2x2xi32>, tensor<2x2xi32>
}
