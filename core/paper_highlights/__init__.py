"""Journal highlights that fit the limit and say only what the paper says."""
