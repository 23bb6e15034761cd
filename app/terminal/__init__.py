"""What the commands show in a terminal: results, progress, reports, and a decision under pdb."""
