"""The meanings of ops, a module for each dialect. The registry imports them as ops first need them."""
