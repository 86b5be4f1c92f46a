"""What the operating system and the host process do to tensorc: limits, forks and floating-point modes."""
