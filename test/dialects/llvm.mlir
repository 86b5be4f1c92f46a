// RUN: tensorc-opt %s | tensorc-opt --mlir-print-op-generic | tensorc-opt | filecheck %s

// CHECK: llvm.mlir.global private unnamed_addr constant @text("hi\00") {addr_space = 1 : i32, alignment = 1 : i64}
llvm.mlir.global private unnamed_addr constant @text("hi\00") {addr_space = 1 : i32, alignment = 1 : i64}
// CHECK: llvm.mlir.global internal @count(42 : i32) {addr_space = 0 : i32} : i32
llvm.mlir.global internal @count(42 : i32) {addr_space = 0 : i32} : i32
// CHECK: llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @printf(!llvm.ptr, ...) -> i32
// CHECK: llvm.func internal amdgpu_kernelcc @all(%{{[^ ]+}}: f32, %{{[^ ]+}}: i32 {llvm.noundef}) -> i32 {
llvm.func internal amdgpu_kernelcc @all(%x: f32, %i: i32 {llvm.noundef}) -> i32 {
  // CHECK: llvm.mlir.constant(1 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  // CHECK: llvm.mlir.undef : i32
  %any = llvm.mlir.undef : i32
  // CHECK: llvm.mlir.poison : f32
  %bad = llvm.mlir.poison : f32
  // CHECK: llvm.mlir.zero : !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  // CHECK: llvm.mlir.addressof @text : !llvm.ptr<1>
  %text = llvm.mlir.addressof @text : !llvm.ptr<1>
  // CHECK: llvm.alloca %{{[^ ]+}} x f32 : (i64) -> !llvm.ptr<5>
  %slot = llvm.alloca %one x f32 : (i64) -> !llvm.ptr<5>
  // CHECK: llvm.addrspacecast %{{[^ ]+}} : !llvm.ptr<1> to !llvm.ptr
  %flat = llvm.addrspacecast %text : !llvm.ptr<1> to !llvm.ptr
  // CHECK: llvm.ptrtoint %{{[^ ]+}} : !llvm.ptr<5> to i64
  %address = llvm.ptrtoint %slot : !llvm.ptr<5> to i64
  // CHECK: llvm.inttoptr %{{[^ ]+}} : i64 to !llvm.ptr
  %pointer = llvm.inttoptr %address : i64 to !llvm.ptr
  // CHECK: llvm.store %{{[^ ]+}}, %{{[^ ]+}} : f32, !llvm.ptr<5>
  llvm.store %x, %slot : f32, !llvm.ptr<5>
  // CHECK: llvm.load %{{[^ ]+}} : !llvm.ptr<5> -> f32
  %loaded = llvm.load %slot : !llvm.ptr<5> -> f32
  // CHECK: llvm.add %{{[^ ]+}}, %{{[^ ]+}} overflow<nsw> : i32
  %add = llvm.add %i, %i overflow<nsw> : i32
  // CHECK: llvm.sdiv exact %{{[^ ]+}}, %{{[^ ]+}} : i32
  %sdiv = llvm.sdiv exact %i, %i : i32
  // CHECK: llvm.fadd %{{[^ ]+}}, %{{[^ ]+}} fastmath<nnan, contract> : f32
  %fadd = llvm.fadd %x, %x fastmath<nnan, contract> : f32
  // CHECK: llvm.sub %{{[^ ]+}}, %{{[^ ]+}} : i32
  %sub = llvm.sub %i, %i : i32
  // CHECK: llvm.mul %{{[^ ]+}}, %{{[^ ]+}} : i32
  %mul = llvm.mul %i, %i : i32
  // CHECK: llvm.shl %{{[^ ]+}}, %{{[^ ]+}} : i32
  %shl = llvm.shl %i, %i : i32
  // CHECK: llvm.udiv %{{[^ ]+}}, %{{[^ ]+}} : i32
  %udiv = llvm.udiv %i, %i : i32
  // CHECK: llvm.lshr %{{[^ ]+}}, %{{[^ ]+}} : i32
  %lshr = llvm.lshr %i, %i : i32
  // CHECK: llvm.ashr %{{[^ ]+}}, %{{[^ ]+}} : i32
  %ashr = llvm.ashr %i, %i : i32
  // CHECK: llvm.srem %{{[^ ]+}}, %{{[^ ]+}} : i32
  %srem = llvm.srem %i, %i : i32
  // CHECK: llvm.urem %{{[^ ]+}}, %{{[^ ]+}} : i32
  %urem = llvm.urem %i, %i : i32
  // CHECK: llvm.and %{{[^ ]+}}, %{{[^ ]+}} : i32
  %and = llvm.and %i, %i : i32
  // CHECK: llvm.or %{{[^ ]+}}, %{{[^ ]+}} : i32
  %or = llvm.or %i, %i : i32
  // CHECK: llvm.xor %{{[^ ]+}}, %{{[^ ]+}} : i32
  %xor = llvm.xor %i, %i : i32
  // CHECK: llvm.fsub %{{[^ ]+}}, %{{[^ ]+}} : f32
  %fsub = llvm.fsub %x, %x : f32
  // CHECK: llvm.fmul %{{[^ ]+}}, %{{[^ ]+}} : f32
  %fmul = llvm.fmul %x, %x : f32
  // CHECK: llvm.fdiv %{{[^ ]+}}, %{{[^ ]+}} : f32
  %fdiv = llvm.fdiv %x, %x : f32
  // CHECK: llvm.frem %{{[^ ]+}}, %{{[^ ]+}} : f32
  %frem = llvm.frem %x, %x : f32
  // CHECK: llvm.sext %{{[^ ]+}} : i32 to i64
  %sext = llvm.sext %i : i32 to i64
  // CHECK: llvm.zext %{{[^ ]+}} : i32 to i64
  %zext = llvm.zext %i : i32 to i64
  // CHECK: llvm.trunc %{{[^ ]+}} : i32 to i8
  %trunc = llvm.trunc %i : i32 to i8
  // CHECK: llvm.fpext %{{[^ ]+}} : f32 to f64
  %fpext = llvm.fpext %x : f32 to f64
  // CHECK: llvm.fptrunc %{{[^ ]+}} : f32 to f16
  %fptrunc = llvm.fptrunc %x : f32 to f16
  // CHECK: llvm.sitofp %{{[^ ]+}} : i32 to f32
  %sitofp = llvm.sitofp %i : i32 to f32
  // CHECK: llvm.uitofp %{{[^ ]+}} : i32 to f32
  %uitofp = llvm.uitofp %i : i32 to f32
  // CHECK: llvm.fptosi %{{[^ ]+}} : f32 to i32
  %fptosi = llvm.fptosi %x : f32 to i32
  // CHECK: llvm.fptoui %{{[^ ]+}} : f32 to i32
  %fptoui = llvm.fptoui %x : f32 to i32
  // CHECK: llvm.call @printf(%{{[^ ]+}}, %{{[^ ]+}}) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  %count = llvm.call @printf(%flat, %i) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  // CHECK: llvm.return %{{[^ ]+}} : i32
  llvm.return %count : i32
}
