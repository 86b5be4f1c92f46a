// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --select-schedule --stage-transposes %s \
// RUN:   --mlir-print-local-scope | filecheck %s

// The copy follows the rows of the source, and the sum those of its result. The scratch rows are a line longer.
func.func @colliding(%x: tensor<32x512xf32>, %y: tensor<32x1024xf32>) -> tensor<32x32xf32> {
  %source = tensor.extract_slice %x[0, 0] [32, 32] [1, 1] : tensor<32x512xf32> to tensor<32x32xf32>
  %dest = tensor.extract_slice %y[0, 0] [32, 32] [1, 1] : tensor<32x1024xf32> to tensor<32x32xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%source : tensor<32x32xf32>) outs(%dest : tensor<32x32xf32>) {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %in, %out : f32
    linalg.yield %sum : f32
  } -> tensor<32x32xf32>
  return %r : tensor<32x32xf32>
}
// CHECK-LABEL: func @colliding(
//       CHECK:   %[[SOURCE:.+]] = tensor.extract_slice
//  CHECK-NEXT:   %[[DEST:.+]] = tensor.extract_slice
//  CHECK-NEXT:   %[[PADDED:.+]] = bufferization.alloc_tensor() : tensor<32x48xf32>
//  CHECK-NEXT:   %[[SCRATCH:.+]] = tensor.extract_slice %[[PADDED]][0, 0] [32, 32]
//  CHECK-NEXT:   %[[STAGED:.+]] = linalg.generic {{.+}} -> (d0, d1)>, {{.+}} -> (d1, d0)>{{.+}} ins(%[[SOURCE]] : {{.+}} outs(%[[SCRATCH]] :
//  CHECK-SAME:     vector_common_parallel = [8, 8]
//       CHECK:   linalg.generic {{.+}} -> (d0, d1)>, {{.+}} -> (d0, d1)>{{.+}} ins(%[[STAGED]] : {{.+}} outs(%[[DEST]] :

// -----
// The length of the source's rows decides at run time.
func.func @dynamic(%x: tensor<32x?xf32>, %y: tensor<32x512xf32>) -> tensor<32x32xf32> {
  %source = tensor.extract_slice %x[0, 0] [32, 32] [1, 1] : tensor<32x?xf32> to tensor<32x32xf32>
  %dest = tensor.extract_slice %y[0, 0] [32, 32] [1, 1] : tensor<32x512xf32> to tensor<32x32xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%source : tensor<32x32xf32>) outs(%dest : tensor<32x32xf32>) {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %in, %out : f32
    linalg.yield %sum : f32
  } -> tensor<32x32xf32>
  return %r : tensor<32x32xf32>
}
// CHECK-LABEL: func @dynamic(
//       CHECK:   %[[SOURCE:.+]] = tensor.extract_slice
//  CHECK-NEXT:   %[[DEST:.+]] = tensor.extract_slice
//       CHECK:   affine.apply {{.+}} mod 2048
//       CHECK:   scf.if
//  CHECK-NEXT:     bufferization.alloc_tensor
//       CHECK:   } else {
//  CHECK-NEXT:     linalg.generic {{.+}} ins(%[[SOURCE]] : {{.+}} outs(%[[DEST]] :

// -----
// The result's rows spread over the cache's sets.
func.func @keeps_odd_rows(%x: tensor<32x512xf32>, %y: tensor<32x500xf32>) -> tensor<32x32xf32> {
  %source = tensor.extract_slice %x[0, 0] [32, 32] [1, 1] : tensor<32x512xf32> to tensor<32x32xf32>
  %dest = tensor.extract_slice %y[0, 0] [32, 32] [1, 1] : tensor<32x500xf32> to tensor<32x32xf32>
  // expected-decline {{the rows of the input or of the result don't collide}}
  // expected-decline {{its schedule stages nothing}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%source : tensor<32x32xf32>) outs(%dest : tensor<32x32xf32>) {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %in, %out : f32
    linalg.yield %sum : f32
  } -> tensor<32x32xf32>
  return %r : tensor<32x32xf32>
}
// CHECK-LABEL: func @keeps_odd_rows(
//       CHECK:   %[[SOURCE:.+]] = tensor.extract_slice
//  CHECK-NEXT:   %[[DEST:.+]] = tensor.extract_slice
//  CHECK-NEXT:   linalg.generic {{.+}} ins(%[[SOURCE]] : {{.+}} outs(%[[DEST]] :
