"""The screens. Each gives the parts that it is made of, outermost first."""
