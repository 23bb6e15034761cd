"""Finding a population of plans, or a lone one."""
