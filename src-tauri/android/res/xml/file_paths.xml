<?xml version="1.0" encoding="utf-8"?>
<!-- Other apps can be lent the picture that is being shared, and nothing else. -->
<paths>
    <cache-path name="shared" path="shared/" />
</paths>
