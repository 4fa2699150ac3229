"""The transformer regressor of La Quatra and Cagliero 2022. Only `context` is free of torch."""
