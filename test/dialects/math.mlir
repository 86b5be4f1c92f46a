// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func @floats(%x: f32, %v: vector<4xf32>, %y: f32, %lanes: vector<4xi32>) {
  %absf = math.absf %x : f32
  %acos = math.acos %x : f32
  %acosh = math.acosh %x : f32
  %asin = math.asin %x : f32
  %asinh = math.asinh %x : f32
  %atan = math.atan %x : f32
  %atanh = math.atanh %x : f32
  %cbrt = math.cbrt %x : f32
  %ceil = math.ceil %x : f32
  %cos = math.cos %x : f32
  %cosh = math.cosh %x : f32
  %erf = math.erf %x : f32
  %erfc = math.erfc %x : f32
  %exp = math.exp %x : f32
  %exp2 = math.exp2 %x : f32
  %expm1 = math.expm1 %x : f32
  %floor = math.floor %x : f32
  %log = math.log %x : f32
  %log10 = math.log10 %x : f32
  %log1p = math.log1p %x : f32
  %log2 = math.log2 %x : f32
  %round = math.round %x : f32
  %roundeven = math.roundeven %x : f32
  %rsqrt = math.rsqrt %x : f32
  %sin = math.sin %x : f32
  %sinh = math.sinh %x : f32
  %sqrt = math.sqrt %x : f32
  %tan = math.tan %x : f32
  %tanh = math.tanh %x : f32
  %cut = math.trunc %v fastmath<afn> : vector<4xf32>
  %atan2 = math.atan2 %x, %y : f32
  %copysign = math.copysign %x, %y : f32
  %powf = math.powf %x, %y : f32
  %fma = math.fma %x, %y, %x : f32
  %clampf = math.clampf %x to [%y, %x] : f32
  %fpowi = math.fpowi %v, %lanes : vector<4xf32>, vector<4xi32>
  %isnan = math.isnan %v : vector<4xf32>
  %isinf = math.isinf %v : vector<4xf32>
  %isfinite = math.isfinite %v : vector<4xf32>
  %isnormal = math.isnormal %v : vector<4xf32>
  return
}
// CHECK-LABEL: func @floats(
//  CHECK-SAME:     %[[X:.+]]: f32, %[[V:.+]]: vector<4xf32>, %[[Y:.+]]: f32, %[[LANES:.+]]: vector<4xi32>)
//  CHECK-NEXT:   %{{.+}} = math.absf %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.acos %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.acosh %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.asin %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.asinh %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.atan %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.atanh %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.cbrt %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.ceil %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.cos %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.cosh %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.erf %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.erfc %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.exp %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.exp2 %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.expm1 %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.floor %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.log %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.log10 %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.log1p %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.log2 %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.round %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.roundeven %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.rsqrt %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.sin %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.sinh %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.sqrt %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.tan %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.tanh %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.trunc %[[V]] fastmath<afn> : vector<4xf32>
//  CHECK-NEXT:   %{{.+}} = math.atan2 %[[X]], %[[Y]] : f32
//  CHECK-NEXT:   %{{.+}} = math.copysign %[[X]], %[[Y]] : f32
//  CHECK-NEXT:   %{{.+}} = math.powf %[[X]], %[[Y]] : f32
//  CHECK-NEXT:   %{{.+}} = math.fma %[[X]], %[[Y]], %[[X]] : f32
//  CHECK-NEXT:   %{{.+}} = math.clampf %[[X]] to [%[[Y]], %[[X]]] : f32
//  CHECK-NEXT:   %{{.+}} = math.fpowi %[[V]], %[[LANES]] : vector<4xf32>, vector<4xi32>
//  CHECK-NEXT:   %{{.+}} = math.isnan %[[V]] : vector<4xf32>
//  CHECK-NEXT:   %{{.+}} = math.isinf %[[V]] : vector<4xf32>
//  CHECK-NEXT:   %{{.+}} = math.isfinite %[[V]] : vector<4xf32>
//  CHECK-NEXT:   %{{.+}} = math.isnormal %[[V]] : vector<4xf32>
//  CHECK-NEXT:   return

// -----
func.func @integers(%a: i32, %b: i32) {
  %absi = math.absi %a : i32
  %ctlz = math.ctlz %a : i32
  %cttz = math.cttz %a : i32
  %ctpop = math.ctpop %a : i32
  %ipowi = math.ipowi %a, %b : i32
  return
}
// CHECK-LABEL: func @integers(
//  CHECK-SAME:     %[[A:.+]]: i32, %[[B:.+]]: i32)
//  CHECK-NEXT:   %{{.+}} = math.absi %[[A]] : i32
//  CHECK-NEXT:   %{{.+}} = math.ctlz %[[A]] : i32
//  CHECK-NEXT:   %{{.+}} = math.cttz %[[A]] : i32
//  CHECK-NEXT:   %{{.+}} = math.ctpop %[[A]] : i32
//  CHECK-NEXT:   %{{.+}} = math.ipowi %[[A]], %[[B]] : i32
//  CHECK-NEXT:   return
