// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

!shared = memref<4x8xf32, #gpu.address_space<workgroup>>

// Copies that only touch, or are in different rows or buffers, share a group.
func.func @side_by_side(%in: memref<16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %tile = memref.alloc() : !shared
  %other = memref.alloc() : !shared
  %a = vector.load %in[%c0] : memref<16xf32>, vector<2xf32>
  vector.store %a, %tile[%c0, %c2] : !shared, vector<2xf32>
  vector.store %a, %tile[%c0, %c0] : !shared, vector<2xf32>
  vector.store %a, %tile[%c0, %c4] : !shared, vector<2xf32>
  vector.store %a, %tile[%c1, %c2] : !shared, vector<2xf32>
  vector.store %a, %other[%c0, %c2] : !shared, vector<2xf32>
  return
}
// CHECK-LABEL: func @side_by_side(
//  CHECK-SAME:     %[[IN:[a-z0-9]+]]:
//       CHECK:   %[[COPY:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c0, %c2], 2
//  CHECK-NEXT:   %[[COPY2:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c0, %c0], 2
//  CHECK-NEXT:   %[[COPY3:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c0, %c4], 2
//  CHECK-NEXT:   %[[COPY4:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c1, %c2], 2
//  CHECK-NEXT:   %[[COPY5:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c0, %c2], 2
//  CHECK-NEXT:   %[[GROUP:.+]] = nvgpu.device_async_create_group %[[COPY]], %[[COPY2]], %[[COPY3]], %[[COPY4]], %[[COPY5]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP]]

// Copies of one group land in any order, so one that overlaps another waits for it.
func.func @overlapping(%in: memref<16xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %tile = memref.alloc() : !shared
  %a = vector.load %in[%c0] : memref<16xf32>, vector<2xf32>
  %one = vector.load %in[%c0] : memref<16xf32>, vector<1xf32>
  vector.store %a, %tile[%c0, %c2] : !shared, vector<2xf32>
  vector.store %one, %tile[%c0, %c3] : !shared, vector<1xf32>
  vector.store %a, %tile[%c0, %c2] : !shared, vector<2xf32>
  vector.store %one, %tile[%c0, %c2] : !shared, vector<1xf32>
  return
}
// CHECK-LABEL: func @overlapping(
//  CHECK-SAME:     %[[IN:[a-z0-9]+]]:
//       CHECK:   %[[COPY:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c0, %c2], 2
//  CHECK-NEXT:   %[[GROUP:.+]] = nvgpu.device_async_create_group %[[COPY]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP]]
//  CHECK-NEXT:   %[[COPY2:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c0, %c3], 1
//  CHECK-NEXT:   %[[GROUP2:.+]] = nvgpu.device_async_create_group %[[COPY2]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP2]]
//  CHECK-NEXT:   %[[COPY3:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c0, %c2], 2
//  CHECK-NEXT:   %[[GROUP3:.+]] = nvgpu.device_async_create_group %[[COPY3]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP3]]
//  CHECK-NEXT:   %[[COPY4:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c0, %c2], 1
//  CHECK-NEXT:   %[[GROUP4:.+]] = nvgpu.device_async_create_group %[[COPY4]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP4]]

func.func @overlaps_one_of_a_group(%in: memref<16xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %tile = memref.alloc() : !shared
  %a = vector.load %in[%c0] : memref<16xf32>, vector<2xf32>
  vector.store %a, %tile[%c0, %c0] : !shared, vector<2xf32>
  vector.store %a, %tile[%c0, %c2] : !shared, vector<2xf32>
  vector.store %a, %tile[%c0, %c2] : !shared, vector<2xf32>
  return
}
// CHECK-LABEL: func @overlaps_one_of_a_group(
//  CHECK-SAME:     %[[IN:[a-z0-9]+]]:
//       CHECK:   %[[COPY:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c0, %c0], 2
//  CHECK-NEXT:   %[[COPY2:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c0, %c2], 2
//  CHECK-NEXT:   %[[GROUP:.+]] = nvgpu.device_async_create_group %[[COPY]], %[[COPY2]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP]]
//  CHECK-NEXT:   %[[COPY3:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c0, %c2], 2
//  CHECK-NEXT:   %[[GROUP2:.+]] = nvgpu.device_async_create_group %[[COPY3]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP2]]

// A row or column that is not known may be that of the copy before.
func.func @unknown_distance(%in: memref<16xf32>, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %tile = memref.alloc() : !shared
  %i = arith.index_castui %flag : i1 to index
  %row = affine.apply affine_map<(i) -> (i + 1)>(%i)
  %one = vector.load %in[%c0] : memref<16xf32>, vector<1xf32>
  vector.store %one, %tile[%c0, %c0] : !shared, vector<1xf32>
  vector.store %one, %tile[%row, %c0] : !shared, vector<1xf32>
  %column = affine.apply affine_map<(i) -> (i + 2)>(%i)
  vector.store %one, %tile[%row, %column] : !shared, vector<1xf32>
  return
}
// CHECK-LABEL: func @unknown_distance(
//  CHECK-SAME:     %[[IN:[a-z0-9]+]]:
//       CHECK:   %[[COPY:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c0, %c0], 1
//  CHECK-NEXT:   %[[GROUP:.+]] = nvgpu.device_async_create_group %[[COPY]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP]]
//  CHECK-NEXT:   %[[COPY2:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%{{.+}}, %c0], 1
//  CHECK-NEXT:   %[[GROUP2:.+]] = nvgpu.device_async_create_group %[[COPY2]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP2]]
//       CHECK:   %[[COPY3:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%{{.+}}, %{{.+}}], 1
//  CHECK-NEXT:   %[[GROUP3:.+]] = nvgpu.device_async_create_group %[[COPY3]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP3]]

func.func @through_a_view(%in: memref<16xf32>) {
  %c0 = arith.constant 0 : index
  %tile = memref.alloc() : !shared
  %a = vector.load %in[%c0] : memref<16xf32>, vector<2xf32>
  %any = memref.cast %tile : !shared to memref<?x8xf32, #gpu.address_space<workgroup>>
  vector.store %a, %tile[%c0, %c0] : !shared, vector<2xf32>
  vector.store %a, %any[%c0, %c0] : memref<?x8xf32, #gpu.address_space<workgroup>>, vector<2xf32>
  return
}
// CHECK-LABEL: func @through_a_view(
//  CHECK-SAME:     %[[IN:[a-z0-9]+]]:
//       CHECK:   %[[COPY:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c0, %c0], 2
//  CHECK-NEXT:   %[[GROUP:.+]] = nvgpu.device_async_create_group %[[COPY]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP]]
//  CHECK-NEXT:   %[[COPY2:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c0, %c0], 2
//  CHECK-NEXT:   %[[GROUP2:.+]] = nvgpu.device_async_create_group %[[COPY2]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP2]]

// The group ends before the tile is read, and what is read from there is not copied.
func.func @read_of_shared_memory(%in: memref<16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %tile = memref.alloc() : !shared
  %a = vector.load %in[%c0] : memref<16xf32>, vector<2xf32>
  vector.store %a, %tile[%c0, %c0] : !shared, vector<2xf32>
  %b = vector.load %tile[%c0, %c0] : !shared, vector<2xf32>
  // expected-decline {{not read from global memory since that may last have changed}}
  vector.store %b, %tile[%c1, %c0] : !shared, vector<2xf32>
  return
}
// CHECK-LABEL: func @read_of_shared_memory(
//  CHECK-SAME:     %[[IN:[a-z0-9]+]]:
//       CHECK:   %[[COPY:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c0, %c0], 2
//  CHECK-NEXT:   %[[GROUP:.+]] = nvgpu.device_async_create_group %[[COPY]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP]]
//  CHECK-NEXT:   %[[LOAD:.+]] = vector.load %{{.+}}[%c0, %c0]
//  CHECK-NEXT:   vector.store %[[LOAD]], %{{.+}}[%c1, %c0]

func.func @plain_store_ends_a_group(%in: memref<16xf32>, %given: vector<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %tile = memref.alloc() : !shared
  %a = vector.load %in[%c0] : memref<16xf32>, vector<2xf32>
  vector.store %a, %tile[%c0, %c0] : !shared, vector<2xf32>
  // expected-decline {{not read from global memory since that may last have changed}}
  vector.store %given, %tile[%c1, %c0] : !shared, vector<2xf32>
  vector.store %a, %tile[%c2, %c0] : !shared, vector<2xf32>
  return
}
// CHECK-LABEL: func @plain_store_ends_a_group(
//  CHECK-SAME:     %[[IN:[a-z0-9]+]]: {{[^%]+}}, %[[GIVEN:[a-z0-9]+]]:
//       CHECK:   %[[COPY:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c0, %c0], 2
//  CHECK-NEXT:   %[[GROUP:.+]] = nvgpu.device_async_create_group %[[COPY]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP]]
//  CHECK-NEXT:   vector.store %[[GIVEN]], %{{.+}}[%c1, %c0]
//  CHECK-NEXT:   %[[COPY2:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c2, %c0], 2
//  CHECK-NEXT:   %[[GROUP2:.+]] = nvgpu.device_async_create_group %[[COPY2]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP2]]

// A pair must start at an even position in each row. A single element may be anywhere.
func.func @strides_and_offsets(%odd: memref<2x3xf32>, %shifted: memref<4xf32, strided<[1], offset: 1>>, %any: memref<2x?xf32>) {
  %c0 = arith.constant 0 : index
  %tile = memref.alloc() : !shared
  %a = vector.load %odd[%c0, %c0] : memref<2x3xf32>, vector<2xf32>
  // expected-decline {{contiguous and aligned}}
  vector.store %a, %tile[%c0, %c0] : !shared, vector<2xf32>
  %b = vector.load %shifted[%c0] : memref<4xf32, strided<[1], offset: 1>>, vector<2xf32>
  // expected-decline {{contiguous and aligned}}
  vector.store %b, %tile[%c0, %c0] : !shared, vector<2xf32>
  %c = vector.load %any[%c0, %c0] : memref<2x?xf32>, vector<2xf32>
  // expected-decline {{contiguous and aligned}}
  vector.store %c, %tile[%c0, %c0] : !shared, vector<2xf32>
  %d = vector.load %any[%c0, %c0] : memref<2x?xf32>, vector<1xf32>
  vector.store %d, %tile[%c0, %c0] : !shared, vector<1xf32>
  return
}
// CHECK-LABEL: func @strides_and_offsets(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %{{[a-z0-9]+}}: {{[^%]+}}, %[[ANY:[a-z0-9]+]]:
//       CHECK:   vector.store %{{.+}}, %{{.+}}[%c0, %c0]
//       CHECK:   vector.store %{{.+}}, %{{.+}}[%c0, %c0]
//       CHECK:   vector.store %{{.+}}, %{{.+}}[%c0, %c0]
//  CHECK-NEXT:   %[[COPY:.+]] = nvgpu.device_async_copy %[[ANY]][%c0, %c0], %{{.+}}[%c0, %c0], 1
//  CHECK-NEXT:   %[[GROUP:.+]] = nvgpu.device_async_create_group %[[COPY]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP]]

// One axis that differs keeps two copies apart. A group that ends with its block is waited for there.
func.func @planes_in_a_branch(%in: memref<16xf32>, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %tile = memref.alloc() : memref<2x2x2xf32, #gpu.address_space<workgroup>>
  scf.if %flag {
    %a = vector.load %in[%c0] : memref<16xf32>, vector<2xf32>
    vector.store %a, %tile[%c0, %c0, %c0] : memref<2x2x2xf32, #gpu.address_space<workgroup>>, vector<2xf32>
    vector.store %a, %tile[%c1, %c0, %c0] : memref<2x2x2xf32, #gpu.address_space<workgroup>>, vector<2xf32>
  }
  return
}
// CHECK-LABEL: func @planes_in_a_branch(
//  CHECK-SAME:     %[[IN:[a-z0-9]+]]:
//       CHECK:     %[[COPY:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c0, %c0, %c0], 2
//  CHECK-NEXT:     %[[COPY2:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c1, %c0, %c0], 2
//  CHECK-NEXT:     %[[GROUP:.+]] = nvgpu.device_async_create_group %[[COPY]], %[[COPY2]]
//  CHECK-NEXT:     nvgpu.device_async_wait %[[GROUP]]

func.func @barrier_ends_a_group(%in: memref<16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %tile = memref.alloc() : !shared
  %a = vector.load %in[%c0] : memref<16xf32>, vector<2xf32>
  vector.store %a, %tile[%c0, %c0] : !shared, vector<2xf32>
  gpu.barrier
  %b = vector.load %in[%c0] : memref<16xf32>, vector<2xf32>
  vector.store %b, %tile[%c1, %c0] : !shared, vector<2xf32>
  return
}
// CHECK-LABEL: func @barrier_ends_a_group(
//  CHECK-SAME:     %[[IN:[a-z0-9]+]]:
//       CHECK:   %[[COPY:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c0, %c0], 2
//  CHECK-NEXT:   %[[GROUP:.+]] = nvgpu.device_async_create_group %[[COPY]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP]]
//  CHECK-NEXT:   gpu.barrier
//  CHECK-NEXT:   %[[COPY2:.+]] = nvgpu.device_async_copy %[[IN]][%c0], %{{.+}}[%c1, %c0], 2
//  CHECK-NEXT:   %[[GROUP2:.+]] = nvgpu.device_async_create_group %[[COPY2]]
//  CHECK-NEXT:   nvgpu.device_async_wait %[[GROUP2]]

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.iree.create_async_groups %op : (!op) -> ()
    transform.yield
  }
}
