// RUN: tensorc-opt %s --scf-forall-to-for | filecheck %s

// A trip reads the init as it was, unless all that it reads is a slice that it writes itself.

!all = tensor<4xi32>
!part = tensor<1xi32>

func.func @one_of_its_slices(%t: !all) -> !all {
  %r = scf.forall (%i) in (2) shared_outs(%out = %t) -> !all {
    %later = affine.apply affine_map<(i) -> (i + 2)>(%i)
    %old = tensor.extract_slice %out[%i] [1] [1] : !all to !part
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %old into %out[%i] [1] [1] : !part into !all
      tensor.parallel_insert_slice %old into %out[%later] [1] [1] : !part into !all
    }
  }
  return %r : !all
}
// CHECK-LABEL: func.func @one_of_its_slices(
//       CHECK:   scf.for {{.+}} iter_args(%[[CARRIED:[^ ]+]] =
//       CHECK:     tensor.extract_slice %[[CARRIED]][

func.func @an_element(%t: !all) -> !all {
  %c0 = arith.constant 0 : index
  %r = scf.forall (%i) in (2) shared_outs(%out = %t) -> !all {
    %first = tensor.extract %out[%c0] : !all
    %twice = arith.addi %first, %first : i32
    %new = tensor.splat %twice : !part
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%i] [1] [1] : !part into !all
    }
  }
  return %r : !all
}
// CHECK-LABEL: func.func @an_element(
//  CHECK-SAME:     %[[INIT:[^:]+]]:
//       CHECK:     tensor.extract %[[INIT]][

func.func @all_as_a_source(%s: !part, %t: tensor<2xi32>, %x: !part) -> (!part, tensor<2xi32>) {
  %r:2 = scf.forall (%i) in (1) shared_outs(%small = %s, %large = %t) -> (!part, tensor<2xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %small[0] [1] [1] : !part into !part
      tensor.parallel_insert_slice %small into %large[%i] [1] [1] : !part into tensor<2xi32>
    }
  }
  return %r#0, %r#1 : !part, tensor<2xi32>
}
// CHECK-LABEL: func.func @all_as_a_source(
//  CHECK-SAME:     %[[INIT:[^:]+]]:
//       CHECK:     tensor.insert_slice %[[INIT]] into
