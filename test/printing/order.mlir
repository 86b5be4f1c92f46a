// RUN: tensorc-run %s --tiny-tiles --threads=4 | filecheck %s --match-full-lines
// RUN: tensorc-run %s --interpret | filecheck %s --match-full-lines

func.func private @count_down(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %more = arith.cmpi ne, %n, %c0 : index
  scf.if %more {
    vector.print %n : index punctuation <comma>
    %less = arith.subi %n, %c1 : index
    func.call @count_down(%less) : (index) -> ()
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  // Loops run in their order.
  // CHECK: 1, 3, 5, 2, 4, 6, 21
  %x = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %zero = arith.constant dense<0> : tensor<i32>
  %sum = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>],
                         iterator_types = ["reduction", "reduction"]} ins(%x : tensor<3x2xi32>) outs(%zero : tensor<i32>) {
  ^bb0(%element: i32, %partial: i32):
    vector.print %element : i32 punctuation <comma>
    %next = arith.addi %element, %partial : i32
    linalg.yield %next : i32
  } -> tensor<i32>
  %total = tensor.extract %sum[] : tensor<i32>
  vector.print %total : i32

  // The op's result is unused, but its prints stay.
  // CHECK-NEXT: 0, 1, 2, 3, 4, 5, end
  %empty = tensor.empty() : tensor<2x3xindex>
  %unused = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%empty : tensor<2x3xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %position = affine.apply affine_map<(i, j) -> (3 * i + j)>(%i, %j)
    vector.print %position : index punctuation <comma>
    linalg.yield %position : index
  } -> tensor<2x3xindex>
  vector.print str "end\n"

  // CHECK-NEXT: 1, 2, 1, 1, 2, 1, end
  scf.parallel (%i, %j) = (%c0, %c0) to (%c2, %c3) step (%c1, %c1) {
    func.call @count_down(%j) : (index) -> ()
  }
  vector.print str "end\n"

  // CHECK-NEXT: 0, 1, 2, ( 0, 1, 2 )
  %row = tensor.empty() : tensor<3xindex>
  %filled = scf.forall (%i) in (3) shared_outs(%out = %row) -> (tensor<3xindex>) {
    vector.print %i : index punctuation <comma>
    %one = tensor.from_elements %i : tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %out[%i] [1] [1] : tensor<1xindex> into tensor<3xindex>
    }
  }
  %lanes = vector.transfer_read %filled[%c0], %c0 : tensor<3xindex>, vector<3xindex>
  vector.print %lanes : vector<3xindex>
  return
}
