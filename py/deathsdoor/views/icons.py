ICONS = ("plus", "x")
