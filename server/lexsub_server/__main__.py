import sys

from lexsub_server.cli import main

sys.exit(main())
