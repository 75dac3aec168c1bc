<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.12.1" name="fish" tilewidth="112" tileheight="56" tilecount="4" columns="4">
 <image source="fish.png" width="448" height="56"/>
 <tile id="0">
  <objectgroup draworder="index" id="2">
   <object id="1" x="28" y="16" width="76" height="24">
    <capsule/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="140"/>
   <frame tileid="1" duration="140"/>
   <frame tileid="2" duration="140"/>
   <frame tileid="3" duration="140"/>
  </animation>
 </tile>
</tileset>
