<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.12.1" name="parts" tilewidth="112" tileheight="112" tilecount="2" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="Bumper">
  <properties>
   <property name="lit_picture" type="class" propertytype="lit_picture">
    <properties>
     <property name="image" type="file" value="frog-lit.png"/>
    </properties>
   </property>
   <property name="sound" type="class" propertytype="sound">
    <properties>
     <property name="effect" propertytype="Effect" value="Bubble"/>
     <property name="pitch" type="float" value="-12"/>
    </properties>
   </property>
  </properties>
  <image source="frog.png" width="112" height="112"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="16" width="80" height="80">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="1" type="Standup">
  <properties>
   <property name="lit_picture" type="class" propertytype="lit_picture">
    <properties>
     <property name="image" type="file" value="lily-lit.png"/>
    </properties>
   </property>
  </properties>
  <image source="lily.png" width="64" height="64"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="10" y="10" width="44" height="44">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
</tileset>
