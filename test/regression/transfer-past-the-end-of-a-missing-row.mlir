// RUN: tensorc-opt --insert-runtime-checks %s | tensorc-run - --check --interpret
// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// The check asked for the row although every lane that is on lies past the end of it, and so reads nothing.
func.func @reads_only_padding() {
  %t = util.unfoldable_constant dense<1> : tensor<2x4xi32>
  %row = util.unfoldable_constant 9 : index
  %end = util.unfoldable_constant 4 : index
  %last = util.unfoldable_constant 3 : index
  %zero = arith.constant 0 : index
  %padding = arith.constant 7 : i32
  %mask = arith.constant dense<[false, true]> : vector<2xi1>
  %plain = vector.transfer_read %t[%row, %end], %padding : tensor<2x4xi32>, vector<2xi32>
  %masked = vector.transfer_read %t[%row, %last], %padding, %mask : tensor<2x4xi32>, vector<2xi32>
  %sum = arith.addi %plain, %masked : vector<2xi32>
  %empty = tensor.empty() : tensor<2xi32>
  %r = vector.transfer_write %sum, %empty[%zero] : vector<2xi32>, tensor<2xi32>
  check.expect_eq_const(%r, dense<14> : tensor<2xi32>) : tensor<2xi32>
  return
}
