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
</objecttypes>
