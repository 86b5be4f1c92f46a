// RUN: tensorc-run %s | filecheck %s --match-full-lines
// RUN: tensorc-run %s --sanitize | filecheck %s --match-full-lines

func.func private @show(%x: index) {
  %signed = index.casts %x : index to i64
  vector.print %signed : i64
  return
}

func.func @main() {
  %a = index.constant -7
  %b = index.constant 2
  // CHECK: -5
  %add = index.add %a, %b
  call @show(%add) : (index) -> ()
  // CHECK-NEXT: -9
  %sub = index.sub %a, %b
  call @show(%sub) : (index) -> ()
  // CHECK-NEXT: -14
  %mul = index.mul %a, %b
  call @show(%mul) : (index) -> ()
  // CHECK-NEXT: -3
  %divs = index.divs %a, %b
  call @show(%divs) : (index) -> ()
  // CHECK-NEXT: 9223372036854775804
  %divu = index.divu %a, %b
  call @show(%divu) : (index) -> ()
  // CHECK-NEXT: -3
  %ceildivs = index.ceildivs %a, %b
  call @show(%ceildivs) : (index) -> ()
  // CHECK-NEXT: 9223372036854775805
  %ceildivu = index.ceildivu %a, %b
  call @show(%ceildivu) : (index) -> ()
  // CHECK-NEXT: -4
  %floordivs = index.floordivs %a, %b
  call @show(%floordivs) : (index) -> ()
  // CHECK-NEXT: -1
  %rems = index.rems %a, %b
  call @show(%rems) : (index) -> ()
  // CHECK-NEXT: 1
  %remu = index.remu %a, %b
  call @show(%remu) : (index) -> ()
  // CHECK-NEXT: 2
  %maxs = index.maxs %a, %b
  call @show(%maxs) : (index) -> ()
  // CHECK-NEXT: -7
  %maxu = index.maxu %a, %b
  call @show(%maxu) : (index) -> ()
  // CHECK-NEXT: -7
  %mins = index.mins %a, %b
  call @show(%mins) : (index) -> ()
  // CHECK-NEXT: 2
  %minu = index.minu %a, %b
  call @show(%minu) : (index) -> ()
  // CHECK-NEXT: -28
  %shl = index.shl %a, %b
  call @show(%shl) : (index) -> ()
  // CHECK-NEXT: -2
  %shrs = index.shrs %a, %b
  call @show(%shrs) : (index) -> ()
  // CHECK-NEXT: 4611686018427387902
  %shru = index.shru %a, %b
  call @show(%shru) : (index) -> ()
  // CHECK-NEXT: -5
  %xor = index.xor %a, %b
  call @show(%xor) : (index) -> ()
  // CHECK-NEXT: 0
  %and = index.and %a, %b
  call @show(%and) : (index) -> ()
  // CHECK-NEXT: -5
  %or = index.or %a, %b
  call @show(%or) : (index) -> ()
  // CHECK-NEXT: 64
  %bits = index.sizeof
  call @show(%bits) : (index) -> ()
  // CHECK-NEXT: 249
  %byte = index.castu %a : index to i8
  %unsigned = index.castu %byte : i8 to index
  call @show(%unsigned) : (index) -> ()
  // CHECK-NEXT: 1, 0, 1
  %less = index.cmp slt(%a, %b)
  %below = index.cmp ult(%a, %b)
  %true = index.bool.constant true
  vector.print %less : i1 punctuation <comma>
  vector.print %below : i1 punctuation <comma>
  vector.print %true : i1
  return
}
