<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="meadow" tilewidth="16" tileheight="16" tilecount="96" columns="16">
 <image source="meadow.png" width="256" height="96"/>
 <tile id="0" type="coin">
  <animation>
   <frame tileid="0" duration="133"/>
   <frame tileid="1" duration="133"/>
   <frame tileid="2" duration="133"/>
   <frame tileid="3" duration="133"/>
  </animation>
 </tile>
 <tile id="4" type="ladder"/>
 <tile id="5" type="ledge"/>
 <tile id="7" type="door"/>
 <tile id="8" type="door"/>
 <tile id="11">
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
 <tile id="14">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="17" type="slope_up"/>
 <tile id="18" type="slope_down"/>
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
 <tile id="23" type="door"/>
 <tile id="24" type="door"/>
 <tile id="25">
  <animation>
   <frame tileid="25" duration="200"/>
   <frame tileid="26" duration="200"/>
   <frame tileid="27" duration="200"/>
   <frame tileid="28" duration="200"/>
  </animation>
 </tile>
 <tile id="39" type="door"/>
 <tile id="40" type="door"/>
</tileset>
