<?xml version="1.0" encoding="UTF-8"?>
<!-- scripts/appstream fills this in, and leaves out the lines that need a site if there is none. -->
<component type="desktop-application">
  <id>org.dobbar.game</id>
  <name>Dobbar 2048</name>
  <name xml:lang="ne">दोब्बर २०४८</name>
  <summary>Join tiles to make 2048, with one game a day for all of Nepal</summary>
  <summary xml:lang="ne">टायल जोडेर २०४८ बनाउनुहोस्, नेपालभरि दिनको एउटै खेल</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Slide tiles and join them to make 2048. Today’s game gives everybody the same luck until
      midnight in Kathmandu, so that you can challenge your friends.
    </p>
    <p>
      Behind the menu are a coach, boards in up to five dimensions, and other sets of tiles. It works
      offline, saves every move, and has no adverts.
    </p>
  </description>
  <launchable type="desktop-id">Dobbar 2048.desktop</launchable>
  <url type="homepage">{{site}}/</url>
  <screenshots><screenshot type="default"><image>{{site}}/preview.png</image></screenshot></screenshots>
  <provides>
    <binary>dobbar</binary>
    <mediatype>x-scheme-handler/dobbar</mediatype>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
    <control>touch</control>
  </supports>
  <content_rating type="oars-1.1" />
  <releases>
    <release version="{{version}}" date="{{date}}" />
  </releases>
</component>
