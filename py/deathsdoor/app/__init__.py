"""What a tap does: joins the table, its storage and its views, with no browser in sight."""
