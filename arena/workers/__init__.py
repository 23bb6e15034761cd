"""Agents run in processes of their own, which can be killed at any time without loss."""
