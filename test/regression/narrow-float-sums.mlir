// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// In bf16, 256 + 1 is 256. So each sum of ones here would stick, in any order that rounds its parts.

#all = affine_map<(i, j) -> (i, j)>
#rows = {indexing_maps = [#all, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}

func.func @rows_and_columns() {
  %x = util.unfoldable_constant dense<1.0> : tensor<2x20480xbf16>
  %zeros = arith.constant dense<0.0> : tensor<2xbf16>
  %rows = linalg.reduce { arith.addf } ins(%x : tensor<2x20480xbf16>) outs(%zeros : tensor<2xbf16>) dimensions = [1]
  check.expect_eq_const(%rows, dense<20480.0> : tensor<2xbf16>) : tensor<2xbf16>
  %y = flow.tensor.dynamic_constant dense<1.0> : tensor<600x2xbf16> -> tensor<?x2xbf16>
  %start = util.unfoldable_constant dense<[256.0, -600.0]> : tensor<2xbf16>
  %columns = linalg.reduce { arith.addf } ins(%y : tensor<?x2xbf16>) outs(%start : tensor<2xbf16>) dimensions = [0]
  check.expect_eq_const(%columns, dense<[856.0, 0.0]> : tensor<2xbf16>) : tensor<2xbf16>
  return
}

func.func @partial_sums_may_leave_the_range() {
  %x = util.unfoldable_constant dense<[6.0e4, 6.0e4, 6.0e4, -6.0e4, 6.0e4, -6.0e4, -6.0e4]> : tensor<7xf16>
  %zero = arith.constant dense<0.0> : tensor<f16>
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<7xf16>) outs(%zero : tensor<f16>) dimensions = [0]
  check.expect_eq_const(%sum, dense<6.0e4> : tensor<f16>) : tensor<f16>
  %y = util.unfoldable_constant dense<[1024.0, 0.0009765625, 1024.0, 0.0009765625]> : tensor<4xf16>
  %start = arith.constant dense<128.0> : tensor<f16>
  %product = linalg.reduce { arith.mulf } ins(%y : tensor<4xf16>) outs(%start : tensor<f16>) dimensions = [0]
  check.expect_eq_const(%product, dense<128.0> : tensor<f16>) : tensor<f16>
  return
}

// A mean that divides its terms, less a masked sum.
func.func @computed_terms() {
  %x = util.unfoldable_constant dense<512.0> : tensor<2x512xbf16>
  %start = arith.constant dense<0.0> : tensor<2xbf16>
  %count = arith.constant 512.0 : bf16
  %half = arith.constant 0.5 : bf16
  %sums = linalg.generic #rows ins(%x : tensor<2x512xbf16>) outs(%start : tensor<2xbf16>) {
  ^bb0(%element: bf16, %total: bf16):
    %term = arith.divf %element, %count : bf16
    %more = arith.addf %term, %total : bf16
    %less = arith.subf %more, %half : bf16
    %row = linalg.index 0 : index
    %is_second = arith.index_cast %row : index to i1
    %next = arith.select %is_second, %less, %more : bf16
    linalg.yield %next : bf16
  } -> tensor<2xbf16>
  check.expect_eq_const(%sums, dense<[512.0, 256.0]> : tensor<2xbf16>) : tensor<2xbf16>
  return
}

func.func @pool() {
  %x = util.unfoldable_constant dense<1.0> : tensor<1x25x24x2xbf16>
  %window = tensor.empty() : tensor<24x24xbf16>
  %zeros = arith.constant dense<0.0> : tensor<1x2x1x2xbf16>
  %sums = linalg.pooling_nhwc_sum ins(%x, %window : tensor<1x25x24x2xbf16>, tensor<24x24xbf16>)
      outs(%zeros : tensor<1x2x1x2xbf16>) -> tensor<1x2x1x2xbf16>
  check.expect_eq_const(%sums, dense<576.0> : tensor<1x2x1x2xbf16>) : tensor<1x2x1x2xbf16>
  return
}

func.func @buffers() {
  %one = arith.constant 1.0 : bf16
  %x = memref.alloc() : memref<2x599xbf16>
  %sums = memref.alloc() : memref<2xbf16>
  linalg.fill ins(%one : bf16) outs(%x : memref<2x599xbf16>)
  linalg.fill ins(%one : bf16) outs(%sums : memref<2xbf16>)
  linalg.reduce { arith.addf } ins(%x : memref<2x599xbf16>) outs(%sums : memref<2xbf16>) dimensions = [1]
  %result = iree_codegen.load_from_buffer %sums : memref<2xbf16> -> tensor<2xbf16>
  check.expect_eq_const(%result, dense<600.0> : tensor<2xbf16>) : tensor<2xbf16>
  return
}

// The running sums are 256 to 259, each rounded to even.
func.func @scans() {
  %x = util.unfoldable_constant dense<[[256.0, 1.0, 1.0, 1.0]]> : tensor<1x4xbf16>
  %start = arith.constant dense<256.0> : tensor<1xbf16>
  %along:2 = iree_linalg_ext.scan dimension(1) inclusive(true)
      ins(%x : tensor<1x4xbf16>) outs(%x, %start : tensor<1x4xbf16>, tensor<1xbf16>) {
  ^bb0(%total: bf16, %element: bf16):
    %next = arith.addf %total, %element : bf16
    iree_linalg_ext.yield %next : bf16
  } -> tensor<1x4xbf16>, tensor<1xbf16>
  check.expect_eq_const(%along#0, dense<[[256.0, 256.0, 258.0, 260.0]]> : tensor<1x4xbf16>) : tensor<1x4xbf16>
  check.expect_eq_const(%along#1, dense<260.0> : tensor<1xbf16>) : tensor<1xbf16>
  %y = util.unfoldable_constant dense<1.0> : tensor<4x1xbf16>
  %down:2 = tm_tensor.scan dimension(0) inclusive(false)
      ins(%y : tensor<4x1xbf16>) outs(%y, %start : tensor<4x1xbf16>, tensor<1xbf16>) {
  ^bb0(%total: bf16, %element: bf16):
    %next = arith.addf %element, %total : bf16
    tm_tensor.yield %next : bf16
  } -> tensor<4x1xbf16>, tensor<1xbf16>
  check.expect_eq_const(%down#0, dense<[[256.0], [256.0], [258.0], [260.0]]> : tensor<4x1xbf16>) : tensor<4x1xbf16>
  check.expect_eq_const(%down#1, dense<260.0> : tensor<1xbf16>) : tensor<1xbf16>
  return
}

// 256 + 1 + 0.5 + 0.5 is 258 only if no two of them are rounded together with 256.
func.func @vectors() {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : bf16
  %terms = util.unfoldable_constant dense<[[256.0, 256.0], [1.0, 1.0], [0.5, 0.5], [0.5, 0.5]]> : tensor<4x2xbf16>
  %x = vector.transfer_read %terms[%c0, %c0], %pad : tensor<4x2xbf16>, vector<4x2xbf16>
  %zeros = arith.constant dense<0.0> : vector<2xbf16>
  %ones = arith.constant dense<1.0> : vector<4xbf16>
  %columns = vector.multi_reduction <add>, %x, %zeros [0] : vector<4x2xbf16> to vector<2xbf16>
  %products = vector.contract {
      indexing_maps = [affine_map<(j, k) -> (k, j)>, affine_map<(j, k) -> (k)>, affine_map<(j, k) -> (j)>],
      iterator_types = ["parallel", "reduction"]} %x, %ones, %zeros : vector<4x2xbf16>, vector<4xbf16> into vector<2xbf16>
  %scanned, %last = vector.scan <add>, %x, %zeros reduction_dim = 0, inclusive = true : vector<4x2xbf16>, vector<2xbf16>
  %rows = vector.transpose %x, [1, 0] : vector<4x2xbf16> to vector<2x4xbf16>
  %row = vector.extract %rows[0] : vector<4xbf16> from vector<2x4xbf16>
  %a = vector.reduction <add>, %row : vector<4xbf16> into bf16
  %b = vector.extract %columns[1] : bf16 from vector<2xbf16>
  %c = vector.extract %products[1] : bf16 from vector<2xbf16>
  %d = vector.extract %last[1] : bf16 from vector<2xbf16>
  %all = tensor.from_elements %a, %b, %c, %d : tensor<4xbf16>
  check.expect_eq_const(%all, dense<258.0> : tensor<4xbf16>) : tensor<4xbf16>
  return
}

// A masked sum and a count, which share their branches.
func.func @sums_in_branches() {
  %x = util.unfoldable_constant dense<2.0> : tensor<2x1024xbf16>
  %zeros = arith.constant dense<0.0> : tensor<2xbf16>
  %one = arith.constant 1.0 : bf16
  %c512 = arith.constant 512 : index
  %sums, %counts = linalg.generic {
      indexing_maps = [#all, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x1024xbf16>) outs(%zeros, %zeros : tensor<2xbf16>, tensor<2xbf16>) {
  ^bb0(%element: bf16, %total: bf16, %count: bf16):
    %row = linalg.index 0 : index
    %column = linalg.index 1 : index
    %first = arith.muli %row, %c512 : index
    %is_on = arith.cmpi sge, %column, %first : index
    %next:3 = scf.if %is_on -> (bf16, bf16, bf16) {
      %more = arith.addf %count, %one : bf16
      %sum = arith.addf %total, %element : bf16
      scf.yield %more, %sum, %element : bf16, bf16, bf16
    } else {
      scf.yield %count, %total, %one : bf16, bf16, bf16
    }
    %rest = arith.addf %next#1, %next#2 : bf16
    linalg.yield %rest, %next#0 : bf16, bf16
  } -> (tensor<2xbf16>, tensor<2xbf16>)
  check.expect_eq_const(%sums, dense<[4096.0, 2560.0]> : tensor<2xbf16>) : tensor<2xbf16>
  check.expect_eq_const(%counts, dense<[1024.0, 512.0]> : tensor<2xbf16>) : tensor<2xbf16>
  return
}

// The second row starts anew at its first element.
func.func @sum_in_nested_branches() {
  %x = util.unfoldable_constant dense<1.0> : tensor<2x1024xbf16>
  %start = arith.constant dense<512.0> : tensor<2xbf16>
  %sums = linalg.generic #rows ins(%x : tensor<2x1024xbf16>) outs(%start : tensor<2xbf16>) {
  ^bb0(%element: bf16, %total: bf16):
    %row = linalg.index 0 : index
    %column = linalg.index 1 : index
    %is_second = arith.index_cast %row : index to i1
    %sum = arith.addf %total, %element : bf16
    %next = scf.index_switch %column -> bf16
    case 0 {
      %first = scf.if %is_second -> bf16 { scf.yield %element : bf16 } else { scf.yield %sum : bf16 }
      scf.yield %first : bf16
    }
    default { scf.yield %sum : bf16 }
    linalg.yield %next : bf16
  } -> tensor<2xbf16>
  check.expect_eq_const(%sums, dense<[1536.0, 1024.0]> : tensor<2xbf16>) : tensor<2xbf16>
  return
}

func.func @scan_and_fold_in_branches() {
  %x = util.unfoldable_constant dense<1.0> : tensor<1024xbf16>
  %zero = arith.constant 0.0 : bf16
  %start = arith.constant dense<0.0> : tensor<bf16>
  %scan:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<1024xbf16>)
      outs(%x, %start : tensor<1024xbf16>, tensor<bf16>) {
  ^bb0(%total: bf16, %element: bf16):
    %is_on = arith.cmpf ogt, %element, %zero : bf16
    %next = scf.if %is_on -> bf16 {
      %sum = arith.addf %total, %element : bf16
      scf.yield %sum : bf16
    } else { scf.yield %total : bf16 }
    iree_linalg_ext.yield %next : bf16
  } -> tensor<1024xbf16>, tensor<bf16>
  check.expect_eq_const(%scan#1, dense<1024.0> : tensor<bf16>) : tensor<bf16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1024 = arith.constant 1024 : index
  %folded = scf.parallel (%i) = (%c0) to (%c1024) step (%c1) init (%zero) -> bf16 {
    %term = tensor.extract %x[%i] : tensor<1024xbf16>
    scf.reduce(%term : bf16) {
    ^bb0(%total: bf16, %element: bf16):
      %is_on = arith.cmpf ogt, %element, %zero : bf16
      %next = scf.if %is_on -> bf16 {
        %sum = arith.addf %total, %element : bf16
        scf.yield %sum : bf16
      } else { scf.yield %total : bf16 }
      scf.reduce.return %next : bf16
    }
  }
  %total = tensor.from_elements %folded : tensor<bf16>
  check.expect_eq_const(%total, dense<1024.0> : tensor<bf16>) : tensor<bf16>
  return
}

// A body that rounds its running value itself gets what it asks for.
func.func @explicit_rounding_stays() {
  %x = util.unfoldable_constant dense<1.0> : tensor<2x1024xbf16>
  %zeros = arith.constant dense<0.0> : tensor<2xbf16>
  %sums = linalg.generic #rows ins(%x : tensor<2x1024xbf16>) outs(%zeros : tensor<2xbf16>) {
  ^bb0(%element: bf16, %total: bf16):
    %wide_element = arith.extf %element : bf16 to f32
    %wide_total = arith.extf %total : bf16 to f32
    %sum = arith.addf %wide_total, %wide_element : f32
    %next = arith.truncf %sum : f32 to bf16
    linalg.yield %next : bf16
  } -> tensor<2xbf16>
  check.expect_eq_const(%sums, dense<256.0> : tensor<2xbf16>) : tensor<2xbf16>
  return
}

// The f16 tensor of sums is a value of the program. A mean that has none stays finite.
func.func @means() {
  %x = util.unfoldable_constant dense<100.0> : tensor<2x1024xf16>
  %zeros = arith.constant dense<0.0> : tensor<2xf16>
  %counts = arith.constant dense<1024.0> : tensor<2xf16>
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<2x1024xf16>) outs(%zeros : tensor<2xf16>) dimensions = [1]
  %quotients = arith.divf %sums, %counts : tensor<2xf16>
  check.expect_eq_const(%quotients, dense<0x7C00> : tensor<2xf16>) : tensor<2xf16>
  %count = arith.constant 1024.0 : f16
  %means = linalg.generic #rows ins(%x : tensor<2x1024xf16>) outs(%zeros : tensor<2xf16>) {
  ^bb0(%element: f16, %total: f16):
    %term = arith.divf %element, %count : f16
    %next = arith.addf %total, %term : f16
    linalg.yield %next : f16
  } -> tensor<2xf16>
  check.expect_eq_const(%means, dense<100.0> : tensor<2xf16>) : tensor<2xf16>
  return
}
