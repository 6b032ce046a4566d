"""Death’s Door: Hit Points, Wounds, Dying and Death, at the table."""
