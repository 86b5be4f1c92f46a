// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret
// Each function gives a wrong value if one of its writes goes in place.

#id = affine_map<(i) -> (i)>

// A tensor in a buffer that may be written, which a constant's may not.
func.func private @one_to_four() -> tensor<4xi32> {
  %source = util.unfoldable_constant dense<[-1, -2, -3, -4]> : tensor<4xi32>
  %empty = tensor.empty() : tensor<4xi32>
  %zero = arith.constant 0 : i32
  %negated = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%source : tensor<4xi32>) outs(%empty : tensor<4xi32>) {
  ^bb0(%x: i32, %unread: i32):
    %y = arith.subi %zero, %x : i32
    linalg.yield %y : i32
  } -> tensor<4xi32>
  %hidden = util.optimization_barrier %negated : tensor<4xi32>
  return %hidden : tensor<4xi32>
}

func.func @old_tensor_is_read_later() {
  %t = call @one_to_four() : () -> tensor<4xi32>
  %i = util.unfoldable_constant 2 : index
  %nine = arith.constant 9 : i32
  %new = tensor.insert %nine into %t[%i] : tensor<4xi32>
  check.expect_eq_const(%new, dense<[1, 2, 9, 4]> : tensor<4xi32>) : tensor<4xi32>
  check.expect_eq_const(%t, dense<[1, 2, 3, 4]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @view_of_old_tensor_is_read_later() {
  %t = call @one_to_four() : () -> tensor<4xi32>
  %i = util.unfoldable_constant 2 : index
  %nine = arith.constant 9 : i32
  %rows = tensor.expand_shape %t [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
  %row = tensor.extract_slice %rows[1, 0] [1, 2] [1, 1] : tensor<2x2xi32> to tensor<2xi32>
  %new = tensor.insert %nine into %t[%i] : tensor<4xi32>
  check.expect_eq_const(%new, dense<[1, 2, 9, 4]> : tensor<4xi32>) : tensor<4xi32>
  check.expect_eq_const(%row, dense<[3, 4]> : tensor<2xi32>) : tensor<2xi32>
  return
}

func.func @shift_by_one() {
  %t = call @one_to_four() : () -> tensor<4xi32>
  %head = tensor.extract_slice %t[0] [3] [1] : tensor<4xi32> to tensor<3xi32>
  %new = tensor.insert_slice %head into %t[1] [3] [1] : tensor<3xi32> into tensor<4xi32>
  check.expect_eq_const(%new, dense<[1, 1, 2, 3]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @halves_change_places() {
  %t = call @one_to_four() : () -> tensor<4xi32>
  %low = tensor.extract_slice %t[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %high = tensor.extract_slice %t[2] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %half = tensor.insert_slice %high into %t[0] [2] [1] : tensor<2xi32> into tensor<4xi32>
  %new = tensor.insert_slice %low into %half[2] [2] [1] : tensor<2xi32> into tensor<4xi32>
  check.expect_eq_const(%new, dense<[3, 4, 1, 2]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @reversed_input_is_the_init() {
  %t = call @one_to_four() : () -> tensor<4xi32>
  %new = linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, #id], iterator_types = ["parallel"]}
      ins(%t : tensor<4xi32>) outs(%t : tensor<4xi32>) {
  ^bb0(%mirrored: i32, %own: i32):
    %difference = arith.subi %own, %mirrored : i32
    linalg.yield %difference : i32
  } -> tensor<4xi32>
  check.expect_eq_const(%new, dense<[-3, -1, 1, 3]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @body_gathers_from_the_init() {
  %t = call @one_to_four() : () -> tensor<4xi32>
  %c0 = arith.constant 0 : index
  %new = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%t : tensor<4xi32>) {
  ^bb0(%own: i32):
    %first = tensor.extract %t[%c0] : tensor<4xi32>
    %sum = arith.addi %own, %first : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  check.expect_eq_const(%new, dense<[2, 3, 4, 5]> : tensor<4xi32>) : tensor<4xi32>
  return
}

// Trip i puts 10 at position i and adds element 0: 10 + 1 + 1 + 1.
func.func @every_trip_starts_from_the_same_tensor() {
  %t = call @one_to_four() : () -> tensor<4xi32>
  %c0 = util.unfoldable_constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i32
  %ten = arith.constant 10 : i32
  %total = scf.for %i = %c0 to %c4 step %c1 iter_args(%sum = %zero) -> (i32) {
    %new = tensor.insert %ten into %t[%i] : tensor<4xi32>
    %first = tensor.extract %new[%c0] : tensor<4xi32>
    %next = arith.addi %sum, %first : i32
    scf.yield %next : i32
  }
  %result = tensor.from_elements %total : tensor<i32>
  check.expect_eq_const(%result, dense<13> : tensor<i32>) : tensor<i32>
  return
}

func.func @loop_reads_its_init() {
  %t = call @one_to_four() : () -> tensor<4xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %reversed = scf.for %i = %c0 to %c4 step %c1 iter_args(%sofar = %t) -> (tensor<4xi32>) {
    %mirror = affine.apply affine_map<(i) -> (3 - i)>(%i)
    %x = tensor.extract %t[%mirror] : tensor<4xi32>
    %next = tensor.insert %x into %sofar[%i] : tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  check.expect_eq_const(%reversed, dense<[4, 3, 2, 1]> : tensor<4xi32>) : tensor<4xi32>
  return
}

// (a, b) -> (b, a + b) from (t, t), four times, gives (5t, 8t).
func.func @fibonacci_swaps_buffers() {
  %t = call @one_to_four() : () -> tensor<4xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %last:2 = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %t, %b = %t) -> (tensor<4xi32>, tensor<4xi32>) {
    %sum = linalg.add ins(%a, %b : tensor<4xi32>, tensor<4xi32>) outs(%a : tensor<4xi32>) -> tensor<4xi32>
    scf.yield %b, %sum : tensor<4xi32>, tensor<4xi32>
  }
  check.expect_eq_const(%last#0, dense<[5, 10, 15, 20]> : tensor<4xi32>) : tensor<4xi32>
  check.expect_eq_const(%last#1, dense<[8, 16, 24, 32]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @tensor_doubles_in_size() {
  %t = call @one_to_four() : () -> tensor<4xi32>
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %tail = tensor.extract_slice %t[2] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %start = tensor.cast %tail : tensor<2xi32> to tensor<?xi32>
  %last = scf.while (%a = %start) : (tensor<?xi32>) -> tensor<?xi32> {
    %size = tensor.dim %a, %c0 : tensor<?xi32>
    %is_short = arith.cmpi slt, %size, %c8 : index
    scf.condition(%is_short) %a : tensor<?xi32>
  } do {
  ^bb0(%b: tensor<?xi32>):
    %twice = tensor.concat dim(0) %b, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
    scf.yield %twice : tensor<?xi32>
  }
  %result = tensor.cast %last : tensor<?xi32> to tensor<8xi32>
  check.expect_eq_const(%result, dense<[3, 4, 3, 4, 3, 4, 3, 4]> : tensor<8xi32>) : tensor<8xi32>
  return
}

func.func @chosen_tensor_is_updated() {
  %a = call @one_to_four() : () -> tensor<4xi32>
  %b = util.unfoldable_constant dense<0> : tensor<4xi32>
  %yes = util.unfoldable_constant true
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9 : i32
  %chosen = arith.select %yes, %a, %b : tensor<4xi32>
  %new = tensor.insert %nine into %chosen[%c0] : tensor<4xi32>
  check.expect_eq_const(%new, dense<[9, 2, 3, 4]> : tensor<4xi32>) : tensor<4xi32>
  check.expect_eq_const(%a, dense<[1, 2, 3, 4]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @threads_read_each_others_elements() {
  %t = call @one_to_four() : () -> tensor<4xi32>
  %rotated = scf.forall (%i) in (4) shared_outs(%out = %t) -> (tensor<4xi32>) {
    %from = affine.apply affine_map<(i) -> ((i + 3) mod 4)>(%i)
    %element = tensor.extract_slice %t[%from] [1] [1] : tensor<4xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %element into %out[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  check.expect_eq_const(%rotated, dense<[4, 1, 2, 3]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @memory_changes_under_a_tensor() {
  %t = call @one_to_four() : () -> tensor<4xi32>
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %nine = arith.constant 9 : i32
  %memory = memref.alloc() : memref<4xi32>
  iree_codegen.store_to_buffer %t, %memory : tensor<4xi32> into memref<4xi32>
  %before = iree_codegen.load_from_buffer %memory : memref<4xi32> -> tensor<4xi32>
  %never_stored = tensor.insert %nine into %before[%c3] : tensor<4xi32>
  memref.store %nine, %memory[%c0] : memref<4xi32>
  %after = iree_codegen.load_from_buffer %memory : memref<4xi32> -> tensor<4xi32>
  memref.dealloc %memory : memref<4xi32>
  check.expect_eq_const(%before, dense<[1, 2, 3, 4]> : tensor<4xi32>) : tensor<4xi32>
  check.expect_eq_const(%never_stored, dense<[1, 2, 3, 9]> : tensor<4xi32>) : tensor<4xi32>
  check.expect_eq_const(%after, dense<[9, 2, 3, 4]> : tensor<4xi32>) : tensor<4xi32>
  return
}

// Each level adds the tensor that it got to what the level below made of its double: 4t + 2t + t.
func.func private @sum_of_doublings(%t: tensor<4xi32>, %depth: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %is_last = arith.cmpi eq, %depth, %c0 : index
  %result = scf.if %is_last -> (tensor<4xi32>) {
    scf.yield %t : tensor<4xi32>
  } else {
    %double = linalg.add ins(%t, %t : tensor<4xi32>, tensor<4xi32>) outs(%t : tensor<4xi32>) -> tensor<4xi32>
    %less = arith.subi %depth, %c1 : index
    %below = func.call @sum_of_doublings(%double, %less) : (tensor<4xi32>, index) -> tensor<4xi32>
    %sum = linalg.add ins(%below, %t : tensor<4xi32>, tensor<4xi32>) outs(%below : tensor<4xi32>) -> tensor<4xi32>
    scf.yield %sum : tensor<4xi32>
  }
  return %result : tensor<4xi32>
}

func.func @recursion_keeps_its_arguments() {
  %t = call @one_to_four() : () -> tensor<4xi32>
  %depth = util.unfoldable_constant 2 : index
  %sum = call @sum_of_doublings(%t, %depth) : (tensor<4xi32>, index) -> tensor<4xi32>
  check.expect_eq_const(%sum, dense<[7, 14, 21, 28]> : tensor<4xi32>) : tensor<4xi32>
  return
}

// Three temporaries with one dynamic size share an arena, and the third reuses the first one's bytes.
memref.global "private" @rows : memref<index> = dense<3>
func.func @dynamic_temporaries_share_an_arena() {
  %rows = memref.get_global @rows : memref<index>
  %n = memref.load %rows[] : memref<index>
  %one = arith.constant 1.0 : f32
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %a = memref.alloc(%n) : memref<?x16xf32>
  %b = memref.alloc(%n) : memref<?x16xf32>
  linalg.fill ins(%one : f32) outs(%a : memref<?x16xf32>)
  linalg.add ins(%a, %a : memref<?x16xf32>, memref<?x16xf32>) outs(%b : memref<?x16xf32>)
  linalg.add ins(%a, %b : memref<?x16xf32>, memref<?x16xf32>) outs(%b : memref<?x16xf32>)
  %kept = memref.load %a[%c2, %c0] : memref<?x16xf32>
  %c = memref.alloc(%n) : memref<?x16xf32>
  linalg.mul ins(%b, %b : memref<?x16xf32>, memref<?x16xf32>) outs(%c : memref<?x16xf32>)
  %first = memref.load %b[%c0, %c0] : memref<?x16xf32>
  %last = memref.load %c[%c2, %c2] : memref<?x16xf32>
  %found = tensor.from_elements %kept, %first, %last : tensor<3xf32>
  check.expect_eq_const(%found, dense<[1.0, 3.0, 9.0]> : tensor<3xf32>) : tensor<3xf32>
  return
}
