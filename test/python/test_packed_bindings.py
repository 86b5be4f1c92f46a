"""A binding holds elements of 1, 2 or 4 bits several to a byte, the first in the lowest bits."""

import numpy as np
import pytest

import tensorc

both_ways = pytest.mark.parametrize("make", [tensorc.compile, tensorc.interpret])

LAYOUT = """#layout = #hal.pipeline.layout<constants = 1, bindings = [
    #hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
"""
SUBSPAN = "hal.interface.binding.subspan layout(#layout)"
LOAD, STORE = "iree_tensor_ext.dispatch.tensor.load", "iree_tensor_ext.dispatch.tensor.store"


def dispatch_tensor(access, tensor):
    return f"!iree_tensor_ext.dispatch.tensor<{access}:{tensor}>"


def as_bytes(*numbers):
    return np.array(numbers, np.uint8)


@both_ways
@pytest.mark.parametrize(
    ("element", "widen", "expected"),
    [
        ("i4", "arith.sitofp", [1, 2, -4, -8, 7]),
        ("i2", "arith.uitofp", [1, 0, 2, 0, 0]),
        ("f4E2M1FN", "arith.extf", [0.5, 1, -2, -0.0, 6]),
        ("i1, #iree_encoding.packed_storage", "arith.uitofp", [1, 0, 0, 0, 0]),
    ],
)
def test_reads_from_the_lowest_bits_up(make, element, widen, expected):
    narrow, wide = f"tensor<5x{element}>", "tensor<5xf32>"
    source, dest = dispatch_tensor("readonly", narrow), dispatch_tensor("writeonly", wide)
    program = make(f"""{LAYOUT} func.func @main() {{
        %one = arith.constant 1 : index
        %in = {SUBSPAN} binding(0) offset(%one) : {source}
        %out = {SUBSPAN} binding(1) : {dest}
        %x = {LOAD} %in, offsets = [0], sizes = [5], strides = [1] : {source} -> {narrow}
        %y = {widen} %x : {narrow} to {wide}
        {STORE} %y, %out, offsets = [0], sizes = [5], strides = [1] : {wide} -> {dest}
        return
    }}""")
    out = np.zeros(5, np.float32)
    program["main"](as_bytes(0xFF, 0x21, 0x8C, 0xF7), out)
    assert out.tolist() == expected


@both_ways
def test_a_store_keeps_the_other_half_of_a_byte(make):
    dest = dispatch_tensor("writeonly", "tensor<?xi4>")
    program = make(f"""{LAYOUT} func.func @main() {{
        %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
        %out = {SUBSPAN} binding(0) : {dest}{{%n}}
        %x = arith.constant dense<[1, -2]> : tensor<2xi4>
        {STORE} %x, %out, offsets = [1], sizes = [2], strides = [1] : tensor<2xi4> -> {dest}{{%n}}
        return
    }}""")
    out = as_bytes(0x77, 0x77, 0x77)
    program["main"](out, constants=[3])
    assert out.tolist() == [0x17, 0x7E, 0x77]


@both_ways
def test_workgroups_write_the_halves_of_one_byte_of_a_memref(make):
    type = "memref<4xi4, strided<[1], offset: ?>, #hal.descriptor_type<storage_buffer>>"
    program = make(f"""{LAYOUT} func.func @main() {{
        iree_codegen.workgroup_count_hint(3)
        %one = arith.constant 1 : index
        %out = {SUBSPAN} binding(0) offset(%one) : {type}
        %id = hal.interface.workgroup.id[0] : index
        %old = memref.load %out[%id] : {type}
        %new = arith.addi %old, %old : i4
        memref.store %new, %out[%id] : {type}
        return
    }}""")
    out = as_bytes(0x11, 0x92, 0x53)
    program["main"](out)
    assert out.tolist() == [0x11, 0x24, 0x56]


@both_ways
def test_stream_bindings_are_packed_too(make):
    type = dispatch_tensor("readwrite", "tensor<2xi4>")
    program = make(f"""func.func @main(%binding: !stream.binding) {{
        %zero = arith.constant 0 : index
        %both = stream.binding.subspan %binding[%zero] : !stream.binding -> {type}
        %x = {LOAD} %both, offsets = [0], sizes = [1], strides = [1] : {type} -> tensor<1xi4>
        {STORE} %x, %both, offsets = [1], sizes = [1], strides = [1] : tensor<1xi4> -> {type}
        return
    }}""")
    out = as_bytes(0x12, 0x34)
    program["main"](out)
    assert out.tolist() == [0x22, 0x34]


@both_ways
def test_a_packed_subspan_may_lie_beside_another_but_not_over_it(make):
    program = make(f"""{LAYOUT} func.func @main() {{
        %at = hal.interface.constant.load layout(#layout) ordinal(0) : index
        %halves = {SUBSPAN} binding(0) : memref<2xi4>
        %bytes = {SUBSPAN} binding(0) offset(%at) : memref<1xi8, strided<[1], offset: ?>>
        %zero = arith.constant 0 : index
        %five = arith.constant 5 : i4
        %six = arith.constant 6 : i8
        memref.store %five, %halves[%zero] : memref<2xi4>
        memref.store %six, %bytes[%zero] : memref<1xi8, strided<[1], offset: ?>>
        return
    }}""")
    out = as_bytes(0x10, 0)
    program["main"](out, constants=[1])
    assert out.tolist() == [0x15, 6]
    with pytest.raises(tensorc.Error, match="overlaps"):
        program["main"](out, constants=[0])
