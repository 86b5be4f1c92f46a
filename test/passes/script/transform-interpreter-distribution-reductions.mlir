// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

// Four threads in two subgroups. Each function is run whole before the step, and by the threads after it.

// Reductions.
#group = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [4, 1, 1] subgroup_size = 2>
#everyone = #iree_vector_ext.nested_layout<subgroup_tile = [2], batch_tile = [1], outer_tile = [1],
  thread_tile = [2], element_tile = [1], subgroup_strides = [1], thread_strides = [1]>
#by_subgroup = #iree_vector_ext.nested_layout<subgroup_tile = [2], batch_tile = [1], outer_tile = [1],
  thread_tile = [1], element_tile = [2], subgroup_strides = [1], thread_strides = [0]>
#alone = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1], outer_tile = [1],
  thread_tile = [1], element_tile = [4], subgroup_strides = [0], thread_strides = [0]>
#lhs = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [1, 2], element_tile = [2, 1], subgroup_strides = [0, 0], thread_strides = [0, 1]>
#rhs = #iree_vector_ext.nested_layout<subgroup_tile = [1, 2], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [2, 1], element_tile = [1, 3], subgroup_strides = [0, 1], thread_strides = [1, 0]>
#both = #iree_vector_ext.nested_layout<subgroup_tile = [2, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [1, 2], element_tile = [1, 1], subgroup_strides = [1, 0], thread_strides = [0, 1]>

// Two lanes are enough to take a subgroup's total each.
func.func @no_accumulator(%in: memref<4xi32>, %out: memref<i32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#everyone) : vector<4xi32>
  %sum = vector.reduction <add>, %x : vector<4xi32> into i32
  %y = vector.broadcast %sum : i32 to vector<i32>
  vector.transfer_write %y, %out[] : vector<i32>, memref<i32>
  return
}
// CHECK-LABEL: func.func @no_accumulator(
//       CHECK:   gpu.subgroup_reduce add {{.+}} cluster(size = 2)
//       CHECK:   memref.alloc() : memref<2xi32,
//       CHECK:   gpu.subgroup_reduce add {{.+}} cluster(size = 2)

func.func @one_lane_in_each_subgroup(%in: memref<4xi32>, %out: memref<i32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#by_subgroup) : vector<4xi32>
  %sum = vector.reduction <add>, %x, %pad : vector<4xi32> into i32
  %y = vector.broadcast %sum : i32 to vector<i32>
  vector.transfer_write %y, %out[] : vector<i32>, memref<i32>
  return
}
// CHECK-LABEL: func.func @one_lane_in_each_subgroup(
//   CHECK-NOT:   gpu.subgroup_reduce
// CHECK-COUNT-2:   vector.multi_reduction <add>
//   CHECK-NOT:   gpu.subgroup_reduce

// The lanes of the second axis have no second round.
func.func @subgroups_and_lanes_on_other_axes(%in: memref<2x2xi32>, %out: memref<i32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<2x2xi32>, vector<2x2xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#both) : vector<2x2xi32>
  %sum = vector.multi_reduction <add>, %x, %pad [0, 1] : vector<2x2xi32> to i32
  %y = vector.broadcast %sum : i32 to vector<i32>
  vector.transfer_write %y, %out[] : vector<i32>, memref<i32>
  return
}
// CHECK-LABEL: func.func @subgroups_and_lanes_on_other_axes(
//       CHECK:   gpu.subgroup_reduce
//   CHECK-NOT:   gpu.subgroup_reduce

// No thread needs another's indices.
func.func @indices_within_a_thread(%in: memref<4xi32>, %out: memref<i32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#alone) : vector<4xi32>
  %indices = arith.index_cast %x : vector<4xi32> to vector<4xindex>
  %total = vector.reduction <add>, %indices : vector<4xindex> into index
  %sum = arith.index_cast %total : index to i32
  %y = vector.broadcast %sum : i32 to vector<i32>
  vector.transfer_write %y, %out[] : vector<i32>, memref<i32>
  return
}
// CHECK-LABEL: func.func @indices_within_a_thread(
//       CHECK:   vector.multi_reduction <add>, {{.+}} : vector<1x1x4xindex> to index

// The result has its axes in another order than the loops.
func.func @transposed_product(%a: memref<2x2xi32>, %b: memref<2x6xi32>, %out: memref<6x2xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %a[%c0, %c0], %pad {in_bounds = [true, true]} : memref<2x2xi32>, vector<2x2xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#lhs) : vector<2x2xi32>
  %y_whole = vector.transfer_read %b[%c0, %c0], %pad {in_bounds = [true, true]} : memref<2x6xi32>, vector<2x6xi32>
  %y = iree_vector_ext.to_layout %y_whole to layout(#rhs) : vector<2x6xi32>
  %start = arith.constant dense<3> : vector<6x2xi32>
  %z = vector.contract {indexing_maps = [affine_map<(k, m, n) -> (m, k)>, affine_map<(k, m, n) -> (k, n)>, affine_map<(k, m, n) -> (n, m)>],
      iterator_types = ["reduction", "parallel", "parallel"]} %x, %y, %start : vector<2x2xi32>, vector<2x6xi32> into vector<6x2xi32>
  vector.transfer_write %z, %out[%c0, %c0] {in_bounds = [true, true]} : vector<6x2xi32>, memref<6x2xi32>
  return
}
// CHECK-LABEL: func.func @transposed_product(
//       CHECK:   vector.contract {{.+}} into vector<1x1x1x1x3x2xi32>
// CHECK-COUNT-6:   gpu.subgroup_reduce add

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.sequence %functions : !op failures(suppress) {
    ^bb0(%each: !op):
      transform.iree.test_gpu_vector_distribution %each : !op
    }
    transform.yield
  }
}

// -----

// Scans.
#group = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [4, 1, 1] subgroup_size = 2>
#alone = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [2], outer_tile = [1],
  thread_tile = [1], element_tile = [2], subgroup_strides = [0], thread_strides = [0]>
#everyone = #iree_vector_ext.nested_layout<subgroup_tile = [2], batch_tile = [1], outer_tile = [1],
  thread_tile = [2], element_tile = [2], subgroup_strides = [1], thread_strides = [1]>
#columns = #iree_vector_ext.nested_layout<subgroup_tile = [2, 1], batch_tile = [1, 1], outer_tile = [2, 1],
  thread_tile = [1, 2], element_tile = [1, 2], subgroup_strides = [1, 0], thread_strides = [0, 1]>
#rows = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1], batch_tile = [2, 1], outer_tile = [1, 1],
  thread_tile = [1, 2], element_tile = [1, 1], subgroup_strides = [0, 0], thread_strides = [0, 1]>

// Each run is a whole row of the thread's part.
func.func @scan_within_a_thread(%in: memref<4xi32>, %out: memref<4xi32>, %starts: memref<i32>, %totals: memref<i32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#alone) : vector<4xi32>
  %start = vector.transfer_read %starts[], %pad : memref<i32>, vector<i32>
  %all, %last = vector.scan <add>, %x, %start reduction_dim = 0, inclusive = true : vector<4xi32>, vector<i32>
  vector.transfer_write %all, %out[%c0] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  vector.transfer_write %last, %totals[] : vector<i32>, memref<i32>
  return
}
// CHECK-LABEL: func.func @scan_within_a_thread(
//   CHECK-NOT:   subgroup_scan
//       CHECK:   vector.extract %{{.+}}[0, 0] : vector<2xi32>
//       CHECK:   vector.extract %{{.+}}[1, 0] : vector<2xi32>
//   CHECK-NOT:   subgroup_scan

func.func @scan_of_one_run(%in: memref<8xi32>, %out: memref<8xi32>, %starts: memref<i32>, %totals: memref<i32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<8xi32>, vector<8xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#everyone) : vector<8xi32>
  %start = vector.transfer_read %starts[], %pad : memref<i32>, vector<i32>
  %all, %last = vector.scan <add>, %x, %start reduction_dim = 0, inclusive = false : vector<8xi32>, vector<i32>
  vector.transfer_write %all, %out[%c0] {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
  vector.transfer_write %last, %totals[] : vector<i32>, memref<i32>
  return
}
// CHECK-LABEL: func.func @scan_of_one_run(
//       CHECK:   %[[PART:.+]] = arith.select {{.+}} vector<1x1x2xi32>
//       CHECK:   vector.scan <add>, %[[PART]],
//       CHECK:   iree_gpu.subgroup_scan
//       CHECK:   memref.alloc() : memref<2x1x1x1xi32,
// CHECK-COUNT-2:   gpu.barrier

// The buffer has a column for each of the lanes that hold other columns.
func.func @scan_across_subgroups(%in: memref<4x4xi32>, %out: memref<4x4xi32>, %starts: memref<4xi32>, %totals: memref<4xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<4x4xi32>, vector<4x4xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#columns) : vector<4x4xi32>
  %start = vector.transfer_read %starts[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  %all, %last = vector.scan <add>, %x, %start reduction_dim = 0, inclusive = false : vector<4x4xi32>, vector<4xi32>
  vector.transfer_write %all, %out[%c0, %c0] {in_bounds = [true, true]} : vector<4x4xi32>, memref<4x4xi32>
  vector.transfer_write %last, %totals[%c0] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  return
}
// CHECK-LABEL: func.func @scan_across_subgroups(
//   CHECK-NOT:   subgroup_scan
//       CHECK:   memref.alloc() : memref<2x2x1x1x1x1x2xi32,

func.func @scan_of_two_rows_at_once(%in: memref<2x2xi32>, %out: memref<2x2xi32>, %starts: memref<2xi32>, %totals: memref<2xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<2x2xi32>, vector<2x2xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#rows) : vector<2x2xi32>
  %start = vector.transfer_read %starts[%c0], %pad {in_bounds = [true]} : memref<2xi32>, vector<2xi32>
  %all, %last = vector.scan <add>, %x, %start reduction_dim = 1, inclusive = true : vector<2x2xi32>, vector<2xi32>
  vector.transfer_write %all, %out[%c0, %c0] {in_bounds = [true, true]} : vector<2x2xi32>, memref<2x2xi32>
  vector.transfer_write %last, %totals[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
  return
}
// CHECK-LABEL: func.func @scan_of_two_rows_at_once(
// CHECK-COUNT-2:   iree_gpu.subgroup_scan
//   CHECK-NOT:   gpu.barrier

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.sequence %functions : !op failures(suppress) {
    ^bb0(%each: !op):
      transform.iree.test_gpu_vector_distribution %each : !op
    }
    transform.yield
  }
}

// -----

// The best element and its index.
#group = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [4, 1, 1] subgroup_size = 2>
#four = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [4, 1, 1] subgroup_size = 4>
#alone = #iree_vector_ext.nested_layout<subgroup_tile = [1, 2], batch_tile = [2, 1], outer_tile = [1, 1],
  thread_tile = [1, 2], element_tile = [2, 1], subgroup_strides = [0, 1], thread_strides = [0, 1]>
#lanes = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [4, 1], element_tile = [1, 2], subgroup_strides = [0, 0], thread_strides = [1, 0]>
#strided = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [2, 2], element_tile = [2, 1], subgroup_strides = [0, 0], thread_strides = [2, 1]>
#subgroups = #iree_vector_ext.nested_layout<subgroup_tile = [2, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [1, 2], element_tile = [2, 1], subgroup_strides = [1, 0], thread_strides = [0, 1]>

// The indices are given, and no lanes meet.
func.func @best_within_a_thread(%in: memref<4x4xi32>, %out: memref<4xi32>, %at: memref<4xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<4x4xi32>, vector<4x4xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#alone) : vector<4x4xi32>
  %few = arith.constant dense<3> : vector<4x4xi32>
  %tied = arith.andi %x, %few : vector<4x4xi32>
  %init = arith.constant dense<1> : vector<4xi32>
  %none = arith.constant dense<-1> : vector<4xi32>
  %best:2 = iree_vector_ext.arg_compare dimension(0) ins(%tied, %x : vector<4x4xi32>, vector<4x4xi32>)
      inits(%init, %none : vector<4xi32>, vector<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %wins = arith.cmpi sgt, %a, %b : i32
    iree_vector_ext.yield %wins : i1
  } -> vector<4xi32>, vector<4xi32>
  vector.transfer_write %best#0, %out[%c0] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  vector.transfer_write %best#1, %at[%c0] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  return
}
// CHECK-LABEL: func.func @best_within_a_thread(
//   CHECK-NOT:   {{vector.step|gpu.shuffle|gpu.barrier}}
//       CHECK:   vector.transfer_write

func.func @indices_from_a_base(%in: memref<4x2xi32>, %out: memref<2xi32>, %at: memref<2xindex>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<4x2xi32>, vector<4x2xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#subgroups) : vector<4x2xi32>
  %few = arith.constant dense<3> : vector<4x2xi32>
  %tied = arith.andi %x, %few : vector<4x2xi32>
  %init = arith.constant dense<1> : vector<2xi32>
  %none = arith.constant dense<-1> : vector<2xindex>
  %base = arith.constant 100 : index
  %best:2 = iree_vector_ext.arg_compare dimension(0) ins(%tied : vector<4x2xi32>)
      inits(%init, %none : vector<2xi32>, vector<2xindex>) index_base(%base : index) {
  ^bb0(%a: i32, %b: i32):
    %wins = arith.cmpi ugt, %a, %b : i32
    iree_vector_ext.yield %wins : i1
  } -> vector<2xi32>, vector<2xindex>
  vector.transfer_write %best#0, %out[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
  vector.transfer_write %best#1, %at[%c0] {in_bounds = [true]} : vector<2xindex>, memref<2xindex>
  return
}
// CHECK-LABEL: func.func @indices_from_a_base(
//       CHECK:   memref.alloc() : memref<2x2xi32,
//       CHECK:   memref.alloc() : memref<2x2xindex,

// With its operands swapped, the comparison is not known to pick an extremum.
func.func @swapped_comparison(%in: memref<4x2xi32>, %out: memref<2xi32>, %at: memref<2xi32>) attributes {translation_info = #four} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<4x2xi32>, vector<4x2xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#lanes) : vector<4x2xi32>
  %few = arith.constant dense<3> : vector<4x2xi32>
  %tied = arith.andi %x, %few : vector<4x2xi32>
  %init = arith.constant dense<1> : vector<2xi32>
  %none = arith.constant dense<-1> : vector<2xi32>
  %best:2 = iree_vector_ext.arg_compare dimension(0) ins(%tied : vector<4x2xi32>)
      inits(%init, %none : vector<2xi32>, vector<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %wins = arith.cmpi sgt, %b, %a : i32
    iree_vector_ext.yield %wins : i1
  } -> vector<2xi32>, vector<2xi32>
  vector.transfer_write %best#0, %out[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
  vector.transfer_write %best#1, %at[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
  return
}
// CHECK-LABEL: func.func @swapped_comparison(
//   CHECK-NOT:   gpu.ballot
// CHECK-COUNT-12:   gpu.shuffle xor
//   CHECK-NOT:   gpu.shuffle

// An unordered comparison lets NaN win, so it is not taken for an extremum. It is an order only without NaN, as here.
func.func @unordered_comparison(%in: memref<4x2xi32>, %at: memref<2xi32>) attributes {translation_info = #four} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<4x2xi32>, vector<4x2xi32>
  %integers = iree_vector_ext.to_layout %x_whole to layout(#strided) : vector<4x2xi32>
  %x = arith.sitofp %integers : vector<4x2xi32> to vector<4x2xf32>
  %init = arith.constant dense<1.0> : vector<2xf32>
  %none = arith.constant dense<-1> : vector<2xi32>
  %best:2 = iree_vector_ext.arg_compare dimension(0) ins(%x : vector<4x2xf32>) inits(%init, %none : vector<2xf32>, vector<2xi32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ugt, %a, %b : f32
    iree_vector_ext.yield %wins : i1
  } -> vector<2xf32>, vector<2xi32>
  vector.transfer_write %best#1, %at[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
  return
}
// CHECK-LABEL: func.func @unordered_comparison(
//   CHECK-NOT:   gpu.ballot
//       CHECK:   gpu.shuffle xor

// Lanes 0 and 2 are a cluster, and so are 1 and 3.
func.func @lanes_with_a_stride(%in: memref<4x2xi32>, %out: memref<2xi32>, %at: memref<2xi32>) attributes {translation_info = #four} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<4x2xi32>, vector<4x2xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#strided) : vector<4x2xi32>
  %few = arith.constant dense<3> : vector<4x2xi32>
  %tied = arith.andi %x, %few : vector<4x2xi32>
  %init = arith.constant dense<1> : vector<2xi32>
  %none = arith.constant dense<-1> : vector<2xi32>
  %best:2 = iree_vector_ext.arg_compare dimension(0) ins(%tied : vector<4x2xi32>)
      inits(%init, %none : vector<2xi32>, vector<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %wins = arith.cmpi ult, %a, %b : i32
    iree_vector_ext.yield %wins : i1
  } -> vector<2xi32>, vector<2xi32>
  vector.transfer_write %best#0, %out[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
  vector.transfer_write %best#1, %at[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
  return
}
// CHECK-LABEL: func.func @lanes_with_a_stride(
//       CHECK:   gpu.subgroup_reduce minui {{.+}} cluster(size = 2, stride = 2)
//       CHECK:   arith.constant 5 : i64

func.func @no_comparison(%in: memref<4x2xi32>, %out: memref<2xi32>, %at: memref<2xi32>) attributes {translation_info = #four} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<4x2xi32>, vector<4x2xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#strided) : vector<4x2xi32>
  %few = arith.constant dense<3> : vector<4x2xi32>
  %tied = arith.andi %x, %few : vector<4x2xi32>
  %init = arith.constant dense<1> : vector<2xi32>
  %none = arith.constant dense<-1> : vector<2xi32>
  %best:2 = iree_vector_ext.arg_compare dimension(0) ins(%tied : vector<4x2xi32>)
      inits(%init, %none : vector<2xi32>, vector<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %less = arith.cmpi slt, %a, %b : i32
    %true = arith.constant true
    %wins = arith.xori %less, %true : i1
    iree_vector_ext.yield %wins : i1
  } -> vector<2xi32>, vector<2xi32>
  vector.transfer_write %best#0, %out[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
  vector.transfer_write %best#1, %at[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
  return
}
// CHECK-LABEL: func.func @no_comparison(
//       CHECK:   %[[DISTANCE:.+]] = arith.constant 2 : i32
//       CHECK:   gpu.shuffle xor %{{.+}}, %[[DISTANCE]],

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.sequence %functions : !op failures(suppress) {
    ^bb0(%each: !op):
      transform.iree.test_gpu_vector_distribution %each : !op
    }
    transform.yield
  }
}
