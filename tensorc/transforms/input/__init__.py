"""The algorithms of the input stage, which brings any accepted program to a small set of checked ops."""
