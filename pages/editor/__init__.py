"""What an editor sees: the queue, the review desk, imports and charts."""
