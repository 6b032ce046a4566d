"""localStorage: the journal, the store, the archive of past fights, and migrations."""
