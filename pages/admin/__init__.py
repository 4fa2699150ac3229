"""What an admin sees: people, the feedback export and the models."""
