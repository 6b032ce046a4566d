"""What becomes of a file or a link once it has been read, and what the user is asked."""
