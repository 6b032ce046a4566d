"""What the build, the `deathsdoor` command and `make cases` run. The page never imports these."""
