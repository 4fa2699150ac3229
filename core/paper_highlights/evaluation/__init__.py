"""How close suggestions come to the authors' own highlights, and whether a difference is more than noise."""
