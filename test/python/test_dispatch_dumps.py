"""Dispatches with dynamic sizes, in the forms that IREE dumps them, against NumPy."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

import tensorc

ALIASES = """
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer, ReadOnly>,
                                                          #hal.pipeline.binding<storage_buffer>]>
#rows = affine_map<(i, j) -> (i, j)>
#sums = affine_map<(i, j) -> (i)>
!in = !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x5xf32>>
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>
"""

# Every form sums the rows of an n x 5 matrix. Here n comes from two push constants.
SIZE = """
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : i64
  %low = hal.interface.constant.load layout(#layout) ordinal(0) : i32
  %high = hal.interface.constant.load layout(#layout) ordinal(1) : i32
  %low64 = arith.extui %low : i32 to i64
  %high64 = arith.extui %high : i32 to i64
  %shifted = arith.shli %high64, %c32 : i64
  %joined = arith.ori %low64, %shifted : i64
  %given = arith.index_castui %joined : i64 to index
  %assumed = util.assume.int %given<umin = 0, umax = 1000000> : index
  %n = iree_tensor_ext.dispatch.workload.ordinal %assumed, 0 : index
"""


def row_sums(size: str) -> str:
    """Computes %sums from the tensor %rows."""
    return f"""
      %zero = arith.constant 0.0 : f32
      %empty = tensor.empty({size}) : tensor<?xf32>
      %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
      %sums = linalg.generic {{indexing_maps = [#rows, #sums], iterator_types = ["parallel", "reduction"]}}
          ins(%rows : tensor<?x5xf32>) outs(%init : tensor<?xf32>) {{
      ^bb0(%x: f32, %sum: f32):
        %next = arith.addf %x, %sum : f32
        linalg.yield %next : f32
      }} -> tensor<?xf32>"""


def load_sum_store(offset: str = "0", size: str = "%n") -> str:
    return f"""
      %rows = iree_tensor_ext.dispatch.tensor.load %a, offsets = [{offset}, 0], sizes = [{size}, 5], strides = [1, 1]
          : !in{{%n}} -> tensor<?x5xf32>
      {row_sums(size)}
      iree_tensor_ext.dispatch.tensor.store %sums, %b, offsets = [{offset}], sizes = [{size}], strides = [1]
          : tensor<?xf32> -> !out{{%n}}"""


SUBSPANS = """
  %a = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) flags(ReadOnly) : !in{%n}
  %b = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : !out{%n}
"""

PUSHED = {
    "source": f"""
      hal.executable public @dispatch {{
        hal.executable.variant public @cpu target(<"llvm-cpu", "embedded-elf-x86_64", {{cpu = "generic"}}>) {{
          hal.executable.export public @main ordinal(0) layout(#layout)
              count(%device: !hal.device, %size: index) -> (index, index, index) {{
            %x, %y, %z = iree_tensor_ext.dispatch.workgroup_count_from_slice(%size)
            hal.return %x, %y, %z : index, index, index
          }}
          builtin.module {{
            func.func @main() {{ {SIZE} {SUBSPANS} {load_sum_store()}
              return
            }}
          }}
        }}
      }}""",
    "workgroup loop": f"""
      func.func @main() {{ {SIZE} {SUBSPANS}
        %id = hal.interface.workgroup.id[0] : index
        %count = hal.interface.workgroup.count[0] : index
        %first = affine.apply affine_map<()[id] -> (id * 16)>()[%id]
        %step = affine.apply affine_map<()[count] -> (count * 16)>()[%count]
        scf.for %i = %first to %n step %step {{
          %size = affine.min affine_map<(i)[n] -> (16, n - i)>(%i)[%n]
          {load_sum_store("%i", "%size")}
        }}
        return
      }}""",
    "tiled": f"""
      func.func @main() attributes {{translation_info = #iree_codegen.translation_info<pipeline = Other>}} {{ {SIZE}
        %a = hal.interface.binding.subspan layout(#layout) binding(0) flags(ReadOnly) : memref<?x5xf32>{{%n}}
        %b = hal.interface.binding.subspan layout(#layout) binding(1) : memref<?xf32>{{%n}}
        %all = iree_codegen.load_from_buffer %a : memref<?x5xf32> -> tensor<?x5xf32>
        %dest = tensor.empty(%n) : tensor<?xf32>
        %result = scf.forall (%i) = (0) to (%n) step (16) shared_outs(%out = %dest) -> (tensor<?xf32>) {{
          %size = affine.min affine_map<(i)[n] -> (16, n - i)>(%i)[%n]
          %rows = tensor.extract_slice %all[%i, 0] [%size, 5] [1, 1] : tensor<?x5xf32> to tensor<?x5xf32>
          {row_sums("%size")}
          scf.forall.in_parallel {{
            tensor.parallel_insert_slice %sums into %out[%i] [%size] [1] : tensor<?xf32> into tensor<?xf32>
          }}
        }} {{mapping = [#iree_codegen.workgroup_mapping<x>]}}
        iree_codegen.store_to_buffer %result, %b : tensor<?xf32> into memref<?xf32>
        return
      }}""",
}

PASSED = {
    "stream": f"""
      stream.executable private @dispatch {{
        stream.executable.export public @main
        builtin.module {{
          func.func @main(%first: !stream.binding, %second: !stream.binding, %n: index) {{
            %c0 = arith.constant 0 : index
            %a = stream.binding.subspan %first[%c0] : !stream.binding -> !in{{%n}}
            %b = stream.binding.subspan %second[%c0] : !stream.binding -> !out{{%n}}
            {load_sum_store()}
            return
          }}
        }}
      }}""",
    "flow": f"""
      flow.executable private @dispatch {{
        flow.executable.export public @main
        builtin.module {{
          func.func @main(%n: index, %first: !in, %second: !out) {{
            %a = flow.dispatch.tie_shape %first : !in{{%n}}
            %b = flow.dispatch.tie_shape %second : !out{{%n}}
            {load_sum_store()}
            return
          }}
        }}
      }}""",
}


@pytest.mark.parametrize("load", [tensorc.compile, tensorc.interpret])
@pytest.mark.parametrize("form", PUSHED | PASSED)
def test_row_sums(form: str, load: Callable[[str], Any]) -> None:
    function = load(ALIASES + (PUSHED | PASSED)[form])["main"]

    def call(size: int, *arrays: np.ndarray) -> None:
        if form in PUSHED:
            function(*arrays, constants=[size, 0])
        else:
            function(size, *arrays)

    for size in (0, 3, 37):
        rows, sums = np.arange(size * 5, dtype=np.float32).reshape(size, 5), np.full(size, np.nan, np.float32)
        with pytest.raises(tensorc.Error):
            call(size + 1, rows, sums)
        call(size, rows, sums)
        np.testing.assert_array_equal(sums, rows.sum(axis=1))
