"""Matrix instructions, and the other ops of the GPU vendors."""
