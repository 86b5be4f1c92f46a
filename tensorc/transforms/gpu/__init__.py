"""What the passes for GPUs share. Until its launch is made, a kernel is an `scf.forall` that is mapped to blocks."""
