"""Builds an array for each of PyTorch's fake tensors, which have types and sizes but no data.

An op with a function of ours costs PyTorch nothing, since its node has the fake result. Any other op's decomposition
is simply called on the fake tensors, and this sees each op that it calls in turn. No graph is traced again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import Any, NamedTuple

import torch
from torch._dispatch.python import enable_python_dispatcher
from torch._subclasses.fake_tensor import FakeTensor
from torch.utils import _pytree as pytree
from torch.utils._python_dispatch import TorchDispatchMode, _disable_current_modes

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch import ops  # noqa: F401
from tensorc.frontends.torch.calls import Call, DrawError
from tensorc.frontends.torch.decompositions import decomposition_of
from tensorc.frontends.torch.guards import Guards
from tensorc.frontends.torch.registry import bound_arguments, handler_of
from tensorc.frontends.torch.symbols import SYMBOLIC, Symbols
from tensorc.frontends.torch.tensors import Copies, Weights, dtype_of, require_dense
from tensorc.frontends.torch.tracking import current, has_changed, is_tracked, tracked, unwrapped
from tensorc.ir.diagnostics import Error

_MOST_NESTED = 8
"""An op whose decomposition reaches itself this often is defined by itself."""
_DISAGREES = "a size of the result is not the one that PyTorch traced"


class _Built(NamedTuple):
    tensor: torch.Tensor
    array: ar.Array
    base: _Built | None = None
    """The tensor whose memory this one is a view of."""


@cache
def _asks_about_tensor(op: Any) -> bool:
    """A question such as `size` or `device`, which has no kernel and which a fake tensor answers."""
    return not torch._C._dispatch_has_kernel(op.name())


class _Interceptor(TorchDispatchMode):  # type: ignore[misc]
    def __init__(self, apply: Callable[..., Any]) -> None:
        super().__init__()
        self._apply = apply

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        return op(*args, **kwargs or {}) if _asks_about_tensor(op) else self._apply(op, args, kwargs or {})


class Lowering:
    """With `is_standalone` the program runs without PyTorch, so it checks the guards and draws its own numbers."""

    def __init__(self, fake_mode: Any, *, is_standalone: bool, copies: Copies | None = None) -> None:
        self.graph = ar.Graph(broadcasts_dynamic_sizes=False)
        self.symbols = Symbols(self.graph, fake_mode.shape_env)
        self.guards = Guards(self.symbols, are_ours=is_standalone)
        self._fake_mode, self._is_standalone = fake_mode, is_standalone
        self._weights = Weights(self.graph, copies)
        self.given: set[int] = set()
        """The identities of the tensors that come from outside the graph."""
        self._built: dict[int, _Built] = {}
        self._lacking: dict[int, tuple[torch.Tensor, ar.BuildError]] = {}
        self._decomposing: list[Any] = []
        self._is_inference = False
        """Whether the graph was traced in inference mode, outside which its tensors can't be changed."""
        self._own_fault: Exception | None = None
        self._keys = torch._C._dispatch_tls_local_include_set(), torch._C._dispatch_tls_local_exclude_set()

    # Tensors and their arrays.

    def built(self, value: Any) -> Any:
        """An array for a tensor, a scalar for a symbolic number, and any other argument as it is."""
        if isinstance(value, (list, tuple)):
            return [self.built(each) for each in value]
        if isinstance(value, torch.Tensor):
            return self._entry(current(value)).array
        return self.symbols.value(value)

    def _entry(self, tensor: torch.Tensor) -> _Built:
        if not isinstance(tensor, FakeTensor):
            return _Built(tensor, self.constant(tensor, "constant"))
        if id(tensor) in self._lacking:
            raise self._lacking[id(tensor)][1]
        if id(tensor) not in self._built:
            require_dense(tensor)
            raise ar.BuildError(f"a tensor of {tensor.dtype} has no value here")
        return self._built[id(tensor)]

    def base_of(self, tensor: torch.Tensor) -> tuple[torch.Tensor, ar.Array]:
        entry = self._entry(tensor)
        return (entry.base or entry)[:2]

    def may_have_moved(self, tensor: torch.Tensor) -> bool:
        """Whether a call may have the tensor elsewhere in its storage than tracing did, which has no guard."""
        return not self._is_standalone and id(self.base_of(tensor)[0]) in self.given

    def constant(self, tensor: torch.Tensor, name: str) -> ar.Array:
        with _disable_current_modes(), torch._C._ForceDispatchKeyGuard(*self._keys):
            return self._weights.constant(tensor, name)

    def seed(self) -> int:
        if not self._is_standalone:
            raise DrawError("it draws random numbers")
        with _disable_current_modes(), torch._C._ForceDispatchKeyGuard(*self._keys):
            return int(torch.randint(1 << 62, ()))

    def adopt(self, built: Any, expected: Any, source: Any = None) -> Any:
        """Checks what was built against what PyTorch expects, and gives the latter, which from now on stands for it.

        `source` is the tensor that it may be a view of. An error in place of an array is raised if that is used.
        """
        if isinstance(expected, (list, tuple)):
            if len(built) != len(expected):
                raise ar.BuildError(f"it has {len(built)} results, but PyTorch expects {len(expected)}")
            return [self.adopt(*pair, source) for pair in zip(built, expected, strict=True)]
        if isinstance(expected, (*SYMBOLIC, int, float)):
            self.symbols.match(built, expected, "a number is not the one that PyTorch traced")
        if not isinstance(expected, torch.Tensor):
            return expected
        if isinstance(built, ar.BuildError):
            self._lacking[id(expected)] = expected, built
            return expected
        self._lacking.pop(id(expected), None)
        x = self._conformed(built, expected)
        if id(expected) in self._built:
            with _disable_current_modes(), self._fake_mode:
                expected = expected.detach()
        self._is_inference |= expected.is_inference()
        is_view = isinstance(source, FakeTensor) and torch._C._is_alias_of(source, expected)
        base = self._entry(source) if is_view else None
        self._built[id(expected)] = _Built(expected, x, base and (base.base or base))
        return expected

    def _conformed(self, x: ar.Array, expected: torch.Tensor) -> ar.Array:
        require_dense(expected)
        pairs = list(zip(x.shape, expected.shape, strict=False))
        differs = any(type(found) is type(size) is int and found != size for found, size in pairs)
        if x.dtype is not dtype_of(expected.dtype) or x.rank != expected.dim() or differs:
            wanted = f"{dtype_of(expected.dtype)}{ar.spell_shape(expected.shape)}"
            raise ar.BuildError(f"its result would be {x}, but PyTorch expects {wanted}")
        shape = [self.symbols.match(found, size, _DISAGREES) for found, size in pairs]
        is_same = all(_identity(a) == _identity(b) for a, b in zip(x.shape, shape, strict=True))
        return x if is_same else ar.with_shape(x, shape, _DISAGREES)

    # Ops.

    def apply(self, op: Any, args: Sequence[Any], kwargs: Mapping[str, Any], expected: Any = None) -> Any:
        """Builds an op that changes no argument, and gives its fake result. That is `expected`, if it is known."""
        if (handler := handler_of(op)) is not None:
            traced = expected if expected is not None or not op._schema.returns else op(*args, **kwargs)
            self._check_assumptions()
            try:
                given = handler(Call(op, bound_arguments(op, args, kwargs), traced, self), self.built)
            except Exception as error:
                self._own_fault = error
                raise
            if given is not NotImplemented:
                return _like(self.adopt(given, traced, args[0] if args else None), op)
        given = self._decomposed(op, args, kwargs)
        return given if expected is None else self.adopt(self.built(given), expected, args[0] if args else None)

    def _check_assumptions(self) -> None:
        self.guards.check(f"{self._decomposing[0] if self._decomposing else 'the op'} was imported")

    def _decomposed(self, op: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        decomposition = decomposition_of(op)
        if decomposition is None or self._decomposing.count(op) == _MOST_NESTED:
            if torch.Tag.nondeterministic_seeded in op.tags:
                self.seed()
            raise ar.BuildError(f"the op {op} is not supported")
        given = pytree.tree_map_only(torch.Tensor, tracked, (args, kwargs)) if decomposition.may_mutate else None
        with self.tracing(op, follows_changes=decomposition.may_mutate):
            result = decomposition.function(*(given[0] if given else args), **(given[1] if given else kwargs))
            if result is NotImplemented:
                raise ar.BuildError(f"the op {op} is not supported for these arguments")
            if any(map(has_changed, pytree.tree_leaves(given))):
                raise ar.BuildError("it changes an argument, such as running statistics; did you call .eval()?")
            return pytree.tree_map_only(torch.Tensor, unwrapped, result)

    @contextmanager
    def tracing(self, op: Any, *, follows_changes: bool) -> Iterator[None]:
        """Builds each op that is called in here, on behalf of `op`.

        With `follows_changes` the tensors must be `tracked`, and PyTorch turns changes in place into new tensors.
        """
        self._decomposing.append(op)
        try:
            with (
                torch._C._ForceDispatchKeyGuard(*self._keys),
                # It is autograd's step that takes composite ops apart, and so shows which results are aliases.
                torch.inference_mode(self._is_inference),
                nullcontext() if follows_changes else torch._C._AutoDispatchBelowADInplaceOrView(),
                torch.no_grad(),
                enable_python_dispatcher(),
                self._fake_mode,
                _Interceptor(self.apply),
            ):
                if follows_changes:
                    torch._enable_functionalization(reapply_views=True)
                yield
            self._check_assumptions()
        except Exception as error:
            if isinstance(error, Error) or error is self._own_fault:
                raise
            reason = str(error).strip().partition("\n")[0][:200]
            raise ar.BuildError(f"PyTorch can't take {op} apart: {type(error).__name__}: {reason}") from error
        finally:
            self._decomposing.pop()

    def settled(self, value: Any) -> Any:
        """The fake tensors that `tracked` ones hold, after the changes through all their aliases."""
        leaves = [each for each in pytree.tree_leaves(value) if is_tracked(each)]
        if any(torch._functionalize_has_data_mutation(each) for each in leaves):
            with self.tracing("a change in place", follows_changes=True):
                return pytree.tree_map_only(torch.Tensor, unwrapped, value)
        return pytree.tree_map_only(torch.Tensor, current, value) if leaves else value


def _identity(size: ar.Dim) -> Any:
    return size.value if isinstance(size, ar.Scalar) else size


def _like(results: Any, op: Any) -> Any:
    return tuple(results) if len(op._schema.returns) > 1 else results
