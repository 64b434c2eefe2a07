"""The cartridge: its board, its header, its memory and how the linker fills that."""
