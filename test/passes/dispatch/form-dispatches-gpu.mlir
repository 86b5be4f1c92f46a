// RUN: tensorc-opt --split-input-file --form-dispatches %s | filecheck %s
// On a GPU a task is a block. This one has 4 multiprocessors, and a block keeps 64 bytes and gets through 32 points.

#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb",
    {target_arch = "sm_80", multiprocessors = 4, l2_cache_size = 128, reduction_part = 1, block_threads = 32}>
module attributes {hal.executable.target = #gpu} {
// The sum is short, but the broadcast is too long for two blocks.
func.func @one_op_is_too_long(%t: tensor<2x2xf32>, %init: tensor<2xf32>, %wide: tensor<2x33xf32>) -> tensor<2x33xf32> {
  %sums = linalg.reduce { arith.addf } ins(%t : tensor<2x2xf32>) outs(%init : tensor<2xf32>) dimensions = [1]
  // expected-decline {{too few blocks would be left}}
  %r = linalg.broadcast ins(%sums : tensor<2xf32>) outs(%wide : tensor<2x33xf32>) dimensions = [1]
  return %r : tensor<2x33xf32>
}
}
// CHECK-LABEL: func @one_op_is_too_long(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]: {{[^%]+}}%[[WIDE:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]]) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[DISPATCH]], %[[WIDE]]) :
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb",
    {target_arch = "sm_80", multiprocessors = 4, l2_cache_size = 128, reduction_part = 1, block_threads = 32}>
module attributes {hal.executable.target = #gpu} {
// Without a reduction, the rule is that of a CPU.
func.func @elementwise_ops_want_sixteen_rows(%t: tensor<4xf32>, %wide: tensor<4x?xf32>) -> tensor<4x?xf32> {
  %exp = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  // expected-decline {{too little would be left to do in parallel}}
  %r = linalg.broadcast ins(%exp : tensor<4xf32>) outs(%wide : tensor<4x?xf32>) dimensions = [1]
  return %r : tensor<4x?xf32>
}
}
// CHECK-LABEL: func @elementwise_ops_want_sixteen_rows(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[WIDE:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]]) :
//       CHECK:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[DISPATCH]], %[[WIDE]], %{{[a-z0-9_]+}}) :
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb",
    {target_arch = "sm_80", multiprocessors = 4, l2_cache_size = 128, reduction_part = 1, block_threads = 32}>
module attributes {hal.executable.target = #gpu} {
func.func @product_and_sum_want_sixteen_rows(%t: tensor<4x2xf32>, %u: tensor<2x?xf32>, %parts: tensor<4x?xf32>, %init: tensor<4xf32>)
    -> tensor<4xf32> {
  %product = linalg.matmul ins(%t, %u : tensor<4x2xf32>, tensor<2x?xf32>) outs(%parts : tensor<4x?xf32>) -> tensor<4x?xf32>
  // expected-decline {{too little would be left to do in parallel}}
  %r = linalg.reduce { arith.addf } ins(%product : tensor<4x?xf32>) outs(%init : tensor<4xf32>) dimensions = [1]
  return %r : tensor<4xf32>
}
}
// CHECK-LABEL: func @product_and_sum_want_sixteen_rows(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[PARTS]], %[[T]], %[[U]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) {{.+}} -> %[[PARTS]]{%{{[a-z0-9_]+}}}
//       CHECK:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[INIT]], %[[DISPATCH]], %{{[a-z0-9_]+}}) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb",
    {target_arch = "sm_80", multiprocessors = 4, l2_cache_size = 128, reduction_part = 1, block_threads = 32}>
module attributes {hal.executable.target = #gpu} {
// A block takes the keys a tile at a time, so neither the rows nor the cache matter.
func.func @product_joins_its_maximum(%t: tensor<2x2xf32>, %u: tensor<2x?xf32>, %parts: tensor<2x?xf32>, %init: tensor<2xf32>)
    -> tensor<2xf32> {
  %product = linalg.matmul ins(%t, %u : tensor<2x2xf32>, tensor<2x?xf32>) outs(%parts : tensor<2x?xf32>) -> tensor<2x?xf32>
  %r = linalg.reduce { arith.maximumf } ins(%product : tensor<2x?xf32>) outs(%init : tensor<2xf32>) dimensions = [1]
  return %r : tensor<2xf32>
}
}
// CHECK-LABEL: func @product_joins_its_maximum(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]], %[[U]], %[[PARTS]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb",
    {target_arch = "sm_80", multiprocessors = 4, l2_cache_size = 128, reduction_part = 1, block_threads = 32}>
module attributes {hal.executable.target = #gpu} {
func.func @maximum_of_everything(%t: tensor<?x2xf32>, %u: tensor<2xf32>, %parts: tensor<?xf32>, %init: tensor<f32>)
    -> tensor<f32> {
  %product = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]} ins(%t, %u : tensor<?x2xf32>, tensor<2xf32>) outs(%parts : tensor<?xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %product = arith.mulf %lhs, %rhs : f32
    %next = arith.addf %out, %product : f32
    linalg.yield %next : f32
  } -> tensor<?xf32>
  // expected-decline {{too little would be left to do in parallel}}
  %r = linalg.reduce { arith.maximumf } ins(%product : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
}
// CHECK-LABEL: func @maximum_of_everything(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[PARTS]], %[[T]], %[[U]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) {{.+}} -> %[[PARTS]]{%{{[a-z0-9_]+}}}
//       CHECK:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[INIT]], %[[DISPATCH]], %{{[a-z0-9_]+}}) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb",
    {target_arch = "sm_80", multiprocessors = 4, l2_cache_size = 128, reduction_part = 1, block_threads = 32}>
module attributes {hal.executable.target = #gpu} {
// The keys exceed the cache, but a block of attention takes them all, and so scales its queries once.
func.func @queries_of_attention(%q: tensor<2x4xf32>, %keys: tensor<4x8xf32>, %init: tensor<2x8xf32>, %low: tensor<2xf32>)
    -> (tensor<2xf32>, tensor<2x8xf32>) {
  %scaled = linalg.negf ins(%q : tensor<2x4xf32>) outs(%q : tensor<2x4xf32>) -> tensor<2x4xf32>
  %scores = linalg.matmul ins(%scaled, %keys : tensor<2x4xf32>, tensor<4x8xf32>) outs(%init : tensor<2x8xf32>) -> tensor<2x8xf32>
  %r = linalg.reduce { arith.maximumf } ins(%scores : tensor<2x8xf32>) outs(%low : tensor<2xf32>) dimensions = [1]
  return %r, %scores : tensor<2xf32>, tensor<2x8xf32>
}
}
// CHECK-LABEL: func @queries_of_attention(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: {{[^%]+}}%[[KEYS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]: {{[^%]+}}%[[LOW:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]]:2 = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[LOW]], %[[Q]], %[[KEYS]]) {{.+}} -> (%[[INIT]], %[[LOW]])
//  CHECK-NEXT:   return %[[DISPATCH]]#1, %[[DISPATCH]]#0 :

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb",
    {target_arch = "sm_80", multiprocessors = 4, l2_cache_size = 128, reduction_part = 1, block_threads = 32}>
module attributes {hal.executable.target = #gpu} {
func.func @scale_and_mask_before_the_maximum(%q: tensor<2x4xf32>, %keys: tensor<4x8xf32>, %init: tensor<2x8xf32>, %low: tensor<2xf32>)
    -> (tensor<2xf32>, tensor<2x8xf32>) {
  %scaled = linalg.negf ins(%q : tensor<2x4xf32>) outs(%q : tensor<2x4xf32>) -> tensor<2x4xf32>
  %scores = linalg.matmul ins(%scaled, %keys : tensor<2x4xf32>, tensor<4x8xf32>) outs(%init : tensor<2x8xf32>) -> tensor<2x8xf32>
  %a = linalg.abs ins(%scores : tensor<2x8xf32>) outs(%scores : tensor<2x8xf32>) -> tensor<2x8xf32>
  %b = linalg.negf ins(%a : tensor<2x8xf32>) outs(%a : tensor<2x8xf32>) -> tensor<2x8xf32>
  %r = linalg.reduce { arith.maximumf } ins(%b : tensor<2x8xf32>) outs(%low : tensor<2xf32>) dimensions = [1]
  return %r, %a : tensor<2xf32>, tensor<2x8xf32>
}
}
// CHECK-LABEL: func @scale_and_mask_before_the_maximum(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: {{[^%]+}}%[[KEYS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]: {{[^%]+}}%[[LOW:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]]:2 = flow.dispatch @{{.+}}_dispatch_0(%[[LOW]], %[[Q]], %[[KEYS]], %[[INIT]]) {{.+}} -> (tensor<2x8xf32>, %[[LOW]])
//  CHECK-NEXT:   return %[[DISPATCH]]#1, %[[DISPATCH]]#0 :

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb",
    {target_arch = "sm_80", multiprocessors = 4, l2_cache_size = 128, reduction_part = 1, block_threads = 32}>
module attributes {hal.executable.target = #gpu} {
func.func @three_ops_before_the_maximum(%q: tensor<2x4xf32>, %keys: tensor<4x8xf32>, %init: tensor<2x8xf32>, %low: tensor<2xf32>)
    -> tensor<2xf32> {
  %scaled = linalg.negf ins(%q : tensor<2x4xf32>) outs(%q : tensor<2x4xf32>) -> tensor<2x4xf32>
  // expected-decline {{a contraction would give up a loop for an elementwise producer}}
  %scores = linalg.matmul ins(%scaled, %keys : tensor<2x4xf32>, tensor<4x8xf32>) outs(%init : tensor<2x8xf32>) -> tensor<2x8xf32>
  %a = linalg.abs ins(%scores : tensor<2x8xf32>) outs(%scores : tensor<2x8xf32>) -> tensor<2x8xf32>
  %b = linalg.negf ins(%a : tensor<2x8xf32>) outs(%a : tensor<2x8xf32>) -> tensor<2x8xf32>
  %c = linalg.exp ins(%b : tensor<2x8xf32>) outs(%b : tensor<2x8xf32>) -> tensor<2x8xf32>
  %r = linalg.reduce { arith.maximumf } ins(%c : tensor<2x8xf32>) outs(%low : tensor<2xf32>) dimensions = [1]
  return %r : tensor<2xf32>
}
}
// CHECK-LABEL: func @three_ops_before_the_maximum(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: {{[^%]+}}%[[KEYS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]: {{[^%]+}}%[[LOW:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[Q]]) :
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[LOW]], %[[DISPATCH]], %[[KEYS]], %[[INIT]]) {{.+}} -> %[[LOW]]
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb",
    {target_arch = "sm_80", multiprocessors = 4, l2_cache_size = 128, reduction_part = 1, block_threads = 32}>
module attributes {hal.executable.target = #gpu} {
func.func @sum_is_no_attention(%q: tensor<2x4xf32>, %keys: tensor<4x8xf32>, %init: tensor<2x8xf32>, %low: tensor<2xf32>)
    -> (tensor<2xf32>, tensor<2x8xf32>) {
  %scaled = linalg.negf ins(%q : tensor<2x4xf32>) outs(%q : tensor<2x4xf32>) -> tensor<2x4xf32>
  // expected-decline {{a contraction would give up a loop for an elementwise producer}}
  %scores = linalg.matmul ins(%scaled, %keys : tensor<2x4xf32>, tensor<4x8xf32>) outs(%init : tensor<2x8xf32>) -> tensor<2x8xf32>
  %r = linalg.reduce { arith.addf } ins(%scores : tensor<2x8xf32>) outs(%low : tensor<2xf32>) dimensions = [1]
  return %r, %scores : tensor<2xf32>, tensor<2x8xf32>
}
}
// CHECK-LABEL: func @sum_is_no_attention(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: {{[^%]+}}%[[KEYS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]: {{[^%]+}}%[[LOW:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[Q]]) :
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[INIT]], %[[DISPATCH]], %[[KEYS]]) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   %[[DISPATCH3:.+]] = flow.dispatch @{{.+}}_dispatch_2(%[[LOW]], %[[DISPATCH2]]) {{.+}} -> %[[LOW]]
//  CHECK-NEXT:   return %[[DISPATCH3]], %[[DISPATCH2]] :

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb",
    {target_arch = "sm_80", multiprocessors = 4, l2_cache_size = 128, reduction_part = 1, block_threads = 32}>
module attributes {hal.executable.target = #gpu} {
// A tiled product pads as it copies its tiles, so the pad goes with it and not with the producer.
func.func @product_pads_its_factor(%t: tensor<63x64xf32>, %u: tensor<64x64xf32>) -> tensor<64x64xf32> {
  %zero = arith.constant 0.0 : f32
  %negated = linalg.negf ins(%t : tensor<63x64xf32>) outs(%t : tensor<63x64xf32>) -> tensor<63x64xf32>
  %padded = tensor.pad %negated low[0, 0] high[1, 0] {
  ^bb0(%p0: index, %p1: index):
    tensor.yield %zero : f32
  } : tensor<63x64xf32> to tensor<64x64xf32>
  %r = linalg.matmul ins(%padded, %u : tensor<64x64xf32>, tensor<64x64xf32>) outs(%u : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %r : tensor<64x64xf32>
}
}
// CHECK-LABEL: func private @product_pads_its_factor_dispatch_0(
//   CHECK-NOT:   tensor.pad
// CHECK-LABEL: func private @product_pads_its_factor_dispatch_1(
//       CHECK:   %[[PADDED:.+]] = tensor.pad
//       CHECK:   linalg.matmul ins(%[[PADDED]],

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb",
    {target_arch = "sm_80", multiprocessors = 4, l2_cache_size = 128, reduction_part = 1, block_threads = 32}>
module attributes {hal.executable.target = #gpu} {
func.func @pad_is_returned_too(%t: tensor<63x64xf32>, %u: tensor<64x64xf32>) -> (tensor<64x64xf32>, tensor<64x64xf32>) {
  %zero = arith.constant 0.0 : f32
  %negated = linalg.negf ins(%t : tensor<63x64xf32>) outs(%t : tensor<63x64xf32>) -> tensor<63x64xf32>
  %padded = tensor.pad %negated low[0, 0] high[1, 0] {
  ^bb0(%p0: index, %p1: index):
    tensor.yield %zero : f32
  } : tensor<63x64xf32> to tensor<64x64xf32>
  %r = linalg.matmul ins(%padded, %u : tensor<64x64xf32>, tensor<64x64xf32>) outs(%u : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %r, %padded : tensor<64x64xf32>, tensor<64x64xf32>
}
}
// CHECK-LABEL: func @pad_is_returned_too(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]]) :
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[U]], %[[DISPATCH]]) {{.+}} -> %[[U]]
//  CHECK-NEXT:   return %[[DISPATCH2]], %[[DISPATCH]] :

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb",
    {target_arch = "sm_80", multiprocessors = 4, l2_cache_size = 128, reduction_part = 1, block_threads = 32}>
module attributes {hal.executable.target = #gpu} {
func.func @inserted_factor_goes_with_its_producer(%t: tensor<63x64xf32>, %u: tensor<64x64xf32>) -> tensor<64x64xf32> {
  %negated = linalg.negf ins(%t : tensor<63x64xf32>) outs(%t : tensor<63x64xf32>) -> tensor<63x64xf32>
  %all = tensor.insert_slice %negated into %u[0, 0] [63, 64] [1, 1] : tensor<63x64xf32> into tensor<64x64xf32>
  %r = linalg.matmul ins(%all, %u : tensor<64x64xf32>, tensor<64x64xf32>) outs(%u : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %r : tensor<64x64xf32>
}
}
// CHECK-LABEL: func @inserted_factor_goes_with_its_producer(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[U]], %[[T]]) {{.+}} -> %[[U]]
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[U]], %[[DISPATCH]]) {{.+}} -> %[[U]]
//  CHECK-NEXT:   return %[[DISPATCH2]] :
