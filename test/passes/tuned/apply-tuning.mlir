// RUN: tensorc-opt --split-input-file --apply-tuning --verify-diagnostics %s --mlir-print-local-scope | filecheck %s

// Ops count in the order of the text, also inside branches. What an op has already stays, unless it is chosen anew.
func.func @each_op_gets_its_parts(%x: tensor<?x3xf32>, %is_few: i1) -> tensor<?x3xf32> attributes {tensorc.tuning = [
    {op = 0, loops = "?x3", tensorc.vector_loop = 1},
    {op = 2, loops = "?x3", lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>}]} {
  %a = linalg.abs {tensorc.prefetch = false, tensorc.vector_loop = 0} ins(%x : tensor<?x3xf32>) outs(%x : tensor<?x3xf32>) -> tensor<?x3xf32>
  %r = scf.if %is_few -> tensor<?x3xf32> {
    %b = linalg.negf ins(%a : tensor<?x3xf32>) outs(%a : tensor<?x3xf32>) -> tensor<?x3xf32>
    scf.yield %b : tensor<?x3xf32>
  } else {
    %c = linalg.ceil ins(%a : tensor<?x3xf32>) outs(%a : tensor<?x3xf32>) -> tensor<?x3xf32>
    scf.yield %c : tensor<?x3xf32>
  }
  return %r : tensor<?x3xf32>
}
// CHECK-LABEL: func @each_op_gets_its_parts(
//  CHECK-SAME:     -> tensor<?x3xf32> {
//  CHECK-NEXT:   linalg.elementwise <abs> {tensorc.prefetch = false, tensorc.vector_loop = 1 : i64} ins
//       CHECK:   linalg.elementwise <negf> ins
//       CHECK:   linalg.elementwise <ceil> {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>} ins

// -----
func.func @untuned(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.abs ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @untuned(
//  CHECK-NEXT:   linalg.elementwise <abs> ins

// -----
// The choices were timed together, so the one that fits is left out too.
// expected-remark @+1 {{the tuning of this dispatch is ignored: it has no op 1 with the loops 3}}
func.func @too_few_ops(%x: tensor<3xf32>) -> tensor<3xf32> attributes {tensorc.tuning = [
    {op = 0, loops = "3", tensorc.vector_loop = 0}, {op = 1, loops = "3", tensorc.vector_loop = 0}]} {
  %r = linalg.abs ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @too_few_ops(
//  CHECK-SAME:     -> tensor<3xf32> {
//  CHECK-NEXT:   linalg.elementwise <abs> ins

// -----
// expected-remark @+1 {{the tuning of this dispatch is ignored: it has no op 0 with the loops 3x2}}
func.func @other_loops(%x: tensor<3xf32>) -> tensor<3xf32>
    attributes {tensorc.tuning = [{op = 0, loops = "3x2", tensorc.vector_loop = 1}]} {
  %r = linalg.abs ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @other_loops(
//  CHECK-NEXT:   linalg.elementwise <abs> ins

// -----
// expected-error @+1 {{has tensorc.tuning = true, but that must be a list of dictionaries}}
func.func @damaged() attributes {tensorc.tuning = true} {
  return
}

// -----
func.func @edited_wrongly(%x: tensor<3xf32>) -> tensor<3xf32>
    attributes {tensorc.tuning = [{op = 0, loops = "3", tensorc.vector_loop = 1}]} {
  // expected-error @+2 {{has tensorc.vector_loop = 1 : i64, but that must be one of its 1 loops}}
  // expected-note @+1 {{that comes from the tuning file; repair its line with op = 0, loops = "3"}}
  %r = linalg.abs ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
