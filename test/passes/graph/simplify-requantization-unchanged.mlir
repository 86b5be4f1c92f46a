// RUN: tensorc-opt --split-input-file --simplify-requantization=quantized-math=float %s | filecheck %s
// A quantization that undoes a dequantization is dropped. That is exact, so it needs no option.

func.func @same_parameters(%q: i8) -> i8 {
  %scale = arith.constant 0.1 : f32
  %point = arith.constant 3.0 : f32
  %least = arith.constant 0.0 : f32
  %most = arith.constant 255.0 : f32
  %number = arith.uitofp %q : i8 to f32
  %centred = arith.subf %number, %point : f32
  %real = arith.mulf %centred, %scale : f32
  %steps = arith.divf %real, %scale : f32
  %rounded = math.roundeven %steps : f32
  %shifted = arith.addf %rounded, %point : f32
  %low = arith.maximumf %shifted, %least : f32
  %high = arith.minimumf %low, %most : f32
  %r = arith.fptoui %high : f32 to i8
  return %r : i8
}
// CHECK-LABEL: func.func @same_parameters(
//  CHECK-SAME:     %[[Q:.+]]: i8) -> i8 {
//  CHECK-NEXT:   return %[[Q]] : i8

// -----
func.func @zero_point_in_integers(%q: i8) -> i8 {
  %scale = arith.constant 0.1 : f32
  %point = arith.constant 3.0 : f32
  %whole = arith.constant 3 : i32
  %least = arith.constant -128.0 : f32
  %most = arith.constant 127.0 : f32
  %wide = arith.extsi %q : i8 to i32
  %difference = arith.subi %wide, %whole : i32
  %centred = arith.sitofp %difference : i32 to f32
  %real = arith.mulf %centred, %scale : f32
  %steps = arith.divf %real, %scale : f32
  %rounded = math.roundeven %steps : f32
  %shifted = arith.addf %rounded, %point : f32
  %low = arith.maximumf %shifted, %least : f32
  %high = arith.minimumf %low, %most : f32
  %r = arith.fptosi %high : f32 to i8
  return %r : i8
}
// CHECK-LABEL: func.func @zero_point_in_integers(
//  CHECK-SAME:     %[[Q:.+]]: i8) -> i8 {
//  CHECK-NEXT:   return %[[Q]] : i8

// -----
func.func @no_scale_or_zero_point(%q: i8) -> i8 {
  %least = arith.constant 0.0 : f32
  %most = arith.constant 255.0 : f32
  %wide = arith.extui %q : i8 to i32
  %centred = arith.sitofp %wide : i32 to f32
  %rounded = math.roundeven %centred : f32
  %low = arith.maximumf %rounded, %least : f32
  %high = arith.minimumf %low, %most : f32
  %r = arith.fptoui %high : f32 to i8
  return %r : i8
}
// CHECK-LABEL: func.func @no_scale_or_zero_point(
//  CHECK-SAME:     %[[Q:.+]]: i8) -> i8 {
//  CHECK-NEXT:   return %[[Q]] : i8

// -----
func.func @half_words(%q: i16) -> i16 {
  %scale = arith.constant 0.1 : f32
  %point = arith.constant 3.0 : f32
  %least = arith.constant 0.0 : f32
  %most = arith.constant 65535.0 : f32
  %number = arith.uitofp %q : i16 to f32
  %centred = arith.subf %number, %point : f32
  %real = arith.mulf %centred, %scale : f32
  %steps = arith.divf %real, %scale : f32
  %rounded = math.roundeven %steps : f32
  %shifted = arith.addf %rounded, %point : f32
  %low = arith.maximumf %shifted, %least : f32
  %high = arith.minimumf %low, %most : f32
  %r = arith.fptoui %high : f32 to i16
  return %r : i16
}
// CHECK-LABEL: func.func @half_words(
//  CHECK-SAME:     %[[Q:.+]]: i16) -> i16 {
//  CHECK-NEXT:   return %[[Q]] : i16

// -----
func.func @keeps_words(%q: i32) -> i32 {
  %least = arith.constant -128.0 : f32
  %most = arith.constant 127.0 : f32
  %centred = arith.sitofp %q : i32 to f32
  %rounded = math.roundeven %centred : f32
  %low = arith.maximumf %rounded, %least : f32
  %high = arith.minimumf %low, %most : f32
  // expected-decline {{the op doesn't quantize what was dequantized from its own type}}
  %r = arith.fptosi %high : f32 to i32
  return %r : i32
}
// CHECK-LABEL: func @keeps_words(
//       CHECK:   arith.minimumf {{.+}} : f32
//       CHECK:   arith.fptosi {{.+}} : f32 to i32

// -----
func.func @keeps_run_time_divisor(%q: i8, %given: f32) -> i8 {
  %scale = arith.constant 0.1 : f32
  %point = arith.constant 3.0 : f32
  %least = arith.constant 0.0 : f32
  %most = arith.constant 255.0 : f32
  %number = arith.uitofp %q : i8 to f32
  %centred = arith.subf %number, %point : f32
  %real = arith.mulf %centred, %scale : f32
  %steps = arith.divf %real, %given : f32
  %rounded = math.roundeven %steps : f32
  %shifted = arith.addf %rounded, %point : f32
  %low = arith.maximumf %shifted, %least : f32
  %high = arith.minimumf %low, %most : f32
  // expected-decline {{the op doesn't quantize what was dequantized from its own type}}
  %r = arith.fptoui %high : f32 to i8
  return %r : i8
}
// CHECK-LABEL: func @keeps_run_time_divisor(
//       CHECK:   arith.minimumf {{.+}} : f32
//       CHECK:   arith.fptoui {{.+}} : f32 to i8

// -----
func.func @keeps_scale_without_divisor(%q: i8) -> i8 {
  %least = arith.constant 0.0 : f32
  %most = arith.constant 255.0 : f32
  %two = arith.constant 2.0 : f32
  %number = arith.uitofp %q : i8 to f32
  %centred = arith.mulf %number, %two : f32
  %rounded = math.roundeven %centred : f32
  %low = arith.maximumf %rounded, %least : f32
  %high = arith.minimumf %low, %most : f32
  // expected-decline {{the scales, zero points or signedness differ}}
  %r = arith.fptoui %high : f32 to i8
  return %r : i8
}
// CHECK-LABEL: func @keeps_scale_without_divisor(
//       CHECK:   arith.minimumf {{.+}} : f32
//       CHECK:   arith.fptoui {{.+}} : f32 to i8

// -----
func.func @keeps_other_scale(%q: i8) -> i8 {
  %scale = arith.constant 0.1 : f32
  %point = arith.constant 3.0 : f32
  %other = arith.constant 5.0 : f32
  %least = arith.constant 0.0 : f32
  %most = arith.constant 255.0 : f32
  %number = arith.uitofp %q : i8 to f32
  %centred = arith.subf %number, %point : f32
  %real = arith.mulf %centred, %scale : f32
  %steps = arith.divf %real, %other : f32
  %rounded = math.roundeven %steps : f32
  %shifted = arith.addf %rounded, %point : f32
  %low = arith.maximumf %shifted, %least : f32
  %high = arith.minimumf %low, %most : f32
  // expected-decline {{the scales, zero points or signedness differ}}
  %r = arith.fptoui %high : f32 to i8
  return %r : i8
}
// CHECK-LABEL: func @keeps_other_scale(
//       CHECK:   arith.minimumf {{.+}} : f32
//       CHECK:   arith.fptoui {{.+}} : f32 to i8

// -----
func.func @keeps_other_zero_point(%q: i8) -> i8 {
  %scale = arith.constant 0.1 : f32
  %point = arith.constant 3.0 : f32
  %other = arith.constant 5.0 : f32
  %least = arith.constant 0.0 : f32
  %most = arith.constant 255.0 : f32
  %number = arith.uitofp %q : i8 to f32
  %centred = arith.subf %number, %point : f32
  %real = arith.mulf %centred, %scale : f32
  %steps = arith.divf %real, %scale : f32
  %rounded = math.roundeven %steps : f32
  %shifted = arith.addf %rounded, %other : f32
  %low = arith.maximumf %shifted, %least : f32
  %high = arith.minimumf %low, %most : f32
  // expected-decline {{the scales, zero points or signedness differ}}
  %r = arith.fptoui %high : f32 to i8
  return %r : i8
}
// CHECK-LABEL: func @keeps_other_zero_point(
//       CHECK:   arith.minimumf {{.+}} : f32
//       CHECK:   arith.fptoui {{.+}} : f32 to i8

// -----
func.func @keeps_other_signedness(%q: i8) -> i8 {
  %scale = arith.constant 0.1 : f32
  %point = arith.constant 3.0 : f32
  %least = arith.constant -128.0 : f32
  %most = arith.constant 127.0 : f32
  %number = arith.uitofp %q : i8 to f32
  %centred = arith.subf %number, %point : f32
  %real = arith.mulf %centred, %scale : f32
  %steps = arith.divf %real, %scale : f32
  %rounded = math.roundeven %steps : f32
  %shifted = arith.addf %rounded, %point : f32
  %low = arith.maximumf %shifted, %least : f32
  %high = arith.minimumf %low, %most : f32
  // expected-decline {{the scales, zero points or signedness differ}}
  %r = arith.fptosi %high : f32 to i8
  return %r : i8
}
// CHECK-LABEL: func @keeps_other_signedness(
//       CHECK:   arith.minimumf {{.+}} : f32
//       CHECK:   arith.fptosi {{.+}} : f32 to i8

// -----
func.func @keeps_clamp_below(%q: i8) -> i8 {
  %scale = arith.constant 0.1 : f32
  %point = arith.constant 3.0 : f32
  %least = arith.constant 1.0 : f32
  %most = arith.constant 255.0 : f32
  %number = arith.uitofp %q : i8 to f32
  %centred = arith.subf %number, %point : f32
  %real = arith.mulf %centred, %scale : f32
  %steps = arith.divf %real, %scale : f32
  %rounded = math.roundeven %steps : f32
  %shifted = arith.addf %rounded, %point : f32
  %low = arith.maximumf %shifted, %least : f32
  %high = arith.minimumf %low, %most : f32
  // expected-decline {{the clamp is not to the integer's range}}
  %r = arith.fptoui %high : f32 to i8
  return %r : i8
}
// CHECK-LABEL: func @keeps_clamp_below(
//       CHECK:   arith.minimumf {{.+}} : f32
//       CHECK:   arith.fptoui {{.+}} : f32 to i8

// -----
func.func @keeps_clamp_above(%q: i8) -> i8 {
  %scale = arith.constant 0.1 : f32
  %point = arith.constant 3.0 : f32
  %least = arith.constant 0.0 : f32
  %most = arith.constant 254.0 : f32
  %number = arith.uitofp %q : i8 to f32
  %centred = arith.subf %number, %point : f32
  %real = arith.mulf %centred, %scale : f32
  %steps = arith.divf %real, %scale : f32
  %rounded = math.roundeven %steps : f32
  %shifted = arith.addf %rounded, %point : f32
  %low = arith.maximumf %shifted, %least : f32
  %high = arith.minimumf %low, %most : f32
  // expected-decline {{the clamp is not to the integer's range}}
  %r = arith.fptoui %high : f32 to i8
  return %r : i8
}
// CHECK-LABEL: func @keeps_clamp_above(
//       CHECK:   arith.minimumf {{.+}} : f32
//       CHECK:   arith.fptoui {{.+}} : f32 to i8

// -----
func.func @keeps_wider_result(%q: i8) -> i16 {
  %scale = arith.constant 0.1 : f32
  %point = arith.constant 3.0 : f32
  %least = arith.constant 0.0 : f32
  %most = arith.constant 255.0 : f32
  %number = arith.uitofp %q : i8 to f32
  %centred = arith.subf %number, %point : f32
  %real = arith.mulf %centred, %scale : f32
  %steps = arith.divf %real, %scale : f32
  %rounded = math.roundeven %steps : f32
  %shifted = arith.addf %rounded, %point : f32
  %low = arith.maximumf %shifted, %least : f32
  %high = arith.minimumf %low, %most : f32
  // expected-decline {{the op doesn't quantize what was dequantized from its own type}}
  %r = arith.fptoui %high : f32 to i16
  return %r : i16
}
// CHECK-LABEL: func @keeps_wider_result(
//       CHECK:   arith.minimumf {{.+}} : f32
//       CHECK:   arith.fptoui {{.+}} : f32 to i16

// -----
func.func @keeps_run_time_zero_point(%q: i8, %given: i32) -> i8 {
  %least = arith.constant -128.0 : f32
  %most = arith.constant 127.0 : f32
  %wide = arith.extsi %q : i8 to i32
  %difference = arith.subi %wide, %given : i32
  %centred = arith.sitofp %difference : i32 to f32
  %rounded = math.roundeven %centred : f32
  %low = arith.maximumf %rounded, %least : f32
  %high = arith.minimumf %low, %most : f32
  // expected-decline {{the op doesn't quantize what was dequantized from its own type}}
  %r = arith.fptosi %high : f32 to i8
  return %r : i8
}
// CHECK-LABEL: func @keeps_run_time_zero_point(
//       CHECK:   arith.minimumf {{.+}} : f32
//       CHECK:   arith.fptosi {{.+}} : f32 to i8

// -----
func.func @drops_copy(%x: tensor<4xi8>, %init: tensor<4xi8>) -> tensor<4xi8> {
  %least = arith.constant 0.0 : f32
  %most = arith.constant 255.0 : f32
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%init : tensor<4xi8>) {
  ^bb0(%q: i8, %out: i8):
    %number = arith.uitofp %q : i8 to f32
    %rounded = math.roundeven %number : f32
    %low = arith.maximumf %rounded, %least : f32
    %high = arith.minimumf %low, %most : f32
    %end = arith.fptoui %high : f32 to i8
    linalg.yield %end : i8
  } -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// CHECK-LABEL: func.func @drops_copy(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xi8>, %[[INIT:.+]]: tensor<4xi8>) -> tensor<4xi8> {
//  CHECK-NEXT:   return %[[X]] : tensor<4xi8>
