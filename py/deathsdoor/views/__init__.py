"""State to HTML, and facts to sentences. Pure."""
