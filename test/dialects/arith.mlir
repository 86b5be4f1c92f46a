// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func @constants() {
  %flag = arith.constant true
  %least = arith.constant -128 : i8
  %size = arith.constant 7 : index
  %half = arith.constant 5.000000e-01 : bf16
  %table = arith.constant dense<[1, 2]> : vector<2xi32>
  return
}
// CHECK-LABEL: func @constants(
//  CHECK-NEXT:   %{{.+}} = arith.constant true
//  CHECK-NEXT:   %{{.+}} = arith.constant -128 : i8
//  CHECK-NEXT:   %{{.+}} = arith.constant 7 : index
//  CHECK-NEXT:   %{{.+}} = arith.constant 5.000000e-01 : bf16
//  CHECK-NEXT:   %{{.+}} = arith.constant dense<[1, 2]> : vector<2xi32>
//  CHECK-NEXT:   return

// -----
func.func @integers(%a: i32, %b: i32, %ints: tensor<4xi32>, %i: index, %j: index) {
  %addi = arith.addi %a, %b : i32
  %subi = arith.subi %a, %b : i32
  %muli = arith.muli %a, %b : i32
  %divsi = arith.divsi %a, %b : i32
  %divui = arith.divui %a, %b : i32
  %ceildivsi = arith.ceildivsi %a, %b : i32
  %ceildivui = arith.ceildivui %a, %b : i32
  %floordivsi = arith.floordivsi %a, %b : i32
  %remsi = arith.remsi %a, %b : i32
  %remui = arith.remui %a, %b : i32
  %andi = arith.andi %a, %b : i32
  %ori = arith.ori %a, %b : i32
  %xori = arith.xori %a, %b : i32
  %shli = arith.shli %a, %b : i32
  %shrui = arith.shrui %a, %b : i32
  %shrsi = arith.shrsi %a, %b : i32
  %maxsi = arith.maxsi %a, %b : i32
  %minsi = arith.minsi %a, %b : i32
  %maxui = arith.maxui %a, %b : i32
  %minui = arith.minui %a, %b : i32
  %wrapless = arith.addi %ints, %ints overflow<nsw,nuw> : tensor<4xi32>
  %exact = arith.divsi %i, %j exact : index
  return
}
// CHECK-LABEL: func @integers(
//  CHECK-SAME:     %[[A:.+]]: i32, %[[B:.+]]: i32, %[[INTS:.+]]: tensor<4xi32>, %[[I:.+]]: index, %[[J:.+]]: index)
//  CHECK-NEXT:   %{{.+}} = arith.addi %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.subi %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.muli %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.divsi %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.divui %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.ceildivsi %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.ceildivui %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.floordivsi %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.remsi %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.remui %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.andi %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.ori %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.xori %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.shli %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.shrui %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.shrsi %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.maxsi %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.minsi %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.maxui %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.minui %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}} = arith.addi %[[INTS]], %[[INTS]] overflow<nsw, nuw> : tensor<4xi32>
//  CHECK-NEXT:   %{{.+}} = arith.divsi %[[I]], %[[J]] exact : index
//  CHECK-NEXT:   return

// -----
func.func @extended(%lanes: vector<4xi32>, %a: i32, %b: i32) {
  %sum:2 = arith.addui_extended %lanes, %lanes : vector<4xi32>, vector<4xi1>
  %signed:2 = arith.mulsi_extended %a, %b : i32
  %unsigned:2 = arith.mului_extended %a, %b : i32
  return
}
// CHECK-LABEL: func @extended(
//  CHECK-SAME:     %[[LANES:.+]]: vector<4xi32>, %[[A:.+]]: i32, %[[B:.+]]: i32)
//  CHECK-NEXT:   %{{.+}}, %{{.+}} = arith.addui_extended %[[LANES]], %[[LANES]] : vector<4xi32>, vector<4xi1>
//  CHECK-NEXT:   %{{.+}}, %{{.+}} = arith.mulsi_extended %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %{{.+}}, %{{.+}} = arith.mului_extended %[[A]], %[[B]] : i32
//  CHECK-NEXT:   return

// -----
func.func @floats(%x: f32, %y: f32, %v: vector<4xf32>) {
  %addf = arith.addf %x, %y : f32
  %subf = arith.subf %x, %y : f32
  %mulf = arith.mulf %x, %y : f32
  %divf = arith.divf %x, %y : f32
  %remf = arith.remf %x, %y : f32
  %maximumf = arith.maximumf %x, %y : f32
  %minimumf = arith.minimumf %x, %y : f32
  %maxnumf = arith.maxnumf %x, %y : f32
  %minnumf = arith.minnumf %x, %y : f32
  %negated = arith.negf %v fastmath<nnan,ninf> : vector<4xf32>
  return
}
// CHECK-LABEL: func @floats(
//  CHECK-SAME:     %[[X:.+]]: f32, %[[Y:.+]]: f32, %[[V:.+]]: vector<4xf32>)
//  CHECK-NEXT:   %{{.+}} = arith.addf %[[X]], %[[Y]] : f32
//  CHECK-NEXT:   %{{.+}} = arith.subf %[[X]], %[[Y]] : f32
//  CHECK-NEXT:   %{{.+}} = arith.mulf %[[X]], %[[Y]] : f32
//  CHECK-NEXT:   %{{.+}} = arith.divf %[[X]], %[[Y]] : f32
//  CHECK-NEXT:   %{{.+}} = arith.remf %[[X]], %[[Y]] : f32
//  CHECK-NEXT:   %{{.+}} = arith.maximumf %[[X]], %[[Y]] : f32
//  CHECK-NEXT:   %{{.+}} = arith.minimumf %[[X]], %[[Y]] : f32
//  CHECK-NEXT:   %{{.+}} = arith.maxnumf %[[X]], %[[Y]] : f32
//  CHECK-NEXT:   %{{.+}} = arith.minnumf %[[X]], %[[Y]] : f32
//  CHECK-NEXT:   %{{.+}} = arith.negf %[[V]] fastmath<nnan,ninf> : vector<4xf32>
//  CHECK-NEXT:   return

// -----
func.func @comparisons(%a: i32, %b: i32, %v: vector<4xf32>, %w: vector<4xf32>) {
  %less = arith.cmpi ult, %a, %b : i32
  %differ = arith.cmpf une, %v, %w fastmath<fast> : vector<4xf32>
  %whole = arith.select %less, %v, %w : vector<4xf32>
  %each = arith.select %differ, %v, %w : vector<4xi1>, vector<4xf32>
  return
}
// CHECK-LABEL: func @comparisons(
//  CHECK-SAME:     %[[A:.+]]: i32, %[[B:.+]]: i32, %[[V:.+]]: vector<4xf32>, %[[W:.+]]: vector<4xf32>)
//  CHECK-NEXT:   %[[LESS:.+]] = arith.cmpi ult, %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %[[DIFFER:.+]] = arith.cmpf une, %[[V]], %[[W]] fastmath<fast> : vector<4xf32>
//  CHECK-NEXT:   %{{.+}} = arith.select %[[LESS]], %[[V]], %[[W]] : vector<4xf32>
//  CHECK-NEXT:   %{{.+}} = arith.select %[[DIFFER]], %[[V]], %[[W]] : vector<4xi1>, vector<4xf32>
//  CHECK-NEXT:   return

// -----
func.func @casts(%a: i32, %row: tensor<4xf32>, %x: f32) {
  %extsi = arith.extsi %a : i32 to i64
  %extui = arith.extui %a nneg : i32 to i64
  %trunci = arith.trunci %a overflow<nuw> : i32 to i4
  %extf = arith.extf %row : tensor<4xf32> to tensor<4xf64>
  %truncf = arith.truncf %x to_nearest_even : f32 to f8E4M3FN
  %sitofp = arith.sitofp %a : i32 to f32
  %uitofp = arith.uitofp %a : i32 to f32
  %bitcast = arith.bitcast %a : i32 to f32
  %fptosi = arith.fptosi %x : f32 to i8
  %fptoui = arith.fptoui %x : f32 to i8
  %index_cast = arith.index_cast %a : i32 to index
  %index_castui = arith.index_castui %a : i32 to index
  return
}
// CHECK-LABEL: func @casts(
//  CHECK-SAME:     %[[A:.+]]: i32, %[[ROW:.+]]: tensor<4xf32>, %[[X:.+]]: f32)
//  CHECK-NEXT:   %{{.+}} = arith.extsi %[[A]] : i32 to i64
//  CHECK-NEXT:   %{{.+}} = arith.extui %[[A]] nneg : i32 to i64
//  CHECK-NEXT:   %{{.+}} = arith.trunci %[[A]] overflow<nuw> : i32 to i4
//  CHECK-NEXT:   %{{.+}} = arith.extf %[[ROW]] : tensor<4xf32> to tensor<4xf64>
//  CHECK-NEXT:   %{{.+}} = arith.truncf %[[X]] to_nearest_even : f32 to f8E4M3FN
//  CHECK-NEXT:   %{{.+}} = arith.sitofp %[[A]] : i32 to f32
//  CHECK-NEXT:   %{{.+}} = arith.uitofp %[[A]] : i32 to f32
//  CHECK-NEXT:   %{{.+}} = arith.bitcast %[[A]] : i32 to f32
//  CHECK-NEXT:   %{{.+}} = arith.fptosi %[[X]] : f32 to i8
//  CHECK-NEXT:   %{{.+}} = arith.fptoui %[[X]] : f32 to i8
//  CHECK-NEXT:   %{{.+}} = arith.index_cast %[[A]] : i32 to index
//  CHECK-NEXT:   %{{.+}} = arith.index_castui %[[A]] : i32 to index
//  CHECK-NEXT:   return

// -----
func.func @older_spellings(%x: f32, %y: f32, %c: i1) {
  %k = constant 1 : i32
  %most = arith.maxf %x, %y : f32
  %least = arith.minf %x, %y : f32
  %chosen = select %c, %x, %y : f32
  return
}
// CHECK-LABEL: func @older_spellings(
//  CHECK-SAME:     %[[X:.+]]: f32, %[[Y:.+]]: f32, %[[C:.+]]: i1)
//  CHECK-NEXT:   %{{.+}} = arith.constant 1 : i32
//  CHECK-NEXT:   %{{.+}} = arith.maximumf %[[X]], %[[Y]] : f32
//  CHECK-NEXT:   %{{.+}} = arith.minimumf %[[X]], %[[Y]] : f32
//  CHECK-NEXT:   %{{.+}} = arith.select %[[C]], %[[X]], %[[Y]] : f32

// -----

// CHECK-LABEL: func @extrema_of_numbers(
func.func @extrema_of_numbers(%a: f32, %b: f32) {
  // CHECK-NEXT: %[[MAX:.+]] = arith.maximumnumf %{{.+}}, %[[B:.+]] : f32
  %0 = arith.maximumnumf %a, %b : f32
  // CHECK-NEXT: arith.minimumnumf %[[MAX]], %[[B]] fastmath<nnan> : f32
  %1 = arith.minimumnumf %0, %b fastmath<nnan> : f32
  return
}
