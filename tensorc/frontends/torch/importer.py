"""The child process that takes the torch dialect to linalg."""

from __future__ import annotations

from torch_mlir import ir

from tensorc.frontends.child import Message, WeightFile, serve
from tensorc.frontends.lowering import RejectedError, lower_to_linalg, new_context
from tensorc.ir.diagnostics import Error

_TO_TORCH_BACKEND = "func.func(torch-match-quantized-custom-ops),torchdynamo-export-to-torch-backend-pipeline"


def lower(request: Message, _: WeightFile) -> Message:
    try:
        return {"text": lower_to_linalg(ir.Module.parse(request["text"], new_context()).operation, _TO_TORCH_BACKEND)}
    except ir.MLIRError as error:
        raise Error(f"torch-mlir can't read its own import of the graph: {error}") from None
    except RejectedError as rejection:
        culprit = next((request["nodes"][name] for name in rejection.places if name in request["nodes"]), "the graph")
        raise Error(f"torch-mlir can't lower {culprit}: {rejection}") from None


if __name__ == "__main__":
    serve(lower)
