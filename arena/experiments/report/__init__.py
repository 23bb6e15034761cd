"""What the rows of an experiment show: statistics, tables and box plots."""
