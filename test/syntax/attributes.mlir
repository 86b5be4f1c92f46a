// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %t | diff - %t

func.func private @integers() attributes {
  a = -5,
  b = 255 : i8,
  c = 0x10 : index,
  d = 1 : i1,
  e = -9223372036854775808
}
// CHECK-LABEL: func private @integers()
//  CHECK-SAME:   a = -5
//  CHECK-SAME:   b = -1 : i8
//  CHECK-SAME:   c = 16 : index
//  CHECK-SAME:   d = true
//  CHECK-SAME:   e = -9223372036854775808

// -----
func.func private @floats() attributes {
  a = 1.5,
  b = -0.0 : f32,
  c = 0.1 : bf16,
  d = 0x7FC00001 : f32,
  e = 1.0e10 : f16
}
// CHECK-LABEL: func private @floats()
//  CHECK-SAME:   a = 1.500000e+00 : f64
//  CHECK-SAME:   b = -0.000000e+00 : f32
//  CHECK-SAME:   c = 1.000980e-01 : bf16
//  CHECK-SAME:   d = 0x7FC00001 : f32
//  CHECK-SAME:   e = 0x7C00 : f16

// -----
func.func private @text() attributes {
  a = "quote \22, tab \t",
  b = @outer::@"inner name",
  c = #vendor.thing< nested<1,  [2]>, "a > b" >
}
// CHECK-LABEL: func private @text()
//  CHECK-SAME:   a = "quote \22, tab \09"
//  CHECK-SAME:   b = @outer::@"inner name"
//  CHECK-SAME:   c = #vendor.thing<nested<1, [2]>, "a > b">

// -----
func.func private @containers() attributes {
  a = [1, "two", [], unit],
  b = {z = 1, "a b", m = {}},
  c = array<i32: 1, -2>,
  d = array<i64>
}
// CHECK-LABEL: func private @containers()
//  CHECK-SAME:   a = [1, "two", [], unit]
//  CHECK-SAME:   b = {"a b", m = {}, z = 1 : i64}
//  CHECK-SAME:   c = array<i32: 1, -2>
//  CHECK-SAME:   d = array<i64>

// -----
func.func private @dense() attributes {
  a = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>,
  b = dense<[7, 7]> : vector<2xi32>,
  c = dense<"0x0100FFFF"> : tensor<2xi16>,
  d = dense<"0x010001"> : tensor<3xi1>,
  e = dense<(1.0, -2.0)> : tensor<complex<f32>>,
  f = dense<> : tensor<0x4xf32>
}
// CHECK-LABEL: func private @dense()
//  CHECK-SAME:   a = dense<{{\[}}[1, 2], [3, 4]]> : tensor<2x2xi8>
//  CHECK-SAME:   b = dense<7> : vector<2xi32>
//  CHECK-SAME:   c = dense<[1, -1]> : tensor<2xi16>
//  CHECK-SAME:   d = dense<[true, false, true]> : tensor<3xi1>
//  CHECK-SAME:   e = dense<(1.000000e+00,-2.000000e+00)> : tensor<complex<f32>>
//  CHECK-SAME:   f = dense<> : tensor<0x4xf32>

// -----
func.func private @maps() attributes {
  a = affine_map<(i, j)[n] -> (j + 2 * i - n, -(i floordiv 2))>,
  b = affine_map<() -> ()>
}
// CHECK-LABEL: func private @maps()
//  CHECK-SAME:   a = affine_map<(d0, d1)[s0] -> (d1 + d0 * 2 - s0, -(d0 floordiv 2))>
//  CHECK-SAME:   b = affine_map<() -> ()>

// -----
func.func private @types() attributes {
  a = tensor<0x?xui8>,
  b = (i4, index) -> (complex<f64>, f8E5M2),
  c = memref<4x?xf16, strided<[?, 1], offset: 2>, #hal.descriptor_type<storage_buffer>>,
  d = memref<2x3xf32, affine_map<(i, j) -> (i * 8 + j + 1)>>,
  e = !vendor.handle<4>
}
// CHECK-LABEL: func private @types()
//  CHECK-SAME:   a = tensor<0x?xui8>
//  CHECK-SAME:   b = (i4, index) -> (complex<f64>, f8E5M2)
//  CHECK-SAME:   c = memref<4x?xf16, strided<[?, 1], offset: 2>, #hal.descriptor_type<storage_buffer>>
//  CHECK-SAME:   d = memref<2x3xf32, strided<[8, 1], offset: 1>>
//  CHECK-SAME:   e = !vendor.handle<4>

// -----
// A comment may hold any brackets.
func.func private @commented() attributes {a = #vendor.thing<1, // not 2)
                                                             3>}
// CHECK: @commented() attributes {a = #vendor.thing<1, 3>}
