// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret
// The check that a parallel insert's source has the slice's size was put inside scf.forall.in_parallel.

func.func @source_size_is_known_only_at_run_time() {
  %row = flow.tensor.dynamic_constant dense<[1, 2]> : tensor<2xi32> -> tensor<?xi32>
  %size = util.unfoldable_constant 2 : index
  %zeros = util.unfoldable_constant dense<0> : tensor<6xi32>
  %all = scf.forall (%i) = (0) to (6) step (3) shared_outs(%out = %zeros) -> (tensor<6xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%i] [%size] [1] : tensor<?xi32> into tensor<6xi32>
    }
  }
  check.expect_eq_const(%all, dense<[1, 2, 0, 1, 2, 0]> : tensor<6xi32>) : tensor<6xi32>
  return
}
