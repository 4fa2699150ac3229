"""Labels, trainers, and the comparison that decides whether a new model is promoted."""
