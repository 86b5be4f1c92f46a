// RUN: tensorc-opt --split-input-file --verify-diagnostics --mlir-print-local-scope --canonicalize %s -o %t
// RUN: filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %t | tensorc-opt --split-input-file --mlir-print-local-scope | filecheck %s

// Folds keep the brackets, and a scalable size is never taken for its least.
func.func @folds(%x: f32, %unit: vector<[1]xf32>, %v: vector<2x[4]xf32>) -> (vector<[4]x2xf32>, vector<[8]xf32>, vector<1x[1]xf32>, index) {
  %ones = arith.constant dense<1.0> : vector<2x[4]xf32>
  %turned = vector.transpose %ones, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  %boxed = vector.shape_cast %v : vector<2x[4]xf32> to vector<1x[8]xf32>
  %flat = vector.shape_cast %boxed : vector<1x[8]xf32> to vector<[8]xf32>
  %wider = vector.broadcast %unit : vector<[1]xf32> to vector<1x[1]xf32>
  %vscale = vector.vscale
  return %turned, %flat, %wider, %vscale : vector<[4]x2xf32>, vector<[8]xf32>, vector<1x[1]xf32>, index
}
// CHECK-LABEL: func @folds(
//  CHECK-NEXT:   arith.constant dense<1.000000e+00> : vector<[4]x2xf32>
//  CHECK-NEXT:   vector.shape_cast %{{.+}} : vector<2x[4]xf32> to vector<[8]xf32>
//  CHECK-NEXT:   vector.broadcast %{{.+}} : vector<[1]xf32> to vector<1x[1]xf32>
//  CHECK-NEXT:   %vscale = vector.vscale

// -----
func.func @parts(%row: vector<[8]xf32>) -> vector<[8]xf32>
    attributes {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, [4]]>} {
  %part = vector.scalable.extract %row[4] : vector<[4]xf32> from vector<[8]xf32>
  %r = vector.scalable.insert %part, %row[0] : vector<[4]xf32> into vector<[8]xf32>
  return %r : vector<[8]xf32>
}
// CHECK-LABEL: func @parts(
//  CHECK-SAME:   vector_common_parallel = [1, [4]]>
//  CHECK-NEXT:   vector.scalable.extract %{{.+}}[4] : vector<[4]xf32> from vector<[8]xf32>
//  CHECK-NEXT:   vector.scalable.insert %{{.+}}, %{{.+}}[0] : vector<[4]xf32> into vector<[8]xf32>

// -----
func.func @reshape_to_fixed(%v: vector<[4]xf32>) {
  // expected-error @+1 {{can't reshape vector<[4]xf32> to vector<4xf32>}}
  %r = vector.shape_cast %v : vector<[4]xf32> to vector<4xf32>
  return
}

// -----
func.func @reshape_to_fewer_scales(%v: vector<[2]x[2]xf32>) {
  // expected-error @+1 {{can't reshape vector<[2]x[2]xf32> to vector<[4]xf32>}}
  %r = vector.shape_cast %v : vector<[2]x[2]xf32> to vector<[4]xf32>
  return
}

// -----
func.func @scalable_unit(%v: vector<[1]xf32>) {
  // expected-error @+1 {{can't broadcast vector<[1]xf32> to vector<[4]xf32>}}
  %r = vector.broadcast %v : vector<[1]xf32> to vector<[4]xf32>
  return
}

// -----
func.func @partial_mask() {
  // expected-error @+1 {{a scalable axis of vector<[4]xi1> is all on or all off}}
  %r = vector.constant_mask [2] : vector<[4]xi1>
  return
}

// -----
func.func @shuffle(%v: vector<[4]xf32>) {
  // expected-error @+1 {{takes no scalable vectors}}
  %r = vector.shuffle %v, %v [0] : vector<[4]xf32>, vector<[4]xf32>
  return
}

// -----
func.func @position(%v: vector<[8]xf32>) {
  // expected-error @+1 {{has the position 3, but needs a multiple of 4}}
  %r = vector.scalable.extract %v[3] : vector<4xf32> from vector<[8]xf32>
  return
}

// -----
func.func @type_cast(%buffer: memref<2x4xf32>) {
  // expected-error @+1 {{must keep the sizes and the type of the numbers}}
  %r = vector.type_cast %buffer : memref<2x4xf32> to memref<vector<2x[4]xf32>>
  return
}
