"""Compiling and running agents that are written in Java for GVGAI."""
