"""Lets `scons` here use this checkout's package, installed or not."""

import os
import sys

sys.path.insert(0, os.getcwd())  # SCons loads this file from the top of the project
