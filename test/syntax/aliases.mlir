// RUN: tensorc-opt %s | filecheck %s

#size = 4 : index
#double = affine_map<(i) -> (i * 2)>
#nested = #vendor.config<by = #double>
!row = tensor<4xf32>
!same = !row

func.func @aliases(%row: !same, %i: index) attributes {config = #nested} {
  %size = arith.constant #size
  %a = affine.apply #double(%i)
  %b = affine.apply affine_map<(j) -> (j + j)>(%i)
  return
}

// Equal maps share one alias. Every other alias is written out, also inside an attribute that is kept as text.
//      CHECK: #[[MAP:.+]] = affine_map<(d0) -> (d0 * 2)>
// CHECK-NEXT: module
// CHECK-NEXT:   @aliases(%{{.+}}: tensor<4xf32>, {{.+}} {config = #vendor.config<by = affine_map<(d0) -> (d0 * 2)>>}
// CHECK-NEXT:     arith.constant 4 : index
// CHECK-NEXT:     affine.apply #[[MAP]](
// CHECK-NEXT:     affine.apply #[[MAP]](
