// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

func.func @runs(%in: memref<4x8xf32>, %out: memref<4x8xf32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
  %s = memref.alloc() : memref<4x8xf32, #gpu.address_space<workgroup>>
  linalg.copy ins(%in : memref<4x8xf32>) outs(%s : memref<4x8xf32, #gpu.address_space<workgroup>>)
  memref.copy %s, %out : memref<4x8xf32, #gpu.address_space<workgroup>> to memref<4x8xf32>
  return
}
//       CHECK: #[[$MAP:.+]] = affine_map<()[s0] -> (s0 * 4)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<()[s0] -> (s0 + 2)>
//  CHECK-NEXT: #[[$MAP2:.+]] = affine_map<()[s0] -> (s0 * 8)>
//  CHECK-NEXT: #[[$MAP3:.+]] = affine_map<(d0, d1) -> (d1, d0)>
//  CHECK-NEXT: #[[$MAP4:.+]] = affine_map<(d0, d1) -> (d0, d1)>
// CHECK-LABEL: func.func @runs(
//  CHECK-SAME:     %[[IN:[a-z0-9_]+]]: memref<4x8xf32>, %[[OUT:[a-z0-9_]+]]: memref<4x8xf32>) attributes
//  CHECK-SAME:     {gpu.known_block_size = array<i32: 2, 2, 1>} {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<4x8xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   %[[THREAD_ID_Y:.+]] = gpu.thread_id y
//  CHECK-NEXT:   %[[THREAD_ID_X:.+]] = gpu.thread_id x
//  CHECK-NEXT:   %[[LINEARIZE_INDEX:.+]] = affine.linearize_index disjoint [%[[THREAD_ID_Y]],
//  CHECK-SAME:       %[[THREAD_ID_X]]] by (2, 2) : index
//  CHECK-NEXT:   %[[DELINEARIZE_INDEX:.+]]:2 = affine.delinearize_index %[[LINEARIZE_INDEX]] into (2, 2) : index,
//  CHECK-SAME:       index
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply #[[$MAP]]()[%[[DELINEARIZE_INDEX]]#1]
//  CHECK-NEXT:   %[[APPLY_1:.+]] = affine.apply #[[$MAP]]()[%[[DELINEARIZE_INDEX]]#1]
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[IN]][%[[DELINEARIZE_INDEX]]#0, %[[APPLY_1]]],
//  CHECK-SAME:       %[[CST]] {in_bounds = [true, true]} : memref<4x8xf32>, vector<1x4xf32>
//  CHECK-NEXT:   vector.transfer_write %[[TRANSFER_READ]], %[[ALLOC]][%[[DELINEARIZE_INDEX]]#0, %[[APPLY_1]]]
//  CHECK-SAME:       {in_bounds = [true, true]} : vector<1x4xf32>, memref<4x8xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   %[[APPLY_2:.+]] = affine.apply #[[$MAP1]]()[%[[DELINEARIZE_INDEX]]#0]
//  CHECK-NEXT:   %[[APPLY_3:.+]] = affine.apply #[[$MAP]]()[%[[DELINEARIZE_INDEX]]#1]
//  CHECK-NEXT:   %[[TRANSFER_READ_1:.+]] = vector.transfer_read %[[IN]][%[[APPLY_2]], %[[APPLY_3]]], %[[CST]]
//  CHECK-SAME:       {in_bounds = [true, true]} : memref<4x8xf32>, vector<1x4xf32>
//  CHECK-NEXT:   vector.transfer_write %[[TRANSFER_READ_1]], %[[ALLOC]][%[[APPLY_2]], %[[APPLY_3]]]
//  CHECK-SAME:       {in_bounds = [true, true]} : vector<1x4xf32>, memref<4x8xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   gpu.barrier memfence [#gpu.address_space<workgroup>]
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[OUT]] : memref<4x8xf32,
//  CHECK-SAME:       #gpu.address_space<workgroup>> to memref<4x8xf32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

func.func @one_axis(%in: memref<16xf16>, %out: memref<16xf16>) attributes {gpu.known_block_size = array<i32: 1, 1, 2>} {
  %s = memref.alloc() : memref<16xf16, #gpu.address_space<workgroup>>
  linalg.copy ins(%in : memref<16xf16>) outs(%s : memref<16xf16, #gpu.address_space<workgroup>>)
  memref.copy %s, %out : memref<16xf16, #gpu.address_space<workgroup>> to memref<16xf16>
  return
}
// CHECK-LABEL: func.func @one_axis(
//  CHECK-SAME:     %[[IN:[a-z0-9_]+]]: memref<16xf16>, %[[OUT:[a-z0-9_]+]]: memref<16xf16>) attributes
//  CHECK-SAME:     {gpu.known_block_size = array<i32: 1, 1, 2>} {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<16xf16, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   %[[THREAD_ID_Z:.+]] = gpu.thread_id z
//  CHECK-NEXT:   %[[THREAD_ID_X:.+]] = gpu.thread_id x
//  CHECK-NEXT:   %[[LINEARIZE_INDEX:.+]] = affine.linearize_index disjoint [%[[THREAD_ID_Z]],
//  CHECK-SAME:       %[[THREAD_ID_X]]] by (2, 1) : index
//  CHECK-NEXT:   %[[DELINEARIZE_INDEX:.+]] = affine.delinearize_index %[[LINEARIZE_INDEX]] into (2) : index
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f16
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply #[[$MAP2]]()[%[[DELINEARIZE_INDEX]]]
//  CHECK-NEXT:   %[[APPLY_1:.+]] = affine.apply #[[$MAP2]]()[%[[DELINEARIZE_INDEX]]]
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[IN]][%[[APPLY_1]]], %[[CST]] {in_bounds = [true]}
//  CHECK-SAME:       : memref<16xf16>, vector<8xf16>
//  CHECK-NEXT:   vector.transfer_write %[[TRANSFER_READ]], %[[ALLOC]][%[[APPLY_1]]] {in_bounds = [true]}
//  CHECK-SAME:       : vector<8xf16>, memref<16xf16, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   gpu.barrier memfence [#gpu.address_space<workgroup>]
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[OUT]] : memref<16xf16, #gpu.address_space<workgroup>> to memref<16xf16>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

func.func @ragged(%in: memref<2x6xf32>, %out: memref<2x6xf32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
  %s = memref.alloc() : memref<2x6xf32, #gpu.address_space<workgroup>>
  linalg.copy ins(%in : memref<2x6xf32>) outs(%s : memref<2x6xf32, #gpu.address_space<workgroup>>)
  memref.copy %s, %out : memref<2x6xf32, #gpu.address_space<workgroup>> to memref<2x6xf32>
  return
}
// CHECK-LABEL: func.func @ragged(
//  CHECK-SAME:     %[[IN:[a-z0-9_]+]]: memref<2x6xf32>, %[[OUT:[a-z0-9_]+]]: memref<2x6xf32>) attributes
//  CHECK-SAME:     {gpu.known_block_size = array<i32: 2, 2, 1>} {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2x6xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   %[[THREAD_ID_Y:.+]] = gpu.thread_id y
//  CHECK-NEXT:   %[[THREAD_ID_X:.+]] = gpu.thread_id x
//  CHECK-NEXT:   %[[LINEARIZE_INDEX:.+]] = affine.linearize_index disjoint [%[[THREAD_ID_Y]],
//  CHECK-SAME:       %[[THREAD_ID_X]]] by (2, 2) : index
//  CHECK-NEXT:   %[[C12:.+]] = arith.constant 12 : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   scf.for %[[ARG2:.+]] = %[[LINEARIZE_INDEX]] to %[[C12]] step %[[C4]] {
//  CHECK-NEXT:     %[[DELINEARIZE_INDEX:.+]]:2 = affine.delinearize_index %[[ARG2]] into (2, 6) : index, index
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[IN]][%[[DELINEARIZE_INDEX]]#0, %[[DELINEARIZE_INDEX]]#1]
//  CHECK-SAME:         : memref<2x6xf32>
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[ALLOC]][%[[DELINEARIZE_INDEX]]#0, %[[DELINEARIZE_INDEX]]#1]
//  CHECK-SAME:         : memref<2x6xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   gpu.barrier memfence [#gpu.address_space<workgroup>]
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[OUT]] : memref<2x6xf32,
//  CHECK-SAME:       #gpu.address_space<workgroup>> to memref<2x6xf32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// Each thread could have a row, but a row is a run and a half.
func.func @run_would_cross_rows(%in: memref<2x6xf32>, %out: memref<2x6xf32>) attributes {gpu.known_block_size = array<i32: 2, 1, 1>} {
  %s = memref.alloc() : memref<2x6xf32, #gpu.address_space<workgroup>>
  linalg.copy ins(%in : memref<2x6xf32>) outs(%s : memref<2x6xf32, #gpu.address_space<workgroup>>)
  memref.copy %s, %out : memref<2x6xf32, #gpu.address_space<workgroup>> to memref<2x6xf32>
  return
}
// CHECK-LABEL: func.func @run_would_cross_rows(
//       CHECK:   memref.load

// An axis of one element is no empty one.
func.func @one_row(%in: memref<1x8xf32>, %out: memref<1x8xf32>) attributes {gpu.known_block_size = array<i32: 2, 1, 1>} {
  %s = memref.alloc() : memref<1x8xf32, #gpu.address_space<workgroup>>
  linalg.copy ins(%in : memref<1x8xf32>) outs(%s : memref<1x8xf32, #gpu.address_space<workgroup>>)
  memref.copy %s, %out : memref<1x8xf32, #gpu.address_space<workgroup>> to memref<1x8xf32>
  return
}
// CHECK-LABEL: func.func @one_row(
//       CHECK:   vector.transfer_read {{.*}} vector<1x4xf32>

func.func @too_few(%in: memref<4xf32>, %out: memref<4xf32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
  %s = memref.alloc() : memref<4xf32, #gpu.address_space<workgroup>>
  linalg.copy ins(%in : memref<4xf32>) outs(%s : memref<4xf32, #gpu.address_space<workgroup>>)
  memref.copy %s, %out : memref<4xf32, #gpu.address_space<workgroup>> to memref<4xf32>
  return
}
// CHECK-LABEL: func.func @too_few(
//  CHECK-SAME:     %[[IN:[a-z0-9_]+]]: memref<4xf32>, %[[OUT:[a-z0-9_]+]]: memref<4xf32>) attributes
//  CHECK-SAME:     {gpu.known_block_size = array<i32: 2, 2, 1>} {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<4xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   %[[THREAD_ID_Y:.+]] = gpu.thread_id y
//  CHECK-NEXT:   %[[THREAD_ID_X:.+]] = gpu.thread_id x
//  CHECK-NEXT:   %[[LINEARIZE_INDEX:.+]] = affine.linearize_index disjoint [%[[THREAD_ID_Y]],
//  CHECK-SAME:       %[[THREAD_ID_X]]] by (2, 2) : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[C4_1:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   scf.for %[[ARG2:.+]] = %[[LINEARIZE_INDEX]] to %[[C4]] step %[[C4_1]] {
//  CHECK-NEXT:     %[[DELINEARIZE_INDEX:.+]] = affine.delinearize_index %[[ARG2]] into (4) : index
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[IN]][%[[DELINEARIZE_INDEX]]] : memref<4xf32>
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[ALLOC]][%[[DELINEARIZE_INDEX]]] : memref<4xf32,
//  CHECK-SAME:         #gpu.address_space<workgroup>>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   gpu.barrier memfence [#gpu.address_space<workgroup>]
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[OUT]] : memref<4xf32, #gpu.address_space<workgroup>> to memref<4xf32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

func.func @dynamic(%in: memref<?x4xf32>, %out: memref<?x4xf32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
  %c0 = arith.constant 0 : index
  %n = memref.dim %in, %c0 : memref<?x4xf32>
  %s = memref.alloc(%n) : memref<?x4xf32, #gpu.address_space<workgroup>>
  linalg.copy ins(%in : memref<?x4xf32>) outs(%s : memref<?x4xf32, #gpu.address_space<workgroup>>)
  memref.copy %s, %out : memref<?x4xf32, #gpu.address_space<workgroup>> to memref<?x4xf32>
  return
}
// CHECK-LABEL: func.func @dynamic(
//  CHECK-SAME:     %[[IN:[a-z0-9_]+]]: memref<?x4xf32>, %[[OUT:[a-z0-9_]+]]: memref<?x4xf32>) attributes
//  CHECK-SAME:     {gpu.known_block_size = array<i32: 2, 2, 1>} {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[DIM:.+]] = memref.dim %[[IN]], %[[C0]] : memref<?x4xf32>
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc(%[[DIM]]) : memref<?x4xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   %[[THREAD_ID_Y:.+]] = gpu.thread_id y
//  CHECK-NEXT:   %[[THREAD_ID_X:.+]] = gpu.thread_id x
//  CHECK-NEXT:   %[[LINEARIZE_INDEX:.+]] = affine.linearize_index disjoint [%[[THREAD_ID_Y]],
//  CHECK-SAME:       %[[THREAD_ID_X]]] by (2, 2) : index
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply #[[$MAP]]()[%[[DIM]]]
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   scf.for %[[ARG2:.+]] = %[[LINEARIZE_INDEX]] to %[[APPLY]] step %[[C4]] {
//  CHECK-NEXT:     %[[DELINEARIZE_INDEX:.+]]:2 = affine.delinearize_index %[[ARG2]] into (%[[DIM]], 4) : index,
//  CHECK-SAME:         index
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[IN]][%[[DELINEARIZE_INDEX]]#0, %[[DELINEARIZE_INDEX]]#1]
//  CHECK-SAME:         : memref<?x4xf32>
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[ALLOC]][%[[DELINEARIZE_INDEX]]#0, %[[DELINEARIZE_INDEX]]#1]
//  CHECK-SAME:         : memref<?x4xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   gpu.barrier memfence [#gpu.address_space<workgroup>]
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[OUT]] : memref<?x4xf32,
//  CHECK-SAME:       #gpu.address_space<workgroup>> to memref<?x4xf32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

func.func @empty(%in: memref<0x4xf32>, %out: memref<0x4xf32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
  %s = memref.alloc() : memref<0x4xf32, #gpu.address_space<workgroup>>
  linalg.copy ins(%in : memref<0x4xf32>) outs(%s : memref<0x4xf32, #gpu.address_space<workgroup>>)
  memref.copy %s, %out : memref<0x4xf32, #gpu.address_space<workgroup>> to memref<0x4xf32>
  return
}
// CHECK-LABEL: func.func @empty(
//  CHECK-SAME:     %[[IN:[a-z0-9_]+]]: memref<0x4xf32>, %[[OUT:[a-z0-9_]+]]: memref<0x4xf32>) attributes
//  CHECK-SAME:     {gpu.known_block_size = array<i32: 2, 2, 1>} {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<0x4xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   %[[THREAD_ID_Y:.+]] = gpu.thread_id y
//  CHECK-NEXT:   %[[THREAD_ID_X:.+]] = gpu.thread_id x
//  CHECK-NEXT:   %[[LINEARIZE_INDEX:.+]] = affine.linearize_index disjoint [%[[THREAD_ID_Y]],
//  CHECK-SAME:       %[[THREAD_ID_X]]] by (2, 2) : index
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   scf.for %[[ARG2:.+]] = %[[LINEARIZE_INDEX]] to %[[C0]] step %[[C4]] {
//  CHECK-NEXT:     %[[DELINEARIZE_INDEX:.+]]:2 = affine.delinearize_index %[[ARG2]] into (1, 4) : index, index
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[IN]][%[[DELINEARIZE_INDEX]]#0, %[[DELINEARIZE_INDEX]]#1]
//  CHECK-SAME:         : memref<0x4xf32>
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[ALLOC]][%[[DELINEARIZE_INDEX]]#0, %[[DELINEARIZE_INDEX]]#1]
//  CHECK-SAME:         : memref<0x4xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   gpu.barrier memfence [#gpu.address_space<workgroup>]
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[OUT]] : memref<0x4xf32,
//  CHECK-SAME:       #gpu.address_space<workgroup>> to memref<0x4xf32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// All threads have the same trips, though the function's result differs.
func.func @in_a_loop(%in: memref<4x4xf32>) -> index attributes {gpu.known_block_size = array<i32: 4, 1, 1>} {
  %s = memref.alloc() : memref<4x4xf32, #gpu.address_space<workgroup>>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %c1 step %c1 iter_args(%n = %c1) -> index {
    scf.for %j = %c0 to %n step %c1 {
      linalg.copy ins(%in : memref<4x4xf32>) outs(%s : memref<4x4xf32, #gpu.address_space<workgroup>>)
    }
    scf.yield %n : index
  }
  %id = gpu.thread_id x
  %zero = arith.subi %id, %id : index
  return %zero : index
}
// CHECK-LABEL: func.func @in_a_loop(
//  CHECK-SAME:     %[[IN:.+]]: memref<4x4xf32>) -> index attributes {gpu.known_block_size = array<i32: 4, 1, 1>} {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<4x4xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG1:[a-z0-9_]+]] = %[[C0]] to %[[C1]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG2:[a-z0-9_]+]] = %[[C1]]) -> (index) {
//  CHECK-NEXT:     scf.for %[[ARG3:.+]] = %[[C0]] to %[[ARG2]] step %[[C1]] {
//  CHECK-NEXT:       %[[THREAD_ID_X:.+]] = gpu.thread_id x
//  CHECK-NEXT:       %[[LINEARIZE_INDEX:.+]] = affine.linearize_index disjoint [%[[THREAD_ID_X]]] by (4) : index
//  CHECK-NEXT:       %[[DELINEARIZE_INDEX:.+]]:2 = affine.delinearize_index %[[LINEARIZE_INDEX]] into (4, 1)
//  CHECK-SAME:           : index, index
//  CHECK-NEXT:       %[[CST:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply #[[$MAP]]()[%[[DELINEARIZE_INDEX]]#1]
//  CHECK-NEXT:       %[[APPLY_1:.+]] = affine.apply #[[$MAP]]()[%[[DELINEARIZE_INDEX]]#1]
//  CHECK-NEXT:       %[[TRANSFER_READ:.+]] = vector.transfer_read %[[IN]][%[[DELINEARIZE_INDEX]]#0, %[[APPLY_1]]],
//  CHECK-SAME:           %[[CST]] {in_bounds = [true, true]} : memref<4x4xf32>, vector<1x4xf32>
//  CHECK-NEXT:       vector.transfer_write %[[TRANSFER_READ]], %[[ALLOC]][%[[DELINEARIZE_INDEX]]#0, %[[APPLY_1]]]
//  CHECK-SAME:           {in_bounds = [true, true]} : vector<1x4xf32>, memref<4x4xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:       gpu.barrier memfence [#gpu.address_space<workgroup>]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[ARG2]] : index
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[THREAD_ID_X_1:.+]] = gpu.thread_id x
//  CHECK-NEXT:   %[[SUBI:.+]] = arith.subi %[[THREAD_ID_X_1]], %[[THREAD_ID_X_1]] : index
//  CHECK-NEXT:   return %[[SUBI]] : index
//  CHECK-NEXT: }

func.func @not_shared(%in: memref<2x2xf32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
  %s = memref.alloc() : memref<2x2xf32>
  linalg.copy ins(%in : memref<2x2xf32>) outs(%s : memref<2x2xf32>)
  return
}
// CHECK-LABEL: func.func @not_shared(
//  CHECK-SAME:     %[[IN:.+]]: memref<2x2xf32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2x2xf32>
//  CHECK-NEXT:   linalg.copy ins(%[[IN]] : memref<2x2xf32>) outs(%[[ALLOC]] : memref<2x2xf32>)
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

func.func @transposes(%in: memref<2x2xf32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
  %s = memref.alloc() : memref<2x2xf32, #gpu.address_space<workgroup>>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%in : memref<2x2xf32>) outs(%s : memref<2x2xf32, #gpu.address_space<workgroup>>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// CHECK-LABEL: func.func @transposes(
//  CHECK-SAME:     %[[IN:.+]]: memref<2x2xf32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2x2xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   linalg.generic {indexing_maps = [#[[$MAP3]], #[[$MAP4]]], iterator_types = ["parallel",
//  CHECK-SAME:       "parallel"]} ins(%[[IN]] : memref<2x2xf32>) outs(%[[ALLOC]] : memref<2x2xf32,
//  CHECK-SAME:       #gpu.address_space<workgroup>>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     linalg.yield %[[IN_1]] : f32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

func.func @keeps(%in: memref<2x2xf32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
  %s = memref.alloc() : memref<2x2xf32, #gpu.address_space<workgroup>>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%in : memref<2x2xf32>) outs(%s : memref<2x2xf32, #gpu.address_space<workgroup>>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %y : f32
  }
  return
}
// CHECK-LABEL: func.func @keeps(
//  CHECK-SAME:     %[[IN:.+]]: memref<2x2xf32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2x2xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   linalg.generic {indexing_maps = [#[[$MAP4]], #[[$MAP4]]], iterator_types = ["parallel",
//  CHECK-SAME:       "parallel"]} ins(%[[IN]] : memref<2x2xf32>) outs(%[[ALLOC]] : memref<2x2xf32,
//  CHECK-SAME:       #gpu.address_space<workgroup>>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     linalg.yield %[[OUT]] : f32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

func.func @asserts(%in: memref<2x2xf32>, %ok: i1) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
  %s = memref.alloc() : memref<2x2xf32, #gpu.address_space<workgroup>>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%in : memref<2x2xf32>) outs(%s : memref<2x2xf32, #gpu.address_space<workgroup>>) {
  ^bb0(%x: f32, %y: f32):
    cf.assert %ok, "bad"
    linalg.yield %x : f32
  }
  return
}
// CHECK-LABEL: func.func @asserts(
//  CHECK-SAME:     %[[IN:[a-z0-9_]+]]: memref<2x2xf32>, %[[OK:[a-z0-9_]+]]: i1) attributes
//  CHECK-SAME:     {gpu.known_block_size = array<i32: 2, 2, 1>} {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2x2xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   linalg.generic {indexing_maps = [#[[$MAP4]], #[[$MAP4]]], iterator_types = ["parallel",
//  CHECK-SAME:       "parallel"]} ins(%[[IN]] : memref<2x2xf32>) outs(%[[ALLOC]] : memref<2x2xf32,
//  CHECK-SAME:       #gpu.address_space<workgroup>>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     cf.assert %[[OK]], "bad"
//  CHECK-NEXT:     linalg.yield %[[IN_1]] : f32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

func.func @one_element(%in: memref<f32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
  %s = memref.alloc() : memref<f32, #gpu.address_space<workgroup>>
  // expected-decline {{may not all make the same one}}
  linalg.copy ins(%in : memref<f32>) outs(%s : memref<f32, #gpu.address_space<workgroup>>)
  return
}
// CHECK-LABEL: func.func @one_element(
//  CHECK-SAME:     %[[IN:.+]]: memref<f32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<f32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   linalg.copy ins(%[[IN]] : memref<f32>) outs(%[[ALLOC]] : memref<f32,
//  CHECK-SAME:       #gpu.address_space<workgroup>>)
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

func.func @by_some(%in: memref<2x2xf32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
  %s = memref.alloc() : memref<2x2xf32, #gpu.address_space<workgroup>>
  %id = gpu.thread_id x
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %id step %c1 {
  // expected-decline {{may not all make the same one}}
  linalg.copy ins(%in : memref<2x2xf32>) outs(%s : memref<2x2xf32, #gpu.address_space<workgroup>>)
  }
  return
}
// CHECK-LABEL: func.func @by_some(
//  CHECK-SAME:     %[[IN:.+]]: memref<2x2xf32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2x2xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   %[[THREAD_ID_X:.+]] = gpu.thread_id x
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   scf.for %[[ARG1:.+]] = %[[C0]] to %[[THREAD_ID_X]] step %[[C1]] {
//  CHECK-NEXT:     linalg.copy ins(%[[IN]] : memref<2x2xf32>) outs(%[[ALLOC]] : memref<2x2xf32,
//  CHECK-SAME:         #gpu.address_space<workgroup>>)
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

func.func @carried(%in: memref<2x2xf32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
  %s = memref.alloc() : memref<2x2xf32, #gpu.address_space<workgroup>>
  %id = gpu.thread_id x
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %c1 step %c1 iter_args(%n = %c0) -> index {
  scf.for %j = %c0 to %n step %c1 {
  // expected-decline {{may not all make the same one}}
  linalg.copy ins(%in : memref<2x2xf32>) outs(%s : memref<2x2xf32, #gpu.address_space<workgroup>>)
  }
  scf.yield %id : index
  }
  return
}
// CHECK-LABEL: func.func @carried(
//  CHECK-SAME:     %[[IN:.+]]: memref<2x2xf32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2x2xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   %[[THREAD_ID_X:.+]] = gpu.thread_id x
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG1:[a-z0-9_]+]] = %[[C0]] to %[[C1]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG2:[a-z0-9_]+]] = %[[C0]]) -> (index) {
//  CHECK-NEXT:     scf.for %[[ARG3:.+]] = %[[C0]] to %[[ARG2]] step %[[C1]] {
//  CHECK-NEXT:       linalg.copy ins(%[[IN]] : memref<2x2xf32>) outs(%[[ALLOC]] : memref<2x2xf32,
//  CHECK-SAME:           #gpu.address_space<workgroup>>)
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[THREAD_ID_X]] : index
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

func.func @yielded(%in: memref<2x2xf32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
  %s = memref.alloc() : memref<2x2xf32, #gpu.address_space<workgroup>>
  %id = gpu.thread_id x
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = scf.execute_region -> index {
    scf.yield %id : index
  }
  scf.for %j = %c0 to %n step %c1 {
  // expected-decline {{may not all make the same one}}
  linalg.copy ins(%in : memref<2x2xf32>) outs(%s : memref<2x2xf32, #gpu.address_space<workgroup>>)
  }
  return
}
// CHECK-LABEL: func.func @yielded(
//  CHECK-SAME:     %[[IN:.+]]: memref<2x2xf32>) attributes {gpu.known_block_size = array<i32: 2, 2, 1>} {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2x2xf32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   %[[THREAD_ID_X:.+]] = gpu.thread_id x
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[EXECUTE_REGION:.+]] = scf.execute_region -> index {
//  CHECK-NEXT:     scf.yield %[[THREAD_ID_X]] : index
//  CHECK-NEXT:   }
//  CHECK-NEXT:   scf.for %[[ARG1:.+]] = %[[C0]] to %[[EXECUTE_REGION]] step %[[C1]] {
//  CHECK-NEXT:     linalg.copy ins(%[[IN]] : memref<2x2xf32>) outs(%[[ALLOC]] : memref<2x2xf32,
//  CHECK-SAME:         #gpu.address_space<workgroup>>)
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.iree.gpu_distribute_shared_memory_copy %op : (!op) -> ()
    transform.yield
  }
}

// -----

func.func @load(%m: memref<4x8xi32>, %p: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = memref.subview %m[1, 2] [2, 2] [1, 2] : memref<4x8xi32> to memref<2x2xi32, strided<[8, 2], offset: 10>>
  %r = memref.load %v[%c1, %c1] : memref<2x2xi32, strided<[8, 2], offset: 10>>
  return %r : i32
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d0)>
// CHECK-LABEL: func.func @load(
//  CHECK-SAME:     %[[M:.+]]: memref<4x8xi32>, %[[P:.+]]: i32) -> i32 {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[M]][%[[C2]], %[[C4]]] : memref<4x8xi32>
//  CHECK-NEXT:   return %[[LOAD]] : i32
//  CHECK-NEXT: }

func.func @store(%m: memref<4x8xi32>, %p: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = memref.subview %m[1, 2] [2, 1] [1, 1] : memref<4x8xi32> to memref<2xi32, strided<[8], offset: 10>>
  memref.store %p, %v[%c1] : memref<2xi32, strided<[8], offset: 10>>
  return
}
// CHECK-LABEL: func.func @store(
//  CHECK-SAME:     %[[M:.+]]: memref<4x8xi32>, %[[P:.+]]: i32) {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   memref.store %[[P]], %[[M]][%[[C2]], %[[C2]]] : memref<4x8xi32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

func.func @column(%m: memref<4x8xi32>, %p: i32, %on: vector<2xi1>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = memref.subview %m[1, 2] [2, 1] [1, 1] : memref<4x8xi32> to memref<2xi32, strided<[8], offset: 10>>
  %r = vector.mask %on { vector.transfer_read %v[%c0], %p {in_bounds = [true]} : memref<2xi32, strided<[8], offset: 10>>, vector<2xi32> } : vector<2xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}
// CHECK-LABEL: func.func @column(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: memref<4x8xi32>, %[[P:[a-z0-9_]+]]: i32, %[[ON:[a-z0-9_]+]]: vector<2xi1>)
//  CHECK-SAME:     -> vector<2xi32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[MASK:.+]] = vector.mask %[[ON]] { vector.transfer_read %[[M]][%[[C1]], %[[C2]]], %[[P]]
//  CHECK-SAME:       {in_bounds = [true], permutation_map = #[[$MAP]]} : memref<4x8xi32>, vector<2xi32> }
//  CHECK-SAME:       : vector<2xi1> -> vector<2xi32>
//  CHECK-NEXT:   return %[[MASK]] : vector<2xi32>
//  CHECK-NEXT: }

func.func @row(%m: memref<4x8xi32>, %p: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = memref.subview %m[1, 2] [2, 4] [1, 1] : memref<4x8xi32> to memref<2x4xi32, strided<[8, 1], offset: 10>>
  %r = vector.load %v[%c1, %c1] : memref<2x4xi32, strided<[8, 1], offset: 10>>, vector<2xi32>
  return %r : vector<2xi32>
}
// CHECK-LABEL: func.func @row(
//  CHECK-SAME:     %[[M:.+]]: memref<4x8xi32>, %[[P:.+]]: i32) -> vector<2xi32> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[LOAD:.+]] = vector.load %[[M]][%[[C2]], %[[C3]]] : memref<4x8xi32>, vector<2xi32>
//  CHECK-NEXT:   return %[[LOAD]] : vector<2xi32>
//  CHECK-NEXT: }

func.func @past_the_end(%m: memref<4x8xi32>, %p: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = memref.subview %m[1, 2] [2, 4] [1, 1] : memref<4x8xi32> to memref<2x4xi32, strided<[8, 1], offset: 10>>
  // expected-decline {{may pass its end}}
  %r = vector.transfer_read %v[%c0, %c1], %p : memref<2x4xi32, strided<[8, 1], offset: 10>>, vector<4xi32>
  return %r : vector<4xi32>
}
// CHECK-LABEL: func.func @past_the_end(
//  CHECK-SAME:     %[[M:.+]]: memref<4x8xi32>, %[[P:.+]]: i32) -> vector<4xi32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[M]][1, 2] [2, 4] [1, 1] : memref<4x8xi32> to memref<2x4xi32,
//  CHECK-SAME:       strided<[8, 1], offset: 10>>
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[SUBVIEW]][%[[C0]], %[[C1]]], %[[P]]
//  CHECK-SAME:       : memref<2x4xi32, strided<[8, 1], offset: 10>>, vector<4xi32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<4xi32>
//  CHECK-NEXT: }

func.func @strided(%m: memref<4x8xi32>, %p: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = memref.subview %m[1, 2] [2, 2] [1, 2] : memref<4x8xi32> to memref<2x2xi32, strided<[8, 2], offset: 10>>
  // expected-decline {{other elements}}
  %r = vector.transfer_read %v[%c0, %c0], %p {in_bounds = [true]} : memref<2x2xi32, strided<[8, 2], offset: 10>>, vector<2xi32>
  return %r : vector<2xi32>
}
// CHECK-LABEL: func.func @strided(
//  CHECK-SAME:     %[[M:.+]]: memref<4x8xi32>, %[[P:.+]]: i32) -> vector<2xi32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[M]][1, 2] [2, 2] [1, 2] : memref<4x8xi32> to memref<2x2xi32,
//  CHECK-SAME:       strided<[8, 2], offset: 10>>
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[SUBVIEW]][%[[C0]], %[[C0]]], %[[P]]
//  CHECK-SAME:       {in_bounds = [true]} : memref<2x2xi32, strided<[8, 2], offset: 10>>, vector<2xi32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<2xi32>
//  CHECK-NEXT: }

func.func @load_of_column(%m: memref<4x8xi32>, %p: i32) -> vector<1xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = memref.subview %m[1, 2] [2, 1] [1, 1] : memref<4x8xi32> to memref<2xi32, strided<[8], offset: 10>>
  // expected-decline {{other elements}}
  %r = vector.load %v[%c0] : memref<2xi32, strided<[8], offset: 10>>, vector<1xi32>
  return %r : vector<1xi32>
}
// CHECK-LABEL: func.func @load_of_column(
//  CHECK-SAME:     %[[M:.+]]: memref<4x8xi32>, %[[P:.+]]: i32) -> vector<1xi32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[M]][1, 2] [2, 1] [1, 1] : memref<4x8xi32> to memref<2xi32,
//  CHECK-SAME:       strided<[8], offset: 10>>
//  CHECK-NEXT:   %[[LOAD:.+]] = vector.load %[[SUBVIEW]][%[[C0]]] : memref<2xi32, strided<[8], offset: 10>>,
//  CHECK-SAME:       vector<1xi32>
//  CHECK-NEXT:   return %[[LOAD]] : vector<1xi32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !op
    transform.yield
  }
}

// -----

// expected-decline {{with a workgroup size}}
func.func @no_size() {
  return
}
// CHECK-LABEL: func.func @no_size() {
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.sequence %op : !op failures(suppress) {
    ^bb0(%target: !op):
      transform.iree.gpu_distribute_shared_memory_copy %target : (!op) -> ()
    }
    transform.yield
  }
}

// -----

// not-runnable: the interpreter has no linalg ops on arrays of vectors
func.func @of_vectors(%in: memref<16xvector<2xf32>>) attributes {gpu.known_block_size = array<i32: 2, 1, 1>} {
  %s = memref.alloc() : memref<16xvector<2xf32>, #gpu.address_space<workgroup>>
  linalg.copy ins(%in : memref<16xvector<2xf32>>) outs(%s : memref<16xvector<2xf32>, #gpu.address_space<workgroup>>)
  return
}
// CHECK-LABEL: func.func @of_vectors(
//  CHECK-SAME:     %[[IN:.+]]: memref<16xvector<2xf32>>) attributes {gpu.known_block_size = array<i32: 2, 1, 1>} {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<16xvector<2xf32>, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   %[[THREAD_ID_X:.+]] = gpu.thread_id x
//  CHECK-NEXT:   %[[LINEARIZE_INDEX:.+]] = affine.linearize_index disjoint [%[[THREAD_ID_X]]] by (2) : index
//  CHECK-NEXT:   %[[C16:.+]] = arith.constant 16 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   scf.for %[[ARG1:.+]] = %[[LINEARIZE_INDEX]] to %[[C16]] step %[[C2]] {
//  CHECK-NEXT:     %[[DELINEARIZE_INDEX:.+]] = affine.delinearize_index %[[ARG1]] into (16) : index
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[IN]][%[[DELINEARIZE_INDEX]]] : memref<16xvector<2xf32>>
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[ALLOC]][%[[DELINEARIZE_INDEX]]] : memref<16xvector<2xf32>,
//  CHECK-SAME:         #gpu.address_space<workgroup>>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   gpu.barrier memfence [#gpu.address_space<workgroup>]
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.iree.gpu_distribute_shared_memory_copy %op : (!op) -> ()
    transform.yield
  }
}
