<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="terrain" tilewidth="32" tileheight="32" tilecount="8" columns="8">
 <image source="terrain.png" width="256" height="32"/>
 <tile id="0">
  <properties>
   <property name="terrain" propertytype="terrain" value="grass"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="terrain" propertytype="terrain" value="dirt"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="terrain" propertytype="terrain" value="floor"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="terrain" propertytype="terrain" value="water"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="terrain" propertytype="terrain" value="rock"/>
  </properties>
 </tile>
 <tile id="5" type="tree">
  <properties>
   <property name="places" propertytype="kind" value="tree"/>
  </properties>
 </tile>
 <tile id="6" type="wall">
  <properties>
   <property name="places" propertytype="kind" value="wall"/>
  </properties>
 </tile>
 <tile id="7" type="gate">
  <properties>
   <property name="places" propertytype="kind" value="gate"/>
  </properties>
 </tile>
</tileset>
