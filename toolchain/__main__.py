"""Prints the packages that this computer lacks for a build. The Makefile installs them."""

from toolchain.choice import compiler_packages

print(*compiler_packages())
