// RUN: tensorc-opt --split-input-file --fix-vscale %s | filecheck %s

// Without the option, the module's own vscale counts.
module attributes {tensorc.vscale = 8 : i64} {
  func.func @recorded() -> index {
    %vscale = vector.vscale
    return %vscale : index
  }
}
// CHECK-LABEL: func.func @recorded(
//  CHECK-SAME:     ) -> index {
//       CHECK:   return %c8 : index
//  CHECK-NEXT: }
