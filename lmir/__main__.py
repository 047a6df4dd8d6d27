from lmir.site.cli import main

raise SystemExit(main())
