// RUN: tensorc-opt --split-input-file --verify-diagnostics %s | tensorc-opt --split-input-file | filecheck %s

func.func @round_trip(%x: i8, %words: vector<4xi32>, %sums: vector<4xf32>) -> (i32, vector<4xf32>) {
  %pair = packed.join %x, %x : i8, i8 to i16
  %word = packed.join %pair, %pair : i16, i16 to i32
  %dot = packed.dot si16 %word, ui8 %pair : i32, i16 to i32
  %total = packed.dot_add bf16 %words, bf16 %words, %sums : vector<4xi32>, vector<4xi32>, vector<4xf32>
  return %dot, %total : i32, vector<4xf32>
}
// CHECK-LABEL: func @round_trip(
//  CHECK-NEXT:   %[[PAIR:.+]] = packed.join %{{.+}}, %{{.+}} : i8, i8 to i16
//  CHECK-NEXT:   %[[WORD:.+]] = packed.join %[[PAIR]], %[[PAIR]] : i16, i16 to i32
//  CHECK-NEXT:   packed.dot si16 %[[WORD]], ui8 %[[PAIR]] : i32, i16 to i32
//  CHECK-NEXT:   packed.dot_add bf16 %{{.+}}, bf16 %{{.+}}, %{{.+}} : vector<4xi32>, vector<4xi32>, vector<4xf32>

// -----
func.func @one_part(%x: i16) {
  // expected-error @+1 {{joins 1 parts into i16, but joins 2 or more into 16 or 32 bits}}
  %word = packed.join %x : i16 to i16
  return
}

// -----
func.func @mixed_parts(%x: i16, %y: bf16) {
  // expected-error @+1 {{needs parts of one type, with 8 or 16 bits}}
  %word = packed.join %x, %y : i16, bf16 to i32
  return
}

// -----
func.func @long_word(%x: i8) {
  // expected-error @+1 {{result is i32, but its parts give i16}}
  %word = packed.join %x, %x : i8, i8 to i32
  return
}

// -----
func.func @signless_parts(%x: i32) {
  // expected-error @+1 {{has parts of i8, but takes si8, ui8, si16, ui16 and bf16}}
  %dot = packed.dot i8 %x, si8 %x : i32, i32 to i32
  return
}

// -----
func.func @different_counts(%x: i32) {
  // expected-error @+1 {{has a word of i32, but needs 16 or 32 bits that hold 4 x si16}}
  %dot = packed.dot si8 %x, si16 %x : i32, i32 to i32
  return
}

// -----
func.func @integer_sum_of_floats(%x: i32) {
  // expected-error @+1 {{has a sum of another type than f32, which products of bf16 need}}
  %dot = packed.dot bf16 %x, bf16 %x : i32, i32 to i32
  return
}
