// RUN: tensorc-opt %s --record-op-names --generalize-named-ops=keep-fills | filecheck %s

// A fill keeps its name through a compile, so it needs no note.
// CHECK: linalg.fill ins
// CHECK: linalg.generic {{.+}}tensorc.written_as = ["linalg.elementwise", "linalg.add"]
func.func @f(%a: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %b = linalg.fill ins(%x : f32) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.add ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
