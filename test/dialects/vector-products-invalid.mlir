// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @mixed_precision_outer_product(%row: vector<4xf32>, %halves: vector<4xbf16>, %half: bf16) {
  // expected-error @+1 {{lhs is vector<4xbf16> and accumulator is vector<4xf32>, but they must have the same element type}}
  %r = vector.outerproduct %halves, %half, %row : vector<4xbf16>, bf16
  return
}

// -----
func.func @mixed_precision_result(%halves: vector<4xbf16>) {
  // expected-error @+1 {{lhs is vector<4xbf16> and result is vector<4x4xf32>, but they must have the same element type}}
  %r = "vector.outerproduct"(%halves, %halves) : (vector<4xbf16>, vector<4xbf16>) -> vector<4x4xf32>
  return
}

// -----
func.func @outer_product_rank(%row: vector<4xf32>, %matrix: vector<4x4xf32>) {
  // expected-error @+1 {{takes a row and a row or scalar}}
  %r = vector.outerproduct %matrix, %row : vector<4x4xf32>, vector<4xf32>
  return
}

// -----
func.func @outer_product_shape(%row: vector<4xf32>) {
  // expected-error @+1 {{has an accumulator or result of type vector<4xf32>, but needs vector<4x4xf32>}}
  %r = vector.outerproduct %row, %row, %row : vector<4xf32>, vector<4xf32>
  return
}

// -----
func.func @reduction_rank(%matrix: vector<4x4xf32>) {
  // expected-error @+1 {{takes a vector of rank 0 or 1}}
  %r = vector.reduction <add>, %matrix : vector<4x4xf32> into f32
  return
}

// -----
func.func @reduction_accumulator(%row: vector<4xf32>, %n: i32) {
  // expected-error @+1 {{has an accumulator or result of type i32, but reduces vector<4xf32>}}
  %r = vector.reduction <add>, %row, %n : vector<4xf32> into f32
  return
}

// -----
func.func @operand_count(%row: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{has 2 operands, but needs 3}}
  %r = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} %row, %x : vector<4xf32> into f32
  return
}

// -----
func.func @contraction_result(%row: vector<4xf32>, %buffer: memref<8x8xf32>) {
  // expected-error @+1 {{needs an accumulator and a result of one scalar or vector type}}
  %r = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} %row, %row, %buffer : vector<4xf32>, vector<4xf32> into memref<8x8xf32>
  return
}

// -----
func.func @narrowing_contraction(%row: vector<4xf32>, %half: bf16) {
  // expected-error @+1 {{has an operand of type vector<4xf32>, whose elements don't extend to bf16}}
  %r = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} %row, %row, %half : vector<4xf32>, vector<4xf32> into bf16
  return
}

// -----
func.func @map_count(%row: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{has 2 indexing maps, but needs 3}}
  %r = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["reduction"]} %row, %row, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----
func.func @map_rank(%row: vector<4xf32>, %matrix: vector<4x4xf32>, %x: f32) {
  // expected-error @+1 {{for each axis of vector<4x4xf32>}}
  %r = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} %matrix, %row, %x : vector<4x4xf32>, vector<4xf32> into f32
  return
}

// -----
func.func @dropped_parallel_loop(%row: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{just the parallel ones in the accumulator}}
  %r = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["parallel"]} %row, %row, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----
func.func @loop_sizes(%row: vector<4xf32>, %x: f32, %odd: vector<3xf32>) {
  // expected-error @+1 {{has an operand of type vector<4xf32>, but the others make it vector<3xf32>}}
  %r = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} %row, %odd, %x : vector<4xf32>, vector<3xf32> into f32
  return
}

// -----
func.func @scan_axis(%x: vector<4x8xf32>, %start: vector<4xf32>) {
  // expected-error @+1 {{scans the axis 2, which vector<4x8xf32> doesn't have}}
  %r:2 = vector.scan <add>, %x, %start reduction_dim = 2, inclusive = true : vector<4x8xf32>, vector<4xf32>
  return
}

// -----
func.func @scan_start(%x: vector<4x8xf32>, %start: vector<4xf32>) {
  // expected-error @+1 {{needs an initial value of type vector<8xf32>}}
  %r:2 = vector.scan <add>, %x, %start reduction_dim = 0, inclusive = true : vector<4x8xf32>, vector<4xf32>
  return
}
