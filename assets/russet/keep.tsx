<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="keep" tilewidth="16" tileheight="16" tilecount="64" columns="16">
 <image source="keep.png" width="256" height="64"/>
 <tile id="0" type="coin">
  <animation>
   <frame tileid="0" duration="133"/>
   <frame tileid="1" duration="133"/>
   <frame tileid="2" duration="133"/>
   <frame tileid="3" duration="133"/>
  </animation>
 </tile>
 <tile id="4" type="brick">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5" type="gift">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6" type="larder">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7" type="spent">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="8" type="ladder"/>
 <tile id="9" type="ledge"/>
 <tile id="10" type="spring">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="14" type="slope_up"/>
 <tile id="15" type="slope_down"/>
 <tile id="16">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="19" type="spikes"/>
 <tile id="20">
  <animation>
   <frame tileid="20" duration="200"/>
   <frame tileid="21" duration="200"/>
   <frame tileid="22" duration="200"/>
   <frame tileid="23" duration="200"/>
  </animation>
 </tile>
 <tile id="32">
  <animation>
   <frame tileid="32" duration="200"/>
   <frame tileid="33" duration="200"/>
  </animation>
 </tile>
</tileset>
