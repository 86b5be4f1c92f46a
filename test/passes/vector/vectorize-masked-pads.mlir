// RUN: tensorc-opt --split-input-file --vectorize --cse --mlir-print-local-scope %s | filecheck %s

// The runs that are read from the source of a masked pad, and the readers for which the pad is built after all.

// One row of neighbours is the run itself.
func.func @one_run(%x: tensor<3xf32>, %value: f32, %init: tensor<4xf32>) -> tensor<4xf32> {
  %padded = tensor.pad %x low[0] high[1] {
  ^bb0(%p0: index):
    tensor.yield %value : f32
  } {tensorc.masked = true} : tensor<3xf32> to tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%padded : tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @one_run(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<3xf32>, %[[VALUE:[^:]+]]: f32, %[[INIT:[^:]+]]: tensor<4xf32>
//       CHECK:   %[[MASK:.+]] = vector.create_mask %{{[^ ]+}} : vector<4xi1>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[X]][%{{[^ ]+}}], %[[VALUE]], %[[MASK]] {in_bounds = [true]}
//  CHECK-SAME:       : tensor<3xf32>, vector<4xf32>
//  CHECK-NEXT:   vector.transfer_write %[[READ]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>

// -----
// The mask is off before the start of the source too.
func.func @padding_before(%x: tensor<3xf32>, %value: f32, %init: tensor<4xf32>) -> tensor<4xf32> {
  %padded = tensor.pad %x low[1] high[0] {
  ^bb0(%p0: index):
    tensor.yield %value : f32
  } {tensorc.masked = true} : tensor<3xf32> to tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%padded : tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @padding_before(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<3xf32>, %[[VALUE:[^:]+]]: f32, %[[INIT:[^:]+]]: tensor<4xf32>
//       CHECK:   %[[MASK:.+]] = vector.create_mask %{{[^ ]+}} : vector<4xi1>
//       CHECK:   %[[MASK_2:.+]] = vector.create_mask %{{[^ ]+}} : vector<4xi1>
//  CHECK-NEXT:   %[[XORI:.+]] = arith.xori %[[MASK]], %[[MASK_2]] : vector<4xi1>
//  CHECK-NEXT:   %[[CM1:.+]] = arith.constant -1 : index
//  CHECK-NEXT:   %[[READ:.+]] = vector.transfer_read %[[X]][%[[CM1]]], %[[VALUE]], %[[XORI]] {in_bounds = [true]}
//  CHECK-SAME:       : tensor<3xf32>, vector<4xf32>
//       CHECK:   vector.transfer_write %[[READ]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>

// -----
func.func @largest_shuffled_stride(%x: tensor<4xf32>, %value: f32, %init: tensor<2xf32>) -> tensor<2xf32> {
  %padded = tensor.pad %x low[0] high[1] {
  ^bb0(%p0: index):
    tensor.yield %value : f32
  } {tensorc.masked = true} : tensor<4xf32> to tensor<5xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 4)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%padded : tensor<5xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @largest_shuffled_stride(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<4xf32>, %[[VALUE:[^:]+]]: f32, %[[INIT:[^:]+]]: tensor<2xf32>
//       CHECK:   %[[MASK:.+]] = vector.create_mask %{{[^ ]+}} : vector<5xi1>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[X]][%{{[^ ]+}}], %[[VALUE]], %[[MASK]] {in_bounds = [true]}
//  CHECK-SAME:       : tensor<4xf32>, vector<5xf32>
//  CHECK-NEXT:   %[[SHUFFLE:.+]] = vector.shuffle %[[READ]], %[[READ]] [0, 4] : vector<5xf32>, vector<5xf32>
//  CHECK-NEXT:   vector.transfer_write %[[SHUFFLE]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xf32>, tensor<2xf32>

// -----
// Each lane is a run of its own.
func.func @stride_too_large_to_shuffle(%x: tensor<5xf32>, %value: f32, %init: tensor<2xf32>) -> tensor<2xf32> {
  %padded = tensor.pad %x low[0] high[1] {
  ^bb0(%p0: index):
    tensor.yield %value : f32
  } {tensorc.masked = true} : tensor<5xf32> to tensor<6xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 5)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%padded : tensor<6xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @stride_too_large_to_shuffle(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<5xf32>, %[[VALUE:[^:]+]]: f32, %[[INIT:[^:]+]]: tensor<2xf32>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0.000000e+00> : vector<2xf32>
//       CHECK:   %[[MASK:.+]] = vector.create_mask %{{[^ ]+}} : vector<1xi1>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[X]][%{{[^ ]+}}], %[[VALUE]], %[[MASK]] {in_bounds = [true]}
//  CHECK-SAME:       : tensor<5xf32>, vector<1xf32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[READ]][0] : f32 from vector<1xf32>
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[EXTRACT]], %[[CST]] [0] : f32 into vector<2xf32>
//  CHECK-NEXT:   %[[MASK_2:.+]] = vector.create_mask %{{[^ ]+}} : vector<1xi1>
//  CHECK-NEXT:   %[[READ_2:.+]] = vector.transfer_read %[[X]][%{{[^ ]+}}], %[[VALUE]], %[[MASK_2]] {in_bounds = [true]}
//  CHECK-SAME:       : tensor<5xf32>, vector<1xf32>
//  CHECK-NEXT:   %[[EXTRACT_2:.+]] = vector.extract %[[READ_2]][0] : f32 from vector<1xf32>
//  CHECK-NEXT:   %[[INSERT_2:.+]] = vector.insert %[[EXTRACT_2]], %[[INSERT]] [1] : f32 into vector<2xf32>
//  CHECK-NEXT:   vector.transfer_write %[[INSERT_2]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xf32>, tensor<2xf32>

// -----
func.func @same_element_in_each_lane(%x: tensor<1xf32>, %value: f32, %init: tensor<2xf32>) -> tensor<2xf32> {
  %padded = tensor.pad %x low[0] high[1] {
  ^bb0(%p0: index):
    tensor.yield %value : f32
  } {tensorc.masked = true} : tensor<1xf32> to tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%padded : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @same_element_in_each_lane(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<1xf32>, %[[VALUE:[^:]+]]: f32
//       CHECK:   %[[MASK:.+]] = vector.create_mask %{{[^ ]+}} : vector<1xi1>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[X]][%{{[^ ]+}}], %[[VALUE]], %[[MASK]] {in_bounds = [true]}
//  CHECK-SAME:       : tensor<1xf32>, vector<1xf32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[READ]][0] : f32 from vector<1xf32>
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[EXTRACT]], %{{[^ ]+}} [0] : f32 into vector<2xf32>
//  CHECK-NEXT:   vector.insert %[[EXTRACT]], %[[INSERT]] [1] : f32 into vector<2xf32>

// -----
func.func @one_element(%x: tensor<2xf32>, %value: f32, %init: tensor<1xf32>) -> tensor<1xf32> {
  %padded = tensor.pad %x low[0] high[1] {
  ^bb0(%p0: index):
    tensor.yield %value : f32
  } {tensorc.masked = true} : tensor<2xf32> to tensor<3xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%padded : tensor<3xf32>) outs(%init : tensor<1xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<1xf32>
  return %r : tensor<1xf32>
}
// CHECK-LABEL: func @one_element(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xf32>, %[[VALUE:[^:]+]]: f32, %[[INIT:[^:]+]]: tensor<1xf32>
//       CHECK:   %[[MASK:.+]] = vector.create_mask %{{[^ ]+}} : vector<1xi1>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[X]][%{{[^ ]+}}], %[[VALUE]], %[[MASK]] {in_bounds = [true]}
//  CHECK-SAME:       : tensor<2xf32>, vector<1xf32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[READ]][0] : f32 from vector<1xf32>
//  CHECK-NEXT:   tensor.insert %[[EXTRACT]] into %[[INIT]][%{{[^ ]+}}] : tensor<1xf32>

// -----
func.func @strided_tile(%x: tensor<3xf32>, %value: f32, %init: tensor<2xf32>) -> tensor<2xf32> {
  %padded = tensor.pad %x low[0] high[1] {
  ^bb0(%p0: index):
    tensor.yield %value : f32
  } {tensorc.masked = true} : tensor<3xf32> to tensor<4xf32>
  %tile = tensor.extract_slice %padded[1] [2] [2] : tensor<4xf32> to tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%tile : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @strided_tile(
//  CHECK-SAME:     %{{[^:]+}}: tensor<3xf32>, %[[VALUE:[^:]+]]: f32
//       CHECK:   linalg.fill ins(%[[VALUE]] : f32) outs(%{{[^ ]+}} : tensor<4xf32>) -> tensor<4xf32>
//       CHECK:   vector.transfer_read %{{[^ ]+}}[%{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true]} : tensor<2xf32>, vector<2xf32>

// -----
func.func @tile_without_an_axis(%x: tensor<2x1xf32>, %value: f32, %init: tensor<2xf32>) -> tensor<2xf32> {
  %padded = tensor.pad %x low[0, 0] high[0, 1] {
  ^bb0(%p0: index, %p1: index):
    tensor.yield %value : f32
  } {tensorc.masked = true} : tensor<2x1xf32> to tensor<2x2xf32>
  %tile = tensor.extract_slice %padded[1, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%tile : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @tile_without_an_axis(
//  CHECK-SAME:     %{{[^:]+}}: tensor<2x1xf32>, %[[VALUE:[^:]+]]: f32
//       CHECK:   linalg.fill ins(%[[VALUE]] : f32) outs(%{{[^ ]+}} : tensor<2x2xf32>) -> tensor<2x2xf32>
//       CHECK:   vector.transfer_read %{{[^ ]+}}[%{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true]} : tensor<2xf32>, vector<2xf32>

// -----
func.func @uneven_indices(%x: tensor<1xf32>, %value: f32, %init: tensor<4xf32>) -> tensor<4xf32> {
  %padded = tensor.pad %x low[0] high[1] {
  ^bb0(%p0: index):
    tensor.yield %value : f32
  } {tensorc.masked = true} : tensor<1xf32> to tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%padded : tensor<2xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @uneven_indices(
//  CHECK-SAME:     %{{[^:]+}}: tensor<1xf32>, %[[VALUE:[^:]+]]: f32
//       CHECK:   linalg.fill ins(%[[VALUE]] : f32) outs(%{{[^ ]+}} : tensor<2xf32>) -> tensor<2xf32>
//       CHECK:   vector.gather %{{[^ ]+}}[%{{[^ ]+}}] [%{{[^ ]+}}], %{{[^ ]+}}, %{{[^ ]+}}
//  CHECK-SAME:       : tensor<2xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>

// -----
func.func @padding_by_position(%x: tensor<1xindex>, %value: index, %init: tensor<2xindex>) -> tensor<2xindex> {
  %padded = tensor.pad %x low[0] high[1] {
  ^bb0(%p0: index):
    tensor.yield %p0 : index
  } {tensorc.masked = true} : tensor<1xindex> to tensor<2xindex>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%padded : tensor<2xindex>) outs(%init : tensor<2xindex>) {
  ^bb0(%v: index, %out: index):
    linalg.yield %v : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @padding_by_position(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<1xindex>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[0] high[1]
//       CHECK:   vector.transfer_read %[[PADDED]][%{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true]} : tensor<2xindex>, vector<2xindex>
