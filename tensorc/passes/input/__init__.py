"""The input stage: from what front ends emit to plain functions of core ops."""
