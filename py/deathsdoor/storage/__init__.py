"""localStorage: the journal, the store, the log, and migrations."""
