// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --record-target=cpu=x86-64-v3 --tabulate-activations %s | filecheck %s

func.func @keeps_root(%x: tensor<4xi8>, %init: tensor<4xi8>) -> tensor<4xi8> {
  // expected-decline {{the target would look up one lane at a time}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%init : tensor<4xi8>) {
  ^bb0(%q: i8, %out: i8):
    %number = arith.uitofp %q : i8 to f32
    %root = math.sqrt %number : f32
    %end = arith.fptoui %root : f32 to i8
    linalg.yield %end : i8
  } -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// CHECK-LABEL: func @keeps_root(
//       CHECK:   arith.uitofp {{.+}} : i8 to f32
//       CHECK:   arith.fptoui {{.+}} : f32 to i8
