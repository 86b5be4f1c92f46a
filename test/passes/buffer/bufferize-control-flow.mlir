// RUN: tensorc-opt --split-input-file --bufferize %s | filecheck %s

func.func @tile_loops(%t: tensor<8x10xf32>, %pad: f32) -> tensor<8x10xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %empty = tensor.empty() : tensor<8x10xf32>
  %all = scf.forall (%i) in (8) shared_outs(%out = %empty) -> (tensor<8x10xf32>) {
    %row = tensor.extract_slice %out[%i, 0] [1, 10] [1, 1] : tensor<8x10xf32> to tensor<10xf32>
    %main = scf.for %j = %c0 to %c8 step %c4 iter_args(%sofar = %row) -> (tensor<10xf32>) {
      %v = vector.transfer_read %t[%i, %j], %pad {in_bounds = [true]} : tensor<8x10xf32>, vector<4xf32>
      %next = vector.transfer_write %v, %sofar[%j] {in_bounds = [true]} : vector<4xf32>, tensor<10xf32>
      scf.yield %next : tensor<10xf32>
    }
    %tail = tensor.extract_slice %main[8] [2] [1] : tensor<10xf32> to tensor<2xf32>
    %filled = linalg.fill ins(%pad : f32) outs(%tail : tensor<2xf32>) -> tensor<2xf32>
    %done = tensor.insert_slice %filled into %main[8] [2] [1] : tensor<2xf32> into tensor<10xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %done into %out[%i, 0] [1, 10] [1, 1] : tensor<10xf32> into tensor<8x10xf32>
    }
  }
  return %all : tensor<8x10xf32>
}
// CHECK-LABEL: func @tile_loops(
//       CHECK:   %[[A:.+]] = memref.alloc() : memref<8x10xf32>
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (8) {
//  CHECK-NEXT:     %[[ROW:.+]] = memref.subview %[[A]][%[[I]], 0]
//  CHECK-NEXT:     scf.for
//  CHECK-NEXT:       vector.transfer_read
//  CHECK-NEXT:       vector.transfer_write %{{.+}}, %[[ROW]][{{.*}}
//  CHECK-NEXT:     }
//  CHECK-NEXT:     %[[TAIL:.+]] = memref.subview %[[ROW]][8]
//  CHECK-NEXT:     linalg.fill {{.*}} outs(%[[TAIL]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[A]]

// -----
// Each trip must see the fill, not what the trip before wrote.
func.func @read_on_the_next_trip(%x: f32, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %empty = tensor.empty() : tensor<8xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%value = %x) -> (f32) {
    %new = tensor.insert %value into %fill[%i] : tensor<8xf32>
    %first = tensor.extract %new[%c0] : tensor<8xf32>
    scf.yield %first : f32
  }
  return %last : f32
}
// CHECK-LABEL: func @read_on_the_next_trip(
//       CHECK:   linalg.fill {{.*}} outs(%[[A:.+]] :
//  CHECK-NEXT:   scf.for
//  CHECK-NEXT:     %[[B:.+]] = memref.alloc()
//  CHECK-NEXT:     memref.copy %[[A]], %[[B]]
//       CHECK:     memref.dealloc %[[B]]

// -----
func.func @init_is_copied_once(%t: tensor<8xf32>, %weights: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t, %w = %weights) -> (tensor<8xf32>, tensor<8xf32>) {
    %x = tensor.extract %w[%i] : tensor<8xf32>
    %new = tensor.insert %x into %a[%i] : tensor<8xf32>
    scf.yield %new, %w : tensor<8xf32>, tensor<8xf32>
  }
  return %last#0 : tensor<8xf32>
}
// CHECK-LABEL: func @init_is_copied_once(
//  CHECK-SAME:     %[[T:[a-z0-9]+]]: memref<8xf32> {bufferization.writable = false}, %[[W:[a-z0-9]+]]: memref
//       CHECK:   memref.copy %[[T]], %[[A:.+]] :
//  CHECK-NEXT:   scf.for
//  CHECK-NEXT:     memref.load %[[W]]
//  CHECK-NEXT:     memref.store %{{.+}}, %[[A]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[A]]

// -----
func.func @update_leaves_the_loops_buffer(%t: tensor<8xf32>, %x: f32, %n: index) -> (tensor<8xf32>, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t, %value = %x) -> (tensor<8xf32>, f32) {
    %new = tensor.insert %value into %a[%i] : tensor<8xf32>
    %old = tensor.extract %a[%i] : tensor<8xf32>
    scf.yield %new, %old : tensor<8xf32>, f32
  }
  return %last#0, %last#1 : tensor<8xf32>, f32
}
// CHECK-LABEL: func @update_leaves_the_loops_buffer(
//       CHECK:   scf.for
//       CHECK:     memref.copy %[[A:.+]], %[[B:.+]] :
//  CHECK-NEXT:     memref.store %{{.+}}, %[[B]]
//  CHECK-NEXT:     %[[OLD:.+]] = memref.load %[[A]]
//  CHECK-NEXT:     memref.copy %[[B]], %[[A]]
//  CHECK-NEXT:     memref.dealloc %[[B]]
//  CHECK-NEXT:     scf.yield %[[OLD]] : f32

// -----
func.func @swaps_buffers(%t: tensor<8xf32>, %x: f32, %n: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %empty = tensor.empty() : tensor<8xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %last:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t, %b = %fill) -> (tensor<8xf32>, tensor<8xf32>) {
    scf.yield %b, %a : tensor<8xf32>, tensor<8xf32>
  }
  return %last#0 : tensor<8xf32>
}
// CHECK-LABEL: func @swaps_buffers(
//       CHECK:   linalg.fill {{.*}} outs(%[[FILL:.+]] :
//       CHECK:   memref.copy %{{.+}}, %[[COPY:.+]] :
//  CHECK-NEXT:   %[[LAST:.+]]:2 = scf.for {{.*}} iter_args(%[[A:.+]] = %[[COPY]], %[[B:.+]] = %[[FILL]])
//  CHECK-NEXT:     scf.yield %[[B]], %[[A]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   memref.dealloc %[[LAST]]#1
//  CHECK-NEXT:   return %[[LAST]]#0

// -----
func.func @shrinks_on_each_trip(%t: tensor<?xf32>, %go: i1, %n: index) -> tensor<?xf32> {
  %last = scf.while (%a = %t) : (tensor<?xf32>) -> tensor<?xf32> {
    scf.condition(%go) %a : tensor<?xf32>
  } do {
  ^bb0(%b: tensor<?xf32>):
    %rest = tensor.extract_slice %b[1] [%n] [1] : tensor<?xf32> to tensor<?xf32>
    scf.yield %rest : tensor<?xf32>
  }
  return %last : tensor<?xf32>
}
// CHECK-LABEL: func @shrinks_on_each_trip(
//       CHECK:   %[[LAST:.+]] = scf.while (%[[A:.+]] = %{{.+}}) : (memref<?xf32>) -> memref<?xf32>
//  CHECK-NEXT:     scf.condition(%{{.+}}) %[[A]]
//       CHECK:     %[[REST:.+]] = memref.subview %[[B:[a-z0-9]+]][1]
//       CHECK:     memref.copy %[[REST]], %[[NEXT:.+]] :
//  CHECK-NEXT:     memref.dealloc %[[B]]
//  CHECK-NEXT:     scf.yield %[[NEXT]]
//       CHECK:   return %[[LAST]]

// -----
func.func @conditional_update(%t: tensor<2x4xf32>, %x: f32, %i: index, %go: i1) -> tensor<2x4xf32> {
  %last = scf.while (%a = %t) : (tensor<2x4xf32>) -> tensor<2x4xf32> {
    scf.condition(%go) %a : tensor<2x4xf32>
  } do {
  ^bb0(%b: tensor<2x4xf32>):
    %next = scf.if %go -> (tensor<2x4xf32>) {
      %flat = tensor.collapse_shape %b [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
      %new = tensor.insert %x into %flat[%i] : tensor<8xf32>
      %back = tensor.expand_shape %new [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
      scf.yield %back : tensor<2x4xf32>
    } else {
      scf.yield %b : tensor<2x4xf32>
    }
    scf.yield %next : tensor<2x4xf32>
  }
  return %last : tensor<2x4xf32>
}
// CHECK-LABEL: func @conditional_update(
//       CHECK:   memref.copy %{{.+}}, %[[A:.+]] :
//  CHECK-NEXT:   scf.while : () -> ()
//   CHECK-NOT:     memref.copy
//       CHECK:     %[[FLAT:.+]] = memref.collapse_shape %[[A]]
//  CHECK-NEXT:     memref.store %{{.+}}, %[[FLAT]]
//   CHECK-NOT:     memref.copy
//       CHECK:   return %[[A]]

// -----
func.func @branches_give_other_tensors(%t: tensor<?xf32>, %x: f32, %n: index) -> tensor<?xf32> {
  %chosen = scf.index_switch %n -> tensor<?xf32>
  case 0 {
    scf.yield %t : tensor<?xf32>
  }
  default {
    %empty = tensor.empty(%n) : tensor<?xf32>
    %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
    scf.yield %fill : tensor<?xf32>
  }
  return %chosen : tensor<?xf32>
}
// CHECK-LABEL: func @branches_give_other_tensors(
//  CHECK-NEXT:   %[[CHOSEN:.+]] = scf.index_switch
//       CHECK:     memref.copy %{{.+}}, %[[COPY:.+]] :
//  CHECK-NEXT:     scf.yield %[[COPY]]
//       CHECK:     linalg.fill {{.*}} outs(%[[FILL:.+]] :
//  CHECK-NEXT:     scf.yield %[[FILL]]
//       CHECK:   return %[[CHOSEN]]

// -----
func.func @iteration_reads_only_its_own_slice(%x: f32) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %all = scf.forall (%i) in (8) shared_outs(%out = %fill) -> (tensor<8xf32>) {
    %own = tensor.extract_slice %fill[%i] [1] [1] : tensor<8xf32> to tensor<f32>
    %new = tensor.insert %x into %own[] : tensor<f32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%i] [1] [1] : tensor<f32> into tensor<8xf32>
    }
  }
  return %all : tensor<8xf32>
}
// CHECK-LABEL: func @iteration_reads_only_its_own_slice(
//       CHECK:   linalg.fill {{.*}} outs(%[[A:.+]] :
//  CHECK-NEXT:   scf.forall
//  CHECK-NEXT:     %[[OWN:.+]] = memref.subview %[[A]]
//  CHECK-NEXT:     memref.store %{{.+}}, %[[OWN]][]
//  CHECK-NEXT:   }

// -----
func.func @iteration_reads_anothers_slice(%x: f32) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %all = scf.forall (%i) in (8) shared_outs(%out = %fill) -> (tensor<8xf32>) {
    %mirror = affine.apply affine_map<(d0) -> (7 - d0)>(%i)
    %other = tensor.extract_slice %out[%mirror] [1] [1] : tensor<8xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %other into %out[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %all : tensor<8xf32>
}
// CHECK-LABEL: func @iteration_reads_anothers_slice(
//       CHECK:   memref.copy %[[OLD:.+]], %[[NEW:.+]] :
//       CHECK:     %[[FROM:.+]] = memref.subview %[[OLD]]
//  CHECK-NEXT:     %[[TO:.+]] = memref.subview %[[NEW]]
//  CHECK-NEXT:     memref.copy %[[FROM]], %[[TO]]
//       CHECK:   return %[[NEW]]

// -----
// Threads would share the empty tensor's buffer, and the second insert would read what the first wrote.
func.func @private_scratch_and_swapped_outputs(%a: tensor<8xf32>, %b: tensor<8xf32>, %x: f32)
    -> (tensor<8xf32>, tensor<8xf32>) {
  %scratch = tensor.empty() : tensor<1xf32>
  %all:2 = scf.forall (%i) in (8) shared_outs(%p = %a, %q = %b) -> (tensor<8xf32>, tensor<8xf32>) {
    %fill = linalg.fill ins(%x : f32) outs(%scratch : tensor<1xf32>) -> tensor<1xf32>
    %old = tensor.extract_slice %p[%i] [1] [1] : tensor<8xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %fill into %p[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
      tensor.parallel_insert_slice %old into %q[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %all#0, %all#1 : tensor<8xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @private_scratch_and_swapped_outputs(
//       CHECK:   scf.forall
//  CHECK-NEXT:     %[[FILL:.+]] = memref.alloc()
//       CHECK:     %[[OLD:.+]] = memref.subview
//       CHECK:     memref.copy %[[OLD]], %[[SAVED:.+]] :
//       CHECK:     memref.copy %[[FILL]],
//       CHECK:     memref.copy %[[SAVED]],

// -----
// The side that passes the loop's tensor on takes its buffer over, and the others free it.
func.func @grows_now_and_then(%c: i1, %d: i1, %x: tensor<?xf32>, %f: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%old = %x) -> tensor<?xf32> {
    %new = scf.if %c -> tensor<?xf32> {
      %inner = scf.if %d -> tensor<?xf32> {
        scf.yield %old : tensor<?xf32>
      } else {
        %first = tensor.extract %old[%c0] : tensor<?xf32>
        %empty = tensor.empty(%c3) : tensor<?xf32>
        %filled = linalg.fill ins(%first : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
        scf.yield %filled : tensor<?xf32>
      }
      scf.yield %inner : tensor<?xf32>
    } else {
      %updated = tensor.insert %f into %old[%c0] : tensor<?xf32>
      scf.yield %updated : tensor<?xf32>
    }
    scf.yield %new : tensor<?xf32>
  }
  return %last : tensor<?xf32>
}
// CHECK-LABEL: func @grows_now_and_then(
//       CHECK:   scf.for {{.*}} iter_args(%[[OLD:.+]] = %{{.+}})
//  CHECK-NEXT:     scf.if
//  CHECK-NEXT:       scf.if
//  CHECK-NEXT:         scf.yield %[[OLD]]
//  CHECK-NEXT:       } else {
//  CHECK-NEXT:         memref.load %[[OLD]]
//  CHECK-NEXT:         memref.dealloc %[[OLD]]
//   CHECK-NOT:       memref.{{copy|dealloc}}
//       CHECK:       memref.store %{{.+}}, %[[OLD]]
//  CHECK-NEXT:       scf.yield %[[OLD]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield

// -----
// The old tensor is read after the branch, so the branch can't take its buffer.
func.func @needed_after_branch(%c: i1, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%old = %x) -> tensor<?xf32> {
    %new = scf.if %c -> tensor<?xf32> {
      scf.yield %old : tensor<?xf32>
    } else {
      scf.yield %y : tensor<?xf32>
    }
    %first = tensor.extract %old[%c0] : tensor<?xf32>
    %updated = tensor.insert %first into %new[%c1] : tensor<?xf32>
    scf.yield %updated : tensor<?xf32>
  }
  return %last : tensor<?xf32>
}
// CHECK-LABEL: func @needed_after_branch(
//       CHECK:   scf.for {{.*}} iter_args(%[[OLD:.+]] = %{{.+}})
//  CHECK-NEXT:     scf.if
//       CHECK:       memref.copy %[[OLD]],
//       CHECK:     memref.load %[[OLD]]
//  CHECK-NEXT:     memref.dealloc %[[OLD]]
