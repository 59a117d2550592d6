<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="32" columns="8">
 <image source="tiles.png" width="144" height="72"/>
 <tile id="8"><objectgroup draworder="index" id="2"><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
 <tile id="9"><objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="13" type="one_way"><objectgroup draworder="index" id="2"><object id="1" x="0" y="0" width="16" height="6"/></objectgroup></tile>
 <tile id="14" type="ladder"/>
 <tile id="15" type="hazard"><objectgroup draworder="index" id="2"><object id="1" x="2" y="10" width="12" height="6"/></objectgroup></tile>
</tileset>
