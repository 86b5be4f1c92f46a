// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret
// RUN: tensorc-opt %s -o %t && tensorc-opt %s --mlir-print-op-generic | tensorc-opt | diff - %t
// RUN: tensorc-opt %s --flatten-executables --lift-cf-to-scf --inline --lower-dispatch-workgroups --verify-semantics -o /dev/null

!in = !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xi32>>
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xi32>>
!both = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xi32>>

// Each module has a @factor of its own.
func.func private @factor() -> i32 {
  %factor = arith.constant 100 : i32
  return %factor : i32
}

flow.executable private @scaling {
  flow.executable.export public @scale workgroups(%n: index) -> (index, index, index) {
    %x, %y, %z = iree_tensor_ext.dispatch.workgroup_count_from_slice(%n)
    flow.return %x, %y, %z : index, index, index
  }
  builtin.module {
    func.func private @factor() -> i32 {
      %factor = arith.constant 3 : i32
      return %factor : i32
    }
    func.func @scale(%source: !in, %size: index, %dest: !out) {
      %n = iree_tensor_ext.dispatch.workload.ordinal %size, 0 : index
      %in = flow.dispatch.tie_shape %source : !in{%n}
      %out = flow.dispatch.tie_shape %dest : !out{%n}
      %x = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [%n], strides = [1] : !in{%n} -> tensor<?xi32>
      %factor = func.call @factor() : () -> i32
      %factors = tensor.splat %factor[%n] : tensor<?xi32>
      %y = arith.muli %x, %factors : tensor<?xi32>
      iree_tensor_ext.dispatch.tensor.store %y, %out, offsets = [0], sizes = [%n], strides = [1] : tensor<?xi32> -> !out{%n}
      return
    }
  }
}

flow.executable private @numbering {
  flow.executable.export public @number as("by_position") workgroups(%n: index) -> (index, index, index) {
    %one = arith.constant 1 : index
    flow.return %n, %one, %one : index, index, index
  }
  builtin.module {
    func.func private @position() -> index {
      %id = flow.dispatch.workgroup.id[0] : index
      return %id : index
    }
    func.func @number(%data: !both) {
      %id = func.call @position() : () -> index
      %zero = arith.constant 0 : index
      %is_first = arith.cmpi eq, %id, %zero : index
      cf.cond_br %is_first, ^done, ^write
    ^done:
      return
    ^write:
      %number = arith.index_cast %id : index to i32
      %tile = tensor.from_elements %number : tensor<1xi32>
      iree_tensor_ext.dispatch.tensor.store %tile, %data, offsets = [%id], sizes = [1], strides = [1] : tensor<1xi32> -> !both
      return
    }
  }
}

func.func @one_export_twice() {
  %n = util.unfoldable_constant 2 : index
  %x = flow.tensor.dynamic_constant dense<[1, 2]> : tensor<2xi32> -> tensor<?xi32>
  %y = flow.dispatch @scaling::@scale[%n](%x, %n) : (tensor<?xi32>{%n}, index) -> tensor<?xi32>{%n}
  %z = flow.dispatch @scaling::@scale[%n](%y, %n) : (tensor<?xi32>{%n}, index) -> tensor<?xi32>{%n}
  %r = tensor.cast %z : tensor<?xi32> to tensor<2xi32>
  check.expect_eq_const(%r, dense<[9, 18]> : tensor<2xi32>) : tensor<2xi32>
  %outer = func.call @factor() : () -> i32
  %t = tensor.from_elements %outer : tensor<i32>
  check.expect_eq_const(%t, dense<100> : tensor<i32>) : tensor<i32>
  return
}

// The workload gives the grid, and the tied argument keeps its value.
func.func @grid_from_the_workload() {
  %three = util.unfoldable_constant 3 : index
  %x = util.unfoldable_constant dense<-1> : tensor<4xi32>
  %y = flow.dispatch @numbering::@by_position[%three](%x) : (tensor<4xi32>) -> %x
  check.expect_eq_const(%y, dense<[-1, 1, 2, -1]> : tensor<4xi32>) : tensor<4xi32>
  check.expect_eq_const(%x, dense<-1> : tensor<4xi32>) : tensor<4xi32>
  return
}
