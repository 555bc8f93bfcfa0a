<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-clipwright">
    <comment>Clipwright project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="clipwright"/>
    <glob pattern="*.clipwright"/>
    <magic priority="60">
      <match type="string" offset="68" value="Clpw"/>
    </magic>
  </mime-type>
</mime-info>
