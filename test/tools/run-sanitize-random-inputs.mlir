// RUN: not tensorc-run %s --sanitize 2>&1 | filecheck %s

// Only some random inputs show the fault. Those that don't must not make up for it.
func.func @undefined_if_long(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %x, %c0 : tensor<?xf32>
  %empty = tensor.empty(%size) : tensor<?xf32>
  %first = tensor.extract %x[%c0] : tensor<?xf32>
  %written = tensor.insert %first into %empty[%c0] : tensor<?xf32>
  return %written : tensor<?xf32>
}
//     CHECK: note: with random inputs: {{[0-9]+}}xfloat32
// CHECK-NOT: give inputs with --input
//     CHECK: error: element [1] of result[0] of @undefined_if_long depends on undefined contents
