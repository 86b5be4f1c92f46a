// RUN: tensorc-opt %s --split-input-file --explain --verify-diagnostics --tile-and-fuse=from-anchors
// RUN: not tensorc-opt %s --tile-and-fuse='from-anchors sequential' 2>&1 | filecheck %s --check-prefix=MIXED
// RUN: not tensorc-opt %s --tile-and-fuse='from-anchors peel' 2>&1 | filecheck %s --check-prefix=MIXED
// RUN: not tensorc-opt %s --tile-and-fuse='from-anchors keep-register-tiles' 2>&1 | filecheck %s --check-prefix=MIXED

// MIXED: 'tile-and-fuse' can't combine from-anchors with sequential, peel or keep-register-tiles

// Nothing is said of the return, which is no consumer to fuse.
func.func @returned(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{tiled: at the level distribution}}
  %r = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
