from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.affine import AffineOp
from tensorc.ir.affine import AffineMap, dim, symbol
from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.passes import Pass, option
from tensorc.transforms.canonical import all_canonical_patterns, canonical_patterns


@dataclass(frozen=True)
class Canonicalize(Pass, name="canonicalize", anchor=Op, aliases=["iree-flow-canonicalize"], title="CanonicalizerPass"):
    """Folds ops, erases dead ones, merges constants, and applies the simplifications that are always wanted."""

    is_tidying = True
    keeps_encodings = keeps_scalable_vectors = True

    core_only: bool = option(False, help="Apply the pipeline's patterns, which are fewer, and merge slices too.")
    test_convergence: bool = option(
        False, help="Accepted for compatibility: the pass always runs until nothing applies."
    )

    max_iterations: int = option(10, help="Accepted for compatibility, and ignored.")
    max_num_rewrites: int = option(-1, help="Accepted for compatibility, and ignored.")
    region_simplify: str = option(
        "normal", help="Accepted for compatibility, and ignored.", choices=("disabled", "normal", "aggressive")
    )
    top_down: bool = option(True, help="Accepted for compatibility: the pass always starts from the top.")
    cse_between_iterations: bool = option(False, help="Accepted for compatibility: run `cse` for that.")

    def run(self, op: Op) -> None:
        apply_greedily(op, canonical_patterns() if self.core_only else all_canonical_patterns())
        for each in () if self.core_only else op.find(AffineOp):
            _spell_as_mlir(each)


def _is_affine_scope(op: Op) -> bool:
    return op.is_isolated or op.name == "iree_linalg_ext.custom_op"


def _spell_as_mlir(op: AffineOp) -> None:
    """The folds make every operand a symbol. In MLIR one that changes inside its function is a dimension."""
    operands = op.arguments
    dims = [value for value in operands if (owner := value.block.parent_op) and not _is_affine_scope(owner)]
    if dims and not op.map.num_dims:
        symbols = [value for value in operands if value not in dims]
        atoms = [dim(dims.index(value)) if value in dims else symbol(symbols.index(value)) for value in operands]
        op.map = AffineMap(len(dims), [result.substitute((), atoms) for result in op.map.results], len(symbols))
        op.arguments = [*dims, *symbols]
