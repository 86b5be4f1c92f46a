// RUN: tensorc-opt --split-input-file --select-schedule --mlir-print-local-scope %s | filecheck %s

// The join gets no tile, and as no task copies the rows, tasks take many of them.
func.func @words_in_place(%a: tensor<384x128xi16>, %b: tensor<64x384xi32>, %c: tensor<384x384xi32>) -> tensor<384x384xi32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %empty = tensor.empty() : tensor<384x64xi32>
  %words = linalg.generic {indexing_maps = [affine_map<(m, k) -> (m, 2 * k)>, affine_map<(m, k) -> (m, 2 * k + 1)>, affine_map<(m, k) -> (m, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %a : tensor<384x128xi16>, tensor<384x128xi16>) outs(%empty : tensor<384x64xi32>) {
  ^bb0(%even: i16, %odd: i16, %unused: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<384x64xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%words, %b : tensor<384x64xi32>, tensor<64x384xi32>) outs(%c : tensor<384x384xi32>) {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<384x384xi32>
  return %r : tensor<384x384xi32>
}
// CHECK-LABEL: func @words_in_place(
//       CHECK:   linalg.generic {{.+}} outs(%{{[^ ]+}} : tensor<384x64xi32>) {
//       CHECK:   distribution = [128, 48, 0]

// -----
// Each task stores the words of its rows, and so takes more columns.
func.func @computed_words(%a: tensor<384x128xi16>, %b: tensor<64x384xi32>, %c: tensor<384x384xi32>) -> tensor<384x384xi32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %empty = tensor.empty() : tensor<384x64xi32>
  %words = linalg.generic {indexing_maps = [affine_map<(m, k) -> (m, 2 * k)>, affine_map<(m, k) -> (m, 2 * k + 1)>, affine_map<(m, k) -> (m, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %a : tensor<384x128xi16>, tensor<384x128xi16>) outs(%empty : tensor<384x64xi32>) {
  ^bb0(%even: i16, %odd: i16, %unused: i32):
    %plain = packed.join %even, %odd : i16, i16 to i32
    %word = arith.addi %plain, %plain : i32
    linalg.yield %word : i32
  } -> tensor<384x64xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%words, %b : tensor<384x64xi32>, tensor<64x384xi32>) outs(%c : tensor<384x384xi32>) {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<384x384xi32>
  return %r : tensor<384x384xi32>
}
// CHECK-LABEL: func @computed_words(
//       CHECK:   linalg.generic {{.+}} attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 64]>
//       CHECK:   distribution = [64, 192, 0]

// -----
// A partial panel would take as long as a whole one, so the rows get the tail.
func.func @whole_panels(%a: tensor<512x128xi32>, %b: tensor<128x512xi32>, %c: tensor<512x512xi32>) -> tensor<512x512xi32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<512x128xi32>, tensor<128x512xi32>) outs(%c : tensor<512x512xi32>) {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<512x512xi32>
  return %r : tensor<512x512xi32>
}
// CHECK-LABEL: func @whole_panels(
//       CHECK:   vector_common_parallel = [6, 64, 0]

// -----
func.func @partial_panel_of_weights(%a: tensor<512x128xi32>, %b: tensor<128x512xi32>, %c: tensor<512x512xi32>) -> tensor<512x512xi32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %w = arith.constant dense<1> : tensor<128x512xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %w : tensor<512x128xi32>, tensor<128x512xi32>) outs(%c : tensor<512x512xi32>) {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<512x512xi32>
  return %r : tensor<512x512xi32>
}
// CHECK-LABEL: func @partial_panel_of_weights(
//       CHECK:   vector_common_parallel = [8, 48, 0]

// -----
func.func @partial_panel_of_numbers(%a: tensor<512x128xi32>, %b: tensor<128x512xi32>, %c: tensor<512x512xi32>) -> tensor<512x512xi32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<512x128xi32>, tensor<128x512xi32>) outs(%c : tensor<512x512xi32>) {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = arith.muli %u, %v : i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<512x512xi32>
  return %r : tensor<512x512xi32>
}
// CHECK-LABEL: func @partial_panel_of_numbers(
//       CHECK:   vector_common_parallel = [8, 48, 0]

// -----
// No task cuts the join, but it still runs in the register tile.
func.func @tasks_take_all_rows(%a: tensor<24x128xi16>, %b: tensor<64x384xi32>, %c: tensor<24x384xi32>) -> tensor<24x384xi32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %empty = tensor.empty() : tensor<24x64xi32>
  %words = linalg.generic {indexing_maps = [affine_map<(m, k) -> (m, 2 * k)>, affine_map<(m, k) -> (m, 2 * k + 1)>, affine_map<(m, k) -> (m, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %a : tensor<24x128xi16>, tensor<24x128xi16>) outs(%empty : tensor<24x64xi32>) {
  ^bb0(%even: i16, %odd: i16, %unused: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<24x64xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%words, %b : tensor<24x64xi32>, tensor<64x384xi32>) outs(%c : tensor<24x384xi32>)
      attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [0, 192, 0]>} {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<24x384xi32>
  return %r : tensor<24x384xi32>
}
// CHECK-LABEL: func @tasks_take_all_rows(
//       CHECK:   linalg.generic {{.+}} outs(%{{[^ ]+}} : tensor<24x64xi32>) {

// -----
// Tiling would not bring it in, so it needs a tile of its own.
func.func @joined_outside_a_branch(%a: tensor<2x4xi16>, %b: tensor<2x4xi32>, %c: tensor<2x4xi32>, %runs: i1) -> tensor<2x4xi32> {
  %empty = tensor.empty() : tensor<2x2xi32>
  %words = linalg.generic {indexing_maps = [affine_map<(m, k) -> (m, 2 * k)>, affine_map<(m, k) -> (m, 2 * k + 1)>, affine_map<(m, k) -> (m, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %a : tensor<2x4xi16>, tensor<2x4xi16>) outs(%empty : tensor<2x2xi32>) {
  ^bb0(%even: i16, %odd: i16, %unused: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2x2xi32>
  %result = scf.if %runs -> tensor<2x4xi32> {
    %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
        iterator_types = ["parallel", "parallel", "reduction"]}
        ins(%words, %b : tensor<2x2xi32>, tensor<2x4xi32>) outs(%c : tensor<2x4xi32>) attrs = {tensorc.vector_loop = 1} {
    ^bb0(%u: i32, %v: i32, %sum: i32):
      %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
      %next = arith.addi %sum, %term : i32
      linalg.yield %next : i32
    } -> tensor<2x4xi32>
    scf.yield %r : tensor<2x4xi32>
  } else {
    scf.yield %c : tensor<2x4xi32>
  }
  return %result : tensor<2x4xi32>
}
// CHECK-LABEL: func @joined_outside_a_branch(
//       CHECK:   linalg.generic {{.+}} outs(%{{[^ ]+}} : tensor<2x2xi32>) attrs = {lowering_config

// -----
// A tail of rows costs only those rows, so it is no reason for a narrower panel.
func.func @partial_tile_of_rows(%a: tensor<64x32xi32>, %b: tensor<32x64xi32>, %c: tensor<64x64xi32>) -> tensor<64x64xi32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<64x32xi32>, tensor<32x64xi32>) outs(%c : tensor<64x64xi32>) {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<64x64xi32>
  return %r : tensor<64x64xi32>
}
// CHECK-LABEL: func @partial_tile_of_rows(
//       CHECK:   vector_common_parallel = [6, 64, 0]
