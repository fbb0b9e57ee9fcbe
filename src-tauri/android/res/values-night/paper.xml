<?xml version="1.0" encoding="utf-8"?>
<resources>
    <color name="paper">#14121d</color>
</resources>
