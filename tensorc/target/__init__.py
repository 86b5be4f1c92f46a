"""Plain data about the CPUs that tensorc compiles for."""
