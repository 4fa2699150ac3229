"""The app: sign-in and navigation."""
