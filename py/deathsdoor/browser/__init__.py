"""The only code that imports js or pyscript."""
