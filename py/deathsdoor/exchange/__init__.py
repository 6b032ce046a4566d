"""What moves between devices and programs: files, links and roster lists."""
