"""Whatever is printed reads back as it was, and whatever is read gives a module or a diagnostic."""

from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import tensorc
from tensorc.ir.affine import AffineMap, as_expr, dim, symbol
from tensorc.ir.attributes import UNIT, DenseArray, DenseElements, DictAttr, FloatAttr, IntegerAttr, SymbolRef
from tensorc.ir.floats import FLOAT_FORMATS
from tensorc.ir.types import DYNAMIC, INDEX, FloatType, FunctionType, IntegerType, TensorType
from tensorc.syntax.operand_printer import PrintOptions
from tensorc.syntax.printer import print_ir

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

floats = st.sampled_from([FloatType(name) for name in FLOAT_FORMATS])
scalars = floats | st.builds(IntegerType, st.integers(1, 64), st.sampled_from(["i", "si", "ui"])) | st.just(INDEX)
tensors = st.builds(TensorType, st.lists(st.sampled_from([0, 1, 7, DYNAMIC]), max_size=3), scalars)
types = st.recursive(scalars | tensors, lambda inner: st.builds(FunctionType, *[st.lists(inner, max_size=2)] * 2))
expressions = st.recursive(
    st.sampled_from([dim(0), dim(1), symbol(0)]) | st.builds(as_expr, st.integers(-9, 9)),
    lambda inner: st.one_of(
        st.builds(lambda left, right, factor: left + right * factor, inner, inner, st.integers(-3, 3)),
        st.builds(lambda left, divisor: left // divisor, inner, st.integers(1, 5)),
        st.builds(lambda left, divisor: left % divisor, inner, st.integers(1, 5)),
    ),
    max_leaves=6,
)


def patterns(type):
    return st.integers(0, 2**type.width - 1)


@st.composite
def dense_elements(draw):
    type = TensorType(draw(st.sampled_from([(), (0,), (3,), (2, 2), (101,)])), draw(scalars))
    cycle = draw(st.lists(patterns(type), min_size=1, max_size=3))
    return DenseElements.of_bits(type, (cycle[index % len(cycle)] for index in range(type.count)))


attributes = st.recursive(
    st.one_of(
        st.sampled_from([UNIT, True, False]),
        st.integers(-(2**63), 2**63 - 1),
        st.builds(IntegerAttr, st.integers(-128, 127), st.just(IntegerType(8))),
        floats.flatmap(lambda type: st.builds(FloatAttr, patterns(type), st.just(type))),
        st.text(max_size=5),
        st.builds(SymbolRef, st.tuples(st.text(max_size=5))),
        st.builds(DenseArray, st.lists(st.integers(-9, 9), max_size=3).map(tuple)),
        st.builds(AffineMap, st.just(2), st.lists(expressions, max_size=2), st.just(1)),
        dense_elements(),
        types,
    ),
    lambda inner: st.lists(inner, max_size=3).map(tuple) | st.dictionaries(st.text(max_size=3), inner).map(DictAttr),
    max_leaves=5,
)

FILES = [path.read_text() for path in sorted((Path(__file__).parents[1] / "syntax").glob("older-*.mlir"))]
PROGRAMS = [part.partition("// CHECK")[0] for text in FILES for part in text.split("// -----")]


@seeded
@given(attributes, st.builds(PrintOptions, generic=st.booleans(), locations=st.booleans(), local_scope=st.booleans()))
def test_attributes_read_back(attribute, options):
    module = tensorc.parse("module {}")
    module.attributes["test.value"] = attribute
    assert tensorc.parse(print_ir(module, options)).attributes["test.value"] == attribute


@seeded
@given(st.sampled_from(PROGRAMS), st.data())
def test_mutated_files_give_a_module_or_a_diagnostic(text, data):
    start, other = (data.draw(st.integers(0, len(text))) for _ in range(2))
    inserted = data.draw(st.text(max_size=2) | st.integers(0, 30).map(lambda length: text[other : other + length]))
    with suppress(tensorc.Error):
        str(tensorc.parse(text[:start] + inserted + text[start + data.draw(st.integers(0, 30)) :]))
