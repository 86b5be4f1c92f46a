// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// A tensor is overwritten in place only if nothing reads its old value later, and no stack buffer grows with it.

// If both users of the empty got one buffer, the first trip would overwrite the twos that later trips read.
func.func @empty_inside_and_outside_a_loop() {
  %x = util.unfoldable_constant dense<[2, 2, 0, 3, 1, 1, 0]> : tensor<7xi32>
  %twos_value = arith.constant 2 : i32
  %twos_empty = tensor.empty() : tensor<7xi32>
  %twos = linalg.fill ins(%twos_value : i32) outs(%twos_empty : tensor<7xi32>) -> tensor<7xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %trips = util.unfoldable_constant 3 : index
  %r = scf.for %i = %c0 to %trips step %c1 iter_args(%last = %x) -> tensor<7xi32> {
    %doubled = linalg.mul ins(%last, %twos : tensor<7xi32>, tensor<7xi32>)
        outs(%twos_empty : tensor<7xi32>) -> tensor<7xi32>
    scf.yield %doubled : tensor<7xi32>
  }
  check.expect_eq_const(%r, dense<[16, 16, 0, 24, 8, 8, 0]> : tensor<7xi32>) : tensor<7xi32>
  return
}

// Each iteration reads a column that another overwrites, and the old tensor is checked after the loop.
func.func @forall_shifts_its_own_init() {
  %x = util.unfoldable_constant dense<[[0, 1, 2, 3, 4], [5, 6, 7, 8, 9], [10, 11, 12, 13, 14]]> : tensor<3x5xi32>
  %old = arith.addi %x, %x : tensor<3x5xi32>
  %r = scf.forall (%j) in (4) shared_outs(%out = %old) -> tensor<3x5xi32> {
    %next = affine.apply affine_map<(j) -> (j + 1)>(%j)
    %column = tensor.extract_slice %old[0, %j] [3, 1] [1, 1] : tensor<3x5xi32> to tensor<3xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %column into %out[0, %next] [3, 1] [1, 1] : tensor<3xi32> into tensor<3x5xi32>
    }
  }
  check.expect_eq_const(%r, dense<[[0, 0, 2, 4, 6], [10, 10, 12, 14, 16],
      [20, 20, 22, 24, 26]]> : tensor<3x5xi32>) : tensor<3x5xi32>
  check.expect_eq_const(%old, dense<[[0, 2, 4, 6, 8], [10, 12, 14, 16, 18],
      [20, 22, 24, 26, 28]]> : tensor<3x5xi32>) : tensor<3x5xi32>
  return
}

// A border that equals the background must still be written where an earlier patch has changed the background.
func.func @second_border_covers_the_first_patch() {
  %a = util.unfoldable_constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = util.unfoldable_constant dense<[[7, 8]]> : tensor<1x2xi32>
  %background_value = arith.constant -1 : i32
  %background_empty = tensor.empty() : tensor<4x6xi32>
  %background = linalg.fill ins(%background_value : i32) outs(%background_empty : tensor<4x6xi32>) -> tensor<4x6xi32>
  %zero = arith.constant 0 : i32
  %first = tensor.pad %a low[0, 1] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i32
  } : tensor<2x3xi32> to tensor<3x4xi32>
  %second = tensor.pad %b low[1, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %background_value : i32
  } : tensor<1x2xi32> to tensor<2x3xi32>
  %one = tensor.insert_slice %first into %background[0, 0] [3, 4] [1, 1] : tensor<3x4xi32> into tensor<4x6xi32>
  %both = tensor.insert_slice %second into %one[1, 2] [2, 3] [1, 1] : tensor<2x3xi32> into tensor<4x6xi32>
  check.expect_eq_const(%both, dense<[[0, 1, 2, 3, -1, -1], [0, 4, -1, -1, -1, -1], [0, 0, -1, 7, 8, -1],
      [-1, -1, -1, -1, -1, -1]]> : tensor<4x6xi32>) : tensor<4x6xi32>
  return
}

// The op reads its filled init, which at 16 MB must be made tile by tile or on the heap, never on the stack.
func.func @large_init_read_by_a_parallel_op() {
  %x = util.unfoldable_constant dense<3> : tensor<1024x1xi32>
  %fives_value = arith.constant 5 : i32
  %fives_empty = tensor.empty() : tensor<1024x1x4096xi32>
  %fives = linalg.fill ins(%fives_value : i32) outs(%fives_empty : tensor<1024x1x4096xi32>) -> tensor<1024x1x4096xi32>
  %scaled = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<1024x1xi32>) outs(%fives : tensor<1024x1x4096xi32>) {
  ^bb0(%a: i32, %out: i32):
    %p = arith.muli %a, %out : i32
    linalg.yield %p : i32
  } -> tensor<1024x1x4096xi32>
  %r = arith.addi %scaled, %scaled : tensor<1024x1x4096xi32>
  check.expect_eq_const(%r, dense<30> : tensor<1024x1x4096xi32>) : tensor<1024x1x4096xi32>
  return
}
