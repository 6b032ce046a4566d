"""What the page shows under any panel: which screen, and the notices in its dock."""
