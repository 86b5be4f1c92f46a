// RUN: tensorc-opt --split-input-file --keep-vectors-in-registers --mlir-print-local-scope %s | filecheck %s

// The tile's fill, its accumulation and its insertion all become one vector, which is written once.
func.func @accumulator(%x: tensor<9x4xf32>, %out: tensor<16xf32>, %start: vector<4xf32>, %at: index) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %any = ub.poison : f32
  %tile = tensor.extract_slice %out[%at] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %filled = vector.transfer_write %start, %tile[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %sum = scf.for %k = %c0 to %c9 step %c1 iter_args(%total = %filled) -> (tensor<4xf32>) {
    %row = tensor.extract_slice %x[%k, 0] [1, 4] [1, 1] : tensor<9x4xf32> to tensor<4xf32>
    %term = vector.transfer_read %row[%c0], %any {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
    %old = vector.transfer_read %total[%c0], %any {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
    %new = arith.addf %old, %term : vector<4xf32>
    %next = vector.transfer_write %new, %total[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  %r = tensor.insert_slice %sum into %out[%at] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}
// CHECK-LABEL: func @accumulator(
//  CHECK-SAME:     %[[X:.+]]: tensor<9x4xf32>, %[[OUT:.+]]: tensor<16xf32>, %[[START:.+]]: vector<4xf32>, %[[AT:.+]]: index
//       CHECK:   %[[SUM:.+]] = scf.for %[[K:[a-z0-9]+]] = {{.+}} iter_args(%[[TOTAL:.+]] = %[[START]])
//  CHECK-NEXT:     %[[TERM:.+]] = vector.transfer_read %[[X]][%[[K]], %{{.+}}]
//  CHECK-NEXT:     %[[NEW:.+]] = arith.addf %[[TOTAL]], %[[TERM]]
//  CHECK-NEXT:     scf.yield %[[NEW]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[R:.+]] = vector.transfer_write %[[SUM]], %[[OUT]][%[[AT]]]
//  CHECK-NEXT:   return %[[R]]

// -----
// Each trip writes another part, so the tensor is not an accumulator.
func.func @keeps_loop_that_fills_a_tensor(%out: tensor<8xf32>, %v: vector<4xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  // expected-decline {{no tensor is just an accumulator}}
  %r = scf.for %i = %c0 to %c8 step %c4 iter_args(%t = %out) -> (tensor<8xf32>) {
    // expected-decline {{no earlier write is overwritten}}
    %next = vector.transfer_write %v, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @keeps_loop_that_fills_a_tensor(
//       CHECK:   scf.for {{.+}} -> (tensor<8xf32>)
//  CHECK-NEXT:     vector.transfer_write

// -----
func.func @forwards_with_transpose_and_broadcast(%v: vector<2x3xf32>, %t: tensor<2x3xf32>) -> vector<3x5x2xf32> {
  %c0 = arith.constant 0 : index
  %any = ub.poison : f32
  %written = vector.transfer_write %v, %t[%c0, %c0] {in_bounds = [true, true]} : vector<2x3xf32>, tensor<2x3xf32>
  %r = vector.transfer_read %written[%c0, %c0], %any {in_bounds = [true, true, true], permutation_map = affine_map<(i, j) -> (j, 0, i)>} : tensor<2x3xf32>, vector<3x5x2xf32>
  return %r : vector<3x5x2xf32>
}
// CHECK-LABEL: func @forwards_with_transpose_and_broadcast(
//  CHECK-NEXT:   %[[TURNED:.+]] = vector.transpose %{{.+}}, [1, 0]
//  CHECK-NEXT:   %[[SPACED:.+]] = vector.shape_cast %[[TURNED]] : vector<3x2xf32> to vector<3x1x2xf32>
//  CHECK-NEXT:   %[[R:.+]] = vector.broadcast %[[SPACED]]
//  CHECK-NEXT:   return %[[R]]

// -----
// The first read is shifted by one. The second must give zeros in the lanes that are off.
func.func @keeps_reads_of_other_contents(%v: vector<4xf32>, %t: tensor<8xf32>, %n: index) -> (vector<4xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %size = affine.min affine_map<(n) -> (n, 4)>(%n)
  %mask = vector.create_mask %size : vector<4xi1>
  %written = vector.transfer_write %v, %t[%c0], %mask {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  // expected-decline {{the read is not of just what was written}}
  %shifted = vector.transfer_read %written[%c1], %zero, %mask {in_bounds = [true]} : tensor<8xf32>, vector<4xf32>
  // expected-decline {{the lanes that are off must hold the padding}}
  %padded = vector.transfer_read %written[%c0], %zero, %mask {in_bounds = [true]} : tensor<8xf32>, vector<4xf32>
  return %shifted, %padded : vector<4xf32>, vector<4xf32>
}
// CHECK-LABEL: func @keeps_reads_of_other_contents(
//       CHECK:   %[[WRITTEN:.+]] = vector.transfer_write
//  CHECK-NEXT:   vector.transfer_read %[[WRITTEN]]
//  CHECK-NEXT:   vector.transfer_read %[[WRITTEN]]

// -----
// The read has a stride along the vector, and the write leaves half of its tile as it was.
func.func @keeps_slices(%t: tensor<8xf32>, %tile: tensor<8xf32>, %out: tensor<16xf32>) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %any = ub.poison : f32
  %even = tensor.extract_slice %t[0] [4] [2] : tensor<8xf32> to tensor<4xf32>
  // expected-decline {{the slice has a stride along the vector}}
  %v = vector.transfer_read %even[%c0], %any {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  %half = vector.transfer_write %v, %tile[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  // expected-decline {{is not given whole by one write}}
  %r = tensor.insert_slice %half into %out[8] [8] [1] : tensor<8xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}
// CHECK-LABEL: func @keeps_slices(
//       CHECK:   %[[EVEN:.+]] = tensor.extract_slice
//  CHECK-NEXT:   vector.transfer_read %[[EVEN]]
//  CHECK-NEXT:   %[[HALF:.+]] = vector.transfer_write
//  CHECK-NEXT:   tensor.insert_slice %[[HALF]]

// -----
func.func @transposed_read(%bias: tensor<4xf32>) -> vector<6x4xf32> {
  %c0 = arith.constant 0 : index
  %any = ub.poison : f32
  %v = vector.transfer_read %bias[%c0], %any {in_bounds = [true, true], permutation_map = affine_map<(i) -> (i, 0)>} : tensor<4xf32>, vector<4x6xf32>
  %r = vector.transpose %v, [1, 0] : vector<4x6xf32> to vector<6x4xf32>
  return %r : vector<6x4xf32>
}
// CHECK-LABEL: func @transposed_read(
//       CHECK:   %[[R:.+]] = vector.transfer_read {{.+}} affine_map<(d0) -> (0, d0)>} : tensor<4xf32>, vector<6x4xf32>
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @single_elements(%t: tensor<9xf32>, %tile: tensor<1xf32>, %out: tensor<4xf32>) -> (tensor<4xf32>, f32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %odd = tensor.extract_slice %t[1] [4] [2] : tensor<9xf32> to tensor<4xf32>
  %element = tensor.extract %odd[%c2] : tensor<4xf32>
  %one = tensor.insert %element into %tile[%c0] : tensor<1xf32>
  %again = tensor.extract %one[%c0] : tensor<1xf32>
  %r = tensor.insert_slice %one into %out[2] [1] [1] : tensor<1xf32> into tensor<4xf32>
  return %r, %again : tensor<4xf32>, f32
}
// CHECK-LABEL: func @single_elements(
//  CHECK-SAME:     %[[T:.+]]: tensor<9xf32>, %{{.+}}: tensor<1xf32>, %[[OUT:.+]]: tensor<4xf32>
//   CHECK-DAG:   %[[C2:.+]] = arith.constant 2 :
//   CHECK-DAG:   %[[C5:.+]] = arith.constant 5 :
//       CHECK:   %[[ELEMENT:.+]] = tensor.extract %[[T]][%[[C5]]]
//       CHECK:   %[[R:.+]] = tensor.insert %[[ELEMENT]] into %[[OUT]][%[[C2]]]
//       CHECK:   return %[[R]], %[[ELEMENT]]

// -----
// The tile is returned too, so writing through would write twice. The read covers the same elements with more lanes.
func.func @keeps_tile_with_other_readers(%v: vector<4xf32>, %tile: tensor<4xf32>, %out: tensor<16xf32>)
    -> (tensor<16xf32>, tensor<4xf32>, vector<8xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %any = ub.poison : f32
  %written = vector.transfer_write %v, %tile[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  // expected-decline {{the tile is read too}}
  %r = tensor.insert_slice %written into %out[8] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %mask = vector.create_mask %c4 : vector<8xi1>
  // expected-decline {{the vectors have different numbers of lanes}}
  %wide = vector.transfer_read %written[%c0], %any, %mask {in_bounds = [true]} : tensor<4xf32>, vector<8xf32>
  return %r, %written, %wide : tensor<16xf32>, tensor<4xf32>, vector<8xf32>
}
// CHECK-LABEL: func @keeps_tile_with_other_readers(
//       CHECK:   %[[WRITTEN:.+]] = vector.transfer_write
//  CHECK-NEXT:   tensor.insert_slice %[[WRITTEN]]
//       CHECK:   vector.transfer_read %[[WRITTEN]]

// -----
func.func @carries_a_lone_element(%x: tensor<4xf32>, %init: tensor<1xf32>) -> tensor<1xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{no tensor of one element is just an accumulator}}
  %sum = scf.for %i = %c0 to %c4 step %c1 iter_args(%total = %init) -> tensor<1xf32> {
    %old = tensor.extract %total[%c0] : tensor<1xf32>
    %term = tensor.extract %x[%i] : tensor<4xf32>
    %new = arith.addf %old, %term : f32
    // expected-decline {{no earlier insert is overwritten}}
    %first = tensor.insert %term into %total[%c0] : tensor<1xf32>
    %second = tensor.insert %new into %first[%c0] : tensor<1xf32>
    scf.yield %second : tensor<1xf32>
  }
  return %sum : tensor<1xf32>
}
// CHECK-LABEL: func @carries_a_lone_element(
//       CHECK:   %[[SUM:.+]] = scf.for {{.*}} -> (f32)
//   CHECK-NOT:     tensor.insert
//       CHECK:     scf.yield
//       CHECK:   tensor.insert %[[SUM]] into %arg1

// -----
// The slice drops the middle axis, and strides along the first, which the vector doesn't run along.
func.func @read_through_strided_rows(%t: tensor<7x3x6xf32>) -> vector<2xf32> {
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %any = ub.poison : f32
  %rows = tensor.extract_slice %t[1, 2, 3] [3, 1, 3] [2, 1, 1] : tensor<7x3x6xf32> to tensor<3x3xf32>
  %v = vector.transfer_read %rows[%c2, %c1], %any {in_bounds = [true]} : tensor<3x3xf32>, vector<2xf32>
  return %v : vector<2xf32>
}
// CHECK-LABEL: func @read_through_strided_rows(
//  CHECK-SAME:     %[[T:.+]]: tensor<7x3x6xf32>
//       CHECK:   %[[V:.+]] = vector.transfer_read %[[T]][%c5, %c2, %c4]
//  CHECK-NEXT:   return %[[V]]

// -----
// The last lane is past the slice's end and must hold the padding, though the whole tensor has an element there.
func.func @keeps_read_past_slice(%t: tensor<8xf32>, %padding: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %three = tensor.extract_slice %t[1] [3] [1] : tensor<8xf32> to tensor<3xf32>
  // expected-decline {{may pass its end}}
  %v = vector.transfer_read %three[%c0], %padding : tensor<3xf32>, vector<4xf32>
  return %v : vector<4xf32>
}
// CHECK-LABEL: func @keeps_read_past_slice(
//       CHECK:   %[[THREE:.+]] = tensor.extract_slice
//  CHECK-NEXT:   vector.transfer_read %[[THREE]]

// -----
// The tile is a column of the result, so the write goes along the first axis.
func.func @write_through_dropped_axis(%v: vector<3xf32>, %tile: tensor<3xf32>, %out: tensor<4x5xf32>) -> tensor<4x5xf32> {
  %c0 = arith.constant 0 : index
  %written = vector.transfer_write %v, %tile[%c0] {in_bounds = [true]} : vector<3xf32>, tensor<3xf32>
  %r = tensor.insert_slice %written into %out[1, 2] [3, 1] [1, 1] : tensor<3xf32> into tensor<4x5xf32>
  return %r : tensor<4x5xf32>
}
// CHECK-LABEL: func @write_through_dropped_axis(
//  CHECK-SAME:     %[[V:.+]]: vector<3xf32>, %{{.+}}: tensor<3xf32>, %[[OUT:.+]]: tensor<4x5xf32>
//       CHECK:   %[[R:.+]] = vector.transfer_write %[[V]], %[[OUT]][%c1, %c2] {{.+}} -> (d0)>
//  CHECK-NEXT:   return %[[R]]

// -----
// One write can't skip every other element.
func.func @keeps_strided_insert(%v: vector<2xf32>, %tile: tensor<2xf32>, %out: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %written = vector.transfer_write %v, %tile[%c0] {in_bounds = [true]} : vector<2xf32>, tensor<2xf32>
  // expected-decline {{the slice is strided}}
  %r = tensor.insert_slice %written into %out[1] [2] [2] : tensor<2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_strided_insert(
//       CHECK:   %[[WRITTEN:.+]] = vector.transfer_write
//  CHECK-NEXT:   tensor.insert_slice %[[WRITTEN]]

// -----
// The second write hides the first. The third is shorter, and hides only half of the second.
func.func @overwritten_writes(%a: vector<4xf32>, %b: vector<4xf32>, %c: vector<2xf32>, %t: tensor<6xf32>) -> tensor<6xf32> {
  %c1 = arith.constant 1 : index
  %first = vector.transfer_write %a, %t[%c1] {in_bounds = [true]} : vector<4xf32>, tensor<6xf32>
  %second = vector.transfer_write %b, %first[%c1] {in_bounds = [true]} : vector<4xf32>, tensor<6xf32>
  // expected-decline {{no earlier write is overwritten}}
  %third = vector.transfer_write %c, %second[%c1] {in_bounds = [true]} : vector<2xf32>, tensor<6xf32>
  return %third : tensor<6xf32>
}
// CHECK-LABEL: func @overwritten_writes(
//  CHECK-SAME:     %{{.+}}: vector<4xf32>, %[[B:.+]]: vector<4xf32>, %[[C:.+]]: vector<2xf32>, %[[T:.+]]: tensor<6xf32>
//  CHECK-NEXT:   arith.constant 1
//  CHECK-NEXT:   %[[SECOND:.+]] = vector.transfer_write %[[B]], %[[T]]
//  CHECK-NEXT:   vector.transfer_write %[[C]], %[[SECOND]]

// -----
// The first vector is needed in both orders. The memory changes between the second read and its transpose.
func.func @keeps_transposes(%t: tensor<2x3xf32>, %m: memref<2x3xf32>) -> (vector<3x2xf32>, vector<3x2xf32>) {
  %c0 = arith.constant 0 : index
  %any = ub.poison : f32
  %shared = vector.transfer_read %t[%c0, %c0], %any {in_bounds = [true, true]} : tensor<2x3xf32>, vector<2x3xf32>
  // expected-decline {{the vector is not read from a tensor just for this}}
  %a = vector.transpose %shared, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %old = vector.transfer_read %m[%c0, %c0], %any {in_bounds = [true, true]} : memref<2x3xf32>, vector<2x3xf32>
  vector.transfer_write %shared, %m[%c0, %c0] {in_bounds = [true, true]} : vector<2x3xf32>, memref<2x3xf32>
  // expected-decline {{the vector is not read from a tensor just for this}}
  %b = vector.transpose %old, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %a, %b : vector<3x2xf32>, vector<3x2xf32>
}
// CHECK-LABEL: func @keeps_transposes(
//       CHECK:   %[[SHARED:.+]] = vector.transfer_read
//  CHECK-NEXT:   vector.transpose %[[SHARED]]
//  CHECK-NEXT:   %[[OLD:.+]] = vector.transfer_read
//  CHECK-NEXT:   vector.transfer_write
//  CHECK-NEXT:   vector.transpose %[[OLD]]

// -----
// The element beside the inserted one is not the inserted one.
func.func @keeps_extract_elsewhere(%t: tensor<2xf32>, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %set = tensor.insert %x into %t[%c0] : tensor<2xf32>
  // expected-decline {{nor from an insert at its place}}
  %other = tensor.extract %set[%c1] : tensor<2xf32>
  return %other : f32
}
// CHECK-LABEL: func @keeps_extract_elsewhere(
//       CHECK:   %[[OTHER:.+]] = tensor.extract %{{.+}}[%c1]
//  CHECK-NEXT:   return %[[OTHER]]

// -----
// The accumulator is the second carried value, and a tail. Its mask is made in the loop, so a copy goes ahead of that.
func.func @masked_accumulator(%t: tensor<4xi32>, %n: index, %step: vector<4xi32>) -> (index, tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %any = ub.poison : i32
  %size = affine.min affine_map<(n) -> (n, 4)>(%n)
  %tail = tensor.extract_slice %t[0] [%size] [1] : tensor<4xi32> to tensor<?xi32>
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%count = %c0, %total = %tail) -> (index, tensor<?xi32>) {
    %mask = vector.create_mask %size : vector<4xi1>
    %old = vector.transfer_read %total[%c0], %any, %mask {in_bounds = [true]} : tensor<?xi32>, vector<4xi32>
    %new = arith.addi %old, %step : vector<4xi32>
    %next = vector.transfer_write %new, %total[%c0], %mask {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
    %more = arith.addi %count, %i : index
    scf.yield %more, %next : index, tensor<?xi32>
  }
  return %r#0, %r#1 : index, tensor<?xi32>
}
// CHECK-LABEL: func @masked_accumulator(
//       CHECK:   %[[MASK:.+]] = vector.create_mask
//       CHECK:   %[[FIRST:.+]] = vector.transfer_read {{.+}}, %[[MASK]]
//  CHECK-NEXT:   %[[R:.+]]:2 = scf.for {{.+}}, %[[TOTAL:[^ ]+]] = %[[FIRST]]) -> (index, vector<4xi32>)
//  CHECK-NEXT:     arith.addi %[[TOTAL]],
//       CHECK:   vector.transfer_write %[[R]]#1, {{.+}}, %[[MASK]]

// -----
// Nothing says which lanes the first mask has on, and the second may count more lanes than there are.
func.func @keeps_writes_under_unknown_masks(%a: vector<2xi32>, %b: vector<2xi32>, %t: tensor<2xi32>, %any: vector<2xi1>, %n: index)
    -> (tensor<2xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %some = vector.transfer_write %a, %t[%c0], %any {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  %size = affine.apply affine_map<(n) -> (n mod 4)>(%n)
  %mask = vector.create_mask %size : vector<2xi1>
  // expected-decline {{no earlier write is overwritten}}
  %others = vector.transfer_write %b, %some[%c0], %mask {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  %ones = arith.constant dense<1> : tensor<3xi32>
  %tile = tensor.extract_slice %ones[0] [%size] [1] : tensor<3xi32> to tensor<?xi32>
  %most = vector.transfer_write %a, %tile[%c0], %mask {in_bounds = [true]} : vector<2xi32>, tensor<?xi32>
  %twos = arith.constant dense<2> : tensor<4xi32>
  // expected-decline {{is not given whole by one write}}
  %r = tensor.insert_slice %most into %twos[1] [%size] [1] : tensor<?xi32> into tensor<4xi32>
  return %others, %r : tensor<2xi32>, tensor<4xi32>
}
// CHECK-LABEL: func @keeps_writes_under_unknown_masks(
//       CHECK:   %[[SOME:.+]] = vector.transfer_write
//       CHECK:   vector.transfer_write %{{.+}}, %[[SOME]]
//       CHECK:   %[[MOST:.+]] = vector.transfer_write
//       CHECK:   tensor.insert_slice %[[MOST]]

// -----
// An insert gives only one element of a pair, and a tensor of one element need not come from an insert.
func.func @keeps_tiles_without_a_whole_write(%x: i32, %pair: tensor<2xi32>, %one: tensor<1xi32>, %out: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %half = tensor.insert %x into %pair[%c0] : tensor<2xi32>
  // expected-decline {{is not given whole by one write}}
  %a = tensor.insert_slice %half into %out[0] [2] [1] : tensor<2xi32> into tensor<4xi32>
  // expected-decline {{is not given whole by one write}}
  %b = tensor.insert_slice %one into %a[3] [1] [1] : tensor<1xi32> into tensor<4xi32>
  return %b : tensor<4xi32>
}
//   CHECK-LABEL: func @keeps_tiles_without_a_whole_write(
// CHECK-COUNT-2:   tensor.insert_slice

// -----
// The first tensor is also read an element at a time. The second is written over another tensor, and not over itself.
func.func @keeps_tensors_that_are_more_than_accumulators(%t: tensor<2xi32>, %u: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  // expected-decline {{no tensor is just an accumulator}}
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %t, %b = %t) -> (tensor<2xi32>, tensor<2xi32>) {
    %last = tensor.extract %a[%c1] : tensor<2xi32>
    %copies = vector.broadcast %last : i32 to vector<2xi32>
    %next_a = vector.transfer_write %copies, %a[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
    %next_b = vector.transfer_write %copies, %u[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
    scf.yield %next_a, %next_b : tensor<2xi32>, tensor<2xi32>
  }
  return %r#0, %r#1 : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func @keeps_tensors_that_are_more_than_accumulators(
//       CHECK:   scf.for {{.+}} -> (tensor<2xi32>, tensor<2xi32>)

// -----
// The first element is needed as a tensor too, and the second tensor has another element.
func.func @keeps_elements_that_are_not_alone(%one: tensor<1xi32>, %pair: tensor<2xi32>) -> (tensor<1xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  // expected-decline {{no tensor of one element is just an accumulator}}
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %one, %b = %pair) -> (tensor<1xi32>, tensor<2xi32>) {
    %twice = arith.addi %a, %a : tensor<1xi32>
    %x = tensor.extract %twice[%c0] : tensor<1xi32>
    %next_a = tensor.insert %x into %a[%c0] : tensor<1xi32>
    %next_b = tensor.insert %x into %b[%c1] : tensor<2xi32>
    scf.yield %next_a, %next_b : tensor<1xi32>, tensor<2xi32>
  }
  return %r#0, %r#1 : tensor<1xi32>, tensor<2xi32>
}
// CHECK-LABEL: func @keeps_elements_that_are_not_alone(
//       CHECK:   scf.for {{.+}} -> (tensor<1xi32>, tensor<2xi32>)

// -----
// Once the inner loop carries the element, the outer one can.
func.func @lone_element_through_two_loops(%init: tensor<1xindex>) -> tensor<1xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%outer = %init) -> tensor<1xindex> {
    %row = scf.for %j = %c0 to %c3 step %c1 iter_args(%inner = %outer) -> tensor<1xindex> {
      %old = tensor.extract %inner[%c0] : tensor<1xindex>
      %new = arith.addi %old, %j : index
      %next = tensor.insert %new into %inner[%c0] : tensor<1xindex>
      scf.yield %next : tensor<1xindex>
    }
    scf.yield %row : tensor<1xindex>
  }
  return %r : tensor<1xindex>
}
// CHECK-LABEL: func @lone_element_through_two_loops(
//       CHECK:   scf.for {{.+}} -> (index)
//  CHECK-NEXT:     scf.for {{.+}} -> (index)

// -----
// The last step of a dynamic reduction updates some of its lanes.
func.func @blends_masked_step(%init: tensor<1x4xf32>, %v: vector<4xf32>, %mask: vector<4xi1>) -> tensor<1x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = ub.poison : f32
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %init) -> (tensor<1x4xf32>) {
    %old = vector.transfer_read %t[%c0, %c0], %pad, %mask {in_bounds = [true]} : tensor<1x4xf32>, vector<4xf32>
    %new = arith.addf %old, %v : vector<4xf32>
    %w = vector.transfer_write %new, %t[%c0, %c0], %mask {in_bounds = [true]} : vector<4xf32>, tensor<1x4xf32>
    scf.yield %w : tensor<1x4xf32>
  }
  return %r : tensor<1x4xf32>
}
// CHECK-LABEL: func @blends_masked_step(
//  CHECK-SAME:     %[[V:[^:]+]]: vector<4xf32>, %[[MASK:[^:]+]]:
//       CHECK:   scf.for {{.+}} iter_args(%[[OLD:.+]] = %{{.+}}) -> (vector<4xf32>)
//  CHECK-NEXT:     %[[NEW:.+]] = arith.addf %[[OLD]], %[[V]]
//  CHECK-NEXT:     %[[BLEND:.+]] = arith.select %[[MASK]], %[[NEW]], %[[OLD]]
//  CHECK-NEXT:     scf.yield %[[BLEND]]

// -----
// The lanes that are off must read as the padding.
func.func @keeps_padded_read(%init: tensor<4xf32>, %v: vector<4xf32>, %mask: vector<4xi1>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant 1.0 : f32
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %init) -> (tensor<4xf32>) {
    %old = vector.transfer_read %t[%c0], %pad, %mask {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
    %new = arith.addf %old, %v : vector<4xf32>
    %w = vector.transfer_write %new, %t[%c0], %mask {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    scf.yield %w : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_padded_read(
//       CHECK:   scf.for
//       CHECK:     vector.transfer_read %{{.+}}[%c0], %cst, %

// -----
func.func @keeps_transposed_read(%init: tensor<2x2xf32>, %v: vector<2x2xf32>, %mask: vector<2x2xi1>) -> tensor<2x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = ub.poison : f32
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %init) -> (tensor<2x2xf32>) {
    %old = vector.transfer_read %t[%c0, %c0], %pad, %mask {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<2x2xf32>, vector<2x2xf32>
    %new = arith.addf %old, %v : vector<2x2xf32>
    %w = vector.transfer_write %new, %t[%c0, %c0], %mask {in_bounds = [true, true]} : vector<2x2xf32>, tensor<2x2xf32>
    scf.yield %w : tensor<2x2xf32>
  }
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @keeps_transposed_read(
//       CHECK:   scf.for
//       CHECK:     vector.transfer_read {{.+}} permutation_map = affine_map<(d0, d1) -> (d1, d0)>

// -----
// The mask has the order of the tensor, and not of the vector.
func.func @keeps_transposed_write(%init: tensor<2x2xf32>, %v: vector<2x2xf32>, %mask: vector<2x2xi1>) -> tensor<2x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = ub.poison : f32
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %init) -> (tensor<2x2xf32>) {
    %old = vector.transfer_read %t[%c0, %c0], %pad, %mask {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<2x2xf32>, vector<2x2xf32>
    %new = arith.addf %old, %v : vector<2x2xf32>
    // expected-decline {{the write is not of some lanes of an accumulator}}
    %w = vector.transfer_write %new, %t[%c0, %c0], %mask {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : vector<2x2xf32>, tensor<2x2xf32>
    scf.yield %w : tensor<2x2xf32>
  }
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @keeps_transposed_write(
//       CHECK:   scf.for {{.+}} -> (tensor<
//   CHECK-NOT:     arith.select
//       CHECK:   return

// -----
// A buffer may change between the start of the trip and the write.
func.func @keeps_write_to_buffer(%init: memref<4xf32>, %v: vector<4xf32>, %mask: vector<4xi1>, %other: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%b = %init) -> (memref<4xf32>) {
    memref.copy %other, %b : memref<4xf32> to memref<4xf32>
    // expected-decline {{the write is not of some lanes of an accumulator}}
    vector.transfer_write %v, %b[%c0], %mask {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
    scf.yield %other : memref<4xf32>
  }
  return
}
// CHECK-LABEL: func @keeps_write_to_buffer(
//  CHECK-SAME:     %[[V:[a-z0-9]+]]: vector<4xf32>, %[[MASK:[a-z0-9]+]]: vector<4xi1>
//       CHECK:   memref.copy
//  CHECK-NEXT:   vector.transfer_write %[[V]], {{.+}}, %[[MASK]]

// -----
func.func @keeps_write_of_one_row(%init: tensor<2x4xf32>, %v: vector<4xf32>, %mask: vector<4xi1>) -> tensor<2x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = ub.poison : f32
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %init) -> (tensor<2x4xf32>) {
    %old = vector.transfer_read %t[%c0, %c0], %pad, %mask {in_bounds = [true]} : tensor<2x4xf32>, vector<4xf32>
    %new = arith.addf %old, %v : vector<4xf32>
    // expected-decline {{the write is not of some lanes of an accumulator}}
    %w = vector.transfer_write %new, %t[%c0, %c0], %mask {in_bounds = [true]} : vector<4xf32>, tensor<2x4xf32>
    scf.yield %w : tensor<2x4xf32>
  }
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func @keeps_write_of_one_row(
//       CHECK:   scf.for {{.+}} -> (tensor<
//   CHECK-NOT:     arith.select
//       CHECK:   return

// -----
func.func @keeps_shifted_write(%init: tensor<4xf32>, %v: vector<4xf32>, %mask: vector<4xi1>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = ub.poison : f32
  %first = vector.create_mask %c2 : vector<4xi1>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %init) -> (tensor<4xf32>) {
    %old = vector.transfer_read %t[%c1], %pad, %first {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
    %new = arith.addf %old, %v : vector<4xf32>
    // expected-decline {{the write is not of some lanes of an accumulator}}
    %w = vector.transfer_write %new, %t[%c1], %first {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    scf.yield %w : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_shifted_write(
//       CHECK:   scf.for {{.+}} -> (tensor<
//   CHECK-NOT:     arith.select
//       CHECK:   return

// -----
// Nothing else in the loop changes, so it comes up just once, before its constants have left.
func.func @carries_with_constants_inside(%init: tensor<3xf32>, %v: vector<4xf32>, %mask: vector<4xi1>) -> tensor<3xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = ub.poison : f32
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %init) -> (tensor<3xf32>) {
    %zero = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    %three = vector.create_mask %c3 : vector<4xi1>
    %old = vector.transfer_read %t[%zero], %pad, %three {in_bounds = [true]} : tensor<3xf32>, vector<4xf32>
    %new = arith.addf %old, %v : vector<4xf32>
    %w = vector.transfer_write %new, %t[%zero], %three {in_bounds = [true]} : vector<4xf32>, tensor<3xf32>
    scf.yield %w : tensor<3xf32>
  }
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @carries_with_constants_inside(
//       CHECK:   scf.for {{.+}} -> (vector<4xf32>)

// -----
// That tensor doesn't exist yet at the start of the trip.
func.func @keeps_write_to_a_later_tensor(%init: tensor<1x4xf32>, %v: vector<4xf32>, %mask: vector<4xi1>) -> tensor<1x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = ub.poison : f32
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %init) -> (tensor<1x4xf32>) {
    %less = linalg.negf ins(%t : tensor<1x4xf32>) outs(%t : tensor<1x4xf32>) -> tensor<1x4xf32>
    %old = vector.transfer_read %less[%c0, %c0], %pad, %mask {in_bounds = [true]} : tensor<1x4xf32>, vector<4xf32>
    %new = arith.addf %old, %v : vector<4xf32>
    // expected-decline {{the write is not of some lanes of an accumulator}}
    %w = vector.transfer_write %new, %less[%c0, %c0], %mask {in_bounds = [true]} : vector<4xf32>, tensor<1x4xf32>
    scf.yield %w : tensor<1x4xf32>
  }
  return %r : tensor<1x4xf32>
}
// CHECK-LABEL: func @keeps_write_to_a_later_tensor(
//       CHECK:   scf.for {{.+}} -> (tensor<
//   CHECK-NOT:     arith.select
//       CHECK:   return

// -----
func.func @keeps_write_shifted_along_one_axis(%init: tensor<1x4xf32>, %v: vector<4xf32>) -> tensor<1x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = ub.poison : f32
  %mask = vector.create_mask %c2 : vector<4xi1>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %init) -> (tensor<1x4xf32>) {
    %old = vector.transfer_read %t[%c0, %c1], %pad, %mask {in_bounds = [true]} : tensor<1x4xf32>, vector<4xf32>
    %new = arith.addf %old, %v : vector<4xf32>
    // expected-decline {{the write is not of some lanes of an accumulator}}
    %w = vector.transfer_write %new, %t[%c0, %c1], %mask {in_bounds = [true]} : vector<4xf32>, tensor<1x4xf32>
    scf.yield %w : tensor<1x4xf32>
  }
  return %r : tensor<1x4xf32>
}
// CHECK-LABEL: func @keeps_write_shifted_along_one_axis(
//       CHECK:   scf.for {{.+}} -> (tensor<
//   CHECK-NOT:     arith.select
//       CHECK:   return

// -----
// The write is blended, but the read takes other elements.
func.func @keeps_shifted_read(%init: tensor<1x4xf32>, %v: vector<4xf32>) -> tensor<1x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = ub.poison : f32
  %mask = vector.create_mask %c2 : vector<4xi1>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %init) -> (tensor<1x4xf32>) {
    %old = vector.transfer_read %t[%c0, %c1], %pad, %mask {in_bounds = [true]} : tensor<1x4xf32>, vector<4xf32>
    %new = arith.addf %old, %v : vector<4xf32>
    %w = vector.transfer_write %new, %t[%c0, %c0], %mask {in_bounds = [true]} : vector<4xf32>, tensor<1x4xf32>
    scf.yield %w : tensor<1x4xf32>
  }
  return %r : tensor<1x4xf32>
}
// CHECK-LABEL: func @keeps_shifted_read(
//       CHECK:   scf.for
//       CHECK:     %[[OLD:.+]] = vector.transfer_read %{{.+}}[%c0, %c1]
//  CHECK-NEXT:     arith.addf %[[OLD]],
//  CHECK-NEXT:     arith.select

// -----
func.func @keeps_read_of_one_row(%init: tensor<2x2xf32>, %v: vector<2x2xf32>) -> tensor<2x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = ub.poison : f32
  %first = vector.create_mask %c1 : vector<2xi1>
  %mask = vector.create_mask %c2, %c1 : vector<2x2xi1>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %init) -> (tensor<2x2xf32>) {
    %row = vector.transfer_read %t[%c0, %c0], %pad, %first {in_bounds = [true]} : tensor<2x2xf32>, vector<2xf32>
    %old = vector.broadcast %row : vector<2xf32> to vector<2x2xf32>
    %new = arith.addf %old, %v : vector<2x2xf32>
    %w = vector.transfer_write %new, %t[%c0, %c0], %mask {in_bounds = [true, true]} : vector<2x2xf32>, tensor<2x2xf32>
    scf.yield %w : tensor<2x2xf32>
  }
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @keeps_read_of_one_row(
//       CHECK:   scf.for
//       CHECK:     %[[ROW:.+]] = vector.transfer_read {{.+}}, vector<2xf32>
//  CHECK-NEXT:     vector.broadcast %[[ROW]]
