"""Everything that a user can do to a campaign. Each command is a function of a Draft."""
