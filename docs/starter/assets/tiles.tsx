<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="12" columns="4">
 <image source="tiles.png" width="64" height="48"/>
 <tile id="3" type="wall"/>
 <tile id="4" type="Coin">
  <animation>
   <frame tileid="4" duration="140"/>
   <frame tileid="5" duration="140"/>
   <frame tileid="6" duration="140"/>
   <frame tileid="7" duration="140"/>
  </animation>
 </tile>
 <tile id="8" type="wall">
  <animation>
   <frame tileid="8" duration="500"/>
   <frame tileid="9" duration="500"/>
  </animation>
 </tile>
 <tile id="10" type="wall"/>
 <tile id="11" type="Player"/>
</tileset>
