from pyscript import window


async def start() -> None:
    import htpy
    from pydantic import TypeAdapter

    window.deathsdoor.connect(str(htpy.p[TypeAdapter(int).validate_python("8")]))
