"""Run with `lit test`, where tensorc, lit and a FileCheck are installed."""

from tensorc.lit import configure

configure(config, __file__, plugins=["../strips.py"], opt_flags=["--verify-semantics=strict"])
