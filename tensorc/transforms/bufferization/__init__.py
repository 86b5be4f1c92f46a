"""Gives each tensor a buffer, copying only where a write would destroy something that is still needed."""
