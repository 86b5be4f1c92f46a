// RUN: tensorc-opt --split-input-file --name-dynamic-sizes --mlir-print-local-scope %s | filecheck %s

func.func private @declared(tensor<?xf32>)
// CHECK: func.func private @declared(tensor<?xf32>){{$}}

// -----
// The sizes of an expansion must multiply to the source's.
func.func @expansion(%t: tensor<?xf32>, %n: index) -> tensor<?x2xf32> {
  %r = tensor.expand_shape %t [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
// CHECK-LABEL: func.func @expansion(
//  CHECK-SAME:     %[[T:.+]]: tensor<?xf32>, %[[N:.+]]: index) -> tensor<?x2xf32> {
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[N]]]
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[T]], %c0 : tensor<?xf32>
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi eq, %[[DIM]], %[[APPLY]] : index
//  CHECK-NEXT:   cf.assert %[[CMPI]],
//  CHECK-SAME:       "'tensor.expand_shape' op splits axis 0 into sizes whose product differs from its size"
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[T]] {{\[\[}}0, 1]] output_shape [%[[N]], 2] :
//  CHECK-NEXT:   return %[[EXPANDED]] : tensor<?x2xf32>
//  CHECK-NEXT: }

// -----
func.func @expansion_to_a_static_type(%t: tensor<4xf32>, %n: index) -> tensor<2x2xf32> {
  %r = tensor.expand_shape %t [[0, 1]] output_shape [%n, 2] : tensor<4xf32> into tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func.func @expansion_to_a_static_type(
//  CHECK-SAME:     %[[T:.+]]: tensor<4xf32>, %[[N:.+]]: index) -> tensor<2x2xf32> {
//       CHECK:   %[[CMPI:.+]] = arith.cmpi eq, %c2, %[[N]] : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'tensor.expand_shape' op needs the size 2 on axis 0"
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[T]] {{\[\[}}0, 1]] output_shape [%[[N]], 2] :
//  CHECK-NEXT:   return %[[EXPANDED]] : tensor<2x2xf32>
//  CHECK-NEXT: }

// -----
// A dynamic size must be its loop's static one. Two windows need not be of one size.
func.func @static_loop_and_windows(%a: tensor<?xf32>, %b: tensor<5xf32>, %c: tensor<?xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]} ins(%a, %b, %c : tensor<?xf32>, tensor<5xf32>, tensor<?xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func.func @static_loop_and_windows(
//  CHECK-SAME:     %{{[^ ]+}}: tensor<?xf32>, %{{[^ ]+}}: tensor<5xf32>, %[[C:[^ ]+]]: tensor<?xf32>,
//  CHECK-SAME:     %{{[^ ]+}}: tensor<2xf32>) -> tensor<2xf32> {
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[C]], %c0 : tensor<?xf32>
//       CHECK:   %[[CMPI:.+]] = arith.cmpi eq, %[[DIM]], %c2 : index
//  CHECK-NEXT:   cf.assert %[[CMPI]],
//  CHECK-SAME:       "'linalg.generic' op operands disagree: axis 0 of operand #2 and axis 0 of operand #3 must have the same size"
//       CHECK:   return %{{.+}} : tensor<2xf32>

// -----
// Dead arithmetic on integers goes. Other dead ops are left to other passes.
func.func @dead_ops(%i: index, %x: f32, %m: memref<2xf32>) {
  %twice = arith.addi %i, %i : index
  %negated = arith.negf %x : f32
  %parts:4 = memref.extract_strided_metadata %m : memref<2xf32> -> memref<f32>, index, index, index
  return
}
// CHECK-LABEL: func.func @dead_ops(
//  CHECK-SAME:     %{{.+}}: index, %[[X:[^ ]+]]: f32, %[[M:[^ ]+]]: memref<2xf32>) {
//  CHECK-NEXT:   = arith.negf %[[X]] : f32
//  CHECK-NEXT:   %{{.+}}, %{{.+}}, %{{.+}}, %{{.+}} = memref.extract_strided_metadata %[[M]] :
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// Arithmetic on the arguments moves to the start, out of the branch.
func.func @hoists_arithmetic(%c: i1, %a: i32, %b: i32, %m: memref<i32>) {
  scf.if %c {
    %bits = arith.xori %a, %b : i32
    memref.store %bits, %m[] : memref<i32>
  }
  return
}
// CHECK-LABEL: func.func @hoists_arithmetic(
//  CHECK-SAME:     %[[C:[^ ]+]]: i1, %[[A:[^ ]+]]: i32, %[[B:[^ ]+]]: i32, %[[M:[^ ]+]]: memref<i32>) {
//  CHECK-NEXT:   %[[XORI:.+]] = arith.xori %[[A]], %[[B]] : i32
//  CHECK-NEXT:   scf.if %[[C]] {
//  CHECK-NEXT:     memref.store %[[XORI]], %[[M]][] : memref<i32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// None of these leaves a trace, so the assertion passes them all.
func.func @passes_ops_that_write_nothing(%t: tensor<?xf32>, %x: f32, %init: tensor<2xf32>) -> (tensor<2xf32>, tensor<4xf32>) {
  %hidden = util.optimization_barrier %x : f32
  %is_number = arith.cmpf ord, %hidden, %hidden : f32
  scf.if %is_number {
    %again = arith.cmpf oeq, %hidden, %hidden : f32
    cf.assert %again, "differs from itself"
  }
  %filled = linalg.map outs(%init : tensor<2xf32>) (%out: f32) {
    linalg.yield %hidden : f32
  }
  %r = tensor.cast %t : tensor<?xf32> to tensor<4xf32>
  return %filled, %r : tensor<2xf32>, tensor<4xf32>
}
// CHECK-LABEL: func.func @passes_ops_that_write_nothing(
//  CHECK-SAME:     %[[T:[^ ]+]]: tensor<?xf32>, %[[X:[^ ]+]]: f32, %[[INIT:[^ ]+]]: tensor<2xf32>)
//  CHECK-SAME:     -> (tensor<2xf32>, tensor<4xf32>) {
//       CHECK:   cf.assert %{{.+}}, "'tensor.cast' op needs the size 4 on axis 0"
//  CHECK-NEXT:   = util.optimization_barrier %[[X]] : f32
//       CHECK:     cf.assert %{{.+}}, "differs from itself"
//       CHECK:   %[[MAPPED:.+]] = linalg.map outs(%[[INIT]] : tensor<2xf32>)
//       CHECK:   %[[CAST:.+]] = tensor.cast %[[T]] : tensor<?xf32> to tensor<4xf32>
//  CHECK-NEXT:   return %[[MAPPED]], %[[CAST]] : tensor<2xf32>, tensor<4xf32>

// -----
// The write is not the last op before the cast.
func.func @stays_after_an_earlier_fill(%t: tensor<?xf32>, %x: f32, %m: memref<2xf32>) -> (f32, tensor<4xf32>) {
  linalg.fill ins(%x : f32) outs(%m : memref<2xf32>)
  %negated = arith.negf %x : f32
  %r = tensor.cast %t : tensor<?xf32> to tensor<4xf32>
  return %negated, %r : f32, tensor<4xf32>
}
// CHECK-LABEL: func.func @stays_after_an_earlier_fill(
//  CHECK-SAME:     %[[T:[^ ]+]]: tensor<?xf32>, %[[X:[^ ]+]]: f32,
//  CHECK-SAME:     %[[M:[^ ]+]]: memref<2xf32>) -> (f32, tensor<4xf32>) {
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[T]], %c0 : tensor<?xf32>
//       CHECK:   %[[CMPI:.+]] = arith.cmpi eq, %c4, %[[DIM]] : index
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : f32) outs(%[[M]] : memref<2xf32>)
//  CHECK-NEXT:   %[[NEGF:.+]] = arith.negf %[[X]] : f32
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'tensor.cast' op needs the size 4 on axis 0"
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[T]] : tensor<?xf32> to tensor<4xf32>
//  CHECK-NEXT:   return %[[NEGF]], %[[CAST]] : f32, tensor<4xf32>
//  CHECK-NEXT: }

// -----
// Integers and bits fold. Floats and tensors are left to canonicalize, even where the choice is known.
func.func @folds_only_integers(%n: i32, %c: i1, %x: f32, %y: f32, %t: tensor<?xf32>) -> (i32, i1, i1, f32, f32) {
  %c0 = arith.constant 0 : index
  %true = arith.constant true
  %zero = arith.constant 0 : i32
  %one = arith.constant 1.0 : f32
  %number = arith.ori %n, %zero : i32
  %bit = arith.andi %c, %true : i1
  %size = tensor.dim %t, %c0 : tensor<?xf32>
  %is_size = arith.cmpi sge, %size, %c0 : index
  %product = arith.mulf %x, %one : f32
  %chosen = arith.select %is_size, %x, %y : f32
  return %number, %bit, %is_size, %product, %chosen : i32, i1, i1, f32, f32
}
// CHECK-LABEL: func.func @folds_only_integers(
//  CHECK-SAME:     %[[N:[^ ]+]]: i32, %[[C:[^ ]+]]: i1, %[[X:[^ ]+]]: f32, %[[Y:[^ ]+]]: f32,
//  CHECK-SAME:     %{{[^ ]+}}: tensor<?xf32>) -> (i32, i1, i1, f32, f32) {
//       CHECK:   %[[ONE:.+]] = arith.constant 1.000000e+00 : f32
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[X]], %[[ONE]] : f32
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %true, %[[X]], %[[Y]] : f32
//  CHECK-NEXT:   return %[[N]], %[[C]], %true, %[[MULF]], %[[SELECT]] : i32, i1, i1, f32, f32
//  CHECK-NEXT: }

// -----
// Sizes get names, but positions in a structured op don't: their arithmetic stays as it is, also in a branch.
func.func @positions_have_no_name(%c: i1, %init: tensor<3xindex>) -> tensor<3xindex> {
  %r = linalg.map outs(%init : tensor<3xindex>) (%old: index) {
    %i = linalg.index 0 : index
    %same = affine.apply affine_map<(i) -> (i)>(%i)
    %twice = arith.addi %same, %same : index
    %result = scf.if %c -> index {
      %low = arith.xori %old, %twice : index
      %c3 = arith.constant 3 : index
      %small = arith.andi %low, %c3 : index
      %sum = arith.addi %small, %small : index
      scf.yield %sum : index
    } else {
      scf.yield %twice : index
    }
    linalg.yield %result : index
  }
  return %r : tensor<3xindex>
}
// CHECK-LABEL: func.func @positions_have_no_name(
//  CHECK-SAME:     %[[C:.+]]: i1, %[[INIT:.+]]: tensor<3xindex>) -> tensor<3xindex> {
//       CHECK:   %[[MAPPED:.+]] = linalg.map outs(%[[INIT]] : tensor<3xindex>)
//  CHECK-NEXT:     (%[[INIT_1:.+]]: index) {
//  CHECK-NEXT:       %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply affine_map<(d0) -> (d0)>(%[[INDEX]])
//  CHECK-NEXT:       %[[ADDI:.+]] = arith.addi %[[APPLY]], %[[APPLY]] : index
//  CHECK-NEXT:       %[[IF:.+]] = scf.if %[[C]] -> (index) {
//  CHECK-NEXT:         %[[XORI:.+]] = arith.xori %[[INIT_1]], %[[ADDI]] : index
//  CHECK-NEXT:         %[[ANDI:.+]] = arith.andi %[[XORI]], %c3 : index
//  CHECK-NEXT:         %[[ADDI_1:.+]] = arith.addi %[[ANDI]], %[[ANDI]] : index
//  CHECK-NEXT:         scf.yield %[[ADDI_1]] : index
//  CHECK-NEXT:       } else {
//  CHECK-NEXT:         scf.yield %[[ADDI]] : index
//  CHECK-NEXT:       }
//  CHECK-NEXT:       linalg.yield %[[IF]] : index
//  CHECK-NEXT:     }
//  CHECK-NEXT:   return %[[MAPPED]] : tensor<3xindex>
//  CHECK-NEXT: }

// -----
// A quotient of sizes is spelt out in the sum. A dividend that holds quotients gets a name of its own.
func.func @nested_quotients(%t: tensor<?x?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %h = tensor.dim %t, %c0 : tensor<?x?xf32>
  %w = tensor.dim %t, %c1 : tensor<?x?xf32>
  %flat = affine.apply affine_map<()[h, w] -> ((h + w) floordiv 2 + 1)>()[%h, %w]
  %nested = affine.apply affine_map<()[h, w] -> (((h floordiv 2) * 5 + (w floordiv 3) * 2) floordiv 7 + 1)>()[%h, %w]
  return %flat, %nested : index, index
}
// CHECK-LABEL: func.func @nested_quotients(
//  CHECK-SAME:     %[[T:.+]]: tensor<?x?xf32>) -> (index, index) {
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[T]], %c0 : tensor<?x?xf32>
//       CHECK:   %[[DIM_1:.+]] = tensor.dim %[[T]], %c1 : tensor<?x?xf32>
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0, s1] -> ((s0 + s1) floordiv 2 + 1)>()[%[[DIM]],
//  CHECK-SAME:       %[[DIM_1]]]
//  CHECK-NEXT:   %[[APPLY_1:.+]] = affine.apply affine_map<()[s0, s1] -> (((s0 floordiv 2) * 5 + (s1 floordiv 3) * 2) floordiv 7 + 1)>()[%[[DIM]],
//  CHECK-SAME:       %[[DIM_1]]]
//  CHECK-NEXT:   return %[[APPLY]], %[[APPLY_1]] : index, index
//  CHECK-NEXT: }

// -----
// The quotient depends on a position, however deep that lies.
func.func @quotient_of_a_position(%init: tensor<9xindex>) -> tensor<9xindex> {
  %r = linalg.map outs(%init : tensor<9xindex>) (%old: index) {
    %i = linalg.index 0 : index
    %at = affine.apply affine_map<(i) -> (((i floordiv 2) * 5 + i * 2) floordiv 7)>(%i)
    linalg.yield %at : index
  }
  return %r : tensor<9xindex>
}
// CHECK-LABEL: func.func @quotient_of_a_position(
//  CHECK-SAME:     %[[INIT:.+]]: tensor<9xindex>) -> tensor<9xindex> {
//  CHECK-NEXT:   %[[MAPPED:.+]] = linalg.map outs(%[[INIT]] : tensor<9xindex>)
//  CHECK-NEXT:     (%{{.+}}: index) {
//  CHECK-NEXT:       %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply affine_map<(d0) -> ((d0 * 2 + (d0 floordiv 2) * 5) floordiv 7)>(%[[INDEX]])
//  CHECK-NEXT:       linalg.yield %[[APPLY]] : index
//  CHECK-NEXT:     }
//  CHECK-NEXT:   return %[[MAPPED]] : tensor<9xindex>
//  CHECK-NEXT: }

// -----
// A name that the prologue has serves both arms. One that is computed from a load serves only its own arm.
func.func @names_in_branches(%c: i1, %t: tensor<?xf32>, %m: memref<i8>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %byte = memref.load %m[] : memref<i8>
  %r:2 = scf.if %c -> (index, index) {
    %size = tensor.dim %t, %c0 : tensor<?xf32>
    %loaded = arith.index_cast %byte : i8 to index
    %sum = arith.addi %size, %loaded : index
    scf.yield %size, %sum : index, index
  } else {
    %size = tensor.dim %t, %c0 : tensor<?xf32>
    %loaded = arith.index_cast %byte : i8 to index
    %sum = arith.addi %size, %loaded : index
    scf.yield %size, %sum : index, index
  }
  return %r#0, %r#1 : index, index
}
// CHECK-LABEL: func.func @names_in_branches(
//  CHECK-SAME:     %[[C:[^ ]+]]: i1, %[[T:[^ ]+]]: tensor<?xf32>, %[[M:[^ ]+]]: memref<i8>) -> (index, index) {
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[T]], %c0 : tensor<?xf32>
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[M]][] : memref<i8>
//  CHECK-NEXT:   %[[IF:.+]]:2 = scf.if %[[C]] -> (index, index) {
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[LOAD]] : i8 to index
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%[[DIM]], %[[INDEX_CAST]]]
//  CHECK-NEXT:     scf.yield %[[DIM]], %[[APPLY]] : index, index
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     %[[INDEX_CAST_1:.+]] = arith.index_cast %[[LOAD]] : i8 to index
//  CHECK-NEXT:     %[[APPLY_1:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%[[DIM]], %[[INDEX_CAST_1]]]
//  CHECK-NEXT:     scf.yield %[[DIM]], %[[APPLY_1]] : index, index
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[IF]]#0, %[[IF]]#1 : index, index
//  CHECK-NEXT: }

// -----
// The size of a result is that of its operand, which is known at the start.
func.func @checks_a_result_before_it_exists(%t: tensor<?xf32>) -> tensor<4xf32> {
  %negated = arith.negf %t : tensor<?xf32>
  %r = tensor.cast %negated : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func.func @checks_a_result_before_it_exists(
//  CHECK-SAME:     %[[T:.+]]: tensor<?xf32>) -> tensor<4xf32> {
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[T]], %c0 : tensor<?xf32>
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi eq, %c4, %[[DIM]] : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'tensor.cast' op needs the size 4 on axis 0"
//  CHECK-NEXT:   %[[NEGF:.+]] = arith.negf %[[T]] : tensor<?xf32>
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[NEGF]] : tensor<?xf32> to tensor<4xf32>
//  CHECK-NEXT:   return %[[CAST]] : tensor<4xf32>
//  CHECK-NEXT: }

// -----
// The tensor exists only in the body, so its size has no name.
func.func @agreement_in_a_body(%t: tensor<?xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %r = linalg.map outs(%init : tensor<2xf32>) (%old: f32) {
    %hidden = util.optimization_barrier %t : tensor<?xf32>
    %four = tensor.cast %hidden : tensor<?xf32> to tensor<4xf32>
    %x = tensor.extract %four[%c0] : tensor<4xf32>
    linalg.yield %x : f32
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func.func @agreement_in_a_body(
//  CHECK-SAME:     %[[T:.+]]: tensor<?xf32>, %[[INIT:.+]]: tensor<2xf32>) -> tensor<2xf32> {
//       CHECK:   %[[MAPPED:.+]] = linalg.map outs(%[[INIT]] : tensor<2xf32>)
//  CHECK-NEXT:     (%{{.+}}: f32) {
//  CHECK-NEXT:       %[[OPTIMIZATION_BARRIER:.+]] = util.optimization_barrier %[[T]] : tensor<?xf32>
//  CHECK-NEXT:       %[[DIM:.+]] = tensor.dim %[[OPTIMIZATION_BARRIER]], %c0 : tensor<?xf32>
//  CHECK-NEXT:       %[[CMPI:.+]] = arith.cmpi eq, %c4, %[[DIM]] : index
//  CHECK-NEXT:       cf.assert %[[CMPI]], "'tensor.cast' op needs the size 4 on axis 0"
//  CHECK-NEXT:       %[[CAST:.+]] = tensor.cast %[[OPTIMIZATION_BARRIER]] : tensor<?xf32> to tensor<4xf32>
//  CHECK-NEXT:       %[[EXTRACTED:.+]] = tensor.extract %[[CAST]][%c0{{(_[0-9]+)?}}] : tensor<4xf32>
//  CHECK-NEXT:       linalg.yield %[[EXTRACTED]] : f32
//  CHECK-NEXT:     }
//  CHECK-NEXT:   return %[[MAPPED]] : tensor<2xf32>
//  CHECK-NEXT: }

// -----
// An element of the op is no size, although its range is known.
func.func @elements_have_no_name(%init: tensor<3xi8>, %m: memref<512xi8>) -> tensor<3xi8> {
  %r = linalg.map outs(%init : tensor<3xi8>) (%old: i8) {
    %at = arith.index_cast %old : i8 to index
    %twice = arith.addi %at, %at : index
    %x = memref.load %m[%twice] : memref<512xi8>
    linalg.yield %x : i8
  }
  return %r : tensor<3xi8>
}
// CHECK-LABEL: func.func @elements_have_no_name(
//  CHECK-SAME:     %[[INIT:.+]]: tensor<3xi8>, %[[M:.+]]: memref<512xi8>) -> tensor<3xi8> {
//  CHECK-NEXT:   %[[MAPPED:.+]] = linalg.map outs(%[[INIT]] : tensor<3xi8>)
//  CHECK-NEXT:     (%[[INIT_1:.+]]: i8) {
//  CHECK-NEXT:       %[[INDEX_CAST:.+]] = arith.index_cast %[[INIT_1]] : i8 to index
//  CHECK-NEXT:       %[[ADDI:.+]] = arith.addi %[[INDEX_CAST]], %[[INDEX_CAST]] : index
//  CHECK-NEXT:       %[[LOAD:.+]] = memref.load %[[M]][%[[ADDI]]] : memref<512xi8>
//  CHECK-NEXT:       linalg.yield %[[LOAD]] : i8
//  CHECK-NEXT:     }
//  CHECK-NEXT:   return %[[MAPPED]] : tensor<3xi8>
//  CHECK-NEXT: }
