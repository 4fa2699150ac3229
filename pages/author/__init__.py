"""What an author sees: the upload page and the workbench."""
