// RUN: tensorc-opt %s --mlir-print-debuginfo | tensorc-opt --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | filecheck %s
// RUN: tensorc-opt %s | filecheck %s --check-prefix=PLAIN

#before = loc("model.py":3:1)
func.func @locations(%x: f32 loc(#before)) {
  // CHECK: arith.negf {{.+}} loc("{{.+}}locations.mlir":[[# @LINE + 1]]:8)
  %a = arith.negf %x : f32
  // CHECK-NEXT: math.exp {{.+}} loc("model.py":3:1)
  %b = math.exp %x : f32 loc(#before)
  // CHECK-NEXT: math.log {{.+}} loc(callsite("relu"("model.py":3:1) at "main.py":9:2))
  %c = math.log %x : f32 loc(#after)
  // CHECK-NEXT: return loc(unknown)
  return loc(unknown)
}
#named = loc("relu"(#before))
#after = loc(callsite(#named at "main.py":9:2))

//     PLAIN: func @locations(
// PLAIN-NOT: loc(
//     PLAIN: return
