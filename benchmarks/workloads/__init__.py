"""What is timed: PyTorch modules with seeded random weights and inputs. Importing this imports PyTorch."""

import torch

from workloads.kernels import KERNELS
from workloads.models import MODELS, OTHER_MODELS
from workloads.others import OTHERS
from workloads.workload import Workload

GROUPS = {"kernels": KERNELS, "others": OTHERS, "models": MODELS}
WORKLOADS = KERNELS | OTHERS | MODELS | OTHER_MODELS


def instantiate(name: str) -> Workload:
    """Every process gets the same weights and inputs."""
    torch.manual_seed(1)
    workload = WORKLOADS[name]()
    workload.module.eval().requires_grad_(False)
    return workload
