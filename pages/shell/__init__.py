"""What stands around the pages: the server, sign-in and the state of a visit."""
