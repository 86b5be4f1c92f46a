// RUN: tensorc-opt --split-input-file --verify-diagnostics --record-target=cpu=sm_80 --lower-codegen-ops %s

// The back end translates these, but the stages before it don't take them.
func.func @op_of_the_last_stage() {
  // expected-error @+1 {{can be interpreted, but compiles only with `tensorc-compile --compile-from=lower`}}
  gpu.barrier
  return
}

// -----
func.func @op_of_another_vendor() {
  // expected-error @+1 {{can be interpreted, but not compiled; run it with}}
  amdgpu.lds_barrier
  return
}
