"""What a group keeps: fights, roster and house rules, with their history and undo."""
