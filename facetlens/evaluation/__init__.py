"""How near ratings and rankings come to the reviewers' own."""
