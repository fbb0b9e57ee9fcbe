<?xml version="1.0" encoding="utf-8"?>
<resources>
    <color name="paper">#faf4e8</color>
</resources>
