// RUN: tensorc-opt %s --tile-and-fuse=tiling-level=vector_common_parallel -o %t
// RUN: filecheck %s --input-file=%t
// RUN: tensorc-run %t --compare-to=%s --output=
// RUN: tensorc-opt %s --tile-and-fuse='tiling-level=vector_common_parallel sequential' | filecheck %s --check-prefix=FOR

// Every parallel level makes an scf.forall by default, as in IREE.
func.func @register_level(%x: tensor<6x20xf32>) -> tensor<6x20xf32> {
  %empty = tensor.empty() : tensor<6x20xf32>
  %y = linalg.abs {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 8]>}
      ins(%x : tensor<6x20xf32>) outs(%empty : tensor<6x20xf32>) -> tensor<6x20xf32>
  return %y : tensor<6x20xf32>
}
// CHECK: scf.forall ({{.+}}) = (0, 0) to (6, 20) step (2, 8)
// CHECK:   linalg.elementwise <abs>

// FOR-NOT: scf.forall
//     FOR: scf.for %
//     FOR:   scf.for %
//     FOR:     linalg.elementwise <abs>
