"""The ranker that needs no neural network: term statistics, sentence features, boosted trees."""
