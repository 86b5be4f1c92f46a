// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func @slices(%row: vector<4xf32>, %matrix: vector<4x4xf32>, %odd: vector<3xf32>) {
  %part = vector.extract_strided_slice %matrix offsets = [1], sizes = [2], strides = [1] : vector<4x4xf32> to vector<2x4xf32>
  %whole = vector.insert_strided_slice %odd, %matrix offsets = [2, 1], strides = [1] : vector<3xf32> into vector<4x4xf32>
  %older = vector.extract_strided_slice %row {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}
// CHECK-LABEL: func @slices(
//  CHECK-NEXT:   vector.extract_strided_slice %{{.+}} offsets = [1], sizes = [2], strides = [1] : vector<4x4xf32> to vector<2x4xf32>
//  CHECK-NEXT:   vector.insert_strided_slice %{{.+}}, %{{.+}} offsets = [2, 1], strides = [1] : vector<3xf32> into vector<4x4xf32>
//  CHECK-NEXT:   vector.extract_strided_slice %{{.+}} offsets = [1], sizes = [2], strides = [1] : vector<4xf32> to vector<2xf32>

// -----
func.func @lanes(%row: vector<4xf32>, %x: f32, %odd: vector<3xf32>) {
  %picked = vector.shuffle %row, %odd [6, -1, 0] : vector<4xf32>, vector<3xf32>
  %mixed = vector.interleave %row, %row : vector<4xf32> -> vector<8xf32>
  %evens, %odds = vector.deinterleave %row : vector<4xf32> -> vector<2xf32>
  %pair = vector.from_elements %x, %x : vector<2xf32>
  %lanes:4 = vector.to_elements %row : vector<4xf32>
  %bytes = vector.bitcast %row : vector<4xf32> to vector<16xi8>
  return
}
// CHECK-LABEL: func @lanes(
//  CHECK-NEXT:   vector.shuffle %{{.+}}, %{{.+}} [6, -1, 0] : vector<4xf32>, vector<3xf32>
//  CHECK-NEXT:   vector.interleave %{{.+}}, %{{.+}} : vector<4xf32> -> vector<8xf32>
//  CHECK-NEXT:   vector.deinterleave %{{.+}} : vector<4xf32> -> vector<2xf32>
//  CHECK-NEXT:   vector.from_elements %{{.+}}, %{{.+}} : vector<2xf32>
//  CHECK-NEXT:   vector.to_elements %{{.+}} : vector<4xf32>
//  CHECK-NEXT:   vector.bitcast %{{.+}} : vector<4xf32> to vector<16xi8>
