// RUN: tensorc-opt %s --transform-interpreter --drop-schedule | filecheck %s

// Each function is run whole before the step, and by 64 threads after it.

#group = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [64, 1, 1] subgroup_size = 32>
#tiles = #iree_vector_ext.nested_layout<subgroup_tile = [1, 2], batch_tile = [2, 1], outer_tile = [1, 2],
  thread_tile = [4, 4], element_tile = [1, 2], subgroup_strides = [0, 1], thread_strides = [1, 8]>
#rows = #iree_vector_ext.nested_layout<subgroup_tile = [2, 1], batch_tile = [1, 2], outer_tile = [1, 1],
  thread_tile = [2, 16], element_tile = [2, 1], subgroup_strides = [1, 0], thread_strides = [16, 1]>
#batched = #iree_vector_ext.nested_layout<subgroup_tile = [1, 2], batch_tile = [1, 2], outer_tile = [2, 1],
  thread_tile = [4, 4], element_tile = [1, 2], subgroup_strides = [0, 1], thread_strides = [1, 8]>
#serial = #iree_vector_ext.nested_layout<subgroup_tile = [1, 2], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [8, 1], element_tile = [1, 16], subgroup_strides = [0, 1], thread_strides = [1, 0]>

// Lanes 4 to 7 hold what lanes 0 to 3 do, and write nothing.
// CHECK-LABEL: func.func @elementwise(
// CHECK: arith.muli {{.+}} : vector<2x1x1x2x1x2xi32>
// CHECK: scf.if
// CHECK-COUNT-4: vector.transfer_write {{.+}} : vector<1x2xi32>
func.func @elementwise(%in: memref<8x32xi32>, %out: memref<8x32xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %three = arith.constant dense<3> : vector<8x32xi32>
  %y = arith.muli %three, %x : vector<8x32xi32>
  vector.transfer_write %y, %out[%c0, %c0] {in_bounds = [true, true]} : vector<8x32xi32>, memref<8x32xi32>
  return
}

// CHECK-LABEL: func.func @transposed(
// CHECK: vector.transpose {{.+}}, [1, 0, 3, 2, 5, 4]
func.func @transposed(%in: memref<8x32xi32>, %out: memref<32x8xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %y = vector.transpose %x, [1, 0] : vector<8x32xi32> to vector<32x8xi32>
  vector.transfer_write %y, %out[%c0, %c0] {in_bounds = [true, true]} : vector<32x8xi32>, memref<32x8xi32>
  return
}

// The step takes its layout from its user.
// CHECK-LABEL: func.func @steps(
// CHECK: vector.step : vector<2xindex>
func.func @steps(%in: memref<8x32xi32>, %out: memref<8x32xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %step = vector.step : vector<32xindex>
  %column = arith.index_cast %step : vector<32xindex> to vector<32xi32>
  %wide = vector.broadcast %column : vector<32xi32> to vector<8x32xi32>
  %y = arith.addi %x, %wide : vector<8x32xi32>
  vector.transfer_write %y, %out[%c0, %c0] {in_bounds = [true, true]} : vector<8x32xi32>, memref<8x32xi32>
  return
}

// CHECK-LABEL: func.func @stretched(
// CHECK: vector.broadcast
func.func @stretched(%in: memref<8x32xi32>, %out: memref<8x32xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %first = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x1xi32>
  %wide = vector.broadcast %first : vector<8x1xi32> to vector<8x32xi32>
  %y = arith.subi %x, %wide : vector<8x32xi32>
  vector.transfer_write %y, %out[%c0, %c0] {in_bounds = [true, true]} : vector<8x32xi32>, memref<8x32xi32>
  return
}

// CHECK-LABEL: func.func @other_holders(
// CHECK: memref.alloc() : memref<8x32xi32, #gpu.address_space<workgroup>>
// CHECK-COUNT-2: gpu.barrier
func.func @other_holders(%in: memref<8x32xi32>, %out: memref<8x32xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %y = iree_vector_ext.to_layout %x to layout(#rows) : vector<8x32xi32>
  vector.transfer_write %y, %out[%c0, %c0] {in_bounds = [true, true]} : vector<8x32xi32>, memref<8x32xi32>
  return
}

// CHECK-LABEL: func.func @same_holders(
// CHECK-NOT: memref.alloc
// CHECK: vector.transfer_write
func.func @same_holders(%in: memref<8x32xi32>, %out: memref<8x32xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %y = iree_vector_ext.to_layout %x to layout(#batched) : vector<8x32xi32>
  vector.transfer_write %y, %out[%c0, %c0] {in_bounds = [true, true]} : vector<8x32xi32>, memref<8x32xi32>
  return
}

// CHECK-LABEL: func.func @reshaped(
// CHECK-NOT: memref.alloc
// CHECK: vector.transfer_write {{.+}} : vector<2x1x2x2xi32>
func.func @reshaped(%in: memref<8x32xi32>, %out: memref<2x4x4x8xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %y = vector.shape_cast %x : vector<8x32xi32> to vector<2x4x4x8xi32>
  vector.transfer_write %y, %out[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<2x4x4x8xi32>, memref<2x4x4x8xi32>
  return
}

// CHECK-LABEL: func.func @carried(
// CHECK: scf.for {{.+}} -> (vector<2x1x1x2x1x2xi32>)
// CHECK: scf.if {{.+}} -> (vector<2x1x1x2x1x2xi32>)
func.func @carried(%in: memref<8x32xi32>, %out: memref<8x32xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %start = arith.constant dense<3> : vector<8x32xi32>
  %y = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %start) -> vector<8x32xi32> {
    %is_second = arith.cmpi eq, %i, %c1 : index
    %next = scf.if %is_second -> vector<8x32xi32> {
      scf.yield %sum : vector<8x32xi32>
    } else {
      %more = arith.addi %sum, %x : vector<8x32xi32>
      scf.yield %more : vector<8x32xi32>
    }
    scf.yield %next : vector<8x32xi32>
  }
  vector.transfer_write %y, %out[%c0, %c0] {in_bounds = [true, true]} : vector<8x32xi32>, memref<8x32xi32>
  return
}

// A thread after the one with the last element still has its elements of the earlier runs.
// CHECK-LABEL: func.func @masked(
// CHECK: vector.create_mask {{.+}} : vector<1x2xi1>
func.func @masked(%in: memref<8x32xi32>, %out: memref<8x32xi32>, %n: index) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %bits = arith.constant 31 : index
  %size = arith.andi %n, %bits : index
  %c5 = arith.constant 5 : index
  %mask = vector.create_mask %c5, %size : vector<8x32xi1>
  vector.transfer_write %x, %out[%c0, %c0], %mask {in_bounds = [true, true]} : vector<8x32xi32>, memref<8x32xi32>
  return
}

// CHECK-LABEL: func.func @computed_mask(
// CHECK: vector.extract {{.+}} : vector<1x2xi1>
func.func @computed_mask(%in: memref<8x32xi32>, %out: memref<8x32xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %three = arith.constant dense<3> : vector<8x32xi32>
  %mask = arith.cmpi sgt, %x, %three : vector<8x32xi32>
  %y = vector.transfer_read %in[%c0, %c0], %pad, %mask {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %z = iree_vector_ext.to_layout %y to layout(#tiles) : vector<8x32xi32>
  vector.transfer_write %z, %out[%c0, %c0] {in_bounds = [true, true]} : vector<8x32xi32>, memref<8x32xi32>
  return
}

// CHECK-LABEL: func.func @among_threads(
// CHECK: gpu.subgroup_reduce maxsi {{.+}} cluster(size = 4) :
// CHECK-NOT: gpu.barrier
func.func @among_threads(%in: memref<8x32xi32>, %out: memref<32xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %start = arith.constant dense<3> : vector<32xi32>
  %y = vector.multi_reduction <maxsi>, %x, %start [0] : vector<8x32xi32> to vector<32xi32>
  vector.transfer_write %y, %out[%c0] {in_bounds = [true]} : vector<32xi32>, memref<32xi32>
  return
}

// CHECK-LABEL: func.func @among_subgroups(
// CHECK: cluster(size = 4, stride = 8)
// CHECK: gpu.barrier
// CHECK: cluster(size = 2, stride = 8)
func.func @among_subgroups(%in: memref<8x32xi32>, %out: memref<8xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %start = arith.constant dense<3> : vector<8xi32>
  %y = vector.multi_reduction <add>, %x, %start [1] : vector<8x32xi32> to vector<8xi32>
  vector.transfer_write %y, %out[%c0] {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
  return
}

// CHECK-LABEL: func.func @one_thread_for_each_row(
// CHECK-NOT: gpu.subgroup_reduce
// CHECK: memref<8x2xi32, #gpu.address_space<workgroup>>
func.func @one_thread_for_each_row(%in: memref<8x32xi32>, %out: memref<8xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#serial) : vector<8x32xi32>
  %start = arith.constant dense<3> : vector<8xi32>
  %y = vector.multi_reduction <add>, %x, %start [1] : vector<8x32xi32> to vector<8xi32>
  vector.transfer_write %y, %out[%c0] {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
  return
}

// CHECK-LABEL: func.func @to_a_scalar(
// CHECK: cluster(size = 2, stride = 16)
// CHECK: cluster(size = 16)
func.func @to_a_scalar(%in: memref<8x32xi32>, %out: memref<i32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#rows) : vector<8x32xi32>
  %sum = vector.multi_reduction <add>, %x, %pad [0, 1] : vector<8x32xi32> to i32
  %y = vector.broadcast %sum : i32 to vector<i32>
  vector.transfer_write %y, %out[] : vector<i32>, memref<i32>
  return
}

// CHECK-LABEL: func.func @masked_sum(
// CHECK: arith.select {{.+}} : vector<2x1x1x2x1x2xi1>
func.func @masked_sum(%in: memref<8x32xi32>, %out: memref<8xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %mask = vector.constant_mask [7, 11] : vector<8x32xi1>
  %start = arith.constant dense<3> : vector<8xi32>
  %y = vector.mask %mask { vector.multi_reduction <add>, %x, %start [1] : vector<8x32xi32> to vector<8xi32> }
      : vector<8x32xi1> -> vector<8xi32>
  vector.transfer_write %y, %out[%c0] {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
  return
}

// CHECK-LABEL: func.func @product(
// CHECK: vector.contract
// CHECK-SAME: vector<2x1x1x2x1x2xi32>, vector<1x2x2xi32> into vector<2x1x1xi32>
func.func @product(%in: memref<8x32xi32>, %out: memref<8xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %row = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true]} : memref<8x32xi32>, vector<32xi32>
  %start = arith.constant dense<3> : vector<8xi32>
  %y = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>],
      iterator_types = ["parallel", "reduction"]} %x, %row, %start : vector<8x32xi32>, vector<32xi32> into vector<8xi32>
  vector.transfer_write %y, %out[%c0] {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
  return
}

// CHECK-LABEL: func.func @masked_product(
// CHECK: vector.mask {{.+}} vector.contract
func.func @masked_product(%in: memref<8x32xi32>, %out: memref<8xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %mask = vector.constant_mask [8, 27] : vector<8x32xi1>
  %start = arith.constant dense<3> : vector<8xi32>
  %y = vector.mask %mask { vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (m)>],
      iterator_types = ["parallel", "reduction"]} %x, %x, %start : vector<8x32xi32>, vector<8x32xi32> into vector<8xi32> }
      : vector<8x32xi1> -> vector<8xi32>
  vector.transfer_write %y, %out[%c0] {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
  return
}

// CHECK-LABEL: func.func @inclusive_scan(
// CHECK: iree_gpu.subgroup_scan
// CHECK: gpu.barrier
func.func @inclusive_scan(%in: memref<8x32xi32>, %out: memref<8x32xi32>, %out1: memref<8xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %start = arith.constant dense<3> : vector<8xi32>
  %all, %last = vector.scan <add>, %x, %start reduction_dim = 1, inclusive = true : vector<8x32xi32>, vector<8xi32>
  vector.transfer_write %all, %out[%c0, %c0] {in_bounds = [true, true]} : vector<8x32xi32>, memref<8x32xi32>
  vector.transfer_write %last, %out1[%c0] {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
  return
}

// CHECK-LABEL: func.func @exclusive_scan(
// CHECK: inclusive = false
func.func @exclusive_scan(%in: memref<8x32xi32>, %out: memref<8x32xi32>, %out1: memref<8xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %start = arith.constant dense<3> : vector<8xi32>
  %all, %last = vector.scan <add>, %x, %start reduction_dim = 1, inclusive = false : vector<8x32xi32>, vector<8xi32>
  vector.transfer_write %all, %out[%c0, %c0] {in_bounds = [true, true]} : vector<8x32xi32>, memref<8x32xi32>
  vector.transfer_write %last, %out1[%c0] {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
  return
}

// CHECK-LABEL: func.func @scan_of_columns(
// CHECK: iree_gpu.subgroup_scan
// CHECK-NOT: gpu.barrier
func.func @scan_of_columns(%in: memref<8x32xi32>, %out: memref<8x32xi32>, %out1: memref<32xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %start = arith.constant dense<3> : vector<32xi32>
  %all, %last = vector.scan <add>, %x, %start reduction_dim = 0, inclusive = false : vector<8x32xi32>, vector<32xi32>
  vector.transfer_write %all, %out[%c0, %c0] {in_bounds = [true, true]} : vector<8x32xi32>, memref<8x32xi32>
  vector.transfer_write %last, %out1[%c0] {in_bounds = [true]} : vector<32xi32>, memref<32xi32>
  return
}

// Most elements tie, so the order of runs, threads and subgroups shows.
// CHECK-LABEL: func.func @first_largest(
// CHECK: gpu.ballot
// CHECK: gpu.shuffle idx
func.func @first_largest(%in: memref<8x32xi32>, %out: memref<8xi32>, %out1: memref<8xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %few = arith.constant dense<3> : vector<8x32xi32>
  %tied = arith.andi %x, %few : vector<8x32xi32>
  %init = arith.constant dense<2> : vector<8xi32>
  %none = arith.constant dense<-1> : vector<8xi32>
  %best:2 = iree_vector_ext.arg_compare dimension(1) ins(%tied : vector<8x32xi32>) inits(%init, %none : vector<8xi32>, vector<8xi32>) {
  ^bb0(%a: i32, %b: i32):
    %wins = arith.cmpi sgt, %a, %b : i32
    iree_vector_ext.yield %wins : i1
  } -> vector<8xi32>, vector<8xi32>
  vector.transfer_write %best#0, %out[%c0] {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
  vector.transfer_write %best#1, %out1[%c0] {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
  return
}

// CHECK-LABEL: func.func @last_smallest(
// CHECK: gpu.shuffle xor
func.func @last_smallest(%in: memref<8x32xi32>, %out: memref<8xi32>, %out1: memref<8xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xi32>, vector<8x32xi32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xi32>
  %few = arith.constant dense<3> : vector<8x32xi32>
  %tied = arith.andi %x, %few : vector<8x32xi32>
  %init = arith.constant dense<2> : vector<8xi32>
  %none = arith.constant dense<-1> : vector<8xi32>
  %best:2 = iree_vector_ext.arg_compare dimension(1) ins(%tied : vector<8x32xi32>) inits(%init, %none : vector<8xi32>, vector<8xi32>) {
  ^bb0(%a: i32, %b: i32):
    %wins = arith.cmpi sle, %a, %b : i32
    iree_vector_ext.yield %wins : i1
  } -> vector<8xi32>, vector<8xi32>
  vector.transfer_write %best#0, %out[%c0] {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
  vector.transfer_write %best#1, %out1[%c0] {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
  return
}

// NaN never wins, and zeros of both signs tie.
// CHECK-LABEL: func.func @smallest_float(
// CHECK: gpu.subgroup_reduce minnumf
func.func @smallest_float(%in: memref<8x32xf32>, %out: memref<8xf32>, %out1: memref<8xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7.0 : f32
  %read = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x32xf32>, vector<8x32xf32>
  %x = iree_vector_ext.to_layout %read to layout(#tiles) : vector<8x32xf32>
  %init = arith.constant dense<1.0> : vector<8xf32>
  %none = arith.constant dense<-1> : vector<8xi32>
  %best:2 = iree_vector_ext.arg_compare dimension(1) ins(%x : vector<8x32xf32>) inits(%init, %none : vector<8xf32>, vector<8xi32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf olt, %a, %b : f32
    iree_vector_ext.yield %wins : i1
  } -> vector<8xf32>, vector<8xi32>
  vector.transfer_write %best#0, %out[%c0] {in_bounds = [true]} : vector<8xf32>, memref<8xf32>
  vector.transfer_write %best#1, %out1[%c0] {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.iree.test_gpu_vector_distribution %op : !op
    transform.yield
  }
}
