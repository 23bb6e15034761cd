"""All the detectors."""

from typing import Any

from tickscope.arena.review.detectors.detector import Detector

DETECTORS: tuple[Detector[Any], ...] = ()
