<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-zeropage-course">
    <comment>Zero Page course</comment>
    <comment xml:lang="es">curso de Zero Page</comment>
    <icon name="org.zeropage.ZeroPage"/>
    <glob pattern="*.zpcourse"/>
  </mime-type>
  <mime-type type="application/x-zeropage-hand-in">
    <comment>Zero Page hand-in</comment>
    <comment xml:lang="es">entrega de Zero Page</comment>
    <icon name="org.zeropage.ZeroPage"/>
    <glob pattern="*.zphandin"/>
  </mime-type>
  <mime-type type="application/x-zeropage-gradebook">
    <comment>Zero Page gradebook</comment>
    <comment xml:lang="es">libro de calificaciones de Zero Page</comment>
    <icon name="org.zeropage.ZeroPage"/>
    <glob pattern="*.zpclass"/>
  </mime-type>
</mime-info>
