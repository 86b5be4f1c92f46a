"""Random PyTorch modules, judged by eager."""
