"""Experiments: agents × games × levels × seeds, their stored results, reports and tuning."""
