"""Every way in or out: storage, files, links and roster text. pydantic is the gate."""
