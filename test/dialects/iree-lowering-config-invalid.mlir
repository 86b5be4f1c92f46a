// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

// expected-error @+1 {{expected a list of tile sizes, none of them negative}}
#config = #iree_cpu.lowering_config<distribution = [-1]>

// -----
// expected-error @+1 {{found 'registers'}}
#config = #iree_cpu.lowering_config<registers = [4]>

// -----
// expected-error @+1 {{lists of tile sizes}}
#config = #iree_codegen.lowering_config<tile_sizes = 4>
