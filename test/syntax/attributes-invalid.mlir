// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

// expected-error @+1 {{expected a string, found '"open}'}}
func.func private @f() attributes {value = "open}

// -----
// expected-error @+1 {{expected an attribute, found '?'}}
func.func private @f() attributes {value = ?}

// -----
// expected-error @+1 {{the alias #missing is not defined}}
func.func private @f() attributes {value = #missing}

// -----
// expected-error @+1 {{the type alias !missing is not defined}}
func.func private @f() attributes {value = !missing}

// -----
// expected-error @+1 {{256 does not fit in i8}}
func.func private @f() attributes {value = 256 : i8}

// -----
// expected-error @+1 {{expected an integer for i32, found 1.5}}
func.func private @f() attributes {value = 1.5 : i32}

// -----
// expected-error @+1 {{a number's type must be an integer or float type, found tensor<f32>}}
func.func private @f() attributes {value = 1 : tensor<f32>}

// -----
// expected-error @+1 {{the attribute 'x' is given twice}}
func.func private @f() attributes {value = {x = 1, x = 2}}

// -----
// expected-error @+1 {{expected ',' or ']', found '2'}}
func.func private @f() attributes {value = [1 2]}

// -----
// expected-error @+1 {{unbalanced ')'}}
func.func private @f() attributes {value = #vendor.thing<=)}

// -----
// expected-error @+1 {{unbalanced '>'}}
func.func private @f() attributes {value = #vendor.thing<(>)}

// -----
// expected-error @+1 {{expected a value of type i8, found true}}
func.func private @f() attributes {value = dense<true> : tensor<2xi8>}

// -----
// expected-error @+1 {{expected a number, found 'x'}}
func.func private @f() attributes {value = dense<x> : tensor<2xi8>}

// -----
// expected-error @+1 {{a dense constant's type must have a static shape, found tensor<?xi8>}}
func.func private @f() attributes {value = dense<1> : tensor<?xi8>}

// -----
// expected-error @+1 {{the elements have the shape [2], but the type is tensor<3xi8>}}
func.func private @f() attributes {value = dense<[1, 2]> : tensor<3xi8>}

// -----
// expected-error @+1 {{the rows of a dense constant differ in shape}}
func.func private @f() attributes {value = dense<[[1], [2, 3]]> : tensor<2x2xi8>}

// -----
// expected-error @+1 {{expected a value of type complex<f32>}}
func.func private @f() attributes {value = dense<1.0> : tensor<complex<f32>>}

// -----
// expected-error @+1 {{the data has 3 bytes, but tensor<2xi16> takes 4}}
func.func private @f() attributes {value = dense<"0x010203"> : tensor<2xi16>}

// -----
// expected-error @+1 {{expected a string of hexadecimal bytes}}
func.func private @f() attributes {value = dense<"0xZZ"> : tensor<i8>}

// -----
// expected-error @+1 {{the type i16777216 is not supported: integers have 1 to 16777215 bits}}
func.func private @f() attributes {value = i16777216}

// -----
// expected-error @+1 {{expected a type, found 'f96', which is unknown or not supported}}
func.func private @f() attributes {value = tensor<2xf96>}

// -----
// expected-error @+1 {{the parts of a complex number must be floats or integers, found index}}
func.func private @f() attributes {value = complex<index>}

// -----
// expected-error @+1 {{only a vector can have a scalable size}}
func.func private @f() attributes {value = tensor<[4]xf32>}

// -----
// expected-error @+1 {{a vector's sizes must be static and positive}}
func.func private @f() attributes {value = vector<0xf32>}

// -----
// expected-error @+1 {{a tensor can't have elements of type tensor<f32>}}
func.func private @f() attributes {value = tensor<2xtensor<f32>>}

// -----
// expected-error @+1 {{does not fit in 64 bits}}
func.func private @f() attributes {value = tensor<9999999999999999999xf32>}

// -----
// expected-error @+1 {{the layout has 2 dimensions, but the memref has rank 1}}
func.func private @f() attributes {value = memref<2xf32, affine_map<(i, j) -> (i mod 2)>>}

// -----
// expected-error @+1 {{the layout has 2 strides, but the memref has rank 1}}
func.func private @f() attributes {value = memref<2xf32, strided<[1, 1]>>}

// -----
// expected-error @+1 {{dimensions and symbols must have different names}}
func.func private @f() attributes {value = affine_map<(i, i) -> (i)>}

// -----
// expected-error @+1 {{expected one of the map's variables (i), found 'j'}}
func.func private @f() attributes {value = affine_map<(i) -> (j)>}

// -----
// expected-error @+1 {{the divisor of 'mod' must be positive, found 0}}
func.func private @f() attributes {value = affine_map<(i) -> (i mod 0)>}

// -----
// expected-error @+1 {{99999999999999999999 does not fit in 64 bits}}
func.func private @f() attributes {value = affine_map<(i) -> (99999999999999999999)>}

// -----
// expected-error @+1 {{this string is never closed}}
func.func private @open_string() attributes {a = #vendor.thing<1, ">}
