<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="hills" tilewidth="16" tileheight="16" tilecount="128" columns="16">
 <image source="hills.png" width="256" height="128"/>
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
 <tile id="11" type="spring">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="12" type="door"/>
 <tile id="13" type="door"/>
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
 <tile id="19">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="22" type="slope_up"/>
 <tile id="23" type="slope_down"/>
 <tile id="24">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="28" type="door"/>
 <tile id="29" type="door"/>
 <tile id="31" type="spikes"/>
 <tile id="32">
  <animation>
   <frame tileid="32" duration="200"/>
   <frame tileid="33" duration="200"/>
   <frame tileid="34" duration="200"/>
   <frame tileid="35" duration="200"/>
  </animation>
 </tile>
 <tile id="44" type="door"/>
 <tile id="45" type="door"/>
</tileset>
