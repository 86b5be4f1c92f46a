// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func @products(%row: vector<4xf32>, %matrix: vector<4x4xf32>, %x: f32, %halves: vector<4xbf16>) {
  %outer = vector.outerproduct %row, %row, %matrix {kind = #vector.kind<maximumf>} : vector<4xf32>, vector<4xf32>
  %scaled = vector.outerproduct %row, %x : vector<4xf32>, f32
  %dot = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} %halves, %halves, %x : vector<4xbf16>, vector<4xbf16> into f32
  %sum = vector.reduction <add>, %row : vector<4xf32> into f32
  %product = vector.reduction <mul>, %row, %x fastmath<reassoc> : vector<4xf32> into f32
  return
}
// CHECK-LABEL: func @products(
//  CHECK-NEXT:   vector.outerproduct %{{.+}}, %{{.+}}, %{{.+}} {kind = #vector.kind<maximumf>} : vector<4xf32>, vector<4xf32>
//  CHECK-NEXT:   vector.outerproduct %{{.+}}, %{{.+}} : vector<4xf32>, f32
//  CHECK-NEXT:   vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %{{.+}}, %{{.+}}, %{{.+}} : vector<4xbf16>, vector<4xbf16> into f32
//  CHECK-NEXT:   vector.reduction <add>, %{{.+}} : vector<4xf32> into f32
//  CHECK-NEXT:   vector.reduction <mul>, %{{.+}}, %{{.+}} fastmath<reassoc> : vector<4xf32> into f32

// -----
func.func @scan(%x: vector<4x8xf16>, %start: vector<4xf16>) {
  %new:2 = vector.scan <add>, %x, %start reduction_dim = 1, inclusive = false : vector<4x8xf16>, vector<4xf16>
  %old:2 = vector.scan <mul>, %x, %start {inclusive = true, reduction_dim = 1 : i64} : vector<4x8xf16>, vector<4xf16>
  return
}
// CHECK-LABEL: func @scan(
//  CHECK-NEXT:   %result, %accumulated_value = vector.scan <add>, %{{.+}} reduction_dim = 1, inclusive = false : vector<4x8xf16>, vector<4xf16>
//  CHECK-NEXT:   vector.scan <mul>, %{{.+}} reduction_dim = 1, inclusive = true : vector<4x8xf16>, vector<4xf16>
