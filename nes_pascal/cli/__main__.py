import sys

from nes_pascal.cli import main

sys.exit(main())
