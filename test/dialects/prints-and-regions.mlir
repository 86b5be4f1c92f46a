// RUN: tensorc-opt %s | tensorc-opt --mlir-print-op-generic | tensorc-opt | filecheck %s

// CHECK: func.func @all(%{{[^ ]+}}: vector<2xi8>, %{{[^ ]+}}: f32, %{{[^ ]+}}: index) {
func.func @all(%v: vector<2xi8>, %x: f32, %i: index) {
  // CHECK: vector.print %{{[^ ]+}} : vector<2xi8>
  vector.print %v : vector<2xi8>
  // CHECK: vector.print %{{[^ ]+}} : f32 punctuation <comma>
  vector.print %x : f32 punctuation <comma>
  // CHECK: vector.print punctuation <newline>
  vector.print punctuation <newline>
  // CHECK: vector.print str "done\0A"
  vector.print str "done\0A"
  // CHECK: runner.print "text"
  runner.print "text"
  // CHECK: runner.print "x = " float %{{[^ ]+}} : f32
  runner.print "x = " float %x : f32
  // CHECK: builtin.unrealized_conversion_cast %{{[^ ]+}}, %{{[^ ]+}} : f32, index to i128, tuple<f32, complex<f16>>
  %pair:2 = builtin.unrealized_conversion_cast %x, %i : f32, index to i128, tuple<f32, complex<f16>>
  // CHECK: scf.execute_region -> f32 no_inline {
  %result = scf.execute_region -> f32 no_inline {
    // CHECK: cf.br ^bb1
    cf.br ^bb1
  // CHECK: ^bb1:
  ^bb1:
    // CHECK: scf.yield %{{[^ ]+}} : f32
    scf.yield %x : f32
  }
  // CHECK: return
  return
}
