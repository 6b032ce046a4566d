def first_screens() -> str:
    return "<main><h1>Death’s Door</h1></main>"
