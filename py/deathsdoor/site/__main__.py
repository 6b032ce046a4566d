from deathsdoor.site.cli import main

raise SystemExit(main())
