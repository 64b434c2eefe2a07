import nes_pascal

Environment(tools=[nes_pascal.generate]).NesProject()
