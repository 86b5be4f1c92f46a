"""The IREE dialects that its front ends and dispatch dumps use."""
