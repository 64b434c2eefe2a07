<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="pests" tilewidth="16" tileheight="16" tilecount="16" columns="16">
 <image source="pests.png" width="256" height="16"/>
 <tile id="0" type="beetle"/>
 <tile id="2" type="toad"/>
 <tile id="4" type="wasp"/>
 <tile id="8" type="bat"/>
 <tile id="9" type="burr"/>
 <tile id="11" type="sentry"/>
 <tile id="14" type="ember"/>
</tileset>
