<?xml version="1.0" encoding="UTF-8"?>
<objecttypes>
 <objecttype name="player_spawn" color="#ffffff"/>
 <objecttype name="lair" color="#1c1024"/>
 <objecttype name="town_centre" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="sawmill" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="house" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="tower" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="wall" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="gate" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="tree" color="#24582f">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="lumberjack" color="#ffe14a">
  <property name="facing" type="float" default="0"/>
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="dummy" color="#ffe14a">
  <property name="facing" type="float" default="0"/>
  <property name="health" type="float" default="0"/>
  <property name="shoot_every" type="float" default="0"/>
 </objecttype>
 <objecttype name="stalker" color="#7a2fd0">
  <property name="facing" type="float" default="0"/>
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="spitter" color="#7a2fd0">
  <property name="facing" type="float" default="0"/>
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="wisp" color="#7a2fd0">
  <property name="facing" type="float" default="0"/>
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="scout" color="#7a2fd0">
  <property name="facing" type="float" default="0"/>
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="ranger" color="#7a2fd0">
  <property name="facing" type="float" default="0"/>
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="brute" color="#7a2fd0">
  <property name="facing" type="float" default="0"/>
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="swarmling" color="#7a2fd0">
  <property name="facing" type="float" default="0"/>
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="warlord" color="#7a2fd0">
  <property name="facing" type="float" default="0"/>
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="elder" color="#7a2fd0">
  <property name="facing" type="float" default="0"/>
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="serpent" color="#7a2fd0">
  <property name="facing" type="float" default="0"/>
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="hag" color="#7a2fd0">
  <property name="facing" type="float" default="0"/>
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="stone_wall" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="stone_gate" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="ballista_tower" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="catapult" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="frost_tower" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="longbow_tower" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="volley_tower" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="siege_ballista" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="harpoon_ballista" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="fire_catapult" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="heavy_catapult" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="blizzard_tower" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="glacier_tower" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="spikes" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="tar_pit" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="torch" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="decoy" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="guard_post" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="quarry" color="#b0482a">
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="quarrier" color="#ffe14a">
  <property name="facing" type="float" default="0"/>
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="mason" color="#ffe14a">
  <property name="facing" type="float" default="0"/>
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="guard" color="#ffe14a">
  <property name="facing" type="float" default="0"/>
  <property name="health" type="float" default="0"/>
 </objecttype>
 <objecttype name="wayfarer" color="#ffe14a">
  <property name="facing" type="float" default="0"/>
  <property name="health" type="float" default="0"/>
 </objecttype>
</objecttypes>
