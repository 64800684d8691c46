<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.zeropage.ZeroPage</id>
  <name>Zero Page</name>
  <summary>Learn NES programming in 6502 assembly</summary>
  <summary xml:lang="es">Aprende a programar la NES en ensamblador 6502</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      A course that goes from the first instruction to two finished NES games. Each lesson has
      routines to write, which run on every legal input as you type and then go into the games.
    </p>
    <p>
      It has its own ca65-compatible assembler, console and debugger, tools for instructors, and
      needs no network.
    </p>
  </description>
  <launchable type="desktop-id">org.zeropage.ZeroPage.desktop</launchable>
  <provides>
    <binary>zeropage</binary>
    <mediatype>application/x-zeropage-course</mediatype>
    <mediatype>application/x-zeropage-hand-in</mediatype>
    <mediatype>application/x-zeropage-gradebook</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2027-01-02"/>
  </releases>
</component>
