// RUN: tensorc-opt --split-input-file --mark-aligned-arguments %s | filecheck %s

// A memref may overlap another, so no caller can pass a copy of it.
func.func @only_tensors(%x: tensor<4xf32>, %m: memref<4xf32>, %s: f32) -> tensor<4xf32> {
  return %x : tensor<4xf32>
}
// CHECK: func @only_tensors(%{{.+}}: tensor<4xf32> {llvm.align = 16 : i64}, %{{.+}}: memref<4xf32>, %{{.+}}: f32)

// -----
func.func private @dispatch(!iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>)
// CHECK: func private @dispatch({{.*}} {llvm.align = 16 : i64})

// -----
// What a public function writes may overlap its other arguments.
func.func @public_dispatch(%out: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>) {
  return
}
// CHECK: func @public_dispatch(%{{.+}}: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>) {

// -----
func.func @keeps_other_attributes(%x: tensor<4xf32> {bufferization.writable = false}) -> tensor<4xf32> {
  return %x : tensor<4xf32>
}
// CHECK: func @keeps_other_attributes(%{{.+}}: tensor<4xf32> {bufferization.writable = false, llvm.align = 16 : i64})
