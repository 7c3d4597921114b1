<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="kinds" tilewidth="96" tileheight="96" tilecount="45" columns="0">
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
 <tile id="19" type="stone_wall">
  <properties>
   <property name="places" propertytype="kind" value="stone_wall"/>
  </properties>
  <image width="32" height="32" source="kinds/stone_wall.png"/>
 </tile>
 <tile id="20" type="stone_gate">
  <properties>
   <property name="places" propertytype="kind" value="stone_gate"/>
  </properties>
  <image width="32" height="32" source="kinds/stone_gate.png"/>
 </tile>
 <tile id="21" type="ballista_tower">
  <properties>
   <property name="places" propertytype="kind" value="ballista_tower"/>
  </properties>
  <image width="32" height="32" source="kinds/ballista_tower.png"/>
 </tile>
 <tile id="22" type="catapult">
  <properties>
   <property name="places" propertytype="kind" value="catapult"/>
  </properties>
  <image width="32" height="32" source="kinds/catapult.png"/>
 </tile>
 <tile id="23" type="frost_tower">
  <properties>
   <property name="places" propertytype="kind" value="frost_tower"/>
  </properties>
  <image width="32" height="32" source="kinds/frost_tower.png"/>
 </tile>
 <tile id="24" type="longbow_tower">
  <properties>
   <property name="places" propertytype="kind" value="longbow_tower"/>
  </properties>
  <image width="32" height="32" source="kinds/longbow_tower.png"/>
 </tile>
 <tile id="25" type="volley_tower">
  <properties>
   <property name="places" propertytype="kind" value="volley_tower"/>
  </properties>
  <image width="32" height="32" source="kinds/volley_tower.png"/>
 </tile>
 <tile id="26" type="siege_ballista">
  <properties>
   <property name="places" propertytype="kind" value="siege_ballista"/>
  </properties>
  <image width="32" height="32" source="kinds/siege_ballista.png"/>
 </tile>
 <tile id="27" type="harpoon_ballista">
  <properties>
   <property name="places" propertytype="kind" value="harpoon_ballista"/>
  </properties>
  <image width="32" height="32" source="kinds/harpoon_ballista.png"/>
 </tile>
 <tile id="28" type="fire_catapult">
  <properties>
   <property name="places" propertytype="kind" value="fire_catapult"/>
  </properties>
  <image width="32" height="32" source="kinds/fire_catapult.png"/>
 </tile>
 <tile id="29" type="heavy_catapult">
  <properties>
   <property name="places" propertytype="kind" value="heavy_catapult"/>
  </properties>
  <image width="32" height="32" source="kinds/heavy_catapult.png"/>
 </tile>
 <tile id="30" type="blizzard_tower">
  <properties>
   <property name="places" propertytype="kind" value="blizzard_tower"/>
  </properties>
  <image width="32" height="32" source="kinds/blizzard_tower.png"/>
 </tile>
 <tile id="31" type="glacier_tower">
  <properties>
   <property name="places" propertytype="kind" value="glacier_tower"/>
  </properties>
  <image width="32" height="32" source="kinds/glacier_tower.png"/>
 </tile>
 <tile id="32" type="spikes">
  <properties>
   <property name="places" propertytype="kind" value="spikes"/>
  </properties>
  <image width="32" height="32" source="kinds/spikes.png"/>
 </tile>
 <tile id="33" type="tar_pit">
  <properties>
   <property name="places" propertytype="kind" value="tar_pit"/>
  </properties>
  <image width="32" height="32" source="kinds/tar_pit.png"/>
 </tile>
 <tile id="34" type="torch">
  <properties>
   <property name="places" propertytype="kind" value="torch"/>
  </properties>
  <image width="32" height="32" source="kinds/torch.png"/>
 </tile>
 <tile id="35" type="decoy">
  <properties>
   <property name="places" propertytype="kind" value="decoy"/>
  </properties>
  <image width="32" height="32" source="kinds/decoy.png"/>
 </tile>
 <tile id="36" type="guard_post">
  <properties>
   <property name="places" propertytype="kind" value="guard_post"/>
  </properties>
  <image width="32" height="32" source="kinds/guard_post.png"/>
 </tile>
 <tile id="37" type="quarry">
  <image width="64" height="64" source="kinds/quarry.png"/>
 </tile>
 <tile id="38" type="quarrier">
  <properties>
   <property name="places" propertytype="kind" value="quarrier"/>
  </properties>
  <image width="32" height="32" source="kinds/quarrier.png"/>
 </tile>
 <tile id="39" type="mason">
  <properties>
   <property name="places" propertytype="kind" value="mason"/>
  </properties>
  <image width="32" height="32" source="kinds/mason.png"/>
 </tile>
 <tile id="40" type="guard">
  <properties>
   <property name="places" propertytype="kind" value="guard"/>
  </properties>
  <image width="32" height="32" source="kinds/guard.png"/>
 </tile>
 <tile id="41" type="wayfarer">
  <properties>
   <property name="places" propertytype="kind" value="wayfarer"/>
  </properties>
  <image width="32" height="32" source="kinds/wayfarer.png"/>
 </tile>
 <tile id="42" type="elder">
  <image width="96" height="96" source="kinds/elder.png"/>
 </tile>
 <tile id="43" type="serpent">
  <image width="96" height="96" source="kinds/serpent.png"/>
 </tile>
 <tile id="44" type="hag">
  <image width="96" height="96" source="kinds/hag.png"/>
 </tile>
</tileset>
