<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="kinds" tilewidth="96" tileheight="96" tilecount="19" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="player_spawn">
  <properties>
   <property name="places" propertytype="kind" value="player_spawn"/>
  </properties>
  <image width="32" height="32" source="kinds/player_spawn.png"/>
 </tile>
 <tile id="1" type="lair">
  <properties>
   <property name="places" propertytype="kind" value="lair"/>
  </properties>
  <image width="32" height="32" source="kinds/lair.png"/>
 </tile>
 <tile id="2" type="town_centre">
  <image width="96" height="96" source="kinds/town_centre.png"/>
 </tile>
 <tile id="3" type="sawmill">
  <image width="64" height="64" source="kinds/sawmill.png"/>
 </tile>
 <tile id="4" type="house">
  <image width="64" height="64" source="kinds/house.png"/>
 </tile>
 <tile id="5" type="tower">
  <properties>
   <property name="places" propertytype="kind" value="tower"/>
  </properties>
  <image width="32" height="32" source="kinds/tower.png"/>
 </tile>
 <tile id="6" type="wall">
  <properties>
   <property name="places" propertytype="kind" value="wall"/>
  </properties>
  <image width="32" height="32" source="kinds/wall.png"/>
 </tile>
 <tile id="7" type="gate">
  <properties>
   <property name="places" propertytype="kind" value="gate"/>
  </properties>
  <image width="32" height="32" source="kinds/gate.png"/>
 </tile>
 <tile id="8" type="tree">
  <properties>
   <property name="places" propertytype="kind" value="tree"/>
  </properties>
  <image width="32" height="32" source="kinds/tree.png"/>
 </tile>
 <tile id="9" type="lumberjack">
  <properties>
   <property name="places" propertytype="kind" value="lumberjack"/>
  </properties>
  <image width="32" height="32" source="kinds/lumberjack.png"/>
 </tile>
 <tile id="10" type="dummy">
  <properties>
   <property name="places" propertytype="kind" value="dummy"/>
  </properties>
  <image width="32" height="32" source="kinds/dummy.png"/>
 </tile>
 <tile id="11" type="stalker">
  <properties>
   <property name="places" propertytype="kind" value="stalker"/>
  </properties>
  <image width="32" height="32" source="kinds/stalker.png"/>
 </tile>
 <tile id="12" type="spitter">
  <properties>
   <property name="places" propertytype="kind" value="spitter"/>
  </properties>
  <image width="32" height="32" source="kinds/spitter.png"/>
 </tile>
 <tile id="13" type="wisp">
  <properties>
   <property name="places" propertytype="kind" value="wisp"/>
  </properties>
  <image width="32" height="32" source="kinds/wisp.png"/>
 </tile>
 <tile id="14" type="scout">
  <properties>
   <property name="places" propertytype="kind" value="scout"/>
  </properties>
  <image width="32" height="32" source="kinds/scout.png"/>
 </tile>
 <tile id="15" type="ranger">
  <properties>
   <property name="places" propertytype="kind" value="ranger"/>
  </properties>
  <image width="32" height="32" source="kinds/ranger.png"/>
 </tile>
 <tile id="16" type="brute">
  <properties>
   <property name="places" propertytype="kind" value="brute"/>
  </properties>
  <image width="32" height="32" source="kinds/brute.png"/>
 </tile>
 <tile id="17" type="swarmling">
  <properties>
   <property name="places" propertytype="kind" value="swarmling"/>
  </properties>
  <image width="32" height="32" source="kinds/swarmling.png"/>
 </tile>
 <tile id="18" type="warlord">
  <image width="96" height="96" source="kinds/warlord.png"/>
 </tile>
</tileset>
