<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-evofilter-project">
    <comment>evofilter project</comment>
    <sub-class-of type="application/json"/>
    <icon name="evofilter"/>
    <glob pattern="*.evoproj"/>
  </mime-type>
</mime-info>
