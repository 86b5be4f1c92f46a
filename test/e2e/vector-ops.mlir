// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// 255 * 255 needs 16 bits, and bf16 has 8.
func.func @mixed_precision_contraction() {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : bf16
  %zeros = arith.constant dense<0.0> : vector<2x2xf32>
  %input = util.unfoldable_constant dense<[[255.0, 1.0], [2.0, 3.0]]> : tensor<2x2xbf16>
  %a = vector.transfer_read %input[%c0, %c0], %pad : tensor<2x2xbf16>, vector<2x2xbf16>
  %square = vector.contract {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      %a, %a, %zeros : vector<2x2xbf16>, vector<2x2xbf16> into vector<2x2xf32>
  %init = tensor.empty() : tensor<2x2xf32>
  %r = vector.transfer_write %square, %init[%c0, %c0] : vector<2x2xf32>, tensor<2x2xf32>
  check.expect_eq_const(%r, dense<[[65027.0, 258.0], [516.0, 11.0]]> : tensor<2x2xf32>) : tensor<2x2xf32>
  return
}

func.func @transfers_past_the_end() {
  %pad = arith.constant -1 : i32
  %c0 = arith.constant 0 : index
  %three = util.unfoldable_constant 3 : index
  %input = util.unfoldable_constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %tail = vector.transfer_read %input[%three], %pad : tensor<5xi32>, vector<4xi32>
  %turned = vector.shuffle %tail, %tail [1, 6, 0, 0] : vector<4xi32>, vector<4xi32>
  %clipped = vector.transfer_write %turned, %input[%three] : vector<4xi32>, tensor<5xi32>
  %mask = vector.constant_mask [1] : vector<4xi1>
  %r = vector.mask %mask {
    vector.transfer_write %tail, %clipped[%c0] : vector<4xi32>, tensor<5xi32>
  } : vector<4xi1> -> tensor<5xi32>
  check.expect_eq_const(%r, dense<[4, 2, 3, 5, -1]> : tensor<5xi32>) : tensor<5xi32>
  return
}

// The lanes that are off lie outside the buffer.
func.func @masked_accesses() {
  %c0 = arith.constant 0 : index
  %two = util.unfoldable_constant 2 : index
  %digits = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %buffer = memref.alloca() : memref<4xi32>
  vector.store %digits, %buffer[%c0] : memref<4xi32>, vector<4xi32>
  %mask = vector.create_mask %two : vector<4xi1>
  vector.maskedstore %buffer[%two], %mask, %digits : memref<4xi32>, vector<4xi1>, vector<4xi32>
  %all = vector.load %buffer[%c0] : memref<4xi32>, vector<4xi32>
  %some = vector.maskedload %buffer[%two], %mask, %digits : memref<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %sum = vector.reduction <add>, %all : vector<4xi32> into i32
  %product = vector.mask %mask { vector.reduction <mul>, %digits, %sum : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %evens, %odds = vector.deinterleave %some : vector<4xi32> -> vector<2xi32>
  %second, %fourth = vector.to_elements %odds : vector<2xi32>
  %pair = vector.from_elements %second, %fourth : vector<2xi32>
  %joined = vector.reduction <xor>, %pair : vector<2xi32> into i32
  %r = tensor.from_elements %sum, %product, %fourth, %joined : tensor<4xi32>
  check.expect_eq_const(%r, dense<[6, 12, 4, 6]> : tensor<4xi32>) : tensor<4xi32>
  return
}
