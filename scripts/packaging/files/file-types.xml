<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-keepass2">
    <comment>KeePass database</comment>
    <glob pattern="*.kdbx"/>
  </mime-type>
  <mime-type type="application/x-1password-export">
    <comment>1Password export</comment>
    <glob pattern="*.1pux"/>
    <glob pattern="*.1pif"/>
  </mime-type>
</mime-info>
