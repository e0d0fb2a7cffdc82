<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-treestrap">
    <comment>Treestrap project</comment>
    <icon name="treestrap"/>
    <glob pattern="*.treestrap"/>
  </mime-type>
</mime-info>
