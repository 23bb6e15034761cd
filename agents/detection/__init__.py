"""Blank & Sander's game detection. All knowledge of particular games is in this package."""

from tickscope.agents.detection.agent import DetectingEA

__all__ = ["DetectingEA"]
