"""The registry of panels, the stack of open ones, and those that need more than a Scene."""
