// RUN: tensorc-opt --resolve-workgroups --lower-scf-loops --explain=resolve-workgroups,lower-scf-loops %s \
// RUN:   --verify-diagnostics=only-expected -o /dev/null

// expected-remark @+1 {{run on several threads: each workgroup writes to a place of its own}}
func.func @grid(%out: memref<2xindex>) {
  iree_codegen.workgroup_count_hint(2)
  %id = hal.interface.workgroup.id[0] : index
  memref.store %id, %out[%id] : memref<2xindex>
  return
}

func.func @parallel(%out: memref<1x2xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  // expected-remark @+1 {{split into tasks: along dimension 1}}
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %c2) step (%c1, %c1) {
    memref.store %j, %out[%i, %j] : memref<1x2xindex>
  }
  return
}
