"""The panels that rise over a screen. One that gives None has nothing left to offer."""
