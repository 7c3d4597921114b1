<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.stockade.Stockade</id>
  <name>Stockade</name>
  <summary>Defend a village against monsters that think</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Defend a village with your friends for ten nights. By day the lumberjacks bring wood, and you build walls, gates
      and towers. By night come monsters that see, remember, flee, dodge and breach, and at last come in their thousands.
    </p>
    <p>Play alone, host a game for your friends, or join one on your own network or over the internet.</p>
  </description>
  <launchable type="desktop-id">stockade.desktop</launchable>
  <provides>
    <binary>stockade</binary>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
    <control>gamepad</control>
  </supports>
  <content_rating type="oars-1.1">
    <content_attribute id="violence-cartoon">moderate</content_attribute>
    <content_attribute id="violence-fantasy">moderate</content_attribute>
    <content_attribute id="social-chat">intense</content_attribute>
  </content_rating>
</component>
