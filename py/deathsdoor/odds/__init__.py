"""Exact probabilities, found by calling the rules. docs/api.md describes them.

`chances` serves the table and `bench` the play-tester. Nothing is imported here, so that the
bench loads only when someone opens it.
"""
