// RUN: tensorc-opt %s | tensorc-opt --mlir-print-op-generic | tensorc-opt | filecheck %s

// CHECK: func.func @all(%{{[^ ]+}}: index, %{{[^ ]+}}: index) {
func.func @all(%a: index, %b: index) {
  // CHECK: index.add %{{[^ ]+}}, %{{[^ ]+}}
  %add = index.add %a, %b
  // CHECK: index.sub %{{[^ ]+}}, %{{[^ ]+}}
  %sub = index.sub %a, %b
  // CHECK: index.mul %{{[^ ]+}}, %{{[^ ]+}}
  %mul = index.mul %a, %b
  // CHECK: index.divs %{{[^ ]+}}, %{{[^ ]+}}
  %divs = index.divs %a, %b
  // CHECK: index.divu %{{[^ ]+}}, %{{[^ ]+}}
  %divu = index.divu %a, %b
  // CHECK: index.ceildivs %{{[^ ]+}}, %{{[^ ]+}}
  %ceildivs = index.ceildivs %a, %b
  // CHECK: index.ceildivu %{{[^ ]+}}, %{{[^ ]+}}
  %ceildivu = index.ceildivu %a, %b
  // CHECK: index.floordivs %{{[^ ]+}}, %{{[^ ]+}}
  %floordivs = index.floordivs %a, %b
  // CHECK: index.rems %{{[^ ]+}}, %{{[^ ]+}}
  %rems = index.rems %a, %b
  // CHECK: index.remu %{{[^ ]+}}, %{{[^ ]+}}
  %remu = index.remu %a, %b
  // CHECK: index.maxs %{{[^ ]+}}, %{{[^ ]+}}
  %maxs = index.maxs %a, %b
  // CHECK: index.maxu %{{[^ ]+}}, %{{[^ ]+}}
  %maxu = index.maxu %a, %b
  // CHECK: index.mins %{{[^ ]+}}, %{{[^ ]+}}
  %mins = index.mins %a, %b
  // CHECK: index.minu %{{[^ ]+}}, %{{[^ ]+}}
  %minu = index.minu %a, %b
  // CHECK: index.shl %{{[^ ]+}}, %{{[^ ]+}}
  %shl = index.shl %a, %b
  // CHECK: index.shrs %{{[^ ]+}}, %{{[^ ]+}}
  %shrs = index.shrs %a, %b
  // CHECK: index.shru %{{[^ ]+}}, %{{[^ ]+}}
  %shru = index.shru %a, %b
  // CHECK: index.and %{{[^ ]+}}, %{{[^ ]+}}
  %and = index.and %a, %b
  // CHECK: index.or %{{[^ ]+}}, %{{[^ ]+}}
  %or = index.or %a, %b
  // CHECK: index.xor %{{[^ ]+}}, %{{[^ ]+}}
  %xor = index.xor %a, %b
  // CHECK: index.casts %{{[^ ]+}} : index to i32
  %narrow = index.casts %a : index to i32
  // CHECK: index.castu %{{[^ ]+}} : i32 to index
  %wide = index.castu %narrow : i32 to index
  // CHECK: index.cmp ult(%{{[^ ]+}}, %{{[^ ]+}})
  %less = index.cmp ult(%a, %b)
  // CHECK: index.sizeof
  %bits = index.sizeof
  // CHECK: index.constant -3
  %number = index.constant -3
  // CHECK: index.bool.constant false
  %truth = index.bool.constant false
  // CHECK: return
  return
}
