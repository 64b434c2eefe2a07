"""The maps, tilesets and templates of the seeds."""

CELLS = [1 + n % 7 // 4 for n in range(240)]
TILESET = """<tileset name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2" margin="0"
 spacing="0" objectalignment="bottom"><tileoffset x="0" y="0"/>
<image source="hero.png" trans="ff00ff" width="32" height="16"/>
<tile id="1" type="wall"><properties><property name="solid" type="bool" value="true"/>
</properties></tile></tileset>"""
FRAMES = '<frame tileid="1" duration="250"/><frame tileid="0" duration="400"/>'
ANIMATED_TILESET = TILESET.replace("</tile>", f"<animation>{FRAMES}</animation></tile>")
MAP = """<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="16" height="15" tilewidth="16" tileheight="16" infinite="0"
 backgroundcolor="#000000"><tileset firstgid="1" source="t.tsx"/>
<group offsetx="0" visible="1" opacity="1">
<layer name="Ground" width="16" height="15"><data {}>{}</data></layer></group>
<objectgroup name="collision">
<object id="1" class="bat" x="31.5" y="16" width="16" height="8" rotation="90"><properties>
<property name="Speed" type="int" value="3"/></properties></object>
<object id="2" name="pit" x="64" y="64"><polygon points="0,0 32,8 8,40"/></object>
<object id="3" x="100" y="100" width="40" height="20"><ellipse/></object>
<object id="4" gid="2" x="160" y="160" width="16" height="16"/>
</objectgroup></map>"""
INFINITE_MAP = """<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16"
 infinite="1"><tileset firstgid="1" source="t.tsx"/><group opacity="0.5" tintcolor="#ffffc0c0">
<imagelayer name="Sky" offsetx="16" repeatx="1" repeaty="1"><image source="hero.png"/></imagelayer>
<layer name="Ground" mode="normal"><data encoding="csv">
<chunk x="-2" y="0" width="2" height="2">0,1,2,1</chunk>
<chunk x="4" y="2" width="2" height="1">2,0</chunk></data></layer></group>
<objectgroup name="collision"><object id="1" template="b.tx" x="16" y="32"/>
<object id="2" template="c.tj" x="8" y="8" rotation="90"/></objectgroup></map>"""
TEMPLATE = """<template><tileset firstgid="1" source="t.tsx"/>
<object name="bat" gid="2" width="16" height="16"/></template>"""
JSON_TEMPLATE = {"tileset": {"firstgid": 1, "source": "t.tsx"}, "object": {"gid": 1, "type": "key"}}
OBJECTS = [
    {"id": 1, "type": "bat", "x": 8, "y": 9.5, "width": 16, "height": 8, "rotation": 0},
    {"id": 2, "x": 64, "y": 64, "polygon": [{"x": x, "y": x * x % 30} for x in (0, 25, 8)]},
    {"gid": 2, "x": 9, "y": 99, "properties": [{"name": "Hp", "type": "int", "value": 2}]},
]
JSON_MAP = {"orientation": "orthogonal", "width": 16, "height": 15, "infinite": False}
JSON_MAP |= {"tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1, "source": "t.tsj"}]}
JSON_MAP["layers"] = [
    {"type": "group", "layers": [{"type": "tilelayer", "name": "Ground", "data": CELLS}]},
    {"type": "objectgroup", "name": "collision", "offsetx": 0, "objects": OBJECTS},
]
JSON_TILESET = {"tilewidth": 16, "tileheight": 16, "columns": 2, "tilecount": 2, "margin": 0}
JSON_TILESET |= {"image": "hero.png", "spacing": 0, "transparentcolor": "#ff00ff"}
JSON_TILESET["tiles"] = [
    {"id": 1, "properties": [{"name": "solid", "type": "bool", "value": True}]}
]
LEVEL = """<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16"
 backgroundcolor="#9290ff"><tileset firstgid="1" name="t" tilewidth="16" tileheight="16">
 <image source="art/t.png"/><tile id="0" type="brick"/><tile id="4" class="coin"><properties>
 <property name="worth" type="int" value="5"/></properties></tile></tileset>
 <imagelayer name="Far" offsety="8" repeatx="1" parallaxx="1">
 <image source="art/t.png"/></imagelayer>
 <layer name="Ground" offsetx="8"><data encoding="csv">1,0,3,2,1,1</data></layer>
 <layer name="Top"><data encoding="csv">0,5,0,0,0,2</data></layer>
 <objectgroup name="Things"><object id="1" type="bat" x="4" y="9" width="8" height="8"><properties>
 <property name="speed" type="float" value="1.5"/>
 <property name="loot" propertytype="Item" value="Key"/>
 </properties></object><object id="2" gid="5" x="16" y="32"/></objectgroup></map>"""
