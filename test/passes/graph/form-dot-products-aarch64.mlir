// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills --record-target=cpu=neoverse-v1 --form-dot-products %s | filecheck %s

// sdot takes two signed factors, so nothing is shifted or summed.
func.func @signed(%a: tensor<4xi8>, %b: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  %r = linalg.dot ins(%a, %b : tensor<4xi8>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @signed(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]], %[[A]], %[[A]] : tensor<4xi8>,
//  CHECK-SAME:       tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) outs(%{{[a-z0-9_]+}} : tensor<1xi32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[B]], %[[B]], %[[B]], %[[B]] : tensor<4xi8>,
//  CHECK-SAME:       tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) outs(%{{[a-z0-9_]+}} : tensor<1xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[GENERIC_1]] : tensor<1xi32>,
//  CHECK-SAME:       tensor<1xi32>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:     packed.dot si8 %{{[a-z0-9_]+}}, si8 %{{[a-z0-9_]+}}
//       CHECK:   return %[[GENERIC_2]]

// -----
// The only instruction for 16 bits is one for floats.
func.func @keeps_shorts(%a: tensor<4xi16>, %b: tensor<4xi16>, %init: tensor<i32>) -> tensor<i32> {
  // expected-decline {{the CPU has no dot product for si16 and si16}}
  %r = linalg.dot ins(%a, %b : tensor<4xi16>, tensor<4xi16>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_shorts(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi16>, %[[B:[a-z0-9_]+]]: tensor<4xi16>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : tensor<4xi16>, tensor<4xi16>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[R]]
